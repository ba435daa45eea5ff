// Writing a MagicaVoxel file. What is wider than one model may be is cut into several, set side by side in a scene.
#include "formats/vox_file.h"

#include "base/file.h"
#include "base/maths.h"

#include <stdio.h>
#include <string.h>

enum { TILES_ACROSS = FRAY_VOX_MAX_SIDE / VOX_MODEL_SIDE, TILES = TILES_ACROSS * TILES_ACROSS * TILES_ACROSS };

/// After a failure the rest is skipped.
typedef struct Writer {
    FrayBytes *out;
    size_t chunk; ///< Where the open one starts.
    bool has_failed;
} Writer;

static void put(Writer *writer, const void *data, size_t size) {
    writer->has_failed = writer->has_failed || !fray_bytes_append(writer->out, data, size);
}

static void put_int(Writer *writer, int64_t value) {
    writer->has_failed = writer->has_failed || !fray_bytes_append_le(writer->out, (uint64_t)value, 4);
}

static void put_text(Writer *writer, const char *text) {
    put_int(writer, (int64_t)strlen(text));
    put(writer, text, strlen(text));
}

static void patch(Writer *writer, size_t at, size_t value) {
    for (size_t i = 0; i < 4 && !writer->has_failed; i++)
        writer->out->items[at + i] = (uint8_t)(value >> 8 * i);
}

/// Writes a chunk's header and the numbers that it starts with.
static void open_chunk(Writer *writer, const char *name, const int *numbers, int count) {
    writer->chunk = writer->out->count;
    put(writer, name, 4);
    put(writer, (uint8_t[8]){0}, 8);
    for (int i = 0; i < count; i++)
        put_int(writer, numbers[i]);
}

static void close_chunk(Writer *writer) {
    patch(writer, writer->chunk + 4, writer->out->count - writer->chunk - 12);
}

static void put_chunk(Writer *writer, const char *name, const int *numbers, int count) {
    open_chunk(writer, name, numbers, count);
    close_chunk(writer);
}

/// In the file's axes.
static FrayCell cell_of(const FrayVox *vox, const FrayVoxel *voxel) {
    return (FrayCell){voxel->x, vox->size.z - 1 - voxel->z, voxel->y};
}

static int tile_of(FrayCell cell) {
    return (cell.z / VOX_MODEL_SIDE * TILES_ACROSS + cell.y / VOX_MODEL_SIDE) * TILES_ACROSS + cell.x / VOX_MODEL_SIDE;
}

static void measure_tile(const FrayVox *vox, int tile, int corner[3], int size[3]) {
    const int whole[3] = {vox->size.x, vox->size.z, vox->size.y};
    for (int axis = 0; axis < 3; axis++, tile /= TILES_ACROSS) {
        corner[axis] = tile % TILES_ACROSS * VOX_MODEL_SIDE;
        size[axis] = clamp_int(whole[axis] - corner[axis], 1, VOX_MODEL_SIDE);
    }
}

/// Leaves room for each tile's voxels, and then deals them out.
static void put_models(Writer *writer, const FrayVox *vox, const FrayPalette *palette, const int *tiles, int tile_count,
                       const size_t *counts) {
    size_t cursors[TILES];
    for (const int *tile = tiles; tile < tiles + tile_count; tile++) {
        int corner[3], size[3];
        measure_tile(vox, *tile, corner, size);
        put_chunk(writer, "SIZE", size, 3);
        open_chunk(writer, "XYZI", (int[]){(int)counts[*tile]}, 1);
        cursors[*tile] = writer->out->count;
        writer->has_failed = writer->has_failed || !fray_list_reserve(writer->out, 4 * counts[*tile]);
        writer->out->count += writer->has_failed ? 0 : 4 * counts[*tile];
        close_chunk(writer);
    }
    for (size_t i = 0; !writer->has_failed && i < vox->voxels.count; i++) {
        FrayCell cell = cell_of(vox, &vox->voxels.items[i]);
        const uint8_t bytes[] = {(uint8_t)cell.x, (uint8_t)cell.y, (uint8_t)cell.z,
                                 fray_palette_find(palette, vox->voxels.items[i].colour)};
        memcpy(writer->out->items + cursors[tile_of(cell)], bytes, sizeof bytes);
        cursors[tile_of(cell)] += sizeof bytes;
    }
}

static void put_scene(Writer *writer, const FrayVox *vox, const int *tiles, int tile_count) {
    put_chunk(writer, "nTRN", (int[]){0, 0, 1, -1, -1, 1, 0}, 7);
    open_chunk(writer, "nGRP", (int[]){1, 0, tile_count}, 3);
    for (int i = 0; i < tile_count; i++)
        put_int(writer, 2 + 2 * i);
    close_chunk(writer);
    for (int i = 0; i < tile_count; i++) {
        int corner[3], size[3];
        char move[48];
        measure_tile(vox, tiles[i], corner, size);
        snprintf(move, sizeof move, "%d %d %d", corner[0] + size[0] / 2 - vox->size.x / 2,
                 corner[1] + size[1] / 2 - vox->size.z / 2, corner[2] + size[2] / 2);
        open_chunk(writer, "nTRN", (int[]){2 + 2 * i, 0, 3 + 2 * i, -1, 0, 1, 1}, 7);
        put_text(writer, "_t");
        put_text(writer, move);
        close_chunk(writer);
        put_chunk(writer, "nSHP", (int[]){3 + 2 * i, 0, 1, i, 0}, 5);
    }
    put_chunk(writer, "LAYR", (int[]){0, 0, -1}, 3);
}

static bool count_tiles(const FrayVox *vox, size_t *counts, FrayError *error) {
    if (max_int(max_int(vox->size.x, vox->size.y), vox->size.z) > FRAY_VOX_MAX_SIDE ||
        vox->voxels.count > FRAY_VOX_MAX_VOXELS)
        return fray_fail(error, "a .vox may be %d voxels a side, and have %d", FRAY_VOX_MAX_SIDE, FRAY_VOX_MAX_VOXELS);
    for (size_t i = 0; i < vox->voxels.count; i++) {
        const FrayVoxel *voxel = &vox->voxels.items[i];
        if (voxel->x >= vox->size.x || voxel->y >= vox->size.y || voxel->z >= vox->size.z)
            return fray_fail(error, "voxel %zu lies outside the model's size", i);
        counts[tile_of(cell_of(vox, voxel))]++;
    }
    return true;
}

bool fray_vox_encode(const FrayVox *vox, FrayBytes *out, FrayError *error) {
    size_t counts[TILES] = {0}, start = out->count;
    int tiles[TILES], tile_count = 0;
    FrayPalette palette;
    if (!count_tiles(vox, counts, error) || !(fray_palette_choose(vox, &palette) || fray_fail_memory(error)))
        return false;
    for (int tile = 0; tile < TILES; tile++)
        if (counts[tile] || (tile == 0 && vox->voxels.count == 0))
            tiles[tile_count++] = tile;
    Writer writer = {.out = out};
    put(&writer, "VOX ", 4);
    put_int(&writer, 150);
    open_chunk(&writer, "MAIN", NULL, 0);
    put_models(&writer, vox, &palette, tiles, tile_count, counts);
    put_scene(&writer, vox, tiles, tile_count);
    open_chunk(&writer, "RGBA", NULL, 0);
    for (int i = 1; i <= 256; i++)
        put_int(&writer, __builtin_bswap32(palette.colours[i % 256] << 8 | 0xff));
    close_chunk(&writer);
    patch(&writer, start + 16, out->count - start - 20);
    free(palette.nearest);
    return !writer.has_failed || fray_fail_memory(error);
}

bool fray_vox_save(const char *path, const FrayVox *vox, FrayError *error) {
    FrayBytes file = {0};
    bool saved = (fray_vox_encode(vox, &file, error) || fray_fail_at(error, "%s", path)) &&
                 fray_file_write(path, file.items, file.count, error);
    fray_bytes_free(&file);
    return saved;
}
