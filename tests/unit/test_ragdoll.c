// Bone physics alone, and players thrown about among blocks.
#include "support.h"

#include "base/affine.h"

#define EMPTY "arena flat mode=tdm bots=0"

static int feel_floor(const void *context, Vec3 point, float reach_m, FrayTouch *touches) {
    (void)context;
    touches[0] = (FrayTouch){{0, 1, 0}, point.y};
    return point.y < 0 ? -1 : point.y <= reach_m;
}

static const FrayMatrix at_rest[2] = {{{1, 0, 0}, {0, 1, 0}, .z = {0, 0, 1}}, {{1, 0, 0}, {0, 1, 0}, .z = {0, 0, 1}}};
static const FrayRagdollDef egg = {{{0, -1, .centre = {0, 1, 0}, {0.1f, 0.3f, 0.2f}, .mass_kg = 1}}, 1};

// BONE-1
TEST(a_bone_is_an_ellipsoid_that_rolls_on_to_its_flattest_side) {
    FrayRagdoll doll;
    fray_ragdoll_start(&doll, &egg, at_rest, v3(0.3f, 0, 0.1f));
    for (int tick = 0; tick < 1200; tick++)
        fray_ragdoll_step(&doll, &egg, &(FrayRagdollStep){TICK_S, at_rest, .gravity_mps2 = 10, .feel = feel_floor});
    FrayMatrix skin = fray_ragdoll_matrix(&doll, &egg, 0);
    assert_float_equal(doll.bones[0].origin.y, 0.1f, 0.01f);
    assert_float_equal(fabsf(skin.x.y), 1, 0.01f);
    assert_true(v3_distance(affine_point(&skin, egg.bones[0].centre), doll.bones[0].origin) < 1e-4f);
}

static FrayRagBone spun(Vec3 spin, float seconds, int *steps) {
    FrayRagdoll doll;
    fray_ragdoll_start(&doll, &egg, at_rest, v3(0, 0, 0));
    doll.bones[0].spin = spin;
    *steps = fray_ragdoll_step(&doll, &egg, &(FrayRagdollStep){seconds, .animation = at_rest}).steps;
    return doll.bones[0];
}

// BONE-3, BONE-4
TEST(spin_moves_the_axes_and_a_fast_one_halves_the_step_at_most_six_times) {
    int steps;
    assert_float_equal(spun(v3(2, 0, 0), 0.005f, &steps).x.y, 0.01f, 1e-4f);
    assert_float_equal(spun(v3(0, 2, 0), 0.005f, &steps).x.z, 0.01f, 1e-4f);
    FrayRagBone third = spun(v3(0, 0, 2), 0.005f, &steps);
    assert_true(fabsf(third.y.z - 0.01f) < 1e-4f && third.x.x == 1 && steps == 1);
    assert_float_equal(spun(v3(22, 0, 0), 0.008f, &steps).x.y, sinf(22 * 0.008f), 0.002f);
    assert_int_equal(steps, 2);
    spun(v3(22, 0, 0), 10, &steps);
    assert_int_equal(steps, 64);
}

/// How far an arm held out level has sagged, and whether it has stayed on its shoulder.
static float sag_m(float tone_hz) {
    FrayRagdollDef arm = {{{0, -1, .radii = {0.1f, 0.1f, 0.1f}},
                           {1, 0, .centre = {0.2f, 0, 0}, {0.2f, 0.05f, 0.05f}, 1, tone_hz, {1, 0, 0}, .slack = 2}},
                          2};
    FrayRagdoll doll;
    fray_ragdoll_start(&doll, &arm, at_rest, v3(0, 0, 0));
    for (int tick = 0; tick < 600; tick++)
        fray_ragdoll_step(&doll, &arm, &(FrayRagdollStep){TICK_S, at_rest, .tone = 1, .gravity_mps2 = 10, .drag = 2});
    assert_true(v3_length(fray_ragdoll_matrix(&doll, &arm, 1).origin) < 0.01f);
    return -doll.bones[1].origin.y;
}

// BONE-2, BONE-6
TEST(a_muscle_is_a_spring_to_the_animation_and_gives_by_its_strength) {
    assert_float_equal(sag_m(0), 0.2f, 0.01f);
    assert_true(sag_m(3) > 2 * sag_m(6) && sag_m(6) > 0.001f && sag_m(3) < 0.1f);
}

// BONE-5
TEST(a_player_on_their_feet_has_no_bone_physics) {
    Host *host = host_running(EMPTY "\nspawn hellion a 30 6 60\ninput a forward=1 jump=1\ntick 200");
    const FrayRagBone *hips = host->arena->players[0].tumble.ragdoll.bones;
    assert_true(v3_length(hips->origin) == 0);
    host_run(host, "hurt a 70 kinetic");
    assert_true(v3_length(hips->origin) > 30);
    host_end(host);
}

// DMG-5, EX-C5
TEST(a_tumbler_is_hurt_from_three_metres_a_second_and_thrice_on_the_head) {
    for (int is_head_first = 0; is_head_first < 2; is_head_first++) {
        Host *host = host_running(EMPTY "\nspawn wrecker a 30.3 9 60.3\nhurt a 70 kinetic");
        Player *player = host->arena->players;
        const Body *body = &host->arena->bodies->of[CLASS_WRECKER];
        FrayMatrix matrices[FRAY_DOLL_MAX_BONES];
        FrayPosture posture;
        fray_posture_rest(&posture, FRAY_DOLL_MAX_BONES);
        FrayPose place = {{30.3f, is_head_first ? 7.66f : 6.04f, 60.3f}, quat_about(v3(is_head_first ? PI : 0, 0, 0))};
        fray_skeleton_matrices(&body->doll->rig.skeleton, &posture, place, matrices);
        player->mover.velocity = v3(0, -5.95f, 0);
        fray_ragdoll_start(&player->tumble.ragdoll, &body->doll->ragdoll, matrices, player->mover.velocity);
        host_run(host, "tick 1\nget a\nexpect kinetic == %d 4\nexpect alive == %s", is_head_first ? 150 : 50,
                 is_head_first ? "false" : "true");
        host_end(host);
    }
}

// DMG-6
TEST(only_an_arrow_makes_a_headshot_and_not_on_one_who_is_invulnerable) {
    Host *host = host_running(EMPTY "\nspawn hellion a 30 6 60");
    Player *player = host->arena->players;
    Vec3 head = player_head(player);
    player_harm(host->arena, player, (Harm){10, NOBODY, .position = head});
    player_harm(host->arena, player, (Harm){10, NOBODY, .position = v3_above(head, -0.6f), .is_arrow = true});
    player->invulnerable_ticks = 1;
    player_harm(host->arena, player, (Harm){10, NOBODY, .position = head, .is_arrow = true});
    host_run(host, "get a\nexpect hp == 130\ntick 1");
    player_harm(host->arena, player, (Harm){10, NOBODY, .position = head, .is_arrow = true});
    assert_int_equal(player->life, LIFE_GHOST);
    host_end(host);
}

enum { ROOM_LOW = 40, ROOM_HIGH = 55, ROOM_TOP = 26 };

static void fill_at_random(Host *host, FrayRandom *random, FrayCell near, int spread, bool clears) {
    FrayCell low = {near.x + fray_random_int(random, -spread, spread),
                    near.y + fray_random_int(random, -spread, spread),
                    near.z + fray_random_int(random, -spread, spread)};
    FrayCell high = {low.x + fray_random_int(random, 0, 2), low.y + fray_random_int(random, 0, 2),
                     low.z + fray_random_int(random, 0, 2)};
    const FrayCell least = {ROOM_LOW, 4, ROOM_LOW}, most = {ROOM_HIGH, ROOM_TOP - 9, ROOM_HIGH};
    low = cell_min(cell_max(low, least), most);
    high = cell_min(cell_max(high, least), most);
    host_run(host, "fill %d %d %d %d %d %d %s", low.x, clears ? low.y : 4, low.z, high.x, high.y, high.z,
             clears ? "air" : "map");
}

static void assert_sound(const Host *host, const Player *player, float fastest_mps) {
    const FrayRagdollDef *def = &host->arena->bodies->of[player->class].doll->ragdoll;
    const FrayRagBone *bones = player->tumble.ragdoll.bones;
    for (int i = 0; i < def->count; i++) {
        FrayCell cell = cell_at(bones[i].origin);
        assert_false(fray_grid_is_solid(host_terrain(host), cell));
        assert_in_range(cell.x, ROOM_LOW, ROOM_HIGH);
        assert_in_range(cell.z, ROOM_LOW, ROOM_HIGH);
        assert_in_range(cell.y, 4, ROOM_TOP);
        assert_true(v3_distance(bones[i].origin, bones[BONE_HIPS].origin) < 1.7f);
    }
    assert_true(v3_length(player->mover.velocity) < fastest_mps);
}

/// The room's walls and roof are one block thick. A match that is over frags nobody, so the body takes every blow.
TEST(a_thrown_ragdoll_never_explodes_sinks_or_sticks_though_blocks_come_and_go) {
    Host *host = host_running(EMPTY "\nspawn hellion a 30 6 30");
    Player *player = host->arena->players;
    host->arena->match.is_over = true;
    for (int seed = 0; seed < rounds(150, 6000); seed++) {
        FrayRandom random = {(uint64_t)seed};
        host_run(host, "fill %d 1 %d %d %d %d map", ROOM_LOW - 1, ROOM_LOW - 1, ROOM_HIGH + 1, ROOM_TOP + 1,
                 ROOM_HIGH + 1);
        host_run(host, "fill %d 4 %d %d %d %d air", ROOM_LOW, ROOM_LOW, ROOM_HIGH, ROOM_TOP, ROOM_HIGH);
        for (int i = 0; i < 40; i++)
            fill_at_random(host, &random, (FrayCell){47, 6, 47}, 8, i % 4 == 3);
        player->next_loadout.class = seed % CLASS_COUNT;
        player->command = (Command){.yaw = fray_random_float(&random, -PI, PI)};
        player_place(host->arena, player, cell_floor((FrayCell){47, 19, 47}));
        float speed_mps = seed % 3 ? fray_random_float(&random, 0, 15) : fray_random_float(&random, 15, 100);
        mover_push(&player->mover, v3_scale(fray_random_direction(&random), speed_mps));
        player_tumble(host->arena, player);
        for (int tick = 0; player->mover.stance == STANCE_TUMBLE; tick++) {
            if (seed % 2 && tick % 25 == 24 && tick < 200)
                fill_at_random(host, &random, cell_at(player->mover.position), 2, fray_random_chance(&random, 0.5f));
            player_tick(host->arena, player);
            if (player->mover.stance == STANCE_TUMBLE)
                assert_sound(host, player, sqrtf(speed_mps * speed_mps + 2 * GRAVITY_MPS2 * 14) + 1);
            assert_in_range(tick, 0, 20 * TICK_HZ);
        }
        assert_true(body_fits(host_terrain(host), player->mover.position, BODY_LYING_M));
    }
    host_end(host);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_bone_is_an_ellipsoid_that_rolls_on_to_its_flattest_side),
        cmocka_unit_test(spin_moves_the_axes_and_a_fast_one_halves_the_step_at_most_six_times),
        cmocka_unit_test(a_muscle_is_a_spring_to_the_animation_and_gives_by_its_strength),
        cmocka_unit_test(a_player_on_their_feet_has_no_bone_physics),
        cmocka_unit_test(a_tumbler_is_hurt_from_three_metres_a_second_and_thrice_on_the_head),
        cmocka_unit_test(only_an_arrow_makes_a_headshot_and_not_on_one_who_is_invulnerable),
        cmocka_unit_test(a_thrown_ragdoll_never_explodes_sinks_or_sticks_though_blocks_come_and_go),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
