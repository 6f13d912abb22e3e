/* over_base.h: the keys of a scene file that extends a recording. All that is not listed as possible is refused. */
#ifndef LM_SOURCE_SCENE_READ_NATIVE_OVER_BASE_H
#define LM_SOURCE_SCENE_READ_NATIVE_OVER_BASE_H

#include "source/scene/read/native/reader.h"

/* The top of each file in the chain. */
bool lm_check_keys_over_base(lm_reader *reader, lm_cursor root);
bool lm_read_renderer_over_base(lm_reader *reader, lm_cursor at);
bool lm_read_overrides_over_base(lm_reader *reader, lm_cursor at);

#endif
