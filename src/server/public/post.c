// Mail, a letter at a time: the clerk drafts it, the postman sends it, and the clerk strikes it off.
// What was asked for is stored first, so one whose letter fails is tried again, even after a restart.
#include "server/public/office.h"

enum { LOOK_PERIOD_S = 5 };

typedef struct Round {
    FrayTask task;
    Office *office;
    int64_t now_s, id;
    bool is_reset;
    Letter letter;
    Mailing delivery;
    FrayError error;
} Round;

static void pass_on(Round *round, FrayWorker *worker, void (*run)(FrayTask *), void (*finish)(FrayTask *)) {
    round->task = (FrayTask){.run = run, .finish = finish};
    fray_worker_post(worker, &round->task);
}

static void end_round(FrayTask *task) {
    Round *round = (Round *)task;
    round->office->is_mailing = false;
    sodium_memzero(round, sizeof *round);
    free(round);
}

static void strike_off(FrayTask *task) {
    Round *round = (Round *)task;
    // If this fails, they get a second letter.
    (round->is_reset ? accounts_note_reset_mailed : accounts_note_mailed)(round->office->accounts, round->id, NULL);
}

static void send_letter(FrayTask *task) {
    Round *round = (Round *)task;
    round->delivery = mail_send(&round->office->postbox, &round->letter, &round->office->cancels_mail, &round->error);
}

static void after_sending(FrayTask *task) {
    Round *round = (Round *)task;
    Office *office = round->office;
    if (round->delivery != MAILING_DONE) {
        office->service->metrics.counts[COUNT_MAIL_FAULTS]++;
        host_log(office->service->host, "Mail to %s %s: %s", round->letter.to,
                 round->delivery == MAILING_DELAYED ? "will be tried again" : "was refused", round->error.message);
    }
    if (round->delivery == MAILING_DELAYED) {
        end_round(task);
        return;
    }
    office->mail_tick = 0; // There may be more.
    pass_on(round, &office->clerk, strike_off, end_round);
}

static void draft(FrayTask *task) {
    Round *round = (Round *)task;
    Office *office = round->office;
    accounts_draft_reset(office->accounts, office->url, round->now_s, &round->id, &round->letter, NULL);
    round->is_reset = round->id != 0;
    if (!round->is_reset)
        accounts_draft(office->accounts, office->url, round->now_s, &round->id, &round->letter, NULL);
}

static void after_drafting(FrayTask *task) {
    Round *round = (Round *)task;
    Office *office = round->office;
    if (round->id == 0 || office->is_stopping) {
        end_round(task);
    } else if (*office->postbox.url) {
        pass_on(round, &office->postman, send_letter, after_sending);
    } else {
        host_log(office->service->host, "Mail to %s: %s", round->letter.to, round->letter.text);
        after_sending(task);
    }
}

void post_tend(Office *office) {
    long tick = office->service->moderation.tick;
    Round *round = !office->is_mailing && tick >= office->mail_tick ? FRAY_NEW(Round, NULL) : NULL;
    if (!round)
        return;
    office->is_mailing = true;
    office->mail_tick = tick + LOOK_PERIOD_S * TICK_HZ;
    round->office = office;
    round->now_s = service_now_s(office->service);
    pass_on(round, &office->clerk, draft, after_drafting);
}
