/* shader_loops.h: how long a custom shader's loops may run, as far as its text tells. */
#ifndef LM_CORE_FRAME_SHADER_LOOPS_H
#define LM_CORE_FRAME_SHADER_LOOPS_H

/* As if each loop lay inside the one before: 0 with no loop, and infinity unless each counts up to a plain number.
 * `glsl` may be NULL. */
double lm_glsl_loop_turns(const char *glsl);

#endif
