#include <webp/decode.h>
#include <webp/demux.h>

#include "core/image/stored.h"

static bool check_status(VP8StatusCode status, lm_error *err)
{
    if (status == VP8_STATUS_OUT_OF_MEMORY)
        lm_out_of_memory();
    if (status == VP8_STATUS_NOT_ENOUGH_DATA)
        return lm_fail_cut_short(err, "WebP");
    return status == VP8_STATUS_OK || lm_fail_damaged(err, "WebP", "its data cannot be decoded");
}

/* Also finds a file that is cut short, which the decoder can take for a damaged one. */
static bool read_container(lm_bytes file, lm_stored *stored, lm_error *err)
{
    WebPDemuxState state = WEBP_DEMUX_PARSE_ERROR;
    WebPDemuxer *container = WebPDemuxPartial(&(WebPData){file.data, file.size}, &state);
    WebPChunkIterator chunk;
    if (container && WebPDemuxGetChunk(container, "ICCP", 1, &chunk)) {
        stored->icc = (lm_bytes){chunk.chunk.bytes, chunk.chunk.size};
        WebPDemuxReleaseChunkIterator(&chunk);
    }
    WebPDemuxDelete(container);
    if (state == WEBP_DEMUX_PARSE_ERROR)
        return lm_fail_damaged(err, "WebP", "its chunks are malformed");
    return state == WEBP_DEMUX_DONE || lm_fail_cut_short(err, "WebP");
}

bool lm_read_webp(lm_arena *arena, lm_bytes file, lm_stored *stored, lm_error *err)
{
    WebPDecoderConfig config;
    if (!WebPInitDecoderConfig(&config))
        return lm_fail_machine(err, NULL, "build lookmeter again", "libwebp is not the version it was built with");
    if (!check_status(WebPGetFeatures(file.data, file.size, &config.input), err) || !read_container(file, stored, err))
        return false;
    if (config.input.has_animation)
        return lm_fail(err, NULL, "save the frame you want on its own", "the WebP file is animated");
    if (!lm_stored_set_size(stored, (size_t)config.input.width, (size_t)config.input.height, err))
        return false;
    stored->has_alpha = config.input.has_alpha;

    lm_stored_allocate(arena, stored);
    config.output.colorspace = MODE_RGBA;
    config.output.is_external_memory = 1;
    config.output.u.RGBA =
        (WebPRGBABuffer){stored->samples, 4 * config.input.width, 4 * stored->width * stored->height};
    return check_status(WebPDecode(file.data, file.size, &config), err);
}
