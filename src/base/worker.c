#include "base/worker.h"

#include "base/system.h"

#include <sys/resource.h>

#define DRAIN_POLL_S 0.001

enum { NICENESS = 5 };

static void append(FrayTask **list, FrayTask *task) {
    while (*list)
        list = &(*list)->next;
    task->next = NULL;
    *list = task;
}

static void work(void *context) {
    FrayWorker *worker = context;
#ifdef __linux__ // Elsewhere this would slow the whole process.
    setpriority(PRIO_PROCESS, 0, getpriority(PRIO_PROCESS, 0) + NICENESS);
#endif
    fray_thread_lock(&worker->thread);
    while (!worker->is_stopping) {
        FrayTask *task = worker->waiting;
        if (!task) {
            pthread_cond_wait(&worker->has_work, &worker->thread.mutex);
            continue;
        }
        worker->waiting = task->next;
        fray_thread_unlock(&worker->thread);
        task->run(task);
        fray_thread_lock(&worker->thread);
        append(&worker->done, task);
    }
    fray_thread_unlock(&worker->thread);
}

bool fray_worker_start(FrayWorker *worker, FrayError *error) {
    *worker = (FrayWorker){.has_work = PTHREAD_COND_INITIALIZER};
    worker->is_running = fray_thread_start(&worker->thread, work, worker, error);
    return worker->is_running;
}

void fray_worker_post(FrayWorker *worker, FrayTask *task) {
    worker->unfinished++;
    fray_thread_lock(&worker->thread);
    append(&worker->waiting, task);
    fray_thread_unlock(&worker->thread);
    pthread_cond_signal(&worker->has_work);
}

void fray_worker_collect(FrayWorker *worker) {
    if (worker->unfinished == 0)
        return;
    fray_thread_lock(&worker->thread);
    FrayTask *task = worker->done;
    worker->done = NULL;
    fray_thread_unlock(&worker->thread);
    for (FrayTask *next; task; task = next) {
        next = task->next;
        worker->unfinished--;
        task->finish(task);
    }
}

void fray_worker_drain(FrayWorker *worker) {
    for (fray_worker_collect(worker); worker->unfinished > 0; fray_worker_collect(worker))
        fray_sleep_s(DRAIN_POLL_S);
}

void fray_worker_stop(FrayWorker *worker) {
    if (!worker->is_running)
        return;
    fray_worker_drain(worker);
    fray_thread_lock(&worker->thread);
    worker->is_stopping = true;
    fray_thread_unlock(&worker->thread);
    pthread_cond_signal(&worker->has_work);
    fray_thread_join(&worker->thread);
    worker->is_running = false;
}
