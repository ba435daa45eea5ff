#include "arena/weapons/building.h"

/// A press shorter than this is a click, even if the aim moved meanwhile.
#define CLICK_S 0.15f

FrayBlock building_block(int team) {
    return (FrayBlock){.kind = FRAY_BLOCK_PLACED, .finish = FRAY_FINISH_KNIT, .colour = team_defs[team].colour};
}

/// The face of a ledge cannot be seen from on top of it. Aiming just past the edge stands for it, to lay bridges.
static bool aim_past_edge(const FrayGrid *terrain, const Player *player, Vec3 eye, Vec3 aim, Spot *target) {
    if (!player->mover.grounded || aim.y > -0.5f)
        return false;
    FrayCell under = mover_cell(&player->mover);
    under.y--;
    Vec3 point = v3_along(eye, aim, ((float)under.y + 0.9f - eye.y) / aim.y);
    FrayCell cell = {floor_int(point.x), under.y, floor_int(point.z)};
    *target = (Spot){cell, {cell.x - under.x, 0, cell.z - under.z}};
    return abs(target->normal.x) + abs(target->normal.z) == 1 && fray_grid_is_solid(terrain, under) &&
           !fray_grid_is_solid(terrain, cell) && !fray_grid_is_solid(terrain, (FrayCell){cell.x, cell.y + 1, cell.z});
}

Spot building_spot(const Arena *arena, const Player *player) {
    Vec3 eye = v3_scale(mover_eye(&player->mover), 1 / FRAY_BLOCK_M), aim = player_look(player);
    FrayGridHit hit;
    if (fray_grid_trace(world_terrain(&arena->world), eye, aim, BUILD_REACH, &hit))
        return (Spot){cell_add(hit.cell, hit.normal), hit.normal};
    return (Spot){.cell = cell_at(v3_scale(v3_along(eye, aim, BUILD_REACH), FRAY_BLOCK_M))};
}

static Spot find_target(const Arena *arena, const Player *player) {
    Spot target;
    return aim_past_edge(world_terrain(&arena->world), player, v3_scale(mover_eye(&player->mover), 1 / FRAY_BLOCK_M),
                         player_look(player), &target)
               ? target
               : building_spot(arena, player);
}

bool building_is_occupied(const Arena *arena, CellBox box) {
    FOR_EACH_PLAYER (const Player, player, arena) {
        FrayCell low, high;
        mover_cells(&player->mover, &low, &high);
        low = cell_max(low, box.low);
        high = cell_min(high, box.high);
        if (player->life != LIFE_GHOST && low.x <= high.x && low.y <= high.y && low.z <= high.z)
            return true;
    }
    return false;
}

static bool is_free(const Arena *arena, FrayCell cell) {
    return cell.y < FRAY_GRID_HEIGHT && cell.y > 0 &&
           !column_has(solid_column(world_terrain(&arena->world), cell.x, cell.z), cell.y) &&
           !building_is_occupied(arena, (CellBox){cell, cell});
}

static const AttackDef *line_attack(const Hands *hands) {
    return &weapon_defs[hands->weapon].attacks[hands->has_marker ? ATTACK_MARKED_FIRE : ATTACK_FIRE];
}

static int block_price(const Hands *hands) {
    return max_int((int)line_attack(hands)->block_price, 1);
}

static void plan_line(const Arena *arena, const Player *player, FrayCell start, FrayCell end, LinePlan *plan) {
    const FrayGrid *terrain = world_terrain(&arena->world);
    plan->count = 0;
    if (!cell_touches_block(terrain, start))
        return;
    // It passes through blocks, but stops at a body or the map's edge: what lay beyond would float.
    for (FrayCell at = start; plan->count < min_int(player->blocks / block_price(&player->hands), MAX_LINE_CELLS);
         at = cell_next_on_line(start, end, at)) {
        if (is_free(arena, at))
            plan->cells[plan->count++] = at;
        else if (!fray_grid_is_solid(terrain, at))
            return;
        if (cell_equal(at, end))
            return;
    }
}

static void plan_drag(const Arena *arena, const Player *player, LinePlan *plan) {
    const Hands *hands = &player->hands;
    FrayCell start = hands->site;
    bool is_click =
        !hands->has_marker && (hands->charge_ticks < ticks_in(CLICK_S) || player_def(player)->lays_no_lines);
    plan_line(arena, player, start, is_click ? start : find_target(arena, player).cell, plan);
}

void building_plan_line(const Arena *arena, const Player *player, LinePlan *plan) {
    Spot target = find_target(arena, player);
    plan->count = 0;
    if (player->hands.is_charging || player->hands.has_marker)
        plan_drag(arena, player, plan);
    else if (!cell_equal(target.normal, (FrayCell){0}))
        plan_line(arena, player, target.cell, target.cell, plan);
}

bool building_begin_line(Arena *arena, Player *player, const AttackDef *attack) {
    (void)attack;
    Spot target = find_target(arena, player);
    if (player->blocks < block_price(&player->hands))
        return hands_deny(arena, player, DENIED_BLOCKS);
    if (player->hands.has_marker)
        return true;
    player->hands.site = target.cell;
    return !cell_equal(target.normal, (FrayCell){0}) || hands_deny(arena, player, DENIED_PLACE);
}

/// CLS-4. One that passes for the map's takes after a block that it touches: the one below, if there is one.
static FrayBlock block_for(const Arena *arena, const Player *player, FrayCell cell) {
    FrayBlock block = building_block(player->hands.skin == SKIN_ENEMY ? !player->team : player->team), model;
    for (FraySide side = 0; player->hands.skin == SKIN_MAP && side < FRAY_SIDES; side++)
        if (fray_grid_block(world_terrain(&arena->world), cell_add(cell, fray_side_axes(side).normal), &model))
            block = (FrayBlock){.kind = block.kind, .finish = model.finish, .colour = model.colour};
    return block;
}

static void place(Arena *arena, Player *player, CellBox box) {
    FrayEdit edit = {FRAY_EDIT_PLACE, box.low, box.high, .block = block_for(arena, player, box.low),
                     .owner = player->id};
    edit.block.damage = (uint8_t)line_attack(&player->hands)->block_damage;
    player->blocks -= (int)world_edit(&arena->world, &edit).added * block_price(&player->hands);
}

void building_lay_line(Arena *arena, Player *player, const AttackDef *attack) {
    LinePlan plan;
    plan_drag(arena, player, &plan);
    for (int i = 0; i < plan.count; i++)
        place(arena, player, (CellBox){plan.cells[i], plan.cells[i]});
    building_unmark(arena, player, attack);
}

void building_unmark(Arena *arena, Player *player, const AttackDef *attack) {
    (void)arena, (void)attack;
    player->hands.has_marker = false;
}

bool building_can_reskin(Arena *arena, Player *player, const AttackDef *attack) {
    (void)arena, (void)attack;
    return player_def(player)->reskins_blocks;
}

void building_reskin(Arena *arena, Player *player, const AttackDef *attack) {
    (void)arena, (void)attack;
    player->hands.skin = (BlockSkin)((player->hands.skin + 1) % BLOCK_SKINS);
}

/// Rolls, pitches and then yaws a prefab's cell, whose z leads away from a builder who faces -z.
static FrayCell turn_cell(FrayCell cell, int turns, int facing) {
    cell.z = -cell.z;
    for (int i = 0; i < (turns >> 4 & 3); i++)
        cell = (FrayCell){-cell.y, cell.x, cell.z};
    for (int i = 0; i < (turns >> 2 & 3); i++)
        cell = (FrayCell){cell.x, cell.z, -cell.y};
    for (int i = 0; i < ((turns + facing) & 3); i++)
        cell = (FrayCell){cell.z, cell.y, -cell.x};
    return cell;
}

/// The shift along one axis that makes a prefab grow from `at` in the direction `away`, or else centres it there.
static int shift_to(int at, int low, int high, int away) {
    return at - (away > 0 ? low : away < 0 ? high : low + (high - low) / 2);
}

static PrefabPlan survey(const Arena *arena, const Prefab *placed) {
    PrefabPlan plan = {.placed = *placed};
    for (int i = 0; i < placed->box_count; i++)
        FOR_EACH_CELL (cell, placed->boxes[i])
            if (is_free(arena, cell)) {
                plan.cost++;
                plan.touches = plan.touches || cell_touches_block(world_terrain(&arena->world), cell);
            }
    return plan;
}

PrefabPlan building_plan_prefab(const Arena *arena, const Player *player) {
    Prefab prefab = weapon_defs[player->hands.weapon].prefab;
    int facing = round_int(player->command.yaw / (PI / 2));
    CellBox bounds = {{0}, {0}};
    for (CellBox *box = prefab.boxes; box < prefab.boxes + prefab.box_count; box++) {
        FrayCell a = turn_cell(box->low, player->command.turns, facing);
        FrayCell b = turn_cell(box->high, player->command.turns, facing);
        *box = (CellBox){cell_min(a, b), cell_max(a, b)};
        bounds = (CellBox){cell_min(bounds.low, box->low), cell_max(bounds.high, box->high)};
    }
    Spot target = find_target(arena, player);
    FrayCell at = target.cell, away = target.normal;
    if (cell_equal(away, (FrayCell){0})) { // Aimed at open air, it drops to ground that is near.
        Column near = column_span_clipped(at.y - (int)BUILD_REACH, at.y);
        near &= grid_column(world_terrain(&arena->world), at.x, at.z);
        at.y = near ? column_height(near) : at.y;
    }
    if ((away.x != 0 || away.z != 0) && player->command.turns >> 2 == 0)
        at.y -= weapon_defs[player->hands.weapon].deck;
    if (away.x == 0 && away.z == 0)
        away = cell_add(turn_cell((FrayCell){0, 0, 1}, 0, facing), (FrayCell){0, away.y, 0});
    FrayCell shift = {shift_to(at.x, bounds.low.x, bounds.high.x, away.x),
                      shift_to(at.y, bounds.low.y, bounds.high.y, away.y < 0 ? -1 : 1),
                      shift_to(at.z, bounds.low.z, bounds.high.z, away.z)};
    for (CellBox *box = prefab.boxes; box < prefab.boxes + prefab.box_count; box++)
        *box = (CellBox){cell_add(box->low, shift), cell_add(box->high, shift)};
    return survey(arena, &prefab);
}

static bool allow(Arena *arena, const Player *player, const PrefabPlan *plan) {
    if (!plan->touches)
        return hands_deny(arena, player, DENIED_PLACE);
    return plan->cost <= player->blocks || hands_deny(arena, player, DENIED_BLOCKS);
}

bool building_begin_prefab(Arena *arena, Player *player, const AttackDef *attack) {
    (void)attack;
    PrefabPlan plan = building_plan_prefab(arena, player);
    player->hands.raising = plan.placed;
    return allow(arena, player, &plan);
}

/// A body in the way may cut part of a prefab off, so it grows outward from what it touches.
static void grow_round_bodies(Arena *arena, Player *player, const Prefab *prefab) {
    for (int before = -1; before != player->blocks;) {
        before = player->blocks;
        for (const CellBox *box = prefab->boxes; box < prefab->boxes + prefab->box_count; box++)
            FOR_EACH_CELL (cell, *box)
                if (is_free(arena, cell) && cell_touches_block(world_terrain(&arena->world), cell))
                    place(arena, player, (CellBox){cell, cell});
    }
}

void building_raise_prefab(Arena *arena, Player *player, const AttackDef *attack) {
    (void)attack;
    const Prefab *prefab = &player->hands.raising;
    PrefabPlan plan = survey(arena, prefab);
    if (!allow(arena, player, &plan))
        return;
    bool meets_a_body = false;
    for (int i = 0; i < prefab->box_count; i++)
        meets_a_body = meets_a_body || building_is_occupied(arena, prefab->boxes[i]);
    if (meets_a_body)
        grow_round_bodies(arena, player, prefab);
    for (int i = 0; !meets_a_body && i < prefab->box_count; i++)
        place(arena, player, prefab->boxes[i]);
}
