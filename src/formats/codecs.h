// The formats one by one, between bytes and plain data. Their errors name the place and cause; callers add the file.
#pragma once

#include "base/json.h"
#include "fray/formats.h"

enum {
    FRAY_MAP_MAX_BYTES = 300 << 20, ///< Unpacked. The fullest .fray, with a record for every cell, is 261 MiB.
    FRAY_SIDECAR_MAX_BYTES = 1 << 20,
};

typedef enum FrayPacking { FRAY_PACKING_NONE, FRAY_PACKING_GZIP, FRAY_PACKING_ZLIB } FrayPacking;

FrayPacking fray_packing_of(const uint8_t *data, size_t size);

/// Unpacks gzip or zlib data of at most `limit` bytes.
bool fray_unpack(const uint8_t *data, size_t size, size_t limit, FrayBytes *out, FrayError *error);

/// Appends `data` to `out` as gzip or zlib.
bool fray_pack(const uint8_t *data, size_t size, FrayPacking packing, FrayBytes *out, FrayError *error);

FrayGrid *fray_vxl_decode(const uint8_t *data, size_t size, FrayError *error);
bool fray_vxl_encode(const FrayGrid *grid, FrayBytes *out, FrayError *error);

bool fray_native_is_one(const uint8_t *data, size_t size);
bool fray_native_decode(const uint8_t *data, size_t size, FrayMap *map, FrayError *error);
bool fray_native_encode(const FrayGrid *grid, const FrayMapInfo *info, FrayBytes *out, FrayError *error);

/// The unpacked blocks of a .fray.
FrayGrid *fray_native_decode_blocks(const uint8_t *data, size_t size, FrayError *error);

bool fray_vox_is_one(const uint8_t *data, size_t size);
bool fray_vox_read(const uint8_t *data, size_t size, FrayVox *vox, FrayError *error);
bool fray_vox_encode(const FrayVox *vox, FrayBytes *out, FrayError *error);
FrayGrid *fray_vox_to_grid(const FrayVox *vox, FrayError *error);
bool fray_vox_from_grid(const FrayGrid *grid, FrayVox *vox, FrayError *error);

/// Up to 255 colours for a model's voxels, from place 1 on.
typedef struct FrayPalette {
    uint32_t colours[256];
    int count;        ///< With place 0.
    uint8_t *nearest; ///< If they had to be merged: a place for each colour of 6 bits a channel.
} FrayPalette;

/// False if out of memory. Free `nearest` afterwards.
bool fray_palette_choose(const FrayVox *vox, FrayPalette *palette);
uint8_t fray_palette_find(const FrayPalette *palette, uint32_t colour);

/// These add what a sidecar says to `info`.
bool fray_sidecar_read_json(const char *text, FrayMapInfo *info, FrayError *error);
bool fray_sidecar_read_python(const char *text, FrayMapInfo *info, FrayError *error);

/// JSON for cJSON_free; NULL if out of memory.
char *fray_sidecar_write_json(const FrayMapInfo *info);

/// The top-level `name = literal` lines of a Python file, as an object. Everything else is passed over, never run.
cJSON *fray_python_literals(const char *text, FrayError *error);
