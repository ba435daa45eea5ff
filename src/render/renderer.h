// Draws frames with the current GL context: shadows, the scene, bloom, and then the flat layer.
#pragma once

#include "render/frame.h"

typedef struct Renderer Renderer;

enum { MAX_PICTURE_SIDE = 8192 };

/// The triangles are of the world's matter and particles, in all passes.
typedef struct DrawTally {
    int draw_calls, triangles;
} DrawTally;

Renderer *renderer_create(FrayError *error);
void renderer_destroy(Renderer *renderer);

/// Whether the processor is doing the graphics card's work.
bool renderer_is_software(void);

/// Draws to the window.
DrawTally renderer_draw(Renderer *renderer, Frame *frame);

/// Draws to a PNG file instead.
bool renderer_save(Renderer *renderer, Frame *frame, const char *path, DrawTally *tally, FrayError *error);
