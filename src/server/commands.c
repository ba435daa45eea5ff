// The console commands that change a game. See docs/commands.md.
#include "server/host.h"

#include "arena/fixtures/planting.h"
#include "arena/weapons/building.h"
#include "base/system.h"

#include <stdio.h>
#include <string.h>

enum { MAX_TICKS = 100000000, PROGRESS_TICKS = 1 << 13 };

#define FASTEST_PUSH_MPS 100.0
#define MAP_SIDE_M (FRAY_MAP_SIDE * FRAY_BLOCK_M)

static bool run_arena(void *context, Call *call) {
    enum { MODE, BOTS, SEED };
    static const char *const keys[] = {"mode", "bots", "seed"};
    Host *host = context;
    int values[] = {host->rules.mode, -1, host->rules.seed};
    for (int word = 1; word < call->count; word++) {
        int key;
        const char *value;
        if (!call_option(call, word, keys, COUNT_OF(keys), &key, &value) ||
            !(key == MODE ? fray_parse_choice(value, "mode", NAMES_OF(mode_defs), &values[key], call->error)
                          : key == SEED || fray_parse_int(value, keys[key], 0, MAX_BOTS, &values[key], call->error)))
            return false;
        values[SEED] = key == SEED ? seed_of_text(value) : values[SEED];
    }
    return host_start(host, &(MatchRequest){call->words[0], values[BOTS], (ModeId)values[MODE], values[SEED]},
                      call->error);
}

static bool run_tick(void *context, Call *call) {
    int count;
    if (!host_world(context, call->error) || !fray_parse_int(call->words[0], "N", 0, MAX_TICKS, &count, call->error))
        return false;
    bool shows_progress = count > PROGRESS_TICKS && fray_stderr_is_terminal(), ticked = true;
    for (int done = 0; ticked && done < count && !((Host *)context)->console.quit; done++) {
        if (shows_progress && done % PROGRESS_TICKS == 0)
            fprintf(stderr, "tick %d of %d\r", done, count);
        ticked = host_tick_in_time(context, call->error);
    }
    if (shows_progress)
        fprintf(stderr, "%40s\r", "");
    return ticked;
}

static bool run_playout(void *context, Call *call) {
    Host *host = context;
    bool ticked = host_own_arena(host, call->error);
    while (ticked && !host->arena->match.is_over && !host->console.quit)
        ticked = host_tick_in_time(host, call->error);
    return ticked;
}

static bool run_fill(void *context, Call *call) {
    enum { MAP, PLACED, AIR, STALK };
    static const char *const kinds[] = {"map", "placed", "air", "stalk"};
    const FrayBlock blocks[] = {[PLACED] = building_block(0),
                                [STALK] = {.kind = FRAY_BLOCK_STALK, .finish = FRAY_FINISH_GLAZE, .colour = 0x82974e}};
    Arena *arena = host_own_arena(context, call->error);
    FrayEdit edit = {.owner = NOBODY};
    int kind;
    if (!arena || !call_cell(call, 0, &edit.from) || !call_cell(call, 3, &edit.to) ||
        !fray_parse_choice(call->words[6], "the kind", kinds, COUNT_OF(kinds), sizeof *kinds, &kind, call->error))
        return false;
    edit.op = kind == AIR ? FRAY_EDIT_CLEAR : FRAY_EDIT_FILL;
    edit.block = blocks[kind];
    return fray_scene_edit(arena->world.scene, &edit, NULL, call->error) && host_flush(context, call->error);
}

bool call_blast(Call *call, Vec3 *centre, float *radius_m) {
    return call_point(call, 0, centre) && fray_parse_float(call->words[3], "RADIUS", 0.01f, 500, radius_m, call->error);
}

static bool run_blast(void *context, Call *call) {
    Arena *arena = host_own_arena(context, call->error);
    Splash splash = {.to_players = 100,
                     .to_blocks = (float)fray_block_durability(FRAY_BLOCK_PLACED),
                     .even_on_blocks = true,
                     .owner = NOBODY,
                     .cause = CAUSE_BLAST,
                     .struck = NOBODY};
    if (!arena || !call_blast(call, &splash.centre, &splash.radius_m))
        return false;
    world_emit(&arena->world,
               (Event){EVENT_BLAST, 0, NOBODY, NOBODY, splash.centre, {0, 1, 0}, .amount = splash.radius_m});
    splash_burst(arena, &splash);
    return host_flush(context, call->error);
}

static bool run_save(void *context, Call *call) {
    Arena *arena = host_arena(context, call->error);
    return arena && host_flush(context, call->error) &&
           fray_map_save(call->words[0], host_terrain(context), &arena->map, call->error);
}

static bool run_spawn(void *context, Call *call) {
    static const char *const keys[] = {"team"};
    Arena *arena = host_own_arena(context, call->error);
    int class = CLASS_HELLION, key;
    Strain strain = STRAINS - 1;
    while (strain > STRAIN_NONE && !fray_text_equal(call->words[0], strain_defs[strain].name))
        strain--;
    const char *value;
    Vec3 feet;
    int team = strain ? MONSTERS : 0;
    if (!arena || !(strain || fray_parse_choice(call->words[0], "KIND", NAMES_OF(class_defs), &class, call->error)) ||
        !call_point(call, 2, &feet))
        return false;
    if (call->count == 6 && (!call_option(call, 5, keys, COUNT_OF(keys), &key, &value) ||
                             !fray_parse_int(value, "team", 0, TEAMS - 1, &team, call->error)))
        return false;
    if (!*call->words[1] || strlen(call->words[1]) >= SETTING_TEXT_SIZE)
        return fray_fail(call->error, "NAME must be from 1 to %d bytes long", SETTING_TEXT_SIZE - 1);
    if (min_float(min_float(feet.x, feet.z), feet.y) < 0 || max_float(feet.x, feet.z) > MAP_SIDE_M)
        return fray_fail(call->error, "that is outside the map: X and Z must be from 0 to %g, and Y at least 0",
                         MAP_SIDE_M);
    Player *player = player_join(arena, call->words[1], team, CONTROL_SCRIPT, call->error);
    if (!player)
        return false;
    feet.x = clamp(feet.x, BODY_RADIUS_M, MAP_SIDE_M - BODY_RADIUS_M);
    feet.z = clamp(feet.z, BODY_RADIUS_M, MAP_SIDE_M - BODY_RADIUS_M);
    player->next_loadout = class_default_loadout((ClassId) class);
    player->strain = strain;
    player->boss_weapon = WEAPON_BOOMBALL;
    player_place(arena, player, feet);
    player->mover.grounded = mover_is_supported(&player->mover, world_terrain(&arena->world));
    return host_flush(context, call->error);
}

static bool set_input(Call *call, int word, Command *command) {
    enum { FORWARD, RIGHT, SLOT, TURNS, PORTAL, FIRST_BUTTON };
    // The buttons are in the order of their bits.
    static const char *const keys[] = {"forward", "right", "slot",   "turns", "portal", "sprint", "walk",   "jump",
                                       "crouch",  "fire",  "alt",    "kick",  "dash",   "prone",  "lock",   "cannon",
                                       "missile", "salvo", "reload", "board", "mount1", "mount2", "mount3", "mount4"};
    int key, down;
    const char *value;
    if (!call_option(call, word, keys, COUNT_OF(keys), &key, &value))
        return false;
    switch (key) {
    case FORWARD:
    case RIGHT:
        return fray_parse_float(value, keys[key], -1, 1, key == FORWARD ? &command->forward : &command->right,
                                call->error);
    case SLOT:
        return fray_parse_int(value, keys[key], 0, SLOTS - 1, &command->slot, call->error);
    case TURNS:
        return fray_parse_int(value, keys[key], 0, 63, &command->turns, call->error);
    case PORTAL:
        return fray_parse_int(value, keys[key], 0, PORTALS - 1, &command->portal, call->error);
    default:
        if (!fray_parse_int(value, keys[key], 0, 1, &down, call->error))
            return false;
        command->buttons = (command->buttons & ~(1u << (key - FIRST_BUTTON))) | (unsigned)down << (key - FIRST_BUTTON);
        return true;
    }
}

bool call_input(Call *call, Command *command) {
    Command changed = *command;
    for (int word = 1; word < call->count; word++)
        if (!set_input(call, word, &changed))
            return false;
    *command = changed;
    return true;
}

static bool run_input(void *context, Call *call) {
    Player *player = host_player(context, call->words[0], call->error);
    return player && call_input(call, &player->command);
}

bool call_aim(Call *call, Vec3 eye, Command *command) {
    Vec3 target;
    if (!call_point(call, 1, &target))
        return false;
    Vec3 offset = v3_sub(target, eye);
    if (v3_length(v3_level(offset)) > 1e-4f)
        command->yaw = v3_yaw(offset);
    command->pitch = v3_pitch(offset);
    return true;
}

static bool run_aim(void *context, Call *call) {
    Player *player = host_player(context, call->words[0], call->error);
    return player && call_aim(call, mover_eye(&player->mover), &player->command);
}

static bool run_hold(void *context, Call *call) {
    Player *player = host_player(context, call->words[0], call->error);
    int weapon;
    if (!player || !host_own_arena(context, call->error) ||
        !fray_parse_choice(call->words[1], "WEAPON", NAMES_OF(weapon_defs), &weapon, call->error))
        return false;
    hands_take(player, (WeaponId)weapon);
    return true;
}

/// As if it had been chosen in the lobby, but at once.
static bool run_loadout(void *context, Call *call) {
    static const char *const keys[SLOTS] = {"primary", "secondary", "melee", "blocks", "prefab_1", "prefab_2"};
    Arena *arena = host_own_arena(context, call->error);
    Player *player = arena ? host_player(context, call->words[0], call->error) : NULL;
    if (!player)
        return false;
    Loadout loadout = player->next_loadout;
    for (int word = 1, slot; word < call->count; word++) {
        const char *name;
        int weapon;
        if (!call_option(call, word, keys, SLOTS, &slot, &name) ||
            !fray_parse_choice(name, keys[slot], NAMES_OF(weapon_defs), &weapon, call->error))
            return false;
        if (!class_may_carry((ClassId)loadout.class, (Slot)slot, weapon))
            return fray_fail(call->error, "a %s cannot have %s as %s", class_defs[loadout.class].name, name,
                             keys[slot]);
        loadout.weapons[loadout.class][slot] = weapon;
    }
    player->next_loadout = loadout;
    player_take_loadout(arena, player);
    return true;
}

static bool run_plant(void *context, Call *call) {
    Arena *arena = host_own_arena(context, call->error);
    const Player *owner = NULL;
    int kind;
    FrayCell cell;
    if (!arena ||
        !fray_parse_choice(call->words[0], "KIND", &fixture_defs[FIRST_PLANT].name, FIXTURE_KINDS - FIRST_PLANT,
                           sizeof *fixture_defs, &kind, call->error) ||
        !call_cell(call, 1, &cell) ||
        (call->count == 5 && !(owner = host_player(context, call->words[4], call->error))))
        return false;
    Site site = planting_survey(arena, (FixtureKind)(FIRST_PLANT + kind), cell, FRAY_SIDE_UP);
    if (!site.is_fit)
        return fray_fail(call->error, site.denial == DENIED_ROOM ? "there is no room for it there"
                                                                 : "there is no block under that cell");
    return (planting_set(arena, (FixtureKind)(FIRST_PLANT + kind), owner ? owner->id : NOBODY, site) ||
            fray_fail(call->error, "a match holds at most %d plants and totems", MAX_FIXTURES)) &&
           host_flush(context, call->error);
}

/// A player who can be acted on here.
static Player *victim_of(Host *host, Call *call) {
    Player *player = host_own_arena(host, call->error) ? host_player(host, call->words[0], call->error) : NULL;
    if (!player || player->life != LIFE_GHOST)
        return player;
    fray_fail(call->error, "%s is a ghost", player->name);
    return NULL;
}

static bool run_hurt(void *context, Call *call) {
    static const char *const kinds[] = {"normal", "kinetic"};
    Host *host = context;
    Player *player = victim_of(host, call);
    Harm harm = {.attacker = NOBODY, .direction = {0, -1, 0}};
    int is_kinetic = false;
    if (!player || !fray_parse_float(call->words[1], "DAMAGE", 0, 10000, &harm.amount, call->error) ||
        (call->count == 3 && !fray_parse_choice(call->words[2], "the kind", kinds, COUNT_OF(kinds), sizeof *kinds,
                                                &is_kinetic, call->error)))
        return false;
    harm.cause = is_kinetic ? CAUSE_FALL : CAUSE_BLAST;
    harm.position = mover_chest(&player->mover);
    (is_kinetic ? player_knock : player_harm)(host->arena, player, harm);
    return host_flush(host, call->error);
}

static bool run_push(void *context, Call *call) {
    Player *player = victim_of(context, call);
    Vec3 velocity;
    if (!player || !call_point(call, 1, &velocity))
        return false;
    if (v3_length(v3_add(velocity, player->mover.velocity)) > FASTEST_PUSH_MPS)
        return fray_fail(call->error, "a player can be pushed to at most %g m/s", FASTEST_PUSH_MPS);
    mover_push(&player->mover, velocity);
    return true;
}

void host_add_commands(Host *host) {
    static const ConsoleCommand commands[] = {
        {"arena", "MAP [mode=M] [bots=N] [seed=N]", "starts a match on generated, flat or a file", 1, 4, run_arena},
        {"tick", "N", "advances N ticks of 1/60 s", 1, 1, run_tick},
        {"playout", "", "advances to the end of the match", 0, 0, run_playout},
        {"fill", "X0 Y0 Z0 X1 Y1 Z1 map|placed|stalk|air", "sets a box of blocks, corners included", 7, 7, run_fill},
        {"blast", "X Y Z RADIUS", "an explosion that destroys the blocks in its radius", 4, 4, run_blast},
        {"save", "FILE", "writes the terrain as .fray or .vxl", 1, 1, run_save},
        {"spawn", "KIND NAME X Y Z [team=0|1]", "adds a player with no brain, facing -z", 5, 6, run_spawn},
        {"input", "NAME KEY=VALUE...", "holds a player's controls until changed", 2, CONSOLE_MAX_WORDS, run_input},
        {"aim", "NAME X Y Z", "makes a player look at a point", 4, 4, run_aim},
        {"hold", "NAME WEAPON", "puts a weapon in a player's hand at once", 2, 2, run_hold},
        {"loadout", "NAME SLOT=WEAPON...", "changes what a player carries, at once", 2, 1 + SLOTS, run_loadout},
        {"plant", "KIND X Y Z [OWNER]", "sets a plant in a cell; with no owner it is wild", 4, 5, run_plant},
        {"hurt", "NAME DAMAGE [normal|kinetic]", "damages a player", 2, 3, run_hurt},
        {"push", "NAME X Y Z", "adds to a player's velocity", 4, 4, run_push},
    };
    console_add_commands(&host->console, commands, COUNT_OF(commands), host);
}
