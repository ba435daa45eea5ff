// Stone, wood and metal.
#ifndef VERTEX
void main() {
    vec3 colour = v_colour;
    vec4 pattern = patterned(texture(u_patterns, vec3(v_pattern, v_layers.x)), v_layers.x, colour);
    vec4 rough = texture(u_patterns, vec3(v_pattern * 1.3, v_layers.y));
    bool is_fresh = v_layers.y > 0.0;
    vec2 tilt = (is_fresh ? rough.xy : pattern.xy) * 2.0 - 1.0;
    vec3 normal = normalize(v_normal + v_across * tilt.x + cross(v_normal, v_across) * tilt.y);
    vec3 joint = v_layers.x == PLATES ? vec3(0.24, 0.09, 0.035) : v_layers.x == BRICK ? vec3(0.5, 0.45, 0.37) : v_colour * 0.42;
    vec3 albedo = mix(colour * pattern.z * 2.0, joint, pattern.w);
    // Weather streaks a wall, and damp darkens its foot.
    vec4 stains = noise(vec2(v_built.x + v_built.z, v_built.y * 0.25) * 0.07);
    float weather = (0.55 + 0.55 * stains.x) * (1.0 - 0.25 * smoothstep(1.6 * stains.y, 0.0, v_built.y));
    albedo *= is_fresh ? rough.z * 2.0 * (1.0 - 0.2 * soot(v_built)) : weather * pow(1.0 - 0.55 * soot(v_built), 2.0);
    float open = openness(v_point + v_normal * vec3(1.7, 0.4, 1.7)), gloss = v_layers.z * (1.0 - pattern.w);
    float sun = sunlight(v_point, v_normal) * smoothstep(-0.05, 0.1, dot(v_normal, u_sun.xyz));
    vec3 light = shade(Surface(v_point, normal, albedo, gloss, open, sun));
    light -= albedo * albedo * 0.09 * (1.0 - open) * (1.0 - sun); // Little is left to bounce about indoors.
    light += albedo * clear_sky(reflect(normalize(v_point - u_eye.xyz), normal)) * gloss * 0.3 * open;
    o_colour = vec4(to_screen(hazed(light, v_point)), 0.0);
}
#endif
