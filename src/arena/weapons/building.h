// Placing blocks, lines and prefabs (BUILD). The plans are separate, so that markers show just what would be built.
#pragma once

#include "arena/arena.h"

#define BUILD_REACH 6.0f ///< In blocks.

/// The longest face-connected line in a map.
enum { MAX_LINE_CELLS = 2 * FRAY_MAP_SIDE + FRAY_GRID_HEIGHT };

typedef struct LinePlan {
    FrayCell cells[MAX_LINE_CELLS]; ///< The empty cells to fill, as far as the pool pays.
    int count;
} LinePlan;

typedef struct PrefabPlan {
    Prefab placed; ///< In the map's own cells.
    int cost;
    bool touches;
} PrefabPlan;

/// Where the aim would put a block.
typedef struct Spot {
    FrayCell cell;
    FrayCell normal; ///< Of the face that it would rest against; zero in open air.
} Spot;

/// The face that a player looks at, within reach.
Spot building_spot(const Arena *arena, const Player *player);

/// Whether anyone's body is in these cells.
bool building_is_occupied(const Arena *arena, CellBox box);

/// The line being dragged, or else the one block that a click would place.
void building_plan_line(const Arena *arena, const Player *player, LinePlan *plan);
PrefabPlan building_plan_prefab(const Arena *arena, const Player *player);

bool building_begin_line(Arena *arena, Player *player, const AttackDef *attack);
void building_lay_line(Arena *arena, Player *player, const AttackDef *attack);
bool building_can_reskin(Arena *arena, Player *player, const AttackDef *attack);
void building_reskin(Arena *arena, Player *player, const AttackDef *attack);
void building_unmark(Arena *arena, Player *player, const AttackDef *attack);
bool building_begin_prefab(Arena *arena, Player *player, const AttackDef *attack);
void building_raise_prefab(Arena *arena, Player *player, const AttackDef *attack);

/// A block in a team's colour.
FrayBlock building_block(int team);
