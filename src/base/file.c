#include "base/file.h"

#include "base/system.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

bool fray_path_format(FrayPath *path, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    int length = vsnprintf(path->text, sizeof path->text, format, arguments);
    va_end(arguments);
    return length >= 0 && (size_t)length < sizeof path->text;
}

const char *fray_path_name(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

FrayPath fray_path_stem(const char *path) {
    FrayPath stem;
    const char *name = fray_path_name(path), *dot = strrchr(name, '.');
    fray_path_format(&stem, "%.*s", (int)(dot && dot > name ? (size_t)(dot - name) : strlen(name)), name);
    return stem;
}

FrayPath fray_path_folder(const char *path) {
    FrayPath folder = {"."};
    int length = (int)(fray_path_name(path) - path);
    if (length > 0)
        fray_path_format(&folder, "%.*s", length > 1 ? length - 1 : 1, path);
    return folder;
}

bool fray_path_of_user(FrayUserFolder folder, const char *name, FrayPath *path, FrayError *error) {
    bool config = folder == FRAY_FOLDER_CONFIG;
    const char *variable = config ? "XDG_CONFIG_HOME" : "XDG_DATA_HOME";
    const char *root = getenv(variable);
    const char *below = "";
    if (!root || !*root) {
        root = getenv("HOME");
        below = config ? "/.config" : "/.local/share";
    }
    if (!root || !*root)
        return fray_fail(error, "%s has no place: neither HOME nor %s is set", name, variable);
    if (!fray_path_format(path, "%s%s/fray/%s", root, below, name))
        return fray_fail(error, "%s has no place: the path of the home folder is too long", name);
    return true;
}

FrayPath fray_path_absolute(const char *path) {
    FrayPath here, whole;
    if (*path == '/' || !getcwd(here.text, sizeof here.text) || !fray_path_format(&whole, "%s/%s", here.text, path))
        fray_path_format(&whole, "%s", path);
    return whole;
}

bool fray_file_remove(const char *path, FrayError *error) {
    return unlink(path) == 0 || errno == ENOENT || fray_fail(error, "%s: cannot be removed: %s", path, strerror(errno));
}

bool fray_file_exists(const char *path) {
    return access(path, F_OK) == 0;
}

static bool read_all(FILE *file, size_t limit, FrayBytes *bytes, FrayError *error) {
    struct stat status;
    size_t expected = fstat(fileno(file), &status) == 0 && S_ISREG(status.st_mode) ? (size_t)status.st_size : 0;
    while (expected <= limit && bytes->count <= limit) {
        if (!fray_list_reserve(bytes, bytes->count < expected ? expected + 1 : 4096))
            return fray_fail_memory(error);
        bytes->count += fread(bytes->items + bytes->count, 1, bytes->capacity - bytes->count, file);
        if (ferror(file))
            return fray_fail(error, "cannot be read: %s", strerror(errno));
        if (feof(file) && bytes->count <= limit)
            return true;
    }
    return fray_fail(error, "is larger than the limit of %zu KiB", limit >> 10);
}

bool fray_file_read(const char *path, size_t limit, FrayBytes *bytes, FrayError *error) {
    *bytes = (FrayBytes){0};
    FILE *file = fopen(path, "rb");
    if (!file)
        return fray_fail(error, "%s: cannot be opened: %s", path, strerror(errno));
    bool read = read_all(file, limit, bytes, error);
    fclose(file);
    if (read)
        return true;
    fray_bytes_free(bytes);
    return fray_fail_at(error, "%s", path);
}

static bool write_all(int file, const uint8_t *data, size_t size) {
    while (size > 0) {
        ssize_t written = write(file, data, size);
        if (written < 0 && errno != EINTR)
            return false;
        if (written > 0) {
            data += written;
            size -= (size_t)written;
        }
    }
    return true;
}

/// Writes a draft beside the file and renames it over the top. Returns errno, or 0.
static int replace(const char *path, const void *data, size_t size) {
    struct stat old;
    bool existed = stat(path, &old) == 0;
    if (existed && !S_ISREG(old.st_mode))
        return S_ISDIR(old.st_mode) ? EISDIR : EPERM;
    FrayPath draft;
    if (!fray_path_format(&draft, "%s.%ld.tmp", path, (long)getpid()))
        return ENAMETOOLONG;
    unlink(draft.text);
    int file = open(draft.text, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, existed ? old.st_mode & 0777 : 0666);
    if (file < 0)
        return errno;
    int cause = write_all(file, data, size) && fsync(file) == 0 ? 0 : errno;
    if (close(file) != 0 && !cause)
        cause = errno;
    if (!cause && rename(draft.text, path) != 0)
        cause = errno;
    if (cause)
        unlink(draft.text);
    return cause;
}

bool fray_file_write(const char *path, const void *data, size_t size, FrayError *error) {
    char *target = realpath(path, NULL); // A symbolic link stays one.
    int cause = replace(target ? target : path, data, size);
    free(target);
    return cause == 0 || fray_fail(error, "%s: cannot be written: %s", path, strerror(cause));
}

bool fray_file_make_private(const char *path, FrayError *error) {
    struct stat status;
    int file = open(path, O_RDWR | O_CREAT | O_CLOEXEC, 0600);
    if (file < 0)
        return fray_fail(error, "%s: cannot be opened: %s", path, strerror(errno));
    bool is_private =
        fstat(file, &status) == 0 && S_ISREG(status.st_mode) && (!(status.st_mode & 077) || fchmod(file, 0600) == 0);
    close(file);
    return is_private || fray_fail(error, "%s: it must be a plain file that only this user can read", path);
}

bool fray_folder_create(const char *path, FrayError *error) {
    FrayPath part;
    if (!fray_path_format(&part, "%s/", path))
        return fray_fail(error, "%s: the path is too long", path);
    for (char *slash = strchr(part.text + 1, '/'); slash; slash = strchr(slash + 1, '/')) {
        *slash = '\0';
        if (!fray_file_exists(part.text) && mkdir(part.text, 0777) != 0 && errno != EEXIST)
            return fray_fail(error, "%s: cannot be created: %s", part.text, strerror(errno));
        *slash = '/';
    }
    return true;
}

void fray_folder_list(const char *path, void (*visit)(void *context, const char *name), void *context) {
    struct dirent **entries;
    int count = scandir(path, &entries, NULL, alphasort);
    for (int i = 0; i < count; i++) {
        visit(context, entries[i]->d_name);
        free(entries[i]);
    }
    if (count >= 0)
        free(entries);
}

int fray_folder_lock(const char *path) {
    int folder = open(path, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (folder < 0)
        return -1;
    for (int attempt = 0; attempt < 2000; attempt++) {
        if (flock(folder, LOCK_EX | LOCK_NB) == 0)
            return folder;
        if (errno != EWOULDBLOCK)
            break;
        fray_sleep_s(0.001);
    }
    close(folder);
    return -1;
}

void fray_folder_unlock(int lock) {
    if (lock >= 0)
        close(lock);
}
