// Inter, drawn at the exact size asked for and kept in one picture of glyphs.
#pragma once

#include "render/frame.h"

typedef struct Glyph {
    uint32_t key;
    int16_t x, y, width, height; ///< In the picture.
    int16_t left, top;           ///< From the pen, on the baseline.
    float advance;
} Glyph;

typedef struct Font Font;

Font *font_create(FrayError *error);
void font_destroy(Font *font);
Image *font_image(Font *font);

/// Call before each frame. Glyphs stay put within a frame.
void font_tidy(Font *font);

/// `size` is the em, in pixels. If the picture is full the glyph is blank until the next frame.
Glyph font_glyph(Font *font, uint32_t character, int size, bool bold);
