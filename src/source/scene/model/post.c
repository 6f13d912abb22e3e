#include "source/scene/model/post.h"

#include "core/base/limits.h"

/* An object cannot leave the scene, so a pass that is replaced stays as an empty one with no name. */
static void drop_pass(lm_scene *scene, lm_node *pass)
{
    if (lm_map_get_text(&scene->nodes_by_name, pass->name) == pass)
        lm_map_put_text(&scene->nodes_by_name, pass->name, NULL);
    pass->label = lm_format(scene->arena, "the replaced pass %s", pass->name);
    pass->name = "";
    pass->materials.count = pass->steps.count = 0;
}

void lm_post_start(lm_scene *scene, lm_post_buffer picture)
{
    for (size_t i = 0; i < scene->passes.count; i++)
        drop_pass(scene, scene->passes.items[i]);
    scene->passes.count = scene->post_buffers.count = 0;
    for (size_t i = 0; i < LM_POST_OWN; i++)
        *LM_PUSH(scene->arena, scene->post_buffers) = picture;
    lm_texture *depth = &scene->post_buffers.items[LM_POST_DEPTH].sampling;
    *depth = (lm_texture){.min_filter = LM_FILTER_NEAREST, .mag_filter = LM_FILTER_NEAREST, .anisotropy = 1};
    scene->post_buffers.items[LM_POST_DEPTH].format = LM_POST_FLOATS;
}

size_t lm_post_add_buffer(lm_scene *scene, lm_post_buffer buffer, lm_error *err)
{
    if (scene->post_buffers.count >= LM_MAX_POST_BUFFERS) {
        lm_fail(err, NULL, "use fewer passes", "the passes need more than %d buffers", LM_MAX_POST_BUFFERS);
        return LM_POST_SPARE;
    }
    *LM_PUSH(scene->arena, scene->post_buffers) = buffer;
    return scene->post_buffers.count - 1;
}

static bool has_pass(const lm_scene *scene, const char *name)
{
    for (size_t i = 0; i < scene->passes.count; i++)
        if (lm_text_equal(scene->passes.items[i]->name, name))
            return true;
    return false;
}

void lm_post_set_corners(lm_scene *scene, lm_node *pass, const double corners[6])
{
    lm_geometry *triangle = lm_geometry_new(scene->arena);
    float *positions = lm_geometry_add(scene->arena, triangle, "position", 3, 3);
    float *uvs = lm_geometry_add(scene->arena, triangle, "uv", 2, 3);
    for (size_t i = 0; i < 6; i++) {
        positions[i + i / 2] = (float)corners[i];
        uvs[i] = (float)(corners[i] + 1) / 2;
    }
    lm_geometry_finish(triangle, &(lm_error){0});
    pass->geometry = triangle;
}

lm_node *lm_post_add_pass(lm_scene *scene, const char *name, lm_error *err)
{
    if (scene->passes.count >= LM_MAX_POST_PASSES) {
        lm_fail(err, NULL, "use fewer", "there are more than %d post-processing passes", LM_MAX_POST_PASSES);
        return NULL;
    }
    const char *unique = name;
    for (size_t number = 2; has_pass(scene, unique); number++)
        unique = lm_format(scene->arena, "%s-%zu", name, number);
    /* It is no child of the root's, so that it is not among the objects that are drawn, framed or matched by "*". */
    lm_node *pass = lm_scene_add_node(scene, NULL, LM_NODE_EMPTY, unique, err);
    if (!pass)
        return NULL;
    pass->parent = scene->root;
    lm_post_set_corners(scene, pass, (double[]){-1, 3, -1, -1, 3, -1});
    return *LM_PUSH(scene->arena, scene->passes) = pass;
}

lm_post_step *lm_post_add_step(lm_scene *scene, lm_node *pass, const lm_material *material, size_t target)
{
    lm_post_step *step = LM_NEW(scene->arena, lm_post_step, 1);
    step->target = target;
    *LM_PUSH(scene->arena, pass->materials) = material;
    *LM_PUSH(scene->arena, pass->steps) = step;
    return step;
}

void lm_post_link_uniform(lm_scene *scene, lm_post_step *step, lm_post_link link)
{
    *LM_PUSH(scene->arena, step->links) = link;
}

lm_material *lm_post_own_material(lm_scene *scene, const char *fragment)
{
    lm_material *material = lm_scene_add_material(scene, LM_MATERIAL_SHADER, NULL);
    material->shader.fragment = (lm_glsl){.text = fragment, .place = scene->path, .is_own = true};
    return material;
}

void lm_post_add_output(lm_scene *scene, lm_node *pass, lm_shader_output output)
{
    lm_material *material =
        lm_post_own_material(scene, lm_format(scene->arena,
                                              "uniform sampler2D picture;\n"
                                              "varying vec2 vUv;\n"
                                              "void main() {\n"
                                              "gl_FragColor = texture(picture, vUv);\n%s%s}\n",
                                              output.tone_maps ? "#include <tonemapping_fragment>\n" : "",
                                              output.encodes ? "#include <colorspace_fragment>\n" : ""));
    lm_post_step *step = lm_post_add_step(scene, pass, material, LM_POST_SPARE);
    lm_post_link_uniform(scene, step, (lm_post_link){"picture", LM_POST_READS, .buffer = LM_POST_PICTURE});
    step->finishes = step->swaps = true;
}
