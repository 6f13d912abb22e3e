#include <setjmp.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <jpeglib.h>

#include <jerror.h>

#include "core/base/limits.h"
#include "core/image/stored.h"

enum { EXIF_MARKER = JPEG_APP0 + 1, ICC_MARKER = JPEG_APP0 + 2, WHOLE_MARKER = 0xffff };

typedef struct {
    struct jpeg_decompress_struct jpeg;
    struct jpeg_error_mgr errors;
    struct jpeg_progress_mgr progress;
    jmp_buf escape;
    lm_stored *stored;
    lm_error *err;
} jpeg_reading;

static void on_error(j_common_ptr jpeg)
{
    jpeg_reading *reading = jpeg->client_data;
    char message[JMSG_LENGTH_MAX];
    jpeg->err->format_message(jpeg, message);
    if (jpeg->err->msg_code == JERR_OUT_OF_MEMORY)
        lm_out_of_memory();
    if (jpeg->err->msg_code == JWRN_JPEG_EOF)
        lm_fail_cut_short(reading->err, "JPEG");
    else
        lm_fail_damaged(reading->err, "JPEG", message);
    longjmp(reading->escape, 1);
}

/* libjpeg makes up the pixels that it cannot read, and only warns. Such a picture must not be measured. */
static void on_message(j_common_ptr jpeg, int level)
{
    const jpeg_reading *reading = jpeg->client_data;
    const int code = jpeg->err->msg_code;
    if (level >= 0 || code == JWRN_JFIF_MAJOR || code == JWRN_NOT_SEQUENTIAL)
        return;
    /* Stray bytes between the headers harm nothing. After pixel data, they mean that decoding lost its place. */
    if (code == JWRN_EXTRANEOUS_DATA && reading->jpeg.input_scan_number == 0)
        return;
    if (code == JWRN_EXTRANEOUS_DATA)
        reading->stored->damage = "bytes left over after its pixel data";
    else if (code == JWRN_BOGUS_ICC)
        reading->stored->damage = "its ICC profile";
    else
        on_error(jpeg);
}

static void on_progress(j_common_ptr jpeg)
{
    jpeg_reading *reading = jpeg->client_data;
    if (reading->jpeg.input_scan_number <= LM_MAX_JPEG_SCANS)
        return;
    lm_fail(reading->err, NULL, "save it again", "the JPEG file is past the limit of %d progressive scans",
            LM_MAX_JPEG_SCANS);
    longjmp(reading->escape, 1);
}

static void read_markers(lm_arena *arena, j_decompress_ptr jpeg, lm_stored *stored)
{
    JOCTET *profile = NULL;
    unsigned size = 0;
    if (jpeg_read_icc_profile(jpeg, &profile, &size)) {
        lm_arena_defer(arena, free, profile);
        stored->icc = (lm_bytes){profile, size};
    }
    static const char exif[] = "Exif\0";
    for (jpeg_saved_marker_ptr marker = jpeg->marker_list; marker && !stored->exif.size; marker = marker->next) {
        if (marker->marker != EXIF_MARKER || marker->data_length < sizeof exif ||
            memcmp(marker->data, exif, sizeof exif) != 0)
            continue;
        const size_t length = marker->data_length - sizeof exif;
        stored->exif = (lm_bytes){lm_duplicate(arena, marker->data + sizeof exif, length, 1), length};
    }
}

static bool read_picture(lm_arena *arena, lm_bytes file, jpeg_reading *reading)
{
    if (setjmp(reading->escape))
        return false;
    j_decompress_ptr jpeg = &reading->jpeg;
    lm_stored *stored = reading->stored;
    jpeg_create_decompress(jpeg);
    jpeg->progress = &reading->progress;
    jpeg_mem_src(jpeg, file.data, file.size);
    jpeg_save_markers(jpeg, EXIF_MARKER, WHOLE_MARKER);
    jpeg_save_markers(jpeg, ICC_MARKER, WHOLE_MARKER);
    jpeg_read_header(jpeg, TRUE);
    if (jpeg->out_color_space == JCS_CMYK)
        return lm_fail(reading->err, NULL, "save it again in RGB", "the JPEG file is CMYK, which is made for print");
    if (!lm_stored_set_size(stored, jpeg->image_width, jpeg->image_height, reading->err))
        return false;
    stored->grey = jpeg->out_color_space == JCS_GRAYSCALE;
    read_markers(arena, jpeg, stored);

    lm_stored_allocate(arena, stored);
    jpeg->out_color_space = JCS_EXT_RGBA;
    jpeg_start_decompress(jpeg);
    while (jpeg->output_scanline < jpeg->output_height) {
        JSAMPROW row = (JSAMPROW)stored->samples + 4 * stored->width * jpeg->output_scanline;
        jpeg_read_scanlines(jpeg, &row, 1);
    }
    jpeg_finish_decompress(jpeg);
    return true;
}

bool lm_read_jpeg(lm_arena *arena, lm_bytes file, lm_stored *stored, lm_error *err)
{
    jpeg_reading reading = {.progress.progress_monitor = on_progress, .stored = stored, .err = err};
    reading.jpeg.err = jpeg_std_error(&reading.errors);
    reading.jpeg.client_data = &reading;
    reading.errors.error_exit = on_error;
    reading.errors.emit_message = on_message;
    const bool done = read_picture(arena, file, &reading);
    jpeg_destroy_decompress(&reading.jpeg);
    return done;
}
