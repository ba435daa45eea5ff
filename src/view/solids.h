// Draws a scene's solids. What stands or rests is baked into one mesh for each tile of ground, what moves shares
// another, and glass a third, so rubble adds almost no draw calls. It uses only the calls of fray/scene.h.
#pragma once

#include "view/particles.h"

enum { TILES_ACROSS = 8, TILES = TILES_ACROSS * TILES_ACROSS, MOVING_BATCH = TILES, GLASS_BATCH, BATCHES };
enum { CRACKS_ACROSS = 8, CRACKED_PANES = CRACKS_ACROSS * CRACKS_ACROSS, MAX_MARKS = 256 };

/// The overview of a place with solids has the origin at its middle.
#define SOLIDS_OVERVIEW_M 256.0f

enum { SURVEY_CELLS = 128 };

typedef struct Range {
    int batch;
    size_t first, count;
} Range;

typedef struct PieceView {
    FrayPieceId id; ///< 0 for none.
    uint32_t revision;
    Range opaque, glass;
    Vec3 origin;
    FrayPose previous, current;
    bool is_listed; ///< Among those that move.
} PieceView;

/// Each cracked pane has a part of one picture. The oldest gives way.
typedef struct Cracks {
    Image image;
    uint32_t panes[CRACKED_PANES];
    int painted[CRACKED_PANES]; ///< Punctures; 0 if the part is free.
    int next;
} Cracks;

/// Where a round hit and took nothing.
typedef struct Mark {
    Vec3 point, normal;
} Mark;

typedef struct SolidView {
    const FrayScene *scene;
    FRAY_LIST(PieceView) pieces; ///< By slot.
    FRAY_LIST(uint32_t) moving;
    SolidBatch batches[BATCHES];
    Poses poses;
    FraySolidMesh mesh;
    SolidVertices scratch[2];
    Cracks cracks;
    Soot soot;
    Mark marks[MAX_MARKS]; ///< A ring.
    int next_mark;
    bool needs_survey[SURVEY_CELLS][SURVEY_CELLS], needs_any_survey;
    bool has_changed; ///< Since the far shadow last asked.
} SolidView;

SolidView *solid_view_create(const FrayScene *scene, FrayError *error);
void solid_view_destroy(SolidView *view);

/// Call it after each tick, before the scene forgets its changes. With no memory, a piece goes undrawn.
void solid_view_observe(SolidView *view);

/// `blend` goes from the last tick but one, at 0, to the last.
void solid_view_draw(SolidView *view, Frame *frame, float blend);

// solid_looks.c

/// The colour of a solid's inside, for dust and chips.
Colour solid_inner_colour(const FraySolid *solid);

/// Fills `scratch` with a piece's visible triangles: first the opaque, then the glass.
bool solid_view_dress(SolidView *view, const FrayPiece *piece);

// scars.c

bool cracks_init(Cracks *cracks, FrayError *error);

/// Paints a pane's new punctures. True if that gave it a part of the picture, so that it must be dressed again.
bool solid_view_crack(SolidView *view, uint32_t pane);

/// Where a point of a pane is in the picture of cracks; zero if it has none.
void cracks_locate(const Cracks *cracks, uint32_t pane, const FraySolid *solid, Vec3 point, uint16_t place[2]);

void solid_view_scorch(SolidView *view, Vec3 centre, float radius_m);
void solid_view_mark(SolidView *view, Vec3 point, Vec3 normal);

/// Drops the marks that have nothing behind them any more.
void solid_view_review_marks(SolidView *view);
void solid_view_draw_marks(const SolidView *view, Frame *frame);

// debris.c

/// The dust, grit, sparks and glints of a break.
void debris_spray(Particles *particles, const FrayBreak *event, const FraySolid *solid);

/// The dust of a piece that strikes something.
void debris_knock(Particles *particles, Vec3 point, float speed_mps, float mass_kg, const FraySolid *solid);
