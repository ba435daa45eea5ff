// Faces of blocks. There are no vertex buffers: four vertices unpack each FrayFace from a texture.
varying vec3 v_point;
varying vec4 v_place; // Across the face, and across the pattern.
varying float v_open;
flat varying vec3 v_u, v_v, v_colour;
flat varying vec4 v_occlusion, v_free_edges;
flat varying ivec2 v_finish_wear;

#ifdef VERTEX
uniform usampler2D u_faces;
uniform mat4x3 u_model;  // From blocks to metres.
uniform vec3 u_corner; // Of the chunk, in blocks.

const vec3 US[6] = vec3[](vec3(0, 0, 1), vec3(-1, 0, 0), vec3(1, 0, 0), vec3(0, 0, -1), vec3(1, 0, 0), vec3(1, 0, 0));
const vec3 VS[6] = vec3[](vec3(0, 1, 0), vec3(0, 1, 0), vec3(0, 0, -1), vec3(0, 1, 0), vec3(0, 1, 0), vec3(0, 0, 1));

vec4 four_bits(uint bits) {
    return vec4(uvec4(bits, bits >> 1, bits >> 2, bits >> 3) & 1u);
}

void main() {
    int index = gl_VertexID >> 2, corner = gl_VertexID & 3;
    uvec2 face = texelFetch(u_faces, ivec2(index & 255, index >> 8), 0).xy;
    vec3 u = US[face.x >> 17 & 7u], v = VS[face.x >> 17 & 7u], normal = cross(u, v);
    vec2 across = vec2(corner == 1 || corner == 2, corner >= 2);
    vec3 block = u_corner + vec3(face.x & 31u, face.x >> 10 & 127u, face.x >> 5 & 31u);
    vec3 point = block + 0.5 + normal * 0.5 + u * (across.x - 0.5) + v * (across.y - 0.5);
    v_point = u_model * vec4(point, 1.0);
    gl_Position = u_clip * vec4(v_point, 1.0);
#ifndef SHADOW
    v_place = vec4(across, dot(point, u) * 0.5, dot(point, v) * 0.5);
    v_u = normalize(mat3(u_model) * u);
    v_v = normalize(mat3(u_model) * v);
    v_open = openness(v_point + cross(v_u, v_v) * 1.2);
    v_colour = from_srgb(vec3(uvec3(face.y >> 16, face.y >> 8, face.y) & 255u) / 255.0);
    v_occlusion = 1.0 - 0.2 * (four_bits(face.x >> 20) + 2.0 * four_bits(face.x >> 24));
    v_free_edges = 1.0 - four_bits(face.x >> 28);
    v_finish_wear = ivec2(face.y >> 24 & 15u, face.y >> 28);
#endif
}
#elif defined(LIQUID)
// It glows, and runs down its own sides.
void main() {
    vec3 normal = cross(v_u, v_v), ray = normalize(v_point - u_eye.xyz);
    vec2 flow = abs(normal.y) > 0.5 ? v_point.xz * 0.05 + u_eye.w * 0.012 : vec2(v_place.z * 0.12, v_place.w * 0.03 + u_eye.w * 0.07);
    vec4 swell = noise(flow), ripple = noise(flow * 2.3 + swell.xy * 0.15 - u_eye.w * 0.01);
    float veins = smoothstep(0.07, 0.0, abs(ripple.x - 0.5)), glancing = pow(1.0 - abs(dot(ray, normal)), 3.0);
    float foam = v_free_edges.z * step(abs(normal.y), 0.5) * smoothstep(0.7, 0.95, v_place.y + (ripple.y - 0.5) * 0.5);
    vec3 light = u_sea.rgb * (0.35 + 0.6 * swell.z + 0.25 * normal.y) + vec3(0.5, 0.6, 0.25) * (0.35 * veins + 0.7 * foam + 0.3 * glancing);
    o_colour = vec4(to_screen(hazed(light, v_point)), 1.0) * saturate(0.7 + 0.25 * glancing + 0.2 * foam);
}
#else
const float GLOSS[8] = float[](0.04, 0.0, 0.3, 0.8, 0.0, 0.08, 0.9, 0.0);

// How far inside the icing a point of a wall is: a band along the top, which runs down in round-ended fingers.
float drips(vec2 at, float layer) {
    float finger = floor(at.x * 2.0), chance = fract(sin(finger * 12.9898 + layer * 4.1414) * 437.585);
    vec2 offset = vec2((fract(at.x * 2.0) - 0.5) * 0.5, min(at.y - mix(0.22, 0.72, chance), 0.0));
    float run = 0.125 - length(offset), band = at.y - 0.62, blend = saturate(0.5 + (run - band) * 4.0);
    return mix(band, run, blend) + 0.125 * blend * (1.0 - blend);
}

#ifdef POTATO
// No relief, and one look-up for the pattern: its sprinkles on icing, and its light and shade on the rest.
void main() {
    int finish = v_finish_wear.x;
    vec2 across = clamp(v_place.xy, 0.0, 1.0);
    vec3 normal = cross(v_u, v_v), albedo = v_colour;
    if (finish == ICING && abs(normal.y) < 0.5) {
        bool is_iced = drips(vec2(v_place.z * 2.0, across.y), floor(v_place.w * 2.0 - across.y + 0.5)) > 0.0;
        finish = is_iced ? GLAZE : SPONGE;
        albedo = is_iced ? albedo : vec3(0.84, 0.5, 0.13);
    }
    vec4 texel = texture(u_surfaces, vec3(v_place.zw, finish * 2 + int(finish == ICING)));
    albedo = finish == ICING ? albedo * 0.95 * (1.0 - 0.7 * texel.a) + 0.7 * texel.rgb : albedo * texel.z * 2.0;
    vec4 edges = max(1.0 - 12.0 * vec4(across.y, 1.0 - across.x, 1.0 - across.y, across.x), 0.0);
    albedo *= 1.0 - dot(edges, max(v_free_edges, finish == KNIT ? 0.75 : 0.1)) * 0.16 - float(v_finish_wear.y) * 0.035;
    float corners = mix(mix(v_occlusion.x, v_occlusion.y, across.x), mix(v_occlusion.w, v_occlusion.z, across.x), across.y);
    vec3 light = finish == GLOW ? albedo * 1.6 : shade(Surface(v_point, normal, albedo, 0.0, v_open, 1.0)) * corners * corners;
    o_colour = vec4(to_screen(hazed(light, v_point)), 1.0);
}
#else
void main() {
    int finish = v_finish_wear.x;
    vec2 across = clamp(v_place.xy, 0.0, 1.0), pattern = v_place.zw;
    vec3 flat_normal = cross(v_u, v_v), albedo = v_colour;
    float pixel = length(fwidth(v_place.xy));
    vec2 tilt = vec2(0.0);

    // On its sides, icing drips over the sponge.
    if (finish == ICING && abs(flat_normal.y) < 0.5) {
        float drip = drips(vec2(pattern.x * 2.0, across.y), floor(pattern.y * 2.0 - across.y + 0.5));
        float iced = smoothstep(-pixel, pixel, drip);
        finish = drip > 0.0 ? GLAZE : SPONGE;
        albedo = mix(vec3(0.88, 0.53, 0.14) * (0.6 + 0.4 * smoothstep(0.0, 0.1, -drip)), albedo, iced);
        tilt.y -= iced * (1.0 - smoothstep(0.0, 0.07, drip)) * 0.6;
    }
    vec3 relief = texture(u_surfaces, vec3(pattern, finish * 2)).xyz * 2.0;
    vec4 overlay = texture(u_surfaces, vec3(pattern, finish * 2 + 1));
    if (finish == ICING) { // Broad strokes of the knife, and sprinkles in drifts.
        vec4 strokes = noise(pattern * vec2(0.031, 0.047));
        float ridge = sin(strokes.y * 46.0) * saturate(1.2 - pixel * 1.5);
        overlay *= smoothstep(0.3, 0.5, strokes.x);
        albedo *= 0.88 + 0.16 * strokes.z + 0.025 * ridge;
        tilt += ridge * vec2(0.1, 0.14);
    }
    albedo = albedo * relief.z * (1.0 - overlay.a) + overlay.rgb;
    tilt += relief.xy - 1.0;

    // Free edges are rounded. Placed blocks show every edge, as separate cushions.
    vec4 to_edges = vec4(across.y, 1.0 - across.x, 1.0 - across.y, across.x);
    vec4 bevel = 1.0 - smoothstep(0.0, 0.15, to_edges);
    bevel *= max(v_free_edges, finish == KNIT ? 0.75 : 0.1) * saturate(1.3 - pixel * 3.0);
    tilt += vec2(bevel.y - bevel.w, bevel.z - bevel.x) * 0.85;

    vec2 crack = texture(u_surfaces, vec3(pattern, CRACKS_LAYER)).xy;
    float wear = float(v_finish_wear.y) / 15.0, width = saturate(wear * 1.25 + 0.25 - crack.y) * 0.45;
    if (wear > 0.0)
        albedo *= mix(0.14, 1.0 - 0.2 * wear, smoothstep(width * 0.4 - 0.01, width, crack.x));

    float corners = mix(mix(v_occlusion.x, v_occlusion.y, across.x), mix(v_occlusion.w, v_occlusion.z, across.x), across.y);
    float sun = dot(flat_normal, u_sun.xyz) > 0.0 ? sunlight(v_point, flat_normal) : 0.0;
    vec3 normal = normalize(flat_normal + v_u * tilt.x + v_v * tilt.y);
    vec3 light = shade(Surface(v_point, normal, albedo, GLOSS[finish], corners * corners * v_open, sun));
    float glow = float(finish == GLOW);
    o_colour = vec4(to_screen(hazed(mix(light, albedo * 1.6, glow), v_point)), glow * 0.8);
}
#endif
#endif
