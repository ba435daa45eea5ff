// What the modes put in the world: hills, bombs, zones, hearts and the flood; and their news.
#include "client/arena/effects.h"

#define LIQUID_COLOUR 0x7ee00fu

static const Spray fuse = {SPRITE_STAR, 2, 2, .life_s = 0.35f, .radius_m = 0.08f, .weight = 0.3f};
static const Spray bubble = {SPRITE_RING, 1, 0.2f, .life_s = 1.4f, .radius_m = 0.05f, .weight = -0.08f};

Colour hill_colour(const Hill *hill) {
    return hill->holders == 1 || hill->holders == 2 ? team_light(hill->holders >> 1)
           : hill->holders                          ? 0xffff5a4d
                                                    : 0xff4cc3ff;
}

/// A post of light, from whatever ground is there.
static void draw_post(const Stage *stage, Frame *frame, Vec3 at, float height_m, Colour colour) {
    FrayCell cell = cell_at(at);
    at.y =
        (float)layout_floor(&stage->arena->layout, world_terrain(&stage->arena->world), cell.x, cell.z) * FRAY_BLOCK_M;
    FrayMatrix bead = affine_grown(affine_facing(v3_above(at, 0.15f), 0, 0, 0), 0.11f);
    if (!frame_can_see(frame, at, 2 * height_m))
        return;
    if (v3_distance(at, frame->camera.position) < 30)
        frame_add_mesh(frame, &stage->models->props[PROP_BALL], &bead, 1, 0.2f, (Look){.tint = colour});
    frame_add_sprite(
        frame,
        (Sprite){v3_above(at, -height_m / 2), 0.2f, {0, height_m * 1.5f, 0}, .colour = with_alpha(colour, 0.6f)});
}

static void draw_hill(const Stage *stage, Frame *frame, Vec3 middle, Colour colour, int posts) {
    for (int i = 0; i < posts; i++) {
        float angle = TAU * (float)i / (float)posts + 0.1f * stage->view->time_s;
        draw_post(stage, frame, v3_along(middle, v3_from_angles(angle, 0), HILL_RADIUS_M),
                  2.4f + 0.8f * sinf(3 * angle + 2 * stage->view->time_s), colour);
    }
    props_draw_beacon(frame, v3_above(middle, 2), 60, colour);
    frame_add_lamp(frame, v3_above(middle, 2), 8, colour, 0.7f);
}

static void draw_zone(const Stage *stage, Frame *frame, int team) {
    FrayZone zone = stage->arena->layout.bases[team].zone;
    Vec3 low = v3_scale(v3((float)zone.x0, 0, (float)zone.z0), FRAY_BLOCK_M);
    Vec3 high = v3_scale(v3((float)zone.x1 + 1, 0, (float)zone.z1 + 1), FRAY_BLOCK_M);
    const Vec3 corners[4] = {low, v3(high.x, 0, low.z), high, v3(low.x, 0, high.z)};
    for (int i = 0; i < 32; i++)
        draw_post(stage, frame, v3_lerp(corners[i / 8], corners[(i / 8 + 1) % 4], (float)(i % 8) / 8), i % 8 ? 1.5f : 6,
                  team_light(team));
}

static void draw_bomb(Stage *stage, Frame *frame, const Bomb *bomb) {
    Vec3 middle = v3_above(bomb->drop.position, 0.45f);
    float left_s = (float)bomb->ticks_left * TICK_S;
    float flash = left_s < 8 ? saturate(sinf(stage->view->time_s * (left_s < 3 ? 24 : 10))) : 0;
    FrayMatrix place =
        affine_grown(affine_facing(middle, 0.6f, 0, 0.2f * sinf(middle.x * 3 + middle.z * 3)), 1 + 0.08f * flash);
    frame_add_mesh(frame, &stage->models->props[PROP_BOMB], &place, 1, 1,
                   (Look){.tint = team_colour(ATTACKERS), .flash = 0.6f * flash});
    frame_add_lamp(frame, v3_above(middle, 0.8f), 5, 0xff7a2e, 0.4f + flash);
    props_draw_beacon(frame, v3_above(middle, 1), 30, bomb->state == BOMB_LIT ? 0xffff5a4d : team_colour(ATTACKERS));
    if (bomb->state != BOMB_DRAGGED)
        return;
    Vec3 hand = v3_above(stage_feet(stage, &stage->arena->players[bomb->dragger]), 0.8f), span = v3_sub(hand, middle);
    Flock rope = {frame, &stage->models->props[PROP_THREADS], team_colour(ATTACKERS), .radius_m = 3};
    Vec3 side = v3_around(v3_unit(span), 0);
    flock_add(&rope, (FrayMatrix){side, span, v3_cross(side, v3_unit(span)), middle});
    flock_finish(&rope);
}

static void draw_heart(Stage *stage, Frame *frame, int team) {
    const Heart *heart = &stage->arena->match.hearts[team];
    Vec3 middle = box_middle(box_of_cells(heart_box(stage->arena, team)));
    float beat = powf(saturate(sinf(stage->view->time_s * (9 - 4 * heart->hp / HEART_HP))), 6);
    if (heart->hp <= 0)
        return;
    for (int side = 0; side < 4; side++) {
        float yaw = (float)side * PI / 2;
        FrayMatrix place = affine_grown(
            affine_facing(v3_along(middle, v3_from_angles(yaw, 0), 1.5f * FRAY_BLOCK_M), yaw, 0, 0), 1 + 0.12f * beat);
        frame_add_mesh(frame, &stage->models->props[PROP_HEART], &place, 1, 1,
                       (Look){.tint = team_colour(team), .flash = 0.2f * beat});
    }
    frame_add_lamp(frame, v3_above(middle, 2), 12, team_light(team), 0.8f + 0.7f * beat);
}

static void draw_flood(Stage *stage, Frame *frame) {
    const FrayGrid *cells = stage->arena->liquid.cells;
    for (int chunk = 0; cells && chunk < MAX_CHUNKS; chunk++) {
        int x = chunk % cells->chunks_x, z = chunk / cells->chunks_x;
        uint32_t revision = fray_grid_chunk_revision(cells, x, z);
        if (revision > 1 && revision != stage->flood_revisions[chunk])
            view_mesh_chunk(stage->view->mesher, cells, x, z, &stage->flood[chunk]);
        stage->flood_revisions[chunk] = revision;
        frame_add_liquid(frame, &stage->flood[chunk], affine_grow(FRAY_BLOCK_M));
    }
}

void objectives_draw(Stage *stage, Frame *frame) {
    const Match *match = &stage->arena->match;
    if (match->mode == MODE_KOTH)
        draw_hill(stage, frame, match->hill.position, hill_colour(&match->hill), 28);
    if (match->hill.next.y > 0)
        draw_hill(stage, frame, match->hill.next, 0xfffff6ea, 10);
    for (int team = 0; team < TEAMS; team++) {
        if (match->mode == MODE_DEMO || (match->mode == MODE_AD && team == DEFENDERS))
            draw_zone(stage, frame, team);
        draw_heart(stage, frame, team);
    }
    for (const Bomb *bomb = match->bombs; bomb < match->bombs + BOMBS; bomb++)
        if (bomb->state != BOMB_AWAY)
            draw_bomb(stage, frame, bomb);
    draw_flood(stage, frame);
}

void objectives_pulse(Stage *stage) {
    const Arena *arena = stage->arena;
    FrayRandom *random = &stage->view->particles.random;
    bool is_on_second = stage->beat % BEATS_A_SECOND == 0;
    for (const Bomb *bomb = arena->match.bombs; bomb < arena->match.bombs + BOMBS; bomb++) {
        if (bomb->state == BOMB_LYING || bomb->state == BOMB_LIT)
            stage_spray(stage, &fuse, v3_above(bomb->drop.position, 1.15f), V3_UP, 0xffd84a, 1);
        if (bomb->state != BOMB_AWAY && bomb->ticks_left < 6 * TICK_HZ && is_on_second)
            stage_play(stage, SOUND_SIREN, NOBODY, bomb->drop.position, 1, 0);
    }
    for (int team = 0; team < TEAMS && is_on_second; team++)
        if (arena->match.hearts[team].hp > 0)
            stage_play(stage, SOUND_HEARTBEAT, NOBODY, box_middle(box_of_cells(heart_box(arena, team))), 1, 0);
    for (int i = 0; arena->liquid.cells && i < 4; i++) {
        Vec3 at = v3_along(stage->viewpoint, fray_random_direction(random), fray_random_float(random, 1, 9));
        if (!liquid_has(&arena->liquid, cell_at(at)))
            continue;
        stage_spray(stage, &bubble, at, V3_UP, colour_mix(LIQUID_COLOUR, FLOUR, 0.5f), 1);
        if (fray_random_chance(random, 0.03f))
            stage_play(stage, SOUND_GURGLE, NOBODY, at, 1, 0);
    }
}

void objectives_on_news(Stage *stage, const Event *event) {
    // For the team that it is about, and for the other if that differs.
    static const struct {
        const char *texts[2];
        Sound sounds[2];
    } news[NEWS_KINDS] = {
        [NEWS_HILL_SHOWN] = {{"The hill moves in 15 seconds"}, {SOUND_PING}},
        [NEWS_HILL_MOVED] = {{"The hill has moved"}, {SOUND_HORN}},
        [NEWS_HILL_TAKEN] = {{"Your team has the hill", "They have the hill"}, {SOUND_GOOD_NEWS, SOUND_BAD_NEWS}},
        [NEWS_BOMB_BACK] = {{"A new bomb has landed"}, {SOUND_PING}},
        [NEWS_BOMB_TAKEN] = {{"A bomb is on its way", "They are dragging a bomb"}, {SOUND_GOOD_NEWS, SOUND_BAD_NEWS}},
        [NEWS_BOMB_LIT] = {{"The bomb is in: run!", "A bomb is in your zone: run!"}, {SOUND_HORN, SOUND_HORN}},
        [NEWS_BOMB_SCORED] = {{"A blast in their zone", "A blast in your zone"}, {SOUND_FANFARE, SOUND_LAMENT}},
        [NEWS_ZONE_HALVED] = {{"Half your zone is gone", "Half their zone is gone"}, {SOUND_BAD_NEWS, SOUND_GOOD_NEWS}},
        [NEWS_TURNED] = {{"The horde grows", "A survivor has turned"}, {SOUND_SNARL, SOUND_BAD_NEWS}},
        [NEWS_WAVE] = {{"A wave is coming out of the sea"}, {SOUND_HORN}},
        [NEWS_WAVE_CLEARED] = {{"Wave cleared: build while you can"}, {SOUND_FANFARE}},
        [NEWS_HEART_STRUCK] = {{"Your heart is under attack", "Their heart is failing"}, {SOUND_BAD_NEWS, SOUND_PING}},
        [NEWS_HEART_BROKEN] = {{"Your heart is broken: no more lives", "Their heart is broken: finish them"},
                               {SOUND_LAMENT, SOUND_FANFARE}},
        [NEWS_HEART_DROWNED] = {{"Your heart has drowned", "Their heart has drowned"}, {SOUND_LAMENT, SOUND_FANFARE}},
        [NEWS_BREACH] = {{"The hull is breached: wall off the flood"}, {SOUND_HORN}},
    };
    int team = event->amount > 0, version = news[event->what].texts[1] && stage->team != team;
    announcer_call(stage, news[event->what].texts[1] ? team : NOBODY, news[event->what].sounds[version], "%s",
                   news[event->what].texts[version]);
}
