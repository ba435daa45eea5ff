// Each class's body, with the bones and clips that the rules and the view ask for by name.
#pragma once

#include "arena/weapons/defs.h"
#include "fray/body/doll.h"

/// The ragdoll's bones come first, in its order. Right follows left.
typedef enum Bone {
    BONE_HIPS,
    BONE_CHEST,
    BONE_HEAD,
    BONE_ARM,
    BONE_FOREARM = BONE_ARM + 2,
    BONE_THIGH = BONE_FOREARM + 2,
    BONE_SHIN = BONE_THIGH + 2,
    RAGDOLL_BONES = BONE_SHIN + 2,
    BONE_HAND = RAGDOLL_BONES,
    BONE_FOOT = BONE_HAND + 2,
    BONE_EYES = BONE_FOOT + 2,
    BONES
} Bone;

typedef enum Clip {
    CLIP_IDLE,
    CLIP_WEARY,
    CLIP_WALK,
    CLIP_JOG,
    CLIP_SPRINT,
    CLIP_CROUCH,
    CLIP_CREEP,
    CLIP_JUMP,
    CLIP_FALL,
    CLIP_BRACE,
    CLIP_STAGGER,
    CLIP_PRONE,
    CLIP_CRAWL,
    CLIP_SUPINE,
    CLIP_SCOOT,
    CLIP_ROLL,
    CLIP_RISE,
    CLIP_SIT_UP,
    CLIP_KIP_UP,
    CLIP_CLIMB,
    CLIP_KICK,
    CLIP_GUARD,
    CLIP_CHEER,
    CLIP_HOVER,
    CLIP_SOAR,
    CLIP_TOWED,
    CLIPS
} Clip;

typedef struct Body {
    FrayDoll *doll;
    int bones[BONES]; ///< In its skeleton.
    const FrayClip *clips[CLIPS];
} Body;

typedef struct Bodies {
    Body of[CLASS_COUNT];
    uint32_t hash; ///< BONE-8: all who play together must agree on it.
} Bodies;

/// The game's own, but for any CLASS.body in a folder, which may be NULL.
Bodies *bodies_load(const char *folder, FrayError *error);
void bodies_destroy(Bodies *bodies);

/// One file, which may build on the plain mitten. Free its doll afterwards.
bool body_load(const char *path, Body *body, FrayError *error);

/// Finds a body's bones and clips in its doll, or says what a player would lack.
bool body_find_names(Body *body, FrayError *error);

/// The text of that mitten, and of the game's own body for a class.
const char *body_base(void);
const char *body_text(ClassId class);

/// The skinning matrices of a clip, at a share of its length, for a body at `feet` that faces `yaw`.
void body_pose(const Body *body, Clip clip, float share, Vec3 feet, float yaw, FrayMatrix *matrices);
