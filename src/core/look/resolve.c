/* resolve.c: from the literals of a look to its values on today's baseline. */
#include "core/look/resolve.h"

/* A result this close to its limit differs from it only by rounding. */
static const double rounding = 1e-12;

typedef struct {
    lm_arena *arena;
    const lm_looks *looks;
    const lm_look_source *source;
} resolver;

static bool is_edited(const lm_look_source *source, lm_look_key key)
{
    for (size_t i = 0; i < source->edits.entries.count; i++) {
        const lm_look_key edited = source->edits.entries.items[i].key;
        if (edited.section == key.section && edited.index == key.index)
            return true;
    }
    return false;
}

static void warn_clamped(const resolver *job, lm_look_key key, double literal, double wanted, lm_warnings *warnings)
{
    LM_WARN(warnings, LM_WARNING_LEVEL_CLAMPED, job->source->name,
            LM_FACT_TEXT("key", lm_look_key_name(job->arena, key)), LM_FACT_NUMBER("wanted", wanted),
            LM_FACT_NUMBER("written", literal),
            LM_FACT_NUMBER("authored", lm_look_get(&job->looks->authored, key).number),
            LM_FACT_NUMBER("baseline", lm_look_get(&job->looks->baseline, key).number),
            LM_FACT_NUMBER("limit", lm_look_clamp(key, wanted)));
}

static double rescale(const resolver *job, lm_look_key key, double literal, lm_warnings *warnings)
{
    const char *look = job->source->name;
    const double authored = lm_look_get(&job->looks->authored, key).number;
    const double baseline = lm_look_get(&job->looks->baseline, key).number;
    const bool is_level = key.section == LM_LOOK_LEVELS, is_default = lm_text_equal(look, LM_DEFAULT_LOOK);
    const bool has_ratio = !is_level || authored != 0;
    if (literal == authored && (has_ratio || is_default))
        return baseline;
    if (is_default)
        LM_WARN(warnings, LM_WARNING_DEFAULT_DIFFERS, look, LM_FACT_TEXT("key", lm_look_key_name(job->arena, key)),
                LM_FACT_NUMBER("value", literal), LM_FACT_NUMBER("authored", authored));
    if (!has_ratio) {
        if (literal != 0 || baseline != 0)
            LM_WARN(warnings, LM_WARNING_LEVEL_UNSCALED, look, LM_FACT_TEXT("level", key.member),
                    LM_FACT_NUMBER("value", literal), LM_FACT_NUMBER("baseline", baseline));
        return literal;
    }
    /* Dividing and multiplying back would move the last bit. */
    if (baseline == authored)
        return literal;
    const double wanted = is_level ? baseline * literal / authored : baseline + (literal - authored);
    if (fabs(wanted - lm_look_clamp(key, wanted)) > rounding)
        warn_clamped(job, key, literal, wanted, warnings);
    return lm_look_clamp(key, wanted);
}

/* A value that an edit replaces raises no warning. */
static lm_layer rescale_layer(const resolver *job, lm_warnings *warnings)
{
    lm_warnings unheard = {.arena = job->arena};
    lm_layer layer = {0};
    for (size_t i = 0; i < job->source->own.entries.count; i++) {
        lm_layer_entry entry = job->source->own.entries.items[i];
        if (entry.key.section == LM_LOOK_LEVELS || entry.key.section == LM_LOOK_GRADE)
            entry.value.number =
                rescale(job, entry.key, entry.value.number, is_edited(job->source, entry.key) ? &unheard : warnings);
        *LM_PUSH(job->arena, layer.entries) = entry;
    }
    return layer;
}

/* The message leaves out the look's name, so that looks with one tint share it. */
static void warn_if_capped(lm_arena *arena, lm_look *look)
{
    const lm_tint *tint = &look->tint;
    if (tint->capped)
        LM_WARN(&look->warnings, LM_WARNING_TINT_CAPPED, look->name,
                LM_FACT_TEXT("tint", tint->typed.type == LM_STRING ? tint->typed.string
                                                                   : lm_value_describe(arena, tint->typed)),
                LM_FACT_NUMBER("luminance", lm_rgb_luma(tint->linear) / LM_MOST_TINT_BOOST),
                LM_FACT_NUMBER("boost", LM_MOST_TINT_BOOST),
                LM_FACT_NUMBER("boostedLuminance", lm_rgb_luma(tint->linear)),
                LM_FACT_NUMBER("targetLuminance", LM_TINT_LUMINANCE));
}

/* The baseline, with its tint normalised or not as this look wishes. */
static lm_look start_of(const lm_looks *looks, const lm_look_source *source)
{
    lm_look look = looks->baseline;
    look.name = source->name;
    look.title = source->title;
    look.absolute = source->absolute;
    look.tint.normalize = source->normalize_tint;
    lm_error checked_on_reading = {0};
    lm_look_set(&look, (lm_look_key){.section = LM_LOOK_TINT}, look.tint.typed, &checked_on_reading);
    return look;
}

void lm_looks_resolve(lm_arena *arena, lm_looks *looks, const lm_look_source *source)
{
    lm_warnings warnings = {.arena = arena};
    const lm_layer own = source->absolute ? source->own : rescale_layer(&(resolver){arena, looks, source}, &warnings);
    const lm_look start = start_of(looks, source);
    const lm_look pristine = lm_layer_over(arena, &own, &start);
    lm_look look = lm_layer_over(arena, &source->edits, &pristine);
    for (size_t i = 0; i < source->edits.entries.count; i++)
        *LM_PUSH(arena, look.edits) = source->edits.entries.items[i].key;
    look.warnings = warnings;
    warn_if_capped(arena, &look);
    *LM_PUSH(arena, looks->pristine) = pristine;
    *LM_PUSH(arena, looks->looks) = look;
}
