// The skins of buildings. With CUT_OUT some have holes; with AWAKE, so have all where their cells are gone (STR-4).
varying vec2 v_pattern;
varying float v_load;
flat varying vec3 v_kit; // The layer, whether it has shops, and a seed.

#ifdef VERTEX
layout(location = 0) in vec3 a_point;
layout(location = 1) in vec2 a_pattern;
layout(location = 2) in vec4 a_normal_load;
layout(location = 3) in vec3 a_colour;
layout(location = 4) in vec4 a_kit;

void main() {
    place(a_point, a_normal_load.xyz, uint(a_kit.y));
    v_pattern = a_pattern;
    v_load = a_normal_load.w;
    v_colour = from_srgb(a_colour);
    v_kit = a_kit.xzw;
}
#else
#ifdef AWAKE
bool is_lost(vec3 cell) {
    uint owner = owner_at(cell);
    return owner != v_owner && owner < ROOM;
}

// Discards what is gone, but for a ragged fringe. Gives how scorched the rest is.
float fray(vec3 normal, vec2 across) {
    vec3 cell = (v_built - u_corner) / u_cell - normal * 0.06;
    cell -= owner_at(cell) == OUTSIDE ? normal * 0.5 : vec3(0.0);
    vec3 u = abs(normal.y) > 0.9 ? vec3(1.0, 0.0, 0.0) : normalize(vec3(normal.z, 0.0, -normal.x)), v = cross(normal, u);
    vec4 rough = textureLod(u_surfaces, vec3(across * 0.045, NOISE_LAYER), 0.0) - 0.5, fine = textureLod(u_surfaces, vec3(across * 0.21, NOISE_LAYER), 0.0) - 0.5;
    vec3 stray = u * (rough.x * 3.4 + fine.x * 1.6) + v * (rough.y * 3.4 + fine.y * 1.6);
    uint own = owner_at(cell), over = owner_at(cell + normal * 0.6);
    if ((own != v_owner && (own == OUTSIDE || owner_at(cell + clamp(stray, -0.9, 0.9)) != v_owner)) || (abs(normal.y) > 0.99 && (over == ROOM || over == GONE)))
        discard;
    float lost = own != v_owner ? 2.0 : 0.0;
    for (int i = 0; i < 4 && u_step != 1; i++)
        lost += float(is_lost(cell + stray * 1.3 + (i < 2 ? u : v) * (i % 2 == 0 ? 1.5 : -1.5)));
    return saturate(lost * (0.3 + 0.5 * fine.z));
}
#endif

// The sky and its clouds, above a line of other towers.
vec3 mirrored(vec3 ray, vec3 chance) {
#ifdef POTATO
    return mix(u_haze.rgb * 0.55, vec3(0.3, 0.5, 0.9), saturate(abs(ray.y) * 1.5 + v_point.y * 0.006));
#else
    float height = abs(ray.y), bearing = atan(ray.x, ray.z) * 9.0 + dot(v_point.xz, vec2(0.045, 0.06));
    vec3 sky = clear_sky(vec3(ray.x, height * 0.75 + 0.04, ray.z));
    float cloud = textureLod(u_surfaces, vec3(ray.xz / (height + 0.3) * 0.13 + v_point.y * 0.0006, NOISE_LAYER), 0.0).x;
    sky = mix(sky, vec3(1.15, 1.08, 1.0), 0.7 * smoothstep(0.52, 0.66, cloud));
    vec3 tower = hash3(vec2(floor(bearing + chance.x * 0.12), 7.0));
    float is_hidden = smoothstep(4.0, -4.0, v_point.y + ray.y * 90.0 - 15.0 - 90.0 * tower.x * tower.x);
    return mix(sky, mix(vec3(0.16, 0.18, 0.24), vec3(0.62, 0.47, 0.32), tower.y * tower.y), 0.72 * is_hidden);
#endif
}

// One of a kit's sixteen modules, with no seam where they meet.
vec4 module(int layer, vec2 at, float seed, vec2 dx, vec2 dy) {
    vec2 which = floor(hash3(floor(at) + seed).xy * 3.999);
    return textureGrad(u_cladding, vec3((which + clamp(fract(at), 0.012, 0.988)) / 4.0, float(layer)), dx / 4.0, dy / 4.0);
}

void main() {
    int layer = int(v_kit.x);
    vec3 own_normal = normalize(v_normal), normal = rotate(v_rotation, gl_FrontFacing ? own_normal : -own_normal), ray = normalize(v_point - u_eye.xyz);
    vec2 dx = dFdx(v_pattern), dy = dFdy(v_pattern);
    bool is_shop = v_kit.y > 0.0 && v_pattern.y < 0.25;
    vec2 scale = is_shop ? vec2(2.0, 4.0) : vec2(1.0);
    vec4 texel = is_shop || layer == ROOFS ? module(is_shop ? SHOPS : ROOFS, v_pattern * scale, v_kit.z, dx * scale, dy * scale)
                                           : textureGrad(u_cladding, vec3(v_pattern, v_kit.x), dx, dy);
    float scorch = 0.0, load = v_load;
#ifdef CUT_OUT
    float rim = u_step == 1 ? 0.55 : 1.0 - abs(dot(normal, ray));
    if (layer == FOLIAGE ? texel.a < rim * rim * 0.95 - 0.08 : (layer == TRUSS || layer == RAILING) && texel.a < 0.36)
        discard;
#endif
#ifdef AWAKE
    scorch = fray(own_normal, abs(own_normal.y) > 0.9 ? v_built.xz : vec2(v_built.x + v_built.z, v_built.y));
    load = layer_row((v_built.y - u_corner.y) / u_cell.y, 1).x;
#endif
    if (u_step == 1)
        return;
    bool is_coloured = is_shop || ((layer < 32 ? u_replaced.x : u_replaced.y) >> (layer & 31) & 1) == 1 || (layer >= GARDEN && layer != TRUSS && layer != RAILING);
    float glass = (is_coloured ? texel.a : texel.b) * (1.0 - scorch), nearness = saturate(1.5 - 30.0 * length(dx));
    vec3 albedo = is_coloured ? from_srgb(texel.rgb) * (layer == ROOFS ? v_colour : vec3(1.0)) : v_colour * texel.r + vec3(0.9, 0.88, 0.84) * texel.g;
    vec3 chance = mix(vec3(0.5), hash3(floor(v_pattern * vec2(8.0, 4.0)) + v_kit.z), nearness);
    albedo += is_coloured || layer > HOUSE ? vec3(0.0) : vec3(0.75, 0.7, 0.6) * texel.a * (0.3 + chance.z);
#ifdef POTATO
    albedo *= 1.0 - 0.85 * scorch;
#else
    albedo *= (1.0 - 0.85 * scorch) * (0.86 + 0.28 * textureLod(u_surfaces, vec3(vec2(v_built.x + v_built.z, v_built.y) * 0.006, NOISE_LAYER), 0.0).x);
#endif
    float sun = sunlight(v_point + (layer == FOLIAGE ? u_sun.xyz * 2.5 : vec3(0.0)), normal), open = mix(0.68, 1.0, smoothstep(0.0, 45.0, v_point.y + 25.0 * normal.y));
    vec3 light = shade(Surface(v_point, normal, albedo, 0.0, open, sun * smoothstep(-0.05, 0.12, dot(normal, u_sun.xyz) + float(layer == FOLIAGE))));
    if (glass > 0.0) {
        vec3 bounce = reflect(ray, normalize(normal + (chance - 0.5) * 0.028));
        float grazing = pow(1.0 - abs(dot(normal, ray)), 3.0);
        vec3 tint = layer <= DIAGRID && !is_shop ? v_colour * 1.25 + 0.05 : vec3(0.13, 0.16, 0.19);
        vec3 shine = mirrored(bounce, chance) * mix(tint, vec3(0.85), grazing * 0.7) * (0.85 + 0.3 * chance.y) * (0.8 + 0.25 * sun);
#ifndef POTATO
        float glint = saturate(dot(bounce, u_sun.xyz));
        shine += SUN_LIGHT * sun * (pow(glint, 400.0) * 4.0 + pow(glint, 14.0) * 0.35);
#endif
        light += glass * (shine + (is_shop ? albedo * 0.7 : vec3(1.0, 0.7, 0.35) * 0.4 * step(0.955, chance.z) * float(layer <= HOUSE && v_owner <= STANDING)));
    }
    float glow = float(layer == LAMP && v_owner <= STANDING);
    light = stressed(mix(light, v_colour * 1.6, glow), normal, load);
    o_colour = vec4(to_screen(hazed(light, v_point)), glow * 0.6);
}
#endif
