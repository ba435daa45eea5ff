// Who plays on which team, which bots make up the numbers, and which map comes next.
#include "server/service/service.h"

#include "arena/bots/bots.h"
#include "base/file.h"
#include "base/system.h"

#include <string.h>

typedef struct Census {
    int people[TEAMS], bots[TEAMS];
} Census;

/// A monster that was never anything else takes nobody's seat.
static bool is_the_modes_own(const Arena *arena, const Player *player) {
    return player->strain == STRAIN_SHAMBLER || (player->strain && arena->match.mode == MODE_TD);
}

static Census count_heads(const Arena *arena) {
    Census census = {0};
    FOR_EACH_PLAYER (const Player, player, arena)
        if (player->control != CONTROL_SCRIPT && !is_the_modes_own(arena, player))
            (player->control == CONTROL_BOT ? census.bots : census.people)[player->team]++;
    return census;
}

void guest_unseat(Guest *guest) {
    if (guest->feed->viewer != NOBODY)
        player_leave(guest->service->host->arena, &guest->service->host->arena->players[guest->feed->viewer]);
    guest->feed->viewer = NOBODY;
}

void guest_seat(Guest *guest, int team) {
    Arena *arena = guest->service->host->arena;
    int viewer = guest->feed->viewer;
    bool has_played = viewer != NOBODY && arena->players[viewer].lives > 0;
    guest_unseat(guest);
    Census census = count_heads(arena);
    team = conduct_may_play(guest) ? team : SPECTATORS;
    guest->team = team != ANY_TEAM ? team : census.people[1] < census.people[0];
    if (mode_defs[arena->match.mode].has_horde && guest->team != SPECTATORS) {
        guest->team = SURVIVORS;
        guest->service->had_horde = true;
    }
    Player *bot = player_named(arena, guest->name);
    if (bot && bot->control == CONTROL_BOT)
        player_leave(arena, bot);
    Player *player =
        guest->team == SPECTATORS ? NULL : player_join(arena, guest->name, guest->team, CONTROL_REMOTE, NULL);
    guest->team = player ? guest->team : SPECTATORS;
    guest->feed->viewer = player ? player->id : NOBODY;
    if (!player)
        return;
    player->lives = has_played; // Changing sides is no way to skip the wait.
    conduct_note_seat(guest);
}

void service_reseat(Service *service) {
    const Arena *arena = service->host->arena;
    bool had_horde = service->had_horde;
    moderation_begin_match(service);
    service->has_logged_result = service->had_horde = false;
    for (Guest *guest = service->guests; guest < service->guests + MAX_PEERS; guest++)
        if (guest->state == GUEST_IN) {
            guest->feed->viewer = NOBODY;
            guest_seat(guest, had_horde && guest->team != SPECTATORS ? ANY_TEAM : guest->team);
        }

    ballot_reset(service);
    host_log(service->host, "Now playing %s on %s, with seed %d", mode_defs[arena->match.mode].title, arena->map.name,
             arena->seed);
}

/// One change a tick: a bot goes from the larger team if there are too many, or if that evens the teams.
void service_balance_bots(Service *service) {
    Host *host = service->host;
    Census census = count_heads(host->arena);
    int sizes[TEAMS] = {census.people[0] + census.bots[0], census.people[1] + census.bots[1]};
    int seats = host->bots < 0 ? host_seats(host, host->arena->match.mode) : host->bots + (host->own != NOBODY);
    bool has_horde = mode_defs[host->arena->match.mode].has_horde;
    int larger = census.bots[1] > 0 && ((sizes[1] > sizes[0] && !has_horde) || census.bots[0] == 0);
    if (has_horde && census.people[0] + census.people[1] == 0)
        seats = max_int(seats, STAND_INS);
    if (sizes[0] + sizes[1] < seats)
        bots_add(host->arena, NULL);
    if (sizes[0] + sizes[1] <= seats && (has_horde || sizes[larger] < sizes[!larger] + 2))
        return;
    Player *leaver = NULL;
    FOR_EACH_PLAYER (Player, player, host->arena)
        if (player->control == CONTROL_BOT && player->team == larger && !is_the_modes_own(host->arena, player) &&
            !(leaver && is_laden(host->arena, player)))
            leaver = player;
    if (leaver)
        player_leave(host->arena, leaver);
}

bool service_start_seed(Service *service, int seed, FrayError *error) {
    Host *host = service->host;
    return host_start(host, &(MatchRequest){"generated", host->bots, (ModeId)host->rules.mode, seed}, error);
}

static bool is_built_in(const char *map) {
    return strcmp(map, "generated") == 0 || strncmp(map, "generated ", strlen("generated ")) == 0 ||
           strcmp(map, "flat") == 0;
}

/// A map's ending may be left out.
static bool find_in_maps_folder(const Hosting *hosting, const char *map, FrayPath *path) {
    static const char *const endings[] = {"", ".fray", ".vxl", ".vxl.gz", ".vxl.zlib", ".vox"};
    for (int i = 0; i < COUNT_OF(endings) && !is_built_in(map); i++)
        if (fray_path_format(path, "%s/%s%s", hosting->maps_folder.text, map, endings[i]) &&
            fray_file_exists(path->text))
            return true;
    return false;
}

/// A map is "generated", "generated SEED", "flat", or a file, which may be named from the maps folder.
static bool start_map(Service *service, const char *map, FrayError *error) {
    Host *host = service->host;
    MatchRequest request = {map, host->bots, (ModeId)host->rules.mode, fray_fresh_seed()};
    FrayPath path;
    if (strncmp(map, "generated ", strlen("generated ")) == 0)
        return service_start_seed(service, seed_of_text(map + strlen("generated ")), error);
    if (find_in_maps_folder(&host->hosting, map, &path))
        request.map = path.text;
    return host_start(host, &request, error);
}

bool service_next_map(Service *service, FrayError *error) {
    const Hosting *hosting = &service->host->hosting;
    for (int tried = 0; tried < hosting->map_count; tried++) {
        if (start_map(service, hosting->maps[service->rotation_at++ % hosting->map_count], error))
            return true;
        host_log(service->host, "Passing over a map: %s", error->message);
    }
    return start_map(service, "generated", error);
}

void service_check_rotation(const Service *service) {
    const Hosting *hosting = &service->host->hosting;
    FrayPath path;
    for (int i = service->rotation_at; i < hosting->map_count; i++) {
        const char *map = hosting->maps[i];
        if (!is_built_in(map) && !find_in_maps_folder(hosting, map, &path) && !fray_file_exists(map))
            host_log(service->host, "The rotation's map %s is not in %s", map, hosting->maps_folder.text);
    }
}

/// A guest must not be able to make the host open any file that they like.
static bool is_offered(const Hosting *hosting, const char *map) {
    FrayPath path;
    for (int i = 0; i < hosting->map_count; i++)
        if (strcmp(hosting->maps[i], map) == 0)
            return true;
    return is_built_in(map) ||
           (!strpbrk(map, "/\\") && find_in_maps_folder(hosting, map, &path) && fray_path_is_map(path.text));
}

bool service_change_map(Service *service, Guest *giver, const Order *order, FrayError *error) {
    if (!*order->text)
        return service_next_map(service, error);
    return (!giver || is_offered(&service->host->hosting, order->text) ||
            fray_fail(error, "\"%s\" is in neither the server's rotation nor its maps folder", order->text)) &&
           start_map(service, order->text, error);
}
