// Accessors of every layout, as plain floats.
#include "formats/gltf/gltf.h"

#include "base/reader.h"

#include <string.h>

typedef struct Layout {
    int type, width, count;
    bool is_normalised;
} Layout;

static int size_of(int type) {
    return type == GLTF_I8 || type == GLTF_U8       ? 1
           : type == GLTF_I16 || type == GLTF_U16   ? 2
           : type == GLTF_U32 || type == GLTF_FLOAT ? 4
                                                    : 0;
}

static float number_at(const uint8_t *at, Layout layout) {
    uint32_t bits = size_of(layout.type) == 4   ? fray_load_le32(at)
                    : size_of(layout.type) == 2 ? at[0] | (uint32_t)at[1] << 8
                                                : at[0];
    float value;
    switch (layout.type) {
    case GLTF_I8:
        return layout.is_normalised ? max_float((float)(int8_t)bits / INT8_MAX, -1) : (float)(int8_t)bits;
    case GLTF_I16:
        return layout.is_normalised ? max_float((float)(int16_t)bits / INT16_MAX, -1) : (float)(int16_t)bits;
    case GLTF_FLOAT:
        memcpy(&value, &bits, sizeof value);
        return value;
    default:
        return (float)bits / (!layout.is_normalised ? 1.0f : layout.type == GLTF_U8 ? UINT8_MAX : UINT16_MAX);
    }
}

/// `holder` has a bufferView and perhaps a byteOffset.
static bool unpack(Gltf *gltf, const cJSON *holder, Layout layout, float *numbers) {
    Span span;
    const cJSON *view = json_get(holder, "bufferView");
    if (!fray_gltf_view(gltf, view, &span))
        return false;
    int size = size_of(layout.type), offset = json_int(holder, "byteOffset", 0);
    int stride = json_int(gltf->rows[VIEWS][view->valueint].json, "byteStride", 0);
    stride = stride ? stride : size * layout.width;
    if (size == 0)
        return fray_fail(gltf->error, "its componentType is not one that glTF has");
    if (offset < 0 || stride < 0 ||
        (size_t)offset + (size_t)stride * (size_t)(layout.count - 1) + (size_t)size * (size_t)layout.width > span.size)
        return fray_fail(gltf->error, "its %d elements run past the %zu bytes of bufferViews[%d]", layout.count,
                         span.size, view->valueint);
    for (size_t i = 0; i < (size_t)layout.count; i++)
        for (int part = 0; part < layout.width; part++) {
            *numbers = number_at(span.data + offset + i * (size_t)stride + part * size, layout);
            if (!is_within(*numbers++, -1e12f, 1e12f))
                return fray_fail(gltf->error, "element %zu is not a number, or is vast", i);
        }
    return true;
}

static bool patch(Gltf *gltf, const cJSON *sparse, Layout layout, float *numbers) {
    const cJSON *indices = json_get(sparse, "indices");
    int whole = layout.count;
    layout.count = json_int(sparse, "count", -1);
    if (layout.count < 1 || layout.count > whole)
        return fray_fail(gltf->error, "its sparse count must be from 1 to %d", whole);
    size_t count = (size_t)layout.count, width = (size_t)layout.width;
    float *places = fray_allocate(count, (1 + width) * sizeof *places, gltf->error);
    bool is_good =
        places &&
        unpack(gltf, indices, (Layout){json_int(indices, "componentType", 0), 1, .count = layout.count}, places) &&
        unpack(gltf, json_get(sparse, "values"), layout, places + count);
    for (size_t i = 0; is_good && i < count; i++) {
        is_good = is_within(places[i], 0, (float)(whole - 1)) ||
                  fray_fail(gltf->error, "its sparse index %.0f is not among its %d elements", places[i], whole);
        if (is_good)
            memcpy(numbers + (size_t)places[i] * width, places + count + i * width, width * sizeof *numbers);
    }
    free(places);
    return is_good;
}

static bool read_numbers(Gltf *gltf, const cJSON *accessor, int least, int most, Numbers *numbers) {
    const char *type = json_text(accessor, "type");
    int width = strcmp(type, "SCALAR") == 0                                    ? 1
                : strcmp(type, "MAT4") == 0                                    ? 16
                : strncmp(type, "VEC", 3) == 0 && is_within(type[3], '2', '4') ? type[3] - '0'
                                                                               : 0;
    Layout layout = {json_int(accessor, "componentType", 0), width, json_int(accessor, "count", -1),
                     cJSON_IsTrue(json_get(accessor, "normalized"))};
    if (width < least || width > most)
        return fray_fail(gltf->error, "its type \"%.20s\" does not suit its use", type);
    if (layout.count < 1 || layout.count > 3 * FRAY_MODEL_MAX_TRIANGLES)
        return fray_fail(gltf->error, "its count must be from 1 to %d", 3 * FRAY_MODEL_MAX_TRIANGLES);
    if (!fray_gltf_spend(gltf, (size_t)layout.count * (size_t)width * sizeof(float)))
        return false;
    *numbers =
        (Numbers){fray_allocate((size_t)layout.count, (size_t)width * sizeof(float), gltf->error), layout.count, width};
    return numbers->items && (!json_get(accessor, "bufferView") || unpack(gltf, accessor, layout, numbers->items)) &&
           (!json_get(accessor, "sparse") || patch(gltf, json_get(accessor, "sparse"), layout, numbers->items));
}

bool fray_gltf_numbers(Gltf *gltf, const cJSON *number, int least, int most, Numbers *numbers) {
    const Row *row = fray_gltf_row(gltf, ACCESSORS, number);
    *numbers = (Numbers){0};
    if (!row)
        return false;
    if (read_numbers(gltf, row->json, least, most, numbers))
        return true;
    free(numbers->items);
    *numbers = (Numbers){0};
    return fray_fail_at(gltf->error, "accessors[%d]", number->valueint);
}
