// Reading a feed.
#include "server/replica/replica.h"

#include "formats/codecs.h"
#include "voxel/chunk.h"

#include <string.h>

Replica *replica_create(Host *host, FrayError *error) {
    Replica *replica = FRAY_NEW(Replica, error);
    if (replica)
        replica->host = host;
    return replica;
}

static void clear(Replica *replica) {
    Host *host = replica->host;
    if (!replica->is_live)
        arena_destroy(replica->arena);
    fray_grid_destroy(replica->confirmed);
    *replica = (Replica){.host = host,
                         .viewer = NOBODY,
                         .checks = replica->checks,
                         .drifts = replica->drifts,
                         .corrections = replica->corrections};
}

void replica_destroy(Replica *replica) {
    if (replica)
        clear(replica);
    free(replica);
}

static bool read_match(Replica *replica, Codec *codec, FrayError *error) {
    clear(replica);
    wire_match(codec, &replica->card);
    replica->confirmed = fray_grid_create(FRAY_MAP_SIDE, FRAY_MAP_SIDE, error);
    const Bodies *bodies = replica->confirmed ? host_bodies(replica->host, error) : NULL;
    Arena *arena = bodies ? arena_create_replica(&replica->host->their_rules, bodies, error) : NULL;
    if (!arena)
        return false;
    arena->map = replica->card.info;
    arena->layout = replica->card.layout;
    arena->seed = replica->card.seed;
    arena->match.mode = replica->card.mode;
    arena->plan.hull = replica->card.hull;
    replica->arena = arena;
    return arena_take_hull(arena, error);
}

static bool unpack_chunk(Codec *codec, FrayGrid *grid, int *chunk, FrayError *error) {
    const uint8_t *packed;
    size_t size;
    FrayBytes plain;
    codec_int(codec, chunk, 0, CHUNKS - 1);
    codec_tail(codec, &packed, &size);
    if (!fray_unpack(packed, size, FRAY_CHUNK_MAX_BYTES, &plain, error))
        return false;
    bool read = fray_chunk_read(grid, *chunk, plain.items, plain.count, error);
    fray_bytes_free(&plain);
    return read;
}

static bool read_liquid(Replica *replica, Codec *codec, FrayError *error) {
    FrayGrid *cells = replica->arena->liquid.cells;
    return cells ? unpack_chunk(codec, cells, &(int){0}, error) : fray_fail(error, "this map has no liquid");
}

static bool read_chunk(Replica *replica, Codec *codec, FrayError *error) {
    int chunk;
    bool read = unpack_chunk(codec, replica->confirmed, &chunk, error);
    replica->chunk_count++;
    replica->is_drifted[chunk] = replica->is_reported[chunk] = false;
    replica->must_reconcile = true;
    return read;
}

static bool read_go(Replica *replica, Codec *codec, FrayError *error) {
    (void)codec;
    if (replica->is_live)
        return fray_fail(error, "a match began twice");
    replica->shown_tick = (float)replica->newest_tick;
    replica_show(replica, replica->shown_tick);
    replica_reconcile(replica);
    replica->is_live = true;
    host_adopt(replica->host, replica->arena, replica->viewer);
    return true;
}

static bool read_roster(Replica *replica, Codec *codec, FrayError *error) {
    (void)error;
    Roster roster;
    wire_roster(codec, &roster);
    for (int id = 0; id < MAX_PLAYERS; id++)
        memcpy(replica->arena->players[id].name, roster.names[id], strlen(roster.names[id]) + 1);
    return true;
}

static bool read_snapshot(Replica *replica, Codec *codec, FrayError *error) {
    (void)error;
    static const Snapshot nothing;
    int match, tick, age;
    codec_int(codec, &match, 0, UINT8_MAX);
    wire_tick(codec, &tick);
    codec_int(codec, &age, 0, SNAPSHOT_HISTORY * TICKS_A_SNAPSHOT - 1);
    const Snapshot *base =
        age ? &replica->snapshots[max_int(tick - age, 0) / TICKS_A_SNAPSHOT % SNAPSHOT_HISTORY] : &nothing;
    // The fast lane can overtake the start of a match, or trail the end of one.
    if (match != replica->card.number || tick < replica->newest_tick || (age && base->tick != tick - age)) {
        codec_tail(codec, &(const uint8_t *){NULL}, &(size_t){0});
        return true;
    }
    Snapshot *snapshot = &replica->snapshots[tick / TICKS_A_SNAPSHOT % SNAPSHOT_HISTORY];
    codec_delta(codec, snapshot->values, base->values, SNAPSHOT_VALUES);
    snapshot->tick = replica->newest_tick = tick;
    return true;
}

static bool has_more(Codec *codec) {
    bool more;
    codec_bool(codec, &more);
    return more;
}

static bool read_edits(Replica *replica, Codec *codec, FrayError *error) {
    while (has_more(codec)) {
        StreamEdit item = {0};
        wire_edit(codec, &item);
        if (codec->failed)
            return true;
        if (!fray_grid_apply(replica->confirmed, &item.edit, &(FrayEditResult){0}, NULL, error))
            return false;
        // This is for the rubble alone. Whatever it gets wrong is overwritten from the confirmed terrain.
        if (!(item.by_hand && item.edit.owner == replica->viewer))
            world_edit(&replica->arena->world, &item.edit);
    }
    return true;
}

static void read_events(Replica *replica, Codec *codec) {
    Arena *arena = replica->arena;
    while (has_more(codec)) {
        Event event = {.direction = {0, 1, 0}};
        wire_event(codec, &event);
        if (wire_event_is_at_actor(&event))
            event.position = mover_chest(&arena->players[event.actor].mover);
        world_emit(&arena->world, event);
        if (event.kind == EVENT_VOLLEY)
            plants_shoot(arena, &event);
        if (event.kind == EVENT_BURST)
            traps_scatter(arena, &event);
        if (event.kind != EVENT_ATTACK)
            continue;
        arena->players[event.actor].hands.attack_tick = arena->world.tick;
        shots_launch(arena, &event);
    }
}

static bool read_news(Replica *replica, Codec *codec, FrayError *error) {
    if (!read_edits(replica, codec, error))
        return false;
    read_events(replica, codec);
    int chunk, viewer;
    uint32_t hash;
    codec_int(codec, &chunk, -1, CHUNKS - 1);
    codec_bits(codec, &hash, chunk < 0 ? 0 : 32);
    if (chunk >= 0 && !replica->is_drifted[chunk]) {
        replica->is_drifted[chunk] = hash != fray_chunk_hash(replica->confirmed, chunk);
        replica->drifts += replica->is_drifted[chunk];
        replica->checks++;
    }
    codec_int(codec, &viewer, NOBODY, MAX_PLAYERS - 1);
    if (viewer != NOBODY) {
        wire_tick(codec, &replica->answered);
        codec_delta(codec, replica->own.values, replica->own.values, OWN_VALUES);
    }
    replica->issued = max_int(replica->issued, replica->answered);
    replica->viewer = viewer;
    replica->host->own = replica->is_live ? viewer : replica->host->own;
    replica->must_reconcile = true;
    return true;
}

bool replica_receive(Replica *replica, const uint8_t *data, size_t size, FrayError *error) {
    static bool (*const readers[MESSAGES + 1])(Replica *, Codec *, FrayError *) = {
        [MESSAGE_MATCH] = read_match,   [MESSAGE_CHUNK] = read_chunk, [MESSAGE_GO] = read_go,
        [MESSAGE_ROSTER] = read_roster, [MESSAGE_NEWS] = read_news,   [MESSAGE_SNAPSHOT] = read_snapshot,
        [MESSAGE_LIQUID] = read_liquid,
    };
    Codec codec = codec_reader(data, size);
    Message kind = wire_kind(&codec);
    Chat chat;
    if (kind == MESSAGE_CHAT) {
        wire_chat(&codec, &chat);
        if (codec_is_whole(&codec))
            host_show_chat(replica->host, &chat);
    } else if (kind == MESSAGE_BALLOT) {
        wire_ballot(&codec, &replica->host->ballot);
    } else if (kind == MESSAGE_MOTION) {
        wire_motion(&codec, &replica->host->motion);
    } else if (kind == MESSAGE_SNAPSHOT && !replica->arena) {
        return true;
    } else if (!readers[kind] || (kind != MESSAGE_MATCH && !replica->arena)) {
        return fray_fail(error, "a message is of an unknown kind, or out of place");
    } else if (!readers[kind](replica, &codec, error)) {
        return false;
    }
    return codec_is_whole(&codec) || fray_fail(error, "a message of kind %d is malformed", (int)kind);
}
