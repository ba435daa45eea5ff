// Cropping, turning, sizing and placing a model (GEAR-22).
#include "gear/gear.h"

#include <string.h>

static Vec3 corner_of(const FrayModel *model, size_t index) {
    return model->vertices.items[model->indices.items[index]].point;
}

static Vec3 centroid_at(const FrayModel *model, size_t index) {
    return v3_scale(v3_add(v3_add(corner_of(model, index), corner_of(model, index + 1)), corner_of(model, index + 2)),
                    1.0f / 3);
}

static bool crop(FrayModel *model, const FrayHalfSpace *spaces, int count, FrayError *error) {
    FrayBox box = count ? fray_model_box(model, NULL) : EMPTY_BOX;
    size_t kept = 0;
    for (size_t i = 0; i < model->indices.count; i += 3) {
        bool is_inside = true;
        for (const FrayHalfSpace *space = spaces; space < spaces + count; space++)
            is_inside &= (v3_part(centroid_at(model, i), space->axis) - space->at) * space->side > 0;
        memmove(model->indices.items + kept, model->indices.items + i, 3 * sizeof(uint32_t));
        kept += is_inside ? 3 : 0;
    }
    model->indices.count = kept;
    if (kept == 0)
        return fray_fail(error, "the crop leaves nothing: the model runs from %.3g,%.3g,%.3g to %.3g,%.3g,%.3g",
                         box.low.x, box.low.y, box.low.z, box.high.x, box.high.y, box.high.z);
    return count == 0 || fray_model_compact(model, error);
}

/// The direction in which a spread is widest, square to `other`; with its largest part positive.
static Vec3 widest(FrayMatrix spread, Vec3 other) {
    FrayMatrix across = NO_CHANGE;
    affine_add(&across,
               &(FrayMatrix){v3_scale(other, other.x), v3_scale(other, other.y), .z = v3_scale(other, other.z)}, -1);
    spread = affine_mul(across, affine_mul(spread, across));
    for (int squaring = 0; squaring < 12; squaring++) {
        spread = affine_mul(affine_grow(1 / (spread.x.x + spread.y.y + spread.z.z + 1e-30f)), spread);
        spread = affine_mul(spread, spread);
    }
    Vec3 best = v3_unit(affine_direction(&spread, v3_axis(v3_longest_axis(v3(spread.x.x, spread.y.y, spread.z.z)))));
    best = v3_unit(affine_direction(&across, best));
    return v3_length(best) > 0 ? best : v3_length(other) > 0 ? v3_around(other, 0) : v3(1, 0, 0);
}

/// Puts the longest way of its surface along an axis, and the next longest along the next axis.
static FrayMatrix principal_turn(const FrayModel *model, int axis) {
    FrayBox box = fray_model_box(model, NULL);
    FrayMatrix spread = {0}, unit = affine_mul(affine_grow(1 / (box_longest(box) + 1e-20f)),
                                               affine_move(v3_scale(box_middle(box), -1)));
    Vec3 mean = {0, 0, 0};
    float total = 1e-20f;
    for (size_t i = 0; i < model->indices.count; i += 3) {
        Vec3 corners[3];
        for (size_t corner = 0; corner < 3; corner++)
            corners[corner] = affine_point(&unit, corner_of(model, i + corner));
        float area = v3_length(v3_cross(v3_sub(corners[1], corners[0]), v3_sub(corners[2], corners[0])));
        for (int edge = 0; edge < 3; edge++) { // The middles of its edges give a triangle's moments exactly.
            Vec3 p = v3_lerp(corners[edge], corners[(edge + 1) % 3], 0.5f);
            affine_add(&spread, &(FrayMatrix){v3_scale(p, p.x), v3_scale(p, p.y), .z = v3_scale(p, p.z)}, area);
            mean = v3_along(mean, p, area);
            total += area;
        }
    }
    affine_add(&spread, &(FrayMatrix){v3_scale(mean, mean.x), v3_scale(mean, mean.y), .z = v3_scale(mean, mean.z)},
               -1 / total);
    Vec3 first = widest(spread, v3(0, 0, 0));
    FrayMatrix own = affine_axes(first, widest(spread, first));
    return affine_mul((FrayMatrix){v3_axis(axis), v3_axis((axis + 1) % 3), .z = v3_axis((axis + 2) % 3)},
                      affine_rigid_inverse(&own));
}

static FrayMatrix turn_of(const FrayModel *model, const FrayFitDef *def) {
    if (!def->pca_axis)
        return affine_of(v3(0, 0, 0), quat_from_euler(def->euler), v3(1, 1, 1));
    int axis = def->pca_axis - 1;
    FrayQuat turn = quat_mul(quat_about(v3_scale(v3_axis(axis), def->roll_deg * DEGREES)),
                             quat_about(v3_scale(v3_axis((axis + 1) % 3), def->flips ? PI : 0)));
    return affine_mul(affine_of(v3(0, 0, 0), turn, v3(1, 1, 1)), principal_turn(model, axis));
}

static bool place(FrayModel *model, const FrayFitDef *def, FrayError *error) {
    FrayBox box = fray_model_box(model, NULL);
    Vec3 size = box_size(box), scale = {1, 1, 1};
    float measured = def->size_axis ? v3_part(size, def->size_axis - 1) : box_longest(box);
    if (def->size3.x > 0)
        measured = min_float(min_float(size.x, size.y), size.z);
    if (!(measured > 1e-6f * box_longest(box) && measured > 1e-20f))
        return fray_fail(error, "it is flat along the axis to be sized: it measures %.3g by %.3g by %.3g", size.x,
                         size.y, size.z);
    if (def->size3.x > 0)
        scale = v3(def->size3.x / size.x, def->size3.y / size.y, def->size3.z / size.z);
    else if (def->size_m > 0)
        scale = v3_scale(scale, def->size_m / measured);
    Vec3 middle =
        def->mirror_axis ? v3_along(def->offset, v3_axis(def->mirror_axis - 1), def->separation_m / 2) : def->offset;
    fray_model_transform(model,
                         affine_mul(affine_of(middle, NO_ROTATION, scale), affine_move(v3_scale(box_middle(box), -1))));
    return !def->mirror_axis ||
           fray_model_double(model, affine_about(affine_reflect(def->mirror_axis - 1), def->offset), error);
}

static bool find_socket(const char *name, const char **socket, FrayError *error) {
    const char *names[FRAY_SLOTS * 2];
    FraySlot slot;
    int role = fray_slot_parse(name, &slot, NULL) ? (int)fray_slot_last_role(slot) : fray_role_find(name);
    *socket = role >= FRAY_ROLE_LEFT_MIDDLE_FINGER ? fray_role_name((FrayBoneRole)role) : NULL;
    for (int i = 0; i < COUNT_OF(names); i++) {
        FrayBoneRole used = (i % 2 ? fray_slot_first_role : fray_slot_last_role)((FraySlot)(i / 2));
        names[i] = fray_role_name(used);
        *socket = (int)used == role ? names[i] : *socket;
    }
    return *socket || fray_fail(error, "no slot has a bone \"%.60s\": the nearest are %s", name,
                                fray_near_matches(name, names, COUNT_OF(names)).text);
}

bool fray_gear_fit(FrayModel *model, const FrayFitDef *def, const FrayWearer *wearer, const FrayNotes *notes,
                   FrayError *error) {
    const char *socket = "";
    int anchor = 0;
    if (!fray_fit_check(def, wearer, error) ||
        (wearer ? (anchor = fray_wearer_find(wearer, def->at, error)) < 0
                : !find_socket(def->socket, &socket, error)) ||
        !fray_model_flatten(model, socket, def->texture_side, notes, error) ||
        !crop(model, def->crops, def->crop_count, error))
        return false;
    FrayHalfSpace half = def->half;
    half.at = half.side != 0 ? v3_part(box_middle(fray_model_box(model, NULL)), half.axis) : 0;
    if (!crop(model, &half, half.side != 0, error))
        return false;
    if (def->source_flip_axis)
        fray_model_transform(model, affine_reflect(def->source_flip_axis - 1));
    fray_model_transform(model, turn_of(model, def));
    if (!place(model, def, error))
        return false;
    float longest_m = box_longest(fray_model_box(model, NULL));
    if (!is_within(longest_m, 0.005f, 8))
        fray_note(notes, "it is %.3g m long, which is no size for gear: give --size in metres", longest_m);
    if (!wearer)
        return true;
    fray_model_transform(model, affine_move(wearer->segments[anchor].from));
    return fray_gear_weigh(model, def, wearer, error);
}
