// The .fray map: see docs/formats.md for the layout. Every released version must stay readable.
#include "formats/codecs.h"

#include "base/reader.h"
#include "base/text.h"
#include "voxel/grid.h"

#include <string.h>
#include <xxhash.h>

enum { VERSION = 1, CHECKSUM_BYTES = 8 };

static const char magic[8] = "FRAYMAP\n";

bool fray_native_is_one(const uint8_t *data, size_t size) {
    return size >= sizeof magic && memcmp(data, magic, sizeof magic) == 0;
}

/// Returns what is wrong with the column, or NULL. The pool must have room for a full one.
static const char *read_column(FrayReader *reader, FrayGrid *grid, int index) {
    Column column = 0;
    int runs = (int)fray_read_le(reader, 1), count = (int)fray_read_le(reader, 1);
    for (int i = 0, last_top = -1; i < runs; i++) {
        int bottom = (int)fray_read_le(reader, 1), top = (int)fray_read_le(reader, 1);
        if (bottom <= last_top || top <= bottom || top > FRAY_GRID_HEIGHT)
            return "has a run of blocks out of order";
        column |= column_span(bottom, top);
        last_top = top;
    }
    for (int i = 0, last_y = FRAY_GRID_HEIGHT; i < count; i++) {
        uint64_t bits = fray_read_le(reader, 8);
        FrayBlock block = {(uint8_t)bits, (uint8_t)(bits >> 8), (uint8_t)(bits >> 16), (uint8_t)(bits >> 24),
                           (uint32_t)(bits >> 32)};
        if (block.y >= last_y || !column_has(column, block.y))
            return "has a colour out of order, or for an empty cell";
        if (!block_is_valid(block))
            return "has a block of an unknown kind";
        grid->pool.items[grid->pool.count + (size_t)i] = block;
        last_y = block.y;
    }
    grid_adopt_column(grid, index, column, count);
    return NULL;
}

static bool read_columns(FrayReader *reader, FrayGrid *grid, FrayError *error) {
    for (int z = 0; z < grid->size_z; z++)
        for (int x = 0; x < grid->size_x; x++) {
            if (!fray_list_reserve(&grid->pool, FRAY_GRID_HEIGHT))
                return fray_fail_memory(error);
            const char *fault = read_column(reader, grid, grid_index(grid, x, z));
            if (fault || reader->overran)
                return fray_fail(error, "column %d, %d %s", x, z, reader->overran ? "is cut off" : fault);
        }
    return fray_reader_left(reader) == 0 ||
           fray_fail(error, "%zu bytes follow the last column", fray_reader_left(reader));
}

FrayGrid *fray_native_decode_blocks(const uint8_t *data, size_t size, FrayError *error) {
    FrayReader reader = fray_reader(data, size);
    int size_x = (int)fray_read_le(&reader, 2), size_z = (int)fray_read_le(&reader, 2);
    FrayGrid *grid = fray_grid_create(size_x, size_z, error);
    if (grid && !read_columns(&reader, grid, error)) {
        fray_grid_destroy(grid);
        return NULL;
    }
    return grid;
}

static bool read_info(const uint8_t *data, size_t size, FrayMapInfo *info, FrayError *error) {
    if (size > FRAY_SIDECAR_MAX_BYTES)
        return fray_fail(error, "the map's info is larger than the limit of %d KiB", FRAY_SIDECAR_MAX_BYTES >> 10);
    char *text = fray_text_decode(data, size, error);
    bool read = text && fray_sidecar_read_json(text, info, error);
    free(text);
    return read || fray_fail_at(error, "the map's info");
}

bool fray_native_decode(const uint8_t *data, size_t size, FrayMap *map, FrayError *error) {
    FrayReader reader = fray_reader(data, size);
    fray_read_bytes(&reader, sizeof magic);
    uint64_t version = fray_read_le(&reader, 4);
    if (!reader.overran && version != VERSION)
        return fray_fail(error, "this map has format version %u; this Fray reads up to %d", (unsigned)version, VERSION);
    size_t info_size = (size_t)fray_read_le(&reader, 4), packed_size = (size_t)fray_read_le(&reader, 4);
    const uint8_t *info = fray_read_bytes(&reader, info_size), *packed = fray_read_bytes(&reader, packed_size);
    uint64_t checksum = fray_read_le(&reader, CHECKSUM_BYTES);
    if (reader.overran)
        return fray_fail(error, "the file is cut off at byte %zu", size);
    if (fray_reader_left(&reader) > 0 || checksum != XXH3_64bits(data, size - CHECKSUM_BYTES))
        return fray_fail(error, "the file is damaged: its checksum does not match");
    FrayBytes blocks;
    if (!read_info(info, info_size, &map->info, error) ||
        !fray_unpack(packed, packed_size, FRAY_MAP_MAX_BYTES, &blocks, error))
        return false;
    map->grid = fray_native_decode_blocks(blocks.items, blocks.count, error);
    fray_bytes_free(&blocks);
    return map->grid;
}

static bool write_column(const FrayGrid *grid, int index, FrayBytes *out) {
    Column column = grid->columns[index];
    int count = grid->shelves[index].count;
    if (!fray_list_reserve(out, 2 + FRAY_GRID_HEIGHT + 8 * count))
        return false;
    fray_bytes_append(out, (uint8_t[]){(uint8_t)column_count(column & ~(column << 1)), (uint8_t)count}, 2);
    while (column) {
        Column run = column_first_run(column);
        fray_bytes_append(out, (uint8_t[]){(uint8_t)column_lowest(run), (uint8_t)column_height(run)}, 2);
        column ^= run;
    }
    for (int i = 0; i < count; i++) {
        FrayBlock block = grid_records(grid, index)[i];
        block.kind = block.kind == FRAY_BLOCK_ROOT ? FRAY_BLOCK_MAP : block.kind; // What it fed is not in the file.
        fray_bytes_append(out, (uint8_t[]){block.y, block.kind, block.damage, block.finish}, 4);
        fray_bytes_append_le(out, block.colour, 4);
    }
    return true;
}

static bool write_blocks(const FrayGrid *grid, FrayBytes *out) {
    bool written =
        fray_bytes_append_le(out, (uint64_t)grid->size_x, 2) && fray_bytes_append_le(out, (uint64_t)grid->size_z, 2);
    for (int z = 0; z < grid->size_z; z++)
        for (int x = 0; written && x < grid->size_x; x++)
            written = write_column(grid, grid_index(grid, x, z), out);
    return written;
}

bool fray_native_encode(const FrayGrid *grid, const FrayMapInfo *info, FrayBytes *out, FrayError *error) {
    FrayBytes blocks = {0}, packed = {0};
    char *json = fray_sidecar_write_json(info);
    bool written = json && write_blocks(grid, &blocks) &&
                   fray_pack(blocks.items, blocks.count, FRAY_PACKING_ZLIB, &packed, error) &&
                   fray_bytes_append(out, magic, sizeof magic) && fray_bytes_append_le(out, VERSION, 4) &&
                   fray_bytes_append_le(out, strlen(json), 4) && fray_bytes_append_le(out, packed.count, 4) &&
                   fray_bytes_append(out, json, strlen(json)) && fray_bytes_append(out, packed.items, packed.count) &&
                   fray_bytes_append_le(out, XXH3_64bits(out->items, out->count), CHECKSUM_BYTES);
    cJSON_free(json);
    fray_bytes_free(&blocks);
    fray_bytes_free(&packed);
    return written || fray_fail_memory(error);
}
