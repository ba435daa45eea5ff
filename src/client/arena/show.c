// Arena, as the client runs it.
#include "client/client.h"

#include "client/arena/hud.h"

static View *open_stage(Client *client, FrayError *error) {
    if (!client->models && !(client->models = models_create(error)))
        return NULL;
    if (!client->armoury &&
        !(client->armoury = dress_open_armoury(client->host->arena->bodies, client->mods_folder.text,
                                               (FrayNotes){client_take_note, client}, error)))
        return NULL;
    client->stage = stage_create(client->host->arena, client->models, client->armoury, client->audio, error);
    if (!client->stage)
        return NULL;
    client->stage->subject = client->staged_own = client->host->own;
    return client->stage->view;
}

static void close_stage(Client *client) {
    stage_destroy(client->stage);
    client->stage = NULL;
}

static void observe(Client *client) {
    if (client->staged_own != client->host->own) { // A change of team.
        if (client->staged_own != NOBODY)
            client->stage->dresses[client->staged_own].chosen = (Kit){0};
        client->stage->subject = client->staged_own = client->host->own;
    }
    stage_observe(client->stage);
}

static void advance(Client *client, float seconds, float blend) {
    client->stage->blend = blend;
    stage_advance(client->stage, seconds);
}

static void compose(Client *client, int width, int height, Lens lens, const Input *input) {
    if (client_human(client))
        client->stage->dresses[client->host->own].chosen = client_kit(client);
    client->stage->hides_hands = client->menus.screen == SCREEN_WARDROBE || client->menus.screen == SCREEN_LOADOUT;
    client->stage->hides_shadows = !client->options.shadows;
    stage_draw(client->stage, &client->frame, width, height, lens);
    ui_begin(&client->ui, &client->frame, input, client_ui_zoom(client));
    int subject = client->stage->subject;
    bool is_watching = client_is_watching(client);
    if (client->options.director_overlay && client->menus.screen == SCREEN_PLAY)
        hud_director(&(Hud){&client->ui, client->stage, .options = &client->options});
    if (client->menus.screen == SCREEN_PLAY && (subject != NOBODY || is_watching))
        (is_watching ? hud_draw_for_watcher
                     : hud_draw)(&(Hud){&client->ui, client->stage, &client->options,
                                        subject == NOBODY ? NULL : &client->host->arena->players[subject]});
}

static void fix_camera(Client *client, Vec3 from, Vec3 to) {
    stage_fix_camera(client->stage, from, to);
}

static bool follow(Client *client, const char *name, FrayError *error) {
    const Player *player = host_player(client->host, name, error);
    if (player)
        client->stage->subject = player->id;
    return player;
}

static Command *command(const Client *client) {
    return client_human(client) ? &client_human(client)->command : NULL;
}

/// In the lobby, the keys for moving choose a portal, and those for slots choose what goes in them.
static void haunt(Client *client, const Input *input, Player *ghost) {
    Options *options = &client->options;
    int step = action_was_pressed(options, input, ACTION_RIGHT) + action_was_pressed(options, input, ACTION_NEXT_SLOT) -
               action_was_pressed(options, input, ACTION_LEFT) -
               action_was_pressed(options, input, ACTION_PREVIOUS_SLOT);
    ghost->command.portal = (ghost->command.portal + PORTALS + step) % PORTALS;
    ghost->command.slot = SLOT_PRIMARY;
    if (step)
        audio_play(client->audio, (Cue){.sound = SOUND_SWITCH});
    for (Slot slot = 0; slot < SLOTS; slot++)
        if (action_was_pressed(options, input, ACTION_SLOT_1 + slot)) {
            loadout_step(&options->loadout, slot, 1);
            audio_play(client->audio, (Cue){.sound = SOUND_PRESS});
        }
}

static void steer(Client *client, const Input *input, float seconds, bool has_controls) {
    Player *human = client_human(client);
    if (!human)
        return;
    human->next_loadout = client->options.loadout;
    const Mover *mover = &human->mover;
    const StanceDef *stance = &stance_defs[mover->stance];
    if (player_is_alive(human))
        human->command.pitch = clamp(human->command.pitch, stance->lowest_aim, stance->highest_aim);
    hands_restrain(&human->hands, &human->command, max_float(seconds, TICK_S));
    if (mover->flight >= FLIGHT_SOAR &&
        (human->command.right != 0 || (client->controls.held & (BUTTON_JUMP | BUTTON_CROUCH)))) {
        // While the keys fly the plane, the view goes with it.
        Vec3 look = v3_turned(command_aim(&human->command), mover->nose, 4 * seconds);
        human->command.yaw = v3_yaw(look);
        human->command.pitch = v3_pitch(look);
    }
    // The wheel passes over what is never drawn.
    int step = action_was_pressed(&client->options, input, ACTION_PREVIOUS_SLOT) ? SLOTS - 1 : 1;
    bool is_wheeled = step != 1 || action_was_pressed(&client->options, input, ACTION_NEXT_SLOT);
    for (int tries = 0; tries < SLOTS && weapon_defs[human->carried[human->command.slot]].perk; tries++)
        human->command.slot = is_wheeled ? (human->command.slot + step) % SLOTS : human->hands.slot;
    client->controls.lies &= player_is_alive(human) && !mover_is_ragdoll(mover);
    if (has_controls && human->life == LIFE_GHOST)
        haunt(client, input, human);
}

static bool is_ready(const Client *client) {
    return arena_is_ready(client->host->arena);
}

const Show arena_show = {open_stage, close_stage, observe, advance, compose,
                         fix_camera, follow,      command, steer,   is_ready};
