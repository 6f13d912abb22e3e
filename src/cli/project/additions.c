#include "cli/project/additions.h"

#include <glob.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "cli/project/capture_line.h"
#include "cli/project/package_json.h"
#include "core/base/names.h"
#include "core/report/html.h"
#include "run/suite/captures.h"

static const char package_path[] = "package.json", ignore_path[] = ".gitignore",
                  workflow_path[] = ".github/workflows/look.yml", check_line[] = "lookmeter check -o out/check";

typedef struct {
    const char *sign;  /* a file that only it has */
    const char *setup; /* NULL if it comes with Node */
    const char *install, *run, *execute;
} package_manager;

/* The first whose sign is there, and otherwise the last. */
static const package_manager managers[] = {
    {"pnpm-lock.yaml", "npm install --global pnpm", "pnpm install --frozen-lockfile", "pnpm run", "pnpm exec"},
    {".yarnrc.yml", "corepack enable", "yarn install --immutable", "yarn run", "yarn"},
    {"yarn.lock", "corepack enable", "yarn install --frozen-lockfile", "yarn run", "yarn"},
    {"bun.lock", "npm install --global bun", "bun install --frozen-lockfile", "bun run", "bun run"},
    {"bun.lockb", "npm install --global bun", "bun install --frozen-lockfile", "bun run", "bun run"},
    {"package-lock.json", NULL, "npm ci", "npm run", "npx"},
    {"npm-shrinkwrap.json", NULL, "npm ci", "npm run", "npx"},
    {NULL, NULL, "npm install", "npm run", "npx"},
};

typedef struct {
    lm_arena *arena;
    lm_package_json package;
    lm_strings folders;  /* of captures, from here, for those inside the project */
    lm_strings captures; /* the commands that make them */
    bool lacks_command;  /* for some folder, so a check alone would not do */
    const char *top;     /* of the repository, if that is above the project; otherwise NULL */
    lm_additions *additions;
} planning;

/* A link that leads nowhere is still the user's. */
static bool is_taken(const char *path)
{
    struct stat file;
    return lstat(path, &file) == 0;
}

bool lm_is_npm_project(void)
{
    return lm_file_exists(package_path);
}

static void note(const planning *work, const char *words)
{
    *LM_PUSH(work->arena, work->additions->notes) = words;
}

/* With a slash at its end. Empty if it is not there. */
static const char *absolute(lm_arena *arena, const char *folder)
{
    char resolved[PATH_MAX];
    return realpath(folder, resolved) ? lm_path_join(arena, resolved, "") : "";
}

static const char *find_top(lm_arena *arena)
{
    char *folder = lm_copy_text(arena, absolute(arena, "."));
    if (is_taken(".git"))
        return NULL;
    for (char *slash = strrchr(folder, '/'); slash; slash = strrchr(folder, '/')) {
        if (is_taken(lm_format(arena, "%.*s/.git", (int)(slash - folder), folder)))
            return lm_copy_span(arena, folder, (size_t)(slash + 1 - folder));
        *slash = '\0';
    }
    return NULL;
}

static void find_captures(planning *work, const char *operand)
{
    lm_arena *arena = work->arena;
    if (!lm_captures_find(arena, operand, &(lm_captures){0}, &(lm_error){0}))
        return;
    const char *here = absolute(arena, "."), *whole = absolute(arena, operand);
    const bool is_inside = lm_text_starts_with(whole, here) && whole[strlen(here)];
    const char *folder =
        is_inside ? lm_copy_span(arena, whole + strlen(here), strlen(whole) - strlen(here) - 1) : operand;
    if (is_inside)
        *LM_PUSH(arena, work->folders) = folder;
    const char *line = lm_capture_line(arena, folder);
    if (line)
        *LM_PUSH(arena, work->captures) = line;
    else
        note(work, lm_format(arena, "No script or workflow is offered: not every shell reads \"%s\" alike.", folder));
    work->lacks_command |= !line;
}

static void plan_script(const planning *work)
{
    lm_arena *arena = work->arena;
    const cJSON *scripts = lm_package_json_get(&work->package, "scripts"), *script = NULL;
    cJSON_ArrayForEach (script, scripts)
        if (cJSON_IsString(script) && strstr(script->valuestring, "lookmeter check"))
            return;
    const char *name = lm_json_get(scripts, "look") ? "lookmeter" : "look";
    if (lm_json_get(scripts, name)) {
        note(work, "No script is offered: \"look\" and \"lookmeter\" are both taken.");
        return;
    }
    lm_text command = {.arena = arena};
    for (size_t i = 0; i < work->captures.count; i++)
        lm_text_format(&command, "%s && ", work->captures.items[i]);
    lm_text_add(&command, check_line);
    lm_addition *addition = LM_PUSH(arena, work->additions->files);
    *addition = (lm_addition){package_path, "this script",
                              .text = lm_package_json_with_script(arena, &work->package, name, command.chars)};
    *LM_PUSH(arena, addition->shown) = lm_package_json_member(arena, name, ": ", command.chars);
}

static const char *as_pattern(lm_arena *arena, const char *folder)
{
    lm_text pattern = {.arena = arena};
    for (const char *c = folder; *c; c++)
        lm_text_format(&pattern, "%s%c", strchr("\\*?[", *c) ? "\\" : "", *c);
    return lm_text_get(&pattern);
}

/* A line that keeps the folder, with "!", is the user's decision too. */
static bool speaks_of(lm_arena *arena, const char *text, const char *pattern)
{
    static const char *const starts[] = {"", "/", "**/"}, *const ends[] = {"", "/", "/*", "/**"};
    for (const char *line = text; *line; line += strspn(line, "\n")) {
        size_t length = strcspn(line, "\n");
        const char *next = line + length;
        while (length && strchr(" \r", line[length - 1]))
            length--;
        const char *rule = lm_copy_span(arena, line, length);
        for (size_t i = 0; i < LM_COUNT(starts) * LM_COUNT(ends); i++)
            if (lm_text_equal(rule + (rule[0] == '!'), lm_format(arena, "%s%s%s", starts[i % LM_COUNT(starts)], pattern,
                                                                 ends[i / LM_COUNT(starts)])))
                return true;
        line = next;
    }
    return false;
}

static void plan_ignore_lines(const planning *work)
{
    lm_arena *arena = work->arena;
    lm_bytes file = {(const uint8_t *)"", 0};
    lm_error cause = {0};
    if (is_taken(ignore_path) &&
        (!lm_file_read(arena, ignore_path, &file, &cause) || memchr(file.data, 0, file.size))) {
        note(work,
             lm_format(arena, "No ignore lines are offered: %s.",
                       lm_failed(&cause) ? cause.message : "Git cannot read a .gitignore that is saved as UTF-16"));
        return;
    }
    const char *old = (const char *)file.data, *line_end = strstr(old, "\r\n") ? "\r\n" : "\n";
    const size_t mark = lm_text_starts_with(old, "\xef\xbb\xbf") ? 3 : 0;
    lm_text text = {.arena = arena};
    lm_text_format(&text, "%s%s", old, old[mark] && !lm_text_ends_with(old, "\n") ? line_end : "");
    lm_strings added = {0};
    for (size_t i = 0; i <= work->folders.count; i++) {
        const char *folder = i < work->folders.count ? work->folders.items[i] : "out";
        const char *pattern = as_pattern(arena, folder);
        if (lm_text_equal(folder, "golden") || strpbrk(folder, "\r\n") || speaks_of(arena, text.chars + mark, pattern))
            continue;
        *LM_PUSH(arena, added) = lm_format(arena, "/%s/", pattern);
        lm_text_format(&text, "/%s/%s", pattern, line_end);
    }
    if (added.count)
        *LM_PUSH(arena, work->additions->files) =
            (lm_addition){ignore_path, added.count > 1 ? "these lines" : "this line", added, text.chars};
}

static bool runs_lookmeter(lm_arena *arena, const char *pattern)
{
    glob_t found = {0};
    bool runs = false;
    glob(pattern, 0, NULL, &found);
    for (size_t i = 0; i < found.gl_pathc && !runs; i++) {
        lm_bytes file;
        runs = lm_file_read_own(arena, found.gl_pathv[i], &file) && strstr((const char *)file.data, "lookmeter");
    }
    globfree(&found);
    return runs;
}

/* In a workspace, the lock file is at the top. */
static const package_manager *find_manager(const planning *work)
{
    const char *folders[] = {".", work->top};
    for (size_t i = 0; i < LM_COUNT(folders) && folders[i]; i++)
        for (const package_manager *manager = managers; manager->sign; manager++)
            if (lm_file_exists(lm_path_join(work->arena, folders[i], manager->sign)))
                return manager;
    return &managers[LM_COUNT(managers) - 1];
}

static lm_strings workflow_commands(const planning *work)
{
    lm_arena *arena = work->arena;
    const package_manager *manager = find_manager(work);
    lm_strings commands = {0};
    if (manager->setup)
        *LM_PUSH(arena, commands) = manager->setup;
    *LM_PUSH(arena, commands) = manager->install;
    if (work->captures.count && lm_json_get(lm_package_json_get(&work->package, "scripts"), "build"))
        *LM_PUSH(arena, commands) = lm_format(arena, "%s build", manager->run);
    for (size_t i = 0; i < work->captures.count; i++)
        *LM_PUSH(arena, commands) = lm_format(arena, "%s %s", manager->execute, work->captures.items[i]);
    *LM_PUSH(arena, commands) =
        lm_format(arena, "%s %s --markdown \"$GITHUB_STEP_SUMMARY\"", manager->execute, check_line);
    return commands;
}

static void plan_workflow(const planning *work)
{
    static const char gap[] = "@STEPS@\n";
    lm_arena *arena = work->arena;
    if (runs_lookmeter(arena, ".github/workflows/*.y*ml") || runs_lookmeter(arena, ".gitlab-ci.yml"))
        return;
    if (is_taken(workflow_path)) {
        note(work, lm_format(arena, "No workflow is offered: %s is taken.", workflow_path));
        return;
    }
    if (lm_file_exists(".gitlab-ci.yml") && !lm_file_exists(".github")) {
        note(work, "The manual has a job for your .gitlab-ci.yml, in docs/ci.md.");
        return;
    }
    const char *form = lm_asset_text("look.yml"), *steps = strstr(form, gap);
    const lm_strings commands = workflow_commands(work);
    lm_text text = {.arena = arena};
    lm_text_add_span(&text, form, (size_t)(steps - form));
    for (size_t i = 0; i < commands.count; i++)
        lm_text_format(&text, "      - run: %s\n", commands.items[i]);
    lm_text_add(&text, steps + strlen(gap));
    *LM_PUSH(arena, work->additions->files) =
        (lm_addition){workflow_path, "a workflow that runs these", commands, text.chars};
    if (work->top)
        note(work, lm_format(arena, "GitHub reads workflows only in %s.github: move it, and set its working-directory.",
                             work->top));
}

static void note_what_is_left(const planning *work)
{
    if (work->captures.count)
        note(work, "Check the capture command: its page is a guess, and it lacks any --click or --key that you gave.");
    if (!lm_json_get(lm_package_json_get(&work->package, "devDependencies"), "lookmeter") &&
        !lm_json_get(lm_package_json_get(&work->package, "dependencies"), "lookmeter"))
        note(work, "CI needs lookmeter among the devDependencies of package.json.");
}

bool lm_additions_plan(lm_arena *arena, lm_strings operands, lm_additions *additions, lm_error *err)
{
    *additions = (lm_additions){0};
    planning work = {.arena = arena, .top = find_top(arena), .additions = additions};
    if (!lm_package_json_read(arena, package_path, &work.package, err))
        return false;
    for (size_t i = 0; i < operands.count; i++)
        find_captures(&work, operands.items[i]);
    if (!work.lacks_command)
        plan_script(&work);
    plan_ignore_lines(&work);
    if (!work.lacks_command)
        plan_workflow(&work);
    for (size_t i = 0; i < additions->files.count; i++) {
        if (!lm_text_equal(additions->files.items[i].path, ignore_path)) {
            note_what_is_left(&work);
            break;
        }
    }
    return true;
}
