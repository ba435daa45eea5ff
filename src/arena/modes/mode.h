// The match's clock and score (MODE-1), and the modes that add to them.
#pragma once

#include "arena/maps/layout.h"
#include "voxel/column.h"

enum { TEAMS = 2, WINNER_DRAW = TEAMS, OBJECTIVE_SCORE = 3 };

/// The teams, where their parts differ.
enum { ATTACKERS = 0, DEFENDERS = 1, SURVIVORS = 0, MONSTERS = 1 };

typedef enum ModeId {
    MODE_CTF,
    MODE_TDM,
    MODE_KOTH,
    MODE_DEMO,
    MODE_AD,
    MODE_ZOMBIE,
    MODE_TD,
    MODE_FORT,
    MODE_COUNT
} ModeId;

typedef struct ModeDef {
    const char *name, *title;
    const char *goals[TEAMS]; ///< The second is NULL if they are the same.
    void (*start)(Arena *arena);
    void (*tick)(Arena *arena);
    int score_limit;  ///< 0 if no score wins by itself.
    float time_share; ///< Of `match_minutes`; 0 for no timer.
    bool frags_score; ///< A frag is a point for the team.
    bool has_flags;
    bool has_horde; ///< People all start on one team, against monsters.
    bool holds_out; ///< At time, the defenders or survivors win.
} ModeDef;

extern const ModeDef mode_defs[MODE_COUNT];

typedef struct TeamDef {
    const char *title;
    uint32_t colour;
} TeamDef;

extern const TeamDef team_defs[TEAMS];

typedef enum FlagState { FLAG_HOME, FLAG_CARRIED, FLAG_DROPPED } FlagState;

typedef struct Flag {
    FlagState state;
    int carrier;
    int return_ticks; ///< Until a dropped flag goes home.
    Drop drop;
} Flag;

#define HILL_RADIUS_M (8 * FRAY_BLOCK_M)

typedef struct Hill {
    Vec3 position, next; ///< The second is zero until it is shown.
    int ticks_left;
    int holders; ///< A bit for each team that is in it.
    int held_ticks[TEAMS];
} Hill;

typedef enum BombState { BOMB_AWAY, BOMB_LYING, BOMB_DRAGGED, BOMB_LIT } BombState;

enum { BOMBS = 2 };

typedef struct Bomb {
    BombState state;
    int dragger;    ///< The latest, or NOBODY.
    int ticks_left; ///< Until it comes back, or goes off.
    Drop drop;
} Bomb;

enum { WAVES = 10, STAND_INS = 4 };

typedef struct Horde {
    int wave;       ///< The latest to have come.
    int wave_ticks; ///< Until the next.
    int owed, owed_bosses;
    float bearing; ///< That it comes from.
    int turned;    ///< Survivors who have become zombies.
} Horde;

enum { HEART_HP = 10000 };

typedef struct Heart {
    float hp;
    bool is_submerged;
} Heart;

/// The top layers of a spawn zone as the match began, for repairs and for MODE-DEMO. A large zone's middle stands for
/// it.
typedef struct Footprint {
    FrayZone zone;
    Column columns[ZONE_SIDE][ZONE_SIDE]; ///< By z, then x.
    int blocks;
} Footprint;

typedef struct Match {
    ModeId mode;
    int score[TEAMS];
    int full_score; ///< What each team began with, where scores fall.
    int frags;
    uint32_t blocks_placed, blocks_destroyed;
    bool is_over;
    int winner; ///< A team or WINNER_DRAW, once it is over.
    int end_tick;
    Flag flags[TEAMS];
    Hill hill;
    Bomb bombs[BOMBS];
    Horde horde;
    Heart hearts[TEAMS];
    Footprint footprints[TEAMS];
} Match;

/// What a mode has to tell, as an EVENT_NEWS.
typedef enum News {
    NEWS_HILL_SHOWN,
    NEWS_HILL_MOVED,
    NEWS_HILL_TAKEN,
    NEWS_BOMB_BACK,
    NEWS_BOMB_TAKEN,
    NEWS_BOMB_LIT,
    NEWS_BOMB_SCORED,
    NEWS_ZONE_HALVED,
    NEWS_TURNED,
    NEWS_WAVE,
    NEWS_WAVE_CLEARED,
    NEWS_HEART_STRUCK,
    NEWS_HEART_BROKEN,
    NEWS_HEART_DROWNED,
    NEWS_BREACH,
    NEWS_KINDS
} News;

void match_start(Arena *arena, ModeId mode);
void match_tick(Arena *arena);
void match_end(Arena *arena, int winner);
void match_count_frag(Arena *arena, Player *victim, int attacker);
int match_score_limit(const Arena *arena);
int match_ticks_left(const Arena *arena);
const char *match_goal(const Arena *arena, int team);
const char *match_team_title(const Arena *arena, int team);

/// `team` is the one that it is about.
void match_tell(Arena *arena, News news, int team, int actor, Vec3 position);

/// A dry place at random, between two shares of the way from Orange's base to Blueberry's.
Vec3 match_random_place(Arena *arena, float nearest, float furthest);

/// Whoever has a flag or a bomb cannot fly, teleport or hide.
bool is_laden(const Arena *arena, const Player *player);

// flags.c
void flags_start(Arena *arena);
void flags_tick(Arena *arena);

/// Drops the flag that a player carries, if they do.
void flags_drop(Arena *arena, const Player *carrier);
bool carries_flag(const Arena *arena, const Player *player);

// hill.c
void hill_start(Arena *arena);
void hill_tick(Arena *arena);
bool hill_holds(const Hill *hill, Vec3 point);

// demolition.c
void footprints_take(Arena *arena);
void demolition_tick(Arena *arena);

/// The cells of a column that the footprint had. It is 0 outside.
Column footprint_column(const Footprint *footprint, int x, int z);

// bombs.c
void bombs_tick(Arena *arena);
bool drags_bomb(const Arena *arena, const Player *player);

// horde.c
void zombies_tick(Arena *arena);
void waves_start(Arena *arena);
void waves_tick(Arena *arena);

// hearts.c
void hearts_start(Arena *arena);
void hearts_tick(Arena *arena);
CellBox heart_box(const Arena *arena, int team);

/// Damage to one block, and a ball or capsule of it.
void hearts_chip(Arena *arena, FrayCell cell, float amount, int attacker);
void hearts_blast(Arena *arena, const FrayDamage *damage);
bool team_can_spawn(const Arena *arena, int team);
