// Ace of Spades maps: 512 by 512 columns, each a list of spans from the sky (z = 0) down to the water (z = 63).
//
// A span is four bytes and then its colours. The bytes are its length in words (0 for a column's last span), the first
// and last z of the coloured blocks at its top, and the z at which the air above it starts. Blocks with no colour
// follow the top ones; the colours left over are those of the blocks at its bottom, just above the next span's air.
#include "formats/codecs.h"

#include "base/reader.h"
#include "voxel/grid.h"

#include <string.h>

enum { DEPTH = FRAY_VXL_HEIGHT, COLUMNS = FRAY_MAP_SIDE * FRAY_MAP_SIDE, FULL_LIGHT = 0x7f };

typedef enum Fault { SOUND, CUT_OFF, TOO_TALL, BACKWARDS, TOO_SHORT, OVERLAP } Fault;

/// Depths from `z` down to the bottom, as heights.
static inline uint64_t from_depth(int z) {
    return (unsigned)z < DEPTH ? UINT64_MAX >> z : 0;
}

static inline FrayBlock *read_colours(FrayBlock *out, const uint8_t *colours, int z, int count) {
    for (int i = 0; i < count; i++)
        *out++ = (FrayBlock){.y = (uint8_t)(DEPTH - 1 - z - i), .colour = fray_load_le32(colours + (size_t)i * 4)};
    return out;
}

/// Spans may not overlap, so a column adds at most DEPTH records.
static inline Fault read_column(FrayReader *reader, FrayGrid *grid, int index) {
    FrayBlock *first = grid->pool.items + grid->pool.count, *out = first;
    uint64_t solid = 0;
    for (int air = 0;;) {
        const uint8_t *span = fray_read_bytes(reader, 4);
        if (!span)
            return CUT_OFF;
        int words = span[0], top = span[1];
        int top_end = (uint8_t)(span[2] + 1); // No top colours at z = 0 is written as a last z of -1.
        int top_count = top_end - top;
        if (top > DEPTH || top_end > DEPTH || (top_end == 0 && top > 0))
            return TOO_TALL;
        if (top_count < 0 || top < air)
            return top_count < 0 ? BACKWARDS : OVERLAP;
        int bottom_count = words ? words - 1 - top_count : 0;
        if (bottom_count < 0)
            return TOO_SHORT;
        const uint8_t *colours = fray_read_bytes(reader, (size_t)(top_count + bottom_count) * 4);
        if (!colours || (words && fray_reader_left(reader) < 4))
            return CUT_OFF;
        out = read_colours(out, colours, top, top_count);
        if (words == 0) {
            grid_adopt_column(grid, index, solid | from_depth(top), (int)(out - first));
            return SOUND;
        }
        air = reader->at[3];
        if (air > DEPTH || air - bottom_count < top_end)
            return air > DEPTH ? TOO_TALL : OVERLAP;
        out = read_colours(out, colours + (size_t)top_count * 4, air - bottom_count, bottom_count);
        solid |= from_depth(top) & ~from_depth(air);
    }
}

static bool read_columns(FrayReader reader, FrayGrid *restrict grid, FrayError *error) {
    static const char *const faults[] = {
        [CUT_OFF] = "is incomplete: the file is cut off",
        [TOO_TALL] = "goes below z = 63: the map is taller than 64, or is not an Ace of Spades map",
        [BACKWARDS] = "has a span that ends before it starts",
        [TOO_SHORT] = "has a span that is too short for its colours",
        [OVERLAP] = "has spans that overlap",
    };
    const uint8_t *start = reader.at;
    size_t words = fray_reader_left(&reader) / 4;
    // Every column has a header, so this is room for all the colours of a sound file.
    if (!fray_list_reserve(&grid->pool, (words > COLUMNS ? words - COLUMNS : 0) + DEPTH))
        return fray_fail_memory(error);
    for (int z = 0; z < FRAY_MAP_SIDE; z++)
        for (int x = 0; x < FRAY_MAP_SIDE; x++) {
            if (!fray_list_reserve(&grid->pool, DEPTH))
                return fray_fail_memory(error);
            const uint8_t *column = reader.at;
            Fault fault = read_column(&reader, grid, grid_index(grid, x, z));
            if (fault != SOUND)
                return fray_fail(error, "column %d, %d (byte %td) %s", x, z, column - start, faults[fault]);
        }
    if (fray_reader_left(&reader) > 0)
        return fray_fail(error, "%zu bytes follow the last column (byte %td): only maps of 512 by 512 can be read",
                         fray_reader_left(&reader), reader.at - start);
    return true;
}

static bool check_is_vxl(const uint8_t *data, size_t size, FrayError *error) {
    static const struct {
        const char *magic, *what;
        size_t length;
    } others[] = {
        {"Voxel Animation", "a Command & Conquer voxel model", 15},
        {"\x00\x20\x07\x09", "a Voxlap world", 4},
        {"VOX ", "a MagicaVoxel model", 4},
        {"glTF", "a glTF model", 4},
        {"FRAYPLAY", "a replay (for `fray replay`)", 8},
        {"FRAYSAV\n", "a saved game (for `quickload`)", 8},
        {"PK\x03\x04", "a zip archive (unpack it first)", 4},
    };
    if (size == 0)
        return fray_fail(error, "the file is empty");
    for (int i = 0; i < COUNT_OF(others); i++)
        if (size >= others[i].length && memcmp(data, others[i].magic, others[i].length) == 0)
            return fray_fail(error, "this is %s, not an Ace of Spades map", others[i].what);
    // The first span of a map has a zero byte: its air starts at the sky.
    return size < 4 || memchr(data, 0, size) || memchr(data, 0xff, size) || !memchr(data, '\n', size) ||
           fray_fail(error, "this is text, not a map");
}

FrayGrid *fray_vxl_decode(const uint8_t *data, size_t size, FrayError *error) {
    if (!check_is_vxl(data, size, error))
        return NULL;
    FrayGrid *grid = fray_grid_create(FRAY_MAP_SIDE, FRAY_MAP_SIDE, error);
    if (grid && !read_columns(fray_reader(data, size), grid, error)) {
        fray_grid_destroy(grid);
        return NULL;
    }
    return grid;
}

/// The first depth from `z` down whose bit is clear.
static int end_of_run(uint64_t cells, int z) {
    while (z < DEPTH && cells >> (DEPTH - 1 - z) & 1)
        z++;
    return z;
}

/// The buffer must have room.
static void write_colours(const FrayGrid *grid, int x, int z, int from, int to, FrayBytes *out) {
    for (int depth = from; depth < to; depth++) {
        FrayBlock block = {0};
        fray_grid_block(grid, (FrayCell){x, DEPTH - 1 - depth, z}, &block);
        bool from_vxl = block.finish == FRAY_FINISH_PLAIN; // The others have no shade of their own.
        fray_bytes_append_le(out, from_vxl ? block.colour : block.colour | (uint32_t)FULL_LIGHT << 24, 4);
    }
}

/// The blocks of a column that touch air. The sides of the map do not count.
static Column visible_blocks(const FrayGrid *grid, int x, int z) {
    Column column = grid_column(grid, x, z);
    Column covered = column >> 1 & (column << 1 | 1);
    for (FraySide side = 0; side < FRAY_SIDES; side++) {
        FrayCell normal = fray_side_axes(side).normal;
        if (grid_contains(grid, x + normal.x, z + normal.z))
            covered &= grid_column(grid, x + normal.x, z + normal.z);
    }
    return column & ~covered;
}

/// Colours go with every block that has its own, and every block that can be seen, since other programs expect that.
static bool write_column(const FrayGrid *grid, int x, int z, FrayBytes *out) {
    if (!fray_list_reserve(out, 4 * (2 * DEPTH + 1)))
        return false;
    if (x >= fray_grid_size(grid).x || z >= fray_grid_size(grid).z)
        return fray_bytes_append(out, (uint8_t[]){0, DEPTH, DEPTH - 1, 0}, 4);
    int index = grid_index(grid, x, z);
    uint64_t solid = (uint64_t)grid->columns[index], coloured = (uint64_t)visible_blocks(grid, x, z);
    for (int i = 0; i < grid->shelves[index].count; i++)
        coloured |= (uint64_t)1 << grid_records(grid, index)[i].y;
    for (int air = 0;;) {
        int top = end_of_run(~solid, air);
        int hidden = end_of_run(coloured, top);
        int bottom = end_of_run(solid & ~coloured, hidden);
        int end = end_of_run(coloured, bottom);
        if (end == DEPTH)
            end = bottom; // Colours that reach the water are the top of one more span.
        bool last = bottom == DEPTH;
        int words = last ? 0 : 1 + hidden - top + end - bottom;
        fray_bytes_append(out, (uint8_t[]){(uint8_t)words, (uint8_t)top, (uint8_t)(hidden - 1), (uint8_t)air}, 4);
        write_colours(grid, x, z, top, hidden, out);
        write_colours(grid, x, z, bottom, end, out);
        if (last)
            return true;
        air = end;
    }
}

bool fray_vxl_encode(const FrayGrid *grid, FrayBytes *out, FrayError *error) {
    for (int z = 0; z < FRAY_MAP_SIDE; z++)
        for (int x = 0; x < FRAY_MAP_SIDE; x++) {
            int height = fray_grid_height(grid, x, z);
            if (height > DEPTH)
                return fray_fail(error, "block %d, %d, %d is above the 64 layers of a .vxl; a .fray would keep it", x,
                                 height - 1, z);
            if (!write_column(grid, x, z, out))
                return fray_fail_memory(error);
        }
    return true;
}
