// The two ways that a whole top comes down: over a hinge (STR-9), or through the floors beneath it (STR-10).
#include "structure/structures.h"

#define FIRST_RATE 0.02f ///< In radians a second.
#define HINGE_GRIP 0.4f  ///< The share of the weight's turning that the crushed edge holds back at first.
#define CAUGHT_S 1.5f

#define BROAD_M 7.0f
#define LEAST_WEIGHT_SHARE 0.08f ///< Of what stands beneath.
#define CRUSHING_GRAVITY 0.5f
#define CRUSHING_DRAG 0.012f ///< From setting each floor moving, for each metre.
#define OWN_WEAR 0.3f        ///< Layers of its own that are lost for each that it crushes.

void fray_part_hinge(FrayStructures *all, Part *part, Vec3 pivot, Vec3 direction) {
    part->fall = FALL_HINGED;
    part->pivot = pivot;
    part->axis = v3_cross(V3_UP, direction);
    part->rate = FIRST_RATE;
    part->snap_angle = fray_random_float(&all->random, 20, 35) * DEGREES;
}

/// How much what it leans on holds it back, as a torque. What cannot hold it is crushed.
static float resistance(FrayStructures *all, Part *part, float seconds) {
    float torque = 0;
    bool crushes = part->calm_s > 0.12f;
    size_t first = all->contacts.count;
    fray_part_touch(all, part);
    for (size_t i = first; i < all->contacts.count; i++) {
        const Contact *contact = &all->contacts.items[i];
        if (!contact->structure || contact->structure == part->structure || contact->closing_mps <= 0)
            continue;
        torque += min_float(contact->most / seconds, 10 * GRAVITY * part->info.mass_kg) *
                  fabsf(v3_dot(v3_cross(v3_sub(contact->point, part->pivot), contact->normal), part->axis));
        if (crushes && contact->most < INFINITY)
            fray_contact_crush(all, contact);
    }
    all->contacts.count = first;
    return torque;
}

void fray_part_swing(FrayStructures *all, Part *part, float seconds) {
    FrayMotion *motion = &part->info.motion;
    Vec3 arm = v3_sub(motion->pose.position, part->pivot), forward = v3_cross(part->axis, V3_UP);
    float inertia = v3_dot(part->axis, affine_direction(&part->inertia, part->axis)) + v3_dot(arm, arm) -
                    powf(v3_dot(arm, part->axis), 2);
    float turning = GRAVITY * v3_dot(arm, forward) * (1 - HINGE_GRIP * saturate(1 - part->angle / (10 * DEGREES)));
    part->rate =
        max_float(part->rate + (turning - resistance(all, part, seconds) / part->info.mass_kg) / inertia * seconds, 0);
    part->still_s = part->rate > 0.005f ? 0 : part->still_s + seconds;
    int notch = (int)(part->angle / DEGREES);
    part->angle += part->rate * seconds;
    motion->pose.rotation = quat_about(v3_scale(part->axis, part->angle));
    arm = quat_rotate(motion->pose.rotation, v3_sub(part->info.origin, part->pivot));
    motion->pose.position = v3_add(part->pivot, arm);
    motion->spin = v3_scale(part->axis, part->rate);
    motion->velocity = v3_cross(motion->spin, arm);
    if ((int)(part->angle / DEGREES) > notch) { // The side that it tips to is crushed against its stump.
        size_t cells = fray_clear(all, part->structure, part, part_box(part->structure, part), part->pivot, V3_UP);
        Vec3 size = part_size_m(part);
        fray_structures_shock(all,
                              (FrayShock){FRAY_SHOCK_CRUSHED, part->info.structure,
                                          v3_along(part->pivot, forward, (size.x + size.z) / 4), v3_scale(forward, 4),
                                          (size.x + size.z) / 4, (float)cells * cell_m3(part->structure)});
    }
    if (part->angle < part->snap_angle && part->still_s < CAUGHT_S)
        return;
    part->fall = FALL_FREE;
    part->age_s = part->still_s = 0;
    fray_structures_shock(
        all, (FrayShock){FRAY_SHOCK_FAILED, part->info.structure, part->pivot, forward, part_size_m(part).x / 2, 0});
}

void fray_part_pancake(Part *part) {
    const Structure *structure = part->structure;
    Vec3 size = part_size_m(part);
    float storey_m = (float)structure->info.storey_layers * structure->info.cell_m.y;
    if (structure->info.volumes->interior == FRAY_SOLID_THROUGH || min_float(size.x, size.z) < BROAD_M ||
        size.y < 1.5f * storey_m || (float)part->cells < LEAST_WEIGHT_SHARE * (float)structure->standing_cells)
        return;
    part->fall = FALL_PANCAKE;
    part->front = part->info.low.y + 2 * structure->info.storey_layers;
    part->crushed_m = -INFINITY;
    part->least_m = max_float(0.1f * size.y, 2.5f * storey_m);
}

/// Bursts a stretch of the wall that is about to be crushed out over the street.
static void eject(FrayStructures *all, const Part *top) {
    Structure *structure = top->structure;
    Vec3 out = v3_scale(v3_axis(2 * fray_random_int(&all->random, 0, 1)),
                        fray_random_chance(&all->random, 0.5f) ? 1 : -1),
         along = v3(out.z, 0, out.x);
    Vec3 size = part_size_m(top),
         middle = v3_lerp(cell_middle(structure, top->info.low), cell_middle(structure, top->info.high), 0.5f);
    middle = v3_add(
        middle, v3_times(size, v3_along(v3_scale(out, 0.5f), along, fray_random_float(&all->random, -0.45f, 0.45f))));
    Vec3 half = v3_over(v3(3 + 2 * fabsf(along.x), fray_random_float(&all->random, 2, 4), 3 + 2 * fabsf(along.z)),
                        structure->info.cell_m),
         at = built_to_grid(structure, middle);
    at.y = (float)top->front - half.y - 1;
    Part *part = fray_part_add(all, structure, NULL);
    FOR_EACH_CELL (cell, ((CellBox){cell_under(v3_sub(at, half)), cell_under(v3_add(at, half))}))
        if (part && owner_at(structure, cell) == FRAY_CELL_STANDING)
            fray_part_take(all, structure, part, cell_index(structure, cell.x, cell.y, cell.z));
    if (!part)
        return;
    part->info.motion.velocity =
        v3_above(v3_scale(out, fray_random_float(&all->random, 7, 14)), 0.3f * top->info.motion.velocity.y);
    part->info.motion.pose.position = v3_scale(out, 1.5f);
    Vec3 spin = v3_scale(fray_random_direction(&all->random), 1.2f);
    fray_part_review(all, part);
    if (part->structure)
        part->info.motion.spin = spin;
}

static void crush_layer(FrayStructures *all, Part *part, float drop_m) {
    Structure *structure = part->structure;
    CellBox layer = part_box(structure, part);
    layer.low.y = layer.high.y = --part->front;
    size_t cells = part->front < 0 ? 0 : fray_clear(all, structure, NULL, layer, v3(0, 0, 0), v3(0, 0, 0));
    if (cells == 0 && part->front >= 0)
        return;
    part->crushed_m = drop_m;
    part->eaten += part->front < 0 ? 1 : OWN_WEAR;
    for (; part->eaten >= 1 && part->info.low.y < part->info.high.y; part->eaten--) {
        layer.low.y = layer.high.y = part->info.low.y;
        cells += fray_clear(all, structure, part, layer, v3(0, 0, 0), v3(0, 0, 0));
        part->info.low.y++;
    }
    Vec3 size = part_size_m(part),
         middle = v3_lerp(cell_middle(structure, layer.low), cell_middle(structure, layer.high), 0.5f);
    middle.y = max_float((float)part->front * structure->info.cell_m.y, 0);
    fray_structures_shock(all, (FrayShock){FRAY_SHOCK_CRUSHED, &structure->info, middle, v3(0, 0, 0),
                                           (size.x + size.z) / 3.4f, (float)cells * cell_m3(structure)});
    if (part->front > structure->info.storey_layers &&
        fray_random_chance(&all->random, 0.4f * structure->info.cell_m.y))
        eject(all, part);
}

void fray_part_drop(FrayStructures *all, Part *part, float seconds) {
    FrayMotion *motion = &part->info.motion;
    float layer_m = part->structure->info.cell_m.y, drop_m = part->info.origin.y - motion->pose.position.y,
          speed_mps = -motion->velocity.y;
    bool is_crushing = drop_m - part->crushed_m < 3 * layer_m;
    speed_mps += (is_crushing ? CRUSHING_GRAVITY * GRAVITY - CRUSHING_DRAG * speed_mps * speed_mps : GRAVITY) * seconds;
    motion->velocity = v3(0, -speed_mps, 0);
    motion->pose.position.y -= speed_mps * seconds;
    drop_m += speed_mps * seconds;
    part->front = max_int(part->front, 0);
    while (part->front >= 0 &&
           (float)part->front > (float)part->info.low.y - drop_m / layer_m + (part->front == 0 ? 0.5f : 0))
        crush_layer(all, part, drop_m);
    if (part->front >= 0 || part_size_m(part).y > part->least_m)
        return;
    part->fall = FALL_FREE;
    part->age_s = 0;
    part->shatters = 3;
    part->is_stale = true;
    motion->velocity.y = max_float(motion->velocity.y, -9);
}
