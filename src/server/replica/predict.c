// Showing a replica: predicting the viewer, and blending everyone else.
#include "server/replica/replica.h"

#include "arena/spawn.h"
#include "base/pose.h"
#include "scene/mend.h"
#include "voxel/chunk.h"

#define DELAY_TICKS 5.0f   ///< Behind the newest snapshot: enough to ride out one that is lost.
#define CORRECTION_M 0.02f ///< An error larger than this is counted.
#define LEAP_M 8.0f        ///< Between two snapshots, it is a teleport.
#define SMOOTHED_M 3.0f    ///< One larger than this is a jump.

static void mend_terrain(Replica *replica) {
    FrayGrid *shown = fray_scene_terrain_to_mend(replica->arena->world.scene);
    bool is_stale[CHUNKS];
    for (int chunk = 0; chunk < CHUNKS; chunk++)
        is_stale[chunk] = chunk_revision(shown, chunk) != replica->shown_revisions[chunk] ||
                          chunk_revision(replica->confirmed, chunk) != replica->confirmed_revisions[chunk];
    for (int chunk = 0; chunk < CHUNKS; chunk++)
        if (is_stale[chunk] && fray_chunk_copy(shown, replica->confirmed, chunk))
            replica->confirmed_revisions[chunk] = chunk_revision(replica->confirmed, chunk);
    for (int chunk = 0; chunk < CHUNKS; chunk++)
        replica->shown_revisions[chunk] = chunk_revision(shown, chunk);
}

/// Only the server may end a life or begin one.
static void run_command(Arena *arena, Player *player, Command command) {
    Command current = player->command;
    player->command = command;
    if (player->life != LIFE_GHOST)
        player_tick(arena, player);
    player->command = current;
}

static void run_again(Replica *replica, Player *player) {
    Arena *arena = replica->arena;
    Player before = *player;
    int shot_count = arena->shot_count;
    own_restore(&replica->own, player);
    player->is_present = true;
    for (int number = max_int(replica->answered, replica->issued - MOST_UNANSWERED) + 1; number <= replica->issued;
         number++)
        run_command(arena, player, replica->commands[number % MOST_UNANSWERED].command);
    arena->shot_count = shot_count;
    player->hands.attack_tick = before.hands.attack_tick;
    Vec3 error = v3_sub(before.mover.position, player->mover.position);
    bool is_same_life = before.lives == player->lives && before.life != LIFE_GHOST;
    replica->corrections += is_same_life && player_is_alive(player) && v3_length(error) > CORRECTION_M;
    // The view stays where it was, and is eased to the truth.
    bool is_smoothed = is_same_life && v3_length(error) < SMOOTHED_M;
    player->view_offset = is_smoothed ? v3_add(before.view_offset, error) : v3(0, 0, 0);
    player->previous_position = is_smoothed ? before.previous_position : player->mover.position;
    if (before.lives == 0)
        player->command.yaw =
            player_is_alive(player) ? spawn_outlook(arena, player) : spawn_facing(arena, player->team);
}

void replica_reconcile(Replica *replica) {
    if (!replica->must_reconcile)
        return;
    replica->must_reconcile = false;
    if (replica->is_live)
        host_show_news(replica->host);
    mend_terrain(replica);
    if (replica->viewer != NOBODY)
        run_again(replica, &replica->arena->players[replica->viewer]);
    arena_forget_news(replica->arena); // All of that has been seen and heard once.
}

void replica_predict(Replica *replica) {
    if (replica->viewer == NOBODY || replica->issued - replica->answered >= MOST_UNANSWERED)
        return;
    Player *player = &replica->arena->players[replica->viewer];
    struct BatchItem item = {wire_rounded(player->command), round_int(replica->shown_tick)};
    replica->commands[++replica->issued % MOST_UNANSWERED] = item;
    if (player->life == LIFE_GHOST)
        player_ease_view(player);
    run_command(replica->arena, player, item.command);
}

float replica_next_tick(const Replica *replica) {
    float wanted = (float)replica->newest_tick - DELAY_TICKS, next = replica->shown_tick + 1;
    if (fabsf(wanted - next) > SNAPSHOT_HISTORY)
        return max_float(wanted, 0);
    return min_float(next + clamp((wanted - next) * 0.02f, -0.2f, 0.2f), (float)replica->newest_tick);
}

static void blend_player(Player *player, int id, const Snapshot *early, const Snapshot *late, float share) {
    Player next = {0};
    Vec3 was = player->mover.position;
    int lives = player->lives;
    bool was_tumbling = player->mover.stance == STANCE_TUMBLE;
    bool was_withheld = player->guise.is_withheld;
    player_ease_view(player);
    snapshot_restore_player(early, id, player);
    snapshot_restore_player(late, id, &next);
    // A tumbler's position is at the hips, so it cannot be blended with one at the feet.
    if (next.lives == player->lives && late != early &&
        v3_distance(next.mover.position, player->mover.position) < LEAP_M &&
        next.guise.is_withheld == player->guise.is_withheld &&
        (next.mover.stance == STANCE_TUMBLE) == (player->mover.stance == STANCE_TUMBLE)) {
        Vec3 moved = v3_sub(next.mover.position, player->mover.position);
        player->mover.velocity = v3_scale(moved, TICK_HZ / (float)(late->tick - early->tick));
        player->mover.position = v3_along(player->mover.position, moved, share);
        player->command.yaw =
            wrap_angle(player->command.yaw + share * wrap_angle(next.command.yaw - player->command.yaw));
        player->command.pitch = lerp(player->command.pitch, next.command.pitch, share);
        for (int i = 0; mover_is_ragdoll(&player->mover) && i < RAGDOLL_BONES; i++)
            player->tumble.sprawl[i] =
                quat_lerp(player->tumble.sprawl[i], next.tumble.sprawl[i], mover_is_ragdoll(&next.mover) ? share : 0);
    }
    if (lives != player->lives || was_withheld || v3_distance(was, player->mover.position) > LEAP_M ||
        (player->mover.stance == STANCE_TUMBLE && !was_tumbling)) {
        player->previous_position = player->mover.position;
        player->view_offset = v3(0, 0, 0);
    } else if (player->mover.grounded && next.mover.grounded) { // A step up or down.
        player->view_offset.y += was.y - player->mover.position.y;
    }
}

void replica_show(Replica *replica, float tick) {
    Arena *arena = replica->arena;
    const Snapshot *late = &replica->snapshots[replica->newest_tick / TICKS_A_SNAPSHOT % SNAPSHOT_HISTORY],
                   *early = NULL;
    for (const Snapshot *next = replica->snapshots; next < replica->snapshots + SNAPSHOT_HISTORY; next++) {
        if ((float)next->tick > tick && next->tick < late->tick)
            late = next;
        if (next->tick > 0 && (float)next->tick <= tick && (!early || next->tick > early->tick))
            early = next;
    }
    early = early ? early : late;
    replica->shown_tick = tick;
    arena->world.tick = (int)tick - 1;
    world_begin_tick(&arena->world);
    snapshot_restore_match(early, arena, &replica->host->their_rules);
    float share = late != early ? saturate((tick - (float)early->tick) / (float)(late->tick - early->tick)) : 0;
    for (int id = 0; id < MAX_PLAYERS; id++) {
        Player *player = &arena->players[id], seen = {0};
        if (id != replica->viewer) {
            blend_player(player, id, early, late, share);
            continue;
        }
        snapshot_restore_player(early, id, &seen);
        player->record = seen.record;
        player->ping_ms = seen.ping_ms;
        player->dyes = seen.dyes;
        player->control = CONTROL_REMOTE;
        arena->player_count = max_int(arena->player_count, id + 1);
    }
    shots_tick(arena);
}
