// The subcommands that run a game: the menu, `play` and `run`.
#include "cli/cli.h"

#include "base/system.h"
#include "client/screens/screens.h"
#include "server/replica/playback.h"
#include "server/replica/remote.h"

#include <stdio.h>

#define UNSEEN_MATCH_S 25
#define UNSEEN_PICTURE "fray.png"

typedef struct Game {
    Host host;
    Client client;
} Game;

/// `arguments` may be NULL.
static Game *game_create(const Arguments *arguments, FrayError *error) {
    Game *game = FRAY_NEW(Game, error);
    if (game) {
        host_init(&game->host);
        client_init(&game->client, &game->host);
        game->client.shows_perf = arguments && arguments_flag(arguments, "--perf");
    }
    return game;
}

static Status game_end(Game *game, bool succeeded) {
    client_free(&game->client);
    host_free(&game->host);
    free(game);
    return status_of(succeeded);
}

static bool save_unseen(Game *game, FrayError *error) {
    if (!client_screenshot(&game->client, UNSEEN_PICTURE, 1280, 720, error))
        return false;
    fprintf(stderr, "fray: Wrote a screenshot to %s.\n", UNSEEN_PICTURE);
    return true;
}

/// With no display, bots play for a moment, and one's view is saved.
static bool play_unseen(Game *game, const MatchRequest *request, const char *script, FrayError *error) {
    fprintf(stderr, "fray: %s.\nfray: Bots will play %d seconds unseen instead.\n", error->message, UNSEEN_MATCH_S);
    if (!host_start(&game->host, request, error) || !client_open_stage(&game->client, error))
        return false;
    game->client.stage->subject = game->host.arena->player_count > 0 ? 0 : NOBODY;
    if (script && !console_run_file(&game->host.console, script, error))
        return false;
    if (game->host.console.quit)
        return true;
    for (int tick = 0; tick < ticks_in(UNSEEN_MATCH_S); tick++)
        if (!host_tick(&game->host, error))
            return false;
    return save_unseen(game, error);
}

static bool play_in_window(Client *client, const MatchRequest *request, const char *script, FrayError *error) {
    title_choose_map(client, request->map);
    client->menus.mode = (int)request->mode;
    snprintf(client->menus.seed, sizeof client->menus.seed, "%d", request->seed);
    client->menus.bots = request->bots < 0 ? client->menus.bots : request->bots;
    return client_play(client, request, error) && (!script || console_run_file(&client->host->console, script, error));
}

/// With no request, it shows the title and then the menu.
static Status launch(const MatchRequest *request, const Arguments *arguments, FrayError *error) {
    const char *script = arguments ? arguments_flag(arguments, "--exec") : NULL;
    Game *game = game_create(arguments, error);
    if (!game)
        return STATUS_BAD_INPUT;
    Client *client = &game->client;
    if (client_open_window(client, error))
        return game_end(game,
                        (request ? play_in_window(client, request, script, error) : opening_begin(client, error)) &&
                            client_run(client, error));
    MatchRequest any = {"generated", -1, MODE_CTF, fray_fresh_seed()};
    return game_end(game, !client->window && play_unseen(game, request ? request : &any, script, error));
}

Status cli_menu(const Arguments *arguments, FrayError *error) {
    (void)arguments;
    return launch(NULL, NULL, error);
}

/// With no display it still joins, for a script to play.
static Status join(const Arguments *arguments, FrayError *error) {
    const char *address = arguments_flag(arguments, "--connect"), *password = arguments_flag(arguments, "--password");
    const char *script = arguments_flag(arguments, "--exec");
    Game *game = game_create(arguments, error);
    if (!game)
        return STATUS_BAD_INPUT;
    Host *host = &game->host;
    bool has_window = client_open_window(&game->client, error);
    if (has_window && !fray_may_wait()) {
        bool is_shown = client_show_title(&game->client, error);
        join_begin(&game->client, address, password ? password : "");
        return game_end(game, is_shown && client_run(&game->client, error));
    }
    bool is_well = (has_window || script) && host_connect(host, address, password ? password : "", ANY_TEAM, error);
    while (is_well && !host->remote->replica->is_live)
        is_well = host_tick_in_time(host, error);
    return game_end(game, is_well && (!script || console_run_file(&host->console, script, error)) &&
                              (!has_window || client_run(&game->client, error)));
}

/// With no display, a script may still play; then the pilot's view is saved.
static Status play_sandbox(const Arguments *arguments, int seed, FrayError *error) {
    static const char *const arena_flags[] = {"--mode", "--bots", "--connect", "--password"};
    const char *name = arguments_flag(arguments, "--map"), *script = arguments_flag(arguments, "--exec");
    int map;
    for (int i = 0; i < COUNT_OF(arena_flags); i++)
        if (arguments_flag(arguments, arena_flags[i])) {
            fray_fail(error, "%s is for arena: sandbox is played alone", arena_flags[i]);
            return STATUS_BAD_USAGE;
        }
    if (name && !fray_text_ends_with(name, ".vox") &&
        !fray_parse_choice(name, "a --map that is not a .vox file", NAMES_OF(sandbox_map_defs), &map, error))
        return STATUS_BAD_INPUT;
    Game *game = game_create(arguments, error);
    if (!game)
        return STATUS_BAD_INPUT;
    Client *client = &game->client;
    bool has_window = client_open_window(client, error);
    if (!has_window && !client->window)
        fprintf(stderr, "fray: %s.\n", error->message);
    bool is_well = (has_window || !client->window) &&
                   client_play_sandbox(client, name ? name : sandbox_map_defs[SANDBOX_CITY].name, seed, error) &&
                   client_open_stage(client, error) &&
                   (!script || console_run_file(&game->host.console, script, error));
    return game_end(game, is_well && (has_window ? client_run(client, error)
                                                 : game->host.console.quit || save_unseen(game, error)));
}

Status cli_play(const Arguments *arguments, FrayError *error) {
    enum { ARENA, SANDBOX };
    static const char *const games[] = {"arena", "sandbox"};
    const char *map = arguments_flag(arguments, "--map"), *mode = arguments_flag(arguments, "--mode");
    const char *bots = arguments_flag(arguments, "--bots"), *seed = arguments_flag(arguments, "--seed");
    MatchRequest request = {map ? map : "generated", -1, MODE_CTF, seed ? seed_of_text(seed) : fray_fresh_seed()};
    int game, mode_id = MODE_CTF;
    if (!fray_parse_choice(arguments->words[0], "the game", games, COUNT_OF(games), sizeof *games, &game, error) ||
        (mode && !fray_parse_choice(mode, "--mode", NAMES_OF(mode_defs), &mode_id, error)) ||
        (bots && !fray_parse_int(bots, "--bots", 0, MAX_BOTS, &request.bots, error)))
        return STATUS_BAD_USAGE;
    if (game == SANDBOX)
        return play_sandbox(arguments, request.seed, error);
    request.mode = (ModeId)mode_id;
    if (arguments_flag(arguments, "--connect"))
        return join(arguments, error);
    return launch(&request, arguments, error);
}

Status cli_workshop(const Arguments *arguments, FrayError *error) {
    Game *game = game_create(NULL, error);
    if (!game)
        return STATUS_BAD_INPUT;
    Client *client = &game->client;
    return game_end(game, client_open_window(client, error) && client_open_workshop(client, error) &&
                              (!arguments->count || workshop_load(client->workshop, arguments->words[0], error)) &&
                              client_run(client, error));
}

Status cli_run(const Arguments *arguments, FrayError *error) {
    Game *game = game_create(NULL, error);
    return game ? game_end(game, console_run_file(&game->host.console, arguments->words[0], error)) : STATUS_BAD_INPUT;
}

static bool verify(Playback *playback, FrayError *error) {
    if (!playback_seek(playback, INT32_MAX, error))
        return false;
    const Replica *replica = playback->replica;
    if (replica->drifts > 0)
        return fray_fail(error, "%s: %d of %d terrain hashes do not match", playback->path.text, replica->drifts,
                         replica->checks);
    cJSON *report = cJSON_CreateObject();
    answer_number(report, "seconds", (double)playback->rounds * TICKS_A_SNAPSHOT / TICK_HZ);
    answer_number(report, "hashes", replica->checks);
    answer_number(report, "blocks", (double)fray_grid_block_count(replica->confirmed));
    cJSON_AddBoolToObject(report, "cut_short", playback->is_cut_short);
    cli_print_json(report);
    return true;
}

Status cli_replay(const Arguments *arguments, FrayError *error) {
    Game *game = game_create(NULL, error);
    if (!game)
        return STATUS_BAD_INPUT;
    bool opened = host_play_back(&game->host, arguments->words[0], error);
    if (arguments_flag(arguments, "--verify"))
        return game_end(game, opened && verify(game->host.playback, error));
    return game_end(game, opened && client_open_window(&game->client, error) && client_run(&game->client, error));
}
