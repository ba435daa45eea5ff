// The sky and what lies level to the horizon, both found by following each pixel's ray.
// The shader that follows says what that is, in `below` and `above`.
varying vec2 v_screen;

#ifdef VERTEX
void main() {
    v_screen = screen_corner(gl_VertexID);
    gl_Position = vec4(v_screen, 1.0, 1.0);
}
#else
float cloud_depth(vec2 at) {
    return textureLod(u_surfaces, vec3(at, NOISE_LAYER), 0.0).x * 0.8 + textureLod(u_surfaces, vec3(at * 4.4, CRACKS_LAYER), 0.0).z * 0.13;
}

vec3 sky(vec3 ray) {
    float toward_sun = saturate(dot(ray, u_sun.xyz));
    vec3 light = clear_sky(ray) + vec3(1.0, 0.8, 0.5) * pow(toward_sun, 24.0) * 0.4;
    light += SUN_LIGHT * 6.0 * smoothstep(0.9990, 0.9994, toward_sun);
    vec2 at = ray.xz / (abs(ray.y) + 0.22) * 0.13 + u_eye.w * vec2(0.0011, 0.0004);
    float depth = cloud_depth(at), sunward = cloud_depth(at + u_sun.xz * 0.012 - ray.xz * 0.012);
    vec3 cloud = mix(vec3(0.56, 0.61, 0.8), vec3(1.35, 1.22, 1.1), smoothstep(0.0, 1.0, 0.66 + (depth - sunward) * 6.0 - (depth - 0.56) * 3.6));
    if (u_hour.x > 0.0) { // Clouds are lit from below, and the first stars are out.
        vec2 cell = ray.xy * 70.0;
        vec3 chance = hash3(floor(cell));
        float star = step(0.9, chance.z) * smoothstep(0.11, 0.02, distance(fract(cell), 0.2 + 0.6 * chance.xy));
        light += u_hour.x * star * smoothstep(0.05, 0.3, ray.y) * (0.6 + 0.4 * sin(u_eye.w * 2.0 + chance.x * 40.0));
        cloud = mix(cloud, light + u_haze.rgb * cloud.r * cloud.r * 0.2 * exp(-4.0 * ray.y), u_hour.x);
    }
    return mix(light, cloud, smoothstep(0.54, 0.57, depth) * smoothstep(0.0, 0.16, ray.y));
}

// `shore` and `shallows` go from 0, far out, to 1.
#ifdef POTATO
vec4 sea(vec3 point, vec3 ray, float shore, float shallows) {
    vec4 ripple = noise(point.xz * 0.02 - u_eye.w * vec2(0.006, 0.004));
    float wave = cos(dot(point.xz, vec2(0.62, 0.35)) + ripple.y * 12.0 + u_eye.w * 1.1);
    vec3 deep = u_sea.rgb * vec3(0.1, 0.46, 0.8) + vec3(0.0, 0.0, 0.04), shallow = u_sea.rgb * 1.25 + vec3(0.16, 0.08, 0.0);
    vec3 water = mix(deep, shallow, saturate(sqrt(shallows) * 0.9 + 0.1 + 0.2 * wave));
    float foam = smoothstep(0.3, 0.36, shore * 0.9 + (ripple.x - 0.5) * 0.6) * 0.85 + smoothstep(0.8, 0.9, wave * ripple.z * 1.6) * 0.25;
    return vec4(hazed(mix(water, u_sea.rgb * 0.3 + 0.75, foam) * (vec3(0.5, 0.56, 0.6) + SUN_LIGHT * 0.55), point), 0.0);
}
#else
vec4 sea(vec3 point, vec3 ray, float shore, float shallows) {
    vec2 drift = u_eye.w * vec2(0.006, 0.004);
    vec4 swell = noise(point.xz * 0.009 + drift * 0.5), ripple = noise(point.xz * 0.06 - drift * 2.0 + swell.xy * 0.2);
    // Long, smooth waves, as in syrup; they flatten where they would be too fine to draw.
    vec2 phase = vec2(dot(point.xz, vec2(0.62, 0.35)), dot(point.xz, vec2(-0.3, 0.95))) + swell.xy * 17.0 + u_eye.w * vec2(1.1, 0.8);
    vec2 wave = cos(phase) * saturate(1.0 - 0.45 * length(fwidth(phase)));
    vec2 tilt = wave.x * vec2(0.13, 0.07) + wave.y * vec2(-0.03, 0.09) + (ripple.yz - 0.5) * 0.2;
    vec3 normal = normalize(vec3(tilt.x, 1.0, tilt.y)), bounce = reflect(ray, normal);
    float sun = sunlight(point, vec3(0.0, 1.0, 0.0));
    vec3 deep = u_sea.rgb * vec3(0.1, 0.46, 0.8) + vec3(0.0, 0.0, 0.04), shallow = u_sea.rgb * 1.25 + vec3(0.16, 0.08, 0.0);
    vec3 water = mix(deep, shallow, saturate(sqrt(shallows) * 0.9 + 0.1 + 0.22 * wave.x + 0.12 * wave.y));
    float foam = smoothstep(0.3, 0.36, shore * 0.9 + (ripple.x - 0.5) * 0.6 + 0.06 * sin(u_eye.w * 1.4 + shore * 9.0));
    float sheen = smoothstep(0.135, 0.15, dot(tilt, normalize(ray.xz)) * 0.6 + 0.6 * abs(tilt.x + tilt.y) + 0.1 * (ripple.x - 0.5));
    vec3 light = mix(water, u_sea.rgb * 0.3 + 0.75, foam * 0.85) * (vec3(0.5, 0.56, 0.6) + SUN_LIGHT * 0.55 * sun);
    float mirror = 0.02 + 0.3 * sheen + 0.35 * pow(1.0 - saturate(dot(-ray, normal)), 9.0);
    light = mix(light, haze_colour(bounce) * 1.1, mirror) + water * lamplight(point, normal);
    float glint = smoothstep(0.992, 0.996, dot(bounce, u_sun.xyz)) * sun;
    return vec4(hazed(light + SUN_LIGHT * glint * 2.0, point), glint * 0.25);
}
#endif

vec4 below(vec3 point, vec3 ray);
vec3 above(vec3 ray);

void main() {
    vec3 ray = normalize(u_ahead.xyz + u_right.xyz * v_screen.x + u_up.xyz * v_screen.y);
    float reach = max(u_eye.y - u_sea.w, 0.05) / max(-ray.y, 1e-4);
    vec3 point = u_eye.xyz + ray * min(reach, 20000.0);
#ifdef POTATO
    // A little past the haze, so that pixels which take slopes from their neighbours are hidden where those stop.
    bool is_seen = ray.y < 0.0 && reach * length(ray.xz) * u_hour.y < 1.5;
    vec4 light = is_seen ? below(point, ray) : vec4(plain_sky(ray), 0.0);
#else
    vec4 light = ray.y < 0.0 ? below(point, ray) : vec4(above(ray), 0.0);
#endif
    vec4 clip = u_clip * vec4(point, 1.0);
    gl_FragDepth = ray.y < 0.0 ? min(clip.z / clip.w * 0.5 + 0.5, 1.0) : 1.0;
    o_colour = vec4(to_screen(light.rgb), light.a);
}
#endif
