#include "render/renderer.h"

#include "base/file.h"
#include "embedded/shaders.h"
#include "render/gpu.h"

#include <stb_image_write.h>
#include <string.h>

enum { SURFACE_SIDE = 256, SURFACE_LAYERS = 18, PATTERN_SIDE = 512, BLOOM_LEVELS = 5, SAMPLES = 4 };
enum { GL_MAX_ANISOTROPY = 0x84fe };

typedef enum ProgramId {
    SURFACES,
    BLOCKS,
    BLOCKS_SHADOW,
    MODEL,
    MODEL_SHADOW,
    ISLAND,
    SPRITE,
    POST,
    CANVAS,
    PATTERNS,
    MATTER,
    MATTER_SHADOW,
    GLASS,
    GROUND,
    CROWD,
    CROWD_SHADOW,
    KNIT,
    KNIT_SHADOW,
    GEAR,
    PROGRAMS
} ProgramId;
typedef enum PostStep { GATHER, BLUR, FINISH } PostStep;

/// The Frame block of shaders/common.glsl.
typedef struct Constants {
    Matrix near_shadow, far_shadow;
    vec4s eye, right, up, ahead, sun, sun_light, survey, haze, sea;
    vec4s lamps[MAX_LAMPS], lamp_colours[MAX_LAMPS];
} Constants;

/// A vertex array with one buffer.
typedef struct Stream {
    GLuint array, buffer;
} Stream;

struct Renderer {
    Program programs[QUALITIES][PROGRAMS];
    Quality quality;                      ///< Of the frame being drawn.
    GLuint surfaces, patterns, constants; ///< The second is painted when first needed.
    GLuint dolls;
    GearTexture white;
    Stream faces, sprites, quads; ///< The first holds only indices, and serves draws with no vertices too.
    size_t indexed_faces;
    Target near_shadow, far_shadow, scene, resolved, bloom[BLOOM_LEVELS];
    int draw_calls;
};

static const Program *use(const Renderer *renderer, ProgramId id) {
    const Program *program = &renderer->programs[renderer->quality][id];
    glUseProgram(program->id);
    return program;
}

static const Program *use_with(const Renderer *renderer, ProgramId id, const Matrix *clip) {
    const Program *program = use(renderer, id);
    glUniformMatrix4fv(program->uniforms[U_CLIP], 1, GL_FALSE, clip->raw[0]);
    return program;
}

static void cover_target(Renderer *renderer) {
    glBindVertexArray(renderer->faces.array);
    glDrawArrays(GL_TRIANGLES, 0, 3);
    renderer->draw_calls++;
}

bool renderer_is_software(void) {
    const char *name = (const char *)glGetString(GL_RENDERER);
    return name && (strstr(name, "llvmpipe") || strstr(name, "softpipe") || strstr(name, "SwiftShader"));
}

static GLuint paint_layers(Renderer *renderer, ProgramId painter, Unit unit, int side, int layers) {
    GLuint texture, framebuffer;
    glGenTextures(1, &texture);
    glActiveTexture(GL_TEXTURE0 + unit);
    glBindTexture(GL_TEXTURE_2D_ARRAY, texture);
    glTexStorage3D(GL_TEXTURE_2D_ARRAY, 1 + __builtin_ctz((unsigned)side), GL_RGBA8, side, side, layers);
    glTexParameteri(GL_TEXTURE_2D_ARRAY, GL_TEXTURE_MIN_FILTER,
                    renderer_is_software() ? GL_LINEAR_MIPMAP_NEAREST : GL_LINEAR_MIPMAP_LINEAR);
    if (!renderer_is_software() && strstr((const char *)glGetString(GL_EXTENSIONS), "texture_filter_anisotropic"))
        glTexParameteri(GL_TEXTURE_2D_ARRAY, GL_MAX_ANISOTROPY, 8);
    glGenFramebuffers(1, &framebuffer);
    target_bind(&(Target){.framebuffer = framebuffer, .width = side, .height = side});
    const Program *program = use(renderer, painter);
    for (int layer = 0; layer < layers; layer++) {
        glFramebufferTextureLayer(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, texture, 0, layer);
        glUniform1i(program->uniforms[U_LAYER], layer);
        cover_target(renderer);
    }
    glDeleteFramebuffers(1, &framebuffer);
    glGenerateMipmap(GL_TEXTURE_2D_ARRAY);
    return texture;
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
    renderer->faces = stream_create(GL_ELEMENT_ARRAY_BUFFER, NULL, 0, 0);
    renderer->sprites = stream_create(GL_ARRAY_BUFFER, sprite, COUNT_OF(sprite), sizeof(Sprite));
    renderer->quads = stream_create(GL_ARRAY_BUFFER, quad, COUNT_OF(quad), sizeof(Quad));
    glGenBuffers(1, &renderer->constants);
    glBindBufferBase(GL_UNIFORM_BUFFER, 0, renderer->constants);
    glBufferData(GL_UNIFORM_BUFFER, sizeof(Constants), NULL, GL_STREAM_DRAW);
}

Renderer *renderer_create(FrayError *error) {
    static const ProgramSource sources[PROGRAMS] = {
        [SURFACES] = {.name = "surfaces", surfaces_glsl, painter_glsl},
        [BLOCKS] = {.name = "blocks", blocks_glsl},
        [BLOCKS_SHADOW] = {"blocks", blocks_glsl, .shadow = true},
        [MODEL] = {.name = "model", model_glsl, finish_glsl},
        [GEAR] = {.name = "gear", gear_glsl, finish_glsl},
        [MODEL_SHADOW] = {"model", model_glsl, finish_glsl, .shadow = true},
        [ISLAND] = {.name = "island", island_glsl, backdrop_glsl},
        [SPRITE] = {.name = "sprite", sprite_glsl},
        [POST] = {.name = "post", post_glsl},
        [CANVAS] = {.name = "canvas", canvas_glsl},
        [PATTERNS] = {.name = "patterns", patterns_glsl, painter_glsl},
        [MATTER] = {.name = "matter", matter_glsl, solid_glsl},
        [MATTER_SHADOW] = {"solid", solid_glsl, .shadow = true},
        [GLASS] = {.name = "glass", glass_glsl, solid_glsl},
        [GROUND] = {.name = "ground", ground_glsl, backdrop_glsl},
        [CROWD] = {.name = "crowd", crowd_glsl},
        [CROWD_SHADOW] = {"crowd", crowd_glsl, .shadow = true},
        [KNIT] = {.name = "knit", knit_glsl},
        [KNIT_SHADOW] = {"knit", knit_glsl, .shadow = true},
    };
    Renderer *renderer = FRAY_NEW(Renderer, error);
    if (!renderer)
        return NULL;
    for (Quality quality = 0; quality < QUALITIES; quality++)
        for (int i = 0; i < PROGRAMS; i++)
            if (!program_build(&renderer->programs[quality][i], &sources[i], quality, error)) {
                renderer_destroy(renderer);
                return NULL;
            }
    create_buffers(renderer);
    renderer->surfaces = paint_layers(renderer, SURFACES, UNIT_SURFACES, SURFACE_SIDE, SURFACE_LAYERS);
    return renderer;
}

void renderer_destroy(Renderer *renderer) {
    if (!renderer)
        return;
    for (int i = 0; i < QUALITIES * PROGRAMS; i++)
        glDeleteProgram(renderer->programs[i / PROGRAMS][i % PROGRAMS].id);
    for (int i = 0; i < BLOOM_LEVELS; i++)
        target_free(&renderer->bloom[i]);
    gear_texture_free(&renderer->white);
    target_free(&renderer->near_shadow);
    target_free(&renderer->far_shadow);
    target_free(&renderer->scene);
    target_free(&renderer->resolved);
    glDeleteTextures(3, (GLuint[]){renderer->surfaces, renderer->patterns, renderer->dolls});
    glDeleteVertexArrays(3, (GLuint[]){renderer->faces.array, renderer->sprites.array, renderer->quads.array});
    glDeleteBuffers(
        4, (GLuint[]){renderer->faces.buffer, renderer->sprites.buffer, renderer->quads.buffer, renderer->constants});
    free(renderer);
}

static vec4s four(Vec3 three, float w) {
    return (vec4s){{three.x, three.y, three.z, w}};
}

static void upload_constants(const Frame *frame) {
    float up = tanf(frame->camera.fov / 2), across = up * (float)frame->width / (float)frame->height;
    Constants constants = {
        .near_shadow = frame->near_shadow,
        .far_shadow = frame->far_shadow,
        .eye = four(frame->camera.position, frame->time_s),
        .right = glms_vec4_scale(frame->eye.col[0], across),
        .up = glms_vec4_scale(frame->eye.col[1], up),
        .ahead = glms_vec4_scale(frame->eye.col[2], -1),
        .sun = four(frame->sun, 0.003f * frame->land->near_shadow_m),
        .sun_light = four(frame->land->sunlight, (float)frame->land->ground),
        .survey = {{frame->land->overview_corner.x, frame->land->overview_corner.z, frame->land->overview_m,
                    frame->land->indoor_light}},
        .haze = four(colour_to_light(frame->atmosphere.haze), frame->land->haze_density),
        .sea = four(colour_to_light(frame->atmosphere.sea), frame->atmosphere.sea_level_m),
    };
    for (int i = 0; i < MAX_LAMPS; i++) {
        constants.lamps[i] = four(frame->lamps[i].point, frame->lamps[i].reach_m);
        constants.lamp_colours[i] = four(frame->lamps[i].light, 0);
    }
    glBufferData(GL_UNIFORM_BUFFER, sizeof constants, &constants, GL_STREAM_DRAW);
}

/// Makes the shared index buffer, which must be bound, long enough for `count` faces.
static bool index_faces(Renderer *renderer, size_t count) {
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
            renderer->draw_calls++;
        }
        first = continues ? first : end;
    }
}

static void draw_faces(Renderer *renderer, const Frame *frame, Pass pass, const Matrix *clip) {
    const Program *program = use_with(renderer, pass == PASS_WORLD ? BLOCKS : BLOCKS_SHADOW, clip);
    unsigned sunlit = (frame->sun.x < 0 ? 1u : 8u) | (frame->sun.z < 0 ? 2u : 16u) | 4u;
    glBindVertexArray(renderer->faces.array);
    for (size_t i = 0; i < frame->faces.count; i++) {
        const FacesDraw *draw = &frame->faces.items[i];
        if (!(draw->passes & pass) || !index_faces(renderer, draw->faces->list.count))
            continue;
        faces_bind(draw->faces);
        glUniformMatrix4fv(program->uniforms[U_MODEL], 1, GL_FALSE, draw->model.raw[0]);
        glUniform3f(program->uniforms[U_CORNER], draw->faces->corner.x, draw->faces->corner.y, draw->faces->corner.z);
        draw_sides(renderer, draw->faces, pass == PASS_WORLD ? draw->sides : sunlit);
    }
}

static void draw_meshes(Renderer *renderer, const Frame *frame, Pass pass, const Matrix *clip) {
    const Program *program = use_with(renderer, pass == PASS_NEAR_SHADOW ? MODEL_SHADOW : MODEL, clip);
    for (size_t i = 0; i < frame->meshes.count; i++) {
        const MeshDraw *draw = &frame->meshes.items[i];
        if (!(draw->passes & pass))
            continue;
        const Look *look = &draw->look;
        Vec3 tint = colour_to_light(look->tint);
        mesh_bind(draw->mesh);
        glUniformMatrix4fv(program->uniforms[U_BONES], draw->bone_count, GL_FALSE,
                           frame->bones.items[draw->first_bone].raw[0]);
        glUniform3f(program->uniforms[U_TINT], tint.x, tint.y, tint.z);
        glUniform4f(program->uniforms[U_STATE], look->flash, look->shimmer, look->marker, 0);
        glDrawElements(GL_TRIANGLES, (GLsizei)draw->mesh->indices.count, GL_UNSIGNED_SHORT, NULL);
        renderer->draw_calls++;
    }
}

/// With their gear.
static void draw_dolls(Renderer *renderer, const Frame *frame, Pass pass, const Matrix *clip) {
    const Program *program = use_with(renderer, GEAR, clip);
    glUniform1i(program->uniforms[U_STEP], pass == PASS_NEAR_SHADOW);
    FOR_EACH (const GearDraw, draw, frame->gear)
        renderer->draw_calls += draw->passes & pass ? gear_draw(draw, program, renderer->dolls, &renderer->white) : 0;
    texture_bind(UNIT_DOLLS, renderer->dolls);
    program = use_with(renderer, pass == PASS_NEAR_SHADOW ? KNIT_SHADOW : KNIT, clip);
    for (size_t i = 0; i < frame->dolls.draws.count; i++)
        if (frame->dolls.draws.items[i].passes & pass) {
            doll_draw(&frame->dolls.draws.items[i], program, pass == PASS_NEAR_SHADOW);
            renderer->draw_calls++;
        }
}

static void draw_batches(Renderer *renderer, const Frame *frame, Pass pass, const Matrix *clip) {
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
        renderer->draw_calls++;
    }
}

static void draw_crowd(Renderer *renderer, const Frame *frame, ProgramId id, const Matrix *clip) {
    if (!frame->crowd)
        return;
    use_with(renderer, id, clip);
    glBindVertexArray(frame->crowd->array);
    if (!index_faces(renderer, FACES_A_RUN))
        return;
    glDrawElementsInstanced(GL_TRIANGLES, FACES_A_RUN * 6, GL_UNSIGNED_INT, NULL, (GLsizei)frame->crowd->runs.count);
    renderer->draw_calls++;
}

static void draw_instances(Renderer *renderer, Stream stream, const void *items, size_t count, size_t size) {
    if (count == 0)
        return;
    glBindVertexArray(stream.array);
    glBindBuffer(GL_ARRAY_BUFFER, stream.buffer);
    glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)(count * size), items, GL_STREAM_DRAW);
    glDrawArraysInstanced(GL_TRIANGLE_STRIP, 0, 4, (GLsizei)count);
    renderer->draw_calls++;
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
    }
    target_bind(&renderer->near_shadow);
    glClear(GL_DEPTH_BUFFER_BIT);
    draw_faces(renderer, frame, PASS_NEAR_SHADOW, &frame->near_shadow);
    draw_batches(renderer, frame, PASS_NEAR_SHADOW, &frame->near_shadow);
    draw_crowd(renderer, frame, CROWD_SHADOW, &frame->near_shadow);
    draw_meshes(renderer, frame, PASS_NEAR_SHADOW, &frame->near_shadow);
    draw_dolls(renderer, frame, PASS_NEAR_SHADOW, &frame->near_shadow);
    glDisable(GL_POLYGON_OFFSET_FILL);
    texture_bind(UNIT_NEAR_DEPTHS, renderer->near_shadow.texture);
    texture_bind(UNIT_FAR_DEPTHS, renderer->far_shadow.texture);
}

static void draw_scene(Renderer *renderer, const Frame *frame) {
    target_resize(&renderer->scene, TARGET_SCENE, round_int((float)frame->width * frame->resolution),
                  round_int((float)frame->height * frame->resolution), frame->quality == QUALITY_HIGH ? SAMPLES : 0);
    target_bind(&renderer->scene);
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    glDepthRangef(0, 0.01f);
    draw_meshes(renderer, frame, PASS_HANDS, &frame->hands_clip);
    draw_dolls(renderer, frame, PASS_HANDS, &frame->hands_clip);
    glDepthRangef(0, 1);
    draw_dolls(renderer, frame, PASS_WORLD, &frame->clip);
    draw_meshes(renderer, frame, PASS_WORLD, &frame->clip);
    draw_crowd(renderer, frame, CROWD, &frame->clip);
    draw_faces(renderer, frame, PASS_WORLD, &frame->clip);
    draw_batches(renderer, frame, PASS_WORLD, &frame->clip);
    use_with(renderer, frame->land->ground == GROUND_SEA ? ISLAND : GROUND, &frame->clip);
    cover_target(renderer);

    glDepthMask(GL_FALSE);
    glEnable(GL_BLEND);
    glBlendFuncSeparate(GL_ONE, GL_ONE_MINUS_SRC_ALPHA, GL_ZERO, GL_ONE_MINUS_SRC_ALPHA);
    draw_batches(renderer, frame, PASS_GLASS, &frame->clip);
    draw_meshes(renderer, frame, PASS_MARKERS, &frame->clip);
    glDisable(GL_CULL_FACE);
    use_with(renderer, SPRITE, &frame->clip);
    draw_instances(renderer, renderer->sprites, frame->sprites[0].items, frame->sprites[0].count, sizeof(Sprite));
    // Pure addition would vanish against icing, so light covers a little too.
    glBlendFuncSeparate(GL_ONE, GL_ONE_MINUS_SRC_ALPHA, GL_ONE, GL_ONE);
    draw_instances(renderer, renderer->sprites, frame->sprites[1].items, frame->sprites[1].count, sizeof(Sprite));
    glDisable(GL_BLEND);
    glDepthMask(GL_TRUE);
}

static GLuint resolve_scene(Renderer *renderer) {
    const Target *scene = &renderer->scene;
    if (!scene->samples)
        return scene->texture;
    target_resize(&renderer->resolved, TARGET_COLOUR, scene->width, scene->height, 0);
    glBindFramebuffer(GL_READ_FRAMEBUFFER, scene->framebuffer);
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, renderer->resolved.framebuffer);
    glBlitFramebuffer(0, 0, scene->width, scene->height, 0, 0, scene->width, scene->height, GL_COLOR_BUFFER_BIT,
                      GL_NEAREST);
    return renderer->resolved.texture;
}

static void filter(Renderer *renderer, PostStep step, GLuint source, const Target *target) {
    target_bind(target);
    texture_bind(UNIT_PICTURE, source);
    glUniform1i(use(renderer, POST)->uniforms[U_STEP], (GLint)step);
    cover_target(renderer);
}

/// Blurs down a chain of ever smaller pictures, and adds them up again.
static void spread_glow(Renderer *renderer, GLuint picture) {
    Target *chain = renderer->bloom;
    texture_bind(UNIT_BLOOM, 0);
    for (int i = 0; i < BLOOM_LEVELS; i++) {
        target_resize(&chain[i], TARGET_COLOUR, renderer->scene.width >> (i + 1), renderer->scene.height >> (i + 1), 0);
        filter(renderer, i ? BLUR : GATHER, i ? chain[i - 1].texture : picture, &chain[i]);
    }
    glEnable(GL_BLEND);
    glBlendColor(0, 0, 0, 0.62f);
    glBlendFunc(GL_CONSTANT_ALPHA, GL_ONE_MINUS_CONSTANT_ALPHA);
    for (int i = BLOOM_LEVELS - 1; i > 0; i--)
        filter(renderer, BLUR, chain[i].texture, &chain[i - 1]);
    glDisable(GL_BLEND);
    texture_bind(UNIT_BLOOM, chain[0].texture);
}

static void finish_picture(Renderer *renderer, const Frame *frame, const Target *output) {
    GLuint picture = resolve_scene(renderer);
    bool blooms = frame->quality == QUALITY_HIGH;
    if (blooms)
        spread_glow(renderer, picture);
    const Program *program = use(renderer, POST);
    Colour tint = frame->edge_tint;
    glUniform4f(program->uniforms[U_EDGE_TINT], (float)(tint >> 16 & 255) / 255, (float)(tint >> 8 & 255) / 255,
                (float)(tint & 255) / 255, (float)(tint >> 24) / 255);
    glUniform2f(program->uniforms[U_BLOOM_PALLOR], blooms ? 1.3f : 0, frame->pallor);
    filter(renderer, FINISH, picture, output);

    glUniform2f(use(renderer, CANVAS)->uniforms[U_SIZE], (float)frame->width, (float)frame->height);
    image_bind(frame->glyphs, UNIT_PICTURE);
    glEnable(GL_BLEND);
    glBlendFunc(GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
    draw_instances(renderer, renderer->quads, frame->quads.items, frame->quads.count, sizeof(Quad));
    glDisable(GL_BLEND);
}

static int compare_distance(const void *a, const void *b) {
    float first = ((const FacesDraw *)a)->distance_m, second = ((const FacesDraw *)b)->distance_m;
    return (first > second) - (first < second);
}

static int draw_to(Renderer *renderer, Frame *frame, const Target *output) {
    renderer->quality = frame->quality;
    if (frame->poses) {
        if (!renderer->patterns)
            renderer->patterns = paint_layers(renderer, PATTERNS, UNIT_PATTERNS, PATTERN_SIDE, PATTERN_LAYERS);
        poses_bind(frame->poses);
        soot_bind(frame->soot);
    }
    if (frame->crowd)
        crowd_upload(frame->crowd, renderer->faces.buffer);
    if (frame->dolls.draws.count)
        dolls_upload(&frame->dolls, &renderer->dolls);
    renderer->draw_calls = 0;
    if (frame->faces.count) // Nearest first, so that hidden pixels are not shaded.
        qsort(frame->faces.items, frame->faces.count, sizeof(FacesDraw), compare_distance);
    upload_constants(frame);
    image_bind(frame->overview, UNIT_OVERVIEW);
    glEnable(GL_DEPTH_TEST);
    glDepthFunc(GL_LEQUAL);
    glEnable(GL_CULL_FACE);
    draw_shadows(renderer, frame);
    draw_scene(renderer, frame);
    glDisable(GL_DEPTH_TEST);
    finish_picture(renderer, frame, output);
    return renderer->draw_calls;
}

int renderer_draw(Renderer *renderer, Frame *frame) {
    return draw_to(renderer, frame, &(Target){.width = frame->width, .height = frame->height});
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

bool renderer_save(Renderer *renderer, Frame *frame, const char *path, int *draw_calls, FrayError *error) {
    size_t width = (size_t)frame->width, height = (size_t)frame->height;
    uint8_t *pixels = fray_allocate(width * height, 4 + 3, error);
    if (!pixels)
        return false;
    Target picture = {0};
    target_resize(&picture, TARGET_COLOUR, frame->width, frame->height, 0);
    *draw_calls = draw_to(renderer, frame, &picture);
    glReadPixels(0, 0, frame->width, frame->height, GL_RGBA, GL_UNSIGNED_BYTE, pixels);
    target_free(&picture);
    uint8_t *upright = pixels + width * height * 4;
    for (size_t i = 0; i < width * height; i++)
        memcpy(upright + i * 3, pixels + ((height - 1 - i / width) * width + i % width) * 4, 3);
    PngWriter writer = {path, error, false};
    GLenum fault = glGetError();
    if (fault != GL_NO_ERROR)
        fray_fail(error, "%s: the graphics driver could not draw %zu by %zu (error 0x%x)", path, width, height, fault);
    else if (!stbi_write_png_to_func(write_png, &writer, frame->width, frame->height, 3, upright, 0))
        fray_fail_memory(error);
    free(pixels);
    return writer.written;
}
