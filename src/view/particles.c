#include "view/particles.h"

#include "voxel/grid.h"

#define GRAVITY_MPS2 11.0f

enum { MOST_SORTED = 1024 };

void particles_spray(Particles *particles, const Spray *spray, Vec3 position, Vec3 direction, Colour colour,
                     float scale) {
    FrayRandom *random = &particles->random;
    bool is_aimed = spray->cone_deg > 0 && v3_length(direction) > 0.5f;
    for (int i = 0; i < spray->count; i += particles->is_sparse ? 3 : 1) {
        Vec3 heading = is_aimed ? fray_random_in_cone(random, direction, spray->cone_deg * DEGREES)
                                : fray_random_direction(random);
        float variety = spray->count > 1 ? 0.45f : 0;
        int slot =
            particles->count < MAX_PARTICLES ? particles->count++ : fray_random_int(random, 0, MAX_PARTICLES - 1);
        Particle *particle = &particles->items[slot];
        *particle = (Particle){.position = position, .colour = colour, .spray = spray};
        particle->velocity =
            v3_scale(heading, spray->speed_mps * scale * fray_random_float(random, 1 - 1.5f * variety, 1));
        particle->ageing = 1 / (spray->life_s * fray_random_float(random, 1 - variety, 1 + variety));
        particle->radius_m = spray->radius_m * scale * fray_random_float(random, 1 - variety, 1 + variety);
        particle->turn = fray_random_float(random, 0, TAU);
        particle->spin = fray_random_float(random, -1, 1) * (spray->weight > 0 ? 9 : 1);
    }
}

void particles_flash(Particles *particles, Flash flash) {
    particles->flashes[particles->next_flash] = flash;
    particles->next_flash = (particles->next_flash + 1) % MAX_FLASHES;
}

static bool is_inside(const FrayGrid *terrain, Vec3 point) {
    Vec3 at = v3_scale(point, 1 / FRAY_BLOCK_M);
    return !terrain ? point.y < 0 : column_has(grid_column(terrain, floor_int(at.x), floor_int(at.z)), floor_int(at.y));
}

static void move(Particle *particle, const FrayGrid *terrain, float seconds) {
    const Spray *spray = particle->spray;
    particle->velocity = v3_scale(particle->velocity, 1 / (1 + spray->drag * seconds));
    particle->velocity.y -= GRAVITY_MPS2 * spray->weight * seconds;
    particle->turn += particle->spin * seconds;
    Vec3 next = v3_along(particle->position, particle->velocity, seconds);
    if (spray->weight <= 0 || !is_inside(terrain, v3_above(next, -particle->radius_m / 2))) {
        particle->position = next;
        return;
    }
    bool hit_wall = is_inside(terrain, v3(next.x, particle->position.y, next.z));
    float level = hit_wall ? -0.3f : 0.55f;
    particle->velocity =
        v3(particle->velocity.x * level, particle->velocity.y * (hit_wall ? 1 : -0.35f), particle->velocity.z * level);
    particle->spin *= 0.5f;
}

void particles_advance(Particles *particles, const FrayGrid *terrain, float seconds) {
    for (int i = 0; i < particles->count;) {
        Particle *particle = &particles->items[i];
        particle->age += particle->ageing * seconds;
        if (particle->age >= 1) {
            *particle = particles->items[--particles->count];
            continue;
        }
        move(particle, terrain, seconds);
        i++;
    }
    float fade = expf(-9 * seconds);
    for (Flash *flash = particles->flashes; flash < particles->flashes + MAX_FLASHES; flash++)
        flash->brightness = flash->brightness > 0.01f ? flash->brightness * fade : 0;
}

static void draw(const Particle *particle, Frame *frame) {
    const Spray *spray = particle->spray;
    if (!frame_is_in_sight(frame, particle->position, v3(0, 0, 0)))
        return;
    float left = 1 - particle->age, opacity = spray->opacity > 0 ? spray->opacity : 1;
    bool grows = spray->growth > 0;
    float size = grows ? lerp(spray->growth, 1, left * left * left) : min_float(left * 3, 1);
    frame_add_sprite(frame, (Sprite){particle->position, particle->radius_m * size,
                                     v3_scale(particle->velocity, -spray->trail_s), particle->turn,
                                     with_alpha(particle->colour, opacity * (grows ? min_float(left * 1.6f, 1) : 1)),
                                     .shape = spray->shape});
}

typedef struct Cloud {
    float distance_m;
    const Particle *particle;
} Cloud;

static int farthest_first(const void *a, const void *b) {
    float first = ((const Cloud *)a)->distance_m, second = ((const Cloud *)b)->distance_m;
    return (first < second) - (first > second);
}

/// Dust is thick enough to hide dust, so it is drawn from the back.
void particles_draw(const Particles *particles, Frame *frame) {
    Cloud clouds[MOST_SORTED];
    size_t count = 0;
    for (const Particle *particle = particles->items; particle < particles->items + particles->count; particle++)
        if (particle->spray->shape == SPRITE_DUST && count < MOST_SORTED)
            clouds[count++] = (Cloud){v3_distance(particle->position, frame->camera.position), particle};
        else
            draw(particle, frame);
    qsort(clouds, count, sizeof *clouds, farthest_first);
    for (size_t i = 0; i < count; i++)
        draw(clouds[i].particle, frame);
    for (const Flash *flash = particles->flashes; flash < particles->flashes + MAX_FLASHES; flash++)
        if (flash->brightness > 0)
            frame_add_lamp(frame, flash->position, flash->reach_m, flash->colour, flash->brightness);
}
