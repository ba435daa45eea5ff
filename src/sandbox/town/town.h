// What lives in the city: cars, people, their furniture, and trains. Trees and wrecked coaches are structures.
#pragma once

#include "base/pose.h"
#include "sandbox/town/streets.h"

enum { DRIVERS = 180, MAX_CARS = 2600, CAR_STYLES = 10, CAR_SKINS = 10 * CAR_STYLES };
enum { STROLLERS = 1300, LIGHT_STROLLERS = 380, MAX_PEOPLE = STROLLERS + 400, PERSON_LOOKS = 50 };
enum { MAX_FURNITURE = 500, OFFICE_PIECES = 6, FURNITURE_PIECES = 16 };
enum { MAX_TRAINS = 6, COACHES = 6, MAX_BURNING_TREES = 48 };

#define CAR_HP 20.0f
#define COACH_M 18.0f
#define COACH_GAP_M 0.8f

/// Where something small is. While it is loose it bounces about as a ball would.
typedef struct Loose {
    Vec3 position, previous, velocity; ///< The first two are under its middle.
    FrayQuat rotation;
    Vec3 spin;
    bool is_loose;
} Loose;

typedef enum CarState { CAR_GONE, CAR_PARKED, CAR_DRIVING, CAR_BURNING, CAR_BURNT, CAR_FLAT, CAR_STATES } CarState;

/// A quadratic Bézier.
typedef struct Curve {
    Vec3 from, via, to;
} Curve;

/// A driver is on a straight that leads to a junction, or on a curve through it.
typedef struct Car {
    Loose body;
    CarState state;
    int skin;
    float hp, state_s;
    float speed_mps, waited_s;
    int junction;
    Compass way, next_way;
    bool is_turning, is_blocked;
    bool has_claim; ///< To its turn.
    Curve road, turn;
    float along; ///< From 0 to 1.
} Car;

typedef enum PersonState {
    PERSON_GONE,
    PERSON_IDLE,
    PERSON_WALKING,
    PERSON_FLEEING,
    PERSON_SLIPPING,
    PERSON_FALLING,
    PERSON_DEAD,
    PERSON_STATES
} PersonState;

typedef struct Person {
    Loose body;
    PersonState state;
    float state_s, due_s;
    int look;
    float yaw;
    int corner, last_corner; ///< Of a stroller: where it is going, and where from. Each block has four.
    Vec3 threat;
    float fell_from_m;
} Person;

typedef struct Furniture {
    Loose body;
    bool is_there;
    int piece, colour;
} Furniture;

typedef enum TrainState { TRAIN_GONE, TRAIN_RUNNING, TRAIN_WAITING, TRAIN_DERAILED, TRAIN_STATES } TrainState;

typedef struct Train {
    TrainState state;
    bool is_leaving; ///< Northward.
    float z;         ///< Of its front.
    float speed_mps, waited_s;
    unsigned lost; ///< A bit for each coach that has become a wreck.
} Train;

typedef struct BurningTree {
    uint32_t structure;
    float left_s;
} BurningTree;

/// Cars, people and furniture, by one number.
enum { FIRST_PERSON = MAX_CARS, FIRST_PIECE = FIRST_PERSON + MAX_PEOPLE, TOWN_THINGS = FIRST_PIECE + MAX_FURNITURE };
enum { CENSUS_SIDE = 128 };

/// Who is where: a list for each square of a grid that wraps round. Each link is one more than a number.
typedef struct Whereabouts {
    uint16_t heads[CENSUS_SIDE * CENSUS_SIDE], next[TOWN_THINGS];
} Whereabouts;

typedef struct Town {
    Car cars[MAX_CARS];        ///< The drivers come first.
    Person people[MAX_PEOPLE]; ///< The strollers come first, and the rest are a ring, like the next two.
    Furniture furniture[MAX_FURNITURE];
    BurningTree burning[MAX_BURNING_TREES];
    int next_indoors, next_piece, next_burning;
    Train trains[MAX_TRAINS];
    float train_due_s;
    int trains_sent, wrecks;
    uint8_t furnished[FRAY_MAX_STRUCTURES / 8]; ///< A bit for each.
    size_t shocks_taken;                        ///< Of the scene's changes.
    FrayRandom random;
    Whereabouts census;
} Town;

/// What a SANDBOX_STIR shows.
typedef enum Stir {
    STIR_DEATH, ///< `direction` is the velocity, and `amount` how hard it was, from 1.
    STIR_CAR_LIT,
    STIR_CAR_FLATTENED,
    STIR_HORN,
    STIR_KNOCK,
    STIR_TRAIN_HORN,
    STIR_DERAILED,
    STIRS
} Stir;

/// The middle of a coach's floor, facing -z at rest.
FrayPose coach_pose(const Train *train, int coach, float ahead_s);
