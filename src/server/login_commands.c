// The console commands for a player's account. In a browser they cannot wait, so their results come later.
#include "server/host.h"

#include "base/system.h"

#define POLL_S 0.005

static void await(Login *login, Fetch *const *fetch) {
    for (login_poll(login); *fetch && fray_may_wait(); login_poll(login))
        fray_sleep_s(POLL_S);
}

static bool run_login(void *context, Call *call) {
    Login *login = &((Host *)context)->login;
    if (!login_begin(login, call->words[0], call->words[1], call->words[2], call->error))
        return false;
    await(login, &login->entering);
    return !*login->failure.message || fray_fail(call->error, "%s: %s", login->url, login->failure.message);
}

static bool run_logout(void *context, Call *call) {
    (void)call;
    Login *login = &((Host *)context)->login;
    login_end(login);
    await(login, &login->leaving);
    return true;
}

static bool ask_account(void *context, Call *call) {
    Login *login = &((Host *)context)->login;
    login_poll(login);
    cJSON_AddStringToObject(call->answer, "state", *login->session ? "in" : login->entering ? "waiting" : "out");
    cJSON_AddStringToObject(call->answer, "name", *login->session ? login->name : "");
    cJSON_AddStringToObject(call->answer, "service", login->url);
    cJSON_AddStringToObject(call->answer, "failure", login->failure.message);
    return true;
}

static bool ask_servers(void *context, Call *call) {
    Login *login = &((Host *)context)->login;
    const char *url = call->count > 0 ? call->words[0] : login->url;
    if (!login_list_servers(login, url, call->error))
        return false;
    await(login, &login->listing);
    if (*login->list_failure.message)
        return fray_fail(call->error, "%s: %s", url, login->list_failure.message);
    cJSON *list = cJSON_AddArrayToObject(call->answer, "servers");
    FOR_EACH (const ListedServer, server, login->servers)
        cJSON_AddItemToArray(list, listed_server_json(server));
    return true;
}

void host_add_login_commands(Host *host) {
    static const ConsoleCommand commands[] = {
        {"login", "URL NAME PASSWORD", "logs in at an account service", 3, 3, run_login},
        {"logout", "", "ends that session", 0, 0, run_logout},
        {"account", "", "who is logged in", 0, 0, ask_account},
        {"servers", "[URL]", "the live servers of an account service", 0, 1, ask_servers},
    };
    console_add_commands(&host->console, commands, COUNT_OF(commands), host);
}
