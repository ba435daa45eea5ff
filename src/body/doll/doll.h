// The inside of a doll, and what the files that make one share.
#pragma once

#include "base/affine.h"
#include "base/json.h"
#include "base/memory.h"
#include "fray/body/doll.h"

enum { MAX_RINGS = 96, MAX_OUTLINE = 24, MAX_CHAIN = 6, MAX_SOFT_PARTS = 12, MAX_GARMENTS = 6, FLESH_LAYERS = 2 };

/// One repeat of plain knitting, which is eight stitches across.
#define KNIT_REPEAT_M 0.34f

typedef struct Weights {
    uint8_t bones[2];
    float second;
} Weights;

static inline Vec3 skinned_point(const FrayMatrix *matrices, Weights weights, Vec3 point) {
    return v3_lerp(affine_point(&matrices[weights.bones[0]], point), affine_point(&matrices[weights.bones[1]], point),
                   weights.second);
}

static inline Vec3 skinned_direction(const FrayMatrix *matrices, Weights weights, Vec3 direction) {
    return v3_lerp(affine_direction(&matrices[weights.bones[0]], direction),
                   affine_direction(&matrices[weights.bones[1]], direction), weights.second);
}

/// A vertex of the surface near a joint, and its root on the bone.
typedef struct FleshPoint {
    Vec3 point, root;
    Weights weights;
    bool is_free; ///< Those at the ends of a bending stretch stay put.
    float volumes[FLESH_LAYERS];
} FleshPoint;

/// Under a triangle, each layer has three tetrahedra. The corners are in order, so that neighbours share their faces.
typedef struct Wedge {
    uint16_t corners[3];
    int16_t sign;
} Wedge;

typedef struct SoftPart {
    int first_flesh, flesh_end, first_wedge, wedge_end;
    float volume;
} SoftPart;

typedef struct Stitch {
    Vec3 rest;           ///< Where it hangs.
    Vec3 parent, normal; ///< The trunk's surface under it.
    Weights weights;
    float tie;              ///< From 1 at a cuff to 0 where it hangs free.
    float across_m, down_m; ///< To the neighbour before it, and the one above.
    float leash_m;          ///< To the top of its column.
    float creases[2];       ///< Painted across and down, from 0 to 1.
    bool is_past_hem;
} Stitch;

typedef struct Garment {
    int first, columns, rows, fitted_rows;
    float gap_m;
    bool is_lined;
    uint32_t colliders; ///< A bit for each of the ragdoll's bones.
} Garment;

/// One row of a part's shape, for an editor to take hold of.
typedef struct Knot {
    int part, row;
    Vec3 point;
    Vec3 ways[3]; ///< How the point moves for a unit of each of the row's first numbers.
} Knot;

typedef FRAY_LIST(uint16_t) Indices;

typedef struct Doll {
    FrayDoll doll;
    Vec3 radii[FRAY_DOLL_MAX_BONES]; ///< Zero for a bone that touches nothing.
    float sizes[FRAY_DOLL_MAX_BONES];
    FRAY_LIST(FrayClip) clips;
    FRAY_LIST(FrayBonePose) frames;
    FRAY_LIST(FrayDollVertex) vertices;
    Indices indices, coarse;
    FRAY_LIST(FleshPoint) flesh;
    FRAY_LIST(Wedge) wedges;
    FRAY_LIST(Knot) knots;
    SoftPart soft_parts[MAX_SOFT_PARTS];
    int soft_part_count;
    Stitch stitches[FRAY_DOLL_MAX_CLOTH];
    Garment garments[MAX_GARMENTS];
    int garment_count;
} Doll;

/// The bones that a part follows, each from its joint to the next.
typedef struct Chain {
    int bones[MAX_CHAIN];
    int count;
    float blend_m;
} Chain;

/// A circle of a tube, as a centre and two radii.
typedef struct Hoop {
    Vec3 centre, a, b;
} Hoop;

typedef struct Tube {
    Hoop hoops[MAX_RINGS];
    int count;
    Chain chain;
    FrayDollVertex look; ///< Its colour, stuff, flags and stage.
    bool is_soft;
} Tube;

/// The body's main tube, which stands upright. Other parts can be placed on its surface.
typedef Tube Trunk;

typedef struct TrunkSpot {
    Vec3 point, normal;
} TrunkSpot;

/// At an angle from the front, towards the right, and a height above the first bone.
TrunkSpot fray_trunk_spot(const Doll *doll, const Trunk *trunk, float degrees, float height_m);

Weights fray_chain_weigh(const FraySkeleton *skeleton, const Chain *chain, Vec3 point);
bool fray_doll_add_tube(Doll *doll, const Tube *tube, FrayError *error);
bool fray_doll_add_coil(Doll *doll, const Trunk *trunk, FrayError *error);

/// The vertices from `first` on, row after row.
typedef struct Grid {
    size_t first;
    int columns;
    int coarse_step; ///< The coarse body takes every so many rows and columns; or with 0, none.
    bool is_reversed;
} Grid;

/// Joins them into triangles.
bool fray_doll_add_grid(Doll *doll, Grid grid, FrayError *error);

/// Grows tetrahedra under those of a tube's vertices that bend.
bool fray_doll_add_flesh(Doll *doll, const Tube *tube, size_t first_vertex, int around, FrayError *error);

/// An object of the file. After a fault all reads give their defaults, and the first fault stands.
typedef struct Fields {
    const cJSON *object;
    FrayError *error;
    bool failed;
} Fields;

/// `known` lists the keys that it may have, with a space before and after each.
Fields fray_fields_of(const cJSON *object, const char *known, FrayError *error);
void fray_fields_fail(Fields *fields, const char *key, const char *problem);
bool fray_field_flag(Fields *fields, const char *key);
float fray_field_number(Fields *fields, const char *key, float usual, float low, float high);

/// A list of `least` to `most` numbers, each within `limit` of zero. Returns how many: 0 if the key is absent.
int fray_field_numbers(Fields *fields, const char *key, int least, int most, float limit, float *numbers);
Vec3 fray_field_point(Fields *fields, const char *key, Vec3 usual);

/// A list of up to `most` such lists, each padded with zeros to `width`.
int fray_field_rows(Fields *fields, const char *key, int most, int least_width, int width, float limit, float *numbers);

/// -1 if the key is absent.
int fray_field_bone(Fields *fields, const char *key, const FraySkeleton *skeleton);
int fray_field_bones(Fields *fields, const char *key, const FraySkeleton *skeleton, int most, int *bones);

extern const char *const fray_stuff_names[FRAY_STUFFS];

/// "stuff", "yarn" and "colour".
FrayDollVertex fray_field_look(Fields *fields);

/// A smooth curve through evenly spaced rows, at a place from 0 to the last row; or, for a loop, to `count`.
void fray_rows_sample(const float *rows, int count, int width, bool loops, float place, float *row);

/// How far a frame must be lifted to stand on the ground, were its first bone not shifted up or down.
float fray_doll_lift_m(const Doll *doll, const FrayBonePose *frame);

enum { MAX_KEYS = 32, KEY_WIDTH = 6 };

/// From a key's pitch, yaw and roll in degrees, and its shift.
FrayBonePose fray_key_pose(const float key[KEY_WIDTH]);

/// Each Left bone has a Right one, and the rest are their own twins.
int fray_skeleton_twin(const FraySkeleton *skeleton, int bone);

/// Makes a part of the vertices from `first` on.
bool fray_doll_name_part(Doll *doll, size_t first, const char *name, FrayError *error);

// The sections of the file, in the order that they are read.
bool fray_doll_read_bones(Doll *doll, const cJSON *section, FrayError *error);
bool fray_doll_read_parts(Doll *doll, const cJSON *section, Trunk *trunk, FrayError *error);
bool fray_doll_read_garments(Doll *doll, const cJSON *section, const Trunk *trunk, FrayError *error);
bool fray_doll_read_clips(Doll *doll, const cJSON *section, FrayError *error);
