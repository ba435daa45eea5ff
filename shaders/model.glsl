// Meshes whose parts each follow one bone.
varying vec3 v_point, v_normal;
varying vec2 v_pattern;
varying float v_open;
flat varying vec3 v_colour;
flat varying int v_material;

// As Material in render/frame.h.
const int WOOL = 0, MOTIF = 1, RIB = 2, MATT = 3, SHINY = 4, METAL = 5, LIT = 6;

uniform vec4 u_tint;  // w: which motif
uniform vec4 u_state; // Wear, flash, shimmer, and how solid a marker is (0 for other models).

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
// Tilts a normal along the pattern's own axes, found from how it changes across the screen.
vec3 bump(vec3 normal, vec2 tilt) {
    vec3 across = cross(dFdy(v_point), normal), up = cross(normal, dFdx(v_point));
    vec2 dx = dFdx(v_pattern), dy = dFdy(v_pattern);
    vec3 u = across * dx.x + up * dy.x, v = across * dx.y + up * dy.y;
    return normalize(normal + (u * tilt.x + v * tilt.y) * inversesqrt(max(max(dot(u, u), dot(v, v)), 1e-30)));
}

// Fair Isle bands, a stitch at a time: zigzags for one team and diamonds for the other, so hue is not the only sign.
float motif() {
    vec2 grid = v_pattern * vec2(8.0, 10.0);
    int column = int(floor(grid.x)) & 7, row = int(floor(grid.y - abs(fract(grid.x) - 0.5) * 1.7)) - 2;
    if (row < 0 || row > 8)
        return 0.0;
    bool zigzag = abs(row - 2 - abs(column - 4)) < 1 || row == 0 || row == 8;
    bool diamond = abs(column - 4) + abs(row - 4) < 3 || ((row == 0 || row == 8) && (column & 1) == 0);
    return float(u_tint.w < 0.5 ? zigzag : diamond);
}

void main() {
    vec3 smooth_normal = normalize(v_normal), normal = smooth_normal, albedo = v_colour;
    float rim = 1.0 - abs(dot(smooth_normal, normalize(u_eye.xyz - v_point)));
    if (u_state.w > 0.0) {
        vec3 cell = abs(fract(v_point / BLOCK_M + 0.5) - 0.5) + abs(smooth_normal);
        float line = 1.0 - smoothstep(0.015, 0.045, min(cell.x, min(cell.y, cell.z)));
        o_colour = vec4(to_screen(u_tint.rgb * (0.9 + line) + line * 0.3), 1.0) * u_state.w * (0.4 + 0.6 * line);
        return;
    }
    vec3 relief = texture(u_surfaces, vec3(v_pattern * (v_material == RIB ? vec2(0.75, 0.0) : vec2(1.0)), KNIT * 2)).xyz * 2.0;
    vec4 fibres = noise(v_pattern * vec2(0.3333, 0.3));
    vec3 bumped = bump(normal, relief.xy - 1.0);
    float fuzz = 0.0;
    if (v_material <= RIB) {
        albedo = mix(albedo, vec3(0.95, 0.88, 0.76), v_material == MOTIF ? motif() : 0.0) * mix(relief.z, 1.0, 0.2);
        normal = bumped;
        fuzz = rim * rim * rim * (0.5 + fibres.w);
        // Tears open from the same places as the wear grows, and the stuffing shows.
        float torn = u_state.x * 0.5 - fibres.y + (relief.z - 1.0) * -0.06;
        albedo = mix(albedo * (1.0 - 0.8 * smoothstep(-0.035, 0.0, torn)), vec3(0.95) * (0.75 + 0.3 * fibres.w),
                     smoothstep(0.0, 0.03, torn) * step(0.01, u_state.x));
    }
    float gloss = v_material == SHINY || v_material == METAL ? 0.9 : v_material == MATT ? 0.12 : 0.0;
    float sun = sunlight(v_point + u_sun.xyz * 0.12, smooth_normal);
    vec3 light = shade(Surface(v_point, normal, albedo, gloss, v_open * 1.15, sun));
    if (v_material == METAL)
        light = mix(light, albedo * clear_sky(reflect(normalize(v_point - u_eye.xyz), normal)) * v_open, 0.35);
    light += (albedo * 0.7 + 0.3) * fuzz * (0.3 + 0.45 * sun) * v_open;
    float shimmer = u_state.z * (rim * rim + 0.25 * smoothstep(0.8, 1.0, sin(v_point.y * 9.0 - u_eye.w * 7.0)));
    float glow = float(v_material == LIT);
    light = mix(light, albedo * 1.35 + 0.3 * pow(1.0 - rim, 3.0), glow) + u_state.y + vec3(0.7, 0.85, 1.0) * shimmer;
    o_colour = vec4(to_screen(hazed(light, v_point)), max(glow * 0.7, shimmer * 0.3));
}
#endif
