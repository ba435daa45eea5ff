#include "client/sandbox/stage.h"

#include "sandbox/monsters/swarm.h"

#define SCRAP_S 2.6f
#define MELT_S 1.8f
#define SHRINK_S 0.5f

/// Neighbours are out of step.
static HostileView fresh_view(int slot) {
    return (HostileView){.power = 1, .phase = 0.37f * (float)slot};
}

Menagerie *menagerie_of(SandboxStage *stage) {
    if (stage->menagerie || !troupe_of(stage))
        return stage->menagerie;
    Menagerie *menagerie = FRAY_NEW(Menagerie, NULL);
    for (int slot = 0; menagerie && slot < MAX_HOSTILES; slot++)
        menagerie->views[slot] = fresh_view(slot);
    if (menagerie && moulds_build(menagerie->moulds, stage->troupe->textures))
        return stage->menagerie = menagerie;
    menagerie_destroy(menagerie);
    return NULL;
}

void menagerie_destroy(Menagerie *menagerie) {
    for (int i = 0; menagerie && i < MOULDS; i++)
        mould_free(&menagerie->moulds[i]);
    free(menagerie);
}

static RiftlingClip clip_for(const Hostile *riftling, float speed_mps) {
    static const RiftlingClip by_state[HOSTILE_STATES] = {[IS_SCREAMING] = RIFT_SCREAM,
                                                          [IS_CROUCHING] = RIFT_CRAWL,
                                                          [IS_LEAPING] = RIFT_LEAP,
                                                          [IS_POUNCING] = RIFT_LEAP,
                                                          [IS_LATCHED] = RIFT_CLAW};
    if (riftling->unhit_s < 0.3f)
        return RIFT_HIT;
    if (riftling->state != IS_CRAWLING)
        return by_state[riftling->state];
    if (riftling->normal.y < 0.5f)
        return RIFT_CLIMB;
    if (hostile_has(riftling, TRAIT_RINGS) && !riftling->is_roused && riftling->special_s > 0)
        return speed_mps > 9 ? RIFT_DODGE : speed_mps > 1 ? RIFT_STALK : RIFT_CRAWL;
    return speed_mps > 8 ? RIFT_RUN : speed_mps > 1 ? RIFT_WALK : RIFT_IDLE;
}

static float power_of(const Hostile *hostile, float time_s) {
    if (hostile->hp <= 0 && hostile->kind == MILLIPEDE_SECTION)
        return 0;
    if (hostile_has(hostile, TRAIT_DIM))
        return hostile->assault.ploy || hostile->is_roused || hostile->unhit_s < 1 ? 2 : 0;
    if (hostile_is_enraged(hostile) || hostile->kind == BLAST_RIFTLING)
        return 1.3f + 0.7f * sinf(9 * time_s);
    return hostile->assault.ploy ? 2 : 1;
}

static void advance_view(HostileView *view, const Hostile *hostile, float time_s, float seconds) {
    bool is_spider = hostile_def(hostile)->family == FAMILY_SPIDERS;
    view->rear = ease(view->rear, is_spider && hostile->assault.ploy, 7, seconds);
    view->squat = ease(view->squat, is_spider && hostile->state == IS_CROUCHING, 9, seconds);
    view->power = ease(view->power, power_of(hostile, time_s), 14, seconds);
    view->spin = fmodf(view->spin + seconds * (2 + 24 * view->rear), TAU);
    if (hostile_def(hostile)->family != FAMILY_RIFTLINGS)
        return;
    float speed_mps = v3_length(hostile->velocity);
    RiftlingClip clip = clip_for(hostile, speed_mps);
    bool starts_over = clip != view->clip && (clip == RIFT_SCREAM || clip == RIFT_LEAP || clip == RIFT_HIT);
    view->phase = starts_over ? 0 : fmodf(view->phase + seconds * riftling_pace(clip, speed_mps), 1000);
    view->clip = clip;
}

static void advance_scrap(SandboxStage *stage, Scrap *scrap, float seconds) {
    FrayMatrix *place = &scrap->casting.place;
    Foothold floor;
    scrap->age_s += seconds;
    scrap->velocity.y -= MECH_GRAVITY_MPS2 * seconds;
    if (footing_find(stage->sandbox, place->origin, v3_unit(scrap->velocity),
                     v3_length(scrap->velocity) * seconds + 1.1f, &floor)) {
        scrap->velocity =
            v3_scale(v3_along(scrap->velocity, floor.normal, -1.3f * v3_dot(scrap->velocity, floor.normal)), 0.6f);
        scrap->spin = v3_scale(scrap->spin, 0.6f);
        if (v3_length(scrap->velocity) < 1.5f)
            scrap->velocity = v3(0, 0, 0);
    }
    FrayQuat turn = quat_about(v3_scale(scrap->spin, seconds));
    *place = (FrayMatrix){quat_rotate(turn, place->x), quat_rotate(turn, place->y), quat_rotate(turn, place->z),
                          v3_along(place->origin, scrap->velocity, seconds)};
    if (scrap->mould == MOULD_RIFTLING)
        riftling_pose(&scrap->casting, RIFT_DEATH, scrap->age_s * riftling_pace(RIFT_DEATH, 0));
}

void menagerie_advance(SandboxStage *stage, float seconds) {
    const Swarm *swarm = &stage->sandbox->fight.swarm;
    Menagerie *menagerie = swarm->count ? menagerie_of(stage) : stage->menagerie;
    if (!menagerie)
        return;
    for (int slot = 0; slot < MAX_HOSTILES; slot++)
        if (hostile_is_here(&swarm->hostiles[slot]))
            advance_view(&menagerie->views[slot], &swarm->hostiles[slot], stage->view->time_s + (float)slot, seconds);
        else
            menagerie->views[slot] = fresh_view(slot);
    for (Scrap *scrap = menagerie->scraps; scrap < menagerie->scraps + MAX_SCRAPS; scrap++)
        if (scrap->age_s < scrap->life_s && seconds > 0)
            advance_scrap(stage, scrap, seconds);
    for (Portal *portal = menagerie->portals; portal < menagerie->portals + MAX_PORTALS; portal++)
        portal->left_s = max_float(portal->left_s - seconds, 0);
    const Hostile *tail = &swarm->hostiles[FIRST_TURRET - 1];
    bool is_open = tail->state != IS_ABSENT && v3_length(tail->portal_normal) > 0;
    menagerie->gate_normal = is_open ? tail->portal_normal : menagerie->gate_normal;
    menagerie->gate = saturate(menagerie->gate + seconds * (is_open ? 1 / PORTAL_OPENING_S : -3));
}

typedef struct Listing {
    Frame *frame;
    Mould *moulds;
    unsigned passes;
} Listing;

static void list_casting(void *context, MouldId mould, const Casting *casting) {
    const Listing *listing = context;
    frame_cast(listing->frame, &listing->moulds[mould], casting, listing->passes);
}

static bool is_shown(const Swarm *swarm, const Hostile *hostile) {
    if (hostile->kind == MILLIPEDE)
        return hostile_is_here(hostile) && swarm->millipede.phase != RAMPAGE_BLOWING;
    return hostile_is_here(hostile) && (hostile->hp > 0 || hostile->kind == MILLIPEDE_SECTION) &&
           hostile->position.y > -15 && hostile_emerged_m(hostile, hostile->position) > -SECTION_M;
}

/// Each has a blob under it, since only the near ones cast a true shadow, and riftlings none.
static void draw_hostile(SandboxStage *stage, const Hostile *hostile, Frame *frame) {
    bool is_riftling = hostile_def(hostile)->family == FAMILY_RIFTLINGS;
    float radius_m = is_riftling ? 3 : hostile->kind >= MILLIPEDE ? 30 : 14 * hostile_def(hostile)->size;
    Listing listing = {frame, stage->menagerie->moulds, frame_passes(frame, hostile->position, radius_m)};
    listing.passes &= is_riftling || v3_length(hostile->portal_normal) > 0 ? PASS_WORLD : ~0u;
    if (!listing.passes)
        return;
    Assembly assembly = assembly_of(stage, hostile);
    assembly.take = list_casting;
    assembly.context = &listing;
    assemble(&assembly);
    if (listing.passes & PASS_WORLD && hostile->kind < MILLIPEDE && hostile->state <= IS_CROUCHING)
        frame_add_sprite(frame,
                         (Sprite){v3_along(v3_add(hostile->hold, v3_sub(assembly.body.origin, hostile->position)),
                                           hostile->normal, 0.25f),
                                  0.7f * radius_m, hostile->normal, .colour = 0x78080810, SPRITE_BLOT, true});
}

void menagerie_draw(SandboxStage *stage, Frame *frame) {
    const Swarm *swarm = &stage->sandbox->fight.swarm;
    menagerie_advance(stage, 0);
    Menagerie *menagerie = stage->menagerie;
    if (!menagerie)
        return;
    for (const Hostile *hostile = swarm->hostiles; hostile < swarm->hostiles + MAX_HOSTILES; hostile++)
        if (is_shown(swarm, hostile))
            draw_hostile(stage, hostile, frame);
    for (const Scrap *scrap = menagerie->scraps; scrap < menagerie->scraps + MAX_SCRAPS; scrap++) {
        Casting casting = scrap->casting;
        if (scrap->age_s >= scrap->life_s)
            continue;
        casting.place = affine_mul(casting.place, affine_grow(saturate((scrap->life_s - scrap->age_s) / SHRINK_S)));
        list_casting(&(Listing){frame, menagerie->moulds, frame_passes(frame, casting.place.origin, 15)}, scrap->mould,
                     &casting);
    }
    for (const Dart *dart = swarm->darts; dart < swarm->darts + swarm->dart_count; dart++)
        if (dart->ploy == PLOY_BOULDER)
            list_casting(
                &(Listing){frame, menagerie->moulds, frame_passes(frame, dart->position, 6)}, MOULD_BOULDER,
                &(Casting){.place = affine_of(v3_along(dart->position, dart->velocity, (stage->blend - 1) * TICK_S),
                                              quat_about(v3(4 * dart->age_s, dart->age_s, 0)), v3(2, 2, 2))});
    menagerie_draw_fire(stage, frame);
}

typedef struct Shattering {
    SandboxStage *stage;
    const Hostile *hostile;
    int count;
} Shattering;

static void scrap_casting(void *context, MouldId mould, const Casting *casting) {
    Shattering *shattering = context;
    Menagerie *menagerie = shattering->stage->menagerie;
    FrayRandom *random = &shattering->stage->view->particles.random;
    const Hostile *hostile = shattering->hostile;
    if (mould == MOULD_PLATE && shattering->count++ % 3)
        return;
    Scrap *scrap = &menagerie->scraps[menagerie->scrap_count++ % MAX_SCRAPS];
    Vec3 out = v3_toward(hostile->position, affine_point(&casting->place, v3(0, mould == MOULD_PLATE ? 8 : 0.3f, 0)));
    *scrap = (Scrap){mould, *casting, v3_scale(hostile->velocity, 0.4f), .life_s = MELT_S};
    scrap->casting.glow = with_alpha(casting->glow, mould == MOULD_RIFTLING ? 0.5f : 0);
    scrap->casting.flash = 0;
    if (mould == MOULD_RIFTLING)
        return;
    scrap->velocity = v3_above(v3_along(v3_along(scrap->velocity, out, 13), fray_random_direction(random), 6), 8);
    scrap->spin = v3_scale(fray_random_direction(random), mould == MOULD_PLATE ? 1.5f : 4);
    scrap->life_s = SCRAP_S * fray_random_float(random, 0.8f, 1.4f);
}

void menagerie_shatter(SandboxStage *stage, const Hostile *hostile) {
    Assembly assembly = assembly_of(stage, hostile);
    assembly.take = scrap_casting;
    assembly.context = &(Shattering){stage, hostile, 0};
    assemble(&assembly);
}

void menagerie_drop_plate(SandboxStage *stage, const Hostile *section, int plate) {
    Assembly assembly = assembly_of(stage, section);
    assembly.take = scrap_casting;
    assembly.context = &(Shattering){stage, section, 0};
    assemble_plate(&assembly, plate);
}
