// Textured meshes with four weights a vertex. u_state.z is how solid one still is, and w is 1 if its alpha counts.
varying vec4 v_colour;

#ifdef VERTEX
layout(location = 0) in vec3 a_point;
layout(location = 1) in vec3 a_normal;
layout(location = 2) in vec2 a_pattern;
layout(location = 3) in vec4 a_weights;
layout(location = 4) in vec4 a_joints;
layout(location = 5) in vec4 a_colour;
layout(location = 6) in vec2 a_tags; // One more than its material, and how far it takes the tint.
uniform highp sampler2D u_dolls;
uniform int u_bones; // The first texel of the palette, or -1 for none.
uniform mat4x3 u_model;

vec4 texel(int place) {
    return texelFetch(u_dolls, ivec2(place & 1023, place >> 10), 0);
}

void main() {
    mat4x3 skin = mat4x3(float(u_bones < 0));
    for (int i = 0; i < 4 && u_bones >= 0; i++) {
        int place = u_bones + 3 * int(a_joints[i]);
        if (a_weights[i] > 0.0)
            skin += mat4x3(texel(place), texel(place + 1), texel(place + 2)) * a_weights[i];
    }
    v_point = u_model * vec4(skin * vec4(a_point, 1.0), 1.0);
    gl_Position = u_clip * vec4(v_point, 1.0);
    v_normal = mat3(u_model) * (mat3(skin) * a_normal);
    v_pattern = a_pattern;
    v_open = openness(v_point);
    v_colour = vec4(from_srgb(a_colour.rgb) * mix(vec3(1.0), u_tint, a_tags.y / 255.0), a_colour.a);
    v_material = int(a_tags.x) - 1;
}
#else
uniform sampler2D u_picture;
uniform vec2 u_size; // The gloss, and how metal it is.
uniform int u_step;  // 1 for a shadow.

const float BAYER[16] = float[](0.0, 8.0, 2.0, 10.0, 12.0, 4.0, 14.0, 6.0, 3.0, 11.0, 1.0, 9.0, 15.0, 7.0, 13.0, 5.0);

void main() {
    vec4 texel = texture(u_picture, v_pattern);
    ivec2 cell = ivec2(gl_FragCoord.xy) & 3;
    if (mix(1.0, texel.a * v_colour.a, u_state.w) * u_state.z * 16.0 < BAYER[4 * cell.y + cell.x] + 0.5)
        discard;
    // What is cut out by alpha is thin, and the sun shows through it.
    vec3 normal = normalize(normalize(gl_FrontFacing ? v_normal : -v_normal) + u_sun.xyz * 0.9 * u_state.w);
    o_colour = u_step == 1 ? vec4(0.0) : finished(v_colour.rgb * from_srgb(texel.rgb), normal, u_size);
}
#endif
