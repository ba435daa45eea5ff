// Rigging a .vox model, and trying it. On the desk it is its rig file, under the model's path.
#include "workshop/editor/editor.h"

#include "creature/creature.h"
#include "view/figures.h"

#include <stdio.h>
#include <string.h>

#define SHOWN_M 1.7f
#define WOUND_VOXELS 2.5f

enum { MOST_RIG_BYTES = 1 << 20 };

static const char *const gaits[] = {"quadruped", "biped"}, *const facings[] = {"+y", "+x", "-y", "-x"};

void creature_free(Rigging *rigging) {
    fray_vox_free(&rigging->vox);
    fray_creature_destroy(rigging->creature);
    cJSON_Delete(rigging->rig);
    crowd_free(&rigging->crowd);
}

static FrayPath rig_path(const char *model) {
    FrayPath path;
    fray_path_format(&path, "%.*s.rig.json", (int)(strlen(model) - strlen(".vox")), model);
    return path;
}

static FrayCreature *build(const FrayVox *vox, const cJSON *rig, FrayError *error) {
    char *text = cJSON_PrintUnformatted(rig);
    FrayCreature *creature = text || fray_fail_memory(error)
                                 ? fray_creature_from_vox(vox, &(FrayImportDef){.rig_json = text, SHOWN_M}, error)
                                 : NULL;
    cJSON_free(text);
    return creature;
}

static void show(Rigging *rigging, FrayCreature *creature, const cJSON *rig) {
    cJSON *copy = cJSON_Duplicate(rig, true);
    fray_creature_destroy(rigging->creature);
    cJSON_Delete(rigging->rig);
    rigging->creature = creature;
    rigging->rig = copy;
    rigging->is_stale = true;
    rigging->bone = min_int(rigging->bone, fray_creature_info(creature)->rig->skeleton.count - 1);
    rigging->clip = min_int(rigging->clip, fray_creature_info(creature)->rig->clip_count);
}

static cJSON *read_rig(const char *model, const FrayVox *vox, FrayError *error) {
    FrayPath path = rig_path(model);
    if (fray_file_exists(path.text)) {
        char *text = fray_text_load(path.text, MOST_RIG_BYTES, error);
        cJSON *rig = text ? fray_json_parse(text, error) : NULL;
        if (text && !rig)
            fray_fail_at(error, "%s", path.text);
        free(text);
        return rig;
    }
    FrayCreature *trial = fray_creature_from_vox(vox, &(FrayImportDef){0}, error); // Which checks its size.
    char text[100];
    if (!trial) {
        fray_fail_at(error, "%s", model);
        return NULL;
    }
    fray_creature_destroy(trial);
    RigFile guess = fray_rig_guess(vox, FRAY_GAIT_GUESS);
    snprintf(text, sizeof text, "{\"version\": 1, \"gait\": \"%s\", \"facing\": \"%s\"}",
             gaits[guess.gait == FRAY_GAIT_BIPED], facings[guess.quarter_turns]);
    return fray_json_parse(text, error);
}

bool creature_open(Workshop *workshop, const char *path, FrayError *error) {
    Rigging *rigging = &workshop->rigging;
    FrayVox vox = {0};
    const cJSON *known = desk_file(&workshop->desk, path);
    bool is_loaded = fray_vox_load(path, &vox, error);
    cJSON *fresh = is_loaded && !known ? read_rig(path, &vox, error) : NULL;
    const cJSON *rig = known ? known : fresh;
    FrayCreature *creature = is_loaded && rig ? build(&vox, rig, error) : NULL;
    if (!creature) {
        if (is_loaded && rig)
            fray_fail_at(error, "%s with %s", path, rig_path(path).text);
        fray_vox_free(&vox);
        cJSON_Delete(fresh);
        return false;
    }
    fray_vox_free(&rigging->vox);
    rigging->vox = vox;
    fray_path_format(&rigging->path, "%s", path);
    show(rigging, creature, rig);
    workshop->place.page = PAGE_CREATURE;
    return known || desk_open(&workshop->desk, path, fresh, error);
}

static bool rebuild(Workshop *workshop, const cJSON *rig) {
    FrayError error;
    FrayCreature *creature = build(&workshop->rigging.vox, rig, &error);
    if (creature)
        show(&workshop->rigging, creature, rig);
    else
        workshop_warn(workshop, &error);
    return creature;
}

void creature_follow(Workshop *workshop) {
    const cJSON *rig = desk_file(&workshop->desk, workshop->rigging.path.text);
    if (rig && !cJSON_Compare(rig, workshop->rigging.rig, true))
        rebuild(workshop, rig);
}

bool creature_save(Workshop *workshop, const char *path, FrayPath *written, FrayError *error) {
    *written = rig_path(path);
    return json_save(written->text, desk_file(&workshop->desk, path), error);
}

/// It takes the rig over.
static void change(Workshop *workshop, cJSON *rig) {
    FrayError error;
    if (!rebuild(workshop, rig))
        cJSON_Delete(rig);
    else if (!desk_change(&workshop->desk, workshop->rigging.path.text, rig, &error))
        workshop_warn(workshop, &error);
}

static int choice_of(const Rigging *rigging, const char *key, const char *const *names, int count, int usual) {
    const char *name = cJSON_GetStringValue(cJSON_GetObjectItem(rigging->rig, key));
    fray_parse_choice(name ? name : "", "", names, count, sizeof *names, &usual, NULL);
    return usual;
}

static const FraySkeleton *skeleton_of(const Rigging *rigging) {
    return &fray_creature_info(rigging->creature)->rig->skeleton;
}

/// The rig with a changed skeleton, in the file's own axes.
static void change_skeleton(Workshop *workshop, const FraySkeleton *skeleton) {
    const Rigging *rigging = &workshop->rigging;
    float voxel_m = fray_creature_info(rigging->creature)->voxel_m;
    FrayMatrix to_file = affine_inverse(affine_mul(
        affine_grow(voxel_m),
        fray_rig_file_space(rigging->vox.size, choice_of(rigging, "facing", facings, COUNT_OF(facings), 2))));
    cJSON *rig = cJSON_Duplicate(rigging->rig, true), *bones = cJSON_CreateArray();
    for (const FrayBone *bone = skeleton->bones; bone < skeleton->bones + skeleton->count; bone++) {
        cJSON *entry = cJSON_CreateObject();
        json_put(entry, "name", cJSON_CreateString(bone->name));
        if (bone->parent >= 0)
            json_put(entry, "parent", cJSON_CreateString(skeleton->bones[bone->parent].name));
        for (int end = 0; end < 2; end++) {
            Vec3 point = v3_scale(affine_point(&to_file, end ? bone->to : bone->from), 100);
            json_put(
                entry, end ? "to" : "from",
                json_numbers((const float[]){roundf(point.x) / 100, roundf(point.y) / 100, roundf(point.z) / 100}, 3));
        }
        json_put(entry, "radius", json_number(max_float(roundf(100 * bone->radius_m / voxel_m) / 100, 0.1f)));
        json_put(entry, "limb", cJSON_CreateBool(bone->is_limb));
        if (!cJSON_AddItemToArray(bones, entry))
            cJSON_Delete(entry);
    }
    json_put(rig, "bones", bones);
    change(workshop, rig);
}

/// Ends that meet move together.
static void move_end(Workshop *workshop, bool is_tip, Vec3 target) {
    FraySkeleton skeleton = *skeleton_of(&workshop->rigging);
    FrayBone *chosen = &skeleton.bones[workshop->rigging.bone];
    Vec3 old = is_tip ? chosen->to : chosen->from;
    for (int i = 0; i < 2 * skeleton.count; i++) {
        Vec3 *end = i % 2 ? &skeleton.bones[i / 2].to : &skeleton.bones[i / 2].from;
        *end = v3_distance(*end, old) < 1e-3f ? target : *end;
    }
    change_skeleton(workshop, &skeleton);
}

static void pose(Workshop *workshop) {
    Rigging *rigging = &workshop->rigging;
    const FrayRig *rig = fray_creature_info(rigging->creature)->rig;
    FrayPosture posture;
    fray_posture_rest(&posture, rig->skeleton.count);
    if (rigging->clip > 0)
        fray_clip_sample(&rig->clips[rigging->clip - 1],
                         fmodf(workshop->clock_s, rig->clips[rigging->clip - 1].length_s), &posture);
    fray_skeleton_matrices(&rig->skeleton, &posture, (FrayPose){.rotation = NO_ROTATION}, rigging->matrices);
}

void creature_overlay(Workshop *workshop) {
    Rigging *rigging = &workshop->rigging;
    if (!rigging->creature)
        return;
    const FraySkeleton *skeleton = skeleton_of(rigging);
    Handle handles[FRAY_MAX_BONES + 1];
    FrayPick pick;
    FrayError error;
    int tip = skeleton->count;
    pose(workshop);
    for (int i = 0; i < tip; i++)
        handles[i] = (Handle){skeleton->bones[i].from, skeleton->bones[i].name, i == rigging->bone};
    handles[tip] = (Handle){skeleton->bones[rigging->bone].to, "Tip", true};
    if (rigging->shows_bones)
        viewport_skeleton(workshop, skeleton, rigging->matrices, rigging->bone);
    int taken = viewport_handles(workshop, handles, rigging->shows_bones && rigging->clip == 0 ? tip + 1 : 0);
    rigging->bone = taken >= 0 && taken < tip ? taken : rigging->bone;
    if (viewport_is_dragging(workshop)) {
        move_end(workshop, workshop->viewport.grasp.handle == tip, viewport_target(workshop));
    } else if (viewport_was_clicked(workshop) &&
               fray_creature_pick(rigging->creature, rigging->matrices, workshop->frame->camera.position,
                                  viewport_ray(workshop), 50, &pick)) {
        rigging->bone = pick.bone;
        rigging->is_stale = true;
        if (!fray_creature_wound(rigging->creature, pick.rest_point, WOUND_VOXELS, NULL, &error))
            workshop_warn(workshop, &error);
    }
}

static void draw_bone(Workshop *workshop, Rect *area) {
    enum { ADD, REMOVE, REFIT };
    Rigging *rigging = &workshop->rigging;
    FraySkeleton skeleton = *skeleton_of(rigging);
    rigging->is_stale |=
        row_choice(workshop, area, "Bone", skeleton.bones[rigging->bone].name, skeleton.count, &rigging->bone);
    FrayBone *bone = &skeleton.bones[rigging->bone];
    float voxel_m = fray_creature_info(rigging->creature)->voxel_m, radius = bone->radius_m / voxel_m;
    bool is_changed = row_slider(workshop, area, "Thickness", 0.2f, 24, 0.2f, &radius);
    bone->radius_m = radius * voxel_m;
    is_changed |= ui_toggle(workshop->ui, rect_take(area, ROW, GAP), "Can be cut off", &bone->is_limb);
    int button = row_buttons(workshop, area, "Add bone|Remove|Fit afresh", -1);
    if (button == ADD && skeleton.count < FRAY_MAX_BONES) {
        FrayBone added = {"", rigging->bone, bone->to, v3_lerp(bone->from, bone->to, 1.5f), bone->radius_m, false};
        for (unsigned char number = 1; !*added.name || fray_skeleton_find(&skeleton, added.name) >= 0; number++)
            snprintf(added.name, sizeof added.name, "extra_%d", number);
        rigging->bone = skeleton.count;
        skeleton.bones[skeleton.count++] = added;
    } else if (button == REMOVE && rigging->bone > 0) {
        for (FrayBone *later = bone + 1; later < skeleton.bones + skeleton.count; later++)
            later->parent =
                later->parent == rigging->bone ? bone->parent : later->parent - (later->parent > rigging->bone);
        memmove(bone, bone + 1, (size_t)(--skeleton.count - rigging->bone) * sizeof *bone);
    }
    if (button == REFIT) {
        cJSON *rig = cJSON_Duplicate(rigging->rig, true);
        cJSON_DeleteItemFromObject(rig, "bones");
        change(workshop, rig);
    } else if (is_changed || button >= 0) {
        change_skeleton(workshop, &skeleton);
    }
    rigging->bone = min_int(rigging->bone, skeleton_of(rigging)->count - 1);
}

/// Either calls for other bones, which are fitted afresh.
static void draw_kind(Workshop *workshop, Rect *area, const char *label, const char *key, const char *const *names,
                      int count, int usual) {
    int choice = choice_of(&workshop->rigging, key, names, count, usual);
    if (!row_choice(workshop, area, label, names[choice], count, &choice))
        return;
    cJSON *rig = cJSON_Duplicate(workshop->rigging.rig, true);
    cJSON_DeleteItemFromObject(rig, "bones");
    json_put(rig, key, cJSON_CreateString(names[choice]));
    change(workshop, rig);
}

static void open_rat(Workshop *workshop) {
    FrayError error;
    FrayPath path;
    FrayVox vox = {0};
    FrayCreature *rat = fray_creature_generate(&(FrayCreatureDef){.species = FRAY_SPECIES_RAT}, &error);
    fray_path_format(&path, "%s/rat.vox", workshop->def.own_folder.text);
    bool is_there =
        fray_file_exists(path.text) ||
        (rat && fray_creature_to_vox(rat, FRAY_GORE_STUFFING, &vox, &error) &&
         fray_folder_create(workshop->def.own_folder.text, &error) && fray_vox_save(path.text, &vox, &error));
    if (!is_there || !workshop_load(workshop, path.text, &error))
        workshop_warn(workshop, &error);
    fray_vox_free(&vox);
    fray_creature_destroy(rat);
}

void creature_panel(Workshop *workshop, Rect area) {
    enum { CUT, HEAL };
    Rigging *rigging = &workshop->rigging;
    FrayError error;
    if (!rigging->creature) {
        row_note(workshop, &area,
                 "Drop a MagicaVoxel .vox model on this window, or press Open. It is given bones, and walks at once.");
        if (row_buttons(workshop, &area, "Start with a rat", -1) == 0)
            open_rat(workshop);
        return;
    }
    ui_text(workshop->ui, area.x + 4, rect_middle_y(rect_take(&area, ROW + 4, 3 * GAP)),
            (TextStyle){.size = 22, .bold = true, .max_width = area.width}, fray_path_name(rigging->path.text));
    draw_kind(workshop, &area, "Gait", "gait", gaits, COUNT_OF(gaits), 0);
    draw_kind(workshop, &area, "Its nose", "facing", facings, COUNT_OF(facings), 2);
    rigging->is_stale |= ui_toggle(workshop->ui, rect_take(&area, ROW, 3 * GAP), "Show the rig", &rigging->shows_bones);
    draw_bone(workshop, &area);
    rect_take(&area, 10, 0);
    const FrayRig *rig = fray_creature_info(rigging->creature)->rig;
    row_choice(workshop, &area, "Clip", rigging->clip ? rig->clips[rigging->clip - 1].name : "at rest",
               rig->clip_count + 1, &rigging->clip);
    int button = row_buttons(workshop, &area, "Cut it off|Heal", -1);
    FrayCreature *piece = button == CUT ? fray_creature_sever(rigging->creature, rigging->bone, &error) : NULL;
    rigging->is_stale |= button == CUT;
    if (button == CUT && !piece)
        workshop_warn(workshop, &error);
    fray_creature_destroy(piece);
    if (button == HEAL)
        rebuild(workshop, rigging->rig);
}

/// The chosen bone's voxels are tinted.
void creature_draw(Workshop *workshop) {
    Rigging *rigging = &workshop->rigging;
    FraySkin skin = {0};
    if (!rigging->creature)
        return;
    if ((rigging->is_stale || rigging->tinted != rigging->bone) &&
        fray_creature_skin(rigging->creature, FRAY_GORE_STUFFING, &skin, NULL)) {
        FOR_EACH (FraySkinFace, face, skin)
            if (rigging->shows_bones && fray_creature_tissue(rigging->creature, face->cell).bone == rigging->bone)
                face->colour = colour_mix(face->colour, GOLD, 0.55f) & 0xffffff;
        rigging->is_stale = !figure_keep_alone(&rigging->crowd, &skin, FRAY_GORE_STUFFING);
        rigging->tinted = rigging->bone;
    }
    fray_skin_free(&skin);
    pose(workshop);
    figure_draw_alone(&rigging->crowd, fray_creature_info(rigging->creature), rigging->matrices, workshop->frame);
}
