// How far each cell is from something that stands under it (STR-CORNER, STR-SPAN). The distance passes up a wall, less
// a little for each layer, so that what falls from over a hole narrows like an arch.
#include "structure/structures.h"

#include <string.h>

#define ARCHING 0.25f ///< Metres of reach that are regained for each metre up.

enum { UNITS_A_METRE = 64, FAR = 20000, EMPTY = FAR + 1, BLOCK = 16 };

typedef struct Reaching {
    Structure *structure;
    int16_t *below, *own;
    uint32_t *open; ///< The cells of this layer that do not stand right on support.
    size_t open_count;
} Reaching;

static inline int16_t passed_up(uint8_t owner, int16_t below, int16_t regained) {
    int16_t less = (int16_t)(below - regained), held = (int16_t)(less > 0 ? less : 0);
    return (int16_t)(owner != FRAY_CELL_STANDING ? EMPTY : below >= FAR ? FAR : held);
}

static inline bool is_open(int16_t distance) {
    return (uint16_t)(distance - 1) < FAR;
}

/// By blocks of a fixed length, which compilers turn into vector code. Under the first layer, all is 0.
static void start_layer(Reaching *reaching, int y) {
    const Structure *structure = reaching->structure;
    size_t count = (size_t)structure->info.size.x * (size_t)structure->info.size.z;
    const uint8_t *owners = structure->owners + (size_t)y * count;
    int16_t regained = (int16_t)round_int(ARCHING * structure->info.cell_m.y * UNITS_A_METRE);
    const int16_t *below = reaching->below;
    int16_t *own = reaching->own;
    size_t open_count = 0, at = 0;
    for (; at + BLOCK <= count; at += BLOCK) {
        int16_t block[BLOCK], any = 0;
        for (int i = 0; i < BLOCK; i++) {
            block[i] = passed_up(owners[at + i], below[at + i], regained);
            any = (int16_t)(any | is_open(block[i]));
        }
        memcpy(own + at, block, sizeof block);
        for (int i = 0; any && i < BLOCK; i++) {
            reaching->open[open_count] = (uint32_t)(at + i);
            open_count += is_open(block[i]);
        }
    }
    for (; at < count; at++) {
        own[at] = passed_up(owners[at], below[at], regained);
        reaching->open[open_count] = (uint32_t)at;
        open_count += is_open(own[at]);
    }
    reaching->open_count = open_count;
}

/// To and fro, until nothing more is gained.
static void spread(Reaching *reaching) {
    Vec3 cell = v3_scale(reaching->structure->info.cell_m, UNITS_A_METRE);
    int row = reaching->structure->info.size.x, along = round_int(cell.x), across = round_int(cell.z),
        slant = round_int(hypotf(cell.x, cell.z));
    for (int pass = 0, quiet = 0; quiet < 1 + (pass < 2); pass++) {
        int way = pass % 2 ? 1 : -1;
        quiet++;
        for (size_t i = 0; i < reaching->open_count; i++) {
            int16_t *at = &reaching->own[reaching->open[way < 0 ? i : reaching->open_count - 1 - i]];
            const int16_t *beside = at + (ptrdiff_t)way * row;
            int nearest = min_int(min_int(at[way] + along, *beside + across), min_int(beside[-1], beside[1]) + slant);
            if (nearest < *at) {
                *at = (int16_t)nearest;
                quiet = 0;
            }
        }
    }
}

/// Returns whether anything is still leaning on its neighbours for want of what was lost.
static bool judge_layer(Reaching *reaching, int y, OverreachVisitor *visit, void *context) {
    const Structure *structure = reaching->structure;
    bool is_slab = (y + 1) % structure->info.storey_layers == 0, has_failed = false;
    float share = UNITS_A_METRE * (is_slab ? 1 : 1 - structure->levels[y].load_share / 2);
    int coat = -1, reach = 0;
    for (const uint32_t *at = reaching->open; at < reaching->open + reaching->open_count; at++) {
        size_t cell = cell_index(structure, 0, y, 0) + *at;
        if (coat != (structure->kinds[cell] & KIND_COAT)) {
            coat = structure->kinds[cell] & KIND_COAT;
            reach = (int)(share * fray_fabric_def(structure->coats[coat].fabric)->reach_m);
        }
        if (reaching->own[*at] <= reach)
            continue;
        if (!(structure->kinds[cell] & KIND_TIED))
            visit(context, cell);
        has_failed |= !(structure->kinds[cell] & KIND_TIED);
        reaching->own[*at] = (int16_t)(structure->kinds[cell] & KIND_TIED ? reach : EMPTY);
    }
    return has_failed;
}

void fray_overreach(FrayStructures *all, Structure *structure, int low, int high, OverreachVisitor *visit,
                    void *context) {
    size_t count = (size_t)structure->info.size.x * (size_t)structure->info.size.z;
    int16_t *planes = calloc(2 * count, sizeof *planes);
    Reaching reaching = {structure, .open = calloc(count + 1, sizeof(uint32_t))};
    bool has_room = structures_got(all, planes && reaching.open);
    for (int y = low; has_room && y <= high && y < structure->info.size.y; y++) {
        reaching.own = planes + (size_t)(y % 2) * count;
        reaching.below = planes + (size_t)(1 - y % 2) * count;
        start_layer(&reaching, y);
        spread(&reaching);
        if (judge_layer(&reaching, y, visit, context))
            high = max_int(high, y + structure->info.storey_layers);
    }
    free(planes);
    free(reaching.open);
}
