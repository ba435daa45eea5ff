// The subcommands for files: `info` and `convert`.
#include "cli/cli.h"

#include "fray/formats.h"

#include <inttypes.h>
#include <stdio.h>

Status cli_info(const Arguments *arguments, FrayError *error) {
    FrayMap map;
    if (!fray_map_load(arguments->words[0], &map, error))
        return STATUS_BAD_INPUT;
    FrayCell size = fray_grid_size(map.grid);
    char hash[17];
    snprintf(hash, sizeof hash, "%016" PRIx64, fray_grid_hash(map.grid));
    cJSON *info = cJSON_CreateObject();
    cJSON_AddNumberToObject(info, "blocks", (double)fray_grid_block_count(map.grid));
    cJSON_AddItemToObject(info, "size", cJSON_CreateIntArray((int[]){size.x, map.layers, size.z}, 3));
    cJSON_AddStringToObject(info, "hash", hash);
    cJSON_AddStringToObject(info, "name", map.info.name);
    cJSON_AddStringToObject(info, "author", map.info.author);
    cJSON_AddStringToObject(info, "description", map.info.description);
    cJSON_AddBoolToObject(info, "toxic_sea", map.info.toxic_sea);
    cJSON *spawns = cJSON_AddArrayToObject(info, "spawns");
    for (const FrayMapTeam *team = map.info.teams; team < map.info.teams + FRAY_MAP_TEAMS; team++) {
        int corners[] = {team->spawn.x0, team->spawn.z0, team->spawn.x1, team->spawn.z1};
        cJSON_AddItemToArray(spawns, team->has_spawn ? cJSON_CreateIntArray(corners, 4) : cJSON_CreateNull());
    }
    cli_print_json(info);
    fray_map_free(&map);
    return STATUS_DONE;
}

Status cli_convert(const Arguments *arguments, FrayError *error) {
    FrayMap map;
    bool converted = fray_map_load(arguments->words[0], &map, error) &&
                     fray_map_save(arguments->words[1], map.grid, &map.info, error);
    fray_map_free(&map);
    return status_of(converted);
}
