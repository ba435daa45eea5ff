#include "view/puppet.h"

#include "base/affine.h"

#define LONGEST_JIGGLE_S (1.0f / 30) ///< For the rest of a longer frame, the bones are carried along.
#define LEAP_M 4.0f                  ///< In one frame, it is a move to somewhere else.
#define FLEX_M 7.0f                  ///< Further off, the second pass of skinning moves less than a pixel or two.
#define FINE_PIXELS 110.0f           ///< A body less tall on the screen is drawn coarsely.
#define POTATO_FINE_PIXELS 260.0f
#define REACH_M 2.0f

static Vec3 hips_of(const Puppet *puppet, const FrayDoll *doll) {
    return affine_point(puppet->bones, doll->rig.skeleton.bones[0].from);
}

static void jiggle(Puppet *puppet, const FrayDoll *doll, PuppetStep step) {
    const FrayRagdollDef *def = &doll->jiggle;
    Vec3 moved =
        v3_sub(affine_point(&puppet->bones[def->bones[0].bone], def->bones[0].centre), puppet->jiggle.bones[0].origin);
    float seconds = min_float(step.seconds, LONGEST_JIGGLE_S);
    fray_ragdoll_shift(&puppet->jiggle, def, v3_scale(moved, seconds > 0 ? 1 - seconds / step.seconds : 1));
    fray_ragdoll_step(&puppet->jiggle, def,
                      &(FrayRagdollStep){seconds, puppet->bones, .tone = 1, .gravity_mps2 = 10, .drag = 1.5f,
                                         .feel = step.feel, .context = step.context});
    for (int i = 0; i < def->count; i++) { // Each is put back on its joint, which only a spring holds.
        const FrayRagBoneDef *bone = &def->bones[i];
        if (bone->mass_kg == 0)
            continue;
        FrayMatrix matrix = fray_ragdoll_matrix(&puppet->jiggle, def, i);
        matrix.origin = v3_sub(affine_point(&puppet->bones[def->bones[bone->parent].bone], bone->joint),
                               affine_direction(&matrix, bone->joint));
        puppet->bones[bone->bone] = matrix;
        puppet->playing.live_bones |= 1u << bone->bone;
    }
}

void puppet_follow_through(Puppet *puppet, const FrayDoll *doll, PuppetStep step) {
    if (step.is_far) {
        puppet->is_loose = false;
        return;
    }
    if (!puppet->is_loose || v3_distance(hips_of(puppet, doll), puppet->cloth.anchor) > LEAP_M) {
        fray_ragdoll_start(&puppet->jiggle, &doll->jiggle, puppet->bones, v3(0, 0, 0));
        puppet->cloth.is_draped = false;
    }
    puppet->is_loose = true;
    if (doll->jiggle.count > 0)
        jiggle(puppet, doll, step);
    Vec3 breeze =
        v3(0.7f + 0.6f * sinf(step.time_s * 1.3f), 0.5f * sinf(step.time_s * 5.1f), 0.6f * sinf(step.time_s * 2.9f));
    (step.is_hasty ? fray_cloth_trail : fray_cloth_step)(&puppet->cloth, doll, puppet->bones,
                                                         (FrayClothStep){step.seconds, breeze, step.floor_m});
    puppet->cloth.anchor = hips_of(puppet, doll);
}

static unsigned passes_of(const Frame *frame, Vec3 hips, const DollLook *look) {
    unsigned passes = look->in_hands ? PASS_HANDS : frame_passes(frame, hips, REACH_M);
    passes &= look->shadow_only ? PASS_NEAR_SHADOW : look->unravelled_s > 0 ? PASS_WORLD : ~0u;
    return passes & (look->fade > 0 ? ~(unsigned)PASS_NEAR_SHADOW : ~0u);
}

const DollDraw *puppet_draw(const Puppet *puppet, Frame *frame, DollMesh *mesh, FrayMatrix place, DollLook look) {
    const FrayDoll *doll = mesh->doll;
    FrayVec3 flesh[FRAY_DOLL_MAX_FLESH];
    FrayClothVertex cloth[FRAY_DOLL_MAX_CLOTH];
    DollPose pose = {place, .bones = puppet->bones};
    Vec3 hips = affine_point(&place, hips_of(puppet, doll));
    unsigned passes = passes_of(frame, hips, &look);
    bool is_potato = frame->quality == QUALITY_POTATO;
    if (!is_potato && (passes & ~(unsigned)PASS_NEAR_SHADOW) && v3_distance(hips, frame->camera.position) < FLEX_M) {
        fray_doll_flex(doll, puppet->bones, flesh);
        pose.flesh = flesh;
    }
    float metres_a_pixel = 2 * tanf(frame->camera.fov / 2) * v3_distance(hips, frame->camera.position) /
                           ((float)frame->height * frame->resolution);
    look.is_coarse = !look.in_hands && doll->height_m < (is_potato ? POTATO_FINE_PIXELS : FINE_PIXELS) * metres_a_pixel;
    const Playing *playing = &puppet->playing;
    Baked baked;
    if (is_potato && passes && playing->is_plain && look.is_coarse && look.unravelled_s <= 0 && doll_mesh_bake(mesh)) {
        baked = (Baked){fray_frames_blend(mesh->frames, playing->clip, playing->time_s),
                        fray_matrix_from_pose(playing->stand), playing->live_bones};
        pose.baked = &baked;
    }
    if (passes && puppet->is_loose) {
        fray_cloth_shape(&puppet->cloth, doll, puppet->bones, cloth);
        pose.cloth = cloth;
    }
    return dolls_add(&frame->dolls, mesh, &pose, look, passes);
}

const DollDraw *puppet_draw_baked(Frame *frame, DollMesh *mesh, FrayMatrix place, DollLook look, int clip,
                                  float time_s) {
    const FrayRig *rig = &mesh->doll->rig;
    if (clip < 0 || clip >= rig->clip_count || !doll_mesh_bake(mesh))
        return NULL;
    FrayPose origin = {.rotation = NO_ROTATION};
    FrayPosture posture;
    FrayMatrix bones[FRAY_DOLL_MAX_BONES]; // For its shadow and its gear.
    fray_clip_sample(&rig->clips[clip], time_s, &posture);
    fray_skeleton_matrices(&rig->skeleton, &posture, origin, bones);
    Baked baked = {fray_frames_blend(mesh->frames, clip, time_s), fray_matrix_from_pose(origin), 0};
    look.is_coarse = true;
    look.unravelled_s = 0; // The coil is not baked.
    return dolls_add(&frame->dolls, mesh, &(DollPose){place, bones, .baked = &baked}, look,
                     passes_of(frame, affine_point(&place, affine_point(bones, rig->skeleton.bones[0].from)), &look));
}
