// What the moderator does about suspicion (MOD-1, MOD-2), and what it can tell an admin.
#include "server/service/service.h"

#include <stdio.h>
#include <string.h>

#define HALF_LIFE_S 300.0f
#define BLAME_REACH_M 40.0f

static const char *const accusations[OFFENCES] = {[OFFENCE_WRECKING] = "wrecking their own team's blocks",
                                                  [OFFENCE_WALLING] = "walling allies in",
                                                  [OFFENCE_DROPPING] = "dropping allies",
                                                  [OFFENCE_BUSH] = "planting thorns in their own spawn",
                                                  [OFFENCE_FLOOD] = "flooding the chat"};

void moderation_begin_match(Service *service) {
    Moderation *moderation = &service->moderation;
    journal_clear(&moderation->journal);
    memset(moderation->watches, 0, sizeof moderation->watches);
    for (int i = 0; i < moderation->conduct_count; i++)
        moderation->conducts[i].has_edits = moderation->conducts[i].is_removed = false;
}

static const char *accusation(const Conduct *conduct) {
    Offence worst = 0;
    for (Offence offence = 0; offence < OFFENCES; offence++)
        worst = conduct->points[offence] > conduct->points[worst] ? offence : worst;
    return accusations[worst];
}

static void judge(Service *service, Conduct *conduct) {
    long tick = service->moderation.tick;
    float points = conduct_points(conduct);
    if (points >= BAN_POINTS) {
        char reason[REASON_SIZE];
        snprintf(reason, sizeof reason, "%s, by the moderator", accusation(conduct));
        conduct_ban(service, conduct, BAN_S, reason);
    } else if (points >= VOTE_POINTS && tick >= conduct->suspected_tick &&
               motion_begin(service, conduct, "The moderator", accusation(conduct), NULL)) {
        conduct->suspected_tick = tick + CALL_WAIT_S * TICK_HZ;
    }
}

static void attend(Guest *guest) {
    Service *service = guest->service;
    guest->conduct->seen_tick = service->moderation.tick;
    guest->conduct->team = guest->team == SPECTATORS ? guest->conduct->team : guest->team;
    if (!guest->is_held_back || service_now_s(service) < guest->pass.plays_from_s)
        return;
    guest->is_held_back = false;
    service_tell(service, guest, "You may play now. Choose a team in the menu within 40 min, or your account expires");
}

void moderation_tend(Service *service) {
    Moderation *moderation = &service->moderation;
    undo_tend(&moderation->journal, service->host->arena);
    motion_tend(service);
    if (++moderation->tick % TICK_HZ != 0)
        return;
    for (Guest *guest = service->guests; guest < service->guests + MAX_PEERS; guest++)
        if (guest->state == GUEST_IN)
            attend(guest);
    const float kept = exp2f(-1 / HALF_LIFE_S);
    for (int i = 0; i < moderation->conduct_count; i++) {
        Conduct *conduct = &moderation->conducts[i];
        if (service->host->hosting.moderator && !conduct->is_local)
            judge(service, conduct);
        for (Offence offence = 0; offence < OFFENCES; offence++)
            conduct->points[offence] *= kept;
    }
}

static bool parse_cell(const char *text, FrayCell *cell, FrayError *error) {
    Vec3 point;
    if (!fray_parse_vector(text, "the block", FRAY_MAP_SIDE, false, &point, error))
        return false;
    *cell = (FrayCell){floor_int(point.x), floor_int(point.y), floor_int(point.z)};
    return true;
}

bool moderation_blame(Service *service, const Guest *asker, const char *place, Blame *blame, FrayError *error) {
    static const char *const deeds[] = {"placed", "destroyed", "undermined"};
    const Arena *arena = service->host->arena;
    const Journal *journal = &service->moderation.journal;
    int viewer = asker ? asker->feed->viewer : service->host->own;
    FrayCell cell = {0};
    Vec3 eye = {0}, aim = {0};
    float reach_m = BLAME_REACH_M;
    if (*place ? !parse_cell(place, &cell, error)
               : viewer == NOBODY && !fray_fail(error, "name a block as X Y Z, or join a team and look at the place"))
        return false;
    if (!*place) {
        FrayHit hit;
        eye = mover_eye(&arena->players[viewer].mover);
        aim = player_look(&arena->players[viewer]);
        reach_m = fray_scene_trace(arena->world.scene, eye, aim, reach_m, &hit) ? hit.distance_m : reach_m;
    }
    for (uint64_t i = journal->count; i-- > journal_oldest(journal);) {
        const Entry *entry = journal_entry(journal, i);
        Vec3 centre = cell_centre(entry_cell(entry));
        Vec3 nearest = v3_along(eye, aim, min_float(max_float(v3_dot(v3_sub(centre, eye), aim), 0), reach_m));
        if (*place ? !cell_equal(entry_cell(entry), cell) : v3_distance(nearest, centre) > FRAY_BLOCK_M)
            continue;
        *blame =
            (Blame){entry_cell(entry),
                    entry->hand.doer == NO_DOER ? "the game" : service->moderation.conducts[entry->hand.doer - 1].name,
                    deeds[entry->act], (arena->world.tick - entry->tick) / TICK_HZ};
        return true;
    }
    return fray_fail(error, "nobody is known to have changed that block");
}
