// Health and mana as time passes: refilling, drains, overheal, poison and the sea.
#include "arena/arena.h"

#include "arena/spells/shield.h"

#define OVERHEAL_DECAY_HPS 1.0f
#define SEA_BITE_S 0.5f
#define SEA_HPS 10.0f
#define POISON_HPS 3.0f
#define POISON_S 15.0f
#define WONDER_RATE 3.0f
/// Mana, each second.
#define SOARING_MPS 6.0f
#define LEVITATING_MPS 4.0f
#define REFLECTING_MPS 20.0f

float player_heal(Player *player, float amount, float overheal) {
    float healed = clamp(player_max_hp(player) * (1 + overheal) - player->hp, 0, amount);
    healed = player_is_alive(player) ? max_float(healed, 0) : 0;
    player->hp += healed;
    return healed;
}

void player_gain_mana(Player *player, float amount) {
    player->mp = clamp(player->mp + amount, 0, player_max_mp(player));
}

void player_poison(Player *player, int poisoner) {
    if (player->invulnerable_ticks > 0)
        return;
    player->poison_ticks = ticks_in(POISON_S);
    player->poisoner = poisoner;
}

/// An airlift is paid for already.
static float drain_of(const Player *player) {
    Flight flight = player->airlift_ticks > 0 ? FLIGHT_NONE : player->mover.flight;
    float flying = player_def(player)->has_wings ? (flight == FLIGHT_SOAR ? SOARING_MPS : 0)
                   : flight                      ? LEVITATING_MPS
                                                 : 0;
    return flying + BOOST_MPS * (float)player->tether.boosts + (player->guise.drain_ticks > 0 ? INVISIBLE_MPS : 0) +
           (shield_is_up(player) && player->reflected > FREE_REFLECTION ? REFLECTING_MPS : 0);
}

void vitals_tick(Arena *arena, Player *player) {
    float drain = drain_of(player),
          refill = MAX_MP / arena->rules->mana_regen_s * (player->is_by_wonder ? WONDER_RATE : 1);
    player_gain_mana(player, (drain > 0 || hands_are_draining(player) ? -drain : refill) * TICK_S);
    float kept_hp = player_max_hp(player) * (1 + player->overheal);
    if (player->hp > kept_hp)
        player->hp = max_float(player->hp - OVERHEAL_DECAY_HPS * TICK_S, kept_hp);
    player->reflected = player->reflected < 1 ? 0 : player->reflected * (1 - TICK_S);
    if (player->poison_ticks > 0 && player->life_ticks % TICK_HZ == 0)
        player_harm(arena, player,
                    (Harm){POISON_HPS,
                           player->poisoner,
                           WEAPON_VENOM,
                           mover_chest(&player->mover),
                           {0, 1, 0},
                           .is_indirect = true});
    bool swims = player_swims(arena, player), wades = arena->map.toxic_sea && is_in_sea(player->mover.position);
    if ((swims || wades) && !player->strain && player->life_ticks % ticks_in(SEA_BITE_S) == 0)
        player_harm(arena, player,
                    (Harm){SEA_HPS * SEA_BITE_S, NOBODY, swims ? CAUSE_FLOOD : CAUSE_SEA, player->mover.position,
                           .direction = {0, 1, 0}});
    player->mp = player->strain == STRAIN_BOSS ? MAX_MP : player->mp;
    player->poison_ticks -= player->poison_ticks > 0;
    player->airlift_ticks -= player->airlift_ticks > 0;
    player->invulnerable_ticks -= player->invulnerable_ticks > 0;
}
