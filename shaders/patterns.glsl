// Paints u_patterns. A layer covers PATTERN_M each way, with y up the wall or across the grain.
#ifndef VERTEX
struct Relief {
    float height_cm, light, joint;
};

// A bond of rows, each shifted by half a unit or by chance. Gives the distance in metres to the nearest joint, two
// random numbers for the unit, and how far up it the point is.
vec4 bond(vec2 at, vec2 counts, float disorder) {
    float row = floor(at.y * counts.y);
    float along = at.x * counts.x + 0.5 * mod(row, 2.0) + disorder * random3(vec2(row, 7.0), counts.yy).x;
    along += disorder * 0.16 * sin(along * 2.0 * PI / counts.x * ceil(counts.x * 0.6) + row * 2.4);
    vec2 within = vec2(fract(along), fract(at.y * counts.y)), gaps = (0.5 - abs(within - 0.5)) * PATTERN_M / counts;
    float rounded = 0.02 - length(max(0.02 - gaps, 0.0)) + max(min(gaps.x, gaps.y) - 0.02, 0.0);
    return vec4(rounded, random3(vec2(floor(along), row), counts).xy, within.y);
}

Relief masonry(vec2 at, vec2 counts, float disorder, float joint_m, float bulge_m, float variety) {
    vec3 rough = layered_noise(at, 24.0) - 0.5, stains = layered_noise(at, 6.0) - 0.5;
    vec4 unit = bond(at, counts, disorder);
    float gap = unit.x + rough.z * joint_m * 1.2, joint = 1.0 - smoothstep(joint_m * 0.6, joint_m * 1.3, gap);
    float face = smoothstep(0.0, bulge_m, gap);
    return Relief(face * bulge_m * 45.0 + rough.x * 0.9 + stains.x * 1.2,
                  (1.0 + variety * (unit.y - 0.5) + 0.3 * rough.y + 0.22 * stains.y) * (0.8 + 0.2 * face), joint);
}

// Fibres along x, which wander a little.
float fibres(vec2 at, float cells) {
    vec2 bent = vec2(0.0, at.y + (smooth_noise(at, 3.0).x - 0.5) * 0.03 + (smooth_noise(at, 9.0).y - 0.5) * 0.004);
    return smooth_noise(bent, cells).x * 0.6 + smooth_noise(bent, cells * 3.0).y * 0.4 - 0.5;
}

Relief relief(float layer, vec2 at) {
    vec3 fine = layered_noise(at, 32.0) - 0.5, broad = layered_noise(at, 4.0) - 0.5;
    if (layer == ASHLAR)
        return masonry(at, vec2(3.0, 6.0), 1.0, 0.008, 0.03, 0.3);
    if (layer == BRICK)
        return masonry(at, vec2(8.0, 22.0), 0.0, 0.007, 0.013, 0.55);
    if (layer == COBBLES)
        return masonry(at + broad.xy * 0.012, vec2(9.0, 14.0), 1.0, 0.01, 0.04, 0.6);
    if (layer == FLAGS)
        return masonry(at, vec2(2.0, 3.0), 0.5, 0.006, 0.014, 0.2);
    if (layer == PLASTER)
        return Relief(fine.x * 0.35 + broad.x * 2.0, 1.0 + 0.16 * broad.y + 0.08 * fine.y, 0.0);
    if (layer == TILES) {
        vec4 tile = bond(at, vec2(8.0, 8.0), 0.1);
        float lip = smoothstep(0.0, 0.012, tile.x);
        return Relief((1.0 - tile.w) * 2.0 + lip * 0.5 + fine.x * 0.4,
                      (1.0 + 0.4 * (tile.y - 0.5) + 0.25 * broad.y) * (0.55 + 0.45 * lip) * (1.05 - 0.45 * smoothstep(0.7, 1.0, tile.w)), 0.0);
    }
    if (layer == TIMBER)
        return Relief(fibres(at, 60.0) * 0.25, 1.0 + 0.2 * fibres(at, 60.0) + 0.12 * broad.y, 0.0);
    if (layer == BOARDS) {
        vec4 board = bond(at, vec2(1.0, 12.0), 1.0);
        float grain = fibres(at + vec2(board.z, 0.0), 60.0), seam = smoothstep(0.001, 0.007, board.x);
        return Relief(seam * 0.5 + grain * 0.25, (1.0 + 0.25 * (board.y - 0.5) + 0.3 * grain) * (0.4 + 0.6 * seam), 0.0);
    }
    if (layer == PLATES) {
        vec4 plate = bond(at, vec2(1.0, 2.0), 0.0);
        float rivet = step(plate.x, 0.1) * saturate(1.0 - pow(length(fract(at * 20.0) - 0.5) / 0.2, 2.0));
        float rust = smoothstep(0.08, 0.3, fibres(at.yx, 20.0) * 0.5 + broad.x + 0.2 * exp(-plate.x * 9.0) - 0.1 + fine.y * 0.4);
        return Relief(smoothstep(0.0, 0.012, plate.x) * 0.5 + rivet + broad.z * 2.0, 1.0 + 0.14 * (plate.y - 0.5) - 0.3 * rivet, rust * 0.7);
    }
    if (layer == LEAVES) {
        vec3 leaf = scatter(at, 15.0);
        return Relief((0.8 - leaf.x) * 7.0 + broad.x * 28.0, (0.65 + 0.75 * leaf.z) * (1.2 - 0.75 * leaf.x) + 0.7 * broad.x, 0.0);
    }
    if (layer == GRASS)
        return Relief(fine.x * 2.0, 1.0 + 0.9 * fine.y + 0.6 * (smooth_noise(at, 200.0).x - 0.5), 0.0);
    if (layer == BROKEN) {
        vec3 flake = scatter(at + broad.xy * 0.06, 13.0);
        return Relief(flake.x * 4.5 + fine.x * 1.8 + broad.z * 9.0, 1.0 + 0.4 * fine.y + 0.22 * (flake.z - 0.5), 0.0);
    }
    if (layer == SPLIT)
        return Relief(fibres(at, 50.0) * 1.6, 1.0 + 0.55 * fibres(at, 50.0), 0.0);
    return Relief(fine.x * 0.25, 1.0 + 0.14 * broad.y + 0.1 * fine.y, 0.0);
}

// The slope, the lightness, and how much of the joint's own colour shows.
void main() {
    const float STEP = 1.0 / 1024.0;
    Relief reliefs[3];
    for (int i = 0; i < 3; i++)
        reliefs[i] = relief(float(u_layer), v_at + STEP * vec2(i == 1, i == 2));
    vec2 rise = vec2(reliefs[1].height_cm, reliefs[2].height_cm) - reliefs[0].height_cm;
    o_colour = vec4(0.5 - clamp(rise / (STEP * PATTERN_M * 100.0), -1.0, 1.0) * 0.5, reliefs[0].light * 0.5, reliefs[0].joint);
}
#endif
