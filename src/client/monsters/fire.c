// Portals, rays, darts and domes, and the marks that warn of an attack.
#include "client/sandbox/stage.h"

#include "sandbox/monsters/swarm.h"

#define PORTAL_SHUTTING_S 0.25f
#define SILK 0xe8f0f4
#define FIXED_S 0.3f

static void gleam(Frame *frame, Vec3 point, float radius_m, Colour colour, float alpha) {
    frame_add_sprite(frame, (Sprite){point, radius_m, .colour = with_alpha(colour, alpha), SPRITE_GLEAM});
}

/// It never thins to less than a pixel or two.
static void line(Frame *frame, Vec3 from, Vec3 to, float width_m, Colour colour, float alpha) {
    float least_m = 0.0016f * v3_distance(nearest_on_line(from, to, frame->camera.position), frame->camera.position);
    frame_add_sprite(frame, (Sprite){from, max_float(width_m, least_m), v3_sub(to, from),
                                     .colour = with_alpha(colour, alpha), SPRITE_BEAM});
}

static void warning_ring(Frame *frame, Vec3 point, float radius_m, Colour colour) {
    float beat = fmodf(frame->time_s * 2.5f, 1);
    for (int i = 0; i < 2; i++)
        frame_add_sprite(frame, (Sprite){v3_above(point, 0.3f), radius_m * (i ? beat : 1),
                                         .colour = with_alpha(colour, i ? 1 - 0.6f * beat : 1), SPRITE_RING, true});
}

/// It overshoots as it springs open.
static void draw_portal(Frame *frame, Vec3 middle, Vec3 normal, float radius_m, float open, Colour colour) {
    radius_m *= smoothstep(0, 0.7f, open) * (1 + 0.25f * sinf(PI * open));
    frame_add_sprite(frame, (Sprite){middle, radius_m, normal, middle.x, colour | 0xff000000, SPRITE_VORTEX, true});
    frame_add_sprite(frame,
                     (Sprite){middle, 1.45f * radius_m, normal, middle.x, colour | 0xff000000, SPRITE_HALO, true});
}

static void draw_lightning(Frame *frame, Vec3 from, Vec3 to, Colour colour) {
    enum { BENDS = 9 };
    FrayRandom random = {(uint64_t)(frame->time_s * 25)};
    Vec3 last = from;
    for (int i = 1; i <= BENDS; i++) {
        Vec3 next = v3_along(v3_lerp(from, to, (float)i / BENDS), fray_random_direction(&random), i < BENDS ? 3 : 0);
        line(frame, last, next, 0.6f, colour, 1);
        last = next;
    }
}

static void draw_ray(Frame *frame, const Hostile *hostile, const FrayMatrix *body, Vec3 muzzle) {
    const Assault *assault = &hostile->assault;
    const PloyDef *def = &ploy_defs[assault->ploy];
    Colour colour = hostile_looks[hostile->kind].glow;
    if (assault->ploy == PLOY_FLAME)
        return;
    if (assault->pulses == 0) {
        bool is_fixed = assault->time_s > def->windup_s - FIXED_S;
        line(frame, muzzle, assault->end, is_fixed ? 0.22f : 0.1f, colour,
             is_fixed ? 1 : 0.45f + 0.4f * sinf(55 * frame->time_s));
    } else if (assault->ploy == PLOY_LIGHTNING) {
        draw_lightning(frame, muzzle, assault->end, colour);
    } else if (assault->ploy == PLOY_TRACTOR) {
        line(frame, muzzle, assault->end, 2.6f, colour, 0.3f);
        for (int i = 0; i < 8; i++)
            frame_add_sprite(frame,
                             (Sprite){v3_lerp(assault->end, muzzle, ((float)i + fmodf(3 * frame->time_s, 1)) / 8), 4,
                                      .colour = with_alpha(colour, 0.7f), SPRITE_RING});
    } else {
        float width_m = 0.5f * def->hole_m * (1 + 0.15f * sinf(70 * frame->time_s));
        bool is_twin = assault->ploy == PLOY_EYE_BEAMS;
        for (int side = -is_twin; side <= is_twin; side += 2)
            line(frame, v3_along(muzzle, body->x, 3.6f * (float)side), v3_along(assault->end, body->x, (float)side),
                 is_twin ? width_m / 2 : width_m, colour, 1);
        gleam(frame, assault->end, 3 + 2 * width_m, colour, 1);
        frame_add_lamp(frame, assault->end, 25, colour, 2.5f);
    }
}

static void draw_assault(Frame *frame, const Hostile *hostile, const FrayMatrix *body) {
    const Assault *assault = &hostile->assault;
    const PloyDef *def = &ploy_defs[assault->ploy];
    Vec3 muzzle = hostile_muzzle(hostile, body);
    if (assault->ploy != PLOY_PINCER && assault->ploy != PLOY_BOULDER)
        gleam(frame, muzzle,
              (1 + 1.3f * hostile_def(hostile)->size) * saturate(assault->time_s / def->windup_s) *
                  (1 + 0.15f * sinf(60 * frame->time_s)),
              hostile_looks[hostile->kind].glow, 1);
    if (def->delivery == BY_RAY)
        draw_ray(frame, hostile, body, muzzle);
}

/// From outside it is a bubble, with a ring where it meets the ground.
static void draw_dome(Frame *frame, Vec3 middle, Vec3 up, float ride_m, float strength) {
    float away_m = v3_distance(middle, frame->camera.position);
    Colour colour = with_alpha(hostile_looks[WARDEN].glow, 0.35f + 0.5f * strength);
    frame_add_sprite(frame,
                     (Sprite){v3_along(middle, up, 0.4f - ride_m), DOME_M, up, .colour = colour, SPRITE_RING, true});
    if (away_m < DOME_M + 4) {
        frame->edge_tint = with_alpha(colour, 0.25f);
        return;
    }
    float near_m = away_m - 0.1f * DOME_M;
    frame_add_sprite(
        frame, (Sprite){v3_along(frame->camera.position, v3_toward(frame->camera.position, middle), near_m),
                        near_m * DOME_M / sqrtf(away_m * away_m - DOME_M * DOME_M), .colour = colour, SPRITE_BUBBLE});
}

static void draw_hostile(SandboxStage *stage, const Hostile *hostile, Frame *frame) {
    const Swarm *swarm = &stage->sandbox->fight.swarm;
    const HostileLook *look = &hostile_looks[hostile->kind];
    FrayMatrix body = hostile_body(stage, hostile);
    if (hostile->assault.ploy)
        draw_assault(frame, hostile, &body);
    if (hostile->state == IS_LEAPING)
        line(frame, affine_point(&body, v3(0, 0.5f, -8)), hostile->launched_from, 0.12f, SILK, 0.7f);
    if (hostile->state == IS_ERUPTING)
        warning_ring(frame, hostile->hold, ERUPTION_M, look->glow);
    if (hostile->dome_hp > 0)
        draw_dome(frame, body.origin, hostile->up, hostile_ride_m(hostile), hostile->dome_hp / DOME_HP);
    if (hostile_has(hostile, TRAIT_HEALS) && hostile->mate != NOBODY) {
        Vec3 patient = swarm->hostiles[hostile->mate].position;
        line(frame, affine_point(&body, v3(0, 6.3f, 2.5f)), patient, 0.9f + 0.25f * sinf(12 * frame->time_s),
             look->glow, 0.8f);
        gleam(frame, patient, 9, look->glow, 0.5f);
    }
    for (int side = -1;
         hostile_def(hostile)->family == FAMILY_SPIDERS && hostile_emerged_m(hostile, body.origin) > 0 && side <= 1;
         side += 2)
        gleam(frame, affine_point(&body, v3(0.7f * (float)side, 0.4f, 6)), 0.9f * hostile_def(hostile)->size, 0xff2010,
              0.6f);
    for (int i = 0; hostile->kind == MILLIPEDE &&
                    is_within((float)swarm->millipede.phase, RAMPAGE_TEARING, RAMPAGE_SPINNING) && i < 4;
         i++) {
        Vec3 nozzle = affine_point(&body, v3(4 * sinf(PI / 2 * (float)i), 4 * cosf(PI / 2 * (float)i), -10));
        frame_add_sprite(frame, (Sprite){nozzle, 3.4f, v3_scale(body.z, -20 - 4 * sinf(50 * frame->time_s + (float)i)),
                                         .colour = 0xffff8030, SPRITE_GLEAM});
    }
}

static void draw_dart(const SandboxStage *stage, const Dart *dart, Frame *frame) {
    Vec3 at = v3_along(dart->position, dart->velocity, (stage->blend - 1) * TICK_S);
    Colour colour = hostile_looks[dart->kind].glow | 0xff000000;
    if (dart->ploy == PLOY_MORTAR)
        warning_ring(frame, dart->goal, ploy_defs[PLOY_MORTAR].blast_m, colour);
    for (int i = 0; dart->ploy == PLOY_WEBS && i < 2; i++)
        frame_add_sprite(
            frame, (Sprite){at, 2.6f, .turn = 6 * dart->age_s + PI / 4 * (float)i, 0xff000000 | SILK, SPRITE_STAR});
    if (dart->ploy != PLOY_BOULDER)
        frame_add_sprite(frame, (Sprite){at,
                                         dart->ploy == PLOY_GATLING  ? 0.6f
                                         : dart->ploy == PLOY_MORTAR ? 2.6f
                                                                     : 1.5f,
                                         v3_scale(dart->velocity, -min_float(0.035f, dart->age_s)), .colour = colour,
                                         SPRITE_GLEAM});
}

/// Strands from the hull to the street, while it is webbed.
static void draw_webs(const SandboxStage *stage, const Mech *mech, Frame *frame) {
    Vec3 feet = troupe_feet(stage, mech);
    for (int i = 0; mech->ailing.slow_s > 0 && i < 7; i++)
        line(frame, v3_along(v3_above(feet, 4 + (float)i), v3_right_of(2.4f * (float)i), 1.5f),
             v3_along(feet, v3_right_of(2.4f * (float)i + 1), 6), 0.1f, SILK, min_float(mech->ailing.slow_s, 0.7f));
}

void menagerie_draw_fire(SandboxStage *stage, Frame *frame) {
    const Fight *fight = &stage->sandbox->fight;
    const Swarm *swarm = &fight->swarm;
    const Menagerie *menagerie = stage->menagerie;
    for (const Portal *portal = menagerie->portals; portal < menagerie->portals + MAX_PORTALS; portal++)
        if (portal->left_s > 0)
            draw_portal(frame, portal->middle, SKYWARD, portal->radius_m,
                        saturate(min_float((PORTAL_LIFE_S - portal->left_s) / PORTAL_OPENING_S,
                                           portal->left_s / PORTAL_SHUTTING_S)),
                        portal->colour);
    if (menagerie->gate > 0)
        draw_portal(frame, swarm->hostiles[FIRST_TURRET - 1].portal, menagerie->gate_normal, MILLIPEDE_PORTAL_M / 2,
                    menagerie->gate, hostile_looks[MILLIPEDE].glow);
    for (const Hostile *hostile = swarm->hostiles; hostile < swarm->hostiles + MAX_HOSTILES; hostile++)
        if (hostile_is_here(hostile) && hostile_def(hostile)->family != FAMILY_RIFTLINGS)
            draw_hostile(stage, hostile, frame);
    for (const Dart *dart = swarm->darts; dart < swarm->darts + swarm->dart_count; dart++)
        draw_dart(stage, dart, frame);
    for (const Blaze *blaze = swarm->blazes; blaze < swarm->blazes + MAX_BLAZES; blaze++)
        if (blaze->left_s > 0)
            frame_add_sprite(frame, (Sprite){v3_above(blaze->position, 0.2f), 1.4f * BLAZE_M,
                                             .colour = with_alpha(0xff6010, blaze->left_s), SPRITE_GLEAM, true});
    for (const Mech *mech = fight->mechs; mech < fight->mechs + fight->mech_count; mech++)
        draw_webs(stage, mech, frame);
}
