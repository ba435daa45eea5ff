#include "arena/spells/rope.h"

#include "arena/arena.h"

#define BEAD_RADIUS_M FRAY_MAX_FEEL_M
#define LONGEST_STEP_M 0.25f
#define THICKEST_CORNER_M 0.55f ///< A link may cut across this much of a block.

enum { PASSES = 2 };

void rope_lay(Rope *rope, Vec3 from, Vec3 to) {
    *rope = (Rope){0};
    for (int i = 0; i < ROPE_POINTS; i++)
        rope->points[i] = v3_lerp(from, to, (float)i / (ROPE_POINTS - 1));
}

/// Out of a block that was built on it, if it is at the surface.
static Vec3 slip_free(const FrayGrid *terrain, Vec3 bead) {
    static const FraySide order[] = {FRAY_SIDE_UP,    FRAY_SIDE_WEST,  FRAY_SIDE_EAST,
                                     FRAY_SIDE_NORTH, FRAY_SIDE_SOUTH, FRAY_SIDE_DOWN};
    for (int i = 0; i < COUNT_OF(order); i++) {
        FrayCell next = cell_add(cell_at(bead), fray_side_axes(order[i]).normal);
        if (!column_has(solid_column(terrain, next.x, next.z), next.y))
            return cell_centre(next);
    }
    return bead;
}

static Vec3 off_blocks(const FrayGrid *terrain, Vec3 was, Vec3 bead) {
    FrayTouch touches[FRAY_MAX_TOUCHES];
    int count = blocks_feel(terrain, bead, BEAD_RADIUS_M, touches);
    if (count < 0)
        return blocks_feel(terrain, was, 0, touches) < 0 ? slip_free(terrain, was) : was;
    Vec3 push = {0};
    for (int i = 0; i < count; i++)
        push = v3_along(push, touches[i].normal, (BEAD_RADIUS_M - touches[i].distance_m) / 2);
    Vec3 pushed = v3_add(bead, v3_limited(push, FRAY_BLOCK_M / 2));
    return fray_grid_is_solid(terrain, cell_at(pushed)) ? bead : pushed;
}

/// Other bodies push it aside, and an ally's rising prefab lifts it.
static Vec3 off_players(const Arena *arena, const Player *mender, Vec3 bead) {
    FOR_EACH_PLAYER (const Player, player, arena) {
        Vec3 away = v3_sub(bead, mover_chest(&player->mover));
        float depth_m = BEAD_RADIUS_M + BODY_RADIUS_M - v3_length(away);
        if (depth_m > 0 && player->id != mender->id && player->id != mender->tether.ally && player->life != LIFE_GHOST)
            bead = v3_along(bead, v3_unit(away), min_float(depth_m, LONGEST_STEP_M));
        const Prefab *prefab = &player->hands.raising;
        bool is_raising = player->team == mender->team && hands_are_doing(&player->hands, EFFECT_PREFAB);
        for (int i = 0; is_raising && i < prefab->box_count; i++)
            if (v3_distance(box_nearest(box_of_cells(prefab->boxes[i]), bead), bead) < BEAD_RADIUS_M)
                bead.y += LONGEST_STEP_M + 0.1f;
    }
    return bead;
}

static bool is_cut(const Arena *arena, Vec3 from, Vec3 to) {
    FrayHit in, out;
    float length_m = v3_distance(from, to);
    return length_m > 0.01f && fray_scene_trace(arena->world.scene, from, v3_toward(from, to), length_m, &in) &&
           fray_scene_trace(arena->world.scene, to, v3_toward(to, from), length_m, &out) &&
           length_m - in.distance_m - out.distance_m > min_float(THICKEST_CORNER_M, 0.9f * length_m);
}

float rope_tighten(Rope *rope, const Arena *arena, const Player *mender) {
    Vec3 *points = rope->points;
    for (int step = 0; step < PASSES * (ROPE_POINTS - 2); step++) {
        Vec3 *bead = &points[1 + step % (ROPE_POINTS - 2)];
        Vec3 drawn = v3_add(*bead, v3_limited(v3_sub(v3_lerp(bead[-1], bead[1], 0.5f), *bead), LONGEST_STEP_M));
        *bead = off_blocks(world_terrain(&arena->world), *bead, off_players(arena, mender, drawn));
    }
    float length_m = 0;
    bool has_cut = false;
    for (int i = 1; i < ROPE_POINTS; i++) {
        length_m += v3_distance(points[i - 1], points[i]);
        has_cut = has_cut || is_cut(arena, points[i - 1], points[i]);
    }
    rope->cut_ticks = has_cut ? rope->cut_ticks + 1 : 0;
    return length_m;
}
