// What is drawn over a frame's view (MECH-16).
#include "client/sandbox/stage.h"

#include "sandbox/craft/craft.h"

#include <string.h>

#define CARD 0xb0101820u
#define ICE 0xff9ce8ffu
#define AMBER 0xffffb238u
#define RED 0xffff4838u
#define SHADE 0x58000000u

enum { MARGIN = 20, DASHES = 24 };

static void draw_stroke(Ui *ui, float x, float y, float angle, float from, float to, float thickness, Colour colour) {
    float across = sinf(angle), down = -cosf(angle);
    ui_line(ui, x + across * from, y + down * from, x + across * to, y + down * to, thickness + 2.5f,
            with_alpha(SHADE, 0.7f * (float)(colour >> 24) / 255));
    ui_line(ui, x + across * from, y + down * from, x + across * to, y + down * to, thickness, colour);
}

static void draw_sight(Ui *ui, const Troupe *troupe, const Mech *mech) {
    float x = ui->width / 2, y = ui->height / 2,
          circle = ui->height / 2 * tanf(MISSILE_CIRCLE) / tanf(ui->frame->camera.fov / 2);
    ui_disc(ui, x, y, 3, SHADE);
    ui_disc(ui, x, y, 1.8f, PAPER);
    for (int i = 0; i < 4; i++) {
        draw_stroke(ui, x, y, PI / 2 * (float)i, 8, 15, 2, PAPER);
        if (troupe->hit_mark + troupe->kill_mark > 0)
            draw_stroke(ui, x, y, PI / 2 * ((float)i + 0.5f), 12, 22 + 10 * troupe->kill_mark, 3,
                        troupe->kill_mark > 0 ? with_alpha(RED, troupe->kill_mark)
                                              : with_alpha(PAPER, troupe->hit_mark));
    }
    for (int i = 0; (mech->form == FORM_FRAME || mech_form(mech)->flies) && i < DASHES; i++) {
        ui_arc(ui, x, y, circle + 1, 4, TAU * (float)i / DASHES, TAU / DASHES / 2, SHADE);
        ui_arc(ui, x, y, circle, 2, TAU * (float)i / DASHES, TAU / DASHES / 2, mech->missile_lock_count ? AMBER : ICE);
    }
    if (mech->form <= FORM_PILOT)
        ui_arc(ui, x, y, circle + 16, 7, 1.36f * PI, 0.28f * PI, SHADE);
    if (mech->boost > 0 && mech->form <= FORM_PILOT)
        ui_arc(ui, x, y, circle + 15, 5, 1.36f * PI, 0.28f * PI * mech->boost / FULL_BOOST,
               mech->is_overheated ? RED : with_alpha(ICE, mech->boost < FULL_BOOST ? 1 : 0.5f));
    if (mech->is_overheated)
        ui_text(ui, x - circle - 28, y, (TextStyle){14, RED, ALIGN_RIGHT, true, .shadow = true}, "OVERHEAT");
    for (const Alarm *alarm = troupe->alarms; alarm < troupe->alarms + MAX_HARMS; alarm++)
        if (alarm->left > 0)
            ui_arc(ui, x, y, circle + 42, 8, wrap_angle(mech->command.yaw - v3_yaw(alarm->direction)) - 0.25f + TAU,
                   0.5f, with_alpha(alarm->was_stopped ? ICE : RED, alarm->left));
}

static void draw_bar(Ui *ui, Rect bar, float share, Colour colour) {
    ui_box(ui, bar, 2, WELL);
    bar.width *= saturate(share);
    if (bar.width > 0.5f)
        ui_box(ui, bar, 2, colour);
}

/// The millipede; or else the locked target; or else the worst hurt of the other bosses.
static int boss_of(const Fight *fight, const Mech *mech) {
    const Hostile *hostiles = fight->swarm.hostiles;
    int best = mech->lock;
    float least = INFINITY;
    if (hostiles[HEAD_SLOT].state > IS_SUMMONED && hostiles[HEAD_SLOT].hp > 0)
        return FIRST_HOSTILE + HEAD_SLOT;
    for (int slot = 0; mech->lock == NOBODY && slot < FIRST_RIFTLING; slot++)
        if (hostile_is_here(&hostiles[slot]) && hostile_has(&hostiles[slot], TRAIT_BOSS) && hostiles[slot].hp < least) {
            least = hostiles[slot].hp;
            best = FIRST_HOSTILE + slot;
        }
    return best;
}

/// The millipede's is a pip for each core, and then its head's HP.
static void draw_boss_bar(Ui *ui, const Fight *fight, int id) {
    const Hostile *hostile = id >= FIRST_HOSTILE ? &fight->swarm.hostiles[id - FIRST_HOSTILE] : NULL;
    bool has_cores = id == FIRST_HOSTILE + HEAD_SLOT && fight->swarm.millipede.phase == RAMPAGE_CRAWLING;
    float width = ui_either(ui, 380, 300);
    Rect card = {(ui->width - width) / 2, ui_either(ui, MARGIN, 10), width, 42},
         bar = {card.x + 12, card.y + 26, card.width - 24, 8};
    Target target = {0};
    if (!target_get(fight, id, &target) && !has_cores)
        return;
    ui_box(ui, card, 10, CARD);
    ui_text(ui, rect_middle_x(card), card.y + 14, (TextStyle){13, .align = ALIGN_CENTRE, .bold = true},
            has_cores ? "Millipede: its cores"
            : hostile ? hostile_def(hostile)->title
                      : target_name(fight, id));
    for (int i = 0; has_cores && i < SECTIONS; i++)
        draw_bar(ui, rect_column(bar, i, SECTIONS, 4),
                 fight->swarm.hostiles[FIRST_SECTION + i].hp / hostile_defs[MILLIPEDE_SECTION].hp, RED);
    if (!has_cores)
        draw_bar(ui, bar, target.ap_share, RED);
}

static void draw_ailments(Ui *ui, const Mech *mech) {
    const struct {
        float left_s;
        Colour colour;
        const char *text;
    } ailments[] = {{mech->ailing.pin_s, RED, "PINNED: DASH TO BREAK FREE"},
                    {mech->ailing.slow_s, PAPER, "WEBBED: DASH TO TEAR IT"},
                    {mech->ailing.venom_s, 0xff90ff50, "VENOM"},
                    {mech->ailing.stall_s, ICE, "BOOST STALLED"}};
    float y = ui->height - (ui_is_tight(ui) ? 124 : 40);
    for (int i = 0; i < COUNT_OF(ailments); i++)
        if (ailments[i].left_s > 0)
            ui_text(ui, ui->width / 2 - (ui_is_tight(ui) ? 0 : 50), y -= 22,
                    (TextStyle){16, ailments[i].colour, ALIGN_CENTRE, true, .shadow = true}, ailments[i].text);
}

/// Allies always; and what can be boarded, to a pilot on foot.
static void mark_friend(Ui *ui, const Mech *own, const Mech *other) {
    float x, y;
    if ((!other->orders.is_ally && own->form != FORM_PILOT) || other->orders.stage == ALLY_SLUNG ||
        !ui_locate(ui, v3_above(other->walker.feet, mech_form(other)->height_m + 2), &x, &y))
        return;
    for (int side = -1; side <= 1; side += 2)
        ui_line(ui, x, y, x + 5 * (float)side, y - 6, 2, ICE);
    if (!other->orders.is_ally)
        ui_text(ui, x, y - 16, (TextStyle){12, ICE, ALIGN_CENTRE, .shadow = true},
                other->form == FORM_FRAME ? "Your frame" : mech_form(other)->title);
}

/// Monsters are too many to mark, until they are locked.
static void draw_targets(Ui *ui, const Fight *fight, const Mech *mech) {
    for (int id = 0; id < MAX_TARGETS; id++) {
        Target target;
        float x, y;
        if (id == mech - fight->mechs || !target_get(fight, id, &target) || !ui_locate(ui, target.middle, &x, &y))
            continue;
        if (id < MAX_MECHS && (fight->mechs[id].form != FORM_FRAME || mech->form != FORM_FRAME)) {
            mark_friend(ui, mech, &fight->mechs[id]);
            continue;
        }
        bool is_marked = false;
        for (int i = 0; i < mech->missile_lock_count; i++)
            is_marked |= mech->missile_locks[i] == id;
        if (id >= FIRST_HOSTILE && !is_marked && id != mech->lock)
            continue;
        ui_quad(ui, (Quad){x, y, 15, 15, PI / 4, 2, is_marked ? 2.5f : 1.2f,
                           .top = is_marked ? AMBER : with_alpha(PAPER, 0.6f)});
        if (id != mech->lock)
            continue;
        for (int i = 0; i < 4; i++)
            ui_arc(ui, x, y, 32, 3.5f, PI / 2 * (float)i + 0.45f, 0.67f, RED);
        ui_print(ui, x + 38, y, (TextStyle){13, .bold = true, true}, "%.0f m",
                 v3_distance(target.middle, mech->walker.feet));
    }
}

static void draw_armour(Ui *ui, const Mech *mech) {
    float full_ap = mech_full_ap(mech);
    Rect card = ui_is_tight(ui) ? (Rect){10, 10, 226, 92} : (Rect){MARGIN, ui->height - MARGIN - 96, 290, 96},
         area = rect_inset(card, 14);
    Colour colour = mech->ap < full_ap / 4 ? RED : PAPER;
    ui_box(ui, card, 10, CARD);
    ui_text(ui, area.x, area.y + 6, (TextStyle){13, .colour = FAINT},
            mech->form == FORM_FRAME ? frame_defs[mech->build.frame].title : mech_form(mech)->title);
    ui_print(ui, area.x + area.width, area.y + 6, (TextStyle){13, FAINT, .align = ALIGN_RIGHT}, "%.0f km/h",
             3.6f * v3_length(mech->walker.velocity));
    ui_text(ui, area.x, area.y + 34, (TextStyle){13, .bold = true}, "AP");
    ui_print(ui, area.x + area.width, area.y + 33, (TextStyle){24, colour, ALIGN_RIGHT, .bold = true}, "%.0f",
             ceilf(mech->ap));
    draw_bar(ui, (Rect){area.x + 56, area.y + 29, area.width - 128, 10}, mech->ap / full_ap, colour);
    if (mech->form > FORM_PILOT)
        return;
    ui_text(ui, area.x, area.y + 60, (TextStyle){13, ICE, .bold = true}, "BOOST");
    draw_bar(ui, (Rect){area.x + 56, area.y + 57, area.width - 56, 6}, mech->boost / FULL_BOOST,
             mech->is_overheated ? RED : ICE);
}

/// Six are laid out as they are on the body, and fewer in a column.
static void draw_arms(Ui *ui, const Mech *mech) {
    int count = 0, row = 0;
    for (Hardpoint hardpoint = 0; hardpoint < HARDPOINTS; hardpoint++)
        count += mech->form == FORM_FRAME || mech->build.arms[hardpoint];
    bool is_full = count == HARDPOINTS, is_tight = ui_is_tight(ui);
    float pitch = is_tight ? 27 : 37,
          width = !is_full   ? 210
                  : is_tight ? 344
                             : 400,
          height = (is_tight ? 15 : 21) + pitch * (float)min_int(count, 3);
    Rect card = {is_tight ? (ui->width - width) / 2 : ui->width - MARGIN - width,
                 ui->height - (is_tight ? 8 : MARGIN) - height, width, height},
         area = rect_inset(card, is_tight ? 8 : 14);
    ui_box(ui, card, 10, CARD);
    for (Hardpoint hardpoint = 0; hardpoint < HARDPOINTS; hardpoint++) {
        const ArmDef *arm = &arm_defs[mech->build.arms[hardpoint]];
        const Mount *mount = &mech->mounts[hardpoint];
        Rect cell = is_full ? rect_column(area, hardpoint % 2 == 0, 2, 20) : area;
        const char *title = strchr(arm->title, ' ');
        if (!title && mech->form != FORM_FRAME)
            continue;
        cell.y += pitch * (!is_full                     ? (float)row++
                           : hardpoint <= HAND_LEFT     ? 1.0f
                           : hardpoint <= SHOULDER_LEFT ? 0.0f
                                                        : 2.0f);
        ui_text(ui, cell.x, cell.y + 8,
                (TextStyle){13, .colour = mount->reload_s > 0 ? FAINT : PAPER, .max_width = cell.width - 32},
                title ? title + 1 : "—");
        if (arm->load > 0)
            ui_print(ui, cell.x + cell.width, cell.y + 8,
                     (TextStyle){15, mount->reload_s > 0 ? AMBER : PAPER, ALIGN_RIGHT, .bold = true}, "%d",
                     mount->rounds);
        float share = mount->reload_s > 0 ? 1 - mount->reload_s / arm->reload_s
                      : arm->load > 0     ? (float)mount->rounds / (float)arm->load
                                          : (float)mech->is_shielding;
        draw_bar(ui, (Rect){cell.x, cell.y + (is_tight ? 18 : 20), cell.width, 4}, share,
                 mount->reload_s > 0 ? AMBER : ICE);
    }
}

void mech_hud_draw(Ui *ui, const SandboxStage *stage, const Mech *mech) {
    const Fight *fight = &stage->sandbox->fight;
    if (!stage->troupe)
        return;
    draw_targets(ui, fight, mech);
    draw_sight(ui, stage->troupe, mech);
    draw_boss_bar(ui, fight, boss_of(fight, mech));
    draw_ailments(ui, mech);
    draw_armour(ui, mech);
    if (mech->form != FORM_CAR)
        draw_arms(ui, mech);
    const struct {
        const char *title;
        int count;
    } counts[] = {{"LEVELLED", stage->levelled}, {"HOSTILES", fight_hostiles(fight)}, {"KILLS", mech->kills}};
    Rect card = ui_is_tight(ui) ? (Rect){10, 106, 226, 52} : (Rect){ui->width - MARGIN - 250, MARGIN, 250, 54};
    ui_box(ui, card, 10, CARD);
    for (int i = 0; i < COUNT_OF(counts); i++) {
        float x = rect_middle_x(rect_column(card, i, COUNT_OF(counts), 0));
        ui_text(ui, x, card.y + 15, (TextStyle){11, FAINT, .align = ALIGN_CENTRE}, counts[i].title);
        ui_print(ui, x, card.y + 36,
                 (TextStyle){20, i == 1 && counts[i].count ? RED : PAPER, ALIGN_CENTRE, .bold = true}, "%d",
                 counts[i].count);
    }
}
