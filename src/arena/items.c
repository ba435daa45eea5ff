#include "arena/arena.h"

#define RETURN_S 30.0f
#define FALL_MPS 15.0f
#define TOUCH_M 0.6f

static FrayCell drop_cell(const Drop *drop) {
    return cell_at(v3_above(drop->position, 0.01f));
}

void drop_tick(Drop *drop, const FrayGrid *terrain) {
    FrayCell cell = drop_cell(drop);
    Column column = solid_column(terrain, cell.x, cell.z);
    if (column_has(column, cell.y))
        return;
    float ground_m = (float)column_height(column & column_span_clipped(0, cell.y)) * FRAY_BLOCK_M;
    drop->fall_mps = min_float(drop->fall_mps + GRAVITY_MPS2 * TICK_S, FALL_MPS);
    drop->position.y -= drop->fall_mps * TICK_S;
    if (drop->position.y <= ground_m) {
        drop->position.y = ground_m;
        drop->fall_mps = 0;
    }
}

bool drop_is_touched(const Drop *drop, const FrayGrid *terrain, const Player *player) {
    Vec3 middle = v3_above(drop->position, FRAY_BLOCK_M / 2);
    return player_is_alive(player) && v3_distance(box_nearest(player_box(player, 0), middle), middle) < TOUCH_M &&
           !fray_grid_is_solid(terrain, drop_cell(drop));
}

bool item_is_wanted(ItemKind kind, const Player *player) {
    if (player->strain)
        return false;
    if (kind == ITEM_MANA)
        return player->mp < player_max_mp(player);
    if (kind == ITEM_MENDING)
        return player->hp < player_max_hp(player);
    return player->blocks < player_def(player)->block_pool;
}

static void send_item(Arena *arena, int spot, float wait_s) {
    FrayCell sky = arena->layout.item_spots[spot];
    sky.y = arena->layout.roof_y ? sky.y + 2 : FRAY_GRID_HEIGHT;
    arena->items[spot] = (Item){(ItemKind)(spot % ITEM_KINDS), ticks_in(wait_s), {cell_floor(sky), FALL_MPS}};
}

void items_start(Arena *arena) {
    for (int spot = 0; spot < ITEM_SPOTS; spot++)
        send_item(arena, spot, 0);
}

void item_give(Arena *arena, Player *player, ItemKind kind) {
    if (kind == ITEM_MANA)
        player->mp = player_max_mp(player);
    else if (kind == ITEM_MENDING)
        player->hp = player_max_hp(player);
    else
        player->blocks = player_def(player)->block_pool;
    arena_emit(arena, player, EVENT_PICKUP, (int)kind, 0);
}

void items_tick(Arena *arena) {
    const FrayGrid *terrain = world_terrain(&arena->world);
    for (int spot = 0; spot < ITEM_SPOTS; spot++) {
        Item *item = &arena->items[spot];
        if (item->wait_ticks > 0) {
            item->wait_ticks--;
            continue;
        }
        drop_tick(&item->drop, terrain);
        FOR_EACH_PLAYER (Player, player, arena)
            if (item_is_wanted(item->kind, player) && drop_is_touched(&item->drop, terrain, player)) {
                item_give(arena, player, item->kind);
                send_item(arena, spot, RETURN_S);
                break;
            }
    }
}
