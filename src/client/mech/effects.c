// Plumes, tracers, beams and what they hit; and their sounds.
#include "client/sandbox/stage.h"

#include "base/affine.h"

#define PLUME 0x58a8ff
#define ROAR_S 0.2f

// clang-format off
static const Spray sparks = {SPRITE_GLEAM, 7, 22, 150, .life_s = 0.45f, .radius_m = 0.09f, .weight = 1.2f, .drag = 1.5f, .trail_s = 0.04f};
static const Spray flare = {SPRITE_GLEAM, 1, .life_s = 0.13f, .radius_m = 1, .growth = 1.7f};
static const Spray trail = {SPRITE_DUST, 1, 0.8f, .life_s = 1.1f, .radius_m = 0.9f, .growth = 2.6f, .weight = -0.03f, .opacity = 0.5f};
static const Spray blowback = {SPRITE_DUST, 8, 26, 35, .life_s = 1, .radius_m = 1, .growth = 3, .drag = 4, .opacity = 0.55f};
static const Spray dust = {SPRITE_DUST, 1, 9, 30, .life_s = 1.2f, .radius_m = 0.9f, .growth = 2.8f, .weight = -0.03f, .drag = 3, .opacity = 0.4f};
static const Spray spume = {SPRITE_DUST, 12, 13, 50, .life_s = 1.3f, .radius_m = 1, .growth = 2.2f, .weight = 0.9f, .opacity = 0.8f};
static const Spray ripple = {SPRITE_RING, 1, .life_s = 0.25f, .radius_m = 2, .growth = 2.4f};

static const struct { Sound sound; float pitch, kick; } voices[ARMS] = {
    [ARM_NONE] = {SOUND_BOLT, 1.7f, 0}, [ARM_RIFLE] = {SOUND_BOLT, 1, 0.55f}, [ARM_BAZOOKA] = {SOUND_CANNON, 0.8f, 1.2f},
    [ARM_MACHINE_GUN] = {SOUND_ROUND, 0.85f, 0.3f}, [ARM_SHOTGUN] = {SOUND_CANNON, 1.25f, 1}, [ARM_GRENADES] = {SOUND_LAUNCH, 0.6f, 0.8f},
    [ARM_BEAM] = {SOUND_BEAM, 1, 0.2f}, [ARM_VULCAN] = {SOUND_ROUND, 1.35f, 0.12f}, [ARM_MISSILES] = {SOUND_MISSILE, 1, 0.15f},
    [ARM_HEAVY_MISSILES] = {SOUND_MISSILE, 0.7f, 0.3f}, [ARM_MICRO_MISSILES] = {SOUND_MISSILE, 1.6f, 0.06f},
    [ARM_CARBINE] = {SOUND_BOLT, 2.3f, 0.05f}, [ARM_STICKY] = {SOUND_TOSS, 0.8f, 0}, [ARM_PLASMA] = {SOUND_PLASMA, 0.8f, 0.2f},
    [ARM_BARRAGE] = {SOUND_MISSILE, 1.3f, 0.15f}, [ARM_KESTREL_MISSILES] = {SOUND_MISSILE, 1, 0.1f}, [ARM_HEAVY_VULCAN] = {SOUND_ROUND, 0.75f, 0.14f},
    [ARM_ROCKET_POD] = {SOUND_MISSILE, 1.3f, 0.15f}, [ARM_ALLY_GUNS] = {SOUND_ROUND, 1.1f, 0},
};
// clang-format on

static bool is_water(const SandboxStage *stage, Vec3 point) {
    FrayBox land = sandbox_land(stage->sandbox);
    return point.y < 0.1f && !(is_within(point.x, land.low.x, land.high.x) && point.z <= land.high.z);
}

static void ring_of_dust(SandboxStage *stage, Vec3 point, int count, float scale) {
    for (int i = 0; i < count; i++)
        particles_spray(&stage->view->particles, &dust, v3_above(point, 0.6f * scale),
                        v3_from_angles(fray_random_float(&stage->view->particles.random, 0, TAU), 0.1f),
                        is_water(stage, point) ? 0xe8f0f4 : 0xc0b4a0, scale);
}

void troupe_stamp(SandboxStage *stage, Vec3 point, float force) {
    ring_of_dust(stage, point, round_int(4 * force), 0.8f * sqrtf(force));
    sandbox_stage_play(stage, SOUND_STOMP, &point, min_float(force, 1), force > 1 ? 0.8f : 1);
    sandbox_stage_shake(stage, point, 0.16f * force, 70);
}

static void on_fired(SandboxStage *stage, Troupe *troupe, const Event *event) {
    sandbox_stage_play(stage, voices[event->what].sound, &event->position,
                       event->what == ARM_MICRO_MISSILES ? 0.45f : 0.8f, voices[event->what].pitch);
    if (event->actor >= MAX_MECHS)
        return;
    MechView *view = &troupe->mechs[event->actor];
    MountView *mount = &view->mounts[event->count];
    mount->flash_s = 0.055f;
    mount->drive = 1;
    if (event->what == ARM_CARBINE && event->actor == stage->followed_mech) {
        stage->recoil = 1;
        stage->flash_s = 0.045f;
    }
    if (event->count <= HAND_LEFT) {
        view->pose.recoil[event->count == HAND_RIGHT] = voices[event->what].kick;
        view->pose.ready[event->count == HAND_RIGHT] = 3;
    }
    sandbox_stage_shake(stage, event->position, 0.3f * voices[event->what].kick, 80);
    if (event->what == ARM_BAZOOKA)
        particles_spray(&stage->view->particles, &blowback, v3_along(mount->muzzle, event->direction, -8.5f),
                        v3_scale(event->direction, -1), 0xd8d0c4, 1);
}

static void on_struck(SandboxStage *stage, Troupe *troupe, const Event *event) {
    Particles *particles = &stage->view->particles;
    const ArmDef *arm = &arm_defs[event->what];
    Vec3 point = v3_along(event->position, event->direction, 0.6f);
    if (is_water(stage, event->position)) {
        particles_spray(particles, &spume, point, V3_UP, 0xe8f0f4, 0.5f + 0.15f * arm->hole_m);
        sandbox_stage_play(stage, SOUND_SURGE, &point, 0.1f * arm->hole_m, 1.5f);
        return;
    }
    if (event->position.y < 0.1f)
        troupe->scorches[troupe->scorch_count++ % MAX_SCORCHES] =
            (Scorch){v3(point.x, 0.06f, point.z), 0.4f + 0.7f * arm->hole_m};
    if (arm->blast > 0) {
        sandbox_stage_blast(stage, event->position, event->direction, 0.5f * arm->hole_m);
        return;
    }
    particles_spray(particles, &sparks, point, event->direction, arm_looks[event->what].glow, 1);
    particles_spray(particles, &flare, point, event->direction, arm_looks[event->what].glow,
                    min_float(0.6f + 0.7f * arm->hole_m, 1.2f * arm->hole_m + (arm->hole_m == 0)));
    if (arm->hole_m > 2)
        particles_flash(particles, (Flash){v3_along(point, event->direction, 2), 16, 3, arm_looks[event->what].glow});
    sandbox_stage_play(stage, SOUND_SMASH, &point, 0.25f + 0.15f * arm->hole_m, 1.5f - 0.15f * arm->hole_m);
}

static void on_harm(SandboxStage *stage, Troupe *troupe, const Event *event) {
    bool is_stopped = event->kind == SANDBOX_SHIELDED;
    if (is_stopped)
        particles_spray(&stage->view->particles, &ripple, v3_along(event->position, event->direction, 4), V3_UP,
                        arm_looks[ARM_SHIELD].glow, 1);
    else if (event->target < FIRST_HOSTILE)
        *(event->target < MAX_MECHS ? &troupe->mechs[event->target].flash
                                    : &troupe->drone_flashes[event->target - MAX_MECHS]) =
            event->target < MAX_MECHS ? saturate(event->amount / 40) : 1;
    if (event->actor == stage->followed_mech && !is_stopped) {
        troupe->hit_mark = 1;
        sandbox_stage_play(stage, SOUND_HIT_MARK, NULL, 0.7f, 1);
    }
    if (event->target != stage->followed_mech)
        return;
    troupe->alarms[troupe->alarm_count++ % MAX_HARMS] = (Alarm){event->direction, 1, is_stopped};
    troupe->hurt = saturate(troupe->hurt + (is_stopped ? 0 : 0.05f + event->amount / 45) * (1 - troupe->hurt));
    sandbox_stage_play(stage, is_stopped ? SOUND_METAL_KNOCK : SOUND_METAL_BREAK, NULL,
                       min_float(0.15f + event->amount / 25, 0.7f), is_stopped ? 0.7f : 1.2f);
    stage->shake = min_float(stage->shake + (is_stopped ? 0.1f : min_float(event->amount / 40, 0.6f)), 1.5f);
}

void troupe_on_event(SandboxStage *stage, const Event *event) {
    static const struct {
        Sound sound;
        float pitch;
        bool is_private;
    } cues[SANDBOX_KILLED + 1] = {
        [SANDBOX_MECH_JUMPED] = {SOUND_BOOST, 0.7f, false}, [SANDBOX_BOOSTED] = {SOUND_BOOST, 1, false},
        [SANDBOX_OVERHEATED] = {SOUND_ALARM, 1, true},      [SANDBOX_SPLASHED] = {SOUND_SURGE, 0.8f, false},
        [SANDBOX_LOCKED] = {SOUND_LOCK, 1, true},           [SANDBOX_CHARGING] = {SOUND_BEAM_CHARGE, 1, false},
        [SANDBOX_BOARDED] = {SOUND_CLANK, 0.8f, true},      [SANDBOX_HOOKED] = {SOUND_REEL, 1.2f, true},
        [SANDBOX_UNCLAMPED] = {SOUND_PINCER, 0.6f, true},   [SANDBOX_RELOADING] = {SOUND_RELOAD, 0.55f, true}};
    Troupe *troupe = troupe_of(stage);
    if (!troupe)
        return;
    if (cues[event->kind].sound && (!cues[event->kind].is_private || event->actor == stage->followed_mech))
        sandbox_stage_play(stage, cues[event->kind].sound, cues[event->kind].is_private ? NULL : &event->position, 1,
                           event->kind == SANDBOX_LOCKED && event->target == NOBODY     ? 0.7f
                           : event->kind == SANDBOX_CHARGING && event->what != ARM_BEAM ? 1.8f
                                                                                        : cues[event->kind].pitch);
    switch (event->kind) {
    case SANDBOX_MECH_JUMPED:
        ring_of_dust(stage, event->position, 8, 1.3f);
        break;
    case SANDBOX_MECH_LANDED:
        troupe->mechs[event->actor].pose.squat = saturate(event->amount / 25);
        troupe_stamp(stage, event->position,
                     min_float(event->amount / 7, 4) * stage->sandbox->fight.mechs[event->actor].walker.radius_m /
                         MECH_RADIUS_M);
        break;
    case SANDBOX_SPLASHED:
        particles_spray(&stage->view->particles, &spume, event->position, V3_UP, 0xe8f0f4, 2.2f);
        break;
    case SANDBOX_ARM_FIRED:
        on_fired(stage, troupe, event);
        break;
    case SANDBOX_SHOT_STRUCK:
        on_struck(stage, troupe, event);
        break;
    case SANDBOX_HURT:
    case SANDBOX_SHIELDED:
        on_harm(stage, troupe, event);
        break;
    case SANDBOX_KILLED:
        troupe->kill_mark = event->actor == stage->followed_mech ? 1 : troupe->kill_mark;
        if (event->target < FIRST_HOSTILE)
            sandbox_stage_blast(stage, event->position, v3(0, 0, 0), 5);
        break;
    default:
        break;
    }
}

void troupe_observe(SandboxStage *stage) {
    const Fight *fight = &stage->sandbox->fight;
    if (!stage->troupe || stage->observed_tick == stage->sandbox->world.tick)
        return;
    for (const MechShot *shot = fight->shots; shot < fight->shots + fight->shot_count; shot++)
        if (arm_defs[shot->arm].blast > 0 &&
            (shot->arm != ARM_MICRO_MISSILES || (stage->sandbox->world.tick + (shot - fight->shots)) % 2))
            particles_spray(&stage->view->particles, &trail, v3_along(shot->position, shot->velocity, -TICK_S), V3_UP,
                            0xe4e0d8, arm_looks[shot->arm].shot_m);
    for (int i = 0; i < fight->mech_count; i++) {
        const Mech *mech = &fight->mechs[i];
        MechView *view = &stage->troupe->mechs[i];
        if (!mech->is_dashing && !mech->is_jetting)
            continue;
        if (mech->form == FORM_FRAME && (mech->walker.grounded || mech->walker.feet.y < 12))
            ring_of_dust(stage, mech->walker.grounded ? mech->walker.feet : v3_level(mech->walker.feet), 1, 1.4f);
        if ((view->roar_s -= TICK_S) > 0)
            continue;
        view->roar_s = ROAR_S;
        sandbox_stage_play(stage, SOUND_THRUST, &mech->walker.feet, mech->form == FORM_FRAME ? 0.8f : 0.3f,
                           (mech->is_dashing ? 1.1f : 0.9f) + (float)mech->form);
    }
}

static void gleam(Frame *frame, Vec3 point, float radius_m, Vec3 along, Colour colour, float alpha) {
    frame_add_sprite(frame, (Sprite){point, radius_m, along, .colour = with_alpha(colour, alpha), SPRITE_GLEAM});
}

/// A glow at the exit, a flickering core, and shock diamonds down it.
static void plume(Frame *frame, Vec3 exit, Vec3 way, float size_m, float power, int key) {
    float flicker = 1 + 0.16f * fray_noise((uint32_t)key, frame->time_s * 45, 0),
          length_m = 11 * size_m * power * flicker;
    gleam(frame, exit, 1.5f * size_m, v3(0, 0, 0), PLUME, power);
    gleam(frame, v3_along(exit, way, -0.1f * length_m), 1.35f * size_m, v3_scale(way, 1.2f * length_m), PLUME,
          0.6f * power);
    gleam(frame, v3_along(exit, way, -0.1f * length_m), 0.75f * size_m * flicker, v3_scale(way, 0.7f * length_m),
          0xc0e4ff, power);
    for (int i = 1; size_m > 0.5f && i <= 4; i++)
        gleam(frame, v3_along(exit, way, 0.16f * length_m * (float)i), size_m * (0.7f - 0.1f * (float)i),
              v3_scale(way, 0.5f * size_m), 0xffd8f0, power * (1 - 0.17f * (float)i));
}

void troupe_draw_plumes(const MechView *view, Frame *frame) {
    const MechPose *pose = &view->pose;
    float power = max_float(pose->dash, pose->jet);
    for (int side = 0; power > 0.03f && side < 2; side++) {
        const FrayMatrix *nozzle = &pose->bones[MECH_NOZZLE + side], *chest = &pose->bones[MECH_CHEST],
                         *shin = &pose->bones[MECH_SHIN + side], *foot = &pose->bones[MECH_FOOT + side];
        plume(frame, affine_point(nozzle, v3(0, -1.4f, 0)), v3_scale(nozzle->y, -1), 0.85f, power, side);
        plume(frame, affine_point(chest, v3(side ? -1.05f : 1.05f, 3.35f, -2.75f)), v3_scale(chest->z, -1), 0.24f,
              pose->dash, side + 2);
        plume(frame, affine_point(shin, v3(0, -1.4f, -1.1f)), v3_unit(affine_direction(shin, v3(0, -0.6f, -1))), 0.3f,
              power, side + 4);
        plume(frame, affine_point(foot, v3(0, -0.6f, -0.8f)), v3_unit(affine_direction(foot, v3(0, -0.8f, -1))), 0.2f,
              power, side + 6);
    }
    Vec3 below = affine_point(&pose->bones[MECH_CHEST], v3(0, -2, -4));
    if (power > 0.03f)
        frame_add_lamp(frame, below, 20, PLUME, 2.5f * power);
    if (pose->jet > 0.03f && below.y < 34)
        frame_add_sprite(frame, (Sprite){v3(below.x, 0.1f, below.z), 9,
                                         .colour = with_alpha(PLUME, 0.5f * pose->jet * (1 - below.y / 34)),
                                         SPRITE_GLEAM, true});
}

static void draw_muzzle(const MountView *view, const Mount *mount, const ArmLook *look, Frame *frame) {
    if (mount->charge_s > 0 && look == &arm_looks[ARM_BEAM])
        gleam(frame, view->muzzle, 2.2f * min_float(mount->charge_s, 1) * (1 + 0.1f * sinf(70 * frame->time_s)),
              v3(0, 0, 0), look->glow, 1);
    int lengths = mount->is_burning ? 2 + (int)(v3_distance(view->muzzle, mount->beam_end) / 8) : 0;
    for (int i = 0; i < lengths; i++) { // Each overlaps the next, so that the beam is even.
        Vec3 from = v3_lerp(view->muzzle, mount->beam_end, max_float((float)i - 0.5f, 0) / (float)lengths),
             to = v3_lerp(view->muzzle, mount->beam_end, min_float((float)i + 1.5f, (float)lengths) / (float)lengths);
        gleam(frame, from, look->shot_m * (1.2f + 0.2f * sinf(60 * frame->time_s - (float)i)), v3_sub(to, from),
              look->glow, 1);
    }
    if (view->flash_s == 0)
        return;
    gleam(frame, view->muzzle, 0.7f + look->shot_m, v3_scale(view->direction, 3), look->glow, 1);
    frame_add_sprite(frame,
                     (Sprite){view->muzzle, 1.3f + look->shot_m, .turn = frame->time_s * 90, 0xffffe8c0, SPRITE_STAR});
    frame_add_lamp(frame, view->muzzle, 14, look->glow, 2);
}

void troupe_draw_fire(SandboxStage *stage, Frame *frame) {
    const Fight *fight = &stage->sandbox->fight;
    const Troupe *troupe = stage->troupe;
    for (int i = 0; i < min_int(troupe->scorch_count, MAX_SCORCHES); i++)
        frame_add_sprite(frame, (Sprite){troupe->scorches[i].point, troupe->scorches[i].radius_m, .turn = (float)i,
                                         0xd0141210, SPRITE_DUST, true});
    for (int i = 0; i < fight->mech_count * HARDPOINTS; i++) {
        const Mech *mech = &fight->mechs[i / HARDPOINTS];
        if (mech->form != FORM_PILOT)
            draw_muzzle(&troupe->mechs[i / HARDPOINTS].mounts[i % HARDPOINTS], &mech->mounts[i % HARDPOINTS],
                        &arm_looks[mech->build.arms[i % HARDPOINTS]], frame);
    }
    for (const MechShot *shot = fight->shots; shot < fight->shots + fight->shot_count; shot++) {
        const ArmLook *look = &arm_looks[shot->arm];
        Vec3 at = v3_along(shot->position, shot->velocity, (stage->blend - 1) * TICK_S);
        gleam(frame, at, look->shot_m, v3_scale(shot->velocity, -min_float(0.03f, 0.4f * shot->age_s)), look->glow, 1);
        if (look->shot_m > 0.7f)
            frame_add_lamp(frame, at, 14, look->glow, 1.5f);
    }
}
