// The shapes that structures are made of. One that twists is taken to be convex, with the planes of its middle.
#include "structure/structures.h"

#define MOST_TWIST 0.2f

typedef struct Side {
    Vec3 normal;
    float offset;
} Side;

const FabricDef *fray_fabric_def(FrayFabric fabric) {
    static const FabricDef defs[FRAY_FABRICS] = {
        [FRAY_FABRIC_CONCRETE] = {2400, 9, 80}, [FRAY_FABRIC_STEEL] = {3000, 14, 80},
        [FRAY_FABRIC_STONE] = {2500, 7, 80},    [FRAY_FABRIC_BRICK] = {1900, 6, 75},
        [FRAY_FABRIC_WOOD] = {600, 6, 50},      [FRAY_FABRIC_GLASS] = {2000, 6, 65}};
    return &defs[fabric];
}

int fray_volume_outline(const FrayVolume *volume, float share, FrayVec3 corners[FRAY_MAX_CORNERS]) {
    static const float square[4][2] = {{1, 1}, {1, -1}, {-1, -1}, {-1, 1}};
    int count = volume->sides ? volume->sides : 4;
    float yaw = volume->yaw + volume->twist * share, c = yaw != 0 ? cosf(yaw) : 1, s = yaw != 0 ? sinf(yaw) : 0;
    float half_x = volume->size.x / 2 * (1 - volume->taper_x * share),
          half_z = volume->size.z / 2 * (1 - volume->taper_z * share);
    Vec3 middle = v3_along(volume->base, v3(volume->lean_x_m, volume->size.y, volume->lean_z_m), share);
    float step = TAU / (float)count, out = count == 4 ? 1 : 1 / cosf(step / 2);
    for (int i = 0; i < count; i++) {
        float x = half_x * (count == 4 ? square[i][0] : out * sinf(step * ((float)i + 0.5f)));
        float z = half_z * (count == 4 ? square[i][1] : out * cosf(step * ((float)i + 0.5f)));
        corners[i] = v3_add(middle, v3(c * x + s * z, 0, c * z - s * x));
    }
    return count;
}

FrayBox fray_volume_box(const FrayVolume *volume) {
    FrayBox box = EMPTY_BOX;
    Vec3 corners[FRAY_MAX_CORNERS];
    for (int end = 0; end < 2; end++)
        for (int i = fray_volume_outline(volume, (float)end, corners); i-- > 0;)
            box_add(&box, corners[i]);
    return box;
}

bool fray_volume_check(const FrayVolume *volume, FrayError *error) {
    Vec3 size = volume->size;
    if (!is_within(size.x, 0.02f, 1000) || !is_within(size.y, 0.02f, 1000) || !is_within(size.z, 0.02f, 1000))
        return fray_fail(error, "it measures %g by %g by %g m: each must be from 0.02 to 1000", size.x, size.y, size.z);
    if ((unsigned)volume->fabric >= FRAY_FABRICS || (unsigned)volume->interior > FRAY_ROOMS_AND_CORE ||
        (volume->sides && (volume->sides < 3 || volume->sides > FRAY_MAX_CORNERS)))
        return fray_fail(error, "it needs a known fabric and interior, and 3 to %d sides", FRAY_MAX_CORNERS);
    if (!is_within(volume->taper_x, -20, 1) || !is_within(volume->taper_z, -20, 1) ||
        !is_within(volume->twist, -MOST_TWIST, MOST_TWIST) ||
        !isfinite(volume->yaw + volume->lean_x_m + volume->lean_z_m + v3_length(volume->base)))
        return fray_fail(error, "its numbers must be finite, its tapers from -20 to 1, and its twist at most %g",
                         MOST_TWIST);
    FrayBox box = fray_volume_box(volume);
    return (box.low.y >= 0 && max_float(box.high.y, max_float(box.high.x, box.high.z)) <= STRUCTURES_M &&
            min_float(box.low.x, box.low.z) >= -STRUCTURES_M) ||
           fray_fail(error, "it must be above the ground, and within %g m of the origin on each axis", STRUCTURES_M);
}

static int sides_of(const FrayVolume *volume, Side sides[FRAY_MAX_CORNERS + 2]) {
    Vec3 low[FRAY_MAX_CORNERS], high[FRAY_MAX_CORNERS];
    int count = fray_volume_outline(volume, 0, low);
    fray_volume_outline(volume, 1, high);
    for (int i = 0, next = 1; i < count; i++, next = (next + 1) % count) {
        Vec3 normal = v3_unit(v3_cross(v3_sub(high[next], low[i]), v3_sub(high[i], low[next])));
        sides[i] = (Side){normal, v3_dot(normal, v3_add(v3_add(low[i], low[next]), v3_add(high[i], high[next]))) / 4};
    }
    sides[count] = (Side){{0, 1, 0}, high[0].y};
    sides[count + 1] = (Side){{0, -1, 0}, -low[0].y};
    return count + 2;
}

float fray_volume_distance(const FrayVolume *volume, Vec3 point, Vec3 *normal) {
    Side sides[FRAY_MAX_CORNERS + 2];
    float farthest = -INFINITY;
    *normal = V3_UP;
    for (int i = sides_of(volume, sides) - (volume->base.y == 0); i-- > 0;) { // There is no way out through the ground.
        float distance = v3_dot(sides[i].normal, point) - sides[i].offset;
        *normal = distance > farthest ? sides[i].normal : *normal;
        farthest = max_float(farthest, distance);
    }
    return farthest;
}

bool fray_volume_trace(const FrayVolume *volume, Vec3 origin, Vec3 direction, float *distance_m, Vec3 *normal) {
    Side sides[FRAY_MAX_CORNERS + 2];
    float enters = 0, leaves = *distance_m;
    Vec3 met = v3_scale(direction, -1);
    for (int i = sides_of(volume, sides); i-- > 0;) {
        float outside = v3_dot(sides[i].normal, origin) - sides[i].offset, rate = v3_dot(sides[i].normal, direction);
        if (outside > 0 && rate >= 0)
            return false;
        if (rate < 0 && outside / -rate > enters) {
            enters = outside / -rate;
            met = sides[i].normal;
        }
        leaves = rate > 0 ? min_float(leaves, -outside / rate) : leaves;
    }
    if (enters >= leaves)
        return false;
    *distance_m = enters;
    *normal = met;
    return true;
}
