// Pictures across a lost GL context, and with the player's own images.
#include "viewer.h"

enum { WIDTH = 160, HEIGHT = 90, PIXELS = WIDTH * HEIGHT };

static int set_up(void **state) {
    open_client(state);
    host_run(client.host, "set graphics low");
    return 0;
}

static void lose_context(void) {
    offscreen_close(client.offscreen);
    assert_ok((client.offscreen = offscreen_open(&error)) && client_reopen_renderer(&client, &error));
}

static void check_that_a_lost_context_changes_nothing(void) {
    static uint8_t before[4 * PIXELS];
    memcpy(before, photograph(WIDTH, HEIGHT)->pixels, sizeof before);
    lose_context();
    const uint8_t *after = photograph(WIDTH, HEIGHT)->pixels;
    int changed = 0;
    for (int i = 0; i < 4 * PIXELS; i++)
        changed += abs(before[i] - after[i]) > 2;
    assert_int_equal(changed, 0);
}

/// The share of the picture, in hundredths.
static int magenta(void) {
    const uint8_t *pixels = photograph(WIDTH, HEIGHT)->pixels;
    int count = 0;
    for (const uint8_t *pixel = pixels; pixel < pixels + (size_t)4 * PIXELS; pixel += 4)
        count += pixel[0] > pixel[1] + 70 && pixel[2] > pixel[1] + 70;
    return 100 * count / PIXELS;
}

static FrayPath paint_magenta(const char *name) {
    uint8_t pixels[] = {255, 0, 255, 255, 255, 0, 255, 255};
    FrayPath path = scratch(name);
    FrayBytes png;
    assert_ok(fray_picture_encode(&(FrayPicture){pixels, 2, 1}, &png, &error) &&
              fray_file_write(path.text, png.items, png.count, &error));
    free(png.items);
    return path;
}

static void drop(const char *path, const char *notice) {
    assert_true(client_take_media(&client, path));
    if (!strstr(client.menus.notice.message, notice))
        fail_because(__FILE__, __LINE__, client.menus.notice.message);
}

// PRES-7
TEST(dropped_images_and_songs_are_used_and_kept_and_bad_ones_are_explained) {
    host_run(client.host, "arena flat bots=0\nspawn hellion a 30 6 60\nspawn mender b 30 6 56\ncamera a\ntick 5");
    assert_int_equal(magenta(), 0);
    client_load_images(&client);
    drop(paint_magenta("icnig.png").text, "icnig.png: no tile is called icnig; the nearest names are icing");
    drop(scratch_file("icing.jpg", "no picture").text, "icing.jpg: it is not a PNG, JPEG or WebP picture");
    drop(scratch_file("noise.ogg", "no music").text, "noise.ogg: it is not Ogg Vorbis");
    assert_false(fray_file_exists(scratch("fray/images").text) || fray_file_exists(scratch("fray/music").text));
    assert_false(client_take_media(&client, "README.md"));

    drop(paint_magenta("Icing.png").text, "Icing.png now replaces its tile");
    assert_in_range(magenta(), 25, 60);
    drop("tests/samples/tone.ogg", "tone.ogg has joined the music");
    client.jukebox.songs.count = 0;
    client_load_music(&client);
    assert_int_equal(client.jukebox.songs.count, 1);
    assert_string_equal(client.jukebox.songs.items[0].path.text, scratch("/fray/music/tone.ogg").text);
}

TEST(arena_looks_the_same_after_a_lost_context_with_the_players_images) {
    check_that_a_lost_context_changes_nothing();
    assert_true(client.frame.dolls.draws.count && client.frame.gear.count && client.frame.faces.count);
}

TEST(sandbox_looks_the_same_after_a_lost_context) {
    const Frame *frame = &client.frame;
    bool has_buildings = rounds(0, 1); // With no graphics card, their tiles take seconds to paint.
    host_run(client.host,
             "sandbox flat\nsolid box stone -6 0 -12 -3 4 -11\nsolid box glass 3 0 -12 6 4 -11.9\n"
             "blast -4 3 -11 0.8\nspawn vanguard a -4 0 -22\nspawn car b 5 0 -18\nspawn plant-monster c 0 0 -6");
    if (has_buildings)
        host_run(client.host, "structure whole -14 -40 12 12 18\nstructure cut 14 -40 12 12 18\ncut 10 4 -37 18 9 -30");
    host_run(client.host, "tick 20\ncamera 0 3 2 0 4 -20");
    check_that_a_lost_context_changes_nothing();
    assert_true(frame->moulds.count && frame->gear.count && frame->batches.count && frame->crowd);
    assert_true(!has_buildings || (frame->skins.count && frame->wrecks.count));
}

TEST(every_shader_is_built_ahead_of_need) {
    int built = 0;
    for (Quality quality = QUALITY_LOW; quality <= QUALITY_HIGH; quality++)
        while (!renderer_prepare(client.renderer, quality))
            built++;
    assert_ok(built > 0 && renderer_is_sound(client.renderer, &error));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(dropped_images_and_songs_are_used_and_kept_and_bad_ones_are_explained),
        cmocka_unit_test(arena_looks_the_same_after_a_lost_context_with_the_players_images),
        cmocka_unit_test(sandbox_looks_the_same_after_a_lost_context),
        cmocka_unit_test(every_shader_is_built_ahead_of_need),
    };
    return cmocka_run_group_tests(tests, set_up, close_client);
}
