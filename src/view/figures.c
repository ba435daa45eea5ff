#include "view/figures.h"

#include "base/pose.h"
#include "voxel/cells.h"

#include <string.h>

enum { CACHE_BYTES = 32 << 20, LEAST_PACKED = 50000 };

FigureView *figure_view_create(const FrayScene *scene, FrayError *error) {
    FigureView *view = FRAY_NEW(FigureView, error);
    if (view)
        view->scene = scene;
    return view;
}

void figure_view_destroy(FigureView *view) {
    if (!view)
        return;
    crowd_free(&view->crowd);
    fray_skin_free(&view->scratch);
    fray_pose_cache_destroy(view->cache);
    free(view->skins.items);
    free(view);
}

void figure_view_set_style(FigureView *view, FrayGore gore, bool bakes) {
    view->bakes = bakes;
    if (gore == view->gore)
        return;
    view->gore = gore;
    fray_pose_cache_destroy(view->cache);
    view->cache = NULL;
}

static void shed(FigureView *view, FigureLook *look) {
    Skin *skin = look->skin ? &view->skins.items[look->skin - 1] : NULL;
    if (skin && --skin->users == 0)
        view->unused_faces += skin->count;
    look->skin = 0;
}

static FigureLook *look_of(FigureView *view, const FrayFigure *figure) {
    size_t slot = (uint32_t)figure->id;
    FigureLook *look = &view->looks[slot];
    if (look->id != figure->id) {
        shed(view, look);
        *look = (FigureLook){figure->id, .previous = figure->pose, figure->pose};
        view->look_end = slot < view->look_end ? view->look_end : slot + 1;
    }
    return look;
}

void figure_view_observe(FigureView *view) {
    for (FigureLook *look = view->looks; look < view->looks + view->look_end; look++) {
        const FrayFigure *figure = look->id ? fray_scene_figure(view->scene, look->id, NULL) : NULL;
        look->previous = look->current;
        if (figure)
            look->current = figure->pose;
        else
            shed(view, look);
    }
}

static PackedFace pack_face(const FraySkinFace *face, FrayGore gore) {
    uint32_t bones[4], occlusion = 0, gloss = face->role == FRAY_TISSUE_BLOOD && gore == FRAY_GORE_BLOOD ? 150 : 8;
    for (int corner = 0; corner < 4; corner++) {
        bones[corner] = face->bones[corner][0] | (uint32_t)face->bones[corner][1] << 5;
        occlusion |= (uint32_t)face->occlusion[corner] << 2 * corner;
    }
    FrayCell cell =
        cell_min(cell_max(cell_add(face->cell, (FrayCell){128, 128, 128}), (FrayCell){0}), (FrayCell){255, 255, 255});
    return (PackedFace){{(uint32_t)(cell.x | cell.y << 8 | cell.z << 16 | face->side << 24), face->colour | gloss << 24,
                         bones[0] | bones[1] << 10 | occlusion << 20, bones[2] | bones[3] << 10}};
}

/// Moves the skins that are in use together.
static void pack_skins(FigureView *view) {
    Crowd *crowd = &view->crowd;
    PackedFace *packed = malloc(crowd->faces.capacity * sizeof *packed);
    if (!packed)
        return;
    crowd->faces.count = crowd->uploaded_faces = view->unused_faces = 0;
    for (Skin *skin = view->skins.items; skin < view->skins.items + view->skins.count; skin++) {
        if (!skin->users)
            continue;
        memcpy(packed + crowd->faces.count, crowd->faces.items + skin->first, skin->count * sizeof *packed);
        skin->first = crowd->faces.count;
        crowd->faces.count += skin->count;
    }
    free(crowd->faces.items);
    crowd->faces.items = packed;
}

static bool mesh(FigureView *view, const FrayCreature *creature, const FrayMoment *moment) {
    if (!moment)
        return fray_creature_skin(creature, view->gore, &view->scratch, NULL);
    if (!view->cache)
        view->cache = fray_pose_cache_create(CACHE_BYTES, view->gore, NULL);
    const FrayBake *bake = view->cache ? fray_pose_cache_get(view->cache, creature, *moment, NULL) : NULL;
    return bake && fray_bake_skin(bake, &view->scratch, NULL);
}

/// `moment` is NULL for the rest model.
static void dress(FigureView *view, FigureLook *look, const FrayCreature *creature, const FrayMoment *moment) {
    Crowd *crowd = &view->crowd;
    size_t spare = view->skins.count;
    shed(view, look);
    for (size_t i = 0; i < view->skins.count; i++) {
        Skin *skin = &view->skins.items[i];
        spare = skin->users ? spare : i;
        if (skin->users && skin->key == look->key) {
            skin->users++;
            look->skin = (int)i + 1;
            return;
        }
    }
    if (!mesh(view, creature, moment) || !fray_list_reserve(&view->skins, 1) ||
        !fray_list_reserve(&crowd->faces, view->scratch.count + SKIN_FACES_A_ROW))
        return;
    view->meshings++;
    view->skins.count += spare == view->skins.count;
    view->skins.items[spare] = (Skin){look->key, crowd->faces.count, view->scratch.count, 1};
    look->skin = (int)spare + 1;
    for (size_t i = 0; i < view->scratch.count; i++)
        crowd->faces.items[crowd->faces.count++] = pack_face(&view->scratch.items[i], view->gore);
}

static Vec3 snapped(Vec3 point, float step) {
    return v3_scale(v3(roundf(point.x / step), roundf(point.y / step), roundf(point.z / step)), step);
}

/// Returns the room for its matrices, or NULL.
static FrayMatrix *list_skin(Crowd *crowd, const Skin *skin, float voxel_m, int bone_count) {
    _Static_assert(sizeof(BoneTexels) == sizeof(FrayMatrix), "matrices are built where they are uploaded from");
    if (!fray_list_reserve(&crowd->bones, FRAY_CREATURE_MAX_BONES + BONES_A_ROW) ||
        !fray_list_reserve(&crowd->runs, skin->count / FACES_A_RUN + 1))
        return NULL;
    for (size_t done = 0; done < skin->count; done += FACES_A_RUN)
        crowd->runs.items[crowd->runs.count++] =
            (FaceRun){(uint32_t)(skin->first + done), (uint32_t)min_int((int)(skin->count - done), FACES_A_RUN),
                      (uint32_t)crowd->bones.count, voxel_m};
    crowd->bones.count += (size_t)bone_count;
    return (FrayMatrix *)(crowd->bones.items + crowd->bones.count) - bone_count;
}

bool figure_keep_alone(Crowd *crowd, const FraySkin *skin, FrayGore gore) {
    crowd->faces.count = crowd->uploaded_faces = 0;
    if (!fray_list_reserve(&crowd->faces, skin->count + SKIN_FACES_A_ROW))
        return false;
    for (size_t i = 0; i < skin->count; i++)
        crowd->faces.items[crowd->faces.count++] = pack_face(&skin->items[i], gore);
    return true;
}

void figure_draw_alone(Crowd *crowd, const FrayCreatureInfo *info, const FrayMatrix *matrices, Frame *frame) {
    int bones = info->rig->skeleton.count;
    crowd->bones.count = crowd->runs.count = 0;
    FrayMatrix *room = list_skin(crowd, &(Skin){.count = crowd->faces.count}, info->voxel_m, bones);
    if (room)
        memcpy(room, matrices, (size_t)bones * sizeof *room);
    frame->crowd = crowd->runs.count ? crowd : NULL;
}

static void add_figure(FigureView *view, const Frame *frame, const FrayFigure *figure, float blend) {
    const FrayCreatureInfo *info = fray_creature_info(figure->creature);
    Crowd *crowd = &view->crowd;
    FigureLook *look = look_of(view, figure);
    FrayPose pose = pose_lerp(look->previous, look->current, blend);
    float radius_m =
        info->voxel_m * 1.3f * v3_length(cell_as_vector(cell_max(cell_sub((FrayCell){0}, info->low), info->high)));
    if (!frame_can_see(frame, pose.position, 2 * radius_m)) // Its shadow may reach into view.
        return;
    bool bakes = view->bakes && !figure->is_gib;
    FrayMoment moment = {figure->animator.layers[0].clip, figure->animator.layers[0].time_s,
                         bakes ? v3_yaw(quat_rotate(pose.rotation, v3(0, 0, -1))) : 0};
    uint64_t key =
        view->gore +
        (bakes ? fray_pose_key(figure->creature, moment)
               : info->variant + (info->damage_count ? fray_scramble(info->id) + 4 * info->damage_count : 0));
    if (!look->skin || look->key != key) {
        look->key = key;
        dress(view, look, figure->creature, bakes ? &moment : NULL);
    }
    const Skin *skin = look->skin ? &view->skins.items[look->skin - 1] : NULL;
    FrayMatrix *matrices = skin ? list_skin(crowd, skin, info->voxel_m, bakes ? 1 : info->rig->skeleton.count) : NULL;
    if (!matrices)
        return;
    if (bakes) {
        *matrices = fray_matrix_from_pose((FrayPose){snapped(pose.position, info->voxel_m), NO_ROTATION});
        return;
    }
    FrayPosture posture;
    fray_animator_sample(&figure->animator, info->rig, &posture);
    fray_skeleton_matrices(&info->rig->skeleton, &posture, pose, matrices);
}

void figure_view_draw(FigureView *view, Frame *frame, float blend) {
    Crowd *crowd = &view->crowd;
    if (view->unused_faces > LEAST_PACKED && 2 * view->unused_faces > crowd->faces.count)
        pack_skins(view);
    crowd->bones.count = crowd->runs.count = 0;
    for (const FrayFigure *figure = NULL; (figure = fray_scene_next_figure(view->scene, figure));)
        add_figure(view, frame, figure, blend);
    frame->crowd = crowd->runs.count ? crowd : NULL;
}
