// Finds the subcommand, and checks its arguments.
#include "cli/cli.h"

#include <stdio.h>
#include <string.h>

static const Subcommand subcommands[] = {
    {"play",
     "arena|sandbox [--map M] [--mode M] [--bots N] [--seed N] [--connect HOST:PORT] [--exec SCRIPT]",
     "go straight into a game",
     "  --map M        arena: generated (the default), flat, or a .vxl, .vox or .fray file\n"
     "                 sandbox: city (the default), street, field, flat or a .vox file\n"
     "  --mode M       ctf (the default), tdm, koth, demo, ad, zombie, td or fort\n"
     "  --bots N       0 to 32; by default, enough for two teams of 8\n"
     "  --seed N       0 to 1000000000; by default, a new one\n"
     "  --connect H:P  join a server instead, with --password P if it has one\n"
     "  --exec SCRIPT  console commands to run once the game has begun\n"
     "  --perf         show frame time, draw calls, bakes and cache hits\n",
     1,
     1,
     {"--map=", "--mode=", "--bots=", "--seed=", "--exec=", "--connect=", "--password=", "--perf"},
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
     "describe a map, model or body, as JSON",
     "FILE is a .fray, .vox, .glb, .gltf or .body, or a .vxl that is plain, gzip or zlib.\n",
     1,
     1,
     {NULL},
     cli_info},
    {"convert",
     "IN OUT",
     "convert a map",
     "OUT ends in .fray, .vox, .vxl, .vxl.gz or .vxl.zlib. A map that would lose blocks is refused.\n",
     2,
     2,
     {NULL},
     cli_convert},
    {"replay",
     "FILE [--verify]",
     "watch a recording",
     "  --verify  play it unseen, check its terrain hashes, and print a line of JSON\n",
     1,
     1,
     {"--verify"},
     cli_replay},
    {"workshop",
     "[FILE]",
     "pose, model, fit gear and rig creatures",
     "FILE is a .body, a skinned .glb or .gltf, a .vox or an .item. With none, it opens your class's body.\n",
     0,
     1,
     {NULL},
     cli_workshop},
    {"bench",
     "[NAME...] [--map FILE] [--scale N] [--json]",
     "measure speed against this machine's baseline",
     "  NAME        load, dig, tower, arch, lattice, mesh, match, server, wire, frame, fracture, bites,\n"
     "              street, bake, crowd, ragdoll, throng, gear, city, collapse, mech, swarm, modes or island;\n"
     "              by default, all\n"
     "  --map FILE  the map to use; by default, a generated one\n"
     "  --scale N   do N times the usual work, from 0.1 to 10, as far as the game's limits allow\n"
     "  --json      a line of JSON for each benchmark\n",
     0,
     MAX_WORDS,
     {"--map=", "--scale=", "--json"},
     cli_bench},
};

static void warn(void *context, const char *sentence) {
    (void)context;
    fprintf(stderr, "warning: %s\n", sentence);
}

const FrayNotes cli_warnings = {warn, NULL};

void cli_print_json(cJSON *object) {
    char *text = cJSON_PrintUnformatted(object);
    puts(text ? text : "{}");
    fflush(stdout);
    cJSON_free(text);
    cJSON_Delete(object);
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
        puts("  fray gear      make gear from glTF files\n\nEach has its own --help.");
        return STATUS_DONE;
    }
    if (strcmp(*words, "gear") == 0)
        return cli_gear(words + 1, error);
    int index;
    if (!fray_parse_choice(*words, "the command", NAMES_OF(subcommands), &index, NULL)) {
        fray_fail(error, "there is no command \"%s\"; `fray --help` lists them", *words);
        return STATUS_BAD_USAGE;
    }
    return subcommand_run(&subcommands[index], "fray ", words + 1, error);
}

int main(int count, char **words) {
    FrayError error = {""};
    return report_status(dispatch(words + (count > 0), &error), &error);
}
