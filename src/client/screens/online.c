// The screens for hosting and joining.
#include "client/screens/screens.h"

#include "base/system.h"
#include "server/replica/remote.h"

#include <stdio.h>
#include <string.h>

Rect screens_begin_card(Ui *ui, float width, float height, const char *title) {
    Rect card = ui->is_compact && height > COMPACT_CARD_HEIGHT ? ui_centred(ui, COMPACT_CARD_WIDTH, COMPACT_CARD_HEIGHT)
                                                               : ui_centred(ui, width, height);
    Rect area = rect_inset(card, ui_either(ui, 26, 18));
    ui_panel(ui, card);
    ui_text(ui, area.x, rect_middle_y(rect_take(&area, 40, ui_either(ui, 10, 4))),
            (TextStyle){.size = 26, .bold = true}, title);
    return area;
}

static void note(Ui *ui, Rect *area, const char *text) {
    TextStyle style = {.size = 15, .colour = FAINT, .max_width = area->width};
    rect_take(area, 20 * (float)ui_paragraph(ui, area->x, area->y + 12, style, text, true), 14);
}

/// Returns whether the main button was pressed.
static bool end_card(Client *client, Rect area, const char *action) {
    Rect row = {area.x, area.y + area.height - 52, area.width, 52};
    bool goes = ui_button(&client->ui, rect_column(row, 1, 2, 12), action, EMPHASIS_MAIN);
    if (ui_button(&client->ui, rect_column(row, 0, 2, 12), "Back", EMPHASIS_NONE) || client->ui.backed)
        screens_show(client, SCREEN_TITLE);
    return goes;
}

Errand host_screen_draw(Client *client) {
    Ui *ui = &client->ui;
    Hosting *hosting = &client->host->hosting;
    Rect area = screens_begin_card(ui, 600, 560, "Host a match"),
         choices = rect_column(area, 0, 1 + ui->is_compact, 16), whole = area;
    title_draw_choices(client, &choices);
    screens_text_field(client, rect_take(&choices, 44, 14), "Password", hosting->password, sizeof hosting->password);
    area = ui->is_compact ? rect_column(area, 1, 2, 16) : choices;
    Rect row = rect_take(&area, 52, 8);
    ui_box(ui, row, 12, WELL);
    ui_text(ui, row.x + 16, rect_middle_y(row), (TextStyle){.size = 17, .colour = FAINT}, "Friends join");
    ui_print(ui, row.x + row.width - 16, rect_middle_y(row),
             (TextStyle){ui_either(ui, 22, 16), .align = ALIGN_RIGHT, .bold = true, .max_width = row.width - 140}, "%s",
             hosting_web_address(hosting, client->menus.local_address.text, client->options.port).text);
    char text[sizeof(FrayPath) + 256];
    snprintf(
        text, sizeof text,
        "It works on your own network, in the game%s. From further away, forward UDP and TCP port %d on your router, "
        "and give out your public address. Maps are listed from %s",
        hosting_find_web_folder(hosting, &(FrayPath){0}) ? " or in a browser" : "", client->options.port,
        hosting->maps_folder.text);
    note(ui, &area, text);
    return end_card(client, whole, "Start") ? ERRAND_HOST : ERRAND_NONE;
}

/// Puts an address first in a list, moving the others down.
static void put_first(char list[REMEMBERED][SETTING_LONG_TEXT_SIZE], const char *address) {
    char copy[SETTING_LONG_TEXT_SIZE];
    int last = 0;
    fray_text_copy(copy, sizeof copy, address);
    while (last < REMEMBERED - 1 && strcmp(list[last], copy) != 0)
        last++;
    memmove(list + 1, list, (size_t)last * sizeof *list);
    fray_text_copy(list[0], sizeof list[0], copy);
}

void join_remember(Client *client, const char *address) {
    put_first(client->options.recent, address);
}

static void toggle_favourite(Options *options, const char *address) {
    bool was_one = false;
    for (int i = 0; i < REMEMBERED; i++)
        was_one = was_one || strcmp(options->favourites[i], address) == 0;
    put_first(options->favourites, address);
    if (!was_one)
        return;
    memmove(options->favourites, options->favourites + 1, (REMEMBERED - 1) * sizeof *options->favourites);
    *options->favourites[REMEMBERED - 1] = '\0';
}

static void offer(Client *client, Rect *area, const char *label, const char *address) {
    char *chosen = client->menus.address;
    if (*address &&
        ui_button(&client->ui, rect_take(area, ui_either(&client->ui, 34, 38), ui_either(&client->ui, 6, 4)), label,
                  strcmp(chosen, address) ? EMPHASIS_NONE : EMPHASIS_CHOSEN))
        fray_text_copy(chosen, sizeof client->menus.address, address);
}

static Rect begin_list(Ui *ui, Rect area, const char *title, bool is_empty) {
    ui_text(ui, area.x, rect_middle_y(rect_take(&area, 26, 4)), (TextStyle){.size = 15, .bold = true}, title);
    if (is_empty)
        ui_text(ui, area.x, area.y + 12, (TextStyle){.size = 14, .colour = FAINT}, "None yet");
    return area;
}

static void draw_lists(Client *client, Rect area) {
    Ui *ui = &client->ui;
    Options *options = &client->options;
    Search *search = &client->menus.search;
    Rect left = window_is_browser() ? area : rect_column(area, 0, 2, 14);
    Rect favourites = begin_list(ui, rect_column(left, 0, 2, 14), "Favourites", !*options->favourites[0]);
    for (int i = 0; i < REMEMBERED; i++)
        offer(client, &favourites, options->favourites[i], options->favourites[i]);
    Rect recent = begin_list(ui, rect_column(left, 1, 2, 14), "Recent", !*options->recent[0]);
    for (int i = 0; i < REMEMBERED; i++)
        offer(client, &recent, options->recent[i], options->recent[i]);
    if (window_is_browser()) // A page can send no broadcast.
        return;
    Rect near = begin_list(ui, rect_column(area, 1, 2, 14), "On this network", false);
    FrayError error;
    if (ui_button(ui, rect_take(&near, 34, 6), search->is_open ? "Search again" : "Search", EMPHASIS_NONE) &&
        !search_begin(search, client->menus.search_address, options->port, &error))
        client_notify(client, "%s", error.message);
    search_poll(search);
    for (int i = 0; i < min_int(search->count, REMEMBERED - ui->is_compact); i++)
        offer(client, &near, search->found[i].greeting, search->found[i].address);
    if (search->is_open && search->count == 0)
        ui_text(ui, near.x, near.y + 12, (TextStyle){.size = 14, .colour = FAINT}, "Nobody has answered");
}

/// Returns whether it was cancelled.
static bool draw_progress(Client *client) {
    Ui *ui = &client->ui;
    const Remote *remote = client->host->remote;
    Rect area = screens_begin_card(ui, 560, 230, remote->is_connected ? "Fetching the map…" : "Connecting…");
    note(ui, &area, remote->address);
    Rect bar = rect_take(&area, 10, 22);
    ui_box(ui, bar, 5, WELL);
    bar.width *= saturate((float)remote->replica->chunk_count / CHUNKS);
    ui_box(ui, bar, 5, ACCENT);
    return ui_button(ui, rect_take(&area, 46, 0), "Cancel", EMPHASIS_NONE) || ui->backed;
}

void join_begin(Client *client, const char *address, const char *password) {
    fray_text_copy(client->menus.address, sizeof client->menus.address, address);
    fray_text_copy(client->menus.password, sizeof client->menus.password, password);
    screens_show(client, SCREEN_JOIN);
    client->errand = ERRAND_JOIN;
}

Errand join_screen_draw(Client *client) {
    Ui *ui = &client->ui;
    Menus *menus = &client->menus;
    if (client->host->remote)
        return draw_progress(client) ? ERRAND_CANCEL : ERRAND_NONE;
    if (*client->host->login.wanted_url) {
        account_open(client);
        return ERRAND_NONE;
    }
    Rect area = screens_begin_card(ui, 880, 590, "Join a match"), row = rect_take(&area, 44, 8);
    Rect beside_title = {row.x + row.width - 260, row.y - ui_either(ui, 50, 44), 260, 40};
    Rect star = {row.x + row.width - 150, row.y, 150, row.height};
    row.width -= star.width + 8;
    screens_text_field(client, row, "Address", menus->address, sizeof menus->address);
    if (ui_button(ui, star, "★ Favourite", EMPHASIS_NONE) && *menus->address)
        toggle_favourite(&client->options, menus->address);
    row = rect_take(&area, 44, ui_either(ui, 8, 2));
    screens_text_field(client, rect_column(row, 0, 1 + ui->is_compact, 8), "Password", menus->password,
                       sizeof menus->password);
    ui_toggle(ui, ui->is_compact ? rect_column(row, 1, 2, 8) : rect_take(&area, 44, 12), "Only watch",
              &menus->only_watches);
    draw_lists(client, area);
    if (ui_button(ui, beside_title, *client->host->login.session ? "Public servers" : "Log in · public servers",
                  EMPHASIS_NONE))
        account_open(client);
    return end_card(client, area, "Join") ? ERRAND_JOIN : ERRAND_NONE;
}
