// Things that fall from the sky and are picked up (ITEM).
#pragma once

#include "arena/player.h"

typedef enum ItemKind { ITEM_MANA, ITEM_MENDING, ITEM_BLOCKS, ITEM_KINDS } ItemKind;

enum { ITEM_SPOTS = 2 * ITEM_KINDS };

/// ITEM-2: something that falls until it meets a block. Items and flags share it.
typedef struct Drop {
    Vec3 position;
    float fall_mps;
} Drop;

typedef struct Item {
    ItemKind kind;
    int wait_ticks; ///< Until it is there.
    Drop drop;
} Item;

void drop_tick(Drop *drop, const FrayGrid *terrain);

/// A buried thing cannot be touched.
bool drop_is_touched(const Drop *drop, const FrayGrid *terrain, const Player *player);

/// Whether an item of this kind would do the player any good.
bool item_is_wanted(ItemKind kind, const Player *player);

void item_give(Arena *arena, Player *player, ItemKind kind);

void items_start(Arena *arena);
void items_tick(Arena *arena);
