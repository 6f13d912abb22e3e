#include "core/frame/fingerprints.h"

#include "core/frame/post.h"

typedef struct {
    const lm_frame *frame;
    lm_map *lasting;
    lm_map passing; /* what may be another thing at that address in the next frame */
} hashing;

#define ADD(value) LM_HASH(out, value)

typedef void (*adder)(hashing *work, lm_hasher *out, const void *thing);

static void add_once(hashing *work, lm_hasher *out, lm_map *known, adder add, const void *thing)
{
    /* A struct and its first member have one address. */
    const uintptr_t key[] = {(uintptr_t)thing, (uintptr_t)add};
    const lm_fingerprint *kept = thing ? lm_map_get(known, key, sizeof key) : &(lm_fingerprint){0};
    if (!kept) {
        lm_hasher own;
        lm_hasher_start(&own);
        add(work, &own, thing);
        const lm_fingerprint made = lm_hasher_result(&own);
        lm_map_put(known, key, sizeof key, kept = lm_duplicate(known->arena, &made, 1, sizeof made));
    }
    ADD(*kept);
}

static void add_content(hashing *work, lm_hasher *out, bool is_lasting, adder add, const void *thing)
{
    if (!work->frame->is_recorded)
        add_once(work, out, is_lasting ? work->lasting : &work->passing, add, thing);
}

static void add_bitmap(hashing *work, lm_hasher *out, const void *thing)
{
    (void)work;
    for (const lm_bitmap *bitmap = thing; bitmap; bitmap = bitmap->smaller) {
        ADD(bitmap->width), ADD(bitmap->height), ADD(bitmap->file.format), ADD(bitmap->file.srgb);
        ADD(bitmap->file.red_green);
        lm_hasher_add_array(out, bitmap->bytes, bitmap->width * bitmap->height, 4);
        lm_hasher_add_array(out, bitmap->floats, bitmap->width * bitmap->height, 4 * sizeof(float));
    }
}

static void add_texture(hashing *work, lm_hasher *out, const lm_texture *texture)
{
    lm_hasher_add_count(out, texture != NULL);
    if (!texture)
        return;
    if (texture->stand_in)
        add_once(work, out, &work->passing, add_bitmap, texture->bitmap);
    else
        add_content(work, out, true, add_bitmap, texture->bitmap);
    ADD(texture->hash), ADD(texture->srgb), ADD(texture->decoded_late), ADD(texture->flip_y);
    ADD(texture->rounds_down);
    ADD(texture->premultiply_alpha), ADD(texture->red_green), ADD(texture->mapping), ADD(texture->refracts);
    ADD(texture->is_mirrored), ADD(texture->layout), ADD(texture->layers), ADD(texture->texel_values);
    ADD(texture->wrap_s), ADD(texture->wrap_t), ADD(texture->wrap_r), ADD(texture->min_filter);
    ADD(texture->mag_filter), ADD(texture->anisotropy), ADD(texture->always_anisotropic), ADD(texture->channel);
    ADD(texture->state);
    lm_hasher_add_array(out, texture->matrix, 9, sizeof(double));
}

static void add_attributes(lm_hasher *out, const lm_attribute *attributes, size_t count)
{
    ADD(count);
    for (size_t i = 0; i < count; i++) {
        const lm_attribute *each = &attributes[i];
        lm_hasher_add_text(out, each->name);
        ADD(each->size), ADD(each->divisor);
        lm_hasher_add_array(out, each->values, each->count, each->size * sizeof(float));
    }
}

static void add_geometry(hashing *work, lm_hasher *out, const void *thing)
{
    (void)work;
    const lm_geometry *geometry = thing;
    add_attributes(out, geometry->attributes.items, geometry->attributes.count);
    lm_hasher_add_array(out, geometry->index, geometry->index_count, sizeof *geometry->index);
    lm_hasher_add_array(out, geometry->groups.items, geometry->groups.count, sizeof(lm_group));
    ADD(geometry->draw_start), ADD(geometry->draw_count), ADD(geometry->vertex_count), ADD(geometry->box);
    ADD(geometry->sphere);
}

static void add_instances(hashing *work, lm_hasher *out, const void *thing)
{
    (void)work;
    const lm_frame_instances *instances = thing;
    ADD(instances->count), ADD(instances->sphere), ADD(instances->hash);
    lm_hasher_add_array(out, instances->matrices, instances->count, 16 * sizeof(float));
    lm_hasher_add_array(out, instances->colors, instances->count, 3 * sizeof(float));
    lm_hasher_add_array(out, instances->indices, instances->count, sizeof *instances->indices);
    add_attributes(out, instances->attributes, instances->attribute_count);
}

static void add_shader(hashing *work, lm_hasher *out, const void *thing)
{
    (void)work;
    const lm_shader *shader = thing;
    for (size_t i = 0; i < 2; i++) {
        const lm_glsl *glsl = i ? &shader->fragment : &shader->vertex;
        lm_hasher_add_text(out, glsl->text);
        ADD(glsl->is_own), ADD(glsl->is_imported);
    }
    for (size_t i = 0; i < shader->defines.count; i++) {
        lm_hasher_add_text(out, shader->defines.items[i].name);
        lm_hasher_add_text(out, shader->defines.items[i].value);
    }
    ADD(shader->defines.count), ADD(shader->glsl3), ADD(shader->raw);
}

static void add_blend(lm_hasher *out, const lm_blend *blend)
{
    ADD(blend->enabled), ADD(blend->color), ADD(blend->alpha), ADD(blend->constant), ADD(blend->constant_alpha);
}

static void add_planes(lm_hasher *out, lm_planes planes)
{
    lm_hasher_add_array(out, planes.count ? planes.numbers : NULL, planes.count, 4 * sizeof(double));
}

static void add_material_state(lm_hasher *out, const lm_material_state *state)
{
    ADD(state->color), ADD(state->opacity), ADD(state->alpha_test), ADD(state->visible), ADD(state->transparent);
    ADD(state->premultiplied_alpha), ADD(state->alpha_to_coverage), ADD(state->alpha_hash), ADD(state->vertex_colors);
    ADD(state->tone_mapped), ADD(state->fog), ADD(state->dithering), ADD(state->wireframe), ADD(state->blending);
    ADD(state->side), ADD(state->force_single_pass), ADD(state->depth_test), ADD(state->depth_write);
    ADD(state->color_write), ADD(state->depth_func), ADD(state->polygon_offset), ADD(state->polygon_offset_factor);
    ADD(state->polygon_offset_units), ADD(state->shadow_side), ADD(state->clip_intersection), ADD(state->clip_shadows);
    ADD(state->ignores_clipping), ADD(state->combine), ADD(state->env_map_rotation), ADD(state->depth_packing);
    ADD(state->flat_shading), ADD(state->object_space_normals), ADD(state->size), ADD(state->rotation);
    ADD(state->size_attenuation);
#define LM_VALUE(field, ...) ADD(state->field);
#include "core/frame/material_table.def"
    const lm_stencil *stencil = &state->stencil;
    ADD(stencil->is_on), ADD(stencil->func), ADD(stencil->reference), ADD(stencil->func_mask);
    ADD(stencil->write_mask), ADD(stencil->fail), ADD(stencil->depth_fail), ADD(stencil->pass);
    add_blend(out, &state->custom_blend);
    add_planes(out, state->clipping_planes);
    add_attributes(out, state->missing_attributes.items, state->missing_attributes.count);
}

static void add_uniform(hashing *work, lm_hasher *out, const lm_frame_uniform *uniform)
{
    lm_hasher_add_text(out, uniform->name);
    ADD(uniform->value.type), ADD(uniform->is_derived), ADD(uniform->textures.count);
    lm_hasher_add_array(out, uniform->numbers, uniform->number_count, sizeof(double));
    lm_hasher_add_array(out, uniform->as_colors, uniform->color_count, 3 * sizeof(double));
    for (size_t i = 0; i < uniform->textures.count; i++)
        add_texture(work, out, uniform->textures.items[i]);
}

static void add_material(hashing *work, lm_hasher *out, const void *thing)
{
    const lm_frame_material *material = thing;
    lm_hasher_add_text(out, material->name);
    ADD(material->type), ADD(material->order), ADD(material->shader_hash), ADD(material->blocks_hash);
    ADD(material->has_environment), ADD(material->uniforms.count);
    add_material_state(out, &material->state);
    for (size_t slot = 0; slot < LM_MAP_COUNT; slot++) {
        add_texture(work, out, material->maps[slot]);
        if (material->maps[slot])
            ADD(material->map_transforms[slot]);
    }
    add_content(work, out, true, add_shader, material->shader);
    for (size_t i = 0; i < material->uniforms.count; i++)
        add_uniform(work, out, &material->uniforms.items[i]);
}

static void add_step(lm_hasher *out, const lm_post_step *step)
{
    ADD(step->target), ADD(step->clears), ADD(step->clear), ADD(step->finishes), ADD(step->multisampled);
    ADD(step->swaps), ADD(step->links.count);
    for (size_t i = 0; i < step->links.count; i++) {
        const lm_post_link *link = &step->links.items[i];
        lm_hasher_add_text(out, link->uniform);
        ADD(link->kind), ADD(link->buffer), ADD(link->size);
    }
}

/* What decides the pixels that a draw covers, if its material moves and cuts nothing. */
static void add_shape(hashing *work, lm_hasher *out, const lm_draw *draw)
{
    ADD(draw->object->type), ADD(draw->state.line_mode), ADD(draw->state.clears_stencil), ADD(draw->start);
    ADD(draw->count), ADD(draw->world), ADD(draw->side), ADD(draw->material->state.wireframe);
    /* A sprite's quad lives only as long as its evaluator. */
    add_content(work, out, draw->geometry_version == 0 && draw->object->type != LM_NODE_SPRITE, add_geometry,
                draw->geometry);
    add_once(work, out, &work->passing, add_instances, draw->instances);
}

static void add_draw(hashing *work, lm_hasher *out, const lm_draw *draw)
{
    const lm_node_state *state = &draw->state;
    add_shape(work, out, draw);
    lm_hasher_add_text(out, draw->object->label);
    ADD(state->visible), ADD(state->frustum_culled), ADD(state->cast_shadow), ADD(state->receive_shadow);
    ADD(state->render_order), ADD(state->center), ADD(draw->color), ADD(draw->opaque), ADD(draw->copies);
    ADD(draw->is_unplaced), ADD(draw->is_pass);
    if (work->frame->is_recorded)
        ADD(draw->command);
    add_blend(out, &draw->blend);
    add_once(work, out, &work->passing, add_material, draw->material);
    for (size_t i = 0; i < LM_COUNT(draw->casts_with); i++)
        add_once(work, out, &work->passing, add_material, draw->casts_with[i]);
    if (draw->step)
        add_step(out, draw->step);
}

static void add_view(lm_hasher *out, const lm_view *view)
{
    ADD(view->world), ADD(view->view), ADD(view->projection), ADD(view->orthographic), ADD(view->near), ADD(view->far);
}

static void add_settings(lm_hasher *out, const lm_render_settings *settings)
{
    ADD(settings->tone_mapping), ADD(settings->exposure), ADD(settings->samples), ADD(settings->shadows);
    ADD(settings->hard_shadows), ADD(settings->variance_shadows), ADD(settings->pipeline), ADD(settings->sort_objects);
    ADD(settings->revision), ADD(settings->soft_shadows), ADD(settings->legacy_lights), ADD(settings->lacks_stencil);
    ADD(settings->glass_lacks_stencil), ADD(settings->white_behind_glass), ADD(settings->linear_output);
    add_planes(out, settings->clipping_planes);
}

static void add_light(hashing *work, lm_hasher *out, const lm_frame_light *light)
{
    ADD(light->cast_shadow), ADD(light->is_area), ADD(light->type), ADD(light->state), ADD(light->position);
    ADD(light->direction), ADD(work->frame->worlds[light->object->id]);
    lm_hasher_add_count(out, light->shadow != NULL);
    add_texture(work, out, light->map);
}

static void add_unshadowed_surroundings(hashing *work, lm_hasher *out)
{
    const lm_frame *frame = work->frame;
    const lm_frame_state *state = &frame->state;
    ADD(frame->viewport.width), ADD(frame->viewport.height), ADD(frame->viewport.pixel_ratio), ADD(frame->width);
    ADD(frame->height), ADD(frame->background_transform), ADD(frame->lights.count);
    ADD(state->background), ADD(state->background_transparency), ADD(state->environment), ADD(state->backdrop);
    ADD(state->fog.type), ADD(state->fog.color), ADD(state->fog.near), ADD(state->fog.far), ADD(state->fog.density);
    ADD(frame->page.straight_alpha), ADD(frame->is_recorded);
    add_settings(out, &state->renderer);
    add_view(out, &frame->view);
    add_texture(work, out, frame->background_texture);
    add_texture(work, out, frame->environment);
    for (size_t i = 0; i < frame->lights.count; i++)
        add_light(work, out, &frame->lights.items[i]);
}

static bool casts_its_plain_shape(const lm_draw *draw)
{
    const lm_material_state *state = &draw->material->state;
    return draw->object->type != LM_NODE_POINTS && !(state->alpha_test > 0) && !state->alpha_to_coverage &&
           !state->clip_shadows && !draw->material->maps[LM_MAP_DISPLACEMENT] && !draw->casts_with[0] &&
           !draw->casts_with[1];
}

static lm_fingerprint of_shadow(hashing *work, const lm_frame_light *light, lm_fingerprint unshadowed)
{
    const lm_render_settings *settings = &work->frame->state.renderer;
    lm_hasher hasher, *out = &hasher;
    lm_hasher_start(out);
    ADD(light->type), ADD(light->state.shadow), ADD(settings->revision), ADD(settings->hard_shadows);
    ADD(settings->variance_shadows);
    for (size_t i = 0; i < light->shadow->view_count; i++) {
        const lm_draws casters = light->shadow->casters[i];
        add_view(out, &light->shadow->views[i]);
        ADD(casters.count);
        for (size_t k = 0; k < casters.count; k++) {
            const lm_draw *caster = &casters.items[k];
            const bool is_plain = casts_its_plain_shape(caster);
            ADD(is_plain);
            (is_plain ? add_shape : add_draw)(work, out, caster);
            if (caster->casts_with[0] || caster->casts_with[1] || caster->object->type == LM_NODE_POINTS)
                ADD(unshadowed);
        }
    }
    return lm_hasher_result(out);
}

static void add_post_buffer(hashing *work, lm_hasher *out, size_t number)
{
    const lm_post_buffer *buffer = &work->frame->post_buffers[number];
    ADD(buffer->format), ADD(buffer->scale), ADD(buffer->halvings);
    add_texture(work, out, &buffer->sampling);
}

static lm_fingerprint of_draw(hashing *work, const lm_draw *draw)
{
    lm_hasher hasher;
    lm_hasher_start(&hasher);
    add_draw(work, &hasher, draw);
    for (size_t i = 0; draw->step && i < LM_POST_OWN; i++)
        add_post_buffer(work, &hasher, i);
    for (size_t i = 0; draw->step && i <= draw->step->links.count; i++)
        add_post_buffer(work, &hasher, i ? draw->step->links.items[i - 1].buffer : draw->step->target);
    return lm_hasher_result(&hasher);
}

static lm_frame_fingerprints of_parts(hashing *work, lm_arena *arena)
{
    const lm_frame *frame = work->frame;
    lm_frame_fingerprints parts = {.draws = LM_NEW(arena, lm_fingerprint, frame->draws.count),
                                   .shadows = LM_NEW(arena, lm_fingerprint, frame->lights.count)};
    lm_hasher hasher;
    lm_hasher_start(&hasher);
    add_unshadowed_surroundings(work, &hasher);
    const lm_fingerprint unshadowed = lm_hasher_result(&hasher);
    for (size_t i = 0; i < frame->lights.count; i++)
        if (frame->lights.items[i].shadow)
            parts.shadows[i] = of_shadow(work, &frame->lights.items[i], unshadowed);
    lm_hasher_add_array(&hasher, parts.shadows, frame->lights.count, sizeof *parts.shadows);
    parts.surroundings = lm_hasher_result(&hasher);
    for (size_t i = 0; i < frame->draws.count; i++)
        if (lm_frame_keeps(frame, i))
            parts.draws[i] = of_draw(work, &frame->draws.items[i]);
    return parts;
}

lm_frame_fingerprints lm_frame_fingerprint_parts(lm_arena *arena, lm_map *known, const lm_frame *frame)
{
    return of_parts(&(hashing){frame, known, {.arena = arena}}, arena);
}

/* What no picture depends on, but a diagnosis or a probe may. */
static void add_objects(hashing *work, lm_hasher *out)
{
    const lm_frame *frame = work->frame;
    lm_hasher_add_text(out, frame->engine);
    lm_hasher_add_array(out, frame->worlds, frame->objects.count, sizeof *frame->worlds);
    lm_hasher_add_array(out, frame->visible, frame->objects.count, sizeof *frame->visible);
    lm_hasher_add_count(out, frame->camera ? frame->camera->id : LM_NONE);
    ADD(frame->target), ADD(frame->culled.count);
    for (const lm_object *each = frame->objects.items; each < frame->objects.items + frame->objects.count; each++) {
        lm_hasher_add_text(out, each->name);
        lm_hasher_add_text(out, each->label);
        lm_hasher_add_count(out, each->parent ? each->parent->id : LM_NONE);
        ADD(each->type), ADD(each->copy_index), ADD(each->is_copy_root), ADD(each->is_drawable);
        ADD(each->follows_camera);
    }
    for (size_t i = 0; i < frame->draws.count; i++)
        ADD(frame->draws.items[i].object->id);
    for (size_t i = 0; i < frame->culled.count; i++) {
        ADD(frame->culled.items[i].object->id);
        if (!frame->is_recorded)
            add_draw(work, out, &frame->culled.items[i]);
    }
    for (size_t i = 0; i < frame->lights.count; i++) {
        const lm_frame_shadow *shadow = frame->lights.items[i].shadow;
        ADD(frame->lights.items[i].object->id);
        for (size_t view = 0; shadow && view < shadow->view_count; view++)
            for (size_t k = 0; k < shadow->casters[view].count; k++) {
                ADD(shadow->casters[view].items[k].object->id);
                add_draw(work, out, &shadow->casters[view].items[k]);
            }
    }
}

lm_fingerprint lm_frame_fingerprint(lm_map *known, const lm_frame *frame)
{
    lm_arena scratch = {0};
    hashing work = {frame, known, {.arena = &scratch}};
    const lm_frame_fingerprints parts = of_parts(&work, &scratch);
    lm_hasher hasher;
    lm_hasher_start(&hasher);
    LM_HASH(&hasher, parts.surroundings);
    lm_hasher_add_array(&hasher, parts.draws, frame->draws.count, sizeof *parts.draws);
    add_content(&work, &hasher, true, add_bitmap, frame->page.behind);
    add_objects(&work, &hasher);
    lm_arena_release(&scratch);
    return lm_hasher_result(&hasher);
}
