// Listing the town's cars, people, furniture and trains.
#include "client/sandbox/stage.h"

#include "base/affine.h"

#define CARS_SEEN_M 1200.0f
#define PEOPLE_SEEN_M 420.0f
#define CLOTHES_SEEN_M 160.0f
#define FURNITURE_SEEN_M 300.0f
#define LOW_SHARE 0.4f ///< Of each of those, at low quality and below.
#define SOOT 0x24201e

Townscape *townscape_of(SandboxStage *stage) {
    if (stage->townscape || !troupe_of(stage))
        return stage->townscape;
    Townscape *townscape = FRAY_NEW(Townscape, NULL);
    for (int i = 0; townscape && i < PERSON_LOOKS; i++)
        townscape->looks[i] = person_look(i);
    if (townscape && car_mould_build(&townscape->moulds[TOWN_CAR]) &&
        person_moulds_build(townscape->moulds, &townscape->knit, stage->troupe->textures) &&
        thing_moulds_build(townscape->moulds, stage->troupe->textures))
        return stage->townscape = townscape;
    townscape_destroy(townscape);
    return NULL;
}

void townscape_destroy(Townscape *townscape) {
    if (!townscape)
        return;
    for (int i = 0; i < TOWN_MOULDS; i++)
        mould_free(&townscape->moulds[i]);
    gear_texture_free(&townscape->knit);
    free(townscape);
}

void townscape_advance(SandboxStage *stage, float seconds) {
    const Fight *fight = &stage->sandbox->fight;
    bool is_wanted = stage->sandbox->town;
    for (int i = 0; i < fight->mech_count; i++)
        is_wanted |= fight->mechs[i].form != FORM_FRAME;
    if (!is_wanted || !townscape_of(stage))
        return;
    crafts_advance(stage, seconds);
}

FrayMatrix facing(Vec3 position, FrayQuat rotation) {
    return affine_of(position, rotation, v3(-1, 1, -1));
}

/// It turns about a point this far above its foot, and so lies on its side as well as it stands.
static FrayMatrix place_of(const SandboxStage *stage, const Loose *body, float middle_m) {
    FrayMatrix place = facing(v3_lerp(body->previous, body->position, stage->blend), body->rotation);
    place.origin = v3_along(v3_above(place.origin, middle_m), place.y, -middle_m);
    return place;
}

static bool is_within_sight(const Frame *frame, Vec3 point, float seen_m) {
    Vec3 off = v3_sub(point, frame->camera.position);
    seen_m *= frame->quality <= QUALITY_LOW ? LOW_SHARE : 1;
    return v3_dot(off, off) < seen_m * seen_m;
}

void townscape_draw_car(Townscape *townscape, Frame *frame, FrayMatrix place, int skin, CarState state) {
    unsigned passes = frame_passes(frame, place.origin, 3);
    if (!passes)
        return;
    Casting casting = car_casting(skin);
    casting.place =
        state == CAR_FLAT ? affine_mul(place, affine_of(v3(0, 0, 0), NO_ROTATION, v3(1.25f, 0.22f, 1.06f))) : place;
    if (state == CAR_BURNING || state == CAR_BURNT)
        casting.metal = casting.accent = casting.glow = colour_mix(casting.metal, SOOT, 0.88f) & 0xffffff;
    else if (state != CAR_DRIVING)
        casting.glow = with_alpha(casting.glow, 0.2f);
    frame_cast(frame, &townscape->moulds[TOWN_CAR], &casting, passes);
    if (passes & PASS_WORLD && place.y.y > 0.99f && place.origin.y < 0.05f && is_within_sight(frame, place.origin, 400))
        frame_add_sprite(frame, (Sprite){v3_above(place.origin, 0.06f), 2.7f, .turn = -v3_yaw(place.z), 0xb0080810,
                                         SPRITE_SHADOW, true});
}

static void wear(Townscape *townscape, Frame *frame, TownMould mould, Casting *casting, unsigned passes,
                 const Colour colours[3]) {
    casting->metal = colours[0];
    casting->accent = colours[1];
    casting->glow = colours[2];
    if (mould != BARE)
        frame_cast(frame, &townscape->moulds[mould], casting, passes);
}

static void draw_person(SandboxStage *stage, const Person *person, Frame *frame) {
    static const struct {
        PersonClip clip;
        float per_s;
    } plays[PERSON_STATES] = {[PERSON_IDLE] = {FOLK_IDLE, 0.17f},  [PERSON_WALKING] = {FOLK_WALK, 0.95f},
                              [PERSON_FLEEING] = {FOLK_RUN, 1.7f}, [PERSON_SLIPPING] = {FOLK_SLIP, 2.6f},
                              [PERSON_FALLING] = {FOLK_FALL, 2},   [PERSON_DEAD] = {FOLK_DEAD, 1.6f}};
    Townscape *townscape = stage->townscape;
    const PersonLook *look = &townscape->looks[person->look];
    const Loose *body = &person->body;
    unsigned passes = frame_passes(frame, body->position, 2);
    if (!passes)
        return;
    Loose turned = *body;
    turned.rotation = quat_mul(body->is_loose ? body->rotation : NO_ROTATION, quat_about(v3(0, person->yaw, 0)));
    Casting casting = {.place =
                           affine_mul(place_of(stage, &turned, 0.8f),
                                      affine_of(v3(0, 0, 0), NO_ROTATION, v3(look->girth, look->height, look->girth)))};
    PersonState state = body->is_loose && v3_length(body->velocity) > 3 ? PERSON_FALLING : person->state;
    person_pose(&casting, plays[state].clip,
                plays[state].per_s * (person->state_s + stage->blend * TICK_S) +
                    (state == PERSON_DEAD ? 0 : 0.13f * (float)person->look));
    Colour bare_legs = look->has_shorts || look->has_skirt ? look->skin : look->legs;
    wear(townscape, frame, TOWN_PERSON, &casting, passes,
         (const Colour[]){look->top, look->has_skirt ? look->skin : look->legs, look->skin});
    wear(townscape, frame, TOWN_LIMBS, &casting, passes,
         (const Colour[]){look->has_sleeves ? look->top : look->skin, bare_legs, look->shoes});
    if (!is_within_sight(frame, body->position, CLOTHES_SEEN_M))
        return;
    wear(townscape, frame, look->haircut, &casting, passes & PASS_WORLD, (const Colour[]){look->hair, look->skin, 0});
    wear(townscape, frame, look->hat, &casting, passes & PASS_WORLD, (const Colour[]){look->hat_colour, 0, 0});
    wear(townscape, frame, look->bag, &casting, passes & PASS_WORLD, (const Colour[]){look->shoes, 0, 0});
    wear(townscape, frame, look->has_skirt ? TOWN_SKIRT : BARE, &casting, passes & PASS_WORLD,
         (const Colour[]){look->legs, 0, 0});
}

static void draw_train(SandboxStage *stage, const Train *train, Frame *frame) {
    for (int coach = 0; coach < COACHES; coach++) {
        FrayPose pose = coach_pose(train, coach, (stage->blend - 1) * TICK_S);
        bool is_last = coach == COACHES - 1;
        Casting casting = {facing(pose.position, quat_mul(pose.rotation, quat_about(v3(0, is_last ? PI : 0, 0)))),
                           0x989ca8, 0xb82820, .glow = is_last ? 0xc0ff3020 : 0xc0fff0c0};
        unsigned passes = train->lost >> coach & 1 ? 0 : frame_passes(frame, pose.position, COACH_M / 2 + 2);
        frame_cast(frame, &stage->townscape->moulds[TOWN_COACH], &casting, passes);
        frame_cast(frame, &stage->townscape->moulds[TOWN_CAB], &casting, coach == 0 || is_last ? passes : 0);
    }
}

static void draw_town(SandboxStage *stage, const Town *town, Frame *frame) {
    static const Colour cloths[] = {0x983830, 0x386090, 0x588050, 0xc8a050, 0x686878, 0xd8d0c0};
    Townscape *townscape = stage->townscape;
    for (const Car *car = town->cars; car < town->cars + MAX_CARS; car++)
        if (car->state != CAR_GONE && is_within_sight(frame, car->body.position, CARS_SEEN_M))
            townscape_draw_car(townscape, frame, place_of(stage, &car->body, 0.75f), car->skin, car->state);
    for (const Person *person = town->people; person < town->people + MAX_PEOPLE; person++)
        if (person->state != PERSON_GONE && is_within_sight(frame, person->body.position, PEOPLE_SEEN_M))
            draw_person(stage, person, frame);
    for (const Furniture *piece = town->furniture; piece < town->furniture + MAX_FURNITURE; piece++)
        if (piece->is_there && is_within_sight(frame, piece->body.position, FURNITURE_SEEN_M))
            frame_cast(frame, &townscape->moulds[TOWN_FURNITURE + piece->piece],
                       &(Casting){place_of(stage, &piece->body, 0.45f), cloths[piece->colour % COUNT_OF(cloths)],
                                  0x70b0e0, .glow = 0x407838},
                       frame_passes(frame, piece->body.position, 2) & PASS_WORLD);
    for (const Train *train = town->trains; train < town->trains + MAX_TRAINS; train++)
        if (train->state != TRAIN_GONE)
            draw_train(stage, train, frame);
}

void townscape_draw(SandboxStage *stage, Frame *frame) {
    townscape_advance(stage, 0);
    if (!stage->townscape)
        return;
    if (stage->sandbox->town)
        draw_town(stage, stage->sandbox->town, frame);
    crafts_draw(stage, frame);
}
