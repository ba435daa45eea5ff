// fray-server: a dedicated server. It needs no graphics or sound.
#include "cli/arguments.h"

#include "base/system.h"
#include "platform/process.h"
#include "server/public/agones.h"
#include "server/public/office.h"
#include "server/service/service.h"

#include <stdio.h>
#include <string.h>

static bool configure(Host *host, const Arguments *arguments, FrayError *error) {
    const char *config = arguments_flag(arguments, "--config");
    const Settings groups[] = {hosting_settings(&host->hosting), arena_rules_settings(&host->rules)};
    if (!config)
        return true;
    host->hosting.maps_folder = host->hosting.config_folder = fray_path_folder(config);
    fray_path_format(&host->bodies_folder, "%s/bodies", host->hosting.maps_folder.text);
    return settings_load_strictly(groups, COUNT_OF(groups), config, error);
}

/// A command that fails is logged, and the server goes on.
static void take_commands(Host *host, LineReader *reader) {
    FrayError error;
    const char *line = process_poll_line(reader);
    char *text = line ? fray_text_decode((const uint8_t *)line, strlen(line), &error) : NULL;
    if (line && !(text && console_run_line(&host->console, text, &error)))
        host_log(host, "%s", error.message);
    free(text);
}

/// Secrets may come from the environment, so that a config can be shared.
static bool take_secrets(Host *host, FrayError *error) {
    static const char *const secrets[][2] = {{"FRAY_ADMIN_PASSWORD", "admin_password"},
                                             {"FRAY_FLEET_SECRET", "fleet_secret"},
                                             {"FRAY_SMTP_PASSWORD", "smtp_password"}};
    Settings settings = hosting_settings(&host->hosting);
    for (int i = 0; i < COUNT_OF(secrets); i++) {
        const char *value = getenv(secrets[i][0]);
        if (value && !settings_set(settings, settings_find(settings, secrets[i][1]), value, error))
            return fray_fail_at(error, "%s", secrets[i][0]);
    }
    return true;
}

static void log_addresses(const Host *host, const char *bind_address, const char *machine) {
    const Hosting *hosting = &host->hosting;
    FrayPath folder;
    host_log(host, "%s is listening on %s:%d (UDP and TCP)", hosting->server_name, bind_address, host_port(host));
    if (hosting_find_web_folder(hosting, &folder))
        host_log(host, "Friends can play in a browser at %s, served from %s",
                 hosting_web_address(hosting, machine, host_port(host)).text, folder.text);
    else
        host_log(host, "There is no web build to serve to browsers: run `make web`, or set web_folder");
}

static bool tick_until_stopped(Host *host, Agones *agones, FrayError *error) {
    LineReader reader = {0};
    while (!host->console.quit) {
        if (!host->service)
            return fray_fail(error, "the server was taken offline");
        if (!host_tick_in_time(host, error))
            return false;
        if (agones)
            agones_tend(agones);
        take_commands(host, &reader);
    }
    host_log(host, "Stopping");
    return true;
}

static bool serve(Host *host, const Arguments *arguments, int port, Agones **agones, FrayError *error) {
    const char *bind_address = arguments_flag(arguments, "--bind"), *script = arguments_flag(arguments, "--exec");
    const char *sidecar_port = getenv("AGONES_SDK_HTTP_PORT");
    FrayWord local = fray_local_address();
    bind_address = bind_address ? bind_address : "0.0.0.0";
    const char *machine = strcmp(bind_address, "0.0.0.0") == 0 ? local.text : bind_address;
    if (!configure(host, arguments, error) || !take_secrets(host, error) ||
        !host_listen(host, bind_address, port, error) ||
        !office_open(host->service, arguments_flag(arguments, "--accounts"), machine, error) ||
        !service_next_map(host->service, error) ||
        (sidecar_port && !(*agones = agones_open(host, sidecar_port, error))))
        return false;
    log_addresses(host, bind_address, machine);
    service_check_rotation(host->service);
    return (!script || console_run_file(&host->console, script, error)) && tick_until_stopped(host, *agones, error);
}

static Status run(const Arguments *arguments, FrayError *error) {
    const char *port_text = arguments_flag(arguments, "--port");
    int port = DEFAULT_PORT;
    if (port_text && !fray_parse_int(port_text, "--port", 0, UINT16_MAX, &port, error))
        return STATUS_BAD_USAGE;
    Host *host = FRAY_NEW(Host, error);
    if (!host)
        return STATUS_BAD_INPUT;
    host_init(host);
    host->logs = true;
    host->is_interrupted = process_is_asked_to_stop;
    process_catch_signals();
    Agones *agones = NULL;
    bool served = serve(host, arguments, port, &agones, error);
    host_go_offline(host); // Bans are stored before Agones is told that it may end the pod.
    agones_close(agones);
    host_free(host);
    free(host);
    return status_of(served);
}

int main(int count, char **words) {
    static const Subcommand command = {
        "fray-server",
        "[--bind ADDR] [--port N] [--config FILE] [--exec SCRIPT] [--accounts FILE.db]",
        "run a dedicated server",
        "  --bind ADDR    the address to listen on; by default, all\n"
        "  --port N       the port, of UDP and of TCP; by default 27615, and 0 for any that is free\n"
        "  --config FILE  settings and the map rotation; see the sample, server.ini\n"
        "  --exec SCRIPT  console commands to run once it is listening\n"
        "  --accounts FILE.db\n"
        "                 players must register, and this file keeps them; see docs/public-servers.md\n\n"
        "It reads console commands from standard input too; `help` lists them. SIGTERM stops it cleanly.\n",
        0,
        0,
        {"--bind=", "--port=", "--config=", "--exec=", "--accounts="},
        run};
    if (count == 2 && strcmp(words[1], "--version") == 0) {
        puts("fray-server " FRAY_VERSION);
        return STATUS_DONE;
    }
    FrayError error = {""};
    return report_status(subcommand_run(&command, "", words + (count > 0), &error), &error);
}
