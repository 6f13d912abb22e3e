/* post.c: an export's post-processing, which is the draws that the app's passes were seen to make. */
#include "source/scene/model/post.h"
#include "core/base/limits.h"
#include "source/scene/read/three/reader.h"

enum { MOST_HALVINGS = 14, MOST_LINKS = 64, MOST_REACH = 1000 };

typedef struct {
    lm_three *three;
    double (*sizes)[2]; /* by buffer, as exported */
} post_reader;

static void read_size(lm_cursor at, double size[2], lm_error *err)
{
    if (lm_cursor_numbers(at, size, 2, err))
        LM_EACH (side, at)
            lm_cursor_whole(side, 1, LM_MAX_PICTURE_SIDE, err);
}

/* A frame of another size gives a buffer the same share of it, and a blur's chain the same halves. */
static void fit_size(lm_post_buffer *buffer, const double size[2], const double picture[2])
{
    for (buffer->halvings = 0; buffer->halvings <= MOST_HALVINGS; buffer->halvings++) {
        size_t halved[2];
        lm_post_buffer_size(buffer, (size_t)picture[0], (size_t)picture[1], halved);
        if ((double)halved[0] == size[0] && (double)halved[1] == size[1])
            return;
    }
    buffer->halvings = 0;
    for (size_t axis = 0; axis < 2; axis++)
        buffer->scale[axis] = size[axis] / picture[axis];
}

static lm_post_buffer read_buffer(const post_reader *reader, lm_cursor at, size_t number)
{
    static const lm_choice words[] = {{"half", LM_POST_HALVES, NULL},
                                      {"float", LM_POST_FLOATS, NULL},
                                      {"byte", LM_POST_BYTES, NULL},
                                      {"srgb", LM_POST_SRGB_BYTES, NULL}};
    static const lm_choices formats = LM_CHOICES("format", words);
    lm_error *err = reader->three->err;
    lm_post_buffer buffer = lm_post_buffer_defaults();
    lm_texture *sampling = &buffer.sampling;
    buffer.format = lm_cursor_choice(lm_cursor_key(at, "format"), &formats, err);
    sampling->min_filter = lm_three_is_set(at, "nearestMin") ? LM_FILTER_NEAREST : LM_FILTER_LINEAR;
    sampling->mag_filter = lm_three_is_set(at, "nearestMag") ? LM_FILTER_NEAREST : LM_FILTER_LINEAR;
    static const lm_wrap wraps[] = {LM_WRAP_REPEAT, LM_WRAP_CLAMP, LM_WRAP_MIRROR};
    sampling->wrap_s = wraps[lm_three_constant(at, "wrapS", 1000, LM_COUNT(wraps), 1, err)];
    sampling->wrap_t = wraps[lm_three_constant(at, "wrapT", 1000, LM_COUNT(wraps), 1, err)];
    read_size(lm_cursor_key(at, "size"), reader->sizes[number], err);
    if (!lm_failed(err))
        fit_size(&buffer, reader->sizes[number], reader->sizes[LM_POST_PICTURE]);
    return buffer;
}

/* One that all passes share goes by its name, and any other by its place in "buffers". `barred` is not allowed here. */
static size_t read_buffer_number(const post_reader *reader, lm_cursor at, size_t barred)
{
    static const lm_choice words[] = {{"picture", LM_POST_PICTURE, NULL},
                                      {"spare", LM_POST_SPARE, NULL},
                                      {"canvas", LM_POST_CANVAS, NULL},
                                      {"depth", LM_POST_DEPTH, NULL}};
    static const lm_choices shared = LM_CHOICES("buffer", words);
    lm_error *err = reader->three->err;
    const size_t own = reader->three->scene->post_buffers.count - LM_POST_OWN;
    const size_t number = cJSON_IsNumber(at.node) && own ? LM_POST_OWN + lm_cursor_whole(at, 0, own - 1, err)
                                                         : (size_t)lm_cursor_choice(at, &shared, err);
    if (number == barred)
        lm_fail_at(err, at, "export the scene again", "a step cannot use this buffer here");
    return lm_failed(err) ? LM_POST_PICTURE : number;
}

static void read_link(const post_reader *reader, lm_cursor at, lm_post_step *step)
{
    static const lm_choice words[] = {{"texture", LM_POST_READS, NULL},
                                      {"pixels", LM_POST_PIXELS, NULL},
                                      {"texels", LM_POST_TEXELS, NULL},
                                      {"aspect", LM_POST_ASPECT, NULL},
                                      {"near", LM_POST_NEAR, NULL},
                                      {"far", LM_POST_FAR, NULL},
                                      {"projectionMatrix", LM_POST_PROJECTION, NULL},
                                      {"projectionMatrixInverse", LM_POST_INVERSE_PROJECTION, NULL},
                                      {"matrixWorld", LM_POST_WORLD, NULL},
                                      {"matrixWorldInverse", LM_POST_VIEW, NULL}};
    static const lm_choices kinds = LM_CHOICES("kind of link", words);
    lm_scene *scene = reader->three->scene;
    lm_post_link link = {.uniform = lm_copy_text(scene->arena, at.key),
                         .kind = lm_cursor_choice(lm_cursor_key(at, "as"), &kinds, reader->three->err),
                         .buffer = read_buffer_number(reader, lm_cursor_key(at, "of"), LM_POST_CANVAS)};
    if (link.kind == LM_POST_READS && link.buffer == step->target)
        lm_fail_at(reader->three->err, at, "export the scene again", "a step cannot read the buffer that it draws");
    const double *size = reader->sizes[link.buffer < LM_POST_OWN ? LM_POST_PICTURE : link.buffer];
    link.size[0] = size[0];
    link.size[1] = size[1];
    lm_post_link_uniform(scene, step, link);
}

static void read_step(const post_reader *reader, lm_cursor at, lm_node *pass)
{
    lm_three *three = reader->three;
    lm_error *err = three->err;
    const lm_cursor uuid = lm_cursor_key(at, "material"), clear = lm_cursor_key(at, "clear"),
                    links = lm_cursor_key(at, "links");
    const lm_three_entry *entry = lm_three_find(three, &three->materials, uuid, "material");
    const size_t target = read_buffer_number(reader, lm_cursor_key(at, "target"), LM_POST_DEPTH);
    if (!entry || lm_failed(err) || !lm_cursor_is_object(links, err))
        return;
    const lm_material *material = entry->built;
    if (material->type != LM_MATERIAL_SHADER)
        lm_fail_at(err, uuid, "export the scene again", "a step's material must be a ShaderMaterial");
    if (lm_cursor_count(links) > MOST_LINKS)
        lm_fail_at(err, links, "export the scene again", "a step has more than %d links", MOST_LINKS);
    for (size_t i = 0; i < entry->left_out.count; i++)
        lm_warn_unsupported(&three->scene->warnings, entry->left_out.items[i], pass->label);
    lm_post_step *step = lm_post_add_step(three->scene, pass, material, target);
    double numbers[4] = {0};
    step->clears = lm_cursor_given(clear) && lm_cursor_numbers(clear, numbers, 4, err);
    step->clear = (lm_rgba){{numbers[0], numbers[1], numbers[2]}, numbers[3]};
    step->multisampled = lm_three_is_set(at, "multisampled");
    step->swaps = lm_three_is_set(at, "swaps");
    LM_EACH (link, links)
        if (!lm_failed(err))
            read_link(reader, link, step);
}

static void read_corners(lm_scene *scene, lm_cursor at, lm_node *pass, lm_error *err)
{
    double corners[6];
    if (!lm_cursor_given(at) || !lm_cursor_numbers(at, corners, LM_COUNT(corners), err))
        return;
    LM_EACH (number, at)
        lm_cursor_number_in(number, -MOST_REACH, MOST_REACH, err);
    if (!lm_failed(err))
        lm_post_set_corners(scene, pass, corners);
}

static void read_pass(const post_reader *reader, lm_cursor at)
{
    lm_scene *scene = reader->three->scene;
    lm_error *err = reader->three->err;
    const lm_cursor steps = lm_cursor_key(at, "steps");
    const char *name = lm_cursor_string(lm_cursor_key(at, "name"), err);
    lm_node *pass = lm_failed(err) ? NULL : lm_post_add_pass(scene, *name ? name : "pass", err);
    if (!pass)
        lm_error_locate_at(err, at);
    else if (lm_three_is_set(at, "isOutput"))
        lm_post_add_output(scene, pass, (lm_shader_output){true, true});
    else if (lm_cursor_is_array(steps, err) && lm_cursor_count(steps) > LM_MAX_POST_STEPS)
        lm_fail_at(err, steps, "use a simpler pass", "a pass has more than %d steps", LM_MAX_POST_STEPS);
    if (pass)
        read_corners(scene, lm_cursor_key(at, "corners"), pass, err);
    for (lm_cursor step = lm_cursor_first(steps); step.node && !lm_failed(err); step = lm_cursor_next(step))
        read_step(reader, step, pass);
}

void lm_three_read_post(lm_three *three, lm_cursor at)
{
    lm_error *err = three->err;
    const lm_cursor buffers = lm_cursor_key(at, "buffers"), passes = lm_cursor_key(at, "passes");
    if (!lm_cursor_given(at) || !lm_cursor_is_object(at, err) || !lm_cursor_is_array(buffers, err) ||
        !lm_cursor_is_array(passes, err))
        return;
    const post_reader reader = {three, lm_alloc(three->scratch, LM_MAX_POST_BUFFERS + 1, sizeof *reader.sizes)};
    lm_post_start(three->scene, read_buffer(&reader, lm_cursor_key(at, "picture"), LM_POST_PICTURE));
    for (lm_cursor buffer = lm_cursor_first(buffers); buffer.node && !lm_failed(err); buffer = lm_cursor_next(buffer)) {
        lm_post_add_buffer(three->scene, read_buffer(&reader, buffer, three->scene->post_buffers.count), err);
        if (lm_failed(err))
            lm_error_locate_at(err, buffer);
    }
    for (lm_cursor pass = lm_cursor_first(passes); pass.node && !lm_failed(err); pass = lm_cursor_next(pass))
        read_pass(&reader, pass);
}
