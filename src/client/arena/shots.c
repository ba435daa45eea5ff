// Drawing shots.
#include "client/arena/effects.h"

const ShotLook *shot_look(ShotKind kind) {
    static const ShotLook looks[SHOT_KINDS] = {
        [SHOT_SPARK] = {PROPS, .glows = true, .sound = SOUND_SPARK_HIT},
        [SHOT_BOOMBALL] = {PROP_BALL, .glows = true},
        [SHOT_SIEGE] = {PROP_BALL, .glows = true},
        [SHOT_SKULL] = {PROP_SKULL, .glows = true},
        [SHOT_VENOM] = {PROP_BALL, .glows = true, .sound = SOUND_SPLAT},
        [SHOT_BREACHER] = {PROP_DRILL, .roll = 3, .glows = true, .sound = SOUND_CRASH},
        [SHOT_ARROW] = {PROP_ARROW, .sound = SOUND_THOCK},
        [SHOT_SHURIKEN] = {PROP_SHURIKEN, .spin = 3, .sound = SOUND_TINK},
        [SHOT_BURR] = {PROP_BURR, .spin = 1, .sound = SOUND_STICK},
        [SHOT_THORN] = {PROPS, .sound = SOUND_NONE},
        [SHOT_GUST] = {PROPS, .sound = SOUND_THUD},
        [SHOT_PUSHER] = {PROPS, .sound = SOUND_NONE},
        [SHOT_MARKER] = {PROP_BALL, .glows = true, .sound = SOUND_TINK},
    };
    return &looks[kind];
}

Vec3 shots_position(const Stage *stage, const Shot *shot) {
    Vec3 point = v3_lerp(shot->previous_position, shot->position, stage->blend);
    Vec3 to_weapon = v3_above(v3_scale(v3_right_of(v3_yaw(shot->direction)), 0.3f), -0.17f);
    return v3_along(point, to_weapon, shot->is_from_hand ? saturate(1 - shot->flown_m / 9) : 0);
}

static void draw_shot(Stage *stage, Frame *frame, const Shot *shot) {
    const ShotLook *look = shot_look(shot->kind);
    Colour colour = shot->owner == NOBODY ? 0xff82974e : stage_colour_of(stage, shot->owner);
    Vec3 point = shots_position(stage, shot), trail = v3_scale(shot->direction, -clamp(shot->flown_m - 1.2f, 0, 1.1f));
    float radius_m = shot_radius_m(shot);
    if (shot->kind == SHOT_SPARK) { // WPN-1: a spark is as bright far off as near by.
        frame_add_sprite(frame, (Sprite){point, max_float(0.075f, 0.004f * v3_distance(point, frame->camera.position)),
                                         trail, .colour = colour});
        frame_add_lamp(frame, point, 2.2f, colour, 0.3f);
    } else if (shot->kind == SHOT_THORN) {
        frame_add_sprite(frame, (Sprite){point, 0.035f, v3_scale(shot->direction, -0.3f), .colour = colour});
    } else if (shot->kind == SHOT_GUST) {
        frame_add_sprite(frame, (Sprite){point, radius_m * 1.2f,
                                         .colour = with_alpha(colour, 0.2f + 0.5f * shot->power), SPRITE_RING});
    }
    if (look->prop == PROPS || (shot->flown_m < 0.9f && shot->is_from_hand && shot->owner == stage->subject))
        return;
    FrayMatrix place = affine_facing(point, v3_yaw(shot->direction) + look->spin * shot->flown_m,
                                     look->spin > 0 ? 0 : v3_pitch(shot->direction),
                                     look->roll * shot->flown_m + 0.3f * sinf(shot->flown_m));
    place = look->prop == PROP_BALL ? affine_grown(place, radius_m) : place;
    frame_add_mesh(frame, &stage->models->props[look->prop], &place, 1, 1.5f,
                   (Look){.tint = shot->kind == SHOT_VENOM ? 0x9cf02a : colour});
    frame_add_sprite(frame, look->glows ? (Sprite){point, radius_m * 3, .colour = with_alpha(colour, 0.7f)}
                                        : (Sprite){point, 0.03f, v3_scale(trail, 2), .colour = 0x50ffffff});
    if (look->glows)
        frame_add_lamp(frame, point, 4.5f, colour, 1.6f);
}

void shots_draw(Stage *stage, Frame *frame) {
    const Arena *arena = stage->arena;
    for (const Shot *shot = arena->shots; shot < arena->shots + arena->shot_count; shot++)
        draw_shot(stage, frame, shot);
}
