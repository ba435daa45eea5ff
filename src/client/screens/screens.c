// Going from screen to screen, and the small ones: pause, results and notices.
#include "client/screens/screens.h"

#include "base/system.h"
#include "client/arena/hud.h"
#include "client/sandbox/tools.h"
#include "server/feed/recording.h"

#include <stdio.h>
#include <string.h>

static bool is_overlay(Screen screen) {
    return screen == SCREEN_SETTINGS || screen == SCREEN_WARDROBE || screen == SCREEN_LOADOUT ||
           screen == SCREEN_FITTING || screen == SCREEN_HELP;
}

void screens_show(Client *client, Screen screen) {
    if (screen == SCREEN_WARDROBE || screen == SCREEN_LOADOUT)
        client->menus.wardrobe = (Wardrobe){.team = client_human(client) ? client_human(client)->team : 0};
    if (is_overlay(screen))
        client->menus.behind = is_overlay(client->menus.screen) ? client->menus.behind : client->menus.screen;
    else
        client_save_options(client);
    client->menus.screen = screen;
    client->menus.edited = NULL;
    client->touch.shows_queue = false;
    ui_reset_focus(&client->ui);
}

const char *screens_name(const Client *client) {
    static const char *const names[] = {
        [SCREEN_PLAY] = "play",         [SCREEN_TITLE] = "title",       [SCREEN_PAUSE] = "pause",
        [SCREEN_SETTINGS] = "settings", [SCREEN_WARDROBE] = "wardrobe", [SCREEN_LOADOUT] = "loadout",
        [SCREEN_FITTING] = "fitting",   [SCREEN_SANDBOX] = "sandbox",   [SCREEN_HANGAR] = "hangar",
        [SCREEN_SUMMON] = "summon",     [SCREEN_HOST] = "host",         [SCREEN_JOIN] = "join",
        [SCREEN_ACCOUNT] = "account",   [SCREEN_VOTE] = "vote",         [SCREEN_HELP] = "help",
        [SCREEN_BUILD] = "build"};
    if (client->opening)
        return opening_is_booting(client->opening) ? "boot" : "logo";
    return screens_show_results(client) ? "results" : names[client->menus.screen];
}

static void draw_loadout(Client *client, Rect area) {
    static const char *const titles[SLOTS] = {"Primary", "Secondary", "Melee", NULL, "Prefab 1", "Prefab 2"};
    Ui *ui = &client->ui;
    const char *blurb = "Changes take effect when you next spawn, or at once while you are still shielded.";
    ClassId class = (ClassId)client->options.loadout.class;
    Rect head = rect_take(&area, 40, 10);
    ui_text(ui, area.x, rect_middle_y(head), (TextStyle){.size = 26, .bold = true}, class_defs[class].title);
    if (ui_button(ui, rect_column(head, 1, 2, 0), "Class and weapons", EMPHASIS_NONE))
        loadout_open(client);
    for (Slot slot = 0; slot < SLOTS; slot++) {
        WeaponId weapon = loadout_weapon(&client->options.loadout, class, slot);
        if (!titles[slot])
            continue;
        blurb = ui->focus == ui->widget_count ? weapon_defs[weapon].blurb : blurb;
        Rect row = rect_take(&area, 46, 8);
        hud_icon(ui, weapon, row.x + 24, rect_middle_y(row), 42, team_defs[0].colour);
        row = (Rect){row.x + 56, row.y, row.width - 56, row.height};
        loadout_step(&client->options.loadout, slot, ui_stepper(ui, row, titles[slot], weapon_defs[weapon].title));
    }
    ui_paragraph(ui, area.x, area.y + 14, (TextStyle){.size = 15, .colour = FAINT, .max_width = area.width}, blurb,
                 true);
}

static void draw_team_choice(Client *client, Rect row) {
    static const char *const titles[] = {"Orange", "Blueberry", "Watch"};
    int own = client_human(client) ? client_human(client)->team : SPECTATORS;
    for (int team = 0; team <= SPECTATORS; team++)
        if (ui_button(&client->ui, rect_column(row, team, SPECTATORS + 1, 6), titles[team],
                      team == own ? EMPHASIS_CHOSEN : EMPHASIS_NONE))
            host_choose_team(client->host, team, NULL);
}

Errand screens_draw_pause_buttons(Client *client, Rect *area) {
    Ui *ui = &client->ui;
    const Host *host = client->host;
    ui_text(ui, area->x, rect_middle_y(rect_take(area, 40, 10)), (TextStyle){.size = 26, .bold = true},
            host->service || host->remote ? "Menu" : "Paused");
    Errand errand = ERRAND_NONE;
    if (ui_button(ui, rect_take(area, 60, 10), "Resume", EMPHASIS_MAIN) || ui->backed ||
        ui->input->pressed[KEY_PAD_START])
        screens_show(client, SCREEN_PLAY);
    if (host->sandbox &&
        ui_button(ui, rect_take(area, 46, 8),
                  host->sandbox->map == SANDBOX_FLAT ? "Clear the ground" : "Rebuild it all", EMPHASIS_NONE))
        errand = ERRAND_SANDBOX;
    Rect row = rect_take(area, 46, 8);
    if (ui_button(ui, rect_column(row, 0, 2, 8), "Settings", EMPHASIS_NONE))
        screens_show(client, SCREEN_SETTINGS);
    if (ui_button(ui, rect_column(row, 1, 2, 8), "How to play", EMPHASIS_NONE))
        screens_show(client, SCREEN_HELP);
    if (host->remote)
        draw_team_choice(client, rect_take(area, 38, 8));
    if (ui_button(ui, rect_take(area, 46, 8), host->sandbox ? "Leave" : "Leave match", EMPHASIS_NONE))
        errand = ERRAND_TITLE;
    if (!window_is_browser())
        client->host->console.quit |= ui_button(ui, rect_take(area, 46, 8), "Quit", EMPHASIS_NONE);
    rect_take(area, 0, ui_either(ui, 18, 10));
    return errand;
}

static Errand draw_pause(Client *client) {
    Ui *ui = &client->ui;
    const Arena *arena = client->host->arena;
    ui_box(ui, (Rect){-2, -2, ui->width + 4, ui->height + 4}, 0, 0x50241426);
    if (!arena)
        return sandbox_pause_draw(client);
    float gap = ui_either(ui, 20, 10), inset = ui_either(ui, 26, 18);
    Rect whole = ui->is_compact ? ui_centred(ui, COMPACT_CARD_WIDTH, COMPACT_CARD_HEIGHT)
                                : ui_centred(ui, 920, client->host->remote ? 476 : 430);
    Rect left = {whole.x, whole.y, ui_either(ui, 380, 310), whole.height};
    Rect right = {left.x + left.width + gap, whole.y, whole.width - left.width - gap, whole.height};
    ui_panel(ui, left);
    ui_panel(ui, right);
    Rect area = rect_inset(left, inset);
    Rect beside_title = {area.x + area.width - 140, area.y, 140, 40};
    Errand errand = screens_draw_pause_buttons(client, &area);
    if ((client->host->remote || client->host->service) && client_human(client) &&
        ui_button(ui, beside_title, "Vote to kick", EMPHASIS_NONE))
        screens_show(client, SCREEN_VOTE);
    TextStyle small = {.size = 14, .colour = FAINT, .max_width = area.width};
    ui_text(ui, area.x, area.y, (TextStyle){.size = 16, .bold = true, .max_width = area.width}, arena->map.name);
    ui_print(ui, area.x, area.y + 22, small, "%s%s", *arena->map.author ? "by " : "", arena->map.author);
    ui_text(ui, area.x, area.y + 42, small, arena->map.description);
    draw_loadout(client, rect_inset(right, inset));
    return errand;
}

static void draw_notice(Ui *ui, const char *notice) {
    TextStyle style = {.size = 15, .max_width = 420};
    float height = 22 + (float)ui_paragraph(ui, 0, 0, style, notice, false) * 20;
    float width = ui_text_width(ui, style, notice) + 36;
    Rect card = {ui->width - width - 18, ui->height - height - 162, width, height};
    if (ui_is_tight(ui))
        card = (Rect){(ui->width - width) / 2, 60, width, height};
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
    case SCREEN_WARDROBE:
        wardrobe_draw(client);
        return ERRAND_NONE;
    case SCREEN_LOADOUT:
        loadout_draw(client);
        return ERRAND_NONE;
    case SCREEN_FITTING:
        return fitting_draw(client);
    case SCREEN_SANDBOX:
        return sandbox_screen_draw(client);
    case SCREEN_HANGAR:
        return hangar_draw(client);
    case SCREEN_SUMMON:
        if (client->host->sandbox)
            summon_screen_draw(client);
        else
            screens_show(client, SCREEN_PLAY);
        return ERRAND_NONE;
    case SCREEN_HOST:
        return host_screen_draw(client);
    case SCREEN_JOIN:
        return join_screen_draw(client);
    case SCREEN_ACCOUNT:
        return account_screen_draw(client);
    case SCREEN_VOTE:
        voting_screen_draw(client);
        return ERRAND_NONE;
    case SCREEN_HELP:
        help_screen_draw(client);
        return ERRAND_NONE;
    case SCREEN_BUILD:
        return build_screen_draw(client);
    case SCREEN_PLAY:
        break;
    }
    Errand errand = client->host->sandbox ? sandbox_play_draw(client) : ERRAND_NONE;
    if (errand != ERRAND_NONE || client->menus.screen != SCREEN_PLAY)
        return errand;
    chat_draw(client);
    if (client_is_watching(client))
        watching_draw(client);
    if (screens_show_results(client))
        return results_draw(client);
    voting_draw(client);
    if (input->pressed[KEY_PAD_START] && client->host->motion.may_vote)
        screens_show(client, SCREEN_VOTE);
    else if (input->pressed[KEY_ESCAPE] || input->pressed[KEY_PAD_START] || input->lost_focus)
        screens_show(client, SCREEN_PAUSE);
    else if (client_human(client) && action_was_pressed(&client->options, input, ACTION_LOADOUT))
        loadout_open(client);
    return ERRAND_NONE;
}

static bool is_replay(const char *path) {
    char magic[sizeof REPLAY_MAGIC] = "";
    FILE *file = fopen(path, "rb");
    bool is_one = file && fgets(magic, sizeof magic, file) && strcmp(magic, REPLAY_MAGIC) == 0;
    if (file)
        fclose(file);
    return is_one;
}

static Errand take_dropped_file(Client *client, const char *path) {
    fray_path_format(&client->menus.dropped, "%s", path);
    if (fray_text_ends_with(path, ".glb") || fray_text_ends_with(path, ".gltf")) {
        if (client->stage)
            screens_show(client, SCREEN_FITTING);
        else
            client_notify(client, "Gear is worn in Arena: drop %s on the menu, or in a match.", fray_path_name(path));
        return ERRAND_NONE;
    }
    if (client->host->sandbox || client->menus.screen == SCREEN_SANDBOX)
        return ERRAND_MODEL;
    if (client->menus.screen == SCREEN_TITLE && is_replay(path))
        return ERRAND_REPLAY;
    title_choose_map(client, path);
    return client->menus.screen == SCREEN_TITLE ? ERRAND_PLAY : ERRAND_NONE;
}

Errand screens_draw(Client *client) {
    Ui *ui = &client->ui;
    const char *dropped = ui->input->dropped_file;
    ui->screen = screens_name(client);
    // A mouse that drifts while its owner types must not take the focus, or Enter would press what it is on.
    ui->pointer_moved &= !client->menus.edited || ui->input->pressed[KEY_MOUSE_LEFT];
    Errand errand = draw_screen(client);
    screens_finish_fields(client);
    errand = dropped ? take_dropped_file(client, dropped) : errand;
    if (fray_clock_s() < client->menus.notice_until_s)
        draw_notice(ui, client->menus.notice.message);
    if (client->options.show_fps)
        ui_print(ui, ui->width - 8, ui->height - 10, (TextStyle){.size = 12, .align = ALIGN_RIGHT, .shadow = true},
                 "%.0f fps", 1 / client->frame_s);
    if (errand == ERRAND_GEAR) {
        ui_box(ui, (Rect){-2, -2, ui->width + 4, ui->height + 4}, 0, PANEL);
        ui_text(ui, ui->width / 2, ui->height / 2, (TextStyle){.size = 34, .align = ALIGN_CENTRE, .bold = true},
                "Fitting…");
    }
    return errand;
}

/// The chosen map is also the whole rotation.
static bool host_match(Client *client, const MatchRequest *request, FrayError *error) {
    Host *host = client->host;
    if (!host_listen(host, client->menus.bind_address, client->options.port, error))
        return false;
    if (!client_play(client, request, error)) {
        host_go_offline(host);
        return false;
    }
    host->rules.mode = (int)request->mode;
    host->logs = true; // Seeds and ratings are worth keeping.
    host->hosting.map_count = 1;
    fray_text_copy(host->hosting.maps[0], sizeof host->hosting.maps[0], request->map);
    fray_text_copy(host->hosting.server_name, sizeof host->hosting.server_name, client->options.name);
    Chat welcome = {0};
    snprintf(welcome.text, sizeof welcome.text, "Friends can join at %.100s",
             hosting_web_address(&host->hosting, client->menus.local_address.text, host_port(host)).text);
    host_show_chat(host, &welcome);
    return true;
}

static bool run_errand(Client *client, Errand errand, FrayError *error) {
    const Menus *menus = &client->menus;
    MatchRequest request = title_request(client);
    switch (errand) {
    case ERRAND_PLAY:
        return client_play(client, &request, error);
    case ERRAND_SANDBOX:
        if (!client_play_sandbox(client, sandbox_map_defs[menus->sandbox_map].name, fray_fresh_seed(), error))
            return false;
        if (sandbox_mech(client->host->sandbox))
            hangar_open(client, HANGAR_INTRO);
        else if (menus->sandbox_map == SANDBOX_FLAT)
            screens_show(client, SCREEN_BUILD);
        return true;
    case ERRAND_REDEPLOY:
        return client_play_sandbox(client, sandbox_map_defs[SANDBOX_CITY].name, client->host->sandbox->seed, error);
    case ERRAND_QUICKSAVE:
        return tools_quicksave(client, error);
    case ERRAND_QUICKLOAD:
        return tools_quickload(client, error);
    case ERRAND_MODEL:
        return sandbox_take_model(client, menus->dropped.text, error);
    case ERRAND_BUILD:
        return build_chosen(client, error);
    case ERRAND_GEAR:
        return fitting_take_model(client, menus->dropped.text, menus->slot, error);
    case ERRAND_HOST:
        return host_match(client, &request, error);
    case ERRAND_JOIN:
        return (*menus->address || fray_fail(error, "Type the address that your host gave you.")) &&
               host_connect(client->host, menus->address, menus->password, menus->only_watches ? SPECTATORS : ANY_TEAM,
                            error);
    case ERRAND_PREVIEW:
        return title_preview(client, error);
    case ERRAND_CANCEL:
        host_go_offline(client->host);
        return true;
    case ERRAND_REPLAY:
        client->watching = (Watching){0};
        return host_play_back(client->host, menus->dropped.text, error);
    default:
        return client_show_title(client, error);
    }
}

void screens_run_errand(Client *client, Errand errand) {
    FrayError error;
    if (errand == ERRAND_NONE)
        return;
    client_save_options(client);
    if (!run_errand(client, errand, &error))
        client_notify(client, "%s", error.message);
}
