// A GL context can be lost with all that is in it. So whatever has a copy on the GPU notes the era of that copy.
#pragma once

#include <stdbool.h>

/// 0 for what has never been uploaded.
typedef unsigned Era;

/// Each renderer begins one. Like the GL context itself, it belongs to the whole process.
void era_begin(void);

bool era_is_present(Era era);

/// Brings an era up to the present. True if it was not, and so the copy has to be made.
bool era_renew(Era *era);
