// The street, the field, and what stands in them. A building's origin is at the middle of its front, which faces +z.
#pragma once

#include "sandbox/maps/mason.h"

bool street_build(FrayScene *scene, FrayRandom *random, FrayError *error);

bool field_build(FrayScene *scene, FrayRandom *random, FrayError *error);

/// The material of leaves.
extern const FrayMaterialDef foliage_def;

typedef struct House {
    int bays, storeys;
    Stuff walls;
    uint32_t roof, joinery; ///< Colours.
    bool has_shop;
    unsigned blind_ends; ///< Bit 0 for the left, and 1 for the right: they abut a neighbour, and have no windows.
} House;

#define HOUSE_BAY_M 2.8f

void build_house(Mason mason, const House *house);
void build_wooden_house(Mason mason, uint32_t colour);
void build_boiler_house(Mason mason);

// These stand on their origin.
void build_chimney(Mason mason);
void build_water_tower(Mason mason);
void build_crate(Mason mason, float side_m);
void build_barrel(Mason mason, uint32_t colour);
void build_lamp(Mason mason);
void build_bench(Mason mason);
void build_stall(Mason mason, uint32_t colour);
void build_tree(Mason mason, int leaves);

/// These run along +x.
void build_garden_wall(Mason mason, float length_m);
void build_fence(Mason mason, float length_m);
