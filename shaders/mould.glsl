// Many copies of one mesh, each with its own colours, and perhaps a pose between two that were baked.
varying float v_side; // Of the plane that cuts it.
flat varying vec4 v_colour; // Alpha: how far it glows.
flat varying float v_flash;

#ifdef VERTEX
layout(location = 0) in vec3 a_point;
layout(location = 1) in vec3 a_normal;
layout(location = 2) in vec2 a_pattern;
layout(location = 4) in vec4 a_joints;
layout(location = 5) in vec4 a_colour;
layout(location = 6) in vec2 a_tags; // One more than its material, and which of the copy's colours it takes.
layout(location = 7) in vec4 a_place0;
layout(location = 8) in vec4 a_place1;
layout(location = 9) in vec4 a_place2;
layout(location = 10) in vec4 a_metal;
layout(location = 11) in vec4 a_accent;
layout(location = 12) in vec4 a_glow;
layout(location = 13) in vec4 a_plane;
layout(location = 14) in vec4 a_poses; // Two poses, the share of the second, and its flash.
uniform highp sampler2D u_dolls;
uniform int u_bones; // In a pose.

vec4 texel(int place) {
    return texelFetch(u_dolls, ivec2(place & 1023, place >> 10), 0);
}

mat4x3 bone_in(float pose) {
    int place = 3 * (int(pose) * u_bones + int(a_joints.x));
    return mat4x3(texel(place), texel(place + 1), texel(place + 2));
}

void main() {
    mat4x3 place = mat4x3(a_place0, a_place1, a_place2), bone = mat4x3(1.0);
    if (u_bones > 0)
        bone = bone_in(a_poses.x) * (1.0 - a_poses.z) + bone_in(a_poses.y) * a_poses.z;
    v_point = place * vec4(bone * vec4(a_point, 1.0), 1.0);
    gl_Position = u_clip * vec4(v_point, 1.0);
#ifndef SHADOW
    v_normal = mat3(place) * (mat3(bone) * a_normal);
    v_pattern = a_pattern;
    v_open = 1.0;
    v_material = -1;
    v_side = dot(a_plane, vec4(v_point, 1.0));
    v_flash = a_poses.w;
    int takes = int(a_tags.y);
    vec3 own = takes == 1 ? a_metal.bgr : takes == 2 ? a_accent.bgr : takes == 3 ? a_glow.bgr : vec3(1.0);
    float power = a_glow.a * 2.0, lit = int(a_tags.x) - 1 == LIT ? 1.0 : 0.0;
    v_colour = vec4(from_srgb(a_colour.rgb * own) * mix(1.0, min(0.08 + power, 1.0), lit), (takes == 2 ? a_accent.a : lit) * power);
#endif
}
#else
uniform sampler2D u_picture;
uniform int u_step; // 1 if it is matt.

void main() {
    float seams = texture(u_picture, v_pattern).r;
    vec3 facet = cross(dFdx(v_point), dFdy(v_point));
    float gloss = float(1 - u_step);
    if (v_side < 0.0)
        discard;
    vec3 normal = normalize(dot(v_normal, v_normal) > 0.0 ? v_normal : facet), ray = normalize(v_point - u_eye.xyz), albedo = v_colour.rgb * seams * seams;
    vec3 light = shade(Surface(v_point, normal, albedo, 0.6 * gloss, 1.2, sunlight(v_point + u_sun.xyz * 0.2, normal)));
    // A little sky in the facets, so that dark armour still has a shape in the shade.
    light += gloss * (albedo * 0.35 + 0.016) * clear_sky(reflect(ray, normal)) * (0.6 + 0.4 * normal.y);
    light = mix(light, v_colour.rgb * 1.5 + 0.1 * max(v_colour.a - 1.0, 0.0), saturate(v_colour.a)) + v_flash;
    o_colour = vec4(to_screen(hazed(light, v_point)), saturate(v_colour.a * 0.6));
}
#endif
