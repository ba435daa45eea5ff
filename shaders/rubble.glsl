// Lumps of rubble: each is a cube whose corners are pulled about.
varying vec3 v_point;
flat varying vec3 v_colour;

#ifdef VERTEX
layout(location = 0) in vec4 a_point_radius;
layout(location = 1) in vec4 a_rotation;
layout(location = 2) in vec4 a_colour; // Its alpha is a seed.

void main() {
    int bit = 1 << gl_VertexID; // A strip of 14 covers a cube.
    vec3 corner = vec3((0x287a & bit) != 0, (0x02af & bit) != 0, (0x31e3 & bit) != 0) * 2.0 - 1.0;
    corner *= (0.45 + 0.75 * hash3(corner.xy + corner.z * 3.0 + a_colour.a * 255.0)) * vec3(1.0, 0.3 + 0.6 * a_colour.a, 0.8);
    v_point = a_point_radius.xyz + rotate(a_rotation, corner * a_point_radius.w);
    v_colour = from_srgb(a_colour.bgr);
    gl_Position = u_clip * vec4(v_point, 1.0);
}
#else
void main() {
    vec3 normal = normalize(cross(dFdx(v_point), dFdy(v_point)));
    vec3 albedo = v_colour * (0.6 + 0.8 * noise((v_point.xz + v_point.y) * 0.2).x);
    o_colour = vec4(to_screen(hazed(shade(Surface(v_point, normal, albedo, 0.0, 0.6 + 0.25 * saturate(v_point.y), sunlight(v_point, normal))), v_point)), 0.0);
}
#endif
