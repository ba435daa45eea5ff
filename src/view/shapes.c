#include "view/shapes.h"

#include "voxel/grid.h"

/// One repeat of the knitting, which is eight stitches across.
#define KNIT_REPEAT_M 0.34f

enum { ARC_STEPS = 10 };

/// Pushes a point of a circle out towards a square.
static float squared_off(float value, float squareness) {
    return copysignf(powf(fabsf(value), 1 - squareness), value);
}

static bool stitch_rings(Mesh *mesh, size_t first, int rings, int around, bool flipped) {
    if (!fray_list_reserve(&mesh->indices, (size_t)rings * (size_t)around * 6))
        return false;
    const int corners[6] = {0, 1, around + 2, 0, around + 2, around + 1};
    for (int ring = 0; ring + 1 < rings; ring++)
        for (int i = 0; i < around * 6; i++)
            mesh->indices.items[mesh->indices.count++] =
                (uint16_t)((int)first + ring * (around + 1) + i / 6 + corners[flipped ? 5 - i % 6 : i % 6]);
    return true;
}

static bool turn(Mesh *mesh, const Ring *rings, int count, FrayMatrix place, const Part *part, float squareness) {
    float across = v3_length(place.x), widest = 0, along = 0;
    for (int i = 0; i < count; i++)
        widest = max_float(widest, rings[i].radius * across);
    int around = widest > 0.15f || squareness > 0 ? 24 : widest > 0.03f ? 12 : 8;
    float girth_m = TAU * widest * 0.9f, repeats = max_float(roundf(girth_m / KNIT_REPEAT_M), widest > 0.055f ? 2 : 1);
    FrayMatrix normals = affine_for_normals(&place);
    size_t first = mesh->vertices.count;
    if (!fray_list_reserve(&mesh->vertices, (size_t)count * (size_t)(around + 1)))
        return false;
    for (int i = 0; i < count; i++) {
        Ring before = rings[max_int(i - 1, 0)], ring = rings[i], after = rings[min_int(i + 1, count - 1)];
        along += v3_distance(affine_point(&place, v3(before.radius, before.y, 0)),
                             affine_point(&place, v3(ring.radius, ring.y, 0)));
        float outward = ring.radius > 1e-4f ? after.y - before.y : 0;
        for (int step = 0; step <= around; step++) {
            float angle = TAU * (float)step / (float)around, x = sinf(angle), z = cosf(angle);
            Vec3 point = v3(ring.radius * squared_off(x, squareness), ring.y, ring.radius * squared_off(z, squareness));
            Vec3 normal =
                affine_direction(&normals, v3(outward * squared_off(x, -squareness), before.radius - after.radius,
                                              outward * squared_off(z, -squareness)));
            mesh->vertices.items[mesh->vertices.count++] = (Vertex){affine_point(&place, point),
                                                                    v3_unit(normal),
                                                                    repeats * (float)step / (float)around,
                                                                    along * repeats / girth_m,
                                                                    (uint8_t)(part->colour >> 16),
                                                                    (uint8_t)(part->colour >> 8),
                                                                    (uint8_t)part->colour,
                                                                    (uint8_t)(part->colour >> 24),
                                                                    (uint8_t)part->bone,
                                                                    (uint8_t)part->material};
        }
    }
    return stitch_rings(mesh, first, count, around, affine_volume(&place) < 0);
}

bool shapes_turn(Mesh *mesh, const Ring *rings, int count, FrayMatrix place, const Part *part) {
    return turn(mesh, rings, count, place, part, 0);
}

/// A ring that is given twice makes a crease.
static bool add_tube(Mesh *mesh, const Part *part, FrayMatrix side) {
    float length = v3_distance(part->from, part->to), a = part->radius, b = part->end_radius,
          bevel = min_float(0.1f * a, length / 3);
    const Ring rings[] = {{0, 0},
                          {a - bevel, 0},
                          {a - bevel, 0},
                          {a, bevel},
                          {a, bevel},
                          {b, length - bevel},
                          {b, length - bevel},
                          {b - bevel, length},
                          {b - bevel, length},
                          {0, length}};
    FrayMatrix place = affine_limb(part->from, part->to, v3_around(v3_toward(part->from, part->to), 0));
    return turn(mesh, rings, COUNT_OF(rings), affine_mul(side, place), part, 0);
}

static bool add_face(Mesh *mesh, const Vec3 *corners, int count, FrayMatrix place, const Part *part) {
    Vec3 points[8];
    for (int i = 0; i < count; i++)
        points[i] = affine_point(&place, corners[affine_volume(&place) < 0 ? count - 1 - i : i]);
    Vertex vertex = {.normal = v3_unit(v3_cross(v3_sub(points[1], points[0]), v3_sub(points[2], points[0]))),
                     .red = (uint8_t)(part->colour >> 16),
                     (uint8_t)(part->colour >> 8),
                     (uint8_t)part->colour,
                     (uint8_t)(part->colour >> 24),
                     (uint8_t)part->bone,
                     (uint8_t)part->material};
    uint16_t first = (uint16_t)mesh->vertices.count;
    for (int i = 0; i < count; i++) {
        vertex.point = points[i];
        if (!fray_list_push(&mesh->vertices, vertex) ||
            (i > 1 &&
             !(fray_list_push(&mesh->indices, first) && fray_list_push(&mesh->indices, (uint16_t)(first + i - 1)) &&
               fray_list_push(&mesh->indices, (uint16_t)(first + i)))))
            return false;
    }
    return true;
}

/// Its long edges are chamfered, to catch the light.
static bool add_bar(Mesh *mesh, const Part *part, FrayMatrix side) {
    float x = part->radius, z = part->end_radius, cut = 0.3f * min_float(x, z),
          length = v3_distance(part->from, part->to);
    const Vec3 bottom[8] = {{x, 0, z - cut},  {x - cut, 0, z},  {cut - x, 0, z},  {-x, 0, z - cut},
                            {-x, 0, cut - z}, {cut - x, 0, -z}, {x - cut, 0, -z}, {x, 0, cut - z}};
    FrayMatrix place = affine_mul(side, affine_limb(part->from, part->to, v3(1, 0, 0)));
    Vec3 top[8];
    for (int i = 0; i < 8; i++) {
        Vec3 a = bottom[i], b = bottom[(i + 1) % 8];
        top[7 - i] = v3_above(a, length);
        if (!add_face(mesh, (Vec3[]){b, a, v3_above(a, length), v3_above(b, length)}, 4, place, part))
            return false;
    }
    return add_face(mesh, bottom, 8, place, part) && add_face(mesh, top, 8, place, part);
}

static bool add_part(Mesh *mesh, const Part *part, FrayMatrix side) {
    if (part->solid == SOLID_TUBE || part->solid == SOLID_BAR)
        return (part->solid == SOLID_TUBE ? add_tube : add_bar)(mesh, part, side);
    Ring rings[ARC_STEPS + 2];
    int count = 0;
    bool is_blob = part->solid == SOLID_BALL || part->solid == SOLID_SLAB;
    float squareness = part->solid == SOLID_SLAB ? 0.7f : 0, length = v3_distance(part->from, part->to);
    for (int step = 0; step <= ARC_STEPS; step++) {
        float angle = PI * (float)step / ARC_STEPS, out = fabsf(sinf(angle)), up = -cosf(angle);
        if (is_blob)
            rings[count++] = (Ring){step % ARC_STEPS ? squared_off(out, squareness) : 0, squared_off(up, squareness)};
        else if (part->solid == SOLID_HOOP)
            rings[count++] =
                (Ring){part->radius - part->end_radius * cosf(2 * angle), -part->end_radius * sinf(2 * angle)};
        if (part->solid == SOLID_ROD && step <= ARC_STEPS / 2)
            rings[count++] = (Ring){part->radius * out, part->radius * up};
        if (part->solid == SOLID_ROD && step >= ARC_STEPS / 2)
            rings[count++] = (Ring){part->end_radius * out, length + part->end_radius * up};
    }
    Vec3 axis = part->solid == SOLID_HOOP ? v3_unit(part->to) : v3_toward(part->from, part->to);
    FrayMatrix place = is_blob ? affine_scaled(affine_facing(part->from, 0, 0, part->radius), part->to)
                               : affine_limb(part->from, v3_add(part->from, axis), v3_around(axis, 0));
    return turn(mesh, rings, count, affine_mul(side, place), part, squareness);
}

bool shapes_add(Mesh *mesh, const Part *parts, int count) {
    FrayMatrix same = NO_CHANGE, mirror = affine_scaled(same, v3(-1, 1, 1));
    for (int i = 0; i < count; i++)
        if (!add_part(mesh, &parts[i], same) || (parts[i].mirrored && !add_part(mesh, &parts[i], mirror)))
            return false;
    return true;
}

bool shapes_add_cube(Mesh *mesh) {
    for (FraySide side = 0; side < FRAY_SIDES; side++) {
        FraySideAxes axes = fray_side_axes(side);
        Vec3 normal = cell_as_vector(axes.normal), middle = v3_along(v3(0.5f, 0.5f, 0.5f), normal, 0.5f);
        size_t first = mesh->vertices.count;
        for (int corner = 0; corner < 4; corner++) {
            Vec3 point = v3_along(v3_along(middle, cell_as_vector(axes.u), corner & 1 ? 0.5f : -0.5f),
                                  cell_as_vector(axes.v), corner & 2 ? 0.5f : -0.5f);
            if (!fray_list_push(&mesh->vertices, (Vertex){.point = point, .normal = normal, .material = MATT}))
                return false;
        }
        if (!stitch_rings(mesh, first, 2, 1, false))
            return false;
    }
    return true;
}
