// Plant monsters as they are seen: voxel creatures, in a scene that is only for show.
#pragma once

#include "arena/arena.h"
#include "view/figures.h"

enum { MOST_CUTTINGS = 48 };

/// A limb or a body that has come away, and is falling or lying.
typedef struct Cutting {
    FrayFigureId id;
    Vec3 velocity, spin;
    float age_s;
} Cutting;

typedef struct Herd {
    FrayScene *scene; ///< NULL until there is a monster.
    FigureView *view;
    FrayCreature *variants[STRAINS][FRAY_COATS];
    struct Sprout {
        FrayFigureId id;
        int lives, limbs_lost;
    } sprouts[MAX_PLAYERS];
    Cutting cuttings[MOST_CUTTINGS]; ///< A ring.
    int cutting_count;
} Herd;

void herd_free(Herd *herd);
