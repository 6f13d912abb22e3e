/* container.h: the bytes of a .frame file: its head, its index and its blobs. */
#ifndef LM_SOURCE_REPLAY_READ_CONTAINER_H
#define LM_SOURCE_REPLAY_READ_CONTAINER_H

#include "source/replay/read/reader.h"

typedef struct {
    lm_bytes file;
    size_t offset;        /* of the next part to unpack */
    const size_t *stored; /* by blob: the bytes that it takes in the file */
    lm_bytes *blobs;
} lm_frame_container;

bool lm_container_recognises(lm_bytes file);

/* The three steps, in order. The first returns NULL on failure. The second gives the recording blobs that have a size
 * and no data, so that an index can be refused before the costly third. */
const lm_document *lm_container_read_index(lm_frame_reader *reader, lm_frame_container *container);
void lm_container_list_blobs(lm_frame_reader *reader, lm_frame_container *container, lm_cursor at);
void lm_container_unpack_blobs(lm_frame_reader *reader, lm_frame_container *container);

#endif
