// MODE-AD.
#include "arena/arena.h"

#define UNATTENDED_S 40.0f
#define LIT_S 5.0f
#define RETURN_S 15.0f
#define ROPE_M 1.3f

bool drags_bomb(const Arena *arena, const Player *player) {
    for (const Bomb *bomb = arena->match.bombs; bomb < arena->match.bombs + BOMBS; bomb++)
        if (bomb->state == BOMB_DRAGGED && bomb->dragger == player->id)
            return true;
    return false;
}

static bool is_in_zone(const Arena *arena, Vec3 point) {
    FrayCell cell = cell_at(point);
    return zone_holds(arena->layout.bases[DEFENDERS].zone, cell.x, cell.z);
}

/// It is a Nuke totem's blast, which spares nobody.
static void explode(Arena *arena, Bomb *bomb) {
    const FixtureDef *nuke = &fixture_defs[FIXTURE_NUKE_TOTEM];
    Vec3 centre = v3_above(bomb->drop.position, FRAY_BLOCK_M / 2);
    if (bomb->state == BOMB_LIT) {
        arena->match.score[ATTACKERS]++;
        match_tell(arena, NEWS_BOMB_SCORED, ATTACKERS, NOBODY, centre);
    }
    *bomb = (Bomb){BOMB_AWAY, NOBODY, .ticks_left = ticks_in(RETURN_S)};
    world_emit(&arena->world, (Event){EVENT_BURST, FIXTURE_NUKE_TOTEM, NOBODY, NOBODY, centre, .direction = {0, 1, 0}});
    splash_burst(arena, &(Splash){centre, nuke->splash_m, nuke->to_players, nuke->to_blocks, 1, true, NOBODY,
                                  CAUSE_BLAST, NOBODY, .hurl_mps = nuke->hurl_mps, .is_indirect = true});
}

/// It trails on a rope, up and down whatever is in the way. A kick lets go of it.
static void follow(Arena *arena, Bomb *bomb) {
    Player *dragger = &arena->players[bomb->dragger];
    Vec3 feet = dragger->mover.position;
    bomb->ticks_left = ticks_in(UNATTENDED_S);
    if (!dragger->is_present || !player_is_alive(dragger) || dragger->team != ATTACKERS || dragger->kick_ticks > 0) {
        bomb->state = BOMB_LYING;
        return;
    }
    Vec3 trail = v3_add(feet, v3_limited(v3_level(v3_sub(bomb->drop.position, feet)), ROPE_M));
    while (fray_grid_is_solid(world_terrain(&arena->world), cell_at(v3_above(trail, 0.01f))) &&
           v3_distance(trail, feet) > 0.1f)
        trail = v3_lerp(trail, feet, 0.3f);
    bomb->drop = (Drop){.position = trail};
    if (!is_in_zone(arena, trail))
        return;
    bomb->state = BOMB_LIT;
    bomb->ticks_left = ticks_in(LIT_S);
    dragger->record.score += OBJECTIVE_SCORE;
    match_tell(arena, NEWS_BOMB_LIT, ATTACKERS, dragger->id, trail);
}

static void lie(Arena *arena, Bomb *bomb) {
    const FrayGrid *terrain = world_terrain(&arena->world);
    drop_tick(&bomb->drop, terrain);
    FOR_EACH_PLAYER (const Player, player, arena)
        if (bomb->state == BOMB_LYING && player->team == ATTACKERS && player->kick_ticks == 0 &&
            !drags_bomb(arena, player) && drop_is_touched(&bomb->drop, terrain, player)) {
            bomb->state = BOMB_DRAGGED;
            bomb->dragger = player->id;
            match_tell(arena, NEWS_BOMB_TAKEN, ATTACKERS, player->id, bomb->drop.position);
        }
    if (bomb->state != BOMB_DRAGGED && --bomb->ticks_left <= 0)
        explode(arena, bomb);
}

void bombs_tick(Arena *arena) {
    for (Bomb *bomb = arena->match.bombs; bomb < arena->match.bombs + BOMBS; bomb++) {
        if (bomb->state != BOMB_AWAY) {
            (bomb->state == BOMB_DRAGGED ? follow : lie)(arena, bomb);
        } else if (--bomb->ticks_left <= 0) {
            *bomb = (Bomb){
                BOMB_LYING, NOBODY, ticks_in(UNATTENDED_S), {.position = match_random_place(arena, 0.55f, 0.75f)}};
            match_tell(arena, NEWS_BOMB_BACK, ATTACKERS, NOBODY, bomb->drop.position);
        }
    }
}
