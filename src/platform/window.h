// A window with a current OpenGL ES 3.0 context.
#pragma once

#include "platform/input.h"

typedef struct Window Window;

/// Fails, saying why, where there is no display or no OpenGL ES 3.0.
Window *window_open(const char *title, int width, int height, FrayError *error);
void window_close(Window *window);

/// In real pixels, which on a high-DPI display are more than the window's own units.
void window_picture_size(const Window *window, int *width, int *height);

/// Whether this is the build for a web page.
bool window_is_browser(void);

/// A phone or tablet. Natively, FRAY_HANDHELD in the environment says so.
bool window_is_handheld(const Window *window);

/// Shows a page in the player's browser, or in a new tab. The caller must know it for an http or https address.
bool window_open_page(const char *url);

/// Takes in the events since the last call.
const Input *window_poll(Window *window);

void window_present(Window *window);

/// Calls `step` for each frame until it returns false. In a browser this never returns, so `context` must not be on
/// the stack.
void window_run(Window *window, bool (*step)(void *context), void *context);

typedef struct WindowMode {
    bool fullscreen, vsync;
    bool captures_mouse, takes_text;
} WindowMode;

/// Cheap when nothing has changed.
void window_set_mode(Window *window, WindowMode mode);
