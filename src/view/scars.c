// What damage leaves that is only paint: cracks in panes, soot, and the marks of rounds.
#include "view/solids.h"

#include <string.h>

enum { PANE_PIXELS = 256, CRACKS_SIDE = CRACKS_ACROSS * PANE_PIXELS };

bool cracks_init(Cracks *cracks, FrayError *error) {
    return image_init(&cracks->image, CRACKS_SIDE, 1, error);
}

static int find_part(const Cracks *cracks, uint32_t pane) {
    for (int part = 0; part < CRACKED_PANES; part++)
        if (cracks->painted[part] && cracks->panes[part] == pane)
            return part;
    return -1;
}

static float pixels_a_metre(const FraySolid *pane) {
    return (PANE_PIXELS - 6) / (2 * pane->radius_m);
}

/// In pixels of the pane's part, as x and z.
static Vec3 on_pane(const FraySolid *pane, Vec3 point) {
    Vec3 offset = v3_scale(v3_sub(point, pane->centre), pixels_a_metre(pane)), across = v3_around(pane->normal, 0);
    return v3(PANE_PIXELS / 2.0f + v3_dot(offset, across), 0,
              PANE_PIXELS / 2.0f + v3_dot(offset, v3_cross(pane->normal, across)));
}

void cracks_locate(const Cracks *cracks, uint32_t pane, const FraySolid *solid, Vec3 point, uint16_t place[2]) {
    int part = solid->puncture_count ? find_part(cracks, pane) : -1, row = part / CRACKS_ACROSS;
    Vec3 at =
        v3_add(on_pane(solid, point), v3((float)(part % CRACKS_ACROSS * PANE_PIXELS), 0, (float)(row * PANE_PIXELS)));
    place[0] = part < 0 ? 0 : (uint16_t)(at.x * UINT16_MAX / CRACKS_SIDE);
    place[1] = part < 0 ? 0 : (uint16_t)(at.z * UINT16_MAX / CRACKS_SIDE);
}

static void stroke(uint8_t *pixels, Vec3 from, Vec3 to, float width, float strength) {
    int margin = 2 + (int)width;
    Vec3 line = v3_sub(to, from);
    for (int y = max_int((int)min_float(from.z, to.z) - margin, 1);
         y < min_int((int)max_float(from.z, to.z) + margin, PANE_PIXELS - 1); y++)
        for (int x = max_int((int)min_float(from.x, to.x) - margin, 1);
             x < min_int((int)max_float(from.x, to.x) + margin, PANE_PIXELS - 1); x++) {
            Vec3 offset = v3_sub(v3((float)x + 0.5f, 0, (float)y + 0.5f), from);
            float gap =
                v3_length(v3_along(offset, line, -saturate(v3_dot(offset, line) / (v3_dot(line, line) + 1e-6f))));
            uint8_t *pixel = &pixels[y * CRACKS_SIDE + x];
            *pixel = (uint8_t)max_int(*pixel, round_int(255 * strength * saturate(width + 0.5f - gap)));
        }
}

/// Rays from a crushed middle, with chords between them.
static void paint_puncture(uint8_t *pixels, Vec3 centre, float scale, FrayRandom *random) {
    enum { MOST_RAYS = 12, JOINTS = 5 };
    static const float reaches_m[JOINTS] = {0.035f, 0.08f, 0.16f, 0.3f, 0.5f};
    Vec3 joints[MOST_RAYS][JOINTS];
    int rays = fray_random_int(random, 8, MOST_RAYS);
    for (int ray = 0; ray < rays; ray++) {
        float angle = TAU * ((float)ray + fray_random_float(random, 0, 0.7f)) / (float)rays,
              length = fray_random_float(random, 0.7f, 1.2f);
        int reach = fray_random_int(random, 3, JOINTS);
        for (int j = 0; j < JOINTS; j++) {
            angle += fray_random_float(random, -0.07f, 0.07f);
            joints[ray][j] = v3_along(centre, v3_from_angles(angle, 0), reaches_m[j] * length * scale);
            if (j < reach)
                stroke(pixels, j ? joints[ray][j - 1] : centre, joints[ray][j], 0.25f, 1 - 0.13f * (float)j);
        }
    }
    for (int ray = 0; ray < rays; ray++)
        for (int j = 0; j < 3; j++)
            if (fray_random_chance(random, 1 - 0.33f * (float)j))
                stroke(pixels, joints[ray][j], joints[(ray + 1) % rays][j], 0.2f, 0.8f);
    stroke(pixels, centre, centre, 0.024f * scale, 0.9f);
    for (int y = -2; y < 2; y++) // The hole itself is clear.
        for (int x = -2; x < 2; x++)
            if (hypotf((float)x + 0.5f, (float)y + 0.5f) < 0.012f * scale)
                pixels[clamp_int(round_int(centre.z) + y, 0, PANE_PIXELS - 1) * CRACKS_SIDE +
                       clamp_int(round_int(centre.x) + x, 0, PANE_PIXELS - 1)] = 0;
}

/// The pane that had this part is whole to the eye again.
static void reclaim(SolidView *view, int part, uint8_t *pixels) {
    const int span = (UINT16_MAX + 1) / CRACKS_ACROSS;
    SolidBatch *glass = &view->batches[GLASS_BATCH];
    for (size_t i = 0; view->cracks.painted[part] && i < glass->vertices.count; i++) {
        uint16_t *place = glass->vertices.items[i].crack;
        if (place[1] / span * CRACKS_ACROSS + place[0] / span == part)
            place[0] = place[1] = 0;
    }
    batch_touch(glass, 0, glass->vertices.count);
    for (int y = 0; y < PANE_PIXELS; y++)
        memset(pixels + (size_t)y * CRACKS_SIDE, 0, PANE_PIXELS);
    view->cracks.painted[part] = 0;
}

bool solid_view_crack(SolidView *view, uint32_t pane) {
    Cracks *cracks = &view->cracks;
    const FraySolid *solid = fray_scene_solid(view->scene, pane);
    if (solid->puncture_count == 0)
        return false;
    int part = find_part(cracks, pane);
    bool is_new = part < 0;
    part = is_new ? cracks->next++ % CRACKED_PANES : part;
    int top = part / CRACKS_ACROSS * PANE_PIXELS;
    uint8_t *pixels = cracks->image.pixels + (size_t)top * CRACKS_SIDE + (size_t)(part % CRACKS_ACROSS) * PANE_PIXELS;
    if (is_new)
        reclaim(view, part, pixels);
    cracks->panes[part] = pane;
    for (int *painted = &cracks->painted[part]; *painted < solid->puncture_count; ++*painted)
        paint_puncture(pixels, on_pane(solid, solid->punctures[*painted]), pixels_a_metre(solid),
                       &(FrayRandom){(uint64_t)pane * FRAY_MAX_PUNCTURES + (uint64_t)*painted});
    image_touch(&cracks->image, top, top + PANE_PIXELS);
    return is_new;
}

void solid_view_scorch(SolidView *view, Vec3 centre, float radius_m) {
    Vec3 at = v3_add(v3_scale(centre, 1 / SOOT_CELL_M), v3(SOOT_SIDE / 2.0f, 0, SOOT_SIDE / 2.0f));
    float reach = min_float(radius_m, 20) / SOOT_CELL_M;
    for (int z = max_int(floor_int(at.z - reach), 1); z <= min_int(floor_int(at.z + reach), SOOT_SIDE - 2); z++)
        for (int y = max_int(floor_int(at.y - reach), 0); y <= min_int(floor_int(at.y + reach), SOOT_HEIGHT - 2); y++)
            for (int x = max_int(floor_int(at.x - reach), 1); x <= min_int(floor_int(at.x + reach), SOOT_SIDE - 2);
                 x++) {
                float share = smoothstep(reach, 0.3f * reach,
                                         v3_distance(at, v3((float)x + 0.5f, (float)y + 0.5f, (float)z + 0.5f)));
                uint8_t *cell = &view->soot.cells[z][y][x];
                *cell = (uint8_t)lerp(*cell, 235, 0.9f * share);
                view->soot.is_stale[z] = true;
            }
}

void solid_view_mark(SolidView *view, Vec3 point, Vec3 normal) {
    view->marks[view->next_mark] = (Mark){v3_along(point, normal, 0.02f), normal};
    view->next_mark = (view->next_mark + 1) % MAX_MARKS;
}

static bool is_shown(const Mark *mark) {
    return v3_dot(mark->normal, mark->normal) > 0;
}

void solid_view_review_marks(SolidView *view) {
    FrayHit hit;
    for (Mark *mark = view->marks; mark < view->marks + MAX_MARKS; mark++)
        if (is_shown(mark) && mark->point.y > 0.021f &&
            !fray_scene_trace_cover(view->scene, mark->point, v3_scale(mark->normal, -1), 0.06f, &hit))
            *mark = (Mark){0};
}

void solid_view_draw_marks(const SolidView *view, Frame *frame) {
    for (int i = 0; i < MAX_MARKS; i++)
        if (is_shown(&view->marks[i]))
            frame_add_sprite(frame, (Sprite){view->marks[i].point, 0.04f, .turn = (float)i, 0xc0282018, SPRITE_PUFF});
}
