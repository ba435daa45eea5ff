// Errors, vectors, byte buffers and jobs: what the rest of libfray is written in.
#ifndef FRAY_BASE_H
#define FRAY_BASE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

#define FRAY_VERSION "0.1.0"

/// The FRAY_VERSION of the library that is running.
const char *fray_version(void);

/// Frees memory that a call says is for it. Like every `_destroy`, it does nothing with NULL.
void fray_free(void *memory);

/// Why a call failed: a sentence that names the file, the place and the cause.
/// A call that takes one returns false or NULL on failure. Pass NULL to discard the reason.
typedef struct FrayError {
    char message[768];
} FrayError;

/// Takes sentences about what was odd, but did not stop a call. Pass NULL to discard them.
typedef struct FrayNotes {
    void (*take)(void *context, const char *sentence);
    void *context;
} FrayNotes;

/// A list of `Type`. Zero is the empty list.
#define FRAY_LIST(Type)                                                                                                \
    struct {                                                                                                           \
        Type *items; /* NOLINT(bugprone-macro-parentheses): a type */                                                  \
        size_t count, capacity;                                                                                        \
    }

/// Y is up and the axes are right-handed.
typedef struct FrayVec3 {
    float x, y, z;
} FrayVec3;

/// A rotation, as a unit quaternion. {0, 0, 0, 1} is none.
typedef struct FrayQuat {
    float x, y, z, w;
} FrayQuat;

/// Where a thing is: its points are rotated, then moved.
typedef struct FrayPose {
    FrayVec3 position;
    FrayQuat rotation;
} FrayPose;

/// Takes a point p to origin + p.x * x + p.y * y + p.z * z.
typedef struct FrayMatrix {
    FrayVec3 x, y, z, origin;
} FrayMatrix;

/// Square to the axes.
typedef struct FrayBox {
    FrayVec3 low, high;
} FrayBox;

/// Where a body is, and how it moves.
typedef struct FrayMotion {
    FrayPose pose;
    FrayVec3 velocity; ///< In metres a second.
    FrayVec3 spin;     ///< An axis in the world, as long as the radians turned in a second.
    bool resting;
} FrayMotion;

/// Bytes that belong to the caller. Zero is the empty buffer.
typedef struct FrayBytes {
    uint8_t *items;
    size_t count, capacity;
} FrayBytes;

void fray_bytes_free(FrayBytes *bytes);

/// Long work cut into slices. The caller owns the job and keeps it in place until it is done.
typedef struct FrayJob {
    /// Does a slice of about a millisecond, and returns true after the last.
    bool (*step)(void *state);
    void *state;
    struct FrayJob *next; ///< Private.
    int phase;            ///< Private. Zero is a job with nothing left to do.
} FrayJob;

/// Runs jobs in the order given, on worker threads or, with none, in slices on the caller's.
typedef struct FrayJobs FrayJobs;

enum { FRAY_MAX_WORKERS = 16 };

FrayJobs *fray_jobs_create(int workers, FrayError *error);

/// Finishes what was submitted, then stops the workers.
void fray_jobs_destroy(FrayJobs *jobs);

void fray_jobs_submit(FrayJobs *jobs, FrayJob *job);

/// With no workers, runs one slice of the oldest job. With workers there is nothing to do.
void fray_jobs_pump(FrayJobs *jobs);

bool fray_jobs_is_done(FrayJobs *jobs, const FrayJob *job);

/// Returns once `job` is done. If no worker has started it, the caller runs it.
void fray_jobs_finish(FrayJobs *jobs, FrayJob *job);

#ifdef __cplusplus
}
#endif

#endif
