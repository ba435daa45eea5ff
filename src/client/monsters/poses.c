// Putting each family together from its parts.
#include "client/sandbox/stage.h"

#include "base/affine.h"

#define SPIDER_THIGH_M 6.2f
#define SPIDER_SHIN_M 9.0f

static void add(Assembly *assembly, MouldId mould, FrayMatrix place) {
    assembly->casting.place = place;
    assembly->take(assembly->context, mould, &assembly->casting);
}

static FrayMatrix jointed(const FrayMatrix *parent, Vec3 joint, Vec3 turn, Vec3 scale) {
    return affine_mul(*parent, affine_of(joint, quat_about(turn), scale));
}

static FrayMatrix turned(const FrayMatrix *parent, Vec3 joint, Vec3 turn) {
    return jointed(parent, joint, turn, v3(1, 1, 1));
}

FrayMatrix hostile_body(const SandboxStage *stage, const Hostile *hostile) {
    const HostileView *view = &stage->menagerie->views[hostile - stage->sandbox->fight.swarm.hostiles];
    FrayMatrix body = hostile_matrix(hostile);
    body.origin = v3_lerp(hostile->previous, hostile->position, stage->blend);
    if (hostile->kind == MILLIPEDE)
        return turned(&body, v3(0, 0, 0), v3(0, 0, stage->sandbox->fight.swarm.millipede.roll));
    return turned(&body, v3(0, 0.7f * view->rear - 1.9f * view->squat, 0), v3(-0.3f * view->rear, 0, 0));
}

Assembly assembly_of(const SandboxStage *stage, const Hostile *hostile) {
    const Swarm *swarm = &stage->sandbox->fight.swarm;
    const HostileLook *look = &hostile_looks[hostile->kind];
    const HostileView *view = &stage->menagerie->views[hostile - swarm->hostiles];
    Vec3 normal = hostile->portal_normal;
    return (Assembly){swarm,
                      hostile,
                      view,
                      hostile_body(stage, hostile),
                      {.metal = look->metal,
                       look->accent,
                       with_alpha(look->glow, view->power / 2),
                       {normal.x, normal.y, normal.z, -v3_dot(normal, hostile->portal)},
                       .flash = hostile->hp > 0 ? 0.2f * saturate(1 - hostile->unhit_s / 0.12f) : 0},
                      .time_s = stage->view->time_s + (float)(hostile - swarm->hostiles)};
}

static void add_legs(Assembly *assembly, MouldId thigh, float thigh_m, float shin_m, float girth) {
    const Hostile *hostile = assembly->hostile;
    for (int leg = 0; leg < hostile_family(hostile)->legs; leg++) {
        LegPose pose = leg_pose(hostile, &assembly->body, leg);
        Vec3 bend = v3_along(v3_sub(pose.knee, nearest_on_line(pose.hip, pose.foot, pose.knee)), hostile->up, 0.1f);
        add(assembly, thigh, limb_matrix(pose.hip, pose.knee, bend, thigh_m, girth));
        add(assembly, thigh + 1, limb_matrix(pose.knee, pose.foot, bend, shin_m, girth));
    }
}

/// It digs, lifts the boulder over its head, and lets the forks fall as it throws.
static void add_forks(Assembly *assembly) {
    const Assault *assault = &assembly->hostile->assault;
    float share = assault->ploy ? assault->time_s / ploy_defs[PLOY_BOULDER].windup_s : 0;
    FrayMatrix forks =
        turned(&assembly->body, v3(0, 0.8f, 1.5f),
               v3(0.15f + 0.5f * smoothstep(0, 0.15f, share) - 1.9f * smoothstep(0.2f, 0.8f, share), 0, 0));
    add(assembly, MOULD_FORKS, forks);
    if (share > 0.15f && assault->pulses == 0)
        add(assembly, MOULD_BOULDER, turned(&forks, v3(0, 0, 5.6f), v3(0, 0, 0)));
}

static void assemble_spider(Assembly *assembly) {
    const Hostile *spider = assembly->hostile;
    const HostileLook *look = &hostile_looks[spider->kind];
    const FrayMatrix *body = &assembly->body;
    Vec3 seen = v3_unit(affine_seen(body, v3_sub(assembly->swarm->prey.middle, body->origin)));
    float breath = 1 + 0.025f * sinf(3 * assembly->time_s), heed = saturate(seen.z + 0.5f);
    add(assembly, MOULD_THORAX, *body);
    add(assembly, MOULD_SKULL, turned(body, v3(0, 0.2f, 3.2f), v3(-0.5f * heed * seen.y, 0.6f * heed * seen.x, 0)));
    add(assembly, MOULD_ABDOMEN,
        jointed(body, v3(0, 0.3f, -1.7f),
                v3(0.12f + 0.4f * assembly->view->rear, 0.06f * sinf(1.7f * assembly->time_s), 0),
                v3_scale(look->belly, breath)));
    add_legs(assembly, MOULD_THIGH, SPIDER_THIGH_M, SPIDER_SHIN_M,
             hostile_def(spider)->size * (hostile_has(spider, TRAIT_LANKY)     ? 0.7f
                                          : hostile_has(spider, TRAIT_STRIDES) ? 1.25f
                                                                               : 1));
    if (look->own_part == MOULD_FORKS)
        add_forks(assembly);
    else if (look->own_part == MOULD_COIL)
        for (int side = -1; side <= 1; side += 2)
            add(assembly, MOULD_COIL,
                turned(body, v3(1.8f * (float)side, 3.2f, -1), v3(0, 0, assembly->view->spin * (float)side)));
    else if (look->own_part != NO_MOULD)
        add(assembly, look->own_part, *body);
}

static void add_claw(Assembly *assembly, int side) {
    const Hostile *scorpion = assembly->hostile;
    float size = hostile_def(scorpion)->size;
    ClawPose pose = scorpion_claw(scorpion, &assembly->body, side);
    Vec3 out = v3_along(v3_scale(assembly->body.x, side ? -1 : 1), assembly->body.y, 0.5f);
    FrayMatrix hand = limb_matrix(pose.wrist, pose.tip, out, 3.4f, size);
    add(assembly, MOULD_ARM, limb_matrix(pose.shoulder, pose.elbow, scorpion->up, 2.8f, size));
    add(assembly, MOULD_ARM, limb_matrix(pose.elbow, pose.wrist, scorpion->up, 2.8f, size));
    add(assembly, MOULD_HAND, hand);
    add(assembly, MOULD_FINGER, turned(&hand, v3(0, 0.65f, 1.5f), v3(0, 0, 0)));
    FrayMatrix hinge = turned(&hand, v3(0, -0.5f, 1.5f), v3(0.9f * pose.gape, 0, 0));
    add(assembly, MOULD_FINGER, turned(&hinge, v3(0, 0, 0), v3(0, 0, PI)));
}

static void assemble_scorpion(Assembly *assembly) {
    const Hostile *scorpion = assembly->hostile;
    float size = hostile_def(scorpion)->size;
    Vec3 tail[TAIL_SEGMENTS + 2];
    add(assembly, MOULD_CARAPACE, assembly->body);
    add_legs(assembly, MOULD_SCORPION_THIGH, hostile_family(scorpion)->thigh_m, hostile_family(scorpion)->shin_m, size);
    add_claw(assembly, 0);
    add_claw(assembly, 1);
    if (hostile_looks[scorpion->kind].own_part != NO_MOULD)
        add(assembly, hostile_looks[scorpion->kind].own_part, assembly->body);
    scorpion_tail(scorpion, &assembly->body, tail);
    Vec3 across = v3_cross(v3_sub(tail[2], tail[0]), v3_sub(tail[TAIL_SEGMENTS + 1], tail[2]));
    for (int i = 0; i <= TAIL_SEGMENTS; i++)
        add(assembly, i < TAIL_SEGMENTS ? MOULD_TAIL : MOULD_STINGER,
            limb_matrix(tail[i], tail[i + 1], v3_cross(v3_sub(tail[i + 1], tail[i]), across), 2.75f,
                        size * (i < TAIL_SEGMENTS ? 1.1f - 0.07f * (float)i : 1)));
}

static void assemble_riftling(Assembly *assembly) {
    Vec3 scale = hostile_looks[assembly->hostile->kind].belly;
    scale.x *= assembly->hostile->kind == BLAST_RIFTLING ? 1 + 0.1f * sinf(9 * assembly->time_s) : 1;
    riftling_pose(&assembly->casting, assembly->view->clip, assembly->view->phase);
    add(assembly, MOULD_RIFTLING, jointed(&assembly->body, v3(0, 1.2f * (scale.y - 1), 0), v3(0, 0, 0), scale));
}

void assemble_plate(Assembly *assembly, int plate) {
    static const Colour metals[PLATE_LAYERS] = {0x2a2a32, 0x9098a4, 0xb87c3c};
    int layer = plate / LAYER_PLATES;
    float share = layer_radius_m(layer) / layer_radius_m(0);
    assembly->casting.metal = metals[layer];
    add(assembly, MOULD_PLATE,
        jointed(&assembly->body, v3(0, 0, plate_middle(plate).z), v3(0, 0, -plate_angle(plate)), v3(share, share, 1)));
}

static Colour rainbow(float turn) {
    Colour colour = 0xff000000;
    for (int i = 0; i < 3; i++)
        colour |= (Colour)(150 + 105 * sinf(turn + TAU / 3 * (float)i)) << 8 * i;
    return colour;
}

/// A layer is drawn only once the one over it has a hole.
static void assemble_section(Assembly *assembly) {
    const Hostile *section = assembly->hostile;
    const float *plates = assembly->swarm->millipede.plates[section - assembly->swarm->hostiles - FIRST_SECTION];
    add(assembly, MOULD_KEEL, assembly->body);
    add(assembly, MOULD_SLEEVE, turned(&assembly->body, v3(0, 0, SECTION_M / 2), v3(0, 0, 0)));
    add_legs(assembly, MOULD_THIGH, SPIDER_THIGH_M, SPIDER_SHIN_M, 2.1f);
    bool is_holed = true;
    for (int layer = 0; layer < PLATE_LAYERS && is_holed; layer++) {
        is_holed = false;
        for (int plate = layer * LAYER_PLATES; plate < (layer + 1) * LAYER_PLATES; plate++) {
            is_holed |= plates[plate] == 0;
            if (plates[plate] > 0)
                assemble_plate(assembly, plate);
        }
    }
    for (int i = 0; is_holed && section->hp > 0 && i < 3; i++) {
        assembly->casting.glow = rainbow(3 * assembly->time_s + 2 * (float)i);
        add(assembly, MOULD_GEM, turned(&assembly->body, v3(0, 0, 0), v3(0, 0, assembly->time_s + 0.26f * (float)i)));
    }
}

static void assemble_head(Assembly *assembly) {
    float gnash = 0.2f + 0.25f * sinf((assembly->hostile->is_roused ? 14.0f : 3.0f) * assembly->time_s);
    add(assembly, MOULD_HEAD, assembly->body);
    for (int i = 0; i < 4; i++) {
        FrayMatrix round = turned(&assembly->body, v3(0, -2.5f, 0), v3(0, 0, 1.25f + 1.26f * (float)i));
        add(assembly, MOULD_HOOK,
            jointed(&round, v3(0, 4.6f, 6), v3(-gnash, 0, 0), v3_scale(v3(1, 1, 1), i % 3 ? 0.7f : 1)));
    }
}

void assemble(Assembly *assembly) {
    static void (*const families[])(Assembly *) = {assemble_spider, assemble_scorpion, assemble_riftling};
    const Hostile *hostile = assembly->hostile;
    if (hostile->kind == MILLIPEDE)
        assemble_head(assembly);
    else if (hostile->kind == MILLIPEDE_SECTION)
        assemble_section(assembly);
    else if (hostile->kind == MILLIPEDE_TURRET)
        add(assembly, MOULD_TURRET, assembly->body);
    else
        families[hostile_def(hostile)->family](assembly);
}
