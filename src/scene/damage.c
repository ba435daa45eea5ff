// The one damage call. Terrain answers it with integer edits, solids with cuts, structures by losing
// cells, and creatures with wounds.
#include "scene/state.h"

#include "voxel/grid.h"

#define SUBCELLS_PER_M (FRAY_SUBCELLS / FRAY_BLOCK_M)
#define MAX_STRENGTH 65535.0f

/// A hole's volume follows the strength: these are for a ball of 100, and a ray of 10.
#define STONE_STRENGTH 100.0f
#define ROUND_STRENGTH 10.0f
#define BITE_M 0.036f
#define LARGEST_BITE_M 0.25f

static FrayCell subcell_at(Vec3 point) {
    return (FrayCell){round_int(point.x * SUBCELLS_PER_M), round_int(point.y * SUBCELLS_PER_M),
                      round_int(point.z * SUBCELLS_PER_M)};
}

static FrayCell middle_subcell(FrayCell cell) {
    const int half = FRAY_SUBCELLS / 2;
    return (FrayCell){cell.x * FRAY_SUBCELLS + half, cell.y * FRAY_SUBCELLS + half, cell.z * FRAY_SUBCELLS + half};
}

static bool wear_terrain(FrayScene *scene, const FrayEdit *edit, FrayDamageResult *result, FrayError *error) {
    FrayEditResult edited;
    bool applied = fray_scene_edit(scene, edit, &edited, error);
    result->blocks_destroyed += edited.removed + edited.fallen;
    return applied;
}

static bool damage_volume(FrayScene *scene, const FrayDamage *damage, FrayDamageResult *result, FrayError *error) {
    FrayEdit edit = {
        .op = FRAY_EDIT_DAMAGE,
        .from = subcell_at(damage->from),
        .to = subcell_at(damage->shape == FRAY_DAMAGE_BALL ? damage->from : damage->to),
        .radius = round_int(damage->radius_m * SUBCELLS_PER_M),
        .strength = round_int(damage->strength),
        .fades = damage->fades,
        .owner = damage->owner,
    };
    // What fades has a quarter of its strength, on average.
    float share = min_float(damage->strength * (damage->fades ? 0.25f : 1) / STONE_STRENGTH, 1);
    if (!fray_scene_bite_structures(scene, damage->from, damage->shape == FRAY_DAMAGE_BALL ? damage->from : damage->to,
                                    damage->radius_m, damage->strength * (damage->fades ? 0.25f : 1), error))
        return false;
    if (scene->solids->solids.count && share > 0)
        fray_solids_blast(scene->solids, damage->from, damage->shape == FRAY_DAMAGE_BALL ? damage->from : damage->to,
                          damage->radius_m * cbrtf(share), damage->crushes);
    return fray_figures_blast(scene, damage, error) && (!scene->terrain || wear_terrain(scene, &edit, result, error));
}

static bool shoot_terrain(FrayScene *scene, const FrayDamage *damage, FrayDamageResult *result, FrayError *error) {
    const FrayGrid *terrain = fray_scene_terrain(scene);
    Vec3 origin = v3_scale(damage->from, 1 / FRAY_BLOCK_M), direction = v3_toward(damage->from, damage->to);
    FrayEdit edit = {.op = FRAY_EDIT_DAMAGE, .strength = round_int(damage->strength), .owner = damage->owner};
    FrayGridHit hit;
    FrayBlock block;
    while (fray_grid_trace(terrain, origin, direction, result->reach_m / FRAY_BLOCK_M, &hit) &&
           fray_grid_block(terrain, hit.cell, &block)) {
        edit.from = edit.to = middle_subcell(hit.cell);
        if (!wear_terrain(scene, &edit, result, error))
            return false;
        edit.strength -= fray_block_durability(block.kind) - block.damage;
        if (!damage->pierces || edit.strength <= 0 || hit.cell.y == 0 || block.kind == FRAY_BLOCK_ROOT) {
            result->reach_m = hit.distance * FRAY_BLOCK_M;
            break;
        }
    }
    return true;
}

/// Blocks take what comes before the first solid that would stop it. Solids take the rest.
static bool shoot_matter(FrayScene *scene, const FrayDamage *damage, float length_m, FrayDamageResult *result,
                         FrayError *error) {
    Vec3 direction = v3_toward(damage->from, damage->to);
    result->reach_m = length_m;
    bool meets_solids = scene->solids->solids.count && damage->strength > 0 && length_m > 1e-6f;
    SolidHit hit;
    if (meets_solids && scene->terrain &&
        fray_solids_trace(scene->solids, damage->from, direction, length_m, TRACE_OPAQUE, &hit))
        result->reach_m = hit.distance_m;
    float open_m = result->reach_m;
    if (scene->terrain && !shoot_terrain(scene, damage, result, error))
        return false;
    if (meets_solids)
        result->reach_m = fray_solids_shoot(
            scene->solids, damage->from, direction, result->reach_m < open_m ? result->reach_m : length_m,
            min_float(BITE_M * cbrtf(damage->strength / ROUND_STRENGTH), LARGEST_BITE_M));
    return true;
}

static bool shoot_short_of_structures(FrayScene *scene, const FrayDamage *damage, float length_m,
                                      FrayDamageResult *result, FrayError *error) {
    FrayPick pick;
    FrayFigure *figure =
        damage->strength > 0 && length_m > 1e-6f
            ? fray_figures_pick(scene, damage->from, v3_toward(damage->from, damage->to), length_m, &pick)
            : NULL;
    return shoot_matter(scene, damage, figure ? pick.distance_m : length_m, result, error) &&
           (!figure || result->reach_m < pick.distance_m || fray_figures_shoot(scene, figure, &pick, damage, error));
}

/// A round takes one cell of a structure. Where that was a stand-in, it goes on to the solids that take its place.
static bool damage_ray(FrayScene *scene, const FrayDamage *damage, FrayDamageResult *result, FrayError *error) {
    Vec3 direction = v3_toward(damage->from, damage->to);
    float length_m = v3_distance(damage->from, damage->to);
    FrayStructureHit hit;
    do {
        bool hits =
            damage->strength > 0 && fray_structures_trace(scene->structures, damage->from, direction, length_m, &hit);
        if (!shoot_short_of_structures(scene, damage, hits ? hit.distance_m : length_m, result, error))
            return false;
        if (!hits || result->reach_m < hit.distance_m)
            return true;
        Vec3 point = v3_along(v3_along(damage->from, direction, hit.distance_m), hit.normal, -0.02f);
        if (!fray_scene_bite_structures(scene, point, point, 0.05f, damage->strength, error))
            return false;
    } while (hit.structure->standing == FRAY_STAND_IN && hit.structure->is_gone);
    return true;
}

static bool check(const FrayDamage *damage, FrayError *error) {
    if ((unsigned)damage->shape > FRAY_DAMAGE_CAPSULE)
        return fray_fail(error, "damage has the unknown shape %d", (int)damage->shape);
    if (!is_in_scene(damage->from) || !is_in_scene(damage->to))
        return fray_fail(error, "damage must lie within %g m of the origin on each axis", FRAY_SCENE_MAX_M);
    if (!is_within(damage->radius_m, 0, FRAY_SCENE_MAX_M) ||
        (damage->shape != FRAY_DAMAGE_RAY && damage->radius_m == 0))
        return fray_fail(error, "damage has a radius of %g m: it must be above 0 and at most %g", damage->radius_m,
                         FRAY_SCENE_MAX_M);
    if (!is_within(damage->strength, 0, MAX_STRENGTH))
        return fray_fail(error, "damage has a strength of %g: it must be from 0 to %g", damage->strength, MAX_STRENGTH);
    return true;
}

bool fray_scene_damage(FrayScene *scene, const FrayDamage *damage, FrayDamageResult *result, FrayError *error) {
    FrayDamageResult unwanted;
    result = result ? result : &unwanted;
    *result = (FrayDamageResult){0};
    return check(damage, error) &&
           (damage->shape == FRAY_DAMAGE_RAY ? damage_ray : damage_volume)(scene, damage, result, error) &&
           fray_scene_had_memory(scene, error);
}
