#include "voxel/chunk.h"

#include "base/reader.h"

#include <string.h>
#include <xxhash.h>

enum {
    COLUMNS = FRAY_CHUNK_SIDE * FRAY_CHUNK_SIDE,
    LOOK_BYTES = sizeof(FrayBlock) - 1,
    MOST_MASK_BYTES = 2 * (FRAY_GRID_HEIGHT + 1),
    KNOWN = UINT8_MAX,

};

static int index_in(const FrayGrid *grid, int chunk, int column) {
    return grid_index(grid, chunk % grid->chunks_x * FRAY_CHUNK_SIDE + column % FRAY_CHUNK_SIDE,
                      chunk / grid->chunks_x * FRAY_CHUNK_SIDE + column / FRAY_CHUNK_SIDE);
}

static uint64_t hash_column(const FrayGrid *grid, int index, uint64_t seed) {
    seed = XXH3_64bits_withSeed(&grid->columns[index], sizeof(Column), seed);
    return XXH3_64bits_withSeed(grid_records(grid, index), grid->shelves[index].count * sizeof(FrayBlock), seed);
}

uint32_t fray_chunk_hash(const FrayGrid *grid, int chunk) {
    uint64_t hash = 0;
    for (int column = 0; column < COLUMNS; column++)
        hash = hash_column(grid, index_in(grid, chunk, column), hash);
    return (uint32_t)hash;
}

bool fray_chunk_copy(FrayGrid *to, const FrayGrid *from, int chunk) {
    for (int column = 0; column < COLUMNS; column++) {
        int index = index_in(to, chunk, column);
        if (!fray_grid_set_column(to, index, from->columns[index], grid_records(from, index),
                                  from->shelves[index].count))
            return false;
    }
    return true;
}

/// The first KNOWN distinct columns of a chunk. A column that comes again is written as its number here, from 1.
typedef struct Dictionary {
    int indices[KNOWN + 1], count;
    uint8_t by_hash[COLUMNS]; ///< For the writer.
} Dictionary;

static bool are_same(const FrayGrid *grid, int a, int b) {
    int count = grid->shelves[a].count;
    return grid->columns[a] == grid->columns[b] && count == grid->shelves[b].count &&
           memcmp(grid_records(grid, a), grid_records(grid, b), (size_t)count * sizeof(FrayBlock)) == 0;
}

/// Returns its number, or 0 if there is no room.
static uint8_t learn(Dictionary *dictionary, int index) {
    if (dictionary->count == KNOWN)
        return 0;
    dictionary->indices[++dictionary->count] = index;
    return (uint8_t)dictionary->count;
}

/// A column's number; or 0, and it is learnt.
static uint8_t look_up(Dictionary *dictionary, const FrayGrid *grid, int index) {
    size_t slot = hash_column(grid, index, 0) % COLUMNS;
    for (; dictionary->by_hash[slot]; slot = (slot + 1) % COLUMNS)
        if (are_same(grid, index, dictionary->indices[dictionary->by_hash[slot]]))
            return dictionary->by_hash[slot];
    dictionary->by_hash[slot] = learn(dictionary, index);
    return 0;
}

/// A count, and then each set bit's height less the last's.
static void write_bits(Column bits, FrayBytes *out) {
    out->items[out->count++] = (uint8_t)column_count(bits);
    for (int last = 0; bits; bits &= bits - 1) {
        out->items[out->count++] = (uint8_t)(column_lowest(bits) - last);
        last = column_lowest(bits);
    }
}

static Column read_bits(FrayReader *reader) {
    Column bits = 0;
    for (int left = (int)fray_read_le(reader, 1), y = 0; left > 0; left--) {
        y += (int)fray_read_le(reader, 1);
        bits |= column_bit(y % FRAY_GRID_HEIGHT);
    }
    return bits;
}

/// The number of the new columns' records (4 bytes); each column's number; those records, less their heights; and two
/// masks for each new column. The first has a bit where block and air alternate, and the second where "has a record"
/// differs from "has air above", so both are nearly empty.
bool fray_chunk_write(const FrayGrid *grid, int chunk, FrayBytes *out) {
    Dictionary dictionary = {0};
    uint8_t numbers[COLUMNS];
    size_t total = 0;
    for (int column = 0; column < COLUMNS; column++) {
        int index = index_in(grid, chunk, column);
        numbers[column] = look_up(&dictionary, grid, index);
        total += numbers[column] ? 0 : grid->shelves[index].count;
    }
    out->count = 0;
    if (!fray_bytes_append_le(out, total, 4) || !fray_bytes_append(out, numbers, sizeof numbers) ||
        !fray_list_reserve(out, total * LOOK_BYTES + (size_t)COLUMNS * MOST_MASK_BYTES))
        return false;
    uint8_t *look = out->items + out->count;
    out->count += total * LOOK_BYTES;
    for (int column = 0; column < COLUMNS; column++) {
        int index = index_in(grid, chunk, column);
        if (numbers[column])
            continue;
        Column solid = grid->columns[index], unusual = solid & ~(solid >> 1);
        for (int i = 0; i < grid->shelves[index].count; i++, look += LOOK_BYTES) {
            const FrayBlock *block = &grid_records(grid, index)[i];
            unusual ^= column_bit(block->y);
            memcpy(look, (const uint8_t *)block + 1, LOOK_BYTES);
        }
        write_bits(solid ^ solid << 1, out);
        write_bits(unusual, out);
    }
    return true;
}

/// Returns how many records it has, or -1 if they cannot be.
static int read_column(FrayReader *reader, FrayReader *looks, Column *solid, FrayBlock *records) {
    *solid = read_bits(reader);
    for (int shift = 1; shift < FRAY_GRID_HEIGHT; shift *= 2)
        *solid ^= *solid << shift;
    int count = 0;
    for (Column recorded = read_bits(reader) ^ (*solid & ~(*solid >> 1)); recorded; count++) {
        const uint8_t *look = fray_read_bytes(looks, LOOK_BYTES);
        FrayBlock *block = &records[count];
        *block = (FrayBlock){.y = (uint8_t)column_highest(recorded)};
        recorded ^= column_bit(block->y);
        if (looks->overran || !column_has(*solid, block->y))
            return -1;
        memcpy((uint8_t *)block + 1, look, LOOK_BYTES);
        if (!block_is_valid(*block))
            return -1;
    }
    return count;
}

bool fray_chunk_read(FrayGrid *grid, int chunk, const uint8_t *data, size_t size, FrayError *error) {
    FrayReader reader = fray_reader(data, size);
    Dictionary dictionary = {0};
    size_t look_bytes = (size_t)fray_read_le(&reader, 4) * LOOK_BYTES;
    const uint8_t *numbers = fray_read_bytes(&reader, COLUMNS);
    FrayReader looks = fray_reader(fray_read_bytes(&reader, look_bytes), look_bytes);
    for (int column = 0; !reader.overran && column < COLUMNS; column++) {
        int index = index_in(grid, chunk, column), count = -1;
        Column solid = 0;
        FrayBlock records[FRAY_GRID_HEIGHT];
        if (!numbers[column]) {
            count = read_column(&reader, &looks, &solid, records);
            learn(&dictionary, index);
        } else if (numbers[column] <= dictionary.count) {
            int source = dictionary.indices[numbers[column]];
            solid = grid->columns[source];
            count = grid->shelves[source].count;
            memcpy(records, grid_records(grid, source), (size_t)count * sizeof *records);
        }
        if (count < 0)
            return fray_fail(error, "chunk %d has a column that cannot be", chunk);
        if (!fray_grid_set_column(grid, index, solid, records, count))
            return fray_fail_memory(error);
    }
    return !reader.overran || fray_fail(error, "chunk %d is cut off", chunk);
}
