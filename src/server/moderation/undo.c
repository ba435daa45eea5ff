// A block that is put back in the air would fall at once, so mending spreads out from what stands.
#include "server/moderation/journal.h"

enum { MENDS_A_TICK = 256 };

static int compare_places(const void *one, const void *other) {
    const Entry *a = &((const Mend *)one)->entry, *b = &((const Mend *)other)->entry;
    return a->block.y != b->block.y ? a->block.y - b->block.y : a->z != b->z ? a->z - b->z : a->x - b->x;
}

static int compare_mends(const void *one, const void *other) {
    int places = compare_places(one, other);
    return places ? places : ((const Mend *)one)->order < ((const Mend *)other)->order ? -1 : 1;
}

/// The queue has room for every mend.
static void enqueue(Journal *journal, Mend *mend) {
    if (!mend->is_queued)
        journal->queue.items[journal->queue.count++] = (size_t)(mend - journal->mends.items);
    mend->is_queued = true;
}

static void enqueue_neighbours(Journal *journal, FrayCell cell) {
    for (FraySide side = 0; side < FRAY_SIDES; side++) {
        FrayCell next = cell_add(cell, fray_side_axes(side).normal);
        Mend key = {.entry = {(uint16_t)next.x, (uint16_t)next.z, .block.y = (uint8_t)next.y}};
        Mend *mend = bsearch(&key, journal->mends.items, journal->mends.count, sizeof key, compare_places);
        if (mend && mend->entry.act != ACT_PLACED)
            enqueue(journal, mend);
    }
}

static bool is_wanted(const Entry *entry, int doer, int since_tick) {
    return entry->hand.doer == doer && entry->tick >= since_tick && !entry->is_undone;
}

bool undo_begin(Journal *journal, const Arena *arena, int doer, int since_tick, FrayError *error) {
    if (journal->mends.count > 0)
        return fray_fail(error, "another undo is still under way");
    size_t count = 0, kept = 0;
    for (uint64_t i = journal_oldest(journal); i < journal->count; i++)
        count += is_wanted(journal_entry(journal, i), doer, since_tick);
    if (count == 0)
        return fray_fail(error, "they have changed no block in that time");
    if (!fray_list_reserve(&journal->mends, count) || !fray_list_reserve(&journal->queue, count))
        return fray_fail_memory(error);
    Mend *mends = journal->mends.items;
    for (uint64_t i = journal_oldest(journal); i < journal->count; i++)
        if (is_wanted(journal_entry(journal, i), doer, since_tick)) {
            mends[kept++] = (Mend){*journal_entry(journal, i), .order = i};
            journal_entry(journal, i)->is_undone = true;
        }
    qsort(mends, count, sizeof *mends, compare_mends);
    for (size_t i = 0; i < count; i++)
        if (i == 0 || compare_places(&mends[i], &mends[journal->mends.count - 1]) != 0)
            mends[journal->mends.count++] = mends[i];
    FOR_EACH (Mend, mend, journal->mends)
        if (mend->entry.act != ACT_PLACED && cell_touches_block(world_terrain(&arena->world), entry_cell(&mend->entry)))
            enqueue(journal, mend);
    return true;
}

/// What others have built there since is left alone.
static void apply(Journal *journal, Arena *arena, const Entry *entry) {
    FrayCell cell = entry_cell(entry);
    bool is_solid = fray_grid_is_solid(world_terrain(&arena->world), cell);
    bool is_theirs = is_solid && journal_builder(journal, cell).doer == entry->hand.doer;
    FrayEdit edit = {FRAY_EDIT_CLEAR, cell, cell, .owner = NOBODY};
    if (entry->act == ACT_PLACED) {
        if (is_theirs)
            world_edit(&arena->world, &edit);
        return;
    }
    edit.op = FRAY_EDIT_FILL;
    edit.block = (FrayBlock){.kind = entry->block.kind == FRAY_BLOCK_ROOT ? FRAY_BLOCK_MAP : entry->block.kind,
                             .finish = entry->block.finish,
                             .colour = entry->block.colour};
    if (!is_solid || is_theirs) {
        world_edit(&arena->world, &edit);
        journal_set_builder(journal, cell, entry->builder);
    }
    enqueue_neighbours(journal, cell);
}

static bool is_buried(const FrayGrid *terrain, FrayBox body) {
    const Vec3 slack = {0.05f, 0.05f, 0.05f};
    CellBox cells = {cell_at(v3_add(body.low, slack)), cell_at(v3_sub(body.high, slack))};
    FOR_EACH_CELL (cell, cells)
        if (fray_grid_is_solid(terrain, cell))
            return true;
    return false;
}

static void dig_players_out(Arena *arena) {
    FOR_EACH_PLAYER (Player, player, arena)
        while (player_is_alive(player) && player->mover.stance != STANCE_TUMBLE &&
               is_buried(world_terrain(&arena->world), player_box(player, 0))) {
            Vec3 feet = player->mover.position;
            player_move_to(player, v3(feet.x, (float)(cell_at(v3_above(feet, 0.05f)).y + 1) * FRAY_BLOCK_M, feet.z));
        }
}

void undo_tend(Journal *journal, Arena *arena) {
    if (journal->mends.count == 0)
        return;
    for (int i = 0; i < MENDS_A_TICK && journal->mended < journal->queue.count; i++)
        apply(journal, arena, &journal->mends.items[journal->queue.items[journal->mended++]].entry);
    dig_players_out(arena);
    if (journal->mended < journal->queue.count)
        return;
    // What they laid goes last and from the top, so that nothing falls that the mended ground would have held.
    for (size_t i = journal->mends.count; i-- > 0;)
        if (journal->mends.items[i].entry.act == ACT_PLACED)
            enqueue(journal, &journal->mends.items[i]);
    if (journal->mended == journal->queue.count)
        journal->mends.count = journal->queue.count = journal->mended = 0;
}
