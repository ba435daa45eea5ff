#include "sandbox/maps/mason.h"

Mason mason_at(Mason mason, Vec3 origin, float yaw) {
    return (Mason){
        mason.site,
        {pose_to_world(mason.pose, origin), quat_unit(quat_mul(mason.pose.rotation, quat_about(v3(0, yaw, 0))))}};
}

void mason_add(Mason mason, Stuff stuff, FrayShape shape) {
    Site *site = mason.site;
    FraySolidDef def = {fray_shape_posed(shape, mason.pose), stuff.material,
                        .paint = FRAY_PAINT(stuff.pattern, stuff.colour)};
    site->has_failed = site->has_failed || !fray_scene_add_solid(site->scene, &def, site->error);
}

void mason_box(Mason mason, Stuff stuff, Vec3 low, Vec3 high) {
    mason_add(mason, stuff, fray_shape_box(low, high));
}

void mason_rod(Mason mason, Stuff stuff, Vec3 from, Vec3 to, float radius_m, int sides) {
    mason_add(mason, stuff, fray_shape_cylinder(from, to, radius_m, radius_m, sides));
}

void mason_drum(Mason mason, Stuff stuff, float bottom_m, float top_m, float bottom_radius_m, float top_radius_m,
                int sides) {
    mason_add(mason, stuff,
              fray_shape_cylinder(v3(0, bottom_m, 0), v3(0, top_m, 0), bottom_radius_m, top_radius_m, sides));
}

void mason_carve(Mason mason, FrayShape shape) {
    Site *site = mason.site;
    shape = fray_shape_posed(shape, mason.pose);
    site->has_failed = site->has_failed || !fray_scene_carve(site->scene, &shape, site->error);
}

Stuff mason_weathered(Mason mason, Stuff stuff, float amount) {
    float scale = 1 + fray_random_float(mason.site->random, -amount, amount);
    uint32_t colour = 0;
    for (int shift = 0; shift < 24; shift += 8)
        colour |= (uint32_t)min_float((float)(stuff.colour >> shift & 255) * scale, 255) << shift;
    stuff.colour = colour;
    return stuff;
}
