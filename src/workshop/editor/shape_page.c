// A doll's parts: their shapes, their weights, and their flesh.
#include "workshop/editor/editor.h"

#include <stdio.h>
#include <string.h>

static const Doll *doll_of(const Workshop *workshop) {
    return (const Doll *)workshop->subject->doll;
}

/// Garments come after them.
static int part_count(const Workshop *workshop) {
    return doll_of(workshop)->doll.part_count - doll_of(workshop)->garment_count;
}

static Entry chosen_part(Workshop *workshop) {
    Modelling *modelling = &workshop->modelling;
    modelling->part = clamp_int(modelling->part, 0, part_count(workshop) - 1);
    return entry_named("parts", workshop->subject->doll->part_names[modelling->part]);
}

static const char *shape_of(const Workshop *workshop, Entry part) {
    return entry_field(workshop, part, "outline") ? "outline" : entry_field(workshop, part, "ball") ? "ball" : "path";
}

static Vec3 posed(const Workshop *workshop, const FrayDollVertex *vertex) {
    return skinned_point(workshop->matrices,
                         (Weights){{vertex->bones[0], vertex->bones[1]}, (float)vertex->weight / 255}, vertex->point);
}

static bool faces_eye(const Workshop *workshop, const FrayDollVertex *vertex) {
    return v3_dot(affine_direction(&workshop->matrices[vertex->bones[0]], vertex->normal),
                  v3_sub(workshop->frame->camera.position, posed(workshop, vertex))) > 0;
}

/// The part of the nearest triangle under the pointer, or -1.
static int pick_part(const Workshop *workshop) {
    const FrayDoll *doll = workshop->subject->doll;
    Vec3 eye = workshop->frame->camera.position, ray = viewport_ray(workshop);
    float nearest_m = INFINITY;
    int part = -1;
    for (const uint16_t *at = doll->indices; at < doll->indices + doll->index_count; at += 3) {
        const FrayDollVertex *first = &doll->vertices[*at];
        Vec3 corners[3];
        int sides = 0;
        for (int i = 0; i < 3; i++)
            corners[i] = v3_sub(posed(workshop, &doll->vertices[at[i]]), eye);
        for (int i = 0; i < 3; i++)
            sides += v3_dot(v3_cross(corners[i], corners[(i + 1) % 3]), ray) < 0;
        Vec3 normal = v3_cross(v3_sub(corners[1], corners[0]), v3_sub(corners[2], corners[0]));
        float distance_m = v3_dot(corners[0], normal) / v3_dot(ray, normal);
        if (sides == 3 && first->stage <= workshop->posing.tears && first->part < part_count(workshop) &&
            distance_m < nearest_m) {
            nearest_m = distance_m;
            part = first->part;
        }
    }
    return part;
}

/// Each bone has a colour, and a vertex mixes its two.
static void draw_weights(Workshop *workshop) {
    static const Colour colours[] = {SKY, ACCENT, GOLD, 0xff7ee06a, 0xffb48cff};
    const FrayDoll *doll = workshop->subject->doll;
    float x, y;
    for (const FrayDollVertex *vertex = doll->vertices; vertex < doll->vertices + doll->vertex_count; vertex++)
        if (vertex->part == workshop->modelling.part && !(vertex->flags & FRAY_DOLL_COIL) &&
            faces_eye(workshop, vertex) && ui_locate(workshop->ui, posed(workshop, vertex), &x, &y))
            ui_disc(workshop->ui, x, y, 3.2f,
                    colour_mix(colours[vertex->bones[0] % COUNT_OF(colours)],
                               colours[vertex->bones[1] % COUNT_OF(colours)], (float)vertex->weight / 255) |
                        0xff000000);
}

/// The edges on the surface, and those that go in from there to the bone.
static void draw_tetrahedra(Workshop *workshop) {
    const Doll *doll = doll_of(workshop);
    bool is_shown[FRAY_DOLL_MAX_FLESH] = {false};
    FOR_EACH (const FrayDollVertex, vertex, doll->vertices)
        if ((vertex->flags & FRAY_DOLL_FLESH) && vertex->part == workshop->modelling.part &&
            faces_eye(workshop, vertex))
            is_shown[vertex->slot] = true;
    FOR_EACH (const Wedge, wedge, doll->wedges)
        for (int i = 0; i < 3 && is_shown[wedge->corners[0]]; i++) {
            const FleshPoint *one = &doll->flesh.items[wedge->corners[i]],
                             *next = &doll->flesh.items[wedge->corners[(i + 1) % 3]];
            Vec3 point = skinned_point(workshop->matrices, one->weights, one->point);
            viewport_line(workshop, point, skinned_point(workshop->matrices, next->weights, next->point), 1,
                          0x70ffffff);
            if (i == 0)
                viewport_line(workshop, point, skinned_point(workshop->matrices, one->weights, one->root), 1,
                              0x406cc8ff);
        }
}

void shape_overlay(Workshop *workshop) {
    Modelling *modelling = &workshop->modelling;
    Grasp *grasp = &workshop->viewport.grasp;
    Entry part = chosen_part(workshop);
    const char *shape = shape_of(workshop, part);
    Handle handles[MAX_OUTLINE];
    const Knot *knots[MAX_OUTLINE];
    char labels[MAX_OUTLINE][24];
    int count = 0;
    if (modelling->shows == SHOWS_WEIGHTS)
        draw_weights(workshop);
    if (modelling->shows == SHOWS_TETRAHEDRA)
        draw_tetrahedra(workshop);
    FOR_EACH (const Knot, knot, doll_of(workshop)->knots)
        if (knot->part == modelling->part && count < MAX_OUTLINE && !workshop->posing.is_playing) {
            snprintf(labels[count], sizeof *labels, "Point %d", count + 1);
            handles[count] = (Handle){knot->point, labels[count], count == modelling->knot};
            knots[count++] = knot;
        }
    int taken = viewport_handles(workshop, handles, count),
        picked = viewport_was_clicked(workshop) ? pick_part(workshop) : -1;
    modelling->knot = taken >= 0 ? taken : modelling->knot;
    int row = *shape == 'b' ? -1 : modelling->knot;
    for (int i = 0; taken >= 0 && i < 3; i++) {
        grasp->ways[i] = knots[taken]->ways[i];
        grasp->numbers[i] = entry_number(workshop, part, shape, row, i, 0);
    }
    if (viewport_is_dragging(workshop)) {
        float numbers[3];
        viewport_numbers(workshop, numbers);
        numbers[1] = *shape == 'o' ? max_float(numbers[1], 0) : numbers[1];
        entry_set_numbers(workshop, part, shape, row, 0, numbers, 3);
    }
    if (picked >= 0)
        modelling->part = picked;
}

/// A new point goes halfway to the next, or beyond the last.
static void add_or_remove_point(Workshop *workshop, Entry part, const char *shape, bool adds) {
    cJSON *rows = cJSON_Duplicate(entry_field(workshop, part, shape), true);
    int row = workshop->modelling.knot, width = *shape == 'o' ? 2 : 4;
    bool is_last = row + 1 == cJSON_GetArraySize(rows);
    float numbers[4];
    for (int i = 0; i < width; i++)
        numbers[i] =
            lerp(entry_number(workshop, part, shape, row, i, 0),
                 entry_number(workshop, part, shape, is_last ? row - 1 : row + 1, i, 0), is_last ? -0.5f : 0.5f);
    if (adds)
        json_insert(rows, row + 1, json_numbers(numbers, width));
    else
        cJSON_DeleteItemFromArray(rows, row);
    workshop->modelling.knot += entry_set(workshop, part, shape, rows) && adds;
}

static void draw_shape(Workshop *workshop, Rect *area, Entry part) {
    static const Knob ball[] = {{"Width", "ball", 0, 0.005f, 0.5f, 0.005f, .column = 4},
                                {"Height", "ball", 0, 0.005f, 0.5f, 0.005f, .column = 5},
                                {"Depth", "ball", 0, 0.005f, 0.5f, 0.005f, .column = 6}};
    static const Knob tube[] = {{"Flatness", "flat", 1, 0.2f, 2, .step = 0.02f}};
    const char *shape = shape_of(workshop, part);
    int *knot = &workshop->modelling.knot, column = *shape == 'o' ? 1 : 3;
    if (*shape == 'b') {
        knobs_draw(workshop, area, part, ball, COUNT_OF(ball));
        return;
    }
    *knot = clamp_int(*knot, 0, cJSON_GetArraySize(entry_field(workshop, part, shape)) - 1);
    float radius_m = entry_number(workshop, part, shape, *knot, column, 0);
    if (row_slider(workshop, area, "Point's radius", 0, 0.5f, 0.005f, &radius_m))
        entry_set_numbers(workshop, part, shape, *knot, column, &radius_m, 1);
    knobs_draw(workshop, area, part, tube, COUNT_OF(tube));
    int button = row_buttons(workshop, area, "Add point|Remove point", -1);
    if (button >= 0)
        add_or_remove_point(workshop, part, shape, button == 0);
}

/// A chain runs from a bone down to one below it, through all between.
static void draw_chain(Workshop *workshop, Rect *area, Entry part) {
    const FraySkeleton *skeleton = workshop->subject->skeleton;
    const cJSON *bones = entry_field(workshop, part, "bones");
    const char *first_name = cJSON_GetStringValue(cJSON_GetArrayItem(bones, 0));
    const char *last_name = cJSON_GetStringValue(cJSON_GetArrayItem(bones, cJSON_GetArraySize(bones) - 1));
    int first = first_name ? fray_skeleton_find(skeleton, first_name) : 0,
        last = last_name ? fray_skeleton_find(skeleton, last_name) : 0;
    if (row_choice(workshop, area, "Follows", first_name ? first_name : "the trunk", skeleton->count, &first)) {
        entry_set(workshop, part, "bones", cJSON_CreateStringArray((const char *[]){skeleton->bones[first].name}, 1));
        return;
    }
    int step = ui_stepper(workshop->ui, rect_take(area, ROW, GAP), "Down to", last_name ? last_name : "—"), count = 0;
    const char *names[FRAY_MAX_BONES];
    if (!step)
        return;
    do
        last = (last + step + skeleton->count) % skeleton->count;
    while (!(fray_skeleton_branch(skeleton, first) >> last & 1));
    for (int bone = last; bone != skeleton->bones[first].parent; bone = skeleton->bones[bone].parent)
        names[FRAY_MAX_BONES - ++count] = skeleton->bones[bone].name;
    entry_set(workshop, part, "bones", cJSON_CreateStringArray(names + FRAY_MAX_BONES - count, count));
}

void shape_panel(Workshop *workshop, Rect area) {
    enum { BALL, TUBE, REMOVE };
    static const Knob looks[] = {{"Thickness", "thick", 1, 0.1f, 3, .step = 0.05f},
                                 {"Stuff", "stuff", .kind = KNOB_STUFF},
                                 {"Yarn", "yarn", 1, 0, FRAY_DOLL_YARNS, .step = 1},
                                 {"On both sides", "mirror", .kind = KNOB_FLAG}};
    static const Knob skin[] = {{"Weights blend", "blend", 0.08f, 0.005f, 0.3f, .step = 0.005f},
                                {"Tetrahedra", "soft", .kind = KNOB_FLAG},
                                {"Can tear", "tears", .kind = KNOB_FLAG}};
    static const char *const fresh[] = {
        "{\"stuff\": \"fluff\", \"yarn\": 4, \"ball\": [0, 0.2, -0.34, 0.09, 0.09, 0.09]}",
        "{\"yarn\": 3, \"path\": [[0.2, 0.4, 0, 0.07], [0.36, 0.55, 0, 0.055], [0.4, 0.75, 0, 0.02]]}"};
    Modelling *modelling = &workshop->modelling;
    row_choice(workshop, &area, "Part", chosen_part(workshop).name, part_count(workshop), &modelling->part);
    Entry part = chosen_part(workshop);
    int button = row_buttons(workshop, &area, "Add ball|Add tube|Remove", -1);
    if (button == REMOVE) {
        entry_remove(workshop, part);
    } else if (button >= 0) {
        const FraySkeleton *skeleton = workshop->subject->skeleton;
        cJSON *added = cJSON_Parse(fresh[button]);
        json_put(added, "bones",
                 cJSON_CreateStringArray(
                     (const char *[]){skeleton->bones[max_int(fray_skeleton_find(skeleton, "Head"), 0)].name}, 1));
        modelling->part = *entry_add(workshop, "parts", button == BALL ? "ball" : "tube", added).name
                              ? part_count(workshop) - 1
                              : modelling->part;
    }
    part = chosen_part(workshop);
    draw_shape(workshop, &area, part);
    knobs_draw(workshop, &area, part, looks, COUNT_OF(looks));
    draw_chain(workshop, &area, part);
    knobs_draw(workshop, &area, part, skin, COUNT_OF(skin));
    button = row_buttons(workshop, &area, "Show plain|Weights|Flesh", (int)modelling->shows);
    modelling->shows = button < 0 ? modelling->shows : (Shows)button;
}
