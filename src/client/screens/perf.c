// The performance overlay.
#include "client/screens/screens.h"

void perf_draw(Client *client) {
    Ui *ui = &client->ui;
    const FigureView *figures = client->view->figures;
    FrayCacheStats cache = figures->cache ? fray_pose_cache_stats(figures->cache) : (FrayCacheStats){0};
    const struct {
        const char *title;
        double value;
        int decimals;
    } rows[] = {{"Frame, ms", 1000 * client->frame_s, 1},
                {"Draw calls", client->window ? client->draw_calls : client->host->draw_calls, 0},
                {"Skins meshed", figures->meshings, 0},
                {"Bakes", (double)cache.bakes, 0},
                {"Cache hits", (double)cache.hits, 0},
                {"Cache, MiB", (double)cache.bytes / (1 << 20), 1}};
    Rect card = {ui->width - 196, 230, 176, 16 + 20 * COUNT_OF(rows)}, area = rect_inset(card, 8);
    ui_box(ui, card, 10, PANEL);
    for (int i = 0; i < COUNT_OF(rows); i++) {
        float y = rect_middle_y(rect_take(&area, 20, 0));
        ui_text(ui, area.x + 4, y, (TextStyle){.size = 13, .colour = FAINT}, rows[i].title);
        ui_print(ui, area.x + area.width - 4, y, (TextStyle){.size = 13, .align = ALIGN_RIGHT, .bold = true}, "%.*f",
                 rows[i].decimals, rows[i].value);
    }
}
