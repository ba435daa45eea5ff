// The millipede's own state. Its head, sections and turrets are hostiles too, so that they can be locked and hit.
#pragma once

#include "base/maths.h"

enum { SECTIONS = 10, TURRETS = 7, TRAIL_POINTS = 96, MOST_TUNNELLED = 30 };

/// The plates of a section, from the outer layer in, and from the back forward. The keel lies under the gap.
enum { PLATE_LAYERS = 3, PLATE_RINGS = 7, PLATE_SECTORS = 6 };
enum { LAYER_PLATES = PLATE_RINGS * PLATE_SECTORS, SECTION_PLATES = PLATE_LAYERS * LAYER_PLATES };

#define SECTION_M 22.0f
#define HEAD_M 20.0f
#define RING_M 2.8f
#define SECTOR_ANGLE (50 * DEGREES)
#define CORE_M 3.4f
#define MILLIPEDE_PORTAL_M 54.0f

static inline float layer_radius_m(int layer) {
    return 8 - 0.8f * (float)layer;
}

/// How far round from the top, towards its left.
static inline float plate_angle(int plate) {
    return SECTOR_ANGLE * ((float)(plate % PLATE_SECTORS) - (PLATE_SECTORS - 1) / 2.0f);
}

/// In its section's space.
static inline Vec3 plate_middle(int plate) {
    int ring = plate % LAYER_PLATES / PLATE_SECTORS;
    float radius_m = layer_radius_m(plate / LAYER_PLATES);
    return v3(radius_m * sinf(plate_angle(plate)), radius_m * cosf(plate_angle(plate)),
              RING_M * ((float)ring - (PLATE_RINGS - 1) / 2.0f));
}

typedef enum Rampage {
    RAMPAGE_CRAWLING,
    RAMPAGE_TEARING,
    RAMPAGE_FLEEING,
    RAMPAGE_HUNTING,
    RAMPAGE_TUNNELLING,
    RAMPAGE_SPINNING,
    RAMPAGE_BLOWING,
    RAMPAGES
} Rampage;

typedef struct TrailPoint {
    Vec3 point;
    bool bores;
} TrailPoint;

typedef struct Millipede {
    Rampage phase;
    float phase_s;
    TrailPoint trail[TRAIL_POINTS]; ///< From behind the tail to well ahead of the head.
    int trail_count;
    float along;     ///< Where the head is, in points.
    float yaw, turn; ///< At the trail's end; and the turn of each step.
    int steps;
    Vec3 spot; ///< That it roams towards.
    float crawled_m;
    float lifts_m[SECTIONS + 2]; ///< Of its nose and each joint.
    float bite_s, dent_s;        ///< Until it may bite again, and hole an intact building.
    float holes;                 ///< That its feet may yet make in damaged ones.
    float plates[SECTIONS][SECTION_PLATES];
    uint32_t tunnelled[MOST_TUNNELLED];
    int tunnelled_count, tunnels_wanted;
    float roll;
} Millipede;
