// Rigged voxel bodies that can be wounded and cut apart anywhere. Lengths are in metres.
// *Rest space* is the model's own: it stands on y = 0 and faces -z. A scene can hold creatures too: see fray/scene.h.
#ifndef FRAY_CREATURE_H
#define FRAY_CREATURE_H

#include "fray/body.h"
#include "fray/formats.h"

#ifdef __cplusplus
extern "C" {
#endif

enum { FRAY_CREATURE_MAX_SIDE = 126, FRAY_CREATURE_MAX_BONES = 32, FRAY_COATS = 4, FRAY_HEADINGS = 16 };

/// From the outside in. For a plant the first four are bark, sap, pulp and pith.
typedef enum FrayTissueRole {
    FRAY_TISSUE_FUR,
    FRAY_TISSUE_FAT,
    FRAY_TISSUE_FLESH,
    FRAY_TISSUE_BONE,
    FRAY_TISSUE_BLOOD
} FrayTissueRole;

typedef enum FrayGore { FRAY_GORE_STUFFING, FRAY_GORE_BLOOD, FRAY_GORE_OFF } FrayGore;

typedef struct FrayTissue {
    uint8_t shade; ///< Of the nearest fur, in the creature's palette. 0 is empty space.
    uint8_t bone;
    uint8_t role; ///< A FrayTissueRole: that of its layer, or blood where it was cut.
    uint8_t layer;
} FrayTissue;

/// A rest model and a rig. Copies share both until they are hurt, so keep them on one thread.
typedef struct FrayCreature FrayCreature;

typedef enum FraySpecies { FRAY_SPECIES_RAT, FRAY_SPECIES_PLANT_MONSTER } FraySpecies;

typedef struct FrayCreatureDef {
    FraySpecies species;
    float size_m;   ///< A rat from nose to rump, or a plant's height. From 0.01 to 100; 0 for 0.4 and 1.5.
    int coat;       ///< Below FRAY_COATS.
    int resolution; ///< Voxels along that size. From 24 to 64; 0 for 38 and 40.
    uint32_t seed;
} FrayCreatureDef;

/// `def` may be NULL, for the defaults.
FrayCreature *fray_creature_generate(const FrayCreatureDef *def, FrayError *error);

typedef enum FrayGait { FRAY_GAIT_GUESS, FRAY_GAIT_QUADRUPED, FRAY_GAIT_BIPED } FrayGait;

typedef struct FrayImportDef {
    FrayGait gait;        ///< Of the built-in rig that is fitted to it.
    const char *rig_json; ///< The text of a rig file to use instead; see docs/creatures.md.
    float size_m;         ///< Its longest side. 0 for 0.8 on four legs, and 1.2 on two.
} FrayImportDef;

/// Keeps every voxel and colour. The model is turned to face -z. `def` may be NULL, for the defaults.
FrayCreature *fray_creature_from_vox(const FrayVox *vox, const FrayImportDef *def, FrayError *error);

/// The rest model, for fray_vox_save and then fray_vox_free.
bool fray_creature_to_vox(const FrayCreature *creature, FrayGore gore, FrayVox *vox, FrayError *error);

/// `id` tells it from other copies in a cache, once it is hurt.
FrayCreature *fray_creature_copy(const FrayCreature *creature, uint64_t id, FrayError *error);
void fray_creature_destroy(FrayCreature *creature);

typedef struct FrayCreatureInfo {
    const FrayRig *rig;
    float voxel_m;
    size_t voxel_count;
    FrayCell low, high; ///< The cells that it fills, corners included. Cell c starts at c * voxel_m.
    uint64_t bones;     ///< A bit for each that still has voxels.
    uint64_t variant;   ///< The same for copies, and for creatures that were made alike.
    uint64_t id;
    uint32_t damage_count;
    bool is_plant;
} FrayCreatureInfo;

const FrayCreatureInfo *fray_creature_info(const FrayCreature *creature);
FrayTissue fray_creature_tissue(const FrayCreature *creature, FrayCell cell);

/// As 0xRRGGBB.
uint32_t fray_creature_colour(const FrayCreature *creature, FrayTissue tissue, FrayGore gore);

// Hurting. Each of these changes nothing if it fails.

typedef struct FrayPick {
    int bone;
    FrayVec3 point, rest_point;
    float distance_m;
} FrayPick;

/// Finds the first voxel along a unit `direction`, with the bones where `matrices` put them.
bool fray_creature_pick(const FrayCreature *creature, const FrayMatrix *matrices, FrayVec3 origin, FrayVec3 direction,
                        float reach_m, FrayPick *pick);

/// Carves a ball, and removes whatever that leaves floating. If `piece` is not NULL, it is given the largest such part
/// as a creature of its own, or NULL if there is none worth keeping.
bool fray_creature_wound(FrayCreature *creature, FrayVec3 rest_point, float radius_voxels, FrayCreature **piece,
                         FrayError *error);

/// Splits off a bone and its descendants, with anything that hung only from them. The piece shares the rest space.
FrayCreature *fray_creature_sever(FrayCreature *creature, int bone, FrayError *error);

// Meshes, for posing on a GPU.

/// Each corner lies halfway between where its two bones put it. Faces that meet agree, so joints never crack.
typedef struct FraySkinFace {
    FrayCell cell;
    uint32_t colour;
    uint8_t side; ///< A FraySide. Corners go anticlockwise from its -u, -v.
    uint8_t role;
    uint8_t occlusion[4]; ///< From 0, in the open, to 3.
    uint8_t bones[4][2];
} FraySkinFace;

/// Zero is empty.
typedef struct FraySkin {
    FraySkinFace *items;
    size_t count, capacity;
} FraySkin;

bool fray_creature_skin(const FrayCreature *creature, FrayGore gore, FraySkin *skin, FrayError *error);
void fray_skin_free(FraySkin *skin);

// Baking, for worlds in which everything keeps to one grid.

typedef struct FrayBakedVoxel {
    int16_t x, y, z;
    FrayTissue tissue;
    uint32_t colour;
} FrayBakedVoxel;

/// Zero is empty. It keeps its memory from one bake to the next.
typedef struct FrayBake {
    FrayBakedVoxel *items;
    size_t count, capacity;
    void *room; ///< Private.
    size_t room_cells;
} FrayBake;

/// The posed creature as voxels of its own size, in the space of `matrices`. They are all one piece, at least by edges
/// or corners, if the rest model is; and they show no inner layer but at a cut.
bool fray_creature_bake(const FrayCreature *creature, const FrayMatrix *matrices, FrayGore gore, FrayBake *bake,
                        FrayError *error);
void fray_bake_free(FrayBake *bake);

/// Its faces all have bone 0.
bool fray_bake_skin(const FrayBake *bake, FraySkin *skin, FrayError *error);

/// Baked poses under (variant, clip, frame, heading), and a hurt creature's id and damage count.
typedef struct FrayPoseCache FrayPoseCache;

/// The poses that were used longest ago give way, to keep it within `most_bytes` or to one pose.
FrayPoseCache *fray_pose_cache_create(size_t most_bytes, FrayGore gore, FrayError *error);
void fray_pose_cache_destroy(FrayPoseCache *cache);

typedef struct FrayMoment {
    int clip; ///< -1 for the rest pose.
    float time_s;
    float yaw; ///< 0 faces -z, and it grows to the left.
} FrayMoment;

/// The nearest keyframe at the nearest heading, about the model's origin. It lasts until the cache is next asked.
const FrayBake *fray_pose_cache_get(FrayPoseCache *cache, const FrayCreature *creature, FrayMoment moment,
                                    FrayError *error);

/// The same for as long as that pose would be.
uint64_t fray_pose_key(const FrayCreature *creature, FrayMoment moment);

typedef struct FrayCacheStats {
    uint64_t hits, bakes;
    size_t bytes, poses;
} FrayCacheStats;

FrayCacheStats fray_pose_cache_stats(const FrayPoseCache *cache);

/// Writes voxels into the caller's volume, as 0xffRRGGBB, and remembers what they covered.
typedef struct FrayStamper FrayStamper;

/// Cell (x, y, z) is cells[(z * size.y + y) * size.x + x]. Do not write under a stamp.
FrayStamper *fray_stamper_create(uint32_t *cells, FrayCell size, FrayError *error);

/// Stamps that are still down stay in the volume.
void fray_stamper_destroy(FrayStamper *stamper);

/// 0 is none.
typedef uint64_t FrayStamp;

/// Lifts `*stamp` if there is one, and sets voxels down in its place. What falls outside the volume is left out.
bool fray_stamper_move(FrayStamper *stamper, FrayStamp *stamp, const FrayBakedVoxel *voxels, size_t count, FrayCell at,
                       FrayError *error);

/// Puts back what a stamp covered, whatever lies over or under it, and sets it to 0.
bool fray_stamper_lift(FrayStamper *stamper, FrayStamp *stamp, FrayError *error);

typedef struct FrayCrowdMember {
    const FrayCreature *creature;
    FrayMoment moment;
    FrayCell at;
    FrayStamp stamp; ///< This and the rest start at zero, and are the crowd's own.
    uint64_t stamped_pose;
    FrayCell stamped_at;
} FrayCrowdMember;

/// Stamps each member whose pose or place has changed.
bool fray_crowd_stamp(FrayPoseCache *cache, FrayStamper *stamper, FrayCrowdMember *members, size_t count,
                      FrayError *error);

#ifdef __cplusplus
}
#endif

#endif
