// The account service's routes. A request is read and throttled in a tick, worked on by the clerk, and answered in a
// later tick. There are no cookies, so another site's page can do nothing here that it could not do from anywhere.
#include "server/public/office.h"

#include "net/form.h"

#include <stdio.h>
#include <string.h>

#define PAGE_HEADERS                                                                                                   \
    "Content-Security-Policy: default-src 'none'; style-src 'unsafe-inline'; img-src data:; form-action 'self'; "      \
    "frame-ancestors 'none'\r\nReferrer-Policy: no-referrer\r\n"

enum { MOST_HASHES_WAITING = 16, MOST_WAITING = 256 };

typedef struct Visit {
    FrayTask task;
    Office *office;
    RouteId route;
    uint64_t number;
    char caller[48];
    int64_t now_s;
    Applicant applicant;
    char token[TOKEN_SIZE], signed_ticket[TICKET_SIZE];
    Ticket ticket;
    Report report;
    Ruling ruling;
    Outcome outcome;
    FrayError error;
} Visit;

#define READ(form, name, field) form_get(form, name, field, sizeof(field))

static bool refuse(Visit *visit, Outcome outcome, const char *words) {
    visit->outcome = outcome;
    return fray_fail(&visit->error, "%s", words);
}

static bool is_allowed(Visit *visit, Limit limit, const char *who) {
    if (throttle_allows(&visit->office->throttle, limit, who, visit->now_s))
        return true;
    visit->office->service->metrics.counts[COUNT_THROTTLED]++;
    return refuse(visit, OUTCOME_TOO_FAST, "There have been too many tries. Please wait a while.");
}

static bool may_mail(Visit *visit) {
    return is_allowed(visit, LIMIT_SIGN_UPS, visit->caller) &&
           is_allowed(visit, LIMIT_MAILS, mailbox_of(visit->applicant.address).text);
}

static void send_text(const Visit *visit, const char *type, const char *headers, const char *text) {
    Link *link = visit->office->service->link;
    link->answer(link, visit->number, &(HttpAnswer){text ? (int)visit->outcome : 500, type, text ? text : "", headers});
}

static void send_page(const Visit *visit, Page page) {
    FrayBytes html = {0};
    Fillings fillings = {visit->office->service->host->hosting.server_name,
                         visit->outcome == OUTCOME_DONE ? NULL : visit->error.message, visit->applicant.name,
                         visit->applicant.address, visit->token};
    bool is_whole = page_write(&html, page, fillings);
    send_text(visit, "text/html; charset=utf-8", PAGE_HEADERS, is_whole ? (const char *)html.items : NULL);
    fray_bytes_free(&html);
}

/// `fields` is names and values by turns, and then NULL.
static void send_json(const Visit *visit, const char *const *fields) {
    const char *const complaint[] = {"error", visit->error.message, NULL};
    cJSON *json = cJSON_CreateObject();
    for (fields = visit->outcome == OUTCOME_DONE ? fields : complaint; *fields; fields += 2)
        cJSON_AddStringToObject(json, fields[0], fields[1]);
    char *text = cJSON_PrintUnformatted(json);
    send_text(visit, "application/json", FOR_ANY_ORIGIN, text);
    free(text);
    cJSON_Delete(json);
}

static bool read_sign_up(Visit *visit, const char *form) {
    Applicant *applicant = &visit->applicant;
    READ(form, "name", applicant->name);
    READ(form, "address", applicant->address);
    READ(form, "password", applicant->password);
    visit->outcome = OUTCOME_INVALID;
    return applicant_is_fit(applicant, visit->office->service->host->hosting.refused_domains, &visit->error) &&
           may_mail(visit);
}

static Outcome sign_up(Visit *visit, Accounts *accounts) {
    return accounts_sign_up(accounts, &visit->applicant, visit->now_s, &visit->error);
}

static void show_sign_up(Visit *visit) {
    send_page(visit, PAGE_SIGN_UP);
}

static void answer_sign_up(Visit *visit) {
    Office *office = visit->office;
    if (visit->outcome != OUTCOME_DONE) {
        show_sign_up(visit);
        return;
    }
    office->service->metrics.counts[COUNT_SIGN_UPS]++;
    office->mail_tick = 0;
    send_page(visit, *office->postbox.url ? PAGE_MAILED : PAGE_LOGGED);
}

static bool read_token(Visit *visit, const char *form) {
    READ(form, "token", visit->token);
    return is_allowed(visit, LIMIT_TOKENS, visit->caller);
}

/// The link only shows a button, because programs that scan mail follow links.
static void show_confirm(Visit *visit) {
    send_page(visit, visit->outcome == OUTCOME_DONE ? PAGE_CONFIRM : PAGE_SORRY);
}

static Outcome confirm(Visit *visit, Accounts *accounts) {
    return accounts_confirm(accounts, visit->token, visit->now_s, visit->applicant.name, &visit->error);
}

static void answer_confirm(Visit *visit) {
    if (visit->outcome == OUTCOME_DONE)
        host_log(visit->office->service->host, "Confirmed the account %s, from %s", visit->applicant.name,
                 visit->caller);
    send_page(visit, visit->outcome == OUTCOME_DONE ? PAGE_WELCOME : PAGE_SORRY);
}

static bool read_reset(Visit *visit, const char *form) {
    READ(form, "address", visit->applicant.address);
    visit->outcome = OUTCOME_INVALID;
    return applicant_has_address(&visit->applicant, &visit->error) && may_mail(visit);
}

static Outcome ask_reset(Visit *visit, Accounts *accounts) {
    return accounts_ask_reset(accounts, visit->applicant.address, visit->now_s, &visit->error);
}

static void show_reset(Visit *visit) {
    send_page(visit, PAGE_RESET);
}

static void answer_reset(Visit *visit) {
    Office *office = visit->office;
    if (visit->outcome != OUTCOME_DONE) {
        show_reset(visit);
        return;
    }
    office->mail_tick = 0;
    send_page(visit, *office->postbox.url ? PAGE_RESET_MAILED : PAGE_RESET_LOGGED);
}

static bool read_password(Visit *visit, const char *form) {
    READ(form, "password", visit->applicant.password);
    visit->outcome = OUTCOME_INVALID;
    return read_token(visit, form) && applicant_has_password(&visit->applicant, &visit->error);
}

static Outcome set_password(Visit *visit, Accounts *accounts) {
    return accounts_reset(accounts, visit->token, &visit->applicant, visit->now_s, &visit->error);
}

/// A link that is spent leads back to asking for another.
static void show_password(Visit *visit) {
    send_page(visit, visit->outcome == OUTCOME_UNKNOWN ? PAGE_RESET : PAGE_PASSWORD);
}

static void answer_password(Visit *visit) {
    if (visit->outcome != OUTCOME_DONE) {
        show_password(visit);
        return;
    }
    host_log(visit->office->service->host, "Reset the password of %s, from %s", visit->applicant.name, visit->caller);
    send_page(visit, PAGE_PASSWORD_SET);
}

static bool read_log_in(Visit *visit, const char *form) {
    READ(form, "name", visit->applicant.name);
    READ(form, "password", visit->applicant.password);
    return is_allowed(visit, LIMIT_LOGINS, visit->caller) && is_allowed(visit, LIMIT_GUESSES, visit->applicant.name);
}

static Outcome log_in(Visit *visit, Accounts *accounts) {
    return accounts_log_in(accounts, &visit->applicant, visit->now_s, visit->token, &visit->error);
}

static void answer_log_in(Visit *visit) {
    if (visit->outcome == OUTCOME_DONE) {
        visit->office->service->metrics.counts[COUNT_LOGINS]++;
        throttle_refund(&visit->office->throttle, LIMIT_GUESSES, visit->applicant.name);
    }
    send_json(visit, (const char *[]){"name", visit->applicant.name, "session", visit->token, NULL});
}

static bool read_session(Visit *visit, const char *form) {
    READ(form, "session", visit->token);
    return is_allowed(visit, LIMIT_TOKENS, visit->caller);
}

static Outcome log_out(Visit *visit, Accounts *accounts) {
    return accounts_log_out(accounts, visit->token, &visit->error);
}

static void answer_plainly(Visit *visit) {
    send_json(visit, (const char *[]){NULL});
}

static bool read_ticket(Visit *visit, const char *form) {
    Ticket *ticket = &visit->ticket;
    if (!READ(form, "server", ticket->server) || !READ(form, "nonce", ticket->nonce))
        return refuse(visit, OUTCOME_INVALID, "a ticket needs a server and a nonce");
    fray_text_copy(ticket->server, sizeof ticket->server, plain_address(ticket->server).text);
    return read_session(visit, form);
}

static Outcome issue(Visit *visit, Accounts *accounts) {
    return accounts_issue(accounts, visit->token, visit->ticket, visit->now_s, visit->signed_ticket, &visit->error);
}

static void answer_ticket(Visit *visit) {
    send_json(visit, (const char *[]){"ticket", visit->signed_ticket, NULL});
}

static void list_servers(Visit *visit) {
    char *text = listings_json(visit->office);
    send_text(visit, "application/json", FOR_ANY_ORIGIN, text);
    free(text);
}

static bool read_report(Visit *visit, const char *text) {
    Office *office = visit->office;
    if (!office->has_fleet)
        return refuse(visit, OUTCOME_FORBIDDEN, "the account service has no fleet_secret");
    visit->outcome = OUTCOME_FORBIDDEN;
    if (!report_open(text, &office->fleet_key, visit->now_s, &visit->report, &visit->error))
        return false;
    listings_note(office, &visit->report);
    return true;
}

static Outcome rule(Visit *visit, Accounts *accounts) {
    return accounts_rule(accounts, &visit->report, visit->now_s, &visit->ruling, &visit->error);
}

static void answer_report(Visit *visit) {
    if (visit->outcome == OUTCOME_DONE)
        send_text(visit, "text/plain", NULL, ruling_seal(&visit->ruling, &visit->office->fleet_key).text);
    else
        answer_plainly(visit);
}

static const struct Counter {
    bool (*read)(Visit *visit, const char *form); ///< If it is false, it has set the outcome.
    Outcome (*work)(Visit *visit, Accounts *accounts);
    void (*answer)(Visit *visit);
    int most_waiting; ///< Hashes are turned away first, so that tickets and bans get through a crowd of them.
} counters[ROUTES] = {
    [ROUTE_SIGN_UP_PAGE] = {.answer = show_sign_up},
    [ROUTE_SIGN_UP] = {read_sign_up, sign_up, answer_sign_up, MOST_HASHES_WAITING},
    [ROUTE_CONFIRM_PAGE] = {read_token, .answer = show_confirm},
    [ROUTE_CONFIRM] = {read_token, confirm, answer_confirm, MOST_WAITING},
    [ROUTE_RESET_PAGE] = {.answer = show_reset},
    [ROUTE_RESET] = {read_reset, ask_reset, answer_reset, MOST_WAITING},
    [ROUTE_PASSWORD_PAGE] = {read_token, .answer = show_password},
    [ROUTE_PASSWORD] = {read_password, set_password, answer_password, MOST_HASHES_WAITING},
    [ROUTE_LOG_IN] = {read_log_in, log_in, answer_log_in, MOST_HASHES_WAITING},
    [ROUTE_LOG_OUT] = {read_session, log_out, answer_plainly, MOST_WAITING},
    [ROUTE_TICKET] = {read_ticket, issue, answer_ticket, MOST_WAITING},
    [ROUTE_SERVERS] = {.answer = list_servers},
    [ROUTE_REPORT] = {read_report, rule, answer_report, MOST_WAITING},
};

static void work(FrayTask *task) {
    Visit *visit = (Visit *)task;
    visit->outcome = counters[visit->route].work(visit, visit->office->accounts);
}

static void see_off(Visit *visit) {
    counters[visit->route].answer(visit);
    sodium_memzero(visit, sizeof *visit);
    free(visit);
}

static void finish(FrayTask *task) {
    Visit *visit = (Visit *)task;
    if (visit->outcome == OUTCOME_FAULT) {
        host_log(visit->office->service->host, "The accounts are at fault: %s", visit->error.message);
        visit->office->service->metrics.counts[COUNT_STORE_FAULTS]++;
        refuse(visit, OUTCOME_FAULT, "The server could not store that. Nothing was changed; please try again later.");
    }
    see_off(visit);
}

bool desk_answer(Registry *registry, const HttpRequest *request) {
    Office *office = (Office *)registry;
    const struct Counter *counter = &counters[request->route];
    Visit *visit = office->accounts ? FRAY_NEW(Visit, NULL) : NULL;
    if (!visit)
        return false;
    visit->task = (FrayTask){.run = work, .finish = finish};
    visit->office = office;
    visit->route = (RouteId)request->route;
    visit->number = request->number;
    visit->now_s = service_now_s(office->service);
    visit->outcome = OUTCOME_DONE;
    snprintf(visit->caller, sizeof visit->caller, "%.*s", (int)strcspn(request->address, ":"), request->address);
    if (office->service->host->hosting.behind_proxy && *request->forwarded_for)
        memcpy(visit->caller, request->forwarded_for, sizeof visit->caller);
    bool has_room = !counter->work || office->clerk.unfinished < counter->most_waiting ||
                    refuse(visit, OUTCOME_FAULT, "The server is busy. Please try again in a moment.");
    if (has_room && counter->read && counter->read(visit, counter->work ? request->body : request->query) &&
        counter->work)
        fray_worker_post(&office->clerk, &visit->task);
    else
        see_off(visit);
    return true;
}
