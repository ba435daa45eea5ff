#include "platform/gl.h"

#include "base/memory.h"

#define EGL_NO_X11
#include <EGL/egl.h>
#include <EGL/eglext.h>

struct Offscreen {
    EGLDisplay display;
    EGLContext context;
};

static bool connect_to(Offscreen *offscreen, EGLDisplay display) {
    if (display == EGL_NO_DISPLAY || !eglInitialize(display, NULL, NULL))
        return false;
    const EGLint version[] = {EGL_CONTEXT_CLIENT_VERSION, 3, EGL_NONE};
    eglBindAPI(EGL_OPENGL_ES_API);
    *offscreen = (Offscreen){display, eglCreateContext(display, EGL_NO_CONFIG_KHR, EGL_NO_CONTEXT, version)};
    if (offscreen->context && eglMakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE, offscreen->context))
        return true;
    eglTerminate(display);
    return false;
}

Offscreen *offscreen_open(FrayError *error) {
    Offscreen *offscreen = FRAY_NEW(Offscreen, error);
    if (!offscreen || connect_to(offscreen, eglGetPlatformDisplay(EGL_PLATFORM_SURFACELESS_MESA, NULL, NULL)) ||
        connect_to(offscreen, eglGetDisplay(EGL_DEFAULT_DISPLAY)))
        return offscreen;
    fray_fail(error, "cannot draw without a window: EGL offers no OpenGL ES 3.0 (error 0x%x); Mesa's drivers do",
              (unsigned)eglGetError());
    free(offscreen);
    return NULL;
}

void offscreen_close(Offscreen *offscreen) {
    if (!offscreen)
        return;
    eglMakeCurrent(offscreen->display, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
    eglDestroyContext(offscreen->display, offscreen->context);
    eglTerminate(offscreen->display);
    free(offscreen);
}
