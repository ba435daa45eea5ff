// Triggers, loads and aim, for each hardpoint.
#include "sandbox/sandbox.h"

#include "base/pose.h"

#define CHARGE_S 1.0f
#define BEAM_M 700.0f
#define BEAM_BITE_M 1.5f ///< How far each pulse digs.
#define LONGEST_SWEEP_M 12.0f

/// A ride's twin guns take turns.
Vec3 mech_muzzle(const Mech *mech, Hardpoint hardpoint) {
    Vec3 muzzle = mech->form == FORM_FRAME ? hardpoint_defs[hardpoint].muzzle : mech_form(mech)->muzzles[hardpoint];
    muzzle.x *= mech->form > FORM_PILOT && hardpoint <= HAND_LEFT && mech->mounts[hardpoint].rounds % 2 ? -1 : 1;
    return v3_add(
        mech->walker.feet,
        quat_rotate(quat_about(v3(0, mech_form(mech)->flies ? mech->heading : mech->command.yaw, 0)), muzzle));
}

Vec3 mech_mark(const Fight *fight, const Mech *mech, Hardpoint hardpoint) {
    const ArmDef *arm = &arm_defs[mech->build.arms[hardpoint]];
    Target target;
    if (!target_get(fight, mech->lock, &target))
        return mech->aim_point;
    Vec3 mark = target.middle;
    for (int round = 0; round < 3 && arm->speed_mps > 0; round++)
        mark =
            v3_along(target.middle, target.velocity, v3_distance(mech_muzzle(mech, hardpoint), mark) / arm->speed_mps);
    return mark;
}

/// The flatter of the two arcs that get there; or the longest, if neither does.
static Vec3 lob(Vec3 offset, float speed_mps) {
    float across = max_float(v3_length(v3_level(offset)), 0.1f), square = speed_mps * speed_mps;
    float root = square * square - MECH_GRAVITY_MPS2 * (MECH_GRAVITY_MPS2 * across * across + 2 * offset.y * square);
    return v3_from_angles(v3_yaw(offset), atan2f(square - sqrtf(max_float(root, 0)), MECH_GRAVITY_MPS2 * across));
}

static int missile_target(Mech *mech, bool is_single) {
    if (mech->lock != NOBODY && (is_single || mech->missile_lock_count == 0))
        return mech->lock;
    return mech->missile_lock_count ? mech->missile_locks[mech->missiles_fired++ % mech->missile_lock_count] : NOBODY;
}

static void launch(Sandbox *sandbox, Mech *mech, Hardpoint hardpoint, bool is_single) {
    ArmId id = (ArmId)mech->build.arms[hardpoint];
    const ArmDef *arm = &arm_defs[id];
    FrayRandom *random = &sandbox->world.random;
    Vec3 muzzle = mech_muzzle(mech, hardpoint), mark = mech_mark(&sandbox->fight, mech, hardpoint);
    Vec3 direction = arm->firing == FIRING_ARCS || arm->firing == FIRING_STICKS
                         ? lob(v3_sub(mark, muzzle), arm->speed_mps)
                         : v3_toward(muzzle, mark);
    bool homes = arm->firing == FIRING_HOMES && !arm->is_unguided;
    if (homes && hardpoint >= LEG_RIGHT && mech->form == FORM_FRAME)
        direction = v3_from_angles(mech->command.yaw + (hardpoint == LEG_RIGHT ? -0.9f : 0.9f), 72 * DEGREES);
    for (int i = 0; i < arm->pellets; i++) {
        Vec3 heading = fray_random_in_cone(random, direction,
                                           arm->cone_deg * DEGREES * (homes && hardpoint >= LEG_RIGHT ? 0.5f : 1));
        Vec3 goal = v3_along(mark, fray_random_direction(random), is_single ? 0 : 0.55f * arm->hole_m);
        shot_launch(sandbox, (MechShot){muzzle, v3_scale(heading, homes ? MISSILE_LAUNCH_MPS : arm->speed_mps), id,
                                        (int)(mech - sandbox->fight.mechs),
                                        homes ? missile_target(mech, is_single) : NOBODY, .goal = goal});
    }
    mech_emit(sandbox, mech,
              (Event){SANDBOX_ARM_FIRED, (int)id, .position = muzzle, direction, .count = (int)hardpoint});
}

/// It also cuts along the way that it has swept since the last pulse.
static void burn(Sandbox *sandbox, Mech *mech, Hardpoint hardpoint) {
    Mount *mount = &mech->mounts[hardpoint];
    const ArmDef *arm = &arm_defs[ARM_BEAM];
    Vec3 muzzle = mech_muzzle(mech, hardpoint),
         direction = v3_toward(muzzle, mech_mark(&sandbox->fight, mech, hardpoint));
    int own = (int)(mech - sandbox->fight.mechs);
    Strike strike;
    bool hits = shot_trace(sandbox, muzzle, direction, BEAM_M, own, &strike);
    Vec3 swept = v3_along(muzzle, v3_toward(muzzle, mount->beam_end), v3_distance(muzzle, strike.point));
    if (strike.is_on_matter)
        shot_carve(sandbox,
                   mount->is_burning && v3_distance(swept, strike.point) < LONGEST_SWEEP_M ? swept : strike.point,
                   v3_along(strike.point, direction, BEAM_BITE_M), arm->hole_m);
    if (strike.target != NOBODY)
        targets_take_blow(sandbox, &(Blow){strike, muzzle, own, .direct = arm->damage});
    if (hits)
        world_emit(&sandbox->world, (Event){SANDBOX_SHOT_STRUCK, ARM_BEAM, own, strike.target, strike.point,
                                            .direction = strike.normal});
    mech_emit(sandbox, mech,
              (Event){SANDBOX_ARM_FIRED, ARM_BEAM, .position = muzzle, direction, .count = (int)hardpoint});
    mount->beam_end = strike.point;
    mount->is_burning = true;
}

static bool is_pulled(const Mech *mech, Hardpoint hardpoint) {
    unsigned button = hardpoint == HAND_RIGHT                                        ? BUTTON_FIRE
                      : hardpoint == HAND_LEFT                                       ? BUTTON_ALT
                      : mech->form == FORM_PILOT                                     ? BUTTON_MISSILE | BUTTON_SALVO
                      : arm_defs[mech->build.arms[hardpoint]].firing == FIRING_HOMES ? 0
                                                                                     : BUTTON_CANNON;
    return mech->ap > 0 && mech->sunk_s == 0 && mech->command.buttons & button;
}

static void begin_reload(Sandbox *sandbox, Mech *mech, Hardpoint hardpoint) {
    mech->mounts[hardpoint] = (Mount){.reload_s = arm_defs[mech->build.arms[hardpoint]].reload_s};
    mech_emit(sandbox, mech, (Event){SANDBOX_RELOADING, mech->build.arms[hardpoint], .count = (int)hardpoint});
}

static void use(Sandbox *sandbox, Mech *mech, Hardpoint hardpoint, bool is_single) {
    Mount *mount = &mech->mounts[hardpoint];
    const ArmDef *arm = &arm_defs[mech->build.arms[hardpoint]];
    bool is_held = is_pulled(mech, hardpoint) && mount->reload_s == 0;
    if (mount->reload_s > 0 && (mount->reload_s -= TICK_S) < TICK_S / 2)
        *mount = (Mount){.rounds = arm->load};
    float charge_s = arm->firing == FIRING_BEAM ? CHARGE_S : arm->spin_up_s;
    if (charge_s > 0 && is_held && mount->charge_s == 0)
        mech_emit(sandbox, mech, (Event){SANDBOX_CHARGING, mech->build.arms[hardpoint], .count = (int)hardpoint});
    mount->charge_s = charge_s > 0 && is_held ? mount->charge_s + TICK_S : 0;
    mount->owed = arm->is_barrage && is_held ? mount->rounds : mount->owed;
    mount->is_burning &= is_held;
    mount->wait_s = max_float(mount->wait_s - TICK_S, mount->wait_s > 1e-4f ? -TICK_S : 0);
    if (mount->rounds == 0 || mount->wait_s > 1e-4f ||
        !(charge_s > 0 ? mount->charge_s > charge_s + TICK_S / 2 : is_held || mount->owed > 0))
        return;
    if (arm->firing == FIRING_BEAM)
        burn(sandbox, mech, hardpoint);
    else
        launch(sandbox, mech, hardpoint, is_single);
    mount->wait_s += 1 / arm->per_s;
    mount->owed -= mount->owed > 0;
    if (--mount->rounds == 0)
        begin_reload(sandbox, mech, hardpoint);
}

void mech_use_arms(Sandbox *sandbox, Mech *mech) {
    unsigned pressed = mech->ap > 0 ? mech->command.buttons & ~mech->last_buttons : 0;
    bool wants_one = pressed & BUTTON_MISSILE;
    mech->is_shielding = mech->build.arms[HAND_LEFT] == ARM_SHIELD && is_pulled(mech, HAND_LEFT);
    for (Hardpoint hardpoint = 0; hardpoint < HARDPOINTS; hardpoint++) {
        Mount *mount = &mech->mounts[hardpoint];
        const ArmDef *arm = &arm_defs[mech->build.arms[hardpoint]];
        bool is_single = wants_one && arm->firing == FIRING_HOMES && mount->rounds > 0 && mount->owed == 0 &&
                         mount->wait_s <= TICK_S;
        wants_one &= !is_single;
        mount->owed = arm->firing == FIRING_HOMES && pressed & BUTTON_SALVO ? mount->rounds : mount->owed + is_single;
        if (pressed & BUTTON_RELOAD && mount->rounds < arm->load && mount->reload_s == 0)
            begin_reload(sandbox, mech, hardpoint);
        use(sandbox, mech, hardpoint, is_single);
    }
}
