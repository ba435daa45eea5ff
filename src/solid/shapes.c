// The makers of shapes.
#include "fray/solid.h"

#include "base/pose.h"

enum { MAX_SIDES = FRAY_MAX_PLANES - 2 };

static FrayShape faulty(const char *fault) {
    return (FrayShape){.fault = fault};
}

static void add_plane(FrayShape *shape, Vec3 point, Vec3 normal) {
    shape->planes[shape->count++] = (FrayPlane){normal, v3_dot(normal, point)};
}

FrayShape fray_shape_box(FrayVec3 low, FrayVec3 high) {
    if (!(high.x > low.x && high.y > low.y && high.z > low.z))
        return faulty("a box needs a size above zero on every axis");
    return (FrayShape){{{{-1, 0, 0}, -low.x},
                        {{1, 0, 0}, high.x},
                        {{0, -1, 0}, -low.y},
                        {{0, 1, 0}, high.y},
                        {{0, 0, -1}, -low.z},
                        {{0, 0, 1}, high.z}},
                       .count = 6};
}

FrayShape fray_shape_cylinder(FrayVec3 from, FrayVec3 to, float from_radius_m, float to_radius_m, int sides) {
    _Static_assert(MAX_SIDES == 38, "as in the messages");
    float length_m = v3_distance(from, to);
    if (sides < 3 || sides > MAX_SIDES)
        return faulty("a cylinder needs from 3 to 38 sides");
    if (!(length_m > 0 && from_radius_m >= 0 && to_radius_m >= 0 && from_radius_m + to_radius_m > 0))
        return faulty("a cylinder needs a length and a radius above zero");
    FrayShape shape = {0};
    Vec3 axis = v3_toward(from, to);
    add_plane(&shape, from, v3_scale(axis, -1));
    add_plane(&shape, to, axis);
    for (int i = 0; i < sides; i++) {
        Vec3 out = v3_around(axis, TAU * (float)i / (float)sides);
        add_plane(&shape, v3_along(from, out, from_radius_m),
                  v3_unit(v3_along(out, axis, (from_radius_m - to_radius_m) / length_m)));
    }
    return shape;
}

FrayShape fray_shape_prism(const FrayVec3 *corners, int count, FrayVec3 sweep) {
    if (count < 3 || count > MAX_SIDES)
        return faulty("a prism needs from 3 to 38 corners");
    Vec3 area = {0};
    for (int i = 2; i < count; i++)
        area = v3_add(area, v3_cross(v3_sub(corners[i - 1], corners[0]), v3_sub(corners[i], corners[0])));
    float sign = v3_dot(area, sweep) < 0 ? -1.0f : 1.0f;
    Vec3 normal = v3_scale(v3_unit(area), sign);
    if (!(v3_dot(normal, sweep) > 0))
        return faulty("a prism needs an outline with an area, and a sweep that leaves its plane");
    FrayShape shape = {0};
    add_plane(&shape, corners[0], v3_scale(normal, -1));
    add_plane(&shape, v3_add(corners[0], sweep), normal);
    for (int i = 0; i < count; i++) {
        Vec3 out = v3_scale(v3_unit(v3_cross(v3_sub(corners[(i + 1) % count], corners[i]), sweep)), sign);
        add_plane(&shape, corners[i], out);
        for (int j = 0; j < count; j++)
            if (v3_dot(out, v3_sub(corners[j], corners[i])) > 1e-3f ||
                fabsf(v3_dot(normal, v3_sub(corners[j], corners[0]))) > 1e-3f)
                return faulty("a prism's outline must be flat and convex");
    }
    return shape;
}

FrayShape fray_shape_posed(FrayShape shape, FrayPose pose) {
    if (!(fabsf(quat_dot(pose.rotation, pose.rotation) - 1) < 0.01f))
        return faulty("a shape's rotation must be a unit quaternion");
    for (int i = 0; i < min_int(shape.count, FRAY_MAX_PLANES); i++) {
        FrayPlane *plane = &shape.planes[i];
        plane->normal = quat_rotate(quat_unit(pose.rotation), plane->normal);
        plane->offset += v3_dot(plane->normal, pose.position);
    }
    return shape;
}
