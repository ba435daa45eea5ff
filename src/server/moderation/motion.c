// Kick votes (VOTE-1, VOTE-2).
#include "server/service/service.h"

#include <stdio.h>
#include <string.h>

enum { LEAST_YES = 2, NO_VOTE = -1 };

static int place_of(const Motion *motion, const Conduct *conduct) {
    for (int i = 0; i < motion->voter_count; i++)
        if (motion->voters[i] == conduct)
            return i;
    return NO_VOTE;
}

static MotionCard card_for(const Motion *motion, const Conduct *reader) {
    MotionCard card = {0};
    if (!motion->target)
        return card;
    int place = place_of(motion, reader);
    memcpy(card.target, motion->target->name, sizeof card.target);
    memcpy(card.caller, motion->caller, sizeof card.caller);
    memcpy(card.reason, motion->reason, sizeof card.reason);
    for (int i = 0; i < motion->voter_count; i++) {
        card.yes += motion->answers[i] == ANSWER_YES;
        card.no += motion->answers[i] == ANSWER_NO;
    }
    card.needed = max_int(motion->voter_count / 2 + 1, LEAST_YES);
    card.left_s = (motion->ticks_left + TICK_HZ - 1) / TICK_HZ;
    card.may_vote = place != NO_VOTE && motion->answers[place] == ANSWER_NONE;
    return card;
}

/// With no guest it is the host's own player, if there is one.
static Conduct *conduct_of_giver(Service *service, Guest *giver) {
    const Host *host = service->host;
    return giver                 ? giver->conduct
           : host->own == NOBODY ? NULL
                                 : conduct_of_player(service, &host->arena->players[host->own]);
}

static void publish(Service *service) {
    const Motion *motion = &service->moderation.motion;
    service->host->motion = card_for(motion, conduct_of_giver(service, NULL));
    for (Guest *guest = service->guests; guest < service->guests + MAX_PEERS; guest++) {
        if (guest->state != GUEST_IN)
            continue;
        MotionCard card = card_for(motion, guest->conduct);
        Codec message = wire_begin(&service->host->bulletin->message, MESSAGE_MOTION);
        wire_motion(&message, &card);
        feed_post(guest->feed, LANE_ORDERED, &message);
    }
}

/// The voters are those in the target's team now. Nobody can join them, or shrink them by leaving.
bool motion_begin(Service *service, Conduct *target, const char *caller, const char *reason, FrayError *error) {
    Motion motion = {target, .points = conduct_points(target), .ticks_left = MOTION_S * TICK_HZ};
    if (service->moderation.motion.target)
        return fray_fail(error, "a vote is already under way");
    if (target->is_removed)
        return fray_fail(error, "%s has been removed already", target->name);
    FOR_EACH_PLAYER (const Player, player, service->host->arena) {
        bool is_person = player->control == CONTROL_REMOTE || player->control == CONTROL_HUMAN;
        Conduct *voter = is_person && player->team == target->team ? conduct_of_player(service, player) : NULL;
        if (voter && voter != target)
            motion.voters[motion.voter_count++] = voter;
    }
    if (motion.voter_count < LEAST_YES)
        return fray_fail(error, "a vote needs at least %d other people in %s's team", LEAST_YES, target->name);
    fray_text_copy(motion.caller, sizeof motion.caller, caller);
    fray_text_copy(motion.reason, sizeof motion.reason, *reason ? reason : "no reason given");
    service->moderation.motion = motion;
    service->metrics.counts[COUNT_VOTES]++;
    service_announce(service, "%s called a vote to kick %s: %s", caller, target->name, motion.reason);
    publish(service);
    return true;
}

bool motion_call(Service *service, Guest *giver, const Order *order, FrayError *error) {
    Moderation *moderation = &service->moderation;
    Conduct *caller = conduct_of_giver(service, giver);
    if (!caller || (giver && giver->team == SPECTATORS))
        return fray_fail(error, "only someone who is playing may call a vote");
    if (moderation->tick < caller->call_tick)
        return fray_fail(error, "you may call another vote in %ld s",
                         (caller->call_tick - moderation->tick) / TICK_HZ + 1);
    const Guest *target = service_guest_named(service, order->text, error);
    if (!target || (target == giver && !fray_fail(error, "you cannot call a vote on yourself")))
        return false;
    bool is_muted = service_now_s(service) < caller->muted_until_s;
    if (!motion_begin(service, target->conduct, caller->name, is_muted ? "" : order->reason, error))
        return false;
    caller->call_tick = moderation->tick + CALL_WAIT_S * TICK_HZ;
    motion_answer(service, giver, &(Order){.kind = ORDER_YES}, NULL); // A caller from the other team has no vote.
    return true;
}

bool motion_answer(Service *service, Guest *giver, const Order *order, FrayError *error) {
    Motion *motion = &service->moderation.motion;
    if (!motion->target)
        return fray_fail(error, "no vote is under way");
    int place = place_of(motion, conduct_of_giver(service, giver));
    if (place == NO_VOTE)
        return fray_fail(error, "only those who were %s's teammates when it began may vote", motion->target->name);
    if (motion->answers[place] != ANSWER_NONE)
        return fray_fail(error, "you have voted already");
    motion->answers[place] = order->kind == ORDER_YES ? ANSWER_YES : ANSWER_NO;
    publish(service);
    return true;
}

static void carry_out(Service *service, const Motion *motion) {
    Conduct *target = motion->target;
    Guest *guest = conduct_guest(service, target);
    int64_t now_s = service_now_s(service);
    bool is_again = target->voted_out_s > now_s - BAN_S;
    char reason[2 * REASON_SIZE];
    snprintf(reason, sizeof reason, "voted out%s (%s)", is_again ? " twice" : "", motion->reason);
    target->voted_out_s = now_s;
    conduct_file(service, target, DEED_VOTED_OUT, motion->reason);
    if (now_s < target->banned_until_s && !guest) // A ban that came meanwhile may be the longer.
        return;
    target->is_removed = true;
    if (is_again || max_float(motion->points, conduct_points(target)) >= VOTE_POINTS) {
        conduct_ban(service, target, BAN_S, reason);
        return;
    }
    fray_text_copy(target->reason, sizeof target->reason, reason);
    snprintf(reason, sizeof reason, "removed until the next match: %s", target->reason);
    if (guest)
        guest_dismiss(guest, reason);
}

void motion_tend(Service *service) {
    Motion *motion = &service->moderation.motion;
    if (!motion->target)
        return;
    MotionCard card = card_for(motion, NULL);
    bool has_passed = card.yes >= card.needed;
    if (has_passed || motion->voter_count - card.no < card.needed || --motion->ticks_left == 0) {
        service_announce(service, "The vote to kick %s %s, with %d of %d for it", card.target,
                         has_passed ? "passed" : "failed", card.yes, motion->voter_count);
        if (has_passed)
            carry_out(service, motion);
        *motion = (Motion){0};
    }
    if (motion->ticks_left % TICK_HZ == 0)
        publish(service);
}
