#include "core/measure/wording.h"

lm_tone_change lm_tone_of(const lm_pair *pair, lm_box box, const uint8_t *marks)
{
    lm_tone_change tone = {{0}, {0}};
    double count = 0;
    for (size_t y = box.y; y < box.y + box.height; y++)
        for (size_t i = y * pair->width + box.x; i < y * pair->width + box.x + box.width; i++) {
            if (marks && !marks[i])
                continue;
            count++;
            for (size_t c = 0; c < 4; c++) {
                tone.before[c] += pair->before.pixels[4 * i + c];
                tone.after[c] += pair->after.pixels[4 * i + c];
            }
        }
    for (size_t c = 0; c < 4; c++) {
        tone.before[c] /= fmax(count, 1);
        tone.after[c] /= fmax(count, 1);
    }
    return tone;
}

static double luma_of(const double *rgb)
{
    return (LM_WEIGHT_R * rgb[0] + LM_WEIGHT_G * rgb[1] + LM_WEIGHT_B * rgb[2]) / LM_WEIGHT_SUM;
}

static const char *percent(lm_arena *arena, double value)
{
    return lm_format(arena, value >= 10 ? "%.0f%%" : value >= 0.001 ? "%.2g%%" : "%.4f%%", value);
}

static void add_words(lm_text *text, const char *words)
{
    lm_text_format(text, "%s%s", text->length ? " and " : "", words);
}

/* What is left of a change of colour once the brightness, which scales all three channels, is allowed for. */
static void add_hue(lm_text *text, lm_tone_change tone)
{
    const double least = 2, *before = tone.before, *after = tone.after;
    const double then = luma_of(before), now = luma_of(after), dimmer = fmin(then, now);
    double change[3];
    for (size_t c = 0; c < 3; c++)
        change[c] = dimmer < 1 ? 0 : after[c] * dimmer / now - before[c] * dimmer / then;
    const double warmth = change[0] - change[2], green = change[1] - (change[0] + change[2]) / 2;
    if (fabs(warmth) >= fmax(least, fabs(green)))
        add_words(text, warmth > 0 ? "warmer" : "cooler");
    else if (fabs(green) >= least)
        add_words(text, green > 0 ? "greener" : "less green");
}

const char *lm_say_tone(lm_arena *arena, lm_tone_change tone, const char *otherwise)
{
    const double then = luma_of(tone.before), now = luma_of(tone.after), opacity = tone.after[3] - tone.before[3];
    if (fabs(opacity) >= LM_ROUNDING_STEP)
        return opacity > 0 ? "less transparent" : "more transparent";
    lm_text text = {.arena = arena};
    if (now > 2 * then + 1)
        add_words(&text, "much brighter");
    else if (fabs(now - then) >= fmax(0.01 * then, 0.1))
        add_words(&text, lm_format(arena, "%s %s", percent(arena, 100 * fabs(now - then) / fmax(then, 1)),
                                   now > then ? "brighter" : "darker"));
    add_hue(&text, tone);
    return text.length ? text.chars : otherwise;
}

const char *lm_say_motion(lm_arena *arena, lm_motion motion)
{
    if (motion.flip_x || motion.flip_y)
        return !motion.flip_x ? "is upside down" : motion.flip_y ? "is turned by 180°" : "is mirrored left to right";
    const long across = labs(motion.right), along = labs(motion.down);
    lm_text text = {.arena = arena};
    if (across)
        add_words(&text, lm_format(arena, "%ld pixel%s %s", across, across == 1 ? "" : "s",
                                   motion.right > 0 ? "right" : "left"));
    if (along)
        add_words(&text,
                  lm_format(arena, "%ld pixel%s %s", along, along == 1 ? "" : "s", motion.down > 0 ? "down" : "up"));
    return lm_format(arena, "moved %s", text.chars);
}

const char *lm_say_overall(lm_arena *arena, const lm_pair *pair, double visible_coverage)
{
    if (visible_coverage > 0 && pair->before.has_alpha != pair->after.has_alpha)
        return pair->before.has_alpha ? "the picture lost its transparency" : "the picture became transparent";
    const char *tone = lm_say_tone(arena, lm_tone_of(pair, lm_box_whole(pair->before), NULL), NULL);
    if (visible_coverage == 0)
        return tone ? lm_format(arena, "no part stands out, but the whole picture is %s", tone)
                    : "pixels differ, but no change stands out";
    return lm_format(arena, "%s of the picture changed%s%s", percent(arena, visible_coverage),
                     tone ? ", and as a whole it is " : "", tone ? tone : "");
}
