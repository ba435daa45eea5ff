// What stands on roofs (CITY-BLD-4, CITY-BLD-6). Each thing starts a little below the roof, so that it is joined to it.
#include "sandbox/city/architect.h"

#define SUNK_M 0.15f
#define BEACON CLAD(CLAD_GLOW, 0xff3020)

void add_mast(Architect *architect, Vec3 base, float height_m) {
    Lot top = top_of(add_drum(architect, v3_above(base, -SUNK_M), 0.5f + height_m / 30, height_m, 0.7f, 0, PALE_STEEL));
    add_drum(architect, v3_above(top.middle, -0.1f), 0.7f, 0.8f, 0, 0, BEACON);
}

static void add_water_tower(Architect *architect, Vec3 at) {
    add_block(architect, square_lot(at, 3), 3.2f, CLAD(CLAD_TRUSS, 0x30302e));
    add_drum(architect, v3_above(at, 3.1f), 3.8f, 4.2f, 0.05f, 10, CLAD(CLAD_STAVES, 0x8a6440));
    add_drum(architect, v3_above(at, 7.2f), 4.3f, 1.6f, 0.97f, 10, CLAD(CLAD_TILES, 0x5c5048));
}

static void add_tank(Architect *architect, Vec3 at) {
    add_drum(architect, top_of(add_drum(architect, at, 3.6f, 3.2f, 0, 10, PALE_STEEL)).middle, 3.6f, 0.6f, 0.8f, 10,
             PALE_STEEL);
}

static void add_solar_panels(Architect *architect, Vec3 at) {
    for (int row = -1; row <= 1; row++) {
        FrayVolume *panel = add_block(architect, (Lot){v3_along(at, v3(0, 0, 2), (float)row), 5.5f, 1.5f}, 0.9f,
                                      CLAD(CLAD_SOLAR, 0xffffff));
        panel->taper_z = 0.95f;
        panel->lean_z_m = -0.7f;
    }
}

static void add_garden(Architect *architect, Vec3 at) {
    add_block(architect, square_lot(at, 6), 0.7f, CLAD(CLAD_GARDEN, 0xffffff));
    add_tree(architect, v3_add(at, v3(1, 0.5f, -1)), between(architect, 3.5f, 5));
}

static void add_plant(Architect *architect, Vec3 at) {
    add_block(architect, (Lot){at, between(architect, 2.5f, 5), between(architect, 2, 3.5f)},
              between(architect, 1.6f, 2.4f), CLAD(CLAD_LOUVRES, 0xa8acb0));
}

static void add_stair_head(Architect *architect, Vec3 at) {
    add_block(architect, (Lot){at, 3.2f, 4.6f}, 3, CLAD(CLAD_CONCRETE, 0x9c9084));
}

static void add_aerial(Architect *architect, Vec3 at) {
    add_mast(architect, at, between(architect, 7, 14));
}

static void add_billboard(Architect *architect, Lot roof) {
    float width = min_float(roof.width - 2, 14.4f);
    Vec3 at = v3_along(roof.middle, v3(0, 0, roof.depth / 2 - 1.6f), chance(architect, 0.5f) ? 1 : -1);
    add_block(architect, (Lot){at, width * 0.8f, 0.9f}, 2.6f, CLAD(CLAD_TRUSS, 0x383c40));
    add_block(architect, (Lot){v3_above(at, 2.5f), width, 0.4f}, width * 9 / 16,
              CLAD(CLAD_BILLBOARDS, fray_random_int(&architect->random, 0, BILLBOARD_DESIGNS - 1)));
}

void add_roof(Architect *architect, Lot roof, RoofKind kind) {
    static void (*const things[])(Architect *, Vec3) = {add_tank,  add_solar_panels, add_garden, add_plant,
                                                        add_plant, add_stair_head,   add_aerial};
    roof.middle.y -= SUNK_M;
    if (kind == ROOF_TOWER) {
        roof = top_of(add_block(architect, (Lot){roof.middle, roof.width * 0.62f, roof.depth * 0.62f}, 6.5f,
                                CLAD(CLAD_LOUVRES, 0x8c949c)));
        if (chance(architect, 0.4f)) {
            add_block(architect, square_lot(v3_above(roof.middle, -SUNK_M), 17), 1, CLAD(CLAD_HELIPAD, 0xffffff));
            return;
        }
        add_mast(architect, roof.middle, between(architect, 14, 34));
        roof.middle.y -= SUNK_M;
    }
    int first = fray_random_int(&architect->random, 0, 3);
    for (int i = 0; i < 3 && min_float(roof.width, roof.depth) > 10; i++) {
        Vec3 at = v3_add(roof.middle, v3(roof.width * ((first + i) & 1 ? 0.21f : -0.21f), 0,
                                         roof.depth * ((first + i) & 2 ? 0.19f : -0.19f)));
        if (i == 0 && kind == ROOF_OLD && chance(architect, 0.5f))
            add_water_tower(architect, at);
        else if (chance(architect, 0.8f))
            ONE_OF(architect, things)(architect, at);
    }
    if (kind != ROOF_TOWER && chance(architect, 0.16f))
        add_billboard(architect, roof);
}

static void add_halo(Architect *architect, Lot roof, uint32_t glass) {
    enum { SIDES = 12 };
    float width = 0.6f * min_float(roof.width, roof.depth), radius = width * 0.72f;
    FrayVolume *drum = add_drum(architect, roof.middle, width, 3 * CITY_STOREY_M, 0, SIDES, glass);
    drum->interior = FRAY_ROOMS;
    for (int side = 0; side < SIDES; side++) {
        Vec3 out = v3_from_angles(TAU * (float)side / SIDES, 0),
             at = v3_along(v3_above(top_of(drum).middle, 6), out, radius);
        add_block(architect, (Lot){at, 2 * (radius + 0.5f) * tanf(PI / SIDES), 1}, 1, CLAD(CLAD_GLOW, 0xffe8c0))->yaw =
            TAU * (float)side / SIDES;
        if (side % 2)
            add_strut(architect, v3_along(v3_above(top_of(drum).middle, -0.5f), out, width * 0.42f), v3_above(at, 0.3f),
                      0.5f, PALE_STEEL);
    }
}

void add_crown(Architect *architect, Lot roof, uint32_t glass) {
    int kind = fray_random_int(&architect->random, 0, 2);
    if (kind == 0) {
        FrayVolume *wedge = add_rooms(architect, roof, round_int(roof.width * 0.2f), glass);
        wedge->taper_x = 0.96f;
        wedge->lean_x_m = roof.width * 0.48f * (chance(architect, 0.5f) ? 1 : -1);
    } else if (kind == 1) {
        add_halo(architect, roof, glass);
    } else {
        Vec3 at = v3_above(roof.middle, -SUNK_M);
        float width = 0.5f * min_float(roof.width, roof.depth);
        add_mast(architect, at, 52);
        for (int tier = 0; tier < 3; tier++, width *= 0.66f)
            at = top_of(add_drum(architect, at, width, 9, 0.34f, 0, CLAD(CLAD_TRUSS, 0xd0d4d8))).middle;
    }
}
