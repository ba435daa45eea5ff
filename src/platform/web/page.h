// What the page does for the game. web/library.js defines these.
#pragma once

#include "fray/base.h"

typedef enum PageEventKind {
    PAGE_KEY,     ///< `text` is its name, and `number` is 1 if it is down.
    PAGE_TEXT,    ///< Typed or pasted.
    PAGE_POINTER, ///< To x, y.
    PAGE_MOTION,  ///< Of the mouse, by x, y.
    PAGE_FINGER_LANDS,
    PAGE_FINGER_MOVES,
    PAGE_FINGER_LIFTS,
    PAGE_STICK,
    PAGE_FILE, ///< `text` is the path of one that was dropped.
    PAGE_BLUR,
    PAGE_HIDDEN, ///< Or shown again, if `number` is 0.
    PAGE_NEW_CONTEXT,
} PageEventKind;

typedef struct PageEvent {
    PageEventKind kind;
    int number;
    float x, y;
} PageEvent;

bool page_next_event(PageEvent *event, char *text, size_t size);

/// Makes a WebGL 2 context current.
bool page_open_context(void);
int page_picture_side(bool is_height);
void page_present(void);
void page_set_mode(bool fullscreen, bool captures_mouse, bool takes_text);
bool page_is_handheld(void);
bool page_open_tab(const char *url);
void page_key_label(const char *name, char *out, size_t size);

/// Unwinds the stack, and from then on calls `step` for each frame.
_Noreturn void page_run(bool (*step)(void *context), void *context);
