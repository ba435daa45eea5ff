// Port Meridian: what is in it, that all of it stands, and what is left when a district is levelled.
#include "support.h"

#include "base/box.h"
#include "scene/cladding.h"
#include "structure/structures.h"

static FrayStructures *structures_of(const Host *host) {
    return fray_scene_structures(host->sandbox->world.scene);
}

// STR-6, STR-SECTION-3. Each is put to sleep again, as all of a city's cells would not fit in memory.
TEST(every_structure_stands_when_woken) {
    for (int seed = 1; seed <= 20; seed++) {
        Host *host = host_running("sandbox city seed=%d", seed);
        FrayStructures *all = structures_of(host);
        for (size_t i = (size_t)seed % (size_t)rounds(97, 1); i < all->all.count; i += (size_t)rounds(97, 1)) {
            Structure *structure = all->all.items[i];
            if (structure->info.standing >= FRAY_UNBREAKABLE)
                continue;
            assert_ok(fray_structures_wake(all, (uint32_t)i, &error));
            structure->changed_low = 0;
            structure->changed_high = structure->info.size.y - 1;
            fray_structure_check(all, structure);
            if (structure->info.loose_cells || structure->info.has_fallen || structure->info.standing_share != 1 ||
                structure->info.utilisation > 1.001f / FRAY_SAFETY_FACTOR)
                fail_msg("seed %d, structure %zu: %zu loose, %g stands at %g", seed, i, structure->info.loose_cells,
                         structure->info.standing_share, structure->info.utilisation);
            fray_structure_remove(all, structure);
        }
        host_end(host);
    }
}

// CITY-1
TEST(a_seed_gives_one_city_with_a_plaza_and_parks) {
    Host *first = host_running("sandbox city seed=4"), *again = host_running("sandbox city seed=4"),
         *other = host_running("sandbox city seed=5");
    int counts[BLOCK_HOUSES + 1] = {0};
    for (int i = 0; i < CITY_BLOCKS * CITY_BLOCKS; i++)
        counts[first->sandbox->city.blocks[i / CITY_BLOCKS][i % CITY_BLOCKS].kind]++;
    assert_true(counts[BLOCK_PARK] >= 2 && counts[BLOCK_HOUSES] >= 2 && counts[BLOCK_BUILT] > 170);
    assert_int_equal(first->sandbox->city.blocks[CITY_HALF][CITY_HALF].kind, BLOCK_PLAZA);
    assert_true(sandbox_hash(first->sandbox) == sandbox_hash(again->sandbox));
    assert_true(sandbox_hash(first->sandbox) != sandbox_hash(other->sandbox));
    host_end(first);
    host_end(again);
    host_end(other);
}

// CITY-WAY-1
TEST(the_railway_and_the_highway_stand_at_their_heights_and_break) {
    Host *host = host_running("sandbox city");
    for (int i = 0; i < 2; i++) {
        const FrayStructure *way = sandbox_landmark(host->sandbox, i ? "highway" : "el");
        Vec3 middle = v3_level(box_middle(way->box));
        FrayStructureHit hit;
        assert_true(fray_structures_trace(structures_of(host), v3_above(middle, 30), v3(0, -1, 0), 30, &hit));
        assert_float_equal(30 - hit.distance_m, i ? 14 : 10, 1.2f);
        host_run(host, "blast %f %f %f 4\ntick 5", middle.x, 30 - hit.distance_m, middle.z);
        assert_true(way->standing_share < 1);
    }
    host_end(host);
}

// CITY-4
TEST(half_the_junctions_are_clean_and_every_kit_is_used) {
    Host *host = host_running("sandbox city");
    int counts[WEAR_BROKEN + 1] = {0};
    unsigned kits = 0;
    for (int i = 0; i < 256; i++) {
        CityBlock block = host->sandbox->city.blocks[i / 16][i % 16];
        counts[block.wear]++;
        kits |= 1u << block.kit;
    }
    assert_in_range(counts[WEAR_CLEAN], 110, 146);
    assert_in_range(counts[WEAR_BROKEN], 48, 80);
    assert_int_equal(kits, (1u << GROUND_KITS) - 1);
    host_end(host);
}

// CITY-BLD-1
TEST(buildings_are_taller_near_the_plaza) {
    Host *host = host_running("sandbox city");
    float sums[2] = {0}, counts[2] = {0};
    FOR_EACH (Structure *, structure, structures_of(host)->all) {
        const FrayStructure *info = &(*structure)->info;
        Vec3 middle = v3_level(box_middle(info->box));
        bool is_near = v3_length(middle)<250, is_far = v3_length(middle)> 600 && middle.x < 0;
        if (info->standing == FRAY_BREAKABLE && info->volumes->interior && (is_near || is_far)) {
            sums[is_far] += info->height_m;
            counts[is_far]++;
        }
    }
    assert_true(sums[0] / counts[0] > 2 * sums[1] / counts[1]);
    host_end(host);
}

static bool has_cladding(const FrayStructure *structure, Cladding cladding) {
    for (int i = 0; i < structure->volume_count; i++)
        if (cladding_of(structure->volumes[i].paint) == cladding)
            return true;
    return false;
}

// CITY-BLD-6, CITY-BLD-7
TEST(every_facade_and_every_kind_of_roof_is_used) {
    Host *host = host_running("sandbox city");
    for (Cladding cladding = 0; cladding <= CLAD_BILLBOARDS; cladding++) {
        int users = 0;
        FOR_EACH (Structure *, structure, structures_of(host)->all)
            users += has_cladding(&(*structure)->info, cladding);
        if (!users && cladding != CLAD_SHOPS && cladding != CLAD_ROOFS) // The facades choose those themselves.
            fail_msg("nothing wears cladding %d", cladding);
    }
    host_end(host);
}

// CITY-BLD-3
TEST(towers_twist_and_taper) {
    Host *host = host_running("sandbox city");
    int twisting = 0, tapered[FRAY_MAX_CORNERS + 1] = {0};
    FOR_EACH (Structure *, structure, structures_of(host)->all) {
        const FrayStructure *info = &(*structure)->info;
        float turn = 0;
        for (int i = 0; info->standing == FRAY_BREAKABLE && info->height_m > 80 && i < info->volume_count; i++) {
            turn += info->volumes[i].twist;
            tapered[info->volumes[i].sides] += info->volumes[i].interior && info->volumes[i].taper_x > 0;
        }
        twisting += is_within(fabsf(turn), 70 * DEGREES, 110 * DEGREES);
    }
    assert_true(twisting > 1 && tapered[6] > 0 && tapered[8] > 0);
    host_end(host);
}

// CITY-BLD-5
TEST(the_landmarks_are_there_and_the_mech_walks_under_the_gate) {
    Host *host = host_running("sandbox city\ninput player forward=1\ntick 600");
    assert_true(fabsf(sandbox_landmark(host->sandbox, "needle")->height_m - 300) < 15);
    assert_true(sandbox_landmark(host->sandbox, "twins") && sandbox_landmark(host->sandbox, "ziggurat"));
    assert_true(sandbox_mech(host->sandbox)->walker.feet.z < sandbox_landmark(host->sandbox, "gate")->box.low.z);
    host_end(host);
}

static const FrayStructure *first_of(const Host *host, FrayStanding standing) {
    FOR_EACH (Structure *, structure, structures_of(host)->all)
        if ((*structure)->info.standing == standing && v3_length((*structure)->info.box.low) < 1500)
            return &(*structure)->info;
    fail_because(__FILE__, __LINE__, "there is none");
}

// STR-1
TEST(houses_become_solids_and_props_break_but_bridges_do_not) {
    Host *host = host_running("sandbox city");
    static const FrayStanding standings[] = {FRAY_STAND_IN, FRAY_FLIMSY, FRAY_UNBREAKABLE};
    for (int i = 0; i < COUNT_OF(standings); i++) {
        const FrayStructure *structure = first_of(host, standings[i]);
        Vec3 at = structure->volumes->base;
        host_run(host, "blast %f %f %f 1.5\ntick 30", at.x - structure->volumes->size.x / 2, at.y + 1, at.z);
        assert_true((structure->standing_share < 1) == (standings[i] != FRAY_UNBREAKABLE));
    }
    FrayTally tally = fray_scene_tally(host->sandbox->world.scene);
    assert_true(tally.standing_m3 > 20 && tally.shards_m3 + tally.dust_m3 > 0);
    host_end(host);
}

static int count_moving(const FrayStructures *all) {
    int moving = 0;
    FOR_EACH_PART (part, all)
        moving += !part->info.motion.resting;
    return moving;
}

/// Whether any of its outermost cells is near the ground, or near a cell that is not its own.
static bool is_held_up(FrayStructures *all, Part *part) {
    Part lowered = *part;
    bool was_resting = part->info.motion.resting;
    part->info.motion.pose.position.y -= 1.5f;
    part->info.motion.resting = false;
    all->contacts.count = 0;
    fray_part_touch(all, part);
    *part = lowered;
    return was_resting && all->contacts.count > 0;
}

// STR-13
TEST(a_levelled_district_comes_to_rest_within_the_budget) {
    Host *host = host_running("sandbox city");
    FrayStructures *all = structures_of(host);
    int blocks = rounds(2, 4), most_moving = 0;
    host_run(host, "cut 190 0 -%f %f 11 39", PITCH_Z_M * ((float)blocks - 0.5f), 190 + PITCH_X_M * (float)blocks);
    for (int tick = 0; tick < 120 * TICK_HZ && (tick < 120 || count_moving(all)); tick++) {
        assert_ok(host_tick(host, &error));
        most_moving = max_int(most_moving, count_moving(all));
    }
    assert_in_range(most_moving, 8, FRAY_MOVING_PARTS);
    FOR_EACH_PART (part, all)
        assert_true(is_held_up(all, part));
    host_end(host);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_structure_stands_when_woken),
        cmocka_unit_test(a_seed_gives_one_city_with_a_plaza_and_parks),
        cmocka_unit_test(the_railway_and_the_highway_stand_at_their_heights_and_break),
        cmocka_unit_test(half_the_junctions_are_clean_and_every_kit_is_used),
        cmocka_unit_test(buildings_are_taller_near_the_plaza),
        cmocka_unit_test(every_facade_and_every_kind_of_roof_is_used),
        cmocka_unit_test(towers_twist_and_taper),
        cmocka_unit_test(the_landmarks_are_there_and_the_mech_walks_under_the_gate),
        cmocka_unit_test(houses_become_solids_and_props_break_but_bridges_do_not),
        cmocka_unit_test(a_levelled_district_comes_to_rest_within_the_budget),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
