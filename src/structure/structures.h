// All the structures of a scene. A cell never moves in its grid: it only changes hands, from what stands to a part, to
// a smaller part, and to nobody. So a split copies nothing, and memory does not grow as things break.
//
// When memory runs out, work goes on with what there is, and `is_starved` is set for the scene to report.
#pragma once

#include "base/archive.h"
#include "base/box.h"
#include "base/memory.h"
#include "base/random.h"
#include "fray/structure.h"
#include "voxel/cells.h"

#define STRUCTURES_M 2000.0f
#define GRAVITY 10.0f

enum { OWNERS = FRAY_CELL_ROOM, BUCKET_M = 32, BUCKETS_ACROSS = 128, SUPPORTS = 4, LANES = 64, MOST_PROBES = 200 };

/// A cell's kind is its place among its structure's coats, and these.
enum {
    KIND_COAT = 0x1ff,
    KIND_ROOMY = 1 << 9,
    KIND_PLUMB = 1 << 10,
    KIND_TIED = 1 << 11, ///< It was built beyond its fabric's reach, so it stays for as long as it is joined on.
};

typedef struct Coat {
    FrayFabric fabric;
    uint32_t paint;
} Coat;

typedef struct Level {
    float intact_area, intact_slenderness;
    float load_share; ///< Of the whole weight, that was above it when intact.
} Level;

typedef enum Phase { ASLEEP, SHAPING, FURNISHING, WEIGHING, TYING, AWAKE, GONE } Phase;

typedef struct Structure {
    FrayStructure info;
    FrayBox *boxes; ///< Of each volume.
    Phase phase;
    int cursor; ///< The next volume or layer, while it wakes.
    uint8_t *owners, *planes;
    uint16_t *kinds;
    Coat *coats;
    int coat_count;
    Level *levels;
    float *utilisations;
    uint16_t *slots; ///< For each owner, one more than its part's slot; or 0.
    float strength, cell_kg, fallen_kg;
    size_t intact_cells, standing_cells;
    int part_count;
    int changed_low, changed_high; ///< The standing layers that need checking, unless the first is above the second.
    int due_step, groan_step;
    int worst_layer;
} Structure;

typedef enum Fall { FALL_FREE, FALL_HINGED, FALL_PANCAKE } Fall;

typedef struct Support {
    uint32_t structure, stamp;
    uint8_t owner; ///< 0 for none.
} Support;

typedef struct Part {
    FrayStructurePart info; ///< With no structure, the slot is free.
    Structure *structure;
    size_t cells;
    FrayMatrix inertia; ///< For each kilogram, about its centre and in its structure's axes.
    Vec3 *probes;       ///< From its centre: the outermost cells, which are all of it that collides.
    int probe_count;
    float spacing_m;
    uint32_t stamp; ///< Changes whenever what lies on it must wake.
    bool is_stale;  ///< It has lost cells since it was measured.
    int shatters;   ///< How many more times it cracks of itself.

    Fall fall;
    Vec3 pivot, axis; ///< Of a hinge.
    float angle, snap_angle, rate;
    int front;              ///< Of a pancake: the lowest layer that it has crushed,
    float eaten, crushed_m; ///< the share of a layer of its own that is owed, and how far it had dropped then.
    float least_m;

    float age_s, still_s, calm_s; ///< The last is since it last crushed anything.
    Support supports[SUPPORTS];
} Part;

/// A capsule, or with no radius a box.
typedef struct Bite {
    Vec3 from, to;
    float radius_m, strength;
} Bite;

typedef struct Waiting {
    Structure *structure;
    Bite bite;
} Waiting;

typedef struct Placing {
    uint32_t structure, next; ///< The second is one more than a place among the placings, or 0.
} Placing;

/// Cells along x, and the sum of all that are joined to them.
typedef struct Run {
    uint16_t x0, x1, y, z; ///< The second is one past the last.
    uint32_t parent;
    int top;
    double cells, x, z_moment;
} Run;

typedef struct Bearing {
    FrayStrip strip;
    uint32_t root;
} Bearing;

typedef struct Contact {
    Part *part, *other;   ///< The second is NULL unless it moves too.
    Structure *structure; ///< That was met; NULL for the ground.
    uint8_t owner;
    Vec3 point, normal, tangents[2];
    float depth_m, closing_mps;
    float most, masses[3], impulses[3];
} Contact;

struct FrayStructures {
    FRAY_LIST(Structure *) all;
    FRAY_LIST(Placing) placings;
    uint32_t buckets[BUCKETS_ACROSS * BUCKETS_ACROSS];
    FRAY_LIST(Structure *) busy; ///< Waking, damaged or groaning, in the order that they became so.
    FRAY_LIST(Waiting) waiting;
    Part *parts; ///< FRAY_MAX_PARTS of them, once anything is awake.
    int part_end;
    uint64_t lanes[(FRAY_MAX_PARTS + 63) / 64][2][LANES]; ///< See nearby.c.
    FrayBox land;
    FrayRandom random;
    int step;
    uint32_t stamp;

    FRAY_LIST(FrayCellEdit) edits;
    FRAY_LIST(FrayShock) shocks;
    FRAY_LIST(Bite) trampled; ///< Where parts may have met solids, for the scene.

    FRAY_LIST(Run) runs;
    FRAY_LIST(Bearing) bearings;
    FRAY_LIST(FrayStrip) strips;
    FRAY_LIST(Contact) contacts;
    bool is_starved;
};

static inline bool structures_got(FrayStructures *all, bool allocated) {
    all->is_starved |= !allocated;
    return allocated;
}

static inline size_t cell_count(const Structure *structure) {
    return (size_t)structure->info.size.x * (size_t)structure->info.size.y * (size_t)structure->info.size.z;
}

static inline size_t cell_index(const Structure *structure, int x, int y, int z) {
    return ((size_t)y * (size_t)structure->info.size.z + (size_t)z) * (size_t)structure->info.size.x + (size_t)x;
}

/// Between a structure's cells, in fractions, and the metres where it was built.
static inline Vec3 grid_to_built(const Structure *structure, Vec3 at) {
    return v3_add(structure->info.corner, v3_times(at, structure->info.cell_m));
}

static inline Vec3 built_to_grid(const Structure *structure, Vec3 point) {
    return v3_over(v3_sub(point, structure->info.corner), structure->info.cell_m);
}

static inline Vec3 cell_middle(const Structure *structure, FrayCell cell) {
    return grid_to_built(structure, v3_add(cell_as_vector(cell), v3(0.5f, 0.5f, 0.5f)));
}

static inline FrayCell cell_under(Vec3 at) {
    return (FrayCell){floor_int(clamp(at.x, -1e6f, 1e6f)), floor_int(clamp(at.y, -1e6f, 1e6f)),
                      floor_int(clamp(at.z, -1e6f, 1e6f))};
}

static inline CellBox whole_grid(const Structure *structure) {
    return (CellBox){{0, 0, 0}, cell_sub(structure->info.size, (FrayCell){1, 1, 1})};
}

static inline CellBox cell_box_meet(CellBox a, CellBox b) {
    return (CellBox){cell_max(a.low, b.low), cell_min(a.high, b.high)};
}

static inline int owner_at(const Structure *structure, FrayCell cell) {
    FrayCell size = structure->info.size;
    return (unsigned)cell.x < (unsigned)size.x && (unsigned)cell.y < (unsigned)size.y &&
                   (unsigned)cell.z < (unsigned)size.z
               ? structure->owners[cell_index(structure, cell.x, cell.y, cell.z)]
               : FRAY_CELL_OUTSIDE;
}

static inline float cell_m3(const Structure *structure) {
    return structure->info.cell_m.x * structure->info.cell_m.y * structure->info.cell_m.z;
}

/// With NULL, for what stands.
static inline Vec3 part_to_built(const Part *part, Vec3 point) {
    return part ? v3_add(part->info.origin, pose_to_local(part->info.motion.pose, point)) : point;
}

static inline Vec3 part_to_world(const Part *part, Vec3 point) {
    return part ? pose_to_world(part->info.motion.pose, v3_sub(point, part->info.origin)) : point;
}

static inline Vec3 part_turn(const Part *part, Vec3 direction) {
    return part ? quat_rotate(part->info.motion.pose.rotation, direction) : direction;
}

static inline Vec3 part_unturn(const Part *part, Vec3 direction) {
    return part ? quat_rotate(quat_inverse(part->info.motion.pose.rotation), direction) : direction;
}

static inline int part_owner(const Part *part) {
    return part ? part->info.owner : FRAY_CELL_STANDING;
}

static inline CellBox part_box(const Structure *structure, const Part *part) {
    return part ? (CellBox){part->info.low, part->info.high} : whole_grid(structure);
}

static inline Vec3 part_size_m(const Part *part) {
    return v3_times(v3_add(cell_as_vector(cell_sub(part->info.high, part->info.low)), v3(1, 1, 1)),
                    part->structure->info.cell_m);
}

static inline float part_length_m(const Part *part) {
    return v3_part(part_size_m(part), v3_longest_axis(part_size_m(part)));
}

static inline Part *part_of(const FrayStructures *all, const Structure *structure, int owner) {
    return structure->slots && owner < OWNERS && structure->slots[owner] ? &all->parts[structure->slots[owner] - 1]
                                                                         : NULL;
}

// NOLINTBEGIN(bugprone-macro-parentheses): it declares `part`.
#define FOR_EACH_PART(part, all)                                                                                       \
    for (Part *part = (all)->parts; part && part < (all)->parts + (all)->part_end; part++)                             \
        if (part->structure)
// NOLINTEND(bugprone-macro-parentheses)

typedef struct FabricDef {
    float density_kg_m3, reach_m;
    float toughness; ///< The strength of damage that takes it out to the full radius, where it is not outermost.
} FabricDef;

const FabricDef *fray_fabric_def(FrayFabric fabric);

// volumes.c

bool fray_volume_check(const FrayVolume *volume, FrayError *error);
FrayBox fray_volume_box(const FrayVolume *volume);

/// Never more than the true distance; negative inside. `normal` leads out.
float fray_volume_distance(const FrayVolume *volume, Vec3 point, Vec3 *normal);

/// Whether a ray enters it nearer than `*distance_m`. If so it updates that.
bool fray_volume_trace(const FrayVolume *volume, Vec3 origin, Vec3 direction, float *distance_m, Vec3 *normal);

// store.c

FrayStructures *fray_structures_create(FrayError *error);
void fray_structures_destroy(FrayStructures *all);
void fray_structures_forget_changes(FrayStructures *all);

/// With room for its volumes. It is the caller's to free, until it has its grid and is enlisted.
Structure *fray_structure_create(const FrayStructures *all, int volume_count, FrayError *error);
bool fray_structure_enlist(FrayStructures *all, Structure *structure);

/// Gives cells to an owner, and tells the stream.
void fray_cells_give(FrayStructures *all, Structure *structure, size_t first, int count, int owner, bool opens_faces);
void fray_structures_shock(FrayStructures *all, FrayShock shock);
void fray_structure_make_busy(FrayStructures *all, Structure *structure);
void fray_structure_remove(FrayStructures *all, Structure *structure);

// keep.c

void fray_structures_keep(Archive *archive, FrayStructures *all);

// wake.c and model.c

/// Starts to wake it if it sleeps. With no memory it sleeps on.
void fray_structure_rouse(FrayStructures *all, Structure *structure);
bool fray_structure_allocate(FrayStructures *all, Structure *structure, int coat_count);

void fray_structure_finish_waking(FrayStructures *all, Structure *structure);

/// One slice. Returns about how many cells that took.
size_t fray_structure_stir(FrayStructures *all, Structure *structure);
bool fray_structure_measure_model(Structure *structure, FrayVolume *volume, const FrayVox *model, FrayError *error);
bool fray_structure_shape_model(FrayStructures *all, Structure *structure, const FrayVox *model);

// sweep.c

/// What one joined mass puts on a layer.
typedef struct Load {
    int layer;
    const Run *above;
    FrayStrip *strips;
    size_t strip_count;
} Load;

typedef void LoadVisitor(void *context, const Load *load);

/// Lists an owner's runs from the top down, each with its root for a parent. `visit` may be NULL.
bool fray_sweep(FrayStructures *all, const Structure *structure, int owner, CellBox box, LoadVisitor *visit,
                void *context);

// reach.c

typedef void OverreachVisitor(void *context, size_t cell);

/// Visits the standing cells that are too far from support, from one layer to at least another.
void fray_overreach(FrayStructures *all, Structure *structure, int low, int high, OverreachVisitor *visit,
                    void *context);

// failing.c

void fray_structure_weigh(FrayStructures *all, Structure *structure);
void fray_structure_check(FrayStructures *all, Structure *structure);

// parts.c

/// An empty part that moves as `like` does, or is at rest with NULL. NULL if there is no room.
Part *fray_part_add(FrayStructures *all, Structure *structure, const Part *like);

/// Gives a standing cell to a part, or with NULL to nobody.
void fray_part_take(FrayStructures *all, Structure *structure, Part *part, size_t cell);

/// Splits what the last sweep listed into its joined masses, and measures them. Returns the largest that is loose.
Part *fray_parts_separate(FrayStructures *all, Structure *structure, Part *part);
void fray_part_review(FrayStructures *all, Part *part);
void fray_part_crumble(FrayStructures *all, Part *part, FrayShockKind kind);
void fray_part_wake(FrayStructures *all, Part *part);

// nearby.c

typedef struct Lanes {
    unsigned first, count;
} Lanes;

typedef struct Nearby {
    const FrayStructures *all;
    Lanes lanes[2];
    int word;
    uint64_t bits;
} Nearby;

/// Call it when a part has moved or grown. It is still found where it was, until all are filed afresh.
void fray_part_file(FrayStructures *all, const Part *part);
void fray_parts_refile(FrayStructures *all);

/// At least the parts whose balls meet a box, in the order of their slots and then NULL.
Nearby fray_parts_near(const FrayStructures *all, FrayBox box);
Part *fray_nearby_next(Nearby *nearby);

// carve.c

/// Wakes what it reaches, and waits for that. It passes over stand-ins.
void fray_structures_bite(FrayStructures *all, Bite bite, FrayShockKind kind);
void fray_structure_bite(FrayStructures *all, Structure *structure, Bite bite, FrayShockKind kind);
bool fray_structure_is_reached(const Structure *structure, Bite bite);

/// Of what stands, with NULL for the part.
void fray_carve(FrayStructures *all, Structure *structure, Part *part, Bite bite, FrayShockKind kind);

/// Removes the cells in a box that lie behind a plane of the world, or with no normal all of them. Returns how many.
size_t fray_clear(FrayStructures *all, Structure *structure, Part *part, CellBox box, Vec3 point, Vec3 normal);

/// A ragged break across its length, near a point of the world.
void fray_crack(FrayStructures *all, Part *part, Vec3 point);

// falling.c, contacts.c and step.c

void fray_part_hinge(FrayStructures *all, Part *part, Vec3 pivot, Vec3 direction);

/// Only if it is broad, heavy and over floors.
void fray_part_pancake(Part *part);
void fray_part_swing(FrayStructures *all, Part *part, float seconds);
void fray_part_drop(FrayStructures *all, Part *part, float seconds);

/// Appends to the contacts.
void fray_part_touch(FrayStructures *all, Part *part);

/// Breaks what is at a contact that bore all that it could.
void fray_contact_crush(FrayStructures *all, const Contact *contact);
void fray_parts_move(FrayStructures *all, float seconds);

void fray_structures_step(FrayStructures *all, float seconds);
void fray_structures_flush(FrayStructures *all);

// query.c

bool fray_structures_trace_some(const FrayStructures *all, Vec3 origin, Vec3 direction, float reach_m,
                                bool minds_flimsy, FrayStructureHit *hit);
