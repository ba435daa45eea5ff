#include "server/wire/wire.h"

#define YAW_STEPS (65536 / TAU)

Codec wire_begin(FrayBytes *out, Message message) {
    Codec codec = codec_writer(out);
    codec_bits(&codec, &(uint32_t){message}, 8);
    return codec;
}

Message wire_kind(Codec *reader) {
    uint32_t kind;
    codec_bits(reader, &kind, 8);
    return reader->failed || kind >= MESSAGES ? MESSAGES : (Message)kind;
}

void wire_hello(Codec *codec, Hello *hello) {
    codec_int(codec, &hello->protocol, 0, UINT16_MAX);
    if (codec_is_reading(codec) && hello->protocol != PROTOCOL)
        return;
    codec_text(codec, hello->name, sizeof hello->name);
    codec_text(codec, hello->password, sizeof hello->password);
    codec_int(codec, &hello->team, ANY_TEAM, SPECTATORS);
    codec_bits(codec, &hello->bodies, 32);
}

void wire_chat(Codec *codec, Chat *chat) {
    codec_text(codec, chat->from, sizeof chat->from);
    codec_int(codec, &chat->team, 0, SPECTATORS);
    codec_bool(codec, &chat->is_for_team);
    codec_text(codec, chat->text, sizeof chat->text);
}

void wire_order(Codec *codec, Order *order) {
    codec_enum(codec, &order->kind, 0, ORDER_KINDS - 1);
    codec_text(codec, order->text, sizeof order->text);
    codec_int(codec, &order->team, 0, SPECTATORS);
    codec_int(codec, &order->minutes, 0, MOST_ORDER_MINUTES);
    codec_text(codec, order->reason, sizeof order->reason);
}

void wire_challenge(Codec *codec, Challenge *challenge) {
    codec_text(codec, challenge->account_url, sizeof challenge->account_url);
    codec_text(codec, challenge->nonce, sizeof challenge->nonce);
}

void wire_motion(Codec *codec, MotionCard *card) {
    codec_text(codec, card->target, sizeof card->target);
    codec_text(codec, card->caller, sizeof card->caller);
    codec_text(codec, card->reason, sizeof card->reason);
    int *counts[] = {&card->yes, &card->no, &card->needed, &card->left_s};
    for (int i = 0; i < COUNT_OF(counts); i++)
        codec_int(codec, counts[i], 0, UINT8_MAX);
    codec_bool(codec, &card->may_vote);
}

void wire_ballot(Codec *codec, Ballot *ballot) {
    codec_int(codec, &ballot->count, 0, MOST_CHOICES);
    for (struct BallotChoice *choice = ballot->choices; choice < ballot->choices + ballot->count; choice++) {
        codec_text(codec, choice->seed, sizeof choice->seed);
        codec_int(codec, &choice->votes, 0, UINT8_MAX);
    }
}

/// In the bits for `room`, so that the form stays when there come to be more than `count`.
static void wire_choice(Codec *codec, int *value, int count, int room) {
    codec_int(codec, value, 0, room - 1);
    codec->failed |= *value >= count;
    *value = *value < count ? *value : 0;
}

/// Only the chosen class's slots are sent.
void wire_loadout(Codec *codec, Loadout *loadout) {
    codec_int(codec, &loadout->class, 0, CLASS_COUNT - 1);
    for (Slot slot = 0; slot < SLOTS; slot++)
        wire_choice(codec, &loadout->weapons[loadout->class][slot], WEAPON_COUNT, MOST_WEAPONS);
    codec_int(codec, &loadout->outfit.pattern, 0, PATTERNS - 1);
    for (Yarn *yarn = loadout->outfit.yarns; yarn < loadout->outfit.yarns + YARNS; yarn++) {
        codec_int(codec, &yarn->hue_deg, -HUE_RANGE_DEG, HUE_RANGE_DEG);
        codec_int(codec, &yarn->saturation, 0, 100);
        codec_int(codec, &yarn->brightness, 0, 100);
    }
}

/// One bit says whether a group of fields is the same as in the last command.
static bool differs(Codec *codec, bool when_writing) {
    codec_bool(codec, &when_writing);
    return when_writing;
}

static void wire_command(Codec *codec, Command *command, const Command *last) {
    if (codec_is_reading(codec))
        *command = *last;
    if (differs(codec, command->yaw != last->yaw || command->pitch != last->pitch)) {
        codec_float(codec, &command->yaw, -PI, PI - 1 / YAW_STEPS, YAW_STEPS);
        codec_float(codec, &command->pitch, -PI / 2, PI / 2, YAW_STEPS);
    }
    if (differs(codec, command->forward != last->forward || command->right != last->right ||
                           command->buttons != last->buttons)) {
        codec_float(codec, &command->forward, -1, 1, 100);
        codec_float(codec, &command->right, -1, 1, 100);
        codec_bits(codec, &command->buttons, BUTTON_BITS);
    }
    if (differs(codec,
                command->slot != last->slot || command->turns != last->turns || command->portal != last->portal)) {
        codec_int(codec, &command->slot, 0, SLOTS - 1);
        codec_int(codec, &command->turns, 0, 63);
        codec_int(codec, &command->portal, 0, PORTALS - 1);
    }
}

Command wire_rounded(Command command) {
    command.yaw = (float)clamp_int(round_int(wrap_angle(command.yaw) * YAW_STEPS), -32768, 32767) / YAW_STEPS;
    command.pitch = (float)round_int(command.pitch * YAW_STEPS) / YAW_STEPS;
    command.forward = (float)round_int(command.forward * 100) / 100;
    command.right = (float)round_int(command.right * 100) / 100;
    return command;
}

void wire_batch(Codec *codec, Batch *batch) {
    codec_int(codec, &batch->match, 0, UINT8_MAX);
    wire_tick(codec, &batch->snapshot);
    wire_tick(codec, &batch->first);
    codec_int(codec, &batch->count, 0, MOST_COMMANDS_AT_ONCE);
    struct BatchItem last = {0};
    for (struct BatchItem *item = batch->items; item < batch->items + batch->count; last = *item++) {
        wire_command(codec, &item->command, &last.command);
        if (differs(codec, item->seen_tick != last.seen_tick + 1))
            wire_tick(codec, &item->seen_tick);
        else
            item->seen_tick = last.seen_tick + 1;
    }
}

static void wire_cell(Codec *codec, FrayCell *cell) {
    codec_int(codec, &cell->x, 0, FRAY_MAP_SIDE - 1);
    codec_int(codec, &cell->y, 0, FRAY_GRID_HEIGHT);
    codec_int(codec, &cell->z, 0, FRAY_MAP_SIDE - 1);
}

void wire_match(Codec *codec, MatchCard *card) {
    FrayMapInfo *info = &card->info;
    codec_int(codec, &card->number, 0, UINT8_MAX);
    codec_enum(codec, &card->mode, 0, MODE_COUNT - 1);
    codec_int(codec, &card->seed, 0, MAX_SEED);
    codec_text(codec, info->name, sizeof info->name);
    codec_text(codec, info->author, sizeof info->author);
    codec_text(codec, info->description, sizeof info->description);
    codec_bool(codec, &info->toxic_sea);
    codec_bool(codec, &info->has_haze);
    codec_bits(codec, &info->haze, 24);
    wire_cell(codec, &card->hull.low);
    wire_cell(codec, &card->hull.high);
    for (int team = 0; team < TEAMS; team++) {
        Base *base = &card->layout.bases[team];
        int *sides[] = {&base->zone.x0, &base->zone.z0, &base->zone.x1, &base->zone.z1};
        for (int i = 0; i < 4; i++)
            codec_int(codec, sides[i], 0, FRAY_MAP_SIDE - 1);
        wire_cell(codec, &base->flag);
        info->teams[team] = (FrayMapTeam){true, true, base->zone, base->flag};
    }
}

void wire_roster(Codec *codec, Roster *roster) {
    for (int i = 0; i < MAX_PLAYERS; i++)
        codec_text(codec, roster->names[i], sizeof roster->names[i]);
}

/// Most edits are on the map, and most damage is to the middle of one block.
static void wire_edit_point(Codec *codec, FrayCell *point, bool in_subcells) {
    const int scale = in_subcells ? FRAY_SUBCELLS : 1, middle = scale / 2, far = (1 << 17) - 1;
    FrayCell cell = {point->x / scale, point->y / scale, point->z / scale};
    bool is_plain = min_int(min_int(point->x, point->y), point->z) >= 0 && max_int(cell.x, cell.z) < FRAY_MAP_SIDE &&
                    cell.y <= FRAY_GRID_HEIGHT && point->x % scale == middle && point->y % scale == middle &&
                    point->z % scale == middle;
    if (!differs(codec, !is_plain)) {
        wire_cell(codec, &cell);
        *point = (FrayCell){cell.x * scale + middle, cell.y * scale + middle, cell.z * scale + middle};
        return;
    }
    codec_int(codec, &point->x, -far, far);
    codec_int(codec, &point->y, -far, far);
    codec_int(codec, &point->z, -far, far);
}

static void wire_small(Codec *codec, int *value, int order, int most) {
    uint32_t count = (uint32_t)*value;
    codec_count(codec, &count, order);
    codec->failed |= count > (uint32_t)most;
    *value = codec->failed ? 0 : (int)count;
}

void wire_edit(Codec *codec, StreamEdit *item) {
    FrayEdit *edit = &item->edit;
    codec_enum(codec, &edit->op, 0, FRAY_EDIT_SETTLE);
    codec_int(codec, &edit->owner, NOBODY, MAX_PLAYERS - 1);
    codec_bool(codec, &item->by_hand);
    if (edit->op == FRAY_EDIT_SETTLE)
        return;
    wire_edit_point(codec, &edit->from, edit->op == FRAY_EDIT_DAMAGE);
    if (differs(codec, !cell_equal(edit->from, edit->to)))
        wire_edit_point(codec, &edit->to, edit->op == FRAY_EDIT_DAMAGE);
    else
        edit->to = edit->from;
    if (edit->op == FRAY_EDIT_DAMAGE) {
        wire_small(codec, &edit->radius, 0, 1 << 17);
        wire_small(codec, &edit->strength, 4, UINT16_MAX);
        codec_bool(codec, &edit->fades);
    } else if (edit->op != FRAY_EDIT_CLEAR) {
        codec_enum(codec, &edit->block.kind, 0, FRAY_BLOCK_KINDS - 1);
        codec_enum(codec, &edit->block.finish, 0, FRAY_FINISHES - 1);
        codec_enum(codec, &edit->block.damage, 0, fray_block_durability(edit->block.kind) - 1);
        codec_bits(codec, &edit->block.colour, 32);
    }
}

enum {
    PREDICTED = 1 << 0, ///< By the actor's own client.
    PLACED = 1 << 1,
    AIMED = 1 << 2,
    MEASURED = 1 << 3,
    TARGETED = 1 << 4,
    MAYBE_NOBODY = 1 << 5, ///< It need not have an actor.
    PRIVATE = 1 << 6,      ///< Each client makes it for itself.
    ANONYMOUS = 1 << 7,    ///< It never has an actor.
    FOR_ACTOR = 1 << 8,    ///< Nobody else needs it.
    BY_WEAPON = 1 << 9,    ///< Its `what` is a weapon, or another cause.
};

enum {
    MOST_EVENT_KINDS = 64,
};

/// What each kind of event carries, and the highest `what` that it may have.
static const struct {
    unsigned traits;
    int last_what;
} event_forms[EVENT_KINDS] = {
    [EVENT_CHARGE] = {PREDICTED | BY_WEAPON, WEAPON_COUNT - 1},
    [EVENT_ATTACK] = {PREDICTED | PLACED | AIMED | BY_WEAPON, WEAPON_COUNT - 1},
    [EVENT_DENIED] = {PRIVATE, DENIALS - 1},
    [EVENT_SWITCH] = {PREDICTED | BY_WEAPON, WEAPON_COUNT - 1},
    [EVENT_IMPACT] = {PLACED | AIMED | MAYBE_NOBODY, SHOT_KINDS - 1},
    [EVENT_FIZZLE] = {PLACED | MAYBE_NOBODY, SHOT_KINDS - 1},
    [EVENT_STRIKE] = {PREDICTED | PLACED | AIMED | BY_WEAPON, WEAPON_COUNT - 1},
    [EVENT_BLAST] = {PLACED | MEASURED | MAYBE_NOBODY, 0},
    [EVENT_HURT] = {PLACED | MEASURED | TARGETED | MAYBE_NOBODY | BY_WEAPON, CAUSES - 1},
    [EVENT_FRAG] = {PLACED | TARGETED | MAYBE_NOBODY | BY_WEAPON, CAUSES - 1},
    [EVENT_SPAWN] = {PLACED, 0},
    [EVENT_JUMP] = {PREDICTED, 0},
    [EVENT_LAND] = {PREDICTED | MEASURED, 0},
    [EVENT_BOUNCE] = {PREDICTED, 0},
    [EVENT_BUMP] = {PREDICTED | MEASURED, 0},
    [EVENT_KICK] = {PREDICTED, 0},
    [EVENT_KICKED] = {PLACED | TARGETED, 0},
    [EVENT_PICKUP] = {0, ITEM_KINDS - 1},
    [EVENT_FLAG_TAKEN] = {PLACED, TEAMS - 1},
    [EVENT_FLAG_DROPPED] = {PLACED, TEAMS - 1},
    [EVENT_FLAG_RETURNED] = {PLACED | MAYBE_NOBODY, TEAMS - 1},
    [EVENT_FLAG_CAPTURED] = {PLACED, TEAMS - 1},
    [EVENT_MATCH_END] = {MAYBE_NOBODY, WINNER_DRAW},
    [EVENT_VOLLEY] = {TARGETED | ANONYMOUS, MAX_FIXTURES - 1},
    [EVENT_BURST] = {PLACED | MEASURED | MAYBE_NOBODY, FIXTURE_KINDS - 1},
    [EVENT_PRUNE] = {PLACED | MAYBE_NOBODY | FOR_ACTOR, FIXTURE_KINDS - 1},
    [EVENT_WITHER] = {PLACED | MAYBE_NOBODY, FIXTURE_KINDS - 1},
    [EVENT_REFLECT] = {PRIVATE, 0},
    [EVENT_SNAP] = {0, 0},
    [EVENT_SHARE] = {0, 0},
    [EVENT_VEIL] = {PLACED | ANONYMOUS, VEILINGS - 1},
    [EVENT_CLANK] = {PLACED | ANONYMOUS, 1},
    [EVENT_TELEPORT] = {PLACED, 0},
    [EVENT_NEWS] = {PLACED | MEASURED | MAYBE_NOBODY, NEWS_KINDS - 1},
};

bool wire_event_is_for(const Arena *arena, const Event *event, int viewer) {
    unsigned traits = event_forms[event->kind].traits;
    // A client flies shots itself. Only a burst matters enough to be put right.
    if (event->kind == EVENT_IMPACT || event->kind == EVENT_FIZZLE)
        return shot_defs[event->what].splash_m > 0;
    if (viewer == NOBODY || event->actor != viewer)
        return !(traits & (PRIVATE | FOR_ACTOR)) &&
               (viewer == NOBODY || !guise_hides_event(arena, event, arena->players[viewer].team));
    return !(traits & (PRIVATE | PREDICTED));
}

bool wire_event_is_at_actor(const Event *event) {
    return !(event_forms[event->kind].traits & PLACED) && event->actor != NOBODY;
}

static void wire_direction(Codec *codec, Vec3 *direction) {
    float yaw = v3_yaw(*direction), pitch = v3_pitch(*direction);
    codec_float(codec, &yaw, -PI, PI, 1300);
    codec_float(codec, &pitch, -PI / 2, PI / 2, 1300);
    *direction = v3_from_angles(yaw, pitch);
}

void wire_event(Codec *codec, Event *event) {
    wire_choice(codec, &event->kind, EVENT_KINDS, MOST_EVENT_KINDS);
    unsigned traits = event_forms[event->kind].traits;
    int whats = event_forms[event->kind].last_what + 1;
    wire_choice(codec, &event->what, whats, traits & BY_WEAPON ? CAUSES : whats);
    if ((traits & BY_WEAPON) && event->what >= WEAPON_COUNT && event->what < CAUSE_SEA) {
        codec->failed = true;
        event->what = 0;
    }
    codec_int(codec, &event->actor, traits & (MAYBE_NOBODY | ANONYMOUS) ? NOBODY : 0,
              traits & ANONYMOUS ? NOBODY : MAX_PLAYERS - 1);
    codec_int(codec, &event->target, traits & TARGETED ? 0 : NOBODY, traits & TARGETED ? MAX_PLAYERS - 1 : NOBODY);
    if (traits & PLACED) {
        codec_float(codec, &event->position.x, -100, 411, 32);
        codec_float(codec, &event->position.y, 0, 255, 32);
        codec_float(codec, &event->position.z, -100, 411, 32);
    }
    if (traits & AIMED)
        wire_direction(codec, &event->direction);
    if (traits & MEASURED)
        codec_float(codec, &event->amount, 0, 511, 4);
    if (event->kind == EVENT_CHARGE || event->kind == EVENT_ATTACK)
        codec_float(codec, &event->amount, 0, ATTACK_SLOTS - 1, 1);
    if (event->kind == EVENT_ATTACK) {
        wire_small(codec, &event->count, 0, UINT8_MAX);
        codec_int(codec, &event->seed, 0, UINT8_MAX);
    }
}
