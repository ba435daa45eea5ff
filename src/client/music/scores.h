// Fray's own music.
#pragma once

#include "audio/score.h"

enum { THEME, SCORES = 8 };

extern const Score music_scores[SCORES];
