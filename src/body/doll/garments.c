// The "garments" of a .body file: a patch of the trunk's surface, extruded, and the piece that hangs from it.
#include "body/doll/doll.h"

#include <string.h>

typedef struct Cut {
    float round[2], down[2]; ///< Degrees and heights on the trunk, from and to.
    float hangs_m, flare;
    FrayDollVertex look;
    const char *creases[2]; ///< Across and down: a digit for each vertex, as far as they go.
} Cut;

/// The last row of a hanging piece is a spare margin, past the hem.
static Stitch cut_stitch(const Doll *doll, const Trunk *trunk, const Garment *garment, const Cut *cut, int column,
                         int row) {
    int fitted = min_int(row, garment->fitted_rows - 1), hanging = row - fitted;
    float down = (float)fitted / (float)(garment->fitted_rows - 1);
    TrunkSpot spot =
        fray_trunk_spot(doll, trunk, lerp(cut->round[0], cut->round[1], (float)column / (float)(garment->columns - 1)),
                        lerp(cut->down[0], cut->down[1], down) * doll->sizes[0]);
    float drop_m = hanging ? cut->hangs_m * (float)hanging / (float)(garment->rows - garment->fitted_rows) : 0;
    Vec3 fall = v3_unit(v3_above(v3_scale(v3_unit(v3_level(spot.normal)), cut->flare), -1));
    return (Stitch){
        .rest = v3_along(v3_along(spot.point, spot.normal, row ? garment->gap_m : garment->gap_m / 4), fall, drop_m),
        .parent = spot.point,
        .normal = spot.normal,
        .weights = fray_chain_weigh(&doll->doll.rig.skeleton, &trunk->chain, spot.point),
        .tie = row == 0 ? 1 : lerp(0.5f, 0.12f, down) / (float)(1 << 2 * min_int(hanging, 3)) * (hanging < 3),
        .is_past_hem = hanging && row == garment->rows - 1};
}

static bool sew(Doll *doll, const Trunk *trunk, const Garment *garment, const Cut *cut, FrayError *error) {
    int columns = garment->columns, count = columns * garment->rows;
    Stitch *stitches = doll->stitches + garment->first;
    for (int i = 0; i < count; i++) {
        Stitch *stitch = &stitches[i];
        *stitch = cut_stitch(doll, trunk, garment, cut, i % columns, i / columns);
        for (int way = 0; way < 2; way++)
            stitch->creases[way] = (size_t)i < strlen(cut->creases[way]) ? (float)(cut->creases[way][i] - '0') / 9 : 0;
        stitch->across_m = i % columns ? v3_distance(stitch->rest, stitch[-1].rest) : 0;
        stitch->down_m = i >= columns ? v3_distance(stitch->rest, stitch[-columns].rest) : 0;
        stitch->leash_m = i >= columns ? stitch[-columns].leash_m + stitch->down_m : 0;
    }
    size_t first = doll->vertices.count;
    for (int i = 0; i < count; i++) {
        const Stitch *stitch = &stitches[i], *last = &stitches[count - columns + i % columns];
        FrayDollVertex vertex = cut->look;
        vertex.point = stitch->rest;
        vertex.normal = stitch->normal;
        vertex.u = (float)(i % columns) * stitches[garment->fitted_rows * columns - 1].across_m / KNIT_REPEAT_M;
        vertex.v = stitch->leash_m / KNIT_REPEAT_M;
        vertex.hem_m = last->is_past_hem ? last->leash_m - last->down_m / 2 - stitch->leash_m : 1;
        vertex.bones[0] = stitch->weights.bones[0];
        vertex.bones[1] = stitch->weights.bones[1];
        vertex.weight = (uint8_t)round_int(stitch->weights.second * UINT8_MAX);
        vertex.flags = FRAY_DOLL_CLOTH;
        vertex.slot = (uint16_t)(garment->first + i);
        if (!fray_list_push(&doll->vertices, vertex))
            return fray_fail_memory(error);
    }
    return fray_doll_add_grid(doll, (Grid){first, columns, 1, false}, error) &&
           fray_doll_add_grid(doll, (Grid){first, columns, 1, true}, error);
}

static uint32_t read_colliders(const Doll *doll, Fields *fields) {
    const FrayRagdollDef *ragdoll = &doll->doll.ragdoll;
    int ignored[FRAY_DOLL_MAX_BONES];
    int count = fray_field_bones(fields, "ignores", &doll->doll.rig.skeleton, FRAY_DOLL_MAX_BONES, ignored);
    uint32_t colliders = (1u << ragdoll->count) - 1;
    for (int i = 0; i < ragdoll->count * count; i++)
        colliders &= ~((uint32_t)(ragdoll->bones[i / count].bone == ignored[i % count]) << i / count);
    return colliders;
}

static void read_creases(Fields *fields, Cut *cut) {
    const cJSON *list = fields->failed ? NULL : cJSON_GetObjectItem(fields->object, "creases");
    for (int way = 0; way < 2; way++) {
        const char *digits = list ? cJSON_GetStringValue(cJSON_GetArrayItem(list, way)) : "";
        if (!digits || digits[strspn(digits, "0123456789")] || strlen(digits) > FRAY_DOLL_MAX_CLOTH)
            fray_fields_fail(fields, "creases", "must be two texts, with a digit for each vertex");
        cut->creases[way] = digits ? digits : "";
    }
}

static bool read_garment(Doll *doll, const cJSON *entry, const Trunk *trunk, FrayError *error) {
    Fields fields = fray_fields_of(
        entry, " round down columns fitted rows hangs flare gap lined ignores creases stuff yarn colour ", error);
    Garment garment = {.first = doll->doll.cloth_count};
    Cut cut = {.look = fray_field_look(&fields)};
    if (!fray_field_numbers(&fields, "round", 2, 2, 720, cut.round) ||
        !fray_field_numbers(&fields, "down", 2, 2, 3, cut.down))
        fray_fields_fail(&fields, "round", "and \"down\" must say where on the trunk it is fitted");
    cut.hangs_m = fray_field_number(&fields, "hangs", 0, 0, 0.8f);
    cut.flare = fray_field_number(&fields, "flare", 0.15f, 0, 2);
    garment.columns = (int)fray_field_number(&fields, "columns", 9, 2, 32);
    garment.fitted_rows = (int)fray_field_number(&fields, "fitted", 3, 2, 16);
    garment.rows = garment.fitted_rows + (cut.hangs_m > 0) * (int)fray_field_number(&fields, "rows", 6, 2, 16);
    garment.gap_m = fray_field_number(&fields, "gap", 0.025f, 0.005f, 0.2f);
    garment.is_lined = fray_field_flag(&fields, "lined");
    garment.colliders = read_colliders(doll, &fields);
    read_creases(&fields, &cut);
    if (fields.failed)
        return false;
    if (doll->garment_count == MAX_GARMENTS || garment.first + garment.columns * garment.rows > FRAY_DOLL_MAX_CLOTH)
        return fray_fail(error, "a body has at most %d garments, with %d vertices in all", MAX_GARMENTS,
                         FRAY_DOLL_MAX_CLOTH);
    doll->garments[doll->garment_count++] = garment;
    doll->doll.cloth_count += garment.columns * garment.rows;
    size_t first = doll->vertices.count;
    return sew(doll, trunk, &garment, &cut, error) && fray_doll_name_part(doll, first, entry->string, error);
}

bool fray_doll_read_garments(Doll *doll, const cJSON *section, const Trunk *trunk, FrayError *error) {
    for (const cJSON *entry = section->child; entry; entry = entry->next)
        if (!read_garment(doll, entry, trunk, error))
            return fray_fail_at(error, "garment \"%s\"", entry->string);
    return true;
}
