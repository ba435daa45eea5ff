#include "client/client.h"

const Input *touch_read(Client *client, const Input *input) {
    client->touch.input = *input;
    return &client->touch.input;
}

void touch_draw(Client *client) {
    (void)client;
}
