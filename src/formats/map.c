// Maps as files: telling the formats apart, and finding a .vxl's sidecar.
#include "formats/codecs.h"

#include "base/file.h"
#include "base/text.h"

#include <string.h>

typedef enum Format { FORMAT_FRAY, FORMAT_VOX, FORMAT_VXL } Format;

typedef struct Ending {
    const char *text;
    Format format;
    FrayPacking packing;
} Ending;

static const Ending endings[] = {
    {".fray", FORMAT_FRAY, FRAY_PACKING_NONE},    {".vox", FORMAT_VOX, FRAY_PACKING_NONE},
    {".vxl", FORMAT_VXL, FRAY_PACKING_NONE},      {".vxl.gz", FORMAT_VXL, FRAY_PACKING_GZIP},
    {".vxl.zlib", FORMAT_VXL, FRAY_PACKING_ZLIB},
};

/// Where a map has both, the later adds to the earlier.
static const struct {
    const char *ending;
    bool (*read)(const char *text, FrayMapInfo *info, FrayError *error);
} sidecars[] = {
    {".txt", fray_sidecar_read_python},
    {".json", fray_sidecar_read_json},
};

static const Ending *ending_of(const char *path) {
    for (int i = 0; i < COUNT_OF(endings); i++)
        if (fray_text_ends_with(path, endings[i].text))
            return &endings[i];
    return NULL;
}

bool fray_path_is_map(const char *path) {
    return ending_of(path);
}

void fray_map_free(FrayMap *map) {
    fray_grid_destroy(map->grid);
    *map = (FrayMap){0};
}

static bool decode_vox(const uint8_t *data, size_t size, FrayMap *map, FrayError *error) {
    FrayVox vox = {0};
    map->layers = FRAY_GRID_HEIGHT;
    map->grid = fray_vox_read(data, size, &vox, error) ? fray_vox_to_grid(&vox, error) : NULL;
    fray_vox_free(&vox);
    return map->grid;
}

static bool decode(const uint8_t *data, size_t size, FrayMap *map, FrayError *error) {
    if (fray_vox_is_one(data, size))
        return decode_vox(data, size, map, error);
    map->layers = fray_native_is_one(data, size) ? FRAY_GRID_HEIGHT : FRAY_VXL_HEIGHT;
    if (map->layers == FRAY_GRID_HEIGHT)
        return fray_native_decode(data, size, map, error);
    FrayBytes plain;
    if (fray_packing_of(data, size) == FRAY_PACKING_NONE) {
        map->grid = fray_vxl_decode(data, size, error);
    } else if (fray_unpack(data, size, FRAY_MAP_MAX_BYTES, &plain, error)) {
        map->grid = fray_vxl_decode(plain.items, plain.count, error);
        fray_bytes_free(&plain);
    } else {
        map->grid = fray_vxl_decode(data, size, NULL); // A plain map's first span can pass for a zlib header.
    }
    return map->grid;
}

bool fray_map_decode(const uint8_t *data, size_t size, const char *name, FrayMap *map, FrayError *error) {
    *map = (FrayMap){0};
    return decode(data, size, map, error) || fray_fail_at(error, "%s", name);
}

typedef struct NameSearch {
    const char *wanted;
    FrayPath found;
} NameSearch;

static void match_name(void *context, const char *name) {
    NameSearch *search = context;
    if (fray_text_equal(name, search->wanted))
        fray_path_format(&search->found, "%s", name);
}

/// Sets `sidecar` to where it is, in any letter case, or else to where it would be.
static bool find_sidecar(const char *map_path, const char *ending, FrayPath *sidecar) {
    const Ending *own = ending_of(map_path);
    int stem = (int)(strlen(map_path) - (own ? strlen(own->text) : 0));
    fray_path_format(sidecar, "%.*s%s", stem, map_path, ending);
    if (fray_file_exists(sidecar->text))
        return true;
    FrayPath folder = fray_path_folder(map_path);
    NameSearch search = {.wanted = fray_path_name(sidecar->text)};
    fray_folder_list(folder.text, match_name, &search);
    return *search.found.text && fray_path_format(sidecar, "%s/%s", folder.text, search.found.text);
}

static bool read_sidecars(const char *map_path, FrayMapInfo *info, FrayError *error) {
    for (int i = 0; i < COUNT_OF(sidecars); i++) {
        FrayPath path;
        if (!find_sidecar(map_path, sidecars[i].ending, &path))
            continue;
        char *text = fray_text_load(path.text, FRAY_SIDECAR_MAX_BYTES, error);
        bool read = text && (sidecars[i].read(text, info, error) || fray_fail_at(error, "%s", path.text));
        free(text);
        if (!read)
            return false;
    }
    return true;
}

bool fray_map_load(const char *path, FrayMap *map, FrayError *error) {
    *map = (FrayMap){0};
    FrayBytes file;
    if (!fray_file_read(path, FRAY_MAP_MAX_BYTES, &file, error))
        return false;
    bool native = fray_native_is_one(file.items, file.count);
    const Ending *ending = ending_of(path);
    bool loaded = fray_map_decode(file.items, file.count, path, map, error);
    if (!loaded && ending && ending->format == FORMAT_VOX && !fray_vox_is_one(file.items, file.count))
        fray_vox_decode(file.items, file.count, path, &(FrayVox){0}, error); // For its reason.
    if (!loaded && !native && ending && ending->format == FORMAT_FRAY)
        fray_fail(error, "%s: this is not a .fray map, or it is cut off: it does not start with FRAYMAP", path);
    loaded = loaded && (native || read_sidecars(path, &map->info, error));
    fray_bytes_free(&file);
    if (!loaded)
        fray_map_free(map);
    return loaded;
}

static bool write_sidecar(const char *map_path, const FrayMapInfo *info, FrayError *error) {
    FrayPath path;
    if (find_sidecar(map_path, ".txt", &path) || find_sidecar(map_path, ".json", &path))
        return true;
    char *json = fray_sidecar_write_json(info);
    if (!json)
        return fray_fail_memory(error);
    bool says_nothing = !strchr(json, '"');
    bool written = says_nothing || fray_file_write(path.text, json, strlen(json), error);
    cJSON_free(json);
    return written;
}

static bool encode(const Ending *ending, const FrayGrid *grid, const FrayMapInfo *info, FrayBytes *out,
                   FrayError *error) {
    if (ending->format == FORMAT_FRAY)
        return fray_native_encode(grid, info, out, error);
    if (ending->format == FORMAT_VOX) {
        FrayVox vox = {0};
        bool encoded = fray_vox_from_grid(grid, &vox, error) && fray_vox_encode(&vox, out, error);
        fray_vox_free(&vox);
        return encoded;
    }
    if (ending->packing == FRAY_PACKING_NONE)
        return fray_vxl_encode(grid, out, error);
    FrayBytes plain = {0};
    bool encoded =
        fray_vxl_encode(grid, &plain, error) && fray_pack(plain.items, plain.count, ending->packing, out, error);
    fray_bytes_free(&plain);
    return encoded;
}

bool fray_map_save(const char *path, const FrayGrid *grid, const FrayMapInfo *info, FrayError *error) {
    static const FrayMapInfo nothing;
    info = info ? info : &nothing;
    const Ending *ending = ending_of(path);
    if (!ending)
        return fray_fail(error, "%s: the name must end in .fray, .vox, .vxl, .vxl.gz or .vxl.zlib", path);
    FrayBytes file = {0};
    bool saved = (encode(ending, grid, info, &file, error) || fray_fail_at(error, "%s", path)) &&
                 fray_file_write(path, file.items, file.count, error) &&
                 (ending->format != FORMAT_VXL || write_sidecar(path, info, error));
    fray_bytes_free(&file);
    return saved;
}
