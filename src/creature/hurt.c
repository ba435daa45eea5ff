// Picking, wounding and severing. A change is first planned as a fate for each cell, and made once nothing can fail.
#include "creature/creature.h"

#include <string.h>

/// A smaller part is not worth keeping.
enum { LEAST_PIECE = 8 };

/// Steps from cell to cell through a bone's box, in the flesh's own cells.
static bool march(const Flesh *flesh, int bone, Vec3 origin, Vec3 direction, float *distance) {
    CellBox box = flesh->boxes[bone];
    const float from[3] = {origin.x, origin.y, origin.z}, way[3] = {direction.x, direction.y, direction.z};
    const int low[3] = {box.low.x, box.low.y, box.low.z}, high[3] = {box.high.x, box.high.y, box.high.z};
    float inverse[3], at = 0, end = *distance;
    for (int axis = 0; axis < 3; axis++) {
        inverse[axis] = 1 / (fabsf(way[axis]) > 1e-9f ? way[axis] : 1e-9f);
        float a = ((float)low[axis] - from[axis]) * inverse[axis],
              b = ((float)high[axis] + 1 - from[axis]) * inverse[axis];
        at = max_float(at, min_float(a, b));
        end = min_float(end, max_float(a, b));
    }
    if (!(at < end))
        return false;
    int cell[3];
    for (int axis = 0; axis < 3; axis++)
        cell[axis] = floor_int(clamp(from[axis] + way[axis] * at, (float)low[axis], (float)high[axis]));
    while (at < end) {
        FrayTissue tissue = flesh->cells[flesh_index(flesh, (FrayCell){cell[0], cell[1], cell[2]})];
        if (tissue.shade && tissue.bone == bone) {
            *distance = at;
            return true;
        }
        int first = 0;
        float leaves[3];
        for (int axis = 0; axis < 3; axis++) {
            leaves[axis] = ((float)(cell[axis] + (inverse[axis] > 0)) - from[axis]) * inverse[axis];
            first = leaves[axis] < leaves[first] ? axis : first;
        }
        at = max_float(at, leaves[first]);
        cell[first] += inverse[first] > 0 ? 1 : -1;
        if (cell[first] < low[first] || cell[first] > high[first])
            break;
    }
    return false;
}

bool fray_creature_pick(const FrayCreature *creature, const FrayMatrix *matrices, FrayVec3 origin, FrayVec3 direction,
                        float reach_m, FrayPick *pick) {
    float voxel_m = creature->info.voxel_m, nearest = reach_m / voxel_m;
    bool is_hit = false;
    if (!isfinite(v3_length(origin) + v3_length(direction)))
        return false;
    for (uint64_t bones = creature->info.bones; bones; bones &= bones - 1) {
        int bone = __builtin_ctzll(bones);
        FrayMatrix inverse = affine_rigid_inverse(&matrices[bone]);
        Vec3 from = affine_point(&inverse, origin), way = affine_direction(&inverse, direction);
        if (!march(creature->flesh, bone, v3_sub(v3_scale(from, 1 / voxel_m), cell_as_vector(creature->flesh->corner)),
                   way, &nearest))
            continue;
        *pick = (FrayPick){bone, v3_along(origin, direction, nearest * voxel_m), v3_along(from, way, nearest * voxel_m),
                           nearest * voxel_m};
        is_hit = true;
    }
    return is_hit;
}

/// Fates from PART on name the parts that touch the cut.
enum { STAYS, GOES, LEAVES, PART };

typedef struct Plan {
    const Flesh *flesh;
    int *fates, *queue;
    int largest[2], sizes[2]; ///< The two largest parts.
} Plan;

static bool open_plan(Plan *plan, const FrayCreature *creature, FrayError *error) {
    size_t total = (size_t)flesh_cell_count(creature->flesh);
    *plan = (Plan){.flesh = creature->flesh, .fates = fray_allocate(2 * total, sizeof(int), error)};
    plan->queue = plan->fates ? plan->fates + total : NULL;
    return plan->fates;
}

static void flood(Plan *plan, int start, int part) {
    int count = 0;
    plan->fates[plan->queue[count++] = start] = part;
    for (int next = 0; next < count; next++)
        for (int side = 0; side < 6; side++) {
            int other = plan->queue[next] + grid_step(plan->flesh->size, side);
            if (plan->flesh->cells[other].shade && plan->fates[other] == STAYS)
                plan->fates[plan->queue[count++] = other] = part;
        }
    int rank = count > plan->sizes[0] ? 0 : 1;
    if (count <= plan->sizes[rank])
        return;
    plan->largest[1] = plan->largest[0];
    plan->sizes[1] = plan->sizes[0];
    plan->largest[rank] = part;
    plan->sizes[rank] = count;
}

/// Of the parts round the cut, the largest stays. The second meets `second`, and the others `rest`.
/// A part that does not touch the cut was apart before, and is left alone.
static void find_strays(Plan *plan, int second, int rest) {
    int total = flesh_cell_count(plan->flesh), part = PART;
    for (int index = 0; index < total; index++)
        for (int side = 0; (plan->fates[index] == GOES || plan->fates[index] == LEAVES) && side < 6; side++) {
            int other = index + grid_step(plan->flesh->size, side);
            if (plan->flesh->cells[other].shade && plan->fates[other] == STAYS)
                flood(plan, other, part++);
        }
    for (int *fate = plan->fates; fate < plan->fates + total; fate++)
        if (*fate >= PART)
            *fate = *fate == plan->largest[0] ? STAYS : *fate == plan->largest[1] ? second : rest;
}

/// A cell as it will be: bloody if it lies against one with another fate.
static FrayTissue tissue_after(const Plan *plan, int index) {
    FrayTissue tissue = plan->flesh->cells[index];
    for (int side = 0; side < 6; side++) {
        int other = index + grid_step(plan->flesh->size, side);
        if (plan->flesh->cells[other].shade && plan->fates[other] != plan->fates[index])
            tissue.role = FRAY_TISSUE_BLOOD;
    }
    return tissue;
}

/// The cells that leave, on a rig of `root` and its descendants. Any that had another bone take the root.
static FrayCreature *make_piece(const Plan *plan, const FrayCreature *creature, int root, FrayError *error) {
    const Flesh *flesh = plan->flesh;
    const FraySkeleton *skeleton = &creature->breed->rig.skeleton;
    CellBox box = NO_CELLS;
    for (int index = 0; index < flesh_cell_count(flesh); index++)
        box = plan->fates[index] == LEAVES ? cells_with(box, flesh_cell(flesh, index)) : box;
    FrayCreature *piece = fray_creature_create(
        (CellBox){cell_add(box.low, flesh->corner), cell_add(box.high, flesh->corner)}, creature->info.voxel_m, error);
    if (!piece)
        return NULL;
    FraySkeleton *own = &piece->breed->rig.skeleton;
    uint8_t places[FRAY_CREATURE_MAX_BONES] = {0};
    for (uint64_t bones = fray_skeleton_branch(skeleton, root); bones; bones &= bones - 1) {
        int bone = __builtin_ctzll(bones);
        own->bones[own->count] = skeleton->bones[bone];
        own->bones[own->count].parent = bone == root ? -1 : places[skeleton->bones[bone].parent];
        places[bone] = (uint8_t)own->count++;
    }
    FOR_EACH_CELL (cell, box) {
        if (plan->fates[flesh_index(flesh, cell)] != LEAVES)
            continue;
        FrayTissue tissue = tissue_after(plan, flesh_index(flesh, cell));
        tissue.bone = places[tissue.bone];
        piece->flesh->cells[flesh_index(piece->flesh, cell_sub(cell_add(cell, flesh->corner), piece->flesh->corner))] =
            tissue;
    }
    memcpy(piece->breed->palette, creature->breed->palette, sizeof piece->breed->palette);
    piece->info.is_plant = creature->info.is_plant;
    fray_creature_survey(piece);
    fray_creature_name_variant(piece);
    return piece;
}

static void carry_out(const Plan *plan, FrayCreature *creature) {
    Flesh *flesh = creature->flesh;
    for (int index = 0; index < flesh_cell_count(flesh); index++)
        if (plan->fates[index] == STAYS && flesh->cells[index].shade)
            flesh->cells[index] = tissue_after(plan, index);
    for (int index = 0; index < flesh_cell_count(flesh); index++)
        if (plan->fates[index] != STAYS)
            flesh->cells[index] = (FrayTissue){0};
    creature->info.damage_count++;
    fray_creature_survey(creature);
}

/// The bone nearest to the root, of those with cells that leave.
static int first_leaving_bone(const Plan *plan) {
    int bone = FRAY_CREATURE_MAX_BONES;
    for (int index = 0; index < flesh_cell_count(plan->flesh); index++)
        bone = plan->fates[index] == LEAVES ? min_int(bone, plan->flesh->cells[index].bone) : bone;
    return bone;
}

bool fray_creature_wound(FrayCreature *creature, FrayVec3 rest_point, float radius_voxels, FrayCreature **piece,
                         FrayError *error) {
    if (piece)
        *piece = NULL;
    if (!(radius_voxels > 0 && radius_voxels <= 1000))
        return fray_fail(error, "a wound has a radius of %g voxels: it must be above 0 and at most 1000",
                         radius_voxels);
    if (!isfinite(v3_length(rest_point)))
        return fray_fail(error, "a wound's place is not finite");
    Plan plan;
    if (!fray_creature_own_flesh(creature, error) || !open_plan(&plan, creature, error))
        return false;
    bool takes_any = false;
    FOR_EACH_CELL (cell, ((CellBox){cell_sub(creature->info.low, plan.flesh->corner),
                                    cell_sub(creature->info.high, plan.flesh->corner)}))
        if (plan.flesh->cells[flesh_index(plan.flesh, cell)].shade &&
            v3_distance(creature_point(creature, cell), rest_point) <= radius_voxels * creature->info.voxel_m) {
            plan.fates[flesh_index(plan.flesh, cell)] = GOES;
            takes_any = true;
        }
    find_strays(&plan, LEAVES, GOES);
    bool is_done = !piece || plan.sizes[1] < LEAST_PIECE ||
                   (*piece = make_piece(&plan, creature, first_leaving_bone(&plan), error));
    if (is_done && takes_any)
        carry_out(&plan, creature);
    free(plan.fates);
    return is_done;
}

bool fray_creature_drop_crumbs(FrayCreature *creature, FrayError *error) {
    Plan plan;
    if (!open_plan(&plan, creature, error))
        return false;
    for (int index = 0, part = PART; index < flesh_cell_count(plan.flesh); index++)
        if (plan.flesh->cells[index].shade && plan.fates[index] == STAYS)
            flood(&plan, index, part++);
    for (int index = 0; index < flesh_cell_count(plan.flesh); index++)
        if (plan.fates[index] != plan.largest[0])
            creature->flesh->cells[index] = (FrayTissue){0};
    free(plan.fates);
    return true;
}

static bool check_bone(const FrayCreature *creature, int bone, FrayError *error) {
    const FraySkeleton *skeleton = &creature->breed->rig.skeleton;
    uint64_t branch = fray_skeleton_branch(skeleton, bone);
    if (!branch)
        return fray_fail(error, "there is no bone %d: the rig has %d", bone, skeleton->count);
    if (!(creature->info.bones & branch))
        return fray_fail(error, "nothing is left of the bone \"%s\"", skeleton->bones[bone].name);
    return creature->info.bones & ~branch ||
           fray_fail(error, "the bone \"%s\" carries the whole body", skeleton->bones[bone].name);
}

FrayCreature *fray_creature_sever(FrayCreature *creature, int bone, FrayError *error) {
    Plan plan;
    if (!check_bone(creature, bone, error) || !fray_creature_own_flesh(creature, error) ||
        !open_plan(&plan, creature, error))
        return NULL;
    uint64_t branch = fray_skeleton_branch(&creature->breed->rig.skeleton, bone);
    for (int index = 0; index < flesh_cell_count(plan.flesh); index++)
        plan.fates[index] =
            plan.flesh->cells[index].shade && branch >> plan.flesh->cells[index].bone & 1 ? LEAVES : STAYS;
    find_strays(&plan, LEAVES, LEAVES);
    FrayCreature *piece = make_piece(&plan, creature, bone, error);
    if (piece)
        carry_out(&plan, creature);
    free(plan.fates);
    return piece;
}
