// The one damage call, and how terrain answers it: by turning metres into integer edits.
#include "fray/scene.h"

#include "voxel/grid.h"

#define SUBCELLS_PER_M (FRAY_SUBCELLS / FRAY_BLOCK_M)
#define MAX_STRENGTH 65535.0f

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
    return wear_terrain(scene, &edit, result, error);
}

static bool damage_ray(FrayScene *scene, const FrayDamage *damage, FrayDamageResult *result, FrayError *error) {
    const FrayGrid *terrain = fray_scene_terrain(scene);
    Vec3 origin = v3_scale(damage->from, 1 / FRAY_BLOCK_M), direction = v3_toward(damage->from, damage->to);
    result->reach_m = v3_distance(damage->from, damage->to);
    FrayEdit edit = {.op = FRAY_EDIT_DAMAGE, .strength = round_int(damage->strength), .owner = damage->owner};
    FrayGridHit hit;
    FrayBlock block;
    while (fray_grid_trace(terrain, origin, direction, result->reach_m / FRAY_BLOCK_M, &hit) &&
           fray_grid_block(terrain, hit.cell, &block)) {
        edit.from = edit.to = middle_subcell(hit.cell);
        if (!wear_terrain(scene, &edit, result, error))
            return false;
        edit.strength -= fray_block_durability(block.kind) - block.damage;
        if (!damage->pierces || edit.strength <= 0 || hit.cell.y == 0) {
            result->reach_m = hit.distance * FRAY_BLOCK_M;
            break;
        }
    }
    return true;
}

static bool is_within(float value, float low, float high) {
    return value >= low && value <= high; // False for NaN.
}

static bool is_in_scene(Vec3 point) {
    const float limit = FRAY_SCENE_MAX_M;
    return is_within(point.x, -limit, limit) && is_within(point.y, -limit, limit) && is_within(point.z, -limit, limit);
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
           (damage->shape == FRAY_DAMAGE_RAY ? damage_ray : damage_volume)(scene, damage, result, error);
}
