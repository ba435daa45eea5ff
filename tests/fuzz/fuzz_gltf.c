// Any bytes as a glTF file, which is then posed, worn, fitted and written.
#include "base/memory.h"
#include "fray/gear/fit.h"

static void exercise(FrayModel *model) {
    FrayMatrix pose[FRAY_WING_MAX_BONES];
    FrayBytes glb = {0};
    free(fray_model_pose(model, (int)model->animations.count - 1, 0.3f, NULL));
    if (fray_wings_check(model, NULL))
        fray_wings_pose(model, &(FrayWingState){.shares[FRAY_WING_CLIP_FLAP] = 1}, pose);
    FrayWearer *wearer = fray_wearer_create(fray_model_copy(model, NULL), "it", NULL, NULL);
    for (FraySlot slot = 0; wearer && slot < FRAY_SLOTS; slot += 3)
        fray_model_destroy(
            fray_gear_bake(&(FrayItem){.kind = slot % 2 ? FRAY_GEAR_WEIGHTED : FRAY_GEAR_RIGID, .autofits = true},
                           model, wearer, slot, NULL, NULL));
    fray_wearer_destroy(wearer);
    if (fray_gear_fit(model, &(FrayFitDef){"Head", .pca_axis = 1, .size_m = 1, .texture_side = 8}, NULL, NULL, NULL))
        fray_glb_encode(model, &glb, NULL);
    fray_bytes_free(&glb);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    FrayModel *model = fray_gltf_decode(data, size, NULL, NULL, NULL);
    fray_gear_verify(data, size, -1, NULL);
    if (model && model->vertices.count < 20000)
        exercise(model);
    fray_model_destroy(model);
    return 0;
}
