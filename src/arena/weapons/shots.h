// Projectiles and explosions.
#pragma once

#include "arena/player.h"

enum { MAX_SHOTS = 2048 };

/// A path that opens as a cone and settles into winding round its axis.
typedef struct Spiral {
    Vec3 origin, axis;
    float radius_m, opening, phase;
} Spiral;

typedef struct Shot {
    ShotKind kind;
    int owner; ///< NOBODY for a wild plant's.
    WeaponId weapon;
    Vec3 position, previous_position, direction;
    float speed_mps, flown_m, range_m;
    float to_players;
    float power;      ///< From 0 to 1, by how far it was charged.
    int rewind_ticks; ///< It meets players where its owner saw them.
    int quarry;       ///< Whom it homes on, or NOBODY.
    bool steered, falls, meets_owner;
    bool is_from_hand;
    Spiral spiral; ///< With no radius, the shot flies straight.
} Shot;

typedef struct Splash {
    Vec3 centre;
    float radius_m, to_players, to_blocks, self_share;
    bool even_on_blocks;
    int owner, cause;
    int struck; ///< A player who was hit directly, or NOBODY.
    int rewind_ticks;
    float hurl_mps; ///< Whoever it cannot hurt goes straight up this fast.
    bool is_indirect;
} Splash;

void shots_fire(Arena *arena, Player *player, const AttackDef *attack);

/// Adds a shot with its kind's own speed and damage, to be adjusted. NULL if there are too many.
Shot *shots_add(Arena *arena, ShotKind kind, int owner, WeaponId weapon, Vec3 position, Vec3 direction, float range_m);

/// Makes the shots of an EVENT_ATTACK. The same event makes the same shots on a server and its clients.
void shots_launch(Arena *arena, const Event *volley);
void shots_forget(Arena *arena, int owner);
void shots_tick(Arena *arena);

static inline float shot_radius_m(const Shot *shot) {
    return shot_defs[shot->kind].radius_m + shot_defs[shot->kind].widening_m * shot->flown_m / shot->range_m;
}

/// DMG-8.
void splash_burst(Arena *arena, const Splash *splash);
