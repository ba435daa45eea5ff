// Houses, with their rooms, windows and roofs.
#include "sandbox/maps/street.h"

#include "base/memory.h"

#define WALL_M 0.36f
#define STOREY_M 3.0f
#define DEPTH_M 7.2f
#define FLOOR_M 0.16f

static const Stuff dressing = {FRAY_STONE, FRAY_PATTERN_PLAIN, 0xdcd2bc},
                   brick = {FRAY_STONE, FRAY_PATTERN_BRICK, 0xa8553c};
static const Stuff sash = {FRAY_WOOD, FRAY_PATTERN_TIMBER, 0xf2eee2},
                   boards = {FRAY_WOOD, FRAY_PATTERN_BOARDS, 0xb08454};
static const Stuff oak = {FRAY_WOOD, FRAY_PATTERN_TIMBER, 0x7a5434}, glass = {FRAY_GLASS, FRAY_PATTERN_PLAIN, 0xbfe0e0};

/// A glazed opening in a wall whose face is z = 0. The origin is at the middle of its bottom edge.
static void glaze(Mason mason, float width_m, float height_m, float wall_m, Stuff frame) {
    const float rail = 0.07f, half = width_m / 2, front = -min_float(0.1f, wall_m / 8), back = front - 0.07f;
    mason_carve(mason, fray_shape_box(v3(-half, 0, -wall_m - 0.01f), v3(half, height_m, 0.01f)));
    mason_box(mason, frame, v3(-half, 0, back), v3(rail - half, height_m, front));
    mason_box(mason, frame, v3(half - rail, 0, back), v3(half, height_m, front));
    mason_box(mason, frame, v3(rail - half, 0, back), v3(half - rail, rail, front));
    mason_box(mason, frame, v3(rail - half, height_m - rail, back), v3(half - rail, height_m, front));
    mason_box(mason, glass, v3(rail - half, rail, back + 0.01f), v3(half - rail, height_m - rail, back + 0.022f));
    mason_box(mason, frame, v3(rail - half, height_m * 0.7f, front - 0.035f),
              v3(half - rail, height_m * 0.7f + 0.045f, front));
    mason_box(mason, frame, v3(-0.02f, height_m * 0.7f + 0.045f, front - 0.035f), v3(0.02f, height_m - rail, front));
}

static void add_window(Mason mason, uint32_t shutters) {
    const float half = 0.56f, height = 1.5f;
    glaze(mason, 2 * half, height, WALL_M, sash);
    mason_box(mason, dressing, v3(-half - 0.12f, -0.11f, 0), v3(half + 0.12f, 0, 0.11f));
    mason_box(mason, dressing, v3(-half - 0.16f, height, 0), v3(half + 0.16f, height + 0.24f, 0.04f));
    for (int side = -1; shutters && side <= 1; side += 2)
        mason_box(mason_at(mason, v3((float)side * (half + 0.27f), 0, 0), 0),
                  (Stuff){FRAY_WOOD, FRAY_PATTERN_BOARDS, shutters}, v3(-0.25f, 0.02f, 0),
                  v3(0.25f, height - 0.02f, 0.045f));
}

/// The door stands open.
static void add_door(Mason mason, uint32_t colour) {
    const float half = 0.62f, height = 2.3f;
    mason_carve(mason, fray_shape_box(v3(-half, 0.1f, -WALL_M - 0.01f), v3(half, height, 0.2f)));
    mason_box(mason, dressing, v3(-half - 0.2f, 0, 0), v3(-half, height, 0.08f));
    mason_box(mason, dressing, v3(half, 0, 0), v3(half + 0.2f, height, 0.08f));
    mason_box(mason, dressing, v3(-half - 0.32f, height, 0), v3(half + 0.32f, height + 0.24f, 0.18f));
    mason_box(mason, dressing, v3(-half, 0, 0), v3(half, 0.1f, 0.4f));
    mason_box(mason, (Stuff){FRAY_WOOD, FRAY_PATTERN_BOARDS, colour}, v3(-half, 0.12f, -1.2f),
              v3(0.06f - half, height - 0.02f, -0.15f));
}

static void add_shop_window(Mason mason, uint32_t colour) {
    const float half = 1.15f;
    glaze(mason_at(mason, v3(0, 0.65f, 0), 0), 2 * half, 1.65f, WALL_M,
          (Stuff){FRAY_WOOD, FRAY_PATTERN_TIMBER, colour});
    for (int stripe = 0; stripe < 7; stripe++) {
        float x = -1.33f + 0.38f * (float)stripe;
        const Vec3 outline[] = {{x, 2.85f, 0}, {x, 2.8f, 0}, {x, 2.33f, 1.1f}, {x, 2.38f, 1.1f}};
        mason_add(mason, (Stuff){FRAY_WOOD, FRAY_PATTERN_PLAIN, stripe % 2 ? 0xf2eee2 : colour},
                  fray_shape_prism(outline, 4, v3(0.38f, 0, 0)));
    }
}

static void add_walls(Mason mason, Stuff stuff, float half_m, float depth_m, float height_m) {
    mason_box(mason, stuff, v3(-half_m, 0, -WALL_M), v3(half_m, height_m, 0));
    mason_box(mason, stuff, v3(-half_m, 0, -depth_m), v3(half_m, height_m, WALL_M - depth_m));
    mason_box(mason, stuff, v3(-half_m, 0, WALL_M - depth_m), v3(WALL_M - half_m, height_m, -WALL_M));
    mason_box(mason, stuff, v3(half_m - WALL_M, 0, WALL_M - depth_m), v3(half_m, height_m, -WALL_M));
}

typedef struct Roof {
    float half_m, depth_m, eaves_m, rise_m;
    float gable_m, overhang_m; ///< How thick the gables are, and how far the roof reaches past them.
    Stuff gables, covering;
} Roof;

/// Its ridge runs along x. The covering is let into the gables, which carry it.
static void add_roof(Mason mason, Roof roof) {
    const float eave = 0.4f, thickness = 0.16f, middle = -roof.depth_m / 2, ridge = roof.eaves_m + roof.rise_m;
    for (int end = 0; end < 2; end++) {
        float x = end ? roof.half_m - roof.gable_m : -roof.half_m;
        const Vec3 gable[] = {{x, roof.eaves_m, 0}, {x, roof.eaves_m, -roof.depth_m}, {x, ridge, middle}};
        mason_add(mason, roof.gables, fray_shape_prism(gable, 3, v3(roof.gable_m, 0, 0)));
    }
    float x = -roof.half_m - roof.overhang_m, low = roof.eaves_m + roof.rise_m * eave / middle - 0.04f;
    for (int side = 0; side < 2; side++) {
        float z = side ? eave : -roof.depth_m - eave;
        const Vec3 slope[] = {
            {x, low, z}, {x, low + thickness, z}, {x, ridge - 0.04f + thickness, middle}, {x, ridge - 0.04f, middle}};
        mason_add(mason, roof.covering, fray_shape_prism(slope, 4, v3(-2 * x, 0, 0)));
    }
    mason_rod(mason, (Stuff){roof.covering.material, FRAY_PATTERN_PLAIN, roof.covering.colour},
              v3(x, ridge + 0.11f, middle), v3(-x, ridge + 0.11f, middle), 0.1f, 6);
}

static void add_stack(Mason mason) {
    mason_box(mason, brick, v3(-0.35f, -0.5f, -0.55f), v3(0.35f, 1.1f, 0.55f));
    mason_box(mason, dressing, v3(-0.41f, 1.1f, -0.61f), v3(0.41f, 1.22f, 0.61f));
    for (int pot = -1; pot <= 1; pot += 2)
        mason_drum(mason_at(mason, v3(0, 0, 0.27f * (float)pot), 0), (Stuff){FRAY_STONE, FRAY_PATTERN_PLAIN, 0xb8653c},
                   1.22f, 1.7f, 0.15f, 0.11f, 6);
}

static void add_table(Mason mason) {
    mason_box(mason, boards, v3(-0.7f, 0.72f, -0.42f), v3(0.7f, 0.78f, 0.42f));
    for (int leg = 0; leg < 4; leg++)
        mason_box(mason_at(mason, v3(leg & 1 ? 0.6f : -0.6f, 0, leg & 2 ? 0.33f : -0.33f), 0), oak,
                  v3(-0.04f, 0, -0.04f), v3(0.04f, 0.72f, 0.04f));
}

/// Two rooms, and below the top storey a stair up the back wall. The origin is on the floor.
static void add_rooms(Mason mason, float half_m, bool has_stair) {
    enum { STEPS = 10 };
    const float inner = half_m - WALL_M, back = WALL_M - DEPTH_M, tread = 0.34f, start = 1 - inner,
                x = half_m - HOUSE_BAY_M;
    const Stuff plaster = {FRAY_STONE, FRAY_PATTERN_PLASTER, 0xe8dfc8};
    mason_box(mason, plaster, v3(x - 0.07f, 0, back + 1.3f), v3(x + 0.07f, STOREY_M - FLOOR_M, -WALL_M));
    mason_carve(mason, fray_shape_box(v3(x - 0.2f, 0.04f, -3.2f), v3(x + 0.2f, 2.2f, -2)));
    add_table(mason_at(mason, v3(1.3f - inner, 0, -2.2f), 0));
    if (!has_stair)
        return;
    mason_box(mason, boards, v3(-inner, STOREY_M - FLOOR_M, back + 1.1f), v3(inner, STOREY_M, -WALL_M));
    mason_box(mason, boards, v3(start + STEPS * tread, STOREY_M - FLOOR_M, back), v3(inner, STOREY_M, back + 1.1f));
    const Vec3 string[] = {{start - tread, 0, back + 1.05f},
                           {start + 0.2f, 0, back + 1.05f},
                           {start + STEPS * tread, STOREY_M - 0.4f, back + 1.05f},
                           {start + STEPS * tread, STOREY_M, back + 1.05f},
                           {start + (STEPS - 1) * tread, STOREY_M, back + 1.05f}};
    mason_add(mason, oak, fray_shape_prism(string, COUNT_OF(string), v3(0, 0, 0.05f)));
    for (int step = 0; step < STEPS; step++) {
        float from = start + tread * (float)step, top = STOREY_M * (float)(step + 1) / STEPS;
        mason_box(mason, oak, v3(from, top - 0.08f, back), v3(from + tread, top, back + 1.05f));
    }
}

static void add_openings(Mason mason, const House *house, int storey) {
    float half = HOUSE_BAY_M * (float)house->bays / 2, sill = STOREY_M * (float)storey + 1;
    for (int bay = 0; bay < house->bays; bay++) {
        float x = HOUSE_BAY_M * ((float)bay + 0.5f) - half;
        if (storey == 0 && bay == 1)
            add_door(mason_at(mason, v3(x, 0, 0), 0), house->joinery);
        else if (storey == 0 && house->has_shop)
            add_shop_window(mason_at(mason, v3(x * 0.96f, 0, 0), 0), house->joinery);
        else
            add_window(mason_at(mason, v3(x, sill, 0), 0),
                       house->walls.pattern == FRAY_PATTERN_BRICK ? 0 : house->joinery);
    }
    add_window(mason_at(mason, v3(half - HOUSE_BAY_M / 2, sill, -DEPTH_M), PI), 0);
    for (int end = 0; end < 2; end++)
        if (!(house->blind_ends >> end & 1))
            add_window(mason_at(mason, v3(end ? half : -half, sill, -DEPTH_M / 2), end ? PI / 2 : -PI / 2), 0);
}

void build_house(Mason mason, const House *house) {
    const float half = HOUSE_BAY_M * (float)house->bays / 2, eaves = STOREY_M * (float)house->storeys + 0.3f,
                rise = 2.5f;
    add_walls(mason, house->walls, half, DEPTH_M, eaves);
    mason_box(mason, (Stuff){FRAY_STONE, FRAY_PATTERN_ASHLAR, 0x8c867c}, v3(-half, 0, 0), v3(half, 0.5f, 0.05f));
    mason_box(mason, dressing, v3(-half, STOREY_M + 0.05f, 0), v3(half, STOREY_M + 0.22f, 0.06f));
    mason_box(mason, boards, v3(WALL_M - half, 0, WALL_M - DEPTH_M), v3(half - WALL_M, 0.04f, -WALL_M));
    for (int storey = 0; storey < house->storeys; storey++) {
        add_rooms(mason_at(mason, v3(0, STOREY_M * (float)storey, 0), 0), half, storey + 1 < house->storeys);
        add_openings(mason, house, storey);
    }
    add_roof(mason, (Roof){half,
                           DEPTH_M,
                           eaves,
                           rise,
                           WALL_M,
                           house->blind_ends ? 0 : 0.22f,
                           house->walls,
                           {FRAY_STONE, FRAY_PATTERN_TILES, house->roof}});
    add_stack(mason_at(mason, v3(0.7f - half, eaves + rise, -DEPTH_M / 2), 0));
}

static void add_planking(Mason mason, Stuff stuff, float length_m, int rows) {
    const float plank = 1 / 6.0f; // As wide as the pattern's boards.
    for (int row = 0; row < rows; row++)
        mason_box(mason, mason_weathered(mason, stuff, 0.08f), v3(0, plank * (float)row, -0.09f),
                  v3(length_m, plank * (float)(row + 1), 0));
}

void build_wooden_house(Mason mason, uint32_t colour) {
    enum { ROWS = 20 };
    const float half = 3.8f, depth = 5.6f, eaves = ROWS / 6.0f, porch = 1.9f;
    const Stuff siding = {FRAY_WOOD, FRAY_PATTERN_BOARDS, colour}, shingles = {FRAY_WOOD, FRAY_PATTERN_TILES, 0x74604c};
    const Vec3 corners[] = {{-half, 0, 0}, {half, 0, 0}, {half, 0, -depth}, {-half, 0, -depth}};
    for (int side = 0; side < 4; side++) {
        Mason wall = mason_at(mason, corners[side], PI / 2 * (float)side);
        float length = side % 2 ? depth : 2 * half;
        add_planking(mason_at(wall, v3(0.12f, 0, 0), 0), siding, length - 0.24f, ROWS);
        mason_box(wall, sash, v3(-0.05f, 0, -0.12f), v3(0.12f, eaves, 0.05f));
        for (int i = 0; i < 2 - side % 2; i++) {
            Mason window = mason_at(wall, v3(side % 2 ? length / 2 : 1.5f + 4.6f * (float)i, 1.08f, 0.03f), 0);
            glaze(window, 1.2f, 1.35f, 0.13f, sash);
        }
    }
    mason_carve(mason, fray_shape_box(v3(-0.6f, 0, -0.2f), v3(0.6f, 2.43f, 0.2f)));
    mason_box(mason, boards, v3(0.12f - half, 0, 0.12f - depth), v3(half - 0.12f, 0.2f, -0.1f));
    mason_box(mason, boards, v3(-half, 0, -0.1f), v3(half, 0.2f, porch));
    add_table(mason_at(mason, v3(-1.8f, 0.2f, -3), 0));
    for (int post = 0; post < 4; post++)
        mason_box(mason_at(mason, v3((half - 0.1f) * ((float)post / 1.5f - 1), 0, porch - 0.15f), 0), sash,
                  v3(-0.07f, 0.2f, -0.07f), v3(0.07f, 2.52f, 0.07f));
    const Vec3 canopy[] = {
        {-half, 2.86f, -0.05f}, {-half, 2.96f, -0.05f}, {-half, 2.54f, porch + 0.2f}, {-half, 2.44f, porch + 0.2f}};
    mason_add(mason, shingles, fray_shape_prism(canopy, 4, v3(2 * half, 0, 0)));
    add_roof(mason, (Roof){half, depth, eaves, 2.2f, 0.09f, 0.35f, {FRAY_WOOD, FRAY_PATTERN_BOARDS, colour}, shingles});
}

void build_boiler_house(Mason mason) {
    const float half = 6, depth = 8, eaves = 5.2f;
    const Stuff iron = {FRAY_METAL, FRAY_PATTERN_PLATES, 0x3f5c58};
    add_walls(mason, brick, half, depth, eaves);
    for (int bay = 0; bay <= 4; bay++) {
        float x = (half - 0.25f) * ((float)bay / 2 - 1);
        mason_box(mason, brick, v3(x - 0.25f, 0, 0), v3(x + 0.25f, eaves - 0.4f, 0.16f));
        if (bay == 1)
            mason_carve(mason, fray_shape_box(v3(x + 0.4f, 0, -1), v3(x + 2.5f, 3.4f, 1)));
        else if (bay < 4)
            glaze(mason_at(mason, v3(x + 1.44f, 1.3f, 0), 0), 1.6f, 2.7f, WALL_M,
                  (Stuff){FRAY_WOOD, FRAY_PATTERN_TIMBER, 0x2f4a44});
    }
    mason_box(mason, dressing, v3(-half, eaves - 0.75f, 0), v3(half, eaves - 0.4f, 0.2f));
    for (int end = 0; end < 2; end++)
        glaze(mason_at(mason, v3(end ? half : -half, 1.3f, -depth / 2), end ? PI / 2 : -PI / 2), 1.6f, 2.7f, WALL_M,
              sash);
    mason_box(mason, brick, v3(-1, 0, -5.6f), v3(3.4f, 0.6f, -4.4f));
    mason_rod(mason, iron, v3(-1.5f, 1.5f, -5), v3(3.9f, 1.5f, -5), 1.1f, 12);
    mason_carve(mason, fray_shape_cylinder(v3(-1.45f, 1.5f, -5), v3(3.85f, 1.5f, -5), 1.05f, 1.05f, 12));
    add_roof(mason, (Roof){half, depth, eaves, 2.2f, WALL_M, 0.22f, brick, {FRAY_STONE, FRAY_PATTERN_TILES, 0x59616e}});
}
