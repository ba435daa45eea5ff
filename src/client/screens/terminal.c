// The console on F1.
#include "client/screens/screens.h"

#include <stdio.h>

static void add_line(Terminal *terminal, const char *line, bool is_error) {
    int at = terminal->line_count++ % TERMINAL_LINES;
    fray_text_copy(terminal->lines[at], TERMINAL_WIDTH, line);
    terminal->is_error[at] = is_error;
}

static void print_answer(void *context, const char *line) {
    add_line(context, line, false);
    puts(line);
    fflush(stdout);
}

static bool ask_buttons(void *context, Call *call) {
    const Client *client = context;
    const Ui *ui = &client->ui;
    cJSON_AddStringToObject(call->answer, "screen", ui->screen ? ui->screen : screens_name(client));
    for (const Spot *spot = ui->spots; spot < ui->spots + ui->spot_count; spot++) {
        const int centre[] = {round_int(rect_middle_x(spot->rect) * ui->scale),
                              round_int(rect_middle_y(spot->rect) * ui->scale)};
        if (!cJSON_GetObjectItemCaseSensitive(call->answer, spot->label))
            cJSON_AddItemToObject(call->answer, spot->label, cJSON_CreateIntArray(centre, 2));
    }
    return true;
}

void terminal_attach(Client *client) {
    static const ConsoleCommand commands[] = {
        {"buttons", "", "the screen's name, and where each of its buttons is", 0, 0, ask_buttons}};
    console_add_commands(&client->host->console, commands, COUNT_OF(commands), client);
    client->host->console.print = print_answer;
    client->host->console.print_context = &client->terminal;
    add_line(&client->terminal, "Type help for the commands. F1 closes the console.", false);
}

static void submit(Client *client) {
    Terminal *terminal = &client->terminal;
    FrayError error;
    fray_error_set(&error, "> %s", terminal->typed);
    add_line(terminal, error.message, false);
    fray_text_copy(terminal->history[terminal->history_count++ % TERMINAL_LINES], TERMINAL_WIDTH, terminal->typed);
    if (!console_run_line(&client->host->console, terminal->typed, &error))
        add_line(terminal, error.message, true);
    *terminal->typed = '\0';
    terminal->recalled = 0;
}

static void recall(Terminal *terminal, int step) {
    terminal->recalled = clamp_int(terminal->recalled + step, 0, min_int(terminal->history_count, TERMINAL_LINES));
    const char *line = terminal->history[(terminal->history_count - terminal->recalled) % TERMINAL_LINES];
    fray_text_copy(terminal->typed, TERMINAL_WIDTH, terminal->recalled ? line : "");
}

void terminal_take_input(Client *client, const Input *input) {
    Terminal *terminal = &client->terminal;
    if (terminal->is_open) {
        ui_edit_text(input, terminal->typed, TERMINAL_WIDTH);
        if (input->repeated[KEY_UP] || input->repeated[KEY_DOWN])
            recall(terminal, input->repeated[KEY_UP] ? 1 : -1);
        if ((input->pressed[KEY_ENTER] || input->pressed[KEY_KEYPAD_ENTER]) && *terminal->typed)
            submit(client);
    }
    terminal->is_open ^= input->pressed[KEY_F1] || (terminal->is_open && input->pressed[KEY_ESCAPE]);
}

void terminal_draw(Client *client) {
    const Terminal *terminal = &client->terminal;
    Ui *ui = &client->ui;
    if (!terminal->is_open)
        return;
    const float line_height = 15 * 1.35f;
    Rect card = {20, -20, ui->width - 40, 400};
    ui_box(ui, card, 18, PANEL | 0xf4000000);
    TextStyle style = {.size = 15, .max_width = card.width - 48};
    float y = card.y + card.height - 30;
    ui_box(ui, (Rect){card.x + 12, y - 18, card.width - 24, 36}, 10, WELL);
    ui_print(ui, card.x + 24, y, style, "> %s|", terminal->typed);
    y -= 18;
    for (int i = terminal->line_count - 1; i >= max_int(terminal->line_count - TERMINAL_LINES, 0); i--) {
        const char *line = terminal->lines[i % TERMINAL_LINES];
        style.colour = terminal->is_error[i % TERMINAL_LINES] ? 0xffff9d94 : *line == '>' ? PAPER : FAINT;
        y -= line_height * (float)ui_paragraph(ui, 0, 0, style, line, false);
        ui_paragraph(ui, card.x + 24, y, style, line, true);
    }
}
