#include "client/arena/hud.h"

#include <stdio.h>

#define FEED_S 7.0f
#define BANNER_S 3.5f
#define FIRST_HINTS_S 22.0f
#define FINAL_SCORES_S 6.0f

/// 1 until shortly before `life_s` have passed since `time_s`, and then 0.
static float freshness(const Hud *hud, float time_s, float life_s) {
    return saturate((life_s - stage_since(hud->stage, time_s)) / min_float(life_s, 0.4f));
}

float hud_hint(const Hud *hud, float x, float y, Action action, const char *text) {
    float cap = ui_keycap(hud->ui, x, y, action_label(hud->options, hud->ui->input, action));
    return cap + 7 + ui_text(hud->ui, x + cap + 7, y, (TextStyle){.size = 14}, text);
}

static void draw_feed(const Hud *hud) {
    Ui *ui = hud->ui;
    const Identity *players = hud->stage->listed, *own = hud->player ? &players[hud->player->id] : NULL;
    int length = ui->is_compact ? 2 : FEED_LENGTH;
    for (int i = 0; i < length && freshness(hud, hud->stage->feed[i].time_s, FEED_S) > 0; i++) {
        const Frag *frag = &hud->stage->feed[i];
        const Identity *victim = &players[frag->victim];
        const Identity *attacker =
            frag->attacker == NOBODY || frag->attacker == frag->victim ? NULL : &players[frag->attacker];
        TextStyle style = {.size = 14, .bold = true};
        float first = attacker ? ui_text_width(ui, style, attacker->name) + 18 : 0;
        float width = first + 44 + ui_text_width(ui, style, victim->name) + 38,
              y = (ui->uses_touch ? 56 : HUD_MARGIN) + 15 + (float)i * 34;
        float x = ui->width - HUD_MARGIN - width + (1 - freshness(hud, frag->time_s, FEED_S)) * (width + HUD_MARGIN);
        ui_box(ui, (Rect){x, y - 15, width, 30}, 15, CARD);
        if (own && (victim == own || attacker == own))
            ui_outline(ui, (Rect){x, y - 15, width, 30}, 15, 1.5f, PAPER);
        if (attacker) {
            hud_team_mark(ui, attacker->team, x + 16, y, 6);
            ui_text(ui, x + 27, y, style, attacker->name);
        }
        if (frag->cause < WEAPON_COUNT)
            hud_icon(ui, (WeaponId)frag->cause, x + first + 30, y, 27,
                     team_colour(attacker ? attacker->team : victim->team));
        else
            ui_text(ui, x + first + 30, y, (TextStyle){.size = 12, .colour = BLOCKS_COLOUR, .align = ALIGN_CENTRE},
                    (const char *[]){"sea", "blast", "fall", "kick", "flood"}[frag->cause - CAUSE_SEA]);
        hud_team_mark(ui, victim->team, x + first + 58, y, 6);
        ui_text(ui, x + first + 69, y, style, victim->name);
    }
}

static void draw_gauge(Ui *ui, Rect row, const char *label, float value, float most, Colour colour) {
    float y = rect_middle_y(row), thickness = row.height * 0.42f;
    ui_text(ui, row.x, y, (TextStyle){.size = 12, .colour = FAINT, .bold = true}, label);
    ui_print(ui, row.x + row.width, y, (TextStyle){.size = row.height * 0.78f, .align = ALIGN_RIGHT, .bold = true},
             "%.0f", value);
    Rect bar = {row.x + 54, y - thickness / 2, row.width - 108, thickness};
    ui_box(ui, bar, thickness, WELL);
    ui_box(ui, (Rect){bar.x, bar.y, bar.width * saturate(value / most), thickness}, thickness, colour);
    ui_box(ui, (Rect){bar.x, bar.y, bar.width * saturate(value / most - 1), thickness}, thickness, 0xffffe9a8);
}

/// Side by side, over the slots. Their colours must do for their names.
static void draw_tight_vitals(const Hud *hud) {
    Ui *ui = hud->ui;
    const Player *player = hud->player;
    const struct {
        float value, most, locked;
        Colour colour;
    } gauges[] = {{ceilf(player->hp), player_max_hp(player), 0, HEALTH_COLOUR},
                  {floorf(player->mp + 0.01f), MAX_MP, 1 - player_max_mp(player) / MAX_MP, MANA_COLOUR},
                  {(float)player->blocks, (float)max_int(player_def(player)->block_pool, 1), 0, BLOCKS_COLOUR}};
    Rect card = {ui->width / 2 - 168, ui->height - 98, 336, 28};
    ui_box(ui, card, 14, CARD);
    for (int i = 0; i < COUNT_OF(gauges); i++) {
        Rect cell = rect_column(rect_inset(card, 9), i, COUNT_OF(gauges), 6),
             bar = {cell.x + 36, cell.y, cell.width - 36, cell.height};
        float share = gauges[i].value / gauges[i].most, locked = bar.width * gauges[i].locked;
        ui_print(ui, bar.x - 5, rect_middle_y(cell), (TextStyle){16, .align = ALIGN_RIGHT, .bold = true}, "%.0f",
                 gauges[i].value);
        ui_box(ui, bar, 5, WELL);
        ui_box(ui, (Rect){bar.x, bar.y, bar.width * saturate(share), bar.height}, 5, gauges[i].colour);
        ui_box(ui, (Rect){bar.x, bar.y, bar.width * saturate(share - 1), bar.height}, 5, 0xffffe9a8);
        ui_box(ui, (Rect){bar.x + bar.width - locked, bar.y, locked, bar.height}, 5, 0xff3f8f45);
    }
}

static void draw_vitals(const Hud *hud) {
    const Player *player = hud->player;
    if (ui_is_tight(hud->ui)) {
        draw_tight_vitals(hud);
        return;
    }
    Rect card = {HUD_MARGIN, hud->ui->height - HUD_MARGIN - 96, 290, 96}, area = rect_inset(card, 14);
    ui_box(hud->ui, card, 18, CARD);
    area.y -= 3;
    draw_gauge(hud->ui, rect_take(&area, 30, 1), "Health", ceilf(player->hp), player_max_hp(player), HEALTH_COLOUR);
    Rect mana = rect_take(&area, 22, 1);
    draw_gauge(hud->ui, mana, "Mana", floorf(player->mp + 0.01f), MAX_MP, MANA_COLOUR);
    draw_gauge(hud->ui, rect_take(&area, 20, 0), "Blocks", (float)player->blocks,
               (float)max_int(player_def(player)->block_pool, 1), BLOCKS_COLOUR);
    float locked = 1 - player_max_mp(player) / MAX_MP, width = mana.width - 108; // MANA-3.
    ui_box(hud->ui, (Rect){mana.x + 54 + width * (1 - locked), rect_middle_y(mana) - 5, width * locked, 10}, 5,
           0xff3f8f45);
}

Rect hud_slot_place(const Ui *ui, Action action) {
    bool is_tight = ui_is_tight(ui);
    Rect row = is_tight ? (Rect){ui->width / 2 - 168, ui->height - 64, 336, 54}
                        : (Rect){ui->width / 2 - 186, ui->height - HUD_MARGIN - 56, 372, 56};
    return rect_column(row, (int)action - ACTION_SLOT_1, SLOTS, is_tight ? 3 : 6);
}

static void draw_slots(const Hud *hud) {
    Ui *ui = hud->ui;
    const Player *player = hud->player;
    const Arena *arena = hud->stage->arena;
    for (Slot slot = 0; slot < SLOTS; slot++) {
        bool is_held = (int)slot == player->hands.slot;
        WeaponId weapon = is_held ? player->hands.weapon : (WeaponId)player->carried[slot];
        const WeaponDef *def = &weapon_defs[weapon];
        Rect cell = rect_inset(hud_slot_place(ui, ACTION_SLOT_1 + slot), is_held ? -2 : 1);
        ui_box(ui, cell, 14, is_held ? PANEL : CARD);
        hud_icon(ui, weapon, rect_middle_x(cell), rect_middle_y(cell), 44, team_colour(player->team));
        float mana = attack_cost(&def->attacks[ATTACK_FIRE], arena->rules->mana_damage),
              blocks = (float)prefab_cost(&def->prefab);
        int cooling_ticks = player->hands.ready_ticks[weapon] - player->hands.clock;
        bool is_long = cooling_ticks > 0 && (cooling_ticks > 2 * TICK_HZ || def->attacks[ATTACK_FIRE].cooldown_s > 2);
        if (mana > player->mp || blocks > (float)player->blocks || is_long)
            ui_box(ui, cell, 14, CARD);
        if (is_long)
            ui_print(ui, rect_middle_x(cell), rect_middle_y(cell),
                     (TextStyle){.size = 20, .align = ALIGN_CENTRE, .bold = true}, "%.0f",
                     ceilf((float)cooling_ticks * TICK_S));
        if (is_held)
            ui_outline(ui, cell, 14, 3, ACCENT);
        if (!ui->input->uses_pad && !ui->uses_touch && !def->perk)
            ui_text(ui, cell.x + 8, cell.y + 12,
                    (TextStyle){.size = 11, .colour = FAINT, .bold = true, .max_width = 40},
                    action_label(hud->options, ui->input, ACTION_SLOT_1 + slot));
        if (mana + blocks > 0)
            ui_print(
                ui, cell.x + cell.width - 7, cell.y + cell.height - 10,
                (TextStyle){
                    .size = 11, .colour = blocks > 0 ? BLOCKS_COLOUR : MANA_COLOUR, .align = ALIGN_RIGHT, .bold = true},
                "%.0f", mana + blocks);
    }
}

void hud_pill(Ui *ui, float y, float size, float opacity, int team, const char *text) {
    if (opacity <= 0)
        return;
    size = ui_either(ui, size, min_float(size, 18));
    TextStyle style = {.size = size,
                       .colour = with_alpha(PAPER, opacity),
                       .bold = size > 14,
                       .max_width = ui->width - ui_either(ui, 500, 300)};
    float mark = team == NOBODY ? 0 : size * 1.3f, width = ui_text_width(ui, style, text) + mark,
          x = (ui->width - width) / 2;
    ui_box(ui, (Rect){x - size * 0.8f, y - size * 0.9f, width + size * 1.6f, size * 1.8f}, size,
           with_alpha(CARD, opacity * 0.66f));
    if (team != NOBODY)
        hud_team_mark(ui, team, x + size * 0.45f, y, size * 0.48f * opacity);
    ui_text(ui, x + mark, y, style, text);
}

static void draw_hints(const Hud *hud) {
    static const struct {
        Action action;
        const char *text;
    } basics[] = {{ACTION_SPRINT, "Sprint"},
                  {ACTION_JUMP, "Jump, climb"},
                  {ACTION_KICK, "Kick"},
                  {ACTION_SLOT_1 + SLOT_MELEE, "Dig"},
                  {ACTION_SLOT_1 + SLOT_BLOCKS, "Build"},
                  {ACTION_MAP, "Map"},
                  {ACTION_SCORES, "Scores"},
                  {ACTION_PRONE, "Lie down"}},
      turning[] = {{ACTION_YAW_PREFAB, "Turn"}, {ACTION_PITCH_PREFAB, "Tip"}, {ACTION_ROLL_PREFAB, "Roll"}};
    Ui *ui = hud->ui;
    const Arena *arena = hud->stage->arena;
    const WeaponDef *weapon = &weapon_defs[hud->player->hands.weapon];
    float played_s = arena->is_replica ? stage_since(hud->stage, CLOCK_START_S) : (float)arena->world.tick * TICK_S;
    float early = saturate(FIRST_HINTS_S - played_s);
    char blurb[160];
    snprintf(blurb, sizeof blurb, "%s: %s", weapon->title, weapon->blurb);
    float fresh = freshness(hud, hud->stage->switch_time_s, BANNER_S);
    if (ui_is_tight(ui)) { // The buttons have their names on them, and a blurb would run under them.
        hud_pill(ui, ui->height - 114, 14, fresh, NOBODY, weapon->title);
        return;
    }
    hud_pill(ui, ui->height - HUD_MARGIN - 78, 13, max_float(early, fresh), NOBODY, blurb);

    bool turns = weapon->prefab.box_count > 0, can_lie = !ui->input->uses_pad || hud->options->pad_keys[ACTION_PRONE];
    int count = turns ? COUNT_OF(turning) : early > 0 && !hud->player->strain ? COUNT_OF(basics) - !can_lie : 0;
    ui_box(ui, (Rect){HUD_MARGIN, 204, count ? 176.0f : 0, 14 + (float)count * 27}, 14, CARD);
    for (int i = 0; i < count; i++)
        hud_hint(hud, HUD_MARGIN + 12, 225 + (float)i * 27, (turns ? turning : basics)[i].action,
                 (turns ? turning : basics)[i].text);
}

/// What has happened to the player, and the way out of it.
static void draw_bearing(const Hud *hud) {
    const Mover *mover = &hud->player->mover;
    const char *jump = action_label(hud->options, hud->ui->input, ACTION_JUMP);
    char text[96] = "";
    if (mover->stance == STANCE_TUMBLE || mover->stagger_ticks > 0)
        snprintf(text, sizeof text,
                 mover->stance != STANCE_TUMBLE       ? "Staggered"
                 : player_def(hud->player)->has_wings ? "Tumbling: %s in the air to recover"
                                                      : "Tumbling",
                 jump);
    else if (!hud->options->hints)
        return;
    else if (mover->stance == STANCE_SUPINE || mover->stance == STANCE_PRONE)
        snprintf(text, sizeof text, "%s to %s  ·  strafe to roll over", jump, mover->is_face_up ? "kip up" : "get up");
    else if (mover->is_braced)
        snprintf(text, sizeof text, "Braced");
    else if (mover->velocity.y < -6 && !player_def(hud->player)->has_wings &&
             v3_length(v3_level(mover->velocity)) < FULL_SPEED_MPS)
        snprintf(text, sizeof text, "%s to brace", jump);
    hud_pill(hud->ui, hud->ui->height - 150, 16, *text != '\0', NOBODY, text);
}

/// It is where the shots will go, which is not the middle while the aim sways.
static void draw_crosshair(const Hud *hud) {
    Ui *ui = hud->ui;
    const Stage *stage = hud->stage;
    const Hands *hands = &hud->player->hands;
    float x = ui->width / 2, y = ui->height / 2, kick = 4 * stage->actors[stage->subject].recoil;
    if (player_sway(hud->player) > 0)
        ui_locate(hud->ui, v3_along(ui->frame->camera.position, player_aim(hud->player), 50), &x, &y);
    float hit = freshness(hud, stage->hit_time_s, 0.25f), frag = freshness(hud, stage->frag_time_s, 0.6f);
    for (int i = 0; i < 8; i++) { // Dark first, as an outline.
        bool is_ink = i < 4;
        float angle = PI / 2 * (float)i, dx = cosf(angle), dy = sinf(angle), mark = max_float(hit, frag);
        ui_line(ui, x + dx * (6 + kick), y + dy * (6 + kick), x + dx * (10 + kick), y + dy * (10 + kick),
                is_ink ? 4 : 2, is_ink ? 0xb02b1622 : PAPER);
        dx = cosf(angle + PI / 4);
        dy = sinf(angle + PI / 4);
        if (mark > 0)
            ui_line(ui, x + dx * 11, y + dy * 11, x + dx * (18 + 7 * frag), y + dy * (18 + 7 * frag), is_ink ? 5.5f : 3,
                    with_alpha(is_ink     ? INK
                               : frag > 0 ? WARNING
                                          : PAPER,
                               mark));
    }
    const AttackDef *attack = hands_attack(hands);
    float cooling =
        (float)(hands->ready_ticks[hands->weapon] - hands->clock) * TICK_S / max_float(attack->cooldown_s, TICK_S);
    if (attack->effect != EFFECT_STRIKE && attack->trigger != TRIGGER_STREAM)
        ui_arc(ui, x, y, 27, 3, 0, TAU * min_float(cooling, 1), 0x702b1622);
    if (attack->effect != EFFECT_STRIKE) {
        ui_arc(ui, x, y, 28, 5.5f, 0, TAU * hands_charge(hands), 0x802b1622);
        ui_arc(ui, x, y, 27, 3.5f, 0, TAU * hands_charge(hands), team_light(hud->player->team));
    }
    for (const Wound *wound = stage->wounds; wound < stage->wounds + WOUNDS; wound++) {
        float bearing = ui->frame->camera.yaw - v3_yaw(v3_sub(wound->from, ui->frame->camera.position));
        float fresh = freshness(hud, wound->time_s, 1.2f);
        ui_arc(ui, ui->width / 2, ui->height / 2, 120, 8, bearing - 0.3f, fresh > 0 ? 0.6f : 0,
               with_alpha(0xe01838, 0.8f * fresh));
    }
}

static void draw_name(Ui *ui, const Player *ally, float x, float y) {
    TextStyle style = {.size = 13, .align = ALIGN_CENTRE, .bold = true};
    float width = ui_text_width(ui, style, ally->name) + 14;
    ui_box(ui, (Rect){x - width / 2, y - 9, width, 19}, 10, 0x80241426);
    ui_text(ui, x, y, style, ally->name);
}

/// Allies are marked through walls, and named when close. Of the rest, the one nearest the crosshair is named under it.
static void draw_allies(const Hud *hud) {
    Ui *ui = hud->ui;
    const Player *aimed_at = NULL;
    float least_gap = 70;
    FOR_EACH_SEEN (ally, hud->stage) {
        float x, y, distance_m = v3_distance(ally->mover.position, ui->frame->camera.position);
        if (ally->id == hud->player->id || ally->team != hud->player->team || !player_is_alive(ally) ||
            distance_m > 60 ||
            !ui_locate(hud->ui, v3_above(stage_feet(hud->stage, ally), mover_height(&ally->mover) + 0.45f), &x, &y))
            continue;
        hud_team_mark(ui, ally->team, x, y, 4.5f);
        if (hud->player->carried[SLOT_PRIMARY] == WEAPON_MENDING && distance_m < 30) {
            ui_box(ui, (Rect){x - 20, y + 7, 40, 7}, 4, CARD);
            ui_box(ui, (Rect){x - 18.5f, y + 8.5f, 37 * saturate(ally->hp / player_max_hp(ally)), 4}, 2, HEALTH_COLOUR);
        }
        float gap = hypotf(x - ui->width / 2, y - ui->height / 2);
        if (distance_m < 8) {
            draw_name(ui, ally, x, y - 17);
        } else if (gap < least_gap) {
            least_gap = gap;
            aimed_at = ally;
        }
    }
    if (aimed_at)
        draw_name(ui, aimed_at, ui->width / 2, ui->height / 2 + 52);
}

static void draw_alive(const Hud *hud) {
    draw_allies(hud);
    hud_spells(hud);
    hud_markers(hud);
    if (hud->player->mover.stance != STANCE_TUMBLE)
        draw_crosshair(hud);
    draw_bearing(hud);
    draw_vitals(hud);
    if (!hud->player->strain)
        draw_slots(hud);
    if (hud->options->hints)
        draw_hints(hud);
    const Banner *aside = &hud->stage->aside;
    hud_pill(hud->ui, hud->ui->height / 2 + ui_either(hud->ui, 110, 44), 16, freshness(hud, aside->time_s, 2),
             aside->team, aside->text);
}

/// The scores, and then the time-lapse.
static void draw_ending(const Hud *hud) {
    const Arena *arena = hud->stage->arena;
    float since_s = (float)(arena->world.tick - arena->match.end_tick) * TICK_S - FINAL_SCORES_S;
    if (since_s < 0 || action_is_down(hud->options, hud->ui->input, ACTION_SCORES))
        hud_scoreboard(hud);
    else
        hud_time_lapse(hud, since_s);
}

void hud_draw(const Hud *hud) {
    const Banner *banner = &hud->stage->banner;
    const Input *input = hud->ui->input;
    hud_score(hud);
    if (hud->stage->arena->match.is_over) {
        draw_ending(hud);
        return;
    }
    bool shows_scores = action_is_down(hud->options, input, ACTION_SCORES);
    if (shows_scores || action_is_down(hud->options, input, ACTION_MAP)) {
        if (hud->player->life != LIFE_GHOST && !hud->ui->is_compact)
            draw_vitals(hud);
        (shows_scores ? hud_scoreboard : hud_full_map)(hud);
        return;
    }
    hud_status(hud);
    (hud->player->life == LIFE_GHOST ? hud_lobby : draw_alive)(hud);
    hud_minimap(hud);
    draw_feed(hud);
    hud_pill(hud->ui, HUD_MARGIN + 102, 22, freshness(hud, banner->time_s, BANNER_S), banner->team, banner->text);
}

void hud_draw_for_watcher(const Hud *hud) {
    hud_score(hud);
    draw_feed(hud);
    if (hud->player && player_is_alive(hud->player)) {
        draw_vitals(hud);
        hud_minimap(hud);
    }
    if (hud->stage->arena->match.is_over)
        draw_ending(hud);
    else if (action_is_down(hud->options, hud->ui->input, ACTION_SCORES))
        hud_scoreboard(hud);
}
