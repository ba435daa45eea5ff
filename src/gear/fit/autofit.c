// Finding a piece's size and place for a slot, with no numbers given.
#include "gear/gear.h"

#include <string.h>

#define BLADE_SHARE 0.52f ///< Of the wearer's height, as are the next two.
#define SHIELD_SHARE 0.32f
#define CAPE_SHARE 0.5f
#define AIR 1.12f

static FrayMatrix sized(FrayMatrix turn, Vec3 from, float scale, Vec3 to) {
    return affine_mul(affine_of(to, NO_ROTATION, v3(scale, scale, scale)),
                      affine_mul(turn, affine_move(v3_scale(from, -1))));
}

/// Of the vertices between two shares of the way along an axis.
static FrayBox stretch_of(const FrayModel *piece, FrayBox box, int axis, float from, float to) {
    FrayBox stretch = EMPTY_BOX;
    FOR_EACH (const FrayModelVertex, vertex, piece->vertices)
        if (is_within((v3_part(vertex->point, axis) - v3_part(box.low, axis)) / v3_part(box_size(box), axis), from, to))
            box_add(&stretch, vertex->point);
    return stretch;
}

static float girth_of(FrayBox stretch, int axis) {
    return v3_length(v3_along(box_size(stretch), v3_axis(axis), -v3_part(box_size(stretch), axis)));
}

/// Artists put the origin in the grip. If it is not near an end, the grip is in the thinner one.
static FrayMatrix fit_blade(const FrayModel *piece, FrayBox box, float length_m) {
    Vec3 size = box_size(box), grip = {0, 0, 0};
    int axis = v3_longest_axis(size), wide = v3_longest_axis(v3_along(size, v3_axis(axis), -v3_part(size, axis)));
    float origin = -v3_part(box.low, axis) / v3_part(size, axis);
    FrayBox low = stretch_of(piece, box, axis, -1, 0.3f), high = stretch_of(piece, box, axis, 0.7f, 2);
    bool has_grip =
        is_within(fabsf(origin - 0.5f), 0.1f, 0.46f) &&
        v3_length(v3_along(box_middle(box), v3_axis(axis), -v3_part(box_middle(box), axis))) < girth_of(box, axis) / 2;
    bool points_up = has_grip ? origin < 0.5f : girth_of(low, axis) <= girth_of(high, axis);
    if (!has_grip)
        grip = box_middle(points_up ? low : high);
    wide = wide == axis ? (axis + 1) % 3 : wide;
    FrayMatrix own = affine_axes(v3_scale(v3_axis(axis), points_up ? 1 : -1),
                                 v3_scale(v3_axis(wide), v3_part(v3_sub(box_middle(box), grip), wide) < 0 ? -1 : 1));
    return sized(affine_rigid_inverse(&own), grip, length_m / v3_part(size, axis), v3(0, 0, 0));
}

/// Its face goes outward and its top towards the thumb, just clear of the fist.
static FrayMatrix fit_shield(FrayBox box, FrayBox fist, float width_m) {
    Vec3 size = box_size(box);
    int thin = v3_longest_axis(v3(1 / (size.x + 1e-9f), 1 / (size.y + 1e-9f), 1 / (size.z + 1e-9f)));
    Vec3 top = v3_axis(thin == 1 ? 2 : 1);
    FrayMatrix own = affine_axes(top, v3_cross(v3_axis(thin), top));
    float scale = width_m / box_longest(box);
    return sized(affine_rigid_inverse(&own), box_middle(box), scale,
                 v3(0, 0, 0.6f * fist.high.z + scale * v3_part(size, thin) / 2));
}

/// Round a part, with its own axis along the bone. A ring's is its thinnest.
static FrayMatrix fit_sleeve(FrayBox box, FrayBox part, bool is_ring) {
    Vec3 size = box_size(box);
    int axis = is_ring ? v3_longest_axis(v3(1 / (size.x + 1e-9f), 1 / (size.y + 1e-9f), 1 / (size.z + 1e-9f))) : 1;
    FrayMatrix own = affine_axes(v3_axis((axis + 2) % 3), v3_axis(axis)), turn = affine_rigid_inverse(&own);
    size = affine_direction(&turn, size);
    float least = 0.1f * box_longest(box);
    float scale = AIR * max_float(box_size(part).x / max_float(fabsf(size.x), least),
                                  box_size(part).z / max_float(fabsf(size.z), least));
    return sized(turn, box_middle(box), scale, box_middle(part));
}

static bool surface_of(const FrayWearer *wearer, const FraySocket *socket, int joint, Points *points, FrayBox *box,
                       FrayError *error) {
    if (joint >= 0 && !fray_wearer_surface(wearer, joint, socket->frame, points, error))
        return false;
    FOR_EACH (const Vec3, point, *points)
        box_add(box, *point);
    return true;
}

/// What a slot covers. A bone with no skin of its own gives way to the one above.
static bool find_part(const FrayWearer *wearer, FraySlot slot, Points *points, FrayBox *box, FrayError *error) {
    const FraySocket *socket = &wearer->slots[slot];
    int first = slot == FRAY_SLOT_FEET   ? FRAY_ROLE_LEFT_FOOT
                : slot == FRAY_SLOT_LEGS ? FRAY_ROLE_LEFT_UPLEG
                                         : FRAY_ROLES;
    for (int role = first; role < (slot == FRAY_SLOT_FEET ? FRAY_ROLE_LEFT_FOOT + 2 : FRAY_ROLE_LEFT_FOOT); role++)
        if (!surface_of(wearer, socket, wearer->roles[role].joint, points, box, error))
            return false;
    for (int joint = socket->joint; points->count == 0 && joint >= 0; joint = wearer->segments[joint].parent)
        if (!surface_of(wearer, socket, joint, points, box, error))
            return false;
    return points->count > 0 || fray_fail(error, "%s has no skin at the slot %s", wearer->name, fray_slot_name(slot));
}

bool fray_gear_autofit(const FrayModel *piece, const FrayWearer *wearer, FraySlot slot, FrayMatrix *fit,
                       FrayError *error) {
    FrayBox box = fray_model_box(piece, NULL), part = EMPTY_BOX;
    Points points = {0};
    if (!is_within(box_longest(box), 1e-9f, 1e12f))
        return fray_fail(error, "it has no size");
    bool is_found = find_part(wearer, slot, &points, &part, error);
    float cape = CAPE_SHARE * wearer->height_m / box_longest(box);
    if (is_found && slot == FRAY_SLOT_HEAD)
        *fit = fray_shell_fit(piece, &points);
    else if (slot == FRAY_SLOT_MAINHAND)
        *fit = fit_blade(piece, box, BLADE_SHARE * wearer->height_m);
    else if (slot == FRAY_SLOT_OFFHAND)
        *fit = fit_shield(box, part, SHIELD_SHARE * wearer->height_m);
    else if (slot == FRAY_SLOT_BACK)
        *fit = sized(NO_CHANGE, box_middle(box), cape * 0.8f, v3(0, 0, -0.4f * cape * box_size(box).z));
    else if (slot == FRAY_SLOT_CLOAK)
        *fit = sized(NO_CHANGE, v3(box_middle(box).x, box.high.y, box.high.z), cape,
                     v3(0, part.high.y, part.low.z + 0.6f * min_float(cape * box_size(box).z, box_size(part).z)));
    else
        *fit = fit_sleeve(box, part, slot >= FRAY_SLOT_RING1);
    if (slot == FRAY_SLOT_FEET)
        fit->origin.y += part.low.y - 0.01f - affine_point(fit, box.low).y;
    free(points.items);
    return is_found;
}

bool fray_gear_tailor(FrayModel *model, const FrayWearer *wearer, FraySlot slot, int side, const FrayNotes *notes,
                      FrayError *error) {
    const char *limbs = slot == FRAY_SLOT_BELT   ? "Hips,Spine1"
                        : slot == FRAY_SLOT_LEGS ? "Hips,LeftUpLeg,RightUpLeg,LeftLeg,RightLeg"
                                                 : "LeftLeg,RightLeg,LeftFoot,RightFoot";
    FrayFitDef def = {.at = "Hips"};
    FrayMatrix fit;
    if (!fray_model_flatten(model, fray_role_name(fray_slot_last_role(slot)), side, notes, error) ||
        !fray_item_fit(&(FrayItem){.autofits = true}, model, wearer, slot, &fit, error))
        return false;
    fray_model_transform(model, is_on_hips(slot) ? affine_mul(wearer->slots[slot].frame, fit) : fit);
    return !is_on_hips(slot) ||
           (fray_fit_option(&def, "limb", limbs, error) && fray_gear_weigh(model, &def, wearer, error));
}
