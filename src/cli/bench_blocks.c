// The benchmarks of the block grid.
#include "cli/bench.h"

#include "voxel/grid.h"

enum { RUNS = 31, DIGS = 2000, SITE = 200 };

#define MIB 1048576.0

static bool decode(const Bench *bench, FrayMap *map) {
    return fray_map_decode(bench->vxl.items, bench->vxl.count, bench->map, map, bench->error);
}

static bool expect(const Bench *bench, const char *what, size_t actual, size_t expected) {
    return actual == expected || fray_fail(bench->error, "%s: %zu, where there should be %zu", what, actual, expected);
}

bool bench_load(Bench *bench) {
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

/// The edit that a pickaxe makes.
static FrayEdit pick_at(FrayCell cell) {
    const int half = FRAY_SUBCELLS / 2;
    FrayCell middle = {cell.x * FRAY_SUBCELLS + half, cell.y * FRAY_SUBCELLS + half, cell.z * FRAY_SUBCELLS + half};
    return (FrayEdit){.op = FRAY_EDIT_DAMAGE, .from = middle, .to = middle, .strength = 200};
}

/// Top blocks of different columns, scattered over the map. Returns how many there are.
static int choose_digs(const FrayGrid *grid, uint32_t *next_column, FrayCell *cells) {
    int count = 0;
    for (int tried = 0; count < DIGS && tried < FRAY_MAP_SIDE * FRAY_MAP_SIDE; tried++) {
        uint32_t column = (*next_column)++ * 104729u % (FRAY_MAP_SIDE * FRAY_MAP_SIDE);
        FrayCell cell = {(int)(column % FRAY_MAP_SIDE), 0, (int)(column / FRAY_MAP_SIDE)};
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
    bool passed = decode(bench, &map);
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
    FrayError *error;
} Site;

enum { GROUND = 10, FOOT = GROUND + 3 };

static void put(Site *site, FrayEditOp op, FrayCell from, FrayCell size) {
    from = cell_add(from, (FrayCell){SITE, 0, SITE});
    FrayEdit edit = {op, from, cell_add(from, cell_add(size, (FrayCell){-1, -1, -1})),
                     .block = {.kind = FRAY_BLOCK_PLACED, .finish = FRAY_FINISH_KNIT, .colour = 0xff9b09}};
    site->failed |= !fray_grid_apply(site->grid, &edit, &(FrayEditResult){0}, NULL, site->error);
}

static void build_tower(Site *site) {
    put(site, FRAY_EDIT_PLACE, (FrayCell){-10, FOOT, -10}, (FrayCell){20, 40, 20});
}

static void build_arch(Site *site) {
    put(site, FRAY_EDIT_PLACE, (FrayCell){-5, FOOT, -5}, (FrayCell){10, 40, 10});
    put(site, FRAY_EDIT_PLACE, (FrayCell){65, GROUND, -5}, (FrayCell){10, 43, 10});
    put(site, FRAY_EDIT_PLACE, (FrayCell){-5, FOOT + 40, -5}, (FrayCell){80, 10, 10});
}

/// Bars along all three axes, four blocks apart.
static void build_lattice(Site *site) {
    enum { LENGTH = 109, PITCH = 4 };
    for (int a = 0; a < LENGTH; a += PITCH)
        for (int b = 0; b < LENGTH; b += PITCH) {
            put(site, FRAY_EDIT_PLACE, (FrayCell){a, FOOT, b}, (FrayCell){1, LENGTH, 1});
            put(site, FRAY_EDIT_PLACE, (FrayCell){0, FOOT + a, b}, (FrayCell){LENGTH, 1, 1});
            put(site, FRAY_EDIT_PLACE, (FrayCell){b, FOOT + a, 0}, (FrayCell){1, 1, LENGTH});
        }
}

/// Times the cut of the one-block pillar under something, until all that should fall has gone.
static bool time_cut(Bench *bench, void (*build)(Site *), bool falls) {
    FrayMap map;
    if (!decode(bench, &map))
        return false;
    Site site = {map.grid, false, bench->error};
    FrayRubble rubble = {0};
    FrayEdit cut = pick_at((FrayCell){SITE, FOOT - 1, SITE}), settle = {.op = FRAY_EDIT_SETTLE};
    double samples[RUNS];
    size_t gone = 0;
    put(&site, FRAY_EDIT_PLACE, (FrayCell){-20, 1, -20}, (FrayCell){150, GROUND - 1, 150});
    put(&site, FRAY_EDIT_CLEAR, (FrayCell){-20, GROUND, -20}, (FrayCell){150, FRAY_GRID_HEIGHT, 150});
    for (int run = 0; !site.failed && run < RUNS; run++) {
        put(&site, FRAY_EDIT_PLACE, (FrayCell){0, GROUND, 0}, (FrayCell){1, FOOT - GROUND, 1});
        size_t bare = fray_grid_block_count(map.grid);
        build(&site);
        size_t built = fray_grid_block_count(map.grid);
        rubble.runs.count = rubble.blocks.count = 0;
        double start = fray_thread_clock_s();
        for (const FrayEdit *edit = &cut; !site.failed && (edit == &cut || !fray_grid_is_settled(map.grid));
             edit = &settle)
            site.failed = !fray_grid_apply(map.grid, edit, &(FrayEditResult){0}, &rubble, bench->error);
        samples[run] = fray_thread_clock_s() - start;
        gone = built - 1 - fray_grid_block_count(map.grid);
        site.failed = site.failed || !expect(bench, "blocks fallen", gone, falls ? built - bare : 0);
    }
    bench->ms = site.failed ? 0 : bench_percentile_ms(samples, RUNS, 0.5);
    cJSON_AddNumberToObject(bench->extras, "fallen", (double)gone);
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
    FrayMesher *mesher = decode(bench, &map) ? fray_mesher_create(bench->error) : NULL;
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
