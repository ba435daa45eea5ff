// Reading bytes without running past their end.
#pragma once

#include "fray/base.h"

/// A read past the end gives zeros and sets `overran`, so a parser may check once after several reads.
typedef struct FrayReader {
    const uint8_t *at, *end;
    bool overran;
} FrayReader;

/// With NULL, as a failed read gives, it is empty.
static inline FrayReader fray_reader(const uint8_t *data, size_t size) {
    return (FrayReader){.at = data, .end = data ? data + size : NULL};
}

static inline size_t fray_reader_left(const FrayReader *reader) {
    return (size_t)(reader->end - reader->at);
}

/// The next `size` bytes, or NULL if there are fewer.
static inline const uint8_t *fray_read_bytes(FrayReader *reader, size_t size) {
    if (size > fray_reader_left(reader)) {
        reader->overran = true;
        return NULL;
    }
    const uint8_t *bytes = reader->at;
    reader->at += size;
    return bytes;
}

/// A number of `size` bytes, least first.
static inline uint64_t fray_read_le(FrayReader *reader, int size) {
    const uint8_t *bytes = fray_read_bytes(reader, (size_t)size);
    uint64_t value = 0;
    for (int i = 0; bytes && i < size; i++)
        value |= (uint64_t)bytes[i] << 8 * i;
    return value;
}

static inline uint32_t fray_load_le32(const uint8_t *bytes) {
    return bytes[0] | (uint32_t)bytes[1] << 8 | (uint32_t)bytes[2] << 16 | (uint32_t)bytes[3] << 24;
}
