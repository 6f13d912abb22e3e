/* A field that the fingerprint misses would let a stale picture pass. So every byte of a Frame's types is changed in
 * turn, but for padding, and for the fields that are listed here with the reason. */
#include "core/frame/fingerprints.h"
#include "core/frame/post.h"
#include "frame_support.h"

typedef struct {
    size_t offset, size;
} span;
/* NOLINTNEXTLINE(bugprone-sizeof-expression): some fields are pointers. */
#define SIZE_OF(type, field) sizeof(((type *)0)->field)
#define FIELD(type, field) ((span){offsetof(type, field), SIZE_OF(type, field)})

static lm_fingerprint fingerprint_of(const lm_frame *frame)
{
    lm_arena scratch = {0};
    const lm_fingerprint fingerprint = lm_frame_fingerprint(&(lm_map){.arena = &scratch}, frame);
    lm_arena_release(&scratch);
    return fingerprint;
}

static void check_bytes(const lm_frame *frame, const char *type, void *thing, const uint8_t *used, size_t size,
                        const span *left, size_t count)
{
    const lm_fingerprint before = fingerprint_of(frame);
    for (size_t at = 0; at < size; at++) {
        bool is_checked = used[at];
        for (size_t i = 0; i < count; i++)
            is_checked &= at < left[i].offset || at >= left[i].offset + left[i].size;
        if (!is_checked)
            continue;
        ((uint8_t *)thing)[at] ^= 1;
        if (lm_fingerprints_equal(fingerprint_of(frame), before))
            fail_msg("the fingerprint misses the field at byte %zu of %s", at, type);
        ((uint8_t *)thing)[at] ^= 1;
    }
}

/* Only GCC can tell where padding is. */
#if __has_builtin(__builtin_clear_padding)
#define MARK_FIELDS(thing) (memset(thing, UINT8_MAX, sizeof *(thing)), __builtin_clear_padding(thing))
#else
#define MARK_FIELDS(thing) (memset(thing, 0, sizeof *(thing)), skip())
#endif

#define CHECK(type, thing, ...)                                                                                \
    do {                                                                                                       \
        type used;                                                                                             \
        const span left[] = {{0}, __VA_ARGS__};                                                                \
        MARK_FIELDS(&used);                                                                                    \
        check_bytes(frame, #type, (void *)(thing), (const uint8_t *)&used, sizeof used, left, LM_COUNT(left)); \
    } while (0)

static const char scene[] =
    CAMERA "`renderer`: {`shadows`: true}, `post`: [{`type`: `bloom`}], `objects`: ["
           "{`type`: `spotLight`, `position`: [0, 0, 5], `castShadow`: true}, {" BOX
           ", `castShadow`: true, `instances`: [[0, 0, 0]], "
           "`material`: {`map`: {`type`: `radial`, `size`: 2, `stops`: [[0, `red`], [1, `blue`]]}}}]";

/* Unless a comment says more, what is left is an address or a count, and what it leads to has a check of its own. */
static void every_field_changes_the_fingerprint(void **state)
{
    const lm_frame *frame = build_frame(open_scene(state, scene));
    const lm_draw *draw = &frame->draws.items[0], *pass = &frame->draws.items[1];
    const lm_frame_light *light = &frame->lights.items[0];
    const lm_texture *map = draw->material->maps[LM_MAP_COLOR];
#define OF(field) FIELD(lm_frame, field)
    /* A viewport's name is only for reports. The grade and the overlays come after the cache, and warnings have a key.
     */
    CHECK(lm_frame, frame, OF(viewport.name), OF(grade), OF(overlays), OF(warnings), OF(state.renderer.clipping_planes),
          OF(background_texture), OF(environment), OF(post_buffers), OF(page.behind), OF(engine), OF(objects),
          OF(worlds), OF(visible), OF(camera), OF(draws), OF(culled), OF(kept), OF(lights));
#undef OF
#define OF(field) FIELD(lm_draw, field)
    /* The version only says when to hash again, and only a recording has commands. */
    CHECK(lm_draw, draw, OF(geometry_version), OF(command), OF(object), OF(material), OF(casts_with), OF(geometry),
          OF(instances), OF(step));
#undef OF
#define OF(field) FIELD(lm_frame_material, field)
    /* A transform counts only where there is a map. */
    CHECK(lm_frame_material, draw->material, OF(name), OF(maps), OF(shader), OF(uniforms), OF(state.clipping_planes),
          OF(state.missing_attributes),
          {offsetof(lm_frame_material, map_transforms[1]), (LM_MAP_COUNT - 1) * sizeof(double[9])});
#undef OF
    /* A stand-in's number only says where GL keeps it. */
    CHECK(lm_texture, map, FIELD(lm_texture, stand_in), FIELD(lm_texture, bitmap), FIELD(lm_texture, matrix));
    CHECK(lm_frame_light, light, FIELD(lm_frame_light, object), FIELD(lm_frame_light, shadow),
          FIELD(lm_frame_light, map));
    CHECK(lm_view, &light->shadow->views[0]);
    CHECK(lm_object, draw->object, FIELD(lm_object, name), FIELD(lm_object, label), FIELD(lm_object, parent));
    /* Only a recording's geometry has a hash, and its file stands for that. */
    CHECK(lm_geometry, draw->geometry, FIELD(lm_geometry, hash), FIELD(lm_geometry, attributes),
          FIELD(lm_geometry, index), FIELD(lm_geometry, index_count), FIELD(lm_geometry, groups));
    CHECK(lm_post_step, pass->step, FIELD(lm_post_step, target), FIELD(lm_post_step, links));
    CHECK(lm_post_link, &pass->step->links.items[0], FIELD(lm_post_link, uniform), FIELD(lm_post_link, buffer));
    CHECK(lm_post_buffer, &frame->post_buffers[pass->step->target], FIELD(lm_post_buffer, sampling));
    CHECK(uint32_t, map->bitmap->bytes + 12);
    CHECK(uint32_t, draw->geometry->index + draw->geometry->index_count - 1);
    CHECK(float, draw->geometry->attributes.items[2].values);
    CHECK(float, draw->instances->matrices + 15);
    /* A pass's own numbers may be constants, which cannot be changed. */
    double numbers[16] = {0};
    lm_frame_uniform *uniform = (void *)&pass->material->uniforms.items[pass->material->uniforms.count - 1];
    uniform->numbers = numbers;
    uniform->number_count = 1;
    CHECK(double, numbers);
}

int main(void)
{
    const struct CMUnitTest tests[] = {arena_test(every_field_changes_the_fingerprint)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
