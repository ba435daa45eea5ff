// The summon menu (SUM-1 and 2). The fight goes on behind it.
#include "client/screens/screens.h"

#include "sandbox/monsters/swarm.h"

#include <stdio.h>

enum { ROW = 22, ROW_GAP = 1, HEADING = 19 };

static void draw_heading(Ui *ui, Rect row, const Swarm *swarm, Family family) {
    ui_text(ui, row.x + 4, rect_middle_y(row), (TextStyle){12, FAINT, .bold = true}, family_defs[family].title);
    ui_print(ui, row.x + row.width - 4, rect_middle_y(row), (TextStyle){12, FAINT, .align = ALIGN_RIGHT}, "%d of %d",
             family_count(swarm, family), family_defs[family].cap);
}

static void draw_row(Client *client, Rect row, HostileKind kind) {
    Ui *ui = &client->ui;
    Sandbox *sandbox = client->host->sandbox;
    const HostileDef *def = &hostile_defs[kind];
    int *count = &client->menus.summon_counts[kind];
    float wait_s = sandbox->fight.swarm.cooldowns_s[kind];
    char label[16] = "Summon";
    FrayError error;
    *count = *count ? *count : max_int(def->most / (def->family == FAMILY_RIFTLINGS ? 10 : 4), 1);
    if (wait_s > 0)
        snprintf(label, sizeof label, "%.0f s", ceilf(wait_s));
    bool is_pressed = ui_order(ui, row, def->title, count, def->most, label, wait_s == 0);
    ui_disc(ui, row.x + 13, rect_middle_y(row), 6.5f, hostile_looks[kind].metal | 0xff000000);
    ui_disc(ui, row.x + 13, rect_middle_y(row), 3.5f, hostile_looks[kind].glow | 0xff000000);
    if (!is_pressed)
        return;
    int came = summon_by_button(sandbox, kind, *count, &error);
    if (came == 0)
        client_notify(client, "No %s: %s.", def->title, error.message);
    else if (came < *count)
        client_notify(client, "There is room for only %d more.", came);
}

void summon_screen_draw(Client *client) {
    Ui *ui = &client->ui;
    const Input *input = ui->input;
    const Mech *mech = sandbox_player(client->host->sandbox);
    Rect card = {12, ui->height / 2 - 350, 420, 700}, area = rect_inset(card, 14);
    ui_panel(ui, card);
    Rect top = rect_take(&area, 32, 0);
    ui_text(ui, top.x + 4, rect_middle_y(top), (TextStyle){.size = 22, .bold = true}, "Summon");
    for (HostileKind kind = 0; kind < SUMMONABLE; kind++) {
        if (kind == 0 || hostile_defs[kind].family != hostile_defs[kind - 1].family)
            draw_heading(ui, rect_take(&area, HEADING, 1), &client->host->sandbox->fight.swarm,
                         hostile_defs[kind].family);
        draw_row(client, rect_take(&area, ROW, ROW_GAP), kind);
    }
    ui_text(ui, area.x + 4, area.y + 18, (TextStyle){.size = 13, .max_width = area.width - 4},
            ui->focus < SUMMONABLE ? hostile_defs[ui->focus].blurb : "Nothing attacks until you summon it.");
    bool is_outside = input->press_x / ui->scale > card.x + card.width && input->pressed[KEY_MOUSE_LEFT];
    if (ui_button(ui, (Rect){top.x + top.width - 84, top.y, 84, 30}, "Close", EMPHASIS_NONE) || ui->backed ||
        is_outside || action_was_pressed(&client->options, input, ACTION_SUMMON) || !mech || mech->ap == 0)
        screens_show(client, SCREEN_PLAY);
}
