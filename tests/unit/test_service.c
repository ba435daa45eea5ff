// A server's doors and guards.
#include "network.h"

#include "base/system.h"

#define EMPTY "arena flat mode=tdm bots=0"

static void assert_ended(const Visitor *visitor, const char *words) {
    error = visitor->ended;
    assert_refused(visitor->host->remote, words);
}

TEST(each_refusal_says_why) {
    Network *network = network_open(FAIR, "set password sesame\nset max_players 1\n" EMPTY);
    assert_ended(network_join(network, "a", ""), "this server needs a password");
    assert_ended(network_join(network, "a", "sesam"), "the password is wrong");
    Visitor *newer = network_add(network, "a", "sesame"), *garbled = network_add(network, "a", "sesame");
    newer->host->remote->hello.protocol++;
    memcpy(garbled->host->remote->hello.name, "\xff\n", 3);
    network_run(network, 30);
    assert_ended(newer, "your game has protocol 3: the host must update");
    assert_ended(garbled, "not plain UTF-8 text");
    assert_true(visitor_is_live(network_join(network, "a", "sesame")));
    assert_ended(network_join(network, "b", "sesame"), "the server is full");
    network_close(network);
}

// BONE-8
TEST(one_with_other_bodies_is_out_of_sync) {
    Network *network = network_open(FAIR, EMPTY);
    Visitor *modder = network_add(network, "a", "");
    scratch_file("mender.body", "{\"version\": 1, \"based\": true}");
    Bodies *own = bodies_load(scratch("").text, &error);
    assert_ok(own);
    modder->host->remote->hello.bodies = own->hash;
    network_run(network, 30);
    assert_ended(modder, "out of sync");
    bodies_destroy(own);
    network_close(network);
}

TEST(bots_give_up_their_places_and_take_them_back) {
    Network *network = network_open(FAIR, "set team_size 2\narena flat");
    Visitor *a = network_join(network, "Purl", ""), *b = network_join(network, "Zoë", "");
    assert_int_not_equal(visitor_self(a)->team, visitor_self(b)->team);
    assert_string_equal(visitor_self(a)->name, "Purl 2");
    host_run(network->server, "stats\nexpect players == 4\nmove Zoë %d", visitor_self(a)->team);
    network_run(network, 30);
    FOR_EACH_PLAYER (const Player, player, b->host->arena)
        assert_int_equal(player->control == CONTROL_BOT, player->team != visitor_self(b)->team);
    host_run(b->host, "team spectator");
    host_run(network->server, "kick purl 2");
    network_run(network, 30);
    assert_ended(a, "kicked by an admin");
    assert_int_equal(b->host->own, NOBODY);
    host_run(b->host, "players\nexpect players.3.bot == true\nstats\nexpect players == 4");
    host_run(network->server, "players\nexpect spectators.0 == Zoë");
    network_close(network);
}

TEST(chat_goes_to_all_or_to_a_team_and_stays_text) {
    Network *network = network_open(FAIR, EMPTY);
    Visitor *a = network_join(network, "%s%n", ""), *foe = network_join(network, "foe", ""),
            *ally = network_join(network, "ally", "");
    host_say(a->host, "quit %n <b>\"é\"\nkick foe", false);
    network_run(network, 10);
    assert_string_equal(foe->heard.from, "%s%n");
    assert_string_equal(foe->heard.text, "quit %n <b>\"é\" kick foe");
    host_say(a->host, "psst", true);
    network_run(network, 10);
    assert_true(strcmp(ally->heard.text, "psst") == 0 && strcmp(foe->heard.text, "psst") != 0);
    int heard = foe->heard_count;
    for (int i = 0; i < 50; i++)
        host_say(a->host, "spam", false);
    network_run(network, 10);
    assert_in_range(foe->heard_count - heard, 1, 5);
    network_close(network);
}

TEST(only_an_admin_gives_orders_and_only_for_offered_maps) {
    Network *network = network_open(FAIR, "set admin_password root\n" EMPTY);
    Visitor *a = network_join(network, "a", ""), *b = network_join(network, "b", "");
    host_run(a->host, "kick b\nadmin guess\nkick b");
    network_run(network, 200);
    assert_true(visitor_is_live(b) && strstr(a->heard.text, "Only an admin"));
    assert_refused(console_run_line(&a->host->console, "fill 1 1 1 9 9 9 air", &error), "only the host");
    host_run(a->host, "admin root\nchangemap tests/samples/map-v1.fray");
    network_run(network, 20);
    assert_non_null(strstr(a->heard.text, "neither the server's rotation nor its maps folder"));
    host_run(a->host, "kick b\nchangemap generated 7");
    network_run(network, 200);
    assert_ended(b, "kicked");
    host_run(a->host, "map\nexpect name == \"Vanilla Isle\"\nget a\nexpect alive == true");
    network_close(network);
}

static void send_raw(const Visitor *visitor, Lane lane, const uint8_t *data, size_t size) {
    visitor->host->remote->link->send(visitor->host->remote->link, 0, lane, data, size);
}

TEST(bad_messages_are_dropped_and_counted_and_the_match_goes_on) {
    static const uint8_t large[4000] = {MESSAGE_CHAT};
    Network *network = network_open(FAIR, EMPTY);
    Visitor *a = network_join(network, "a", ""), *honest = network_join(network, "honest", "");
    send_raw(a, LANE_ORDERED, (uint8_t[]){200}, 1);
    send_raw(a, LANE_ORDERED, (uint8_t[]){MESSAGE_NEWS, 0, 0}, 3);
    send_raw(a, LANE_ORDERED, (uint8_t[]){MESSAGE_COMMANDS, 1, 2}, 3);
    send_raw(a, LANE_ORDERED, (uint8_t[]){MESSAGE_LOADOUT, 255, 255, 255}, 4);
    send_raw(a, LANE_ORDERED, large, sizeof large);
    // A command to hold slot 7 of 6.
    Codec impossible = wire_begin(&a->host->remote->message, MESSAGE_COMMANDS);
    const uint32_t fields[][2] = {{1, 8}, {0, 28}, {900, 28}, {1, 6}, {4, 3}, {7, 3}, {0, 9}};
    for (int i = 0; i < COUNT_OF(fields); i++)
        codec_bits(&impossible, &(uint32_t){fields[i][0]}, (int)fields[i][1]);
    remote_post(a->host->remote, LANE_ORDERED, &impossible);
    network_run(network, 20);
    host_run(network->server, "net\nexpect malformed == 5\nexpect oversized == 1\nexpect flooding == 0");
    for (int tick = 0; tick < 20; tick++) {
        for (int i = 0; i < 100; i++)
            send_raw(a, LANE_FAST, (uint8_t[]){MESSAGE_REPAIR, 3}, 2);
        network_run(network, 1);
    }
    host_run(network->server, "net\nexpect flooding > 1000");
    host_run(honest->host, "input player forward=1");
    network_run(network, 30);
    host_run(network->server, "get honest\nexpect vel.x == -3 0.1");
    network_assert_same_terrain(network);
    network_close(network);
}

TEST(a_client_that_runs_its_clock_fast_goes_no_faster) {
    Network *network = network_open(FAIR, EMPTY);
    Visitor *a = network_join(network, "a", "");
    Vec3 start = visitor_truth(network, a)->mover.position;
    host_run(a->host, "input a forward=1");
    for (int tick = 0; tick < 10 * TICK_HZ; tick++) {
        replica_predict(a->host->remote->replica);
        replica_predict(a->host->remote->replica);
        network_run(network, 1);
    }
    assert_float_equal(v3_distance(visitor_truth(network, a)->mover.position, start), 31, 1);
    host_run(network->server, "net\nexpect speeding > 1000");
    network_close(network);
}

TEST(a_burst_of_delayed_packets_gets_nobody_kicked) {
    Network *network = network_open(SLOW, EMPTY);
    Visitor *a = network_join(network, "a", "");
    host_run(a->host, "input a forward=1");
    a->stalled_until_ms = network->now_ms + 3000;
    network_run(network, 8 * TICK_HZ);
    host_run(network->server, "net\nexpect guests == 1\nexpect flooding == 0\nget a\nexpect vel.x == 3 0.1");
    assert_in_range(a->host->remote->replica->issued - a->host->remote->replica->answered, 12, 24);
    network_close(network);
}

TEST(one_who_vanishes_or_stops_is_reported_within_seconds) {
    Network *network = network_open(SLOW, EMPTY);
    Visitor *a = network_join(network, "a", ""), *b = network_join(network, "b", "");
    a->is_cut_off = true;
    network_run(network, 10 * TICK_HZ);
    assert_ended(a, "the connection to the server was lost");
    assert_string_equal(b->heard.text, "a left: the connection was lost");
    host_end(network->server);
    network->server = NULL;
    network_run(network, 30);
    assert_ended(b, "the server has stopped");
    assert_ended(network_join(network, "c", ""), "no server answered");
    network_close(network);
}

TEST(a_search_finds_a_server_by_its_name) {
    Network *network = network_open(FAIR, "set server_name \"Chez Zoë\"\n" EMPTY);
    Search search = {0};
    network_run(network, 2);
    assert_ok(search_begin(&search, "127.0.0.1", network->port, &error));
    for (int tick = 0; tick < 1000 && search.count == 0; tick++) {
        network_run(network, 1);
        fray_sleep_s(0.001);
        search_poll(&search);
    }
    assert_string_equal(search.found[0].greeting, "Chez Zoë · 0/32 · Sheet cake");
    assert_int_equal(strtol(search.found[0].address + strlen("127.0.0.1:"), NULL, 10), network->port);
    search_end(&search);
    network_close(network);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_refusal_says_why),
        cmocka_unit_test(one_with_other_bodies_is_out_of_sync),
        cmocka_unit_test(bots_give_up_their_places_and_take_them_back),
        cmocka_unit_test(chat_goes_to_all_or_to_a_team_and_stays_text),
        cmocka_unit_test(only_an_admin_gives_orders_and_only_for_offered_maps),
        cmocka_unit_test(bad_messages_are_dropped_and_counted_and_the_match_goes_on),
        cmocka_unit_test(a_client_that_runs_its_clock_fast_goes_no_faster),
        cmocka_unit_test(a_burst_of_delayed_packets_gets_nobody_kicked),
        cmocka_unit_test(one_who_vanishes_or_stops_is_reported_within_seconds),
        cmocka_unit_test(a_search_finds_a_server_by_its_name),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
