// A body's socket map (GEAR-2, GEAR-3): a frame in metres for each role and slot, however its own bones lie.
#include "gear/gear.h"

#include "base/file.h"
#include "base/lines.h"

#include <stdio.h>
#include <string.h>

enum { MAX_WEARER_BONES = 1024, SURFACE_POINTS = 1500 };

/// What a .sockets file says.
typedef struct Overrides {
    FrayWearer *wearer;
    Guess *guess;
    int slot_joints[FRAY_SLOTS];
    Vec3 offsets[FRAY_SLOTS], eulers[FRAY_SLOTS], scales[FRAY_SLOTS];
} Overrides;

const char *fray_joint_name(const FrayModel *model, int joint) {
    return model->nodes.items[model->joints.items[joint].node].name;
}

int fray_wearer_find(const FrayWearer *wearer, const char *name, FrayError *error) {
    const FrayModel *model = wearer->model;
    const char *names[MAX_WEARER_BONES + FRAY_ROLES];
    size_t count = 0;
    int role = fray_role_find(name), number;
    if (role >= 0 && wearer->roles[role].joint >= 0)
        return wearer->roles[role].joint;
    for (int joint = 0; joint < (int)model->joints.count && model->joints.items[joint].is_bone; joint++) {
        names[count++] = fray_joint_name(model, joint);
        if (*name && fray_text_equal(names[count - 1], name))
            return joint;
    }
    if (fray_parse_int(name, "", 0, (int)count - 1, &number, NULL))
        return number;
    for (role = 0; role < FRAY_ROLES; role++)
        names[count++] = wearer->roles[role].joint < 0 ? "" : fray_role_name((FrayBoneRole)role);
    FrayMatches near = fray_near_matches(name, names, count);
    fray_fail(error, "%s has no bone \"%.60s\": %s%s", wearer->name, name,
              *near.text ? "the nearest are " : "its bones have only numbers, which `fray gear probe` shows",
              near.text);
    return -1;
}

static const FrayModelPart *largest_part(const FrayWearer *wearer, int joint, size_t *triangles) {
    const FrayModel *model = wearer->model;
    const FrayModelPart *best = NULL;
    float most = -1;
    FOR_EACH (const FrayModelPart, part, model->parts) {
        FrayBox box = EMPTY_BOX;
        size_t corners = 0;
        for (size_t i = part->first_index; i < part->first_index + part->index_count; i++) {
            const FrayModelVertex *vertex = &model->vertices.items[model->indices.items[i]];
            corners += heaviest_joint(vertex) == joint;
            if (heaviest_joint(vertex) == joint)
                box_add(&box, wearer_point(wearer, vertex));
        }
        Vec3 size = box_size(box);
        if (corners > 0 && size.x * size.y * size.z > most) {
            most = size.x * size.y * size.z;
            best = part;
            *triangles = corners / 3 + 1;
        }
    }
    return best;
}

bool fray_wearer_surface(const FrayWearer *wearer, int joint, FrayMatrix frame, Points *points, FrayError *error) {
    const FrayModel *model = wearer->model;
    size_t triangles = 1;
    const FrayModelPart *part = largest_part(wearer, joint, &triangles);
    FrayMatrix inward = affine_inverse(frame);
    int steps = clamp_int((int)sqrtf((float)SURFACE_POINTS / (float)triangles), 1, 12);
    for (size_t i = 0; part && i < part->index_count; i += 3) {
        Vec3 corners[3];
        float owned[3];
        for (size_t corner = 0; corner < 3; corner++) {
            const FrayModelVertex *vertex =
                &model->vertices.items[model->indices.items[part->first_index + i + corner]];
            corners[corner] = affine_point(&inward, wearer_point(wearer, vertex));
            owned[corner] = heaviest_joint(vertex) == joint;
        }
        for (int a = 0; a <= steps; a++)
            for (int b = 0; a + b <= steps; b++) {
                float u = (float)a / (float)steps, v = (float)b / (float)steps;
                Vec3 point = v3_along(v3_lerp(corners[0], corners[1], u), v3_sub(corners[2], corners[0]), v);
                if (owned[0] * (1 - u - v) + owned[1] * u + owned[2] * v > 0.6f && !fray_list_push(points, point))
                    return fray_fail_memory(error);
            }
    }
    return true;
}

/// In the model's own units.
static bool find_bones(FrayWearer *wearer, FrayError *error) {
    const FrayModel *model = wearer->model;
    int count = (int)model->joints.count, *bone_of = fray_allocate(model->nodes.count, sizeof(int), error);
    wearer->rest = bone_of ? fray_model_pose(model, -1, 0, error) : NULL;
    wearer->segments = wearer->rest ? fray_allocate((size_t)count, sizeof(FraySegment), error) : NULL;
    for (int joint = count - 1; wearer->segments && joint >= 0; joint--)
        bone_of[model->joints.items[joint].node] = model->joints.items[joint].is_bone ? joint + 1 : 0;
    for (int joint = 0; wearer->segments && joint < count; joint++) {
        int node = model->joints.items[joint].node, above = model->nodes.items[node].parent;
        while (above >= 0 && !bone_of[above])
            above = model->nodes.items[above].parent;
        wearer->segments[joint] =
            (FraySegment){wearer->rest[count + node].origin, .parent = above < 0 ? -1 : bone_of[above] - 1};
    }
    free(bone_of);
    return wearer->segments;
}

static bool parse_axis(const char *text, const char *what, Vec3 *axis, FrayError *error) {
    static const char *const names[] = {"+x", "+y", "+z", "-x", "-y", "-z"};
    int index;
    if (!fray_parse_choice(text, what, names, COUNT_OF(names), sizeof *names, &index, error))
        return false;
    *axis = v3_scale(v3_axis(index % 3), index < 3 ? 1 : -1);
    return true;
}

static bool read_override(void *context, const FrayEntry *entry, FrayError *error) {
    static const char *const keys[] = {"bone", "offset", "euler", "scale"};
    Overrides *overrides = context;
    int role = fray_role_find(entry->name), key;
    FraySlot slot;
    if (*entry->section) {
        if (!fray_slot_parse(entry->section, &slot, error) ||
            !fray_parse_choice(entry->name, "a slot's setting", keys, COUNT_OF(keys), sizeof *keys, &key, error))
            return false;
        Vec3 *vectors[] = {NULL, overrides->offsets, overrides->eulers, overrides->scales};
        return key ? fray_parse_vector(entry->value, entry->name, 360, key == 3, &vectors[key][slot], error)
                   : (overrides->slot_joints[slot] = fray_wearer_find(overrides->wearer, entry->value, error)) >= 0;
    }
    if (role >= 0)
        return (overrides->guess->joints[role] = fray_wearer_find(overrides->wearer, entry->value, error)) >= 0;
    if (fray_text_equal(entry->name, "unit"))
        return fray_parse_float(entry->value, "unit", 1e-4f, 100, &overrides->wearer->unit_m, error);
    if (fray_text_equal(entry->name, "up") || fray_text_equal(entry->name, "front"))
        return parse_axis(entry->value, entry->name,
                          fray_text_equal(entry->name, "up") ? &overrides->guess->up : &overrides->guess->front, error);
    return fray_fail(error, "\"%s\" is not unit, up, front or a bone such as Head", entry->name);
}

/// A bone ends where its children begin; or, with none, beyond the middle of its skin.
static void find_tips(FrayWearer *wearer, const Guess *guess) {
    static const FrayBoneRole followed[] = {FRAY_ROLE_HIPS, FRAY_ROLE_SPINE1, FRAY_ROLE_SPINE2, FRAY_ROLE_NECK};
    FraySegment *segments = wearer->segments;
    for (int joint = 0; joint < (int)wearer->model->joints.count && wearer->model->joints.items[joint].is_bone;
         joint++) {
        FrayBox children = EMPTY_BOX, skin = EMPTY_BOX;
        for (int other = 0; joint != guess->joints[FRAY_ROLE_HEAD] && other < (int)wearer->model->joints.count; other++)
            if (segments[other].parent == joint && wearer->model->joints.items[other].is_bone)
                box_add(&children, segments[other].from);
        for (size_t i = 0; box_is_empty(children) && i < wearer->model->vertices.count; i++)
            if (heaviest_joint(&wearer->model->vertices.items[i]) == joint)
                box_add(&skin, wearer_point(wearer, &wearer->model->vertices.items[i]));
        segments[joint].to = !box_is_empty(children) ? box_middle(children)
                             : box_is_empty(skin)    ? segments[joint].from
                                                     : v3_lerp(segments[joint].from, box_middle(skin), 1.7f);
    }
    for (int i = 0; i < COUNT_OF(followed); i++) {
        int joint = guess->joints[followed[i]], next = guess->joints[followed[i] + 1];
        if (joint >= 0 && next >= 0 && next != joint)
            segments[joint].to = segments[next].from;
    }
}

static FraySocket socket_at(const FrayWearer *wearer, int joint, FrayMatrix frame) {
    return (FraySocket){joint, frame, joint < 0 ? NO_CHANGE : affine_mul(affine_inverse(wearer->rest[joint]), frame)};
}

static FrayMatrix frame_along(Vec3 origin, Vec3 y, Vec3 z) {
    FrayMatrix axes = affine_axes(y, z);
    return (FrayMatrix){axes.z, axes.x, axes.y, origin};
}

/// A head is upright and a foot is level, however their bones slant.
static FrayMatrix role_frame(const FrayWearer *wearer, const Guess *guess, int role) {
    FraySegment bone = wearer->segments[guess->joints[role]];
    int pair = role < FRAY_ROLE_LEFT_ARM ? role : role - (role - FRAY_ROLE_LEFT_ARM) % 2,
        elbow = pair == FRAY_ROLE_LEFT_HAND ? guess->joints[role - 2] : -1;
    Vec3 along = elbow >= 0 ? v3_toward(wearer->segments[elbow].from, bone.from) : v3_toward(bone.from, bone.to);
    if (pair == FRAY_ROLE_LEFT_FOOT)
        return frame_along(bone.from, wearer->front, wearer->up);
    if (role == FRAY_ROLE_HEAD || v3_length(along) == 0 ||
        (role < FRAY_ROLE_LEFT_ARM && v3_dot(along, wearer->up) > 0.8f))
        along = wearer->up;
    Vec3 belly = v3_cross(v3_cross(wearer->up, wearer->front), along);
    return frame_along(bone.from, along,
                       role < FRAY_ROLE_LEFT_ARM                     ? belly
                       : fabsf(v3_dot(along, wearer->front)) < 0.95f ? wearer->front
                                                                     : wearer->up);
}

/// A held thing is at the middle of the fist, and one on the back is on its skin.
static bool find_slot(FrayWearer *wearer, const Guess *guess, FraySlot slot, FrayError *error) {
    int first = (int)fray_slot_first_role(slot), last = (int)fray_slot_last_role(slot);
    int role = guess->joints[first] >= 0 ? first : first != last && guess->joints[first + 2] >= 0 ? first + 2 : last;
    FraySocket socket = wearer->roles[role];
    bool is_held = slot == FRAY_SLOT_MAINHAND || slot == FRAY_SLOT_OFFHAND;
    int grip = is_held ? guess->grips[role - FRAY_ROLE_LEFT_HAND] : -1;
    Points points = {0};
    FrayBox box = EMPTY_BOX;
    bool has_room = socket.joint < 0 || !(is_held || slot == FRAY_SLOT_BACK) ||
                    fray_wearer_surface(wearer, socket.joint, socket.frame, &points, error);
    FOR_EACH (const Vec3, point, points)
        box_add(&box, *point);
    free(points.items);
    FrayMatrix frame = socket.frame;
    if (!box_is_empty(box))
        frame.origin = affine_point(&frame, is_held ? box_middle(box) : v3(0, box_middle(box).y, box.low.z));
    if (is_held)
        frame = (FrayMatrix){frame.z, frame.y, v3_scale(frame.x, -1),
                             grip >= 0 ? wearer->segments[grip].from : frame.origin};
    wearer->slots[slot] = socket_at(wearer, grip >= 0 ? grip : socket.joint, frame);
    return has_room;
}

static bool map_sockets(FrayWearer *wearer, const Guess *guess, const Overrides *overrides, FrayError *error) {
    for (size_t joint = 0; joint < wearer->model->joints.count; joint++) {
        wearer->rest[joint] = affine_mul(affine_grow(wearer->unit_m), wearer->rest[joint]);
        wearer->segments[joint].to = wearer->segments[joint].from =
            v3_scale(wearer->segments[joint].from, wearer->unit_m);
    }
    wearer->up = guess->up;
    wearer->front = guess->front;
    wearer->height_m = fabsf(v3_dot(box_size(fray_model_box(wearer->model, wearer->rest)), wearer->up));
    find_tips(wearer, guess);
    for (int role = 0; role < FRAY_ROLES; role++)
        wearer->roles[role] = socket_at(wearer, guess->joints[role],
                                        guess->joints[role] < 0 ? NO_CHANGE : role_frame(wearer, guess, role));
    for (FraySlot slot = 0; slot < FRAY_SLOTS; slot++) {
        if (!find_slot(wearer, guess, slot, error))
            return false;
        FraySocket *socket = &wearer->slots[slot];
        int joint = overrides->slot_joints[slot];
        if (joint >= 0 && joint != socket->joint)
            socket->frame.origin = wearer->segments[joint].from;
        *socket = socket_at(
            wearer, joint >= 0 ? joint : socket->joint,
            affine_mul(socket->frame, affine_of(overrides->offsets[slot], quat_from_euler(overrides->eulers[slot]),
                                                overrides->scales[slot])));
    }
    return true;
}

static bool build(FrayWearer *wearer, const char *sockets, FrayError *error) {
    const FrayModel *model = wearer->model;
    if (model->bone_count == 0 || model->indices.count == 0)
        return fray_fail(error, "it has no skinned mesh, so it cannot wear anything: export it with its armature");
    if (model->joints.count > MAX_WEARER_BONES)
        return fray_fail(error, "a body has at most %d joints, and this has %zu", MAX_WEARER_BONES,
                         model->joints.count);
    if (!find_bones(wearer, error))
        return false;
    wearer->height_m = box_size(fray_model_box(model, wearer->rest)).y;
    wearer->unit_m = wearer->height_m > 600 ? 0.001f : wearer->height_m > 20 ? 0.01f : 1;
    Guess guess = fray_guess_rig(wearer);
    Overrides overrides = {wearer, .guess = &guess};
    for (int role = 0; role < FRAY_ROLES; role++)
        wearer->roles[role].joint = -1;
    for (FraySlot slot = 0; slot < FRAY_SLOTS; slot++) {
        overrides.slot_joints[slot] = -1;
        overrides.scales[slot] = v3(1, 1, 1);
    }
    if (sockets && !fray_entries_parse(sockets, read_override, &overrides, error))
        return fray_fail_at(error, "its sockets file");
    return (fabsf(v3_dot(guess.up, guess.front)) < 0.5f ||
            fray_fail(error, "its up and front must be different axes")) &&
           map_sockets(wearer, &guess, &overrides, error);
}

FrayWearer *fray_wearer_create(FrayModel *model, const char *name, const char *sockets, FrayError *error) {
    FrayWearer *wearer = model ? FRAY_NEW(FrayWearer, error) : NULL;
    if (!wearer) {
        fray_model_destroy(model);
        return NULL;
    }
    wearer->model = model;
    fray_text_copy(wearer->name, sizeof wearer->name, name);
    for (char *space; (space = strpbrk(wearer->name, " =:;#"));)
        *space = '_';
    if (build(wearer, sockets, error))
        return wearer;
    fray_wearer_destroy(wearer);
    return NULL;
}

FrayWearer *fray_wearer_load(const char *path, const char *sockets_path, const FrayNotes *notes, FrayError *error) {
    FrayPath beside, stem = fray_path_stem(path);
    fray_path_format(&beside, "%s/%s.sockets", fray_path_folder(path).text, stem.text);
    sockets_path = !sockets_path && fray_file_exists(beside.text) ? beside.text : sockets_path;
    char *sockets = sockets_path ? fray_text_load(sockets_path, FRAY_ITEM_MAX_BYTES, error) : NULL;
    FrayModel *model = sockets || !sockets_path ? fray_gltf_load(path, notes, error) : NULL;
    bool has_model = model;
    FrayWearer *wearer = fray_wearer_create(model, stem.text, sockets, error);
    if (has_model && !wearer)
        fray_fail_at(error, "%s", path);
    free(sockets);
    return wearer;
}

void fray_wearer_destroy(FrayWearer *wearer) {
    if (!wearer)
        return;
    fray_model_destroy(wearer->model);
    free(wearer->rest);
    free(wearer->segments);
    free(wearer);
}
