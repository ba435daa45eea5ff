// Writing the one form of GLB that is shipped (GEAR-33), with a body's animations if it has any.
#include "formats/gltf/gltf.h"

#include "base/file.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

enum { FOR_VERTICES = 34962, FOR_INDICES = 34963 };

typedef struct Writer {
    const FrayModel *model;
    cJSON *root, *views, *accessors;
    int accessor_count;
    cJSON *last_accessor;
    FrayBytes bin;
    bool failed;
} Writer;

/// Adds JSON that is made from numbers alone to a list, or with a key to an object.
static cJSON *add(Writer *writer, cJSON *to, const char *key, const char *format, ...) FRAY_PRINTF(4, 5);

static cJSON *add(Writer *writer, cJSON *to, const char *key, const char *format, ...) {
    char text[512];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    cJSON *item = cJSON_Parse(text);
    if (item && (key ? cJSON_AddItemToObject(to, key, item) : cJSON_AddItemToArray(to, item)))
        return item;
    cJSON_Delete(item);
    writer->failed = true;
    return NULL;
}

static void add_text(Writer *writer, cJSON *to, const char *key, const char *text) {
    writer->failed |= *text && !cJSON_AddStringToObject(to, key, text);
}

/// Returns its zeroed bytes; or NULL.
static uint8_t *add_view(Writer *writer, size_t size, int target) {
    size_t padded = (size + 3) & ~(size_t)3;
    cJSON *view = add(writer, writer->views, NULL, "{\"buffer\":0,\"byteOffset\":%zu,\"byteLength\":%zu}",
                      writer->bin.count, size);
    if (target)
        add(writer, view, "target", "%d", target);
    writer->failed |= !fray_list_reserve(&writer->bin, padded);
    if (writer->failed)
        return NULL;
    writer->bin.count += padded;
    return memset(writer->bin.items + writer->bin.count - padded, 0, padded);
}

/// Each has a view of the same number. It is named in `user` under `key`.
static void *add_accessor(Writer *writer, cJSON *user, const char *key, int component, const char *type, size_t count,
                          size_t width) {
    int number = writer->accessor_count++;
    add(writer, user, key, "%d", number);
    writer->last_accessor =
        add(writer, writer->accessors, NULL, "{\"bufferView\":%d,\"componentType\":%d,\"type\":\"%s\",\"count\":%zu%s}",
            number, component, type, count, strcmp(key, "COLOR_0") == 0 ? ",\"normalized\":true" : "");
    bool is_attribute = *key >= 'A' && *key <= 'Z';
    return add_view(writer, count * width, is_attribute ? FOR_VERTICES : strcmp(key, "indices") == 0 ? FOR_INDICES : 0);
}

static void add_field(Writer *writer, cJSON *attributes, const char *name, int component, const char *type,
                      size_t offset, size_t width) {
    size_t count = writer->model->vertices.count;
    uint8_t *bytes = add_accessor(writer, attributes, name, component, type, count, width);
    for (size_t i = 0; bytes && i < count; i++)
        memcpy(bytes + i * width, (const uint8_t *)&writer->model->vertices.items[i] + offset, width);
}

static void add_colours(Writer *writer, cJSON *attributes) {
    const FrayModel *model = writer->model;
    uint16_t linear[256];
    bool is_white = true;
    FOR_EACH (const FrayModelVertex, vertex, model->vertices)
        is_white &= memcmp(vertex->colour, "\xff\xff\xff\xff", 4) == 0;
    for (int i = 0; i < 256; i++)
        linear[i] = (uint16_t)round_int(UINT16_MAX * powf((float)i / 255, 2.2f));
    uint16_t *levels =
        is_white ? NULL : add_accessor(writer, attributes, "COLOR_0", GLTF_U16, "VEC4", model->vertices.count, 8);
    for (size_t i = 0; levels && i < 4 * model->vertices.count; i++) {
        uint8_t level = model->vertices.items[i / 4].colour[i % 4];
        levels[i] = i % 4 < 3 ? linear[level] : (uint16_t)(level * 257);
    }
}

static void add_geometry(Writer *writer) {
    const FrayModel *model = writer->model;
    cJSON *mesh = add(writer, add(writer, writer->root, "meshes", "[]"), NULL, "{}");
    cJSON *primitive = add(writer, add(writer, mesh, "primitives", "[]"), NULL, "{\"material\":0}");
    cJSON *attributes = add(writer, primitive, "attributes", "{}");
    FrayBox box = EMPTY_BOX;
    FOR_EACH (const FrayModelVertex, vertex, model->vertices)
        box_add(&box, vertex->point);
    add_field(writer, attributes, "POSITION", GLTF_FLOAT, "VEC3", offsetof(FrayModelVertex, point), 12);
    add(writer, writer->last_accessor, "min", "[%.17g,%.17g,%.17g]", box.low.x, box.low.y, box.low.z);
    add(writer, writer->last_accessor, "max", "[%.17g,%.17g,%.17g]", box.high.x, box.high.y, box.high.z);
    add_field(writer, attributes, "NORMAL", GLTF_FLOAT, "VEC3", offsetof(FrayModelVertex, normal), 12);
    add_field(writer, attributes, "TEXCOORD_0", GLTF_FLOAT, "VEC2", offsetof(FrayModelVertex, u), 8);
    add_field(writer, attributes, "WEIGHTS_0", GLTF_FLOAT, "VEC4", offsetof(FrayModelVertex, weights), 16);
    uint16_t *joints = add_accessor(writer, attributes, "JOINTS_0", GLTF_U16, "VEC4", model->vertices.count, 8);
    for (size_t i = 0; joints && i < 4 * model->vertices.count; i++)
        joints[i] = model->vertices.items[i / 4].weights[i % 4] > 0 ? model->vertices.items[i / 4].joints[i % 4] : 0;
    add_colours(writer, attributes);
    size_t width = model->vertices.count < UINT16_MAX ? 2 : 4;
    uint8_t *indices = add_accessor(writer, primitive, "indices", width == 2 ? GLTF_U16 : GLTF_U32, "SCALAR",
                                    model->indices.count, width);
    for (size_t i = 0; indices && i < model->indices.count; i++)
        memcpy(indices + i * width, &model->indices.items[i], width);
}

/// The bones keep their numbers. After them come the mesh and, if they have several roots, one that holds those.
static void add_skeleton(Writer *writer) {
    const FrayModel *model = writer->model;
    int count = (int)model->nodes.count, roots = 0;
    cJSON *nodes = add(writer, writer->root, "nodes", "[]"),
          *skin = add(writer, add(writer, writer->root, "skins", "[]"), NULL, "{}");
    cJSON *joints = add(writer, skin, "joints", "[]");
    FOR_EACH (const FrayNode, node, model->nodes) {
        cJSON *json = add(writer, nodes, NULL, "{}");
        Vec3 t = node->translation, s = node->scale;
        FrayQuat r = node->rotation;
        add_text(writer, json, "name", node->name);
        if (v3_length(t) > 0)
            add(writer, json, "translation", "[%.9g,%.9g,%.9g]", t.x, t.y, t.z);
        if (r.w != 1)
            add(writer, json, "rotation", "[%.9g,%.9g,%.9g,%.9g]", clamp(r.x, -1, 1), clamp(r.y, -1, 1),
                clamp(r.z, -1, 1), clamp(r.w, -1, 1));
        if (v3_distance(s, v3(1, 1, 1)) > 0)
            add(writer, json, "scale", "[%.9g,%.9g,%.9g]", s.x, s.y, s.z);
        roots += node->parent < 0;
    }
    add(writer, nodes, NULL, "{\"mesh\":0,\"skin\":0}");
    if (roots > 1)
        add(writer, nodes, NULL, "{}");
    for (int i = 0; i < count; i++) {
        cJSON *parent =
            cJSON_GetArrayItem(nodes, model->nodes.items[i].parent < 0 ? count + 1 : model->nodes.items[i].parent);
        if (parent)
            add(writer,
                json_get(parent, "children") ? cJSON_GetObjectItem(parent, "children")
                                             : add(writer, parent, "children", "[]"),
                NULL, "%d", i);
        add(writer, joints, NULL, "%d", i);
    }
    add(writer, writer->root, "scenes", "[{\"nodes\":[%d,%d]}]", roots > 1 ? count + 1 : 0, count);
    float *numbers = add_accessor(writer, skin, "inverseBindMatrices", GLTF_FLOAT, "MAT4", (size_t)count, 64);
    for (size_t i = 0; numbers && i < 4 * (size_t)count; i++) {
        const FrayMatrix *bind = &model->joints.items[i / 4].inverse_bind;
        Vec3 column = (const Vec3[]){bind->x, bind->y, bind->z, bind->origin}[i % 4];
        memcpy(numbers + 4 * i, (const float[]){column.x, column.y, column.z, i % 4 == 3}, 16);
    }
}

/// Its input and then its output.
static void add_sampler(Writer *writer, cJSON *samplers, const FrayChannel *channel) {
    const FrayKey *keys = writer->model->keys.items + channel->first;
    cJSON *sampler = add(writer, samplers, NULL, "{\"interpolation\":\"%s\"}", channel->steps ? "STEP" : "LINEAR");
    float *times = add_accessor(writer, sampler, "input", GLTF_FLOAT, "SCALAR", channel->count, 4);
    add(writer, writer->last_accessor, "min", "[%.17g]", keys[0].time_s);
    add(writer, writer->last_accessor, "max", "[%.17g]", keys[channel->count - 1].time_s);
    for (size_t i = 0; times && i < channel->count; i++)
        times[i] = keys[i].time_s;
    size_t width = channel->kind == FRAY_CHANNEL_ROTATION ? 16 : 12;
    uint8_t *values =
        add_accessor(writer, sampler, "output", GLTF_FLOAT, width == 16 ? "VEC4" : "VEC3", channel->count, width);
    for (size_t i = 0; values && i < channel->count; i++)
        memcpy(values + i * width, &keys[i].value, width);
}

static void add_animations(Writer *writer) {
    static const char *const paths[] = {[FRAY_CHANNEL_TRANSLATION] = "translation", "rotation", "scale"};
    const FrayModel *model = writer->model;
    cJSON *list = model->animations.count ? add(writer, writer->root, "animations", "[]") : NULL;
    FOR_EACH (const FrayAnimation, animation, model->animations) {
        cJSON *json = add(writer, list, NULL, "{}"), *samplers = add(writer, json, "samplers", "[]");
        cJSON *channels = add(writer, json, "channels", "[]");
        add_text(writer, json, "name", animation->name);
        for (size_t i = 0; i < animation->channel_count; i++) {
            const FrayChannel *channel = &model->channels.items[animation->first_channel + i];
            add(writer, channels, NULL, "{\"sampler\":%zu,\"target\":{\"node\":%d,\"path\":\"%s\"}}", i, channel->node,
                paths[channel->kind]);
            add_sampler(writer, samplers, channel);
        }
    }
}

static void add_material(Writer *writer) {
    static const char *const keys[FRAY_TEXTURE_KINDS] = {"baseColorTexture", "normalTexture",
                                                         "metallicRoughnessTexture"};
    const FraySurface *surface = &writer->model->parts.items[0].surface;
    cJSON *images = add(writer, writer->root, "images", "[]"), *textures = add(writer, writer->root, "textures", "[]");
    cJSON *material =
        add(writer, add(writer, writer->root, "materials", "[]"), NULL, "{\"doubleSided\":%s,\"alphaMode\":\"%s\"}",
            surface->two_sided ? "true" : "false", surface->has_alpha ? "BLEND" : "OPAQUE");
    cJSON *pbr = add(writer, material, "pbrMetallicRoughness", "{\"metallicFactor\":%g,\"roughnessFactor\":%g}",
                     surface->metal, surface->roughness);
    for (FrayTextureKind kind = 0; kind < FRAY_TEXTURE_KINDS; kind++) {
        if (surface->images[kind] < 0)
            continue;
        const FrayBytes *png = &writer->model->images.items[surface->images[kind]];
        int number = cJSON_GetArraySize(images);
        add(writer, images, NULL, "{\"mimeType\":\"image/png\",\"bufferView\":%d}", cJSON_GetArraySize(writer->views));
        add(writer, textures, NULL, "{\"source\":%d}", number);
        add(writer, kind == FRAY_TEXTURE_NORMAL ? material : pbr, keys[kind], "{\"index\":%d}", number);
        uint8_t *bytes = add_view(writer, png->count, 0);
        if (bytes)
            memcpy(bytes, png->items, png->count);
    }
}

static bool pack(const char *json, const FrayBytes *bin, FrayBytes *glb) {
    size_t length = strlen(json), padding = -length & 3;
    const uint64_t head[] = {GLB_MAGIC, 2, 28 + length + padding + bin->count, length + padding, GLB_JSON};
    bool has_room = true;
    for (int i = 0; i < COUNT_OF(head); i++)
        has_room = has_room && fray_bytes_append_le(glb, head[i], 4);
    return has_room && fray_bytes_append(glb, json, length) && fray_bytes_append(glb, "   ", padding) &&
           fray_bytes_append_le(glb, bin->count, 4) && fray_bytes_append_le(glb, GLB_BIN, 4) &&
           fray_bytes_append(glb, bin->items, bin->count);
}

bool fray_glb_encode(const FrayModel *model, FrayBytes *glb, FrayError *error) {
    *glb = (FrayBytes){0};
    if (model->parts.count != 1 || model->indices.count == 0 || model->nodes.count == 0 ||
        model->nodes.count != model->joints.count || model->parts.items[0].surface.images[FRAY_TEXTURE_COLOUR] < 0)
        return fray_fail(error, "only a normalised model can be written: see fray_model_normalise");
    if (!(box_longest(fray_model_box(model, NULL)) < 1e12f))
        return fray_fail(error, "it is too large to write");
    Writer writer = {model, .root = cJSON_CreateObject()};
    add(&writer, writer.root, "asset", "{\"version\":\"2.0\",\"generator\":\"Fray\"}");
    add(&writer, writer.root, "scene", "0");
    cJSON *own = add(&writer, add(&writer, writer.root, "extras", "{}"), "fray", "{\"version\":1}");
    add_text(&writer, own, "kind", model->kind);
    add_text(&writer, own, "socket", model->socket);
    writer.views = add(&writer, writer.root, "bufferViews", "[]");
    writer.accessors = add(&writer, writer.root, "accessors", "[]");
    add_geometry(&writer);
    add_skeleton(&writer);
    add_animations(&writer);
    add_material(&writer);
    add(&writer, writer.root, "buffers", "[{\"byteLength\":%zu}]", writer.bin.count);
    char *json = writer.failed ? NULL : cJSON_PrintUnformatted(writer.root);
    bool is_packed = json && pack(json, &writer.bin, glb);
    cJSON_free(json);
    cJSON_Delete(writer.root);
    fray_bytes_free(&writer.bin);
    if (!is_packed)
        fray_bytes_free(glb);
    return is_packed || fray_fail_memory(error);
}

bool fray_glb_save(const char *path, const FrayModel *model, FrayError *error) {
    FrayBytes glb;
    bool is_saved = (fray_glb_encode(model, &glb, error) || fray_fail_at(error, "%s", path)) &&
                    fray_file_write(path, glb.items, glb.count, error);
    fray_bytes_free(&glb);
    return is_saved;
}
