// Moving cloth (CLOTH). A vertex meets only the body's surface under it, its neighbours, and the bones' ellipsoids.
#include "body/doll/doll.h"

#define LONGEST_STEP_S (1.0f / 40) ///< For the rest of a longer one, the cloth is carried along with the body.
#define GRAVITY_MPS2 10.0f
#define AIR_DRAG 3.5f
#define MARGIN_M 0.06f ///< Round each collider.
#define LIFT_M 0.04f   ///< Off the body, at which cloth stops lying flush.
#define TIE_RATE 45.0f
#define DEEPEST_CREASE 0.25f ///< A painted one looks like cloth that is bunched by this share.

enum { PASSES = 3 };

/// The surface under each vertex of the fitted rows, as it is now posed. A lining is an elastic layer between, which
/// bridges the body's creases.
static void pose_parents(const Doll *doll, const Garment *garment, const FrayMatrix *matrices, TrunkSpot *parents) {
    const Stitch *stitches = doll->stitches + garment->first;
    int columns = garment->columns, count = columns * garment->fitted_rows;
    for (int i = 0; i < count; i++)
        parents[i] = (TrunkSpot){skinned_point(matrices, stitches[i].weights, stitches[i].parent),
                                 v3_unit(skinned_direction(matrices, stitches[i].weights, stitches[i].normal))};
    for (int i = columns; garment->is_lined && i + columns < count; i++) {
        Vec3 taut = v3_lerp(parents[i - columns].point, parents[i + columns].point, 0.5f);
        float hollow_m = v3_dot(v3_sub(taut, parents[i].point), parents[i].normal);
        parents[i].point = v3_along(parents[i].point, parents[i].normal, max_float(hollow_m, 0));
    }
}

/// Moves the first of two neighbours by a share of their error, and the second by the rest.
static void pull(Vec3 *first, Vec3 *second, float length_m, float first_share, float strength) {
    Vec3 between = v3_sub(*second, *first);
    Vec3 error = v3_scale(between, strength * (1 - length_m / (v3_length(between) + 1e-9f)));
    *first = v3_along(*first, error, first_share);
    *second = v3_along(*second, error, first_share - 1);
}

static Vec3 collide(const Doll *doll, const Garment *garment, const FrayMatrix *matrices, const Vec3 *centres,
                    Vec3 point) {
    for (uint32_t left = garment->colliders; left; left &= left - 1) {
        const FrayRagBoneDef *def = &doll->doll.ragdoll.bones[__builtin_ctz(left)];
        Vec3 centre = centres[__builtin_ctz(left)], own = affine_seen(&matrices[def->bone], v3_sub(point, centre));
        own =
            v3(own.x / (def->radii.x + MARGIN_M), own.y / (def->radii.y + MARGIN_M), own.z / (def->radii.z + MARGIN_M));
        if (v3_dot(own, own) < 1)
            point = v3_lerp(centre, point, 1 / (v3_length(own) + 1e-6f));
    }
    return point;
}

static void settle(const Doll *doll, const Garment *garment, const FrayMatrix *matrices, FrayClothStep step,
                   Vec3 *points) {
    const Stitch *stitches = doll->stitches + garment->first;
    int columns = garment->columns, count = columns * garment->rows, fitted = columns * garment->fitted_rows;
    TrunkSpot parents[FRAY_DOLL_MAX_CLOTH];
    Vec3 centres[FRAY_RAGDOLL_MAX_BONES];
    pose_parents(doll, garment, matrices, parents);
    for (int i = 0; i < doll->doll.ragdoll.count; i++)
        centres[i] = affine_point(&matrices[doll->doll.ragdoll.bones[i].bone], doll->doll.ragdoll.bones[i].centre);
    for (int i = 0; i < columns; i++)
        points[i] = skinned_point(matrices, stitches[i].weights, stitches[i].rest);
    for (int pass = 0; pass < PASSES; pass++)
        for (int i = columns; i < count; i++) {
            const Stitch *stitch = &stitches[i];
            pull(&points[i - columns], &points[i], stitch->down_m, i < 2 * columns || stitch->is_past_hem ? 0 : 0.25f,
                 1);
            if (i % columns)
                pull(&points[i - 1], &points[i], stitch->across_m, 0.5f, 0.6f);
            if (stitch->is_past_hem)
                continue;
            if (stitch->tie > 0)
                points[i] = v3_lerp(points[i], skinned_point(matrices, stitch->weights, stitch->rest),
                                    saturate(stitch->tie * TIE_RATE * step.seconds / PASSES));
            points[i] =
                v3_add(points[i % columns], v3_limited(v3_sub(points[i], points[i % columns]), 1.1f * stitch->leash_m));
            if (i < fitted) {
                float height_m = v3_dot(v3_sub(points[i], parents[i].point), parents[i].normal);
                points[i] = v3_along(points[i], parents[i].normal, max_float(garment->gap_m - height_m, 0));
            } else if (pass > 0) {
                points[i] = collide(doll, garment, matrices, centres, points[i]);
                points[i].y = max_float(points[i].y, step.floor_m + garment->gap_m);
            }
        }
}

void fray_cloth_step(FrayCloth *cloth, const FrayDoll *doll, const FrayMatrix *matrices, FrayClothStep step) {
    const Doll *inside = (const Doll *)doll;
    Vec3 anchor = affine_point(matrices, doll->rig.skeleton.bones[0].from), before[FRAY_DOLL_MAX_CLOTH];
    for (int i = 0; !cloth->is_draped && i < doll->cloth_count; i++) {
        cloth->points[i] = skinned_point(matrices, inside->stitches[i].weights, inside->stitches[i].rest);
        cloth->velocities[i] = v3(0, 0, 0);
        cloth->anchor = anchor;
    }
    cloth->is_draped = true;
    if (!(step.seconds > 1e-5f))
        return;
    Vec3 carried = v3_scale(v3_sub(anchor, cloth->anchor), max_float(1 - LONGEST_STEP_S / step.seconds, 0));
    step.seconds = min_float(step.seconds, LONGEST_STEP_S);
    cloth->anchor = anchor;
    for (int i = 0; i < doll->cloth_count; i++) {
        Vec3 velocity =
            v3_above(v3_lerp(cloth->velocities[i], step.wind, AIR_DRAG * step.seconds), -GRAVITY_MPS2 * step.seconds);
        before[i] = v3_add(cloth->points[i], carried);
        cloth->points[i] = v3_along(before[i], velocity, step.seconds);
    }
    for (const Garment *garment = inside->garments; garment < inside->garments + inside->garment_count; garment++)
        settle(inside, garment, matrices, step, cloth->points + garment->first);
    for (int i = 0; i < doll->cloth_count; i++)
        cloth->velocities[i] = v3_limited(v3_scale(v3_sub(cloth->points[i], before[i]), 1 / step.seconds), 60);
}

/// Where cloth is pressed to the body it stays over its parent, and its sliding is shown by its texture.
static void press(const Garment *garment, TrunkSpot parent, Vec3 across, Vec3 down, FrayClothVertex *vertex) {
    Vec3 offset = v3_sub(vertex->point, parent.point);
    float height_m = v3_dot(offset, parent.normal);
    Vec3 slide =
        v3_scale(v3_along(offset, parent.normal, -height_m), 1 - saturate((height_m - garment->gap_m) / LIFT_M));
    vertex->point = v3_sub(vertex->point, slide);
    vertex->shift[0] = -v3_dot(slide, v3_unit(across)) / KNIT_REPEAT_M;
    vertex->shift[1] = -v3_dot(slide, v3_unit(down)) / KNIT_REPEAT_M;
}

void fray_cloth_shape(const FrayCloth *cloth, const FrayDoll *doll, const FrayMatrix *matrices,
                      FrayClothVertex *vertices) {
    const Doll *inside = (const Doll *)doll;
    for (const Garment *garment = inside->garments; garment < inside->garments + inside->garment_count; garment++) {
        const Stitch *stitches = inside->stitches + garment->first;
        const Vec3 *points = cloth->points + garment->first;
        int columns = garment->columns, count = columns * garment->rows;
        TrunkSpot parents[FRAY_DOLL_MAX_CLOTH];
        pose_parents(inside, garment, matrices, parents);
        for (int i = 0; i < count; i++) {
            int left = i - (i % columns > 0), right = i + (i % columns + 1 < columns);
            int above = i < columns ? i : i - columns, below = i + columns < count ? i + columns : i;
            Vec3 across = v3_sub(points[right], points[left]), down = v3_sub(points[below], points[above]);
            FrayClothVertex *vertex = &vertices[garment->first + i];
            *vertex = (FrayClothVertex){
                points[i], v3_unit(v3_cross(across, down)),
                .stretch = {v3_length(across) / (v3_distance(stitches[right].rest, stitches[left].rest) + 1e-6f),
                            v3_length(down) / (v3_distance(stitches[below].rest, stitches[above].rest) + 1e-6f)}};
            for (int way = 0; way < 2; way++)
                vertex->stretch[way] *= 1 - DEEPEST_CREASE * stitches[i].creases[way];
            if (i >= columns && i < columns * garment->fitted_rows)
                press(garment, parents[i], across, down, vertex);
        }
    }
}
