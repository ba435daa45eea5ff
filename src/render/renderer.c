#include "render/renderer.h"

#include "base/file.h"
#include "render/passes.h"

#include <stb_image_write.h>
#include <string.h>

enum { SAMPLES = 4 };

/// Smoke leaves this in the scene's alpha: too little to glow, but it keeps the creases behind from showing through.
#define VEILED 0.06f

/// The Frame block of shaders/common.glsl.
typedef struct Constants {
    Projection near_shadow, far_shadow;
    vec4s eye, right, up, ahead, sun, sun_light, survey, haze, sea, hour;
    vec4s lamps[MAX_LAMPS], lamp_colours[MAX_LAMPS];
    uint32_t replaced[4];
} Constants;

bool renderer_is_software(void) {
    const char *name = (const char *)glGetString(GL_RENDERER);
    return name && (strstr(name, "llvmpipe") || strstr(name, "softpipe") || strstr(name, "SwiftShader"));
}

static Stream stream_create(GLenum kind, const Attribute *attributes, int count, size_t stride) {
    Stream stream;
    glGenVertexArrays(1, &stream.array);
    glGenBuffers(1, &stream.buffer);
    glBindVertexArray(stream.array);
    glBindBuffer(kind, stream.buffer);
    attributes_set(attributes, count, stride, true);
    return stream;
}

static void create_buffers(Renderer *renderer) {
    static const Attribute sprite[] = {{4, GL_FLOAT, false, offsetof(Sprite, point)},
                                       {4, GL_FLOAT, false, offsetof(Sprite, trail)},
                                       {4, GL_UNSIGNED_BYTE, true, offsetof(Sprite, colour)},
                                       {1, GL_UNSIGNED_BYTE, false, offsetof(Sprite, shape)},
                                       {1, GL_UNSIGNED_BYTE, false, offsetof(Sprite, lies_flat)}};
    static const Attribute quad[] = {{4, GL_FLOAT, false, offsetof(Quad, x)},
                                     {4, GL_FLOAT, false, offsetof(Quad, turn)},
                                     {4, GL_FLOAT, false, offsetof(Quad, source)},
                                     {4, GL_UNSIGNED_BYTE, true, offsetof(Quad, top)},
                                     {4, GL_UNSIGNED_BYTE, true, offsetof(Quad, bottom)},
                                     {1, GL_UNSIGNED_BYTE, false, offsetof(Quad, kind)}};
    static const Attribute rock[] = {{4, GL_FLOAT, false, offsetof(Rock, point)},
                                     {4, GL_FLOAT, false, offsetof(Rock, rotation)},
                                     {4, GL_UNSIGNED_BYTE, true, offsetof(Rock, colour)}};
    renderer->rocks = stream_create(GL_ARRAY_BUFFER, rock, COUNT_OF(rock), sizeof(Rock));
    renderer->faces = stream_create(GL_ELEMENT_ARRAY_BUFFER, NULL, 0, 0);
    renderer->sprites = stream_create(GL_ARRAY_BUFFER, sprite, COUNT_OF(sprite), sizeof(Sprite));
    renderer->quads = stream_create(GL_ARRAY_BUFFER, quad, COUNT_OF(quad), sizeof(Quad));
    glGenBuffers(1, &renderer->constants);
    glBindBufferBase(GL_UNIFORM_BUFFER, 0, renderer->constants);
    glBufferData(GL_UNIFORM_BUFFER, sizeof(Constants), NULL, GL_STREAM_DRAW);
}

Renderer *renderer_create(FrayError *error) {
    Renderer *renderer = FRAY_NEW(Renderer, error);
    if (!renderer)
        return NULL;
    era_begin();
    glGetError(); // Deleting what a lost context took with it is an error, but none of this renderer's.
    create_buffers(renderer);
    use(renderer, CANVAS); // A driver that refuses everything is found out here.
    if (renderer_is_sound(renderer, error))
        return renderer;
    renderer_destroy(renderer);
    return NULL;
}

void renderer_destroy(Renderer *renderer) {
    if (!renderer)
        return;
    for (int i = 0; i < GRADES * PROGRAMS; i++)
        glDeleteProgram(renderer->programs[i / PROGRAMS][i % PROGRAMS].id);
    for (int i = 0; i < BLOOM_LEVELS; i++)
        target_free(&renderer->bloom[i]);
    gear_texture_free(&renderer->white);
    target_free(&renderer->near_shadow);
    target_free(&renderer->far_shadow);
    target_free(&renderer->scene);
    target_free(&renderer->resolved);
    target_free(&renderer->depths);
    target_free(&renderer->occlusion);
    glDeleteTextures(SHEETS, renderer->sheets);
    glDeleteTextures(1, &renderer->dolls);
    glDeleteVertexArrays(
        4, (GLuint[]){renderer->faces.array, renderer->sprites.array, renderer->quads.array, renderer->rocks.array});
    glDeleteBuffers(5, (GLuint[]){renderer->faces.buffer, renderer->sprites.buffer, renderer->quads.buffer,
                                  renderer->rocks.buffer, renderer->constants});
    free(renderer);
}

static vec4s four(Vec3 three, float w) {
    return (vec4s){{three.x, three.y, three.z, w}};
}

static void upload_constants(const Renderer *renderer, const Frame *frame) {
    float up = tanf(frame->camera.fov / 2), across = up * (float)frame->width / (float)frame->height;
    Constants constants = {
        .near_shadow = frame->near_shadow,
        .far_shadow = frame->far_shadow,
        .eye = four(frame->camera.position, frame->time_s),
        .right = four(v3_scale(frame->eye.x, across), 0),
        .up = four(v3_scale(frame->eye.y, up), 0),
        .ahead = four(v3_scale(frame->eye.z, -1), frame->shows_stress),
        .sun = four(frame->sun, 0.003f * frame->land->near_shadow_m),
        .sun_light = four(frame->land->sunlight, (float)frame->land->ground),
        .survey = {{frame->land->overview_corner.x, frame->land->overview_corner.z, frame->land->overview_m,
                    frame->land->indoor_light}},
        .haze = four(colour_to_light(frame->atmosphere.haze), frame->land->haze_density),
        .sea = four(colour_to_light(frame->atmosphere.sea), frame->atmosphere.sea_level_m),
        .hour = {{frame->atmosphere.dusk, 1 / frame->sight_m, frame->land->fill}},
        .replaced = {(uint32_t)renderer->replaced[SHEET_CLADDING], (uint32_t)(renderer->replaced[SHEET_CLADDING] >> 32),
                     (uint32_t)renderer->replaced[SHEET_PATTERNS]},
    };
    for (int i = 0; i < MAX_LAMPS; i++) {
        constants.lamps[i] = four(frame->lamps[i].point, frame->lamps[i].reach_m);
        constants.lamp_colours[i] = four(frame->lamps[i].light, 0);
    }
    glBufferData(GL_UNIFORM_BUFFER, sizeof constants, &constants, GL_STREAM_DRAW);
}

bool index_faces(Renderer *renderer, size_t count) {
    static const uint32_t corners[6] = {0, 1, 2, 0, 2, 3};
    if (count <= renderer->indexed_faces)
        return true;
    size_t total = count * 2 * 6;
    uint32_t *indices = malloc(total * sizeof *indices);
    if (!indices)
        return false;
    for (size_t i = 0; i < total; i++)
        indices[i] = (uint32_t)(i / 6 * 4) + corners[i % 6];
    glBufferData(GL_ELEMENT_ARRAY_BUFFER, (GLsizeiptr)(total * sizeof *indices), indices, GL_STATIC_DRAW);
    free(indices);
    renderer->indexed_faces = total / 6;
    return true;
}

/// Sides that lie next to each other in the list share a call.
static void draw_sides(Renderer *renderer, const Faces *faces, unsigned sides) {
    for (int side = 0, first = 0; side < FACE_SIDES; side++) {
        int end = faces->ends[side];
        bool wanted = sides >> side & 1, continues = wanted && side + 1 < FACE_SIDES && (sides >> (side + 1) & 1);
        if (wanted && !continues && end > first) {
            glDrawElements(GL_TRIANGLES, (end - first) * 6, GL_UNSIGNED_INT,
                           (const void *)((size_t)first * 6 * sizeof(uint32_t)));
            count_draw(renderer, 2 * (size_t)(end - first));
        }
        first = continues ? first : end;
    }
}

static void draw_faces(Renderer *renderer, const Frame *frame, Pass pass, const Projection *clip) {
    const Program *program = use_with(renderer,
                                      pass == PASS_WORLD   ? BLOCKS
                                      : pass == PASS_GLASS ? LIQUID
                                                           : BLOCKS_SHADOW,
                                      clip);
    unsigned sunlit = (frame->sun.x < 0 ? 1u : 8u) | (frame->sun.z < 0 ? 2u : 16u) | 4u;
    glBindVertexArray(renderer->faces.array);
    for (size_t i = 0; i < frame->faces.count; i++) {
        const FacesDraw *draw = &frame->faces.items[i];
        if (!(draw->passes & pass) || !index_faces(renderer, draw->faces->list.count))
            continue;
        faces_bind(draw->faces);
        uniform_places(program, U_MODEL, &draw->model, 1);
        glUniform3f(program->uniforms[U_CORNER], draw->faces->corner.x, draw->faces->corner.y, draw->faces->corner.z);
        draw_sides(renderer, draw->faces, pass & (PASS_WORLD | PASS_GLASS) ? draw->sides : sunlit);
    }
}

static void draw_meshes(Renderer *renderer, const Frame *frame, Pass pass, const Projection *clip) {
    if (frame->meshes.count == 0)
        return;
    const Program *program = use_with(renderer, pass == PASS_NEAR_SHADOW ? MODEL_SHADOW : MODEL, clip);
    for (size_t i = 0; i < frame->meshes.count; i++) {
        const MeshDraw *draw = &frame->meshes.items[i];
        if (!(draw->passes & pass))
            continue;
        const Look *look = &draw->look;
        Vec3 tint = colour_to_light(look->tint);
        mesh_bind(draw->mesh);
        uniform_places(program, U_BONES, &frame->bones.items[draw->first_bone], draw->bone_count);
        glUniform3f(program->uniforms[U_TINT], tint.x, tint.y, tint.z);
        glUniform4f(program->uniforms[U_STATE], look->flash, look->shimmer, look->marker, 0);
        glDrawElements(GL_TRIANGLES, (GLsizei)draw->mesh->indices.count, GL_UNSIGNED_SHORT, NULL);
        count_draw(renderer, draw->mesh->indices.count / 3);
    }
}

/// With their gear.
static void draw_dolls(Renderer *renderer, const Frame *frame, Pass pass, const Projection *clip) {
    if (frame->gear.count + frame->dolls.draws.count == 0)
        return;
    const Program *program = use_with(renderer, GEAR, clip);
    glUniform1i(program->uniforms[U_STEP], pass == PASS_NEAR_SHADOW);
    FOR_EACH (const GearDraw, draw, frame->gear) {
        if (!(draw->passes & pass))
            continue;
        DrawTally tally = gear_draw(draw, program, renderer->dolls, &renderer->white);
        renderer->tally.draw_calls += tally.draw_calls;
        renderer->tally.triangles += tally.triangles;
    }
    texture_bind(UNIT_DOLLS, renderer->dolls);
    ProgramId used = GEAR;
    FOR_EACH (const DollDraw, draw, frame->dolls.draws) {
        ProgramId id = pass == PASS_NEAR_SHADOW ? KNIT_SHADOW : draw->first_baked >= 0 ? KNIT_BAKED : KNIT;
        if (!(draw->passes & pass))
            continue;
        if (id != used)
            program = use_with(renderer, id, clip);
        used = id;
        count_draw(renderer, (size_t)doll_draw(draw, program, pass == PASS_NEAR_SHADOW));
    }
}

static void draw_batches(Renderer *renderer, const Frame *frame, Pass pass, const Projection *clip) {
    if (frame->batches.count == 0)
        return;
    use_with(renderer, pass == PASS_WORLD ? MATTER : pass == PASS_GLASS ? GLASS : MATTER_SHADOW, clip);
    if (pass == PASS_GLASS)
        image_bind(frame->cracks, UNIT_PICTURE);
    for (const BatchDraw *draw = frame->batches.items; draw < frame->batches.items + frame->batches.count; draw++) {
        if (!(draw->passes & pass))
            continue;
        batch_bind(draw->batch);
        glDrawArrays(GL_TRIANGLES, 0, (GLsizei)draw->batch->vertices.count);
        count_draw(renderer, draw->batch->vertices.count / 3);
    }
}

static void draw_crowd(Renderer *renderer, const Frame *frame, ProgramId id, const Projection *clip) {
    if (!frame->crowd)
        return;
    use_with(renderer, id, clip);
    glBindVertexArray(frame->crowd->array);
    if (!index_faces(renderer, FACES_A_RUN))
        return;
    glDrawElementsInstanced(GL_TRIANGLES, FACES_A_RUN * 6, GL_UNSIGNED_INT, NULL, (GLsizei)frame->crowd->runs.count);
    count_draw(renderer, frame->crowd->runs.count * 2 * FACES_A_RUN);
}

void draw_instances(Renderer *renderer, Stream stream, const void *items, size_t count, size_t size, int corners) {
    if (count == 0)
        return;
    glBindVertexArray(stream.array);
    glBindBuffer(GL_ARRAY_BUFFER, stream.buffer);
    glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)(count * size), items, GL_STREAM_DRAW);
    glDrawArraysInstanced(GL_TRIANGLE_STRIP, 0, corners, (GLsizei)count);
    count_draw(renderer, count * (size_t)(corners - 2));
}

static void draw_shadows(Renderer *renderer, const Frame *frame) {
    int side = frame_shadow_side(frame);
    texture_bind(UNIT_NEAR_DEPTHS, 0);
    texture_bind(UNIT_FAR_DEPTHS, 0);
    target_resize(&renderer->near_shadow, TARGET_SHADOW, side, side, 0);
    glEnable(GL_POLYGON_OFFSET_FILL);
    glPolygonOffset(1.6f, 2);
    if (target_resize(&renderer->far_shadow, TARGET_SHADOW, side, side, 0) || frame->redraws_far_shadow) {
        target_bind(&renderer->far_shadow);
        glClear(GL_DEPTH_BUFFER_BIT);
        draw_faces(renderer, frame, PASS_FAR_SHADOW, &frame->far_shadow);
        draw_batches(renderer, frame, PASS_FAR_SHADOW, &frame->far_shadow);
        draw_buildings(renderer, frame, PASS_FAR_SHADOW, &frame->far_shadow);
    }
    target_bind(&renderer->near_shadow);
    glClear(GL_DEPTH_BUFFER_BIT);
    draw_faces(renderer, frame, PASS_NEAR_SHADOW, &frame->near_shadow);
    draw_batches(renderer, frame, PASS_NEAR_SHADOW, &frame->near_shadow);
    draw_buildings(renderer, frame, PASS_NEAR_SHADOW, &frame->near_shadow);
    draw_crowd(renderer, frame, CROWD_SHADOW, &frame->near_shadow);
    draw_moulds(renderer, frame, PASS_NEAR_SHADOW, &frame->near_shadow);
    draw_meshes(renderer, frame, PASS_NEAR_SHADOW, &frame->near_shadow);
    draw_dolls(renderer, frame, PASS_NEAR_SHADOW, &frame->near_shadow);
    glDisable(GL_POLYGON_OFFSET_FILL);
    texture_bind(UNIT_NEAR_DEPTHS, renderer->near_shadow.texture);
    texture_bind(UNIT_FAR_DEPTHS, renderer->far_shadow.texture);
}

static void draw_scene(Renderer *renderer, const Frame *frame) {
    target_resize(&renderer->scene, TARGET_SCENE, round_int((float)frame->width * frame->resolution),
                  round_int((float)frame->height * frame->resolution), frame->quality > QUALITY_LOW ? SAMPLES : 0);
    target_bind(&renderer->scene);
    // Potato's scene goes to the window as it is, and glow in its alpha would make some windows see-through.
    bool is_final = frame->quality == QUALITY_POTATO;
    glClearColor(0, 0, 0, is_final);
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    glColorMask(GL_TRUE, GL_TRUE, GL_TRUE, !is_final);
    glDepthRangef(0, 0.01f);
    draw_meshes(renderer, frame, PASS_HANDS, &frame->hands_clip);
    draw_dolls(renderer, frame, PASS_HANDS, &frame->hands_clip);
    glDepthRangef(0, 1);
    draw_dolls(renderer, frame, PASS_WORLD, &frame->clip);
    draw_meshes(renderer, frame, PASS_WORLD, &frame->clip);
    draw_crowd(renderer, frame, CROWD, &frame->clip);
    draw_moulds(renderer, frame, PASS_WORLD, &frame->clip);
    draw_faces(renderer, frame, PASS_WORLD, &frame->clip);
    draw_batches(renderer, frame, PASS_WORLD, &frame->clip);
    draw_buildings(renderer, frame, PASS_WORLD, &frame->clip);
    if (frame->land->ground == GROUND_CITY)
        image_bind(frame->streets, UNIT_PICTURE);
    use_with(renderer,
             frame->land->ground == GROUND_SEA    ? ISLAND
             : frame->land->ground == GROUND_CITY ? STREETS
                                                  : GROUND,
             &frame->clip);
    cover_target(renderer);

    glDepthMask(GL_FALSE);
    glEnable(GL_BLEND);
    glBlendFuncSeparate(GL_ONE, GL_ONE_MINUS_SRC_ALPHA, GL_ZERO, GL_ONE_MINUS_SRC_ALPHA);
    draw_batches(renderer, frame, PASS_GLASS, &frame->clip);
    draw_faces(renderer, frame, PASS_GLASS, &frame->clip);
    draw_meshes(renderer, frame, PASS_MARKERS, &frame->clip);
    glDisable(GL_CULL_FACE);
    use_with(renderer, SPRITE, &frame->clip);
    glBlendColor(0, 0, 0, VEILED);
    glBlendFuncSeparate(GL_ONE, GL_ONE_MINUS_SRC_ALPHA, GL_CONSTANT_ALPHA, GL_ONE_MINUS_SRC_ALPHA);
    draw_instances(renderer, renderer->sprites, frame->sprites[0].items, frame->sprites[0].count, sizeof(Sprite), 4);
    // Pure addition would vanish against icing, so light covers a little too.
    glBlendFuncSeparate(GL_ONE, GL_ONE_MINUS_SRC_ALPHA, GL_ONE, GL_ONE);
    draw_instances(renderer, renderer->sprites, frame->sprites[1].items, frame->sprites[1].count, sizeof(Sprite), 4);
    glDisable(GL_BLEND);
    glDepthMask(GL_TRUE);
    glColorMask(GL_TRUE, GL_TRUE, GL_TRUE, GL_TRUE);
}

static int compare_distance(const void *a, const void *b) {
    float first = ((const FacesDraw *)a)->distance_m, second = ((const FacesDraw *)b)->distance_m;
    return (first > second) - (first < second);
}

static DrawTally draw_to(Renderer *renderer, Frame *frame, const Target *output) {
    renderer->quality = frame->quality;
    if (!frame->land) {
        renderer->tally = (DrawTally){0};
        target_bind(output);
        glClear(GL_COLOR_BUFFER_BIT);
        draw_flat_layer(renderer, frame);
        return renderer->tally;
    }
    sheet_paint(renderer, SHEET_SURFACES);
    if (frame->poses) {
        sheet_paint(renderer, SHEET_PATTERNS);
        poses_bind(frame->poses);
        soot_bind(frame->soot);
    }
    if (frame->skins.count || frame->wrecks.count || frame->land->ground == GROUND_CITY)
        sheet_paint(renderer, SHEET_CLADDING);
    if (frame->crowd)
        crowd_upload(frame->crowd, renderer->faces.buffer);
    if (frame->dolls.draws.count)
        dolls_upload(&frame->dolls, &renderer->dolls);
    renderer->tally = (DrawTally){0};
    if (frame->faces.count) // Nearest first, so that hidden pixels are not shaded.
        qsort(frame->faces.items, frame->faces.count, sizeof(FacesDraw), compare_distance);
    upload_constants(renderer, frame);
    image_bind(frame->overview, UNIT_OVERVIEW);
    glEnable(GL_DEPTH_TEST);
    glDepthFunc(GL_LEQUAL);
    glEnable(GL_CULL_FACE);
    if (frame->quality > QUALITY_POTATO)
        draw_shadows(renderer, frame);
    draw_scene(renderer, frame);
    glDisable(GL_DEPTH_TEST);
    finish_picture(renderer, frame, output);
    return renderer->tally;
}

DrawTally renderer_draw(Renderer *renderer, Frame *frame) {
    return draw_to(renderer, frame, &(Target){.width = frame->width, .height = frame->height});
}

DrawTally renderer_rehearse(Renderer *renderer, Frame *frame) {
    Target picture = {0};
    target_resize(&picture, TARGET_COLOUR, frame->width, frame->height, 0);
    DrawTally tally = draw_to(renderer, frame, &picture);
    glFinish();
    target_free(&picture);
    return tally;
}

typedef struct PngWriter {
    const char *path;
    FrayError *error;
    bool written;
} PngWriter;

static void write_png(void *context, void *data, int size) {
    PngWriter *writer = context;
    writer->written = fray_file_write(writer->path, data, (size_t)size, writer->error);
}

bool renderer_save(Renderer *renderer, Frame *frame, const char *path, DrawTally *tally, FrayError *error) {
    size_t width = (size_t)frame->width, height = (size_t)frame->height;
    uint8_t *pixels = fray_allocate(width * height, 4 + 3, error);
    if (!pixels)
        return false;
    Target picture = {0};
    target_resize(&picture, TARGET_COLOUR, frame->width, frame->height, 0);
    *tally = draw_to(renderer, frame, &picture);
    glReadPixels(0, 0, frame->width, frame->height, GL_RGBA, GL_UNSIGNED_BYTE, pixels);
    target_free(&picture);
    uint8_t *upright = pixels + width * height * 4;
    for (size_t i = 0; i < width * height; i++)
        memcpy(upright + i * 3, pixels + ((height - 1 - i / width) * width + i % width) * 4, 3);
    PngWriter writer = {path, error, false};
    GLenum fault = glGetError();
    if (fault != GL_NO_ERROR && !renderer->has_failed)
        fray_fail(error, "%s: the graphics driver could not draw %zu by %zu (error 0x%x)", path, width, height, fault);
    else if (renderer_is_sound(renderer, error) &&
             !stbi_write_png_to_func(write_png, &writer, frame->width, frame->height, 3, upright, 0))
        fray_fail_memory(error);
    free(pixels);
    return writer.written;
}
