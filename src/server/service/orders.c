// What a server does for each order. Whoever gives one has been found fit to.
#include "server/service/service.h"

#include <stdio.h>

static const char *name_of(const Guest *giver) {
    return giver ? giver->name : "the host";
}

static bool kick(Service *service, Guest *giver, const Order *order, FrayError *error) {
    Guest *guest = service_guest_named(service, order->text, error);
    if (!guest)
        return false;
    char reason[REASON_SIZE];
    snprintf(reason, sizeof reason, "by %s", name_of(giver));
    conduct_file(service, guest->conduct, DEED_KICKED, reason);
    guest_dismiss(guest, "kicked by an admin");
    return true;
}

static bool move(Service *service, Guest *giver, const Order *order, FrayError *error) {
    (void)giver;
    Guest *guest = service_guest_named(service, order->text, error);
    if (!guest)
        return false;
    guest_seat(guest, order->team);
    service_announce(service, "%s was moved to %s", guest->name,
                     guest->team == SPECTATORS ? "the spectators" : team_defs[guest->team].title);
    return true;
}

/// An account can be banned without ever having been here.
static Conduct *find_person(Service *service, const char *name, FrayError *error) {
    return service->registry ? conduct_of_account(service, name, error) : conduct_named(service, name, false, error);
}

static bool ban(Service *service, Guest *giver, const Order *order, FrayError *error) {
    Conduct *conduct = find_person(service, order->text, error);
    if (!conduct)
        return false;
    char reason[2 * REASON_SIZE];
    snprintf(reason, sizeof reason, "%s%sby %s", order->reason, *order->reason ? ", " : "", name_of(giver));
    service_tell(service, giver, "%s is banned", conduct->name);
    conduct_ban(service, conduct, (int64_t)order->minutes * MINUTE_S, reason);
    return true;
}

static bool unban(Service *service, Guest *giver, const Order *order, FrayError *error) {
    Conduct *conduct = find_person(service, order->text, error);
    if (!conduct)
        return false;
    char reason[REASON_SIZE];
    snprintf(reason, sizeof reason, "by %s", name_of(giver));
    conduct_pardon(service, conduct, reason);
    service_tell(service, giver, "%s may join again", conduct->name);
    return true;
}

static bool mute(Service *service, Guest *giver, const Order *order, FrayError *error) {
    Conduct *conduct = conduct_named(service, order->text, false, error);
    if (!conduct)
        return false;
    conduct->muted_until_s = service_now_s(service) + (int64_t)order->minutes * MINUTE_S;
    if (order->minutes > 0)
        service_announce(service, "%s was muted for %d min by %s", conduct->name, order->minutes, name_of(giver));
    else
        service_announce(service, "%s may speak again", conduct->name);
    return true;
}

static bool blame(Service *service, Guest *giver, const Order *order, FrayError *error) {
    Blame found;
    if (!moderation_blame(service, giver, order->text, &found, error))
        return false;
    service_tell(service, giver, "Block %d %d %d was %s by %s, %d s ago", found.cell.x, found.cell.y, found.cell.z,
                 found.deed, found.name, found.ago_s);
    return true;
}

static bool undo(Service *service, Guest *giver, const Order *order, FrayError *error) {
    Moderation *moderation = &service->moderation;
    const Conduct *conduct = conduct_named(service, order->text, true, error);
    int ticks = min_int(order->minutes, 24 * 60) * MINUTE_S * TICK_HZ;
    if (!conduct || !undo_begin(&moderation->journal, service->host->arena, conduct_doer(moderation, conduct),
                                service->host->arena->world.tick - ticks, error))
        return false;
    service_announce(service, "The last %d min of %s's building and digging are being undone by %s: %zu blocks",
                     order->minutes, conduct->name, name_of(giver), moderation->journal.mends.count);
    return true;
}

static bool take_ballot(Service *service, Guest *giver, const Order *order, FrayError *error) {
    if (giver && order->kind == ORDER_VOTE && *order->text && conduct_is_muted(giver)) // A seed is text that all see.
        return true;
    return ballot_take(service, giver ? &giver->voter : &service->own_voter, name_of(giver), order, error);
}

bool service_obey(Service *service, Guest *giver, const Order *order, FrayError *error) {
    static bool (*const obeyers[ORDER_KINDS])(Service *, Guest *, const Order *, FrayError *) = {
        [ORDER_KICK] = kick,
        [ORDER_MOVE] = move,
        [ORDER_CHANGE_MAP] = service_change_map,
        [ORDER_BAN] = ban,
        [ORDER_UNBAN] = unban,
        [ORDER_MUTE] = mute,
        [ORDER_BLAME] = blame,
        [ORDER_UNDO] = undo,
        [ORDER_RATE] = take_ballot,
        [ORDER_VOTE] = take_ballot,
        [ORDER_CALL_VOTE] = motion_call,
        [ORDER_YES] = motion_answer,
        [ORDER_NO] = motion_answer,
    };
    return obeyers[order->kind](service, giver, order, error);
}
