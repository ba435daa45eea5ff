// The loading screen.
#pragma once

#include "ui/ui.h"

#define FADE_S 0.35f

/// Covers the picture, as far as `opacity`. With no caption there is only the cover. The yarn is knitted to `progress`.
void loading_draw(Ui *ui, const char *caption, float opacity, float progress);
