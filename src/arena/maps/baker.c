#include "arena/maps/baker.h"

#include "arena/maps/island.h"
#include "arena/maps/layout.h"
#include "arena/modes/mode.h"

#include <stdio.h>
#include <string.h>
#include <xxhash.h>

void bake_box(Baker *baker, FrayCell from, FrayCell to, Flavour flavour) {
    FrayCell low = cell_min(from, to), high = cell_max(from, to);
    high.y = min_int(high.y, FRAY_VXL_HEIGHT - 2);
    for (int copy = 0; copy < 2 && low.y <= high.y; copy++) {
        int team = low.x >= FRAY_MAP_SIDE / 2;
        FrayEdit edit = {.op = flavour.air ? FRAY_EDIT_CLEAR : FRAY_EDIT_FILL,
                         .from = low,
                         .to = high,
                         .block = {.finish = (uint8_t)flavour.finish,
                                   .colour = flavour.by_team ? team_defs[team].colour : flavour.colour}};
        baker->failed |= !fray_grid_apply(baker->grid, &edit, &(FrayEditResult){0}, NULL, baker->error);
        low = plan_turned(low);
        high = plan_turned(high);
    }
}

void bake_cylinder(Baker *baker, FrayCell foot, float radius, int height, Flavour flavour) {
    for (int z = -(int)radius; z <= (int)radius; z++) {
        int half = (int)sqrtf(radius * radius - (float)(z * z));
        bake_box(baker, cell_add(foot, (FrayCell){-half, 0, z}), cell_add(foot, (FrayCell){half, height - 1, z}),
                 flavour);
    }
}

void bake_ellipsoid(Baker *baker, Vec3 centre, Vec3 radii, Flavour flavour) {
    for (int z = floor_int(centre.z - radii.z); (float)z <= centre.z + radii.z; z++)
        for (int x = floor_int(centre.x - radii.x); (float)x <= centre.x + radii.x; x++) {
            float u = ((float)x - centre.x) / radii.x, v = ((float)z - centre.z) / radii.z;
            float half = radii.y * sqrtf(max_float(1 - u * u - v * v, 0));
            if (half >= 0.5f)
                bake_box(baker, (FrayCell){x, (int)ceilf(centre.y - half), z},
                         (FrayCell){x, floor_int(centre.y + half), z}, flavour);
        }
}

void bake_lamp(Baker *baker, FrayCell in_cave, uint32_t colour) {
    Column roof = grid_column(baker->grid, in_cave.x, in_cave.z) & column_span(in_cave.y, FRAY_GRID_HEIGHT);
    in_cave.y = roof ? column_lowest(roof) : 0;
    bake_box(baker, in_cave, in_cave, (Flavour){.finish = FRAY_FINISH_GLOW, .colour = colour});
}

bool baker_finish(const Baker *baker, uint32_t seed, FrayCell flag, const char *place, FrayMap *map) {
    static const char *const flavours[] = {"Marzipan", "Buttercream", "Praline", "Raspberry", "Toffee", "Meringue",
                                           "Nougat",   "Vanilla",     "Trifle",  "Sherbet",   "Fondant"};
    FrayMapInfo *info = &map->info;
    FrayCell low = cell_sub(flag, (FrayCell){ZONE_SIDE / 2, 0, ZONE_SIDE / 2});
    FrayCell high = cell_add(low, (FrayCell){ZONE_SIDE - 1, 0, ZONE_SIDE - 1});
    *info = (FrayMapInfo){.author = "Fray", .toxic_sea = true};
    snprintf(info->name, sizeof info->name, "%s %s", flavours[seed % COUNT_OF(flavours)], place);
    snprintf(info->description, sizeof info->description, "From seed %u, by generator %d.", seed, GENERATOR_VERSION);
    info->teams[0] = (FrayMapTeam){true, true, {low.x, low.z, high.x, high.z}, flag};
    low = plan_turned(low);
    high = plan_turned(high);
    info->teams[1] = (FrayMapTeam){true, true, {high.x, high.z, low.x, low.z}, plan_turned(flag)};
    if (baker->failed)
        fray_map_free(map);
    return map->grid;
}

int seed_of_text(const char *text) {
    text += strspn(text, " \t");
    size_t length = strlen(text);
    while (length > 0 && strchr(" \t\r\n", text[length - 1]))
        length--;
    bool is_number = length > 0 && length <= 10 && strspn(text, "0123456789") == length;
    long long number = is_number ? strtoll(text, NULL, 10) : -1;
    return (int)(number >= 0 && number <= MAX_SEED ? number : XXH32(text, length, 0) % MAX_SEED);
}
