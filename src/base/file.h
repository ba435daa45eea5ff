// Files and folders. Paths are UTF-8.
#pragma once

#include "base/memory.h"

typedef struct FrayPath {
    char text[4096];
} FrayPath;

/// False if the path would be too long.
bool fray_path_format(FrayPath *path, const char *format, ...) FRAY_PRINTF(2, 3);

/// What follows the last slash.
const char *fray_path_name(const char *path);

/// The same, less its extension.
FrayPath fray_path_stem(const char *path);

/// What comes before the last slash; "." if there is none.
FrayPath fray_path_folder(const char *path);

typedef enum FrayUserFolder { FRAY_FOLDER_CONFIG, FRAY_FOLDER_DATA } FrayUserFolder;

/// The place of `name` in the user's own Fray folder. Nothing is created.
bool fray_path_of_user(FrayUserFolder folder, const char *name, FrayPath *path, FrayError *error);

/// From the root, if it can be. Links are not followed.
FrayPath fray_path_absolute(const char *path);

bool fray_file_exists(const char *path);

/// Reads a whole file of at most `limit` bytes.
bool fray_file_read(const char *path, size_t limit, FrayBytes *bytes, FrayError *error);

/// Replaces a file whole or not at all, even if the process is killed meanwhile.
bool fray_file_write(const char *path, const void *data, size_t size, FrayError *error);

/// Creates an empty file if there is none, and leaves it open to its owner alone.
bool fray_file_make_private(const char *path, FrayError *error);

/// One that is not there is no failure.
bool fray_file_remove(const char *path, FrayError *error);

/// Creates a folder and those above it.
bool fray_folder_create(const char *path, FrayError *error);

/// Calls `visit` with each name in a folder, sorted. A folder that cannot be read has none.
void fray_folder_list(const char *path, void (*visit)(void *context, const char *name), void *context);

/// Keeps other processes that lock this folder waiting, until unlocked or until this process ends.
/// Gives up after two seconds, or where the file system has no locks, and returns -1.
int fray_folder_lock(const char *path);
void fray_folder_unlock(int lock);
