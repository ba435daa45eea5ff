#include "ui/font.h"

#include "embedded/fonts.h"

#include <stb_truetype.h>
#include <string.h>

enum { SIDE = 2048, SLOTS = 4096, MAX_SIZE = 500 };

struct Font {
    stbtt_fontinfo faces[2];
    Image image;
    Glyph glyphs[SLOTS];
    int count;
    int pen_x, pen_y, row_height;
    bool is_full;
};

Font *font_create(FrayError *error) {
    Font *font = FRAY_NEW(Font, error);
    if (!font)
        return NULL;
    bool readable =
        stbtt_InitFont(&font->faces[0], inter_medium_otf, 0) && stbtt_InitFont(&font->faces[1], inter_extrabold_otf, 0);
    if ((readable || fray_fail(error, "the built-in font cannot be read")) && image_init(&font->image, SIDE, 1, error))
        return font;
    free(font);
    return NULL;
}

void font_destroy(Font *font) {
    if (font)
        image_free(&font->image);
    free(font);
}

Image *font_image(Font *font) {
    return &font->image;
}

void font_tidy(Font *font) {
    if (!font->is_full)
        return;
    memset(font->glyphs, 0, sizeof font->glyphs);
    memset(font->image.pixels, 0, (size_t)SIDE * SIDE);
    image_touch(&font->image, 0, SIDE);
    font->count = font->pen_x = font->pen_y = font->row_height = 0;
    font->is_full = false;
}

/// Finds room on the current shelf or the next, with a blank pixel all round.
static bool find_room(Font *font, Glyph *glyph) {
    if (font->pen_x + glyph->width + 2 > SIDE) {
        font->pen_y += font->row_height;
        font->pen_x = font->row_height = 0;
    }
    font->is_full |= font->pen_y + glyph->height + 2 > SIDE || font->count > SLOTS / 2;
    if (font->is_full)
        return false;
    glyph->x = (int16_t)(font->pen_x + 1);
    glyph->y = (int16_t)(font->pen_y + 1);
    font->pen_x += glyph->width + 1;
    font->row_height = max_int(font->row_height, glyph->height + 1);
    return true;
}

Glyph font_glyph(Font *font, uint32_t character, int size, bool bold) {
    size = clamp_int(size, 1, MAX_SIZE);
    uint32_t key = character << 10 | (uint32_t)size << 1 | bold, slot = (key * 2654435761u >> 16) % SLOTS;
    for (; font->glyphs[slot].key; slot = (slot + 1) % SLOTS)
        if (font->glyphs[slot].key == key)
            return font->glyphs[slot];
    const stbtt_fontinfo *face = &font->faces[bold];
    float scale = stbtt_ScaleForMappingEmToPixels(face, (float)size);
    int index = stbtt_FindGlyphIndex(face, (int)character), advance, left, top, right, bottom;
    stbtt_GetGlyphHMetrics(face, index, &advance, NULL);
    stbtt_GetGlyphBitmapBox(face, index, scale, scale, &left, &top, &right, &bottom);
    Glyph glyph = {key,
                   0,
                   0,
                   (int16_t)(right - left),
                   (int16_t)(bottom - top),
                   (int16_t)left,
                   (int16_t)top,
                   (float)advance * scale};
    if (!find_room(font, &glyph))
        return (Glyph){.advance = glyph.advance};
    stbtt_MakeGlyphBitmap(face, font->image.pixels + (size_t)glyph.y * SIDE + glyph.x, glyph.width, glyph.height, SIDE,
                          scale, scale, index);
    image_touch(&font->image, glyph.y, glyph.y + glyph.height);
    font->count++;
    return font->glyphs[slot] = glyph;
}
