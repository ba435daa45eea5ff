#include "arena/monsters.h"

#include "arena/bots/bots.h"
#include "arena/maps/works.h"
#include "arena/weapons/building.h"

#include <stdio.h>

#define STEEP (50 * DEGREES)

Player *monster_join(Arena *arena, Strain strain, WeaponId weapon) {
    char name[SETTING_TEXT_SIZE];
    int number = 0;
    do
        snprintf(name, sizeof name, "%s %d", strain_defs[strain].title, ++number);
    while (player_named(arena, name));
    Player *monster = bots_enlist(arena, name, MONSTERS, NULL);
    if (monster) {
        monster->strain = strain;
        monster->boss_weapon = weapon;
    }
    return monster;
}

static void grow(Arena *arena, const Player *player, FrayCell cell) {
    const FrayBlock stalk = {.kind = FRAY_BLOCK_STALK, .finish = FRAY_FINISH_GLAZE, .colour = 0x6fae3c};
    world_edit(&arena->world, &(FrayEdit){FRAY_EDIT_PLACE, cell, cell, .block = stalk, .owner = player->id});
}

void monster_sprout(Arena *arena, Player *player, const AttackDef *attack) {
    (void)attack;
    const FrayGrid *terrain = world_terrain(&arena->world);
    Mover *mover = &player->mover;
    float pitch = player->command.pitch;
    FrayCell from = mover_cell(mover), to = from;
    if (pitch < STEEP)
        to = cell_add(to, axis_toward(v3_from_angles(player->command.yaw, 0)));
    to.y += pitch > STEEP / 2 ? 1 : pitch < -STEEP ? -1 : 0;
    // Each block must share a face with the last, so a slope takes two.
    FrayCell root = {from.x, from.y - 1, from.z}, tip = {to.x, to.y - 1, to.z};
    FrayCell knee = to.y < from.y ? (FrayCell){from.x, tip.y, from.z} : (FrayCell){to.x, root.y, to.z};
    if (!mover->grounded || !mover_is_upright(mover) || !fray_grid_is_solid(terrain, root) || to.y < 1 ||
        to.y >= FRAY_GRID_HEIGHT || !body_fits(terrain, cell_floor(to), BODY_STANDING_M))
        return;
    player->view_offset = v3_add(player->view_offset, v3_sub(mover->position, cell_floor(to)));
    mover->position = cell_floor(to);
    mover->velocity = v3(0, 0, 0);
    if (!building_is_occupied(arena, (CellBox){cell_min(knee, tip), cell_max(knee, tip)}) || to.y != from.y) {
        grow(arena, player, knee);
        grow(arena, player, tip);
    }
}
