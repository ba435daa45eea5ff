// The wing designs (GEAR-16): an arm along +x, with rows of feathers or a membrane hanging from it. Each is one layer,
// cut to shape by its texture.
#include "gear/gear.h"

#include "base/random.h"

#include <stdio.h>
#include <string.h>

#define SHOULDER_M 0.06f

enum { SEGMENTS = 4, TEXTURE_SIDE = 128, ARM_STEPS = 20, ARM_SIDES = 6, FINGERS = 4 };

typedef enum Vane { FEATHER, TATTER, MEMBRANE, GAUZE } Vane;

typedef struct Design {
    const char *name;
    Vane vane;
    float reach_m, chord_m, arch_m, arm_m;
    int feathers, rows;
    float width; ///< Of a feather, against its length.
    uint32_t root_colour, tip_colour;
} Design;

static const Design designs[FRAY_WING_DESIGNS] = {
    {"feathered", FEATHER, 1.0f, 0.62f, 0.1f, 0.035f, 15, 3, 0.24f, 0x7a4a2a, 0xe8c890},
    {"angel", FEATHER, 1.15f, 0.8f, 0.2f, 0.04f, 18, 3, 0.22f, 0xfff0cc, 0xffffff},
    {"void", TATTER, 1.1f, 0.85f, 0.16f, 0.028f, 11, 2, 0.2f, 0x1a1030, 0x9a3cff},
    {"dragon", MEMBRANE, 1.35f, 0.8f, 0.24f, 0.036f, 0, 0, 0, 0x6e1820, 0xe8562c},
    {"dragonfly", GAUZE, 0.16f, 0.8f, 0.02f, 0.012f, 2, 1, 0.3f, 0x9ce4ff, 0xd8ffe8},
    {"crystal", GAUZE, 0.2f, 0.98f, 0.03f, 0.014f, 3, 1, 0.2f, 0x8a5cff, 0xe8f4ff},
};

typedef struct Maker {
    const Design *design;
    FrayModel *model;
    bool has_room;
} Maker;

const char *fray_wing_design_name(FrayWingDesign design) {
    return designs[design].name;
}

static Vec3 arm_at(const Design *design, float share) {
    return v3(SHOULDER_M + share * design->reach_m, design->arch_m * sinf(share * 0.8f * PI), -0.03f);
}

static float arm_radius_m(const Design *design, float share) {
    return design->arm_m * lerp(1, 0.3f, share);
}

/// It follows the bones of the arm where it grows from. The texture's right edge is plain, for the arm itself.
static void add_vertex(Maker *maker, Vec3 point, Vec3 normal, float u, float v, float share, float tipness) {
    float place = clamp(share * SEGMENTS - 0.5f, 0, SEGMENTS - 1.001f),
          second = smoothstep(0.15f, 0.85f, place - floorf(place));
    uint16_t bone = (uint16_t)(1 + floor_int(place));
    FrayModelVertex vertex = {
        point, v3_unit(normal), u, v, {1 - second, second}, {bone, (uint16_t)(bone + 1)}, .colour = {[3] = 255}};
    for (int part = 0; part < 3; part++)
        vertex.colour[part] =
            (uint8_t)lerp((float)(maker->design->root_colour >> (16 - 8 * part) & 255),
                          (float)(maker->design->tip_colour >> (16 - 8 * part) & 255), saturate(tipness));
    maker->has_room = maker->has_room && fray_list_push(&maker->model->vertices, vertex);
}

static void join(Maker *maker, size_t first, int columns) {
    const int corners[6] = {0, columns, 1, 1, columns, columns + 1};
    for (size_t at = first; maker->has_room && at + (size_t)columns + 1 < maker->model->vertices.count; at++)
        for (int i = 0; i < 6 && (int)(at - first) % columns < columns - 1; i++)
            maker->has_room =
                maker->has_room && fray_list_push(&maker->model->indices, (uint32_t)at + (uint32_t)corners[i]);
}

/// The arm if `tip` is NULL, and otherwise a finger from a place on it.
static void add_rod(Maker *maker, float root, const Vec3 *tip) {
    const Design *design = maker->design;
    size_t first = maker->model->vertices.count;
    for (int step = 0; step <= ARM_STEPS; step++)
        for (int side = 0; side <= ARM_SIDES; side++) {
            float t = (float)step / ARM_STEPS, share = tip ? root : t;
            Vec3 centre = tip ? v3_lerp(arm_at(design, root), *tip, t) : arm_at(design, t);
            Vec3 along = tip ? v3_toward(arm_at(design, root), *tip)
                             : v3_toward(arm_at(design, t - 0.01f), arm_at(design, t + 0.01f));
            float angle = TAU * (float)side / ARM_SIDES;
            Vec3 out = v3_along(v3(0, 0, cosf(angle)), v3_cross(along, v3(0, 0, 1)), -sinf(angle));
            float radius_m = arm_radius_m(design, share) * (step % ARM_STEPS == 0 ? 0.1f
                                                            : tip                 ? lerp(0.7f, 0.25f, t)
                                                                                  : 1);
            add_vertex(maker, v3_along(centre, out, radius_m), out, 0.97f, 0.5f, share, 0.1f * t);
        }
    join(maker, first, ARM_SIDES + 1);
}

/// They hang down at the shoulder and fan outward along the arm, and shorten toward the tip.
static Vec3 trailing_edge(const Design *design, float share, float length) {
    float angle = design->vane == GAUZE ? lerp(0.42f, 0.62f, share) * PI : lerp(0.02f, 0.45f, share * share) * PI;
    float chord_m =
        design->chord_m * length *
        (design->vane == GAUZE ? lerp(0.78f, 1, share)
                               : lerp(1, 0.62f, share * share) * lerp(0.72f, 1, smoothstep(0, 0.35f, share)));
    return v3_along(arm_at(design, share), v3(sinf(angle), -cosf(angle), 0), chord_m);
}

static void add_feather(Maker *maker, float share, int row) {
    const Design *design = maker->design;
    float length = 1 - 0.3f * (float)row;
    Vec3 along = v3_toward(arm_at(design, share), trailing_edge(design, share, length)),
         across = v3(-along.y, along.x, 0.22f);
    Vec3 root = v3_along(arm_at(design, share), along, 0.8f * arm_radius_m(design, share)),
         tip = trailing_edge(design, share, length);
    float half_m = design->width * lerp(v3_distance(root, tip), design->chord_m, 0.5f) / 2;
    for (int face = row ? -1 : 0; face <= 1; face += 2) { // The shorter rows cover both faces.
        size_t first = maker->model->vertices.count;
        for (int step = 0; step <= 4; step++)
            for (int side = -1; side <= 1; side += 2) {
                float t = (float)step / 4;
                Vec3 point = v3_along(v3_lerp(root, tip, t), across, (float)side * half_m);
                point.z += 0.024f * (float)(face * row) * min_float(3 * t, 1) - 0.04f * t * t;
                add_vertex(maker, point, v3(0, 0.2f * t, 1), side < 0 ? 0 : 0.9f, 0.01f + 0.98f * t,
                           design->vane == GAUZE ? 0.05f + 0.3f * share : share, t * length * length);
            }
        join(maker, first, 2);
    }
}

static void add_membrane(Maker *maker) {
    enum { COLUMNS = FINGERS * 6 + 1, ROWS = 6 };
    const Design *design = maker->design;
    size_t first = maker->model->vertices.count;
    for (int i = 0; i < COLUMNS * ROWS; i++) {
        int row = i / COLUMNS;
        float share = (float)(i % COLUMNS) / (COLUMNS - 1), t = (float)row / (ROWS - 1),
              sag = fabsf(sinf(share * FINGERS * PI));
        Vec3 point = v3_lerp(arm_at(design, share),
                             trailing_edge(design, share, (1 - 0.24f * sag) * (1 - smoothstep(0.75f, 1, share))), t);
        point.z -= 0.05f * sag * t;
        add_vertex(maker, point, v3(0.4f * sinf(share * FINGERS * TAU), 0, 1), 0.9f * share, 0.01f + 0.98f * t, share,
                   t * (0.45f + 0.55f * sag));
    }
    join(maker, first, COLUMNS);
    for (int finger = 1; finger < FINGERS; finger++) {
        Vec3 tip = trailing_edge(design, (float)finger / FINGERS, 1.06f);
        add_rod(maker, (float)finger / FINGERS, &tip);
    }
}

/// Lightness and cover, at -1 to 1 across a vane and 0 to 1 along it.
static void paint_texel(Vane vane, float x, float t, float *light, float *cover) {
    float outline = vane == TATTER ? sqrtf(saturate(4 * t)) * saturate(1.9f * (1 - t)) *
                                         (0.75f + 0.25f * fray_noise(5, t * 14, x > 0 ? 0 : 9))
                    : vane == GAUZE ? powf(sinf(PI * powf(t, 1.35f)), 0.55f)
                                    : sqrtf(saturate(7 * t)) * sqrtf(saturate(1 - powf(t, 7)));
    bool is_vein = fabsf(x) < 0.05f ||
                   (vane == GAUZE && (fabsf(fabsf(x) - 0.5f * outline) < 0.035f || fabsf(x) > outline - 0.09f ||
                                      fmodf(t * 11 + (fabsf(x) > 0.5f * outline ? 0.5f : 0) + fabsf(x), 1) < 0.1f));
    *cover = vane == MEMBRANE ? 1 : fabsf(x) > outline ? 0 : vane == GAUZE && !is_vein ? 0.88f : 1;
    *light = vane == MEMBRANE ? 0.88f + 0.12f * fray_noise(3, x * 22, t * 5)
             : is_vein        ? (vane == GAUZE ? 0.7f : 0.8f)
                              : 0.97f - 0.2f * powf(saturate(fabsf(x) / (outline + 0.01f)), 4) +
                             (vane == GAUZE ? 0 : 0.03f * sinf((t - 0.2f * fabsf(x)) * 130));
}

static bool add_texture(FrayModel *model, Vane vane, FrayError *error) {
    FrayPicture picture;
    if (!fray_picture_create(TEXTURE_SIDE, TEXTURE_SIDE, &picture, error))
        return false;
    for (int i = 0; i < TEXTURE_SIDE * TEXTURE_SIDE; i++) {
        int row = i / TEXTURE_SIDE;
        float u = ((float)(i % TEXTURE_SIDE) + 0.5f) / TEXTURE_SIDE, light = 1, cover = 1;
        if (u < 0.94f)
            paint_texel(vane, u / 0.45f - 1, ((float)row + 0.5f) / TEXTURE_SIDE, &light, &cover);
        memset(picture.pixels + 4 * (size_t)i, (int)(255 * saturate(light)), 3);
        picture.pixels[4 * (size_t)i + 3] = (uint8_t)(255 * (u > 0.985f && vane != MEMBRANE ? 0 : cover));
    }
    bool is_added = (fray_list_push(&model->images, (FrayBytes){0}) || fray_fail_memory(error)) &&
                    fray_picture_encode(&picture, model->images.items, error);
    fray_picture_free(&picture);
    return is_added;
}

static bool add_bones(FrayModel *model, const Design *design, FrayError *error) {
    bool has_room = fray_model_add_bone(model, "WingRoot", -1, NO_CHANGE, error);
    for (int i = 0; has_room && i < 2 * SEGMENTS; i++) {
        char name[32];
        Vec3 head = arm_at(design, (float)(i % SEGMENTS) / SEGMENTS);
        head.x *= i < SEGMENTS ? 1 : -1;
        snprintf(name, sizeof name, "%sWing%d", i < SEGMENTS ? "Left" : "Right", i % SEGMENTS + 1);
        has_room = fray_model_add_bone(model, name, i % SEGMENTS ? i : 0, affine_move(head), error);
    }
    return has_room;
}

static bool build(FrayModel *model, const Design *design, FrayError *error) {
    Maker maker = {
        design, model,
        fray_list_push(
            &model->parts,
            (FrayModelPart){"wings", .surface = {{0, -1, -1}, 0, design->vane == GAUZE ? 0.3f : 0.8f, true, true}})};
    add_rod(&maker, 0, NULL);
    for (int i = 0; i < design->feathers * design->rows; i++)
        add_feather(&maker, (float)(i % design->feathers) / (float)(design->feathers - 1), i / design->feathers);
    if (design->vane == MEMBRANE)
        add_membrane(&maker);
    size_t half = model->vertices.count;
    if (!(maker.has_room || fray_fail_memory(error)) || !fray_model_double(model, affine_reflect(0), error))
        return false;
    for (size_t i = 2 * half; i < 4 * half; i++)
        model->vertices.items[i / 2].joints[i % 2] += SEGMENTS;
    fray_text_copy(model->kind, sizeof model->kind, fray_gear_kind_name(FRAY_GEAR_WING));
    return add_bones(model, design, error) && add_texture(model, design->vane, error);
}

FrayModel *fray_wings_generate(FrayWingDesign design, FrayError *error) {
    if ((unsigned)design >= FRAY_WING_DESIGNS) {
        fray_fail(error, "there is no design of wings %d: they are numbered 0 to %d", design, FRAY_WING_DESIGNS - 1);
        return NULL;
    }
    FrayModel *model = FRAY_NEW(FrayModel, error);
    if (model && build(model, &designs[design], error))
        return model;
    fray_model_destroy(model);
    return NULL;
}
