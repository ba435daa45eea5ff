// Damage (DMG): the normal kind takes health, and the kinetic kind knocks about.
#pragma once

#include "arena/player.h"

#define KICK_COOLDOWN_S 1.0f

typedef struct Harm {
    float amount;
    int attacker; ///< Or NOBODY.
    int cause;
    Vec3 position, direction;
    bool is_fatal;    ///< It unravels at once, however little it is.
    bool is_arrow;    ///< Only these make headshots,
    int rewind_ticks; ///< on the head as it was this long ago.
    bool is_indirect; ///< It gives no disguise away.
} Harm;

/// False for the attacker's allies, and for those who are not there to hit.
bool player_can_be_harmed(const Arena *arena, const Player *player, int attacker);
void player_harm(Arena *arena, Player *player, Harm harm);

/// Kinetic damage. It may leave the player a ghost.
void player_knock(Arena *arena, Player *player, Harm harm);

/// DMG-3: the kinetic damage of meeting a surface, above the speed that does none.
static inline float impact_damage(float speed_mps, float harmless_mps) {
    return 100 * (speed_mps - harmless_mps) / 6;
}

void player_tumble(const Arena *arena, Player *player);
void player_unravel(Arena *arena, Player *player);

/// Kicks whoever is in front. A kip-up kicks whoever it touches, and returns whether there was anyone.
void player_kick(Arena *arena, Player *player);
bool player_barge(Arena *arena, Player *player);
