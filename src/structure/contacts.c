// What a part's probes touch, and what gives way there (STR-8, STR-11). A contact can bear only so much: the weight of
// a column of the part, of a height that stands for the strength of what is met. Past that, it crushes.
#include "structure/structures.h"

#define CARVING_MPS 5.0f
#define HEAVY_M 20.0f ///< A longer part crushes by its weight alone.
#define STRUCTURE_BEARS_M 40.0f
#define GROUND_BEARS_M 75.0f
#define STIFFENS_MPS2 150.0f ///< Wreckage packs as it is crushed, so that something is left of even the fastest.
#define LIGHTEST_KG_M3 150.0f
#define SOLIDS_BELOW_M 14.0f
#define SPARE_M 0.05f ///< For rounding.
#define STEP_S (1 / 60.0f)

enum { MOST_NEAR = 64, MOST_CONTACTS = 40, DEEPEST_CELLS = 3, BLOCK = 4 };
_Static_assert(MOST_PROBES % BLOCK == 0, "probes are tried in whole blocks");

typedef struct Near {
    Structure *structure;
    Part *part;
} Near;

typedef struct Touching {
    FrayStructures *all;
    Part *part;
    FrayBox box;
    Near near[MOST_NEAR];
    int count;
    float xs[MOST_PROBES], ys[MOST_PROBES], zs[MOST_PROBES]; ///< Its probes, in the world.
    uint32_t within[2][MOST_PROBES]; ///< For each, a bit for every near part whose box it is in.
} Touching;

static bool is_inside_box(const Part *part, Vec3 point) {
    FrayCell cell = cell_under(built_to_grid(part->structure, part_to_built(part, point)));
    return cell_equal(cell, cell_min(cell_max(cell, part->info.low), part->info.high));
}

/// A shaft that is narrower than the gaps between a fast part's probes is crushed where it passes through the part.
static void cut_through(const Touching *touching, Structure *structure) {
    const Part *part = touching->part;
    const FrayVolume *shaft = structure->info.volumes;
    float width_m = max_float(shaft->size.x, shaft->size.z);
    if (width_m > 2 * part->spacing_m || part_length_m(part) < 2 * HEAVY_M || touching->all->step % 6)
        return;
    for (int i = 0; (float)i * width_m / 2 < min_float(structure->info.height_m, touching->box.high.y); i++) {
        Vec3 point = v3(shaft->base.x, (float)i * width_m / 2, shaft->base.z);
        if (is_inside_box(part, point) && v3_length(motion_at(&part->info.motion, point)) > CARVING_MPS)
            fray_structure_bite(touching->all, structure, (Bite){point, point, 0.45f * width_m, 100},
                                FRAY_SHOCK_CRUSHED);
    }
}

/// What is too thin for probes to find is crushed if its top comes within the part's box.
static void note_standing(void *context, const FrayStructure *info) {
    Touching *touching = context;
    Structure *structure = touching->all->all.items[info->number];
    Vec3 top = v3(info->volumes->base.x, info->height_m * 0.7f, info->volumes->base.z);
    bool is_slight =
        (info->standing == FRAY_FLIMSY || info->standing == FRAY_STAND_IN) && touching->part->info.mass_kg > 50000;
    bool is_crushed = is_slight && info->height_m > 1.5f && is_inside_box(touching->part, top);
    if (is_crushed && info->standing == FRAY_STAND_IN)
        structures_got(touching->all, fray_list_push(&touching->all->trampled, (Bite){top, v3_level(top), 4, 100}));
    else if (is_crushed && (structure->phase == ASLEEP || structure->phase == AWAKE))
        fray_structure_bite(touching->all, structure, (Bite){top, v3_level(top), 1.5f, 100}, FRAY_SHOCK_CRUSHED);
    if (!is_slight && structure != touching->part->structure)
        cut_through(touching, structure);
    if (!is_slight && info->height_m > touching->box.low.y && touching->count < MOST_NEAR)
        touching->near[touching->count++] = (Near){structure, NULL};
}

/// Of the ways out of a cell, the nearest; and of those, the one that leads back to where the probe came from.
static void find_way_out(const Near *near, FrayCell cell, Vec3 at, Vec3 back, Contact *contact) {
    float best = -INFINITY;
    for (int side = 0; side < 6; side++) {
        Vec3 way = v3_scale(v3_axis(side % 3), side < 3 ? 1 : -1);
        FrayCell next = cell, step = cell_under(way);
        int depth = 0;
        while (depth < DEEPEST_CELLS &&
               owner_at(near->structure, next = cell_add(next, step)) == part_owner(near->part))
            depth++;
        float score = 2.5f * v3_dot(way, back) - (float)depth;
        if (score <= best)
            continue;
        best = score;
        contact->normal = part_turn(near->part, way);
        contact->depth_m =
            ((float)depth + 0.5f - v3_dot(way, v3_sub(at, v3_add(cell_as_vector(cell), v3(0.5f, 0.5f, 0.5f))))) *
            near->structure->info.cell_m.y;
    }
}

static bool is_in_reach(const Part *part, Vec3 point) {
    Vec3 gap = v3_sub(point, part->info.motion.pose.position);
    return v3_dot(gap, gap) <= part->info.radius_m * part->info.radius_m;
}

static bool touches(const Near *near, Contact *contact) {
    Structure *structure = near->structure;
    const FrayMotion *own = &contact->part->info.motion;
    if (structure->phase != AWAKE) {
        for (int i = 0; i < structure->info.volume_count; i++)
            if (boxes_meet(structure->boxes[i], (FrayBox){contact->point, contact->point}) &&
                (contact->depth_m =
                     -fray_volume_distance(&structure->info.volumes[i], contact->point, &contact->normal)) > 0)
                return true;
        return false;
    }
    Vec3 at = built_to_grid(structure, part_to_built(near->part, contact->point));
    if (owner_at(structure, cell_under(at)) != part_owner(near->part))
        return false;
    Vec3 velocity = v3_sub(motion_at(own, contact->point),
                           near->part ? motion_at(&near->part->info.motion, contact->point) : v3(0, 0, 0));
    Vec3 back = v3_unit(
        v3_above(v3_along(v3_toward(contact->point, own->pose.position), v3_limited(velocity, 4), -0.5f), 0.7f));
    find_way_out(near, cell_under(at), at, part_unturn(near->part, back), contact);
    return true;
}

static void add_contact(Touching *touching, Contact contact, const Part *other) {
    const Part *part = contact.part;
    Vec3 size = part_size_m(part);
    Vec3 velocity = v3_sub(motion_at(&part->info.motion, contact.point),
                           other ? motion_at(&other->info.motion, contact.point) : v3(0, 0, 0));
    float density = max_float(part->info.mass_kg / (size.x * size.y * size.z), LIGHTEST_KG_M3);
    bool is_firm = !contact.structure || contact.structure->info.standing >= FRAY_UNBREAKABLE;
    contact.closing_mps = -v3_dot(velocity, contact.normal);
    contact.most = (contact.closing_mps > CARVING_MPS || part_length_m(part) > HEAVY_M) &&
                           part->structure->info.standing != FRAY_FLIMSY
                       ? density * GRAVITY *
                             (is_firm ? GROUND_BEARS_M * (1 + contact.closing_mps * contact.closing_mps / STIFFENS_MPS2)
                                      : STRUCTURE_BEARS_M) *
                             part->spacing_m * part->spacing_m * STEP_S
                       : INFINITY;
    structures_got(touching->all, fray_list_push(&touching->all->contacts, contact));
}

/// `candidates` has a bit for each of the near that it may touch.
static void probe(Touching *touching, Vec3 point, uint64_t candidates) {
    Part *part = touching->part;
    FrayBox land = touching->all->land;
    float depth_m = part->structure->info.cell_m.y / 2 - point.y;
    if (depth_m > -0.02f && is_within(point.x, land.low.x, land.high.x) &&
        is_within(point.z, land.low.z, land.high.z) && depth_m < part->spacing_m + 2) {
        add_contact(touching, (Contact){part, .point = point, {0, 1, 0}, .depth_m = depth_m}, NULL);
        return;
    }
    for (; candidates; candidates &= candidates - 1) {
        const Near *near = &touching->near[__builtin_ctzll(candidates)];
        if (near->part && !is_in_reach(near->part, point))
            continue;
        Contact contact = {part, .structure = near->structure, (uint8_t)part_owner(near->part), point};
        if (!touches(near, &contact))
            continue;
        bool yields = near->part && !near->part->info.motion.resting && near->part->fall == FALL_FREE;
        contact.other = yields ? near->part : NULL;
        if (!yields ||
            near->part->info.mass_kg * 20 > part->info.mass_kg) // What is far lighter must get out of the way.
            add_contact(touching, contact, near->part);
        return;
    }
}

/// Of too many contacts some are kept, and each of those stands for several.
static void thin_out(FrayStructures *all, size_t first) {
    size_t count = all->contacts.count - first;
    for (size_t i = 0; count > MOST_CONTACTS && i < MOST_CONTACTS; i++) {
        all->contacts.items[first + i] = all->contacts.items[first + i * count / MOST_CONTACTS];
        all->contacts.items[first + i].most *= (float)count / MOST_CONTACTS;
        all->contacts.count = first + MOST_CONTACTS;
    }
}

/// Marks the probes that are in the box of another part's cells. Compilers turn each block into vector code.
static void note_part(Touching *touching, Part *other) {
    FrayMatrix turn = affine_of(v3(0, 0, 0), other->info.motion.pose.rotation, v3(1, 1, 1));
    Vec3 half = v3_scale(part_size_m(other), 0.5f);
    Vec3 middle = part_to_world(other, v3_add(grid_to_built(other->structure, cell_as_vector(other->info.low)), half));
    uint32_t bit = 1u << touching->count % 32, *within = touching->within[touching->count / 32];
    half = v3_add(half, v3(SPARE_M, SPARE_M, SPARE_M));
    for (int first = 0, count = touching->part->probe_count; first < count; first += BLOCK) {
        uint32_t bits[BLOCK];
        for (int i = 0; i < BLOCK; i++) {
            Vec3 gap = v3_sub(v3(touching->xs[first + i], touching->ys[first + i], touching->zs[first + i]), middle);
            Vec3 off = {fabsf(v3_dot(gap, turn.x)), fabsf(v3_dot(gap, turn.y)), fabsf(v3_dot(gap, turn.z))};
            bits[i] = bit & -(uint32_t)((off.x <= half.x) & (off.y <= half.y) & (off.z <= half.z));
        }
        for (int i = 0; i < BLOCK; i++)
            within[first + i] |= bits[i];
    }
    touching->near[touching->count++] = (Near){other->structure, other};
}

static void note_parts(Touching *touching) {
    Nearby nearby = fray_parts_near(touching->all, touching->box);
    for (Part *other; touching->count < MOST_NEAR && (other = fray_nearby_next(&nearby));)
        if (other != touching->part &&
            boxes_meet(touching->box, box_round(other->info.motion.pose.position, other->info.radius_m)))
            note_part(touching, other);
}

void fray_part_touch(FrayStructures *all, Part *part) {
    const FrayPose *pose = &part->info.motion.pose;
    FrayMatrix place = affine_of(pose->position, pose->rotation, v3(1, 1, 1));
    Touching touching = {all, part, .box = EMPTY_BOX};
    size_t first = all->contacts.count;
    Vec3 lowest = {0, INFINITY, 0};
    for (int i = 0; i < part->probe_count; i++) {
        Vec3 point = affine_point(&place, part->probes[i]);
        touching.xs[i] = point.x;
        touching.ys[i] = point.y;
        touching.zs[i] = point.z;
        box_add(&touching.box, point);
        lowest = point.y < lowest.y ? point : lowest;
    }
    if (part->probe_count == 0)
        return;
    fray_structures_visit(all, touching.box, note_standing, &touching);
    uint64_t standing = touching.count ? UINT64_MAX >> (MOST_NEAR - touching.count) : 0;
    note_parts(&touching);
    for (int i = 0; i < part->probe_count; i++)
        probe(&touching, v3(touching.xs[i], touching.ys[i], touching.zs[i]),
              standing | touching.within[0][i] | (uint64_t)touching.within[1][i] << 32);
    thin_out(all, first);
    if (is_within(lowest.y, 1, SOLIDS_BELOW_M) && part->info.mass_kg > 50000 &&
        v3_length(part->info.motion.velocity) > CARVING_MPS && (all->step + (part - all->parts)) % 8 == 0)
        structures_got(all, fray_list_push(&all->trampled, (Bite){lowest, lowest, min_float(part->spacing_m, 4), 100}));
}

/// From about 7 m/s for the largest to 28 m/s for the small.
static float splitting_mps(const Part *part) {
    return lerp(28, 7, smoothstep(6, 34, part_length_m(part)));
}

void fray_contact_crush(FrayStructures *all, const Contact *contact) {
    Part *part = contact->part, *other = contact->structure ? part_of(all, contact->structure, contact->owner) : NULL;
    float energy_j = part->info.mass_kg * contact->closing_mps * contact->closing_mps / 2;
    float radius_m = clamp(part_length_m(part) > HEAVY_M ? INFINITY : cbrtf(energy_j / 1e6f), 1,
                           min_float(0.75f * part->spacing_m, 9));
    Bite bite = {contact->point, contact->point, radius_m, 100};
    if (part->calm_s > 0 && part->fall == FALL_FREE && contact->closing_mps > splitting_mps(part) &&
        part_length_m(part) > 5)
        fray_crack(all, part, contact->point);
    part->calm_s = 0;
    if (!contact->structure) {
        size_t cells = fray_clear(all, part->structure, part, part_box(part->structure, part), v3(0, 0, 0), V3_UP);
        if (cells > 0 || contact->closing_mps > CARVING_MPS)
            fray_structures_shock(all, (FrayShock){FRAY_SHOCK_CRUSHED, part->info.structure, contact->point,
                                                   motion_at(&part->info.motion, contact->point), part->spacing_m,
                                                   (float)cells * cell_m3(part->structure)});
        return;
    }
    if (other)
        fray_carve(all, contact->structure, other, bite, FRAY_SHOCK_CRUSHED);
    else if (contact->owner == FRAY_CELL_STANDING)
        fray_structure_bite(all, contact->structure, bite, FRAY_SHOCK_CRUSHED);
    bite.radius_m *= 0.6f;
    fray_carve(all, part->structure, part, bite, FRAY_SHOCK_CRUSHED);
}
