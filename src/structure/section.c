// An elastic section under a weight that may be off its centre (STR-SECTION-1, STR-SECTION-2).
#include "structure/structures.h"

enum { MOST_CRACKINGS = 40 };

/// The stress is `mean` at the centroid, and changes by `per_x` and `per_z` for each metre from it.
typedef struct Field {
    FraySection section;
    double mean, per_x, per_z;
} Field;

static Field solve_whole(const FrayStrip *strips, size_t count, double weight, double x, double z) {
    double area = 0, sum_x = 0, sum_z = 0, xx = 0, zz = 0, xz = 0;
    for (const FrayStrip *strip = strips; strip < strips + count; strip++) {
        double width = strip->x1 - strip->x0, depth = strip->z1 - strip->z0, own = width * depth;
        double u = (strip->x0 + strip->x1) / 2 - x, v = (strip->z0 + strip->z1) / 2 - z;
        area += own;
        sum_x += own * u;
        sum_z += own * v;
        xx += own * (u * u + width * width / 12);
        zz += own * (v * v + depth * depth / 12);
        xz += own * u * v;
    }
    if (!(area > 1e-9))
        return (Field){.section.peak = INFINITY};
    double off_x = sum_x / area, off_z = sum_z / area;
    xx -= sum_x * off_x;
    zz -= sum_z * off_z;
    xz -= sum_x * off_z;
    double determinant = fmax(xx * zz - xz * xz, 1e-30), least_inertia = (xx + zz) / 2 - hypot((xx - zz) / 2, xz);
    return (Field){{(float)area, (float)(x + off_x), (float)(z + off_z), -INFINITY, INFINITY,
                    (float)sqrt(12 * fmax(least_inertia, 0) / area), false},
                   weight / area,
                   -weight * (off_x * zz - off_z * xz) / determinant,
                   -weight * (off_z * xx - off_x * xz) / determinant};
}

static double stress_at(const Field *field, double x, double z) {
    return field->mean + field->per_x * (x - field->section.x) + field->per_z * (z - field->section.z);
}

/// Returns the area that it took. A strip is cut across, where its middle line is pulled too hard.
static float crack(const Field *field, FrayStrip *strip, double tensile) {
    double z = (strip->z0 + strip->z1) / 2, first = stress_at(field, strip->x0, z) + tensile,
           last = stress_at(field, strip->x1, z) + tensile;
    float width = strip->x1 - strip->x0;
    if (first < 0 && last < 0)
        strip->x1 = strip->x0;
    else if (first < 0 || last < 0)
        *(first < 0 ? &strip->x0 : &strip->x1) = strip->x0 + width * (float)(first / (first - last));
    return (width - (strip->x1 - strip->x0)) * (strip->z1 - strip->z0);
}

FraySection fray_section_solve(FrayStrip *strips, size_t count, float weight, float x, float z, float tensile) {
    for (int round = 0;; round++) {
        Field field = solve_whole(strips, count, weight, x, z);
        FraySection *section = &field.section;
        section->has_cracked = round > 0;
        for (const FrayStrip *strip = strips; section->area > 0 && strip < strips + count; strip++) {
            double middle = stress_at(&field, (strip->x0 + strip->x1) / 2, (strip->z0 + strip->z1) / 2);
            double spread =
                (fabs(field.per_x) * (strip->x1 - strip->x0) + fabs(field.per_z) * (strip->z1 - strip->z0)) / 2;
            section->peak = strip->x1 > strip->x0 ? max_float(section->peak, (float)(middle + spread)) : section->peak;
            section->least =
                strip->x1 > strip->x0 ? min_float(section->least, (float)(middle - spread)) : section->least;
        }
        float cracked = 0;
        for (size_t i = 0; section->least < -tensile && round < MOST_CRACKINGS && i < count; i++)
            cracked += crack(&field, &strips[i], tensile);
        if (cracked <= 1e-5f * section->area)
            return *section;
    }
}
