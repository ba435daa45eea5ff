#include "cli/arguments.h"

#include <stdio.h>
#include <string.h>

static int find_flag(const char *const *names, const char *word) {
    size_t length = strcspn(word, "=");
    for (int i = 0; names && i < MAX_FLAGS && names[i]; i++)
        if (strcspn(names[i], "=") == length && strncmp(names[i], word, length) == 0)
            return i;
    return -1;
}

const char *arguments_flag(const Arguments *arguments, const char *name) {
    int index = find_flag(arguments->flag_names, name);
    return index < 0 ? NULL : arguments->flags[index];
}

static bool parse(const Subcommand *command, char **words, Arguments *arguments, FrayError *error) {
    *arguments = (Arguments){.flag_names = command->flags};
    for (; *words; words++) {
        if (strncmp(*words, "--", 2) != 0 && find_flag(command->flags, *words) < 0) {
            if (arguments->count == command->most)
                return fray_fail(error, "\"%s\" is one argument too many", *words);
            arguments->words[arguments->count++] = *words;
            continue;
        }
        int flag = find_flag(command->flags, *words);
        if (flag < 0)
            return fray_fail(error, "there is no option %s", *words);
        if (arguments->flags[flag])
            return fray_fail(error, "%s is given twice", *words);
        const char *name = *words, *equals = strchr(name, '=');
        arguments->flags[flag] = !strchr(command->flags[flag], '=') ? "" : equals ? equals + 1 : *++words;
        if (!arguments->flags[flag])
            return fray_fail(error, "%s needs a value", name);
    }
    return arguments->count >= command->least || fray_fail(error, "an argument is missing");
}

bool asks_for_help(const char *word) {
    return strcmp(word, "--help") == 0 || strcmp(word, "-h") == 0;
}

Status subcommand_run(const Subcommand *command, const char *prefix, char **words, FrayError *error) {
    for (char **word = words; *word; word++)
        if (asks_for_help(*word)) {
            printf("usage: %s%s %s\n\nTo %s.\n\n%s", prefix, command->name, command->usage, command->summary,
                   command->details);
            return STATUS_DONE;
        }
    Arguments arguments;
    Status status = parse(command, words, &arguments, error) ? command->run(&arguments, error) : STATUS_BAD_USAGE;
    if (status == STATUS_BAD_USAGE) {
        FrayError cause = *error;
        fray_error_set(error, "%s\nusage: %s%s %s", cause.message, prefix, command->name, command->usage);
    }
    return status;
}

int report_status(Status status, const FrayError *error) {
    if (status != STATUS_DONE)
        fprintf(stderr, "%s\n", error->message);
    return (int)status;
}
