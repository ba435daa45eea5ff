// The benchmarks of the block grid.
#include "cli/bench.h"

#include "formats/codecs.h"
#include "voxel/grid.h"

enum { RUNS = 31, DIGS = 2000, SITE = 80 };

#define MIB 1048576.0

static bool decode(const Bench *bench, FrayMap *map) {
    return fray_map_decode(bench->vxl.items, bench->vxl.count, bench->map, map, bench->error);
}

static bool expect(const Bench *bench, const char *what, size_t actual, size_t expected) {
    return actual == expected || fray_fail(bench->error, "%s: %zu, where there should be %zu", what, actual, expected);
}

/// Under a scale of 1, it is a smaller map cut from the middle.
static bool decode_scaled(const Bench *bench, FrayMap *map) {
    if (!decode(bench, map))
        return false;
    int side = bench_scaled_side(bench, FRAY_MAP_SIDE), margin = (FRAY_MAP_SIDE - side) / 2;
    if (side == FRAY_MAP_SIDE)
        return true;
    FrayGrid *whole = map->grid;
    bool copied = (map->grid = fray_grid_create_flat(side, side, 0, bench->error));
    for (int i = 0; copied && i < side * side; i++) {
        FrayCell from = {margin + i % side, 1, margin + i / side};
        for (int height = fray_grid_height(whole, from.x, from.z); copied && from.y < height; from.y++) {
            FrayCell to = {i % side, from.y, i / side};
            FrayEdit edit = {FRAY_EDIT_FILL, .from = to, .to = to};
            copied = !fray_grid_block(whole, from, &edit.block) ||
                     fray_grid_apply(map->grid, &edit, &(FrayEditResult){0}, NULL, bench->error);
        }
    }
    fray_grid_destroy(whole);
    return copied;
}

static bool time_load(Bench *bench) {
    double samples[RUNS];
    size_t bytes = 0;
    for (int run = 0; run < RUNS; run++) {
        FrayMap map;
        double start = fray_thread_clock_s();
        if (!decode(bench, &map))
            return false;
        samples[run] = fray_thread_clock_s() - start;
        size_t blocks = fray_grid_block_count(map.grid);
        bytes = fray_grid_memory_bytes(map.grid);
        fray_map_free(&map);
        if (!expect(bench, "blocks", blocks, bench->blocks))
            return false;
    }
    bench->ms = bench_percentile_ms(samples, RUNS, 0.5);
    cJSON_AddNumberToObject(bench->extras, "mib", (double)bytes / MIB);
    return true;
}

/// A .vxl has only one size, so a smaller map has nothing round it.
bool bench_load(Bench *bench) {
    FrayMap map = {0};
    Bench small = *bench;
    small.vxl = (FrayBytes){0};
    if (bench->scale == 1)
        return time_load(bench);
    bool passed = decode_scaled(bench, &map) && fray_vxl_encode(map.grid, &small.vxl, bench->error);
    if (passed) {
        small.blocks = fray_grid_block_count(map.grid);
        passed = time_load(&small);
        bench->ms = small.ms;
    }
    fray_map_free(&map);
    fray_bytes_free(&small.vxl);
    return passed;
}

/// The edit that a pickaxe makes.
static FrayEdit pick_at(FrayCell cell) {
    const int half = FRAY_SUBCELLS / 2;
    FrayCell middle = {cell.x * FRAY_SUBCELLS + half, cell.y * FRAY_SUBCELLS + half, cell.z * FRAY_SUBCELLS + half};
    return (FrayEdit){.op = FRAY_EDIT_DAMAGE, .from = middle, .to = middle, .strength = 200};
}

/// Top blocks of different columns, scattered over the map. Returns how many there are.
static int choose_digs(const FrayGrid *grid, uint32_t *next_column, FrayCell *cells) {
    int count = 0, side = grid->size_x;
    for (int tried = 0; count < DIGS && tried < side * side; tried++) {
        int column = (int)((uint64_t)(*next_column)++ * 104729 % (uint64_t)(side * side));
        FrayCell cell = {column % side, 0, column / side};
        cell.y = fray_grid_height(grid, cell.x, cell.z) - 1;
        if (cell.y > 0)
            cells[count++] = cell;
    }
    return count;
}

bool bench_dig(Bench *bench) {
    FrayMap map;
    FrayRubble rubble = {0};
    FrayCell cells[DIGS];
    double samples[RUNS];
    uint32_t next_column = 0;
    bool passed = decode_scaled(bench, &map);
    for (int run = 0; passed && run < RUNS; run++) {
        int count = choose_digs(map.grid, &next_column, cells);
        double start = fray_thread_clock_s();
        for (int i = 0; passed && i < count; i++) {
            FrayEdit edit = pick_at(cells[i]);
            rubble.runs.count = rubble.blocks.count = 0;
            passed = fray_grid_apply(map.grid, &edit, &(FrayEditResult){0}, &rubble, bench->error);
        }
        samples[run] = (fray_thread_clock_s() - start) / max_int(count, 1);
        size_t left = 0;
        for (int i = 0; i < count; i++)
            left += fray_grid_is_solid(map.grid, cells[i]);
        passed = passed && (count > 0 || fray_fail(bench->error, "the map has no land to dig")) &&
                 expect(bench, "blocks left", left, 0);
    }
    bench->ms = passed ? bench_percentile_ms(samples, RUNS, 0.5) : 0;
    fray_rubble_free(&rubble);
    fray_map_free(&map);
    return passed;
}

/// Where things are built to be cut down: a clearing in the map, with their feet at `FOOT`.
typedef struct Site {
    FrayGrid *grid;
    bool failed;
    const Bench *bench;
} Site;

enum { GROUND = 10, FOOT = GROUND + 3 };

static void put(Site *site, FrayEditOp op, FrayCell from, FrayCell size) {
    from = cell_add(from, (FrayCell){SITE, 0, SITE});
    FrayEdit edit = {op, from, cell_add(from, cell_add(size, (FrayCell){-1, -1, -1})),
                     .block = {.kind = FRAY_BLOCK_PLACED, .finish = FRAY_FINISH_KNIT, .colour = 0xff9b09}};
    site->failed |= !fray_grid_apply(site->grid, &edit, &(FrayEditResult){0}, NULL, site->bench->error);
}

static void build_tower(Site *site) {
    int side = bench_scaled_side(site->bench, 20);
    put(site, FRAY_EDIT_PLACE, (FrayCell){-side / 2, FOOT, -side / 2}, (FrayCell){side, 40, side});
}

static void build_arch(Site *site) {
    int leg = bench_scaled_side(site->bench, 10), edge = -leg / 2;
    put(site, FRAY_EDIT_PLACE, (FrayCell){edge, FOOT, edge}, (FrayCell){leg, 40, leg});
    put(site, FRAY_EDIT_PLACE, (FrayCell){edge + 7 * leg, GROUND, edge}, (FrayCell){leg, 43, leg});
    put(site, FRAY_EDIT_PLACE, (FrayCell){edge, FOOT + 40, edge}, (FrayCell){8 * leg, 10, leg});
}

/// Bars along all three axes, four blocks apart.
static void build_lattice(Site *site) {
    enum { HEIGHT = 109, PITCH = 4 };
    int length = bench_scaled_side(site->bench, HEIGHT / PITCH) * PITCH + 1;
    for (int b = 0; b < length; b += PITCH) {
        for (int a = 0; a < length; a += PITCH)
            put(site, FRAY_EDIT_PLACE, (FrayCell){a, FOOT, b}, (FrayCell){1, HEIGHT, 1});
        for (int up = 0; up < HEIGHT; up += PITCH) {
            put(site, FRAY_EDIT_PLACE, (FrayCell){0, FOOT + up, b}, (FrayCell){length, 1, 1});
            put(site, FRAY_EDIT_PLACE, (FrayCell){b, FOOT + up, 0}, (FrayCell){1, 1, length});
        }
    }
}

/// Times the cut of the one-block pillar under something, until all that should fall has gone.
static bool time_cut(Bench *bench, void (*build)(Site *), bool falls) {
    FrayMap map;
    if (!decode(bench, &map))
        return false;
    Site site = {map.grid, false, bench};
    FrayRubble rubble = {0};
    FrayEdit cut = pick_at((FrayCell){SITE, FOOT - 1, SITE}), settle = {.op = FRAY_EDIT_SETTLE};
    double samples[RUNS], longest[RUNS] = {0};
    size_t gone = 0;
    int edge = -bench_scaled_side(bench, 20), side = bench_scaled_side(bench, 150);
    put(&site, FRAY_EDIT_PLACE, (FrayCell){edge, 1, edge}, (FrayCell){side, GROUND - 1, side});
    put(&site, FRAY_EDIT_CLEAR, (FrayCell){edge, GROUND, edge}, (FrayCell){side, FRAY_GRID_HEIGHT, side});
    for (int run = 0; !site.failed && run < RUNS; run++) {
        put(&site, FRAY_EDIT_PLACE, (FrayCell){0, GROUND, 0}, (FrayCell){1, FOOT - GROUND, 1});
        size_t bare = fray_grid_block_count(map.grid);
        build(&site);
        size_t built = fray_grid_block_count(map.grid);
        rubble.runs.count = rubble.blocks.count = 0;
        samples[run] = 0;
        for (const FrayEdit *edit = &cut; !site.failed && (edit == &cut || !fray_grid_is_settled(map.grid));
             edit = &settle) {
            double start = fray_thread_clock_s();
            site.failed = !fray_grid_apply(map.grid, edit, &(FrayEditResult){0}, &rubble, bench->error);
            double seconds = fray_thread_clock_s() - start;
            samples[run] += seconds;
            longest[run] = fmax(longest[run], seconds);
        }
        gone = built - 1 - fray_grid_block_count(map.grid);
        site.failed = site.failed || !expect(bench, "blocks fallen", gone, falls ? built - bare : 0);
    }
    bench->ms = site.failed ? 0 : bench_percentile_ms(samples, RUNS, 0.5);
    cJSON_AddNumberToObject(bench->extras, "fallen", (double)gone);
    cJSON_AddNumberToObject(bench->extras, "longest_tick_ms", bench_percentile_ms(longest, RUNS, 0.5));
    fray_rubble_free(&rubble);
    fray_map_free(&map);
    return !site.failed;
}

bool bench_tower(Bench *bench) {
    return time_cut(bench, build_tower, true);
}

bool bench_arch(Bench *bench) {
    return time_cut(bench, build_arch, false);
}

bool bench_lattice(Bench *bench) {
    return time_cut(bench, build_lattice, true);
}

static size_t count_open_faces(const FrayGrid *grid) {
    size_t count = 0;
    for (int z = 0; z < grid->size_z; z++)
        for (int x = 0; x < grid->size_x; x++) {
            Column column = grid_column(grid, x, z);
            const Column covers[FRAY_SIDES] = {grid_column(grid, x - 1, z),
                                               grid_column(grid, x + 1, z),
                                               grid_column(grid, x, z - 1),
                                               grid_column(grid, x, z + 1),
                                               column >> 1,
                                               column << 1 | 1};
            for (int side = 0; side < FRAY_SIDES; side++)
                count += (size_t)column_count(column & ~covers[side]);
        }
    return count;
}

bool bench_mesh(Bench *bench) {
    FrayMap map;
    FrayMesher *mesher = decode_scaled(bench, &map) ? fray_mesher_create(bench->error) : NULL;
    double samples[RUNS];
    size_t faces = 0;
    bool passed = mesher;
    for (int run = 0; passed && run < RUNS; run++) {
        faces = 0;
        double start = fray_thread_clock_s();
        for (int i = 0; passed && i < map.grid->chunks_x * map.grid->chunks_z; i++) {
            FrayChunkMesh mesh;
            passed = fray_mesh_chunk(mesher, map.grid, i % map.grid->chunks_x, i / map.grid->chunks_x, 0, &mesh,
                                     bench->error);
            for (int side = 0; passed && side < FRAY_SIDES; side++)
                faces += mesh.counts[side];
        }
        samples[run] = fray_thread_clock_s() - start;
    }
    passed = passed && expect(bench, "faces", faces, count_open_faces(map.grid));
    bench->ms = passed ? bench_percentile_ms(samples, RUNS, 0.5) : 0;
    cJSON_AddNumberToObject(bench->extras, "faces", (double)faces);
    fray_mesher_destroy(mesher);
    fray_map_free(&map);
    return passed;
}
