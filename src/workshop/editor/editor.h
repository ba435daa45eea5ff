// The inside of the Workshop. Every change is made to a file on the desk, and what is seen is built again from that.
#pragma once

#include "base/text.h"
#include "view/puppet.h"
#include "workshop/editor/desk.h"
#include "workshop/editor/pull.h"
#include "workshop/editor/scribe.h"
#include "workshop/editor/workshop.h"

#define ROW 32.0f
#define GAP 4.0f
#define PANEL_WIDTH 392.0f
#define BAR_HEIGHT 58.0f
#define TIMELINE_HEIGHT 104.0f
#define GOLD 0xffffc94du
#define SKY 0xff6cc8ffu

/// The desk's name for a pose that has not been kept, and the start of its name for an item.
#define DRAFT "draft"
#define ITEM "item:"

typedef enum PageId { PAGE_POSE, PAGE_SHAPE, PAGE_BONES, PAGE_CLOTH, PAGE_GEAR, PAGE_CREATURE, PAGES } PageId;
typedef enum Dialog { DIALOG_NONE, DIALOG_CLOSING, DIALOG_RECOVERED, DIALOG_OPENING, DIALOG_NAMING } Dialog;
typedef enum GraspKind { GRASP_NONE, GRASP_FREE, GRASP_ORBIT, GRASP_HANDLE } GraspKind;

/// What the left button holds. It is free until a handle or the view takes it.
typedef struct Grasp {
    GraspKind kind;
    int handle;
    Vec3 point;       ///< Of the handle, when it was taken.
    Vec3 ways[3];     ///< And how it moves with each of these numbers,
    float numbers[3]; ///< as they then were.
} Grasp;

typedef struct Viewport {
    float yaw, pitch, distance_m;
    Vec3 focus;
    float pointer_x, pointer_y; ///< In the last frame.
    Grasp grasp;
    Mesh stage;
    Image overview;
} Viewport;

typedef struct Posing {
    Reel reel; ///< Of the clip on show.
    FrayPosture draft, copied;
    bool has_draft;
    int copied_bones;
    float angles[KEY_WIDTH]; ///< On the sliders, which must not jump to others that mean the same.
    bool mirrors, shows_onion, shows_baked, is_playing, is_scrubbing;
    float time_s;
    int bone, blended_clip, tears;
    float blend, unravelled_s;
    Pull pull;
    bool is_limp;
    FrayRagdoll ragdoll;
} Posing;

typedef enum Shows { SHOWS_PLAIN, SHOWS_WEIGHTS, SHOWS_TETRAHEDRA } Shows;
typedef enum Brush { BRUSH_NONE, BRUSH_CREASES, BRUSH_SMOOTH } Brush;

typedef struct Modelling {
    int part, knot, garment, collider;
    Shows shows;
    Brush brush;
} Modelling;

/// An item that is on the desk.
typedef struct Tailored {
    Gear *gear;
    FrayPath name;
    FrayItem original;
} Tailored;

typedef struct Tailoring {
    Kit outfit, kit; ///< The second also has the item in hand.
    Wings wings;
    FRAY_LIST(Tailored) items;
    int gear, row;
    bool is_for_this_body, flies, shows_report;
} Tailoring;

typedef struct Rigging {
    FrayPath path; ///< Empty until one is opened.
    FrayVox vox;
    cJSON *rig; ///< That the next was built from.
    FrayCreature *creature;
    Crowd crowd;
    FrayMatrix matrices[FRAY_MAX_BONES];
    int bone, tinted;
    int clip; ///< From 1; 0 is at rest.
    bool shows_bones, is_stale;
} Rigging;

struct Workshop {
    WorkshopDef def;
    Ui *ui;
    Frame *frame;
    float seconds, clock_s;
    Wish wish;
    WishKind pending_wish;

    Desk desk;
    Place place;
    FRAY_LIST(FrayPath) subjects; ///< The stock's come first.
    cJSON *base;
    cJSON *exports; ///< Where each subject has been written, by its own path.
    Armoury *armoury;
    Subject *subject;
    int built_subject, built_clip;
    unsigned built_revision;

    FrayPath kept_path;
    cJSON *recovered;
    unsigned kept_revision;
    float kept_s;

    Dialog dialog;
    char typed[1024];
    FrayError message;
    float message_s;
    bool is_warning;

    Viewport viewport;
    Posing posing;
    Modelling modelling;
    Tailoring tailoring;
    Rigging rigging;
    FrayPosture posture; ///< As it is seen.
    FrayMatrix matrices[FRAY_MAX_BONES];
    Puppet puppet;
    Palette palettes[3]; ///< Of a glTF, and of its two onion skins.
};

// workshop.c
void workshop_say(Workshop *workshop, const char *format, ...) FRAY_PRINTF(2, 3);
void workshop_warn(Workshop *workshop, const FrayError *error);
void workshop_ask(Workshop *workshop, Dialog dialog);

/// Whether the key that bears a letter was pressed, with or without Ctrl.
bool was_typed(const Workshop *workshop, char letter, bool with_ctrl);

// dialogs.c
void dialog_draw(Workshop *workshop);

// files.c
static inline const char *subject_path(const Workshop *workshop) {
    return workshop->subjects.items[workshop->place.subject].text;
}

/// Builds again whatever the desk or the place has changed.
void files_follow(Workshop *workshop);
bool files_show_subject(Workshop *workshop, int subject, FrayError *error);

/// Takes over a changed copy of the subject's file. If that is no good body, it says why and changes nothing.
bool files_change_subject(Workshop *workshop, cJSON *file);
bool files_save(Workshop *workshop);
void files_export(Workshop *workshop);

// autosave.c
void autosave_find(Workshop *workshop);
void autosave_recover(Workshop *workshop);
void autosave_tend(Workshop *workshop);
void autosave_discard(Workshop *workshop);

// entries.c: the bones, parts, garments and clips of the subject's file.
typedef struct Entry {
    const char *section;
    char name[FRAY_NAME_SIZE];
} Entry;

Entry entry_named(const char *section, const char *name);

/// The file's own, or else its base's; or NULL.
const cJSON *entry_field(const Workshop *workshop, Entry entry, const char *field);

/// It takes the value over.
bool entry_set(Workshop *workshop, Entry entry, const char *field, cJSON *value);

/// Sets some of a list's numbers from `first` on; in a list of lists, those of a row from 0.
bool entry_set_numbers(Workshop *workshop, Entry entry, const char *field, int row, int first, const float *numbers,
                       int count);
float entry_number(const Workshop *workshop, Entry entry, const char *field, int row, int column, float usual);

/// Takes one over, and adds it under the stem and a free number. Its name is empty if that failed.
Entry entry_add(Workshop *workshop, const char *section, const char *stem, cJSON *value);

/// To how the game has it, or how the file was when it was opened.
void entry_revert(Workshop *workshop, Entry entry);
bool entry_remove(Workshop *workshop, Entry entry);

typedef enum KnobKind { KNOB_NUMBER, KNOB_FLAG, KNOB_STUFF } KnobKind;

typedef struct Knob {
    const char *label, *field;
    float usual, low, high, step;
    int column; ///< From 1, if the field is a list.
    KnobKind kind;
} Knob;

void knobs_draw(Workshop *workshop, Rect *area, Entry entry, const Knob *knobs, int count);

/// These return whether the value changed.
bool row_slider(Workshop *workshop, Rect *area, const char *label, float low, float high, float step, float *value);
bool row_choice(Workshop *workshop, Rect *area, const char *label, const char *shown, int count, int *choice);

/// Which of some buttons in a row was pressed, or -1. Their labels have | between.
int row_buttons(Workshop *workshop, Rect *area, const char *labels, int chosen);
void row_note(Workshop *workshop, Rect *area, const char *text);

// viewport.c
typedef struct Handle {
    Vec3 point;
    const char *label;
    bool is_chosen;
} Handle;

bool viewport_init(Viewport *viewport, FrayError *error);
void viewport_free(Viewport *viewport);

/// Begins the frame, from the camera.
void viewport_begin(Workshop *workshop, int width, int height);

/// Call before and after anything may take the grasp.
void viewport_press(Workshop *workshop);
void viewport_steer(Workshop *workshop);

/// Draws handles. Returns the one that has just been taken, or -1.
int viewport_handles(Workshop *workshop, const Handle *handles, int count);

/// Where the handle that is held is wanted.
Vec3 viewport_target(const Workshop *workshop);

/// Whether a handle is held, and the pointer has moved.
bool viewport_is_dragging(const Workshop *workshop);

/// The grasp's numbers, as they must be for the handle to be where it is wanted.
void viewport_numbers(const Workshop *workshop, float *numbers);
Vec3 viewport_ray(const Workshop *workshop);

/// A click that took no handle and did not turn the view.
bool viewport_was_clicked(const Workshop *workshop);

void viewport_line(Workshop *workshop, Vec3 from, Vec3 to, float thickness, Colour colour);
void viewport_skeleton(Workshop *workshop, const FraySkeleton *skeleton, const FrayMatrix *matrices, int chosen);

// figure.c
void figure_pose(Workshop *workshop);
void figure_draw(Workshop *workshop);
void figure_drop(Workshop *workshop);

// clips.c
void clips_read(Workshop *workshop);

/// Writes the reel as the clip on show; or under a name, and shows that.
bool clips_write(Workshop *workshop, const char *name);
void clips_go_to(Workshop *workshop, int clip, int key);
void draft_read(Workshop *workshop);
void draft_set(Workshop *workshop, const FrayPosture *posture);
void draft_drop(Workshop *workshop);
void draft_keep(Workshop *workshop);

// timeline.c
void timeline_draw(Workshop *workshop, Rect rect);

// The pages. Each may draw over the view, and then draws its panel.
void pose_overlay(Workshop *workshop);
void pose_panel(Workshop *workshop, Rect area);
void shape_overlay(Workshop *workshop);
void shape_panel(Workshop *workshop, Rect area);
void bones_overlay(Workshop *workshop);
void bones_panel(Workshop *workshop, Rect area);
void bones_draw_ellipsoid(Workshop *workshop, int bone, Colour colour);
void cloth_overlay(Workshop *workshop);
void cloth_panel(Workshop *workshop, Rect area);
void gear_panel(Workshop *workshop, Rect area);
bool gear_open(Workshop *workshop, const char *name, FrayError *error);
void gear_follow(Workshop *workshop);
bool gear_save_rows(Workshop *workshop, const char *name, FrayPath *written, FrayError *error);
void creature_overlay(Workshop *workshop);
void creature_panel(Workshop *workshop, Rect area);
bool creature_open(Workshop *workshop, const char *path, FrayError *error);
void creature_follow(Workshop *workshop);
bool creature_save(Workshop *workshop, const char *path, FrayPath *written, FrayError *error);
void creature_draw(Workshop *workshop);
void creature_free(Rigging *rigging);
