/* page.h: a transparent canvas over its page. */
#ifndef LM_CORE_FRAME_PAGE_H
#define LM_CORE_FRAME_PAGE_H

#include "core/frame/frame.h"

/* As the browser does. `image` is the part of the frame's picture that starts at `left` and `top`. */
void lm_frame_lay_over_page(const lm_frame *frame, size_t left, size_t top, lm_image image);

#endif
