#include "server/moderation/journal.h"

enum { COLUMNS = FRAY_MAP_SIDE * FRAY_MAP_SIDE };

void journal_clear(Journal *journal) {
    for (int i = 0; journal->builders && i < COLUMNS; i++)
        free(journal->builders[i]);
    free(journal->builders);
    free(journal->entries);
    fray_list_free(&journal->mends);
    fray_list_free(&journal->queue);
    *journal = (Journal){0};
}

Hand journal_builder(const Journal *journal, FrayCell cell) {
    const Hand *column = journal->builders ? journal->builders[cell.z * FRAY_MAP_SIDE + cell.x] : NULL;
    return column ? column[cell.y] : (Hand){0};
}

void journal_set_builder(Journal *journal, FrayCell cell, Hand hand) {
    Hand **column = &journal->builders[cell.z * FRAY_MAP_SIDE + cell.x];
    if (!*column && hand.doer != NO_DOER)
        *column = fray_allocate(FRAY_GRID_HEIGHT, sizeof **column, NULL);
    if (*column)
        (*column)[cell.y] = hand;
}

static void add(Journal *journal, const Arena *arena, FrayCell cell, FrayBlock block, Act act, Hand hand) {
    block.y = (uint8_t)cell.y;
    *journal_entry(journal, journal->count++) =
        (Entry){(uint16_t)cell.x,   (uint16_t)cell.z, block, arena->world.tick, hand, journal_builder(journal, cell),
                .act = (uint8_t)act};
    journal_set_builder(journal, cell, act == ACT_PLACED ? hand : (Hand){0});
}

/// An edit does not say which of its cells were empty. They are those of its kind that nobody has yet laid.
static void note_placed(Journal *journal, const Arena *arena, const FrayTerrainChange *change, CellBox box, Hand hand) {
    uint32_t left = change->result.added;
    FrayBlock block;
    FOR_EACH_CELL (cell, box)
        if (left > 0 && fray_grid_block(world_terrain(&arena->world), cell, &block) &&
            block.kind == change->edit.block.kind && journal_builder(journal, cell).doer == NO_DOER) {
            add(journal, arena, cell, block, ACT_PLACED, hand);
            left--;
        }
}

void journal_note(Journal *journal, const Arena *arena, const FrayTerrainChange *change, Hand hand) {
    const FrayEdit *edit = &change->edit;
    const FrayRubble *rubble = fray_scene_changes(arena->world.scene).rubble;
    if (!journal->entries)
        journal->entries = fray_allocate(JOURNAL_BLOCKS, sizeof *journal->entries, NULL);
    if (!journal->builders)
        journal->builders = fray_allocate(COLUMNS, sizeof(Hand *), NULL);
    if (!journal->entries || !journal->builders)
        return;
    if (edit->op == FRAY_EDIT_PLACE) { // All that can fall is what was laid in the air, and never stood.
        if (hand.doer != NO_DOER)
            note_placed(journal, arena, change,
                        (CellBox){cell_min(edit->from, edit->to), cell_max(edit->from, edit->to)}, hand);
        return;
    }
    for (size_t i = change->first_run; i < change->first_run + change->run_count; i++) {
        const FrayRubbleRun *run = &rubble->runs.items[i];
        for (int y = run->bottom; y < run->top; y++)
            add(journal, arena, (FrayCell){run->x, y, run->z}, fray_rubble_block(rubble, run, y),
                run->fell ? ACT_UNDERMINED : ACT_DESTROYED, hand);
    }
}
