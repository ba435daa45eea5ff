// Applying edits. No floating point decides anything here.
#include "voxel/undermine.h"

enum { MAX_COORDINATE = 1 << 17, MAX_STRENGTH = 65535 };

/// An edit under way.
typedef struct Editing {
    FrayGrid *grid;
    const FrayEdit *edit;
    FrayEditResult *result;
    FrayRubble *rubble;
} Editing;

static bool cut(const Editing *editing, int index, Column cells) {
    if (!cells)
        return true;
    editing->result->removed += (uint32_t)column_count(cells);
    for (Column left = cells; left;) {
        Column run = column_first_run(left);
        fray_grid_take(editing->grid, index, run, false, editing->rubble);
        left ^= run;
    }
    return fray_undermining_note_cut(editing->grid, index, cells);
}

static bool build(const Editing *editing, int index, Column cells) {
    Column empty = cells & ~editing->grid->columns[index];
    if (editing->edit->op == FRAY_EDIT_PLACE)
        cells = empty;
    if (!cells)
        return true;
    if (!fray_grid_put(editing->grid, index, cells, editing->edit->block))
        return false;
    editing->result->added += (uint32_t)column_count(empty);
    return fray_undermining_note_added(editing->grid, index, cells);
}

/// The point of a capsule's axis that is nearest to `point`.
static FrayCell nearest_on_axis(const FrayEdit *edit, FrayCell point) {
    FrayCell from = edit->from;
    if (cell_equal(from, edit->to))
        return from;
    int64_t x = edit->to.x - from.x, y = edit->to.y - from.y, z = edit->to.z - from.z;
    int64_t length = x * x + y * y + z * z;
    int64_t along = x * (point.x - from.x) + y * (point.y - from.y) + z * (point.z - from.z);
    along = along < 0 ? 0 : along > length ? length : along;
    return cell_add(from, (FrayCell){(int)(x * along / length), (int)(y * along / length), (int)(z * along / length)});
}

/// The damage that a block takes, by the distance to its nearest point.
static int damage_at(const FrayEdit *edit, FrayCell cell) {
    const int half = FRAY_SUBCELLS / 2;
    FrayCell centre = {cell.x * FRAY_SUBCELLS + half, cell.y * FRAY_SUBCELLS + half, cell.z * FRAY_SUBCELLS + half};
    FrayCell source = nearest_on_axis(edit, centre);
    int64_t x = max_int(abs(source.x - centre.x) - half, 0);
    int64_t y = max_int(abs(source.y - centre.y) - half, 0);
    int64_t z = max_int(abs(source.z - centre.z) - half, 0);
    int64_t squared = x * x + y * y + z * z;
    if (squared > (int64_t)edit->radius * edit->radius)
        return 0;
    if (!edit->fades || squared == 0)
        return edit->strength;
    int64_t distance = (int64_t)sqrt((double)squared); // Exact: IEEE 754 rounds a square root correctly.
    return (int)(edit->strength * (edit->radius - distance) / edit->radius);
}

static bool wear(const Editing *editing, int x, int z, Column cells) {
    FrayGrid *grid = editing->grid;
    int index = grid_index(grid, x, z);
    Column broken = 0;
    for (cells &= grid->columns[index]; cells; cells &= cells - 1) {
        int y = column_lowest(cells);
        int damage = damage_at(editing->edit, (FrayCell){x, y, z});
        if (damage == 0)
            continue;
        FrayBlock *record = grid_find_record(grid, index, y);
        if (record && record->kind == FRAY_BLOCK_ROOT)
            continue;
        damage += record ? record->damage : 0;
        if (damage >= fray_block_durability(record ? record->kind : FRAY_BLOCK_MAP)) {
            broken |= cells & -cells;
            continue;
        }
        FrayBlock worn = record ? *record : fray_strata_block(x, y, z);
        worn.damage = (uint8_t)damage;
        if (record)
            *record = worn;
        else if (!fray_grid_put(grid, index, cells & -cells, worn))
            return false;
        editing->result->damaged++;
    }
    return cut(editing, index, broken);
}

static bool edit_column(const Editing *editing, int x, int z, Column cells) {
    int index = grid_index(editing->grid, x, z);
    // A small edit's time is mostly waiting for memory, so all that it will need is asked for at once.
    __builtin_prefetch(editing->grid->columns + index - editing->grid->stride);
    __builtin_prefetch(editing->grid->columns + index + editing->grid->stride);
    __builtin_prefetch(editing->grid->columns + index);
    __builtin_prefetch(grid_records(editing->grid, index));
    if (editing->edit->op == FRAY_EDIT_DAMAGE)
        return wear(editing, x, z, cells);
    if (editing->edit->op == FRAY_EDIT_CLEAR)
        return cut(editing, index, cells & editing->grid->columns[index]);
    return build(editing, index, cells);
}

/// The cell of a subcell moved by `offset`. Whatever is below zero lands outside the grid.
static FrayCell cell_of_subcell(FrayCell at, int offset) {
    _Static_assert(FRAY_SUBCELLS == 1 << 4, "the shift divides, rounding down");
    return (FrayCell){(at.x + offset) >> 4, (at.y + offset) >> 4, (at.z + offset) >> 4};
}

static bool edit_columns(Editing *editing) {
    const FrayEdit *edit = editing->edit;
    FrayCell low = cell_min(edit->from, edit->to), high = cell_max(edit->from, edit->to);
    if (edit->op == FRAY_EDIT_DAMAGE) {
        low = cell_of_subcell(low, -edit->radius - 1);
        high = cell_of_subcell(high, edit->radius);
    }
    low = cell_max(low, (FrayCell){0, 1, 0});
    high = cell_min(high, (FrayCell){editing->grid->size_x - 1, FRAY_GRID_HEIGHT - 1, editing->grid->size_z - 1});
    if (low.x > high.x || low.y > high.y || low.z > high.z)
        return true;
    fray_grid_touch(editing->grid, low.x, low.z, high.x, high.z);
    Column cells = column_span(low.y, high.y + 1);
    for (int z = low.z; z <= high.z; z++)
        for (int x = low.x; x <= high.x; x++)
            if (!edit_column(editing, x, z, cells))
                return false;
    return true;
}

static bool is_near(FrayCell cell) {
    return (((unsigned)cell.x + MAX_COORDINATE) | ((unsigned)cell.y + MAX_COORDINATE) |
            ((unsigned)cell.z + MAX_COORDINATE)) < 2u * MAX_COORDINATE;
}

static bool check(const FrayEdit *edit, FrayError *error) {
    if ((unsigned)edit->op > FRAY_EDIT_SETTLE)
        return fray_fail(error, "an edit has the unknown operation %d", (int)edit->op);
    if (!is_near(edit->from) || !is_near(edit->to))
        return fray_fail(error, "an edit's coordinates must be less than %d from zero", MAX_COORDINATE);
    if ((unsigned)edit->radius > MAX_COORDINATE || (unsigned)edit->strength > MAX_STRENGTH)
        return fray_fail(error, "an edit's radius must be from 0 to %d, and its strength from 0 to %d", MAX_COORDINATE,
                         MAX_STRENGTH);
    if (!block_is_valid(edit->block))
        return fray_fail(error, "an edit's block has an unknown kind or finish, or more damage than it can bear");
    return true;
}

bool fray_grid_apply(FrayGrid *grid, const FrayEdit *edit, FrayEditResult *result, FrayRubble *rubble,
                     FrayError *error) {
    FrayEditResult unwanted;
    result = result ? result : &unwanted;
    *result = (FrayEditResult){.owner = edit->owner};
    if (!check(edit, error))
        return false;
    if (edit->op == FRAY_EDIT_SETTLE)
        return fray_undermine_more(grid, result, rubble) || fray_fail_memory(error);
    bool edited = edit_columns(&(Editing){.grid = grid, .edit = edit, .result = result, .rubble = rubble});
    return (fray_undermine(grid, result, rubble) && edited) || fray_fail_memory(error);
}
