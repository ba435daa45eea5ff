// Logging in, and the servers that an account service lists.
#include "client/screens/screens.h"

#include "base/system.h"

#include <stdio.h>
#include <string.h>

#define REFRESH_S 5.0

enum { SERVERS_A_PAGE = 5 };

void account_open(Client *client) {
    Login *login = &client->host->login;
    Menus *menus = &client->menus;
    menus->joins_when_in = *login->wanted_url;
    // A server names its service, but the player sees it, and types the password anew, before anything is sent there.
    if (*login->wanted_url) {
        memcpy(client->options.account_url, login->wanted_url, sizeof client->options.account_url);
        menus->notice_until_s = 0; // On a phone it would cover the service.
    }
    *login->wanted_url = *menus->account_password = *login->failure.message = '\0';
    menus->listed_s = -REFRESH_S;
    screens_show(client, SCREEN_ACCOUNT);
}

static void say(Ui *ui, Rect area, Colour colour, const char *text) {
    ui_paragraph(ui, area.x, area.y + 10, (TextStyle){.size = 14, .colour = colour, .max_width = area.width}, text,
                 true);
}

static void open_sign_up(Client *client) {
    char url[2 * SETTING_LONG_TEXT_SIZE];
    snprintf(url, sizeof url, "%s/register", client->options.account_url);
    if (!fray_text_matches(url, "http://*") && !fray_text_matches(url, "https://*"))
        client_notify(client, "First name a service, beginning with https://");
    else if (!window_open_page(url))
        client_notify(client, "No page could be opened. Go to %s yourself.", url);
}

static void draw_form(Client *client, Rect area) {
    Ui *ui = &client->ui;
    Options *options = &client->options;
    Menus *menus = &client->menus;
    Login *login = &client->host->login;
    bool was_typing = menus->edited == menus->account_password;
    screens_text_field(client, rect_take(&area, 44, 6), "Service", options->account_url, sizeof options->account_url);
    screens_text_field(client, rect_take(&area, 44, 6), "Name", options->account_name, sizeof options->account_name);
    screens_secret_field(client, rect_take(&area, 44, 6), "Password", menus->account_password,
                         sizeof menus->account_password);
    Rect row = rect_take(&area, 44, 6);
    bool is_asked =
        ui_button(ui, rect_column(row, 0, 2, 6), login->entering ? "Logging in…" : "Log in", EMPHASIS_MAIN) ||
        (was_typing && ui->confirmed);
    if (ui_button(ui, rect_column(row, 1, 2, 6), "Sign up", EMPHASIS_NONE))
        open_sign_up(client);
    if (is_asked && !login->entering) {
        login_begin(login, options->account_url, options->account_name, menus->account_password, &login->failure);
        memset(menus->account_password, 0, sizeof menus->account_password);
    }
    char text[2 * SETTING_LONG_TEXT_SIZE];
    snprintf(text, sizeof text,
             *options->account_url ? "No account, or no password? Go to %s/register%s"
                                   : "The service is the web address that a server's host gives out.%s%s",
             options->account_url,
             strncmp(options->account_url, "http:", strlen("http:")) == 0 ? " (not encrypted)" : "");
    say(ui, area, *login->failure.message ? 0xffff9d94 : FAINT,
        *login->failure.message ? login->failure.message : text);
}

static void draw_session(Client *client, Rect area) {
    Ui *ui = &client->ui;
    Login *login = &client->host->login;
    ui_print(ui, area.x, rect_middle_y(rect_take(&area, 30, 0)),
             (TextStyle){.size = 20, .bold = true, .max_width = area.width}, "You are %s", login->name);
    say(ui, rect_take(&area, 44, 6), FAINT, login->url);
    if (ui_button(ui, rect_take(&area, 44, 6), "Log out", EMPHASIS_NONE))
        login_end(login);
}

/// Returns the one that was pressed, or NULL.
static const ListedServer *draw_servers(Client *client, Rect area, Rect pager) {
    Ui *ui = &client->ui;
    Login *login = &client->host->login;
    const char *url = *login->session ? login->url : client->options.account_url;
    const ListedServer *pressed = NULL;
    int count = (int)login->servers.count;
    if (*url && client->menus.edited != url && fray_clock_s() - client->menus.listed_s >= REFRESH_S) {
        client->menus.listed_s = fray_clock_s();
        login_list_servers(login, url, &login->list_failure);
    }
    if (count == 0)
        say(ui, area, FAINT,
            *login->list_failure.message ? login->list_failure.message
            : !*url                      ? "Name a service to see its servers."
            : login->listing             ? "Asking…"
                                         : "No server is live.");
    ui_pager(ui, pager, (count + SERVERS_A_PAGE - 1) / SERVERS_A_PAGE);
    for (int i = ui->page * SERVERS_A_PAGE; i < min_int(count, (ui->page + 1) * SERVERS_A_PAGE); i++) {
        const ListedServer *server = &login->servers.items[i];
        char state[3 * SETTING_TEXT_SIZE];
        snprintf(state, sizeof state, "%d/%d · %s", server->players, server->max_players, server->mode);
        pressed = ui_field(ui, rect_take(&area, 44, 6), server->name, state, false) ? server : pressed;
    }
    return pressed;
}

Errand account_screen_draw(Client *client) {
    Ui *ui = &client->ui;
    Menus *menus = &client->menus;
    Login *login = &client->host->login;
    Rect area = screens_begin_card(ui, 920, 470, "Public servers");
    Rect foot = {area.x, area.y + area.height - 44, area.width, 44};
    login_poll(login);
    (*login->session ? draw_session : draw_form)(client, rect_column(area, 0, 2, 18));
    const ListedServer *chosen = draw_servers(client, rect_column(area, 1, 2, 18), rect_column(foot, 1, 2, 18));
    if (chosen) {
        memcpy(menus->address, chosen->address, sizeof menus->address);
        menus->joins_when_in = true;
        if (!*login->session)
            client_notify(client, "Log in to join %s.", chosen->name);
    }
    bool joins = menus->joins_when_in && *login->session;
    if (ui_button(ui, rect_column(foot, 0, 2, 18), "Back", EMPHASIS_NONE) || ui->backed || joins)
        screens_show(client, SCREEN_JOIN);
    return joins ? ERRAND_JOIN : ERRAND_NONE;
}
