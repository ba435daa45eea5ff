// A mitten of each class on the logo's cake. They cheer when the name is whole, and cower when it is not.
#pragma once

#include "client/arena/stage.h"
#include "client/opening/logo.h"

/// Zero has yet to come on.
typedef struct Fans {
    Puppet puppets[CLASS_COUNT];
    float time_s, fright, joy;
} Fans;

/// The stage lends its bodies.
void fans_advance(Fans *fans, const Stage *stage, const Logo *logo, float seconds);
void fans_draw(const Fans *fans, Stage *stage, Frame *frame);
