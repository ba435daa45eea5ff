// The .item file (GEAR-1, GEAR-4, GEAR-11).
#include "gear/gear.h"

#include "base/file.h"
#include "base/lines.h"

#include <stdio.h>
#include <string.h>

static const char *const scopes[] = {"", "piece", "sides", "bones"};
static const char *const pivots[] = {"usual", "head", "centroid"};

typedef enum Key { SLOT, MESH, KIND, WEAPON, ALPHA_TEST, TWO_SIDED, AUTOFIT, HIDES, DROP_MESH, DROP_HALF, FIT } Key;

typedef struct Reading {
    FrayItem *item;
    unsigned given; ///< A bit for each Key.
} Reading;

static FrayFitRow *exact_row(const FrayItem *item, const char *body, FrayFitScope scope, const char *target) {
    for (const FrayFitRow *row = item->rows; row < item->rows + item->row_count; row++)
        if (row->scope == scope && fray_text_equal(row->body, body) && fray_text_equal(row->target, target))
            return (FrayFitRow *)row;
    return NULL;
}

const FrayFitRow *fray_item_row(const FrayItem *item, const char *body, FrayFitScope scope, const char *target) {
    const FrayFitRow *own = exact_row(item, body, scope, target);
    return own ? own : exact_row(item, "*", scope, target);
}

bool fray_item_hides(const FrayItem *item, const char *part) {
    char pattern[FRAY_MODEL_NAME_SIZE];
    for (const char *rest = item->hides; fray_text_next(&rest, ",", pattern, sizeof pattern);)
        if (fray_text_matches(part, pattern))
            return true;
    return false;
}

static bool read_key(const char *key, FrayFitRow *row, FrayError *error) {
    char word[FRAY_MODEL_NAME_SIZE];
    int scope = FRAY_FIT_BASE - 1;
    if (!fray_text_next(&key, " \t", row->body, sizeof row->body))
        return fray_fail(error, "a fit row must name a body, or * for any");
    if (fray_text_next(&key, " \t", word, sizeof word) &&
        !fray_parse_choice(word, "what a row fits", scopes + 1, 3, sizeof *scopes, &scope, error))
        return false;
    row->scope = (FrayFitScope)(scope + 1);
    bool has_target = fray_text_next(&key, "=:;#", row->target, sizeof row->target);
    if (has_target != (row->scope >= FRAY_FIT_SIDES) ||
        (row->scope == FRAY_FIT_SIDES && !fray_text_equal(row->target, "left") &&
         !fray_text_equal(row->target, "right")))
        return fray_fail(error,
                         "after the body, a row may say: piece, sides left, sides right, or bones and a bone's name");
    return true;
}

static bool read_channel(char *word, FrayFitRow *row, FrayError *error) {
    static const char *const names[] = {"scale", "offset", "euler", "pivot", "mirror"};
    char *equals = strchr(word, '=');
    const char *value = equals ? equals + 1 : "";
    int channel, pivot = FRAY_PIVOT_POINT;
    if (equals)
        *equals = '\0';
    if (!fray_parse_choice(word, "a channel, written as in offset=0,0.1,0,", names, COUNT_OF(names), sizeof *names,
                           &channel, error))
        return false;
    switch (channel) {
    case 0:
        return fray_parse_vector(value, word, 1000, true, &row->scale, error) &&
               (min_float(min_float(row->scale.x, row->scale.y), row->scale.z) >= 1e-3f ||
                fray_fail(error, "scale must be from 0.001 to 1000"));
    case 1:
    case 2:
        return fray_parse_vector(value, word, 720, false, channel == 1 ? &row->offset : &row->euler, error);
    case 3:
        if (!fray_parse_choice(value, "", pivots, COUNT_OF(pivots), sizeof *pivots, &pivot, NULL) &&
            !fray_parse_vector(value, "a pivot that is not head or centroid", 100, false, &row->point, error))
            return false;
        row->pivot = (FrayPivot)pivot;
        return true;
    default:
        return fray_parse_bool(equals ? value : "on", word, &row->mirrors, error);
    }
}

bool fray_item_set_row(FrayItem *item, const char *key, const char *channels, FrayError *error) {
    FrayFitRow row = {.scale = {1, 1, 1}};
    char word[FRAY_LINE_SIZE];
    if (!read_key(key, &row, error))
        return false;
    FrayFitRow *old = exact_row(item, row.body, row.scope, row.target);
    row = old ? *old : row;
    while (fray_text_next(&channels, " \t", word, sizeof word)) {
        for (size_t used; (used = strlen(word)) && used < sizeof word - 1 && word[used - 1] == ',' && *channels;)
            fray_text_next(&channels, " \t", word + used, sizeof word - used);
        if (!read_channel(word, &row, error))
            return false;
    }
    if (!old && item->row_count == FRAY_MAX_FIT_ROWS)
        return fray_fail(error, "an item has at most %d fit rows", FRAY_MAX_FIT_ROWS);
    *(old ? old : &item->rows[item->row_count++]) = row;
    return true;
}

static bool read_path(const FrayEntry *entry, char *path, FrayError *error) {
    fray_text_copy(path, FRAY_ITEM_TEXT_SIZE, entry->value);
    for (char *slash; (slash = strchr(path, '\\'));)
        *slash = '/';
    return (*path && *path != '/' && !strstr(path, "../") && !strchr(path, ':')) ||
           fray_fail(error, "%s must name a file in the item's own folder, or below it", entry->name);
}

static bool read_setting(void *context, const FrayEntry *entry, FrayError *error) {
    static const char *const keys[] = {"slot",    "mesh",  "kind",      "weapon",    "alpha_test", "two_sided",
                                       "autofit", "hides", "drop_mesh", "drop_half", "fit"};
    static const char *const kinds[FRAY_GEAR_KINDS] = {"rigid", "weighted", "wing"};
    Reading *reading = context;
    FrayItem *item = reading->item;
    char first[FRAY_LINE_SIZE];
    const char *rest = entry->name;
    int key, kind;
    fray_text_next(&rest, " \t", first, sizeof first);
    if (!fray_parse_choice(fray_text_equal(first, "fit") ? first : entry->name, "the setting", keys, COUNT_OF(keys),
                           sizeof *keys, &key, error))
        return false;
    reading->given |= 1u << key;
    switch ((Key)key) {
    case SLOT:
        return fray_slot_parse(entry->value, &item->slot, error);
    case MESH:
    case DROP_MESH:
        return read_path(entry, key == MESH ? item->mesh : item->drop_mesh, error);
    case KIND:
        if (!fray_parse_choice(entry->value, "kind", kinds, COUNT_OF(kinds), sizeof *kinds, &kind, error))
            return false;
        item->kind = (FrayGearKind)kind;
        return true;
    case WEAPON:
    case HIDES:
        fray_text_copy(key == WEAPON ? item->weapon : item->hides,
                       key == WEAPON ? sizeof item->weapon : sizeof item->hides, entry->value);
        return true;
    case DROP_HALF:
        return fray_parse_vector(entry->value, entry->name, 4, true, &item->drop_half_m, error);
    case FIT:
        return fray_item_set_row(item, *rest ? rest : "*", entry->value, error);
    default:
        return fray_parse_bool(entry->value, entry->name,
                               key == ALPHA_TEST  ? &item->alpha_test
                               : key == TWO_SIDED ? &item->two_sided
                                                  : &item->autofits,
                               error);
    }
}

bool fray_item_parse(const char *text, FrayItem *item, const FrayNotes *notes, FrayError *error) {
    Reading reading = {item, 0};
    memset(item, 0, sizeof *item);
    if (!fray_entries_parse(text, read_setting, &reading, error))
        return false;
    if (~reading.given & (1u << SLOT | 1u << MESH | 1u << KIND))
        return fray_fail(error, "it needs a line for each of slot, mesh and kind, such as: %s",
                         !(reading.given & 1u << SLOT)   ? "slot = mainhand"
                         : !(reading.given & 1u << MESH) ? "mesh = axe.glb"
                                                         : "kind = rigid");
    item->slot = item->slot == FRAY_SLOT_RING2 ? FRAY_SLOT_RING1 : item->slot;
    if (is_on_hips(item->slot) && item->kind != FRAY_GEAR_WEIGHTED)
        return fray_fail(
            error, "an item for the %s must be weighted, or it would not follow the legs: fit it with --on and --limb",
            fray_slot_name(item->slot));
    if (item->kind == FRAY_GEAR_WING && item->slot != FRAY_SLOT_BACK)
        return fray_fail(error, "a wing goes in the slot back, and never in %s", fray_slot_name(item->slot));
    if (*item->weapon && item->slot != FRAY_SLOT_MAINHAND)
        return fray_fail(error, "only an item for the mainhand can be a weapon");
    if (item->autofits && item->kind != FRAY_GEAR_RIGID)
        return fray_fail(error, "autofit is for rigid items");
    for (const FrayFitRow *row = item->rows; item->kind != FRAY_GEAR_WEIGHTED && row < item->rows + item->row_count;
         row++)
        if (row->scope != FRAY_FIT_BASE)
            fray_note(notes, "its \"%s\" row is ignored, since only a weighted item has such rows", scopes[row->scope]);
    return true;
}

bool fray_item_load(const char *path, FrayItem *item, const FrayNotes *notes, FrayError *error) {
    char *text = fray_text_load(path, FRAY_ITEM_MAX_BYTES, error);
    bool is_read =
        text && (fray_item_parse(text, item, &(FrayNotes){fray_note_at, &(FrayNotePlace){path, notes}}, error) ||
                 fray_fail_at(error, "%s", path));
    if (is_read)
        fray_text_copy(item->name, sizeof item->name, fray_path_stem(path).text);
    free(text);
    return is_read;
}

static bool append_row(FrayBytes *out, const FrayFitRow *row) {
    Vec3 s = row->scale, o = row->offset, e = row->euler;
    bool has_room = fray_bytes_print(out, "fit %s%s%s%s%s = scale=%.4g", row->body, row->scope ? " " : "",
                                     scopes[row->scope], *row->target ? " " : "", row->target, s.x) &&
                    ((s.x == s.y && s.x == s.z) || fray_bytes_print(out, ",%.4g,%.4g", s.y, s.z)) &&
                    fray_bytes_print(out, " offset=%.4g,%.4g,%.4g euler=%.4g,%.4g,%.4g", o.x, o.y, o.z, e.x, e.y, e.z);
    if (row->pivot == FRAY_PIVOT_POINT)
        has_room = has_room && fray_bytes_print(out, " pivot=%.4g,%.4g,%.4g", row->point.x, row->point.y, row->point.z);
    else if (row->pivot != FRAY_PIVOT_USUAL)
        has_room = has_room && fray_bytes_print(out, " pivot=%s", pivots[row->pivot]);
    return has_room && fray_bytes_print(out, "%s\n", row->mirrors ? " mirror" : "");
}

static bool append_settings(FrayBytes *out, const FrayItem *item) {
    Vec3 half = item->drop_half_m;
    return fray_bytes_print(out, "version = 1\nslot = %s\nmesh = \"%s\"\nkind = %s\n%s%s%s", fray_slot_name(item->slot),
                            item->mesh, fray_gear_kind_name(item->kind), item->alpha_test ? "alpha_test = on\n" : "",
                            item->two_sided ? "two_sided = on\n" : "", item->autofits ? "autofit = on\n" : "") &&
           (!*item->weapon || fray_bytes_print(out, "weapon = %s\n", item->weapon)) &&
           (!*item->hides || fray_bytes_print(out, "hides = %s\n", item->hides)) &&
           (!*item->drop_mesh || fray_bytes_print(out, "drop_mesh = \"%s\"\n", item->drop_mesh)) &&
           (v3_length(half) == 0 || fray_bytes_print(out, "drop_half = %g,%g,%g\n", half.x, half.y, half.z));
}

static bool append_all_but_rows(FrayBytes *out, const char *text) {
    bool has_room = true;
    while (has_room && *text) {
        size_t length = strcspn(text, "\n");
        FrayEntry entry;
        if (!fray_entry_parse(text, length, &entry, NULL) ||
            !(fray_text_equal(entry.name, "fit") || fray_text_matches(entry.name, "fit *")))
            has_room = fray_bytes_append(out, text, length) && fray_bytes_append(out, "\n", 1);
        text += length + (text[length] == '\n');
    }
    return has_room;
}

bool fray_item_save(const char *path, const FrayItem *item, FrayError *error) {
    char *old = fray_file_exists(path) ? fray_text_load(path, FRAY_ITEM_MAX_BYTES, error) : NULL;
    if (!old && fray_file_exists(path))
        return false;
    FrayBytes out = {0};
    FrayItem check;
    bool has_room = old ? append_all_but_rows(&out, old) : append_settings(&out, item);
    for (int i = 0; has_room && i < item->row_count; i++)
        has_room = append_row(&out, &item->rows[i]);
    bool is_saved = ((has_room && fray_bytes_append(&out, "", 1)) || fray_fail_memory(error)) &&
                    (fray_item_parse((const char *)out.items, &check, NULL, error) ||
                     fray_fail_at(error, "%s was left as it is", path)) &&
                    fray_file_write(path, out.items, out.count - 1, error);
    free(old);
    fray_bytes_free(&out);
    return is_saved;
}
