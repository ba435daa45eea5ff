// The name in blocks of cake and wool, over a cake at dusk. They fly together, are knocked apart, and fly back.
#pragma once

#include "audio/audio.h"
#include "view/particles.h"

enum { LETTERS = 4, MAX_BRICKS = 160, CAKE_CHUNKS = 6, FLAVOURS = 2 * LETTERS };

#define CAKE_TOP_M 4.8f

typedef enum BrickState { BRICK_HOME, BRICK_LOOSE, BRICK_RETURNING } BrickState;

typedef struct Brick {
    BrickState state;
    int flavour;
    Vec3 home, position, velocity;
    Vec3 turn, spin; ///< Yaw, pitch and roll.
    float wait_s;    ///< Until a loose one sets off home.
    float share;     ///< Of the way there.
    float jolt;      ///< From 1 as it lands, to 0.
} Brick;

typedef struct Logo {
    Faces cake[CAKE_CHUNKS], flavours[FLAVOURS];
    Mesh neon, trimmings;
    Image overview;
    Brick bricks[MAX_BRICKS];
    int brick_count;
    Particles particles;
    float time_s;
    float whole_s; ///< For how long every brick has been home.
    int shots;
    float flight; ///< Of the ball, from 0 to 1; 0 if there is none.
    Vec3 target;
    float shake;
} Logo;

/// It must begin as zero, and be freed even if this fails.
bool logo_init(Logo *logo, FrayError *error);
void logo_free(Logo *logo);
void logo_advance(Logo *logo, Audio *audio, float seconds);

/// Begins the frame.
void logo_draw(Logo *logo, Frame *frame, int width, int height);

static inline bool logo_is_at_rest(const Logo *logo) {
    return logo->whole_s > 0.3f && logo->flight == 0;
}

/// For the logo's own use: its meshes, and the places of its bricks.
bool logo_build(Logo *logo, FrayError *error);

#define BRICK_M (2 * FRAY_BLOCK_M)

enum { CANDLES = 4 };

/// Where the flames are.
extern const Vec3 logo_candles[CANDLES];
