// The tables of classes, and all their loadouts played at random.
#include "support.h"

#include "arena/spawn.h"

/// The names of the options in a slot, but for prefabs.
static void assert_options(ClassId class, Slot slot, const char *expected) {
    WeaponId options[WEAPON_COUNT];
    char names[512] = "";
    for (int i = 0, count = class_options(class, slot, options); i < count; i++)
        if (weapon_defs[options[i]].prefab.box_count == 0)
            snprintf(names + strlen(names), sizeof names - strlen(names), "%s%s", *names ? " " : "",
                     weapon_defs[options[i]].name);
    assert_string_equal(names, expected);
    assert_true(class_may_carry(class, slot, (int)class_defs[class].usual[slot]));
}

// CLS-HELLION, CLS-MENDER, CLS-WRECKER, CLS-GARDENER, CLS-KUNOICHI, CLS-2
TEST(each_class_has_its_figures_and_its_options) {
    static const struct {
        float hp, jog, sprint;
        const char *slots[SLOTS];
    } sheet[CLASS_COUNT] = {
        {150,
         1,
         2,
         {"sparkswarm sparkstream", "boomball siegebreaker skull-storm", "axe pickaxe", "block-tool", "", ""}},
        {50,
         1,
         1.6f,
         {"mending", "spark healing-boost shield airlift shared-threads", "snips", "block-tool",
          "teleport crystal-wings fiber-totem wallhack-totem", "teleport crystal-wings fiber-totem wallhack-totem"}},
        {100, 1, 2, {"sparkburst", "skull-storm venom breacher nuke-totem", "pickaxe ladle", "block-tool", "", ""}},
        {100,
         1,
         2,
         {"sparkswarm burr airblast boom-flower", "spark-flower burdock thorny-bush", "pickaxe tea-spoon", "block-tool",
          "", "levitation ersatz-liner wonder-tree fiber-tree"}},
        {75,
         1.2f,
         1.8f,
         {"skull-storm bow invisibility", "venom shurikens explosive-tags mimicry",
          "pickaxe tea-spoon mini-scissors wakizashi", "block-tool", "iron-sandals henge", "iron-sandals henge"}},
    };
    for (ClassId class = 0; class < CLASS_COUNT; class ++) {
        const ClassDef *def = &class_defs[class];
        assert_true(def->max_hp == sheet[class].hp && def->jog == sheet[class].jog &&
                    def->sprint == sheet[class].sprint);
        for (Slot slot = 0; slot < SLOTS; slot++)
            assert_options(class, slot, sheet[class].slots[slot]);
        assert_int_equal(class_may_carry(class, SLOT_SECONDARY, WEAPON_PIPE),
                         class == CLASS_WRECKER || class == CLASS_GARDENER);
    }
    Host *host = host_running("arena flat bots=0\nspawn hellion a 9 6 9");
    assert_refused(console_run_line(&host->console, "loadout a melee=snips", &error),
                   "a hellion cannot have snips as melee");
    host->arena->players[0].next_loadout.weapons[CLASS_HELLION][SLOT_MELEE] = WEAPON_SNIPS; // As a client might ask.
    spawn_through(host->arena, host->arena->players, 0);
    assert_int_equal(host->arena->players[0].carried[SLOT_MELEE], WEAPON_AXE);
    host_end(host);
}

// PREFAB-M, PREFAB-W, PREFAB-K, PREFAB-G
TEST(each_prefab_is_built_whole_for_its_price_by_its_own_class_and_the_gardener) {
    static const struct {
        const char *name;
        ClassId class;
        int cost;
    } sheet[] = {
        {"pad", CLASS_MENDER, 25},          {"cross", CLASS_MENDER, 11},        {"heavy-bridge", CLASS_WRECKER, 192},
        {"pipe", CLASS_WRECKER, 432},       {"plank", CLASS_KUNOICHI, 12},      {"footbridge", CLASS_KUNOICHI, 20},
        {"ledge", CLASS_KUNOICHI, 9},       {"ramp", CLASS_KUNOICHI, 16},       {"perch", CLASS_KUNOICHI, 17},
        {"watchtower", CLASS_KUNOICHI, 40}, {"platform", CLASS_GARDENER, 64},   {"bridge-section", CLASS_GARDENER, 50},
        {"pillar", CLASS_GARDENER, 40},     {"tower-ring", CLASS_GARDENER, 120}};
    Host *host = host_running("arena flat bots=0");
    for (int i = 0; i < COUNT_OF(sheet); i++) {
        const ClassDef *class = &class_defs[sheet[i].class];
        host_run(host,
                 "spawn %s p%d %d 6 60\nloadout p%d prefab_1=%s\naim p%d %d 6 58\ninput p%d slot=4\ntick 20\ninput p%d "
                 "fire=1\ntick 35\n"
                 "get p%d\nexpect blocks == %d",
                 class->name, i, 20 + 12 * i, i, sheet[i].name, i, 20 + 12 * i, i, i, i,
                 class->block_pool - sheet[i].cost);
        for (ClassId other = 0; other < CLASS_COUNT; other++)
            assert_int_equal(class_may_carry(other, SLOT_PREFAB_B, host->arena->players[i].carried[SLOT_PREFAB_A]),
                             other == sheet[i].class || other == CLASS_GARDENER);
    }
    assert_int_equal(count_floating(world_terrain(&host->arena->world)), 0);
    host_run(host, "input p0 slot=3 fire=0\naim p0 20 6 62\ntick 20\ninput p0 fire=1\ntick 20\naim p0 22 6 62\ninput "
                   "p0 fire=0\ntick 2\n"
                   "get p0\nexpect blocks == 274");
    host_end(host);
}

// WPN-5
TEST(the_best_damage_a_second_is_as_the_sheet_says) {
    static const struct {
        WeaponId weapon;
        float per_s;
    } sheet[] = {{WEAPON_SPARKSTREAM, 200}, {WEAPON_SPARKBURST, 150}, {WEAPON_SPARKSWARM, 100},
                 {WEAPON_BOOMBALL, 100},    {WEAPON_SPARK, 30},       {WEAPON_SIEGEBREAKER, 16.7f}};
    for (int i = 0; i < COUNT_OF(sheet); i++) {
        const AttackDef *attack = &weapon_defs[sheet[i].weapon].attacks[ATTACK_FIRE];
        int ticks = ticks_in(attack->cooldown_s) +
                    (attack->trigger == TRIGGER_STREAM ? 0 : max_int(ticks_in(attack->charge_s), 1));
        assert_float_equal(shot_defs[attack->shot].to_players * (float)max_int(attack->count, 1) * TICK_HZ /
                               (float)ticks,
                           sheet[i].per_s, 0.1f);
    }
    const FixtureDef *boom = &fixture_defs[FIXTURE_BOOM_FLOWER];
    assert_float_equal(shot_defs[boom->shot].to_players / boom->period_s, 150, 2);
}

static void choose_at_random(Player *player, FrayRandom *random) {
    WeaponId options[WEAPON_COUNT];
    player->next_loadout.class = fray_random_int(random, 0, CLASS_COUNT - 1);
    for (Slot slot = 0; slot < SLOTS; slot++) {
        int count = class_options((ClassId)player->next_loadout.class, slot, options),
            pick = fray_random_int(random, 0, count - 1);
        // Prefabs are so many that they would crowd the rest out.
        pick = weapon_defs[options[pick]].prefab.box_count && fray_random_chance(random, 0.6f)
                   ? fray_random_int(random, 0, min_int(count, 4) - 1)
                   : pick;
        player->next_loadout.weapons[player->next_loadout.class][slot] = (int)options[pick];
    }
}

static void press_at_random(const Arena *arena, Player *player, FrayRandom *random) {
    static const float chances[BUTTON_BITS] = {0.4f, 0.1f, 0.3f, 0.15f, 0.55f, 0.25f, 0.05f, 0, 0.03f};
    Command *command = &player->command;
    if (fray_random_chance(random, 0.03f)) {
        Vec3 way = v3_sub(mover_chest(&arena->players[fray_random_int(random, 0, arena->player_count - 1)].mover),
                          mover_eye(&player->mover));
        command->yaw = v3_yaw(way);
        command->pitch = fray_random_chance(random, 0.6f) ? v3_pitch(way) : fray_random_float(random, -PI / 2, PI / 2);
        command->forward = (float)fray_random_int(random, -1, 3) > 0;
        command->right = (float)fray_random_int(random, -1, 1) * (float)fray_random_chance(random, 0.4f);
    }
    for (int bit = 0; bit < BUTTON_BITS; bit++)
        if (fray_random_chance(random, 1u << bit == BUTTON_JUMP ? 0.15f : 0.03f))
            command->buttons = (command->buttons & ~(1u << bit)) | (unsigned)fray_random_chance(random, chances[bit])
                                                                       << bit;
    command->slot = fray_random_chance(random, 0.006f) ? fray_random_int(random, 0, SLOTS - 1) : command->slot;
    command->turns = fray_random_chance(random, 0.005f) ? fray_random_int(random, 0, 63) : command->turns;
}

static bool is_finite(Vec3 point) {
    return isfinite(point.x + point.y + point.z);
}

static void assert_sound(const Arena *arena, int *buried_ticks) {
    const FrayGrid *terrain = world_terrain(&arena->world);
    float locks[MAX_PLAYERS] = {0};
    FOR_EACH_FIXTURE (const Fixture, fixture, arena) {
        assert_true(is_finite(fixture->position) && is_within(fixture->health, 0, 1));
        if (fixture->owner != NOBODY)
            locks[fixture->owner] += fixture_defs[fixture->kind].lock_mp;
    }
    FOR_EACH_PLAYER (const Player, player, arena) {
        const Mover *mover = &player->mover;
        assert_true(is_finite(mover->position) && is_finite(mover->velocity) && is_finite(mover->nose) &&
                    is_finite(player_aim(player)));
        assert_true(is_within(player->mp, 0, player_max_mp(player)) && is_within(player->hp, 0, 1000) &&
                    player->blocks >= 0);
        assert_true(player->locked_mp == locks[player->id]);
        bool is_buried = player_is_alive(player) &&
                         (mover->stance == STANCE_TUMBLE
                              ? fray_grid_is_solid(terrain, cell_at(v3_above(mover->position, HIPS_ABOVE_FEET_M)))
                              : !body_fits(terrain, mover->position, BODY_LYING_M));
        buried_ticks[player->id] = is_buried ? buried_ticks[player->id] + 1 : 0;
        assert_true(buried_ticks[player->id] < 3);
    }
    for (const Shot *shot = arena->shots; shot < arena->shots + arena->shot_count; shot++)
        assert_true(is_finite(shot->position) && is_finite(shot->direction));
}

TEST(random_controls_on_every_loadout_break_nothing) {
    bool is_used[WEAPON_COUNT] = {false};
    for (int seed = 1; seed <= rounds(2, 30); seed++) {
        FrayRandom random = {(uint64_t)seed};
        int buried_ticks[MAX_PLAYERS] = {0};
        Host *host = host_running(
            "set respawn_s 0\nset mana_regen_s 30\nset score_limit 100000\narena %s mode=ctf bots=0 seed=%d",
            seed % 2 ? "generated" : "flat", seed);
        Arena *arena = host->arena;
        arena->layout.bases[1].zone = arena->layout.bases[0].zone; // So that they meet.
        spawn_open_portals(arena);
        for (int i = 0; i < 32; i++)
            host_run(host, "spawn hellion p%d 9 70 9 team=%d\nhurt p%d 999 kinetic", i, i % 2, i);
        for (int tick = 0; tick < 120 * TICK_HZ; tick++) {
            FOR_EACH_PLAYER (Player, player, arena) {
                if (player->life == LIFE_GHOST || fray_random_chance(&random, 0.002f))
                    choose_at_random(player, &random);
                if (player_is_alive(player) && fray_random_chance(&random, 0.0004f))
                    player_unravel(arena, player);
                press_at_random(arena, player, &random);
                is_used[player->hands.weapon] |= player->hands.attack_tick == arena->world.tick;
            }
            assert_ok(host_tick(host, &error));
            assert_sound(arena, buried_ticks);
        }
        host_end(host);
    }
    int unused = 0;
    for (WeaponId weapon = 0; weapon < WEAPON_COUNT; weapon++)
        unused += !is_used[weapon] && !weapon_defs[weapon].perk && weapon_defs[weapon].carried;
    assert_in_range(unused, 0, rounds(3, 0));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_class_has_its_figures_and_its_options),
        cmocka_unit_test(each_prefab_is_built_whole_for_its_price_by_its_own_class_and_the_gardener),
        cmocka_unit_test(the_best_damage_a_second_is_as_the_sheet_says),
        cmocka_unit_test(random_controls_on_every_loadout_break_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
