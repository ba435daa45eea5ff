// Generated maps.
#include "support.h"

#include "arena/maps/island.h"
#include "arena/maps/works.h"

static void check_island(const FrayMap *map) {
    const FrayGrid *grid = map->grid;
    const int last = FRAY_MAP_SIDE - 1;
    int land = 0, roofed = 0, highest = 0, finishes = 0;
    for (int i = 0; i < FRAY_MAP_SIDE * FRAY_MAP_SIDE; i++) {
        int x = i % FRAY_MAP_SIDE, z = i / FRAY_MAP_SIDE, height = fray_grid_height(grid, x, z);
        Column column = grid_column(grid, x, z);
        FrayBlock top;
        assert_true(column == grid_column(grid, last - x, last - z));
        assert_true(fray_grid_block(grid, (FrayCell){x, height - 1, z}, &top));
        land += height > 1;
        roofed += column != column_rooted(column);
        highest = max_int(highest, height);
        finishes |= 1 << top.finish;
    }
    assert_in_range(land, 30000, 150000);
    assert_true(roofed > 1500);
    assert_in_range(highest, 40, FRAY_VXL_HEIGHT);
    assert_true(finishes >> FRAY_FINISH_ICING & finishes >> FRAY_FINISH_BERRY & finishes >> FRAY_FINISH_WAFER & 1);
    assert_int_equal(count_floating(grid), 0);
    FrayZone zone = map->info.teams[0].spawn;
    for (int z = zone.z0; z <= zone.z1; z++)
        for (int x = zone.x0; x <= zone.x1; x++)
            assert_int_equal(fray_grid_height(grid, x, z), map->info.teams[0].flag.y);
}

static void finish_works(FrayGrid *grid, const Plan *plan) {
    for (const Work *work = plan->works; work < plan->works + plan->work_count; work++) {
        Stroke stroke;
        FrayCell cell;
        assert_false(work_is_done(grid, work));
        while (work->kind == WORK_TUNNEL && work_next_face(grid, work, &cell))
            assert_ok(fray_grid_apply(grid, &(FrayEdit){FRAY_EDIT_CLEAR, cell, .to = {cell.x, cell.y + 2, cell.z}},
                                      &(FrayEditResult){0}, NULL, &error));
        while (work->kind != WORK_TUNNEL && work_next_stroke(grid, work, &stroke)) {
            assert_true(grid_can_stand(grid, stroke.first_stand) && grid_can_stand(grid, stroke.last_stand));
            for (cell = stroke.from;; cell = cell_next_on_line(stroke.from, stroke.to, cell)) {
                assert_ok(fray_grid_apply(grid, &(FrayEdit){FRAY_EDIT_PLACE, cell, .to = cell}, &(FrayEditResult){0},
                                          NULL, &error));
                if (cell_equal(cell, stroke.to))
                    break;
            }
        }
    }
}

/// The steps of a dry walk from one end of a route to the other, within 5 blocks of it and a block up or down at a
/// time; or 0 if there is none.
static int walk(const FrayGrid *grid, const Plan *plan, int route, int team) {
    static Column seen[FRAY_MAP_SIDE][FRAY_MAP_SIDE];
    static struct {
        FrayCell cell;
        int steps;
    } queue[1 << 15];
    FrayCell goal = plan->routes[route].points[team ? 0 : LEGS];
    int tail = 1;
    memset(seen, 0, sizeof seen);
    queue[0].cell = plan->routes[route].points[team ? LEGS : 0];
    for (int head = 0; head < tail; head++) {
        if (cell_equal(queue[head].cell, goal))
            return queue[head].steps;
        for (int i = 0; i < 12; i++) {
            FrayCell next = cell_add(queue[head].cell, axis_toward(v3_from_angles((float)(i % 4) * PI / 2, 0)));
            next.y += i / 4 - 1;
            if (column_has(seen[next.x][next.z], next.y) || next.y < 2 || !grid_can_stand(grid, next) ||
                plan_nearest(plan, route, cell_as_vector(next)).aside > 5)
                continue;
            seen[next.x][next.z] |= column_bit(next.y);
            queue[tail].cell = next;
            queue[tail++].steps = queue[head].steps + 1;
        }
    }
    return 0;
}

static void check_routes(FrayGrid *grid, const Plan *plan, const FrayMapInfo *info) {
    int shortest[TEAMS] = {INT32_MAX, INT32_MAX};
    assert_in_range(plan->route_count, 3, 4);
    assert_int_equal(walk(grid, plan, 1, 0), 0); // A flank needs its works.
    finish_works(grid, plan);
    for (int i = 0; i < plan->route_count * TEAMS; i++) {
        int steps = walk(grid, plan, i / TEAMS, i % TEAMS);
        assert_true(steps > 0);
        shortest[i % TEAMS] = min_int(shortest[i % TEAMS], steps);
    }
    assert_true(abs(shortest[0] - shortest[1]) * 10 <= shortest[0]);
    for (const FrayMapTeam *team = info->teams; team < info->teams + TEAMS; team++)
        FOR_EACH_CELL (cell, ((CellBox){{team->spawn.x0, team->flag.y - 1, team->spawn.z0},
                                        {team->spawn.x1, team->flag.y - 1, team->spawn.z1}}))
            assert_true(cell.y > 2 && fray_grid_is_solid(grid, cell));
}

// MAP-3, GEN-2, GEN-3, GEN-4. Every mode but one is played on the same island.
TEST(maps_are_fair_grounded_and_can_be_walked_once_their_works_are_done) {
    for (int i = 0; i < 2 * rounds(3, 200); i++) {
        FrayMap map;
        Plan plan;
        assert_ok((i % 2 ? fortress_generate : island_generate)((uint32_t)i / 2, &map, &plan, &error));
        if (i % 2 == 0)
            check_island(&map);
        assert_true(i % 2 ? plan_has_hull(&plan) : plan.wild_count > 0 && plan.work_count == 12);
        check_routes(map.grid, &plan, &map.info);
        fray_map_free(&map);
    }
}

static uint64_t terrain_of(const char *options) {
    Host *host = host_running("arena generated bots=0 %s", options);
    uint64_t hash = fray_grid_hash(world_terrain(&host->arena->world));
    host_end(host);
    return hash;
}

// GEN-1
TEST(any_text_is_a_seed_and_always_makes_the_same_map) {
    uint64_t hash = terrain_of("\"seed=crème brûlée\"");
    for (ModeId mode = MODE_TDM; mode < MODE_COUNT; mode += rounds(6, 1)) {
        char options[64];
        snprintf(options, sizeof options, "mode=%s seed=%d", mode_defs[mode].name, seed_of_text(" crème brûlée\r\n"));
        assert_true((terrain_of(options) == hash) == (mode != MODE_FORT));
    }
    assert_true(terrain_of("seed=-1") != hash);
    assert_true(seed_of_text("0042") == 42 && seed_of_text("1000000000") == MAX_SEED);
    assert_in_range(seed_of_text("99999999999999999999"), 0, MAX_SEED);
    assert_in_range(seed_of_text(""), 0, MAX_SEED);
}

TEST(a_cut_shows_sponge_jam_and_chocolate) {
    uint32_t reddest = 0, darkest = 255, sponge = 0;
    for (int y = 1; y < 17; y++) {
        FrayBlock block = fray_strata_block(100, y, 200);
        uint32_t red = block.colour >> 16, green = block.colour >> 8 & 255;
        reddest = red - green > reddest ? red - green : reddest;
        darkest = red < darkest ? red : darkest;
        sponge += block.finish == FRAY_FINISH_SPONGE;
    }
    assert_true(reddest > 150 && darkest < 100 && sponge > 8);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(maps_are_fair_grounded_and_can_be_walked_once_their_works_are_done),
        cmocka_unit_test(any_text_is_a_seed_and_always_makes_the_same_map),
        cmocka_unit_test(a_cut_shows_sponge_jam_and_chocolate),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
