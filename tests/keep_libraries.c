// For sanitized builds: libraries are never unloaded, so that leaks.supp can know the graphics driver by its name.
#include <dlfcn.h>

int dlclose(void *handle) {
    (void)handle;
    return 0;
}
