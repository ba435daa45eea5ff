// The host's match and its ticks.
#include "server/host.h"

#include "arena/bots/bots.h"
#include "arena/spawn.h"
#include "base/system.h"
#include "sandbox/save.h"
#include "server/feed/recording.h"
#include "server/replica/playback.h"
#include "server/replica/remote.h"
#include "server/service/service.h"

/// After a longer stall the lost time is given up, where catching up would race.
#define MOST_CATCH_UP_S 0.25

void host_init(Host *host) {
    static const SettingDef defs[] = {
        {"workers", offsetof(Host, workers), "0", SETTING_INT, .low = 0, FRAY_MAX_WORKERS},
    };
    *host = (Host){.workers = min_int(fray_core_count() - 1, 4), .own = NOBODY, .bots = -1, .last_winner = NOBODY};
    console_init(&host->console);
    settings_reset(arena_rules_settings(&host->rules));
    settings_reset(hosting_settings(&host->hosting));
    host->their_rules = host->rules;
    if (!fray_path_of_user(FRAY_FOLDER_DATA, "maps", &host->hosting.maps_folder, NULL))
        fray_path_format(&host->hosting.maps_folder, "maps");
    if (!fray_path_of_user(FRAY_FOLDER_DATA, "bodies", &host->bodies_folder, NULL))
        fray_path_format(&host->bodies_folder, "bodies");
    console_add_settings(&host->console, arena_rules_settings(&host->rules));
    console_add_settings(&host->console, hosting_settings(&host->hosting));
    console_add_settings(&host->console, (Settings){defs, COUNT_OF(defs), host});
    host_add_sandbox_commands(host);
    host_add_commands(host);
    host_add_queries(host);
    host_add_online_commands(host);
    host_add_moderation_commands(host);
    host_add_login_commands(host);
}

void host_free(Host *host) {
    host_record(host, NULL, NULL);
    host_go_offline(host);
    login_free(&host->login);
    if (host->bulletin)
        bulletin_free(host->bulletin);
    free(host->bulletin);
    arena_destroy(host->arena);
    sandbox_destroy(host->sandbox);
    fray_jobs_destroy(host->jobs);
    bodies_destroy(host->bodies);
    console_free(&host->console);
}

const Bodies *host_bodies(Host *host, FrayError *error) {
    if (!host->bodies)
        host->bodies = bodies_load(host->bodies_folder.text, error);
    return host->bodies;
}

static void replace_game(Host *host, Arena *arena, Sandbox *sandbox, int own) {
    arena_destroy(host->arena);
    sandbox_destroy(host->sandbox);
    host->arena = arena;
    host->sandbox = sandbox;
    host->own = own;
    if (host->bulletin && arena && !arena->is_replica)
        bulletin_begin_match(host->bulletin, arena);
    else if (host->bulletin)
        host->bulletin->arena = NULL;
    if (host->observer.match_began)
        host->observer.match_began(host->observer.context);
}

void host_adopt(Host *host, Arena *arena, int own) {
    replace_game(host, arena, NULL, own);
}

int host_seats(const Host *host, ModeId mode) {
    return (mode_defs[mode].has_horde ? 1 : TEAMS) * host->rules.team_size;
}

static bool populate(const Host *host, Arena *arena, int bots, FrayError *error) {
    if (host->human_name) {
        Player *human = player_join(arena, host->human_name, 0, CONTROL_HUMAN, error);
        if (!human)
            return false;
        human->next_loadout = host->human_loadout ? *host->human_loadout : human->next_loadout;
        spawn_through(arena, human, 0);
        human->command.yaw = spawn_outlook(arena, human);
    }
    if (bots < 0)
        bots = host_seats(host, arena->match.mode) - arena->player_count;
    for (int i = host->service ? service_guest_count(host->service) : 0; i < bots; i++)
        if (!bots_add(arena, error))
            return false;
    return true;
}

bool host_start(Host *host, const MatchRequest *request, FrayError *error) {
    FrayJobs *jobs = host_bodies(host, error) ? fray_jobs_create(host->workers, error) : NULL;
    ArenaDef def = {request->map, request->mode, request->seed, &host->rules, host->bodies, jobs};
    Arena *arena = jobs ? arena_create(&def, error) : NULL;
    if (!arena || !populate(host, arena, request->bots, error)) {
        arena_destroy(arena);
        fray_jobs_destroy(jobs);
        return false;
    }
    if (host->remote || host->playback)
        host_go_offline(host);
    if (host->service && host->arena && host->arena->match.is_over)
        host->last_winner = host->arena->match.winner;
    host_adopt(host, arena, host->human_name ? 0 : NOBODY);
    fray_jobs_destroy(host->jobs);
    host->jobs = jobs;
    host->bots = request->bots;
    if (host->service)
        service_reseat(host->service);
    return host_flush(host, error);
}

static bool may_leave_arena(const Host *host, FrayError *error) {
    return !(host->service || host->recorder) ||
           fray_fail(error, "Sandbox cannot be %s", host->service ? "served: it is played alone" : "recorded");
}

/// It takes both over. With no sandbox it fails, and the game that was running goes on.
static bool adopt_sandbox(Host *host, Sandbox *sandbox, FrayJobs *jobs, FrayError *error) {
    if (!sandbox) {
        fray_jobs_destroy(jobs);
        return false;
    }
    host_go_offline(host);
    replace_game(host, NULL, sandbox, NOBODY);
    fray_jobs_destroy(host->jobs);
    host->jobs = jobs;
    host_show_news(host);
    return !sandbox->world.failed || fray_fail(error, "%s", sandbox->world.failure.message);
}

bool host_start_sandbox(Host *host, SandboxMapId map, int seed, FrayError *error) {
    FrayJobs *jobs = may_leave_arena(host, error) ? fray_jobs_create(host->workers, error) : NULL;
    return adopt_sandbox(host, jobs ? sandbox_create(map, seed, jobs, error) : NULL, jobs, error) &&
           host_flush(host, error);
}

bool host_start_sandbox_on(Host *host, const char *map, int seed, FrayError *error) {
    int id;
    if (!fray_text_ends_with(map, ".vox"))
        return fray_parse_choice(map, "a MAP that is not a .vox file", NAMES_OF(sandbox_map_defs), &id, error) &&
               host_start_sandbox(host, (SandboxMapId)id, seed, error);
    FrayJobs *jobs = may_leave_arena(host, error) ? fray_jobs_create(host->workers, error) : NULL;
    Sandbox *sandbox = jobs ? sandbox_create(SANDBOX_FLAT, seed, jobs, error) : NULL;
    const FrayStructure *model = sandbox ? sandbox_erect(sandbox, "model", (Erection){.model = map}, error) : NULL;
    if (model)
        sandbox->pilot.previous_feet = sandbox->pilot.walker.feet =
            v3(0, 0, model->box.high.z + 6 + 0.6f * model->height_m);
    else
        sandbox_destroy(sandbox);
    return adopt_sandbox(host, model ? sandbox : NULL, jobs, error);
}

bool host_quicksave(Host *host, const char *path, FrayError *error) {
    return host_world(host, error) &&
           (host->sandbox || fray_fail(error, "only Sandbox can be saved; `record` keeps a match of Arena")) &&
           sandbox_save(host->sandbox, path, error) && host_flush(host, error);
}

bool host_quickload(Host *host, const char *path, FrayError *error) {
    FrayJobs *jobs = may_leave_arena(host, error) ? fray_jobs_create(host->workers, error) : NULL;
    return adopt_sandbox(host, jobs ? sandbox_load(path, jobs, error) : NULL, jobs, error);
}

void host_show_news(Host *host) {
    if (host->observer.news)
        host->observer.news(host->observer.context);
    if (host->sandbox)
        sandbox_forget_news(host->sandbox);
    else
        arena_forget_news(host->arena);
}

static bool publish(Host *host, bool by_hand, FrayError *error) {
    bool has_viewers = (host->service || host->recorder) && host->arena && !host->arena->is_replica;
    if (has_viewers && !bulletin_gather(host->bulletin, by_hand, error))
        return false;
    if (has_viewers && host->service)
        moderator_watch(host->service);
    host_show_news(host);
    const World *world = host_world(host, error);
    return !world->failed || fray_fail(error, "%s", world->failure.message);
}

void host_send_round(Host *host) {
    FrayError error;
    bulletin_open_round(host->bulletin);
    if (host->service)
        service_send(host->service, host->bulletin);
    if (host->recorder && !recorder_write(host->recorder, host->bulletin, &error)) {
        Chat notice = {0};
        recorder_close(host->recorder, NULL);
        host->recorder = NULL;
        fray_text_copy(notice.text, sizeof notice.text, error.message);
        host_log(host, "%s", notice.text);
        host_show_chat(host, &notice);
    }
    bulletin_close_round(host->bulletin);
}

static bool tick_own_match(Host *host, FrayError *error) {
    double began_s = host->service ? fray_clock_s() : 0;
    if (host->service) {
        service_receive(host->service);
        if (!publish(host, true, error))
            return false;
    }
    arena_tick(host->arena);
    if (!publish(host, false, error))
        return false;
    if ((host->service || host->recorder) && host->arena->world.tick % TICKS_A_SNAPSHOT == 0)
        host_send_round(host);
    if (!host->service)
        return true;
    bool is_well = service_tend(host->service, error);
    metrics_note_tick(&host->service->metrics, fray_clock_s() - began_s);
    return is_well;
}

bool host_tick(Host *host, FrayError *error) {
    login_poll(&host->login);
    if ((host->remote && !remote_tick(host->remote, error)) ||
        (host->playback && !playback_tick(host->playback, error))) {
        host_go_offline(host);
        return false;
    }
    if (host->sandbox) {
        sandbox_tick(host->sandbox);
        return publish(host, false, error);
    }
    if (!host->arena)
        return host->remote || host_arena(host, error);
    return host->arena->is_replica ? publish(host, false, error) : tick_own_match(host, error);
}

bool host_tick_in_time(Host *host, FrayError *error) {
    if (host->remote && !fray_may_wait())
        return fray_fail(error, "a page cannot wait for a server's ticks");
    if (host->service || host->remote) {
        host->next_tick_s = fmax(host->next_tick_s + TICK_S, fray_clock_s() - MOST_CATCH_UP_S);
        fray_sleep_s(host->next_tick_s - fray_clock_s());
        host->console.quit |= host->is_interrupted && host->is_interrupted();
    }
    return host_tick(host, error);
}

bool host_flush(Host *host, FrayError *error) {
    return fray_scene_flush(host_world(host, error)->scene, error) && publish(host, false, error);
}

const FrayGrid *host_terrain(const Host *host) {
    const Replica *replica = host->remote ? host->remote->replica : NULL;
    return replica && replica->is_live ? replica->confirmed : world_terrain(&host->arena->world);
}

World *host_world(Host *host, FrayError *error) {
    if (host->arena || host->sandbox)
        return host->arena ? &host->arena->world : &host->sandbox->world;
    fray_fail(error, "no game is running; start one with `arena MAP` or `sandbox MAP`");
    return NULL;
}

Arena *host_arena(Host *host, FrayError *error) {
    if (host_world(host, error) && !host->arena)
        fray_fail(error, "that needs Arena; start it with `arena MAP`");
    return host->arena;
}

Arena *host_own_arena(Host *host, FrayError *error) {
    if (!host->arena || !host->arena->is_replica)
        return host_arena(host, error);
    fray_fail(error, "only the host of a match can do that");
    return NULL;
}

Player *host_player(Host *host, const char *name, FrayError *error) {
    if (!host_arena(host, error))
        return NULL;
    Player *player = player_named(host->arena, name);
    // Scripts cannot know what the person at the keyboard is called.
    if (!player && host->own != NOBODY && fray_text_equal(name, "player"))
        player = &host->arena->players[host->own];
    if (!player)
        fray_fail(error, "there is nobody named \"%s\"", name);
    return player;
}
