// Going into the Workshop and out again.
#include "client/client.h"

#include "client/screens/screens.h"

static bool can_play(FrayDoll *doll, FrayError *error) {
    return body_find_names(&(Body){.doll = doll}, error);
}

bool client_open_workshop(Client *client, FrayError *error) {
    WorkshopDef def = {.stock_count = CLASS_COUNT,
                       client->options.loadout.class,
                       body_base(),
                       can_play,
                       client->host->bodies_folder,
                       client->mods_folder};
    if (!client->ui.font && !(client->ui.font = font_create(error)))
        return false;
    ui_reset_focus(&client->ui);
    Dyes dyes = outfit_balance(&client->options.loadout.outfit, 0);
    for (ClassId class = 0; class < CLASS_COUNT; class ++)
        def.stock[class] = (Stock){class_defs[class].name, body_text(class), mitten_dress(&dyes, class, 0)};
    client->workshop =
        fray_path_of_user(FRAY_FOLDER_DATA, "workshop", &def.own_folder, error) ? workshop_open(&def, error) : NULL;
    return client->workshop;
}

/// Bodies and gear are read afresh when they are next needed.
static void forget_game(Client *client) {
    Host *host = client->host;
    host_go_offline(host);
    host_adopt(host, NULL, NOBODY);
    armoury_destroy(client->armoury);
    bodies_destroy(host->bodies);
    client->armoury = NULL;
    host->bodies = NULL;
}

static bool grant(Client *client, const Wish *wish, FrayError *error) {
    MatchRequest request = title_request(client);
    if (wish->kind == WISH_TO_TRY_CREATURE)
        return sandbox_take_model(client, wish->creature.text, error);
    if (wish->kind != WISH_TO_TRY_BODY)
        return client_show_title(client, error);
    client->options.loadout.class = wish->stock;
    if (!client_play(client, &request, error))
        return false;
    client_notify(client, "Every %s here has your body and clips.", class_defs[wish->stock].title);
    return true;
}

void client_run_workshop(Client *client, const Input *input, float seconds) {
    int width, height;
    FrayError error;
    if (client->host->arena || client->host->sandbox)
        forget_game(client);
    window_set_mode(client->window, (WindowMode){client->options.fullscreen, client->options.vsync,
                                                 .takes_text = workshop_takes_text(client->workshop)});
    window_picture_size(client->window, &width, &height);
    client_choose_quality(client, width, height);
    Wish wish = *workshop_advance(client->workshop,
                                  (WorkshopFrame){&client->ui, &client->frame, input, width, height, seconds});
    client->draw_calls = renderer_draw(client->renderer, &client->frame).draw_calls;
    window_present(client->window);
    if (wish.kind == WISH_NOTHING)
        return;
    workshop_close(client->workshop);
    client->workshop = NULL;
    client->host->console.quit |= wish.kind == WISH_TO_QUIT;
    if (wish.kind != WISH_TO_QUIT && !grant(client, &wish, &error))
        client_notify(client, "%s", error.message);
}
