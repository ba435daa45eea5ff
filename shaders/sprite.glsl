// Particles and glows: squares that face the camera, with a shape cut out of each.
varying vec2 v_at;
varying float v_height; // Above y = 0, in radii.
flat varying vec4 v_colour;
flat varying vec2 v_shape_turn;

// As SpriteShape in render/frame.h.
const int GLEAM = 0, RING = 1, STAR = 2, BEAM = 3, HALO = 4, BUBBLE = 5, FIRE = 6, PUFF = 7, CRUMB = 8, YARN = 9;
const int DUST = 10, BLOT = 11, VORTEX = 12, SHADOW_OF_A_CAR = 13, SPLATTER = 14, SHARD = 15;

#ifdef VERTEX
layout(location = 0) in vec4 a_point_radius;
layout(location = 1) in vec4 a_trail_turn;
layout(location = 2) in vec4 a_colour;
layout(location = 3) in float a_shape;
layout(location = 4) in float a_lies_flat;

void main() {
    v_at = vec2(gl_VertexID & 1, gl_VertexID >> 1) * 2.0 - 1.0;
    vec3 centre = a_point_radius.xyz, ray = normalize(centre - u_eye.xyz), trail = a_trail_turn.xyz;
    vec3 across = normalize(u_right.xyz), along = normalize(u_up.xyz), seen = trail - ray * dot(trail, ray);
    if (dot(seen, seen) > 1e-8) {
        along = normalize(seen);
        across = cross(ray, along);
    }
    if (a_lies_flat > 0.0) {
        vec3 normal = dot(trail, trail) > 0.0 ? trail : vec3(0.0, 1.0, 0.0);
        across = normalize(cross(normal, abs(normal.y) > 0.9 ? vec3(0.0, 0.0, 1.0) : vec3(0.0, 1.0, 0.0)));
        along = cross(normal, across);
        trail = vec3(0.0);
    }
    vec3 point = centre + (across * v_at.x + along * v_at.y) * a_point_radius.w + trail * (v_at.y * 0.5 + 0.5);
    gl_Position = u_clip * vec4(point, 1.0);
    v_height = a_lies_flat > 0.0 ? 1.0 : point.y / max(a_point_radius.w, 1e-3);
    // What comes very near fades out, or it would blind.
    v_colour = vec4(a_colour.bgr, a_colour.a * smoothstep(0.25, 0.6 + a_point_radius.w, distance(centre, u_eye.xyz)));
    v_shape_turn = vec2(a_shape, a_trail_turn.w);
}
#else
// Heaps upon heaps, from 0 in a crease to 1.
float billows(vec2 at, float turn, float pixel) {
    return textureLod(u_surfaces, vec3(at * 0.2 + turn * 0.05, CRACKS_LAYER), log2(max(pixel * 36.0, 1.0))).z;
}

void main() {
    int shape = int(v_shape_turn.x);
    float turn = v_shape_turn.y, radius = length(v_at), edge = length(fwidth(v_at));
    mat2 turned = mat2(cos(turn), sin(turn), -sin(turn), cos(turn));
    vec2 at = turned * v_at;
    vec3 colour = v_colour.rgb;
    float cover;
    if (shape == GLEAM) {
        cover = smoothstep(1.0, 0.25, radius);
        colour = mix(colour, vec3(1.0), smoothstep(0.36, 0.05, radius) * v_colour.a);
        cover *= cover;
    } else if (shape == RING) {
        cover = smoothstep(0.62, 0.92, radius) * (1.0 - smoothstep(0.92, 1.0, radius));
    } else if (shape == STAR) {
        cover = smoothstep(1.0, 0.75, sqrt(abs(at.x)) + sqrt(abs(at.y)));
    } else if (shape == BEAM) {
        cover = smoothstep(1.0, 0.3, abs(v_at.x));
        colour = mix(colour, vec3(1.0), 0.7 * smoothstep(0.35, 0.0, abs(v_at.x)) * v_colour.a);
    } else if (shape == HALO) { // A glow round a vortex, and arcs that jump about in it.
        float wander = noise(v_at / max(radius, 0.1) * 0.17 + floor(u_eye.w * 14.0) * 0.37).x;
        float arc = smoothstep(0.03 + edge, 0.0, abs(radius - 0.6 - 0.42 * wander)) * smoothstep(0.4, 0.6, wander);
        cover = smoothstep(0.6, 0.69, radius) * pow(smoothstep(1.0, 0.66, radius), 2.0) * 0.8 + arc * smoothstep(1.0, 0.9, radius);
        colour = mix(colour, vec3(1.0), 0.7 * arc);
    } else if (shape == BUBBLE) {
        vec2 cell = v_at / (0.6 + 0.5 * sqrt(max(1.0 - radius * radius, 0.0))) * 26.0;
        float lattice = smoothstep(-0.9, -1.4, cos(cell.x) + cos(0.5 * cell.x + 0.866 * cell.y) + cos(0.5 * cell.x - 0.866 * cell.y));
        cover = (0.08 + 0.7 * pow(radius, 9.0) + lattice * (0.14 + 0.1 * sin(5.0 * v_at.y - 3.0 * u_eye.w))) * smoothstep(1.0, 0.985, radius);
    } else if (shape == BLOT) {
        cover = smoothstep(1.0, 0.1, radius);
    } else if (shape == SHADOW_OF_A_CAR) {
        cover = smoothstep(0.3, 0.0, length(max(abs(at) - vec2(0.2, 0.68), 0.0)));
    } else if (shape == SPLATTER) { // A blob, and its streak.
        float lumps = noise(at * 0.11 + turn * 0.02).x;
        cover = smoothstep(edge, 0.0, min(length(at - vec2(0.0, -0.4)) - 0.25 - 0.45 * lumps, length(at * vec2(2.6, 0.55)) - 0.2 - 0.5 * lumps));
    } else if (shape == VORTEX) {
        float twist = 5.0 * (1.0 - radius) + 2.5 * u_eye.w;
        float arms = noise(mat2(cos(twist), sin(twist), -sin(twist), cos(twist)) * at * 0.13).x;
        float heat = pow(radius, 3.0) * 0.75 + smoothstep(0.35, 0.75, arms) * radius * 0.7;
        colour = mix(vec3(0.02, 0.0, 0.04), colour, saturate(heat)) + 0.75 * smoothstep(0.86, 0.98, radius);
        cover = smoothstep(1.0, 0.97, radius);
    } else if (shape == FIRE) { // It cools from the rim inward as it fades.
        float heap = billows(at, turn, edge), body = 0.5 + 0.48 * heap - radius, heat = (body * 0.75 + heap * 0.5) * v_colour.a;
        cover = smoothstep(0.0, 0.14, body) * (2.0 - v_colour.a);
        colour = mix(colour * colour * 0.22 + 0.05, colour, smoothstep(0.12, 0.5, heat));
        colour = mix(colour, min(colour * 1.25 + 0.2, 1.0), smoothstep(0.6, 1.05, heat));
    } else if (shape == PUFF || shape == DUST) { // Each heap is lit on the side that is towards the sun.
        vec2 sunward = normalize(vec2(dot(u_sun.xyz, normalize(u_right.xyz)), 0.35 + dot(u_sun.xyz, normalize(u_up.xyz))) + 1e-4);
        float heap = billows(at, turn, edge), body = 0.52 + 0.47 * heap - radius;
        float lit = smoothstep(-0.7, 0.9, 0.8 * dot(v_at, sunward) + 2.0 * (heap - billows(at + turned * sunward * 0.11, turn, edge)) + 0.6 * (heap - 0.7));
        cover = smoothstep(0.0, mix(0.6, 0.16, v_colour.a), body);
        if (shape == DUST) { // It thins where the ground would cut it.
            cover *= smoothstep(0.0, 0.3, v_height);
            colour *= mix(vec3(0.62, 0.63, 0.7), vec3(1.18, 1.1, 0.98), lit);
        } else {
            colour *= mix(vec3(0.82, 0.8, 0.85), vec3(1.08), lit);
        }
    } else if (shape == SHARD) { // A sliver, which narrows as it tumbles, and flashes when it faces the light.
        float face = abs(sin(turn * 0.7)), across = at.x / (0.25 + 0.75 * face);
        float outside = max(max(across + 0.42 * at.y - 0.4, -across + 0.22 * at.y - 0.22), -at.y - 0.6 - 0.4 * across);
        cover = smoothstep(edge, 0.0, outside) * (0.5 + 0.5 * max(face * face, smoothstep(-0.1, 0.0, outside)));
        colour = mix(colour * 0.72, vec3(1.0), pow(face, 8.0));
    } else if (shape == CRUMB) {
        cover = 1.0 - smoothstep(0.2 - edge, 0.2, length(max(abs(at) - vec2(0.5, 0.4), 0.0)));
        colour *= at.y + 0.35 * abs(at.x) > 0.12 ? 1.05 : at.x > 0.0 ? 0.84 : 0.68;
    } else {
        float off = abs(at.y - 0.3 * sin(at.x * 4.2)) / sqrt(1.0 + 0.8 + 0.8 * cos(at.x * 8.4));
        cover = (1.0 - smoothstep(0.15 - edge, 0.15, off)) * (1.0 - smoothstep(0.85, 0.9, radius));
        colour *= 1.0 - off * 1.5 + 0.12 * sin(at.x * 45.0 + at.y * 25.0);
    }
    o_colour = vec4(colour, 1.0) * cover * v_colour.a;
}
#endif
