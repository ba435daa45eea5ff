// Structures: buildings that carry their own load, and topple or pancake when they no longer can. A scene has one set
// of them, which its damage and its rays reach. Lengths are in metres, and the ground is y = 0. See docs/library.md.
#ifndef FRAY_STRUCTURE_H
#define FRAY_STRUCTURE_H

#include "fray/formats.h"

#ifdef __cplusplus
extern "C" {
#endif

enum {
    FRAY_MAX_STRUCTURES = 20000,
    FRAY_MAX_VOLUMES = 256,         ///< Of one structure.
    FRAY_MAX_CORNERS = 16,          ///< Of one volume's outline.
    FRAY_MAX_STRUCTURE_SIDE = 1000, ///< In cells.
    FRAY_MAX_STRUCTURE_CELLS = 4 << 20,
    FRAY_MOVING_PARTS = 256, ///< Past it, the smallest crumble.
    FRAY_MAX_PARTS = 1500,   ///< Moving or at rest; likewise.
};

/// What an intact structure's worst level can carry, as a multiple of its load.
#define FRAY_SAFETY_FACTOR 3.4f

/// The strength of a level in tension, as a share of that in compression.
#define FRAY_TENSILE_SHARE 0.15f

typedef enum FrayFabric {
    FRAY_FABRIC_CONCRETE,
    FRAY_FABRIC_STEEL,
    FRAY_FABRIC_STONE,
    FRAY_FABRIC_BRICK,
    FRAY_FABRIC_WOOD,
    FRAY_FABRIC_GLASS,
    FRAY_FABRICS
} FrayFabric;

typedef enum FrayInterior {
    FRAY_SOLID_THROUGH,
    FRAY_ROOMS,          ///< A shell, a slab for each storey, and columns.
    FRAY_ROOMS_AND_CORE, ///< The core goes through all rooms above and below it too.
} FrayInterior;

/// An upright prism, which may narrow, lean and twist on its way up. Zero for any of those is none.
typedef struct FrayVolume {
    FrayVec3 base; ///< The middle of its bottom.
    FrayVec3 size;
    FrayFabric fabric;
    uint32_t paint; ///< The caller's own.
    FrayInterior interior;
    int sides;              ///< 0 for 4.
    float yaw, twist;       ///< In radians. The second is at most 0.2.
    float taper_x, taper_z; ///< The share of its width that the top lacks. Below 0, it flares.
    float lean_x_m, lean_z_m;
} FrayVolume;

/// Its outline at a share of its height, anticlockwise from above. Returns the number of corners.
int fray_volume_outline(const FrayVolume *volume, float share, FrayVec3 corners[FRAY_MAX_CORNERS]);

typedef enum FrayStanding {
    FRAY_BREAKABLE,
    FRAY_FLIMSY, ///< It stops nothing heavy.
    FRAY_UNBREAKABLE,
    FRAY_STAND_IN, ///< Its first hit removes it, and has the scene's `build_solids` put solids there.
} FrayStanding;

typedef struct FrayStructureDef {
    /// Where they overlap, the later stays. Cells are spaced to fit the first, and other plain rooms are moved to fit
    /// the cells.
    const FrayVolume *volumes;
    int volume_count;
    float storey_m; ///< 0 for 3.6.
    FrayStanding standing;
    uint32_t tag; ///< The caller's own.
    /// If set, it takes the shape of this model, scaled to the height of its one volume and with the paint of each
    /// voxel's colour.
    const FrayVox *model;
} FrayStructureDef;

/// Who has a cell. The numbers between are those of parts that have come loose.
enum { FRAY_CELL_GONE, FRAY_CELL_STANDING, FRAY_CELL_ROOM = 254, FRAY_CELL_OUTSIDE };

/// Read only. It stays where it is for as long as its scene does.
typedef struct FrayStructure {
    uint32_t number, tag; ///< The first counts from 0, in the order added.
    FrayStanding standing;
    const FrayVolume *volumes;
    int volume_count;
    bool is_model;
    FrayBox box;

    FrayVec3 corner, cell_m;
    FrayCell size;
    int storey_layers;
    /// A byte for each cell, x fastest and then z. NULL until it is awake, and again once it is gone.
    const uint8_t *owners;
    const float *utilisations; ///< Likewise, for each layer: its stress over its strength.
    bool is_gone;

    float height_m, utilisation; ///< Of what still stands; the second is the worst layer's.
    float standing_share;
    size_t loose_cells; ///< That had no path to the ground when it woke, and were dropped.
    bool has_fallen;
    FrayVec3 fallen_centre; ///< Of the mass that has broken off.
} FrayStructure;

/// Cells that have come loose together. They keep their places in their structure's grid.
typedef struct FrayStructurePart {
    const FrayStructure *structure;
    uint8_t owner;
    FrayMotion motion; ///< Of its centre of mass.
    FrayVec3 origin;   ///< Where that point was built.
    FrayCell low, high;
    float mass_kg, radius_m;
} FrayStructurePart;

typedef struct FrayStructures FrayStructures;

/// Bad input changes nothing. A model wakes at once.
const FrayStructure *fray_structures_add(FrayStructures *all, const FrayStructureDef *def, FrayError *error);

/// NULL past the last.
const FrayStructure *fray_structures_at(const FrayStructures *all, uint32_t number);

/// The next part, from NULL to NULL. Parts last until the scene next changes.
const FrayStructurePart *fray_structures_next_part(const FrayStructures *all, const FrayStructurePart *after);
/// The part that holds a structure's cells of that owner; NULL for those that stand or are gone, or for no structure.
const FrayStructurePart *fray_structures_part(const FrayStructures *all, const FrayStructure *structure, int owner);

/// Visits those, not gone, whose boxes meet a box.
void fray_structures_visit(const FrayStructures *all, FrayBox box,
                           void (*visit)(void *context, const FrayStructure *structure), void *context);

/// Wakes one now, as a hit would in time.
bool fray_structures_wake(FrayStructures *all, uint32_t number, FrayError *error);

/// Makes all that stands of one a loose part, such as a wreck, wherever it was built. The point `built` goes to the
/// motion's position.
bool fray_structures_throw(FrayStructures *all, uint32_t number, FrayVec3 built, const FrayMotion *motion,
                           FrayError *error);

/// Removes the cells whose centres lie in a box.
bool fray_structures_cut(FrayStructures *all, FrayBox box, FrayError *error);

/// Parts outside this, on the level, find no ground and sink. At first it is everywhere.
void fray_structures_set_land(FrayStructures *all, FrayBox land);

/// The shortest move that takes a ball out of whatever it is deepest in; zero if it is free.
FrayVec3 fray_structures_way_out(const FrayStructures *all, FrayVec3 centre, float radius_m, bool minds_flimsy);

typedef struct FrayStructureHit {
    const FrayStructure *structure;
    uint8_t owner;
    float distance_m;
    FrayVec3 normal;
} FrayStructureHit;

bool fray_structures_trace(const FrayStructures *all, FrayVec3 origin, FrayVec3 direction, float reach_m,
                           FrayStructureHit *hit);

/// A run of cells along x that changed hands. With no cells, the structure woke or is gone.
typedef struct FrayCellEdit {
    uint32_t structure, first;
    uint16_t count;
    uint8_t owner;
    bool opens_faces;
} FrayCellEdit;

typedef enum FrayShockKind {
    FRAY_SHOCK_CARVED,
    FRAY_SHOCK_GROAN,   ///< A level is above 60% of its strength.
    FRAY_SHOCK_FAILED,  ///< A level gave way, or a hinge snapped.
    FRAY_SHOCK_CRUSHED, ///< By something falling.
    FRAY_SHOCK_CRUMB,   ///< Too small for a part, or over the budget.
    FRAY_SHOCK_SUNK,
} FrayShockKind;

/// Something to show with dust, rubble and sound.
typedef struct FrayShock {
    FrayShockKind kind;
    const FrayStructure *structure;
    FrayVec3 point, velocity;
    float radius_m, volume_m3;
} FrayShock;

typedef struct FrayStructureChanges {
    /// In order. Applying them to a copy of each structure's owners, taken as it woke, keeps the copy exact.
    const FrayCellEdit *edits;
    size_t edit_count;
    const FrayShock *shocks;
    size_t shock_count;
} FrayStructureChanges;

/// Since fray_scene_forget_changes.
FrayStructureChanges fray_structures_changes(const FrayStructures *all);

enum { FRAY_STRUCTURE_CHUNK = 16 };

/// Faces of cells, merged. Those that the volumes' own surfaces cover are left out.
typedef struct FrayCellFace {
    FrayCell cell;         ///< The lowest.
    uint8_t axis;          ///< That it is square to: 0 for x, 1 for y, 2 for z.
    bool is_upper;         ///< It looks along that axis, and not against it.
    uint8_t width, height; ///< In cells, along the next two axes.
    uint8_t beyond;        ///< FRAY_CELL_ROOM, FRAY_CELL_OUTSIDE, or FRAY_CELL_GONE if it is broken.
    FrayFabric fabric;
    uint32_t paint;
} FrayCellFace;

typedef FRAY_LIST(FrayCellFace) FrayCellFaces;

/// Appends those of a chunk of an awake structure, which is FRAY_STRUCTURE_CHUNK cells a side.
bool fray_structure_mesh(const FrayStructure *structure, FrayCell chunk, FrayCellFaces *faces, FrayError *error);
void fray_cell_faces_free(FrayCellFaces *faces);

/// A rectangle of a level's cross-section.
typedef struct FrayStrip {
    float x0, x1, z0, z1;
} FrayStrip;

typedef struct FraySection {
    float area, x, z;  ///< Its centroid.
    float peak, least; ///< Stresses, of which compression is above 0.
    float thinnest_m;  ///< The width of a plain wall that is as easily bent.
    bool has_cracked;
} FraySection;

/// The stress under a weight whose centre is above x, z. What is pulled harder than `tensile` cracks, and is cut from
/// the strips. If that leaves nothing, the peak is infinite.
FraySection fray_section_solve(FrayStrip *strips, size_t count, float weight, float x, float z, float tensile);

#ifdef __cplusplus
}
#endif

#endif
