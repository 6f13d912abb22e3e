/* A recorded draw's state, textures and uniforms, in three.js's words. */
#include <string.h>

#include "core/frame/material_table.h"
#include "source/replay/evaluate/builder.h"
#include "source/replay/evaluate/uniforms.h"

/* Its place in a list of GL's numbers that is in the order of our enumeration; the last if it is not there. */
#define POSITION(value, ...) \
    position_of(value, (const GLenum[]){__VA_ARGS__}, LM_COUNT(((const GLenum[]){__VA_ARGS__})))
static size_t position_of(GLenum value, const GLenum *all, size_t count)
{
    size_t index = 0;
    while (index + 1 < count && all[index] != value)
        index++;
    return index;
}

static lm_blend_factor factor_of(GLenum factor)
{
    return (lm_blend_factor)POSITION(factor, GL_ZERO, GL_ONE, GL_SRC_COLOR, GL_ONE_MINUS_SRC_COLOR, GL_SRC_ALPHA,
                                     GL_ONE_MINUS_SRC_ALPHA, GL_DST_ALPHA, GL_ONE_MINUS_DST_ALPHA, GL_DST_COLOR,
                                     GL_ONE_MINUS_DST_COLOR, GL_SRC_ALPHA_SATURATE, GL_CONSTANT_COLOR,
                                     GL_ONE_MINUS_CONSTANT_COLOR, GL_CONSTANT_ALPHA, GL_ONE_MINUS_CONSTANT_ALPHA);
}

static lm_blend_rule rule_of(GLenum equation, GLenum source, GLenum destination)
{
    return (lm_blend_rule){
        (lm_blend_equation)POSITION(equation, GL_FUNC_ADD, GL_FUNC_SUBTRACT, GL_FUNC_REVERSE_SUBTRACT, GL_MIN, GL_MAX),
        factor_of(source), factor_of(destination)};
}

static lm_blend blend_of(const lm_recorded_state *state)
{
    const GLenum *blend = state->blend;
    const double *color = state->blend_color;
    return !blend[0] ? (lm_blend){0}
                     : (lm_blend){true,
                                  rule_of(blend[0], blend[2], blend[3]),
                                  rule_of(blend[1], blend[4], blend[5]),
                                  {color[0], color[1], color[2]},
                                  color[3]};
}

/* The mode whose colour rule this is. */
static void name_blend(const lm_blend *blend, lm_material_state *state)
{
    state->blending = blend->enabled ? LM_BLEND_CUSTOM : LM_BLEND_NORMAL;
    state->custom_blend = *blend;
    for (lm_blending mode = LM_BLEND_NORMAL; mode < LM_BLEND_CUSTOM && state->blending == LM_BLEND_CUSTOM; mode++)
        for (int premultiplied = 1; premultiplied >= 0; premultiplied--) {
            const lm_blend preset = lm_blend_preset(mode, premultiplied);
            if (memcmp(&preset.color, &blend->color, sizeof blend->color) == 0) {
                state->blending = mode;
                state->premultiplied_alpha = premultiplied;
            }
        }
}

/* three.js turns the winding round for a mirrored object. */
static lm_side side_of(const lm_recorded_state *state, const lm_mat4 *world)
{
    const bool is_turned = (state->front_face == GL_CW) != (lm_mat4_determinant(world) < 0);
    return !state->cull ? LM_SIDE_DOUBLE : is_turned != (state->cull == GL_FRONT) ? LM_SIDE_BACK : LM_SIDE_FRONT;
}

static lm_material_state state_of(const lm_recorded_draw *recorded, const lm_draw *draw)
{
    const lm_recorded_state *gl = recorded->state;
    lm_material_state state = lm_material_defaults(LM_MATERIAL_STANDARD);
    state.transparent = draw->blend.enabled;
    state.side = draw->side;
    state.depth_test = gl->depth;
    state.depth_write = gl->depth_mask && !draw->is_pass;
    state.color_write = gl->color_mask[0] || gl->color_mask[1] || gl->color_mask[2];
    state.wireframe = draw->object->type == LM_NODE_MESH && recorded->mode == GL_LINES;
    state.alpha_to_coverage = gl->alpha_to_coverage;
    state.polygon_offset = gl->has_polygon_offset;
    state.polygon_offset_factor = gl->polygon_offset[0];
    state.polygon_offset_units = gl->polygon_offset[1];
    if (gl->depth)
        state.depth_func = (lm_depth_func)POSITION(gl->depth, GL_NEVER, GL_ALWAYS, GL_LESS, GL_LEQUAL, GL_EQUAL,
                                                   GL_GEQUAL, GL_GREATER, GL_NOTEQUAL);
    name_blend(&draw->blend, &state);
    for (size_t i = 0; i < lm_material_values.count; i++) {
        const lm_value_field *field = &lm_material_values.items[i];
        const lm_recorded_property *property = lm_recorded_property_of(recorded->material, field);
        if (property)
            memcpy((char *)&state + field->offset, property->value.items, field->count * sizeof(double));
    }
    return state;
}

static lm_filter filter_of(GLenum filter)
{
    return (lm_filter)POSITION(filter, GL_NEAREST, GL_LINEAR, GL_NEAREST_MIPMAP_NEAREST, GL_NEAREST_MIPMAP_LINEAR,
                               GL_LINEAR_MIPMAP_NEAREST, GL_LINEAR_MIPMAP_LINEAR);
}

static lm_wrap wrap_of(GLenum wrap)
{
    return (lm_wrap)POSITION(wrap, GL_CLAMP_TO_EDGE, GL_REPEAT, GL_MIRRORED_REPEAT);
}

/* NULL for none, and for one that this frame draws. */
static const lm_texture *texture_of(lm_frame_builder *builder, const lm_recorded_binding *binding)
{
    const lm_texture_contents *contents =
        binding ? &builder->contents[binding->texture - builder->now->recording->textures.items] : NULL;
    if (!contents || contents->is_live)
        return NULL;
    const lm_recorded_sampler *sampler = binding->sampler;
    const void *const key[] = {binding->texture, sampler};
    lm_texture *texture = lm_map_get(&builder->textures, key, sizeof key);
    if (texture)
        return texture;
    lm_map_put(&builder->textures, key, sizeof key, texture = LM_NEW(builder->arena, lm_texture, 1));
    *texture = (lm_texture){.bitmap = contents->bitmap,
                            .hash = contents->hash,
                            .srgb = lm_format_is_srgb(binding->texture->format),
                            .wrap_s = wrap_of(sampler->wrap[0]),
                            .wrap_t = wrap_of(sampler->wrap[1]),
                            .min_filter = filter_of(sampler->min),
                            .mag_filter = filter_of(sampler->mag),
                            .anisotropy = fmax(1, sampler->anisotropy)};
    return texture;
}

static bool carries_a_value(const lm_recorded_material *material, const char *uniform)
{
    for (size_t i = 0; material && i < material->properties.count; i++)
        if (lm_text_equal(material->properties.items[i].uniform, uniform))
            return lm_value_field_find(&lm_material_values, material->properties.items[i].name);
    return false;
}

static lm_frame_uniform uniform_of(lm_frame_builder *builder, const lm_recorded_draw *draw, size_t index)
{
    const lm_recorded_uniform *declared = &draw->program->uniforms.items[index];
    const lm_recorded_value value = draw->uniforms[index];
    const char *engine = builder->now->recording->engine;
    lm_frame_uniform uniform = {
        .name = declared->name,
        .is_derived = engine && lm_text_starts_with(engine, "three.js") &&
                      (lm_is_renderers_uniform(declared->name) || carries_a_value(draw->material, declared->name))};
    for (size_t i = 0; declared->type->is_sampler && i < value.count; i++)
        *LM_PUSH(builder->arena, uniform.textures) = texture_of(builder, lm_recorded_binding_of(draw, index, i));
    if (declared->type->is_sampler)
        return uniform;
    uniform.numbers = value.items;
    uniform.number_count = value.count;
    if (declared->type->type == GL_FLOAT_VEC3 && value.count == 3 && !uniform.is_derived &&
        isfinite(value.items[0] + value.items[1] + value.items[2]))
        uniform.value = lm_value_vec3(lm_vec3_from_doubles(value.items));
    return uniform;
}

static void list_uniforms(lm_frame_builder *builder, const lm_recorded_draw *draw, lm_frame_material *material)
{
    lm_frame_uniform *uniforms = LM_NEW(builder->arena, lm_frame_uniform, draw->program->uniforms.count);
    const lm_texture **maps = LM_NEW(builder->arena, const lm_texture *, LM_MAP_COUNT);
    material->uniforms.items = uniforms;
    material->maps = maps;
    for (size_t i = 0; i < draw->program->uniforms.count; i++) {
        const lm_frame_uniform uniform = uniform_of(builder, draw, i);
        const size_t slot = material->type == LM_MATERIAL_SHADER || uniform.textures.count != 1
                                ? LM_NONE
                                : lm_names_find(LM_NAMES(lm_map_rows, LM_MAP_COUNT), uniform.name);
        material->has_environment |=
            lm_text_equal(uniform.name, "envMap") ||
            (lm_text_equal(uniform.name, "lightProbe") && uniform.number_count && uniform.numbers[0] > 0);
        if (slot != LM_NONE)
            maps[slot] = uniform.textures.items[0];
        else
            uniforms[material->uniforms.count++] = uniform;
    }
}

/* What its text tells, which is read once. */
typedef struct {
    lm_shader stock;
    bool tone_maps, has_vertex_colors;
    bool decodes[LM_MAP_COUNT]; /* the map's sRGB, as it does a video's, and any before r137 */
} program_facts;

static const program_facts *facts_of(lm_frame_builder *builder, const lm_recorded_program *program)
{
    program_facts *facts = lm_map_get_pointer(&builder->shaders, program);
    if (facts)
        return facts;
    lm_map_put_pointer(&builder->shaders, program, facts = LM_NEW(builder->arena, program_facts, 1));
    facts->tone_maps = strstr(program->shader.fragment.text, "#define TONE_MAPPING");
    facts->has_vertex_colors = strstr(program->shader.vertex.text, "#define USE_COLOR");
    const char *text = program->shader.fragment.text;
    facts->decodes[LM_MAP_COLOR] = strstr(text, "#define DECODE_VIDEO_TEXTURE\n") ||
                                   strstr(text, "vec4 mapTexelToLinear( vec4 value ) { return sRGB");
    facts->decodes[LM_MAP_EMISSIVE] = strstr(text, "#define DECODE_VIDEO_TEXTURE_EMISSIVE\n") ||
                                      strstr(text, "vec4 emissiveMapTexelToLinear( vec4 value ) { return sRGB");
    return facts;
}

/* Bones and morph targets move vertices in the shader, as a shader of the app's may. */
static bool is_stock(const lm_recorded_draw *recorded, const lm_draw *draw)
{
    return recorded->material && recorded->material->is_stock && !draw->is_unplaced &&
           lm_recorded_uniform_find(recorded, "bindMatrix") == LM_NONE &&
           lm_recorded_uniform_find(recorded, "morphTargetInfluences") == LM_NONE;
}

void lm_build_recorded_material(lm_frame_builder *builder, const lm_recorded_draw *recorded, lm_draw *draw)
{
    const lm_render_settings *renderer = &builder->now->frame.state.renderer;
    const program_facts *facts = facts_of(builder, recorded->program);
    lm_frame_material *material = LM_NEW(builder->arena, lm_frame_material, 1);
    draw->side = side_of(recorded->state, &draw->world);
    draw->blend = blend_of(recorded->state);
    draw->opaque = !draw->blend.enabled;
    *material = (lm_frame_material){
        .name = recorded->material && recorded->material->name && recorded->material->name[0] ? recorded->material->name
                                                                                              : NULL,
        .type = recorded->material ? recorded->material->type : LM_MATERIAL_SHADER,
        .state = state_of(recorded, draw),
        .shader = is_stock(recorded, draw) ? &facts->stock : &recorded->program->shader,
        .shader_hash = lm_hash_recorded_program(builder, recorded->program),
        .blocks_hash = lm_hash_recorded_blocks(builder, recorded)};
    material->state.tone_mapped =
        facts->tone_maps || renderer->tone_mapping == LM_TONE_NONE || renderer->pipeline == LM_PIPELINE_COMPOSER;
    material->state.vertex_colors = facts->has_vertex_colors;
    list_uniforms(builder, recorded, material);
    for (size_t slot = 0; slot < LM_MAP_COUNT; slot++) {
        if (!facts->decodes[slot] || !material->maps[slot])
            continue;
        lm_texture *decoded = lm_duplicate(builder->arena, material->maps[slot], 1, sizeof *decoded);
        decoded->decoded_late = true;
        ((const lm_texture **)material->maps)[slot] = decoded;
    }
    draw->material = material;
    draw->color = material->state.color;
}
