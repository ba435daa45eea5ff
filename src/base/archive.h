// Saving and loading by one description: the same calls write a thing or read it back, so the two cannot drift apart.
// Every number has a range. What is written is held within it, and what is read outside it is a fault.
//
// After a fault every read gives the value in range that is nearest to zero, so a reader may check once in a while.
#pragma once

#include "base/maths.h"
#include "base/memory.h"
#include "base/reader.h"

typedef struct Archive {
    FrayBytes *out; ///< NULL when reading.
    FrayReader in;
    const uint8_t *start;
    bool has_failed;
    FrayError *error;
} Archive;

static inline bool archive_is_loading(const Archive *archive) {
    return !archive->out && !archive->has_failed;
}

/// Unless it is so, that is a fault in what is named. Returns whether all is still well.
bool fray_archive_require(Archive *archive, bool is_so, const char *what);
bool fray_archive_got(Archive *archive, bool allocated);

void fray_keep_bytes(Archive *archive, void *bytes, size_t size);
void fray_keep_text(Archive *archive, char *text, size_t size);

// These return what they read, or when writing what they were given.

uint64_t fray_keep_bits(Archive *archive, uint64_t bits, int bytes);
int64_t fray_keep_int(Archive *archive, int64_t value, int64_t low, int64_t high, const char *what);
double fray_keep_real(Archive *archive, double value, int bytes, double low, double high, const char *what);

/// Of things that each take at least `bytes`, so that a short file cannot ask for much memory.
size_t fray_keep_count(Archive *archive, size_t count, size_t most, size_t bytes);

void fray_keep_vector(Archive *archive, Vec3 *vector, float limit);
void fray_keep_pose(Archive *archive, FrayPose *pose);
void fray_keep_motion(Archive *archive, FrayMotion *motion);

/// No length or speed in a scene comes near it.
#define KEEP_LIMIT 1e4f

// NOLINTBEGIN(bugprone-macro-parentheses): `field` is assigned to.
#define KEEP_AS(field, value) (field = (__typeof__(field))(value))
#define KEEP_INT(archive, field, low, high) KEEP_AS(field, fray_keep_int(archive, field, low, high, #field))
#define KEEP_BOOL(archive, field) KEEP_INT(archive, field, 0, 1)
#define KEEP_BITS(archive, field) KEEP_AS(field, fray_keep_bits(archive, field, sizeof(field)))
#define KEEP_REAL(archive, field, low, high)                                                                           \
    KEEP_AS(field, fray_keep_real(archive, field, sizeof(field), low, high, #field))
// NOLINTEND(bugprone-macro-parentheses)

void fray_keep_floats(Archive *archive, float *const *floats, int count, float limit);

/// Several floats, by their addresses, each within a limit of zero.
#define KEEP_FLOATS(archive, limit, ...)                                                                               \
    fray_keep_floats(archive, (float *const[]){__VA_ARGS__}, COUNT_OF(((float *const[]){__VA_ARGS__})), limit)
