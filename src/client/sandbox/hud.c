// What is drawn over the pilot's view.
#include "client/sandbox/stage.h"

#include "sandbox/craft/craft.h"

#define CARD 0xa0161a20u
#define AMBER 0xffffb238u
#define HINTS_S 14.0f

enum { MARGIN = 20 };

static void draw_sight(Ui *ui, const Pilot *pilot) {
    const GunDef *gun = &gun_defs[pilot->gun];
    float x = ui->width / 2, y = ui->height / 2, gap = 5 + 7 * pilot->heat;
    ui_disc(ui, x, y, 3, 0x70000000);
    ui_disc(ui, x, y, 1.8f, PAPER);
    if (gun->speed_mps > 0) {
        float ready = saturate(1 - (float)pilot->busy_ticks * TICK_S / gun->cooldown_s);
        ui_arc(ui, x, y, 16, 4, 0, TAU, 0x38000000);
        ui_arc(ui, x, y, 15.2f, 2.2f, 0, TAU * ready, ready < 1 ? AMBER : PAPER);
        return;
    }
    for (int i = 0; i < 8; i++) { // Shadows first.
        Vec3 out = v3_from_angles(PI / 2 * (float)i, 0);
        ui_line(ui, x + out.x * gap, y + out.z * gap, x + out.x * (gap + 7), y + out.z * (gap + 7), i < 4 ? 4 : 2,
                i < 4 ? 0x50000000 : PAPER);
    }
}

/// Its outline from the side, drawn from its model's own parts.
static void draw_icon(Ui *ui, const GunLook *look, float x, float y, float scale, Colour colour) {
    for (const Part *part = look->parts; part < look->parts + look->gun_part_count; part++) {
        Vec3 middle = v3_lerp(part->from, part->to, 0.5f), line = v3_sub(part->to, part->from);
        ui_quad(ui, (Quad){x - (middle.z + 0.1f) * scale, y - (middle.y - 0.06f) * scale,
                           v3_length(line) / 2 * scale + 0.4f, part->end_radius * scale,
                           .turn = atan2f(-line.y, -line.z), .top = colour});
    }
}

static void draw_guns(Ui *ui, const Pilot *pilot, const Options *options) {
    const float width = 146, height = 74;
    for (int gun = 0; gun < GUNS; gun++) {
        bool is_held = gun == (int)pilot->gun;
        Rect card = {ui->uses_touch ? ui->width / 2 - width - 4 + (float)gun * (width + 8)
                                    : MARGIN + (float)gun * (width + 48),
                     ui->height - MARGIN - height, width, height};
        ui_box(ui, card, 12, is_held ? CARD : with_alpha(CARD, 0.35f));
        if (is_held)
            ui_outline(ui, card, 12, 2, AMBER);
        draw_icon(ui, &gun_looks[gun], rect_middle_x(card), card.y + 27, 104, is_held ? PAPER : 0xffb4b4b0);
        ui_text(ui, rect_middle_x(card), card.y + height - 14,
                (TextStyle){.size = 13, .colour = is_held ? PAPER : FAINT, .align = ALIGN_CENTRE, .bold = is_held},
                gun_defs[gun].title);
    }
    if (ui->uses_touch)
        return;
    const char *key = action_label(options, ui->input, ui->input->uses_pad ? ACTION_NEXT_SLOT : ACTION_SWAP);
    ui_keycap(ui, MARGIN + width + 12, ui->height - MARGIN - height / 2, key);
}

static void draw_progress(Ui *ui, const SandboxStage *stage) {
    Rect card = {ui->width / 2 - 110, MARGIN, 220, 44}, bar = {card.x + 16, card.y + 31, card.width - 32, 4};
    ui_box(ui, card, 12, CARD);
    ui_text(ui, bar.x, card.y + 16, (TextStyle){.size = 14, .colour = FAINT}, "Demolished");
    ui_print(ui, bar.x + bar.width, card.y + 16, (TextStyle){.size = 16, .align = ALIGN_RIGHT, .bold = true}, "%.1f%%",
             100 * stage->demolished);
    ui_box(ui, bar, 2, WELL);
    bar.width = max_float(bar.width * stage->demolished, 4);
    ui_box(ui, bar, 2, AMBER);
}

/// A gamepad has no button to spare, and gets there through the hangar.
static void draw_summon_button(Ui *ui, const Options *options) {
    Rect card = {ui->width - MARGIN - 250, ui_either(ui, MARGIN + 60, 10), 250, 34};
    ui_box(ui, card, 10, CARD);
    float cap = ui_keycap(ui, card.x + 8, rect_middle_y(card),
                          action_label(options, ui->input, ui->input->uses_pad ? ACTION_HANGAR : ACTION_SUMMON));
    ui_text(ui, card.x + cap + 16, rect_middle_y(card), (TextStyle){.size = 14, .bold = true}, "Summon monsters");
}

typedef struct Hint {
    const char *key; ///< NULL for the action's own.
    Action action;
    const char *text;
} Hint;

enum { MOST_HINTS = 20, FIRST_HINTS = 9 };

static int list_hints(const SandboxStage *stage, bool uses_pad, Hint *hints) {
    static const Hint in_mech[MOST_HINTS] = {{NULL, ACTION_FIRE, "Right hand"},
                                             {NULL, ACTION_ALT, "Left hand"},
                                             {NULL, ACTION_CANNON, "Shoulder guns"},
                                             {NULL, ACTION_SALVO, "All missiles"},
                                             {NULL, ACTION_JUMP, "Jump; hold to fly"},
                                             {NULL, ACTION_SPRINT, "Dash"},
                                             {NULL, ACTION_STICK_CHARGE, "Stick a charge"},
                                             {NULL, ACTION_DETONATE, "Detonate"},
                                             {NULL, ACTION_HANGAR, "Hangar, and keys"},
                                             {NULL, ACTION_SUMMON, "Summon monsters"},
                                             {NULL, ACTION_BOARD, "Hold to climb out"},
                                             {NULL, ACTION_DETONATE_IN_ORDER, "Detonate one by one"},
                                             {NULL, ACTION_MISSILE, "One missile"},
                                             {NULL, ACTION_RELOAD, "Reload"},
                                             {NULL, ACTION_LOCK, "Lock on"},
                                             {NULL, ACTION_PRACTICE, "Practice targets"},
                                             {NULL, ACTION_STRESS, "Stress view"},
                                             {NULL, ACTION_SLOW_MOTION, "Slow motion"},
                                             {NULL, ACTION_FREEZE, "Stop time"},
                                             {NULL, ACTION_FREE_CAMERA, "Free camera"}};
    const Hint on_foot[] = {{NULL, ACTION_FIRE, "Fire"},
                            {NULL, uses_pad ? ACTION_NEXT_SLOT : ACTION_SWAP, "Swap guns"},
                            {NULL, ACTION_JUMP, "Jump"},
                            {NULL, ACTION_SPRINT, "Sprint"},
                            {NULL, ACTION_STICK_CHARGE, "Stick a charge"},
                            {NULL, ACTION_DETONATE, "Detonate"},
                            {NULL, ACTION_SLOW_MOTION, "Slow motion"},
                            {NULL, ACTION_FREE_CAMERA, "Free camera"},
                            {NULL, ACTION_HANGAR, "Build"}};
    const Hint orbiting[] = {{uses_pad ? NULL : "Click", ACTION_FIRE, "Hit"},
                             {uses_pad ? "Sticks" : "Drag", .text = "Look round"},
                             {uses_pad ? "LB RB" : "Wheel", .text = "Zoom"},
                             {NULL, ACTION_SLOT_1, "More rats"},
                             {NULL, uses_pad ? ACTION_SLOT_1 + SLOT_BLOCKS : ACTION_SLOT_1 + 1, "A plant monster"},
                             {"Drop", .text = "Your own .vox"}};
    static const Hint in_craft[FORMS][FIRST_HINTS] = {
        [FORM_PILOT] = {{NULL, ACTION_FIRE, "Carbine"},
                        {NULL, ACTION_ALT, "Grapple"},
                        {NULL, ACTION_JUMP, "Jump; again to jet"},
                        {NULL, ACTION_SPRINT, "Dash"},
                        {NULL, ACTION_SALVO, "Sticky grenade"},
                        {"Wheel", .text = "Shoulder view"},
                        {NULL, ACTION_BOARD, "Hold to get in"}},
        [FORM_KESTREL] = {{NULL, ACTION_FIRE, "Plasma"},
                          {NULL, ACTION_ALT, "Rockets"},
                          {NULL, ACTION_SALVO, "All missiles"},
                          {NULL, ACTION_JUMP, "Up"},
                          {NULL, ACTION_CROUCH, "Down"},
                          {NULL, ACTION_SPRINT, "Boost"},
                          {NULL, ACTION_BOARD, "Hold to get out"}},
        [FORM_HORNET] = {{NULL, ACTION_FIRE, "Vulcans"},
                         {NULL, ACTION_ALT, "Heavy vulcan"},
                         {NULL, ACTION_SALVO, "All pods"},
                         {"1-4", .text = "Change a pod"},
                         {NULL, ACTION_JUMP, "Up"},
                         {NULL, ACTION_CROUCH, "Down"},
                         {NULL, ACTION_SPRINT, "Boost"},
                         {NULL, ACTION_BOARD, "Hold to get out"}},
        [FORM_BASTION] = {{NULL, ACTION_FIRE, "Heavy vulcans"}, {NULL, ACTION_BOARD, "Hold to get out"}},
        [FORM_CAR] = {{NULL, ACTION_SPRINT, "Faster"}, {NULL, ACTION_BOARD, "Hold to get out"}}};
    FormId form = stage->is_orbiting || stage->followed_mech == NOBODY
                      ? FORM_FRAME
                      : stage->sandbox->fight.mechs[stage->followed_mech].form;
    int own = 0;
    for (; own < FIRST_HINTS && in_craft[form][own].text; own++)
        hints[own] = in_craft[form][own];
    if (own > 0)
        return own;
    int count = stage->is_orbiting               ? COUNT_OF(orbiting)
                : stage->followed_mech != NOBODY ? COUNT_OF(in_mech)
                                                 : COUNT_OF(on_foot) - !sandbox_is_for_building(stage->sandbox);
    for (int i = 0; i < count; i++)
        hints[i] = (stage->is_orbiting ? orbiting : stage->followed_mech != NOBODY ? in_mech : on_foot)[i];
    return count;
}

void sandbox_hud_controls(Ui *ui, const SandboxStage *stage, const Options *options, Rect area, float row_height) {
    Hint hints[MOST_HINTS];
    for (int i = 0, count = list_hints(stage, ui->input->uses_pad, hints); i < count && area.height > row_height / 2;
         i++) {
        float y = rect_middle_y(rect_take(&area, row_height, 0));
        float cap =
            ui_keycap(ui, area.x, y, hints[i].key ? hints[i].key : action_label(options, ui->input, hints[i].action));
        ui_text(ui, area.x + cap + 7, y, (TextStyle){.size = 14}, hints[i].text);
    }
}

/// A pilot is told what can be boarded. The ring fills as the key is held.
static void draw_berth(Ui *ui, const SandboxStage *stage, const Options *options) {
    const Fight *fight = &stage->sandbox->fight;
    Berth berth = boarding_berth((Sandbox *)stage->sandbox);
    float x = ui->width / 2, y = ui->height / 2 + ui_either(ui, 150, 84);
    if (!berth.is_open || (!berth.car && !berth.craft && fight->boarding_s <= 0))
        return;
    ui_box(ui, (Rect){x - 120, y - 20, 240, 40}, 12, CARD);
    float cap = ui->uses_touch ? 0 : ui_keycap(ui, x - 110, y, action_label(options, ui->input, ACTION_BOARD));
    ui_print(ui, x - 102 + cap, y, (TextStyle){.size = 15, .bold = true}, "%s%s",
             berth.car     ? "Steal the car"
             : berth.craft ? "Board: "
                           : "Get out",
             !berth.craft                      ? ""
             : berth.craft->form == FORM_FRAME ? "your frame"
                                               : mech_form(berth.craft)->title);
    ui_arc(ui, x + 98, y, 12, 4, 0, TAU, WELL);
    if (fight->boarding_s > 0)
        ui_arc(ui, x + 98, y, 12, 4, 0, TAU * fight->boarding_s / BOARDING_S, AMBER);
}

void sandbox_hud_draw(Ui *ui, const SandboxStage *stage, const Options *options) {
    if (stage->sandbox->insertion.stage != INSERTION_NONE)
        flight_hud_draw(ui, stage, options);
    if (insertion_holds_frame(&stage->sandbox->insertion))
        return;
    if (stage->speed < 1)
        ui_text(ui, ui->width / 2, ui->uses_touch ? ui->height - 124 : 110,
                (TextStyle){.size = 18, .align = ALIGN_CENTRE, .bold = true, .shadow = true},
                stage->speed > 0 ? "Slow motion" : "Time is stopped");
    if (!stage->is_orbiting && stage->followed_mech != NOBODY) {
        mech_hud_draw(ui, stage, &stage->sandbox->fight.mechs[stage->followed_mech]);
        if (sandbox_mech(stage->sandbox)) {
            if (!ui->uses_touch)
                draw_summon_button(ui, options);
            draw_berth(ui, stage, options);
        }
    } else if (!stage->is_orbiting) {
        draw_sight(ui, &stage->sandbox->pilot);
        draw_guns(ui, &stage->sandbox->pilot, options);
    } else if (ui->input->uses_pad) {
        ui_arc(ui, ui->width / 2, ui->height / 2, 9, 2.5f, 0, TAU, PAPER);
    }
    if (stage->demolished >= 0.0005f && !stage->is_orbiting && stage->followed_mech == NOBODY)
        draw_progress(ui, stage);
    if (options->hints && ui->uses_touch && stage->is_orbiting && stage->age_s < HINTS_S)
        ui_text(ui, ui->width / 2, ui->height - 26,
                (TextStyle){16, .align = ALIGN_CENTRE, .bold = true, .shadow = true},
                "Tap to hit  ·  drag to look round  ·  pinch to zoom");
    if (!options->hints || ui->uses_touch || (ui->is_compact && stage->followed_mech != NOBODY) ||
        (stage->age_s - stage->hinted_s > HINTS_S && !stage->is_orbiting))
        return;
    Hint hints[MOST_HINTS];
    Rect card = {MARGIN, MARGIN, stage->followed_mech == NOBODY ? 180 : 215,
                 20 + 28 * (float)min_int(list_hints(stage, false, hints), FIRST_HINTS)};
    ui_box(ui, card, 12, CARD);
    sandbox_hud_controls(ui, stage, options, rect_inset(card, 10), 28);
}
