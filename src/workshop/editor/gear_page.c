// The fit panel (GEAR-31). On the desk an item is the rows that have been changed, each as its line's text.
#include "workshop/editor/editor.h"

#include <stdio.h>
#include <string.h>

static const char *const scopes[] = {"", "piece", "sides", "bones"};

/// A built-in item has no path until it is saved, and then keeps the name that it had.
static Tailored *tailored_of(const Workshop *workshop, const Gear *gear) {
    FOR_EACH (Tailored, tailored, workshop->tailoring.items)
        if (tailored->gear == gear)
            return tailored;
    return NULL;
}

static Tailored *put_on_desk(Workshop *workshop, Gear *gear, FrayError *error) {
    Tailoring *tailoring = &workshop->tailoring;
    Tailored *known = tailored_of(workshop, gear);
    if (known)
        return known;
    if (!fray_list_push(&tailoring->items, (Tailored){gear, gear->path, gear->item})) {
        fray_fail_memory(error);
        return NULL;
    }
    Tailored *tailored = &tailoring->items.items[tailoring->items.count - 1];
    if (!*gear->path.text)
        fray_path_format(&tailored->name, ITEM "%s", gear->item.name);
    return desk_open(&workshop->desk, tailored->name.text, cJSON_CreateObject(), error) ? tailored : NULL;
}

bool gear_open(Workshop *workshop, const char *name, FrayError *error) {
    Armoury *armoury = workshop->armoury;
    Gear *gear = fray_text_ends_with(name, ".item") ? NULL : armoury_find(armoury, name + strlen(ITEM), error);
    if (fray_text_ends_with(name, ".item")) {
        const Tailored *rival = tailored_of(workshop, armoury_find(armoury, fray_path_stem(name).text, NULL));
        if (rival && strcmp(rival->gear->path.text, name) != 0)
            return fray_fail(error, "%s: another item of that name is being fitted", name);
        gear = rival ? rival->gear : armoury_load(armoury, name, error);
    }
    if (!gear || !put_on_desk(workshop, gear, error))
        return false;
    for (size_t i = 0; i < armoury->gears.count; i++)
        workshop->tailoring.gear = armoury->gears.items[i] == gear ? (int)i : workshop->tailoring.gear;
    workshop->place.page = PAGE_GEAR;
    return true;
}

void gear_follow(Workshop *workshop) {
    FrayError error;
    FOR_EACH (Tailored, tailored, workshop->tailoring.items) {
        const cJSON *rows = desk_file(&workshop->desk, tailored->name.text);
        tailored->gear->item = tailored->original;
        for (const cJSON *row = rows ? rows->child : NULL; row; row = row->next)
            if (!fray_item_set_row(&tailored->gear->item, row->string, cJSON_IsString(row) ? row->valuestring : "?",
                                   &error))
                workshop_warn(workshop, &error);
        armoury_refit(workshop->armoury, tailored->gear);
    }
}

/// A built-in item is written to the mods folder, where it takes the place of the game's.
bool gear_save_rows(Workshop *workshop, const char *name, FrayPath *written, FrayError *error) {
    const char *folder = workshop->def.mods_folder.text;
    gear_follow(workshop);
    FOR_EACH (Tailored, tailored, workshop->tailoring.items) {
        Gear *gear = tailored->gear;
        FrayPath mesh;
        if (strcmp(tailored->name.text, name) != 0)
            continue;
        *written = gear->path;
        if (!*gear->path.text) {
            fray_path_format(written, "%s/%s.item", folder, gear->item.name);
            fray_path_format(&mesh, "%s/%s", folder, gear->item.mesh);
            if (!fray_folder_create(folder, error) ||
                !(fray_file_exists(mesh.text) || fray_glb_save(mesh.text, gear->source->model, error)))
                return false;
        }
        return fray_item_save(written->text, &gear->item, error);
    }
    return fray_fail(error, "%s: it is not being fitted", name);
}

static void change_row(Workshop *workshop, Gear *gear, const FrayFitRow *row) {
    char key[3 * FRAY_MODEL_NAME_SIZE], channels[200];
    FrayError error;
    FrayItem trial = gear->item;
    Vec3 s = row->scale, o = row->offset, e = row->euler;
    snprintf(key, sizeof key, "%s %s %s", row->body, scopes[row->scope], row->target);
    snprintf(channels, sizeof channels, "scale=%.4g,%.4g,%.4g offset=%.4g,%.4g,%.4g euler=%.4g,%.4g,%.4g mirror=%s",
             s.x, s.y, s.z, o.x, o.y, o.z, e.x, e.y, e.z, row->mirrors ? "on" : "off");
    const Tailored *tailored =
        fray_item_set_row(&trial, key, channels, &error) ? put_on_desk(workshop, gear, &error) : NULL;
    cJSON *rows = tailored ? cJSON_Duplicate(desk_file(&workshop->desk, tailored->name.text), true) : NULL;
    json_put(rows, key, cJSON_CreateString(channels));
    if (!tailored || !desk_change(&workshop->desk, tailored->name.text, rows, &error))
        workshop_warn(workshop, &error);
}

/// A weighted piece has rows for all of it, each side, and each of its bones.
static void choose_row(Workshop *workshop, Rect *area, const Gear *gear, FrayFitRow *row) {
    enum { FIRST_SIDE = 2, FIRST_BONE = 4 };
    Tailoring *tailoring = &workshop->tailoring;
    const FrayModel *model = gear->source->model;
    const Wearer *wearer = subject_wearer(workshop->subject);
    int count = gear->item.kind == FRAY_GEAR_WEIGHTED ? FIRST_BONE + (int)model->joints.count : 1,
        at = tailoring->row = tailoring->row % count;
    *row = (FrayFitRow){.scope = at >= FIRST_BONE   ? FRAY_FIT_BONES
                                 : at >= FIRST_SIDE ? FRAY_FIT_SIDES
                                                    : (FrayFitScope)at,
                        .scale = {1, 1, 1}};
    fray_text_copy(row->body, sizeof row->body, tailoring->is_for_this_body && wearer ? wearer->wearer->name : "*");
    fray_text_copy(row->target, sizeof row->target,
                   at >= FIRST_BONE   ? fray_joint_name(model, at - FIRST_BONE)
                   : at < FIRST_SIDE  ? ""
                   : at == FIRST_SIDE ? "left"
                                      : "right");
    row_choice(workshop, area, "Row", *row->target ? row->target : at ? "piece" : "base", count, &tailoring->row);
    const FrayFitRow *found = fray_item_row(&gear->item, row->body, row->scope, row->target);
    if (found) {
        row->scale = found->scale;
        row->offset = found->offset;
        row->euler = found->euler;
        row->mirrors = found->mirrors;
    }
}

static bool draw_channel(Workshop *workshop, Rect *area, const char *name, float low, float high, float step,
                         Vec3 *vector) {
    float *parts[] = {&vector->x, &vector->y, &vector->z};
    bool is_changed = false;
    for (int i = 0; i < 3; i++) {
        char label[24];
        snprintf(label, sizeof label, "%s %c", name, 'x' + i);
        is_changed |= row_slider(workshop, area, label, low, high, step, parts[i]);
    }
    return is_changed;
}

static void draw_rows(Workshop *workshop, Rect *area, Gear *gear) {
    FrayFitRow row;
    Rect toggles = rect_take(area, ROW, GAP);
    ui_toggle(workshop->ui, rect_column(toggles, 0, 2, GAP), "This body", &workshop->tailoring.is_for_this_body);
    choose_row(workshop, area, gear, &row);
    bool is_changed =
        row.scope >= FRAY_FIT_SIDES && ui_toggle(workshop->ui, rect_column(toggles, 1, 2, GAP), "Mirror", &row.mirrors);
    float mean = (row.scale.x + row.scale.y + row.scale.z) / 3, size = mean;
    if (row_slider(workshop, area, "Size", 0.2f, 2.6f, 0.02f, &size)) {
        row.scale = v3_scale(row.scale, size / mean);
        is_changed = true;
    }
    is_changed |= draw_channel(workshop, area, "Scale", 0.2f, 2.6f, 0.02f, &row.scale);
    is_changed |= draw_channel(workshop, area, "Offset", -0.3f, 0.3f, 0.005f, &row.offset);
    is_changed |= draw_channel(workshop, area, "Turn", -180, 180, 3, &row.euler);
    if (is_changed)
        change_row(workshop, gear, &row);
}

static void draw_report(Workshop *workshop, Rect *area, const Gear *gear) {
    const Armoury *armoury = workshop->armoury;
    const FrayModel *model = gear->source->model;
    const float *wings = workshop->tailoring.wings.state.shares;
    float *shares = fray_model_shares(model, model->joints.count, NULL);
    char text[600];
    snprintf(text, sizeof text,
             "Kind: %s. Slot: %s. Triangles: %zu. Fit rows: %d. Joints:", fray_gear_kind_name(gear->item.kind),
             fray_slot_name(gear->item.slot), model->indices.count / 3, gear->item.row_count);
    for (int i = 0; shares && i < (int)model->joints.count; i++)
        if (shares[i] > 0)
            snprintf(text + strlen(text), sizeof text - strlen(text), " %s %.0f%%", fray_joint_name(model, i),
                     100 * shares[i]);
    free(shares);
    row_note(workshop, area, text);
    snprintf(text, sizeof text, "Caches: %zu files, %zu fittings. Failures: %zu.", armoury->sources.count,
             armoury->fittings.count, armoury->failures.count);
    row_note(workshop, area, text);
    ui_toggle(workshop->ui, rect_take(area, ROW, GAP), "Flying", &workshop->tailoring.flies);
    snprintf(text, sizeof text, "Wings: %.0f%% flap, %.0f%% soar, %.0f%% dive, and the rest folded.",
             100 * wings[FRAY_WING_CLIP_FLAP], 100 * wings[FRAY_WING_CLIP_SOAR], 100 * wings[FRAY_WING_CLIP_DIVE]);
    row_note(workshop, area, text);
    FOR_EACH (const FrayError, failure, armoury->failures)
        if (area->height > 100)
            row_note(workshop, area, failure->message);
}

void gear_panel(Workshop *workshop, Rect area) {
    Tailoring *tailoring = &workshop->tailoring;
    const Armoury *armoury = workshop->armoury;
    Gear *gear = armoury->gears.items[tailoring->gear], **slot = &tailoring->kit.worn[gear->item.slot];
    bool is_kept = tailoring->outfit.worn[gear->item.slot] == gear;
    row_choice(workshop, &area, "Item", gear->item.name, (int)armoury->gears.count, &tailoring->gear);
    if (ui_toggle(workshop->ui, rect_take(&area, ROW, GAP), "Keep it on", &is_kept))
        tailoring->outfit.worn[gear->item.slot] = is_kept ? gear : NULL;
    tailoring->kit = tailoring->outfit;
    *slot = gear;
    int tab = row_buttons(workshop, &area, "Fit|Report", tailoring->shows_report);
    tailoring->shows_report = tab < 0 ? tailoring->shows_report : tab;
    if (tailoring->shows_report)
        draw_report(workshop, &area, gear);
    else
        draw_rows(workshop, &area, gear);
}
