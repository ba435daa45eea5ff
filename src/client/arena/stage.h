// A match as it is seen and heard. The stage only reads the arena; all that it keeps is for show.
#pragma once

#include "arena/arena.h"
#include "client/arena/actor.h"
#include "client/arena/horde.h"
#include "client/arena/models.h"
#include "client/lens.h"
#include "view/view.h"

#define CLOCK_START_S 100 ///< So that a time left at zero is long ago.

enum { FEED_LENGTH = 6, WOUNDS = 4, REMNANTS = 12 };

/// A mitten that is coming undone.
typedef struct Remnant {
    Puppet puppet;
    DollMesh *mesh;
    DollLook look;
    float time_s;
} Remnant;

typedef struct Frag {
    int attacker, victim, cause;
    float time_s;
} Frag;

typedef struct Wound {
    Vec3 from;
    float time_s;
} Wound;

typedef struct Banner {
    char text[96];
    int team; ///< Whose colour it takes, or NOBODY.
    float time_s;
    int spoken, pause; ///< How much of it has been read out, and the beats until the next syllable.
} Banner;

/// Who a player is on the scoreboard. A replica is told a disguise as if it were true, and so remembers this.
typedef struct Identity {
    char name[SETTING_TEXT_SIZE];
    int team, lives;
} Identity;

/// How a fixture is seen to move.
typedef struct Growth {
    FixtureKind kind;
    float size, health;
    float flinch, recoil;
    float yaw, wanted_yaw;
} Growth;

typedef struct ShotLook {
    Prop prop;        ///< PROPS for none.
    float spin, roll; ///< For each metre.
    bool glows;
    Sound sound; ///< Of its landing, beside any explosion.
} ShotLook;

enum { PLOT_SIDE = 2, PLOTS_ACROSS = FRAY_MAP_SIDE / PLOT_SIDE };
enum { DEED_BROKEN, DEED_BUILT, DEEDS };

typedef struct Chronicle {
    struct Plot {
        uint16_t second; ///< 0 for never.
        uint8_t team;
    } plots[PLOTS_ACROSS][PLOTS_ACROSS][DEEDS];
    Image first_overview;
} Chronicle;

typedef struct Stage {
    const Arena *arena;
    View *view;
    Models *models;
    Armoury *armoury;
    Audio *audio;
    int subject;          ///< Whose eyes and HUD, or NOBODY.
    bool is_camera_fixed; ///< With no subject, the camera otherwise circles the island.
    Camera fixed_camera;
    Land land;
    float blend;    ///< From the last tick but one, at 0, to the last.
    Vec3 viewpoint; ///< Where the camera lately was.
    bool hides_shadows;
    bool bakes; ///< Mittens keep to plain clips, which are drawn from baked frames.
    bool hides_hands;
    bool shows_subject;              ///< The camera is outside them.
    int team;                        ///< Whose knowledge is shown: the subject's, or TEAMS for both.
    const Player *seen[MAX_PLAYERS]; ///< Those who are in play and not hidden, as they seem.
    int seen_count;
    Player masks[MAX_PLAYERS];
    Identity listed[MAX_PLAYERS];
    Faces columns[MAX_PLAYERS]; ///< That mimics look like.
    Growth growths[MAX_FIXTURES];
    int class_lives[CLASS_COUNT]; ///< The subject's, for hints.
    DollMesh dolls[CLASS_COUNT];
    Actor actors[MAX_PLAYERS];
    Dress dresses[MAX_PLAYERS];
    Litter litter;
    Remnant remnants[REMNANTS];
    int remnant_count;
    Herd herd;
    Faces flood[MAX_CHUNKS];
    uint32_t flood_revisions[MAX_CHUNKS];
    Chronicle chronicle;
    bool has_rated;

    Frag feed[FEED_LENGTH]; ///< The newest first.
    Wound wounds[WOUNDS];
    int wound_count;
    Banner banner, aside; ///< News for all, and a word for the subject.
    float hit_time_s, frag_time_s, switch_time_s;
    float shake, hurt, sprint;
    float beat_due_s;
    int beat;
} Stage;

// NOLINTBEGIN(bugprone-macro-parentheses): it declares `player`.
#define FOR_EACH_SEEN(player, stage)                                                                                   \
    for (const Player *const *next_ = (stage)->seen, *player;                                                          \
         next_ < (stage)->seen + (stage)->seen_count && (player = *next_); next_++)
// NOLINTEND(bugprone-macro-parentheses)

Stage *stage_create(const Arena *arena, Models *models, Armoury *armoury, Audio *audio, FrayError *error);
void stage_destroy(Stage *stage);

/// Answers the arena's events and terrain changes with particles, sounds and messages.
void stage_observe(Stage *stage);

void stage_advance(Stage *stage, float seconds);
void stage_fix_camera(Stage *stage, Vec3 from, Vec3 to);
Camera stage_camera(const Stage *stage, Lens lens);
/// Begins the frame, and lists the match in it.
void stage_draw(Stage *stage, Frame *frame, int width, int height, Lens lens);

/// Where a player's feet are drawn.
Vec3 stage_feet(const Stage *stage, const Player *player);

static inline const Actor *stage_actor(const Stage *stage, const Player *player) {
    return &stage->actors[player->id];
}

static inline bool stage_is_rival(const Stage *stage, const Player *player) {
    return stage->team == !player->team;
}

/// Seconds since a time noted from the stage's clock, which starts long after zero.
static inline float stage_since(const Stage *stage, float time_s) {
    return stage->view->time_s - time_s;
}

static inline Colour team_colour(int team) {
    return team_defs[team].colour | 0xff000000;
}

/// A brighter one, for what glows and for text.
static inline Colour team_light(int team) {
    return team ? 0xffa877ff : 0xffffab2e;
}

// The stage's parts.
void stage_look_again(Stage *stage);
void effects_advance(Stage *stage, float seconds);
void effects_step(Stage *stage, const Player *player);
void effects_note_bearing(Stage *stage, const Player *player);
void mitten_advance(Stage *stage, const Player *player, float seconds);
void mitten_draw(Stage *stage, Frame *frame, const Player *player);
void mitten_pose(Stage *stage, const Player *player, float seconds);
Swing mitten_swing(const Stage *stage, const Player *player);
DollLook mitten_dress(const Dyes *dyes, ClassId class, int team);
DollLook mitten_look(const Stage *stage, const Player *player);
void mitten_draw_charge(const Stage *stage, Frame *frame, const Player *player, Vec3 tip, float charge, float radius_m);
void mitten_unravel(Stage *stage, const Player *player);
void mitten_draw_remnants(Stage *stage, Frame *frame);
/// With the game's own gear and weapons, and whatever is in a folder of mods.
Armoury *dress_open_armoury(const Bodies *bodies, const char *mods, FrayNotes notes, FrayError *error);

/// What was chosen, over what is usual for a class or for a bot of that name. `bot_name` is NULL for a person.
Kit dress_up(const Armoury *armoury, ClassId class, const char *bot_name, const Kit *chosen);

/// Puts a weapon in a kit's hand.
void dress_arm(const Armoury *armoury, Kit *kit, WeaponId weapon);

/// What a player has on, with the weapon that is in hand.
Kit dress_kit(const Stage *stage, const Player *player);

/// Its wearer is NULL if there was no memory for one.
Worn dress_worn(Stage *stage, ClassId class, const FrayMatrix *bones, Wings *wings);
void dress_draw(Stage *stage, Frame *frame, const Puppet *puppet, ClassId class, const Kit *kit, Worn worn,
                DollLook look);
void dress_draw_stand_in(Stage *stage, Frame *frame, const Player *player);
void own_hands_draw(Stage *stage, Frame *frame, const Player *player);
void props_draw(Stage *stage, Frame *frame);
void props_draw_beacon(Frame *frame, Vec3 foot, float height_m, Colour colour);
void objectives_draw(Stage *stage, Frame *frame);
Colour hill_colour(const Hill *hill);
void herd_advance(Stage *stage, float seconds);
void herd_draw(Stage *stage, Frame *frame);
/// Keeps the first frame's overview, and puts it back for the time-lapse.
void chronicle_frame(Stage *stage, Frame *frame);
void chronicle_note(Stage *stage, const FrayTerrainChange *change, const FrayRubble *rubble);

void props_draw_marker(Stage *stage, Frame *frame, CellBox box, Colour colour, float solidity);
void garden_advance(Stage *stage, float seconds);
void garden_draw(Stage *stage, Frame *frame);
void garden_draw_plan(Stage *stage, Frame *frame, const Player *player);
void spells_advance(Stage *stage, const Player *player, float seconds);
void spells_draw(Stage *stage, Frame *frame, const Player *player);
void shots_draw(Stage *stage, Frame *frame);
const ShotLook *shot_look(ShotKind kind);

/// Where a shot is drawn: it starts from the weapon, and joins its true path within a few metres.
Vec3 shots_position(const Stage *stage, const Shot *shot);
