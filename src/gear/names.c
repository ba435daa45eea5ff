// The names of roles and slots, and what other people's bone names mean.
#include "gear/gear.h"

#include <ctype.h>
#include <stdio.h>
#include <string.h>

static const char role_names[FRAY_ROLES][20] = {
    "Hips",           "Spine1",          "Spine2",           "Neck",
    "Head",           "LeftArm",         "RightArm",         "LeftForeArm",
    "RightForeArm",   "LeftHand",        "RightHand",        "LeftUpLeg",
    "RightUpLeg",     "LeftLeg",         "RightLeg",         "LeftFoot",
    "RightFoot",      "LeftHandMiddle1", "RightHandMiddle1", "LeftHandIndex1",
    "RightHandIndex1"};

static const struct {
    const char *name;
    FrayBoneRole first, last;
} slots[FRAY_SLOTS] = {
    {"head", FRAY_ROLE_HEAD, FRAY_ROLE_HEAD},
    {"shoulders", FRAY_ROLE_SPINE2, FRAY_ROLE_SPINE2},
    {"back", FRAY_ROLE_SPINE2, FRAY_ROLE_SPINE2},
    {"cloak", FRAY_ROLE_SPINE2, FRAY_ROLE_SPINE2},
    {"body", FRAY_ROLE_SPINE1, FRAY_ROLE_SPINE1},
    {"neck", FRAY_ROLE_NECK, FRAY_ROLE_NECK},
    {"mainhand", FRAY_ROLE_RIGHT_HAND, FRAY_ROLE_RIGHT_HAND},
    {"hands", FRAY_ROLE_RIGHT_HAND, FRAY_ROLE_RIGHT_HAND},
    {"offhand", FRAY_ROLE_LEFT_HAND, FRAY_ROLE_LEFT_HAND},
    {"belt", FRAY_ROLE_HIPS, FRAY_ROLE_HIPS},
    {"legs", FRAY_ROLE_HIPS, FRAY_ROLE_HIPS},
    {"feet", FRAY_ROLE_HIPS, FRAY_ROLE_HIPS},
    {"ring1", FRAY_ROLE_RIGHT_MIDDLE_FINGER, FRAY_ROLE_RIGHT_HAND},
    {"ring2", FRAY_ROLE_LEFT_MIDDLE_FINGER, FRAY_ROLE_LEFT_HAND},
};

const char *fray_role_name(FrayBoneRole role) {
    return role_names[role];
}

const char *fray_slot_name(FraySlot slot) {
    return slots[slot].name;
}

const char *fray_gear_kind_name(FrayGearKind kind) {
    return kind == FRAY_GEAR_RIGID ? "rigid" : kind == FRAY_GEAR_WEIGHTED ? "weighted" : "wing";
}

FrayBoneRole fray_slot_first_role(FraySlot slot) {
    return slots[slot].first;
}

FrayBoneRole fray_slot_last_role(FraySlot slot) {
    return slots[slot].last;
}

int fray_role_find(const char *name) {
    for (int role = 0; role < FRAY_ROLES; role++)
        if (fray_text_equal(role_names[role], name))
            return role;
    return -1;
}

bool fray_slot_parse(const char *name, FraySlot *slot, FrayError *error) {
    int index = FRAY_SLOT_RING1;
    bool is_known =
        fray_text_equal(name, "ring") || fray_parse_choice(name, "the slot", NAMES_OF(slots), &index, error);
    *slot = (FraySlot)index;
    return is_known;
}

static bool is_among(const char *word, const char *list) {
    char spaced[FRAY_MODEL_NAME_SIZE + 2];
    snprintf(spaced, sizeof spaced, " %s ", word);
    return strstr(list, spaced);
}

/// What is left of a name in lower case, without its prefixes, numbers and side.
static int read_name(const char *name, char gist[FRAY_MODEL_NAME_SIZE]) {
    int side = -1, length = 0;
    for (const char *colon; (colon = strpbrk(name, ":|"));)
        name = colon + 1;
    while (*name && length < FRAY_MODEL_NAME_SIZE - 2) {
        char *word = gist + length;
        for (bool ends = false; !ends && isalpha((uint8_t)*name) && length < FRAY_MODEL_NAME_SIZE - 1; name++) {
            gist[length++] = (char)tolower((uint8_t)*name);
            ends = isupper((uint8_t)name[1]) && (islower((uint8_t)*name) || islower((uint8_t)name[2]));
        }
        gist[length] = '\0';
        name += !*word;
        side = is_among(word, " l left ") ? 0 : is_among(word, " r right ") ? 1 : side;
        if (is_among(word, " l left r right b bip def org mixamorig bone jnt j joint cc base c f "))
            length = (int)(word - gist);
    }
    gist[length] = '\0';
    return side;
}

int fray_bone_side(const char *name) {
    char gist[FRAY_MODEL_NAME_SIZE];
    return read_name(name, gist);
}

int fray_role_guess(const char *name) {
    static const struct {
        FrayBoneRole role;
        const char *aliases;
    } table[] = {{FRAY_ROLE_HIPS, " hips hip pelvis "},
                 {FRAY_ROLE_SPINE1, " spine abdomen "},
                 {FRAY_ROLE_SPINE2, " chest upperchest "},
                 {FRAY_ROLE_NECK, " neck "},
                 {FRAY_ROLE_HEAD, " head "},
                 {FRAY_ROLE_LEFT_ARM, " arm upperarm "},
                 {FRAY_ROLE_LEFT_FOREARM, " forearm lowerarm elbow "},
                 {FRAY_ROLE_LEFT_HAND, " hand palm "},
                 {FRAY_ROLE_LEFT_UPLEG, " upleg upperleg thigh "},
                 {FRAY_ROLE_LEFT_LEG, " leg lowerleg shin calf knee "},
                 {FRAY_ROLE_LEFT_FOOT, " foot ankle "},
                 {FRAY_ROLE_LEFT_MIDDLE_FINGER, " handmiddle middle middleproximal "},
                 {FRAY_ROLE_LEFT_INDEX_FINGER, " handindex index indexproximal "}};
    char gist[FRAY_MODEL_NAME_SIZE];
    const char *bare = strrchr(name, ':');
    int side = read_name(name, gist), exact = fray_role_find(bare ? bare + 1 : name);
    for (int i = 0; exact < 0 && i < COUNT_OF(table); i++)
        if (is_among(gist, table[i].aliases) && (side >= 0) == (table[i].role >= FRAY_ROLE_LEFT_ARM))
            return (int)table[i].role + max_int(side, 0);
    return exact;
}
