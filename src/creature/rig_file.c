// Reading a rig file. See docs/creatures.md.
#include "creature/creature.h"

#include "base/text.h"
#include "body/doll/doll.h"
#include "formats/codecs.h"

#include <string.h>

enum { VERSION = 1 };

static bool read_choice(const cJSON *root, const char *key, const char *const *names, int count, int *choice,
                        FrayError *error) {
    const cJSON *value = cJSON_GetObjectItem(root, key);
    return !value || fray_parse_choice(cJSON_IsString(value) ? value->valuestring : "", key, names, count,
                                       sizeof *names, choice, error);
}

/// From MagicaVoxel's axes to ours.
static bool read_point(const cJSON *bone, const char *key, FrayCell size, Vec3 *point, FrayError *error) {
    const cJSON *list = cJSON_GetObjectItem(bone, key);
    float numbers[3];
    for (int i = 0; i < 3; i++) {
        double number = cJSON_GetNumberValue(cJSON_GetArrayItem(list, i));
        if (!cJSON_IsArray(list) || cJSON_GetArraySize(list) != 3 || !(fabs(number) <= 2 * FRAY_CREATURE_MAX_SIDE))
            return fray_fail(error, "\"%s\" must be three numbers, each within %d of zero", key,
                             2 * FRAY_CREATURE_MAX_SIDE);
        numbers[i] = (float)number;
    }
    *point = v3(numbers[0], numbers[2], (float)size.z - numbers[1]);
    return true;
}

static bool read_bone(const cJSON *bone, FrayCell size, FraySkeleton *skeleton, FrayError *error) {
    const char *name = cJSON_GetStringValue(cJSON_GetObjectItem(bone, "name")),
               *parent = cJSON_GetStringValue(cJSON_GetObjectItem(bone, "parent"));
    const cJSON *radius = cJSON_GetObjectItem(bone, "radius");
    Vec3 from, to;
    if (fray_fields_of(bone, " name parent from to radius limb ", error).failed)
        return false;
    if (!name || !*name || strlen(name) >= FRAY_NAME_SIZE)
        return fray_fail(error, "it needs a \"name\" of 1 to %d bytes", FRAY_NAME_SIZE - 1);
    if (fray_skeleton_find(skeleton, name) >= 0)
        return fray_fail(error, "the name \"%s\" is taken", name);
    if (parent && fray_skeleton_find(skeleton, parent) < 0)
        return fray_fail(error, "its \"parent\" is \"%s\", but no bone before it has that name", parent);
    if (!parent && skeleton->count)
        return fray_fail(error, "every bone but the first needs a \"parent\" that comes before it");
    if (radius && !(cJSON_GetNumberValue(radius) >= 0.1 && cJSON_GetNumberValue(radius) <= FRAY_CREATURE_MAX_SIDE))
        return fray_fail(error, "\"radius\" must be from 0.1 to %d", FRAY_CREATURE_MAX_SIDE);
    if (!read_point(bone, "from", size, &from, error) || !read_point(bone, "to", size, &to, error))
        return false;
    fray_skeleton_add(skeleton, name, parent, from, to, radius ? (float)radius->valuedouble : 1,
                      cJSON_IsTrue(cJSON_GetObjectItem(bone, "limb")));
    return true;
}

static bool read_rig(const cJSON *root, FrayCell size, RigFile *file, FrayError *error) {
    static const char *const gaits[] = {"quadruped", "biped"}, *const facings[] = {"+y", "+x", "-y", "-x"};
    const cJSON *bones = cJSON_GetObjectItem(root, "bones");
    int gait = 0;
    if (cJSON_GetNumberValue(cJSON_GetObjectItem(root, "version")) != VERSION)
        return fray_fail(error, "it needs \"version\": %d, which is the one that this Fray reads", VERSION);
    if (fray_fields_of(root, " version gait facing bones ", error).failed)
        return false;
    file->quarter_turns = 2;
    if (!read_choice(root, "gait", gaits, COUNT_OF(gaits), &gait, error) ||
        !read_choice(root, "facing", facings, COUNT_OF(facings), &file->quarter_turns, error))
        return false;
    file->gait = gait ? FRAY_GAIT_BIPED : FRAY_GAIT_QUADRUPED;
    if (bones && (!cJSON_IsArray(bones) || !bones->child || cJSON_GetArraySize(bones) > FRAY_CREATURE_MAX_BONES))
        return fray_fail(error, "\"bones\" must be a list of 1 to %d", FRAY_CREATURE_MAX_BONES);
    for (const cJSON *bone = bones ? bones->child : NULL; bone; bone = bone->next)
        if (!read_bone(bone, size, &file->skeleton, error))
            return fray_fail_at(error, "bone %d", file->skeleton.count + 1);
    return true;
}

bool fray_rig_file_read(const char *text, FrayCell size, RigFile *file, FrayError *error) {
    cJSON *root = fray_json_parse(text, error);
    *file = (RigFile){0};
    bool is_read = root && read_rig(root, size, file, error);
    cJSON_Delete(root);
    return is_read || fray_fail_at(error, "its rig");
}
