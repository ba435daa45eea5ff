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
    int rewind_ticks; ///< It meets players where its owner saw them.
    bool steered;
    Spiral spiral; ///< With no radius, the shot flies straight.
} Shot;

typedef struct Splash {
    Vec3 centre;
    float radius_m, to_players, to_blocks, self_share;
    bool even_on_blocks;
    int owner, cause;
    int struck; ///< A player who was hit directly, or NOBODY.
    int rewind_ticks;
} Splash;

void shots_fire(Arena *arena, Player *player, const AttackDef *attack);

/// Makes the shots of an EVENT_ATTACK. The same event makes the same shots on a server and its clients.
void shots_launch(Arena *arena, const Event *volley);
void shots_forget(Arena *arena, int owner);
void shots_tick(Arena *arena);

/// DMG-8.
void splash_burst(Arena *arena, const Splash *splash);
