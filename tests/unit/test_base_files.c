#include "support.h"

#include <glob.h>
#include <signal.h>
#include <stdio.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include "core/base/limits.h"
#include "platform/stage.h"

static const char *contents(lm_arena *arena, const char *path)
{
    lm_error err = {0};
    lm_bytes bytes = {0};
    lm_file_read(arena, path, &bytes, &err);
    assert_no_error(&err);
    return (const char *)bytes.data;
}

static size_t files_beside(lm_arena *arena, const char *path)
{
    glob_t found = {0};
    assert_int_equal(glob(lm_path_beside(arena, path, "*"), GLOB_PERIOD, NULL, &found), 0);
    const size_t count = found.gl_pathc - 2; /* without . and .. */
    globfree(&found);
    return count;
}

static void an_unreadable_file_says_why(void **state)
{
    const char *path = write_test_file(*state, "meadow.json", "");
    const char *pipe = lm_path_beside(*state, path, "pipe");
    assert_int_equal(mkfifo(pipe, 0600), 0);
    assert_int_equal(truncate(path, LM_MAX_FILE_BYTES + 1L), 0);
    const char *const cases[][2] = {
        {"medow.json", "did you mean"}, {".", "folder"}, {"pipe", "pipe or socket"}, {"meadow.json", "1024 MiB"}};
    for (size_t i = 0; i < LM_COUNT(cases); i++) {
        lm_error err = {0};
        assert_false(lm_file_read(*state, lm_path_beside(*state, path, cases[i][0]), &(lm_bytes){0}, &err));
        assert_contains(lm_format(*state, "%s; %s", err.message, err.hint), cases[i][1]);
    }
    remove(pipe);
}

static void a_long_pipe_is_read_whole(void **state)
{
    const char *text = lm_format(*state, "%200000s", "end");
    int ends[2];
    assert_int_equal(pipe(ends), 0);
    const pid_t writer = fork();
    if (writer == 0)
        _exit(write(ends[1], text, strlen(text)) < 0);
    close(ends[1]);
    lm_bytes bytes;
    assert_true(lm_file_read_stream(*state, lm_format(*state, "/dev/fd/%d", ends[0]), &bytes, &(lm_error){0}));
    assert_string_equal((const char *)bytes.data, text);
    close(ends[0]);
    waitpid(writer, NULL, 0);
}

static void paths_and_names_stay_in_their_folder(void **state)
{
    assert_string_equal(lm_path_beside(*state, "scenes/a.json", "b.png"), "scenes/b.png");
    assert_string_equal(lm_path_beside(*state, "scenes/a.json", "/b.png"), "/b.png");
    assert_string_equal(lm_path_stem(*state, "a.b/club.looks.json"), "club.looks");
    assert_string_equal(lm_path_safe_name(*state, "../é\n"), "_._é_x0a");
    assert_string_equal(lm_path_safe_name(*state, ""), "_");
    assert_int_equal(strlen(lm_path_safe_name(*state, lm_format(*state, "%199sé", ""))), 199);
}

static void nothing_is_left_without_a_commit(void **state)
{
    const char *path = write_test_file(*state, "kept", "old");
    lm_arena run = {0};
    lm_error err = {0};
    lm_stage *stage = lm_stage_open(&run);
    assert_true(lm_stage_write(stage, path, "new", 3, &err));
    assert_true(lm_stage_write(stage, lm_path_beside(*state, path, "a/b/c"), "new", 3, &err));
    assert_false(lm_stage_write(stage, lm_path_beside(*state, path, "kept/d"), "new", 3, &err));
    assert_int_equal(err.status, LM_BAD_INPUT);
    lm_arena_release(&run);
    assert_string_equal(contents(*state, path), "old");
    assert_int_equal(files_beside(*state, path), 1);
}

static void nothing_is_left_after_a_signal(void **state)
{
    const char *path = write_test_file(*state, "kept", "old");
    const pid_t child = fork();
    if (child == 0) {
        if (lm_stage_write(lm_stage_open(*state), path, "new", 3, &(lm_error){0}))
            raise(SIGTERM);
        _exit(1);
    }
    int status = 0;
    waitpid(child, &status, 0);
    assert_true(WIFSIGNALED(status));
    assert_string_equal(contents(*state, path), "old");
    assert_int_equal(files_beside(*state, path), 1);
}

static void the_last_write_to_a_path_wins(void **state)
{
    const char *path = write_test_file(*state, "kept", "old");
    lm_error err = {0};
    lm_stage *stage = lm_stage_open(*state);
    assert_true(lm_stage_write(stage, path, "first", 5, &err) && lm_stage_write(stage, path, "second", 6, &err));
    assert_true(lm_stage_commit(stage, &err));
    assert_string_equal(contents(*state, path), "second");
    assert_int_equal(files_beside(*state, path), 1);
}

static void a_path_that_names_a_folder_fails_before_anything_is_committed(void **state)
{
    const char *path = write_test_file(*state, "kept", "old");
    lm_error err = {0};
    assert_false(lm_stage_write(lm_stage_open(*state), lm_path_beside(*state, path, "new/"), "x", 1, &err));
    assert_int_equal(err.status, LM_BAD_INPUT);
}

static void replacing_keeps_links_and_permissions(void **state)
{
    const char *path = write_test_file(*state, "kept", "old"), *link = lm_path_beside(*state, path, "link");
    assert_true(chmod(path, 0640) == 0 && symlink("kept", link) == 0);
    assert_true(lm_file_replace(link, ".hidden", (lm_bytes){(const uint8_t *)"new", 3}, &(lm_error){0}));
    remove(link);
    struct stat about;
    assert_int_equal(stat(path, &about), 0);
    assert_int_equal(about.st_mode & 0777, 0640);
    assert_string_equal(contents(*state, path), "new");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        arena_test(an_unreadable_file_says_why),
        arena_test(a_long_pipe_is_read_whole),
        arena_test(paths_and_names_stay_in_their_folder),
        arena_test(nothing_is_left_without_a_commit),
        arena_test(nothing_is_left_after_a_signal),
        arena_test(the_last_write_to_a_path_wins),
        arena_test(a_path_that_names_a_folder_fails_before_anything_is_committed),
        arena_test(replacing_keeps_links_and_permissions),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
