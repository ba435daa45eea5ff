// What the logo is made of.
#include "client/opening/logo.h"

#include "view/shapes.h"
#include "view/view.h"

enum { COLUMNS = 30, ROWS = 8, CAKE_X = 96, CAKE_Z = 64, CAKE_LAYERS = 8, OVERVIEW_SIDE = 128 };

#define LETTERS_Y_M (CAKE_TOP_M + 3.4f)
#define NEON_M 0.14f

/// Each digit is a brick of that letter.
// clang-format off
static const char name[ROWS][COLUMNS + 1] = {
    "000000 11111     222   33   33",
    "000000 111111   22222  33   33",
    "00     11  11  222 222 333 333",
    "00000  11  11  22   22  33333 ",
    "00000  11111   2222222   333  ",
    "00     111111  2222222   333  ",
    "00     11  111 22   22   333  ",
    "00     11   11 22   22   333  ",
};

#define BLOCK(kind, rgb) {.finish = FRAY_FINISH_##kind, .colour = (rgb)}

/// The upper and the lower half of a brick: for each letter, one that is covered and one that is on top.
static const FrayBlock flavours[FLAVOURS][2] = {
    {BLOCK(SPONGE, 0xffd070), BLOCK(SPONGE, 0xffc860)}, {BLOCK(ICING, 0xff86b8), BLOCK(SPONGE, 0xffc860)},
    {BLOCK(KNIT, 0xff9b09), BLOCK(KNIT, 0xff8a09)},     {BLOCK(KNIT, 0xfff1d8), BLOCK(KNIT, 0xff8a09)},
    {BLOCK(BERRY, 0xff2f4e), BLOCK(BERRY, 0xf52448)},   {BLOCK(ICING, 0xfffaf0), BLOCK(BERRY, 0xf52448)},
    {BLOCK(KNIT, 0x52b4ff), BLOCK(KNIT, 0x3f9cff)},     {BLOCK(KNIT, 0xfff1d8), BLOCK(KNIT, 0x3f9cff)},
};

static const FrayBlock layers[CAKE_LAYERS] = {
    BLOCK(SPONGE, 0x8a5231), BLOCK(SPONGE, 0x8a5231), BLOCK(SPONGE, 0x8a5231), BLOCK(GLAZE, 0xfff1d8),
    BLOCK(SPONGE, 0xf3c266), BLOCK(GLAZE, 0xcf2342), BLOCK(SPONGE, 0xf3c266), BLOCK(ICING, 0xffa6cb),
};
// clang-format on

static const Colour neons[LETTERS] = {0xff5cb0, 0xffc040, 0xff7a8c, 0x40dcff};

const Vec3 logo_candles[CANDLES] = {{-21.5f, CAKE_TOP_M + 6.4f, 0},
                                    {21.5f, CAKE_TOP_M + 6.4f, 0},
                                    {-19.5f, CAKE_TOP_M + 4.2f, 5},
                                    {19.5f, CAKE_TOP_M + 4.2f, 5}};

static bool fill(FrayGrid *grid, FrayCell from, FrayCell to, FrayBlock block, FrayError *error) {
    FrayEditResult result;
    return fray_grid_apply(grid, &(FrayEdit){.op = FRAY_EDIT_FILL, from, to, .block = block}, &result, NULL, error);
}

static bool bake_cake(Logo *logo, FrayMesher *mesher, FrayError *error) {
    FrayGrid *grid = fray_grid_create(CAKE_X, CAKE_Z, error);
    bool is_well = grid && image_init(&logo->overview, OVERVIEW_SIDE, 4, error);
    for (int z = 12; is_well && z < CAKE_Z - 12; z++) {
        float across = ((float)z + 0.5f - CAKE_Z / 2.0f) / 20;
        int half = round_int(41 * powf(1 - across * across, 0.36f));
        for (int y = 1; is_well && y < CAKE_LAYERS; y++)
            is_well = fill(grid, (FrayCell){CAKE_X / 2 - half, y, z}, (FrayCell){CAKE_X / 2 + half - 1, y, z},
                           layers[y], error);
        for (int x = CAKE_X / 2 - half; x < CAKE_X / 2 + half; x++)
            logo->overview.pixels[(z * OVERVIEW_SIDE + x) * 4 + 3] = LAND + CAKE_LAYERS;
    }
    for (int i = 0; is_well && i < CAKE_CHUNKS; i++)
        view_mesh_chunk(mesher, grid, i / 2, i % 2, &logo->cake[i]);
    fray_grid_destroy(grid);
    return is_well;
}

/// A brick is two blocks each way, about the point (1, 3, 1).
static bool bake_bricks(Logo *logo, FrayMesher *mesher, FrayError *error) {
    FrayGrid *grid = fray_grid_create(2, 2, error);
    bool is_well = grid;
    for (int i = 0; is_well && i < FLAVOURS; i++) {
        is_well = fill(grid, (FrayCell){0, 2, 0}, (FrayCell){1, 2, 1}, flavours[i][1], error) &&
                  fill(grid, (FrayCell){0, 3, 0}, (FrayCell){1, 3, 1}, flavours[i][0], error);
        view_mesh_chunk(mesher, grid, 0, 0, &logo->flavours[i]);
    }
    fray_grid_destroy(grid);
    return is_well;
}

/// -1 where there is none.
static int letter_at(int column, int row) {
    return column < 0 || column >= COLUMNS || row < 0 || row >= ROWS || name[row][column] == ' '
               ? -1
               : name[row][column] - '0';
}

/// The top left corner of a cell, on the letters' face.
static Vec3 corner_of(int column, int row) {
    return v3(((float)column - COLUMNS / 2.0f) * BRICK_M, LETTERS_Y_M + (float)(ROWS - row) * BRICK_M, BRICK_M / 2);
}

/// The letter that the top of a cell is an edge of, or with `is_upright` its left side; or -1.
static int edge_at(int column, int row, bool is_upright) {
    int own = letter_at(column, row), other = letter_at(column - is_upright, row - !is_upright);
    return own == other ? -1 : max_int(own, other);
}

/// A glowing thread round each letter, which spells the name even while its bricks are away.
static bool string_neon(Mesh *mesh, bool is_upright) {
    for (int cell = 0; cell < (ROWS + 1) * (COLUMNS + 1); cell++) {
        int column = cell % (COLUMNS + 1), row = cell / (COLUMNS + 1), letter = edge_at(column, row, is_upright),
            length = 1;
        if (letter < 0 || edge_at(column - !is_upright, row - is_upright, is_upright) == letter)
            continue;
        while (edge_at(column + length * !is_upright, row + length * is_upright, is_upright) == letter)
            length++;
        Part thread = ROD(LIT, neons[letter], corner_of(column, row),
                          corner_of(column + length * !is_upright, row + length * is_upright), NEON_M, NEON_M);
        if (!shapes_add(mesh, &thread, 1))
            return false;
    }
    return true;
}

static bool trim_cake(Mesh *mesh) {
    bool is_well = true;
    for (const Vec3 *flame = logo_candles; is_well && flame < logo_candles + CANDLES; flame++) {
        const Part candle[] = {
            TUBE(MATT, 0xfff1d8, {flame->x, CAKE_TOP_M, flame->z}, v3_above(*flame, -0.8f), 0.42f, 0.42f),
            ROD(LIT, 0xffc060, v3_above(*flame, -0.3f), v3_above(*flame, 0.6f), 0.32f, 0.04f),
        };
        is_well = shapes_add(mesh, PARTS(candle));
        for (int band = 1; is_well && (float)band < flame->y - CAKE_TOP_M - 1; band++)
            is_well = shapes_add(mesh,
                                 &(Part)HOOP(SHINY, 0xff5c8d, {flame->x, CAKE_TOP_M + (float)band - 0.3f, flame->z},
                                             {0.4f, 1, 0}, 0.38f, 0.13f),
                                 1);
    }
    for (int i = 0; is_well && i < 30; i++) { // Cream and cherries, round the rim.
        float angle = TAU * ((float)i + 0.5f) / 30, x = sinf(angle), z = cosf(angle);
        Vec3 at =
            v3(22.6f * copysignf(powf(fabsf(x), 0.92f), x), CAKE_TOP_M, 10.7f * copysignf(powf(fabsf(z), 0.75f), z));
        const Part swirl[] = {
            BALL(MATT, 0xfff6ea, v3_above(at, 0.2f), {0.8f, 0.36f, 0.8f}),
            BALL(MATT, 0xfff6ea, v3_above(at, 0.55f), {0.55f, 0.3f, 0.55f}),
            BALL(SHINY, 0xe0143c, v3_above(at, 1.05f), {0.38f, 0.36f, 0.38f}),
        };
        is_well = shapes_add(mesh, PARTS(swirl));
    }
    return is_well;
}

bool logo_build(Logo *logo, FrayError *error) {
    for (int cell = 0; cell < ROWS * COLUMNS; cell++) {
        int column = cell % COLUMNS, row = cell / COLUMNS, letter = letter_at(column, row);
        if (letter >= 0)
            logo->bricks[logo->brick_count++] =
                (Brick){.flavour = 2 * letter + (letter_at(column, row - 1) < 0),
                        .home = v3_along(corner_of(column, row), v3(1, -1, -1), BRICK_M / 2)};
    }
    FrayMesher *mesher = fray_mesher_create(error);
    bool is_well =
        mesher && bake_cake(logo, mesher, error) && bake_bricks(logo, mesher, error) &&
        ((string_neon(&logo->neon, false) && string_neon(&logo->neon, true) && trim_cake(&logo->trimmings)) ||
         fray_fail_memory(error));
    fray_mesher_destroy(mesher);
    return is_well;
}
