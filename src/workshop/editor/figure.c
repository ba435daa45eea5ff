// The subject as it is seen: playing, posed, at rest or dropped; with its gear and its onion skins.
#include "workshop/editor/editor.h"

#include <string.h>

#define GHOST_FADE 0.72f
#define UNRAVELLED_S 4.0f

static void pose(const FraySkeleton *skeleton, const FrayPosture *posture, FrayMatrix *matrices) {
    fray_skeleton_matrices(skeleton, posture, (FrayPose){.rotation = NO_ROTATION}, matrices);
}

static int feel_floor(const void *context, FrayVec3 point, float reach_m, FrayTouch *touches) {
    (void)context;
    *touches = (FrayTouch){{0, 1, 0}, point.y};
    return point.y < reach_m;
}

void figure_drop(Workshop *workshop) {
    Posing *posing = &workshop->posing;
    const FrayRagdollDef *def = &workshop->subject->doll->ragdoll;
    posing->is_limp = def->count > 0;
    fray_ragdoll_start(&posing->ragdoll, def, workshop->matrices, v3(0, 2.6f, 0));
    for (int i = 0; i < def->count; i++)
        posing->ragdoll.bones[i].velocity.z = 1.6f * (posing->ragdoll.bones[i].origin.y - 0.7f);
}

static void fall(Workshop *workshop) {
    Posing *posing = &workshop->posing;
    const FraySkeleton *skeleton = workshop->subject->skeleton;
    const FrayRagdollDef *def = &workshop->subject->doll->ragdoll;
    pose(skeleton, &workshop->posture, workshop->matrices);
    fray_ragdoll_step(&posing->ragdoll, def,
                      &(FrayRagdollStep){min_float(workshop->seconds, 0.2f), workshop->matrices, .tone = 0.15f,
                                         .gravity_mps2 = 10, .drag = 0.3f, feel_floor});
    posture_follow(&workshop->posture, skeleton, &posing->ragdoll, def, ~(uint64_t)0);
    FrayMatrix hips = fray_ragdoll_matrix(&posing->ragdoll, def, 0);
    workshop->posture.bones->shift = v3_sub(affine_point(&hips, skeleton->bones->from), skeleton->bones->from);
}

void figure_pose(Workshop *workshop) {
    Posing *posing = &workshop->posing;
    const Subject *subject = workshop->subject;
    int page = workshop->place.page;
    bool is_moving = posing->is_playing || posing->is_scrubbing,
         is_at_rest = !is_moving && (page == PAGE_SHAPE || page == PAGE_BONES);
    if (!is_moving)
        posing->time_s = reel_time_of(&posing->reel, workshop->place.key);
    subject_sample(subject, is_at_rest ? -1 : workshop->place.clip, posing->time_s, &workshop->posture);
    if (posing->has_draft && !is_moving && !is_at_rest) {
        workshop->posture = posing->draft;
    } else if (posing->blend > 0 && page == PAGE_POSE && posing->blended_clip < subject->clip_count) {
        FrayPosture other;
        subject_sample(subject, posing->blended_clip,
                       posing->time_s / posing->reel.seconds * subject->clips[posing->blended_clip].seconds, &other);
        fray_posture_mix(&workshop->posture, &other, posing->blend, fray_skeleton_branch(subject->skeleton, 0));
    }
    FrayVec3 *shift = &workshop->posture.bones->shift;
    if (subject->doll && !posing->reel.flies && (posing->has_draft || posing->blend > 0) &&
        !is_at_rest) // As it will be kept.
        shift->y = max_float(shift->y, fray_doll_lift_m((const Doll *)subject->doll, workshop->posture.bones));
    if (posing->is_limp)
        fall(workshop);
    pose(subject->skeleton, &workshop->posture, workshop->matrices);
}

static DollLook look_of(const Workshop *workshop) {
    return workshop->def.stock[workshop->place.subject < workshop->def.stock_count ? workshop->place.subject : 0].look;
}

static GearDraw draw_model(Workshop *workshop, const FrayMatrix *matrices, Palette *palette, float fade,
                           PartMask hidden) {
    Outsider *outsider = &workshop->subject->outsider;
    Source *source = workshop->subject->model->source;
    GearDraw draw = {&source->plain,
                     source->textures,
                     palette,
                     .place = outsider->place,
                     look_of(workshop).yarns[0],
                     .fade = fade,
                     .two_sided = true,
                     hidden,
                     fade > 0 ? PASS_WORLD : PASS_WORLD | PASS_NEAR_SHADOW};
    outsider_pose(outsider, matrices);
    if (palette_set(palette, outsider->posed, outsider->model->joints.count))
        (void)fray_list_push(&workshop->frame->gear, draw);
    return draw;
}

/// Of the key before in blue, and the one after in pink. They lie behind the body, so they show only where it moves.
static void draw_onion(Workshop *workshop, int way) {
    Subject *subject = workshop->subject;
    const Reel *reel = &workshop->posing.reel;
    int key = workshop->place.key + way;
    FrayPosture posture;
    FrayMatrix matrices[FRAY_MAX_BONES];
    if ((!reel->loops && (key < 0 || key >= reel->count)) || (reel->loops && reel->count < 2 + (way > 0)))
        return;
    subject_sample(subject, workshop->place.clip, reel_time_of(reel, (key + reel->count) % reel->count), &posture);
    pose(subject->skeleton, &posture, matrices);
    for (int i = 0; i < subject->skeleton->count; i++) { // Away from the eye, which leaves it where it looks to be.
        FrayMatrix farther = affine_about(affine_grow(1.1f), workshop->frame->camera.position);
        matrices[i] = affine_mul(farther, matrices[i]);
    }
    Colour colour = (way < 0 ? SKY : ACCENT) & 0xffffff;
    if (subject->doll)
        dolls_add(&workshop->frame->dolls, &subject->mesh, &(DollPose){NO_CHANGE, .bones = matrices},
                  (DollLook){{colour, colour, colour, colour}, .flash = 0.15f, .fade = GHOST_FADE, .is_coarse = true},
                  PASS_WORLD);
    else
        draw_model(workshop, matrices, &workshop->palettes[1 + (way > 0)], GHOST_FADE, (PartMask){0});
}

static GearDraw draw_doll(Workshop *workshop, PartMask hidden) {
    Posing *posing = &workshop->posing;
    Subject *subject = workshop->subject;
    DollLook look = look_of(workshop);
    FrayMatrix still = NO_CHANGE;
    look.hidden = hidden;
    look.tears = posing->tears;
    posing->unravelled_s += posing->unravelled_s > 0 ? workshop->seconds : 0;
    look.unravelled_s = posing->unravelled_s = posing->unravelled_s < UNRAVELLED_S ? posing->unravelled_s : 0;
    if (posing->shows_baked && workshop->place.page == PAGE_POSE && subject->clip_count > 0 && !posing->has_draft &&
        !posing->is_limp) {
        puppet_draw_baked(workshop->frame, &subject->mesh, still, look, workshop->place.clip, posing->time_s);
        return (GearDraw){0};
    }
    bool is_stiff = !posing->is_playing && (workshop->place.page == PAGE_SHAPE || workshop->place.page == PAGE_BONES);
    memcpy(workshop->puppet.bones, workshop->matrices, (size_t)subject->skeleton->count * sizeof(FrayMatrix));
    puppet_follow_through(&workshop->puppet, subject->doll,
                          (PuppetStep){workshop->seconds, workshop->clock_s, .is_far = is_stiff});
    const DollDraw *body = puppet_draw(&workshop->puppet, workshop->frame, &subject->mesh, still, look);
    return body ? (GearDraw){.first_bone = body->first_bone, still, look.yarns[0], .passes = body->passes}
                : (GearDraw){0};
}

void figure_draw(Workshop *workshop) {
    const Posing *posing = &workshop->posing;
    Tailoring *tailoring = &workshop->tailoring;
    Subject *subject = workshop->subject;
    const Wearer *wearer = workshop->place.page == PAGE_GEAR ? subject_wearer(subject) : NULL;
    PartMask hidden = wearer ? kit_hides(&tailoring->kit, workshop->armoury, wearer) : (PartMask){0};
    if (posing->shows_onion && workshop->place.page == PAGE_POSE && !posing->is_playing && !posing->is_limp &&
        posing->unravelled_s == 0) {
        draw_onion(workshop, -1);
        draw_onion(workshop, 1);
    }
    GearDraw common = subject->doll ? draw_doll(workshop, hidden)
                                    : draw_model(workshop, workshop->matrices, workshop->palettes, 0, hidden);
    fray_wings_advance(&tailoring->wings.state, tailoring->flies, 0, workshop->seconds);
    if (wearer)
        kit_draw(&tailoring->kit,
                 &(Worn){workshop->armoury, wearer, subject->doll ? workshop->puppet.bones : subject->outsider.posed,
                         &tailoring->wings, common},
                 workshop->frame);
}
