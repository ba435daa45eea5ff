// A client for Meshy's text-to-3D service (GEAR-18, GEAR-19). Only `fray gear` calls it.
#pragma once

#include "base/json.h"

enum { MESHY_KEY_SIZE = 190, MESHY_ID_SIZE = 80 };

typedef struct Meshy {
    char key[MESHY_KEY_SIZE];
    const char *address;
    double poll_s;     ///< Also the first wait after a refusal, which then doubles.
    double deadline_s; ///< On fray_clock_s.
    FrayNotes progress;
} Meshy;

/// From MESHY_API_KEY, or else ./.env; and MESHY_API_URL. It fails if there is no key.
bool meshy_open(Meshy *meshy, double poll_s, double timeout_s, FrayNotes progress, FrayError *error);

/// Whether the service takes the key. The error tells a wrong key from a service that cannot be reached.
bool meshy_check_key(const Meshy *meshy, double *credits, FrayError *error);

/// These begin a task, and give its id.
bool meshy_preview(const Meshy *meshy, const char *prompt, int triangles, char id[MESHY_ID_SIZE], FrayError *error);
bool meshy_refine(const Meshy *meshy, bool wants_pbr, char id[MESHY_ID_SIZE], FrayError *error);

/// The task's JSON once it has succeeded, for cJSON_Delete.
cJSON *meshy_wait(const Meshy *meshy, const char *id, FrayError *error);
bool meshy_download(const Meshy *meshy, const cJSON *task, FrayBytes *glb, FrayError *error);
