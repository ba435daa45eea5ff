// Choosing a place to knock down, and pausing in it.
#include "client/screens/screens.h"

#include "sandbox/craft/craft.h"

#include <stdio.h>

#define LOSS_DELAY_S 2.5f

Errand sandbox_screen_draw(Client *client) {
    Ui *ui = &client->ui;
    int columns = ui->is_compact ? 2 : 1, rows = (SANDBOX_MAPS + columns - 1) / columns;
    Rect card = ui_centred(ui, ui_either(ui, 560, 720), 164 + ui_either(ui, 104, 120) * (float)rows),
         area = rect_inset(card, 28), row = {0};
    Errand errand = ERRAND_NONE;
    ui_panel(ui, card);
    ui_text(ui, area.x, rect_middle_y(rect_take(&area, 40, 18)), (TextStyle){.size = 28, .bold = true}, "Sandbox");
    for (int map = 0; map < SANDBOX_MAPS; map++) {
        row = map % columns ? row : rect_take(&area, ui_either(ui, 104, 120), 0);
        Rect cell = rect_column(row, map % columns, columns, 16);
        if (ui_button(ui, rect_take(&cell, 60, 4), sandbox_map_defs[map].title,
                      map == 0 ? EMPHASIS_MAIN : EMPHASIS_NONE)) {
            client->menus.sandbox_map = (SandboxMapId)map;
            errand = ERRAND_SANDBOX;
        }
        ui_paragraph(
            ui, rect_middle_x(cell), cell.y + 12,
            (TextStyle){
                .size = 15, .colour = FAINT, .align = ALIGN_CENTRE, .max_width = cell.width + ui_either(ui, 40, 0)},
            sandbox_map_defs[map].blurb, true);
    }
    if (ui_button(ui, rect_take(&area, 46, 0), "Back", EMPHASIS_NONE) || ui->backed)
        screens_show(client, SCREEN_TITLE);
    return errand;
}

Errand sandbox_pause_draw(Client *client) {
    Ui *ui = &client->ui;
    Rect card = ui_centred(ui, ui->uses_touch ? 342 : 600, window_is_browser() ? 330 : 384),
         area = rect_inset(card, 26), aside = {area.x + 330, area.y + 6, 170, 270};
    ui_panel(ui, card);
    area.width = 290;
    Errand errand = screens_draw_pause_buttons(client, &area);
    if (errand == ERRAND_SANDBOX)
        client->menus.sandbox_map = client->host->sandbox->map;
    if (!ui->uses_touch)
        sandbox_hud_controls(ui, client->sandbox_stage, &client->options, aside, 30);
    return errand;
}

Errand sandbox_play_draw(Client *client) {
    const Input *input = client->ui.input;
    const Mech *mech = sandbox_player(client->host->sandbox);
    Insertion *insertion = &client->host->sandbox->insertion;
    insertion->wants_out |=
        insertion->stage == INSERTION_HOLDING && (client->ui.confirmed || input->pressed[KEY_MOUSE_LEFT]);
    if (mech && mech->ap == 0 && mech->unhit_s > LOSS_DELAY_S)
        hangar_open(client, HANGAR_LOSS);
    else if (mech && (action_was_pressed(&client->options, input, ACTION_HANGAR) || input->pressed[KEY_M] ||
                      input->pressed[KEY_ESCAPE] || input->pressed[KEY_PAD_START] || input->lost_focus))
        hangar_open(client, HANGAR_FIGHT);
    else if (mech && mech->ap > 0 && !insertion_holds_frame(insertion) &&
             action_was_pressed(&client->options, input, ACTION_SUMMON))
        screens_show(client, SCREEN_SUMMON);
    else if (sandbox_is_for_building(client->host->sandbox) &&
             action_was_pressed(&client->options, input, ACTION_HANGAR))
        screens_show(client, SCREEN_BUILD);
    return action_was_pressed(&client->options, input, ACTION_QUICKSAVE)   ? ERRAND_QUICKSAVE
           : action_was_pressed(&client->options, input, ACTION_QUICKLOAD) ? ERRAND_QUICKLOAD
                                                                           : ERRAND_NONE;
}

/// On the ground under the crosshair, and clear of the player.
static bool erect_model(Client *client, const char *path, FrayError *error) {
    Sandbox *sandbox = client->host->sandbox;
    Camera camera = sandbox_stage_camera(client->sandbox_stage, (Lens){0});
    Strike strike;
    char name[NAME_SIZE];
    shot_trace(sandbox, camera.position, v3_from_angles(camera.yaw, camera.pitch), sandbox_mech(sandbox) ? 90 : 45, 0,
               &strike);
    snprintf(name, sizeof name, "model%zu", sandbox->landmarks.count + 1);
    const FrayStructure *structure =
        sandbox_erect(sandbox, name, (Erection){v3_level(strike.point), .model = path}, error);
    if (!structure)
        return false;
    screens_show(client, SCREEN_PLAY);
    client_notify(client,
                  structure->loose_cells ? "%s stands here, as %s. It had %zu loose voxels, which were left out."
                                         : "%s stands here, as %s.",
                  fray_path_name(path), name, structure->loose_cells);
    return host_flush(client->host, error);
}

bool sandbox_take_model(Client *client, const char *path, FrayError *error) {
    if (client->host->sandbox &&
        (client->host->sandbox->map == SANDBOX_CITY || client->host->sandbox->map == SANDBOX_FLAT))
        return client_open_stage(client, error) && erect_model(client, path, error);
    if ((!client->host->sandbox &&
         !client_play_sandbox(client, sandbox_map_defs[SANDBOX_FIELD].name, fray_fresh_seed(), error)) ||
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
