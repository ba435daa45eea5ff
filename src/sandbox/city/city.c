// The plan of the city (CITY-1, CITY-4, CITY-BLD-1).
#include "sandbox/city/architect.h"

typedef struct Place {
    int x, z; ///< In blocks from the plaza.
    BlockKind kind;
    void (*build)(Architect *architect, Lot block);
} Place;

static void plant_park(Architect *architect, Lot block) {
    for (int i = 0; i < 15; i++) {
        int row = i / 5;
        Vec3 at = {block.width * ((float)(i % 5) + between(architect, -2.35f, -1.65f)) / 5, 0,
                   block.depth * ((float)row + between(architect, -1.35f, -0.65f)) / 3};
        if (i != 7)
            plant_tree(architect, v3_add(block.middle, at), between(architect, 10, 19));
    }
}

/// What lies between the plaza and the afternoon sun is kept low.
static const Place places[] = {
    {0, 0, BLOCK_PLAZA, furnish_plaza},   {-1, 0, BLOCK_PARK, plant_park},     {-1, 1, BLOCK_PARK, plant_park},
    {-2, 1, BLOCK_PARK, plant_park},      {0, 1, BLOCK_HOUSES, build_houses},  {-1, 2, BLOCK_HOUSES, build_houses},
    {-2, 2, BLOCK_BUILT, build_ziggurat}, {-1, -2, BLOCK_PLAZA, build_needle}, {0, -2, BLOCK_PLAZA, build_spiral},
    {1, -3, BLOCK_PLAZA, build_twins},    {0, -1, BLOCK_PLAZA, build_gate},
};

static float tallness_at(int x, int z) {
    static const struct {
        float x, z, reach, height;
    } clusters[] = {{0.9f, -2.1f, 4.1f, 1}, {4.2f, 2.2f, 2.9f, 0.88f}, {5.8f, 5.6f, 1.9f, 0.7f}};
    float tallness = 0;
    for (int i = 0; i < COUNT_OF(clusters); i++)
        tallness = max_float(tallness, clusters[i].height * expf(-(powf(((float)x - clusters[i].x) * 1.25f, 2) +
                                                                   powf((float)z - clusters[i].z, 2)) /
                                                                 powf(clusters[i].reach, 2)));
    return x <= 0 && z >= (x < 0 ? -2 : 0) ? min_float(tallness, 0.22f) : tallness;
}

static Place place_at(Architect *architect, int x, int z) {
    for (int i = 0; i < COUNT_OF(places); i++)
        if (places[i].x == x && places[i].z == z)
            return places[i];
    bool is_outlying = tallness_at(x, z) < 0.05f;
    return is_outlying && chance(architect, 0.2f)   ? (Place){x, z, BLOCK_HOUSES, build_houses}
           : is_outlying && chance(architect, 0.1f) ? (Place){x, z, BLOCK_PARK, plant_park}
                                                    : (Place){x, z, BLOCK_BUILT, NULL};
}

/// By rank in a smooth field, so that half are clean and a quarter broken whatever the seed.
static void wear_streets(Architect *architect, City *city, uint32_t seed) {
    enum { SIDE = CITY_BLOCKS + 1, COUNT = SIDE * SIDE };
    enum { TACTILE, CRISP, COBBLE, RUIN, FADED, REDCURB, HAZARD, BUSLANE, GRIME, FRESH };
    static const uint8_t kits[][5] = {[WEAR_CLEAN] = {TACTILE, CRISP, REDCURB, BUSLANE, FRESH},
                                      [WEAR_WORN] = {COBBLE, FADED, HAZARD, GRIME, FADED},
                                      [WEAR_BROKEN] = {RUIN, RUIN, GRIME, COBBLE, HAZARD}};
    float field[COUNT];
    for (int i = 0; i < COUNT; i++) {
        int row = i / SIDE;
        field[i] = fray_noise(seed, (float)(i % SIDE) * 0.27f + 0.1f, (float)row * 0.27f + 0.1f);
    }
    for (int i = 0; i < COUNT; i++) {
        CityBlock *block = &city->blocks[i / SIDE][i % SIDE];
        int rank = 0;
        for (int other = 0; other < COUNT; other++)
            rank += field[other] < field[i];
        block->wear = (uint8_t)max_int(4 * rank / COUNT - 1, WEAR_CLEAN);
        block->kit = ONE_OF(architect, kits[block->wear]);
        block->paving = (uint8_t)fray_random_int(&architect->random, 0, PAVINGS - 1);
    }
}

static void build_surroundings(Architect *architect) {
    for (int i = 0; i < 520; i++) { // The forest.
        Vec3 at = {between(architect, CITY_LAND.low.x + 8, -970), 0, lerp(-620, CITY_LAND.high.z - 10, (float)i / 520)};
        if (fabsf(at.z + 0.5f * PITCH_Z_M) > 18)
            plant_tree(architect, at, between(architect, 14, 20));
    }
    for (int i = -24; i < 24; i++) // The esplanade.
        plant_tree(architect, v3(966, 0, PITCH_Z_M * ((float)i + 0.75f) / 3), between(architect, 9, 12));
    for (int z = -6; z <= 2; z++)
        for (int x = -7; x <= 7; x++) {
            Vec3 middle = {x < -4  ? -1580 + 160 * (float)(x + 5)
                           : x > 4 ? 1490 + 168 * (float)(x - 5)
                                   : 228 * (float)x,
                           0, 245 * (float)z - 15};
            if (abs(x) > 4 || z < -2) // One row is narrower, to let the El by.
                build_skyline(architect,
                              (Lot){middle,
                                    abs(x) > 4 ? 160
                                    : x == -1  ? 150
                                               : 210,
                                    235},
                              0.25f + 0.75f * saturate(0.5f + fray_noise(7, (float)x * 0.4f, (float)z * 0.4f)));
        }
}

bool city_build(City *city, Landmarks *landmarks, FrayScene *scene, int seed, FrayError *error) {
    Architect *architect = FRAY_NEW(Architect, error);
    if (!architect)
        return false;
    *architect = (Architect){scene, {fray_scramble((uint64_t)seed)}, landmarks, .error = error};
    wear_streets(architect, city, (uint32_t)seed);
    for (int z = -CITY_HALF; z <= CITY_HALF; z++)
        for (int x = -CITY_HALF; x <= CITY_HALF; x++) {
            Lot block = {{(float)x * PITCH_X_M, 0, (float)z * PITCH_Z_M}, BLOCK_X_M, BLOCK_Z_M};
            Place place = place_at(architect, x, z);
            city->blocks[z + CITY_HALF][x + CITY_HALF].kind = (uint8_t)place.kind;
            if (place.build)
                place.build(architect, block);
            else
                build_block(architect, block, tallness_at(x, z));
            furnish_sidewalk(architect, block);
        }
    build_ways(architect);
    build_surroundings(architect);
    bool is_built = !architect->has_failed;
    free(architect);
    return is_built;
}
