// Every sound in the game, as a recipe.
#pragma once

#include "audio/audio.h"

typedef enum Sound {
    SOUND_NONE,
    SOUND_HOVER,
    SOUND_PRESS,
    SOUND_NOTE,
    SOUND_SURF,
    SOUND_STEP,
    SOUND_WADE,
    SOUND_JUMP,
    SOUND_LAND,
    SOUND_SWITCH,
    SOUND_DENIED,
    SOUND_SPARK_CHARGE,
    SOUND_SPARK,
    SOUND_SWARM,
    SOUND_SPARK_HIT,
    SOUND_FIZZLE,
    SOUND_BALL_CHARGE,
    SOUND_THROW,
    SOUND_BOOM,
    SOUND_SIEGE_CHARGE,
    SOUND_SIEGE,
    SOUND_BIG_BOOM,
    SOUND_SKULL_CHARGE,
    SOUND_SKULLS,
    SOUND_SWING,
    SOUND_YELL,
    SOUND_SWEEP,
    SOUND_CHOP,
    SOUND_CRUMBLE,
    SOUND_CREAK,
    SOUND_CRASH,
    SOUND_KNIT,
    SOUND_PLACE,
    SOUND_RAISE,
    SOUND_HIT_MARK,
    SOUND_TEAR,
    SOUND_SHIELDED,
    SOUND_UNRAVEL,
    SOUND_FRAG,
    SOUND_SPAWN,
    SOUND_PICKUP,
    SOUND_GOOD_NEWS,
    SOUND_BAD_NEWS,
    SOUND_FANFARE,
    SOUND_LAMENT,
    SOUNDS
} Sound;

extern const Recipe sound_recipes[SOUNDS];

/// Plays the notes of the title tune that fall between two times.
void sounds_play_tune(Audio *audio, double from_s, double to_s);
