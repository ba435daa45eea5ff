#include "viewer.h"

#include <SDL.h>

Client client;

static FrayPicture latest;

int open_client(void **state) {
    (void)state;
    setenv("XDG_CONFIG_HOME", scratch("").text, 1);
    setenv("XDG_DATA_HOME", scratch("").text, 1);
    client_init(&client, host_running("# nothing yet"));
    return 0;
}

static int is_from_test(void *context, SDL_Event *event) {
    (void)context;
    return event->type != SDL_MOUSEMOTION || event->motion.windowID == 0;
}

int open_client_in_window(void **state) {
    setenv("ALSOFT_DRIVERS", "null", 1);
    open_client(state);
    assert_ok(client_open_window(&client, &error));
    SDL_SetEventFilter(is_from_test, NULL); // The display has a pointer of its own, which must not disturb the test's.
    return 0;
}

int close_client(void **state) {
    (void)state;
    Host *host = client.host;
    client_free(&client);
    host_end(host);
    fray_picture_free(&latest);
    return 0;
}

static const FrayPicture *develop(FrayPath path) {
    FrayBytes file;
    fray_picture_free(&latest);
    assert_ok(fray_file_read(path.text, 1 << 24, &file, &error) && fray_picture_decode(&file, &latest, &error));
    fray_bytes_free(&file);
    return &latest;
}

const FrayPicture *photograph(int width, int height) {
    FrayPath path = scratch("photograph.png");
    assert_ok(client_screenshot(&client, path.text, width, height, &error));
    return develop(path);
}

const FrayPicture *photograph_again(DrawTally *tally) {
    FrayPath path = scratch("photograph.png");
    assert_ok(renderer_save(client.renderer, &client.frame, path.text, tally ? tally : &(DrawTally){0}, &error));
    return develop(path);
}

Vec3 middle_of(const FrayPicture *picture, int side) {
    Vec3 sum = {0};
    for (int i = 0; i < side * side; i++) {
        int x = (picture->width - side) / 2 + i % side, y = (picture->height - side) / 2 + i / side;
        const uint8_t *pixel = picture->pixels + 4 * (size_t)(y * picture->width + x);
        sum = v3_add(sum, v3(pixel[0], pixel[1], pixel[2]));
    }
    return v3_scale(sum, 1 / (float)(side * side));
}

Vec3 seen_at(const FrayPicture *picture, Vec3 point) {
    float x, y;
    if (!frame_project(&client.frame, point, &x, &y) || x < 0 || y < 0 || x >= (float)picture->width ||
        y >= (float)picture->height)
        fail_because(__FILE__, __LINE__, "the point is out of view");
    const uint8_t *pixel = picture->pixels + 4 * (size_t)((int)y * picture->width + (int)x);
    return v3(pixel[0], pixel[1], pixel[2]);
}
