// DMG-8.
#include "arena/arena.h"

#include "arena/spells/shield.h"

#define PUSH_MPS_PER_POINT 0.05f
#define STAGGERING_SPLASH 25.0f

/// Blocks that still stand after a burst shelter whoever is wholly behind them.
static bool is_exposed(const Arena *arena, Vec3 centre, FrayBox box, Vec3 nearest) {
    Vec3 middle = box_middle(box);
    return world_is_in_sight(&arena->world, centre, v3_lerp(nearest, middle, 0.3f)) ||
           world_is_in_sight(&arena->world, centre, v3(middle.x, box.high.y - 0.2f, middle.z));
}

static void reach(Arena *arena, const Splash *splash, Player *player, float share, Vec3 point) {
    if (splash->hurl_mps > 0 && (player->invulnerable_ticks > 0 || shield_is_up(player))) {
        mover_push(&player->mover, v3(0, splash->hurl_mps, 0));
        player_knock(arena, player, (Harm){1, splash->owner, .cause = splash->cause});
        player_tumble(arena, player);
        return;
    }
    float amount = splash->to_players * share * (player->id == splash->owner ? splash->self_share : 1) *
                   (1 - shield_cover(player, splash->centre));
    if (amount <= 0)
        return;
    Vec3 away = v3_toward(splash->centre, mover_chest(&player->mover));
    mover_push(&player->mover, v3_scale(away, amount * PUSH_MPS_PER_POINT));
    if (amount >= STAGGERING_SPLASH && player->invulnerable_ticks == 0 && player->mover.stance != STANCE_TUMBLE)
        mover_stagger(&player->mover);
    player_harm(arena, player,
                (Harm){amount, splash->owner, splash->cause, point, away, .is_indirect = splash->is_indirect});
}

void splash_burst(Arena *arena, const Splash *splash) {
    FrayDamage ball = {FRAY_DAMAGE_BALL,  splash->centre,          splash->centre,        splash->radius_m,
                       splash->to_blocks, !splash->even_on_blocks, .owner = splash->owner};
    fixtures_blast(arena, &ball, splash->to_players);
    world_damage(&arena->world, &ball);
    FOR_EACH_PLAYER (Player, player, arena) {
        FrayBox box = player_box(player, player->id == splash->owner ? 0 : splash->rewind_ticks);
        Vec3 nearest = box_nearest(box, splash->centre);
        bool is_struck = player->id == splash->struck;
        float share = is_struck ? 1 : 1 - v3_distance(nearest, splash->centre) / splash->radius_m;
        if (share > 0 && player_can_be_harmed(arena, player, splash->owner) &&
            (is_struck || is_exposed(arena, splash->centre, box, nearest)))
            reach(arena, splash, player, share, nearest);
    }
}
