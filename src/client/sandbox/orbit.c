#include "client/sandbox/orbit.h"

/// A press that strays by this share of the picture's height is a drag.
#define DRAG_SHARE 0.009f

#define DRAG_TURN 3.5f ///< For a drag as long as the picture is high.
#define STICK_TURN 2.2f
#define ZOOM_STEP 1.18f
#define PAN_M 12.0f

bool orbit_read(Orbit *orbit, const Input *input, float seconds, float pixels_high) {
    float across = input->look_x * STICK_TURN * seconds, down = input->look_y * STICK_TURN * seconds;
    if (input->pressed[KEY_MOUSE_LEFT]) {
        orbit->is_held = true;
        orbit->is_dragging = false;
        orbit->pointer_x = input->press_x;
        orbit->pointer_y = input->press_y;
    }
    bool is_down = input->down[KEY_MOUSE_LEFT];
    float x = input->pointer_x, y = input->pointer_y;
    orbit->is_dragging |= orbit->is_held && input->stray > DRAG_SHARE * pixels_high;
    if (orbit->is_held && orbit->is_dragging) {
        across += (x - orbit->pointer_x) * DRAG_TURN / pixels_high;
        down += (y - orbit->pointer_y) * DRAG_TURN / pixels_high;
        orbit->pointer_x = x;
        orbit->pointer_y = y;
    }
    int zoom = input->pressed[KEY_WHEEL_DOWN] + input->pressed[KEY_PAD_LEFT_BUMPER] - input->pressed[KEY_WHEEL_UP] -
               input->pressed[KEY_PAD_RIGHT_BUMPER];
    orbit->yaw = wrap_angle(orbit->yaw - across);
    orbit->pitch = clamp(orbit->pitch - down, -85 * DEGREES, -4 * DEGREES);
    orbit->distance_m = clamp(orbit->distance_m * powf(ZOOM_STEP, (float)zoom), 0.6f, 14);
    bool taps = orbit->is_held && !is_down && !orbit->is_dragging;
    orbit->is_held &= is_down;
    return taps;
}

void orbit_pan(Orbit *orbit, float forward, float right) {
    Vec3 way = v3_along(v3_scale(v3_from_angles(orbit->yaw, 0), forward), v3_right_of(orbit->yaw), right);
    Vec3 centre = v3_along(orbit->centre, way, orbit->distance_m * 0.7f);
    orbit->centre = v3(clamp(centre.x, -PAN_M, PAN_M), centre.y, clamp(centre.z, -PAN_M, PAN_M));
}

Camera orbit_camera(const Orbit *orbit) {
    return (Camera){v3_along(orbit->centre, v3_from_angles(orbit->yaw, orbit->pitch), -orbit->distance_m),
                    .yaw = orbit->yaw, orbit->pitch};
}

Vec3 camera_ray(Camera camera, float x, float y, float width, float height) {
    float scale = 2 * tanf(camera.fov / 2) / height;
    FrayMatrix eye = affine_facing(camera.position, camera.yaw, camera.pitch, camera.roll);
    return v3_unit(affine_direction(&eye, v3((x - width / 2) * scale, (height / 2 - y) * scale, -1)));
}
