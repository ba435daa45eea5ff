// Put in front of the shaders for solids. A vertex is where it was built, and its piece's pose comes from a texture.
varying vec3 v_point, v_built;
varying vec2 v_pattern, v_crack;
flat varying vec3 v_normal, v_across, v_colour;
flat varying vec3 v_layers; // The pattern, what roughens it if it is a broken face (or 0), and the gloss.

#ifdef VERTEX
layout(location = 0) in vec3 a_point;
layout(location = 1) in vec3 a_normal;
layout(location = 2) in vec3 a_across;
layout(location = 3) in vec3 a_colour;
layout(location = 4) in vec3 a_layers;
layout(location = 5) in vec2 a_crack;
layout(location = 6) in float a_pose;
uniform highp sampler2D u_poses;

void main() {
    ivec2 place = ivec2(int(a_pose) % 256 * 2, int(a_pose) / 256);
    vec4 rotation = texelFetch(u_poses, place + ivec2(1, 0), 0);
    v_point = rotate(rotation, a_point) + texelFetch(u_poses, place, 0).xyz;
    gl_Position = u_clip * vec4(v_point, 1.0);
#ifndef SHADOW
    vec3 normal = normalize(a_normal), across = normalize(a_across);
    // Courses of brick run on through a crater, at the heights that they have in the wall.
    bool is_coursed = a_layers.y > 0.0 && a_layers.x == BRICK && abs(normal.y) < 0.9;
    v_pattern = vec2(dot(a_point, across), is_coursed ? a_point.y : dot(a_point, cross(normal, across))) / PATTERN_M;
    v_built = a_point;
    v_crack = a_crack;
    v_normal = rotate(rotation, normal);
    v_across = rotate(rotation, across);
    v_colour = from_srgb(a_colour);
    v_layers = a_layers * vec3(1.0, 1.0, 1.0 / 255.0);
#endif
}
#endif
