// A game server's reports to its account service, which may be itself; and the list of servers that they make.
#include "server/public/office.h"

#include <stdio.h>
#include <string.h>

enum { REPORT_PERIOD_S = 2, REPORT_TIMEOUT_S = 5, LISTED_S = 30 };

typedef struct Dispatch {
    FrayTask task;
    Office *office;
    Report report;
    Ruling ruling;
    bool is_done;
    FrayError error;
} Dispatch;

void reports_file(Registry *registry, Deed deed) {
    Office *office = (Office *)registry;
    random_hex(deed.id, sizeof deed.id);
    if (!fray_list_push(&office->deeds, deed))
        host_log(office->service->host, "That cannot be stored: out of memory");
    office->service->metrics.counts[COUNT_DEEDS_WAITING] = (long)office->deeds.count;
}

static void deliver(FrayTask *task) {
    Dispatch *dispatch = (Dispatch *)task;
    const Office *office = dispatch->office;
    Report *report = &dispatch->report;
    if (office->accounts) {
        dispatch->is_done = accounts_rule(office->accounts, report, report->sent_s, &dispatch->ruling,
                                          &dispatch->error) == OUTCOME_DONE;
        return;
    }
    char url[sizeof office->url + 16];
    snprintf(url, sizeof url, "%s/api/report", office->url);
    char *text = fetch_and_wait(url, report_seal(report, &office->fleet_key).text, REPORT_TIMEOUT_S, &dispatch->error);
    dispatch->is_done = text && (ruling_open(text, &office->fleet_key, report, &dispatch->ruling, &dispatch->error) ||
                                 fray_fail_at(&dispatch->error, "%s", url));
    free(text);
}

static void note_stored(Service *service, const Deed *deed, bool is_unknown) {
    Conduct *conduct = conduct_named(service, deed->name, false, NULL);
    // Tickets that were issued before the ban must still be refused. After that, another server may lift it.
    if (conduct && deed->kind == DEED_BANNED && conduct->banned_until_s == deed->until_s) {
        conduct->held_until_s = service_now_s(service) + TICKET_LIFE_S;
        conduct->banned_until_s = is_unknown ? 0 : deed->until_s;
    }
    if (!is_unknown)
        return;
    host_log(service->host, "There is no account named %s", deed->name);
    for (Guest *guest = service->guests; guest < service->guests + MAX_PEERS; guest++)
        if (guest->state == GUEST_IN && guest->is_admin)
            service_tell(service, guest, "There is no account named %s", deed->name);
}

static void take_ruling(Office *office, const Report *report, const Ruling *ruling) {
    for (int i = 0; i < report->deed_count; i++)
        note_stored(office->service, &report->deeds[i], ruling->is_unknown[i]);
    office->deeds.count -= (size_t)report->deed_count;
    for (size_t i = 0; i < office->deeds.count; i++)
        office->deeds.items[i] = office->deeds.items[i + (size_t)report->deed_count];
    for (int i = 0; i < ruling->outcast_count; i++) {
        Guest *guest = service_guest_named(office->service, ruling->outcasts[i].name, NULL);
        if (guest)
            guest_dismiss(guest, ruling->outcasts[i].why.text);
    }
}

static void finish(FrayTask *task) {
    Dispatch *dispatch = (Dispatch *)task;
    Office *office = dispatch->office;
    Service *service = office->service;
    if (dispatch->is_done)
        take_ruling(office, &dispatch->report, &dispatch->ruling);
    if (dispatch->is_done && office->is_out_of_touch)
        host_log(service->host, "Bans can be stored again");
    if (!dispatch->is_done && !office->is_out_of_touch)
        host_log(service->host, "Bans cannot be stored, and are held here until they can: %s", dispatch->error.message);
    service->metrics.counts[COUNT_STORE_FAULTS] += !dispatch->is_done;
    service->metrics.counts[COUNT_DEEDS_WAITING] = (long)office->deeds.count;
    office->is_out_of_touch = !dispatch->is_done;
    office->is_reporting = false;
    free(dispatch);
}

static void describe(const Office *office, Report *report) {
    const Service *service = office->service;
    const Host *host = service->host;
    ListedServer *server = &report->server;
    random_hex(report->id, sizeof report->id);
    memcpy(report->server_id, office->id, sizeof report->server_id);
    report->sent_s = service_now_s(service);
    report->is_stopping = office->is_stopping;
    *server = (ListedServer){.players = service_guest_count(service), .max_players = host->hosting.max_players};
    fray_text_copy(server->name, sizeof server->name, host->hosting.server_name);
    fray_text_copy(server->address, sizeof server->address, office_address(office).text);
    if (host->arena) {
        fray_text_copy(server->map, sizeof server->map, host->arena->map.name);
        fray_text_copy(server->mode, sizeof server->mode, mode_defs[host->arena->match.mode].title);
    }
    for (const Guest *guest = service->guests; guest < service->guests + MAX_PEERS; guest++)
        if (guest->state == GUEST_IN && report->present_count < MOST_PRESENT)
            memcpy(report->present[report->present_count++], guest->name, sizeof guest->name);
    for (; report->deed_count < DEEDS_A_REPORT && (size_t)report->deed_count < office->deeds.count;
         report->deed_count++)
        report->deeds[report->deed_count] = office->deeds.items[report->deed_count];
}

static bool send_report(Office *office) {
    Dispatch *dispatch = FRAY_NEW(Dispatch, NULL);
    if (!dispatch)
        return false;
    dispatch->task = (FrayTask){.run = deliver, .finish = finish};
    dispatch->office = office;
    describe(office, &dispatch->report);
    if (office->accounts)
        listings_note(office, &dispatch->report);
    office->is_reporting = true;
    office->report_tick = office->service->moderation.tick + REPORT_PERIOD_S * TICK_HZ;
    fray_worker_post(&office->clerk, &dispatch->task);
    return true;
}

void reports_tend(Office *office) {
    if (!office->is_reporting && (office->service->moderation.tick >= office->report_tick ||
                                  (office->deeds.count > 0 && !office->is_out_of_touch)))
        send_report(office);
}

void reports_finish(Office *office) {
    do
        fray_worker_drain(&office->clerk);
    while (office->deeds.count > DEEDS_A_REPORT && !office->is_out_of_touch && send_report(office));
    send_report(office);
    fray_worker_drain(&office->clerk);
    FOR_EACH (const Deed, deed, office->deeds)
        if (deed->kind == DEED_BANNED)
            host_log(office->service->host, "This was never stored, so give it again: ban %s hours=%d %s", deed->name,
                     (int)((deed->until_s - deed->at_s) / HOUR_S), deed->reason);
}

void listings_note(Office *office, const Report *report) {
    int64_t now_s = service_now_s(office->service);
    Listing fresh = {.server = report->server, .heard_s = now_s};
    size_t kept = 0;
    memcpy(fresh.id, report->server_id, sizeof fresh.id);
    FOR_EACH (const Listing, listing, office->listings)
        if (strcmp(listing->id, fresh.id) != 0 && strcmp(listing->server.address, fresh.server.address) != 0 &&
            now_s - listing->heard_s <= LISTED_S)
            office->listings.items[kept++] = *listing;
    office->listings.count = kept;
    if (!report->is_stopping && kept < MOST_LISTED && !fray_list_push(&office->listings, fresh))
        host_log(office->service->host, "%s cannot be listed: out of memory", fresh.server.address);
}

/// The fullest come first, so that people find each other.
static int compare_servers(const void *one, const void *other) {
    const ListedServer *a = &((const Listing *)one)->server, *b = &((const Listing *)other)->server;
    return a->players != b->players ? b->players - a->players : strcmp(a->address, b->address);
}

char *listings_json(const Office *office) {
    cJSON *json = cJSON_CreateObject(), *list = cJSON_AddArrayToObject(json, "servers");
    if (office->listings.count > 0)
        qsort(office->listings.items, office->listings.count, sizeof(Listing), compare_servers);
    FOR_EACH (const Listing, listing, office->listings)
        cJSON_AddItemToArray(list, listed_server_json(&listing->server));
    char *text = cJSON_PrintUnformatted(json);
    cJSON_Delete(json);
    return text;
}
