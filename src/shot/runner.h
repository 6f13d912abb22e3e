/* runner.h: the one way from a shot to its picture and numbers. Every command that renders goes through it.
 * It reads each scene once and opens GL once, when the first picture is drawn. For one thread. */
#ifndef LM_SHOT_RUNNER_H
#define LM_SHOT_RUNNER_H

#include "render/render.h"
#include "shot/take.h"

typedef struct lm_runner lm_runner;

/* The runner, its scenes and GL live as long as the arena. */
lm_runner *lm_runner_new(lm_arena *arena, lm_gl_backend backend);

/* The same path gives the same scene. NULL on failure. */
const lm_scene *lm_runner_load(lm_runner *runner, const char *path, lm_error *err);

/* Frame, image, measures, the scene's probes and warnings, all in `arena`. The shot must outlive the take. */
bool lm_runner_shoot(lm_runner *runner, lm_arena *arena, const lm_scene *scene, const lm_shot *shot,
                     const lm_measure_options *options, lm_take *take, lm_error *err);

/* The same for one frame of many: it leaves out the warnings that cost passes of their own. */
bool lm_runner_sample(lm_runner *runner, lm_arena *arena, const lm_scene *scene, const lm_shot *shot,
                      const lm_measure_options *options, lm_take *take, lm_error *err);
/* The two halves of that: the picture before its grade, and all that follows, which changes the picture in place. */
bool lm_runner_draw(lm_runner *runner, lm_arena *arena, const lm_scene *scene, const lm_shot *shot, lm_take *take,
                    lm_error *err);
bool lm_runner_draw_frame(lm_runner *runner, lm_arena *arena, const lm_frame *frame, lm_take *take, lm_error *err);
bool lm_runner_finish(lm_runner *runner, lm_arena *arena, const lm_grade *grade, lm_probes probes,
                      const lm_measure_options *options, lm_take *take, lm_error *err);
/* Only the frame, with no GL. It takes the place of the scene's last. NULL on failure. */
const lm_frame *lm_runner_frame(lm_runner *runner, lm_arena *arena, const lm_scene *scene, const lm_shot *shot,
                                lm_error *err);

/* For further passes over a take's frame. NULL, with status 3, when there is no GL. */
lm_renderer *lm_runner_renderer(lm_runner *runner, lm_error *err);

/* How many threads GL will rasterise on, once it is opened. */
void lm_runner_set_threads(lm_runner *runner, size_t threads);
/* False once any runner of this process has opened GL: its threads outlive the context, and would not survive a fork.
 */
bool lm_runner_may_fork(void);
/* Also waits for Mesa's shader cache to be written. */
void lm_runner_close_gl(lm_runner *runner);

/* Records what drew the shots. */
void lm_runner_describe_gl(const lm_runner *runner, lm_result *result);
/* The same, and the warnings of every scene that was read. */
void lm_runner_describe(const lm_runner *runner, lm_result *result);

#endif
