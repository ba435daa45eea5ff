// The city's backdrop: its streets, to the plan of sandbox/city/city.h, and the water round it (CITY-2 to 6).
#ifndef VERTEX
uniform sampler2D u_picture; // A CityBlock for each.

const vec2 PITCH = vec2(126.0, 78.0), BLOCK = vec2(45.0, 25.0), ROADWAY = vec2(14.0, 10.0), GRID = PITCH * 7.5 + ROADWAY;
const float KERB_M = 0.16, SEAWALL_M = 2.5;
const int PLAZA = 1, PARK = 2, GARDENS = 3;
const int TACTILE = 0, CRISP = 1, COBBLE = 2, RUIN = 3, FADED = 4, REDCURB = 5, HAZARD = 6, BUSLANE = 7, GRIME = 8, FRESH = 9;
const vec3 WHITE = vec3(0.72, 0.71, 0.66), YELLOW = vec3(0.75, 0.48, 0.04);

vec2 pixel, dx, dy; // In metres.

ivec4 block_at(vec2 index) {
    return ivec4(texelFetch(u_picture, clamp(ivec2(index) + 7, 0, 15), 0) * 255.0 + 0.5);
}

vec4 ground(int layer, vec2 at, float size) {
    return textureGrad(u_cladding, vec3(at / size, float(layer)), dx / size, dy / size);
}

// Its share of a pixel, so that it fades with distance and does not shimmer.
float band(float at, float low, float high, float blur) {
    return saturate((min(at + blur * 0.5, high) - max(at - blur * 0.5, low)) / blur);
}

float dashes(float at, float period, float share, float blur) {
    return mix(band(abs(fract(at / period) - 0.5) * period, -1.0, share * period / 2.0, blur), share, saturate(2.0 * blur / period - 0.5));
}

vec3 with_cover(vec3 albedo, vec2 offset, float size, int kind) {
    if (max(abs(offset.x), abs(offset.y)) > size / 2.0)
        return albedo;
    vec4 texel = textureGrad(u_cladding, vec3((offset / size + vec2(float(kind) + 0.5, 0.5)) / 4.0, float(COVERS)), dx / size / 4.0, dy / size / 4.0);
    return mix(albedo, from_srgb(texel.rgb), texel.a);
}

// How far a point is from the sidewalk; below 0 on it.
float off_kerb(vec2 at) {
    vec2 outside = abs(mod(at + PITCH / 2.0, PITCH) - PITCH / 2.0) - BLOCK + 1.0;
    return min(length(max(outside, 0.0)) + min(max(outside.x, outside.y), 0.0) - 5.0, min(GRID.x - abs(at.x), GRID.y - at.y));
}

// White and yellow. `at` is across a road and along it, from a junction; `way` is which way it runs, or 0 for both.
vec2 markings(vec2 at, vec2 half_size, float way, vec2 blur, int kit) {
    float from = abs(at.y) - half_size.y, side = abs(at.x), lane = half_size.x / 2.0, bold = kit == CRISP ? 0.16 : 0.11;
    float heading = way == 0.0 ? -sign(at.x) : way, arrives = step(heading * at.y, 0.0), beyond = step(6.4, from);
    float white = band(from, 1.0, 4.6, blur.y) * dashes(at.x, 1.4, 0.5, blur.x) * step(side, half_size.x - 0.5) + band(from, 5.7, 6.3, blur.y) * arrives;
    white += beyond * dashes(at.y, 9.0, 0.36, blur.y) * (band(side, lane - bold, lane + bold, blur.x) + abs(way) * band(at.x, -bold, bold, blur.x));
    float in_lane = abs(mod(at.x, lane) - lane / 2.0);
    white += arrives * (band(from, 12.0, 15.5, blur.y) * band(in_lane, -0.16, 0.16, blur.x) + band(from, 10.0, 12.0, blur.y) * band(in_lane, -1.0, (from - 10.0) * 0.33, blur.x));
    return vec2(saturate(white) * step(0.0, from), beyond * (1.0 - abs(way)) * band(side, 0.1, 0.32, blur.x));
}

float way_of(vec2 junction, bool is_avenue) {
    bool is_edge = is_avenue ? abs(junction.x - 0.5) > 7.0 : abs(junction.y - 0.5) > 7.0;
    return is_edge ? 0.0 : is_avenue ? mod(junction.x, 2.0) * 2.0 - 1.0 : mod(junction.y, 2.0) * (mod(junction.y, 4.0) - 2.0);
}

vec3 road(vec2 at, vec2 junction, float worn, float damage, int kit, float kerb) {
    vec2 from = at - (junction - 0.5) * PITCH;
    bool is_avenue = abs(from.x) < ROADWAY.x;
    vec4 grain = ground(ASPHALT, abs(mod(at, 32.0) - 16.0), 8.0), patches = textureLod(u_surfaces, vec3(at * 0.012, NOISE_LAYER), 0.0);
    float tone = 0.105 + 0.008 * hash3(vec2(is_avenue ? junction.x : junction.y + 40.0)).x + 0.022 * worn;
    vec2 lanes = is_avenue ? from : vec2(-from.y, from.x), half_size = is_avenue ? ROADWAY : ROADWAY.yx;
    vec3 albedo = vec3(1.0, 0.99, 1.02) * tone * (0.35 + 1.2 * grain.x) * (0.75 + 0.5 * patches.x) * (1.0 + 0.1 * cos(lanes.x / half_size.x * 8.0 * PI));
    float near = smoothstep(34.0, 26.0, abs(lanes.y)), way = way_of(junction, is_avenue);
    albedo *= kit == FRESH ? 1.0 - 0.18 * near : kit == GRIME ? 1.0 - 0.4 * near * smoothstep(0.4, 0.7, patches.y) : 1.0;
    if (kit == COBBLE && abs(lanes.y) - half_size.y > 0.6 && abs(lanes.y) - half_size.y < 5.0)
        albedo = vec3(0.19, 0.15, 0.13) * ground(PAVING, at, 7.2).x;
    albedo = mix(albedo, vec3(0.22, 0.05, 0.035) * (0.5 + grain.x), float(kit == BUSLANE) * near * step(half_size.x / 2.0 + 0.3, lanes.x) * step(half_size.y + 6.4, abs(lanes.y)));
    vec2 paint = markings(lanes, half_size, way, is_avenue ? pixel : pixel.yx, kit);
    if ((kit == HAZARD || kit == FRESH) && max(abs(from.x) - ROADWAY.x, abs(from.y) - ROADWAY.y) < -1.5)
        paint.y = max(dashes(from.x + from.y, 4.0, 0.08, pixel.x + pixel.y), dashes(from.x - from.y, 4.0, 0.08, pixel.x + pixel.y));
    paint *= saturate(1.0 - (worn * 0.45 + float(kit == FADED) * 0.25 * near) * 2.0 * patches.z) * (1.0 - grain.y * saturate(worn));
    albedo = mix(mix(albedo, WHITE, paint.x), YELLOW, paint.y) * (1.0 - damage * (0.65 * grain.y + 0.7 * grain.z * step(1.3, worn)));
    albedo = with_cover(albedo, vec2(mod(lanes.y + 4.0, 42.0) - 21.0, lanes.x - 2.2), 1.3, int(mod(junction.x + junction.y, 2.0)));
    albedo = with_cover(albedo, vec2(mod(lanes.y, 42.0) - 21.0, kerb - 0.5), 0.9, 2);
    return albedo * (0.7 + 0.3 * smoothstep(0.0, 0.7, kerb));
}

vec3 grass(vec2 at) {
    vec4 broad = textureLod(u_surfaces, vec3(at * 0.008, NOISE_LAYER), 0.0);
    vec3 colour = mix(vec3(0.07, 0.15, 0.025), vec3(0.2, 0.25, 0.05), smoothstep(0.3, 0.7, broad.x));
    float light = patterned(textureGrad(u_patterns, vec3(at / 4.0, GRASS), dx / 4.0, dy / 4.0), GRASS, colour).z;
    return colour * light * 2.0;
}

vec3 sidewalk(vec2 at, float worn, float damage, int kit, float kerb, inout float open) {
    vec2 index = floor(at / PITCH + 0.5), within = at - index * PITCH;
    ivec4 block = block_at(index);
    vec4 slabs = ground(ASPHALT, at, 8.0), pavings = ground(PAVING, at, 7.2);
    float inside = min(BLOCK.x - abs(within.x), BLOCK.y - abs(within.y));
    vec3 albedo = vec3(0.4, 0.375, 0.335) * (worn < 0.5 && block.y < 2 ? slabs.w : pavings[3 - block.y % 2]) * (0.75 + 0.5 * slabs.x) * (1.0 - 0.12 * worn) * (1.0 - 0.6 * damage * slabs.y);
    if (at.x < -GRID.x - 4.0 || abs(at.x) > 1200.0)
        return at.x > -1200.0 && at.x < 0.0 ? grass(at) * 0.7 : vec3(0.16, 0.155, 0.15);
    if (at.x > GRID.x || at.y > GRID.y)
        return kerb > -4.0 ? albedo : vec3(0.42, 0.3, 0.22) * pavings.z;
    if (inside > 0.0 && block.x >= PARK) {
        float path = block.x == PARK ? min(abs(abs(within.y) - 9.0 - 7.0 * cos(within.x * 0.07)), abs(within.x)) : 9.0;
        albedo = mix(grass(at), vec3(0.42, 0.33, 0.21) * (0.6 + slabs.x), band(path, -9.0, 1.4, pixel.x + pixel.y));
    } else if (inside > 0.0 && block.x == PLAZA) {
        float rings = dashes(length(within), 9.0, 0.14, pixel.x + pixel.y);
        albedo = mix(vec3(0.5, 0.41, 0.31), vec3(0.26, 0.2, 0.18), max(rings, step(inside, 1.2))) * pavings[block.y];
    } else {
        open = block.x == 0 && at.y > -GRID.y ? mix(0.85, 0.62, smoothstep(-4.0, 1.0, inside)) : 1.0;
    }
    albedo = with_cover(albedo, abs(within) - vec2(15.0, 27.8), 2.0, 3);
    bool is_corner = abs(within.x) > BLOCK.x - 1.5 && abs(within.y) > BLOCK.y - 1.5;
    albedo = mix(albedo, YELLOW * 0.7, float(kit == TACTILE && is_corner) * band(kerb, -1.2, -0.35, pixel.x));
    vec3 granite = kit == REDCURB ? vec3(0.45, 0.06, 0.04) : kit == HAZARD ? YELLOW * dashes(at.x + at.y, 1.6, 0.5, pixel.x + pixel.y) + 0.03 : vec3(0.46, 0.45, 0.44) * (0.6 + slabs.x);
    return mix(albedo, granite, band(kerb, -0.35, 9.0, pixel.x));
}

bool is_water(vec2 at) {
    return at.y > 625.0 || (at.x > 1000.0 && at.x < 1360.0) || (at.x < -1120.0 && at.x > -1440.0);
}

vec4 water(vec3 point, vec3 ray) {
    vec2 drift = u_eye.w * vec2(0.004, 0.003);
    vec2 tilt = textureGrad(u_surfaces, vec3(point.xz * 0.011 + drift, NOISE_LAYER), dx * 0.011, dy * 0.011).xy +
                textureGrad(u_surfaces, vec3(point.xz * vec2(0.035, 0.07) - drift * 3.0, NOISE_LAYER), dx * 0.05, dy * 0.05).yz - 1.0;
    vec3 normal = normalize(vec3(tilt.x * 0.45, 1.0, tilt.y * 0.45)), bounce = reflect(ray, normal);
    float sun = sunlight(point, vec3(0.0, 1.0, 0.0)), glint = pow(saturate(dot(bounce, u_sun.xyz)), 90.0) * sun;
    vec3 light = mix(u_sea.rgb * (0.45 + 0.35 * sun), clear_sky(vec3(bounce.x, abs(bounce.y) + 0.08, bounce.z)), 0.06 + 0.6 * pow(1.0 - saturate(dot(-ray, normal)), 5.0));
    return vec4(hazed(light + SUN_LIGHT * glint * 1.6, point), 0.0);
}

#ifdef POTATO
// Flat, and all as good as new, with one look-up for the grain of every surface.
vec4 below(vec3 point, vec3 ray) {
    vec2 at = point.xz, junction = floor(at / PITCH + 1.0), from = at - (junction - 0.5) * PITCH;
    vec2 index = floor(at / PITCH + 0.5), within = abs(at - index * PITCH);
    dx = dFdx(at);
    dy = dFdy(at);
    pixel = max(abs(dx) + abs(dy), 1e-3);
    vec4 grain = ground(ASPHALT, at, 8.0);
    float kerb = off_kerb(at);
    bool is_avenue = abs(from.x) < ROADWAY.x;
    vec2 paint = markings(is_avenue ? from : vec2(-from.y, from.x), is_avenue ? ROADWAY : ROADWAY.yx, way_of(junction, is_avenue), is_avenue ? pixel : pixel.yx, CRISP);
    vec3 albedo = kerb > 0.0 ? mix(mix(vec3(0.04 + 0.12 * grain.x), WHITE, paint.x * 0.8), YELLOW, paint.y) : vec3(0.36, 0.34, 0.3) * grain.w;
    bool is_park = all(lessThan(within, BLOCK)) && all(lessThan(abs(at), GRID)) && block_at(index).x >= PARK;
    if (is_park || (at.x < -GRID.x - 4.0 && at.x > -1200.0))
        albedo = vec3(0.13, 0.2, 0.04) * (0.5 + grain.x);
    albedo = is_water(at) ? u_sea.rgb * (0.6 + 0.4 * grain.x) : albedo;
    return vec4(hazed(shade(Surface(point, vec3(0.0, 1.0, 0.0), albedo, 0.0, 0.85, 1.0)), point), 0.0);
}
#else
// The sidewalks are level with y = 0. A ray that misses them goes on down, to a kerb's face or to the road.
vec4 below(vec3 point, vec3 ray) {
    dx = dFdx(point.xz);
    dy = dFdy(point.xz);
    pixel = max(abs(dx) + abs(dy), 1e-3);
    vec2 onward = ray.xz / max(-ray.y, 0.02), at = point.xz, junction = floor(at / PITCH + 1.0), blend = smoothstep(0.2, 0.8, fract(at / PITCH + 0.5));
    if (is_water(at) && is_water(at + onward * SEAWALL_M))
        return water(point, ray);
    vec2 corner = floor(at / PITCH + 0.5);
    float worn = mix(mix(float(block_at(corner).z), float(block_at(corner + vec2(1.0, 0.0)).z), blend.x),
                     mix(float(block_at(corner + vec2(0.0, 1.0)).z), float(block_at(corner + 1.0).z), blend.x), blend.y);
    int kit = block_at(junction).w;
    vec2 disc = hash3(floor(at / 11.0)).xy;
    float damage = saturate(worn - disc.x + 0.4 * float(kit == RUIN)) * smoothstep(0.5, 0.25, length(fract(at / 11.0) - 0.5)), kerb = off_kerb(at), open = 0.85;
    vec3 normal = vec3(0.0, 1.0, 0.0), albedo;
    if (is_water(at) || (kerb > 0.0 && off_kerb(at + onward * KERB_M) < 0.0)) {
        albedo = vec3(0.25, 0.24, 0.22);
        normal = normalize(vec3(-ray.x, 0.1, -ray.z));
    } else {
        albedo = kerb > 0.0 ? road(at + onward * KERB_M, junction, worn, damage, kit, kerb) : sidewalk(at, worn, damage, kit, kerb, open);
    }
    return vec4(hazed(shade(Surface(point, normal, albedo, 0.04, open, sunlight(point, vec3(0.0, 1.0, 0.0)))), point), 0.0);
}
#endif

vec3 above(vec3 ray) {
    float bearing = atan(ray.x, -ray.z), height = ray.y / length(ray.xz), edge = fwidth(height);
    float rise = textureLod(u_surfaces, vec3(bearing / PI, 0.3, NOISE_LAYER), 0.0).x, top = (rise - 0.25) * 0.1 * smoothstep(2.5, 1.6, abs(bearing));
    return mix(sky(ray), mix(haze_colour(ray), vec3(0.3, 0.38, 0.52), 0.4 * smoothstep(0.0, 0.03, height)), smoothstep(edge, -edge, height - top));
}
#endif
