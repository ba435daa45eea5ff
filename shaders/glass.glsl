// Panes and their shards: the sky in them, a green edge, and the cracks of their own part of u_picture.
#ifndef VERTEX
uniform sampler2D u_picture;

void main() {
    vec3 ray = normalize(v_point - u_eye.xyz);
    vec4 ripple = noise(v_pattern * 0.35);
    vec3 normal = normalize(v_normal + (v_across * (ripple.x - 0.5) + cross(v_normal, v_across) * (ripple.y - 0.5)) * 0.09);
    vec3 bounce = reflect(ray, normal);
    float open = openness(v_point + v_normal * 0.7), sun = sunlight(v_point + v_normal * 0.1, v_normal);
    float sheen = smoothstep(0.45, 0.55, noise(vec2(v_pattern.x + v_pattern.y * 0.8 + bounce.y * 0.3, 0.0) * 0.4 + bounce.xz * 0.06).x);
    float mirror = (0.2 + 0.1 * sheen + 0.6 * pow(1.0 - abs(dot(ray, normal)), 3.0)) * open;
    vec3 light = mix(vec3(0.1, 0.1, 0.1), clear_sky(vec3(bounce.x, abs(bounce.y) + 0.12, bounce.z)), smoothstep(-0.35, 0.1, bounce.y));
    float glint = pow(saturate(dot(bounce, u_sun.xyz)), 90.0) * sun;
    float crack = v_crack.x > 0.0 ? texture(u_picture, v_crack).x : 0.0, edge = float(v_layers.y > 0.0);
    vec3 frost = mix(vec3(0.9, 0.97, 1.0), vec3(0.4, 0.75, 0.65), edge) * (0.55 * open + 0.15 + 0.5 * sun) + lamplight(v_point, normal);
    float solid = max(crack * 0.92, edge * 0.8);
    light = mix(light * mix(v_colour, vec3(1.0), 0.55), frost, saturate(solid / (solid + mirror * (1.0 - solid) + 1e-4))) + SUN_LIGHT * glint * 3.0;
    o_colour = vec4(to_screen(hazed(light, v_point)), 1.0) * saturate(mix(mirror + 0.1, 1.0, solid) + glint);
}
#endif
