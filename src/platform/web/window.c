// A window that is a page's canvas.
#include "platform/window.h"

#include "base/file.h"
#include "base/text.h"
#include "platform/gl.h"
#include "platform/web/page.h"

#include <string.h>

struct Window {
    WindowMode mode;
    Input input;
    float sticks[2][2];
    FrayPath text; ///< Of the latest event.
};

Window *window_open(const char *title, int width, int height, FrayError *error) {
    (void)title, (void)width, (void)height;
    if (page_open_context())
        return FRAY_NEW(Window, error);
    fray_fail(error, "this browser offers no WebGL 2");
    return NULL;
}

void window_close(Window *window) {
    free(window);
}

void window_picture_size(const Window *window, int *width, int *height) {
    (void)window;
    *width = page_picture_side(false);
    *height = page_picture_side(true);
}

void window_present(Window *window) {
    (void)window;
    page_present();
}

void window_run(Window *window, bool (*step)(void *context), void *context) {
    (void)window;
    page_run(step, context);
}

void window_set_mode(Window *window, WindowMode mode) {
    if (memcmp(&mode, &window->mode, sizeof mode) != 0)
        page_set_mode(mode.fullscreen, mode.captures_mouse, mode.takes_text);
    window->mode = mode;
}

static void take_key(Input *input, const char *name, bool down) {
    for (Key key = KEY_A; key < KEY_COUNT; key++)
        if (strcmp(key_defs[key].name, name) == 0)
            input_set_key(input, key, down);
}

static void take_event(Window *window, const PageEvent *event) {
    Input *input = &window->input;
    size_t typed = strlen(input->typed);
    switch (event->kind) {
    case PAGE_KEY:
        take_key(input, window->text.text, event->number);
        break;
    case PAGE_TEXT:
        fray_text_copy(input->typed + typed, sizeof input->typed - typed, window->text.text);
        break;
    case PAGE_POINTER:
        input_move_pointer(input, event->x, event->y);
        break;
    case PAGE_MOTION:
        input->motion_x += event->x;
        input->motion_y += event->y;
        break;
    case PAGE_FINGER_LANDS:
    case PAGE_FINGER_MOVES:
    case PAGE_FINGER_LIFTS:
        input_set_finger(input, event->number, (FingerPhase)(event->kind - PAGE_FINGER_LANDS), event->x, event->y,
                         !window->mode.captures_mouse);
        break;
    case PAGE_STICK:
        memcpy(window->sticks[event->number != 0], (float[]){event->x, event->y}, sizeof *window->sticks);
        break;
    case PAGE_FILE:
        input->dropped_file = window->text.text;
        break;
    case PAGE_BLUR:
        input->lost_focus = true;
        break;
    case PAGE_HIDDEN:
        input->is_hidden = event->number;
        break;
    case PAGE_NEW_CONTEXT:
        input->lost_context = page_open_context();
        break;
    }
}

const Input *window_poll(Window *window) {
    Input *input = &window->input;
    input_begin_frame(input);
    for (PageEvent event; !input_is_full(input) && !input->dropped_file &&
                          page_next_event(&event, window->text.text, sizeof window->text.text);)
        take_event(window, &event);
    for (int stick = 0; stick < 2; stick++)
        input_set_stick(input, stick, window->sticks[stick][0], window->sticks[stick][1]);
    return input;
}

bool window_open_page(const char *url) {
    return page_open_tab(url);
}

bool window_is_browser(void) {
    return true;
}

bool window_is_handheld(const Window *window) {
    (void)window;
    return page_is_handheld();
}

const char *key_label(Key key) {
    static char label[32];
    if (key_defs[key].label)
        return key_defs[key].label;
    page_key_label(key_defs[key].name, label, sizeof label);
    return label;
}

Offscreen *offscreen_open(FrayError *error) {
    fray_fail(error, "a page cannot draw without its canvas");
    return NULL;
}

void offscreen_close(Offscreen *offscreen) {
    (void)offscreen;
}
