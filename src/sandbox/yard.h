// Things that a player can put up on bare ground.
#pragma once

#include "sandbox/sandbox.h"

enum { YARD_DESIGNS = 10 };

const char *yard_title(int design);

/// On free ground, ahead of someone who faces `yaw`. Cuts must have landed.
bool yard_build(Sandbox *sandbox, int design, Vec3 eye, float yaw, FrayError *error);
