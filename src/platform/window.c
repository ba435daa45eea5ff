#include "platform/window.h"

#include "base/maths.h"
#include "base/memory.h"
#include "base/system.h"

#include <SDL.h>

#define SHORTEST_FRAME_S (1.0 / 500)

struct Window {
    SDL_Window *handle;
    SDL_GLContext context;
    SDL_GameController *pad;
    WindowMode mode;
    Input input;
    char *dropped_file;
};

static bool start_video(FrayError *error) {
    SDL_SetHint(SDL_HINT_VIDEO_X11_FORCE_EGL, "1");
    SDL_SetHint(SDL_HINT_TOUCH_MOUSE_EVENTS, "0");
    if (SDL_Init(SDL_INIT_VIDEO) != 0)
        return fray_fail(error, "there is no display to open a window on (%s)", SDL_GetError());
    // Finding no display, SDL falls back on drivers that show nothing.
    const char *driver = SDL_GetCurrentVideoDriver();
    if (SDL_strcmp(driver, "offscreen") == 0 || SDL_strcmp(driver, "dummy") == 0 || SDL_strcmp(driver, "evdev") == 0)
        return fray_fail(error,
                         "there is no display to open a window on (neither DISPLAY nor WAYLAND_DISPLAY leads to one)");
    SDL_InitSubSystem(SDL_INIT_GAMECONTROLLER); // The game does without.
    return true;
}

static bool create(Window *window, const char *title, int width, int height, FrayError *error) {
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK, SDL_GL_CONTEXT_PROFILE_ES);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, 3);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, 0);
    SDL_GL_SetAttribute(SDL_GL_DEPTH_SIZE, 0);
    SDL_GL_SetAttribute(SDL_GL_RED_SIZE, 8);
    window->handle = SDL_CreateWindow(title, SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED, width, height,
                                      SDL_WINDOW_OPENGL | SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI);
    window->context = window->handle ? SDL_GL_CreateContext(window->handle) : NULL;
    if (!window->context)
        return fray_fail(error, "cannot open a window with OpenGL ES 3.0: %s", SDL_GetError());
    SDL_SetWindowMinimumSize(window->handle, 480, 270);
    SDL_GL_SetSwapInterval(0);
    SDL_StopTextInput();
    return true;
}

Window *window_open(const char *title, int width, int height, FrayError *error) {
    Window *window = FRAY_NEW(Window, error);
    if (!window || (start_video(error) && create(window, title, width, height, error)))
        return window;
    window_close(window);
    return NULL;
}

void window_close(Window *window) {
    if (!window)
        return;
    SDL_free(window->dropped_file);
    if (window->context)
        SDL_GL_DeleteContext(window->context);
    if (window->handle)
        SDL_DestroyWindow(window->handle);
    SDL_Quit();
    free(window);
}

void window_picture_size(const Window *window, int *width, int *height) {
    SDL_GL_GetDrawableSize(window->handle, width, height);
}

void window_present(Window *window) {
    SDL_GL_SwapWindow(window->handle);
}

void window_run(Window *window, bool (*step)(void *context), void *context) {
    (void)window;
    for (double began_s = fray_clock_s(); step(context); began_s = fray_clock_s())
        fray_sleep_s(began_s + SHORTEST_FRAME_S - fray_clock_s());
}

void window_set_mode(Window *window, WindowMode mode) {
    if (mode.fullscreen != window->mode.fullscreen)
        SDL_SetWindowFullscreen(window->handle, mode.fullscreen ? SDL_WINDOW_FULLSCREEN_DESKTOP : 0);
    if (mode.vsync != window->mode.vsync)
        SDL_GL_SetSwapInterval(mode.vsync);
    if (mode.captures_mouse != window->mode.captures_mouse)
        SDL_SetRelativeMouseMode(mode.captures_mouse ? SDL_TRUE : SDL_FALSE);
    if (mode.takes_text != window->mode.takes_text)
        (mode.takes_text ? SDL_StartTextInput : SDL_StopTextInput)();
    window->mode = mode;
}

/// Its first line.
static void paste(Input *input) {
    char *text = SDL_GetClipboardText();
    if (!text)
        return;
    text[strcspn(text, "\r\n")] = '\0';
    SDL_utf8strlcpy(input->typed, text, sizeof input->typed);
    SDL_free(text);
}

static void take_keyboard(Input *input, const SDL_KeyboardEvent *event) {
    for (int key = KEY_A; key < KEY_MOUSE_LEFT; key++)
        if (key_defs[key].scancode == (int)event->keysym.scancode)
            input_set_key(input, (Key)key, event->state == SDL_PRESSED);
}

static void move_pointer(Window *window, int x, int y) {
    int width, height, pixels_across, pixels_down;
    SDL_GetWindowSize(window->handle, &width, &height);
    window_picture_size(window, &pixels_across, &pixels_down);
    input_move_pointer(&window->input, (float)x * (float)pixels_across / (float)max_int(width, 1),
                       (float)y * (float)pixels_down / (float)max_int(height, 1));
}

static void take_finger(Window *window, const SDL_TouchFingerEvent *event, FingerPhase phase) {
    int width, height;
    window_picture_size(window, &width, &height);
    input_set_finger(&window->input, event->fingerId, phase, event->x * (float)width, event->y * (float)height,
                     !window->mode.captures_mouse);
}

static void take_event(Window *window, const SDL_Event *event) {
    Input *input = &window->input;
    switch (event->type) {
    case SDL_KEYDOWN:
    case SDL_KEYUP:
        take_keyboard(input, &event->key);
        if (window->mode.takes_text && event->key.state == SDL_PRESSED && event->key.keysym.sym == SDLK_v &&
            (event->key.keysym.mod & (KMOD_CTRL | KMOD_GUI)))
            paste(input);
        break;
    case SDL_TEXTINPUT:
        SDL_strlcat(input->typed, event->text.text, sizeof input->typed);
        break;
    case SDL_MOUSEMOTION:
        move_pointer(window, event->motion.x, event->motion.y);
        input->motion_x += (float)event->motion.xrel;
        input->motion_y += (float)event->motion.yrel;
        break;
    case SDL_MOUSEBUTTONDOWN:
    case SDL_MOUSEBUTTONUP:
        move_pointer(window, event->button.x, event->button.y);
        if (event->button.button >= SDL_BUTTON_LEFT && event->button.button <= SDL_BUTTON_X2)
            input_set_key(input, KEY_MOUSE_LEFT + event->button.button - SDL_BUTTON_LEFT,
                          event->button.state == SDL_PRESSED);
        break;
    case SDL_FINGERDOWN:
        take_finger(window, &event->tfinger, FINGER_LANDS);
        break;
    case SDL_FINGERMOTION:
        take_finger(window, &event->tfinger, FINGER_MOVES);
        break;
    case SDL_FINGERUP:
        take_finger(window, &event->tfinger, FINGER_LIFTS);
        break;
    case SDL_MOUSEWHEEL:
        input->pressed[KEY_WHEEL_UP] |= event->wheel.y > 0;
        input->pressed[KEY_WHEEL_DOWN] |= event->wheel.y < 0;
        break;
    case SDL_CONTROLLERBUTTONDOWN:
    case SDL_CONTROLLERBUTTONUP:
        if (event->cbutton.button <= SDL_CONTROLLER_BUTTON_DPAD_RIGHT)
            input_set_key(input, KEY_PAD_A + event->cbutton.button, event->cbutton.state == SDL_PRESSED);
        break;
    case SDL_CONTROLLERDEVICEADDED:
        SDL_GameControllerClose(window->pad);
        window->pad = SDL_GameControllerOpen(event->cdevice.which);
        break;
    case SDL_DROPFILE:
        SDL_free(window->dropped_file);
        input->dropped_file = window->dropped_file = event->drop.file;
        break;
    case SDL_WINDOWEVENT:
        input->lost_focus |= event->window.event == SDL_WINDOWEVENT_FOCUS_LOST;
        break;
    case SDL_QUIT:
        input->quit = true;
        break;
    default:
        break;
    }
}

static float axis(const Window *window, SDL_GameControllerAxis which) {
    return window->pad ? (float)SDL_GameControllerGetAxis(window->pad, which) / SDL_JOYSTICK_AXIS_MAX : 0;
}

const Input *window_poll(Window *window) {
    Input *input = &window->input;
    input_begin_frame(input);
    for (SDL_Event event; !input_is_full(input) && SDL_PollEvent(&event);)
        take_event(window, &event);
    input_set_stick(input, 0, axis(window, SDL_CONTROLLER_AXIS_LEFTX), axis(window, SDL_CONTROLLER_AXIS_LEFTY));
    input_set_stick(input, 1, axis(window, SDL_CONTROLLER_AXIS_RIGHTX), axis(window, SDL_CONTROLLER_AXIS_RIGHTY));
    input_set_key(input, KEY_PAD_LEFT_TRIGGER, axis(window, SDL_CONTROLLER_AXIS_TRIGGERLEFT) > 0.3f);
    input_set_key(input, KEY_PAD_RIGHT_TRIGGER, axis(window, SDL_CONTROLLER_AXIS_TRIGGERRIGHT) > 0.3f);
    input->is_hidden = SDL_GetWindowFlags(window->handle) & SDL_WINDOW_MINIMIZED;
    return input;
}

bool window_open_page(const char *url) {
    return SDL_OpenURL(url) == 0;
}

bool window_is_browser(void) {
    return false;
}

bool window_is_handheld(const Window *window) {
    (void)window;
    const char *wish = SDL_getenv("FRAY_HANDHELD");
    return wish && *wish;
}

const char *key_label(Key key) {
    const KeyDef *def = &key_defs[key];
    if (def->label)
        return def->label;
    const char *printed = SDL_WasInit(SDL_INIT_VIDEO) ? SDL_GetKeyName(SDL_GetKeyFromScancode(def->scancode)) : "";
    return *printed ? printed : SDL_GetScancodeName(def->scancode);
}
