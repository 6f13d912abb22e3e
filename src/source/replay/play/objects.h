/* objects.h: GL's objects for a recording's resources. Each is made when it is first asked for. */
#ifndef LM_SOURCE_REPLAY_PLAY_OBJECTS_H
#define LM_SOURCE_REPLAY_PLAY_OBJECTS_H

#include "gl/program.h"
#include "source/replay/play/parts.h"

typedef struct {
    lm_gl_program gl;
    GLint *uniforms;                      /* the location of each recorded one */
    GLint attributes[LM_MOST_ATTRIBUTES]; /* ours for each recorded location, or -1 */
    GLint draw_id, id;                    /* the locations of the uniforms that glsl.h adds */
} lm_replay_program;

/* Three bits, plus an lm_shown_stage times LM_VARIANT_STAGE. */
enum {
    LM_VARIANT_POINTS = 1,
    LM_VARIANT_IDS = 2,
    LM_VARIANT_UNMAPPED = 4,
    LM_VARIANT_STAGE = 8,
    LM_VARIANT_COUNT = 32
};

typedef struct {
    const lm_recording *recording;
    lm_arena *arena;
    GLuint *textures, *samplers, *buffers, *framebuffers;
    GLuint *spares; /* by texture: where its parts are saved */
    lm_replay_program *(*programs)[LM_VARIANT_COUNT];
    bool *other_color_space; /* by texture */
    uint32_t stand_in;       /* the last that was asked for */
    GLuint stand_in_texture, vertex_array, spare_framebuffer;
} lm_replay_objects;

lm_replay_objects lm_replay_objects_new(lm_arena *arena, const lm_recording *recording);
void lm_replay_objects_delete(lm_replay_objects *objects);

/* Storage like the texture's, which the caller owns. What it holds is undefined. */
GLuint lm_replay_new_texture(const lm_recorded_texture *texture);
GLenum lm_replay_texture_target(const lm_recorded_texture *texture);
/* Makes it as it was before any command. */
void lm_replay_wipe_part(lm_replay_objects *objects, lm_texture_part part);
/* Saves it, or brings it back. */
void lm_replay_copy_part(lm_replay_objects *objects, lm_texture_part part, bool to_spare);

/* As lm_replay_edits has it. True if that is new, which empties the texture. */
bool lm_replay_set_color_space(lm_replay_objects *objects, size_t texture, bool is_other);

GLuint lm_replay_texture(lm_replay_objects *objects, const lm_recorded_texture *texture);
/* It is good until another is asked for. The bitmap is of bytes. */
GLuint lm_replay_stand_in(lm_replay_objects *objects, const lm_texture *texture);
GLuint lm_replay_sampler(lm_replay_objects *objects, const lm_recorded_sampler *sampler);
GLuint lm_replay_buffer(lm_replay_objects *objects, const lm_bytes *blob);

/* `binding` is GL_READ_FRAMEBUFFER or GL_DRAW_FRAMEBUFFER. These failures have no place. */
bool lm_replay_bind_target(lm_replay_objects *objects, GLenum binding, const lm_recorded_target *target, lm_error *err);
void lm_replay_read_from(lm_replay_objects *objects, lm_recorded_image image);
/* NULL on failure. */
const lm_replay_program *lm_replay_program_of(lm_replay_objects *objects, const lm_recorded_program *recorded,
                                              unsigned variant, lm_error *err);

#endif
