// The summon menu (SUM-1, 2 and 4). The fight goes on behind it.
#include "client/screens/screens.h"

#include "sandbox/monsters/swarm.h"

#include <stdio.h>

enum { ROW = 22, ROW_GAP = 1, HEADING = 19, ROWS_A_PAGE = 7 };

static void draw_heading(Ui *ui, Rect row, const Swarm *swarm, Family family) {
    ui_text(ui, row.x + 4, rect_middle_y(row), (TextStyle){12, FAINT, .bold = true}, family_defs[family].title);
    ui_print(ui, row.x + row.width - 4, rect_middle_y(row), (TextStyle){12, FAINT, .align = ALIGN_RIGHT}, "%d of %d",
             family_count(swarm, family), family_defs[family].cap);
}

static void draw_row(Client *client, Rect row, HostileKind kind, bool queues) {
    Ui *ui = &client->ui;
    Sandbox *sandbox = client->host->sandbox;
    const HostileDef *def = &hostile_defs[kind];
    int *count = &client->menus.summon_counts[kind];
    float wait_s = sandbox->fight.swarm.cooldowns_s[kind];
    char label[16] = "Summon";
    FrayError error;
    *count = *count ? *count : max_int(def->most / (def->family == FAMILY_RIFTLINGS ? 10 : 4), 1);
    if (wait_s > 0)
        snprintf(label, sizeof label, "%.0f s", ceilf(wait_s));
    if (queues && sandbox->queued[kind])
        snprintf(label, sizeof label, "Queued");
    bool is_pressed = ui_order(ui, row, def->title, count, def->most, label, wait_s == 0);
    ui_disc(ui, row.x + 13, rect_middle_y(row), 6.5f, hostile_looks[kind].metal | 0xff000000);
    ui_disc(ui, row.x + 13, rect_middle_y(row), 3.5f, hostile_looks[kind].glow | 0xff000000);
    if (queues) // The slider goes on setting the count of one that is queued.
        sandbox->queued[kind] = (sandbox->queued[kind] > 0) != is_pressed ? *count : 0;
    if (!is_pressed || queues)
        return;
    int came = summon_by_button(sandbox, kind, *count, &error);
    if (came == 0)
        client_notify(client, "No %s: %s.", def->title, error.message);
    else if (came < *count)
        client_notify(client, "There is room for only %d more.", came);
}

/// Gives the run of kinds on a page, and returns how many pages there are. A family has pages of its own.
static int turn_to_page(int page, HostileKind *first, HostileKind *end) {
    int pages = 0;
    for (HostileKind kind = 0, next = 0; kind < SUMMONABLE; kind = next, pages++) {
        while (next < SUMMONABLE && next - kind < ROWS_A_PAGE && hostile_defs[next].family == hostile_defs[kind].family)
            next++;
        *first = pages <= page ? kind : *first;
        *end = pages <= page ? next : *end;
    }
    return pages;
}

/// Returns whether it was closed.
static bool draw_menu(Client *client, bool queues) {
    Ui *ui = &client->ui;
    const Input *input = ui->input;
    bool is_paged = ui_is_tight(ui);
    float height = is_paged ? COMPACT_CARD_HEIGHT : 700;
    Rect card = {12, (ui->height - height) / 2, is_paged ? 450 : 420, height}, area = rect_inset(card, 14);
    HostileKind first = 0, end = SUMMONABLE;
    int pages = is_paged ? turn_to_page(ui->page, &first, &end) : 1;
    ui_panel(ui, card);
    Rect top = rect_take(&area, is_paged ? 42 : 32, 0), close = {top.x + top.width - 84, top.y, 84, top.height - 2};
    ui_text(ui, top.x + 4, rect_middle_y(top), (TextStyle){.size = 22, .bold = true}, "Summon");
    for (HostileKind kind = first; kind < end; kind++) {
        if (kind == first || hostile_defs[kind].family != hostile_defs[kind - 1].family)
            draw_heading(ui, rect_take(&area, HEADING, 1), &client->host->sandbox->fight.swarm,
                         hostile_defs[kind].family);
        draw_row(client, is_paged ? rect_take(&area, 40, 4) : rect_take(&area, ROW, ROW_GAP), kind, queues);
    }
    ui_text(ui, area.x + 4, area.y + 18, (TextStyle){.size = 13, .max_width = area.width - 4},
            ui->focus < (int)(end - first) ? hostile_defs[(int)first + ui->focus].blurb
            : queues                       ? "What you queue arrives when you are released."
                                           : "Nothing attacks until you summon it.");
    ui_pager(ui, (Rect){close.x - 138, close.y, 130, close.height}, pages);
    bool is_outside = input->press_x / ui->scale > card.x + card.width && input->pressed[KEY_MOUSE_LEFT];
    return ui_button(ui, close, "Close", EMPHASIS_NONE) || ui->backed || is_outside ||
           action_was_pressed(&client->options, input, ACTION_SUMMON);
}

bool summon_queue_draw(Client *client) {
    return draw_menu(client, true);
}

void summon_screen_draw(Client *client) {
    const Mech *mech = sandbox_player(client->host->sandbox);
    if (draw_menu(client, false) || !mech || mech->ap == 0)
        screens_show(client, SCREEN_PLAY);
}
