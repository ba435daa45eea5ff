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
    bool sends = input->pressed[KEY_ENTER] || input->pressed[KEY_KEYPAD_ENTER];
    if (sends && *talk->typed)
        host_say(client->host, talk->typed, talk->is_for_team);
    talk->is_open = !sends && !input->pressed[KEY_ESCAPE];
}

void chat_draw(Client *client) {
    const Talk *talk = &client->talk;
    Ui *ui = &client->ui;
    TextStyle style = {.size = 15, .max_width = 380};
    float y = ui->height - ui_either(ui, 160, 200);
    char text[2 * CHAT_SIZE];
    for (int i = talk->count - !talk->is_open; i >= max_int(talk->count - CHAT_LINES, 0) && y > ui_either(ui, 400, 170);
         i--) {
        const Chat *chat = i == talk->count ? NULL : &talk->lines[i % CHAT_LINES];
        if (chat && !talk->is_open && fray_clock_s() - talk->times_s[i % CHAT_LINES] > SHOWN_S)
            break;
        if (!chat)
            snprintf(text, sizeof text, "%s: %s|", talk->is_for_team ? "To your team" : "To all", talk->typed);
        else if (*chat->from)
            snprintf(text, sizeof text, "%s%s: %s", chat->from, chat->is_for_team ? " (team)" : "", chat->text);
        else
            snprintf(text, sizeof text, "%s", chat->text);
        bool is_marked = chat && *chat->from && chat->team != SPECTATORS;
        float height = 6 + 20.25f * (float)ui_paragraph(ui, 0, 0, style, text, false), indent = is_marked ? 28 : 12;
        y -= height + 3;
        style.colour = chat && !*chat->from ? 0xffffe9a8 : PAPER;
        ui_box(ui, (Rect){20, y, indent + 12 + ui_text_width(ui, style, text), height}, 10, chat ? CARD : PANEL);
        if (is_marked)
            hud_team_mark(ui, chat->team, 35, y + 13, 6);
        ui_paragraph(ui, 20 + indent, y + 13, style, text, true);
    }
}
