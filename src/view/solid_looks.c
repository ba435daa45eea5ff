// How solids look outside and in, and the vertices that say so.
#include "view/solids.h"

_Static_assert((int)FRAY_PATTERNS == LAYER_BROKEN, "a pattern is its layer");

typedef struct Finish {
    Colour colour;
    int layer, rough_layer;
    float gloss;
} Finish;

static Finish outer_finish(const FraySolid *solid) {
    static const uint32_t paints[] = {[FRAY_FRACTURE_LUMPS] = FRAY_PAINT(FRAY_PATTERN_ASHLAR, 0xc4b494),
                                      [FRAY_FRACTURE_SPLINTERS] = FRAY_PAINT(FRAY_PATTERN_BOARDS, 0xa87c4c),
                                      [FRAY_FRACTURE_PLATES] = FRAY_PAINT(FRAY_PATTERN_PLATES, 0x788c98),
                                      [FRAY_FRACTURE_PANE] = FRAY_PAINT(FRAY_PATTERN_PLAIN, 0xbfe0e0)};
    uint32_t paint = solid->paint ? solid->paint : paints[solid->fracture];
    int pattern = (int)(paint >> 24) % FRAY_PATTERNS;
    return (Finish){paint & 0xffffff, pattern, 0,
                    solid->material == FRAY_METAL   ? 0.55f
                    : pattern == FRAY_PATTERN_TILES ? 0.25f
                                                    : 0.04f};
}

static Finish inner_finish(const FraySolid *solid) {
    Finish outer = outer_finish(solid);
    if (outer.layer == FRAY_PATTERN_LEAVES)
        return (Finish){colour_mix(outer.colour, 0x203010, 0.2f), outer.layer, outer.layer, 0};
    if (solid->fracture == FRAY_FRACTURE_SPLINTERS)
        return (Finish){0xe0b878, FRAY_PATTERN_PLAIN, LAYER_SPLIT, 0};
    if (solid->fracture == FRAY_FRACTURE_PLATES)
        return (Finish){0xb8bcc0, FRAY_PATTERN_PLAIN, FRAY_PATTERN_PLASTER, 0.8f};
    if (outer.layer == FRAY_PATTERN_BRICK || outer.layer == FRAY_PATTERN_PLASTER) // Plaster is on brick.
        return (Finish){0xbc6c4c, FRAY_PATTERN_BRICK, LAYER_BROKEN, 0};
    return (Finish){colour_mix(outer.colour, 0xc8c0b4, 0.4f), FRAY_PATTERN_PLAIN, LAYER_BROKEN, 0};
}

Colour solid_inner_colour(const FraySolid *solid) {
    return inner_finish(solid).colour;
}

/// Timber's pattern follows the grain. All others lie level.
static Vec3 pattern_way(const FraySolid *solid, Finish finish, Vec3 normal) {
    bool has_grain =
        finish.layer == FRAY_PATTERN_TIMBER || finish.layer == FRAY_PATTERN_BOARDS || finish.rough_layer == LAYER_SPLIT;
    Vec3 along = v3_along(solid->grain, normal, -v3_dot(solid->grain, normal)), level = v3_cross(V3_UP, normal);
    if (has_grain && v3_length(along) > 0.2f)
        return v3_unit(along);
    return v3_unit(v3_length(level) > 0.02f ? level : v3_cross(normal, v3(0, 0, 1)));
}

static void pack_direction(Vec3 direction, int16_t packed[3]) {
    packed[0] = (int16_t)round_int(direction.x * INT16_MAX);
    packed[1] = (int16_t)round_int(direction.y * INT16_MAX);
    packed[2] = (int16_t)round_int(direction.z * INT16_MAX);
}

bool solid_view_dress(SolidView *view, const FrayPiece *piece) {
    const FraySolidMesh *mesh = &view->mesh;
    view->scratch[0].count = view->scratch[1].count = 0;
    if (!fray_scene_piece_mesh(view->scene, piece->id, &view->mesh, NULL))
        return false;
    for (size_t i = 0; i < mesh->triangles.count; i++) {
        const FrayTriangle *triangle = &mesh->triangles.items[i];
        if (triangle->is_hidden)
            continue;
        const FraySolid *solid = fray_scene_solid(view->scene, triangle->solid);
        bool is_glass = solid->fracture == FRAY_FRACTURE_PANE;
        Finish finish = (triangle->is_fresh ? inner_finish : outer_finish)(solid);
        SolidVertex vertex = {
            .pose = piece->kind == FRAY_PIECE_STANDING ? 0 : fray_piece_slot(piece->id),
            .colour = {(uint8_t)(finish.colour >> 16), (uint8_t)(finish.colour >> 8), (uint8_t)finish.colour},
            (uint8_t)finish.layer,
            (uint8_t)finish.rough_layer,
            (uint8_t)(finish.gloss * 255)};
        pack_direction(triangle->normal, vertex.normal);
        pack_direction(pattern_way(solid, finish, triangle->normal), vertex.across);
        for (int corner = 0; corner < 3; corner++) {
            vertex.point = v3_add(piece->origin, mesh->points.items[triangle->corners[corner]]);
            if (is_glass)
                cracks_locate(&view->cracks, triangle->solid, solid, vertex.point, vertex.crack);
            if (!fray_list_push(&view->scratch[is_glass], vertex))
                return false;
        }
    }
    return true;
}
