// Classes online: what the other team is not sent, and what is predicted.
#include "network.h"

#define EMPTY "arena flat mode=tdm bots=0"

static Loadout loadouts[2];

/// The first to join is Orange, and the second Blueberry. Each is put down, past their shield.
static Visitor *join_as(Network *network, const char *name, ClassId class, Slot slot, WeaponId weapon, Vec3 feet) {
    Loadout *loadout = &loadouts[network->count];
    *loadout = class_default_loadout(class);
    loadout->weapons[class][slot] = (int)weapon;
    Visitor *visitor = network_join(network, name, "");
    visitor->host->human_loadout = loadout;
    network_run(network, 60);
    network_put(network, visitor, feet);
    visitor_truth(network, visitor)->invulnerable_ticks = 0;
    host_run(visitor->host, "aim %s %f 7.5 -900", name, feet.x);
    network_run(network, 40);
    assert_int_equal(visitor_self(visitor)->carried[slot], weapon);
    return visitor;
}

static void tap(Network *network, const Visitor *visitor, const char *button, int ticks) {
    host_run(visitor->host, "input %s %s=1", visitor->name, button);
    network_run(network, 2);
    host_run(visitor->host, "input %s %s=0", visitor->name, button);
    network_run(network, ticks);
}

static void draw(Network *network, const Visitor *visitor, Slot slot) {
    host_run(visitor->host, "input %s slot=%d", visitor->name, slot);
    network_run(network, 25);
}

/// Straight from the last snapshot that crossed the wire.
static Player as_sent(const Visitor *viewer, int id) {
    const Replica *replica = viewer->host->remote->replica;
    Player player = {0};
    snapshot_restore_player(&replica->snapshots[replica->newest_tick / TICKS_A_SNAPSHOT % SNAPSHOT_HISTORY], id,
                            &player);
    return player;
}

static int events_by[MAX_PLAYERS];

static void count_events(void *context) {
    const World *world = &((Host *)context)->arena->world;
    for (const Event *event = world->events; event < world->events + world->event_count; event++)
        if (event->actor != NOBODY)
            events_by[event->actor]++;
}

static void listen_at(const Visitor *visitor) {
    memset(events_by, 0, sizeof events_by);
    visitor->host->observer = (Observer){.news = count_events, .context = visitor->host};
}

// ABL-INVIS
TEST(the_other_team_is_sent_nothing_of_where_an_invisible_kunoichi_is) {
    Network *network = network_open(FAIR, EMPTY);
    Visitor *a = join_as(network, "a", CLASS_KUNOICHI, SLOT_PRIMARY, WEAPON_INVISIBILITY, v3(30.3f, 6, 60.3f));
    Visitor *b = join_as(network, "b", CLASS_HELLION, SLOT_MELEE, WEAPON_AXE, v3(40.3f, 6, 60.3f));
    const Player *truth = visitor_truth(network, a);
    assert_true(as_sent(b, truth->id).mover.position.x > 30);
    tap(network, a, "fire", 10);
    listen_at(b);
    Player first = as_sent(b, truth->id);
    assert_true(v3_length(first.mover.position) == 0 && first.guise.is_withheld);
    host_run(a->host, "input a forward=1 jump=1 slot=2\naim a 0 9 0");
    for (int tick = 0; tick < 120; tick++) {
        network_run(network, 1);
        Player now = as_sent(b, truth->id);
        now.ping_ms = first.ping_ms; // It goes by the real clock, and tells nothing of where she is.
        assert_memory_equal(&now, &first, sizeof now);
    }
    assert_true(events_by[truth->id] == 0 && visitor_self(a)->guise.is_invisible);
    host_run(a->host, "input a forward=0 jump=0");
    network_run(network, 90);
    tap(network, a, "fire", 20);
    assert_true(events_by[truth->id] > 0);
    assert_true(v3_distance(b->host->arena->players[truth->id].mover.position, truth->mover.position) < 0.1f);
    network_close(network);
}

// SPC-HENGE-1, SPC-HENGE-2
TEST(the_other_team_is_sent_the_disguise_and_not_the_truth) {
    Network *network = network_open(FAIR, EMPTY);
    Visitor *a = join_as(network, "a", CLASS_KUNOICHI, SLOT_PREFAB_B, WEAPON_HENGE, v3(30.3f, 6, 60.3f));
    Visitor *b = join_as(network, "b", CLASS_WRECKER, SLOT_MELEE, WEAPON_LADLE, v3(40.3f, 6, 60.3f));
    const Player *truth = visitor_truth(network, a), *model = visitor_truth(network, b);
    draw(network, a, SLOT_PREFAB_B);
    listen_at(b);
    tap(network, a, "fire", 20);
    draw(network, a, SLOT_MELEE);
    Player sent = as_sent(b, truth->id), mask;
    assert_true(sent.class == CLASS_WRECKER && sent.team == model->team && sent.hands.weapon == WEAPON_SPARKBURST);
    assert_true(sent.hp == 100 && sent.guise.wig == 0 && !sent.guise.treads_softly);
    assert_memory_equal(&sent.dyes, &model->dyes, sizeof sent.dyes);
    assert_string_equal(b->host->arena->players[truth->id].name, "b");
    assert_true(events_by[truth->id] <= 1); // The press, from before it took.
    const Player *to_allies = guise_seen(network->server->arena, truth, truth->team, &mask);
    assert_true(to_allies->class == CLASS_KUNOICHI && to_allies->guise.wig == CLASS_WRECKER + 1);

    draw(network, a, SLOT_PREFAB_B);
    network_run(network, 12 * TICK_HZ);
    tap(network, a, "alt", 20);
    sent = as_sent(b, truth->id);
    assert_true(sent.class == CLASS_KUNOICHI && sent.team == model->team && sent.guise.wig == CLASS_KUNOICHI + 1);
    host_run(network->server, "hurt a 45");
    network_run(network, 20);
    assert_true(as_sent(b, truth->id).team == truth->team);
    assert_string_equal(b->host->arena->players[truth->id].name, "a");
    network_close(network);
}

// WPN-TAG
TEST(a_tag_is_sent_to_the_other_team_only_until_it_is_buried) {
    Network *network = network_open(FAIR, EMPTY);
    Visitor *a = join_as(network, "a", CLASS_KUNOICHI, SLOT_SECONDARY, WEAPON_TAGS, v3(30.3f, 6, 60.3f));
    Visitor *b = join_as(network, "b", CLASS_HELLION, SLOT_MELEE, WEAPON_AXE, v3(40.3f, 6, 60.3f));
    host_run(a->host, "aim a 30.3 6 58.5");
    draw(network, a, SLOT_SECONDARY);
    tap(network, a, "fire", 50);
    host_run(b->host, "fixtures\nexpect fixtures.0.pos.z == 58.5 0.02");
    draw(network, a, SLOT_BLOCKS);
    tap(network, a, "fire", 30);
    const Replica *replica = b->host->remote->replica;
    const Snapshot *last = &replica->snapshots[replica->newest_tick / TICKS_A_SNAPSHOT % SNAPSHOT_HISTORY];
    for (int i = SNAPSHOT_VALUES - MAX_FIXTURES * FIXTURE_VALUES; i < SNAPSHOT_VALUES; i++)
        assert_int_equal(last->values[i], 0);
    host_run(a->host, "fixtures\nexpect count == 1");
    network_close(network);
}

TEST(flight_and_a_dash_are_predicted_and_need_no_correction) {
    Network *network = network_open(FOUL, EMPTY);
    Visitor *a = join_as(network, "a", CLASS_MENDER, SLOT_PREFAB_A, WEAPON_CRYSTAL_WINGS, v3(130.3f, 6, 160.3f));
    network_run(network, 60);
    int corrections = a->host->remote->replica->corrections;
    draw(network, a, SLOT_MELEE);
    tap(network, a, "alt", 60);
    tap(network, a, "jump", 10);
    host_run(a->host, "input a jump=1");
    network_run(network, 200);
    host_run(a->host, "input a forward=1 sprint=1 right=0.3");
    network_run(network, 240);
    assert_int_equal(visitor_truth(network, a)->mover.flight, FLIGHT_SOAR);
    assert_int_equal(a->host->remote->replica->corrections, corrections);
    network_close(network);
}

TEST(plants_their_roots_and_their_shots_reach_every_client) {
    Network *network = network_open(FOUL, EMPTY);
    Visitor *a = join_as(network, "a", CLASS_GARDENER, SLOT_PREFAB_B, WEAPON_WONDER_TREE, v3(30.3f, 6, 60.3f));
    Visitor *b = join_as(network, "b", CLASS_HELLION, SLOT_MELEE, WEAPON_AXE, v3(30.3f, 6, 44.3f));
    host_run(a->host, "aim a 32.7 6 60.3");
    draw(network, a, SLOT_PREFAB_B);
    tap(network, a, "fire", 40);
    host_run(a->host, "aim a 30.3 6 57.9");
    draw(network, a, SLOT_SECONDARY);
    tap(network, a, "fire", 190);
    host_run(a->host, "get a\nexpect max_mp == 54");
    host_run(b->host, "fixtures\nexpect count == 2\nblock 54 11 100\nexpect kind == root\nget b\nexpect hp < 190");
    for (int tick = 0; tick < 600 && !(a->host->arena->shot_count && b->host->arena->shot_count); tick++)
        network_run(network, 1); // A shot is in the air for only a part of the time.
    assert_true(b->host->arena->shot_count > 0 && a->host->arena->shot_count > 0);
    network_assert_same_terrain(network);
    network_close(network);
}

TEST(a_mender_is_towed_smoothly_online) {
    Network *network = network_open(SLOW, EMPTY);
    Visitor *a = join_as(network, "a", CLASS_MENDER, SLOT_MELEE, WEAPON_SNIPS, v3(30.3f, 6, 160.3f));
    host_run(network->server, "spawn hellion horse 30.3 6 155.3");
    network_run(network, 30);
    host_run(a->host, "input a fire=1");
    network_run(network, 90);
    host_run(network->server, "input horse forward=1 sprint=1");
    const Player *self = visitor_self(a);
    for (int tick = 0; tick < 600; tick++) {
        Vec3 shown = v3_add(self->mover.position, self->view_offset);
        network_run(network, 1);
        assert_true(v3_distance(v3_add(self->mover.position, self->view_offset), shown) < 0.3f);
    }
    assert_true(self->tether.is_tied && self->mover.position.z < 112);
    network_close(network);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_other_team_is_sent_nothing_of_where_an_invisible_kunoichi_is),
        cmocka_unit_test(the_other_team_is_sent_the_disguise_and_not_the_truth),
        cmocka_unit_test(a_tag_is_sent_to_the_other_team_only_until_it_is_buried),
        cmocka_unit_test(flight_and_a_dash_are_predicted_and_need_no_correction),
        cmocka_unit_test(plants_their_roots_and_their_shots_reach_every_client),
        cmocka_unit_test(a_mender_is_towed_smoothly_online),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
