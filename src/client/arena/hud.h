// What is drawn over a player's view.
#pragma once

#include "client/arena/stage.h"
#include "client/controls.h"
#include "ui/ui.h"

#define HUD_MARGIN 20.0f
#define CARD 0xa8241426u
#define MANA_COLOUR 0xff4cc3ffu
#define HEALTH_COLOUR 0xffff5c7au
#define BLOCKS_COLOUR 0xff6fe3a0u

typedef struct Hud {
    Ui *ui;
    const Stage *stage;
    const Options *options;
    const Player *player;
} Hud;

void hud_draw(const Hud *hud);

/// For a spectator or a replay. The player is whoever is followed, or NULL.
void hud_draw_for_watcher(const Hud *hud);

/// Parts of the HUD that a finger can press for the action.
Rect hud_slot_place(const Ui *ui, Action action);
Rect hud_minimap_place(const Ui *ui, Action action);

void hud_minimap(const Hud *hud);
void hud_full_map(const Hud *hud);
void hud_scoreboard(const Hud *hud);
void hud_lobby(const Hud *hud);
void hud_spells(const Hud *hud);
void hud_score(const Hud *hud);
void hud_status(const Hud *hud);
void hud_markers(const Hud *hud);
void hud_director(const Hud *hud);
void hud_time_lapse(const Hud *hud, float since_s);

typedef struct ScoreText {
    char text[48];
} ScoreText;

ScoreText hud_score_text(const Arena *arena, int team);
ScoreText hud_verdict(const Hud *hud);

enum { MOST_MARKERS = 8 };

/// Something that the mode wants found.
typedef struct Marker {
    Vec3 position;
    const char *task; ///< NULL if it is shown only on the map.
    const char *letter;
    Colour colour;
    int team; ///< If it is a flag; otherwise NOBODY.
} Marker;

int hud_list_markers(const Hud *hud, Marker markers[MOST_MARKERS]);
void hud_marker_badge(Ui *ui, const Marker *marker, float x, float y, float radius);

/// The map from above, framed round its bases. Returns the part of it that is shown, in blocks.
Rect hud_map_picture(Ui *ui, const Arena *arena, Rect rect, Colour tint);

/// Centred text on a dark pill, which stays legible over icing. `team` may be NOBODY.
void hud_pill(Ui *ui, float y, float size, float opacity, int team, const char *text);

/// A key and what it does, with its left edge at `x`. Returns the width.
float hud_hint(const Hud *hud, float x, float y, Action action, const char *text);

/// A weapon's picture, drawn from its model's own parts.
void hud_icon(Ui *ui, WeaponId weapon, float x, float y, float size, Colour tint);

/// A disc for Orange and a diamond for Blueberry, so that hue is never the only sign.
void hud_team_mark(Ui *ui, int team, float x, float y, float radius);
void hud_flag_mark(Ui *ui, int team, float x, float y, float size);
