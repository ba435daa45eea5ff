// Drawing items, flags, portals and building markers.
#include "client/arena/stage.h"

#include "arena/weapons/building.h"

/// A shaft of light, to find a thing by from afar.
void props_draw_beacon(Frame *frame, Vec3 foot, float height_m, Colour colour) {
    float strength = 0.42f * smoothstep(3, 14, v3_distance(foot, frame->camera.position));
    frame_add_sprite(frame, (Sprite){v3_above(foot, -height_m / 2),
                                     0.45f,
                                     {0, height_m * 1.5f, 0},
                                     .colour = with_alpha(colour, strength)});
}

static void draw_items(Stage *stage, Frame *frame) {
    static const Colour glows[ITEM_KINDS] = {
        [ITEM_MANA] = 0x39b6ff, [ITEM_MENDING] = 0xff4060, [ITEM_BLOCKS] = 0x4fd98a};
    float time_s = stage->view->time_s;
    for (const Item *item = stage->arena->items; item < stage->arena->items + ITEM_SPOTS; item++) {
        if (item->wait_ticks > 0)
            continue;
        Vec3 point = v3_above(item->drop.position,
                              0.6f + 0.08f * sinf(time_s * 2.5f) + item->drop.fall_mps * TICK_S * (1 - stage->blend));
        FrayMatrix place = affine_grown(affine_facing(point, time_s * 1.6f, 0, 0), 1.25f);
        frame_add_mesh(frame, &stage->models->props[PROP_MANA + item->kind], &place, 1, 1, (Look){0});
        frame_add_lamp(frame, point, 2.5f, glows[item->kind], 0.8f);
        props_draw_beacon(frame, point, 7, glows[item->kind]);
    }
}

static void draw_flag(Stage *stage, Frame *frame, int team) {
    const Flag *flag = &stage->arena->match.flags[team];
    Vec3 foot = flag->drop.position;
    FrayMatrix bones[FLAG_BONES] = {affine_facing(foot, 0.6f, 0, flag->state == FLAG_DROPPED ? 0.35f : 0)};
    if (flag->state == FLAG_CARRIED) {
        float yaw = stage->actors[flag->carrier].yaw;
        foot = v3_above(
            v3_along(stage_feet(stage, &stage->arena->players[flag->carrier]), v3_from_angles(yaw, 0), -0.28f), 0.7f);
        bones[0] = affine_grown(affine_facing(foot, yaw - PI / 2, 0, -0.15f), 0.8f);
    }
    for (int bone = 1; bone < FLAG_BONES; bone++) {
        Vec3 joint = bone == 1 ? v3(0.02f, 2.02f, 0) : v3(FLAG_STRIP_M, 0, 0);
        bones[bone] =
            affine_mul(bones[bone - 1],
                       affine_facing(joint, 0.3f * sinf(stage->view->time_s * 5 - (float)bone * 1.2f), 0, -0.02f));
    }
    bool is_ours = flag->state == FLAG_CARRIED && flag->carrier == stage->subject;
    frame_add_mesh(frame, &stage->models->props[PROP_FLAG], bones, FLAG_BONES, 3,
                   (Look){.tint = team_colour(team), .shadow_only = is_ours});
    if (!is_ours)
        props_draw_beacon(frame, v3_above(foot, 2), 40, team_colour(team));
}

static void draw_portals(Stage *stage, Frame *frame) {
    for (int i = 0; i < TEAMS * PORTALS; i++) {
        float time_s = stage->view->time_s + (float)i;
        Vec3 middle = v3_above(stage->arena->portals[i / PORTALS][i % PORTALS], 0.95f + 0.06f * sinf(time_s * 1.7f));
        FrayMatrix place = affine_facing(middle, time_s * 0.35f, 0, time_s * 0.6f);
        if (v3_distance(middle, frame->camera.position) < 1.5f)
            continue;
        frame_add_mesh(frame, &stage->models->props[PROP_PORTAL], &place, 1, 1,
                       (Look){.tint = team_colour(i / PORTALS)});
        frame_add_sprite(frame, (Sprite){middle, 0.75f, .colour = with_alpha(team_colour(i / PORTALS), 0.4f)});
    }
}

void props_draw_marker(Stage *stage, Frame *frame, CellBox box, Colour colour, float solidity) {
    const float proud_m = 0.006f; // Of any faces that it lies against.
    Vec3 low = v3_scale(cell_as_vector(box.low), FRAY_BLOCK_M), margin = v3(proud_m, proud_m, proud_m);
    Vec3 high = v3_scale(cell_as_vector(cell_add(box.high, (FrayCell){1, 1, 1})), FRAY_BLOCK_M);
    FrayMatrix place =
        affine_scaled(affine_facing(v3_sub(low, margin), 0, 0, 0), v3_along(v3_sub(high, low), margin, 2));
    frame_add_mesh(frame, &stage->models->props[PROP_CUBE], &place, 1, 0, (Look){.tint = colour, .marker = solidity});
}

/// BUILD-3: the subject sees what they would build, and everyone sees a prefab on its way up.
static void draw_plans(Stage *stage, Frame *frame, const Player *player) {
    const Hands *hands = &player->hands;
    Effect effect = weapon_defs[hands->weapon].attacks[ATTACK_FIRE].effect;
    bool is_subject = player->id == stage->subject;
    Colour colour = team_colour(player->team);
    if (effect == EFFECT_ATTACH && is_subject) {
        garden_draw_plan(stage, frame, player);
    } else if ((effect == EFFECT_LINE || hands->has_marker) && is_subject) {
        LinePlan plan;
        building_plan_line(stage->arena, player, &plan);
        for (int i = 0; i < plan.count; i++)
            props_draw_marker(stage, frame, (CellBox){plan.cells[i], plan.cells[i]}, colour, 0.85f);
    } else if (effect == EFFECT_PREFAB && (is_subject || hands->is_charging)) {
        PrefabPlan plan =
            hands->is_charging ? (PrefabPlan){hands->raising, 0, true} : building_plan_prefab(stage->arena, player);
        bool allowed = plan.touches && plan.cost <= player->blocks;
        for (int i = 0; i < plan.placed.box_count; i++)
            props_draw_marker(stage, frame, plan.placed.boxes[i], allowed ? colour : 0x605060,
                              0.65f + 0.35f * hands_charge(hands));
    }
}

void props_draw(Stage *stage, Frame *frame) {
    const Arena *arena = stage->arena;
    for (int team = 0; team < TEAMS && mode_defs[arena->match.mode].has_flags; team++)
        draw_flag(stage, frame, team);
    draw_items(stage, frame);
    draw_portals(stage, frame);
    FOR_EACH_SEEN (player, stage)
        if (player_is_alive(player))
            draw_plans(stage, frame, player);
}
