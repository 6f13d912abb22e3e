/* Draws what each light sees into its shadow map. */
#include "source/scene/draw/passes/passes.h"
#include "source/scene/draw/set_uniform.h"

static bool draw_casters(lm_pass *pass, const lm_frame_shadow *shadow, size_t face, lm_error *err)
{
    const lm_draws *casters = &shadow->casters[face];
    pass->view = &shadow->views[face];
    lm_pass_begin(pass, LM_WHITE, 1);
    for (size_t i = 0; i < casters->count; i++) {
        lm_draw caster = casters->items[i];
        const lm_frame_material *own = caster.casts_with[shadow->view_count > 1];
        caster.material = own ? own : caster.material;
        pass->casts_with_shader = own != NULL;
        lm_raster_state state = lm_raster_state_of(&caster, LM_PASS_DEPTH);
        state.color_write = pass->writes_depth || pass->writes_distance;
        if (!lm_pass_draw(pass, &caster, &state, 0, err))
            return false;
    }
    return true;
}

static bool draw_depth_map(lm_pass *pass, lm_target *target, const lm_frame_light *light, lm_error *err)
{
    const bool is_cube = light->type == LM_LIGHT_POINT;
    const lm_target_shape shape = {pass->width, pass->height, .samples = 1, .has_depth = true, .is_cube = is_cube};
    if (!lm_target_bind(target, shape, err))
        return false;
    const GLenum kind = is_cube ? GL_TEXTURE_CUBE_MAP : GL_TEXTURE_2D;
    lm_gl.BindTexture(kind, target->depth);
    lm_gl.TexParameteri(kind, GL_TEXTURE_COMPARE_MODE, GL_COMPARE_REF_TO_TEXTURE);
    lm_texture_set_filter(kind, pass->frame->state.renderer.hard_shadows ? GL_NEAREST : GL_LINEAR);
    for (size_t face = 0; face < light->shadow->view_count && !lm_failed(err); face++) {
        if (is_cube)
            lm_target_choose_image(target, face, 0);
        draw_casters(pass, light->shadow, face, err);
    }
    return !lm_failed(err);
}

/* Older releases write depth as a colour, and a point light's distances into six tiles of one sheet. */
static bool draw_color_map(lm_pass *pass, lm_target *target, const lm_frame_light *light, lm_error *err)
{
    static const size_t tiles[6][2] = {{2, 1}, {0, 1}, {3, 1}, {1, 1}, {3, 0}, {1, 0}};
    const bool is_tiled = light->type == LM_LIGHT_POINT;
    const lm_target_shape shape = {pass->width * (is_tiled ? 4 : 1), pass->height * (is_tiled ? 2 : 1), GL_R32F,
                                   .samples = 1, .has_depth = true};
    pass->writes_distance = is_tiled;
    pass->writes_depth = !is_tiled;
    pass->tile_x = pass->tile_y = 0;
    if (!lm_target_bind(target, shape, err))
        return false;
    if (!is_tiled)
        return draw_casters(pass, light->shadow, 0, err);
    lm_pass_begin(pass, LM_WHITE, 1);
    lm_gl.Enable(GL_SCISSOR_TEST);
    for (size_t face = 0; face < LM_COUNT(tiles) && !lm_failed(err); face++) {
        pass->tile_x = tiles[face][0] * pass->width;
        pass->tile_y = tiles[face][1] * pass->height;
        lm_gl.Scissor((GLint)pass->tile_x, (GLint)pass->tile_y, (GLsizei)pass->width, (GLsizei)pass->height);
        draw_casters(pass, light->shadow, face, err);
    }
    lm_gl.Disable(GL_SCISSOR_TEST);
    return !lm_failed(err);
}

/* Older releases spread each number over several bytes. The filter rounds each byte alone, which leaves specks. */
static bool pack_depth(const lm_pass *pass, const lm_target *source, lm_target *target, lm_error *err)
{
    const lm_target_shape shape = {pass->width, pass->height, GL_RGBA8, .samples = 1};
    lm_pass whole = lm_pass_over(pass, 0, 0, shape.width, shape.height);
    lm_variant variant;
    lm_variant_of_filter(&variant, "lm_pack_depth");
    if (!lm_target_bind(target, shape, err) || !lm_pass_use(&whole, &variant, err))
        return false;
    lm_target_set_filter(target, GL_LINEAR, GL_LINEAR);
    lm_textures_bind_handle(0, GL_TEXTURE_2D, source->color);
    return lm_pass_cover(&whole, &variant, NULL, err);
}

/* Half floats hold the mean and deviation of depth; older releases pack each into two bytes. */
static bool blur_along(const lm_pass *pass, const lm_target *source, lm_target *target, const lm_frame_light *light,
                       bool is_across, lm_error *err)
{
    const bool is_older = LM_BEFORE(pass->frame->state.renderer.revision, DEPTH_SHADOWS);
    const lm_target_shape shape = {pass->width, pass->height, is_older ? GL_RGBA8 : GL_RG16F, .samples = 1};
    const double radius = light->state.shadow.radius;
    lm_pass whole = lm_pass_over(pass, 0, 0, shape.width, shape.height);
    lm_variant variant;
    lm_variant_of_filter(&variant, "lm_blur_variance");
    if (!lm_target_bind(target, shape, err) || !lm_pass_use(&whole, &variant, err))
        return false;
    lm_target_set_filter(target, GL_LINEAR, GL_LINEAR);
    lm_textures_bind_handle(0, GL_TEXTURE_2D, source->color);
    lm_set_whole(lm_pass_uniform(&whole, "isPacked"), is_older);
    lm_set_whole(lm_pass_uniform(&whole, "readsDepth"), !is_across);
    LM_SET(lm_pass_uniform(&whole, "reach"), is_across ? radius : 0, is_across ? 0 : radius);
    LM_SET(lm_pass_uniform(&whole, "count"), lm_clamp(light->state.shadow.blur_samples, 1, LM_MAX_BLUR_SAMPLES));
    return lm_pass_cover(&whole, &variant, NULL, err);
}

static bool draw_variance_map(lm_pass *pass, lm_target *target, const lm_frame_light *light, lm_error *err)
{
    lm_canvas *unblurred = &pass->renderer->targets.unblurred;
    const bool is_older = LM_BEFORE(pass->frame->state.renderer.revision, DEPTH_SHADOWS);
    if (!draw_color_map(pass, &unblurred->scene, light, err))
        return false;
    lm_target_set_filter(&unblurred->scene, GL_NEAREST, GL_NEAREST);
    if (is_older && !pack_depth(pass, &unblurred->scene, target, err))
        return false;
    return blur_along(pass, is_older ? target : &unblurred->scene, &unblurred->output, light, false, err) &&
           blur_along(pass, &unblurred->output, target, light, true, err);
}

static bool draw_map(lm_pass *pass, lm_target *target, const lm_frame_light *light, lm_error *err)
{
    const bool is_color = LM_BEFORE(pass->frame->state.renderer.revision, DEPTH_SHADOWS);
    double size[2];
    lm_shadow_map_size(light, is_color, size);
    pass->width = (size_t)size[0];
    pass->height = (size_t)size[1];
    if (pass->frame->state.renderer.variance_shadows && light->type != LM_LIGHT_POINT)
        return draw_variance_map(pass, target, light, err);
    return (is_color ? draw_color_map : draw_depth_map)(pass, target, light, err);
}

static bool any_receiver(const lm_frame *frame)
{
    for (size_t i = 0; i < frame->draws.count; i++)
        if (frame->draws.items[i].state.receive_shadow)
            return true;
    return false;
}

bool lm_shadow_pass(const lm_rendering *rendering, lm_error *err)
{
    const lm_pass *camera = rendering->camera;
    const lm_light_set *lights = camera->lights;
    if (lights->shadow_count == 0 || !any_receiver(camera->frame))
        return true;
    lm_pass pass = {.renderer = camera->renderer,
                    .scratch = camera->scratch,
                    .frame = camera->frame,
                    .kind = LM_PASS_DEPTH,
                    .lights = lights,
                    .warnings = camera->warnings};
    for (size_t i = 0; i < lights->shadow_count; i++) {
        lm_fingerprint *kept = &pass.renderer->kept.shadows[i];
        const lm_frame_light *light = lights->lights[i];
        const lm_fingerprint wanted = rendering->patch
                                          ? rendering->patch->fingerprints.shadows[light - pass.frame->lights.items]
                                          : (lm_fingerprint){0};
        if (rendering->patch && lm_fingerprints_equal(*kept, wanted))
            continue;
        *kept = wanted;
        if (!draw_map(&pass, &pass.renderer->targets.shadows[i], light, err))
            return false;
    }
    return true;
}
