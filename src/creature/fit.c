#include "creature/fit.h"

#include <stdio.h>

/// The voxels in a part of the model. With none, it is the part itself.
typedef struct Region {
    int count;
    Vec3 centre, low, high;
} Region;

static Region region(const FrayCreature *creature, Vec3 low, Vec3 high) {
    CellBox asked = {cell_under(v3_add(low, v3(0.5f, 0.5f, 0.5f))),
                     cell_under(v3_sub(high, v3(0.501f, 0.501f, 0.501f)))},
            box = NO_CELLS;
    Region found = {0};
    FOR_EACH_CELL (cell, asked)
        if (fray_creature_tissue(creature, cell).shade) {
            found.count++;
            found.centre = v3_add(found.centre, cell_middle(cell));
            box = cells_with(box, cell);
        }
    if (!found.count)
        return (Region){0, v3_lerp(low, high, 0.5f), low, high};
    return (Region){found.count, v3_scale(found.centre, 1 / (float)found.count), cell_as_vector(box.low),
                    v3_add(cell_as_vector(box.high), v3(1, 1, 1))};
}

static Region whole_of(const FrayCreature *creature) {
    return region(creature, cell_as_vector(creature->info.low),
                  v3_add(cell_as_vector(creature->info.high), v3(1, 1, 1)));
}

static Region layers(const FrayCreature *creature, Region within, float bottom, float top) {
    return region(creature, v3(within.low.x, bottom, within.low.z), v3(within.high.x, top, within.high.z));
}

static Region slices(const FrayCreature *creature, Region within, float front, float back) {
    return region(creature, v3(within.low.x, within.low.y, front), v3(within.high.x, within.high.y, back));
}

static Region half_of(const FrayCreature *creature, Region within, bool is_right) {
    float middle = (within.low.x + within.high.x) / 2;
    return region(creature, v3(is_right ? middle : within.low.x, within.low.y, within.low.z),
                  v3(is_right ? within.high.x : middle, within.high.y, within.high.z));
}

static float thickness_of(Region part) {
    return max_float((part.high.x - part.low.x + part.high.y - part.low.y) / 4, 0.8f);
}

/// Legs end at the first layer that is half as full as the fullest.
static float leg_height(const FrayCreature *creature, Region whole) {
    int counts[FRAY_CREATURE_MAX_SIDE] = {0}, fullest = 0, height = 0;
    for (int y = 0; y < (int)whole.high.y; y++) {
        counts[y] = layers(creature, whole, (float)y, (float)y + 1).count;
        fullest = max_int(fullest, counts[y]);
    }
    while (counts[height] * 2 < fullest)
        height++;
    return clamp((float)height, max_float(0.2f * whole.high.y, 1), 0.55f * whole.high.y);
}

/// The tail is the last slice, and any before it that are slight.
static float rump_of(const FrayCreature *creature, Region all) {
    int counts[FRAY_CREATURE_MAX_SIDE] = {0}, fullest = 0, length = (int)(all.high.z - all.low.z), rump = length - 1;
    for (int z = 0; z < length; z++) {
        counts[z] = slices(creature, all, all.low.z + (float)z, all.low.z + (float)z + 1).count;
        fullest = max_int(fullest, counts[z]);
    }
    while (rump > 2 && counts[rump - 1] * 5 < fullest)
        rump--;
    return all.low.z + (float)rump;
}

static void add_leg(FraySkeleton *skeleton, const char *name, const char *parent, Region leg, float top) {
    char foot[FRAY_NAME_SIZE];
    float radius = clamp(0.7f * sqrtf((float)leg.count / top), 0.7f, top);
    Vec3 sole = v3_level(leg.centre), knee = v3_above(sole, 0.45f * top);
    snprintf(foot, sizeof foot, "%s_foot", name);
    fray_skeleton_add(skeleton, name, parent, v3_above(sole, top + 0.3f), knee, radius, true);
    fray_skeleton_add(skeleton, foot, name, knee, sole, radius, false);
}

void fray_fit_quadruped(const FrayCreature *creature, FraySkeleton *skeleton) {
    Region all = whole_of(creature);
    float rump = rump_of(creature, all);
    Region whole = slices(creature, all, all.low.z, rump), tail = slices(creature, all, rump, all.high.z);
    float top = leg_height(creature, whole), length = whole.high.z - whole.low.z;
    Region legs = layers(creature, whole, 0, top), body = layers(creature, whole, top, whole.high.y);
    float waist = (legs.low.z + legs.high.z) / 2;
    Region front = slices(creature, legs, legs.low.z, waist), hind = slices(creature, legs, waist, legs.high.z);
    Region trunk = slices(creature, body, waist - 1, hind.centre.z + 1);
    float radius = thickness_of(trunk), shortest = whole.low.z + 0.25f * length;
    float neck = clamp(front.low.z, shortest, max_float(waist - 1, shortest));
    Region head = slices(creature, body, whole.low.z, neck), stub = slices(creature, tail, rump, rump + 1);
    // With no tail to speak of, or a hock mixed in with it, it is the top of the rump.
    if (tail.high.z - rump < 1.5f || !fray_creature_tissue(creature, cell_under(stub.centre)).shade)
        tail = stub = layers(creature, tail, min_float(trunk.centre.y, tail.high.y - 1), all.high.y);
    Vec3 middle = v3(trunk.centre.x, trunk.centre.y, waist);
    fray_skeleton_add(skeleton, "hips", NULL, middle,
                      v3(middle.x, middle.y, max_float(rump - 0.6f * radius, waist + 0.5f)), radius, false);
    fray_skeleton_add(skeleton, "chest", "hips", middle,
                      v3(middle.x, middle.y, min_float(neck + 0.6f * radius, waist - 0.5f)), radius, false);
    fray_skeleton_add(skeleton, "head", "chest", v3(head.centre.x, head.centre.y, neck - 0.4f * radius),
                      v3(head.centre.x, head.centre.y, whole.low.z), thickness_of(head), true);
    add_leg(skeleton, "front_left", "chest", half_of(creature, front, false), top);
    add_leg(skeleton, "front_right", "chest", half_of(creature, front, true), top);
    add_leg(skeleton, "hind_left", "hips", half_of(creature, hind, false), top);
    add_leg(skeleton, "hind_right", "hips", half_of(creature, hind, true), top);
    Vec3 root = v3(stub.centre.x, stub.centre.y, tail.low.z + 0.3f),
         tip = v3(tail.centre.x, tail.centre.y, tail.high.z);
    float thin = min_float(thickness_of(tail), 0.45f * radius);
    fray_skeleton_add(skeleton, "tail", "hips", root, v3_lerp(root, tip, 0.5f), thin, true);
    fray_skeleton_add(skeleton, "tail_2", "tail", v3_lerp(root, tip, 0.5f), tip, thin, false);
}

/// Three bones from one point to another, named with a side in front.
static void add_chain(FraySkeleton *skeleton, const char *side, const char *const names[3], const char *parent,
                      Vec3 from, Vec3 to, float radius) {
    static const float joints[] = {0, 0.45f, 0.85f, 1};
    for (int i = 0; i < 3; i++) {
        char name[FRAY_NAME_SIZE];
        snprintf(name, sizeof name, "%s%s", side, names[i]);
        int bone = fray_skeleton_add(skeleton, name, parent, v3_lerp(from, to, joints[i]),
                                     v3_lerp(from, to, joints[i + 1]), radius, i == 0);
        parent = skeleton->bones[bone].name;
    }
}

/// The neck is the narrowest layer that is about where a neck would be.
static float neck_height(const FrayCreature *creature, Region whole) {
    float best = 0.75f * whole.high.y, least = INFINITY;
    for (int y = (int)(0.55f * whole.high.y); (float)y < 0.85f * whole.high.y; y++) {
        Region layer = layers(creature, whole, (float)y, (float)y + 1);
        float score = layer.high.x - layer.low.x + 0.3f * fabsf((float)y - 0.72f * whole.high.y);
        best = score < least ? (float)y : best;
        least = min_float(least, score);
    }
    return best;
}

void fray_fit_biped(const FrayCreature *creature, FraySkeleton *skeleton) {
    static const char *const arm[] = {"Arm", "ForeArm", "Hand"}, *const leg[] = {"UpLeg", "Leg", "Foot"};
    Region whole = whole_of(creature);
    float neck = neck_height(creature, whole), hip = 0.52f * neck;
    Region legs = layers(creature, whole, 0, 0.6f * hip), head = layers(creature, whole, neck, whole.high.y),
           body = layers(creature, whole, 0.6f * hip, neck);
    float radius = max_float(min_float(legs.high.x - legs.low.x, 0.6f * (body.high.x - body.low.x)) / 2, 1);
    Vec3 base = v3_level(body.centre), pelvis = v3_above(base, hip + 0.5f * radius),
         collar = v3_above(base, max_float(neck - 0.5f * radius, pelvis.y + 0.3f));
    fray_skeleton_add(skeleton, "Hips", NULL, pelvis, v3_lerp(pelvis, collar, 0.3f), radius, false);
    fray_skeleton_add(skeleton, "Spine1", "Hips", v3_lerp(pelvis, collar, 0.3f), v3_lerp(pelvis, collar, 0.65f), radius,
                      false);
    fray_skeleton_add(skeleton, "Spine2", "Spine1", v3_lerp(pelvis, collar, 0.65f), collar, radius, false);
    fray_skeleton_add(skeleton, "Head", "Spine2",
                      v3(head.centre.x, min_float(neck + 0.5f * radius, head.centre.y), head.centre.z),
                      v3(head.centre.x, whole.high.y, head.centre.z), max_float(thickness_of(head), radius), true);
    for (int is_right = 0; is_right < 2; is_right++) {
        float sign = is_right ? 1 : -1, edge = is_right ? body.high.x : body.low.x;
        Region hand = region(creature, v3(is_right ? edge - 1 : edge, body.low.y, body.low.z),
                             v3(is_right ? edge : edge + 1, body.high.y, body.high.z));
        Region foot = half_of(creature, legs, is_right);
        Vec3 shoulder =
            v3(base.x + sign * min_float(1.35f * radius, fabsf(hand.centre.x - base.x)), neck - 0.45f * radius, base.z);
        add_chain(skeleton, is_right ? "Right" : "Left", arm, "Spine2", shoulder,
                  v3(hand.centre.x, hand.low.y + 0.4f, hand.centre.z), 0.45f * radius);
        add_chain(skeleton, is_right ? "Right" : "Left", leg, "Hips",
                  v3_above(v3_level(foot.centre), hip - 0.3f * radius), v3_level(foot.centre), 0.55f * radius);
    }
}
