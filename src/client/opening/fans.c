#include "client/opening/fans.h"

#include "base/pose.h"

#define SIZE 2.3f

static const Vec3 places[CLASS_COUNT] = {
    {-14.5f, CAKE_TOP_M, 6}, {-8, CAKE_TOP_M, 8}, {14.5f, CAKE_TOP_M, 6}, {8, CAKE_TOP_M, 8}, {0, CAKE_TOP_M, 8.5f}};

void fans_advance(Fans *fans, const Stage *stage, const Logo *logo, float seconds) {
    fans->time_s += seconds;
    fans->fright = ease(fans->fright, logo->shake > 0.002f, 12, seconds);
    fans->joy = ease(fans->joy, logo->whole_s > 0 && logo->flight == 0, 6, seconds);
    for (ClassId class = 0; class < CLASS_COUNT; class ++) {
        const Body *body = &stage->arena->bodies->of[class];
        const FraySkeleton *skeleton = &body->doll->rig.skeleton;
        float time_s = fans->time_s + 0.37f * (float)class;
        FrayPosture posture, other;
        fray_clip_sample(body->clips[CLIP_IDLE], time_s, &posture);
        fray_clip_sample(body->clips[CLIP_CHEER], time_s, &other);
        fray_posture_mix(&posture, &other, fans->joy, fray_skeleton_branch(skeleton, 0));
        fray_clip_sample(body->clips[CLIP_CROUCH], time_s, &other);
        fray_posture_mix(&posture, &other, fans->fright, fray_skeleton_branch(skeleton, 0));
        fray_skeleton_matrices(skeleton, &posture,
                               (FrayPose){.rotation = quat_about(v3(0, PI - 0.025f * places[class].x, 0))},
                               fans->puppets[class].bones);
        puppet_follow_through(&fans->puppets[class], body->doll, (PuppetStep){seconds, .time_s = time_s});
    }
}

void fans_draw(const Fans *fans, Stage *stage, Frame *frame) {
    for (ClassId class = 0; class < CLASS_COUNT; class ++) {
        int team = places[class].x > 0;
        float grown = smoothstep(0, 0.3f, fans->time_s - 0.1f * (float)class); // They pop up one after another.
        Dyes dyes = outfit_balance(&plain_outfit, team);
        Vec3 feet = v3_above(places[class], 1.2f * sinf(PI * grown));
        if (grown > 0)
            puppet_draw(&fans->puppets[class], frame, &stage->dolls[class],
                        affine_grown(affine_facing(feet, 0, 0, 0), SIZE * grown), mitten_dress(&dyes, class, team));
    }
}
