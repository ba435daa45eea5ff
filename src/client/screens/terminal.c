// The console on F1.
#include "client/screens/screens.h"

#include <stdio.h>
#include <string.h>

static void add_line(Terminal *terminal, const char *line, bool is_error) {
    int at = terminal->line_count++ % TERMINAL_LINES;
    fray_text_copy(terminal->lines[at], TERMINAL_WIDTH, line);
    terminal->is_error[at] = is_error;
    terminal->scrolled = 0;
}

/// Text that is put together in parts, and goes on in a new line when one is full.
typedef struct Prose {
    Terminal *terminal;
    char text[TERMINAL_WIDTH];
} Prose;

static void add_words(Prose *prose, const char *words) {
    size_t length = strlen(prose->text);
    if (length + strlen(words) >= sizeof prose->text) {
        add_line(prose->terminal, prose->text, false);
        length = 0;
    }
    fray_text_copy(prose->text + length, sizeof prose->text - length, words);
}

/// What a mark of JSON's is shown as, outside its strings; or NULL.
static const char *plain_mark(char mark, int depth) {
    return mark == ':'          ? ": "
           : mark == ','        ? (depth > 1 ? ", " : "   ")
           : strchr("{[", mark) ? (depth > 1 ? "(" : "")
           : strchr("]}", mark) ? (depth > 0 ? ")" : "")
                                : NULL;
}

/// The screen gets it without quotes, and with spaces for a line to break at. Standard output gets the JSON itself.
static void print_answer(void *context, const char *line) {
    Prose prose = {.terminal = context};
    char word[TERMINAL_WIDTH / 2] = "";
    size_t length = 0;
    bool is_quoted = false;
    int depth = 0;
    for (const char *at = line; *at; at++) {
        depth += is_quoted ? 0 : (*at == '{' || *at == '[') - (*at == '}' || *at == ']');
        const char *mark = is_quoted ? NULL : plain_mark(*at, depth);
        if (mark) {
            snprintf(word + length, sizeof word - length, "%s", mark);
            add_words(&prose, word);
            length = 0;
        } else if (*at == '"') {
            is_quoted = !is_quoted;
        } else {
            at += *at == '\\' && (at[1] == '"' || at[1] == '\\');
            word[length] = *at;
            length += length + 8 < sizeof word;
        }
    }
    add_line(context, prose.text, false);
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
    add_line(&client->terminal,
             "Type help for the commands. Tab completes a name, Page Up scrolls, and F1 closes the console.", false);
}

static void submit(Client *client) {
    Terminal *terminal = &client->terminal;
    FrayError error;
    fray_error_set(&error, "> %s", terminal->typed);
    add_line(terminal, error.message, false);
    fray_text_copy(terminal->history[terminal->history_count++ % TERMINAL_HISTORY], TERMINAL_WIDTH, terminal->typed);
    if (!console_run_line(&client->host->console, terminal->typed, &error))
        add_line(terminal, error.message, true);
    *terminal->typed = '\0';
    terminal->recalled = 0;
}

static void recall(Terminal *terminal, int step) {
    terminal->recalled = clamp_int(terminal->recalled + step, 0, min_int(terminal->history_count, TERMINAL_HISTORY));
    const char *line = terminal->history[(terminal->history_count - terminal->recalled) % TERMINAL_HISTORY];
    fray_text_copy(terminal->typed, TERMINAL_WIDTH, terminal->recalled ? line : "");
}

typedef struct Completion {
    const char *start;
    char shared[TERMINAL_WIDTH]; ///< By all the names that begin so.
    int count;
    Prose list;
} Completion;

static void consider(Completion *completion, const char *name) {
    size_t same = 0;
    char listed[SETTING_LONG_TEXT_SIZE];
    snprintf(listed, sizeof listed, " %s  ", name); // The two games have some names in common.
    if (strncmp(name, completion->start, strlen(completion->start)) != 0 || strstr(completion->list.text, listed))
        return;
    if (completion->count++ == 0)
        fray_text_copy(completion->shared, sizeof completion->shared, name);
    while (name[same] && name[same] == completion->shared[same])
        same++;
    completion->shared[same] = '\0';
    add_words(&completion->list, listed);
}

/// A command's name, or after `set` a setting's. If several fit, they are listed.
static void complete(Client *client) {
    const Console *console = &client->host->console;
    char *typed = client->terminal.typed;
    bool is_setting = strncmp(typed, "set ", strlen("set ")) == 0;
    size_t kept = is_setting ? strlen("set ") : strncmp(typed, "help ", strlen("help ")) == 0 ? strlen("help ") : 0;
    Completion completion = {typed + kept, .list.terminal = &client->terminal};
    for (int group = 0; is_setting && group < console->settings_count; group++)
        for (int i = 0; i < console->settings[group].count; i++)
            consider(&completion, console->settings[group].defs[i].name);
    for (const ConsoleTable *table = console->tables; table < console->tables + console->table_count; table++)
        for (int i = 0; !is_setting && i < table->count; i++)
            consider(&completion, table->commands[i].name);
    if (completion.count > 1)
        add_line(&client->terminal, completion.list.text, false);
    if (completion.count > 0)
        snprintf(typed + kept, TERMINAL_WIDTH - kept, "%.100s%s", completion.shared, completion.count == 1 ? " " : "");
}

void terminal_take_input(Client *client, const Input *input) {
    Terminal *terminal = &client->terminal;
    if (terminal->is_open) {
        ui_edit_text(input, terminal->typed, TERMINAL_WIDTH);
        if (input->repeated[KEY_UP] || input->repeated[KEY_DOWN])
            recall(terminal, input->repeated[KEY_UP] ? 1 : -1);
        if (input->pressed[KEY_TAB])
            complete(client);
        int back = 6 * (input->repeated[KEY_PAGE_UP] - input->repeated[KEY_PAGE_DOWN]) + input->pressed[KEY_WHEEL_UP] -
                   input->pressed[KEY_WHEEL_DOWN];
        terminal->scrolled =
            clamp_int(terminal->scrolled + back, 0, clamp_int(terminal->line_count, 1, TERMINAL_LINES) - 1);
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
    char prompt[TERMINAL_WIDTH + 4];
    snprintf(prompt, sizeof prompt, "> %s|", terminal->typed);
    ui_text(ui, card.x + 24, y, style, ui_text_tail(ui, style, prompt));
    y -= 18;
    for (int i = terminal->line_count - 1 - terminal->scrolled;
         i >= max_int(terminal->line_count - TERMINAL_LINES, 0) && y > 0; i--) {
        const char *line = terminal->lines[i % TERMINAL_LINES];
        style.colour = terminal->is_error[i % TERMINAL_LINES] ? 0xffff9d94 : *line == '>' ? PAPER : FAINT;
        y -= line_height * (float)ui_paragraph(ui, 0, 0, style, line, false);
        ui_paragraph(ui, card.x + 24, y, style, line, true);
    }
}
