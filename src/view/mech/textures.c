// The armour's seams, bolts and wear, and the machines' stencils (MECH-4).
#include "view/mech/plates.h"

#include "base/random.h"

#include <string.h>

enum { SIDE = 256, CELL = 32, ROW = SIDE / LABELS };

/// Some edges of a grid of cells are seams, so the panels are of many shapes.
static bool has_seam(int x, int y, int is_level) {
    return fray_scramble((uint64_t)((x & 7) * 16 + (y & 7) * 2 + is_level) + 11) % 5 < 2;
}

static float armour_at(int x, int y) {
    int u = x % CELL, v = y % CELL;
    bool is_upright = has_seam(x / CELL, y / CELL, 0), is_level = has_seam(x / CELL, y / CELL, 1);
    float wear =
        fray_noise(3, (float)x / 9, (float)y / 40) * 0.035f + fray_noise(4, (float)x / 2, (float)y / 2) * 0.02f;
    if ((is_upright && u == 0) || (is_level && v == 0))
        return 0.5f;
    if (is_upright && is_level && abs(u - 5) + abs(v - 5) < 2)
        return 0.6f;
    return (is_upright && u == 1) || (is_level && v == 1) ? 1 : 0.91f + wear;
}

static bool is_inked(const char *text, int x, int y) {
    static const char letters[] = "E-07RDANG";
    static const uint16_t glyphs[] = {074647, 000700, 075557, 071222, 065655, 065556, 025755, 075555, 074557};
    int count = (int)strlen(text), pixel = SIDE / (4 * count + 2),
        column = (x - SIDE / 2) + pixel * (4 * count - 1) / 2, row = (y - 9) * 5 / (ROW - 18);
    if (column < 0 || column / pixel >= 4 * count || column / pixel % 4 == 3 || y < 9 || row > 4)
        return false;
    return glyphs[strchr(letters, text[column / pixel / 4]) - letters] >> (3 * (4 - row) + 2 - column / pixel % 4) & 1;
}

static Colour label_at(Label label, int x, int y) {
    static const char *const texts[LABELS] = {"E-07", "R-07", NULL, "DANGER"};
    if (label == LABEL_HAZARD)
        return (x + y) / 28 % 2 ? 0xe8b020 : 0x181818;
    return is_inked(texts[label], x, y) ? 0xe8e8e0 : label == LABEL_DANGER ? 0xb02018 : 0x1c1e24;
}

bool machine_paint_textures(GearTexture textures[MACHINE_TEXTURES], FrayError *error) {
    if (!fray_picture_create(SIDE, SIDE, &textures[0].picture, error) ||
        !fray_picture_create(SIDE, SIDE, &textures[1].picture, error))
        return false;
    for (int i = 0; i < SIDE * SIDE; i++) {
        uint8_t tone = (uint8_t)(255 * saturate(armour_at(i % SIDE, i / SIDE)));
        Colour ink = label_at((Label)(i / SIDE / ROW), i % SIDE, i / SIDE % ROW);
        memcpy(textures[0].picture.pixels + 4 * (size_t)i, (const uint8_t[]){tone, tone, tone, 255}, 4);
        memcpy(textures[1].picture.pixels + 4 * (size_t)i,
               (const uint8_t[]){(uint8_t)(ink >> 16), (uint8_t)(ink >> 8), (uint8_t)ink, 255}, 4);
    }
    return true;
}
