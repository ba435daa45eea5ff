// The orbit view: its camera, its stage, and what the pointer takes hold of there.
#include "workshop/editor/editor.h"

#include "view/shapes.h"

#define FOV (34 * DEGREES)
#define REACH 18.0f ///< Of a handle, in the UI's units.
#define STILL_PIXELS 4.0f
#define STAGE_M 1.25f

enum { MAT = 0x3f8f86, RULING = 0x9fd8c8, WOOD = 0xd9a066, RULINGS = 4, OVERVIEW_SIDE = 64 };

static const Land land = {GROUND_SEA,
                          .sun_yaw_deg = -28,
                          .sun_pitch_deg = 43,
                          .sunlight = {1.06f, 0.9f, 0.68f},
                          .haze_density = 0.012f,
                          .indoor_light = 1,
                          .near_shadow_m = 6,
                          .radius_m = 12,
                          .overview_m = 1};

/// A cutting mat in an embroidery hoop, with the tools of the trade.
static const Part stage[] = {
    TUBE(MATT, MAT, {0, -0.1f, 0}, {0, -0.002f, 0}, STAGE_M, STAGE_M),
    HOOP(MATT, WOOD, {0, -0.04f, 0}, {0, 1, 0}, STAGE_M, 0.065f),
    TUBE(MATT, 0xb87a48, {0, -0.3f, 0}, {0, -0.12f, 0}, 2.5f, 2.5f),
    HOOP(MATT, 0xb87a48, {0, -0.21f, 0}, {0, 1, 0}, 2.5f, 0.09f),
    TUBE(MATT, 0x9a6238, {0, -8, 0}, {0, -0.3f, 0}, 0.5f, 0.4f),
    BALL(WOOL, 0xff5c8d, {-1.45f, 0.14f, 1.05f}, {0.27f, 0.27f, 0.27f}, 0.5f),
    BALL(WOOL, 0x7a5cff, {-1.85f, 0.07f, 0.62f}, {0.2f, 0.2f, 0.2f}, -0.7f),
    ROD(METAL, 0xd8dce4, {-1.7f, 0.0f, 1.15f}, {-1.15f, 0.62f, 0.95f}, 0.008f, 0.016f),
    ROD(METAL, 0xd8dce4, {-1.25f, 0.0f, 1.0f}, {-1.7f, 0.66f, 1.2f}, 0.008f, 0.016f),
    TUBE(RIB, 0xffc94d, {1.55f, -0.07f, 1.0f}, {1.55f, 0.27f, 1.0f}, 0.14f, 0.14f),
    TUBE(MATT, WOOD, {1.55f, -0.12f, 1.0f}, {1.55f, -0.07f, 1.0f}, 0.19f, 0.19f),
    TUBE(MATT, WOOD, {1.55f, 0.27f, 1.0f}, {1.55f, 0.32f, 1.0f}, 0.19f, 0.19f),
    TUBE(SHINY, 0x6cc8ff, {1.8f, -0.12f, 0.35f}, {1.8f, -0.08f, 0.35f}, 0.13f, 0.13f),
    TUBE(SHINY, 0xfff6ea, {1.62f, -0.12f, -0.75f}, {1.62f, -0.08f, -0.75f}, 0.1f, 0.1f),
};

bool viewport_init(Viewport *viewport, FrayError *error) {
    *viewport = (Viewport){PI + 0.35f, -0.17f, 5.5f, .focus = {0, 0.8f, 0}};
    bool has_room = shapes_add(&viewport->stage, PARTS(stage));
    for (int i = -RULINGS; has_room && i <= RULINGS; i++) {
        float at = 0.25f * (float)i, half = sqrtf(STAGE_M * STAGE_M - at * at), thick = i ? 0.003f : 0.006f;
        const Part lines[] = {TUBE(MATT, RULING, {at, -0.002f, -half}, {at, -0.002f, half}, thick, thick),
                              TUBE(MATT, RULING, {-half, -0.002f, at}, {half, -0.002f, at}, thick, thick)};
        has_room = shapes_add(&viewport->stage, PARTS(lines));
    }
    return (has_room || fray_fail_memory(error)) && image_init(&viewport->overview, OVERVIEW_SIDE, 4, error);
}

void viewport_free(Viewport *viewport) {
    mesh_free(&viewport->stage);
    image_free(&viewport->overview);
}

void viewport_begin(Workshop *workshop, int width, int height) {
    Viewport *viewport = &workshop->viewport;
    Frame *frame = workshop->frame;
    bool is_low = workshop->place.page == PAGE_CREATURE;
    float distance_m = viewport->distance_m * (is_low ? 0.72f : 1);
    float aside_m = PANEL_WIDTH / 720 * tanf(FOV / 2) * distance_m; // To the middle of what the panel leaves.
    Vec3 eye = v3_along(v3_along(v3_above(viewport->focus, is_low ? -0.25f : 0), v3_right_of(viewport->yaw), -aside_m),
                        v3_from_angles(viewport->yaw, viewport->pitch), -distance_m);
    FrayMatrix still = NO_CHANGE;
    frame_begin(frame, width, height, (Camera){eye, viewport->yaw, viewport->pitch, .fov = FOV}, &land);
    frame->time_s = fmodf(workshop->clock_s, 10000);
    frame->overview = &viewport->overview;
    frame->atmosphere = (Atmosphere){0xf0c8d8, 0x6a58b0, -7, .dusk = 0.25f};
    frame_add_mesh(frame, &viewport->stage, &still, 1, 9, (Look){0});
    frame_add_lamp(frame, v3_above(eye, 1), 14, 0xfff0dc, 0.35f);
}

static bool is_in_view(const Workshop *workshop, float x, float y) {
    return x > PANEL_WIDTH + 8 && y > BAR_HEIGHT &&
           (workshop->place.page == PAGE_CREATURE || y < workshop->ui->height - TIMELINE_HEIGHT - 8);
}

void viewport_press(Workshop *workshop) {
    const Ui *ui = workshop->ui;
    if (ui->input->pressed[KEY_MOUSE_LEFT])
        workshop->viewport.grasp = (Grasp){
            .kind = is_in_view(workshop, ui->input->press_x / ui->scale, ui->input->press_y / ui->scale) ? GRASP_FREE
                                                                                                         : GRASP_NONE};
}

void viewport_steer(Workshop *workshop) {
    Viewport *viewport = &workshop->viewport;
    const Ui *ui = workshop->ui;
    const Input *input = ui->input;
    float across = ui->pointer_x - viewport->pointer_x, down = ui->pointer_y - viewport->pointer_y;
    if (viewport->grasp.kind == GRASP_FREE) {
        viewport->grasp.kind = GRASP_ORBIT;
        across = ui->pointer_x - input->press_x / ui->scale;
        down = ui->pointer_y - input->press_y / ui->scale;
    }
    if (viewport->grasp.kind == GRASP_ORBIT) {
        viewport->yaw -= across * 0.008f;
        viewport->pitch = clamp(viewport->pitch - down * 0.008f, -1.5f, 0.15f);
    }
    if (input->down[KEY_MOUSE_RIGHT] || input->down[KEY_MOUSE_MIDDLE]) {
        float metres = 2 * tanf(FOV / 2) * viewport->distance_m / ui->height;
        viewport->focus = v3_limited(v3_along(v3_along(viewport->focus, workshop->frame->eye.x, -across * metres),
                                              workshop->frame->eye.y, down * metres),
                                     3);
    }
    int notches = is_in_view(workshop, ui->pointer_x, ui->pointer_y) *
                  (input->pressed[KEY_WHEEL_DOWN] - input->pressed[KEY_WHEEL_UP]);
    viewport->distance_m = clamp(viewport->distance_m * powf(1.12f, (float)notches), 0.9f, 12);
    viewport->grasp.kind = input->down[KEY_MOUSE_LEFT] ? viewport->grasp.kind : GRASP_NONE;
    viewport->pointer_x = ui->pointer_x;
    viewport->pointer_y = ui->pointer_y;
}

void viewport_line(Workshop *workshop, Vec3 from, Vec3 to, float thickness, Colour colour) {
    float x0, y0, x1, y1;
    if (ui_locate(workshop->ui, from, &x0, &y0) && ui_locate(workshop->ui, to, &x1, &y1))
        ui_line(workshop->ui, x0, y0, x1, y1, thickness, colour);
}

void viewport_skeleton(Workshop *workshop, const FraySkeleton *skeleton, const FrayMatrix *matrices, int chosen) {
    for (int i = 0; i < skeleton->count; i++) {
        const FrayBone *bone = &skeleton->bones[i];
        Vec3 from = affine_point(&matrices[i], bone->from), to = affine_point(&matrices[i], bone->to);
        if (bone->parent >= 0)
            viewport_line(workshop, affine_point(&matrices[bone->parent], skeleton->bones[bone->parent].from), from,
                          1.5f, 0x90fff6ea);
        viewport_line(workshop, from, to, 6, 0x902b1622);
        viewport_line(workshop, from, to, 3, i == chosen ? GOLD : PAPER);
    }
}

/// Where several overlap, the chosen one wins.
static int handle_near(const Workshop *workshop, const Handle *handles, int count, float pointer_x, float pointer_y) {
    int nearest = -1;
    float least = REACH, x, y;
    for (int i = 0; i < count; i++) {
        float distance = ui_locate(workshop->ui, handles[i].point, &x, &y)
                             ? hypotf(x - pointer_x, y - pointer_y) - 2 * (float)handles[i].is_chosen
                             : REACH;
        nearest = distance < least ? i : nearest;
        least = min_float(least, distance);
    }
    return nearest;
}

int viewport_handles(Workshop *workshop, const Handle *handles, int count) {
    Ui *ui = workshop->ui;
    Grasp *grasp = &workshop->viewport.grasp;
    int taken = grasp->kind == GRASP_FREE ? handle_near(workshop, handles, count, ui->input->press_x / ui->scale,
                                                        ui->input->press_y / ui->scale)
                                          : -1;
    if (taken >= 0)
        *grasp = (Grasp){GRASP_HANDLE, taken, .point = handles[taken].point};
    int lit = grasp->kind == GRASP_HANDLE ? grasp->handle
              : grasp->kind               ? -1
                                          : handle_near(workshop, handles, count, ui->pointer_x, ui->pointer_y);
    for (int i = 0; i < count; i++) {
        float x, y, radius = i == lit ? 9 : 6;
        if (!ui_locate(workshop->ui, handles[i].point, &x, &y))
            continue;
        ui_disc(ui, x, y, radius + 2, 0xb02b1622);
        ui_disc(ui, x, y, radius, i == lit ? ACCENT : handles[i].is_chosen ? GOLD : PAPER);
        ui_note_spot(ui, (Rect){x, y, 0, 0}, handles[i].label);
        if (i != lit)
            continue;
        TextStyle style = {.size = 14, .bold = true};
        ui_box(ui, (Rect){x + 14, y - 30, ui_text_width(ui, style, handles[i].label) + 16, 24}, 12, PANEL);
        ui_text(ui, x + 22, y - 18, style, handles[i].label);
    }
    return taken;
}

static Vec3 ray_through(const Workshop *workshop, float x, float y) {
    const Frame *frame = workshop->frame;
    float scale = 2 * tanf(FOV / 2) / (float)frame->height;
    return v3_unit(v3_sub(affine_point(&frame->eye, v3((x - (float)frame->width / 2) * scale,
                                                       ((float)frame->height / 2 - y) * scale, -1)),
                          frame->camera.position));
}

Vec3 viewport_ray(const Workshop *workshop) {
    return ray_through(workshop, workshop->ui->input->pointer_x, workshop->ui->input->pointer_y);
}

/// It moves in the plane that faces the camera, as far as the pointer has.
Vec3 viewport_target(const Workshop *workshop) {
    const Input *input = workshop->ui->input;
    Vec3 point = workshop->viewport.grasp.point, back = workshop->frame->eye.z;
    Vec3 now = viewport_ray(workshop), then = ray_through(workshop, input->press_x, input->press_y);
    float depth = v3_dot(v3_sub(point, workshop->frame->camera.position), back);
    return v3_along(v3_along(point, now, depth / v3_dot(now, back)), then, -depth / v3_dot(then, back));
}

bool viewport_is_dragging(const Workshop *workshop) {
    return workshop->viewport.grasp.kind == GRASP_HANDLE && workshop->ui->input->stray > STILL_PIXELS;
}

void viewport_numbers(const Workshop *workshop, float *numbers) {
    const Grasp *grasp = &workshop->viewport.grasp;
    Vec3 moved = v3_sub(viewport_target(workshop), grasp->point);
    for (int i = 0; i < 3; i++)
        numbers[i] = grasp->numbers[i] +
                     v3_dot(moved, grasp->ways[i]) / max_float(v3_dot(grasp->ways[i], grasp->ways[i]), 1e-12f);
}

bool viewport_was_clicked(const Workshop *workshop) {
    const Input *input = workshop->ui->input;
    GraspKind kind = workshop->viewport.grasp.kind;
    return (kind == GRASP_FREE || kind == GRASP_ORBIT) && !input->down[KEY_MOUSE_LEFT] && input->stray <= STILL_PIXELS;
}
