// The HUD's part in spells: what is at work on the player, what they can see through blocks, and a class's hints.
#include "client/arena/hud.h"

#include "arena/spells/shield.h"

#include <stdarg.h>
#include <stdio.h>

#define TAG_SIGHT_M 6.0f
#define PLANT_SIGHT_M 14.0f
#define TIP_S 6.0f

/// They stack upward from the vitals, or where a thumb is in the way, downward from the map.
static void chip(const Hud *hud, float *y, bool is_shown, Colour colour, const char *format, ...) FRAY_PRINTF(5, 6);

static void chip(const Hud *hud, float *y, bool is_shown, Colour colour, const char *format, ...) {
    if (!is_shown)
        return;
    char text[96];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    TextStyle style = {.size = 13, .bold = true, .max_width = 250};
    ui_box(hud->ui, (Rect){HUD_MARGIN, *y - 13, ui_text_width(hud->ui, style, text) + 38, 26}, 13, CARD);
    ui_disc(hud->ui, HUD_MARGIN + 14, *y, 5, colour);
    ui_text(hud->ui, HUD_MARGIN + 26, *y, style, text);
    *y += ui_is_tight(hud->ui) ? 30 : -30;
}

static float whole_s(int ticks) {
    return ceilf((float)ticks * TICK_S);
}

static void draw_chips(const Hud *hud) {
    const Player *player = hud->player, *players = hud->stage->arena->players, *ally = &players[player->tether.ally];
    const Guise *guise = &player->guise;
    const Hands *hands = &player->hands;
    Rect map = hud_minimap_place(hud->ui, ACTION_MAP);
    float y = ui_is_tight(hud->ui) ? map.y + map.height + 22 : hud->ui->height - HUD_MARGIN - 115;
    chip(hud, &y, player->invulnerable_ticks > 0, PAPER, "Shielded %.0f s", whole_s(player->invulnerable_ticks));
    chip(hud, &y, player->poison_ticks > 0, 0xff9cf02a, "Poisoned %.0f s", whole_s(player->poison_ticks));
    chip(hud, &y, player->exposure >> !player->team & 1, WARNING, "Seen through walls");
    chip(hud, &y, player->tether.is_tied, HEALTH_COLOUR, "Mending %s: %.0f of %.0f", ally->name, ceilf(ally->hp),
         player_max_hp(ally));
    FOR_EACH_PLAYER (const Player, mender, hud->stage->arena)
        chip(hud, &y, mender->tether.is_tied && mender->tether.ally == player->id, HEALTH_COLOUR, "Mended by %s",
             mender->name);
    chip(hud, &y, player->tether.boosts > 0, BLOCKS_COLOUR, "Healing boost ×%d", player->tether.boosts);
    chip(hud, &y, player->airlift_ticks > 0, PAPER, "Airlift %.0f s: jump twice to fly",
         whole_s(player->airlift_ticks));
    chip(hud, &y, player->totems > 0, HEALTH_COLOUR, "Fiber totem: health +%.0f%%",
         100 * TOTEM_HP * (float)player->totems);
    chip(hud, &y, player->is_by_wonder, MANA_COLOUR, "Wonder tree: triple mana");
    chip(hud, &y, player->mover.flight && player->mover.is_stalled, WARNING, "No room for your wings");
    chip(hud, &y, player->mover.flight == FLIGHT_DIVE, WARNING, "Pull up!");
    chip(hud, &y, guise->is_invisible, MANA_COLOUR,
         guise_hides_from(player, !player->team) ? "Invisible" : "Invisible, but showing");
    chip(hud, &y, guise->still_ticks > 0, guise->is_mimicking ? BLOCKS_COLOUR : FAINT,
         guise->is_mimicking ? "You look like blocks" : "Keep still…");
    chip(hud, &y, guise->disguise.is_on, team_light(!player->team),
         guise->disguise.is_bluff ? "Passing as their spy, %s" : "Disguised as %s",
         hud->stage->listed[guise->disguise.model].name);
    chip(hud, &y, hands->skin != SKIN_OWN && hands->slot >= SLOT_BLOCKS, BLOCKS_COLOUR, "Blocks look like %s",
         hands->skin == SKIN_MAP ? "the map's" : "theirs");
}

/// TOT-WALLHACK: an outline for whoever is behind blocks.
static void draw_exposed(const Hud *hud) {
    Ui *ui = hud->ui;
    FOR_EACH_SEEN (other, hud->stage) {
        float x, y, top_x, top_y;
        Vec3 feet = stage_feet(hud->stage, other);
        if (other->id == hud->player->id || !(other->exposure & (hud->player->exposure | 1 << hud->player->team)) ||
            world_is_in_sight(&hud->stage->arena->world, ui->frame->camera.position, mover_chest(&other->mover)) ||
            !ui_locate(hud->ui, feet, &x, &y) ||
            !ui_locate(hud->ui, v3_above(feet, mover_height(&other->mover)), &top_x, &top_y))
            continue;
        float height = clamp(hypotf(x - top_x, y - top_y), 14, 400), half = height * 0.2f;
        Rect shape = {(x + top_x) / 2 - half, (y + top_y - height) / 2, 2 * half, height};
        ui_box(ui, shape, half, with_alpha(team_colour(other->team), 0.35f));
        ui_outline(ui, shape, half, 2, team_light(other->team));
        hud_team_mark(ui, other->team, rect_middle_x(shape), shape.y + half, min_float(half * 0.5f, 9));
    }
}

/// The team's own tags show through blocks, and hurt plants and lit nukes have a bar.
static void draw_fixture_marks(const Hud *hud) {
    Ui *ui = hud->ui;
    FOR_EACH_FIXTURE (const Fixture, fixture, hud->stage->arena) {
        Vec3 eye = ui->frame->camera.position,
             top = v3(fixture->position.x, fixture_box(fixture).high.y + 0.45f, fixture->position.z);
        float x, y, distance_m = v3_distance(fixture->position, eye), fuse_s = fixture_defs[fixture->kind].fuse_s;
        if (fixture->kind == FIXTURE_TAG && fixture->team == hud->player->team && distance_m < TAG_SIGHT_M + 1 &&
            ui_locate(hud->ui, fixture->position, &x, &y)) {
            ui_disc(ui, x, y, 13, CARD);
            hud_icon(ui, WEAPON_TAGS, x, y, 30, team_colour(fixture->team));
        }
        bool is_nuke = fixture->kind == FIXTURE_NUKE_TOTEM;
        float left = is_nuke ? 1 - (float)fixture->age_ticks * TICK_S / fuse_s : fixture->health;
        if (left >= 1 || distance_m > PLANT_SIGHT_M || !ui_locate(hud->ui, top, &x, &y) ||
            !(world_is_in_sight(&hud->stage->arena->world, eye, top) ||
              (is_nuke && fixture->team == hud->player->team)))
            continue;
        ui_box(ui, (Rect){x - 26, y - 5, 52, 10}, 5, CARD);
        ui_box(ui, (Rect){x - 24, y - 3, 48 * left, 6}, 3, is_nuke ? WARNING : BLOCKS_COLOUR);
    }
}

/// Each life begins with the class's tips, one after another, until the player has had a few.
static void draw_tip(const Hud *hud) {
    static const struct {
        Action action;
        const char *text;
    } tips[CLASS_COUNT][3] = {
        [CLASS_HELLION] = {{ACTION_ALT, "steers a Boomball round cover"},
                           {ACTION_SLOT_1 + SLOT_MELEE, "The Axe cuts a tunnel that you can sprint in"},
                           {ACTION_SLOT_1 + SLOT_PREFAB_A, "raises cover in half a second"}},
        [CLASS_MENDER] = {{ACTION_JUMP, "twice to fly; hold it to rise, and crouch to sink"},
                          {ACTION_SPRINT, "in the air flies you like a plane, wherever you look"},
                          {ACTION_FIRE, "Hold Mending on an ally: healing them refills your mana"}},
        [CLASS_WRECKER] = {{ACTION_SLOT_1 + SLOT_MELEE, "The Ladle digs fastest: go under their walls"},
                           {ACTION_ALT, "keeps the Sparkburst charged for an ambush"},
                           {ACTION_SLOT_1 + SLOT_SECONDARY, "A Nuke totem takes 8 seconds, and reaches 6 m"}},
        [CLASS_GARDENER] = {{ACTION_LOADOUT, "changes your prefabs at any time"},
                            {ACTION_SLOT_1 + SLOT_SECONDARY, "Plants fight for you, but each locks some mana"},
                            {ACTION_ALT, "with a plant in hand waters the garden"}},
        [CLASS_KUNOICHI] = {{ACTION_SPRINT, "makes no sound: come at them from behind"},
                            {ACTION_ALT, "with the block tool disguises your blocks"},
                            {ACTION_LOADOUT, "Try Invisibility and Mini-scissors next time"}},
    };
    const Player *player = hud->player;
    int turn = (int)((float)(player->life_ticks) * TICK_S / TIP_S);
    if (!hud->options->hints || player->strain || turn > 3 || hud->stage->class_lives[player->class] > 2)
        return;
    Action action = turn == 0 ? ACTION_LOADOUT : tips[player->class][turn - 1].action;
    const char *text =
        turn == 0 ? "Change class and weapons while you are shielded" : tips[player->class][turn - 1].text;
    TextStyle style = {.size = 14};
    float width = ui_text_width(hud->ui, style, text) +
                  ui_text_width(hud->ui, style, action_label(hud->options, hud->ui->input, action)) + 46;
    Rect card = {hud->ui->width - HUD_MARGIN - width, hud->ui->height - HUD_MARGIN - 140, width, 36};
    if (ui_is_tight(hud->ui)) // Where a banner would be.
        card = (Rect){(hud->ui->width - width) / 2, 102, width, 32};
    ui_box(hud->ui, card, 14, CARD);
    hud_hint(hud, card.x + 10, rect_middle_y(card), action, text);
}

void hud_spells(const Hud *hud) {
    draw_exposed(hud);
    draw_fixture_marks(hud);
    draw_chips(hud);
    draw_tip(hud);
}
