/* fingerprints.h: what a Frame holds, as fingerprints, so that what was drawn before need not be drawn again. They
 * cover every field that can change a picture or a warning. A field that is left out would give a stale picture, so
 * tests/unit/test_fingerprints.c changes each byte of these types in turn. */
#ifndef LM_CORE_FRAME_FINGERPRINTS_H
#define LM_CORE_FRAME_FINGERPRINTS_H

#include "core/base/fingerprint.h"
#include "core/frame/frame.h"

typedef struct {
    lm_fingerprint surroundings; /* all that every draw may depend on: size, view, state, lights and shadows */
    lm_fingerprint *draws;       /* by draw; zero for one that is dropped */
    lm_fingerprint *shadows;     /* by light: all that decides its shadow map */
} lm_frame_fingerprints;

/* `known` remembers bitmaps, geometries and shaders by their address, so they must outlive it. The contents of a
 * recording's are left out: its file and moment decide them. */
lm_frame_fingerprints lm_frame_fingerprint_parts(lm_arena *arena, lm_map *known, const lm_frame *frame);
/* Of all but its grade, overlays and warnings. */
lm_fingerprint lm_frame_fingerprint(lm_map *known, const lm_frame *frame);

#endif
