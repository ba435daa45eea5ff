// Put in front of the shaders of models and gear: what their parts can be made of.
varying vec3 v_point, v_normal;
varying vec2 v_pattern;
varying float v_open;
flat varying int v_material;

// As Material in render/frame.h.
const int WOOL = 0, RIB = 1, MATT = 2, SHINY = 3, METAL = 4, LIT = 5;

uniform vec3 u_tint;
uniform vec4 u_state; // Flash, shimmer, and two that are each shader's own.

#ifndef VERTEX
// `sheen` is the gloss, and how far it mirrors the sky, of a material below 0.
vec4 finished(vec3 albedo, vec3 smooth_normal, vec2 sheen) {
    vec3 normal = smooth_normal;
    float rim = 1.0 - abs(dot(smooth_normal, normalize(u_eye.xyz - v_point))), fuzz = 0.0;
    vec3 relief = texture(u_surfaces, vec3(v_pattern * (v_material == RIB ? vec2(0.75, 0.0) : vec2(1.0)), KNIT * 2)).xyz * 2.0;
    vec4 fibres = noise(v_pattern * vec2(0.3333, 0.3));
    vec3 bumped = bump(v_point, v_pattern, normal, relief.xy - 1.0);
    if (v_material == WOOL || v_material == RIB) {
        albedo *= mix(relief.z, 1.0, 0.2);
        normal = bumped;
        fuzz = rim * rim * rim * (0.5 + fibres.w);
    }
    if (v_material >= 0)
        sheen = vec2(v_material == SHINY || v_material == METAL ? 0.9 : v_material == MATT ? 0.12 : 0.0, v_material == METAL);
    float sun = sunlight(v_point + u_sun.xyz * 0.12, smooth_normal);
    vec3 light = shade(Surface(v_point, normal, albedo, sheen.x, v_open * 1.15, sun));
    light = mix(light, albedo * clear_sky(reflect(normalize(v_point - u_eye.xyz), normal)) * v_open, 0.35 * sheen.y);
    light += (albedo * 0.7 + 0.3) * fuzz * (0.3 + 0.45 * sun) * v_open;
    float shimmer = u_state.y * (rim * rim + 0.25 * smoothstep(0.8, 1.0, sin(v_point.y * 9.0 - u_eye.w * 7.0)));
    float glow = float(v_material == LIT);
    light = mix(light, albedo * 1.35 + 0.3 * pow(1.0 - rim, 3.0), glow) + u_state.x + vec3(0.7, 0.85, 1.0) * shimmer;
    return vec4(to_screen(hazed(light, v_point)), max(glow * 0.7, shimmer * 0.3));
}
#endif
