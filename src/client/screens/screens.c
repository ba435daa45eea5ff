// Going from screen to screen, and the small ones: pause, results and notices.
#include "client/screens/screens.h"

#include "base/system.h"
#include "client/arena/hud.h"

#define RESULTS_DELAY_S 2.5f

void screens_show(Client *client, Screen screen) {
    if (screen == SCREEN_SETTINGS)
        client->menus.behind_settings = client->menus.screen;
    else
        client_save_options(client);
    client->menus.screen = screen;
    ui_reset_focus(&client->ui);
}

bool screens_show_results(const Client *client) {
    const Arena *arena = client->host->arena;
    return client->menus.screen == SCREEN_PLAY && arena->match.is_over &&
           arena->world.tick - arena->match.end_tick > ticks_in(RESULTS_DELAY_S);
}

static void draw_loadout(Client *client, Rect area) {
    static const char *const titles[SLOTS] = {"Primary", "Secondary", "Melee", NULL, "Prefab 1", "Prefab 2"};
    Ui *ui = &client->ui;
    const char *blurb = "Changes take effect when you next spawn, or at once while you are still shielded.";
    ui_text(ui, area.x, rect_middle_y(rect_take(&area, 40, 10)), (TextStyle){.size = 26, .bold = true},
            "Hellion loadout");
    for (Slot slot = 0; slot < SLOTS; slot++) {
        int *weapon = &client->options.loadout.weapons[slot];
        if (!titles[slot])
            continue;
        *weapon = class_step_option(CLASS_HELLION, slot, *weapon, 0);
        blurb = ui->focus == ui->widget_count ? weapon_defs[*weapon].blurb : blurb;
        Rect row = rect_take(&area, 46, 8);
        hud_icon(ui, (WeaponId)*weapon, row.x + 24, rect_middle_y(row), 42, team_defs[0].colour);
        row = (Rect){row.x + 56, row.y, row.width - 56, row.height};
        *weapon = class_step_option(CLASS_HELLION, slot, *weapon,
                                    ui_stepper(ui, row, titles[slot], weapon_defs[*weapon].title));
    }
    ui_paragraph(ui, area.x, area.y + 14, (TextStyle){.size = 15, .colour = FAINT, .max_width = area.width}, blurb,
                 true);
}

static Errand draw_pause(Client *client) {
    Ui *ui = &client->ui;
    const Arena *arena = client->host->arena;
    Rect whole = ui_centred(ui, 840, 430), left = {whole.x, whole.y, 300, whole.height};
    Rect right = {left.x + left.width + 20, whole.y, whole.width - left.width - 20, whole.height};
    ui_box(ui, (Rect){-2, -2, ui->width + 4, ui->height + 4}, 0, 0x50241426);
    ui_panel(ui, left);
    ui_panel(ui, right);
    Rect area = rect_inset(left, 26);
    ui_text(ui, area.x, rect_middle_y(rect_take(&area, 40, 10)), (TextStyle){.size = 26, .bold = true}, "Paused");
    Errand errand = ERRAND_NONE;
    if (ui_button(ui, rect_take(&area, 60, 10), "Resume", EMPHASIS_MAIN) || ui->backed ||
        ui->input->pressed[KEY_PAD_START])
        screens_show(client, SCREEN_PLAY);
    if (ui_button(ui, rect_take(&area, 46, 8), "Settings", EMPHASIS_NONE))
        screens_show(client, SCREEN_SETTINGS);
    if (ui_button(ui, rect_take(&area, 46, 8), "Leave match", EMPHASIS_NONE))
        errand = ERRAND_TITLE;
    client->host->console.quit |= ui_button(ui, rect_take(&area, 46, 26), "Quit", EMPHASIS_NONE);
    TextStyle small = {.size = 14, .colour = FAINT, .max_width = area.width};
    ui_text(ui, area.x, area.y, (TextStyle){.size = 16, .bold = true, .max_width = area.width}, arena->map.name);
    ui_print(ui, area.x, area.y + 22, small, "%s%s", *arena->map.author ? "by " : "", arena->map.author);
    ui_text(ui, area.x, area.y + 42, small, arena->map.description);
    draw_loadout(client, rect_inset(right, 26));
    return errand;
}

static Errand draw_results(Client *client) {
    Ui *ui = &client->ui;
    Rect row = {ui->width / 2 - 250, ui->height - 78, 500, 56};
    bool again = ui_button(ui, rect_column(row, 0, 2, 14), "Play again", EMPHASIS_MAIN);
    ui_box(ui, rect_column(row, 1, 2, 14), 12, PANEL);
    bool leaves = ui_button(ui, rect_column(row, 1, 2, 14), "Menu", EMPHASIS_NONE) || ui->backed;
    return again ? ERRAND_PLAY : leaves ? ERRAND_TITLE : ERRAND_NONE;
}

static void draw_notice(Ui *ui, const char *notice) {
    TextStyle style = {.size = 15, .max_width = 420};
    float height = 22 + (float)ui_paragraph(ui, 0, 0, style, notice, false) * 20;
    float width = ui_text_width(ui, style, notice) + 36;
    Rect card = {ui->width - width - 18, ui->height - height - 96, width, height};
    ui_box(ui, card, 12, PANEL | 0xff000000);
    ui_outline(ui, card, 12, 1.5f, ACCENT);
    ui_paragraph(ui, card.x + 18, card.y + 21, style, notice, true);
}

static Errand draw_screen(Client *client) {
    const Input *input = client->ui.input;
    switch (client->menus.screen) {
    case SCREEN_TITLE:
        return title_draw(client);
    case SCREEN_PAUSE:
        return draw_pause(client);
    case SCREEN_SETTINGS:
        settings_screen_draw(client);
        return ERRAND_NONE;
    case SCREEN_PLAY:
        break;
    }
    if (screens_show_results(client))
        return draw_results(client);
    if (input->pressed[KEY_ESCAPE] || input->pressed[KEY_PAD_START] || input->lost_focus)
        screens_show(client, SCREEN_PAUSE);
    return ERRAND_NONE;
}

Errand screens_draw(Client *client) {
    Ui *ui = &client->ui;
    Errand errand = draw_screen(client);
    if (ui->input->dropped_file) {
        title_choose_map(client, ui->input->dropped_file);
        errand = client->menus.screen == SCREEN_TITLE ? ERRAND_PLAY : errand;
    }
    if (fray_clock_s() < client->menus.notice_until_s)
        draw_notice(ui, client->menus.notice.message);
    if (client->options.show_fps)
        ui_print(ui, ui->width - 8, ui->height - 10, (TextStyle){.size = 12, .align = ALIGN_RIGHT, .shadow = true},
                 "%.0f fps", 1 / client->frame_s);
    if (errand != ERRAND_NONE) {
        ui_box(ui, (Rect){-2, -2, ui->width + 4, ui->height + 4}, 0, PANEL);
        ui_text(ui, ui->width / 2, ui->height / 2, (TextStyle){.size = 34, .align = ALIGN_CENTRE, .bold = true},
                "Baking…");
    }
    return errand;
}

void screens_run_errand(Client *client, Errand errand) {
    const Menus *menus = &client->menus;
    FrayError error;
    if (errand == ERRAND_NONE)
        return;
    client_save_options(client);
    MatchRequest request = {menus->maps.count ? menus->maps.items[menus->map].text : "generated", menus->bots,
                            (ModeId)menus->mode, fray_fresh_seed()};
    if (!(errand == ERRAND_PLAY ? client_play(client, &request, &error) : client_show_title(client, &error)))
        client_notify(client, "%s", error.message);
}
