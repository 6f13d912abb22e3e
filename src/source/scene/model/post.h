/* post.h: building a scene's post-processing (core/frame/post.h), for the readers. Failures have no place. */
#ifndef LM_SOURCE_SCENE_MODEL_POST_H
#define LM_SOURCE_SCENE_MODEL_POST_H

#include "source/scene/model/scene.h"

/* Drops any passes that the scene has, and gives it the buffers that all passes share, which are like `picture`. */
void lm_post_start(lm_scene *scene, lm_post_buffer picture);
/* Returns its number. */
size_t lm_post_add_buffer(lm_scene *scene, lm_post_buffer buffer, lm_error *err);
/* A name that an earlier pass has gets a number. NULL past a limit. */
lm_node *lm_post_add_pass(lm_scene *scene, const char *name, lm_error *err);
/* Of the triangle that covers the target, in clip space. Their order decides how `uv` is rounded, which noise shows. */
void lm_post_set_corners(lm_scene *scene, lm_node *pass, const double corners[6]);
/* The step is good for as long as the scene. */
lm_post_step *lm_post_add_step(lm_scene *scene, lm_node *pass, const lm_material *material, size_t target);
void lm_post_link_uniform(lm_scene *scene, lm_post_step *step, lm_post_link link);

/* A material of our own, whose GLSL may include the renderer's chunks. */
lm_material *lm_post_own_material(lm_scene *scene, const char *fragment);
/* Gives the pass a step that tone maps the picture, or encodes it, or both. */
void lm_post_add_output(lm_scene *scene, lm_node *pass, lm_shader_output output);

#endif
