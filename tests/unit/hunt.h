// What the tests of Sandbox's monsters, town and craft share.
#pragma once

#include "support.h"

#include "sandbox/craft/craft.h"

/// Bare ground, with a Vanguard named `a` at the origin that faces -z.
#define FLAT "sandbox flat seed=1\nspawn vanguard a 0 0 0\n"

/// With no allies to come.
#define CITY "sandbox city seed=1\nallies 0\n"

/// Ticks until it is so, and fails if that takes longer.
#define UNTIL(host, seconds, condition)                                                                                \
    for (int ticks_left = ticks_in(seconds); !(condition); hunt_tick(host))                                            \
        if (ticks_left-- == 0)                                                                                         \
    fail_because(__FILE__, __LINE__, "it never came to be that " #condition)

#define assert_near(value, wanted, slack) hunt_check_near(value, wanted, slack, __FILE__, __LINE__)

void hunt_check_near(float value, float wanted, float slack, const char *file, int line);

/// What one tick had in it. The counts add up until they are zeroed.
typedef struct Hunt {
    int signs[SIGNS];
    int stirs[STIRS];
    int shots[ARMS];
    int hits;
    float last_hit, damage; ///< To the first frame.
    Event last[SIGNS];
} Hunt;

extern Hunt hunt;

/// A tick that is noted in `hunt`.
void hunt_tick(Host *host);
void hunt_wait(Host *host, float seconds);

/// The damage of the next hit on the first frame.
float hunt_next_hit(Host *host, float seconds);
Hostile *hunted(Host *host, const char *name);
Mech *hunter(Host *host);

/// One shot, along a ray and at once.
Strike hunt_shoot(Host *host, ArmId arm, Vec3 from, Vec3 to);

/// How many such shots it takes to bring a number to zero.
int hunt_shots_for(Host *host, ArmId arm, Vec3 from, Vec3 to, const float *hp);
