/* fonts.h: finding this machine's copy of DejaVu Sans. */
#ifndef LM_PLATFORM_FONTS_H
#define LM_PLATFORM_FONTS_H

#include "core/base/error.h"
#include "core/image/font.h"

/* From the folder that LOOKMETER_FONTS names, or else the npm package's or Debian's. Closed with the arena. NULL, with
 * status 3, when a font cannot be read. */
lm_fonts *lm_fonts_open(lm_arena *arena, lm_error *err);

#endif
