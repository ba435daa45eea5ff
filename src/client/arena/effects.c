// Every action answers with particles, a sound and, for the subject, a word.
#include "client/arena/stage.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#define UP ((Vec3){0, 1, 0})
#define TRAIL_PERIOD_S (1.0f / 40)

enum { BIG_DEMOLITION = 500, WORTH_A_WORD = 25, FLOUR = 0xfff4e4 };

// clang-format off
static const Spray sparks = {SPRITE_GLEAM, 4, 6, 130, .life_s = 0.28f, .radius_m = 0.04f, .weight = 0.6f, .trail_s = 0.035f};
static const Spray glint = {SPRITE_STAR, 1, .life_s = 0.13f, .radius_m = 0.22f, .growth = 1.5f};
static const Spray ember = {SPRITE_GLEAM, 1, 0.6f, .life_s = 0.4f, .radius_m = 0.13f, .opacity = 0.8f};
static const Spray wisp = {SPRITE_PUFF, 1, 0.3f, .life_s = 0.7f, .radius_m = 0.1f, .growth = 2.6f, .weight = -0.04f, .opacity = 0.4f};
static const Spray core = {SPRITE_GLEAM, 1, .life_s = 0.16f, .radius_m = 0.5f, .growth = 1.9f};
static const Spray shock = {SPRITE_RING, 1, .life_s = 0.28f, .radius_m = 0.25f, .growth = 5.5f, .opacity = 0.7f};
static const Spray flames = {SPRITE_PUFF, 9, 5.5f, .life_s = 0.4f, .radius_m = 0.26f, .growth = 2, .drag = 6};
static const Spray smoke = {SPRITE_PUFF, 9, 3.4f, .life_s = 1, .radius_m = 0.2f, .growth = 2.4f, .weight = -0.1f, .drag = 4.5f, .opacity = 0.6f};
static const Spray streaks = {SPRITE_GLEAM, 22, 10, .life_s = 0.55f, .radius_m = 0.035f, .weight = 0.7f, .drag = 1.5f, .trail_s = 0.05f};
static const Spray firework = {SPRITE_STAR, 30, 16, .life_s = 1.4f, .radius_m = 0.35f, .weight = 0.2f, .drag = 2.2f};
static const Spray stars = {SPRITE_STAR, 14, 2.8f, .life_s = 0.8f, .radius_m = 0.13f, .weight = -0.1f, .drag = 2.5f};
static const Spray lint = {SPRITE_YARN, 2, 3, 110, .life_s = 0.9f, .radius_m = 0.09f, .weight = 0.45f, .drag = 1.5f};
static const Spray dizziness = {SPRITE_STAR, 1, 0.4f, .life_s = 0.3f, .radius_m = 0.11f};
static const Spray yarn = {SPRITE_YARN, 9, 5, .life_s = 2, .radius_m = 0.17f, .weight = 0.55f, .drag = 1.6f};
static const Spray stuffing = {SPRITE_PUFF, 8, 2.6f, .life_s = 0.9f, .radius_m = 0.13f, .growth = 2, .drag = 3.5f, .opacity = 0.9f};
static const Spray fibre = {SPRITE_YARN, 1, 0.25f, .life_s = 1.3f, .radius_m = 0.045f, .weight = -0.015f};
static const Spray chips = {SPRITE_CRUMB, 4, 3, 120, .life_s = 0.7f, .radius_m = 0.05f, .weight = 1};
static const Spray scuff = {SPRITE_PUFF, 3, 1.1f, 170, .life_s = 0.45f, .radius_m = 0.08f, .growth = 2.3f, .drag = 4, .opacity = 0.4f};
static const Spray splash = {SPRITE_CRUMB, 7, 3.2f, 70, .life_s = 0.55f, .radius_m = 0.05f, .weight = 1};
// clang-format on

static void spray(Stage *stage, const Spray *kind, Vec3 position, Vec3 direction, Colour colour, float scale) {
    particles_spray(&stage->view->particles, kind, position, direction, colour, scale);
}

/// The subject's own sounds are in their head. No two are quite alike.
static void play(Stage *stage, Sound sound, int actor, Vec3 position, float gain, int tag) {
    bool is_own = actor != NOBODY && actor == stage->subject;
    if (sound != SOUND_NONE)
        audio_play(stage->audio, (Cue){(int)sound, is_own ? NULL : &position, gain * (is_own ? 0.7f : 1),
                                       fray_random_float(&stage->view->particles.random, 0.94f, 1.06f), tag});
}

static void tell(Stage *stage, Banner *banner, int team, Sound sound, const char *format, ...) FRAY_PRINTF(5, 6);

static void tell(Stage *stage, Banner *banner, int team, Sound sound, const char *format, ...) {
    if (stage->subject == NOBODY)
        return;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(banner->text, sizeof banner->text, format, arguments);
    va_end(arguments);
    banner->team = team;
    banner->time_s = stage->view->time_s;
    if (sound != SOUND_NONE)
        audio_play(stage->audio, (Cue){.sound = (int)sound});
}

static void shake_from(Stage *stage, Vec3 position, float strength, float reach_m) {
    if (stage->subject != NOBODY)
        stage->shake +=
            strength *
            saturate(1 - v3_distance(position, stage->arena->players[stage->subject].mover.position) / reach_m);
}

static const Player *actor_of(const Stage *stage, const Event *event) {
    return &stage->arena->players[event->actor];
}

static Colour colour_of(const Stage *stage, int player) {
    return player == NOBODY ? 0xffff7a2e : team_colour(stage->arena->players[player].team);
}

static void explode(Stage *stage, Vec3 at, float radius_m, Colour colour) {
    float scale = min_float(radius_m / 1.5f, 6);
    spray(stage, &smoke, at, UP, colour_mix(FLOUR, colour, 0.18f), scale);
    spray(stage, &flames, at, UP, colour_mix(colour, 0xe0203a, 0.45f), scale);
    spray(stage, &flames, at, UP, colour, scale * 0.75f);
    spray(stage, &core, at, UP, colour_mix(colour, 0xfff0b0, 0.5f), scale);
    spray(stage, &shock, at, UP, colour_mix(colour, 0xffffff, 0.6f), scale);
    spray(stage, &streaks, at, UP, colour, sqrtf(scale));
    particles_flash(&stage->view->particles, (Flash){at, 4 * radius_m, 2.2f, colour_mix(colour, 0xffe0a0, 0.4f)});
    play(stage, radius_m > 2 ? SOUND_BIG_BOOM : SOUND_BOOM, NOBODY, at, 1, 0);
    shake_from(stage, at, 0.6f * scale, 14 * scale);
}

static void chip(Stage *stage, const Event *event) {
    FrayBlock block;
    if (fray_grid_block(world_terrain(&stage->arena->world),
                        cell_at(v3_along(event->position, event->direction, -0.05f)), &block))
        spray(stage, &chips, v3_along(event->position, event->direction, 0.08f), event->direction, block.colour, 1);
}

static bool is_power_attack(const Event *event) {
    Effect effect = weapon_defs[event->what].attacks[(int)event->amount].effect;
    return effect == EFFECT_SPIN || effect == EFFECT_CHOP;
}

static void on_charge(Stage *stage, const Event *event) {
    Sound sound = is_power_attack(event) ? SOUND_YELL : weapon_look((WeaponId)event->what)->charge_sound;
    audio_stop(stage->audio, event->actor + 1);
    play(stage, sound, event->actor, event->position, 1, event->actor + 1);
}

static void on_attack(Stage *stage, const Event *event) {
    const AttackDef *attack = &weapon_defs[event->what].attacks[(int)event->amount];
    play(stage, is_power_attack(event) ? SOUND_SWEEP : weapon_look((WeaponId)event->what)->attack_sound, event->actor,
         event->position, 1, 0);
    stage->actors[event->actor].recoil = attack->trigger == TRIGGER_STREAM ? 0.18f : 1;
    if (!is_power_attack(event))
        return;
    Vec3 ahead = v3_unit(v3_level(event->direction)), across = attack->effect == EFFECT_SPIN ? v3_cross(ahead, UP) : UP;
    float arc = attack->effect == EFFECT_SPIN ? TAU : attack->cone_deg * DEGREES;
    for (int i = 0; i < 48; i++) {
        float angle = arc * ((float)i / 48 - 0.5f);
        Vec3 out = v3_along(v3_scale(ahead, cosf(angle)), across, sinf(angle));
        spray(stage, &ember, v3_along(event->position, out, attack->range_m * 0.8f), out,
              colour_of(stage, event->actor), 2);
    }
    shake_from(stage, event->position, 0.5f, 8);
}

static void on_denied(Stage *stage, const Event *event) {
    static const char *const reasons[] = {[DENIED_MANA] = "Not enough mana",
                                          [DENIED_BLOCKS] = "Not enough blocks",
                                          [DENIED_PLACE] = "Build against a block within reach"};
    if (event->actor == stage->subject)
        tell(stage, &stage->aside, NOBODY, SOUND_DENIED, "%s", reasons[event->what]);
}

static void on_switch(Stage *stage, const Event *event) {
    audio_stop(stage->audio, event->actor + 1);
    play(stage, SOUND_SWITCH, event->actor, event->position, 1, 0);
    if (event->actor == stage->subject)
        stage->switch_time_s = stage->view->time_s;
}

static void on_impact(Stage *stage, const Event *event) {
    Vec3 at = v3_along(event->position, event->direction, 0.1f);
    if (shot_defs[event->what].splash_m > 0) {
        explode(stage, v3_along(at, event->direction, 0.25f), shot_defs[event->what].splash_m,
                colour_of(stage, event->actor));
        return;
    }
    spray(stage, &sparks, at, event->direction, colour_of(stage, event->actor), 1);
    spray(stage, &glint, at, event->direction, colour_of(stage, event->actor), 1);
    play(stage, SOUND_SPARK_HIT, NOBODY, at, 1, 0);
    if (event->target == NOBODY)
        chip(stage, event);
}

static void on_fizzle(Stage *stage, const Event *event) {
    static const Colour colours[] = {0xff4f87, 0xffd23c, 0x35c4f0};
    spray(stage, &glint, event->position, UP, colour_of(stage, event->actor), 1.5f);
    play(stage, SOUND_FIZZLE, NOBODY, event->position, 1, 0);
    if (!shot_defs[event->what].firework)
        return;
    explode(stage, event->position, shot_defs[event->what].splash_m, colour_of(stage, event->actor));
    for (int i = 0; i < COUNT_OF(colours); i++)
        spray(stage, &firework, event->position, UP, colours[i], 1);
}

static void on_strike(Stage *stage, const Event *event) {
    chip(stage, event);
    play(stage, SOUND_CHOP, event->actor, event->position, 1, 0);
    stage->shake += event->actor == stage->subject ? 0.2f : 0;
}

static void on_blast(Stage *stage, const Event *event) {
    explode(stage, event->position, event->amount, colour_of(stage, NOBODY));
}

static void on_hurt(Stage *stage, const Event *event) {
    if (event->amount <= 0) {
        if (event->what != CAUSE_SEA)
            play(stage, SOUND_SHIELDED, event->target, event->position, 1, 0);
        return;
    }
    stage->actors[event->target].flinch = 1;
    spray(stage, &lint, event->position, v3_scale(event->direction, -1), colour_of(stage, event->target),
          1 + min_float(event->amount / 100, 0.6f));
    play(stage, SOUND_TEAR, event->target, event->position, 0.6f + event->amount / 100, 0);
    if (stage->subject == NOBODY)
        return;
    if (event->target == stage->subject) {
        stage->hurt += 0.15f + event->amount / 110;
        stage->shake += event->amount / 90;
        if (event->actor != NOBODY && event->actor != event->target)
            stage->wounds[stage->wound_count++ % WOUNDS] =
                (Wound){actor_of(stage, event)->mover.position, stage->view->time_s};
        if (event->what == CAUSE_SEA)
            tell(stage, &stage->aside, NOBODY, SOUND_NONE, "The sea is toxic: build or climb out");
    } else if (event->actor == stage->subject) {
        stage->hit_time_s = stage->view->time_s;
        audio_play(stage->audio, (Cue){.sound = SOUND_HIT_MARK});
    }
}

static void on_frag(Stage *stage, const Event *event) {
    const Player *victim = &stage->arena->players[event->target];
    Vec3 at = v3_above(event->position, 0.6f);
    mitten_unravel(stage, victim);
    spray(stage, &yarn, at, UP, team_colour(victim->team), 1);
    spray(stage, &yarn, at, UP, colour_mix(team_colour(victim->team), FLOUR, 0.7f), 0.7f);
    spray(stage, &stuffing, at, UP, 0xffffff, 1);
    play(stage, SOUND_UNRAVEL, event->target, at, 1, 0);
    memmove(stage->feed + 1, stage->feed, sizeof stage->feed - sizeof *stage->feed);
    stage->feed[0] = (Frag){event->actor, event->target, event->what, stage->view->time_s};
    if (event->actor == stage->subject && event->target != stage->subject) {
        stage->frag_time_s = stage->view->time_s;
        tell(stage, &stage->aside, victim->team, SOUND_FRAG, "You unravelled %s", victim->name);
    }
}

static void on_spawn(Stage *stage, const Event *event) {
    stage->actors[event->actor] = (Actor){0};
    if (event->actor != stage->subject)
        spray(stage, &stars, event->position, UP, colour_of(stage, event->actor), 1);
    play(stage, SOUND_SPAWN, event->actor, event->position, 1, 0);
}

static void on_jump(Stage *stage, const Event *event) {
    play(stage, SOUND_JUMP, event->actor, event->position, 1, 0);
}

static void on_land(Stage *stage, const Event *event) {
    float force = event->kind == EVENT_BOUNCE ? 0.8f : min_float(event->amount / 9, 1.5f);
    stage->actors[event->actor].squash = force;
    spray(stage, &scuff, actor_of(stage, event)->mover.position, UP, FLOUR, 1 + force);
    play(stage, SOUND_LAND, event->actor, event->position, force, 0);
}

static void on_bump(Stage *stage, const Event *event) {
    spray(stage, &scuff, actor_of(stage, event)->mover.position, UP, FLOUR, 1 + min_float(event->amount / 5, 1.5f));
    play(stage, SOUND_THUD, event->actor, event->position, min_float(0.3f + event->amount / 7, 1.3f), 0);
}

static void on_kick(Stage *stage, const Event *event) {
    stage->actors[event->actor].kick_time_s = stage->view->time_s;
    play(stage, SOUND_SWING, event->actor, event->position, 1, 0);
}

static void on_kicked(Stage *stage, const Event *event) {
    stage->actors[event->target].flinch = 0.7f;
    spray(stage, &shock, event->position, UP, FLOUR, 0.5f);
    spray(stage, &scuff, event->position, event->direction, FLOUR, 2);
    play(stage, SOUND_KICK, NOBODY, event->position, 1, 0);
    shake_from(stage, event->position, 0.7f, 4);
    if (event->actor == stage->subject)
        stage->hit_time_s = stage->view->time_s;
    else if (event->target == stage->subject)
        stage->wounds[stage->wound_count++ % WOUNDS] =
            (Wound){actor_of(stage, event)->mover.position, stage->view->time_s};
}

static void on_pickup(Stage *stage, const Event *event) {
    static const char *const gains[ITEM_KINDS] = {"Mana bloom: full mana", "Mending yarn: good as new",
                                                  "Blocks refilled"};
    spray(stage, &stars, event->position, UP, 0xfff3a0, 1);
    play(stage, SOUND_PICKUP, event->actor, event->position, 1, 0);
    if (event->actor == stage->subject)
        tell(stage, &stage->aside, NOBODY, SOUND_NONE, "%s", gains[event->what]);
}

static void on_flag(Stage *stage, const Event *event) {
    bool is_capture = event->kind == EVENT_FLAG_CAPTURED;
    spray(stage, is_capture ? &firework : &stars, v3_above(event->position, 2), UP, team_colour(event->what), 1);
    if (stage->subject == NOBODY)
        return;
    bool is_ours = event->what == stage->arena->players[stage->subject].team;
    bool helps_owner = event->kind == EVENT_FLAG_DROPPED || event->kind == EVENT_FLAG_RETURNED,
         is_good = is_ours == helps_owner;
    Sound sound = is_capture ? (is_good ? SOUND_FANFARE : SOUND_LAMENT) : is_good ? SOUND_GOOD_NEWS : SOUND_BAD_NEWS;
    const char *deed = is_capture                          ? "captured"
                       : event->kind == EVENT_FLAG_TAKEN   ? "took"
                       : event->kind == EVENT_FLAG_DROPPED ? "dropped"
                                                           : "returned";
    if (event->actor == NOBODY)
        tell(stage, &stage->banner, event->what, sound, "%s flag is back home", is_ours ? "Your" : "Their");
    else
        tell(stage, &stage->banner, actor_of(stage, event)->team, sound, "%s %s %s flag",
             event->actor == stage->subject ? "You" : actor_of(stage, event)->name, deed, is_ours ? "your" : "their");
}

static void on_match_end(Stage *stage, const Event *event) {
    if (stage->subject != NOBODY)
        audio_play(
            stage->audio,
            (Cue){.sound = event->what == stage->arena->players[stage->subject].team ? SOUND_FANFARE : SOUND_LAMENT});
}

static void observe_change(Stage *stage, const FrayChange *change, const FrayRubble *rubble) {
    const FrayEditResult *result = &change->result;
    if (result->added > 0 && result->owner != NOBODY) {
        Vec3 at = v3_lerp(cell_floor(change->edit.from), cell_centre(change->edit.to), 0.5f);
        spray(stage, &scuff, at, UP, FLOUR, 1.5f + cbrtf((float)result->added));
    }
    if (change->run_count == 0)
        return;
    const FrayRubbleRun *run = &rubble->runs.items[change->first_run];
    play(stage, result->fallen >= WORTH_A_WORD ? SOUND_CREAK : SOUND_CRUMBLE, NOBODY,
         cell_centre((FrayCell){run->x, run->bottom, run->z}), 1, 0);
    if (result->owner == NOBODY)
        return;
    const Player *wrecker = &stage->arena->players[result->owner];
    if (result->fallen >= BIG_DEMOLITION)
        tell(stage, &stage->banner, wrecker->team, SOUND_NONE, "%s brought down %u blocks",
             result->owner == stage->subject ? "You" : wrecker->name, result->fallen);
    else if (result->fallen >= WORTH_A_WORD && result->owner == stage->subject)
        tell(stage, &stage->aside, NOBODY, SOUND_NONE, "%u blocks undermined", result->fallen);
}

void stage_observe(Stage *stage) {
    static void (*const answers[EVENT_KINDS])(Stage *, const Event *) = {
        [EVENT_CHARGE] = on_charge,      [EVENT_ATTACK] = on_attack,       [EVENT_DENIED] = on_denied,
        [EVENT_SWITCH] = on_switch,      [EVENT_IMPACT] = on_impact,       [EVENT_FIZZLE] = on_fizzle,
        [EVENT_STRIKE] = on_strike,      [EVENT_BLAST] = on_blast,         [EVENT_HURT] = on_hurt,
        [EVENT_FRAG] = on_frag,          [EVENT_SPAWN] = on_spawn,         [EVENT_JUMP] = on_jump,
        [EVENT_LAND] = on_land,          [EVENT_BOUNCE] = on_land,         [EVENT_PICKUP] = on_pickup,
        [EVENT_FLAG_TAKEN] = on_flag,    [EVENT_FLAG_DROPPED] = on_flag,   [EVENT_FLAG_RETURNED] = on_flag,
        [EVENT_FLAG_CAPTURED] = on_flag, [EVENT_MATCH_END] = on_match_end, [EVENT_BUMP] = on_bump,
        [EVENT_KICK] = on_kick,          [EVENT_KICKED] = on_kicked,
    };
    const World *world = &stage->arena->world;
    view_observe(stage->view);
    for (const Event *event = world->events; event < world->events + world->event_count; event++)
        answers[event->kind](stage, event);
    FrayChanges changes = fray_scene_changes(world->scene);
    for (size_t i = 0; i < changes.count; i++)
        observe_change(stage, &changes.items[i], changes.rubble);
}

void effects_step(Stage *stage, const Player *player) {
    Vec3 feet = player->mover.position;
    bool wades = is_in_sea(feet);
    play(stage,
         wades                            ? SOUND_WADE
         : mover_is_lying(&player->mover) ? SOUND_RUSTLE
                                          : SOUND_STEP,
         player_id(stage->arena, player), feet, player->mover.sprinting ? 1 : 0.6f, 0);
    if (wades)
        spray(stage, &splash, v3_above(feet, 0.5f), UP, stage->arena->map.toxic_sea ? 0xb6ff5c : 0xd0f0ff, 1);
    else if (player->mover.sprinting)
        spray(stage, &scuff, feet, UP, FLOUR, 1);
}

void effects_note_bearing(Stage *stage, const Player *player) {
    int id = player_id(stage->arena, player);
    Actor *actor = &stage->actors[id];
    const Mover *mover = &player->mover;
    if (mover->stance != actor->stance && (mover->stance != STANCE_TUMBLE || player_is_alive(player)))
        play(stage, mover->stance == STANCE_TUMBLE ? SOUND_WHOOPS : SOUND_RUSTLE, id, mover->position, 1, 0);
    else if (mover->stagger_ticks > 0 && !actor->is_staggered)
        play(stage, SOUND_WOBBLE, id, mover->position, 1, 0);
    actor->stance = mover->stance;
    actor->is_staggered = mover->stagger_ticks > 0;
}

/// Shots smoke, stars circle the staggered, and overheal floats round its owner as fibres (HP-1).
static void leave_trails(Stage *stage) {
    const Arena *arena = stage->arena;
    FrayRandom *random = &stage->view->particles.random;
    for (const Shot *shot = arena->shots; shot < arena->shots + arena->shot_count; shot++)
        if (shot->kind != SHOT_SPARK && shot->flown_m > 2) {
            spray(stage, &ember, props_shot_position(stage, shot), UP, colour_of(stage, shot->owner), 1);
            spray(stage, &wisp, props_shot_position(stage, shot), UP, FLOUR, 1);
        }
    FOR_EACH_PLAYER (const Player, player, arena) {
        float overheal = player->hp / player_max_hp(player) - 1;
        if (player_is_alive(player) && player_id(arena, player) != stage->subject && player->mover.stagger_ticks > 0)
            spray(stage, &dizziness,
                  v3_along(v3_above(player_head(player), 0.25f), v3_around(UP, stage->view->time_s * 14), 0.45f), UP,
                  0xffe45c, 1);
        if (player_is_alive(player) && player_id(arena, player) != stage->subject &&
            fray_random_chance(random, overheal))
            spray(stage, &fibre, v3_along(mover_chest(&player->mover), fray_random_direction(random), 0.6f), UP,
                  colour_mix(team_colour(player->team), FLOUR, 0.5f), 1);
    }
}

void effects_advance(Stage *stage, float seconds) {
    for (const Crash *crash = stage->view->crashes; crash < stage->view->crashes + stage->view->crash_count; crash++) {
        float size = saturate(sqrtf((float)crash->blocks / BIG_DEMOLITION));
        play(stage, crash->blocks >= WORTH_A_WORD ? SOUND_CRASH : SOUND_CRUMBLE, NOBODY, crash->position,
             0.4f + 0.6f * size, 0);
        shake_from(stage, crash->position, 1.4f * size, 40);
    }
    stage->trail_due_s -= seconds;
    if (stage->trail_due_s <= 0) {
        stage->trail_due_s = max_float(stage->trail_due_s + TRAIL_PERIOD_S, 0);
        leave_trails(stage);
    }
}
