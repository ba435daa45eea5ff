// Put in front of every shader: the frame's constants, and the light, haze and tone that all surfaces share.
// FINE is defined above low quality, and POTATO below it.
// Surfaces write their final sRGB colour, with how much they glow in alpha.
precision highp float;
precision highp int;
precision highp usampler2D;
precision mediump sampler2DArray;
precision mediump sampler3D;
precision highp sampler2DShadow;

#ifdef VERTEX
#define varying out
#else
#define varying in
out vec4 o_colour;
#endif

const float PI = 3.14159265;
const float BLOCK_M = 0.6;
const float LAND = 100.0;
const float GROUND_STREET = 1.0, GROUND_FIELD = 3.0; // As Ground in render/frame.h.
const vec3 SKY_LIGHT = vec3(0.33, 0.38, 0.55);
const vec3 BOUNCE_LIGHT = vec3(0.5, 0.39, 0.33);

// Layers of u_surfaces. Finish n has its relief in layer 2n, and the colours laid over it in 2n + 1.
const int PLAIN = 0, SPONGE = 1, ICING = 2, GLAZE = 3, KNIT = 4, WAFER = 5, BERRY = 6, GLOW = 7;
const float CRACKS_LAYER = 16.0, NOISE_LAYER = 17.0; // The first has billows in z.

// Layers of u_patterns, as FrayPattern and render/batch.h have them.
const float PATTERN_M = 2.0;
const float ASHLAR = 1.0, BRICK = 2.0, PLASTER = 3.0, TILES = 4.0, TIMBER = 5.0, BOARDS = 6.0, PLATES = 7.0, LEAVES = 8.0;
const float BROKEN = 9.0, SPLIT = 10.0, COBBLES = 11.0, FLAGS = 12.0, GRASS = 13.0;

// Layers of u_cladding, as scene/cladding.h has them.
const int CURTAIN = 0, RIBBON = 1, FINS = 2, DIAGRID = 3, DECO = 4, CLASSIC = 5, ARCHED = 6, LOFT = 8, TENEMENT = 9;
const int WAFFLE = 10, BALCONIES = 11, HOUSE = 13, CONCRETE = 14, SHEET = 15, STAVES = 16, FOLIAGE = 17, LAMP = 18, SOLAR = 19;
const int LOUVRES = 20, SHINGLES = 21, GARDEN = 22, HELIPAD = 23, ROAD = 24, TRUSS = 26, RAILING = 27, SHOPS = 28, ROOFS = 29;
const int BILLBOARDS = 30, CEILINGS = 34, ASPHALT = 35, PAVING = 36, COVERS = 37;

layout(std140) uniform Frame {
    mat4 u_near_shadow, u_far_shadow;
    vec4 u_eye;                 // w: seconds
    vec4 u_right, u_up, u_ahead; // The first two reach the edge of the view. The last's w is 1 in the stress view.
    vec4 u_sun;                 // w: how far off a surface its near shadow is looked up
    vec4 u_sun_light;           // w: the kind of ground
    vec4 u_survey;              // The corner of u_overview; z: its side; w: the light under a roof
    vec4 u_haze;                // w: density
    vec4 u_sea;                 // w: level
    vec4 u_hour;                // x: 0 by day, 1 at dusk; y: one over the distance at which all is haze; z: Land's fill
    vec4 u_lamps[8];            // w: reach; 0 ends the list
    vec4 u_lamp_colours[8];
    ivec4 u_replaced;           // A bit for each layer that is a player's picture: xy of u_cladding, z of u_patterns
};

#define SUN_LIGHT u_sun_light.rgb

uniform mat4 u_clip;
uniform sampler2DArray u_surfaces, u_patterns, u_cladding;
uniform sampler3D u_soot;
uniform sampler2D u_overview; // The map from above. Alpha is 0 for sea, and LAND more than the height elsewhere.
uniform sampler2DShadow u_near_depths, u_far_depths;

float saturate(float value) {
    return clamp(value, 0.0, 1.0);
}

vec3 from_srgb(vec3 colour) {
    return colour * (colour * (colour * 0.305306 + 0.682171) + 0.012523);
}

vec3 rotate(vec4 rotation, vec3 vector) {
    return vector + 2.0 * cross(rotation.xyz, cross(rotation.xyz, vector) + rotation.w * vector);
}

vec3 hash3(vec2 key) {
    vec3 bits = fract(key.xyx * vec3(0.1031, 0.103, 0.0973));
    bits += dot(bits, bits.yxz + 33.33);
    return fract((bits.xxy + bits.yzz) * bits.zyx);
}

// Straight up to a knee, then a soft shoulder, so that bright colours stay rich.
vec3 to_screen(vec3 light) {
    const float KNEE = 0.62;
    vec3 over = max(light - KNEE, 0.0) / (1.0 - KNEE);
#ifdef POTATO // The same curve within 2%, with no powers.
    over = min(over, 2.4);
    vec3 root = sqrt(clamp(light, 0.0, KNEE) + (1.0 - KNEE) * over * (0.78 - 0.158 * over));
    return root * (1.14 - 0.14 * root);
#else
    return pow(min(max(light, 0.0), KNEE) + (1.0 - KNEE) * (1.0 - exp(-over)), vec3(1.0 / 2.2));
#endif
}

// A triangle that covers the screen, from the vertex number alone.
vec2 screen_corner(int vertex) {
    return vec2(vertex == 1 ? 3.0 : -1.0, vertex == 2 ? 3.0 : -1.0);
}

vec2 surveyed(vec2 at) {
    return (at - u_survey.xy) / u_survey.z;
}

float open_above(vec3 point) {
    float roof = (textureLod(u_overview, surveyed(point.xz), 0.0).a * 255.0 - LAND) * BLOCK_M;
    return 1.0 - smoothstep(0.3, 3.5, roof - point.y);
}

// How much of the sky a point sees, judged by the heights round it.
float openness(vec3 point) {
    float open = open_above(point);
#ifdef FINE
    for (int i = 0; i < 4; i++)
        open += open_above(point + vec3(i & 1, 0.5, i >> 1) * 2.6 - 1.3);
    open = smoothstep(0.0, 4.4, open);
#endif
    return mix(u_survey.w, 1.0, open);
}

vec3 haze_colour(vec3 ray) {
    float sunward = saturate(dot(ray, u_sun.xyz) * 0.5 + 0.5);
    return mix(u_haze.rgb, vec3(1.12, 0.94, 0.78), pow(sunward, 4.0) * 0.7);
}

vec3 clear_sky(vec3 ray) {
    float height = saturate(ray.y);
    vec3 blue = mix(vec3(0.24, 0.53, 0.98), vec3(0.08, 0.27, 0.82), sqrt(height));
    blue = mix(blue, vec3(0.012, 0.006, 0.06), u_hour.x);
    return mix(blue, haze_colour(ray), exp(-height * (5.5 + 12.0 * u_hour.x)));
}

#ifndef VERTEX
vec4 noise(vec2 at) {
    return texture(u_surfaces, vec3(at, NOISE_LAYER));
}

// The slope, lightness and joint of a pattern. A player's picture is flat, and brings its own colour.
vec4 patterned(vec4 texel, float layer, inout vec3 colour) {
    if ((u_replaced.z >> int(layer + 0.5) & 1) == 0)
        return texel;
    colour = from_srgb(texel.rgb);
    return vec4(0.5, 0.5, 0.5, 0.0);
}

// Tilts a normal along a pattern's own axes, found from how it changes across the screen.
vec3 bump(vec3 point, vec2 pattern, vec3 normal, vec2 tilt) {
#ifdef POTATO
    return normal;
#else
    vec3 across = cross(dFdy(point), normal), up = cross(normal, dFdx(point));
    vec2 dx = dFdx(pattern), dy = dFdy(pattern);
    vec3 u = across * dx.x + up * dy.x, v = across * dx.y + up * dy.y;
    return normalize(normal + (u * tilt.x + v * tilt.y) * inversesqrt(max(max(dot(u, u), dot(v, v)), 1e-30)));
#endif
}

// From 0 to 1, with a ragged edge.
float soot(vec3 point) {
    float amount = textureLod(u_soot, point * 2.0 / vec3(textureSize(u_soot, 0)) + vec3(0.5, 0.0, 0.5), 0.0).x;
    return saturate(amount * (0.1 + 1.9 * textureLod(u_surfaces, vec3((point.xz + point.yy * vec2(0.8, -0.7)) * 0.2, NOISE_LAYER), 0.0).x));
}

struct Surface {
    vec3 point, normal, albedo;
    float gloss, occlusion, sun;
};

#ifdef POTATO
float sunlight(vec3 point, vec3 normal) {
    return 1.0;
}

// The brightest two.
vec3 lamplight(vec3 point, vec3 normal) {
    if (u_lamps[0].w == 0.0)
        return vec3(0.0);
    vec2 fade = max(1.0 - vec2(distance(u_lamps[0].xyz, point), distance(u_lamps[1].xyz, point)) / max(vec2(u_lamps[0].w, u_lamps[1].w), 1e-3), 0.0);
    return (u_lamp_colours[0].rgb * fade.x * fade.x + u_lamp_colours[1].rgb * fade.y * fade.y) * 0.65;
}

// No glints. For want of shadows, the sun fails where little of the sky is seen.
vec3 shade(Surface surface) {
    float open = saturate(surface.occlusion * 2.0 - 0.9);
    vec3 ambient = mix(BOUNCE_LIGHT, SKY_LIGHT, (surface.normal.y * 0.5 + 0.5) * open) * (1.08 + 0.16 * surface.normal.z) * surface.occlusion;
    float facing = saturate(dot(surface.normal, u_sun.xyz) * 0.9 + 0.1) * surface.sun * open;
    return surface.albedo * (ambient + SUN_LIGHT * facing * 0.92 + lamplight(surface.point, surface.normal) + surface.albedo * 0.1 * (1.0 - facing));
}

// The sky with one layer of cloud. All things fade into just this, so none is seen to come or go.
vec3 plain_sky(vec3 ray) {
    if (ray.y <= 0.0)
        return haze_colour(ray);
    float depth = textureLod(u_surfaces, vec3(ray.xz / (ray.y + 0.22) * 0.13 + u_eye.w * vec2(0.0011, 0.0004), NOISE_LAYER), 0.0).x;
    vec3 cloud = mix(vec3(1.3, 1.2, 1.1), vec3(0.72, 0.74, 0.9), saturate(depth * 4.0 - 2.2));
    return mix(clear_sky(ray), cloud, smoothstep(0.5, 0.57, depth) * saturate(ray.y * 6.0) * (1.0 - u_hour.x));
}

// It closes at a distance over the ground, so that a tower keeps its top and a flier sees the streets.
vec3 hazed(vec3 light, vec3 point) {
    vec3 ray = point - u_eye.xyz;
    float reach = length(ray), depth = reach * u_haze.w, closed = smoothstep(0.6, 1.0, length(ray.xz) * u_hour.y);
    depth *= 0.35 + depth;
    light = mix(u_haze.rgb, light, 1.0 / (1.0 + depth + depth * depth));
    return closed > 0.0 ? mix(light, plain_sky(ray / reach), closed) : light;
}
#else
float depth_test(sampler2DShadow depths, vec3 at) {
#ifdef FINE
    vec2 texel = 1.0 / vec2(textureSize(depths, 0));
    return 0.25 * (textureLod(depths, at + vec3(texel * vec2(1.1, 0.4), 0.0), 0.0) +
                   textureLod(depths, at + vec3(texel * vec2(-0.4, 1.1), 0.0), 0.0) +
                   textureLod(depths, at + vec3(texel * vec2(-1.1, -0.4), 0.0), 0.0) +
                   textureLod(depths, at + vec3(texel * vec2(0.4, -1.1), 0.0), 0.0));
#else
    return textureLod(depths, at, 0.0);
#endif
}

// A sharp map follows the camera, and fades into one of the whole map.
float sunlight(vec3 point, vec3 normal) {
    vec3 near = (u_near_shadow * vec4(point + normal * u_sun.w, 1.0)).xyz;
    float farness = smoothstep(0.8, 0.98, max(abs(near.x), abs(near.y)));
    float light = 0.0;
    if (farness < 1.0)
        light = (1.0 - farness) * depth_test(u_near_depths, near * 0.5 + vec3(0.5, 0.5, 0.5 - min(u_sun.w / 900.0, 0.0001)));
    if (farness > 0.0) {
        vec3 far = (u_far_shadow * vec4(point + normal * max(0.4, u_sun.w * 4.0), 1.0)).xyz;
        light += farness * (max(abs(far.x), abs(far.y)) > 1.0 ? 1.0 : depth_test(u_far_depths, far * 0.5 + vec3(0.5, 0.5, 0.4997)));
    }
    return light;
}

vec3 lamplight(vec3 point, vec3 normal) {
    vec3 light = vec3(0.0);
    for (int i = 0; i < 8 && u_lamps[i].w > 0.0; i++) {
        vec3 offset = u_lamps[i].xyz - point;
        float fade = saturate(1.0 - length(offset) / u_lamps[i].w);
        light += u_lamp_colours[i].rgb * fade * fade * saturate(dot(normalize(offset), normal) * 0.7 + 0.3);
    }
    return light;
}

vec3 shade(Surface surface) {
    vec3 toward_eye = normalize(u_eye.xyz - surface.point);
    vec3 ambient = mix(BOUNCE_LIGHT, SKY_LIGHT, (surface.normal.y * 0.5 + 0.5) * smoothstep(0.3, 0.8, surface.occlusion));
    ambient *= (1.08 + 0.16 * surface.normal.z) * surface.occlusion; // So that walls in shade differ.
    float facing = saturate(dot(surface.normal, u_sun.xyz) * 0.9 + 0.1) * surface.sun;
    ambient *= 1.0 + u_hour.z * vec3(1.1, 1.0, 0.85) * (1.0 - facing) * smoothstep(0.2, 0.6, surface.occlusion);
    vec3 direct = SUN_LIGHT * facing * mix(surface.occlusion, 1.0, 0.6) + lamplight(surface.point, surface.normal);
    // Light that has bounced about in a crease takes more of the surface's colour.
    vec3 light = surface.albedo * (ambient + direct + surface.albedo * 0.1 * (1.0 - facing));
    float glint = pow(saturate(dot(surface.normal, normalize(toward_eye + u_sun.xyz))), 12.0 + 90.0 * surface.gloss);
    float grazing = pow(1.0 - saturate(dot(surface.normal, toward_eye)), 4.0);
    return light + surface.gloss * (SUN_LIGHT * glint * facing * 1.3 + u_haze.rgb * grazing * 0.22 * surface.occlusion);
}

// By the length of the ray, so that turning leaves it still; and densest low down.
vec3 hazed(vec3 light, vec3 point) {
    vec3 ray = point - u_eye.xyz;
    float reach = length(ray);
    float depth = reach * u_haze.w * exp(-0.006 * (point.y + u_eye.y));
    return mix(haze_colour(ray / reach), light, exp(-depth * (0.35 + depth)));
}
#endif
#endif
