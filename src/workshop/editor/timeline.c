// The strip at the bottom: which clip, its keys, and playing it.
#include "workshop/editor/editor.h"

#include <stdio.h>

static void play(Workshop *workshop, bool plays) {
    Posing *posing = &workshop->posing;
    if (!plays && posing->is_playing && !posing->has_draft)
        clips_go_to(workshop, workshop->place.clip, reel_key_at(&posing->reel, posing->time_s));
    posing->is_playing = plays;
    posing->is_limp = false;
}

static void draw_keys(Workshop *workshop, Rect track) {
    Ui *ui = workshop->ui;
    const Posing *posing = &workshop->posing;
    const Reel *reel = &posing->reel;
    float y = rect_middle_y(track), head = track.x + track.width * saturate(posing->time_s / reel->seconds);
    ui_box(ui, (Rect){track.x - 16, track.y, track.width + 32, track.height}, 10, WELL);
    ui_box(ui, (Rect){track.x, y - 1.5f, track.width, 3}, 1.5f, 0x50ffffff);
    ui_box(ui, (Rect){head - 1.5f, track.y + 2, 3, track.height - 4}, 1.5f, GOLD);
    for (int key = 0; key < reel->count + reel->loops; key++) {
        char label[24];
        float x = track.x + track.width * reel_time_of(reel, key) / reel->seconds;
        bool is_chosen = key == workshop->place.key && !posing->is_playing;
        Colour colour = key == reel->count ? 0x50ffffff : !is_chosen ? PAPER : posing->has_draft ? ACCENT : GOLD;
        float half = is_chosen ? 8.5f : 6;
        ui_quad(ui, (Quad){x, y, half, half, PI / 4, 2, .top = colour, .bottom = colour});
        snprintf(label, sizeof label, "Key %d", key + 1);
        ui_note_spot(ui, (Rect){x, y, 0, 0}, key < reel->count ? label : "");
    }
}

/// When it is let go, it goes to the nearest key.
static void scrub(Workshop *workshop, Rect track) {
    const Ui *ui = workshop->ui;
    Posing *posing = &workshop->posing;
    posing->is_scrubbing |= ui->input->pressed[KEY_MOUSE_LEFT] &&
                            is_within(ui->input->press_x / ui->scale, track.x - 16, track.x + track.width + 16) &&
                            is_within(ui->input->press_y / ui->scale, track.y, track.y + track.height);
    if (!posing->is_scrubbing)
        return;
    posing->is_playing = posing->is_limp = false;
    posing->time_s = saturate((ui->pointer_x - track.x) / track.width) * posing->reel.seconds;
    posing->is_scrubbing = ui->input->down[KEY_MOUSE_LEFT];
    if (!posing->is_scrubbing)
        clips_go_to(workshop, workshop->place.clip, reel_key_at(&posing->reel, posing->time_s));
}

static void edit_keys(Workshop *workshop, Rect row) {
    Ui *ui = workshop->ui;
    Posing *posing = &workshop->posing;
    bool keeps =
        ui_button(ui, rect_column(row, 0, 3, GAP), "Keep (K)", posing->has_draft ? EMPHASIS_MAIN : EMPHASIS_NONE) ||
        was_typed(workshop, 'K', false);
    bool adds =
        ui_button(ui, rect_column(row, 1, 3, GAP), "Add key (N)", EMPHASIS_NONE) || was_typed(workshop, 'N', false);
    bool removes =
        ui_button(ui, rect_column(row, 2, 3, GAP), "Remove key", EMPHASIS_NONE) || ui->input->pressed[KEY_DELETE];
    if (posing->is_playing && (keeps || adds || removes)) {
        play(workshop, false);
    } else if (keeps) {
        draft_keep(workshop);
    } else if (adds && reel_repeat(&posing->reel, workshop->place.key)) {
        workshop->place.key++;
        draft_keep(workshop);
    } else if (removes && reel_remove(&posing->reel, workshop->place.key)) {
        clips_write(workshop, NULL);
        draft_drop(workshop);
    } else if (adds || removes) {
        workshop_say(workshop, "A clip has 1 to %d keys.", MAX_KEYS);
    }
}

void timeline_draw(Workshop *workshop, Rect rect) {
    Ui *ui = workshop->ui;
    Posing *posing = &workshop->posing;
    const Subject *subject = workshop->subject;
    Rect area = rect_inset(rect, 12), row = rect_take(&area, 36, 8),
         track = {area.x + 128, area.y, area.width - 144, 36};
    Rect chooser = {row.x, row.y + 2, 300, 0};
    int clip = workshop->place.clip, step = ui->input->repeated[KEY_PERIOD] - ui->input->repeated[KEY_COMMA];
    ui_panel(ui, rect);
    if (row_choice(workshop, &chooser, "Clip", subject->clip_count ? subject->clips[clip].name : "None yet",
                   subject->clip_count, &clip))
        clips_go_to(workshop, clip, 0);
    if (workshop->place.page == PAGE_POSE)
        edit_keys(workshop, (Rect){row.x + row.width - 400, row.y, 400, row.height});
    if (ui_button(ui, (Rect){area.x, area.y, 104, 36}, posing->is_playing ? "Pause" : "Play", EMPHASIS_NONE) ||
        ui->input->pressed[KEY_SPACE])
        play(workshop, !posing->is_playing);
    if (step) {
        play(workshop, false);
        clips_go_to(workshop, workshop->place.clip,
                    (workshop->place.key + step + posing->reel.count) % posing->reel.count);
    }
    if (posing->is_playing)
        posing->time_s = fmodf(posing->time_s + workshop->seconds, posing->reel.seconds);
    scrub(workshop, track);
    draw_keys(workshop, track);
}
