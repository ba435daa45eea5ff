// When each part of the map was first built on and first broken, and the time-lapse of it at the end of a match.
#include "client/arena/hud.h"

#include <string.h>

#define LAPSE_S 7.0f
#define PAUSE_S 3.0f

static void mark(Stage *stage, int x, int z, int deed, int team) {
    if (!grid_contains(world_terrain(&stage->arena->world), x, z))
        return;
    struct Plot *plot = &stage->chronicle.plots[z / PLOT_SIDE][x / PLOT_SIDE][deed];
    if (plot->second == 0)
        *plot = (struct Plot){(uint16_t)min_int(1 + stage->arena->world.tick / TICK_HZ, UINT16_MAX), (uint8_t)team};
}

void chronicle_note(Stage *stage, const FrayTerrainChange *change, const FrayRubble *rubble) {
    FrayCell low = cell_min(change->edit.from, change->edit.to), high = cell_max(change->edit.from, change->edit.to);
    bool is_built = change->result.added > 0 && change->result.owner != NOBODY;
    for (int z = max_int(low.z, 0); is_built && z <= min_int(high.z, FRAY_MAP_SIDE); z++)
        for (int x = max_int(low.x, 0); x <= min_int(high.x, FRAY_MAP_SIDE); x++)
            mark(stage, x, z, DEED_BUILT, stage->arena->players[change->result.owner].team);
    for (size_t i = change->first_run; i < change->first_run + change->run_count; i++)
        mark(stage, rubble->runs.items[i].x, rubble->runs.items[i].z, DEED_BROKEN, 0);
}

void chronicle_frame(Stage *stage, Frame *frame) {
    Image *first = &stage->chronicle.first_overview;
    const Image *now = &stage->view->overview;
    if (!first->pixels && image_init(first, now->side, now->channels, NULL)) {
        memcpy(first->pixels, now->pixels, (size_t)now->side * (size_t)now->side * (size_t)now->channels);
        image_touch(first, 0, now->side);
    }
    if (first->pixels && stage->arena->match.is_over)
        frame->overview = first;
}

/// Each plot flashes as its moment comes.
static void draw_plots(const Hud *hud, Rect chart, Rect window, float now_s, float flash_s) {
    float side = chart.width / window.width * PLOT_SIDE;
    for (int i = 0; i < DEEDS * PLOTS_ACROSS * PLOTS_ACROSS; i++) {
        int deed = i / (PLOTS_ACROSS * PLOTS_ACROSS), z = i / PLOTS_ACROSS % PLOTS_ACROSS, x = i % PLOTS_ACROSS;
        struct Plot plot = hud->stage->chronicle.plots[z][x][deed];
        if (plot.second == 0 || (float)plot.second > now_s)
            continue;
        float u = (((float)x + 0.5f) * PLOT_SIDE - window.x) / window.width,
              v = (((float)z + 0.5f) * PLOT_SIDE - window.y) / window.height;
        float fresh = saturate(1 - (now_s - (float)plot.second) / flash_s), half = side * (0.56f + 0.7f * fresh);
        Colour colour = deed == DEED_BUILT ? team_colour(plot.team) : 0xff3a1420;
        if (min_float(u, v) > 0 && max_float(u, v) < 1)
            ui_quad(hud->ui,
                    (Quad){chart.x + u * chart.width, chart.y + v * chart.height, half, half, .corner = half * fresh,
                           .top = colour_mix(colour, deed == DEED_BUILT ? PAPER : 0xffffd84a, fresh) | 0xff000000});
    }
}

void hud_time_lapse(const Hud *hud, float since_s) {
    Ui *ui = hud->ui;
    const Arena *arena = hud->stage->arena;
    float width = ui_either(ui, 740, 520), height = ui_either(ui, 524, 280);
    Rect card = {(ui->width - width) / 2, ui_either(ui, 72, 58), width, height}, area = rect_inset(card, 18);
    float share = fmodf(since_s, LAPSE_S + PAUSE_S) / LAPSE_S, end_s = (float)arena->match.end_tick * TICK_S + 1;
    ui_panel(ui, card);
    Rect head = rect_take(&area, 30, 10), chart = rect_take(&area, height - 116, 12), bar = rect_take(&area, 6, 6);
    int shown_s = (int)(min_float(share, 1) * (end_s - 1));
    ui_text(ui, head.x + 4, rect_middle_y(head), (TextStyle){.size = 24, .bold = true}, hud_verdict(hud).text);
    ui_print(ui, head.x + head.width - 4, rect_middle_y(head), (TextStyle){.size = 20, .align = ALIGN_RIGHT}, "%d:%02d",
             shown_s / 60, shown_s % 60);
    Rect window = hud_map_picture(ui, arena, chart, 0xffd8d8d8);
    draw_plots(hud, chart, window, share * end_s, end_s / 20);
    ui_box(ui, bar, 3, WELL);
    ui_box(ui, (Rect){bar.x, bar.y, bar.width * min_float(share, 1), bar.height}, 3, ACCENT);
    ui_print(ui, bar.x + 4, area.y + 12, (TextStyle){.size = 14, .colour = FAINT},
             "%u blocks built, in team colours  ·  %u destroyed, dark", arena->match.blocks_placed,
             arena->match.blocks_destroyed);
    if (!ui->uses_touch)
        hud_hint(hud, bar.x + bar.width - 100, area.y + 12, ACTION_SCORES, "Scores");
}
