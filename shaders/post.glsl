// Bloom, which spreads only what glows, and the finished picture.
varying vec2 v_at;

#ifdef VERTEX
void main() {
    v_at = screen_corner(gl_VertexID) * 0.5 + 0.5;
    gl_Position = vec4(screen_corner(gl_VertexID), 0.0, 1.0);
}
#else
const int GATHER = 0, BLUR = 1, FINISH = 2;

uniform int u_step;
uniform sampler2D u_picture, u_bloom;
uniform vec4 u_edge_tint; // Creeps in from the edges.
uniform vec2 u_bloom_pallor;

void main() {
    if (u_step != FINISH) {
        vec2 texel = 1.0 / vec2(textureSize(u_picture, 0));
        vec3 sum = vec3(0.0);
        for (int i = 0; i < 4; i++) {
            vec4 tap = texture(u_picture, v_at + texel * (vec2(i & 1, i >> 1) * 2.0 - 1.0));
            sum += tap.rgb * (u_step == GATHER ? tap.a : 1.0);
        }
        o_colour = vec4(sum * 0.25, 1.0);
        return;
    }
    vec3 colour = texture(u_picture, v_at).rgb;
    if (u_bloom_pallor.x > 0.0)
        colour = 1.0 - (1.0 - colour) * (1.0 - min(texture(u_bloom, v_at).rgb * u_bloom_pallor.x, 1.0));
    colour = mix(colour, dot(colour, vec3(0.3, 0.55, 0.15)) * vec3(0.9, 0.96, 1.12), u_bloom_pallor.y);
    float outward = dot(v_at - 0.5, v_at - 0.5) * 2.0;
    colour = mix(colour * (1.0 - 0.16 * outward * outward), u_edge_tint.rgb, u_edge_tint.a * smoothstep(0.1, 1.0, outward));
    float dither = fract(dot(gl_FragCoord.xy, vec2(0.7548777, 0.5698403))) - 0.5;
    o_colour = vec4(colour + dither / 255.0, 1.0);
}
#endif
