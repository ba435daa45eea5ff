// Sandbox's backdrop: paving and grass, the harbour, and the hills and city across it.
#ifndef VERTEX
const float ROAD_M = 3.6, PAVEMENT_M = 6.7, QUAY_Z = -80.0, APRON_M = 130.0, BAY_M = 10.0;

// How far a point is outside the road and the square that it opens into.
float off_road(vec2 at) {
    vec2 square = abs(at - vec2(0.0, -66.0)) - vec2(27.0, 24.0);
    float street = at.y < -66.0 ? 99.0 : abs(at.x) - ROAD_M;
    return min(street, max(square.x, square.y));
}

// How much of a pixel a painted line covers, so that it fades with distance and does not shimmer.
float stripe(float at, float period, float width) {
    float blur = fwidth(at) + 1e-4, off = abs(fract(at / period + 0.5) - 0.5) * period;
    return saturate((min(off + blur / 2.0, width / 2.0) - max(off - blur / 2.0, -width / 2.0)) / blur);
}

// Bare ground is an apron in a meadow, with bays to build by and a ring every 40 m.
vec3 apron(vec2 at, float wear) {
    vec3 chance = hash3(floor(at / BAY_M));
    vec3 colour = mix(vec3(0.27, 0.265, 0.26), vec3(0.37, 0.33, 0.27), chance.x) * (0.88 + 0.24 * chance.y);
    colour *= 1.0 - 0.6 * max(stripe(at.x, BAY_M, 0.16), stripe(at.y, BAY_M, 0.16));
    return mix(colour, vec3(0.85, 0.52, 0.05), stripe(length(at) - 6.0, 40.0, 0.25 + length(at) * 0.012) * saturate(0.45 + wear));
}

vec3 land(vec3 point) {
    vec2 at = point.xz;
    vec4 broad = noise(at * 0.011), patches = noise(at * 0.09);
    bool is_street = u_sun_light.w == GROUND_STREET, is_field = u_sun_light.w == GROUND_FIELD;
    float off = is_street ? off_road(at) : is_field ? 99.0 : max(length(at) - APRON_M, 1.0), from_quay = is_street ? at.y - QUAY_Z : 99.0;
    bool is_kerb = (off > 0.0 && off < 0.3) || from_quay < 0.9;
    bool is_grass = !is_kerb && off > PAVEMENT_M - ROAD_M + (patches.y - 0.5) * 0.3;
    float layer = is_kerb ? ASHLAR : is_grass ? GRASS : off > 0.0 ? FLAGS : COBBLES;
    vec4 pattern = textureGrad(u_patterns, vec3((is_kerb && from_quay > 0.9 ? at.yx : at) / PATTERN_M, layer), dFdx(at) / PATTERN_M, dFdy(at) / PATTERN_M);
    vec3 albedo = is_kerb ? vec3(0.5, 0.47, 0.42) : off > 0.0 ? vec3(0.44, 0.39, 0.33) : mix(vec3(0.2, 0.19, 0.2), vec3(0.29, 0.245, 0.2), patches.x);
    if (!is_street && !is_field)
        albedo = apron(at, patches.y);
    if (is_grass)
        albedo = mix(mix(vec3(0.09, 0.17, 0.03), vec3(0.26, 0.28, 0.06), smoothstep(0.3, 0.7, broad.x * 0.6 + patches.x * 0.4)),
                     vec3(0.27, 0.2, 0.11), smoothstep(0.6, 0.7, broad.y * 0.5 + patches.z * 0.5));
    pattern = patterned(pattern, layer, albedo);
    if (is_field) {
        vec4 grit = noise(at * 0.55);
        float worn = smoothstep(2.5, 1.5, length(at) + (grit.x - 0.5) * 2.2 + (0.5 - pattern.z) * 1.6);
        albedo = mix(albedo * 1.25, vec3(0.46, 0.34, 0.19) * (0.75 + 0.5 * grit.y), worn);
        pattern.xyz = mix(pattern.xyz, vec3(0.5), 0.55 * worn);
    }
    albedo = mix(albedo * pattern.z * 2.0, vec3(0.1, 0.095, 0.06), pattern.w) * (0.8 + 0.4 * broad.z);
    albedo *= 1.0 - 0.45 * smoothstep(-0.5, 0.0, off) * step(off, 0.0); // The gutter.
    albedo *= pow(1.0 - 0.7 * soot(point), 2.0);
    vec3 normal = normalize(vec3(pattern.x * 2.0 - 1.0, 1.0, pattern.y * 2.0 - 1.0));
    return shade(Surface(point, normal, albedo, off < 0.0 ? 0.2 : 0.0, openness(point), sunlight(point, vec3(0.0, 1.0, 0.0))));
}

vec4 below(vec3 point, vec3 ray) {
    if (u_sun_light.w == GROUND_STREET && point.z < QUAY_Z)
        return sea(point, ray, 0.0, 0.0);
    return vec4(hazed(land(point), point), 0.0);
}

float chance(float key) {
    return fract(sin(key * 91.37) * 4375.85);
}

vec3 above(vec3 ray) {
    float bearing = atan(ray.x, -ray.z), height = ray.y / length(ray.xz), edge = fwidth(height);
    vec3 light = sky(ray), haze = haze_colour(ray);
    for (int range = 0; range < 2; range++) {
        float rise = textureLod(u_surfaces, vec3(bearing / (2.0 * PI) * float(1 + range), 0.3 + 0.4 * float(range), NOISE_LAYER), 0.0).x;
        float top = (rise - 0.2) * (range == 0 ? 0.16 : 0.08) * smoothstep(0.25, 1.1, abs(bearing + 0.1));
        vec3 hill = mix(haze, range == 0 ? vec3(0.3, 0.36, 0.5) : vec3(0.2, 0.28, 0.26), 0.15 + 0.4 * smoothstep(0.0, 0.035, height));
        light = mix(light, hill, smoothstep(edge, -edge, height - top));
    }
    for (int row = 0; row < 3; row++) {
        float along = bearing * (70.0 - 13.0 * float(row)) + 31.0 * float(row), block = floor(along), across = fract(along);
        float crowd = exp(-pow(abs((block - 31.0 * float(row)) / (70.0 - 13.0 * float(row)) + 0.12) * 3.2, 2.0));
        float top = (0.012 + pow(chance(block), 2.5) * (0.13 - 0.035 * float(row))) * crowd * (abs(across - 0.45) < 0.2 ? 1.0 : 0.88);
        vec3 tower = mix(haze, across < 0.3 ? vec3(0.85, 0.66, 0.5) : vec3(0.36, 0.42, 0.56), (0.35 + 0.14 * float(row)) * smoothstep(-0.012, 0.02, height));
        light = mix(light, tower, step(height, top) * step(across, 0.86));
    }
    return light;
}
#endif
