// What blasts, rounds, feet and falling buildings do to the town.
#include "sandbox/town/life.h"

#define BLAST_RADII 2.0f   ///< A blast kills out to this many times its hole's radius,
#define FRIGHT_RADII 14.0f ///< and frightens out to this many.
#define THROW_MPS 20.0f
#define PERSON_M 0.45f
#define CAR_M 1.5f
#define UPROOTING_M 2.0f ///< The least blast that fells a tree.
#define BURNING_S 15.0f
#define CRUSHING_MPS 2.5f
#define CRUSH_DAMAGE 120.0f

enum { CRUSH_TICKS = 4 };

typedef struct Hit {
    Vec3 from, to;
    float reach_m, damage;
    bool is_blast;
} Hit;

static void take_hit(Sandbox *sandbox, int thing, void *context) {
    const Hit *hit = context;
    Town *town = sandbox->town;
    Loose *body = town_body(town, thing);
    Vec3 middle = v3_above(body->position, 0.9f), nearest = nearest_on_line(hit->from, hit->to, middle);
    float gap_m = v3_distance(nearest, middle) - (thing < FIRST_PERSON ? CAR_M : hit->is_blast ? PERSON_M : 0.7f);
    if (gap_m > hit->reach_m)
        return;
    float share = hit->is_blast ? 1 - 0.7f * saturate(gap_m / hit->reach_m) : 0.2f;
    Vec3 velocity = v3_scale(
        v3_unit(v3_above(v3_level(hit->is_blast ? v3_toward(nearest, middle) : v3_toward(hit->from, hit->to)), 0.8f)),
        THROW_MPS * share * min_float(0.4f + hit->reach_m / 12, 1));
    if (thing < FIRST_PERSON) {
        car_hurt(sandbox, &town->cars[thing], hit->damage * (hit->is_blast ? share : 1));
        if (hit->is_blast && hit->reach_m > 4 && town->cars[thing].state >= CAR_BURNING)
            loose_throw(town, body, v3_scale(velocity, 0.7f));
    } else if (thing < FIRST_PIECE) {
        person_kill(sandbox, &town->people[thing - FIRST_PERSON], velocity, 1);
    } else {
        loose_throw(town, body, velocity);
    }
}

static void deal(Sandbox *sandbox, Hit hit) {
    town_visit(sandbox, v3_lerp(hit.from, hit.to, 0.5f), level_distance(hit.from, hit.to) / 2 + hit.reach_m + CAR_M,
               take_hit, &hit);
}

void town_take_round(Sandbox *sandbox, Vec3 from, Vec3 to, float damage) {
    deal(sandbox, (Hit){from, to, .damage = damage});
}

enum { GROVE_TREES = 8 };

typedef struct Grove {
    Vec3 centre;
    float reach_m;
    const FrayStructure *trees[GROVE_TREES];
    int count;
} Grove;

static void find_tree(void *context, const FrayStructure *structure) {
    Grove *grove = context;
    if (structure->standing == FRAY_FLIMSY && structure->tag == TREE_TAG && structure->height_m > 3 &&
        grove->count < GROVE_TREES &&
        v3_distance(nearest_on_line(structure->volumes->base, v3_above(structure->volumes->base, structure->height_m),
                                    grove->centre),
                    grove->centre) < grove->reach_m)
        grove->trees[grove->count++] = structure;
}

/// Each is cut above its stump, and set alight.
static void uproot(Sandbox *sandbox, Vec3 centre, float reach_m) {
    Town *town = sandbox->town;
    Grove grove = {centre, .reach_m = reach_m};
    Vec3 reach = {reach_m, reach_m, reach_m};
    fray_structures_visit(fray_scene_structures(sandbox->world.scene),
                          (FrayBox){v3_sub(centre, reach), v3_add(centre, reach)}, find_tree, &grove);
    for (int i = 0; i < grove.count; i++) {
        Vec3 foot = grove.trees[i]->volumes->base;
        sandbox->world.failed |= !fray_structures_cut(
            fray_scene_structures(sandbox->world.scene),
            (FrayBox){v3_add(foot, v3(-1, 0.6f, -1)), v3_add(foot, v3(1, 1.4f, 1))}, &sandbox->world.failure);
        town->burning[town->next_burning] = (BurningTree){grove.trees[i]->number, BURNING_S};
        town->next_burning = (town->next_burning + 1) % MAX_BURNING_TREES;
    }
}

void town_take_damage(Sandbox *sandbox, const FrayDamage *damage) {
    if (!sandbox->town)
        return;
    float reach_m = BLAST_RADII * damage->radius_m;
    deal(sandbox,
         (Hit){damage->from, damage->shape == FRAY_DAMAGE_BALL ? damage->from : damage->to, reach_m,
               damage->shape == FRAY_DAMAGE_RAY ? damage->strength : 2 * CAR_HP * min_float(damage->radius_m, 2),
               damage->shape != FRAY_DAMAGE_RAY});
    town_frighten(sandbox, damage->from, min_float(FRIGHT_RADII * damage->radius_m, 90));
    if (damage->radius_m < UPROOTING_M)
        return;
    uproot(sandbox, damage->from, reach_m);
    trains_take_blast(sandbox, damage->from, damage->radius_m);
}

static void crush(Sandbox *sandbox, int thing) {
    Town *town = sandbox->town;
    if (thing < FIRST_PERSON)
        car_flatten(sandbox, &town->cars[thing]);
    else if (thing < FIRST_PIECE)
        person_kill(sandbox, &town->people[thing - FIRST_PERSON], v3(0, 0, 0), 2);
    else
        town->furniture[thing - FIRST_PIECE].is_there = false;
}

static void tread_on(Sandbox *sandbox, int thing, void *foot) {
    if (fabsf(town_body(sandbox->town, thing)->position.y - ((const Vec3 *)foot)->y) < 2)
        crush(sandbox, thing);
}

void town_tread(Sandbox *sandbox, Vec3 point, float radius_m) {
    town_visit(sandbox, point, radius_m, tread_on, &point);
}

static void frighten(Sandbox *sandbox, int thing, void *threat) {
    if (thing >= FIRST_PERSON && thing < FIRST_PIECE)
        person_frighten(sandbox->town, &sandbox->town->people[thing - FIRST_PERSON], *(const Vec3 *)threat);
}

void town_frighten(Sandbox *sandbox, Vec3 point, float radius_m) {
    town_visit(sandbox, point, radius_m, frighten, &point);
}

/// Its rooms count as within it, since a floor of it would pass between two looks.
static bool part_comes_down_on(const FrayStructurePart *part, Vec3 point) {
    const FrayStructure *structure = part->structure;
    Vec3 at = v3_sub(v3_add(part->origin, pose_to_local(part->motion.pose, point)), structure->corner);
    FrayCell cell = {floor_int(at.x / structure->cell_m.x), floor_int(at.y / structure->cell_m.y),
                     floor_int(at.z / structure->cell_m.z)};
    if (cell.x < part->low.x || cell.y < part->low.y || cell.z < part->low.z || cell.x > part->high.x ||
        cell.y > part->high.y || cell.z > part->high.z)
        return false;
    uint8_t owner =
        structure->owners[((size_t)cell.y * (size_t)structure->size.z + (size_t)cell.z) * (size_t)structure->size.x +
                          (size_t)cell.x];
    return (owner == part->owner || owner == FRAY_CELL_ROOM) &&
           v3_length(motion_at(&part->motion, point)) > CRUSHING_MPS;
}

static void crush_under(Sandbox *sandbox, int thing, void *part) {
    Vec3 foot = town_body(sandbox->town, thing)->position;
    if (part_comes_down_on(part, v3_above(foot, 1.5f)) || part_comes_down_on(part, v3_above(foot, 0.7f)))
        crush(sandbox, thing);
}

static void suffer_parts(Sandbox *sandbox) {
    const FrayStructures *structures = fray_scene_structures(sandbox->world.scene);
    Fight *fight = &sandbox->fight;
    int number = 0;
    for (const FrayStructurePart *part = NULL; (part = fray_structures_next_part(structures, part));) {
        if (part->motion.resting || !is_its_turn(sandbox, number++, CRUSH_TICKS))
            continue;
        town_visit(sandbox, part->motion.pose.position, part->radius_m, crush_under, (void *)part);
        for (int id = 0; id < fight->mech_count; id++) {
            const Mech *mech = &fight->mechs[id];
            Vec3 top = v3_above(mech->walker.feet, mech_form(mech)->height_m + 0.5f);
            if (mech->form != FORM_FRAME && part->structure->standing != FRAY_FLIMSY && part_comes_down_on(part, top))
                target_hurt(sandbox, id, CRUSH_DAMAGE * min_float(part->mass_kg / 2e5f, 5), top, NOBODY);
        }
    }
}

void town_suffer(Sandbox *sandbox) {
    const Fight *fight = &sandbox->fight;
    suffer_parts(sandbox);
    for (const Mech *mech = fight->mechs; mech < fight->mechs + fight->mech_count; mech++) {
        if (mech->is_stowed || mech->form == FORM_PILOT || !mech->walker.grounded ||
            v3_distance(mech->walker.feet, mech->previous_feet) < 0.03f)
            continue;
        if (mech->form != FORM_CAR)
            town_tread(sandbox, mech->walker.feet, mech_form(mech)->radius_m + 1);
        if (is_its_turn(sandbox, mech - fight->mechs, 15))
            town_frighten(sandbox, mech->walker.feet, mech->form == FORM_FRAME ? 45 : 12);
    }
    for (int slot = 0; fight->swarm.count && slot < FIRST_RIFTLING; slot++) {
        const Hostile *hostile = &fight->swarm.hostiles[slot];
        if (!hostile_is_here(hostile) || hostile->hold.y > 1 || !is_its_turn(sandbox, slot, 10))
            continue;
        for (int leg = 0; leg < hostile_family(hostile)->legs; leg++)
            if (hostile->legs[leg].grips && hostile->legs[leg].foot.swing == 0)
                town_tread(sandbox, hostile->legs[leg].foot.position, hostile_def(hostile)->size);
        if (is_its_turn(sandbox, slot, 60))
            town_frighten(sandbox, hostile->hold, 45);
    }
}
