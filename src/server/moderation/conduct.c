// People's records, and what keeps them out. A person is their account; with none, a name at an address.
#include "server/service/service.h"

#include <stdio.h>
#include <string.h>

#define FOR_EACH_CONDUCT(conduct, moderation)                                                                          \
    for (Conduct * (conduct) = (moderation)->conducts;                                                                 \
         (conduct) < (moderation)->conducts + (moderation)->conduct_count; (conduct)++)

float conduct_points(const Conduct *conduct) {
    float points = 0;
    for (Offence offence = 0; offence < OFFENCES; offence++)
        points += conduct->points[offence];
    return points;
}

Sentence ban_sentence(int64_t left_s, const char *reason) {
    Sentence sentence;
    bool is_long = left_s > HOUR_S;
    int unit_s = is_long ? HOUR_S : MINUTE_S;
    snprintf(sentence.text, sizeof sentence.text, "banned for %d %s: %s", (int)((left_s + unit_s - 1) / unit_s),
             is_long ? "h" : "min", reason);
    return sentence;
}

Guest *conduct_guest(Service *service, const Conduct *conduct) {
    for (Guest *guest = service->guests; guest < service->guests + MAX_PEERS; guest++)
        if (guest->state == GUEST_IN && guest->conduct == conduct)
            return guest;
    return NULL;
}

static bool is_banned(const Service *service, const Conduct *conduct) {
    int64_t now_s = service_now_s(service);
    return now_s < conduct->banned_until_s && (!conduct->held_until_s || now_s < conduct->held_until_s);
}

static bool is_in_trouble(const Service *service, const Conduct *conduct) {
    return is_banned(service, conduct) || conduct->is_removed || service->moderation.motion.target == conduct ||
           service_now_s(service) < conduct->muted_until_s || conduct_points(conduct) >= VOTE_POINTS / 2;
}

/// When all are used, it takes the longest unseen that nothing refers to.
static Conduct *add(Service *service, const char *name, bool is_local, FrayError *error) {
    Moderation *moderation = &service->moderation;
    Conduct *room = NULL;
    if (moderation->conduct_count < MOST_CONDUCTS)
        room = &moderation->conducts[moderation->conduct_count++];
    else
        FOR_EACH_CONDUCT (conduct, moderation) {
            if (moderation->tick - conduct->seen_tick > MOTION_S * TICK_HZ && !conduct->has_edits &&
                (!room || conduct->seen_tick < room->seen_tick) && !is_in_trouble(service, conduct))
                room = conduct;
        }
    if (!room) {
        fray_fail(error, "too many people have come and gone; try again in a minute");
        return NULL;
    }
    *room = (Conduct){.is_local = is_local, .team = SPECTATORS, .seen_tick = moderation->tick};
    fray_text_copy(room->name, sizeof room->name, name);
    return room;
}

static Conduct *find(Service *service, const char *name, bool is_local) {
    Conduct *latest = NULL;
    FOR_EACH_CONDUCT (conduct, &service->moderation) {
        if (conduct->is_local == is_local && fray_text_equal(conduct->name, name) &&
            (!latest || conduct->seen_tick >= latest->seen_tick))
            latest = conduct;
    }
    return latest;
}

Conduct *conduct_named(Service *service, const char *name, bool may_be_local, FrayError *error) {
    const Guest *guest = service_guest_named(service, name, NULL);
    Conduct *conduct = guest ? guest->conduct : find(service, name, false);
    conduct = !conduct && may_be_local ? find(service, name, true) : conduct;
    if (!conduct)
        fray_fail(error, "nobody named \"%s\" has been here", name);
    return conduct;
}

Conduct *conduct_of_account(Service *service, const char *name, FrayError *error) {
    Conduct *conduct = find(service, name, false);
    return conduct ? conduct : add(service, name, false, error);
}

Conduct *conduct_of_player(Service *service, const Player *player) {
    if (player->control == CONTROL_REMOTE) {
        const Guest *guest = service_guest_named(service, player->name, NULL);
        return guest ? guest->conduct : NULL;
    }
    Conduct **local = &service->moderation.watches[player->id].local;
    if (!*local || !(*local)->is_local || strcmp((*local)->name, player->name) != 0)
        *local = find(service, player->name, true);
    if (!*local)
        *local = add(service, player->name, true, NULL);
    return *local;
}

/// A new name at the address of someone who left in trouble is taken for them. Those already known there are not.
static Conduct *recognise(Service *service, const char *name, const char *address_and_port, FrayError *error) {
    char address[sizeof(Conduct){0}.address] = "";
    Conduct *suspect = NULL;
    if (!service->host->hosting.behind_proxy) // There, everyone has the same one.
        snprintf(address, sizeof address, "%.*s", (int)strcspn(address_and_port, ":"), address_and_port);
    FOR_EACH_CONDUCT (conduct, &service->moderation) {
        if (conduct->is_local || strcmp(conduct->address, address) != 0 || conduct_guest(service, conduct))
            continue;
        if (fray_text_equal(conduct->name, name))
            return conduct;
        suspect = *address && is_in_trouble(service, conduct) ? conduct : suspect;
    }
    Conduct *conduct = suspect ? suspect : add(service, name, false, error);
    if (conduct)
        memcpy(conduct->address, address, sizeof address);
    return conduct;
}

bool conduct_admit(Guest *guest, const char *address, FrayError *error) {
    Service *service = guest->service;
    Conduct *conduct = service->registry ? conduct_of_account(service, guest->name, error)
                                         : recognise(service, guest->name, address, error);
    if (!conduct)
        return false;
    if (is_banned(service, conduct))
        return fray_fail(error, "%s",
                         ban_sentence(conduct->banned_until_s - service_now_s(service), conduct->reason).text);
    if (conduct->is_removed)
        return fray_fail(error, "removed until the next match: %s", conduct->reason);
    memcpy(conduct->name, guest->name, sizeof conduct->name);
    conduct->seen_tick = service->moderation.tick;
    conduct->voted_out_s =
        guest->pass.voted_out_s > conduct->voted_out_s ? guest->pass.voted_out_s : conduct->voted_out_s;
    guest->conduct = conduct;
    return true;
}

static int minutes_until(const Service *service, int64_t then_s) {
    int64_t left_s = then_s - service_now_s(service);
    return left_s > 0 ? (int)((left_s + MINUTE_S - 1) / MINUTE_S) : 0;
}

bool conduct_may_play(Guest *guest) {
    int minutes = minutes_until(guest->service, guest->pass.plays_from_s);
    guest->is_held_back = minutes > 0;
    if (guest->is_held_back)
        service_tell(guest->service, guest, "A new account may only watch at first. You can play in %d min", minutes);
    return !guest->is_held_back;
}

bool conduct_is_muted(Guest *guest) {
    int minutes = minutes_until(guest->service, guest->conduct->muted_until_s);
    if (minutes > 0)
        service_tell(guest->service, guest, "You are muted for %d min", minutes);
    return minutes > 0;
}

void conduct_note_seat(Guest *guest) {
    guest->conduct->team = guest->team;
    guest->service->moderation.watches[guest->feed->viewer].dropper = NULL;
    if (guest->service->registry && !guest->pass.has_played)
        conduct_file(guest->service, guest->conduct, DEED_PLAYED, "as a new account");
    guest->pass.has_played = true;
}

void conduct_file(Service *service, const Conduct *conduct, DeedKind kind, const char *reason) {
    static const char *const verbs[DEED_KINDS] = {"Seated", "Kicked", "Voted out", "Banned", "Unbanned"};
    Deed deed = {kind, .at_s = service_now_s(service), .until_s = conduct->banned_until_s};
    memcpy(deed.name, conduct->name, sizeof deed.name);
    fray_text_copy(deed.reason, sizeof deed.reason, reason);
    host_log(service->host, "%s %s: %s", verbs[kind], deed.name, deed.reason);
    service->metrics.counts[COUNT_KICKS] += kind == DEED_KICKED || kind == DEED_VOTED_OUT;
    service->metrics.counts[COUNT_BANS] += kind == DEED_BANNED;
    if (service->registry)
        service->registry->file(service->registry, deed);
}

void conduct_ban(Service *service, Conduct *conduct, int64_t seconds, const char *reason) {
    Guest *guest = conduct_guest(service, conduct);
    conduct->banned_until_s = service_now_s(service) + seconds;
    conduct->held_until_s = 0;
    memset(conduct->points, 0, sizeof conduct->points);
    fray_text_copy(conduct->reason, sizeof conduct->reason, reason);
    conduct_file(service, conduct, DEED_BANNED, reason);
    if (guest)
        guest_dismiss(guest, ban_sentence(seconds, conduct->reason).text);
}

void conduct_pardon(Service *service, Conduct *conduct, const char *reason) {
    conduct->banned_until_s = conduct->voted_out_s = 0;
    conduct->is_removed = false;
    memset(conduct->points, 0, sizeof conduct->points);
    conduct_file(service, conduct, DEED_UNBANNED, reason);
}
