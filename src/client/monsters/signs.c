// The sparks, goo and noise of what monsters do.
#include "client/sandbox/stage.h"

#include "sandbox/monsters/swarm.h"

#define DUST 0xc0b4a0

enum { HEARD_A_TICK = 2 };

// clang-format off
static const Spray sparks = {SPRITE_GLEAM, 9, 22, 150, .life_s = 0.5f, .radius_m = 0.12f, .weight = 1.2f, .drag = 1.5f, .trail_s = 0.04f};
static const Spray flare = {SPRITE_GLEAM, 1, .life_s = 0.16f, .radius_m = 1, .growth = 1.7f};
static const Spray ripple = {SPRITE_RING, 1, .life_s = 0.35f, .radius_m = 1, .growth = 3};
static const Spray goo = {SPRITE_PUFF, 8, 11, .life_s = 0.7f, .radius_m = 0.45f, .growth = 0.5f, .weight = 1.6f, .trail_s = 0.03f};
static const Spray fume = {SPRITE_DUST, 1, 1.2f, .life_s = 1.3f, .radius_m = 0.9f, .growth = 2.4f, .weight = -0.35f, .opacity = 0.45f};
static const Spray dust = {SPRITE_DUST, 6, 8, 170, .life_s = 1.3f, .radius_m = 1, .growth = 2.6f, .weight = -0.03f, .drag = 2.5f, .opacity = 0.45f};
static const Spray rubble = {SPRITE_CRUMB, 8, 9, 70, .life_s = 1.3f, .radius_m = 0.4f, .growth = 1, .weight = 2};
static const Spray tongue = {SPRITE_FIRE, 1, 4, 40, .life_s = 0.6f, .radius_m = 1.3f, .growth = 0.3f, .weight = -0.8f, .trail_s = 0.15f};
static const Spray jet = {SPRITE_GLEAM, 2, 70, 7, .life_s = 0.65f, .radius_m = 0.7f, .growth = 5, .weight = -0.3f, .trail_s = 0.02f};
static const Spray stars = {SPRITE_GLEAM, 45, 55, .life_s = 2.6f, .radius_m = 0.9f, .weight = 0.5f, .drag = 1.1f, .trail_s = 0.12f};
static const Spray smoke_ring = {SPRITE_DUST, 1, 60, 4, .life_s = 5, .radius_m = 6, .growth = 2.8f, .drag = 0.8f, .opacity = 0.8f};

static const struct { Sound windup, pulse, strike; } ploy_sounds[PLOYS] = {
    [PLOY_PLASMA] = {SOUND_CHITTER, SOUND_PLASMA, SOUND_SPARK_HIT}, [PLOY_LASER] = {SOUND_WHINE, SOUND_LASER, SOUND_NONE},
    [PLOY_WEBS] = {SOUND_CHITTER, SOUND_WEB, SOUND_GOO}, [PLOY_LANCE] = {SOUND_LANCE_CHARGE, SOUND_LASER, SOUND_NONE},
    [PLOY_MORTAR] = {SOUND_CHITTER, SOUND_MORTAR, SOUND_NONE}, [PLOY_FAN] = {SOUND_CHITTER, SOUND_PLASMA, SOUND_SPARK_HIT},
    [PLOY_GATLING] = {SOUND_WHINE, SOUND_ROUND, SOUND_NONE}, [PLOY_TRACTOR] = {SOUND_LANCE_CHARGE, SOUND_TRACTOR, SOUND_NONE},
    [PLOY_BOULDER] = {SOUND_SMASH, SOUND_BOOST, SOUND_SMASH}, [PLOY_GLOBS] = {SOUND_RATTLE, SOUND_WEB, SOUND_GOO},
    [PLOY_LIGHTNING] = {SOUND_WHINE, SOUND_ZAP, SOUND_NONE}, [PLOY_FLAME] = {SOUND_RATTLE, SOUND_FLAME, SOUND_NONE},
    [PLOY_EYE_BEAMS] = {SOUND_BEAM_CHARGE, SOUND_LASER, SOUND_NONE}, [PLOY_PINCER] = {SOUND_RATTLE, SOUND_PINCER, SOUND_NONE},
    [PLOY_STING] = {SOUND_WHINE, SOUND_STING, SOUND_NONE},
};

/// A sound, and up to two sprays. The first is in the monster's glow, and the second in the colour of dust.
static const struct { Sound sound; const Spray *bright, *dull; float scale; } shows[SIGNS] = {
    [SIGN_PORTAL] = {.sound = SOUND_PORTAL},
    [SIGN_LANDED] = {SOUND_CLATTER, NULL, &dust, 1.3f},
    [SIGN_LEAPT] = {SOUND_SPRING, NULL, &dust, 0.8f},
    [SIGN_SCREAMED] = {SOUND_SHRIEK, &ripple, .scale = 6},
    [SIGN_PULSED] = {.bright = &flare, .scale = 2},
    [SIGN_STRUCK] = {.bright = &sparks, .scale = 1},
    [SIGN_LAID] = {SOUND_GOO, &goo, .scale = 1.2f},
    [SIGN_RAGED] = {SOUND_ROAR, &ripple, .scale = 5},
    [SIGN_DUG] = {SOUND_SMASH, NULL, &dust, 2},
    [SIGN_ERUPTED] = {SOUND_COLLAPSE, NULL, &rubble, 2.4f},
    [SIGN_SLIPPED] = {SOUND_CLATTER, &sparks, &rubble, 0.7f},
    [SIGN_LATCHED] = {SOUND_PINCER, &sparks, .scale = 2},
    [SIGN_DEFLECTED] = {SOUND_METAL_KNOCK, &ripple, .scale = 1},
    [SIGN_DOME_BROKEN] = {SOUND_SHATTER, &stars, .scale = 0.4f},
    [SIGN_DOME_RAISED] = {SOUND_LANCE_CHARGE, &ripple, .scale = 6},
    [SIGN_PLATE_LOST] = {.sound = SOUND_CLATTER},
    [SIGN_GNAWED] = {SOUND_PINCER, &sparks, &dust, 3},
    [SIGN_HEAD_TORN] = {SOUND_ROAR, &stars, &dust, 0.8f},
    [SIGN_HEAD_BLOWN] = {.sound = SOUND_FIREWORKS},
};
// clang-format on

static void spray(SandboxStage *stage, const Spray *kind, Vec3 position, Vec3 direction, Colour colour, float scale) {
    if (kind)
        particles_spray(&stage->view->particles, kind, position, direction, colour, scale);
}

static void on_death(SandboxStage *stage, const Event *event, const Hostile *hostile, bool is_heard) {
    const HostileLook *look = &hostile_looks[event->count];
    if (hostile->kind != (HostileKind)event->count) // Its slot has been taken already.
        return;
    if (hostile_def(hostile)->family == FAMILY_RIFTLINGS) {
        bool is_whole = event->what == SIGN_SHOT_DEAD && hostile_def(hostile)->burst == 0;
        spray(stage, &goo, event->position, event->direction, look->glow, is_whole ? 0.7f : 1.3f);
        spray(stage, &flare, event->position, event->direction, look->glow, is_whole ? 1.5f : 2.5f);
        if (is_whole)
            menagerie_shatter(stage, hostile);
        if (is_heard)
            sandbox_stage_play(stage, SOUND_GOO, &event->position, 1, look->pitch);
        return;
    }
    sandbox_stage_blast(stage, event->position, v3(0, 0, 0), 1.5f + 2 * hostile_def(hostile)->size);
    spray(stage, &sparks, event->position, event->direction, look->glow, 1.8f);
    sandbox_stage_play(stage, hostile->kind == MILLIPEDE ? SOUND_ROAR : SOUND_WIND_DOWN, &event->position, 1,
                       look->pitch);
    if (hostile->kind != MILLIPEDE && hostile->kind != MILLIPEDE_SECTION)
        menagerie_shatter(stage, hostile);
}

static void let_off_fireworks(SandboxStage *stage, Vec3 position) {
    static const Colour colours[] = {0xff4030, 0xffc030, 0x50ff70, 0x40b0ff, 0xe060ff};
    enum { PUFFS = 48 };
    for (int i = 0; i < COUNT_OF(colours); i++)
        spray(stage, &stars, position, SKYWARD, colours[i], 1 + 0.25f * (float)i);
    for (int i = 0; i < PUFFS; i++)
        spray(stage, &smoke_ring, position, v3_right_of(TAU * (float)i / PUFFS), 0x6c645c, 1);
    spray(stage, &flare, position, SKYWARD, 0xffd890, 70);
}

static void on_struck(SandboxStage *stage, const Event *event, Colour glow) {
    PloyId ploy = (PloyId)event->seed;
    if (ploy == PLOY_MORTAR)
        sandbox_stage_blast(stage, event->position, event->direction, 5);
    else if (ploy == PLOY_BOULDER)
        spray(stage, &rubble, event->position, event->direction, DUST, 3);
    else if (ploy == PLOY_WEBS || ploy == PLOY_GLOBS)
        spray(stage, &goo, event->position, event->direction, glow, 1.2f);
    spray(stage, ploy == PLOY_BOULDER ? &dust : &flare, event->position, event->direction,
          ploy == PLOY_BOULDER ? DUST : glow, 2.5f);
}

void menagerie_on_sign(SandboxStage *stage, const Event *event) {
    Menagerie *menagerie = menagerie_of(stage);
    if (!menagerie)
        return;
    const Hostile *hostile = &stage->sandbox->fight.swarm.hostiles[event->actor - FIRST_HOSTILE];
    const HostileLook *look = &hostile_looks[event->count];
    const HostileDef *def = &hostile_defs[event->count];
    Sign sign = (Sign)event->what;
    bool is_heard = menagerie->heard[sign]++ < HEARD_A_TICK, is_small = def->family == FAMILY_RIFTLINGS;
    float scale = shows[sign].scale * (is_small ? 0.35f : def->size);
    Sound sound = sign == SIGN_WOUND_UP ? ploy_sounds[event->seed].windup
                  : sign == SIGN_PULSED ? ploy_sounds[event->seed].pulse
                  : sign == SIGN_STRUCK ? ploy_sounds[event->seed].strike
                                        : shows[sign].sound;
    if (sound && is_heard)
        sandbox_stage_play(stage, sound, &event->position, is_small && sign != SIGN_SCREAMED ? 0.3f : 1,
                           sign == SIGN_SCREAMED ? look->pitch : sqrtf(look->pitch));
    spray(stage, shows[sign].bright, event->position, event->direction, look->glow, scale);
    spray(stage, shows[sign].dull, event->position, event->direction, DUST, scale);
    if (sign == SIGN_PORTAL && event->count != MILLIPEDE)
        menagerie->portals[menagerie->portal_count++ % MAX_PORTALS] =
            (Portal){event->position, event->amount, PORTAL_LIFE_S, look->glow};
    if ((sign == SIGN_LANDED && !is_small) || sign == SIGN_ERUPTED || sign == SIGN_GNAWED)
        sandbox_stage_shake(stage, event->position, 0.2f * def->size, 160);
    if (sign == SIGN_SHOT_DEAD || sign == SIGN_SPLATTED)
        on_death(stage, event, hostile, is_heard);
    if (sign == SIGN_STRUCK)
        on_struck(stage, event, look->glow);
    if (sign == SIGN_BURST) {
        sandbox_stage_blast(stage, event->position, v3(0, 0, 0), event->amount / 4);
        spray(stage, &ripple, event->position, SKYWARD, look->glow, event->amount / 3);
    }
    if (sign == SIGN_PLATE_LOST)
        menagerie_drop_plate(stage, hostile, (int)event->amount);
    if (sign == SIGN_HEAD_BLOWN)
        let_off_fireworks(stage, event->position);
    if (sign == SIGN_HEAD_TORN || sign == SIGN_HEAD_BLOWN || sign == SIGN_SECTION_BLOWN)
        sandbox_stage_blast(stage, event->position, v3(0, 0, 0), 7);
    if (sign == SIGN_HEAD_BLOWN || sign == SIGN_SECTION_BLOWN)
        menagerie_shatter(stage, hostile);
}

static void observe_hostile(SandboxStage *stage, const Hostile *hostile) {
    const Sandbox *sandbox = stage->sandbox;
    const HostileLook *look = &hostile_looks[hostile->kind];
    const Assault *assault = &hostile->assault;
    FrayMatrix body = hostile_matrix(hostile);
    if (hostile->state == IS_BURROWED && hostile_thinks(sandbox, hostile, 6)) {
        spray(stage, &rubble, hostile->hold, SKYWARD, 0x585450, 1.1f);
        spray(stage, &fume, hostile->hold, SKYWARD, DUST, 3);
        sandbox_stage_shake(stage, hostile->hold, 0.08f, 70);
    }
    if ((hostile_is_enraged(hostile) ||
         (hostile->kind >= MILLIPEDE && hostile->hp <= 0 && hostile->kind != MILLIPEDE_TURRET)) &&
        hostile_thinks(sandbox, hostile, hostile->kind == MILLIPEDE_SECTION ? 14 : 4))
        spray(stage, &fume, v3_above(hostile->position, 2), SKYWARD, hostile->hp > 0 ? 0xd03020 : 0x302c2c,
              hostile->hp > 0 ? 2 : 5);
    if (assault->ploy == PLOY_FLAME && assault->pulses > 0) {
        Vec3 muzzle = hostile_muzzle(hostile, &body);
        spray(stage, &jet, muzzle, v3_toward(muzzle, assault->end), 0xff7018,
              min_float(v3_distance(muzzle, assault->end) / 45 + 0.1f, 1));
    }
    if (assault->pulses > 0 && ploy_defs[assault->ploy].delivery == BY_RAY && ploy_defs[assault->ploy].hole_m > 0 &&
        hostile_thinks(sandbox, hostile, 3))
        spray(stage, &sparks, assault->end, SKYWARD, look->glow, 1.3f);
    if (hostile_has(hostile, TRAIT_HEALS) && hostile->mate != NOBODY && hostile_thinks(sandbox, hostile, 30))
        sandbox_stage_play(stage, SOUND_TRACTOR, &hostile->position, 0.7f, 2.4f);
    if (v3_length(hostile->velocity) > 5 && !hostile_is_airborne(hostile) && hostile->kind != MILLIPEDE_TURRET &&
        hostile_thinks(sandbox, hostile, 25) && v3_distance(hostile->position, sandbox->fight.swarm.prey.feet) < 150 &&
        stage->menagerie->heard[SIGNS - 1]++ == 0 && sandbox->world.tick % 3 == 0)
        sandbox_stage_play(stage, hostile->state == IS_BURROWED ? SOUND_SMASH : SOUND_SCUTTLE, &hostile->position, 0.6f,
                           look->pitch);
}

void menagerie_observe(SandboxStage *stage) {
    const Sandbox *sandbox = stage->sandbox;
    const Swarm *swarm = &sandbox->fight.swarm;
    Menagerie *menagerie = stage->menagerie;
    if (!menagerie || stage->observed_tick == sandbox->world.tick)
        return;
    for (int i = 0; i < SIGNS; i++)
        menagerie->heard[i] = 0;
    for (const Hostile *hostile = swarm->hostiles; hostile < swarm->hostiles + MAX_HOSTILES; hostile++)
        if (hostile_is_here(hostile))
            observe_hostile(stage, hostile);
    for (int i = sandbox->world.tick % 3; i < MAX_BLAZES; i += 3)
        if (swarm->blazes[i].left_s > 0)
            spray(
                stage, &tongue,
                v3_along(swarm->blazes[i].position, v3_level(fray_random_direction(&stage->view->particles.random)), 3),
                SKYWARD, 0xff7018, 0.5f + min_float(swarm->blazes[i].left_s, 1));
    for (int i = sandbox->world.tick % 8; i < MAX_SCRAPS; i += 8) {
        const Scrap *scrap = &menagerie->scraps[i];
        if (scrap->mould == MOULD_RIFTLING && is_within(scrap->life_s - scrap->age_s, 0.01f, 0.7f))
            spray(stage, &fume, scrap->casting.place.origin, SKYWARD, scrap->casting.glow & 0xffffff, 1);
    }
    for (const Mech *mech = sandbox->fight.mechs; mech < sandbox->fight.mechs + sandbox->fight.mech_count; mech++) {
        Vec3 somewhere =
            v3_along(v3_above(mech->walker.feet, 7), fray_random_direction(&stage->view->particles.random), 3);
        if (mech->ailing.venom_s > 0 && sandbox->world.tick % 6 == 0)
            spray(stage, &fume, somewhere, SKYWARD, 0x70e030, 1);
        if (mech->ailing.stall_s > 0 && sandbox->world.tick % 12 == 0)
            spray(stage, &sparks, somewhere, SKYWARD, 0x50c0ff, 0.6f);
    }
}
