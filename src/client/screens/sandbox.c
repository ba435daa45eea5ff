// Choosing a place to knock down, and pausing in it.
#include "client/screens/screens.h"

Errand sandbox_screen_draw(Client *client) {
    Ui *ui = &client->ui;
    Rect card = ui_centred(ui, 560, 164 + 104 * SANDBOX_MAPS), area = rect_inset(card, 28);
    Errand errand = ERRAND_NONE;
    ui_panel(ui, card);
    ui_text(ui, area.x, rect_middle_y(rect_take(&area, 40, 18)), (TextStyle){.size = 28, .bold = true}, "Sandbox");
    for (int map = 0; map < SANDBOX_MAPS; map++) {
        if (ui_button(ui, rect_take(&area, 60, 4), sandbox_map_defs[map].title,
                      map == 0 ? EMPHASIS_MAIN : EMPHASIS_NONE)) {
            client->menus.sandbox_map = (SandboxMapId)map;
            errand = ERRAND_SANDBOX;
        }
        ui_text(ui, rect_middle_x(area), rect_middle_y(rect_take(&area, 24, 16)),
                (TextStyle){.size = 15, .colour = FAINT, .align = ALIGN_CENTRE}, sandbox_map_defs[map].blurb);
    }
    if (ui_button(ui, rect_take(&area, 46, 0), "Back", EMPHASIS_NONE) || ui->backed)
        screens_show(client, SCREEN_TITLE);
    return errand;
}

Errand sandbox_pause_draw(Client *client) {
    Ui *ui = &client->ui;
    Rect card = ui_centred(ui, 600, 384), area = rect_inset(card, 26), aside = {area.x + 330, area.y + 50, 170, 0};
    ui_panel(ui, card);
    area.width = 290;
    Errand errand = screens_draw_pause_buttons(client, &area);
    if (errand == ERRAND_SANDBOX)
        client->menus.sandbox_map = client->host->sandbox->map;
    sandbox_hud_controls(ui, client->sandbox_stage, &client->options, aside, 36);
    return errand;
}

bool sandbox_take_model(Client *client, const char *path, FrayError *error) {
    if ((!client->host->sandbox && !client_play_sandbox(client, SANDBOX_FIELD, fray_fresh_seed(), error)) ||
        !client_open_stage(client, error))
        return false;
    Critter *critter = critter_spawn_model(client->host->sandbox, path, NULL, NULL,
                                           v3_above(sandbox_stage_focus(client->sandbox_stage), 0.5f), error);
    if (!critter)
        return false;
    screens_show(client, SCREEN_PLAY);
    client_notify(client, "%s is here, as %s.", fray_path_name(path), critter->name);
    return true;
}
