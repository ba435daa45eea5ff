// Each spring is solved implicitly, as an impulse, so even the stiffest is stable at any step.
#include "fray/body/ragdoll.h"

#include "base/affine.h"

#define LARGEST_TURN 0.1f     ///< How far an axis may move in a step.
#define LONGEST_TRAVEL_M 0.2f ///< And a bone.
#define LONGEST_STEP_S 0.009f
#define FASTEST_SPIN 23.0f
#define FASTEST_MENDING_MPS 3.0f ///< An error is closed no faster, so that mending it throws nothing.
#define JOINT_RATE 50.0f         ///< The share of an error closed in a second.
#define SNAG_M 0.45f
#define FRICTION 0.4f
#define SPIN_DRAG 0.6f
#define SQUASH 0.8f ///< Of its least radius: as near as an origin comes to an obstacle.

enum { MOST_HALVINGS = 6, PASSES = 2, TUGGED_PASSES = 12 };

typedef struct Contact {
    FrayTouch touch;
    Vec3 lever;
    float least_mps, mass; ///< Away from the surface.
    float sliding_mass;
    float pressed; ///< The impulse so far.
    Vec3 gripped;
    float closing_mps;
} Contact;

/// A bone as the solver has it, in the world's axes.
typedef struct Solid {
    FrayMatrix frame;
    Vec3 velocity, turning;
    float lightness, nimbleness; ///< One over its mass, and over its inertia.
    Vec3 along;                  ///< From its joint, at rest.
    FrayMatrix wanted;           ///< By the animation, against its parent.

    Vec3 lever, parent_lever, mending;
    FrayMatrix joint_mass;
    Vec3 ligament_axis;
    float ligament_rate;
    float reach_m;
    Contact contacts[FRAY_MAX_TOUCHES];
    int contact_count;
} Solid;

typedef struct Solver {
    const FrayRagdollDef *def;
    const FrayRagdollStep *step;
    Solid solids[FRAY_RAGDOLL_MAX_BONES];
    float seconds; ///< Of the step in hand.
    FrayRagdollReport report;
} Solver;

/// The pull of springs from the tips of one set of axes to those of another.
static Vec3 twist_toward(const FrayMatrix *frame, Vec3 x, Vec3 y, Vec3 z) {
    return v3_scale(v3_add(v3_add(v3_cross(frame->x, x), v3_cross(frame->y, y)), v3_cross(frame->z, z)), 0.5f);
}

static Vec3 speed_at(const Solid *solid, Vec3 lever) {
    return v3_add(solid->velocity, v3_cross(solid->turning, lever));
}

static void strike(Solid *solid, Vec3 lever, Vec3 impulse) {
    solid->velocity = v3_along(solid->velocity, impulse, solid->lightness);
    solid->turning = v3_along(solid->turning, v3_cross(lever, impulse), solid->nimbleness);
}

/// Changes how fast a bone turns against its parent.
static void wring(Solid *solid, Solid *parent, Vec3 change) {
    float share = solid->nimbleness / (solid->nimbleness + parent->nimbleness);
    solid->turning = v3_along(solid->turning, change, share);
    parent->turning = v3_along(parent->turning, change, share - 1);
}

/// What a critically damped spring adds to a speed in one step.
static Vec3 spring(Vec3 error, Vec3 speed, float hz, float seconds) {
    float rate = TAU * hz, stiffness = rate * rate * seconds, damping = (2 * rate + stiffness) * seconds;
    return v3_scale(v3_along(v3_scale(error, stiffness), speed, -damping), 1 / (1 + damping));
}

/// The impulse that each unit of speed between the two sides of a joint needs.
static FrayMatrix joint_mass(const Solid *solid, Vec3 a, const Solid *parent, Vec3 b) {
    Vec3 ia = v3_scale(a, solid->nimbleness), ib = v3_scale(b, parent->nimbleness);
    float sum = solid->lightness + parent->lightness + v3_dot(a, ia) + v3_dot(b, ib);
    Vec3 x = v3_along(v3_along(v3(sum, 0, 0), ia, -a.x), ib, -b.x);
    Vec3 y = v3_along(v3_along(v3(0, sum, 0), ia, -a.y), ib, -b.y);
    Vec3 z = v3_along(v3_along(v3(0, 0, sum), ia, -a.z), ib, -b.z);
    float scale = 1 / v3_dot(x, v3_cross(y, z));
    return (FrayMatrix){v3_scale(v3_cross(y, z), scale), v3_scale(v3_cross(z, x), scale),
                        .z = v3_scale(v3_cross(x, y), scale)};
}

static void prepare_joint(Solver *solver, int index) {
    const FrayRagBoneDef *def = &solver->def->bones[index];
    Solid *solid = &solver->solids[index], *parent = &solver->solids[def->parent];
    solid->lever = affine_direction(&solid->frame, v3_sub(def->joint, def->centre));
    solid->parent_lever = affine_direction(&parent->frame, v3_sub(def->joint, solver->def->bones[def->parent].centre));
    Vec3 gap = v3_sub(v3_add(parent->frame.origin, solid->parent_lever), v3_add(solid->frame.origin, solid->lever));
    if (v3_dot(gap, gap) > SNAG_M * SNAG_M) {
        solid->frame.origin = parent->frame.origin;
        solid->velocity = parent->velocity;
        gap = v3_sub(solid->parent_lever, solid->lever);
    }
    solid->mending = v3_limited(v3_scale(gap, JOINT_RATE), FASTEST_MENDING_MPS);
    solid->joint_mass = joint_mass(solid, solid->lever, parent, solid->parent_lever);

    Vec3 along = affine_direction(&solid->frame, solid->along), middle = affine_direction(&parent->frame, def->middle);
    float beyond = v3_distance(along, middle) - def->slack;
    solid->ligament_axis = v3_unit(v3_cross(along, middle));
    solid->ligament_rate = beyond > 0 ? beyond * JOINT_RATE / 3 : beyond / solver->seconds;

    Vec3 error = twist_toward(&solid->frame, affine_direction(&parent->frame, solid->wanted.x),
                              affine_direction(&parent->frame, solid->wanted.y),
                              affine_direction(&parent->frame, solid->wanted.z));
    wring(solid, parent,
          spring(error, v3_sub(solid->turning, parent->turning), def->tone_hz * solver->step->tone, solver->seconds));
}

static void solve_joint(const FrayRagBoneDef *def, Solid *solid, Solid *parent) {
    Vec3 turning = v3_sub(solid->turning, parent->turning);
    Vec3 change =
        v3_scale(solid->ligament_axis, max_float(solid->ligament_rate - v3_dot(turning, solid->ligament_axis), 0));
    if (def->is_hinge) {
        Vec3 pin = parent->frame.x, held = v3_sub(v3_scale(v3_cross(solid->frame.x, pin), JOINT_RATE / 3), turning);
        change = v3_along(held, pin, v3_dot(v3_sub(change, held), pin));
    }
    wring(solid, parent, change);
    Vec3 parting = v3_sub(speed_at(solid, solid->lever), speed_at(parent, solid->parent_lever));
    Vec3 impulse = affine_direction(&solid->joint_mass, v3_sub(solid->mending, parting));
    strike(solid, solid->lever, impulse);
    strike(parent, solid->parent_lever, v3_scale(impulse, -1));
}

static void prepare_contacts(Solver *solver, int index, Vec3 whole_velocity) {
    const FrayRagBoneDef *def = &solver->def->bones[index];
    const FrayRagdollStep *step = solver->step;
    Solid *solid = &solver->solids[index];
    FrayTouch touches[FRAY_MAX_TOUCHES];
    Vec3 radii = def->radii;
    float travel_m = 0.03f + v3_length(solid->velocity) * solver->seconds;
    solid->reach_m = min_float(max_float(max_float(radii.x, radii.y), radii.z) + travel_m, FRAY_MAX_FEEL_M);
    int count = step->feel ? step->feel(step->context, solid->frame.origin, solid->reach_m, touches) : 0;
    if (count < 0 && def->parent >= 0) {
        solid->frame.origin = solver->solids[def->parent].frame.origin;
        count = step->feel(step->context, solid->frame.origin, solid->reach_m, touches);
    }
    solid->contact_count = clamp_int(count, 0, FRAY_MAX_TOUCHES);
    for (int i = 0; i < solid->contact_count; i++) {
        Vec3 normal = touches[i].normal, own = affine_seen(&solid->frame, normal);
        Vec3 bulge = v3(own.x * radii.x * radii.x, own.y * radii.y * radii.y, own.z * radii.z * radii.z);
        float depth_m = sqrtf(v3_dot(bulge, own)), gap_m = touches[i].distance_m - depth_m;
        Vec3 lever = affine_direction(&solid->frame, v3_scale(bulge, -1 / depth_m)), arm = v3_cross(lever, normal);
        solid->contacts[i] =
            (Contact){touches[i],
                      lever,
                      .least_mps = gap_m > 0 ? -gap_m / solver->seconds
                                             : min_float(-gap_m * JOINT_RATE / 3, FASTEST_MENDING_MPS / 3),
                      .mass = 1 / (solid->lightness + solid->nimbleness * v3_dot(arm, arm)),
                      .sliding_mass = 1 / (solid->lightness + solid->nimbleness * v3_dot(lever, lever)),
                      .closing_mps = -max_float(v3_dot(solid->velocity, normal), v3_dot(whole_velocity, normal))};
    }
}

static void solve_contact(Solid *solid, Contact *contact) {
    Vec3 normal = contact->touch.normal, speed = speed_at(solid, contact->lever);
    float away_mps = v3_dot(speed, normal);
    float pressed = max_float(contact->pressed + (contact->least_mps - away_mps) * contact->mass, 0);
    if (pressed + contact->pressed == 0)
        return;
    Vec3 gripped = v3_limited(v3_along(contact->gripped, v3_along(speed, normal, -away_mps), -contact->sliding_mass),
                              FRICTION * pressed);
    strike(solid, contact->lever, v3_along(v3_sub(gripped, contact->gripped), normal, pressed - contact->pressed));
    contact->pressed = pressed;
    contact->gripped = gripped;
}

/// Whatever the springs have done, a move never crosses a plane.
static Vec3 guarded(const Solid *solid, const FrayRagBoneDef *def, Vec3 move) {
    const Contact *end = solid->contacts + solid->contact_count;
    float nearest_m = SQUASH * min_float(min_float(def->radii.x, def->radii.y), def->radii.z);
    for (const Contact *contact = solid->contacts; contact < end; contact++) {
        float room_m = max_float(contact->touch.distance_m - nearest_m, 0) + v3_dot(move, contact->touch.normal);
        move = v3_along(move, contact->touch.normal, max_float(-room_m, 0));
    }
    for (const Contact *contact = solid->contacts; contact < end; contact++)
        if (-v3_dot(move, contact->touch.normal) > max_float(contact->touch.distance_m - nearest_m / 2, 1e-6f))
            return v3(0, 0, 0);
    return v3_limited(move, solid->reach_m - nearest_m / 2);
}

static Vec3 spin_of(const Solid *solid) {
    Vec3 own = affine_seen(&solid->frame, solid->turning);
    return v3(own.z, -own.y, own.x);
}

/// Turning is taken as straight motion of the axes.
static void move(Solver *solver, int index) {
    Solid *solid = &solver->solids[index];
    const FrayMatrix *frame = &solid->frame;
    Vec3 travel = v3_scale(solid->velocity, solver->seconds);
    if (solid->lightness > 0) {
        solid->turning = v3_limited(solid->turning, FASTEST_SPIN);
        travel = guarded(solid, &solver->def->bones[index], travel);
    }
    Vec3 turn = v3_scale(spin_of(solid), solver->seconds), origin = v3_add(frame->origin, travel);
    solid->frame =
        affine_axes(affine_direction(frame, v3(1, turn.x, turn.y)), affine_direction(frame, v3(-turn.x, 1, turn.z)));
    solid->frame.origin = origin;
    for (const Contact *contact = solid->contacts; contact < solid->contacts + solid->contact_count; contact++)
        if (contact->pressed > 0) {
            solver->report.is_supported |= contact->touch.normal.y > 0.5f;
            solver->report.impact_mps[index] = max_float(solver->report.impact_mps[index], contact->closing_mps);
        }
}

static void lead(Solver *solver) {
    const FrayRagBoneDef *def = solver->def->bones;
    const FrayMatrix *wanted = &solver->step->animation[def->bone];
    Solid *root = solver->solids;
    Vec3 gap = v3_limited(v3_sub(affine_point(wanted, def->centre), root->frame.origin), SNAG_M);
    Vec3 push = spring(gap, root->velocity, solver->step->lead_hz, solver->seconds);
    Vec3 twist = spring(twist_toward(&root->frame, wanted->x, wanted->y, wanted->z), root->turning,
                        solver->step->lead_hz, solver->seconds);
    for (Solid *solid = root; solid < root + solver->def->count;
         solid++) { // All together, so that no joint is strained.
        solid->velocity =
            v3_add(solid->velocity, v3_add(push, v3_cross(twist, v3_sub(solid->frame.origin, root->frame.origin))));
        solid->turning = v3_add(solid->turning, twist);
    }
}

/// `pulled` is its impulse so far in this step.
static void solve_tug(Solver *solver, const FrayTug *tug, Vec3 *pulled) {
    static const Solid hand;
    if (tug->bone < 0 || tug->bone >= solver->def->count || solver->solids[tug->bone].lightness == 0)
        return;
    Solid *solid = &solver->solids[tug->bone];
    Vec3 lever = affine_direction(&solid->frame, v3_sub(tug->point, solver->def->bones[tug->bone].centre));
    Vec3 wanted = v3_limited(v3_scale(v3_sub(tug->target, v3_add(solid->frame.origin, lever)), JOINT_RATE / 2),
                             FASTEST_MENDING_MPS);
    FrayMatrix mass = joint_mass(solid, lever, &hand, lever);
    Vec3 total = v3_limited(v3_add(*pulled, affine_direction(&mass, v3_sub(wanted, speed_at(solid, lever)))),
                            tug->most_newtons * solver->seconds);
    strike(solid, lever, v3_sub(total, *pulled));
    *pulled = total;
}

static void take_step(Solver *solver) {
    const FrayRagBoneDef *defs = solver->def->bones;
    Solid *solids = solver->solids;
    int count = solver->def->count;
    Vec3 momentum = {0, 0, 0};
    float mass_kg = 1e-9f;
    for (int i = 0; i < count; i++) {
        momentum = v3_along(momentum, solids[i].velocity, defs[i].mass_kg);
        mass_kg += defs[i].mass_kg;
    }
    for (int i = 0; i < count; i++) {
        Solid *solid = &solids[i];
        if (solid->lightness == 0)
            continue;
        if (defs[i].parent >= 0)
            prepare_joint(solver, i);
        prepare_contacts(solver, i, v3_scale(momentum, 1 / mass_kg));
        solid->velocity = v3_scale(v3_above(solid->velocity, -solver->step->gravity_mps2 * solver->seconds),
                                   1 / (1 + solver->step->drag * solver->seconds));
        solid->turning = v3_scale(solid->turning, 1 / (1 + SPIN_DRAG * solver->seconds));
    }
    if (solver->step->lead_hz > 0)
        lead(solver);
    Vec3 pulled[FRAY_MAX_TUGS] = {0};
    int tugs = clamp_int(solver->step->tug_count, 0, FRAY_MAX_TUGS);
    for (int pass = 0; pass < (tugs ? TUGGED_PASSES : PASSES); pass++) {
        for (int i = 0; i < tugs; i++)
            solve_tug(solver, &solver->step->tugs[i], &pulled[i]);
        for (int i = 0; i < count; i++)
            if (defs[i].parent >= 0 && solids[i].lightness > 0)
                solve_joint(&defs[i], &solids[i], &solids[defs[i].parent]);
        for (Solid *solid = solids; solid < solids + count; solid++)
            for (int i = 0; i < solid->contact_count; i++)
                solve_contact(solid, &solid->contacts[i]);
    }
    for (int i = 0; i < count; i++)
        move(solver, i);
}

static float longest_step_s(const Solver *solver) {
    float spin = 1e-9f, speed = 1e-9f;
    for (const Solid *solid = solver->solids; solid < solver->solids + solver->def->count; solid++) {
        spin = max_float(spin, v3_dot(solid->turning, solid->turning));
        speed = max_float(speed, v3_dot(solid->velocity, solid->velocity));
    }
    return min_float(min_float(LARGEST_TURN / sqrtf(spin), LONGEST_TRAVEL_M / sqrtf(speed)), LONGEST_STEP_S);
}

static void load(Solver *solver, int index, const FrayRagBone *bone) {
    const FrayRagBoneDef *def = &solver->def->bones[index];
    const FrayMatrix *animation = solver->step->animation, *wanted = &animation[def->bone];
    Solid *solid = &solver->solids[index];
    solid->frame = affine_axes(bone->x, bone->y);
    solid->frame.origin = bone->origin;
    solid->contact_count = 0;
    solid->lightness = solid->nimbleness = 0;
    if (def->mass_kg <= 0) {
        solid->velocity = v3_scale(v3_sub(affine_point(wanted, def->centre), bone->origin), 1 / solver->step->seconds);
        solid->turning =
            v3_scale(twist_toward(&solid->frame, wanted->x, wanted->y, wanted->z), 1 / solver->step->seconds);
        return;
    }
    solid->velocity = bone->velocity;
    solid->turning = affine_direction(&solid->frame, v3(bone->spin.z, -bone->spin.y, bone->spin.x));
    solid->lightness = 1 / def->mass_kg;
    // The same about every axis, and more than is true, which keeps thin limbs from whirling.
    solid->nimbleness = solid->lightness / (0.5f * v3_dot(def->radii, def->radii));
    solid->along = v3_toward(def->joint, def->centre);
    if (def->parent < 0)
        return;
    const FrayMatrix *parent = &animation[solver->def->bones[def->parent].bone];
    solid->wanted = (FrayMatrix){affine_seen(parent, wanted->x), affine_seen(parent, wanted->y),
                                 .z = affine_seen(parent, wanted->z)};
}

static FrayRagBone bone_at(const FrayRagBoneDef *def, const FrayMatrix *matrices, Vec3 velocity) {
    const FrayMatrix *matrix = &matrices[def->bone];
    return (FrayRagBone){affine_point(matrix, def->centre), matrix->x, matrix->y, .velocity = velocity};
}

FrayRagdollReport fray_ragdoll_step(FrayRagdoll *ragdoll, const FrayRagdollDef *def, const FrayRagdollStep *step) {
    enum { PARTS = 1 << MOST_HALVINGS };
    if (!(step->seconds > 1e-6f))
        return (FrayRagdollReport){0};
    Solver solver;
    solver.def = def;
    solver.step = step;
    solver.report = (FrayRagdollReport){0};
    for (int i = 0; i < def->count; i++)
        load(&solver, i, &ragdoll->bones[i]);
    // Each half of a halved step is judged afresh. The lowest bit of `done` is the span that recursion would be at.
    for (int done = 0, span; done < PARTS; done += span, solver.report.steps++) {
        float longest_s = longest_step_s(&solver);
        for (span = done ? done & -done : PARTS; span > 1 && step->seconds * (float)span / PARTS > longest_s;)
            span /= 2;
        solver.seconds = step->seconds * (float)span / PARTS;
        take_step(&solver);
    }
    for (int i = 0; i < def->count; i++) {
        const Solid *solid = &solver.solids[i];
        ragdoll->bones[i] = solid->lightness > 0 ? (FrayRagBone){solid->frame.origin, solid->frame.x, solid->frame.y,
                                                                 solid->velocity, spin_of(solid)}
                                                 : bone_at(&def->bones[i], step->animation, solid->velocity);
    }
    return solver.report;
}

void fray_ragdoll_start(FrayRagdoll *ragdoll, const FrayRagdollDef *def, const FrayMatrix *matrices,
                        FrayVec3 velocity) {
    for (int i = 0; i < def->count; i++)
        ragdoll->bones[i] = bone_at(&def->bones[i], matrices, velocity);
}

void fray_ragdoll_push(FrayRagdoll *ragdoll, const FrayRagdollDef *def, FrayVec3 velocity) {
    for (FrayRagBone *bone = ragdoll->bones; bone < ragdoll->bones + def->count; bone++)
        bone->velocity = v3_add(bone->velocity, velocity);
}

void fray_ragdoll_shift(FrayRagdoll *ragdoll, const FrayRagdollDef *def, FrayVec3 offset) {
    for (FrayRagBone *bone = ragdoll->bones; bone < ragdoll->bones + def->count; bone++)
        bone->origin = v3_add(bone->origin, offset);
}

FrayVec3 fray_ragdoll_velocity(const FrayRagdoll *ragdoll, const FrayRagdollDef *def) {
    Vec3 momentum = {0, 0, 0};
    float mass_kg = 1e-9f;
    for (int i = 0; i < def->count; i++) {
        momentum = v3_along(momentum, ragdoll->bones[i].velocity, def->bones[i].mass_kg);
        mass_kg += def->bones[i].mass_kg;
    }
    return v3_scale(momentum, 1 / mass_kg);
}

FrayMatrix fray_ragdoll_matrix(const FrayRagdoll *ragdoll, const FrayRagdollDef *def, int index) {
    const FrayRagBone *bone = &ragdoll->bones[index];
    FrayMatrix matrix = affine_axes(bone->x, bone->y);
    matrix.origin = v3_sub(bone->origin, affine_direction(&matrix, def->bones[index].centre));
    return matrix;
}
