#include "analysis/explain/color_path.h"
#include "cli/print.h"
#include "core/report/swatches.h"

static lm_input flag_input(const lm_arguments *arguments, const char *flag)
{
    return (lm_input){.flag = flag, .text = lm_arguments_value(arguments, flag)};
}

static bool read_color(lm_arena *arena, const lm_arguments *arguments, lm_color_path *landing, lm_error *err)
{
    const lm_input opacity = flag_input(arguments, "--opacity");
    lm_css_color typed;
    if (!lm_color_parse(arguments->operands.items[0], &typed, err))
        return false;
    if (opacity.text && typed.alpha < 1)
        return lm_input_fail(err, opacity, "give one of the two", "the colour has an alpha too");
    landing->color = typed.encoded;
    landing->opacity = opacity.text ? lm_input_number_in(arena, opacity, 0, 1, err) : typed.alpha;
    landing->blends = opacity.text || typed.alpha < 1;
    return !lm_failed(err);
}

static bool read_blend(lm_arena *arena, const lm_arguments *arguments, lm_color_path *landing, lm_error *err)
{
    const lm_input over = flag_input(arguments, "--over"), blending = flag_input(arguments, "--blending");
    lm_css_color behind = {.alpha = 1};
    if (over.text && !lm_color_parse(over.text, &behind, err))
        return lm_input_locate(err, over);
    if (behind.alpha < 1)
        return lm_input_fail(err, over, "give the colour as it shows on the picture", "a background has no alpha");
    landing->over = behind.encoded;
    landing->blends |= over.text || blending.text;
    landing->blending =
        blending.text ? (lm_blending)lm_input_choice(arena, blending, &lm_blendings, err) : LM_BLEND_ADDITIVE;
    if (landing->blending == LM_BLEND_CUSTOM)
        return lm_input_fail(err, blending, "draw it in a scene, and ask `lookmeter explain SCENE --pixel X,Y`",
                             "custom blending needs a material's factors");
    return !lm_failed(err);
}

static bool read_target(lm_arena *arena, lm_input target, lm_color_path *landing, lm_error *err)
{
    const lm_strings parts = lm_text_split(arena, target.text, '=');
    if (parts.count != 2 || !lm_text_to_number(parts.items[1], &landing->target_value))
        return lm_input_fail(err, target, "write it like rMinusB=40", "\"%.200s\" is not MEASURE=NUMBER", target.text);
    const lm_names names = LM_NAMES(lm_swatch_measures.items, lm_swatch_measures.count);
    const size_t index = lm_names_find(names, parts.items[0]);
    if (index == LM_NONE)
        return lm_fail_unknown(err, target.flag, "measure", parts.items[0], names);
    if (landing->blending == LM_BLEND_NONE)
        return lm_input_fail(err, target, "choose another --blending", "with no blending, opacity changes nothing");
    landing->target = &lm_swatch_measures.items[index];
    landing->blends = true;
    return true;
}

static lm_status run(lm_arena *arena, const lm_arguments *arguments, lm_error *err)
{
    const lm_render_overrides *given = &arguments->request.renderer;
    const lm_input target = flag_input(arguments, "--target");
    lm_color_path landing = {.tone_mapping = given->tone_mapping ? given->values.tone_mapping : LM_TONE_ACES,
                             .exposure = given->exposure ? given->values.exposure : 1};
    if (!read_color(arena, arguments, &landing, err) || !read_blend(arena, arguments, &landing, err) ||
        (target.text && !read_target(arena, target, &landing, err)))
        return err->status;

    lm_result *result = lm_result_new(arena);
    const bool reached = lm_color_path_record(result, &landing);
    lm_page page = lm_page_for(arena, stdout);
    lm_swatches_write(&page, result);
    lm_print_result(arguments, result, &page, err);
    return reached ? LM_OK : LM_GATE_FAILED;
}

const lm_command lm_color_command = {
    .name = "color",
    .operands = "COLOR",
    .min_operands = 1,
    .max_operands = 1,
    .summary = "Say where a colour lands, and what it does to a background",
    .description = "Follows a CSS colour through a built-in material and through a raw shader, with no scene. With\n"
                   "--target it finds the opacity that gets there, or exits 1 and suggests the nearest colour that\n"
                   "does. Quote the colour: # starts a comment in a shell.\n",
    .examples = "lookmeter color '#ffc98a'\n"
                "lookmeter color '#ff8f38' --over 'rgb(17.9,36.9,57.3)' --target rMinusB=40\n",
    .groups = LM_OPTIONS_JSON,
    .run = run,
};
