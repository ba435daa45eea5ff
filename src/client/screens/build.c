// The menu of things to put up on bare ground. The game goes on behind it.
#include "client/screens/screens.h"

#include "sandbox/yard.h"

Errand build_screen_draw(Client *client) {
    Ui *ui = &client->ui;
    Rect card = {12, (ui->height - 410) / 2, 340, 410}, area = rect_inset(card, 18), row = {0};
    Errand errand = ERRAND_NONE;
    ui_panel(ui, card);
    Rect top = rect_take(&area, 40, 10);
    ui_text(ui, top.x, rect_middle_y(top), (TextStyle){.size = 26, .bold = true}, "Build");
    for (int i = 0; i < YARD_DESIGNS; i++) {
        row = i % 2 ? row : rect_take(&area, 42, 6);
        if (ui_button(ui, rect_column(row, i % 2, 2, 6), yard_title(i), EMPHASIS_NONE)) {
            client->menus.design = i;
            errand = ERRAND_BUILD;
        }
    }
    ui_text(ui, area.x, rect_middle_y(rect_take(&area, 24, 8)), (TextStyle){.size = 14, .colour = FAINT},
            "They go up ahead. Towers call for charges.");
    if (ui_button(ui, area, "Knock it down", EMPHASIS_MAIN) || ui->backed ||
        action_was_pressed(&client->options, ui->input, ACTION_HANGAR))
        screens_show(client, SCREEN_PLAY);
    return errand;
}

bool build_chosen(Client *client, FrayError *error) {
    Camera camera = sandbox_stage_camera(client->sandbox_stage, (Lens){0});
    return host_flush(client->host, error) &&
           yard_build(client->host->sandbox, client->menus.design, camera.position, camera.yaw, error) &&
           host_flush(client->host, error);
}
