// The console commands for keeping order.
#include "server/service/service.h"

#include <string.h>

enum { USUAL_MUTE_MINUTES = 30, USUAL_UNDO_MINUTES = 5 };

static Order order_on(const Call *call, OrderKind kind) {
    Order order = {.kind = kind};
    fray_text_copy(order.text, sizeof order.text, call->words[0]);
    return order;
}

static bool run_ban(void *context, Call *call) {
    Order order = order_on(call, ORDER_BAN);
    int hours = BAN_S / HOUR_S;
    bool has_hours = call->count > 1 && strncmp(call->words[1], "hours=", strlen("hours=")) == 0;
    if (has_hours &&
        !fray_parse_int(call->words[1] + strlen("hours="), "hours", 1, MOST_ORDER_MINUTES / 60, &hours, call->error))
        return false;
    order.minutes = 60 * hours;
    call_join_words(call, 1 + has_hours, call->count, order.reason, sizeof order.reason);
    return host_order(context, order, call->error);
}

static bool run_unban(void *context, Call *call) {
    return host_order(context, order_on(call, ORDER_UNBAN), call->error);
}

static bool give_with_minutes(Host *host, Call *call, OrderKind kind, int usual_minutes) {
    Order order = order_on(call, kind);
    order.minutes = usual_minutes;
    return (call->count < 2 ||
            fray_parse_int(call->words[1], "MINUTES", 1, MOST_ORDER_MINUTES, &order.minutes, call->error)) &&
           host_order(host, order, call->error);
}

static bool run_mute(void *context, Call *call) {
    return give_with_minutes(context, call, ORDER_MUTE, USUAL_MUTE_MINUTES);
}

static bool run_unmute(void *context, Call *call) {
    return host_order(context, order_on(call, ORDER_MUTE), call->error);
}

static bool run_undo(void *context, Call *call) {
    return give_with_minutes(context, call, ORDER_UNDO, USUAL_UNDO_MINUTES);
}

static bool run_call_vote(void *context, Call *call) {
    Order order = order_on(call, ORDER_CALL_VOTE);
    call_join_words(call, 1, call->count, order.reason, sizeof order.reason);
    return host_order(context, order, call->error);
}

static bool run_yes(void *context, Call *call) {
    return host_order(context, (Order){.kind = ORDER_YES}, call->error);
}

static bool run_no(void *context, Call *call) {
    return host_order(context, (Order){.kind = ORDER_NO}, call->error);
}

/// A client is answered in the chat.
static bool ask_blame(void *context, Call *call) {
    Host *host = context;
    Order order = {.kind = ORDER_BLAME};
    Blame blame;
    call_join_words(call, 0, call->count, order.text, sizeof order.text);
    if (!host->service)
        return host_order(host, order, call->error);
    if (!moderation_blame(host->service, NULL, order.text, &blame, call->error))
        return false;
    cJSON_AddStringToObject(call->answer, "name", blame.name);
    cJSON_AddStringToObject(call->answer, "deed", blame.deed);
    answer_number(call->answer, "seconds_ago", blame.ago_s);
    return true;
}

static bool ask_suspects(void *context, Call *call) {
    const Service *service = ((Host *)context)->service;
    if (!service)
        return fray_fail(call->error, "only a server knows that");
    cJSON *list = cJSON_AddArrayToObject(call->answer, "suspects");
    for (int i = 0; i < service->moderation.conduct_count; i++) {
        const Conduct *conduct = &service->moderation.conducts[i];
        if (conduct->is_local || conduct_points(conduct) < 1)
            continue;
        cJSON *entry = cJSON_CreateObject();
        cJSON_AddStringToObject(entry, "name", conduct->name);
        answer_number(entry, "points", conduct_points(conduct));
        cJSON_AddItemToArray(list, entry);
    }
    return true;
}

static bool ask_bans(void *context, Call *call) {
    const Service *service = ((Host *)context)->service;
    if (!service)
        return fray_fail(call->error, "only a server knows that");
    cJSON *list = cJSON_AddArrayToObject(call->answer, "bans");
    for (int i = 0; i < service->moderation.conduct_count; i++) {
        const Conduct *conduct = &service->moderation.conducts[i];
        int64_t left_s = conduct->banned_until_s - service_now_s(service);
        if (left_s <= 0)
            continue;
        cJSON *entry = cJSON_CreateObject();
        cJSON_AddStringToObject(entry, "name", conduct->name);
        cJSON_AddStringToObject(entry, "reason", conduct->reason);
        answer_number(entry, "seconds_left", (double)left_s);
        cJSON_AddItemToArray(list, entry);
    }
    return true;
}

static bool ask_motion(void *context, Call *call) {
    const MotionCard *card = &((Host *)context)->motion;
    cJSON_AddBoolToObject(call->answer, "open", *card->target != '\0');
    cJSON_AddStringToObject(call->answer, "target", card->target);
    cJSON_AddStringToObject(call->answer, "caller", card->caller);
    cJSON_AddStringToObject(call->answer, "reason", card->reason);
    answer_number(call->answer, "yes", card->yes);
    answer_number(call->answer, "no", card->no);
    answer_number(call->answer, "needed", card->needed);
    answer_number(call->answer, "seconds_left", card->left_s);
    cJSON_AddBoolToObject(call->answer, "may_vote", card->may_vote);
    return true;
}

void host_add_moderation_commands(Host *host) {
    enum { ANY = CONSOLE_MAX_WORDS };
    static const ConsoleCommand commands[] = {
        {"ban", "NAME [hours=N] [REASON]", "keeps someone out, for 23 hours unless told", 1, ANY, run_ban},
        {"unban", "NAME", "lets them in again", 1, 1, run_unban},
        {"mute", "NAME [MINUTES]", "silences someone, for 30 minutes unless told", 1, 2, run_mute},
        {"unmute", "NAME", "lets them speak again", 1, 1, run_unmute},
        {"undo", "NAME [MINUTES]", "undoes someone's building and digging, of 5 minutes unless told", 1, 2, run_undo},
        {"blame", "[X Y Z]", "who last changed a block, or the place that you look at", 0, 3, ask_blame},
        {"suspects", "", "whom the moderator suspects", 0, 0, ask_suspects},
        {"bans", "", "the bans that were made here, and still hold", 0, 0, ask_bans},
        {"callvote", "NAME [REASON]", "calls a vote to kick someone", 1, ANY, run_call_vote},
        {"yes", "", "votes for the kick", 0, 0, run_yes},
        {"no", "", "votes against it", 0, 0, run_no},
        {"motion", "", "the kick vote that is under way", 0, 0, ask_motion},
    };
    console_add_commands(&host->console, commands, COUNT_OF(commands), host);
}
