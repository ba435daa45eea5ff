#include "support.h"

#include <unistd.h>

FrayError error;

static FrayPath folder;

_Noreturn void fail_because(const char *file, int line, const char *reason) {
    print_error("%s\n", reason);
    _fail(file, line);
    abort();
}

void check_refusal(bool refused, const char *words, const char *file, int line) {
    if (!refused)
        fail_because(file, line, "it was accepted");
    if (!strstr(error.message, words))
        fail_because(file, line, error.message);
}

int rounds(int quick, int thorough) {
    return getenv("FRAY_SOAK") ? thorough : quick;
}

static void remove_entry(void *parent, const char *name) {
    FrayPath path;
    if (strcmp(name, ".") == 0 || strcmp(name, "..") == 0 || !fray_path_format(&path, "%s/%s", (char *)parent, name))
        return;
    if (unlink(path.text) != 0) {
        fray_folder_list(path.text, remove_entry, path.text);
        rmdir(path.text);
    }
}

static void remove_scratch(void) {
    fray_folder_list(folder.text, remove_entry, folder.text);
    rmdir(folder.text);
}

FrayPath scratch(const char *name) {
    if (!*folder.text) {
        fray_path_format(&folder, "%s/fray-test-XXXXXX", getenv("TMPDIR") ? getenv("TMPDIR") : "/tmp");
        assert_non_null(mkdtemp(folder.text));
        atexit(remove_scratch);
    }
    FrayPath path;
    fray_path_format(&path, "%s/%s", folder.text, name);
    return path;
}

FrayPath scratch_file(const char *name, const char *text) {
    FrayPath path = scratch(name);
    assert_ok(fray_file_write(path.text, text, strlen(text), &error));
    return path;
}

static void print_nothing(void *context, const char *line) {
    (void)context;
    (void)line;
}

static void run_script(Host *host, const char *format, va_list arguments) {
    char script[8192];
    vsnprintf(script, sizeof script, format, arguments);
    assert_ok(console_run_text(&host->console, script, "script", &error));
}

Host *host_running(const char *format, ...) {
    Host *host = FRAY_NEW(Host, &error);
    assert_ok(host);
    host_init(host);
    host->console.print = print_nothing;
    va_list arguments;
    va_start(arguments, format);
    run_script(host, format, arguments);
    va_end(arguments);
    return host;
}

void host_run(Host *host, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    run_script(host, format, arguments);
    va_end(arguments);
}

void host_end(Host *host) {
    host_free(host);
    free(host);
}

uint64_t host_play_out(Host *host) {
    while (!host->arena->match.is_over)
        assert_ok(host_tick(host, &error));
    return arena_hash(host->arena);
}

size_t count_floating(const FrayGrid *grid) {
    FRAY_LIST(FrayCell) reached = {0};
    Column *seen = fray_allocate(grid_column_count(grid), sizeof *seen, &error);
    size_t held = 0;
    assert_ok(seen);
    for (int i = 0; i < grid->size_x * grid->size_z; i++)
        assert_ok(fray_list_push(&reached, (FrayCell){i % grid->size_x, 0, i / grid->size_x}));
    while (reached.count > 0) {
        FrayCell cell = reached.items[--reached.count];
        if (!fray_grid_is_solid(grid, cell) || column_has(seen[grid_index(grid, cell.x, cell.z)], cell.y))
            continue;
        seen[grid_index(grid, cell.x, cell.z)] |= column_bit(cell.y);
        held++;
        for (FraySide side = 0; side < FRAY_SIDES; side++)
            assert_ok(fray_list_push(&reached, cell_add(cell, fray_side_axes(side).normal)));
    }
    free(seen);
    fray_list_free(&reached);
    return fray_grid_block_count(grid) - held;
}
