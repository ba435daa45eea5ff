// The subcommands that write pieces.
#include "cli/gear/gear.h"

#include "view/gear/armoury.h"
#include "workshop/recipes.h"

#include <stdio.h>
#include <string.h>

static bool fit_file(const char *from, const FrayFitDef *def, const FrayWearer *wearer, const char *to,
                     FrayError *error) {
    FrayModel *model = fray_gltf_load(from, &cli_warnings, error);
    bool is_done =
        model &&
        (fray_gear_fit(model, def, wearer, &(FrayNotes){fray_note_at, &(FrayNotePlace){from, &cli_warnings}}, error) ||
         fray_fail_at(error, "%s", from)) &&
        gear_save(to, model, error);
    fray_model_destroy(model);
    return is_done;
}

Status gear_fit(const Arguments *arguments, FrayError *error) {
    const char *out = gear_output(arguments, ".glb", error), *on = arguments_flag(arguments, "--on");
    FrayFitDef def = {0};
    for (int i = 0; out && strcmp(arguments->flag_names[i], "--on=") != 0; i++) { // The fit's own options come first.
        char name[16];
        const char *rest = arguments->flag_names[i] + 2;
        fray_text_next(&rest, "=", name, sizeof name);
        if (arguments->flags[i] && !fray_fit_option(&def, name, arguments->flags[i], error))
            return STATUS_BAD_USAGE;
    }
    if (!out || !fray_fit_check(&def, on, error))
        return STATUS_BAD_USAGE;
    FrayWearer *wearer = on ? gear_open_body(on, arguments_flag(arguments, "--sockets"), error) : NULL;
    bool is_done = (wearer || !on) && fit_file(arguments->words[0], &def, wearer, out, error);
    fray_wearer_destroy(wearer);
    return status_of(is_done);
}

typedef enum Remaking { NORMALISE, REBASE, TAILOR } Remaking;

static Status remake(const Arguments *arguments, Remaking how, const FrayWearer *wearer, FraySlot slot,
                     FrayError *error) {
    const char *out = gear_output(arguments, ".glb", error), *tex = arguments_flag(arguments, "--tex"),
               *from = arguments->words[0];
    FrayNotes notes = {fray_note_at, &(FrayNotePlace){from, &cli_warnings}};
    FrayFitDef def = {0};
    if (!out || (tex && !fray_fit_option(&def, "tex", tex, error)))
        return STATUS_BAD_USAGE;
    FrayModel *model = fray_gltf_load(from, &cli_warnings, error);
    bool is_done = model &&
                   ((how == NORMALISE ? fray_model_normalise(model, def.texture_side, &notes, error)
                     : how == REBASE ? fray_model_rebase(model, arguments_flag(arguments, "--socket"), def.texture_side,
                                                         &notes, error)
                                     : fray_gear_tailor(model, wearer, slot, def.texture_side, &notes, error)) ||
                    fray_fail_at(error, "%s", from)) &&
                   gear_save(out, model, error);
    fray_model_destroy(model);
    return status_of(is_done);
}

Status gear_normalise(const Arguments *arguments, FrayError *error) {
    return remake(arguments, NORMALISE, NULL, FRAY_SLOTS, error);
}

Status gear_rebase(const Arguments *arguments, FrayError *error) {
    return remake(arguments, REBASE, NULL, FRAY_SLOTS, error);
}

Status gear_autofit(const Arguments *arguments, FrayError *error) {
    const char *on = arguments_flag(arguments, "--on"), *name = arguments_flag(arguments, "--slot");
    FraySlot slot;
    if (!(on && name ? fray_slot_parse(name, &slot, error) : fray_fail(error, "give --on BODY and --slot SLOT")))
        return STATUS_BAD_USAGE;
    FrayWearer *wearer = gear_open_body(on, arguments_flag(arguments, "--sockets"), error);
    Status status = wearer ? remake(arguments, TAILOR, wearer, slot, error) : STATUS_BAD_INPUT;
    fray_wearer_destroy(wearer);
    return status;
}

static FrayPath beside(const char *file, const char *name) {
    FrayPath path;
    fray_path_format(&path, "%s%s%s", *name == '/' ? "" : fray_path_folder(file).text, *name == '/' ? "" : "/", name);
    return path;
}

static bool build_one(const Arguments *arguments, const FitRecipe *recipe, FrayError *error) {
    const char *file = arguments->words[0], *out = arguments_flag(arguments, "--out");
    FrayPath source = beside(file, recipe->source), body = beside(file, recipe->on), folder = fray_path_folder(file),
             glb, png;
    if (arguments_flag(arguments, "--list")) {
        printf("%s%s\n", recipe->name,
               *recipe->deferred               ? " (deferred)"
               : fray_file_exists(source.text) ? ""
                                               : " (no source)");
        return true;
    }
    if (*recipe->deferred || !fray_file_exists(source.text)) {
        fray_note(&cli_warnings, "[%s] is skipped: %s%s", recipe->name,
                  *recipe->deferred ? recipe->deferred : source.text, *recipe->deferred ? "" : " is missing");
        return true;
    }
    fray_path_format(&glb, "%s/%s.glb", out ? out : folder.text, recipe->name);
    fray_path_format(&png, "%s/%s.png", out ? out : folder.text, recipe->name);
    if (strcmp(glb.text, source.text) == 0)
        return fray_fail(error, "it would be written over its own source: give --out DIR, or rename one");
    FrayWearer *wearer =
        *recipe->on ? gear_open_body(fray_file_exists(body.text) ? body.text : recipe->on, NULL, error) : NULL;
    bool is_done = (wearer || !*recipe->on) && (!out || fray_folder_create(out, error)) &&
                   fit_file(source.text, &recipe->def, wearer, glb.text, error) &&
                   (!arguments_flag(arguments, "--preview") ||
                    gear_draw_sheet((const char *[]){glb.text}, 1, wearer, &(Arguments){0}, png.text, error));
    fray_wearer_destroy(wearer);
    return is_done;
}

Status gear_build(const Arguments *arguments, FrayError *error) {
    const char *file = arguments->words[0];
    if ((arguments->count > 1) + !!arguments_flag(arguments, "--all") + !!arguments_flag(arguments, "--list") != 1) {
        fray_fail(error, "give one of NAME, --all and --list");
        return STATUS_BAD_USAGE;
    }
    FitRecipes recipes = {0};
    const char *names[MAX_RECIPES];
    char *text = fray_text_load(file, 1 << 20, error);
    bool is_well = text && (recipes_parse(text, &recipes, error) || fray_fail_at(error, "%s", file));
    int chosen = -1;
    for (size_t i = 0; is_well && i < recipes.count; i++)
        names[i] = recipes.items[i].name;
    is_well =
        is_well && (arguments->count == 1 || fray_parse_choice(arguments->words[1], "NAME", names, (int)recipes.count,
                                                               sizeof *names, &chosen, error));
    for (int i = 0; is_well && i < (int)recipes.count; i++)
        is_well = (chosen >= 0 && i != chosen) || build_one(arguments, &recipes.items[i], error) ||
                  fray_fail_at(error, "%s: [%s]", file, names[i]);
    free(recipes.items);
    free(text);
    return status_of(is_well);
}

Status gear_wings(const Arguments *arguments, FrayError *error) {
    const char *folder = gear_output(arguments, "", error), *name = arguments_flag(arguments, "--design"),
               *names[FRAY_WING_DESIGNS];
    int first = 0;
    for (FrayWingDesign design = 0; design < FRAY_WING_DESIGNS; design++)
        names[design] = fray_wing_design_name(design);
    if (!folder ||
        (name && !fray_parse_choice(name, "--design", names, FRAY_WING_DESIGNS, sizeof *names, &first, error)))
        return STATUS_BAD_USAGE;
    bool is_well = fray_folder_create(folder, error);
    for (int design = first; is_well && design <= (name ? first : FRAY_WINGS_DRAGON); design++) {
        FrayPath path;
        FrayModel *model = fray_wings_generate((FrayWingDesign)design, error);
        fray_path_format(&path, "%s/%s-wings.glb", folder, names[design]);
        is_well = model && gear_save(path.text, model, error);
        fray_model_destroy(model);
    }
    return status_of(is_well);
}

Status gear_set(const Arguments *arguments, FrayError *error) {
    const char *folder = gear_output(arguments, "", error);
    if (!folder)
        return STATUS_BAD_USAGE;
    FrayWearer *dummy = gear_open_body("hellion", NULL, error);
    Armoury *armoury = dummy ? armoury_create(cli_warnings, error) : NULL;
    bool is_well = armoury && armoury_add_set(armoury, dummy, error) && fray_folder_create(folder, error);
    for (size_t i = 0; is_well && i < armoury->gears.count; i++) {
        const Gear *gear = armoury->gears.items[i];
        FrayPath mesh, item;
        fray_path_format(&mesh, "%s/%s", folder, gear->item.mesh);
        fray_path_format(&item, "%s/%s.item", folder, gear->item.name);
        if (fray_file_exists(item.text))
            fray_note(&cli_warnings, "%s is there already, and is left as it is", item.text);
        else
            is_well = gear_save(mesh.text, gear->source->model, error) && fray_item_save(item.text, &gear->item, error);
    }
    armoury_destroy(armoury);
    fray_wearer_destroy(dummy);
    return status_of(is_well);
}
