// Seeded random numbers (SplitMix64) and noise. The same seed gives the same sequence everywhere.
#pragma once

#include "base/maths.h"

typedef struct FrayRandom {
    uint64_t state;
} FrayRandom;

static inline uint64_t fray_scramble(uint64_t bits) {
    bits = (bits ^ bits >> 30) * 0xbf58476d1ce4e5b9u;
    bits = (bits ^ bits >> 27) * 0x94d049bb133111ebu;
    return bits ^ bits >> 31;
}

static inline uint32_t fray_random_bits(FrayRandom *random) {
    random->state += 0x9e3779b97f4a7c15u;
    return (uint32_t)(fray_scramble(random->state) >> 32);
}

/// From `low` to `high`, both included.
static inline int fray_random_int(FrayRandom *random, int low, int high) {
    return low + (int)((uint64_t)fray_random_bits(random) * (uint32_t)(high - low + 1) >> 32);
}

static inline float fray_random_float(FrayRandom *random, float low, float high) {
    return lerp(low, high, (float)(fray_random_bits(random) >> 8) / (1 << 24));
}

static inline bool fray_random_chance(FrayRandom *random, float chance) {
    return fray_random_float(random, 0, 1) < chance;
}

/// A unit vector, evenly within a cone of full width `cone` around unit `axis`.
Vec3 fray_random_in_cone(FrayRandom *random, Vec3 axis, float cone);

Vec3 fray_random_direction(FrayRandom *random);

/// Smooth noise from -1 to 1, with a hill or hollow about every unit.
float fray_noise(uint32_t seed, float x, float z);

/// Noise in `octaves` layers, each twice as fine and half as strong as the last.
float fray_noise_layers(uint32_t seed, float x, float z, int octaves);
