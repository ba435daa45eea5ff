// Files: Ace of Spades .vxl with its sidecar, MagicaVoxel .vox, and Fray's own .fray. See docs/formats.md.
#ifndef FRAY_FORMATS_H
#define FRAY_FORMATS_H

#include "fray/voxel.h"

#ifdef __cplusplus
extern "C" {
#endif

enum { FRAY_MAP_SIDE = 512, FRAY_VXL_HEIGHT = 64, FRAY_MAP_TEAMS = 2 };

/// A rectangle of columns, corners included.
typedef struct FrayZone {
    int x0, z0, x1, z1;
} FrayZone;

typedef struct FrayMapTeam {
    bool has_spawn, has_flag;
    FrayZone spawn;
    FrayCell flag; ///< y is -1 where only the column is known.
} FrayMapTeam;

/// What a map says about itself. Zero is a map that says nothing. Text is UTF-8.
typedef struct FrayMapInfo {
    char name[96], author[160], description[640];
    FrayMapTeam teams[FRAY_MAP_TEAMS];
    bool has_haze;
    uint32_t haze; ///< 0xRRGGBB.
    bool toxic_sea;
} FrayMapInfo;

typedef struct FrayMap {
    FrayGrid *grid; ///< Set it to NULL once a scene has taken it over.
    FrayMapInfo info;
    int layers; ///< The height of the file that it was read from.
} FrayMap;

void fray_map_free(FrayMap *map);

/// Loads a map, told by its content. A .vxl takes its info from the .json or .txt of the same name, if there is one.
bool fray_map_load(const char *path, FrayMap *map, FrayError *error);

/// Whether a file name ends as a map's does: .fray, .vox, .vxl, .vxl.gz or .vxl.zlib, in any letter case.
bool fray_path_is_map(const char *path);

/// Writes a map, whole or not at all, in the format that `path` ends in.
/// A .vxl gets a .json sidecar for its info, unless that is NULL or empty, or it already has a sidecar. It is always
/// FRAY_MAP_SIDE square, so a smaller grid is padded with empty columns.
bool fray_map_save(const char *path, const FrayGrid *grid, const FrayMapInfo *info, FrayError *error);

/// Reads a .fray, a .vox, or a .vxl that is plain, gzip or zlib. `name` is for messages.
/// A .vox scene is set in the middle of the map, with its lowest voxels in layer 0.
bool fray_map_decode(const uint8_t *data, size_t size, const char *name, FrayMap *map, FrayError *error);

enum { FRAY_VOX_MAX_SIDE = 2048, FRAY_VOX_MAX_VOXELS = 20000000 };

typedef struct FrayVoxel {
    uint16_t x, y, z;
    uint32_t colour; ///< 0xRRGGBB.
} FrayVoxel;

/// Coloured voxels, each place once, in our axes: a .vox file's (x, y, z) is (x, z, -y) here. Zero is the empty model.
typedef struct FrayVox {
    FrayCell size; ///< Of the box that they fill, which starts at zero.
    FRAY_LIST(FrayVoxel) voxels;
} FrayVox;

void fray_vox_free(FrayVox *vox);

/// These give all that is visible in the first frame of the scene.
bool fray_vox_load(const char *path, FrayVox *vox, FrayError *error);
bool fray_vox_decode(const uint8_t *data, size_t size, const char *name, FrayVox *vox, FrayError *error);

/// Writes a file whole or not at all. Every voxel is kept; more than 255 colours are merged into 255.
bool fray_vox_save(const char *path, const FrayVox *vox, FrayError *error);

#ifdef __cplusplus
}
#endif

#endif
