// The plan of a wreck's ceilings, and the power in its lights (CITY-LIGHT). shaders/cells.glsl draws them.
#include "view/structures/view.h"

#include "base/pose.h"

#define MODULE_M 0.6f
#define VACANT_SHARE 0.08f
#define RECOVERY_S 2.0f
#define SPUTTER_S 3.5f
#define HEAVY_HIT_M3 8.0f

enum { THEME_COOL, THEME_OFFICE, THEME_OLD };
enum { PANEL, STRIP, LOUVRED, BASKET, PRISMATIC, TROFFER, SLOT, TUBES };
enum { TILE_SHIFT = 3, TURNED = 32, STAGGERED = 64 };

static vec4s *layer_row(WreckView *view, int layer, int which) {
    return &view->wreck.table[FIRST_LAYER_TEXEL + 2 * layer + which];
}

/// For a run of floors. A building has one of its theme's two sets of fittings.
static vec4s plan_run(FrayRandom *random, int theme, int set) {
    static const struct {
        int fixtures[2], tile;
    } fittings[3][2] = {[THEME_COOL] = {{{PANEL, STRIP}, 0}, {{SLOT, SLOT}, 1}},
                        [THEME_OFFICE] = {{{LOUVRED, BASKET}, 2}, {{PRISMATIC, BASKET}, 2}},
                        [THEME_OLD] = {{{TROFFER, TROFFER}, 3}, {{TUBES, TROFFER}, 3}}};
    int fixture = fittings[theme][set].fixtures[fray_random_int(random, 0, 1)];
    int code = fixture | fittings[theme][set].tile << TILE_SHIFT | (fray_random_chance(random, 0.5f) ? TURNED : 0) |
               (fixture != SLOT && fray_random_chance(random, 0.4f) ? STAGGERED : 0);
    return (vec4s){{8 * MODULE_M, (fixture == SLOT ? 16 : 8) * MODULE_M, 0, (float)code}};
}

void wreck_view_plan_lights(WreckView *view) {
    const FrayStructure *structure = view->wreck.structure;
    FrayFabric fabric = structure->volumes->fabric;
    FrayRandom random = {fray_scramble(structure->number + 1)};
    int theme = view->wreck.theme = fabric == FRAY_FABRIC_GLASS   ? THEME_COOL
                                    : fabric <= FRAY_FABRIC_STEEL ? THEME_OFFICE
                                                                  : THEME_OLD;
    int set = fray_random_int(&random, 0, 1), floors_left = 0;
    vec4s run = {0}, floor = {{12 * MODULE_M, 12 * MODULE_M, 0, PANEL}}; // The lobby's.
    for (int layer = 0; layer < structure->size.y; layer++) {
        if (layer > 0 && layer % structure->storey_layers == 0) {
            if (floors_left-- == 0) {
                run = plan_run(&random, theme, set);
                floors_left = fray_random_int(&random, 0, 3);
            }
            floor = run;
            floor.x += 2 * MODULE_M * (float)fray_random_int(&random, 0, 1);
            floor.z = MODULE_M * (float)fray_random_int(&random, 0, 7);
            floor.w = fray_random_chance(&random, VACANT_SHARE) ? -128 + floor.w : floor.w;
        }
        *layer_row(view, layer, 0) = floor;
        layer_row(view, layer, 0)->w = structure->volumes->interior == FRAY_SOLID_THROUGH ? -128 : floor.w;
    }
}

/// Each floor keeps one disc of dead lights, which grows to take in each hit.
bool wreck_view_shake_lights(WreckView *view, const FrayShock *shock, float time_s) {
    const FrayStructure *structure = view->wreck.structure;
    if (structure->volumes->interior == FRAY_SOLID_THROUGH ||
        (shock->volume_m3 < HEAVY_HIT_M3 && shock->kind != FRAY_SHOCK_GROAN))
        return false;
    view->hit_s = time_s;
    if (shock->kind != FRAY_SHOCK_CARVED || v3_length(shock->velocity) > 0 || shock->point.y > structure->height_m)
        return false;
    int storey = structure->storey_layers, low = floor_int((shock->point.y - shock->radius_m) / structure->cell_m.y),
        high = floor_int((shock->point.y + shock->radius_m) / structure->cell_m.y);
    for (int layer = max_int(low / storey * storey, 0);
         layer < min_int((high / storey + 1) * storey, structure->size.y); layer++) {
        vec4s *state = layer_row(view, layer, 1);
        Vec3 old = state->w > 0 ? v3(state->y, 0, state->z) : v3_level(shock->point),
             middle = v3_lerp(old, v3_level(shock->point), 0.5f);
        *state = (vec4s){
            {state->x, middle.x, middle.z, max_float(state->w, 1.15f * shock->radius_m) + v3_distance(old, middle)}};
    }
    return true;
}

void wreck_view_update(WreckView *view, float blend, float time_s) {
    const FrayStructure *structure = view->wreck.structure;
    float shaken = saturate(1 - (time_s - view->hit_s) / RECOVERY_S),
          flicker = 0.5f + 0.5f * fray_noise(structure->number, time_s * 17, 0);
    if (!view->is_moving && time_s - view->hit_s > RECOVERY_S + SPUTTER_S)
        return;
    view->is_moving = false;
    view->wreck.is_table_stale = true;
    for (int owner = FRAY_CELL_STANDING; owner < FRAY_CELL_ROOM; owner++) {
        const OwnerView *own = &view->owners[owner];
        FrayPose pose =
            own->is_present ? pose_lerp(own->previous, own->current, blend) : (FrayPose){.rotation = NO_ROTATION};
        float power = owner > FRAY_CELL_STANDING
                          ? saturate(1 - (time_s - own->loose_s) / SPUTTER_S) * (0.5f + 0.5f * flicker)
                          : (1 - 0.8f * shaken * flicker) * lerp(1, 0.45f, smoothstep(0.6f, 1, structure->utilisation));
        Vec3 move = v3_sub(pose.position, own->is_present ? quat_rotate(pose.rotation, own->origin) : v3(0, 0, 0));
        view->wreck.table[2 * (size_t)owner] = (vec4s){{move.x, move.y, move.z, power}};
        view->wreck.table[2 * (size_t)owner + 1] =
            (vec4s){{pose.rotation.x, pose.rotation.y, pose.rotation.z, pose.rotation.w}};
        view->is_moving |= own->is_present && power > 0;
    }
    for (int layer = 0; layer < structure->size.y; layer++)
        layer_row(view, layer, 1)->x = structure->utilisations[layer];
}
