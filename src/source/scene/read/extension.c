#include "source/scene/read/extension.h"

#include "platform/file.h"
#include "source/scene/read/resource.h"

/* These only name things, or offer choices that a shot makes. Any other key may alter the picture. */
static const char *const harmless_keys[] = {"lookmeter", "$schema", "extends",   "params",        "functions",
                                            "curves",    "tempo",   "cycle",     "zones",         "materials",
                                            "probes",    "phases",  "viewports", "ignoreWarnings"};

static bool may_alter_picture(lm_cursor at)
{
    const bool is_empty = (cJSON_IsObject(at.node) || cJSON_IsArray(at.node)) && !lm_cursor_first(at).node;
    return lm_cursor_given(at) && !is_empty && !lm_cursor_is_comment(at) &&
           lm_names_find(LM_STRING_NAMES(harmless_keys, LM_COUNT(harmless_keys)), at.key) == LM_NONE;
}

/* NULL at the three.js file, and after a failure. */
static const lm_document *extended_file(const lm_scene *scene, lm_arena *scratch, const lm_document *document,
                                        lm_error *err)
{
    const char *reference = lm_cursor_string(lm_cursor_key(lm_cursor_root(document), "extends"), err);
    const char *path = lm_failed(err) ? NULL : lm_resource_path(scratch, document->path, reference, err);
    lm_bytes bytes;
    if (!path || lm_text_equal(lm_resource_identity(scratch, path), scene->three_identity) ||
        !lm_file_read(scratch, path, &bytes, err))
        return NULL;
    return lm_document_parse(scratch, path, bytes, err);
}

bool lm_extension_settle(lm_scene *scene, const lm_document *document, lm_error *err)
{
    lm_arena scratch = {0};
    for (; scene->three_identity && document; document = extended_file(scene, &scratch, document, err)) {
        const lm_cursor root = lm_cursor_root(document);
        LM_EACH (at, root)
            if (may_alter_picture(at))
                scene->browser_picture = (lm_bytes){0};
        if (lm_cursor_given(lm_cursor_key(root, "background")))
            scene->state.background_transparency = 0;
        if (lm_cursor_given(lm_cursor_key(lm_cursor_key(root, "renderer"), "shadows")))
            scene->assumed_shadows = false;
        if (lm_cursor_given(lm_cursor_key(lm_cursor_key(root, "renderer"), "shadowType")))
            scene->state.renderer.soft_shadows = false;
    }
    lm_arena_release(&scratch);
    return !lm_failed(err);
}
