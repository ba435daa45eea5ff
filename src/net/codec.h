// Bit packing. One function describes a message for both writing and reading, so the two cannot drift apart.
// Whatever is read is in the range that was asked for. After a fault all reads give their lowest value.
#pragma once

#include "base/memory.h"

typedef struct Codec {
    FrayBytes *out; ///< NULL when reading.
    const uint8_t *data;
    size_t size, bit;
    bool failed;
} Codec;

/// Empties `out`.
Codec codec_writer(FrayBytes *out);
Codec codec_reader(const uint8_t *data, size_t size);

static inline bool codec_is_reading(const Codec *codec) {
    return !codec->out;
}

/// Whether all went well and, when reading, nothing is left over.
bool codec_is_whole(const Codec *codec);

void codec_bits(Codec *codec, uint32_t *value, int count);
void codec_bool(Codec *codec, bool *value);

/// In as few bits as the range needs. A value outside it is written as the nearer end.
void codec_int(Codec *codec, int *value, int low, int high);

/// Any number, in more bits the larger it is. Those below 2 to the `order` are the cheapest.
void codec_count(Codec *codec, uint32_t *value, int order);

/// A float from `low` to `high`, in steps of 1 / `scale`.
void codec_float(Codec *codec, float *value, float low, float high, float scale);

/// What is read is valid UTF-8 with no control characters, or else a fault.
void codec_text(Codec *codec, char *text, size_t size);

/// The rest of the message. When reading, `*bytes` then points into it.
void codec_tail(Codec *codec, const uint8_t **bytes, size_t *size);

/// An array, as its differences from `base`. `values` and `base` may be the same only when reading.
void codec_delta(Codec *codec, int32_t *values, const int32_t *base, int count);

/// For an enum or another type that an int can stand for.
#define codec_enum(codec, field, low, high)                                                                            \
    do {                                                                                                               \
        int as_int = (int)*(field);                                                                                    \
        codec_int(codec, &as_int, low, high);                                                                          \
        *(field) = as_int;                                                                                             \
    } while (0)
