// A copy of a match that is played elsewhere, kept from a feed. Others are shown a moment in the past, between two
// snapshots. The viewer's own player is predicted a moment into the future.
#pragma once

#include "server/host.h"
#include "server/wire/snapshot.h"

enum { MOST_UNANSWERED = 256 };

struct Replica {
    Host *host; ///< Whose arena the copy becomes.
    MatchCard card;
    Arena *arena;        ///< As shown, with predictions laid over it.
    bool is_live;        ///< The map is whole, and the host has the arena.
    FrayGrid *confirmed; ///< The terrain as the server has it.
    int chunk_count;
    uint32_t confirmed_revisions[CHUNKS], shown_revisions[CHUNKS]; ///< When the two were last the same.
    bool is_drifted[CHUNKS], is_reported[CHUNKS];
    int checks, drifts;

    Snapshot snapshots[SNAPSHOT_HISTORY];
    int newest_tick;
    float shown_tick;

    int viewer;
    OwnState own;
    struct BatchItem commands[MOST_UNANSWERED]; ///< A ring, by number.
    int answered, issued;
    bool must_reconcile;
    int corrections;
};

Replica *replica_create(Host *host, FrayError *error);
void replica_destroy(Replica *replica);

/// Takes one message of a feed. After a fault the copy cannot be trusted.
bool replica_receive(Replica *replica, const uint8_t *data, size_t size, FrayError *error);

/// Makes the terrain that is shown the confirmed one, with the unanswered commands run over it.
void replica_reconcile(Replica *replica);

/// Runs the viewer's current command ahead of the server, and queues it.
void replica_predict(Replica *replica);

/// Moves everything else on by a tick, to `tick`.
void replica_show(Replica *replica, float tick);

/// The moment to show next, for a live feed: steadily behind the newest snapshot.
float replica_next_tick(const Replica *replica);
