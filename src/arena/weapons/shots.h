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
    int owner;
    WeaponId weapon;
    Vec3 position, previous_position, direction;
    float speed_mps, flown_m, range_m;
    float to_players;
    bool steered;
    Spiral spiral; ///< With no radius, the shot flies straight.
} Shot;

typedef struct Splash {
    Vec3 centre;
    float radius_m, to_players, to_blocks, self_share;
    bool even_on_blocks;
    int owner, cause;
    int struck; ///< A player who was hit directly, or NOBODY.
} Splash;

void shots_fire(Arena *arena, Player *player, const AttackDef *attack);
void shots_tick(Arena *arena);

/// DMG-8.
void splash_burst(Arena *arena, const Splash *splash);
