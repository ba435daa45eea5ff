#include "server/host.h"

#include "arena/bots/bots.h"
#include "arena/spawn.h"
#include "base/system.h"

void host_init(Host *host) {
    static const SettingDef defs[] = {
        {"workers", offsetof(Host, workers), "0", SETTING_INT, .low = 0, FRAY_MAX_WORKERS},
    };
    *host = (Host){.workers = min_int(fray_core_count() - 1, 4)};
    console_init(&host->console);
    settings_reset(arena_rules_settings(&host->rules));
    console_add_settings(&host->console, arena_rules_settings(&host->rules));
    console_add_settings(&host->console, (Settings){defs, COUNT_OF(defs), host});
    host_add_commands(host);
    host_add_queries(host);
}

void host_free(Host *host) {
    arena_destroy(host->arena);
    fray_jobs_destroy(host->jobs);
    console_free(&host->console);
}

static bool populate(const Host *host, Arena *arena, int bots, FrayError *error) {
    if (host->human_name) {
        Player *human = player_join(arena, host->human_name, 0, CONTROL_HUMAN, error);
        if (!human)
            return false;
        human->command.yaw = spawn_facing(arena, human->team);
        human->next_loadout = host->human_loadout ? *host->human_loadout : human->loadout;
        spawn_through(arena, human, 0);
    }
    if (bots < 0)
        bots = TEAMS * host->rules.team_size - arena->player_count;
    for (int i = 0; i < bots; i++)
        if (!bots_add(arena, error))
            return false;
    return true;
}

bool host_start(Host *host, const MatchRequest *request, FrayError *error) {
    FrayJobs *jobs = fray_jobs_create(host->workers, error);
    ArenaDef def = {request->map, request->mode, request->seed, &host->rules, jobs};
    Arena *arena = jobs ? arena_create(&def, error) : NULL;
    if (!arena || !populate(host, arena, request->bots, error)) {
        arena_destroy(arena);
        fray_jobs_destroy(jobs);
        return false;
    }
    arena_destroy(host->arena);
    fray_jobs_destroy(host->jobs);
    host->arena = arena;
    host->jobs = jobs;
    if (host->observer.match_began)
        host->observer.match_began(host->observer.context);
    return host_flush(host, error);
}

static bool publish(Host *host, FrayError *error) {
    if (host->observer.news)
        host->observer.news(host->observer.context);
    arena_forget_news(host->arena);
    return !host->arena->world.failed || fray_fail(error, "%s", host->arena->world.failure.message);
}

bool host_tick(Host *host, FrayError *error) {
    arena_tick(host->arena);
    return publish(host, error);
}

bool host_flush(Host *host, FrayError *error) {
    return fray_scene_flush(host->arena->world.scene, error) && publish(host, error);
}

Arena *host_arena(Host *host, FrayError *error) {
    if (!host->arena)
        fray_fail(error, "no game is running; start one with `arena MAP`");
    return host->arena;
}

Player *host_player(Host *host, const char *name, FrayError *error) {
    if (!host_arena(host, error))
        return NULL;
    Player *player = player_named(host->arena, name);
    // Scripts cannot know what the person at the keyboard is called.
    if (!player && host->human_name && fray_text_equal(name, "player"))
        player = &host->arena->players[0];
    if (!player)
        fray_fail(error, "there is nobody named \"%s\"", name);
    return player;
}
