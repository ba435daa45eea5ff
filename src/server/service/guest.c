// What a guest sends. None of it is trusted: what is malformed, oversized or too fast is dropped and counted.
#include "server/service/service.h"

#include "arena/spawn.h"

#include <string.h>

/// A client sends a message a tick. The burst covers a link that stalls for nearly the whole timeout.
#define MESSAGES_A_TICK 2.5f
#define MESSAGE_BURST (LINK_TIMEOUT_S * TICK_HZ + 100.0f)
#define WORDS_A_TICK (1.0f / TICK_HZ)
#define WORD_BURST 5.0f

/// A little over one, for a client whose clock runs a little fast.
#define TURNS_A_TICK 1.005f
#define TURN_BURST 30.0f

enum { CUSHION = 6, PATIENCE_TICKS = 24, MOST_STAND_INS = LINK_TIMEOUT_S * TICK_HZ, MOST_WRONG_PASSWORDS = 3 };

static bool spend(Allowance *allowance) {
    bool has_one = allowance->left >= 1;
    allowance->left -= (float)has_one;
    return has_one;
}

static void refill(Allowance *allowance, float amount, float most) {
    allowance->left = min_float(allowance->left + amount, most);
}

void guest_fill_allowances(Guest *guest) {
    guest->messages.left = MESSAGE_BURST;
    guest->words.left = WORD_BURST;
}

static void queue_commands(Guest *guest, const Batch *batch) {
    Feed *feed = guest->feed;
    if (!feed->is_live || batch->match != feed->match)
        return;
    feed->acknowledged = max_int(feed->acknowledged, min_int(batch->snapshot, guest->service->host->arena->world.tick));
    // After a long gap, the commands that were lost are given up.
    if (batch->count > 0 && batch->first > guest->received + 1) {
        guest->stand_ins = max_int(guest->stand_ins - (batch->first - 1 - guest->received), 0);
        feed->answered = guest->received = batch->first - 1;
    }
    for (int i = max_int(guest->received + 1 - batch->first, 0); i < batch->count; i++)
        guest->commands[++guest->received % COMMAND_QUEUE] = batch->items[i];
    int replaced = clamp_int(guest->received - feed->answered - CUSHION / 2, 0, guest->stand_ins);
    feed->answered += replaced;
    guest->stand_ins -= replaced;
    // More than the allowance will ever run only adds to the guest's own delay.
    int excess = guest->received - feed->answered - (int)guest->turns.left - TICK_HZ / 2;
    if (excess > 0) {
        guest->service->refusals.speeding += excess;
        feed->answered += excess;
    }
}

static void take_order(Guest *guest, const Order *order) {
    Service *service = guest->service;
    const char *secret = service->host->hosting.admin_password;
    FrayError error;
    if (order->kind == ORDER_LOG_IN) {
        guest->is_admin = *secret && is_same_secret(order->text, secret);
        host_log(service->host, "%s %s", guest->name,
                 guest->is_admin ? "is now an admin" : "gave a wrong admin password");
        service_tell(service, guest,
                     guest->is_admin ? "You are now an admin" : "That is not this server's admin password");
        if (!guest->is_admin && ++guest->wrong_passwords == MOST_WRONG_PASSWORDS)
            guest_dismiss(guest, "too many wrong admin passwords");
    } else if (order->kind < ORDER_RATE && !guest->is_admin) {
        service_tell(service, guest, "Only an admin may do that. Log in with: admin PASSWORD");
    } else if (!service_obey(service, guest, order, &error)) {
        service_tell(service, guest, "%s", error.message);
    }
}

/// Those that people type, and that others would see, share one allowance.
static bool may_speak(Guest *guest, const Codec *codec) {
    if (!codec_is_whole(codec))
        return false;
    bool may = spend(&guest->words);
    guest->service->refusals.flooding += !may;
    return may;
}

static void take_request(Guest *guest, Message kind, Codec *codec) {
    Batch batch;
    Chat chat;
    Order order = {0};
    Loadout loadout = guest->loadout;
    int number;
    switch (kind) {
    case MESSAGE_COMMANDS:
        wire_batch(codec, &batch);
        if (codec_is_whole(codec))
            queue_commands(guest, &batch);
        return;
    case MESSAGE_LOADOUT:
        wire_loadout(codec, &loadout);
        guest->loadout = codec_is_whole(codec) ? loadout : guest->loadout;
        return;
    case MESSAGE_REPAIR:
        codec_int(codec, &number, 0, CHUNKS - 1);
        if (codec_is_whole(codec) && guest->feed->is_live)
            guest->feed->sent_revisions[number] = 0;
        return;
    case MESSAGE_TEAM:
        codec_int(codec, &number, ANY_TEAM, SPECTATORS);
        if (may_speak(guest, codec) && number != guest->team)
            guest_seat(guest, number);
        return;
    case MESSAGE_CHAT:
        wire_chat(codec, &chat);
        memcpy(chat.from, guest->name, sizeof chat.from);
        chat.team = guest->team;
        if (!may_speak(guest, codec))
            moderator_note_flood(guest->service, guest->conduct);
        else if (*chat.text && !conduct_is_muted(guest))
            host_spread_chat(guest->service->host, &chat);
        return;
    case MESSAGE_ORDER:
        wire_order(codec, &order);
        if (may_speak(guest, codec))
            take_order(guest, &order);
        return;
    default:
        codec->failed = true;
    }
}

void guest_take_message(Guest *guest, const uint8_t *data, size_t size) {
    if (guest->state != GUEST_KNOCKING && guest->state != GUEST_IN)
        return;
    Refusals *refusals = &guest->service->refusals;
    Codec codec = codec_reader(data, size);
    Message kind = wire_kind(&codec);
    guest->silent_ticks = 0;
    if (size > LARGEST_REQUEST) {
        refusals->oversized++;
    } else if (!spend(&guest->messages)) {
        refusals->flooding++;
    } else if (guest->state == GUEST_IN) {
        take_request(guest, kind, &codec);
        refusals->malformed += !codec_is_whole(&codec);
    } else if (kind == MESSAGE_HELLO && !*guest->nonce) {
        guest_greet(guest, &codec);
    } else if (kind == MESSAGE_TICKET && *guest->nonce) {
        guest_take_ticket(guest, &codec);
    } else {
        refusals->malformed++;
    }
}

/// A player moves only when a command comes, so that their client can predict them exactly. A small queue smooths out
/// jitter, and a long one is worked off. One who sends nothing is moved anyway, or they could hang in the air.
void guest_run_commands(Guest *guest) {
    Host *host = guest->service->host;
    Feed *feed = guest->feed;
    refill(&guest->messages, MESSAGES_A_TICK, MESSAGE_BURST);
    refill(&guest->words, WORDS_A_TICK, WORD_BURST);
    refill(&guest->turns, TURNS_A_TICK, TURN_BURST);
    if (!feed->is_live || feed->match != host->bulletin->match)
        feed->answered = guest->received = 0;
    if (feed->viewer == NOBODY)
        return;
    Arena *arena = host->arena;
    Player *player = &arena->players[feed->viewer];
    int waiting = guest->received - feed->answered;
    player->next_loadout = guest->loadout;
    guest->team = player->team; // A survivor may have turned.
    guest->starved_ticks = waiting > 0 ? 0 : guest->starved_ticks + 1;
    if (guest->starved_ticks > PATIENCE_TICKS && player->lives > 0 && spend(&guest->turns)) {
        player->command.forward = player->command.right = 0;
        player->command.buttons = 0;
        guest->stand_ins = min_int(guest->stand_ins + 1, MOST_STAND_INS);
        player_tick(arena, player);
    }
    for (int turns = min_int(waiting, 1 + waiting / CUSHION); turns > 0 && spend(&guest->turns); turns--) {
        const struct BatchItem *item = &guest->commands[++feed->answered % COMMAND_QUEUE];
        player->command = item->command;
        player->rewind_ticks =
            clamp_int(arena->world.tick - item->seen_tick, 0, arena->rules->max_lag_comp_ms * TICK_HZ / 1000);
        if (player->lives == 0 && team_can_spawn(arena, player->team)) // They have the map now, and need not wait.
            spawn_through(arena, player, player->command.portal);
        player_tick(arena, player);
    }
}
