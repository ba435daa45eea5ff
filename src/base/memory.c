#include "base/memory.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

void *fray_allocate(size_t count, size_t size, FrayError *error) {
    void *memory = calloc(count ? count : 1, size);
    if (!memory)
        fray_fail_memory(error);
    return memory;
}

void fray_free(void *memory) {
    free(memory);
}

bool fray_list_grow(void *items_field, size_t *capacity, size_t needed, size_t item_size) {
    size_t grown = *capacity + *capacity / 2 + 16;
    if (grown < needed)
        grown = needed;
    if (grown > SIZE_MAX / 2 / item_size)
        return false;
    void *items;
    memcpy(&items, items_field, sizeof items);
    items = realloc(items, grown * item_size);
    if (!items)
        return false;
    memcpy(items_field, &items, sizeof items);
    *capacity = grown;
    return true;
}

void fray_bytes_free(FrayBytes *bytes) {
    fray_list_free(bytes);
}

bool fray_bytes_append(FrayBytes *bytes, const void *data, size_t size) {
    if (size == 0)
        return true;
    if (!fray_list_reserve(bytes, size))
        return false;
    memcpy(bytes->items + bytes->count, data, size);
    bytes->count += size;
    return true;
}

bool fray_bytes_append_le(FrayBytes *bytes, uint64_t value, int size) {
    uint8_t little[8];
    for (int i = 0; i < size; i++)
        little[i] = (uint8_t)(value >> 8 * i);
    return fray_bytes_append(bytes, little, (size_t)size);
}

bool fray_bytes_print(FrayBytes *bytes, const char *format, ...) {
    va_list arguments, again;
    va_start(arguments, format);
    va_copy(again, arguments);
    int length = vsnprintf(NULL, 0, format, arguments);
    bool has_room = length >= 0 && fray_list_reserve(bytes, length + 1);
    if (has_room)
        bytes->count += (size_t)vsnprintf((char *)bytes->items + bytes->count, (size_t)length + 1, format, again);
    va_end(arguments);
    va_end(again);
    return has_room;
}
