/* reader.h: what the parts of the .frame reader share. After a failure each gives a harmless value, so an entry is
 * read to its end and checked once; but a pointer may then be NULL. */
#ifndef LM_SOURCE_REPLAY_READ_READER_H
#define LM_SOURCE_REPLAY_READ_READER_H

#include "source/replay/recording.h"

typedef struct {
    lm_arena *arena;
    lm_recording *recording;
    lm_error *err;
    double texture_bytes, vertices; /* running totals, held under the limits */
    bool has_hint;                  /* whether the failure's hint is one for a recording */
} lm_frame_reader;

/* Reads one entry of a table, which is an object. */
typedef void lm_entry_reader(lm_frame_reader *reader, lm_fields *fields, void *entry);
/* Room for the entries of a list, which may be absent. It is a failure if there are more than `most`. */
void *lm_frame_list(lm_frame_reader *reader, lm_cursor at, size_t size, size_t most, size_t *count);
/* Reads every entry. `count` grows as it goes, so an entry can refer to those before it. */
void lm_frame_entries(lm_frame_reader *reader, lm_cursor at, lm_entry_reader *read, void *items, size_t size,
                      size_t *count);
#define LM_READ_TABLE(reader, at, read, table, most)                                          \
    do {                                                                                      \
        void *room_ = lm_frame_list(reader, at, sizeof *(table).items, most, &(table).count); \
        (table).items = room_;                                                                \
        lm_frame_entries(reader, at, read, room_, sizeof *(table).items, &(table).count);     \
    } while (0)

/* The entry that a number refers to. With OR_NULL, the value may be null or absent. */
const void *lm_frame_entry(lm_frame_reader *reader, lm_cursor at, const void *items, size_t count, size_t size);
#define LM_ENTRY(reader, at, table)                                                                             \
    ((__typeof__((reader)->recording->table.items))lm_frame_entry(reader, at, (reader)->recording->table.items, \
                                                                  (reader)->recording->table.count,             \
                                                                  sizeof *(reader)->recording->table.items))
#define LM_ENTRY_OR_NULL(reader, at, table) (lm_cursor_given(at) ? LM_ENTRY(reader, at, table) : NULL)

/* Fills `items` with those of a list of exactly `count`. They are absent after a failure. */
void lm_frame_tuple(lm_frame_reader *reader, lm_cursor at, lm_cursor *items, size_t count);
void lm_frame_integers(lm_frame_reader *reader, lm_cursor at, GLint *numbers, size_t count, double low, double high);
/* Null is NaN, and what is too large for a float is infinite. */
void lm_frame_floats(lm_frame_reader *reader, lm_cursor at, double *numbers, size_t count);
/* One of `allowed`, a list that ends with LM_END_OF_ENUMS. */
GLenum lm_frame_enum(lm_frame_reader *reader, lm_cursor at, const GLenum *allowed);
#define LM_END_OF_ENUMS ((GLenum)-1)
#define LM_ENUMS(...) ((const GLenum[]){__VA_ARGS__, LM_END_OF_ENUMS})
/* Any number that fits a GLenum. */
GLenum lm_frame_code(lm_frame_reader *reader, lm_cursor at);
/* These record that the file does not add up, or is over a limit. */
void lm_frame_fail(lm_frame_reader *reader, lm_cursor at, const char *format, ...) LM_PRINTF(3, 4);
void lm_frame_fail_limit(lm_frame_reader *reader, lm_cursor at, const char *format, ...) LM_PRINTF(3, 4);
/* Records a fault of rules.h's, unless it is NULL. */
void lm_frame_refuse(lm_frame_reader *reader, lm_cursor at, const char *fault);
/* Adds to the memory that the textures take. */
void lm_frame_count_texels(lm_frame_reader *reader, lm_cursor at, double bytes);

lm_recorded_image lm_frame_image(lm_frame_reader *reader, lm_cursor at);
/* A corner, and a width and a height that are not negative. */
void lm_frame_box(lm_frame_reader *reader, lm_cursor at, GLint box[4]);
lm_recorded_scissor lm_frame_scissor(lm_frame_reader *reader, lm_cursor at);
void lm_frame_color_mask(lm_frame_reader *reader, lm_cursor at, bool mask[4]);
/* The numbers of a value that must have so many; NULL if it is not given. */
const double *lm_frame_value(lm_frame_reader *reader, lm_cursor at, size_t count);

/* resources.c */
lm_entry_reader lm_read_recorded_texture, lm_read_recorded_sampler, lm_read_recorded_program, lm_read_recorded_target,
    lm_read_recorded_state, lm_read_recorded_vertices;
/* commands.c */
lm_entry_reader lm_read_recorded_command;
/* contents.c */
void lm_read_recorded_contents(lm_frame_reader *reader);
/* names.c */
void lm_read_recorded_names(lm_frame_reader *reader, lm_fields *fields);

#endif
