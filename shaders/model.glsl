// Meshes whose parts each follow one bone.
varying vec3 v_point, v_normal;
varying vec2 v_pattern;
varying float v_open;
flat varying vec3 v_colour;
flat varying int v_material;

// As Material in render/frame.h.
const int WOOL = 0, RIB = 1, MATT = 2, SHINY = 3, METAL = 4, LIT = 5;

uniform vec3 u_tint;
uniform vec3 u_state; // Flash, shimmer, and how solid a marker is (0 for other models).

#ifdef VERTEX
layout(location = 0) in vec3 a_point;
layout(location = 1) in vec3 a_normal;
layout(location = 2) in vec2 a_pattern;
layout(location = 3) in vec4 a_colour; // Alpha: how far it takes the tint.
layout(location = 4) in vec2 a_bone_material;
uniform mat4 u_bones[16];

void main() {
    mat4 bone = u_bones[int(a_bone_material.x)];
    v_point = (bone * vec4(a_point, 1.0)).xyz;
    gl_Position = u_clip * vec4(v_point, 1.0);
#ifndef SHADOW
    v_normal = mat3(bone) * a_normal;
    v_pattern = a_pattern;
    v_open = openness(v_point);
    v_colour = from_srgb(a_colour.rgb) * mix(vec3(1.0), u_tint.rgb, a_colour.a);
    v_material = int(a_bone_material.y);
#endif
}
#else
void main() {
    vec3 smooth_normal = normalize(v_normal), normal = smooth_normal, albedo = v_colour;
    float rim = 1.0 - abs(dot(smooth_normal, normalize(u_eye.xyz - v_point)));
    if (u_state.z > 0.0) {
        vec3 cell = abs(fract(v_point / BLOCK_M + 0.5) - 0.5) + abs(smooth_normal);
        float line = 1.0 - smoothstep(0.015, 0.045, min(cell.x, min(cell.y, cell.z)));
        o_colour = vec4(to_screen(u_tint.rgb * (0.9 + line) + line * 0.3), 1.0) * u_state.z * (0.4 + 0.6 * line);
        return;
    }
    vec3 relief = texture(u_surfaces, vec3(v_pattern * (v_material == RIB ? vec2(0.75, 0.0) : vec2(1.0)), KNIT * 2)).xyz * 2.0;
    vec4 fibres = noise(v_pattern * vec2(0.3333, 0.3));
    vec3 bumped = bump(v_point, v_pattern, normal, relief.xy - 1.0);
    float fuzz = 0.0;
    if (v_material <= RIB) {
        albedo *= mix(relief.z, 1.0, 0.2);
        normal = bumped;
        fuzz = rim * rim * rim * (0.5 + fibres.w);
    }
    float gloss = v_material == SHINY || v_material == METAL ? 0.9 : v_material == MATT ? 0.12 : 0.0;
    float sun = sunlight(v_point + u_sun.xyz * 0.12, smooth_normal);
    vec3 light = shade(Surface(v_point, normal, albedo, gloss, v_open * 1.15, sun));
    if (v_material == METAL)
        light = mix(light, albedo * clear_sky(reflect(normalize(v_point - u_eye.xyz), normal)) * v_open, 0.35);
    light += (albedo * 0.7 + 0.3) * fuzz * (0.3 + 0.45 * sun) * v_open;
    float shimmer = u_state.y * (rim * rim + 0.25 * smoothstep(0.8, 1.0, sin(v_point.y * 9.0 - u_eye.w * 7.0)));
    float glow = float(v_material == LIT);
    light = mix(light, albedo * 1.35 + 0.3 * pow(1.0 - rim, 3.0), glow) + u_state.x + vec3(0.7, 0.85, 1.0) * shimmer;
    o_colour = vec4(to_screen(hazed(light, v_point)), max(glow * 0.7, shimmer * 0.3));
}
#endif
