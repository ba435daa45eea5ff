#include "world/console.h"

#include "fray/scene.h"

#include <assert.h>
#include <stdio.h>
#include <string.h>

static const ConsoleCommand *find_command(const Console *console, const char *name, void **context, FrayError *error) {
    const char *names[256];
    int count = 0;
    for (const ConsoleTable *table = console->tables; table < console->tables + console->table_count; table++)
        for (int i = 0; i < table->count && (!table->applies || table->applies(table->context)); i++) {
            if (fray_text_equal(table->commands[i].name, name)) {
                *context = table->context;
                return &table->commands[i];
            }
            if (count < COUNT_OF(names))
                names[count++] = table->commands[i].name;
        }
    fray_fail(error, "there is no command \"%s\": the nearest are %s, and `help` lists all", name,
              fray_near_matches(name, names, (size_t)count).text);
    return NULL;
}

static bool run_set(void *context, Call *call) {
    const Console *console = context;
    for (int i = 0; i < console->settings_count; i++) {
        const SettingDef *def = settings_find(console->settings[i], call->words[0]);
        if (def && call->count == 2)
            return settings_set(console->settings[i], def, call->words[1], call->error);
        if (def) {
            cJSON_AddStringToObject(call->answer, def->name, settings_get(console->settings[i], def).text);
            return true;
        }
    }
    return fray_fail(call->error, "there is no setting \"%s\"; `help set` lists them", call->words[0]);
}

static bool run_help(void *context, Call *call) {
    const Console *console = context;
    if (call->count == 0) {
        cJSON *names = cJSON_AddArrayToObject(call->answer, "commands");
        for (const ConsoleTable *table = console->tables; table < console->tables + console->table_count; table++)
            for (int i = 0; i < table->count; i++)
                if (find_command(console, table->commands[i].name, &context, NULL) == &table->commands[i])
                    cJSON_AddItemToArray(names, cJSON_CreateString(table->commands[i].name));
        return true;
    }
    const ConsoleCommand *command = find_command(console, call->words[0], &context, call->error);
    if (!command)
        return false;
    cJSON_AddStringToObject(call->answer, command->name, command->usage);
    cJSON_AddStringToObject(call->answer, "does", command->help);
    cJSON *names = command->run == run_set ? cJSON_AddArrayToObject(call->answer, "settings") : NULL;
    for (int group = 0; names && group < console->settings_count; group++)
        for (int i = 0; i < console->settings[group].count; i++)
            cJSON_AddItemToArray(names, cJSON_CreateString(console->settings[group].defs[i].name));
    return true;
}

static bool run_quit(void *context, Call *call) {
    (void)call;
    ((Console *)context)->quit = true;
    return true;
}

static void print_to_stdout(void *context, const char *line) {
    (void)context;
    puts(line);
    fflush(stdout);
}

void console_init(Console *console) {
    static const ConsoleCommand commands[] = {
        {"help", "[COMMAND]", "lists the commands, or explains one", 0, 1, run_help},
        {"set", "NAME [VALUE]", "changes or shows a setting or server variable", 1, 2, run_set},
        {"expect", "FIELD OPERATOR VALUE [WITHIN]", "fails unless the last answer agrees", 3, 4, console_expect},
        {"quit", "", "ends the program", 0, 0, run_quit},
    };
    *console = (Console){.print = print_to_stdout};
    console_add_commands(console, commands, COUNT_OF(commands), console);
}

void console_free(Console *console) {
    cJSON_Delete(console->last_answer);
    console->last_answer = NULL;
}

void console_add_table(Console *console, ConsoleTable table) {
    assert(console->table_count < CONSOLE_MAX_TABLES);
    console->tables[console->table_count++] = table;
}

void console_add_commands(Console *console, const ConsoleCommand *commands, int count, void *context) {
    console_add_table(console, (ConsoleTable){commands, count, context, NULL});
}

void console_add_settings(Console *console, Settings settings) {
    assert(console->settings_count < CONSOLE_MAX_TABLES);
    console->settings[console->settings_count++] = settings;
}

/// Bytes of white space at `text`, counting the no-break space that pasted text often has.
static int space_length(const char *text) {
    return strncmp(text, "\xc2\xa0", 2) == 0 ? 2 : *text && strchr(" \t\r\n", *text);
}

/// Copies the words of a line into `buffer`. Double quotes keep spaces anywhere, and single quotes round a whole word.
static bool split(const char *line, char *buffer, char **words, int *count, FrayError *error) {
    for (*count = 0;; *buffer++ = '\0') {
        while (space_length(line))
            line += space_length(line);
        if (!*line || *line == '#')
            return true;
        if (*count == CONSOLE_MAX_WORDS)
            return fray_fail(error, "a line may have at most %d words", CONSOLE_MAX_WORDS);
        words[(*count)++] = buffer;
        char quote = *line == '\'' ? *line++ : '\0';
        for (; *line && (quote || !space_length(line)); line++) {
            if (*line == (quote ? quote : '"'))
                quote = quote ? '\0' : '"';
            else
                *buffer++ = *line;
        }
        if (quote)
            return fray_fail(error, "a quote is never closed");
    }
}

static void publish(Console *console, cJSON *answer) {
    char *text = cJSON_PrintUnformatted(answer);
    if (text)
        console->print(console->print_context, text);
    cJSON_free(text);
    cJSON_Delete(console->last_answer);
    console->last_answer = answer;
}

static bool run_span(Console *console, const char *start, size_t length, FrayError *error) {
    char line[CONSOLE_MAX_LINE], buffer[CONSOLE_MAX_LINE], *words[CONSOLE_MAX_WORDS];
    if (length >= sizeof line)
        return fray_fail(error, "a line may have at most %d bytes", CONSOLE_MAX_LINE - 1);
    memcpy(line, start, length);
    line[length] = '\0';
    int count;
    if (!split(line, buffer, words, &count, error))
        return false;
    if (count == 0)
        return true;
    void *context;
    const ConsoleCommand *command = find_command(console, words[0], &context, error);
    if (!command)
        return false;
    Call call = {.words = words + 1, .count = count - 1, .error = error};
    if (call.count < command->least || call.count > command->most)
        return fray_fail(error, "usage: %s %s", command->name, command->usage);
    call.answer = cJSON_CreateObject();
    bool succeeded = call.answer ? command->run(context, &call) : fray_fail_memory(error);
    if (succeeded && call.answer->child)
        publish(console, call.answer);
    else
        cJSON_Delete(call.answer);
    return succeeded;
}

bool console_run_line(Console *console, const char *line, FrayError *error) {
    return run_span(console, line, strlen(line), error);
}

bool console_run_text(Console *console, const char *text, const char *name, FrayError *error) {
    for (int number = 1; *text && !console->quit; number++) {
        size_t length = strcspn(text, "\n");
        if (!run_span(console, text, length, error))
            return fray_fail_at(error, "%s:%d", name, number);
        text += length + (text[length] == '\n');
    }
    return true;
}

static bool run_stdin(Console *console, FrayError *error) {
    char line[CONSOLE_MAX_LINE + 1];
    for (int number = 1; !console->quit && fgets(line, sizeof line, stdin); number++) {
        char *text = fray_text_decode((const uint8_t *)line, strlen(line), error);
        bool ran = text && console_run_line(console, text, error);
        free(text);
        if (!ran)
            return fray_fail_at(error, "-:%d", number);
    }
    return true;
}

bool console_run_file(Console *console, const char *path, FrayError *error) {
    if (strcmp(path, "-") == 0)
        return run_stdin(console, error);
    char *text = fray_text_load(path, CONSOLE_MAX_SCRIPT, error);
    bool ran = text && console_run_text(console, text, path, error);
    free(text);
    return ran;
}

bool call_option(Call *call, int word, const char *const *keys, int key_count, int *key, const char **value) {
    char *equals = strchr(call->words[word], '=');
    if (!equals)
        return fray_fail(call->error, "\"%s\" must be written as KEY=VALUE, such as %s=...", call->words[word],
                         keys[0]);
    *equals = '\0';
    *value = equals + 1;
    return fray_parse_choice(call->words[word], "the key", keys, key_count, sizeof *keys, key, call->error);
}

bool call_point(Call *call, int first, Vec3 *point) {
    const float limit = FRAY_SCENE_MAX_M / 2;
    return fray_parse_float(call->words[first], "X", -limit, limit, &point->x, call->error) &&
           fray_parse_float(call->words[first + 1], "Y", -limit, limit, &point->y, call->error) &&
           fray_parse_float(call->words[first + 2], "Z", -limit, limit, &point->z, call->error);
}

bool call_cell(Call *call, int first, FrayCell *cell) {
    return fray_parse_int(call->words[first], "X", 0, FRAY_GRID_MAX_SIDE - 1, &cell->x, call->error) &&
           fray_parse_int(call->words[first + 1], "Y", 0, FRAY_GRID_HEIGHT - 1, &cell->y, call->error) &&
           fray_parse_int(call->words[first + 2], "Z", 0, FRAY_GRID_MAX_SIDE - 1, &cell->z, call->error);
}

/// Three decimals, and never "-0".
static cJSON *tidy_number(double number) {
    return cJSON_CreateNumber(round(number * 1000) / 1000 + 0.0);
}

void answer_number(cJSON *answer, const char *name, double number) {
    cJSON_AddItemToObject(answer, name, tidy_number(number));
}

void answer_point(cJSON *answer, const char *name, Vec3 point) {
    cJSON *list = cJSON_AddArrayToObject(answer, name);
    cJSON_AddItemToArray(list, tidy_number(point.x));
    cJSON_AddItemToArray(list, tidy_number(point.y));
    cJSON_AddItemToArray(list, tidy_number(point.z));
}
