// What follows from how a player is placed: their status, their true aim, and what there is of them to hit.
#include "arena/player.h"

#include "base/pose.h"

#define SPEEDING_SWAY (30 * DEGREES)
#define STAGGERED_SWAY (90 * DEGREES)
#define HEAD_M 0.33f
#define HALF_LENGTH_M 0.55f ///< Of a lying body, between the middles of its ends.

const char *const footing_names[FOOTINGS] = {"normal", "speeding", "staggered", "tumbling"};

float player_jog(const Player *player) {
    return (player->guise.disguise.is_on ? &class_defs[player->guise.disguise.class] : player_def(player))->jog;
}

Footing player_footing(const Player *player) {
    const Mover *mover = &player->mover;
    return mover->stance == STANCE_TUMBLE                  ? FOOTING_TUMBLING
           : mover->stagger_ticks > 0                      ? FOOTING_STAGGERED
           : mover_speeding(mover, player_jog(player)) > 0 ? FOOTING_SPEEDING
                                                           : FOOTING_NORMAL;
}

/// A stagger's sway grows and fades, so that the aim never jumps.
float player_sway(const Player *player) {
    float left_s = (float)player->mover.stagger_ticks * TICK_S;
    return max_float(SPEEDING_SWAY * mover_speeding(&player->mover, player_jog(player)),
                     STAGGERED_SWAY * saturate(min_float(left_s, STAGGER_S - left_s) / 0.2f));
}

Vec3 player_look(const Player *player) {
    const StanceDef *stance = &stance_defs[player->mover.stance];
    if (player->mover.stance == STANCE_TUMBLE)
        return v3_unit(quat_rotate(player->tumble.sprawl[BONE_HEAD], v3(0, 0, -1)));
    return v3_from_angles(player->command.yaw, clamp(player->command.pitch, stance->lowest_aim, stance->highest_aim));
}

Vec3 player_aim(const Player *player) {
    const StanceDef *stance = &stance_defs[player->mover.stance];
    float reach = player_sway(player) / 2, time_s = (float)(player->hands.clock % 3600) * TICK_S;
    if (reach == 0 || player->mover.stance == STANCE_TUMBLE)
        return player_look(player);
    return v3_from_angles(player->command.yaw + 0.8f * reach * sinf(time_s * TAU * 0.65f),
                          clamp(player->command.pitch + 0.6f * reach * sinf(time_s * TAU * 1.05f), stance->lowest_aim,
                                stance->highest_aim));
}

/// From the feet to the head, for a body that is not upright; and otherwise zero.
static Vec3 lie_of(const Player *player) {
    if (player->mover.stance == STANCE_TUMBLE)
        return v3_unit(quat_rotate(player->tumble.sprawl[BONE_CHEST], V3_UP));
    return mover_is_lying(&player->mover) ? v3_from_angles(player->mover.heading, 0) : v3(0, 0, 0);
}

static Vec3 middle_of(const Player *player) {
    bool tumbles = player->mover.stance == STANCE_TUMBLE;
    return v3_along(v3_above(player->mover.position, tumbles ? HIPS_ABOVE_FEET_M : mover_height(&player->mover) / 2),
                    lie_of(player), tumbles ? 0.15f : 0);
}

Vec3 player_head(const Player *player) {
    Vec3 lie = lie_of(player);
    return v3_dot(lie, lie) > 0 ? v3_along(middle_of(player), lie, HALF_LENGTH_M) : mover_eye(&player->mover);
}

/// Only the height counts for one who is upright, since a corner of their box is as good a hit as its face.
bool player_is_hit_in_head(const Player *player, Vec3 point, int ticks_ago) {
    Vec3 then = v3_add(player_head(player),
                       v3_sub(box_middle(player_box(player, ticks_ago)), box_middle(player_box(player, 0))));
    return mover_is_upright(&player->mover) ? point.y > then.y - HEAD_M / 2 : v3_distance(point, then) < HEAD_M * 1.4f;
}

FrayBox player_box(const Player *player, int ticks_ago) {
    const Trail *trail = &player->trail;
    if (ticks_ago > 0 && trail->count > 0)
        return trail->boxes[max_int(trail->count - 1 - min_int(ticks_ago, TRAIL_TICKS - 1), 0) % TRAIL_TICKS];
    Vec3 lie = lie_of(player), middle = middle_of(player);
    Vec3 half = v3_along(v3(FRAY_BLOCK_M / 2, mover_height(&player->mover) / 2, FRAY_BLOCK_M / 2),
                         v3(fabsf(lie.x), fabsf(lie.y), fabsf(lie.z)), HALF_LENGTH_M);
    if (player->strain == STRAIN_BOSS) {
        middle.y += half.y * (BOSS_SIZE - 1) / 2;
        half = v3(half.x * BOSS_SIZE, half.y * (BOSS_SIZE + 1) / 2, half.z * BOSS_SIZE);
    }
    return (FrayBox){v3_sub(middle, half), v3_add(middle, half)};
}
