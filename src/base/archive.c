#include "base/archive.h"

#include "base/error.h"
#include "base/pose.h"

#include <string.h>

bool fray_archive_require(Archive *archive, bool is_so, const char *what) {
    if (!is_so && archive_is_loading(archive))
        archive->has_failed = !fray_fail(archive->error, "the game is damaged at its byte %td: %s",
                                         archive->in.at - archive->start, what);
    return !archive->has_failed;
}

bool fray_archive_got(Archive *archive, bool allocated) {
    if (!allocated && !archive->has_failed)
        archive->has_failed = !fray_fail_memory(archive->error);
    return !archive->has_failed;
}

void fray_keep_bytes(Archive *archive, void *bytes, size_t size) {
    if (archive->out)
        fray_archive_got(archive, fray_bytes_append(archive->out, bytes, size));
    else if (fray_archive_require(archive, size <= fray_reader_left(&archive->in), "it is cut off"))
        memcpy(bytes, fray_read_bytes(&archive->in, size), size);
    else
        memset(bytes, 0, size);
}

void fray_keep_text(Archive *archive, char *text, size_t size) {
    size_t length = fray_keep_count(archive, archive->out ? strlen(text) : 0, size - 1, 1);
    fray_keep_bytes(archive, text, length);
    text[length] = 0;
}

uint64_t fray_keep_bits(Archive *archive, uint64_t bits, int bytes) {
    if (archive->out) {
        fray_archive_got(archive, fray_bytes_append_le(archive->out, bits, bytes));
        return bits;
    }
    bits = fray_read_le(&archive->in, bytes);
    return fray_archive_require(archive, !archive->in.overran, "it is cut off") ? bits : 0;
}

static int64_t held(int64_t value, int64_t low, int64_t high) {
    return value < low || high < low ? low : value > high ? high : value;
}

int64_t fray_keep_int(Archive *archive, int64_t value, int64_t low, int64_t high, const char *what) {
    int64_t kept = (int32_t)fray_keep_bits(archive, (uint32_t)held(value, low, high), 4);
    if (archive->out)
        return value;
    return fray_archive_require(archive, kept >= low && kept <= high, what) ? kept : held(0, low, high);
}

double fray_keep_real(Archive *archive, double value, int bytes, double low, double high, const char *what) {
    union {
        double real;
        uint64_t bits;
    } wide = {fmin(fmax(value, low), high)};
    union {
        float real;
        uint32_t bits;
    } narrow = {(float)wide.real};
    if (bytes == sizeof narrow)
        narrow.bits = (uint32_t)fray_keep_bits(archive, narrow.bits, bytes);
    else
        wide.bits = fray_keep_bits(archive, wide.bits, bytes);
    double kept = bytes == sizeof narrow ? narrow.real : wide.real;
    if (archive->out)
        return value;
    bool is_within = bytes == sizeof narrow ? kept >= (float)low && kept <= (float)high : kept >= low && kept <= high;
    return fray_archive_require(archive, is_within, what) ? kept : fmin(fmax(0, low), high);
}

size_t fray_keep_count(Archive *archive, size_t count, size_t most, size_t bytes) {
    count = (size_t)fray_keep_int(archive, (int64_t)count, 0, (int64_t)most, "a count");
    return fray_archive_require(archive, count * bytes <= fray_reader_left(&archive->in), "it is cut off") ? count : 0;
}

void fray_keep_floats(Archive *archive, float *const *floats, int count, float limit) {
    for (int i = 0; i < count; i++)
        *floats[i] = (float)fray_keep_real(archive, *floats[i], sizeof(float), -limit, limit, "a number is too large");
}

void fray_keep_vector(Archive *archive, Vec3 *vector, float limit) {
    KEEP_FLOATS(archive, limit, &vector->x, &vector->y, &vector->z);
}

void fray_keep_pose(Archive *archive, FrayPose *pose) {
    FrayQuat *turn = &pose->rotation;
    fray_keep_vector(archive, &pose->position, KEEP_LIMIT);
    KEEP_FLOATS(archive, 1.01f, &turn->x, &turn->y, &turn->z, &turn->w);
    if (!fray_archive_require(archive, is_within(quat_dot(*turn, *turn), 0.99f, 1.01f), "a rotation") && !archive->out)
        *turn = NO_ROTATION;
}

void fray_keep_motion(Archive *archive, FrayMotion *motion) {
    fray_keep_pose(archive, &motion->pose);
    fray_keep_vector(archive, &motion->velocity, 1000);
    fray_keep_vector(archive, &motion->spin, 1000);
    KEEP_BOOL(archive, motion->resting);
}
