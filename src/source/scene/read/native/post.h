/* post.h: reading a scene's "post". */
#ifndef LM_SOURCE_SCENE_READ_NATIVE_POST_H
#define LM_SOURCE_SCENE_READ_NATIVE_POST_H

#include "source/scene/read/native/reader.h"

/* It replaces the passes of any file that this one extends. */
bool lm_read_post(lm_reader *reader, lm_cursor at);
void lm_read_pass_visible(lm_reader *reader, lm_fields *fields, lm_node *pass);

#endif
