// People: strolling from corner to corner, fleeing, falling and dying (CITY-PPL-3 and 5).
#include "sandbox/town/life.h"

#define WALK_MPS 1.4f
#define FLEE_MPS 5.0f
#define FATAL_FALL_M 4.0f
#define KNEE_M 0.5f
#define LIES_S 25.0f

enum { NEAR_BLOCKS_X = 2, NEAR_BLOCKS_Z = 3, LOOK_TICKS = 20 };

/// A corner's number is four times its block's, and then a bit each for east and south.
static int corner_of(int x, int z, int bits) {
    return 4 * (clamp_int(z + CITY_HALF, 0, CITY_BLOCKS - 1) * CITY_BLOCKS +
                clamp_int(x + CITY_HALF, 0, CITY_BLOCKS - 1)) +
           bits;
}

static int block_x(int corner) {
    return corner / 4 % CITY_BLOCKS - CITY_HALF;
}

static int block_z(int corner) {
    return corner / 4 / CITY_BLOCKS - CITY_HALF;
}

/// Each keeps its own line on the sidewalk, inside the lamps and kiosks.
static Vec3 corner_point(int corner, ptrdiff_t person) {
    return v3((float)block_x(corner) * PITCH_X_M +
                  (corner & 1 ? 1.0f : -1.0f) * (BLOCK_X_M / 2 + 1 + 0.25f * (float)(person % 7)),
              0,
              (float)block_z(corner) * PITCH_Z_M +
                  (corner & 2 ? 1.0f : -1.0f) * (BLOCK_Z_M / 2 + 0.8f + 0.12f * (float)(person % 5)));
}

/// The first two ways go round the block, and the others cross a road.
static int corner_beyond(int corner, int way) {
    int x = block_x(corner) + (way == 2 ? (corner & 1 ? 1 : -1) : 0),
        z = block_z(corner) + (way == 3 ? (corner & 2 ? 1 : -1) : 0);
    return abs(x) > CITY_HALF || abs(z) > CITY_HALF ? corner : corner_of(x, z, (corner & 3) ^ (1 << way % 2));
}

void person_become(Person *person, PersonState state, float due_s) {
    person->state = state;
    person->state_s = 0;
    person->due_s = due_s;
    person->fell_from_m = person->body.position.y;
}

static void choose_corner(Sandbox *sandbox, Person *person) {
    Town *town = sandbox->town;
    int best = person->last_corner;
    float most = -INFINITY;
    for (int way = 0; way < 4; way++) {
        int corner = corner_beyond(person->corner, way);
        Vec3 to = corner_point(corner, person - town->people);
        float score =
            person->state == PERSON_FLEEING
                ? v3_dot(v3_toward(person->body.position, to), v3_toward(person->threat, person->body.position))
                : town_random(town, 0, way < 2 ? 1 : 0.65f) - (corner == person->last_corner ? 1.0f : 0);
        if (corner != person->corner && score > most &&
            sandbox_is_clear(sandbox, v3_above(person->body.position, KNEE_M), v3_above(to, KNEE_M))) {
            best = corner;
            most = score;
        }
    }
    person->last_corner = person->corner;
    person->corner = best;
}

static void turn_back(Person *person) {
    int corner = person->corner;
    person->corner = person->last_corner;
    person->last_corner = corner;
}

static bool is_a_stroller(const Town *town, const Person *person) {
    return person < town->people + STROLLERS;
}

void person_frighten(Town *town, Person *person, Vec3 threat) {
    if (!is_a_stroller(town, person) || !is_within((float)person->state, PERSON_IDLE, PERSON_FLEEING) ||
        (person->state == PERSON_FLEEING && person->state_s < 1.5f))
        return;
    person->threat = threat;
    person_become(person, PERSON_FLEEING, town_random(town, 6, 12));
    if (v3_dot(v3_sub(corner_point(person->corner, person - town->people), person->body.position),
               v3_sub(threat, person->body.position)) > 0)
        turn_back(person);
}

void person_kill(Sandbox *sandbox, Person *person, Vec3 velocity, float force) {
    if (person->state == PERSON_GONE)
        return;
    if (person->state != PERSON_DEAD) {
        town_stir(sandbox, STIR_DEATH, v3_above(person->body.position, 0.9f), velocity, force);
        person_become(person, PERSON_DEAD, LIES_S);
        person->state_s = force > 1 ? 1 : 0; // It is flat at once.
    }
    person->yaw = v3_length(v3_level(velocity)) > 1 ? v3_yaw(velocity) + PI : person->yaw;
    if (v3_length(velocity) > 5)
        loose_throw(sandbox->town, &person->body, velocity);
}

static void stroll(Sandbox *sandbox, Person *person) {
    Town *town = sandbox->town;
    Vec3 to = v3_sub(corner_point(person->corner, person - town->people), person->body.position), way = v3_unit(to);
    float speed_mps =
        (person->state == PERSON_FLEEING ? FLEE_MPS : WALK_MPS) * (0.85f + 0.05f * (float)(person->look % 7));
    if (is_its_turn(sandbox, person - town->people, LOOK_TICKS) &&
        footing_find(sandbox, v3_above(person->body.position, KNEE_M), way,
                     min_float(v3_length(to), speed_mps * TICK_S * LOOK_TICKS + 0.6f), &(Foothold){0})) {
        turn_back(person);
        person_become(person, PERSON_IDLE, 1);
        return;
    }
    person->body.velocity = v3_scale(way, speed_mps);
    person->body.position = v3_add(person->body.position, v3_limited(to, speed_mps * TICK_S));
    person->yaw = wrap_angle(person->yaw + 0.15f * wrap_angle(v3_yaw(way) - person->yaw));
    if (v3_length(to) < 0.1f)
        choose_corner(sandbox, person);
    Vec3 in_block = v3_sub(person->body.position, v3((float)block_x(person->corner) * PITCH_X_M, 0,
                                                     (float)block_z(person->corner) * PITCH_Z_M));
    bool may_pause = fabsf(in_block.x) < BLOCK_X_M / 2 + SIDEWALK_M && fabsf(in_block.z) < BLOCK_Z_M / 2 + SIDEWALK_M;
    if (person->state_s > person->due_s && may_pause)
        person_become(person, PERSON_IDLE, town_random(town, 2, 7));
}

static void enter(Sandbox *sandbox, Person *person, bool may_be_seen) {
    Town *town = sandbox->town;
    Vec3 player = sandbox_in_town(sandbox, sandbox_player(sandbox)->walker.feet);
    int x = round_int(player.x / PITCH_X_M) + fray_random_int(&town->random, -NEAR_BLOCKS_X, NEAR_BLOCKS_X),
        z = round_int(player.z / PITCH_Z_M) + fray_random_int(&town->random, -NEAR_BLOCKS_Z, NEAR_BLOCKS_Z);
    int from = corner_of(x, z, fray_random_int(&town->random, 0, 3)),
        to = corner_beyond(from, town_random(town, 0, 1) < 0.36f);
    Vec3 start = corner_point(from, person - town->people), end = corner_point(to, person - town->people),
         at = v3_lerp(start, end, town_random(town, 0, 1));
    if (!(may_be_seen || town_is_unseen(sandbox, at)) ||
        !sandbox_is_clear(sandbox, v3_above(start, KNEE_M), v3_above(end, KNEE_M)))
        return;
    *person = (Person){.look = fray_random_int(&town->random, 0, PERSON_LOOKS - 1),
                       v3_yaw(v3_sub(end, start)),
                       to,
                       .last_corner = from};
    loose_place(&person->body, at, 0);
    person_become(person, PERSON_WALKING, town_random(town, 0, 60));
}

void people_populate(Sandbox *sandbox) {
    for (Person *person = sandbox->town->people; person < sandbox->town->people + STROLLERS; person++)
        for (int attempt = 0; attempt < 4 && person->state == PERSON_GONE; attempt++)
            enter(sandbox, person, true);
}

static bool is_spare(const Sandbox *sandbox, const Person *person) {
    Vec3 off = v3_sub(person->body.position, sandbox_in_town(sandbox, sandbox_player(sandbox)->walker.feet));
    return person->state == PERSON_GONE ||
           ((person->state == PERSON_DEAD ? person->state_s > LIES_S
                                          : fabsf(off.x) > (NEAR_BLOCKS_X + 1.1f) * PITCH_X_M ||
                                                fabsf(off.z) > (NEAR_BLOCKS_Z + 1.1f) * PITCH_Z_M) &&
            town_is_unseen(sandbox, person->body.position));
}

static void fall(Sandbox *sandbox, Person *person) {
    Loose *body = &person->body;
    bool was_loose = body->is_loose;
    float struck_mps = loose_tick(sandbox, body, (int)(person - sandbox->town->people), 0.4f);
    if (person->state == PERSON_DEAD) {
        if (struck_mps > 12)
            town_stir(sandbox, STIR_DEATH, v3_above(body->position, 0.4f), body->velocity, 0.5f);
    } else if (body->is_loose && !was_loose) {
        person_become(person, PERSON_FALLING, 0);
    } else if (struck_mps > 0 && person->fell_from_m - body->position.y > FATAL_FALL_M) {
        person_kill(sandbox, person, v3(0, 0, 0), struck_mps > 20 ? 2 : 0.5f);
    } else if (person->state == PERSON_FALLING && (!body->is_loose || (struck_mps > 0 && body->velocity.y > 0))) {
        loose_place(body, body->position, 0);
        person_become(person, PERSON_IDLE, INFINITY);
    }
}

static void person_tick(Sandbox *sandbox, Person *person) {
    Town *town = sandbox->town;
    person->state_s += TICK_S;
    if (person->state == PERSON_WALKING || person->state == PERSON_FLEEING) {
        stroll(sandbox, person);
    } else if (person->state == PERSON_SLIPPING) {
        person->body.position = v3_along(person->body.position, v3_from_angles(person->yaw, 0), -0.8f * TICK_S);
        if (person->state_s > person->due_s) {
            loose_throw(town, &person->body, v3_above(v3_scale(v3_from_angles(person->yaw, 0), -4.5f), 1.5f));
            person_become(person, PERSON_FALLING, 0);
        }
    } else if (person->state == PERSON_IDLE && is_a_stroller(town, person)) {
        if (person->state_s > person->due_s)
            person_become(person, PERSON_WALKING, town_random(town, 15, 70));
    } else {
        fall(sandbox, person);
    }
}

void people_tick(Sandbox *sandbox) {
    Town *town = sandbox->town;
    for (Person *person = town->people; person < town->people + MAX_PEOPLE; person++) {
        if (person->state != PERSON_GONE)
            person_tick(sandbox, person);
        if (person < town->people + (sandbox->is_light ? LIGHT_STROLLERS : STROLLERS) &&
            is_its_turn(sandbox, person - town->people, TICK_HZ) && is_spare(sandbox, person))
            enter(sandbox, person, false);
    }
}

int town_people(const Town *town) {
    int count = 0;
    for (int i = 0; town && i < MAX_PEOPLE; i++)
        count += person_is_alive(&town->people[i]);
    return count;
}
