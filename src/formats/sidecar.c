// A map's info to and from the keys of SpadesX's .json and pyspades' .txt. Their x, y, z is our x, z, 63 - y.
#include "formats/codecs.h"

#include "base/maths.h"
#include "base/text.h"

#include <stdio.h>

enum { LONE_SPAWN_RADIUS = 8 };

static const struct TeamKeys {
    const char *start, *end, *flag, *points;
} team_keys[FRAY_MAP_TEAMS] = {
    {"team1_start", "team1_end", "team1_flag", "spawn_locations_blue"},
    {"team2_start", "team2_end", "team2_flag", "spawn_locations_green"},
};

/// The last value given for a key, in any letter case; NULL if there is none.
static const cJSON *find(const cJSON *object, const char *key) {
    const cJSON *found = NULL;
    for (const cJSON *item = cJSON_IsObject(object) ? object->child : NULL; item; item = item->next)
        if (fray_text_equal(item->string, key))
            found = cJSON_IsNull(item) ? NULL : item;
    return found;
}

/// Takes a string, or a list of them as some maps give their authors.
static bool read_text(const cJSON *root, const char *key, char *out, size_t size, FrayError *error) {
    const cJSON *value = find(root, key);
    if (!value)
        return true;
    char joined[1024] = "";
    size_t used = 0;
    bool is_list = cJSON_IsArray(value);
    for (const cJSON *item = is_list ? value->child : value; item; item = is_list ? item->next : NULL) {
        const char *comma = used ? ", " : "";
        if (cJSON_IsString(item))
            used += (size_t)snprintf(joined + used, sizeof joined - used, "%s%s", comma, item->valuestring);
        else if (cJSON_IsNumber(item))
            used += (size_t)snprintf(joined + used, sizeof joined - used, "%s%g", comma, item->valuedouble);
        else
            return fray_fail(error, "%s must be text", key);
        if (used >= sizeof joined)
            break;
    }
    fray_text_copy(out, size, joined);
    return true;
}

/// Reads a list of two or three numbers, and returns how many; 0 for anything else.
static int read_numbers(const cJSON *list, int out[3]) {
    int count = 0;
    for (const cJSON *item = list && cJSON_IsArray(list) ? list->child : NULL; item; item = item->next) {
        if (count == 3 || !cJSON_IsNumber(item) || !(fabs(item->valuedouble) < 1e6))
            return 0;
        out[count++] = (int)floor(item->valuedouble);
    }
    return count >= 2 ? count : 0;
}

static bool read_point(const cJSON *list, const char *key, FrayCell *cell, FrayError *error) {
    int at[3];
    int count = read_numbers(list, at);
    if (count == 0)
        return fray_fail(error, "%s must be a point: [x, y] or [x, y, z]", key);
    if (min_int(at[0], at[1]) < 0 || max_int(at[0], at[1]) > FRAY_MAP_SIDE)
        return fray_fail(error, "%s (%d, %d) is outside the map: x and y must be from 0 to 512", key, at[0], at[1]);
    int y = count == 3 ? clamp_int(FRAY_VXL_HEIGHT - 1 - at[2], 0, FRAY_GRID_HEIGHT) : -1;
    *cell = (FrayCell){min_int(at[0], FRAY_MAP_SIDE - 1), y, min_int(at[1], FRAY_MAP_SIDE - 1)};
    return true;
}

static FrayZone zone_between(FrayCell a, FrayCell b, int margin) {
    const int last = FRAY_MAP_SIDE - 1;
    return (FrayZone){max_int(min_int(a.x, b.x) - margin, 0), max_int(min_int(a.z, b.z) - margin, 0),
                      min_int(max_int(a.x, b.x) + margin, last), min_int(max_int(a.z, b.z) + margin, last)};
}

static bool read_team(const cJSON *root, const struct TeamKeys *keys, FrayMapTeam *team, FrayError *error) {
    const cJSON *start = find(root, keys->start), *end = find(root, keys->end);
    const cJSON *points = find(root, keys->points), *flag = find(root, keys->flag);
    FrayCell a, b;
    if (start || end) {
        if (!read_point(start, keys->start, &a, error) || !read_point(end, keys->end, &b, error))
            return false;
        team->spawn = zone_between(a, b, 0);
        team->has_spawn = true;
    } else if (points && points->child) {
        if (!read_point(points->child, keys->points, &a, error))
            return false;
        team->spawn = zone_between(a, a, LONE_SPAWN_RADIUS);
        team->has_spawn = true;
    }
    team->has_flag = team->has_flag || flag;
    return !flag || read_point(flag, keys->flag, &team->flag, error);
}

static bool read_haze(const cJSON *root, FrayMapInfo *info, FrayError *error) {
    const cJSON *fog = find(root, "fog_color");
    fog = fog ? fog : find(root, "fog");
    if (!fog)
        return true;
    int rgb[3];
    if (read_numbers(fog, rgb) != 3 || (rgb[0] | rgb[1] | rgb[2]) & ~255)
        return fray_fail(error, "%s must be red, green and blue, each from 0 to 255", fog->string);
    info->haze = (uint32_t)(rgb[0] << 16 | rgb[1] << 8 | rgb[2]);
    info->has_haze = true;
    return true;
}

static bool read_sea(const cJSON *root, FrayMapInfo *info, FrayError *error) {
    const cJSON *damage = find(root, "water_damage");
    damage = damage ? damage : find(find(root, "extensions"), "water_damage");
    if (!damage)
        return true;
    info->toxic_sea = cJSON_IsTrue(damage) || (cJSON_IsNumber(damage) && damage->valuedouble > 0);
    return cJSON_IsBool(damage) || cJSON_IsNumber(damage) || fray_fail(error, "water_damage must be a number");
}

/// Reads and deletes a tree of values.
static bool read_values(cJSON *root, FrayMapInfo *info, FrayError *error) {
    bool read = (cJSON_IsObject(root) || fray_fail(error, "it must be one object, in { and }")) &&
                read_text(root, "name", info->name, sizeof info->name, error) &&
                read_text(root, "author", info->author, sizeof info->author, error) &&
                read_text(root, "description", info->description, sizeof info->description, error) &&
                read_team(root, &team_keys[0], &info->teams[0], error) &&
                read_team(root, &team_keys[1], &info->teams[1], error) && read_haze(root, info, error) &&
                read_sea(root, info, error);
    cJSON_Delete(root);
    return read;
}

bool fray_sidecar_read_json(const char *text, FrayMapInfo *info, FrayError *error) {
    cJSON *root = fray_json_parse(text, error);
    return root && read_values(root, info, error);
}

bool fray_sidecar_read_python(const char *text, FrayMapInfo *info, FrayError *error) {
    cJSON *root = fray_python_literals(text, error);
    return root && read_values(root, info, error);
}

static bool write_numbers(cJSON *root, const char *key, const int *numbers, int count) {
    cJSON *list = cJSON_CreateIntArray(numbers, count);
    if (cJSON_AddItemToObject(root, key, list))
        return true;
    cJSON_Delete(list);
    return false;
}

static bool write_text(cJSON *root, const char *key, const char *text) {
    return !*text || cJSON_AddStringToObject(root, key, text);
}

static bool write_team(cJSON *root, const struct TeamKeys *keys, const FrayMapTeam *team) {
    int flag[] = {team->flag.x, team->flag.z, FRAY_VXL_HEIGHT - 1 - team->flag.y};
    return (!team->has_spawn || (write_numbers(root, keys->start, (int[]){team->spawn.x0, team->spawn.z0}, 2) &&
                                 write_numbers(root, keys->end, (int[]){team->spawn.x1, team->spawn.z1}, 2))) &&
           (!team->has_flag || write_numbers(root, keys->flag, flag, team->flag.y < 0 ? 2 : 3));
}

char *fray_sidecar_write_json(const FrayMapInfo *info) {
    cJSON *root = cJSON_CreateObject();
    int haze[] = {(int)(info->haze >> 16 & 255), (int)(info->haze >> 8 & 255), (int)(info->haze & 255)};
    bool written = write_text(root, "name", info->name) && write_text(root, "author", info->author) &&
                   write_text(root, "description", info->description) &&
                   write_team(root, &team_keys[0], &info->teams[0]) &&
                   write_team(root, &team_keys[1], &info->teams[1]) &&
                   (!info->has_haze || write_numbers(root, "fog_color", haze, 3)) &&
                   (!info->toxic_sea || cJSON_AddNumberToObject(root, "water_damage", 10));
    char *json = written ? cJSON_Print(root) : NULL;
    cJSON_Delete(root);
    return json;
}
