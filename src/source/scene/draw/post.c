#include "source/scene/draw/post.h"

#include <string.h>

static const GLenum formats[] = {[LM_POST_HALVES] = GL_RGBA16F,
                                 [LM_POST_FLOATS] = GL_RGBA32F,
                                 [LM_POST_BYTES] = GL_RGBA8,
                                 [LM_POST_SRGB_BYTES] = GL_SRGB8_ALPHA8};

GLenum lm_post_scene_format(const lm_frame *frame)
{
    return lm_frame_has_post(frame) ? formats[frame->post_buffers[LM_POST_PICTURE].format] : GL_RGBA16F;
}

bool lm_post_reads_depth(const lm_frame *frame)
{
    for (size_t i = frame->draws.count; i > 0 && frame->draws.items[i - 1].step; i--) {
        const lm_post_step *step = frame->draws.items[i - 1].step;
        for (size_t k = 0; k < step->links.count; k++)
            if (step->links.items[k].kind == LM_POST_READS && step->links.items[k].buffer == LM_POST_DEPTH)
                return true;
    }
    return false;
}

static const lm_frame *frame_of(const lm_post_run *run)
{
    return run->rendering->camera->frame;
}

static size_t index_of(const lm_post_run *run, size_t buffer)
{
    return buffer <= LM_POST_SPARE && run->is_swapped ? LM_POST_SPARE - buffer : buffer;
}

static lm_target *target_of(const lm_post_run *run, size_t buffer)
{
    return buffer == LM_POST_CANVAS ? &run->rendering->canvas->output
                                    : &run->rendering->camera->renderer->targets.post[index_of(run, buffer)];
}

static lm_target_shape shape_of(const lm_frame *frame, size_t buffer)
{
    size_t size[2];
    lm_post_buffer_size(&frame->post_buffers[buffer], frame->width, frame->height, size);
    const GLenum format = buffer == LM_POST_CANVAS ? GL_RGBA8 : formats[frame->post_buffers[buffer].format];
    return (lm_target_shape){size[0], size[1], format, .samples = 1};
}

/* Binds the buffer, and gives a pass that covers it. `clear` may be NULL. */
static bool begin_cover(lm_post_run *run, size_t buffer, const lm_rgba *clear, lm_pass *pass, lm_error *err)
{
    const lm_target_shape shape = shape_of(frame_of(run), buffer);
    if (!lm_target_bind(target_of(run, buffer), shape, err))
        return false;
    *pass = lm_pass_over(run->rendering->camera, 0, 0, shape.width, shape.height);
    bool *is_drawn = &run->is_drawn[index_of(run, buffer)];
    if (clear || !*is_drawn)
        lm_pass_begin(pass, clear ? clear->rgb : (lm_rgb){0}, clear ? clear->alpha : 0);
    else
        lm_pass_resume(pass);
    *is_drawn = true;
    return true;
}

/* Into the bound target. Samples are averaged. Of a depth, GL takes the first. */
static bool copy(lm_pass *pass, const lm_target *from, bool is_depth, lm_error *err)
{
    const bool multisampled = from->shape.samples > 1;
    lm_variant screen;
    lm_variant_of_screen(&screen, multisampled ? LM_SCREEN_SAMPLES : LM_SCREEN_TEXTURE, LM_TONE_NONE, true);
    screen.screen = multisampled && is_depth ? "lm_first_sample" : NULL;
    if (!multisampled)
        lm_target_set_filter(from, GL_NEAREST, GL_NEAREST);
    lm_textures_bind_handle(0, multisampled ? GL_TEXTURE_2D_MULTISAMPLE : GL_TEXTURE_2D,
                            is_depth ? from->depth : from->color);
    return lm_pass_cover(pass, &screen, NULL, err);
}

static bool copy_into(lm_post_run *run, size_t buffer, const lm_target *from, lm_error *err)
{
    lm_pass pass;
    run->is_drawn[index_of(run, buffer)] = true;
    return begin_cover(run, buffer, NULL, &pass, err) && copy(&pass, from, buffer == LM_POST_DEPTH, err);
}

/* three.js sends the last pass straight to the canvas. */
static size_t buffer_drawn_by(const lm_frame *frame, size_t index)
{
    const lm_post_step *step = frame->draws.items[index].step;
    return index + 1 == frame->draws.count && step->target == LM_POST_SPARE && step->swaps ? LM_POST_CANVAS
                                                                                           : step->target;
}

/* Goes past a step as draw_step would, with no GL, and says what it reads and writes. */
static lm_accesses pass_over(lm_post_run *run, size_t index)
{
    const lm_post_step *step = frame_of(run)->draws.items[index].step;
    lm_arena *arena = run->rendering->camera->scratch;
    lm_accesses accesses = {0};
    for (size_t i = 0; i <= step->links.count; i++) {
        const bool is_target = i == step->links.count;
        if (!is_target && step->links.items[i].kind != LM_POST_READS)
            continue;
        const size_t part =
            index_of(run, is_target ? buffer_drawn_by(frame_of(run), index) : step->links.items[i].buffer);
        const bool is_new = !run->is_drawn[part] || (is_target && step->clears);
        *LM_PUSH(arena, accesses) = (lm_access){(uint32_t)part, is_new      ? LM_REPLACES
                                                                : is_target ? LM_CHANGES
                                                                            : LM_READS};
        run->is_drawn[part] = true;
    }
    run->is_swapped ^= step->swaps;
    return accesses;
}

/* By draw: whether its step can be left out. The copy of the scene comes one before the first. */
static const bool *find_kept_steps(lm_post_run run)
{
    const lm_frame *frame = frame_of(&run);
    const lm_patch_plan *patch = run.rendering->patch;
    lm_arena *arena = run.rendering->camera->scratch;
    const size_t count = frame->draws.count - run.next + 1;
    lm_step *steps = LM_NEW(arena, lm_step, count);
    steps[0].own = patch->scene;
    *LM_PUSH(arena, steps[0].accesses) = (lm_access){LM_POST_PICTURE, LM_REPLACES};
    for (size_t i = 1, index = run.next; i < count; i++, index++) {
        const lm_fingerprint own[] = {
            patch->scene, patch->fingerprints.draws[index], {lm_post_draw_finishes(frame, index), 0}};
        if (lm_frame_keeps(frame, index))
            steps[i] = (lm_step){lm_fingerprint_of(own, sizeof own), pass_over(&run, index)};
    }
    bool wanted[LM_MAX_POST_BUFFERS] = {0};
    wanted[run.is_drawn[LM_POST_CANVAS] ? LM_POST_CANVAS : index_of(&run, LM_POST_PICTURE)] = true;
    const lm_actions actions = lm_schedule(arena, &run.rendering->camera->renderer->kept.post, steps, count, wanted);
    bool *is_kept = LM_NEW(arena, bool, frame->draws.count + 1);
    memset(is_kept, true, frame->draws.count + 1);
    for (size_t i = 0; i < actions.count; i++)
        is_kept[run.next + actions.items[i].index] = false;
    return is_kept + 1;
}

/* The canvas may hold only a patch, so the whole scene is kept apart, where no pass draws over it. */
static bool begin_from_patch(lm_post_run *run, lm_error *err)
{
    const lm_rendering *rendering = run->rendering;
    const lm_patch_plan *patch = rendering->patch;
    const lm_target_shape shape = shape_of(frame_of(run), LM_POST_PICTURE);
    lm_target *scene = &rendering->camera->renderer->targets.before_post;
    lm_pass pass = lm_pass_over(rendering->camera, 0, 0, shape.width, shape.height);
    lm_scissor_apply(patch->is_whole ? (lm_extent){0} : patch->extent);
    if (!lm_rendering_keeps_scene(rendering) &&
        !(lm_target_bind(scene, shape, err) && copy(&pass, &rendering->canvas->scene, false, err)))
        return false;
    lm_scissor_apply((lm_extent){0});
    run->is_drawn[LM_POST_PICTURE] = true;
    run->is_kept = find_kept_steps(*run);
    if ((run->is_kept + run->next)[-1])
        return true;
    if (!lm_target_bind(target_of(run, LM_POST_PICTURE), shape, err))
        return false;
    lm_target_copy(scene, (long[]){0, 0}, target_of(run, LM_POST_PICTURE), (long[]){0, 0}, shape.width, shape.height);
    return true;
}

bool lm_post_begin(lm_post_run *run, const lm_rendering *rendering, lm_error *err)
{
    const lm_draws *draws = &rendering->camera->frame->draws;
    *run = (lm_post_run){.rendering = rendering, .next = draws->count};
    while (run->next > 0 && draws->items[run->next - 1].step)
        run->next--;
    return rendering->patch ? begin_from_patch(run, err)
                            : copy_into(run, LM_POST_PICTURE, &rendering->canvas->scene, err);
}

/* A buffer that nothing has drawn is clear. */
static bool prepare_inputs(lm_post_run *run, const lm_post_step *step, lm_error *err)
{
    for (const lm_post_link *link = step->links.items; link < step->links.items + step->links.count; link++) {
        if (link->kind != LM_POST_READS || run->is_drawn[index_of(run, link->buffer)])
            continue;
        if (!(link->buffer == LM_POST_DEPTH ? copy_into(run, LM_POST_DEPTH, &run->rendering->canvas->scene, err)
                                            : begin_cover(run, link->buffer, NULL, &(lm_pass){0}, err)))
            return false;
    }
    return true;
}

static double follow(const lm_frame *frame, const lm_post_link *link, double number, size_t component)
{
    const lm_target_shape shape = shape_of(frame, link->buffer);
    const double growth[] = {(double)shape.width / link->size[0], (double)shape.height / link->size[1]};
    switch (link->kind) {
    case LM_POST_PIXELS:
        return number * growth[component % 2];
    case LM_POST_TEXELS:
        return number / growth[component % 2];
    case LM_POST_ASPECT:
        return number * growth[0] / growth[1];
    case LM_POST_NEAR:
        return frame->view.near;
    case LM_POST_FAR:
        return frame->view.far;
    case LM_POST_PROJECTION:
        return frame->view.projection.m[component % 16];
    case LM_POST_INVERSE_PROJECTION:
        return lm_mat4_invert(&frame->view.projection).m[component % 16];
    case LM_POST_WORLD:
        return frame->view.world.m[component % 16];
    case LM_POST_VIEW:
        return frame->view.view.m[component % 16];
    default:
        return number;
    }
}

/* The draw's material, with the numbers that follow this frame's size and camera. */
static const lm_frame_material *fitted_material(lm_arena *arena, const lm_frame *frame, const lm_draw *draw)
{
    lm_frame_material *material = lm_duplicate(arena, draw->material, 1, sizeof *material);
    const size_t count = material->uniforms.count;
    lm_frame_uniform *uniforms = lm_duplicate(arena, material->uniforms.items, count, sizeof *uniforms);
    material->uniforms.items = uniforms;
    for (size_t i = 0; i < draw->step->links.count; i++) {
        const lm_post_link *link = &draw->step->links.items[i];
        lm_frame_uniform *uniform = &uniforms[lm_names_find(LM_NAMES(uniforms, count), link->uniform)];
        double *numbers = LM_NEW(arena, double, uniform->number_count);
        for (size_t k = 0; k < uniform->number_count; k++)
            numbers[k] = follow(frame, link, uniform->numbers[k], k);
        uniform->numbers = numbers;
    }
    return material;
}

static void bind_inputs(const lm_post_run *run, const lm_pass *pass, const lm_post_step *step)
{
    for (const lm_post_link *link = step->links.items; link < step->links.items + step->links.count; link++) {
        const GLint unit = link->kind == LM_POST_READS ? lm_gl_program_unit(&pass->program->gl, link->uniform) : -1;
        if (unit < 0)
            continue;
        lm_textures_bind_handle(unit, GL_TEXTURE_2D, target_of(run, link->buffer)->color);
        lm_textures_sample_as(&pass->renderer->textures, unit, &frame_of(run)->post_buffers[link->buffer].sampling);
    }
}

static void choose_variant(lm_variant *variant, const lm_pass *pass, size_t index)
{
    const lm_frame *frame = pass->frame;
    const lm_draw *draw = &frame->draws.items[index];
    lm_frame seen = *frame;
    seen.state.renderer.pipeline = lm_post_draw_finishes(frame, index) ? LM_PIPELINE_DIRECT : LM_PIPELINE_COMPOSER;
    seen.state.renderer.clipping_planes.count = 0;
    seen.state.fog.type = LM_FOG_NONE;
    lm_variant_of_draw(variant, &seen, draw, LM_PASS_COLOR, pass->lights);
}

/* A flat one, unless the step gives its shader the scene's projection under the usual name. */
static lm_view view_of(const lm_frame *frame, const lm_post_step *step)
{
    lm_view view = lm_view_orthographic(
        &LM_MAT4_IDENTITY, &(lm_camera_state){.far = 1, .zoom = 1, .left = -1, .right = 1, .top = 1, .bottom = -1});
    for (size_t i = 0; i < step->links.count; i++)
        if (lm_text_equal(step->links.items[i].uniform, "projectionMatrix"))
            view.projection = frame->view.projection;
    return view;
}

static bool begin_samples(lm_pass *pass, lm_target *samples, lm_target_shape shape, lm_rgba clear, lm_error *err)
{
    shape.samples = 4;
    if (!lm_target_bind(samples, shape, err))
        return false;
    lm_pass_begin(pass, clear.rgb, clear.alpha);
    return true;
}

static bool draw_step(lm_post_run *run, size_t index, lm_error *err)
{
    const lm_frame *frame = frame_of(run);
    lm_draw draw = frame->draws.items[index];
    const lm_post_step *step = draw.step;
    const size_t buffer = buffer_drawn_by(frame, index);
    const lm_view flat = view_of(frame, step);
    lm_pass pass;
    lm_variant variant;
    choose_variant(&variant, run->rendering->camera, index);
    const lm_program *program = lm_programs_get(&run->rendering->camera->renderer->programs, &variant, err);
    if (!program)
        return false;
    if (program->missing_include) {
        lm_pass_warn_of_include(run->rendering->camera, program, &draw);
        return true;
    }
    if (!prepare_inputs(run, step, err) || !begin_cover(run, buffer, step->clears ? &step->clear : NULL, &pass, err))
        return false;
    lm_target *samples = step->multisampled && !draw.blend.enabled ? &pass.renderer->targets.post_samples : NULL;
    if (samples && !begin_samples(&pass, samples, shape_of(frame, buffer), step->clear, err))
        return false;
    pass.view = &flat;
    draw.material = fitted_material(pass.scratch, frame, &draw);
    if (!lm_pass_use(&pass, &variant, err) || !lm_uniforms_set_user(&pass, &draw, err))
        return false;
    bind_inputs(run, &pass, step);
    lm_uniforms_set_draw(&pass, &draw, 0);
    lm_raster_state_apply(&(lm_raster_state){.blend = draw.blend, .color_write = draw.material->state.color_write});
    const char *missing = NULL;
    lm_buffers_draw(&pass.renderer->buffers, program, &draw, (lm_instance_runs){&(lm_instance_run){0, 1}, 1, 1},
                    &missing);
    if (missing && pass.warnings)
        LM_WARN(pass.warnings, LM_WARNING_UNSET_SHADER_INPUT, draw.object->label, LM_FACT_TEXT("attribute", missing));
    if (samples && !copy_into(run, buffer, samples, err))
        return false;
    run->is_swapped ^= step->swaps;
    return true;
}

bool lm_post_draw_pass(lm_post_run *run, lm_error *err)
{
    const lm_frame *frame = frame_of(run);
    const lm_object *pass = frame->draws.items[run->next].object;
    for (; run->next < frame->draws.count && frame->draws.items[run->next].object == pass; run->next++) {
        if (!lm_frame_keeps(frame, run->next))
            continue;
        if (run->is_kept && run->is_kept[run->next])
            pass_over(run, run->next);
        else if (!draw_step(run, run->next, err))
            return false;
    }
    return true;
}

bool lm_post_show(lm_post_run *run, lm_error *err)
{
    const lm_frame *frame = frame_of(run);
    if (run->is_drawn[LM_POST_CANVAS])
        return lm_target_bind(target_of(run, LM_POST_CANVAS), shape_of(frame, LM_POST_CANVAS), err);
    const lm_render_settings *settings = &frame->state.renderer;
    const lm_shader_output pending = lm_post_pending(frame, run->next);
    lm_variant screen;
    lm_variant_of_screen(&screen, LM_SCREEN_TEXTURE, pending.tone_maps ? settings->tone_mapping : LM_TONE_NONE,
                         !pending.encodes || settings->linear_output);
    screen.revision = (uint16_t)settings->revision;
    lm_pass pass;
    if (!begin_cover(run, LM_POST_CANVAS, NULL, &pass, err))
        return false;
    run->is_drawn[LM_POST_CANVAS] = false;
    lm_parts_spoil(&pass.renderer->kept.post, LM_POST_CANVAS);
    lm_textures_bind_handle(0, GL_TEXTURE_2D, target_of(run, LM_POST_PICTURE)->color);
    return lm_pass_cover(&pass, &screen, NULL, err);
}
