/* The uniforms that come from the view, the built-in materials and each draw. */
#include <stdio.h>
#include <string.h>

#include "source/scene/draw/env_maps.h"
#include "source/scene/draw/pass.h"
#include "source/scene/draw/set_uniform.h"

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
    lm_gl.Uniform3fv(program->at.lmProbe, LM_COUNT(set->probe) / 3, set->probe);
    lm_gl.Uniform3fv(program->at.lmAreaLights, 4 * (GLsizei)set->area_count, (const float *)set->areas);
    lm_gl.UniformMatrix4fv(program->at.lmSpotMapMatrices, (GLsizei)set->map_count, GL_FALSE, set->map_matrices[0]);
}

void lm_uniforms_set_pass(const lm_pass *pass, const lm_variant *variant)
{
    const lm_program *program = pass->program;
    const lm_vec3 eye = lm_mat4_column(&pass->view->world, 3);
    lm_set_matrix(program->at.viewMatrix, &pass->view->view);
    lm_set_matrix(program->at.projectionMatrix, &pass->view->projection);
    LM_SET(program->at.cameraPosition, eye.x, eye.y, eye.z);
    lm_set_whole(program->at.isOrthographic, pass->view->orthographic);
    LM_SET(program->at.toneMappingExposure, pass->frame->state.renderer.exposure);
    LM_SET(program->at.lmGuardScale, pass->guard_scale);
    LM_SET(program->at.lmCasterRange, pass->view->near, pass->view->far);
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
    LM_SET(program->at.fogColor, color.r, color.g, color.b);
    if (fog->type == LM_FOG_EXP2) {
        LM_SET(program->at.fogDensity, fog->density);
    } else {
        LM_SET(program->at.fogNear, fog->near);
        LM_SET(program->at.fogFar, fog->far);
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
    static const char *const tables[LM_TABLE_COUNT] = {"lmDfg", "lmLtcMatrices", "lmLtcWeights"};
    lm_textures *textures = &pass->renderer->textures;
    for (lm_shading_table table = 0; table < LM_TABLE_COUNT; table++) {
        const GLint unit = lm_gl_program_unit(&pass->program->gl, tables[table]);
        if (unit >= 0)
            lm_textures_bind_table(textures, unit, table);
    }
    for (size_t i = 0; i < pass->lights->map_count; i++) {
        const GLint first = lm_gl_program_unit(&pass->program->gl, "lmSpotMaps");
        if (first >= 0)
            lm_textures_bind(textures, first + (GLint)i, pass->lights->maps[i]);
    }
    for (size_t i = 0; i < strspn(kinds, LM_SHADOWED_KINDS); i++) {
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
            LM_SET(program->at.values[i], color->r, color->g, color->b);
        else
            lm_set_numbers(program->at.values[i], row->kind == LM_PROPERTY_PAIR ? 2 : 1, field);
    }
}

/* What is worked out from the values once, and not at each pixel. */
static void set_derived_values(const lm_program *program, const lm_draw *draw, bool legacy_lights)
{
    const lm_material_state *state = &draw->material->state;
    const lm_rgb emissive = lm_rgb_scale(state->emissive, state->emissive_intensity);
    LM_SET(program->at.lmEmissive, emissive.r, emissive.g, emissive.b);
    if (draw->material->type == LM_MATERIAL_PHONG) {
        LM_SET(program->at.lmSpecular, state->specular.r, state->specular.g, state->specular.b,
               fmax(state->shininess, 1e-4));
    } else {
        const lm_rgb f0 = lm_rgb_scale(state->specular_color, pow((state->ior - 1) / (state->ior + 1), 2));
        const double strength = state->specular_intensity;
        LM_SET(program->at.lmSpecular, fmin(f0.r, 1) * strength, fmin(f0.g, 1) * strength, fmin(f0.b, 1) * strength,
               strength);
    }
    const double relief = draw->side == LM_SIDE_BACK ? -1 : 1;
    if (draw->material->maps[LM_MAP_NORMAL])
        LM_SET(program->at.lmNormalScale, relief * state->normal_scale[0], relief * state->normal_scale[1]);
    else
        LM_SET(program->at.lmNormalScale, relief * state->bump_scale, 0);
    LM_SET(program->at.lmLightMapScale, state->light_map_intensity * (legacy_lights ? M_PI : 1));
}

static void set_lobes(const lm_pass *pass, const lm_draw *draw, const lm_variant *variant)
{
    const lm_program *program = pass->program;
    const lm_material_state *state = &draw->material->state;
    const lm_rgb sheen = lm_rgb_scale(state->sheen_color, state->sheen), kept = state->attenuation_color;
    const double relief = draw->side == LM_SIDE_BACK ? -1 : 1, turn = lm_radians(state->anisotropy_rotation);
    const double way = state->attenuation_distance;
    LM_SET(program->at.lmSheen, sheen.r, sheen.g, sheen.b);
    LM_SET(program->at.lmCoatNormalScale, relief * state->clearcoat_normal_scale[0],
           relief * state->clearcoat_normal_scale[1]);
    LM_SET(program->at.lmBrush, state->anisotropy * cos(turn), state->anisotropy * sin(turn));
    if (!variant->has.LM_TRANSMISSION)
        return;
    if (isinf(way))
        LM_SET(program->at.lmAbsorption, 0, 0, 0);
    else
        LM_SET(program->at.lmAbsorption, -log(kept.r) / way, -log(kept.g) / way, -log(kept.b) / way);
    const GLint unit = lm_gl_program_unit(&program->gl, "lmBehind");
    if (unit >= 0)
        lm_textures_bind_handle(unit, GL_TEXTURE_2D, pass->renderer->targets.transmitted.output.color);
}

/* In view space. The renderer's come first. */
static void set_clipping(const lm_pass *pass, const lm_draw *draw, const lm_variant *variant)
{
    const lm_planes own = draw->material->state.clipping_planes;
    const size_t count = (size_t)variant->cutting_planes + variant->joint_planes, shared = count - own.count;
    float planes[2 * LM_MAX_CLIPPING_PLANES][4];
    for (size_t i = 0; i < count; i++) {
        const double *plane =
            i < shared ? pass->frame->state.renderer.clipping_planes.numbers + 4 * i : own.numbers + 4 * (i - shared);
        const lm_vec3 in_world = lm_vec3_from_doubles(plane);
        const lm_vec3 normal = lm_vec3_normalize(lm_mat4_direction(&pass->view->view, in_world));
        lm_vec3_to_floats(normal, planes[i]);
        planes[i][3] =
            (float)-lm_vec3_dot(normal, lm_mat4_point(&pass->view->view, lm_vec3_scale(in_world, -plane[3])));
    }
    lm_gl.Uniform4fv(pass->program->at.clippingPlanes, (GLsizei)count, planes[0]);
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
        LM_SET(program->at.alphaTest, half_covered ? 0.5 : variant->type == LM_MATERIAL_LINE ? 0 : state->alpha_test);
        LM_SET(program->at.lmPointSize, state->size * viewport->pixel_ratio, viewport->height / 2);
        lm_set_whole(program->at.lmDepthPacking, state->depth_packing);
        set_values(program, state);
        set_derived_values(program, draw, pass->frame->state.renderer.legacy_lights);
        bind_maps(pass, draw->material, variant);
        if (variant->lights)
            bind_lighting(pass, variant->lights);
        if (variant->type == LM_MATERIAL_STANDARD)
            set_lobes(pass, draw, variant);
        if (variant->has.LM_ENV_BLURRED || variant->has.LM_ENV_CUBE)
            lm_env_map_bind(pass, lm_env_map_of_material(pass->frame, draw->material));
    }
    if (variant->cutting_planes || variant->joint_planes)
        set_clipping(pass, draw, variant);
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
    lm_set_matrix(program->at.modelMatrix, &draw->world);
    lm_set_matrix(program->at.modelViewMatrix, &model_view);
    lm_set_normal_matrix(program->at.normalMatrix, &model_view);
    lm_set_whole(program->at.receiveShadow, draw->state.receive_shadow);
    LM_SET(program->at.lmColor, draw->color.r, draw->color.g, draw->color.b,
           pass->kind == LM_PASS_DEPTH ? 1 : state->opacity);
    if (program->at.lmSprite >= 0)
        LM_SET(program->at.lmSprite, draw->state.center[0], draw->state.center[1], cos(lm_radians(state->rotation)),
               sin(lm_radians(state->rotation)));
    if (pass->kind == LM_PASS_IDS)
        LM_SET(program->at.lmId, id, least_visible_alpha(draw));
}
