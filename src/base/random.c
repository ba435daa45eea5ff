#include "base/random.h"

Vec3 fray_random_in_cone(FrayRandom *random, Vec3 axis, float cone) {
    float along = fray_random_float(random, cosf(cone / 2), 1);
    Vec3 aside = v3_around(axis, fray_random_float(random, 0, TAU));
    return v3_along(v3_scale(axis, along), aside, sqrtf(max_float(1 - along * along, 0)));
}

Vec3 fray_random_direction(FrayRandom *random) {
    return fray_random_in_cone(random, V3_UP, TAU);
}

static float lattice(uint32_t seed, int x, int z) {
    uint64_t key = ((uint64_t)(uint32_t)x << 32 | (uint32_t)z) + seed * 0x9e3779b97f4a7c15u;
    return (float)(fray_scramble(key) >> 40) / (1 << 23) - 1;
}

float fray_noise(uint32_t seed, float x, float z) {
    int x0 = floor_int(x), z0 = floor_int(z);
    float u = smoothstep(0, 1, x - (float)x0), v = smoothstep(0, 1, z - (float)z0);
    return lerp(lerp(lattice(seed, x0, z0), lattice(seed, x0 + 1, z0), u),
                lerp(lattice(seed, x0, z0 + 1), lattice(seed, x0 + 1, z0 + 1), u), v);
}

float fray_noise_layers(uint32_t seed, float x, float z, int octaves) {
    float sum = 0, total = 0, weight = 1;
    for (int octave = 0; octave < octaves; octave++) {
        sum += weight * fray_noise(seed + (uint32_t)octave * 101, x, z);
        total += weight;
        weight /= 2;
        // Turning each layer hides the lattice.
        float turned = 1.6f * x + 1.2f * z;
        z = 1.6f * z - 1.2f * x;
        x = turned;
    }
    return sum / total;
}
