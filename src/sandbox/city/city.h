// Port Meridian. North is -z, and the plaza is at the origin. shaders/streets.glsl paves it to match.
#pragma once

#include "base/random.h"
#include "fray/scene.h"

enum { CITY_BLOCKS = 15, CITY_HALF = CITY_BLOCKS / 2, GROUND_KITS = 10, PAVINGS = 4, NAME_SIZE = 32 };

#define BLOCK_X_M 90.0f
#define BLOCK_Z_M 50.0f
#define SIDEWALK_M 4.0f
#define PITCH_X_M (BLOCK_X_M + 2 * SIDEWALK_M + 28)
#define PITCH_Z_M (BLOCK_Z_M + 2 * SIDEWALK_M + 20)
#define CITY_STOREY_M 3.6f
#define EL_X_M (-2.5f * PITCH_X_M)
#define EL_DECK_M 10.0f
#define EL_NORTH_M (-10 * PITCH_Z_M)
#define EL_SOUTH_M (23 * PITCH_Z_M / 3)
#define CITY_LAND ((FrayBox){{-1120, 0, -1990}, {1000, 0, 625}})

/// Of structures that are no houses.
enum { TREE_TAG = 1 << 30, COACH_TAG };

typedef enum BlockKind { BLOCK_BUILT, BLOCK_PLAZA, BLOCK_PARK, BLOCK_HOUSES } BlockKind;
typedef enum Wear { WEAR_CLEAN, WEAR_WORN, WEAR_BROKEN } Wear;

/// A block, and the junction at its north-west corner.
typedef struct CityBlock {
    uint8_t kind, paving, wear, kit;
} CityBlock;

/// A structure that the console can ask after.
typedef struct Landmark {
    char name[NAME_SIZE];
    uint32_t structure;
} Landmark;

typedef FRAY_LIST(Landmark) Landmarks;

typedef struct City {
    CityBlock blocks[CITY_BLOCKS + 1][CITY_BLOCKS + 1]; ///< By z and x.
} City;

bool city_build(City *city, Landmarks *landmarks, FrayScene *scene, int seed, FrayError *error);

/// As a scene's `build_solids`.
bool city_build_house(void *context, FrayScene *scene, const FrayStructure *stand_in, FrayError *error);
