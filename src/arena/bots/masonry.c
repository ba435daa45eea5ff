// How a bot lays blocks just where they are wanted: by clicks and drags, like anyone else.
#include "arena/bots/brain.h"

#include "arena/weapons/building.h"

enum { MENDING_REACH = 4 };

/// A way to look that would put a block in a cell: at a face beside it, or just past the edge underfoot.
static bool aim_at(const Bot *bot, FrayCell cell, Vec3 *look) {
    const FrayGrid *terrain = bot_terrain(bot);
    Vec3 eye = v3_scale(mover_eye(&bot->player->mover), 1 / FRAY_BLOCK_M);
    Vec3 middle = v3_scale(cell_centre(cell), 1 / FRAY_BLOCK_M), half = v3(0.25f, 0.25f, 0.25f);
    Vec3 nearest = box_nearest((FrayBox){v3_sub(middle, half), v3_add(middle, half)}, eye);
    FrayCell step = cell_sub(cell, mover_cell(&bot->player->mover));
    if (step.y == -1 && abs(step.x) + abs(step.z) == 1 &&
        !fray_grid_is_solid(terrain, cell_add(cell, (FrayCell){0, 1, 0}))) {
        *look = v3_toward(eye, v3_above(middle, 0.4f));
        return true;
    }
    for (FraySide side = 0; side < FRAY_SIDES; side++) {
        FrayCell out = fray_side_axes(side).normal;
        Vec3 normal = cell_as_vector(out);
        FrayGridHit hit;
        *look = v3_toward(eye, v3_along(nearest, normal, 0.5f - v3_dot(v3_sub(nearest, middle), normal)));
        if (fray_grid_is_solid(terrain, cell_add(cell, out)) &&
            fray_grid_trace(terrain, eye, *look, BUILD_REACH, &hit) && cell_equal(cell_add(hit.cell, hit.normal), cell))
            return true;
    }
    return false;
}

/// A drag may also end in open air, at arm's length. This is the highest that it gets in a column.
static Vec3 aim_aloft(const Bot *bot, FrayCell cell) {
    Vec3 out = v3_scale(v3_level(v3_sub(cell_centre(cell), mover_eye(&bot->player->mover))), 1 / FRAY_BLOCK_M);
    return v3_unit(v3_above(out, sqrtf(max_float(BUILD_REACH * BUILD_REACH - v3_dot(out, out), 1))));
}

static bool is_looking(const Bot *bot, Vec3 look) {
    return v3_dot(command_aim(&bot->player->command), look) > cosf(1 * DEGREES);
}

static bool is_dragging(const Bot *bot) {
    return hands_are_doing(&bot->player->hands, EFFECT_LINE);
}

FrayCell masonry_stand(const Bot *bot) {
    const Stroke *stroke = &bot->brain->task.stroke;
    return is_dragging(bot) ? stroke->last_stand : stroke->first_stand;
}

void masonry_lay(const Bot *bot, Intent *intent) {
    Task *task = &bot->brain->task;
    const Hands *hands = &bot->player->hands;
    if (!is_dragging(bot))
        task->has_stroke = work_next_stroke(bot_terrain(bot), &task->work, &task->stroke);
    FrayCell stand = masonry_stand(bot);
    Vec3 off = v3_sub(cell_floor(stand), bot->player->mover.position), look;
    bool is_there = v3_length(v3_level(off)) < 0.9f && fabsf(off.y) < 0.7f;
    bool holds = is_dragging(bot) && cell_equal(hands->site, task->stroke.from);
    if (!task->has_stroke || (!is_there && (!holds || intent->is_working)))
        return;
    *intent =
        (Intent){.move = intent->move, .buttons = holds ? BUTTON_FIRE : 0, .slot = SLOT_BLOCKS, .is_working = true};
    if (is_dragging(bot) && !holds) // Changing hands gives a bad start up.
        intent->slot = SLOT_MELEE;
    if (!is_there || !bot_stand_in(bot, stand, intent))
        return;
    FrayCell cell = holds ? task->stroke.to : task->stroke.from;
    bool can_see = aim_at(bot, cell, &look);
    intent->look = can_see ? look : aim_aloft(bot, cell);
    if (!is_looking(bot, intent->look) || hands->weapon != WEAPON_BLOCK_TOOL)
        return;
    if (holds && (cell_equal(cell, task->stroke.from) || hands->charge_ticks > TICK_HZ / 4))
        intent->buttons = 0;
    else if (can_see && !(hands->spent_buttons & BUTTON_FIRE))
        intent->buttons = BUTTON_FIRE;
}

static Column missing_at(const Bot *bot, int x, int z) {
    return footprint_column(&bot->arena->match.footprints[bot->player->team], x, z) &
           ~grid_column(bot_terrain(bot), x, z);
}

bool masonry_find_hole(const Bot *bot, FrayCell *stand) {
    FrayZone zone = bot->arena->match.footprints[bot->player->team].zone;
    float least = INFINITY;
    for (int z = zone.z0; z <= zone.z1; z++)
        for (int x = zone.x0; x <= zone.x1; x++) {
            Column missing = missing_at(bot, x, z);
            if (!missing || bot_distance_m(bot, cell_floor((FrayCell){x, column_highest(missing), z})) >= least)
                continue;
            FrayCell hole = {x, column_highest(missing), z};
            least = bot_distance_m(bot, cell_floor(hole));
            *stand = cell_along(hole, axis_toward(v3_sub(bot->player->mover.position, cell_floor(hole))), 1);
            stand->y = layout_floor(&bot->arena->layout, bot_terrain(bot), stand->x, stand->z);
        }
    return least < INFINITY;
}

bool masonry_find_gap(const Bot *bot, FrayCell *gap) {
    FrayCell at = mover_cell(&bot->player->mover), reach = {MENDING_REACH, MENDING_REACH, MENDING_REACH};
    CellBox near = {cell_sub(at, reach), cell_add(at, reach)};
    float least = INFINITY;
    FOR_EACH_CELL (cell, near) {
        float distance_m = bot_distance_m(bot, cell_floor(cell));
        if (distance_m < least && column_has(missing_at(bot, cell.x, cell.z), cell.y) &&
            !building_is_occupied(bot->arena, (CellBox){cell, cell}) && aim_at(bot, cell, &(Vec3){0})) {
            least = distance_m;
            *gap = cell;
        }
    }
    return least < INFINITY;
}

void masonry_click(const Bot *bot, FrayCell cell, Intent *intent) {
    Vec3 look;
    if (fray_grid_is_solid(bot_terrain(bot), cell) || !aim_at(bot, cell, &look))
        return;
    *intent = (Intent){.look = look, .slot = SLOT_BLOCKS, .is_working = true};
    intent->buttons = is_looking(bot, look) && !(bot->player->command.buttons & BUTTON_FIRE) ? BUTTON_FIRE : 0;
}
