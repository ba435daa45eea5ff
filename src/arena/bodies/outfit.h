// LOOK-3: the colours that a player asks for, and those that their team allows them.
#pragma once

#include "base/random.h"

enum { YARNS = 4, PATTERNS = 4, HUE_RANGE_DEG = 60 };

/// Against the team's own colour, so that one outfit serves on either team.
typedef struct Yarn {
    int hue_deg;
    int saturation, brightness; ///< Percentages.
} Yarn;

typedef struct Outfit {
    int pattern;
    Yarn yarns[YARNS]; ///< The trunk, the limbs, the trim, and the crest, cape or the like.
} Outfit;

/// As worn.
typedef struct Dyes {
    int pattern;
    int colours[YARNS]; ///< 0xRRGGBB.
} Dyes;

extern const Outfit plain_outfit;

/// Of the body's surface.
extern const float yarn_shares[YARNS];

Outfit outfit_at_random(FrayRandom *random);
Dyes outfit_balance(const Outfit *outfit, int team);

/// One yarn by itself, kept within the team's hues.
uint32_t yarn_colour(Yarn yarn, int team);
