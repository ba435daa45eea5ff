// The second pass of skinning (SKIN-1, SKIN-2). Weights alone pinch a bent limb. Here two layers of tetrahedra under
// the surface push back out where they are squeezed, which is the bulge of a muscle.
#include "body/doll/doll.h"

#include <string.h>

#define GREATEST_BULGE 1.18f

enum { SETTLING_PASSES = 2 };

/// From the bone to the surface.
typedef struct Shells {
    Vec3 points[FLESH_LAYERS + 1][FRAY_DOLL_MAX_FLESH];
    float volumes[FRAY_DOLL_MAX_FLESH];
} Shells;

static inline float tetrahedron(Vec3 a, Vec3 b, Vec3 c, Vec3 d) {
    return v3_dot(v3_cross(v3_sub(b, a), v3_sub(c, a)), v3_sub(d, a)) / 6;
}

/// The volume between two shells, in all and as each vertex's share.
static float measure(const Doll *doll, const SoftPart *part, const Vec3 *inner, const Vec3 *outer, float *volumes) {
    float total = 0;
    memset(volumes + part->first_flesh, 0, (size_t)(part->flesh_end - part->first_flesh) * sizeof *volumes);
    for (int i = part->first_wedge; i < part->wedge_end; i++) {
        const Wedge *wedge = &doll->wedges.items[i];
        int a = wedge->corners[0], b = wedge->corners[1], c = wedge->corners[2];
        float volume = (float)wedge->sign * (tetrahedron(inner[a], inner[b], inner[c], outer[a]) +
                                             tetrahedron(inner[b], inner[c], outer[a], outer[b]) +
                                             tetrahedron(inner[c], outer[a], outer[b], outer[c]));
        volumes[a] += volume / 3;
        volumes[b] += volume / 3;
        volumes[c] += volume / 3;
        total += volume;
    }
    return total;
}

static void lay(Shells *shells, int index, Vec3 root, Vec3 surface) {
    for (int layer = 0; layer <= FLESH_LAYERS; layer++)
        shells->points[layer][index] = v3_lerp(root, surface, (float)layer / FLESH_LAYERS);
}

/// A layer's volume goes with the difference of the squares of its two radii.
static void swell_layer(const Doll *doll, const SoftPart *part, Shells *shells, int layer) {
    const Vec3 *roots = shells->points[0], *inner = shells->points[layer];
    Vec3 *outer = shells->points[layer + 1];
    measure(doll, part, inner, outer, shells->volumes);
    for (int i = part->first_flesh; i < part->flesh_end; i++) {
        const FleshPoint *flesh = &doll->flesh.items[i];
        Vec3 in = v3_sub(inner[i], roots[i]), out = v3_sub(outer[i], roots[i]);
        if (!flesh->is_free || flesh->volumes[layer] <= 0)
            continue;
        float core = v3_dot(in, in) / (v3_dot(out, out) + 1e-12f);
        float squeeze = flesh->volumes[layer] / max_float(shells->volumes[i], flesh->volumes[layer] / 4);
        outer[i] = v3_along(roots[i], out, clamp(sqrtf(max_float(core + (1 - core) * squeeze, 0)), 1, GREATEST_BULGE));
    }
}

/// What the layers have left over, or overdone, is shared by the whole part.
static void settle(const Doll *doll, const SoftPart *part, Shells *shells) {
    const Vec3 *roots = shells->points[0];
    Vec3 *surface = shells->points[FLESH_LAYERS];
    float lacking = part->volume - measure(doll, part, roots, surface, shells->volumes), free_volume = 0;
    for (int i = part->first_flesh; i < part->flesh_end; i++)
        free_volume += doll->flesh.items[i].is_free ? shells->volumes[i] : 0;
    float scale = sqrtf(clamp(1 + lacking / max_float(free_volume, 1e-9f), 0.7f, 1.5f));
    for (int i = part->first_flesh; i < part->flesh_end; i++)
        surface[i] = doll->flesh.items[i].is_free ? v3_lerp(roots[i], surface[i], scale) : surface[i];
}

void fray_doll_flex(const FrayDoll *doll, const FrayMatrix *matrices, FrayVec3 *offsets) {
    const Doll *inside = (const Doll *)doll;
    Shells shells;
    for (const SoftPart *part = inside->soft_parts; part < inside->soft_parts + inside->soft_part_count; part++) {
        for (int i = part->first_flesh; i < part->flesh_end; i++) {
            const FleshPoint *flesh = &inside->flesh.items[i];
            offsets[i] = skinned_point(matrices, flesh->weights, flesh->point);
            lay(&shells, i, skinned_point(matrices, flesh->weights, flesh->root), offsets[i]);
        }
        for (int layer = 0; layer < FLESH_LAYERS; layer++)
            swell_layer(inside, part, &shells, layer);
        for (int pass = 0; pass < SETTLING_PASSES; pass++)
            settle(inside, part, &shells);
        for (int i = part->first_flesh; i < part->flesh_end; i++)
            offsets[i] = v3_sub(shells.points[FLESH_LAYERS][i], offsets[i]);
    }
}

static Wedge wedge_of(int a, int b, int c) {
    int low = min_int(a, min_int(b, c)), high = max_int(a, max_int(b, c));
    return (Wedge){{(uint16_t)low, (uint16_t)(a + b + c - low - high), (uint16_t)high},
                   (int16_t)((a < b) + (b < c) + (c < a) == 2 ? 1 : -1)};
}

/// Whether two bones share any hoop within `reach` of this one.
static bool bends_near(const Tube *tube, const FrayDollVertex *vertices, int around, int hoop, int reach) {
    for (int i = max_int(hoop - reach, 0); i <= min_int(hoop + reach, tube->count - 1); i++)
        if (vertices[i * (around + 1)].bones[0] != vertices[i * (around + 1)].bones[1])
            return true;
    return false;
}

static bool note_volumes(Doll *doll, SoftPart *part, FrayError *error) {
    Shells *shells = FRAY_NEW(Shells, error);
    if (!shells)
        return false;
    for (int i = part->first_flesh; i < part->flesh_end; i++)
        lay(shells, i, doll->flesh.items[i].root, doll->flesh.items[i].point);
    for (int layer = 0; layer < FLESH_LAYERS; layer++) {
        measure(doll, part, shells->points[layer], shells->points[layer + 1], shells->volumes);
        for (int i = part->first_flesh; i < part->flesh_end; i++)
            doll->flesh.items[i].volumes[layer] = shells->volumes[i];
    }
    part->volume = measure(doll, part, shells->points[0], shells->points[FLESH_LAYERS], shells->volumes);
    free(shells);
    return true;
}

bool fray_doll_add_flesh(Doll *doll, const Tube *tube, size_t first_vertex, int around, FrayError *error) {
    if (doll->soft_part_count == MAX_SOFT_PARTS || (int)doll->flesh.count + tube->count * around > FRAY_DOLL_MAX_FLESH)
        return fray_fail(error, "at most %d parts may be \"soft\", with %d vertices in all", MAX_SOFT_PARTS,
                         FRAY_DOLL_MAX_FLESH);
    if (!fray_list_reserve(&doll->flesh, tube->count * around) ||
        !fray_list_reserve(&doll->wedges, 2 * tube->count * around))
        return fray_fail_memory(error);
    SoftPart *part = &doll->soft_parts[doll->soft_part_count++];
    *part = (SoftPart){.first_flesh = (int)doll->flesh.count, .first_wedge = (int)doll->wedges.count};
    FrayDollVertex *vertices = doll->vertices.items + first_vertex;
    for (int hoop = 0; hoop < tube->count; hoop++) {
        if (!bends_near(tube, vertices, around, hoop, 2))
            continue;
        int first = (int)doll->flesh.count;
        bool joins_last = hoop > 0 && bends_near(tube, vertices, around, hoop - 1, 2);
        for (int step = 0; step <= around; step++) {
            FrayDollVertex *vertex = &vertices[hoop * (around + 1) + step];
            int here = first + step % around, next = first + (step + 1) % around;
            vertex->flags |= FRAY_DOLL_FLESH;
            vertex->slot = (uint16_t)here;
            if (step == around)
                break;
            doll->flesh.items[doll->flesh.count++] =
                (FleshPoint){vertex->point,
                             tube->hoops[hoop].centre,
                             {{vertex->bones[0], vertex->bones[1]}, (float)vertex->weight / UINT8_MAX},
                             .is_free = bends_near(tube, vertices, around, hoop, 1)};
            if (joins_last) {
                doll->wedges.items[doll->wedges.count++] = wedge_of(here - around, next - around, next);
                doll->wedges.items[doll->wedges.count++] = wedge_of(here - around, next, here);
            }
        }
    }
    part->flesh_end = (int)doll->flesh.count;
    part->wedge_end = (int)doll->wedges.count;
    return note_volumes(doll, part, error);
}
