// The camera and the captions of the flight in (INS-1, 4 and 6).
#include "client/sandbox/stage.h"

#include "sandbox/craft/craft.h"

#define BLEND_S 3.5f
#define EARLY_BLEND_S 1.0f

/// From 0, in the flight, to 1, in play.
static float play_share(const Insertion *insertion, float time_s) {
    float early =
        insertion->stage >= INSERTION_OPENING ? smoothstep(-0.35f, EARLY_BLEND_S, time_s - insertion->released_s) : 0;
    return insertion->stage == INSERTION_NONE
               ? 1
               : max_float(smoothstep(INSERTION_S - BLEND_S, INSERTION_S, time_s), early);
}

Camera flight_camera(const SandboxStage *stage, Camera play) {
    const Insertion *insertion = &stage->sandbox->insertion;
    float time_s = insertion->time_s + (stage->blend - 1) * TICK_S, share = play_share(insertion, time_s);
    if (share == 1)
        return play;
    Cradle now = insertion_at(insertion, time_s);
    float speed_mps = v3_length(now.velocity),
          trailing = smoothstep(CITY_LAND.high.z + 190, CITY_LAND.high.z, now.feet.z);
    Vec3 flank = v3_above(v3_along(v3_along(now.feet, v3_right_of(now.yaw), 44), v3_from_angles(now.yaw, 0), -34), 20),
         behind =
             v3_above(insertion_at(insertion, time_s - (26 + 0.16f * speed_mps) / max_float(speed_mps, 25)).feet, 15);
    Camera camera = camera_looking(v3_lerp(flank, behind, trailing),
                                   v3_along(v3_above(now.feet, 11), v3_from_angles(now.yaw, 0), 8));
    return (Camera){v3_lerp(camera.position, play.position, share),
                    .yaw = camera.yaw + share * wrap_angle(play.yaw - camera.yaw),
                    lerp(camera.pitch, play.pitch, share), 0.25f * now.roll * (1 - share)};
}

Rect flight_okay_place(const Ui *ui, Action action) {
    (void)action;
    return (Rect){ui->width / 2 + 66, ui->height / 2 + 26, 170, 44};
}

static void draw_notice(Ui *ui, const Options *options) {
    Rect card = ui_centred(ui, 520, 180), area = rect_inset(card, 24);
    ui_panel(ui, card);
    ui_text(ui, area.x, area.y + 12, (TextStyle){.size = 24, .bold = true}, "The city is yours");
    ui_paragraph(ui, area.x, area.y + 50, (TextStyle){.size = 16, .colour = FAINT, .max_width = area.width},
                 "There are no waves. Nothing attacks until you summon it.", true);
    float y = area.y + area.height - 18,
          cap = ui_keycap(ui, area.x, y,
                          ui->uses_touch
                              ? "Summon"
                              : action_label(options, ui->input, ui->input->uses_pad ? ACTION_HANGAR : ACTION_SUMMON));
    ui_text(ui, area.x + cap + 8, y, (TextStyle){.size = 15}, ui->uses_touch ? "brings monsters" : "Summon monsters");
    Rect okay = flight_okay_place(ui, ACTION_JUMP);
    ui_box(ui, okay, 12, ACCENT);
    ui_text(ui, rect_middle_x(okay), y, (TextStyle){17, .align = ALIGN_CENTRE, .bold = true},
            ui->uses_touch        ? "Okay"
            : ui->input->uses_pad ? "Okay (A)"
                                  : "Okay (Enter)");
}

void flight_hud_draw(Ui *ui, const SandboxStage *stage, const Options *options) {
    const Insertion *insertion = &stage->sandbox->insertion;
    float middle = ui_either(ui, 39, 30), bar = 2 * middle * (1 - play_share(insertion, insertion->time_s)),
          y = ui->height - bar + middle;
    ui_box(ui, (Rect){-2, -2, ui->width + 4, bar}, 0, 0xff000000);
    ui_box(ui, (Rect){-2, ui->height - bar + 2, ui->width + 4, bar}, 0, 0xff000000);
    if (insertion->stage == INSERTION_HOLDING)
        draw_notice(ui, options);
    if (insertion->stage != INSERTION_FLYING)
        return;
    ui_text(ui, 40, bar - middle, (TextStyle){.size = 20, .bold = true}, "PORT MERIDIAN");
    ui_print(ui, 40, y, (TextStyle){.size = 20, .bold = true}, "RELEASE IN %.1f",
             max_float(INSERTION_S - insertion->time_s, 0));
    if (!insertion->wants_out && ui->uses_touch)
        return;
    if (!insertion->wants_out)
        ui_keycap(ui, ui->width - 230, y, action_label(options, ui->input, ACTION_JUMP));
    ui_text(ui, ui->width - 40, y, (TextStyle){.size = 16, .align = ALIGN_RIGHT},
            insertion->wants_out ? "Releasing over land" : "Release now");
}
