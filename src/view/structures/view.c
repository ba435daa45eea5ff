#include "view/structures/view.h"

#include "base/box.h"
#include "base/pose.h"

#include <limits.h>

#define TILE_M 400.0f
#define DUST_A_SECOND 70.0f
#define MOST_DUST 110.0f
#define SEEN_SHARE 0.004f ///< What is smaller than this, against its distance, is not drawn.
#define POTATO_SHARE 0.5f ///< Of each distance in `detail_m`.

enum { CHUNKS_A_FRAME = 40 };

/// How far off the middling and the small volumes are still drawn, at low quality.
static const float detail_m[DETAILS] = {INFINITY, 520, 160};

static const Spray sparks = {SPRITE_GLEAM,    8, 5, .life_s = 0.9f, .radius_m = 0.09f, .weight = 0.8f, .drag = 0.8f,
                             .trail_s = 0.05f};

StructureView *structure_view_create(const FrayStructures *structures, FrayError *error) {
    StructureView *view = FRAY_NEW(StructureView, error);
    if (view) {
        view->structures = structures;
        view->dust = MOST_DUST;
    }
    return view;
}

void structure_view_destroy(StructureView *view) {
    if (!view)
        return;
    for (CityTile *tile = view->tiles; tile < view->tiles + CITY_TILES; tile++) {
        free(tile->structures.items);
        skin_free(&tile->skins[0]);
        skin_free(&tile->skins[1]);
    }
    FOR_EACH (WreckView *, wreck, view->wrecks)
        wreck_view_destroy(*wreck);
    free(view->wrecks.items);
    free(view->awake.items);
    free(view);
}

static CityTile *tile_of(StructureView *view, const FrayStructure *structure) {
    Vec3 at = v3_scale(box_middle(structure->box), 1 / TILE_M);
    int x = clamp_int(floor_int(at.x + CITY_TILES_ACROSS / 2.0f), 0, CITY_TILES_ACROSS - 1),
        z = clamp_int(floor_int(at.z + CITY_TILES_ACROSS / 2.0f), 0, CITY_TILES_ACROSS - 1);
    return &view->tiles[z * CITY_TILES_ACROSS + x];
}

/// Takes in that it has woken, or is gone.
static void review(StructureView *view, const FrayStructure *structure) {
    WreckView **wreck = &view->wrecks.items[structure->number];
    tile_of(view, structure)->is_stale |= !*wreck;
    if (structure->owners && !*wreck && fray_list_reserve(&view->awake, 1) && (*wreck = wreck_view_create(structure)))
        view->awake.items[view->awake.count++] = structure->number;
    for (size_t i = 0; !structure->owners && *wreck && i < view->awake.count; i++)
        if (view->awake.items[i] == structure->number) {
            view->awake.items[i] = view->awake.items[--view->awake.count];
            wreck_view_destroy(*wreck);
            *wreck = NULL;
        }
}

static void take_in_new(StructureView *view) {
    for (const FrayStructure *structure;
         (structure = fray_structures_at(view->structures, (uint32_t)view->wrecks.count)) &&
         fray_list_reserve(&tile_of(view, structure)->structures, 1) && fray_list_push(&view->wrecks, NULL);) {
        (void)fray_list_push(&tile_of(view, structure)->structures, structure->number);
        review(view, structure);
        view->has_changed = true;
    }
}

static WreckView *wreck_of(const StructureView *view, uint32_t number) {
    return number < view->wrecks.count ? view->wrecks.items[number] : NULL;
}

/// Its centre of mass moves as it loses cells, so the pose before is taken about the new one.
static void follow(StructureView *view, WreckView *wreck, const FrayStructurePart *part) {
    OwnerView *own = &wreck->owners[part->owner];
    FrayPose before = {pose_to_world(own->current, v3_sub(part->origin, own->origin)), own->current.rotation};
    bool is_same = own->is_present && v3_distance(before.position, part->motion.pose.position) < 2;
    wreck->is_moving |=
        !is_same || !part->motion.resting || v3_distance(own->previous.position, own->current.position) > 0;
    view->has_changed |= !part->motion.resting;
    bool is_first = !is_same && fabsf(part->motion.pose.rotation.w) == 1;
    *own = (OwnerView){is_same ? before : part->motion.pose, part->motion.pose, part->origin,
                       is_same    ? own->loose_s
                       : is_first ? view->time_s
                                  : -99,
                       true};
    box_add(&wreck->box, v3_along(part->motion.pose.position, v3(1, 1, 1), part->radius_m));
    box_add(&wreck->box, v3_along(part->motion.pose.position, v3(1, 1, 1), -part->radius_m));
}

static void follow_parts(StructureView *view) {
    FOR_EACH (const uint32_t, number, view->awake) {
        WreckView *wreck = view->wrecks.items[*number];
        wreck->box = wreck->wreck.structure->box;
        wreck->box.high.y = wreck->wreck.structure->height_m + 2;
    }
    for (const FrayStructurePart *part = NULL; (part = fray_structures_next_part(view->structures, part));)
        if (wreck_of(view, part->structure->number))
            follow(view, wreck_of(view, part->structure->number), part);
}

void structure_view_observe(StructureView *view, Particles *particles) {
    FrayStructureChanges changes = fray_structures_changes(view->structures);
    take_in_new(view);
    view->has_changed |= changes.edit_count > 0;
    for (const FrayCellEdit *edit = changes.edits; changes.edits && edit < changes.edits + changes.edit_count; edit++)
        if (edit->count == 0 && edit->structure < view->wrecks.count)
            review(view, fray_structures_at(view->structures, edit->structure));
        else if (wreck_of(view, edit->structure))
            wreck_view_edit(wreck_of(view, edit->structure), *edit);
    follow_parts(view);
    for (const FrayShock *shock = changes.shocks; changes.shocks && shock < changes.shocks + changes.shock_count;
         shock++) {
        WreckView *wreck = wreck_of(view, shock->structure->number);
        structure_view_shock(view, shock, particles);
        if (wreck && wreck_view_shake_lights(wreck, shock, view->time_s))
            particles_spray(particles, &sparks, shock->point, v3(0, 0, 0), 0x70b0ff, 1.6f);
    }
}

void structure_view_advance(StructureView *view, float seconds) {
    view->time_s += seconds;
    view->dust = min_float(view->dust + DUST_A_SECOND * seconds, MOST_DUST);
    pebbles_advance(view, seconds);
}

static int detail_of(const FrayVolume *volume) {
    Vec3 size = volume->size;
    float longest = max_float(size.x, max_float(size.y, size.z)),
          middle = size.x + size.y + size.z - longest - min_float(size.x, min_float(size.y, size.z));
    return (middle > 6.5f || longest > 30) && middle > 0.8f ? 0 : middle > 2 || longest > 12 ? 1 : 2;
}

static void build_tile(const StructureView *view, CityTile *tile) {
    tile->box = EMPTY_BOX;
    tile->is_stale = false;
    tile->skins[0].vertices.count = tile->skins[1].vertices.count = 0;
    for (int detail = 0; detail < DETAILS; detail++) {
        FOR_EACH (const uint32_t, number, tile->structures) {
            const FrayStructure *structure = fray_structures_at(view->structures, *number);
            if (structure->is_gone || view->wrecks.items[*number])
                continue;
            box_add(&tile->box, structure->box.low);
            box_add(&tile->box, structure->box.high);
            for (const FrayVolume *volume = structure->volumes; volume < structure->volumes + structure->volume_count;
                 volume++)
                if (detail_of(volume) == detail)
                    skin_add_volume(&tile->skins[volume_is_cut_out(volume)], structure, volume, FRAY_CELL_STANDING,
                                    NULL);
        }
        for (int i = 0; i < 2; i++) {
            tile->ends[i][detail] = tile->skins[i].vertices.count;
            tile->skins[i].gpu.is_stale = true;
        }
    }
}

static float distance_to(FrayBox box, Vec3 point) {
    return v3_distance(point, v3(clamp(point.x, box.low.x, box.high.x), clamp(point.y, box.low.y, box.high.y),
                                 clamp(point.z, box.low.z, box.high.z)));
}

static void draw_tile(CityTile *tile, Frame *frame) {
    float distance_m = distance_to(tile->box, frame->camera.position);
    int detail = DETAILS - 1;
    while (detail > 0 &&
           distance_m >
               detail_m[detail] * (frame->quality == QUALITY_POTATO ? POTATO_SHARE : (float)(1 + frame->quality)))
        detail--;
    for (int i = 0; i < 2; i++)
        frame_add_skin(frame, (SkinDraw){&tile->skins[i], tile->ends[i][detail], tile->ends[i][min_int(detail, 1)], i,
                                         frame_box_passes(frame, tile->box), distance_m});
}

void structure_view_draw(StructureView *view, Frame *frame, float blend, bool has_time) {
    int budget = has_time ? INT_MAX : CHUNKS_A_FRAME;
    if (view->wrecks.count == 0) {
        take_in_new(view);
        follow_parts(view);
    }
    for (CityTile *tile = view->tiles; tile < view->tiles + CITY_TILES; tile++) {
        if (tile->is_stale)
            build_tile(view, tile);
        if (tile->structures.count && !box_is_empty(tile->box))
            draw_tile(tile, frame);
    }
    FOR_EACH (const uint32_t, number, view->awake) {
        WreckView *wreck = view->wrecks.items[*number];
        unsigned passes = frame_box_passes(frame, wreck->box);
        if (box_longest(wreck->box) < 30)
            passes &= box_longest(wreck->box) < 5 * SEEN_SHARE * distance_to(wreck->box, frame->camera.position)
                          ? 0
                          : ~(unsigned)PASS_FAR_SHADOW;
        if (!passes)
            continue;
        wreck_view_mesh(wreck, &budget);
        wreck_view_dress(wreck, view->structures);
        wreck_view_update(wreck, blend, view->time_s);
        (void)fray_list_push(&frame->wrecks, (WreckDraw){&wreck->wreck, passes});
    }
    for (const Pebble *pebble = view->pebbles; pebble < view->pebbles + min_int(view->pebble_count, MAX_ROCKS);
         pebble++)
        if (pebble->rock.radius_m > SEEN_SHARE / 4 * v3_distance(pebble->rock.point, frame->camera.position) &&
            frame_can_see(frame, pebble->rock.point, 2))
            (void)fray_list_push(&frame->rocks, pebble->rock);
}
