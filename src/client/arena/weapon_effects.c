// What weapons, their shots and fixtures are seen and heard to do.
#include "client/arena/effects.h"

#define BORE_M 12.0f
#define SLIME 0x9cf02a

// clang-format off
static const Spray sparks = {SPRITE_GLEAM, 4, 6, 130, .life_s = 0.28f, .radius_m = 0.04f, .weight = 0.6f, .trail_s = 0.035f};
static const Spray glint = {SPRITE_STAR, 1, .life_s = 0.13f, .radius_m = 0.22f, .growth = 1.5f};
static const Spray ember = {SPRITE_GLEAM, 1, 0.6f, .life_s = 0.4f, .radius_m = 0.13f, .opacity = 0.8f};
static const Spray wisp = {SPRITE_PUFF, 1, 0.3f, .life_s = 0.7f, .radius_m = 0.1f, .growth = 2.6f, .weight = -0.04f, .opacity = 0.4f};
static const Spray core = {SPRITE_GLEAM, 1, .life_s = 0.16f, .radius_m = 0.5f, .growth = 1.9f};
static const Spray flames = {SPRITE_FIRE, 9, 5.5f, .life_s = 0.4f, .radius_m = 0.26f, .growth = 2, .drag = 6};
static const Spray smoke = {SPRITE_PUFF, 9, 3.4f, .life_s = 1, .radius_m = 0.2f, .growth = 2.4f, .weight = -0.1f, .drag = 4.5f, .opacity = 0.6f};
static const Spray streaks = {SPRITE_GLEAM, 22, 10, .life_s = 0.55f, .radius_m = 0.035f, .weight = 0.7f, .drag = 1.5f, .trail_s = 0.05f};
static const Spray firework = {SPRITE_STAR, 30, 16, .life_s = 1.4f, .radius_m = 0.35f, .weight = 0.2f, .drag = 2.2f};
static const Spray chips = {SPRITE_CRUMB, 4, 3, 120, .life_s = 0.7f, .radius_m = 0.05f, .weight = 1};
static const Spray shock = {SPRITE_RING, 1, .life_s = 0.28f, .radius_m = 0.25f, .growth = 5.5f, .opacity = 0.7f};
static const Spray droplets = {SPRITE_CRUMB, 14, 3.5f, 130, .life_s = 0.7f, .radius_m = 0.05f, .weight = 1};
static const Spray drizzle = {SPRITE_GLEAM, 7, 5, 24, .life_s = 0.7f, .radius_m = 0.03f, .weight = 1, .trail_s = 0.03f};
static const Spray leaves = {SPRITE_CRUMB, 4, 2.5f, .life_s = 1.1f, .radius_m = 0.07f, .weight = 0.3f, .drag = 2};
static const Spray breath = {SPRITE_PUFF, 1, 1, .life_s = 0.35f, .radius_m = 0.3f, .growth = 1.6f, .drag = 3, .opacity = 0.22f};
static const Spray blessing = {SPRITE_STAR, 10, 1.8f, .life_s = 0.7f, .radius_m = 0.09f, .weight = -0.15f, .drag = 2};
static const Spray mushroom = {SPRITE_PUFF, 5, 2.2f, .life_s = 4.5f, .radius_m = 1.1f, .growth = 2.6f, .weight = -0.1f, .drag = 0.9f, .opacity = 0.75f};
// clang-format on

static void explode(Stage *stage, Vec3 at, float radius_m, Colour colour) {
    float scale = min_float(radius_m / 1.5f, 6);
    stage_spray(stage, &smoke, at, V3_UP, colour_mix(FLOUR, colour, 0.18f), scale);
    stage_spray(stage, &flames, at, V3_UP, colour_mix(colour, 0xe0203a, 0.45f), scale);
    stage_spray(stage, &flames, at, V3_UP, colour, scale * 0.75f);
    stage_spray(stage, &core, at, V3_UP, colour_mix(colour, 0xfff0b0, 0.5f), scale);
    stage_spray(stage, &shock, at, V3_UP, colour_mix(colour, 0xffffff, 0.6f), scale);
    stage_spray(stage, &streaks, at, V3_UP, colour, sqrtf(scale));
    particles_flash(&stage->view->particles, (Flash){at, 4 * radius_m, 2.2f, colour_mix(colour, 0xffe0a0, 0.4f)});
    stage_play(stage, radius_m > 2 ? SOUND_BIG_BOOM : SOUND_BOOM, NOBODY, at, 1, 0);
    stage_shake(stage, at, 0.6f * scale, 14 * scale);
}

static void chip(Stage *stage, const Event *event) {
    FrayBlock block;
    if (fray_grid_block(world_terrain(&stage->arena->world),
                        cell_at(v3_along(event->position, event->direction, -0.05f)), &block))
        stage_spray(stage, &chips, v3_along(event->position, event->direction, 0.08f), event->direction, block.colour,
                    1);
}

void weapons_on_switch(Stage *stage, const Event *event) {
    audio_stop(stage->audio, event->actor + 1);
    stage_play(stage, SOUND_SWITCH, event->actor, event->position, 1, 0);
    if (event->actor == stage->subject)
        stage->switch_time_s = stage->view->time_s;
}

void weapons_on_strike(Stage *stage, const Event *event) {
    chip(stage, event);
    stage_play(stage, SOUND_CHOP, event->actor, event->position, 1, 0);
    stage->shake += event->actor == stage->subject ? 0.2f : 0;
}

void weapons_on_blast(Stage *stage, const Event *event) {
    explode(stage, event->position, event->amount, stage_colour_of(stage, NOBODY));
}

static const AttackDef *attack_of(const Event *event) {
    return &weapon_defs[event->what].attacks[(int)event->amount];
}

static Sound sound_of(const Event *event) {
    WeaponLook look = weapon_look((WeaponId)event->what);
    bool is_alt = event->amount == ATTACK_ALT || event->amount == ATTACK_AIR_ALT;
    if (is_alt && (look.alt_sound || look.alt_charge_sound))
        return event->kind == EVENT_CHARGE ? look.alt_charge_sound : look.alt_sound;
    return event->kind == EVENT_CHARGE ? look.charge_sound : look.attack_sound;
}

void weapons_on_charge(Stage *stage, const Event *event) {
    audio_stop(stage->audio, event->actor + 1);
    stage_play(stage, sound_of(event), event->actor, event->position, 1, event->actor + 1);
}

static void draw_sweep(Stage *stage, const Event *event, const AttackDef *attack) {
    Vec3 ahead = v3_unit(v3_level(event->direction)),
         across = attack->effect == EFFECT_SPIN ? v3_cross(ahead, V3_UP) : V3_UP;
    float arc = attack->effect == EFFECT_SPIN ? TAU : attack->cone_deg * DEGREES;
    for (int i = 0; i < 48; i++) {
        float angle = arc * ((float)i / 48 - 0.5f);
        Vec3 out = v3_along(v3_scale(ahead, cosf(angle)), across, sinf(angle));
        stage_spray(stage, &ember, v3_along(event->position, out, attack->range_m * 0.8f), out,
                    stage_colour_of(stage, event->actor), 2);
    }
    stage_shake(stage, event->position, 0.5f, 8);
}

void weapons_on_attack(Stage *stage, const Event *event) {
    static const char *const skins[BLOCK_SKINS] = {"your own team's", "the map's", "the other team's"};
    const AttackDef *attack = attack_of(event);
    Vec3 hand = v3_along(v3_above(event->position, -0.25f), event->direction, 0.9f);
    if (attack->charge_s > 0.5f) // It may have been cut short.
        audio_stop(stage->audio, event->actor + 1);
    stage_play(stage, sound_of(event), event->actor, event->position, 1, 0);
    stage->actors[event->actor].recoil = attack->trigger == TRIGGER_STREAM ? 0.18f : 1;
    if (attack->effect == EFFECT_SPIN || attack->effect == EFFECT_CHOP)
        draw_sweep(stage, event, attack);
    else if (attack->effect == EFFECT_WATER)
        stage_spray(stage, &drizzle, hand, v3_unit(v3_above(event->direction, 0.4f)), 0x4cb8ff, 1);
    else if (attack->effect == EFFECT_BOOST || attack->effect == EFFECT_AIRLIFT || attack->effect == EFFECT_TETHER)
        stage_spray(stage, &blessing, hand, V3_UP, attack->effect == EFFECT_BOOST ? 0x6fe3a0 : 0xff8fb0, 1);
    else if (attack->effect == EFFECT_RESKIN && event->actor == stage->subject)
        stage_mention(stage, NOBODY, SOUND_NONE, "Your blocks look like %s",
                      skins[stage->arena->players[event->actor].hands.skin]);
}

void weapons_on_denied(Stage *stage, const Event *event) {
    static const char *const reasons[DENIALS] = {
        [DENIED_MANA] = "Not enough mana",
        [DENIED_BLOCKS] = "Not enough blocks",
        [DENIED_PLACE] = "Build against a block within reach",
        [DENIED_GROUND] = "Set it on top of a block within reach",
        [DENIED_ROOM] = "There is no room for it there",
        [DENIED_SPRINT] = "A lunge needs a sprint, and no Iron sandals",
        [DENIED_FLIGHT] = "The shield works only in flight",
        [DENIED_TETHER] = "Mend an ally first",
        [DENIED_FLAG] = "Not while you carry the flag",
    };
    if (event->actor == stage->subject)
        stage_mention(stage, NOBODY, SOUND_DENIED, "%s", reasons[event->what]);
}

/// The event's direction leads back out of the tunnel.
static void bore(Stage *stage, const Event *event, Colour colour) {
    explode(stage, event->position, 2.1f, colour);
    for (int i = 1; i <= 8; i++) {
        Vec3 at = v3_along(event->position, event->direction, -BORE_M * (float)i / 8);
        stage_spray(stage, &shock, at, V3_UP, colour, 1.6f);
        stage_spray(stage, &smoke, at, V3_UP, FLOUR, 1.2f);
    }
}

void weapons_on_impact(Stage *stage, const Event *event) {
    const ShotDef *def = &shot_defs[event->what];
    Vec3 at = v3_along(event->position, event->direction, 0.1f);
    Colour colour = stage_colour_of(stage, event->actor);
    if (def->landing == LANDING_BURST) {
        explode(stage, v3_along(at, event->direction, 0.25f), def->splash_m, colour);
    } else if (def->landing == LANDING_BORE) {
        bore(stage, event, colour);
    } else if (def->landing == LANDING_POISON) {
        stage_spray(stage, &droplets, at, event->direction, SLIME, 1);
    } else if (def->landing == LANDING_SHOVE) {
        stage_spray(stage, event->what == SHOT_GUST ? &shock : &breath, at, event->direction, 0xffffff, 0.8f);
    } else if (event->what == SHOT_SPARK) {
        stage_spray(stage, &sparks, at, event->direction, colour, 1);
        stage_spray(stage, &glint, at, event->direction, colour, 1);
    }
    if (def->landing == LANDING_HIT && event->target == NOBODY)
        chip(stage, event);
    stage_play(stage, shot_look((ShotKind)event->what)->sound, NOBODY, at, 1, 0);
}

void weapons_on_fizzle(Stage *stage, const Event *event) {
    static const Colour colours[] = {0xff4f87, 0xffd23c, 0x35c4f0};
    if (!shot_look((ShotKind)event->what)->glows)
        return;
    stage_spray(stage, &glint, event->position, V3_UP, stage_colour_of(stage, event->actor), 1.5f);
    stage_play(stage, SOUND_FIZZLE, NOBODY, event->position, 1, 0);
    if (!shot_defs[event->what].firework)
        return;
    explode(stage, event->position, shot_defs[event->what].splash_m, stage_colour_of(stage, event->actor));
    for (int i = 0; i < COUNT_OF(colours); i++)
        stage_spray(stage, &firework, event->position, V3_UP, colours[i], 1);
}

void weapons_on_volley(Stage *stage, const Event *event) {
    const Fixture *plant = &stage->arena->fixtures[event->what];
    ShotKind shot = fixture_defs[plant->kind].shot;
    stage->growths[event->what].recoil = shot == SHOT_SPARK ? 0.5f : 1;
    stage->growths[event->what].wanted_yaw =
        v3_yaw(v3_sub(stage->arena->players[event->target].mover.position, plant->position));
    stage_play(stage,
               shot == SHOT_SPARK  ? SOUND_SPIT
               : shot == SHOT_BURR ? SOUND_TOSS
                                   : SOUND_COUGH,
               NOBODY, plant_head(plant), 1, 0);
}

void weapons_on_burst(Stage *stage, const Event *event) {
    const FixtureDef *def = &fixture_defs[event->what];
    Colour colour = stage_colour_of(stage, event->actor);
    if (def->splash_m == 0) {
        stage_spray(stage, &leaves, event->position, V3_UP, colour, 1.4f);
        stage_play(stage, SOUND_POP, NOBODY, event->position, 1, 0);
        return;
    }
    explode(stage, event->position, def->splash_m, colour);
    for (int i = 0; def->hurl_mps > 0 && i < 16; i++) {
        Vec3 at = i < 7 ? v3_above(event->position, 1.5f * (float)i)
                        : v3_along(v3_above(event->position, 11), v3_around(V3_UP, 0.7f * (float)i), 3.5f);
        stage_spray(stage, &mushroom, at, V3_UP, colour_mix(FLOUR, colour, i < 7 ? 0.45f : 0.15f), i < 7 ? 0.7f : 1.1f);
    }
    if (def->hurl_mps > 0)
        stage_play(stage, SOUND_DETONATION, NOBODY, event->position, 1, 0);
}

void weapons_on_prune(Stage *stage, const Event *event) {
    stage_spray(stage, &leaves, event->position, V3_UP, 0x58b048, 1);
    stage_play(stage, SOUND_LEAVES, NOBODY, event->position, 0.7f, 0);
    if (event->actor != NOBODY && event->actor == stage->subject)
        stage->hit_time_s = stage->view->time_s;
}

void weapons_on_wither(Stage *stage, const Event *event) {
    for (int i = 0; i < 8; i++)
        stage_spray(stage, &leaves, event->position, V3_UP, i % 2 ? 0x58b048 : stage_colour_of(stage, event->actor),
                    1.8f);
    stage_play(stage, SOUND_WITHER, NOBODY, event->position, 1, 0);
    if (event->actor != NOBODY && event->actor == stage->subject)
        stage_mention(stage, NOBODY, SOUND_NONE, "Your %s is gone",
                      weapon_defs[fixture_defs[event->what].weapon].title);
}

void weapons_pulse(Stage *stage) {
    const Arena *arena = stage->arena;
    for (const Shot *shot = arena->shots; shot < arena->shots + arena->shot_count; shot++) {
        Vec3 at = shots_position(stage, shot);
        if (shot_defs[shot->kind].landing == LANDING_SHOVE && (shot->flown_m > 1 || !shot->is_from_hand)) {
            stage_spray(stage, &breath, at, shot->direction, 0xffffff, 3.3f * shot_radius_m(shot));
        } else if (shot->kind != SHOT_SPARK && shot_look(shot->kind)->glows && shot->flown_m > 2) {
            stage_spray(stage, &ember, at, V3_UP, stage_colour_of(stage, shot->owner), 1);
            stage_spray(stage, &wisp, at, V3_UP, shot->kind == SHOT_VENOM ? SLIME : FLOUR, 1);
        }
    }
}
