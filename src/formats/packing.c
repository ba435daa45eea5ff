// gzip and zlib, with a limit on what they may unpack to.
#include "formats/codecs.h"

#include "base/memory.h"

#define ZLIB_CONST
#include <zlib.h>

enum { GZIP_WRAPPER = 16, EITHER_WRAPPER = 32 };

FrayPacking fray_packing_of(const uint8_t *data, size_t size) {
    if (size >= 2 && data[0] == 0x1f && data[1] == 0x8b)
        return FRAY_PACKING_GZIP;
    if (size >= 2 && (data[0] & 0x8f) == Z_DEFLATED && (data[0] << 8 | data[1]) % 31 == 0)
        return FRAY_PACKING_ZLIB;
    return FRAY_PACKING_NONE;
}

static bool inflate_all(z_stream *stream, size_t size, size_t limit, FrayBytes *out, FrayError *error) {
    for (;;) {
        if (!fray_list_reserve(out, 1 << 16))
            return fray_fail_memory(error);
        size_t room = (out->capacity > limit ? limit + 1 : out->capacity) - out->count;
        stream->next_out = out->items + out->count;
        stream->avail_out = (uInt)room;
        int status = inflate(stream, Z_NO_FLUSH);
        out->count += room - stream->avail_out;
        if (out->count > limit)
            return fray_fail(error, "it unpacks to more than the limit of %zu bytes", limit);
        if (status == Z_STREAM_END) {
            // A gzip file may be several, end to end.
            if (fray_packing_of(stream->next_in, stream->avail_in) != FRAY_PACKING_GZIP)
                return true;
            inflateReset(stream);
        } else if (status == Z_BUF_ERROR) {
            return fray_fail(error, "it is cut off: the compressed data ends early, at byte %zu", size);
        } else if (status != Z_OK) {
            return fray_fail(error, "the compressed data is damaged near byte %zu (%s)", size - stream->avail_in,
                             stream->msg ? stream->msg : zError(status));
        }
    }
}

bool fray_unpack(const uint8_t *data, size_t size, size_t limit, FrayBytes *out, FrayError *error) {
    *out = (FrayBytes){0};
    if (size > FRAY_MAP_MAX_BYTES)
        return fray_fail(error, "it is larger than the limit of %d MiB", FRAY_MAP_MAX_BYTES >> 20);
    z_stream stream = {.next_in = data, .avail_in = (uInt)size};
    if (inflateInit2(&stream, MAX_WBITS + EITHER_WRAPPER) != Z_OK)
        return fray_fail_memory(error);
    bool unpacked = inflate_all(&stream, size, limit, out, error);
    inflateEnd(&stream);
    if (!unpacked)
        fray_bytes_free(out);
    return unpacked;
}

bool fray_pack(const uint8_t *data, size_t size, FrayPacking packing, FrayBytes *out, FrayError *error) {
    z_stream stream = {.next_in = data, .avail_in = (uInt)size};
    int window = MAX_WBITS + (packing == FRAY_PACKING_GZIP ? GZIP_WRAPPER : 0);
    if (deflateInit2(&stream, Z_DEFAULT_COMPRESSION, Z_DEFLATED, window, 8, Z_DEFAULT_STRATEGY) != Z_OK)
        return fray_fail_memory(error);
    stream.avail_out = (uInt)deflateBound(&stream, size);
    bool packed = fray_list_reserve(out, stream.avail_out);
    if (packed) {
        stream.next_out = out->items + out->count;
        packed = deflate(&stream, Z_FINISH) == Z_STREAM_END;
        out->count += stream.total_out;
    }
    deflateEnd(&stream);
    return packed || fray_fail_memory(error);
}
