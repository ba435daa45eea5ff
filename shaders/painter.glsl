// Put in front of the shaders that paint a layer of a texture, once: noise that repeats across the layer.
varying vec2 v_at;

#ifdef VERTEX
void main() {
    v_at = screen_corner(gl_VertexID) * 0.5 + 0.5;
    gl_Position = vec4(screen_corner(gl_VertexID), 0.0, 1.0);
}
#else
uniform int u_layer;

vec3 random3(vec2 cell, vec2 period) {
    uvec2 key = uvec2(mod(cell, period));
    uint bits = (key.x * 1597334677u ^ key.y * 3812015801u) + uint(period.x) * 97u;
    bits = (bits ^ bits >> 16) * 2246822519u;
    bits = (bits ^ bits >> 13) * 3266489917u;
    return vec3(uvec3(bits, bits >> 10, bits >> 20) & 1023u) / 1023.0;
}

vec3 smooth_noise(vec2 at, float cells) {
    vec2 cell = floor(at * cells), t = smoothstep(0.0, 1.0, fract(at * cells)), period = vec2(cells);
    return mix(mix(random3(cell, period), random3(cell + vec2(1, 0), period), t.x),
               mix(random3(cell + vec2(0, 1), period), random3(cell + 1.0, period), t.x), t.y);
}

vec3 layered_noise(vec2 at, float cells) {
    return smooth_noise(at, cells) * 0.52 + smooth_noise(at + 0.37, cells * 2.0) * 0.26 +
           smooth_noise(at + 0.11, cells * 4.0) * 0.14 + smooth_noise(at + 0.73, cells * 8.0) * 0.08;
}

// The distances to the nearest two of some scattered points, and a random number for the nearest.
vec3 scatter(vec2 at, float cells) {
    vec3 found = vec3(9.0, 9.0, 0.0);
    for (int i = 0; i < 9; i++) {
        vec2 cell = floor(at * cells) + vec2(i % 3 - 1, i / 3 - 1);
        vec3 chance = random3(cell, vec2(cells));
        float gap = distance(cell + chance.xy, at * cells);
        found = gap < found.x ? vec3(gap, found.x, chance.z) : vec3(found.x, min(found.y, gap), found.z);
    }
    return found;
}
#endif
