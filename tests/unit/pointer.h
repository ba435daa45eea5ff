// For tests that move the mouse in a real window.
#pragma once

#include <SDL.h>

static inline int is_from_test(void *context, SDL_Event *event) {
    (void)context;
    return event->type != SDL_MOUSEMOTION || event->motion.windowID == 0;
}

/// The display has a pointer of its own, which must not disturb the test's.
static inline void ignore_real_pointer(void) {
    SDL_SetEventFilter(is_from_test, NULL);
}
