// Summons, and all the monsters together.
#include "hunt.h"

#include "client/client.h"

static void fill_the_caps(Host *host) {
    for (HostileKind kind = 0; kind < SUMMONABLE; kind++)
        summon(host->sandbox, kind, (const int[]){13, 19, 125, 1}[hostile_defs[kind].family], NULL);
}

// SUM-2, SUM-3, MON-EX7
TEST(a_summons_brings_what_fits_and_its_button_rests_a_minute) {
    Host *host = host_running("sandbox flat\nsummon stalker 120\nsummon bulwark 10\nstats\nexpect hostiles == 130");
    assert_int_equal(summon_by_button(host->sandbox, LANCER, 20, &error), 6);
    assert_int_equal(summon_by_button(host->sandbox, EMPEROR, 20, &error), 5);
    assert_refused(summon_by_button(host->sandbox, WEAVER, 1, &error), "cap is 136");
    host_run(
        host,
        "summon prowler 999\nsummon acid 999\nsummon millipede 2\nsummon millipede 1\nstats\nexpect hostiles == 765");
    assert_refused(hostile_spawn(host->sandbox, SPIRE_RIFTLING, "x", v3(0, 0, 0), &error), "cap is 500");
    host_end(host);
    host = host_running("sandbox flat");
    assert_int_equal(summon_by_button(host->sandbox, LANCER, 1, &error), 1);
    hunt_wait(host, 59.9f);
    assert_refused(summon_by_button(host->sandbox, LANCER, 1, &error), "wait 1 s");
    hunt_wait(host, 0.1f);
    assert_int_equal(summon_by_button(host->sandbox, LANCER, 1, &error), 1);
    host_end(host);
}

// SUM-5, SUM-7
TEST(portals_open_in_turn_ahead_and_hide_what_comes_through) {
    static const struct {
        const char *kind;
        int count;
        float seconds, across_m, area_m;
    } summonses[] = {
        {"stalker", 1, 0, 40, 0}, {"emperor", 1, 0, 80, 0}, {"stalker", 20, 9, 40, 200}, {"acid", 200, 8, 12, 140}};
    for (int i = 0; i < COUNT_OF(summonses); i++) {
        Host *host = host_running(FLAT "aim a 900 12 -7.2\nsummon %s %d", summonses[i].kind, summonses[i].count);
        float widest_m = 0;
        for (hunt = (Hunt){0}; hunt.signs[SIGN_PORTAL] < summonses[i].count;) {
            int before = hunt.signs[SIGN_PORTAL];
            UNTIL(host, 0.5f, hunt.signs[SIGN_PORTAL] > before);
            const Event *portal = &hunt.last[SIGN_PORTAL];
            assert_true(portal->position.y == 122 && !target_get(&host->sandbox->fight, portal->actor, &(Target){0}));
            assert_near(2 * portal->amount, summonses[i].across_m, 1);
            widest_m = max_float(widest_m, 2 * level_distance(portal->position, v3(244, 0, 0)));
        }
        assert_true(is_within(widest_m, summonses[i].area_m * 0.7f, summonses[i].area_m + 9));
        assert_near((float)host->sandbox->world.tick * TICK_S, summonses[i].seconds, 0.5f);
        UNTIL(host, 5, hunt.signs[SIGN_LANDED] >= summonses[i].count);
        host_end(host);
    }
}

static Vec3 portal_for(const char *scene) {
    Host *host = host_running("%s\nsummon stalker 1", scene);
    hunt = (Hunt){0};
    UNTIL(host, 1, hunt.signs[SIGN_PORTAL]);
    Vec3 portal = hunt.last[SIGN_PORTAL].position;
    assert_true(sandbox_is_clear(host->sandbox, v3_above(hunter(host)->walker.feet, 12), portal));
    assert_true(footing_from_the_sky(host->sandbox, portal).point.y < 90 && portal.y <= 198);
    host_end(host);
    return portal;
}

// SUM-5, SUM-6
TEST(a_portal_rises_or_slides_to_be_seen_and_stays_in_town) {
    Vec3 portal = portal_for(FLAT "structure t 0 -100 300 20 70");
    assert_true(portal.y > 130 && level_distance(portal, v3(0, 0, -244)) < 1);
    assert_true(is_within(level_distance(portal_for(FLAT "structure t 0 -244 80 80 150"), v3(0, 0, -244)), 40, 180));
    assert_true(is_within(fabsf(portal_for(FLAT "structure t 0 -60 40 20 300").x), 60, 180));
    assert_true(portal_for("sandbox city seed=1\nplace player 63 0 600\naim player 63 10 1000").z <=
                CITY_HALF * PITCH_Z_M);
}

static bool is_buried(const Sandbox *sandbox, const Hostile *hostile) {
    return hostile->state != IS_BURROWED && hostile->state != IS_ERUPTING && hostile->state != IS_LATCHED &&
           (v3_length(fray_structures_way_out(fray_scene_structures(sandbox->world.scene), hostile->position, 0.1f,
                                              false)) > 0 ||
            (hostile_ride_m(hostile) > 3 &&
             !sandbox_is_clear(sandbox, hostile->position, v3_above(hostile->position, 3.6f)) &&
             !sandbox_is_clear(sandbox, hostile->position, v3_above(hostile->position, -3.6f))));
}

static void check_sound(const Sandbox *sandbox, const Hostile *hostile, int *buried_s) {
    FrayBox land = CITY_LAND;
    float sum = v3_length(hostile->velocity) + v3_length(hostile->hold);
    for (int leg = 0; leg < MAX_LEGS; leg++)
        sum += v3_length(hostile->legs[leg].foot.position);
    *buried_s = hostile->kind < MILLIPEDE && is_buried(sandbox, hostile) ? *buried_s + 1 : 0;
    if (!isfinite(sum) || !is_within(v3_length(v3_cross(hostile->up, hostile->ahead)), 0.99f, 1.01f) ||
        !is_within(hostile->position.x, land.low.x, land.high.x) || !is_within(hostile->position.y, -20, 950) ||
        !is_within(hostile->position.z, land.low.z, land.high.z) || *buried_s > 4)
        fail_msg("at tick %d, %s is at %g %g %g in state %d, and has been buried for %d s", sandbox->world.tick,
                 hostile->name, hostile->position.x, hostile->position.y, hostile->position.z, hostile->state,
                 *buried_s);
}

static void fell_one_near(void *context, const FrayStructure *structure) {
    const FrayStructure **tallest = context;
    if (structure->standing == FRAY_BREAKABLE && (!*tallest || structure->height_m > (*tallest)->height_m))
        *tallest = structure;
}

static uint64_t run_riot(int seed, int seconds) {
    Host *host = host_running("sandbox city seed=%d", seed);
    Sandbox *sandbox = host->sandbox;
    Vec3 reach = {200, 200, 200};
    int buried_s[MAX_HOSTILES] = {0};
    for (int second = 0; second < seconds; second++) {
        const FrayStructure *tower = NULL;
        int turns = second / 4 + seed;
        hunter(host)->command =
            (Command){1, .yaw = 0.4f * (float)turns, 0.1f, second % 3 ? 0 : BUTTON_FIRE | BUTTON_JUMP};
        fill_the_caps(host);
        fray_structures_visit(
            fray_scene_structures(sandbox->world.scene),
            (FrayBox){v3_sub(hunter(host)->walker.feet, reach), v3_add(hunter(host)->walker.feet, reach)},
            fell_one_near, &tower);
        if (tower && second % 15 == 5)
            host_run(host, "cut %g 0 %g %g 12 %g", tower->box.low.x, tower->box.low.z,
                     lerp(tower->box.low.x, tower->box.high.x, 0.7f), tower->box.high.z);
        for (int tick = 0; tick < TICK_HZ; tick++) {
            hunter(host)->ap = 1000;
            hunt_tick(host);
        }
        for (int slot = 0; slot < MAX_HOSTILES; slot++)
            if (hostile_is_here(&sandbox->fight.swarm.hostiles[slot]))
                check_sound(sandbox, &sandbox->fight.swarm.hostiles[slot], &buried_s[slot]);
    }
    uint64_t hash = sandbox_hash(sandbox);
    host_end(host);
    return hash;
}

TEST(at_full_caps_among_falling_towers_none_is_lost_or_stuck) {
    assert_true(run_riot(1, rounds(5, 20)) == run_riot(1, rounds(5, 20)));
    for (int seed = 2; seed < rounds(3, 5); seed++)
        run_riot(seed, rounds(14, 180));
}

TEST(a_saved_fight_goes_on) {
    FrayPath path = scratch("swarm.save");
    Host *host = host_running(FLAT "structure t 0 -120 60 40 80");
    fill_the_caps(host);
    assert_int_equal(summon_by_button(host->sandbox, STALKER, 1, NULL), 0);
    host_run(host, "tick 500\nhurt core3 50\nquicksave %s", path.text);
    Host *loaded = host_running("quickload %s\nget core3\nexpect hp == 70", path.text);
    assert_true(sandbox_hash(loaded->sandbox) == sandbox_hash(host->sandbox));
    assert_int_equal(fight_hostiles(&loaded->sandbox->fight), fight_hostiles(&host->sandbox->fight));
    assert_true(hunt_next_hit(loaded, 10) > 0);
    host_end(loaded);
    host_run(
        host,
        "quickload tests/samples/game-v2.save\nstats\nexpect hostiles == 11\nget m\nexpect plates < 1260\ntick 60");
    host_end(host);
}

static int draws_for(Client *client, const char *spawning, int *castings) {
    static const Input no_input;
    int draws = *castings = 0;
    host_run(client->host, "sandbox flat\n%s\ntick 700\ncamera 0 300 300 0 0 -244", spawning);
    client_compose(client, 1280, 720, &no_input);
    for (size_t i = 0; i < client->frame.moulds.count; i++) {
        const Mould *mould = client->frame.moulds.items[i];
        draws += mould->castings[0].count > 0;
        *castings += (int)mould->castings[0].count;
    }
    return draws;
}

// MON-6, MON-8, MON-17
TEST(a_family_takes_a_few_draws_however_many_there_are) {
    static Client client;
    Host *host = host_running("sandbox flat");
    int castings;
    client_init(&client, host);
    assert_in_range(
        draws_for(&client,
                  "summon stalker 12\nsummon skitterer 12\nsummon weaver 12\nsummon lancer 12\nsummon bombardier 12\n"
                  "summon broodmother 1\nsummon bulwark 12\nsummon mender 12\nsummon warden 12\nsummon magnetar "
                  "12\nsummon quarrier 12",
                  &castings),
        14, 15);
    assert_true(castings > 120 * 15);
    assert_int_equal(draws_for(&client,
                               "summon burrower 18\nsummon prowler 18\nsummon berserker 18\nsummon venomtail 18\n"
                               "summon shocktail 18\nsummon scorcher 18\nsummon emperor 18",
                               &castings),
                     12);
    assert_int_equal(
        draws_for(&client, "summon acid 125\nsummon blast 125\nsummon shade 125\nsummon spire 125", &castings), 1);
    const Mould *riftling = *client.frame.moulds.items;
    assert_true(castings == 500 && riftling->poses.matrices.count == (size_t)riftling->bone_count * 13 * 16);
    assert_in_range(riftling->mesh.model->indices.count / 3, 1000, 2400);
    client_free(&client);
    host_end(host);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_summons_brings_what_fits_and_its_button_rests_a_minute),
        cmocka_unit_test(portals_open_in_turn_ahead_and_hide_what_comes_through),
        cmocka_unit_test(a_portal_rises_or_slides_to_be_seen_and_stays_in_town),
        cmocka_unit_test(at_full_caps_among_falling_towers_none_is_lost_or_stuck),
        cmocka_unit_test(a_saved_fight_goes_on),
        cmocka_unit_test(a_family_takes_a_few_draws_however_many_there_are),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
