// Who laid and who destroyed each block of this match, and the undoing of it.
#pragma once

#include "arena/arena.h"

enum { JOURNAL_BLOCKS = 1 << 19, NO_DOER = 0 };

typedef enum Act { ACT_PLACED, ACT_DESTROYED, ACT_UNDERMINED } Act;

/// Someone's number, which outlasts their place among the players, and the team that they were in.
typedef struct Hand {
    uint16_t doer : 15, team : 1;
} Hand;

typedef struct Entry {
    uint16_t x, z;
    FrayBlock block; ///< It has the height.
    int tick;
    Hand hand, builder; ///< The second laid what was destroyed.
    uint8_t act;
    bool is_undone;
} Entry;

/// What an undo wants of one cell.
typedef struct Mend {
    Entry entry; ///< The doer's earliest there.
    uint64_t order;
    bool is_queued;
} Mend;

/// All zero is empty.
typedef struct Journal {
    Entry *entries; ///< A ring.
    uint64_t count;
    Hand **builders; ///< For each column that has been built in, a Hand for each height.
    FRAY_LIST(Mend) mends;
    FRAY_LIST(size_t) queue; ///< Of the mends, in an order that leaves nothing in the air.
    size_t mended;
} Journal;

void journal_clear(Journal *journal);

/// Call it for each change, in order. Without the memory, it notes nothing.
void journal_note(Journal *journal, const Arena *arena, const FrayTerrainChange *change, Hand hand);

Hand journal_builder(const Journal *journal, FrayCell cell);
void journal_set_builder(Journal *journal, FrayCell cell, Hand hand);

static inline uint64_t journal_oldest(const Journal *journal) {
    return journal->count > JOURNAL_BLOCKS ? journal->count - JOURNAL_BLOCKS : 0;
}

static inline Entry *journal_entry(const Journal *journal, uint64_t number) {
    return &journal->entries[number % JOURNAL_BLOCKS];
}

static inline FrayCell entry_cell(const Entry *entry) {
    return (FrayCell){entry->x, entry->block.y, entry->z};
}

/// Plans to put back what a doer has destroyed since a tick, and to take away what they laid.
bool undo_begin(Journal *journal, const Arena *arena, int doer, int since_tick, FrayError *error);

/// Does a tick's share of it.
void undo_tend(Journal *journal, Arena *arena);
