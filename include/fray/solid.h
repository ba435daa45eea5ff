// Exact solids that break anywhere: their shapes and materials, and the pieces that they come apart into.
// The calls that build, break and read them are in fray/scene.h. Lengths are in metres.
#ifndef FRAY_SOLID_H
#define FRAY_SOLID_H

#include "fray/base.h"

#ifdef __cplusplus
extern "C" {
#endif

/// Solids are diced on a grid of this side, so that a hit costs the same on any size of building.
#define FRAY_SOLID_CELL_M 2.0f

/// No point, radius or reach given to a scene may be larger.
#define FRAY_SCENE_MAX_M 2000.0f

enum {
    FRAY_MAX_PLANES = 40,
    FRAY_MAX_MATERIALS = 64,
    FRAY_MAX_SOLID_CELLS = 100000, ///< Standing in one scene.
    FRAY_MAX_SHARDS = 8000,        ///< Past it, the smallest crumble to dust.
    FRAY_MAX_COLLIDERS = 24,       ///< Of one falling piece.
    FRAY_MAX_PUNCTURES = 5,
};

/// The points for which dot(normal, point) <= offset. The normal need not be a unit.
typedef struct FrayPlane {
    FrayVec3 normal;
    float offset;
} FrayPlane;

/// A convex shape: what lies behind all its planes.
typedef struct FrayShape {
    FrayPlane planes[FRAY_MAX_PLANES];
    int count;
    const char *fault; ///< Set by the makers below if their input was bad. Whoever is given the shape reports it.
} FrayShape;

FrayShape fray_shape_box(FrayVec3 low, FrayVec3 high);

/// A cylinder or a cone, with flat sides. The radii are to the middles of the sides; one of them may be 0.
FrayShape fray_shape_cylinder(FrayVec3 from, FrayVec3 to, float from_radius_m, float to_radius_m, int sides);

/// A flat convex outline, in either order, swept along a vector.
FrayShape fray_shape_prism(const FrayVec3 *corners, int count, FrayVec3 sweep);

/// The same shape, somewhere else.
FrayShape fray_shape_posed(FrayShape shape, FrayPose pose);

typedef enum FrayFracture {
    FRAY_FRACTURE_LUMPS,
    FRAY_FRACTURE_SPLINTERS, ///< Along the grain.
    FRAY_FRACTURE_PLATES,
    FRAY_FRACTURE_PANE, ///< It cracks, then shatters whole. It is seen through, and holds up nothing but other panes.
} FrayFracture;

typedef struct FrayMaterialDef {
    FrayFracture fracture;
    float density_kg_m3;
    float reach;   ///< A blast breaks it within this many radii; from 0.05 to 4.
    float shard_m; ///< The width of its shards, in a blast that reaches 1 m.
    float bounce;  ///< From 0 to 1.
} FrayMaterialDef;

/// The materials that every scene starts with.
enum { FRAY_STONE, FRAY_WOOD, FRAY_METAL, FRAY_GLASS, FRAY_BUILT_IN_MATERIALS };

/// How the game draws a solid's outer faces. The library only carries a paint, so another renderer may put any 32 bits
/// of its own there.
typedef enum FrayPattern {
    FRAY_PATTERN_PLAIN,
    FRAY_PATTERN_ASHLAR,
    FRAY_PATTERN_BRICK,
    FRAY_PATTERN_PLASTER,
    FRAY_PATTERN_TILES,
    FRAY_PATTERN_TIMBER,
    FRAY_PATTERN_BOARDS,
    FRAY_PATTERN_PLATES,
    FRAY_PATTERN_LEAVES,
    FRAY_PATTERNS
} FrayPattern;

#define FRAY_PAINT(pattern, rgb) ((uint32_t)(pattern) << 24 | (rgb))

typedef struct FraySolidDef {
    FrayShape shape;
    int material;
    FrayVec3 grain; ///< Zero for the way that it is longest.
    uint32_t paint; ///< 0 for the material's own look.
} FraySolidDef;

/// A solid as it was added. Its shards still belong to it.
typedef struct FraySolid {
    int material;
    FrayFracture fracture;
    uint32_t paint;
    FrayVec3 centre, grain;
    FrayVec3 normal; ///< Of its largest face.
    float radius_m;
    FrayVec3 punctures[FRAY_MAX_PUNCTURES]; ///< Where rounds went through a pane.
    int puncture_count;
} FraySolid;

/// Names a piece for as long as it exists, and is never used again. 0 is none.
typedef uint64_t FrayPieceId;

/// A small number that no two pieces have at once, for keeping your own data in an array.
static inline uint32_t fray_piece_slot(FrayPieceId id) {
    return (uint32_t)id;
}

typedef enum FrayPieceKind {
    FRAY_PIECE_STANDING, ///< One cell of what has a path to the ground. It never moves.
    FRAY_PIECE_FALLING,  ///< A part that lost that path, whether it falls or lies.
    FRAY_PIECE_SHARD,
} FrayPieceKind;

typedef struct FrayPiece {
    FrayPieceId id;
    FrayPieceKind kind;
    uint32_t revision; ///< Grows when its mesh or colliders change.
    FrayMotion motion; ///< The position is its centre of mass, or the middle of a standing cell.
    FrayVec3 origin;   ///< Where that point was when built. Adding it to the mesh's points keeps textures in place.
    float radius_m;
    double volume_m3;
    float mass_kg, bounce;
    uint32_t solid; ///< That its largest part belongs to.
} FrayPiece;

typedef struct FrayTriangle {
    uint32_t corners[3]; ///< Anticlockwise from outside.
    FrayVec3 normal;
    uint32_t solid;
    bool is_fresh;  ///< Made by a cut, so it shows the inside of the material.
    bool is_hidden; ///< Covered by more matter, so it need not be drawn.
} FrayTriangle;

/// A piece's surface in its own space: closed convex shells that do not overlap. Zero is the empty mesh.
typedef struct FraySolidMesh {
    FRAY_LIST(FrayVec3) points;
    FRAY_LIST(FrayTriangle) triangles;
} FraySolidMesh;

void fray_solid_mesh_free(FraySolidMesh *mesh);

/// What a piece collides as, in its own space: the convex hulls of runs of points. Zero is the empty set.
typedef struct FrayColliders {
    FRAY_LIST(FrayVec3) points;
    FRAY_LIST(uint32_t) ends; ///< One past each run's last point.
} FrayColliders;

void fray_colliders_free(FrayColliders *colliders);

typedef enum FrayPieceChange {
    FRAY_PIECE_ADDED = 1 << 0,
    FRAY_PIECE_RESHAPED = 1 << 1,
    FRAY_PIECE_WOKEN = 1 << 2, ///< It was pushed, or stopped resting.
    FRAY_PIECE_REMOVED = 1 << 3,
} FrayPieceChange;

typedef struct FrayPieceNews {
    FrayPieceId id;
    unsigned changes; ///< All that happened to it.
} FrayPieceNews;

typedef enum FrayBreakKind {
    FRAY_BREAK_BLAST,   ///< Of one material.
    FRAY_BREAK_BITE,    ///< With no volume, the cell is too finely cut for another: paint a mark.
    FRAY_BREAK_CRACK,   ///< A pane has a new puncture.
    FRAY_BREAK_SHATTER, ///< Of a pane.
    FRAY_BREAK_LOOSE,   ///< A part began to fall.
    FRAY_BREAK_CRUMB,   ///< A bit too small for a shard became dust.
} FrayBreakKind;

/// Something to show with particles and sound.
typedef struct FrayBreak {
    FrayBreakKind kind;
    FrayVec3 point;
    FrayVec3 direction; ///< That the debris goes in; a unit, or zero.
    float volume_m3;
    uint32_t solid;
} FrayBreak;

/// Every cubic metre that was built is in one of the other four.
typedef struct FrayTally {
    double built_m3, standing_m3, falling_m3, shards_m3, dust_m3;
    int cells, falling, shards;
    int moving;
    uint32_t solids; ///< How many have been added, which is the number of the next.
} FrayTally;

#ifdef __cplusplus
}
#endif

#endif
