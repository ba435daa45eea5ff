// From a player's model to a creature: which way it faces, where its bones go, and which voxels each bone gets.
#include "creature/fit.h"

#include "formats/codecs.h"

enum { LEAST_VOXELS = 30, LEAST_SIDE = 2, THICK = 3 };

static bool check(const FrayVox *vox, const FrayImportDef *def, FrayError *error) {
    FrayCell size = vox->size;
    if ((unsigned)def->gait > FRAY_GAIT_BIPED || (def->size_m != 0 && !is_within(def->size_m, 0.01f, 100)))
        return fray_fail(error, "a creature needs a known gait, and a size from 0.01 to 100 m");
    if (max_int(max_int(size.x, size.y), size.z) > FRAY_CREATURE_MAX_SIDE)
        return fray_fail(error, "it is %d by %d by %d voxels, and a creature may be %d a side", size.x, size.z, size.y,
                         FRAY_CREATURE_MAX_SIDE);
    if (vox->voxels.count < LEAST_VOXELS)
        return fray_fail(error, "it is too small to rig: it has %zu voxels, and needs %d", vox->voxels.count,
                         LEAST_VOXELS);
    if (min_int(size.x, size.z) < LEAST_SIDE || size.y < THICK || max_int(size.x, size.z) < THICK)
        return fray_fail(error, "it is too thin to rig: it is %d by %d by %d voxels, and needs %d by %d by %d", size.x,
                         size.z, size.y, LEAST_SIDE, THICK, THICK);
    for (size_t i = 0; i < vox->voxels.count; i++)
        if (vox->voxels.items[i].x >= size.x || vox->voxels.items[i].y >= size.y || vox->voxels.items[i].z >= size.z)
            return fray_fail(error, "voxel %zu lies outside the model's size", i);
    return true;
}

/// Four feet spread farther, for the height, than two.
static FrayGait guess_gait(const FrayVox *vox) {
    CellBox feet = NO_CELLS;
    for (size_t i = 0; i < vox->voxels.count; i++)
        if (vox->voxels.items[i].y * 4 < vox->size.y)
            feet = cells_with(feet, (FrayCell){vox->voxels.items[i].x, 0, vox->voxels.items[i].z});
    int across = feet.high.x - feet.low.x + 1, along = feet.high.z - feet.low.z + 1;
    bool is_long = along > across
                       ? along * 5 > vox->size.y * 2
                       : vox->size.x * 2 > vox->size.z * 3 && vox->size.x * 10 > vox->size.y * 7 && across > 2 * along;
    return is_long ? FRAY_GAIT_QUADRUPED : FRAY_GAIT_BIPED;
}

/// Models mostly face MagicaVoxel's front, which is our +z. An animal's head is at its taller end, thin tails aside.
static int guess_turns(const FrayVox *vox, FrayGait gait) {
    bool lies_along_x = vox->size.x > vox->size.z;
    int length = lies_along_x ? vox->size.x : vox->size.z, counts[2][FRAY_CREATURE_MAX_SIDE] = {0}, heights[2] = {0};
    if (gait == FRAY_GAIT_BIPED)
        return 2;
    for (size_t i = 0; i < vox->voxels.count; i++) {
        const FrayVoxel *voxel = &vox->voxels.items[i];
        int along = lies_along_x ? voxel->x : voxel->z, end = 2 * along >= length;
        if (++counts[end][voxel->y] > THICK)
            heights[end] = max_int(heights[end], voxel->y);
    }
    return (lies_along_x ? (int[]){1, 3} : (int[]){2, 0})[heights[0] > heights[1]];
}

/// A point of the model's box, once that is turned to the left and stood on the origin.
static Vec3 turned(Vec3 point, FrayCell size, int quarter_turns) {
    for (int i = 0; i < quarter_turns; i++) {
        point = v3(point.z, point.y, (float)size.x - point.x);
        size = (FrayCell){size.z, size.y, size.x};
    }
    return v3_sub(point, cell_as_vector((FrayCell){size.x / 2, 0, size.z / 2}));
}

RigFile fray_rig_guess(const FrayVox *vox, FrayGait gait) {
    gait = gait ? gait : guess_gait(vox);
    return (RigFile){gait, .quarter_turns = guess_turns(vox, gait)};
}

FrayMatrix fray_rig_file_space(FrayCell size, int quarter_turns) {
    float depth = (float)size.z;
    Vec3 origin = turned(v3(0, 0, depth), size, quarter_turns);
    return (FrayMatrix){v3_sub(turned(v3(1, 0, depth), size, quarter_turns), origin),
                        v3_sub(turned(v3(0, 0, depth - 1), size, quarter_turns), origin), V3_UP, origin};
}

static bool fill(FrayCreature *creature, const FrayVox *vox, int quarter_turns, FrayError *error) {
    Flesh *flesh = creature->flesh;
    FrayPalette palette;
    if (!fray_palette_choose(vox, &palette))
        return fray_fail_memory(error);
    for (int i = 0; i < palette.count; i++)
        creature->breed->palette[i] = palette.colours[i];
    for (const FrayVoxel *voxel = vox->voxels.items; voxel < vox->voxels.items + vox->voxels.count; voxel++) {
        FrayCell cell =
            cell_under(turned(cell_middle((FrayCell){voxel->x, voxel->y, voxel->z}), vox->size, quarter_turns));
        flesh->cells[flesh_index(flesh, cell_sub(cell, flesh->corner))].shade =
            fray_palette_find(&palette, voxel->colour);
    }
    free(palette.nearest);
    fray_creature_survey(creature);
    return true;
}

/// Distance is measured in each bone's own radii, so that a thick trunk keeps its flanks.
static void assign_bones(FrayCreature *creature) {
    const FraySkeleton *skeleton = &creature->breed->rig.skeleton;
    Flesh *flesh = creature->flesh;
    for (int index = 0; index < flesh_cell_count(flesh); index++) {
        float nearest = INFINITY;
        for (int i = 0; flesh->cells[index].shade && i < skeleton->count; i++) {
            const FrayBone *bone = &skeleton->bones[i];
            float distance =
                distance_to_line(bone->from, bone->to, creature_point(creature, flesh_cell(flesh, index))) /
                bone->radius_m;
            flesh->cells[index].bone = distance < nearest ? (uint8_t)i : flesh->cells[index].bone;
            nearest = min_float(nearest, distance);
        }
    }
}

static void set_skeleton(FrayCreature *creature, const RigFile *rig, FrayCell size) {
    FraySkeleton *skeleton = &creature->breed->rig.skeleton;
    float voxel_m = creature->info.voxel_m;
    *skeleton = rig->skeleton;
    if (skeleton->count == 0)
        (rig->gait == FRAY_GAIT_BIPED ? fray_fit_biped : fray_fit_quadruped)(creature, skeleton);
    for (FrayBone *bone = skeleton->bones; bone < skeleton->bones + skeleton->count; bone++) {
        bone->from = v3_scale(rig->skeleton.count ? turned(bone->from, size, rig->quarter_turns) : bone->from, voxel_m);
        bone->to = v3_scale(rig->skeleton.count ? turned(bone->to, size, rig->quarter_turns) : bone->to, voxel_m);
        bone->radius_m *= voxel_m;
    }
}

FrayCreature *fray_creature_from_vox(const FrayVox *vox, const FrayImportDef *def, FrayError *error) {
    static const FrayImportDef defaults;
    def = def ? def : &defaults;
    RigFile rig = {.gait = def->gait};
    if (!check(vox, def, error) || (def->rig_json && !fray_rig_file_read(def->rig_json, vox->size, &rig, error)))
        return NULL;
    if (!def->rig_json)
        rig = fray_rig_guess(vox, def->gait);
    CellBox box = cells_with(
        cells_with(NO_CELLS, cell_under(turned(v3(0.5f, 0.5f, 0.5f), vox->size, rig.quarter_turns))),
        cell_under(turned(v3_sub(cell_as_vector(vox->size), v3(0.5f, 0.5f, 0.5f)), vox->size, rig.quarter_turns)));
    float size_m = def->size_m > 0 ? def->size_m : rig.gait == FRAY_GAIT_BIPED ? 1.2f : 0.8f;
    FrayCreature *creature =
        fray_creature_create(box, size_m / (float)max_int(max_int(vox->size.x, vox->size.y), vox->size.z), error);
    if (creature && fill(creature, vox, rig.quarter_turns, error)) {
        set_skeleton(creature, &rig, vox->size);
        assign_bones(creature);
        if (fray_breed_animate(creature->breed, rig.gait, box, creature->info.voxel_m, error) &&
            fray_creature_finish(creature, error))
            return creature;
    }
    fray_creature_destroy(creature);
    return NULL;
}
