// MODE-FORT. A heart is blocks that cannot be broken, and takes the damage that is meant for them.
#include "arena/arena.h"

enum { BEHIND_FLAG = 6, ALARM_HP = 1000 };

CellBox heart_box(const Arena *arena, int team) {
    FrayCell middle = arena->layout.bases[team].flag;
    middle.x += middle.x < arena->layout.bases[!team].flag.x ? -BEHIND_FLAG : BEHIND_FLAG;
    middle = (FrayCell){clamp_int(middle.x, 1, FRAY_MAP_SIDE - 2), clamp_int(middle.y, 1, FRAY_GRID_HEIGHT - 4) + 1,
                        clamp_int(middle.z, 1, FRAY_MAP_SIDE - 2)};
    return (CellBox){cell_sub(middle, (FrayCell){1, 1, 1}), cell_add(middle, (FrayCell){1, 1, 1})};
}

/// Each stands on a stem that reaches the sea bed, so it cannot be undermined.
void hearts_start(Arena *arena) {
    arena->match.full_score = HEART_HP;
    for (int team = 0; team < TEAMS; team++) {
        CellBox box = heart_box(arena, team);
        FrayEdit edit = {FRAY_EDIT_FILL, {box.low.x, 1, box.low.z}, box.high, .owner = NOBODY};
        edit.block = (FrayBlock){.kind = FRAY_BLOCK_ROOT, .finish = FRAY_FINISH_GLAZE, .colour = 0x4a2616};
        world_edit(&arena->world, &edit);
        edit.from = box.low;
        edit.block = (FrayBlock){.kind = FRAY_BLOCK_ROOT, .finish = FRAY_FINISH_KNIT, .colour = team_defs[team].colour};
        world_edit(&arena->world, &edit);
        arena->match.hearts[team].hp = HEART_HP;
        arena->match.score[team] = HEART_HP;
    }
}

static void harm(Arena *arena, int team, float amount, int attacker) {
    Heart *heart = &arena->match.hearts[team];
    CellBox box = heart_box(arena, team);
    Vec3 middle = box_middle(box_of_cells(box));
    if (heart->hp <= 0 || amount <= 0 || arena_team_of(arena, attacker) == team || arena->is_replica ||
        arena->match.is_over)
        return;
    float before = heart->hp;
    heart->hp = max_float(before - amount, 0);
    world_emit(&arena->world, (Event){EVENT_PRUNE, FIXTURE_NONE, attacker, NOBODY, .position = middle});
    if (heart->hp == 0) {
        world_edit(&arena->world, &(FrayEdit){FRAY_EDIT_CLEAR, box.low, box.high, .owner = attacker});
        match_tell(arena, NEWS_HEART_BROKEN, team, attacker, middle);
    } else if (floor_int((before - 1) / ALARM_HP) != floor_int((heart->hp - 1) / ALARM_HP) || before == HEART_HP) {
        match_tell(arena, NEWS_HEART_STRUCK, team, attacker, middle);
    } else {
        return;
    }
    if (attacker != NOBODY)
        arena->players[attacker].record.score += OBJECTIVE_SCORE;
}

void hearts_chip(Arena *arena, FrayCell cell, float amount, int attacker) {
    for (int team = 0; arena->match.mode == MODE_FORT && team < TEAMS; team++) {
        CellBox box = heart_box(arena, team);
        if (cell_equal(cell_min(cell_max(cell, box.low), box.high), cell))
            harm(arena, team, amount, attacker);
    }
}

void hearts_blast(Arena *arena, const FrayDamage *damage) {
    for (int team = 0; arena->match.mode == MODE_FORT && team < TEAMS; team++) {
        FrayBox box = box_of_cells(heart_box(arena, team));
        Vec3 source = nearest_on_line(damage->from, damage->to, box_middle(box));
        float out = v3_distance(source, box_nearest(box, source)) / damage->radius_m;
        harm(arena, team, out > 1 ? 0 : damage->strength * (damage->fades ? 1 - out : 1), damage->owner);
    }
}

bool team_can_spawn(const Arena *arena, int team) {
    const Heart *heart = &arena->match.hearts[team];
    if (arena->match.mode == MODE_TD)
        return team == SURVIVORS;
    return arena->match.mode != MODE_FORT || (heart->hp > 0 && !heart->is_submerged);
}

/// Blocks on its top keep it dry only if they cover all of it.
static bool is_submerged(const Arena *arena, int team) {
    CellBox top = heart_box(arena, team);
    int wet = 0, dry = 0;
    top.low.y = ++top.high.y;
    FOR_EACH_CELL (cell, top)
        if (!fray_grid_is_solid(world_terrain(&arena->world), cell))
            *(liquid_has(&arena->liquid, cell) ? &wet : &dry) += 1;
    return wet > 0 && dry == 0;
}

static void flood(Arena *arena) {
    Liquid *liquid = &arena->liquid;
    if (!liquid->cells || arena->world.tick % LIQUID_STEP_TICKS != 0)
        return;
    bool was_dry = fray_grid_block_count(liquid->cells) == 0;
    liquid_step(liquid, world_terrain(&arena->world), arena->world.tick % TICK_HZ == 0);
    if (was_dry && fray_grid_block_count(liquid->cells) > 0)
        match_tell(arena, NEWS_BREACH, 0, NOBODY, v3(0, 0, 0));
}

void hearts_tick(Arena *arena) {
    bool is_out[TEAMS];
    flood(arena);
    for (int team = 0; team < TEAMS; team++) {
        Heart *heart = &arena->match.hearts[team];
        bool was_submerged = heart->is_submerged;
        heart->is_submerged = heart->hp > 0 && is_submerged(arena, team);
        if (heart->is_submerged && !was_submerged)
            match_tell(arena, NEWS_HEART_DROWNED, team, NOBODY, box_middle(box_of_cells(heart_box(arena, team))));
        arena->match.score[team] = (int)ceilf(heart->hp);
        is_out[team] = !team_can_spawn(arena, team);
    }
    FOR_EACH_PLAYER (const Player, player, arena)
        is_out[player->team] &= player->life == LIFE_GHOST;
    if (is_out[0] || is_out[1])
        match_end(arena, is_out[0] && is_out[1] ? WINNER_DRAW : is_out[0]);
}
