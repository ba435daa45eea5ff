// Who and what is found behind a building's first breach (CITY-PPL-4 and CITY-FURN).
#include "sandbox/town/life.h"

#include "scene/cladding.h"

#define FILLED_M 15.0f
#define THROWN_MPS 9.0f

enum { OFFICE_TRIES = 150, HOME_TRIES = 75 };

static bool is_in_a_room(const FrayStructure *structure, Vec3 point) {
    Vec3 at = v3_sub(point, structure->corner);
    int x = floor_int(at.x / structure->cell_m.x), y = floor_int(at.y / structure->cell_m.y),
        z = floor_int(at.z / structure->cell_m.z);
    return x >= 0 && y >= 0 && z >= 0 && x < structure->size.x && y < structure->size.y && z < structure->size.z &&
           structure->owners[((size_t)y * (size_t)structure->size.z + (size_t)z) * (size_t)structure->size.x +
                             (size_t)x] == FRAY_CELL_ROOM;
}

static bool has_offices(const FrayStructure *structure) {
    Cladding cladding = cladding_of(structure->volumes->paint);
    return cladding <= CLAD_CLASSIC || cladding == CLAD_WAFFLE;
}

static Loose *add_occupant(Town *town, bool is_a_person, bool is_an_office, Vec3 floor) {
    float yaw = PI / 2 * (float)fray_random_int(&town->random, 0, 3);
    if (is_a_person) {
        Person *person = &town->people[STROLLERS + town->next_indoors];
        town->next_indoors = (town->next_indoors + 1) % (MAX_PEOPLE - STROLLERS);
        *person = (Person){.look = fray_random_int(&town->random, 0, is_an_office ? 3 : PERSON_LOOKS - 1),
                           .yaw = town_random(town, -PI, PI)};
        loose_place(&person->body, floor, 0);
        person_become(person, PERSON_IDLE, INFINITY);
        return &person->body;
    }
    Furniture *piece = &town->furniture[town->next_piece];
    town->next_piece = (town->next_piece + 1) % MAX_FURNITURE;
    *piece = (Furniture){.is_there = true,
                         is_an_office ? fray_random_int(&town->random, 0, OFFICE_PIECES - 1)
                                      : fray_random_int(&town->random, OFFICE_PIECES, FURNITURE_PIECES - 1),
                         fray_random_int(&town->random, 0, 255)};
    loose_place(&piece->body, floor, yaw);
    return &piece->body;
}

void rooms_furnish(Sandbox *sandbox, const FrayShock *breach) {
    Town *town = sandbox->town;
    const FrayStructure *structure = breach->structure;
    uint8_t *bits = &town->furnished[structure->number / 8], bit = (uint8_t)(1 << structure->number % 8);
    if (*bits & bit || !structure->owners || structure->volumes->interior == FRAY_SOLID_THROUGH ||
        structure->tag == COACH_TAG)
        return;
    *bits |= bit;
    bool is_an_office = has_offices(structure);
    Vec3 out = v3_unit(v3_level(v3_sub(breach->point, structure->volumes->base)));
    int tries = (int)((float)(is_an_office ? OFFICE_TRIES : HOME_TRIES) * town_random(town, 0.25f, 1.5f));
    for (int i = 0; i < tries; i++) {
        float spread_m = i % 3 ? FILLED_M : breach->radius_m + 3;
        Vec3 at =
            v3_add(breach->point, v3(town_random(town, -spread_m, spread_m), town_random(town, -0.5f, 0.5f) * spread_m,
                                     town_random(town, -spread_m, spread_m)));
        Foothold floor;
        if (!is_in_a_room(structure, at) || !footing_find(sandbox, at, v3(0, -1, 0), 2 * CITY_STOREY_M, &floor))
            continue;
        bool is_a_person = fray_random_chance(&town->random, 0.4f);
        Person *person = &town->people[STROLLERS + town->next_indoors];
        Loose *body = add_occupant(town, is_a_person, is_an_office, floor.point);
        Vec3 to_hole = v3_sub(v3_along(breach->point, out, 1), v3_above(floor.point, 1));
        if (v3_length(to_hole) > breach->radius_m + 3 || breach->radius_m < 1.2f)
            continue;
        if (is_a_person && fray_random_chance(&town->random, 0.5f)) {
            person->yaw = v3_yaw(to_hole) + PI;
            person_become(person, PERSON_SLIPPING, town_random(town, 0.8f, 1.6f));
            continue;
        }
        loose_throw(town, body, v3_above(v3_scale(v3_unit(to_hole), THROWN_MPS * town_random(town, 0.7f, 1.4f)), 2));
        if (is_a_person)
            person_become(person, PERSON_FALLING, 0);
    }
}

void furniture_tick(Sandbox *sandbox) {
    for (int i = 0; i < MAX_FURNITURE; i++) {
        Furniture *piece = &sandbox->town->furniture[i];
        if (piece->is_there && loose_tick(sandbox, &piece->body, i, 0.45f) > 7)
            town_stir(sandbox, STIR_KNOCK, piece->body.position, piece->body.velocity, 1);
    }
}
