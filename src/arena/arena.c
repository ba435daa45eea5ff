#include "arena/arena.h"

#include "arena/bots/bots.h"
#include "arena/fixtures/planting.h"
#include "arena/spawn.h"
#include "base/file.h"

#include <xxhash.h>

enum { FLAT_TOP_Y = 9, FLAT_SQUARE = 16 };

static bool make_flat(FrayMap *map, FrayError *error) {
    *map = (FrayMap){.grid = fray_grid_create_flat(FRAY_MAP_SIDE, FRAY_MAP_SIDE, FLAT_TOP_Y, error),
                     .info = {.name = "Sheet cake",
                              .author = "Fray",
                              .teams = {{.has_spawn = true, .spawn = {116, 240, 147, 271}},
                                        {.has_spawn = true, .spawn = {364, 240, 395, 271}}},
                              .toxic_sea = true}};
    const int across = FRAY_MAP_SIDE / FLAT_SQUARE;
    bool iced = map->grid;
    for (int square = 0; iced && square < across * across; square++) {
        FrayCell corner = {square % across * FLAT_SQUARE, FLAT_TOP_Y, square / across * FLAT_SQUARE};
        uint32_t colour = (square + square / across) % 2 ? ICING_STRAWBERRY : ICING_VANILLA;
        FrayEdit icing = {FRAY_EDIT_FILL, corner, cell_add(corner, (FrayCell){FLAT_SQUARE - 1, 0, FLAT_SQUARE - 1}),
                          .block = {.finish = FRAY_FINISH_ICING, .colour = colour}};
        iced = fray_grid_apply(map->grid, &icing, &(FrayEditResult){0}, NULL, error);
    }
    return iced;
}

static bool open_map(const ArenaDef *def, FrayMap *map, Plan *plan, FrayError *error) {
    if (fray_text_equal(def->map, "generated"))
        return (def->mode == MODE_FORT ? fortress_generate : island_generate)((uint32_t)def->seed, map, plan, error);
    if (fray_text_equal(def->map, "flat"))
        return make_flat(map, error);
    if (!fray_map_load(def->map, map, error))
        return false;
    if (!*map->info.name)
        fray_text_copy(map->info.name, sizeof map->info.name, fray_path_name(def->map));
    return (map->grid->size_x == FRAY_MAP_SIDE && map->grid->size_z == FRAY_MAP_SIDE) ||
           fray_fail(error, "%s: an Arena map must be 512 by 512 blocks", def->map);
}

bool arena_take_hull(Arena *arena, FrayError *error) {
    if (!plan_has_hull(&arena->plan))
        return true;
    arena->layout.roof_y = arena->plan.hull.high.y + 1;
    return liquid_init(&arena->liquid, arena->plan.hull, error);
}

/// A plant and its opposite are of one kind.
static void sow_wild_plants(Arena *arena) {
    static const FixtureKind kinds[] = {FIXTURE_BURDOCK, FIXTURE_BUSH, FIXTURE_BUSH};
    for (int i = 0; i < arena->plan.wild_count; i++) {
        FixtureKind kind = kinds[i / TEAMS % COUNT_OF(kinds)];
        Site site = planting_survey(arena, kind, arena->plan.wild_plants[i], FRAY_SIDE_UP);
        if (site.is_fit)
            planting_set(arena, kind, NOBODY, site);
    }
}

Arena *arena_create(const ArenaDef *def, FrayError *error) {
    Arena *arena = FRAY_NEW(Arena, error);
    FrayMap map = {0};
    if (arena && open_map(def, &map, &arena->plan, error) && arena_take_hull(arena, error) &&
        layout_find(&map, &arena->layout, error))
        arena->world.scene = fray_scene_create(&(FraySceneDef){.terrain = map.grid, .jobs = def->jobs}, error);
    else
        fray_map_free(&map);
    if (!arena || !arena->world.scene) {
        if (arena)
            liquid_free(&arena->liquid);
        free(arena);
        return NULL;
    }
    arena->world.random.state = (uint64_t)def->seed;
    arena->rules = def->rules;
    arena->bodies = def->bodies;
    arena->map = map.info;
    arena->seed = def->seed;
    sow_wild_plants(arena);
    match_start(arena, def->mode);
    spawn_open_portals(arena);
    items_start(arena);
    world_forget_news(&arena->world); // All that was part of the map.
    return arena;
}

Arena *arena_create_replica(const ArenaRules *rules, const Bodies *bodies, FrayError *error) {
    Arena *arena = FRAY_NEW(Arena, error);
    FrayGrid *terrain = arena ? fray_grid_create(FRAY_MAP_SIDE, FRAY_MAP_SIDE, error) : NULL;
    FrayScene *scene = terrain ? fray_scene_create(&(FraySceneDef){.terrain = terrain}, error) : NULL;
    if (!scene) {
        free(arena);
        return NULL;
    }
    arena->world.scene = scene;
    arena->rules = rules;
    arena->bodies = bodies;
    arena->is_replica = true;
    for (Player *player = arena->players; player < arena->players + MAX_PLAYERS; player++) {
        player->id = (int)(player - arena->players);
        player->last_attacker = NOBODY;
        player->next_loadout = class_default_loadout(CLASS_HELLION);
    }
    return arena;
}

void arena_destroy(Arena *arena) {
    if (!arena)
        return;
    bots_destroy(arena);
    liquid_free(&arena->liquid);
    fray_scene_destroy(arena->world.scene);
    free(arena);
}

bool arena_is_ready(const Arena *arena) {
    return bots_are_ready(arena);
}

void arena_tally(Arena *arena) {
    FrayChanges changes = fray_scene_changes(arena->world.scene);
    for (; !arena->is_replica && arena->tallied_changes < changes.edit_count; arena->tallied_changes++) {
        const FrayTerrainChange *change = &changes.edits[arena->tallied_changes];
        uint32_t placed = change->edit.block.kind == FRAY_BLOCK_PLACED || change->edit.block.kind == FRAY_BLOCK_ROOT ||
                                  (change->edit.block.kind == FRAY_BLOCK_STALK && change->edit.op == FRAY_EDIT_PLACE)
                              ? change->result.added
                              : 0;
        uint32_t destroyed = change->result.removed + change->result.fallen;
        arena->match.blocks_placed += placed;
        arena->match.blocks_destroyed += destroyed;
        if (change->result.owner != NOBODY) {
            arena->players[change->result.owner].record.placed += placed;
            arena->players[change->result.owner].record.destroyed += destroyed;
        }
    }
}

void arena_forget_news(Arena *arena) {
    arena_tally(arena);
    world_forget_news(&arena->world);
    arena->tallied_changes = 0;
}

void arena_tick(Arena *arena) {
    world_begin_tick(&arena->world);
    bots_tick(arena);
    spawn_tend_portals(arena);
    FOR_EACH_PLAYER (Player, player, arena) {
        if (player->control != CONTROL_REMOTE)
            player_tick(arena, player);
        player->trail.boxes[player->trail.count % TRAIL_TICKS] = player_box(player, 0);
        player->trail.count++;
    }
    tethers_tick(arena);
    shots_tick(arena);
    fixtures_tick(arena);
    items_tick(arena);
    match_tick(arena);
    arena_tally(arena);
}

void arena_emit(Arena *arena, const Player *actor, EventKind kind, int what, float amount) {
    world_emit(&arena->world, (Event){.kind = (int)kind,
                                      .what = what,
                                      .actor = actor->id,
                                      .target = NOBODY,
                                      .position = mover_chest(&actor->mover),
                                      .direction = command_aim(&actor->command),
                                      .amount = amount});
}

/// Structs have padding, so values are hashed one by one.
#define MIX(hash, ...) XXH3_64bits_withSeed((double[]){__VA_ARGS__}, sizeof((double[]){__VA_ARGS__}), hash)
#define XYZ(vector) (vector).x, (vector).y, (vector).z

uint64_t arena_hash(const Arena *arena) {
    const Match *match = &arena->match;
    uint64_t hash = fray_grid_hash(world_terrain(&arena->world)) ^ arena->world.random.state;
    hash = MIX(hash, arena->world.tick, match->mode, match->score[0], match->score[1], match->frags, match->winner);
    FOR_EACH_PLAYER (const Player, player, arena)
        hash = MIX(hash, player->team, player->life, player->life_ticks, XYZ(player->mover.position),
                   XYZ(player->mover.velocity), player->command.yaw, player->command.pitch, player->hp, player->mp,
                   player->class, player->mover.stance, player->mover.stagger_ticks, player->blocks,
                   player->hands.weapon, player->hands.charge_ticks, player->record.score);
    for (const Shot *shot = arena->shots; shot < arena->shots + arena->shot_count; shot++)
        hash = MIX(hash, shot->kind, shot->owner, XYZ(shot->position), XYZ(shot->direction), shot->to_players);
    FOR_EACH_FIXTURE (const Fixture, fixture, arena) {
        hash = MIX(hash, fixture->kind, fixture->owner, XYZ(fixture->position), fixture->health, fixture->bits);
    }
    for (const Item *item = arena->items; item < arena->items + ITEM_SPOTS; item++)
        hash = MIX(hash, item->wait_ticks, XYZ(item->drop.position));
    for (const Flag *flag = match->flags; flag < match->flags + TEAMS; flag++)
        hash = MIX(hash, flag->state, flag->carrier, XYZ(flag->drop.position));
    for (const Bomb *bomb = match->bombs; bomb < match->bombs + BOMBS; bomb++)
        hash = MIX(hash, bomb->state, bomb->ticks_left, XYZ(bomb->drop.position));
    hash = MIX(hash, XYZ(match->hill.position), match->hill.ticks_left, match->horde.wave, match->horde.wave_ticks);
    return arena->liquid.cells ? hash ^ fray_grid_hash(arena->liquid.cells) : hash;
}
