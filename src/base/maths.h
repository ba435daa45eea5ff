// Scalars and vectors by value. Rotations are in pose.h, and matrices in affine.h.
#pragma once

#include "fray/base.h"

#include <math.h>

#define PI 3.14159265358979f
#define TAU (2 * PI)
#define DEGREES (PI / 180)

typedef FrayVec3 Vec3;

static inline int min_int(int a, int b) {
    return a < b ? a : b;
}

static inline int max_int(int a, int b) {
    return a > b ? a : b;
}

static inline int clamp_int(int value, int low, int high) {
    return min_int(max_int(value, low), high);
}

static inline int floor_int(float value) {
    int whole = (int)value;
    return whole - (value < (float)whole);
}

static inline int round_int(float value) {
    return floor_int(value + 0.5f);
}

static inline float min_float(float a, float b) {
    return a < b ? a : b;
}

static inline float max_float(float a, float b) {
    return a > b ? a : b;
}

static inline float clamp(float value, float low, float high) {
    return min_float(max_float(value, low), high);
}

/// False for NaN.
static inline bool is_within(float value, float low, float high) {
    return value >= low && value <= high;
}

static inline float saturate(float value) {
    return clamp(value, 0, 1);
}

static inline float lerp(float from, float to, float share) {
    return from + (to - from) * share;
}

static inline float smoothstep(float from, float to, float value) {
    float t = saturate((value - from) / (to - from));
    return t * t * (3 - 2 * t);
}

/// Closes on `target` at `rate` per second, the same at any frame rate.
static inline float ease(float value, float target, float rate, float seconds) {
    return lerp(target, value, expf(-rate * seconds));
}

/// The same angle, from -PI to PI.
static inline float wrap_angle(float angle) {
    return angle - TAU * floorf((angle + PI) / TAU);
}

#define V3_UP ((Vec3){0, 1, 0})

static inline Vec3 v3(float x, float y, float z) {
    return (Vec3){x, y, z};
}

static inline Vec3 v3_add(Vec3 a, Vec3 b) {
    return v3(a.x + b.x, a.y + b.y, a.z + b.z);
}

static inline Vec3 v3_sub(Vec3 a, Vec3 b) {
    return v3(a.x - b.x, a.y - b.y, a.z - b.z);
}

static inline Vec3 v3_scale(Vec3 a, float scale) {
    return v3(a.x * scale, a.y * scale, a.z * scale);
}

static inline Vec3 v3_times(Vec3 a, Vec3 b) {
    return v3(a.x * b.x, a.y * b.y, a.z * b.z);
}

static inline Vec3 v3_over(Vec3 a, Vec3 b) {
    return v3(a.x / b.x, a.y / b.y, a.z / b.z);
}

/// `from`, moved by `amount` times `direction`.
static inline Vec3 v3_along(Vec3 from, Vec3 direction, float amount) {
    return v3_add(from, v3_scale(direction, amount));
}

static inline Vec3 v3_above(Vec3 a, float height) {
    return v3(a.x, a.y + height, a.z);
}

static inline Vec3 v3_level(Vec3 a) {
    return v3(a.x, 0, a.z);
}

static inline Vec3 v3_lerp(Vec3 from, Vec3 to, float share) {
    return v3_along(from, v3_sub(to, from), share);
}

static inline float v3_dot(Vec3 a, Vec3 b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static inline Vec3 v3_cross(Vec3 a, Vec3 b) {
    return v3(a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x);
}

static inline float v3_length(Vec3 a) {
    return sqrtf(v3_dot(a, a));
}

static inline float v3_distance(Vec3 a, Vec3 b) {
    return v3_length(v3_sub(a, b));
}

/// A vector with no length gives zero.
static inline Vec3 v3_unit(Vec3 a) {
    float length = v3_length(a);
    return length > 1e-9f ? v3_scale(a, 1 / length) : v3(0, 0, 0);
}

static inline Vec3 v3_limited(Vec3 a, float longest) {
    float squared = v3_dot(a, a);
    return squared > longest * longest ? v3_scale(a, longest / sqrtf(squared)) : a;
}

static inline Vec3 v3_toward(Vec3 from, Vec3 to) {
    return v3_unit(v3_sub(to, from));
}

static inline Vec3 nearest_on_line(Vec3 from, Vec3 to, Vec3 point) {
    Vec3 line = v3_sub(to, from);
    return v3_along(from, line, saturate(v3_dot(v3_sub(point, from), line) / (v3_dot(line, line) + 1e-20f)));
}

/// Yaw 0 faces -z and grows to the left; pitch grows upward.
static inline Vec3 v3_from_angles(float yaw, float pitch) {
    float level = cosf(pitch);
    return v3(-sinf(yaw) * level, sinf(pitch), -cosf(yaw) * level);
}

static inline Vec3 v3_right_of(float yaw) {
    return v3(cosf(yaw), 0, -sinf(yaw));
}

static inline float v3_yaw(Vec3 direction) {
    return atan2f(-direction.x, -direction.z);
}

static inline float v3_pitch(Vec3 direction) {
    return atan2f(direction.y, v3_length(v3_level(direction)));
}

/// One unit vector, turned towards another by at most an angle.
static inline Vec3 v3_turned(Vec3 from, Vec3 to, float most) {
    float along = v3_dot(to, from), turn = min_float(acosf(clamp(along, -1, 1)), most);
    return v3_unit(v3_along(v3_scale(from, cosf(turn)), v3_unit(v3_along(to, from, -along)), sinf(turn)));
}

/// The unit vector square to unit `axis`, at `angle` around it.
static inline Vec3 v3_around(Vec3 axis, float angle) {
    Vec3 first = v3_unit(v3_cross(axis, fabsf(axis.y) < 0.99f ? V3_UP : v3(1, 0, 0)));
    return v3_along(v3_scale(first, cosf(angle)), v3_cross(first, axis), sinf(angle));
}
