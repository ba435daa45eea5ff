// Taking a piece into its wearer's bind space (GEAR-7 to GEAR-11).
#include "gear/gear.h"

#include <string.h>

/// One of the piece's joints.
typedef struct Link {
    int joint; ///< The wearer's, or -1.
    FrayMatrix matrix;
} Link;

typedef struct Bake {
    const FrayItem *item;
    const FrayModel *piece;
    const FrayWearer *wearer;
    FraySlot slot;
    const FrayNotes *notes;
    float *shares;
    FrayModel *baked;
} Bake;

float *fray_model_shares(const FrayModel *model, size_t joint_count, FrayError *error) {
    float *shares = fray_allocate(joint_count + 1, sizeof *shares, error);
    for (size_t i = 0; shares && i < 4 * model->vertices.count; i++)
        if (model->vertices.items[i / 4].weights[i % 4] > 0)
            shares[model->vertices.items[i / 4].joints[i % 4]] += model->vertices.items[i / 4].weights[i % 4];
    for (size_t i = 0; shares && i < joint_count; i++)
        shares[i] /= max_float((float)model->vertices.count, 1);
    return shares;
}

static FrayMatrix row_matrix(const FrayFitRow *row, bool is_opposite, Vec3 centroid) {
    if (!row)
        return NO_CHANGE;
    float side = is_opposite ? -1.0f : 1.0f;
    bool is_central =
        row->pivot == FRAY_PIVOT_CENTROID ||
        (row->pivot == FRAY_PIVOT_USUAL && (row->scope == FRAY_FIT_PIECE || row->scope == FRAY_FIT_SIDES));
    FrayMatrix change =
        affine_of(v3(side * row->offset.x, row->offset.y, row->offset.z),
                  quat_from_euler(v3(row->euler.x, side * row->euler.y, side * row->euler.z)), row->scale);
    return affine_about(change, is_central                       ? centroid
                                : row->pivot == FRAY_PIVOT_POINT ? v3(side * row->point.x, row->point.y, row->point.z)
                                                                 : v3(0, 0, 0));
}

/// Of the vertices that a joint moves, or with -1 of all.
static Vec3 centroid_of(const FrayModel *model, int joint, FrayMatrix matrix) {
    Vec3 sum = {0, 0, 0};
    float total = 1e-9f;
    FOR_EACH (const FrayModelVertex, vertex, model->vertices)
        for (int i = 0; i < 4; i++) {
            float weight = joint < 0 || vertex->joints[i] == joint ? vertex->weights[i] : 0;
            sum = v3_along(sum, vertex->point, weight);
            total += weight;
        }
    return affine_point(&matrix, v3_scale(sum, 1 / total));
}

bool fray_item_fit(const FrayItem *item, const FrayModel *piece, const FrayWearer *wearer, FraySlot slot,
                   FrayMatrix *fit, FrayError *error) {
    *fit = NO_CHANGE;
    if (wearer->slots[slot].joint < 0)
        return fray_fail(error, "%s has no bone for the slot %s: name one in a .sockets file", wearer->name,
                         fray_slot_name(slot));
    if (item->autofits && !fray_gear_autofit(piece, wearer, slot, fit, error))
        return false;
    *fit = affine_mul(
        row_matrix(fray_item_row(item, wearer->name, FRAY_FIT_BASE, ""), false, centroid_of(piece, -1, *fit)), *fit);
    return true;
}

static int heaviest_of(const Bake *bake, const Link *links) {
    int best = -1;
    for (int i = 0; i < (int)bake->piece->joints.count; i++)
        if ((!links || links[i].joint >= 0) && (best < 0 || bake->shares[i] > bake->shares[best]))
            best = i;
    return best;
}

static bool is_socket(FraySlot slot, const char *name) {
    int role = fray_role_guess(name), first = (int)fray_slot_first_role(slot), last = (int)fray_slot_last_role(slot);
    return role == first || role == last ||
           (first != last &&
            (role == FRAY_ROLE_LEFT_HAND || role == FRAY_ROLE_RIGHT_HAND || role >= FRAY_ROLE_LEFT_MIDDLE_FINGER));
}

/// A piece with no skin is taken as it stands.
static bool bake_rigid(const Bake *bake, FrayError *error) {
    const FrayModel *piece = bake->piece;
    FrayModel *baked = bake->baked;
    int own = -1;
    for (int i = 0; i < (int)piece->joints.count; i++)
        own = own < 0 && piece->joints.items[i].is_bone && is_socket(bake->slot, fray_joint_name(piece, i)) ? i : own;
    if (own < 0 && piece->bone_count > 0) {
        own = heaviest_of(bake, NULL);
        fray_note(bake->notes,
                  "its mesh has no bone %s, so it hangs by its main one, \"%s\": fit it again with --socket %s",
                  fray_role_name(fray_slot_last_role(bake->slot)), fray_joint_name(piece, own),
                  fray_role_name(fray_slot_last_role(bake->slot)));
    }
    FrayMatrix *rest = own < 0 ? fray_model_pose(piece, -1, 0, error) : NULL, fit;
    if (own < 0 && !rest)
        return false;
    if (rest)
        fray_model_apply(baked, rest);
    else
        fray_model_transform(baked, piece->joints.items[own].inverse_bind);
    free(rest);
    if (!fray_item_fit(bake->item, baked, bake->wearer, bake->slot, &fit, error))
        return false;
    const FraySocket *socket = &bake->wearer->slots[bake->slot];
    fray_model_transform(baked, affine_mul(socket->to_bind, fit));
    FOR_EACH (FrayModelVertex, vertex, baked->vertices) {
        memcpy(vertex->weights, (const float[4]){1}, sizeof vertex->weights);
        memcpy(vertex->joints, (const uint16_t[4]){(uint16_t)socket->joint}, sizeof vertex->joints);
    }
    return true;
}

/// A side's own row wins over the other side's mirrored, and that over one for both.
static const FrayFitRow *bone_row(const Bake *bake, const char *name, bool *is_opposite) {
    int role = fray_role_find(name), side = role >= FRAY_ROLE_LEFT_ARM ? (role - FRAY_ROLE_LEFT_ARM) % 2 : -1;
    const FrayFitRow *row = fray_item_row(bake->item, bake->wearer->name, FRAY_FIT_BONES, name);
    *is_opposite = !row && side >= 0;
    if (!*is_opposite)
        return row;
    row = fray_item_row(bake->item, bake->wearer->name, FRAY_FIT_BONES,
                        fray_role_name((FrayBoneRole)(role + 1 - 2 * side)));
    if (row && row->mirrors)
        return row;
    row = fray_item_row(bake->item, bake->wearer->name, FRAY_FIT_BONES, name + (side ? 5 : 4));
    *is_opposite = row && row->mirrors && side;
    return row;
}

/// Our own pieces are bound in the frames of roles. Another's are bound in its rig's own, if the wearer has that rig.
static Link link_of(const Bake *bake, int index) {
    const FrayWearer *wearer = bake->wearer;
    const char *name = fray_joint_name(bake->piece, index);
    int role = fray_role_guess(name), joint = -1;
    for (int i = 0; *name && joint < 0 && i < (int)wearer->model->joints.count; i++)
        joint =
            wearer->model->joints.items[i].is_bone && fray_text_equal(fray_joint_name(wearer->model, i), name) ? i : -1;
    bool by_role = role >= 0 && (joint < 0 || (*bake->piece->kind && fray_role_find(name) >= 0)), is_opposite;
    joint = by_role ? wearer->roles[role].joint : joint;
    if (joint < 0 || bake->shares[index] == 0)
        return (Link){.joint = -1};
    FrayMatrix local = bake->piece->joints.items[index].inverse_bind;
    Vec3 centroid = centroid_of(bake->piece, index, local);
    const FrayFitRow *row = bone_row(bake, role >= 0 ? fray_role_name((FrayBoneRole)role) : name, &is_opposite);
    FrayMatrix fit = affine_mul(row_matrix(fray_item_row(bake->item, wearer->name, FRAY_FIT_BASE, ""), false, centroid),
                                row_matrix(row, is_opposite, centroid));
    return (Link){joint, affine_mul(by_role ? wearer->roles[role].to_bind
                                            : affine_inverse(wearer->model->joints.items[joint].inverse_bind),
                                    affine_mul(fit, local))};
}

/// Moves the vertices on one side of the socket, or with 0 all, rigidly in its frame.
static void move_rigidly(const Bake *bake, const FrayFitRow *row, bool is_opposite, float side, const float *across) {
    const FrayMatrix *to_bind = &bake->wearer->slots[bake->slot].to_bind;
    FrayMatrix inward = affine_inverse(*to_bind);
    FrayModelVertex *vertices = bake->baked->vertices.items;
    Vec3 sum = {0, 0, 0};
    float count = 1e-9f;
    for (size_t i = 0; i < bake->baked->vertices.count; i++)
        if (side == 0 || (across[i] >= 0) == (side > 0)) {
            sum = v3_add(sum, vertices[i].point);
            count++;
        }
    FrayMatrix move = affine_mul(
        *to_bind, affine_mul(row_matrix(row, is_opposite, affine_point(&inward, v3_scale(sum, 1 / count))), inward));
    FrayMatrix normals = affine_for_normals(&move);
    for (size_t i = 0; row && i < bake->baked->vertices.count; i++)
        if (side == 0 || (across[i] >= 0) == (side > 0)) {
            vertices[i].point = affine_point(&move, vertices[i].point);
            vertices[i].normal = v3_unit(affine_direction(&normals, vertices[i].normal));
        }
}

static bool move_sides_and_piece(const Bake *bake, FrayError *error) {
    const FrayWearer *wearer = bake->wearer;
    float *across = fray_allocate(bake->baked->vertices.count + 1, sizeof *across, error);
    Vec3 left = v3_cross(wearer->up, wearer->front), middle = wearer->roles[FRAY_ROLE_HIPS].frame.origin;
    for (size_t i = 0; across && i < bake->baked->vertices.count; i++)
        across[i] = v3_dot(v3_sub(wearer_point(wearer, &bake->baked->vertices.items[i]), middle), left);
    for (int side = 0; across && side < 2; side++) {
        const FrayFitRow *own = fray_item_row(bake->item, wearer->name, FRAY_FIT_SIDES, side ? "right" : "left");
        const FrayFitRow *other = fray_item_row(bake->item, wearer->name, FRAY_FIT_SIDES, side ? "left" : "right");
        move_rigidly(bake, own ? own : other && other->mirrors ? other : NULL, !own, side ? -1 : 1, across);
    }
    if (!across)
        return false;
    move_rigidly(bake, fray_item_row(bake->item, wearer->name, FRAY_FIT_PIECE, ""), false, 0, across);
    free(across);
    return true;
}

/// GEAR-9.
static void share_out(FrayModelVertex *vertex, const Link *links, int heaviest) {
    float total = 0;
    for (int i = 0; i < 4; i++)
        total += vertex->weights[i] *= vertex->weights[i] > 0 && links[vertex->joints[i]].joint >= 0;
    for (int i = 0; i < 4; i++) {
        vertex->weights[i] = total > 0 ? vertex->weights[i] / total : (float)(i == 0);
        vertex->joints[i] = total > 0 && vertex->weights[i] > 0 ? vertex->joints[i] : (uint16_t)heaviest;
    }
}

static bool follow_links(const Bake *bake, const Link *links, FrayMatrix *matrices, FrayError *error) {
    int heaviest = heaviest_of(bake, links);
    if (heaviest < 0) {
        fray_note(bake->notes, "%s has none of its bones, so it is worn as if rigid: fit it again with --on %s",
                  bake->wearer->name, bake->wearer->name);
        return bake_rigid(bake, error);
    }
    for (size_t i = 0; i < bake->piece->joints.count; i++) {
        matrices[i] = links[i].matrix;
        if (links[i].joint < 0 && bake->shares[i] > 0)
            fray_note(bake->notes, "%s has no bone \"%s\", so its %.0f%% of the weight is shared out",
                      bake->wearer->name, fray_joint_name(bake->piece, (int)i), 100 * bake->shares[i]);
    }
    FOR_EACH (FrayModelVertex, vertex, bake->baked->vertices)
        share_out(vertex, links, heaviest);
    fray_model_apply(bake->baked, matrices);
    FOR_EACH (FrayModelVertex, vertex, bake->baked->vertices)
        for (int i = 0; i < 4; i++)
            vertex->joints[i] = (uint16_t)links[vertex->joints[i]].joint;
    return move_sides_and_piece(bake, error);
}

static bool bake_weighted(const Bake *bake, FrayError *error) {
    size_t count = bake->piece->joints.count;
    Link *links = fray_allocate(count + 1, sizeof *links, error);
    FrayMatrix *matrices = fray_allocate(count + 1, sizeof *matrices, error);
    for (size_t i = 0; links && i < count; i++)
        links[i] = link_of(bake, (int)i);
    bool is_baked = links && matrices && follow_links(bake, links, matrices, error);
    free(links);
    free(matrices);
    return is_baked;
}

FrayModel *fray_gear_bake(const FrayItem *item, const FrayModel *piece, const FrayWearer *wearer, FraySlot slot,
                          const FrayNotes *notes, FrayError *error) {
    FrayModel geometry = {.vertices = piece->vertices, .indices = piece->indices, .parts = piece->parts};
    Bake bake = {item,
                 piece,
                 wearer,
                 slot,
                 notes,
                 fray_model_shares(piece, piece->joints.count, error),
                 fray_model_copy(&geometry, error)};
    bool is_baked = bake.shares && bake.baked &&
                    (piece->indices.count > 0 || fray_fail(error, "its mesh has no triangles")) &&
                    (item->kind == FRAY_GEAR_WEIGHTED ? bake_weighted : bake_rigid)(&bake, error);
    for (size_t i = 0; is_baked && i < bake.baked->vertices.count; i++)
        is_baked =
            isfinite(v3_length(bake.baked->vertices.items[i].point)) || fray_fail(error, "its fit makes it vast");
    free(bake.shares);
    if (is_baked)
        return bake.baked;
    fray_model_destroy(bake.baked);
    return NULL;
}
