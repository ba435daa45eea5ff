// A doll's garments: extruding them from the trunk, painting their creases, and what they pass through.
#include "workshop/editor/editor.h"

#include <string.h>

#define BRUSH 30.0f ///< In the UI's units.

static const Garment *chosen_garment(Workshop *workshop, Entry *entry) {
    const Doll *doll = (const Doll *)workshop->subject->doll;
    int *chosen = &workshop->modelling.garment;
    if (doll->garment_count == 0)
        return NULL;
    *chosen = clamp_int(*chosen, 0, doll->garment_count - 1);
    *entry = entry_named("garments", doll->doll.part_names[doll->doll.part_count - doll->garment_count + *chosen]);
    return &doll->garments[*chosen];
}

/// Creases run the way of the stroke, so one that goes down the cloth bunches it across.
static void paint(Workshop *workshop, const Garment *garment, Entry entry) {
    const Ui *ui = workshop->ui;
    const Stitch *stitches = ((const Doll *)workshop->subject->doll)->stitches + garment->first;
    int count = garment->columns * garment->rows, across = fabsf(ui->input->motion_y) < fabsf(ui->input->motion_x);
    char digits[2][FRAY_DOLL_MAX_CLOTH + 1] = {""};
    for (int i = 0; i < count; i++) {
        Vec3 point = workshop->puppet.cloth.points[garment->first + i];
        float x, y;
        bool is_under = ui_locate(workshop->ui, point, &x, &y) &&
                        hypotf(x - ui->pointer_x, y - ui->pointer_y) < BRUSH &&
                        v3_dot(stitches[i].normal, v3_sub(workshop->frame->camera.position, point)) > 0;
        for (int way = 0; way < 2; way++) {
            int depth = round_int(9 * stitches[i].creases[way]);
            depth += !is_under ? 0 : workshop->modelling.brush == BRUSH_SMOOTH ? -9 : way == across ? 3 : 0;
            digits[way][i] = (char)('0' + clamp_int(depth, 0, 9));
        }
    }
    entry_set(workshop, entry, "creases", cJSON_CreateStringArray((const char *[]){digits[0], digits[1]}, 2));
}

void cloth_overlay(Workshop *workshop) {
    Ui *ui = workshop->ui;
    Grasp *grasp = &workshop->viewport.grasp;
    const FrayRagdollDef *ragdoll = &workshop->subject->doll->ragdoll;
    Entry entry;
    const Garment *garment = chosen_garment(workshop, &entry);
    if (!garment)
        return;
    if (workshop->modelling.brush == BRUSH_NONE) {
        int collider = workshop->modelling.collider;
        if (collider < ragdoll->count)
            bones_draw_ellipsoid(workshop, ragdoll->bones[collider].bone,
                                 garment->colliders >> collider & 1 ? 0xa06cc8ff : 0x80ff5a4d);
        return;
    }
    ui_arc(ui, ui->pointer_x, ui->pointer_y, BRUSH, 2, 0, TAU, PAPER);
    grasp->kind = grasp->kind == GRASP_FREE ? GRASP_HANDLE : grasp->kind;
    if (grasp->kind == GRASP_HANDLE && ui->pointer_moved)
        paint(workshop, garment, entry);
}

static void draw_colliders(Workshop *workshop, Rect *area, const Garment *garment, Entry entry) {
    const FrayDoll *doll = workshop->subject->doll;
    const FrayRagBoneDef *defs = doll->ragdoll.bones;
    int *chosen = &workshop->modelling.collider, count = 0;
    const char *names[FRAY_RAGDOLL_MAX_BONES];
    *chosen = min_int(*chosen, max_int(doll->ragdoll.count - 1, 0));
    row_choice(workshop, area, "Collider", doll->rig.skeleton.bones[defs[*chosen].bone].name, doll->ragdoll.count,
               chosen);
    bool is_ignored = !(garment->colliders >> *chosen & 1);
    if (!ui_toggle(workshop->ui, rect_take(area, ROW, GAP), "Passes through it", &is_ignored))
        return;
    for (int i = 0; i < doll->ragdoll.count; i++)
        if (i == *chosen ? is_ignored : !(garment->colliders >> i & 1))
            names[count++] = doll->rig.skeleton.bones[defs[i].bone].name;
    entry_set(workshop, entry, "ignores", cJSON_CreateStringArray(names, count));
}

void cloth_panel(Workshop *workshop, Rect area) {
    enum { EXTRUDE, REMOVE };
    static const Knob knobs[] = {{"Round from", "round", 0, -190, 370, 5, .column = 1},
                                 {"Round to", "round", 0, -190, 370, 5, .column = 2},
                                 {"Top", "down", 0, 0.1f, 1.1f, 0.01f, .column = 1},
                                 {"Bottom", "down", 0, 0.1f, 1.1f, 0.01f, .column = 2},
                                 {"Hangs", "hangs", 0, 0, 0.8f, .step = 0.01f},
                                 {"Flare", "flare", 0.15f, 0, 2, .step = 0.05f},
                                 {"Gap", "gap", 0.025f, 0.005f, 0.2f, .step = 0.005f},
                                 {"Lined", "lined", .kind = KNOB_FLAG},
                                 {"Stuff", "stuff", .kind = KNOB_STUFF},
                                 {"Yarn", "yarn", 1, 0, FRAY_DOLL_YARNS, .step = 1}};
    static const char cape[] = "{\"yarn\": 4, \"round\": [95, 265], \"down\": [0.66, 0.52], \"hangs\": 0.5, \"rows\": "
                               "5, \"flare\": 0.35, \"gap\": 0.04, \"lined\": true}";
    Modelling *modelling = &workshop->modelling;
    Entry entry = entry_named("garments", "None yet");
    const Garment *garment = chosen_garment(workshop, &entry);
    row_choice(workshop, &area, "Garment", entry.name, ((const Doll *)workshop->subject->doll)->garment_count,
               &modelling->garment);
    int button = row_buttons(workshop, &area, "Extrude|Remove", -1);
    if (button == EXTRUDE && *entry_add(workshop, "garments", "cloth", cJSON_Parse(cape)).name) {
        modelling->garment = MAX_GARMENTS;
        workshop->viewport.yaw = 0.2f; // Round to its back.
    } else if (button == REMOVE && garment) {
        entry_remove(workshop, entry);
    }
    if (!chosen_garment(workshop, &entry))
        return;
    knobs_draw(workshop, &area, entry, knobs, COUNT_OF(knobs));
    draw_colliders(workshop, &area, chosen_garment(workshop, &entry), entry);
    button = row_buttons(workshop, &area, "Look round|Paint creases|Smooth", (int)modelling->brush);
    modelling->brush = button < 0 ? modelling->brush : (Brush)button;
}
