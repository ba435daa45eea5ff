// A thread for work that waits on the world, and a lock for what it shares. Work that computes is a job.
#pragma once

#include "base/error.h"

#include <pthread.h>

typedef struct FrayThread {
    pthread_t id;
    pthread_mutex_t mutex;
    void (*run)(void *context);
    void *context;
} FrayThread;

/// The thread must then stay where it is.
bool fray_thread_start(FrayThread *thread, void (*run)(void *context), void *context, FrayError *error);

/// Waits for it to return.
void fray_thread_join(FrayThread *thread);

void fray_thread_lock(FrayThread *thread);
void fray_thread_unlock(FrayThread *thread);
