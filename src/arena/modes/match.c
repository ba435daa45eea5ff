#include "arena/arena.h"

const ModeDef mode_defs[MODE_COUNT] = {
    [MODE_CTF] = {"ctf", "Capture the flag", "Bring their flag home to yours", .score_limit = 3, .has_flags = true},
    [MODE_TDM] = {"tdm", "Team deathmatch", "Unravel the other team", .score_limit = 75, .frags_score = true},
};

const TeamDef team_defs[TEAMS] = {{"Orange", 0xff9b09}, {"Blueberry", 0x8036ff}};

void match_start(Arena *arena, ModeId mode) {
    arena->match = (Match){.mode = mode};
    flags_start(arena);
}

int match_score_limit(const Arena *arena) {
    return arena->rules->score_limit ? arena->rules->score_limit : mode_defs[arena->match.mode].score_limit;
}

int match_ticks_left(const Arena *arena) {
    int now = arena->match.is_over ? arena->match.end_tick : arena->world.tick;
    return max_int(ticks_in(arena->rules->match_minutes * 60) - now, 0);
}

void match_count_frag(Arena *arena, Player *victim, int attacker) {
    Match *match = &arena->match;
    if (match->is_over)
        return;
    match->frags++;
    victim->record.unravelled++;
    if (arena_team_of(arena, attacker) != !victim->team) {
        (attacker == NOBODY ? victim : &arena->players[attacker])->record.score--;
        return;
    }
    Player *victor = &arena->players[attacker];
    victor->record.frags++;
    victor->record.score++;
    match->score[victor->team] += mode_defs[match->mode].frags_score;
}

void match_tick(Arena *arena) {
    Match *match = &arena->match;
    if (match->is_over)
        return;
    if (mode_defs[match->mode].has_flags)
        flags_tick(arena);
    if (max_int(match->score[0], match->score[1]) < match_score_limit(arena) && match_ticks_left(arena) > 0)
        return;
    match->is_over = true;
    match->end_tick = arena->world.tick;
    match->winner = match->score[0] == match->score[1] ? WINNER_DRAW : match->score[1] > match->score[0];
    world_emit(&arena->world,
               (Event){.kind = EVENT_MATCH_END, .what = match->winner, .actor = NOBODY, .target = NOBODY});
}
