// Between matches: each player rates the map, and then has a vote for the next (SEED-2, SEED-3).
#include "server/service/service.h"

#include <string.h>

static void publish(Service *service) {
    Host *host = service->host;
    Ballot *ballot = &host->ballot;
    for (int i = 0; i < ballot->count; i++) {
        ballot->choices[i].votes = service->own_voter.choice == i + 1;
        for (const Guest *guest = service->guests; guest < service->guests + MAX_PEERS; guest++)
            ballot->choices[i].votes += guest->state == GUEST_IN && guest->voter.choice == i + 1;
    }
    for (Guest *guest = service->guests; guest < service->guests + MAX_PEERS; guest++) {
        if (guest->state != GUEST_IN)
            continue;
        Codec message = wire_begin(&host->bulletin->message, MESSAGE_BALLOT);
        wire_ballot(&message, ballot);
        feed_post(guest->feed, LANE_ORDERED, &message);
    }
}

void ballot_reset(Service *service) {
    service->host->ballot = (Ballot){.count = 1};
    service->own_voter = (Voter){0};
    for (Guest *guest = service->guests; guest < service->guests + MAX_PEERS; guest++)
        guest->voter = (Voter){0};
    publish(service);
}

static bool rate(Service *service, Voter *voter, const char *name, const char *stars, FrayError *error) {
    const Arena *arena = service->host->arena;
    if (voter->stars)
        return fray_fail(error, "you have rated this map already");
    if (!fray_parse_int(stars, "a rating", 1, MOST_STARS, &voter->stars, error))
        return false;
    host_log(service->host, "Rating %d of %d for %s, %s, seed %d, from %s", voter->stars, MOST_STARS, arena->map.name,
             mode_defs[arena->match.mode].name, arena->seed, name);
    return true;
}

static bool vote(Service *service, Voter *voter, const char *seed, FrayError *error) {
    Ballot *ballot = &service->host->ballot;
    int choice = *seed != '\0';
    if (!voter->stars)
        return fray_fail(error, "rate this map first, from 1 to %d", MOST_STARS);
    if (strlen(seed) >= sizeof ballot->choices->seed)
        return fray_fail(error, "a seed for the vote is at most %zu bytes long", sizeof ballot->choices->seed - 1);
    while (choice > 0 && choice < ballot->count && seed_of_text(ballot->choices[choice].seed) != seed_of_text(seed))
        choice++;
    if (choice == ballot->count) {
        if (voter->has_proposed || choice == MOST_CHOICES)
            return fray_fail(error, voter->has_proposed ? "you have put a seed forward already" : "the ballot is full");
        fray_text_copy(ballot->choices[ballot->count++].seed, sizeof ballot->choices->seed, seed);
        voter->has_proposed = true;
    }
    voter->choice = choice + 1;
    publish(service);
    return true;
}

bool ballot_take(Service *service, Voter *voter, const char *name, const Order *order, FrayError *error) {
    if (!service->host->arena->match.is_over)
        return fray_fail(error, "maps are rated and voted for once a match is over");
    return order->kind == ORDER_RATE ? rate(service, voter, name, order->text, error)
                                     : vote(service, voter, order->text, error);
}

const char *ballot_winner(Service *service) {
    const Ballot *ballot = &service->host->ballot;
    int best = 0;
    publish(service); // Some may have left.
    for (int i = 1; i < ballot->count; i++)
        best = ballot->choices[i].votes > ballot->choices[best].votes ? i : best;
    return ballot->choices[best].seed;
}
