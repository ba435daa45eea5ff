#include "arena/arena.h"

#include "arena/bots/bots.h"

enum { PLACE_TRIES = 60, PLACE_SPREAD = 80 };

// clang-format off
const ModeDef mode_defs[MODE_COUNT] = {
    [MODE_CTF] = {"ctf", "Capture the flag", {"Bring their flag home to yours"},
                  .tick = flags_tick, .score_limit = 3, .time_share = 1, .has_flags = true},
    [MODE_TDM] = {"tdm", "Team deathmatch", {"Unravel the other team"},
                  .score_limit = 75, .time_share = 1, .frags_score = true},
    [MODE_KOTH] = {"koth", "King of the hill", {"Hold the hill, with none of them in it"},
                   hill_start, hill_tick, .score_limit = 400, .time_share = 1},
    [MODE_DEMO] = {"demo", "Mutual demolition", {"Crater their spawn zone, and mend your own"},
                   .tick = demolition_tick, .time_share = 1},
    [MODE_AD] = {"ad", "Attack and defence", {"Drag three bombs into their zone", "Keep their bombs out of your zone"},
                 .tick = bombs_tick, .score_limit = 3, .time_share = 1, .holds_out = true},
    [MODE_ZOMBIE] = {"zombie", "Zombie survival", {"Outlast the plants, or become one", "Unravel every last survivor"},
                     .tick = zombies_tick, .time_share = 10 / 18.0f, .has_horde = true, .holds_out = true},
    [MODE_TD] = {"td", "Tower defence", {"Hold out for ten waves: never all be down at once"},
                 waves_start, waves_tick, .has_horde = true},
    [MODE_FORT] = {"fort", "Flooded fortress", {"Break or drown their heart, then unravel them all"},
                   hearts_start, hearts_tick, .time_share = 1},
};
// clang-format on

const TeamDef team_defs[TEAMS] = {{"Orange", 0xff9b09}, {"Blueberry", 0x8036ff}};

void match_start(Arena *arena, ModeId mode) {
    arena->match = (Match){.mode = mode};
    flags_start(arena);
    footprints_take(arena);
    if (mode_defs[mode].start)
        mode_defs[mode].start(arena);
}

int match_score_limit(const Arena *arena) {
    int own = mode_defs[arena->match.mode].score_limit;
    return own && arena->rules->score_limit ? arena->rules->score_limit : own;
}

int match_ticks_left(const Arena *arena) {
    int now = arena->match.is_over ? arena->match.end_tick : arena->world.tick;
    float share = mode_defs[arena->match.mode].time_share;
    return share > 0 ? max_int(ticks_in(arena->rules->match_minutes * share * 60) - now, 0) : INT32_MAX;
}

const char *match_goal(const Arena *arena, int team) {
    const ModeDef *def = &mode_defs[arena->match.mode];
    return def->goals[def->goals[team] ? team : 0];
}

const char *match_team_title(const Arena *arena, int team) {
    return mode_defs[arena->match.mode].has_horde && team == MONSTERS ? "The horde" : team_defs[team].title;
}

void match_tell(Arena *arena, News news, int team, int actor, Vec3 position) {
    world_emit(&arena->world, (Event){EVENT_NEWS, (int)news, actor, NOBODY, position, .amount = (float)team});
}

Vec3 match_random_place(Arena *arena, float nearest, float furthest) {
    const FrayGrid *terrain = world_terrain(&arena->world);
    FrayRandom *random = &arena->world.random;
    Vec3 home = cell_as_vector(arena->layout.bases[0].flag), away = cell_as_vector(arena->layout.bases[1].flag);
    Vec3 middle = v3_lerp(home, away, fray_random_float(random, nearest, furthest));
    FrayCell best = {0};
    for (int attempt = 0, least = INT32_MAX; attempt < PLACE_TRIES && least > 3; attempt++) {
        Vec3 point = v3_along(middle, v3_right_of(v3_yaw(v3_sub(away, home))),
                              fray_random_float(random, -PLACE_SPREAD, PLACE_SPREAD));
        FrayCell at = {clamp_int((int)point.x, 4, FRAY_MAP_SIDE - 5), 0, clamp_int((int)point.z, 4, FRAY_MAP_SIDE - 5)};
        at.y = layout_floor(&arena->layout, terrain, at.x, at.z);
        int fault = (at.y == 1 ? 1000 : 0) + abs(at.y - (int)middle.y) / 2;
        for (int i = 0; i < 9; i++)
            fault += abs(layout_floor(&arena->layout, terrain, at.x + i % 3 * 4 - 4, at.z + i / 3 * 4 - 4) - at.y);
        if (fault < least) {
            least = fault;
            best = at;
        }
    }
    return cell_floor(best);
}

bool is_laden(const Arena *arena, const Player *player) {
    return carries_flag(arena, player) || drags_bomb(arena, player);
}

void match_count_frag(Arena *arena, Player *victim, int attacker) {
    Match *match = &arena->match;
    if (match->is_over)
        return;
    match->frags++;
    victim->record.unravelled++;
    bots_note_frag(arena, victim, attacker);
    if (arena_team_of(arena, attacker) != !victim->team) {
        (attacker == NOBODY ? victim : &arena->players[attacker])->record.score--;
        return;
    }
    Player *victor = &arena->players[attacker];
    victor->record.frags++;
    victor->record.score++;
    match->score[victor->team] += mode_defs[match->mode].frags_score;
}

void match_end(Arena *arena, int winner) {
    Match *match = &arena->match;
    match->is_over = true;
    match->end_tick = arena->world.tick;
    match->winner = winner;
    world_emit(&arena->world, (Event){.kind = EVENT_MATCH_END, .what = winner, .actor = NOBODY, .target = NOBODY});
}

void match_tick(Arena *arena) {
    const Match *match = &arena->match;
    const ModeDef *def = &mode_defs[match->mode];
    if (!match->is_over && def->tick)
        def->tick(arena);
    if (match->is_over)
        return;
    int limit = match_score_limit(arena);
    int leader = match->score[0] == match->score[1] ? WINNER_DRAW : match->score[1] > match->score[0];
    if (limit > 0 && max_int(match->score[0], match->score[1]) >= limit)
        match_end(arena, leader);
    else if (match_ticks_left(arena) == 0)
        match_end(arena, !def->holds_out ? leader : def->has_horde ? SURVIVORS : DEFENDERS);
}
