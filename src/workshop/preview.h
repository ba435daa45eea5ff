// Six labelled orthographic views of some models, on one sheet (GEAR-20). It needs no graphics driver.
#pragma once

#include "fray/gear.h"

typedef struct Exhibit {
    FrayModel *posed;         ///< Its vertices are where they are to be seen.
    const FrayModel *painted; ///< Whose images its parts name.
    bool is_body, alpha_test;
} Exhibit;

typedef struct Preview {
    FRAY_LIST(Exhibit) exhibits;
    bool is_clay;
    FrayVec3 focus;
    float span_m; ///< With 0, all is shown.
} Preview;

bool preview_save(const Preview *preview, const char *path, FrayError *error);

/// And the posed models in it.
void preview_free(Preview *preview);
