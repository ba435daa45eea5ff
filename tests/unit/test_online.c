// Playing together: prediction, lag compensation and terrain.
#include "network.h"

#include "base/pose.h"
#include "base/system.h"

#define EMPTY "arena flat mode=tdm bots=0"

static const Vec3 spot = {30.3f, 6, 60.3f};

TEST(own_moves_shots_and_blocks_show_at_once_and_need_no_correction) {
    Network *network = network_open(FOUL, EMPTY);
    Visitor *a = network_join(network, "a", "");
    network_put(network, a, spot);
    network_run(network, 90);
    const Replica *replica = a->host->remote->replica;
    int corrections = replica->corrections;
    host_run(a->host, "aim a 30.3 6 58.5\ninput a slot=3");
    network_run(network, 20);
    host_run(a->host, "input a fire=1");
    network_run(network, 1);
    host_run(a->host, "input a fire=0 right=1");
    network_run(network, 3);
    host_run(a->host, "block 50 10 97\nexpect kind == placed\nget a\nexpect vel.x == 1 0.01\nexpect blocks == 899");
    host_run(network->server, "block 50 10 97\nexpect kind == air");
    for (int tick = 0; tick < 60; tick++) { // It must not flicker while the answer is on its way.
        network_run(network, 1);
        host_run(a->host, "block 50 10 97\nexpect kind == placed");
    }
    host_run(a->host, "aim a 30 50 0\ninput a slot=0 fire=1 jump=1");
    network_run(network, 50);
    assert_true(a->host->arena->shot_count > 0 && network->server->arena->shot_count == 0);
    network_assert_same_terrain(network);
    assert_int_equal(replica->corrections, corrections);
    network_close(network);
}

TEST(a_prediction_that_the_server_overrules_is_taken_back_smoothly) {
    Network *network = network_open(SLOW, EMPTY);
    Visitor *a = network_join(network, "a", "");
    network_put(network, a, spot);
    network_run(network, 30);
    host_run(a->host, "aim a 30.3 6 58.5\ninput a slot=3");
    network_run(network, 30);
    host_run(a->host, "input a fire=1");
    network_run(network, 1);
    host_run(a->host, "input a fire=0");
    host_run(network->server, "spawn hellion squatter 30.3 6 58.5");
    mover_push(&visitor_truth(network, a)->mover, v3(0.01f, 4, 0));
    Player *self = visitor_self(a);
    network_run(network, 1);
    host_run(a->host, "block 50 10 97\nexpect kind == placed");
    for (int tick = 0; tick < 60; tick++) {
        Vec3 shown = v3_add(self->mover.position, self->view_offset);
        network_run(network, 1);
        assert_true(v3_distance(v3_add(self->mover.position, self->view_offset), shown) < 0.3f);
    }
    assert_true(a->host->remote->replica->corrections > 0);
    host_run(a->host, "block 50 10 97\nexpect kind == air");
    network_assert_same_terrain(network);
    network_close(network);
}

TEST(own_stances_are_predicted_and_need_no_correction) {
    static const struct {
        const char *input, *stance;
        int ticks;
    } steps[] = {{"prone=1", "prone", 2},
                 {"right=1", "rolling", 2},
                 {"right=0", "supine", 20},
                 {"prone=0 jump=1", "kip-up", 2},
                 {"jump=0", "standing", 60},
                 {"forward=1 crouch=1", "crouched", 120},
                 {"crouch=0 jump=1", "climbing", 40},
                 {"jump=0 forward=0", "standing", 150}};
    Network *network = network_open(FOUL, EMPTY "\nfill 40 10 80 60 13 98 map");
    Visitor *a = network_join(network, "a", "");
    network_put(network, a, spot);
    host_run(a->host, "aim a 30.3 7.5 -900");
    network_run(network, 90);
    int corrections = a->host->remote->replica->corrections;
    for (int i = 0; i < COUNT_OF(steps); i++) {
        host_run(a->host, "input a %s", steps[i].input);
        network_run(network, steps[i].ticks);
        host_run(a->host, "get a\nexpect stance == %s", steps[i].stance);
    }
    host_run(network->server, "get a\nexpect pos.y == 8.4");
    assert_int_equal(a->host->remote->replica->corrections, corrections);
    network_close(network);
}

TEST(a_tumble_ends_where_the_server_says_for_its_victim_and_for_those_who_watch) {
    Network *network = network_open(FOUL, EMPTY "\nfill 40 10 90 60 12 102 map");
    Visitor *a = network_join(network, "a", ""), *b = network_join(network, "b", "");
    const Player *truth = visitor_truth(network, a);
    network_put(network, a, v3(30.3f, 7.8f, 60.9f));
    network_put(network, b, v3(30.3f, 7.8f, 59.9f));
    host_run(b->host, "aim b 30.3 9 900");
    network_run(network, 90);
    const Player *seen = player_named(b->host->arena, "a");
    host_run(b->host, "input b kick=1");
    network_run(network, 80);
    assert_true(truth->mover.stance == STANCE_TUMBLE && visitor_self(a)->mover.stance == STANCE_TUMBLE);
    assert_true(seen->mover.stance == STANCE_TUMBLE &&
                quat_dot(seen->tumble.sprawl[BONE_HEAD], seen->tumble.sprawl[BONE_HEAD]) > 0.9f);
    int corrections = a->host->remote->replica->corrections;
    network_run(network, 300);
    assert_int_equal(a->host->remote->replica->corrections, corrections);
    assert_true(mover_is_lying(&truth->mover) && seen->mover.stance == truth->mover.stance);
    assert_true(v3_distance(visitor_self(a)->mover.position, truth->mover.position) == 0);
    assert_true(v3_distance(seen->mover.position, truth->mover.position) < 0.05f);
    assert_memory_equal(&seen->dyes, &truth->dyes, sizeof seen->dyes);
    network_close(network);
}

/// The damage done by a pickaxe swung just as a sprinter is seen to pass.
static float swing_at_sprinter(const char *script) {
    Network *network = network_open(SLOW, script);
    Visitor *a = network_join(network, "a", "");
    visitor_truth(network, a)->carried[SLOT_MELEE] = WEAPON_PICKAXE;
    network_put(network, a, spot);
    host_run(a->host, "aim a %f 7.5 0\ninput a slot=2", visitor_self(a)->mover.position.x);
    host_run(network->server, "spawn hellion b 20.3 6 59.2 team=1\naim b 99 7.5 59.2\ninput b forward=1 sprint=1");
    network_run(network, 30);
    const Player *seen = player_named(a->host->arena, "b");
    float last_x = 0;
    for (int tick = 0; tick < 200; tick++) {
        if (tick > 20 && tick < 60) // Others move smoothly, though snapshots come every other tick.
            assert_float_equal(seen->mover.position.x - last_x, 0.1f, 0.04f);
        last_x = seen->mover.position.x;
        visitor_self(a)->command.buttons = fabsf(last_x + 0.95f - spot.x) < 0.1f ? BUTTON_FIRE : 0;
        network_run(network, 1);
    }
    float damage = 150 - player_named(network->server->arena, "b")->hp;
    network_close(network);
    return damage;
}

// SV-3
TEST(hits_are_judged_by_what_the_attacker_saw_up_to_the_limit) {
    assert_true(swing_at_sprinter(EMPTY) > 40);
    assert_true(swing_at_sprinter("set max_lag_comp_ms 50\n" EMPTY) == 0);
}

TEST(a_pose_from_an_earlier_life_is_never_hit) {
    Host *host = host_running(EMPTY "\nspawn hellion a 30 6 60\ntick 100");
    Player *player = host->arena->players;
    player_place(host->arena, player, v3(90, 6, 90));
    for (int tick = 0; tick < 70; tick++) {
        assert_true(player_box(player, 60).low.x > 80);
        host_run(host, "tick 1");
    }
    host_end(host);
}

TEST(the_other_team_s_mana_and_blocks_are_not_sent) {
    Network *network = network_open(FAIR, EMPTY "\nspawn hellion friend 9 6 9\nspawn hellion foe 19 6 9 team=1");
    Visitor *a = network_join(network, "a", "");
    network_run(network, 20);
    host_run(a->host, "get friend\nexpect mp == 100\nexpect blocks == 900\nget foe\nexpect hp == 150\nexpect mp == "
                      "0\nexpect blocks == 0");
    network_close(network);
}

TEST(a_client_that_drifts_is_repaired) {
    Network *network = network_open(SLOW, EMPTY);
    Visitor *a = network_join(network, "a", "");
    Replica *replica = a->host->remote->replica;
    FrayEdit dent = {FRAY_EDIT_CLEAR, {300, 5, 300}, .to = {340, 9, 303}};
    assert_ok(fray_grid_apply(replica->confirmed, &dent, &(FrayEditResult){0}, NULL, &error));
    network_run(network, 40 * TICK_HZ);
    assert_int_equal(replica->drifts, 2);
    network_assert_same_terrain(network);
    network_close(network);
}

/// The most commands that a client had unanswered, which is its delay in ticks.
static int worst_delay(Network *network, const Visitor *visitor, int ticks) {
    int worst = 0;
    for (int tick = 0; tick < ticks; tick++) {
        network_run(network, 1);
        worst = max_int(worst, visitor->host->remote->replica->issued - visitor->host->remote->replica->answered);
    }
    return worst;
}

TEST(joining_mid_match_costs_no_more_than_the_map_and_delays_nobody) {
    FrayPath path = scratch("now.fray");
    FrayBytes file;
    Network *network = network_open((Weather){.delay_ms = 30, .uplink_kb_s = 300},
                                    "set download_kb_s 150\narena generated bots=16\ntick 3000");
    Visitor *a = network_join(network, "a", "");
    network_run(network, 120);
    int before = worst_delay(network, a, 120);
    Visitor *joiners[] = {network_add(network, "b", ""), network_add(network, "c", "")};
    assert_in_range(worst_delay(network, a, 300), 1, before + 3);
    assert_true(visitor_is_live(joiners[0]) && visitor_is_live(joiners[1]));
    host_run(network->server, "save %s", path.text);
    assert_ok(fray_file_read(path.text, 1 << 24, &file, &error));
    assert_in_range(network->server->service->guests[2].feed->map_bytes, 20000, file.count);
    assert_int_equal(joiners[0]->host->remote->replica->drifts, 0);
    fray_bytes_free(&file);
    network_close(network);
}

/// Lines the teams up face to face on fresh ground, to hurry a match along.
static void bring_together(Network *network, float z) {
    for (int i = 0; i < network->count; i++) {
        const Visitor *visitor = &network->visitors[i];
        if (visitor_is_live(visitor) && player_is_alive(visitor_truth(network, visitor)))
            network_put(network, visitor,
                        v3(150 + 8.0f * (float)visitor_truth(network, visitor)->team, 6, z + (float)i));
    }
}

TEST(thirty_two_clients_finish_a_match_over_a_bad_link_with_the_server_s_terrain) {
    int score_limit = rounds(18, 75);
    char script[64];
    snprintf(script, sizeof script, "set score_limit %d\narena flat mode=tdm", score_limit);
    Network *network = network_open(FOUL, script);
    host_run(network->server, "set moderator off"); // They build at random, which does wall allies in.
    for (int i = 0; i < MAX_GUESTS; i++)
        network_add(network, "Mitten", "");
    for (int tick = 1; !network->server->arena->match.is_over; tick++) {
        if (tick % (20 * TICK_HZ) == 0)
            bring_together(network, (float)(tick / (20 * TICK_HZ) % 6 * 45 + 10));
        network_misbehave(network);
        network_run(network, 1);
    }
    const Match *match = &network->server->arena->match;
    assert_true(match->score[match->winner % TEAMS] >= score_limit);
    assert_in_range(match->blocks_placed, 3000, 1000000);
    assert_in_range(match->blocks_destroyed, 50, 1000000);
    network_assert_same_terrain(network);
    int corrections = 0;
    for (Visitor *visitor = network->visitors; visitor < network->visitors + network->count; visitor++) {
        assert_int_equal(visitor->host->remote->replica->drifts, 0);
        host_run(visitor->host, "stats\nexpect winner == %d\nexpect players == 32", match->winner);
        corrections += visitor->host->remote->replica->corrections;
    }
    host_run(network->server, "net\nexpect malformed == 0\nexpect flooding == 0");
    printf("Corrections a minute for each client: %.1f\n",
           corrections * 60.0 * TICK_HZ / network->server->arena->world.tick / MAX_GUESTS);
    network_close(network);
}

/// With FRAY_SOAK_MINUTES=120, this is the long run of docs/performance.md.
TEST(a_server_goes_on_from_map_to_map) {
    const char *asked = getenv("FRAY_SOAK_MINUTES");
    int minutes = asked ? (int)strtol(asked, NULL, 10) : rounds(1, 10);
    Network *network = network_open(FOUL, minutes > 1 ? "set mode tdm\narena generated"
                                                      : "set mode tdm\nset score_limit 1\narena generated");
    host_run(network->server, "set moderator off");
    for (int i = 0; i < 2; i++)
        network_add(network, "Mitten", "");
    for (int tick = 1; tick <= (network->server->bulletin->match > 1 ? minutes : minutes + 4) * 60 * TICK_HZ; tick++) {
        network_misbehave(network);
        network_run(network, 1);
        if (tick % (10 * 60 * TICK_HZ) == 0)
            printf("Minute %d: match %d, peak memory %zu MiB\n", tick / 60 / TICK_HZ, network->server->bulletin->match,
                   fray_peak_memory_bytes() >> 20);
    }
    assert_true(network->server->bulletin->match > 1);
    host_run(network->server, "stats\nexpect winner != null\nset team_size 1\nchangemap generated 7");
    network_run(network, 10 * TICK_HZ);
    host_run(network->visitors[1].host, "map\nexpect name == \"Vanilla Isle\"");
    network_assert_same_terrain(network);
    network_close(network);
}

int main(int count, char **words) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(own_moves_shots_and_blocks_show_at_once_and_need_no_correction),
        cmocka_unit_test(a_prediction_that_the_server_overrules_is_taken_back_smoothly),
        cmocka_unit_test(own_stances_are_predicted_and_need_no_correction),
        cmocka_unit_test(a_tumble_ends_where_the_server_says_for_its_victim_and_for_those_who_watch),
        cmocka_unit_test(hits_are_judged_by_what_the_attacker_saw_up_to_the_limit),
        cmocka_unit_test(a_pose_from_an_earlier_life_is_never_hit),
        cmocka_unit_test(the_other_team_s_mana_and_blocks_are_not_sent),
        cmocka_unit_test(a_client_that_drifts_is_repaired),
        cmocka_unit_test(joining_mid_match_costs_no_more_than_the_map_and_delays_nobody),
        cmocka_unit_test(thirty_two_clients_finish_a_match_over_a_bad_link_with_the_server_s_terrain),
        cmocka_unit_test(a_server_goes_on_from_map_to_map),
    };
    cmocka_set_test_filter(count > 1 ? words[1] : "*");
    return cmocka_run_group_tests(tests, NULL, NULL);
}
