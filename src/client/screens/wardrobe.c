// Choosing a class and its colours (LOOK-3), with the mitten standing by as the balancer will dye it.
#include "client/screens/screens.h"

#include "base/pose.h"

#include <stdio.h>

#define TURN_RATE 0.45f
#define CHEER_S 1.2f

enum { SWATCHES = 24, COMPACT_GEAR_ROWS = 6 };

void wardrobe_choose_class(Client *client, ClassId class) {
    if ((int)class == client->options.loadout.class)
        return;
    client->options.loadout.class = (int)class;
    client->menus.wardrobe.puppet.is_loose = false;
    client->menus.wardrobe.cheer_s = CHEER_S;
    client->menus.wardrobe.time_s = 0;
}

void wardrobe_draw_mannequin(Client *client, float right_m, WeaponId weapon) {
    Wardrobe *wardrobe = &client->menus.wardrobe;
    ClassId class = (ClassId)client->options.loadout.class;
    const Body *body = &client->stage->arena->bodies->of[class];
    const FraySkeleton *skeleton = &body->doll->rig.skeleton;
    Frame *frame = &client->frame;
    float seconds = min_float(client->frame_s, 0.2f);
    FrayPosture posture, cheer;
    wardrobe->time_s += seconds;
    wardrobe->cheer_s = max_float(wardrobe->cheer_s - seconds, 0);
    fray_clip_sample(body->clips[CLIP_IDLE], wardrobe->time_s, &posture);
    fray_clip_sample(body->clips[CLIP_CHEER], wardrobe->time_s, &cheer);
    fray_posture_mix(&posture, &cheer, smoothstep(0, 0.3f, wardrobe->cheer_s), fray_skeleton_branch(skeleton, 0));
    // It lingers with its face this way, and with a weapon to show it only sways.
    float turn =
        weapon == WEAPON_COUNT ? wardrobe->time_s * TURN_RATE : -0.9f + 0.5f * sinf(wardrobe->time_s * TURN_RATE);
    fray_skeleton_matrices(skeleton, &posture,
                           (FrayPose){.rotation = quat_about(v3(0, PI - 0.6f + turn - 0.8f * sinf(turn), 0))},
                           wardrobe->puppet.bones);
    puppet_follow_through(&wardrobe->puppet, body->doll, (PuppetStep){seconds, .time_s = wardrobe->time_s});
    Dyes dyes = outfit_balance(&client->options.loadout.outfit, wardrobe->team);
    DollLook look = mitten_dress(&dyes, class, wardrobe->team);
    look.in_hands = true;
    FrayMatrix place = affine_mul(frame->eye, affine_facing(v3(right_m, -1.08f, -2.5f), 0, 0, 0));
    Kit chosen = client_kit(client), kit = dress_up(client->armoury, class, NULL, &chosen);
    if (weapon != WEAPON_COUNT)
        dress_arm(client->armoury, &kit, weapon);
    Worn worn = dress_worn(client->stage, class, wardrobe->puppet.bones, &client->wardrobe_wings);
    worn.common.place = place;
    fray_wings_advance(&worn.wings->state, wardrobe->cheer_s > 0, 0, seconds);
    dress_draw(client->stage, frame, &wardrobe->puppet, class, &kit, worn, look);
    frame_add_lamp(frame, affine_point(&place, v3(-1.5f, 2.6f, 2.4f)), 9, 0xfff0dc, 0.6f);
}

/// A slider whose track shows the yarn that each place on it gives.
static void draw_slider(Client *client, Rect rect, const char *label, Yarn *yarn, int *value, int low, int high) {
    Ui *ui = &client->ui;
    char shown[16];
    float range = (float)(high - low), share = (float)(*value - low) / range;
    snprintf(shown, sizeof shown, low < 0 ? "%+d°" : "%d%%", *value);
    if (ui_slider(ui, rect, label, shown, 4 / range, &share))
        *value = low + round_int(share * range);
    Rect track = ui_slider_track(rect);
    int kept = *value;
    for (int i = 0; i < SWATCHES; i++) {
        *value = low + (high - low) * i / (SWATCHES - 1);
        Rect swatch = rect_column((Rect){track.x, track.y - 4, track.width, 14}, i, SWATCHES, -1);
        ui_box(ui, swatch, 2, yarn_colour(*yarn, client->menus.wardrobe.team) | 0xff000000);
    }
    *value = kept;
    ui_disc(ui, track.x + track.width * share, rect_middle_y(rect), 12, PAPER);
    ui_disc(ui, track.x + track.width * share, rect_middle_y(rect), 9,
            yarn_colour(*yarn, client->menus.wardrobe.team) | 0xff000000);
}

static void draw_yarns(Client *client, Rect *area, const Dyes *dyes) {
    static const char *const titles[YARNS] = {"Body", "Limbs", "Trim", "Flair"};
    Ui *ui = &client->ui;
    Wardrobe *wardrobe = &client->menus.wardrobe;
    Rect row = rect_take(area, 44, 8);
    for (int i = 0; i < YARNS; i++) {
        Rect cell = rect_column(row, i, YARNS, 8);
        if (ui_button(ui, cell, titles[i], wardrobe->yarn == i ? EMPHASIS_CHOSEN : EMPHASIS_NONE))
            wardrobe->yarn = i;
        ui_box(ui, (Rect){cell.x + 16, cell.y + cell.height - 10, cell.width - 32, 6}, 3,
               (Colour)dyes->colours[i] | 0xff000000);
    }
    Yarn *yarn = &client->options.loadout.outfit.yarns[wardrobe->yarn];
    draw_slider(client, rect_take(area, 42, 6), "Hue", yarn, &yarn->hue_deg, -HUE_RANGE_DEG, HUE_RANGE_DEG);
    draw_slider(client, rect_take(area, 42, 6), "Strength", yarn, &yarn->saturation, 0, 100);
    draw_slider(client, rect_take(area, 42, 14), "Light", yarn, &yarn->brightness, 0, 100);
    ui_paragraph(ui, area->x, rect_take(area, 44, 8).y + 8,
                 (TextStyle){.size = 14, .colour = FAINT, .max_width = area->width},
                 "The other yarns make up for each change, so that from afar you are always your team's colour.", true);
}

static void draw_choices(Client *client, Rect *area) {
    static const char *const patterns[2][PATTERNS] = {{"Plain", "Stripes", "Dots", "Hearts"},
                                                      {"Daisies", "Tulips", "Asters", "Vines"}};
    Ui *ui = &client->ui;
    Wardrobe *wardrobe = &client->menus.wardrobe;
    Loadout *loadout = &client->options.loadout;
    int step = ui_stepper(ui, rect_take(area, 44, 6), "Class", class_defs[loadout->class].title);
    wardrobe_choose_class(client, (ClassId)((loadout->class + step + CLASS_COUNT) % CLASS_COUNT));
    const ClassDef *class = &class_defs[loadout->class];
    ui_print(ui, rect_middle_x(*area), rect_middle_y(rect_take(area, 22, 8)),
             (TextStyle){.size = 14, .colour = FAINT, .align = ALIGN_CENTRE},
             "%.0f health  ·  %d blocks  ·  jogs at %.0f%%, sprints at %.0f%%", class->max_hp, class->block_pool,
             100 * class->jog, 100 * class->sprint);
    step = ui_stepper(ui, rect_take(area, 44, 6), "Pattern",
                      patterns[loadout->class == CLASS_GARDENER][loadout->outfit.pattern]);
    loadout->outfit.pattern = (loadout->outfit.pattern + step + PATTERNS) % PATTERNS;
    wardrobe->team ^= ui_stepper(ui, rect_take(area, 44, 18), "Seen on", team_defs[wardrobe->team].title) != 0;
}

/// The next that suits a slot, either way round, with none between the last and the first.
static Gear *step_gear(const Armoury *armoury, const Gear *worn, FraySlot slot, int step) {
    int count = (int)armoury->gears.count, at = 0;
    while (at < count && armoury->gears.items[at] != worn)
        at++;
    do
        at = (at + step + count + 1) % (count + 1);
    while (at < count && (armoury->gears.items[at]->is_hidden || !gear_suits(armoury->gears.items[at], slot)));
    return at < count ? armoury->gears.items[at] : NULL;
}

/// Only the slots that there is something for.
static void draw_gear(Client *client, Rect area, Rect pager) {
    Ui *ui = &client->ui;
    Kit kit = client_kit(client);
    int rows = 0;
    for (FraySlot slot = 0; slot < FRAY_SLOTS; slot++)
        rows += step_gear(client->armoury, NULL, slot, 1) != NULL;
    int shown = max_int(ui->is_compact ? COMPACT_GEAR_ROWS : rows, 1), listed = 0;
    float height = min_float((area.height - ui_either(ui, 40, 30)) / (float)shown, 50);
    ui_pager(ui, pager, (rows + shown - 1) / shown);
    for (FraySlot slot = 0; slot < FRAY_SLOTS; slot++) {
        if (!step_gear(client->armoury, NULL, slot, 1) || listed++ / shown != ui->page)
            continue;
        int step = ui_stepper(ui, rect_take(&area, height * 0.88f, height * 0.12f), slot_titles[slot],
                              kit.worn[slot] ? kit.worn[slot]->item.name : "—");
        kit.worn[slot] = step ? step_gear(client->armoury, kit.worn[slot], slot, step) : kit.worn[slot];
        client->menus.wardrobe.cheer_s = step && slot == FRAY_SLOT_BACK ? CHEER_S : client->menus.wardrobe.cheer_s;
    }
    client_choose_kit(client, &kit);
    ui_text(ui, rect_middle_x(area), area.y + 14, (TextStyle){.size = 14, .colour = FAINT, .align = ALIGN_CENTRE},
            "Only you see your gear. Drop a glTF model here to add to it.");
}

void wardrobe_draw(Client *client) {
    Wardrobe *wardrobe = &client->menus.wardrobe;
    Ui *ui = &client->ui;
    Outfit *outfit = &client->options.loadout.outfit;
    float height = ui_either(ui, 596, COMPACT_CARD_HEIGHT);
    Rect card = {ui->width / 2 - ui_either(ui, 540, COMPACT_CARD_WIDTH / 2), (ui->height - height) / 2, 500, height},
         area = rect_inset(card, ui_either(ui, 26, 16));
    ui_panel(ui, card);
    Rect head = rect_take(&area, 40, 10), row = {area.x, area.y + area.height - 48, area.width, 48};
    ui_text(ui, area.x, rect_middle_y(head), (TextStyle){.size = 26, .bold = true}, "Wardrobe");
    for (int tab = 0; tab < 2; tab++)
        if (ui_button(ui, rect_column(head, 2 + tab, 5, 6), tab ? "Gear" : "Knit",
                      wardrobe->shows_gear == tab ? EMPHASIS_CHOSEN : EMPHASIS_NONE)) {
            wardrobe->shows_gear = tab;
            ui->page = 0;
        }
    if (ui_button(ui, rect_column(head, 4, 5, 6), "Arms", EMPHASIS_NONE))
        loadout_open(client);
    Dyes dyes = outfit_balance(outfit, wardrobe->team);
    if (wardrobe->shows_gear) {
        draw_gear(client, (Rect){area.x, area.y, area.width, area.height - row.height}, rect_column(row, 0, 3, 10));
    } else {
        ui_pager(ui, (Rect){row.x, row.y - 50, row.width, 42}, 1 + ui->is_compact);
        if (ui->page == 0)
            draw_choices(client, &area);
        if (ui->page == ui->is_compact)
            draw_yarns(client, &area, &dyes);
    }
    wardrobe_draw_mannequin(client, ui_either(ui, 0.8f, 1.7f), WEAPON_COUNT);
    if (!wardrobe->shows_gear && ui_button(ui, rect_column(row, 0, 3, 10), "Shuffle", EMPHASIS_NONE))
        *outfit = outfit_at_random(&client->view->particles.random);
    if (ui_button(ui, rect_column(row, 1, 3, 10), "Reset", EMPHASIS_NONE)) {
        if (wardrobe->shows_gear)
            client_choose_kit(client, &(Kit){0});
        else
            *outfit = plain_outfit;
    }
    if (ui_button(ui, rect_column(row, 2, 3, 10), "Done", EMPHASIS_MAIN) || ui->backed)
        screens_show(client, client->menus.behind);
}
