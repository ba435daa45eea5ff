// Every event answers with particles, a sound and, for the subject, a word. Here are those of bodies and blocks.
#include "client/arena/effects.h"

#include <string.h>

enum { BIG_DEMOLITION = 500, WORTH_A_WORD = 25 };

#define SILENT_LANDING_MPS 6.0f ///< From 3 blocks.

// clang-format off
static const Spray shock = {SPRITE_RING, 1, .life_s = 0.28f, .radius_m = 0.25f, .growth = 5.5f, .opacity = 0.7f};
static const Spray stars = {SPRITE_STAR, 14, 2.8f, .life_s = 0.8f, .radius_m = 0.13f, .weight = -0.1f, .drag = 2.5f};
static const Spray lint = {SPRITE_YARN, 2, 3, 110, .life_s = 0.9f, .radius_m = 0.09f, .weight = 0.45f, .drag = 1.5f};
static const Spray dizziness = {SPRITE_STAR, 1, 0.4f, .life_s = 0.3f, .radius_m = 0.11f};
static const Spray yarn = {SPRITE_YARN, 9, 5, .life_s = 2, .radius_m = 0.17f, .weight = 0.55f, .drag = 1.6f};
static const Spray stuffing = {SPRITE_PUFF, 8, 2.6f, .life_s = 0.9f, .radius_m = 0.13f, .growth = 2, .drag = 3.5f, .opacity = 0.9f};
static const Spray fibre = {SPRITE_YARN, 1, 0.25f, .life_s = 1.3f, .radius_m = 0.045f, .weight = -0.015f};
static const Spray scuff = {SPRITE_PUFF, 3, 1.1f, 170, .life_s = 0.45f, .radius_m = 0.08f, .growth = 2.3f, .drag = 4, .opacity = 0.4f};
static const Spray splash = {SPRITE_CRUMB, 7, 3.2f, 70, .life_s = 0.55f, .radius_m = 0.05f, .weight = 1};
// clang-format on

void stage_spray(Stage *stage, const Spray *kind, Vec3 position, Vec3 direction, Colour colour, float scale) {
    particles_spray(&stage->view->particles, kind, position, direction, colour, scale);
}

void stage_play(Stage *stage, Sound sound, int actor, Vec3 position, float gain, int tag) {
    bool is_own = actor != NOBODY && actor == stage->subject;
    if (sound != SOUND_NONE)
        audio_play(stage->audio, (Cue){(int)sound, is_own ? NULL : &position, gain * (is_own ? 0.7f : 1),
                                       fray_random_float(&stage->view->particles.random, 0.94f, 1.06f), tag});
}

void stage_shake(Stage *stage, Vec3 position, float strength, float reach_m) {
    if (stage->subject != NOBODY)
        stage->shake +=
            strength *
            saturate(1 - v3_distance(position, stage->arena->players[stage->subject].mover.position) / reach_m);
}

static const Player *actor_of(const Stage *stage, const Event *event) {
    return &stage->arena->players[event->actor];
}

Colour stage_colour_of(const Stage *stage, int player) {
    return player == NOBODY ? 0xffff7a2e : team_colour(stage->arena->players[player].team);
}

static void tear(Stage *stage, const Event *event) {
    stage_spray(stage, &lint, event->position, v3_scale(event->direction, -1), stage_colour_of(stage, event->target),
                1 + min_float(event->amount / 100, 0.6f));
    stage_play(stage, SOUND_TEAR, event->target, event->position, 0.6f + event->amount / 100, 0);
}

static void on_hurt(Stage *stage, const Event *event) {
    if (event->amount <= 0) {
        if (event->what != CAUSE_SEA && event->what != CAUSE_FLOOD)
            stage_play(stage, SOUND_SHIELDED, event->target, event->position, 1, 0);
        return;
    }
    stage->actors[event->target].flinch = 1;
    (stage->arena->players[event->target].strain ? herd_on_hurt : tear)(stage, event);
    if (stage->subject == NOBODY)
        return;
    if (event->target == stage->subject) {
        stage->hurt += 0.15f + event->amount / 110;
        stage->shake += event->amount / 90;
        if (event->actor != NOBODY && event->actor != event->target)
            stage->wounds[stage->wound_count++ % WOUNDS] =
                (Wound){actor_of(stage, event)->mover.position, stage->view->time_s};
        if (event->what == CAUSE_SEA)
            stage_mention(stage, NOBODY, SOUND_NONE, "The sea is toxic: build or climb out");
        if (event->what == CAUSE_FLOOD)
            stage_mention(stage, NOBODY, SOUND_NONE, "It burns: swim out, or build to push it back");
    } else if (event->actor == stage->subject) {
        stage->hit_time_s = stage->view->time_s;
        audio_play(stage->audio, (Cue){.sound = SOUND_HIT_MARK});
    }
}

static void unravel(Stage *stage, const Event *event) {
    const Player *victim = &stage->arena->players[event->target];
    Vec3 at = v3_above(event->position, 0.6f);
    mitten_unravel(stage, victim);
    stage_spray(stage, &yarn, at, V3_UP, team_colour(victim->team), 1);
    stage_spray(stage, &yarn, at, V3_UP, colour_mix(team_colour(victim->team), FLOUR, 0.7f), 0.7f);
    stage_spray(stage, &stuffing, at, V3_UP, 0xffffff, 1);
    stage_play(stage, SOUND_UNRAVEL, event->target, at, 1, 0);
}

static void on_frag(Stage *stage, const Event *event) {
    const Player *victim = &stage->arena->players[event->target];
    // A survivor has turned by the time that their frag is seen, and still has a mitten to leave.
    bool is_plant = victim->strain && !stage_actor(stage, victim)->is_mitten;
    (is_plant ? herd_on_frag : unravel)(stage, event);
    memmove(stage->feed + 1, stage->feed, sizeof stage->feed - sizeof *stage->feed);
    stage->feed[0] = (Frag){event->actor, event->target, event->what, stage->view->time_s};
    if (event->actor == stage->subject && event->target != stage->subject) {
        stage->frag_time_s = stage->view->time_s;
        stage_mention(stage, victim->team, SOUND_FRAG, "You unravelled %s", stage->listed[event->target].name);
    }
}

static void on_spawn(Stage *stage, const Event *event) {
    stage->actors[event->actor] = (Actor){0};
    stage->class_lives[actor_of(stage, event)->class] += event->actor == stage->subject;
    if (event->actor != stage->subject)
        stage_spray(stage, &stars, event->position, V3_UP, stage_colour_of(stage, event->actor), 1);
    stage_play(stage, SOUND_SPAWN, event->actor, event->position, 1, 0);
}

static void on_jump(Stage *stage, const Event *event) {
    if (!actor_of(stage, event)->guise.treads_softly)
        stage_play(stage, SOUND_JUMP, event->actor, event->position, 1, 0);
}

static void on_land(Stage *stage, const Event *event) {
    float force = event->kind == EVENT_BOUNCE ? 0.8f : min_float(event->amount / 9, 1.5f);
    stage->actors[event->actor].squash = force;
    if (actor_of(stage, event)->guise.treads_softly && event->kind == EVENT_LAND && event->amount <= SILENT_LANDING_MPS)
        return;
    stage_spray(stage, &scuff, actor_of(stage, event)->mover.position, V3_UP, FLOUR, 1 + force);
    stage_play(stage, SOUND_LAND, event->actor, event->position, force, 0);
}

static void on_bump(Stage *stage, const Event *event) {
    stage_spray(stage, &scuff, actor_of(stage, event)->mover.position, V3_UP, FLOUR,
                1 + min_float(event->amount / 5, 1.5f));
    stage_play(stage, SOUND_THUD, event->actor, event->position, min_float(0.3f + event->amount / 7, 1.3f), 0);
}

static void on_kick(Stage *stage, const Event *event) {
    stage->actors[event->actor].kick_time_s = stage->view->time_s;
    stage_play(stage, SOUND_SWING, event->actor, event->position, 1, 0);
}

static void on_kicked(Stage *stage, const Event *event) {
    stage->actors[event->target].flinch = 0.7f;
    stage_spray(stage, &shock, event->position, V3_UP, FLOUR, 0.5f);
    stage_spray(stage, &scuff, event->position, event->direction, FLOUR, 2);
    stage_play(stage, SOUND_KICK, NOBODY, event->position, 1, 0);
    stage_shake(stage, event->position, 0.7f, 4);
    if (event->actor == stage->subject)
        stage->hit_time_s = stage->view->time_s;
    else if (event->target == stage->subject)
        stage->wounds[stage->wound_count++ % WOUNDS] =
            (Wound){actor_of(stage, event)->mover.position, stage->view->time_s};
}

static void on_pickup(Stage *stage, const Event *event) {
    static const char *const gains[ITEM_KINDS] = {"Mana bloom: full mana", "Mending yarn: good as new",
                                                  "Blocks refilled"};
    stage_spray(stage, &stars, event->position, V3_UP, 0xfff3a0, 1);
    stage_play(stage, SOUND_PICKUP, event->actor, event->position, 1, 0);
    if (event->actor == stage->subject)
        stage_mention(stage, NOBODY, SOUND_NONE, "%s", gains[event->what]);
}

static void observe_change(Stage *stage, const FrayTerrainChange *change, const FrayRubble *rubble) {
    const FrayEditResult *result = &change->result;
    if (result->added > 0 && result->owner != NOBODY) {
        Vec3 at = v3_lerp(cell_floor(change->edit.from), cell_centre(change->edit.to), 0.5f);
        stage_spray(stage, &scuff, at, V3_UP, FLOUR, 1.5f + cbrtf((float)result->added));
    }
    if (change->run_count == 0)
        return;
    const FrayRubbleRun *run = &rubble->runs.items[change->first_run];
    stage_play(stage, result->fallen >= WORTH_A_WORD ? SOUND_CREAK : SOUND_CRUMBLE, NOBODY,
               cell_centre((FrayCell){run->x, run->bottom, run->z}), 1, 0);
    announcer_note_change(stage, result);
}

void stage_observe(Stage *stage) {
    static Answer *const answers[EVENT_KINDS] = {
        [EVENT_CHARGE] = weapons_on_charge,
        [EVENT_ATTACK] = weapons_on_attack,
        [EVENT_DENIED] = weapons_on_denied,
        [EVENT_SWITCH] = weapons_on_switch,
        [EVENT_IMPACT] = weapons_on_impact,
        [EVENT_FIZZLE] = weapons_on_fizzle,
        [EVENT_STRIKE] = weapons_on_strike,
        [EVENT_BLAST] = weapons_on_blast,
        [EVENT_HURT] = on_hurt,
        [EVENT_FRAG] = on_frag,
        [EVENT_SPAWN] = on_spawn,
        [EVENT_JUMP] = on_jump,
        [EVENT_LAND] = on_land,
        [EVENT_BOUNCE] = on_land,
        [EVENT_PICKUP] = on_pickup,
        [EVENT_FLAG_TAKEN] = announcer_on_flag,
        [EVENT_FLAG_DROPPED] = announcer_on_flag,
        [EVENT_FLAG_RETURNED] = announcer_on_flag,
        [EVENT_FLAG_CAPTURED] = announcer_on_flag,
        [EVENT_MATCH_END] = announcer_on_match_end,
        [EVENT_BUMP] = on_bump,
        [EVENT_KICK] = on_kick,
        [EVENT_KICKED] = on_kicked,
        [EVENT_VOLLEY] = weapons_on_volley,
        [EVENT_BURST] = weapons_on_burst,
        [EVENT_PRUNE] = weapons_on_prune,
        [EVENT_WITHER] = weapons_on_wither,
        [EVENT_REFLECT] = spells_on_reflect,
        [EVENT_SNAP] = spells_on_snap,
        [EVENT_SHARE] = spells_on_share,
        [EVENT_VEIL] = spells_on_veil,
        [EVENT_CLANK] = spells_on_clank,
        [EVENT_TELEPORT] = spells_on_teleport,
        [EVENT_NEWS] = objectives_on_news,
    };
    const World *world = &stage->arena->world;
    view_observe(stage->view);
    stage_look_again(stage);
    for (const Event *event = world->events; event < world->events + world->event_count; event++)
        if (!guise_hides_event(stage->arena, event, stage->team))
            answers[event->kind](stage, event);
    FrayChanges changes = fray_scene_changes(world->scene);
    for (size_t i = 0; i < changes.edit_count; i++) {
        observe_change(stage, &changes.edits[i], changes.rubble);
        chronicle_note(stage, &changes.edits[i], changes.rubble);
    }
}

/// CLS-4: a Kunoichi's steps are silent, and in Iron sandals they come as events.
void effects_step(Stage *stage, const Player *player) {
    Vec3 feet = player->mover.position;
    bool wades = is_in_sea(feet);
    if (player->guise.treads_softly || (player->perks & PERK_SANDALS))
        return;
    stage_play(stage,
               wades                            ? SOUND_WADE
               : mover_is_lying(&player->mover) ? SOUND_RUSTLE
                                                : SOUND_STEP,
               player->id, feet, player->mover.sprinting ? 1 : 0.6f, 0);
    if (wades)
        stage_spray(stage, &splash, v3_above(feet, 0.5f), V3_UP, stage->arena->map.toxic_sea ? 0xb6ff5c : 0xd0f0ff, 1);
    else if (player->mover.sprinting)
        stage_spray(stage, &scuff, feet, V3_UP, FLOUR, 1);
}

void effects_note_bearing(Stage *stage, const Player *player) {
    int id = player->id;
    Actor *actor = &stage->actors[id];
    const Mover *mover = &player->mover;
    if (mover->stance != actor->stance &&
        (mover->stance == STANCE_TUMBLE ? player_is_alive(player) : !player->guise.treads_softly))
        stage_play(stage, mover->stance == STANCE_TUMBLE ? SOUND_WHOOPS : SOUND_RUSTLE, id, mover->position, 1, 0);
    else if (mover->stagger_ticks > 0 && !actor->is_staggered)
        stage_play(stage, SOUND_WOBBLE, id, mover->position, 1, 0);
    actor->stance = mover->stance;
    actor->is_staggered = mover->stagger_ticks > 0;
}

/// Stars circle the staggered, and overheal floats round its owner as fibres (HP-1).
static void pulse_body(Stage *stage, const Player *player) {
    FrayRandom *random = &stage->view->particles.random;
    if (player->mover.stagger_ticks > 0)
        stage_spray(stage, &dizziness,
                    v3_along(v3_above(player_head(player), 0.25f), v3_around(V3_UP, stage->view->time_s * 14), 0.45f),
                    V3_UP, 0xffe45c, 1);
    if (fray_random_chance(random, player->hp / player_max_hp(player) - 1))
        stage_spray(stage, &fibre, v3_along(mover_chest(&player->mover), fray_random_direction(random), 0.6f), V3_UP,
                    colour_mix(team_colour(player->team), FLOUR, 0.5f), 1);
}

static void pulse(Stage *stage) {
    stage->beat++;
    weapons_pulse(stage);
    garden_pulse(stage, stage->beat);
    announcer_pulse(stage);
    objectives_pulse(stage);
    FOR_EACH_SEEN (player, stage) {
        if (player_is_alive(player) && player->id != stage->subject && !player->guise.is_mimicking)
            pulse_body(stage, player);
        if (player_is_alive(player))
            spells_pulse(stage, player, stage->beat);
    }
}

void effects_advance(Stage *stage, float seconds) {
    for (const Crash *crash = stage->view->crashes; crash < stage->view->crashes + stage->view->crash_count; crash++) {
        float size = saturate(sqrtf((float)crash->blocks / BIG_DEMOLITION));
        stage_play(stage, crash->blocks >= WORTH_A_WORD ? SOUND_CRASH : SOUND_CRUMBLE, NOBODY, crash->position,
                   0.4f + 0.6f * size, 0);
        stage_shake(stage, crash->position, 1.4f * size, 40);
    }
    // Sounds keep their beat at low frame rates too, within reason.
    stage->beat_due_s = max_float(stage->beat_due_s - seconds, -0.2f);
    while (stage->beat_due_s <= 0) {
        stage->beat_due_s += 1.0f / BEATS_A_SECOND;
        pulse(stage);
    }
}
