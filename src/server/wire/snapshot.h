// The state of a match as arrays of whole numbers, so that what is sent is their differences.
#pragma once

#include "server/wire/wire.h"

enum {
    MATCH_VALUES = 128,
    PLAYER_VALUES = 112,
    FIXTURE_VALUES = 13,
    SNAPSHOT_VALUES = MATCH_VALUES + MAX_PLAYERS * PLAYER_VALUES + MAX_FIXTURES * FIXTURE_VALUES,
    OWN_VALUES = 320 + MOST_WEAPONS
};

/// What one viewer may know, rounded.
typedef struct Snapshot {
    int tick;
    int32_t values[SNAPSHOT_VALUES];
} Snapshot;

/// All of one player, exactly, for their own client to predict from.
typedef struct OwnState {
    int32_t values[OWN_VALUES];
} OwnState;

/// `team` is the viewer's, or SPECTATORS.
void snapshot_capture(const Arena *arena, int team, Snapshot *snapshot);

/// These keep every value within what the rules and the view can bear, whatever was sent.
void snapshot_restore_match(const Snapshot *snapshot, Arena *arena, ArenaRules *rules);
void snapshot_restore_player(const Snapshot *snapshot, int id, Player *player);

void own_capture(const Player *player, OwnState *state);
void own_restore(const OwnState *state, Player *player);
