// What a ray meets first: a player, a shield, a fixture or matter.
#pragma once

#include "arena/arena.h"

typedef struct Contact {
    bool met;
    int player;  ///< Or NOBODY, as is the next.
    int fixture; ///< With neither, it met matter.
    bool is_shield;
    FrayHit hit; ///< If nothing was met, the ray's end.
} Contact;

typedef struct Probe {
    Vec3 origin, direction;
    float reach_m;
    float radius_m;   ///< How near to a player counts.
    int owner;        ///< The ray passes through them, their allies and their team's plants. It may be NOBODY.
    int rewind_ticks; ///< It meets players where they were this long ago.
    bool is_shot;     ///< Shields stop it, and it flies out of a plant that it is in.
    bool meets_owner;
    bool passes_fixtures;
} Probe;

Contact aim_probe(const Arena *arena, Probe probe);

/// How far along a ray a box is; INFINITY if it is missed.
float aim_distance_to_box(FrayBox box, const Probe *probe);

/// A ray from a player's eye along their aim.
Probe aim_of(const Player *player, float reach_m);

/// Whether neither blocks nor a bush are in the way.
bool aim_can_see(const Arena *arena, Vec3 eye, Vec3 point);

/// Of the others who seem to be there, the one in sight who is nearest to the crosshair, within a cone; or NULL.
const Player *aim_pick(const Arena *arena, const Player *player, float reach_m, float cone, bool only_allies);

/// The way to throw something at a speed, so that it falls on a point. Out of range, it is the longest throw.
Vec3 aim_lob(Vec3 from, Vec3 to, float speed_mps);
