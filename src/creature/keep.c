// Saving and loading a creature: see docs/formats.md.
#include "creature/keep.h"

#include "creature/creature.h"

enum { MOST_FRAMES = 1000, LONGEST_SIDE = 1000 };

static void keep_bone(Archive *archive, FrayBone *bone, int index) {
    fray_keep_text(archive, bone->name, sizeof bone->name);
    KEEP_INT(archive, bone->parent, index ? 0 : -1, index - 1);
    fray_keep_vector(archive, &bone->from, 1000);
    fray_keep_vector(archive, &bone->to, 1000);
    KEEP_REAL(archive, bone->radius_m, 0, 1000);
    KEEP_BOOL(archive, bone->is_limb);
}

static void keep_breed(Archive *archive, Breed *breed) {
    FraySkeleton *skeleton = &breed->rig.skeleton;
    size_t poses = 0;
    KEEP_INT(archive, skeleton->count, 1, FRAY_CREATURE_MAX_BONES);
    for (int i = 0; i < skeleton->count; i++)
        keep_bone(archive, &skeleton->bones[i], i);
    for (int i = 0; i < COUNT_OF(breed->palette); i++)
        KEEP_BITS(archive, breed->palette[i]);
    KEEP_INT(archive, breed->rig.clip_count, 0, MAX_CLIPS);
    for (FrayClip *clip = breed->clips; clip < breed->clips + breed->rig.clip_count; clip++) {
        fray_keep_text(archive, clip->name, sizeof clip->name);
        KEEP_REAL(archive, clip->length_s, 0.01, 1000);
        KEEP_BOOL(archive, clip->loops);
        KEEP_REAL(archive, clip->speed_mps, -1000, 1000);
        KEEP_INT(archive, clip->frame_count, 2, MOST_FRAMES);
        clip->bone_count = skeleton->count;
        poses += (size_t)clip->frame_count * (size_t)clip->bone_count;
    }
    if (archive_is_loading(archive))
        fray_archive_got(archive, (breed->frames = calloc(poses + 1, sizeof(FrayBonePose))));
    FrayBonePose *pose = breed->frames;
    for (FrayClip *clip = breed->clips; !archive->has_failed && clip < breed->clips + breed->rig.clip_count; clip++) {
        clip->frames = pose;
        for (; pose < clip->frames + (ptrdiff_t)clip->frame_count * clip->bone_count; pose++) {
            fray_keep_vector(archive, &pose->x, 2);
            fray_keep_vector(archive, &pose->y, 2);
            fray_keep_vector(archive, &pose->shift, 1000);
        }
    }
}

static void keep_cell(Archive *archive, FrayCell *cell, int low, int high) {
    KEEP_INT(archive, cell->x, low, high);
    KEEP_INT(archive, cell->y, low, high);
    KEEP_INT(archive, cell->z, low, high);
}

static bool is_sound(const FrayCreature *creature) {
    const Flesh *flesh = creature->flesh;
    CellBox inner = {{1, 1, 1}, cell_add(flesh->size, (FrayCell){-2, -2, -2})};
    for (int i = 0; i < flesh_cell_count(flesh); i++) {
        FrayTissue tissue = flesh->cells[i];
        FrayCell cell = flesh_cell(flesh, i);
        if (tissue.shade &&
            (tissue.bone >= creature->breed->rig.skeleton.count || tissue.role > FRAY_TISSUE_BLOOD ||
             tissue.layer > FRAY_TISSUE_BLOOD || !cell_equal(cell_min(cell_max(cell, inner.low), inner.high), cell)))
            return false;
    }
    return true;
}

FrayCreature *fray_creature_keep(Archive *archive, FrayCreature *creature) {
    FrayCreatureInfo info = creature ? creature->info : (FrayCreatureInfo){0};
    FrayCell corner = creature ? creature->flesh->corner : (FrayCell){0},
             size = creature ? creature->flesh->size : corner;
    KEEP_REAL(archive, info.voxel_m, 1e-4, 10);
    KEEP_INT(archive, info.damage_count, 0, INT32_MAX);
    KEEP_BOOL(archive, info.is_plant);
    keep_cell(archive, &corner, -LONGEST_SIDE, LONGEST_SIDE);
    keep_cell(archive, &size, 3, LONGEST_SIDE);
    size_t bytes = (size_t)size.x * (size_t)size.y * (size_t)size.z * sizeof(FrayTissue);
    if (!fray_archive_require(archive, bytes <= fray_reader_left(&archive->in), "a creature is cut off"))
        return NULL;
    CellBox box = {cell_add(corner, (FrayCell){1, 1, 1}), cell_add(cell_add(corner, size), (FrayCell){-2, -2, -2})};
    if (!creature && !fray_archive_got(archive, (creature = fray_creature_create(box, info.voxel_m, NULL))))
        return NULL;
    keep_breed(archive, creature->breed);
    fray_keep_bytes(archive, creature->flesh->cells, bytes);
    if (archive->out)
        return creature;
    if (!fray_archive_require(archive, is_sound(creature), "a creature's voxels")) {
        fray_creature_destroy(creature);
        return NULL;
    }
    creature->info.damage_count = info.damage_count;
    creature->info.is_plant = info.is_plant;
    fray_creature_survey(creature);
    fray_creature_name_variant(creature);
    return creature;
}
