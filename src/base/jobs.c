#include "base/memory.h"

#include <pthread.h>

enum { DONE, QUEUED, RUNNING };

struct FrayJobs {
    pthread_mutex_t lock;
    pthread_cond_t changed;
    pthread_t workers[FRAY_MAX_WORKERS];
    int worker_count;
    bool closing;
    FrayJob *queue;
};

/// The link that points at `job`; with NULL, the end of the queue.
static FrayJob **link_to(FrayJobs *jobs, const FrayJob *job) {
    FrayJob **link = &jobs->queue;
    while (*link != job)
        link = &(*link)->next;
    return link;
}

/// Takes a queued job and runs it to its end. The lock is held on entry and exit, but not meanwhile.
static void run(FrayJobs *jobs, FrayJob *job) {
    *link_to(jobs, job) = job->next;
    job->phase = RUNNING;
    pthread_mutex_unlock(&jobs->lock);
    while (!job->step(job->state)) {
    }
    pthread_mutex_lock(&jobs->lock);
    job->phase = DONE;
    pthread_cond_broadcast(&jobs->changed);
}

static void *work(void *argument) {
    FrayJobs *jobs = argument;
    pthread_mutex_lock(&jobs->lock);
    while (jobs->queue || !jobs->closing) {
        if (jobs->queue)
            run(jobs, jobs->queue);
        else
            pthread_cond_wait(&jobs->changed, &jobs->lock);
    }
    pthread_mutex_unlock(&jobs->lock);
    return NULL;
}

FrayJobs *fray_jobs_create(int workers, FrayError *error) {
    if (workers < 0 || workers > FRAY_MAX_WORKERS) {
        fray_fail(error, "%d workers: the number must be from 0 to %d", workers, FRAY_MAX_WORKERS);
        return NULL;
    }
    FrayJobs *jobs = FRAY_NEW(FrayJobs, error);
    if (!jobs)
        return NULL;
    pthread_mutex_init(&jobs->lock, NULL);
    pthread_cond_init(&jobs->changed, NULL);
    // Results never depend on the number of workers, so fewer than asked will do.
    while (jobs->worker_count < workers && pthread_create(&jobs->workers[jobs->worker_count], NULL, work, jobs) == 0)
        jobs->worker_count++;
    return jobs;
}

void fray_jobs_destroy(FrayJobs *jobs) {
    if (!jobs)
        return;
    pthread_mutex_lock(&jobs->lock);
    jobs->closing = true;
    pthread_cond_broadcast(&jobs->changed);
    pthread_mutex_unlock(&jobs->lock);
    work(jobs);
    for (int i = 0; i < jobs->worker_count; i++)
        pthread_join(jobs->workers[i], NULL);
    pthread_cond_destroy(&jobs->changed);
    pthread_mutex_destroy(&jobs->lock);
    free(jobs);
}

void fray_jobs_submit(FrayJobs *jobs, FrayJob *job) {
    pthread_mutex_lock(&jobs->lock);
    job->phase = QUEUED;
    job->next = NULL;
    *link_to(jobs, NULL) = job;
    pthread_cond_broadcast(&jobs->changed);
    pthread_mutex_unlock(&jobs->lock);
}

void fray_jobs_pump(FrayJobs *jobs) {
    if (jobs->worker_count > 0)
        return;
    FrayJob *job = jobs->queue;
    if (job && job->step(job->state)) {
        *link_to(jobs, job) = job->next;
        job->phase = DONE;
    }
}

bool fray_jobs_is_done(FrayJobs *jobs, const FrayJob *job) {
    pthread_mutex_lock(&jobs->lock);
    bool done = job->phase == DONE;
    pthread_mutex_unlock(&jobs->lock);
    return done;
}

void fray_jobs_finish(FrayJobs *jobs, FrayJob *job) {
    pthread_mutex_lock(&jobs->lock);
    if (job->phase == QUEUED)
        run(jobs, job);
    while (job->phase != DONE)
        pthread_cond_wait(&jobs->changed, &jobs->lock);
    pthread_mutex_unlock(&jobs->lock);
}
