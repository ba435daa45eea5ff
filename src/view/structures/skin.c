// From volumes to quads, with their cladding laid at its true size.
#include "view/structures/view.h"

#include "base/box.h"

#define BAY_M 3.6f
#define PLAIN_M 4.0f
#define ROOF_MODULE_M 6.0f

enum { MOST_CORNERS = FRAY_MAX_CORNERS + 8 };

typedef struct Polygon {
    SkinVertex corners[MOST_CORNERS];
    int count;
} Polygon;

typedef struct Dressing {
    Facades *skin;
    const FrayStructure *structure;
    const FrayVolume *volume;
    int owner;
    const FrayBox *within;
} Dressing;

bool volume_is_cut_out(const FrayVolume *volume) {
    return cladding_of(volume->paint) == CLAD_LEAVES || cladding_of(volume->paint) == CLAD_TRUSS ||
           cladding_of(volume->paint) == CLAD_RAILING;
}

static void clip(Polygon *polygon, int axis, float at, float side) {
    int inside = 0;
    for (int i = 0; i < polygon->count; i++)
        inside += side * (v3_part(polygon->corners[i].point, axis) - at) >= 0;
    if (inside == 0 || inside == polygon->count) {
        polygon->count = inside;
        return;
    }
    Polygon kept = {.count = 0};
    for (int i = 0; i < polygon->count && kept.count < MOST_CORNERS - 1; i++) {
        SkinVertex a = polygon->corners[i], b = polygon->corners[(i + 1) % polygon->count];
        float first = side * (v3_part(a.point, axis) - at), second = side * (v3_part(b.point, axis) - at),
              share = first / (first - second);
        if (first >= 0)
            kept.corners[kept.count++] = a;
        if ((first >= 0) == (second >= 0))
            continue;
        a.point = v3_lerp(a.point, b.point, share);
        a.u = lerp(a.u, b.u, share);
        a.v = lerp(a.v, b.v, share);
        kept.corners[kept.count++] = a;
    }
    *polygon = kept;
}

static void emit(const Dressing *dressing, Polygon *polygon) {
    for (int axis = 0; dressing->within && axis < 3; axis++) {
        clip(polygon, axis, v3_part(dressing->within->low, axis), 1);
        clip(polygon, axis, v3_part(dressing->within->high, axis), -1);
    }
    for (int i = 1; i + 1 < polygon->count && fray_list_reserve(&dressing->skin->vertices, 4); i += 2)
        for (int corner = 0; corner < 4; corner++)
            dressing->skin->vertices.items[dressing->skin->vertices.count++] =
                polygon->corners[corner ? min_int(i + corner - 1, polygon->count - 1) : 0];
}

/// A tree's crown is shaded as a ball.
static SkinVertex vertex_at(const Dressing *dressing, Vec3 point, Vec3 normal, Cladding cladding, uint32_t colour) {
    const FrayVolume *volume = dressing->volume;
    float load = (1 - point.y / dressing->structure->box.high.y) / FRAY_SAFETY_FACTOR,
          share = (point.y - volume->base.y) / volume->size.y;
    if (cladding == CLAD_LEAVES)
        normal = v3_unit(
            v3_above(v3_unit(v3_level(v3_sub(point, volume->base))), volume->taper_x < 0      ? 1.2f * share - 1.4f
                                                                     : volume->taper_x < 0.5f ? 0.7f * share - 0.2f
                                                                                              : 0.5f + 1.6f * share));
    return (SkinVertex){point,
                        .normal = {(int8_t)round_int(normal.x * 127), (int8_t)round_int(normal.y * 127),
                                   (int8_t)round_int(normal.z * 127)},
                        (uint8_t)(127 * saturate(load)),
                        {(uint8_t)(colour >> 16), (uint8_t)(colour >> 8), (uint8_t)colour},
                        (uint8_t)cladding,
                        (uint8_t)dressing->owner,
                        volume->paint & WITH_SHOPS && fabsf(normal.y) < 0.5f,
                        (uint8_t)(dressing->structure->number * 37)};
}

/// A deck's lanes run along its longer side.
static void lay_on_top(const FrayVolume *volume, SkinVertex *vertex) {
    Vec3 offset = v3_sub(vertex->point, volume->base);
    bool runs_along_x = volume->size.x > volume->size.z;
    float width_m = min_float(volume->size.x, volume->size.z),
          size_m = vertex->layer == CLAD_ROOFS || vertex->layer == CLAD_GARDEN ? ROOF_MODULE_M : PLAIN_M;
    size_m = vertex->layer >= CLAD_HELIPAD && vertex->layer <= CLAD_RAILING ? width_m : size_m;
    vertex->u = (runs_along_x ? offset.z : offset.x) / size_m + 0.5f;
    vertex->v = (runs_along_x ? offset.x : offset.z) / size_m + 0.5f;
}

static void add_cap(const Dressing *dressing, const Vec3 *ring, int count, bool is_top) {
    static const uint32_t roofs[] = {0xffffff, 0xb8b4b4, 0xe8d8c8, 0x989ca4, 0xd0b0a0};
    Cladding cladding = cladding_of(dressing->volume->paint);
    uint32_t colour = dressing->volume->paint;
    if (cladding == CLAD_TRUSS || cladding == CLAD_RAILING || v3_distance(ring[0], ring[count / 2]) < 0.25f)
        return;
    if (is_top && (cladding <= CLAD_HOUSE || cladding == CLAD_LOUVRES)) {
        cladding = CLAD_ROOFS;
        colour = roofs[dressing->structure->number % COUNT_OF(roofs)];
    } else if (cladding <= CLAD_HOUSE || cladding >= CLAD_BILLBOARDS || (!is_top && cladding >= CLAD_GARDEN)) {
        cladding = CLAD_CONCRETE;
        colour = 0x8c8880;
    }
    Polygon polygon = {.count = count};
    for (int i = 0; i < count; i++) {
        polygon.corners[i] =
            vertex_at(dressing, ring[is_top ? i : count - 1 - i], v3(0, is_top ? 1 : -1, 0), cladding, colour);
        lay_on_top(dressing->volume, &polygon.corners[i]);
    }
    emit(dressing, &polygon);
}

/// `across` is in metres from the middle of a side that is `width_m` wide at its foot.
static void lay_on_side(const Dressing *dressing, SkinVertex *vertex, float across, float width_m, bool is_top) {
    const FrayStructure *structure = dressing->structure;
    float height_m = dressing->volume->size.y;
    if (vertex->layer <= CLAD_HOUSE || vertex->has_shops) {
        float bays = max_float(roundf(width_m / (vertex->layer == CLAD_HOUSE ? 2.8f : BAY_M)), 1);
        vertex->u = (across / width_m + 0.5f) * bays / 4;
        vertex->v = vertex->point.y / 4 /
                    (vertex->layer == CLAD_HOUSE ? 3 : (float)structure->storey_layers * structure->cell_m.y);
    } else if (vertex->layer >= CLAD_BILLBOARDS) {
        int design = (int)(dressing->volume->paint & 63), row = design / 4 % 4;
        vertex->layer += (uint8_t)(design / 16);
        vertex->u = ((float)(design % 4) + 0.5f + 0.98f * across / width_m) / 4;
        vertex->v = ((float)row + (is_top ? 0.99f : 0.01f)) / 4;
    } else if (vertex->layer == CLAD_TRUSS || vertex->layer == CLAD_RAILING) {
        vertex->u = (across / width_m + 0.5f) * max_float(roundf(width_m / height_m), 1) / 2;
        vertex->v = is_top;
    } else {
        vertex->u = across / PLAIN_M + width_m;
        vertex->v = vertex->point.y / PLAIN_M;
    }
}

static void add_side(const Dressing *dressing, const Vec3 quad[4]) {
    Vec3 normal = v3_unit(v3_cross(v3_sub(quad[2], quad[0]), v3_sub(quad[3], quad[1])));
    Cladding cladding = cladding_of(dressing->volume->paint);
    uint32_t colour = dressing->volume->paint;
    float width_m = max_float(v3_distance(quad[0], quad[1]), 1e-3f);
    bool is_deck = cladding >= CLAD_GARDEN && cladding <= CLAD_TRACK, is_ramp = is_deck && normal.y > 0.7f;
    if ((is_deck && !is_ramp) || (cladding >= CLAD_BILLBOARDS && width_m < 1)) {
        cladding = CLAD_CONCRETE;
        colour = 0xa8a49c;
    }
    Polygon polygon = {.count = 4};
    for (int i = 0; i < 4; i++) {
        bool is_top = i >= 2;
        float half_m = v3_distance(quad[is_top ? 2 : 0], quad[is_top ? 3 : 1]) / 2;
        Vec3 own = dressing->volume->twist != 0
                       ? v3_unit(v3_cross(v3_sub(quad[is_top ? 2 : 1], quad[is_top ? 3 : 0]), V3_UP))
                       : normal;
        polygon.corners[i] = vertex_at(dressing, quad[i], own, cladding, colour);
        if (is_ramp)
            lay_on_top(dressing->volume, &polygon.corners[i]);
        else
            lay_on_side(dressing, &polygon.corners[i], i == 1 || i == 2 ? half_m : -half_m, width_m, is_top);
    }
    emit(dressing, &polygon);
}

void skin_add_volume(Facades *skin, const FrayStructure *structure, const FrayVolume *volume, int owner,
                     const FrayBox *within) {
    Dressing dressing = {skin, structure, volume, owner, within};
    Vec3 low[FRAY_MAX_CORNERS], high[FRAY_MAX_CORNERS];
    if (within && (volume->base.y > within->high.y || volume->base.y + volume->size.y < within->low.y))
        return;
    int count = fray_volume_outline(volume, 0, low);
    fray_volume_outline(volume, 1, high);
    for (int i = 0; i < count; i++)
        add_side(&dressing, (const Vec3[4]){low[i], low[(i + 1) % count], high[(i + 1) % count], high[i]});
    bool is_leafy = cladding_of(volume->paint) == CLAD_LEAVES;
    if (!is_leafy || volume->taper_x > 0.5f)
        add_cap(&dressing, high, count, true);
    if (volume->base.y > 0 && (!is_leafy || volume->taper_x < 0))
        add_cap(&dressing, low, count, false);
}
