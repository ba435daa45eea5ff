#include "arena/bodies/bodies.h"

#include "base/file.h"
#include "base/pose.h"
#include "embedded/bodies.h"

#define SMALLEST_HIPS_M 0.19f

const char *body_base(void) {
    return (const char *)mitten_body;
}

const char *body_text(ClassId class) {
    static const unsigned char *const texts[CLASS_COUNT] = {hellion_body, mender_body, wrecker_body, gardener_body,
                                                            kunoichi_body};
    return (const char *)texts[class];
}

bool body_find_names(Body *body, FrayError *error) {
    static const char *const bones[BONES] = {
        "Hips",       "Spine2",  "Head",     "LeftArm",  "RightArm",  "LeftForeArm", "RightForeArm", "LeftUpLeg",
        "RightUpLeg", "LeftLeg", "RightLeg", "LeftHand", "RightHand", "LeftFoot",    "RightFoot",    "Eyes"};
    static const char *const clips[CLIPS] = {"idle",  "weary", "walk",  "jog",     "sprint", "crouch", "creep",
                                             "jump",  "fall",  "brace", "stagger", "prone",  "crawl",  "supine",
                                             "scoot", "roll",  "rise",  "sit up",  "kip-up", "climb",  "kick",
                                             "guard", "cheer", "hover", "soar",    "towed"};
    const FrayDoll *doll = body->doll;
    for (int i = 0; i < BONES; i++) {
        body->bones[i] = fray_skeleton_find(&doll->rig.skeleton, bones[i]);
        if (body->bones[i] < 0)
            return fray_fail(error, "a player's body needs a bone \"%s\"", bones[i]);
        if (i < RAGDOLL_BONES &&
            (doll->ragdoll.count != RAGDOLL_BONES || doll->ragdoll.bones[i].bone != body->bones[i]))
            return fray_fail(error, "a player's ragdoll is 11 bones with a \"mass\", and number %d must be \"%s\"",
                             i + 1, bones[i]);
    }
    for (int i = 0; i < CLIPS; i++) {
        int clip = fray_rig_find_clip(&doll->rig, clips[i]);
        if (clip < 0)
            return fray_fail(error, "a player's body needs a clip \"%s\"", clips[i]);
        body->clips[i] = &doll->rig.clips[clip];
    }
    Vec3 hips = doll->ragdoll.bones[BONE_HIPS].radii;
    return min_float(min_float(hips.x, hips.y), hips.z) >= SMALLEST_HIPS_M ||
           fray_fail(error, "the \"radii\" of a player's \"Hips\" must be at least %g, with their size",
                     SMALLEST_HIPS_M);
}

bool body_load(const char *path, Body *body, FrayError *error) {
    body->doll = fray_doll_load(path, body_base(), error);
    return body->doll && (body_find_names(body, error) || fray_fail_at(error, "%s", path));
}

static bool load_class(ClassId class, const char *folder, Body *body, FrayError *error) {
    FrayPath path;
    if (folder && fray_path_format(&path, "%s/%s.body", folder, class_defs[class].name) && fray_file_exists(path.text))
        return body_load(path.text, body, error);
    body->doll = fray_doll_parse(body_text(class), body_base(), error);
    return (body->doll && body_find_names(body, error)) ||
           fray_fail_at(error, "the built-in %s.body", class_defs[class].name);
}

Bodies *bodies_load(const char *folder, FrayError *error) {
    Bodies *bodies = FRAY_NEW(Bodies, error);
    for (ClassId class = 0; bodies && class < CLASS_COUNT; class ++) {
        if (!load_class(class, folder, &bodies->of[class], error)) {
            bodies_destroy(bodies);
            return NULL;
        }
        bodies->hash = bodies->hash * 31 + bodies->of[class].doll->hash;
    }
    return bodies;
}

void bodies_destroy(Bodies *bodies) {
    for (ClassId class = 0; bodies && class < CLASS_COUNT; class ++)
        fray_doll_destroy(bodies->of[class].doll);
    free(bodies);
}

void body_pose(const Body *body, Clip clip, float share, Vec3 feet, float yaw, FrayMatrix *matrices) {
    FrayPosture posture;
    fray_clip_sample(body->clips[clip], share * body->clips[clip]->length_s, &posture);
    fray_skeleton_matrices(&body->doll->rig.skeleton, &posture, (FrayPose){feet, quat_about(v3(0, yaw, 0))}, matrices);
}
