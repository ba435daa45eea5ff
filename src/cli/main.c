// Finds the subcommand, and checks its arguments.
#include "cli/cli.h"

#include <stdio.h>
#include <string.h>

typedef struct Subcommand {
    const char *name, *usage, *summary, *details;
    int least, most;
    const char *flags[MAX_FLAGS]; ///< One that takes a value ends in '='.
    Status (*run)(const Arguments *arguments, FrayError *error);
} Subcommand;

static const Subcommand subcommands[] = {
    {"play",
     "arena [--map M] [--mode M] [--bots N] [--seed N] [--exec SCRIPT]",
     "go straight into a game",
     "  --map M        generated (the default), flat, or a .vxl or .fray file\n"
     "  --mode M       ctf (the default) or tdm\n"
     "  --bots N       0 to 32; by default, enough for two teams of 8\n"
     "  --seed N       0 to 1000000000; by default, a new one\n"
     "  --exec SCRIPT  console commands to run once the match has begun\n",
     1,
     1,
     {"--map=", "--mode=", "--bots=", "--seed=", "--exec="},
     cli_play},
    {"run",
     "SCRIPT",
     "run console commands with no window",
     "SCRIPT has one command a line; - reads standard input. Queries print a line of JSON each.\n"
     "The command `help` lists the rest.\n",
     1,
     1,
     {NULL},
     cli_run},
    {"info",
     "FILE",
     "describe a map, as JSON",
     "FILE is a .fray, or a .vxl that is plain, gzip or zlib.\n",
     1,
     1,
     {NULL},
     cli_info},
    {"convert",
     "IN OUT",
     "convert a map",
     "OUT ends in .fray, .vxl, .vxl.gz or .vxl.zlib. A map that would lose blocks is refused.\n",
     2,
     2,
     {NULL},
     cli_convert},
    {"bench",
     "[NAME...] [--map FILE] [--json]",
     "measure speed against this machine's baseline",
     "  NAME        load, dig, tower, arch, lattice, mesh, match or frame; by default, all\n"
     "  --map FILE  the map to use; by default, a generated one\n"
     "  --json      a line of JSON for each benchmark\n",
     0,
     MAX_WORDS,
     {"--map=", "--json"},
     cli_bench},
};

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

void cli_print_json(cJSON *object) {
    char *text = cJSON_PrintUnformatted(object);
    puts(text ? text : "{}");
    fflush(stdout);
    cJSON_free(text);
    cJSON_Delete(object);
}

static bool parse(const Subcommand *command, char **words, Arguments *arguments, FrayError *error) {
    *arguments = (Arguments){.flag_names = command->flags};
    for (; *words; words++) {
        if (strncmp(*words, "--", 2) != 0) {
            if (arguments->count == command->most)
                return fray_fail(error, "\"%s\" is one argument too many", *words);
            arguments->words[arguments->count++] = *words;
            continue;
        }
        int flag = find_flag(command->flags, *words);
        if (flag < 0)
            return fray_fail(error, "there is no option %s", *words);
        const char *name = *words, *equals = strchr(name, '=');
        arguments->flags[flag] = !strchr(command->flags[flag], '=') ? "" : equals ? equals + 1 : *++words;
        if (!arguments->flags[flag])
            return fray_fail(error, "%s needs a value", name);
    }
    return arguments->count >= command->least || fray_fail(error, "an argument is missing");
}

static bool asks_for_help(const char *word) {
    return strcmp(word, "--help") == 0 || strcmp(word, "-h") == 0;
}

static Status run_subcommand(const Subcommand *command, char **words, FrayError *error) {
    for (char **word = words; *word; word++)
        if (asks_for_help(*word)) {
            printf("usage: fray %s %s\n\nTo %s.\n\n%s", command->name, command->usage, command->summary,
                   command->details);
            return STATUS_DONE;
        }
    Arguments arguments;
    Status status = parse(command, words, &arguments, error) ? command->run(&arguments, error) : STATUS_BAD_USAGE;
    if (status == STATUS_BAD_USAGE) {
        FrayError cause = *error;
        fray_error_set(error, "%s\nusage: fray %s %s", cause.message, command->name, command->usage);
    }
    return status;
}

static Status dispatch(char **words, FrayError *error) {
    if (!*words)
        return cli_menu(&(Arguments){0}, error);
    if (strcmp(*words, "--version") == 0) {
        puts("fray " FRAY_VERSION);
        return STATUS_DONE;
    }
    if (asks_for_help(*words) || strcmp(*words, "help") == 0) {
        puts("Fray: a game in which everything can be built on, dug through and knocked down.\n\n"
             "  fray           open the menu");
        for (int i = 0; i < COUNT_OF(subcommands); i++)
            printf("  fray %-9s %s\n", subcommands[i].name, subcommands[i].summary);
        puts("\nEach has its own --help.");
        return STATUS_DONE;
    }
    int index;
    if (!fray_parse_choice(*words, "the command", NAMES_OF(subcommands), &index, error))
        return STATUS_BAD_USAGE;
    return run_subcommand(&subcommands[index], words + 1, error);
}

int main(int count, char **words) {
    FrayError error = {""};
    Status status = dispatch(words + (count > 0), &error);
    if (status != STATUS_DONE)
        fprintf(stderr, "%s\n", error.message);
    return (int)status;
}
