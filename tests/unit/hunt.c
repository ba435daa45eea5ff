#include "hunt.h"

Hunt hunt;

void hunt_check_near(float value, float wanted, float slack, const char *file, int line) {
    static char reason[80];
    snprintf(reason, sizeof reason, "%g is not within %g of %g", value, slack, wanted);
    if (!(fabsf(value - wanted) <= slack))
        fail_because(file, line, reason);
}

static void take_news(Sandbox *sandbox) {
    for (const Event *event = sandbox->world.events; event < sandbox->world.events + sandbox->world.event_count;
         event++)
        if (event->kind == SANDBOX_SIGN) {
            hunt.signs[event->what]++;
            hunt.last[event->what] = *event;
        } else if (event->kind == SANDBOX_STIR || event->kind == SANDBOX_ARM_FIRED) {
            (event->kind == SANDBOX_STIR ? hunt.stirs : hunt.shots)[event->what]++;
        } else if (event->kind == SANDBOX_HURT && event->target == 0) {
            hunt.hits++;
            hunt.damage += hunt.last_hit = event->amount;
        }
    sandbox_forget_news(sandbox);
}

void hunt_tick(Host *host) {
    sandbox_tick(host->sandbox);
    assert_false(host->sandbox->world.failed);
    take_news(host->sandbox);
}

void hunt_wait(Host *host, float seconds) {
    for (int tick = 0; tick < ticks_in(seconds); tick++)
        hunt_tick(host);
}

float hunt_next_hit(Host *host, float seconds) {
    hunt.hits = 0;
    UNTIL(host, seconds, hunt.hits > 0);
    return hunt.last_hit;
}

Hostile *hunted(Host *host, const char *name) {
    int id = sandbox_target_named(host->sandbox, name);
    if (id < FIRST_HOSTILE)
        fail_because(__FILE__, __LINE__, name);
    return &host->sandbox->fight.swarm.hostiles[id - FIRST_HOSTILE];
}

Mech *hunter(Host *host) {
    return host->sandbox->fight.mechs;
}

Strike hunt_shoot(Host *host, ArmId arm, Vec3 from, Vec3 to) {
    Fight *fight = &host->sandbox->fight;
    Strike strike;
    assert_true(shot_trace(host->sandbox, from, v3_toward(from, to), 400, 0, &strike));
    shot_launch(host->sandbox,
                (MechShot){v3_along(strike.point, v3_toward(from, to), -0.3f),
                           v3_scale(v3_toward(from, to), arm_defs[arm].speed_mps), arm, 0, NOBODY, .goal = to});
    mech_shots_tick(host->sandbox);
    assert_int_equal(fight->shot_count, 0);
    take_news(host->sandbox);
    return strike;
}

int hunt_shots_for(Host *host, ArmId arm, Vec3 from, Vec3 to, const float *hp) {
    int shots = 0;
    for (; *hp > 0 && shots < 100; shots++)
        hunt_shoot(host, arm, from, to);
    return shots;
}
