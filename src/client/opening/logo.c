#include "client/opening/logo.h"

#include "client/sounds.h"

#define GRAVITY_MPS2 30.0f
#define RETURN_S 0.6f
#define REST_S 3.2f
#define FLIGHT_S 0.9f
#define BLAST_M 7.5f
#define HALF_WIDTH_M 24.5f ///< That the picture must hold,
#define HALF_HEIGHT_M 13.0f
#define DISTANCE_M 44.0f ///< from this far off.
#define FIRE 0xffb347

static const Land land = {GROUND_SEA,
                          .sun_yaw_deg = 140,
                          .sun_pitch_deg = 24,
                          .sunlight = {0.95f, 0.74f, 0.55f},
                          .haze_density = 0.0016f,
                          .indoor_light = 1,
                          .near_shadow_m = 46,
                          .radius_m = 60,
                          .overview_corner = {-48 * FRAY_BLOCK_M, 0, -32 * FRAY_BLOCK_M},
                          .overview_m = 128 * FRAY_BLOCK_M};

static const Spray twinkle = {SPRITE_STAR, 1, 1, .life_s = 0.45f, .radius_m = 0.9f};
static const Spray ember = {SPRITE_GLEAM, 1, 1.5f, .life_s = 0.6f, .radius_m = 0.9f, .weight = -0.2f};
static const Spray flare = {SPRITE_GLEAM, 1, 0, .life_s = 0.4f, .radius_m = 5, .growth = 2};
static const Spray ring = {SPRITE_RING, 1, 0, .life_s = 0.45f, .radius_m = 2, .growth = 6};
static const Spray sparks = {SPRITE_GLEAM,     70,          34,        .life_s = 0.9f,
                             .radius_m = 0.3f, .weight = 1, .drag = 2, .trail_s = 0.05f};
static const Spray crumbs = {SPRITE_CRUMB, 2, 14, .life_s = 1.2f, .radius_m = 0.26f, .weight = 1.6f};
static const Spray firework = {SPRITE_GLEAM,    60, 26, .life_s = 1.4f, .radius_m = 0.5f, .weight = 0.3f, .drag = 2.2f,
                               .trail_s = 0.08f};
static const Colour colours[LETTERS] = {0xff86b8, 0xffa030, 0xff4060, 0x60c0ff};

bool logo_init(Logo *logo, FrayError *error) {
    FrayRandom *random = &logo->particles.random;
    if (!logo_build(logo, error))
        return false;
    for (Brick *brick = logo->bricks; brick < logo->bricks + logo->brick_count; brick++) {
        brick->state = BRICK_LOOSE;
        brick->position =
            v3(fray_random_float(random, -17, 17), CAKE_TOP_M + BRICK_M / 2, fray_random_float(random, -7, 7));
        brick->turn.x = fray_random_float(random, -PI, PI);
        brick->wait_s = 0.7f + brick->home.x * 0.025f + (brick->home.y - 9) * 0.04f;
    }
    return true;
}

void logo_free(Logo *logo) {
    for (int i = 0; i < CAKE_CHUNKS; i++)
        faces_free(&logo->cake[i]);
    for (int i = 0; i < FLAVOURS; i++)
        faces_free(&logo->flavours[i]);
    mesh_free(&logo->neon);
    mesh_free(&logo->trimmings);
    image_free(&logo->overview);
}

static void tumble(Brick *brick, float seconds) {
    float floor_m = CAKE_TOP_M + BRICK_M / 2;
    bool is_over_cake =
        hypotf(brick->position.x / 24, brick->position.z / 11.5f) < 1 && brick->position.y > floor_m - 0.1f;
    brick->velocity.y -= GRAVITY_MPS2 * seconds;
    brick->position = v3_along(brick->position, brick->velocity, seconds);
    brick->turn = v3_along(brick->turn, brick->spin, seconds);
    if (is_over_cake && brick->position.y < floor_m) {
        brick->position.y = floor_m;
        brick->velocity = v3(brick->velocity.x * 0.6f, brick->velocity.y < -5 ? brick->velocity.y * -0.35f : 0,
                             brick->velocity.z * 0.6f);
        brick->spin = v3_scale(brick->spin, 0.5f);
        brick->turn.y = ease(brick->turn.y, roundf(brick->turn.y / (PI / 2)) * (PI / 2), 14, seconds);
        brick->turn.z = ease(brick->turn.z, roundf(brick->turn.z / (PI / 2)) * (PI / 2), 14, seconds);
    }
    brick->position.y = max_float(brick->position.y, -2); // Under the sea.
    if ((brick->wait_s -= seconds) < 0) {
        brick->state = BRICK_RETURNING;
        brick->share = 0;
    }
}

static Vec3 brick_position(const Brick *brick) {
    if (brick->state != BRICK_RETURNING)
        return brick->state == BRICK_HOME ? brick->home : brick->position;
    float share = smoothstep(0, 1, brick->share);
    return v3_along(v3_lerp(brick->position, brick->home, share), v3(0, 2.5f, 3), sinf(PI * share));
}

/// From beside the camera, on the far side from its target.
static Vec3 ball_position(const Logo *logo) {
    Vec3 from = v3(copysignf(24, -logo->target.x), 7, 22);
    return v3_above(v3_lerp(from, logo->target, logo->flight), 6 * sinf(PI * logo->flight));
}

static void explode(Logo *logo, Audio *audio) {
    Particles *particles = &logo->particles;
    for (Brick *brick = logo->bricks; brick < logo->bricks + logo->brick_count; brick++) {
        float near = 1 - v3_distance(brick->home, logo->target) / BLAST_M;
        brick->jolt = 1;
        if (near < 0)
            continue;
        Vec3 scatter = fray_random_direction(&particles->random);
        brick->state = BRICK_LOOSE;
        brick->position = brick->home;
        brick->velocity =
            v3_above(v3_along(v3_scale(scatter, 7), v3_toward(v3_add(logo->target, v3(0, 0, -1.5f)), brick->home),
                              3 + 11 * near),
                     6);
        brick->turn = v3(0, 0, 0);
        brick->spin = v3_scale(scatter, 9);
        brick->wait_s = 1.7f + (brick->home.y - 9) * 0.09f + 0.2f * scatter.x;
        particles_spray(particles, &crumbs, brick->home, scatter, colours[brick->flavour / 2], 1);
    }
    particles_spray(particles, &flare, v3_add(logo->target, v3(0, 0, 1)), v3(0, 0, 0), FIRE, 1);
    particles_spray(particles, &ring, v3_add(logo->target, v3(0, 0, 1)), v3(0, 0, 0), 0xffe0b0, 1);
    particles_spray(particles, &sparks, logo->target, v3(0, 0, 0), FIRE, 1);
    particles_flash(particles, (Flash){v3_add(logo->target, v3(0, 0, 4)), 26, 5, FIRE});
    audio_play(audio, (Cue){.sound = SOUND_BOOM, .gain = 0.3f});
    logo->flight = 0;
    logo->shake = 1;
}

static void celebrate(Logo *logo) {
    for (int i = 0; i < LETTERS; i++)
        particles_spray(&logo->particles, &firework, v3((float)i * 26 - 39, i % 3 ? 26 : 20, -32), v3(0, 0, 0),
                        colours[(i + logo->shots) % LETTERS], 1);
}

void logo_advance(Logo *logo, Audio *audio, float seconds) {
    static const Vec3 targets[] = {{5, 13, 0.6f}, {-10, 14, 0.6f}, {12, 14, 0.6f}, {-3, 12, 0.6f}};
    bool is_whole = true;
    for (Brick *brick = logo->bricks; brick < logo->bricks + logo->brick_count; brick++) {
        brick->jolt = max_float(brick->jolt - 3.5f * seconds, 0);
        if (brick->state == BRICK_LOOSE) {
            tumble(brick, seconds);
        } else if (brick->state == BRICK_RETURNING && (brick->share += seconds / RETURN_S) >= 1) {
            brick->state = BRICK_HOME;
            brick->jolt = 1;
            particles_spray(&logo->particles, &twinkle, v3_add(brick->home, v3(0, 0, 1)), v3(0, 0, 0), 0xfff0c8, 1);
        }
        is_whole &= brick->state == BRICK_HOME;
    }
    if (is_whole && logo->whole_s == 0)
        celebrate(logo);
    logo->time_s += seconds;
    logo->whole_s = is_whole ? logo->whole_s + seconds : 0;
    logo->shake = ease(logo->shake, 0, 5, seconds);
    if (logo->whole_s > REST_S) {
        if (logo->flight == 0)
            logo->target = targets[logo->shots++ % COUNT_OF(targets)];
        logo->flight += seconds / FLIGHT_S;
        particles_spray(&logo->particles, &ember, ball_position(logo), v3(0, 0, 0), 0xff7a30, 1);
        if (logo->flight >= 1)
            explode(logo, audio);
    }
    particles_advance(&logo->particles, NULL, seconds);
}

static Camera camera_of(const Logo *logo, float aspect) {
    float time_s = logo->time_s, yaw = 0.13f * sinf(0.35f * time_s - 0.6f),
          pitch = -0.07f + 0.015f * sinf(0.27f * time_s);
    Vec3 middle = v3(0, 10.2f + 0.25f * logo->shake * sinf(37 * time_s), 0);
    return (Camera){v3_along(middle, v3_from_angles(yaw, pitch), -DISTANCE_M - 9 * expf(-1.6f * time_s)), yaw, pitch,
                    .fov = 2 * atanf(max_float(HALF_HEIGHT_M, HALF_WIDTH_M / aspect) / DISTANCE_M)};
}

static void draw_brick(Logo *logo, const Brick *brick, Frame *frame) {
    float unsettled = brick->state == BRICK_HOME    ? 0
                      : brick->state == BRICK_LOOSE ? 1
                                                    : 1 - smoothstep(0, 1, brick->share);
    // A ripple runs along the name.
    float ripple = powf(max_float(sinf(2.2f * logo->time_s - 0.16f * (brick->home.x - brick->home.y)), 0), 12);
    Vec3 at = brick_position(brick), turn = v3_scale(brick->turn, unsettled);
    at.z += 0.3f * ripple * (1 - unsettled);
    FrayMatrix place =
        affine_grown(affine_facing(at, turn.x, turn.y, turn.z), FRAY_BLOCK_M * (1 + 0.2f * brick->jolt * brick->jolt));
    frame_add_faces(frame, &logo->flavours[brick->flavour], affine_mul(place, affine_move(v3(-1, -3, -1))), true);
}

void logo_draw(Logo *logo, Frame *frame, int width, int height) {
    FrayMatrix still = NO_CHANGE, cake = affine_grown(affine_facing(land.overview_corner, 0, 0, 0), FRAY_BLOCK_M);
    frame_begin(frame, width, height, camera_of(logo, (float)max_int(width, 1) / (float)max_int(height, 1)), &land);
    frame->time_s = fmodf(logo->time_s, 10000);
    frame->overview = &logo->overview;
    frame->atmosphere = (Atmosphere){0xd8508c, 0x40288c, 1.1f, .dusk = 1};
    frame->edge_tint = with_alpha(0x170c2e, 0.6f);
    for (int i = 0; i < CAKE_CHUNKS; i++)
        frame_add_faces(frame, &logo->cake[i], cake, false);
    for (int i = 0; i < logo->brick_count; i++)
        draw_brick(logo, &logo->bricks[i], frame);
    frame_add_mesh(frame, &logo->neon, &still, 1, HALF_WIDTH_M, (Look){0});
    frame_add_mesh(frame, &logo->trimmings, &still, 1, HALF_WIDTH_M, (Look){0});
    for (int i = 0; i < CANDLES; i++) {
        float flicker = 1 + 0.12f * sinf(11 * logo->time_s + (float)i * 2) * sinf(4.3f * logo->time_s + (float)i);
        frame_add_sprite(frame, (Sprite){logo_candles[i], 1.7f * flicker, .colour = with_alpha(FIRE, 0.6f)});
        frame_add_lamp(frame, logo_candles[i], 11, FIRE, 0.9f * flicker);
    }
    if (logo->flight > 0) {
        frame_add_sprite(frame, (Sprite){ball_position(logo), 1.8f, .colour = with_alpha(FIRE, 1)});
        frame_add_lamp(frame, ball_position(logo), 16, FIRE, 2);
    }
    particles_draw(&logo->particles, frame);
}
