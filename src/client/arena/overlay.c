// The director's mind, drawn over the world: routes, the marks on them, works, frags and commands.
#include "client/arena/hud.h"

#include "arena/bots/bots.h"

enum { PIECES = 6 }; ///< Of a line, so that it can pass behind the camera.

static void draw_line(const Hud *hud, Vec3 from, Vec3 to, float thickness, Colour colour) {
    for (int i = 0; i < PIECES; i++) {
        float x0, y0, x1, y1;
        if (ui_locate(hud->ui, v3_lerp(from, to, (float)i / PIECES), &x0, &y0) &&
            ui_locate(hud->ui, v3_lerp(from, to, (float)(i + 1) / PIECES), &x1, &y1))
            ui_line(hud->ui, x0, y0, x1, y1, thickness, colour);
    }
}

static void draw_label(const Hud *hud, Vec3 point, Colour colour, const char *text) {
    TextStyle style = {.size = 12, .colour = colour, .align = ALIGN_CENTRE, .bold = true};
    float x, y, width = ui_text_width(hud->ui, style, text) + 12;
    if (!ui_locate(hud->ui, point, &x, &y))
        return;
    ui_box(hud->ui, (Rect){x - width / 2, y - 9, width, 18}, 9, PANEL);
    ui_text(hud->ui, x, y, style, text);
}

/// Marks are arrows beside their leg, as thick as they are strong.
static void draw_leg(const Hud *hud, const Scent *scent, int route, int leg) {
    const FrayCell *ends = &hud->stage->arena->plan.routes[route].points[leg];
    draw_line(hud, cell_floor(ends[0]), cell_floor(ends[1]), 2, INK);
    for (int i = 0; i < 2 * TEAMS; i++) {
        int team = i / 2, back = i % 2;
        float marks = scent->marks[team][route][leg][back], thickness = min_float(sqrtf(marks), 7);
        Vec3 from = cell_floor(ends[back]), to = cell_floor(ends[!back]), way = v3_toward(from, to);
        Vec3 right = v3_right_of(v3_yaw(way)),
             tip = v3_along(v3_lerp(from, to, 0.85f), right, 1.2f + 1.4f * (float)team);
        if (marks < 1)
            continue;
        draw_line(hud, v3_along(tip, v3_sub(from, to), 0.7f), tip, thickness, team_colour(team));
        draw_line(hud, v3_along(v3_along(tip, way, -1.6f), right, 1), tip, thickness, team_colour(team));
    }
}

void hud_director(const Hud *hud) {
    static const char *const works[][2] = {
        {"ramp, planned", "ramp"}, {"tunnel, planned", "tunnel"}, {"bridge, planned", "bridge"}};
    const Arena *arena = hud->stage->arena;
    const Director *director = bots_director(arena);
    if (!director) {
        hud_pill(hud->ui, hud->ui->height - 190, 14, 1, NOBODY,
                 "No director here: it shows only in your own match, with bots");
        return;
    }
    for (int i = 0; i < arena->plan.route_count * LEGS; i++)
        draw_leg(hud, &director->scent, i / LEGS, i % LEGS);
    for (int i = 0; i < min_int(director->scent.frag_count, REMEMBERED_FRAGS); i++) {
        const FragPair *pair = &director->scent.frags[i];
        draw_line(hud, pair->attacker, pair->victim, 1, with_alpha(WARNING, 0.7f));
    }
    for (const Work *work = arena->plan.works; work < arena->plan.works + arena->plan.work_count; work++) {
        bool is_done = work_is_done(world_terrain(&arena->world), work);
        draw_line(hud, cell_centre(work->from), cell_centre(work->to), 4, is_done ? BLOCKS_COLOUR : MANA_COLOUR);
        if (!work->is_upper)
            draw_label(hud, v3_above(cell_centre(work->from), 2), is_done ? BLOCKS_COLOUR : MANA_COLOUR,
                       works[work->kind][is_done]);
    }
    FOR_EACH_PLAYER (const Player, bot, arena) {
        const Task *task = bots_task(arena, bot);
        if (bot->control == CONTROL_BOT && player_is_alive(bot) && task->is_given)
            draw_label(hud, v3_above(bot->mover.position, 2.4f), team_light(bot->team), task_names[task->kind]);
    }
}
