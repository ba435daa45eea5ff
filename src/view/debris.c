// The particles of solids that break.
#include "view/solids.h"

enum { DUST = 0xcdbfa8, SPARK = 0xffb040, GLINT = 0xb8e4e8 };

// clang-format off
static const Spray dust = {SPRITE_DUST, 8, 4.4f, .life_s = 2.4f, .radius_m = 0.22f, .growth = 4.4f, .weight = -0.01f, .drag = 2.4f, .opacity = 0.5f};
static const Spray jet = {SPRITE_DUST, 5, 9, 60, .life_s = 1.3f, .radius_m = 0.2f, .growth = 3.6f, .drag = 3.6f, .opacity = 0.35f};
static const Spray puff = {SPRITE_PUFF, 3, 1.6f, 70, .life_s = 0.7f, .radius_m = 0.05f, .growth = 4, .drag = 3.5f, .opacity = 0.45f};
static const Spray grit = {SPRITE_CRUMB, 36, 9, .life_s = 1.8f, .radius_m = 0.04f, .weight = 1, .drag = 0.4f};
static const Spray chips = {SPRITE_CRUMB, 6, 4, 90, .life_s = 0.8f, .radius_m = 0.015f, .weight = 1};
static const Spray slivers = {SPRITE_CRUMB, 7, 9, .life_s = 1.3f, .radius_m = 0.014f, .weight = 0.8f, .drag = 0.9f, .trail_s = 0.025f};
static const Spray leaves = {SPRITE_CRUMB, 30, 6, .life_s = 3, .radius_m = 0.06f, .weight = 0.16f, .drag = 1.8f};
static const Spray sparks = {SPRITE_GLEAM, 30, 13, .life_s = 0.9f, .radius_m = 0.03f, .weight = 0.9f, .drag = 0.7f, .trail_s = 0.04f};
static const Spray few_sparks = {SPRITE_GLEAM, 7, 6, 130, .life_s = 0.35f, .radius_m = 0.014f, .weight = 0.8f, .trail_s = 0.03f};
static const Spray glints = {SPRITE_SHARD, 7, 3.2f, 150, .life_s = 1.1f, .radius_m = 0.055f, .weight = 0.9f, .drag = 0.4f};
// clang-format on

static bool is_foliage(const FraySolid *solid) {
    return solid->paint >> 24 == FRAY_PATTERN_LEAVES;
}

static void blast(Particles *particles, const FrayBreak *event, const FraySolid *solid) {
    Colour colour = solid_inner_colour(solid);
    float scale = clamp(1.1f * cbrtf(event->volume_m3), 0.3f, 2);
    if (is_foliage(solid)) {
        particles_spray(particles, &leaves, event->point, V3_UP, colour, 1);
    } else if (solid->fracture == FRAY_FRACTURE_LUMPS) {
        particles_spray(particles, &dust, event->point, V3_UP, colour_mix(DUST, colour, 0.3f), scale);
        particles_spray(particles, &jet, event->point, event->direction, colour_mix(DUST, colour, 0.4f), scale);
        particles_spray(particles, &grit, event->point, V3_UP, colour_mix(colour, 0, 0.15f), sqrtf(scale));
    } else if (solid->fracture == FRAY_FRACTURE_SPLINTERS) {
        particles_spray(particles, &slivers, event->point, V3_UP, colour, 1);
        if (event->volume_m3 > 0.05f)
            particles_spray(particles, &puff, event->point, event->direction, colour_mix(DUST, colour, 0.5f), 3);
    } else {
        particles_spray(particles, &sparks, event->point, V3_UP, SPARK, 1);
    }
}

static void bite(Particles *particles, const FrayBreak *event, const FraySolid *solid) {
    Vec3 point = v3_along(event->point, event->direction, 0.04f);
    if (solid->fracture == FRAY_FRACTURE_PANE) {
        particles_spray(particles, &glints, point, event->direction, GLINT, 0.6f);
    } else if (solid->fracture == FRAY_FRACTURE_PLATES && !is_foliage(solid)) {
        particles_spray(particles, &few_sparks, point, event->direction, SPARK, 1);
    } else {
        particles_spray(particles, &chips, point, event->direction, solid_inner_colour(solid), 1);
        if (event->kind == FRAY_BREAK_BITE)
            particles_spray(particles, &puff, point, event->direction,
                            colour_mix(DUST, solid_inner_colour(solid), 0.4f), 1);
    }
}

static void shatter(Particles *particles, const FrayBreak *event, const FraySolid *solid) {
    FrayRandom *random = &particles->random;
    for (int i = 0; i < clamp_int((int)(10 * solid->radius_m), 2, 20); i++) {
        Vec3 out = v3_around(solid->normal, fray_random_float(random, 0, TAU));
        particles_spray(particles, &glints,
                        v3_along(event->point, out, fray_random_float(random, 0, 0.6f) * solid->radius_m),
                        event->direction, GLINT, 1);
    }
}

void debris_spray(Particles *particles, const FrayBreak *event, const FraySolid *solid) {
    if (event->kind == FRAY_BREAK_BLAST)
        blast(particles, event, solid);
    else if (event->kind == FRAY_BREAK_SHATTER)
        shatter(particles, event, solid);
    else if (event->kind != FRAY_BREAK_LOOSE)
        bite(particles, event, solid);
}

void debris_knock(Particles *particles, Vec3 point, float speed_mps, float mass_kg, const FraySolid *solid) {
    float scale = 0.035f * cbrtf(mass_kg) * sqrtf(speed_mps);
    if (solid->material == FRAY_METAL && speed_mps > 3)
        particles_spray(particles, &few_sparks, point, V3_UP, SPARK, 1);
    if (scale > 0.8f)
        particles_spray(particles, &dust, point, V3_UP, DUST, min_float(scale * 0.75f, 3));
    else if (scale > 0.25f)
        particles_spray(particles, &puff, point, V3_UP, DUST, 4 * scale);
}
