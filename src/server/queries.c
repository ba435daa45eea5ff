// The console commands that answer with a line of JSON. Released fields are never renamed or removed.
#include "server/host.h"

#include "arena/bots/bots.h"
#include "arena/spells/shield.h"

#include <inttypes.h>
#include <stdio.h>

static void answer_flags(cJSON *answer, const Arena *arena) {
    static const char *const states[] = {[FLAG_HOME] = "home", [FLAG_CARRIED] = "carried", [FLAG_DROPPED] = "dropped"};
    cJSON *list = cJSON_AddArrayToObject(answer, "flags");
    for (int team = 0; mode_defs[arena->match.mode].has_flags && team < TEAMS; team++) {
        cJSON *flag = cJSON_CreateObject();
        cJSON_AddStringToObject(flag, "state", states[arena->match.flags[team].state]);
        answer_point(flag, "pos", arena->match.flags[team].drop.position);
        cJSON_AddItemToArray(list, flag);
    }
}

static void answer_bots(cJSON *answer, const Arena *arena) {
    const Director *director = bots_director(arena);
    cJSON *finished = cJSON_AddObjectToObject(answer, "bot_commands");
    for (int i = 0; i < TASK_KINDS; i++)
        answer_number(finished, task_names[i], director ? director->finished[i] : 0);
    answer_number(answer, "bots_stuck",
                  director && director->alive_ticks ? (double)director->stuck_ticks / (double)director->alive_ticks
                                                    : 0);
}

static bool ask_mode(void *context, Call *call) {
    static const char *const bomb_states[] = {"away", "lying", "dragged", "lit"};
    const Arena *arena = host_arena(context, call->error);
    if (!arena)
        return false;
    const Match *match = &arena->match;
    cJSON *answer = call->answer;
    cJSON_AddStringToObject(answer, "name", mode_defs[match->mode].name);
    answer_number(answer, "seed", arena->seed);
    answer_point(answer, "hill", match->hill.position);
    answer_point(answer, "next_hill", match->hill.next);
    answer_number(answer, "wave", match->horde.wave);
    answer_number(answer, "flooded", arena->liquid.cells ? (double)fray_grid_block_count(arena->liquid.cells) : 0);
    cJSON *bombs = cJSON_AddArrayToObject(answer, "bombs"), *hearts = cJSON_AddArrayToObject(answer, "hearts");
    for (int i = 0; match->mode == MODE_AD && i < BOMBS; i++) {
        cJSON *bomb = cJSON_CreateObject();
        cJSON_AddStringToObject(bomb, "state", bomb_states[match->bombs[i].state]);
        answer_point(bomb, "pos", match->bombs[i].drop.position);
        cJSON_AddItemToArray(bombs, bomb);
    }
    for (int team = 0; match->mode == MODE_FORT && team < TEAMS; team++) {
        cJSON *heart = cJSON_CreateObject();
        answer_number(heart, "hp", match->score[team]);
        cJSON_AddBoolToObject(heart, "submerged", match->hearts[team].is_submerged);
        answer_point(heart, "pos", box_middle(box_of_cells(heart_box(arena, team))));
        cJSON_AddItemToArray(hearts, heart);
    }
    return true;
}

static bool ask_stats(void *context, Call *call) {
    const Host *host = context;
    const Arena *arena = host_arena(context, call->error);
    if (!arena)
        return false;
    const Match *match = &arena->match;
    char hash[17];
    snprintf(hash, sizeof hash, "%016" PRIx64, arena_hash(arena));
    answer_number(call->answer, "tick", arena->world.tick);
    cJSON_AddStringToObject(call->answer, "hash", hash);
    answer_number(call->answer, "blocks", (double)fray_grid_block_count(host_terrain(host)));
    answer_number(call->answer, "blocks_placed", match->blocks_placed);
    answer_number(call->answer, "blocks_destroyed", match->blocks_destroyed);
    answer_number(call->answer, "frags", match->frags);
    cJSON_AddItemToObject(call->answer, "score", cJSON_CreateIntArray(match->score, TEAMS));
    int winner = match->is_over ? match->winner : host->last_winner;
    cJSON_AddItemToObject(call->answer, "winner",
                          winner == NOBODY        ? cJSON_CreateNull()
                          : winner == WINNER_DRAW ? cJSON_CreateString("draw")
                                                  : cJSON_CreateNumber(winner));
    answer_bots(call->answer, arena);
    int players = 0;
    FOR_EACH_PLAYER (const Player, player, arena)
        players++;
    answer_number(call->answer, "players", players);
    snprintf(hash, sizeof hash, "%016" PRIx64, fray_grid_hash(host_terrain(host)));
    cJSON_AddStringToObject(call->answer, "terrain_hash", hash);
    answer_number(call->answer, "shots", arena->shot_count);
    answer_flags(call->answer, arena);
    if (host->draw_calls)
        answer_number(call->answer, "draw_calls", host->draw_calls);
    return true;
}

static void answer_spells(cJSON *answer, const Arena *arena, const Player *player) {
    static const char *const flights[FLIGHTS] = {"none", "hovering", "soaring", "diving"};
    const Disguise *disguise = &player->guise.disguise;
    answer_number(answer, "max_hp", player_max_hp(player));
    answer_number(answer, "max_mp", player_max_mp(player));
    cJSON_AddStringToObject(
        answer, "flight", player->mover.is_stalled && player->mover.flight ? "stalled" : flights[player->mover.flight]);
    cJSON_AddStringToObject(answer, "tether",
                            player->tether.is_tied ? arena->players[player->tether.ally].name : "none");
    answer_number(answer, "boosts", player->tether.boosts);
    cJSON_AddBoolToObject(answer, "shielded", shield_is_up(player));
    cJSON_AddBoolToObject(answer, "poisoned", player->poison_ticks > 0);
    cJSON_AddBoolToObject(answer, "exposed", player->exposure >> !player->team & 1);
    cJSON_AddBoolToObject(answer, "invisible", player->guise.is_invisible || player->guise.is_withheld);
    cJSON_AddBoolToObject(answer, "hidden", guise_hides_from(player, !player->team));
    cJSON_AddBoolToObject(answer, "mimicking", player->guise.is_mimicking);
    cJSON_AddBoolToObject(answer, "silent", player->guise.treads_softly);
    cJSON_AddStringToObject(answer, "disguise", disguise->is_on ? class_defs[disguise->class].name : "none");
}

static bool ask_fixtures(void *context, Call *call) {
    const Arena *arena = host_arena(context, call->error);
    if (!arena)
        return false;
    cJSON *list = cJSON_AddArrayToObject(call->answer, "fixtures");
    FOR_EACH_FIXTURE (const Fixture, fixture, arena) {
        cJSON *entry = cJSON_CreateObject();
        cJSON_AddStringToObject(entry, "kind", fixture_defs[fixture->kind].name);
        cJSON_AddStringToObject(entry, "owner",
                                fixture->owner == NOBODY ? "none" : arena->players[fixture->owner].name);
        answer_point(entry, "pos", fixture->position);
        answer_number(entry, "hp", fixture->health * fixture->rooted * fixture_defs[fixture->kind].hp);
        answer_number(entry, "growth", fixture->growth);
        answer_number(entry, "count", __builtin_popcount((unsigned)fixture->bits));
        cJSON_AddItemToArray(list, entry);
    }
    answer_number(call->answer, "count", cJSON_GetArraySize(list));
    return true;
}

static bool ask_get(void *context, Call *call) {
    const Player *player = host_player(context, call->words[0], call->error);
    if (!player)
        return false;
    cJSON *answer = call->answer;
    cJSON_AddBoolToObject(answer, "alive", player_is_alive(player));
    answer_point(answer, "pos", player->mover.position);
    answer_point(answer, "vel", player->mover.velocity);
    answer_number(answer, "hp", player->hp);
    answer_number(answer, "mp", player->mp);
    cJSON_AddStringToObject(answer, "status", footing_names[player_footing(player)]);
    cJSON_AddStringToObject(answer, "stance", stance_defs[player->mover.stance].name);
    cJSON_AddStringToObject(answer, "class", player_def(player)->name);
    answer_number(answer, "agility", mover_agility(&player->mover, player_jog(player)));
    answer_number(answer, "sway", player_sway(player) / DEGREES);
    answer_number(answer, "kinetic", player->last_knock);
    answer_number(answer, "team", player->team);
    answer_number(answer, "blocks", player->blocks);
    cJSON_AddStringToObject(answer, "weapon", weapon_defs[player->hands.weapon].name);
    answer_point(answer, "aim", player_aim(player));
    cJSON_AddBoolToObject(answer, "grounded", player->mover.grounded);
    cJSON_AddBoolToObject(answer, "crouched", player->mover.stance == STANCE_CROUCH);
    cJSON_AddBoolToObject(answer, "invulnerable", player->invulnerable_ticks > 0);
    answer_number(answer, "score", player->record.score);
    answer_number(answer, "blocks_destroyed", player->record.destroyed);
    answer_spells(answer, ((const Host *)context)->arena, player);
    return true;
}

static bool ask_block(void *context, Call *call) {
    static const char *const kinds[FRAY_BLOCK_KINDS] = {"map", "placed", "stalk", "root"};
    const Arena *arena = host_arena(context, call->error);
    FrayCell cell;
    FrayBlock block;
    if (!arena || !call_cell(call, 0, &cell))
        return false;
    bool solid = fray_grid_block(world_terrain(&arena->world), cell, &block);
    cJSON_AddStringToObject(call->answer, "kind", solid ? kinds[block.kind] : "air");
    if (!solid)
        return true;
    char colour[8];
    snprintf(colour, sizeof colour, "%06x", block.colour & 0xffffff);
    answer_number(call->answer, "hp", fray_block_durability(block.kind) - block.damage);
    cJSON_AddStringToObject(call->answer, "colour", colour);
    return true;
}

static bool ask_map(void *context, Call *call) {
    static const char *const kinds[ITEM_KINDS] = {"mana", "mending", "blocks"};
    const Arena *arena = host_arena(context, call->error);
    if (!arena)
        return false;
    cJSON_AddStringToObject(call->answer, "name", arena->map.name);
    cJSON_AddStringToObject(call->answer, "author", arena->map.author);
    cJSON_AddBoolToObject(call->answer, "toxic_sea", arena->map.toxic_sea);
    cJSON *zones = cJSON_AddArrayToObject(call->answer, "zones"),
          *items = cJSON_AddArrayToObject(call->answer, "items");
    for (int team = 0; team < TEAMS; team++) {
        FrayZone zone = arena->layout.bases[team].zone;
        cJSON_AddItemToArray(zones, cJSON_CreateIntArray((int[]){zone.x0, zone.z0, zone.x1, zone.z1}, 4));
    }
    for (const Item *item = arena->items; item < arena->items + ITEM_SPOTS; item++) {
        cJSON *entry = cJSON_CreateObject();
        cJSON_AddStringToObject(entry, "kind", kinds[item->kind]);
        cJSON_AddBoolToObject(entry, "there", item->wait_ticks == 0);
        answer_point(entry, "pos", item->drop.position);
        cJSON_AddItemToArray(items, entry);
    }
    return true;
}

void host_add_queries(Host *host) {
    static const ConsoleCommand queries[] = {
        {"stats", "", "the match's figures, and the hash of its state", 0, 0, ask_stats},
        {"get", "NAME", "a player's state", 1, 1, ask_get},
        {"block", "X Y Z", "a block's kind, strength and colour", 3, 3, ask_block},
        {"fixtures", "", "the traps, totems and plants", 0, 0, ask_fixtures},
        {"mode", "", "the mode, its seed, and its hill, bombs, wave or hearts", 0, 0, ask_mode},
        {"map", "", "the map's name, spawn zones and items", 0, 0, ask_map},
    };
    console_add_commands(&host->console, queries, COUNT_OF(queries), host);
}
