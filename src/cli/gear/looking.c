// The subcommands that show and measure.
#include "cli/gear/gear.h"

#include "base/affine.h"
#include "workshop/measures.h"
#include "workshop/preview.h"

#include <string.h>

enum { MOST_FILES = 16 };

typedef struct Sitting {
    Preview preview;
    const FrayWearer *wearer; ///< May be NULL.
    FrayMatrix *bones;        ///< Its pose, in metres.
    FrayWingState wings;
    FrayItem items[MOST_FILES + 1]; ///< The last only hides.
    FrayModel *pieces[MOST_FILES];
} Sitting;

/// A bare mesh is worn as its own extras say.
static bool open_piece(const char *path, bool is_worn, FrayItem *item, FrayModel **piece, FrayError *error) {
    FrayPath mesh;
    if (fray_text_ends_with(path, ".item"))
        return fray_item_load(path, item, &cli_warnings, error) &&
               fray_path_format(&mesh, "%s/%s", fray_path_folder(path).text, item->mesh) &&
               (*piece = fray_gltf_load(mesh.text, &cli_warnings, error));
    if (!(*piece = fray_gltf_load(path, &cli_warnings, error)))
        return false;
    int role = fray_role_find((*piece)->socket);
    *item = (FrayItem){.slot = FRAY_SLOTS, .alpha_test = true};
    item->kind = strcmp((*piece)->kind, "wing") == 0                                   ? FRAY_GEAR_WING
                 : (*piece)->bone_count > 1 || strcmp((*piece)->kind, "weighted") == 0 ? FRAY_GEAR_WEIGHTED
                                                                                       : FRAY_GEAR_RIGID;
    for (int slot = FRAY_SLOTS - 1; slot >= 0; slot--)
        item->slot = role == (int)fray_slot_first_role((FraySlot)slot) ? (FraySlot)slot : item->slot;
    item->slot = item->kind == FRAY_GEAR_WING       ? FRAY_SLOT_BACK
                 : item->kind == FRAY_GEAR_WEIGHTED ? FRAY_SLOT_BELT
                                                    : item->slot;
    return !is_worn || item->slot != FRAY_SLOTS ||
           fray_fail(error, "%s: it names no socket, so it cannot be worn yet: run `fray gear fit` or `autofit`", path);
}

static FrayModel *worn(const Sitting *sitting, const FrayItem *item, const FrayModel *piece, FrayError *error) {
    const FraySocket *socket = &sitting->wearer->slots[item->slot];
    FrayMatrix pose[FRAY_WING_MAX_BONES], fit;
    if (item->kind != FRAY_GEAR_WING) {
        FrayModel *baked = fray_gear_bake(item, piece, sitting->wearer, item->slot, &cli_warnings, error);
        if (baked)
            fray_model_apply(baked, sitting->bones);
        return baked;
    }
    FrayModel *wings =
        fray_wings_check(piece, error) && fray_item_fit(item, piece, sitting->wearer, item->slot, &fit, error)
            ? fray_model_copy(piece, error)
            : NULL;
    if (wings) {
        fray_wings_pose(piece, &sitting->wings, pose);
        fray_model_apply(wings, pose);
        fray_model_transform(wings, affine_mul(affine_mul(sitting->bones[socket->joint], socket->to_bind), fit));
    }
    return wings;
}

static bool exhibit(Sitting *sitting, Exhibit shown, FrayError *error) {
    if (shown.posed && (shown.posed->indices.count > 0 || fray_fail(error, "it has no triangles")) &&
        (fray_list_push(&sitting->preview.exhibits, shown) || fray_fail_memory(error)))
        return true;
    fray_model_destroy(shown.posed);
    return false;
}

/// A wing's clip serves for a pose too.
static FrayMatrix *pose_for(Sitting *sitting, const FrayModel *model, const Arguments *arguments, FrayError *error) {
    const char *clip = arguments_flag(arguments, "--pose"), *time = arguments_flag(arguments, "--time");
    for (FrayWingClip each = 0; clip && each < FRAY_WING_CLIPS; each++)
        if (fray_text_equal(clip, fray_wing_clip_name(each)) && fray_model_find_animation(model, clip, NULL) < 0) {
            sitting->wings.shares[each] = 1;
            clip = NULL;
        }
    int animation = clip ? fray_model_find_animation(model, clip, error) : -1;
    float time_s = animation < 0 ? 0 : model->animations.items[animation].length_s / 2;
    if ((clip && animation < 0) || (time && !fray_parse_float(time, "--time", 0, 3600, &time_s, error)))
        return NULL;
    return fray_model_pose(model, animation, time_s, error);
}

static bool add_body(Sitting *sitting, const Arguments *arguments, int count, FrayError *error) {
    const FrayWearer *wearer = sitting->wearer;
    const char *focus = arguments_flag(arguments, "--focus"), *hide = arguments_flag(arguments, "--hide");
    int joint = focus ? fray_wearer_find(wearer, focus, error) : 0;
    FrayModel *body = joint >= 0 && (sitting->bones = pose_for(sitting, wearer->model, arguments, error))
                          ? fray_model_copy(wearer->model, error)
                          : NULL;
    if (!body)
        return false;
    for (size_t i = 0; i < body->joints.count; i++)
        sitting->bones[i] = affine_mul(affine_grow(wearer->unit_m), sitting->bones[i]);
    FrayMatrix moved = affine_mul(sitting->bones[joint], affine_inverse(wearer->rest[joint]));
    sitting->preview.focus =
        affine_point(&moved, v3_lerp(wearer->segments[joint].from, wearer->segments[joint].to, 0.5f));
    sitting->preview.span_m = focus && sitting->preview.span_m == 0 ? wearer->height_m * 0.7f : sitting->preview.span_m;
    fray_text_copy(sitting->items[count].hides, sizeof sitting->items->hides, hide ? hide : "");
    FOR_EACH (FrayModelPart, part, body->parts)
        for (int i = 0; i <= count; i++)
            part->index_count *= !fray_item_hides(&sitting->items[i], part->name);
    fray_model_apply(body, sitting->bones);
    return exhibit(sitting, (Exhibit){body, wearer->model, true, false}, error);
}

static FrayModel *alone(Sitting *sitting, const FrayModel *piece, const Arguments *arguments, FrayError *error) {
    FrayMatrix *pose = pose_for(sitting, piece, arguments, error);
    FrayModel *posed = pose ? fray_model_copy(piece, error) : NULL;
    if (posed && arguments_flag(arguments, "--pose") && fray_wings_check(piece, NULL))
        fray_wings_pose(piece, &sitting->wings, pose);
    if (posed)
        fray_model_apply(posed, pose);
    free(pose);
    return posed;
}

static bool arrange(Sitting *sitting, const char *const *files, int count, const Arguments *arguments,
                    FrayError *error) {
    for (int i = 0; i < count; i++)
        if (!open_piece(files[i], sitting->wearer, &sitting->items[i], &sitting->pieces[i], error))
            return false;
    if (sitting->wearer && !add_body(sitting, arguments, count, error))
        return false;
    for (int i = 0; i < count; i++) {
        const FrayModel *piece = sitting->pieces[i];
        FrayModel *posed =
            sitting->wearer ? worn(sitting, &sitting->items[i], piece, error) : alone(sitting, piece, arguments, error);
        if (!exhibit(
                sitting,
                (Exhibit){posed, piece, false,
                          sitting->items[i].alpha_test && piece->parts.count && piece->parts.items->surface.has_alpha},
                error))
            return fray_fail_at(error, "%s", files[i]);
    }
    return true;
}

bool gear_draw_sheet(const char *const *files, int count, const FrayWearer *wearer, const Arguments *arguments,
                     const char *path, FrayError *error) {
    const char *shading = arguments_flag(arguments, "--shading"), *span = arguments_flag(arguments, "--span");
    Sitting *sitting = FRAY_NEW(Sitting, error);
    if (!sitting)
        return false;
    sitting->wearer = wearer;
    sitting->preview.is_clay = shading && fray_text_equal(shading, "clay");
    bool is_drawn = (!span || fray_parse_float(span, "--span", 0.001f, 1000, &sitting->preview.span_m, error)) &&
                    arrange(sitting, files, count, arguments, error) && preview_save(&sitting->preview, path, error);
    preview_free(&sitting->preview);
    for (int i = 0; i < count; i++)
        fray_model_destroy(sitting->pieces[i]);
    free(sitting->bones);
    free(sitting);
    return is_drawn;
}

Status gear_preview(const Arguments *arguments, FrayError *error) {
    static const char *const shadings[] = {"clay", "texture"};
    const char *out = gear_output(arguments, ".png", error), *on = arguments_flag(arguments, "--on"),
               *shading = arguments_flag(arguments, "--shading");
    int index;
    if (!out || (shading && !fray_parse_choice(shading, "--shading", shadings, 2, sizeof *shadings, &index, error)) ||
        (!on && arguments_flag(arguments, "--focus") && !fray_fail(error, "--focus needs --on BODY")))
        return STATUS_BAD_USAGE;
    FrayWearer *wearer = on ? gear_open_body(on, arguments_flag(arguments, "--sockets"), error) : NULL;
    bool is_drawn =
        (wearer || !on) && gear_draw_sheet(arguments->words, arguments->count, wearer, arguments, out, error);
    fray_wearer_destroy(wearer);
    return status_of(is_drawn);
}

static Status finish(cJSON *report, bool is_whole) {
    (is_whole ? cli_print_json : cJSON_Delete)(report);
    return status_of(is_whole);
}

Status gear_probe(const Arguments *arguments, FrayError *error) {
    const char *groups = arguments_flag(arguments, "--extent"), *slots = arguments_flag(arguments, "--frames");
    FrayWearer *wearer = gear_open_body(arguments->words[0], arguments_flag(arguments, "--sockets"), error);
    cJSON *report = cJSON_CreateObject();
    bool is_whole = wearer && probe_body(report, wearer, arguments_flag(arguments, "--girth"), error) &&
                    (!groups || probe_extents(report, wearer, groups, error)) &&
                    (!slots || probe_frames(report, wearer, slots, error));
    fray_wearer_destroy(wearer);
    return finish(report, is_whole);
}

/// A piece on one joint is measured in that joint's space, and any other as it stands.
Status gear_measure(const Arguments *arguments, FrayError *error) {
    const char *given = arguments_flag(arguments, "--slices");
    int slices = 8;
    if (given && !fray_parse_int(given, "--slices", 0, 200, &slices, error))
        return STATUS_BAD_USAGE;
    FrayModel *model = fray_gltf_load(arguments->words[0], &cli_warnings, error);
    FrayMatrix *rest = model ? fray_model_pose(model, -1, 0, error) : NULL;
    cJSON *report = cJSON_CreateObject();
    if (rest && model->bone_count == 1)
        rest[0] = model->joints.items[0].inverse_bind;
    if (rest)
        fray_model_apply(model, rest);
    bool is_whole = rest && measure_piece(report, model, slices, error);
    free(rest);
    fray_model_destroy(model);
    return finish(report, is_whole);
}
