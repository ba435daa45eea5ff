// Models made of a few rounded solids, from tables.
#pragma once

#include "render/frame.h"

typedef enum Solid {
    SOLID_ROD,  ///< From `from` to `to`, with round ends of `radius` and `end_radius`.
    SOLID_BALL, ///< At `from`, with radii `to`, rolled about z by `radius`.
    SOLID_SLAB, ///< The same, but a box with rounded edges.
    SOLID_HOOP, ///< At `from`, round the axis `to`, of `radius`, and `end_radius` thick.
    SOLID_TUBE, ///< As a rod, but with flat ends.
    SOLID_BAR,  ///< A box from `from` to `to`, reaching `radius` each way along x, and `end_radius` the other way.
} Solid;

/// As a part's alpha: the colour is multiplied by the model's tint.
#define TINTED 0xff000000u

typedef struct Part {
    Solid solid;
    Material material;
    Colour colour;
    Vec3 from, to;
    float radius, end_radius;
    int bone;
    bool mirrored; ///< There is another, across x = 0.
} Part;

#define ROD(material, colour, ...)                                                                                     \
    { SOLID_ROD, material, colour, .from = __VA_ARGS__ }
#define BALL(material, colour, ...)                                                                                    \
    { SOLID_BALL, material, colour, .from = __VA_ARGS__ }
#define SLAB(material, colour, ...)                                                                                    \
    { SOLID_SLAB, material, colour, .from = __VA_ARGS__ }
#define HOOP(material, colour, ...)                                                                                    \
    { SOLID_HOOP, material, colour, .from = __VA_ARGS__ }
#define TUBE(material, colour, ...)                                                                                    \
    { SOLID_TUBE, material, colour, .from = __VA_ARGS__ }
#define BAR(material, colour, ...)                                                                                     \
    { SOLID_BAR, material, colour, .from = __VA_ARGS__ }
#define PARTS(table) table, COUNT_OF(table)

/// A point of an outline to be turned about y.
typedef struct Ring {
    float radius, y;
} Ring;

/// These are false if out of memory.
bool shapes_add(Mesh *mesh, const Part *parts, int count);

/// Turns an outline, from bottom to top, into a surface with the colour, material and bone of `part`.
bool shapes_turn(Mesh *mesh, const Ring *rings, int count, FrayMatrix place, const Part *part);

/// A plain cube from 0 to 1.
bool shapes_add_cube(Mesh *mesh);
