#include "client/arena/hud.h"

#include <stdio.h>

enum { MOST_ROWS = 17, MOST_COMPACT_ROWS = 8, HONOURS = 3, HONOURS_HEIGHT = 64 };

/// A team's players, best first. Returns how many there is room for; the last is the HUD's own, if that is lower.
static int rank(const Hud *hud, int team, const Player **ranked) {
    const Stage *stage = hud->stage;
    int count = 0, most = hud->ui->is_compact ? MOST_COMPACT_ROWS : MOST_ROWS;
    FOR_EACH_PLAYER (const Player, player, stage->arena) {
        if (stage->listed[player->id].team != team)
            continue;
        int at = count++;
        for (; at > 0 && ranked[at - 1]->record.score < player->record.score; at--)
            ranked[at] = ranked[at - 1];
        ranked[at] = player;
    }
    for (int i = most; i < count; i++)
        ranked[most - 1] = ranked[i] == hud->player ? ranked[i] : ranked[most - 1];
    return min_int(count, most);
}

static void draw_cells(Ui *ui, Rect row, TextStyle style, const char *name, char cells[5][16]) {
    style.max_width = ui_either(ui, 116, 100);
    ui_text(ui, row.x + 12, rect_middle_y(row), style, name);
    style.align = ALIGN_RIGHT;
    for (int i = 0; i < 5; i++)
        ui_text(ui, row.x + row.width - 12 - (float)(4 - i) * ui_either(ui, 56, 43), rect_middle_y(row), style,
                cells[i]);
}

static void draw_team(const Hud *hud, Rect area, int team, const Player **ranked, int count, float row_height) {
    Ui *ui = hud->ui;
    Rect head = rect_take(&area, ui_either(ui, 44, 36), ui_either(ui, 4, 0));
    ui_box(ui, head, 12, with_alpha(team_colour(team), 0.3f));
    hud_team_mark(ui, team, head.x + 24, rect_middle_y(head), 12);
    ui_text(ui, head.x + 46, rect_middle_y(head), (TextStyle){.size = 20, .bold = true},
            match_team_title(hud->stage->arena, team));
    ui_text(ui, head.x + head.width - 14, rect_middle_y(head),
            (TextStyle){.size = 26, .align = ALIGN_RIGHT, .bold = true}, hud_score_text(hud->stage->arena, team).text);
    draw_cells(ui, rect_take(&area, 26, 0), (TextStyle){.size = 12, .colour = FAINT}, "",
               (char[5][16]){"Built", "Broke", "Frags", "Lost", "Score"});
    for (int i = 0; i < count; i++) {
        const Record *record = &ranked[i]->record;
        const long figures[5] = {record->placed, record->destroyed, record->frags, record->unravelled, record->score};
        char cells[5][16];
        for (int cell = 0; cell < 5; cell++)
            snprintf(cells[cell], sizeof cells[cell], figures[cell] < 100000 ? "%ld" : "%ldk",
                     figures[cell] / (figures[cell] < 100000 ? 1 : 1000));
        Rect row = rect_take(&area, row_height, 0);
        bool is_own = ranked[i] == hud->player;
        if (hud->stage->arena->is_replica || ranked[i]->control == CONTROL_REMOTE)
            ui_print(ui, row.x + ui_either(ui, 168, 150), rect_middle_y(row),
                     (TextStyle){.size = 11, .colour = FAINT, .align = ALIGN_RIGHT},
                     ranked[i]->control == CONTROL_REMOTE ? "%d ms"
                     : ranked[i]->control == CONTROL_BOT  ? "bot"
                                                          : "host",
                     ranked[i]->ping_ms);
        if (is_own || i % 2 == 0)
            ui_box(ui, row, 8, is_own ? 0x48ffffff : 0x10ffffff);
        draw_cells(ui, row,
                   (TextStyle){.size = 15, .colour = player_is_alive(ranked[i]) ? PAPER : 0x80fff6ea, .bold = is_own},
                   hud->stage->listed[ranked[i]->id].name, cells);
    }
}

static long feat_of(const Player *player, int honour) {
    return (long[HONOURS]){player->record.placed, player->record.destroyed, player->record.frags}[honour];
}

/// Who built most, broke most and fragged most, on either team.
static void draw_honours(const Hud *hud, Rect row) {
    static const char *const titles[HONOURS] = {"Built most", "Broke most", "Most frags"};
    Ui *ui = hud->ui;
    for (int honour = 0; honour < HONOURS; honour++) {
        const Player *best = NULL;
        FOR_EACH_PLAYER (const Player, player, hud->stage->arena)
            best = !player->strain && feat_of(player, honour) > (best ? feat_of(best, honour) : 0) ? player : best;
        if (!best)
            continue;
        const Identity *listed = &hud->stage->listed[best->id];
        Rect cell = rect_column(row, honour, HONOURS, 12);
        float y = rect_middle_y(cell);
        ui_box(ui, cell, 12, with_alpha(team_colour(listed->team), 0.22f));
        if (best == hud->player)
            ui_outline(ui, cell, 12, 2, PAPER);
        hud_team_mark(ui, listed->team, cell.x + 24, y, 10);
        ui_text(ui, cell.x + 46, y - 11, (TextStyle){.size = 12, .colour = FAINT}, titles[honour]);
        ui_text(ui, cell.x + 46, y + 8, (TextStyle){.size = 18, .bold = true, .max_width = cell.width - 140},
                listed->name);
        ui_print(ui, cell.x + cell.width - 14, y, (TextStyle){22, 0xffffe9a8, ALIGN_RIGHT, .bold = true}, "%ld",
                 feat_of(best, honour));
    }
}

ScoreText hud_verdict(const Hud *hud) {
    const Arena *arena = hud->stage->arena;
    int winner = arena->match.winner;
    ScoreText verdict = {"A draw"};
    if (winner != WINNER_DRAW)
        snprintf(verdict.text, sizeof verdict.text, "%s wins!",
                 hud->player && winner == hud->player->team ? "Your team" : match_team_title(arena, winner));
    return verdict;
}

void hud_scoreboard(const Hud *hud) {
    Ui *ui = hud->ui;
    const Arena *arena = hud->stage->arena;
    const Match *match = &arena->match;
    const Player *ranked[TEAMS][MAX_PLAYERS];
    int counts[TEAMS] = {rank(hud, 0, ranked[0]), rank(hud, 1, ranked[1])}, rows = max_int(counts[0], counts[1]);
    bool has_honours = match->is_over && !ui->is_compact && rows <= 12;
    float row_height = rows > (has_honours ? 8 : 10) || ui->is_compact ? 21 : 30;
    Rect card = ui_centred(ui, ui_either(ui, 960, COMPACT_CARD_WIDTH),
                           ui_either(ui, 186, 118) + (float)rows * row_height + (has_honours ? HONOURS_HEIGHT : 0));
    card.y = ui_either(ui, card.y - 10, 54);
    ui_panel(ui, card);
    Rect area = rect_inset(card, ui_either(ui, 22, 10)),
         title = rect_take(&area, ui_either(ui, 58, 32), ui_either(ui, 10, 4));
    char limit[32] = "";
    if (match_score_limit(arena) > 0)
        snprintf(limit, sizeof limit, "  ·  first to %d", match_score_limit(arena));
    ui_text(
        ui, ui_either(ui, rect_middle_x(title), title.x + 8), title.y + 16,
        (TextStyle){.size = ui_either(ui, 30, 22), .align = ui->is_compact ? ALIGN_LEFT : ALIGN_CENTRE, .bold = true},
        match->is_over ? hud_verdict(hud).text : mode_defs[match->mode].title);
    ui_print(ui, ui_either(ui, rect_middle_x(title), title.x + title.width - 8), title.y + ui_either(ui, 48, 16),
             (TextStyle){.size = 15,
                         .colour = FAINT,
                         .align = ui->is_compact ? ALIGN_RIGHT : ALIGN_CENTRE,
                         .max_width = ui_either(ui, area.width, 480)},
             "%s  ·  seed %d%s", arena->map.name, arena->seed, limit);
    for (int team = 0; team < TEAMS; team++)
        draw_team(hud, rect_column(area, team, TEAMS, 20), team, ranked[team], counts[team], row_height);
    if (has_honours)
        draw_honours(hud, (Rect){area.x, area.y + area.height - 50, area.width, 50});
}
