/* program.h: compiling and linking two shaders, and finding what the program reads. */
#ifndef LM_GL_PROGRAM_H
#define LM_GL_PROGRAM_H

#include "gl/gl.h"

/* An active uniform or attribute. */
typedef struct {
    const char *name; /* an array's has no "[0]" */
    GLint location, count;
    GLenum type;
    bool is_array;
    GLint first_unit; /* of a sampler; -1 for the rest */
} lm_program_input;

typedef struct {
    GLuint handle;
    LM_LIST(lm_program_input) uniforms, attributes;
} lm_gl_program;

typedef struct {
    GLenum stage; /* that did not compile, or 0 if the two did not link */
    char log[4096];
} lm_gl_program_failure;

/* Leaves the program in use. */
bool lm_gl_program_build(lm_arena *arena, const char *vertex, const char *fragment, lm_gl_program *program,
                         lm_gl_program_failure *failure);
/* The first texture unit of a sampler, or -1 when the program does not read it. */
GLint lm_gl_program_unit(const lm_gl_program *program, const char *sampler);

#endif
