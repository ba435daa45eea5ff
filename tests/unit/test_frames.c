// Baked frames against the skinned body that they stand for, and cloth in a single pass.
#include "support.h"

#include "body/doll/doll.h"
#include "fray/body/frames.h"

static Bodies *bodies;

static void pose(const FrayDoll *doll, int clip, float time_s, Vec3 at, FrayMatrix *bones) {
    FrayPosture posture;
    fray_clip_sample(&doll->rig.clips[clip], time_s, &posture);
    fray_skeleton_matrices(&doll->rig.skeleton, &posture, (FrayPose){at, NO_ROTATION}, bones);
}

/// The furthest that a vertex is from where both passes of skinning put it. Cloth has no one right place.
static float worst_m(const FrayBakedFrames *frames, int clip, float time_s) {
    const FrayDoll *doll = frames->doll;
    const uint16_t *coarse = doll->indices + doll->index_count + doll->coil_index_count;
    FrayMatrix bones[FRAY_DOLL_MAX_BONES];
    Vec3 flesh[FRAY_DOLL_MAX_FLESH];
    FrayBakedBlend blend = fray_frames_blend(frames, clip, time_s);
    float worst = 0;
    pose(doll, clip, time_s, v3(0, 0, 0), bones);
    fray_doll_flex(doll, bones, flesh);
    for (const uint16_t *index = coarse; index < coarse + doll->coarse_index_count; index += 2) {
        const FrayDollVertex *vertex = &doll->vertices[*index];
        Weights weights = {{vertex->bones[0], vertex->bones[1]}, (float)vertex->weight / UINT8_MAX};
        Vec3 point = v3_add(skinned_point(bones, weights, vertex->point),
                            vertex->flags & FRAY_DOLL_FLESH ? flesh[vertex->slot] : v3(0, 0, 0));
        if (!(vertex->flags & FRAY_DOLL_CLOTH))
            worst = max_float(worst, v3_distance(point, fray_frames_point(frames, blend, *index)));
    }
    return worst;
}

// LOW-2
TEST(baked_frames_match_the_skinned_body_at_keyframes_and_stay_near_it_between) {
    for (int class = 0; class < rounds(1, CLASS_COUNT); class ++) {
        const FrayDoll *doll = bodies->of[class].doll;
        FrayBakedFrames *frames = fray_frames_bake(doll, &error);
        float most_m = 0;
        assert_ok(frames);
        assert_in_range(fray_frames_memory_bytes(frames),
                        sizeof(FrayBakedVertex) * (size_t)(frames->frame_count * frames->column_count), 8 << 20);
        for (int i = 0; i < doll->rig.clip_count; i++) {
            const FrayClip *clip = &doll->rig.clips[i];
            for (int frame = 0; frame < clip->frame_count; frame++) {
                float time_s = fray_clip_time_of(clip, frame);
                assert_true(worst_m(frames, i, time_s) < 0.001f);
                most_m = max_float(most_m, worst_m(frames, i, time_s + 0.4f * fray_clip_time_of(clip, 1)));
            }
            float outside_s[] = {-clip->length_s, 3 * clip->length_s, NAN};
            for (int j = 0; j < COUNT_OF(outside_s); j++)
                assert_true(worst_m(frames, i, outside_s[j]) < 0.001f);
        }
        assert_true(most_m < 0.1f);
        fray_frames_destroy(frames);
    }
}

TEST(more_than_a_texture_holds_is_refused) {
    FrayDoll doll = *bodies->of[0].doll;
    doll.rig.clips = &(FrayClip){.frame_count = 100000};
    doll.rig.clip_count = 1;
    assert_refused(fray_frames_bake(&doll, &error), "too many to bake");
}

/// How far behind its place at rest the cloth is on average, after two seconds of going forward.
static float trailing_m(const FrayDoll *doll, float speed_mps, float step_s) {
    const Doll *inside = (const Doll *)doll;
    FrayMatrix bones[FRAY_DOLL_MAX_BONES];
    FrayCloth cloth = {0};
    float sum_m = 0;
    for (int step = 0; (float)step * step_s < 2; step++) {
        pose(doll, fray_rig_find_clip(&doll->rig, "idle"), 0, v3(0, 0, -speed_mps * (float)step * step_s), bones);
        fray_cloth_trail(&cloth, doll, bones, (FrayClothStep){.seconds = step ? step_s : 0});
    }
    for (const Garment *garment = inside->garments; garment < inside->garments + inside->garment_count; garment++)
        for (int i = garment->first + garment->columns * garment->fitted_rows;
             i < garment->first + garment->columns * garment->rows; i++) {
            const Stitch *stitch = &inside->stitches[i];
            assert_true(v3_distance(cloth.points[i], cloth.points[i - garment->columns]) < stitch->down_m + 0.001f);
            sum_m += cloth.points[i].z - skinned_point(bones, stitch->weights, stitch->rest).z;
        }
    return sum_m / (float)doll->cloth_count;
}

// LOW-2
TEST(cloth_in_one_pass_streams_behind_a_runner_and_never_stretches) {
    const FrayDoll *doll = bodies->of[CLASS_KUNOICHI].doll;
    float still_m = trailing_m(doll, 0, 1.0f / 60);
    assert_true(fabsf(still_m) < 0.02f);
    assert_true(trailing_m(doll, 6, 1.0f / 60) > still_m + 0.03f);
    assert_true(trailing_m(doll, 6, 1.0f / 8) > still_m + 0.03f);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(baked_frames_match_the_skinned_body_at_keyframes_and_stay_near_it_between),
        cmocka_unit_test(more_than_a_texture_holds_is_refused),
        cmocka_unit_test(cloth_in_one_pass_streams_behind_a_runner_and_never_stretches),
    };
    bodies = bodies_load(NULL, &error);
    int failures = bodies ? cmocka_run_group_tests(tests, NULL, NULL) : 1;
    bodies_destroy(bodies);
    return failures;
}
