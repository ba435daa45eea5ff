// What people have said, and the line that is being typed.
#include "client/screens/screens.h"

#include "base/system.h"
#include "client/arena/hud.h"

#include <stdio.h>

#define SHOWN_S 12.0

void chat_hear(void *context, const Chat *chat) {
    Client *client = context;
    Talk *talk = &client->talk;
    talk->lines[talk->count % CHAT_LINES] = *chat;
    talk->times_s[talk->count++ % CHAT_LINES] = fray_clock_s();
    audio_play(client->audio, (Cue){.sound = SOUND_HOVER});
}

void chat_take_input(Client *client, const Input *input) {
    Talk *talk = &client->talk;
    if (!talk->is_open) {
        talk->is_for_team = action_was_pressed(&client->options, input, ACTION_TEAM_CHAT);
        talk->is_open = talk->is_for_team || action_was_pressed(&client->options, input, ACTION_CHAT);
        *talk->typed = '\0';
        return;
    }
    ui_edit_text(input, talk->typed, sizeof talk->typed);
    talk->is_for_team ^= input->pressed[KEY_TAB];
    bool sends = input->pressed[KEY_ENTER] || input->pressed[KEY_KEYPAD_ENTER];
    if (sends && *talk->typed)
        host_say(client->host, talk->typed, talk->is_for_team);
    talk->is_open = !sends && !input->pressed[KEY_ESCAPE];
}

/// Upward from `y`. Returns the new top, or 0 with nothing drawn if that would be above `limit`.
static float draw_line(Ui *ui, float y, float limit, const Chat *chat, const char *text) {
    TextStyle style = {ui_either(ui, 15, 13), chat && !*chat->from ? 0xffffe9a8 : PAPER,
                       .max_width = ui_either(ui, 380, 250)};
    bool is_marked = chat && *chat->from && chat->team != SPECTATORS;
    float line = 1.35f * style.size, indent = is_marked ? 28 : 12;
    float height = 6 + line * (float)ui_paragraph(ui, 0, 0, style, text, false);
    y -= height + 3;
    if (y < limit)
        return 0;
    ui_box(ui, (Rect){HUD_MARGIN, y, indent + 12 + ui_text_width(ui, style, text), height}, 10, chat ? CARD : PANEL);
    if (is_marked)
        hud_team_mark(ui, chat->team, HUD_MARGIN + 15, y + 3 + line / 2, 6);
    ui_paragraph(ui, HUD_MARGIN + indent, y + 3 + line / 2, style, text, true);
    return y;
}

/// Between the HUD's chips and its hints, or on a phone between the chips and the stick.
void chat_draw(Client *client) {
    const Talk *talk = &client->talk;
    Ui *ui = &client->ui;
    const char *audience = talk->is_for_team ? "To your team" : "To all";
    bool is_ghost = client_human(client) && client_human(client)->life == LIFE_GHOST; // The lobby's card is tall.
    float y = ui->height - (ui_is_tight(ui) ? 160
                            : is_ghost      ? 280
                                            : 182),
          limit = talk->is_open ? 130 : y - ui_either(ui, 140, 100);
    char text[2 * CHAT_SIZE];
    snprintf(text, sizeof text, "%s: %s|", audience, talk->typed);
    if (talk->is_open && ui->uses_touch)
        screens_draw_typing(ui, ui->width - TYPING_TABS_WIDTH, audience, talk->typed);
    else if (talk->is_open)
        y = draw_line(ui, y, 1, NULL, text);
    for (int i = talk->count - 1; i >= max_int(talk->count - CHAT_LINES, 0) && y > 0; i--) {
        const Chat *chat = &talk->lines[i % CHAT_LINES];
        if (!talk->is_open && fray_clock_s() - talk->times_s[i % CHAT_LINES] > SHOWN_S)
            break;
        if (*chat->from)
            snprintf(text, sizeof text, "%s%s: %s", chat->from, chat->is_for_team ? " (team)" : "", chat->text);
        else
            snprintf(text, sizeof text, "%s", chat->text);
        y = draw_line(ui, y, i == talk->count - 1 ? 1 : limit, chat, text);
    }
}
