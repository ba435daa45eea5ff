// Everything flat: rounded boxes, arcs, glyphs and the map, as one list of quads.
varying vec2 v_at;
flat varying vec4 v_size_style, v_source, v_top, v_bottom;
flat varying vec2 v_kind_softness;

// As QuadKind in render/frame.h.
const int BOX = 0, ARC = 1, GLYPH = 2, MAP = 3;

#ifdef VERTEX
layout(location = 0) in vec4 a_centre_half;
layout(location = 1) in vec4 a_style; // Turn, corner radius, stroke, softness.
layout(location = 2) in vec4 a_source;
layout(location = 3) in vec4 a_top;
layout(location = 4) in vec4 a_bottom;
layout(location = 5) in float a_kind;
uniform vec2 u_size;

void main() {
    float margin = int(a_kind) == GLYPH ? 0.0 : a_style.w + 1.0, turn = a_style.x;
    v_at = (vec2(gl_VertexID & 1, gl_VertexID >> 1) * 2.0 - 1.0) * (a_centre_half.zw + margin);
    vec2 point = a_centre_half.xy + mat2(cos(turn), sin(turn), -sin(turn), cos(turn)) * v_at;
    gl_Position = vec4((point / u_size * 2.0 - 1.0) * vec2(1.0, -1.0), 0.0, 1.0);
    v_size_style = vec4(a_centre_half.zw, a_style.yz);
    v_source = a_source;
    v_top = a_top.bgra;
    v_bottom = a_bottom.bgra;
    v_kind_softness = vec2(a_kind, a_style.w);
}
#else
uniform sampler2D u_picture;

vec3 map_colour(vec2 at) {
    vec4 here = textureLod(u_overview, at, 0.0);
    if (here.a < 0.7 * LAND / 255.0 || any(greaterThan(abs(at - 0.5), vec2(0.5))))
        return to_screen(u_sea.rgb * 0.6);
    float slope = (here.a - textureLod(u_overview, at + u_sun.xz / 400.0, 0.0).a) * 255.0;
    return here.rgb * (0.6 + clamp(slope * 0.07, -0.28, 0.14) + here.a * 0.7);
}

void main() {
    int kind = int(v_kind_softness.x);
    vec2 half_size = v_size_style.xy, share = v_at / half_size * 0.5 + 0.5;
    vec2 source = mix(v_source.xy, v_source.zw, share);
    float radius = min(v_size_style.z, min(half_size.x, half_size.y)), stroke = v_size_style.w;
    vec2 beyond = abs(v_at) - half_size + radius;
    float outside = length(max(beyond, 0.0)) + min(max(beyond.x, beyond.y), 0.0) - radius;
    if (stroke > 0.0)
        outside = abs(outside + stroke * 0.5) - stroke * 0.5;
    if (kind == ARC) // It spans v_source.x either side of straight up.
        outside = max(outside, (abs(atan(v_at.x, -v_at.y)) - v_source.x) * length(v_at));
    float soft = v_kind_softness.y + 0.6;
    vec4 colour = mix(v_top, v_bottom, saturate(share.y));
    colour.a *= kind == GLYPH ? textureLod(u_picture, source, 0.0).r : 1.0 - smoothstep(-soft, soft, outside);
    if (kind == MAP)
        colour.rgb = map_colour(source);
    o_colour = vec4(colour.rgb * colour.a, colour.a);
}
#endif
