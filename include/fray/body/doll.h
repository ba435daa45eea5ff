// Dolls: whole bodies from .body files, with bones, clips, a ragdoll, a soft skin and cloth. See docs/bodies.md.
#ifndef FRAY_BODY_DOLL_H
#define FRAY_BODY_DOLL_H

#include "fray/body/ragdoll.h"

#ifdef __cplusplus
extern "C" {
#endif

enum {
    FRAY_DOLL_VERSION = 1,
    FRAY_DOLL_MAX_BYTES = 1 << 20,
    FRAY_DOLL_MAX_BONES = 32,
    FRAY_DOLL_MAX_JIGGLES = 12,
    FRAY_DOLL_MAX_FLESH = 2048,
    FRAY_DOLL_MAX_CLOTH = 192,
    FRAY_DOLL_MAX_PARTS = 128, ///< Garments included.
    FRAY_DOLL_YARNS = 4,
};

/// What a part is made of. Those before FELT are knitted.
typedef enum FrayStuff {
    FRAY_STUFF_KNIT,
    FRAY_STUFF_CABLE,
    FRAY_STUFF_LACE,
    FRAY_STUFF_TIGHT,
    FRAY_STUFF_RIB,
    FRAY_STUFF_FELT,
    FRAY_STUFF_FLUFF,
    FRAY_STUFF_SHINY,
    FRAY_STUFF_LIT,
    FRAY_STUFF_GAUZE,
    FRAY_STUFFS
} FrayStuff;

typedef enum FrayDollFlag {
    FRAY_DOLL_TEARS = 1 << 0,
    FRAY_DOLL_TRUNK = 1 << 1, ///< It wears the pattern.
    FRAY_DOLL_FLESH = 1 << 2, ///< `slot` is its place among the offsets of fray_doll_flex.
    FRAY_DOLL_CLOTH = 1 << 3, ///< `slot` is its place among the vertices of fray_cloth_shape.
    FRAY_DOLL_COIL = 1 << 4,  ///< Of the yarn that the trunk unravels into.
} FrayDollFlag;

typedef struct FrayDollVertex {
    FrayVec3 point, normal;
    float u, v;  ///< In repeats of eight stitches.
    float hem_m; ///< How far inside a cloth's free edge.
    uint8_t red, green, blue;
    uint8_t yarn; ///< From 1 to FRAY_DOLL_YARNS if the wearer's colour multiplies this one, and otherwise 0.
    uint8_t bones[2];
    uint8_t weight; ///< Of the second bone, out of 255.
    uint8_t stuff;
    uint8_t flags;
    uint8_t stage; ///< It shows from this stage of tearing on.
    uint8_t part;
    uint16_t slot;
} FrayDollVertex;

/// Read only. Any number of wearers can share one.
typedef struct FrayDoll {
    char name[FRAY_NAME_SIZE];
    uint32_t hash; ///< Of what the file says, however it is spaced.
    FrayRig rig;
    FrayRagdollDef ragdoll, jiggle;
    float height_m; ///< To the top of the trunk.
    const FrayDollVertex *vertices;
    const uint16_t *indices;
    int vertex_count, index_count;
    int coil_index_count;   ///< These follow the others.
    int coarse_index_count; ///< And these follow those: the body again with few triangles, for afar and for shadows.
    int flesh_count, cloth_count;
    char part_names[FRAY_DOLL_MAX_PARTS][FRAY_NAME_SIZE];
    int part_count;
} FrayDoll;

/// `base` is the text of the body that this one builds on if it says so, and may be NULL. The game's classes build on
/// mitten.body, which is installed beside them in share/fray/bodies.
FrayDoll *fray_doll_parse(const char *text, const char *base, FrayError *error);
FrayDoll *fray_doll_load(const char *path, const char *base, FrayError *error);
void fray_doll_destroy(FrayDoll *doll);

/// The second pass of skinning: how far each flesh vertex must move, after its weights, to keep each part's volume.
void fray_doll_flex(const FrayDoll *doll, const FrayMatrix *matrices, FrayVec3 *offsets);

/// One wearer's scarves and capes. Plain data; zero hangs as at rest.
typedef struct FrayCloth {
    FrayVec3 points[FRAY_DOLL_MAX_CLOTH], velocities[FRAY_DOLL_MAX_CLOTH];
    FrayVec3 anchor;
    bool is_draped;
} FrayCloth;

typedef struct FrayClothStep {
    float seconds;
    FrayVec3 wind; ///< In metres a second.
    float floor_m;
} FrayClothStep;

typedef struct FrayClothVertex {
    FrayVec3 point, normal;
    float shift[2];   ///< To add to u and v, where the cloth slides over the body.
    float stretch[2]; ///< Along u and v: 1 at rest, and less where it bunches into creases.
} FrayClothVertex;

void fray_cloth_step(FrayCloth *cloth, const FrayDoll *doll, const FrayMatrix *matrices, FrayClothStep step);
void fray_cloth_shape(const FrayCloth *cloth, const FrayDoll *doll, const FrayMatrix *matrices,
                      FrayClothVertex *vertices);

#ifdef __cplusplus
}
#endif

#endif
