/* variant.h: everything that decides a program's text. A shader holds only what its draws need, since llvmpipe runs
 * both sides of every branch. */
#ifndef LM_SOURCE_SCENE_DRAW_VARIANT_H
#define LM_SOURCE_SCENE_DRAW_VARIANT_H

#include "source/scene/draw/features.h"
#include "source/scene/draw/lights.h"
#include "source/scene/draw/shader_text.h"

typedef enum { LM_PASS_COLOR, LM_PASS_DEPTH, LM_PASS_IDS } lm_pass_kind;

/* Compared as bytes, so it starts from memset. */
typedef struct {
    const lm_shader *shader; /* NULL for a built-in material */
    const char *lights;      /* an lm_light_set's `kinds`, or NULL */
    const char *screen;      /* the chunk of GLSL that is a screen pass's fragment shader; NULL for the plain one */
    lm_features has;
    uint16_t area_lights;
    uint8_t cutting_planes, joint_planes; /* each of the first clips alone, and the second only all together */
    uint16_t revision;                    /* see core/frame/release.h */
    uint8_t type;                         /* an lm_material_type, or LM_VARIANT_SCREEN */
    uint8_t tone;
    uint8_t uv_sets[LM_MAP_COUNT];   /* by slot: 0 for no map, else its set of coordinates plus 1 */
    uint8_t channels[LM_MAP_COUNT];  /* by set */
    bool decoded_late[LM_MAP_COUNT]; /* by slot: the shader decodes its sRGB */
} lm_variant;
enum { LM_VARIANT_SCREEN = UINT8_MAX, LM_NO_UV_SET = UINT8_MAX };

/* What a pass that covers the whole target reads. */
typedef enum {
    LM_SCREEN_TEXTURE,
    LM_SCREEN_SAMPLES,        /* four of light, to be averaged */
    LM_SCREEN_PACKED_SAMPLES, /* four of bytes, each seen as one whole number, and written as one */
} lm_screen_source;

void lm_variant_of_draw(lm_variant *variant, const lm_frame *frame, const lm_draw *draw, lm_pass_kind pass,
                        const lm_light_set *lights);
void lm_variant_of_screen(lm_variant *variant, lm_screen_source source, lm_tone_mapping tone, bool linear_output);
/* One that writes what its chunk gives, with no tone mapping or encoding. `chunk` is a literal. */
void lm_variant_of_filter(lm_variant *variant, const char *chunk);

bool lm_variant_sources(const lm_variant *variant, lm_shader_text *vertex, lm_shader_text *fragment, lm_error *err);

#endif
