// A .body file as a whole: its version, what it takes from its base, and its sections.
#include "body/doll/doll.h"

#include "base/text.h"

#include <string.h>
#include <xxhash.h>

enum { MAX_ENTRIES = 128 };

static const char *const sections[] = {"bones", "parts", "garments", "clips"};

/// It keeps the place of the one that it replaces, since bones must follow their parents.
static bool put(cJSON *object, const cJSON *value) {
    cJSON *copy = cJSON_Duplicate(value, true), *old = cJSON_GetObjectItem(object, value->string);
    if (copy && (old ? cJSON_ReplaceItemViaPointer(object, old, copy) : cJSON_AddItemToArray(object, copy)))
        return true;
    cJSON_Delete(copy);
    return false;
}

/// An entry with the name of one in the base changes only the fields that it gives; and null removes it.
static bool merge(cJSON *base, const cJSON *section) {
    for (const cJSON *entry = section->child; entry; entry = entry->next) {
        cJSON *old = cJSON_GetObjectItem(base, entry->string);
        bool amends = cJSON_IsObject(old) && cJSON_IsObject(entry);
        if (cJSON_IsNull(entry))
            cJSON_DeleteItemFromObject(base, entry->string);
        else if (!amends && !put(base, entry))
            return false;
        for (const cJSON *field = amends ? entry->child : NULL; field; field = field->next)
            if (!put(old, field))
                return false;
    }
    return true;
}

static bool check(const cJSON *root, FrayError *error) {
    if (cJSON_GetNumberValue(cJSON_GetObjectItem(root, "version")) != FRAY_DOLL_VERSION)
        return fray_fail(error, "it needs \"version\": %d, which is the one that this Fray reads", FRAY_DOLL_VERSION);
    if (fray_fields_of(root, " version name based bones parts garments clips ", error).failed)
        return false;
    for (int i = 0; i < COUNT_OF(sections); i++) {
        const cJSON *section = cJSON_GetObjectItem(root, sections[i]);
        if (section && (!cJSON_IsObject(section) || cJSON_GetArraySize(section) > MAX_ENTRIES))
            return fray_fail(error, "\"%s\" must be an object with up to %d entries", sections[i], MAX_ENTRIES);
        for (const cJSON *entry = section ? section->child : NULL; entry; entry = entry->next)
            if (!*entry->string || strlen(entry->string) >= FRAY_NAME_SIZE - 1 ||
                cJSON_GetArraySize(entry) > MAX_ENTRIES)
                return fray_fail(error, "in \"%s\", \"%.40s\" needs a name of 1 to %d bytes, and at most %d fields",
                                 sections[i], entry->string, FRAY_NAME_SIZE - 2, MAX_ENTRIES);
    }
    return true;
}

static cJSON *open_base(const cJSON *own, const char *base, FrayError *error) {
    Fields fields = {own, error, false};
    bool is_based = fray_field_flag(&fields, "based");
    if (is_based && !base)
        fray_fields_fail(&fields, "based", "is true, but there is no body to build on");
    cJSON *root = fields.failed ? NULL : fray_json_parse(is_based ? base : "{\"version\": 1}", error);
    if (root && check(root, error))
        return root;
    cJSON_Delete(root);
    return NULL;
}

static bool gather(cJSON *whole, const cJSON *own, uint32_t *hash) {
    for (int i = 0; i < COUNT_OF(sections); i++) {
        const cJSON *section = cJSON_GetObjectItem(own, sections[i]);
        cJSON *into = cJSON_GetObjectItem(whole, sections[i]);
        if (!(into || (into = cJSON_AddObjectToObject(whole, sections[i]))) || (section && !merge(into, section)))
            return false;
    }
    char *text = cJSON_PrintUnformatted(whole);
    bool is_printed = text;
    *hash = text ? XXH32(text, strlen(text), 0) : 0;
    cJSON_free(text);
    return is_printed;
}

static bool build(Doll *doll, const cJSON *whole, FrayError *error) {
    Trunk trunk = {0};
    if (!fray_doll_read_bones(doll, cJSON_GetObjectItem(whole, "bones"), error) ||
        !fray_doll_read_parts(doll, cJSON_GetObjectItem(whole, "parts"), &trunk, error) ||
        !fray_doll_read_garments(doll, cJSON_GetObjectItem(whole, "garments"), &trunk, error) ||
        !fray_doll_read_clips(doll, cJSON_GetObjectItem(whole, "clips"), error))
        return false;
    FrayDoll *shown = &doll->doll;
    shown->index_count = (int)doll->indices.count;
    if (!fray_doll_add_coil(doll, &trunk, error))
        return false;
    shown->coil_index_count = (int)doll->indices.count - shown->index_count;
    shown->coarse_index_count = (int)doll->coarse.count;
    if (!fray_list_reserve(&doll->indices, doll->coarse.count))
        return fray_fail_memory(error);
    for (size_t i = 0; i < doll->coarse.count; i++)
        doll->indices.items[doll->indices.count++] = doll->coarse.items[i];
    shown->height_m = trunk.hoops[trunk.count - 1].centre.y;
    shown->vertices = doll->vertices.items;
    shown->vertex_count = (int)doll->vertices.count;
    shown->indices = doll->indices.items;
    shown->flesh_count = (int)doll->flesh.count;
    return true;
}

FrayDoll *fray_doll_parse(const char *text, const char *base, FrayError *error) {
    cJSON *own = fray_json_parse(text, error), *whole = own && check(own, error) ? open_base(own, base, error) : NULL;
    Doll *doll = whole ? FRAY_NEW(Doll, error) : NULL;
    bool is_read =
        doll && (gather(whole, own, &doll->doll.hash) || fray_fail_memory(error)) && build(doll, whole, error);
    const char *name = cJSON_GetStringValue(cJSON_GetObjectItem(own, "name"));
    if (is_read)
        fray_text_copy(doll->doll.name, sizeof doll->doll.name, name ? name : "");
    else
        fray_doll_destroy((FrayDoll *)doll);
    cJSON_Delete(own);
    cJSON_Delete(whole);
    return is_read ? &doll->doll : NULL;
}

FrayDoll *fray_doll_load(const char *path, const char *base, FrayError *error) {
    char *text = fray_text_load(path, FRAY_DOLL_MAX_BYTES, error);
    FrayDoll *doll = text ? fray_doll_parse(text, base, error) : NULL;
    if (text && !doll)
        fray_fail_at(error, "%s", path);
    free(text);
    return doll;
}

void fray_doll_destroy(FrayDoll *doll) {
    Doll *inside = (Doll *)doll;
    if (!inside)
        return;
    free(inside->clips.items);
    free(inside->frames.items);
    free(inside->vertices.items);
    free(inside->indices.items);
    free(inside->coarse.items);
    free(inside->flesh.items);
    free(inside->wedges.items);
    free(inside->knots.items);
    free(inside);
}
