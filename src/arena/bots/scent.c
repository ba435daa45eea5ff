#include "arena/bots/scent.h"

#define HALF_LIFE_S 120.0f
#define CLUSTER_M 6.0f
#define ROUTE_WIDTH 12.0f ///< In blocks, to each side.
#define BUSY_MARKS 8.0f

enum { CAMP_PAIRS = 3 };

void scent_spread(Scent *scent, const Arena *arena) {
    for (int i = 0; i < TEAMS * MAX_ROUTES * LEGS * 2; i++)
        scent->marks[i % TEAMS][i / TEAMS % MAX_ROUTES][i / (TEAMS * MAX_ROUTES) % LEGS]
                    [i / (TEAMS * MAX_ROUTES * LEGS)] *= exp2f(-1 / HALF_LIFE_S);
    FOR_EACH_PLAYER (const Player, player, arena) {
        Waypost post = plan_nearest(&arena->plan, -1, v3_scale(player->mover.position, 1 / FRAY_BLOCK_M));
        const FrayCell *ends = &arena->plan.routes[post.route].points[post.leg];
        float along_mps = v3_dot(player->mover.velocity, v3_unit(cell_as_vector(cell_sub(ends[1], ends[0]))));
        if (player_is_alive(player) && post.aside < ROUTE_WIDTH && fabsf(along_mps) > 1)
            scent->marks[player->team][post.route][post.leg][along_mps < 0]++;
    }
}

void scent_note_frag(Scent *scent, const Player *attacker, const Player *victim) {
    scent->frags[scent->frag_count++ % REMEMBERED_FRAGS] =
        (FragPair){attacker->mover.position, victim->mover.position, attacker->team};
}

void scent_note_failure(Scent *scent, const Arena *arena, int team, int route) {
    if (route != scent->routes[team] || ++scent->failures[team] < FAILURES_TO_TURN)
        return;
    scent->routes[team] = (route + 1) % arena->plan.route_count;
    scent->failures[team] = 0;
}

bool scent_find_camp(const Scent *scent, int team, Vec3 near, float reach_m, FragPair *camp) {
    const FragPair *end = scent->frags + min_int(scent->frag_count, REMEMBERED_FRAGS);
    int most = CAMP_PAIRS - 1;
    for (const FragPair *pair = scent->frags; pair < end; pair++) {
        if (pair->team != team || v3_distance(pair->attacker, near) > reach_m)
            continue;
        Vec3 victims = {0};
        int count = 0;
        for (const FragPair *other = scent->frags; other < end; other++)
            if (other->team == team && v3_distance(other->attacker, pair->attacker) <= CLUSTER_M) {
                victims = v3_add(victims, other->victim);
                count++;
            }
        if (count > most) {
            most = count;
            *camp = (FragPair){pair->attacker, v3_scale(victims, 1 / (float)count), team};
        }
    }
    return most >= CAMP_PAIRS;
}

bool scent_find_ambush(const Scent *scent, const Plan *plan, int team, Vec3 near, float reach_m, FrayCell ends[2]) {
    float most = BUSY_MARKS;
    for (int i = 0; i < plan->route_count * LEGS * 2; i++) {
        int route = i / (2 * LEGS), leg = i / 2 % LEGS, back = i % 2;
        const float *marks = scent->marks[!team][route][leg];
        const FrayCell *points = &plan->routes[route].points[leg];
        if (marks[back] > max_float(most, 4 * marks[!back]) && v3_distance(cell_floor(points[!back]), near) < reach_m) {
            most = marks[back];
            ends[0] = points[back];
            ends[1] = points[!back];
        }
    }
    return most > BUSY_MARKS;
}
