// Materials, and the images that they use.
#include "formats/gltf/gltf.h"

/// One whose file is missing is left out, since the shape is still of use.
static bool fetch_image(Gltf *gltf, Row *image) {
    FrayModel *model = gltf->model;
    FrayBytes bytes = {0};
    Span span;
    bool is_missing = false;
    const char *uri = json_text(image->json, "uri");
    bool is_read = *uri ? fray_gltf_fetch(gltf, uri, &bytes, &is_missing)
                        : fray_gltf_view(gltf, json_get(image->json, "bufferView"), &span) &&
                              fray_gltf_spend(gltf, span.size) &&
                              (fray_bytes_append(&bytes, span.data, span.size) || fray_fail_memory(gltf->error));
    image->is_read = true;
    image->place = is_read ? (int)model->images.count : -1;
    if (is_read && (fray_list_push(&model->images, bytes) || fray_fail_memory(gltf->error)))
        return true;
    fray_bytes_free(&bytes);
    if (is_missing)
        fray_note(gltf->notes, "the texture \"%.200s\" is missing, so it is left white: put it beside the model", uri);
    return is_missing || fray_fail_at(gltf->error, "images[%d]", (int)(image - gltf->rows[IMAGES]));
}

static bool find_image(Gltf *gltf, const cJSON *use, int *place) {
    const Row *texture = use ? fray_gltf_row(gltf, TEXTURES, json_get(use, "index")) : NULL;
    if (!texture)
        return !use;
    const cJSON *webp = json_extension(texture->json, "EXT_texture_webp");
    const cJSON *source = json_get(webp ? webp : texture->json, "source");
    Row *image = source ? fray_gltf_row(gltf, IMAGES, source) : NULL;
    if (!image || (!image->is_read && !fetch_image(gltf, image)))
        return !source;
    *place = image->place;
    return true;
}

bool fray_gltf_paint(Gltf *gltf, const cJSON *number, Paint *paint) {
    *paint = (Paint){{{-1, -1, -1}, .roughness = 0.7f}, {1, 1, 1, 1}, .uv_scale = {1, 1}};
    const Row *material = number ? fray_gltf_row(gltf, MATERIALS, number) : NULL;
    if (!material)
        return !number;
    const cJSON *pbr = json_get(material->json, "pbrMetallicRoughness");
    const cJSON *older = json_extension(material->json, "KHR_materials_pbrSpecularGlossiness");
    const cJSON *colours = older ? json_get(older, "diffuseTexture") : json_get(pbr, "baseColorTexture");
    const cJSON *shift = json_extension(colours, "KHR_texture_transform");
    FraySurface *surface = &paint->surface;
    json_floats(older ? json_get(older, "diffuseFactor") : json_get(pbr, "baseColorFactor"), paint->colour, 4);
    json_floats(json_get(shift, "offset"), paint->uv_offset, 2);
    json_floats(json_get(shift, "scale"), paint->uv_scale, 2);
    paint->uv_turn = json_float(json_get(shift, "rotation"), 0);
    paint->uv_set = json_int(shift, "texCoord", json_int(colours, "texCoord", 0));
    surface->metal = saturate(json_float(json_get(pbr, "metallicFactor"), pbr && !older ? 1 : 0));
    surface->roughness = saturate(json_float(json_get(pbr, "roughnessFactor"), 1));
    surface->has_alpha =
        *json_text(material->json, "alphaMode") && !fray_text_equal(json_text(material->json, "alphaMode"), "OPAQUE");
    surface->two_sided = cJSON_IsTrue(json_get(material->json, "doubleSided"));
    return (find_image(gltf, colours, &surface->images[FRAY_TEXTURE_COLOUR]) &&
            find_image(gltf, json_get(material->json, "normalTexture"), &surface->images[FRAY_TEXTURE_NORMAL]) &&
            find_image(gltf, json_get(pbr, "metallicRoughnessTexture"),
                       &surface->images[FRAY_TEXTURE_ROUGHNESS_METAL])) ||
           fray_fail_at(gltf->error, "materials[%d]", number->valueint);
}
