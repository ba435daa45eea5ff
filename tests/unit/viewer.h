// One client for the tests that watch a game, and its pictures.
#pragma once

#include "support.h"

#include "client/client.h"
#include "fray/formats/model.h"

extern Client client;

/// Fixtures for cmocka. The client's host has no game yet, and the player's folders are scratch ones.
int open_client(void **state);
int open_client_in_window(void **state);

/// Ends the client's host too.
int close_client(void **state);

/// Takes a screenshot. The picture lasts until the next.
const FrayPicture *photograph(int width, int height);

/// The same, of the client's frame as its lists now stand. `tally` may be NULL.
const FrayPicture *photograph_again(DrawTally *tally);

/// The mean red, green and blue, from 0 to 255, of a square in the middle.
Vec3 middle_of(const FrayPicture *picture, int side);

/// The same, of the pixel that shows a point of the world. It must be in view.
Vec3 seen_at(const FrayPicture *picture, Vec3 point);
