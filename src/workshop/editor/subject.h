// The body on the stage, as it is built from its file: a doll, or a skinned glTF with clips of ours.
#pragma once

#include "view/gear/kit.h"
#include "workshop/editor/outsider.h"

enum { MAX_SUBJECT_CLIPS = 256 };

/// A doll's own clips are its rig's. A glTF's are its animations, and then those that were added.
typedef struct SubjectClip {
    char name[FRAY_NAME_SIZE];
    float seconds;
    Reel *reel; ///< Of a glTF's, if it has been edited.
} SubjectClip;

typedef struct Subject {
    Armoury *armoury;
    char name[FRAY_MODEL_NAME_SIZE];
    cJSON *file; ///< That it was built from.
    FrayDoll *doll;
    DollMesh mesh;
    const Wearer *model; ///< If there is no doll.
    Outsider outsider;
    const FraySkeleton *skeleton;
    int twins[FRAY_MAX_BONES]; ///< Across x = 0. One in the middle is its own.
    SubjectClip clips[MAX_SUBJECT_CLIPS];
    int clip_count;
} Subject;

bool subject_is_model_name(const char *path);

/// `file` is a body, which may build on `base`; or for a glTF at `path`, an object that may have "clips".
Subject *subject_create(const char *path, const cJSON *file, const char *base, Armoury *armoury, FrayError *error);
void subject_destroy(Subject *subject);

/// -1 if there is none.
int subject_find_clip(const Subject *subject, const char *name);
void subject_sample(const Subject *subject, int clip, float time_s, FrayPosture *posture);

/// Sets a key to a posture as it is seen. A doll's clip that does not fly stores only its height above the ground.
void subject_set_key(const Subject *subject, Reel *reel, int key, const FrayPosture *posture);

/// Gives some bones the mirror image of their twins' poses.
void subject_mirror(const Subject *subject, FrayPosture *posture, uint64_t bones);

/// NULL if it cannot wear anything.
const Wearer *subject_wearer(const Subject *subject);

/// With all its clips.
bool subject_export(Subject *subject, const char *path, const FrayNotes *notes, FrayError *error);
