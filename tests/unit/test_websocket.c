// The TCP side of a server: players, limits and routes. Its files and TLS are in shell/site.sh.
#include "caller.h"
#include "network.h"

#include "base/system.h"

#define AWAIT(condition)                                                                                               \
    for (double deadline_s = fray_clock_s() + 60; !(condition);)                                                       \
    wait_a_little(deadline_s)

static const HttpRoute routes[] = {{HTTP_GET, "/ask"}, {HTTP_POST, "/tell"}};

static void wait_a_little(double deadline_s) {
    assert_true(fray_clock_s() < deadline_s);
    fray_sleep_s(0.001);
}

/// Unless it is told otherwise, it is too patient to close anything that a test waits to see closed.
static Link *open_server(ListenDef def) {
    def.bind_address = "127.0.0.1";
    def.routes = routes;
    def.route_count = COUNT_OF(routes);
    def.patience_s = def.patience_s > 0 ? def.patience_s : 600;
    Link *link = link_listen(&def, &error);
    assert_ok(link);
    return link;
}

static LinkEvent await_event(Link *link, LinkEventKind kind) {
    LinkEvent event;
    AWAIT(link->poll(link, &event));
    assert_int_equal(event.kind, kind);
    return event;
}

static void assert_told(Caller *caller, const char *words) {
    const char *text = caller_read_all(caller);
    if (*words ? !strstr(text, words) : *text)
        fail_because(__FILE__, __LINE__, text);
    caller_close(caller);
}

static Visitor *join_by_websocket(Network *network, const char *name) {
    Visitor *visitor = network_add(network, name, "");
    Remote *remote = visitor->host->remote;
    remote->link->close(remote->link);
    remote->link = &caller_join(network->port, 1)->link;
    for (int tick = 0; !visitor_is_live(visitor) || !player_is_alive(visitor_self(visitor)); tick++) {
        assert_true(tick < 60 * TICK_HZ);
        assert_string_equal(visitor->ended.message, "");
        network_run(network, 1);
    }
    return visitor;
}

TEST(players_of_both_transports_build_in_one_match) {
    Network *network = network_open(FAIR, "set team_size 1\narena flat bots=0");
    Visitor *native = network_join(network, "Native", ""), *browser = join_by_websocket(network, "Browser");
    const Arena *arena = network->server->arena;
    uint64_t at_first = fray_grid_hash(world_terrain(&arena->world));
    Vec3 start = visitor_truth(network, browser)->mover.position;
    for (int tick = 0; tick < 10 * TICK_HZ; tick++) {
        network_misbehave(network);
        network_run(network, 1);
    }
    host_say(browser->host, "hello", false);
    network_assert_same_terrain(network);
    assert_true(fray_grid_hash(world_terrain(&arena->world)) != at_first);
    assert_true(v3_distance(start, visitor_truth(network, browser)->mover.position) > 1);
    assert_string_equal(native->heard.from, "Browser");

    host_run(network->server, "kick Browser");
    AWAIT((network_run(network, 1), *browser->ended.message));
    assert_non_null(strstr(browser->ended.message, "kicked"));
    assert_int_equal(service_guest_count(network->server->service), 1);
    network_close(network);
}

TEST(a_message_in_pieces_arrives_whole_and_a_loss_comes_after_it) {
    Link *link = open_server((ListenDef){0});
    Caller *caller = caller_join(link->port, 2);
    int peer = await_event(link, LINK_CONNECTED).peer;
    assert_non_null(strstr(link->status(link, peer).address, "127.0.0.2:"));
    static const uint8_t large[12000] = {[11999] = 7};
    caller_send_frame(caller, FRAME_BINARY, "one ", 4);
    caller_send_frame(caller, FRAME_MORE | FRAME_LAST, "two", 4);
    caller_send_frame(caller, FRAME_BINARY | FRAME_LAST, large, sizeof large);
    caller->link.flush(&caller->link);
    caller_close(caller);
    assert_string_equal(await_event(link, LINK_MESSAGE).data, "one two");
    LinkEvent event = await_event(link, LINK_MESSAGE);
    assert_int_equal(event.size, sizeof large);
    assert_memory_equal(event.data, large, sizeof large);
    assert_int_equal(await_event(link, LINK_LOST).peer, peer);
    link->close(link);
}

TEST(a_dropped_peer_is_left_a_second_to_read_why_before_it_is_closed) {
    Link *link = open_server((ListenDef){0});
    Caller *caller = caller_join(link->port, 1);
    int peer = await_event(link, LINK_CONNECTED).peer;
    double dropped_s = fray_clock_s();
    link->drop(link, peer);
    link->flush(link);
    assert_int_equal(caller_await_end(caller), 1000);
    assert_true(fray_clock_s() - dropped_s > 0.9);
    caller_close(caller);
    assert_int_equal(await_event(link, LINK_LOST).peer, peer);
    link->close(link);
}

TEST(text_a_huge_message_or_a_flood_ends_the_connection) {
    static const uint8_t large[10000];
    Link *link = open_server((ListenDef){0});
    Caller *callers[] = {caller_join(link->port, 1), caller_join(link->port, 1), caller_join(link->port, 1)};
    caller_send_frame(callers[0], FRAME_TEXT | FRAME_LAST, "hello", 5);
    caller_send_frame(callers[1], FRAME_BINARY, large, sizeof large);
    caller_send_frame(callers[1], FRAME_MORE | FRAME_LAST, large, sizeof large);
    for (int i = 0; i < 110; i++)
        caller_send_frame(callers[2], FRAME_BINARY | FRAME_LAST, large, sizeof large);
    static const int statuses[] = {1003, 1009, 1008};
    for (int i = 0; i < COUNT_OF(statuses); i++) {
        assert_int_equal(caller_await_end(callers[i]), statuses[i]);
        caller_close(callers[i]);
    }
    link->close(link);
}

TEST(a_peer_that_is_backed_up_loses_only_the_fast_lane) {
    static const uint8_t large[100000];
    Link *link = open_server((ListenDef){0});
    Caller *caller = caller_join(link->port, 1);
    int peer = await_event(link, LINK_CONNECTED).peer;
    link->send(link, peer, LANE_FAST, (const uint8_t *)"early", 6);
    enum { LARGE_ONES = 160 }; // More than the system will hold for a reader that does not read.
    for (int i = 0; i < LARGE_ONES; i++)
        link->send(link, peer, LANE_ORDERED, large, sizeof large);
    assert_true(link->status(link, peer).backlog > sizeof large);
    link->send(link, peer, LANE_FAST, (const uint8_t *)"late", 5);
    link->send(link, peer, LANE_ORDERED, (const uint8_t *)"last", 5);
    link->drop(link, peer);
    link->flush(link);
    assert_int_equal(caller_await_end(caller), 1000);
    assert_int_equal(caller->messages.count, LARGE_ONES + 2);
    assert_string_equal(caller->messages.items[0].items, "early");
    assert_int_equal(caller->messages.items[LARGE_ONES].count, sizeof large);
    assert_string_equal(caller->messages.items[LARGE_ONES + 1].items, "last");
    caller_close(caller);
    await_event(link, LINK_LOST);
    link->close(link);
}

TEST(the_transports_share_the_places) {
    Link *link = open_server((ListenDef){0});
    char address[32];
    snprintf(address, sizeof address, "http://127.0.0.1:%d/", link->port);
    Link *native = link_connect(address, &error);
    assert_ok(native);
    LinkEvent event;
    AWAIT((native->poll(native, &event), native->flush(native), link->poll(link, &event)));
    Caller *callers[MAX_PEERS];
    for (int i = 1; i < MAX_PEERS; i++) {
        callers[i] = caller_join(link->port, 1);
        assert_int_equal(await_event(link, LINK_CONNECTED).peer, i);
    }
    callers[0] = caller_join(link->port, 1);
    AWAIT((assert_false(link->poll(link, &event)), link->flush(link), callers[0]->link.flush(&callers[0]->link),
           callers[0]->has_ended));
    for (int i = 0; i < MAX_PEERS; i++)
        caller_close(callers[i]);
    native->close(native);
    link->close(link);
}

TEST(an_address_has_only_so_many_connections) {
    Link *link = open_server((ListenDef){.connections_per_address = 2});
    Caller *first = caller_join(link->port, 2), *second = caller_join(link->port, 2);
    await_event(link, LINK_CONNECTED);
    await_event(link, LINK_CONNECTED);
    assert_told(caller_open(link->port, 2, "GET / HTTP/1.1\r\n\r\n"), "");
    assert_told(caller_open(link->port, 3, "GET / HTTP/1.1\r\n\r\n"), "no web build");
    caller_close(first);
    await_event(link, LINK_LOST);
    assert_told(caller_open(link->port, 2, "GET / HTTP/1.1\r\n\r\n"), "no web build");
    caller_close(second);
    link->close(link);
}

TEST(a_caller_that_stalls_is_closed) {
    static const char *const beginnings[] = {"", "GET / HTTP/1.1\r\nHo",
                                             "POST /tell HTTP/1.1\r\nContent-Length: 9\r\n\r\nhalf"};
    Link *link = open_server((ListenDef){.patience_s = 0.05});
    for (int i = 0; i < COUNT_OF(beginnings); i++)
        assert_told(caller_open(link->port, 1, beginnings[i]), "");
    link->close(link);
}

TEST(a_websocket_must_ask_for_our_subprotocol) {
    Link *link = open_server((ListenDef){0});
    static const char *const lines[] = {"", "Sec-WebSocket-Protocol: chat\r\n"};
    for (int i = 0; i < COUNT_OF(lines); i++) {
        char request[256];
        snprintf(request, sizeof request,
                 "GET / HTTP/1.1\r\nHost: here\r\nUpgrade: websocket\r\nConnection: Upgrade\r\n"
                 "Sec-WebSocket-Key: dGhlIHNhbXBsZSBub25jZQ==\r\nSec-WebSocket-Version: 13\r\n%s\r\n",
                 lines[i]);
        assert_told(caller_open(link->port, 1, request), "");
    }
    link->close(link);
}

TEST(routes_are_answered_when_the_host_likes_and_in_any_order) {
    Link *link = open_server((ListenDef){0});
    HttpRequest get, post, empty;
    Caller *getter = caller_open(link->port, 2, "GET /ask?x=1 HTTP/1.1\r\n\r\n");
    AWAIT(link->next_request(link, &get));
    Caller *poster = caller_open(link->port, 1, "POST /tell HTTP/1.1\r\nContent-Length: 5\r\n\r\nhello");
    AWAIT(link->next_request(link, &post));
    Caller *leaver = caller_open(link->port, 1, "POST /tell HTTP/1.1\r\nContent-Length: 0\r\n\r\n");
    AWAIT(link->next_request(link, &empty));
    caller_close(leaver);
    assert_true(get.route == 0 && post.route == 1 && post.body_size == 5 && empty.body_size == 0);
    assert_string_equal(post.body, "hello");
    assert_non_null(strstr(get.address, "127.0.0.2:"));

    assert_told(caller_open(link->port, 1, "POST /tell HTTP/1.1\r\nContent-Length: 4097\r\n\r\n"), "HTTP/1.1 413");
    assert_told(caller_open(link->port, 1, "POST /tell HTTP/1.1\r\n\r\n"), "HTTP/1.1 411");
    assert_told(caller_open(link->port, 1, "POST /ask HTTP/1.1\r\nContent-Length: 2\r\n\r\nno"), "HTTP/1.1 405");
    assert_false(link->next_request(link, &(HttpRequest){0}));

    link->answer(link, empty.number, &(HttpAnswer){200, "text/plain", .text = "to nobody"});
    link->answer(link, post.number, &(HttpAnswer){201, "text/plain", .text = "told"});
    assert_non_null(strstr(caller_read_all(poster), "HTTP/1.1 201"));
    assert_told(poster, "\r\n\r\ntold");
    link->answer(link, get.number, &(HttpAnswer){200, "text/plain", .text = "asked"});
    assert_told(getter, "\r\n\r\nasked");
    link->close(link);
}

TEST(of_requests_sent_together_the_first_is_answered) {
    Link *link = open_server((ListenDef){0});
    assert_told(caller_open(link->port, 1, "GET / HTTP/1.1\r\n\r\nGET /ask HTTP/1.1\r\n\r\n"), "no web build");
    assert_false(link->next_request(link, &(HttpRequest){0}));
    link->close(link);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(players_of_both_transports_build_in_one_match),
        cmocka_unit_test(a_message_in_pieces_arrives_whole_and_a_loss_comes_after_it),
        cmocka_unit_test(a_dropped_peer_is_left_a_second_to_read_why_before_it_is_closed),
        cmocka_unit_test(text_a_huge_message_or_a_flood_ends_the_connection),
        cmocka_unit_test(a_peer_that_is_backed_up_loses_only_the_fast_lane),
        cmocka_unit_test(the_transports_share_the_places),
        cmocka_unit_test(an_address_has_only_so_many_connections),
        cmocka_unit_test(a_caller_that_stalls_is_closed),
        cmocka_unit_test(a_websocket_must_ask_for_our_subprotocol),
        cmocka_unit_test(routes_are_answered_when_the_host_likes_and_in_any_order),
        cmocka_unit_test(of_requests_sent_together_the_first_is_answered),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
