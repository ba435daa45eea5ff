// Seating a hat (GEAR-30). Its hollow is measured once, as a radius for each of a few levels and bearings.
#include "gear/gear.h"

#define GROWTH 1.025f
#define GAP_SHARE 0.025f ///< Of the head's width.

enum { LEVELS = 24, BEARINGS = 16, SEATS = 24 };

typedef struct Hollow {
    Vec3 axis; ///< Its y is the ceiling's.
    float rim, bottom, step;
    bool minds_flaps;              ///< Whether what hangs below the rim must clear the head too.
    float radii[LEVELS][BEARINGS]; ///< INFINITY where it is open.
} Hollow;

static Vec3 corner_of(const FrayModel *model, size_t index) {
    return model->vertices.items[model->indices.items[index]].point;
}

static Vec3 bearing_of(int bearing) {
    return v3(cosf(TAU * (float)bearing / BEARINGS), 0, sinf(TAU * (float)bearing / BEARINGS));
}

static float level_cross(Vec3 a, Vec3 b) {
    return a.x * b.z - a.z * b.x;
}

static void cast(const FrayModel *shell, Vec3 from, float radii[BEARINGS]) {
    for (int bearing = 0; bearing < BEARINGS; bearing++)
        radii[bearing] = INFINITY;
    for (size_t i = 0; i < shell->indices.count; i += 3) {
        Vec3 ends[3];
        int count = 0;
        for (size_t edge = 0; edge < 3; edge++) {
            Vec3 a = v3_sub(corner_of(shell, i + edge), from), b = v3_sub(corner_of(shell, i + (edge + 1) % 3), from);
            if ((a.y > 0) != (b.y > 0))
                ends[count++] = v3_lerp(a, b, a.y / (a.y - b.y));
        }
        for (int bearing = 0; count == 2 && bearing < BEARINGS; bearing++) {
            Vec3 ray = bearing_of(bearing);
            float first = level_cross(ray, ends[0]), second = level_cross(ray, ends[1]);
            float reach =
                (first > 0) != (second > 0) ? v3_dot(v3_lerp(ends[0], ends[1], first / (first - second)), ray) : -1;
            radii[bearing] = reach > 0 ? min_float(radii[bearing], reach) : radii[bearing];
        }
    }
}

static int count_walls(const float radii[BEARINGS]) {
    int count = 0;
    for (int bearing = 0; bearing < BEARINGS; bearing++)
        count += radii[bearing] < INFINITY;
    return count;
}

/// A peak or a plume moves the box's middle off the hollow's.
static Vec3 centred(const FrayModel *shell, Vec3 point) {
    float radii[BEARINGS];
    for (int round = 0; round < 3; round++) {
        cast(shell, point, radii);
        for (int bearing = 0; bearing < BEARINGS / 2; bearing++)
            if (radii[bearing] + radii[bearing + BEARINGS / 2] < INFINITY)
                point = v3_along(point, bearing_of(bearing),
                                 (radii[bearing] - radii[bearing + BEARINGS / 2]) * 2 / BEARINGS);
    }
    return point;
}

static float ceiling_above(const FrayModel *shell, Vec3 from, float top) {
    for (size_t i = 0; i < shell->indices.count; i += 3) {
        Vec3 a = v3_sub(corner_of(shell, i), from), b = v3_sub(corner_of(shell, i + 1), from),
             c = v3_sub(corner_of(shell, i + 2), from);
        float u = level_cross(b, c), v = level_cross(c, a), w = level_cross(a, b), sum = u + v + w;
        float height =
            u * sum >= 0 && v * sum >= 0 && w * sum >= 0 && sum != 0 ? (u * a.y + v * b.y + w * c.y) / sum : -1;
        top = height > 0 ? min_float(top, from.y + height) : top;
    }
    return top;
}

/// The rim is the lowest level with wall on most sides, so ear flaps and cheek guards hang below it.
static void survey(const FrayModel *shell, Hollow *hollow) {
    FrayBox box = fray_model_box(shell, NULL);
    hollow->bottom = box.low.y;
    hollow->step = max_float(box_size(box).y, 1e-6f) / LEVELS;
    hollow->axis = centred(shell, v3_above(box_middle(box), 0.15f * box_size(box).y));
    hollow->rim = box.low.y;
    for (int level = LEVELS - 1; level >= 0; level--) {
        float y = box.low.y + ((float)level + 0.5f) * hollow->step;
        cast(shell, v3(hollow->axis.x, y, hollow->axis.z), hollow->radii[level]);
        hollow->rim = count_walls(hollow->radii[level]) >= BEARINGS * 3 / 4 ? y - hollow->step / 2 : hollow->rim;
    }
    hollow->axis.y =
        ceiling_above(shell, v3(hollow->axis.x, lerp(hollow->rim, box.high.y, 0.25f), hollow->axis.z), box.high.y);
}

static FrayBox box_above(const Points *head, float y) {
    FrayBox box = EMPTY_BOX;
    FOR_EACH (const Vec3, point, *head)
        if (point->y >= y)
            box_add(&box, *point);
    return box;
}

static bool encloses(const Hollow *hollow, const Points *head, FrayMatrix fit, float gap_m) {
    FrayMatrix inward = affine_inverse(fit);
    float gap = gap_m * inward.x.x;
    FOR_EACH (const Vec3, point, *head) {
        Vec3 own = affine_point(&inward, *point), out = v3_level(v3_sub(own, hollow->axis));
        if (own.y < (hollow->minds_flaps ? hollow->bottom : hollow->rim))
            continue;
        const float *radii = hollow->radii[(int)clamp((own.y - hollow->bottom) / hollow->step, 0, LEVELS - 1)];
        int bearing = round_int(atan2f(out.z, out.x) / TAU * BEARINGS + BEARINGS) % BEARINGS;
        if (own.y + gap > hollow->axis.y + 1e-6f * inward.x.x || v3_length(out) + gap > radii[bearing])
            return false;
    }
    return true;
}

/// Tries one size, from as low as it could sit to as high as still looks worn.
static bool seat(const Hollow *hollow, const Points *head, FrayBox whole, float scale, FrayMatrix *fit) {
    float gap_m = GAP_SHARE * box_size(whole).x,
          deepest_m = scale * max_float(hollow->axis.y - hollow->rim, hollow->step) - gap_m;
    float enough_m = min_float(0.42f * box_size(whole).y, 0.75f * deepest_m);
    for (int height = 0; height <= SEATS; height++) {
        float rim_m = whole.high.y - max_float(lerp(deepest_m, enough_m, (float)height / SEATS), 0);
        Vec3 middle = box_middle(box_above(head, rim_m - 1e-6f));
        *fit = affine_mul(affine_of(v3(middle.x, rim_m, middle.z), NO_ROTATION, v3(scale, scale, scale)),
                          affine_move(v3(-hollow->axis.x, -hollow->rim, -hollow->axis.z)));
        if (encloses(hollow, head, *fit, gap_m))
            return true;
    }
    return false;
}

/// It grows until it fits, and then a little more if that keeps its flaps out of the head. One that never fits, such as
/// a halo, is made as wide as the head.
FrayMatrix fray_shell_fit(const FrayModel *shell, const Points *head) {
    Hollow hollow = {0};
    FrayMatrix fit, roomier;
    FrayBox whole = box_above(head, -INFINITY);
    float as_wide = box_size(whole).x / max_float(box_size(fray_model_box(shell, NULL)).x, 1e-9f),
          scale = 0.85f * as_wide;
    int growth = 0;
    survey(shell, &hollow);
    for (; growth < 60 && !seat(&hollow, head, whole, scale, &fit); growth++)
        scale *= GROWTH;
    if (growth == 60) {
        seat(&hollow, head, whole, as_wide, &fit);
        return fit;
    }
    hollow.minds_flaps = true;
    for (growth = 0; growth < 12 && !seat(&hollow, head, whole, scale, &roomier); growth++)
        scale *= GROWTH;
    return growth < 12 ? roomier : fit;
}
