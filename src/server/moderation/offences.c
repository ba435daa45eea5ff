// What the moderator looks for, and what each costs (MOD-3, MOD-4).
#include "server/service/service.h"

#define ENEMY_NEAR_M 15.0f

enum {
    FLOOD_GAP_S = 5,    ///< Lines dropped within this are one flood.
    WALLING_GAP_S = 20, ///< And one who is shut in again within this was shut in once.
    DROP_S = 15,        ///< The sea takes a while.
    CELL_BLOCKS = 48,   ///< Less room than this is a prison,
    WALL_BLOCKS = 3,    ///< if there is no way out of it this near the floor.
};

static const float costs[OFFENCES] = {[OFFENCE_WRECKING] = 1.0f / 20,
                                      [OFFENCE_WALLING] = 10,
                                      [OFFENCE_DROPPING] = 10,
                                      [OFFENCE_BUSH] = 5,
                                      [OFFENCE_FLOOD] = 5};

static void charge(Conduct *conduct, Offence offence) {
    if (conduct)
        conduct->points[offence] += costs[offence];
}

void moderator_note_flood(Service *service, Conduct *conduct) {
    if (service->moderation.tick < conduct->flood_tick)
        return;
    conduct->flood_tick = service->moderation.tick + FLOOD_GAP_S * TICK_HZ;
    charge(conduct, OFFENCE_FLOOD);
}

static bool is_in_zone(const Arena *arena, int team, FrayCell cell) {
    return zone_holds(arena->layout.bases[team].zone, cell.x, cell.z);
}

/// One who has just been fragged counts, or the shot that did it would be an offence.
static bool is_enemy_near(const Arena *arena, int team, Vec3 point) {
    FOR_EACH_PLAYER (const Player, player, arena)
        if (player->team != team && player->lives > 0 && (player->life != LIFE_GHOST || player->life_ticks < TICK_HZ) &&
            v3_distance(player->mover.position, point) < ENEMY_NEAR_M)
            return true;
    return false;
}

static bool is_teams_own(const Arena *arena, const Entry *entry) {
    int team = entry->hand.team;
    if (is_in_zone(arena, !team, entry_cell(entry)))
        return false;
    if (entry->builder.doer != NO_DOER)
        return entry->builder.team == team && entry->builder.doer != entry->hand.doer;
    return is_in_zone(arena, team, entry_cell(entry));
}

static bool is_ally(const Player *player, const FrayTerrainChange *change, Hand hand) {
    return player_is_alive(player) && player->team == hand.team && player->id != change->result.owner;
}

static bool stands_on(const Player *player, const FrayRubbleRun *run) {
    Vec3 feet = player->mover.position, top = cell_floor((FrayCell){run->x, run->top, run->z});
    return fabsf(feet.y - top.y) < FRAY_BLOCK_M && fabsf(feet.x - top.x) < FRAY_BLOCK_M &&
           fabsf(feet.z - top.z) < FRAY_BLOCK_M;
}

/// A collapse is judged by where it was cut, so one cut in a fight excuses all that falls.
static void judge_destruction(Service *service, const FrayTerrainChange *change, Conduct *conduct, Hand hand,
                              uint64_t first) {
    Moderation *moderation = &service->moderation;
    const Journal *journal = &moderation->journal;
    const Arena *arena = service->host->arena;
    if (is_enemy_near(arena, hand.team, cell_centre(entry_cell(journal_entry(journal, first)))))
        return;
    for (uint64_t i = first; i < journal->count; i++)
        if (is_teams_own(arena, journal_entry(journal, i)))
            charge(conduct, OFFENCE_WRECKING);
    const FrayRubbleRun *runs = fray_scene_changes(arena->world.scene).rubble->runs.items + change->first_run;
    FOR_EACH_PLAYER (const Player, player, arena)
        for (size_t i = 0; i < change->run_count && is_ally(player, change, hand); i++)
            if (stands_on(player, &runs[i])) {
                moderation->watches[player->id].dropper = conduct;
                moderation->watches[player->id].dropped_tick = moderation->tick;
            }
}

/// The blocks of the journal from `first` on are taken to be absent.
static bool is_shut_in(const Journal *journal, const FrayGrid *terrain, FrayCell feet, uint64_t first) {
    FrayCell room[CELL_BLOCKS] = {feet};
    for (int count = 1, at = 0; at < count; at++)
        for (FraySide side = 0; side < FRAY_SIDES; side++) {
            FrayCell next = cell_add(room[at], fray_side_axes(side).normal);
            bool is_open = !fray_grid_is_solid(terrain, next);
            for (uint64_t i = first; !is_open && i < journal->count; i++)
                is_open = cell_equal(entry_cell(journal_entry(journal, i)), next);
            for (int i = 0; is_open && i < count; i++)
                is_open = !cell_equal(room[i], next);
            if (!is_open || next.y >= feet.y + WALL_BLOCKS)
                continue;
            if (count == CELL_BLOCKS)
                return false;
            room[count++] = next;
        }
    return true;
}

static void judge_building(Service *service, const FrayTerrainChange *change, Conduct *conduct, Hand hand,
                           uint64_t first) {
    Moderation *moderation = &service->moderation;
    const Journal *journal = &moderation->journal;
    const FrayGrid *terrain = world_terrain(&service->host->arena->world);
    FOR_EACH_PLAYER (const Player, player, service->host->arena) {
        FrayCell feet = cell_at(v3_above(player->mover.position, 0.1f));
        Watch *watch = &moderation->watches[player->id];
        if (!is_ally(player, change, hand) || moderation->tick < watch->walled_tick ||
            !is_shut_in(journal, terrain, feet, journal->count) || is_shut_in(journal, terrain, feet, first))
            continue;
        watch->walled_tick = moderation->tick + WALLING_GAP_S * TICK_HZ;
        charge(conduct, OFFENCE_WALLING);
    }
}

static Hand hand_of(Service *service, const FrayTerrainChange *change) {
    if (change->result.owner == NOBODY)
        return (Hand){0};
    const Player *player = &service->host->arena->players[change->result.owner];
    Watch *watch = &service->moderation.watches[player->id];
    if (change->edit.op == FRAY_EDIT_SETTLE || !player->is_present)
        return watch->cutter;
    Hand hand = {conduct_doer(&service->moderation, conduct_of_player(service, player)), player->team};
    watch->cutter = change->result.removed > 0 ? hand : watch->cutter;
    return hand;
}

static void watch_change(Service *service, const FrayTerrainChange *change) {
    Moderation *moderation = &service->moderation;
    Hand hand = hand_of(service, change);
    uint64_t first = moderation->journal.count;
    journal_note(&moderation->journal, service->host->arena, change, hand);
    if (hand.doer == NO_DOER || first == moderation->journal.count)
        return;
    Conduct *conduct = &moderation->conducts[hand.doer - 1];
    conduct->has_edits = true;
    first = first < journal_oldest(&moderation->journal) ? journal_oldest(&moderation->journal) : first;
    (change->edit.op == FRAY_EDIT_PLACE ? judge_building : judge_destruction)(service, change, conduct, hand, first);
}

static void watch_frag(Moderation *moderation, const Event *frag) {
    Watch *watch = &moderation->watches[frag->target];
    bool is_by_falling = frag->what == CAUSE_FALL || frag->what == CAUSE_SEA || frag->what == CAUSE_FLOOD;
    if (is_by_falling && frag->actor == NOBODY && moderation->tick - watch->dropped_tick < DROP_S * TICK_HZ)
        charge(watch->dropper, OFFENCE_DROPPING);
    watch->dropper = NULL;
}

static void watch_bushes(Service *service) {
    const Arena *arena = service->host->arena;
    for (int i = 0; i < MAX_FIXTURES; i++) {
        const Fixture *bush = &arena->fixtures[i];
        FrayCell *judged = &service->moderation.bushes[i];
        bool is_one = i < arena->fixture_count && bush->kind == FIXTURE_BUSH && bush->owner != NOBODY;
        FrayCell cell = is_one ? fixture_cell(bush) : (FrayCell){0};
        if (is_one && !cell_equal(cell, *judged) && is_in_zone(arena, bush->team, cell))
            charge(conduct_of_player(service, &arena->players[bush->owner]), OFFENCE_BUSH);
        *judged = cell;
    }
}

void moderator_watch(Service *service) {
    const World *world = &service->host->arena->world;
    FrayChanges changes = fray_scene_changes(world->scene);
    for (size_t i = 0; i < changes.edit_count; i++)
        watch_change(service, &changes.edits[i]);
    for (const Event *event = world->events; event < world->events + world->event_count; event++)
        if (event->kind == EVENT_FRAG)
            watch_frag(&service->moderation, event);
    watch_bushes(service);
}
