/* Solids whose faces are divided and pushed out onto a sphere. The order of corners and faces is three.js's. */
#include "source/scene/read/shapes/generators.h"

#define PHI 1.618033988749895 /* the golden ratio */

typedef struct {
    const lm_vec3 *corners;
    const uint32_t (*faces)[3];
    size_t face_count;
} solid;

static double longitude(lm_vec3 point)
{
    return atan2(point.z, -point.x);
}

static double longitude_u(lm_vec3 point)
{
    return longitude(point) / LM_TURN + 0.5;
}

/* A pole has every longitude and the seam has two, so such a vertex takes the one that suits its triangle. */
static void choose_us(const lm_vec3 points[3], double us[3])
{
    const lm_vec3 middle = lm_vec3_add(lm_vec3_add(points[0], points[1]), points[2]);
    for (size_t i = 0; i < 3; i++) {
        us[i] = longitude_u(points[i]);
        if (points[i].x == 0 && points[i].z == 0)
            us[i] = longitude_u(middle);
        else if (us[i] == 1 && longitude(middle) < 0)
            us[i] = 0;
    }
    const bool spans_seam = fmax(fmax(us[0], us[1]), us[2]) > 0.9 && fmin(fmin(us[0], us[1]), us[2]) < 0.1;
    for (size_t i = 0; i < 3; i++)
        us[i] += spans_seam && us[i] < 0.2;
}

static void add_triangle(lm_builder *builder, lm_vec3 a, lm_vec3 b, lm_vec3 c)
{
    const lm_vec3 points[] = {a, b, c};
    double us[3];
    choose_us(points, us);
    for (size_t i = 0; i < 3; i++) {
        const lm_vec3 p = points[i];
        lm_builder_vertex(builder, p, lm_vec3_normalize(p), us[i], 0.5 + atan2(p.y, hypot(p.x, p.z)) / M_PI);
    }
}

typedef struct {
    lm_vec3 a, b, c;
    size_t cuts;
    double radius;
} face;

/* Rows run from a's side to b's, and shorten towards c. */
static lm_vec3 face_point(const face *of, size_t row, size_t step)
{
    const double up = lm_fraction(row, of->cuts);
    lm_vec3 point = lm_vec3_mix(of->a, of->c, up);
    if (row < of->cuts)
        point = lm_vec3_mix(point, lm_vec3_mix(of->b, of->c, up), lm_fraction(step, of->cuts - row));
    return lm_vec3_scale(lm_vec3_normalize(point), of->radius);
}

static void add_face(lm_builder *builder, const face *of)
{
    for (size_t row = 0; row < of->cuts; row++) {
        for (size_t step = 0; row + step < of->cuts; step++) {
            const lm_vec3 next = face_point(of, row, step + 1), above = face_point(of, row + 1, step);
            add_triangle(builder, next, above, face_point(of, row, step));
            if (row + step + 1 < of->cuts)
                add_triangle(builder, next, face_point(of, row + 1, step + 1), above);
        }
    }
}

static void build_solid(lm_builder *builder, solid shape)
{
    const double radius = lm_builder_number(builder, "radius", 1);
    const size_t cuts = lm_builder_count(builder, "detail", 0, 0) + 1;
    if (!lm_builder_start(builder, 3 * (double)shape.face_count * (double)cuts * (double)cuts, 0))
        return;
    for (size_t i = 0; i < shape.face_count; i++) {
        const uint32_t *at = shape.faces[i];
        add_face(builder, &(face){shape.corners[at[0]], shape.corners[at[1]], shape.corners[at[2]], cuts, radius});
    }
    if (cuts == 1)
        lm_geometry_compute_normals(builder->source->scene->arena, builder->geometry);
}

void lm_build_tetrahedron(lm_builder *builder)
{
    static const lm_vec3 corners[] = {{1, 1, 1}, {-1, -1, 1}, {-1, 1, -1}, {1, -1, -1}};
    static const uint32_t faces[][3] = {{2, 1, 0}, {0, 3, 2}, {1, 3, 0}, {2, 3, 1}};
    build_solid(builder, (solid){corners, faces, LM_COUNT(faces)});
}

void lm_build_octahedron(lm_builder *builder)
{
    static const lm_vec3 corners[] = {{1, 0, 0}, {-1, 0, 0}, {0, 1, 0}, {0, -1, 0}, {0, 0, 1}, {0, 0, -1}};
    static const uint32_t faces[][3] = {{0, 2, 4}, {0, 4, 3}, {0, 3, 5}, {0, 5, 2},
                                        {1, 2, 5}, {1, 5, 3}, {1, 3, 4}, {1, 4, 2}};
    build_solid(builder, (solid){corners, faces, LM_COUNT(faces)});
}

void lm_build_icosahedron(lm_builder *builder)
{
    static const lm_vec3 corners[] = {{-1, PHI, 0}, {1, PHI, 0}, {-1, -PHI, 0}, {1, -PHI, 0},
                                      {0, -1, PHI}, {0, 1, PHI}, {0, -1, -PHI}, {0, 1, -PHI},
                                      {PHI, 0, -1}, {PHI, 0, 1}, {-PHI, 0, -1}, {-PHI, 0, 1}};
    static const uint32_t faces[][3] = {{0, 11, 5}, {0, 5, 1},  {0, 1, 7},   {0, 7, 10}, {0, 10, 11},
                                        {1, 5, 9},  {5, 11, 4}, {11, 10, 2}, {10, 7, 6}, {7, 1, 8},
                                        {3, 9, 4},  {3, 4, 2},  {3, 2, 6},   {3, 6, 8},  {3, 8, 9},
                                        {4, 9, 5},  {2, 4, 11}, {6, 2, 10},  {8, 6, 7},  {9, 8, 1}};
    build_solid(builder, (solid){corners, faces, LM_COUNT(faces)});
}

void lm_build_dodecahedron(lm_builder *builder)
{
    static const lm_vec3 corners[] = {{-1, -1, -1},        {-1, -1, 1},        {-1, 1, -1},        {-1, 1, 1},
                                      {1, -1, -1},         {1, -1, 1},         {1, 1, -1},         {1, 1, 1},
                                      {0, -1 / PHI, -PHI}, {0, -1 / PHI, PHI}, {0, 1 / PHI, -PHI}, {0, 1 / PHI, PHI},
                                      {-1 / PHI, -PHI, 0}, {-1 / PHI, PHI, 0}, {1 / PHI, -PHI, 0}, {1 / PHI, PHI, 0},
                                      {-PHI, 0, -1 / PHI}, {PHI, 0, -1 / PHI}, {-PHI, 0, 1 / PHI}, {PHI, 0, 1 / PHI}};
    static const uint32_t pentagons[][5] = {{3, 11, 7, 15, 13}, {7, 19, 17, 6, 15}, {17, 4, 8, 10, 6},
                                            {8, 0, 16, 2, 10},  {0, 12, 1, 18, 16}, {6, 10, 2, 13, 15},
                                            {2, 16, 18, 3, 13}, {18, 1, 9, 11, 3},  {4, 14, 12, 0, 8},
                                            {11, 9, 5, 19, 7},  {19, 5, 14, 4, 17}, {1, 12, 14, 5, 9}};
    uint32_t faces[3 * LM_COUNT(pentagons)][3];
    for (size_t i = 0; i < LM_COUNT(faces); i++) {
        faces[i][0] = pentagons[i / 3][0];
        faces[i][1] = pentagons[i / 3][i % 3 + 1];
        faces[i][2] = pentagons[i / 3][i % 3 + 2];
    }
    build_solid(builder, (solid){corners, (const uint32_t(*)[3])faces, LM_COUNT(faces)});
}

/* How many threes a flat list holds. */
static size_t count_triples(const lm_builder *builder, lm_cursor list, const char *each)
{
    const size_t count = lm_cursor_is_array(list, builder->err) ? lm_cursor_count(list) : 0;
    if (count == 0 || count % 3 != 0)
        lm_fail_at(builder->err, list,
                   lm_format(builder->scratch, "give one flat list, with three numbers for each %s", each),
                   "%zu numbers do not make whole threes", count);
    return count / 3;
}

void lm_build_polyhedron(lm_builder *builder)
{
    const lm_cursor vertices = lm_fields_get(builder->fields, "vertices");
    const lm_cursor indices = lm_fields_get(builder->fields, "indices");
    const size_t corner_count = count_triples(builder, vertices, "corner");
    const size_t face_count = count_triples(builder, indices, "face");
    if (lm_failed(builder->err))
        return;
    lm_vec3 *corners = LM_NEW(builder->scratch, lm_vec3, corner_count);
    uint32_t(*faces)[3] = lm_alloc(builder->scratch, face_count, sizeof *faces);
    double parts[3] = {0};
    size_t at = 0;
    LM_EACH (item, vertices) {
        parts[at % 3] = lm_builder_read(builder, item);
        corners[at++ / 3] = lm_vec3_from_doubles(parts);
    }
    at = 0;
    LM_EACH (item, indices) {
        faces[at / 3][at % 3] = (uint32_t)lm_cursor_whole(item, 0, corner_count - 1, builder->err);
        at++;
    }
    build_solid(builder, (solid){corners, (const uint32_t(*)[3])faces, face_count});
}
