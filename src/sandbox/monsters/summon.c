// Summons, and where their portals open.
#include "sandbox/monsters/swarm.h"

#define AHEAD_M 244.0f
#define USUAL_HEIGHT_M 122.0f
#define GREATEST_HEIGHT_M 198.0f
#define FARTHEST_SLIDE_M 180.0f
#define TOWER_M 90.0f
#define HEADROOM_M 40.0f ///< From the roofs beside it to a portal.
#define DROP_MPS 14.0f

enum { TRIES_IN_AREA = 6, SLIDES = 36, HEIGHTS = 3 };

Vec3 sandbox_in_town(const Sandbox *sandbox, Vec3 point) {
    bool is_city = sandbox->map == SANDBOX_CITY;
    float x = is_city ? CITY_HALF * PITCH_X_M : FRAY_SCENE_MAX_M - 400,
          z = is_city ? CITY_HALF * PITCH_Z_M : FRAY_SCENE_MAX_M - 400;
    return v3(clamp(point.x, -x, x), point.y, clamp(point.z, -z, z));
}

static Vec3 spot_within(Sandbox *sandbox, Vec3 middle, float across_m) {
    Vec3 way = v3_right_of(sandbox_random(sandbox, 0, TAU));
    return v3_along(middle, way, across_m / 2 * sqrtf(sandbox_random(sandbox, 0, 1)));
}

int summon(Sandbox *sandbox, HostileKind kind, int count, FrayError *error) {
    const HostileDef *def = &hostile_defs[kind];
    const FamilyDef *family = &family_defs[def->family];
    const Mech *mech = sandbox->fight.mech_count ? &sandbox->fight.mechs[sandbox->fight.player] : NULL;
    Vec3 mark = sandbox_in_town(
        sandbox, v3_along(v3_level(mech ? mech->walker.feet : sandbox->pilot.walker.feet),
                          v3_from_angles(mech ? mech->command.yaw : sandbox->pilot.command.yaw, 0), AHEAD_M));
    count = min_int(count, family->cap - family_count(&sandbox->fight.swarm, def->family));
    if (count <= 0)
        return fray_fail(error,
                         kind == MILLIPEDE ? "there can be only one millipede"
                                           : "there is no room for more: its family's cap is %d",
                         family->cap);
    float area_m = min_float(family->area_m, 1.1f * family->portal_m * sqrtf((float)count - 1));
    const Hostile *leader = NULL;
    for (int i = 0, pack_left = 0; i < count; i++, pack_left--) {
        Hostile *hostile = hostile_enlist(sandbox, kind);
        hostile->due_s = family->portal_every_s * (float)i;
        hostile->previous = hostile->position = hostile->hold = mark;
        hostile->goal = spot_within(sandbox, mark, area_m);
        if (pack_left > 0) {
            hostile->mate = leader->mate;
            hostile->goal = v3_lerp(leader->goal, hostile->goal, 0.35f);
            continue;
        }
        leader = hostile;
        pack_left = fray_random_int(&sandbox->world.random, def->least_pack, def->most_pack);
        if (count - i - pack_left < def->least_pack) // The last pack must not be too small.
            pack_left = count - i <= def->most_pack ? count - i : count - i - def->least_pack;
    }
    return count;
}

int summon_by_button(Sandbox *sandbox, HostileKind kind, int count, FrayError *error) {
    float *cooldown_s = &swarm_of(sandbox)->cooldowns_s[kind];
    if (*cooldown_s > 0)
        return fray_fail(error, "wait %.0f s more", ceilf(*cooldown_s));
    count = summon(sandbox, kind, clamp_int(count, 1, hostile_defs[kind].most), error);
    *cooldown_s = count > 0 ? SUMMON_COOLDOWN_S : 0;
    return count;
}

void summon_queued(Sandbox *sandbox) {
    for (HostileKind kind = 0; kind < SUMMONABLE; kind++) {
        if (sandbox->queued[kind] > 0)
            summon_by_button(sandbox, kind, sandbox->queued[kind], NULL);
        sandbox->queued[kind] = 0;
    }
}

typedef struct Site {
    Vec3 point;
    float fault; ///< 0 if it is clear and in sight, 1 if only clear, and more the less clear it is.
} Site;

bool prey_sees_widely(const Sandbox *sandbox, Vec3 point, float aside_m) {
    Vec3 eye = v3_above(sandbox->fight.swarm.prey.feet, MECH_HEIGHT_M), right = v3_right_of(v3_yaw(v3_sub(point, eye)));
    return sandbox_is_clear(sandbox, eye, point) && sandbox_is_clear(sandbox, eye, v3_along(point, right, aside_m)) &&
           sandbox_is_clear(sandbox, eye, v3_along(point, right, -aside_m));
}

/// It rises as far as it must.
static Site site_at(const Sandbox *sandbox, Vec3 spot, float radius_m) {
    spot = sandbox_in_town(sandbox, spot);
    float under_m = footing_from_the_sky(sandbox, spot).point.y, beside_m = under_m;
    for (int i = 0; i < 8 && under_m < TOWER_M; i++)
        beside_m = max_float(
            beside_m,
            footing_from_the_sky(sandbox, v3_along(spot, v3_right_of(TAU / 8 * (float)i), radius_m + 6)).point.y);
    float least_m = max_float(USUAL_HEIGHT_M, beside_m + HEADROOM_M);
    if (under_m >= TOWER_M || least_m > GREATEST_HEIGHT_M)
        return (Site){v3(spot.x, max_float(least_m, GREATEST_HEIGHT_M), spot.z), 2 + beside_m};
    for (int i = 0; i < HEIGHTS; i++) {
        spot.y = lerp(least_m, GREATEST_HEIGHT_M, (float)i / (HEIGHTS - 1));
        if (prey_sees_widely(sandbox, spot, max_float(0.7f * radius_m, 12)))
            return (Site){spot, 0};
    }
    return (Site){v3(spot.x, least_m, spot.z), 1};
}

/// Its own spot, then others of the summons' area, and then an outward spiral.
static Vec3 choose_site(Sandbox *sandbox, const Hostile *hostile, float radius_m) {
    Vec3 mark = hostile->hold;
    float area_m = max_float(2 * level_distance(mark, hostile->goal), 4 * radius_m),
          angle = sandbox_random(sandbox, 0, TAU);
    Site best = site_at(sandbox, hostile->goal, radius_m);
    for (int i = -TRIES_IN_AREA; i < SLIDES && best.fault > 0; i++) {
        Site site = site_at(sandbox,
                            i < 0 ? spot_within(sandbox, mark, min_float(area_m, hostile_family(hostile)->area_m))
                                  : v3_along(mark, v3_right_of(angle + 2.4f * (float)i),
                                             FARTHEST_SLIDE_M * sqrtf((float)(i + 1) / SLIDES)),
                            radius_m);
        best = site.fault < best.fault ? site : best;
    }
    return best.point;
}

void arrival_tick(Sandbox *sandbox, Hostile *hostile) {
    if (!hostile_is_due(hostile))
        return;
    if (hostile->state == IS_ARRIVING) {
        hostile_launch(sandbox, hostile, IS_FALLING, v3(0, -DROP_MPS, 0), SKYWARD);
        legs_tick(sandbox, hostile);
        return;
    }
    float radius_m = hostile_family(hostile)->portal_m * hostile_def(hostile)->size / 2;
    hostile->portal = choose_site(sandbox, hostile, radius_m);
    hostile->portal_normal = v3(0, -1, 0);
    hostile->previous = hostile->position = v3_above(hostile->portal, 1.5f * hostile_ride_m(hostile));
    hostile->ahead = hostile->heading =
        v3_from_angles(v3_yaw(v3_sub(sandbox->fight.swarm.prey.feet, hostile->portal)), 0);
    hostile_become(hostile, IS_ARRIVING, PORTAL_OPENING_S);
    hostile_signal(sandbox, hostile, SIGN_PORTAL, hostile->portal, radius_m);
}
