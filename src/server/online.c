// Going online and offline: serving, joining, recording, and what people say to each other.
#include "server/host.h"

#include "base/system.h"
#include "server/feed/recording.h"
#include "server/replica/playback.h"
#include "server/replica/remote.h"
#include "server/service/service.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

static bool add_to_rotation(void *values, const char *map, FrayError *error) {
    Hosting *hosting = values;
    if (hosting->map_count == MAX_ROTATION || !*map || strlen(map) >= sizeof *hosting->maps)
        return fray_fail(error, "a rotation has at most %d maps, each named in 1 to %d bytes", MAX_ROTATION,
                         CHAT_SIZE - 1);
    fray_text_copy(hosting->maps[hosting->map_count++], sizeof *hosting->maps, map);
    return true;
}

#define HOSTING(field, ...)                                                                                            \
    { #field, offsetof(Hosting, field), __VA_ARGS__ }
#define LONG_TEXT(field, initial) HOSTING(field, initial, SETTING_TEXT, .high = SETTING_LONG_TEXT_SIZE)

Settings hosting_settings(Hosting *hosting) {
    static const SettingDef defs[] = {
        HOSTING(server_name, "Fray server", .type = SETTING_TEXT),
        HOSTING(password, "", .type = SETTING_TEXT),
        HOSTING(admin_password, "", .type = SETTING_TEXT),
        HOSTING(max_players, "32", SETTING_INT, .low = 1, MAX_GUESTS),
        HOSTING(download_kb_s, "500", SETTING_INT, .low = 20, 100000),
        LONG_TEXT(web_folder, ""),
        LONG_TEXT(tls_certificate, ""),
        LONG_TEXT(tls_key, ""),
        HOSTING(connections_per_address, "24", SETTING_INT, .low = 0, 256),
        HOSTING(moderator, "on", .type = SETTING_BOOL),
        HOSTING(behind_proxy, "off", .type = SETTING_BOOL),
        HOSTING(clock_skip_s, "0", SETTING_INT, .low = 0, 10000000),
        LONG_TEXT(public_address, ""),
        LONG_TEXT(account_url, ""),
        LONG_TEXT(account_key, ""),
        LONG_TEXT(fleet_secret, ""),
        LONG_TEXT(mail_from, ""),
        LONG_TEXT(smtp_url, ""),
        LONG_TEXT(smtp_user, ""),
        LONG_TEXT(smtp_password, ""),
        LONG_TEXT(refused_domains, "gmail.com googlemail.com"),
        {"map", offsetof(Hosting, maps), .type = SETTING_TEXT, .add = add_to_rotation},
    };
    return (Settings){defs, COUNT_OF(defs), hosting};
}

void host_log(const Host *host, const char *format, ...) {
    if (!host->logs)
        return;
    char text[1024], clean[1024];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    fray_text_copy(clean, sizeof clean, text);
    fprintf(stderr, "%s %s\n", fray_date_and_time().text, clean);
}

static bool open_bulletin(Host *host, FrayError *error) {
    if (host->bulletin)
        return true;
    host->bulletin = FRAY_NEW(Bulletin, error);
    if (host->bulletin && host->arena && !host->arena->is_replica)
        bulletin_begin_match(host->bulletin, host->arena);
    return host->bulletin;
}

bool host_serve(Host *host, Link *link, FrayError *error) {
    host_go_offline(host);
    if (!open_bulletin(host, error)) {
        link->close(link);
        return false;
    }
    host->service = service_open(host, link, error);
    host->next_tick_s = fray_clock_s();
    return host->service;
}

int host_port(const Host *host) {
    return host->service->link->port;
}

static bool end_recording(Host *host, FrayError *error) {
    if (!host->recorder)
        return fray_fail(error, "no recording is being made; `record FILE` starts one");
    if (host->bulletin->arena)
        host_send_round(host);
    recorder_close(host->recorder, host->bulletin->arena ? host->bulletin : NULL);
    host->recorder = NULL;
    return true;
}

bool host_record(Host *host, const char *path, FrayError *error) {
    if (!path)
        return end_recording(host, error);
    if (host->remote || host->playback)
        return fray_fail(error, "only the host of a match can record it");
    if (host->sandbox)
        return fray_fail(error, "Sandbox cannot be recorded");
    if (host->recorder)
        return fray_fail(error, "a recording is already being made; `record` alone ends it");
    if (!open_bulletin(host, error) || !(host->recorder = recorder_open(path, error)))
        return false;
    if (host->arena)
        host_send_round(host);
    return true;
}

bool host_connect(Host *host, const char *address, const char *password, int team, FrayError *error) {
    if (!host_bodies(host, error))
        return false;
    Hello hello = {.protocol = PROTOCOL, .team = team, .bodies = host->bodies->hash};
    fray_text_copy(hello.name, sizeof hello.name, host->own_name ? host->own_name : "Mitten");
    fray_text_copy(hello.password, sizeof hello.password, password);
    Remote *remote = remote_open(host, address, &hello, error);
    if (!remote)
        return false;
    host_go_offline(host);
    host->remote = remote;
    host->next_tick_s = fray_clock_s();
    return true;
}

bool host_play_back(Host *host, const char *path, FrayError *error) {
    host_go_offline(host);
    host->playback = playback_open(host, path, error);
    if (!host->playback)
        host_go_offline(host);
    return host->playback;
}

void host_go_offline(Host *host) {
    service_close(host->service);
    remote_close(host->remote);
    playback_close(host->playback);
    host->service = NULL;
    host->remote = NULL;
    host->playback = NULL;
    host->last_winner = NOBODY;
    host->ballot = (Ballot){.count = 1};
    host->motion = (MotionCard){0};
    if (host->arena && host->arena->is_replica)
        host_adopt(host, NULL, NOBODY);
}

void host_show_chat(Host *host, const Chat *chat) {
    if (host->observer.chat)
        host->observer.chat(host->observer.context, chat);
}

void host_spread_chat(Host *host, const Chat *chat) {
    host_log(host, *chat->from ? "<%s>%s %s" : "%s%s%s", chat->from, chat->is_for_team ? " (team)" : "", chat->text);
    if (host->service)
        service_chat(host->service, chat);
    if (host->recorder && !chat->is_for_team)
        recorder_chat(host->recorder, host->bulletin, *chat);
    if (!chat->is_for_team || (host->own != NOBODY && host->arena->players[host->own].team == chat->team))
        host_show_chat(host, chat);
}

void host_say(Host *host, const char *text, bool is_for_team) {
    const Player *speaker = host->own == NOBODY ? NULL : &host->arena->players[host->own];
    Chat chat = {.team = speaker ? speaker->team : SPECTATORS, .is_for_team = is_for_team && (speaker || host->remote)};
    fray_text_copy(chat.from, sizeof chat.from, speaker ? speaker->name : "");
    fray_text_copy(chat.text, sizeof chat.text, text);
    if (!host->remote) {
        host_spread_chat(host, &chat);
        return;
    }
    Codec message = wire_begin(&host->remote->message, MESSAGE_CHAT);
    wire_chat(&message, &chat);
    remote_post(host->remote, LANE_ORDERED, &message);
}

bool host_choose_team(Host *host, int team, FrayError *error) {
    if (!host->remote)
        return fray_fail(error, "you are not connected to a server");
    Codec message = wire_begin(&host->remote->message, MESSAGE_TEAM);
    codec_int(&message, &team, ANY_TEAM, SPECTATORS);
    remote_post(host->remote, LANE_ORDERED, &message);
    return true;
}

bool host_order(Host *host, Order order, FrayError *error) {
    if (host->service)
        return order.kind == ORDER_LOG_IN || service_obey(host->service, NULL, &order, error);
    if (!host->remote)
        return fray_fail(error, "this match is not online");
    Codec message = wire_begin(&host->remote->message, MESSAGE_ORDER);
    wire_order(&message, &order);
    remote_post(host->remote, LANE_ORDERED, &message);
    return true;
}
