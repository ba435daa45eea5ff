// Each mode's score, the state of its goal, and markers that lead to it.
#include "client/arena/hud.h"

#include <stdio.h>

ScoreText hud_score_text(const Arena *arena, int team) {
    const Match *match = &arena->match;
    ScoreText out;
    if (match->full_score > 0)
        snprintf(out.text, sizeof out.text, "%.0f%%", ceil(100.0 * match->score[team] / match->full_score));
    else
        snprintf(out.text, sizeof out.text, "%d", match->score[team]);
    return out;
}

static int seconds_in(int ticks) {
    return (ticks + TICK_HZ - 1) / TICK_HZ;
}

void hud_score(const Hud *hud) {
    Ui *ui = hud->ui;
    const Arena *arena = hud->stage->arena;
    float x = ui->width / 2, y = HUD_MARGIN + 20;
    int left_s = seconds_in(min_int(match_ticks_left(arena), 1 << 30));
    TextStyle clock = {.size = 18, .colour = left_s < 60 ? WARNING : PAPER, .align = ALIGN_CENTRE};
    ui_box(ui, (Rect){x - 152, y - 22, 304, 44}, 22, CARD);
    if (arena->match.mode == MODE_TD)
        ui_print(ui, x, y, clock, "%d of %d", arena->match.horde.wave, WAVES);
    else
        ui_print(ui, x, y, clock, "%d:%02d", left_s / 60, left_s % 60);
    for (int team = 0; team < TEAMS; team++) {
        float side = team ? 1 : -1;
        hud_team_mark(ui, team, x + side * 129, y, 13);
        ui_text(ui, x + side * 76, y,
                (TextStyle){.size = arena->match.full_score ? 22 : 26, .align = ALIGN_CENTRE, .bold = true},
                hud_score_text(arena, team).text);
        if (hud->player && team == hud->player->team)
            ui_box(ui, (Rect){x + side * 76 - 13, y + 14, 26, 3}, 2, team_light(team));
    }
}

void hud_status(const Hud *hud) {
    static const char *const hills[] = {"The hill is empty", "You hold the hill", "They hold the hill",
                                        "The hill is contested"};
    const Arena *arena = hud->stage->arena;
    const Match *match = &arena->match;
    int team = hud->player->team, holders = match->hill.holders, moves_s = seconds_in(match->hill.ticks_left);
    char text[128];
    snprintf(text, sizeof text, "%s", match_goal(arena, team));
    if (carries_flag(arena, hud->player))
        snprintf(text, sizeof text,
                 match->flags[team].state == FLAG_HOME ? "You have their flag: bring it home"
                                                       : "Your own flag must be home to score");
    else if (drags_bomb(arena, hud->player))
        snprintf(text, sizeof text, "Drag it into their zone  ·  %s lets go",
                 action_label(hud->options, hud->ui->input, ACTION_KICK));
    else if (match->mode == MODE_KOTH && arena->world.tick > 20 * TICK_HZ)
        snprintf(text, sizeof text, "%s  ·  it moves in %d:%02d",
                 hills[(holders >> team & 1) | (holders >> !team & 1) << 1], moves_s / 60, moves_s % 60);
    else if (match->mode == MODE_TD && match->score[MONSTERS] == 0)
        snprintf(text, sizeof text, "Wave %d comes in %d s  ·  never all be down at once", match->horde.wave + 1,
                 seconds_in(match->horde.wave_ticks));
    else if (!team_can_spawn(arena, team))
        snprintf(text, sizeof text, "Your heart is %s: nobody can spawn",
                 match->hearts[team].hp > 0 ? "under the flood" : "broken");
    hud_pill(hud->ui, HUD_MARGIN + 62, 14, 1, NOBODY, text);
}

static Marker flag_marker(const Hud *hud, int team) {
    const Arena *arena = hud->stage->arena;
    const Flag *flag = &arena->match.flags[team];
    bool is_ours = team == hud->player->team, carrying = carries_flag(arena, hud->player);
    const char *task = is_ours                       ? (const char *[]){"Score", "Stop", "Return"}[flag->state]
                       : flag->state == FLAG_CARRIED ? "Escort"
                                                     : "Take";
    bool is_idle = is_ours ? flag->state == FLAG_HOME && !carrying : carrying;
    return (Marker){flag->drop.position, is_idle ? NULL : task, .team = team};
}

static int bomb_markers(const Hud *hud, Marker *markers) {
    const Arena *arena = hud->stage->arena;
    bool attacks = hud->player->team == ATTACKERS, drags = drags_bomb(arena, hud->player);
    int count = 0;
    for (const Bomb *bomb = arena->match.bombs; bomb < arena->match.bombs + BOMBS; bomb++) {
        const char *task = bomb->state == BOMB_DRAGGED      ? (attacks ? "Escort" : "Stop")
                           : bomb->ticks_left < 6 * TICK_HZ ? "Run"
                           : attacks                        ? "Drag"
                                                            : "Bomb";
        if (bomb->state != BOMB_AWAY)
            markers[count++] = (Marker){bomb->drop.position, drags ? NULL : task, "B", team_light(ATTACKERS), NOBODY};
    }
    markers[count] = (Marker){cell_floor(arena->layout.bases[DEFENDERS].flag), drags ? "Deliver" : NULL, "Z",
                              team_light(DEFENDERS), NOBODY};
    return count + 1;
}

int hud_list_markers(const Hud *hud, Marker markers[MOST_MARKERS]) {
    const Arena *arena = hud->stage->arena;
    const Match *match = &arena->match;
    int count = match->mode == MODE_AD ? bomb_markers(hud, markers) : 0;
    if (match->mode == MODE_KOTH)
        markers[count++] =
            (Marker){match->hill.position, hill_holds(&match->hill, hud->player->mover.position) ? NULL : "Hill", "H",
                     hill_colour(&match->hill), NOBODY};
    if (match->hill.next.y > 0)
        markers[count++] = (Marker){match->hill.next, "Next", "H", PAPER, NOBODY};
    for (int team = 0; team < TEAMS; team++) {
        bool is_ours = team == hud->player->team;
        Vec3 home = cell_floor(arena->layout.bases[team].flag);
        if (mode_defs[match->mode].has_flags)
            markers[count++] = flag_marker(hud, team);
        else if (match->mode == MODE_DEMO)
            markers[count++] = (Marker){home, is_ours ? NULL : "Crater", "Z", team_light(team), NOBODY};
        else if (match->hearts[team].hp > 0)
            markers[count++] = (Marker){box_middle(box_of_cells(heart_box(arena, team))), is_ours ? NULL : "Break", "H",
                                        team_light(team), NOBODY};
    }
    // A zombie smells survivors, and the last few of a wave are shown.
    bool shows_rivals = hud->player->strain || (match->mode == MODE_TD && match->score[MONSTERS] <= 3);
    FOR_EACH_SEEN (rival, hud->stage) {
        if (rival->team != hud->player->team && (shows_rivals || rival->strain == STRAIN_BOSS) && count < MOST_MARKERS)
            markers[count++] =
                (Marker){rival->mover.position, rival->strain == STRAIN_BOSS ? "Boss" : "Hunt", "!", WARNING, NOBODY};
    }
    return count;
}

void hud_marker_badge(Ui *ui, const Marker *marker, float x, float y, float radius) {
    if (marker->team != NOBODY) {
        hud_flag_mark(ui, marker->team, x, y, radius);
        return;
    }
    ui_disc(ui, x, y, radius, INK);
    ui_disc(ui, x, y, radius - 2, marker->colour);
    ui_text(ui, x, y, (TextStyle){.size = radius * 1.15f, .colour = INK, .align = ALIGN_CENTRE, .bold = true},
            marker->letter);
}

/// One that is out of view keeps to the side that it is on.
void hud_markers(const Hud *hud) {
    Ui *ui = hud->ui;
    Marker markers[MOST_MARKERS];
    for (int i = hud_list_markers(hud, markers); i-- > 0;) {
        float x, y;
        if (!markers[i].task)
            continue;
        if (!ui_locate(hud->ui, v3_above(markers[i].position, 3.4f), &x, &y)) {
            x = x < ui->width / 2 ? 0 : ui->width;
            y = ui->height / 2 + 48 * (float)(i % 4);
        }
        x = clamp(x, 240, ui->width - 240);
        y = clamp(y - 48, 175, ui->height - 170); // Clear of the crosshair, for one that is far off.
        hud_marker_badge(ui, &markers[i], x, y - 12, 13);
        ui_box(ui, (Rect){x - 46, y + 5, 92, 18}, 9, 0x80241426);
        ui_print(ui, x, y + 14, (TextStyle){.size = 12, .align = ALIGN_CENTRE, .bold = true}, "%s %.0f m",
                 markers[i].task, v3_distance(markers[i].position, hud->player->mover.position));
    }
}
