// Runs the current game, and the console that controls it. The match is the host's own, which it may share with guests
// and record; or it is a replica of a server's, or of a recording.
#pragma once

#include "base/file.h"
#include "sandbox/sandbox.h"
#include "server/replica/login.h"
#include "server/wire/wire.h"
#include "world/console.h"

typedef struct Bulletin Bulletin;
typedef struct Link Link;
typedef struct Playback Playback;
typedef struct Recorder Recorder;
typedef struct Registry Registry;
typedef struct Remote Remote;
typedef struct Replica Replica;
typedef struct Service Service;

/// Whoever shows the game. It is told when the game is replaced, and of events and changes before they are dropped.
typedef struct Observer {
    void (*match_began)(void *context);
    void (*news)(void *context);
    void (*chat)(void *context, const Chat *chat);
    void *context;
} Observer;

typedef struct MatchRequest {
    const char *map;
    int bots; ///< Below zero, as many as fill both teams to `team_size`.
    ModeId mode;
    int seed;
} MatchRequest;

enum { MAX_GUESTS = 32, MAX_ROTATION = 64 };

/// A server's own settings.
typedef struct Hosting {
    char server_name[SETTING_TEXT_SIZE], password[SETTING_TEXT_SIZE], admin_password[SETTING_TEXT_SIZE];
    int max_players;
    int download_kb_s; ///< Shared by all who are fetching the map.
    char maps[MAX_ROTATION][CHAT_SIZE];
    int map_count;
    FrayPath maps_folder;
    char web_folder[SETTING_LONG_TEXT_SIZE], tls_certificate[SETTING_LONG_TEXT_SIZE], tls_key[SETTING_LONG_TEXT_SIZE];
    FrayPath config_folder; ///< Those three are looked for from here, if it is set.
    int connections_per_address;
    bool moderator, behind_proxy;
    int clock_skip_s; ///< Added to the calendar, to try the rules that take hours.
    char public_address[SETTING_LONG_TEXT_SIZE], account_url[SETTING_LONG_TEXT_SIZE];
    char account_key[SETTING_LONG_TEXT_SIZE], fleet_secret[SETTING_LONG_TEXT_SIZE];
    char refused_domains[SETTING_LONG_TEXT_SIZE], mail_from[SETTING_LONG_TEXT_SIZE];
    char smtp_url[SETTING_LONG_TEXT_SIZE], smtp_user[SETTING_LONG_TEXT_SIZE], smtp_password[SETTING_LONG_TEXT_SIZE];
} Hosting;

Settings hosting_settings(Hosting *hosting);

/// The web build that would be served: the one that is set, or else the one that came with the program.
bool hosting_find_web_folder(const Hosting *hosting, FrayPath *folder);

typedef struct HostAddress {
    char text[300];
} HostAddress;

/// What a friend opens in a browser, as http://192.168.1.20:27615.
HostAddress hosting_web_address(const Hosting *hosting, const char *machine, int port);

typedef struct Host {
    Console console;
    ArenaRules rules, their_rules;
    Hosting hosting;
    FrayPath bodies_folder;
    Bodies *bodies; ///< Loaded when first needed.
    int workers;    ///< For the next match.
    FrayJobs *jobs;
    Arena *arena; ///< At most one of these two is running.
    Sandbox *sandbox;
    int own;                ///< The player at this keyboard, or NOBODY.
    int bots;               ///< As last requested.
    int last_winner;        ///< Of the latest match that a server played out, or NOBODY.
    const char *human_name; ///< If set, each match gets a human player.
    const char *own_name;   ///< For joining servers.
    const Loadout *human_loadout;
    Observer observer;
    Ballot ballot;     ///< A server's, or as last heard from one.
    MotionCard motion; ///< The same.
    Login login;
    int draw_calls, triangles; ///< Of the last screenshot, for `stats`.
    bool logs;
    bool (*is_interrupted)(void); ///< Asked while waiting in real time; may be NULL.
    double next_tick_s;

    Service *service;
    Recorder *recorder;
    Bulletin *bulletin; ///< For those two.
    Remote *remote;
    Playback *playback;
} Host;

/// The host must then stay where it is.
void host_init(Host *host);
void host_free(Host *host);

const Bodies *host_bodies(Host *host, FrayError *error);

/// Starts a match of the host's own. On failure the one that was running goes on.
bool host_start(Host *host, const MatchRequest *request, FrayError *error);

/// The same for Sandbox, which is played alone and is not recorded.
bool host_start_sandbox(Host *host, SandboxMapId map, int seed, FrayError *error);

/// The same, with a map's name or a .vox file, which then stands on bare ground.
bool host_start_sandbox_on(Host *host, const char *map, int seed, FrayError *error);

/// The whole of a solo game. If loading fails, the game that was running goes on.
bool host_quicksave(Host *host, const char *path, FrayError *error);
bool host_quickload(Host *host, const char *path, FrayError *error);

/// When a connection or a replay fails, the host is left with the match that it had before, or with none.
bool host_tick(Host *host, FrayError *error);

/// As host_tick, but with guests or a server it first waits until the tick is due.
bool host_tick_in_time(Host *host, FrayError *error);

/// Completes the effects of a console command, and shows them to the observer.
bool host_flush(Host *host, FrayError *error);

/// Lets guests into the host's own match. With port 0 the system chooses one, which host_port then gives.
bool host_listen(Host *host, const char *bind_address, int port, FrayError *error);
int host_port(const Host *host);

/// The same, over a link that it takes over.
bool host_serve(Host *host, Link *link, FrayError *error);

bool host_record(Host *host, const char *path, FrayError *error); ///< With NULL, it ends the recording.

/// Begins to join a server. The rest happens as the host ticks.
bool host_connect(Host *host, const char *address, const char *password, int team, FrayError *error);
bool host_play_back(Host *host, const char *path, FrayError *error);

/// Ends serving, a connection or a replay. A replica goes with them.
void host_go_offline(Host *host);

/// Sends a line of chat, to the server or to the guests.
void host_say(Host *host, const char *text, bool is_for_team);

/// Asks the server for a team, or SPECTATORS.
bool host_choose_team(Host *host, int team, FrayError *error);

/// At once on a server, or by asking it.
bool host_order(Host *host, Order order, FrayError *error);

/// The terrain without predictions.
const FrayGrid *host_terrain(const Host *host);

/// For commands: NULL, with the error worded, if there is no match, it is another's, or there is no such player.
World *host_world(Host *host, FrayError *error);
Arena *host_arena(Host *host, FrayError *error);
Arena *host_own_arena(Host *host, FrayError *error);
Player *host_player(Host *host, const char *name, FrayError *error);

/// These need Sandbox to be running.
Mech *host_mech(Host *host, const char *name, FrayError *error);
Pilot *host_pilot(Host *host, const char *name, FrayError *error);

// For the host's parts.
int host_seats(const Host *host, ModeId mode);
bool call_blast(Call *call, Vec3 *centre, float *radius_m);
bool call_input(Call *call, Command *command);
bool call_aim(Call *call, Vec3 eye, Command *command);
bool call_spawn_critter(Sandbox *sandbox, Call *call);
bool call_export_critter(Sandbox *sandbox, Call *call);
bool call_get_critter(Sandbox *sandbox, Call *call);
bool call_spawn_target(Sandbox *sandbox, Call *call);
void call_get_target(const Sandbox *sandbox, int id, Call *call);
void call_get_structure(const FrayStructure *structure, Call *call);
bool call_hold_arm(Mech *mech, Call *call);
bool call_aim_mech(Mech *mech, Call *call);
bool host_is_in_sandbox(void *host);
Sandbox *call_sandbox(void *host, Call *call);
void host_add_sandbox_commands(Host *host);
void host_add_mech_commands(Host *host);
void host_add_monster_commands(Host *host);
bool call_spawn_hostile(Sandbox *sandbox, Call *call);
void call_get_hostile(const Sandbox *sandbox, int slot, Call *call);
void host_add_structure_commands(Host *host);
void host_add_commands(Host *host);
void host_add_queries(Host *host);
void host_add_online_commands(Host *host);
void host_add_moderation_commands(Host *host);
void host_add_login_commands(Host *host);
void call_join_words(const Call *call, int first, int end, char *out, size_t size);
void host_adopt(Host *host, Arena *arena, int own);
void host_show_news(Host *host);
void host_show_chat(Host *host, const Chat *chat);
void host_spread_chat(Host *host, const Chat *chat);
void host_send_round(Host *host);
void host_log(const Host *host, const char *format, ...) FRAY_PRINTF(2, 3);
