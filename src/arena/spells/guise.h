// How a Kunoichi seems to others: invisible, as blocks, or as someone else (ABL-INVIS, ABL-MIMIC, SPC-HENGE).
// The wire, the view and the bots all ask here, so that none of them knows more than a player may.
#pragma once

#include "arena/weapons/defs.h"
#include "world/world.h"

typedef struct Arena Arena;
typedef struct Player Player;

#define INVISIBLE_MPS (100 / 24.0f) ///< Mana.

typedef enum Veiling { VEIL_ON, VEIL_OFF, VEIL_TORN, VEIL_SHOUT, VEIL_BROKEN, VEILINGS } Veiling;

typedef struct Disguise {
    bool is_on;
    ClassId class; ///< As the other team sees it,
    int model;     ///< with this player's name and manner.
    Dyes dyes;
    ClassId aped; ///< Whose wig the allies see. For a bluff, both teams do.
    bool is_bluff;
    float damage;
} Disguise;

typedef struct Guise {
    bool is_invisible;
    int flicker_ticks, drain_ticks;
    int still_ticks;
    bool is_mimicking;
    Disguise disguise;
    bool treads_softly;

    // Only in what guise_seen gives.
    bool is_withheld; ///< Nothing is known of where they are.
    int wig;          ///< One more than the class that it stands for, or 0.
} Guise;

void guise_tick(Arena *arena, Player *player);
void guise_veil(Arena *arena, Player *player, const AttackDef *attack);
void guise_disguise(Arena *arena, Player *player, const AttackDef *attack);

void guise_note_action(Arena *arena, Player *player, bool is_violent);
void guise_note_wound(Arena *arena, Player *player, float damage);
void guise_unmask(Arena *arena, Player *player);

/// Whether a team is told nothing of where a player is. Wild plants are the team NOBODY.
bool guise_hides_from(const Player *player, int team);

/// Whether a team would take a player for just what they are.
bool guise_is_plain_to(const Player *player, int team);

/// A player as a team may know them: they themselves, or `mask`, filled in. Spectators, who are any other number, see
/// what allies do.
const Player *guise_seen(const Arena *arena, const Player *player, int team, Player *mask);

/// Whether an event would give a secret away to a team.
bool guise_hides_event(const Arena *arena, const Event *event, int team);
