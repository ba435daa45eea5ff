// Cars (CITY-CAR-1 and 2). There is one mesh, of rings at stations along it. A skin is a pose of that mesh: a matrix
// for each ring, which the vertex shader reads from a texture.
#include "client/town/models.h"

#include "base/affine.h"

enum { STATIONS = 28, CABIN_STATIONS = 6, WHEEL_SIDES = 8 };
enum { CABIN = STATIONS, WHEELS = CABIN + CABIN_STATIONS, WING = WHEELS + 4, RINGS };
enum {
    PAINT = TAKES_METAL | 0xffffff,
    TRIM = TAKES_ACCENT | 0xffffff,
    ROOF = TAKES_GLOW | 0xffffff,
    GLASS = 0x24303c,
    RUBBER = 0x161618,
    CHROME = 0xb0b4bc
};

/// The cabin's four figures are shares of the length, from the tail: the rear window's foot and top, and the
/// windscreen's top and foot.
typedef struct Style {
    float length_m, width_m, belt_m, roof_m, nose_m, wheel_m;
    float cabin[4];
    bool has_wing;
} Style;

// clang-format off
static const Style styles[CAR_STYLES] = {
    {4.7f, 1.82f, 0.95f, 1.45f, 0.72f, 0.33f, {0.15f, 0.29f, 0.57f, 0.72f}, false}, // Sedan
    {4.0f, 1.76f, 0.95f, 1.5f, 0.72f, 0.31f, {0.02f, 0.13f, 0.56f, 0.75f}, false},  // Hatchback
    {4.4f, 1.82f, 0.88f, 1.3f, 0.62f, 0.33f, {0.1f, 0.34f, 0.52f, 0.68f}, false},   // Coupe
    {4.5f, 2.0f, 0.8f, 1.12f, 0.45f, 0.34f, {0.12f, 0.42f, 0.56f, 0.78f}, true},    // Supercar
    {4.9f, 1.92f, 0.92f, 1.32f, 0.82f, 0.35f, {0.12f, 0.3f, 0.5f, 0.62f}, false},   // Muscle
    {4.8f, 1.95f, 1.15f, 1.8f, 0.98f, 0.4f, {0.02f, 0.08f, 0.6f, 0.73f}, false},    // SUV
    {5.3f, 2.0f, 1.15f, 1.85f, 1.05f, 0.41f, {0.38f, 0.4f, 0.63f, 0.74f}, false},   // Pickup
    {5.1f, 2.0f, 1.25f, 2.15f, 0.9f, 0.35f, {0.01f, 0.03f, 0.76f, 0.88f}, false},   // Van
    {4.8f, 1.82f, 0.95f, 1.48f, 0.72f, 0.33f, {0.02f, 0.09f, 0.57f, 0.72f}, false}, // Wagon
    {4.2f, 1.88f, 0.98f, 1.46f, 0.74f, 0.35f, {0.05f, 0.2f, 0.56f, 0.73f}, true},   // Rally
};
// clang-format on

static const Colour paints[] = {0xe8e8e4, 0x22242a, 0xb0b4bc, 0xc02820, 0x2850a0, 0xf0b820, 0x585c64,
                                0x28684c, 0x781c24, 0xe06820, 0x68a8d0, 0xd8ccb0, 0x1c2c50};

Casting car_casting(int skin) {
    int style = skin % CAR_STYLES, variant = skin / CAR_STYLES;
    Colour paint = paints[(variant * 4 + style * 3) % COUNT_OF(paints)],
           other = paint == paints[0] ? paints[1] : paints[0];
    bool is_striped = (styles[style].has_wing || style == 4) && variant % 2;
    return (Casting){.metal = paint,
                     is_striped ? other : paint,
                     with_alpha(variant % 4 == 3 ? other : paint, 0.5f),
                     .poses = {(float)skin, (float)skin}};
}

/// Six stations go round each wheel arch.
static float station_share(const Style *style, int station, float *arch) {
    static const float ends[] = {0, 0.012f, 0.045f, 0.08f}, round[] = {-1.02f, -0.85f, -0.4f, 0.4f, 0.85f, 1.02f};
    float arch_share = 1.2f * style->wheel_m / style->length_m;
    int from_end = min_int(station, STATIONS - 1 - station);
    float share = from_end < 4    ? ends[from_end]
                  : from_end < 10 ? 0.19f + arch_share * round[from_end - 4]
                                  : lerp(0.19f + arch_share, 0.5f, ((float)from_end - 9) / 4.5f);
    *arch = from_end >= 4 && from_end < 10 ? sqrtf(max_float(1 - round[from_end - 4] * round[from_end - 4], 0)) : 0;
    return station == from_end ? share : 1 - share;
}

static float belt_at(const Style *style, float share) {
    return lerp(style->belt_m, style->nose_m, powf(saturate((share - style->cabin[3]) / (1 - style->cabin[3])), 1.6f)) -
           0.14f * (smoothstep(0.03f, 0, share) + smoothstep(0.97f, 1, share));
}

static void shape(int skin, FrayMatrix *bones) {
    FrayRandom random = {(uint64_t)skin};
    Style style = styles[skin % CAR_STYLES];
    style.length_m *= fray_random_float(&random, 0.95f, 1.05f);
    style.roof_m *= fray_random_float(&random, 0.96f, 1.04f);
    style.nose_m *= fray_random_float(&random, 0.94f, 1.06f);
    float rounding = fray_random_float(&random, 0.08f, 0.24f), half_m = style.width_m / 2;
    for (int i = 0; i < STATIONS; i++) {
        float arch, share = station_share(&style, i, &arch), end = smoothstep(0.4f, 0.5f, fabsf(share - 0.5f)),
                    top_m = belt_at(&style, share);
        float sill_m = arch > 0 ? style.wheel_m * (1 + 1.15f * arch) : style.wheel_m * (0.65f + 0.3f * end);
        bones[i] = affine_of(v3(0, sill_m, (share - 0.5f) * style.length_m), NO_ROTATION,
                             v3(half_m * (1 - rounding * end * end), max_float(top_m - sill_m, 0.1f), 1));
    }
    float pillar = lerp(style.cabin[1], style.cabin[2], skin % CAR_STYLES == 7 ? 0.8f : 0.5f);
    const float shares[CABIN_STATIONS] = {style.cabin[0],  style.cabin[1], pillar - 0.012f,
                                          pillar + 0.012f, style.cabin[2], style.cabin[3]};
    for (int i = 0; i < CABIN_STATIONS; i++)
        bones[CABIN + i] =
            affine_of(v3(0, style.belt_m - 0.06f, (shares[i] - 0.5f) * style.length_m), NO_ROTATION,
                      v3(0.9f * half_m, i % 5 ? style.roof_m - style.belt_m + (i % 3 == 1 ? 0.02f : 0.06f) : 0.05f, 1));
    for (int i = 0; i < 4; i++)
        bones[WHEELS + i] = affine_of(v3((half_m - 0.13f) * (i % 2 ? -1.0f : 1.0f), style.wheel_m,
                                         0.31f * style.length_m * (i < 2 ? 1.0f : -1.0f)),
                                      quat_about(v3(0, i % 2 ? PI : 0, 0)), v3(0.14f, style.wheel_m, style.wheel_m));
    bones[WING] = affine_of(v3(0, style.belt_m - 0.1f, -0.46f * style.length_m), NO_ROTATION,
                            v3_scale(v3(half_m, 1, 1), style.has_wing));
}

typedef struct Corner {
    int bone;
    Vec3 point;
} Corner;

/// With no normal, the shader takes the facet's own. `is_mirrored` puts it across x = 0.
static bool add_quad(FrayModel *model, const Corner corners[4], Colour colour, bool is_mirrored, bool glows) {
    static const uint32_t order[] = {0, 1, 2, 0, 2, 3};
    uint32_t first = (uint32_t)model->vertices.count;
    bool has_room = true;
    for (int i = 0; i < 4; i++) {
        Corner corner = corners[is_mirrored ? 3 - i : i];
        corner.point.x *= is_mirrored ? -1 : 1;
        has_room =
            has_room &&
            fray_list_push(&model->vertices,
                           ((FrayModelVertex){corner.point,
                                              .joints = {(uint16_t)corner.bone},
                                              {(uint8_t)(colour >> 16), (uint8_t)(colour >> 8), (uint8_t)colour, 255},
                                              {glows ? LIT + 1 : 0, (uint8_t)(colour >> 24)}}));
    }
    for (int i = 0; i < COUNT_OF(order); i++)
        has_room = has_room && fray_list_push(&model->indices, first + order[i]);
    return has_room;
}

static bool add_pair(FrayModel *model, const Corner corners[4], Colour colour, bool glows) {
    return add_quad(model, corners, colour, false, glows) && add_quad(model, corners, colour, true, glows);
}

/// From one ring to the next, between two points of the left half of their outline.
static bool add_strip(FrayModel *model, int bone, Vec3 lower, Vec3 upper, Colour colour) {
    return add_pair(model, (const Corner[]){{bone, lower}, {bone, upper}, {bone + 1, upper}, {bone + 1, lower}}, colour,
                    false);
}

static bool add_end(FrayModel *model, bool is_front) {
    static const struct {
        float x0, y0, x1, y1, proud_m;
        Colour front, back;
    } panels[] = {{0, 0, 1, 0.98f, 0, PAINT, PAINT},
                  {0, -0.02f, 1, 0.3f, 0.02f, RUBBER, RUBBER},
                  {0.5f, 0.55f, 0.95f, 0.88f, 0.02f, 0xfff4d8, 0xd01810},
                  {0, 0.42f, 0.4f, 0.8f, 0.02f, RUBBER, 0xe0e0d0}};
    int bone = is_front ? STATIONS - 1 : 0;
    bool has_room = true;
    for (int i = 0; i < COUNT_OF(panels); i++) {
        float z = is_front ? panels[i].proud_m : -panels[i].proud_m, from = is_front ? panels[i].x0 : panels[i].x1,
              to = is_front ? panels[i].x1 : panels[i].x0;
        has_room = has_room && add_pair(model,
                                        (const Corner[]){{bone, {from, panels[i].y0, z}},
                                                         {bone, {to, panels[i].y0, z}},
                                                         {bone, {to, panels[i].y1, z}},
                                                         {bone, {from, panels[i].y1, z}}},
                                        is_front ? panels[i].front : panels[i].back, i == 2);
    }
    return has_room;
}

static Corner on_wheel(int wheel, float x, float radius, int side) {
    return (Corner){
        WHEELS + wheel,
        {x, radius * cosf(TAU * (float)side / WHEEL_SIDES), radius * sinf(TAU * (float)side / WHEEL_SIDES)}};
}

static bool add_wheel(FrayModel *model, int wheel) {
    bool has_room = true;
    for (int i = 0; i < WHEEL_SIDES; i++)
        has_room = has_room && add_quad(model,
                                        (const Corner[]){on_wheel(wheel, 1, 1, i), on_wheel(wheel, -3, 1, i),
                                                         on_wheel(wheel, -3, 1, i + 1), on_wheel(wheel, 1, 1, i + 1)},
                                        RUBBER, false, false);
    for (int i = 0; i < 6; i++) { // Three quads make an octagon.
        float x = i < 3 ? 1 : 1.1f, radius = i < 3 ? 1 : 0.6f;
        has_room =
            has_room &&
            add_quad(model,
                     (const Corner[]){on_wheel(wheel, x, radius, -(i % 3)), on_wheel(wheel, x, radius, 1 + i % 3),
                                      on_wheel(wheel, x, radius, 2 + i % 3), on_wheel(wheel, x, radius, -1 - i % 3)},
                     i < 3 ? RUBBER : CHROME, false, false);
    }
    return has_room;
}

static bool add_mesh(FrayModel *model) {
    static const Vec3 body[] = {{0.96f, 0, 0}, {1, 0.72f, 0}, {0.86f, 1, 0}, {0.25f, 1.04f, 0}, {0, 1.04f, 0}},
                      cabin[] = {{1, 0, 0}, {0.84f, 0.88f, 0}, {0.72f, 1, 0}, {0, 1.04f, 0}};
    bool has_room =
        add_end(model, false) && add_end(model, true) &&
        add_pair(model,
                 (const Corner[]){{1, {0, 0, 0}}, {1, {1, 0, 0}}, {STATIONS - 2, {1, 0, 0}}, {STATIONS - 2, {0, 0, 0}}},
                 RUBBER, false) &&
        add_pair(model,
                 (const Corner[]){{WING, {0, 0.36f, -0.2f}},
                                  {WING, {0, 0.28f, 0.2f}},
                                  {WING, {0.92f, 0.28f, 0.2f}},
                                  {WING, {0.92f, 0.36f, -0.2f}}},
                 TRIM, false) &&
        add_pair(model,
                 (const Corner[]){{WING, {0.85f, 0, -0.1f}},
                                  {WING, {0.92f, 0.38f, -0.2f}},
                                  {WING, {0.92f, 0.3f, 0.2f}},
                                  {WING, {0.85f, 0, 0.25f}}},
                 RUBBER, false);
    for (int i = 0; i < 4 * (STATIONS - 1); i++)
        has_room = has_room && add_strip(model, i / 4, body[i % 4], body[i % 4 + 1], i % 4 == 3 ? TRIM : PAINT);
    for (int i = 0; i < 3 * (CABIN_STATIONS - 1); i++) {
        int station = i / 3, strip = i % 3;
        has_room =
            has_room && add_strip(model, CABIN + station, cabin[strip], cabin[strip + 1],
                                  (strip == 0 && station != 2) || (strip == 2 && station % 4 == 0) ? GLASS : ROOF);
    }
    for (int wheel = 0; wheel < 4; wheel++)
        has_room = has_room && add_wheel(model, wheel);
    return has_room;
}

bool car_mould_build(Mould *mould) {
    FrayMatrix *shapes = fray_allocate((size_t)CAR_SKINS * RINGS, sizeof *shapes, NULL);
    for (int skin = 0; shapes && skin < CAR_SKINS; skin++)
        shape(skin, shapes + (size_t)skin * RINGS);
    *mould = (Mould){{.model = FRAY_NEW(FrayModel, NULL)}, .bone_count = RINGS};
    bool is_built = shapes && mould->mesh.model && palette_set(&mould->poses, shapes, (size_t)CAR_SKINS * RINGS) &&
                    add_mesh(mould->mesh.model);
    free(shapes);
    return is_built;
}
