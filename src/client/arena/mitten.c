// Mittens as others see them: their moods, colours and weapons, and the yarn that they leave.
#include "client/arena/stage.h"

#include "base/affine.h"

#define REMNANT_S 4.0f

static void ease_moods(Actor *actor, const Player *player, float seconds) {
    const Mover *mover = &player->mover;
    bool can_aim = mover_is_upright(mover) || mover->stance == STANCE_PRONE || mover->stance == STANCE_SUPINE;
    bool is_staggered = mover->stagger_ticks > 0;
    actor->stagger = ease(actor->stagger, is_staggered, 12, seconds);
    actor->weariness = ease(actor->weariness, player->hp < player_def(player)->weary_hp, 5, seconds);
    actor->armed =
        ease(actor->armed, can_aim && actor->clip != CLIP_CHEER ? (is_staggered ? 0.35f : 1) : 0, 12, seconds);
    actor->tumbling = ease(actor->tumbling, mover->stance == STANCE_TUMBLE, 6, seconds);
    actor->flinch = ease(actor->flinch, 0, 11, seconds);
    actor->recoil = ease(actor->recoil, 0, 9, seconds);
    actor->squash = ease(actor->squash, 0, 8, seconds);
}

static float eye_height_m(const Mover *mover) {
    const Mover lying = {.stance = STANCE_PRONE}, standing = {.stance = STANCE_STAND};
    float length_s = stance_defs[mover->stance].length_s;
    if (mover->stance == STANCE_RISE || mover->stance == STANCE_KIP)
        return lerp(mover_eye(&lying).y, mover_eye(&standing).y, (float)mover->stance_ticks * TICK_S / length_s);
    return mover_eye(mover).y - mover->position.y;
}

void mitten_advance(Stage *stage, const Player *player, float seconds) {
    Actor *actor = &stage->actors[player->id];
    const Mover *mover = &player->mover;
    float easing_s = actor->body ? seconds : 10; // One who has just come is already as they should be.
    float speed = mover->grounded ? v3_length(v3_level(mover->velocity)) : 0;
    actor->pace = ease(actor->pace, min_float(speed / FULL_SPEED_MPS, 2.5f), 12, easing_s);
    actor->yaw = ease(actor->yaw, actor->yaw + wrap_angle(player->command.yaw - actor->yaw), 18, easing_s);
    actor->pitch = ease(actor->pitch, player->command.pitch, 18, easing_s);
    actor->velocity = v3_lerp(mover->velocity, actor->velocity, expf(-10 * easing_s));
    actor->eye_m = ease(actor->eye_m, eye_height_m(mover), 13, easing_s);
    actor->is_mitten = !player->strain;
    ease_moods(actor, player, easing_s);
    mitten_pose(stage, player, seconds);
    // Wings that are worn only for show open in any jump.
    bool is_flying = player_def(player)->has_wings ? mover->flight && !mover->is_stalled
                                                   : mover_is_upright(mover) && !mover->grounded;
    fray_wings_advance(&stage->dresses[player->id].wings.state, is_flying, mover->velocity.y, seconds);
    effects_note_bearing(stage, player);
    if (actor->has_stepped)
        effects_step(stage, player);
}

Swing mitten_swing(const Stage *stage, const Player *player) {
    const Hands *hands = &player->hands;
    const AttackDef *attack = hands_attack(hands);
    float recoil = stage_actor(stage, player)->recoil, charge = hands_charge(hands);
    float since_s = ((float)(stage->arena->world.tick - hands->attack_tick) + stage->blend) * TICK_S;
    float follow = hands->attack_tick ? 1 - smoothstep(0.06f, 0.5f, since_s) : 0;
    Swing swing = {.lift_m = -0.35f * powf((float)hands->switch_ticks * TICK_S / SWITCH_S, 2)};
    if (attack->effect == EFFECT_SHOOT) {
        swing.lean = 0.22f * charge - 0.45f * recoil;
        swing.reach_m = 0.04f * charge - 0.1f * recoil;
        swing.charge = charge;
    } else if (attack->effect == EFFECT_RUSH) {
        swing.lean = 0.9f * (hands->is_charging ? 1 : follow);
        swing.reach_m = 0.2f * (hands->is_charging ? 1 : follow);
    } else if (attack->effect == EFFECT_WATER) {
        swing.lean = hands->is_charging ? 0.9f : 0;
    } else if (attack->effect == EFFECT_TETHER || attack->effect == EFFECT_SHIELD ||
               attack->effect == EFFECT_TELEPORT) {
        swing.reach_m = 0.08f * charge;
        swing.charge = charge;
    } else if (attack->effect == EFFECT_STRIKE) { // Back, and then down just as it lands.
        float down = hands->is_charging ? smoothstep(0.45f, 1.05f, charge) : follow, back = sinf(charge * PI);
        swing.lean = 1.15f * down - 0.6f * back;
        swing.reach_m = 0.16f * down;
        swing.lift_m += 0.1f * back + 0.03f * down;
    } else if (attack->effect == EFFECT_SPIN || attack->effect == EFFECT_CHOP) {
        swing.lean = 1.25f * follow - 0.9f * charge;
        swing.lift_m += 0.16f * charge;
        swing.spin = attack->effect == EFFECT_SPIN && hands->attack_tick
                         ? TAU * smoothstep(0, 0.3f, since_s) * !hands->is_charging - 0.6f * charge
                         : 0;
    } else {
        swing.reach_m = 0.12f * recoil;
        swing.lean = 0.4f * recoil + 0.15f * sinf(charge * 5 * TAU);
    }
    swing.charge *= (float)!weapon_look(hands->weapon).is_mundane;
    return swing;
}

DollLook mitten_dress(const Dyes *dyes, ClassId class, int team) {
    DollLook look = {.band = team, .pattern = dyes->pattern + (class == CLASS_GARDENER ? PATTERNS : 0)};
    for (int i = 0; i < YARNS; i++)
        look.yarns[i] = (Colour)dyes->colours[i];
    return look;
}

DollLook mitten_look(const Stage *stage, const Player *player) {
    DollLook look = mitten_dress(&player->dyes, player->class, player->team);
    look.tears = clamp_int(floor_int((1 - player->hp / player_max_hp(player)) * (TEAR_STAGES + 1)), 0, TEAR_STAGES);
    look.flash = 0.5f * stage_actor(stage, player)->flinch;
    look.shimmer = 0.5f * saturate((float)player->invulnerable_ticks / TICK_HZ);
    if (player->guise.is_invisible) { // ABL-INVIS.
        bool is_lit = player->guise.flicker_ticks > 0 && sinf(stage->view->time_s * 45) > 0;
        look.fade = is_lit ? 0.25f : stage_is_rival(stage, player) ? 0.82f : 0.66f;
    }
    return look;
}

void mitten_draw_charge(const Stage *stage, Frame *frame, const Player *player, Vec3 tip, float charge,
                        float radius_m) {
    if (charge <= 0)
        return;
    float flicker = 1 + 0.15f * sinf(stage->view->time_s * 47);
    frame_add_sprite(frame, (Sprite){tip, radius_m * (0.3f + charge) * flicker, .colour = team_light(player->team)});
    frame_add_lamp(frame, tip, 3, team_light(player->team), 0.9f * charge);
}

void mitten_draw(Stage *stage, Frame *frame, const Player *player) {
    const Actor *actor = stage_actor(stage, player);
    Dress *dress = &stage->dresses[player->id];
    DollLook look = mitten_look(stage, player);
    look.shadow_only = player->id == stage->subject && !stage->shows_subject;
    if (player->mover.grounded && !look.shadow_only && look.fade == 0)
        frame_add_blot(frame, actor->feet, 0.7f);
    if (dress->stand_in && !look.shadow_only) {
        dress_draw_stand_in(stage, frame, player);
        return;
    }
    Kit kit = dress_kit(stage, player);
    Worn worn = dress_worn(stage, player->class, actor->puppet.bones, &dress->wings);
    dress_draw(stage, frame, &actor->puppet, player->class, &kit, worn, look);
    if (look.shadow_only || !worn.wearer)
        return;
    const FraySocket *hand = &worn.wearer->wearer->slots[FRAY_SLOT_MAINHAND];
    Vec3 tip = affine_point(&hand->to_bind, v3(HELD_SIZE * weapon_look(player->hands.weapon).tip_m, 0, 0));
    mitten_draw_charge(stage, frame, player, affine_point(&actor->puppet.bones[hand->joint], tip),
                       mitten_swing(stage, player).charge, 0.28f);
}

void mitten_unravel(Stage *stage, const Player *player) {
    const Actor *actor = stage_actor(stage, player);
    if (!actor->body)
        return;
    Remnant *remnant = &stage->remnants[stage->remnant_count++ % REMNANTS];
    *remnant = (Remnant){actor->puppet, &stage->dolls[actor->body - stage->arena->bodies->of],
                         mitten_look(stage, player), stage->view->time_s};
    FrayCell cell = cell_at(v3_above(actor->feet, 0.2f));
    FrayBlock block;
    while (cell.y > 2 &&
           !fray_grid_block(world_terrain(&stage->arena->world), (FrayCell){cell.x, cell.y - 1, cell.z}, &block))
        cell.y--;
    remnant->look.floor_m = cell_floor(cell).y;
    remnant->look.flash = remnant->look.shimmer = 0;
    Kit kit = dress_kit(stage, player);
    Worn worn = dress_worn(stage, (ClassId)(actor->body - stage->arena->bodies->of), actor->puppet.bones, NULL);
    worn.common.tint = team_colour(player->team);
    if (!worn.wearer)
        return;
    remnant->look.hidden = kit_hides(&kit, stage->armoury, worn.wearer);
    litter_drop(&stage->litter, &kit, &worn, &stage->view->particles.random);
}

void mitten_draw_remnants(Stage *stage, Frame *frame) {
    for (Remnant *remnant = stage->remnants; remnant < stage->remnants + REMNANTS; remnant++) {
        remnant->look.unravelled_s = stage_since(stage, remnant->time_s) + 1e-3f;
        if (remnant->look.unravelled_s < REMNANT_S)
            puppet_draw(&remnant->puppet, frame, remnant->mesh, NO_CHANGE, remnant->look);
    }
}
