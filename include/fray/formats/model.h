// Triangle models with skins and animations, to and from glTF 2.0. See docs/formats.md.
#ifndef FRAY_FORMATS_MODEL_H
#define FRAY_FORMATS_MODEL_H

#include "fray/base.h"

#ifdef __cplusplus
extern "C" {
#endif

enum {
    FRAY_MODEL_MAX_BYTES = 256 << 20, ///< Of each file, and of all that is unpacked.
    FRAY_MODEL_MAX_VERTICES = 4 << 20,
    FRAY_MODEL_MAX_TRIANGLES = 4 << 20,
    FRAY_MODEL_MAX_NODES = 8192,
    FRAY_PICTURE_MAX_SIDE = 8192,
    FRAY_MODEL_NAME_SIZE = 64,
};

/// Red, green, blue and straight alpha, from the top left.
typedef struct FrayPicture {
    uint8_t *pixels;
    int width, height;
} FrayPicture;

/// From PNG, JPEG or WebP.
bool fray_picture_decode(const FrayBytes *file, FrayPicture *picture, FrayError *error);
bool fray_picture_encode(const FrayPicture *picture, FrayBytes *png, FrayError *error);
bool fray_picture_create(int width, int height, FrayPicture *picture, FrayError *error);
bool fray_picture_resize(FrayPicture *picture, int width, int height, FrayError *error);
void fray_picture_free(FrayPicture *picture);

/// Every vertex is skinned: it goes where its joints' matrices put it, by weights that add up to 1.
typedef struct FrayModelVertex {
    FrayVec3 point, normal;
    float u, v;
    float weights[4];
    uint16_t joints[4];
    uint8_t colour[4]; ///< In sRGB.
    uint8_t tags[4];   ///< The caller's own. Files give zeros.
} FrayModelVertex;

typedef struct FrayNode {
    char name[FRAY_MODEL_NAME_SIZE];
    int parent; ///< An earlier node, or -1.
    FrayVec3 translation, scale;
    FrayQuat rotation;
} FrayNode;

/// A mesh with no skin has a joint too, on its own node, which is no bone.
typedef struct FrayJoint {
    int node;
    FrayMatrix inverse_bind;
    bool is_bone;
} FrayJoint;

typedef enum FrayTextureKind {
    FRAY_TEXTURE_COLOUR,
    FRAY_TEXTURE_NORMAL,
    FRAY_TEXTURE_ROUGHNESS_METAL,
    FRAY_TEXTURE_KINDS
} FrayTextureKind;

typedef struct FraySurface {
    int images[FRAY_TEXTURE_KINDS]; ///< Or -1. Any plain colour is already in the vertices.
    float metal, roughness;
    bool has_alpha, two_sided;
} FraySurface;

typedef struct FrayModelPart {
    char name[FRAY_MODEL_NAME_SIZE];
    size_t first_index, index_count;
    FraySurface surface;
} FrayModelPart;

typedef enum FrayChannelKind { FRAY_CHANNEL_TRANSLATION, FRAY_CHANNEL_ROTATION, FRAY_CHANNEL_SCALE } FrayChannelKind;

/// `count` keys in the model's, each a time and four numbers.
typedef struct FrayChannel {
    int node;
    FrayChannelKind kind;
    size_t first, count;
    bool steps;
} FrayChannel;

typedef struct FrayKey {
    float time_s;
    FrayQuat value;
} FrayKey;

typedef struct FrayAnimation {
    char name[FRAY_MODEL_NAME_SIZE];
    size_t first_channel, channel_count;
    float length_s;
} FrayAnimation;

/// The default scene of a file.
typedef struct FrayModel {
    FRAY_LIST(FrayModelVertex) vertices;
    FRAY_LIST(uint32_t) indices; ///< Anticlockwise, before any joint reflects them.
    FRAY_LIST(FrayModelPart) parts;
    FRAY_LIST(FrayNode) nodes;
    FRAY_LIST(FrayJoint) joints;
    FRAY_LIST(FrayBytes) images; ///< As files.
    FRAY_LIST(FrayAnimation) animations;
    FRAY_LIST(FrayChannel) channels;
    FRAY_LIST(FrayKey) keys;
    int bone_count;                  ///< Distinct nodes, over all skins.
    char kind[FRAY_MODEL_NAME_SIZE]; ///< From `extras.fray`, like the next; or empty.
    char socket[FRAY_MODEL_NAME_SIZE];
} FrayModel;

/// A .glb or .gltf, told by its content. Other files are read only from `folder` and below it; with NULL, none are.
FrayModel *fray_gltf_decode(const uint8_t *data, size_t size, const char *folder, const FrayNotes *notes,
                            FrayError *error);
FrayModel *fray_gltf_load(const char *path, const FrayNotes *notes, FrayError *error);

/// A GLB with one primitive, from a model of one part whose nodes are its joints, and whose images are PNG.
/// Its animations go with it.
bool fray_glb_encode(const FrayModel *model, FrayBytes *glb, FrayError *error);
bool fray_glb_save(const char *path, const FrayModel *model, FrayError *error);

FrayModel *fray_model_copy(const FrayModel *model, FrayError *error);
void fray_model_destroy(FrayModel *model);

/// In any letter case, or by its number; or -1, with the near matches in the error.
int fray_model_find_animation(const FrayModel *model, const char *name, FrayError *error);

/// For fray_free: a skinning matrix for each joint, and after those each node's own. With -1 it is at rest.
FrayMatrix *fray_model_pose(const FrayModel *model, int animation, float time_s, FrayError *error);

/// Of a vertex, under such matrices.
FrayMatrix fray_model_skin(const FrayModelVertex *vertex, const FrayMatrix *matrices);

/// Moves the vertices to where such matrices have them, and turns the triangles that they reflect.
void fray_model_apply(FrayModel *model, const FrayMatrix *matrices);

/// The same, with one matrix for all.
void fray_model_transform(FrayModel *model, FrayMatrix matrix);

/// Of the triangles; under `matrices`, unless that is NULL.
FrayBox fray_model_box(const FrayModel *model, const FrayMatrix *matrices);

#ifdef __cplusplus
}
#endif

#endif
