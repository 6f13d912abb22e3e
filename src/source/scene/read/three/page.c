/* page.c: what an export keeps of the page: the browser's picture, and what lies behind the canvas. */
#include "source/scene/read/resource.h"
#include "source/scene/read/three/reader.h"

static const char *png_uri(lm_cursor at, lm_error *err)
{
    const char *uri = lm_cursor_string(at, err);
    if (!lm_failed(err) && !lm_text_starts_with(uri, "data:image/png"))
        lm_fail_at(err, at, "export the scene again", "this is not a data URI of a PNG");
    return lm_failed(err) ? NULL : uri;
}

static const lm_bitmap *read_behind(lm_scene *scene, lm_cursor at, lm_error *err)
{
    if (cJSON_IsString(at.node)) {
        const char *uri = png_uri(at, err);
        return uri ? lm_resource_image(scene, at.document->path, uri, err) : NULL;
    }
    const size_t hex = lm_cursor_whole(at, 0, 0xffffff, err);
    const uint8_t texel[4] = {(uint8_t)(hex >> 16), (uint8_t)(hex >> 8), (uint8_t)hex, 255};
    const lm_bitmap bitmap = {.width = 1, .height = 1, .bytes = lm_duplicate(scene->arena, texel, 4, 1)};
    return lm_duplicate(scene->arena, &bitmap, 1, sizeof bitmap);
}

void lm_three_read_page(lm_three *three, lm_cursor export)
{
    lm_scene *scene = three->scene;
    lm_error *err = three->err;
    const lm_cursor behind = lm_cursor_key(export, "behind"), picture = lm_cursor_key(export, "picture");
    scene->export_identity = scene->three_identity;
    scene->page.straight_alpha = !lm_cursor_bool_or(lm_cursor_key(export, "premultipliedAlpha"), true, err);
    if (lm_cursor_given(behind) && !lm_failed(err)) {
        scene->page.behind = read_behind(scene, behind, err);
        if (!scene->page.behind)
            lm_error_locate_at(err, behind);
    }
    const char *uri = lm_cursor_given(picture) && !lm_failed(err) ? png_uri(picture, err) : NULL;
    if (uri && !lm_resource_read(scene->arena, export.document->path, uri, &scene->browser_picture, err))
        lm_error_locate_at(err, picture);
}
