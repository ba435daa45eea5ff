// Dust, grit and rubble.
#include "view/structures/view.h"

#include "base/pose.h"

#define DUST 0xd6ccbe
#define GRAVITY_MPS2 11.0f
#define SURGE_BELOW_M 60.0f

// clang-format off
static const Spray puff = {SPRITE_DUST, 1, 1.6f, .life_s = 2.2f, .radius_m = 0.75f, .growth = 2.2f, .weight = -0.02f, .drag = 1.5f, .opacity = 0.5f};
static const Spray billow = {SPRITE_DUST, 1, 1.5f, 50, .life_s = 5, .radius_m = 0.55f, .growth = 2.7f, .weight = -0.025f, .drag = 0.6f, .opacity = 0.8f};
static const Spray surge = {SPRITE_DUST, 1, 1.7f, 40, .life_s = 10, .radius_m = 0.45f, .growth = 3.2f, .weight = -0.05f, .drag = 0.36f, .opacity = 0.95f};
static const Spray grit = {SPRITE_CRUMB, 10, 5, .life_s = 1.8f, .radius_m = 0.1f, .weight = 1};
static const Spray glints = {SPRITE_SHARD, 9, 4, .life_s = 2.2f, .radius_m = 0.2f, .weight = 0.5f, .drag = 0.5f};
// clang-format on

Colour fabric_colour(FrayFabric fabric, uint32_t paint) {
    static const Colour colours[FRAY_FABRICS] = {0xa8a49c, 0x585c60, 0xb8ac98, 0x9c5440, 0x8c6c44, 0x8c9ca0};
    bool shows_paint =
        paint && ((fabric >= FRAY_FABRIC_STEEL && fabric <= FRAY_FABRIC_BRICK) || cladding_of(paint) == CLAD_LEAVES) &&
        cladding_of(paint) < CLAD_GARDEN;
    return shows_paint ? colour_mix(colours[fabric], paint & 0xffffff, 0.75f) : colours[fabric];
}

static void throw_rocks(StructureView *view, const FrayShock *shock, Colour colour, FrayRandom *random) {
    int count = min_int((int)(0.8f * sqrtf(shock->volume_m3) + fray_random_float(random, 0, 1)), 14);
    for (int i = 0; i < count; i++) {
        Vec3 out = fray_random_direction(random);
        float radius_m = min_float(0.22f * cbrtf(shock->volume_m3) + 0.1f, 1.7f) * fray_random_float(random, 0.35f, 1);
        Vec3 point = v3_along(shock->point, v3(out.x, out.y * 0.4f, out.z), shock->radius_m * 0.8f);
        Colour own = with_alpha(colour_mix(i % 2 ? colour : 0xa8a49c, 0x403c38, fray_random_float(random, 0, 0.4f)),
                                fray_random_float(random, 0, 1));
        view->pebbles[view->pebble_count++ % MAX_ROCKS] =
            (Pebble){{v3(point.x, max_float(point.y, radius_m), point.z), radius_m, quat_about(v3_scale(out, 3)), own},
                     v3_along(v3_scale(shock->velocity, 0.35f), v3(out.x, fabsf(out.y), out.z),
                              fray_random_float(random, 2, 11)),
                     v3_scale(fray_random_direction(random), 4),
                     true};
    }
}

/// Near the ground, dust has nowhere to go but outward: a heavy fall sends a surge of it down the streets.
static void raise_dust(StructureView *view, const FrayShock *shock, Particles *particles) {
    FrayRandom *random = &particles->random;
    bool has_failed = shock->kind == FRAY_SHOCK_FAILED;
    bool surges = shock->point.y < SURGE_BELOW_M && (has_failed ? shock->radius_m > 8 : shock->volume_m3 > 120);
    float size_m = surges ? clamp(12 + 0.5f * shock->radius_m, 14, 24) : clamp(shock->radius_m * 0.8f, 4, 13);
    // Wisps leave some of the budget for a surge, which takes more of it since it covers more of the picture.
    float cost = (surges ? 2.0f : 1.0f) * (particles->is_sparse ? 3.0f : 1.0f),
          least = surges || has_failed ? cost : 40;
    int count = has_failed ? 14 : 1 + (shock->volume_m3 > 150) + (shock->point.y < 12);
    for (int i = 0; i < count && view->dust >= least; i++) {
        Vec3 out = v3_from_angles(fray_random_float(random, 0, TAU), 0),
             point = v3_along(shock->point, out, 0.9f * shock->radius_m);
        point.y = max_float(point.y, 0.45f * size_m);
        particles_spray(particles, surges ? &surge : &billow, point,
                        v3_unit(v3_above(out, fray_random_float(random, 0.1f, 0.7f))),
                        colour_mix(DUST, 0xa8a096, fray_random_float(random, 0, 1)),
                        size_m * fray_random_float(random, 0.7f, 1.2f));
        view->dust -= cost;
    }
}

void structure_view_shock(StructureView *view, const FrayShock *shock, Particles *particles) {
    const FrayVolume *volume = shock->structure->volumes;
    Colour colour = shock->structure->is_model ? 0xa8a49c : fabric_colour(volume->fabric, volume->paint);
    bool is_large = shock->kind == FRAY_SHOCK_FAILED || (shock->kind != FRAY_SHOCK_CARVED && shock->volume_m3 > 25);
    if (shock->kind == FRAY_SHOCK_SUNK)
        return;
    for (int i = 0; shock->kind == FRAY_SHOCK_GROAN && i < 6; i++) {
        Vec3 point = v3_along(shock->point, v3_from_angles(fray_random_float(&particles->random, 0, TAU), 0),
                              1.15f * shock->radius_m);
        particles_spray(particles, &grit, point, v3(0, 0, 0), colour, 1.3f);
        particles_spray(particles, &puff, point, v3(0, 0, 0), DUST, 1.5f);
    }
    if (shock->structure->standing != FRAY_FLIMSY)
        throw_rocks(view, shock, colour, &particles->random);
    if (is_large && shock->structure->standing != FRAY_FLIMSY)
        raise_dust(view, shock, particles);
    else if (shock->volume_m3 > 0.4f && view->dust > 20)
        particles_spray(particles, &puff, shock->point, v3(0, 0, 0), DUST, min_float(shock->radius_m, 6) + 0.5f);
    if (shock->kind != FRAY_SHOCK_CARVED)
        return;
    particles_spray(particles, &grit, shock->point, v3(0, 0, 0), colour, 1 + 0.25f * min_float(shock->radius_m, 6));
    if (volume->fabric == FRAY_FABRIC_GLASS)
        particles_spray(particles, &glints, shock->point, v3(0, 0, 0), 0xd0f0ff,
                        1 + 0.3f * min_float(shock->radius_m, 6));
}

void pebbles_advance(StructureView *view, float seconds) {
    for (Pebble *pebble = view->pebbles; pebble < view->pebbles + min_int(view->pebble_count, MAX_ROCKS); pebble++) {
        Rock *rock = &pebble->rock;
        if (!pebble->is_flying)
            continue;
        pebble->velocity.y -= GRAVITY_MPS2 * seconds;
        rock->point = v3_along(rock->point, pebble->velocity, seconds);
        rock->rotation = quat_unit(quat_mul(quat_about(v3_scale(pebble->spin, seconds)), rock->rotation));
        if (rock->point.y > 0.3f * rock->radius_m)
            continue;
        rock->point.y = 0.3f * rock->radius_m;
        pebble->is_flying = pebble->velocity.y < -3;
        pebble->velocity =
            v3(0.5f * pebble->velocity.x, min_float(-0.2f * pebble->velocity.y, 4), 0.5f * pebble->velocity.z);
    }
}
