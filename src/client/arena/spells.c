// What is seen and heard of tethers, shields, flight, poison and a Kunoichi's tricks.
#include "client/arena/effects.h"

#include "arena/spells/shield.h"
#include "arena/weapons/blades.h"
#include "base/affine.h"
#include "voxel/grid.h"

#define PINK 0xffff8fb0
#define SKY 0xff7fd8ff

enum { LINKS_A_BEAD = 2, STRANDS = 2 };

// clang-format off
static const Spray puff = {SPRITE_PUFF, 14, 2.6f, .life_s = 0.7f, .radius_m = 0.25f, .growth = 2.2f, .drag = 4, .opacity = 0.8f};
static const Spray motes = {SPRITE_STAR, 18, 2.6f, .life_s = 0.7f, .radius_m = 0.12f, .weight = -0.15f, .drag = 2.5f};
static const Spray mote = {SPRITE_STAR, 1, 0.3f, .life_s = 0.6f, .radius_m = 0.09f, .weight = -0.1f};
static const Spray ripple = {SPRITE_RING, 1, .life_s = 0.2f, .radius_m = 0.08f, .growth = 4};
static const Spray ends = {SPRITE_YARN, 2, 1.2f, .life_s = 1, .radius_m = 0.1f, .weight = 0.25f, .drag = 2};
static const Spray drip = {SPRITE_CRUMB, 1, 0.6f, .life_s = 0.6f, .radius_m = 0.04f, .weight = 0.7f};
static const Spray cloud = {SPRITE_PUFF, 1, 0.5f, .life_s = 0.6f, .radius_m = 0.2f, .growth = 1.6f, .opacity = 0.7f};
static const Spray vapour = {SPRITE_GLEAM, 1, .life_s = 0.7f, .radius_m = 0.07f, .opacity = 0.5f};
// clang-format on

static bool is_at_subject(const Stage *stage, Vec3 point) {
    return stage->subject != NOBODY &&
           v3_distance(point, mover_chest(&stage->arena->players[stage->subject].mover)) < 1;
}

void spells_on_reflect(Stage *stage, const Event *event) {
    stage_spray(stage, &ripple, event->position, V3_UP, SKY, 1);
    stage_play(stage, SOUND_SHIELDED, event->actor, event->position, 1, 0);
}

void spells_on_snap(Stage *stage, const Event *event) {
    for (int i = 1; stage->actors[event->actor].has_rope && i < ROPE_POINTS; i++)
        stage_spray(stage, &ends, stage->actors[event->actor].rope.points[i], V3_UP, PINK, 1);
    stage_play(stage, SOUND_SNAP, event->actor, event->position, 1, 0);
}

void spells_on_share(Stage *stage, const Event *event) {
    stage_spray(stage, &ripple, event->position, V3_UP, PINK, 2);
    stage_play(stage, SOUND_PLUCK, event->actor, event->position, 1, 0);
}

void spells_on_veil(Stage *stage, const Event *event) {
    static const Sound sounds[VEILINGS] = {SOUND_VANISH, SOUND_APPEAR, SOUND_AMBUSH, SOUND_HENGE, SOUND_POP};
    bool is_own = is_at_subject(stage, event->position);
    stage_spray(stage, event->what <= VEIL_OFF ? &motes : &puff, event->position, V3_UP,
                event->what <= VEIL_OFF ? SKY : 0xf0e8ff, is_own ? 0.6f : 1);
    stage_play(stage, sounds[event->what], is_own ? stage->subject : NOBODY, event->position, 1, 0);
}

void spells_on_clank(Stage *stage, const Event *event) {
    bool is_own = stage->subject != NOBODY && (stage->arena->players[stage->subject].perks & PERK_SANDALS) &&
                  v3_distance(event->position, stage->arena->players[stage->subject].mover.position) < 2.5f;
    stage_play(stage, event->what ? SOUND_CLANG : SOUND_CLANK, is_own ? stage->subject : NOBODY, event->position,
               is_own ? 0.5f : 1, 0);
}

void spells_on_teleport(Stage *stage, const Event *event) {
    stage_spray(stage, &motes, event->position, V3_UP, 0xd070ff, 1.4f);
    stage_play(stage, SOUND_WARP, event->actor, event->position, 1, 0);
}

static void pulse_flight(Stage *stage, const Player *player, int beat) {
    const Mover *mover = &player->mover;
    bool is_own = player->id == stage->subject, is_crystal = player->perks & PERK_CRYSTAL;
    bool has_wings = player_def(player)->has_wings || player->airlift_ticks > 0;
    Vec3 chest = mover_chest(mover);
    if (beat % 10 == 0)
        audio_play(stage->audio, (Cue){!has_wings   ? SOUND_FLOAT
                                       : is_crystal ? SOUND_CRYSTAL
                                                    : SOUND_WINGS,
                                       is_own ? NULL : &chest, is_own ? 0.3f : 1,
                                       .pitch = mover->flight == FLIGHT_HOVER ? 1 : 1.35f});
    if (!has_wings && beat % 3 == 0)
        stage_spray(stage, &cloud, v3_above(mover->position, -0.1f), V3_UP, 0xffffff, 1);
    for (int side = -1; side <= 1 && mover->flight >= FLIGHT_SOAR && !is_own; side += 2)
        stage_spray(stage, &vapour, v3_along(chest, v3_cross(mover->nose, mover->crown), 0.7f * (float)side), V3_UP,
                    is_crystal ? SKY : team_light(player->team), 1);
}

void spells_pulse(Stage *stage, const Player *player, int beat) {
    FrayRandom *random = &stage->view->particles.random;
    Vec3 chest = mover_chest(&player->mover), near = v3_along(chest, fray_random_direction(random), 0.45f);
    beat += player->id;
    if (player->mover.flight && !player->mover.is_stalled)
        pulse_flight(stage, player, beat);
    if (player->poison_ticks > 0 && beat % 2 == 0)
        stage_spray(stage, &drip, near, V3_UP, 0x9cf02a, 1);
    if (player->poison_ticks > 0 && beat % 40 == 0)
        stage_play(stage, SOUND_SIZZLE, player->id, chest, 1, 0);
    if (beat % 6 < player->tether.boosts)
        stage_spray(stage, &mote, near, V3_UP, 0x6fe3a0, 1);
    if (player->tether.is_tied && beat % 60 == 0)
        stage_play(stage, SOUND_PURR, player->id, chest, 0.6f, 0);
    if (hands_are_doing(&player->hands, EFFECT_RUSH) && player->id != stage->subject)
        stage_spray(stage, &vapour, near, V3_UP, team_light(player->team), 4);
}

/// The column is meshed once, as the block that was underfoot.
static void take_cover(Stage *stage, const Player *player) {
    FrayCell under = cell_sub(mover_cell(&player->mover), (FrayCell){0, 1, 0});
    FrayGrid *grid = fray_grid_create(1, 1, NULL);
    FrayBlock block;
    if (grid && fray_grid_block(world_terrain(&stage->arena->world), under, &block) &&
        fray_grid_put(grid, grid_index(grid, 0, 0), column_span(1, 3), block))
        view_mesh_chunk(stage->view->mesher, grid, 0, 0, &stage->columns[player->id]);
    fray_grid_destroy(grid);
    stage_play(stage, SOUND_SETTLE, player->id, player->mover.position, 1, 0);
}

static Vec3 chest_of(const Stage *stage, const Player *player) {
    return v3_add(stage_feet(stage, player), v3_sub(mover_chest(&player->mover), player->mover.position));
}

void spells_advance(Stage *stage, const Player *player, float seconds) {
    Actor *actor = &stage->actors[player->id];
    const Player *ally = &stage->arena->players[player->tether.ally];
    if (player->guise.is_mimicking && !actor->is_mimicking)
        take_cover(stage, player);
    actor->is_mimicking = player->guise.is_mimicking;
    bool is_tied = player->tether.is_tied && !guise_hides_from(ally, stage->team);
    if (is_tied && !actor->has_rope)
        rope_lay(&actor->rope, chest_of(stage, player), chest_of(stage, ally));
    actor->has_rope = is_tied;
    actor->is_towed &= is_tied;
    for (int tick = 0; is_tied && tick < clamp_int(round_int(seconds * TICK_HZ), 1, 6); tick++) {
        actor->rope.points[0] = chest_of(stage, player);
        actor->rope.points[ROPE_POINTS - 1] = chest_of(stage, ally);
        actor->is_towed = rope_tighten(&actor->rope, stage->arena, player) > TETHER_M - 0.3f;
    }
}

/// Two strands that twist along the rope, with loose fibres streaming off the Mender.
static void draw_tether(Stage *stage, Frame *frame, const Player *mender) {
    enum { LINKS = (ROPE_POINTS - 1) * LINKS_A_BEAD };
    const Vec3 *points = stage_actor(stage, mender)->rope.points;
    Vec3 way = v3_toward(points[0], points[ROPE_POINTS - 1]), last[STRANDS] = {points[0], points[0]};
    Colour colour = mender->tether.boosts > 0 ? 0xff6fe3a0 : colour_mix(team_colour(mender->team), 0xff2060, 0.4f);
    Flock threads = {frame, &stage->models->props[PROP_THREADS], colour, .radius_m = TETHER_M};
    float time_s = stage->view->time_s * (1 + (float)mender->tether.boosts);
    for (int link = 1; link <= LINKS; link++) {
        int bead = min_int(link / LINKS_A_BEAD, ROPE_POINTS - 2);
        Vec3 middle = v3_lerp(points[bead], points[bead + 1], (float)link / LINKS_A_BEAD - (float)bead);
        for (int strand = 0; strand < STRANDS; strand++) {
            Vec3 point = v3_along(middle, v3_around(way, 0.9f * (float)link - 7 * time_s + PI * (float)strand),
                                  0.09f * sinf(PI * (float)link / LINKS));
            Vec3 along = v3_sub(point, last[strand]), x = v3_around(v3_unit(along), 0);
            flock_add(&threads, (FrayMatrix){x, along, v3_cross(x, v3_unit(along)), last[strand]});
            last[strand] = point;
        }
        Vec3 drift =
            v3_along(v3_along(middle, way, 0.5f * fmodf(2 * time_s, 1)), v3_around(way, 2.4f * (float)link), 0.16f);
        frame_add_sprite(frame, (Sprite){drift, 0.06f, .turn = (float)link + time_s,
                                         with_alpha(FLOUR, sinf(PI * fmodf(2 * time_s, 1))), SPRITE_YARN});
    }
    flock_finish(&threads);
}

/// Its bearer sees it round their eye, and not round their body.
static void draw_shield(Stage *stage, Frame *frame, const Player *player) {
    bool is_own = player->id == stage->subject;
    float charge = hands_charge(&player->hands);
    Vec3 middle = is_own ? frame->camera.position : v3_above(stage_feet(stage, player), BODY_STANDING_M / 2);
    FrayMatrix place =
        affine_scaled(affine_facing(middle, player->command.yaw, player->command.pitch, stage->view->time_s),
                      v3(charge, charge, is_own ? 2.4f : 1));
    frame_add_mesh(frame, &stage->models->props[PROP_SHIELD], &place, 1, 2,
                   (Look){team_light(player->team), .marker = charge < 1 ? 0.7f : 0});
    if (charge >= 1 && !is_own)
        frame_add_sprite(frame, (Sprite){v3_along(middle, command_aim(&player->command), 0.6f), 1.2f,
                                         .colour = with_alpha(SKY, 0.3f)});
}

static void draw_wig(Stage *stage, Frame *frame, const Player *player) {
    static const Colour colours[CLASS_COUNT] = {0xf0382b, 0xffb8e0, 0xffc820, 0x58b048, 0x3a3560};
    const Actor *actor = stage_actor(stage, player);
    FrayMatrix place = affine_mul(actor->puppet.bones[actor->body->bones[BONE_HEAD]],
                                  affine_facing(v3(0, actor->body->doll->height_m - 0.1f, 0), 0, 0, 0));
    frame_add_mesh(frame, &stage->models->props[PROP_WIG], &place, 1, 1,
                   (Look){.tint = colours[player->guise.wig - 1]});
}

/// Allies see a see-through column, with the Kunoichi inside.
static void draw_column(Stage *stage, Frame *frame, const Player *player) {
    FrayCell cell = mover_cell(&player->mover);
    if (stage_is_rival(stage, player))
        frame_add_faces(
            frame, &stage->columns[player->id],
            affine_grown(
                affine_facing(v3_scale(cell_as_vector(cell_sub(cell, (FrayCell){0, 1, 0})), FRAY_BLOCK_M), 0, 0, 0),
                FRAY_BLOCK_M),
            true);
    else if (player->id != stage->subject)
        props_draw_marker(stage, frame, (CellBox){cell, cell_add(cell, (FrayCell){0, 1, 0})}, 0xfff0d8, 0.6f);
}

/// MEL-SCISSORS.
static void draw_thread(Stage *stage, Frame *frame, const Player *victim) {
    const Player *subject = &stage->arena->players[max_int(stage->subject, 0)];
    Vec3 thread;
    if (stage->subject == NOBODY || !player_is_alive(subject) ||
        !weapon_defs[subject->hands.weapon].attacks[ATTACK_FIRE].backstabs ||
        !blade_finds_thread(subject, victim, &thread))
        return;
    thread = v3_lerp(v3_add(thread, v3_sub(stage_feet(stage, victim), victim->mover.position)), frame->camera.position,
                     0.12f);
    frame_add_sprite(
        frame, (Sprite){thread, 0.09f, .turn = 1.2f + 0.4f * sinf(stage->view->time_s * 5), 0xffff2040, SPRITE_YARN});
    frame_add_sprite(
        frame, (Sprite){thread, 0.085f + 0.015f * sinf(stage->view->time_s * 9), .colour = 0xffffe45c, SPRITE_RING});
}

void spells_draw(Stage *stage, Frame *frame, const Player *player) {
    if (stage_actor(stage, player)->has_rope)
        draw_tether(stage, frame, player);
    if (hands_are_doing(&player->hands, EFFECT_SHIELD))
        draw_shield(stage, frame, player);
    if (player->guise.is_mimicking)
        draw_column(stage, frame, player);
    else if (player->guise.wig > 0 && player->id != stage->subject && !player->guise.is_invisible)
        draw_wig(stage, frame, player);
    draw_thread(stage, frame, player);
}
