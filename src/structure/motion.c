// Moving the parts that are free: impulses at their contacts, and rest. Parts never push hard out of one another, so a
// tangle of hollow wreckage cannot explode.
#include "structure/structures.h"

#include <string.h>

#define FRICTION 0.7f
#define FASTEST_MPS 70.0f
#define STILL_MPS 0.35f
#define STILL_S 0.5f
#define LONGEST_LIFE_S 30.0f
#define CRUSH_PAUSE_S 0.09f
#define SUNK_M 25.0f

enum { ITERATIONS = 6, CRUSHES_AT_ONCE = 10 };

typedef struct Yield {
    float per_kg;
    FrayMatrix turning; ///< The inverse of its inertia, in the world.
} Yield;

static Yield yield_of(const Part *part) {
    FrayMatrix turn = affine_of(v3(0, 0, 0), part->info.motion.pose.rotation, v3(1, 1, 1));
    return (Yield){1 / part->info.mass_kg, affine_mul(affine_mul(turn, affine_mul(affine_grow(1 / part->info.mass_kg),
                                                                                  affine_inverse(part->inertia))),
                                                      affine_rigid_inverse(&turn))};
}

typedef struct Solver {
    FrayStructures *all;
    Yield *yields; ///< By slot.
} Solver;

static float softness(const Solver *solver, const Part *part, Vec3 point, Vec3 direction) {
    if (!part)
        return 0;
    const Yield *yield = &solver->yields[part - solver->all->parts];
    Vec3 lever = v3_cross(v3_sub(point, part->info.motion.pose.position), direction);
    return yield->per_kg + v3_dot(lever, affine_direction(&yield->turning, lever));
}

static void push(const Solver *solver, Part *part, Vec3 point, Vec3 impulse) {
    if (!part)
        return;
    const Yield *yield = &solver->yields[part - solver->all->parts];
    FrayMotion *motion = &part->info.motion;
    motion->velocity = v3_along(motion->velocity, impulse, yield->per_kg);
    motion->spin = v3_add(motion->spin,
                          affine_direction(&yield->turning, v3_cross(v3_sub(point, motion->pose.position), impulse)));
}

static void prepare(const Solver *solver, Contact *contact) {
    contact->tangents[0] = v3_around(contact->normal, 0);
    contact->tangents[1] = v3_cross(contact->normal, contact->tangents[0]);
    for (int i = 0; i < 3; i++) {
        Vec3 way = i ? contact->tangents[i - 1] : contact->normal;
        contact->masses[i] = 1 / (softness(solver, contact->part, contact->point, way) +
                                  softness(solver, contact->other, contact->point, way));
    }
}

static void resolve(const Solver *solver, Contact *contact) {
    float parting_mps = contact->structure ? min_float(0.3f * max_float(contact->depth_m - 0.4f, 0), 0.2f)
                                           : min_float(3 * max_float(contact->depth_m - 0.1f, 0), 0.3f);
    Vec3 velocity = v3_sub(motion_at(&contact->part->info.motion, contact->point),
                           contact->other ? motion_at(&contact->other->info.motion, contact->point) : v3(0, 0, 0));
    Vec3 impulse = {0, 0, 0};
    for (int i = 0; i < 3; i++) {
        Vec3 way = i ? contact->tangents[i - 1] : contact->normal;
        float most = i ? FRICTION * contact->impulses[0] : contact->most, before = contact->impulses[i];
        float wanted = ((i ? 0 : parting_mps) - v3_dot(velocity, way)) * contact->masses[i] * (i ? 0.6f : 1);
        contact->impulses[i] = clamp(before + wanted, i ? -most : 0, most);
        impulse = v3_along(impulse, way, contact->impulses[i] - before);
    }
    push(solver, contact->part, contact->point, impulse);
    push(solver, contact->other, contact->point, v3_scale(impulse, -1));
}

/// It may rest only on what is itself at rest, so that no two can hold each other up.
static bool note_supports(FrayStructures *all, Part *part, const Contact *contacts, size_t count) {
    int found = 0;
    bool is_held = false;
    memset(part->supports, 0, sizeof part->supports);
    for (size_t i = 0; i < count; i++) {
        const Contact *contact = &contacts[i];
        const Part *other = contact->structure ? part_of(all, contact->structure, contact->owner) : NULL;
        if (other && !other->info.motion.resting)
            continue;
        is_held = true;
        if (!contact->structure)
            continue;
        Support support = {contact->structure->info.number,
                           other ? other->stamp : (uint32_t)contact->structure->standing_cells, contact->owner};
        bool is_known = false;
        for (const Support *known = part->supports; known < part->supports + found; known++)
            is_known |= known->structure == support.structure && known->owner == support.owner;
        if (!is_known && found < SUPPORTS)
            part->supports[found++] = support;
    }
    return is_held;
}

static bool has_lost_support(const FrayStructures *all, const Part *part) {
    for (const Support *support = part->supports; support < part->supports + SUPPORTS && support->owner; support++) {
        const Structure *structure = all->all.items[support->structure];
        const Part *other = part_of(all, structure, support->owner);
        if (structure->phase == GONE ||
            (support->owner == FRAY_CELL_STANDING ? (uint32_t)structure->standing_cells != support->stamp
                                                  : !other || other->stamp != support->stamp))
            return true;
    }
    return false;
}

/// The longer it has been moving, the more is let pass as jitter.
static void advance(FrayStructures *all, Part *part, const Contact *contacts, size_t count, float seconds) {
    FrayMotion *motion = &part->info.motion;
    float drag = expf(-(count ? 0.25f + 0.3f * max_float(part->age_s - 6, 0) : 0.02f) * seconds);
    motion->velocity = v3_limited(v3_scale(motion->velocity, drag), FASTEST_MPS);
    motion->spin = v3_limited(v3_scale(motion->spin, drag), min_float(FASTEST_MPS / part->info.radius_m, 8));
    motion->pose.position = v3_along(motion->pose.position, motion->velocity, seconds);
    motion->pose.rotation = quat_unit(quat_mul(quat_about(v3_scale(motion->spin, seconds)), motion->pose.rotation));
    bool is_slow =
        v3_length(motion->velocity) + v3_length(motion->spin) * part->info.radius_m < STILL_MPS * (1 + part->age_s / 3);
    part->still_s = is_slow ? part->still_s + seconds : 0;
    if (part->still_s > STILL_S && !part->is_stale && note_supports(all, part, contacts, count))
        *motion = (FrayMotion){motion->pose, .resting = true};
    bool may_crush = part->calm_s > CRUSH_PAUSE_S && !motion->resting, has_met_ground = false;
    int crushes = 0;
    for (size_t i = 0; may_crush && i < count && crushes < CRUSHES_AT_ONCE; i++) {
        const Contact *contact = &contacts[(i + (size_t)all->step) % count];
        if (contact->impulses[0] < 0.99f * contact->most || contact->closing_mps < 0.3f ||
            (has_met_ground && !contact->structure))
            continue;
        has_met_ground |= !contact->structure;
        fray_contact_crush(all, contact);
        crushes++;
    }
}

static void move_free(FrayStructures *all, float seconds) {
    Solver solver = {all, calloc((size_t)all->part_end, sizeof(Yield))};
    if (!structures_got(all, solver.yields))
        return;
    FOR_EACH_PART (part, all)
        if (!part->info.motion.resting && part->fall == FALL_FREE) {
            solver.yields[part - all->parts] = yield_of(part);
            part->info.motion.velocity.y -= GRAVITY * seconds;
            fray_part_touch(all, part);
        }
    FOR_EACH (Contact, contact, all->contacts)
        prepare(&solver, contact);
    for (int round = 0; round < ITERATIONS; round++)
        FOR_EACH (Contact, contact, all->contacts)
            resolve(&solver, contact);
    size_t first = 0;
    FOR_EACH_PART (part, all) {
        size_t end = first;
        while (end < all->contacts.count && all->contacts.items[end].part == part)
            end++;
        if (!part->info.motion.resting && part->fall == FALL_FREE)
            advance(all, part, end > first ? all->contacts.items + first : NULL, end - first, seconds);
        first = end;
    }
    all->contacts.count = 0;
    free(solver.yields);
}

/// The smallest goes, and of two alike the older.
static void crumble_least(FrayStructures *all, bool is_resting) {
    Part *least = NULL;
    FOR_EACH_PART (part, all)
        if (part->info.motion.resting == is_resting &&
            (!least || part->info.mass_kg / (10 + part->age_s) < least->info.mass_kg / (10 + least->age_s)))
            least = part;
    if (least)
        fray_part_crumble(all, least, FRAY_SHOCK_CRUMB);
}

void fray_parts_move(FrayStructures *all, float seconds) {
    int moving = 0, count = 0;
    FOR_EACH_PART (part, all) {
        Vec3 at = part->info.motion.pose.position;
        if (part->info.motion.resting && has_lost_support(all, part))
            fray_part_wake(all, part);
        part->age_s += part->info.motion.resting ? 0 : seconds;
        part->calm_s += seconds;
        if (part->fall == FALL_HINGED)
            fray_part_swing(all, part, seconds);
        else if (part->fall == FALL_PANCAKE)
            fray_part_drop(all, part, seconds);
        else if (at.y < -SUNK_M || max_float(fabsf(at.x), fabsf(at.z)) > STRUCTURES_M ||
                 (!part->info.motion.resting && part->age_s > LONGEST_LIFE_S))
            fray_part_crumble(all, part, at.y < -SUNK_M ? FRAY_SHOCK_SUNK : FRAY_SHOCK_CRUMB);
        if (part->structure && !part->info.motion.resting)
            fray_part_file(all, part);
    }
    FOR_EACH_PART (part, all) {
        moving += !part->info.motion.resting;
        count++;
    }
    for (; moving > FRAY_MOVING_PARTS; moving--, count--)
        crumble_least(all, false);
    for (; count > FRAY_MAX_PARTS - FRAY_MOVING_PARTS / 2; count--) // So that there is room for what next comes loose.
        crumble_least(all, true);
    if (moving == 0)
        return;
    move_free(all, seconds);
    fray_parts_refile(all);
}
