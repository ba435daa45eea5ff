// The "bones" of a .body file: the skeleton, the ragdoll, and what jiggles.
#include "body/doll/doll.h"

#include <stdio.h>
#include <string.h>

#define LEAST_RADIUS_M 0.02f
#define GREATEST_RADIUS_M 0.45f

static bool is_left(const char *name) {
    return strncmp(name, "Left", 4) == 0;
}

int fray_skeleton_twin(const FraySkeleton *skeleton, int bone) {
    return bone >= 0 && is_left(skeleton->bones[bone].name) ? bone + 1 : bone;
}

static Vec3 mirrored(Vec3 point, bool is_mirrored) {
    return v3(is_mirrored ? -point.x : point.x, point.y, point.z);
}

static int place_in(const FrayRagdollDef *def, int bone) {
    int index = def->count - 1;
    while (index >= 0 && def->bones[index].bone != bone)
        index--;
    return index;
}

static void add_to_ragdoll(Doll *doll, Fields *fields, FrayRagBoneDef def) {
    FrayRagdollDef *ragdoll = &doll->doll.ragdoll;
    const FrayBone *bones = doll->doll.rig.skeleton.bones;
    for (int above = bones[def.bone].parent; above >= 0 && def.parent < 0; above = bones[above].parent)
        def.parent = place_in(ragdoll, above);
    if (def.bone > 0 && def.parent < 0)
        fray_fields_fail(fields, "mass", "needs the first bone to have one too");
    else if (ragdoll->count == FRAY_RAGDOLL_MAX_BONES)
        fray_fields_fail(fields, "mass", "is one too many: a ragdoll has at most 16 bones");
    else
        ragdoll->bones[ragdoll->count++] = def;
}

/// The bone that it hangs from joins too, with no mass, to be led by the animation.
static void add_to_jiggle(Doll *doll, Fields *fields, FrayRagBoneDef def) {
    FrayRagdollDef *jiggle = &doll->doll.jiggle;
    int above = doll->doll.rig.skeleton.bones[def.bone].parent, loose = 0;
    for (int i = 0; i < jiggle->count; i++)
        loose += jiggle->bones[i].mass_kg > 0;
    def.parent = place_in(jiggle, above);
    if (above < 0 || loose == FRAY_DOLL_MAX_JIGGLES || jiggle->count + (def.parent < 0) >= FRAY_RAGDOLL_MAX_BONES) {
        fray_fields_fail(fields, "jiggles", "needs a parent; and at most 12 bones may, hanging from 4 others");
        return;
    }
    if (def.parent < 0) {
        def.parent = jiggle->count++;
        jiggle->bones[def.parent] = (FrayRagBoneDef){above, -1, .centre = def.joint};
    }
    jiggle->bones[jiggle->count++] = def;
}

static void read_springs(Doll *doll, Fields *fields, int index, bool is_right) {
    const FrayBone *bone = &doll->doll.rig.skeleton.bones[index];
    Vec3 radii = doll->radii[index];
    FrayRagBoneDef def = {index, -1, bone->from, v3_lerp(bone->from, bone->to, 0.5f), .radii = radii};
    bool jiggles = fray_field_flag(fields, "jiggles");
    def.mass_kg = fray_field_number(fields, "mass", jiggles, 0.1f, 50);
    def.tone_hz = fray_field_number(fields, "tone", 3, 0, 20);
    def.middle = v3_unit(
        mirrored(fray_field_point(fields, "middle", mirrored(v3_sub(bone->to, bone->from), is_right)), is_right));
    def.slack = fray_field_number(fields, "slack", 1, 0, 2);
    def.is_hinge = fray_field_flag(fields, "hinge");
    if (def.mass_kg == 0)
        return;
    if (min_float(min_float(radii.x, radii.y), radii.z) < LEAST_RADIUS_M ||
        max_float(max_float(radii.x, radii.y), radii.z) > GREATEST_RADIUS_M)
        fray_fields_fail(fields, "radii", "must each be from 0.02 to 0.45, with its size, for a bone that has physics");
    (jiggles ? add_to_jiggle : add_to_ragdoll)(doll, fields, def);
}

static bool read_bone(Doll *doll, const cJSON *entry, bool is_right, FrayError *error) {
    FraySkeleton *skeleton = &doll->doll.rig.skeleton;
    Fields fields = fray_fields_of(entry, " parent at to size radii mass tone middle slack hinge jiggles ", error);
    int index = skeleton->count, parent = fray_field_bone(&fields, "parent", skeleton);
    FrayBone bone = {.parent = is_right ? fray_skeleton_twin(skeleton, parent) : parent};
    snprintf(bone.name, sizeof bone.name, "%s%s", is_right ? "Right" : "", entry->string + (is_right ? 4 : 0));
    if (fields.failed)
        return false;
    if (index == FRAY_DOLL_MAX_BONES)
        return fray_fail(error, "a body has at most %d bones, with the right side", FRAY_DOLL_MAX_BONES);
    if (fray_skeleton_find(skeleton, bone.name) >= 0)
        return fray_fail(error, "the name \"%s\" is taken", bone.name);
    if ((parent < 0) != (index == 0) || bone.parent >= index || (index == 0 && is_left(bone.name)))
        return fray_fail(error, "the first bone is in the middle, and every other needs a \"parent\" before it");
    float outer = parent < 0 ? 1 : doll->sizes[parent];
    float size = doll->sizes[index] = min_float(outer * fray_field_number(&fields, "size", 1, 0.2f, 4), 4);
    bone.from = v3_along(parent < 0 ? v3(0, 0, 0) : skeleton->bones[bone.parent].from,
                         mirrored(fray_field_point(&fields, "at", v3(0, 0, 0)), is_right), outer);
    bone.to = v3_along(bone.from, mirrored(fray_field_point(&fields, "to", v3(0, 0.1f, 0)), is_right), size);
    doll->radii[index] = v3_scale(fray_field_point(&fields, "radii", v3(0, 0, 0)), size);
    bone.radius_m = doll->radii[index].x;
    skeleton->bones[skeleton->count++] = bone;
    read_springs(doll, &fields, index, is_right);
    return !fields.failed;
}

bool fray_doll_read_bones(Doll *doll, const cJSON *section, FrayError *error) {
    for (const cJSON *entry = section->child; entry; entry = entry->next)
        if (!read_bone(doll, entry, false, error) || (is_left(entry->string) && !read_bone(doll, entry, true, error)))
            return fray_fail_at(error, "bone \"%s\"", entry->string);
    return section->child || fray_fail(error, "it has no \"bones\"");
}
