// Demolition charges (STR-14), and the pilot's sticky grenades (PILOT-7).
#include "sandbox/town/life.h"

#include "base/error.h"
#include "base/pose.h"

#define CHARGE_RANGE_M 600.0f
#define APART_S 0.25f
#define GRENADE_FUSE_S 1.5f
#define TILE_DEPTH_M 1.4f

static const FrayStructurePart *carrier_of(const Sandbox *sandbox, const Charge *charge) {
    const FrayStructures *structures = fray_scene_structures(sandbox->world.scene);
    const FrayStructure *structure = charge->structure ? fray_structures_at(structures, charge->structure - 1) : NULL;
    return structure && structure->owners ? fray_structures_part(structures, structure, structure->owners[charge->cell])
                                          : NULL;
}

/// It is tied to the cell behind it, so it goes wherever that does.
static void tie(const Sandbox *sandbox, Charge *charge, const FrayHit *hit) {
    const FrayStructure *structure = hit->structure;
    const FrayStructures *structures = fray_scene_structures(sandbox->world.scene);
    Vec3 normal = hit->normal;
    const FrayStructurePart *part = fray_structures_part(structures, structure, hit->owner);
    if (part) {
        charge->built = v3_add(part->origin, pose_to_local(part->motion.pose, hit->point));
        normal = quat_rotate(quat_inverse(part->motion.pose.rotation), normal);
    }
    Vec3 at = v3_sub(v3_along(charge->built, normal, -0.05f), structure->corner);
    int x = clamp_int(floor_int(at.x / structure->cell_m.x), 0, structure->size.x - 1),
        y = clamp_int(floor_int(at.y / structure->cell_m.y), 0, structure->size.y - 1),
        z = clamp_int(floor_int(at.z / structure->cell_m.z), 0, structure->size.z - 1);
    charge->structure = structure->standing >= FRAY_UNBREAKABLE ? 0 : structure->number + 1;
    charge->cell = (uint32_t)((y * structure->size.z + z) * structure->size.x + x);
}

bool charge_stick(Sandbox *sandbox, Vec3 from, Vec3 direction, FrayError *error) {
    FrayHit hit;
    float reach_m = direction.y < 0 ? min_float(CHARGE_RANGE_M, max_float(from.y, 0) / -direction.y) : CHARGE_RANGE_M;
    if (sandbox->charge_count == MAX_CHARGES)
        return fray_fail(error, "all %d charges are placed: fire them first", MAX_CHARGES);
    bool hits = fray_scene_trace(sandbox->world.scene, from, direction, reach_m, &hit);
    if (!hits)
        hit = (FrayHit){v3_along(from, direction, reach_m), .normal = {0, 1, 0}};
    if ((!hits && reach_m == CHARGE_RANGE_M) ||
        max_float(fabsf(hit.point.x), fabsf(hit.point.z)) > FRAY_SCENE_MAX_M - 20)
        return fray_fail(error, "there is nothing within %g m for a charge to stick to", CHARGE_RANGE_M);
    Charge *charge = &sandbox->charges[sandbox->charge_count++];
    *charge = (Charge){hit.point, hit.point, .fuse_s = -1, .normal = hit.normal};
    const FrayPiece *piece = fray_scene_piece(sandbox->world.scene, hit.piece, NULL);
    if (hit.structure)
        tie(sandbox, charge, &hit);
    if (piece && piece->kind != FRAY_PIECE_STANDING) {
        charge->piece = piece->id;
        charge->built = pose_to_local(piece->motion.pose, hit.point);
    }
    world_emit(&sandbox->world, (Event){SANDBOX_CHARGE_STUCK, .position = hit.point, hit.normal});
    return true;
}

void grenade_stick(Sandbox *sandbox, const MechShot *shot, const Strike *strike) {
    Target target;
    Vec3 way = v3_unit(shot->velocity);
    if (sandbox->charge_count == MAX_CHARGES)
        return;
    Charge *charge = &sandbox->charges[sandbox->charge_count];
    if (!strike->is_on_matter || !charge_stick(sandbox, v3_along(strike->point, way, -0.1f), way, NULL)) {
        *charge = (Charge){strike->point, strike->point, .normal = strike->normal};
        sandbox->charge_count++;
    }
    if (target_get(&sandbox->fight, strike->target, &target)) {
        charge->rider = strike->target + 1;
        charge->built = v3_sub(strike->point, target.middle);
    }
    charge->fuse_s = GRENADE_FUSE_S;
    charge->is_grenade = true;
    charge->thrower = clamp_int(shot->owner, 0, MAX_MECHS - 1);
}

static float tile_middle(float at_m, float side_m) {
    return side_m * (floorf(at_m / side_m) + 0.5f);
}

/// Tiles lie on a grid, so that two grenades side by side make one neat opening.
static void set_off_grenade(Sandbox *sandbox, const Charge *charge) {
    const ArmDef *arm = &arm_defs[ARM_STICKY];
    Vec3 at = charge->position, inward = v3_axis(v3_longest_axis(charge->normal)),
         middle = {tile_middle(at.x, arm->hole_m), tile_middle(at.y, arm->hole_m), tile_middle(at.z, arm->hole_m)};
    Vec3 half = v3_along(v3_scale(v3(1, 1, 1), arm->hole_m / 2), inward, TILE_DEPTH_M - arm->hole_m / 2);
    middle = v3_along(middle, inward, v3_dot(v3_sub(at, middle), inward));
    if (charge->structure)
        sandbox->world.failed |=
            !fray_structures_cut(fray_scene_structures(sandbox->world.scene),
                                 (FrayBox){v3_sub(middle, half), v3_add(middle, half)}, &sandbox->world.failure);
    else if (!charge->rider)
        shot_carve(sandbox, at, at, arm->hole_m);
    town_take_damage(sandbox, &(FrayDamage){.from = at, .radius_m = arm->blast_m / 2});
    targets_take_blow(sandbox, &(Blow){{at, .target = charge->rider - 1,
                                        charge->rider > FIRST_HOSTILE + FIRST_SECTION ? STRUCK_KEEL : STRUCK_BODY},
                                       at,
                                       charge->thrower,
                                       0,
                                       arm->blast,
                                       arm->blast_m});
    world_emit(&sandbox->world, (Event){SANDBOX_BLAST, .position = at, charge->normal, arm->hole_m / 2});
}

void charges_fire(Sandbox *sandbox, bool is_in_order) {
    for (int i = 0, lit = 0; i < sandbox->charge_count; i++)
        if (sandbox->charges[i].fuse_s < 0)
            sandbox->charges[i].fuse_s = is_in_order ? APART_S * (float)lit++ : 0;
}

void charges_tick(Sandbox *sandbox) {
    int left = 0;
    for (Charge *charge = sandbox->charges; charge < sandbox->charges + sandbox->charge_count; charge++) {
        const FrayStructurePart *part = carrier_of(sandbox, charge);
        const FrayPiece *piece = fray_scene_piece(sandbox->world.scene, charge->piece, NULL);
        if (part || piece)
            charge->position = part ? pose_to_world(part->motion.pose, v3_sub(charge->built, part->origin))
                                    : pose_to_world(piece->motion.pose, charge->built);
        Target target;
        if (target_get(&sandbox->fight, charge->rider - 1, &target))
            charge->position = v3_add(target.middle, charge->built);
        if (charge->fuse_s < 0 || charge->fuse_s > TICK_S / 2) {
            charge->fuse_s -= charge->fuse_s > 0 ? TICK_S : 0;
            charge->fuse_s = is_within(charge->fuse_s, -0.5f, 0) ? 0 : charge->fuse_s;
            sandbox->charges[left++] = *charge;
            continue;
        }
        if (charge->is_grenade) {
            set_off_grenade(sandbox, charge);
            continue;
        }
        swarm_take_blast(sandbox, charge->position, CHARGE_RADIUS_M);
        shot_carve(sandbox, charge->position, charge->position, 2 * CHARGE_RADIUS_M);
        world_emit(&sandbox->world,
                   (Event){SANDBOX_BLAST, .position = charge->position, .amount = CHARGE_RADIUS_M * 0.8f});
    }
    sandbox->charge_count = left;
}
