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
    int counts[WEAR_BROKEN + 1] = {0}, leaps = 0;
    unsigned kits = 0;
    for (int i = 0; i < 256; i++) {
        CityBlock block = host->sandbox->city.blocks[i / 16][i % 16];
        counts[block.wear]++;
        kits |= 1u << block.kit;
        leaps += i % 16 > 0 && abs(block.wear - host->sandbox->city.blocks[i / 16][i % 16 - 1].wear) > 1;
    }
    assert_in_range(counts[WEAR_CLEAN], 110, 146);
    assert_in_range(counts[WEAR_BROKEN], 48, 80);
    assert_in_range(leaps, 0, 20); // From clean to broken. With no smoothness there would be 60.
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

static int count_clad(const FrayStructure *structure, Cladding cladding) {
    int count = 0;
    for (int i = 0; i < structure->volume_count; i++)
        count += cladding_of(structure->volumes[i].paint) == cladding;
    return count;
}

// CITY-BLD-6, CITY-BLD-7
TEST(every_facade_and_every_kind_of_roof_is_used) {
    Host *host = host_running("sandbox city");
    for (Cladding cladding = 0; cladding <= CLAD_BILLBOARDS; cladding++) {
        int users = 0;
        FOR_EACH (Structure *, structure, structures_of(host)->all)
            users += count_clad(&(*structure)->info, cladding);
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

static float top_m(const FrayVolume *volume) {
    return volume->base.y + volume->size.y;
}

/// Of brick or stone, with rooms in one or more tiers that step back, each of whole storeys and under a cornice.
static int count_tiers(const FrayStructure *building, float *roof_m) {
    const FrayVolume *below = NULL;
    int tiers = 0;
    for (const FrayVolume *tier = building->volumes; tier < building->volumes + building->volume_count; tier++) {
        if (!tier->interior || tiers == 3)
            continue;
        const FrayVolume *cornice = tier + 1;
        assert_true(fabsf(remainderf(tier->size.y, 3.6f)) < 0.001f);
        assert_true(!below || (tier->size.x < below->size.x - 4 && tier->size.z < below->size.z - 4));
        assert_true(is_within(top_m(tier), cornice->base.y, top_m(cornice)) &&
                    fabsf(cornice->base.z - tier->base.z) + cornice->size.z / 2 > tier->size.z / 2 + 0.4f);
        *roof_m = top_m(below = tier);
        tiers++;
    }
    return tiers;
}

// CITY-BLD-2
TEST(low_buildings_are_houses_rows_walk_ups_and_prewars) {
    Host *host = host_running("sandbox city");
    int walk_ups = 0, prewars = 0, apart = 0, flush = 0;
    const FrayVolume *neighbour = NULL;
    FOR_EACH (Structure *, structure, structures_of(host)->all) {
        const FrayStructure *info = &(*structure)->info;
        const FrayVolume *first = info->volumes;
        Cladding cladding = cladding_of(first->paint);
        float roof_m = 0;
        if (cladding == CLAD_HOUSE) {
            float gap_m = neighbour ? v3_distance(neighbour->base, first->base) - first->size.x : -1;
            assert_true(info->height_m < 14 && count_clad(info, CLAD_TILES) == 1);
            flush += is_within(gap_m, 0, 0.1f);
            apart += is_within(gap_m, 2, 10);
            neighbour = first;
        }
        if (info->standing != FRAY_BREAKABLE || cladding < CLAD_DECO || cladding > CLAD_TENEMENT ||
            first->size.x > 60 || info->height_m > 90)
            continue;
        int tiers = count_tiers(info, &roof_m);
        assert_true(first->paint & WITH_SHOPS);
        assert_true(tiers == 1 ? is_within(roof_m, 12, 22) : tiers == 3 && is_within(roof_m, 30, 70));
        walk_ups += tiers == 1;
        prewars += tiers == 3;
    }
    assert_true(walk_ups > 300 && prewars > 50 && apart >= 10 && flush >= 10);
    host_end(host);
}

// CITY-BLD-4
TEST(a_third_of_glass_towers_wear_one_of_three_crowns_and_the_rest_a_penthouse) {
    int towers = 0, wedges = 0, halos = 0, lanterns = 0;
    for (int seed = 1; seed <= 12; seed++) {
        Host *host = host_running("sandbox city seed=%d", seed);
        FOR_EACH (Structure *, structure, structures_of(host)->all) {
            const FrayStructure *info = &(*structure)->info;
            const FrayVolume *first = info->volumes, *roof = first, *end = first + info->volume_count;
            while (roof + 1 < end && roof[1].twist != 0)
                roof++;
            if (info->standing != FRAY_BREAKABLE || first->fabric != FRAY_FABRIC_GLASS || first->sides ||
                top_m(roof) < 80)
                continue;
            const FrayVolume *crown = roof + 1;
            bool is_glass = crown->paint == (first->paint & ~WITH_SHOPS),
                 is_wedge = is_glass && crown->taper_x > 0.9f && fabsf(crown->lean_x_m) > 0.4f * crown->size.x,
                 is_halo = is_glass && crown->sides > 8 && count_clad(info, CLAD_GLOW) == crown->sides &&
                           count_clad(info, CLAD_METAL) >= 3,
                 is_lantern =
                     count_clad(info, CLAD_TRUSS) >= 2 && crown->size.x < 3 && top_m(crown) > top_m(end - 1) + 10;
            assert_int_equal(is_wedge + is_halo + is_lantern + (count_clad(info, CLAD_LOUVRES) > 0), 1);
            towers++;
            wedges += is_wedge;
            halos += is_halo;
            lanterns += is_lantern;
        }
        host_end(host);
    }
    assert_in_range(100 * (wedges + halos + lanterns) / towers, 26, 41);
    assert_true(min_int(wedges, min_int(halos, lanterns)) > towers / 20);
}

// CITY-3
TEST(each_sidewalk_has_lamps_signals_and_trees_and_some_a_kiosk_or_a_subway) {
    enum { BLOCKS = CITY_BLOCKS * CITY_BLOCKS };
    Host *host = host_running("sandbox city");
    int lamps = 0, signals = 0, trees = 0, kiosks = 0, subways = 0;
    FOR_EACH (Structure *, structure, structures_of(host)->all) {
        const FrayStructure *info = &(*structure)->info;
        Vec3 foot = info->volumes->base;
        float out_m = max_float(fabsf(remainderf(foot.x, PITCH_X_M)) - 45, fabsf(remainderf(foot.z, PITCH_Z_M)) - 25);
        if (info->standing != FRAY_FLIMSY || !is_within(out_m, 0, 4) || fabsf(foot.x) > 7.5f * PITCH_X_M ||
            fabsf(foot.z) > 7.5f * PITCH_Z_M)
            continue;
        uint32_t last = info->volumes[info->volume_count - 1].paint;
        bool is_lit_pole = cladding_of(last) == CLAD_GLOW && info->height_m > 6,
             is_red_or_green = abs((int)(last >> 16 & 255) - (int)(last >> 8 & 255)) > 128;
        lamps += is_lit_pole && !is_red_or_green;
        signals += is_lit_pole && is_red_or_green;
        trees += info->tag == TREE_TAG;
        kiosks += (info->volumes->paint & WITH_SHOPS) != 0;
        subways += count_clad(info, CLAD_RAILING) && count_clad(info, CLAD_GLOW);
    }
    assert_true(lamps == 8 * BLOCKS && signals == 4 * BLOCKS && trees == 4 * BLOCKS);
    assert_true(kiosks > 30 && subways > 20);
    host_end(host);
}

static bool is_bridge(const FrayStructure *structure) {
    return cladding_of(structure->volumes->paint) == CLAD_ROAD && box_size(structure->box).x > 300;
}

static bool is_hit(const Host *host, Vec3 from, Vec3 way, float reach_m) {
    return fray_structures_trace(structures_of(host), from, way, reach_m, &(FrayStructureHit){0});
}

// CITY-WAY-2
TEST(three_bridges_span_the_rivers_under_their_crossbeams_and_nothing_breaks_them_or_the_skylines) {
    Host *host = host_running("sandbox city");
    const FrayBox land = CITY_LAND;
    int bridges = 0, towered = 0, skylines = 0;
    FOR_EACH (Structure *, structure, structures_of(host)->all) {
        const FrayStructure *info = &(*structure)->info;
        const FrayVolume *deck = info->volumes;
        bool is_skyline = !is_within(deck->base.x, land.low.x - 320, land.high.x + 360);
        if (!is_bridge(info) && !is_skyline)
            continue;
        sandbox_explode(host->sandbox, v3_above(deck->base, deck->size.y), 9, v3(0, 1, 0));
        host_run(host, "tick 1");
        assert_true(info->standing == FRAY_UNBREAKABLE && info->standing_share == 1);
        skylines += is_skyline;
        if (is_skyline)
            continue;
        float shore = deck->base.x > 0 ? land.high.x : land.low.x, far_shore = shore + (shore > 0 ? 360.0f : -320.0f);
        Vec3 start = v3(deck->base.x - deck->size.x / 2, top_m(deck) + 1.5f, deck->base.z);
        bool has_beam = false;
        assert_true(is_within(shore, info->box.low.x, info->box.high.x) &&
                    is_within(far_shore, info->box.low.x, info->box.high.x));
        for (int is_head = 0; is_head < 2; is_head++) // From the foot of one ramp to that of the other.
            assert_false(is_hit(host, v3_add(start, v3(-40, 11 * (float)is_head, 0)), v3(1, 0, 0), deck->size.x + 80));
        for (int along_m = 1; along_m < (int)deck->size.x; along_m += 2) {
            Vec3 at = v3_add(start, v3((float)along_m, 0, 0));
            assert_true(is_hit(host, at, v3(0, -1, 0), 1.6f));
            has_beam |= is_hit(host, at, v3(0, 1, 0), 100);
        }
        bridges++;
        towered += has_beam;
    }
    assert_true(bridges == 3 && towered == 2 && skylines > 20);
    host_end(host);
}

enum { ROAD_DECK, TRACK_DECK, BARRIER, GIRDER, BENT, COLUMN, PILE_CAP, CABLE, HANGER, WAY_LAMP };

/// A bit for each kind of part, told by its shape and by where it is beside the deck.
static unsigned parts_of(const FrayStructure *way) {
    const FrayVolume *deck = way->volumes;
    int axis = deck->size.x > deck->size.z ? 0 : 2;
    unsigned parts = 0;
    for (const FrayVolume *part = deck; part < deck + way->volume_count; part++) {
        Cladding cladding = cladding_of(part->paint);
        float along_m = v3_part(part->size, axis), across_m = v3_part(part->size, 2 - axis), deck_m = top_m(deck);
        bool runs_along = along_m == v3_part(deck->size, axis) && across_m < 1,
             is_on_deck = fabsf(part->base.y - deck_m) < 0.1f;
        const bool is[] = {[ROAD_DECK] = cladding == CLAD_ROAD,
                           [TRACK_DECK] = cladding == CLAD_TRACK,
                           [BARRIER] = runs_along && is_on_deck,
                           [GIRDER] = runs_along && top_m(part) < deck_m,
                           [BENT] = part->base.y > 5 && top_m(part) < deck_m && across_m * (1 - part->taper_z) > 10,
                           [COLUMN] = part->base.y == 0 && part->size.y > 7 && along_m < 7,
                           [PILE_CAP] = part->base.y == 0 && part->size.y <= 4,
                           [CABLE] = part->base.y > deck_m - 1 && fabsf(part->lean_x_m) > 5,
                           [HANGER] = is_on_deck && along_m < 0.5f && part->size.y > 10 && part->lean_x_m == 0 &&
                                      part->lean_z_m == 0,
                           [WAY_LAMP] = cladding == CLAD_GLOW && part->base.y > deck_m + 5};
        for (int kind = 0; kind < COUNT_OF(is); kind++)
            parts |= (unsigned)is[kind] << kind;
    }
    return parts;
}

// CITY-WAY-3
TEST(the_ways_are_built_of_their_kit) {
    const unsigned viaduct = 1 << BARRIER | 1 << GIRDER | 1 << BENT | 1 << COLUMN | 1 << PILE_CAP;
    Host *host = host_running("sandbox city");
    unsigned bridges = 0;
    assert_int_equal(parts_of(sandbox_landmark(host->sandbox, "el")), viaduct | 1 << TRACK_DECK);
    assert_int_equal(parts_of(sandbox_landmark(host->sandbox, "highway")), viaduct | 1 << ROAD_DECK | 1 << WAY_LAMP);
    FOR_EACH (Structure *, structure, structures_of(host)->all)
        bridges |= is_bridge(&(*structure)->info) ? parts_of(&(*structure)->info) : 0;
    assert_int_equal(bridges, viaduct | 1 << ROAD_DECK | 1 << CABLE | 1 << HANGER);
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
        cmocka_unit_test(low_buildings_are_houses_rows_walk_ups_and_prewars),
        cmocka_unit_test(a_third_of_glass_towers_wear_one_of_three_crowns_and_the_rest_a_penthouse),
        cmocka_unit_test(each_sidewalk_has_lamps_signals_and_trees_and_some_a_kiosk_or_a_subway),
        cmocka_unit_test(three_bridges_span_the_rivers_under_their_crossbeams_and_nothing_breaks_them_or_the_skylines),
        cmocka_unit_test(the_ways_are_built_of_their_kit),
        cmocka_unit_test(the_landmarks_are_there_and_the_mech_walks_under_the_gate),
        cmocka_unit_test(houses_become_solids_and_props_break_but_bridges_do_not),
        cmocka_unit_test(a_levelled_district_comes_to_rest_within_the_budget),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
