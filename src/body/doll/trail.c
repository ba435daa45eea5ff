// Cloth in a single pass (LOW-2). Each vertex follows the one above it, which is already in place, so no error is left
// for a second pass to mend.
#include "fray/body/frames.h"

#include "body/doll/doll.h"

#define LONGEST_STEP_S (1.0f / 20)
#define GRAVITY_MPS2 10.0f
#define AIR_DRAG 5.0f
#define SHAPE_RATE 3.0f ///< With no neighbours to either side, only this keeps a cape spread.

static void trail(FrayCloth *cloth, const Doll *doll, const Garment *garment, const FrayMatrix *matrices,
                  FrayClothStep step, Vec3 carried) {
    int fitted_end = garment->first + garment->columns * garment->fitted_rows;
    for (int i = garment->first; i < garment->first + garment->columns * garment->rows; i++) {
        const Stitch *stitch = &doll->stitches[i];
        Vec3 rest = skinned_point(matrices, stitch->weights, stitch->rest), before = v3_add(cloth->points[i], carried);
        if (i < fitted_end || !cloth->is_draped) {
            cloth->points[i] = rest;
            cloth->velocities[i] = v3(0, 0, 0);
            continue;
        }
        Vec3 velocity =
            v3_above(v3_lerp(cloth->velocities[i], step.wind, AIR_DRAG * step.seconds), -GRAVITY_MPS2 * step.seconds);
        Vec3 point = v3_lerp(v3_along(before, velocity, step.seconds), rest, SHAPE_RATE * step.seconds);
        // The plane that it hangs in at rest stands for the body.
        Vec3 outward = skinned_direction(matrices, stitch->weights, stitch->normal);
        point = v3_along(point, outward, max_float(v3_dot(v3_sub(rest, point), outward), 0));
        Vec3 above = cloth->points[i - garment->columns];
        point = v3_add(above, v3_limited(v3_sub(point, above), stitch->down_m));
        point.y = max_float(point.y, step.floor_m + garment->gap_m);
        cloth->points[i] = point;
        if (step.seconds > 1e-5f)
            cloth->velocities[i] = v3_limited(v3_scale(v3_sub(point, before), 1 / step.seconds), 60);
    }
}

void fray_cloth_trail(FrayCloth *cloth, const FrayDoll *doll, const FrayMatrix *matrices, FrayClothStep step) {
    const Doll *inside = (const Doll *)doll;
    Vec3 anchor = affine_point(matrices, doll->rig.skeleton.bones[0].from);
    Vec3 carried =
        v3_scale(v3_sub(anchor, cloth->anchor), 1 - LONGEST_STEP_S / max_float(step.seconds, LONGEST_STEP_S));
    step.seconds = clamp(step.seconds, 0, LONGEST_STEP_S);
    for (const Garment *garment = inside->garments; garment < inside->garments + inside->garment_count; garment++)
        trail(cloth, inside, garment, matrices, step, carried);
    cloth->anchor = anchor;
    cloth->is_draped = true;
}
