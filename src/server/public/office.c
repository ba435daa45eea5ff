// Opening the office, and checking tickets at the door.
#include "server/public/office.h"

#include <stdio.h>
#include <string.h>

enum { SHORTEST_FLEET_SECRET = 16 };

SettingText office_address(const Office *office) {
    const Host *host = office->service->host;
    SettingText address;
    snprintf(address.text, sizeof address.text, "%s:%d", office->machine, host_port(host));
    if (*host->hosting.public_address)
        memcpy(address.text, host->hosting.public_address, sizeof address.text);
    return address;
}

static Challenge make_challenge(Registry *registry) {
    Challenge challenge;
    memcpy(challenge.account_url, ((Office *)registry)->url, sizeof challenge.account_url);
    random_hex(challenge.nonce, sizeof challenge.nonce);
    return challenge;
}

static bool is_loopback(const char *address) {
    size_t length = strcspn(address, ":");
    return length == strlen("localhost") &&
           (strncmp(address, "localhost", length) == 0 || strncmp(address, "127.0.0.1", length) == 0);
}

/// The nonce stops a ticket from being used twice. The address stops another server, which could pass our nonce on to
/// its own guest, from using it even once.
static bool check_ticket(Registry *registry, const char *text, const char *nonce, const char *peer_address, Pass *pass,
                         FrayError *error) {
    Office *office = (Office *)registry;
    SettingText own = office_address(office);
    Ticket ticket;
    bool is_good = ticket_open(text, office->public_key, nonce, service_now_s(office->service), &ticket, error) &&
                   (strcmp(ticket.server, plain_address(own.text).text) == 0 ||
                    (is_loopback(ticket.server) && is_loopback(peer_address)) ||
                    fray_fail(error, "the ticket is for another address: join this server as %s", own.text));
    office->service->metrics.counts[COUNT_BAD_TICKETS] += !is_good;
    if (is_good)
        *pass = ticket.pass;
    return is_good;
}

static void tend(Registry *registry) {
    Office *office = (Office *)registry;
    fray_worker_collect(&office->clerk);
    fray_worker_collect(&office->postman);
    reports_tend(office);
    if (office->accounts)
        post_tend(office);
}

static void destroy(Office *office) {
    fray_worker_stop(&office->postman);
    fray_worker_stop(&office->clerk);
    if (office->accounts)
        accounts_close(office->accounts);
    free(office->accounts);
    fray_list_free(&office->deeds);
    fray_list_free(&office->listings);
    fray_list_free(&office->throttle.debts);
    free(office);
}

static void close_office(Registry *registry) {
    Office *office = (Office *)registry;
    office->is_stopping = true;
    atomic_store(&office->cancels_mail, true);
    fray_worker_drain(&office->postman);
    reports_finish(office);
    destroy(office);
}

static bool has_scheme(const char *url, const char *scheme) {
    const char *rest = url + strlen(scheme);
    return strncmp(url, scheme, strlen(scheme)) == 0 && strncmp(rest + (*rest == 's'), "://", strlen("://")) == 0;
}

/// Links are made from this, and never from a request, whose Host is whatever its sender likes.
static bool choose_url(Office *office, FrayError *error) {
    const Hosting *hosting = &office->service->host->hosting;
    snprintf(office->url, sizeof office->url, "%s://%.119s", *hosting->tls_certificate ? "https" : "http",
             office_address(office).text);
    if (*hosting->account_url)
        memcpy(office->url, hosting->account_url, sizeof office->url);
    if (fray_text_ends_with(office->url, "/"))
        office->url[strlen(office->url) - 1] = '\0';
    return has_scheme(office->url, "http") || fray_fail(error, "account_url must start with https:// or http://");
}

static bool keep_accounts(Office *office, const char *path, FrayError *error) {
    const Host *host = office->service->host;
    const Hosting *hosting = &host->hosting;
    Postbox *postbox = &office->postbox;
    if (*hosting->smtp_url && !has_scheme(hosting->smtp_url, "smtp"))
        return fray_fail(error, "smtp_url must start with smtp:// or smtps://");
    if (strchr(hosting->smtp_url, '@')) // It would be logged.
        return fray_fail(error, "smtp_url may not hold a login: set smtp_user and smtp_password");
    if (*hosting->smtp_url && !mail_is_address(hosting->mail_from))
        return fray_fail(error, "mail_from must be a plain address, such as fray@example.org");
    fray_text_copy(postbox->url, sizeof postbox->url, hosting->smtp_url);
    fray_text_copy(postbox->from, sizeof postbox->from, hosting->mail_from);
    fray_text_copy(postbox->user, sizeof postbox->user, hosting->smtp_user);
    fray_text_copy(postbox->password, sizeof postbox->password, hosting->smtp_password);
    if (!(office->accounts = FRAY_NEW(Accounts, error)) ||
        !accounts_open(office->accounts, path, crypto_pwhash_argon2id_MEMLIMIT_INTERACTIVE, error))
        return false;
    char key[2 * sizeof office->public_key + 1];
    memcpy(office->public_key, office->accounts->public_key, sizeof office->public_key);
    host_log(host, "Players register at %s/register. Servers that share these accounts set account_key = %s",
             office->url, sodium_bin2hex(key, sizeof key, office->public_key, sizeof office->public_key));
    if (!*postbox->url)
        host_log(host, "No smtp_url is set, so the links that would be mailed go to this log");
    if (strncmp(office->url, "http:", strlen("http:")) == 0)
        host_log(host, "Without TLS, passwords can be read on their way here: set tls_certificate, or use a proxy");
    return fray_worker_start(&office->postman, error);
}

static bool share_accounts(Office *office, FrayError *error) {
    const Hosting *hosting = &office->service->host->hosting;
    size_t size = 0;
    if (!*hosting->account_url || !*hosting->account_key || !office->has_fleet)
        return fray_fail(error, "sharing another server's accounts takes account_url, account_key and fleet_secret");
    return (sodium_hex2bin(office->public_key, sizeof office->public_key, hosting->account_key,
                           strlen(hosting->account_key), NULL, &size, NULL) == 0 &&
            size == sizeof office->public_key) ||
           fray_fail(error, "account_key must be the %zu hexadecimal digits in the account service's log",
                     2 * sizeof office->public_key);
}

bool office_open(Service *service, const char *path, const char *machine, FrayError *error) {
    const Hosting *hosting = &service->host->hosting;
    if (!path && !*hosting->account_url && !*hosting->account_key)
        return true;
    if (*hosting->fleet_secret && strlen(hosting->fleet_secret) < SHORTEST_FLEET_SECRET)
        return fray_fail(error, "fleet_secret must be at least %d bytes: try `openssl rand -hex 32`",
                         SHORTEST_FLEET_SECRET);
    Office *office =
        sodium_init() >= 0 || fray_fail(error, "libsodium could not start") ? FRAY_NEW(Office, error) : NULL;
    if (!office)
        return false;
    office->registry = (Registry){make_challenge, check_ticket, reports_file, desk_answer, tend, close_office};
    office->service = service;
    office->has_fleet = *hosting->fleet_secret;
    office->fleet_key = fleet_key(hosting->fleet_secret);
    random_hex(office->id, sizeof office->id);
    fray_text_copy(office->machine, sizeof office->machine, machine);
    if (choose_url(office, error) && (path ? keep_accounts(office, path, error) : share_accounts(office, error)) &&
        fray_worker_start(&office->clerk, error)) {
        service->registry = &office->registry;
        return true;
    }
    destroy(office);
    return false;
}
