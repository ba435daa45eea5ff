// What the game keeps in the paint of a structure's volume: a layer of shaders/cladding.glsl, and a colour.
#pragma once

#include <stdint.h>

typedef enum Cladding {
    // Facades, of four bays by four storeys. Their roofs come from CLAD_ROOFS.
    CLAD_CURTAIN,
    CLAD_RIBBON,
    CLAD_FINS,
    CLAD_DIAGRID,
    CLAD_DECO,
    CLAD_CLASSIC,
    CLAD_ARCHED,
    CLAD_WALKUP,
    CLAD_LOFT,
    CLAD_TENEMENT,
    CLAD_WAFFLE,
    CLAD_BALCONIES,
    CLAD_PANELS,
    CLAD_HOUSE,
    // The same on every side.
    CLAD_CONCRETE,
    CLAD_METAL,
    CLAD_STAVES,
    CLAD_LEAVES,
    CLAD_GLOW,
    CLAD_SOLAR,
    CLAD_LOUVRES,
    CLAD_TILES,
    // On top, with concrete sides.
    CLAD_GARDEN,
    CLAD_HELIPAD,
    CLAD_ROAD,
    CLAD_TRACK,
    // Cut out, and as tall as their volume.
    CLAD_TRUSS,
    CLAD_RAILING,
    // Kits of sixteen modules.
    CLAD_SHOPS,
    CLAD_ROOFS,
    CLAD_BILLBOARDS, ///< Its colour is the number of its design.
    CLAD_CEILINGS = CLAD_BILLBOARDS + 4,
    CLAD_ASPHALT,
    CLAD_PAVING,
    CLAD_COVERS,
    CLADDINGS
} Cladding;

enum { BILLBOARD_DESIGNS = 60 };

#define WITH_SHOPS 0x80000000u ///< On the ground floor.
#define CLAD(cladding, rgb) ((uint32_t)(cladding) << 24 | (uint32_t)(rgb))

static inline Cladding cladding_of(uint32_t paint) {
    return (Cladding)(paint >> 24 & 63);
}
