// The first screen.
#include "client/screens/screens.h"

#include "client/arena/hud.h"

#include <stdio.h>
#include <string.h>

enum { TITLE_BOTS = 12 };

void title_choose_map(Client *client, const char *map) {
    Menus *menus = &client->menus;
    FrayPath path;
    for (size_t i = 0; i < menus->maps.count; i++)
        if (strcmp(menus->maps.items[i].text, map) == 0) {
            menus->map = (int)i;
            return;
        }
    if (menus->maps.count < MAX_LISTED_MAPS && fray_path_format(&path, "%s", map) && fray_list_push(&menus->maps, path))
        menus->map = (int)menus->maps.count - 1;
}

typedef struct Listing {
    Client *client;
    FrayPath folder;
} Listing;

static void list_map(void *context, const char *name) {
    Listing *listing = context;
    FrayPath path;
    if (fray_path_is_map(name) && fray_path_format(&path, "%s/%s", listing->folder.text, name))
        title_choose_map(listing->client, path.text);
}

/// The player's file is read again, to go over the new defaults. Its faults have been reported already.
static void adapt_options(Client *client) {
    options_adapt(&client->options, client->is_handheld, window_is_browser());
    if (*client->options_path.text)
        settings_load(options_settings(&client->options), client->options_path.text, NULL);
    client->saved_options = client->options;
}

void title_prepare(Client *client) {
    client->ui.is_compact = client->is_handheld;
    adapt_options(client);
    Listing listing = {client, client->host->hosting.maps_folder};
    title_choose_map(client, "generated");
    title_choose_map(client, "flat");
    fray_folder_list(listing.folder.text, list_map, &listing);
    client->menus.local_address = fray_local_address();
    fray_text_copy(client->menus.address, sizeof client->menus.address, client->options.recent[0]);
    client->menus.map = 0;
    client->menus.mode = client->host->rules.mode;
    client->menus.bots = TEAMS * client->host->rules.team_size - 1;
}

/// Against a horde, monsters take the place of the other team's bots.
MatchRequest title_request(const Client *client) {
    const Menus *menus = &client->menus;
    return (MatchRequest){menus->maps.count ? menus->maps.items[menus->map].text : "generated",
                          menus->bots / (mode_defs[menus->mode].has_horde ? 2 : 1), (ModeId)menus->mode,
                          *menus->seed ? seed_of_text(menus->seed) : fray_fresh_seed()};
}

bool title_preview(Client *client, FrayError *error) {
    Host *host = client->host;
    Menus *menus = &client->menus;
    MatchRequest request = title_request(client);
    if (!*menus->seed)
        snprintf(menus->seed, sizeof menus->seed, "%d", request.seed);
    memcpy(menus->previewed, (int[]){menus->map, menus->mode, request.seed}, sizeof menus->previewed);
    request.bots = TITLE_BOTS;
    host->human_name = NULL;
    Screen screen = menus->screen;
    int focus = client->ui.focus;
    bool started = host_start(host, &request, error);
    menus->screen = screen; // Any other match that begins is shown.
    client->ui.focus = focus;
    host->human_name = client->options.name;
    return started;
}

/// The name, with a thread coming loose from its tail.
static void draw_logo(Ui *ui, float x, float y, float time_s) {
    TextStyle style = {.size = 132, .colour = 0xffc22b62, .bold = true};
    for (int depth = 8; depth > 0; depth -= 2)
        ui_text(ui, x + (float)depth * 0.4f, y + (float)depth, style, "Fray");
    style.colour = PAPER;
    float width = ui_text(ui, x, y, style, "Fray");
    float last_x = x + width - 62, last_y = y + 70;
    for (int i = 1; i <= 48; i++) {
        float t = (float)i / 48, loop = smoothstep(0.5f, 0.9f, t) * TAU;
        float next_x = x + width - 62 - t * (width - 76) + 26 * sinf(loop);
        float next_y = y + 70 + 5 * t * sinf(t * 11 + time_s * 1.5f) - 9 * (cosf(loop) - 1) + 6 * sinf(t * PI);
        ui_line(ui, last_x, last_y, next_x, next_y, 5.5f, team_defs[0].colour | 0xff000000);
        last_x = next_x;
        last_y = next_y;
    }
}

static int cycled(int value, int step, int count) {
    return count ? (value + step + count) % count : 0;
}

void title_draw_choices(Client *client, Rect *area) {
    Ui *ui = &client->ui;
    Menus *menus = &client->menus;
    float height = ui_either(ui, 44, 42), gap = ui_either(ui, 8, 4);
    int step = ui_stepper(ui, rect_take(area, height, gap), "Mode", mode_defs[menus->mode].title);
    menus->mode = cycled(menus->mode, step, MODE_COUNT);
    const char *map = menus->map == 0   ? "Generated"
                      : menus->map == 1 ? "Sheet cake"
                                        : fray_path_name(menus->maps.items[menus->map].text);
    menus->map = cycled(menus->map, ui_stepper(ui, rect_take(area, height, gap), "Map", map), (int)menus->maps.count);
    char bots[32];
    snprintf(bots, sizeof bots, menus->bots ? "%d" : "None", menus->bots);
    menus->bots = cycled(menus->bots, ui_stepper(ui, rect_take(area, height, gap), "Bots", bots), MAX_BOTS);
}

/// The island from above, with its seed, and what the mode asks.
static Errand draw_island(Client *client) {
    Ui *ui = &client->ui;
    Menus *menus = &client->menus;
    const Arena *arena = client->host->arena;
    int *skill = &client->host->rules.bot_skill;
    Rect card = ui->is_compact
                    ? (Rect){ui->width - 368, (ui->height - COMPACT_CARD_HEIGHT) / 2, 360, COMPACT_CARD_HEIGHT}
                    : (Rect){ui->width - 424, ui->height - 478, 400, 434},
         area = rect_inset(card, ui_either(ui, 16, 12));
    ui_panel(ui, card);
    Rect chart = rect_take(&area, ui_either(ui, 216, 124), ui_either(ui, 8, 4)),
         window = hud_map_picture(ui, arena, chart, 0xffffffff);
    for (int team = 0; team < TEAMS; team++) {
        FrayCell flag = arena->layout.bases[team].flag;
        hud_team_mark(ui, team, chart.x + ((float)flag.x - window.x) * chart.width / window.width,
                      chart.y + ((float)flag.z - window.y) * chart.height / window.height, 8);
    }
    ui_text(ui, area.x + 4, rect_middle_y(rect_take(&area, 28, 0)),
            (TextStyle){.size = 22, .bold = true, .max_width = area.width}, arena->map.name);
    ui_text(ui, area.x + 4, rect_middle_y(rect_take(&area, 24, ui_either(ui, 16, 4))),
            (TextStyle){.size = 14, .colour = FAINT, .max_width = area.width}, mode_defs[menus->mode].goals[0]);

    if (ui->is_compact)
        title_draw_choices(client, &area);
    float height = ui_either(ui, 48, 42);
    Rect row = rect_take(&area, height, ui_either(ui, 10, 4));
    bool was_typing = menus->edited == menus->seed;
    screens_text_field(client, (Rect){row.x, row.y, row.width - 84, row.height}, "Seed", menus->seed,
                       sizeof menus->seed);
    if (ui_button(ui, (Rect){row.x + row.width - 76, row.y, 76, row.height}, "New", EMPHASIS_NONE) ||
        (!was_typing && menus->edited == menus->seed))
        *menus->seed = '\0';
    *skill = cycled(*skill, ui_stepper(ui, rect_take(&area, height, 0), "Bot skill", skill_defs[*skill].title), SKILLS);
    const int chosen[] = {menus->map, menus->mode, seed_of_text(menus->seed)};
    return !menus->edited && memcmp(chosen, menus->previewed, sizeof chosen) != 0 ? ERRAND_PREVIEW : ERRAND_NONE;
}

static void draw_corners(Client *client) {
    Ui *ui = &client->ui;
    Rect help = {ui->width - 170 - (window_is_browser() ? 70 : 24), 16, 170, 48}; // A page has its + in the corner.
    ui_box(ui, help, 12, PANEL);
    if (ui_button(ui, help, "How to play", EMPHASIS_NONE))
        screens_show(client, SCREEN_HELP);
    const char *hint = "Drop a map or a replay here to play it, or a glTF model to wear it";
    TextStyle style = {.size = 14};
    float width = ui_text_width(ui, style, hint) + 28;
    ui_box(ui, (Rect){ui->width - 24 - width, ui->height - 36, width, 28}, 14, PANEL);
    ui_text(ui, ui->width - 10 - width, ui->height - 22, style, hint);
}

Errand title_draw(Client *client) {
    Ui *ui = &client->ui;
    bool is_native = !window_is_browser();
    float height = ui_either(ui, 688, COMPACT_CARD_HEIGHT);
    Rect card = {ui_either(ui, 44, 8), (ui->height - height) / 2, ui_either(ui, 400, 340), height},
         area = rect_inset(card, ui_either(ui, 30, 24));
    ui_panel(ui, card);
    ui_stitches(ui, rect_inset(card, 12), 0x40fff6ea);
    Rect logo = rect_take(&area, ui_either(ui, 186, 122), 0);
    float scale = ui->scale, size = ui_either(ui, 1, 0.7f);
    ui->scale *= size;
    draw_logo(ui, (logo.x + ui_either(ui, 22, 42)) / size, logo.y / size + ui_either(ui, 58, 56), client->view->time_s);
    ui->scale = scale;
    ui_text(ui, rect_middle_x(area), rect_middle_y(rect_take(&area, 24, ui_either(ui, 18, 10))),
            (TextStyle){.size = 17, .colour = FAINT, .align = ALIGN_CENTRE}, "Build it. Dig it. Knock it down.");

    bool plays =
        ui_button(ui, rect_take(&area, ui_either(ui, 64, 58), ui_either(ui, 10, 8)), "Play Arena", EMPHASIS_MAIN);
    if (!ui->is_compact)
        title_draw_choices(client, &area);
    Rect row = rect_take(&area, 44, ui_either(ui, 16, 10));
    int columns = 1 + is_native + ui->is_compact;
    if (is_native && ui_button(ui, rect_column(row, 0, columns, 10), "Host", EMPHASIS_NONE))
        screens_show(client, SCREEN_HOST);
    if (ui_button(ui, rect_column(row, is_native, columns, 10), "Join", EMPHASIS_NONE))
        screens_show(client, SCREEN_JOIN);
    if (ui->is_compact && ui_button(ui, rect_column(row, columns - 1, columns, 10), "Help", EMPHASIS_NONE))
        screens_show(client, SCREEN_HELP);
    row = rect_take(&area, 56, ui_either(ui, 14, 10));
    row.width -= ui_either(ui, 126, 0); // A phone has no room for the Workshop.
    if (ui_button(ui, row, "Sandbox", EMPHASIS_MAIN))
        screens_show(client, SCREEN_SANDBOX);
    FrayError error;
    if (!ui->is_compact &&
        ui_button(ui, (Rect){row.x + row.width + 8, row.y + 6, 118, 44}, "Workshop", EMPHASIS_NONE) &&
        !client_open_workshop(client, &error))
        client_notify(client, "%s", error.message);
    row = rect_take(&area, 44, 0);
    if (ui_button(ui, rect_column(row, 0, 2 + is_native, 6), "Wardrobe", EMPHASIS_NONE))
        screens_show(client, SCREEN_WARDROBE);
    if (ui_button(ui, rect_column(row, 1, 2 + is_native, 6), "Settings", EMPHASIS_NONE))
        screens_show(client, SCREEN_SETTINGS);
    client->host->console.quit |= is_native && ui_button(ui, rect_column(row, 2, 3, 6), "Quit", EMPHASIS_NONE);
    if (!ui->is_compact)
        draw_corners(client);
    Errand errand = client->stage ? draw_island(client) : ERRAND_NONE;
    return plays ? ERRAND_PLAY : errand;
}
