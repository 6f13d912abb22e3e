#include "cli/annotations.h"

#include <string.h>

#include "core/image/codec.h"
#include "core/report/annotate.h"
#include "platform/fonts.h"
#include "platform/overwrite.h"

struct lm_annotator {
    lm_arena *arena;
    lm_stage *stage;
    lm_fonts *fonts;
    lm_protected_files pictures;
    lm_strings written;
};

lm_annotator *lm_annotator_new(lm_arena *arena, lm_stage *stage, lm_strings others, lm_error *err)
{
    lm_annotator *annotator = LM_NEW(arena, lm_annotator, 1);
    *annotator = (lm_annotator){arena, stage, lm_fonts_open(arena, err),
                                .pictures = lm_protected_files_new(arena, "another picture of this run")};
    annotator->pictures.hint = "choose another folder with -o";
    for (size_t i = 0; i < others.count; i++)
        lm_protect(&annotator->pictures, others.items[i]);
    return annotator->fonts ? annotator : NULL;
}

const char *lm_annotation_path(lm_arena *arena, const char *picture, const char *kind)
{
    const char *extension = strrchr(picture, '.');
    return lm_format(arena, "%.*s.%s%s", (int)(extension - picture), picture, kind, extension);
}

static bool write_picture(lm_annotator *annotator, const char *path, lm_bytes png, lm_error *err)
{
    if (!lm_check_overwrite(&annotator->pictures, path, err))
        return lm_error_locate(err, "--annotate");
    lm_protect(&annotator->pictures, path);
    *LM_PUSH(annotator->arena, annotator->written) = path;
    return lm_stage_write(annotator->stage, path, png.data, png.size, err);
}

lm_annotations lm_annotator_draw(const lm_annotator *annotator, lm_arena *arena, const lm_measurement *measurement,
                                 int warm_threshold)
{
    lm_fonts *fonts = annotator->fonts;
    return (lm_annotations){
        lm_image_encode_png(
            arena, lm_annotate_marks(arena, fonts, measurement->image, measurement->pixel_ratio, measurement->marks)),
        lm_image_encode_png(arena, lm_annotate_false_color(arena, fonts, measurement->image, measurement->pixel_ratio,
                                                           warm_threshold))};
}

bool lm_annotator_write(lm_annotator *annotator, lm_annotations drawn, const char *marked, const char *false_color,
                        lm_shot_result *shot, lm_error *err)
{
    lm_arena *arena = annotator->arena;
    if (write_picture(annotator, marked, drawn.marked, err))
        write_picture(annotator, false_color, drawn.false_color, err);
    shot->extras = shot->extras ? shot->extras : lm_json_object(arena);
    lm_json_add_string(arena, shot->extras, "annotatedImage", marked);
    lm_json_add_string(arena, shot->extras, "falseColorImage", false_color);
    return !lm_failed(err);
}

void lm_annotator_tell(const lm_annotator *annotator, lm_page *page)
{
    const lm_strings written = annotator->written;
    if (written.count)
        lm_page_add_line(page, LM_DIM,
                         lm_format(page->text.arena, "Wrote %s and %s%s", written.items[0], written.items[1],
                                   written.count > 2 ? ", and the same for each other picture" : ""));
}
