#include "source/scene/read/cube.h"

#include <string.h>

#include "core/base/limits.h"

static bool check_faces(const lm_bitmap *const faces[LM_CUBE_FACES], lm_error *err)
{
    static const char *const names[LM_CUBE_FACES] = {"+x", "-x", "+y", "-y", "+z", "-z"};
    const size_t side = faces[0]->width;
    for (size_t i = 0; i < LM_CUBE_FACES; i++) {
        if (faces[i]->width != side || faces[i]->height != side)
            return lm_fail(err, NULL, "give six squares of one size", "the cube's face %s is %zu×%zu, not %zu×%zu",
                           names[i], faces[i]->width, faces[i]->height, side, side);
        if (!faces[i]->floats != !faces[0]->floats)
            return lm_fail(err, NULL, "save all six in one format",
                           "of the cube's faces +x and %s, only one has a high dynamic range", names[i]);
        if (faces[i]->file.format != faces[0]->file.format || faces[i]->file.srgb != faces[0]->file.srgb)
            return lm_fail(err, NULL, "save all six in one format",
                           "the cube's faces +x and %s differ in format or colour space", names[i]);
    }
    return true;
}

lm_bitmap *lm_stack_layers(lm_scene *scene, const lm_bitmap *const *layers, size_t count, lm_error *err)
{
    if (count < 1 || count > LM_MAX_LAYERS) {
        lm_fail(err, NULL, NULL, "a texture has from 1 to %d layers, not %zu", LM_MAX_LAYERS, count);
        return NULL;
    }
    const lm_bitmap *first = layers[0];
    for (size_t i = 1; i < count; i++)
        if (layers[i]->width != first->width || layers[i]->height != first->height ||
            !layers[i]->floats != !first->floats)
            lm_fail(err, NULL, "export the scene again", "layer %zu differs from the first in size or format", i);
    const size_t size = 4 * first->width * first->height * (first->floats ? sizeof(float) : 1);
    if (lm_failed(err) || !lm_scene_count_texels(scene, (double)(count * first->width * first->height), err))
        return NULL;
    void *texels = lm_alloc(scene->arena, count, size);
    for (size_t i = 0; i < count; i++)
        memcpy((uint8_t *)texels + i * size, first->floats ? (const void *)layers[i]->floats : layers[i]->bytes, size);
    const lm_bitmap stack = {first->floats ? NULL : texels, first->floats ? texels : NULL, first->width,
                             count * first->height, .file = first->file};
    return lm_duplicate(scene->arena, &stack, 1, sizeof stack);
}

lm_bitmap *lm_cube_of_faces(lm_scene *scene, const lm_bitmap *const faces[LM_CUBE_FACES], lm_error *err)
{
    return check_faces(faces, err) ? lm_stack_layers(scene, faces, LM_CUBE_FACES, err) : NULL;
}
