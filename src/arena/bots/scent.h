// All that the director knows of the match: marks on the routes, and where frags happened (BOT-5 to BOT-7).
#pragma once

#include "arena/arena.h"

enum { REMEMBERED_FRAGS = 64, FAILURES_TO_TURN = 3 };

typedef struct FragPair {
    Vec3 attacker, victim;
    int team; ///< The attacker's.
} FragPair;

typedef struct Scent {
    float marks[TEAMS][MAX_ROUTES][LEGS][2]; ///< Seconds of travel: towards Blueberry's base, and towards Orange's.
    int routes[TEAMS];                       ///< That each team now sets out on.
    int failures[TEAMS];                     ///< On that route.
    FragPair frags[REMEMBERED_FRAGS];        ///< A ring.
    int frag_count;
} Scent;

/// Call it once a second.
void scent_spread(Scent *scent, const Arena *arena);
void scent_note_frag(Scent *scent, const Player *attacker, const Player *victim);
void scent_note_failure(Scent *scent, const Arena *arena, int team, int route);

/// The middle of the thickest cluster of a team's frags, of those within reach of a point.
bool scent_find_camp(const Scent *scent, int team, Vec3 near, float reach_m, FragPair *camp);

/// The leg within reach that a team's enemies pass along most, and nearly all one way: as where they enter and leave
/// it.
bool scent_find_ambush(const Scent *scent, const Plan *plan, int team, Vec3 near, float reach_m, FrayCell ends[2]);
