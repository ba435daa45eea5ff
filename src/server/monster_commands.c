// The console's commands for Sandbox's monsters. See docs/commands.md.
#include "server/host.h"

#include "sandbox/monsters/swarm.h"

static bool read_kind(Call *call, HostileKind *kind) {
    int choice = 0;
    bool is_known = fray_parse_choice(call->words[0], "KIND", &hostile_defs->name, SUMMONABLE, sizeof *hostile_defs,
                                      &choice, call->error);
    *kind = (HostileKind)choice;
    return is_known;
}

bool call_spawn_hostile(Sandbox *sandbox, Call *call) {
    static const char *const keys[] = {"team"};
    HostileKind kind;
    Vec3 feet;
    for (int word = 5; word < call->count; word++)
        if (!call_option(call, word, keys, COUNT_OF(keys), &(int){0}, &(const char *){NULL}))
            return false;
    return read_kind(call, &kind) && call_point(call, 2, &feet) &&
           hostile_spawn(sandbox, kind, call->words[1], feet, call->error);
}

static void answer_millipede(const Swarm *swarm, cJSON *answer) {
    static const char *const phases[RAMPAGES] = {"crawling",   "tearing",  "fleeing", "hunting",
                                                 "tunnelling", "spinning", "blowing"};
    int plates = 0;
    for (int i = 0; i < SECTIONS * SECTION_PLATES; i++)
        plates += swarm->millipede.plates[i / SECTION_PLATES][i % SECTION_PLATES] > 0;
    cJSON_AddStringToObject(answer, "phase", phases[swarm->millipede.phase]);
    answer_number(answer, "cores", millipede_cores(swarm));
    answer_number(answer, "plates", plates);
    answer_number(answer, "tunnelled", swarm->millipede.tunnelled_count);
}

void call_get_hostile(const Sandbox *sandbox, int slot, Call *call) {
    static const char *const states[HOSTILE_STATES] = {"gone",      "summoned",  "arriving", "crawling", "perched",
                                                       "screaming", "crouching", "falling",  "leaping",  "pouncing",
                                                       "latched",   "slipping",  "burrowed", "erupting", "carried"};
    const Hostile *hostile = &sandbox->fight.swarm.hostiles[slot];
    cJSON *answer = call->answer;
    cJSON_AddBoolToObject(answer, "alive", hostile->hp > 0);
    answer_point(answer, "pos", hostile->position);
    answer_point(answer, "vel", hostile->velocity);
    answer_number(answer, "hp", hostile->hp);
    cJSON_AddStringToObject(answer, "kind", hostile_def(hostile)->name);
    cJSON_AddStringToObject(answer, "state", states[hostile->state]);
    cJSON_AddStringToObject(answer, "attack", ploy_defs[hostile->assault.ploy].name);
    answer_point(answer, "up", hostile->up);
    if (hostile_has(hostile, TRAIT_DOMED))
        answer_number(answer, "dome", hostile->dome_hp);
    if (hostile->kind == MILLIPEDE)
        answer_millipede(&sandbox->fight.swarm, answer);
}

static bool run_summon(void *context, Call *call) {
    Sandbox *sandbox = call_sandbox(context, call);
    HostileKind kind;
    int count;
    if (!sandbox || !read_kind(call, &kind) || !fray_parse_int(call->words[1], "N", 1, 10000, &count, call->error))
        return false;
    summon(sandbox, kind, count, NULL); // At the cap, what fits is none.
    return true;
}

void host_add_monster_commands(Host *host) {
    static const ConsoleCommand own[] = {
        {"summon", "KIND N", "opens portals ahead, for as many monsters of a kind as fit", 2, 2, run_summon}};
    console_add_commands(&host->console, own, COUNT_OF(own), host);
}
