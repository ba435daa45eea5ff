// What can be summoned. Each kind is a row of a table, and belongs to one of four families.
#pragma once

#include "fray/body.h"
#include "sandbox/city/city.h"
#include "sandbox/monsters/flow.h"
#include "sandbox/monsters/millipede.h"

typedef enum Family { FAMILY_SPIDERS, FAMILY_SCORPIONS, FAMILY_RIFTLINGS, FAMILY_MILLIPEDE, FAMILIES } Family;

/// Each family has a run of slots, which is its cap. The millipede's are its head, its sections and its turrets.
enum {
    FIRST_SCORPION = 136,
    FIRST_RIFTLING = FIRST_SCORPION + 128,
    HEAD_SLOT = FIRST_RIFTLING + 500,
    FIRST_SECTION = HEAD_SLOT + 1,
    FIRST_TURRET = FIRST_SECTION + SECTIONS,
    MAX_HOSTILES = FIRST_TURRET + TURRETS,
};

enum { MAX_LEGS = 8, MAX_DARTS = 512, MAX_BLAZES = 48, TAIL_SEGMENTS = 5 };

/// Lengths are those of a monster of size 1, with x to its left and z ahead.
typedef struct FamilyDef {
    const char *title;
    int first, cap;
    float ride_m;           ///< From what it stands on to its middle.
    float radius_m, half_m; ///< Of the capsule that shots hit.
    float room_m;           ///< It keeps this far from its fellows' room.
    float span_m;           ///< The widest gap that it steps over.
    float portal_m, portal_every_s, area_m;
    int legs; ///< Those that are planted.
    float thigh_m, shin_m;
    Vec3 hips[MAX_LEGS / 2], spots[MAX_LEGS / 2]; ///< Of the left legs; a spot is where a foot rests.
} FamilyDef;

extern const FamilyDef family_defs[FAMILIES];

/// What a hit leaves a frame with.
typedef struct Ailment {
    float venom_s, slow_s, stall_s, pin_s, drain;
} Ailment;

typedef enum PloyId {
    PLOY_NONE,
    PLOY_PLASMA,
    PLOY_LASER,
    PLOY_WEBS,
    PLOY_LANCE,
    PLOY_MORTAR,
    PLOY_FAN,
    PLOY_GATLING,
    PLOY_TRACTOR,
    PLOY_BOULDER,
    PLOY_GLOBS,
    PLOY_LIGHTNING,
    PLOY_FLAME,
    PLOY_EYE_BEAMS,
    PLOY_PINCER,
    PLOY_STING,
    PLOYS
} PloyId;

typedef enum Delivery { BY_DART, BY_LOB, BY_RAY, BY_LIMB } Delivery;

/// An attack: a wind-up that can be seen and heard, and then some pulses.
typedef struct PloyDef {
    const char *name;
    Delivery delivery;
    float windup_s;
    int pulses;
    float every_s;
    int fan;         ///< The darts of a pulse.
    float damage;    ///< Of a dart or a pulse.
    float speed_mps; ///< Of a dart; or how fast a ray chases its mark.
    float reach_m, blast_m, hole_m;
    Ailment ailment;
} PloyDef;

extern const PloyDef ploy_defs[PLOYS];

typedef enum HostileKind {
    STALKER,
    SKITTERER,
    WEAVER,
    LANCER,
    BOMBARDIER,
    BROODMOTHER,
    BULWARK,
    MENDER_SPIDER,
    WARDEN,
    MAGNETAR,
    QUARRIER,
    BURROWER,
    PROWLER,
    BERSERKER,
    VENOMTAIL,
    SHOCKTAIL,
    SCORCHER,
    EMPEROR,
    ACID_RIFTLING,
    BLAST_RIFTLING,
    SHADE_RIFTLING,
    SPIRE_RIFTLING,
    MILLIPEDE,
    SUMMONABLE,
    MILLIPEDE_SECTION = SUMMONABLE,
    MILLIPEDE_TURRET,
    HOSTILE_KINDS
} HostileKind;

typedef enum Trait {
    TRAIT_ON_ROOFS = 1 << 0,
    TRAIT_HIGH_UP = 1 << 1,
    TRAIT_STRIDES = 1 << 2, ///< Over gaps between roofs.
    TRAIT_LAYS = 1 << 3,
    TRAIT_SHIELDED = 1 << 4,
    TRAIT_HEALS = 1 << 5,
    TRAIT_DOMED = 1 << 6,
    TRAIT_BURROWS = 1 << 7,
    TRAIT_DIM = 1 << 8, ///< It cannot be locked.
    TRAIT_FLANKS = 1 << 9,
    TRAIT_RAGES = 1 << 10,
    TRAIT_PINS = 1 << 11,
    TRAIT_CLUMPS = 1 << 12,
    TRAIT_RINGS = 1 << 13,
    TRAIT_LANKY = 1 << 14,
    TRAIT_BOSS = 1 << 15,
} Trait;

typedef struct HostileDef {
    const char *name, *title, *blurb;
    Family family;
    int most; ///< In one summons from the menu.
    float hp, size, speed_mps;
    unsigned traits;
    PloyId ploy, perched_ploy;
    float near_m, far_m; ///< Of a perch, from the prey.
    float leap_chance;
    float pounce_m;
    int least_pack, most_pack;
    float burst, burst_m; ///< As it dies.
    Ailment sting, pinch; ///< A riftling's latch is its pinch, and its splat its sting.
} HostileDef;

extern const HostileDef hostile_defs[HOSTILE_KINDS];

typedef enum HostileState {
    IS_ABSENT,
    IS_SUMMONED, ///< Its portal is yet to open.
    IS_ARRIVING,
    IS_CRAWLING,
    IS_PERCHED,
    IS_SCREAMING,
    IS_CROUCHING,
    IS_FALLING,
    IS_LEAPING,
    IS_POUNCING,
    IS_LATCHED,
    IS_SLIPPING,
    IS_BURROWED,
    IS_ERUPTING,
    IS_CARRIED, ///< A part of the millipede.
    HOSTILE_STATES
} HostileState;

typedef struct Leg {
    FrayFoot foot;
    Vec3 landing;
    bool grips; ///< Otherwise it dangles.
} Leg;

typedef struct Assault {
    PloyId ploy;
    float time_s;
    int pulses;
    Vec3 mark, end; ///< What it aims at, and where a ray stops.
} Assault;

typedef struct Hostile {
    HostileKind kind;
    HostileState state;
    float state_s, due_s; ///< How long it has been so; and how long it will be, if that is set.
    float hp;
    Vec3 position, previous, velocity; ///< Of its middle.
    Vec3 up, ahead;                    ///< Of its body. They trail the next two.
    Vec3 normal, heading;
    Vec3 hold, drift;         ///< The point that it stands on, and how fast that moves.
    float base_m;             ///< The height of the last floor that it stood on.
    float span_m, span_slope; ///< What is left of a gap that it is crossing.
    float fret_s;             ///< It grows while it gets nowhere.
    Vec3 shove;
    Vec3 goal, goal_normal; ///< On a hull, the first is its place there.
    Vec3 launched_from;
    Vec3 portal, portal_normal; ///< It is hidden behind that while the second is not zero.
    Assault assault;
    float reload_s, special_s; ///< Until its next attack, and until its kind's own trick.
    float unhit_s;
    float dome_hp;
    int mate; ///< The slot of its pack's leader, or of whom it heals; or NOBODY.
    int strikes;
    int rival; ///< One more than the ally that it has turned on, or 0.
    bool is_roused;
    int stepping; ///< Which half of its legs moves next.
    float swing, swing_s;
    Leg legs[MAX_LEGS];
    char name[NAME_SIZE];
} Hostile;

/// A monster's shot.
typedef struct Dart {
    Vec3 position, velocity, goal;
    PloyId ploy;
    int owner; ///< A slot.
    HostileKind kind;
    float age_s;
} Dart;

typedef struct Blaze {
    Vec3 position;
    float left_s;
} Blaze;

/// What the monsters are after.
typedef struct Prey {
    int target; ///< Or NOBODY, and then the rest is as it last was.
    Vec3 feet, middle, velocity, ahead;
    float radius_m, height_m;
} Prey;

typedef struct Swarm {
    Hostile hostiles[MAX_HOSTILES];
    int count; ///< With those still arriving. The millipede is one.
    Dart darts[MAX_DARTS];
    int dart_count;
    Blaze blazes[MAX_BLAZES];
    float cooldowns_s[SUMMONABLE];
    Millipede millipede;
    Prey prey;
    int domes[FIRST_SCORPION], dome_count; ///< The slots of those that are up.
    float stride_m;                        ///< How far the prey has walked, for its footfalls.
    Flow flow;
} Swarm;

/// What a SANDBOX_SIGN shows. Its `count` is the monster's kind, and its `seed` a ploy.
typedef enum Sign {
    SIGN_PORTAL, ///< `amount` is the radius.
    SIGN_LANDED,
    SIGN_LEAPT,
    SIGN_SCREAMED,
    SIGN_WOUND_UP,
    SIGN_PULSED,
    SIGN_STRUCK,
    SIGN_LAID,
    SIGN_RAGED,
    SIGN_DUG,
    SIGN_ERUPTED,
    SIGN_SLIPPED,
    SIGN_LATCHED,
    SIGN_DEFLECTED,
    SIGN_DOME_BROKEN,
    SIGN_DOME_RAISED,
    SIGN_SHOT_DEAD,
    SIGN_SPLATTED,
    SIGN_BURST,      ///< `amount` is the radius.
    SIGN_PLATE_LOST, ///< `amount` is its number.
    SIGN_GNAWED,
    SIGN_HEAD_TORN,
    SIGN_HEAD_BLOWN,
    SIGN_SECTION_BLOWN,
    SIGNS
} Sign;

#define DOME_M 35.0f
#define DOME_HP 240.0f
#define ERUPTION_M 9.0f
#define BLAZE_M 5.0f
#define PORTAL_OPENING_S 0.7f
#define SUMMON_COOLDOWN_S 60.0f

static inline const HostileDef *hostile_def(const Hostile *hostile) {
    return &hostile_defs[hostile->kind];
}

static inline const FamilyDef *hostile_family(const Hostile *hostile) {
    return &family_defs[hostile_def(hostile)->family];
}

static inline bool hostile_has(const Hostile *hostile, Trait trait) {
    return hostile_def(hostile)->traits & trait;
}

static inline bool hostile_is_here(const Hostile *hostile) {
    return hostile->state > IS_ARRIVING;
}

static inline bool hostile_is_airborne(const Hostile *hostile) {
    return hostile->state >= IS_FALLING && hostile->state <= IS_POUNCING;
}

static inline bool hostile_is_enraged(const Hostile *hostile) {
    return hostile_has(hostile, TRAIT_RAGES) && hostile->hp < hostile_def(hostile)->hp / 2;
}

static inline float hostile_ride_m(const Hostile *hostile) {
    return hostile_family(hostile)->ride_m * hostile_def(hostile)->size;
}

/// From the space of its model, at size 1.
static inline FrayMatrix hostile_matrix(const Hostile *hostile) {
    float size = hostile_def(hostile)->size;
    return (FrayMatrix){v3_scale(v3_cross(hostile->up, hostile->ahead), size), v3_scale(hostile->up, size),
                        v3_scale(hostile->ahead, size), hostile->position};
}

/// Above 0 on the side of its portal that can be seen.
static inline float hostile_emerged_m(const Hostile *hostile, Vec3 point) {
    return v3_length(hostile->portal_normal) > 0 ? v3_dot(v3_sub(point, hostile->portal), hostile->portal_normal) : 1;
}

// The rules' poses, which are also what is drawn.

typedef struct LegPose {
    Vec3 hip, knee, foot;
} LegPose;

/// Odd legs are on the right. `body` is its matrix, which may be one between ticks.
LegPose leg_pose(const Hostile *hostile, const FrayMatrix *body, int leg);

typedef struct ClawPose {
    Vec3 shoulder, elbow, wrist, tip;
    float gape; ///< From 0 to 1.
} ClawPose;

ClawPose scorpion_claw(const Hostile *hostile, const FrayMatrix *body, int side);

/// From its root to the stinger's tip.
void scorpion_tail(const Hostile *hostile, const FrayMatrix *body, Vec3 joints[TAIL_SEGMENTS + 2]);
Vec3 hostile_muzzle(const Hostile *hostile, const FrayMatrix *body);
