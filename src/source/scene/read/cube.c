#include "source/scene/read/cube.h"

#include <string.h>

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

lm_bitmap *lm_cube_of_faces(lm_scene *scene, const lm_bitmap *const faces[LM_CUBE_FACES], lm_error *err)
{
    const size_t side = faces[0]->width, size = 4 * side * side * (faces[0]->floats ? sizeof(float) : 1);
    if (!check_faces(faces, err) || !lm_scene_count_texels(scene, (double)(LM_CUBE_FACES * side * side), err))
        return NULL;
    void *texels = lm_alloc(scene->arena, LM_CUBE_FACES, size);
    for (size_t i = 0; i < LM_CUBE_FACES; i++)
        memcpy((uint8_t *)texels + i * size, faces[i]->floats ? (const void *)faces[i]->floats : faces[i]->bytes, size);
    const lm_bitmap cube = {faces[0]->floats ? NULL : texels, faces[0]->floats ? texels : NULL, side,
                            LM_CUBE_FACES * side, .file = faces[0]->file};
    return lm_duplicate(scene->arena, &cube, 1, sizeof cube);
}
