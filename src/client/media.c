// The player's own images and music, from their folders or dropped on the window.
#include "client/client.h"

#include "base/text.h"

#include <string.h>

enum { MAX_IMAGE_BYTES = 32 << 20 };

static const char *const image_endings[] = {".png", ".jpg", ".jpeg", ".webp"};

typedef struct Browsing {
    Client *client;
    FrayPath folder;
} Browsing;

static bool is_image(const char *path) {
    for (int i = 0; i < COUNT_OF(image_endings); i++)
        if (fray_text_ends_with(path, image_endings[i]))
            return true;
    return false;
}

static bool is_song(const char *path) {
    return fray_text_ends_with(path, ".ogg");
}

/// The caller frees `file`.
static bool use_image(Client *client, const char *path, FrayBytes *file, FrayError *error) {
    FrayPicture picture = {0};
    int tile;
    if (!tile_find(fray_path_stem(path).text, &tile, error))
        return fray_fail_at(error, "%s", path);
    if (!fray_file_read(path, MAX_IMAGE_BYTES, file, error))
        return false;
    bool is_used =
        fray_picture_decode(file, &picture, error) && renderer_replace_tile(client->renderer, tile, &picture, error);
    fray_picture_free(&picture);
    return is_used || fray_fail_at(error, "%s", path);
}

static void load_image(void *context, const char *name) {
    Browsing *browsing = context;
    FrayPath path;
    FrayBytes file = {0};
    FrayError error;
    if (*name == '.' || !fray_path_format(&path, "%s/%s", browsing->folder.text, name))
        return;
    if (!is_image(name))
        client_notify(browsing->client, "%s: an image must be a .png, .jpg or .webp file", path.text);
    else if (!use_image(browsing->client, path.text, &file, &error))
        client_notify(browsing->client, "%s", error.message);
    free(file.items);
}

static void load_song(void *context, const char *name) {
    Browsing *browsing = context;
    FrayPath path;
    FrayError error;
    if (*name == '.' || is_image(name) || // An album's cover is no mistake.
        !fray_path_format(&path, "%s/%s", browsing->folder.text, name))
        return;
    if (!is_song(name))
        client_notify(browsing->client, "%s: music must be an .ogg file", path.text);
    else if (!jukebox_add(&browsing->client->jukebox, path.text, false, &error))
        client_notify(browsing->client, "%s", error.message);
}

static void load_folder(Client *client, const char *name, void (*load)(void *context, const char *name)) {
    Browsing browsing = {.client = client};
    if (fray_path_of_user(FRAY_FOLDER_DATA, name, &browsing.folder, NULL))
        fray_folder_list(browsing.folder.text, load, &browsing);
}

void client_load_images(Client *client) {
    client->uses_own_images = true;
    load_folder(client, "images", load_image);
}

void client_load_music(Client *client) {
    load_folder(client, "music", load_song);
}

static bool keep(const char *shelf, const char *path, const FrayBytes *file, FrayPath *kept, FrayError *error) {
    FrayPath folder;
    return fray_path_of_user(FRAY_FOLDER_DATA, shelf, &folder, error) && fray_folder_create(folder.text, error) &&
           (fray_path_format(kept, "%s/%s", folder.text, fray_path_name(path)) ||
            fray_fail(error, "%s: the name is too long", path)) &&
           fray_file_write(kept->text, file->items, file->count, error);
}

/// Of two images for one tile, the later name wins.
static void find_rival(void *context, const char *name) {
    FrayPath *winner = context;
    if (is_image(name) && fray_text_equal(fray_path_stem(name).text, fray_path_stem(winner->text).text))
        fray_path_format(winner, "%s", name);
}

static void tell_of_image(Client *client, const FrayPath *kept) {
    const char *name = fray_path_name(kept->text);
    FrayPath winner = *kept;
    fray_folder_list(fray_path_folder(kept->text).text, find_rival, &winner);
    if (strcmp(winner.text, name) == 0)
        client_notify(client, "%s now replaces its tile.", name);
    else
        client_notify(client, "%s replaces its tile until you quit, and then %s in %s will again.", name, winner.text,
                      fray_path_folder(kept->text).text);
}

static void take_image(Client *client, const char *path) {
    FrayBytes file = {0};
    FrayPath kept;
    FrayError error;
    if (!use_image(client, path, &file, &error))
        client_notify(client, "%s", error.message);
    else if (!keep("images", path, &file, &kept, &error))
        client_notify(client, "That image lasts only until you quit. %s", error.message);
    else
        tell_of_image(client, &kept);
    free(file.items);
}

static void take_song(Client *client, const char *path) {
    Track track;
    FrayPath kept;
    FrayError error, unkept;
    bool is_sound = track_open_song(&track, path, &error);
    bool is_kept = is_sound && keep("music", path, &track.file, &kept, &unkept);
    track_free(&track);
    if (!is_sound || !jukebox_add(&client->jukebox, is_kept ? kept.text : path, true, &error))
        client_notify(client, "%s", error.message);
    else if (!is_kept)
        client_notify(client, "That song lasts only until you quit. %s", unkept.message);
    else
        client_notify(client, "%s has joined the music, and plays soon.", fray_path_name(path));
}

bool client_take_media(Client *client, const char *path) {
    if (is_image(path))
        take_image(client, path);
    else if (is_song(path))
        take_song(client, path);
    return is_image(path) || is_song(path);
}
