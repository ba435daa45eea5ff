// Reading the chunks of a MagicaVoxel file.
#include "formats/vox_file.h"

#include "base/reader.h"

#include <string.h>

enum { HEADER_BYTES = 12, MOST_HIDDEN_LAYERS = 4096 };

bool fray_vox_is_one(const uint8_t *data, size_t size) {
    return size >= 4 && memcmp(data, "VOX ", 4) == 0;
}

/// What a file with no palette gets: a cube of 215 colours, then ramps of red, green, blue and grey.
static void set_default_palette(uint32_t *palette) {
    static const uint32_t levels[] = {0xee, 0xdd, 0xbb, 0xaa, 0x88, 0x77, 0x55, 0x44, 0x22, 0x11};
    static const uint32_t hues[] = {0x010000, 0x000100, 0x000001, 0x010101};
    for (uint32_t i = 0; i < 215; i++)
        palette[1 + i] = 0x33 * ((5 - i / 36) << 16 | (5 - i / 6 % 6) << 8 | (5 - i % 6));
    for (int i = 0; i < 40; i++)
        palette[216 + i] = hues[i / 10] * levels[i % 10];
}

static int32_t read_int(FrayReader *reader) {
    return (int32_t)(uint32_t)fray_read_le(reader, 4);
}

/// The values that we use, of those that a node or a frame may have.
typedef struct Attributes {
    char hidden[4], frame[16], rotation[8], move[48];
} Attributes;

static Attributes read_attributes(FrayReader *reader) {
    Attributes own = {0};
    const struct {
        const char *key;
        char *value;
        size_t size;
    } fields[] = {{"_hidden", own.hidden, sizeof own.hidden},
                  {"_f", own.frame, sizeof own.frame},
                  {"_r", own.rotation, sizeof own.rotation},
                  {"_t", own.move, sizeof own.move}};
    for (uint32_t left = (uint32_t)read_int(reader); left > 0 && !reader->overran; left--) {
        size_t key_size = (uint32_t)read_int(reader);
        const uint8_t *key = fray_read_bytes(reader, key_size);
        size_t size = (uint32_t)read_int(reader);
        const uint8_t *value = fray_read_bytes(reader, size);
        for (int i = 0; key && value && i < COUNT_OF(fields); i++)
            if (key_size == strlen(fields[i].key) && memcmp(key, fields[i].key, key_size) == 0) {
                memset(fields[i].value, 0, fields[i].size);
                memcpy(fields[i].value, size < fields[i].size ? value : (const uint8_t *)"?",
                       size < fields[i].size ? size : 1);
            }
    }
    return own;
}

/// Two bits each say where the first two rows have their 1, and three bits give the rows' signs.
static bool read_place(const Attributes *frame, VoxPlace *place, FrayError *error) {
    char *end;
    long bits = *frame->rotation ? strtol(frame->rotation, &end, 10) : 4;
    int columns[3] = {(int)(bits & 3), (int)(bits >> 2 & 3), 3 - (int)(bits & 3) - (int)(bits >> 2 & 3)};
    if (bits < 0 || bits > 255 || columns[0] == 3 || columns[1] == 3 || columns[0] == columns[1])
        return fray_fail(error, "its rotation is not one of the 48 that there are");
    *place = (VoxPlace){0};
    const char *at = frame->move;
    for (int row = 0; row < 3; row++, at = end) {
        place->rows[row][columns[row]] = bits >> (4 + row) & 1 ? -1 : 1;
        place->move[row] = strtoll(at, &end, 10);
        if ((end == at && *frame->move) || place->move[row] < INT32_MIN || place->move[row] > INT32_MAX)
            return fray_fail(error, "its translation is not three whole numbers");
    }
    return true;
}

/// Of a transform's frames or a shape's models, the earliest is kept.
static bool read_frames(FrayReader *reader, VoxNode *node, FrayError *error) {
    long earliest = 0;
    for (uint32_t count = (uint32_t)read_int(reader), i = 0; i < count && !reader->overran; i++) {
        int32_t model = node->kind == VOX_SHAPE ? read_int(reader) : 0;
        Attributes frame = read_attributes(reader);
        long number = strtol(frame.frame, NULL, 10);
        if (i > 0 && number >= earliest)
            continue;
        earliest = number;
        node->model = model;
        if (node->kind == VOX_TRANSFORM && !read_place(&frame, &node->place, error))
            return false;
    }
    return true;
}

static bool read_node(VoxFile *file, FrayReader *reader, VoxNodeKind kind, size_t byte, FrayError *error) {
    VoxNode node = {read_int(reader), kind, byte, .layer = -1, .model = -1, .place = VOX_UNMOVED};
    node.is_hidden = read_attributes(reader).hidden[0] == '1';
    node.child_count = kind == VOX_GROUP ? (uint32_t)read_int(reader) : kind == VOX_TRANSFORM;
    node.children = fray_read_bytes(reader, 4 * node.child_count);
    if (kind == VOX_TRANSFORM) {
        read_int(reader);
        node.layer = read_int(reader);
    }
    return (kind == VOX_GROUP || read_frames(reader, &node, error)) &&
           (fray_list_push(&file->nodes, node) || fray_fail_memory(error));
}

static bool read_size(VoxFile *file, FrayReader *reader, FrayError *error) {
    VoxModel model = {0};
    model.size.x = read_int(reader);
    model.size.y = read_int(reader);
    model.size.z = read_int(reader);
    const int sides[] = {model.size.x, model.size.y, model.size.z};
    for (int axis = 0; axis < 3; axis++)
        if (sides[axis] < 0 || sides[axis] > VOX_MODEL_SIDE)
            return fray_fail(error, "a model is %d by %d by %d, past the limit of %d a side", sides[0], sides[1],
                             sides[2], VOX_MODEL_SIDE);
    return fray_list_push(&file->models, model) || fray_fail_memory(error);
}

static bool read_voxels(VoxFile *file, FrayReader *reader, FrayError *error) {
    VoxModel *model = file->models.count ? &file->models.items[file->models.count - 1] : NULL;
    if (!model || model->voxels)
        return fray_fail(error, "voxels come with no SIZE before them");
    size_t count = (uint32_t)read_int(reader);
    model->voxels = fray_read_bytes(reader, 4 * count);
    model->count = model->voxels ? count : 0;
    return true;
}

static bool read_layer(VoxFile *file, FrayReader *reader, FrayError *error) {
    int32_t id = read_int(reader);
    if (read_attributes(reader).hidden[0] != '1')
        return true;
    if (file->hidden_layers.count == MOST_HIDDEN_LAYERS)
        return fray_fail(error, "more than %d layers are hidden", MOST_HIDDEN_LAYERS);
    return fray_list_push(&file->hidden_layers, id) || fray_fail_memory(error);
}

/// Materials, cameras and whatever else is passed over.
static bool read_chunk(VoxFile *file, const char *name, FrayReader *reader, size_t byte, FrayError *error) {
    static const char *const nodes[] = {[VOX_TRANSFORM] = "nTRN", [VOX_GROUP] = "nGRP", [VOX_SHAPE] = "nSHP"};
    for (int kind = 0; kind < COUNT_OF(nodes); kind++)
        if (strcmp(name, nodes[kind]) == 0)
            return read_node(file, reader, (VoxNodeKind)kind, byte, error);
    if (strcmp(name, "SIZE") == 0)
        return read_size(file, reader, error);
    if (strcmp(name, "XYZI") == 0)
        return read_voxels(file, reader, error);
    if (strcmp(name, "LAYR") == 0)
        return read_layer(file, reader, error);
    if (strcmp(name, "TDCZ") == 0)
        return fray_fail(error, "this is Teardown's compressed kind of .vox; save it again from MagicaVoxel");
    for (int i = 1; strcmp(name, "RGBA") == 0 && i < 256; i++)
        file->palette[i] = __builtin_bswap32((uint32_t)read_int(reader)) >> 8;
    return true;
}

static bool read_chunks(VoxFile *file, const uint8_t *data, FrayReader *reader, FrayError *error) {
    while (fray_reader_left(reader) > 0) {
        size_t byte = (size_t)(reader->at - data);
        const uint8_t *header = fray_read_bytes(reader, HEADER_BYTES);
        if (!header)
            return fray_fail(error, "it is cut off in the header of a chunk, at byte %zu", byte);
        char name[5] = "";
        for (int i = 0; i < 4; i++)
            name[i] = (char)(header[i] >= ' ' && header[i] < 127 ? header[i] : '?');
        size_t size = fray_load_le32(header + 4);
        FrayReader content = fray_reader(fray_read_bytes(reader, size), size);
        fray_read_bytes(reader, fray_load_le32(header + 8));
        if (reader->overran)
            return fray_fail(error, "it is cut off in the %s chunk that starts at byte %zu", name, byte);
        bool is_read = read_chunk(file, name, &content, byte, error);
        if (content.overran)
            is_read = fray_fail(error, "it is shorter than what it says it holds");
        if (!is_read)
            return fray_fail_at(error, "the %s chunk at byte %zu", name, byte);
    }
    return true;
}

bool fray_vox_parse(const uint8_t *data, size_t size, VoxFile *file, FrayError *error) {
    if (!fray_vox_is_one(data, size))
        return fray_fail(
            error,
            "this is not a MagicaVoxel .vox: it does not start with \"VOX \". Other programs use the same ending");
    FrayReader reader = fray_reader(data + 4, size - 4);
    int32_t version = read_int(&reader);
    const uint8_t *main = fray_read_bytes(&reader, HEADER_BYTES);
    if (!main)
        return fray_fail(error, "it is cut off at byte %zu, in its header", size);
    if (version < 150 || version > 200)
        return fray_fail(error, "it has version %d; this Fray reads 150 and 200", version);
    if (memcmp(main, "MAIN", 4) != 0)
        return fray_fail(error, "it has no MAIN chunk at byte 8");
    fray_read_bytes(&reader, fray_load_le32(main + 4));
    size_t length = fray_load_le32(main + 8);
    FrayReader chunks = fray_reader(fray_read_bytes(&reader, length), length);
    if (reader.overran)
        return fray_fail(error, "it is cut off at byte %zu: its header promises %zu", size,
                         8 + HEADER_BYTES + fray_load_le32(main + 4) + length);
    set_default_palette(file->palette);
    if (!read_chunks(file, data, &chunks, error))
        return false;
    for (size_t i = 0; i < file->models.count; i++)
        if (!file->models.items[i].voxels)
            return fray_fail(error, "model %zu has a SIZE chunk but no XYZI: it is another program's kind of .vox", i);
    return file->models.count > 0 || fray_fail(error, "it holds no model");
}
