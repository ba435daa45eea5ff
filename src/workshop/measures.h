// Figures about bodies and pieces, as JSON (GEAR-21, GEAR-24). All are in metres.
#pragma once

#include "base/json.h"
#include "fray/gear.h"

void json_add_vector(cJSON *object, const char *name, FrayVec3 vector);

/// As `min` and `max`.
void json_add_box(cJSON *object, FrayBox box);

/// Its axes, bones and socket map; and with `has_girth`, how far each bone's skin is from it.
bool probe_body(cJSON *report, const FrayWearer *wearer, bool has_girth, FrayError *error);

/// The box of the skin of each group of bones in such as "LeftLeg+LeftFoot;Head".
bool probe_extents(cJSON *report, const FrayWearer *wearer, const char *groups, FrayError *error);

/// The frames of some slots, with commas between; or of "all".
bool probe_frames(cJSON *report, const FrayWearer *wearer, const char *slots, FrayError *error);

/// Its box, triangles and joints' shares, as its vertices lie; and its sections along its longest axis.
bool measure_piece(cJSON *report, const FrayModel *model, int slices, FrayError *error);
