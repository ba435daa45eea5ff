// The subcommands for files: `info` and `convert`.
#include "cli/cli.h"

#include "arena/bodies/bodies.h"
#include "base/text.h"
#include "fray/formats.h"
#include "workshop/measures.h"

#include <inttypes.h>
#include <stdio.h>

/// Such a file may be larger than any map.
static bool is_vox(const char *path) {
    return fray_text_ends_with(path, ".vox");
}

static Status describe_vox(const char *path, FrayError *error) {
    FrayVox vox;
    if (!fray_vox_load(path, &vox, error))
        return STATUS_BAD_INPUT;
    cJSON *info = cJSON_CreateObject();
    cJSON_AddNumberToObject(info, "blocks", (double)vox.voxels.count);
    cJSON_AddItemToObject(info, "size", cJSON_CreateIntArray((int[]){vox.size.x, vox.size.y, vox.size.z}, 3));
    cli_print_json(info);
    fray_vox_free(&vox);
    return STATUS_DONE;
}

static Status describe_body(const char *path, FrayError *error) {
    Body body = {0};
    bool is_good = body_load(path, &body, error);
    if (is_good) {
        cJSON *info = cJSON_CreateObject();
        cJSON_AddStringToObject(info, "name", body.doll->name);
        cJSON_AddNumberToObject(info, "height", round(body.doll->height_m * 100.0) / 100);
        cJSON_AddNumberToObject(info, "joints", body.doll->rig.skeleton.count);
        cJSON_AddNumberToObject(info, "triangles", body.doll->index_count / 3.0);
        cJSON_AddNumberToObject(info, "clips", body.doll->rig.clip_count);
        cli_print_json(info);
    }
    fray_doll_destroy(body.doll);
    return status_of(is_good);
}

static Status describe_gltf(const char *path, FrayError *error) {
    FrayModel *model = fray_gltf_load(path, &cli_warnings, error);
    FrayMatrix *rest = model ? fray_model_pose(model, -1, 0, error) : NULL;
    bool is_read = rest;
    if (is_read) {
        cJSON *info = cJSON_CreateObject();
        cJSON_AddNumberToObject(info, "triangles", (double)model->indices.count / 3);
        json_add_box(info, fray_model_box(model, rest));
        cJSON_AddNumberToObject(info, "joints", model->bone_count);
        cJSON_AddNumberToObject(info, "animations", (double)model->animations.count);
        cli_print_json(info);
    }
    free(rest);
    fray_model_destroy(model);
    return status_of(is_read);
}

Status cli_info(const Arguments *arguments, FrayError *error) {
    if (fray_text_ends_with(arguments->words[0], ".glb") || fray_text_ends_with(arguments->words[0], ".gltf"))
        return describe_gltf(arguments->words[0], error);
    if (fray_text_ends_with(arguments->words[0], ".body"))
        return describe_body(arguments->words[0], error);
    if (is_vox(arguments->words[0]))
        return describe_vox(arguments->words[0], error);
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
    if (is_vox(arguments->words[0]) && is_vox(arguments->words[1])) {
        FrayVox vox;
        bool copied =
            fray_vox_load(arguments->words[0], &vox, error) && fray_vox_save(arguments->words[1], &vox, error);
        fray_vox_free(&vox);
        return status_of(copied);
    }
    FrayMap map;
    bool converted = fray_map_load(arguments->words[0], &map, error) &&
                     fray_map_save(arguments->words[1], map.grid, &map.info, error);
    fray_map_free(&map);
    return status_of(converted);
}
