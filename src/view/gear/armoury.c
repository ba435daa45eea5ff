#include "view/gear/armoury.h"

#include "base/box.h"
#include "base/text.h"

#include <string.h>

enum { LARGEST_TEXTURE = 2048, MAX_FAILURES = 256 };

/// Makes a zeroed item and lists its address; or NULL.
#define ADD_NEW(list, Type, error)                                                                                     \
    ((fray_list_reserve(list, 1) || fray_fail_memory(error)) && ((list)->items[(list)->count] = FRAY_NEW(Type, error)) \
         ? (list)->items[(list)->count++]                                                                              \
         : NULL)

static void list_failure(void *context, const char *sentence) {
    Armoury *armoury = context;
    FrayError failure;
    fray_text_copy(failure.message, sizeof failure.message, sentence);
    FOR_EACH (const FrayError, known, armoury->failures)
        if (strcmp(known->message, failure.message) == 0)
            return;
    if (armoury->failures.count < MAX_FAILURES && fray_list_push(&armoury->failures, failure))
        fray_note(&armoury->notes, "%s", sentence);
}

void armoury_complain(Armoury *armoury, const char *place, const FrayError *error) {
    fray_note(&(FrayNotes){list_failure, armoury}, "%s: %s", place, error->message);
}

Armoury *armoury_create(FrayNotes notes, FrayError *error) {
    Armoury *armoury = FRAY_NEW(Armoury, error);
    if (armoury)
        armoury->notes = notes;
    return armoury;
}

static void source_destroy(Source *source) {
    for (size_t i = 0; source->textures && i < source->model->images.count; i++)
        gear_texture_free(&source->textures[i]);
    gear_mesh_free(&source->plain);
    fray_model_destroy(source->model);
    free(source->textures);
    free(source);
}

/// NULL stands for any.
static void drop_fittings(Armoury *armoury, const Gear *gear, const Wearer *wearer) {
    for (size_t i = armoury->fittings.count; i-- > 0;) {
        Fitting *fitting = armoury->fittings.items[i];
        if ((gear && fitting->gear != gear) || (wearer && fitting->wearer != wearer))
            continue;
        gear_mesh_free(&fitting->mesh);
        free(fitting);
        armoury->fittings.items[i] = armoury->fittings.items[--armoury->fittings.count];
    }
}

void armoury_refit(Armoury *armoury, const Gear *gear) {
    drop_fittings(armoury, gear, NULL);
}

void armoury_forget_doll(Armoury *armoury, const FrayDoll *doll) {
    for (size_t i = armoury->wearers.count; doll && i-- > 0;) {
        Wearer *wearer = armoury->wearers.items[i];
        if (wearer->doll != doll)
            continue;
        drop_fittings(armoury, NULL, wearer);
        fray_wearer_destroy(wearer->wearer);
        free(wearer);
        armoury->wearers.items[i] = armoury->wearers.items[--armoury->wearers.count];
    }
}

void armoury_destroy(Armoury *armoury) {
    if (!armoury)
        return;
    armoury_refit(armoury, NULL);
    FOR_EACH (Gear *, gear, armoury->gears)
        free(*gear);
    FOR_EACH (Source *, source, armoury->sources)
        source_destroy(*source);
    FOR_EACH (Wearer *, wearer, armoury->wearers) {
        fray_wearer_destroy((*wearer)->wearer);
        free(*wearer);
    }
    free(armoury->gears.items);
    free(armoury->sources.items);
    free(armoury->wearers.items);
    free(armoury->fittings.items);
    free(armoury->failures.items);
    free(armoury);
}

static bool decode_textures(Source *source, FrayError *error) {
    const FrayModel *model = source->model;
    source->textures = fray_allocate(model->images.count + 1, sizeof(GearTexture), error);
    for (size_t i = 0; source->textures && i < model->parts.count; i++) {
        int image = model->parts.items[i].surface.images[FRAY_TEXTURE_COLOUR];
        FrayPicture *picture = image < 0 ? NULL : &source->textures[image].picture;
        if (picture && !picture->pixels &&
            !(fray_picture_decode(&model->images.items[image], picture, error) &&
              fray_picture_resize(picture, min_int(picture->width, LARGEST_TEXTURE),
                                  min_int(picture->height, LARGEST_TEXTURE), error)))
            return fray_fail_at(error, "%s: texture %d", source->path.text, image);
    }
    return source->textures;
}

/// It takes the model over. With `keeps_bind`, its plain mesh can still be posed.
static Source *add_source(Armoury *armoury, const char *path, FrayModel *model, bool keeps_bind, FrayError *error) {
    Source *source = model ? ADD_NEW(&armoury->sources, Source, error) : NULL;
    if (!source) {
        fray_model_destroy(model);
        return NULL;
    }
    fray_path_format(&source->path, "%s", path);
    source->model = model;
    source->plain.model = fray_model_copy(
        &(FrayModel){.vertices = model->vertices, .indices = model->indices, .parts = model->parts}, error);
    FrayMatrix *rest = source->plain.model ? fray_model_pose(model, -1, 0, error) : NULL;
    bool is_ready = rest && (model->indices.count > 0 || fray_fail(error, "%s: it has no triangles", path)) &&
                    decode_textures(source, error);
    if (is_ready && !keeps_bind)
        fray_model_apply(source->plain.model, rest);
    free(rest);
    if (is_ready) {
        source->box = fray_model_box(source->plain.model, NULL);
        return source;
    }
    source_destroy(armoury->sources.items[--armoury->sources.count]);
    return NULL;
}

static Source *load_source(Armoury *armoury, const char *item_path, const char *name, bool is_wing, FrayError *error) {
    FrayPath path;
    fray_path_format(&path, "%s/%s", fray_path_folder(item_path).text, name);
    FOR_EACH (Source *, source, armoury->sources)
        if (strcmp((*source)->path.text, path.text) == 0)
            return *source;
    return add_source(armoury, path.text, fray_gltf_load(path.text, &(FrayNotes){list_failure, armoury}, error),
                      is_wing, error);
}

static Gear *add_gear(Armoury *armoury, const Gear *made, FrayError *error) {
    if (!made->source || !made->dropped ||
        (made->item.kind == FRAY_GEAR_WING && !fray_wings_check(made->source->model, error)))
        return NULL;
    Gear *gear = armoury_find(armoury, made->item.name, NULL);
    if (gear)
        armoury_refit(armoury, gear);
    else if (armoury->gears.count < MAX_ITEMS || fray_fail(error, "there can be at most %d items", MAX_ITEMS))
        gear = ADD_NEW(&armoury->gears, Gear, error);
    if (gear)
        *gear = *made;
    return gear;
}

Gear *armoury_add_made(Armoury *armoury, const char *name, const char *text, FrayModel *model, FrayError *error) {
    Gear gear = {0};
    if (!model || !fray_item_parse(text, &gear.item, NULL, error)) {
        fray_model_destroy(model);
        return NULL;
    }
    fray_text_copy(gear.item.name, sizeof gear.item.name, name);
    gear.source = gear.dropped = add_source(armoury, name, model, gear.item.kind == FRAY_GEAR_WING, error);
    return add_gear(armoury, &gear, error);
}

Gear *armoury_load(Armoury *armoury, const char *path, FrayError *error) {
    Gear gear = {0};
    if (!fray_item_load(path, &gear.item, &(FrayNotes){list_failure, armoury}, error))
        return NULL;
    fray_path_format(&gear.path, "%s", path);
    gear.source = gear.dropped = load_source(armoury, path, gear.item.mesh, gear.item.kind == FRAY_GEAR_WING, error);
    if (gear.source && *gear.item.drop_mesh)
        gear.dropped = load_source(armoury, path, gear.item.drop_mesh, false, error);
    Gear *added = add_gear(armoury, &gear, error);
    if (!added)
        fray_fail_at(error, "%s", path);
    return added;
}

typedef struct Walk {
    Armoury *armoury;
    const char *folder;
    bool is_top;
} Walk;

static void visit(void *context, const char *name) {
    const Walk *walk = context;
    FrayPath path;
    FrayError error;
    if (*name == '.' || !fray_path_format(&path, "%s/%s", walk->folder, name))
        return;
    if (fray_text_ends_with(name, ".item") && !armoury_load(walk->armoury, path.text, &error))
        list_failure(walk->armoury, error.message);
    else if (walk->is_top)
        fray_folder_list(path.text, visit, &(Walk){walk->armoury, path.text, false});
}

void armoury_load_folder(Armoury *armoury, const char *folder) {
    fray_folder_list(folder, visit, &(Walk){armoury, folder, true});
}

Gear *armoury_find(const Armoury *armoury, const char *name, FrayError *error) {
    const char *names[MAX_ITEMS];
    for (size_t i = 0; i < armoury->gears.count; i++)
        if (fray_text_equal(names[i] = armoury->gears.items[i]->item.name, name))
            return armoury->gears.items[i];
    if (error)
        fray_fail(error, "there is no item \"%.60s\": the nearest are %s", name,
                  fray_near_matches(name, names, armoury->gears.count).text);
    return NULL;
}

static Wearer *add_wearer(Armoury *armoury, Wearer made, FrayError *error) {
    Wearer *wearer = made.wearer && (made.doll || made.source) ? ADD_NEW(&armoury->wearers, Wearer, error) : NULL;
    if (wearer)
        *wearer = made;
    else
        fray_wearer_destroy(made.wearer);
    return wearer;
}

Wearer *armoury_doll(Armoury *armoury, const FrayDoll *doll, const char *name, FrayError *error) {
    FOR_EACH (Wearer *, wearer, armoury->wearers)
        if ((*wearer)->doll == doll)
            return *wearer;
    return add_wearer(armoury, (Wearer){fray_wearer_from_doll(doll, name, error), .doll = doll}, error);
}

Wearer *armoury_body(Armoury *armoury, const char *path, FrayError *error) {
    FOR_EACH (Wearer *, wearer, armoury->wearers)
        if ((*wearer)->source && strcmp((*wearer)->source->path.text, path) == 0)
            return *wearer;
    FrayWearer *made = fray_wearer_load(path, NULL, &(FrayNotes){list_failure, armoury}, error);
    return add_wearer(
        armoury,
        (Wearer){made,
                 .source = made ? add_source(armoury, path, fray_model_copy(made->model, error), true, error) : NULL},
        error);
}

static bool bake(Armoury *armoury, Fitting *fitting, FrayError *error) {
    const FrayItem *item = &fitting->gear->item;
    const Source *source = fitting->gear->source;
    const Wearer *wearer = fitting->wearer;
    FrayNotePlace place = {item->name, &(FrayNotes){list_failure, armoury}};
    int parts =
        wearer->doll ? wearer->doll->part_count : min_int((int)wearer->wearer->model->parts.count, FRAY_DOLL_MAX_PARTS);
    for (int i = 0; i < parts; i++)
        if (fray_item_hides(item,
                            wearer->doll ? wearer->doll->part_names[i] : wearer->wearer->model->parts.items[i].name))
            part_mask_add(&fitting->hides, i);
    return fray_item_fit(item, source->plain.model, wearer->wearer, fitting->slot, &fitting->fit, error) &&
           (item->kind == FRAY_GEAR_WING ||
            (fitting->mesh.model = fray_gear_bake(item, source->model, wearer->wearer, fitting->slot,
                                                  &(FrayNotes){fray_note_at, &place}, error)));
}

Fitting *armoury_fitting(Armoury *armoury, Gear *gear, const Wearer *wearer, FraySlot slot) {
    FrayError error;
    FOR_EACH (Fitting *, known, armoury->fittings)
        if ((*known)->gear == gear && (*known)->wearer == wearer && (*known)->slot == slot)
            return (*known)->has_failed ? NULL : *known;
    Fitting *fitting = ADD_NEW(&armoury->fittings, Fitting, NULL);
    if (!fitting)
        return NULL;
    *fitting = (Fitting){gear, wearer, .slot = slot};
    fitting->has_failed = !bake(armoury, fitting, &error);
    if (fitting->has_failed)
        armoury_complain(armoury, gear->item.name, &error);
    return fitting->has_failed ? NULL : fitting;
}
