// Kick votes: the card that everyone is shown, and the screen that calls one.
#include "client/screens/screens.h"

enum { COLUMNS = 4, ROWS = 4 };

static const char *const reasons[] = {"griefing", "cheating", "abuse", "being idle"};

static void give(Client *client, Order order) {
    FrayError error;
    if (!host_order(client->host, order, &error))
        client_notify(client, "%s", error.message);
}

/// Under the score, and clear of both thumbs.
static Rect card_place(const Ui *ui, bool has_buttons) {
    return (Rect){(ui->width - 320) / 2, ui_either(ui, 120, 66), 320, has_buttons ? 126 : 76};
}

static Rect answer_place(const Ui *ui, int column) {
    Rect card = rect_inset(card_place(ui, true), 10);
    return rect_column((Rect){card.x, card.y + card.height - 42, card.width, 42}, column, 2, 8);
}

Rect voting_yes_place(const Ui *ui, Action action) {
    (void)action;
    return answer_place(ui, 0);
}

Rect voting_no_place(const Ui *ui, Action action) {
    (void)action;
    return answer_place(ui, 1);
}

static void offer(Client *client, Key key, const char *title, OrderKind kind) {
    Ui *ui = &client->ui;
    Rect place = answer_place(ui, kind == ORDER_NO);
    float x = place.x + 12, y = rect_middle_y(place);
    ui_box(ui, place, 10, WELL);
    if (!ui->uses_touch)
        x += ui_keycap(ui, x, y, key_label(key));
    ui_text(ui, (x + place.x + place.width - 12) / 2, y, (TextStyle){.size = 17, .align = ALIGN_CENTRE, .bold = true},
            title);
    if (ui->input->pressed[key])
        give(client, (Order){.kind = kind});
}

void voting_draw(Client *client) {
    Ui *ui = &client->ui;
    const MotionCard motion = client->host->motion;
    if (!*motion.target)
        return;
    Rect card = card_place(ui, motion.may_vote), area = rect_inset(card, 14);
    TextStyle small = {.size = 14, .colour = FAINT, .max_width = area.width};
    ui_box(ui, card, 14, PANEL | 0xff000000);
    ui_outline(ui, card, 14, 1.5f, ACCENT);
    ui_print(ui, area.x, area.y + 4, (TextStyle){.size = 18, .bold = true, .max_width = area.width - 44}, "Kick %s?",
             motion.target);
    ui_print(ui, area.x + area.width, area.y + 4, (TextStyle){16, ACCENT, ALIGN_RIGHT, .bold = true}, "%d s",
             motion.left_s);
    ui_print(ui, area.x, area.y + 26, small, "%s: %s", motion.caller, motion.reason);
    ui_print(ui, area.x, area.y + 45, small, "%d for, %d against; %d needed", motion.yes, motion.no, motion.needed);
    if (!motion.may_vote)
        return;
    if (ui->input->uses_pad) { // It has no buttons to spare.
        float y = rect_middle_y(answer_place(ui, 0)), cap = ui_keycap(ui, area.x, y, key_label(KEY_PAD_START));
        ui_text(ui, area.x + cap + 8, y, (TextStyle){.size = 17, .bold = true}, "Answer");
        return;
    }
    offer(client, VOTE_YES_KEY, "Yes", ORDER_YES);
    offer(client, VOTE_NO_KEY, "No", ORDER_NO);
}

static void draw_question(Client *client, Rect area) {
    Ui *ui = &client->ui;
    const MotionCard *motion = &client->host->motion;
    ui_print(ui, area.x, rect_middle_y(rect_take(&area, 44, 12)), (TextStyle){.size = 20, .max_width = area.width},
             "Kick %s? %s: %s", motion->target, motion->caller, motion->reason);
    Rect row = rect_take(&area, 52, 0);
    bool is_yes = ui_button(ui, rect_column(row, 0, 2, 12), "Yes", EMPHASIS_NONE);
    bool is_no = ui_button(ui, rect_column(row, 1, 2, 12), "No", EMPHASIS_NONE);
    if (!is_yes && !is_no)
        return;
    give(client, (Order){.kind = is_yes ? ORDER_YES : ORDER_NO});
    screens_show(client, SCREEN_PLAY);
}

static void draw_people(Client *client, Rect area, Rect pager) {
    Ui *ui = &client->ui;
    const Player *self = client_human(client), *people[MAX_PLAYERS];
    int count = 0, *reason = &client->menus.vote_reason;
    *reason += COUNT_OF(reasons) + ui_stepper(ui, rect_take(&area, 44, 12), "For", reasons[*reason]);
    *reason %= COUNT_OF(reasons);
    for (int id = 0; self && id < client->host->arena->player_count; id++) {
        const Player *player = &client->host->arena->players[id];
        if (player->is_present && player != self && player->control == CONTROL_REMOTE)
            people[count++] = player;
    }
    if (count == 0)
        ui_text(ui, area.x, area.y + 12, (TextStyle){.size = 15, .colour = FAINT}, "Nobody else is playing but bots.");
    ui_pager(ui, pager, (count + COLUMNS * ROWS - 1) / (COLUMNS * ROWS));
    for (int i = 0, first = ui->page * COLUMNS * ROWS; i < COLUMNS * ROWS && first + i < count; i++) {
        int row = i / COLUMNS;
        Order order = {.kind = ORDER_CALL_VOTE};
        if (!ui_button(ui,
                       rect_column((Rect){area.x, area.y + 50 * (float)row, area.width, 44}, i % COLUMNS, COLUMNS, 6),
                       people[first + i]->name, EMPHASIS_NONE))
            continue;
        fray_text_copy(order.text, sizeof order.text, people[first + i]->name);
        fray_text_copy(order.reason, sizeof order.reason, reasons[*reason]);
        give(client, order);
        screens_show(client, SCREEN_PLAY);
    }
}

void voting_screen_draw(Client *client) {
    Ui *ui = &client->ui;
    Rect area = screens_begin_card(ui, 780, 440, "Vote to kick"),
         foot = {area.x, area.y + area.height - 44, area.width, 44};
    if (client->host->motion.may_vote)
        draw_question(client, area);
    else
        draw_people(client, area, rect_column(foot, 1, 2, 12));
    if (ui_button(ui, rect_column(foot, 0, 2, 12), "Back", EMPHASIS_NONE) || ui->backed)
        screens_show(client, SCREEN_PAUSE);
}
