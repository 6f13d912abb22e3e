#include "analysis/solve/scoring.h"

#include <math.h>
#include <string.h>

#include "analysis/probes/probes.h"

/* The kind of a symbol that is a measure or a probe. Its `data` is the name. */
enum { MEASURE = -1 };

typedef struct {
    lm_arena *arena;
    lm_scoring *scoring;
    lm_scope source;
    LM_LIST(size_t) rings;
    lm_criterion *criterion;
} compiler;

/* The R of "ringR", or 0. */
static size_t ring_radius(const char *name)
{
    const char *digits = lm_text_starts_with(name, "ring") ? name + strlen("ring") : "";
    double radius = 0;
    return digits[0] != '0' && strspn(digits, "0123456789") == strlen(digits) && lm_text_to_number(digits, &radius) &&
                   radius <= LM_MAX_PICTURE_SIDE
               ? (size_t)radius
               : 0;
}

static void need_probe(compiler *work, const lm_probe *probe)
{
    lm_scoring *scoring = work->scoring;
    if (lm_names_find(LM_LIST_NAMES(scoring->probes), probe->name) == LM_NONE)
        *LM_PUSH(work->arena, scoring->probes) = *probe;
    scoring->needs_picture |= probe->type != LM_PROBE_VISIBILITY;
    if (probe->type == LM_PROBE_RING)
        scoring->least_ring = fmin(scoring->least_ring, probe->state.radius);
}

static void need_ring(compiler *work, size_t radius)
{
    work->scoring->least_ring = fmin(work->scoring->least_ring, (double)radius);
    for (size_t i = 0; i < work->rings.count; i++)
        if (work->rings.items[i] == radius)
            return;
    *LM_PUSH(work->arena, work->rings) = radius;
}

/* A probe comes first, then the scene's own names, then the measures. */
static bool resolve(const void *host, const char *name, bool called, lm_symbol *symbol, lm_error *err)
{
    compiler *work = (compiler *)host;
    const lm_probes *probes = &work->scoring->planned->source->probes;
    const size_t probe = called ? LM_NONE : lm_names_find(LM_LIST_NAMES(*probes), name);
    if (probe != LM_NONE) {
        need_probe(work, &probes->items[probe]);
    } else if (work->source.resolve(work->source.host, name, called, symbol, err)) {
        return true;
    } else if (!called && (ring_radius(name) || lm_names_find(LM_LIST_NAMES(lm_area_measures), name) != LM_NONE)) {
        work->scoring->needs_picture = true;
        if (ring_radius(name))
            need_ring(work, ring_radius(name));
    } else {
        return false;
    }
    work->criterion->reads_measures = true;
    *symbol = (lm_symbol){.kind = MEASURE, .data = lm_copy_text(work->arena, name)};
    return true;
}

static void list_names(const void *host, bool called, lm_arena *arena, lm_strings *names)
{
    const compiler *work = host;
    const lm_probes *probes = &work->scoring->planned->source->probes;
    for (size_t i = 0; i < probes->count && !called; i++)
        *LM_PUSH(arena, *names) = probes->items[i].name;
    for (size_t i = 0; i < lm_area_measures.count && !called; i++)
        *LM_PUSH(arena, *names) = lm_area_measures.items[i].name;
    if (!called)
        *LM_PUSH(arena, *names) = "ring10";
    work->source.list(work->source.host, called, arena, names);
}

static bool compile(compiler *work, lm_criterion *criterion, lm_error *err)
{
    work->criterion = criterion;
    const char *text = criterion->text + (criterion->text[0] == '=');
    criterion->expr = lm_expr_compile(work->arena, text, &(lm_scope){work, resolve, list_names}, err);
    return criterion->expr || lm_error_locate(err, criterion->flag);
}

bool lm_scoring_compile(lm_arena *arena, const lm_measure_options *measures, lm_scoring *scoring, lm_error *err)
{
    if (scoring->constraints.count > LM_MAX_CONSTRAINTS)
        return lm_fail(err, "--where", "join some with &&", "%zu constraints are more than the limit of %d",
                       scoring->constraints.count, LM_MAX_CONSTRAINTS);
    compiler work = {.arena = arena, .scoring = scoring, .source = scoring->planned->source->scope};
    for (size_t i = 0; i < measures->ring_count; i++)
        need_ring(&work, measures->rings[i]);
    scoring->least_ring = INFINITY;
    scoring->needs_picture = scoring->goal == LM_MATCH;
    if (scoring->goal != LM_MATCH)
        compile(&work, &scoring->objective, err);
    for (size_t i = 0; i < scoring->constraints.count && !lm_failed(err); i++)
        compile(&work, &scoring->constraints.items[i], err);
    scoring->measures = *measures;
    scoring->measures.rings = work.rings.items;
    scoring->measures.ring_count = work.rings.count;
    return !lm_failed(err);
}

/* One candidate being marked. */
typedef struct {
    const lm_scoring *scoring;
    lm_environment frame, environment;
    const cJSON *measures;
    lm_marking *marking;
    lm_error *cause;
} marker;

static bool read_value(void *host, const lm_symbol *symbol, lm_value *result, lm_error *err)
{
    const marker *work = host;
    if (symbol->kind != MEASURE)
        return work->frame.value(work->frame.host, symbol, result, err);
    *result = lm_value_from_json(work->environment.arena, lm_json_get(work->measures, symbol->data));
    return true;
}

static bool call_function(void *host, const lm_symbol *symbol, const lm_value *arguments, size_t count,
                          lm_value *result, lm_error *err)
{
    const marker *work = host;
    return work->frame.call(work->frame.host, symbol, arguments, count, result, err);
}

/* A missing value is the candidate's fault; anything else is the expression's. */
static void blame(const marker *work, const lm_criterion *criterion, const lm_error *failure, lm_error *err)
{
    lm_error *blamed = failure->no_value ? work->cause : err;
    if (!lm_failed(blamed))
        *blamed = *failure;
    lm_error_locate(blamed, criterion->flag);
}

static double measure_violation(const marker *work, const lm_criterion *constraint)
{
    const lm_expr_explanation why = lm_expr_explain(constraint->expr, &work->environment);
    double sum = 0;
    for (size_t i = 0; i < why.comparisons.count; i++) {
        const lm_value left = why.comparisons.items[i].left.value, right = why.comparisons.items[i].right.value;
        if (left.type != LM_NUMBER || right.type != LM_NUMBER || !isfinite(left.number - right.number))
            return 1;
        const double gap = fabs(left.number - right.number);
        sum += gap / (gap + fmax(fmin(fabs(left.number), fabs(right.number)), 1));
    }
    return why.comparisons.count ? sum / (double)why.comparisons.count : 1;
}

static void apply_constraints(const marker *work, bool of_measures, lm_error *err)
{
    const lm_scoring *scoring = work->scoring;
    for (size_t i = 0; i < scoring->constraints.count && !lm_failed(err); i++) {
        const lm_criterion *constraint = &scoring->constraints.items[i];
        if (constraint->reads_measures != of_measures)
            continue;
        lm_value met;
        lm_error failure = {0};
        if (lm_expr_evaluate(constraint->expr, &work->environment, &met, &failure) && met.type != LM_BOOL)
            lm_fail(&failure, NULL, "compare it with something, as in \"meanLuma > 80\"",
                    "\"%.200s\" is %s, not true or false", constraint->text, lm_type_name(met.type));
        if (lm_failed(&failure))
            blame(work, constraint, &failure, err);
        else if (met.boolean)
            continue;
        work->marking->unmet |= (uint32_t)1 << i;
        work->marking->violation += lm_failed(&failure) ? 1 : measure_violation(work, constraint);
    }
}

static void apply_objective(const marker *work, lm_error *err)
{
    lm_value value;
    lm_error failure = {0};
    if (!lm_expr_evaluate(work->scoring->objective.expr, &work->environment, &value, &failure) ||
        !lm_value_to_number(value, &work->marking->score, &failure)) {
        work->marking->score = NAN;
        blame(work, &work->scoring->objective, &failure, err);
    }
}

static lm_measurement measure(const lm_scoring *scoring, lm_arena *arena, const lm_evaluated_shot *evaluated,
                              lm_error *err)
{
    lm_measurement measurement = lm_measurement_of(arena, evaluated);
    measurement.measures = lm_json_object(arena);
    /* Probes of visibility draw their own passes, and need no picture. */
    if (!scoring->needs_picture)
        lm_probes_measure(arena, scoring->probes, &scoring->measures, &measurement, err);
    else if (lm_source_draw(evaluated, arena, &measurement.image, &measurement.warnings, err))
        lm_shoot_finish(arena, &evaluated->frame->grade, scoring->probes, &scoring->measures, &measurement, err);
    return measurement;
}

static lm_feasibility mark_frame(marker *work, lm_arena *arena, const lm_evaluated_shot *evaluated, lm_error *err)
{
    work->frame = evaluated->environment;
    work->environment = (lm_environment){work, arena, read_value, call_function};
    apply_constraints(work, false, err);
    if (work->marking->unmet || lm_failed(err))
        return LM_RULED_OUT;
    const lm_scoring *scoring = work->scoring;
    const lm_measurement measurement = measure(scoring, arena, evaluated, work->cause);
    work->measures = measurement.measures;
    if (lm_failed(work->cause))
        return LM_BROKEN;
    apply_constraints(work, true, err);
    if (scoring->goal == LM_MATCH)
        work->marking->score =
            lm_match_score(&scoring->match, measurement.image, measurement.pixel_ratio, &scoring->measures);
    else
        apply_objective(work, err);
    return work->marking->unmet ? LM_INFEASIBLE : isnan(work->marking->score) ? LM_NO_VALUE : LM_FEASIBLE;
}

bool lm_scoring_mark(const lm_scoring *scoring, const lm_candidate *candidate, double pixel_ratio, lm_marking *marking,
                     lm_error *cause, lm_error *err)
{
    lm_arena scratch = {0};
    lm_planned_shot varied = lm_space_shot(&scratch, scoring->space, scoring->planned, candidate);
    varied.shot.viewport.pixel_ratio = pixel_ratio;
    *marking = (lm_marking){.outcome = LM_BROKEN, .score = NAN};
    lm_evaluated_shot evaluated;
    marker work = {.scoring = scoring, .marking = marking, .cause = cause};
    if (lm_source_evaluate(varied.source, &scratch, &varied.shot, &evaluated, cause))
        marking->outcome = mark_frame(&work, &scratch, &evaluated, err);
    if (cause->status == LM_MACHINE)
        *err = *cause;
    lm_arena_release(&scratch);
    return !lm_failed(err);
}
