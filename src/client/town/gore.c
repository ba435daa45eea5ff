// What a death leaves, and how it sounds (CITY-PPL-6 to 8).
#include "client/sandbox/stage.h"

#include "sandbox/monsters/swarm.h"

#define HEARD_EVERY_S 1.5f
#define SEEN_M 170.0f
#define OFF_SURFACE_M 0.04f

enum { DROPLETS = 24, CHECKS_A_SECOND = 6000 };

static const Spray mist = {SPRITE_DUST, 2, 1.2f, .life_s = 0.7f, .radius_m = 0.4f, .growth = 2.6f, .opacity = 0.6f};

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
    Gore *gore = &stage->townscape->gore;
    FrayRandom *random = &stage->view->particles.random;
    FrayGore style = stage->view->figures->gore;
    sound_death(stage, event->position, style == FRAY_GORE_BLOOD);
    if (style == FRAY_GORE_OFF)
        return;
    particles_spray(&stage->view->particles, &mist, event->position, SKYWARD,
                    style == FRAY_GORE_BLOOD ? 0x901010 : 0xf8f4ec, 1);
    for (int i = 0; i < round_int(DROPLETS * event->amount); i++)
        gore->droplets[gore->droplet_count++ % MAX_SPATTERS] =
            (Spatter){event->position,
                      v3_along(v3_scale(event->direction, 0.4f), fray_random_direction(random),
                               fray_random_float(random, 1.5f, 7)),
                      style == FRAY_GORE_BLOOD ? colour_mix(0xff780808, 0xffa81410, fray_random_float(random, 0, 1))
                                               : stuffing[i % COUNT_OF(stuffing)]};
}

static const FrayStructurePart *part_under(const SandboxStage *stage, const Splatter *splatter) {
    return fray_structures_part(fray_scene_structures(stage->sandbox->world.scene), splatter->structure,
                                splatter->owner);
}

static int most_splatters(const SandboxStage *stage) {
    return stage->sandbox->is_light ? LIGHT_SPLATTERS : MAX_SPLATTERS;
}

/// Its turn is measured in the axes that shaders/sprite.glsl gives a flat sprite.
static void splat(SandboxStage *stage, const Spatter *droplet, const Foothold *met) {
    Gore *gore = &stage->townscape->gore;
    Vec3 across = v3_unit(v3_cross(met->normal, fabsf(met->normal.y) > 0.9f ? v3(0, 0, 1) : SKYWARD));
    Splatter *splatter = &gore->splatters[gore->splatter_count++ % most_splatters(stage)];
    *splatter =
        (Splatter){met->point,
                   met->normal,
                   atan2f(v3_dot(droplet->velocity, across), v3_dot(droplet->velocity, v3_cross(met->normal, across))),
                   fray_random_float(&stage->view->particles.random, 0.12f, 0.4f),
                   droplet->colour,
                   met->structure,
                   met->owner};
    const FrayStructurePart *part = part_under(stage, splatter);
    if (!part)
        return;
    splatter->point = v3_add(part->origin, pose_to_local(part->motion.pose, met->point));
    splatter->normal = quat_rotate(quat_inverse(part->motion.pose.rotation), met->normal);
}

static bool is_on_something(const SandboxStage *stage, const Splatter *splatter) {
    if (splatter->owner > FRAY_CELL_STANDING)
        return part_under(stage, splatter);
    return splatter->point.y == 0 ||
           !sandbox_is_clear(stage->sandbox, v3_along(splatter->point, splatter->normal, 0.1f),
                             v3_along(splatter->point, splatter->normal, -0.6f));
}

void gore_advance(SandboxStage *stage, float seconds) {
    Gore *gore = &stage->townscape->gore;
    for (Spatter *droplet = gore->droplets; seconds > 0 && droplet < gore->droplets + MAX_SPATTERS; droplet++) {
        Foothold met;
        if (!droplet->colour)
            continue;
        droplet->velocity.y -= GRAVITY_MPS2 * seconds;
        if (footing_find(stage->sandbox, droplet->position, v3_unit(droplet->velocity),
                         v3_length(droplet->velocity) * seconds, &met)) {
            splat(stage, droplet, &met);
            droplet->colour = 0;
        }
        droplet->position = v3_along(droplet->position, droplet->velocity, seconds);
    }
    int count = min_int(gore->splatter_count, most_splatters(stage));
    for (int left = min_int((int)ceilf(CHECKS_A_SECOND * seconds), count); left > 0; left--) {
        Splatter *splatter = &gore->splatters[gore->checked = (gore->checked + 1) % count];
        splatter->radius_m = splatter->radius_m > 0 && is_on_something(stage, splatter) ? splatter->radius_m : 0;
    }
}

void gore_draw(const SandboxStage *stage, Frame *frame) {
    const Gore *gore = &stage->townscape->gore;
    for (const Splatter *splatter = gore->splatters;
         splatter < gore->splatters + min_int(gore->splatter_count, most_splatters(stage)); splatter++) {
        const FrayStructurePart *part = splatter->radius_m > 0 ? part_under(stage, splatter) : NULL;
        Vec3 point = part ? pose_to_world(part->motion.pose, v3_sub(splatter->point, part->origin)) : splatter->point,
             normal = part ? quat_rotate(part->motion.pose.rotation, splatter->normal) : splatter->normal;
        if (splatter->radius_m > 0 && v3_distance(point, frame->camera.position) < SEEN_M)
            frame_add_sprite(frame, (Sprite){v3_along(point, normal, OFF_SURFACE_M), splatter->radius_m, normal,
                                             splatter->turn, splatter->colour, SPRITE_SPLATTER, true});
    }
    for (const Spatter *droplet = gore->droplets; droplet < gore->droplets + MAX_SPATTERS; droplet++)
        if (droplet->colour)
            frame_add_sprite(frame, (Sprite){droplet->position, 0.1f, v3_scale(droplet->velocity, 0.015f),
                                             .colour = droplet->colour, .shape = SPRITE_PUFF});
}
