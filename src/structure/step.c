// When the work is done. Each step has a budget of cells, so the results depend on no clock and no step takes long.
#include "structure/structures.h"

#include <limits.h>

#define GROANS_ABOVE 0.6f

enum { CHECK_STEPS = 5, GROAN_STEPS = 80, CELLS_A_STEP = 350000, MOST_FLUSH_ROUNDS = 200 };

static bool needs_check(const Structure *structure) {
    return structure->phase == AWAKE && structure->changed_low <= structure->changed_high;
}

static void land_waiting(FrayStructures *all) {
    size_t left = 0;
    FOR_EACH (const Waiting, waiting, all->waiting)
        if (waiting->structure->phase == AWAKE)
            fray_carve(all, waiting->structure, NULL, waiting->bite, FRAY_SHOCK_CARVED);
        else if (waiting->structure->phase > ASLEEP && waiting->structure->phase < AWAKE)
            all->waiting.items[left++] = *waiting;
    all->waiting.count = left;
}

static void groan(FrayStructures *all, Structure *structure) {
    const FrayStructure *info = &structure->info;
    Vec3 size = info->volumes->size, point = v3_level(info->volumes->base);
    structure->groan_step = all->step + fray_random_int(&all->random, GROAN_STEPS, 2 * GROAN_STEPS);
    point.y = (float)structure->worst_layer * info->cell_m.y;
    fray_structures_shock(all, (FrayShock){FRAY_SHOCK_GROAN, info, point, .radius_m = (size.x + size.z) / 4});
}

/// Returns how many cells that took.
static size_t attend(FrayStructures *all, Structure *structure, bool is_urgent) {
    if (structure->phase < AWAKE)
        return fray_structure_stir(all, structure);
    if (!needs_check(structure) || (all->step < structure->due_step && !is_urgent))
        return 0;
    structure->due_step = all->step + CHECK_STEPS;
    fray_structure_check(all, structure);
    return cell_count(structure);
}

/// Those that were served go to the back.
static bool attend_busy(FrayStructures *all, long *budget, bool is_urgent) {
    bool has_work = false;
    for (size_t turn = all->busy.count; turn-- > 0 && *budget > 0;) {
        Structure *structure = all->busy.items[0];
        *budget -= (long)attend(all, structure, is_urgent);
        if (structure->phase == AWAKE && structure->standing_cells == 0 && structure->part_count == 0)
            fray_structure_remove(all, structure);
        bool groans = structure->info.utilisation > GROANS_ABOVE && structure->info.standing == FRAY_BREAKABLE;
        if (groans && !is_urgent && all->step >= structure->groan_step)
            groan(all, structure);
        for (size_t i = 1; i < all->busy.count; i++)
            all->busy.items[i - 1] = all->busy.items[i];
        bool is_unfinished = structure->phase < AWAKE || needs_check(structure);
        all->busy.items[all->busy.count - 1] = structure;
        all->busy.count -= !is_unfinished && !groans;
        has_work |= is_unfinished;
    }
    return has_work;
}

static size_t box_cells(const Part *part) {
    FrayCell size = cell_sub(part->info.high, part->info.low);
    return (size_t)(size.x + 1) * (size_t)(size.y + 1) * (size_t)(size.z + 1);
}

/// A large part is measured less often, and one on a set course less often still.
static void review_parts(FrayStructures *all, long *budget, bool is_urgent) {
    FOR_EACH_PART (part, all) {
        int every = part->fall != FALL_FREE ? 30 : 2 + (int)(box_cells(part) / 60000);
        if (part->shatters > 0 && !part->is_stale && part->fall == FALL_FREE) {
            part->shatters--;
            if (part_length_m(part) > 9)
                fray_crack(all, part, part->info.motion.pose.position);
        }
        if (!part->is_stale || *budget <= 0 || (!is_urgent && (all->step + (part - all->parts)) % every))
            continue;
        *budget -= (long)box_cells(part);
        fray_part_review(all, part);
    }
}

static void find_fallen_centres(FrayStructures *all) {
    FOR_EACH_PART (part, all)
        part->structure->fallen_kg = 0;
    FOR_EACH_PART (part, all) {
        Structure *structure = part->structure;
        structure->fallen_kg += part->info.mass_kg;
        structure->info.has_fallen = true;
        structure->info.fallen_centre = v3_lerp(structure->info.fallen_centre, part->info.motion.pose.position,
                                                part->info.mass_kg / structure->fallen_kg);
    }
}

void fray_structures_step(FrayStructures *all, float seconds) {
    long budget = CELLS_A_STEP;
    all->step++;
    fray_parts_move(all, seconds);
    review_parts(all, &budget, false);
    budget = budget > 0 || all->step % CHECK_STEPS ? budget : 1;
    attend_busy(all, &budget, false);
    land_waiting(all);
    find_fallen_centres(all);
}

void fray_structures_flush(FrayStructures *all) {
    for (int round = 0; round < MOST_FLUSH_ROUNDS || all->waiting.count; round++) {
        long budget = LONG_MAX;
        bool was_waiting = all->waiting.count;
        bool has_work = attend_busy(all, &budget, true);
        land_waiting(all);
        if (!has_work && !was_waiting)
            break;
    }
    FOR_EACH_PART (part, all)
        if (part->is_stale)
            fray_part_review(all, part);
    find_fallen_centres(all);
}
