#include "render/era.h"

static Era present = 1;

void era_begin(void) {
    present++;
}

bool era_is_present(Era era) {
    return era == present;
}

bool era_renew(Era *era) {
    bool was_past = *era != present;
    *era = present;
    return was_past;
}
