// From tubes to weighted triangles.
#include "body/doll/doll.h"

enum { COIL_TURNS = 15, COIL_STEPS_A_TURN = 22, COIL_SIDES = 4 };

static Vec3 hoop_point(const Hoop *hoop, float angle) {
    return v3_along(v3_along(hoop->centre, hoop->a, cosf(angle)), hoop->b, sinf(angle));
}

/// Between two hoops, square to the surface.
static Vec3 normal_between(const Hoop *below, const Hoop *above, float angle) {
    Vec3 round = v3_along(v3_scale(v3_add(below->a, above->a), -sinf(angle)), v3_add(below->b, above->b), cosf(angle));
    return v3_unit(v3_cross(round, v3_sub(hoop_point(above, angle), hoop_point(below, angle))));
}

TrunkSpot fray_trunk_spot(const Doll *doll, const Trunk *trunk, float degrees, float height_m) {
    float y = doll->doll.rig.skeleton.bones[0].from.y + height_m, angle = PI - degrees * DEGREES;
    const Hoop *above = trunk->hoops + 1;
    while (above < trunk->hoops + trunk->count - 1 && above->centre.y < y)
        above++;
    const Hoop *below = above - 1;
    float share = saturate((y - below->centre.y) / max_float(above->centre.y - below->centre.y, 1e-6f));
    return (TrunkSpot){v3_lerp(hoop_point(below, angle), hoop_point(above, angle), share),
                       normal_between(below, above, angle)};
}

Weights fray_chain_weigh(const FraySkeleton *skeleton, const Chain *chain, Vec3 point) {
    Weights weights = {{(uint8_t)chain->bones[0], (uint8_t)chain->bones[0]}, 0};
    for (int i = 1; i < chain->count; i++) {
        const FrayBone *bone = &skeleton->bones[chain->bones[i]];
        Vec3 before = skeleton->bones[chain->bones[i - 1]].from;
        // Only two bones share a vertex, so a blend ends half way to the next joint.
        float blend_m = min_float(chain->blend_m, v3_distance(before, bone->from) / (i > 1 ? 2.0f : 1));
        if (i + 1 < chain->count)
            blend_m = min_float(blend_m, v3_distance(bone->from, skeleton->bones[chain->bones[i + 1]].from) / 2);
        float past_m = v3_dot(v3_sub(point, bone->from), v3_toward(before, bone->from));
        float share = smoothstep(-blend_m - 1e-6f, blend_m + 1e-6f, past_m);
        if (share == 0)
            break;
        weights =
            (Weights){{(uint8_t)chain->bones[share < 1 ? i - 1 : i], (uint8_t)chain->bones[i]}, share < 1 ? share : 0};
    }
    weights.second = roundf(weights.second * UINT8_MAX) / UINT8_MAX;
    return weights;
}

static bool add_vertex(Doll *doll, FrayDollVertex vertex, Weights weights, FrayError *error) {
    vertex.bones[0] = weights.bones[0];
    vertex.bones[1] = weights.bones[1];
    vertex.weight = (uint8_t)round_int(weights.second * UINT8_MAX);
    return fray_list_push(&doll->vertices, vertex) || fray_fail_memory(error);
}

static bool join(Indices *indices, Grid grid, int rows, int step) {
    if (!fray_list_reserve(indices, rows * grid.columns * 6))
        return false;
    for (int row = 0; row + 1 < rows; row += step)
        for (int column = 0; column + 1 < grid.columns; column += step) {
            int across = min_int(step, grid.columns - 1 - column), down = min_int(step, rows - 1 - row) * grid.columns;
            const int corners[6] = {0, across, down + across, 0, down + across, down};
            for (int i = 0; i < 6; i++)
                indices->items[indices->count++] =
                    (uint16_t)((int)grid.first + row * grid.columns + column + corners[grid.is_reversed ? 5 - i : i]);
        }
    return true;
}

bool fray_doll_add_grid(Doll *doll, Grid grid, FrayError *error) {
    int rows = (int)(doll->vertices.count - grid.first) / grid.columns;
    if (doll->vertices.count > UINT16_MAX)
        return fray_fail(error, "a body has at most %d vertices", UINT16_MAX);
    return (join(&doll->indices, grid, rows, 1) &&
            (!grid.coarse_step || join(&doll->coarse, grid, rows, grid.coarse_step))) ||
           fray_fail_memory(error);
}

bool fray_doll_add_tube(Doll *doll, const Tube *tube, FrayError *error) {
    float widest = 1e-4f, along_m = 0;
    for (const Hoop *hoop = tube->hoops; hoop < tube->hoops + tube->count; hoop++)
        widest = max_float(widest, (v3_length(hoop->a) + v3_length(hoop->b)) / 2);
    int around = widest > 0.15f ? 24 : widest > 0.04f ? 12 : widest > 0.016f ? 8 : 5;
    float repeats = max_float(roundf(TAU * widest / KNIT_REPEAT_M), widest > 0.045f ? 2 : 1);
    size_t first = doll->vertices.count;
    for (int i = 0; i < tube->count; i++) {
        const Hoop *hoop = &tube->hoops[i], *below = hoop - (i > 0), *above = hoop + (i + 1 < tube->count);
        Weights weights = fray_chain_weigh(&doll->doll.rig.skeleton, &tube->chain, hoop->centre);
        along_m += v3_distance(hoop_point(below, 1), hoop_point(hoop, 1));
        for (int step = 0; step <= around; step++) {
            float angle = TAU * (float)(step % around) / (float)around;
            FrayDollVertex vertex = tube->look;
            vertex.point = hoop_point(hoop, angle);
            vertex.normal = normal_between(below, above, angle);
            vertex.u = repeats * (float)step / (float)around;
            vertex.v = along_m * repeats / (TAU * widest);
            if (!add_vertex(doll, vertex, weights, error))
                return false;
        }
    }
    return fray_doll_add_grid(doll, (Grid){first, around + 1, .coarse_step = widest > 0.016f ? 2 : 0}, error) &&
           (!tube->is_soft || fray_doll_add_flesh(doll, tube, first, around, error));
}

/// Every vertex lies on the yarn's middle line, so that whoever draws it can loosen it and choose how thick it is.
bool fray_doll_add_coil(Doll *doll, const Trunk *trunk, FrayError *error) {
    enum { STEPS = COIL_TURNS * COIL_STEPS_A_TURN };
    const FraySkeleton *skeleton = &doll->doll.rig.skeleton;
    float top_m = trunk->hoops[trunk->count - 1].centre.y - skeleton->bones[0].from.y;
    size_t first = doll->vertices.count;
    for (int step = 0; step <= STEPS; step++) {
        TrunkSpot spot =
            fray_trunk_spot(doll, trunk, 360.0f * (float)step / COIL_STEPS_A_TURN, top_m * (float)step / STEPS);
        Vec3 outward = v3_unit(v3_level(spot.normal));
        for (int side = 0; side <= COIL_SIDES; side++) {
            FrayDollVertex vertex = trunk->look;
            float angle = TAU * (float)side / COIL_SIDES;
            vertex.point = spot.point;
            vertex.normal = v3_above(v3_scale(outward, cosf(angle)), sinf(angle));
            vertex.u = (float)step / COIL_STEPS_A_TURN;
            vertex.v = (float)side / COIL_SIDES;
            vertex.stuff = FRAY_STUFF_FLUFF;
            vertex.flags = FRAY_DOLL_COIL;
            if (!add_vertex(doll, vertex, fray_chain_weigh(skeleton, &trunk->chain, spot.point), error))
                return false;
        }
    }
    return fray_doll_add_grid(doll, (Grid){first, .columns = COIL_SIDES + 1}, error);
}
