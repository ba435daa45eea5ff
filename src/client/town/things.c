// Furniture, trains and rides.
#include "client/town/models.h"

enum {
    DESK = TOWN_FURNITURE,
    OFFICE_CHAIR,
    CABINET,
    SHELF,
    COOLER,
    POT,
    SOFA,
    ARMCHAIR,
    BED,
    TABLE,
    CHAIR,
    TV,
    FRIDGE,
    WARDROBE,
    LAMP,
    LOW_TABLE
};

#define ONE .is_single = true
#define WOOD GILT
#define WHITE HOT_LIP
#define GLAZING SMOKED

/// Upright: the middle of its foot, its half-widths, and its height.
#define BOX(mould, coating, x, y, z, half_x, half_z, height, ...)                                                      \
    HULL(mould, coating, Y, {x, y, z, half_x, half_z, x, (y) + (height), z, half_x, half_z}, __VA_ARGS__)

// clang-format off
static const Plate plates[] = {
    BOX(DESK, WOOD, 0, 0.7f, 0, 0.8f, 0.4f, 0.05f,), BOX(DESK, PISTON, 0.7f, 0, 0, 0.04f, 0.35f, 0.7f,), BOX(DESK, CHASSIS, 0, 0.82f, -0.2f, 0.3f, 0.03f, 0.36f,),
    BOX(OFFICE_CHAIR, CHASSIS, 0, 0, 0, 0.28f, 0.28f, 0.06f,), BOX(OFFICE_CHAIR, PISTON, 0, 0, 0, 0.03f, 0.03f, 0.45f,),
    BOX(OFFICE_CHAIR, ARMOUR, 0, 0.44f, 0, 0.25f, 0.25f, 0.08f,), BOX(OFFICE_CHAIR, ARMOUR, 0, 0.58f, -0.24f, 0.23f, 0.04f, 0.5f,),
    BOX(CABINET, PISTON, 0, 0, 0, 0.25f, 0.32f, 1.3f,), BOX(CABINET, CHASSIS, 0, 0.3f, 0.32f, 0.09f, 0.02f, 0.04f, .copies = 2, .step = {0, 0.4f, 0}),
    BOX(SHELF, WOOD, 0, 0, 0, 0.55f, 0.17f, 1.9f,), BOX(SHELF, ARMOUR, 0.22f, 0.15f, 0.08f, 0.2f, 0.12f, 0.3f, .copies = 3, .step = {0, 0.43f, 0}),
    BOX(COOLER, WHITE, 0, 0, 0, 0.17f, 0.17f, 0.95f,), PIPE(COOLER, ACCENTED, Y, {0, 0.95f, 0, 0.14f, 0.14f,  0, 1.35f, 0, 0.14f, 0.14f}),
    PIPE(POT, WOOD, Y, {0, 0, 0, 0.15f, 0.15f,  0, 0.4f, 0, 0.22f, 0.22f}), HULL(POT, HOT_THROAT, Y, {0, 0.4f, 0, 0.1f, 0.1f,  0, 0.9f, 0, 0.42f, 0.42f,  0, 1.5f, 0, 0.08f, 0.08f}),
    BOX(SOFA, ARMOUR, 0, 0, 0, 1, 0.42f, 0.45f,), BOX(SOFA, ARMOUR, 0, 0, -0.36f, 1, 0.13f, 0.88f,), BOX(SOFA, RAM, 0.95f, 0, 0, 0.13f, 0.44f, 0.64f,),
    BOX(ARMCHAIR, ARMOUR, 0, 0, 0, 0.4f, 0.4f, 0.45f,), BOX(ARMCHAIR, ARMOUR, 0, 0, -0.34f, 0.42f, 0.12f, 0.98f,), BOX(ARMCHAIR, RAM, 0.4f, 0, 0, 0.1f, 0.42f, 0.64f,),
    BOX(BED, ARMOUR, 0, 0, 0, 0.75f, 1, 0.5f,), BOX(BED, WOOD, 0, 0, -1, 0.78f, 0.05f, 1,), BOX(BED, WHITE, 0.34f, 0.5f, -0.72f, 0.28f, 0.18f, 0.12f,),
    BOX(TABLE, WOOD, 0, 0.7f, 0, 0.8f, 0.48f, 0.06f,), BOX(TABLE, WOOD, 0.62f, 0, -0.34f, 0.04f, 0.04f, 0.7f, .copies = 1, .step = {0, 0, 0.68f}),
    BOX(CHAIR, WOOD, 0, 0.42f, 0, 0.22f, 0.22f, 0.05f,), BOX(CHAIR, WOOD, 0.18f, 0, 0.18f, 0.025f, 0.025f, 0.42f,), BOX(CHAIR, WOOD, 0, 0, -0.2f, 0.21f, 0.025f, 0.92f,),
    BOX(TV, WOOD, 0, 0, 0, 0.6f, 0.22f, 0.45f,), BOX(TV, CHASSIS, 0, 0.52f, 0, 0.55f, 0.04f, 0.62f,),
    BOX(FRIDGE, WHITE, 0, 0, 0, 0.36f, 0.34f, 1.8f,), BOX(FRIDGE, PISTON, 0.2f, 0.9f, 0.35f, 0.02f, 0.03f, 0.5f, ONE),
    BOX(WARDROBE, WOOD, 0, 0, 0, 0.6f, 0.3f, 2,), BOX(WARDROBE, PISTON, 0.06f, 0.9f, 0.31f, 0.015f, 0.02f, 0.25f,),
    BOX(LAMP, CHASSIS, 0, 0, 0, 0.16f, 0.16f, 0.04f,), BOX(LAMP, PISTON, 0, 0, 0, 0.02f, 0.02f, 1.4f,), PIPE(LAMP, WHITE, Y, {0, 1.35f, 0, 0.25f, 0.25f,  0, 1.7f, 0, 0.14f, 0.14f}),
    BOX(LOW_TABLE, WOOD, 0, 0.34f, 0, 0.55f, 0.32f, 0.06f,), BOX(LOW_TABLE, CHASSIS, 0.42f, 0, 0, 0.04f, 0.26f, 0.34f,),

    HULL(TOWN_COACH, ARMOUR, Z, {0, 2.2f, -9, 1.5f, 1.65f,  0, 2.2f, 9, 1.5f, 1.65f}),
    HULL(TOWN_COACH, RAM, X, {-1.02f, 3.86f, -8.2f, 0.14f, 0.07f,  1.02f, 3.86f, -8.2f, 0.14f, 0.07f}, ONE, .copies = 14, .step = {0, 0, 1.17f}),
    HULL(TOWN_COACH, GLAZING, X, {-1.53f, 2.55f, -7.2f, 0.95f, 0.48f,  1.53f, 2.55f, -7.2f, 0.95f, 0.48f}, ONE, .copies = 6, .step = {0, 0, 2.4f}),
    HULL(TOWN_COACH, ACCENTED, Z, {1.48f, 1.55f, -9, 0.05f, 0.2f,  1.48f, 1.55f, 9, 0.05f, 0.2f}),
    HULL(TOWN_COACH, CHASSIS, Z, {0, 2.1f, -9.5f, 1.1f, 1.3f,  0, 2.1f, -8.9f, 1.1f, 1.3f}),
    HULL(TOWN_COACH, CHASSIS, Z, {0, 0.5f, -7.6f, 1.2f, 0.25f,  0, 0.5f, -4.4f, 1.2f, 0.25f}, .copies = 1, .step = {0, 0, 12}),
    PIPE(TOWN_COACH, PISTON, X, {-1.3f, 0.36f, -7, 0.42f, 0.42f,  1.3f, 0.36f, -7, 0.42f, 0.42f}, ONE, .copies = 1, .step = {0, 0, 12}),
    PIPE(TOWN_COACH, PISTON, X, {-1.3f, 0.36f, -5, 0.42f, 0.42f,  1.3f, 0.36f, -5, 0.42f, 0.42f}, ONE, .copies = 1, .step = {0, 0, 12}),
    HULL(TOWN_CAB, ACCENTED, Z, {0, 2.2f, 8.9f, 1.52f, 1.67f,  0, 2, 9.7f, 1.3f, 1.4f}),
    HULL(TOWN_CAB, GLAZING, Z, {0, 2.75f, 9.2f, 1.2f, 0.55f,  0, 2.6f, 9.78f, 1.05f, 0.45f}),
    HULL(TOWN_CAB, EMBER, Z, {0.8f, 1.35f, 9.5f, 0.2f, 0.16f,  0.8f, 1.35f, 9.8f, 0.2f, 0.16f}),

    KEEL(TOWN_KESTREL, ARMOUR, Z, {0, 3.6f, -5.5f, 1, 0.9f,  0, 3, -2.5f, 2, 1.7f,  0, 2.8f, 3, 2, 1.8f,  0, 2.3f, 6.4f, 1.3f, 1.15f,  0, 1.8f, 8.4f, 0.4f, 0.35f}),
    KEEL(TOWN_KESTREL, GLAZING, Z, {0, 3.9f, 3.2f, 1.15f, 0.75f,  0, 3.35f, 5.4f, 1.05f, 0.75f,  0, 2.5f, 7.2f, 0.6f, 0.45f}),
    HULL(TOWN_KESTREL, ARMOUR, X, {1.5f, 3.9f, 0, 2.3f, 0.4f,  5.4f, 3.7f, -0.6f, 1.4f, 0.25f}),
    PIPE(TOWN_KESTREL, RAM, Y, {5.9f, 2.3f, -0.5f, 0.85f, 0.85f,  5.9f, 3, -0.5f, 1.1f, 1.1f,  5.9f, 4.6f, -0.5f, 1.1f, 1.1f,  5.9f, 5, -0.5f, 0.8f, 0.8f}),
    PIPE(TOWN_KESTREL, ACCENTED, Y, {5.9f, 3.9f, -0.5f, 1.14f, 1.14f,  5.9f, 4.4f, -0.5f, 1.14f, 1.14f}),
    PIPE(TOWN_KESTREL, EMBER, Y, {5.9f, 2.2f, -0.5f, 0.65f, 0.65f,  5.9f, 2.4f, -0.5f, 0.7f, 0.7f}),
    HULL(TOWN_KESTREL, ARMOUR, Z, {1.3f, 3.9f, -2, 0.6f, 0.65f,  1.5f, 4.3f, -9, 0.3f, 0.35f}),
    BLADE(TOWN_KESTREL, ACCENTED, {1.5f, 0.16f,  -6.6f, 4.3f,  -8.9f, 7,  -10, 7,  -9.2f, 4}, .euler = {0, 0, -18}),
    HULL(TOWN_KESTREL, RAM, X, {-1.5f, 4.3f, -8.5f, 0.8f, 0.12f,  1.5f, 4.3f, -8.5f, 0.8f, 0.12f}, ONE),
    PIPE(TOWN_KESTREL, EMBER, Z, {0, 3.6f, -5.7f, 0.7f, 0.6f,  0, 3.6f, -5.4f, 0.75f, 0.65f}),
    HULL(TOWN_KESTREL, CHASSIS, Z, {0.5f, 0.9f, 5.2f, 0.3f, 0.4f,  0.5f, 0.8f, 8.2f, 0.13f, 0.13f}),
    HULL(TOWN_KESTREL, CHASSIS, Z, {1.9f, 0.15f, -3, 0.18f, 0.15f,  1.9f, 0.15f, 3.6f, 0.18f, 0.15f}),
    HULL(TOWN_KESTREL, PISTON, Y, {1.9f, 0.2f, -2, 0.12f, 0.2f,  1.5f, 1.8f, -2, 0.14f, 0.3f}, .copies = 1, .step = {0, 0, 4.4f}),
    PIPE(TOWN_ROCKET_PODS, RAM, Z, {3.7f, 2.7f, -1.8f, 0.6f, 0.6f,  3.7f, 2.7f, 1.7f, 0.75f, 0.75f}),
    PIPE(TOWN_ROCKET_PODS, CHASSIS, Z, {3.7f, 2.7f, 1.6f, 0.6f, 0.6f,  3.7f, 2.7f, 1.8f, 0.6f, 0.6f}),
    PIPE(TOWN_FANS, RAM, Y, {3.5f, 3.1f, 2.9f, 1.5f, 1.5f,  3.5f, 4, 2.9f, 1.65f, 1.65f}),
    PIPE(TOWN_FANS, CHASSIS, Y, {3.5f, 3.05f, 2.9f, 1.3f, 1.3f,  3.5f, 4.05f, 2.9f, 1.4f, 1.4f}),
    HULL(TOWN_FANS, ACCENTED, Y, {1.5f, 1.6f, 0, 0.3f, 0.9f,  2.3f, 0, 0, 0.28f, 0.7f,  1.9f, -1.1f, 0, 0.2f, 0.5f}),

    KEEL(TOWN_HORNET, ARMOUR, Z, {0, 2.5f, -8.2f, 0.2f, 0.25f,  0, 2.2f, -2.6f, 0.55f, 0.65f,  0, 1.95f, -0.5f, 1, 1.25f,  0, 1.7f, 3, 0.9f, 1,  0, 1.25f, 5.6f, 0.3f, 0.35f}),
    KEEL(TOWN_HORNET, GLAZING, Z, {0, 2.7f, 0.8f, 0.65f, 0.6f,  0, 2.4f, 2.8f, 0.65f, 0.65f,  0, 1.7f, 4.7f, 0.4f, 0.3f}),
    PIPE(TOWN_HORNET, RAM, Z, {0.95f, 2.8f, -2.4f, 0.38f, 0.38f,  0.95f, 2.8f, 0.5f, 0.5f, 0.5f}),
    HULL(TOWN_HORNET, ARMOUR, X, {0.8f, 1.9f, 0.3f, 0.9f, 0.18f,  3.5f, 1.7f, 0.2f, 0.6f, 0.1f}),
    BLADE(TOWN_HORNET, ACCENTED, {0, 0.12f,  -7, 2.4f,  -8.3f, 4.5f,  -9, 4.5f,  -8.5f, 1.7f}),
    HULL(TOWN_HORNET, ACCENTED, X, {0.1f, 2.45f, -6.6f, 0.5f, 0.07f,  1.5f, 2.45f, -6.8f, 0.3f, 0.05f}),
    PIPE(TOWN_HORNET, CHASSIS, Y, {0, 3, 0, 0.35f, 0.35f,  0, 4, 0, 0.2f, 0.2f}),
    HULL(TOWN_HORNET, CHASSIS, Z, {0.3f, 0.65f, 3.6f, 0.2f, 0.25f,  0.3f, 0.55f, 6.1f, 0.08f, 0.08f}),
    HULL(TOWN_HORNET, CHASSIS, Z, {1.1f, 0.1f, -1.6f, 0.1f, 0.1f,  1.1f, 0.1f, 3, 0.1f, 0.1f}),
    HULL(TOWN_HORNET, PISTON, Y, {1.1f, 0.1f, -0.8f, 0.07f, 0.12f,  0.7f, 1.2f, -0.8f, 0.07f, 0.14f}, .copies = 1, .step = {0, 0, 2.8f}),
    HULL(TOWN_ROTOR, CHASSIS, Y, {0, 0, 0, 0.16f, 0.05f,  0, 1.2f, 0, 0.27f, 0.04f,  0, 6.6f, 0, 0.24f, 0.03f}, .copies = 3),
    HULL(TOWN_POD, ARMOUR, Z, {0, 0, -1, 0.38f, 0.38f,  0, 0, 1.1f, 0.45f, 0.45f}),
    HULL(TOWN_POD, ACCENTED, Z, {0, 0, 1.1f, 0.38f, 0.38f,  0, 0, 1.4f, 0.25f, 0.25f}),

    HULL(TOWN_HULL, ARMOUR, Z, {0, 1.55f, -3.7f, 1.5f, 0.7f,  0, 1.55f, -3, 1.7f, 0.9f,  0, 1.55f, 1.9f, 1.7f, 0.9f,  0, 1.15f, 3.9f, 1.4f, 0.35f}),
    HULL(TOWN_HULL, CHASSIS, Z, {1.6f, 0.8f, -3.7f, 0.45f, 0.35f,  1.6f, 0.6f, -2.8f, 0.48f, 0.6f,  1.6f, 0.6f, 2.8f, 0.48f, 0.6f,  1.6f, 0.85f, 3.7f, 0.45f, 0.3f}),
    PIPE(TOWN_HULL, RAM, X, {1.9f, 0.55f, -2.5f, 0.45f, 0.45f,  2.14f, 0.55f, -2.5f, 0.38f, 0.38f}, .copies = 4, .step = {0, 0, 1.25f}),
    HULL(TOWN_HULL, ACCENTED, Z, {1.75f, 1.4f, -3.3f, 0.42f, 0.18f,  1.75f, 1.4f, 3, 0.42f, 0.18f}),
    HULL(TOWN_HULL, EMBER, Z, {0.95f, 1.3f, 3.6f, 0.22f, 0.1f,  0.95f, 1.25f, 3.96f, 0.22f, 0.1f}),
    KEEL(TOWN_TURRET, ARMOUR, Z, {0, 3, -1.7f, 0.8f, 0.5f,  0, 3, -0.6f, 1.05f, 0.7f,  0, 2.9f, 1.3f, 0.6f, 0.5f}),
    HULL(TOWN_TURRET, GLAZING, Z, {0, 3.15f, 0.9f, 0.35f, 0.14f,  0, 3.1f, 1.38f, 0.3f, 0.1f}),
    HULL(TOWN_TURRET, CHASSIS, Y, {0.6f, 3.4f, -1.3f, 0.03f, 0.03f,  0.6f, 5.2f, -1.6f, 0.015f, 0.015f}, ONE),
    HULL(TOWN_GUNS, ACCENTED, Z, {1.1f, 0, -0.9f, 0.3f, 0.4f,  1.1f, 0, 0.9f, 0.3f, 0.36f}),
    PIPE(TOWN_GUNS, CHASSIS, Z, {1.05f, 0, 0.9f, 0.22f, 0.22f,  1, 0, 3.2f, 0.19f, 0.19f}),
};
// clang-format on

bool thing_moulds_build(Mould moulds[TOWN_MOULDS], GearTexture *armour) {
    for (int id = TOWN_FURNITURE; id < TOWN_MOULDS; id++) {
        moulds[id] = (Mould){.texture = id >= TOWN_KESTREL ? armour : NULL, .is_matt = id < TOWN_COACH};
        if (!mould_forge_one(&moulds[id], plates, COUNT_OF(plates), id))
            return false;
    }
    return true;
}
