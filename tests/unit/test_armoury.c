// Gear in the game: mods, the console, caches, wings and drops.
#include "models.h"

#include "client/client.h"

static Client client;

static Host *dressing(const char *script) {
    Host *host = host_running("arena flat mode=tdm bots=0\nspawn hellion a 30 6 60\nspawn mender b 32 6 60\ntick 1");
    client_init(&client, host);
    client.mods_folder = scratch("mods");
    host_run(host, "camera 31 7 56 31 7 60\ntick 1\n%s", script);
    client_compose(&client, 640, 360, &(Input){0});
    return host;
}

static void undress(Host *host) {
    client_free(&client);
    host_end(host);
}

static void add_mod(const char *name, const char *text) {
    FrayModel *model = box_model(v3(-0.3f, -0.3f, -0.3f), v3(0.3f, 0.3f, 0.3f), "RightHand");
    FrayPath item;
    fray_path_format(&item, "mods/%s.item", name);
    assert_ok(fray_folder_create(scratch("mods").text, &error) &&
              fray_glb_save(scratch("mods/brick.glb").text, model, &error));
    scratch_file(item.text, text);
    fray_model_destroy(model);
}

static const Fitting *fitting_of(const char *item, const char *body) {
    FOR_EACH (Fitting *, fitting, client.armoury->fittings)
        if (strcmp((*fitting)->gear->item.name, item) == 0 && strcmp((*fitting)->wearer->wearer->name, body) == 0)
            return *fitting;
    fail_because(__FILE__, __LINE__, "it was not baked");
}

TEST(a_mod_replaces_a_weapon_and_a_broken_one_is_listed_and_harmless) {
    add_mod("brick", "slot = mainhand\nmesh = brick.glb\nkind = rigid\nweapon = axe\n# Mine.\nfit * = scale=2");
    add_mod("broken", "slot = head\nmesh = gone.glb\nkind = rigid");
    Host *host =
        dressing("hold a axe\nfit brick hellion scale=3\nfit brick save\ngear a\nexpect worn.mainhand == brick");
    assert_int_equal(client.armoury->failures.count, 1);
    assert_non_null(strstr(client.armoury->failures.items[0].message, "broken.item: "));
    assert_float_equal(v3_length(fitting_of("brick", "hellion")->fit.x), 3, 1e-4f);
    char *text = fray_text_load(scratch("mods/brick.item").text, 999, &error);
    assert_ok(text);
    assert_true(strstr(text, "# Mine.\n") && strstr(text, "fit * = scale=2") && strstr(text, "fit hellion = scale=3"));
    free(text);
    undress(host);
}

// GEAR-4, GEAR-10
TEST(geometry_is_kept_for_each_wearer_and_slot_and_textures_once) {
    Host *host = dressing("wear a ring ring cloak angel-wings\nwear b ring@ring2 angel-wings");
    Kit kit = dress_kit(client.stage, &host->arena->players[0]);
    const Gear *ring = armoury_find(client.armoury, "ring", NULL), *wings = kit.worn[FRAY_SLOT_BACK];
    assert_true(kit.worn[FRAY_SLOT_RING1] == ring && kit.worn[FRAY_SLOT_RING2] == ring && kit.worn[FRAY_SLOT_CLOAK]);
    assert_null(dress_kit(client.stage, &host->arena->players[1]).worn[FRAY_SLOT_RING1]);
    size_t baked = client.armoury->fittings.count;
    host_run(host, "spawn hellion c 31 6 60\nwear c ring ring\ntick 1");
    client_compose(&client, 640, 360, &(Input){0});
    assert_int_equal(client.armoury->fittings.count, baked);
    int rings = 0, pairs = 0, bakes = 0;
    FOR_EACH (const GearDraw, draw, client.frame.gear) {
        rings += draw->textures == ring->source->textures;
        pairs += draw->mesh == &wings->source->plain;
    }
    FOR_EACH (Fitting *, fitting, client.armoury->fittings)
        bakes += (*fitting)->gear == ring;
    assert_true(rings == 5 && bakes == 3 && pairs == 2);
    undress(host);
}

static void frames(Host *host, int count) {
    for (int i = 0; i < count; i++) {
        host_run(host, "tick 1");
        client_compose(&client, 640, 360, &(Input){0});
    }
}

// GEAR-12, GEAR-15
TEST(the_menders_wings_open_in_the_air_and_are_sent_only_when_they_move) {
    Host *host = dressing("gear b\nexpect worn.back == dragonfly-wings");
    const Wings *wings = &client.stage->dresses[1].wings;
    frames(host, 30);
    int changes = wings->palette.changes;
    host_run(host, "fit dragonfly-wings scale=2\ninput b forward=0.3");
    frames(host, 20);
    assert_true(wings->palette.changes == changes && wings->state.shares[FRAY_WING_CLIP_FLAP] == 0);
    assert_null(fitting_of("dragonfly-wings", "mender")->mesh.model);
    host_run(host, "input b forward=0\npush b 0 6 0");
    frames(host, 8);
    assert_true(wings->state.shares[FRAY_WING_CLIP_FLAP] == 0);
    host_run(host, "input b jump=1");
    frames(host, 8);
    assert_true(is_within(wings->state.shares[FRAY_WING_CLIP_FLAP], 0.05f, 0.95f) && wings->palette.changes > changes);
    host_run(host, "input b jump=0 crouch=1");
    frames(host, 400);
    assert_true(wings->state.shares[FRAY_WING_CLIP_FLAP] + wings->state.shares[FRAY_WING_CLIP_SOAR] == 0);
    undress(host);
}

// GEAR-6
TEST(a_bot_drops_what_it_wore_but_not_its_wings) {
    Host *host = dressing("wear b helmet shield");
    Player *player = &host->arena->players[1];
    Kit kit = dress_kit(client.stage, player), none = {0};
    host_run(host, "hurt b 999\ntick 40");
    int worn = 0, dropped = 0, kits = 0;
    for (FraySlot slot = 0; slot < FRAY_SLOTS; slot++) {
        worn += kit.worn[slot] != NULL;
        for (int i = 0; kit.worn[slot] && i < client.stage->litter.count; i++)
            dropped += client.stage->litter.items[i].gear == kit.worn[slot];
    }
    assert_true(worn == 4 && dropped == 3 && client.stage->litter.count == 3);
    host_run(host, "tick 200");
    assert_true(is_within(client.stage->litter.items[0].pose.position.y, 6, 6.4f));
    for (char name[] = "a"; *name < 'q'; ++*name) {
        Kit first = dress_up(client.armoury, CLASS_HELLION, name, &none),
            again = dress_up(client.armoury, CLASS_HELLION, name, &none);
        assert_memory_equal(&first, &again, sizeof first);
        kits |= 1 << (!first.worn[FRAY_SLOT_OFFHAND] + 2 * !first.worn[FRAY_SLOT_FEET]);
    }
    assert_int_equal(kits, 15);
    undress(host);
}

typedef struct Coverage {
    int sheet, shade;
} Coverage;

static FrayPicture photograph(Host *host) {
    FrayBytes png;
    FrayPicture picture;
    host_run(host, "screenshot %s 320 180", scratch("shot.png").text);
    assert_ok(fray_file_read(scratch("shot.png").text, 1 << 20, &png, &error) &&
              fray_picture_decode(&png, &picture, &error));
    fray_bytes_free(&png);
    return picture;
}

/// How much red a blue sheet over the head takes from the picture: where it is, and by its shadow.
static Coverage sheet_covers(uint8_t alpha, const char *flags, float side) {
    FrayModel *model = box_model(v3(-1, 1, -1), v3(1, 1.01f, 1), "Head");
    char text[200];
    model->parts.items[0].surface.roughness = 1;
    model->indices.count = model->parts.items[0].index_count = 6;
    memcpy(model->indices.items, (const uint32_t[2][6]){{2, 6, 7, 2, 7, 3}, {2, 7, 6, 2, 3, 7}}[side < 0], 24);
    FOR_EACH (FrayModelVertex, vertex, model->vertices) {
        vertex->u = vertex->point.x;
        vertex->v = vertex->point.z;
        vertex->normal = v3(0, side, 0);
    }
    FrayPicture picture;
    fray_bytes_free(model->images.items);
    assert_ok(fray_picture_create(64, 64, &picture, &error));
    for (size_t i = 0; i < (size_t)64 * 64; i++)
        memcpy(picture.pixels + 4 * i, (const uint8_t[]){0, 0, 255, alpha}, 4);
    assert_ok(fray_picture_encode(&picture, model->images.items, &error));
    fray_picture_free(&picture);
    snprintf(text, sizeof text, "slot = head\nmesh = a.glb\nkind = rigid\n%s", flags);
    Host *host = dressing("tick 120\ncamera 30 13 60.1 30 6 60");
    FrayPicture before = photograph(host);
    assert_ok(armoury_add_made(client.armoury, "sheet", text, model, &error));
    host_run(host, "wear a sheet");
    FrayPicture after = photograph(host);
    Coverage coverage = {0};
    for (size_t i = 0; i < (size_t)4 * 320 * 180; i += 4) {
        bool is_sheet = abs((int)(i / 4 % 320) - 160) < 36 && abs((int)(i / 4 / 320) - 90) < 36;
        *(is_sheet ? &coverage.sheet : &coverage.shade) += before.pixels[i] - after.pixels[i];
    }
    fray_picture_free(&before);
    fray_picture_free(&after);
    undress(host);
    return coverage;
}

// GEAR-17
TEST(a_sheet_is_seen_from_behind_if_two_sided_and_thins_with_its_shadow) {
    Coverage solid = sheet_covers(128, "", 1), half = sheet_covers(128, "alpha_test = on", 1);
    Coverage culled = sheet_covers(255, "", -1), turned = sheet_covers(255, "two_sided = on", -1);
    assert_true(solid.sheet > 100000 && solid.shade > 10000);
    assert_true(is_within((float)half.sheet / (float)solid.sheet, 0.2f, 0.75f) &&
                is_within((float)half.shade / (float)solid.shade, 0.2f, 0.75f));
    assert_true(culled.sheet < solid.sheet / 4 && abs(turned.sheet - solid.sheet) < solid.sheet / 20);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_mod_replaces_a_weapon_and_a_broken_one_is_listed_and_harmless),
        cmocka_unit_test(geometry_is_kept_for_each_wearer_and_slot_and_textures_once),
        cmocka_unit_test(the_menders_wings_open_in_the_air_and_are_sent_only_when_they_move),
        cmocka_unit_test(a_bot_drops_what_it_wore_but_not_its_wings),
        cmocka_unit_test(a_sheet_is_seen_from_behind_if_two_sided_and_thins_with_its_shadow),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
