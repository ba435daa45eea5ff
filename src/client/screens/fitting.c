// A glTF that is dropped on the window: it is given a slot, fitted, kept in the mods folder, and worn.
#include "client/screens/screens.h"

#include "base/box.h"

#include <ctype.h>
#include <stdio.h>
#include <string.h>

/// One that no item and no file in the folder has yet.
static void choose_name(const Client *client, const char *folder, const char *path, FrayItem *item) {
    char stem[FRAY_NAME_SIZE - 8];
    FrayPath mesh, own;
    fray_text_copy(stem, sizeof stem, fray_path_stem(path).text);
    for (char *letter = stem; *letter; letter++)
        *letter = isalnum((uint8_t)*letter) || *letter & 0x80 ? *letter : '_';
    for (int number = 1; number < 100000; number++) {
        snprintf(item->name, sizeof item->name, number > 1 ? "%s_%d" : "%s", stem, number);
        snprintf(item->mesh, sizeof item->mesh, "%s.glb", item->name);
        fray_path_format(&mesh, "%s/%s", folder, item->mesh);
        fray_path_format(&own, "%s/%s.item", folder, item->name);
        if (!armoury_find(client->armoury, item->name, NULL) && !fray_file_exists(mesh.text) &&
            !fray_file_exists(own.text))
            return;
    }
}

/// A rigid piece is only brought to a sane size, since its item fits it afresh to each body.
static bool shape(Client *client, FrayModel *model, FrayItem *item, FrayError *error) {
    ClassId class = (ClassId)client->options.loadout.class;
    const Wearer *wearer =
        armoury_doll(client->armoury, client->stage->dolls[class].doll, class_defs[class].name, error);
    FrayNotes notes = {client_take_note, client};
    item->kind = fray_slot_first_role(item->slot) == FRAY_ROLE_HIPS ? FRAY_GEAR_WEIGHTED : FRAY_GEAR_RIGID;
    item->autofits = item->kind == FRAY_GEAR_RIGID;
    if (!wearer ||
        !(item->autofits ? fray_model_flatten(model, fray_role_name(fray_slot_last_role(item->slot)), 0, &notes, error)
                         : fray_gear_tailor(model, wearer->wearer, item->slot, 0, &notes, error)))
        return false;
    float longest = box_longest(fray_model_box(model, NULL));
    if (item->autofits)
        fray_model_transform(model, affine_grow(1 / max_float(longest, 1e-9f)));
    item->alpha_test = model->parts.items[0].surface.has_alpha;
    item->two_sided = model->parts.items[0].surface.two_sided;
    const Gear *like = armoury_find(client->armoury,
                                    item->slot == FRAY_SLOT_HEAD   ? "helmet"
                                    : item->slot == FRAY_SLOT_FEET ? "boots"
                                                                   : "",
                                    NULL);
    if (like)
        memcpy(item->hides, like->item.hides, sizeof item->hides);
    return longest > 1e-9f || fray_fail(error, "it has no size");
}

bool fitting_take_model(Client *client, const char *path, FraySlot slot, FrayError *error) {
    const char *folder = client->mods_folder.text;
    FrayItem item = {.slot = slot};
    FrayPath mesh, own;
    choose_name(client, folder, path, &item);
    fray_path_format(&mesh, "%s/%s", folder, item.mesh);
    fray_path_format(&own, "%s/%s.item", folder, item.name);
    FrayModel *model = fray_gltf_load(path, &(FrayNotes){client_take_note, client}, error);
    bool is_saved = model && (shape(client, model, &item, error) || fray_fail_at(error, "%s", path)) &&
                    fray_folder_create(folder, error) && fray_glb_save(mesh.text, model, error) &&
                    fray_item_save(own.text, &item, error);
    fray_model_destroy(model);
    Gear *gear = is_saved ? armoury_load(client->armoury, own.text, error) : NULL;
    Kit kit = client_kit(client);
    if (!gear || !kit_wear(&kit, gear, FRAY_SLOTS, error))
        return false;
    client_choose_kit(client, &kit);
    screens_show(client, SCREEN_WARDROBE);
    client->menus.wardrobe.shows_gear = true;
    client_save_options(client);
    return true;
}

Errand fitting_draw(Client *client) {
    enum { COLUMNS = 4, CHOICES = FRAY_SLOT_RING2 };
    Ui *ui = &client->ui;
    Errand errand = ERRAND_NONE;
    Rect card = ui_centred(ui, 720, 400), area = rect_inset(card, 26), row = {0};
    ui_panel(ui, card);
    ui_print(ui, area.x, rect_middle_y(rect_take(&area, 40, 2)),
             (TextStyle){.size = 26, .bold = true, .max_width = area.width}, "Where does %s go?",
             fray_path_stem(client->menus.dropped.text).text);
    ui_text(ui, area.x, rect_middle_y(rect_take(&area, 24, 18)), (TextStyle){.size = 15, .colour = FAINT},
            "It will be fitted to you, and kept in your mods folder.");
    for (int slot = 0; slot <= CHOICES; slot++) {
        row = slot % COLUMNS ? row : rect_take(&area, 56, 12);
        if (slot == CHOICES &&
            (ui_button(ui, rect_column(row, COLUMNS - 1, COLUMNS, 12), "Cancel", EMPHASIS_MAIN) || ui->backed))
            screens_show(client, client->menus.behind);
        if (slot < CHOICES &&
            ui_button(ui, rect_column(row, slot % COLUMNS, COLUMNS, 12), slot_titles[slot], EMPHASIS_NONE)) {
            client->menus.slot = (FraySlot)slot;
            errand = ERRAND_GEAR;
        }
    }
    return errand;
}
