// Allocation that reports failure, and lists that grow.
#pragma once

#include "base/error.h"

#include <stdlib.h>

#define COUNT_OF(array) ((int)(sizeof(array) / sizeof *(array)))

/// Zeroed memory for `free`, or NULL with the error worded.
void *fray_allocate(size_t count, size_t size, FrayError *error);

#define FRAY_NEW(Type, error) ((Type *)fray_allocate(1, sizeof(Type), error))

// NOLINTNEXTLINE(bugprone-macro-parentheses): it declares `item`.
#define FOR_EACH(Type, item, list) for (Type *item = (list).items; item && item < (list).items + (list).count; item++)

#define FRAY_ITEM_SIZE(list) (sizeof *(list)->items) // NOLINT(bugprone-sizeof-expression): items may be pointers

/// Makes room for `extra` more items; false if there is no memory for them.
#define fray_list_reserve(list, extra)                                                                                 \
    ((list)->capacity - (list)->count >= (size_t)(extra) ||                                                            \
     fray_list_grow(&(list)->items, &(list)->capacity, (list)->count + (size_t)(extra), FRAY_ITEM_SIZE(list)))

/// Appends an item; false if there is no memory for it.
#define fray_list_push(list, ...) (fray_list_reserve(list, 1) && ((list)->items[(list)->count++] = (__VA_ARGS__), true))

#define fray_list_free(list) (free((list)->items), (list)->items = NULL, (list)->count = (list)->capacity = 0)

bool fray_list_grow(void *items_field, size_t *capacity, size_t needed, size_t item_size);

bool fray_bytes_append(FrayBytes *bytes, const void *data, size_t size);

/// Appends text, with no zero after it.
bool fray_bytes_print(FrayBytes *bytes, const char *format, ...) FRAY_PRINTF(2, 3);

/// Appends the low `size` bytes of `value`, least first.
bool fray_bytes_append_le(FrayBytes *bytes, uint64_t value, int size);
