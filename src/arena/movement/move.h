// How a player moves among blocks (MOVE, STANCE, STAT). It needs only the terrain, so a client can predict with it.
#pragma once

#include "base/box.h"
#include "fray/body/ragdoll.h"
#include "voxel/grid.h"
#include "world/command.h"
#include "world/world.h"

/// 100% speed.
#define FULL_SPEED_MPS 3.0f

/// A little under whole blocks, so that gaps of those sizes are easy to enter.
#define BODY_RADIUS_M 0.24f
#define BODY_STANDING_M 1.7f
#define BODY_CROUCHED_M 1.15f
#define BODY_LYING_M 0.55f

#define STAGGER_S 1.0f

typedef enum Stance {
    STANCE_STAND,
    STANCE_CROUCH,
    STANCE_PRONE,
    STANCE_SUPINE,
    STANCE_ROLL,
    STANCE_RISE,
    STANCE_CLIMB,
    STANCE_KIP,
    STANCE_TUMBLE, ///< A ragdoll has the body, and the mover only follows it.
    STANCES
} Stance;

typedef struct StanceDef {
    const char *name;
    float height_m, speed;
    float length_s; ///< 0 for one that lasts.
    float lowest_aim, highest_aim;
} StanceDef;

extern const StanceDef stance_defs[STANCES];

/// A dive is the air sprint that ends a tumble, and cannot be given up until it is level.
typedef enum Flight { FLIGHT_NONE, FLIGHT_HOVER, FLIGHT_SOAR, FLIGHT_DIVE, FLIGHTS } Flight;

typedef struct Mover {
    Vec3 position; ///< Of the feet.
    Vec3 velocity;
    Stance stance;
    int stance_ticks; ///< Counted only in a stance that ends by itself.
    float heading;    ///< The yaw of the head when lying, and of the wall when climbing.
    float roof_m;     ///< Above a climber.
    float peak_m;     ///< That a drop is measured from.
    int roll_side;    ///< 1 to the right of the heading, or -1.
    int stagger_ticks;
    float drift_yaw;
    bool grounded, sprinting;
    bool vaulting; ///< In the automatic jump onto a step of two blocks.
    bool has_jumped, is_braced, held_jump;
    bool is_face_up;   ///< When lying; or as a roll or a rise began.
    bool lingers;      ///< Lies where a tumble ended, until told to move.
    int run_out_ticks; ///< After a dash or a flight, speed alone trips nobody.
    bool has_jumped_twice, jumped_from_sea;

    Flight flight;
    bool is_stalled;  ///< There is no room for the wings.
    Vec3 nose, crown; ///< Of an air sprint: where it points, and its own up.
    bool held_crouch;
    int tap_ticks; ///< Left for a second tap of crouch.
} Mover;

/// A way to fly. With no speed there is none, and with no sprint only hovering.
typedef struct Lift {
    float speed, sprint, agility;
    bool needs_room;
} Lift;

/// Each is 1 for 100%.
typedef struct Pace {
    float jog, sprint;
    float speed, agility;
    Lift lift;
    bool lands_softly, jumps_twice;
    Vec3 tow; ///< A velocity, which is added to the one wished for.
    bool swims;
} Pace;

typedef struct MoveOutcome {
    bool jumped, bounced;
    bool trips; ///< The player must tumble.
    float landing_mps;
    float impact_mps; ///< Into any surface.
    bool was_braced;
    Vec3 stepped; ///< A jump in position that the view should smooth over.
} MoveOutcome;

/// For any stance but a tumble.
MoveOutcome move_tick(Mover *mover, const Command *command, Pace pace, const FrayGrid *terrain);

void mover_push(Mover *mover, Vec3 velocity);
void mover_stagger(Mover *mover);

/// FLY-3.
void mover_dive(Mover *mover);
bool mover_has_wing_room(const FrayGrid *terrain, Vec3 chest);
void mover_take_stance(Mover *mover, Stance stance);
bool mover_is_supported(const Mover *mover, const FrayGrid *terrain);
bool body_fits(const FrayGrid *terrain, Vec3 feet, float height_m);

/// The height of the edge that a climber holds, or 0.
float mover_edge_m(const Mover *mover, const FrayGrid *terrain);

/// STAT-1: from 0 at the jog speed to 1 at 200%.
float mover_speeding(const Mover *mover, float jog);

/// The factor that speeding and staggering put on agility.
float mover_agility(const Mover *mover, float jog);

/// The cells that a body is in, corners included.
void mover_cells(const Mover *mover, FrayCell *low, FrayCell *high);

/// For bones. The context is the terrain.
FrayFeel blocks_feel;

/// What can be stood on or bumped into: the sea bed is under every column, and a wall is round the map.
static inline Column solid_column(const FrayGrid *terrain, int x, int z) {
    return grid_contains(terrain, x, z) ? terrain->columns[grid_index(terrain, x, z)] | 1 : ~(Column)0;
}

/// MAP-4: the sea fills layer 1.
static inline bool is_in_sea(Vec3 feet) {
    return feet.y < 1.9f * FRAY_BLOCK_M;
}

static inline bool mover_is_upright(const Mover *mover) {
    return mover->stance == STANCE_STAND || mover->stance == STANCE_CROUCH;
}

static inline bool mover_is_lying(const Mover *mover) {
    return mover->stance == STANCE_PRONE || mover->stance == STANCE_SUPINE || mover->stance == STANCE_ROLL;
}

static inline bool mover_is_ragdoll(const Mover *mover) {
    return mover->stance == STANCE_KIP || mover->stance == STANCE_TUMBLE;
}

static inline float mover_height(const Mover *mover) {
    return mover->stance == STANCE_CLIMB ? clamp(mover->roof_m - mover->position.y, BODY_LYING_M, BODY_STANDING_M)
                                         : stance_defs[mover->stance].height_m;
}

static inline Vec3 mover_eye(const Mover *mover) {
    return v3_above(mover->position, mover_height(mover) - 0.2f);
}

static inline Vec3 mover_chest(const Mover *mover) {
    return v3_above(mover->position, mover_height(mover) * 0.6f);
}

static inline FrayCell mover_cell(const Mover *mover) {
    return cell_at(v3_above(mover->position, 0.01f));
}

static inline FrayBox box_of_cells(CellBox cells) {
    return (FrayBox){v3_scale(cell_as_vector(cells.low), FRAY_BLOCK_M),
                     v3_scale(cell_as_vector(cell_add(cells.high, (FrayCell){1, 1, 1})), FRAY_BLOCK_M)};
}
