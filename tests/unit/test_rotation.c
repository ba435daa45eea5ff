// The modes on a server, and the choice of its next map.
#include "network.h"

#include "server/service/service.h"

#include <unistd.h>

static void end_match(Network *network) {
    match_end(network->server->arena, 0);
    network_run(network, 10);
}

static void ask(Network *network, const Visitor *visitor, const char *command) {
    host_run(visitor->host, "%s", command);
    network_run(network, 65);
}

// SEED-1, SEED-2, SEED-3
TEST(a_map_is_rated_and_then_the_seed_with_most_votes_is_next) {
    FrayPath path = scratch("log");
    int kept = dup(STDERR_FILENO);
    assert_non_null(freopen(path.text, "w", stderr));
    Network *network = network_open(FAIR, "arena flat bots=0 seed=77");
    Visitor *a = network_join(network, "a", ""), *b = network_join(network, "b", "");
    network->server->logs = true;
    ask(network, a, "rate 4");
    assert_non_null(strstr(a->heard.text, "once a match is over"));
    end_match(network);
    ask(network, a, "vote jam roly-poly");
    assert_non_null(strstr(a->heard.text, "rate this map first"));
    ask(network, a, "rate 4\nvote jam roly-poly");
    ask(network, a, "vote another");
    assert_non_null(strstr(a->heard.text, "already"));
    ask(network, b, "rate 1\nvote");
    assert_true(b->host->ballot.count == 2 && b->host->ballot.choices[0].votes == 1 &&
                b->host->ballot.choices[1].votes == 1);
    assert_string_equal(ballot_winner(network->server->service), "");
    ask(network, b, "vote jam roly-poly");
    network_run(network, 20 * TICK_HZ - 5 * 65 - 12);
    assert_int_equal(network->server->arena->seed, 77);
    network_run(network, 10);
    assert_true(network->server->arena->seed == seed_of_text("jam roly-poly") && b->host->ballot.count == 1);
    network_close(network);
    char log[4096] = "", wanted[64];
    fflush(stderr);
    dup2(kept, STDERR_FILENO);
    close(kept);
    FILE *file = fopen(path.text, "r");
    assert_true(file && fread(log, 1, sizeof log - 1, file) > 0);
    fclose(file);
    snprintf(wanted, sizeof wanted, "with seed %d", seed_of_text("jam roly-poly"));
    assert_true(strstr(log, "Rating 4 of 5 for Sheet cake, ctf, seed 77, from a") && strstr(log, wanted));
}

TEST(a_flood_reaches_clients_even_late_ones_and_swimming_is_predicted) {
    Network *network = network_open(FAIR, "arena generated mode=fort bots=0\nfill 255 20 255 255 40 255 air");
    Visitor *early = network_join(network, "early", "");
    network_run(network, 600);
    host_run(network->server, "fill 250 30 250 260 33 260 placed");
    Visitor *late = network_join(network, "late", "");
    network_run(network, 30);
    network_put(network, early, v3(30, 15, 30));
    visitor_truth(network, early)->invulnerable_ticks = visitor_truth(network, late)->invulnerable_ticks = 100000;

    network_run(network, 3000);
    const FrayGrid *truth = network->server->arena->liquid.cells;
    assert_true(fray_grid_block_count(truth) > 20000);
    assert_true(fray_grid_hash(early->host->arena->liquid.cells) == fray_grid_hash(truth));
    assert_true(fray_grid_hash(late->host->arena->liquid.cells) == fray_grid_hash(truth));
    int corrections = early->host->remote->replica->corrections;
    ask(network, early, "input early forward=1 jump=1");
    assert_true(visitor_self(early)->mover.position.y > 15.5f &&
                early->host->remote->replica->corrections == corrections);
    network_close(network);
}

TEST(guests_all_join_the_survivors_turn_and_are_shared_out_again) {
    Network *network = network_open(FAIR, "arena flat mode=zombie bots=0");
    Visitor *a = network_join(network, "a", ""), *b = network_join(network, "b", "");
    network_run(network, 120);
    assert_true(visitor_self(a)->team == SURVIVORS && visitor_self(b)->team == SURVIVORS);
    host_run(network->server, "hurt b 999 kinetic");
    host_run(b->host, "input b jump=1");
    network_run(network, 330);
    assert_true(player_is_alive(visitor_self(b)) && visitor_self(b)->strain == STRAIN_CREEPER &&
                visitor_self(b)->hands.weapon == WEAPON_CLAWS);
    assert_int_equal(player_named(a->host->arena, "b")->strain, STRAIN_CREEPER);
    ask(network, b, "team 0");
    assert_int_equal(visitor_truth(network, b)->team, MONSTERS);
    host_run(network->server, "arena flat mode=tdm bots=0");
    const Player *again = player_named(network->server->arena, "b");
    assert_true(player_named(network->server->arena, "a")->team != again->team && !again->strain);
    network_close(network);
}

TEST(bots_finish_every_mode_on_a_server_and_a_spectator_sees_the_result) {
    for (ModeId mode = rounds(MODE_TD, 0); mode < MODE_COUNT; mode++) {
        char script[96];
        snprintf(script, sizeof script, "set match_minutes 5\narena generated mode=%s bots=%d", mode_defs[mode].name,
                 rounds(mode == MODE_TD ? 1 : 8, 8));
        Network *network = network_open(FAIR, script);
        Visitor *watcher = network_join(network, "watcher", "");
        const Match *truth = &network->server->arena->match;
        host_run(watcher->host, "team spectator");
        while (!truth->is_over)
            network_run(network, 1);
        network_run(network, 30);
        const Match *seen = &watcher->host->arena->match;
        assert_true(truth->frags > 0 && seen->is_over && seen->winner == truth->winner &&
                    seen->score[0] == truth->score[0]);
        assert_true(seen->horde.wave == truth->horde.wave && seen->bombs[0].state == truth->bombs[0].state);
        assert_true(v3_distance(seen->hill.position, truth->hill.position) < 0.1f &&
                    fabsf(seen->hearts[1].hp - truth->hearts[1].hp) < 1);
        network_close(network);
    }
}

// SEED-3
TEST(the_ballot_takes_four_seeds) {
    Network *network = network_open(FAIR, "arena flat bots=0");
    end_match(network);
    for (int i = 0; i < 5; i++) {
        Voter voter = {.stars = 3};
        Order order = {ORDER_VOTE, .text = {(char)('a' + i)}};
        if (i < 4)
            assert_ok(ballot_take(network->server->service, &voter, "someone", &order, &error));
        else
            assert_refused(ballot_take(network->server->service, &voter, "someone", &order, &error),
                           "the ballot is full");
    }
    network_close(network);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_map_is_rated_and_then_the_seed_with_most_votes_is_next),
        cmocka_unit_test(a_flood_reaches_clients_even_late_ones_and_swimming_is_predicted),
        cmocka_unit_test(guests_all_join_the_survivors_turn_and_are_shared_out_again),
        cmocka_unit_test(bots_finish_every_mode_on_a_server_and_a_spectator_sees_the_result),
        cmocka_unit_test(the_ballot_takes_four_seeds),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
