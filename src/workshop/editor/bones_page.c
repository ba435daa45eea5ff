// A doll's bones: where they are, their ellipsoids, and their springs.
#include "workshop/editor/editor.h"

#include <string.h>

enum { RING_STEPS = 32 };

/// The right side is the left's mirror image, and has no entries of its own.
static bool is_mirrored(const FraySkeleton *skeleton, int bone) {
    return bone > 0 && fray_skeleton_twin(skeleton, bone - 1) == bone;
}

static Entry entry_of(const FraySkeleton *skeleton, int bone) {
    return entry_named("bones", skeleton->bones[bone - is_mirrored(skeleton, bone)].name);
}

void bones_draw_ellipsoid(Workshop *workshop, int bone, Colour colour) {
    const FrayBone *def = &workshop->subject->skeleton->bones[bone];
    Vec3 radii = ((const Doll *)workshop->subject->doll)->radii[bone], centre = v3_lerp(def->from, def->to, 0.5f),
         last = centre;
    for (int axis = 0; axis < 3; axis++)
        for (int i = 0; i <= RING_STEPS; i++) {
            float angle = TAU * (float)i / RING_STEPS;
            Vec3 point = v3_along(v3_along(centre, v3_axis(axis), v3_part(radii, axis) * cosf(angle)),
                                  v3_axis((axis + 1) % 3), v3_part(radii, (axis + 1) % 3) * sinf(angle));
            point = affine_point(&workshop->matrices[bone], point);
            if (i > 0)
                viewport_line(workshop, last, point, 1.5f, colour);
            last = point;
        }
}

void bones_overlay(Workshop *workshop) {
    const FraySkeleton *skeleton = workshop->subject->skeleton;
    const float *sizes = ((const Doll *)workshop->subject->doll)->sizes;
    Grasp *grasp = &workshop->viewport.grasp;
    int *bone = &workshop->posing.bone, tip = skeleton->count;
    Handle handles[FRAY_MAX_BONES + 1];
    bones_draw_ellipsoid(workshop, *bone, SKY);
    viewport_skeleton(workshop, skeleton, workshop->matrices, *bone);
    for (int i = 0; i < tip; i++)
        handles[i] = (Handle){skeleton->bones[i].from, skeleton->bones[i].name, i == *bone};
    handles[tip] = (Handle){skeleton->bones[*bone].to, "Tip", true};
    int taken = viewport_handles(workshop, handles, workshop->posing.is_playing ? 0 : tip + 1);
    *bone = taken >= 0 && taken < tip ? taken : *bone;
    const char *field = grasp->handle == tip ? "to" : "at";
    for (int i = 0; taken >= 0 && i < 3; i++) {
        int sized = taken == tip ? *bone : skeleton->bones[*bone].parent;
        grasp->ways[i] =
            v3_scale(v3_axis(i), (sized < 0 ? 1 : sizes[sized]) * (i == 0 && is_mirrored(skeleton, *bone) ? -1.0f : 1));
        grasp->numbers[i] =
            entry_number(workshop, entry_of(skeleton, *bone), field, -1, i, taken == tip && i == 1 ? 0.1f : 0);
    }
    if (viewport_is_dragging(workshop)) {
        float numbers[3];
        viewport_numbers(workshop, numbers);
        entry_set_numbers(workshop, entry_of(skeleton, *bone), field, -1, 0, numbers, 3);
    }
}

static void add_jiggler(Workshop *workshop, Entry parent) {
    const FraySkeleton *skeleton = workshop->subject->skeleton;
    const FrayBone *above = &skeleton->bones[fray_skeleton_find(skeleton, parent.name)];
    Vec3 at = v3_sub(above->to, above->from);
    cJSON *bone = cJSON_Parse("{\"to\": [0, 0.2, 0], \"radii\": [0.05, 0.1, 0.05], \"jiggles\": true, \"tone\": 6}");
    json_put(bone, "parent", cJSON_CreateString(parent.name));
    json_put(bone, "at", json_numbers((const float[]){at.x, at.y, at.z}, 3));
    Entry added = entry_add(workshop, "bones", strncmp(parent.name, "Left", 4) == 0 ? "LeftJiggle" : "Jiggle", bone);
    if (*added.name)
        workshop->posing.bone = fray_skeleton_find(workshop->subject->skeleton, added.name);
}

void bones_panel(Workshop *workshop, Rect area) {
    enum { ADD, REMOVE };
    static const Knob sizes[] = {{"Size", "size", 1, 0.4f, 2, .step = 0.02f},
                                 {"Radius across", "radii", 0, 0, 0.45f, 0.005f, .column = 1},
                                 {"Radius along", "radii", 0, 0, 0.45f, 0.005f, .column = 2},
                                 {"Radius through", "radii", 0, 0, 0.45f, 0.005f, .column = 3}};
    static const Knob springs[] = {{"Mass, kg", "mass", 1, 0.1f, 25, .step = 0.1f},
                                   {"Muscle, Hz", "tone", 3, 0, 20, .step = 0.5f},
                                   {"Slack", "slack", 1, 0, 2, .step = 0.05f},
                                   {"Hinge", "hinge", .kind = KNOB_FLAG}};
    const FraySkeleton *skeleton = workshop->subject->skeleton;
    int *chosen = &workshop->posing.bone;
    row_choice(workshop, &area, "Bone", skeleton->bones[*chosen].name, skeleton->count, chosen);
    Entry bone = entry_of(skeleton, *chosen);
    int button = row_buttons(workshop, &area, "Add one that jiggles|Remove", -1);
    if (button == ADD)
        add_jiggler(workshop, bone);
    else if (button == REMOVE)
        entry_remove(workshop, bone);
    bone = entry_of(workshop->subject->skeleton, *chosen);
    knobs_draw(workshop, &area, bone, sizes, COUNT_OF(sizes));
    rect_take(&area, 10, 0);
    bool has_springs = entry_field(workshop, bone, "mass") || cJSON_IsTrue(entry_field(workshop, bone, "jiggles"));
    knobs_draw(workshop, &area, bone, springs, has_springs ? COUNT_OF(springs) : 0);
    row_note(workshop, &area,
             has_springs
                 ? "Its muscle pulls it to the clip, and its slack is how far it may stray. Feel them on the Pose page."
                 : "This bone has no springs: it only follows the clip.");
}
