#include "view/spatter.h"

#define GRAVITY_MPS2 10.0f
#define SEEN_RADII 800.0f ///< A stain is not drawn from farther than this many of its radii.
#define OFF_SURFACE 0.15f ///< Of its radius.

enum { CHECKS_A_SECOND = 6000 };

void spatter_throw(Spatter *spatter, Droplet droplet) {
    spatter->droplets[spatter->droplet_count++ % MAX_DROPLETS] = droplet;
}

void spatter_wipe(Spatter *spatter) {
    spatter->droplet_count = spatter->stain_count = 0;
}

static int most_stains(const Spatter *spatter) {
    return spatter->is_light ? LIGHT_STAINS : MAX_STAINS;
}

/// What is firm, or else the ground at y = 0.
static bool meet(const Spatter *spatter, Vec3 from, Vec3 direction, float reach_m, FrayHit *hit) {
    float ground_m = direction.y < -1e-6f ? max_float(from.y, 0) / -direction.y : INFINITY;
    if (fray_scene_trace_firm(spatter->scene, from, direction, min_float(reach_m, ground_m), hit))
        return true;
    if (ground_m > reach_m)
        return false;
    *hit = (FrayHit){v3_level(v3_along(from, direction, ground_m)), V3_UP, .distance_m = ground_m};
    return true;
}

static const FrayStructurePart *part_under(const Spatter *spatter, const Stain *stain) {
    return stain->structure
               ? fray_structures_part(fray_scene_structures(spatter->scene), stain->structure, stain->owner)
               : NULL;
}

/// Its turn is measured in the axes that shaders/sprite.glsl gives a flat sprite.
static void land(Spatter *spatter, const Droplet *droplet, const FrayHit *hit) {
    Vec3 across = v3_unit(v3_cross(hit->normal, fabsf(hit->normal.y) > 0.9f ? v3(0, 0, 1) : V3_UP));
    Stain *stain = &spatter->stains[spatter->stain_count++ % most_stains(spatter)];
    *stain =
        (Stain){hit->point,
                hit->normal,
                atan2f(v3_dot(droplet->velocity, across), v3_dot(droplet->velocity, v3_cross(hit->normal, across))),
                droplet->stain_radius_m,
                droplet->colour,
                droplet->stuff->stain_shape,
                hit->structure,
                hit->owner};
    const FrayStructurePart *part = part_under(spatter, stain);
    if (!part)
        return;
    stain->point = v3_add(part->origin, pose_to_local(part->motion.pose, hit->point));
    stain->normal = quat_rotate(quat_inverse(part->motion.pose.rotation), hit->normal);
}

static void fly(Spatter *spatter, Droplet *droplet, float seconds) {
    FrayHit hit;
    droplet->velocity.y -= GRAVITY_MPS2 * droplet->stuff->weight * seconds;
    if (meet(spatter, droplet->position, v3_unit(droplet->velocity), v3_length(droplet->velocity) * seconds, &hit)) {
        land(spatter, droplet, &hit);
        droplet->stuff = NULL;
    }
    droplet->position = v3_along(droplet->position, droplet->velocity, seconds);
}

static bool is_on_something(const Spatter *spatter, const Stain *stain) {
    if (stain->owner > FRAY_CELL_STANDING)
        return part_under(spatter, stain);
    return stain->point.y == 0 || meet(spatter, v3_along(stain->point, stain->normal, 0.1f),
                                       v3_scale(stain->normal, -1), stain->structure ? 0.7f : 0.2f, &(FrayHit){0});
}

void spatter_advance(Spatter *spatter, float seconds) {
    for (int i = 0; seconds > 0 && i < min_int(spatter->droplet_count, MAX_DROPLETS); i++)
        if (spatter->droplets[i].stuff)
            fly(spatter, &spatter->droplets[i], seconds);
    int count = min_int(spatter->stain_count, most_stains(spatter));
    for (int left = min_int((int)ceilf(CHECKS_A_SECOND * seconds), count); left > 0; left--) {
        Stain *stain = &spatter->stains[spatter->checked = (spatter->checked + 1) % count];
        stain->radius_m = stain->radius_m > 0 && is_on_something(spatter, stain) ? stain->radius_m : 0;
    }
}

static void draw_stain(const Spatter *spatter, const Stain *stain, Frame *frame) {
    const FrayStructurePart *part = part_under(spatter, stain);
    Vec3 point = part ? pose_to_world(part->motion.pose, v3_sub(stain->point, part->origin)) : stain->point;
    Vec3 normal = part ? quat_rotate(part->motion.pose.rotation, stain->normal) : stain->normal;
    if (v3_distance(point, frame->camera.position) < SEEN_RADII * stain->radius_m)
        frame_add_sprite(frame, (Sprite){v3_along(point, normal, OFF_SURFACE * stain->radius_m), stain->radius_m,
                                         normal, stain->turn, stain->colour, stain->shape, true});
}

void spatter_draw(const Spatter *spatter, Frame *frame) {
    for (int i = 0; i < min_int(spatter->stain_count, most_stains(spatter)); i++)
        if (spatter->stains[i].radius_m > 0)
            draw_stain(spatter, &spatter->stains[i], frame);
    for (int i = 0; i < min_int(spatter->droplet_count, MAX_DROPLETS); i++) {
        const Droplet *droplet = &spatter->droplets[i];
        if (droplet->stuff)
            frame_add_sprite(frame, (Sprite){droplet->position, droplet->radius_m,
                                             v3_scale(droplet->velocity, droplet->stuff->trail_s),
                                             (float)i + droplet->position.y * 20, droplet->colour,
                                             .shape = droplet->stuff->shape});
    }
}
