#include "view/mech/plates.h"

#include "base/affine.h"
#include "view/shapes.h"

#define TEXTURE_M 3.4f
#define INK_M 0.045f

enum { MOST_CORNERS = 12, SECTION = 5 };

typedef struct Smith {
    FrayModel *model;
    const Plate *plate;
    Colour colour;
    FrayMatrix matrix;
    int joint;
    float grown_m; ///< Above 0, it is the outline.
    bool has_room;
} Smith;

/// `mirror` is 1 or -1, so that both sides of a machine show the same armour.
static FrayModelVertex vertex_of(const Smith *smith, Vec3 point, Vec3 normal, float mirror) {
    Colour colour = smith->grown_m > 0 ? 0 : smith->colour;
    int axis = v3_longest_axis(normal);
    bool glows = smith->plate->coating >= EYE && smith->plate->coating <= SENSOR;
    return (FrayModelVertex){point,
                             normal,
                             (axis == 0 ? point.z : mirror * point.x) / TEXTURE_M,
                             (axis == 1 ? point.z : point.y) / TEXTURE_M,
                             {1},
                             {(uint16_t)smith->joint},
                             {(uint8_t)(colour >> 16), (uint8_t)(colour >> 8), (uint8_t)colour, 255},
                             {smith->grown_m > 0 ? WOOL + 1
                              : glows            ? LIT + 1
                                                 : 0,
                              (uint8_t)(colour >> 24)}};
}

/// It faces away from `inside`. It is mapped by its normal, so that nothing is stretched.
static void add_facet(Smith *smith, const Vec3 *corners, int count, Vec3 inside) {
    Vec3 points[MOST_CORNERS], normal = {0, 0, 0};
    for (int i = 0; i < count; i++)
        points[i] = affine_point(&smith->matrix, corners[i]);
    for (int i = 2; i < count; i++)
        normal = v3_add(normal, v3_cross(v3_sub(points[i - 1], points[0]), v3_sub(points[i], points[0])));
    float side = v3_dot(normal, v3_sub(points[0], affine_point(&smith->matrix, inside))) < 0 ? -1.0f : 1.0f;
    float mirror = copysignf(1, affine_point(&smith->matrix, inside).x);
    uint32_t first = (uint32_t)smith->model->vertices.count;
    for (int i = 0; v3_length(normal) > 1e-7f && i < count; i++) {
        Vec3 point = points[(side < 0) != (smith->grown_m > 0) ? count - 1 - i : i];
        smith->has_room =
            smith->has_room &&
            fray_list_push(&smith->model->vertices, vertex_of(smith, point, v3_scale(v3_unit(normal), side), mirror));
        for (int corner = 0; i >= 2 && corner < 3; corner++)
            smith->has_room = smith->has_room &&
                              fray_list_push(&smith->model->indices, first + (uint32_t)(corner ? i + corner - 2 : 0));
    }
}

static void join_rings(Smith *smith, const Vec3 *from, const Vec3 *to, int count, Vec3 inside) {
    for (int i = 0; i < count; i++)
        add_facet(smith, (const Vec3[]){from[i], from[(i + 1) % count], to[(i + 1) % count], to[i]}, 4, inside);
}

static int ring_of(const Smith *smith, const float *section, float along_m, Vec3 *ring) {
    static const float cut[][2] = {{1, 0.62f},   {0.68f, 1},   {-0.68f, 1}, {-1, 0.62f},
                                   {-1, -0.62f}, {-0.68f, -1}, {0.68f, -1}, {1, -0.62f}};
    static const float keeled[][2] = {{1, 0.1f},  {0.62f, 0.68f}, {0, 1},  {-0.62f, 0.68f},
                                      {-1, 0.1f}, {-0.8f, -0.8f}, {0, -1}, {0.8f, -0.8f}};
    const Plate *plate = smith->plate;
    int count = plate->form == FORM_ROUND ? MOST_CORNERS : COUNT_OF(cut);
    Vec3 middle = v3_along(v3(section[0], section[1], section[2]), v3_axis(plate->axis), along_m);
    for (int i = 0; i < count; i++) {
        const float *shape = plate->form == FORM_ROUND  ? (const float[]){cosf(TAU * (float)i / MOST_CORNERS),
                                                                          sinf(TAU * (float)i / MOST_CORNERS)}
                             : plate->form == FORM_HULL ? cut[i]
                                                        : keeled[i];
        ring[i] = v3_along(
            v3_along(middle, v3_axis(plate->axis == ALONG_X ? 2 : 0), shape[0] * (section[3] + smith->grown_m)),
            v3_axis(plate->axis == ALONG_Y ? 2 : 1), shape[1] * (section[4] + smith->grown_m));
    }
    return count;
}

static void add_hull(Smith *smith) {
    const float *first = smith->plate->numbers, *last = first;
    while (last + SECTION < first + PLATE_NUMBERS && last[SECTION + 3] > 0)
        last += SECTION;
    float way = copysignf(smith->grown_m, last[smith->plate->axis] - first[smith->plate->axis]);
    for (const float *section = first; section < last; section += SECTION) {
        const float *next = section + SECTION;
        Vec3 rings[2][MOST_CORNERS],
            inside = v3_lerp(v3(section[0], section[1], section[2]), v3(next[0], next[1], next[2]), 0.5f);
        int count = ring_of(smith, section, section == first ? -way : 0, rings[0]);
        ring_of(smith, next, next == last ? way : 0, rings[1]);
        join_rings(smith, rings[0], rings[1], count, inside);
        if (section == first)
            add_facet(smith, rings[0], count, inside);
        if (next == last)
            add_facet(smith, rings[1], count, inside);
    }
}

static void add_blade(Smith *smith) {
    const float *numbers = smith->plate->numbers;
    Vec3 edge[MOST_CORNERS], face[MOST_CORNERS], middle = {0, 0, 0};
    int count = 0;
    for (const float *at = numbers + 2; at + 1 < numbers + PLATE_NUMBERS && (at[0] != 0 || at[1] != 0); at += 2) {
        edge[count++] = v3(numbers[0], at[1], at[0]);
        middle = v3_lerp(middle, edge[count - 1], 1 / (float)count);
    }
    for (int i = 0; i < count; i++)
        edge[i] = v3_along(edge[i], v3_toward(middle, edge[i]), 2 * smith->grown_m);
    for (int side = -1; side <= 1; side += 2) {
        for (int i = 0; i < count; i++)
            face[i] =
                v3_along(v3_lerp(middle, edge[i], 0.66f), v3(1, 0, 0), (float)side * (numbers[1] + smith->grown_m));
        join_rings(smith, edge, face, count, middle);
        add_facet(smith, face, count, middle);
    }
}

/// It reads from left to right on either side of the machine.
static void add_label(Smith *smith) {
    const float *n = smith->plate->numbers;
    Vec3 middle = {n[1], n[2], n[3]},
         across = v3_scale(v3(n[4], n[5], n[6]), copysignf(1, affine_volume(&smith->matrix))), up = {n[7], n[8], n[9]},
         corners[4];
    size_t first = smith->model->vertices.count;
    for (int i = 0; i < 4; i++)
        corners[i] = v3_along(v3_along(middle, across, i == 1 || i == 2 ? 1 : -1), up, i >= 2 ? 1 : -1);
    smith->colour = 0xffffff;
    add_facet(smith, corners, 4, v3_sub(middle, v3_cross(v3(n[4], n[5], n[6]), up)));
    Vec3 centre = affine_point(&smith->matrix, middle);
    for (size_t at = first; smith->has_room && at < smith->model->vertices.count; at++) {
        FrayModelVertex *vertex = &smith->model->vertices.items[at];
        vertex->u = v3_dot(v3_sub(vertex->point, centre), affine_direction(&smith->matrix, across)) > 0;
        vertex->v =
            (n[0] + (v3_dot(v3_sub(vertex->point, centre), affine_direction(&smith->matrix, up)) > 0 ? 0.03f : 0.97f)) /
            LABELS;
    }
}

static void add_plate(Smith *smith, const Forging *forging, FrayMatrix place) {
    const Plate *plate = smith->plate;
    const float *n = plate->numbers;
    Vec3 first = plate->form == FORM_BLADE   ? v3(n[0], n[3], n[2])
                 : plate->form == FORM_LABEL ? v3(n[1], n[2], n[3])
                                             : v3(n[0], n[1], n[2]);
    FrayMatrix turned = affine_about(affine_of(v3(0, 0, 0), quat_from_euler(plate->euler), v3(1, 1, 1)), first);
    for (int copy = 0; copy <= plate->copies; copy++)
        for (int twin = 0; twin <= (first.x != 0 && !plate->is_single); twin++) {
            FrayQuat round =
                quat_about(v3(0, 0, v3_length(plate->step) > 0 ? 0 : TAU * (float)copy / (float)(plate->copies + 1)));
            smith->colour = forging->colours[plate->coating];
            smith->matrix =
                affine_mul(affine_mul(place, affine_of(v3(0, 0, 0), NO_ROTATION, v3(twin ? -1 : 1, 1, 1))),
                           affine_mul(affine_of(v3_scale(plate->step, (float)copy), round, v3(1, 1, 1)), turned));
            (plate->form == FORM_BLADE ? add_blade : plate->form == FORM_LABEL ? add_label : add_hull)(smith);
        }
}

static bool add_part(FrayModel *model, const Forging *forging, float grown_m, bool is_labels) {
    FrayModelPart part = {"armour", model->indices.count, .surface = {{is_labels, -1, -1}, 0.45f, .roughness = 0.45f}};
    Smith smith = {model, .grown_m = grown_m, true};
    for (int i = 0; i < forging->count; i++)
        for (int side = 0; side < 2; side++) {
            const Plate *plate = &forging->plates[i];
            FrayMatrix place = NO_CHANGE;
            smith.plate = plate;
            smith.joint = forging->place ? forging->place(forging->context, plate->bone, side, &place)
                          : side         ? -1
                                         : plate->bone;
            if (smith.joint >= 0 && (plate->form == FORM_LABEL) == is_labels &&
                (!plate->only || plate->only >> forging->variant & 1) &&
                !(grown_m > 0 && plate->coating >= EYE && plate->coating <= SENSOR))
                add_plate(&smith, forging, place);
        }
    part.index_count = model->indices.count - part.first_index;
    return smith.has_room && (part.index_count == 0 || fray_list_push(&model->parts, part));
}

bool machine_forge(Machine *machine, const Forging *forging) {
    *machine = (Machine){{.model = FRAY_NEW(FrayModel, NULL)}, {.model = FRAY_NEW(FrayModel, NULL)}};
    return machine->mesh.model && machine->outline.model && add_part(machine->mesh.model, forging, 0, false) &&
           add_part(machine->mesh.model, forging, 0, true) && add_part(machine->outline.model, forging, INK_M, false);
}

void machine_free(Machine *machine) {
    gear_mesh_free(&machine->mesh);
    gear_mesh_free(&machine->outline);
}

void machine_draw(Machine *machine, GearDraw draw, bool has_outline, Frame *frame) {
    draw.mesh = &machine->mesh;
    draw.first_bone = -1;
    if (draw.passes && machine->mesh.model->parts.count)
        (void)fray_list_push(&frame->gear, draw);
    draw.mesh = &machine->outline;
    draw.passes &= PASS_WORLD;
    if (draw.passes && has_outline && machine->outline.model->parts.count)
        (void)fray_list_push(&frame->gear, draw);
}
