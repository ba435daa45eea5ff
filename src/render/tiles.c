// The generated tiles, and the players' pictures that replace them.
#include "render/passes.h"

#include "base/text.h"

#include <string.h>

enum { GL_MAX_ANISOTROPY = 0x84fe };

static const struct {
    ProgramId painter;
    Unit unit;
    int side, layers;
} sheets[SHEETS] = {
    [SHEET_SURFACES] = {SURFACES, UNIT_SURFACES, 256, 18},
    [SHEET_PATTERNS] = {PATTERNS, UNIT_PATTERNS, 512, PATTERN_LAYERS},
    [SHEET_CLADDING] = {CLADDING, UNIT_CLADDING, 512, CLADDING_LAYERS},
};

/// What the shaders expect of a layer.
typedef enum Use {
    OVERLAY, ///< Linear colour times alpha, laid over a block's own. The layer before it is its relief.
    SHADING, ///< Flat relief and lightness, so that wool keeps its team's colour.
    PLAIN,
    GLAZED, ///< Alpha is how much of it is glass.
} Use;

/// The layers are those of shaders/common.glsl.
// clang-format off
static const struct {
    const char *name;
    Sheet sheet;
    int layer;
    Use use;
} tiles[] = {
    {"block", SHEET_SURFACES, 1, OVERLAY},
    {"sponge", SHEET_SURFACES, 3, OVERLAY},
    {"icing", SHEET_SURFACES, 5, OVERLAY},
    {"glaze", SHEET_SURFACES, 7, OVERLAY},
    {"wafer", SHEET_SURFACES, 11, OVERLAY},
    {"berry", SHEET_SURFACES, 13, OVERLAY},
    {"knit", SHEET_SURFACES, 8, SHADING},
    {"ashlar", SHEET_PATTERNS, 1, PLAIN},
    {"brick", SHEET_PATTERNS, 2, PLAIN},
    {"plaster", SHEET_PATTERNS, 3, PLAIN},
    {"roof-tiles", SHEET_PATTERNS, 4, PLAIN},
    {"timber", SHEET_PATTERNS, 5, PLAIN},
    {"boards", SHEET_PATTERNS, 6, PLAIN},
    {"plates", SHEET_PATTERNS, 7, PLAIN},
    {"leaves", SHEET_PATTERNS, 8, PLAIN},
    {"cobbles", SHEET_PATTERNS, 11, PLAIN},
    {"flagstones", SHEET_PATTERNS, 12, PLAIN},
    {"grass", SHEET_PATTERNS, 13, PLAIN},
    {"facade-curtain", SHEET_CLADDING, 0, GLAZED},
    {"facade-ribbon", SHEET_CLADDING, 1, GLAZED},
    {"facade-fins", SHEET_CLADDING, 2, GLAZED},
    {"facade-diagrid", SHEET_CLADDING, 3, GLAZED},
    {"facade-deco", SHEET_CLADDING, 4, GLAZED},
    {"facade-classic", SHEET_CLADDING, 5, GLAZED},
    {"facade-arched", SHEET_CLADDING, 6, GLAZED},
    {"facade-walkup", SHEET_CLADDING, 7, GLAZED},
    {"facade-loft", SHEET_CLADDING, 8, GLAZED},
    {"facade-tenement", SHEET_CLADDING, 9, GLAZED},
    {"facade-waffle", SHEET_CLADDING, 10, GLAZED},
    {"facade-balconies", SHEET_CLADDING, 11, GLAZED},
    {"facade-panels", SHEET_CLADDING, 12, GLAZED},
    {"facade-house", SHEET_CLADDING, 13, GLAZED},
    {"concrete", SHEET_CLADDING, 14, GLAZED},
    {"metal", SHEET_CLADDING, 15, GLAZED},
    {"staves", SHEET_CLADDING, 16, GLAZED},
    {"solar", SHEET_CLADDING, 19, GLAZED},
    {"louvres", SHEET_CLADDING, 20, GLAZED},
    {"shingles", SHEET_CLADDING, 21, GLAZED},
    {"garden", SHEET_CLADDING, 22, GLAZED},
    {"helipad", SHEET_CLADDING, 23, GLAZED},
    {"road", SHEET_CLADDING, 24, GLAZED},
    {"track", SHEET_CLADDING, 25, GLAZED},
    {"shops", SHEET_CLADDING, 28, GLAZED},
    {"roofs", SHEET_CLADDING, 29, GLAZED},
    {"billboards-1", SHEET_CLADDING, 30, GLAZED},
    {"billboards-2", SHEET_CLADDING, 31, GLAZED},
    {"billboards-3", SHEET_CLADDING, 32, GLAZED},
    {"billboards-4", SHEET_CLADDING, 33, GLAZED},
    {"ceilings", SHEET_CLADDING, 34, GLAZED},
};
// clang-format on

void sheet_paint(Renderer *renderer, Sheet sheet) {
    if (renderer->sheets[sheet])
        return;
    int side = sheets[sheet].side, layers = sheets[sheet].layers;
    GLuint texture, framebuffer;
    glGenTextures(1, &texture);
    glActiveTexture(GL_TEXTURE0 + sheets[sheet].unit);
    glBindTexture(GL_TEXTURE_2D_ARRAY, texture);
    glTexStorage3D(GL_TEXTURE_2D_ARRAY, 1 + __builtin_ctz((unsigned)side), GL_RGBA8, side, side, layers);
    glTexParameteri(GL_TEXTURE_2D_ARRAY, GL_TEXTURE_MIN_FILTER,
                    renderer_is_software() ? GL_LINEAR_MIPMAP_NEAREST : GL_LINEAR_MIPMAP_LINEAR);
    if (!renderer_is_software() && strstr((const char *)glGetString(GL_EXTENSIONS), "texture_filter_anisotropic"))
        glTexParameteri(GL_TEXTURE_2D_ARRAY, GL_MAX_ANISOTROPY, 8);
    glGenFramebuffers(1, &framebuffer);
    target_bind(&(Target){.framebuffer = framebuffer, .width = side, .height = side});
    const Program *program = use(renderer, sheets[sheet].painter);
    for (int layer = 0; layer < layers; layer++) {
        glFramebufferTextureLayer(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, texture, 0, layer);
        glUniform1i(program->uniforms[U_LAYER], layer);
        cover_target(renderer);
    }
    glDeleteFramebuffers(1, &framebuffer);
    glGenerateMipmap(GL_TEXTURE_2D_ARRAY);
    renderer->sheets[sheet] = texture;
}

bool tile_find(const char *name, int *tile, FrayError *error) {
    const char *names[COUNT_OF(tiles)];
    for (*tile = 0; *tile < COUNT_OF(tiles); ++*tile) {
        names[*tile] = tiles[*tile].name;
        if (fray_text_equal(name, names[*tile]))
            return true;
    }
    return fray_fail(error, "no tile is called %s; the nearest names are %s", name,
                     fray_near_matches(name, names, COUNT_OF(names)).text);
}

static void convert(uint8_t *texel, Use use) {
    if (use == GLAZED) { // The shaders add what glass mirrors to the colour, so there the colour must give way.
        for (int i = 0; i < 3; i++)
            texel[i] = (uint8_t)(texel[i] * texel[3] / 255);
        texel[3] = (uint8_t)(255 - texel[3]);
    } else if (use == SHADING) {
        memcpy(texel, (uint8_t[]){128, 128, (uint8_t)((2 * texel[0] + 5 * texel[1] + texel[2]) / 14), 255}, 4);
    } else if (use == OVERLAY) {
        for (int i = 0; i < 3; i++)
            texel[i] = (uint8_t)round_int(powf((float)texel[i] / 255, 2.2f) * (float)texel[3]);
    }
}

/// A picture's first row is its top, and a tile's is its bottom.
static void upload_layer(const FrayPicture *picture, int layer) {
    size_t row_bytes = (size_t)picture->width * 4;
    for (int y = 0; y < picture->height; y++)
        glTexSubImage3D(GL_TEXTURE_2D_ARRAY, 0, 0, picture->height - 1 - y, layer, picture->width, 1, 1, GL_RGBA,
                        GL_UNSIGNED_BYTE, picture->pixels + (size_t)y * row_bytes);
}

bool renderer_replace_tile(Renderer *renderer, int tile, FrayPicture *picture, FrayError *error) {
    Sheet sheet = tiles[tile].sheet;
    int side = sheets[sheet].side, layer = tiles[tile].layer;
    size_t bytes = (size_t)side * (size_t)side * 4;
    if (!fray_picture_resize(picture, side, side, error))
        return false;
    sheet_paint(renderer, sheet);
    glActiveTexture(GL_TEXTURE0 + sheets[sheet].unit);
    glBindTexture(GL_TEXTURE_2D_ARRAY, renderer->sheets[sheet]);
    for (size_t at = 0; at < bytes; at += 4)
        convert(picture->pixels + at, tiles[tile].use);
    upload_layer(picture, layer);
    if (tiles[tile].use == OVERLAY) { // The old pores and sprinkles would show through as bumps.
        memset(picture->pixels, 128, bytes);
        upload_layer(picture, layer - 1);
    }
    glGenerateMipmap(GL_TEXTURE_2D_ARRAY);
    renderer->replaced[sheet] |= 1ull << layer;
    return true;
}
