#include "scene/keep.h"

#include "creature/keep.h"
#include "scene/state.h"
#include "structure/structures.h"

void fray_scene_keep(Archive *archive, FrayScene *scene) {
    fray_solids_keep(archive, scene->solids);
    fray_structures_keep(archive, scene->structures);
}

/// The place among the figures of an earlier one whose creature is unhurt and the same, or -1.
static int find_twin(const FrayScene *scene, const FrayFigure *figure) {
    const FrayCreatureInfo *own = fray_creature_info(figure->creature);
    int place = 0;
    for (const FrayFigure *other = NULL; (other = fray_scene_next_figure(scene, other)) != figure; place++)
        if (!own->damage_count && !fray_creature_info(other->creature)->damage_count &&
            fray_creature_info(other->creature)->variant == own->variant)
            return place;
    return -1;
}

FrayFigure *fray_figure_keep(Archive *archive, FrayScene *scene, FrayFigure *figure) {
    FrayFigure own = figure ? *figure : (FrayFigure){0};
    int64_t twin = fray_keep_int(archive, figure ? find_twin(scene, figure) : 0, -1, (int64_t)scene->figures.count - 1,
                                 "a creature's twin");
    FrayCreature *made = twin < 0 ? fray_creature_keep(archive, own.creature) : NULL;
    fray_keep_pose(archive, &own.pose);
    if (archive_is_loading(archive))
        archive->has_failed =
            !(figure = fray_scene_add_figure(scene, made ? made : scene->figures.items[twin]->creature, own.pose,
                                             archive->error));
    if (!archive->out)
        fray_creature_destroy(made);
    if (!figure || archive->has_failed)
        return NULL;
    FrayAnimator *animator = &figure->animator;
    figure->pose = own.pose; // Adding it made its rotation a unit again, which may move the last bit.
    KEEP_INT(archive, figure->hits, 0, 1000000);
    KEEP_BOOL(archive, figure->is_alive);
    KEEP_BOOL(archive, figure->is_gib);
    KEEP_REAL(archive, animator->fade_s, 0, 1000);
    KEEP_INT(archive, animator->layer_count, 0, FRAY_ANIMATOR_LAYERS);
    for (FrayLayer *layer = animator->layers; layer < animator->layers + animator->layer_count; layer++) {
        KEEP_INT(archive, layer->clip, 0, fray_creature_info(figure->creature)->rig->clip_count - 1);
        KEEP_REAL(archive, layer->time_s, 0, 1e6);
        KEEP_REAL(archive, layer->weight, 0, 1);
    }
    return figure;
}

void fray_piece_id_keep(Archive *archive, const FrayScene *scene, FrayPieceId *id) {
    int64_t place = 0, own = 0;
    for (const FrayPiece *piece = NULL; (piece = fray_scene_next_piece(scene, piece));) {
        place += piece->kind != FRAY_PIECE_STANDING;
        own = piece->id == *id ? place : own;
    }
    own = fray_keep_int(archive, own, 0, place, "a piece's number");
    for (const FrayPiece *piece = NULL; own > 0 && (piece = fray_scene_next_piece(scene, piece));)
        if (piece->kind != FRAY_PIECE_STANDING && --own == 0)
            *id = piece->id;
}
