/* page.h: lays a canvas over its page, as the browser does. */
#ifndef LM_SOURCE_SCENE_DRAW_PAGE_H
#define LM_SOURCE_SCENE_DRAW_PAGE_H

#include "core/frame/frame.h"

/* `image` is the part of the frame whose top left is at (left, top). */
void lm_lay_over_page(const lm_frame *frame, size_t left, size_t top, lm_image image);

#endif
