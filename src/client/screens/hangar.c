// From the city's intro card, through the frames and the loadout, to the fight and back (MECH-17 to 20).
#include "client/screens/screens.h"

#include "client/sandbox/tools.h"
#include "sandbox/craft/craft.h"

#include <stdio.h>
#include <string.h>

#define ICE 0xff9ce8ffu

static void heading(Ui *ui, Rect *area, const char *title) {
    ui_text(ui, area->x, rect_middle_y(rect_take(area, 38, 8)), (TextStyle){.size = 26, .bold = true}, title);
}

static void note(Ui *ui, Rect *area, const char *text, float height) {
    ui_paragraph(ui, area->x, rect_take(area, height, 0).y + 10,
                 (TextStyle){.size = 15, .colour = FAINT, .max_width = area->width}, text, true);
}

static void turn_to(Client *client, HangarPage page) {
    client->menus.hangar = page;
    ui_reset_focus(&client->ui);
}

static void deploy(Client *client) {
    if (client->menus.hangar != HANGAR_FIGHT)
        sandbox_deploy(client->host->sandbox, client->menus.ride);
    screens_show(client, SCREEN_PLAY);
    client->menus.hangar = HANGAR_FIGHT;
    audio_play(client->audio, (Cue){.sound = SOUND_BOOST, .pitch = 0.6f});
}

static Errand draw_intro(Client *client) {
    Ui *ui = &client->ui;
    Rect card = {40, ui->height / 2 - 190, 440, 380}, area = rect_inset(card, 26);
    ui_panel(ui, card);
    heading(ui, &area, "Port Meridian");
    note(ui, &area,
         "Every tower here carries its own weight. Cut into one until it groans, and it falls towards the cut. Take "
         "out a whole floor, and it comes straight down.",
         100);
    if (ui_button(ui, rect_take(&area, 60, 10), "Launch", EMPHASIS_MAIN))
        turn_to(client, HANGAR_FRAMES);
    if (ui_button(ui, rect_take(&area, 46, 8), "Quick deploy", EMPHASIS_NONE))
        deploy(client);
    return ui_button(ui, rect_take(&area, 46, 0), "Back", EMPHASIS_NONE) || ui->backed ? ERRAND_TITLE : ERRAND_NONE;
}

static void draw_figure(Ui *ui, Rect row, const char *title, float value, float most, const char *unit) {
    Rect bar = {row.x + 70, rect_middle_y(row) - 3, row.width - 170, 6};
    ui_text(ui, row.x, rect_middle_y(row), (TextStyle){.size = 15, .colour = FAINT}, title);
    ui_print(ui, row.x + row.width, rect_middle_y(row), (TextStyle){.size = 15, .align = ALIGN_RIGHT, .bold = true},
             "%g%s", value, unit);
    ui_box(ui, bar, 3, WELL);
    bar.width *= value / most;
    ui_box(ui, bar, 3, ICE);
}

static void draw_figures(Ui *ui, Rect area, FrameId frame, FormId ride) {
    const FrameDef *def = &frame_defs[frame];
    note(ui, &area, ride ? form_defs[ride].blurb : def->blurb, 36);
    draw_figure(ui, rect_take(&area, 32, 0), "AP", ride ? form_defs[ride].ap : def->ap, 1500, "");
    if (ride) {
        draw_figure(ui, rect_take(&area, 32, 0), "Speed", roundf(3.6f * form_defs[ride].speed_mps), 250, " km/h");
        return;
    }
    draw_figure(ui, rect_take(&area, 32, 0), "Walk", def->walk_kmh, 55, " km/h");
    draw_figure(ui, rect_take(&area, 32, 0), "Dash", def->dash_kmh, 250, " km/h");
    draw_figure(ui, rect_take(&area, 32, 0), "Boost", def->boost_s, 11, " s");
}

static void draw_frames(Client *client) {
    Ui *ui = &client->ui;
    Rect card = {40, ui->height / 2 - 250, 440, 554}, area = rect_inset(card, 26);
    int *chosen = &client->options.build.frame;
    FormId *ride = &client->menus.ride;
    ui_panel(ui, card);
    heading(ui, &area, "Choose a frame, or a ride");
    for (int frame = 0; frame < FRAME_KINDS; frame++)
        if (ui_button(ui, rect_take(&area, 46, 8), frame_defs[frame].title,
                      frame == *chosen && !*ride ? EMPHASIS_CHOSEN : EMPHASIS_NONE)) {
            *chosen = frame;
            *ride = FORM_FRAME;
        }
    Rect row = rect_take(&area, 46, 8);
    for (FormId form = FORM_KESTREL; form < FORM_CAR; form++)
        if (ui_button(ui, rect_column(row, (int)form - FORM_KESTREL, FORM_CAR - FORM_KESTREL, 8), form_defs[form].title,
                      form == *ride ? EMPHASIS_CHOSEN : EMPHASIS_NONE))
            *ride = form;
    draw_figures(ui, rect_take(&area, 164, 22), (FrameId)*chosen, *ride);
    row = rect_take(&area, 52, 0);
    if (ui_button(ui, rect_column(row, 0, 2, 10), "Back", EMPHASIS_NONE) || ui->backed)
        turn_to(client, HANGAR_INTRO);
    else if (!ui_button(ui, rect_column(row, 1, 2, 10), *ride ? "Deploy" : "Loadout", EMPHASIS_MAIN))
        return;
    else if (*ride)
        deploy(client);
    else
        turn_to(client, HANGAR_LOADOUT);
}

static int stepped(int value, int step, int count) {
    return (value + step + count) % count;
}

static void draw_presets(Ui *ui, Rect row, Build *build) {
    for (int preset = 0; preset < PRESETS; preset++) {
        bool is_chosen = true;
        for (Hardpoint hardpoint = 0; hardpoint < HARDPOINTS; hardpoint++)
            is_chosen &= build->arms[hardpoint] == (int)presets[preset].arms[hardpoint];
        bool is_pressed = ui_button(ui, rect_column(row, preset, PRESETS, 6), presets[preset].title,
                                    is_chosen ? EMPHASIS_CHOSEN : EMPHASIS_NONE);
        for (Hardpoint hardpoint = 0; is_pressed && hardpoint < HARDPOINTS; hardpoint++)
            build->arms[hardpoint] = (int)presets[preset].arms[hardpoint];
    }
}

/// Returns whether it has the focus.
static bool draw_hardpoint(Ui *ui, Rect row, Build *build, Hardpoint hardpoint) {
    int *arm = &build->arms[hardpoint], *colourway = &build->colourways[hardpoint];
    bool has_focus = ui->focus == ui->widget_count || ui->focus == ui->widget_count + 1;
    const char *name = strchr(arm_defs[*arm].title, ' ');
    Rect swatch = {row.x + row.width - row.height, row.y, row.height, row.height};
    row.width -= row.height + 6;
    int step = ui_stepper(ui, row, hardpoint_defs[hardpoint].title, name ? name + 1 : arm_defs[*arm].title);
    do
        *arm = stepped(*arm, step, ARMS);
    while (step && !(arm_defs[*arm].hardpoints >> hardpoint & 1));
    *colourway = stepped(*colourway, ui_button(ui, swatch, "", EMPHASIS_NONE), COLOURWAYS);
    ui_box(ui, rect_inset(swatch, 9), 6, 0xff000000 | colourways[*colourway].colour);
    return has_focus;
}

static Errand draw_fight_buttons(Client *client, Rect area) {
    static const struct {
        const char *title;
        Errand errand;
    } buttons[] = {{"Quicksave", ERRAND_QUICKSAVE},
                   {"Quickload", ERRAND_QUICKLOAD},
                   {"Rebuild", ERRAND_REDEPLOY},
                   {"Leave", ERRAND_TITLE}};
    Ui *ui = &client->ui;
    Errand errand = ERRAND_NONE;
    Rect row = rect_take(&area, 40, 8), keys = {ui->width - 270, ui->height / 2 - 285, 240, 570};
    for (int i = 0; i < COUNT_OF(buttons); i++)
        errand = ui_button(ui, rect_column(row, i, COUNT_OF(buttons) + 1, 6), buttons[i].title, EMPHASIS_NONE)
                     ? buttons[i].errand
                     : errand;
    if (ui_button(ui, rect_column(row, COUNT_OF(buttons), COUNT_OF(buttons) + 1, 6), "Summon", EMPHASIS_CHOSEN))
        screens_show(client, SCREEN_SUMMON);
    ui_panel(ui, keys);
    sandbox_hud_controls(ui, client->sandbox_stage, &client->options, rect_inset(keys, 18), 26.5f);
    return errand;
}

static Errand draw_loadout(Client *client) {
    Ui *ui = &client->ui;
    Build *build = &client->options.build;
    bool is_fighting = client->menus.hangar == HANGAR_FIGHT;
    Rect card = {30, ui->height / 2 - (is_fighting ? 325 : 301), 560, is_fighting ? 650 : 602},
         area = rect_inset(card, 22);
    const ArmDef *shown = &arm_defs[build->arms[HAND_RIGHT]];
    char text[160];
    ui_panel(ui, card);
    Rect row = {area.x, area.y + area.height - 52, area.width, 52};
    if (ui_button(ui, rect_column(row, 2, 3, 8), is_fighting ? "Resume" : "Deploy", EMPHASIS_MAIN) ||
        (is_fighting && (ui->backed || ui->input->pressed[KEY_PAD_START] ||
                         action_was_pressed(&client->options, ui->input, ACTION_HANGAR))))
        deploy(client);
    heading(ui, &area, "Hangar");
    build->frame = stepped(
        build->frame, ui_stepper(ui, rect_take(&area, 38, 5), "Frame", frame_defs[build->frame].title), FRAME_KINDS);
    build->paint = stepped(build->paint,
                           ui_stepper(ui, rect_take(&area, 38, 12), "Paint",
                                      build->frame == FRAME_VANGUARD ? paints[build->paint].title : "Its own finish"),
                           PAINTS);
    draw_presets(ui, rect_take(&area, 36, 8), build);
    for (Hardpoint hardpoint = 0; hardpoint < HARDPOINTS; hardpoint++)
        shown =
            draw_hardpoint(ui, rect_take(&area, 38, 5), build, hardpoint) ? &arm_defs[build->arms[hardpoint]] : shown;
    snprintf(text, sizeof text, "%s: %s", shown->title, shown->blurb);
    note(ui, &area, text, 54);
    Errand errand = is_fighting ? draw_fight_buttons(client, area) : ERRAND_NONE;
    if (!is_fighting && (ui_button(ui, rect_column(row, 0, 3, 8), "Back", EMPHASIS_NONE) || ui->backed))
        turn_to(client, HANGAR_FRAMES);
    client->host->console.quit |= is_fighting && ui_button(ui, rect_column(row, 0, 3, 8), "Quit", EMPHASIS_NONE);
    if (ui_button(ui, rect_column(row, 1, 3, 8), "Settings", EMPHASIS_NONE))
        screens_show(client, SCREEN_SETTINGS);
    return errand;
}

static Errand draw_loss(Client *client) {
    Ui *ui = &client->ui;
    Rect card = ui_centred(ui, 440, 210), area = rect_inset(card, 26);
    ui_panel(ui, card);
    heading(ui, &area,
            sandbox_player(client->host->sandbox)->form == FORM_FRAME   ? "Frame lost"
            : sandbox_player(client->host->sandbox)->form == FORM_PILOT ? "Pilot down"
                                                                        : "Ride lost");
    note(ui, &area, "The city stays as you left it.", 50);
    Rect row = rect_take(&area, 56, 0);
    bool redeploys = ui_button(ui, rect_column(row, 0, 2, 10), "Redeploy", EMPHASIS_MAIN),
         refits = ui_button(ui, rect_column(row, 1, 2, 10), "Hangar", EMPHASIS_NONE);
    if (redeploys || refits)
        sandbox_redeploy(client->host->sandbox);
    if (redeploys)
        deploy(client);
    else if (refits)
        turn_to(client, HANGAR_FRAMES);
    return ERRAND_NONE;
}

Errand hangar_draw(Client *client) {
    HangarPage page = client->menus.hangar;
    Errand errand = ERRAND_NONE;
    if (page == HANGAR_FRAMES)
        draw_frames(client);
    else
        errand = page == HANGAR_INTRO  ? draw_intro(client)
                 : page == HANGAR_LOSS ? draw_loss(client)
                                       : draw_loadout(client);
    Sandbox *sandbox = client->host->sandbox;
    const Mech *pick = client->menus.hangar == HANGAR_FRAMES ? craft_of(sandbox, client->menus.ride) : NULL;
    client->sandbox_stage->followed_mech = pick ? (int)(pick - sandbox->fight.mechs) : sandbox->fight.player;
    mech_rebuild(sandbox_mech(sandbox), tools_build(&client->options));
    return errand;
}

void hangar_open(Client *client, HangarPage page) {
    client->options.build = sandbox_mech(client->host->sandbox)->build;
    screens_show(client, SCREEN_HANGAR);
    client->menus.hangar = page;
}
