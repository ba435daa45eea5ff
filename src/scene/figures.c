// The creatures in a scene, and how they answer damage.
#include "scene/state.h"

#include "base/affine.h"
#include "base/text.h"
#include "voxel/cells.h"

#include <inttypes.h>

/// On a creature of this many voxels or more. A coarser one has smaller wounds, down to one voxel.
#define WOUND_VOXELS 2.2f
#define FINE_VOXELS 3000.0f

/// A hit on the trunk takes a limb that starts this many wounds' radii away.
#define LIMB_REACH 2.6f

/// A pose stays within this many times the rest model's size.
#define POSE_REACH 1.6f

void fray_figure_matrices(const FrayFigure *figure, FrayMatrix *matrices) {
    const FrayRig *rig = fray_creature_info(figure->creature)->rig;
    FrayPosture posture;
    fray_animator_sample(&figure->animator, rig, &posture);
    fray_skeleton_matrices(&rig->skeleton, &posture, figure->pose, matrices);
}

/// The first free slot, which may be one past the end; or -1.
static int find_slot(FrayScene *scene) {
    size_t slot = 0;
    while (slot < scene->figures.count && scene->figures.items[slot])
        slot++;
    return slot < FRAY_MAX_FIGURES ? (int)slot : -1;
}

FrayFigure *fray_scene_add_figure(FrayScene *scene, const FrayCreature *creature, FrayPose pose, FrayError *error) {
    int slot = find_slot(scene);
    if (slot < 0 || !is_in_scene(pose.position) || !is_within(quat_dot(pose.rotation, pose.rotation), 0.99f, 1.01f)) {
        if (slot < 0)
            fray_fail(error, "a scene holds at most %d creatures and gibs", FRAY_MAX_FIGURES);
        else
            fray_fail(error, "a creature must be within %g m of the origin, with a unit quaternion", FRAY_SCENE_MAX_M);
        return NULL;
    }
    FrayFigureId id = (FrayFigureId)(scene->figure_serial + 1) << 32 | (uint32_t)slot;
    FrayFigure *figure =
        fray_list_reserve(&scene->figures, 1) || fray_fail_memory(error) ? FRAY_NEW(FrayFigure, error) : NULL;
    FrayCreature *copy = figure ? fray_creature_copy(creature, id, error) : NULL;
    if (!copy) {
        free(figure);
        return NULL;
    }
    *figure = (FrayFigure){id, copy, {pose.position, quat_unit(pose.rotation)}, .is_alive = true};
    scene->figure_serial++;
    scene->figures.count += (size_t)slot == scene->figures.count;
    return scene->figures.items[slot] = figure;
}

FrayFigure *fray_scene_figure(const FrayScene *scene, FrayFigureId id, FrayError *error) {
    FrayFigure *figure = (uint32_t)id < scene->figures.count ? scene->figures.items[(uint32_t)id] : NULL;
    if (figure && figure->id == id)
        return figure;
    fray_fail(error, "figure id %#" PRIx64 " is stale: there is no such creature now", id);
    return NULL;
}

FrayFigure *fray_scene_next_figure(const FrayScene *scene, const FrayFigure *after) {
    for (size_t slot = after ? (uint32_t)after->id + 1 : 0; slot < scene->figures.count; slot++)
        if (scene->figures.items[slot])
            return scene->figures.items[slot];
    return NULL;
}

bool fray_scene_remove_figure(FrayScene *scene, FrayFigureId id, FrayError *error) {
    FrayFigure *figure = fray_scene_figure(scene, id, error);
    if (!figure)
        return false;
    scene->figures.items[(uint32_t)id] = NULL;
    fray_creature_destroy(figure->creature);
    free(figure);
    return true;
}

void fray_figures_free(FrayScene *scene) {
    for (size_t slot = 0; slot < scene->figures.count; slot++)
        if (scene->figures.items[slot])
            fray_scene_remove_figure(scene, scene->figures.items[slot]->id, NULL);
    free(scene->figures.items);
    free(scene->hurts.items);
}

/// Whether any pose of a figure could come within a radius of a line.
static bool may_touch(const FrayFigure *figure, Vec3 from, Vec3 to, float radius_m) {
    const FrayCreatureInfo *info = fray_creature_info(figure->creature);
    Vec3 low = cell_as_vector(info->low), high = v3_add(cell_as_vector(info->high), v3(1, 1, 1));
    Vec3 middle = pose_to_world(figure->pose, v3_scale(v3_add(low, high), info->voxel_m / 2));
    return v3_distance(nearest_on_line(from, to, middle), middle) <
           radius_m + POSE_REACH * v3_distance(low, high) * info->voxel_m / 2;
}

FrayFigure *fray_figures_pick(const FrayScene *scene, Vec3 origin, Vec3 direction, float reach_m, FrayPick *pick) {
    FrayFigure *nearest = NULL;
    FrayMatrix matrices[FRAY_CREATURE_MAX_BONES];
    for (FrayFigure *figure = NULL; (figure = fray_scene_next_figure(scene, figure));) {
        if (!may_touch(figure, origin, v3_along(origin, direction, reach_m), 0))
            continue;
        fray_figure_matrices(figure, matrices);
        if (fray_creature_pick(figure->creature, matrices, origin, direction, reach_m, pick)) {
            nearest = figure;
            reach_m = pick->distance_m;
        }
    }
    return nearest;
}

static FrayPose pose_of(const FrayMatrix *m) {
    const FrayQuat scaled[] = {{1 + m->x.x - m->y.y - m->z.z, m->x.y + m->y.x, m->z.x + m->x.z, m->y.z - m->z.y},
                               {m->x.y + m->y.x, 1 - m->x.x + m->y.y - m->z.z, m->y.z + m->z.y, m->z.x - m->x.z},
                               {m->z.x + m->x.z, m->y.z + m->z.y, 1 - m->x.x - m->y.y + m->z.z, m->x.y - m->y.x},
                               {m->y.z - m->z.y, m->z.x - m->x.z, m->x.y - m->y.x, 1 + m->x.x + m->y.y + m->z.z}};
    const FrayQuat *largest = scaled; // Each is the rotation times one of its own parts.
    for (int i = 1; i < COUNT_OF(scaled); i++)
        largest = quat_dot(scaled[i], scaled[i]) > quat_dot(*largest, *largest) ? &scaled[i] : largest;
    return (FrayPose){m->origin, quat_unit(*largest)};
}

/// Takes over a piece, which may be NULL, and reports the hurt. With no room in the scene, there is no gib.
static bool conclude(FrayScene *scene, FrayFigure *figure, FrayCreature *piece, FrayHurt hurt, FrayError *error) {
    const FrayCreatureInfo *info = fray_creature_info(figure->creature);
    FrayMatrix matrices[FRAY_CREATURE_MAX_BONES];
    FrayFigure *gib = NULL;
    bool has_room = piece && find_slot(scene) >= 0;
    if (has_room) {
        fray_figure_matrices(figure, matrices);
        FrayPose pose = pose_of(&matrices[fray_skeleton_find(&info->rig->skeleton,
                                                             fray_creature_info(piece)->rig->skeleton.bones[0].name)]);
        pose.position = is_in_scene(pose.position) ? pose.position : v3(0, 0, 0);
        gib = fray_scene_add_figure(scene, piece, pose, error);
    }
    fray_creature_destroy(piece);
    if (gib) {
        gib->is_alive = false;
        gib->is_gib = true;
        hurt.gib = gib->id;
    }
    int head = fray_skeleton_find(&info->rig->skeleton, "head");
    hurt.killed =
        figure->is_alive && (figure->hits >= FRAY_FATAL_HITS || !info->voxel_count ||
                             (head >= 0 && !(info->bones & fray_skeleton_branch(&info->rig->skeleton, head))));
    figure->is_alive &= !hurt.killed;
    return (fray_list_push(&scene->hurts, hurt) || fray_fail_memory(error)) && (gib || !has_room);
}

static float wound_voxels(const FrayCreatureInfo *info) {
    return clamp(WOUND_VOXELS * cbrtf((float)info->voxel_count / FINE_VOXELS), 1, WOUND_VOXELS);
}

/// The limb, tail or head that was struck, or that starts near by; or -1.
static int limb_at(const FrayCreatureInfo *info, const FrayPick *pick) {
    const FraySkeleton *skeleton = &info->rig->skeleton;
    float nearest_m = LIMB_REACH * wound_voxels(info) * info->voxel_m;
    int limb = -1;
    for (int bone = 1; bone < skeleton->count; bone++) {
        uint64_t branch = fray_skeleton_branch(skeleton, bone);
        if (!skeleton->bones[bone].is_limb || !(info->bones & branch) || !(info->bones & ~branch))
            continue;
        bool is_struck = branch >> pick->bone & 1;
        float distance_m = is_struck ? -1 : v3_distance(skeleton->bones[bone].from, pick->rest_point);
        if (distance_m <= nearest_m && (is_struck || !fray_text_equal(skeleton->bones[bone].name, "head"))) {
            nearest_m = distance_m;
            limb = bone;
        }
    }
    return limb;
}

static bool hit(FrayScene *scene, FrayFigure *figure, const FrayPick *pick, FrayHurt hurt, FrayError *error) {
    const FrayCreatureInfo *info = fray_creature_info(figure->creature);
    int limb = figure->hits > 0 ? limb_at(info, pick) : -1;
    FrayCreature *piece = NULL;
    if (limb >= 0 ? !(piece = fray_creature_sever(figure->creature, limb, error))
                  : !fray_creature_wound(figure->creature, pick->rest_point, wound_voxels(info), &piece, error))
        return false;
    figure->hits++;
    hurt.figure = figure->id;
    hurt.point = pick->point;
    return conclude(scene, figure, piece, hurt, error);
}

bool fray_figures_shoot(FrayScene *scene, FrayFigure *figure, const FrayPick *pick, const FrayDamage *damage,
                        FrayError *error) {
    return hit(scene, figure, pick,
               (FrayHurt){.direction = v3_toward(damage->from, damage->to), .force = 1, .owner = damage->owner}, error);
}

/// Rays go from the blast to each bone in turn. The nearer it is, the more of them count.
static bool blast_figure(FrayScene *scene, FrayFigure *figure, const FrayDamage *damage, Vec3 to, FrayError *error) {
    const FraySkeleton *skeleton = &fray_creature_info(figure->creature)->rig->skeleton;
    FrayMatrix matrices[FRAY_CREATURE_MAX_BONES];
    fray_figure_matrices(figure, matrices);
    for (int i = 0, hits = 0; i < skeleton->count; i++) {
        int bone = i * 7 % skeleton->count; // Not all along one limb.
        Vec3 target =
            affine_point(&matrices[bone], v3_lerp(skeleton->bones[bone].from, skeleton->bones[bone].to, 0.5f));
        Vec3 from = nearest_on_line(damage->from, to, target);
        Vec3 direction = v3_distance(from, target) > 1e-5f ? v3_toward(from, target) : V3_UP;
        FrayPick pick;
        if (!fray_creature_pick(figure->creature, matrices, from, direction, damage->radius_m, &pick))
            continue;
        float force =
            1 + (FRAY_FATAL_HITS - 0.01f) * (1 - pick.distance_m / damage->radius_m) * saturate(damage->strength / 100);
        if (++hits > (figure->is_gib ? 1 : (int)force))
            continue;
        if (!hit(scene, figure, &pick,
                 (FrayHurt){.direction = direction, .force = min_float(force, FRAY_FATAL_HITS), .owner = damage->owner},
                 error))
            return false;
    }
    return true;
}

bool fray_figures_blast(FrayScene *scene, const FrayDamage *damage, FrayError *error) {
    Vec3 to = damage->shape == FRAY_DAMAGE_BALL ? damage->from : damage->to;
    uint32_t last_serial = scene->figure_serial; // Its own gibs are spared.
    for (FrayFigure *figure = NULL; damage->strength > 0 && (figure = fray_scene_next_figure(scene, figure));)
        if (figure->id >> 32 <= last_serial && may_touch(figure, damage->from, to, damage->radius_m) &&
            !blast_figure(scene, figure, damage, to, error))
            return false;
    return true;
}

static bool find_bone(const FraySkeleton *skeleton, const char *name, int *bone, FrayError *error) {
    const char *names[FRAY_MAX_BONES];
    for (int i = 0; i < skeleton->count; i++)
        names[i] = skeleton->bones[i].name;
    return fray_parse_choice(name, "the bone", names, skeleton->count, sizeof *names, bone, error);
}

FrayFigure *fray_scene_sever(FrayScene *scene, FrayFigureId id, const char *bone, FrayError *error) {
    FrayFigure *figure = fray_scene_figure(scene, id, error);
    const FraySkeleton *skeleton = figure ? &fray_creature_info(figure->creature)->rig->skeleton : NULL;
    int index;
    if (!figure || !find_bone(skeleton, bone, &index, error) ||
        !(find_slot(scene) >= 0 || fray_fail(error, "a scene holds at most %d creatures and gibs", FRAY_MAX_FIGURES)))
        return NULL;
    FrayMatrix matrices[FRAY_CREATURE_MAX_BONES];
    fray_figure_matrices(figure, matrices);
    const FrayBone *cut = &skeleton->bones[index];
    FrayHurt hurt = {id, .point = affine_point(&matrices[index], cut->from),
                     v3_unit(affine_direction(&matrices[index], v3_sub(cut->to, cut->from))), 1};
    FrayCreature *piece = fray_creature_sever(figure->creature, index, error);
    if (!piece || !conclude(scene, figure, piece, hurt, error))
        return NULL;
    return fray_scene_figure(scene, scene->hurts.items[scene->hurts.count - 1].gib, error);
}
