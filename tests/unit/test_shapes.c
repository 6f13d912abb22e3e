#include "core/base/limits.h"
#include "platform/file.h"
#include "source/scene/read/shapes/shapes.h"
#include "support.h"

static lm_geometry *build_from(lm_shape_source source, lm_cursor at, lm_error *err)
{
    lm_fields fields;
    lm_fields_open(&fields, at, err);
    source.fields = &fields;
    const int shape = lm_cursor_choice(lm_fields_get(&fields, "type"), &lm_shapes, err);
    lm_geometry *geometry = lm_shape_build(shape, &source, err);
    return lm_fields_close(&fields) ? geometry : NULL;
}

/* As a scene file gives it. Single quotes stand for double ones. */
static lm_geometry *try_in(lm_scene *scene, const char *json, lm_error *err)
{
    char *text = lm_copy_text(scene->arena, json);
    for (char *quote = text; (quote = strchr(quote, '\''));)
        *quote = '"';
    return build_from((lm_shape_source){.scene = scene, .degrees = true}, parse_json(scene->arena, text), err);
}

static lm_geometry *build_in(lm_scene *scene, const char *json)
{
    lm_error err = {0};
    lm_geometry *geometry = try_in(scene, json, &err);
    assert_no_error(&err);
    return geometry;
}

static lm_geometry *build(lm_arena *arena, const char *json)
{
    return build_in(lm_scene_new(arena, "test.json"), json);
}

typedef struct {
    double area, volume;
} extent;

static extent extent_of(const lm_geometry *geometry)
{
    const lm_attribute *position = lm_geometry_find(geometry, "position");
    extent sum = {0};
    for (size_t i = 0; i < (geometry->index ? geometry->index_count : geometry->vertex_count); i += 3) {
        lm_vec3 p[3];
        for (size_t k = 0; k < 3; k++)
            p[k] = lm_attribute_vector(position, geometry->index ? geometry->index[i + k] : i + k);
        sum.area += lm_vec3_length(lm_vec3_cross(lm_vec3_sub(p[1], p[0]), lm_vec3_sub(p[2], p[0]))) / 2;
        sum.volume += lm_vec3_dot(p[0], lm_vec3_cross(p[1], p[2])) / 6;
    }
    return sum;
}

/* As make-figures.mjs takes it. NaN for what is not there. */
static double digest(const lm_geometry *geometry, const char *name)
{
    const lm_attribute *attribute = lm_geometry_find(geometry, name);
    const bool is_index = geometry->index && lm_text_equal(name, "index");
    if (!attribute && !is_index)
        return NAN;
    double sum = 0;
    for (size_t i = 0; i < (is_index ? geometry->index_count : attribute->size * attribute->count); i++)
        sum += (is_index ? (double)geometry->index[i] : attribute->values[i]) * (2 + sin((double)i));
    return sum;
}

static void check_figure(lm_arena *arena, lm_cursor expected, double actual)
{
    if (!expected.node)
        return;
    /* The sums are of floats, whose last bits may differ with the maths library. */
    if (cJSON_IsNull(expected.node) ? !isnan(actual) : !(fabs(actual - expected.node->valuedouble) < 1e-4))
        fail_msg("%s: ours is %.6f", lm_cursor_place(arena, expected), actual);
}

static void check_case(lm_shape_source source, lm_cursor row)
{
    static const char *const digests[] = {"position", "normal", "uv", "index"};
    lm_arena *arena = source.scene->arena;
    lm_error err = {0};
    const lm_geometry *geometry = build_from(source, lm_cursor_key(row, "geometry"), &err);
    assert_no_error(&err);
    check_figure(arena, lm_cursor_key(row, "vertices"), (double)geometry->vertex_count);
    for (size_t i = 0; i < LM_COUNT(digests); i++)
        check_figure(arena, lm_cursor_key(row, digests[i]), digest(geometry, digests[i]));
    if (lm_cursor_key(row, "area").node) {
        check_figure(arena, lm_cursor_key(row, "area"), extent_of(geometry).area);
        check_figure(arena, lm_cursor_key(row, "volume"), extent_of(geometry).volume);
    }
    assert_int_equal(3 * geometry->groups.count, lm_cursor_count(lm_cursor_key(row, "groups")));
    size_t at = 0;
    LM_EACH (item, lm_cursor_key(row, "groups")) {
        const lm_group group = geometry->groups.items[at / 3];
        check_figure(arena, item, (double)(size_t[]){group.start, group.count, group.material}[at++ % 3]);
    }
}

/* The figures were made by running three.js r185: see make-figures.mjs beside them. */
static void every_type_has_the_vertices_of_three_js(void **state)
{
    lm_error err = {0};
    const lm_document *figures = lm_document_read(*state, "tests/data/shapes/figures.json", &err);
    assert_no_error(&err);
    lm_map outlines = {.arena = *state};
    LM_EACH (shape, lm_cursor_key(lm_cursor_root(figures), "shapes"))
        lm_map_put_text(&outlines, lm_cursor_string(lm_cursor_key(shape, "uuid"), &err),
                        lm_duplicate(*state, &shape, 1, sizeof shape));
    lm_scene *scene = lm_scene_new(*state, "test.json");
    bool *seen = LM_NEW(*state, bool, lm_shapes.count);
    LM_EACH (row, lm_cursor_key(lm_cursor_root(figures), "cases")) {
        check_case((lm_shape_source){.scene = scene, .outlines = &outlines}, row);
        seen[lm_cursor_choice(lm_cursor_key(lm_cursor_key(row, "geometry"), "type"), &lm_shapes, &err)] = true;
    }
    for (size_t i = 0; i < lm_shapes.count; i++)
        assert_true(seen[i]);
    assert_int_equal(scene->warnings.count, 0);
}

static void solids_hold_the_volume_of_their_formula_and_have_unit_normals(void **state)
{
    const double root5 = sqrt(5);
    const struct {
        const char *json;
        double volume;
    } solids[] = {
        {"{'type': 'box', 'width': 2, 'height': 3, 'depth': 4, 'depthSegments': 3}", 24},
        {"{'type': 'sphere', 'radius': 2, 'widthSegments': 160, 'heightSegments': 80}", 4 * M_PI * 8 / 3},
        {"{'type': 'sphere', 'thetaLength': 90, 'phiLength': 90, 'widthSegments': 64, 'heightSegments': 64}", M_PI / 6},
        {"{'type': 'cylinder', 'radiusBottom': 2, 'height': 3, 'radialSegments': 160}", M_PI * (1 + 2 + 4)},
        {"{'type': 'cone', 'radius': 2, 'height': 3, 'radialSegments': 160, 'heightSegments': 2}", 4 * M_PI},
        {"{'type': 'capsule', 'height': 2, 'capSegments': 40, 'radialSegments': 160}", M_PI * (2 + 4.0 / 3)},
        {"{'type': 'torus', 'radius': 3, 'tube': 1, 'radialSegments': 128, 'tubularSegments': 160}", 6 * M_PI * M_PI},
        {"{'type': 'tetrahedron'}", 8 / (9 * sqrt(3))},
        {"{'type': 'octahedron', 'radius': 3}", 36},
        {"{'type': 'icosahedron'}", 2 * sqrt(10 + 2 * root5) / 3},
        {"{'type': 'dodecahedron'}", 2 * (5 + root5) / (3 * sqrt(3))},
        {"{'type': 'lathe', 'points': [[0, 0], [1, 0], [1, 2], [0, 2]], 'segments': 160}", 2 * M_PI},
        {"{'type': 'tube', 'radius': 1, 'radialSegments': 128, 'tubularSegments': 160, 'closed': true,"
         " 'path': {'type': 'EllipseCurve', 'xRadius': 3, 'yRadius': 3}}",
         6 * M_PI * M_PI},
        {"{'type': 'extrude', 'points': [[0, 0], [4, 0], [4, 3], [0, 3]], 'holes': [[[1, 1], [2, 1], [1, 2]]],"
         " 'depth': 2, 'bevelEnabled': false}",
         2 * (12 - 0.5)},
        /* Whichever way the edge and the holes run. */
        {"{'type': 'extrude', 'points': [[0, 3], [4, 3], [4, 0], [0, 0]], 'holes': [[[1, 2], [2, 1], [1, 1]]],"
         " 'depth': 2, 'bevelEnabled': false}",
         2 * (12 - 0.5)},
        /* A 3 × 3 × 1 block between two frustums from 3 × 3 to 1 × 1. */
        {"{'type': 'extrude', 'bevelSize': 1, 'bevelThickness': 3, 'bevelSegments': 1}", 9 + 2 * (9 + 3 + 1)},
    };
    for (size_t i = 0; i < LM_COUNT(solids); i++) {
        const lm_geometry *geometry = build(*state, solids[i].json);
        /* Flat facets fall short of a round solid by under 0.1% at these counts. */
        if (!(fabs(extent_of(geometry).volume / solids[i].volume - 1) < 1e-3))
            fail_msg("%s holds %g, not %g", solids[i].json, extent_of(geometry).volume, solids[i].volume);
        for (size_t v = 0; v < geometry->vertex_count; v++)
            assert_near(lm_vec3_length(lm_attribute_vector(lm_geometry_find(geometry, "normal"), v)), 1, 1e-6);
    }
}

static void an_outline_may_be_written_in_several_ways(void **state)
{
    static const char *const triangles[] = {
        "'points': [[0, 0], [4, 0], [0, 3]]",
        "'points': [[0, 0], [0, 3], [0, 3], [4, 0], [0, 0]]",
        "'points': [{'x': 0, 'y': 0}, {'x': 4, 'y': 0}, {'x': 0, 'y': 3}]",
        "'shapes': [[0, 0], [4, 0], [0, 3]]",
        "'shapes': [[[0, 0], [2, 0], [0, 3]], {'points': [[2, 0], [4, 0], [0, 3]]}]",
        "'shapes': {'points': [[0, 0], [7, 0], [7, 1], [0, 1]], 'holes': [{'points': [[1, 0.2], [5, 0.2], [1, 0.7]]}]}",
        "'curves': [{'type': 'ArcCurve', 'xRadius': 4, 'yRadius': 1.5, 'aEndAngle': 180}], 'curveSegments': 1",
    };
    for (size_t i = 0; i < LM_COUNT(triangles); i++)
        assert_near(extent_of(build(*state, lm_format(*state, "{'type': 'shape', %s}", triangles[i]))).area, 6, 1e-6);
}

static void a_tube_follows_a_named_curve(void **state)
{
    static const lm_vec3 points[] = {{0, 0, 0}, {0, 0, 1}, {0, 0, 10}};
    lm_scene *scene = lm_scene_new(*state, "test.json");
    lm_curve *curve = LM_PUSH(*state, scene->curves);
    *curve = (lm_curve){.name = "route", .points = points, .point_count = 3, .type = LM_CURVE_LINEAR};
    lm_curve_measure(*state, curve);
    const lm_geometry *tube = build_in(scene, "{'type': 'tube', 'path': 'route', 'radius': 2, 'tubularSegments': 5}");
    assert_int_equal(tube->vertex_count, 6 * 9);
    for (size_t hoop = 0; hoop <= 5; hoop++) {
        const lm_vec3 point = lm_attribute_vector(lm_geometry_find(tube, "position"), 9 * hoop + 3);
        assert_near(point.z, 2 * (double)hoop, 1e-6);
        assert_near(hypot(point.x, point.y), 2, 1e-6);
    }
    lm_error err = {0};
    assert_null(try_in(scene, "{'type': 'tube', 'path': 'rout'}", &err));
    assert_contains(err.hint, "route");
}

static void an_outline_that_crosses_itself_is_warned_of(void **state)
{
    lm_scene *scene = lm_scene_new(*state, "test.json");
    build_in(scene, "{'type': 'shape', 'points': [[0, 0], [3, 2], [3, 0], [0, 1]]}");
    assert_int_equal(scene->warnings.count, 1);
    assert_contains(scene->warnings.items[0].feature, "crosses itself");
}

static void bad_parameters_are_refused_with_their_place(void **state)
{
    static const char *const cases[][3] = {
        {"{'type': 'box', 'widthSegments': 0}", "$.widthSegments", "too few"},
        {"{'type': 'box', 'widht': 2}", "$.widht", "unknown key"},
        {"{'type': 'sphere', 'radius': true}", "$.radius", "number"},
        {"{'type': 'sphere', 'widthSegments': 1e300}", "$.widthSegments", "limit"},
        {"{'type': 'plane', 'widthSegments': 2e7, 'heightSegments': 2e7}", "$", "vertices"},
        {"{'type': 'icosahedron', 'detail': 1000}", "$", "vertices"},
        {"{'type': 'box', 'width': 1e60}", "$", "finite"},
        {"{'type': 'torusKnot', 'p': 0}", "$", "finite"},
        {"{'type': 'lathe', 'points': [[1, 2]]}", "$.points", "at least 2"},
        {"{'type': 'lathe', 'points': [[1, 2], [1, 2, 3]]}", "$.points[1]", "[x, y]"},
        {"{'type': 'polyhedron', 'vertices': [1, 0, 0], 'indices': [0, 0, 1]}", "$.indices[2]", "1"},
        {"{'type': 'polyhedron', 'vertices': [1, 0], 'indices': [0, 0, 0]}", "$.vertices", "threes"},
        {"{'type': 'tube', 'path': []}", "$.path", "at least 2"},
        {"{'type': 'tube', 'path': {'type': 'Curve'}}", "$.path.type", "did not save"},
        {"{'type': 'tube', 'path': {'type': 'CurvePath', 'curves': []}}", "$.path.curves", "no curves"},
        {"{'type': 'tube', 'path': {'points': [[0, 0, 0], [1, 1, 1]], 'close': true}}", "$.path.close", "unknown key"},
        {"{'type': 'shape', 'points': [[0, 0], [1, 1]]}", "$.points", "at least 3"},
        {"{'type': 'shape', 'holes': []}", "$", "points"},
        {"{'type': 'shape', 'shapes': [7]}", "$.shapes[0]", "object"},
        {"{'type': 'shape', 'curves': [{'type': 'ArcCurve'}], 'curveSegments': 1e6}", "$.curves", "limit"},
        {"{'type': 'extrude', 'steps': 2e7}", "$", "vertices"},
        {"{'type': 'extrude', 'options': {'dept': 2}}", "$.options.dept", "unknown key"},
        {"{'type': 'extrude', 'extrudePath': 3}", "$.extrudePath", "curve"},
        {"{'type': 'edges'}", "$", "geometry"},
        {"{'type': 'edges', 'geometry': {'type': 'box', 'radius': 1}}", "$.geometry.radius", "unknown key"},
    };
    for (size_t i = 0; i < LM_COUNT(cases); i++) {
        lm_error err = {0};
        assert_null(try_in(lm_scene_new(*state, "test.json"), cases[i][0], &err));
        assert_contains(err.place, cases[i][1]);
        assert_contains(err.message, cases[i][2]);
    }
}

static void the_limit_on_vertices_is_the_whole_scenes(void **state)
{
    lm_scene *scene = lm_scene_new(*state, "test.json");
    scene->vertex_count = LM_MAX_VERTICES - 24;
    build_in(scene, "{'type': 'box'}");
    lm_error err = {0};
    assert_null(try_in(scene, "{'type': 'plane'}", &err));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        arena_test(every_type_has_the_vertices_of_three_js),
        arena_test(solids_hold_the_volume_of_their_formula_and_have_unit_normals),
        arena_test(an_outline_may_be_written_in_several_ways),
        arena_test(a_tube_follows_a_named_curve),
        arena_test(an_outline_that_crosses_itself_is_warned_of),
        arena_test(bad_parameters_are_refused_with_their_place),
        arena_test(the_limit_on_vertices_is_the_whole_scenes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
