#include "arena/weapons/landings.h"

#include "arena/spells/shield.h"

#define BORE_M (17 * FRAY_BLOCK_M) ///< With its round end, 20 blocks.
#define RIM_SHARE 0.25f            ///< Of a bore's damage to players. To blocks it is half.
#define PUSHER_S 0.3f
#define SHOVE_DAMAGE 30.0f

enum { PUSHERS = 10 };

static Player *player_of(Arena *arena, const Contact *contact) {
    return contact->player == NOBODY ? NULL : &arena->players[contact->player];
}

static void hit(Arena *arena, const Shot *shot, const Contact *contact) {
    const ShotDef *def = &shot_defs[shot->kind];
    Vec3 point = contact->hit.point;
    if (contact->player != NOBODY) {
        player_harm(arena, player_of(arena, contact),
                    (Harm){shot->to_players, shot->owner, (int)shot->weapon, point, shot->direction,
                           .is_arrow = def->is_arrow, .rewind_ticks = shot->rewind_ticks});
    } else if (contact->fixture != NOBODY) {
        fixture_harm(arena, &arena->fixtures[contact->fixture], shot->to_players, shot->owner, point);
    } else {
        fixtures_chip(arena, cell_at(v3_along(point, contact->hit.normal, -0.01f)), def->to_blocks, shot->owner, false);
        world_damage(&arena->world, &(FrayDamage){.shape = FRAY_DAMAGE_RAY,
                                                  .from = shot->position,
                                                  .to = v3_along(point, shot->direction, 0.1f),
                                                  .strength = def->to_blocks,
                                                  .owner = shot->owner});
    }
}

static void burst(Arena *arena, const Shot *shot, const Contact *contact) {
    const ShotDef *def = &shot_defs[shot->kind];
    splash_burst(arena,
                 &(Splash){v3_along(contact->hit.point, contact->hit.normal, 0.005f), def->splash_m, shot->to_players,
                           def->to_blocks, def->self_share, def->even_on_blocks, shot->owner, (int)shot->weapon,
                           contact->is_shield ? NOBODY : contact->player, .rewind_ticks = shot->rewind_ticks});
}

/// WPN-BREACHER: one even cut and one that fades make the slope from the axis to the rim.
static void bore(Arena *arena, const Shot *shot, const Contact *contact) {
    const ShotDef *def = &shot_defs[shot->kind];
    if (contact->is_shield)
        return;
    FrayDamage cut = {FRAY_DAMAGE_CAPSULE, contact->hit.point, v3_along(contact->hit.point, shot->direction, BORE_M),
                      def->splash_m,       def->to_blocks / 2, .owner = shot->owner};
    for (int fades = 0; fades < 2; fades++) {
        cut.fades = fades;
        fixtures_blast(arena, &cut, shot->to_players * (fades ? 1 - RIM_SHARE : RIM_SHARE));
        world_damage(&arena->world, &cut);
    }
    FOR_EACH_PLAYER (Player, player, arena) {
        FrayBox box = player_box(player, shot->rewind_ticks);
        Vec3 axis = nearest_on_line(cut.from, cut.to, box_middle(box)), point = box_nearest(box, axis);
        float out = player->id == contact->player ? 0 : v3_distance(axis, point) / def->splash_m;
        if (out <= 1 && player->id != shot->owner && player_can_be_harmed(arena, player, shot->owner))
            player_harm(arena, player,
                        (Harm){shot->to_players * lerp(1, RIM_SHARE, out), shot->owner, (int)shot->weapon, point,
                               .direction = shot->direction});
    }
}

static void poison(Arena *arena, const Shot *shot, const Contact *contact) {
    if (contact->player != NOBODY)
        player_poison(player_of(arena, contact), shot->owner);
    else
        traps_spill(arena, shot->owner, &contact->hit);
}

static void stick(Arena *arena, const Shot *shot, const Contact *contact) {
    traps_stick_burr(arena, shot->owner, contact->hit.point, contact->hit.normal, player_of(arena, contact));
}

/// WPN-AIRBLAST. Its pushers fan out from where it met something, back towards whoever is too near.
static void split(Arena *arena, const Shot *gust, const Contact *contact) {
    Vec3 normal = contact->hit.normal, from = v3_along(contact->hit.point, normal, 0.05f);
    for (int i = 0; i < PUSHERS; i++) {
        float out = 1 - ((float)i + 0.5f) / PUSHERS;
        Vec3 way = v3_along(v3_scale(normal, out), v3_around(normal, 2.4f * (float)i), sqrtf(1 - out * out));
        Shot *pusher = shots_add(arena, SHOT_PUSHER, gust->owner, gust->weapon, from, way,
                                 shot_defs[SHOT_PUSHER].speed_mps * PUSHER_S);
        if (pusher) {
            pusher->power = gust->power;
            pusher->meets_owner = true;
        }
    }
}

static void shove(Arena *arena, const Shot *shot, const Contact *contact) {
    Player *player = player_of(arena, contact);
    if (!player)
        return;
    bool throws = shot->kind == SHOT_GUST && shot->power >= 1;
    Vec3 way = throws ? v3_unit(v3_above(shot->direction, 0.35f)) : shot->direction;
    mover_push(&player->mover, v3_scale(way, shot_defs[shot->kind].push_mps * shot->power));
    player_knock(arena, player,
                 (Harm){max_float(SHOVE_DAMAGE * shot->power, 1), shot->owner, .cause = (int)shot->weapon});
    if (throws && player->life != LIFE_GHOST)
        player_tumble(arena, player);
}

static void mark(Arena *arena, const Shot *shot, const Contact *contact) {
    Hands *hands = shot->owner == NOBODY ? NULL : &arena->players[shot->owner].hands;
    if (!hands || hands->weapon != shot->weapon || hands->is_charging || contact->player != NOBODY)
        return;
    hands->has_marker = true;
    hands->site = cell_at(v3_along(contact->hit.point, contact->hit.normal, 0.01f));
}

/// A replica is told where a shot really burst. Where any other ends, it may see for itself.
static bool is_shown_here(const Arena *arena, const Shot *shot) {
    return !arena->is_replica || shot_defs[shot->kind].splash_m == 0;
}

void shot_land(Arena *arena, const Shot *shot, const Contact *contact) {
    static void (*const landings[LANDINGS])(Arena *, const Shot *, const Contact *) = {
        [LANDING_HIT] = hit,     [LANDING_BURST] = burst, [LANDING_BORE] = bore, [LANDING_POISON] = poison,
        [LANDING_STICK] = stick, [LANDING_SHOVE] = shove, [LANDING_MARK] = mark};
    Landing landing = shot_defs[shot->kind].landing;
    if (is_shown_here(arena, shot))
        world_emit(&arena->world,
                   (Event){EVENT_IMPACT, (int)shot->kind, shot->owner, contact->player, contact->hit.point,
                           .direction = landing == LANDING_BORE ? v3_scale(shot->direction, -1) : contact->hit.normal});
    if (shot->kind == SHOT_GUST)
        split(arena, shot, contact);
    if (arena->is_replica)
        return;
    landings[landing](arena, shot, contact);
    if (contact->is_shield)
        shield_take_siege(player_of(arena, contact), shot);
}

void shot_fizzle(Arena *arena, const Shot *shot) {
    if (!is_shown_here(arena, shot))
        return;
    world_emit(&arena->world, (Event){EVENT_FIZZLE, (int)shot->kind, shot->owner, NOBODY, shot->position,
                                      .direction = shot->direction});
    if (shot_defs[shot->kind].firework)
        burst(arena, shot, &(Contact){.player = NOBODY, .hit.point = shot->position});
}
