#include "base/confined.h"

#include "base/random.h"

#include <fcntl.h>
#include <limits.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static bool resolve_within(const char *folder, const char *name, char real[PATH_MAX]) {
    char root[PATH_MAX];
    FrayPath path;
    if (!realpath(folder, root) || !fray_path_format(&path, "%s/%s", root, name) || !realpath(path.text, real))
        return false;
    size_t length = strlen(root);
    return strncmp(real, root, length) == 0 && real[length] == '/' && !strstr(real + length, "/.");
}

FrayOpenFile fray_file_open_within(const char *folder, const char *name) {
    char real[PATH_MAX];
    // Opening a pipe would wait for its writer.
    int file = resolve_within(folder, name, real) ? open(real, O_RDONLY | O_NONBLOCK | O_NOFOLLOW | O_CLOEXEC) : -1;
    if (file < 0)
        return (FrayOpenFile){0};
    struct stat facts;
    FILE *stream = fstat(file, &facts) == 0 && S_ISREG(facts.st_mode) ? fdopen(file, "rb") : NULL;
    if (!stream) {
        close(file);
        return (FrayOpenFile){0};
    }
    const uint64_t marks[] = {facts.st_ino, (uint64_t)facts.st_size, (uint64_t)facts.st_ctim.tv_sec,
                              (uint64_t)facts.st_ctim.tv_nsec};
    uint64_t version = 0;
    for (int i = 0; i < COUNT_OF(marks); i++)
        version = fray_scramble(version ^ marks[i]);
    return (FrayOpenFile){stream, (uint64_t)facts.st_size, facts.st_mtime, version};
}
