// A glTF file being read, shared by the files that read its parts.
#pragma once

#include "base/box.h"
#include "base/json.h"
#include "base/text.h"
#include "fray/formats/model.h"

enum { GLB_MAGIC = 0x46546c67, GLB_JSON = 0x4e4f534a, GLB_BIN = 0x004e4942 };
enum { GLTF_I8 = 5120, GLTF_U8, GLTF_I16, GLTF_U16, GLTF_U32 = 5125, GLTF_FLOAT };
enum { GLTF_TRIANGLES = 4, GLTF_STRIP, GLTF_FAN };

/// The file's top-level lists.
typedef enum Table {
    ACCESSORS,
    BUFFERS,
    VIEWS,
    IMAGES,
    TEXTURES,
    MATERIALS,
    MESHES,
    NODES,
    SKINS,
    SCENES,
    TABLES
} Table;

typedef struct Span {
    const uint8_t *data;
    size_t size;
} Span;

/// An entry of one of those lists, with what has been made of it so far.
typedef struct Row {
    const cJSON *json;
    bool is_read;
    Span span;       ///< Of a buffer or a view.
    FrayBytes owned; ///< What that lies in, unless it is in the file.
    int place;       ///< Of a node or an image among the model's; of a skin's first joint.
    bool has_parent;
} Row;

/// Small flaws, each of which is noted once.
typedef enum Flaw { FLAW_WEIGHTS = 1, FLAW_NORMALS = 2, FLAW_BOUNDS = 4, FLAW_LINES = 8 } Flaw;

typedef struct Gltf {
    cJSON *root;
    Span bin;
    int chunk_count; ///< 0 for a .gltf.
    Row *rows[TABLES];
    int counts[TABLES];
    size_t unpacked; ///< Bytes so far.
    unsigned flaws;
    const char *folder;
    const FrayNotes *notes;
    FrayError *error;
    FrayModel *model;
} Gltf;

/// Finds the JSON and the lists in it. Close it even if this fails.
bool fray_gltf_open(Gltf *gltf, const uint8_t *data, size_t size);
void fray_gltf_close(Gltf *gltf);

static inline const cJSON *json_get(const cJSON *object, const char *key) {
    return cJSON_GetObjectItemCaseSensitive(object, key);
}

static inline const cJSON *json_extension(const cJSON *object, const char *name) {
    return json_get(json_get(object, "extensions"), name);
}

static inline const char *json_text(const cJSON *object, const char *key) {
    return cJSON_IsString(json_get(object, key)) ? json_get(object, key)->valuestring : "";
}

/// -1 for anything but a whole number that could be a size.
static inline int json_size(const cJSON *number) {
    return number && cJSON_IsNumber(number) && number->valuedouble >= 0 && number->valuedouble < 1 << 30 &&
                   number->valuedouble == number->valueint
               ? number->valueint
               : -1;
}

static inline int json_int(const cJSON *object, const char *key, int usual) {
    return json_get(object, key) ? json_size(json_get(object, key)) : usual;
}

static inline float json_float(const cJSON *number, float usual) {
    return number && cJSON_IsNumber(number) && fabs(number->valuedouble) < 1e30 ? (float)number->valuedouble : usual;
}

/// Leaves those that are absent as they are.
static inline void json_floats(const cJSON *list, float *numbers, int count) {
    const cJSON *number = cJSON_IsArray(list) ? list->child : NULL;
    for (int i = 0; number && i < count; i++, number = number->next)
        numbers[i] = json_float(number, numbers[i]);
}

/// The row that a number points at; or NULL, with the error worded.
Row *fray_gltf_row(Gltf *gltf, Table table, const cJSON *number);

/// Counts towards the limit on all that is unpacked.
bool fray_gltf_spend(Gltf *gltf, size_t bytes);
bool fray_gltf_view(Gltf *gltf, const cJSON *number, Span *span);

/// Embedded data, or a file. `is_missing` is set if the fault is only that the file is not there.
bool fray_gltf_fetch(Gltf *gltf, const char *uri, FrayBytes *bytes, bool *is_missing);

/// An accessor's numbers, for `free`. Whole ones are exact, up to the limit on vertices.
typedef struct Numbers {
    float *items;
    int count, width;
} Numbers;

/// Its elements must have from `least` to `most` numbers each.
bool fray_gltf_numbers(Gltf *gltf, const cJSON *number, int least, int most, Numbers *numbers);

/// How a material colours a primitive.
typedef struct Paint {
    FraySurface surface;
    float colour[4]; ///< Linear.
    int uv_set;
    float uv_offset[2], uv_scale[2], uv_turn;
} Paint;

/// `number` may be NULL.
bool fray_gltf_paint(Gltf *gltf, const cJSON *number, Paint *paint);

/// Where a mesh's vertices find their joints.
typedef struct Rigging {
    int first_joint, joint_count; ///< With no skin, the count is 0 and the first is the node's own.
} Rigging;

bool fray_gltf_add_mesh(Gltf *gltf, const cJSON *node, Rigging rigging);
bool fray_gltf_add_animations(Gltf *gltf);

/// From sixteen numbers, column after column.
static inline FrayMatrix matrix_of_columns(const float *m) {
    return (FrayMatrix){{m[0], m[1], m[2]}, {m[4], m[5], m[6]}, {m[8], m[9], m[10]}, {m[12], m[13], m[14]}};
}

/// Gives a node the parts of a matrix that has no shear.
void fray_node_take_matrix(FrayNode *node, FrayMatrix matrix);
