#include "creatures.h"

#include "voxel/cells.h"

static FrayTissue *cell_in(Box3 box, FrayCell cell) {
    cell = cell_sub(cell, box.corner);
    return &box.cells[(cell.z * box.size.y + cell.y) * box.size.x + cell.x];
}

static Box3 voxel_bounds(FrayCell low, FrayCell high) {
    Box3 box = {cell_add(cell_sub(high, low), (FrayCell){5, 5, 5}), cell_sub(low, (FrayCell){2, 2, 2}), NULL};
    box.cells = fray_allocate((size_t)box.size.x * (size_t)box.size.y * (size_t)box.size.z, sizeof *box.cells, &error);
    assert_ok(box.cells);
    return box;
}

Box3 box_of_bake(const FrayBake *bake) {
    FrayCell low = {0}, high = {0};
    for (const FrayBakedVoxel *voxel = bake->items; voxel < bake->items + bake->count; voxel++) {
        low = cell_min(low, (FrayCell){voxel->x, voxel->y, voxel->z});
        high = cell_max(high, (FrayCell){voxel->x, voxel->y, voxel->z});
    }
    Box3 box = voxel_bounds(low, high);
    for (const FrayBakedVoxel *voxel = bake->items; voxel < bake->items + bake->count; voxel++) {
        assert_true(voxel->tissue.shade && !cell_in(box, (FrayCell){voxel->x, voxel->y, voxel->z})->shade);
        *cell_in(box, (FrayCell){voxel->x, voxel->y, voxel->z}) = voxel->tissue;
    }
    return box;
}

Box3 box_of_creature(const FrayCreature *creature) {
    const FrayCreatureInfo *info = fray_creature_info(creature);
    Box3 box = voxel_bounds(info->low, info->high);
    FOR_EACH_CELL (cell, ((CellBox){info->low, info->high}))
        *cell_in(box, cell) = fray_creature_tissue(creature, cell);
    return box;
}

int count_groups(Box3 box, bool solid, bool by_corners) {
    int total = box.size.x * box.size.y * box.size.z, groups = 0, steps[26], step_count = 0;
    int *queue = fray_allocate(2 * (size_t)total, sizeof *queue, &error);
    assert_ok(queue);
    int *seen = queue + total;
    FOR_EACH_CELL (step, ((CellBox){{-1, -1, -1}, {1, 1, 1}})) {
        int length = abs(step.x) + abs(step.y) + abs(step.z);
        if (length == 1 || (length > 1 && by_corners))
            steps[step_count++] = (step.z * box.size.y + step.y) * box.size.x + step.x;
    }
    for (int start = 0; start < total; start++) {
        if (seen[start] || !box.cells[start].shade == solid)
            continue;
        groups++;
        seen[queue[0] = start] = 1;
        for (int next = 0, count = 1; next < count; next++)
            for (int i = 0; i < step_count; i++) {
                int other = queue[next] + steps[i];
                if (other >= 0 && other < total && !seen[other] && !box.cells[other].shade != solid)
                    seen[queue[count++] = other] = 1;
            }
    }
    free(queue);
    return groups;
}

int count_inner_showing(Box3 box) {
    const int across = box.size.x, deep = across * box.size.y;
    int count = 0;
    for (const FrayTissue *at = box.cells; at < box.cells + deep * box.size.z; at++)
        count += at->shade && at->role != FRAY_TISSUE_FUR && at->role != FRAY_TISSUE_BLOOD &&
                 !(at[1].shade && at[-1].shade && at[across].shade && at[-across].shade && at[deep].shade &&
                   at[-deep].shade);
    return count;
}

int count_pieces(const FrayCreature *creature) {
    Box3 box = box_of_creature(creature);
    int count = count_groups(box, true, false);
    assert_int_equal(count_inner_showing(box), 0);
    free(box.cells);
    return count;
}

void pose_creature(const FrayCreature *creature, int clip, float time_s, float yaw, FrayMatrix *matrices) {
    const FrayRig *rig = fray_creature_info(creature)->rig;
    FrayPosture posture;
    if (clip < 0)
        fray_posture_rest(&posture, rig->skeleton.count);
    else
        fray_clip_sample(&rig->clips[clip], time_s, &posture);
    fray_skeleton_matrices(&rig->skeleton, &posture, (FrayPose){.rotation = quat_about(v3(0, yaw, 0))}, matrices);
}

void check_every_pose(const FrayCreature *creature, int stride) {
    const FrayRig *rig = fray_creature_info(creature)->rig;
    FrayMatrix matrices[FRAY_CREATURE_MAX_BONES];
    FrayBake bake = {0};
    int pieces = count_pieces(creature), holes = 0, poses = 0;
    for (int clip = 0, serial = 0; clip < rig->clip_count; clip++)
        for (int pose = 0; pose < rig->clips[clip].frame_count * FRAY_HEADINGS; pose++) {
            if (serial++ % rounds(stride, 1))
                continue;
            float time_s = fray_clip_time_of(&rig->clips[clip], pose / FRAY_HEADINGS);
            pose_creature(creature, clip, time_s, TAU * (float)(pose % FRAY_HEADINGS) / FRAY_HEADINGS, matrices);
            assert_ok(fray_creature_bake(creature, matrices, FRAY_GORE_BLOOD, &bake, &error));
            Box3 box = box_of_bake(&bake);
            assert_true(count_groups(box, true, true) <= pieces);
            assert_int_equal(count_inner_showing(box), 0);
            holes += count_groups(box, false, true) - 1;
            poses++;
            free(box.cells);
        }
    assert_true(holes * 40 <= poses); // Now and then a limb or a jaw shuts some air in. A crack would do so always.
    fray_bake_free(&bake);
}
