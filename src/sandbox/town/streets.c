#include "sandbox/town/streets.h"

enum { HIGHWAY_ROW = CITY_HALF + 5, HIGHWAY_FIRST_COLUMN = CITY_HALF + 1 };

Vec3 junction_middle(int junction) {
    int row = junction / JUNCTIONS_ACROSS;
    return v3(((float)(junction % JUNCTIONS_ACROSS) - CITY_BLOCKS / 2.0f) * PITCH_X_M, 0,
              ((float)row - CITY_BLOCKS / 2.0f) * PITCH_Z_M);
}

int junction_nearest(Vec3 point) {
    return clamp_int(round_int(point.z / PITCH_Z_M + CITY_BLOCKS / 2.0f), 0, CITY_BLOCKS) * JUNCTIONS_ACROSS +
           clamp_int(round_int(point.x / PITCH_X_M + CITY_BLOCKS / 2.0f), 0, CITY_BLOCKS);
}

int junction_beyond(int junction, Compass way) {
    int x = junction % JUNCTIONS_ACROSS, to_x = x + (int)compass_way(way).x,
        z = junction / JUNCTIONS_ACROSS + (int)compass_way(way).z;
    bool is_under_the_highway = way % 2 && z == HIGHWAY_ROW && min_int(x, to_x) >= HIGHWAY_FIRST_COLUMN;
    return to_x < 0 || to_x > CITY_BLOCKS || z < 0 || z > CITY_BLOCKS || is_under_the_highway
               ? NO_JUNCTION
               : z * JUNCTIONS_ACROSS + to_x;
}

/// Which road it is, counting from the west or the north.
static int road_number(int junction, Compass way) {
    return way % 2 ? junction / JUNCTIONS_ACROSS : junction % JUNCTIONS_ACROSS;
}

bool road_is_two_way(int junction, Compass way) {
    int number = road_number(junction, way);
    return number == 0 || number == CITY_BLOCKS || (way % 2 && number % 2);
}

bool road_is_legal(int junction, Compass way) {
    int number = road_number(junction, way);
    Compass own = way % 2 ? (number % 4 ? EAST : WEST) : number % 2 ? NORTH : SOUTH;
    return junction_beyond(junction, way) != NO_JUNCTION && (road_is_two_way(junction, way) || way == own);
}
