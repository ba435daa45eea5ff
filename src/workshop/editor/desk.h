// The files that are being worked on, each as JSON under a name; with every state that they have been in.
#pragma once

#include "base/json.h"
#include "base/memory.h"

enum { DESK_VERSION = 1, DESK_MAX_BYTES = 16 << 20 };

/// What was on show when a change was made, so that undoing it shows it again.
typedef struct Place {
    int subject, page, clip, key;
} Place;

typedef struct Step {
    char *text;
    Place place;
} Step;

/// Zero is empty.
typedef struct Desk {
    cJSON *originals, *saved, *changes; ///< A file that one lacks is as it is in the first.
    FRAY_LIST(Step) steps;              ///< Each holds `changes` as they were after it.
    size_t done;                        ///< How many of those stand.
    bool is_pending;                    ///< Something has changed since the last step.
    unsigned revision;
} Desk;

void desk_free(Desk *desk);

/// As it now is; NULL if it has not been opened.
const cJSON *desk_file(const Desk *desk, const char *name);

/// These take the file over, even on failure. The second goes into the next step.
bool desk_open(Desk *desk, const char *name, cJSON *file, FrayError *error);
bool desk_change(Desk *desk, const char *name, cJSON *file, FrayError *error);

/// Makes one step of all the changes since the last, and forgets what was undone.
bool desk_end_step(Desk *desk, Place place, FrayError *error);

/// Undoes with -1 and redoes with 1. False if there is nothing that way.
bool desk_travel(Desk *desk, int way, Place *place);

/// The name of the first file that differs from what was last saved or opened, or NULL.
const char *desk_unsaved(const Desk *desk);
bool desk_note_saved(Desk *desk, const char *name, FrayError *error);

/// Writes all that is unsaved to one file.
bool desk_keep(const Desk *desk, const char *path, FrayError *error);

/// From the text of such a file: an object with those files under their names, for cJSON_Delete.
cJSON *desk_read_kept(const char *text, FrayError *error);
