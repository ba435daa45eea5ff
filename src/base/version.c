#include "fray/base.h"

const char *fray_version(void) {
    return FRAY_VERSION;
}
