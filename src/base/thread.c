#include "base/thread.h"

#include <string.h>

static void *enter(void *context) {
    FrayThread *thread = context;
    thread->run(thread->context);
    return NULL;
}

bool fray_thread_start(FrayThread *thread, void (*run)(void *context), void *context, FrayError *error) {
    *thread = (FrayThread){.mutex = PTHREAD_MUTEX_INITIALIZER, .run = run, .context = context};
    int fault = pthread_create(&thread->id, NULL, enter, thread);
    return fault == 0 || fray_fail(error, "cannot start a thread: %s", strerror(fault));
}

void fray_thread_join(FrayThread *thread) {
    pthread_join(thread->id, NULL);
}

void fray_thread_lock(FrayThread *thread) {
    pthread_mutex_lock(&thread->mutex);
}

void fray_thread_unlock(FrayThread *thread) {
    pthread_mutex_unlock(&thread->mutex);
}
