#include "source/picture/picture.h"

#include "core/image/codec.h"

static bool evaluate(const lm_source *source, lm_arena *arena, const lm_shot *shot, lm_evaluated_shot *evaluated,
                     lm_error *err)
{
    (void)err;
    static const lm_clock_use still = 0;
    const lm_image *image = source->state;
    lm_look *look = LM_NEW(arena, lm_look, 1);
    *look = lm_look_neutral();
    const lm_frame frame = {.viewport = source->size,
                            .width = image->width,
                            .height = image->height,
                            .grade = look->grade,
                            .warnings = source->warnings};
    *evaluated = (lm_evaluated_shot){
        .shot = shot, .frame = lm_duplicate(arena, &frame, 1, sizeof frame), .look = look, .clock_use = &still};
    return true;
}

/* With a neutral grade and no overlays nothing paints on it, so it needs no copy. */
static bool draw(const lm_evaluated_shot *evaluated, lm_arena *arena, lm_image *image, lm_warnings *warnings,
                 lm_error *err)
{
    (void)arena, (void)warnings, (void)err;
    *image = *(const lm_image *)evaluated->source->state;
    return true;
}

static const lm_source_kind picture_kind = {.noun = "a screenshot", .evaluate = evaluate, .draw = draw};

const lm_source lm_any_picture = {.kind = &picture_kind};

const lm_source *lm_picture_open(lm_arena *arena, const char *path, lm_bytes file, bool raw, double pixel_ratio,
                                 lm_error *err)
{
    lm_image *image = LM_NEW(arena, lm_image, 1);
    lm_source *source = LM_NEW(arena, lm_source, 1);
    *source =
        (lm_source){.kind = &picture_kind, .state = image, .path = path, .warnings = {.arena = arena}, .raw = raw};
    if (!lm_image_decode(arena, file, raw, image, &source->warnings, err))
        return NULL;
    source->size =
        (lm_viewport){NULL, (double)image->width / pixel_ratio, (double)image->height / pixel_ratio, pixel_ratio};
    return source;
}
