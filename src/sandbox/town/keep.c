// The town in a saved game.
#include "sandbox/town/life.h"

#define MOST_M 4000.0f
#define MOST_MPS 1000.0f
#define MOST_S 1e9f

static void keep_loose(Archive *archive, Loose *body) {
    FrayPose pose = {body->position, body->rotation};
    fray_keep_pose(archive, &pose);
    body->position = pose.position;
    body->rotation = pose.rotation;
    body->previous = archive->out ? body->previous : body->position;
    fray_keep_vector(archive, &body->velocity, MOST_MPS);
    fray_keep_vector(archive, &body->spin, MOST_MPS);
    KEEP_BOOL(archive, body->is_loose);
}

static void keep_curve(Archive *archive, Curve *curve) {
    fray_keep_vector(archive, &curve->from, MOST_M);
    fray_keep_vector(archive, &curve->via, MOST_M);
    fray_keep_vector(archive, &curve->to, MOST_M);
}

static void keep_car(Archive *archive, Car *car, bool may_drive) {
    keep_loose(archive, &car->body);
    KEEP_INT(archive, car->skin, 0, CAR_SKINS - 1);
    KEEP_FLOATS(archive, MOST_S, &car->hp, &car->state_s);
    if (car->state != CAR_DRIVING)
        return;
    KEEP_REAL(archive, car->speed_mps, 0, 100);
    KEEP_REAL(archive, car->waited_s, 0, MOST_S);
    KEEP_REAL(archive, car->along, 0, 1);
    KEEP_INT(archive, car->junction, 0, JUNCTIONS - 1);
    KEEP_INT(archive, car->way, 0, COMPASS_POINTS - 1);
    KEEP_BOOL(archive, car->is_turning);
    KEEP_BOOL(archive, car->is_blocked);
    KEEP_BOOL(archive, car->has_claim);
    KEEP_INT(archive, car->next_way, 0, COMPASS_POINTS - 1);
    keep_curve(archive, &car->road);
    keep_curve(archive, &car->turn);
    fray_archive_require(archive, may_drive && junction_beyond(car->junction, car->next_way) != NO_JUNCTION, "a car");
}

static void keep_person(Archive *archive, Person *person) {
    keep_loose(archive, &person->body);
    KEEP_INT(archive, person->look, 0, PERSON_LOOKS - 1);
    KEEP_INT(archive, person->corner, 0, 4 * CITY_BLOCKS * CITY_BLOCKS - 1);
    KEEP_INT(archive, person->last_corner, 0, 4 * CITY_BLOCKS * CITY_BLOCKS - 1);
    KEEP_FLOATS(archive, MOST_S, &person->state_s, &person->due_s, &person->fell_from_m);
    KEEP_REAL(archive, person->yaw, -2 * TAU, 2 * TAU);
    fray_keep_vector(archive, &person->threat, MOST_M);
}

static void keep_trains(Archive *archive, Town *town) {
    for (Train *train = town->trains; train < town->trains + MAX_TRAINS; train++) {
        KEEP_INT(archive, train->state, 0, TRAIN_STATES - 1);
        KEEP_BOOL(archive, train->is_leaving);
        KEEP_REAL(archive, train->z, -1000, 1000);
        KEEP_REAL(archive, train->speed_mps, 0, 100);
        KEEP_REAL(archive, train->waited_s, 0, 100);
        KEEP_INT(archive, train->lost, 0, (1 << COACHES) - 1);
    }
    KEEP_REAL(archive, town->train_due_s, 0, 100);
    KEEP_INT(archive, town->trains_sent, 0, 1 << 30);
    KEEP_INT(archive, town->wrecks, 0, 1 << 30);
}

void town_keep(Archive *archive, Town *town) {
    for (Car *car = town->cars; car < town->cars + MAX_CARS; car++)
        if (KEEP_INT(archive, car->state, 0, CAR_STATES - 1) != CAR_GONE)
            keep_car(archive, car, car < town->cars + DRIVERS);
    for (Person *person = town->people; person < town->people + MAX_PEOPLE; person++)
        if (KEEP_INT(archive, person->state, 0, PERSON_STATES - 1) != PERSON_GONE)
            keep_person(archive, person);
    for (Furniture *piece = town->furniture; piece < town->furniture + MAX_FURNITURE; piece++) {
        if (!KEEP_BOOL(archive, piece->is_there))
            continue;
        keep_loose(archive, &piece->body);
        KEEP_INT(archive, piece->piece, 0, FURNITURE_PIECES - 1);
        KEEP_INT(archive, piece->colour, 0, 255);
    }
    for (BurningTree *tree = town->burning; tree < town->burning + MAX_BURNING_TREES; tree++) {
        KEEP_BITS(archive, tree->structure);
        KEEP_REAL(archive, tree->left_s, 0, 100);
    }
    KEEP_INT(archive, town->next_indoors, 0, MAX_PEOPLE - STROLLERS - 1);
    KEEP_INT(archive, town->next_piece, 0, MAX_FURNITURE - 1);
    KEEP_INT(archive, town->next_burning, 0, MAX_BURNING_TREES - 1);
    keep_trains(archive, town);
    fray_keep_bytes(archive, town->furnished, sizeof town->furnished);
    KEEP_BITS(archive, town->random.state);
    if (archive_is_loading(archive))
        town_take_census(town);
}
