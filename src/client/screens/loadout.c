// Choosing a class and what goes in its slots (CLS-1), and the Gardener's prefab menu (CLS-3).
#include "client/screens/screens.h"

#include "client/arena/hud.h"

enum { PREFABS_A_ROW = 6, COMPACT_ROWS = 4 };

static const char *const slot_names[SLOTS] = {"Primary", "Secondary", "Melee", "Blocks", "Prefab 1", "Prefab 2"};

static bool is_prefab(int weapon) {
    return weapon_defs[weapon].prefab.box_count > 0;
}

static Colour tint_of(const Client *client) {
    return team_colour(client->menus.wardrobe.team);
}

/// Past their shield, all that a Gardener can change at once is one prefab for another.
void loadout_open(Client *client) {
    const Player *human = client_human(client);
    screens_show(client, SCREEN_LOADOUT);
    client->menus.only_prefabs = client->menus.behind == SCREEN_PLAY && human && player_is_alive(human) &&
                                 human->invulnerable_ticks == 0 && class_defs[human->class].swaps_prefabs;
    client->menus.loadout_slot = !client->menus.only_prefabs                    ? SLOT_PRIMARY
                                 : is_prefab(human->carried[human->hands.slot]) ? (Slot)human->hands.slot
                                                                                : SLOT_PREFAB_A;
}

static void draw_classes(Client *client, Rect *area) {
    Ui *ui = &client->ui;
    Loadout *loadout = &client->options.loadout;
    Rect row = rect_take(area, ui_either(ui, 46, 42), ui_either(ui, 6, 0));
    for (int class = 0; class < CLASS_COUNT; class ++)
        if (ui_button(ui, rect_column(row, class, CLASS_COUNT, 8), class_defs[class].title,
                      class == loadout->class ? EMPHASIS_CHOSEN : EMPHASIS_NONE))
            wardrobe_choose_class(client, (ClassId) class);
    const ClassDef *class = &class_defs[loadout->class];
    float y = rect_middle_y(rect_take(area, ui_either(ui, 28, 26), ui_either(ui, 6, 0)));
    ui_text(ui, area->x + 4, y, (TextStyle){.size = 15}, class->role);
    ui_print(ui, area->x + area->width - 4, y, (TextStyle){.size = 14, .colour = FAINT, .align = ALIGN_RIGHT},
             "%.0f health  ·  %d blocks  ·  sprint %.0f%%", class->max_hp, class->block_pool, 100 * class->sprint);
}

static void draw_slots(Client *client, ClassId class, Rect row) {
    Ui *ui = &client->ui;
    Menus *menus = &client->menus;
    for (Slot slot = 0, column = 0; slot < SLOTS; slot++) {
        WeaponId weapon = loadout_weapon(&client->options.loadout, class, slot);
        if (slot == SLOT_BLOCKS || (menus->only_prefabs && !is_prefab(client_human(client)->carried[slot])))
            continue;
        Rect cell = rect_column(row, (int)column++, SLOTS - 1, 8);
        if (ui_button(ui, cell, "", EMPHASIS_NONE) ||
            action_was_pressed(&client->options, ui->input, ACTION_SLOT_1 + slot))
            menus->loadout_slot = slot;
        ui_note_spot(ui, cell, slot_names[slot]);
        if (slot == menus->loadout_slot)
            ui_outline(ui, cell, 12, 3, ACCENT);
        ui_text(ui, cell.x + 10, cell.y + 14, (TextStyle){.size = 11, .colour = FAINT, .bold = true}, slot_names[slot]);
        hud_icon(ui, weapon, rect_middle_x(cell) + ui_either(ui, 0, 22), cell.y + ui_either(ui, 45, 28),
                 ui_either(ui, 44, 36), tint_of(client));
        ui_text(ui, rect_middle_x(cell), cell.y + cell.height - ui_either(ui, 14, 12),
                (TextStyle){.size = 14, .align = ALIGN_CENTRE, .bold = true, .max_width = cell.width - 8},
                weapon_defs[weapon].title);
    }
}

static void draw_weapon_row(Client *client, Rect row, WeaponId weapon) {
    Ui *ui = &client->ui;
    const WeaponDef *def = &weapon_defs[weapon];
    float mana = attack_cost(&def->attacks[ATTACK_FIRE], client->stage->arena->rules->mana_damage);
    hud_icon(ui, weapon, row.x + 30, rect_middle_y(row), 42, tint_of(client));
    ui_text(ui, row.x + 64, row.y + 14, (TextStyle){.size = 16, .bold = true}, def->title);
    ui_text(ui, row.x + 64, row.y + 33, (TextStyle){.size = 14, .colour = FAINT, .max_width = row.width - 76},
            def->blurb);
    if (mana > 0)
        ui_print(ui, row.x + row.width - 14, row.y + 14,
                 (TextStyle){.size = 13, .colour = MANA_COLOUR, .align = ALIGN_RIGHT, .bold = true}, "%.3g mana", mana);
}

static void draw_cell(Client *client, Rect cell, WeaponId weapon) {
    Ui *ui = &client->ui;
    hud_icon(ui, weapon, rect_middle_x(cell), cell.y + 19, 36, tint_of(client));
    ui_text(ui, rect_middle_x(cell), cell.y + cell.height - 9,
            (TextStyle){.size = 12, .align = ALIGN_CENTRE, .bold = true, .max_width = cell.width - 4},
            weapon_defs[weapon].title);
    if (is_prefab(weapon))
        ui_print(ui, cell.x + cell.width - 8, cell.y + 11,
                 (TextStyle){.size = 11, .colour = BLOCKS_COLOUR, .align = ALIGN_RIGHT, .bold = true}, "%d",
                 prefab_cost(&weapon_defs[weapon].prefab));
}

/// Weapons are rows with their lines, and prefabs a grid below them. Returns the line of the prefab in focus, or NULL.
/// A compact screen with no room for rows has all in the grid, and the line of the one that is chosen.
static const char *draw_options(Client *client, ClassId class, Rect area) {
    Ui *ui = &client->ui;
    Slot slot = client->menus.loadout_slot;
    WeaponId options[WEAPON_COUNT], chosen = loadout_weapon(&client->options.loadout, class, slot);
    int count = class_options(class, slot, options),
        columns = ui->is_compact ? max_int(PREFABS_A_ROW, (count + COMPACT_ROWS - 1) / COMPACT_ROWS) : PREFABS_A_ROW;
    bool is_crowded = ui->is_compact && count > COMPACT_ROWS;
    const char *line = is_crowded ? weapon_defs[chosen].blurb : NULL;
    for (int i = 0, cells = 0; i < count; i++) {
        WeaponId weapon = options[i];
        if (client->menus.only_prefabs && !is_prefab(weapon))
            continue;
        bool is_cell = is_prefab(weapon) || is_crowded;
        Rect cell = is_cell ? rect_column(area, cells % columns, columns, 5) : rect_take(&area, 45, 4);
        if (is_cell) {
            int row = cells++ / columns;
            cell = (Rect){cell.x, cell.y + (float)row * 55, cell.width, 51};
        }
        line = ui->focus == ui->widget_count && is_prefab(weapon) ? weapon_defs[weapon].blurb : line;
        if (ui_button(ui, cell, "", EMPHASIS_NONE)) {
            client->options.loadout.weapons[class][slot] = (int)weapon;
            if (client->menus.only_prefabs) {
                client_human(client)->command.slot = (int)slot;
                screens_show(client, SCREEN_PLAY);
            }
        }
        ui_note_spot(ui, cell, weapon_defs[weapon].title);
        if (weapon == chosen)
            ui_outline(ui, cell, 12, 2.5f, ACCENT);
        (is_cell ? draw_cell : draw_weapon_row)(client, cell, weapon);
    }
    return line;
}

void loadout_draw(Client *client) {
    Ui *ui = &client->ui;
    Menus *menus = &client->menus;
    const Player *human = client_human(client);
    menus->only_prefabs &= human != NULL;
    bool is_short = menus->only_prefabs;
    Rect card = is_short         ? ui_centred(ui, 780, 376)
                : ui->is_compact ? ui_centred(ui, COMPACT_CARD_WIDTH, COMPACT_CARD_HEIGHT)
                                 : (Rect){ui->width / 2 - 575, (ui->height - 672) / 2, 780, 672};
    Rect area = rect_inset(card, ui_either(ui, 22, 12)), foot = {area.x, area.y + area.height - 46, area.width, 46};
    ui_panel(ui, card);
    if (!is_short)
        draw_classes(client, &area);
    ClassId class = is_short ? human->class : (ClassId)client->options.loadout.class;
    draw_slots(client, class, rect_take(&area, ui_either(ui, 90, 66), ui_either(ui, 14, 8)));
    const char *line = draw_options(client, class, area);
    if (!line)
        line = is_short ? "Prefabs change at once."
                        : "It is saved, and takes effect when you spawn, or at once while you are shielded.";
    ui_paragraph(ui, foot.x + 4, foot.y + ui_either(ui, 14, 8),
                 (TextStyle){.size = 14, .colour = FAINT, .max_width = foot.width * 0.48f}, line, true);
    if (!is_short && !ui->is_compact)
        wardrobe_draw_mannequin(client, 1.55f, loadout_weapon(&client->options.loadout, class, menus->loadout_slot));
    if (ui_button(ui, rect_column(foot, 2, 4, 10), is_short ? "Everything" : "Colours", EMPHASIS_NONE)) {
        menus->only_prefabs = false;
        if (!is_short)
            screens_show(client, SCREEN_WARDROBE);
    }
    if (ui_button(ui, rect_column(foot, 3, 4, 10), "Done", EMPHASIS_MAIN) || ui->backed ||
        ui->input->pressed[client->options.keys[ACTION_LOADOUT]])
        screens_show(client, menus->behind);
}
