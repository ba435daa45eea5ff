// Drawing up one structure after another. After a failure the rest is skipped, so a builder checks once.
#pragma once

#include "base/memory.h"
#include "sandbox/city/city.h"
#include "scene/cladding.h"

#define GREY CLAD(CLAD_CONCRETE, 0xa8a49c)
#define DARK_STEEL CLAD(CLAD_METAL, 0x3c4248)
#define PALE_STEEL CLAD(CLAD_METAL, 0xb4bac0)

typedef struct Architect {
    FrayScene *scene;
    FrayRandom random;
    Landmarks *landmarks;
    FrayError *error;
    bool has_failed;
    FrayVolume volumes[FRAY_MAX_VOLUMES]; ///< Of the structure in hand.
    int count;
} Architect;

/// A rectangle on the level, at the height of its middle.
typedef struct Lot {
    Vec3 middle;
    float width, depth;
} Lot;

static inline Lot lot_inset(Lot lot, float by) {
    return (Lot){lot.middle, lot.width - 2 * by, lot.depth - 2 * by};
}

static inline Lot square_lot(Vec3 middle, float side) {
    return (Lot){middle, side, side};
}

static inline Lot top_of(const FrayVolume *volume) {
    return (Lot){v3_add(volume->base, v3(volume->lean_x_m, volume->size.y, volume->lean_z_m)),
                 volume->size.x * (1 - volume->taper_x), volume->size.z * (1 - volume->taper_z)};
}

static inline float between(Architect *architect, float low, float high) {
    return fray_random_float(&architect->random, low, high);
}

static inline bool chance(Architect *architect, float share) {
    return fray_random_chance(&architect->random, share);
}

#define ONE_OF(architect, table) ((table)[fray_random_int(&(architect)->random, 0, COUNT_OF(table) - 1)])

/// These give the volume, to be changed further. Its fabric follows from its paint.
FrayVolume *add_block(Architect *architect, Lot lot, float height_m, uint32_t paint);
FrayVolume *add_rooms(Architect *architect, Lot lot, int storeys, uint32_t paint);
FrayVolume *add_drum(Architect *architect, Vec3 base, float width_m, float height_m, float taper, int sides,
                     uint32_t paint);

/// It must climb. `thickness_m` is square to its length.
FrayVolume *add_strut(Architect *architect, Vec3 from, Vec3 to, float thickness_m, uint32_t paint);

/// Adds the structure in hand to the scene. `name` may be NULL.
void architect_finish(Architect *architect, FrayStanding standing, uint32_t tag, const char *name);

// buildings.c. `tallness` goes from 0, far from any cluster, to 1.

void build_block(Architect *architect, Lot block, float tallness);
void build_skyline(Architect *architect, Lot district, float tallness);

// roofs.c

typedef enum RoofKind { ROOF_OLD, ROOF_MODERN, ROOF_TOWER } RoofKind;

void add_roof(Architect *architect, Lot roof, RoofKind kind);
void add_crown(Architect *architect, Lot roof, uint32_t glass);
void add_mast(Architect *architect, Vec3 base, float height_m);

// landmarks.c

void build_needle(Architect *architect, Lot block);
void build_twins(Architect *architect, Lot block);
void build_gate(Architect *architect, Lot block);
void build_ziggurat(Architect *architect, Lot block);
void build_spiral(Architect *architect, Lot block);
void add_twisting_tower(Architect *architect, Vec3 base, float side_m, int storeys, uint32_t glass);

// furniture.c

void add_tree(Architect *architect, Vec3 foot, float height_m);
void plant_tree(Architect *architect, Vec3 foot, float height_m);
void furnish_sidewalk(Architect *architect, Lot block);
void furnish_plaza(Architect *architect, Lot block);
void build_houses(Architect *architect, Lot block);

// ways.c

void build_ways(Architect *architect);
