/* frame_support.h: frames of scenes that are written in a test. In these texts ` stands for ", to spare the escapes. */
#ifndef LM_TESTS_FRAME_SUPPORT_H
#define LM_TESTS_FRAME_SUPPORT_H

#include "source/loader.h"
#include "support.h"

/* Stands at z = 10 and looks at the origin; at z = 0 it sees from y = −10 to 10. */
#define CAMERA "`cameras`: {`main`: {`position`: [0, 0, 10], `target`: [0, 0, 0], `fov`: 90, `far`: 100}}, "
#define BOX "`type`: `mesh`, `geometry`: {`type`: `box`}"

#define assert_vec3(actual, ex, ey, ez)  \
    do {                                 \
        const lm_vec3 point_ = (actual); \
        assert_near(point_.x, ex, 1e-5); \
        assert_near(point_.y, ey, 1e-5); \
        assert_near(point_.z, ez, 1e-5); \
    } while (0)

typedef struct {
    lm_arena *arena;
    const lm_source *scene;
    lm_evaluated_shot evaluated; /* by the last build */
    lm_shot shot;                /* starts as the first camera, at 200×100 */
} test_shot;

test_shot *open_scene_on_file(void **state, const char *text);
/* `keys` are the members of a native scene. */
test_shot *open_scene(void **state, const char *keys);
/* As --set does. */
void set_value(test_shot *on, const char *name, const char *value);

const lm_frame *build_frame(test_shot *on);
/* The same, for asking it of values. */
const test_shot *built(test_shot *on);
/* The failure of a build that must fail. */
const lm_error *build_failure(test_shot *on);

/* The names of the objects drawn, with spaces between. */
const char *names_of(const test_shot *on, lm_draws draws);
/* In the frame that was built last. */
lm_value value_of(const test_shot *on, const char *expression);
lm_vec3 vector_of(const test_shot *on, const char *expression);

#endif
