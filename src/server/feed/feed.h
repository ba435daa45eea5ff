// What one viewer is sent: the map, and then news and snapshots. A client has a feed, and so has a recording.
#pragma once

#include "net/link.h"
#include "server/wire/snapshot.h"

/// What all feeds share.
typedef struct Bulletin {
    const Arena *arena;
    int match; ///< Counts up, in one byte.
    FRAY_LIST(StreamEdit) edits;
    FRAY_LIST(Event) events;
    Roster rosters[SPECTATORS + 1]; ///< One who is disguised has another name for the other team.
    int roster_revisions[SPECTATORS + 1];
    int checked_chunk; ///< Whose hash goes with this news, or -1.
    uint32_t checked_hash;
    uint32_t checked_revisions[CHUNKS];
    int next_check;
    struct PackedChunk {
        FrayBytes bytes;
        uint32_t revision;
    } chunks[CHUNKS], liquid_chunks[CHUNKS];
    int packs_left; ///< This round.
    Snapshot views[SPECTATORS + 1];
    FrayBytes message, scratch;
} Bulletin;

void bulletin_begin_match(Bulletin *bulletin, const Arena *arena);

/// Takes in the arena's events and changes, before they are forgotten.
bool bulletin_gather(Bulletin *bulletin, bool by_hand, FrayError *error);

/// Each round of sending lies between these.
void bulletin_open_round(Bulletin *bulletin);
void bulletin_close_round(Bulletin *bulletin);
void bulletin_free(Bulletin *bulletin);

typedef struct Feed {
    void (*send)(void *context, Lane lane, const FrayBytes *message);
    void *context;
    int viewer;       ///< A player, or NOBODY.
    int answered;     ///< The viewer's last command that has been run.
    int acknowledged; ///< The tick of the latest snapshot that is known to have arrived; 0 for none.

    int match;
    bool has_begun, is_live;
    int catch_up_rounds;
    uint32_t sent_revisions[CHUNKS]; ///< 0 for a chunk that is owed.
    uint32_t sent_liquid[CHUNKS];
    int roster_revision, roster_team;
    OwnState own;
    Snapshot history[SNAPSHOT_HISTORY];
    size_t bytes, map_bytes;
} Feed;

/// Sends a round. Of the map, it sends no more once `*allowance` bytes are spent; with NULL, all that is owed.
void feed_send(Feed *feed, Bulletin *bulletin, long *allowance);

/// Sends a message that was begun in `bulletin->message`.
void feed_post(Feed *feed, Lane lane, const Codec *message);

/// A chunk's hash, outside the usual round of checks.
void feed_check(Feed *feed, Bulletin *bulletin, int chunk);
