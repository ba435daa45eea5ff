// The options of a fit, as text.
#include "gear/gear.h"

#include <string.h>

static const char *const axes[] = {"x", "y", "z"};

static bool parse_axis(const char *text, const char *what, int *axis, FrayError *error) {
    bool is_known = fray_parse_choice(text, what, axes, COUNT_OF(axes), sizeof *axes, axis, error);
    ++*axis;
    return is_known;
}

/// Such as y>-0.19.
static bool parse_half_space(const char *text, FrayHalfSpace *space, FrayError *error) {
    char axis[8];
    const char *rest = text;
    if (!fray_text_next(&rest, "<>", axis, sizeof axis) || !*rest ||
        !fray_parse_choice(axis, "", axes, COUNT_OF(axes), sizeof *axes, &space->axis, NULL))
        return fray_fail(error, "\"%s\" must be an axis, < or >, and a number, such as y>-0.2", text);
    space->side = *rest == '>' ? 1 : -1;
    return fray_parse_float(rest + 1 + (rest[1] == '='), "the bound", -1e9f, 1e9f, &space->at, error);
}

/// Such as LeftFoot*2.
static bool parse_limb(char *text, FrayLimb *limb, FrayError *error) {
    const char *rest = text;
    fray_text_next(&rest, "*", limb->bone, sizeof limb->bone);
    limb->gain = 1;
    return !*rest || fray_parse_float(rest + 1, "a bone's gain", 0.001f, 1000, &limb->gain, error);
}

/// Such as LeftFoot@y<-0.6:0.12!
static bool parse_pin(char *text, FrayPin *pin, FrayError *error) {
    char *at = strchr(text, '@'), *colon = at ? strchr(at, ':') : NULL, *last = text + strlen(text) - 1;
    if (!colon)
        return fray_fail(error, "\"%s\" must be a bone, a half-space and a ramp, such as LeftFoot@y<-0.6:0.12", text);
    pin->is_exclusive = *last == '!';
    *at = *colon = last[!pin->is_exclusive] = '\0';
    fray_text_copy(pin->bone, sizeof pin->bone, text);
    return parse_half_space(at + 1, &pin->space, error) &&
           fray_parse_float(colon + 1, "the ramp", 0, 100, &pin->ramp_m, error);
}

static bool parse_terms(FrayFitDef *def, int *count, const char *text, FrayError *error) {
    char term[128];
    for (; fray_text_next(&text, ",", term, sizeof term); ++*count) {
        if (*count == FRAY_MAX_FIT_TERMS)
            return fray_fail(error, "it takes at most %d terms", FRAY_MAX_FIT_TERMS);
        if (!(count == &def->crop_count   ? parse_half_space(term, &def->crops[*count], error)
              : count == &def->limb_count ? parse_limb(term, &def->limbs[*count], error)
                                          : parse_pin(term, &def->pins[*count], error)))
            return false;
    }
    return true;
}

static bool parse_half(const char *text, FrayHalfSpace *half, FrayError *error) {
    static const char *const halves[] = {"x+", "y+", "z+", "x-", "y-", "z-"};
    int index;
    if (!fray_parse_choice(text, "half", halves, COUNT_OF(halves), sizeof *halves, &index, error))
        return false;
    *half = (FrayHalfSpace){index % 3, index < 3 ? 1 : -1, 0};
    return true;
}

bool fray_fit_option(FrayFitDef *def, const char *name, const char *value, FrayError *error) {
    enum {
        SOCKET,
        AT,
        CROP,
        LIMB,
        PIN,
        HALF,
        SRCFLIP,
        PCA,
        AXIS,
        MIRROR,
        FLIP,
        MIRRORX,
        EULER,
        OFFSET,
        SIZE3,
        ROLL,
        SIZE,
        SEP,
        WPOW,
        TEX
    };
    static const char *const names[] = {"socket", "at",   "crop",   "limb", "pin",     "half",  "srcflip",
                                        "pca",    "axis", "mirror", "flip", "mirrorx", "euler", "offset",
                                        "size3",  "roll", "size",   "sep",  "wpow",    "tex"};
    int *const counts[] = {&def->crop_count, &def->limb_count, &def->pin_count};
    int *const named_axes[] = {&def->source_flip_axis, &def->pca_axis, &def->size_axis, &def->mirror_axis};
    int option;
    if (!fray_parse_choice(name, "the option", names, COUNT_OF(names), sizeof *names, &option, error))
        return false;
    def->has_euler |= option == EULER;
    switch (option) {
    case SOCKET:
    case AT:
        fray_text_copy(option == AT ? def->at : def->socket, FRAY_MODEL_NAME_SIZE, value);
        return true;
    case CROP:
    case LIMB:
    case PIN:
        return parse_terms(def, counts[option - CROP], value, error) || fray_fail_at(error, "%s", name);
    case HALF:
        return parse_half(value, &def->half, error);
    case FLIP:
    case MIRRORX:
        return fray_parse_bool(*value ? value : "on", name, option == FLIP ? &def->flips : &def->mirrors_x, error);
    case EULER:
    case OFFSET:
        return fray_parse_vector(value, name, 720, false, option == EULER ? &def->euler : &def->offset, error);
    case SIZE3:
        return fray_parse_vector(value, name, 100, false, &def->size3, error) &&
               (min_float(min_float(def->size3.x, def->size3.y), def->size3.z) >= 1e-4f ||
                fray_fail(error, "size3 must be three sizes above zero"));
    case ROLL:
        return fray_parse_float(value, name, -720, 720, &def->roll_deg, error);
    case SIZE:
        return fray_parse_float(value, name, 1e-4f, 100, &def->size_m, error);
    case SEP:
        return fray_parse_float(value, name, -100, 100, &def->separation_m, error);
    case WPOW:
        return fray_parse_float(value, name, 0.5f, 12, &def->weight_power, error);
    case TEX:
        return fray_parse_int(value, name, 4, 4096, &def->texture_side, error);
    default:
        return parse_axis(value, name, named_axes[option - SRCFLIP], error);
    }
}

bool fray_fit_check(const FrayFitDef *def, bool has_wearer, FrayError *error) {
    const struct {
        bool is_wrong;
        const char *why;
    } rules[] = {
        {!*def->socket == !has_wearer,
         "give either --socket BONE, for a rigid piece, or --on BODY, for a weighted one"},
        {has_wearer && (!def->limb_count || !*def->at),
         "--on needs --limb, the bones that it follows, and --at, the one that it is placed by"},
        {!has_wearer && (def->limb_count || def->pin_count || *def->at || def->mirrors_x || def->weight_power > 0),
         "--limb, --at, --pin, --mirrorx and --wpow need --on BODY"},
        {def->has_euler && def->pca_axis, "give --euler or --pca, not both"},
        {(def->flips || def->roll_deg != 0) && !def->pca_axis, "--flip and --roll need --pca AXIS"},
        {def->size_m > 0 && def->size3.x > 0, "give --size or --size3, not both"},
        {def->size_axis && def->size_m == 0, "--axis needs --size"},
        {def->separation_m != 0 && !def->mirror_axis, "--sep needs --mirror AXIS"},
    };
    for (int i = 0; i < COUNT_OF(rules); i++)
        if (rules[i].is_wrong)
            return fray_fail(error, "%s", rules[i].why);
    return true;
}
