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

/// "FS-07A Vanguard" becomes "Vanguard".
static const char *without_number(const char *title) {
    const char *space = strchr(title, ' ');
    return space ? space + 1 : title;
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
    Rect card = {ui_either(ui, 40, 12), ui->height / 2 - 190, 440, 380}, area = rect_inset(card, 26);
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
    Rect card = ui->is_compact ? (Rect){12, (ui->height - COMPACT_CARD_HEIGHT) / 2, 440, COMPACT_CARD_HEIGHT}
                               : (Rect){40, ui->height / 2 - 250, 440, 554};
    Rect area = rect_inset(card, ui_either(ui, 26, 18));
    int *chosen = &client->options.build.frame;
    FormId *ride = &client->menus.ride;
    ui_panel(ui, card);
    heading(ui, &area, "Choose a frame, or a ride");
    Rect row = rect_take(&area, ui_either(ui, 0, 46), ui_either(ui, 0, 8));
    for (int frame = 0; frame < FRAME_KINDS; frame++)
        if (ui_button(ui, ui->is_compact ? rect_column(row, frame, FRAME_KINDS, 8) : rect_take(&area, 46, 8),
                      ui->is_compact ? without_number(frame_defs[frame].title) : frame_defs[frame].title,
                      frame == *chosen && !*ride ? EMPHASIS_CHOSEN : EMPHASIS_NONE)) {
            *chosen = frame;
            *ride = FORM_FRAME;
        }
    row = rect_take(&area, 46, 8);
    for (FormId form = FORM_KESTREL; form < FORM_CAR; form++)
        if (ui_button(ui, rect_column(row, (int)form - FORM_KESTREL, FORM_CAR - FORM_KESTREL, 8), form_defs[form].title,
                      form == *ride ? EMPHASIS_CHOSEN : EMPHASIS_NONE))
            *ride = form;
    draw_figures(ui, rect_take(&area, 164, ui_either(ui, 22, 28)), (FrameId)*chosen, *ride);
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
    Rect swatch = {row.x + row.width - row.height, row.y, row.height, row.height};
    row.width -= row.height + 6;
    int step = ui_stepper(ui, row, hardpoint_defs[hardpoint].title, without_number(arm_defs[*arm].title));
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
    int columns = COUNT_OF(buttons) + !ui->uses_touch; // Fingers have Debug for the last.
    Rect row = rect_take(&area, ui_either(ui, 40, 46), 8), keys = {ui->width - 270, ui->height / 2 - 285, 240, 570};
    for (int i = 0; i < COUNT_OF(buttons); i++)
        errand = ui_button(ui, rect_column(row, i, columns, 6), buttons[i].title, EMPHASIS_NONE) ? buttons[i].errand
                                                                                                 : errand;
    if (!ui->uses_touch && ui_button(ui, rect_column(row, columns - 1, columns, 6), "Summon", EMPHASIS_CHOSEN))
        screens_show(client, SCREEN_SUMMON);
    if (ui_is_tight(ui))
        return errand;
    ui_panel(ui, keys);
    sandbox_hud_controls(ui, client->sandbox_stage, &client->options, rect_inset(keys, 18), 26.5f);
    return errand;
}

static void draw_body(Ui *ui, Rect *area, Build *build) {
    float height = ui_either(ui, 38, 46);
    build->frame = stepped(
        build->frame, ui_stepper(ui, rect_take(area, height, 5), "Frame", frame_defs[build->frame].title), FRAME_KINDS);
    build->paint = stepped(build->paint,
                           ui_stepper(ui, rect_take(area, height, 12), "Paint",
                                      build->frame == FRAME_VANGUARD ? paints[build->paint].title : "Its own finish"),
                           PAINTS);
    draw_presets(ui, rect_take(area, ui_either(ui, 36, 46), 8), build);
}

static void draw_arms(Ui *ui, Rect *area, Build *build) {
    const ArmDef *shown = &arm_defs[build->arms[HAND_RIGHT]];
    char text[160];
    for (Hardpoint hardpoint = 0; hardpoint < HARDPOINTS; hardpoint++)
        if (draw_hardpoint(ui, rect_take(area, ui_either(ui, 38, 40), ui_either(ui, 5, 4)), build, hardpoint))
            shown = &arm_defs[build->arms[hardpoint]];
    snprintf(text, sizeof text, "%s: %s", shown->title, shown->blurb);
    note(ui, area, text, 54);
}

/// A compact card has the frame on one page, and its weapons on another.
static Errand draw_fittings(Client *client, Rect area, bool is_fighting) {
    static const char *const pages[] = {"General", "Weapons"};
    Ui *ui = &client->ui;
    Rect head = {area.x, area.y, area.width, 40};
    heading(ui, &area, "Hangar");
    for (int page = 0; ui->is_compact && page < COUNT_OF(pages); page++)
        if (ui_button(ui, rect_column(head, 1 + page, 3, 6), pages[page],
                      ui->page == page ? EMPHASIS_CHOSEN : EMPHASIS_NONE))
            ui->page = page;
    if (ui->page == 0)
        draw_body(ui, &area, &client->options.build);
    if (!ui->is_compact || ui->page == 1)
        draw_arms(ui, &area, &client->options.build);
    if (ui->is_compact && ui->page == 0) {
        rect_take(&area, 0, 4);
        note(ui, &area, frame_defs[client->options.build.frame].blurb, 78);
    }
    return is_fighting && ui->page == 0 ? draw_fight_buttons(client, area) : ERRAND_NONE;
}

/// SUM-4.
static void open_summons(Client *client, bool is_fighting) {
    if (is_fighting)
        screens_show(client, SCREEN_SUMMON);
    client->touch.shows_queue = !is_fighting;
    ui_reset_focus(&client->ui);
}

static Errand draw_loadout(Client *client) {
    Ui *ui = &client->ui;
    bool is_fighting = client->menus.hangar == HANGAR_FIGHT, has_exit = !is_fighting || !window_is_browser();
    float height = ui_either(ui, is_fighting ? 650 : 602, COMPACT_CARD_HEIGHT);
    Rect card = {ui_either(ui, 30, 8), (ui->height - height) / 2, ui_either(ui, 560, 480), height},
         area = rect_inset(card, ui_either(ui, 22, 14));
    int columns = 2 + has_exit + ui->uses_touch;
    ui_panel(ui, card);
    Rect row = {area.x, area.y + area.height - 52, area.width, 52};
    if (ui_button(ui, rect_column(row, columns - 1, columns, 8), is_fighting ? "Resume" : "Deploy", EMPHASIS_MAIN) ||
        (is_fighting && (ui->backed || ui->input->pressed[KEY_PAD_START] ||
                         action_was_pressed(&client->options, ui->input, ACTION_HANGAR))))
        deploy(client);
    Errand errand = draw_fittings(client, area, is_fighting);
    if (!is_fighting && (ui_button(ui, rect_column(row, 0, columns, 8), "Back", EMPHASIS_NONE) || ui->backed))
        turn_to(client, HANGAR_FRAMES);
    client->host->console.quit |=
        is_fighting && has_exit && ui_button(ui, rect_column(row, 0, columns, 8), "Quit", EMPHASIS_NONE);
    if (ui->uses_touch && ui_button(ui, rect_column(row, has_exit, columns, 8), "Debug", EMPHASIS_NONE))
        open_summons(client, is_fighting);
    if (ui_button(ui, rect_column(row, columns - 2, columns, 8), "Settings", EMPHASIS_NONE))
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

static void draw_queue(Client *client) {
    client->touch.shows_queue = !summon_queue_draw(client);
    if (!client->touch.shows_queue)
        ui_reset_focus(&client->ui);
}

Errand hangar_draw(Client *client) {
    HangarPage page = client->menus.hangar;
    Errand errand = ERRAND_NONE;
    if (client->touch.shows_queue)
        draw_queue(client);
    else if (page == HANGAR_FRAMES)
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
