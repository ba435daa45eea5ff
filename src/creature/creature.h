// The inside of a creature: its flesh, which is a grid of tissue, and its breed, which is all else.
#pragma once

#include "base/affine.h"
#include "base/memory.h"
#include "fray/creature.h"
#include "voxel/cells.h"

enum { MAX_CLIPS = 10, MAX_SEAMS = 96 };

#define NO_CELLS ((CellBox){{INT16_MAX, INT16_MAX, INT16_MAX}, {INT16_MIN, INT16_MIN, INT16_MIN}})

/// Where two bones touch.
typedef struct Seam {
    int bones[2];
    CellBox box;
} Seam;

/// A layer of empty cells surrounds it, so that neighbours need no bounds check. Cells here count from its corner.
typedef struct Flesh {
    int users;
    FrayCell size;
    FrayCell corner; ///< In rest space.
    CellBox boxes[FRAY_CREATURE_MAX_BONES];
    Seam seams[MAX_SEAMS];
    int seam_count;
    FrayTissue cells[];
} Flesh;

typedef struct Breed {
    int users;
    FrayRig rig;
    FrayClip clips[MAX_CLIPS];
    FrayBonePose *frames;
    uint32_t palette[256];
} Breed;

struct FrayCreature {
    FrayCreatureInfo info;
    Breed *breed;
    Flesh *flesh;
};

static inline int flesh_cell_count(const Flesh *flesh) {
    return flesh->size.x * flesh->size.y * flesh->size.z;
}

static inline int flesh_index(const Flesh *flesh, FrayCell cell) {
    return (cell.z * flesh->size.y + cell.y) * flesh->size.x + cell.x;
}

static inline FrayCell flesh_cell(const Flesh *flesh, int index) {
    return (FrayCell){index % flesh->size.x, index / flesh->size.x % flesh->size.y,
                      index / flesh->size.x / flesh->size.y};
}

/// From an index to that of a neighbour, for a side from 0 to 5. The first three go up their axis.
static inline int grid_step(FrayCell size, int side) {
    int axis = side % 3, step = axis == 0 ? 1 : axis == 1 ? size.x : size.x * size.y;
    return side < 3 ? step : -step;
}

static inline FrayCell cell_of_side(int side) {
    int sign = side < 3 ? 1 : -1;
    return (FrayCell){sign * (side % 3 == 0), sign * (side % 3 == 1), sign * (side % 3 == 2)};
}

static inline Vec3 cell_middle(FrayCell cell) {
    return v3_add(cell_as_vector(cell), v3(0.5f, 0.5f, 0.5f));
}

static inline FrayCell cell_under(Vec3 point) {
    return (FrayCell){floor_int(point.x), floor_int(point.y), floor_int(point.z)};
}

/// The middle of a cell of the flesh, in rest space.
static inline Vec3 creature_point(const FrayCreature *creature, FrayCell cell) {
    return v3_scale(cell_middle(cell_add(cell, creature->flesh->corner)), creature->info.voxel_m);
}

static inline CellBox cells_with(CellBox box, FrayCell cell) {
    return (CellBox){cell_min(box.low, cell), cell_max(box.high, cell)};
}

static inline float distance_to_line(Vec3 from, Vec3 to, Vec3 point) {
    return v3_distance(nearest_on_line(from, to, point), point);
}

/// With empty flesh that has room for a box of rest space, and a breed of its own.
FrayCreature *fray_creature_create(CellBox box, float voxel_m, FrayError *error);

/// Gives a creature flesh that it shares with no other.
bool fray_creature_own_flesh(FrayCreature *creature, FrayError *error);

/// Works out its boxes, seams and counts again.
void fray_creature_survey(FrayCreature *creature);

/// Leaves only the largest part of a new creature, where rounding has made specks.
bool fray_creature_drop_crumbs(FrayCreature *creature, FrayError *error);

/// Gives the voxels of a new creature, which have shades and bones, their layers by depth. Then surveys and names it.
bool fray_creature_finish(FrayCreature *creature, FrayError *error);

/// Sets its variant from what it now is.
void fray_creature_name_variant(FrayCreature *creature);

// gaits.c and rig_file.c

/// Appends a bone, whose parent must already be there, and returns it.
int fray_skeleton_add(FraySkeleton *skeleton, const char *name, const char *parent, Vec3 from, Vec3 to, float radius_m,
                      bool is_limb);

/// Makes the clips of a gait, for the bones that have the built-in names.
bool fray_breed_animate(Breed *breed, FrayGait gait, CellBox box, float voxel_m, FrayError *error);

/// What a rig file says. Its lengths are in voxels, from the low corner of the model's box, in our axes.
typedef struct RigFile {
    FrayGait gait;
    int quarter_turns; ///< To the left, to make it face -z.
    FraySkeleton skeleton;
} RigFile;

/// What would be chosen for a model that had no rig file, and so no bones.
RigFile fray_rig_guess(const FrayVox *vox, FrayGait gait);

/// From the points of a rig file to the rest space of the creature that it makes, in voxels.
FrayMatrix fray_rig_file_space(FrayCell size, int quarter_turns);

bool fray_rig_file_read(const char *text, FrayCell size, RigFile *file, FrayError *error);
