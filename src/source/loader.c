#include "source/loader.h"

#include "platform/cache.h"
#include "platform/signals.h"
#include "source/replay/replay_source.h"
#include "source/scene/scene_source.h"

struct lm_loader {
    lm_arena *arena;
    lm_gl_context gl;
    lm_reuse reuse;
    LM_LIST(const lm_source *) sources;
    lm_map by_path;
};

static void close_loader(void *loader)
{
    lm_loader_close_gl(loader);
}

lm_loader *lm_loader_new(lm_arena *arena, lm_gl_backend backend)
{
    lm_loader *loader = LM_NEW(arena, lm_loader, 1);
    *loader = (lm_loader){.arena = arena,
                          .gl = {.backend = backend, .reuses = true},
                          .reuse = {.known = {.arena = arena}},
                          .by_path = {.arena = arena}};
    lm_arena_defer(arena, close_loader, loader);
    return loader;
}

static const lm_source *open_recording(void *host, const char *path, lm_bytes file, lm_arena *memory, lm_error *err)
{
    lm_loader *loader = host;
    const lm_source *source = lm_replay_open(loader->arena, path, file, &loader->gl, &loader->reuse, err);
    lm_arena_release(memory);
    return source;
}

const lm_source *lm_loader_open(lm_loader *loader, const char *path, lm_error *err)
{
    const lm_source *source = lm_map_get_text(&loader->by_path, path);
    if (source)
        return source;
    lm_timeout_note(lm_format(loader->arena, "loading %s", path));
    const lm_base_opener recordings = {lm_replay_recognises, open_recording, loader};
    source =
        lm_scene_open(loader->arena, lm_copy_text(loader->arena, path), &loader->gl, &loader->reuse, &recordings, err);
    lm_timeout_note(NULL);
    if (source) {
        lm_map_put_text(&loader->by_path, path, source);
        *LM_PUSH(loader->arena, loader->sources) = source;
    }
    return source;
}

void lm_loader_set_threads(lm_loader *loader, size_t threads)
{
    loader->gl.threads = threads;
}

void lm_loader_forbid_reuse(lm_loader *loader)
{
    loader->gl.reuses = false;
}

lm_reuse *lm_loader_use_cache(lm_loader *loader, bool is_compact)
{
    loader->reuse.is_on = loader->gl.reuses;
    loader->reuse.is_compact = is_compact;
    loader->reuse.run = lm_cache_run();
    return &loader->reuse;
}

bool lm_loader_open_gl(lm_loader *loader, lm_error *err)
{
    return lm_gl_context_open(&loader->gl, err);
}

void lm_loader_close_gl(lm_loader *loader)
{
    lm_gl_context_close(&loader->gl);
}

bool lm_loader_may_fork(void)
{
    return lm_gl_may_fork();
}

void lm_loader_describe_gl(const lm_loader *loader, lm_result *result)
{
    if (loader->gl.is_open) {
        const lm_gl_info gl = loader->gl.info;
        result->backend = lm_copy_text(result->arena, gl.backend);
        result->mesa = lm_copy_text(result->arena, gl.mesa);
        result->driver = lm_copy_text(result->arena, gl.driver);
    }
}

void lm_loader_describe(const lm_loader *loader, lm_result *result)
{
    lm_loader_describe_gl(loader, result);
    for (size_t i = 0; i < loader->sources.count; i++)
        lm_warnings_add_all(&result->warnings, &loader->sources.items[i]->warnings);
}
