/* The uniforms that come from the view, the built-in materials and each draw. */
#include <stdio.h>
#include <string.h>

#include "source/scene/draw/pass.h"

static void set_numbers(GLint location, GLsizei count, const double *numbers)
{
    if (location < 0)
        return;
    float floats[4];
    for (GLsizei i = 0; i < count; i++)
        floats[i] = (float)numbers[i];
    const PFNGLUNIFORM1FVPROC setters[] = {lm_gl.Uniform1fv, lm_gl.Uniform2fv, lm_gl.Uniform3fv, lm_gl.Uniform4fv};
    setters[count - 1](location, 1, floats);
}
#define SET(location, ...) set_numbers(location, LM_COUNT(((double[]){__VA_ARGS__})), (double[]){__VA_ARGS__})

static void set_flag(GLint location, bool value)
{
    lm_gl.Uniform1iv(location, 1, &(GLint){value});
}

static void set_matrix(GLint location, const lm_mat4 *matrix)
{
    if (location < 0)
        return;
    float numbers[16];
    lm_mat4_to_floats(matrix, numbers);
    lm_gl.UniformMatrix4fv(location, 1, GL_FALSE, numbers);
}

/* The inverse transpose of the upper 3×3, whose columns are the cross products of its axes over its determinant. */
static void set_normal_matrix(GLint location, const lm_mat4 *model_view)
{
    if (location < 0)
        return;
    const double determinant = lm_mat4_determinant(model_view);
    float numbers[9];
    for (int i = 0; i < 3; i++) {
        const lm_vec3 cross =
            lm_vec3_cross(lm_mat4_column(model_view, (i + 1) % 3), lm_mat4_column(model_view, (i + 2) % 3));
        lm_vec3_to_floats(lm_vec3_scale(cross, determinant == 0 ? 0 : 1 / determinant), numbers + (size_t)3 * i);
    }
    lm_gl.UniformMatrix3fv(location, 1, GL_FALSE, numbers);
}

static void set_lights(const lm_light_set *set, const lm_program *program)
{
    const GLsizei count = (GLsizei)set->count, shadows = (GLsizei)set->shadow_count;
    lm_gl.Uniform3fv(program->at.lmAmbient, 1, set->ambient);
    lm_gl.UniformMatrix3fv(program->at.lmSky, 1, GL_FALSE, set->sky);
    lm_gl.Uniform4fv(program->at.lmLightColors, count, (const float *)set->colors);
    lm_gl.Uniform4fv(program->at.lmLightPositions, count, (const float *)set->positions);
    lm_gl.Uniform3fv(program->at.lmLightDirections, count, (const float *)set->directions);
    lm_gl.Uniform2fv(program->at.lmLightCones, count, (const float *)set->cones);
    lm_gl.UniformMatrix4fv(program->at.lmShadowMatrices, shadows, GL_FALSE, (const float *)set->shadow_matrices);
    lm_gl.Uniform1fv(program->at.lmNormalBiases, shadows, set->normal_biases);
    lm_gl.Uniform3fv(program->at.lmShadowSettings, shadows, (const float *)set->shadow_settings);
    lm_gl.Uniform3fv(program->at.lmShadowSizes, shadows, (const float *)set->shadow_sizes);
    lm_gl.Uniform2fv(program->at.lmShadowRanges, shadows, (const float *)set->shadow_ranges);
}

void lm_uniforms_set_pass(const lm_pass *pass, const lm_variant *variant)
{
    const lm_program *program = pass->program;
    const lm_vec3 eye = lm_mat4_column(&pass->view->world, 3);
    set_matrix(program->at.viewMatrix, &pass->view->view);
    set_matrix(program->at.projectionMatrix, &pass->view->projection);
    SET(program->at.cameraPosition, eye.x, eye.y, eye.z);
    set_flag(program->at.isOrthographic, pass->view->orthographic);
    SET(program->at.toneMappingExposure, pass->frame->state.renderer.exposure);
    SET(program->at.lmGuardScale, pass->guard_scale);
    SET(program->at.lmCasterRange, pass->view->near, pass->view->far);
    if (variant->shader)
        lm_light_set_upload_named(pass->lights, pass->frame, program->gl.handle);
    else if (variant->lights)
        set_lights(pass->lights, program);
}

/* Fog is mixed in after the encoding, so its colour is encoded too, unless the target is linear. */
static void set_fog(const lm_program *program, const lm_frame_state *scene)
{
    const lm_fog *fog = &scene->fog;
    const lm_rgb color = lm_draws_are_encoded(&scene->renderer) ? lm_rgb_encode(fog->color) : fog->color;
    SET(program->at.fogColor, color.r, color.g, color.b);
    if (fog->type == LM_FOG_EXP2) {
        SET(program->at.fogDensity, fog->density);
    } else {
        SET(program->at.fogNear, fog->near);
        SET(program->at.fogFar, fog->far);
    }
}

static void bind_maps(const lm_pass *pass, const lm_frame_material *material, const lm_variant *variant)
{
    static const double unmoved[9] = {1, 0, 0, 0, 1, 0, 0, 0, 1};
    const lm_program *program = pass->program;
    const bool is_points = variant->type == LM_MATERIAL_POINTS;
    float transforms[LM_MAP_COUNT][9];
    GLsizei set_count = 0;
    GLint unit = lm_gl_program_unit(&program->gl, "lmMaps");
    for (size_t slot = 0; slot < LM_MAP_COUNT && unit >= 0; slot++) {
        if (!variant->uv_sets[slot])
            continue;
        lm_textures_bind(&pass->renderer->textures, unit++, material->maps[slot]);
        const GLsizei set = is_points ? 1 : variant->uv_sets[slot];
        if (set == LM_NO_UV_SET || set <= set_count)
            continue;
        /* Points lay their alpha map as their colour map lies. */
        const double *transform = is_points && slot != LM_MAP_COLOR ? unmoved : material->map_transforms[slot];
        for (size_t i = 0; i < 9; i++)
            transforms[set_count][i] = (float)transform[i];
        set_count++;
    }
    if (set_count) {
        lm_gl.UniformMatrix3fv(program->at.lmUvTransforms, set_count, GL_FALSE, transforms[0]);
        lm_gl.UniformMatrix3fv(program->at.lmPointTransform, 1, GL_FALSE, transforms[0]);
    }
}

static void bind_lighting(const lm_pass *pass, const char *kinds)
{
    const bool has_cubes = !LM_BEFORE(pass->frame->state.renderer.revision, DEPTH_SHADOWS);
    const GLint dfg = lm_gl_program_unit(&pass->program->gl, "lmDfg");
    if (dfg >= 0)
        lm_textures_bind_dfg(&pass->renderer->textures, dfg);
    for (size_t i = 0; i < strspn(kinds, "DPS"); i++) {
        char name[48];
        (void)snprintf(name, sizeof name, "lmShadowMap%zu", i);
        const GLint unit = lm_gl_program_unit(&pass->program->gl, name);
        const lm_target *map = &pass->renderer->targets.shadows[i];
        if (unit >= 0)
            lm_textures_bind_handle(unit, kinds[i] == 'P' && has_cubes ? GL_TEXTURE_CUBE_MAP : GL_TEXTURE_2D,
                                    map->color ? map->color : map->depth);
    }
}

static void set_values(const lm_program *program, const lm_material_state *state)
{
    for (size_t i = 0; i < LM_VALUE_ROW_COUNT; i++) {
        const lm_value_row *row = &lm_value_rows[i];
        const void *field = (const char *)state + row->offset;
        const lm_rgb *color = field;
        if (row->kind == LM_PROPERTY_COLOR)
            SET(program->at.values[i], color->r, color->g, color->b);
        else
            set_numbers(program->at.values[i], row->kind == LM_PROPERTY_PAIR ? 2 : 1, field);
    }
}

/* What is worked out from the values once, and not at each pixel. */
static void set_derived_values(const lm_program *program, const lm_draw *draw, bool legacy_lights)
{
    const lm_material_state *state = &draw->material->state;
    const lm_rgb emissive = lm_rgb_scale(state->emissive, state->emissive_intensity);
    SET(program->at.lmEmissive, emissive.r, emissive.g, emissive.b);
    if (draw->material->type == LM_MATERIAL_PHONG) {
        SET(program->at.lmSpecular, state->specular.r, state->specular.g, state->specular.b,
            fmax(state->shininess, 1e-4));
    } else {
        const lm_rgb f0 = lm_rgb_scale(state->specular_color, pow((state->ior - 1) / (state->ior + 1), 2));
        const double strength = state->specular_intensity;
        SET(program->at.lmSpecular, fmin(f0.r, 1) * strength, fmin(f0.g, 1) * strength, fmin(f0.b, 1) * strength,
            strength);
    }
    const double relief = draw->side == LM_SIDE_BACK ? -1 : 1;
    if (draw->material->maps[LM_MAP_NORMAL])
        SET(program->at.lmNormalScale, relief * state->normal_scale[0], relief * state->normal_scale[1]);
    else
        SET(program->at.lmNormalScale, relief * state->bump_scale, 0);
    SET(program->at.lmLightMapScale, state->light_map_intensity * (legacy_lights ? M_PI : 1));
}

bool lm_uniforms_set_material(const lm_pass *pass, const lm_draw *draw, const lm_variant *variant, lm_error *err)
{
    const lm_program *program = pass->program;
    const lm_material_state *state = &draw->material->state;
    if (variant->shader) {
        if (!lm_uniforms_set_user(pass, draw, err))
            return false;
    } else {
        const lm_viewport *viewport = &pass->frame->viewport;
        const bool half_covered =
            pass->kind == LM_PASS_DEPTH && state->alpha_to_coverage && !LM_BEFORE(variant->revision, COVERAGE_SHADOWS);
        SET(program->at.alphaTest, half_covered ? 0.5 : state->alpha_test);
        SET(program->at.lmPointSize, state->size * viewport->pixel_ratio, viewport->height / 2);
        set_values(program, state);
        set_derived_values(program, draw, pass->frame->state.renderer.legacy_lights);
        bind_maps(pass, draw->material, variant);
        if (variant->lights)
            bind_lighting(pass, variant->lights);
    }
    if (variant->has.USE_FOG)
        set_fog(program, &pass->frame->state);
    return true;
}

/* A draw that hides what is behind it counts wherever it lands; any other, where it could change a byte. */
static double least_visible_alpha(const lm_draw *draw)
{
    const lm_material_state *state = &draw->material->state;
    const bool occludes = lm_draw_writes_depth(draw);
    const bool scaled_by_alpha =
        draw->blend.enabled && (draw->blend.color.source == LM_FACTOR_SRC_ALPHA || state->premultiplied_alpha);
    return occludes || !scaled_by_alpha ? -1e30 : 0.5 / 255;
}

void lm_uniforms_set_draw(const lm_pass *pass, const lm_draw *draw, uint32_t id)
{
    const lm_program *program = pass->program;
    const lm_material_state *state = &draw->material->state;
    const lm_mat4 model_view = lm_mat4_multiply(&pass->view->view, &draw->world);
    set_matrix(program->at.modelMatrix, &draw->world);
    set_matrix(program->at.modelViewMatrix, &model_view);
    set_normal_matrix(program->at.normalMatrix, &model_view);
    set_flag(program->at.receiveShadow, draw->state.receive_shadow);
    SET(program->at.lmColor, draw->color.r, draw->color.g, draw->color.b,
        pass->kind == LM_PASS_DEPTH ? 1 : state->opacity);
    if (program->at.lmSprite >= 0)
        SET(program->at.lmSprite, draw->state.center[0], draw->state.center[1], cos(lm_radians(state->rotation)),
            sin(lm_radians(state->rotation)));
    if (pass->kind == LM_PASS_IDS)
        SET(program->at.lmId, id, least_visible_alpha(draw));
}
