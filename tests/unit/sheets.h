// The generated tiles, read back from the graphics driver.
#pragma once

#include "fray/formats/model.h"
#include "render/renderer.h"

enum { OF_BLOCKS, OF_SOLIDS, OF_CLADDING, TILE_SHEETS };

/// A layer of a sheet, at the mip level that is `side` across, up to 256. It lasts until the next, and has no pixels if
/// there is no such layer.
FrayPicture tile_of(Renderer *renderer, int sheet, int layer, int side);
