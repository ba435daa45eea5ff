// Which bone is which. The ends of the body go by their names, or failing that by their places; the rest follow.
#include "gear/gear.h"

typedef struct Rig {
    const FrayWearer *wearer;
    int count;
    Guess guess;
} Rig;

static Vec3 head_of(const Rig *rig, int joint) {
    return rig->wearer->segments[joint].from;
}

static int parent_of(const Rig *rig, int joint) {
    return joint < 0 ? -1 : rig->wearer->segments[joint].parent;
}

static int depth_of(const Rig *rig, int joint) {
    int depth = 0;
    for (; joint >= 0; joint = parent_of(rig, joint))
        depth++;
    return depth;
}

static int common_ancestor(const Rig *rig, int a, int b) {
    int depth_a = depth_of(rig, a), depth_b = depth_of(rig, b);
    while (a != b && a >= 0 && b >= 0) {
        bool is_deeper = depth_a > depth_b;
        *(is_deeper ? &a : &b) = parent_of(rig, is_deeper ? a : b);
        --*(is_deeper ? &depth_a : &depth_b);
    }
    return a == b ? a : -1;
}

static bool is_named(const Rig *rig, int joint, const char *pattern) {
    return joint >= 0 && fray_text_matches(fray_joint_name(rig->wearer->model, joint), pattern);
}

/// The next bone up a limb.
static int limb_parent(const Rig *rig, int joint) {
    do
        joint = parent_of(rig, joint);
    while (is_named(rig, joint, "*twist*") || is_named(rig, joint, "*wrist*") || is_named(rig, joint, "*roll*"));
    return joint;
}

/// Of several with one name, the nearest to the root.
static void go_by_names(Rig *rig) {
    const FrayModel *model = rig->wearer->model;
    for (int joint = 0; joint < rig->count; joint++) {
        const char *name = fray_joint_name(model, joint);
        int role = model->joints.items[joint].is_bone ? fray_role_guess(name) : -1, side = fray_bone_side(name);
        int *known = role >= 0 ? &rig->guess.joints[role] : NULL;
        if (known &&
            (*known < 0 || fray_role_find(name) == role ||
             (depth_of(rig, joint) < depth_of(rig, *known) && fray_role_find(fray_joint_name(model, *known)) != role)))
            *known = joint;
        if (side >= 0 && model->joints.items[joint].is_bone &&
            (is_named(rig, joint, "*handslot*") || is_named(rig, joint, "*weapon*")))
            rig->guess.grips[side] = joint;
    }
}

static Vec3 nearest_axis(Vec3 direction, Vec3 usual) {
    int axis = v3_longest_axis(direction);
    return v3_length(direction) > 1e-6f ? v3_scale(v3_axis(axis), copysignf(1, v3_part(direction, axis))) : usual;
}

static void find_axes(Rig *rig) {
    Guess *guess = &rig->guess;
    const int *joints = guess->joints;
    int pair = joints[FRAY_ROLE_LEFT_FOOT] >= 0 && joints[FRAY_ROLE_RIGHT_FOOT] >= 0 ? FRAY_ROLE_LEFT_FOOT
                                                                                     : FRAY_ROLE_LEFT_HAND;
    if (joints[pair] < 0 || joints[pair + 1] < 0)
        return;
    Vec3 left = head_of(rig, joints[pair]), right = head_of(rig, joints[pair + 1]);
    if (pair == FRAY_ROLE_LEFT_FOOT && joints[FRAY_ROLE_HIPS] >= 0)
        guess->up = nearest_axis(v3_sub(head_of(rig, joints[FRAY_ROLE_HIPS]), v3_lerp(left, right, 0.5f)), guess->up);
    guess->front = nearest_axis(v3_cross(v3_sub(left, right), guess->up), v3_around(guess->up, 0));
}

/// The bone that lies furthest along a direction.
static int furthest(const Rig *rig, Vec3 direction) {
    int best = -1;
    for (int joint = 0; joint < rig->count; joint++)
        if (rig->wearer->model->joints.items[joint].is_bone && parent_of(rig, joint) >= 0 &&
            (best < 0 || v3_dot(head_of(rig, joint), direction) > v3_dot(head_of(rig, best), direction)))
            best = joint;
    return best;
}

static int tip_of(const Rig *rig, int joint) {
    int tip = joint;
    for (int other = 0; other < rig->count; other++)
        if (rig->wearer->model->joints.items[other].is_bone && depth_of(rig, other) > depth_of(rig, tip) &&
            common_ancestor(rig, other, joint) == joint)
            tip = other;
    return tip;
}

/// Fingers and toes give way to what they grow from, so long as that leaves a limb its three bones.
static void climb_to_limbs(const Rig *rig, int ends[2]) {
    int least_depth = depth_of(rig, common_ancestor(rig, ends[0], ends[1])) + 3;
    for (int *end = ends; end < ends + 2; end++)
        while (depth_of(rig, *end) > least_depth &&
               v3_distance(head_of(rig, *end), head_of(rig, parent_of(rig, *end))) < 0.08f * rig->wearer->height_m)
            *end = parent_of(rig, *end);
}

static float width_of(const Rig *rig, int joint) {
    FrayBox box = EMPTY_BOX;
    FOR_EACH (const FrayModelVertex, vertex, rig->wearer->model->vertices)
        if (heaviest_joint(vertex) == joint)
            box_add(&box, wearer_point(rig->wearer, vertex));
    return box_is_empty(box) ? 0 : fabsf(v3_dot(box_size(box), v3_cross(rig->guess.up, rig->guess.front)));
}

/// The highest bone may be a crest or an ear. It gives way to a far wider one between it and the chest.
static int head_by_place(const Rig *rig, int chest) {
    int best = furthest(rig, rig->guess.up);
    for (int joint = parent_of(rig, best); chest >= 0 && joint >= 0 && common_ancestor(rig, joint, chest) != joint;
         joint = parent_of(rig, joint))
        best = width_of(rig, joint) > 2.5f * width_of(rig, best) ? joint : best;
    return best;
}

static void go_by_places(Rig *rig) {
    int *joints = rig->guess.joints;
    Vec3 up = rig->guess.up, left = v3_cross(up, rig->guess.front);
    int hands[2], feet[2];
    for (int side = 0; side < 2; side++) {
        Vec3 outward = v3_scale(left, side ? -1 : 1);
        hands[side] = tip_of(rig, furthest(rig, v3_along(outward, up, 0.1f)));
        feet[side] = furthest(rig, v3_along(v3_scale(up, -1), outward, 0.4f));
    }
    climb_to_limbs(rig, hands);
    climb_to_limbs(rig, feet);
    if (joints[FRAY_ROLE_HEAD] < 0)
        joints[FRAY_ROLE_HEAD] =
            head_by_place(rig, hands[0] == hands[1] ? -1 : common_ancestor(rig, hands[0], hands[1]));
    for (int side = 0; side < 2; side++) {
        if (joints[FRAY_ROLE_LEFT_HAND + side] < 0 && hands[0] != hands[1] && hands[side] != feet[side] &&
            hands[side] != joints[FRAY_ROLE_HEAD])
            joints[FRAY_ROLE_LEFT_HAND + side] = hands[side];
        if (joints[FRAY_ROLE_LEFT_FOOT + side] < 0 && feet[0] != feet[1])
            joints[FRAY_ROLE_LEFT_FOOT + side] = feet[side];
    }
}

static void fill(int *joint, int other) {
    *joint = *joint < 0 ? other : *joint;
}

static void join_the_ends(Rig *rig) {
    int *joints = rig->guess.joints;
    for (int side = 0; side < 2; side++)
        for (int end = FRAY_ROLE_LEFT_HAND + side; end <= FRAY_ROLE_LEFT_FOOT + side;
             end += FRAY_ROLE_LEFT_FOOT - FRAY_ROLE_LEFT_HAND)
            for (int role = end - 2; role >= end - 4 && joints[role + 2] >= 0; role -= 2)
                joints[role] = limb_parent(rig, joints[role + 2]);
    int chest = common_ancestor(rig, joints[FRAY_ROLE_LEFT_HAND], joints[FRAY_ROLE_RIGHT_HAND]);
    fill(&joints[FRAY_ROLE_HIPS], common_ancestor(rig, joints[FRAY_ROLE_LEFT_FOOT], joints[FRAY_ROLE_RIGHT_FOOT]));
    fill(&joints[FRAY_ROLE_SPINE2], chest >= 0 ? chest : joints[FRAY_ROLE_SPINE1]);
    int below = parent_of(rig, joints[FRAY_ROLE_SPINE2]), neck = parent_of(rig, joints[FRAY_ROLE_HEAD]);
    fill(&joints[FRAY_ROLE_SPINE1], below >= 0 && below != joints[FRAY_ROLE_HIPS] ? below : joints[FRAY_ROLE_SPINE2]);
    fill(&joints[FRAY_ROLE_NECK], neck >= 0 && neck != joints[FRAY_ROLE_SPINE2] ? neck : joints[FRAY_ROLE_HEAD]);
}

Guess fray_guess_rig(const FrayWearer *wearer) {
    Rig rig = {wearer, (int)wearer->model->joints.count, {.grips = {-1, -1}, {0, 1, 0}, {0, 0, 1}}};
    for (int role = 0; role < FRAY_ROLES; role++)
        rig.guess.joints[role] = -1;
    go_by_names(&rig);
    find_axes(&rig);
    go_by_places(&rig);
    join_the_ends(&rig);
    return rig.guess;
}
