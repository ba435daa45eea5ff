// Meshes whose parts each follow one bone. With u_state.z above 0 it is a see-through marker, that solid.
flat varying vec3 v_colour;

#ifdef VERTEX
layout(location = 0) in vec3 a_point;
layout(location = 1) in vec3 a_normal;
layout(location = 2) in vec2 a_pattern;
layout(location = 3) in vec4 a_colour; // Alpha: how far it takes the tint.
layout(location = 4) in vec2 a_bone_material;
uniform mat4x3 u_bones[16];

void main() {
    mat4x3 bone = u_bones[int(a_bone_material.x)];
    v_point = bone * vec4(a_point, 1.0);
    gl_Position = u_clip * vec4(v_point, 1.0);
#ifndef SHADOW
    v_normal = mat3(bone) * a_normal;
    v_pattern = a_pattern;
    v_open = openness(v_point);
    v_colour = from_srgb(a_colour.rgb) * mix(vec3(1.0), u_tint, a_colour.a);
    v_material = int(a_bone_material.y);
#endif
}
#else
void main() {
    vec3 normal = normalize(v_normal), cell = abs(fract(v_point / BLOCK_M + 0.5) - 0.5) + abs(normal);
    float line = 1.0 - smoothstep(0.015, 0.045, min(cell.x, min(cell.y, cell.z)));
    if (u_state.z > 0.0)
        o_colour = vec4(to_screen(u_tint * (0.9 + line) + line * 0.3), 1.0) * u_state.z * (0.4 + 0.6 * line);
    else
        o_colour = finished(v_colour, normal, vec2(0.0));
}
#endif
