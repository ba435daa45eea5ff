#include "arena/maps/baker.h"

#include "arena/modes/mode.h"
#include "fray/formats.h"

static FrayCell turned(FrayCell cell) {
    return (FrayCell){FRAY_MAP_SIDE - 1 - cell.x, cell.y, FRAY_MAP_SIDE - 1 - cell.z};
}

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
        low = turned(low);
        high = turned(high);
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
