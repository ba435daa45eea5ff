// The cake inside all terrain. Saved maps leave these colours out, so a change here recolours their insides.
#include "voxel/grid.h"

typedef enum Layer { SPONGE, COCOA, CREAM, JAM, GANACHE } Layer;

/// A triangle wave from 0 to 64, with a period of 128.
static int ripple(int phase) {
    return abs((phase & 127) - 64);
}

FrayBlock fray_strata_block(int x, int y, int z) {
    static const FrayBlock layers[] = {
        [SPONGE] = {.finish = FRAY_FINISH_SPONGE, .colour = 0xf3c266},
        [COCOA] = {.finish = FRAY_FINISH_SPONGE, .colour = 0x8a5231},
        [CREAM] = {.finish = FRAY_FINISH_GLAZE, .colour = 0xfff1d8},
        [JAM] = {.finish = FRAY_FINISH_GLAZE, .colour = 0xcf2342},
        [GANACHE] = {.finish = FRAY_FINISH_GLAZE, .colour = 0x582c1b},
    };
    static const uint8_t recipe[16] = {GANACHE, COCOA,  COCOA,  COCOA,   CREAM,  SPONGE, SPONGE, JAM,
                                       CREAM,   SPONGE, SPONGE, GANACHE, SPONGE, SPONGE, JAM,    SPONGE};
    int sag = (ripple(2 * x + z) + ripple(2 * z - x + 40)) / 72;
    FrayBlock block = layers[recipe[(y + 15 + sag) & 15]];
    block.y = (uint8_t)y;
    return block;
}
