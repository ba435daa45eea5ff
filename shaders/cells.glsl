// What is behind a building's skin: broken faces, and rooms under ceilings that are drawn with no geometry (CITY-LIGHT).
flat varying vec3 v_kind; // What lies beyond it, its fabric, and whether its colour is its own.

const float FABRIC_STEEL = 1.0, FABRIC_BRICK = 3.0, FABRIC_WOOD = 4.0, FABRIC_GLASS = 5.0;

#ifdef VERTEX
layout(location = 0) in vec3 a_corner;
layout(location = 1) in vec3 a_cell;
layout(location = 2) in vec4 a_kind;
layout(location = 3) in vec3 a_colour;

void main() {
    int side = int(a_kind.x);
    uint owner = owner_at(a_cell + 0.5);
    place(u_corner + a_corner * u_cell, vec3(equal(ivec3(side % 3), ivec3(0, 1, 2))) * (side < 3 ? -1.0 : 1.0), owner);
    gl_Position *= float(owner != GONE); // Until its chunk is meshed again.
    v_colour = from_srgb(a_colour);
    v_kind = a_kind.yzw;
}
#else
const float MODULE_M = 0.6;

struct Ceiling {
    vec2 pitch;
    float shift, layer, power;
    int fixture, tile;
    bool is_turned, is_staggered;
    vec3 dead; // A disc.
};

Ceiling ceiling_over(vec3 cell) {
    float layer = (floor(cell.y / u_state.x) + 1.0) * u_state.x - 1.0;
    vec4 plan = layer_row(cell.y, 0);
    int code = int(plan.w);
    return Ceiling(plan.xy, plan.z, layer, code < 0 ? 0.0 : table(2 * int(v_owner)).w, code & 7, code >> 3 & 3, (code & 32) != 0, (code & 64) != 0, layer_row(cell.y, 1).yzw);
}

vec2 planned(Ceiling ceiling, vec2 at) {
    return (ceiling.is_turned ? at.yx : at) + ceiling.shift;
}

vec2 fixture_at(Ceiling ceiling, vec2 index) {
    return (index + vec2(ceiling.is_staggered ? 0.5 * mod(index.y, 2.0) : 0.0, 0.0)) * ceiling.pitch + 0.5 * MODULE_M;
}

// Old buildings have dead tubes and failing ballasts.
vec3 fixture_light(Ceiling ceiling, vec2 index) {
    vec2 at = fixture_at(ceiling, index) - ceiling.shift;
    at = ceiling.is_turned ? at.yx : at;
    vec3 chance = hash3(index + ceiling.layer * 3.7), cell = (vec3(at.x, 0.0, at.y) - u_corner) / u_cell;
    float age = u_state.y / 2.0;
    bool is_out = owner_at(vec3(cell.x, ceiling.layer + 0.5, cell.z)) != v_owner || distance(at, ceiling.dead.xy) < ceiling.dead.z || chance.x < 0.16 * age * age ||
                  (chance.y < 0.12 * age * age && sin(u_eye.w * 37.0 + chance.z * 40.0) * sin(u_eye.w * 4.3 + chance.z * 9.0) > 0.2) ||
                  chance.z > 0.25 + ceiling.power * 1.5;
    return is_out ? vec3(0.0) : mix(vec3(0.8, 0.92, 1.05), vec3(1.1, 0.82, 0.5), age) * ceiling.power;
}

vec3 room_light(Ceiling ceiling, vec3 normal) {
    vec2 at = planned(ceiling, v_built.xz), first = floor(at / ceiling.pitch);
    vec3 sum = vec3(0.0);
    for (int i = 0; i < 4; i++) {
        vec2 index = first + vec2(i & 1, i >> 1), offset = fixture_at(ceiling, index) - at, within = max(1.0 - abs(at / ceiling.pitch - index), 0.0);
        vec3 toward = vec3(ceiling.is_turned ? offset.yx : offset, ceiling.layer * u_cell.y - 0.35 - v_built.y).xzy;
        float facing = 0.3 + 0.7 * saturate(dot(normalize(toward), normal));
        sum += fixture_light(ceiling, index) * (facing * 7.0 / (2.0 + dot(toward, toward)) + 0.3) * within.x * within.y;
    }
    return sum;
}

// Its colour, and in alpha how much of it is a fixture's diffuser.
vec4 ceiling_tile(Ceiling ceiling, vec2 dx, vec2 dy, out vec3 glow) {
    vec2 at = planned(ceiling, v_built.xz), index = vec2(0.0, floor(at.y / ceiling.pitch.y + 0.5));
    index.x = floor((at.x - fixture_at(ceiling, index).x) / ceiling.pitch.x + 0.5);
    vec2 modules = floor(at / MODULE_M) - floor(fixture_at(ceiling, index) / MODULE_M);
    float length_of = ceiling.fixture == 6 ? 99.0 : ceiling.fixture % 2 == 1 ? 2.0 : 0.0;
    vec3 chance = hash3(floor(at / MODULE_M) + ceiling.layer);
    int key = modules.y == 0.0 && modules.x >= -length_of && modules.x <= max(length_of - 1.0, 0.0) ? 4 + ceiling.fixture :
              chance.x < 0.02 + 0.03 * fract(ceiling.layer * 0.37) ? 12 + int(chance.y * 3.99) : ceiling.tile == 3 && chance.z < 0.8 ? 2 : ceiling.tile;
    glow = fixture_light(ceiling, index);
    return textureGrad(u_cladding, vec3((vec2(key & 3, key >> 2) + clamp(fract(at / MODULE_M), 0.02, 0.98)) / 4.0, float(CEILINGS)), dx / 2.4, dy / 2.4);
}

vec3 broken(vec2 at, vec2 dx, vec2 dy, inout vec2 tilt) {
    float layer = v_kind.y == FABRIC_BRICK ? BRICK : v_kind.y == FABRIC_WOOD ? SPLIT : v_kind.y == FABRIC_STEEL ? PLATES : BROKEN;
    vec3 colour = v_colour;
    vec4 pattern = patterned(textureGrad(u_patterns, vec3(at / 3.0, layer), dx / 3.0, dy / 3.0), layer, colour);
    colour = mix(colour * pattern.z * 2.0, v_colour * 0.5 + 0.08, pattern.w);
    vec2 bars = abs(fract(at * 2.0) - 0.5);
    tilt = pattern.xy * 2.0 - 1.0;
    if (v_kind.y == FABRIC_GLASS)
        return mix(colour * 0.5, vec3(0.05, 0.14, 0.17), step(0.16, bars.x));
    return v_kind.y == 0.0 ? mix(colour, vec3(0.09, 0.04, 0.02), step(length(bars), 0.1) * saturate(1.5 - 8.0 * length(dx))) : colour;
}

void main() {
    vec3 own = v_normal, cell = (v_built - u_corner) / u_cell + own * 0.5, normal = rotate(v_rotation, own), glow = vec3(0.0);
    vec3 u = abs(own.x) > 0.5 ? vec3(0.0, 0.0, 1.0) : vec3(1.0, 0.0, 0.0), v = abs(own.y) > 0.5 ? vec3(0.0, 0.0, 1.0) : vec3(0.0, 1.0, 0.0);
    vec2 at = vec2(dot(v_built, u), dot(v_built, v)), dx = dFdx(at), dy = dFdy(at), tilt = vec2(0.0);
    bool is_room = v_kind.x == float(ROOM), is_outside = v_kind.x == float(OUTSIDE);
    Ceiling ceiling = ceiling_over(cell);
    bool is_roofed = !is_outside && cell.y < ceiling.layer && owner_at(vec3(cell.x, ceiling.layer + 0.5, cell.z)) == v_owner;
    vec4 grime = textureLod(u_surfaces, vec3(at * 0.03, NOISE_LAYER), 0.0);
    vec3 carpet = mix(vec3(0.1, 0.12, 0.16), vec3(0.26, 0.15, 0.08), u_state.y / 2.0) * (0.7 + 0.8 * hash3(vec2(ceiling.layer)).x);
    vec3 albedo = is_outside ? v_colour : !is_room ? broken(at, dx, dy, tilt) : own.y > 0.5 ? carpet : v_kind.z > 0.0 ? v_colour : vec3(0.6, 0.57, 0.5);
    float diffuser = 0.0, open = is_outside ? 1.0 : !is_roofed ? 0.8 : !is_room ? 0.55 : v_owner > STANDING ? 0.3 : 0.1;
    if (is_room && own.y < -0.5) {
        vec4 tile = ceiling_tile(ceiling, dx, dy, glow);
        albedo = from_srgb(tile.rgb);
        diffuser = tile.a;
    }
    albedo = mix(albedo, vec3(0.36, 0.33, 0.29), is_room && (!is_roofed || v_owner > STANDING) ? 0.25 + 0.6 * grime.y : 0.0) * (0.75 + 0.5 * grime.x);
    float sun = sunlight(v_point, normal) * smoothstep(-0.05, 0.1, dot(normal, u_sun.xyz));
    normal = rotate(v_rotation, normalize(own + (u * tilt.x + v * tilt.y) * 1.3));
    vec3 light = shade(Surface(v_point, normal, albedo, 0.0, open, sun)) - albedo * albedo * 0.09 * (1.0 - open) * (1.0 - sun);
    if (is_roofed && ceiling.power > 0.0)
        light += albedo * room_light(ceiling, own) * (is_room ? 1.0 : 0.3) + glow * diffuser * 2.5;
    light = stressed(light, normal, layer_row(cell.y, 1).x);
    o_colour = vec4(to_screen(hazed(light, v_point)), diffuser * glow.g * 0.55);
}
#endif
