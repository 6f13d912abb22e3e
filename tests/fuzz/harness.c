#include "harness.h"

#include <sanitizer/common_interface_defs.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "cli/commands.h"
#include "cli/print.h"
#include "mutator.h"
#include "run/planner.h"
#include "source/loader.h"

enum { MOST_FRAMES = 3 };

int LLVMFuzzerInitialize(int *count, char ***words);
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

int LLVMFuzzerInitialize(int *count, char ***words) // NOLINT(readability-non-const-parameter): libFuzzer's signature
{
    (void)count;
    if (mutator_read_words("words.dict"))
        return 0;
    fprintf(stderr, "%s writes files, so run it in the scratch folder that `make fuzz` fills\n", (*words)[0]);
    exit(LM_BAD_INPUT);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    lm_arena arena = {0};
    confine(true);
    fuzz_one(&arena, (lm_bytes){data, size});
    lm_arena_release(&arena);
    confine(false);
    return 0;
}

_Noreturn void report_finding(const char *what)
{
    confine(false);
    char *text = NULL;
    if (asprintf(&text, "Broken promise: %s", what) >= 0)
        __sanitizer_report_error_summary(text);
    abort();
}

lm_bytes next_file(lm_bytes *input)
{
    const uint8_t *end = memchr(input->data, FILE_SEPARATOR, input->size);
    const lm_bytes file = {input->data, end ? (size_t)(end - input->data) : input->size};
    const size_t taken = file.size + (end != NULL);
    *input = (lm_bytes){input->data + taken, input->size - taken};
    return file;
}

void put_file(const char *name, lm_bytes content)
{
    unlink(name);
    if (!content.size)
        return;
    FILE *file = fopen(name, "wb");
    REQUIRE(file && fwrite(content.data, 1, content.size, file) == content.size && fclose(file) == 0);
}

static void require_clear_failure(bool done, const lm_error *err)
{
    REQUIRE(done != lm_failed(err));
    REQUIRE(done || err->message[0]);
}

lm_status run_command(const char *line)
{
    lm_arena arena = {0};
    lm_error err = {0};
    lm_strings words = lm_text_split(&arena, line, ' ');
    *LM_PUSH(&arena, words) = NULL;
    lm_arguments arguments;
    REQUIRE(lm_arguments_parse(&arena, (int)words.count - 1, (char **)words.items, &arguments, &err));
    lm_status status = arguments.command->run(&arena, &arguments, &err);
    if (lm_failed(&err)) {
        REQUIRE(err.message[0]);
        lm_print_error(&err);
        status = err.status;
    }
    lm_arena_release(&arena);
    return status;
}

/* GL reads vertices without looking, so a frame must not point past them. */
static void require_sound_draw(const lm_draw *draw)
{
    const lm_geometry *geometry = draw->geometry;
    const size_t available = geometry->index ? geometry->index_count : geometry->vertex_count;
    REQUIRE(draw->start <= available && draw->count <= available - draw->start);
    for (size_t i = 0; geometry->index && i < draw->count; i++)
        REQUIRE(geometry->index[draw->start + i] < geometry->vertex_count);
}

static void build_frame(const lm_source *source, const lm_shot *shot)
{
    lm_arena arena = {0};
    lm_error err = {0};
    lm_evaluated_shot evaluated;
    const lm_frame *frame = lm_source_evaluate(source, &arena, shot, &evaluated, &err) ? evaluated.frame : NULL;
    require_clear_failure(frame != NULL, &err);
    for (size_t i = 0; frame && !frame->is_recorded && i < frame->draws.count; i++)
        require_sound_draw(&frame->draws.items[i]);
    lm_arena_release(&arena);
}

void build_frames(lm_arena *arena, const char *path)
{
    lm_error err = {0};
    const lm_source *scene = lm_loader_open(lm_loader_new(arena, LM_GL_AUTO), path, &err);
    require_clear_failure(scene != NULL, &err);
    const lm_request request = lm_request_new(arena);
    lm_plan plan;
    if (!scene || !lm_plan_make(arena, scene, &request, &plan, &err))
        return;
    const bool is_animated = lm_source_check_animation(scene, "0", &(lm_error){0});
    const size_t choices = scene->phases.count + scene->cameras.count + is_animated;
    lm_shot shot = plan.shots[0].shot;
    build_frame(scene, &shot);
    for (size_t i = 1; i <= choices && i < MOST_FRAMES; i++) {
        shot.time = 0.7 * (double)i;
        shot.camera = &scene->cameras.items[i % scene->cameras.count];
        shot.phase = scene->phases.count ? &scene->phases.items[i % scene->phases.count] : NULL;
        shot.animation = is_animated ? lm_format(arena, "%zu", i - 1) : NULL;
        build_frame(scene, &shot);
    }
}
