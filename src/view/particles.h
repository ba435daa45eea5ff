// Sparks, crumbs, smoke and flashes. They belong to the view, and the rules never see them.
#pragma once

#include "base/random.h"
#include "fray/scene.h"
#include "render/frame.h"

enum { MAX_PARTICLES = 6000, MAX_FLASHES = 32 };

/// A kind of particle, and how a burst of them flies.
typedef struct Spray {
    SpriteShape shape;
    int count;
    float speed_mps;
    float cone_deg; ///< Round the direction given; 0 for all round.
    float life_s;
    float radius_m, growth; ///< It ends `growth` times as large; 0 shrinks it away.
    float weight;           ///< 1 falls freely and bounces off blocks; below 0 rises.
    float drag;
    float trail_s;
    float opacity; ///< 0 for 1.
} Spray;

typedef struct Particle {
    Vec3 position, velocity;
    float age, ageing; ///< From 0 to 1, and how fast.
    float radius_m, turn, spin;
    Colour colour;
    const Spray *spray;
} Particle;

typedef struct Flash {
    Vec3 position;
    float reach_m, brightness;
    Colour colour;
} Flash;

typedef struct Particles {
    Particle items[MAX_PARTICLES];
    int count;
    Flash flashes[MAX_FLASHES];
    int next_flash;
    FrayRandom random;
    bool is_sparse; ///< A spray has a third as many, rounded up.
} Particles;

/// `spray` must outlive the particles. `scale` multiplies their size and speed.
void particles_spray(Particles *particles, const Spray *spray, Vec3 position, Vec3 direction, Colour colour,
                     float scale);

/// A light that dies in a moment.
void particles_flash(Particles *particles, Flash flash);

/// With no terrain, they bounce off the ground at y = 0.
void particles_advance(Particles *particles, const FrayGrid *terrain, float seconds);
void particles_draw(const Particles *particles, Frame *frame);
