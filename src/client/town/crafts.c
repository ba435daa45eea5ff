// Drawing the pilot, the rides, the allies and the heavy lifter.
#include "client/sandbox/stage.h"

#include "sandbox/craft/craft.h"

#define HEAVY 1.5f
#define JET 0x58a8ff

static const Casting liveries[FORMS] = {
    [FORM_PILOT] = {.metal = 0x8890a0, 0xe08020, 0xa050e0ff},
    [FORM_KESTREL] = {.metal = 0x7c8894, 0xe08020, 0x8070c0ff},
    [FORM_HORNET] = {.metal = 0x4c5448, 0xf0c020, 0x8070c0ff},
    [FORM_BASTION] = {.metal = 0x948868, 0xe08020, 0x80fff0c0},
};
static const Casting ally_livery = {.metal = 0x5c7058, 0x48a0e0, 0x8070c0ff},
                     heavy_livery = {.metal = 0x50565e, 0xe8b020, 0xc070c0ff},
                     wreck_livery = {.metal = 0x2a2624, 0x402820, 0};

static bool is_running(const Mech *craft) {
    return craft->ap > 0 && (!craft->walker.grounded || craft->command.buttons || craft->orders.is_ally);
}

/// A flyer leans into its speed.
void crafts_advance(SandboxStage *stage, float seconds) {
    const Fight *fight = &stage->sandbox->fight;
    Townscape *townscape = stage->townscape;
    for (int i = 0; i < fight->mech_count; i++) {
        const Mech *craft = &fight->mechs[i];
        Vec3 velocity = craft->walker.velocity, lean = {0, 0, 0};
        float pace = craft->form == FORM_PILOT                 ? 0.3f + min_float(v3_length(velocity), 12) / 4.2f
                     : is_running(craft) || i == fight->player ? 3.7f
                                                               : 0;
        if (mech_form(craft)->flies && !craft->walker.grounded)
            lean = v3(clamp(-0.004f * v3_dot(velocity, v3_from_angles(craft->heading, 0)), -0.3f, 0.3f) +
                          (craft->orders.is_ally ? 0 : 0.5f * craft->command.pitch),
                      0,
                      clamp(-0.009f * v3_dot(velocity, v3_right_of(craft->heading)), -0.5f, 0.5f) +
                          (craft->ap > 0 ? 0 : 0.6f));
        townscape->strides[i] = fmodf(townscape->strides[i] + pace * seconds, 1);
        townscape->leans[i] = v3_lerp(lean, townscape->leans[i], expf(-4 * seconds));
    }
}

static FrayMatrix attitude(Vec3 position, float yaw, float pitch, float roll) {
    return facing(position, quat_mul(quat_about(v3(0, yaw, 0)),
                                     quat_mul(quat_about(v3(pitch, 0, 0)), quat_about(v3(0, 0, roll)))));
}

static void cast(SandboxStage *stage, Frame *frame, TownMould mould, Casting casting, FrayMatrix place) {
    casting.place = place;
    frame_cast(frame, &stage->townscape->moulds[mould], &casting, frame_passes(frame, place.origin, 17));
}

static void draw_jets(Frame *frame, const FrayMatrix *body, Vec3 nozzle, float radius_m) {
    for (int side = -1; side <= 1; side += 2)
        frame_add_sprite(frame, (Sprite){affine_point(body, v3(nozzle.x * (float)side, nozzle.y, nozzle.z)), radius_m,
                                         v3_scale(v3_unit(body->y),
                                                  -radius_m * (4.5f + 0.6f * sinf(63 * frame->time_s + (float)side))),
                                         .colour = with_alpha(JET, 0.9f), SPRITE_GLEAM});
}

static void draw_pilot(SandboxStage *stage, Frame *frame, const Mech *pilot, Casting casting) {
    int number = (int)(pilot - stage->sandbox->fight.mechs);
    Vec3 feet = troupe_feet(stage, pilot),
         wrist = v3_along(v3_above(feet, 1.25f), v3_right_of(pilot->command.yaw), 0.3f);
    FrayMatrix body = attitude(feet, pilot->command.yaw, 0, 0);
    if (pilot->hook != HOOK_STOWED) {
        frame_add_sprite(frame, (Sprite){pilot->hook_point, 0.06f, v3_sub(wrist, pilot->hook_point),
                                         .colour = 0xffffb060, SPRITE_BEAM});
        frame_add_sprite(frame, (Sprite){v3_along(pilot->hook_point, pilot->hook_normal, 0.2f), 0.35f,
                                         .colour = 0xffffb060, SPRITE_STAR});
    }
    if (number == stage->followed_mech && sandbox_stage_is_in_first_person(stage))
        return;
    person_pose(&casting,
                pilot->ap == 0                          ? FOLK_DEAD
                : !pilot->walker.grounded               ? FOLK_FLY
                : v3_length(pilot->walker.velocity) > 1 ? FOLK_CHARGE
                                                        : FOLK_GUARD,
                pilot->ap == 0 ? 1.6f * pilot->unhit_s : stage->townscape->strides[number]);
    cast(stage, frame, TOWN_PILOT, casting, body);
    if (pilot->is_jetting || pilot->is_dashing)
        draw_jets(frame, &body, v3(0.15f, 0.95f, -0.3f), 0.16f);
}

static void draw_hornet(SandboxStage *stage, Frame *frame, const Mech *hornet, Casting casting, FrayMatrix body) {
    float turn = TAU * stage->townscape->strides[hornet - stage->sandbox->fight.mechs];
    FrayQuat spin = quat_about(v3(0, 0, turn));
    cast(stage, frame, TOWN_HORNET, casting, body);
    cast(stage, frame, TOWN_ROTOR, casting,
         affine_mul(body, affine_of(v3(0, 3.95f, 0), quat_mul(quat_about(v3(PI / 2, 0, 0)), spin), v3(1, 1, 1))));
    cast(stage, frame, TOWN_ROTOR, casting,
         affine_mul(
             body, affine_of(v3(0.3f, 3.6f, -8.3f), quat_mul(quat_about(v3(0, PI / 2, 0)), spin), v3(0.5f, 0.19f, 1))));
    for (Hardpoint hardpoint = SHOULDER_RIGHT; hardpoint < HARDPOINTS; hardpoint++) {
        ArmId arm = (ArmId)hornet->build.arms[hardpoint];
        casting.accent = arm == ARM_MISSILES         ? 0xd83020
                         : arm == ARM_HEAVY_MISSILES ? 0xf08018
                         : arm == ARM_MICRO_MISSILES ? 0x40a0e0
                                                     : 0x303034;
        cast(stage, frame, TOWN_POD, casting,
             affine_mul(affine_mul(body, affine_move(v3(-mech_form(hornet)->muzzles[hardpoint].x, 1.2f, 0.3f))),
                        affine_grow(arm == ARM_HEAVY_MISSILES ? 1.25f : 1)));
    }
}

static void draw_craft(SandboxStage *stage, Frame *frame, const Mech *craft) {
    ptrdiff_t number = craft - stage->sandbox->fight.mechs;
    Vec3 feet = troupe_feet(stage, craft), lean = stage->townscape->leans[number];
    Casting casting = craft->ap == 0 && craft->form != FORM_PILOT ? wreck_livery
                      : craft->orders.is_ally                     ? ally_livery
                                                                  : liveries[craft->form];
    FrayMatrix body = attitude(feet, craft->heading, lean.x, lean.z);
    casting.flash = 0.5f * stage->troupe->mechs[number].flash;
    if (craft->form == FORM_PILOT) {
        draw_pilot(stage, frame, craft, casting);
    } else if (craft->form == FORM_CAR) {
        townscape_draw_car(stage->townscape, frame, body, craft->skin, craft->ap > 0 ? CAR_DRIVING : CAR_BURNT);
    } else if (craft->form == FORM_HORNET) {
        draw_hornet(stage, frame, craft, casting, body);
    } else if (craft->form == FORM_KESTREL) {
        cast(stage, frame, TOWN_KESTREL, casting, body);
        if (!craft->orders.is_ally)
            cast(stage, frame, TOWN_ROCKET_PODS, casting, body);
        if (is_running(craft))
            draw_jets(frame, &body, v3(5.9f, 2.6f, -0.5f), 1.1f);
    } else {
        cast(stage, frame, TOWN_HULL, casting, body);
        if (craft->ap == 0)
            return;
        cast(stage, frame, TOWN_TURRET, casting, attitude(feet, craft->command.yaw, 0, 0));
        cast(stage, frame, TOWN_GUNS, casting,
             attitude(v3_above(feet, 3.15f), craft->command.yaw, max_float(craft->command.pitch, -0.2f), 0));
    }
}

/// It banks about its clamps, so that the frame hangs plumb.
static void draw_heavy_lifter(SandboxStage *stage, Frame *frame) {
    const Insertion *insertion = &stage->sandbox->insertion;
    Cradle cradle = insertion_at(insertion, insertion->time_s + (stage->blend - 1) * TICK_S);
    FrayMatrix body = affine_mul(attitude(v3_above(cradle.feet, CRADLE_M - 2), cradle.yaw, cradle.pitch, cradle.roll),
                                 affine_grow(HEAVY));
    cast(stage, frame, TOWN_KESTREL, heavy_livery, body);
    cast(stage, frame, TOWN_FANS, heavy_livery, body);
    draw_jets(frame, &body, v3(5.9f, 2.6f, -0.5f), 1.8f);
}

void crafts_draw(SandboxStage *stage, Frame *frame) {
    const Fight *fight = &stage->sandbox->fight;
    for (const Mech *craft = fight->mechs; craft < fight->mechs + fight->mech_count; craft++)
        if (craft->form != FORM_FRAME && !craft->is_stowed)
            draw_craft(stage, frame, craft);
    if (stage->sandbox->insertion.stage != INSERTION_NONE)
        draw_heavy_lifter(stage, frame);
}
