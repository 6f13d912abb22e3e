/* settings.h: the keys of a scene file that say how it is pictured. Each takes the value of the key it is named for. */
#ifndef LM_SOURCE_SCENE_READ_NATIVE_SETTINGS_H
#define LM_SOURCE_SCENE_READ_NATIVE_SETTINGS_H

#include "source/scene/read/native/reader.h"

/* These change what an extended file has set. */
bool lm_read_size(lm_reader *reader, lm_cursor at);
bool lm_read_pixel_ratio(lm_reader *reader, lm_cursor at);
bool lm_read_renderer(lm_reader *reader, lm_cursor at);
bool lm_read_fog(lm_reader *reader, lm_cursor at);
bool lm_read_tempo(lm_reader *reader, lm_cursor at);
bool lm_read_cameras(lm_reader *reader, lm_cursor at);

/* These leave out the names that a file read earlier has taken. */
bool lm_read_viewports(lm_reader *reader, lm_cursor at);
bool lm_read_phases(lm_reader *reader, lm_cursor at);

#endif
