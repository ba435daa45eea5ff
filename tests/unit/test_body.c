// Skeletons, clips and the animator.
#include "support.h"

#include "base/affine.h"

#define assert_near(a, b) assert_true(v3_distance(a, b) < 1e-4f)

/// An arm up y, whose clips swing the shoulder about z and bend the elbow about x.
static FrayRig arm(void) {
    static FrayBonePose swing[4], bend[4];
    static const FrayClip clips[] = {{"swing", 2, true, 0, 2, 2, swing}, {"bend", 1, false, 0, 2, 2, bend}};
    for (int i = 0; i < 4; i++) {
        swing[i] = fray_bone_pose(quat_about(v3(0, 0, i == 2 ? PI / 2 : 0)), v3(i == 2 ? 4 : 0, 0, 0));
        bend[i] = fray_bone_pose(quat_about(v3(i == 3 ? PI / 2 : 0, 0, 0)), v3(0, 0, 0));
    }
    return (FrayRig){
        {{{"upper", -1, {0, 0, 0}, {0, 1, 0}, .radius_m = 1}, {"lower", 0, {0, 1, 0}, {0, 2, 0}, .radius_m = 1}}, 2},
        clips,
        2};
}

static Vec3 hand_of(const FrayRig *rig, const FrayPosture *posture) {
    FrayMatrix matrices[2];
    fray_skeleton_matrices(&rig->skeleton, posture, (FrayPose){.rotation = NO_ROTATION}, matrices);
    for (int i = 0; i < 2; i++) {
        assert_float_equal(v3_length(matrices[i].x) + v3_length(matrices[i].y), 2, 1e-5f);
        assert_near(v3_cross(matrices[i].x, matrices[i].y), matrices[i].z);
    }
    return affine_point(&matrices[1], v3(0, 2, 0));
}

static Vec3 sampled(const FrayRig *rig, int clip, float time_s) {
    FrayPosture posture;
    fray_clip_sample(&rig->clips[clip], time_s, &posture);
    return hand_of(rig, &posture);
}

static Vec3 animated(const FrayRig *rig, const FrayAnimator *animator) {
    FrayPosture posture;
    fray_animator_sample(animator, rig, &posture);
    return hand_of(rig, &posture);
}

// ANIM-1
TEST(keyframes_of_two_axes_blend_into_square_matrices) {
    FrayRig rig = arm();
    assert_near(sampled(&rig, 0, 0), v3(0, 2, 0));
    assert_near(sampled(&rig, 0, 1), v3(2, 0, 0));
    assert_near(sampled(&rig, 0, 0.5f), v3(2 - sqrtf(2), sqrtf(2), 0));
    assert_near(sampled(&rig, 0, 5.5f), sampled(&rig, 0, -0.5f));
    assert_near(sampled(&rig, 1, 9), v3(0, 1, 1));
    assert_near(sampled(&rig, 1, NAN), v3(0, 2, 0));

    FrayPosture swung, bent;
    fray_clip_sample(&rig.clips[0], 1, &swung);
    fray_clip_sample(&rig.clips[1], 1, &bent);
    fray_posture_mix(&swung, &bent, 1, fray_skeleton_branch(&rig.skeleton, fray_skeleton_find(&rig.skeleton, "LOWER")));
    assert_near(hand_of(&rig, &swung), v3(3, 0, 1));
    swung.bones[0] = (FrayBonePose){0};
    assert_near(hand_of(&rig, &swung), v3(0, 1, 1));
}

// CRE-3
TEST(the_animator_fades_between_clips_without_a_jump) {
    FrayRig rig = arm();
    FrayAnimator animator = {0};
    assert_near(animated(&rig, &animator), v3(0, 2, 0));
    fray_animator_play(&animator, fray_rig_find_clip(&rig, "bend"), 0.5f);
    fray_animator_advance(&animator, &rig, 3);
    assert_near(animated(&rig, &animator), v3(0, 1, 1));
    Vec3 last = animated(&rig, &animator);
    for (int step = 0; step < 400; step++) {
        if (step < 100 && step % 20 == 0)
            fray_animator_play(&animator, step / 20 % 2, 0.5f);
        fray_animator_advance(&animator, &rig, 0.005f);
        assert_true(v3_distance(animated(&rig, &animator), last) < (step < 100 && step % 20 == 0 ? 0.5f : 0.05f));
        last = animated(&rig, &animator);
    }
    assert_int_equal(animator.layer_count, 1);
    assert_near(last, sampled(&rig, 0, 320 * 0.005f));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(keyframes_of_two_axes_blend_into_square_matrices),
        cmocka_unit_test(the_animator_fades_between_clips_without_a_jump),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
