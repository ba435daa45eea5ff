// Paints u_surfaces. Every pattern repeats, and covers two blocks each way.
#ifndef VERTEX
// How high a sprinkle stands here, and its colour.
vec4 sprinkle(vec2 at) {
    const float CELLS = 5.0;
    vec3 chance = random3(floor(at * CELLS), vec2(CELLS));
    vec2 along = vec2(cos(chance.x * 40.0), sin(chance.x * 40.0));
    vec2 offset = fract(at * CELLS) - 0.5 - (chance.yz - 0.5) * 0.5;
    float gap = length(offset - along * clamp(dot(offset, along), -0.12, 0.12)) / 0.055;
    vec3 colour = 0.56 + 0.44 * cos(2.0 * PI * (chance.y * 7.0 + vec3(0.0, 0.33, 0.67)));
    return vec4(colour, chance.x < 0.36 ? sqrt(saturate(1.0 - gap * gap)) : 0.0);
}

// Stockinette: columns of Vs, each two slanted loops of twisted yarn.
float stitch(vec2 at) {
    vec2 grid = at * vec2(8.0, 10.0);
    float across = abs(fract(grid.x) - 0.5) * 2.0;
    float along = fract(grid.y - across * 0.85) * 2.0 - 1.0, width = across * 2.0 - 1.0;
    float loop = sqrt(saturate(1.0 - width * width * 0.92)) * sqrt(saturate(1.0 - along * along * 0.85));
    return loop * (0.94 + 0.06 * sin((grid.y - across * 1.9) * 6.0 * PI));
}

float seed(vec2 at) {
    vec2 grid = at * 4.0;
    grid.x += 0.5 * mod(floor(grid.y), 2.0);
    return length((fract(grid) - 0.5) * vec2(1.5, 1.0));
}

// The height, in about centimetres, and how light the surface is.
vec2 relief(int finish, vec2 at) {
    float grain = layered_noise(at, 16.0).x - 0.5, swell = smooth_noise(at, 4.0).y + 0.4 * smooth_noise(at, 8.0).z;
    if (finish == SPONGE) {
        vec3 big = scatter(at, 13.0), small = scatter(at, 34.0);
        float pores = (1.0 - smoothstep(0.05, 0.12 + 0.3 * big.z, big.x)) +
                      0.55 * (1.0 - smoothstep(0.1, 0.2 + 0.3 * small.z, small.x));
        return vec2(grain * 1.2 - pores * 0.9, 1.04 - 0.3 * pores + 0.16 * grain);
    }
    if (finish == ICING)
        return vec2(swell * 1.7 + sprinkle(at).a * 0.9, 0.98 + 0.03 * swell);
    if (finish == KNIT)
        return vec2(stitch(at) * 2.2, 0.42 + 0.72 * stitch(at) + 0.12 * grain);
    if (finish == WAFER) {
        vec2 pocket = 1.0 - smoothstep(0.24, 0.36, abs(fract(at * 6.0) - 0.5));
        return vec2(grain * 0.5 - pocket.x * pocket.y * 1.1, 1.05 - 0.16 * pocket.x * pocket.y + 0.12 * grain);
    }
    if (finish == BERRY)
        return vec2(2.5 * smoothstep(0.1, 0.5, seed(at)), 0.7 + 0.35 * smoothstep(0.1, 0.45, seed(at)));
    if (finish == PLAIN)
        return vec2(grain * 0.8, 1.0 + 0.17 * grain);
    return vec2(swell * 2.0, 0.97 + 0.04 * swell);
}

vec4 overlay(int finish, vec2 at) {
    if (finish == ICING)
        return vec4(from_srgb(sprinkle(at).rgb), 1.0) * smoothstep(0.0, 0.35, sprinkle(at).a);
    if (finish == BERRY)
        return vec4(1.0, 0.75, 0.2, 1.0) * (1.0 - smoothstep(0.11, 0.14, seed(at)));
    return vec4(0.0);
}

void main() {
    const float STEP = 1.0 / 512.0;
    int finish = u_layer / 2;
    if (float(u_layer) == NOISE_LAYER) {
        o_colour = vec4(layered_noise(v_at, 6.0), smooth_noise(v_at, 48.0).x);
    } else if (float(u_layer) == CRACKS_LAYER) {
        vec2 bent = v_at + (layered_noise(v_at, 12.0).xy - 0.5) * 0.05;
        vec3 shard = scatter(bent, 7.0);
        vec3 gaps = vec3(scatter(v_at, 6.0).x, scatter(bent, 14.0).x, scatter(bent, 30.0).x);
        o_colour = vec4((shard.y - shard.x) * 3.0, smooth_noise(v_at, 6.0).x, 1.0 - dot(gaps * gaps, vec3(0.95, 0.36, 0.14)), 0.0);
    } else if (u_layer % 2 == 1) {
        o_colour = overlay(finish, v_at);
    } else {
        vec2 here = relief(finish, v_at);
        vec2 rise = vec2(relief(finish, v_at + vec2(STEP, 0.0)).x, relief(finish, v_at + vec2(0.0, STEP)).x) - here.x;
        o_colour = vec4(0.5 - clamp(rise / (STEP * 120.0), -1.0, 1.0) * 0.5, here.y * 0.5, 1.0);
    }
}
#endif
