#include "server/wire/snapshot.h"

#include <string.h>

typedef enum Form {
    FORM_INT,
    FORM_BOOL,
    FORM_ROUNDED, ///< A float, in steps of 1 / `scale`.
    FORM_EXACT,   ///< A float's own bits.
    FORM_SINCE,   ///< A count that rises each tick, as the tick when it began; so it seldom changes.
    FORM_UNTIL,   ///< One that falls, as the tick when it ends.
} Form;

typedef struct Field {
    size_t offset;
    Form form;
    float low, high;
    float scale;
    bool is_for_allies; ///< The other team is sent zero.
} Field;

#define MANY 1e9f
#define MAP_M (FRAY_MAP_SIDE * FRAY_BLOCK_M)
#define INT(field, from, to)                                                                                           \
    { offsetof(RECORD, field), FORM_INT, from, .high = (to) }
#define BOOL(field)                                                                                                    \
    { offsetof(RECORD, field), FORM_BOOL, .high = 1 }
#define ROUNDED(field, from, to, steps)                                                                                \
    { offsetof(RECORD, field), FORM_ROUNDED, from, to, .scale = (steps) }
#define EXACT(field, from, to)                                                                                         \
    { offsetof(RECORD, field), FORM_EXACT, from, .high = (to) }
#define SINCE(field)                                                                                                   \
    { offsetof(RECORD, field), FORM_SINCE, .high = MANY }
#define UNTIL(field)                                                                                                   \
    { offsetof(RECORD, field), FORM_UNTIL, .high = MANY }
#define ALLIED(field, form, to)                                                                                        \
    { offsetof(RECORD, field), form, 0, to, 1, true }
// NOLINTBEGIN(bugprone-macro-parentheses): these take the names of fields.
#define PLACE(field) ROUNDED(field.x, 0, MAP_M, 32), ROUNDED(field.y, 0, 2000, 20), ROUNDED(field.z, 0, MAP_M, 32)
#define CELL(field) INT(field.x, -99, 611), INT(field.y, -99, 2000), INT(field.z, -99, 611)
#define BOX(i) CELL(hands.raising.boxes[i].low), CELL(hands.raising.boxes[i].high)
#define FLAG(i)                                                                                                        \
    INT(match.flags[i].state, 0, FLAG_DROPPED), INT(match.flags[i].carrier, NOBODY, MAX_PLAYERS - 1),                  \
        PLACE(match.flags[i].drop.position)
#define BOMB(i)                                                                                                        \
    INT(match.bombs[i].state, 0, BOMB_LIT), INT(match.bombs[i].dragger, NOBODY, MAX_PLAYERS - 1),                      \
        UNTIL(match.bombs[i].ticks_left), PLACE(match.bombs[i].drop.position)
#define HEART(i) ROUNDED(match.hearts[i].hp, 0, HEART_HP, 1), BOOL(match.hearts[i].is_submerged)
#define ITEM(i) INT(items[i].kind, 0, ITEM_KINDS - 1), UNTIL(items[i].wait_ticks), PLACE(items[i].drop.position)
#define THREE(field, most, steps)                                                                                      \
    ROUNDED(field.x, -(most), most, steps), ROUNDED(field.y, -(most), most, steps),                                    \
        ROUNDED(field.z, -(most), most, steps)
#define EXACT_THREE(field, most)                                                                                       \
    EXACT(field.x, -(most), most), EXACT(field.y, -(most), most), EXACT(field.z, -(most), most)
#define SPRAWL(i) THREE(tumble.sprawl[i], 1, 64), ROUNDED(tumble.sprawl[i].w, -1, 1, 64)
#define RAG_BONE(i)                                                                                                    \
    THREE(tumble.ragdoll.bones[i].origin, 2000, RAGDOLL_STEPS_A_METRE),                                                \
        THREE(tumble.ragdoll.bones[i].x, 1, RAGDOLL_STEPS_AN_AXIS),                                                    \
        THREE(tumble.ragdoll.bones[i].y, 1, RAGDOLL_STEPS_AN_AXIS),                                                    \
        THREE(tumble.ragdoll.bones[i].velocity, 200, RAGDOLL_STEPS_A_SPEED),                                           \
        THREE(tumble.ragdoll.bones[i].spin, 200, RAGDOLL_STEPS_A_SPEED)
#define EACH_BONE(F) F(0), F(1), F(2), F(3), F(4), F(5), F(6), F(7), F(8), F(9), F(10)
// NOLINTEND(bugprone-macro-parentheses)
#define WEAPON(field) INT(field, 0, WEAPON_COUNT - 1)

#define RECORD Arena
static const Field match_fields[] = {
    INT(player_count, 0, MAX_PLAYERS),
    INT(match.score[0], 0, MANY),
    INT(match.score[1], 0, MANY),
    INT(match.frags, 0, MANY),
    INT(match.blocks_placed, 0, MANY),
    INT(match.blocks_destroyed, 0, MANY),
    BOOL(match.is_over),
    INT(match.winner, 0, WINNER_DRAW),
    INT(match.end_tick, 0, MANY),
    FLAG(0),
    FLAG(1),
    ITEM(0),
    ITEM(1),
    ITEM(2),
    ITEM(3),
    ITEM(4),
    ITEM(5),
    PLACE(portals[0][0]),
    PLACE(portals[0][1]),
    PLACE(portals[0][2]),
    PLACE(portals[0][3]),
    PLACE(portals[1][0]),
    PLACE(portals[1][1]),
    PLACE(portals[1][2]),
    PLACE(portals[1][3]),
    INT(match.full_score, 0, MANY),
    PLACE(match.hill.position),
    PLACE(match.hill.next),
    UNTIL(match.hill.ticks_left),
    INT(match.hill.holders, 0, 3),
    BOMB(0),
    BOMB(1),
    INT(match.horde.wave, 0, WAVES),
    UNTIL(match.horde.wave_ticks),
    HEART(0),
    HEART(1),
};
#undef RECORD

#define RECORD ArenaRules
static const Field rule_fields[] = {
    EXACT(mana_regen_s, 30, 120), EXACT(mana_damage, 300, 1500), EXACT(match_minutes, 5, 60),
    EXACT(respawn_s, 0, 30),      INT(score_limit, 0, MANY),
};
#undef RECORD

#define RECORD Player
/// Those that change most come first, where a run of changes is cheapest.
static const Field player_fields[] = {
    PLACE(mover.position),
    ROUNDED(command.yaw, -PI, PI, 64),
    ROUNDED(command.pitch, -PI / 2, PI / 2, 40),
    BOOL(mover.grounded),
    BOOL(mover.sprinting),
    INT(mover.stance, 0, STANCES - 1),
    UNTIL(mover.stagger_ticks),
    ROUNDED(hp, 0, 10000, 1),
    WEAPON(hands.weapon),
    BOOL(hands.is_charging),
    BOOL(hands.is_steering),
    INT(hands.attack, 0, ATTACK_SLOTS - 1),
    SINCE(hands.charge_ticks),
    UNTIL(hands.switch_ticks),
    INT(hands.stacks, 0, 16),
    INT(life, 0, LIFE_LIMP),
    SINCE(life_ticks),
    INT(lives, 0, MANY),
    UNTIL(invulnerable_ticks),
    BOOL(is_present),
    INT(team, 0, TEAMS - 1),
    INT(control, 0, CONTROL_REMOTE),
    INT(class, 0, CLASS_COUNT - 1),
    INT(ping_ms, 0, 9999),
    INT(record.score, -MANY, MANY),
    INT(record.frags, 0, MANY),
    INT(record.unravelled, 0, MANY),
    INT(record.placed, 0, MANY),
    INT(record.destroyed, 0, MANY),
    ALLIED(mp, FORM_ROUNDED, MAX_MP),
    ALLIED(blocks, FORM_INT, MANY),
    ALLIED(hands.slot, FORM_INT, SLOTS - 1),
    ALLIED(command.portal, FORM_INT, PORTALS - 1),
    SINCE(mover.stance_ticks),
    ROUNDED(mover.heading, -PI, PI, 32),
    ROUNDED(mover.roof_m, 0, 2000, 20),
    INT(mover.roll_side, -1, 1),
    BOOL(mover.is_face_up),
    BOOL(mover.is_braced),
    INT(dyes.pattern, 0, PATTERNS - 1),
    INT(dyes.colours[0], 0, 0xffffff),
    INT(dyes.colours[1], 0, 0xffffff),
    INT(dyes.colours[2], 0, 0xffffff),
    INT(dyes.colours[3], 0, 0xffffff),
    INT(mover.flight, 0, FLIGHTS - 1),
    BOOL(mover.is_stalled),
    INT(perks, 0, ALL_PERKS),
    INT(totems, 0, MAX_FIXTURES),
    INT(exposure, 0, 3),
    BOOL(tether.is_tied),
    INT(tether.ally, 0, MAX_PLAYERS - 1),
    INT(tether.boosts, 0, MOST_BOOSTS),
    UNTIL(poison_ticks),
    UNTIL(airlift_ticks),
    BOOL(guise.is_withheld),
    BOOL(guise.is_invisible),
    UNTIL(guise.flicker_ticks),
    BOOL(guise.is_mimicking),
    BOOL(guise.treads_softly),
    INT(guise.wig, 0, CLASS_COUNT),
    ALLIED(locked_mp, FORM_ROUNDED, 999),
    INT(strain, 0, STRAINS - 1),
};

/// These are a pose, so they lie player by player.
static const Field sprawl_fields[] = {
    EACH_BONE(SPRAWL),
};

/// They share the sprawl's places, since nobody soars and tumbles at once.
static const Field soaring_fields[] = {
    THREE(mover.nose, 1, 32),
    THREE(mover.crown, 1, 32),
};

static const Field own_fields[] = {
    EXACT(mover.position.x, 0, MAP_M),
    EXACT(mover.position.y, 0, 2000),
    EXACT(mover.position.z, 0, MAP_M),
    EXACT(mover.velocity.x, -999, 999),
    EXACT(mover.velocity.y, -999, 999),
    EXACT(mover.velocity.z, -999, 999),
    EXACT(mp, 0, MAX_MP),
    EXACT(hp, 0, 10000),
    INT(hands.clock, 0, MANY),
    INT(life_ticks, 0, MANY),
    INT(invulnerable_ticks, 0, MANY),
    INT(hands.charge_ticks, 0, MANY),
    INT(hands.switch_ticks, 0, MANY),
    INT(hands.frozen_ticks, 0, MANY),
    BOOL(mover.grounded),
    BOOL(mover.sprinting),
    BOOL(mover.vaulting),
    BOOL(mover.has_jumped),
    BOOL(mover.is_braced),
    BOOL(mover.held_jump),
    BOOL(mover.is_face_up),
    BOOL(mover.lingers),
    INT(mover.stance, 0, STANCES - 1),
    INT(mover.stance_ticks, 0, MANY),
    INT(mover.stagger_ticks, 0, MANY),
    INT(mover.roll_side, -1, 1),
    EXACT(mover.heading, -TAU, TAU),
    EXACT(mover.drift_yaw, -TAU, TAU),
    EXACT(mover.roof_m, 0, 2000),
    EXACT(mover.peak_m, 0, 2000),
    INT(kick_ticks, 0, MANY),
    INT(last_knock, 0, MANY),
    INT(tumble.calm_ticks, 0, MANY),
    INT(class, 0, CLASS_COUNT - 1),
    INT(strain, 0, STRAINS - 1),
    INT(old_buttons, 0, (1 << BUTTON_BITS) - 1),
    INT(hands.spent_buttons, 0, (1 << BUTTON_BITS) - 1),
    BOOL(hands.is_charging),
    BOOL(hands.is_steering),
    INT(hands.attack, 0, ATTACK_SLOTS - 1),
    INT(hands.stacks, 0, 16),
    INT(hands.slot, 0, SLOTS - 1),
    WEAPON(hands.weapon),
    INT(blocks, 0, MANY),
    INT(life, 0, LIFE_LIMP),
    INT(lives, 0, MANY),
    INT(team, 0, TEAMS - 1),
    INT(last_attacker, NOBODY, MAX_PLAYERS - 1),
    INT(last_cause, 0, CAUSES - 1),
    WEAPON(carried[0]),
    WEAPON(carried[1]),
    WEAPON(carried[2]),
    WEAPON(carried[3]),
    WEAPON(carried[4]),
    WEAPON(carried[5]),
    INT(perks, 0, ALL_PERKS),
    INT(mover.run_out_ticks, 0, MANY),
    BOOL(mover.has_jumped_twice),
    BOOL(mover.jumped_from_sea),
    INT(mover.flight, 0, FLIGHTS - 1),
    BOOL(mover.is_stalled),
    EXACT_THREE(mover.nose, 1),
    EXACT_THREE(mover.crown, 1),
    BOOL(mover.held_crouch),
    INT(mover.tap_ticks, 0, MANY),
    EXACT(locked_mp, 0, 999),
    EXACT(overheal, 0, 1),
    INT(totems, 0, MAX_FIXTURES),
    INT(exposure, 0, 3),
    BOOL(is_by_wonder),
    INT(poison_ticks, 0, MANY),
    INT(airlift_ticks, 0, MANY),
    EXACT(reflected, 0, MANY),
    BOOL(tether.is_tied),
    INT(tether.ally, 0, MAX_PLAYERS - 1),
    INT(tether.boosts, 0, MOST_BOOSTS),
    EXACT_THREE(tether.tow, 99),
    BOOL(guise.is_invisible),
    INT(guise.flicker_ticks, 0, MANY),
    INT(guise.drain_ticks, 0, MANY),
    INT(guise.still_ticks, 0, MANY),
    BOOL(guise.is_mimicking),
    BOOL(guise.disguise.is_on),
    BOOL(guise.disguise.is_bluff),
    INT(guise.disguise.class, 0, CLASS_COUNT - 1),
    INT(guise.disguise.model, 0, MAX_PLAYERS - 1),
    EXACT(hands.yaw, -TAU, TAU),
    EXACT(hands.pitch, -PI, PI),
    INT(hands.target, NOBODY, MAX_PLAYERS - 1),
    INT(hands.side, 0, FRAY_SIDES - 1),
    BOOL(hands.has_marker),
    INT(hands.skin, 0, BLOCK_SKINS - 1),
    CELL(hands.site),
    INT(hands.raising.box_count, 0, MAX_PREFAB_BOXES),
    BOX(0),
    BOX(1),
    BOX(2),
    BOX(3),
    BOX(4),
    BOX(5),
    BOX(6),
    BOX(7),
    EACH_BONE(RAG_BONE),
};
#undef RECORD

#define RECORD Fixture
static const Field fixture_fields[] = {
    ROUNDED(health, 0, 1, 20),
    ROUNDED(growth, 0, 1, 8),
    INT(bits, 0, (float)(1 << PATCH_CELLS)),
    PLACE(position),
    INT(kind, 0, FIXTURE_KINDS - 1),
    INT(owner, NOBODY, MAX_PLAYERS - 1),
    INT(team, NOBODY, TEAMS - 1),
    INT(side, 0, FRAY_SIDES - 1),
    SINCE(age_ticks),
    INT(carrier, NOBODY, MAX_PLAYERS - 1),
    BOOL(is_buried),
};
#undef RECORD

_Static_assert(COUNT_OF(fixture_fields) == FIXTURE_VALUES, "a fixture's fields must fit");
_Static_assert(COUNT_OF(match_fields) + COUNT_OF(rule_fields) <= MATCH_VALUES, "the match's fields must fit");
_Static_assert(COUNT_OF(sprawl_fields) == 4 * RAGDOLL_BONES, "every bone must be sent");
_Static_assert(COUNT_OF(player_fields) + COUNT_OF(sprawl_fields) <= PLAYER_VALUES, "a player's fields must fit");
_Static_assert(COUNT_OF(own_fields) + WEAPON_COUNT <= OWN_VALUES, "the own fields and the cooldowns must fit");

static int32_t capture(const Field *field, const void *record, int tick) {
    const void *at = (const char *)record + field->offset;
    if (field->form == FORM_BOOL)
        return *(const bool *)at;
    if (field->form == FORM_ROUNDED)
        return round_int(*(const float *)at * field->scale);
    int32_t value;
    memcpy(&value, at, sizeof value);
    if (value == 0 || field->form < FORM_SINCE)
        return value;
    return (field->form == FORM_SINCE ? tick - value : tick + value) + (1 << 28); // Never zero.
}

static void restore(const Field *field, int32_t value, void *record, int tick) {
    void *at = (char *)record + field->offset;
    float number;
    double whole = value;
    switch (field->form) {
    case FORM_BOOL:
        *(bool *)at = value;
        return;
    case FORM_ROUNDED:
    case FORM_EXACT:
        memcpy(&number, &value, sizeof number);
        number = field->form == FORM_ROUNDED ? (float)value / field->scale : number;
        *(float *)at = number >= field->low ? min_float(number, field->high) : field->low; // NaN too.
        return;
    case FORM_SINCE:
    case FORM_UNTIL:
        whole = value ? (whole - (1 << 28) - tick) * (field->form == FORM_SINCE ? -1 : 1) : 0;
        break;
    case FORM_INT:
        break;
    }
    value = (int32_t)fmin(fmax(whole, field->low), field->high);
    memcpy(at, &value, sizeof value);
}

/// Values lie field by field, since one field tends to change for many players at once.
static int place_of(int field, int id) {
    return MATCH_VALUES + field * MAX_PLAYERS + id;
}

static int sprawl_place_of(int field, int id) {
    return place_of(COUNT_OF(player_fields), 0) + id * COUNT_OF(sprawl_fields) + field;
}

static int fixture_place_of(int field, int index) {
    return MATCH_VALUES + MAX_PLAYERS * PLAYER_VALUES + index * FIXTURE_VALUES + field;
}

static const Field *pose_fields(const Mover *mover, int *count) {
    *count = mover_is_ragdoll(mover)        ? COUNT_OF(sprawl_fields)
             : mover->flight >= FLIGHT_SOAR ? COUNT_OF(soaring_fields)
                                            : 0;
    return mover_is_ragdoll(mover) ? sprawl_fields : soaring_fields;
}

static void capture_player(const Player *player, int team, Snapshot *snapshot) {
    int count;
    const Field *pose = pose_fields(&player->mover, &count);
    for (int i = 0; i < COUNT_OF(player_fields); i++)
        if (!player_fields[i].is_for_allies || team == player->team || team == SPECTATORS)
            snapshot->values[place_of(i, player->id)] = capture(&player_fields[i], player, snapshot->tick);
    for (int i = 0; i < count; i++)
        snapshot->values[sprawl_place_of(i, player->id)] = capture(&pose[i], player, snapshot->tick);
}

void snapshot_capture(const Arena *arena, int team, Snapshot *snapshot) {
    int tick = arena->world.tick;
    *snapshot = (Snapshot){.tick = tick};
    for (int i = 0; i < COUNT_OF(match_fields); i++)
        snapshot->values[i] = capture(&match_fields[i], arena, tick);
    for (int i = 0; i < COUNT_OF(rule_fields); i++)
        snapshot->values[COUNT_OF(match_fields) + i] = capture(&rule_fields[i], arena->rules, tick);
    Player mask;
    FOR_EACH_PLAYER (const Player, player, arena)
        capture_player(guise_seen(arena, player, team, &mask), team, snapshot);
    FOR_EACH_FIXTURE (const Fixture, fixture, arena) {
        for (int i = 0; !fixture_is_hidden_from(fixture, team) && i < FIXTURE_VALUES; i++)
            snapshot->values[fixture_place_of(i, (int)(fixture - arena->fixtures))] =
                capture(&fixture_fields[i], fixture, tick);
    }
}

void snapshot_restore_match(const Snapshot *snapshot, Arena *arena, ArenaRules *rules) {
    for (int i = 0; i < COUNT_OF(match_fields); i++)
        restore(&match_fields[i], snapshot->values[i], arena, snapshot->tick);
    for (int i = 0; i < COUNT_OF(rule_fields); i++)
        restore(&rule_fields[i], snapshot->values[COUNT_OF(match_fields) + i], rules, snapshot->tick);
    for (Flag *flag = arena->match.flags; flag < arena->match.flags + TEAMS; flag++)
        flag->state = flag->state == FLAG_CARRIED && flag->carrier == NOBODY ? FLAG_DROPPED : flag->state;
    for (Bomb *bomb = arena->match.bombs; bomb < arena->match.bombs + BOMBS; bomb++)
        bomb->state = bomb->state == BOMB_DRAGGED && bomb->dragger == NOBODY ? BOMB_LYING : bomb->state;
    arena->fixture_count = 0;
    for (int index = 0; index < MAX_FIXTURES; index++) {
        for (int i = 0; i < FIXTURE_VALUES; i++)
            restore(&fixture_fields[i], snapshot->values[fixture_place_of(i, index)], &arena->fixtures[index],
                    snapshot->tick);
        arena->fixture_count = arena->fixtures[index].kind != FIXTURE_NONE ? index + 1 : arena->fixture_count;
    }
}

void snapshot_restore_player(const Snapshot *snapshot, int id, Player *player) {
    for (int i = 0; i < COUNT_OF(player_fields); i++)
        restore(&player_fields[i], snapshot->values[place_of(i, id)], player, snapshot->tick);
    int count;
    const Field *pose = pose_fields(&player->mover, &count);
    for (int i = 0; i < count; i++)
        restore(&pose[i], snapshot->values[sprawl_place_of(i, id)], player, snapshot->tick);
}

void own_capture(const Player *player, OwnState *state) {
    *state = (OwnState){0};
    for (int i = 0; i < COUNT_OF(own_fields); i++)
        state->values[i] = capture(&own_fields[i], player, 0);
    memcpy(state->values + COUNT_OF(own_fields), player->hands.ready_ticks, sizeof player->hands.ready_ticks);
}

void own_restore(const OwnState *state, Player *player) {
    for (int i = 0; i < COUNT_OF(own_fields); i++)
        restore(&own_fields[i], state->values[i], player, 0);
    for (int i = 0; i < WEAPON_COUNT; i++)
        player->hands.ready_ticks[i] = clamp_int(state->values[COUNT_OF(own_fields) + i], 0, (int)MANY);
    tumble_note_sprawl(&player->tumble);
    Prefab *raising = &player->hands.raising;
    for (CellBox *box = raising->boxes; box < raising->boxes + raising->box_count; box++)
        box->high = cell_min(box->high, cell_add(box->low, (FrayCell){32, 32, 32}));
}
