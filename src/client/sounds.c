#include "client/sounds.h"

#define BEAT_S 0.24

#define VOICE(kind, ...)                                                                                               \
    { WAVE_##kind, .gain = __VA_ARGS__ }
#define NOTE(hz, at_s, length_s) VOICE(BELL, 0.3f, length_s, hz, hz, at_s)

// A voice is: wave, gain, length, pitch from and to; then, if given, start, swell and wobble.
// clang-format off
const Recipe sound_recipes[SOUNDS] = {
    [SOUND_HOVER] = {1, {VOICE(SINE, 0.08f, 0.05f, 880, 990)}},
    [SOUND_PRESS] = {1, {VOICE(SINE, 0.3f, 0.09f, 420, 840), VOICE(BELL, 0.1f, 0.2f, 1320, 1320, 0.04f)}},
    [SOUND_NOTE] = {1, {VOICE(BELL, 0.2f, 1.3f, 523.25f, 523.25f), VOICE(BELL, 0.04f, 1.1f, 524.5f, 524.5f, 0.36f)}},
    [SOUND_SURF] = {1, {VOICE(RUMBLE, 0.05f, 6, 350, 800, 0, 0.5f), VOICE(HISS, 0.012f, 4, 2600, 1500, 2, 0.35f)}},
    [SOUND_STEP] = {2, {VOICE(RUMBLE, 0.3f, 0.09f, 500, 180), VOICE(HISS, 0.035f, 0.07f, 2600, 1700)}},
    [SOUND_WADE] = {3, {VOICE(HISS, 0.2f, 0.3f, 900, 2200, 0, 0.2f, 19), VOICE(SINE, 0.14f, 0.08f, 300, 760, 0.06f)}},
    [SOUND_JUMP] = {2, {VOICE(SINE, 0.15f, 0.14f, 190, 360), VOICE(HISS, 0.07f, 0.12f, 700, 1400, 0, 0.3f)}},
    [SOUND_LAND] = {3, {VOICE(SINE, 0.45f, 0.16f, 130, 55), VOICE(RUMBLE, 0.4f, 0.15f, 700, 150)}},
    [SOUND_THUD] = {4, {VOICE(SINE, 0.5f, 0.13f, 110, 50), VOICE(RUMBLE, 0.4f, 0.16f, 480, 120), VOICE(SINE, 0.07f, 0.09f, 900, 1250, 0.02f, 0.3f)}},
    [SOUND_WHOOPS] = {6, {VOICE(SINE, 0.2f, 0.14f, 480, 980, 0, 0.5f), VOICE(SINE, 0.22f, 0.55f, 980, 260, 0.1f, 0.1f, 11), VOICE(HISS, 0.1f, 0.5f, 1500, 500, 0, 0.3f)}},
    [SOUND_WOBBLE] = {4, {VOICE(SINE, 0.2f, 0.6f, 250, 370, 0, 0.1f, 9), VOICE(BUZZ, 0.07f, 0.5f, 380, 300, 0.05f, 0.1f, 7)}},
    [SOUND_KICK] = {7, {VOICE(SINE, 0.8f, 0.14f, 220, 55), VOICE(RUMBLE, 0.5f, 0.1f, 1500, 300), VOICE(SINE, 0.16f, 0.3f, 190, 430, 0.04f, 0, 26)}},
    [SOUND_RUSTLE] = {2, {VOICE(HISS, 0.13f, 0.22f, 900, 1600, 0, 0.35f, 24), VOICE(RUMBLE, 0.12f, 0.18f, 400, 200, 0, 0.3f)}},
    [SOUND_SNARL] = {9, {VOICE(BUZZ, 0.3f, 0.4f, 150, 85, 0, 0.2f, 31), VOICE(HISS, 0.2f, 0.35f, 700, 1900, 0, 0.5f, 23)}},
    [SOUND_SPROUT] = {6, {VOICE(BUZZ, 0.14f, 0.22f, 110, 260, 0, 0.4f, 47), VOICE(HISS, 0.1f, 0.2f, 1800, 3200, 0, 0.3f)}},
    [SOUND_HORN] = {1, {VOICE(BUZZ, 0.22f, 0.6f, 110, 110, 0, 0.3f, 5), VOICE(BUZZ, 0.24f, 1.3f, 165, 155, 0.5f, 0.2f, 5), VOICE(SINE, 0.25f, 1.8f, 55, 52, 0, 0.3f)}},
    [SOUND_HEARTBEAT] = {9, {VOICE(SINE, 0.55f, 0.16f, 75, 45), VOICE(SINE, 0.4f, 0.2f, 62, 40, 0.2f)}},
    [SOUND_GURGLE] = {8, {VOICE(RUMBLE, 0.35f, 0.9f, 300, 700, 0, 0.4f, 9), VOICE(SINE, 0.12f, 0.1f, 240, 620, 0.15f), VOICE(SINE, 0.1f, 0.1f, 330, 800, 0.45f)}},
    [SOUND_SWITCH] = {1, {VOICE(HISS, 0.12f, 0.12f, 1100, 2600, 0, 0.4f), VOICE(BELL, 0.08f, 0.06f, 1500, 1500, 0.1f)}},
    [SOUND_DENIED] = {1, {VOICE(BUZZ, 0.2f, 0.1f, 185, 175), VOICE(BUZZ, 0.2f, 0.16f, 147, 135, 0.11f)}},
    [SOUND_SPARK_CHARGE] = {5, {VOICE(SINE, 0.16f, 0.55f, 400, 1500, 0, 0.85f, 26), VOICE(HISS, 0.07f, 0.55f, 1500, 5000, 0, 0.9f)}},
    [SOUND_SPARK] = {6, {VOICE(BUZZ, 0.16f, 0.1f, 1500, 480), VOICE(HISS, 0.1f, 0.06f, 4800, 2600)}},
    [SOUND_SWARM] = {9, {VOICE(BUZZ, 0.35f, 0.45f, 1500, 300, 0, 0, 42), VOICE(HISS, 0.4f, 0.55f, 5000, 1200, 0, 0, 31), VOICE(SINE, 0.5f, 0.18f, 190, 60)}},
    [SOUND_SPARK_HIT] = {2.5f, {VOICE(HISS, 0.22f, 0.06f, 3200, 1300), VOICE(SINE, 0.13f, 0.05f, 520, 240)}},
    [SOUND_FIZZLE] = {7, {VOICE(HISS, 0.2f, 0.22f, 6000, 2800, 0, 0, 55)}},
    [SOUND_BALL_CHARGE] = {5, {VOICE(BUZZ, 0.18f, 0.55f, 90, 300, 0, 0.85f, 14), VOICE(RUMBLE, 0.15f, 0.55f, 200, 1100, 0, 0.9f)}},
    [SOUND_THROW] = {8, {VOICE(SINE, 0.6f, 0.22f, 330, 70), VOICE(HISS, 0.25f, 0.4f, 1400, 350)}},
    [SOUND_BOOM] = {14, {VOICE(SINE, 0.9f, 0.45f, 130, 38), VOICE(RUMBLE, 0.9f, 0.8f, 1900, 90), VOICE(HISS, 0.14f, 0.7f, 2600, 1400, 0.12f, 0, 23)}},
    [SOUND_SIEGE_CHARGE] = {16, {VOICE(BUZZ, 0.3f, 1.55f, 55, 330, 0, 0.93f, 9), VOICE(SINE, 0.12f, 1.55f, 500, 2100, 0, 0.95f), VOICE(RUMBLE, 0.25f, 1.55f, 100, 900, 0, 0.9f)}},
    [SOUND_SIEGE] = {20, {VOICE(SINE, 0.9f, 0.35f, 170, 42), VOICE(RUMBLE, 0.7f, 0.5f, 2500, 200), VOICE(SINE, 0.1f, 1.1f, 2300, 1100, 0.08f, 0.1f)}},
    [SOUND_BIG_BOOM] = {28, {VOICE(SINE, 1.1f, 0.8f, 100, 28), VOICE(RUMBLE, 1.1f, 1.6f, 2200, 55), VOICE(HISS, 0.2f, 1.3f, 3400, 1300, 0.2f, 0, 17)}},
    [SOUND_SKULL_CHARGE] = {26, {VOICE(BUZZ, 0.3f, 0.85f, 210, 330, 0, 0.7f, 7), VOICE(BUZZ, 0.24f, 0.85f, 296, 470, 0, 0.7f, 6), VOICE(HISS, 0.12f, 0.85f, 800, 1600, 0, 0.7f)}},
    [SOUND_SKULLS] = {26, {VOICE(BUZZ, 0.42f, 1.1f, 620, 170, 0, 0.05f, 13), VOICE(BUZZ, 0.32f, 1.1f, 870, 245, 0, 0.05f, 11), VOICE(RUMBLE, 0.4f, 0.7f, 1500, 200)}},
    [SOUND_SWING] = {3, {VOICE(HISS, 0.26f, 0.26f, 450, 1700, 0, 0.55f)}},
    [SOUND_YELL] = {16, {VOICE(BUZZ, 0.4f, 0.45f, 240, 390, 0, 0.3f, 24), VOICE(HISS, 0.14f, 0.45f, 850, 1300, 0, 0.3f)}},
    [SOUND_SWEEP] = {7, {VOICE(HISS, 0.55f, 0.4f, 1900, 400, 0, 0.15f, 9), VOICE(SINE, 0.4f, 0.25f, 150, 60)}},
    [SOUND_CHOP] = {4, {VOICE(SINE, 0.5f, 0.11f, 210, 80), VOICE(RUMBLE, 0.45f, 0.12f, 1800, 400)}},
    [SOUND_CRUMBLE] = {4, {VOICE(HISS, 0.3f, 0.34f, 1500, 600, 0, 0, 33), VOICE(RUMBLE, 0.25f, 0.2f, 600, 200)}},
    [SOUND_CREAK] = {14, {VOICE(BUZZ, 0.3f, 0.7f, 120, 62, 0, 0.2f, 27), VOICE(HISS, 0.25f, 0.5f, 1200, 500, 0, 0, 21)}},
    [SOUND_CRASH] = {22, {VOICE(SINE, 0.9f, 0.6f, 80, 30), VOICE(RUMBLE, 0.9f, 2.2f, 650, 70, 0, 0.03f, 8), VOICE(HISS, 0.28f, 1.9f, 1700, 600, 0.05f, 0.1f, 27)}},
    [SOUND_KNIT] = {4, {VOICE(HISS, 0.2f, 0.5f, 2200, 3600, 0, 0.5f, 16), VOICE(BELL, 0.08f, 0.5f, 700, 1100, 0, 0.5f, 16)}},
    [SOUND_PLACE] = {4, {VOICE(SINE, 0.5f, 0.1f, 200, 430), VOICE(RUMBLE, 0.25f, 0.07f, 1100, 400)}},
    [SOUND_RAISE] = {8, {VOICE(SINE, 0.7f, 0.28f, 85, 200), VOICE(RUMBLE, 0.5f, 0.3f, 900, 180), VOICE(BELL, 0.1f, 0.3f, 784, 784, 0.08f)}},
    [SOUND_HIT_MARK] = {1, {VOICE(BELL, 0.2f, 0.08f, 1760, 1660)}},
    [SOUND_TEAR] = {4, {VOICE(HISS, 0.42f, 0.17f, 1100, 2900, 0, 0.1f, 70), VOICE(SINE, 0.35f, 0.1f, 160, 80)}},
    [SOUND_SHIELDED] = {4, {VOICE(BELL, 0.16f, 0.22f, 2350, 2500)}},
    [SOUND_UNRAVEL] = {9, {VOICE(BUZZ, 0.28f, 0.75f, 760, 110, 0, 0, 22), VOICE(HISS, 0.26f, 0.6f, 3200, 700, 0, 0, 36), VOICE(SINE, 0.5f, 0.1f, 260, 620)}},
    [SOUND_FRAG] = {1, {NOTE(1047, 0, 0.25f), NOTE(1568, 0.08f, 0.5f)}},
    [SOUND_SPAWN] = {5, {VOICE(SINE, 0.2f, 0.55f, 260, 1050, 0, 0.4f, 18), VOICE(HISS, 0.1f, 0.6f, 1200, 5000, 0, 0.5f), NOTE(1319, 0.3f, 0.5f)}},
    [SOUND_PICKUP] = {5, {NOTE(784, 0, 0.2f), NOTE(988, 0.06f, 0.2f), NOTE(1175, 0.12f, 0.2f), NOTE(1568, 0.18f, 0.5f)}},
    [SOUND_GOOD_NEWS] = {1, {NOTE(523, 0, 0.4f), NOTE(659, 0.12f, 0.4f), NOTE(784, 0.24f, 0.9f)}},
    [SOUND_BAD_NEWS] = {1, {NOTE(622, 0, 0.3f), NOTE(440, 0.16f, 0.3f), NOTE(622, 0.32f, 0.3f), NOTE(440, 0.48f, 0.7f)}},
    [SOUND_FANFARE] = {1, {NOTE(523, 0, 0.4f), NOTE(659, 0.13f, 0.4f), NOTE(784, 0.26f, 0.4f), NOTE(1047, 0.39f, 0.5f), NOTE(784, 0.65f, 1.4f), NOTE(1319, 0.65f, 1.6f)}},
    [SOUND_LAMENT] = {1, {NOTE(523, 0, 0.5f), NOTE(466, 0.25f, 0.5f), NOTE(415, 0.5f, 0.5f), NOTE(392, 0.8f, 1.5f), NOTE(196, 0.8f, 1.5f)}},
    [SOUND_VOICE] = {1, {VOICE(BUZZ, 0.13f, 0.13f, 247, 270, 0, 0.25f), VOICE(SINE, 0.09f, 0.12f, 700, 860, 0, 0.3f), VOICE(HISS, 0.025f, 0.03f, 3000, 2200)}},
    [SOUND_BURST_CHARGE] = {4, {VOICE(SINE, 0.14f, 1, 200, 900, 0, 0.85f, 17), VOICE(HISS, 0.06f, 1, 900, 3500, 0, 0.9f), VOICE(BELL, 0.12f, 0.15f, 1800, 1800, 0.98f)}},
    [SOUND_BURST] = {11, {VOICE(HISS, 0.7f, 0.25f, 4200, 900), VOICE(SINE, 0.75f, 0.2f, 210, 50), VOICE(BUZZ, 0.25f, 0.2f, 1300, 260)}},
    [SOUND_PEW] = {6, {VOICE(SINE, 0.22f, 0.14f, 2100, 700), VOICE(BELL, 0.07f, 0.12f, 2640, 2640)}},
    [SOUND_SLOSH] = {3, {VOICE(SINE, 0.2f, 0.09f, 280, 620), VOICE(SINE, 0.17f, 0.09f, 360, 760, 0.1f), VOICE(HISS, 0.08f, 0.28f, 900, 1500, 0, 0.4f, 15)}},
    [SOUND_TOSS] = {4, {VOICE(HISS, 0.2f, 0.2f, 600, 1400, 0, 0.3f), VOICE(SINE, 0.16f, 0.1f, 240, 420)}},
    [SOUND_SPLAT] = {5, {VOICE(RUMBLE, 0.45f, 0.16f, 1700, 300, 0, 0, 45), VOICE(HISS, 0.16f, 0.8f, 5200, 3800, 0.08f, 0.1f, 31)}},
    [SOUND_SIZZLE] = {4, {VOICE(HISS, 0.09f, 1, 5600, 4400, 0, 0.3f, 27), VOICE(SINE, 0.05f, 0.07f, 400, 900, 0.3f), VOICE(SINE, 0.04f, 0.07f, 520, 1100, 0.65f)}},
    [SOUND_SCREECH] = {22, {VOICE(BUZZ, 0.2f, 8.1f, 420, 1900, 0, 0.96f, 33), VOICE(HISS, 0.2f, 8.1f, 1800, 5200, 0, 0.96f, 47), VOICE(BUZZ, 0.3f, 8, 620, 1300, 0, 0.02f, 21)}},
    [SOUND_DRAW] = {2, {VOICE(BUZZ, 0.07f, 2.9f, 70, 130, 0, 0.1f, 19), VOICE(HISS, 0.05f, 0.3f, 1500, 2200, 0, 0.3f), VOICE(BELL, 0.07f, 0.12f, 1320, 1320, 3)}},
    [SOUND_TWANG] = {5, {VOICE(BUZZ, 0.32f, 0.35f, 165, 140, 0, 0, 34), VOICE(HISS, 0.18f, 0.25f, 2800, 900)}},
    [SOUND_THOCK] = {4, {VOICE(SINE, 0.45f, 0.07f, 330, 120), VOICE(BUZZ, 0.1f, 0.3f, 95, 90, 0.02f, 0, 28)}},
    [SOUND_GLINT] = {1.5f, {VOICE(HISS, 0.09f, 0.15f, 5200, 7000, 0, 0.4f), VOICE(BELL, 0.05f, 0.1f, 3500, 3500, 0.68f)}},
    [SOUND_WHIRR] = {2, {VOICE(HISS, 0.2f, 0.35f, 3400, 1500, 0, 0.1f, 38)}},
    [SOUND_PAPER] = {1.5f, {VOICE(HISS, 0.12f, 0.4f, 3000, 4600, 0, 0.3f, 13)}},
    [SOUND_STICK] = {2, {VOICE(HISS, 0.2f, 0.07f, 1900, 800), VOICE(SINE, 0.18f, 0.06f, 420, 200)}},
    [SOUND_BRISTLE] = {3, {VOICE(HISS, 0.15f, 0.5f, 2400, 4200, 0, 0.7f, 42)}},
    [SOUND_POP] = {7, {VOICE(SINE, 0.55f, 0.08f, 700, 170), VOICE(HISS, 0.32f, 0.3f, 3800, 2000, 0, 0, 60)}},
    [SOUND_WIND] = {16, {VOICE(HISS, 0.4f, 4.2f, 300, 1700, 0, 0.93f, 6), VOICE(RUMBLE, 0.35f, 4, 400, 700, 0, 0.04f, 4)}},
    [SOUND_GUST] = {10, {VOICE(RUMBLE, 0.7f, 0.5f, 1500, 150, 0, 0.05f), VOICE(SINE, 0.5f, 0.2f, 120, 45)}},
    [SOUND_HEAVE] = {3, {VOICE(HISS, 0.28f, 0.3f, 320, 1100, 0, 0.5f), VOICE(SINE, 0.08f, 0.2f, 150, 210, 0, 0.4f)}},
    [SOUND_TINK] = {3, {VOICE(BELL, 0.14f, 0.2f, 2790, 2790), VOICE(HISS, 0.08f, 0.12f, 1500, 3000, 0, 0.4f)}},
    [SOUND_BONG] = {5, {VOICE(BELL, 0.25f, 0.5f, 311, 300, 0, 0, 9), VOICE(BELL, 0.08f, 0.3f, 830, 820)}},
    [SOUND_SNIP] = {4, {VOICE(HISS, 0.24f, 0.15f, 2600, 5600, 0, 0.8f), VOICE(BELL, 0.18f, 0.09f, 1900, 1700, 0.14f)}},
    [SOUND_SNICK] = {1.5f, {VOICE(HISS, 0.16f, 0.08f, 4600, 7000, 0, 0.7f), VOICE(BELL, 0.09f, 0.05f, 3300, 3100, 0.07f)}},
    [SOUND_KIAI] = {16, {VOICE(BUZZ, 0.38f, 0.3f, 560, 700, 0, 0.15f, 31), VOICE(HISS, 0.16f, 0.3f, 1500, 2300, 0, 0.1f)}},
    [SOUND_SLASH] = {5, {VOICE(HISS, 0.35f, 0.2f, 5200, 1600), VOICE(BELL, 0.08f, 0.5f, 2350, 2330)}},
    [SOUND_LUNGE] = {26, {VOICE(BUZZ, 0.45f, 0.7f, 480, 860, 0, 0.15f, 27), VOICE(HISS, 0.3f, 0.7f, 900, 3000, 0, 0.3f)}},
    [SOUND_SPIN_YARN] = {3, {VOICE(SINE, 0.11f, 1, 520, 1040, 0, 0.6f, 12), VOICE(HISS, 0.05f, 1, 2200, 3400, 0, 0.5f, 12)}},
    [SOUND_TIE] = {4, {NOTE(880, 0, 0.3f), NOTE(1319, 0.07f, 0.6f)}},
    [SOUND_SNAP] = {4, {VOICE(HISS, 0.3f, 0.04f, 3000, 2000), VOICE(BUZZ, 0.18f, 0.3f, 660, 200, 0, 0, 30)}},
    [SOUND_PLUCK] = {3, {VOICE(BELL, 0.14f, 0.25f, 587, 575, 0, 0, 22)}},
    [SOUND_PURR] = {4, {VOICE(SINE, 0.06f, 1.6f, 440, 440, 0, 0.4f, 5), VOICE(SINE, 0.045f, 1.6f, 660, 660, 0, 0.5f, 4)}},
    [SOUND_SWELL] = {5, {VOICE(SINE, 0.18f, 0.6f, 392, 784, 0, 0.3f), VOICE(SINE, 0.12f, 0.6f, 588, 1176, 0, 0.4f, 11)}},
    [SOUND_SHIELD_CHARGE] = {6, {VOICE(SINE, 0.16f, 2.05f, 160, 640, 0, 0.9f, 14), VOICE(BELL, 0.2f, 0.7f, 1280, 1280, 2)}},
    [SOUND_SHIELD_DOWN] = {6, {VOICE(SINE, 0.22f, 0.45f, 900, 130, 0, 0, 21), VOICE(HISS, 0.1f, 0.3f, 5000, 2000)}},
    [SOUND_LIFT] = {9, {VOICE(HISS, 0.2f, 1, 500, 2600, 0, 0.4f), NOTE(587, 0, 0.5f), NOTE(880, 0.12f, 0.5f), NOTE(1175, 0.24f, 0.9f)}},
    [SOUND_WINGS] = {14, {VOICE(BUZZ, 0.15f, 0.5f, 138, 138, 0, 0.4f, 36), VOICE(HISS, 0.06f, 0.5f, 1400, 1400, 0, 0.4f, 36)}},
    [SOUND_CRYSTAL] = {14, {VOICE(BUZZ, 0.11f, 0.5f, 196, 196, 0, 0.4f, 48), VOICE(BELL, 0.07f, 0.5f, 2350, 2350, 0, 0.3f, 24)}},
    [SOUND_FLOAT] = {4, {VOICE(SINE, 0.1f, 0.5f, 220, 233, 0, 0.4f), VOICE(HISS, 0.04f, 0.5f, 700, 800, 0, 0.4f)}},
    [SOUND_WARP] = {7, {VOICE(SINE, 0.25f, 0.4f, 1800, 180, 0, 0.1f, 40), VOICE(SINE, 0.2f, 0.4f, 200, 2000, 0.1f, 0.5f, 33)}},
    [SOUND_VANISH] = {1.5f, {VOICE(HISS, 0.1f, 0.4f, 4000, 900, 0, 0.2f), VOICE(SINE, 0.06f, 0.4f, 990, 330, 0, 0.2f)}},
    [SOUND_APPEAR] = {1.5f, {VOICE(HISS, 0.1f, 0.4f, 900, 4000, 0, 0.6f), VOICE(SINE, 0.06f, 0.4f, 330, 990, 0, 0.6f)}},
    [SOUND_AMBUSH] = {26, {VOICE(HISS, 0.55f, 0.4f, 900, 4200, 0, 0.05f, 55), VOICE(BELL, 0.35f, 1, 233, 225), VOICE(BELL, 0.25f, 0.9f, 330, 318)}},
    [SOUND_HENGE] = {16, {VOICE(BUZZ, 0.36f, 0.14f, 620, 660, 0, 0.2f), VOICE(BUZZ, 0.38f, 0.3f, 780, 520, 0.16f, 0.15f, 26), VOICE(RUMBLE, 0.4f, 0.4f, 1300, 200, 0.2f)}},
    [SOUND_SETTLE] = {1, {VOICE(RUMBLE, 0.14f, 0.15f, 600, 200), VOICE(SINE, 0.07f, 0.1f, 180, 120)}},
    [SOUND_CLANK] = {14, {VOICE(BELL, 0.25f, 0.13f, 610, 590), VOICE(HISS, 0.16f, 0.04f, 3200, 2200)}},
    [SOUND_CLANG] = {24, {VOICE(BELL, 0.35f, 0.2f, 520, 500), VOICE(BELL, 0.16f, 0.15f, 1340, 1320), VOICE(HISS, 0.22f, 0.05f, 3200, 2000)}},
    [SOUND_REEL] = {3, {VOICE(HISS, 0.16f, 0.5f, 2600, 1500, 0, 0.1f, 30)}},
    [SOUND_CARVE] = {4, {VOICE(BELL, 0.2f, 0.08f, 430, 390), VOICE(BELL, 0.2f, 0.08f, 480, 440, 0.16f), VOICE(BELL, 0.2f, 0.08f, 540, 490, 0.32f)}},
    [SOUND_SOW] = {3, {VOICE(HISS, 0.16f, 0.45f, 1500, 900, 0, 0.3f, 11), VOICE(RUMBLE, 0.14f, 0.4f, 500, 300, 0, 0.3f, 11)}},
    [SOUND_PLANT] = {6, {VOICE(SINE, 0.4f, 0.12f, 150, 90), VOICE(SINE, 0.16f, 0.8f, 220, 700, 0.08f, 0.5f, 13)}},
    [SOUND_WATER] = {3, {VOICE(HISS, 0.09f, 0.22f, 3800, 3200, 0, 0.35f, 50), VOICE(SINE, 0.04f, 0.05f, 900, 1500, 0.05f)}},
    [SOUND_SPIT] = {5, {VOICE(SINE, 0.16f, 0.07f, 900, 1700), VOICE(HISS, 0.08f, 0.05f, 3600, 4800)}},
    [SOUND_COUGH] = {8, {VOICE(SINE, 0.55f, 0.16f, 130, 320), VOICE(RUMBLE, 0.35f, 0.2f, 1200, 300)}},
    [SOUND_WITHER] = {8, {VOICE(BUZZ, 0.2f, 0.8f, 420, 90, 0, 0, 9), VOICE(HISS, 0.22f, 0.7f, 4200, 2000, 0, 0.1f, 17)}},
    [SOUND_TWINKLE] = {4, {VOICE(BELL, 0.06f, 0.6f, 1568, 1568), VOICE(BELL, 0.05f, 0.6f, 2093, 2093, 0.14f), VOICE(BELL, 0.04f, 0.9f, 2637, 2637, 0.28f)}},
    [SOUND_PING] = {8, {VOICE(SINE, 0.12f, 1, 1245, 1235), VOICE(SINE, 0.04f, 0.8f, 1245, 1235, 0.35f)}},
    [SOUND_SIREN] = {32, {VOICE(BUZZ, 0.5f, 0.42f, 480, 760, 0, 0.3f), VOICE(BUZZ, 0.3f, 0.42f, 242, 383, 0, 0.3f)}},
    [SOUND_BOOT] = {2, {VOICE(RUMBLE, 0.22f, 0.06f, 900, 250), VOICE(HISS, 0.07f, 0.05f, 2400, 1500, 0.015f)}},
    [SOUND_RIFLE] = {12, {VOICE(HISS, 0.55f, 0.07f, 3200, 1100), VOICE(SINE, 0.55f, 0.09f, 210, 60), VOICE(RUMBLE, 0.3f, 0.45f, 1700, 250), VOICE(RUMBLE, 0.07f, 0.35f, 1100, 300, 0.11f)}},
    [SOUND_LAUNCH] = {12, {VOICE(SINE, 0.75f, 0.18f, 150, 45), VOICE(RUMBLE, 0.55f, 0.3f, 2600, 400), VOICE(HISS, 0.3f, 0.8f, 2200, 650, 0.02f, 0.08f)}},
    [SOUND_RELOAD] = {2, {VOICE(HISS, 0.12f, 0.05f, 1800, 1200), VOICE(HISS, 0.16f, 0.04f, 3100, 2400, 0.1f), VOICE(BELL, 0.05f, 0.09f, 640, 620, 0.1f)}},
    [SOUND_BLAST] = {26, {VOICE(HISS, 0.5f, 0.08f, 2600, 900), VOICE(SINE, 1, 0.6f, 105, 30), VOICE(RUMBLE, 1, 1.5f, 2600, 60), VOICE(RUMBLE, 0.2f, 1.6f, 500, 70, 0.28f, 0.05f)}},
    [SOUND_STONE_BREAK] = {12, {VOICE(RUMBLE, 0.5f, 0.7f, 1100, 160, 0, 0, 21), VOICE(HISS, 0.2f, 1.4f, 2400, 1100, 0.12f, 0.1f, 29)}},
    [SOUND_WOOD_BREAK] = {12, {VOICE(HISS, 0.6f, 0.07f, 1700, 900), VOICE(BUZZ, 0.25f, 0.2f, 230, 90, 0, 0, 60), VOICE(HISS, 0.4f, 0.4f, 1300, 2100, 0.05f, 0, 43)}},
    [SOUND_METAL_BREAK] = {20, {VOICE(BELL, 0.4f, 1.7f, 143, 136), VOICE(BELL, 0.25f, 1.2f, 391, 377, 0, 0, 7), VOICE(BELL, 0.14f, 0.9f, 1013, 985), VOICE(HISS, 0.25f, 0.35f, 4200, 1900)}},
    [SOUND_GLASS_BREAK] = {12, {VOICE(HISS, 0.45f, 0.2f, 5200, 3600), VOICE(HISS, 0.2f, 0.9f, 7600, 5600, 0.04f, 0, 33), VOICE(BELL, 0.12f, 0.3f, 2870, 2870, 0.02f), VOICE(BELL, 0.1f, 0.5f, 4130, 4130, 0.09f, 0, 19), VOICE(BELL, 0.08f, 0.6f, 3420, 3420, 0.2f, 0, 13)}},
    [SOUND_LEAVES] = {7, {VOICE(HISS, 0.22f, 0.7f, 4200, 2600, 0, 0.15f, 17)}},
    [SOUND_STONE_KNOCK] = {6, {VOICE(RUMBLE, 0.55f, 0.09f, 1700, 350), VOICE(SINE, 0.3f, 0.07f, 170, 90), VOICE(HISS, 0.1f, 0.12f, 2600, 1800)}},
    [SOUND_WOOD_KNOCK] = {6, {VOICE(BELL, 0.35f, 0.08f, 430, 390), VOICE(HISS, 0.2f, 0.04f, 1300, 900)}},
    [SOUND_METAL_KNOCK] = {9, {VOICE(BELL, 0.25f, 0.5f, 587, 583), VOICE(BELL, 0.16f, 0.35f, 1471, 1460), VOICE(HISS, 0.15f, 0.04f, 3600, 2600)}},
    [SOUND_GLASS_KNOCK] = {5, {VOICE(BELL, 0.12f, 0.14f, 3650, 3650), VOICE(BELL, 0.08f, 0.18f, 5230, 5230, 0.04f)}},
    [SOUND_GLASS_CRACK] = {9, {VOICE(HISS, 0.45f, 0.05f, 5600, 4200), VOICE(BELL, 0.12f, 0.1f, 2950, 2900), VOICE(HISS, 0.14f, 0.16f, 7200, 6200, 0.04f, 0, 70)}},
    [SOUND_GULL] = {14, {VOICE(BUZZ, 0.05f, 0.4f, 1500, 950, 0, 0.2f, 38), VOICE(BUZZ, 0.04f, 0.2f, 1400, 1000, 0.5f, 0.2f, 38), VOICE(BUZZ, 0.035f, 0.2f, 1350, 950, 0.78f, 0.2f, 38)}},
    [SOUND_SQUEAK] = {4, {VOICE(SINE, 0.2f, 0.11f, 2900, 4100, 0, 0.3f, 60), VOICE(SINE, 0.17f, 0.16f, 3900, 2700, 0.12f, 0.2f, 48), VOICE(BUZZ, 0.04f, 0.26f, 1500, 1900, 0, 0.3f)}},
    [SOUND_PLOP] = {3, {VOICE(SINE, 0.3f, 0.07f, 420, 150), VOICE(HISS, 0.12f, 0.07f, 1300, 700)}},
    [SOUND_STOMP] = {26, {VOICE(SINE, 0.6f, 0.3f, 78, 32), VOICE(RUMBLE, 0.35f, 0.35f, 600, 70), VOICE(BELL, 0.07f, 0.3f, 212, 205), VOICE(HISS, 0.05f, 0.25f, 3200, 2200, 0.1f, 0.2f)}},
    [SOUND_BOOST] = {30, {VOICE(SINE, 0.4f, 0.3f, 110, 45), VOICE(RUMBLE, 0.45f, 0.7f, 3000, 400), VOICE(HISS, 0.16f, 0.5f, 900, 3200, 0, 0.2f)}},
    [SOUND_THRUST] = {30, {VOICE(RUMBLE, 0.38f, 0.6f, 750, 700, 0, 0.35f), VOICE(HISS, 0.09f, 0.6f, 2700, 2600, 0, 0.35f)}},
    [SOUND_BOLT] = {35, {VOICE(BUZZ, 0.26f, 0.3f, 1900, 160), VOICE(SINE, 0.45f, 0.22f, 320, 55), VOICE(HISS, 0.22f, 0.16f, 5200, 1800)}},
    [SOUND_CANNON] = {45, {VOICE(SINE, 0.8f, 0.35f, 125, 36), VOICE(HISS, 0.45f, 0.09f, 2400, 900), VOICE(RUMBLE, 0.6f, 0.9f, 2200, 120)}},
    [SOUND_ROUND] = {30, {VOICE(SINE, 0.42f, 0.08f, 170, 55), VOICE(HISS, 0.3f, 0.05f, 2500, 1000), VOICE(RUMBLE, 0.18f, 0.2f, 1300, 250)}},
    [SOUND_MISSILE] = {30, {VOICE(SINE, 0.25f, 0.08f, 240, 90), VOICE(HISS, 0.26f, 0.7f, 1100, 2900, 0, 0.06f), VOICE(RUMBLE, 0.2f, 0.4f, 1800, 500)}},
    [SOUND_BEAM_CHARGE] = {30, {VOICE(BUZZ, 0.14f, 1.15f, 90, 880, 0, 0.85f, 24), VOICE(SINE, 0.14f, 1.15f, 300, 2400, 0, 0.85f)}},
    [SOUND_BEAM] = {40, {VOICE(BUZZ, 0.2f, 0.16f, 112, 108, 0, 0.3f), VOICE(HISS, 0.12f, 0.16f, 3400, 3200, 0, 0.3f), VOICE(SINE, 0.06f, 0.16f, 1320, 1300, 0, 0.3f)}},
    [SOUND_ALARM] = {1, {VOICE(BUZZ, 0.14f, 0.16f, 740, 740, 0, 0.1f), VOICE(BUZZ, 0.14f, 0.16f, 560, 560, 0.17f, 0.1f), VOICE(HISS, 0.1f, 0.9f, 5200, 3000, 0, 0.1f)}},
    [SOUND_LOCK] = {1, {VOICE(SINE, 0.14f, 0.06f, 1480, 1480), VOICE(SINE, 0.14f, 0.14f, 1980, 1980, 0.07f)}},
    [SOUND_SMASH] = {60, {VOICE(RUMBLE, 0.5f, 0.4f, 1500, 180, 0, 0, 23), VOICE(SINE, 0.25f, 0.1f, 150, 60), VOICE(HISS, 0.1f, 0.5f, 4200, 2400, 0.04f, 0, 31)}},
    [SOUND_DETONATION] = {80, {VOICE(HISS, 0.4f, 0.1f, 2000, 700), VOICE(SINE, 0.9f, 0.8f, 85, 26), VOICE(RUMBLE, 0.9f, 1.9f, 1900, 50), VOICE(RUMBLE, 0.2f, 1.8f, 400, 60, 0.35f, 0.05f)}},
    [SOUND_GROAN] = {110, {VOICE(BUZZ, 0.3f, 2.2f, 74, 52, 0, 0.4f, 13), VOICE(BUZZ, 0.14f, 1.6f, 148, 171, 0.3f, 0.5f, 21), VOICE(BELL, 0.1f, 1.2f, 233, 210, 0.9f), VOICE(HISS, 0.05f, 1.5f, 2600, 1700, 0.7f, 0.3f, 27)}},
    [SOUND_COLLAPSE] = {150, {VOICE(RUMBLE, 0.8f, 2.6f, 420, 55, 0, 0.1f, 9), VOICE(SINE, 0.45f, 1.2f, 54, 27, 0, 0.05f), VOICE(RUMBLE, 0.3f, 1.4f, 1700, 300, 0, 0.05f, 26), VOICE(HISS, 0.07f, 2, 4600, 2600, 0.2f, 0.2f, 37)}},
    [SOUND_SURGE] = {60, {VOICE(SINE, 0.35f, 0.3f, 130, 45), VOICE(HISS, 0.35f, 1.5f, 1500, 3200, 0, 0.08f), VOICE(RUMBLE, 0.35f, 1, 900, 200)}},
    [SOUND_PORTAL] = {160, {VOICE(BUZZ, 0.2f, 1.3f, 46, 130, 0, 0.45f, 11), VOICE(HISS, 0.14f, 1.2f, 500, 4200, 0, 0.5f, 29), VOICE(SINE, 0.35f, 0.7f, 150, 34, 0.6f)}},
    [SOUND_CHITTER] = {70, {VOICE(HISS, 0.22f, 0.45f, 2600, 4400, 0, 0.3f, 34), VOICE(BUZZ, 0.12f, 0.45f, 420, 900, 0, 0.5f, 34)}},
    [SOUND_SCUTTLE] = {25, {VOICE(HISS, 0.16f, 0.4f, 2100, 1900, 0, 0.3f, 19), VOICE(BELL, 0.07f, 0.35f, 620, 600, 0.03f, 0.2f, 13)}},
    [SOUND_CLATTER] = {50, {VOICE(SINE, 0.45f, 0.2f, 120, 45), VOICE(BELL, 0.14f, 0.3f, 510, 480, 0.02f, 0, 27), VOICE(HISS, 0.2f, 0.3f, 2800, 1300, 0, 0, 31)}},
    [SOUND_SPRING] = {50, {VOICE(HISS, 0.25f, 0.45f, 900, 3200, 0, 0.15f), VOICE(BUZZ, 0.16f, 0.25f, 130, 420)}},
    [SOUND_PLASMA] = {70, {VOICE(BUZZ, 0.2f, 0.2f, 980, 210, 0, 0, 60), VOICE(SINE, 0.25f, 0.14f, 420, 110)}},
    [SOUND_WHINE] = {70, {VOICE(SINE, 0.14f, 0.9f, 500, 2900, 0, 0.85f), VOICE(BUZZ, 0.09f, 0.9f, 120, 700, 0, 0.85f, 40)}},
    [SOUND_LANCE_CHARGE] = {170, {VOICE(BUZZ, 0.16f, 1.7f, 70, 620, 0, 0.88f, 9), VOICE(BELL, 0.12f, 1.7f, 280, 2480, 0, 0.88f, 18)}},
    [SOUND_LASER] = {110, {VOICE(BUZZ, 0.2f, 0.32f, 188, 176, 0, 0.15f, 55), VOICE(SINE, 0.1f, 0.32f, 2250, 2100, 0, 0.15f), VOICE(HISS, 0.1f, 0.3f, 5200, 4600, 0, 0.2f)}},
    [SOUND_WEB] = {70, {VOICE(HISS, 0.3f, 0.25f, 5200, 1100, 0, 0.05f), VOICE(SINE, 0.22f, 0.14f, 260, 720)}},
    [SOUND_MORTAR] = {150, {VOICE(SINE, 0.6f, 0.3f, 170, 60), VOICE(RUMBLE, 0.3f, 0.4f, 900, 200), VOICE(SINE, 0.07f, 2.6f, 2100, 760, 0.9f, 0.7f)}},
    [SOUND_TRACTOR] = {120, {VOICE(SINE, 0.26f, 0.5f, 92, 104, 0, 0.4f, 10), VOICE(BUZZ, 0.09f, 0.5f, 186, 204, 0, 0.4f, 10)}},
    [SOUND_RATTLE] = {40, {VOICE(HISS, 0.26f, 0.5f, 3400, 5200, 0, 0.7f, 44), VOICE(BUZZ, 0.08f, 0.5f, 110, 190, 0, 0.7f)}},
    [SOUND_PINCER] = {45, {VOICE(HISS, 0.45f, 0.05f, 3600, 1800), VOICE(BELL, 0.24f, 0.3f, 760, 700), VOICE(SINE, 0.4f, 0.1f, 190, 70)}},
    [SOUND_STING] = {45, {VOICE(HISS, 0.35f, 0.14f, 1200, 5200, 0, 0.5f), VOICE(SINE, 0.55f, 0.22f, 230, 48, 0.06f), VOICE(BELL, 0.14f, 0.4f, 1320, 1260, 0.06f)}},
    [SOUND_ZAP] = {90, {VOICE(BUZZ, 0.3f, 0.4f, 120, 90, 0, 0, 70), VOICE(HISS, 0.4f, 0.35f, 6200, 2400, 0, 0, 53)}},
    [SOUND_FLAME] = {45, {VOICE(RUMBLE, 0.4f, 0.45f, 950, 600, 0, 0.3f, 21), VOICE(HISS, 0.1f, 0.45f, 3200, 2600, 0, 0.3f)}},
    [SOUND_SHRIEK] = {170, {VOICE(BUZZ, 0.16f, 0.9f, 880, 1320, 0, 0.2f, 38), VOICE(BUZZ, 0.12f, 0.8f, 1245, 990, 0.05f, 0.25f, 51), VOICE(HISS, 0.14f, 0.9f, 3400, 4600, 0, 0.2f)}},
    [SOUND_GOO] = {35, {VOICE(SINE, 0.35f, 0.13f, 380, 80), VOICE(HISS, 0.3f, 0.28f, 1700, 600, 0, 0, 36)}},
    [SOUND_ROAR] = {200, {VOICE(BUZZ, 0.3f, 1.7f, 128, 74, 0, 0.15f, 27), VOICE(BUZZ, 0.2f, 1.5f, 181, 116, 0.05f, 0.2f, 19), VOICE(RUMBLE, 0.35f, 1.8f, 1300, 300, 0, 0.15f)}},
    [SOUND_SHATTER] = {110, {VOICE(BELL, 0.2f, 1, 1760, 880, 0, 0, 23), VOICE(HISS, 0.3f, 0.8f, 7000, 3000, 0, 0, 41), VOICE(SINE, 0.35f, 0.6f, 260, 45)}},
    [SOUND_WIND_DOWN] = {70, {VOICE(BUZZ, 0.16f, 0.9f, 760, 60, 0.05f, 0, 16), VOICE(BELL, 0.1f, 0.7f, 430, 380, 0.3f, 0, 14)}},
    [SOUND_FIREWORKS] = {400, {VOICE(SINE, 0.7f, 1.2f, 110, 30), VOICE(RUMBLE, 0.55f, 2.4f, 2200, 80), VOICE(HISS, 0.25f, 2.6f, 5200, 3800, 0.5f, 0.2f, 17), VOICE(HISS, 0.18f, 2.2f, 2600, 2200, 0.8f, 0.3f, 11)}},
    [SOUND_CAR_HORN] = {25, {VOICE(BUZZ, 0.14f, 0.45f, 415, 415, 0, 0.3f), VOICE(BUZZ, 0.14f, 0.45f, 508, 508, 0, 0.3f)}},
    [SOUND_TRAIN_HORN] = {120, {VOICE(BUZZ, 0.14f, 1.3f, 233, 230, 0, 0.3f), VOICE(BUZZ, 0.12f, 1.3f, 294, 290, 0, 0.3f), VOICE(BUZZ, 0.1f, 1.3f, 349, 345, 0, 0.3f)}},
    [SOUND_SQUEAL] = {110, {VOICE(BELL, 0.14f, 1.5f, 2300, 1900, 0, 0.15f, 23), VOICE(HISS, 0.2f, 1.4f, 4200, 2600, 0, 0.1f, 31), VOICE(RUMBLE, 0.5f, 1.2f, 1100, 120)}},
    [SOUND_TYRES] = {6, {VOICE(RUMBLE, 0.16f, 1.4f, 420, 380, 0, 0.5f), VOICE(BUZZ, 0.04f, 1.4f, 68, 66, 0, 0.5f)}},
    [SOUND_RAILS] = {45, {VOICE(RUMBLE, 0.3f, 1.2f, 330, 300, 0, 0.5f), VOICE(HISS, 0.16f, 0.05f, 1300, 900, 0.1f), VOICE(HISS, 0.14f, 0.05f, 1100, 800, 0.22f)}},
    [SOUND_ROTOR] = {40, {VOICE(RUMBLE, 0.45f, 0.6f, 380, 380, 0, 0.45f, 16), VOICE(SINE, 0.03f, 0.6f, 2400, 2400, 0, 0.45f)}},
    [SOUND_ENGINE] = {18, {VOICE(BUZZ, 0.2f, 0.6f, 52, 52, 0, 0.45f, 26), VOICE(RUMBLE, 0.18f, 0.6f, 300, 300, 0, 0.45f)}},

/// A buzzing throat, and breath at the two formants of a vowel.
#define CRY(length, gain, from, to, first, second, wobble) {18, {VOICE(BUZZ, gain, length, from, to, 0, 0.15f, wobble), \
    VOICE(HISS, 0.16f, length, first, 0.85f * (first), 0, 0.15f, wobble), VOICE(HISS, 0.1f, length, second, 0.9f * (second), 0, 0.15f, wobble)}}
    [SOUND_DEATHS + 0] = {14, {VOICE(HISS, 0.5f, 0.07f, 2200, 1200), VOICE(SINE, 0.3f, 0.07f, 260, 120)}}, // Slap
    [SOUND_DEATHS + 1] = {14, {VOICE(HISS, 0.35f, 0.25f, 700, 1900, 0, 0.2f, 32), VOICE(SINE, 0.2f, 0.15f, 150, 330)}}, // Squelch
    [SOUND_DEATHS + 2] = {14, {VOICE(HISS, 0.45f, 0.2f, 2600, 1300, 0, 0, 58), VOICE(RUMBLE, 0.3f, 0.15f, 900, 400)}}, // Crunch
    [SOUND_DEATHS + 3] = {14, {VOICE(SINE, 0.5f, 0.2f, 130, 45), VOICE(HISS, 0.3f, 0.3f, 1100, 400, 0, 0, 24)}}, // Deep splat
    [SOUND_DEATHS + 4] = {14, {VOICE(SINE, 0.3f, 0.5f, 210, 340, 0, 0.2f, 19), VOICE(RUMBLE, 0.2f, 0.5f, 600, 400, 0, 0.2f, 13)}}, // Gurgle
    [SOUND_DEATHS + 5] = {14, {VOICE(SINE, 0.25f, 0.07f, 700, 1500), VOICE(SINE, 0.18f, 0.06f, 900, 1900, 0.16f)}}, // Drip
    [SOUND_DEATHS + 6] = {14, {VOICE(HISS, 0.15f, 0.15f, 500, 1400, 0, 0.8f), VOICE(SINE, 0.5f, 0.06f, 300, 950, 0.14f)}}, // Suction pop
    [SOUND_DEATHS + 7] = {14, {VOICE(RUMBLE, 0.45f, 0.28f, 1400, 250, 0, 0.15f), VOICE(SINE, 0.25f, 0.2f, 190, 70)}}, // Squash
    [SOUND_DEATHS + 8] = {14, {VOICE(HISS, 0.3f, 0.5f, 600, 1300, 0, 0.35f, 7), VOICE(RUMBLE, 0.2f, 0.4f, 500, 300, 0, 0.3f)}}, // Slosh
    [SOUND_DEATHS + 9] = {14, {VOICE(SINE, 0.65f, 0.16f, 110, 48), VOICE(RUMBLE, 0.2f, 0.1f, 500, 200)}}, // Thud
    [SOUND_DEATHS + 10] = {14, {VOICE(HISS, 0.25f, 0.5f, 5200, 3200, 0, 0.08f)}}, // Hiss
    [SOUND_DEATHS + 11] = {14, {VOICE(HISS, 0.55f, 0.03f, 3800, 2600), VOICE(BELL, 0.15f, 0.06f, 1100, 900)}}, // Snap
    [SOUND_DEATHS + 12] = CRY(0.55f, 0.2f, 190, 140, 750, 1200, 0), // Man's yell
    [SOUND_DEATHS + 13] = CRY(0.6f, 0.2f, 620, 780, 900, 2600, 0), // Woman's shriek
    [SOUND_DEATHS + 14] = CRY(0.7f, 0.2f, 150, 115, 550, 950, 7), // Old man's quaver
    [SOUND_DEATHS + 15] = CRY(0.14f, 0.2f, 300, 460, 700, 1700, 0), // Cut-off yelp
    [SOUND_DEATHS + 16] = CRY(0.6f, 0.2f, 330, 240, 650, 1100, 27), // Gargled scream
    [SOUND_DEATHS + 17] = CRY(1.2f, 0.2f, 480, 190, 780, 1150, 5), // Falling wail
    [SOUND_DEATHS + 18] = CRY(0.4f, 0.2f, 135, 105, 700, 1400, 61), // Hoarse shout
    [SOUND_DEATHS + 19] = CRY(0.6f, 0.2f, 280, 190, 480, 850, 3.3f), // "oh, no"
    [SOUND_DEATHS + 20] = CRY(0.5f, 0.2f, 420, 360, 320, 2200, 9), // Whimper
    [SOUND_DEATHS + 21] = CRY(0.25f, 0.01f, 200, 200, 900, 1700, 0), // Gasp
    [SOUND_DEATHS + 22] = CRY(0.35f, 0.2f, 820, 1050, 400, 2700, 0), // Squeal
    [SOUND_DEATHS + 23] = CRY(0.8f, 0.2f, 105, 78, 450, 800, 0), // Groan
};
// clang-format on

static void play_note(Audio *audio, int semitones, float gain) {
    audio_play(audio, (Cue){SOUND_NOTE, .gain = gain, .pitch = exp2f((float)semitones / 12)});
}

void sounds_play_tune(Audio *audio, double from_s, double to_s) {
    enum { BAR = 6, REST = 99 };
    // A waltz for a music box, in semitones from C.
    // clang-format off
    static const struct { int root, third, melody[BAR]; } bars[] = {
        {0, 4, {4, REST, 7, 9, 7, REST}},     {-3, 3, {12, REST, REST, 11, 9, REST}},
        {-7, 4, {9, REST, 5, 9, 12, REST}},   {-5, 4, {7, REST, REST, REST, 5, REST}},
        {0, 4, {4, REST, 7, 9, 7, REST}},     {-3, 3, {16, REST, REST, 14, 12, REST}},
        {-5, 4, {14, REST, 7, 9, 11, REST}},  {0, 4, {12, REST, REST, REST, REST, REST}},
        {-7, 4, {17, REST, 16, 14, 12, REST}}, {0, 4, {16, REST, REST, 12, 7, REST}},
        {-10, 3, {14, REST, 12, 9, 5, REST}}, {-5, 4, {7, REST, REST, 9, 11, REST}},
        {-3, 3, {12, REST, 16, 12, 9, REST}}, {-7, 4, {5, REST, 9, REST, 12, REST}},
        {-5, 4, {11, REST, 7, 5, 2, REST}},   {0, 4, {0, REST, REST, REST, REST, REST}},
    };
    // clang-format on
    long beat = (long)(to_s / BEAT_S);
    if (beat == (long)(from_s / BEAT_S))
        return;
    int bar = (int)(beat / BAR % COUNT_OF(bars)), step = (int)(beat % BAR);
    if (bars[bar].melody[step] != REST)
        play_note(audio, bars[bar].melody[step], 0.8f);
    if (step % 2 == 0)
        play_note(audio,
                  bars[bar].root - 12 +
                      (step == 2   ? 7
                       : step == 4 ? 12 + bars[bar].third
                                   : 0),
                  step ? 0.35f : 0.7f);
}
