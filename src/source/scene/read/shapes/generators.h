/* generators.h: one function for each of lm_shapes. A failure is left in the builder's error. */
#ifndef LM_SOURCE_SCENE_READ_SHAPES_GENERATORS_H
#define LM_SOURCE_SCENE_READ_SHAPES_GENERATORS_H

#include "source/scene/read/shapes/builder.h"

/* flat.c */
void lm_build_box(lm_builder *builder);
void lm_build_plane(lm_builder *builder);
void lm_build_circle(lm_builder *builder);
void lm_build_ring(lm_builder *builder);

/* revolved.c */
void lm_build_sphere(lm_builder *builder);
void lm_build_cylinder(lm_builder *builder);
void lm_build_cone(lm_builder *builder);
void lm_build_capsule(lm_builder *builder);
void lm_build_torus(lm_builder *builder);
void lm_build_lathe(lm_builder *builder);

/* polyhedra.c */
void lm_build_tetrahedron(lm_builder *builder);
void lm_build_octahedron(lm_builder *builder);
void lm_build_icosahedron(lm_builder *builder);
void lm_build_dodecahedron(lm_builder *builder);
void lm_build_polyhedron(lm_builder *builder);

/* tubes.c */
void lm_build_torus_knot(lm_builder *builder);
void lm_build_tube(lm_builder *builder);

/* outline.c and extrude.c */
void lm_build_shape(lm_builder *builder);
void lm_build_extrude(lm_builder *builder);

/* edges.c */
void lm_build_edges(lm_builder *builder);
void lm_build_wireframe(lm_builder *builder);

#endif
