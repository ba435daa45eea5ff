// Drawing fixtures: traps, venom, totems and plants; and where the next would go.
#include "client/arena/effects.h"

#include "arena/fixtures/planting.h"

#define SMALL_THINGS_M 70.0f ///< From the camera, within which they are drawn.
#define WILD 0xff82974e

static const Spray sparkle = {SPRITE_STAR, 1, 0.3f, .life_s = 1.4f, .radius_m = 0.13f, .weight = 0.03f};
static const Spray bubble = {
    SPRITE_PUFF, 1, 0.4f, 60, .life_s = 0.8f, .radius_m = 0.06f, .growth = 2.5f, .weight = -0.06f, .opacity = 0.5f};
static const Spray fibres = {SPRITE_YARN, 1, 1.6f, 150, .life_s = 1.6f, .radius_m = 0.08f, .weight = 0.05f};

static Colour tint_of(const Fixture *fixture) {
    return fixture->team == NOBODY ? WILD : team_colour(fixture->team);
}

static FrayMatrix on_face(Vec3 point, Vec3 normal, float turn) {
    Vec3 x = v3_around(normal, turn);
    return (FrayMatrix){x, normal, v3_cross(x, normal), point};
}

/// What has dripped lies on top of the block that caught it.
static void draw_patch(Stage *stage, Frame *frame, const Fixture *patch) {
    const FrayGrid *terrain = world_terrain(&stage->arena->world);
    Flock goo = {frame, &stage->models->props[PROP_GOO], tint_of(patch), .radius_m = 8};
    FrayCell block;
    for (int i = 0; i < PATCH_CELLS; i++) {
        if (!patch_block(terrain, patch, i, &block))
            continue;
        bool has_top =
            !fray_grid_is_solid(terrain, cell_add(block, (FrayCell){0, 1, 0})) && patch->side != FRAY_SIDE_DOWN;
        Vec3 normal = has_top ? V3_UP : fixture_normal(patch);
        float swell =
            smoothstep(0, 12, (float)patch->age_ticks) * (1 + 0.06f * sinf(stage->view->time_s * 3 + (float)i));
        flock_add(&goo,
                  affine_grown(on_face(v3_along(cell_centre(block), normal, FRAY_BLOCK_M / 2), normal, 2.4f * (float)i),
                               swell));
    }
    flock_finish(&goo);
}

static void draw_trap(Stage *stage, Frame *frame, const Fixture *trap) {
    Vec3 normal = fixture_normal(trap);
    float throb = trap->growth < 1 ? 0.7f : 1 + 0.08f * sinf(stage->view->time_s * 6 + trap->position.x);
    bool is_tag = trap->kind == FIXTURE_TAG;
    FrayMatrix place =
        is_tag ? on_face(trap->position, normal, 0.2f)
               : affine_grown(on_face(v3_along(trap->position, normal, 0.07f), normal, trap->position.z * 9), throb);
    if (!trap->is_buried)
        frame_add_mesh(frame, &stage->models->props[is_tag ? PROP_TAG : PROP_BURR], &place, 1, 0.4f,
                       (Look){.tint = tint_of(trap)});
}

/// The ring on the ground that an aura or a nuke reaches.
static void draw_reach(const Stage *stage, Frame *frame, const Fixture *fixture) {
    const FixtureDef *def = &fixture_defs[fixture->kind];
    float reach_m = def->heal_m + def->reveal_m + def->wonder_m + def->splash_m;
    float phase = fmodf((float)fixture->age_ticks * TICK_S + stage->blend * TICK_S, def->fuse_s > 0 ? 1 : 3) /
                  (def->fuse_s > 0 ? 1.0f : 3.0f);
    if (reach_m > 0 && fixture->growth >= 1)
        frame_add_sprite(
            frame, (Sprite){v3_above(fixture->position, 0.1f), reach_m * sqrtf(phase),
                            .colour = with_alpha(def->fuse_s > 0 ? 0xff2010 : tint_of(fixture), 0.3f * (1 - phase)),
                            SPRITE_RING, .lies_flat = true});
}

static void draw_fruit(Stage *stage, Frame *frame, const Fixture *plant) {
    Flock burrs = {frame, &stage->models->props[PROP_BURRS], tint_of(plant), .radius_m = 2};
    for (int i = 0; i < fixture_defs[plant->kind].fruit; i++) {
        FrayMatrix place =
            affine_facing(plant_fruit(plant, i), (float)i + 0.3f * sinf(stage->view->time_s + (float)i), 0, 0);
        if (plant->bits >> i & 1 && fixture_defs[plant->kind].sort == SORT_TREE)
            frame_add_mesh(frame, &stage->models->props[PROP_YARN], &place, 1, 0.5f, (Look){0});
        else if (plant->bits >> i & 1)
            flock_add(&burrs, affine_grown(place, 0.8f));
    }
    flock_finish(&burrs);
}

static void draw_upright(Stage *stage, Frame *frame, const Fixture *fixture) {
    const FixtureDef *def = &fixture_defs[fixture->kind];
    const Growth *growth = &stage->growths[fixture - stage->arena->fixtures];
    float time_s = stage->view->time_s + fixture->position.x,
          wilt = fixture_is_plant(fixture) ? 1 - fixture->health : 0;
    float sway =
        fixture_is_plant(fixture) ? 0.035f * sinf(time_s * 1.7f) + 0.1f * growth->flinch * sinf(time_s * 40) : 0;
    float size = growth->size * (def->is_thorny && fixture->health <= 0.2f ? 0.55f : 1);
    Vec3 foot = v3_above(fixture->position, def->sort == SORT_TREE ? TRUNK_BLOCKS * FRAY_BLOCK_M : 0);
    FrayMatrix bones[2] = {affine_scaled(affine_facing(foot, def->sort == SORT_FLOWER ? growth->yaw : 0, 0, sway),
                                         v3(size, size * (1 - 0.12f * growth->recoil), size))};
    float joint_m = def->sort == SORT_FLOWER ? FLOWER_HEAD_M : 1;
    FrayMatrix head = def->sort == SORT_FLOWER
                          ? affine_facing(v3(0, joint_m, 0), 0, 0.25f + 0.6f * growth->recoil - 0.9f * wilt, 2 * sway)
                          : affine_facing(v3(0, joint_m + 0.03f * sinf(time_s * 2), 0), time_s, 0, 0);
    bones[1] = affine_mul(bones[0], affine_mul(head, affine_facing(v3(0, -joint_m, 0), 0, 0, 0)));
    float blink = def->fuse_s > 0 ? saturate(sinf(powf((float)fixture->age_ticks * TICK_S, 1.7f) * 3)) : 0;
    frame_add_mesh(
        frame, &stage->models->fixtures[fixture->kind], bones, 2, 3,
        (Look){colour_mix(tint_of(fixture), 0x7a5a38, 0.6f * wilt), .flash = 0.35f * max_float(growth->flinch, blink)});
    if (blink > 0)
        frame_add_lamp(frame, v3_above(foot, 1.3f), 9, 0xff2010, 2.5f * blink);
    if (v3_distance(foot, frame->camera.position) < SMALL_THINGS_M) {
        draw_reach(stage, frame, fixture);
        draw_fruit(stage, frame, fixture);
    }
}

void garden_draw_plan(Stage *stage, Frame *frame, const Player *player) {
    FixtureKind kind = weapon_defs[player->hands.weapon].attacks[ATTACK_FIRE].fixture;
    Site site = hands_are_doing(&player->hands, EFFECT_ATTACH)
                    ? (Site){player->hands.site, player->hands.side, .is_fit = true}
                    : planting_plan(stage->arena, player, kind);
    bool is_tag = kind == FIXTURE_TAG;
    Vec3 foot = v3_above(site_position(site), fixture_defs[kind].sort == SORT_TREE ? TRUNK_BLOCKS * FRAY_BLOCK_M : 0);
    Look look = {site.is_fit ? team_colour(player->team) : 0x605060,
                 .marker = 0.45f + 0.5f * hands_charge(&player->hands)};
    FrayMatrix place = is_tag ? on_face(foot, cell_as_vector(fray_side_axes(site.side).normal), 0.2f)
                              : affine_facing(foot, player->command.yaw, 0, 0);
    if (!site.is_fit && site.denial != DENIED_ROOM)
        return;
    frame_add_mesh(frame, is_tag ? &stage->models->props[PROP_TAG] : &stage->models->fixtures[kind],
                   (FrayMatrix[]){place, place}, 2, 3, look);
    if (fixture_defs[kind].sort == SORT_TREE)
        props_draw_marker(stage, frame, (CellBox){site.cell, cell_add(site.cell, (FrayCell){0, TRUNK_BLOCKS - 1, 0})},
                          look.tint, look.marker);
}

void garden_draw(Stage *stage, Frame *frame) {
    FOR_EACH_FIXTURE (const Fixture, fixture, stage->arena) {
        Sort sort = fixture_defs[fixture->kind].sort;
        if (sort >= SORT_TOTEM)
            draw_upright(stage, frame, fixture);
        else if (v3_distance(fixture->position, frame->camera.position) < SMALL_THINGS_M)
            (sort == SORT_PATCH ? draw_patch : draw_trap)(stage, frame, fixture);
        Vec3 eye = frame->camera.position;
        if (fixture_is_opaque(fixture) && v3_distance(box_nearest(fixture_box(fixture), eye), eye) == 0)
            frame->edge_tint = with_alpha(0x1c4a22, 1);
    }
}

void garden_advance(Stage *stage, float seconds) {
    for (int i = 0; i < MAX_FIXTURES; i++) {
        const Fixture *fixture = &stage->arena->fixtures[i];
        Growth *growth = &stage->growths[i];
        if (fixture->kind != growth->kind)
            *growth = (Growth){fixture->kind, .size = fixture->age_ticks > TICK_HZ ? fixture->growth : 0.1f,
                               fixture->health, .yaw = fixture->position.x * 7, .wanted_yaw = fixture->position.x * 7};
        if (fixture->kind == FIXTURE_NONE)
            continue;
        growth->flinch = fixture->health < growth->health ? 1 : ease(growth->flinch, 0, 9, seconds);
        growth->health = fixture->health;
        growth->recoil = ease(growth->recoil, 0, 8, seconds);
        growth->size = ease(growth->size, max_float(fixture->growth, 0.3f), 8, seconds);
        growth->yaw = ease(growth->yaw, growth->yaw + wrap_angle(growth->wanted_yaw - growth->yaw), 9, seconds);
    }
}

void garden_pulse(Stage *stage, int beat) {
    FrayRandom *random = &stage->view->particles.random;
    FrayCell block;
    FOR_EACH_FIXTURE (const Fixture, fixture, stage->arena) {
        const FixtureDef *def = &fixture_defs[fixture->kind];
        int own_beat = beat + 7 * (int)(fixture - stage->arena->fixtures);
        Vec3 middle = box_middle(fixture_box(fixture));
        if (def->fuse_s > 0 && def->sort == SORT_TOTEM && own_beat % (fixture->age_ticks > 6 * TICK_HZ ? 10 : 20) == 0)
            audio_play(stage->audio,
                       (Cue){SOUND_SIREN, &middle, .pitch = 0.8f + 0.08f * (float)fixture->age_ticks * TICK_S});
        if (v3_distance(middle, stage->viewpoint) > SMALL_THINGS_M / 2)
            continue;
        if (def->wonder_m > 0 && own_beat % 4 == 0)
            stage_spray(stage, &sparkle, v3_along(middle, fray_random_direction(random), 1.2f), V3_UP, 0x7fd8ff, 1);
        if (def->heal_m > 0 && own_beat % 6 == 0)
            stage_spray(stage, &fibres, v3_above(middle, 0.5f), V3_UP, 0xff8fb0, 1);
        if (def->sort == SORT_PATCH &&
            patch_block(world_terrain(&stage->arena->world), fixture, own_beat % PATCH_CELLS, &block))
            stage_spray(stage, &bubble, v3_along(cell_centre(block), fixture_normal(fixture), 0.35f), V3_UP, 0x9cf02a,
                        1);
        Sound sound = def->sort == SORT_PATCH ? SOUND_SIZZLE
                      : def->wonder_m > 0     ? SOUND_TWINKLE
                      : def->heal_m > 0       ? SOUND_PURR
                      : def->reveal_m > 0     ? SOUND_PING
                                              : SOUND_NONE;
        if (own_beat % (def->sort == SORT_PATCH ? 40 : 120) == 0)
            stage_play(stage, sound, NOBODY, middle, 1, 0);
    }
}
