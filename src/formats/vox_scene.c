// Laying out a MagicaVoxel file's scene: from its graph of nodes to one set of voxels.
#include "formats/vox_file.h"

#include "base/file.h"
#include "base/reader.h"

enum { DEEPEST = 64, MOST_VISITS = 1000000 };

typedef struct Instance {
    const VoxModel *model;
    VoxPlace place;
} Instance;

typedef struct Layout {
    VoxFile file;
    FRAY_LIST(Instance) instances;
    size_t visits, voxel_count;
    FrayError *error;
} Layout;

static int compare_ids(const void *a, const void *b) {
    return (*(const int32_t *)a > *(const int32_t *)b) - (*(const int32_t *)a < *(const int32_t *)b);
}

static VoxPlace place_within(const VoxPlace *outer, const VoxPlace *inner) {
    VoxPlace place = {0};
    for (int row = 0; row < 3; row++) {
        place.move[row] = outer->move[row];
        for (int k = 0; k < 3; k++) {
            place.move[row] += outer->rows[row][k] * inner->move[k];
            for (int column = 0; column < 3; column++)
                place.rows[row][column] += outer->rows[row][k] * inner->rows[k][column];
        }
    }
    return place;
}

static bool add_instance(Layout *layout, const VoxModel *model, VoxPlace place) {
    layout->voxel_count += model->count;
    if (layout->voxel_count > FRAY_VOX_MAX_VOXELS)
        return fray_fail(layout->error, "its scene has more than the limit of %d voxels", FRAY_VOX_MAX_VOXELS);
    return fray_list_push(&layout->instances, (Instance){model, place}) || fray_fail_memory(layout->error);
}

/// What is hidden is still checked.
// NOLINTNEXTLINE(misc-no-recursion): no deeper than DEEPEST
static bool visit(Layout *layout, int32_t id, VoxPlace place, bool is_hidden, int depth) {
    const VoxFile *file = &layout->file;
    VoxNode *node = bsearch(&id, file->nodes.items, file->nodes.count, sizeof *node, compare_ids);
    if (!node)
        return fray_fail(layout->error, "its scene needs node %d, which is not there", id);
    if (node->is_open)
        return fray_fail(layout->error, "node %d, at byte %zu, contains itself", id, node->byte);
    if (depth > DEEPEST || ++layout->visits > MOST_VISITS)
        return fray_fail(layout->error, "at node %d, its scene is past the limit of %d deep or %d nodes in all", id,
                         DEEPEST, MOST_VISITS);
    is_hidden |= node->is_hidden ||
                 (file->hidden_layers.count &&
                  bsearch(&node->layer, file->hidden_layers.items, file->hidden_layers.count, sizeof id, compare_ids));
    if (node->kind == VOX_SHAPE) {
        if (node->model < 0 || (size_t)node->model >= file->models.count)
            return fray_fail(layout->error, "node %d, at byte %zu, shows model %d, which is not there", id, node->byte,
                             node->model);
        return is_hidden || add_instance(layout, &file->models.items[node->model], place);
    }
    node->is_open = true;
    for (size_t i = 0; i < node->child_count; i++)
        if (!visit(layout, (int32_t)fray_load_le32(node->children + 4 * i), place_within(&place, &node->place),
                   is_hidden, depth + 1))
            return false;
    node->is_open = false;
    return true;
}

/// A file with no scene shows its first model; any others are later frames.
static bool find_instances(Layout *layout) {
    VoxFile *file = &layout->file;
    if (file->nodes.count == 0)
        return add_instance(layout, file->models.items, VOX_UNMOVED);
    qsort(file->nodes.items, file->nodes.count, sizeof(VoxNode), compare_ids);
    if (file->hidden_layers.count)
        qsort(file->hidden_layers.items, file->hidden_layers.count, sizeof(int32_t), compare_ids);
    for (size_t i = 1; i < file->nodes.count; i++)
        if (file->nodes.items[i].id == file->nodes.items[i - 1].id)
            return fray_fail(layout->error, "two nodes have the id %d", file->nodes.items[i].id);
    return visit(layout, 0, VOX_UNMOVED, false, 0);
}

/// In our axes. A model turns about the corner nearest below its middle.
static void locate(const Instance *instance, const uint8_t *voxel, int64_t cell[3]) {
    const FrayCell size = instance->model->size;
    const int own[3] = {voxel[0] - size.x / 2, voxel[1] - size.y / 2, voxel[2] - size.z / 2};
    int64_t theirs[3];
    for (int row = 0; row < 3; row++) {
        const int *turn = instance->place.rows[row];
        theirs[row] = instance->place.move[row] + turn[0] * own[0] + turn[1] * own[1] + turn[2] * own[2] -
                      (turn[0] + turn[1] + turn[2] < 0);
    }
    cell[0] = theirs[0];
    cell[1] = theirs[2];
    cell[2] = -theirs[1];
}

static bool measure(const Layout *layout, int64_t low[3], FrayCell *size) {
    int64_t high[3] = {INT64_MIN, INT64_MIN, INT64_MIN}, cell[3];
    low[0] = low[1] = low[2] = INT64_MAX;
    for (const Instance *instance = layout->instances.items;
         instance < layout->instances.items + layout->instances.count; instance++)
        for (size_t i = 0; i < instance->model->count; i++) {
            locate(instance, instance->model->voxels + 4 * i, cell);
            for (int axis = 0; axis < 3; axis++) {
                low[axis] = cell[axis] < low[axis] ? cell[axis] : low[axis];
                high[axis] = cell[axis] > high[axis] ? cell[axis] : high[axis];
            }
        }
    for (int axis = 0; axis < 3; axis++)
        if (high[axis] - low[axis] >= FRAY_VOX_MAX_SIDE)
            return fray_fail(layout->error, "its scene is %lld voxels across, past the limit of %d",
                             (long long)(high[axis] - low[axis]) + 1, FRAY_VOX_MAX_SIDE);
    *size = (FrayCell){(int)(high[0] - low[0]) + 1, (int)(high[1] - low[1]) + 1, (int)(high[2] - low[2]) + 1};
    return true;
}

/// Sorts keys by the 33 bits above the colour, keeping the order of equals. The result is in `spare`.
static void sort_by_place(uint64_t *keys, uint64_t *spare, size_t count) {
    for (int shift = 8; shift < 41; shift += 11) {
        uint32_t starts[FRAY_VOX_MAX_SIDE + 1] = {0};
        for (size_t i = 0; i < count; i++)
            starts[(keys[i] >> shift & 2047) + 1]++;
        for (int i = 0; i < FRAY_VOX_MAX_SIDE; i++)
            starts[i + 1] += starts[i];
        for (size_t i = 0; i < count; i++)
            spare[starts[keys[i] >> shift & 2047]++] = keys[i];
        uint64_t *sorted = spare;
        spare = keys;
        keys = sorted;
    }
}

/// Where instances overlap, the later one shows.
static bool lay_out(const Layout *layout, FrayVox *vox) {
    int64_t low[3], cell[3];
    if (!measure(layout, low, &vox->size))
        return false;
    size_t count = 0;
    uint64_t *keys = fray_allocate(2 * layout->voxel_count, sizeof *keys, layout->error);
    if (!keys || !fray_list_reserve(&vox->voxels, layout->voxel_count)) {
        free(keys);
        return fray_fail_memory(layout->error);
    }
    for (const Instance *instance = layout->instances.items;
         instance < layout->instances.items + layout->instances.count; instance++)
        for (const uint8_t *voxel = instance->model->voxels;
             voxel < instance->model->voxels + 4 * instance->model->count; voxel += 4) {
            locate(instance, voxel, cell);
            keys[count++] =
                (uint64_t)((cell[2] - low[2]) << 30 | (cell[0] - low[0]) << 19 | (cell[1] - low[1]) << 8 | voxel[3]);
        }
    uint64_t *sorted = keys + count;
    sort_by_place(keys, sorted, count);
    for (size_t i = 0; i < count; i++)
        if (i + 1 == count || sorted[i] >> 8 != sorted[i + 1] >> 8)
            vox->voxels.items[vox->voxels.count++] =
                (FrayVoxel){(uint16_t)(sorted[i] >> 19 & 2047), (uint16_t)(sorted[i] >> 8 & 2047),
                            (uint16_t)(sorted[i] >> 30), layout->file.palette[sorted[i] & 255]};
    free(keys);
    return true;
}

bool fray_vox_read(const uint8_t *data, size_t size, FrayVox *vox, FrayError *error) {
    Layout layout = {.error = error};
    *vox = (FrayVox){0};
    bool is_read = fray_vox_parse(data, size, &layout.file, error) && find_instances(&layout) &&
                   (layout.voxel_count == 0 || lay_out(&layout, vox));
    free(layout.file.models.items);
    free(layout.file.nodes.items);
    free(layout.file.hidden_layers.items);
    free(layout.instances.items);
    if (!is_read)
        fray_vox_free(vox);
    return is_read;
}

void fray_vox_free(FrayVox *vox) {
    free(vox->voxels.items);
    *vox = (FrayVox){0};
}

bool fray_vox_decode(const uint8_t *data, size_t size, const char *name, FrayVox *vox, FrayError *error) {
    return fray_vox_read(data, size, vox, error) || fray_fail_at(error, "%s", name);
}

bool fray_vox_load(const char *path, FrayVox *vox, FrayError *error) {
    FrayBytes file;
    *vox = (FrayVox){0};
    if (!fray_file_read(path, FRAY_MAP_MAX_BYTES, &file, error))
        return false;
    bool loaded = fray_vox_decode(file.items, file.count, path, vox, error);
    fray_bytes_free(&file);
    return loaded;
}
