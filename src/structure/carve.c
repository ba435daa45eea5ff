// Taking cells away.
#include "structure/structures.h"

#define OUTER_TOUGHNESS 1.25f
#define THROW_M3_MPS 900.0f ///< A blast gives a part of one cubic metre this speed, were there no limit.

static void note_loss(FrayStructures *all, Structure *structure, Part *part, CellBox box, size_t cells) {
    if (cells == 0)
        return;
    if (part) {
        part->is_stale = true;
        fray_part_wake(all, part);
        return;
    }
    structure->changed_low =
        structure->changed_low > structure->changed_high ? box.low.y : min_int(structure->changed_low, box.low.y);
    structure->changed_high = max_int(structure->changed_high, box.high.y);
    structure->standing_cells -= cells;
    fray_structure_make_busy(all, structure);
}

static bool is_outermost(const Structure *structure, size_t at, int y) {
    size_t row = (size_t)structure->info.size.x, layer = row * (size_t)structure->info.size.z;
    const uint8_t *owner = structure->owners + at;
    return owner[1] == FRAY_CELL_OUTSIDE || owner[-1] == FRAY_CELL_OUTSIDE || owner[row] == FRAY_CELL_OUTSIDE ||
           *(owner - row) == FRAY_CELL_OUTSIDE || owner[layer] == FRAY_CELL_OUTSIDE ||
           (y > 0 && *(owner - layer) == FRAY_CELL_OUTSIDE);
}

static FrayBox bite_box(Bite bite) {
    FrayBox box = box_round(bite.from, bite.radius_m), other = box_round(bite.to, bite.radius_m);
    box_add(&box, other.low);
    box_add(&box, other.high);
    return box;
}

static bool box_has(FrayBox box, Vec3 point) {
    return boxes_meet(box, (FrayBox){point, point});
}

static bool bite_has(Bite bite, Vec3 point) {
    return bite.radius_m == 0 ? box_has((FrayBox){bite.from, bite.to}, point)
                              : v3_distance(nearest_on_line(bite.from, bite.to, point), point) <= bite.radius_m;
}

static CellBox cells_near(const Structure *structure, const Part *part, FrayBox box) {
    FrayBox built = EMPTY_BOX;
    for (int i = 0; i < 8; i++)
        box_add(&built, built_to_grid(structure, part_to_built(part, v3(i & 1 ? box.high.x : box.low.x,
                                                                        i & 2 ? box.high.y : box.low.y,
                                                                        i & 4 ? box.high.z : box.low.z))));
    return cell_box_meet((CellBox){cell_under(built.low), cell_under(built.high)}, part_box(structure, part));
}

/// However small it is, a blast takes the cell that it is in.
void fray_carve(FrayStructures *all, Structure *structure, Part *part, Bite bite, FrayShockKind kind) {
    Bite built = {part_to_built(part, bite.from), part_to_built(part, bite.to), bite.radius_m, bite.strength};
    CellBox box = bite.radius_m > 0
                      ? cell_box_meet(cells_near(structure, NULL, bite_box(built)), part_box(structure, part))
                      : cells_near(structure, part, bite_box(bite));
    FrayCell heart = cell_under(built_to_grid(structure, built.from));
    float radii_m[FRAY_FABRICS][2];
    for (int i = 0; i < 2 * FRAY_FABRICS; i++)
        radii_m[i / 2][i % 2] =
            bite.radius_m *
            cbrtf(min_float(
                bite.strength / fray_fabric_def((FrayFabric)(i / 2))->toughness / (i % 2 ? OUTER_TOUGHNESS : 1), 1));
    size_t taken = 0;
    Vec3 sum = {0, 0, 0};
    for (FrayCell cell = box.low; cell.y <= box.high.y; cell.y++)
        for (cell.z = box.low.z; cell.z <= box.high.z; cell.z++)
            for (cell.x = box.low.x; cell.x <= box.high.x; cell.x++) {
                size_t at = cell_index(structure, cell.x, cell.y, cell.z);
                if (structure->owners[at] != part_owner(part))
                    continue;
                Vec3 middle = cell_middle(structure, cell);
                built.radius_m = radii_m[structure->coats[structure->kinds[at] & KIND_COAT].fabric]
                                        [is_outermost(structure, at, cell.y)];
                if (bite.radius_m == 0 ? !bite_has(bite, part_to_world(part, middle))
                                       : !bite_has(built, middle) && !cell_equal(cell, heart))
                    continue;
                fray_cells_give(all, structure, at, 1, FRAY_CELL_GONE, true);
                sum = v3_add(sum, v3_sub(middle, built.from));
                taken++;
            }
    note_loss(all, structure, part, box, taken);
    if (taken == 0)
        return;
    Vec3 point = part_to_world(part, v3_along(built.from, sum, 1 / (float)taken));
    float volume_m3 = (float)taken * cell_m3(structure);
    fray_structures_shock(all, (FrayShock){kind, &structure->info, point,
                                           part ? motion_at(&part->info.motion, point) : v3(0, 0, 0),
                                           max_float(min_float(bite.radius_m, 20), cbrtf(volume_m3)), volume_m3});
}

size_t fray_clear(FrayStructures *all, Structure *structure, Part *part, CellBox box, Vec3 point, Vec3 normal) {
    Vec3 from = built_to_grid(structure, part_to_built(part, point)),
         slope = v3_times(part_unturn(part, normal), structure->info.cell_m);
    size_t taken = 0;
    box = cell_box_meet(box, part_box(structure, part));
    for (int y = box.low.y; y <= box.high.y; y++)
        for (int z = box.low.z; z <= box.high.z; z++) {
            float ahead = v3_dot(v3_sub(v3(0.5f, (float)y + 0.5f, (float)z + 0.5f), from), slope);
            if (min_float(ahead + slope.x * (float)box.low.x, ahead + slope.x * (float)box.high.x) > 0)
                continue;
            size_t row = cell_index(structure, 0, y, z);
            for (int x = box.low.x, first = x; x <= box.high.x + 1; x++)
                if (x > box.high.x || structure->owners[row + (size_t)x] != part_owner(part) ||
                    ahead + slope.x * (float)x > 0) {
                    if (x > first)
                        fray_cells_give(all, structure, row + (size_t)first, x - first, FRAY_CELL_GONE, true);
                    taken += (size_t)(x - first);
                    first = x + 1;
                }
        }
    note_loss(all, structure, part, box, taken);
    return taken;
}

/// A sheet that slants and wanders. Each column goes as far as its neighbours', so that nothing joins across it.
void fray_crack(FrayStructures *all, Part *part, Vec3 point) {
    Structure *structure = part->structure;
    Vec3 size = part_size_m(part), low = cell_as_vector(part->info.low), high = cell_as_vector(part->info.high);
    int axis = v3_longest_axis(size), a = (axis + 1) % 3, b = (axis + 2) % 3;
    float length = v3_part(v3_sub(high, low), axis), cell_m = v3_part(structure->info.cell_m, axis);
    float margin = min_float(0.8f * max_float(max_float(v3_part(size, a), v3_part(size, b)), 8) / cell_m,
                             length * fray_random_float(&all->random, 0.38f, 0.5f));
    float middle = clamp(v3_part(built_to_grid(structure, part_to_built(part, point)), axis),
                         v3_part(low, axis) + margin, v3_part(high, axis) - margin);
    float slant_a = fray_random_float(&all->random, -0.3f, 0.3f),
          slant_b = fray_random_float(&all->random, -0.3f, 0.3f);
    uint32_t seed = fray_random_bits(&all->random);
    size_t taken = 0;
    for (int u = (int)v3_part(low, a); u <= (int)v3_part(high, a); u++)
        for (int v = (int)v3_part(low, b); v <= (int)v3_part(high, b); v++) {
            int depths[3];
            for (int i = 0; i < 3; i++) {
                float x = (float)(u + (i == 1)) - v3_part(v3_lerp(low, high, 0.5f), a),
                      z = (float)(v + (i == 2)) - v3_part(v3_lerp(low, high, 0.5f), b);
                depths[i] = round_int(middle + slant_a * x + slant_b * z +
                                      2.2f / cell_m * fray_noise(seed, x * cell_m / 5, z * cell_m / 5));
            }
            for (int w = min_int(depths[0], min_int(depths[1], depths[2]));
                 w <= max_int(depths[0], max_int(depths[1], depths[2])); w++) {
                FrayCell cell = axis == 0 ? (FrayCell){w, u, v} : axis == 1 ? (FrayCell){v, w, u} : (FrayCell){u, v, w};
                taken += owner_at(structure, cell) == part->info.owner;
                if (owner_at(structure, cell) == part->info.owner)
                    fray_cells_give(all, structure, cell_index(structure, cell.x, cell.y, cell.z), 1, FRAY_CELL_GONE,
                                    true);
            }
        }
    note_loss(all, structure, part, part_box(structure, part), taken);
    Vec3 centre = v3_lerp(low, high, 0.5f);
    centre =
        part_to_world(part, grid_to_built(structure, v3_along(centre, v3_axis(axis), middle - v3_part(centre, axis))));
    fray_structures_shock(
        all, (FrayShock){FRAY_SHOCK_CRUSHED, &structure->info, centre, motion_at(&part->info.motion, centre),
                         max_float(v3_part(size, a), v3_part(size, b)) / 2, (float)taken * cell_m3(structure)});
}

bool fray_structure_is_reached(const Structure *structure, Bite bite) {
    int steps = 1 + (int)min_float(v3_distance(bite.from, bite.to) / max_float(bite.radius_m, 0.5f), 4000);
    for (int i = 0; i < structure->info.volume_count; i++) {
        Vec3 normal;
        for (int step = 0; step <= steps && boxes_meet(structure->boxes[i], bite_box(bite)); step++)
            if (bite.radius_m == 0 ||
                fray_volume_distance(&structure->info.volumes[i],
                                     v3_lerp(bite.from, bite.to, (float)step / (float)steps), &normal) < bite.radius_m)
                return true;
    }
    return false;
}

static bool is_engulfed(const Structure *structure, Bite bite) {
    FrayBox box = structure->info.box;
    bool is_within_it = bite.radius_m == 0 || bite.strength >= 100;
    for (int i = 0; i < 8; i++)
        is_within_it &= bite_has(
            bite, v3(i & 1 ? box.high.x : box.low.x, i & 2 ? box.high.y : box.low.y, i & 4 ? box.high.z : box.low.z));
    return is_within_it;
}

void fray_structure_bite(FrayStructures *all, Structure *structure, Bite bite, FrayShockKind kind) {
    const FrayStructure *info = &structure->info;
    if (structure->phase == AWAKE)
        fray_carve(all, structure, NULL, bite, kind);
    if (structure->phase >= AWAKE || info->standing >= FRAY_UNBREAKABLE || !fray_structure_is_reached(structure, bite))
        return;
    if (is_engulfed(structure, bite)) {
        Vec3 size = box_size(info->box);
        fray_structures_shock(all, (FrayShock){FRAY_SHOCK_CRUMB, info, box_middle(info->box),
                                               .radius_m = v3_length(size) / 2, size.x * size.y * size.z / 10});
        fray_structure_remove(all, structure);
        return;
    }
    fray_structure_rouse(all, structure);
    structures_got(all, fray_list_push(&all->waiting, (Waiting){structure, bite}));
}

typedef struct Biting {
    FrayStructures *all;
    Bite bite;
    FrayShockKind kind;
} Biting;

static void bite_standing(void *context, const FrayStructure *info) {
    const Biting *biting = context;
    fray_structure_bite(biting->all, biting->all->all.items[info->number], biting->bite, biting->kind);
}

void fray_structures_bite(FrayStructures *all, Bite bite, FrayShockKind kind) {
    fray_structures_visit(all, bite_box(bite), bite_standing, &(Biting){all, bite, kind});
    FOR_EACH_PART (part, all) {
        FrayMotion *motion = &part->info.motion;
        if (!boxes_meet(bite_box(bite), box_round(motion->pose.position, part->info.radius_m)))
            continue;
        uint32_t stamp = part->stamp;
        fray_carve(all, part->structure, part, bite, kind);
        float speed_mps =
            min_float(THROW_M3_MPS * bite.radius_m / (float)part->cells / cell_m3(part->structure) / 10, 8);
        if (stamp != part->stamp && part->fall == FALL_FREE)
            motion->velocity = v3_along(motion->velocity, v3_toward(bite.from, motion->pose.position), speed_mps);
    }
}

bool fray_structures_cut(FrayStructures *all, FrayBox box, FrayError *error) {
    Vec3 size = box_size(box);
    if (!(min_float(size.x, min_float(size.y, size.z)) >= 0 && v3_length(box.low) + v3_length(size) < 1e6f))
        return fray_fail(error, "a cut's box must be finite, and go from its low corner to its high one");
    fray_structures_bite(all, (Bite){box.low, .to = box.high}, FRAY_SHOCK_CARVED);
    bool was_starved = all->is_starved;
    all->is_starved = false;
    return !was_starved || fray_fail_memory(error);
}
