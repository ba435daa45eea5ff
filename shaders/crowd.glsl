// Voxel creatures. An instance is a run of faces, and each corner lies between where its two bones put it.
varying vec3 v_point;
varying float v_open;
flat varying vec3 v_normal;
flat varying vec4 v_colour; // Alpha: the gloss.

#ifdef VERTEX
layout(location = 0) in vec3 a_run; // Its first face, its length and its first bone.
layout(location = 1) in float a_voxel_m;
uniform usampler2D u_skins;
uniform highp sampler2D u_skeletons;

// As fray_side_axes.
const vec3 NORMALS[6] = vec3[](vec3(-1, 0, 0), vec3(0, 0, -1), vec3(0, 1, 0), vec3(1, 0, 0), vec3(0, 0, 1), vec3(0, -1, 0));
const vec3 ACROSS[6] = vec3[](vec3(0, 0, 1), vec3(-1, 0, 0), vec3(1, 0, 0), vec3(0, 0, -1), vec3(1, 0, 0), vec3(1, 0, 0));

mat4x3 bone(uint number) {
    int place = int(a_run.z) + int(number & 31u);
    ivec2 at = ivec2(place % 256 * 3, place / 256);
    return mat4x3(texelFetch(u_skeletons, at, 0), texelFetch(u_skeletons, at + ivec2(1, 0), 0), texelFetch(u_skeletons, at + ivec2(2, 0), 0));
}

void main() {
    int place = int(a_run.x) + min(gl_VertexID >> 2, int(a_run.y) - 1), corner = gl_VertexID >> 2 < int(a_run.y) ? gl_VertexID & 3 : 0;
    uvec4 face = texelFetch(u_skins, ivec2(place % 2048, place / 2048), 0);
    uint side = face.x >> 24, bones = (corner < 2 ? face.z : face.w) >> (corner & 1) * 10;
    vec3 normal = NORMALS[side], across = ACROSS[side];
    vec3 rest = vec3(uvec3(face.x, face.x >> 8, face.x >> 16) & 255u) - 127.5 +
                0.5 * (normal + across * (corner == 1 || corner == 2 ? 1.0 : -1.0) + cross(normal, across) * (corner >= 2 ? 1.0 : -1.0));
    mat4x3 matrix = (bone(bones) + bone(bones >> 5)) * 0.5;
    v_point = matrix * vec4(rest * a_voxel_m, 1.0);
    gl_Position = u_clip * vec4(v_point, 1.0);
#ifndef SHADOW
    v_normal = normalize(mat3(matrix) * normal);
    v_open = openness(v_point) * (1.15 - 0.2 * float(face.z >> 20 + 2 * corner & 3u));
    v_colour = vec4(from_srgb(vec3(uvec3(face.y >> 16, face.y >> 8, face.y) & 255u) / 255.0), float(face.y >> 24) / 255.0);
#endif
}
#else
void main() {
    float sun = sunlight(v_point + u_sun.xyz * u_sun.w * 0.7, v_normal);
    vec3 light = shade(Surface(v_point, v_normal, v_colour.rgb, v_colour.a, v_open, sun));
    o_colour = vec4(to_screen(hazed(light, v_point)), 0.0);
}
#endif
