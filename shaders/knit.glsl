// Knitted bodies: stitches, patterns, tears, creases, and unravelling. See include/fray/body/doll.h.
varying vec3 v_point, v_normal, v_rest;
varying vec3 v_pattern; // z: how far inside a hem
varying vec2 v_bunching;
varying float v_open;
flat varying vec3 v_colour;
flat varying ivec2 v_kind; // Its stuff, and its flags.

const int CABLE = 1, LACE = 2, TIGHT = 3, RIB = 4, FELT = 5, FLUFF = 6, SHINY = 7, LIT = 8, GAUZE = 9;
const int TEARS = 1, TRUNK = 2, FLESH = 4, CLOTH = 8, COIL = 16;

uniform vec3 u_tint[4]; // The yarns.
uniform ivec3 u_layer;  // The team's band, the wearer's pattern, and the stage of tearing.
uniform vec4 u_state;   // Seconds of unravelling, flash, shimmer, and the floor.
uniform vec3 u_size;    // The heights of the hips and of the crown, and how far it has faded.

// How long a point has been loose. The yarn runs from the crown down.
float loose_s(vec3 rest) {
    return u_state.x - 0.42 * saturate((u_size.y + 0.1 - rest.y) / u_size.y) - 0.001;
}

#ifdef VERTEX
layout(location = 0) in vec3 a_point;
layout(location = 1) in vec3 a_normal;
layout(location = 2) in vec3 a_pattern;
layout(location = 3) in vec4 a_colour; // w: which yarn, from 1
layout(location = 4) in vec4 a_bones;  // Two bones, the second's weight, and the stuff.
layout(location = 5) in vec3 a_flags_stage; // z: its part
layout(location = 6) in float a_slot;
uniform highp sampler2D u_dolls;
uniform ivec3 u_bones; // The first texels of the bones, the flesh and the cloth.
uniform mat4x3 u_model;
uniform uvec4 u_hidden;

vec4 texel(int place) {
    return texelFetch(u_dolls, ivec2(place & 1023, place >> 10), 0);
}

mat4x3 matrix_at(int place) {
    return mat4x3(texel(place), texel(place + 1), texel(place + 2));
}

#ifdef BAKED
layout(location = 7) in float a_column;
uniform highp isampler2D u_baked; // As FrayBakedVertex in include/fray/body/frames.h.
uniform uvec4 u_keyframes;        // The first vertices of two, the first texel of the stand, and the live bones.
uniform float u_share;

mat2x3 keyframe(uint first) {
    int place = int(first) + int(a_column);
    ivec4 vertex = texelFetch(u_baked, ivec2(place & 2047, place >> 11), 0);
    return mat2x3(vec3(vertex.xyz) / 4096.0, vec3(ivec3(vertex.w) >> ivec3(0, 5, 10) & 31) / 15.0 - 1.0);
}
#endif

// Its point and its normal.
mat2x3 posed() {
#ifdef BAKED
    if (((u_keyframes.w >> uint(a_bones.x) | u_keyframes.w >> uint(a_bones.y)) & 1u) == 0u) {
        mat2x3 blend = keyframe(u_keyframes.x) * (1.0 - u_share) + keyframe(u_keyframes.y) * u_share;
        mat4x3 stand = matrix_at(int(u_keyframes.z));
        return mat2x3(stand * vec4(blend[0], 1.0), mat3(stand) * blend[1]);
    }
#endif
    mat4x3 skin = matrix_at(u_bones.x + 3 * int(a_bones.x));
    skin += (matrix_at(u_bones.x + 3 * int(a_bones.y)) - skin) * (a_bones.z / 255.0);
    return mat2x3(skin * vec4(a_point, 1.0), mat3(skin) * a_normal);
}

// The coil springs open, and drops in a tangle.
vec3 uncoiled(vec3 point) {
    float age = max(loose_s(a_point), 0.0), turn = a_pattern.x, opened = 1.0 - exp(-4.5 * age);
    vec3 wander = sin(turn * vec3(2.3, 3.1, 1.7) + vec3(0.0, 2.0, 4.0)) + 0.45 * sin(turn * vec3(9.1, 7.7, 11.3));
    point += (vec3(a_point.x, 0.0, a_point.z) * 0.8 + wander * vec3(0.3, 0.12, 0.3)) * opened;
    point.y = max(point.y + 1.7 * age - 3.6 * age * age, u_state.w + 0.06 + 0.03 * wander.y + 0.004 * turn);
    return point + a_normal * 0.024 * smoothstep(0.0, 0.05, age) * (1.0 - smoothstep(3.2, 4.0, u_state.x));
}

void main() {
    int flags = int(a_flags_stage.x), slot = int(a_slot);
    mat2x3 pose = posed();
    vec3 point = pose[0], normal = pose[1];
    v_pattern = vec3(a_pattern.xy, (flags & CLOTH) != 0 ? a_pattern.z : 1.0);
    v_bunching = vec2(0.0);
    if ((flags & FLESH) != 0 && u_bones.y >= 0)
        point += texel(u_bones.y + slot).xyz;
    if ((flags & CLOTH) != 0 && u_bones.z >= 0) {
        vec4 first = texel(u_bones.z + 3 * slot), second = texel(u_bones.z + 3 * slot + 1);
        point = first.xyz;
        normal = second.xyz;
        v_pattern.xy += vec2(first.w, second.w);
        v_bunching = clamp(4.0 * (1.0 - texel(u_bones.z + 3 * slot + 2).xy), 0.0, 1.0);
    }
    if ((flags & COIL) != 0) {
        point = uncoiled(point);
        normal = a_normal;
    }
    v_point = u_model * vec4(point, 1.0);
    int part = int(a_flags_stage.z);
    bool is_hidden = int(a_flags_stage.y) > u_layer.z || (u_hidden[part >> 5] >> (part & 31) & 1u) != 0u;
    gl_Position = is_hidden ? vec4(2.0, 2.0, 2.0, 1.0) : u_clip * vec4(v_point, 1.0);
#ifndef SHADOW
    v_normal = mat3(u_model) * normal;
    v_rest = a_point;
    v_open = openness(v_point);
    v_colour = from_srgb(a_colour.rgb / 255.0) * (a_colour.w > 0.0 ? u_tint[int(a_colour.w) - 1] : vec3(1.0));
    if ((flags & COIL) != 0 && fract(a_pattern.x / 5.0) < 0.2)
        v_colour = u_tint[2];
    v_kind = ivec2(a_bones.w, flags);
#endif
}
#else
// Charts of eight stitches by eight rows, a byte for each row from the top.
const uvec2 BANDS[2] = uvec2[](uvec2(0x00000088u, 0xdd772200u), uvec2(0x00000018u, 0x3c7e3c18u));
const uvec2 PATTERNS[8] = uvec2[](uvec2(0u), uvec2(0x000000ffu, 0xff000000u), uvec2(0x00006060u, 0x00000606u),
                                  uvec2(0x006cfefeu, 0x7c381000u), uvec2(0x386cc66cu, 0x38000000u),
                                  uvec2(0x547c7c38u, 0x10543800u), uvec2(0x10543828u, 0x38541000u),
                                  uvec2(0x0c1e8c48u, 0x3709180cu));
const int BAND_ROW = 9;

float chart(uvec2 rows, ivec2 stitch) {
    return float((stitch.y & 4) != 0 ? rows.x >> 8 * (stitch.y & 3) + (stitch.x & 7) & 1u
                                     : rows.y >> 8 * (stitch.y & 3) + (stitch.x & 7) & 1u);
}

// The face is left plain.
float fair_isle(vec2 at) {
    vec2 grid = at * vec2(8.0, 10.0);
    ivec2 stitch = ivec2(floor(vec2(grid.x, grid.y - abs(fract(grid.x) - 0.5) * 1.7))) - ivec2(0, BAND_ROW);
    if (stitch.y < 6)
        return stitch.y < 0 ? 0.0 : chart(BANDS[u_layer.x], stitch);
    float height = (v_rest.y - u_size.x) / (u_size.y - u_size.x);
    stitch += ivec2(4 * ((stitch.y - 6) >> 3), -6);
    return chart(PATTERNS[u_layer.y], stitch) * float(height < 0.5 || v_rest.z > -0.1);
}

// Two ropes that cross, in a furrow. It gives the tilt, and the lightness.
vec3 cable(vec2 at) {
    float across = fract(at.x) - 0.5, twist = at.y * 1.25 * PI;
    float over = (across - 0.13 * sin(mod(twist + PI / 2.0, PI) - PI / 2.0)) / 0.13, under = 2.0 * across / 0.13 - over;
    float rope = abs(over) < 1.0 ? over : under;
    if (abs(rope) < 1.0)
        return vec3(rope * 0.9, 0.0, (abs(over) < 1.0 ? 1.12 : 0.8 + 0.3 * saturate(abs(over) - 1.0)) - 0.45 * pow(abs(rope), 4.0));
    return vec3(0.0, 0.0, mix(0.55, 1.0, smoothstep(0.24, 0.33, abs(across))));
}

float eyelets(vec2 at) {
    vec2 lattice = fract(vec2(at.x + at.y * 0.8, at.x - at.y * 0.8) * 3.0) - 0.5;
    return 1.0 - smoothstep(0.14, 0.24, length(lattice));
}

// Above 0 within a tear. Each repeat has one waiting, which opens at some stage and widens at the next.
float torn(vec2 at, float raggedness) {
    uvec2 cell = uvec2(at + 16.0);
    uint bits = (cell.x * 1597334677u ^ cell.y * 3812015801u) * 2246822519u;
    vec3 chance = vec3(uvec3(bits >> 24, bits >> 16, bits >> 8) & 255u) / 255.0;
    float age = float(u_layer.z) - floor(chance.z * chance.z * 2.6 + 0.55);
    vec2 offset = (fract(at) - 0.5 - (chance.xy - 0.5) * 0.24) * vec2(1.15, 0.95);
    return age > 0.0 && u_layer.z > 0 ? 0.11 + 0.05 * age + 0.025 * float(u_layer.z) - length(offset) + raggedness : -1.0;
}

void main() {
    int stuff = v_kind.x, flags = v_kind.y;
    vec2 at = v_pattern.xy;
    vec3 smooth_normal = normalize(v_normal), albedo = v_colour, toward_eye = normalize(u_eye.xyz - v_point);
    if ((flags & CLOTH) != 0 && dot(smooth_normal, toward_eye) < 0.0)
        smooth_normal = -smooth_normal;
    float rim = 1.0 - abs(dot(smooth_normal, toward_eye)), fuzz = stuff == FLUFF ? 1.6 : stuff < FLUFF ? 1.0 : 0.0;
    vec2 gauge = stuff == RIB ? vec2(0.75, 0.0) : stuff == TIGHT ? vec2(2.0) : vec2(1.0);
    vec3 relief = texture(u_surfaces, vec3(at * gauge, KNIT * 2)).xyz * 2.0 - vec3(1.0, 1.0, 0.0);
#ifdef POTATO
    const vec4 fibres = vec4(0.5);
#else
    vec4 fibres = noise(at * (stuff == FLUFF ? vec2(1.0, 0.5) : vec2(0.3333, 0.3)));
#endif
    float nearness = saturate(2.2 - 14.0 * length(fwidth(at))); // Finer work than this would only flicker.
    if (stuff >= FELT)
        relief = vec3((fibres.zw - 0.5) * float(stuff == FLUFF) * 1.2, stuff == FLUFF ? 0.6 + 0.8 * fibres.w : 1.0);
#ifndef POTATO
    if (stuff == CABLE) {
        vec3 ropes = mix(vec3(0.0, 0.0, 0.92), cable(at), nearness);
        relief = vec3(relief.xy * 0.7 + ropes.xy, relief.z * ropes.z);
    }
    if (stuff == LACE)
        relief.z *= 1.04 - 0.75 * mix(0.1, eyelets(at), nearness);
    if ((flags & CLOTH) != 0) // Pleats, which deepen into creases the way that it is bunched.
        relief.xy += sin((at + fibres.xy * 0.3) * 3.0 * PI) * (vec2(0.3, 0.0) + v_bunching) * 0.7;
#endif
    if ((flags & TRUNK) != 0)
        albedo = mix(albedo, u_tint[2], fair_isle(at));
    albedo *= mix(relief.z, 1.0, 0.2) * (stuff <= RIB ? 0.86 : 1.0);
    float tear = (flags & TEARS) != 0 ? torn(at, (fibres.y - 0.5) * 0.2 - (relief.z - 1.0) * 0.06) : -1.0;
    albedo *= 1.0 - 0.6 * smoothstep(-0.07, 0.0, tear);
    if (tear > 0.0) { // The stuffing shows, behind a ladder of dropped stitches.
        float rung = step(0.8, fract(at.y * 6.0 + fibres.x * 1.5)) * nearness;
        albedo = mix(vec3(0.95) * (0.8 + 0.3 * fibres.w) * smoothstep(-0.015, 0.05, tear), v_colour * 0.8, rung);
        relief.xy = fibres.zw - 0.5;
    }
    vec3 normal = bump(v_point, at, smooth_normal, relief.xy);
    if (fract(dot(floor(gl_FragCoord.xy), vec2(0.7549, 0.5698))) < u_size.z || v_pattern.z < 0.035 * abs(sin(at.x * 3.0 * PI)) - 0.02 ||
        (u_state.x > 0.0 && (flags & COIL) == 0 && loose_s(v_rest) > 0.02 * fibres.y))
        discard;
    if (stuff == GAUZE)
        albedo = mix(albedo * (0.8 + 0.25 * cos(rim * 7.0 + at.y * 2.0 + vec3(0.0, 2.1, 4.2))), vec3(0.2, 0.3, 0.4),
                     0.6 * nearness * step(0.88, max(fract(at.x * 4.0), fract(at.y * 3.0 + floor(at.x * 4.0) * 0.37))));
    float sun = sunlight(v_point + u_sun.xyz * 0.12, smooth_normal), gloss = stuff >= SHINY ? 0.9 : 0.0;
    vec3 light = shade(Surface(v_point, normal, albedo, gloss, v_open * 1.15, sun));
    light += (albedo * 0.75 + 0.25) * fuzz * rim * rim * rim * (0.5 + fibres.w) * (0.3 + 0.45 * sun) * v_open;
    float shimmer = u_state.z * (rim * rim + 0.25 * smoothstep(0.8, 1.0, sin(v_point.y * 9.0 - u_eye.w * 7.0)));
    float glow = stuff == LIT ? 1.0 : stuff == GAUZE ? 0.4 : 0.0;
    light = mix(light, albedo * 1.35, glow) + u_state.y + vec3(0.7, 0.85, 1.0) * shimmer;
    o_colour = vec4(to_screen(hazed(light, v_point)), max(glow * glow * 0.7, shimmer * 0.3));
}
#endif
