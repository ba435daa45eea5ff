#!/usr/bin/env bash
# The layer check must catch each kind of fault.
# shellcheck source=tests/shell/common.sh
source "$(dirname "$0")/common.sh"

# usage: check FILE LINE
check() {
    rm -rf tree
    mkdir -p tree/src tree/include "tree/$(dirname "$1")"
    echo "$2" >"tree/$1"
    "$root/scripts/check-layers" tree && echo passed
}

expect 0 passed check src/arena/a.c '#include "fray/voxel.h"'
expect 1 "arena/ may not include render/frame.h" check src/arena/a.c '#include "render/frame.h"'
expect 1 "voxel/ may not include fray/scene.h" check include/fray/voxel.h '#include "fray/scene.h"'
expect 1 "may not include the private" check include/fray/scene.h '#include "voxel/grid.h"'
expect 1 "belongs in: platform" check src/client/a.c '#include <SDL.h>'
expect 1 "is not a room" check src/attic/a.c '#include "base/error.h"'
