// How what has come loose starts to move.
#include "solid/batch.h"

#define SHOVE_RADII 2.0f
#define LIGHT_KG 60.0f ///< Anything heavier is shoved more slowly.

/// A part that is this many times as tall as it is wide leans over.
#define SLENDER 1.8
#define LEAN_MPS 2.6f ///< Of its middle.

Vec3 fray_crater_mouth(const Batch *batch, const Crater *crater) {
    const Cut *cut = &batch->cuts.items[crater->cut];
    Vec3 centre = piece_to_world(&batch->sources.items[crater->source], crater->centre);
    return cut->kind == CUT_SHATTER ? cut->direction : v3_toward(centre, nearest_on_line(cut->from, cut->to, centre));
}

/// The way out of a shard's socket: by its old outer face, by either if it has two, or else by the crater's mouth.
static Vec3 way_out(const Piece *shard, Vec3 mouth, FrayRandom *random) {
    const LumpFace *largest = NULL;
    Point sum = {0};
    double total_m2 = 0;
    for (size_t i = 0; i < shard->lumps.count; i++)
        for (int f = 0; f < shard->lumps.items[i]->face_count; f++) {
            const LumpFace *face = &shard->lumps.items[i]->faces[f];
            if (face->is_fresh)
                continue;
            sum = point_along(sum, face->plane.normal, face->area_m2);
            total_m2 += face->area_m2;
            largest = !largest || face->area_m2 > largest->area_m2 ? face : largest;
        }
    if (!largest)
        return mouth;
    Point out = point_length(sum) > 0.6 * total_m2
                    ? sum
                    : point_scale(largest->plane.normal, fray_random_chance(random, 0.5f) ? -1 : 1);
    return quat_rotate(shard->info.motion.pose.rotation, point_to_v3(point_unit(out)));
}

void fray_launch_shard(Solids *solids, const Batch *batch, Piece *shard, uint32_t site) {
    const Crater *crater = &batch->craters.items[batch->sites.items[site].crater];
    const Cut *cut = &batch->cuts.items[crater->cut];
    FrayRandom random = fray_cut_random(cut, site * 7919 + fray_piece_slot(shard->info.id));
    Vec3 position = shard->info.motion.pose.position, mouth = fray_crater_mouth(batch, crater);
    Vec3 away = v3_toward(nearest_on_line(cut->from, cut->to, position), position), heading;
    if (cut->kind == CUT_SHATTER) {
        heading = v3_scale(mouth, fray_random_chance(&random, 0.15f) ? -0.4f : 1.0f);
    } else {
        Vec3 out = way_out(shard, mouth, &random);
        heading = v3_above(v3_along(out, v3_along(away, out, -v3_dot(away, out)), 0.6f), 0.25f);
    }
    heading = v3_along(heading, fray_random_direction(&random), 0.18f);
    float speed_mps = cut->speed_mps * fray_random_float(&random, 0.35f, 1);
    float spin = (0.5f + 0.25f * speed_mps) / max_float(shard->info.radius_m, 0.2f);
    fray_solids_push(solids, shard, v3_scale(heading, speed_mps), v3_scale(fray_random_direction(&random), spin));
}

void fray_topple(Solids *solids, const Batch *batch, Piece *piece) {
    Aabb box = EMPTY_AABB;
    for (size_t i = 0; i < piece->lumps.count; i++)
        box = aabb_union(box, piece->lumps.items[i]->box);
    Point size = aabb_size(box);
    if (batch->cuts.count == 0 || size.y < SLENDER * min_double(size.x, size.z))
        return;
    Vec3 centre = piece->info.motion.pose.position, foot = v3(centre.x, (float)box.low.y, centre.z);
    const Cut *cut = batch->cuts.items;
    for (const Cut *other = cut; other < batch->cuts.items + batch->cuts.count; other++)
        cut = v3_distance(other->from, foot) < v3_distance(cut->from, foot) ? other : cut;
    FrayRandom random = fray_cut_random(cut, 1);
    Vec3 lean =
        v3_along(v3_level(v3_sub(cut->from, foot)), v3_from_angles(fray_random_float(&random, 0, TAU), 0), 0.05f);
    if (max_double(size.x, size.z) > 2 * min_double(size.x, size.z)) // A wall goes over flat.
        lean = size.x < size.z ? v3(lean.x, 0, 0) : v3(0, 0, lean.z);
    float height_m = max_float(centre.y - foot.y, 0.1f);
    Vec3 spin = v3_scale(v3_cross(V3_UP, v3_unit(lean)), min_float(LEAN_MPS / height_m, 1));
    fray_solids_push(solids, piece, v3_cross(spin, v3_sub(centre, foot)), spin);
}

typedef struct Shove {
    Solids *solids;
    const Cut *cut;
} Shove;

static void shove(void *context, Piece *piece) {
    const Cut *cut = ((const Shove *)context)->cut;
    Vec3 position = piece->info.motion.pose.position, from = nearest_on_line(cut->from, cut->to, position);
    float share = 1 - v3_distance(from, position) / (SHOVE_RADII * cut->radius_m + piece->info.radius_m);
    float speed_mps = cut->speed_mps * share * min_float(sqrtf(LIGHT_KG / piece->info.mass_kg), 1);
    if (speed_mps < 0.4f)
        return;
    FrayRandom random = fray_cut_random(cut, fray_piece_slot(piece->info.id));
    fray_solids_push(
        ((const Shove *)context)->solids, piece, v3_scale(v3_above(v3_toward(from, position), 0.7f), speed_mps),
        v3_scale(fray_random_direction(&random), 0.3f * speed_mps / max_float(piece->info.radius_m, 0.2f)));
}

void fray_shove(Solids *solids, const Cut *cut) {
    if (cut->kind == CUT_BLAST)
        fray_solids_visit_loose(solids, cut->from, cut->to, SHOVE_RADII * cut->radius_m, shove, &(Shove){solids, cut});
}
