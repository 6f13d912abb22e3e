#include "source/scene/read/shapes/shapes.h"

#include "source/scene/read/shapes/generators.h"

#define EACH_SHAPE(ROW)                               \
    ROW(box, "box", "Box")                            \
    ROW(plane, "plane", "Plane")                      \
    ROW(circle, "circle", "Circle")                   \
    ROW(ring, "ring", "Ring")                         \
    ROW(sphere, "sphere", "Sphere")                   \
    ROW(cylinder, "cylinder", "Cylinder")             \
    ROW(cone, "cone", "Cone")                         \
    ROW(capsule, "capsule", "Capsule")                \
    ROW(torus, "torus", "Torus")                      \
    ROW(torus_knot, "torusKnot", "TorusKnot")         \
    ROW(tetrahedron, "tetrahedron", "Tetrahedron")    \
    ROW(octahedron, "octahedron", "Octahedron")       \
    ROW(icosahedron, "icosahedron", "Icosahedron")    \
    ROW(dodecahedron, "dodecahedron", "Dodecahedron") \
    ROW(polyhedron, "polyhedron", "Polyhedron")       \
    ROW(lathe, "lathe", "Lathe")                      \
    ROW(tube, "tube", "Tube")                         \
    ROW(shape, "shape", "Shape")                      \
    ROW(extrude, "extrude", "Extrude")                \
    ROW(edges, "edges", "Edges")                      \
    ROW(wireframe, "wireframe", "Wireframe")

#define AS_VALUE(id, name, three_name) SHAPE_##id,
#define AS_CHOICE(id, name, three_name) {name, SHAPE_##id, three_name "Geometry " three_name "BufferGeometry"},
#define AS_GENERATOR(id, name, three_name) lm_build_##id,

enum { EACH_SHAPE(AS_VALUE) };
static const lm_choice shapes[] = {EACH_SHAPE(AS_CHOICE)};
static void (*const generators[])(lm_builder *) = {EACH_SHAPE(AS_GENERATOR)};

const lm_choices lm_shapes = LM_CHOICES("geometry type", shapes);

lm_geometry *lm_shape_build(int shape, const lm_shape_source *source, lm_error *err)
{
    lm_arena scratch = {0};
    lm_builder builder = {.source = source,
                          .fields = source->fields,
                          .err = err,
                          .scratch = &scratch,
                          .geometry = lm_geometry_new(source->scene->arena)};
    generators[shape](&builder);
    lm_arena_release(&scratch);
    if (!lm_failed(err) && !builder.declined && lm_geometry_finish(builder.geometry, err))
        return builder.geometry;
    lm_error_locate_at(err, source->fields->object);
    return NULL;
}
