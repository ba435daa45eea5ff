// Bloom, which spreads only what glows; what is worked out from depth; and the finished picture.
varying vec2 v_at;
flat varying vec3 v_sun; // Where it is on the screen, and the share of it that is seen.

const int GATHER = 0, BLUR = 1, OCCLUDE = 2, FINISH = 3;
const int HIGH = 1, ULTRA = 2;
const float VEILED = 0.06; // The scene's alpha under smoke, as in render/renderer.c. What glows has more.

uniform int u_step, u_layer; // The second is the quality.
uniform highp sampler2D u_depths;
uniform vec2 u_size; // The near and far planes.

float depth_m(vec2 at) {
    return u_size.x * u_size.y / mix(u_size.y, u_size.x, textureLod(u_depths, at, 0.0).x);
}

float is_sky(vec2 at) {
    return step(0.999999, textureLod(u_depths, at, 0.0).x);
}

#ifdef VERTEX
void main() {
    v_at = screen_corner(gl_VertexID) * 0.5 + 0.5;
    gl_Position = vec4(screen_corner(gl_VertexID), 0.0, 1.0);
    float ahead = dot(u_sun.xyz, u_ahead.xyz), seen = 0.0;
    vec2 at = 0.5 + 0.5 * vec2(dot(u_sun.xyz, u_right.xyz) / dot(u_right.xyz, u_right.xyz), dot(u_sun.xyz, u_up.xyz) / dot(u_up.xyz, u_up.xyz)) / max(ahead, 0.01);
    for (int i = 0; i < 12 && u_step == FINISH && u_layer >= HIGH; i++)
        seen += is_sky(at + vec2(sin(float(i) * 2.4), cos(float(i) * 2.4)) * sqrt(float(i)) * 0.007) / 12.0;
    v_sun = vec3(at, (u_step == FINISH ? seen : 1.0) * smoothstep(0.75, 0.5, max(abs(at.x - 0.5), abs(at.y - 0.5))) * step(0.01, ahead));
}
#else
uniform sampler2D u_picture, u_bloom, u_heat, u_occlusion;
uniform vec4 u_edge_tint; // Creeps in from the edges.
uniform vec2 u_bloom_pallor;

vec3 seen_at(vec2 at) {
    return vec3((at * 2.0 - 1.0) * vec2(length(u_right.xyz), length(u_up.xyz)), 1.0) * depth_m(at);
}

vec3 nearer(vec3 a, vec3 b) {
    return abs(a.z) < abs(b.z) ? a : b;
}

// How open a point is, over a hemisphere; and how much sky lies between it and the sun.
vec4 occlude() {
    vec2 texel = 1.0 / vec2(textureSize(u_depths, 0)), at = (floor(v_at / texel - 0.25) + 0.5) * texel;
    vec3 point = seen_at(at), across = nearer(seen_at(at + vec2(texel.x, 0.0)) - point, point - seen_at(at - vec2(texel.x, 0.0)));
    vec3 normal = normalize(cross(nearer(seen_at(at + vec2(0.0, texel.y)) - point, point - seen_at(at - vec2(0.0, texel.y))), across));
    float jitter = fract(dot(floor(mod(gl_FragCoord.xy, 2.0)), vec2(0.25, 0.5)) + 0.12), reach = min(0.4 + point.z * 0.05, 9.0), hidden = 0.0, rays = 0.0;
    for (int i = 0; i < 10; i++) {
        float turn = float(i) * 2.4 + jitter * 2.0 * PI;
        vec2 tap = at + vec2(sin(turn) / length(u_right.xyz), cos(turn) / length(u_up.xyz)) * min(0.5 * reach / point.z, 0.08) * (float(i) + jitter + 0.3) / 10.0;
        vec3 offset = seen_at((floor(clamp(tap, 0.0, 0.9999) / texel) + 0.5) * texel) - point;
        hidden += saturate(dot(offset, normal) / (length(offset) + 0.1 * reach) - 0.15) * smoothstep(2.0 * reach, reach, length(offset));
    }
    for (int i = 0; i < 20 && v_sun.z > 0.0; i++)
        rays += is_sky(mix(v_at, v_sun.xy, (float(i) + jitter) / 20.0)) / 20.0;
    return vec4(1.0 - min(hidden * 0.17, 0.5) * smoothstep(700.0, 300.0, point.z) * step(0.2, point.z), rays * v_sun.z, 0.0, 1.0);
}

// Blurred, but not across edges.
vec2 occlusion() {
    vec2 texel = 1.0 / vec2(textureSize(u_occlusion, 0));
    float own = depth_m(v_at);
    vec3 sum = vec3(texture(u_occlusion, v_at).xy, 1.0) * 0.01;
    for (int i = 0; i < 4; i++) {
        vec2 at = v_at + texel * (vec2(i & 1, i >> 1) - 0.5);
        sum += vec3(texture(u_occlusion, at).xy, 1.0) * saturate(1.0 - abs(depth_m(at) - own) / (0.06 * own));
    }
    return sum.xy / sum.z;
}

vec3 screened(vec3 colour, vec3 light) {
    return 1.0 - (1.0 - colour) * (1.0 - min(light, 1.0));
}

vec3 enriched(float outward) {
    float heat = saturate(texture(u_heat, v_at).r * 3.0 - 0.1);
    vec4 scene = texture(u_picture, v_at + heat * 0.0016 * sin(v_at.yx * vec2(130.0, 170.0) - u_eye.w * vec2(13.0, 9.0)));
    vec3 colour = scene.rgb;
    float from_sun = length((v_at - v_sun.xy) * vec2(length(u_right.xyz), length(u_up.xyz)));
    if (u_layer >= ULTRA) {
        vec2 shade = occlusion();
        colour = screened(colour * mix(shade.x, 1.0, saturate(scene.a / VEILED)), vec3(1.0, 0.82, 0.55) * shade.y * 0.4 * exp(-2.2 * from_sun));
    }
    colour = screened(colour, texture(u_bloom, v_at).rgb * u_bloom_pallor.x + vec3(1.0, 0.85, 0.6) * v_sun.z * 0.5 * exp(-6.0 * from_sun));
    return mix(colour, smoothstep(0.0, 1.0, colour) * vec3(1.02, 1.0, 0.97), 0.14) * (1.0 - 0.16 * outward * outward);
}

#ifdef POTATO
// The tints alone, to be blended over the picture.
void main() {
    float edge = u_edge_tint.a * smoothstep(0.1, 1.0, dot(v_at - 0.5, v_at - 0.5) * 2.0);
    o_colour = mix(vec4(0.62, 0.66, 0.78, 1.0) * u_bloom_pallor.y * 0.7, vec4(u_edge_tint.rgb, 1.0), edge);
}
#else
void main() {
    if (u_step == OCCLUDE) {
        o_colour = occlude();
        return;
    }
    if (u_step != FINISH) {
        vec2 texel = 1.0 / vec2(textureSize(u_picture, 0));
        vec3 sum = vec3(0.0);
        for (int i = 0; i < 4; i++) {
            vec4 tap = texture(u_picture, v_at + texel * (vec2(i & 1, i >> 1) * 2.0 - 1.0));
            sum += tap.rgb * (u_step == GATHER ? saturate(tap.a * 1.07 - VEILED - 0.015) : 1.0);
        }
        o_colour = vec4(sum * 0.25, 1.0);
        return;
    }
    float outward = dot(v_at - 0.5, v_at - 0.5) * 2.0;
#ifdef FINE
    vec3 colour = enriched(outward);
#else
    vec3 colour = texture(u_picture, v_at).rgb;
#endif
    colour = mix(colour, dot(colour, vec3(0.3, 0.55, 0.15)) * vec3(0.9, 0.96, 1.12), u_bloom_pallor.y);
    colour = mix(colour, u_edge_tint.rgb, u_edge_tint.a * smoothstep(0.1, 1.0, outward));
    float dither = fract(dot(gl_FragCoord.xy, vec2(0.7548777, 0.5698403))) - 0.5;
    o_colour = vec4(colour + dither / 255.0, 1.0);
}
#endif
#endif
