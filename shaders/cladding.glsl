// Paints u_cladding, whose layers are those of scene/cladding.h.
// Up to GARDEN, and in the cut-outs, a texel is how much it shows of: the building's own colour, pale trim, glass, and
// what is behind the glass (or in a cut-out, of anything). The rest are in colour.
#ifndef VERTEX
const vec4 WALL = vec4(1.0, 0.0, 0.0, 0.0), TRIM = vec4(0.0, 1.0, 0.0, 0.0), GLASS = vec4(0.0, 0.0, 1.0, 0.0);

float edge(float inside) {
    return saturate(inside / max(length(vec2(dFdx(inside), dFdy(inside))), 1e-5) + 0.5);
}

float box(vec2 at, vec2 middle, vec2 half_size) {
    vec2 inside = half_size - abs(at - middle);
    return edge(inside.x) * edge(inside.y);
}

// Lines of a width, a period apart, the first of them at 0.
float lines(float at, float period, float width) {
    return saturate((width * 0.5 - abs(fract(at / period + 0.5) - 0.5) * period) / max(fwidth(at), 1e-5) + 0.5) * saturate(width / max(fwidth(at), 1e-5));
}

float coursed(vec2 at, vec2 unit, float joint, float variety) {
    float row = floor(at.y / unit.y), along = at.x + 0.5 * unit.x * mod(row, 2.0);
    float tone = 1.0 + variety * (random3(vec2(floor(along / unit.x), row), floor(14.4 / unit + 0.5)).x - 0.5);
    return tone * (1.0 - 0.4 * max(lines(at.y, unit.y, joint), lines(along, unit.x, joint)));
}

// Set back in a wall, with panes, perhaps a blind, and the shadow of its head.
vec4 window(vec4 wall, vec2 at, vec2 middle, vec2 half_size, vec2 panes, float frame, vec3 chance) {
    vec2 within = at - middle + half_size;
    float bars = max(lines(within.x, 2.0 * half_size.x / panes.x, 0.09), lines(within.y, 2.0 * half_size.y / panes.y, 0.09));
    float up = within.y / (2.0 * half_size.y), blind = chance.x > 0.45 ? step(1.0 - chance.y * 0.8, up) : 0.0;
    vec4 pane = mix(GLASS + vec4(0.0, 0.0, 0.0, 0.06 + 0.45 * blind + 0.1 * chance.z), TRIM * frame, bars);
    return mix(wall, pane * mix(1.0, 0.3, smoothstep(0.4, 0.12, 2.0 * half_size.y - within.y)), box(at, middle, half_size));
}

vec4 with_sill(vec4 wall, vec2 at, vec2 middle, vec2 half_size) {
    wall *= 1.0 - 0.45 * box(at, middle - vec2(0.0, half_size.y + 0.24), vec2(half_size.x + 0.1, 0.08));
    wall = mix(wall, TRIM * 0.62, box(at, middle - vec2(0.0, half_size.y + 0.08), vec2(half_size.x + 0.14, 0.08)));
    return mix(wall, TRIM * 0.55, box(at, middle + vec2(0.0, half_size.y + 0.14), vec2(half_size.x + 0.14, 0.14)));
}

vec4 glazed(int kit, vec2 at, vec2 bay, vec3 chance) {
    vec4 pane = GLASS + vec4(0.0, 0.0, 0.0, 0.04 + 0.16 * step(0.7, chance.x) * step(3.6 - 2.0 * chance.y, bay.y));
    vec4 spandrel = GLASS * 0.5 + WALL * 0.16;
    if (kit == CURTAIN)
        return mix(mix(pane, spandrel, edge(0.8 - bay.y)), TRIM * 0.1, max(lines(at.x, 1.8, 0.1), max(lines(at.y, 3.6, 0.1), lines(at.y - 0.8, 3.6, 0.06))));
    if (kit == RIBBON)
        return mix(mix(pane, TRIM * 0.08, lines(at.x, 1.2, 0.07)), TRIM * (0.4 + 0.3 * bay.y), lines(at.y - 0.3, 3.6, 0.75));
    if (kit == FINS)
        return mix(mix(pane, spandrel * 0.6, edge(1.0 - bay.y)) * (1.0 - 0.6 * lines(at.x - 0.3, 1.8, 0.3)), TRIM * 0.62, lines(at.x, 1.8, 0.4));
    pane = mix(pane, TRIM * 0.1, max(lines(at.x, 1.8, 0.07), lines(at.y, 3.6, 0.2)));
    return mix(pane, TRIM * 0.7, max(lines(at.x + at.y * 0.5, 7.2, 0.5), lines(at.x - at.y * 0.5, 7.2, 0.5)));
}

vec4 of_stone(int kit, vec2 at, vec2 bay, vec3 chance) {
    vec4 wall = WALL * 0.8 * coursed(at, vec2(1.2, 0.6), 0.03, 0.14);
    vec2 pair = vec2(abs(bay.x - 1.8), bay.y);
    if (kit == DECO) {
        wall *= 1.0 - 0.62 * box(pair, vec2(0.66, 1.8), vec2(0.52, 3.0)) + 0.15 * lines(at.x, 3.6, 0.5) - 0.3 * lines(at.x - 0.35, 3.6, 0.14);
        return window(wall, pair, vec2(0.66, 2.05), vec2(0.5, 1.1), vec2(1.0, 2.0), 0.08, chance);
    }
    wall *= 1.0 + 0.15 * lines(at.y - 0.15, 3.6, 0.3) - 0.45 * lines(at.y + 0.08, 3.6, 0.14);
    if (kit == CLASSIC)
        return window(with_sill(wall, bay, vec2(1.8, 1.85), vec2(0.95, 1.05)), bay, vec2(1.8, 1.85), vec2(0.95, 1.05), vec2(2.0), 0.5, chance);
    float outside = length(vec2(pair.x, max(bay.y - 2.1, 0.0))) - 1.05;
    wall *= 1.0 + 0.2 * edge(0.25 - outside) * edge(bay.y - 0.8);
    return mix(wall, window(wall, bay, vec2(1.8, 2.0), vec2(1.05, 1.2), vec2(3.0, 2.0), 0.12, chance), edge(-outside));
}

vec4 of_brick(int kit, vec2 at, vec2 bay, vec3 chance) {
    vec4 wall = WALL * 0.95 * coursed(at, vec2(0.45, 0.15), 0.02, 0.4);
    if (kit == LOFT) {
        wall *= 0.9 + 0.2 * lines(at.x, 3.6, 0.6) - 0.35 * lines(at.x - 0.36, 3.6, 0.12);
        return window(with_sill(wall, bay, vec2(1.8, 1.9), vec2(1.25, 1.05)), bay, vec2(1.8, 1.9), vec2(1.25, 1.05), vec2(4.0, 3.0), 0.04, chance * vec3(0.7, 1.0, 1.0));
    }
    vec2 one = vec2(mod(bay.x, 1.8), bay.y);
    chance = random3(floor(at / vec2(1.8, 3.6)), vec2(8.0, 4.0));
    wall = window(with_sill(wall, one, vec2(0.9, 1.9), vec2(0.48, 0.92)), one, vec2(0.9, 1.9), vec2(0.48, 0.92), vec2(1.0, 2.0), 0.7, chance);
    wall = mix(wall, TRIM * 0.45, step(0.85, chance.z) * box(one, vec2(0.9, 1.2), vec2(0.33, 0.22)));
    float landing = box(vec2(at.x, bay.y), vec2(7.2, 1.15), vec2(3.0, 0.55)) * max(lines(at.x, 0.2, 0.05), lines(bay.y - 0.65, 1.0, 0.16));
    float stair = edge(0.1 - abs(abs(at.x - 5.6 - mod(bay.y - 0.65, 3.6) * 0.85) - 0.2));
    return kit == TENEMENT ? mix(wall, TRIM * 0.025, max(landing, stair)) : wall;
}

vec4 of_concrete(int kit, vec2 at, vec2 bay, vec3 chance) {
    vec4 wall = WALL * 0.82 * (1.0 - 0.3 * max(lines(at.x, 3.6, 0.04), lines(at.y, 3.6, 0.04)));
    if (kit == WAFFLE)
        return window(wall * (1.0 - 0.35 * box(bay, vec2(1.8, 1.9), vec2(1.5, 1.35))), bay, vec2(1.85, 1.9), vec2(1.3, 1.15), vec2(2.0, 1.0), 0.06, chance);
    if (kit == BALCONIES) {
        wall = window(wall, bay, vec2(1.8, 2.3), vec2(1.65, 1.15), vec2(3.0, 1.0), 0.3, chance) * (1.0 - 0.5 * smoothstep(2.4, 3.4, bay.y));
        return mix(wall, WALL * (0.95 - 0.25 * lines(at.x, 0.3, 0.05) * step(0.3, bay.y)), edge(1.15 - bay.y));
    }
    if (kit == HOUSE) {
        wall = WALL * coursed(at, vec2(0.45, 0.15), 0.012, 0.12);
        return window(with_sill(wall, bay, vec2(1.8, 2.0), vec2(0.72, 0.85)), bay, vec2(1.8, 2.0), vec2(0.72, 0.85), vec2(2.0), 0.85, chance);
    }
    wall *= 0.8 + 0.3 * chance.y;
    vec4 vent = mix(wall, TRIM * (0.3 - 0.25 * lines(at.y, 0.2, 0.1)), box(bay, vec2(1.8, 2.0), vec2(1.1, 0.7)));
    return chance.z < 0.12 ? wall : chance.z < 0.2 ? vent : window(wall, bay, vec2(1.8, 2.05), vec2(1.6, 0.85), vec2(3.0, 1.0), 0.5, chance);
}

vec4 facade(int kit) {
    vec2 at = v_at * 14.4, bay = mod(at, 3.6);
    vec3 chance = random3(floor(at / 3.6), vec2(4.0) + float(kit) * 4.0);
    vec4 texel = kit <= DIAGRID ? glazed(kit, at, bay, chance) : kit <= ARCHED ? of_stone(kit, at, bay, chance) :
                 kit <= TENEMENT ? of_brick(kit, at, bay, chance) : of_concrete(kit, at, bay, chance);
    return texel * vec4(vec2(0.84 + 0.3 * smooth_noise(v_at * vec2(8.0, 1.0), 6.0).x), 1.0, 1.0);
}

// These are 4 m across.
vec4 plain(int kit) {
    vec2 at = v_at * 4.0;
    vec3 grain = layered_noise(v_at, 8.0);
    if (kit == CONCRETE)
        return WALL * (0.66 + 0.3 * grain.x) * (1.0 - 0.3 * max(lines(at.x, 4.0, 0.03), lines(at.y, 2.0, 0.03)));
    if (kit == SHEET)
        return WALL * (0.7 + 0.25 * grain.x - 0.3 * max(lines(at.x, 2.0, 0.04), lines(at.y, 4.0, 0.04))) + GLASS * 0.1;
    if (kit == STAVES)
        return WALL * (0.55 + 0.45 * random3(vec2(floor(at.x * 4.0), 0.0), vec2(16.0)).x - 0.4 * lines(at.x, 0.25, 0.03)) * (1.0 - 0.75 * lines(at.y, 1.0, 0.07));
    if (kit == FOLIAGE) {
        vec3 clump = scatter(v_at, 4.0), leaf = scatter(v_at, 22.0);
        float height = saturate(1.1 - clump.x * 1.05 - leaf.x * 0.45);
        return vec4((0.25 + 0.85 * height) * (0.75 + 0.5 * leaf.z), 0.0, 0.0, height);
    }
    if (kit == SOLAR)
        return mix(GLASS * 0.7, TRIM * 0.4, max(lines(at.x, 1.0, 0.06), lines(at.y, 0.5, 0.02)));
    if (kit == LOUVRES)
        return WALL * mix(0.25 + 0.6 * fract(-at.y * 4.0), 0.85, max(lines(at.x, 2.0, 0.2), lines(at.y, 4.0, 0.3)));
    if (kit == SHINGLES)
        return WALL * coursed(v_at * 14.4, vec2(0.9), 0.1, 0.35) * (0.65 + 0.3 * fract(-v_at.y * 16.0));
    return WALL;
}

vec4 cut_out(int kit) {
    float slant = abs(fract(v_at.x * 2.0) - 0.5) * 2.0;
    float solid = kit == TRUSS ? max(max(lines(v_at.y, 1.0, 0.16), lines(v_at.x, 0.5, 0.045)), max(edge(0.06 - abs(slant - v_at.y)), edge(0.06 - abs(slant - 1.0 + v_at.y))))
                               : max(max(lines(v_at.y, 1.0, 0.14), lines(v_at.y - 0.15, 1.0, 0.05)), lines(v_at.x, 1.0 / 12.0, 0.025));
    return vec4(0.8, 0.0, 0.0, solid);
}

vec3 hue(float turn) {
    return clamp(abs(fract(turn + vec3(0.0, 2.0, 1.0) / 3.0) * 6.0 - 3.0) - 1.0, 0.0, 1.0);
}

// Blocks that read as letters from afar.
float lettering(vec2 at, vec2 middle, float height, float count, float key) {
    vec2 cell = (at - middle) / height * vec2(5.0, 5.0) + vec2(count * 2.0, 2.5), stroke = floor(vec2(mod(cell.x, 4.0), cell.y));
    uint letters[8] = uint[](0x2bedu, 0x79a7u, 0x7b6fu, 0x6badu, 0x388eu, 0x7492u, 0x4927u, 0x5b6fu);
    uint letter = letters[int(random3(vec2(floor(cell.x / 4.0), key), vec2(97.0)).x * 7.99)];
    bool is_within = cell.x > 0.0 && cell.x < count * 4.0 && cell.y > 0.0 && cell.y < 5.0 && stroke.x < 3.0;
    return is_within ? float(letter >> uint(stroke.y * 3.0 + 2.0 - stroke.x) & 1u) : 0.0;
}

// 7.2 by 3.6 m. Its alpha is glass.
vec4 shop(vec2 at, vec3 chance, float key) {
    at *= vec2(7.2, 3.6);
    vec3 paint = mix(hue(floor(chance.x * 5.0) * 0.15 - 0.02) * 0.3 + 0.12, vec3(0.13, 0.14, 0.15), step(0.7, chance.y)), goods = random3(floor(at * vec2(2.5, 1.8)) + key * 20.0, vec2(991.0));
    vec4 texel = vec4(vec3(0.5, 0.47, 0.43) * (0.6 + 0.4 * step(0.3, at.y)), 0.0);
    texel = mix(texel, vec4(paint * 0.6, 0.0), box(at, vec2(3.6, 1.7), vec2(3.3, 1.75)));
    vec4 pane = vec4(mix(vec3(0.5, 0.4, 0.26), hue(goods.x * 0.7) * 0.25 + 0.3, step(at.y, 1.7) * step(0.5, goods.y)) * (0.35 + 0.6 * chance.z), 0.75);
    float door = chance.z > 0.5 ? 1.1 : 6.1, glass = max(box(at, vec2(7.2 - door, 1.55) * vec2(0.25, 1.0) + vec2(2.7, 0.0), vec2(2.35, 1.0)), box(at, vec2(door, 1.25), vec2(0.42, 1.1)));
    texel = mix(texel, pane, glass * (1.0 - lines(at.x, 1.8, 0.09)));
    texel = mix(texel, vec4(mix(paint, vec3(0.95, 0.92, 0.8), lettering(at, vec2(3.6, 3.1), 0.42, 5.0 + floor(chance.y * 6.0), key)), 0.0), box(at, vec2(3.6, 3.1), vec2(3.3, 0.36)));
    float has_awning = step(chance.y, 0.45);
    texel.rgb *= 1.0 - 0.55 * has_awning * box(at, vec2(3.6, 1.95), vec2(3.2, 0.3));
    return mix(texel, vec4(mix(paint * 1.6, vec3(0.92), lines(at.x, 0.8, 0.4)) * (0.3 + 0.25 * at.y), 0.0), has_awning * box(at, vec2(3.6, 2.45), vec2(3.2, 0.28)));
}

// 6 m square.
vec4 roof(vec2 at, vec3 chance, float key) {
    at = at * 6.0 - 3.0;
    vec3 colour = vec3(0.6, 0.585, 0.565) * (0.85 + 0.3 * layered_noise(v_at, 16.0).x) * (1.0 - 0.18 * lines(at.y, 2.0, 0.08));
    vec2 size = 0.4 + chance.xy * 0.9, middle = chance.yz * 2.0 - 1.0;
    if (key < 7.0)
        return vec4(colour * (1.0 - 0.14 * box(at, middle, size * 1.4)), 0.0);
    colour *= 1.0 - 0.5 * box(at, middle + vec2(0.25, -0.25), size);
    vec4 top = key < 10.0 ? vec4(vec3(0.25, 0.33, 0.4) + 0.4 * lines(at.x, 0.6, 0.08), 0.6) :
               key < 13.0 ? vec4(vec3(0.72 - 0.45 * edge(0.35 - distance(at, middle))), 0.0) : vec4(vec3(0.6 - 0.3 * lines(at.y, 0.25, 0.1)), 0.0);
    return mix(vec4(colour, 0.0), top, box(at, middle, size));
}

vec4 billboard(vec2 at, vec3 chance, float key) {
    at = (at - 0.5) * vec2(16.0, 9.0);
    float way = chance.z > 0.5 ? 1.0 : -1.0, kind = mod(key, 4.0);
    vec2 from = at - vec2(4.6 * way, 0.0);
    vec3 ground = mix(hue(chance.x * 0.75 - 0.05) * 0.6 + 0.2, hue(chance.x * 0.75) * 0.35 + 0.12, at.y / 12.0 + 0.4), figure = mix(hue(chance.x + 0.45), vec3(1.0), 0.35);
    ground *= 1.0 + 0.16 * step(0.5, chance.y) * sign(sin(atan(from.y, from.x) * 9.0));
    float shape = kind < 1.0 ? 2.8 - length(from) : kind < 2.0 ? 3.1 - abs(from.x) - abs(from.y) :
                  kind < 3.0 ? 2.3 + 0.7 * cos(atan(from.x, from.y) * 5.0) - length(from) : min(mix(1.2, 0.45, smoothstep(0.5, 2.0, from.y)) - abs(from.x), 3.5 - abs(from.y));
    vec3 colour = mix(mix(ground, figure, edge(shape)), ground * 0.6, edge(shape - 0.9) * edge(1.2 - shape));
    colour = mix(colour, vec3(1.0), lettering(at, vec2(-2.9 * way, 1.2), 2.1, 5.0, key));
    colour = mix(colour, figure, lettering(at, vec2(-2.9 * way, -1.6), 1.1, 9.0, key + 64.0));
    return vec4(mix(vec3(0.15), colour, box(at, vec2(0.0), vec2(7.7, 4.2))), 0.0);
}

// Rows of tiles, fixtures, more fixtures, and vents. Its alpha glows.
vec4 ceiling(vec2 at, float key) {
    float kind = mod(key, 4.0), within = box(at, vec2(0.5), vec2(0.46)), speck = random3(floor(at * 40.0), vec2(40.0)).x;
    vec4 texel = vec4(vec3(kind < 1.0 ? 0.84 : kind < 2.0 ? 0.76 - 0.3 * lines(at.x, 0.08, 0.03) * lines(at.y, 0.08, 0.03) : 0.82 - 0.2 * step(0.8, speck)), 0.0);
    texel.rgb *= kind < 3.0 ? vec3(1.0) : mix(vec3(1.0, 0.96, 0.86), vec3(0.7, 0.56, 0.36), smoothstep(0.5, 0.6, layered_noise(at, 2.0).x));
    float glows[8] = float[](1.0, box(at, vec2(0.5), vec2(0.6, 0.16)), 1.0 - 0.8 * max(lines(at.x, 0.25, 0.07), lines(at.y, 0.33, 0.07)), 0.45 + 0.55 * lines(at.y - 0.25, 0.5, 0.26),
                             0.75 + 0.25 * speck, 0.55 + 0.45 * lines(at.y - 0.33, 0.34, 0.12), box(at, vec2(0.5), vec2(0.6, 0.08)), lines(at.y - 0.3, 0.4, 0.12));
    if (key >= 12.0)
        texel.rgb = vec3(0.7 - 0.55 * (kind < 2.0 ? lines(at.x, 0.1 + 0.1 * kind, 0.05) : lines(kind < 3.0 ? max(abs(at.x - 0.5), abs(at.y - 0.5)) : distance(at, vec2(0.5)), 0.1, 0.04)));
    else if (key >= 4.0)
        return vec4(vec3(0.7), glows[int(key) - 4] * box(at, vec2(0.5), vec2(0.6, 0.44)));
    return mix(vec4(0.5, 0.5, 0.5, 0.0), texel, within);
}

// A round cover, a square one, a grate and a tree's pit.
vec4 cover(vec2 at, float key) {
    float kind = mod(key, 4.0), out_from = kind < 1.0 ? distance(at, vec2(0.5)) : max(abs(at.x - 0.5), abs(at.y - 0.5));
    float relief = kind < 1.0 ? lines(out_from, 0.09, 0.03) : kind < 2.0 ? max(lines(at.x + at.y, 0.12, 0.03), lines(at.x - at.y, 0.12, 0.03)) : 2.0 * lines(at.x, 0.1, 0.05);
    vec3 colour = kind < 3.0 ? vec3(0.3, 0.27, 0.25) * (1.0 - 0.45 * relief) : vec3(0.26, 0.19, 0.12) * (0.5 + layered_noise(at, 8.0).x);
    return vec4(mix(colour, vec3(0.42), edge(out_from - 0.42)), edge(0.47 - out_from));
}

vec4 deck(int kit) {
    vec3 grain = layered_noise(v_at, 16.0);
    vec2 at = v_at - 0.5;
    if (kit == GARDEN)
        return vec4(mix(mix(vec3(0.22, 0.36, 0.13), vec3(0.45, 0.55, 0.2), grain.x), hue(grain.y * 3.0) * 0.6 + 0.35, step(0.72, smooth_noise(v_at, 64.0).z) * step(0.55, grain.z)), 0.0);
    if (kit == HELIPAD) {
        float letter = box(at, vec2(0.0), vec2(0.13, 0.18)) * (1.0 - box(abs(at), vec2(0.0, 0.13), vec2(0.07, 0.1)));
        return vec4(mix(mix(vec3(0.25, 0.3, 0.29) * (0.8 + 0.4 * grain.x), vec3(0.95, 0.75, 0.1), edge(0.025 - abs(length(at) - 0.36))), vec3(0.95), max(letter, lines(max(abs(at.x), abs(at.y)) - 0.47, 1.0, 0.015))), 0.0);
    }
    if (kit == ROAD) {
        float dashes = lines(abs(at.x) - 0.22, 1.0, 0.01) * lines(at.y, 0.5, 0.2) + lines(abs(at.x) - 0.44, 1.0, 0.01);
        return vec4(mix(mix(vec3(0.3) * (0.85 + 0.3 * grain.x), vec3(0.85), dashes), vec3(0.85, 0.68, 0.15), lines(abs(at.x) - 0.01, 1.0, 0.009)), 0.0);
    }
    float off = abs(abs(at.x) - 0.22);
    vec3 colour = mix(vec3(0.36, 0.33, 0.3) * (0.6 + 0.8 * smooth_noise(v_at, 128.0).x), vec3(0.25, 0.17, 0.11), lines(at.y, 1.0 / 14.0, 0.03) * edge(0.14 - off));
    return vec4(mix(colour, vec3(0.7), lines(off - 0.08, 1.0, 0.014)), 0.0);
}

// Grain, cracks, potholes and slabs; 8 m across.
vec4 asphalt() {
    vec3 rough = layered_noise(v_at, 8.0), plates = scatter(v_at + (rough.xy - 0.5) * 0.06, 7.0);
    float slabs = (0.88 + 0.2 * random3(floor(v_at * 6.0), vec2(6.0)).x) * (1.0 - 0.4 * max(lines(v_at.x, 1.0 / 6.0, 0.004), lines(v_at.y, 1.0 / 6.0, 0.004)));
    return vec4(0.3 + 0.25 * random3(floor(v_at * 512.0), vec2(512.0)).x + 0.2 * rough.z, smoothstep(0.045, 0.01, plates.y - plates.x),
                smoothstep(0.3, 0.24, plates.x + 0.4 * (rough.x - 0.5)) * step(0.8, plates.z), slabs * 0.8);
}

// Setts, fans, herringbone and pavers; 7.2 m across.
vec4 paving() {
    vec2 at = v_at * 14.4, fan = vec2(mod(at.x, 3.6) - 1.8, at.y);
    float rings = fan.y - sqrt(6.0 - fan.x * fan.x), row = floor(at.y / 0.45), along = at.x / 0.45 - row;
    float fans = (0.85 + 0.3 * random3(floor(vec2(at.x, rings) / 0.4), vec2(36.0)).x) * (1.0 - 0.45 * max(lines(rings, 0.4, 0.07), lines(at.x, 0.4, 0.05)));
    bool is_level = mod(along, 4.0) < 2.0;
    float herring = is_level ? max(lines(at.y, 0.45, 0.05), lines(along, 2.0, 0.1)) : max(lines(at.x, 0.45, 0.05), lines(at.y / 0.45 - floor(at.x / 0.45) - 1.0, 2.0, 0.1));
    return 0.8 * vec4(coursed(at, vec2(0.6, 0.4), 0.07, 0.35), fans, (is_level ? 1.0 : 0.86) * (1.0 - 0.45 * herring), coursed(at, vec2(2.4, 1.2), 0.05, 0.22));
}

void main() {
    vec2 cell = floor(v_at * 4.0), at = fract(v_at * 4.0);
    float key = cell.y * 4.0 + cell.x + 16.0 * float(u_layer < CEILINGS ? max(u_layer - BILLBOARDS, 0) : 0);
    vec3 chance = random3(vec2(key, 3.0), vec2(101.0));
    if (u_layer <= HOUSE)
        o_colour = facade(u_layer);
    else if (u_layer < GARDEN)
        o_colour = plain(u_layer);
    else if (u_layer < TRUSS)
        o_colour = deck(u_layer);
    else if (u_layer < SHOPS)
        o_colour = cut_out(u_layer);
    else if (u_layer < BILLBOARDS)
        o_colour = u_layer == SHOPS ? shop(at, chance, key) : roof(at, chance, key);
    else if (u_layer <= CEILINGS)
        o_colour = u_layer < CEILINGS ? billboard(at, chance, key) : ceiling(at, key);
    else if (u_layer == ASPHALT)
        o_colour = asphalt();
    else
        o_colour = u_layer == PAVING ? paving() : cover(at, key);
}
#endif
