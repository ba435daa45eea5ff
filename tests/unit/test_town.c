// Cars, people, furniture and trees.
#include "hunt.h"
#include "viewer.h"

#include "base/box.h"

static Town *town_of(Host *host) {
    return host->sandbox->town;
}

static bool is_in_a_wall(const Sandbox *sandbox, Vec3 feet) {
    return v3_length(fray_structures_way_out(fray_scene_structures(sandbox->world.scene), v3_above(feet, 1), 0.15f,
                                             false)) > 0;
}

static void check_driver(const Town *town, const Car *car) {
    int from = junction_beyond(car->junction, (car->way + 2) % COMPASS_POINTS);
    float right_m = v3_dot(v3_sub(car->body.position, junction_middle(car->junction)), compass_right(car->way));
    if (car->speed_mps > 11 || car->waited_s > 60)
        fail_msg("a car at %g %g goes at %g m/s, has waited %g s, is turning %d and blocked %d", car->body.position.x,
                 car->body.position.z, car->speed_mps, car->waited_s, car->is_turning, car->is_blocked);
    assert_true(car->is_turning ||
                (road_is_legal(from, car->way) && fabsf(fabsf(right_m) - road_half_width_m(car->way) / 4) < 0.01f &&
                 (right_m > 0 || !road_is_two_way(from, car->way))));
    for (const Car *other = town->cars; other < car; other++)
        if (other->state == CAR_DRIVING && v3_distance(car->body.position, other->body.position) < 2)
            fail_msg("two cars have met at %g %g", car->body.position.x, car->body.position.z);
}

// CITY-CAR-3, CITY-PPL-3, CITY-TRAIN-1
TEST(untouched_the_traffic_flows_nobody_is_in_a_wall_and_trains_run) {
    for (int seed = 1; seed <= rounds(1, 3); seed++) {
        Host *host = host_running("sandbox city seed=%d\nallies 0\nstats\nexpect creatures == 12", seed);
        const Town *town = town_of(host);
        int seconds = rounds(25, 600), crossing = 0, idle = 0;
        hunt = (Hunt){0};
        for (int second = 0; second < seconds; second++) {
            int moving = 0;
            hunt_wait(host, 1);
            for (const Car *car = town->cars; car < town->cars + DRIVERS; car++)
                if (car->state == CAR_DRIVING) {
                    check_driver(town, car);
                    moving += car->speed_mps > 2;
                    assert_false(is_in_a_wall(host->sandbox, car->body.position));
                }
            for (const Person *person = town->people; person < town->people + STROLLERS; person++) {
                if (person->state != PERSON_GONE && is_in_a_wall(host->sandbox, person->body.position))
                    fail_msg("somebody is in a wall at %g %g", person->body.position.x, person->body.position.z);
                crossing += person->corner / 4 != person->last_corner / 4;
                idle += person->state == PERSON_IDLE;
            }
            assert_true(moving > 75 && town_people(town) > 1280 && town_trains(town) > 0);
        }
        assert_true(crossing > 0 && idle > 0 && abs(town->trains_sent - 1 - seconds / 60) <= seconds / 600 &&
                    town->wrecks == 0);
        assert_int_equal(hunt.stirs[STIR_DEATH] + hunt.stirs[STIR_CAR_LIT], 0);
        host_end(host);
    }
}

/// One that has a long straight ahead of it, and nothing near.
static Car *lone_driver(Town *town) {
    for (Car *car = town->cars; car < town->cars + DRIVERS; car++) {
        bool is_alone =
            car->state == CAR_DRIVING && !car->is_turning && v3_distance(car->body.position, car->road.to) > 55;
        for (const Car *other = town->cars; is_alone && other < town->cars + DRIVERS; other++)
            is_alone =
                other == car || v3_distance(other->body.position, v3_lerp(car->body.position, car->road.to, 0.5f)) > 35;
        if (is_alone)
            return car;
    }
    fail_because(__FILE__, __LINE__, "no car is alone");
}

// CITY-CAR-3
TEST(a_driver_stops_for_the_frame_and_for_rubble_and_the_town_follows_the_player) {
    Host *host = host_running(CITY);
    Town *town = town_of(host);
    for (int is_rubble = 0; is_rubble < 2; is_rubble++) {
        const Car *car = lone_driver(town);
        Vec3 ahead = v3_along(car->body.position, compass_way(car->way), 40);
        host_run(host, is_rubble ? "structure heap %g %g 4 4 2 solid=1" : "place player %g 0 %g", ahead.x, ahead.z);
        UNTIL(host, 20, v3_distance(car->body.position, ahead) < 17);
        hunt_wait(host, 4);
        assert_near(car->speed_mps, 0, 0);
        assert_near(v3_dot(v3_sub(ahead, car->body.position), compass_way(car->way)), 10, 5);
    }
    host_run(host, "place player -693 0 -429");
    hunt_wait(host, 6);
    int cars = 0, people = 0;
    for (int i = 0; i < STROLLERS; i++) {
        cars += i < DRIVERS && town->cars[i].state == CAR_DRIVING &&
                v3_distance(town->cars[i].body.position, v3(-693, 0, -429)) < 550;
        people += v3_distance(town->people[i].body.position, v3(-693, 0, -429)) < 550;
    }
    assert_true(cars > 120 && people > 1100);
    host_end(host);
}

// CITY-CAR-4
TEST(cars_are_shot_blasted_and_trodden_and_their_wrecks_are_cleared) {
    Host *host = host_running(CITY);
    Car *cars = town_of(host)->cars + DRIVERS + 900;
    Vec3 first = cars->body.position, second = cars[20].body.position, third = cars[40].body.position;
    town_take_round(host->sandbox, v3_above(first, 9), first, 10);
    assert_true(cars->state == CAR_PARKED && cars->hp == 10);
    shot_launch(host->sandbox, (MechShot){v3_above(first, 6), {0, -500, 0}, ARM_MACHINE_GUN, .target = NOBODY});
    host_run(host, "tick 1\nblast %g 1 %g 4\nplace player %g 0 %g\ninput player forward=1\ntick 50", second.x, second.z,
             third.x, third.z + 6);
    assert_true(cars->state == CAR_BURNING && cars[20].state == CAR_BURNING && cars[40].state == CAR_FLAT);
    assert_true(cars[20].body.position.y > 1);
    host_run(host, "input player forward=0\nplace player 800 0 39");
    cars->state_s = 44;
    UNTIL(host, 3, cars->state == CAR_GONE);
    assert_true(!cars[20].body.is_loose || cars[20].body.position.y < 9);
    host_end(host);
}

// CITY-PPL-3, CITY-PPL-5
TEST(people_flee_and_die_of_blasts_rounds_feet_falls_and_what_falls) {
    Host *host = host_running(CITY "tick 2");
    Person *people = town_of(host)->people;
    Vec3 at = people->body.position;
    int fleeing = 0;
    host_run(host, "blast %g 0.5 %g 3\ntick 30", at.x + 2, at.z);
    assert_true(people->state == PERSON_DEAD && people->body.position.y > 1);
    for (const Person *person = people; person < people + STROLLERS; person++)
        if (person->state == PERSON_FLEEING) {
            assert_near(v3_length(person->body.velocity), 5, 0.8f);
            fleeing += v3_dot(person->body.velocity, v3_sub(person->body.position, at)) > 0 ? 1 : -1;
        }
    assert_true(fleeing > 3);
    town_take_round(host->sandbox, v3_above(people[1].body.position, 9), people[1].body.position, 6);
    host_run(host, "place player %g 0 %g\ninput player forward=1\ntick 12", people[2].body.position.x,
             people[2].body.position.z + 1);
    assert_true(people[1].state == PERSON_DEAD && people[2].state == PERSON_DEAD);
    for (int i = 0; i < 3; i++) {
        loose_place(&people[STROLLERS + i].body, v3(63, i == 2 ? 0 : 3 + 3 * (float)i, i == 2 ? -300 : 200), 0);
        person_become(&people[STROLLERS + i], PERSON_IDLE, INFINITY);
    }
    host_run(host, "structure slab 63 -300 20 20 30 solid=1\ncut 50 0 -312 76 12 -288");
    hunt_wait(host, 4);
    assert_true(people[STROLLERS].state == PERSON_IDLE && people[STROLLERS].body.position.y == 0);
    assert_true(people[STROLLERS + 1].state == PERSON_DEAD && people[STROLLERS + 2].state == PERSON_DEAD);
    host_end(host);
}

static int count_furniture(const Town *town, bool is_loose, float below_m) {
    int count = 0;
    for (const Furniture *piece = town->furniture; piece < town->furniture + MAX_FURNITURE; piece++)
        count += piece->is_there && piece->body.is_loose == is_loose && piece->body.position.y < below_m;
    return count;
}

// CITY-PPL-4, CITY-FURN
TEST(a_first_breach_fills_the_rooms_behind_it_and_spills_them) {
    Host *host = host_running(CITY "blast 31 31 -58 6");
    const Town *town = town_of(host);
    UNTIL(host, 1, town->next_piece > 0);
    int pieces = town->next_piece, people = town->next_indoors, spilt = count_furniture(town, true, 99);
    assert_true(pieces > 10 && people > 5 && spilt > 0 && count_furniture(town, false, 99) > 5);
    for (int i = 0; i < pieces; i++)
        assert_true(town->furniture[i].piece < OFFICE_PIECES && fabsf(town->furniture[i].body.position.y - 31) < 15);
    hunt_wait(host, 8);
    assert_true(count_furniture(town, false, 1) > 0 && count_furniture(town, true, 99) == 0);
    int standing = town_people(town), fallen = count_furniture(town, false, 24);
    assert_true(town->people[STROLLERS + people - 1].state != PERSON_GONE && standing > 1280);
    host_run(host, "cut 22 20 -70 40 42 -50");
    hunt_wait(host, 4);
    assert_true(town->next_piece == pieces && town_people(town) < standing &&
                count_furniture(town, false, 24) > fallen);
    host_end(host);
}

static void note_tree(void *found, const FrayStructure *structure) {
    if (structure->tag == TREE_TAG)
        *(const FrayStructure **)found = structure;
}

// CITY-TREE
TEST(a_blast_uproots_a_tree_which_falls_and_burns_beside_its_stump) {
    Host *host = host_running(CITY);
    const FrayStructures *structures = fray_scene_structures(host->sandbox->world.scene);
    const FrayStructure *tree = NULL, *other;
    uint32_t barks[8] = {0};
    int species = 0;
    for (uint32_t number = 0; (other = fray_structures_at(structures, number)); number++) {
        int known = 0;
        while (known < species && barks[known] != other->volumes->paint)
            known++;
        if (other->tag == TREE_TAG && other->volume_count == 4 && known == species)
            barks[species++] = other->volumes->paint;
    }
    assert_int_equal(species, 6);
    fray_structures_visit(structures, (FrayBox){{-165, 0, -5}, {-145, 5, 5}}, note_tree, &tree);
    assert_ok(tree);
    host_run(host, "blast %g 0 %g 2.5", tree->volumes->base.x + 4, tree->volumes->base.z);
    hunt_wait(host, 6);
    const FrayStructurePart *trunk = fray_structures_next_part(structures, NULL);
    assert_ok(trunk);
    assert_ptr_equal(fray_structures_part(structures, tree, trunk->owner), trunk);
    assert_null(fray_structures_part(structures, tree, FRAY_CELL_STANDING));
    assert_true(trunk->structure == tree && quat_rotate(trunk->motion.pose.rotation, SKYWARD).y < 0.8f &&
                is_within(tree->height_m, 0.3f, 1.3f));
    assert_true(town_of(host)->burning->structure == tree->number && fabsf(town_of(host)->burning->left_s - 9) < 0.1f);
    host_end(host);
}

static size_t cast_count(TownMould id) {
    const Mould *mould = &client.sandbox_stage->townscape->moulds[id];
    return mould->frame_number == client.frame.number ? mould->castings[0].count : 0;
}

// CITY-CAR-1, CITY-CAR-2, CITY-PPL-1, CITY-PPL-6, CITY-PPL-7, CITY-PPL-8
TEST(cars_and_people_are_many_and_cheap_and_deaths_leave_what_the_setting_says) {
    static const Input no_input;
    Host *host = host_running("# nothing yet");
    client_init(&client, host);
    host_run(host, CITY "set graphics high\ncamera 63 30 100 0 0 0");
    client_compose(&client, 1280, 720, &no_input);
    const Townscape *townscape = client.sandbox_stage->townscape;
    const Mould *car = &townscape->moulds[TOWN_CAR];
    const Gore *gore = &townscape->gore;
    assert_in_range(cast_count(TOWN_CAR), 300, 1300);
    assert_true(cast_count(TOWN_PERSON) > 300 && client.frame.moulds.count < 25 &&
                town_of(host)->cars[DRIVERS + 1000].state == CAR_PARKED);
    for (int i = 0; i < CAR_SKINS * CAR_SKINS; i++) {
        int a = i / CAR_SKINS, b = i % CAR_SKINS;
        assert_true(a == b || !affine_is_near(car->poses.matrices.items[(size_t)a * (size_t)car->bone_count],
                                              &car->poses.matrices.items[(size_t)b * (size_t)car->bone_count], 1e-4f));
        assert_true(a == b || max_int(a, b) >= PERSON_LOOKS ||
                    townscape->looks[a].height != townscape->looks[b].height);
    }
    for (int i = 0; i < 3; i++) {
        const Spatter *spatter = &client.view->spatter;
        host_run(host, "set gore %s", (const char *const[]){"stuffing", "blood", "off"}[i]);
        client_compose(&client, 1280, 720, &no_input);
        int before = spatter->stain_count;
        person_kill(host->sandbox, &town_of(host)->people[i], v3(0, 0, 0), 1);
        host_run(host, "tick 180");
        assert_int_equal(spatter->stain_count - before, i < 2 ? 24 : 0);
        assert_true(i == 2 || ((spatter->stains[before].colour >> 8 & 255) < 0x20) == (i == 1));
    }
    for (int i = 0; i < 40; i++) {
        int last = gore->last_sound;
        gore_on_death(client.sandbox_stage, &(Event){.amount = 1});
        assert_true((gore->last_sound != last) == (i < 16) && gore->last_sound < 24);
    }
    client_free(&client);
    host_end(host);
}

/// How a joint's place, or the way that it faces, varies through a clip. People face +z.
static FrayBox sweep_of(const Mould *mould, PersonClip clip, MechBone bone, bool of_facing) {
    FrayBox box = EMPTY_BOX;
    for (int step = 0; step <= 24; step++) {
        Casting casting;
        person_pose(&casting, clip, (float)step / 24);
        const FrayMatrix *joint = &mould->poses.matrices.items[(int)casting.poses[0] * mould->bone_count + (int)bone];
        box_add(&box, of_facing ? joint->z : joint->origin);
    }
    return box;
}

// CITY-PPL-2
TEST(people_look_about_walk_run_topple_whirl_and_flail_in_at_most_ten_draws) {
    open_client(state);
    host_run(client.host, CITY "set graphics high\ncamera 63 4 100 0 0 0");
    client_compose(&client, 1280, 720, &(Input){0});
    const Mould *moulds = client.sandbox_stage->townscape->moulds, *person = &moulds[TOWN_PERSON];
    float strides_m[FOLK_CLIPS];
    int draws = 0;
    for (PersonClip clip = 0; clip < FOLK_CLIPS; clip++)
        strides_m[clip] = box_size(sweep_of(person, clip, MECH_FOOT, false)).z;
    assert_true(strides_m[FOLK_IDLE] < 0.05f && box_size(sweep_of(person, FOLK_IDLE, MECH_HEAD, true)).x > 0.8f);
    assert_true(strides_m[FOLK_WALK] > 0.5f && strides_m[FOLK_RUN] > 1.3f * strides_m[FOLK_WALK]);
    assert_true(box_size(sweep_of(person, FOLK_WALK, MECH_HAND, false)).z > 0.3f);
    FrayBox dying = sweep_of(person, FOLK_DEAD, MECH_HEAD, false), whirl = sweep_of(person, FOLK_SLIP, MECH_ARM, true);
    assert_true(dying.high.y > 1.4f && dying.low.y < 0.3f);
    assert_true(strides_m[FOLK_SLIP] > 0.5f && box_size(whirl).y > 1.5f && box_size(whirl).z > 1.5f &&
                sweep_of(person, FOLK_SLIP, MECH_HEAD, false).high.z < -0.2f);
    assert_true(strides_m[FOLK_FALL] > 0.5f && sweep_of(person, FOLK_FALL, MECH_HAND, false).high.y > 1.3f);
    FOR_EACH (Mould *, mould, client.frame.moulds)
        draws += (*mould)->bone_count == person->bone_count;
    assert_in_range(draws, 5, 10);
    close_client(state);
}

TEST(a_saved_town_is_the_same_town) {
    FrayPath path = scratch("town.save");
    Host *host =
        host_running(CITY "blast 31 31 -58 6\nallies 3\ninput player board=1\ntick 120\nquicksave %s", path.text);
    Host *loaded = host_running("quickload %s\nget player\nexpect form == pilot\nstats\nexpect allies == 6", path.text);
    assert_true(sandbox_hash(loaded->sandbox) == sandbox_hash(host->sandbox));
    hunt_wait(loaded, 2);
    assert_true(town_drivers(town_of(loaded)) > 150);
    host_end(loaded);
    host_end(host);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(untouched_the_traffic_flows_nobody_is_in_a_wall_and_trains_run),
        cmocka_unit_test(a_driver_stops_for_the_frame_and_for_rubble_and_the_town_follows_the_player),
        cmocka_unit_test(cars_are_shot_blasted_and_trodden_and_their_wrecks_are_cleared),
        cmocka_unit_test(people_flee_and_die_of_blasts_rounds_feet_falls_and_what_falls),
        cmocka_unit_test(a_first_breach_fills_the_rooms_behind_it_and_spills_them),
        cmocka_unit_test(a_blast_uproots_a_tree_which_falls_and_burns_beside_its_stump),
        cmocka_unit_test(cars_and_people_are_many_and_cheap_and_deaths_leave_what_the_setting_says),
        cmocka_unit_test(a_saved_town_is_the_same_town),
        cmocka_unit_test(people_look_about_walk_run_topple_whirl_and_flail_in_at_most_ten_draws),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
