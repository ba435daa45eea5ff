// The monsters in a saved game. Feet and the flow field are found again after a load.
#include "sandbox/monsters/swarm.h"

#define MOST_M 4000.0f
#define MOST_MPS 1000.0f
#define MOST_S 1e9f

static void keep_vectors(Archive *archive, float limit, Vec3 *const *vectors) {
    for (; *vectors; vectors++)
        fray_keep_vector(archive, *vectors, limit);
}

#define KEEP_VECTORS(archive, limit, ...) keep_vectors(archive, limit, (Vec3 *const[]){__VA_ARGS__, NULL})

static bool is_unit(Vec3 vector) {
    return is_within(v3_length(vector), 0.99f, 1.01f);
}

static bool belongs_in(const Hostile *hostile, int slot) {
    const HostileDef *def = hostile_def(hostile);
    const FamilyDef *family = &family_defs[def->family];
    if (slot >= HEAD_SLOT)
        return hostile->kind == (slot == HEAD_SLOT     ? MILLIPEDE
                                 : slot < FIRST_TURRET ? MILLIPEDE_SECTION
                                                       : MILLIPEDE_TURRET);
    return hostile->kind < MILLIPEDE && slot >= family->first && slot < family->first + family->cap &&
           (hostile->mate != NOBODY || !def->most_pack) && is_unit(hostile->normal) && is_unit(hostile->heading) &&
           (ploy_defs[hostile->assault.ploy].delivery != BY_LIMB || def->family == FAMILY_SCORPIONS);
}

static void keep_hostile(Archive *archive, Hostile *hostile, int slot) {
    Assault *assault = &hostile->assault;
    fray_keep_text(archive, hostile->name, sizeof hostile->name);
    KEEP_INT(archive, hostile->kind, 0, HOSTILE_KINDS - 1);
    KEEP_REAL(archive, hostile->hp, 0, hostile_def(hostile)->hp);
    KEEP_REAL(archive, hostile->dome_hp, 0, DOME_HP);
    KEEP_FLOATS(archive, MOST_S, &hostile->state_s, &hostile->due_s, &hostile->fret_s, &hostile->reload_s,
                &hostile->special_s, &hostile->unhit_s);
    KEEP_FLOATS(archive, MOST_M, &hostile->base_m, &assault->time_s);
    KEEP_FLOATS(archive, 20, &hostile->span_m, &hostile->span_slope);
    KEEP_VECTORS(archive, MOST_M, &hostile->position, &hostile->hold, &hostile->goal, &hostile->launched_from,
                 &hostile->portal, &assault->mark, &assault->end);
    KEEP_VECTORS(archive, MOST_MPS, &hostile->velocity, &hostile->drift, &hostile->shove);
    KEEP_VECTORS(archive, 1.01f, &hostile->up, &hostile->ahead, &hostile->normal, &hostile->heading,
                 &hostile->goal_normal, &hostile->portal_normal);
    KEEP_INT(archive, assault->ploy, 0, PLOYS - 1);
    KEEP_INT(archive, assault->pulses, 0, ploy_defs[assault->ploy].pulses);
    KEEP_INT(archive, hostile->mate, NOBODY, HEAD_SLOT - 1);
    KEEP_INT(archive, hostile->strikes, 0, 1 << 30);
    KEEP_BOOL(archive, hostile->is_roused);
    hostile->previous = archive->out ? hostile->previous : hostile->position;
    fray_archive_require(archive, belongs_in(hostile, slot), "a monster");
}

static void keep_millipede(Archive *archive, Millipede *millipede) {
    KEEP_INT(archive, millipede->phase, 0, RAMPAGES - 1);
    KEEP_INT(archive, millipede->trail_count, 3, TRAIL_POINTS - 1);
    KEEP_REAL(archive, millipede->along, 0, min_int(millipede->trail_count - 3, TRAIL_POINTS / 2));
    for (TrailPoint *at = millipede->trail; at < millipede->trail + millipede->trail_count; at++) {
        fray_keep_vector(archive, &at->point, MOST_M);
        KEEP_BOOL(archive, at->bores);
    }
    KEEP_FLOATS(archive, MOST_S, &millipede->phase_s, &millipede->crawled_m, &millipede->bite_s, &millipede->dent_s,
                &millipede->holes, &millipede->roll);
    KEEP_FLOATS(archive, 2 * TAU, &millipede->yaw, &millipede->turn);
    KEEP_INT(archive, millipede->steps, 0, 1 << 30);
    fray_keep_vector(archive, &millipede->spot, MOST_M);
    for (int joint = 0; joint < SECTIONS + 2; joint++)
        KEEP_REAL(archive, millipede->lifts_m[joint], 0, 100);
    for (int i = 0; i < SECTIONS * SECTION_PLATES; i++)
        KEEP_REAL(archive, millipede->plates[i / SECTION_PLATES][i % SECTION_PLATES], 0, 100);
    KEEP_INT(archive, millipede->tunnels_wanted, 0, MOST_TUNNELLED);
    KEEP_INT(archive, millipede->tunnelled_count, 0, millipede->tunnels_wanted);
    for (int i = 0; i < millipede->tunnelled_count; i++)
        KEEP_BITS(archive, millipede->tunnelled[i]);
}

void swarm_keep(Archive *archive, Swarm *swarm) {
    for (int slot = 0; slot < MAX_HOSTILES; slot++) {
        Hostile *hostile = &swarm->hostiles[slot];
        if (KEEP_INT(archive, hostile->state, 0, HOSTILE_STATES - 1) == IS_ABSENT)
            continue;
        keep_hostile(archive, hostile, slot);
        swarm->count += !archive->out && slot <= HEAD_SLOT;
    }
    if (swarm->hostiles[HEAD_SLOT].state > IS_SUMMONED)
        keep_millipede(archive, &swarm->millipede);
    KEEP_INT(archive, swarm->dart_count, 0, MAX_DARTS);
    for (Dart *dart = swarm->darts; dart < swarm->darts + swarm->dart_count; dart++) {
        KEEP_VECTORS(archive, MOST_M, &dart->position, &dart->goal);
        fray_keep_vector(archive, &dart->velocity, MOST_MPS);
        KEEP_INT(archive, dart->ploy, 0, PLOYS - 1);
        KEEP_INT(archive, dart->owner, 0, MAX_HOSTILES - 1);
        KEEP_INT(archive, dart->kind, 0, HOSTILE_KINDS - 1);
        KEEP_REAL(archive, dart->age_s, 0, 100);
        fray_archive_require(archive, ploy_defs[dart->ploy].speed_mps > 0, "a monster's shot");
    }
    for (Blaze *blaze = swarm->blazes; blaze < swarm->blazes + MAX_BLAZES; blaze++) {
        fray_keep_vector(archive, &blaze->position, MOST_M);
        KEEP_REAL(archive, blaze->left_s, 0, 100);
    }
    for (HostileKind kind = 0; kind < SUMMONABLE; kind++)
        KEEP_REAL(archive, swarm->cooldowns_s[kind], 0, SUMMON_COOLDOWN_S);
}
