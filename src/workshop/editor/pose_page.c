// Posing by dragging, and what else goes into a clip.
#include "workshop/editor/editor.h"

#include "fray/body/frames.h"

#include <stdio.h>

#define CROWDED_M 0.12f
#define SETTLING_S 0.6f

static bool is_in(const FrayRagdollDef *def, int bone) {
    for (int i = 0; i < def->count; i++)
        if (def->bones[i].bone == bone && def->bones[i].mass_kg > 0)
            return true;
    return false;
}

static Vec3 handle_of(const FraySkeleton *skeleton, int bone) {
    return bone ? skeleton->bones[bone].to : skeleton->bones[0].from;
}

/// Not what jiggles, nor fingers, nor one whose dot would hide its child's.
static bool has_handle(const Subject *subject, int bone) {
    const FraySkeleton *skeleton = subject->skeleton;
    const FrayDoll *doll = subject->doll;
    if (bone == 0)
        return true;
    if (!doll)
        return v3_distance(skeleton->bones[bone].from, skeleton->bones[bone].to) > CROWDED_M / 2;
    for (int child = bone + 1; child < skeleton->count; child++)
        if (skeleton->bones[child].parent == bone && subject->twins[child] != child &&
            v3_distance(handle_of(skeleton, child), handle_of(skeleton, bone)) < CROWDED_M)
            return false;
    return !is_in(&doll->jiggle, bone) &&
           (is_in(&doll->ragdoll, bone) || subject->twins[bone] != bone || !doll->ragdoll.count);
}

static uint64_t twins_of(const Subject *subject, uint64_t bones) {
    uint64_t twins = 0;
    for (int bone = 0; bone < subject->skeleton->count; bone++)
        twins |= (bones >> bone & (subject->twins[bone] != bone)) << subject->twins[bone];
    return twins & ~bones;
}

static void set_pose(Workshop *workshop, FrayPosture *posture, uint64_t moved) {
    if (workshop->posing.mirrors)
        subject_mirror(workshop->subject, posture, twins_of(workshop->subject, moved));
    workshop->posing.is_playing = workshop->posing.is_limp = false;
    draft_set(workshop, posture);
    figure_pose(workshop);
}

void pose_overlay(Workshop *workshop) {
    Posing *posing = &workshop->posing;
    const Subject *subject = workshop->subject;
    const FraySkeleton *skeleton = subject->skeleton;
    Handle handles[FRAY_MAX_BONES];
    int bones[FRAY_MAX_BONES], count = 0;
    for (int bone = 0; bone < skeleton->count && !posing->is_playing && posing->unravelled_s == 0; bone++)
        if (has_handle(subject, bone)) {
            handles[count] = (Handle){affine_point(&workshop->matrices[bone], handle_of(skeleton, bone)),
                                      skeleton->bones[bone].name, bone == posing->bone};
            bones[count++] = bone;
        }
    int taken = viewport_handles(workshop, handles, count);
    if (taken >= 0) {
        posing->bone = bones[taken];
        pull_begin(&posing->pull, subject, &workshop->posture, posing->bone, handle_of(skeleton, posing->bone));
    }
    if (!viewport_is_dragging(workshop) || workshop->viewport.grasp.handle >= count)
        return;
    FrayPosture posture = workshop->posture;
    Vec3 target = viewport_target(workshop);
    viewport_line(workshop, handles[workshop->viewport.grasp.handle].point, target, 2.5f, ACCENT);
    // When it is let go it settles, so that the pose does not depend on the frame rate.
    pull_advance(&posing->pull, subject, &posture, target,
                 workshop->ui->input->down[KEY_MOUSE_LEFT] ? workshop->seconds : SETTLING_S);
    set_pose(workshop, &posture, posing->pull.moved);
}

static void draw_bone(Workshop *workshop, Rect *area) {
    static const char *const labels[] = {"Pitch", "Yaw", "Roll"};
    Posing *posing = &workshop->posing;
    const FraySkeleton *skeleton = workshop->subject->skeleton;
    FrayPosture posture = workshop->posture;
    float key[KEY_WIDTH];
    bool is_turned = false;
    row_choice(workshop, area, "Bone", skeleton->bones[posing->bone].name, skeleton->count, &posing->bone);
    key_of_pose(posture.bones[posing->bone], workshop->ui->dragged >= 0 ? posing->angles : (const float[KEY_WIDTH]){0},
                key);
    for (int i = 0; i < COUNT_OF(labels); i++) {
        is_turned |= row_slider(workshop, area, labels[i], -180, 180, 1, &key[i]);
        posing->angles[i] = key[i];
    }
    posture.bones[posing->bone] = fray_key_pose(key);
    if (is_turned)
        set_pose(workshop, &posture, (uint64_t)1 << posing->bone);
}

static void draw_whole_pose(Workshop *workshop, Rect *area) {
    enum { COPY, PASTE, FLIP, REST };
    Posing *posing = &workshop->posing;
    const Subject *subject = workshop->subject;
    FrayPosture posture = workshop->posture;
    Rect row = rect_take(area, ROW, GAP);
    ui_toggle(workshop->ui, rect_column(row, 0, 2, GAP), "Mirror", &posing->mirrors);
    ui_toggle(workshop->ui, rect_column(row, 1, 2, GAP), "Onion skin", &posing->shows_onion);
    int button = row_buttons(workshop, area, "Copy|Paste|Flip|Rest", -1);
    if (button == COPY) {
        posing->copied = posture;
        posing->copied_bones = subject->skeleton->count;
    } else if (button == PASTE && posing->copied_bones != subject->skeleton->count) {
        workshop_say(workshop, "Copy a pose of this body first.");
    } else if (button >= 0) {
        posture = button == PASTE ? posing->copied : posture;
        subject_mirror(subject, &posture, button == FLIP ? ~(uint64_t)0 : 0);
        fray_posture_rest(&posture, button == REST ? subject->skeleton->count : 0);
        set_pose(workshop, &posture, 0);
    }
}

static void keep_blend(Workshop *workshop) {
    Posing *posing = &workshop->posing;
    const Subject *subject = workshop->subject;
    Reel *reel = &posing->reel;
    while (reel->count < 8)
        reel_repeat(reel, 0);
    for (int key = 0; key < reel->count; key++) {
        float time_s = reel_time_of(reel, key);
        FrayPosture own, other;
        subject_sample(subject, workshop->place.clip, time_s, &own);
        subject_sample(subject, posing->blended_clip,
                       time_s / reel->seconds * subject->clips[posing->blended_clip].seconds, &other);
        fray_posture_mix(&own, &other, posing->blend, fray_skeleton_branch(subject->skeleton, 0));
        subject_set_key(subject, reel, key, &own);
    }
    posing->blend = 0;
    clips_write(workshop, NULL);
}

static void draw_clip(Workshop *workshop, Rect *area) {
    enum { COPY, KEEP_BLEND, REVERT };
    Posing *posing = &workshop->posing;
    Reel *reel = &posing->reel;
    bool is_changed = row_slider(workshop, area, "Seconds", 0.1f, 6, 0.05f, &reel->seconds);
    if (ui_toggle(workshop->ui, rect_take(area, ROW, GAP), "Loops", &reel->loops) || is_changed)
        clips_write(workshop, NULL);
    const Subject *subject = workshop->subject;
    posing->blended_clip = clamp_int(posing->blended_clip, 0, max_int(subject->clip_count - 1, 0));
    row_choice(workshop, area, "Blend with", subject->clips[posing->blended_clip].name, subject->clip_count,
               &posing->blended_clip);
    row_slider(workshop, area, "Blend", 0, 1, 0.05f, &posing->blend);
    int button = row_buttons(workshop, area, "Copy clip|Keep blend|Revert clip", -1);
    if (button == COPY)
        workshop_ask(workshop, DIALOG_NAMING);
    else if (button == KEEP_BLEND && posing->blend > 0 && subject->clip_count > 0)
        keep_blend(workshop);
    else if (button == REVERT && subject->clip_count > 0)
        entry_revert(workshop, entry_named("clips", subject->clips[workshop->place.clip].name));
}

static void draw_previews(Workshop *workshop, Rect *area) {
    enum { RAGDOLL, UNRAVEL, BAKED };
    Posing *posing = &workshop->posing;
    float tears = (float)posing->tears;
    row_slider(workshop, area, "Tears", 0, TEAR_STAGES, 1, &tears);
    posing->tears = round_int(tears);
    int button = row_buttons(workshop, area, "Ragdoll|Unravel|Baked frames",
                             posing->is_limp       ? RAGDOLL
                             : posing->shows_baked ? BAKED
                                                   : -1);
    if (button == RAGDOLL && posing->is_limp)
        posing->is_limp = false;
    else if (button == RAGDOLL)
        figure_drop(workshop);
    posing->unravelled_s = button == UNRAVEL ? 1e-3f : posing->unravelled_s;
    posing->shows_baked ^= button == BAKED;
    FrayBakedFrames *frames =
        button == BAKED && posing->shows_baked ? fray_frames_bake(workshop->subject->doll, NULL) : NULL;
    if (frames)
        workshop_say(workshop, "This is the Potato tier's body: its clips bake to %zu KiB.",
                     fray_frames_memory_bytes(frames) >> 10);
    fray_frames_destroy(frames);
}

void pose_panel(Workshop *workshop, Rect area) {
    draw_bone(workshop, &area);
    draw_whole_pose(workshop, &area);
    rect_take(&area, 10, 0);
    draw_clip(workshop, &area);
    rect_take(&area, 10, 0);
    if (workshop->subject->doll)
        draw_previews(workshop, &area);
    row_note(workshop, &area,
             "Drag the backdrop to look round, and with the right button to slide. The wheel zooms. Space plays; comma "
             "and full stop step.");
}
