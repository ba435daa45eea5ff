// Where structures meet the rest of a scene: they share its damage, and what falls from them crushes its solids.
#include "scene/state.h"

#include "structure/structures.h"

enum { MOST_STAND_INS = 64, TRAMPLED_A_STEP = 2 };

typedef struct Search {
    FrayScene *scene;
    Bite bite;
    Structure *found[MOST_STAND_INS];
    int count;
} Search;

static void find_stand_in(void *context, const FrayStructure *info) {
    Search *search = context;
    Structure *structure = search->scene->structures->all.items[info->number];
    if (info->standing == FRAY_STAND_IN && search->count < MOST_STAND_INS &&
        fray_structure_is_reached(structure, search->bite))
        search->found[search->count++] = structure;
}

static bool replace_stand_in(FrayScene *scene, Structure *stand_in, Bite bite, FrayError *error) {
    FrayBox own = stand_in->info.box;
    bool is_engulfed =
        v3_distance(box_middle(own), bite.from) + v3_length(box_size(own)) / 2 < bite.radius_m && bite.strength >= 100;
    fray_structure_remove(scene->structures, stand_in);
    return is_engulfed || !scene->build_solids || scene->build_solids(scene->context, scene, &stand_in->info, error);
}

static bool replace_stand_ins(FrayScene *scene, Bite bite, FrayError *error) {
    FrayBox box = box_round(bite.from, bite.radius_m + v3_distance(bite.from, bite.to));
    for (Search search = {scene, bite, .count = MOST_STAND_INS}; search.count == MOST_STAND_INS;) {
        search.count = 0;
        fray_structures_visit(scene->structures, box, find_stand_in, &search);
        for (int i = 0; i < search.count; i++)
            if (!replace_stand_in(scene, search.found[i], bite, error))
                return false;
    }
    return true;
}

bool fray_scene_had_memory(FrayScene *scene, FrayError *error) {
    bool was_starved = scene->solids->is_starved || scene->structures->is_starved;
    scene->solids->is_starved = scene->structures->is_starved = false;
    return !was_starved || fray_fail_memory(error);
}

FrayStructures *fray_scene_structures(const FrayScene *scene) {
    return scene->structures;
}

bool fray_scene_bite_structures(FrayScene *scene, Vec3 from, Vec3 to, float radius_m, float strength,
                                FrayError *error) {
    Bite bite = {from, to, radius_m, strength};
    if (scene->structures->all.count == 0 || strength <= 0)
        return true;
    fray_structures_bite(scene->structures, bite, FRAY_SHOCK_CARVED);
    return replace_stand_ins(scene, bite, error);
}

bool fray_scene_step_structures(FrayScene *scene, FrayError *error) {
    FrayStructures *all = scene->structures;
    int blasts = 0;
    bool is_well = true;
    fray_structures_step(all, FRAY_STEP_S);
    for (size_t i = 0; is_well && blasts < TRAMPLED_A_STEP && i < all->trampled.count; i++) {
        Bite bite = all->trampled.items[i];
        SolidHit hit;
        is_well = replace_stand_ins(scene, bite, error);
        if (scene->solids->solids.count && is_in_scene(bite.from) &&
            fray_solids_trace(scene->solids, v3_above(bite.from, 1), v3(0, -1, 0), 4, TRACE_COVER, &hit)) {
            fray_solids_blast(scene->solids, bite.from, bite.to, bite.radius_m, true);
            blasts++;
        }
    }
    all->trampled.count = 0;
    return is_well;
}
