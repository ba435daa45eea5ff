// Any text as a body, which is then posed, flexed, draped and dropped.
#include "arena/bodies/bodies.h"
#include "base/pose.h"
#include "base/text.h"

static void exercise(const FrayDoll *doll, size_t choice) {
    static FrayVec3 offsets[FRAY_DOLL_MAX_FLESH];
    FrayMatrix matrices[FRAY_DOLL_MAX_BONES];
    FrayClothVertex vertices[FRAY_DOLL_MAX_CLOTH];
    FrayCloth cloth = {0};
    FrayPosture posture;
    FrayRagdoll ragdoll;
    fray_posture_rest(&posture, FRAY_DOLL_MAX_BONES);
    if (doll->rig.clip_count > 0)
        fray_clip_sample(&doll->rig.clips[choice % (size_t)doll->rig.clip_count], 0.3f, &posture);
    fray_skeleton_matrices(&doll->rig.skeleton, &posture, (FrayPose){.rotation = NO_ROTATION}, matrices);
    fray_doll_flex(doll, matrices, offsets);
    fray_cloth_step(&cloth, doll, matrices, (FrayClothStep){.seconds = 0.02f});
    fray_cloth_shape(&cloth, doll, matrices, vertices);
    const FrayRagdollDef *def = choice % 2 ? &doll->ragdoll : &doll->jiggle;
    fray_ragdoll_start(&ragdoll, def, matrices, v3(1, 2, 3));
    fray_ragdoll_step(&ragdoll, def, &(FrayRagdollStep){0.02f, matrices, .tone = 1, .gravity_mps2 = 10});
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    char *text = fray_text_decode(data, size, NULL);
    FrayDoll *doll = text ? fray_doll_parse(text, body_base(), NULL) : NULL;
    if (doll)
        exercise(doll, size);
    fray_doll_destroy(doll);
    free(text);
    return 0;
}
