// The moderator, kick votes and admins' orders, over the wire. The flat map's top is layer 9.
#include "network.h"

#include "arena/fixtures/planting.h"
#include "base/system.h"
#include "server/public/office.h"

#include <enet/enet.h>

int __real_enet_host_service(ENetHost *host, ENetEvent *event, enet_uint32 timeout_ms);

/// A link that closes waits for a reply, which cannot come while this thread is not running the relay.
int __wrap_enet_host_service(ENetHost *host, ENetEvent *event, enet_uint32 timeout_ms) {
    (void)timeout_ms;
    return __real_enet_host_service(host, event, 0);
}

static Network *network;
static Service *service;
static Visitor *people[5];

static Visitor *join(const char *name, int team) {
    Visitor *visitor = network_add(network, name, "");
    visitor->host->remote->hello.team = team;
    for (int tick = 0; !*visitor->ended.message && !visitor_is_live(visitor); tick++) {
        assert_true(tick < 60 * TICK_HZ);
        network_run(network, 1);
    }
    network_run(network, 10);
    return visitor;
}

/// Orange has the first few of a, b, c and d. The last of `people` is the foe.
static void begin(int count) {
    network = network_open(FAIR, "set download_kb_s 100000\nset match_minutes 60\narena flat mode=tdm bots=0");
    service = network->server->service;
    for (int i = 0; i < count; i++)
        people[i] = join((char[]){(char)('a' + i), '\0'}, 0);
    people[4] = join("foe", 1);
}

static void order(const Visitor *visitor, const char *line) {
    host_run(visitor->host, "%s", line);
    network_run(network, 8);
}

/// For the moderator alone, which is far quicker than ticking everyone.
static void pass_time(int seconds) {
    for (int tick = 0; tick < seconds * TICK_HZ; tick++)
        moderation_tend(service);
    network_run(network, 8);
}

static Conduct *conduct(const char *name) {
    Conduct *found = conduct_named(service, name, true, &error);
    assert_ok(found);
    return found;
}

static void edit(const Visitor *by, FrayEditOp op, FrayCell from, FrayCell to) {
    world_edit(&network->server->arena->world,
               &(FrayEdit){op, from, to, .block.kind = FRAY_BLOCK_PLACED, .owner = by->host->own});
    assert_ok(host_flush(network->server, &error));
}

#define assert_words(text, words) (strstr(text, words) ? (void)0 : fail_because(__FILE__, __LINE__, text))
#define assert_points(name, points) assert_float_equal(conduct_points(conduct(name)), points, 0.4f)
#define CELL(x, y, z) ((FrayCell){x, y, z})

// MOD-3
TEST(a_collapse_is_blamed_on_whoever_cut_it_and_can_be_undone) {
    begin(2);
    edit(people[0], FRAY_EDIT_PLACE, CELL(200, 10, 200), CELL(200, 14, 200));
    edit(people[0], FRAY_EDIT_PLACE, CELL(195, 15, 195), CELL(204, 18, 204));
    uint64_t built = fray_grid_hash(host_terrain(network->server));
    edit(people[1], FRAY_EDIT_CLEAR, CELL(200, 10, 200), CELL(200, 10, 200));
    assert_points("b", 405 / 20.0f);
    assert_points("a", 0);
    edit(people[1], FRAY_EDIT_PLACE, CELL(200, 10, 200), CELL(203, 11, 200));
    int place = people[1]->host->own;
    order(people[1], "disconnect");
    assert_int_equal(join("heir", 0)->host->own, place);
    host_run(network->server, "blame 196 17 203\nexpect name == b\nexpect deed == undermined\nundo b 1");
    network_put(network, people[0], cell_floor(CELL(200, 12, 200)));
    pass_time(300);
    assert_true(fray_grid_hash(host_terrain(network->server)) == built);
    assert_true(fray_grid_hash(host_terrain(people[0]->host)) == built);
    assert_true(visitor_truth(network, people[0])->mover.position.y > 18.5f * FRAY_BLOCK_M);
    assert_refused(console_run_line(&network->server->console, "undo b", &error), "no block");
    assert_points("b", 405 / 40.0f);
    assert_points("heir", 0);
    network_close(network);
}

// MOD-3
TEST(walls_drops_bushes_and_floods_cost_points) {
    begin(2);
    Arena *arena = network->server->arena;
    network_put(network, people[0], cell_floor(CELL(200, 10, 200)));
    for (int side = 0; side < 4; side++) {
        FrayCell low = CELL(side == 1 ? 202 : 198, 10, side == 3 ? 202 : 198);
        assert_points("b", 0);
        edit(people[1], FRAY_EDIT_PLACE, low, cell_add(low, side < 2 ? CELL(0, 2, 4) : CELL(4, 2, 0)));
    }
    assert_points("b", 10);
    edit(people[1], FRAY_EDIT_CLEAR, CELL(199, 1, 199), CELL(201, 9, 201));
    Player *victim = visitor_truth(network, people[0]);
    player_harm(arena, victim, (Harm){999, NOBODY, CAUSE_SEA, .is_fatal = true});
    network_run(network, 1);
    assert_points("b", 20);
    for (int x = 130; x < 200; x += 40)
        planting_set(arena, FIXTURE_BUSH, people[1]->host->own,
                     planting_survey(arena, FIXTURE_BUSH, CELL(x, 10, 245), FRAY_SIDE_UP));
    network_run(network, 5);
    assert_points("b", 25);
    for (int line = 0; line < 12; line++)
        host_say(people[1]->host, "wool", false);
    network_run(network, 8);
    assert_points("b", 30);
    network_close(network);
}

// MOD-3
TEST(an_enemy_within_fifteen_metres_excuses_a_cut) {
    begin(2);
    for (int is_near = 1; is_near >= 0; is_near--) {
        network_put(network, people[4], cell_floor(CELL(is_near ? 224 : 226, 10, 200)));
        edit(people[0], FRAY_EDIT_PLACE, CELL(200, 10, 200), CELL(200, 49, 200));
        edit(people[1], FRAY_EDIT_CLEAR, CELL(200, 10, 200), CELL(200, 10, 200));
        assert_points("b", is_near ? 0 : 2);
    }
    network_close(network);
}

// MOD-3
TEST(a_prison_has_walls_three_high_round_at_most_48_cells) {
    static const struct {
        int width, depth, height;
        float points;
    } rooms[] = {{4, 4, 2, 0}, {3, 6, 3, 0}, {4, 4, 3, 10}};
    begin(2);
    for (int i = 0; i < COUNT_OF(rooms); i++) {
        FrayCell low = CELL(200 + 20 * i, 10, 200),
                 size = CELL(rooms[i].width + 1, rooms[i].height - 1, rooms[i].depth + 1);
        network_put(network, people[0], cell_floor(cell_add(low, CELL(2, 0, 2))));
        for (int side = 0; side < 4; side++) {
            FrayCell from = cell_add(low, CELL(side == 1 ? size.x : 0, 0, side == 3 ? size.z : 0));
            edit(people[1], FRAY_EDIT_PLACE, from,
                 cell_add(from, CELL(side < 2 ? 0 : size.x, size.y, side < 2 ? size.z : 0)));
        }
        assert_points("b", rooms[i].points);
    }
    network_close(network);
}

// MOD-3
TEST(a_drop_is_blamed_for_fifteen_seconds) {
    for (int seconds = 14; seconds <= 16; seconds += 2) {
        begin(2);
        network_put(network, people[0], cell_floor(CELL(200, 10, 200)));
        edit(people[1], FRAY_EDIT_CLEAR, CELL(199, 9, 199), CELL(201, 9, 201));
        pass_time(seconds);
        player_harm(network->server->arena, visitor_truth(network, people[0]),
                    (Harm){999, NOBODY, CAUSE_SEA, .is_fatal = true});
        network_run(network, 1);
        assert_points("b", seconds < 15 ? 10 : 0);
        network_close(network);
    }
}

// MOD-4
TEST(fights_ones_own_blocks_and_the_enemys_spawn_cost_nothing) {
    begin(2);
    edit(people[0], FRAY_EDIT_PLACE, CELL(370, 10, 245), CELL(379, 13, 254));
    network_put(network, people[4], cell_floor(CELL(150, 10, 256)));
    edit(people[1], FRAY_EDIT_CLEAR, CELL(364, 5, 240), CELL(395, 20, 271));
    edit(people[1], FRAY_EDIT_CLEAR, CELL(140, 7, 250), CELL(147, 9, 260));
    edit(people[1], FRAY_EDIT_PLACE, CELL(116, 10, 240), CELL(119, 19, 243));
    edit(people[1], FRAY_EDIT_CLEAR, CELL(116, 10, 240), CELL(119, 10, 243));
    host_run(network->server, "hurt b 999 kinetic");
    assert_points("b", 0);
    edit(people[1], FRAY_EDIT_CLEAR, CELL(116, 9, 240), CELL(119, 9, 249));
    assert_points("b", 2);
    network_close(network);
}

// MOD-1, MOD-2
TEST(a_scripted_griefer_meets_a_vote_and_then_a_ban) {
    begin(3);
    for (int tower = 0; tower < 2; tower++) {
        int x = 200 + 30 * tower;
        edit(people[0], FRAY_EDIT_PLACE, CELL(x, 10, 200), CELL(x, 15, 200));
        edit(people[0], FRAY_EDIT_PLACE, CELL(x - 5, 16, 195), CELL(x + 4, 26, 204));
        host_run(people[2]->host, "input player fire=0");
        network_put(network, people[2], cell_floor(CELL(x, 10, 202)));
        network_run(network, TICK_HZ);
        host_run(people[2]->host, "aim player %f 6.9 120.3\ninput player slot=2 fire=1", (x + 0.5) * FRAY_BLOCK_M);
        for (int tick = 0; !*(tower ? people[2]->ended.message : people[0]->host->motion.target); tick++) {
            assert_true(tick < 20 * TICK_HZ);
            network_run(network, 1);
        }
        host_run(people[0]->host, "motion\nexpect target == c\nexpect caller == \"The moderator\"");
    }
    assert_words(people[2]->ended.message, "banned for 23 h: wrecking their own team's blocks, by the moderator");
    host_run(network->server, "changemap flat\nset clock_skip_s %d", BAN_S - HOUR_S / 2);
    assert_words(join("another name", 0)->ended.message, "banned for");
    host_run(network->server, "set clock_skip_s %d", BAN_S);
    assert_true(visitor_is_live(join("c", 0)));
    network_close(network);
}

// VOTE-1
TEST(a_vote_takes_most_of_the_team_and_at_least_two) {
    begin(4);
    order(people[0], "callvote foe");
    assert_words(people[0]->heard.text, "at least 2 other people");
    order(people[4], "callvote d");
    order(people[4], "yes");
    assert_words(people[4]->heard.text, "only those who were d's teammates");
    order(people[3], "no");
    order(people[0], "yes");
    order(people[0], "yes");
    host_run(people[1]->host, "motion\nexpect yes == 1\nexpect no == 0\nexpect needed == 2\nexpect may_vote == true");
    pass_time(28);
    assert_string_equal(people[1]->host->motion.target, "d");
    pass_time(2);
    assert_words(people[3]->heard.text, "failed, with 1 of 3");
    pass_time(145);
    order(people[4], "callvote d");
    assert_words(people[4]->heard.text, "you may call another vote in");
    pass_time(5);
    order(people[4], "callvote d");
    order(people[0], "no");
    order(people[1], "no");
    assert_words(people[3]->heard.text, "failed, with 0 of 3");
    order(people[2], "team spectator");
    order(people[2], "callvote d");
    assert_words(people[2]->heard.text, "only someone who is playing");
    network_close(network);
}

// VOTE-2
TEST(leaving_neither_escapes_a_vote_nor_passes_it_on) {
    begin(4);
    Visitor *heir = join("heir", SPECTATORS);
    int place = people[2]->host->own;
    order(people[0], "callvote c digging");
    order(people[2], "disconnect");
    order(heir, "team 0");
    assert_int_equal(heir->host->own, place);
    order(people[1], "yes");
    assert_true(visitor_is_live(heir));
    assert_words(join("c", 0)->ended.message, "removed until the next match: voted out (digging)");
    host_run(network->server, "changemap flat");
    Visitor *again = join("c", 0);
    order(people[1], "callvote c");
    order(people[0], "yes");
    order(heir, "yes");
    assert_words(again->ended.message, "banned for 23 h: voted out twice");
    conduct("d")->points[OFFENCE_BUSH] = 50.1f;
    order(heir, "callvote d");
    order(people[0], "yes");
    assert_words(people[3]->ended.message, "banned for 23 h: voted out (");
    network_close(network);
}

TEST(only_an_admin_bans_mutes_and_asks_who) {
    begin(2);
    host_run(network->server, "set admin_password wool");
    order(people[0], "ban b");
    assert_words(people[0]->heard.text, "Only an admin");
    order(people[0], "admin wool");
    order(people[0], "mute b 5");
    order(people[1], "say rude");
    assert_words(people[1]->heard.text, "You are muted");
    assert_words(people[4]->heard.text, "b was muted for 5 min by a");
    host_run(network->server, "unmute b");
    order(people[1], "say sorry");
    assert_string_equal(people[4]->heard.text, "sorry");
    network_put(network, people[0], cell_floor(CELL(200, 10, 200)));
    edit(people[1], FRAY_EDIT_CLEAR, CELL(204, 9, 200), CELL(204, 9, 200));
    edit(people[4], FRAY_EDIT_CLEAR, CELL(196, 9, 200), CELL(196, 9, 200));
    network_run(network, 20);
    order(people[0], "aim player 122.7 5.9 120.3");
    order(people[0], "blame");
    assert_words(people[0]->heard.text, "Block 204 9 200 was destroyed by b");
    order(people[0], "ban b hours=2 a hole");
    assert_words(people[1]->ended.message, "banned for 2 h: a hole, by a");
    host_run(network->server, "unban b");
    assert_true(visitor_is_live(join("b", 0)));
    network_close(network);
}

TEST(a_ticket_is_good_only_at_the_address_that_was_dialled) {
    static const char *const cases[][3] = {{"wss://Game.example:27615/", "10.0.0.2:5", "yes"},
                                           {"localhost:9", "127.0.0.1:5", "yes"},
                                           {"localhost:9", "10.0.0.2:5", ""},
                                           {"game.example:27616", "10.0.0.2:5", ""}};
    Host *host = host_running("set public_address game.example\narena flat bots=0\nlisten 0 127.0.0.1");
    assert_ok(office_open(host->service, scratch("door.db").text, "127.0.0.1", &error));
    Registry *registry = host->service->registry;
    assert_string_not_equal(registry->challenge(registry).nonce, registry->challenge(registry).nonce);
    for (int i = 0; i < COUNT_OF(cases); i++) {
        Ticket ticket = {.nonce = "n", .expires_s = fray_calendar_s() + HOUR_S};
        char text[TICKET_SIZE];
        fray_text_copy(ticket.server, sizeof ticket.server, plain_address(cases[i][0]).text);
        assert_true(ticket_sign(ticket, ((Office *)registry)->accounts->secret_key, text));
        assert_int_equal(registry->check(registry, text, "n", cases[i][1], &ticket.pass, &error), *cases[i][2] != '\0');
    }
    assert_words(error.message, "join this server as game.example");
    host_end(host);
}

/// Bots are scored as people are, and they dig, build and blast far more.
TEST(bots_are_never_suspected_enough_for_a_ban) {
    for (int seed = 1; seed <= rounds(1, 20); seed++) {
        const char *mode = mode_defs[(seed - 1) % MODE_COUNT].name;
        Host *host = host_running("set match_minutes %d\narena generated mode=%s bots=16 seed=%d\nlisten 0 127.0.0.1",
                                  rounds(5, 18), mode, seed);
        const Moderation *moderation = &host->service->moderation;
        Conduct worst = {0};
        while (!host->arena->match.is_over) {
            assert_ok(host_tick(host, &error));
            for (int i = 0; i < moderation->conduct_count; i++)
                if (conduct_points(&moderation->conducts[i]) > conduct_points(&worst))
                    worst = moderation->conducts[i];
        }
        print_message("%s, seed %d: at most %.1f points, %.1f of them for blocks\n", mode, seed, conduct_points(&worst),
                      worst.points[OFFENCE_WRECKING]);
        assert_true(moderation->journal.count > 100 && conduct_points(&worst) < BAN_POINTS);
        host_end(host);
    }
}

int main(int count, char **words) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_collapse_is_blamed_on_whoever_cut_it_and_can_be_undone),
        cmocka_unit_test(walls_drops_bushes_and_floods_cost_points),
        cmocka_unit_test(fights_ones_own_blocks_and_the_enemys_spawn_cost_nothing),
        cmocka_unit_test(a_scripted_griefer_meets_a_vote_and_then_a_ban),
        cmocka_unit_test(a_vote_takes_most_of_the_team_and_at_least_two),
        cmocka_unit_test(leaving_neither_escapes_a_vote_nor_passes_it_on),
        cmocka_unit_test(only_an_admin_bans_mutes_and_asks_who),
        cmocka_unit_test(a_ticket_is_good_only_at_the_address_that_was_dialled),
        cmocka_unit_test(bots_are_never_suspected_enough_for_a_ban),
        cmocka_unit_test(an_enemy_within_fifteen_metres_excuses_a_cut),
        cmocka_unit_test(a_prison_has_walls_three_high_round_at_most_48_cells),
        cmocka_unit_test(a_drop_is_blamed_for_fifteen_seconds),
    };
    if (count > 1)
        cmocka_set_test_filter(words[1]);
    return cmocka_run_group_tests(tests, NULL, NULL);
}
