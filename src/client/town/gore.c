// What a death leaves, and how it sounds (CITY-PPL-6 to 8).
#include "client/sandbox/stage.h"

#define HEARD_EVERY_S 1.5f

enum { DROPLETS = 24 };

static const Spray mist = {SPRITE_DUST, 2, 1.2f, .life_s = 0.7f, .radius_m = 0.4f, .growth = 2.6f, .opacity = 0.6f};
static const Stuff innards = {SPRITE_PUFF, SPRITE_SPLATTER, .weight = 1, .trail_s = 0.015f};

/// Never the same twice running, and only so many at once.
static void sound_death(SandboxStage *stage, Vec3 position, bool is_wet) {
    Gore *gore = &stage->townscape->gore;
    float *free_s = &gore->heard_s[gore->heard_count % DEATHS_HEARD];
    if (*free_s > stage->age_s)
        return;
    *free_s = stage->age_s + HEARD_EVERY_S;
    gore->heard_count++;
    gore->last_sound =
        (gore->last_sound + fray_random_int(&stage->view->particles.random, 1, DEATH_SOUNDS - 1)) % DEATH_SOUNDS;
    bool is_muffled = gore->last_sound < DEATH_SOUNDS / 2 && !is_wet;
    sandbox_stage_play(stage, (Sound)(SOUND_DEATHS + gore->last_sound), &position, is_muffled ? 0.7f : 1,
                       is_muffled ? 0.55f : 1);
}

void gore_on_death(SandboxStage *stage, const Event *event) {
    static const Colour stuffing[] = {0xfff8f4ec, 0xfff0e8dc, 0xfff8f4ec, 0xffe888a0, 0xff78a8e0};
    FrayRandom *random = &stage->view->particles.random;
    FrayGore style = stage->view->figures->gore;
    sound_death(stage, event->position, style == FRAY_GORE_BLOOD);
    if (style == FRAY_GORE_OFF)
        return;
    particles_spray(&stage->view->particles, &mist, event->position, V3_UP,
                    style == FRAY_GORE_BLOOD ? 0x901010 : 0xf8f4ec, 1);
    stage->view->spatter.is_light = stage->sandbox->is_light;
    for (int i = 0; i < round_int(DROPLETS * event->amount); i++) {
        Vec3 way = fray_random_direction(random);
        Vec3 velocity = v3_along(v3_scale(event->direction, 0.4f), way, fray_random_float(random, 1.5f, 7));
        Colour colour = style == FRAY_GORE_BLOOD ? colour_mix(0xff780808, 0xffa81410, fray_random_float(random, 0, 1))
                                                 : stuffing[i % COUNT_OF(stuffing)];
        spatter_throw(&stage->view->spatter, (Droplet){event->position, velocity, 0.1f,
                                                       fray_random_float(random, 0.12f, 0.4f), colour, &innards});
    }
}
