// Faceted machines, made from tables of plates. They face +z, and their left is +x.
#pragma once

#include "render/frame.h"

typedef enum Form {
    FORM_HULL,   ///< Sections of x, y, z and two half-widths, square to its axis, with cut corners.
    FORM_KEELED, ///< The same, with a ridge in front, or on top.
    FORM_ROUND,
    FORM_BLADE, ///< An x and a half-thickness, and then an outline of z and y, which is bevelled.
    FORM_LABEL, ///< The number of a picture, its middle, and half of its width and of its height as vectors.
} Form;

typedef enum Coating {
    ARMOUR,
    ACCENTED,
    CHASSIS,
    GILT,
    PISTON,
    RAM,
    EYE,
    EMBER,
    GLINT,
    SENSOR,
    HOT_THROAT,
    HOT_LIP,
    MASONRY,
    SMOKED,
    COATINGS
} Coating;
typedef enum Label { LABEL_HATCH, LABEL_FOREARM, LABEL_HAZARD, LABEL_DANGER, LABELS } Label;

enum { ALONG_X, ALONG_Y, ALONG_Z, PLATE_NUMBERS = 25 };

/// One that starts off x = 0 has a twin across it, on the same bone.
typedef struct Plate {
    int bone;
    Form form;
    Coating coating;
    int axis;
    float numbers[PLATE_NUMBERS];
    Vec3 euler;    ///< About its first point, or a blade's first corner.
    unsigned only; ///< A bit for each variant that has it; 0 for all.
    int copies;    ///< More of it: a step apart, or with no step round z.
    Vec3 step;
    bool is_single;
} Plate;

#define HULL(bone, coating, axis, ...)                                                                                 \
    { bone, FORM_HULL, coating, ALONG_##axis, .numbers = __VA_ARGS__ }
#define KEEL(bone, coating, axis, ...)                                                                                 \
    { bone, FORM_KEELED, coating, ALONG_##axis, .numbers = __VA_ARGS__ }
#define PIPE(bone, coating, axis, ...)                                                                                 \
    { bone, FORM_ROUND, coating, ALONG_##axis, .numbers = __VA_ARGS__ }
#define BLADE(bone, coating, ...)                                                                                      \
    { bone, FORM_BLADE, coating, .numbers = __VA_ARGS__ }
#define LABEL(bone, ...)                                                                                               \
    { bone, FORM_LABEL, .numbers = __VA_ARGS__ }

/// Its ink outline is a larger copy, turned inside out (GFX-6).
typedef struct Machine {
    GearMesh mesh, outline;
} Machine;

typedef struct Forging {
    const Plate *plates;
    int count;
    const Colour *colours; ///< For each coating. One with TINTED takes the tint.
    int variant;
    /// Where each plate goes: to a joint, by a matrix from its bone's space. With `side` 1, it may give a second place,
    /// which is the mirror of the first, or -1 for none.
    int (*place)(const void *context, int bone, int side, FrayMatrix *matrix);
    const void *context;
} Forging;

/// Its models have no nodes or joints yet. False if out of memory.
bool machine_forge(Machine *machine, const Forging *forging);
void machine_free(Machine *machine);

enum { MACHINE_TEXTURES = 2 };

/// Armour, and the labels.
bool machine_paint_textures(GearTexture textures[MACHINE_TEXTURES], FrayError *error);
void machine_draw(Machine *machine, GearDraw draw, bool has_outline, Frame *frame);
