// A thread that does slow tasks in order, and hands each back to the thread that posted it.
#pragma once

#include "base/thread.h"

typedef struct FrayTask FrayTask;

/// It begins a larger struct, which is the worker's alone from the post until `finish`.
struct FrayTask {
    void (*run)(FrayTask *task);    ///< On the worker.
    void (*finish)(FrayTask *task); ///< On the poster's thread. It may free the task.
    FrayTask *next;
};

typedef struct FrayWorker {
    FrayThread thread;
    pthread_cond_t has_work;
    FrayTask *waiting, *done;
    bool is_running, is_stopping;
    int unfinished; ///< The poster's own.
} FrayWorker;

/// The worker must then stay where it is. On a busy core it gives way to the thread that started it.
bool fray_worker_start(FrayWorker *worker, FrayError *error);
void fray_worker_post(FrayWorker *worker, FrayTask *task);

/// Finishes the tasks that have run. It never waits.
void fray_worker_collect(FrayWorker *worker);

/// Waits until every task is finished, those that they post included.
void fray_worker_drain(FrayWorker *worker);

/// Drains it first. One that never started is left alone.
void fray_worker_stop(FrayWorker *worker);
