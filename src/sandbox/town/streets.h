// The city's streets as a graph, for whatever drives on them (CITY-2). shaders/streets.glsl paints the same ways.
#pragma once

#include "sandbox/city/city.h"

enum { JUNCTIONS_ACROSS = CITY_BLOCKS + 1, JUNCTIONS = JUNCTIONS_ACROSS * JUNCTIONS_ACROSS, NO_JUNCTION = -1 };

/// Each is a left turn from the last.
typedef enum Compass { NORTH, WEST, SOUTH, EAST, COMPASS_POINTS } Compass;

static inline Vec3 compass_way(Compass way) {
    return v3(way == EAST ? 1.0f : way == WEST ? -1.0f : 0, 0, way == SOUTH ? 1.0f : way == NORTH ? -1.0f : 0);
}

static inline Vec3 compass_right(Compass way) {
    return compass_way((way + 3) % COMPASS_POINTS);
}

/// Of the roadway that runs that way.
static inline float road_half_width_m(Compass way) {
    return way % 2 ? 10.0f : 14.0f;
}

Vec3 junction_middle(int junction);
int junction_nearest(Vec3 point);

/// NO_JUNCTION off the grid, and along the street that the highway stands in.
int junction_beyond(int junction, Compass way);
bool road_is_two_way(int junction, Compass way);

/// Whether a car may leave a junction that way.
bool road_is_legal(int junction, Compass way);
