// Put in front of the shaders of buildings. With AWAKE, a point is where it was built, and follows its cell's owner.
varying vec3 v_point, v_built, v_normal;
flat varying vec3 v_colour;
flat varying vec4 v_rotation;
flat varying uint v_owner;

uniform int u_step; // 1 for a shadow.

const uint GONE = 0u, STANDING = 1u, ROOM = 254u, OUTSIDE = 255u;

#ifdef AWAKE
uniform highp usampler3D u_owners;
uniform highp sampler2D u_table; // As Wreck in render/structures.h.
uniform vec3 u_corner, u_cell;
uniform vec4 u_state; // Layers to a storey, and the theme of its ceilings.

uint owner_at(vec3 cell) {
    return texelFetch(u_owners, clamp(ivec3(floor(cell.xzy)), ivec3(0), textureSize(u_owners, 0) - 1), 0).x;
}

vec4 table(int place) {
    return texelFetch(u_table, ivec2(place & 255, place >> 8), 0);
}

vec4 layer_row(float layer, int which) {
    return table(512 + 2 * clamp(int(layer), 0, textureSize(u_owners, 0).z - 1) + which);
}
#endif

#ifdef VERTEX
void place(vec3 built, vec3 normal, uint owner) {
    v_built = v_point = built;
    v_normal = normal;
    v_owner = owner;
    v_rotation = vec4(0.0, 0.0, 0.0, 1.0);
#ifdef AWAKE
    v_rotation = table(2 * int(owner) + 1);
    v_point = rotate(v_rotation, built) + table(2 * int(owner)).xyz;
#endif
    gl_Position = u_clip * vec4(v_point, 1.0);
}
#else
// STR-16: from blue through green and yellow to red.
vec3 stressed(vec3 light, vec3 normal, float utilisation) {
    vec3 colour = mix(mix(vec3(0.03, 0.12, 0.5), vec3(0.05, 0.6, 0.25), smoothstep(0.1, 0.45, utilisation)),
                      mix(vec3(1.0, 0.8, 0.05), vec3(1.0, 0.04, 0.02), smoothstep(0.62, 0.95, utilisation)), smoothstep(0.42, 0.62, utilisation));
    colour = v_owner > STANDING ? vec3(0.3) : colour;
    return mix(light, colour * (0.6 + 0.2 * dot(normal, u_sun.xyz) + 0.6 * light.g), u_ahead.w * 0.9);
}
#endif
