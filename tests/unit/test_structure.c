// Structures: the section against closed forms, and cells against plain twins.
#include "models.h"

#include "structure/structures.h"

static FrayStructures *structures_of(const Host *host) {
    return fray_scene_structures(host->sandbox->world.scene);
}

static const Structure *named(const Host *host, const char *name) {
    return (const Structure *)sandbox_landmark(host->sandbox, name);
}

static bool is_near(float value, double expected, double share) {
    return fabs(value - expected) <= share * fabs(expected);
}

// STR-SECTION-1
TEST(a_notched_section_bends_as_the_closed_form_says) {
    const double width = 20, depth = 12, weight = 900;
    for (int tenths = 0; tenths <= 2; tenths++) {
        double notch = width * tenths / 10, left = width - notch, mean = weight / (left * depth);
        FrayStrip strips[] = {{0, (float)left, 0, 5}, {0, (float)left, 5, 12}};
        FraySection section = fray_section_solve(strips, 2, (float)weight, 10, 6, 1e9f);
        assert_true(is_near(section.peak, mean * (1 + 3 * notch / left), 1e-5));
        assert_true(is_near(section.least, mean * (1 - 3 * notch / left), 1e-5));
    }
}

// STR-SECTION-1: an L of three unit squares has its centroid at 5/6, inertias of 11/12 and a product of -1/3. The load
// is 1/6 off on each axis, so the stress is W/3 + (2/7) W (u + v).
TEST(an_l_shaped_section_needs_the_product_of_inertia) {
    FrayStrip strips[] = {{0, 2, 0, 1}, {0, 1, 1, 2}};
    FraySection section = fray_section_solve(strips, 2, 21, 1, 1, 1e9f);
    assert_true(is_near(section.x, 5.0 / 6, 1e-6) && is_near(section.area, 3, 1e-6));
    assert_true(is_near(section.peak, 7 + 6 * (3 - 5.0 / 3), 1e-5));
    assert_true(is_near(section.least, 7 - 6 * 5.0 / 3, 1e-5));
}

// STR-SECTION-2: with no tension, a load at d from an edge bears on 3d, with a peak of 2W / 3db.
TEST(a_side_that_is_pulled_cracks_open) {
    FrayStrip strip = {0, 12, 0, 4};
    FraySection section = fray_section_solve(&strip, 1, 600, 10, 2, 0);
    assert_true(section.has_cracked && is_near(section.area, 24, 0.002) && is_near(section.peak, 50, 0.002));
    strip = (FrayStrip){0, 12, 0, 4};
    assert_false(fray_section_solve(&strip, 1, 600, 10, 2, 12.6f).has_cracked);
    assert_true(fray_section_solve(&strip, 1, 600, 13, 2, 0).peak > 1e4f);
}

/// How many masses an owner's cells make, by a plain flood fill. What touches the ground is not counted, if it stands.
static int count_masses(const Structure *structure, int owner) {
    uint8_t *seen = calloc(cell_count(structure), 1);
    FrayCell *stack = malloc(cell_count(structure) * sizeof *stack);
    int masses = 0;
    assert_ok(seen && stack);
    FOR_EACH_CELL (start, whole_grid(structure)) {
        size_t count = 0, at = cell_index(structure, start.x, start.y, start.z);
        if (structure->owners[at] != owner || seen[at])
            continue;
        bool is_grounded = false;
        for (stack[count++] = start, seen[at] = 1; count;) {
            FrayCell cell = stack[--count];
            is_grounded |= cell.y == 0 && owner == FRAY_CELL_STANDING;
            for (int side = 0; side < 6; side++) {
                int step = side < 3 ? 1 : -1;
                FrayCell next =
                    cell_add(cell, (FrayCell){step * (side % 3 == 0), step * (side % 3 == 1), step * (side % 3 == 2)});
                if (owner_at(structure, next) != owner || seen[at = cell_index(structure, next.x, next.y, next.z)])
                    continue;
                seen[at] = 1;
                stack[count++] = next;
            }
        }
        masses += !is_grounded;
    }
    free(seen);
    free(stack);
    return masses;
}

static void blast_at_random(Host *host, FrayRandom *random) {
    host_run(host, "blast %f %f %f %f\ntick 6", fray_random_float(random, -7, 7), fray_random_float(random, 0, 24),
             fray_random_float(random, -56, -44), fray_random_float(random, 1, 6));
}

#define SMALL_TOWER "sandbox flat\nstructure a 0 -50 14 12 25"

// STR-ISLAND
TEST(a_corner_that_is_cut_free_comes_loose_whole_while_the_rest_stands) {
    Host *host = host_running("sandbox flat\nstructure a 0 -50 24 24 60 solid=1\ncut 2.4 24 -47.6 4.8 60 -38\n"
                              "cut 2.4 24 -47.6 12 60 -45.2\ntick 30");
    const Structure *structure = named(host, "a");
    assert_false(structure->info.has_fallen);
    host_run(host, "cut 2.4 24 -47.6 12 26.4 -38\ntick 6\nstructures\nexpect parts == 1\nget a\nexpect hp == 90.7 1");
    assert_true(structure->info.fallen_centre.x > 4.8f && structure->info.fallen_centre.y > 40);
    assert_int_equal(count_masses(structure, FRAY_CELL_STANDING), 0);
    host_end(host);
}

// STR-ISLAND
TEST(nothing_stands_without_a_path_to_the_ground) {
    for (int seed = 0; seed < rounds(6, 100); seed++) {
        FrayRandom random = {(uint64_t)seed};
        Host *host = host_running(SMALL_TOWER);
        for (int i = 0; i < 12; i++)
            blast_at_random(host, &random);
        host_run(host, "blast -5 8 -50 7\nblast 5 12 -50 7\ntick 600");
        const Structure *structure = named(host, "a");
        assert_true(structure->info.has_fallen);
        assert_int_equal(structure->owners ? count_masses(structure, FRAY_CELL_STANDING) : 0, 0);
        FOR_EACH_PART (part, structures_of(host))
            assert_int_equal(count_masses(structure, part->info.owner), 1);
        host_end(host);
    }
}

typedef struct Copy {
    Host *host;
    uint8_t *owners;
} Copy;

static void apply_edits(void *context) {
    const Copy *copy = context;
    FrayStructureChanges changes = fray_structures_changes(structures_of(copy->host));
    for (size_t i = 0; i < changes.edit_count; i++)
        memset(copy->owners + changes.edits[i].first, changes.edits[i].owner, changes.edits[i].count);
}

TEST(the_stream_of_edits_keeps_a_copy_exact_and_the_same_hits_give_the_same_ruin) {
    uint64_t hashes[2];
    for (int run = 0; run < 2; run++) {
        FrayRandom random = {7};
        Host *host = host_running("set workers %d\n" SMALL_TOWER, 2 * run);
        const Structure *structure = named(host, "a");
        assert_ok(fray_structures_wake(structures_of(host), 0, &error));
        Copy copy = {host, malloc(cell_count(structure))};
        assert_ok(copy.owners);
        memcpy(copy.owners, structure->owners, cell_count(structure));
        host->observer = (Observer){.news = apply_edits, .context = &copy};
        for (int i = 0; i < 20; i++) {
            blast_at_random(host, &random);
            assert_memory_equal(copy.owners, structure->owners, cell_count(structure));
        }
        assert_true(structure->part_count > 0);
        hashes[run] = sandbox_hash(host->sandbox);
        free(copy.owners);
        host_end(host);
    }
    assert_true(hashes[0] == hashes[1]);
}

static FrayCell step_along(int axis, int by) {
    return (FrayCell){by * (axis == 0), by * (axis == 1), by * (axis == 2)};
}

// STR-5
TEST(merged_faces_cover_just_the_faces_that_show) {
    FrayRandom random = {3};
    Host *host = host_running(SMALL_TOWER);
    for (int i = 0; i < 5; i++)
        blast_at_random(host, &random);
    const Structure *structure = named(host, "a");
    FrayCellFaces faces = {0};
    size_t showing = 0, covered = 0;
    FOR_EACH_CELL (cell, whole_grid(structure)) {
        int owner = owner_at(structure, cell);
        for (int side = 0; owner != FRAY_CELL_GONE && owner < OWNERS && side < 6; side++) {
            FrayCell next = cell_add(cell, step_along(side % 3, side < 3 ? -1 : 1));
            showing +=
                next.y < 0 || (owner_at(structure, next) != owner && owner_at(structure, next) != FRAY_CELL_OUTSIDE);
        }
        if ((cell.x | cell.y | cell.z) % FRAY_STRUCTURE_CHUNK == 0)
            assert_ok(fray_structure_mesh(&structure->info, (FrayCell){cell.x / 16, cell.y / 16, cell.z / 16}, &faces,
                                          &error));
    }
    FOR_EACH (const FrayCellFace, face, faces)
        for (int i = 0; i < face->width * face->height; i++, covered++) {
            FrayCell cell = cell_add(face->cell, cell_add(step_along((face->axis + 1) % 3, i % face->width),
                                                          step_along((face->axis + 2) % 3, i / face->width)));
            FrayCell next = cell_add(cell, step_along(face->axis, face->is_upper ? 1 : -1));
            Coat coat = structure->coats[structure->kinds[cell_index(structure, cell.x, cell.y, cell.z)] & KIND_COAT];
            assert_int_not_equal(owner_at(structure, cell), owner_at(structure, next));
            assert_int_equal(owner_at(structure, cell), owner_at(structure, face->cell));
            assert_int_equal(face->beyond,
                             owner_at(structure, next) == FRAY_CELL_ROOM ? FRAY_CELL_ROOM : FRAY_CELL_GONE);
            assert_true(face->fabric == coat.fabric && face->paint == coat.paint);
        }
    assert_int_equal(covered, showing);
    assert_true(faces.count < showing / 5);
    free(faces.items);
    host_end(host);
}

TEST(every_part_that_meets_a_box_is_found_near_it) {
    FrayRandom random = {4};
    Host *host = host_running(SMALL_TOWER "\nblast -5 8 -50 7\nblast 5 12 -50 7");
    const FrayStructures *all = structures_of(host);
    int met = 0, passed_over = 0;
    for (int round = 0; round < 40; round++) {
        blast_at_random(host, &random);
        for (int i = 0; i < 50; i++) {
            FrayBox box = box_round(v3(fray_random_float(&random, -40, 40), 5, fray_random_float(&random, -90, -10)),
                                    i ? fray_random_float(&random, 0, 9) : INFINITY);
            Nearby nearby = fray_parts_near(all, box);
            const Part *found = fray_nearby_next(&nearby);
            FOR_EACH_PART (part, all) {
                bool meets = boxes_meet(box, box_round(part->info.motion.pose.position, part->info.radius_m));
                assert_true(part == found || !meets);
                met += meets;
                passed_over += part != found;
                found = part == found ? fray_nearby_next(&nearby) : found;
            }
            assert_null(found);
        }
    }
    assert_true(met > 100 && passed_over > met);
    host_end(host);
}

TEST(a_part_with_no_land_under_it_sinks_and_is_gone) {
    Host *host = host_running("sandbox flat\nstructure a 0 -50 8 8 12");
    FrayStructures *all = structures_of(host);
    fray_structures_set_land(all, box_round(v3(0, 0, 0), 100));
    FrayMotion over_the_sea = {.pose = {v3(200, 20, 0), NO_ROTATION}};
    assert_ok(fray_structures_throw(all, named(host, "a")->info.number, v3(0, 6, -50), &over_the_sea, &error));
    host_run(host, "tick 60");
    assert_non_null(fray_structures_next_part(all, NULL));
    host_run(host, "tick 240");
    assert_null(fray_structures_next_part(all, NULL));
    host_end(host);
}

// CITY-7
TEST(rays_stop_where_small_steps_do) {
    FrayRandom random = {5};
    Host *host =
        host_running("sandbox flat\nstructure a 0 -50 70 12 25\nblast 3 9 -44 4\nblast -20 20 -56 5\ntick 300");
    const Structure *structure = named(host, "a");
    int hits = 0;
    for (int i = 0; i < rounds(300, 5000); i++) {
        Vec3 from = {fray_random_float(&random, -60, 60), fray_random_float(&random, 6, 40), i % 2 ? -20 : -80};
        Vec3 direction =
            v3_toward(from, v3(fray_random_float(&random, -40, 40), fray_random_float(&random, 9, 28), -50));
        FrayStructureHit hit = {.distance_m = 150};
        bool is_hit = fray_structures_trace(structures_of(host), from, direction, 150, &hit);
        for (int step = 0; (float)step < 50 * hit.distance_m - 1; step++)
            assert_int_not_equal(
                owner_at(structure, cell_under(built_to_grid(structure, v3_along(from, direction, (float)step / 50)))),
                FRAY_CELL_STANDING);
        if (is_hit && hit.owner == FRAY_CELL_STANDING)
            assert_int_equal(owner_at(structure, cell_under(built_to_grid(
                                                     structure, v3_along(v3_along(from, direction, hit.distance_m),
                                                                         hit.normal, -1e-3f)))),
                             FRAY_CELL_STANDING);
        hits += is_hit;
    }
    assert_true(hits > 150);
    host_end(host);
}

// STR-2, STR-3
TEST(a_hit_wakes_a_shell_with_slabs_and_rooms) {
    Host *host = host_running("sandbox flat\nstructure a 0 -50 21 21 18");
    const Structure *structure = named(host, "a");
    assert_null(structure->owners);
    host_run(host, "blast 10.5 9 -50 1\ntick 10");
    assert_ok(structure->owners);
    assert_true(structure->info.cell_m.x == 0.5f);
    for (int y = 0; y < 5 * structure->info.storey_layers; y++) {
        assert_int_equal(owner_at(structure, (FrayCell){1, y, 8}), FRAY_CELL_STANDING);
        assert_int_equal(owner_at(structure, (FrayCell){15, y, 15}), FRAY_CELL_STANDING);
        assert_int_equal(owner_at(structure, (FrayCell){2, y, 8}),
                         (y + 1) % structure->info.storey_layers ? FRAY_CELL_ROOM : FRAY_CELL_STANDING);
    }
    host_end(host);
}

// STR-SPAN
TEST(a_deck_stays_out_to_its_fabrics_reach) {
    static const float reaches_m[FRAY_FABRICS] = {9, 14, 7, 6, 6, 6};
    for (FrayFabric fabric = 0; fabric < FRAY_FABRICS; fabric++) {
        Host *host = host_running("sandbox flat");
        FrayVolume volumes[12] = {{{0, 3.1f, -50}, {84, 0.5f, 2}, .fabric = fabric}};
        for (int i = 1; i < COUNT_OF(volumes); i++)
            volumes[i] = (FrayVolume){{(i == 1 || i == 11 ? 6.4f : 5) * (float)(i - 6), 0, -50},
                                      {i == 1 || i == 11 ? 20 : 1, 3.1f, 2},
                                      .fabric = fabric};
        FrayStructureHit hit;
        assert_ok(fray_structures_add(structures_of(host),
                                      &(FrayStructureDef){volumes, .volume_count = COUNT_OF(volumes)}, &error));
        host_run(host, "cut -22 0 -55 22 3 -45\ntick 200");
        for (int side = -1; side <= 1; side += 2) {
            bool is_hit = fray_structures_trace(structures_of(host), v3(-22 + reaches_m[fabric] + (float)side, 9, -50),
                                                v3(0, -1, 0), 7, &hit);
            assert_int_equal(is_hit && hit.owner == FRAY_CELL_STANDING, side < 0);
        }
        host_end(host);
    }
}

// STR-7
TEST(a_model_stands_until_it_is_hit) {
    static const char *const paths[] = {"../shared/data/vox/obj_house6.vox", "../shared/data/vox/obj_house7.vox"};
    if (!fray_file_exists(paths[0]))
        skip();
    for (int i = 0; i < COUNT_OF(paths); i++) {
        Host *host = host_running("sandbox %s\ntick 300", paths[i]);
        const FrayStructure *house = sandbox_landmark(host->sandbox, "model");
        assert_true(house->standing_share == 1 && !house->has_fallen);
        host_run(host, "cut -99 0 -99 99 1.5 99\ntick 300");
        assert_true(house->has_fallen && house->standing_share == 0);
        host_end(host);
    }
}

TEST(bad_structures_are_refused) {
    Host *host = host_running("sandbox flat");
    FrayStructures *all = structures_of(host);
    assert_refused(fray_structures_add(all, &(FrayStructureDef){0}, &error), "1 to 256 volumes");
    assert_refused(
        fray_structures_add(all, &(FrayStructureDef){&(FrayVolume){.size = {NAN, 1, 1}}, .volume_count = 1}, &error),
        "the structure");
    assert_refused(fray_structures_add(
                       all, &(FrayStructureDef){&(FrayVolume){.size = {900, 900, 900}}, .volume_count = 1}, &error),
                   "cells");
    assert_refused(fray_structures_wake(all, 0, &error), "no structure 0");
    assert_null(fray_structures_at(all, 0));
    host_end(host);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_notched_section_bends_as_the_closed_form_says),
        cmocka_unit_test(an_l_shaped_section_needs_the_product_of_inertia),
        cmocka_unit_test(a_side_that_is_pulled_cracks_open),
        cmocka_unit_test(nothing_stands_without_a_path_to_the_ground),
        cmocka_unit_test(the_stream_of_edits_keeps_a_copy_exact_and_the_same_hits_give_the_same_ruin),
        cmocka_unit_test(merged_faces_cover_just_the_faces_that_show),
        cmocka_unit_test(every_part_that_meets_a_box_is_found_near_it),
        cmocka_unit_test(a_part_with_no_land_under_it_sinks_and_is_gone),
        cmocka_unit_test(rays_stop_where_small_steps_do),
        cmocka_unit_test(a_hit_wakes_a_shell_with_slabs_and_rooms),
        cmocka_unit_test(a_deck_stays_out_to_its_fabrics_reach),
        cmocka_unit_test(a_model_stands_until_it_is_hit),
        cmocka_unit_test(bad_structures_are_refused),
        cmocka_unit_test(a_corner_that_is_cut_free_comes_loose_whole_while_the_rest_stands),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
