/* hashes.h: hashes of a Frame's large data. Goldens store them, so what goes into one may not change. `known` keeps
 * them by address, so that what is shared is read once. */
#ifndef LM_CORE_FRAME_HASHES_H
#define LM_CORE_FRAME_HASHES_H

#include "core/base/hash.h"
#include "core/base/map.h"
#include "core/frame/frame.h"

uint32_t lm_hash_bitmap(lm_map *known, const lm_bitmap *bitmap);
/* Of its texels alone. */
uint32_t lm_hash_texture(lm_map *known, const lm_texture *texture);
uint32_t lm_hash_geometry(lm_map *known, const lm_geometry *geometry);
uint32_t lm_hash_shader(lm_map *known, const lm_frame_material *material);
uint32_t lm_hash_overlay(lm_map *known, const lm_frame_overlay *overlay);
uint32_t lm_hash_instances(const lm_frame_instances *instances);
/* Of a recording's. */
uint32_t lm_hash_uniform(const lm_frame_uniform *uniform);

#endif
