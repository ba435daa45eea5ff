#include "client/arena/hud.h"

#define ICON_LEAN (38 * DEGREES)

static bool has_cell(const Prefab *prefab, FrayCell cell) {
    for (const CellBox *box = prefab->boxes; box < prefab->boxes + prefab->box_count; box++)
        if (cell_equal(cell_min(cell_max(cell, box->low), box->high), cell))
            return true;
    return false;
}

/// Seen from above a corner, and drawn from the back.
static void draw_prefab(Ui *ui, const Prefab *prefab, float x, float y, float size, Colour colour) {
    FrayCell high = {0};
    for (int i = 0; i < prefab->box_count; i++)
        high = cell_max(high, prefab->boxes[i].high);
    float across = (float)(high.x + high.z),
          step = size * 0.86f / max_float(max_float(0.8f * across, (float)high.y + 0.4f * across) + 1.5f, 7);
    FOR_EACH_CELL (turned, ((CellBox){{0, 0, 0}, high})) {
        FrayCell cell = {turned.x, turned.y, high.z - turned.z};
        bool has_top = !has_cell(prefab, cell_add(cell, (FrayCell){0, 1, 0})),
             has_side = !has_cell(prefab, cell_add(cell, (FrayCell){1, 0, 0}));
        if (!has_cell(prefab, cell) ||
            !(has_top || has_side || !has_cell(prefab, cell_add(cell, (FrayCell){0, 0, -1}))))
            continue;
        Vec3 at = v3_along(cell_as_vector(cell), cell_as_vector(high), -0.5f);
        Colour shade = colour_mix(colour, INK, has_side ? 0.45f : 0.15f) | 0xff000000;
        ui_quad(ui, (Quad){x + 0.8f * step * (at.x + at.z), y + step * (0.4f * (at.x - at.z) - at.y), 0.72f * step,
                           0.78f * step, .corner = 0.35f * step,
                           .top = has_top ? colour_mix(colour, PAPER, 0.6f) | 0xff000000 : shade, shade});
    }
}

/// A weapon is seen from its side and leans; a miniature stands, and is seen from its front.
static void draw_part(Ui *ui, const WeaponLook *look, const Part *part, float mirror, Quad place) {
    bool stands = look->miniature > 0;
    float scale = place.half_width / (stands ? 2.5f : 0.6f), lean = stands ? 0 : ICON_LEAN;
    float along = cosf(lean) * scale, aside = sinf(lean) * scale, middle_m = stands ? 1 : look->tip_m * 0.3f + 0.07f,
          ends[2][2];
    for (int end = 0; end < 2; end++) {
        Vec3 point = end ? part->to : part->from;
        float out = stands ? mirror * point.x : -point.z;
        ends[end][0] = place.x + (point.y - middle_m) * aside + out * along;
        ends[end][1] = place.y - (point.y - middle_m) * along + out * aside;
    }
    float outer = (part->radius + part->end_radius) * scale, wide = (stands ? part->to.x : part->to.z) * scale,
          high = part->to.y * scale;
    bool is_hoop = part->solid == SOLID_HOOP;
    if (part->solid == SOLID_ROD || part->solid == SOLID_TUBE)
        ui_line(ui, ends[0][0], ends[0][1], ends[1][0], ends[1][1], max_float(outer, 1.6f), place.top);
    else if (is_hoop && fabsf(stands ? part->to.z : part->to.x) > 0.9f)
        ui_arc(ui, ends[0][0], ends[0][1], outer, max_float(2 * part->end_radius * scale, 1.3f), 0, TAU, place.top);
    else
        ui_quad(ui, (Quad){ends[0][0], ends[0][1], max_float(is_hoop ? outer : wide, 0.9f),
                           max_float(is_hoop ? part->end_radius * scale : high, 0.9f),
                           .turn = stands && !is_hoop ? -mirror * part->radius : lean,
                           .corner = part->solid == SOLID_SLAB ? 0.04f * place.half_width : place.half_width,
                           .top = place.top});
}

void hud_icon(Ui *ui, WeaponId weapon, float x, float y, float size, Colour tint) {
    if (weapon_defs[weapon].prefab.box_count) {
        draw_prefab(ui, &weapon_defs[weapon].prefab, x, y, size, tint | 0xff000000);
        return;
    }
    WeaponLook look = weapon_look(weapon);
    for (const Part *part = look.parts; part < look.parts + look.part_count; part++) {
        Quad place = {x, y, size,
                      .top = (part->colour & TINTED ? tint : colour_mix(part->colour, 0xffffff, 0.12f)) | 0xff000000};
        draw_part(ui, &look, part, 1, place);
        if (part->mirrored && look.miniature > 0)
            draw_part(ui, &look, part, -1, place);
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
