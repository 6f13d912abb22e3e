#include "source/scene/draw/render.h"

#include <string.h>
#include <time.h>

#include "source/scene/draw/features.h"
#include "source/scene/draw/page.h"
#include "source/scene/draw/shadows.h"

static void close_renderer(void *resource)
{
    lm_renderer *renderer = resource;
    lm_buffers_clear(&renderer->buffers);
    lm_textures_clear(&renderer->textures);
}

static const char *mesa_version(lm_arena *arena)
{
    const char *version = (const char *)lm_gl.GetString(GL_VERSION);
    const char *mesa = strstr(version, "Mesa ");
    return mesa ? lm_copy_span(arena, mesa + strlen("Mesa "), strcspn(mesa + strlen("Mesa "), " "))
                : lm_copy_text(arena, version);
}

lm_renderer *lm_renderer_open(lm_arena *arena, lm_gl_backend backend, lm_error *err)
{
    lm_gl_context context = {0};
    if (!lm_gl_context_open(arena, backend, &context, err) || !lm_gl_load(&context, err))
        return NULL;
    lm_renderer *renderer = LM_NEW(arena, lm_renderer, 1);
    renderer->programs = lm_programs_new(arena);
    renderer->light_kinds.arena = arena;
    renderer->info = (lm_gl_info){context.backend, mesa_version(arena),
                                  lm_copy_text(arena, (const char *)lm_gl.GetString(GL_RENDERER))};
    lm_arena_defer(arena, close_renderer, renderer);
    /* WebGL has these two always on. */
    lm_gl.Enable(GL_PROGRAM_POINT_SIZE);
    lm_gl.Enable(GL_TEXTURE_CUBE_MAP_SEAMLESS);
    return renderer;
}

lm_gl_info lm_renderer_info(const lm_renderer *renderer)
{
    return renderer->info;
}

lm_pass lm_pass_of_camera(lm_renderer *renderer, lm_arena *scratch, const lm_frame *frame, lm_pass_kind kind)
{
    return (lm_pass){.renderer = renderer,
                     .scratch = scratch,
                     .frame = frame,
                     .kind = kind,
                     .view = &frame->view,
                     .width = frame->width,
                     .height = frame->height};
}

static bool is_kept(const lm_frame *frame, size_t draw)
{
    return !frame->kept || frame->kept[draw];
}

/* A background colour is never tone mapped by the direct pipeline, and nor is a picture that is already sRGB. */
static bool draw_background(lm_pass *pass, lm_error *err)
{
    const lm_frame_state *state = &pass->frame->state;
    const lm_texture *texture = pass->frame->background_texture;
    const bool linear = !lm_draws_are_encoded(&state->renderer);
    lm_pass_begin(pass, linear ? state->background : lm_rgb_encode(state->background),
                  1 - state->background_transparency);
    if (!texture)
        return true;
    lm_textures_bind(&pass->renderer->textures, 0, texture);
    lm_variant screen;
    const bool is_plain = state->renderer.pipeline == LM_PIPELINE_COMPOSER ||
                          (texture->srgb && !LM_BEFORE(state->renderer.revision, PLAIN_BACKGROUND));
    lm_variant_of_screen(&screen, LM_SCREEN_TEXTURE, is_plain ? LM_TONE_NONE : state->renderer.tone_mapping, linear);
    screen.revision = (uint16_t)state->renderer.revision;
    screen.features |= texture->decoded_late ? LM_FEATURE(LM_DECODED_LATE) : 0;
    return lm_pass_cover(pass, &screen, pass->frame->background_transform, err);
}

/* Averages the samples and, for the composer, tone maps. A shader of ours does it, since Mesa compiles the one behind
 * glBlitFramebuffer on every run. */
bool lm_pass_read_picture(lm_pass *pass, lm_canvas *targets, size_t x, size_t y, lm_image image, lm_error *err)
{
    static const double unmoved[9] = {1, 0, 0, 0, 1, 0, 0, 0, 1};
    const lm_render_settings *settings = &pass->frame->state.renderer;
    const bool composer = settings->pipeline == LM_PIPELINE_COMPOSER, multisampled = settings->samples > 1;
    const bool packed = multisampled && !composer;
    const size_t left = pass->left + x, top = pass->frame->height - pass->bottom - y - image.height;
    if (composer || multisampled) {
        pass->width = targets->scene.shape.width;
        pass->height = targets->scene.shape.height;
        pass->left = pass->bottom = 0;
        const lm_target_shape shape = {pass->width, pass->height, packed ? GL_R32UI : GL_RGBA8, .samples = 1};
        lm_variant screen;
        lm_variant_of_screen(&screen,
                             packed         ? LM_SCREEN_PACKED_SAMPLES
                             : multisampled ? LM_SCREEN_SAMPLES
                                            : LM_SCREEN_TEXTURE,
                             composer ? settings->tone_mapping : LM_TONE_NONE, composer && settings->linear_output);
        screen.revision = (uint16_t)settings->revision;
        if (!lm_target_bind(&targets->output, shape, err))
            return false;
        lm_textures_bind_handle(0, multisampled ? GL_TEXTURE_2D_MULTISAMPLE : GL_TEXTURE_2D,
                                packed ? targets->scene.packed_color : targets->scene.color);
        if (!lm_pass_cover(pass, &screen, unmoved, err))
            return false;
    }
    lm_target_read(x, y, image.width, image.height, packed ? GL_RED_INTEGER : GL_RGBA,
                   packed ? GL_UNSIGNED_INT : GL_UNSIGNED_BYTE, image.pixels);
    lm_lay_over_page(pass->frame, left, top, image);
    return true;
}

bool lm_pass_begin_picture(lm_pass *pass, lm_canvas *targets, size_t width, size_t height, lm_error *err)
{
    const lm_render_settings *settings = &pass->frame->state.renderer;
    const lm_target_shape shape = {width, height, settings->pipeline == LM_PIPELINE_COMPOSER ? GL_RGBA16F : GL_RGBA8,
                                   settings->samples, .has_depth = true};
    return lm_target_bind(&targets->scene, shape, err) && draw_background(pass, err);
}

void lm_renderer_on_cold_cache(lm_renderer *renderer, void (*listener)(void *context), void *context)
{
    renderer->on_cold_cache = listener;
    renderer->cold_cache_context = context;
}

static bool draw_in_color(lm_pass *pass, const lm_draw *draw, lm_error *err)
{
    /* A cached draw takes a few milliseconds, and compiling one takes a hundred. */
    const clock_t slow = CLOCKS_PER_SEC / 30;
    lm_renderer *renderer = pass->renderer;
    const clock_t started = renderer->on_cold_cache ? clock() : 0;
    const lm_raster_state state = lm_raster_state_of(draw, LM_PASS_COLOR);
    const bool drawn = lm_pass_draw(pass, draw, &state, 0, err);
    if (renderer->on_cold_cache && clock() - started > slow)
        renderer->on_cold_cache(renderer->cold_cache_context);
    renderer->on_cold_cache = NULL;
    return drawn;
}

static bool draw_image(lm_pass *pass, lm_canvas *targets, lm_image image, lm_error *err)
{
    const lm_frame *frame = pass->frame;
    if (!lm_pass_begin_picture(pass, targets, image.width, image.height, err))
        return false;
    for (size_t i = 0; i < frame->draws.count; i++)
        if (is_kept(pass->frame, i) && !draw_in_color(pass, &frame->draws.items[i], err))
            return false;
    return lm_pass_read_picture(pass, targets, 0, 0, image, err);
}

bool lm_render_image(lm_renderer *renderer, const lm_frame *frame, lm_image image, lm_warnings *warnings, lm_error *err)
{
    lm_arena scratch = {0};
    lm_light_set lights;
    lm_pass pass = lm_pass_of_camera(renderer, &scratch, frame, LM_PASS_COLOR);
    pass.lights = &lights;
    pass.warnings = warnings;
    if (lm_light_set_make(&scratch, frame, &renderer->light_kinds, &lights, err) &&
        lm_shadows_draw(renderer, &scratch, frame, &lights, err))
        draw_image(&pass, &renderer->targets.picture, image, err);
    lm_arena_release(&scratch);
    return lm_gl_check(err);
}

bool lm_render_precompile(lm_renderer *renderer, const lm_frame *frame, lm_error *err)
{
    enum { SIDE = 64 };
    lm_arena scratch = {0};
    lm_light_set lights;
    lm_pass pass = lm_pass_of_camera(renderer, &scratch, frame, LM_PASS_COLOR);
    pass.lights = &lights;
    lm_canvas *canvas = &renderer->targets.picture;
    const bool begun = lm_light_set_make(&scratch, frame, &renderer->light_kinds, &lights, err) &&
                       lm_shadows_draw(renderer, &scratch, frame, &lights, err) &&
                       lm_pass_begin_picture(&pass, canvas, SIDE, SIDE, err) &&
                       lm_pass_read_picture(&pass, canvas, 0, 0, lm_image_new(&scratch, SIDE, SIDE), err) &&
                       lm_pass_begin_picture(&pass, canvas, SIDE, SIDE, err);
    for (size_t i = frame->draws.count; begun && i-- > 0 && !lm_failed(err);)
        draw_in_color(&pass, &frame->draws.items[i], err);
    lm_arena_release(&scratch);
    return lm_gl_check(err);
}

bool lm_render_again(lm_renderer *renderer, const lm_frame *frame, lm_redraw redraw, lm_image image, lm_error *err)
{
    lm_arena scratch = {0};
    lm_light_set lights;
    lm_pass pass = lm_pass_of_camera(renderer, &scratch, frame, LM_PASS_COLOR);
    pass.lights = &lights;
    pass.left = redraw.left;
    pass.bottom = frame->height - redraw.top - image.height;
    pass.keeps_depth = redraw.keeps_depth;
    lm_targets *targets = &renderer->targets;
    const lm_target_shape drawn = targets->picture.scene.shape;
    const bool full_size = image.width == drawn.width && image.height == drawn.height;
    if (lm_light_set_make(&scratch, frame, &renderer->light_kinds, &lights, err)) {
        for (size_t i = 0; i < lights.shadow_count; i++)
            lights.shadow_maps[i] = lm_shadow_map_of(&targets->shadows[i]);
        draw_image(&pass, full_size ? &targets->picture : &targets->redraw, image, err);
    }
    lm_arena_release(&scratch);
    return lm_gl_check(err);
}

static bool draw_ids(lm_pass *pass, const bool *marked, lm_error *err)
{
    const lm_frame *frame = pass->frame;
    const lm_target_shape shape = {frame->width, frame->height, GL_RG32F, .samples = 1, .has_depth = true};
    if (!lm_target_bind(&pass->renderer->targets.ids, shape, err))
        return false;
    lm_pass_begin(pass, (lm_rgb){0}, 1);
    for (size_t i = 0; i < frame->draws.count; i++) {
        const lm_raster_state state = lm_raster_state_of(&frame->draws.items[i], LM_PASS_IDS);
        const bool takes_part = (state.depth_write && state.depth_test) || (marked && marked[i]);
        if (takes_part && is_kept(pass->frame, i) &&
            !lm_pass_draw(pass, &frame->draws.items[i], &state, (uint32_t)i + 1, err))
            return false;
    }
    return true;
}

/* The ids travel as floats, which hold whole numbers up to 2²⁴, and are converted where they lie. */
static void read_ids(lm_arena *arena, const lm_frame *frame, lm_id_image *ids)
{
    const size_t count = frame->width * frame->height;
    *ids = (lm_id_image){frame->width, frame->height, LM_NEW(arena, lm_pixel_id, count), LM_NEW(arena, float, count)};
    lm_target_read(0, 0, frame->width, frame->height, GL_RG, GL_FLOAT, ids->ids);
    lm_target_read(0, 0, frame->width, frame->height, GL_DEPTH_COMPONENT, GL_FLOAT, ids->depths);
    for (size_t i = 0; i < count; i++) {
        float numbers[2];
        memcpy(numbers, &ids->ids[i], sizeof numbers);
        ids->ids[i] = (lm_pixel_id){(uint32_t)numbers[0], (uint32_t)numbers[1]};
    }
}

bool lm_render_ids(lm_renderer *renderer, const lm_frame *frame, const bool *marked, lm_arena *arena, lm_id_image *ids,
                   lm_error *err)
{
    lm_arena scratch = {0};
    lm_light_set lights;
    lm_pass pass = lm_pass_of_camera(renderer, &scratch, frame, LM_PASS_IDS);
    pass.lights = &lights;
    if (lm_light_set_make(&scratch, frame, &renderer->light_kinds, &lights, err) && draw_ids(&pass, marked, err))
        read_ids(arena, frame, ids);
    lm_arena_release(&scratch);
    return lm_gl_check(err);
}
