// Any text as recipes, which hold every option of a fit.
#include "workshop/recipes.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    char *text = fray_text_decode(data, size, NULL);
    FitRecipes recipes = {0};
    if (text && recipes_parse(text, &recipes, NULL)) {
        FrayModel *model = fray_gltf_load("tests/samples/spike.gltf", NULL, NULL);
        if (model)
            fray_gear_fit(model, &recipes.items[0].def, NULL, NULL, NULL);
        fray_model_destroy(model);
    }
    free(recipes.items);
    free(text);
    return 0;
}
