// The faces of a rest model or a bake.
#include "creature/creature.h"

/// Tissue with an empty layer round it.
typedef struct Block {
    const FrayTissue *cells;
    FrayCell size;
} Block;

static int offset_of(const Block *block, FrayCell step) {
    return (step.z * block->size.y + step.y) * block->size.x + step.x;
}

/// A corner's bones are the first and last of those in the eight cells round it, so all faces there agree.
static void describe_corner(const FrayTissue *own, int out, int u, int v, FraySkinFace *face, int corner) {
    const FrayTissue *round[8] = {own,       own + u,       own + v,       own + u + v,
                                  own + out, own + out + u, own + out + v, own + out + u + v};
    uint8_t first = own->bone, last = own->bone;
    for (int i = 1; i < 8; i++)
        if (round[i]->shade) {
            first = round[i]->bone < first ? round[i]->bone : first;
            last = round[i]->bone > last ? round[i]->bone : last;
        }
    face->bones[corner][0] = first;
    face->bones[corner][1] = last;
    face->occlusion[corner] =
        (uint8_t)(round[5]->shade && round[6]->shade ? 3 : !!round[5]->shade + !!round[6]->shade + !!round[7]->shade);
}

/// `face` has its cell and colour.
static bool add_faces(const Block *block, FrayCell cell, FraySkinFace face, FraySkin *skin) {
    const FrayTissue *own = block->cells + offset_of(block, cell);
    face.role = own->role;
    for (FraySide side = 0; side < FRAY_SIDES; side++) {
        FraySideAxes axes = fray_side_axes(side);
        int out = offset_of(block, axes.normal), u = offset_of(block, axes.u), v = offset_of(block, axes.v);
        if (own[out].shade)
            continue;
        face.side = (uint8_t)side;
        for (int corner = 0; corner < 4; corner++)
            describe_corner(own, out, corner == 1 || corner == 2 ? u : -u, corner >= 2 ? v : -v, &face, corner);
        if (!fray_list_push(skin, face))
            return false;
    }
    return true;
}

bool fray_creature_skin(const FrayCreature *creature, FrayGore gore, FraySkin *skin, FrayError *error) {
    const Flesh *flesh = creature->flesh;
    Block block = {flesh->cells, flesh->size};
    skin->count = 0;
    FOR_EACH_CELL (cell, ((CellBox){creature->info.low, creature->info.high})) {
        FrayCell own = cell_sub(cell, flesh->corner);
        FrayTissue tissue = flesh->cells[flesh_index(flesh, own)];
        if (tissue.shade && (tissue.role == FRAY_TISSUE_FUR || tissue.role == FRAY_TISSUE_BLOOD) &&
            !add_faces(&block, own, (FraySkinFace){cell, .colour = fray_creature_colour(creature, tissue, gore)}, skin))
            return fray_fail_memory(error);
    }
    return true;
}

static FrayCell cell_of(const FrayBakedVoxel *voxel) {
    return (FrayCell){voxel->x, voxel->y, voxel->z};
}

bool fray_bake_skin(const FrayBake *bake, FraySkin *skin, FrayError *error) {
    CellBox box = NO_CELLS;
    skin->count = 0;
    if (bake->count == 0)
        return true;
    for (size_t i = 0; i < bake->count; i++)
        box = cells_with(box, cell_of(&bake->items[i]));
    FrayCell corner = cell_add(box.low, (FrayCell){-1, -1, -1}),
             size = cell_add(cell_sub(box.high, box.low), (FrayCell){3, 3, 3});
    FrayTissue *cells = fray_allocate((size_t)size.x * (size_t)size.y * (size_t)size.z, sizeof *cells, error);
    Block block = {cells, size};
    for (size_t i = 0; cells && i < bake->count; i++)
        cells[offset_of(&block, cell_sub(cell_of(&bake->items[i]), corner))] =
            (FrayTissue){1, .role = bake->items[i].tissue.role};
    bool fits = cells;
    for (size_t i = 0; fits && i < bake->count; i++) {
        FrayCell cell = cell_of(&bake->items[i]);
        fits = add_faces(&block, cell_sub(cell, corner), (FraySkinFace){cell, .colour = bake->items[i].colour}, skin);
    }
    free(cells);
    return fits || fray_fail_memory(error);
}

void fray_skin_free(FraySkin *skin) {
    fray_list_free(skin);
}
