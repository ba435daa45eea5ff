// Draws a scene's structures. Those that sleep are merged into two meshes for each tile of the map; one that is awake
// is a wreck, with meshes of its own. It uses only the calls of fray/structure.h.
#pragma once

#include "scene/cladding.h"
#include "view/particles.h"

enum { CITY_TILES_ACROSS = 10, CITY_TILES = CITY_TILES_ACROSS * CITY_TILES_ACROSS, DETAILS = 3, MAX_ROCKS = 3000 };

typedef struct CityTile {
    FRAY_LIST(uint32_t) structures;
    Facades skins[2];        ///< Whole, and cut out.
    size_t ends[2][DETAILS]; ///< Of the large volumes, the middling and the small.
    FrayBox box;
    bool is_stale;
} CityTile;

typedef struct Chunk {
    FRAY_LIST(uint32_t) quads; ///< Where its faces are in the wreck's mesh.
    int urgency;               ///< Above 0 if it must be meshed.
} Chunk;

/// Whose a quad is.
typedef struct Tenant {
    uint32_t chunk, face;
} Tenant;

typedef struct OwnerView {
    FrayPose previous, current;
    Vec3 origin;
    float loose_s; ///< When it came loose.
    bool is_present;
} OwnerView;

/// As much of a structure's skin as a box holds.
typedef struct SkinPiece {
    FrayBox within;
    Facades skin;
} SkinPiece;

typedef struct WreckView {
    Wreck wreck;
    Chunk *chunks;
    FrayCell chunk_counts;
    int stale_chunks;
    FRAY_LIST(Tenant) tenants; ///< For each quad of its cells.
    SkinPiece *skins;          ///< By owner.
    bool is_skin_stale, is_moving;
    OwnerView *owners;
    FrayBox box;
    float hit_s; ///< When its lights were last shaken.
} WreckView;

typedef struct Pebble {
    Rock rock;
    Vec3 velocity, spin;
    bool is_flying;
} Pebble;

typedef struct StructureView {
    const FrayStructures *structures;
    CityTile tiles[CITY_TILES];
    FRAY_LIST(WreckView *) wrecks; ///< By structure; NULL for most.
    FRAY_LIST(uint32_t) awake;
    Pebble pebbles[MAX_ROCKS]; ///< A ring.
    int pebble_count;
    float time_s, dust; ///< The second is how many more puffs there may be just now.
    bool has_changed;   ///< Since the far shadow last asked.
} StructureView;

StructureView *structure_view_create(const FrayStructures *structures, FrayError *error);
void structure_view_destroy(StructureView *view);

/// Call it after each tick, before the scene forgets its changes. With no memory, something goes undrawn.
void structure_view_observe(StructureView *view, Particles *particles);
void structure_view_advance(StructureView *view, float seconds);

/// With `has_time` it meshes all that is stale, and not just a frame's share.
void structure_view_draw(StructureView *view, Frame *frame, float blend, bool has_time);

// skin.c

bool volume_is_cut_out(const FrayVolume *volume);

/// With a box, only what lies in it.
void skin_add_volume(Facades *skin, const FrayStructure *structure, const FrayVolume *volume, int owner,
                     const FrayBox *within);

// wrecks.c

WreckView *wreck_view_create(const FrayStructure *structure);
void wreck_view_destroy(WreckView *view);
void wreck_view_edit(WreckView *view, FrayCellEdit edit);
void wreck_view_mesh(WreckView *view, int *budget);
void wreck_view_dress(WreckView *view, const FrayStructures *structures);

// lights.c

void wreck_view_plan_lights(WreckView *view);

/// Returns whether that put any out.
bool wreck_view_shake_lights(WreckView *view, const FrayShock *shock, float time_s);

/// Fills in the table's poses, powers and utilisations.
void wreck_view_update(WreckView *view, float blend, float time_s);

// dust.c

/// The colour of a fabric's inside.
Colour fabric_colour(FrayFabric fabric, uint32_t paint);
void structure_view_shock(StructureView *view, const FrayShock *shock, Particles *particles);
void pebbles_advance(StructureView *view, float seconds);
