// The "parts" of a .body file: outlines, paths and balls, each made into a tube of hoops.
#include "body/doll/doll.h"

#include "base/text.h"

#define HOOP_SPACING_M 0.045f

enum { CAP_HOOPS = 3, BALL_HOOPS = 9, MOST_COPIES = 48 };

typedef struct Shaping {
    Doll *doll;
    Fields fields;
    const Trunk *trunk; ///< If set, points are an angle round it, a height, and a lift off it.
    float turn_deg;     ///< Added to that angle.
    int copy;
    Vec3 origin;
    float size, thick, flat;
} Shaping;

static TrunkSpot place(const Shaping *shaping, const float *row) {
    if (!shaping->trunk)
        return (TrunkSpot){v3_along(shaping->origin, v3(row[0], row[1], row[2]), shaping->size), v3(0, 0, -1)};
    TrunkSpot spot = fray_trunk_spot(shaping->doll, shaping->trunk, row[0] + shaping->turn_deg, row[1] * shaping->size);
    return (TrunkSpot){v3_along(spot.point, spot.normal, row[2] * shaping->size), spot.normal};
}

static void tie_knot(Shaping *shaping, Knot knot) {
    knot.part = shaping->doll->doll.part_count;
    if (shaping->copy == 0 && !fray_list_push(&shaping->doll->knots, knot))
        fray_fields_fail(&shaping->fields, "parts", "cannot be kept: out of memory");
}

static void tie_knot_at(Shaping *shaping, int number, const float *row) {
    Knot knot = {.row = number, place(shaping, row).point};
    for (int i = 0; i < 3; i++) {
        float step = shaping->trunk && i == 0 ? 1 : 0.01f, moved[3] = {row[0], row[1], row[2]};
        moved[i] += step;
        knot.ways[i] = v3_scale(v3_sub(place(shaping, moved).point, knot.point), 1 / step);
    }
    tie_knot(shaping, knot);
}

static void shape_outline(Shaping *shaping, Tube *tube) {
    float rows[MAX_OUTLINE][2];
    tube->count = fray_field_rows(&shaping->fields, "outline", MAX_OUTLINE, 2, 2, 3, rows[0]);
    for (int i = 0; i < tube->count; i++) {
        float radius = fabsf(rows[i][1]) * shaping->size * shaping->thick;
        tube->hoops[i] = (Hoop){v3_above(shaping->origin, rows[i][0] * shaping->size), v3(0, 0, radius * shaping->flat),
                                v3(radius, 0, 0)};
        tie_knot(shaping, (Knot){.row = i,
                                 v3_sub(tube->hoops[i].centre, tube->hoops[i].b),
                                 {{0, shaping->size, 0}, {-shaping->size * shaping->thick, 0, 0}}});
    }
}

static void shape_ball(Shaping *shaping, Tube *tube) {
    float row[6] = {0};
    if (!fray_field_numbers(&shaping->fields, "ball", 6, 6, 720, row))
        return;
    TrunkSpot spot = place(shaping, row);
    tie_knot_at(shaping, 0, row);
    FrayMatrix axes = affine_axes(v3_cross(spot.normal, V3_UP), v3_cross(v3_cross(spot.normal, V3_UP), spot.normal));
    FrayQuat tilt = quat_about(v3_scale(axes.z, fray_field_number(&shaping->fields, "tilt", 0, -180, 180) * DEGREES));
    float scale = shaping->size * shaping->thick;
    Vec3 x = v3_scale(quat_rotate(tilt, axes.x), fabsf(row[3]) * scale), z = v3_scale(axes.z, fabsf(row[5]) * scale);
    Vec3 y = v3_scale(quat_rotate(tilt, axes.y), fabsf(row[4]) * scale);
    for (tube->count = 0; tube->count < BALL_HOOPS; tube->count++) {
        float angle = PI * (float)tube->count / (BALL_HOOPS - 1),
              out = tube->count % (BALL_HOOPS - 1) ? sinf(angle) : 0;
        tube->hoops[tube->count] = (Hoop){v3_along(spot.point, y, -cosf(angle)), v3_scale(z, out), v3_scale(x, out)};
    }
}

static void add_cap(Tube *tube, int end, int outward) {
    Hoop rim = tube->hoops[end];
    Vec3 axis = v3_scale(v3_unit(v3_cross(rim.a, rim.b)), v3_length(rim.b) * (float)outward);
    for (int i = 1; i <= CAP_HOOPS; i++) {
        float angle = PI / 2 * (float)i / CAP_HOOPS, out = i < CAP_HOOPS ? cosf(angle) : 0;
        tube->hoops[end + i * outward] =
            (Hoop){v3_along(rim.centre, axis, sinf(angle)), v3_scale(rim.a, out), v3_scale(rim.b, out)};
    }
}

static void shape_path(Shaping *shaping, Tube *tube) {
    float rows[MAX_OUTLINE][4], row[4], radii[MAX_RINGS], length_m = 0;
    int count = fray_field_rows(&shaping->fields, "path", MAX_OUTLINE, 4, 4, 720, rows[0]);
    if (count < 2)
        return;
    for (int i = 0; i < count; i++)
        tie_knot_at(shaping, i, rows[i]);
    for (int i = 1; i < count; i++)
        length_m += v3_distance(place(shaping, rows[i - 1]).point, place(shaping, rows[i]).point);
    bool bends = count > 2 || tube->chain.count > 1;
    int spans = bends ? (int)clamp(length_m / HOOP_SPACING_M, 2 * (float)count - 2, MAX_RINGS - 2 * CAP_HOOPS - 1) : 1;
    Hoop *hoops = tube->hoops + CAP_HOOPS;
    for (int i = 0; i <= spans; i++) {
        fray_rows_sample(rows[0], count, 4, false, (float)(i * (count - 1)) / (float)spans, row);
        hoops[i].centre = place(shaping, row).point;
        radii[i] = fabsf(row[3]) * shaping->size * shaping->thick;
    }
    Vec3 flattened = shaping->trunk ? place(shaping, rows[0]).normal : v3(0, 0.01f, 1);
    for (int i = 0; i <= spans; i++) { // Each hoop is turned as little as it can be from the last.
        FrayMatrix axes =
            affine_axes(v3_sub(hoops[min_int(i + 1, spans)].centre, hoops[max_int(i - 1, 0)].centre), flattened);
        flattened = axes.y;
        hoops[i].a = v3_scale(axes.y, radii[i] * shaping->flat);
        hoops[i].b = v3_scale(axes.z, radii[i]);
    }
    add_cap(tube, CAP_HOOPS, -1);
    add_cap(tube, CAP_HOOPS + spans, 1);
    tube->count = spans + 1 + 2 * CAP_HOOPS;
}

static Tube mirror_of(const FraySkeleton *skeleton, const Tube *tube) {
    Tube twin = *tube;
    for (Hoop *hoop = twin.hoops; hoop < twin.hoops + twin.count; hoop++)
        *hoop = (Hoop){v3(-hoop->centre.x, hoop->centre.y, hoop->centre.z), v3(-hoop->a.x, hoop->a.y, hoop->a.z),
                       v3(hoop->b.x, -hoop->b.y, -hoop->b.z)};
    for (int i = 0; i < twin.chain.count; i++)
        twin.chain.bones[i] = fray_skeleton_twin(skeleton, twin.chain.bones[i]);
    return twin;
}

static void read_cover(Fields *fields, const FraySkeleton *skeleton, Tube *tube) {
    tube->chain.count = fray_field_bones(fields, "bones", skeleton, MAX_CHAIN, tube->chain.bones);
    tube->chain.blend_m = fray_field_number(fields, "blend", 0.08f, 0.001f, 1);
    tube->is_soft = fray_field_flag(fields, "soft");
    tube->look = fray_field_look(fields);
    tube->look.stage = (uint8_t)fray_field_number(fields, "stage", 0, 0, 3);
    tube->look.flags = fray_field_flag(fields, "tears") ? FRAY_DOLL_TEARS : 0;
}

static bool read_part(Doll *doll, const cJSON *entry, Trunk *trunk, FrayError *error) {
    const FraySkeleton *skeleton = &doll->doll.rig.skeleton;
    Shaping shaping = {doll,
                       .fields = fray_fields_of(entry,
                                                " outline path ball tilt flat thick on copies mirror bones blend soft"
                                                " stuff yarn colour tears stage ",
                                                error)};
    Fields *fields = &shaping.fields;
    Tube tube = {0};
    float copies[2] = {1, 0};
    bool is_trunk = fray_text_equal(entry->string, "trunk"), is_mirrored = fray_field_flag(fields, "mirror");
    read_cover(fields, skeleton, &tube);
    tube.look.flags |= is_trunk ? FRAY_DOLL_TRUNK : 0;
    shaping.thick = fray_field_number(fields, "thick", 1, 0.1f, 4);
    shaping.flat = fray_field_number(fields, "flat", 1, 0.05f, 4);
    shaping.trunk = fray_field_flag(fields, "on") ? trunk : NULL;
    if (shaping.trunk && shaping.trunk->count == 0)
        fray_fields_fail(fields, "on", "needs a part named \"trunk\" before this one");
    if (fray_field_numbers(fields, "copies", 2, 2, 360, copies) && !is_within(copies[0], 1, MOST_COPIES))
        fray_fields_fail(fields, "copies", "must be how many, from 1 to 48, and the degrees between them");
    tube.chain = shaping.trunk && tube.chain.count == 0 ? shaping.trunk->chain : tube.chain;
    if (tube.chain.count == 0)
        fray_fields_fail(fields, "bones", "must name the bones that it follows");
    int first = shaping.trunk ? 0 : tube.chain.bones[0];
    if (fields->failed)
        return false;
    shaping.origin = skeleton->bones[first].from;
    shaping.size = doll->sizes[first];
    for (; shaping.copy < (int)copies[0]; shaping.copy++) {
        shaping.turn_deg = (float)shaping.copy * copies[1];
        shape_outline(&shaping, &tube);
        if (!is_trunk && tube.count == 0)
            (cJSON_GetObjectItem(entry, "ball") ? shape_ball : shape_path)(&shaping, &tube);
        if (fields->failed)
            return false;
        if (tube.count < 2)
            return fray_fail(error, "it needs an \"outline\" of 2 rows or more%s",
                             is_trunk ? "" : ", such a \"path\", or a \"ball\"");
        Tube twin = mirror_of(skeleton, &tube);
        if (!fray_doll_add_tube(doll, &tube, error) ||
            ((is_mirrored || twin.chain.bones[0] != tube.chain.bones[0]) && !fray_doll_add_tube(doll, &twin, error)))
            return false;
    }
    if (is_trunk)
        *trunk = tube;
    return true;
}

bool fray_doll_name_part(Doll *doll, size_t first, const char *name, FrayError *error) {
    if (doll->doll.part_count == FRAY_DOLL_MAX_PARTS)
        return fray_fail(error, "a body has at most %d parts and garments", FRAY_DOLL_MAX_PARTS);
    for (size_t i = first; i < doll->vertices.count; i++)
        doll->vertices.items[i].part = (uint8_t)doll->doll.part_count;
    fray_text_copy(doll->doll.part_names[doll->doll.part_count++], FRAY_NAME_SIZE, name);
    return true;
}

bool fray_doll_read_parts(Doll *doll, const cJSON *section, Trunk *trunk, FrayError *error) {
    for (const cJSON *entry = section->child; entry; entry = entry->next) {
        size_t first = doll->vertices.count;
        if (!read_part(doll, entry, trunk, error) || !fray_doll_name_part(doll, first, entry->string, error))
            return fray_fail_at(error, "part \"%s\"", entry->string);
    }
    return trunk->count > 0 || fray_fail(error, "it needs a part named \"trunk\"");
}
