// OpenGL ES 3.0, and a context for drawing with no display.
#pragma once

#include "base/error.h"

#include <GLES3/gl3.h>

typedef struct Offscreen Offscreen;

/// Makes a context current that has no window.
Offscreen *offscreen_open(FrayError *error);
void offscreen_close(Offscreen *offscreen);
