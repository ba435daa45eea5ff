// The low houses. Each is a plain stand-in until its first hit, and then one of the street's own (FRAC-2).
#include "sandbox/city/architect.h"

#include "sandbox/maps/street.h"

#define WIDTH_M (3 * HOUSE_BAY_M)
#define DEPTH_M 7.2f
#define EAVES_M(storeys) (3.0f * (float)(storeys) + 0.3f)

/// A stand-in's tag is these, and above them the number of its style.
enum { FACES_NORTH = 1, BLIND_ENDS = 2 | 4, HAS_THREE_STOREYS = 8, STYLE_SHIFT = 4 };

static const House styles[] = {
    {3, 2, {FRAY_STONE, FRAY_PATTERN_ASHLAR, 0xcdb890}, .roof = 0x59616e, 0x2f6a5c},
    {3, 2, {FRAY_STONE, FRAY_PATTERN_PLASTER, 0xe4a48c}, .roof = 0xb05a38, 0x35598c},
    {3, 2, {FRAY_STONE, FRAY_PATTERN_BRICK, 0x9c5a44}, .roof = 0x59616e, 0x5c7a3a},
    {3, 2, {FRAY_STONE, FRAY_PATTERN_PLASTER, 0xecc878}, .roof = 0xb05a38, 0xa83a30},
    {3, 2, {FRAY_STONE, FRAY_PATTERN_BRICK, 0xa8553c}, .roof = 0x4c5460, 0x7a3450},
    {3, 2, {FRAY_STONE, FRAY_PATTERN_PLASTER, 0xe8e0d0}, .roof = 0x9c4c34, 0x2f6a5c},
};

static void add_stand_in(Architect *architect, Vec3 middle, uint32_t tag) {
    const House *style = &styles[tag >> STYLE_SHIFT];
    Lot lot = top_of(add_block(architect, (Lot){middle, WIDTH_M, DEPTH_M}, EAVES_M(tag & HAS_THREE_STOREYS ? 3 : 2),
                               CLAD(CLAD_HOUSE, style->walls.colour)));
    add_block(architect, (Lot){lot.middle, WIDTH_M, DEPTH_M + 0.5f}, 2.5f, CLAD(CLAD_TILES, style->roof))->taper_z =
        0.99f;
    add_block(architect,
              (Lot){v3_add(lot.middle, v3((tag & FACES_NORTH ? 1 : -1) * (WIDTH_M / 2 - 0.7f), 2, 0)), 0.7f, 0.9f},
              1.5f, CLAD(CLAD_CONCRETE, 0xa8553c));
    architect_finish(architect, FRAY_STAND_IN, tag, NULL);
}

/// One side is a terrace, and on the other they stand apart.
void build_houses(Architect *architect, Lot block) {
    for (int row = 0; row < 2; row++) {
        int count = row ? 9 : 6;
        for (int i = 0; i < count; i++) {
            Vec3 middle = v3_add(block.middle, v3((row ? WIDTH_M + 0.02f : 14.5f) * ((float)i - (float)(count - 1) / 2),
                                                  0, (row ? -1.0f : 1.0f) * (block.depth / 2 - 7)));
            uint32_t style = (uint32_t)fray_random_int(&architect->random, 0, COUNT_OF(styles) - 1) << STYLE_SHIFT;
            add_stand_in(architect, middle, style | (row ? FACES_NORTH | BLIND_ENDS | HAS_THREE_STOREYS : 0));
            if (!row)
                plant_tree(architect, v3_add(middle, v3(between(architect, -4, 4), 0, between(architect, -22, -13))),
                           between(architect, 8, 14));
        }
    }
}

bool city_build_house(void *context, FrayScene *scene, const FrayStructure *stand_in, FrayError *error) {
    uint32_t tag = stand_in->tag;
    House house = styles[(tag >> STYLE_SHIFT) % COUNT_OF(styles)];
    Site site = {scene, &(FrayRandom){stand_in->number}, .error = error};
    Vec3 front = v3_along(stand_in->volumes->base, v3(0, 0, DEPTH_M / 2), tag & FACES_NORTH ? -1 : 1);
    (void)context;
    house.storeys = tag & HAS_THREE_STOREYS ? 3 : 2;
    house.blind_ends = (tag & BLIND_ENDS) >> 1;
    build_house(mason_at((Mason){&site, {.rotation = NO_ROTATION}}, front, tag & FACES_NORTH ? PI : 0), &house);
    return !site.has_failed;
}
