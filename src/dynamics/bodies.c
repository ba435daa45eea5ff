// Keeping a body for each of the scene's pieces.
#include "dynamics/state.h"

#include <string.h>

/// Most shards are smaller than this, and their contacts with one another would be most of the work.
#define SLIGHT_M3 0.015

void fray_body_enter(FrayDynamics *dynamics, Body *body, BodyState state, const FrayMotion *motion) {
    static const RigidRole roles[] = {
        [BODY_FIXED] = RIGID_FIXED, [BODY_LIVE] = RIGID_MOVING, [BODY_COASTING] = RIGID_ABSENT};
    dynamics->live_shards += body->is_shard * ((state == BODY_LIVE) - (body->state == BODY_LIVE));
    body->state = state;
    body->anchor = motion->pose;
    body->still_s = body->awake_s = 0;
    fray_rigid_set(dynamics->physics, body->rigid, roles[state], motion);
    if (state != BODY_FIXED && !body->is_listed) // The list has room for every body.
        dynamics->moving.items[dynamics->moving.count++] = fray_piece_slot(body->id);
    body->is_listed |= state != BODY_FIXED;
}

static void set_moving(FrayDynamics *dynamics, Body *body, const FrayMotion *motion) {
    bool has_room = !body->is_shard || body->state == BODY_LIVE || dynamics->live_shards < dynamics->budget;
    fray_body_enter(dynamics, body, has_room ? BODY_LIVE : BODY_COASTING, motion);
}

typedef struct Search {
    FrayDynamics *dynamics;
    FrayPieceId support;
} Search;

static void note_if_supported(void *context, uint64_t id) {
    const Search *search = context;
    const Body *body = dynamics_body(search->dynamics, id);
    for (int i = 0; body && i < SUPPORTS; i++)
        if (body->supports[i] == search->support)
            (void)fray_list_push(&search->dynamics->unsupported, id); // With no memory, it stays where it is.
}

void fray_body_give_way(FrayDynamics *dynamics, Body *body) {
    if (body->bears)
        fray_physics_visit_fixed(dynamics->physics, body->bearing.position, body->radius_m + 0.2f, note_if_supported,
                                 &(Search){dynamics, body->id});
    body->bears = false;
}

bool fray_dynamics_wake(FrayDynamics *dynamics, FrayError *error) {
    while (dynamics->unsupported.count) {
        Body *body = dynamics_body(dynamics, dynamics->unsupported.items[--dynamics->unsupported.count]);
        const FrayPiece *piece = body ? fray_scene_piece(dynamics->scene, body->id, NULL) : NULL;
        if (!piece || body->state != BODY_FIXED)
            continue;
        FrayMotion motion = {.pose = piece->motion.pose};
        memset(body->supports, 0, sizeof body->supports);
        set_moving(dynamics, body, &motion);
        if (!fray_scene_move_piece(dynamics->scene, body->id, &motion, error))
            return false;
    }
    return true;
}

static void drop(FrayDynamics *dynamics, Body *body) {
    fray_body_give_way(dynamics, body);
    dynamics->live_shards -= body->is_shard && body->state == BODY_LIVE;
    fray_rigid_destroy(dynamics->physics, body->rigid);
    *body = (Body){.is_listed = body->is_listed};
}

static bool make_room(FrayDynamics *dynamics, uint32_t slot) {
    while (dynamics->bodies.count <= slot)
        if (!fray_list_reserve(&dynamics->moving, dynamics->bodies.count + 1 - dynamics->moving.count) ||
            !fray_list_push(&dynamics->bodies, (Body){0}))
            return false;
    return true;
}

static bool embody(FrayDynamics *dynamics, const FrayPiece *piece, FrayError *error) {
    const FrayColliders *colliders = &dynamics->colliders;
    if (!(make_room(dynamics, fray_piece_slot(piece->id)) || fray_fail_memory(error)) ||
        (piece->kind != FRAY_PIECE_STANDING &&
         !fray_tiles_lay(dynamics, piece->motion.pose.position, piece->radius_m, error)) ||
        !fray_scene_piece_colliders(dynamics->scene, piece->id, &dynamics->colliders, error))
        return false;
    Body *body = &dynamics->bodies.items[fray_piece_slot(piece->id)];
    bool is_shard = piece->kind == FRAY_PIECE_SHARD;
    drop(dynamics, body);
    *body = (Body){piece->id,
                   piece->revision,
                   fray_rigid_create(&(RigidDef){
                       piece->id, colliders->points.items, colliders->ends.items, colliders->ends.count,
                       piece->kind == FRAY_PIECE_STANDING ? 0 : max_float(piece->mass_kg, 0.01f), piece->bounce,
                       !is_shard                      ? RIGID_HEAVY
                       : piece->volume_m3 < SLIGHT_M3 ? RIGID_SLIGHT
                                                      : RIGID_LIGHT}),
                   .is_shard = is_shard,
                   .is_listed = body->is_listed,
                   .radius_m = piece->radius_m,
                   .heard_mps = INFINITY, // It starts in the midst of what made it.
                   .clearance_m = 0.3f * (float)cbrt(piece->volume_m3)};
    if (piece->motion.resting)
        fray_body_enter(dynamics, body, BODY_FIXED, &piece->motion);
    else
        set_moving(dynamics, body, &piece->motion);
    return true;
}

/// The same news may come twice, so this goes by how things now are.
static bool take_news(FrayDynamics *dynamics, FrayPieceNews news, FrayError *error) {
    const FrayPiece *piece = fray_scene_piece(dynamics->scene, news.id, NULL);
    Body *body = dynamics_body(dynamics, news.id);
    if (piece && (!body || body->revision != piece->revision))
        return embody(dynamics, piece, error);
    if (body && !piece) {
        drop(dynamics, body);
    } else if (body && !piece->motion.resting) {
        FrayMotion own = fray_rigid_motion(body->rigid);
        if (body->state == BODY_FIXED ||
            (body->state == BODY_LIVE && v3_distance(own.velocity, piece->motion.velocity) > 1e-4f))
            set_moving(dynamics, body, &piece->motion);
    }
    return true;
}

bool fray_dynamics_observe(FrayDynamics *dynamics, FrayError *error) {
    FrayChanges changes = fray_scene_changes(dynamics->scene);
    for (size_t i = 0; i < changes.piece_count; i++)
        if (!take_news(dynamics, changes.pieces[i], error))
            return false;
    return fray_tiles_refresh(dynamics, error) && fray_dynamics_wake(dynamics, error);
}

FrayDynamics *fray_dynamics_create(const FrayDynamicsDef *def, FrayError *error) {
    if (!def->scene || def->live_shards < 0 || !is_within(def->gravity_mps2, 0, 100)) {
        fray_fail(error, "dynamics need a scene, gravity from 0 to 100, and a budget that is not negative");
        return NULL;
    }
    FrayDynamics *dynamics = FRAY_NEW(FrayDynamics, error);
    if (!dynamics)
        return NULL;
    dynamics->scene = def->scene;
    dynamics->gravity_mps2 = def->gravity_mps2 > 0 ? def->gravity_mps2 : 9.81f;
    dynamics->budget = def->live_shards ? def->live_shards : FRAY_LIVE_SHARDS;
    dynamics->physics = fray_physics_create(dynamics->gravity_mps2);
    for (const FrayPiece *piece = NULL; (piece = fray_scene_next_piece(def->scene, piece));)
        if (!embody(dynamics, piece, error)) {
            fray_dynamics_destroy(dynamics);
            return NULL;
        }
    return dynamics;
}

void fray_dynamics_destroy(FrayDynamics *dynamics) {
    if (!dynamics)
        return;
    for (size_t slot = dynamics->bodies.count; slot-- > 0;)
        fray_rigid_destroy(dynamics->physics, dynamics->bodies.items[slot].rigid);
    fray_tiles_free(dynamics);
    fray_physics_destroy(dynamics->physics);
    fray_colliders_free(&dynamics->colliders);
    free(dynamics->bodies.items);
    free(dynamics->moving.items);
    free(dynamics->unsupported.items);
    free(dynamics);
}

int fray_dynamics_live_shards(const FrayDynamics *dynamics) {
    return dynamics->live_shards;
}
