// Draws a scene's creatures, and the drops that fly from them. A skin is meshed again only when its creature is hurt,
// and unhurt creatures of a variant share one.
#pragma once

#include "view/particles.h"

enum { MAX_DROPS = 512, MAX_STAINS = 768 };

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

/// In flight, or as a stain.
typedef struct Droplet {
    Vec3 position, velocity;
    float radius_m, floor_m;
    Colour colour;
    SpriteShape shape;
} Droplet;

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

    Droplet drops[MAX_DROPS], stains[MAX_STAINS]; ///< The second is a ring.
    int drop_count, next_stain;
} FigureView;

FigureView *figure_view_create(const FrayScene *scene, FrayError *error);
void figure_view_destroy(FigureView *view);
void figure_view_set_style(FigureView *view, FrayGore gore, bool bakes);

/// Call it after each tick, before the scene forgets its changes.
void figure_view_observe(FigureView *view, Particles *particles);

/// With no memory, a creature goes undrawn.
void figure_view_draw(FigureView *view, Frame *frame, float blend);

/// For one creature that is in no scene: keeps its skin as all of a crowd's faces, and draws that.
bool figure_keep_alone(Crowd *crowd, const FraySkin *skin, FrayGore gore);
void figure_draw_alone(Crowd *crowd, const FrayCreatureInfo *info, const FrayMatrix *matrices, Frame *frame);

// drops.c
void drops_spill(FigureView *view, Particles *particles, const FrayHurt *hurt);
void drops_advance(FigureView *view, float seconds);
void drops_draw(const FigureView *view, Frame *frame);
