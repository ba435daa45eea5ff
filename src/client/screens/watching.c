// Watching without playing: following players, the free camera, and a replay's controls.
#include "client/screens/screens.h"

#include "client/arena/hud.h"
#include "server/replica/playback.h"

#define FLY_MPS 14.0f

enum { ROUNDS_A_SECOND = TICK_HZ / TICKS_A_SNAPSHOT, SEEK_S = 10, SLOWEST = -3, FASTEST = 3 };

static void follow_next(Stage *stage) {
    int next = arena_next_player(stage->arena, stage->subject + 1);
    next = next < stage->arena->player_count ? next : arena_next_player(stage->arena, 0);
    stage->subject = next < stage->arena->player_count ? next : NOBODY;
}

static void fly(Client *client, const Input *input, float seconds) {
    Stage *stage = client->stage;
    Camera camera = stage_camera(stage, (Lens){0});
    Command command = {.yaw = camera.yaw, .pitch = camera.pitch};
    controls_read(&client->controls, &client->options, input, seconds, &command);
    bool is_free = stage->subject == NOBODY && stage->is_camera_fixed;
    if (!is_free && command.forward == 0 && command.right == 0)
        return;
    float distance_m = FLY_MPS * seconds * (client->controls.held & BUTTON_SPRINT ? 3.0f : 1.0f);
    Vec3 move = v3_along(v3_scale(command_aim(&command), command.forward), v3_right_of(command.yaw), command.right);
    Vec3 position = v3_along(camera.position, move, distance_m);
    position.y = clamp(position.y, 1.5f, 200);
    stage_fix_camera(stage, position, v3_along(position, command_aim(&command), 100));
}

/// The replay's matches may be replaced by a seek, and the stage with them; the view is kept.
static bool seek(Client *client, int seconds, FrayError *error) {
    Playback *playback = client->host->playback;
    int subject = client->stage->subject;
    bool is_fixed = client->stage->is_camera_fixed;
    Camera camera = client->stage->fixed_camera;
    if (!playback_seek(playback, playback->round + seconds * ROUNDS_A_SECOND, error) ||
        !client_open_stage(client, error))
        return false;
    client->stage->subject = subject;
    client->stage->is_camera_fixed = is_fixed;
    client->stage->fixed_camera = camera;
    return true;
}

bool watching_steer(Client *client, const Input *input, float seconds, FrayError *error) {
    Watching *watching = &client->watching;
    if (action_was_pressed(&client->options, input, ACTION_FIRE))
        follow_next(client->stage);
    fly(client, input, seconds);
    if (!client->host->playback)
        return true;
    int step = (input->repeated[KEY_RIGHT] || input->pressed[KEY_PAD_RIGHT_BUMPER]) -
               (input->repeated[KEY_LEFT] || input->pressed[KEY_PAD_LEFT_BUMPER]);
    int faster = (input->pressed[KEY_UP] || input->pressed[KEY_PAD_RIGHT]) -
                 (input->pressed[KEY_DOWN] || input->pressed[KEY_PAD_LEFT]);
    watching->is_paused ^= action_was_pressed(&client->options, input, ACTION_JUMP);
    watching->speed = clamp_int(watching->speed + faster, SLOWEST, FASTEST);
    return step == 0 || seek(client, step * SEEK_S, error);
}

float watching_speed(const Client *client) {
    if (client->sandbox_stage)
        return client->sandbox_stage->speed;
    return !client->host->playback ? 1 : client->watching.is_paused ? 0 : exp2f((float)client->watching.speed);
}

static void draw_timeline(Client *client, Rect row) {
    Ui *ui = &client->ui;
    const Playback *playback = client->host->playback;
    int now_s = playback->round / ROUNDS_A_SECOND, end_s = playback->rounds / ROUNDS_A_SECOND;
    TextStyle style = {.size = 15, .bold = true};
    ui_print(ui, row.x, rect_middle_y(row), style, "%d:%02d / %d:%02d", now_s / 60, now_s % 60, end_s / 60, end_s % 60);
    style.align = ALIGN_RIGHT;
    ui_print(ui, row.x + row.width, rect_middle_y(row), style,
             playback_has_ended(playback) ? "The end"
             : client->watching.is_paused ? "Paused"
                                          : "%g×",
             exp2(client->watching.speed));
    Rect bar = {row.x + 120, rect_middle_y(row) - 3, row.width - 196, 6};
    ui_box(ui, bar, 3, WELL);
    bar.width *= (float)playback->round / (float)max_int(playback->rounds, 1);
    ui_box(ui, bar, 3, ACCENT);
    ui_disc(ui, bar.x + bar.width, rect_middle_y(row), 7, PAPER);
}

void watching_draw(Client *client) {
    Ui *ui = &client->ui;
    const Stage *stage = client->stage;
    Hud hud = {ui, stage, &client->options, NULL};
    bool is_replay = client->host->playback;
    float width = ui->uses_touch ? 336 : 500, height = !is_replay ? 46 : ui->uses_touch ? 76 : 106;
    Rect card = {(ui->width - width) / 2,
                 ui->height - height - (ui_is_tight(ui) && stage->subject != NOBODY ? 104 : 20), width, height},
         area = rect_inset(card, 12);
    ui_box(ui, card, 18, CARD);
    area = (Rect){area.x + 6, area.y, area.width - 12, area.height};
    float y = rect_middle_y(rect_take(&area, 22, 8));
    ui_print(ui, area.x, y, (TextStyle){.size = 16, .bold = true, .max_width = 170}, "%s",
             stage->subject == NOBODY ? "Watching" : stage->arena->players[stage->subject].name);
    if (!ui->uses_touch)
        hud_hint(&hud, area.x + 180 + 14 + hud_hint(&hud, area.x + 180, y, ACTION_FIRE, "Next player"), y,
                 ACTION_FORWARD, "Fly");
    if (is_replay)
        draw_timeline(client, rect_take(&area, 22, 8));
    if (!is_replay || ui->uses_touch)
        return;
    y = rect_middle_y(area);
    float x = area.x + hud_hint(&hud, area.x, y, ACTION_JUMP, "Pause") + 24;
    x += ui_keycap(ui, x, y, ui->input->uses_pad ? "LB RB" : "← →") + 7;
    x += ui_text(ui, x, y, (TextStyle){.size = 14}, "Seek") + 24;
    x += ui_keycap(ui, x, y, ui->input->uses_pad ? "D-pad" : "↑ ↓") + 7;
    ui_text(ui, x, y, (TextStyle){.size = 14}, "Speed");
}
