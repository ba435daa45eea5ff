// Weighting a piece to a body's bones (GEAR-23). Only distances count, so holes and loose shells do no harm.
#include "gear/gear.h"

#include <string.h>

#define USUAL_POWER 4.0f
#define FAINTEST 0.004f

enum { MOST_BONES = 4 * FRAY_MAX_FIT_TERMS };

typedef struct Weighing {
    const FrayFitDef *def;
    const FrayWearer *wearer;
    int joints[MOST_BONES]; ///< The wearer's, for each of the piece's.
    float gains[MOST_BONES];
    int count;
    int pinned[FRAY_MAX_FIT_TERMS];
    Vec3 anchor;
} Weighing;

static int role_of(const FrayWearer *wearer, int joint) {
    for (int role = FRAY_ROLES - 1; role >= 0; role--)
        if (wearer->roles[role].joint == joint &&
            !(role == FRAY_ROLE_NECK && wearer->roles[FRAY_ROLE_HEAD].joint == joint))
            return role;
    return -1;
}

static int place_of(Weighing *weighing, int joint) {
    int index = 0;
    while (index < weighing->count && weighing->joints[index] != joint)
        index++;
    weighing->joints[index] = joint;
    weighing->count += index == weighing->count;
    return index;
}

static bool find_bones(Weighing *weighing, FrayError *error) {
    const FrayFitDef *def = weighing->def;
    for (int i = 0; i < def->limb_count + def->pin_count; i++) {
        int pin = i - def->limb_count,
            joint = fray_wearer_find(weighing->wearer, pin < 0 ? def->limbs[i].bone : def->pins[pin].bone, error);
        if (joint < 0)
            return false;
        int index = place_of(weighing, joint);
        if (pin >= 0)
            weighing->pinned[pin] = index;
        weighing->gains[index] = pin < 0                       ? def->limbs[i].gain
                                 : def->pins[pin].is_exclusive ? 0
                                                               : weighing->gains[index];
    }
    weighing->anchor = weighing->wearer->segments[max_int(fray_wearer_find(weighing->wearer, def->at, NULL), 0)].from;
    return true;
}

static void keep_heaviest(FrayModelVertex *vertex, float *weights, int count) {
    float total = 0;
    for (int i = 0; i < 4; i++) {
        int best = 0;
        for (int other = 1; other < count; other++)
            best = weights[other] > weights[best] ? other : best;
        vertex->joints[i] = (uint16_t)best;
        total += vertex->weights[i] = weights[best] > FAINTEST ? weights[best] : 0;
        weights[best] = 0;
    }
    for (int i = 0; i < 4; i++)
        vertex->weights[i] = total > 0 ? vertex->weights[i] / total : (float)(i == 0);
}

static void weigh(const Weighing *weighing, FrayModelVertex *vertex) {
    const FrayFitDef *def = weighing->def;
    float weights[MOST_BONES] = {0}, nearest_m = INFINITY, total = 1e-30f;
    for (int i = 0; i < weighing->count; i++) {
        FraySegment bone = weighing->wearer->segments[weighing->joints[i]];
        weights[i] = v3_distance(vertex->point, nearest_on_line(bone.from, bone.to, vertex->point)) + 1e-3f;
        nearest_m = weighing->gains[i] > 0 ? min_float(nearest_m, weights[i]) : nearest_m;
    }
    for (int i = 0; i < weighing->count; i++)
        total += weights[i] = weighing->gains[i] > 0
                                  ? weighing->gains[i] * powf(nearest_m / weights[i],
                                                              def->weight_power > 0 ? def->weight_power : USUAL_POWER)
                                  : 0;
    for (int i = 0; i < weighing->count; i++)
        weights[i] /= total;
    for (int p = 0; p < def->pin_count; p++) {
        const FrayPin *pin = &def->pins[p];
        float inside_m =
            (v3_part(v3_sub(vertex->point, weighing->anchor), pin->space.axis) - pin->space.at) * pin->space.side;
        float share = smoothstep(-pin->ramp_m - 1e-6f, 0, inside_m);
        for (int i = 0; i < weighing->count; i++)
            weights[i] = lerp(weights[i], i == weighing->pinned[p], share);
    }
    keep_heaviest(vertex, weights, weighing->count);
}

/// The twin has the first half's weights, on the other side's bones.
static bool mirror(Weighing *weighing, FrayModel *model, FrayError *error) {
    const FrayWearer *wearer = weighing->wearer;
    size_t half = model->vertices.count;
    int twins[MOST_BONES];
    for (int i = 0, count = weighing->count; i < count; i++) {
        int role = role_of(wearer, weighing->joints[i]);
        int other = role >= FRAY_ROLE_LEFT_ARM
                        ? wearer->roles[FRAY_ROLE_LEFT_ARM + ((role - FRAY_ROLE_LEFT_ARM) ^ 1)].joint
                        : -1;
        twins[i] = other < 0 ? i : place_of(weighing, other);
    }
    FrayMatrix reflection = affine_reflect(v3_longest_axis(v3_cross(wearer->up, wearer->front)));
    if (!fray_model_double(model, affine_about(reflection, wearer->roles[FRAY_ROLE_HIPS].frame.origin), error))
        return false;
    for (size_t i = 4 * half; i < 8 * half; i++)
        model->vertices.items[i / 4].joints[i % 4] = (uint16_t)twins[model->vertices.items[i / 4].joints[i % 4]];
    return true;
}

bool fray_gear_weigh(FrayModel *model, const FrayFitDef *def, const FrayWearer *wearer, FrayError *error) {
    Weighing weighing = {def, .wearer = wearer};
    if (!find_bones(&weighing, error))
        return false;
    FOR_EACH (FrayModelVertex, vertex, model->vertices)
        weigh(&weighing, vertex);
    if (def->mirrors_x && !mirror(&weighing, model, error))
        return false;
    model->nodes.count = model->joints.count = 0;
    *model->socket = '\0';
    fray_text_copy(model->kind, sizeof model->kind, fray_gear_kind_name(FRAY_GEAR_WEIGHTED));
    for (int i = 0; i < weighing.count; i++) {
        int joint = weighing.joints[i], role = role_of(wearer, joint);
        FrayMatrix own =
            affine_mul(wearer->rest[joint], affine_inverse(wearer->model->joints.items[joint].inverse_bind));
        if (!fray_model_add_bone(model,
                                 role < 0 ? fray_joint_name(wearer->model, joint) : fray_role_name((FrayBoneRole)role),
                                 -1, role < 0 ? own : wearer->roles[role].frame, error))
            return false;
    }
    return true;
}
