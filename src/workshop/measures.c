#include "workshop/measures.h"

#include "gear/gear.h"

static double rounded(float value) {
    return round(value * 1e6) / 1e6 + 0.0;
}

void json_add_vector(cJSON *object, const char *name, Vec3 vector) {
    cJSON_AddItemToObject(
        object, name, cJSON_CreateDoubleArray((double[]){rounded(vector.x), rounded(vector.y), rounded(vector.z)}, 3));
}

void json_add_box(cJSON *object, FrayBox box) {
    json_add_vector(object, "min", box_is_empty(box) ? v3(0, 0, 0) : box.low);
    json_add_vector(object, "max", box_is_empty(box) ? v3(0, 0, 0) : box.high);
}

static cJSON *add_entry(cJSON *list) {
    cJSON *entry = cJSON_CreateObject();
    return cJSON_AddItemToArray(list, entry) ? entry : (cJSON_Delete(entry), NULL);
}

static void add_axis(cJSON *report, const char *name, Vec3 direction) {
    int axis = v3_longest_axis(direction);
    cJSON_AddStringToObject(report, name, (char[]){v3_part(direction, axis) < 0 ? '-' : '+', "xyz"[axis], '\0'});
}

static int compare_floats(const void *a, const void *b) {
    return (*(const float *)a > *(const float *)b) - (*(const float *)a < *(const float *)b);
}

static void add_girth(cJSON *bone, const FrayWearer *wearer, int joint, float *radii) {
    FraySegment segment = wearer->segments[joint];
    size_t count = 0;
    FOR_EACH (const FrayModelVertex, vertex, wearer->model->vertices)
        if (heaviest_joint(vertex) == joint) {
            Vec3 point = wearer_point(wearer, vertex);
            radii[count++] = v3_distance(point, nearest_on_line(segment.from, segment.to, point));
        }
    if (count == 0)
        return;
    qsort(radii, count, sizeof *radii, compare_floats);
    cJSON *girth = cJSON_AddObjectToObject(bone, "girth");
    cJSON_AddNumberToObject(girth, "median", rounded(radii[count / 2]));
    cJSON_AddNumberToObject(girth, "p95", rounded(radii[count * 95 / 100]));
    cJSON_AddNumberToObject(girth, "max", rounded(radii[count - 1]));
}

/// A bone with no name goes by its number.
static cJSON *bone_name(const FrayWearer *wearer, int joint) {
    return joint < 0                                ? cJSON_CreateNull()
           : *fray_joint_name(wearer->model, joint) ? cJSON_CreateString(fray_joint_name(wearer->model, joint))
                                                    : cJSON_CreateNumber(joint);
}

bool probe_body(cJSON *report, const FrayWearer *wearer, bool has_girth, FrayError *error) {
    const FrayModel *model = wearer->model;
    float *radii = fray_allocate(model->vertices.count, sizeof *radii, error);
    if (!radii)
        return false;
    cJSON_AddStringToObject(report, "name", wearer->name);
    cJSON_AddNumberToObject(report, "unit", rounded(wearer->unit_m));
    cJSON_AddNumberToObject(report, "height", rounded(wearer->height_m));
    add_axis(report, "up", wearer->up);
    add_axis(report, "front", wearer->front);
    cJSON *roles = cJSON_AddObjectToObject(report, "roles"), *slots = cJSON_AddObjectToObject(report, "slots");
    cJSON *parts = cJSON_AddArrayToObject(report, "parts"), *clips = cJSON_AddArrayToObject(report, "clips"),
          *bones = cJSON_AddArrayToObject(report, "bones");
    for (FrayBoneRole role = 0; role < FRAY_ROLES; role++)
        cJSON_AddItemToObject(roles, fray_role_name(role), bone_name(wearer, wearer->roles[role].joint));
    for (FraySlot slot = 0; slot < FRAY_SLOTS; slot++)
        cJSON_AddItemToObject(slots, fray_slot_name(slot), bone_name(wearer, wearer->slots[slot].joint));
    FOR_EACH (const FrayModelPart, part, model->parts)
        cJSON_AddItemToArray(parts, cJSON_CreateString(part->name));
    FOR_EACH (const FrayAnimation, animation, model->animations)
        cJSON_AddItemToArray(clips, cJSON_CreateString(animation->name));
    for (int joint = 0; joint < (int)model->joints.count && model->joints.items[joint].is_bone; joint++) {
        cJSON *bone = add_entry(bones);
        cJSON_AddItemToObject(bone, "name", bone_name(wearer, joint));
        json_add_vector(bone, "from", wearer->segments[joint].from);
        json_add_vector(bone, "to", wearer->segments[joint].to);
        if (has_girth)
            add_girth(bone, wearer, joint, radii);
    }
    free(radii);
    return true;
}

bool probe_extents(cJSON *report, const FrayWearer *wearer, const char *groups, FrayError *error) {
    char group[512], name[FRAY_MODEL_NAME_SIZE];
    cJSON *extents = cJSON_AddObjectToObject(report, "extents");
    while (fray_text_next(&groups, ";", group, sizeof group)) {
        FrayBox box = EMPTY_BOX;
        for (const char *rest = group; fray_text_next(&rest, "+", name, sizeof name);) {
            int joint = fray_wearer_find(wearer, name, error);
            if (joint < 0)
                return false;
            FOR_EACH (const FrayModelVertex, vertex, wearer->model->vertices)
                if (heaviest_joint(vertex) == joint)
                    box_add(&box, wearer_point(wearer, vertex));
        }
        json_add_box(cJSON_AddObjectToObject(extents, group), box);
    }
    return true;
}

bool probe_frames(cJSON *report, const FrayWearer *wearer, const char *slots, FrayError *error) {
    char name[FRAY_NAME_SIZE];
    unsigned wanted = fray_text_equal(slots, "all") ? ~0u : 0;
    for (FraySlot slot; wanted != ~0u && fray_text_next(&slots, ",", name, sizeof name); wanted |= 1u << slot)
        if (!fray_slot_parse(name, &slot, error))
            return false;
    cJSON *frames = cJSON_AddObjectToObject(report, "frames");
    for (FraySlot slot = 0; slot < FRAY_SLOTS; slot++) {
        const FrayMatrix *frame = &wearer->slots[slot].frame;
        cJSON *entry = wanted >> slot & 1 && wearer->slots[slot].joint >= 0
                           ? cJSON_AddObjectToObject(frames, fray_slot_name(slot))
                           : NULL;
        for (int i = 0; entry && i < 4; i++)
            json_add_vector(entry, (const char *[]){"origin", "x", "y", "z"}[i],
                            (Vec3[]){frame->origin, frame->x, frame->y, frame->z}[i]);
    }
    return true;
}

static FrayBox section_at(const FrayModel *model, int axis, float at) {
    FrayBox box = EMPTY_BOX;
    for (size_t i = 0; i < model->indices.count; i++) {
        Vec3 a = model->vertices.items[model->indices.items[i]].point,
             b = model->vertices.items[model->indices.items[i % 3 == 2 ? i - 2 : i + 1]].point;
        float first = v3_part(a, axis) - at, second = v3_part(b, axis) - at;
        if ((first > 0) != (second > 0))
            box_add(&box, v3_lerp(a, b, first / (first - second)));
    }
    return box;
}

bool measure_piece(cJSON *report, const FrayModel *model, int slices, FrayError *error) {
    FrayBox box = fray_model_box(model, NULL);
    float *shares = fray_model_shares(model, model->joints.count, error);
    int axis = v3_longest_axis(box_size(box));
    if (!shares)
        return false;
    cJSON_AddNumberToObject(report, "triangles", (double)model->indices.count / 3);
    json_add_box(report, box);
    cJSON *joints = cJSON_AddObjectToObject(report, "shares"),
          *sections = slices ? cJSON_AddArrayToObject(report, "sections") : NULL;
    for (int i = 0; i < (int)model->joints.count; i++)
        if (shares[i] > 0)
            cJSON_AddNumberToObject(joints, fray_joint_name(model, i), round(shares[i] * 1e3) / 1e3);
    if (slices)
        cJSON_AddStringToObject(report, "axis", (char[]){"xyz"[axis], '\0'});
    for (int i = 0; i < slices; i++)
        json_add_box(add_entry(sections), section_at(model, axis,
                                                     lerp(v3_part(box.low, axis), v3_part(box.high, axis),
                                                          ((float)i + 0.5f) / (float)slices)));
    free(shares);
    return true;
}
