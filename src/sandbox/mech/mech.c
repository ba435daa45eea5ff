// A frame's walking, boosting and armour.
#include "sandbox/craft/craft.h"

#include "base/box.h"
#include "base/text.h"

#define JUMP_M 8.0f
#define CLIMB_MPS 22.0f
#define JET_AFTER_S 0.25f
#define FULL_SPEED_S 0.25f
#define AIR_GRIP_MPS2 30.0f
#define REFILL_S 3.0f
#define COOLED_BOOST 40.0f
#define MENDS_AFTER_S 4.0f
#define MENDING_AP_S 25.0f
#define SINKING_S 1.2f
#define ASHORE_M 14.0f
#define PILOT_DRAIN 1.5f
#define VENOM_AP_S 7.0f
#define SLOWED 0.5f
#define STRUGGLE 3.0f     ///< A dash wears out a web or a grip this much faster.
#define PARTING_RATE 8.0f ///< The share of an overlap that goes each second,
#define PARTING_MPS 12.0f ///< up to this speed.
#define HARD_LANDING_MPS 15.0f
#define HARD_LANDING_M 10.0f

FrayWalker mech_walker(FormId form, Vec3 feet) {
    const FormDef *def = &form_defs[form];
    return (FrayWalker){feet,        .radius_m = def->radius_m, def->height_m,     def->step_m,
                        feet.y == 0, MECH_GRAVITY_MPS2,         form != FORM_PILOT};
}

Mech *mech_enlist(Sandbox *sandbox, const char *name, FormId form, Build build, Vec3 feet, FrayError *error) {
    Fight *fight = &sandbox->fight;
    Mech *mech = fight->mechs;
    while (mech < fight->mechs + fight->mech_count && *mech->name)
        mech++;
    if (!sandbox_check_newcomer(sandbox, name, feet, error) ||
        (mech == fight->mechs + MAX_MECHS &&
         !fray_fail(error, "there can be at most %d frames, rides and allies", MAX_MECHS)))
        return NULL;
    fight->mech_count += mech == fight->mechs + fight->mech_count;
    *mech = (Mech){.form = form, .walker = mech_walker(form, feet), feet, .boost = FULL_BOOST, .lock = NOBODY};
    mech->ap = mech_full_ap(mech);
    fray_text_copy(mech->name, sizeof mech->name, name);
    mech_rebuild(mech, build);
    return mech;
}

void mech_discharge(Mech *mech) {
    *mech = (Mech){.form = FORM_CAR, .walker = mech_walker(FORM_CAR, v3(0, 0, 0)), .lock = NOBODY, .is_stowed = true};
}

Mech *mech_spawn(Sandbox *sandbox, const char *name, Build build, Vec3 feet, FrayError *error) {
    int frames = 0;
    for (int i = 0; i < sandbox->fight.mech_count; i++)
        frames += sandbox->fight.mechs[i].form == FORM_FRAME;
    if (frames == MAX_FRAMES && !fray_fail(error, "there can be at most %d frames", MAX_FRAMES))
        return NULL;
    return mech_enlist(sandbox, name, FORM_FRAME, build, feet, error);
}

void mech_rebuild(Mech *mech, Build build) {
    float share = mech->ap / mech_full_ap(mech);
    for (Hardpoint hardpoint = 0; hardpoint < HARDPOINTS; hardpoint++)
        if (build.arms[hardpoint] != mech->build.arms[hardpoint])
            mech->mounts[hardpoint] = (Mount){.rounds = arm_defs[build.arms[hardpoint]].load};
    mech->build = build;
    mech->ap = share * mech_full_ap(mech);
}

/// Looking steeply down, a frame's slides forward and inward, to just ahead of the feet.
Vec3 mech_sight(const Mech *mech, Vec3 feet, float yaw, float pitch) {
    float steep = smoothstep(-35 * DEGREES, -85 * DEGREES, pitch);
    if (mech->form != FORM_FRAME)
        return v3_above(feet, mech_form(mech)->sight_m);
    return v3_along(v3_along(v3_above(feet, MECH_HEIGHT_M + 0.6f), v3_right_of(yaw), 7.2f * (1 - steep)),
                    v3_from_angles(yaw, 0), 7 * steep);
}

static void spend_boost(Sandbox *sandbox, Mech *mech) {
    unsigned buttons = mech->ap > 0 ? mech->command.buttons : 0;
    bool was_boosting = mech->is_dashing || mech->is_jetting;
    mech->is_dashing = !mech->is_overheated && buttons & (BUTTON_DASH | BUTTON_SPRINT);
    mech->is_jetting = !mech->is_overheated && buttons & BUTTON_JUMP &&
                       (mech->form == FORM_PILOT ? mech->is_jet_lit : mech->airborne_s > JET_AFTER_S);
    if (mech->is_dashing || mech->is_jetting)
        mech->boost -=
            FULL_BOOST / frame_defs[mech->build.frame].boost_s * TICK_S * (mech->form == FORM_PILOT ? PILOT_DRAIN : 1);
    else if (mech->walker.grounded && mech->ailing.stall_s == 0)
        mech->boost += FULL_BOOST / REFILL_S * TICK_S * (mech->ailing.slow_s > 0 ? SLOWED : 1);
    mech->boost = mech->boost < 0.01f ? 0 : mech->boost > FULL_BOOST - 0.01f ? FULL_BOOST : mech->boost;
    if (mech->boost == 0 && !mech->is_overheated)
        mech_emit(sandbox, mech, (Event){.kind = SANDBOX_OVERHEATED});
    if (!was_boosting && (mech->is_dashing || mech->is_jetting))
        mech_emit(sandbox, mech, (Event){.kind = SANDBOX_BOOSTED});
    mech->is_overheated = mech->boost == 0 || (mech->is_overheated && mech->boost < COOLED_BOOST - 0.01f);
}

static void steer(Sandbox *sandbox, Mech *mech) {
    const FrameDef *frame = &frame_defs[mech->build.frame];
    const Command *command = &mech->command;
    FrayWalker *walker = &mech->walker;
    Vec3 ahead = v3_from_angles(command->yaw, 0),
         wish = v3_limited(v3_along(v3_scale(ahead, command->forward), v3_right_of(command->yaw), command->right),
                           mech->ap > 0);
    if (mech->is_dashing)
        wish = v3_length(wish) > 0.1f ? v3_unit(wish) : ahead;
    float speed_mps = (mech->is_dashing ? frame->dash_kmh : frame->walk_kmh * (mech->is_jetting ? 1.6f : 1)) / 3.6f;
    float grip_mps2 = walker->grounded || mech->is_dashing
                          ? max_float(speed_mps, 0.5f * v3_length(v3_level(walker->velocity))) / FULL_SPEED_S
                          : AIR_GRIP_MPS2;
    speed_mps *= mech->ailing.pin_s > 0 ? 0 : mech->ailing.slow_s > 0 ? SLOWED : 1;
    walker->velocity =
        v3_add(walker->velocity, v3_limited(v3_sub(v3_along(mech->pull, wish, speed_mps), v3_level(walker->velocity)),
                                            grip_mps2 * TICK_S));
    if (mech->ailing.pin_s > 0) {
        walker->velocity = v3_limited(walker->velocity, HARD_LANDING_MPS / 2);
        walker->gravity_mps2 = MECH_GRAVITY_MPS2;
        return;
    }
    walker->gravity_mps2 =
        mech->is_jetting ? 0.001f : MECH_GRAVITY_MPS2 * (mech->is_dashing && walker->velocity.y < 0 ? 0.15f : 1);
    if (mech->is_jetting)
        walker->velocity.y = min_float(walker->velocity.y + 3 * MECH_GRAVITY_MPS2 * TICK_S, CLIMB_MPS);
    if (walker->grounded && mech->ap > 0 && command->buttons & ~mech->last_buttons & BUTTON_JUMP) {
        walker->velocity.y = sqrtf(2 * MECH_GRAVITY_MPS2 * JUMP_M);
        mech_emit(sandbox, mech, (Event){.kind = SANDBOX_MECH_JUMPED});
    }
}

typedef struct Trampling {
    Vec3 feet, found;
    float reach_m;
    bool has_found;
} Trampling;

static void find_flimsy(void *context, const FrayStructure *structure) {
    Trampling *trampling = context;
    Vec3 foot = structure->volumes->base;
    if (structure->standing != FRAY_FLIMSY || structure->height_m < 2 ||
        v3_distance(v3_level(foot), v3_level(trampling->feet)) > trampling->reach_m)
        return;
    trampling->found = v3_above(foot, 1);
    trampling->has_found = true;
}

static void trample(Sandbox *sandbox, const Mech *mech) {
    Trampling trampling = {mech->walker.feet, .reach_m = mech->walker.radius_m + (mech->form == FORM_FRAME ? 1 : 0.3f)};
    Vec3 reach = {trampling.reach_m, 2, trampling.reach_m};
    fray_structures_visit(fray_scene_structures(sandbox->world.scene),
                          (FrayBox){v3_sub(trampling.feet, reach), v3_add(trampling.feet, reach)}, find_flimsy,
                          &trampling);
    if (trampling.has_found)
        world_damage(&sandbox->world, &(FrayDamage){.from = trampling.found, .radius_m = 1.2f, 80, .crushes = true});
}

/// CITY-WAY-4.
static void keep_ashore(Sandbox *sandbox, Mech *mech) {
    FrayWalker *walker = &mech->walker;
    FrayBox land = sandbox_land(sandbox);
    float roam_m = FRAY_SCENE_MAX_M - 60;
    walker->feet =
        v3(clamp(walker->feet.x, -roam_m, roam_m), min_float(walker->feet.y, 900),
           clamp(walker->feet.z, sandbox->map == SANDBOX_CITY ? -(CITY_HALF + 1) * PITCH_Z_M : -roam_m, roam_m));
    if (mech->sunk_s == 0 && (walker->feet.y > 0 || (is_within(walker->feet.x, land.low.x, land.high.x) &&
                                                     is_within(walker->feet.z, land.low.z, land.high.z))))
        return;
    if (mech->sunk_s == 0)
        mech_emit(sandbox, mech, (Event){.kind = SANDBOX_SPLASHED});
    mech->sunk_s += TICK_S;
    walker->velocity = v3(0, 0, 0);
    if (mech->sunk_s < SINKING_S)
        return;
    if (mech->orders.is_ally) {
        mech_discharge(mech);
        return;
    }
    mech->sunk_s = 0;
    mech->previous_feet = walker->feet = v3(clamp(walker->feet.x, land.low.x + ASHORE_M, land.high.x - ASHORE_M), 6,
                                            min_float(walker->feet.z, land.high.z - ASHORE_M));
    walker->grounded = false;
}

/// MECH-21. A pilot is small enough to pass between a frame's legs.
static void keep_apart(const Fight *fight, Mech *mech) {
    FrayWalker *walker = &mech->walker;
    for (const Mech *other = fight->mechs; mech->form != FORM_PILOT && other < fight->mechs + fight->mech_count;
         other++) {
        const FrayWalker *near = &other->walker;
        Vec3 offset = v3_sub(walker->feet, near->feet);
        float overlap_m = walker->radius_m + near->radius_m - v3_length(v3_level(offset));
        if (overlap_m <= 0 || other == mech || other->is_stowed || other->form == FORM_PILOT ||
            !is_within(offset.y, -walker->height_m, near->height_m - walker->step_m))
            continue;
        Vec3 away = v3_unit(v3_add(v3_level(offset), v3(mech < other ? -1e-3f : 1e-3f, 0, 0)));
        float lacking_mps = min_float(PARTING_RATE * overlap_m, PARTING_MPS) - v3_dot(walker->velocity, away);
        walker->velocity = v3_along(walker->velocity, away, max_float(lacking_mps, 0));
    }
}

static void move(Sandbox *sandbox, Mech *mech) {
    World *world = &sandbox->world;
    FrayWalker *walker = &mech->walker;
    if (mech->form <= FORM_PILOT)
        spend_boost(sandbox, mech);
    (mech->form == FORM_FRAME ? steer : mech->form == FORM_PILOT ? on_foot_steer : ride_steer)(sandbox, mech);
    keep_apart(&sandbox->fight, mech);
    mech->pull = v3(0, 0, 0);
    float fall_mps = -walker->velocity.y;
    world->failed |= !fray_dynamics_walk(world->dynamics, walker, TICK_S, &world->failure);
    mech->airborne_s = walker->grounded ? 0 : mech->airborne_s + TICK_S;
    if (walker->grounded && fall_mps > 5)
        mech_emit(sandbox, mech,
                  (Event){mech->form == FORM_PILOT ? SANDBOX_LANDED : SANDBOX_MECH_LANDED, .amount = fall_mps});
    craft_meet_town(sandbox, mech);
    if (walker->grounded && walker->tramples && fall_mps > HARD_LANDING_MPS)
        riftlings_squash(sandbox, walker->feet, HARD_LANDING_M, (int)(mech - sandbox->fight.mechs));
    if (walker->tramples && v3_distance(walker->feet, mech->previous_feet) > 0.01f)
        trample(sandbox, mech);
}

static void wear_off(float *left_s, float seconds) {
    *left_s = *left_s > 1.5f * seconds ? *left_s - seconds : 0;
}

/// Venom is no hit, and so raises no alarm, until it kills.
static void ail(Sandbox *sandbox, Mech *mech) {
    Ailment *ailing = &mech->ailing;
    float struggle_s = TICK_S * (mech->is_dashing ? STRUGGLE : 1);
    if (ailing->venom_s > 0 && mech->ap > VENOM_AP_S * TICK_S) {
        mech->ap -= VENOM_AP_S * TICK_S;
        mech->unhit_s = 0;
    } else if (ailing->venom_s > 0) {
        target_hurt(sandbox, (int)(mech - sandbox->fight.mechs), mech->ap, mech->walker.feet, NOBODY);
    }
    wear_off(&ailing->venom_s, TICK_S);
    wear_off(&ailing->stall_s, TICK_S);
    wear_off(&ailing->slow_s, struggle_s);
    wear_off(&ailing->pin_s, struggle_s);
}

void mech_tick(Sandbox *sandbox, Mech *mech) {
    mech->previous_feet = mech->walker.feet;
    if (mech->is_stowed || (mech == sandbox->fight.mechs && insertion_holds_frame(&sandbox->insertion)))
        return;
    bool is_steered_for = mech->orders.is_ally && mech->orders.stage != ALLY_DRIVING && mech->ap > 0;
    if (mech->sunk_s == 0 && !is_steered_for)
        move(sandbox, mech);
    if (!is_steered_for)
        keep_ashore(sandbox, mech);
    mech->unhit_s += TICK_S;
    ail(sandbox, mech);
    if (mech->ap > 0 && !mech->orders.is_ally && mech->unhit_s > MENDS_AFTER_S + TICK_S / 2)
        mech->ap =
            min_float(mech->ap + MENDING_AP_S * TICK_S * min_float(mech_full_ap(mech) / 400, 1), mech_full_ap(mech));
    if (!mech->orders.is_ally && (!sandbox->town || mech->form == FORM_FRAME || mech == sandbox_player(sandbox)))
        mech_choose_targets(sandbox, mech);
    mech_use_arms(sandbox, mech);
    mech->last_buttons = mech->command.buttons;
}
