// Draws frames with the current GL context: shadows, the scene, bloom, and then the flat layer.
#pragma once

#include "render/frame.h"

typedef struct Renderer Renderer;

enum { MAX_PICTURE_SIDE = 8192 };

/// Of all passes.
typedef struct DrawTally {
    int draw_calls, triangles;
} DrawTally;

/// Whatever an earlier renderer uploaded is uploaded again when it is next drawn.
Renderer *renderer_create(FrayError *error);
void renderer_destroy(Renderer *renderer);

/// Builds one more of the shaders that a quality may need, so that play need not wait for it. True if none was left.
bool renderer_prepare(Renderer *renderer, Quality quality);

/// False once the driver has refused a shader.
bool renderer_is_sound(const Renderer *renderer, FrayError *error);

/// Finds a generated tile by its name, or suggests some in the error.
bool tile_find(const char *name, int *tile, FrayError *error);

/// The picture is resized to fit, and its pixels are spoilt.
bool renderer_replace_tile(Renderer *renderer, int tile, FrayPicture *picture, FrayError *error);

/// Whether the processor is doing the graphics card's work.
bool renderer_is_software(void);

/// Draws to the window.
DrawTally renderer_draw(Renderer *renderer, Frame *frame);

/// Draws to nowhere, and waits until that is done.
DrawTally renderer_rehearse(Renderer *renderer, Frame *frame);

/// Draws to a PNG file.
bool renderer_save(Renderer *renderer, Frame *frame, const char *path, DrawTally *tally, FrayError *error);
