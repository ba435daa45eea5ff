// The ghost lobby (SPAWN-1): the view is from a portal's exit, with the choice of portal and loadout over it.
#include "client/arena/hud.h"

#include "arena/spawn.h"

#include <stdio.h>

static void draw_cause(const Hud *hud, float y) {
    const Player *player = hud->player;
    char text[96] = "You unravelled yourself";
    if (player->last_attacker == NOBODY)
        snprintf(text, sizeof text,
                 player->last_cause == CAUSE_FLOOD  ? "Dissolved by the flood"
                 : player->last_cause == CAUSE_SEA  ? "Dissolved by the sea"
                 : player->last_cause == CAUSE_FALL ? "Burst by a fall"
                                                    : "Unravelled");
    else if (player->last_attacker != player->id)
        snprintf(text, sizeof text, player->last_cause == CAUSE_FALL ? "Sent flying by %s" : "Unravelled by %s",
                 hud->stage->listed[player->last_attacker].name);
    hud_pill(hud->ui, y, 28, 1, NOBODY, text);
}

static void draw_portals(const Hud *hud, Rect row, float waited) {
    static const char *const numerals[PORTALS] = {"I", "II", "III", "IV"};
    Ui *ui = hud->ui;
    float y = rect_middle_y(row);
    for (int portal = 0; portal < PORTALS; portal++) {
        bool chosen = portal == hud->player->command.portal;
        float x = rect_middle_x(row) + ((float)portal - (PORTALS - 1) / 2.0f) * 72, radius = chosen ? 29 : 22;
        ui_disc(ui, x, y, radius, chosen ? with_alpha(team_colour(hud->player->team), 0.45f) : WELL);
        ui_arc(ui, x, y, radius, chosen ? 5 : 2, 0, TAU * (chosen ? waited : 1),
               chosen ? team_light(hud->player->team) : FAINT);
        ui_text(ui, x, y, (TextStyle){.size = chosen ? 22 : 16, .align = ALIGN_CENTRE, .bold = true}, numerals[portal]);
    }
    if (ui->uses_touch)
        return;
    bool by_pad = ui->input->uses_pad;
    ui_keycap(ui, rect_middle_x(row) - 184, y,
              action_label(hud->options, ui->input, by_pad ? ACTION_PREVIOUS_SLOT : ACTION_LEFT));
    ui_keycap(ui, rect_middle_x(row) + 160, y,
              action_label(hud->options, ui->input, by_pad ? ACTION_NEXT_SLOT : ACTION_RIGHT));
}

static void draw_loadout(const Hud *hud, Rect row) {
    const Player *player = hud->player;
    for (Slot slot = 0, column = 0; slot < SLOTS; slot++) {
        if (slot == SLOT_BLOCKS)
            continue;
        Rect cell = rect_column(row, (int)column++, SLOTS - 1, 8);
        WeaponId weapon = loadout_weapon(&player->next_loadout, (ClassId)player->next_loadout.class, slot);
        ui_box(hud->ui, cell, 12, WELL);
        hud_icon(hud->ui, weapon, rect_middle_x(cell), cell.y + 29, 46, team_colour(player->team));
        if (!hud->ui->input->uses_pad || hud->options->pad_keys[ACTION_SLOT_1 + slot])
            ui_keycap(hud->ui, cell.x + 7, cell.y + 17,
                      action_label(hud->options, hud->ui->input, ACTION_SLOT_1 + slot));
        ui_text(hud->ui, rect_middle_x(cell), cell.y + cell.height - 14,
                (TextStyle){.size = 14, .align = ALIGN_CENTRE, .bold = true}, weapon_defs[weapon].title);
    }
}

void hud_lobby(const Hud *hud) {
    Ui *ui = hud->ui;
    const Arena *arena = hud->stage->arena;
    float left_s = (float)spawn_ticks_left(arena, hud->player) * TICK_S;
    bool is_tight = ui_is_tight(ui);
    draw_cause(hud, ui_either(ui, 185, 160));
    Rect card = is_tight ? (Rect){ui->width / 2 - 215, ui->height - 136, 430, 126}
                         : (Rect){ui->width / 2 - 340, ui->height - 274, 680, 256},
         area = rect_inset(card, 16);
    ui_panel(ui, card);
    TextStyle style = {.size = is_tight ? 14 : 18, .align = ALIGN_CENTRE, .bold = true};
    float y = rect_middle_y(rect_take(&area, 26, 6));
    if (!team_can_spawn(arena, hud->player->team))
        ui_text(ui, ui->width / 2, y, style, "The portals are shut, while your heart is broken or drowned");
    else if (left_s > 0)
        ui_print(ui, ui->width / 2, y, style, "Look round, and choose a portal. They open in %.0f", ceilf(left_s));
    else
        ui_print(ui, ui->width / 2, y, style, "%s to step through",
                 ui->uses_touch ? "Tap SPAWN" : action_label(hud->options, ui->input, ACTION_FIRE));
    draw_portals(hud, rect_take(&area, 66, 12),
                 saturate(1 - left_s / max_float(spawn_wait_s(arena, hud->player), 0.1f)));
    if (is_tight)
        return;
    Rect line = rect_take(&area, 26, 8);
    if (hud->player->strain) {
        style = (TextStyle){.size = 17, .max_width = line.width};
        ui_paragraph(ui, line.x + 4, rect_middle_y(line), style,
                     "You are a plant now: fast, tough, and at home in the sea. Your claws tear through mittens and "
                     "cake, and Alt grows a stalk to ride.",
                     true);
        return;
    }
    ui_text(ui, line.x + 4, rect_middle_y(line), (TextStyle){.size = 18, .bold = true},
            class_defs[hud->player->next_loadout.class].title);
    hud_hint(hud, line.x + line.width - 240, rect_middle_y(line), ACTION_LOADOUT, "Change class and weapons");
    draw_loadout(hud, area);
}
