// What comes after a match: alone, another; on a server, a rating and a vote.
#include "client/screens/screens.h"

#include <stdio.h>

#define RESULTS_DELAY_S 2.5f

bool screens_show_results(const Client *client) {
    const Arena *arena = client->host->arena;
    return client->menus.screen == SCREEN_PLAY && arena && arena->match.is_over && !client->host->playback &&
           arena->world.tick - arena->match.end_tick > ticks_in(RESULTS_DELAY_S);
}

static void ask(Client *client, OrderKind kind, const char *text) {
    Order order = {.kind = kind};
    FrayError error;
    fray_text_copy(order.text, sizeof order.text, text);
    if (!host_order(client->host, order, &error))
        client_notify(client, "%s", error.message);
}

static void draw_rating(Client *client, Rect row) {
    static const char *const words[MOST_STARS] = {"1  Awful", "2  Poor", "3  Fair", "4  Good", "5  Great"};
    for (int i = 0; i < MOST_STARS; i++)
        if (ui_button(&client->ui, rect_column(row, i, MOST_STARS, 8), words[i], EMPHASIS_NONE)) {
            client->stage->has_rated = true;
            ask(client, ORDER_RATE, (char[]){words[i][0], '\0'});
        }
}

static void draw_vote(Client *client, Rect row) {
    const Ballot *ballot = &client->host->ballot;
    Menus *menus = &client->menus;
    Rect field = {row.x + row.width - 270, row.y, 270, row.height};
    bool was_typing = menus->edited == menus->proposal;
    row.width -= field.width + 8;
    for (int i = 0; i < ballot->count; i++) {
        char seed[14], label[32];
        fray_text_copy(seed, sizeof seed, i ? ballot->choices[i].seed : "Next map");
        snprintf(label, sizeof label, "%s: %d", seed, ballot->choices[i].votes);
        if (ui_button(&client->ui, rect_column(row, i, ballot->count, 8), label, EMPHASIS_NONE))
            ask(client, ORDER_VOTE, ballot->choices[i].seed);
    }
    screens_text_field(client, field, "Your seed", menus->proposal, sizeof menus->proposal);
    if (was_typing && !menus->edited && client->ui.confirmed && *menus->proposal)
        ask(client, ORDER_VOTE, menus->proposal);
}

static void draw_ballot(Client *client) {
    Ui *ui = &client->ui;
    const Arena *arena = client->host->arena;
    float width = ui_either(ui, 960, COMPACT_CARD_WIDTH);
    Rect card = {(ui->width - width) / 2, ui->height - 108, width, 98}, area = rect_inset(card, 12);
    int left_s = INTERMISSION_S - (arena->world.tick - arena->match.end_tick) / TICK_HZ;
    ui_panel(ui, card);
    ui_print(ui, rect_middle_x(card), rect_middle_y(rect_take(&area, 22, 8)),
             (TextStyle){.size = 16, .align = ALIGN_CENTRE, .bold = true},
             client->stage->has_rated ? "Vote for the next map, or type or paste a seed  ·  %d s"
                                      : "How was this map? Rate it to vote for the next  ·  %d s",
             max_int(left_s, 0));
    (client->stage->has_rated ? draw_vote : draw_rating)(client, area);
}

Errand results_draw(Client *client) {
    Ui *ui = &client->ui;
    Menus *menus = &client->menus;
    if (client->host->service || client->host->remote) {
        draw_ballot(client);
        if (ui->backed)
            screens_show(client, SCREEN_PAUSE);
        return ERRAND_NONE;
    }
    Rect row = {ui->width / 2 - 370, ui->height - 78, 740, 56};
    bool is_new = ui_button(ui, rect_column(row, 0, 3, 14), "Play again", EMPHASIS_MAIN);
    ui_box(ui, rect_column(row, 1, 3, 14), 12, PANEL);
    ui_box(ui, rect_column(row, 2, 3, 14), 12, PANEL);
    bool is_same = ui_button(ui, rect_column(row, 1, 3, 14), "Same seed", EMPHASIS_NONE);
    bool leaves = ui_button(ui, rect_column(row, 2, 3, 14), "Menu", EMPHASIS_NONE) || ui->backed;
    if (is_new || is_same)
        snprintf(menus->seed, sizeof menus->seed, "%d", is_new ? fray_fresh_seed() : client->host->arena->seed);
    return is_new || is_same ? ERRAND_PLAY : leaves ? ERRAND_TITLE : ERRAND_NONE;
}
