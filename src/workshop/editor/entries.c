// Reading and changing the entries of the subject's file, and the rows of a panel that do so.
#include "workshop/editor/editor.h"

#include <stdio.h>
#include <string.h>

Entry entry_named(const char *section, const char *name) {
    Entry entry = {section, ""};
    fray_text_copy(entry.name, sizeof entry.name, name);
    return entry;
}

static cJSON *entry_in(const cJSON *file, Entry entry) {
    return cJSON_GetObjectItem(cJSON_GetObjectItem(file, entry.section), entry.name);
}

static const cJSON *base_of(const Workshop *workshop) {
    return cJSON_IsTrue(cJSON_GetObjectItem(workshop->subject->file, "based")) ? workshop->base : NULL;
}

const cJSON *entry_field(const Workshop *workshop, Entry entry, const char *field) {
    const cJSON *own = cJSON_GetObjectItem(entry_in(workshop->subject->file, entry), field);
    return own ? own : cJSON_GetObjectItem(entry_in(base_of(workshop), entry), field);
}

/// With `is_made` false there was no memory, which is then said.
static bool finish(Workshop *workshop, cJSON *file, bool is_made) {
    if (!is_made)
        cJSON_Delete(file);
    return files_change_subject(workshop, is_made ? file : NULL);
}

bool entry_set(Workshop *workshop, Entry entry, const char *field, cJSON *value) {
    cJSON *file = cJSON_Duplicate(workshop->subject->file, true);
    return finish(workshop, file, json_put(json_open(json_open(file, entry.section), entry.name), field, value));
}

float entry_number(const Workshop *workshop, Entry entry, const char *field, int row, int column, float usual) {
    const cJSON *value = entry_field(workshop, entry, field);
    value = row < 0 ? value : cJSON_GetArrayItem(value, row);
    value = column < 0 ? value : cJSON_GetArrayItem(value, column);
    return cJSON_IsNumber(value) ? (float)value->valuedouble : usual;
}

bool entry_set_numbers(Workshop *workshop, Entry entry, const char *field, int row, int first, const float *numbers,
                       int count) {
    const cJSON *old = entry_field(workshop, entry, field);
    cJSON *value = old ? cJSON_Duplicate(old, true) : json_numbers((const float[3]){0}, 3);
    cJSON *list = row < 0 ? value : cJSON_GetArrayItem(value, row);
    for (int i = 0; i < count && first + i < cJSON_GetArraySize(list); i++)
        cJSON_ReplaceItemInArray(list, first + i, json_number(numbers[i]));
    return entry_set(workshop, entry, field, value);
}

Entry entry_add(Workshop *workshop, const char *section, const char *stem, cJSON *value) {
    Entry entry = {section, ""};
    cJSON *file = cJSON_Duplicate(workshop->subject->file, true);
    for (unsigned char number = 1; !*entry.name || entry_in(file, entry) || entry_in(base_of(workshop), entry);
         number++)
        snprintf(entry.name, sizeof entry.name, "%.24s %d", stem, number);
    if (!finish(workshop, file, json_put(json_open(file, section), entry.name, value)))
        *entry.name = '\0';
    return entry;
}

static void remove_tracks(cJSON *file, const char *bone) {
    char right[FRAY_NAME_SIZE + 1];
    snprintf(right, sizeof right, "Right%s", strncmp(bone, "Left", 4) == 0 ? bone + 4 : " ");
    const cJSON *clips = cJSON_GetObjectItem(file, "clips");
    for (cJSON *clip = clips ? clips->child : NULL; clip; clip = clip->next) {
        cJSON_DeleteItemFromObject(clip, bone);
        cJSON_DeleteItemFromObject(clip, right);
    }
}

bool entry_remove(Workshop *workshop, Entry entry) {
    cJSON *file = cJSON_Duplicate(workshop->subject->file, true), *section = json_open(file, entry.section);
    cJSON_DeleteItemFromObject(section, entry.name);
    if (strcmp(entry.section, "bones") == 0)
        remove_tracks(file, entry.name);
    return finish(workshop, file,
                  section &&
                      (!entry_in(base_of(workshop), entry) || json_put(section, entry.name, cJSON_CreateNull())));
}

void entry_revert(Workshop *workshop, Entry entry) {
    int subject = workshop->place.subject;
    cJSON *stock = subject < workshop->def.stock_count ? cJSON_Parse(workshop->def.stock[subject].text) : NULL;
    const cJSON *first = entry_in(
        stock ? stock : cJSON_GetObjectItemCaseSensitive(workshop->desk.originals, subject_path(workshop)), entry);
    cJSON *file = cJSON_Duplicate(workshop->subject->file, true), *section = json_open(file, entry.section);
    if (!first)
        cJSON_DeleteItemFromObject(section, entry.name);
    bool is_made = section && (!first || json_put(section, entry.name, cJSON_Duplicate(first, true)));
    if (section && !section->child)
        cJSON_DeleteItemFromObject(file, entry.section);
    cJSON_Delete(stock);
    finish(workshop, file, is_made);
    draft_drop(workshop);
}

bool row_slider(Workshop *workshop, Rect *area, const char *label, float low, float high, float step, float *value) {
    char shown[24];
    float share = saturate((*value - low) / (high - low));
    snprintf(shown, sizeof shown, "%.*f", clamp_int((int)ceilf(-log10f(step) - 1e-3f), 0, 3), *value + 0.0f);
    if (!ui_slider(workshop->ui, rect_take(area, ROW, GAP), label, shown, step / (high - low), &share))
        return false;
    float before = *value;
    *value = clamp(roundf(lerp(low, high, share) / step) * step, low, high);
    return fabsf(*value - before) > step / 100;
}

bool row_choice(Workshop *workshop, Rect *area, const char *label, const char *shown, int count, int *choice) {
    int step = ui_stepper(workshop->ui, rect_take(area, ROW, GAP), label, shown);
    *choice = count > 0 ? (*choice + step + count) % count : 0;
    return step && count > 1;
}

int row_buttons(Workshop *workshop, Rect *area, const char *labels, int chosen) {
    Rect row = rect_take(area, ROW, GAP);
    char label[48];
    int count = 1, pressed = -1;
    for (const char *letter = labels; *letter; letter++)
        count += *letter == '|';
    for (int i = 0; fray_text_next(&labels, "|", label, sizeof label); i++)
        if (ui_button(workshop->ui, rect_column(row, i, count, GAP), label,
                      i == chosen ? EMPHASIS_CHOSEN : EMPHASIS_NONE))
            pressed = i;
    return pressed;
}

void row_note(Workshop *workshop, Rect *area, const char *text) {
    TextStyle style = {.size = 14, .colour = FAINT, .max_width = area->width - 8};
    rect_take(area, 8 + 19 * (float)ui_paragraph(workshop->ui, area->x + 4, area->y + 13, style, text, true), GAP);
}

static void draw_stuff(Workshop *workshop, Rect *area, Entry entry, const Knob *knob) {
    const char *name = cJSON_GetStringValue(entry_field(workshop, entry, knob->field));
    int stuff = 0;
    fray_parse_choice(name ? name : "", "", fray_stuff_names, FRAY_STUFFS, sizeof *fray_stuff_names, &stuff, NULL);
    if (row_choice(workshop, area, knob->label, fray_stuff_names[stuff], FRAY_STUFFS, &stuff))
        entry_set(workshop, entry, knob->field, cJSON_CreateString(fray_stuff_names[stuff]));
}

void knobs_draw(Workshop *workshop, Rect *area, Entry entry, const Knob *knobs, int count) {
    for (const Knob *knob = knobs; knob < knobs + count; knob++) {
        bool flag = cJSON_IsTrue(entry_field(workshop, entry, knob->field));
        float value = entry_number(workshop, entry, knob->field, -1, knob->column - 1, knob->usual);
        if (knob->kind == KNOB_STUFF)
            draw_stuff(workshop, area, entry, knob);
        else if (knob->kind == KNOB_FLAG && ui_toggle(workshop->ui, rect_take(area, ROW, GAP), knob->label, &flag))
            entry_set(workshop, entry, knob->field, cJSON_CreateBool(flag));
        else if (knob->kind != KNOB_NUMBER ||
                 !row_slider(workshop, area, knob->label, knob->low, knob->high, knob->step, &value))
            continue;
        else if (knob->column)
            entry_set_numbers(workshop, entry, knob->field, -1, knob->column - 1, &value, 1);
        else
            entry_set(workshop, entry, knob->field, json_number(value));
    }
}
