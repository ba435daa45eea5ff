// Arena's backdrop: the endless sea.
#ifndef VERTEX
float land_near(vec2 at, float blur) {
    return saturate(textureLod(u_overview, surveyed(at), blur).a * 255.0 / LAND);
}

vec4 below(vec3 point, vec3 ray) {
    float inside = float(all(lessThan(abs(surveyed(point.xz) - 0.5), vec2(0.505))));
    return sea(point, ray, land_near(point.xz, 2.0) * inside, land_near(point.xz, 4.4) * inside);
}

vec3 above(vec3 ray) {
    return sky(ray);
}
#endif
