/* surroundings.c: the textures that lie round a scene: its background and its environment. */
#include "source/scene/model/studio.h"
#include "source/scene/read/three/reader.h"

void lm_three_note_blurring(lm_three *three, const lm_texture *texture, lm_strings *left_out)
{
    const bool is_raw = texture && texture->mapping != LM_MAPPING_PREFILTERED && texture->mapping != LM_MAPPING_UV;
    if (is_raw && LM_BEFORE(three->revision, GGX_ENVIRONMENT))
        lm_three_leave_out(three->scratch, left_out, "the blur of an environment map before r181");
}

static const lm_texture *read_texture(lm_three *three, lm_cursor uuid, bool is_blurred)
{
    const lm_three_entry *entry = lm_three_use_texture(three, uuid);
    if (!entry)
        return NULL;
    lm_strings left_out = {0};
    lm_three_leave_out_all(three->scratch, &left_out, entry->left_out);
    const lm_texture *texture = entry->built;
    if (texture && !lm_texture_is_picture(texture))
        texture = lm_three_flat_texture(three->scratch, entry, &left_out);
    if (is_blurred)
        lm_three_note_blurring(three, entry->built, &left_out);
    for (size_t i = 0; i < left_out.count; i++)
        lm_warn_unsupported(&three->scene->warnings, left_out.items[i], uuid.key);
    return texture;
}

static bool any_takes_environment(const lm_three *three)
{
    const unsigned types =
        LM_BEFORE(three->revision, MATTE_ENVIRONMENT) ? LM_TYPE(STANDARD) : LM_TYPES_REFLECTING & LM_TYPES_LIT;
    for (size_t i = 0; i < three->objects.count; i++) {
        const lm_node *node = three->objects.items[i].node;
        for (size_t k = 0; k < node->materials.count; k++)
            if (types & LM_BIT(node->materials.items[k]->type))
                return true;
    }
    return false;
}

void lm_three_read_surroundings(lm_three *three, lm_cursor at)
{
    lm_scene *scene = three->scene;
    lm_surround *backdrop = &scene->state.backdrop, *environment = &scene->state.environment;
    lm_three_number(at, "backgroundIntensity", &backdrop->intensity, three->err);
    lm_three_number(at, "backgroundBlurriness", &backdrop->blurriness, three->err);
    lm_three_angles(at, "backgroundRotation", &backdrop->rotation, three->err);
    lm_three_number(at, "environmentIntensity", &environment->intensity, three->err);
    lm_three_angles(at, "environmentRotation", &environment->rotation, three->err);
    if (cJSON_IsString(lm_cursor_key(at, "background").node))
        scene->background_texture = read_texture(three, lm_cursor_key(at, "background"), backdrop->blurriness > 0);
    if (!three->has_environment || !any_takes_environment(three))
        return;
    if (lm_three_is_set(at, "environment")) {
        scene->environment = read_texture(three, lm_cursor_key(at, "environment"), true);
    } else if (environment->intensity != 0) {
        scene->environment = lm_studio_texture(scene);
        lm_warn_unsupported(&scene->warnings, "the editor's own environment (the studio stands in for it)", NULL);
    }
}
