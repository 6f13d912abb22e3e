#include "source/replay/play/draw.h"

#include "source/replay/play/glsl.h"

enum { CLIP_DISTANCES = 8, LARGEST_VIEWPORT = 16384 };

void lm_replay_set_scissor(lm_recorded_scissor scissor)
{
    lm_gl_switch(GL_SCISSOR_TEST, scissor.on);
    if (scissor.on)
        lm_gl.Scissor(scissor.box[0], scissor.box[1], scissor.box[2], scissor.box[3]);
}

lm_recorded_scissor lm_scissor_within(lm_recorded_scissor scissor, const GLint box[4])
{
    lm_recorded_scissor both = {.on = true};
    const GLint *other = scissor.on ? scissor.box : box;
    for (size_t i = 0; i < 2; i++) {
        const double low = fmax(box[i], other[i]),
                     high = fmin((double)box[i] + box[i + 2], (double)other[i] + other[i + 2]);
        both.box[i] = (GLint)low;
        both.box[i + 2] = (GLint)fmax(0, high - low);
    }
    return both;
}

static void set_stencil(GLenum face, const lm_recorded_stencil *stencil)
{
    static const lm_recorded_stencil off = {GL_ALWAYS, GL_KEEP, GL_KEEP, GL_KEEP, 0, ~0U, ~0U};
    stencil = stencil->function ? stencil : &off;
    lm_gl.StencilFuncSeparate(face, stencil->function, (GLint)stencil->reference, stencil->mask);
    lm_gl.StencilOpSeparate(face, stencil->fail, stencil->depth_fail, stencil->pass);
    lm_gl.StencilMaskSeparate(face, stencil->write_mask);
}

static void set_output(GLuint buffer, const lm_recorded_output *output)
{
    const GLenum *blend = output->blend;
    const bool *mask = output->color_mask;
    lm_gl.ColorMaski(buffer, mask[0], mask[1], mask[2], mask[3]);
    (blend[0] ? lm_gl.Enablei : lm_gl.Disablei)(GL_BLEND, buffer);
    if (blend[0]) {
        lm_gl.BlendEquationSeparatei(buffer, blend[0], blend[1]);
        lm_gl.BlendFuncSeparatei(buffer, blend[2], blend[3], blend[4], blend[5]);
    }
}

void lm_replay_set_state(const lm_recorded_state *state)
{
    const GLint *viewport = state->viewport;
    const GLenum *blend = state->blend;
    const double *color = state->blend_color;
    lm_gl.ViewportIndexedf(0, (float)viewport[0], (float)viewport[1], (float)viewport[2], (float)viewport[3]);
    lm_replay_set_scissor(state->scissor);
    lm_gl.ColorMask(state->color_mask[0], state->color_mask[1], state->color_mask[2], state->color_mask[3]);
    lm_gl_switch(GL_BLEND, blend[0]);
    if (blend[0]) {
        lm_gl.BlendEquationSeparate(blend[0], blend[1]);
        lm_gl.BlendFuncSeparate(blend[2], blend[3], blend[4], blend[5]);
    }
    lm_gl.BlendColor((float)color[0], (float)color[1], (float)color[2], (float)color[3]);
    for (GLuint i = 0; i < state->outputs.count; i++)
        if (state->outputs.items[i].is_given)
            set_output(i, &state->outputs.items[i]);
    lm_gl_switch(GL_DEPTH_TEST, state->depth);
    lm_gl.DepthFunc(state->depth ? state->depth : GL_LESS);
    lm_gl.DepthMask(state->depth_mask);
    lm_gl.DepthRange(state->depth_range[0], state->depth_range[1]);
    lm_gl_switch(GL_DEPTH_CLAMP, state->depth_clamp);
    lm_gl.ClipControl(GL_LOWER_LEFT, state->zero_to_one_depth ? GL_ZERO_TO_ONE : GL_NEGATIVE_ONE_TO_ONE);
    lm_gl_switch(GL_STENCIL_TEST, state->stencil[0].function);
    set_stencil(GL_FRONT, &state->stencil[0]);
    set_stencil(GL_BACK, &state->stencil[1]);
    lm_gl_switch(GL_CULL_FACE, state->cull);
    lm_gl.CullFace(state->cull ? state->cull : GL_BACK);
    lm_gl.FrontFace(state->front_face);
    lm_gl.LineWidth((float)state->line_width);
    lm_gl_switch(GL_POLYGON_OFFSET_FILL, state->has_polygon_offset);
    lm_gl.PolygonOffset((float)state->polygon_offset[0], (float)state->polygon_offset[1]);
    lm_gl_switch(GL_SAMPLE_ALPHA_TO_COVERAGE, state->alpha_to_coverage);
    lm_gl_switch(GL_SAMPLE_COVERAGE, state->has_sample_coverage);
    lm_gl.SampleCoverage((float)state->sample_coverage[0], state->sample_coverage[1] != 0);
    for (unsigned i = 0; i < CLIP_DISTANCES; i++)
        lm_gl_switch(GL_CLIP_DISTANCE0 + i, state->clip_distances >> i & 1);
}

void lm_replay_clear_depth(const lm_recorded_clear *clear)
{
    lm_gl.DepthMask(GL_TRUE);
    lm_gl.StencilMaskSeparate(GL_FRONT_AND_BACK, clear->stencil[1]);
    if (clear->has_depth)
        lm_gl.ClearBufferfv(GL_DEPTH, 0, &(GLfloat){(float)clear->depth});
    if (clear->has_stencil)
        lm_gl.ClearBufferiv(GL_STENCIL, 0, &(GLint){(GLint)clear->stencil[0]});
}

/* The viewport for a program that guards its points. */
static void widen_viewport(const lm_recorded_state *state)
{
    const float width = (float)state->viewport[2], height = (float)state->viewport[3];
    lm_gl.ViewportIndexedf(0, (float)state->viewport[0] - width / 2, (float)state->viewport[1] - height / 2, 2 * width,
                           2 * height);
    lm_replay_set_scissor(lm_scissor_within(state->scissor, state->viewport));
}

static void set_uniform(lm_arena *scratch, GLint location, const lm_recorded_uniform *uniform, lm_recorded_value value)
{
    const lm_uniform_type *type = uniform->type;
    const size_t row = type->rows - 1;
    if (type->base != GL_FLOAT) {
        GLuint *whole = LM_NEW(scratch, GLuint, value.count);
        for (size_t i = 0; i < value.count; i++)
            whole[i] = lm_whole_bits(value.items[i]);
        const PFNGLUNIFORM1IVPROC signed_setters[] = {lm_gl.Uniform1iv, lm_gl.Uniform2iv, lm_gl.Uniform3iv,
                                                      lm_gl.Uniform4iv};
        const PFNGLUNIFORM1UIVPROC setters[] = {lm_gl.Uniform1uiv, lm_gl.Uniform2uiv, lm_gl.Uniform3uiv,
                                                lm_gl.Uniform4uiv};
        if (type->base == GL_INT)
            signed_setters[row](location, uniform->size, (const GLint *)whole);
        else
            setters[row](location, uniform->size, whole);
        return;
    }
    float *floats = LM_NEW(scratch, float, value.count);
    for (size_t i = 0; i < value.count; i++)
        floats[i] = (float)value.items[i];
    const PFNGLUNIFORM1FVPROC setters[] = {lm_gl.Uniform1fv, lm_gl.Uniform2fv, lm_gl.Uniform3fv, lm_gl.Uniform4fv};
    const PFNGLUNIFORMMATRIX2FVPROC matrix_setters[3][3] = {
        {lm_gl.UniformMatrix2fv, lm_gl.UniformMatrix2x3fv, lm_gl.UniformMatrix2x4fv},
        {lm_gl.UniformMatrix3x2fv, lm_gl.UniformMatrix3fv, lm_gl.UniformMatrix3x4fv},
        {lm_gl.UniformMatrix4x2fv, lm_gl.UniformMatrix4x3fv, lm_gl.UniformMatrix4fv}};
    if (type->columns > 1)
        matrix_setters[type->columns - 2][row - 1](location, uniform->size, GL_FALSE, floats);
    else
        setters[row](location, uniform->size, floats);
}

static void set_uniforms(lm_replay_objects *objects, const lm_recorded_draw *draw, const lm_replay_program *program)
{
    lm_arena scratch = {0};
    for (size_t i = 0; i < draw->program->uniforms.count; i++)
        if (program->uniforms[i] >= 0)
            set_uniform(&scratch, program->uniforms[i], &draw->program->uniforms.items[i], draw->uniforms[i]);
    lm_arena_release(&scratch);
    for (GLuint i = 0; i < draw->blocks.count; i++) {
        const lm_recorded_block *block = &draw->blocks.items[i];
        const GLuint index = lm_gl.GetUniformBlockIndex(program->gl.handle, block->name);
        if (index == GL_INVALID_INDEX)
            continue;
        lm_gl.UniformBlockBinding(program->gl.handle, index, i);
        lm_gl.BindBufferRange(GL_UNIFORM_BUFFER, i, lm_replay_buffer(objects, block->blob), (GLintptr)block->offset,
                              (GLsizeiptr)block->size);
    }
}

static void bind_textures(lm_replay_objects *objects, const lm_recorded_draw *draw)
{
    for (size_t i = 0; i < draw->textures.count; i++) {
        const lm_recorded_binding *binding = &draw->textures.items[i];
        const GLuint texture = binding->stand_in ? lm_replay_stand_in(objects, binding->stand_in)
                                                 : lm_replay_texture(objects, binding->texture);
        lm_gl.TextureParameteri(texture, GL_TEXTURE_BASE_LEVEL, binding->sampler->levels[0]);
        lm_gl.TextureParameteri(texture, GL_TEXTURE_MAX_LEVEL, binding->sampler->levels[1]);
        lm_gl.TextureParameteriv(texture, GL_TEXTURE_SWIZZLE_RGBA, binding->sampler->swizzle);
        lm_gl.BindTextureUnit(binding->unit, texture);
        lm_gl.BindSampler(binding->unit, lm_replay_sampler(objects, binding->sampler));
    }
}

static void set_attribute(lm_replay_objects *objects, GLuint location, const lm_recorded_attribute *attribute)
{
    const double *value = attribute->value;
    const void *offset = (const void *)attribute->offset; /* NOLINT(performance-no-int-to-ptr): GL's way */
    if (!attribute->blob) {
        if (attribute->type == GL_FLOAT)
            lm_gl.VertexAttrib4f(location, (float)value[0], (float)value[1], (float)value[2], (float)value[3]);
        else
            lm_gl.VertexAttribI4ui(location, lm_whole_bits(value[0]), lm_whole_bits(value[1]), lm_whole_bits(value[2]),
                                   lm_whole_bits(value[3]));
        return;
    }
    lm_gl.BindBuffer(GL_ARRAY_BUFFER, lm_replay_buffer(objects, attribute->blob));
    if (attribute->integer)
        lm_gl.VertexAttribIPointer(location, attribute->size, attribute->type, (GLsizei)attribute->stride, offset);
    else
        lm_gl.VertexAttribPointer(location, attribute->size, attribute->type, attribute->normalized,
                                  (GLsizei)attribute->stride, offset);
    lm_gl.VertexAttribDivisor(location, attribute->divisor);
    lm_gl.EnableVertexAttribArray(location);
}

static void bind_vertices(lm_replay_objects *objects, const lm_recorded_vertices *vertices,
                          const lm_replay_program *program)
{
    lm_gl.BindVertexArray(objects->vertex_array);
    for (GLuint location = 0; location < LM_MOST_ATTRIBUTES; location++)
        lm_gl.DisableVertexAttribArray(location);
    for (size_t i = 0; i < vertices->attributes.count; i++) {
        const GLint location = program->attributes[vertices->attributes.items[i].location];
        if (location >= 0)
            set_attribute(objects, (GLuint)location, &vertices->attributes.items[i]);
    }
    lm_gl.BindBuffer(GL_ELEMENT_ARRAY_BUFFER, vertices->index ? lm_replay_buffer(objects, vertices->index) : 0);
}

static void draw_range(const lm_recorded_draw *draw, lm_recorded_range range)
{
    if (!draw->index_type) {
        lm_gl.DrawArraysInstancedBaseInstance(draw->mode, (GLint)range.first, (GLsizei)range.count,
                                              (GLsizei)range.instances, 0);
        return;
    }
    const size_t offset = range.first * lm_item_bytes(draw->index_type, 1);
    lm_gl.DrawElementsInstancedBaseInstance(draw->mode, (GLsizei)range.count, draw->index_type,
                                            (const void *)offset, /* NOLINT(performance-no-int-to-ptr): GL's way */
                                            (GLsizei)range.instances, 0);
}

bool lm_replay_draw(lm_replay_objects *objects, const lm_recorded_draw *draw, const lm_draw_id *id, lm_error *err)
{
    const GLint *viewport = draw->state->viewport;
    const bool guards =
        draw->mode == GL_POINTS && viewport[2] <= LARGEST_VIEWPORT / 2 && viewport[3] <= LARGEST_VIEWPORT / 2;
    const unsigned shows = !id ? 0 : id->stage ? id->stage * LM_VARIANT_STAGE : LM_VARIANT_IDS;
    const unsigned variant =
        (guards ? LM_VARIANT_POINTS : 0) | (draw->skips_tone_mapping ? LM_VARIANT_UNMAPPED : 0) | shows;
    const lm_replay_program *program = lm_replay_program_of(objects, draw->program, variant, err);
    if (!program)
        return false;
    lm_gl.UseProgram(program->gl.handle);
    bind_textures(objects, draw);
    lm_replay_set_state(draw->state);
    if (guards)
        widen_viewport(draw->state);
    set_uniforms(objects, draw, program);
    if (id)
        lm_gl.Uniform3fv(
            program->id, 1,
            (float[]){(float)(id->id % LM_ID_BASE), (float)(id->id >> LM_ID_BITS), id->drops_clear_pixels});
    bind_vertices(objects, draw->vertices, program);
    for (GLint i = 0; i < (GLint)draw->ranges.count; i++) {
        lm_gl.Uniform1iv(program->draw_id, 1, &i);
        draw_range(draw, draw->ranges.items[i]);
    }
    /* A sampler with no texture must read black in the next draw. */
    for (size_t i = 0; i < draw->textures.count; i++)
        lm_gl.BindTextureUnit(draw->textures.items[i].unit, 0);
    return true;
}
