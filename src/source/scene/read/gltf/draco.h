/* draco.h: a C face for libdraco, which has none. */
#ifndef LM_SOURCE_SCENE_READ_GLTF_DRACO_H
#define LM_SOURCE_SCENE_READ_GLTF_DRACO_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct {
    void *mesh;
    size_t vertex_count, index_count;
    char failure[128];
} lm_draco;

/* Only the counts that the data starts with, which decoding would allocate for. They are 0 if it is damaged. */
lm_draco lm_draco_claims(const uint8_t *data, size_t size);

/* Free it whether or not this succeeds. */
bool lm_draco_decode(const uint8_t *data, size_t size, lm_draco *draco);
void lm_draco_free(lm_draco *draco);

void lm_draco_read_indices(const lm_draco *draco, uint32_t *indices);
/* The numbers in each vertex's value, or 0 if no attribute has this id. */
size_t lm_draco_attribute_size(const lm_draco *draco, uint32_t id);
/* Whole numbers are not normalized, and `whole` says whether they are such. */
bool lm_draco_read_attribute(const lm_draco *draco, uint32_t id, float *values, bool *whole);

#ifdef __cplusplus
}
#endif

#endif
