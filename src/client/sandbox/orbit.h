// A camera that circles a point, and a pointer that either drags it round or taps, but never both.
#pragma once

#include "client/lens.h"
#include "platform/input.h"

typedef struct Orbit {
    Vec3 centre;
    float yaw, pitch, distance_m;
    bool is_held, is_dragging;
    float pointer_x, pointer_y; ///< Where it was pressed; or once it drags, where it last was.
} Orbit;

#define ORBIT_START ((Orbit){{0, 0.1f, 0}, .yaw = 0.25f, .pitch = -0.5f, .distance_m = 3.3f})

/// Turns and zooms. True if the pointer was let go without having dragged.
bool orbit_read(Orbit *orbit, const Input *input, float seconds, float pixels_high);

/// Moves the centre over the ground, by the view's own axes.
void orbit_pan(Orbit *orbit, float forward, float right);
Camera orbit_camera(const Orbit *orbit);

/// The direction of the world under a pixel.
Vec3 camera_ray(Camera camera, float x, float y, float width, float height);
