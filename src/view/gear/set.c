// The gear that comes with the game, made from plain shapes.
#include "view/gear/armoury.h"

#include "base/box.h"
#include "view/shapes.h"

#include <stdio.h>

#define STEEL 0xdfe6f0
#define BRASS 0xf0b848
#define LEATHER 0x7a4630
#define CREAM 0xfff0d8
#define CRIMSON 0xc8283c
#define HEADGEAR "*spike, pompom, tassel, tassel s*, tassel knot, tassel bead, helmet*, ridge, lamp*"

// clang-format off
static const Part sword[] = {
    ROD(RIB, LEATHER, {-0.1f, 0, 0}, {0.1f, 0, 0}, 0.024f, 0.024f),
    BALL(METAL, BRASS, {-0.135f, 0, 0}, {0.04f, 0.04f, 0.03f}),
    ROD(METAL, BRASS, {0.115f, -0.12f, 0}, {0.115f, 0.12f, 0}, 0.024f, 0.024f),
    BALL(LIT, 0x39b6ff, {0.115f, 0, 0}, {0.028f, 0.028f, 0.036f}),
    SLAB(METAL, STEEL, {0.39f, 0, 0}, {0.28f, 0.052f, 0.011f}),
    BALL(METAL, STEEL, {0.62f, 0, 0}, {0.17f, 0.052f, 0.011f}),
    ROD(METAL, 0xa8b4c8, {0.15f, 0, 0}, {0.62f, 0, 0}, 0.017f, 0.011f),
};

/// A big coat button.
static const Part shield[] = {
    BALL(SHINY, 0x35b8c8, {0, 0, 0.115f}, {0.26f, 0.26f, 0.035f}),
    HOOP(SHINY, 0x2890a8, {0, 0, 0.125f}, {0, 0, 1}, 0.25f, 0.03f),
    BALL(MATT, 0x14404c, {0.065f, 0.065f, 0.14f}, {0.034f, 0.034f, 0.012f}, .mirrored = true),
    BALL(MATT, 0x14404c, {0.065f, -0.065f, 0.14f}, {0.034f, 0.034f, 0.012f}, .mirrored = true),
    ROD(RIB, CREAM, {0.065f, 0.065f, 0.152f}, {-0.065f, -0.065f, 0.158f}, 0.017f, 0.017f, .mirrored = true),
    HOOP(MATT, LEATHER, {0, 0, 0.02f}, {0, 1, 0}, 0.085f, 0.014f),
};

static const Ring dome[] = {{0, 0.29f}, {0.12f, 0.27f}, {0.215f, 0.2f}, {0.275f, 0.1f}, {0.295f, 0}, {0.315f, 0}, {0.3f, 0.11f}, {0.235f, 0.22f}, {0.13f, 0.29f}, {0, 0.315f}};

static const Part helmet[] = {
    HOOP(METAL, BRASS, {0, 0.025f, 0}, {0, 1, 0}, 0.325f, 0.024f),
    ROD(SHINY, CREAM, {0.29f, 0.15f, 0}, {0.42f, 0.24f, 0}, 0.055f, 0.045f, .mirrored = true),
    ROD(SHINY, CREAM, {0.42f, 0.24f, 0}, {0.44f, 0.44f, 0}, 0.045f, 0.008f, .mirrored = true),
    ROD(METAL, BRASS, {0, 0.33f, 0}, {0, 0.4f, 0}, 0.03f, 0.006f),
};

static const Part ring[] = {
    HOOP(METAL, BRASS, {0, 0, 0}, {0, 1, 0}, 0.08f, 0.009f),
    BALL(LIT, 0xff3c78, {0, 0, 0.088f}, {0.022f, 0.022f, 0.018f}),
};

/// The left, about its ankle.
static const Part boot[] = {
    SLAB(SHINY, CRIMSON, {0, -0.015f, 0.05f}, {0.105f, 0.07f, 0.17f}),
    SLAB(MATT, 0x2b1622, {0, -0.07f, 0.05f}, {0.112f, 0.022f, 0.178f}),
    TUBE(SHINY, CRIMSON, {0, 0.02f, 0}, {0, 0.1f, 0}, 0.092f, 0.09f),
    TUBE(SHINY, CRIMSON, {0, 0.08f, 0}, {0, 0.19f, 0}, 0.09f, 0.098f),
    HOOP(RIB, CREAM, {0, 0.19f, 0}, {0, 1, 0}, 0.092f, 0.028f),
    BALL(METAL, BRASS, {0.1f, 0.08f, 0}, {0.012f, 0.028f, 0.028f}),
};
// clang-format on

FrayModel *model_of_mesh(const Mesh *mesh, FrayMatrix place, FrayBoneRole socket, FrayError *error) {
    FrayModel *model = FRAY_NEW(FrayModel, error);
    bool has_room = model && fray_list_push(&model->nodes, (FrayNode){"", -1, .scale = {1, 1, 1}, NO_ROTATION}) &&
                    fray_list_push(&model->joints, (FrayJoint){0, place, false}) &&
                    fray_list_push(&model->parts, (FrayModelPart){.index_count = mesh->indices.count,
                                                                  {{-1, -1, -1}, .roughness = 0.5f}});
    FOR_EACH (const Vertex, vertex, mesh->vertices)
        has_room =
            has_room && fray_list_push(&model->vertices,
                                       (FrayModelVertex){vertex->point,
                                                         v3_length(vertex->normal) > 0.5f ? vertex->normal : V3_UP,
                                                         vertex->u,
                                                         vertex->v,
                                                         {1},
                                                         .colour = {vertex->red, vertex->green, vertex->blue, 255},
                                                         {(uint8_t)(vertex->material + 1), vertex->tinted}});
    FOR_EACH (const uint16_t, index, mesh->indices)
        has_room = has_room && fray_list_push(&model->indices, *index);
    if ((has_room || fray_fail_memory(error)) && fray_model_flatten(model, fray_role_name(socket), 0, NULL, error))
        return model;
    fray_model_destroy(model);
    return NULL;
}

/// Half a bell of knitting, in folds, with a band at the top and the hem.
static bool add_cloak(Mesh *mesh) {
    enum { COLUMNS = 41, ROWS = 12 };
    const int corners[6] = {0, COLUMNS, 1, 1, COLUMNS, COLUMNS + 1};
    bool has_room = true;
    for (int i = 0; has_room && i < COLUMNS * ROWS; i++) {
        int row = i / COLUMNS;
        float across = (float)(i % COLUMNS) / (COLUMNS - 1) - 0.5f, down = (float)row / (ROWS - 1);
        float angle = across * lerp(3.3f, 2.5f, down),
              girth = 0.96f + 0.1f * sqrtf(down) + 0.2f * down + 0.06f * down * cosf(across * 7 * TAU);
        Colour colour = row == 0 || row >= ROWS - 1 ? CREAM : 0x2c8a62;
        Vec3 normal = v3_unit(v3(sinf(angle + 0.7f * down * sinf(across * 7 * TAU)), 0.2f, -cosf(angle)));
        has_room =
            fray_list_push(&mesh->vertices,
                           (Vertex){v3(0.41f * girth * sinf(angle), 0.3f - 0.85f * down, -0.305f * girth * cosf(angle)),
                                    normal, 4 * (across + 0.5f), 2.6f * (1 - down), (uint8_t)(colour >> 16),
                                    (uint8_t)(colour >> 8), (uint8_t)colour, .material = WOOL});
        for (int corner = 0; corner < 6 && row + 1 < ROWS && i % COLUMNS + 1 < COLUMNS; corner++)
            has_room = has_room && fray_list_push(&mesh->indices, (uint16_t)(i + corners[5 - corner]));
    }
    return has_room;
}

static bool add_dome(Mesh *mesh) {
    return shapes_turn(mesh, PARTS(dome), NO_CHANGE, &(Part){.material = METAL, .colour = STEEL});
}

typedef struct Making {
    const char *name, *text;
    const Part *parts;
    int part_count;
    bool (*add_more)(Mesh *mesh);
    FrayBoneRole socket;
    const char *limbs; ///< For a weighted piece, whose origin is at the socket's bone.
} Making;

static const Making makings[] = {
    {"sword", "slot = mainhand\nkind = rigid\n", PARTS(sword), .socket = FRAY_ROLE_RIGHT_HAND},
    {"shield", "slot = offhand\nkind = rigid\n", PARTS(shield), .socket = FRAY_ROLE_LEFT_HAND},
    {"helmet", "slot = head\nkind = rigid\nautofit = on\nhides = " HEADGEAR "\nfit * = scale=1,1,0.88\n", PARTS(helmet),
     add_dome, .socket = FRAY_ROLE_HEAD},
    {"ring", "slot = ring\nkind = rigid\nautofit = on\n", PARTS(ring), .socket = FRAY_ROLE_RIGHT_HAND},
    {"boots",
     "slot = feet\nkind = weighted\nhides = shoe, sole, sock, toecap\n"
     "fit mender = scale=0.75\nfit kunoichi = scale=0.8\nfit gardener = scale=0.9\nfit wrecker = scale=1.15\n",
     PARTS(boot), NULL, FRAY_ROLE_LEFT_FOOT, "LeftLeg,LeftFoot*3"},
    {"cloak",
     "slot = cloak\nkind = weighted\ntwo_sided = on\nhides = cape, *tail\n"
     "fit mender = scale=0.6,0.8,0.72\nfit kunoichi = scale=0.63,0.87,0.7\nfit gardener = scale=0.82,0.95,0.9\nfit "
     "wrecker = scale=1.06,0.95,1.1\n",
     NULL, 0, add_cloak, FRAY_ROLE_SPINE2, "Spine2*3,Spine1,Hips*2"},
};

static FrayModel *make(const Making *making, const FrayWearer *dummy, FrayError *error) {
    Mesh mesh = {0};
    FrayFitDef def = {.mirrors_x = making->socket == FRAY_ROLE_LEFT_FOOT};
    bool is_shaped =
        (!making->add_more || making->add_more(&mesh)) && shapes_add(&mesh, making->parts, making->part_count);
    FrayModel *model =
        is_shaped || fray_fail_memory(error) ? model_of_mesh(&mesh, NO_CHANGE, making->socket, error) : NULL;
    mesh_free(&mesh);
    if (!model || !making->limbs)
        return model;
    def.offset = box_middle(fray_model_box(model, NULL));
    if (fray_fit_option(&def, "at", fray_role_name(making->socket), error) &&
        fray_fit_option(&def, "limb", making->limbs, error) && fray_gear_fit(model, &def, dummy, NULL, error))
        return model;
    fray_model_destroy(model);
    return NULL;
}

bool armoury_add_set(Armoury *armoury, const FrayWearer *dummy, FrayError *error) {
    char name[FRAY_NAME_SIZE], text[600];
    for (const Making *making = makings; making < makings + COUNT_OF(makings); making++) {
        snprintf(text, sizeof text, "%smesh = %s.glb", making->text, making->name);
        if (!armoury_add_made(armoury, making->name, text, make(making, dummy, error), error))
            return false;
    }
    for (FrayWingDesign design = 0; design < FRAY_WING_DESIGNS; design++) {
        snprintf(name, sizeof name, "%s-wings", fray_wing_design_name(design));
        snprintf(
            text, sizeof text,
            "slot = back\nkind = wing\nalpha_test = on\ntwo_sided = on\nmesh = %s.glb\nfit * = offset=0,0.08,-0.02",
            name);
        if (!armoury_add_made(armoury, name, text, fray_wings_generate(design, error), error))
            return false;
    }
    return true;
}
