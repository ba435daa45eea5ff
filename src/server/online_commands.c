// The console commands for playing together, and for replays.
#include "server/host.h"

#include "base/system.h"
#include "server/replica/playback.h"
#include "server/replica/remote.h"
#include "server/service/service.h"

#include <string.h>

static bool parse_team(const char *text, int *team, FrayError *error) {
    static const char *const names[] = {"0", "1", "spectator", "orange", "blueberry"};
    if (!fray_parse_choice(text, "the team", names, COUNT_OF(names), sizeof *names, team, error))
        return false;
    *team %= SPECTATORS + 1;
    return true;
}

/// The words from `first` on, with spaces between.
void call_join_words(const Call *call, int first, int end, char *out, size_t size) {
    *out = '\0';
    for (int i = first; i < end; i++) {
        size_t used = strlen(out);
        if (i > first && used + 1 < size)
            out[used++] = ' ';
        fray_text_copy(out + used, size - used, call->words[i]);
    }
}

static bool run_connect(void *context, Call *call) {
    enum { PASSWORD, TEAM };
    static const char *const keys[] = {"password", "team"};
    Host *host = context;
    const char *password = "", *value;
    int team = ANY_TEAM;
    for (int word = 1, key; word < call->count; word++) {
        if (!call_option(call, word, keys, COUNT_OF(keys), &key, &value) ||
            (key == TEAM && !parse_team(value, &team, call->error)))
            return false;
        password = key == PASSWORD ? value : password;
    }
    bool is_well = host_connect(host, call->words[0], password, team, call->error);
    while (is_well && fray_may_wait() && !host->remote->replica->is_live && !host->console.quit)
        is_well = host_tick_in_time(host, call->error);
    return is_well;
}

static bool run_disconnect(void *context, Call *call) {
    (void)call;
    host_go_offline(context);
    return true;
}

static bool run_listen(void *context, Call *call) {
    Host *host = context;
    int port = DEFAULT_PORT;
    if (!host_own_arena(host, call->error) ||
        (call->count > 0 && !fray_parse_int(call->words[0], "PORT", 0, UINT16_MAX, &port, call->error)))
        return false;
    if (host->service && host->service->registry)
        return fray_fail(call->error, "a server with accounts must be restarted to change its port");
    return host_listen(host, call->count > 1 ? call->words[1] : "0.0.0.0", port, call->error);
}

static bool say(Host *host, Call *call, bool is_for_team) {
    char text[CHAT_SIZE];
    call_join_words(call, 0, call->count, text, sizeof text);
    host_say(host, text, is_for_team);
    return true;
}

static bool run_say(void *context, Call *call) {
    return say(context, call, false);
}

static bool run_say_team(void *context, Call *call) {
    return say(context, call, true);
}

static bool run_team(void *context, Call *call) {
    int team;
    return parse_team(call->words[0], &team, call->error) && host_choose_team(context, team, call->error);
}

static bool give(Host *host, Call *call, OrderKind kind) {
    Order order = {.kind = kind};
    call_join_words(call, 0, call->count - (kind == ORDER_MOVE), order.text, sizeof order.text);
    return (kind != ORDER_MOVE || parse_team(call->words[call->count - 1], &order.team, call->error)) &&
           host_order(host, order, call->error);
}

static bool run_admin(void *context, Call *call) {
    return give(context, call, ORDER_LOG_IN);
}

static bool run_kick(void *context, Call *call) {
    return give(context, call, ORDER_KICK);
}

static bool run_move(void *context, Call *call) {
    return give(context, call, ORDER_MOVE);
}

static bool run_change_map(void *context, Call *call) {
    return give(context, call, ORDER_CHANGE_MAP);
}

static bool run_rate(void *context, Call *call) {
    return fray_parse_int(call->words[0], "STARS", 1, MOST_STARS, &(int){0}, call->error) &&
           give(context, call, ORDER_RATE);
}

static bool run_vote(void *context, Call *call) {
    return give(context, call, ORDER_VOTE);
}

static bool run_record(void *context, Call *call) {
    return host_record(context, call->count ? call->words[0] : NULL, call->error);
}

static bool run_replay(void *context, Call *call) {
    return host_play_back(context, call->words[0], call->error);
}

static bool run_seek(void *context, Call *call) {
    Host *host = context;
    float seconds;
    return (host->playback || fray_fail(call->error, "no replay is playing")) &&
           fray_parse_float(call->words[0], "SECONDS", 0, 1e6f, &seconds, call->error) &&
           playback_seek(host->playback, 1 + ticks_in(seconds) / TICKS_A_SNAPSHOT, call->error);
}

static bool ask_players(void *context, Call *call) {
    const Arena *arena = host_arena(context, call->error);
    if (!arena)
        return false;
    cJSON *list = cJSON_AddArrayToObject(call->answer, "players");
    FOR_EACH_PLAYER (const Player, player, arena) {
        cJSON *entry = cJSON_CreateObject();
        cJSON_AddStringToObject(entry, "name", player->name);
        answer_number(entry, "team", player->team);
        cJSON_AddBoolToObject(entry, "bot", player->control == CONTROL_BOT);
        answer_number(entry, "score", player->record.score);
        answer_number(entry, "ping_ms", player->ping_ms);
        cJSON_AddItemToArray(list, entry);
    }
    const Service *service = ((Host *)context)->service;
    list = service ? cJSON_AddArrayToObject(call->answer, "spectators") : NULL;
    for (int i = 0; list && i < MAX_PEERS; i++)
        if (service->guests[i].state == GUEST_IN && service->guests[i].team == SPECTATORS)
            cJSON_AddItemToArray(list, cJSON_CreateString(service->guests[i].name));
    return true;
}

static bool ask_net(void *context, Call *call) {
    const Host *host = context;
    const Service *service = host->service;
    const Replica *replica = host->remote ? host->remote->replica : host->playback ? host->playback->replica : NULL;
    cJSON_AddStringToObject(call->answer, "role",
                            service        ? "server"
                            : host->remote ? "client"
                            : replica      ? "replay"
                                           : "offline");
    if (service) {
        answer_number(call->answer, "port", service->link->port);
        answer_number(call->answer, "guests", service_guest_count(service));
        answer_number(call->answer, "bytes_sent", (double)service->link->bytes_sent);
        answer_number(call->answer, "malformed", service->refusals.malformed);
        answer_number(call->answer, "oversized", service->refusals.oversized);
        answer_number(call->answer, "flooding", service->refusals.flooding);
        answer_number(call->answer, "speeding", service->refusals.speeding);
    }
    if (replica) {
        answer_number(call->answer, "corrections", replica->corrections);
        answer_number(call->answer, "checks", replica->checks);
        answer_number(call->answer, "repairs", replica->drifts);
    }
    return true;
}

void host_add_online_commands(Host *host) {
    enum { ANY = CONSOLE_MAX_WORDS };
    static const ConsoleCommand commands[] = {
        {"connect", "HOST:PORT [password=P] [team=T]", "joins a server, and waits for its map", 1, 3, run_connect},
        {"disconnect", "", "ends a connection, serving or a replay", 0, 0, run_disconnect},
        {"listen", "[PORT [ADDRESS]]", "lets others join this match", 0, 2, run_listen},
        {"say", "TEXT", "speaks to everyone", 1, ANY, run_say},
        {"say_team", "TEXT", "speaks to your team", 1, ANY, run_say_team},
        {"team", "0|1|spectator", "asks the server for a team", 1, 1, run_team},
        {"admin", "PASSWORD", "logs in as the server's admin", 1, ANY, run_admin},
        {"kick", "NAME", "disconnects someone", 1, ANY, run_kick},
        {"move", "NAME 0|1|spectator", "moves someone to a team", 2, ANY, run_move},
        {"changemap", "[MAP]", "starts a new match, on the next map if none is named", 0, ANY, run_change_map},
        {"rate", "STARS", "rates the map from 1 to 5, once the match is over", 1, 1, run_rate},
        {"vote", "[SEED]", "then votes for a seed, or for the server's own next map", 0, ANY, run_vote},
        {"record", "[FILE]", "records a replay; alone, it ends the recording", 0, 1, run_record},
        {"replay", "FILE", "plays a recording", 1, 1, run_replay},
        {"seek", "SECONDS", "goes to a moment of the replay", 1, 1, run_seek},
        {"players", "", "who is playing, and on a server who is watching", 0, 0, ask_players},
        {"net", "", "the connection's figures", 0, 0, ask_net},
    };
    console_add_commands(&host->console, commands, COUNT_OF(commands), host);
}
