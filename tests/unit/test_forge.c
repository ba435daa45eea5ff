// The frames' models, their art and their HUD, short of the graphics driver.
#include "hunt.h"
#include "viewer.h"

#include "base/affine.h"
#include "base/box.h"
#include "view/shapes.h"

enum { ANY_COAT = -1, EYE_RED = 0xff1810, EMBER_ORANGE = 0xff9020, SEAM_RED = 0xff4020, RAM_RED = 0xb02420 };
enum { STEEL = 0xc4c8d0 };

static void compose(const char *commands) {
    static const Input no_input;
    host_run(client.host, "%s", commands);
    client_compose(&client, 1280, 720, &no_input);
}

static const FrameModel *model_of(FrameId frame) {
    compose(FLAT "set outlines off\ncamera 30 10 -30 0 6 0\ntick 30");
    return &client.sandbox_stage->troupe->frames[frame];
}

static int coat_of(const FrayModelVertex *vertex) {
    return vertex->colour[0] << 16 | vertex->colour[1] << 8 | vertex->colour[2];
}

static bool is_lit(const FrayModelVertex *vertex) {
    return vertex->tags[0] == LIT + 1;
}

static bool takes_paint(const FrayModelVertex *vertex) {
    return vertex->tags[1] > 0;
}

/// Of what is on a bone in one colour, the point that lies furthest some way. It is measured from the joint.
static Vec3 furthest(const FrameModel *model, MechBone bone, int coat, Vec3 way) {
    const FrayModelVertex *best = NULL;
    FOR_EACH (const FrayModelVertex, vertex, model->machine.mesh.model->vertices)
        if (vertex->joints[0] == bone && (coat == ANY_COAT || coat_of(vertex) == coat) &&
            (!best || v3_dot(vertex->point, way) > v3_dot(best->point, way)))
            best = vertex;
    if (!best)
        fail_because(__FILE__, __LINE__, "the bone has nothing in that colour");
    return v3_sub(best->point, model->joints[bone]);
}

/// Across what is on a bone between two heights from its joint.
static float width_m(const FrameModel *model, MechBone bone, float low_m, float high_m) {
    float least = INFINITY, most = -INFINITY;
    FOR_EACH (const FrayModelVertex, vertex, model->machine.mesh.model->vertices)
        if (vertex->joints[0] == bone && is_within(vertex->point.y - model->joints[bone].y, low_m, high_m)) {
            least = min_float(least, vertex->point.x);
            most = max_float(most, vertex->point.x);
        }
    assert_true(most > least);
    return most - least;
}

static Vec3 as_drawn(const GearDraw *draw, const FrayModelVertex *vertex) {
    return affine_point(&draw->place, affine_point(&draw->palette->matrices.items[vertex->joints[0]], vertex->point));
}

static float gap_m(const GearDraw *draw, Vec3 point) {
    float least = INFINITY;
    FOR_EACH (const FrayModelVertex, vertex, draw->mesh->model->vertices)
        least = min_float(least, v3_distance(as_drawn(draw, vertex), point));
    return least;
}

// MECH-1
TEST(the_frames_share_a_rig_and_every_weapon_sits_on_each_of_them) {
    const FrameModel *vanguard = model_of(FRAME_VANGUARD);
    for (FrameId frame = 0; frame < FRAME_KINDS; frame++) {
        const FrameModel *model = &client.sandbox_stage->troupe->frames[frame];
        const FrayNode *nodes = model->machine.mesh.model->nodes.items;
        assert_int_equal(model->machine.mesh.model->nodes.count, MECH_BONES);
        for (int bone = 0; bone < MECH_BONES; bone++) {
            assert_string_equal(nodes[bone].name, vanguard->machine.mesh.model->nodes.items[bone].name);
            assert_int_equal(nodes[bone].parent, vanguard->machine.mesh.model->nodes.items[bone].parent);
        }
        for (MechBone nozzle = MECH_NOZZLE; nozzle < MECH_RAM; nozzle++)
            assert_true(furthest(model, nozzle, ANY_COAT, v3(0, -1, 0)).y < -1);
        for (int i = HARDPOINTS; i < FRAME_ARMS * HARDPOINTS; i++) {
            int arm = i / HARDPOINTS, hardpoint = i % HARDPOINTS;
            if (!(arm_defs[arm].hardpoints >> hardpoint & 1))
                continue;
            assert_int_equal(model->hardpoints[hardpoint].joint, vanguard->hardpoints[hardpoint].joint);
            Build build = {.frame = (int)frame};
            build.arms[hardpoint] = arm;
            mech_rebuild(hunter(client.host), build);
            compose("tick 1");
            const GearDraw *body = client.frame.gear.items, *weapon = body + 1;
            assert_int_equal(client.frame.gear.count, 2);
            assert_ptr_equal(body->mesh, &model->machine.mesh);
            assert_ptr_equal(weapon->mesh, &client.sandbox_stage->troupe->arms[arm].mesh);
            assert_true(gap_m(body, weapon->place.origin) < 1.2f);
        }
    }
}

// MECH-1
TEST(the_vanguard_stands_as_tall_as_its_walker) {
    FrayBox box = {{0, INFINITY, 0}, {0, 0, 0}};
    model_of(FRAME_VANGUARD);
    const GearDraw *body = client.frame.gear.items;
    FOR_EACH (const FrayModelVertex, vertex, body->mesh->model->vertices)
        if (vertex->joints[0] != MECH_CHEST) // The pack's fins do not count.
            box_add(&box, as_drawn(body, vertex));
    assert_near(box.low.y, 0, 0.15f);
    assert_near(box.high.y, 12.2f, 0.3f);
    assert_near(hunter(client.host)->walker.height_m, 12.2f, 0.001f);
}

// MECH-2
TEST(a_frame_is_slim_and_long_armed_with_blades_talons_spurs_and_a_finned_pack) {
    const Vec3 up = {0, 1, 0}, ahead = {0, 0, 1}, behind = {0, 0, -1};
    for (FrameId frame = 0; frame < FRAME_KINDS; frame++) {
        const FrameModel *model = model_of(frame);
        const Vec3 *joints = model->joints;
        Vec3 fin = furthest(model, MECH_CHEST, ANY_COAT, behind), knee = furthest(model, MECH_SHIN, ANY_COAT, up);
        float shin_m = joints[MECH_SHIN].y - joints[MECH_FOOT].y;
        assert_true(joints[MECH_HEAD].z > joints[MECH_CHEST].z + 0.8f &&
                    joints[MECH_HEAD].y < joints[MECH_CHEST].y + fin.y);
        assert_true(width_m(model, MECH_CHEST, -0.5f, 0.5f) < 0.35f * (joints[MECH_ARM].x - joints[MECH_ARM + 1].x));
        assert_true(joints[MECH_HAND].y < joints[MECH_HIPS].y - 1);
        assert_true(width_m(model, MECH_FOREARM, -2.2f, -0.8f) > 1.3f * width_m(model, MECH_ARM, -2.4f, -1.5f));
        assert_true(width_m(model, MECH_SHIN, -0.85f * shin_m, -0.7f * shin_m) <
                    0.5f * width_m(model, MECH_THIGH, -2, 0));
        assert_true(knee.y > 1 && knee.z > 1);
        assert_true(furthest(model, MECH_FOOT, ANY_COAT, ahead).z > 1.8f &&
                    furthest(model, MECH_FOOT, ANY_COAT, behind).z < -1.3f);
        assert_true(fin.z < -3 && fin.y > 2.5f && fabsf(fin.x) > 1);
        assert_true(furthest(model, MECH_ARM, ANY_COAT, up).z < -1); // The shoulder's plate sweeps back.
        for (Hardpoint shoulder = SHOULDER_RIGHT; shoulder <= SHOULDER_LEFT; shoulder++)
            assert_true(model->hardpoints[shoulder].joint == MECH_CHEST &&
                        model->hardpoints[shoulder].to_bind.origin.z < 0);

        const FrayModel *mesh = model->machine.mesh.model;
        for (size_t i = 1; i < mesh->indices.count; i++) // Each facet is flat.
            assert_true(i % 3 == 0 || v3_distance(mesh->vertices.items[mesh->indices.items[i]].normal,
                                                  mesh->vertices.items[mesh->indices.items[i - 1]].normal) == 0);
    }
}

// MECH-3
TEST(the_head_is_a_beasts_and_its_eyes_stay_red_whatever_the_paint) {
    const Vec3 up = {0, 1, 0}, down = {0, -1, 0}, ahead = {0, 0, 1};
    const FrameModel *model = model_of(FRAME_VANGUARD);
    Vec3 prow = furthest(model, MECH_HEAD, ANY_COAT, ahead), chin = furthest(model, MECH_HEAD, ANY_COAT, down),
         crest = furthest(model, MECH_HEAD, ANY_COAT, up), maw = furthest(model, MECH_HEAD, EYE_RED, down),
         fang = furthest(model, MECH_HEAD, STEEL, down), eye = furthest(model, MECH_HEAD, EYE_RED, up),
         core = furthest(model, MECH_HEAD, EMBER_ORANGE, up), corner = furthest(model, MECH_HEAD, EMBER_ORANGE, down),
         ram = v3_add(furthest(model, MECH_CHEST, RAM_RED, ahead), model->joints[MECH_CHEST]);
    assert_true(prow.z > 2 && fabsf(prow.x) < 0.1f);
    assert_true(chin.z > 1.4f && chin.y < maw.y - 0.5f);
    assert_true(maw.y < -0.3f && fang.y < -0.4f && fang.z > 0.5f);
    assert_true(crest.y > 1.5f && crest.z < -1 && fabsf(crest.x) < 0.1f);
    assert_true(furthest(model, MECH_HEAD, SEAM_RED, up).y > eye.y);
    assert_true(core.y < eye.y && corner.y < core.y - 0.1f && corner.z > core.z + 0.2f);
    assert_true(v3_distance(ram, model->joints[MECH_HEAD]) < 0.5f);

    for (FrameId frame = 0; frame < FRAME_KINDS; frame++) {
        int glints = 0;
        FOR_EACH (const FrayModelVertex, vertex, model[frame].machine.mesh.model->vertices) {
            if (coat_of(vertex) == EYE_RED || coat_of(vertex) == EMBER_ORANGE || coat_of(vertex) == SEAM_RED)
                assert_true(is_lit(vertex) && !takes_paint(vertex));
            if (!is_lit(vertex) || !takes_paint(vertex))
                continue;
            Vec3 offset = v3_sub(vertex->point, model->joints[MECH_HEAD]);
            assert_true(v3_distance(v3(fabsf(offset.x), offset.y, offset.z), v3(fabsf(core.x), core.y, core.z)) < 0.3f);
            glints++;
        }
        assert_true((glints > 0) == (frame == FRAME_VANGUARD));
    }
}

static const uint8_t *label_texel(Label label, int x, int y) {
    const FrayPicture *picture = &client.sandbox_stage->troupe->textures[1].picture;
    return picture->pixels + 4 * (size_t)(((int)label * picture->height / LABELS + y) * picture->width + x);
}

/// Its pale ink, cut into as many rows and columns as are wanted.
static void check_stencil(Label label, const char *const wanted[5]) {
    const FrayPicture *picture = &client.sandbox_stage->troupe->textures[1].picture;
    FrayBox ink = {{INFINITY, INFINITY, 0}, {0, 0, 0}};
    for (int y = 0; y < picture->height / LABELS; y++)
        for (int x = 0; x < picture->width; x++)
            if (label_texel(label, x, y)[2] > 128)
                box_add(&ink, v3((float)x, (float)y, 0));
    for (int row = 0; row < 5; row++) {
        char found[32] = "";
        for (size_t i = 0, count = strlen(wanted[row]); i < count; i++)
            found[i] = label_texel(label, round_int(lerp(ink.low.x, ink.high.x, ((float)i + 0.5f) / (float)count)),
                                   round_int(lerp(ink.low.y, ink.high.y, ((float)row + 0.5f) / 5)))[2] > 128
                           ? '#'
                           : ' ';
        assert_string_equal(found, wanted[row]);
    }
}

// MECH-4
TEST(the_stencils_say_what_they_should_and_are_where_they_belong) {
    const FrayModel *mesh = model_of(FRAME_VANGUARD)->machine.mesh.model;
    const FrayModelPart *part = &mesh->parts.items[1];
    unsigned bones[LABELS] = {0};
    for (size_t i = part->first_index; i < part->first_index + part->index_count; i++) {
        const FrayModelVertex *vertex = &mesh->vertices.items[mesh->indices.items[i]];
        bones[(int)(vertex->v * LABELS)] |= 1u << vertex->joints[0];
    }
    assert_int_equal(part->surface.images[FRAY_TEXTURE_COLOUR], 1);
    assert_int_equal(bones[LABEL_HATCH], 1 << MECH_CHEST);
    assert_int_equal(bones[LABEL_DANGER], 1 << MECH_CHEST);
    assert_int_equal(bones[LABEL_FOREARM], 3 << MECH_FOREARM);
    assert_int_equal(bones[LABEL_HAZARD], 3 << MECH_ARM | 3 << MECH_SHIN);
    // clang-format off
    check_stencil(LABEL_HATCH, (const char *[]){"###     ### ###",
                                                "#       # #   #",
                                                "##  ### # #  # ",
                                                "#       # #  # ",
                                                "###     ###  # "});
    check_stencil(LABEL_FOREARM, (const char *[]){"##      ### ###",
                                                  "# #     # #   #",
                                                  "##  ### # #  # ",
                                                  "# #     # #  # ",
                                                  "# #     ###  # "});
    check_stencil(LABEL_DANGER, (const char *[]){"##   #  ### ### ### ## ",
                                                 "# # # # # # #   #   # #",
                                                 "# # ### # # # # ##  ## ",
                                                 "# # # # # # # # #   # #",
                                                 "##  # # # # ### ### # #"});
    // clang-format on
    int stripes = 0;
    for (int x = 1; x < 256; x++)
        stripes += label_texel(LABEL_HAZARD, x, 9)[0] > label_texel(LABEL_HAZARD, x - 1, 9)[0] + 150;
    assert_in_range(stripes, 3, 8);
}

/// The least and the most texture that lies along a metre of any edge.
static void widen_density(const Machine *machine, float *least, float *most) {
    const FrayModel *mesh = machine->mesh.model;
    for (size_t i = 0; i < mesh->parts.items->index_count; i++) {
        const FrayModelVertex *from = &mesh->vertices.items[mesh->indices.items[i]],
                              *to = &mesh->vertices.items[mesh->indices.items[i % 3 == 2 ? i - 2 : i + 1]];
        float length_m = v3_distance(from->point, to->point), laid = hypotf(to->u - from->u, to->v - from->v);
        *least = length_m > 0.05f ? min_float(*least, laid / length_m) : *least;
        *most = length_m > 0.05f ? max_float(*most, laid / length_m) : *most;
    }
}

// MECH-4. A facet that is mapped by its normal leans from its plane by at most 55 degrees, whose cosine is 0.57.
TEST(armour_is_laid_at_one_size_and_never_stretched) {
    const FrameModel *models = model_of(0);
    float least = INFINITY, most = 0;
    for (FrameId frame = 0; frame < FRAME_KINDS; frame++)
        widen_density(&models[frame].machine, &least, &most);
    for (ArmId arm = ARM_RIFLE; arm < FRAME_ARMS; arm++)
        widen_density(&client.sandbox_stage->troupe->arms[arm], &least, &most);
    assert_in_range(round_int(100 * least / most), 55, 100);
}

static float lightness(Colour colour) {
    return v3_dot(colour_to_light(colour), v3(0.2f, 0.7f, 0.1f));
}

// MECH-5
TEST(the_vanguard_takes_six_paints_over_gold_trim_and_the_others_keep_their_own) {
    static const char *const titles[] = {"Lynx Navy",   "Unsung Black", "Shrieker Steel",
                                         "Glint White", "Desert Ops",   "Crimson"};
    const FrameModel *models = model_of(0);
    Colour tints[COUNT_OF(titles)];
    assert_true(PAINTS == COUNT_OF(titles) && client.options.build.paint == 0 && hunter(client.host)->build.paint == 0);
    for (int paint = 0; paint < PAINTS; paint++) {
        host_run(client.host, "frame a vanguard %d", paint);
        compose("tick 1");
        tints[paint] = client.frame.gear.items->tint;
        assert_string_equal(paints[paint].title, titles[paint]);
    }
    Vec3 navy = colour_to_light(tints[0]), sand = colour_to_light(tints[4]), crimson = colour_to_light(tints[5]);
    assert_true(lightness(tints[0]) < 0.12f && navy.z > 2 * navy.y && sand.x > 2 * sand.z && crimson.x > 8 * crimson.y);
    assert_true(lightness(tints[1]) < 0.05f && is_within(lightness(tints[2]), 0.15f, 0.4f) &&
                lightness(tints[3]) > 0.7f);
    for (FrameId frame = 0; frame < FRAME_KINDS; frame++) {
        size_t painted = 0, golden = 0, all = models[frame].machine.mesh.model->vertices.count;
        FOR_EACH (const FrayModelVertex, vertex, models[frame].machine.mesh.model->vertices) {
            painted += takes_paint(vertex);
            golden += vertex->colour[0] > 180 && vertex->colour[1] > 150 && vertex->colour[2] < 120 && !is_lit(vertex);
        }
        assert_in_range(100 * golden / all, 10, 40);
        assert_in_range(painted, frame == FRAME_VANGUARD ? all / 5 : 0, frame == FRAME_VANGUARD ? all : 0);
    }
}

/// Each text that the HUD has written, between bars.
static char written[2048];

float __real_ui_text(Ui *ui, float x, float y, TextStyle style, const char *text);  // NOLINT
float __wrap_ui_text(Ui *ui, float x, float y, TextStyle style, const char *text) { // NOLINT
    snprintf(written + strlen(written), sizeof written - strlen(written), "%s|", text);
    return __real_ui_text(ui, x, y, style, text);
}

FRAY_PRINTF(5, 6) float __wrap_ui_print(Ui *ui, float x, float y, TextStyle style, const char *format, ...) { // NOLINT
    char text[256];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    return __wrap_ui_text(ui, x, y, style, text);
}

static void show(const char *commands) {
    snprintf(written, sizeof written, "|");
    compose(commands);
}

#define assert_written(text) (strstr(written, text) ? (void)0 : fail_because(__FILE__, __LINE__, written))

/// A bar is a well, and then what fills it.
static bool has_bar(float share) {
    const Quad *quads = client.frame.quads.items;
    for (size_t i = 1; i < client.frame.quads.count; i++)
        if (quads[i - 1].top == WELL && quads[i].y == quads[i - 1].y &&
            fabsf(quads[i].half_width / quads[i - 1].half_width - share) < 0.004f)
            return true;
    return false;
}

/// Slanting strokes round the crosshair.
static int count_hit_marks(void) {
    int count = 0;
    FOR_EACH (const Quad, quad, client.frame.quads)
        count += quad->kind == QUAD_BOX && hypotf(quad->x - 640, quad->y - 360) < 30 &&
                 quad->half_width > 1.5f * quad->half_height && fabsf(sinf(2 * quad->turn)) > 0.99f;
    return count;
}

// MECH-16
TEST(the_hud_shows_ap_boost_rounds_and_ailments) {
    show(FLAT "set hints off\ncamera a\ntick 2");
    Mech *mech = hunter(client.host);
    assert_written("|AP|1000|BOOST|");
    assert_false(has_bar(0.63f) || has_bar(0.37f) || strstr(written, "VENOM") || strstr(written, "OVERHEAT"));
    mech->boost = 37;
    mech->mounts[HAND_RIGHT].rounds = 7;
    mech->ailing.venom_s = 1;
    mech->is_overheated = true;
    show("hurt a 370");
    assert_written("|AP|630|BOOST|");
    assert_written("|7|");
    assert_written("|VENOM|");
    assert_written("|OVERHEAT|");
    assert_true(has_bar(0.63f) && has_bar(0.37f) && has_bar(7 / (float)arm_defs[ARM_RIFLE].load));
}

// MECH-16
TEST(the_hud_shows_locks_hits_kills_hostiles_and_a_boss) {
    show(FLAT "set hints off\ncamera a\ntick 2");
    assert_written("|LEVELLED|0|HOSTILES|0|KILLS|0|");
    show("spawn target drone 0 30 -96\naim a 0 30 -96\ntick 2");
    assert_false(count_hit_marks() || strstr(written, "|drone|") || strstr(written, "|101 m|"));
    hunter(client.host)->lock = MAX_MECHS;
    show("tick 1");
    assert_written("|101 m|");
    assert_written("|drone|");
    host_run(client.host, "input a fire=1");
    for (int tick = 0; tick < 120 && !count_hit_marks(); tick++)
        show("tick 1");
    assert_true(count_hit_marks() >= 4);
    show("tick 240\ninput a fire=0\ntick 60");
    assert_written("|HOSTILES|0|KILLS|1|");
    assert_int_equal(count_hit_marks(), 0);

    host_run(client.host, "spawn stalker small 300 0 300\nspawn broodmother boss -300 0 300\ntick 1");
    hunted(client.host, "boss")->hp = 0.29f * hostile_defs[BROODMOTHER].hp;
    show("structure tower 200 -200 12 12 18\ncut 190 0 -210 210 20 -190\ntick 31");
    assert_written("|LEVELLED|1|HOSTILES|2|KILLS|1|");
    assert_written(hostile_defs[BROODMOTHER].title);
    assert_true(has_bar(0.29f));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_frames_share_a_rig_and_every_weapon_sits_on_each_of_them),
        cmocka_unit_test(the_vanguard_stands_as_tall_as_its_walker),
        cmocka_unit_test(a_frame_is_slim_and_long_armed_with_blades_talons_spurs_and_a_finned_pack),
        cmocka_unit_test(the_head_is_a_beasts_and_its_eyes_stay_red_whatever_the_paint),
        cmocka_unit_test(the_stencils_say_what_they_should_and_are_where_they_belong),
        cmocka_unit_test(armour_is_laid_at_one_size_and_never_stretched),
        cmocka_unit_test(the_vanguard_takes_six_paints_over_gold_trim_and_the_others_keep_their_own),
        cmocka_unit_test(the_hud_shows_ap_boost_rounds_and_ailments),
        cmocka_unit_test(the_hud_shows_locks_hits_kills_hostiles_and_a_boss),
    };
    return cmocka_run_group_tests(tests, open_client, close_client);
}
