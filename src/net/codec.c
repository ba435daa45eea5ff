#include "net/codec.h"

#include "base/maths.h"
#include "base/text.h"

#include <string.h>

Codec codec_writer(FrayBytes *out) {
    out->count = 0;
    return (Codec){.out = out};
}

Codec codec_reader(const uint8_t *data, size_t size) {
    return (Codec){.data = data, .size = size};
}

bool codec_is_whole(const Codec *codec) {
    return !codec->failed && (codec->out || (codec->bit + 7) / 8 == codec->size);
}

static void put(Codec *codec, uint32_t value, int count) {
    FrayBytes *out = codec->out;
    codec->failed = codec->failed || !fray_list_reserve(out, 8);
    if (codec->failed)
        return;
    size_t at = codec->bit / 8, used = codec->bit % 8;
    uint64_t bits = (value & ((UINT64_C(1) << count) - 1)) << used | (used ? out->items[at] : 0);
    codec->bit += (size_t)count;
    for (out->count = (codec->bit + 7) / 8; at < out->count; at++, bits >>= 8)
        out->items[at] = (uint8_t)bits;
}

static uint32_t take(Codec *codec, int count) {
    codec->failed |= codec->bit + (size_t)count > codec->size * 8;
    if (codec->failed)
        return 0;
    size_t first = codec->bit / 8, used = codec->bit % 8;
    uint64_t bits = 0;
    codec->bit += (size_t)count;
    for (size_t at = first; at < (codec->bit + 7) / 8; at++)
        bits |= (uint64_t)codec->data[at] << 8 * (at - first);
    return (uint32_t)(bits >> used & ((UINT64_C(1) << count) - 1));
}

void codec_bits(Codec *codec, uint32_t *value, int count) {
    if (codec->out)
        put(codec, *value, count);
    else
        *value = take(codec, count);
}

void codec_bool(Codec *codec, bool *value) {
    uint32_t bit = codec->out && *value;
    codec_bits(codec, &bit, 1);
    *value = bit;
}

static int width_of(uint64_t value) {
    return value ? 64 - __builtin_clzll(value) : 0;
}

void codec_int(Codec *codec, int *value, int low, int high) {
    uint32_t range = (uint32_t)high - (uint32_t)low;
    uint32_t offset = codec->out ? (uint32_t)clamp_int(*value, low, high) - (uint32_t)low : 0;
    codec_bits(codec, &offset, width_of(range));
    codec->failed |= offset > range;
    if (!codec->out)
        *value = codec->failed ? low : (int)((uint32_t)low + offset);
}

/// Exp-Golomb: a run of zeros says how many bits follow.
void codec_count(Codec *codec, uint32_t *value, int order) {
    uint64_t shifted = codec->out ? *value + (UINT64_C(1) << order) : 0;
    int width = max_int(width_of(shifted) - 1, order);
    if (codec->out) {
        put(codec, 0, width - order);
        put(codec, 1, 1);
        put(codec, (uint32_t)shifted, width);
        return;
    }
    while (!codec->failed && !take(codec, 1))
        codec->failed |= ++width > 32;
    *value = codec->failed ? 0 : (uint32_t)((UINT64_C(1) << width) + take(codec, width) - (UINT64_C(1) << order));
}

void codec_float(Codec *codec, float *value, float low, float high, float scale) {
    int steps = codec->out ? round_int(clamp(*value, low, high) * scale) : 0;
    codec_int(codec, &steps, round_int(low * scale), round_int(high * scale));
    if (!codec->out)
        *value = (float)steps / scale;
}

void codec_text(Codec *codec, char *text, size_t size) {
    int length = codec->out ? (int)strlen(text) : 0;
    codec_int(codec, &length, 0, (int)size - 1);
    for (int i = 0; i < length; i++) {
        uint32_t byte = codec->out ? (uint8_t)text[i] : 0;
        codec_bits(codec, &byte, 8);
        text[i] = (char)byte;
    }
    if (codec->out)
        return;
    text[length] = '\0';
    for (const char *at = text; at < text + length;) {
        const char *start = at;
        uint32_t character = fray_utf8_next(&at);
        codec->failed |= fray_is_control(character) || (character == FRAY_BAD_CHARACTER && at == start + 1);
    }
    if (codec->failed)
        *text = '\0';
}

void codec_tail(Codec *codec, const uint8_t **bytes, size_t *size) {
    if (codec->out) {
        codec->failed = codec->failed || !fray_bytes_append(codec->out, *bytes, *size);
        return;
    }
    size_t first = (codec->bit + 7) / 8;
    *bytes = codec->data + first;
    *size = codec->size - first;
    codec->bit = codec->size * 8;
}

/// For each value that differs: how many equal ones came before it, and the difference, folded to be positive.
void codec_delta(Codec *codec, int32_t *values, const int32_t *base, int count) {
    enum { DIFFERENCE_ORDER = 4 };
    if (!codec->out)
        memmove(values, base, (size_t)count * sizeof *values);
    for (int at = 0; !codec->failed; at++) {
        uint32_t skipped = 0, folded = 0;
        while (codec->out && at + (int)skipped < count && values[at + (int)skipped] == base[at + (int)skipped])
            skipped++;
        codec_count(codec, &skipped, 0);
        codec->failed |= skipped > (uint32_t)(count - at);
        if (codec->failed || (at += (int)skipped) == count)
            return;
        uint32_t difference = (uint32_t)values[at] - (uint32_t)base[at];
        folded = difference << 1 ^ -(difference >> 31);
        codec_count(codec, &folded, DIFFERENCE_ORDER);
        if (!codec->out)
            values[at] = (int32_t)((uint32_t)values[at] + (folded >> 1 ^ -(folded & 1)));
    }
}
