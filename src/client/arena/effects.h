// Shared by the files that answer events with particles, sounds and words.
#pragma once

#include "client/arena/stage.h"

/// What goes on and on is kept up this many times a second.
enum { BEATS_A_SECOND = 40, FLOUR = 0xfff4e4 };

typedef void Answer(Stage *stage, const Event *event);

void stage_spray(Stage *stage, const Spray *kind, Vec3 position, Vec3 direction, Colour colour, float scale);

/// The subject's own sounds are in their head. No two are quite alike.
void stage_play(Stage *stage, Sound sound, int actor, Vec3 position, float gain, int tag);
void stage_shake(Stage *stage, Vec3 position, float strength, float reach_m);

/// Their team's; or that of fire, for NOBODY.
Colour stage_colour_of(const Stage *stage, int player);

/// A word for the subject alone.
void stage_mention(Stage *stage, int team, Sound sound, const char *format, ...) FRAY_PRINTF(4, 5);

/// LOOK-5: news for all, which the announcer reads out.
void announcer_call(Stage *stage, int team, Sound sound, const char *format, ...) FRAY_PRINTF(4, 5);
void announcer_pulse(Stage *stage);
void announcer_note_change(Stage *stage, const FrayEditResult *result);
Answer announcer_on_flag, announcer_on_match_end;

Answer weapons_on_charge, weapons_on_attack, weapons_on_denied, weapons_on_switch, weapons_on_impact, weapons_on_fizzle,
    weapons_on_strike, weapons_on_blast, weapons_on_volley, weapons_on_burst, weapons_on_prune, weapons_on_wither;
void weapons_pulse(Stage *stage);

Answer spells_on_reflect, spells_on_snap, spells_on_share, spells_on_veil, spells_on_clank, spells_on_teleport;
void spells_pulse(Stage *stage, const Player *player, int beat);
void garden_pulse(Stage *stage, int beat);

Answer herd_on_hurt, herd_on_frag, objectives_on_news;
void objectives_pulse(Stage *stage);
