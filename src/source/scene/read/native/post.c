#include "source/scene/read/native/post.h"

#include "source/scene/model/post.h"
#include "source/scene/read/native/effects.h"
#include "source/scene/read/native/property_values.h"
#include "source/scene/read/native/shader.h"

typedef enum { BLOOM, MIPMAP_BLOOM, VIGNETTE, FXAA, SMAA, SHADER, TONE_MAPPING, OUTPUT } pass_type;
static const lm_choice type_words[] = {{"bloom", BLOOM, "UnrealBloomPass"},
                                       {"mipmapBloom", MIPMAP_BLOOM, "BloomEffect"},
                                       {"vignette", VIGNETTE, "VignetteEffect"},
                                       {"fxaa", FXAA, "FXAAPass"},
                                       {"smaa", SMAA, "SMAAPass"},
                                       {"shader", SHADER, "ShaderPass"},
                                       {"toneMapping", TONE_MAPPING, "ToneMappingEffect"},
                                       {"output", OUTPUT, "OutputPass"}};
static const lm_choices types = LM_CHOICES("type of pass", type_words);

typedef struct {
    lm_reader *reader;
    bool is_tone_mapped, has_output; /* by the passes so far */
} chain;

void lm_read_pass_visible(lm_reader *reader, lm_fields *fields, lm_node *pass)
{
    static const lm_property visible[] = {LM_PROPERTY(lm_node_state, "visible", BOOL, visible, .only_for = 0)};
    static const lm_property_table table = LM_PROPERTY_TABLE(visible);
    lm_read_properties(reader, fields, &table, 0, &pass->state, &pass->bindings);
}

static void read_shader_pass(lm_reader *reader, lm_fields *fields, lm_node *pass)
{
    lm_material *material = lm_scene_add_material(reader->scene, LM_MATERIAL_SHADER, NULL);
    const char *sampler = lm_cursor_string_or(lm_fields_get(fields, "textureID"), "tDiffuse", reader->err);
    if (!lm_read_shader(reader, fields, material, NULL))
        return;
    lm_post_step *step = lm_post_add_step(reader->scene, pass, material, LM_POST_SPARE);
    lm_post_link_uniform(
        reader->scene, step,
        (lm_post_link){lm_copy_text(reader->arena, sampler), LM_POST_READS, .buffer = LM_POST_PICTURE});
    step->swaps = true;
}

static void read_output(chain *post, lm_fields *fields, lm_node *pass, pass_type type)
{
    lm_error *err = post->reader->err;
    if (post->has_output || (type == TONE_MAPPING && post->is_tone_mapped))
        lm_fail_at(err, fields->object, "leave it out", "an earlier pass has already %s the picture",
                   post->has_output ? "finished" : "tone mapped");
    lm_shader_output output = {.tone_maps = !post->is_tone_mapped};
    if (type == OUTPUT) {
        output.tone_maps &= lm_cursor_bool_or(lm_fields_get(fields, "toneMapped"), true, err);
        output.encodes = lm_cursor_bool_or(lm_fields_get(fields, "encoded"), true, err);
    }
    lm_post_add_output(post->reader->scene, pass, output);
    post->is_tone_mapped = true;
    post->has_output = type == OUTPUT;
}

static bool read_pass(chain *post, lm_cursor at)
{
    static void (*const readers[])(lm_reader *, lm_fields *,
                                   lm_node *) = {[BLOOM] = lm_read_bloom,       [MIPMAP_BLOOM] = lm_read_mipmap_bloom,
                                                 [VIGNETTE] = lm_read_vignette, [FXAA] = lm_read_fxaa,
                                                 [SMAA] = lm_read_smaa,         [SHADER] = read_shader_pass};
    lm_reader *reader = post->reader;
    lm_fields fields;
    if (!lm_fields_open(&fields, at, reader->err))
        return false;
    const pass_type type = lm_cursor_choice(lm_fields_get(&fields, "type"), &types, reader->err);
    const char *usual = type == MIPMAP_BLOOM ? "bloom" : lm_choices_name(&types, (int)type);
    const char *name = lm_cursor_string_or(lm_fields_get(&fields, "name"), usual, reader->err);
    lm_node *pass = lm_failed(reader->err) ? NULL : lm_post_add_pass(reader->scene, *name ? name : usual, reader->err);
    if (!pass)
        return lm_error_locate_at(reader->err, at);
    if (type == TONE_MAPPING || type == OUTPUT) {
        read_output(post, &fields, pass, type);
    } else {
        readers[type](reader, &fields, pass);
        lm_read_pass_visible(reader, &fields, pass);
    }
    return lm_fields_close(&fields) || lm_error_locate_at(reader->err, at);
}

bool lm_read_post(lm_reader *reader, lm_cursor at)
{
    lm_scene *scene = reader->scene;
    if (!lm_cursor_is_array(at, reader->err))
        return false;
    lm_post_start(scene, lm_post_buffer_defaults());
    if (!lm_cursor_first(at).node)
        return true;
    const lm_cursor pipeline = lm_cursor_key(lm_cursor_key(lm_cursor_root(at.document), "renderer"), "pipeline");
    if (lm_cursor_given(pipeline) && !lm_text_equal(cJSON_GetStringValue(pipeline.node), "composer"))
        return lm_fail_at(reader->err, pipeline, "leave it out", "a scene with \"post\" has the composer pipeline");
    scene->state.renderer.pipeline = LM_PIPELINE_COMPOSER;
    chain post = {.reader = reader};
    LM_EACH (item, at)
        if (!read_pass(&post, item))
            return false;
    if (post.has_output)
        return true;
    lm_node *last = lm_post_add_pass(scene, "output", reader->err);
    if (last)
        lm_post_add_output(scene, last, (lm_shader_output){!post.is_tone_mapped, true});
    return last || lm_error_locate_at(reader->err, at);
}
