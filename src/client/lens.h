// What the cameras of both games share.
#pragma once

#include "base/random.h"
#include "render/frame.h"

typedef struct Lens {
    float fov;
    bool shakes;
    bool is_steady; ///< It stays level, and turns only as the player turns it.
} Lens;

static inline Camera camera_looking(Vec3 from, Vec3 to) {
    return (Camera){.position = from, .yaw = v3_yaw(v3_sub(to, from)), .pitch = v3_pitch(v3_sub(to, from))};
}

static inline Camera camera_shaken(Camera camera, float shake, float time_s) {
    float angle = min_float(shake, 1) * 0.028f;
    camera.yaw += angle * fray_noise(1, time_s * 26, 0);
    camera.pitch += angle * fray_noise(2, time_s * 26, 0);
    camera.roll += angle * fray_noise(3, time_s * 26, 0);
    return camera;
}

/// The hands have a lens of their own. This is the point of the world that appears where one of theirs does.
static inline Vec3 camera_from_hands(Camera camera, Vec3 point) {
    Vec3 ahead = v3_from_angles(camera.yaw, camera.pitch);
    Vec3 on_axis = v3_along(camera.position, ahead, v3_dot(v3_sub(point, camera.position), ahead));
    return v3_lerp(on_axis, point, tanf(camera.fov / 2) / tanf(HANDS_FOV / 2));
}
