// What each class is for, carried out with nothing but a player's own controls. `fill` only sets the scene.
#include "support.h"

#include "arena/weapons/aim.h"
#include "arena/weapons/blades.h"

#define FLAT "arena flat mode=tdm bots=0\n"

static Host *host;

static Player *named(const char *name) {
    Player *player = player_named(host->arena, name);
    assert_ok(player);
    return player;
}

static void look_at(const char *name, Vec3 point) {
    host_run(host, "aim %s %f %f %f", name, point.x, point.y, point.z);
}

static void draw(const char *name, Slot slot) {
    host_run(host, "input %s slot=%d\ntick 20", name, slot);
}

/// One press, and the time that it takes to work.
static void use(const char *name, Vec3 point) {
    look_at(name, point);
    host_run(host, "input %s fire=1\ntick 2\ninput %s fire=0\ntick 45", name, name);
}

/// Keeps the crosshair on someone until they are down.
static void hunt(const char *name, const char *quarry, int most_ticks) {
    for (int tick = 0; tick < most_ticks && player_is_alive(named(quarry)); tick++) {
        look_at(name, mover_chest(&named(quarry)->mover));
        host_run(host, "tick 1");
    }
    assert_false(player_is_alive(named(quarry)));
}

static void walk_to(const char *name, float x, float z) {
    const Mover *mover = &named(name)->mover;
    for (int tick = 0; tick < 1200 && v3_length(v3_level(v3_sub(v3(x, 0, z), mover->position))) > 0.25f; tick++)
        host_run(host, "aim %s %f %f %f\ninput %s forward=1\ntick 1", name, x, mover_eye(mover).y, z, name);
    host_run(host, "input %s forward=0\ntick 15", name);
    assert_true(v3_length(v3_level(v3_sub(v3(x, 0, z), mover->position))) < 0.4f);
}

/// Along -z, swinging at the block in front of the waist, until that is past `z`.
static void tunnel_to(const char *name, float z) {
    const Mover *mover = &named(name)->mover;
    for (int tick = 0; tick < 1800 && mover->position.z > z; tick++) {
        FrayCell waist = cell_at(v3_above(mover->position, 0.9f));
        for (int ahead = 0; ahead < 3 && !fray_grid_is_solid(world_terrain(&host->arena->world), waist); ahead++)
            waist.z--;
        look_at(name, v3_add(cell_centre(waist), v3(0, 0, FRAY_BLOCK_M / 2)));
        host_run(host, "input %s forward=1 fire=%d\ntick 1", name,
                 fray_grid_is_solid(world_terrain(&host->arena->world), waist));
    }
    host_run(host, "input %s fire=0 forward=0\ntick 60", name);
    assert_true(mover->position.z <= z && fabsf(mover->position.y - 6) < 0.01f);
}

static void take_off(const char *name, int climbing_ticks) {
    host_run(host,
             "input %s jump=1\ntick 15\ninput %s jump=0\ntick 1\ninput %s jump=1\ntick %d\ninput %s jump=0\ntick 10",
             name, name, name, climbing_ticks, name);
    assert_int_equal(named(name)->mover.flight, FLIGHT_HOVER);
}

// PLAY-HELLION
TEST(a_hellion_wins_at_mid_range_steers_tunnels_and_cuts_a_bridge) {
    host = host_running(FLAT "spawn hellion a 30.3 6 60.3\nspawn wrecker b 30.3 6 40.3 team=1\ninput a fire=1");
    hunt("a", "b", 120);
    host_run(host, "input a fire=0\nspawn kunoichi runner 20.3 6 30.3 team=1\ninput runner right=1");
    draw("a", SLOT_SECONDARY);
    host_run(host, "input a alt=1");
    hunt("a", "runner", 150);

    host_run(host, "input a alt=0\nfill 40 10 88 60 20 98 map\naim a 30.3 6.9 59.4");
    draw("a", SLOT_MELEE);
    tunnel_to("a", 52);
    host_run(host, "get a\nexpect blocks_destroyed < 45");
    host_run(host,
             "aim a 30.3 7.5 200\ninput a forward=1 sprint=1\ntick 150\nget a\nexpect pos.z > 60\nexpect vel.z == 6");

    host_run(host, "input a forward=0\nfill 70 10 120 70 39 120 map\nfill 70 40 120 90 40 121 placed\ntick 60\n"
                   "spawn gardener walker 53.1 24.6 72.6 team=1\nloadout a secondary=siegebreaker");
    draw("a", SLOT_SECONDARY);
    use("a", v3(45, 24.2f, 72.6f));
    host_run(host, "tick 330\nget walker\nexpect alive == false\nblock 88 40 120\nexpect kind == air");
    host_end(host);
}

// PLAY-MENDER
TEST(a_mender_heals_while_attacking_harasses_snips_dogfights_and_locks_all_mana) {
    host = host_running(
        FLAT "spawn mender a 30.3 6 260.3\nspawn hellion friend 33.3 6 258.3\nhurt friend 100\n"
             "spawn kunoichi b 30.3 6 245.3 team=1\naim a 33.3 7 258.3\ninput a fire=1\ntick 62\ninput a slot=1");
    hunt("a", "b", 240);
    host_run(host,
             "get friend\nexpect hp > 90\ninput a fire=0 slot=0\ntick 20\ninput a alt=1\ntick 3\ninput a alt=0 slot=1");

    take_off("a", 200);
    host_run(host, "spawn kunoichi far 30.3 6 40.3 team=1\ninput a fire=1");
    hunt("a", "far", 600);

    host_run(host,
             "input a fire=0 slot=2\nspawn wrecker back 30.3 6 225.3 team=1\ntick 1500\ninput a forward=1 sprint=1");
    while (named("a")->mover.position.z > 231) {
        look_at("a", v3(30.3f, 8.4f, 225.3f));
        host_run(host, "tick 1");
    }
    host_run(host, "input a sprint=0 crouch=1 fire=1");
    hunt("a", "back", 300);

    host_run(host, "input a forward=0 crouch=0 fire=0 slot=1\ntick 120\nspawn mender rival 50.3 6 225.3 team=1");
    take_off("a", 100);
    take_off("rival", 150);
    host_run(host, "input rival right=1\ninput a alt=1");
    hunt("a", "rival", 900);

    host_run(host, "input a alt=0 crouch=1\ntick 400\ninput a crouch=0\ntick 5400");
    draw("a", SLOT_PREFAB_B);
    use("a", v3_add(named("a")->mover.position, v3(2, 0, 0)));
    host_run(host, "tick 400");
    use("a", v3_add(named("a")->mover.position, v3(-2, 0, 0)));
    host_run(host, "tick 600\nget a\nexpect mp == 4\nexpect max_hp == 65");
    host_end(host);
}

// PLAY-WRECKER
TEST(a_wrecker_tunnels_pipes_a_gorge_ambushes_and_buries_two_nukes) {
    host = host_running(FLAT "fill 20 10 30 80 15 98 map\nfill 20 2 76 80 15 80 air\nfill 46 16 58 54 22 66 placed\n"
                             "spawn wrecker a 30.3 6 60.3");
    const Mover *mover = &named("a")->mover;
    draw("a", SLOT_MELEE);
    tunnel_to("a", 49.1f);
    draw("a", SLOT_PREFAB_B);
    use("a", v3(30.3f, 5.95f, 48.3f));
    host_run(host, "block 50 9 78\nexpect kind == placed\nblock 50 11 78\nexpect kind == air\nblock 50 13 78\nexpect "
                   "kind == placed");
    draw("a", SLOT_MELEE);
    tunnel_to("a", 38);

    host_run(host, "block 50 17 62\nexpect kind == placed");
    draw("a", SLOT_SECONDARY);
    use("a", v3(30.3f, 6, mover->position.z + 0.9f));
    use("a", v3(30.9f, 6, mover->position.z + 1.2f));
    draw("a", SLOT_BLOCKS);
    use("a", v3(30.3f, 6, mover->position.z + 0.9f));
    host_run(host, "fixtures\nexpect count == 2\naim a 30.3 7.5 200\ninput a forward=1 sprint=1\ntick 300\ninput a "
                   "forward=0\ntick 180");
    host_run(host, "get a\nexpect hp == 100\nblock 50 17 62\nexpect kind == air");

    host_run(host,
             FLAT "fill 49 7 99 51 9 101 air\nspawn wrecker a 30.3 4.2 60.3\nspawn gardener b 30.3 6 50.3 team=1\n"
                  "input a alt=1\ntick 1\ninput a alt=0\naim b 30.3 7.5 99\ninput b forward=1");
    while (named("b")->mover.position.z < 59.2f)
        host_run(host, "tick 1");
    host_run(host, "input a fire=1");
    hunt("a", "b", 8);
    host_end(host);
}

// PLAY-GARDENER, CLS-3
TEST(a_gardener_raises_a_tower_with_a_flower_props_a_bridge_and_knocks_an_enemy_off_it) {
    host = host_running(FLAT "spawn gardener a 30.3 6 60.3\nloadout a prefab_1=solid-stairs prefab_2=ersatz-liner");
    Player *gardener = named("a");
    draw("a", SLOT_PREFAB_A);
    use("a", v3(30.3f, 6, 59.1f));
    walk_to("a", 30.3f, 56.1f);
    gardener->next_loadout.weapons[CLASS_GARDENER][SLOT_PREFAB_A] = WEAPON_PLATFORM; // As the prefab menu does.
    host_run(host, "tick 1");
    use("a", v3(30.3f, 9.55f, 55.5f));
    walk_to("a", 30.3f, 54.3f);
    draw("a", SLOT_SECONDARY);
    use("a", v3(31.5f, 9.6f, 52.5f));
    host_run(host, "fixtures\nexpect fixtures.0.pos.y == 9.6\nspawn kunoichi intruder 40.3 6 45.3 team=1\ntick 240\n"
                   "get intruder\nexpect alive == false");

    gardener->next_loadout.weapons[CLASS_GARDENER][SLOT_PREFAB_A] = WEAPON_BRIDGE;
    walk_to("a", 29.1f, 51.3f);
    draw("a", SLOT_PREFAB_A);
    use("a", v3(29.1f, 9.55f, 50.7f));
    walk_to("a", 29.1f, 45.1f);
    draw("a", SLOT_PREFAB_B);
    use("a", v3(29.1f, 9.6f, 44.4f));
    use("a", v3(29.1f, 9.55f, 44.7f));
    host_run(host, "fill 40 10 93 60 20 100 air\nget a\nexpect pos.y == 9.6\nblock 48 15 78\nexpect kind == placed");

    host_run(host, FLAT
             "fill 50 10 100 50 39 100 map\nfill 50 40 90 50 40 100 placed\nspawn gardener a 30.3 24.6 58.5\n"
             "spawn hellion b 30.3 24.6 57.3 team=1\nloadout a primary=airblast\ninput a fire=1\ntick 30\n"
             "input a fire=0\ntick 8\nget b\nexpect status == staggered\naim a 31 26 57.3\ninput a kick=1\ntick 400\n"
             "get a\nexpect score == 1");

    host_run(host,
             FLAT "spawn gardener a 30.3 6 60.3\nspawn hellion friend 33.3 6 57.3\nloadout a prefab_2=fiber-tree");
    draw("a", SLOT_PREFAB_B);
    use("a", v3(32.7f, 6, 58.2f));
    host_run(host, "hurt friend 100\ntick 1900\nget friend\nexpect hp == 150");
    host_end(host);
}

// PLAY-KUNOICHI, MEL-SCISSORS
TEST(a_kunoichi_snipes_outruns_backstabs_and_buries_a_trap) {
    host = host_running(FLAT "spawn kunoichi a 30.3 6 160.3\nloadout a prefab_2=iron-sandals\n"
                             "spawn hellion mark 30.3 6 110.3 team=1\nspawn hellion chaser 30.3 6 155.3 team=1");
    Vec3 eye = mover_eye(&named("a")->mover);
    host_run(host, "aim chaser 99 7.5 155.3\ninput chaser forward=1\ninput a fire=1\ntick 181\ninput chaser forward=0");
    look_at("a", v3_along(eye, aim_lob(eye, player_head(named("mark")), 30 / 0.55f), 10));
    host_run(host,
             "input a fire=0\ntick 60\nget mark\nexpect alive == false\naim a 30.3 7.5 300\naim chaser 30.3 7.5 300\n"
             "input a forward=1 sprint=1\ninput chaser forward=1 sprint=1\ntick 600");
    assert_true(named("a")->mover.position.z - named("chaser")->mover.position.z > 18);

    for (int misses = 1; misses >= 0; misses--) {
        host_run(host,
                 FLAT "spawn kunoichi a 30.3 6 70.3\nspawn hellion b 30.3 6 60.3 team=1\n"
                      "loadout a primary=invisibility melee=mini-scissors\ninput a fire=1\ntick 2\ninput a fire=0");
        Vec3 thread;
        draw("a", SLOT_MELEE);
        assert_false(blade_finds_thread(named("a"), named("b"), &thread));
        walk_to("a", 30.3f, 61.5f);
        assert_true(blade_finds_thread(named("a"), named("b"), &thread) && guise_hides_from(named("a"), 1));
        use("a", v3_above(thread, -0.12f * (float)misses));
        host_run(host, "get b\nexpect hp == %d", misses ? 136 : 0);
    }
    host_run(host, "spawn hellion c 30.3 6 60.3 team=1\naim c 99 7.5 60.3");
    assert_false(blade_finds_thread(named("a"), named("c"), &(Vec3){0}));

    host_run(host, FLAT "spawn kunoichi a 30.3 6 60.3\nloadout a secondary=explosive-tags melee=pickaxe");
    draw("a", SLOT_MELEE);
    use("a", v3(30.3f, 6, 59.7f));
    draw("a", SLOT_SECONDARY);
    use("a", v3(30.3f, 5.4f, 59.6f));
    draw("a", SLOT_BLOCKS);
    host_run(host, "input a alt=1\ntick 3\ninput a alt=0");
    use("a", v3(30.3f, 5.4f, 59.6f));
    assert_true(fixture_is_hidden_from(host->arena->fixtures, 1));
    walk_to("a", 36, 60);
    host_run(host, "spawn mender b 30.3 6 65.3 team=1\ninput b forward=1\ntick 150\nget b\nexpect hp < 30");
    host_end(host);
}

/// A Gardener `b`, who faces away, among as many Spark flowers as their mana allows.
#define GARDEN                                                                                                         \
    FLAT "spawn gardener b 30.3 6 60.3 team=1\nplant spark-flower 45 10 100 b\nplant spark-flower 55 10 100 b\n"       \
         "plant spark-flower 50 10 104 b\ntick 130\n"

/// Whether `a` lives to frag `b` by charging in and firing.
static bool wins_by_charging(void) {
    host_run(host, "input a fire=1 forward=1");
    for (int tick = 0; tick < 600 && player_is_alive(named("a")) && player_is_alive(named("b")); tick++) {
        look_at("a", mover_chest(&named("b")->mover));
        host_run(host, "tick 1");
    }
    host_run(host, "input a fire=0 forward=0\ntick 20");
    return player_is_alive(named("a"));
}

// CLS-5
TEST(ground_that_a_gardener_holds_beats_firepower_and_falls_to_a_wrecker_or_a_kunoichi) {
    host = host_running(
        FLAT "spawn gardener b 30.3 6 60.3 team=1\nspawn hellion a 30.3 6 77.3\nloadout a primary=sparkstream");
    assert_true(wins_by_charging() && !player_is_alive(named("b")));
    host_run(host, GARDEN "spawn hellion a 30.3 6 77.3\nloadout a primary=sparkstream");
    assert_false(wins_by_charging());
    host_run(host, GARDEN "spawn mender a 30.3 6 77.3\ninput a slot=1");
    assert_false(wins_by_charging());

    host_run(host, GARDEN "spawn kunoichi a 31.5 6 80.3\nloadout a primary=invisibility melee=mini-scissors");
    Vec3 thread;
    use("a", v3(30.3f, 7, 60.3f));
    draw("a", SLOT_MELEE);
    walk_to("a", 31.8f, 61.5f);
    walk_to("a", 30.3f, 61.2f);
    assert_true(blade_finds_thread(named("a"), named("b"), &thread) && named("a")->hp == 75);
    use("a", thread);
    assert_false(player_is_alive(named("b")));

    host_run(host, GARDEN "fill 50 3 100 50 5 130 air\nspawn wrecker a 30.3 1.8 62.1\nloadout a secondary=nuke-totem");
    draw("a", SLOT_SECONDARY);
    use("a", v3(30.3f, 1.8f, 60.9f));
    walk_to("a", 30.3f, 76);
    host_run(host, "tick 300\nget a\nexpect hp == 100\nget b\nexpect alive == false\nfixtures\nexpect count == 0");
    host_end(host);
}

static bool may_carry(ClassId class, WeaponId weapon) {
    for (Slot slot = 0; slot < SLOTS; slot++)
        if (class_may_carry(class, slot, (int)weapon))
            return true;
    return false;
}

// CLS-5
TEST(gardeners_and_menders_have_the_sky_and_wreckers_and_kunoichi_what_is_buried) {
    static const char *const names[] = {"hellion", "mender", "wrecker", "gardener", "kunoichi"};
    host = host_running("# nothing yet");
    for (int i = 0; i < COUNT_OF(names); i++) {
        host_run(host, FLAT "spawn %s a 30.3 6 60.3", names[i]);
        ClassId class = named("a")->class;
        if (may_carry(class, WEAPON_LEVITATION))
            host_run(host, "loadout a prefab_2=levitation");
        host_run(host, "input a jump=1\ntick 25\ninput a jump=0\ntick 1\ninput a jump=1\ntick 240");
        assert_true((named("a")->mover.position.y > 9) == (class == CLASS_GARDENER || class == CLASS_MENDER));
        assert_true((may_carry(class, WEAPON_NUKE_TOTEM) || may_carry(class, WEAPON_TAGS)) ==
                    (class == CLASS_WRECKER || class == CLASS_KUNOICHI));
    }
    host_end(host);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_hellion_wins_at_mid_range_steers_tunnels_and_cuts_a_bridge),
        cmocka_unit_test(a_mender_heals_while_attacking_harasses_snips_dogfights_and_locks_all_mana),
        cmocka_unit_test(a_wrecker_tunnels_pipes_a_gorge_ambushes_and_buries_two_nukes),
        cmocka_unit_test(a_gardener_raises_a_tower_with_a_flower_props_a_bridge_and_knocks_an_enemy_off_it),
        cmocka_unit_test(a_kunoichi_snipes_outruns_backstabs_and_buries_a_trap),
        cmocka_unit_test(ground_that_a_gardener_holds_beats_firepower_and_falls_to_a_wrecker_or_a_kunoichi),
        cmocka_unit_test(gardeners_and_menders_have_the_sky_and_wreckers_and_kunoichi_what_is_buried),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
