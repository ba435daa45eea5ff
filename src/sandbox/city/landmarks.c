// The buildings that a player steers by (CITY-BLD-5).
#include "sandbox/city/architect.h"

#define WHITE CLAD(CLAD_CONCRETE, 0xe4e0d8)

static Vec3 add_round_rooms(Architect *architect, Vec3 base, float width_m, int storeys, float taper, uint32_t paint) {
    FrayVolume *volume =
        add_drum(architect, base, width_m, (float)storeys * CITY_STOREY_M, taper, FRAY_MAX_CORNERS, paint);
    volume->interior = FRAY_ROOMS;
    return top_of(volume).middle;
}

void build_needle(Architect *architect, Lot block) {
    Vec3 at = add_round_rooms(architect, block.middle, 19, 60, 0.5f, WHITE);
    add_round_rooms(architect, block.middle, 30, 2, 0, CLAD(CLAD_CURTAIN, 0x6a9cb8));
    at = add_round_rooms(architect, at, 9.5f, 3, -2.4f, WHITE);
    at = add_round_rooms(architect, at, 32, 2, -0.08f, CLAD(CLAD_RIBBON, 0x3c7ca8));
    at = top_of(add_drum(architect, v3_above(at, -0.1f), 35.4f, 0.7f, 0, FRAY_MAX_CORNERS, CLAD(CLAD_GLOW, 0xffd8a0)))
             .middle;
    at = add_round_rooms(architect, v3_above(at, -0.6f), 33, 2, 0.72f, PALE_STEEL);
    at = top_of(add_drum(architect, v3_above(at, -0.2f), 5, 16, 0.5f, 8, WHITE)).middle;
    add_mast(architect, at, 300 - at.y - 0.55f);
    architect_finish(architect, FRAY_BREAKABLE, 0, "needle");
}

void build_twins(Architect *architect, Lot block) {
    const uint32_t glass = CLAD(CLAD_FINS, 0x8fb0c8);
    Lot podium = top_of(add_rooms(architect, lot_inset(block, 3), 3, CLAD(CLAD_CLASSIC, 0xe0d8c8) | WITH_SHOPS));
    for (int side = -1; side <= 1; side += 2) {
        FrayVolume *tower =
            add_rooms(architect, square_lot(v3_along(podium.middle, v3(25, 0, 0), (float)side), 28.8f), 50, glass);
        tower->interior = FRAY_ROOMS_AND_CORE;
        Lot top = top_of(add_rooms(architect, lot_inset(top_of(tower), 3.6f), 4, glass));
        add_mast(architect,
                 top_of(add_drum(architect, top.middle, top.width, 10, 0.75f, 0, CLAD(CLAD_LOUVRES, 0xc4cad0))).middle,
                 30);
    }
    add_rooms(architect, (Lot){v3_above(podium.middle, 30 * CITY_STOREY_M), 24, 9}, 2, CLAD(CLAD_DIAGRID, 0x5c8cb8));
    architect_finish(architect, FRAY_BREAKABLE, 0, "twins");
}

void build_gate(Architect *architect, Lot block) {
    const uint32_t paint = CLAD(CLAD_WAFFLE, 0xf0ece4);
    for (int side = -1; side <= 1; side += 2)
        add_rooms(architect, (Lot){v3_along(block.middle, v3(30.6f, 0, 0), (float)side), 21.6f, 36}, 20,
                  paint | WITH_SHOPS)
            ->interior = FRAY_ROOMS_AND_CORE;
    add_roof(architect,
             top_of(add_rooms(architect, (Lot){v3_above(block.middle, 20 * CITY_STOREY_M), 82.8f, 36}, 6, paint)),
             ROOF_MODERN);
    architect_finish(architect, FRAY_BREAKABLE, 0, "gate");
}

void build_ziggurat(Architect *architect, Lot block) {
    Lot lot = lot_inset(block, 1);
    for (int tier = 0; tier < 5; tier++) {
        FrayVolume *volume = add_rooms(architect, lot, 3, CLAD(CLAD_BALCONIES, 0xe4d0b0) | (tier ? 0 : WITH_SHOPS));
        volume->interior = tier ? FRAY_ROOMS : FRAY_ROOMS_AND_CORE;
        lot = top_of(volume);
        add_block(architect, (Lot){v3_above(lot.middle, -0.2f), lot.width + 0.6f, lot.depth + 0.6f}, 0.7f,
                  CLAD(CLAD_GARDEN, 0xffffff));
        for (int i = 0; i < 6; i++)
            add_tree(architect,
                     v3_add(lot.middle, v3((lot.width / 2 - 4) * (i % 2 ? 1.0f : -1.0f), 0.3f,
                                           (lot.depth / 2 - 3) * (float)(i % 3 - 1))),
                     between(architect, 5, 7.5f));
        lot = (Lot){lot.middle, lot.width - 15, lot.depth - 8};
    }
    architect_finish(architect, FRAY_BREAKABLE, 0, "ziggurat");
}

void build_spiral(Architect *architect, Lot block) {
    add_twisting_tower(architect, block.middle, 33, 70, CLAD(CLAD_RIBBON, 0x3c8cc0));
    architect_finish(architect, FRAY_BREAKABLE, 0, "spiral");
}
