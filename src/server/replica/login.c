#include "server/replica/login.h"

#include "net/form.h"

#include <stdio.h>
#include <string.h>

static Fetch *ask(const char *url, const char *path, const Form *form, FrayError *error) {
    char whole[2 * SETTING_LONG_TEXT_SIZE];
    int length = (int)strlen(url);
    if (length == 0) {
        fray_fail(error, "name the account service, such as https://fray.example.org:27615");
        return NULL;
    }
    snprintf(whole, sizeof whole, "%s%.*s%s", strstr(url, "://") ? "" : "https://", length - (url[length - 1] == '/'),
             url, path);
    return fetch_begin(whole, form ? form->text : NULL, error);
}

static void forget(Fetch **fetch) {
    fetch_end(*fetch);
    *fetch = NULL;
}

static bool copy_field(const cJSON *object, const char *name, char *out, size_t size) {
    const char *text = cJSON_GetStringValue(cJSON_GetObjectItem(object, name));
    fray_text_copy(out, size, text ? text : "");
    return *out;
}

static int count_in(const cJSON *object, const char *name) {
    double number = cJSON_GetNumberValue(cJSON_GetObjectItem(object, name));
    return number >= 0 && number <= UINT8_MAX ? (int)number : 0;
}

/// For cJSON_Delete; or NULL, with the service's own words if it gave any.
static cJSON *read_answer(Fetched fetched, FrayError *error) {
    cJSON *json = fetched.status ? fray_json_parse(fetched.text, NULL) : NULL;
    char words[CHAT_SIZE];
    if (json && fetched.status == 200)
        return json;
    if (!fetched.status)
        fray_fail(error, "the account service cannot be reached: %s", fetched.text);
    else if (copy_field(json, "error", words, sizeof words))
        fray_fail(error, "%s", words);
    else
        fray_fail(error, "that is not an account service: it answered with status %d", fetched.status);
    cJSON_Delete(json);
    return NULL;
}

void login_end(Login *login) {
    Form form = {""};
    form_add(&form, "session", login->session);
    if (*login->session) {
        forget(&login->leaving);
        login->leaving = ask(login->url, "/api/logout", &form, NULL);
    }
    forget(&login->entering);
    *login->session = *login->failure.message = '\0';
}

bool login_begin(Login *login, const char *url, const char *name, const char *password, FrayError *error) {
    Form form = {""};
    login_end(login);
    form_add(&form, "name", name);
    form_add(&form, "password", password);
    fray_text_copy(login->url, sizeof login->url, url);
    login->entering = ask(login->url, "/api/login", &form, error);
    return login->entering;
}

bool login_list_servers(Login *login, const char *url, FrayError *error) {
    if (!login->listing)
        login->listing = ask(url, "/api/servers", NULL, error);
    return login->listing;
}

static void read_session(Login *login, Fetched fetched) {
    cJSON *json = read_answer(fetched, &login->failure);
    if (json && !(copy_field(json, "name", login->name, sizeof login->name) &&
                  copy_field(json, "session", login->session, sizeof login->session)))
        fray_fail(&login->failure, "that is not an account service: its answer has no session");
    cJSON_Delete(json);
}

bool login_read_servers(Login *login, Fetched fetched, FrayError *error) {
    cJSON *json = read_answer(fetched, error);
    const cJSON *entry;
    login->servers.count = 0;
    if (!json)
        return false;
    cJSON_ArrayForEach (entry, cJSON_GetObjectItem(json, "servers")) {
        ListedServer server = {.players = count_in(entry, "players"), .max_players = count_in(entry, "max_players")};
        copy_field(entry, "name", server.name, sizeof server.name);
        copy_field(entry, "map", server.map, sizeof server.map);
        copy_field(entry, "mode", server.mode, sizeof server.mode);
        if (copy_field(entry, "address", server.address, sizeof server.address) &&
            (login->servers.count == MOST_LISTED || !fray_list_push(&login->servers, server)))
            break;
    }
    cJSON_Delete(json);
    return true;
}

void login_poll(Login *login) {
    Fetched fetched;
    if (login->entering && fetch_poll(login->entering, &fetched)) {
        read_session(login, fetched);
        forget(&login->entering);
    }
    if (login->listing && fetch_poll(login->listing, &fetched)) {
        if (login_read_servers(login, fetched, &login->list_failure))
            *login->list_failure.message = '\0';
        forget(&login->listing);
    }
    if (login->leaving && fetch_poll(login->leaving, &fetched))
        forget(&login->leaving);
}

void login_free(Login *login) {
    forget(&login->entering);
    forget(&login->leaving);
    forget(&login->listing);
    fray_list_free(&login->servers);
}

Fetch *login_ask_for_ticket(Login *login, const Challenge *challenge, const char *address, FrayError *error) {
    if (!*login->session) {
        memcpy(login->wanted_url, challenge->account_url, sizeof login->wanted_url);
        fray_fail(error, "this server needs an account. Log in, or make one at %s/register", challenge->account_url);
        return NULL;
    }
    Form form = {""};
    form_add(&form, "session", login->session);
    form_add(&form, "server", address);
    form_add(&form, "nonce", challenge->nonce);
    return ask(login->url, "/api/ticket", &form, error);
}

bool login_read_ticket(Login *login, Fetched fetched, char ticket[TICKET_SIZE], FrayError *error) {
    cJSON *json = read_answer(fetched, error);
    bool is_read = json && (copy_field(json, "ticket", ticket, TICKET_SIZE) ||
                            fray_fail(error, "the account service gave no ticket"));
    if (fetched.status == 401)
        *login->session = '\0';
    cJSON_Delete(json);
    return is_read;
}

cJSON *listed_server_json(const ListedServer *server) {
    cJSON *entry = cJSON_CreateObject();
    cJSON_AddStringToObject(entry, "name", server->name);
    cJSON_AddStringToObject(entry, "address", server->address);
    cJSON_AddStringToObject(entry, "map", server->map);
    cJSON_AddStringToObject(entry, "mode", server->mode);
    cJSON_AddNumberToObject(entry, "players", server->players);
    cJSON_AddNumberToObject(entry, "max_players", server->max_players);
    return entry;
}
