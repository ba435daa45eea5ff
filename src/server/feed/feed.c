#include "server/feed/feed.h"

#include "formats/codecs.h"
#include "voxel/chunk.h"

#include <string.h>

enum {
    PACKS_A_ROUND = 6, ///< Each takes up to about half a millisecond.
    MOST_CATCH_UP_ROUNDS = 15,
    ROUNDS_A_CHECK = 2,
    LIQUID_CHUNKS_A_ROUND = 2,
};

static const FrayGrid *terrain_of(const Bulletin *bulletin) {
    return world_terrain(&bulletin->arena->world);
}

void bulletin_begin_match(Bulletin *bulletin, const Arena *arena) {
    bulletin->arena = arena;
    bulletin->match = (bulletin->match + 1) & UINT8_MAX;
    bulletin->edits.count = bulletin->events.count = 0;
    for (int chunk = 0; chunk < CHUNKS; chunk++) {
        bulletin->chunks[chunk].revision = bulletin->liquid_chunks[chunk].revision = 0;
        bulletin->checked_revisions[chunk] = chunk_revision(terrain_of(bulletin), chunk);
    }
}

bool bulletin_gather(Bulletin *bulletin, bool by_hand, FrayError *error) {
    const World *world = &bulletin->arena->world;
    FrayChanges changes = fray_scene_changes(world->scene);
    if (!fray_list_reserve(&bulletin->edits, changes.edit_count) ||
        !fray_list_reserve(&bulletin->events, world->event_count))
        return fray_fail_memory(error);
    for (size_t i = 0; i < changes.edit_count; i++)
        bulletin->edits.items[bulletin->edits.count++] = (StreamEdit){changes.edits[i].edit, by_hand};
    for (int i = 0; i < world->event_count && bulletin->events.count < MAX_EVENTS / 2; i++)
        bulletin->events.items[bulletin->events.count++] = world->events[i];
    return true;
}

/// Every other check is of a chunk that has changed, since those are where a copy can go wrong. The rest go round all.
static int choose_check(Bulletin *bulletin) {
    int turn = bulletin->next_check++ % (2 * ROUNDS_A_CHECK * CHUNKS), first = turn / (2 * ROUNDS_A_CHECK);
    if (turn % ROUNDS_A_CHECK)
        return -1;
    for (int i = 0; turn / ROUNDS_A_CHECK % 2 && i < CHUNKS; i++) {
        int chunk = (first * 37 + i) % CHUNKS;
        if (bulletin->checked_revisions[chunk] != chunk_revision(terrain_of(bulletin), chunk))
            return chunk;
    }
    return first;
}

void bulletin_open_round(Bulletin *bulletin) {
    const Arena *arena = bulletin->arena;
    for (int team = 0; team <= SPECTATORS; team++) {
        Roster roster = {0};
        Player mask;
        for (int id = 0; id < arena->player_count; id++)
            fray_text_copy(roster.names[id], sizeof roster.names[id],
                           guise_seen(arena, &arena->players[id], team, &mask)->name);
        bulletin->roster_revisions[team] += memcmp(&roster, &bulletin->rosters[team], sizeof roster) != 0;
        bulletin->rosters[team] = roster;
        snapshot_capture(arena, team, &bulletin->views[team]);
    }
    int chunk = bulletin->checked_chunk = choose_check(bulletin);
    if (chunk >= 0) {
        bulletin->checked_hash = fray_chunk_hash(terrain_of(bulletin), chunk);
        bulletin->checked_revisions[chunk] = chunk_revision(terrain_of(bulletin), chunk);
    }
    bulletin->packs_left = PACKS_A_ROUND;
}

void bulletin_close_round(Bulletin *bulletin) {
    bulletin->edits.count = bulletin->events.count = 0;
}

void bulletin_free(Bulletin *bulletin) {
    fray_list_free(&bulletin->edits);
    fray_list_free(&bulletin->events);
    fray_bytes_free(&bulletin->message);
    fray_bytes_free(&bulletin->scratch);
    for (int chunk = 0; chunk < CHUNKS; chunk++) {
        fray_bytes_free(&bulletin->chunks[chunk].bytes);
        fray_bytes_free(&bulletin->liquid_chunks[chunk].bytes);
    }
}

void feed_post(Feed *feed, Lane lane, const Codec *message) {
    if (!codec_is_whole(message)) { // Out of memory, and the stream has a gap: start it again.
        feed->has_begun = false;
        return;
    }
    feed->bytes += message->out->count;
    feed->send(feed->context, lane, message->out);
}

static void send_match(Feed *feed, Bulletin *bulletin) {
    const Arena *arena = bulletin->arena;
    *feed = (Feed){feed->send,        feed->context,         feed->viewer,        .match = bulletin->match,
                   .has_begun = true, .roster_revision = -1, .bytes = feed->bytes};
    Codec message = wire_begin(&bulletin->message, MESSAGE_MATCH);
    wire_match(&message, &(MatchCard){bulletin->match, arena->match.mode, arena->seed, arena->map, arena->layout,
                                      arena->plan.hull});
    feed_post(feed, LANE_ORDERED, &message);
}

static bool pack(Bulletin *bulletin, const FrayGrid *grid, int chunk, struct PackedChunk *packed) {
    packed->bytes.count = packed->revision = 0;
    if (fray_chunk_write(grid, chunk, &bulletin->scratch) &&
        fray_pack(bulletin->scratch.items, bulletin->scratch.count, FRAY_PACKING_ZLIB, &packed->bytes, NULL))
        packed->revision = chunk_revision(grid, chunk);
    return packed->revision;
}

static void post_chunk(Feed *feed, Bulletin *bulletin, Message kind, int chunk, struct PackedChunk *packed) {
    Codec message = wire_begin(&bulletin->message, kind);
    codec_int(&message, &chunk, 0, CHUNKS - 1);
    codec_tail(&message, &(const uint8_t *){packed->bytes.items}, &packed->bytes.count);
    feed_post(feed, LANE_ORDERED, &message);
}

/// A flood goes as the chunks that it has changed, a few a round. One that it has never reached has revision 1.
static void send_liquid(Feed *feed, Bulletin *bulletin) {
    const FrayGrid *cells = bulletin->arena->liquid.cells;
    for (int i = 0, left = LIQUID_CHUNKS_A_ROUND; cells && i < CHUNKS && left > 0; i++) {
        int chunk = (i + bulletin->next_check * 37) % CHUNKS;
        struct PackedChunk *packed = &bulletin->liquid_chunks[chunk];
        uint32_t revision = chunk_revision(cells, chunk);
        if (revision == 1 || revision == feed->sent_liquid[chunk] ||
            (packed->revision != revision && !pack(bulletin, cells, chunk, packed)))
            continue;
        post_chunk(feed, bulletin, MESSAGE_LIQUID, chunk, packed);
        feed->sent_liquid[chunk] = revision;
        left--;
    }
}

/// Returns false if this round has no time left to pack it.
static bool send_chunk(Feed *feed, Bulletin *bulletin, int chunk, long *allowance) {
    struct PackedChunk *packed = &bulletin->chunks[chunk];
    uint32_t revision = chunk_revision(terrain_of(bulletin), chunk);
    if (packed->revision != revision &&
        ((allowance && bulletin->packs_left-- <= 0) || !pack(bulletin, terrain_of(bulletin), chunk, packed)))
        return false;
    post_chunk(feed, bulletin, MESSAGE_CHUNK, chunk, packed);
    feed->sent_revisions[chunk] = revision;
    feed->map_bytes += packed->bytes.count;
    if (allowance)
        *allowance -= (long)packed->bytes.count;
    return true;
}

/// Sends the chunks that are owed, from the rim inward: the middle is fought over, and would only go stale.
static bool send_owed_chunks(Feed *feed, Bulletin *bulletin, long *allowance) {
    for (int i = 0; i < CHUNKS; i++) {
        int chunk = i % 2 ? CHUNKS - 1 - i / 2 : i / 2;
        if (!feed->sent_revisions[chunk] &&
            ((allowance && *allowance <= 0) || !send_chunk(feed, bulletin, chunk, allowance)))
            return false;
    }
    return true;
}

/// Edits can only be applied to a whole map. So first come the chunks that have changed since they were sent, and
/// these wait for no allowance, or a busy match could outrun them for ever.
static bool catch_up(Feed *feed, Bulletin *bulletin, bool is_paced) {
    long unlimited = 1L << 30;
    is_paced = is_paced && feed->catch_up_rounds++ < MOST_CATCH_UP_ROUNDS;
    for (int chunk = 0; chunk < CHUNKS; chunk++)
        if (feed->sent_revisions[chunk] != chunk_revision(terrain_of(bulletin), chunk) &&
            !send_chunk(feed, bulletin, chunk, is_paced ? &unlimited : NULL))
            return false;
    return true;
}

static void send_news(Feed *feed, Bulletin *bulletin, bool with_changes, int checked_chunk, uint32_t hash) {
    Codec message = wire_begin(&bulletin->message, MESSAGE_NEWS);
    for (size_t i = 0; with_changes && i < bulletin->edits.count; i++) {
        codec_bool(&message, &(bool){true});
        wire_edit(&message, &bulletin->edits.items[i]);
    }
    codec_bool(&message, &(bool){false});
    for (size_t i = 0; with_changes && i < bulletin->events.count; i++)
        if (wire_event_is_for(bulletin->arena, &bulletin->events.items[i], feed->viewer)) {
            Event event = bulletin->events.items[i];
            codec_bool(&message, &(bool){true});
            wire_event(&message, &event);
        }
    codec_bool(&message, &(bool){false});
    codec_int(&message, &checked_chunk, -1, CHUNKS - 1);
    codec_bits(&message, &hash, checked_chunk < 0 ? 0 : 32);
    // The viewer's own state goes in this lane, so that it always fits the terrain that it is predicted over.
    codec_int(&message, &feed->viewer, NOBODY, MAX_PLAYERS - 1);
    if (feed->viewer != NOBODY) {
        OwnState own;
        own_capture(&bulletin->arena->players[feed->viewer], &own);
        wire_tick(&message, &feed->answered);
        codec_delta(&message, own.values, feed->own.values, OWN_VALUES);
        feed->own = own;
    }
    feed_post(feed, LANE_ORDERED, &message);
}

void feed_check(Feed *feed, Bulletin *bulletin, int chunk) {
    send_news(feed, bulletin, false, chunk, fray_chunk_hash(terrain_of(bulletin), chunk));
}

static int team_of(const Feed *feed, const Bulletin *bulletin) {
    return feed->viewer == NOBODY ? SPECTATORS : bulletin->arena->players[feed->viewer].team;
}

static void send_snapshot(Feed *feed, Bulletin *bulletin, Lane lane) {
    static const Snapshot nothing;
    Snapshot *view = &bulletin->views[team_of(feed, bulletin)];
    const Snapshot *base = &feed->history[feed->acknowledged / TICKS_A_SNAPSHOT % SNAPSHOT_HISTORY];
    int age = view->tick - feed->acknowledged;
    if (feed->acknowledged == 0 || base->tick != feed->acknowledged || age <= 0 ||
        age >= SNAPSHOT_HISTORY * TICKS_A_SNAPSHOT) {
        base = &nothing;
        age = 0;
    }
    Codec message = wire_begin(&bulletin->message, MESSAGE_SNAPSHOT);
    codec_int(&message, &feed->match, 0, UINT8_MAX);
    wire_tick(&message, &view->tick);
    codec_int(&message, &age, 0, SNAPSHOT_HISTORY * TICKS_A_SNAPSHOT - 1);
    codec_delta(&message, view->values, base->values, SNAPSHOT_VALUES);
    feed->history[view->tick / TICKS_A_SNAPSHOT % SNAPSHOT_HISTORY] = *view;
    feed_post(feed, lane, &message);
}

void feed_send(Feed *feed, Bulletin *bulletin, long *allowance) {
    if (!feed->has_begun || feed->match != bulletin->match)
        send_match(feed, bulletin);
    bool was_live = feed->is_live;
    if (!was_live && !(send_owed_chunks(feed, bulletin, allowance) && catch_up(feed, bulletin, allowance)))
        return;
    feed->is_live = true;
    int team = team_of(feed, bulletin);
    if (feed->roster_revision != bulletin->roster_revisions[team] || feed->roster_team != team) {
        Codec message = wire_begin(&bulletin->message, MESSAGE_ROSTER);
        wire_roster(&message, &bulletin->rosters[team]);
        feed_post(feed, LANE_ORDERED, &message);
        feed->roster_revision = bulletin->roster_revisions[team];
        feed->roster_team = team;
    }
    send_liquid(feed, bulletin);
    send_snapshot(feed, bulletin, was_live ? LANE_FAST : LANE_ORDERED);
    send_news(feed, bulletin, was_live, bulletin->checked_chunk, bulletin->checked_hash);
    if (!was_live) {
        Codec message = wire_begin(&bulletin->message, MESSAGE_GO);
        feed_post(feed, LANE_ORDERED, &message);
    }
    send_owed_chunks(feed, bulletin, allowance); // Repairs.
}
