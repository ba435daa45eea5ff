// Cameras, culling and the lists of a frame.
#include "render/frame.h"

#include <cglm/struct/cam.h>
#include <cglm/struct/frustum.h>
#include <string.h>

#define NEAR_M 0.08f
#define FAR_M 900.0f
#define SHADOW_DEPTH_M 215.0f ///< From its middle, towards the sun and away.

/// The city is seen from farther off, and is that many times as deep.
#define CITY_SCALE 6.0f
#define CITY_SHADOW_STEP_M 120.0f

#define HIGH_UP_M 30.0f ///< Above it Potato sees further, or there would be nothing to see.

/// How far Potato sees from the ground: further where frames fight.
static const float sights_m[] = {
    [GROUND_SEA] = 90, [GROUND_STREET] = 120, [GROUND_PAVED] = 420, [GROUND_FIELD] = 90, [GROUND_CITY] = 420};

Colour colour_mix(Colour from, Colour to, float share) {
    Colour mixed = 0;
    for (int shift = 0; shift < 32; shift += 8)
        mixed |= (Colour)lerp((float)(from >> shift & 255), (float)(to >> shift & 255), saturate(share)) << shift;
    return mixed;
}

Vec3 colour_to_light(Colour colour) {
    return v3(powf((float)(colour >> 16 & 255) / 255, 2.2f), powf((float)(colour >> 8 & 255) / 255, 2.2f),
              powf((float)(colour & 255) / 255, 2.2f));
}

bool image_init(Image *image, int side, int channels, FrayError *error) {
    *image = (Image){.pixels = fray_allocate((size_t)side * (size_t)side, (size_t)channels, error),
                     .side = side,
                     .channels = channels};
    return image->pixels;
}

void image_touch(Image *image, int top, int bottom) {
    image->stale_top = image->stale_bottom ? min_int(image->stale_top, top) : top;
    image->stale_bottom = max_int(image->stale_bottom, bottom);
}

static Projection looking(Vec3 from, Vec3 ahead, Vec3 up) {
    return glms_look((vec3s){{from.x, from.y, from.z}}, (vec3s){{ahead.x, ahead.y, ahead.z}},
                     (vec3s){{up.x, up.y, up.z}});
}

/// It moves in whole texels, so that shadows do not crawl.
static Projection shadow_projection(const Frame *frame, Vec3 middle, float radius_m) {
    Projection view = looking(v3(0, 0, 0), v3_scale(frame->sun, -1), V3_UP);
    vec4s at = projected(view, middle);
    float texel_m = 2 * radius_m / (float)frame_shadow_side(frame);
    float x = floorf(at.x / texel_m) * texel_m, y = floorf(at.y / texel_m) * texel_m;
    float depth_m = SHADOW_DEPTH_M * (frame->land->ground == GROUND_CITY ? CITY_SCALE : 1);
    return glms_mat4_mul(
        glms_ortho(x - radius_m, x + radius_m, y - radius_m, y + radius_m, -at.z - depth_m, -at.z + depth_m), view);
}

/// In steps, so that it need seldom be redrawn.
static Vec3 far_shadow_middle(const Frame *frame) {
    Vec3 ahead =
        v3_scale(v3_along(frame->camera.position, v3_from_angles(frame->camera.yaw, 0), 0.6f * frame->land->radius_m),
                 1 / CITY_SHADOW_STEP_M);
    return frame->land->ground == GROUND_CITY ? v3_scale(v3(roundf(ahead.x), 0, roundf(ahead.z)), CITY_SHADOW_STEP_M)
                                              : frame->land->middle;
}

static float sight_of(const Frame *frame) {
    float further_m = 3 * max_float(frame->camera.position.y - HIGH_UP_M, 0);
    return frame->quality == QUALITY_POTATO ? sights_m[frame->land->ground] + further_m : INFINITY;
}

void frame_hide_shadows(Frame *frame) {
    frame->near_shadow = frame->far_shadow = (Projection){.raw[3] = {2, 2, 2, 1}};
    frame->shadow.planes[0].w = frame->wide_shadow.planes[0].w = -INFINITY;
    frame->redraws_far_shadow = false;
}

void frame_begin(Frame *frame, int width, int height, Camera camera, const Land *land) {
    frame->land = land;
    frame->poses = NULL;
    frame->cracks = NULL;
    frame->soot = NULL;
    frame->crowd = NULL;
    frame->moulds.count = 0;
    frame->number++;
    frame->shows_stress = false;
    frame->skins.count = frame->wrecks.count = frame->rocks.count = 0;
    frame->near_m = NEAR_M * (land->ground != GROUND_CITY ? 1 : camera.is_small ? CITY_SCALE / 3 : CITY_SCALE);
    frame->far_m = FAR_M * (land->ground == GROUND_CITY ? CITY_SCALE : 1);
    frame->width = max_int(width, 1);
    frame->height = max_int(height, 1);
    frame->camera = camera;
    frame->sight_m = sight_of(frame);
    frame->edge_tint = 0;
    frame->pallor = 0;

    frame->faces.count = frame->batches.count = frame->meshes.count = frame->bones.count = frame->quads.count = 0;
    frame->sprites[0].count = frame->sprites[1].count = frame->gear.count = frame->dolls.draws.count =
        frame->dolls.texels.count = 0;
    memset(frame->lamps, 0, sizeof frame->lamps);

    float aspect = (float)frame->width / (float)frame->height;
    frame->sun = v3_from_angles(land->sun_yaw_deg * DEGREES, land->sun_pitch_deg * DEGREES);
    frame->eye = affine_facing(camera.position, camera.yaw, camera.pitch, camera.roll);
    Projection view = looking(camera.position, v3_scale(frame->eye.z, -1), frame->eye.y);
    frame->clip = glms_mat4_mul(glms_perspective(camera.fov, aspect, frame->near_m, frame->far_m), view);
    frame->hands_clip = glms_mat4_mul(glms_perspective(HANDS_FOV, aspect, NEAR_M, 10), view);
    Vec3 ahead = v3_along(camera.position, v3_from_angles(camera.yaw, camera.pitch), land->near_shadow_m * 0.55f);
    frame->near_shadow = shadow_projection(frame, ahead, land->near_shadow_m);
    vec4s before = frame->far_shadow.col[3];
    frame->far_shadow = shadow_projection(frame, far_shadow_middle(frame), land->radius_m);
    frame->redraws_far_shadow = !glms_vec4_eqv(before, frame->far_shadow.col[3]);
    glms_frustum_planes(frame->far_shadow, frame->wide_shadow.planes);
    glms_frustum_planes(frame->clip, frame->view.planes);
    glms_frustum_planes(frame->near_shadow, frame->shadow.planes);
    if (frame->quality == QUALITY_POTATO)
        frame_hide_shadows(frame);
}

void frame_begin_flat(Frame *frame, int width, int height) {
    frame->land = NULL;
    frame->width = max_int(width, 1);
    frame->height = max_int(height, 1);
    frame->quads.count = 0;
}

void frame_free(Frame *frame) {
    fray_list_free(&frame->faces);
    fray_list_free(&frame->batches);
    fray_list_free(&frame->skins);
    fray_list_free(&frame->wrecks);
    fray_list_free(&frame->rocks);
    fray_list_free(&frame->meshes);
    fray_list_free(&frame->bones);
    fray_list_free(&frame->gear);
    fray_list_free(&frame->moulds);
    fray_list_free(&frame->dolls.draws);
    fray_list_free(&frame->dolls.texels);
    fray_list_free(&frame->sprites[0]);
    fray_list_free(&frame->sprites[1]);
    fray_list_free(&frame->quads);
}

static bool touches(const Frustum *frustum, Vec3 middle, Vec3 half) {
    for (const vec4s *plane = frustum->planes; plane < frustum->planes + 6; plane++) {
        Vec3 normal = v3(plane->x, plane->y, plane->z);
        if (v3_dot(normal, middle) + plane->w + v3_dot(v3(fabsf(normal.x), fabsf(normal.y), fabsf(normal.z)), half) < 0)
            return false;
    }
    return true;
}

bool frame_can_see(const Frame *frame, Vec3 point, float radius_m) {
    return touches(&frame->view, point, v3(radius_m, radius_m, radius_m));
}

bool frame_is_in_sight(const Frame *frame, Vec3 middle, Vec3 half) {
    float x = max_float(fabsf(middle.x - frame->camera.position.x) - half.x, 0);
    float z = max_float(fabsf(middle.z - frame->camera.position.z) - half.z, 0);
    return x * x + z * z <= frame->sight_m * frame->sight_m;
}

static unsigned passes_for(const Frame *frame, Vec3 middle, Vec3 half) {
    if (frame->quality == QUALITY_POTATO)
        return frame_is_in_sight(frame, middle, half) && touches(&frame->view, middle, half) ? PASS_WORLD : 0;
    return (touches(&frame->view, middle, half) ? PASS_WORLD : 0) |
           (touches(&frame->shadow, middle, half) ? PASS_NEAR_SHADOW : 0);
}

unsigned frame_passes(const Frame *frame, Vec3 point, float radius_m) {
    return passes_for(frame, point, v3(radius_m, radius_m, radius_m));
}

unsigned frame_box_passes(const Frame *frame, FrayBox box) {
    Vec3 middle = v3_lerp(box.low, box.high, 0.5f), half = v3_sub(box.high, middle);
    return passes_for(frame, middle, half) |
           (frame->redraws_far_shadow && touches(&frame->wide_shadow, middle, half) ? PASS_FAR_SHADOW : 0);
}

void frame_add_skin(Frame *frame, SkinDraw draw) {
    if (!draw.passes || draw.count == 0 || !fray_list_reserve(&frame->skins, 1))
        return;
    size_t at = frame->skins.count++;
    for (; at > 0 && frame->skins.items[at - 1].distance_m > draw.distance_m; at--)
        frame->skins.items[at] = frame->skins.items[at - 1];
    frame->skins.items[at] = draw;
}

void frame_add_faces(Frame *frame, Faces *faces, FrayMatrix model, bool moves) {
    Vec3 low = affine_point(&model, faces->low), high = affine_point(&model, faces->high), eye = frame->camera.position;
    Vec3 middle = v3_lerp(low, high, 0.5f), half = v3_sub(high, middle);
    FacesDraw draw = {.faces = faces, .model = model, .sides = ~0u, .distance_m = v3_distance(middle, eye)};
    if (moves)
        half = v3_scale(v3(1, 1, 1), v3_length(half));
    else
        draw.sides = (unsigned)((eye.x < high.x) | (eye.z < high.z) << 1 | (eye.y > low.y) << 2 | (eye.x > low.x) << 3 |
                                (eye.z > low.z) << 4 | (eye.y < high.y) << 5);
    draw.passes = passes_for(frame, middle, half) | (!moves && frame->redraws_far_shadow ? PASS_FAR_SHADOW : 0);
    if (draw.passes && faces->list.count)
        (void)fray_list_push(&frame->faces, draw);
}

void frame_add_liquid(Frame *frame, Faces *faces, FrayMatrix model) {
    size_t count = frame->faces.count;
    if (faces->list.count > 0)
        frame_add_faces(frame, faces, model, false);
    if (frame->faces.count > count)
        frame->faces.items[count].passes = frame->faces.items[count].passes & PASS_WORLD ? PASS_GLASS : 0;
}

void frame_add_batch(Frame *frame, SolidBatch *batch, BatchKind kind) {
    Vec3 middle = v3_lerp(batch->low, batch->high, 0.5f);
    BatchDraw draw = {batch, kind == BATCH_GLASS ? PASS_GLASS : PASS_WORLD | PASS_NEAR_SHADOW, 0};
    if (kind == BATCH_STILL) {
        draw.passes = passes_for(frame, middle, v3_sub(batch->high, middle));
        draw.distance_m = v3_distance(middle, frame->camera.position);
    }
    draw.passes |= kind != BATCH_GLASS && frame->redraws_far_shadow ? PASS_FAR_SHADOW : 0;
    if (!draw.passes || batch->vertices.count == batch->unused || !fray_list_reserve(&frame->batches, 1))
        return;
    size_t at = frame->batches.count++; // Nearest first, so that hidden pixels are not shaded.
    for (; at > 0 && frame->batches.items[at - 1].distance_m > draw.distance_m; at--)
        frame->batches.items[at] = frame->batches.items[at - 1];
    frame->batches.items[at] = draw;
}

void frame_add_mesh(Frame *frame, Mesh *mesh, const FrayMatrix *bones, int bone_count, float radius_m, Look look) {
    unsigned passes = frame_passes(frame, bones[0].origin, radius_m);
    if (look.in_hands)
        passes = PASS_HANDS;
    else if (look.marker > 0)
        passes = PASS_MARKERS;
    else if (look.shadow_only)
        passes &= PASS_NEAR_SHADOW;
    if (!passes || !fray_list_reserve(&frame->bones, bone_count) ||
        !fray_list_push(&frame->meshes, (MeshDraw){mesh, frame->bones.count, bone_count, look, passes}))
        return;
    memcpy(frame->bones.items + frame->bones.count, bones, (size_t)bone_count * sizeof *bones);
    frame->bones.count += (size_t)bone_count;
}

void frame_add_sprite(Frame *frame, Sprite sprite) {
    (void)fray_list_push(&frame->sprites[sprite.shape < SPRITE_PUFF], sprite);
}

void frame_add_blot(Frame *frame, Vec3 ground, float radius_m) {
    float clearness = 1 - 2 * v3_distance(ground, frame->camera.position) / frame->sight_m;
    if (frame->quality == QUALITY_POTATO && clearness > 0 && frame_can_see(frame, ground, radius_m))
        frame_add_sprite(frame,
                         (Sprite){v3_above(ground, 0.03f * radius_m), radius_m,
                                  .colour = with_alpha(0x181028, min_float(clearness, 0.5f)), SPRITE_BLOT, true});
}

void frame_add_lamp(Frame *frame, Vec3 point, float reach_m, Colour colour, float brightness) {
    float rank = brightness * reach_m / (v3_distance(point, frame->camera.position) + reach_m);
    int at = MAX_LAMPS - 1;
    if (rank <= max_float(frame->lamps[at].rank, 0.05f) || !frame_can_see(frame, point, reach_m))
        return;
    for (; at > 0 && frame->lamps[at - 1].rank < rank; at--)
        frame->lamps[at] = frame->lamps[at - 1];
    frame->lamps[at] = (Lamp){point, reach_m, v3_scale(colour_to_light(colour), brightness), rank};
}

bool frame_project(const Frame *frame, Vec3 point, float *x, float *y) {
    vec4s clip = projected(frame->clip, point);
    float depth = max_float(fabsf(clip.w), 1e-4f);
    *x = (0.5f + 0.5f * clip.x / depth) * (float)frame->width;
    *y = (0.5f - 0.5f * clip.y / depth) * (float)frame->height;
    return clip.w > 0;
}
