// Draws a scene's creatures. A skin is meshed again only when its creature is hurt,
// and unhurt creatures of a variant share one.
#pragma once

#include "view/particles.h"
#include "view/spatter.h"

typedef struct Skin {
    uint64_t key;
    size_t first, count; ///< In the crowd's faces.
    int users;
} Skin;

typedef struct FigureLook {
    FrayFigureId id; ///< 0 for none.
    uint64_t key;
    int skin; ///< One more than its place, or 0.
    FrayPose previous, current;
} FigureLook;

typedef struct FigureView {
    const FrayScene *scene;
    FrayGore gore;
    bool bakes; ///< Poses keep to the voxel grid, and come from the cache.
    FigureLook looks[FRAY_MAX_FIGURES];
    size_t look_end;
    FRAY_LIST(Skin) skins;
    size_t unused_faces;
    Crowd crowd;
    FraySkin scratch;
    FrayPoseCache *cache;
    unsigned meshings;
} FigureView;

FigureView *figure_view_create(const FrayScene *scene, FrayError *error);
void figure_view_destroy(FigureView *view);
void figure_view_set_style(FigureView *view, FrayGore gore, bool bakes);

/// Call it after each tick, before the scene forgets its changes.
void figure_view_observe(FigureView *view);

/// With no memory, a creature goes undrawn.
void figure_view_draw(FigureView *view, Frame *frame, float blend);

/// For one creature that is in no scene: keeps its skin as all of a crowd's faces, and draws that.
bool figure_keep_alone(Crowd *crowd, const FraySkin *skin, FrayGore gore);
void figure_draw_alone(Crowd *crowd, const FrayCreatureInfo *info, const FrayMatrix *matrices, Frame *frame);

// wounds.c
void wound_spill(const FigureView *view, const FrayHurt *hurt, Particles *particles, Spatter *spatter);
