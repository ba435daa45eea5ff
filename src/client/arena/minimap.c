// The map from above: small and turning with the player, or whole.
#include "client/arena/hud.h"

#define MAP_M (FRAY_MAP_SIDE * FRAY_BLOCK_M)

typedef struct Chart {
    float x, y, radius; ///< On the screen.
    Vec3 centre;
    float reach_m, turn;
    bool is_round;
} Chart;

/// Returns whether the point is on the chart. If it is not, it is put on the rim.
static bool plot(const Chart *chart, Vec3 point, float *x, float *y) {
    Vec3 offset = v3_scale(v3_level(v3_sub(point, chart->centre)), 1 / chart->reach_m);
    bool inside = !chart->is_round || v3_length(offset) < 0.95f;
    offset = inside ? offset : v3_unit(offset);
    *x = chart->x + chart->radius * v3_dot(offset, v3_right_of(chart->turn));
    *y = chart->y - chart->radius * v3_dot(offset, v3_from_angles(chart->turn, 0));
    return inside;
}

static void draw_item(Ui *ui, int kind, float x, float y) {
    static const Colour colours[ITEM_KINDS] = {MANA_COLOUR, HEALTH_COLOUR, BLOCKS_COLOUR};
    ui_disc(ui, x, y, 6.5f, INK);
    ui_text(ui, x, y, (TextStyle){.size = 10, .colour = colours[kind], .align = ALIGN_CENTRE, .bold = true},
            (const char *[]){"M", "+", "B"}[kind]);
}

static void draw_marks(const Hud *hud, const Chart *chart) {
    const Arena *arena = hud->stage->arena;
    Ui *ui = hud->ui;
    float x, y;
    for (const Item *item = arena->items; item < arena->items + ITEM_SPOTS; item++)
        if (item->wait_ticks == 0 && plot(chart, item->drop.position, &x, &y))
            draw_item(ui, (int)item->kind, x, y);
    FOR_EACH_SEEN (player, hud->stage) {
        // An enemy shows for a moment after they attack.
        bool is_known = player->team == hud->player->team || (player->exposure >> hud->player->team & 1) ||
                        (player->hands.attack_tick && arena->world.tick - player->hands.attack_tick < 2 * TICK_HZ);
        if (player->id != hud->player->id && player_is_alive(player) && is_known &&
            plot(chart, player->mover.position, &x, &y))
            hud_team_mark(ui, player->team, x, y, 4.5f);
    }
    Marker markers[MOST_MARKERS];
    for (int i = hud_list_markers(hud, markers); i-- > 0;) {
        plot(chart, markers[i].position, &x, &y);
        hud_marker_badge(ui, &markers[i], x, y, 10);
    }
    plot(chart, ui->frame->camera.position, &x, &y);
    float heading = chart->turn - ui->frame->camera.yaw, sine = sinf(heading), cosine = cosf(heading);
    for (int layer = 0; layer < 2; layer++)
        for (int side = -1; side <= 1; side += 2)
            ui_line(ui, x + 6 * sine, y - 6 * cosine, x - 4 * sine + 4.5f * (float)side * cosine,
                    y + 4 * cosine + 4.5f * (float)side * sine, layer ? 3 : 6, layer ? PAPER : INK);
}

static void draw_chart(const Hud *hud, const Chart *chart) {
    float u = chart->centre.x / MAP_M, v = chart->centre.z / MAP_M, half = chart->reach_m / MAP_M;
    float corner = chart->is_round ? chart->radius : 18, rim = chart->radius + 5;
    ui_quad(hud->ui, (Quad){chart->x, chart->y, rim, rim, .corner = corner + 5, .top = CARD});
    ui_quad(hud->ui, (Quad){chart->x, chart->y, chart->radius, chart->radius, .turn = chart->turn, .corner = corner,
                            .source = {u - half, v - half, u + half, v + half}, .top = 0xf4ffffff, .kind = QUAD_MAP});
    draw_marks(hud, chart);
}

Rect hud_map_picture(Ui *ui, const Arena *arena, Rect rect, Colour tint) {
    Vec3 home = cell_as_vector(arena->layout.bases[0].flag), away = cell_as_vector(arena->layout.bases[1].flag);
    float aspect = rect.width / rect.height;
    float width = 1.75f * max_float(max_float(fabsf(away.x - home.x), fabsf(away.z - home.z) * aspect), 100);
    Rect window = {(home.x + away.x - width) / 2, (home.z + away.z - width / aspect) / 2, width, width / aspect};
    ui_quad(ui,
            (Quad){rect_middle_x(rect), rect_middle_y(rect), rect.width / 2, rect.height / 2, .corner = 12,
                   .source = {window.x / FRAY_MAP_SIDE, window.y / FRAY_MAP_SIDE,
                              (window.x + window.width) / FRAY_MAP_SIDE, (window.y + window.height) / FRAY_MAP_SIDE},
                   .top = tint, .kind = QUAD_MAP});
    return window;
}

Rect hud_minimap_place(const Ui *ui, Action action) {
    (void)action;
    return ui->is_compact ? (Rect){14, 14, 112, 112} : (Rect){24, 24, 156, 156};
}

void hud_minimap(const Hud *hud) {
    const Camera *camera = &hud->ui->frame->camera;
    Rect rect = hud_minimap_place(hud->ui, ACTION_MAP);
    draw_chart(hud, &(Chart){rect_middle_x(rect), rect_middle_y(rect), rect.width / 2, camera->position, 48,
                             camera->yaw, true});
}

void hud_full_map(const Hud *hud) {
    Ui *ui = hud->ui;
    float radius = ui->height / 2 - ui_either(ui, 84, 24);
    draw_chart(hud,
               &(Chart){ui->width / 2, ui->height / 2 - 6, radius, {MAP_M / 2, 0, MAP_M / 2}, MAP_M / 2, 0, false});
    ui_text(ui, ui->width / 2, ui->height / 2 - radius + 18,
            (TextStyle){.size = 20, .align = ALIGN_CENTRE, .bold = true, .shadow = true, .max_width = 2 * radius - 30},
            hud->stage->arena->map.name);
    Rect legend = {ui->width / 2 - 135, ui->height / 2 + radius - 44, 270, 28};
    ui_box(ui, legend, 14, CARD);
    for (int kind = 0; kind < ITEM_KINDS; kind++) {
        float x = rect_column(legend, kind, ITEM_KINDS, 0).x + 18;
        draw_item(ui, kind, x, rect_middle_y(legend));
        ui_text(ui, x + 12, rect_middle_y(legend), (TextStyle){.size = 14},
                (const char *[]){"Mana", "Health", "Blocks"}[kind]);
    }
}
