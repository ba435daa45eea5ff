// What a ray meets first: a player or matter.
#pragma once

#include "arena/arena.h"

typedef struct Contact {
    bool met;
    int player;  ///< NOBODY for matter.
    FrayHit hit; ///< If nothing was met, the ray's end.
} Contact;

typedef struct Probe {
    Vec3 origin, direction;
    float reach_m;
    float radius_m;   ///< How near to a player counts.
    int owner;        ///< The ray passes through them and their allies.
    int rewind_ticks; ///< It meets players where they were this long ago.
} Probe;

Contact aim_probe(const Arena *arena, Probe probe);

/// How far along a ray a player's box is; INFINITY if it is missed.
float aim_distance_to(const Player *player, const Probe *probe);

/// A ray from a player's eye along their aim.
Probe aim_of(const Arena *arena, const Player *player, float reach_m);
