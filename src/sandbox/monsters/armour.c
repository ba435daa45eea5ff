// The millipede's plates and cores (MIL-7 and 8). All of it is worked in a section's own space.
#include "sandbox/monsters/swarm.h"

#define HALF_LENGTH_M (RING_M * PLATE_RINGS / 2)
#define PLATE_REACH_M 2.5f ///< A blast is measured to about a plate's edge.

static const float layer_hp[PLATE_LAYERS] = {20, 25, 30};

void armour_fit(Millipede *millipede) {
    for (int i = 0; i < SECTIONS * SECTION_PLATES; i++)
        millipede->plates[i / SECTION_PLATES][i % SECTION_PLATES] = layer_hp[i % SECTION_PLATES / LAYER_PLATES];
}

/// How many plates lie over a place in a layer.
static int cover_of(const float *plates, int layer, int place) {
    int count = 0;
    for (int outer = 0; outer < layer; outer++)
        count += plates[outer * LAYER_PLATES + place] > 0;
    return count;
}

bool armour_bares_core(const Millipede *millipede, int section) {
    for (int sector = 0; sector < PLATE_SECTORS; sector++)
        if (cover_of(millipede->plates[section], PLATE_LAYERS, PLATE_RINGS / 2 * PLATE_SECTORS + sector) == 0)
            return true;
    return false;
}

typedef struct Probe {
    const Hostile *section;
    Vec3 world_origin, world_direction, origin, direction;
    float reach_m;
    int part;
    bool has_hit;
} Probe;

static void offer(Probe *probe, float distance_m, int part) {
    if (!is_within(distance_m, 0, probe->reach_m) ||
        hostile_emerged_m(probe->section, v3_along(probe->world_origin, probe->world_direction, distance_m)) < 0)
        return;
    probe->reach_m = distance_m;
    probe->part = part;
    probe->has_hit = true;
}

static void trace_layer(Probe *probe, const float *plates, int layer) {
    Vec3 from = v3(probe->origin.x, probe->origin.y, 0), way = v3(probe->direction.x, probe->direction.y, 0);
    float a = v3_dot(way, way), b = v3_dot(from, way),
          root = b * b - a * (v3_dot(from, from) - layer_radius_m(layer) * layer_radius_m(layer));
    for (int side = -1; a > 1e-9f && root >= 0 && side <= 1; side += 2) {
        float distance_m = (-b + (float)side * sqrtf(root)) / a;
        Vec3 at = v3_along(probe->origin, probe->direction, distance_m);
        if (fabsf(at.z) >= HALF_LENGTH_M)
            continue;
        int sector = floor_int(atan2f(at.x, at.y) / SECTOR_ANGLE + PLATE_SECTORS / 2.0f),
            ring = clamp_int(floor_int((at.z + HALF_LENGTH_M) / RING_M), 0, PLATE_RINGS - 1),
            plate = layer * LAYER_PLATES + ring * PLATE_SECTORS + sector;
        if (sector < 0 || sector >= PLATE_SECTORS)
            offer(probe, distance_m, STRUCK_KEEL);
        else if (plates[plate] > 0)
            offer(probe, distance_m, STRUCK_PLATE + plate);
    }
}

void armour_trace(const Swarm *swarm, int section, Vec3 origin, Vec3 direction, float *reach_m, Strike *strike) {
    const Hostile *part = &swarm->hostiles[FIRST_SECTION + section];
    FrayMatrix body = hostile_matrix(part);
    Probe probe = {part,
                   origin,
                   direction,
                   affine_seen(&body, v3_sub(origin, body.origin)),
                   affine_seen(&body, direction),
                   .reach_m = *reach_m};
    if (v3_distance(nearest_on_line(origin, v3_along(origin, direction, *reach_m), body.origin), body.origin) >
        SECTION_M)
        return;
    for (int layer = 0; layer < PLATE_LAYERS; layer++)
        trace_layer(&probe, swarm->millipede.plates[section], layer);
    for (int side = -1; fabsf(probe.direction.z) > 1e-6f && side <= 1; side += 2) {
        float distance_m = ((float)side * HALF_LENGTH_M - probe.origin.z) / probe.direction.z;
        Vec3 at = v3_along(probe.origin, probe.direction, distance_m);
        if (hypotf(at.x, at.y) < layer_radius_m(0))
            offer(&probe, distance_m, STRUCK_KEEL);
    }
    float core_m = probe.reach_m;
    if (part->hp > 0 && target_trace(&(Target){.radius_m = CORE_M}, probe.origin, probe.direction, &core_m))
        offer(&probe, core_m, STRUCK_BODY);
    if (!probe.has_hit)
        return;
    *reach_m = probe.reach_m;
    strike->target = FIRST_HOSTILE + FIRST_SECTION + section;
    strike->part = probe.part;
}

/// It works from the core outward, so that each layer is judged by the cover that it had before the blow.
void armour_take_blow(Sandbox *sandbox, int section, const Blow *blow) {
    Swarm *swarm = swarm_of(sandbox);
    Hostile *part = &swarm->hostiles[FIRST_SECTION + section];
    float *plates = swarm->millipede.plates[section];
    FrayMatrix body = hostile_matrix(part);
    Vec3 point = affine_seen(&body, v3_sub(blow->strike.point, body.origin));
    int struck = blow->strike.target == FIRST_HOSTILE + FIRST_SECTION + section ? blow->strike.part : STRUCK_KEEL;
    if (v3_length(point) > SECTION_M + blow->blast_m)
        return;
    if (struck == STRUCK_BODY)
        hostile_hurt(sandbox, part, blow->direct + blow->blast, blow->from, blow->attacker);
    else if (armour_bares_core(&swarm->millipede, section))
        hostile_hurt(sandbox, part, blow_blast(blow, v3_length(point) - CORE_M), blow->from, blow->attacker);
    for (int plate = SECTION_PLATES; plate-- > 0;) {
        bool is_struck = struck == STRUCK_PLATE + plate;
        Vec3 middle = plate_middle(plate);
        if (plates[plate] <= 0 || hostile_emerged_m(part, affine_point(&body, middle)) < -PLATE_REACH_M)
            continue;
        plates[plate] -= is_struck ? blow->direct + blow->blast
                                   : blow_blast(blow, v3_distance(point, middle) - PLATE_REACH_M) /
                                         powf(3, (float)cover_of(plates, plate / LAYER_PLATES, plate % LAYER_PLATES));
        if (plates[plate] > 1e-3f)
            continue;
        plates[plate] = 0;
        hostile_signal(sandbox, part, SIGN_PLATE_LOST, affine_point(&body, middle), (float)plate);
    }
}
