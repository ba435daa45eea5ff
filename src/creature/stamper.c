// Stamps in a volume. Each cell has a stack of the marks on it, and each mark remembers the value beneath it.
#include "creature/creature.h"

#include <inttypes.h>

enum { MOST_CELLS = 1 << 30 };

/// Links are places in `marks`, of which 0 is none.
typedef struct Mark {
    uint32_t cell, covered;
    uint32_t below;
    uint32_t next; ///< Of its stamp, or among the free.
} Mark;

typedef struct Slot {
    uint32_t generation; ///< Odd while it is in use.
    uint32_t first;      ///< Its latest mark, or the next free slot.
} Slot;

struct FrayStamper {
    uint32_t *cells, *tops;
    FrayCell size;
    FRAY_LIST(Mark) marks;
    FRAY_LIST(Slot) slots;
    uint32_t free_mark, free_slot;
};

FrayStamper *fray_stamper_create(uint32_t *cells, FrayCell size, FrayError *error) {
    double count = (double)size.x * size.y * size.z;
    if (!cells || size.x < 1 || size.y < 1 || size.z < 1 || count > MOST_CELLS) {
        fray_fail(error, "a volume of %d by %d by %d: it needs cells, from 1 to %d of them", size.x, size.y, size.z,
                  MOST_CELLS);
        return NULL;
    }
    FrayStamper *stamper = FRAY_NEW(FrayStamper, error);
    if (!stamper)
        return NULL;
    *stamper = (FrayStamper){cells, fray_allocate((size_t)count, sizeof(uint32_t), error), .size = size};
    if (stamper->tops && fray_list_push(&stamper->marks, (Mark){0}) && fray_list_push(&stamper->slots, (Slot){0}))
        return stamper;
    fray_stamper_destroy(stamper);
    fray_fail_memory(error);
    return NULL;
}

void fray_stamper_destroy(FrayStamper *stamper) {
    if (!stamper)
        return;
    free(stamper->tops);
    free(stamper->marks.items);
    free(stamper->slots.items);
    free(stamper);
}

static void erase(FrayStamper *stamper, uint32_t place) {
    Mark *mark = &stamper->marks.items[place];
    uint32_t *link = &stamper->tops[mark->cell], *value = &stamper->cells[mark->cell];
    while (*link != place) { // What lies just over it now covers what it did.
        value = &stamper->marks.items[*link].covered;
        link = &stamper->marks.items[*link].below;
    }
    *link = mark->below;
    *value = mark->covered;
    mark->next = stamper->free_mark;
    stamper->free_mark = place;
}

bool fray_stamper_lift(FrayStamper *stamper, FrayStamp *stamp, FrayError *error) {
    uint32_t place = (uint32_t)*stamp, generation = (uint32_t)(*stamp >> 32);
    if (!*stamp)
        return true;
    if (place >= stamper->slots.count || stamper->slots.items[place].generation != generation || generation % 2 == 0)
        return fray_fail(error, "stamp %#" PRIx64 " is stale: there is no such stamp now", *stamp);
    Slot *slot = &stamper->slots.items[place];
    for (uint32_t mark = slot->first, next; mark; mark = next) {
        next = stamper->marks.items[mark].next;
        erase(stamper, mark);
    }
    *slot = (Slot){generation + 1, stamper->free_slot};
    stamper->free_slot = place;
    *stamp = 0;
    return true;
}

bool fray_stamper_move(FrayStamper *stamper, FrayStamp *stamp, const FrayBakedVoxel *voxels, size_t count, FrayCell at,
                       FrayError *error) {
    if (count > UINT32_MAX - stamper->marks.count || !fray_list_reserve(&stamper->marks, count) ||
        !fray_list_reserve(&stamper->slots, 1))
        return fray_fail_memory(error);
    if (!fray_stamper_lift(stamper, stamp, error))
        return false;
    if (!stamper->free_slot)
        stamper->slots.items[stamper->free_slot = (uint32_t)stamper->slots.count++] = (Slot){0};
    Slot *slot = &stamper->slots.items[stamper->free_slot];
    *stamp = (FrayStamp)(slot->generation + 1) << 32 | stamper->free_slot;
    stamper->free_slot = slot->first;
    *slot = (Slot){slot->generation + 1, 0};
    const uint32_t width = (uint32_t)stamper->size.x, height = (uint32_t)stamper->size.y,
                   depth = (uint32_t)stamper->size.z;
    for (size_t i = 0; i < count; i++) {
        uint32_t x = (uint32_t)at.x + (uint32_t)voxels[i].x, y = (uint32_t)at.y + (uint32_t)voxels[i].y,
                 z = (uint32_t)at.z + (uint32_t)voxels[i].z;
        if (x >= width || y >= height || z >= depth)
            continue;
        uint32_t cell = (z * height + y) * width + x,
                 mark = stamper->free_mark ? stamper->free_mark : (uint32_t)stamper->marks.count++;
        stamper->free_mark = stamper->free_mark ? stamper->marks.items[mark].next : 0;
        stamper->marks.items[mark] = (Mark){cell, stamper->cells[cell], stamper->tops[cell], slot->first};
        stamper->tops[cell] = slot->first = mark;
        stamper->cells[cell] = 0xff000000 | voxels[i].colour;
    }
    return true;
}
