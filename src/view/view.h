// Draws a scene's matter: the terrain and what falls from it, or its solids; creatures; particles. It only reads.
#pragma once

#include "view/figures.h"
#include "view/solids.h"
#include "view/structures/view.h"

/// What the overview's alpha adds to the height of land, in blocks; as in shaders/common.glsl.
enum { LAND = 100 };

enum { MAX_CHUNKS = (FRAY_GRID_MAX_SIDE / FRAY_CHUNK_SIDE) * (FRAY_GRID_MAX_SIDE / FRAY_CHUNK_SIDE), MAX_FALLS = 24 };

/// Something undermined. For the rules it is already gone; here it drops, and crumbles where it lands.
typedef struct Fall {
    FrayGrid *grid; ///< NULL for an unused slot.
    Faces *chunks;
    int chunk_count;
    FrayCell corner; ///< Of the grid, in the terrain.
    float bottom_m, top_m;
    Vec3 axis; ///< That it tips about.
    float tipping;
    float drop_m, speed_mps, tilt;
    float free_drop_m; ///< How far it gets before it meets the ground.
    float crumbling_s;
} Fall;

/// A fall that met the ground.
typedef struct Crash {
    Vec3 position;
    size_t blocks;
} Crash;

typedef struct View {
    const FrayScene *scene;
    SolidView *solids; ///< These two are for a scene with no terrain.
    StructureView *structures;
    bool has_time; ///< The next frame may take as long as it needs.
    FigureView *figures;
    FrayMesher *mesher;
    Faces chunks[MAX_CHUNKS];
    uint32_t revisions[MAX_CHUNKS];
    Image overview;
    int ceiling_y; ///< If set, the overview is of what lies below it, so that caves show and are lit.
    Fall falls[MAX_FALLS];
    Crash crashes[MAX_FALLS]; ///< From the last view_advance.
    int crash_count;
    Particles particles;
    Spatter spatter;
    float time_s;
    float shadow_due_s; ///< When the far shadow is next redrawn.
    Quality shadow_quality;
} View;

View *view_create(const FrayScene *scene, FrayError *error);
void view_destroy(View *view);

/// A change of gore wipes the stains.
void view_set_style(View *view, FrayGore gore, bool bakes_poses);

/// Takes in the scene's changes. Call it once before each fray_scene_forget_changes.
void view_observe(View *view);

void view_advance(View *view, float seconds);

/// Meshes what has changed, and lists it all in the frame. `blend` goes from the last tick but one to the last.
void view_draw(View *view, Frame *frame, float blend);

/// Meshes a chunk into `faces`. With no memory, the old faces stay.
void view_mesh_chunk(FrayMesher *mesher, const FrayGrid *grid, int chunk_x, int chunk_z, Faces *faces);

void falls_observe(View *view, const FrayTerrainChange *change, const FrayRubble *rubble);
void falls_advance(View *view, float seconds);
void falls_draw(View *view, Frame *frame);
void fall_free(Fall *fall);
