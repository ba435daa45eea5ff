// Where a glTF's bytes are: the GLB's chunks, URIs, buffers, and views that may be compressed.
#include "formats/gltf/gltf.h"

#include "base/file.h"
#include "base/reader.h"

#include <ctype.h>
#include <meshoptimizer.h>
#include <string.h>

static const char *const table_names[TABLES] = {"accessors", "buffers", "bufferViews", "images", "textures",
                                                "materials", "meshes",  "nodes",       "skins",  "scenes"};

static bool split_glb(Gltf *gltf, Span *file) {
    FrayReader reader = fray_reader(file->data + 4, file->size - 4);
    uint64_t version = fray_read_le(&reader, 4), length = fray_read_le(&reader, 4);
    if (!reader.overran && version != 2)
        return fray_fail(gltf->error, "it is GLB version %d: export it again as glTF 2.0", (int)version);
    if (reader.overran || length > file->size || length < 20)
        return fray_fail(gltf->error, "it is cut off at byte %zu", file->size);
    for (reader.end = file->data + length; fray_reader_left(&reader) >= 8; gltf->chunk_count++) {
        size_t size = fray_read_le(&reader, 4), type = fray_read_le(&reader, 4);
        Span chunk = {fray_read_bytes(&reader, size), size};
        if (!chunk.data || (gltf->chunk_count == 0 && type != GLB_JSON))
            return fray_fail(gltf->error, "chunk %d is cut off or of the wrong kind", gltf->chunk_count);
        if (gltf->chunk_count == 0 || (type == GLB_BIN && !gltf->bin.data))
            *(gltf->chunk_count == 0 ? file : &gltf->bin) = chunk;
    }
    while (file->size > 0 && !file->data[file->size - 1]) // Some exporters pad with zeros.
        file->size--;
    return true;
}

bool fray_gltf_open(Gltf *gltf, const uint8_t *data, size_t size) {
    Span json = {data, size};
    if (size >= 4 && fray_load_le32(data) == GLB_MAGIC && !split_glb(gltf, &json))
        return false;
    char *text = fray_text_decode(json.data, json.size, gltf->error);
    bool is_json = text && text[strspn(text, " \t\n")] == '{';
    gltf->root = is_json ? fray_json_parse(text, gltf->error) : NULL;
    free(text);
    if (!gltf->root)
        return !is_json && fray_fail(gltf->error, "it is not glTF: export the model as .glb or .gltf");
    const char *version = json_text(json_get(gltf->root, "asset"), "version");
    if (strncmp(version, "2.", 2) != 0)
        return fray_fail(gltf->error, "its asset.version is \"%.20s\": export it again as glTF 2.0", version);
    for (Table table = 0; table < TABLES; table++) {
        const cJSON *list = json_get(gltf->root, table_names[table]), *entry;
        gltf->rows[table] = fray_allocate((size_t)cJSON_GetArraySize(list) + 1, sizeof(Row), gltf->error);
        if (!gltf->rows[table])
            return false;
        cJSON_ArrayForEach (entry, list)
            gltf->rows[table][gltf->counts[table]++].json = entry;
    }
    return true;
}

void fray_gltf_close(Gltf *gltf) {
    for (Table table = 0; table < TABLES; table++) {
        for (int i = 0; i < gltf->counts[table]; i++)
            fray_bytes_free(&gltf->rows[table][i].owned);
        free(gltf->rows[table]);
    }
    cJSON_Delete(gltf->root);
}

Row *fray_gltf_row(Gltf *gltf, Table table, const cJSON *number) {
    int index = json_size(number);
    if (index >= 0 && index < gltf->counts[table])
        return &gltf->rows[table][index];
    if (cJSON_IsNumber(number))
        fray_fail(gltf->error, "it refers to %s[%g], but the file has %d", table_names[table], number->valuedouble,
                  gltf->counts[table]);
    else
        fray_fail(gltf->error, "it must give the number of one of the %s", table_names[table]);
    return NULL;
}

bool fray_gltf_spend(Gltf *gltf, size_t bytes) {
    gltf->unpacked += bytes;
    return gltf->unpacked <= 2 * (size_t)FRAY_MODEL_MAX_BYTES ||
           fray_fail(gltf->error, "it unpacks to over %d MiB, which is the limit", FRAY_MODEL_MAX_BYTES >> 19);
}

static bool decode_base64(const char *text, FrayBytes *bytes, FrayError *error) {
    static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    if (!fray_list_reserve(bytes, strlen(text) + 1))
        return fray_fail_memory(error);
    uint32_t bits = 0;
    for (int count = 0; *text && *text != '='; text++) {
        const char *digit = strchr(digits, *text);
        if (!digit)
            return fray_fail(error, "its embedded data is not base64");
        bits = bits << 6 | (uint32_t)(digit - digits);
        count += 6;
        if (count >= 8)
            bytes->items[bytes->count++] = (uint8_t)(bits >> (count -= 8));
    }
    return true;
}

/// Undoes its escapes, and returns whether it stays within its folder.
static bool decode_path(const char *uri, FrayPath *path) {
    size_t length = 0;
    for (; *uri && length + 1 < sizeof path->text; uri++) {
        bool is_escape = *uri == '%' && isxdigit((uint8_t)uri[1]) && isxdigit((uint8_t)uri[2]);
        int letter = is_escape ? (int)strtol((char[]){uri[1], uri[2], '\0'}, NULL, 16) : *uri;
        path->text[length++] = (char)(letter == '\\' ? '/' : letter);
        uri += is_escape ? 2 : 0;
    }
    path->text[length] = '\0';
    int depth = 0;
    char step[4];
    for (const char *rest = path->text; depth >= 0 && fray_text_next(&rest, "/", step, sizeof step);)
        depth += strcmp(step, "..") == 0 ? -1 : strcmp(step, ".") != 0;
    return depth >= 0 && *path->text != '/' && !strchr(path->text, ':');
}

bool fray_gltf_fetch(Gltf *gltf, const char *uri, FrayBytes *bytes, bool *is_missing) {
    FrayPath name, path;
    const char *data = strncmp(uri, "data:", 5) == 0 ? strstr(uri, ";base64,") : NULL;
    *is_missing = false;
    if (data)
        return decode_base64(data + 8, bytes, gltf->error) && fray_gltf_spend(gltf, bytes->count);
    if (!decode_path(uri, &name))
        return fray_fail(
            gltf->error,
            "its URI \"%.200s\" leaves the model's folder: put that file beside the model, and name it alone", uri);
    *is_missing =
        !gltf->folder || !fray_path_format(&path, "%s/%s", gltf->folder, name.text) || !fray_file_exists(path.text);
    if (*is_missing)
        return fray_fail(gltf->error, "\"%.200s\" is missing: it must lie beside the model, as it was downloaded",
                         name.text);
    return fray_file_read(path.text, FRAY_MODEL_MAX_BYTES, bytes, gltf->error) && fray_gltf_spend(gltf, bytes->count);
}

/// The stretch of a buffer that a view, or its compressed form, names.
static bool find_stretch(Gltf *gltf, const cJSON *view, Span *span) {
    Row *buffer = fray_gltf_row(gltf, BUFFERS, json_get(view, "buffer"));
    bool is_missing;
    if (!buffer)
        return false;
    const char *uri = json_text(buffer->json, "uri");
    if (!buffer->is_read && *uri && !fray_gltf_fetch(gltf, uri, &buffer->owned, &is_missing))
        return fray_fail_at(gltf->error, "buffers[%d]", (int)(buffer - gltf->rows[BUFFERS]));
    buffer->is_read = true;
    Span whole = *uri                            ? (Span){buffer->owned.items, buffer->owned.count}
                 : buffer == gltf->rows[BUFFERS] ? gltf->bin
                                                 : (Span){0};
    int offset = json_int(view, "byteOffset", 0), size = json_int(view, "byteLength", -1);
    if (offset < 0 || size < 1 || (size_t)offset + (size_t)size > whole.size)
        return fray_fail(gltf->error, "it runs past the %zu bytes of its buffer", whole.size);
    *span = (Span){whole.data + offset, (size_t)size};
    return true;
}

/// The library asserts what is checked here.
static bool decompress(Gltf *gltf, const cJSON *packing, Row *view) {
    const char *mode = json_text(packing, "mode"), *filter = json_text(packing, "filter");
    int count = json_int(packing, "count", -1), stride = json_int(packing, "byteStride", -1);
    bool is_vertices = strcmp(mode, "ATTRIBUTES") == 0, is_triangles = strcmp(mode, "TRIANGLES") == 0;
    bool is_octahedral = strcmp(filter, "OCTAHEDRAL") == 0, is_turn = strcmp(filter, "QUATERNION") == 0;
    Span packed;
    if (count < 1 || stride < 1 || (is_vertices ? stride % 4 || stride > 256 : stride != 2 && stride != 4) ||
        (is_triangles && count % 3) || (is_octahedral && stride != 4 && stride != 8) || (is_turn && stride != 8))
        return fray_fail(gltf->error, "its meshopt count and stride do not suit its mode");
    size_t items = (size_t)count, width = (size_t)stride;
    if (!find_stretch(gltf, packing, &packed) || !fray_gltf_spend(gltf, items * width))
        return false;
    if (!fray_list_reserve(&view->owned, items * width))
        return fray_fail_memory(gltf->error);
    if ((is_vertices    ? meshopt_decodeVertexBuffer
         : is_triangles ? meshopt_decodeIndexBuffer
                        : meshopt_decodeIndexSequence)(view->owned.items, items, width, packed.data, packed.size))
        return fray_fail(gltf->error, "its meshopt data is damaged, or newer than EXT_meshopt_compression");
    if (is_vertices && (is_octahedral || is_turn || strcmp(filter, "EXPONENTIAL") == 0))
        (is_octahedral ? meshopt_decodeFilterOct
         : is_turn     ? meshopt_decodeFilterQuat
                       : meshopt_decodeFilterExp)(view->owned.items, items, width);
    view->span = (Span){view->owned.items, items * width};
    return true;
}

bool fray_gltf_view(Gltf *gltf, const cJSON *number, Span *span) {
    Row *view = fray_gltf_row(gltf, VIEWS, number);
    if (!view)
        return false;
    const cJSON *packing = json_extension(view->json, "EXT_meshopt_compression");
    if (!view->is_read && !(packing ? decompress(gltf, packing, view) : find_stretch(gltf, view->json, &view->span)))
        return fray_fail_at(gltf->error, "bufferViews[%d]", number->valueint);
    view->is_read = true;
    *span = view->span;
    return true;
}
