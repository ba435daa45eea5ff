#include "client/arena/hud.h"

#define ICON_LEAN (38 * DEGREES)

/// Seen from the side, by the boxes' heights and their longer way across.
static void draw_prefab(Ui *ui, const Prefab *prefab, float x, float y, float size, Colour colour) {
    FrayCell high = {0};
    for (int i = 0; i < prefab->box_count; i++)
        high = cell_max(high, prefab->boxes[i].high);
    bool by_length = high.z > high.x;
    float columns = (float)(by_length ? high.z : high.x) + 1, rows = (float)high.y + 1,
          cell = size * 0.8f / max_float(columns, 7);
    for (const CellBox *box = prefab->boxes; box < prefab->boxes + prefab->box_count; box++)
        for (int u = by_length ? box->low.z : box->low.x; u <= (by_length ? box->high.z : box->high.x); u++)
            for (int v = box->low.y; v <= box->high.y; v++)
                ui_box(ui,
                       (Rect){x + ((float)u - columns / 2) * cell, y + (rows / 2 - (float)v - 1) * cell, cell * 0.86f,
                              cell * 0.86f},
                       cell * 0.2f, colour);
}

void hud_icon(Ui *ui, WeaponId weapon, float x, float y, float size, Colour tint) {
    if (weapon_defs[weapon].prefab.box_count) {
        draw_prefab(ui, &weapon_defs[weapon].prefab, x, y, size, tint | 0xff000000);
        return;
    }
    const WeaponLook *look = weapon_look(weapon);
    float scale = size / 0.6f, along = cosf(ICON_LEAN) * scale, aside = sinf(ICON_LEAN) * scale,
          middle_m = look->tip_m * 0.3f + 0.07f;
    for (const Part *part = look->parts; part < look->parts + look->part_count; part++) {
        Colour colour = (part->colour & TINTED ? tint : colour_mix(part->colour, 0xffffff, 0.12f)) | 0xff000000;
        float ends[2][2];
        for (int end = 0; end < 2; end++) {
            Vec3 point = end ? part->to : part->from;
            ends[end][0] = x + (point.y - middle_m) * aside - point.z * along;
            ends[end][1] = y - (point.y - middle_m) * along - point.z * aside;
        }
        Vec3 half = part->solid == SOLID_HOOP ? v3(0, part->end_radius, part->radius + part->end_radius) : part->to;
        if (part->solid == SOLID_ROD)
            ui_line(ui, ends[0][0], ends[0][1], ends[1][0], ends[1][1],
                    max_float((part->radius + part->end_radius) * scale, 1.6f), colour);
        else
            ui_quad(ui,
                    (Quad){ends[0][0], ends[0][1], half.z * scale, max_float(half.y * scale, 0.9f), .turn = ICON_LEAN,
                           .corner = part->solid == SOLID_SLAB ? 0.025f * scale : size, .top = colour});
    }
}

void hud_team_mark(Ui *ui, int team, float x, float y, float radius) {
    for (int layer = 0; layer < 2; layer++) {
        float half = radius * (team ? 0.86f : 1) - (float)layer * max_float(radius * 0.2f, 1.2f);
        ui_quad(ui, (Quad){x, y, half, half, .turn = PI / 4, .corner = team ? half * 0.25f : half,
                           .top = layer ? team_colour(team) : PAPER});
    }
}

void hud_flag_mark(Ui *ui, int team, float x, float y, float size) {
    hud_team_mark(ui, team, x, y, size);
    Colour colour = team ? PAPER : INK;
    ui_line(ui, x - size * 0.25f, y - size * 0.42f, x - size * 0.25f, y + size * 0.42f, size * 0.14f, colour);
    ui_box(ui, (Rect){x - size * 0.25f, y - size * 0.42f, size * 0.66f, size * 0.45f}, size * 0.08f, colour);
}
