// The ordinary buildings of a block (CITY-BLD-1 to 3).
#include "sandbox/city/architect.h"

static const uint32_t glasses[] = {0x7894b0, 0x6c9498, 0x9cb0c0, 0x485c74, 0xb8986c, 0x8ca49c, 0x587ca8, 0x484c54};
static const uint32_t stones[] = {0xd8c8a8, 0xc8b498, 0xb8b0a4, 0xe0d8c8, 0xc4a080, 0xa89c8c};
static const uint32_t bricks[] = {0xa8553c, 0x8c4434, 0xb87850, 0x6e4034, 0xc8a070, 0x985c48};
static const uint32_t concretes[] = {0xd0ccc4, 0xb4b0a8, 0xe4dcd0, 0x9ca4a8, 0xc8b8a8};

static uint32_t any_of(Architect *architect, Cladding first, Cladding last, uint32_t colour) {
    return CLAD(fray_random_int(&architect->random, (int)first, (int)last), colour);
}

static uint32_t any_glass(Architect *architect) {
    return any_of(architect, CLAD_CURTAIN, CLAD_DIAGRID, ONE_OF(architect, glasses));
}

static uint32_t any_stone(Architect *architect) {
    return any_of(architect, CLAD_DECO, CLAD_ARCHED, ONE_OF(architect, stones));
}

static uint32_t any_brick(Architect *architect) {
    return any_of(architect, CLAD_WALKUP, CLAD_TENEMENT, ONE_OF(architect, bricks));
}

static uint32_t any_concrete(Architect *architect) {
    return any_of(architect, CLAD_WAFFLE, CLAD_PANELS, ONE_OF(architect, concretes));
}

/// A cornice or a parapet, as four lengths that stand just proud of the wall. Those of a row have only two.
static void add_rim(Architect *architect, Lot roof, float proud_m, uint32_t paint, bool is_in_row) {
    for (int side = 0; side < 4; side++) {
        float way = side % 2 ? -1.0f : 1.0f, out_m = is_in_row && side >= 2 ? -0.02f : proud_m, wide_m = 0.5f + out_m;
        Vec3 middle = v3_along(roof.middle,
                               side < 2 ? v3(0, 0, roof.depth / 2 - 0.25f + out_m / 2)
                                        : v3(roof.width / 2 - 0.25f + out_m / 2, 0, 0),
                               way);
        add_block(architect,
                  (Lot){v3_above(middle, -0.3f), side < 2 ? roof.width + (is_in_row ? -0.04f : 2 * proud_m) : wide_m,
                        side < 2 ? wide_m : roof.depth - 1},
                  1.1f, paint);
    }
}

static uint32_t trim_for(uint32_t paint) {
    return CLAD(CLAD_CONCRETE,
                cladding_of(paint) >= CLAD_WALKUP && cladding_of(paint) <= CLAD_TENEMENT ? 0xc8bca8 : paint & 0xffffff);
}

static void build_walkup(Architect *architect, Lot lot) {
    uint32_t paint = chance(architect, 0.72f) ? any_brick(architect) : any_stone(architect);
    Lot roof = top_of(add_rooms(architect, lot, fray_random_int(&architect->random, 4, 6), paint | WITH_SHOPS));
    add_rim(architect, roof, 0.6f, chance(architect, 0.4f) ? CLAD(CLAD_CONCRETE, 0x4a5a50) : trim_for(paint), true);
    add_roof(architect, roof, ROOF_OLD);
}

/// Tiers that step back, each with its cornice. Returns the last roof.
static Lot add_setbacks(Architect *architect, Lot lot, int storeys, float step_m, uint32_t paint) {
    static const float shares[] = {0.62f, 0.25f, 0.13f};
    for (int tier = 0; tier < COUNT_OF(shares); tier++) {
        FrayVolume *volume =
            add_rooms(architect, tier ? lot_inset(lot, step_m) : lot,
                      max_int(round_int((float)storeys * shares[tier]), 1), paint | (tier ? 0 : WITH_SHOPS));
        volume->interior = tier ? FRAY_ROOMS : FRAY_ROOMS_AND_CORE;
        lot = top_of(volume);
        add_rim(architect, lot, 0.45f, trim_for(paint), tier == 0 && storeys < 21);
    }
    return lot;
}

static void build_mid_rise(Architect *architect, Lot lot, int storeys) {
    if (chance(architect, 0.65f)) {
        add_roof(architect,
                 add_setbacks(architect, lot, storeys, 2.4f,
                              chance(architect, 0.5f) ? any_brick(architect) : any_stone(architect)),
                 ROOF_OLD);
        return;
    }
    uint32_t paint = any_concrete(architect);
    FrayVolume *volume = add_rooms(architect, lot, storeys, paint | WITH_SHOPS);
    volume->interior = FRAY_ROOMS_AND_CORE;
    add_rim(architect, top_of(volume), 0.1f, trim_for(paint), true);
    add_roof(architect, top_of(volume), ROOF_MODERN);
}

static void top_off(Architect *architect, Lot roof, uint32_t glass) {
    if (chance(architect, 1 / 3.0f)) {
        add_crown(architect, roof, glass);
        return;
    }
    add_rim(architect, roof, 0.1f, PALE_STEEL, false);
    add_roof(architect, roof, ROOF_TOWER);
}

static void build_glass_tower(Architect *architect, Lot lot, int storeys) {
    uint32_t glass = any_glass(architect);
    lot.depth *= chance(architect, 0.45f) ? 0.62f : 0.85f;
    FrayVolume *volume = add_rooms(architect, lot, storeys, glass | WITH_SHOPS);
    volume->interior = FRAY_ROOMS_AND_CORE;
    top_off(architect, top_of(volume), glass);
}

void add_twisting_tower(Architect *architect, Vec3 base, float side_m, int storeys, uint32_t glass) {
    int slices = storeys / 2;
    float twist = PI / 2 / (float)slices * (chance(architect, 0.5f) ? 1 : -1);
    for (int slice = 0; slice < slices; slice++) {
        FrayVolume *volume = add_rooms(architect, square_lot(base, side_m), 2, glass);
        volume->interior = slice ? FRAY_ROOMS : FRAY_ROOMS_AND_CORE;
        volume->yaw = twist * (float)slice;
        volume->twist = twist;
        base = top_of(volume).middle;
    }
    top_off(architect, square_lot(base, side_m), glass);
}

static void build_twisting_tower(Architect *architect, Lot lot, int storeys) {
    add_twisting_tower(architect, lot.middle, 0.72f * min_float(lot.width, lot.depth), storeys,
                       CLAD(chance(architect, 0.5f) ? CLAD_RIBBON : CLAD_CURTAIN, ONE_OF(architect, glasses)));
}

static void build_tapered_tower(Architect *architect, Lot lot, int storeys) {
    uint32_t glass = any_glass(architect);
    int sides = chance(architect, 0.5f) ? 6 : 8;
    FrayVolume *volume = add_drum(architect, lot.middle, 0.88f * min_float(lot.width, lot.depth),
                                  (float)storeys * CITY_STOREY_M, between(architect, 0.3f, 0.45f), sides, glass);
    volume->interior = FRAY_ROOMS_AND_CORE;
    Lot roof = top_of(volume);
    roof = top_of(
        add_drum(architect, roof.middle, roof.width, roof.width * 0.7f, 0.8f, sides, CLAD(CLAD_LOUVRES, 0xb4bac0)));
    add_mast(architect, roof.middle, between(architect, 22, 40));
}

static void build_stack(Architect *architect, Lot lot, int storeys) {
    const uint32_t paints[] = {any_glass(architect), any_concrete(architect)};
    Lot box = lot = (Lot){lot.middle, lot.width - 3, lot.depth - 4};
    for (int i = 0, own; storeys > 2; i++, storeys -= own) {
        own = min_int(fray_random_int(&architect->random, 5, 8), storeys);
        Vec3 middle = v3(lot.middle.x + (i ? between(architect, -1.5f, 1.5f) : 0), box.middle.y,
                         lot.middle.z + (i ? between(architect, 2.5f, 5) * (i % 2 ? 1.0f : -1.0f) : 0));
        FrayVolume *volume =
            add_rooms(architect, (Lot){middle, lot.width, lot.depth}, own, paints[i % 2] | (i ? 0 : WITH_SHOPS));
        volume->interior = i ? FRAY_ROOMS : FRAY_ROOMS_AND_CORE;
        box = top_of(volume);
    }
    add_roof(architect, box, ROOF_TOWER);
}

static void build_stone_tower(Architect *architect, Lot lot, int storeys) {
    uint32_t paint = CLAD(chance(architect, 0.7f) ? CLAD_DECO : CLAD_CLASSIC, ONE_OF(architect, stones));
    Lot roof =
        lot_inset(add_setbacks(architect, (Lot){lot.middle, lot.width, lot.depth * 0.85f}, storeys, 3.2f, paint), 3);
    roof = top_of(add_rooms(architect, roof, 2, paint));
    FrayVolume *cap = add_block(architect, roof, between(architect, 8, 16),
                                CLAD(CLAD_TILES, chance(architect, 0.6f) ? 0x5c9c88 : 0x6a7078));
    cap->taper_x = cap->taper_z = 0.85f;
    add_mast(architect, top_of(cap).middle, between(architect, 10, 24));
}

static void build_tower(Architect *architect, Lot lot, float tallness) {
    static void (*const builders[])(Architect *, Lot, int) = {
        build_glass_tower,   build_glass_tower, build_glass_tower, build_twisting_tower,
        build_tapered_tower, build_stack,       build_stone_tower, build_stone_tower};
    float height_m = lerp(82, 225, saturate((tallness - 0.35f) / 0.65f) * between(architect, 0.35f, 1));
    ONE_OF(architect, builders)(architect, lot_inset(lot, 3), round_int(height_m / CITY_STOREY_M));
    architect_finish(architect, FRAY_BREAKABLE, 0, NULL);
}

/// Neighbours in a row are flush.
static void build_row(Architect *architect, Lot row, float tallness) {
    float west = row.middle.x - row.width / 2, east = west + row.width;
    while (east - west > 1) {
        bool is_mid = chance(architect, 0.08f + 1.5f * tallness);
        float width = CITY_STOREY_M * (float)(is_mid ? fray_random_int(&architect->random, 6, 8)
                                                     : fray_random_int(&architect->random, 4, 6));
        width = east - west - width < 12 ? east - west : width;
        Lot lot = {{west + width / 2, 0, row.middle.z}, width, row.depth};
        if (is_mid && width > 20)
            build_mid_rise(architect, lot,
                           round_int(lerp(9, 19, between(architect, 0, 0.4f + min_float(tallness, 0.6f)))));
        else
            build_walkup(architect, lot);
        architect_finish(architect, FRAY_BREAKABLE, 0, NULL);
        west += width;
    }
}

void build_block(Architect *architect, Lot block, float tallness) {
    const float depth = 21.6f;
    bool has_tower[2] = {chance(architect, 1.9f * tallness - 0.55f), chance(architect, 1.9f * tallness - 0.55f)};
    for (int half = 0; half < 2; half++) {
        Lot lot = {v3_along(block.middle, v3(block.width / 4, 0, 0), half ? 1 : -1), block.width / 2, block.depth};
        if (has_tower[half])
            build_tower(architect, lot, tallness);
        lot = has_tower[!half] ? lot : block;
        for (int row = -1; !has_tower[half] && (half || has_tower[1]) && row <= 1; row += 2)
            build_row(architect,
                      (Lot){v3_along(lot.middle, v3(0, 0, (block.depth - depth) / 2), (float)row), lot.width, depth},
                      tallness);
    }
}

/// One structure, which nothing breaks.
void build_skyline(Architect *architect, Lot district, float tallness) {
    for (int i = 0; i < 12; i++) {
        int row = i / 3;
        Vec3 middle = v3_add(district.middle, v3(district.width * ((float)(i % 3) - 1) / 3, 0,
                                                 district.depth * ((float)row - 1.5f) / 4));
        float height = powf(between(architect, 0, 1), 3) * tallness;
        uint32_t paint = height > 0.25f            ? any_glass(architect)
                         : chance(architect, 0.4f) ? any_brick(architect)
                         : chance(architect, 0.5f) ? any_stone(architect)
                                                   : any_concrete(architect);
        Lot lot = {middle, district.width / 3 * between(architect, 0.55f, 0.85f),
                   district.depth / 4 * between(architect, 0.6f, 0.8f)};
        lot = top_of(
            add_block(architect, lot, CITY_STOREY_M * roundf(4 + 3 * between(architect, 0, 1) + 40 * height), paint));
        if (height > 0.1f)
            add_block(architect, lot_inset(lot, 5), CITY_STOREY_M * roundf(2 + 12 * height), paint);
    }
    architect_finish(architect, FRAY_UNBREAKABLE, 0, NULL);
}
