#include "render/gpu.h"

#include "embedded/shaders.h"

static bool attach(GLuint program, GLenum stage, const ProgramSource *source, Quality quality, FrayError *error) {
    bool is_vertex = stage == GL_VERTEX_SHADER, is_empty = source->shadow && !is_vertex;
    const char *parts[] = {"#version 300 es\n",
                           is_vertex ? "#define VERTEX\n" : "",
                           source->shadow ? "#define SHADOW\n" : "",
                           quality > QUALITY_LOW   ? "#define FINE\n"
                           : quality < QUALITY_LOW ? "#define POTATO\n"
                                                   : "",
                           source->defines ? source->defines : "",
                           (const char *)common_glsl,
                           source->prelude && !is_empty ? (const char *)source->prelude : "",
                           "\n#line 1\n",
                           is_empty ? "void main() {}" : (const char *)source->source};
    GLuint shader = glCreateShader(stage);
    glShaderSource(shader, COUNT_OF(parts), parts, NULL);
    glCompileShader(shader);
    GLint compiled;
    char log[600] = "";
    glGetShaderiv(shader, GL_COMPILE_STATUS, &compiled);
    glGetShaderInfoLog(shader, sizeof log, NULL, log);
    glAttachShader(program, shader);
    glDeleteShader(shader);
    return compiled || fray_fail(error, "%s", log);
}

static bool link_program(GLuint program, FrayError *error) {
    GLint linked;
    char log[600] = "";
    glLinkProgram(program);
    glGetProgramiv(program, GL_LINK_STATUS, &linked);
    glGetProgramInfoLog(program, sizeof log, NULL, log);
    return linked || fray_fail(error, "%s", log);
}

bool program_build(Program *program, const ProgramSource *source, Quality quality, FrayError *error) {
    static const char *const samplers[UNITS] = {
        "u_surfaces", "u_overview", "u_near_depths", "u_far_depths", "u_faces",     "u_picture", "u_bloom",
        "u_patterns", "u_poses",    "u_soot",        "u_skins",      "u_skeletons", "u_dolls",   "u_cladding",
        "u_owners",   "u_table",    "u_depths",      "u_occlusion",  "u_heat",      "u_baked"};
    static const char *const uniforms[UNIFORMS] = {"u_clip",  "u_model",  "u_corner", "u_bones",     "u_tint",
                                                   "u_state", "u_layer",  "u_step",   "u_edge_tint", "u_bloom_pallor",
                                                   "u_size",  "u_hidden", "u_cell",   "u_keyframes", "u_share"};
    GLuint id = program->id = glCreateProgram();
    if (!attach(id, GL_VERTEX_SHADER, source, quality, error) ||
        !attach(id, GL_FRAGMENT_SHADER, source, quality, error) || !link_program(id, error))
        return fray_fail_at(error, "the graphics driver refused shaders/%s.glsl", source->name);
    glUseProgram(id);
    for (int unit = 0; unit < UNITS; unit++)
        glUniform1i(glGetUniformLocation(id, samplers[unit]), unit);
    for (int i = 0; i < UNIFORMS; i++)
        program->uniforms[i] = glGetUniformLocation(id, uniforms[i]);
    GLuint block = glGetUniformBlockIndex(id, "Frame");
    if (block != GL_INVALID_INDEX)
        glUniformBlockBinding(id, block, 0);
    return true;
}

void texture_bind(Unit unit, GLuint texture) {
    glActiveTexture(GL_TEXTURE0 + unit);
    glBindTexture(GL_TEXTURE_2D, texture);
}

GLuint texture_create(Unit unit, GLint shrinking, GLint growing) {
    GLuint texture;
    glGenTextures(1, &texture);
    texture_bind(unit, texture);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, shrinking);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, growing);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
    return texture;
}

static void add_renderbuffer(Target *target, GLenum attachment, GLenum format) {
    GLuint *buffer = &target->renderbuffers[attachment == GL_DEPTH_ATTACHMENT];
    glGenRenderbuffers(1, buffer);
    glBindRenderbuffer(GL_RENDERBUFFER, *buffer);
    glRenderbufferStorageMultisample(GL_RENDERBUFFER, target->samples, format, target->width, target->height);
    glFramebufferRenderbuffer(GL_FRAMEBUFFER, attachment, GL_RENDERBUFFER, *buffer);
}

static void add_texture(Target *target, TargetKind kind) {
    GLenum attachment = kind >= TARGET_SHADOW ? GL_DEPTH_ATTACHMENT : GL_COLOR_ATTACHMENT0,
           format = kind >= TARGET_SHADOW ? GL_DEPTH_COMPONENT24 : GL_RGBA8;
    GLint filter = kind == TARGET_DEPTH ? GL_NEAREST : GL_LINEAR;
    target->texture = texture_create(UNIT_PICTURE, filter, filter);
    glTexStorage2D(GL_TEXTURE_2D, 1, format, target->width, target->height);
    if (kind == TARGET_SHADOW)
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_COMPARE_MODE, GL_COMPARE_REF_TO_TEXTURE);
    glFramebufferTexture2D(GL_FRAMEBUFFER, attachment, GL_TEXTURE_2D, target->texture, 0);
    texture_bind(UNIT_PICTURE, 0);
}

bool target_resize(Target *target, TargetKind kind, int width, int height, int samples) {
    width = max_int(width, 1);
    height = max_int(height, 1);
    if (target->width == width && target->height == height && target->samples == samples)
        return false;
    target_free(target);
    *target = (Target){.width = width, .height = height, .samples = samples};
    glGenFramebuffers(1, &target->framebuffer);
    glBindFramebuffer(GL_FRAMEBUFFER, target->framebuffer);
    if (samples)
        add_renderbuffer(target, GL_COLOR_ATTACHMENT0, GL_RGBA8);
    else
        add_texture(target, kind);
    if (kind == TARGET_SCENE)
        add_renderbuffer(target, GL_DEPTH_ATTACHMENT, GL_DEPTH_COMPONENT24);
    return true;
}

void target_bind(const Target *target) {
    glBindFramebuffer(GL_FRAMEBUFFER, target->framebuffer);
    glViewport(0, 0, target->width, target->height);
}

void target_free(Target *target) {
    glDeleteFramebuffers(1, &target->framebuffer);
    glDeleteTextures(1, &target->texture);
    glDeleteRenderbuffers(2, target->renderbuffers);
    *target = (Target){0};
}

void image_bind(Image *image, Unit unit) {
    bool is_colour = image->channels == 4;
    if (era_renew(&image->era)) {
        image->texture = texture_create(unit, is_colour ? GL_LINEAR_MIPMAP_LINEAR : GL_LINEAR, GL_LINEAR);
        glTexStorage2D(GL_TEXTURE_2D, is_colour ? 6 : 1, is_colour ? GL_RGBA8 : GL_R8, image->side, image->side);
        image_touch(image, 0, image->side);
    }
    texture_bind(unit, image->texture);
    if (image->stale_bottom == 0)
        return;
    glTexSubImage2D(GL_TEXTURE_2D, 0, 0, image->stale_top, image->side, image->stale_bottom - image->stale_top,
                    is_colour ? GL_RGBA : GL_RED, GL_UNSIGNED_BYTE,
                    image->pixels + (size_t)image->stale_top * (size_t)image->side * (size_t)image->channels);
    if (is_colour)
        glGenerateMipmap(GL_TEXTURE_2D);
    image->stale_bottom = 0;
}

void image_free(Image *image) {
    if (era_is_present(image->era))
        glDeleteTextures(1, &image->texture);
    free(image->pixels);
    *image = (Image){0};
}

void faces_bind(Faces *faces) {
    bool is_new = era_renew(&faces->era);
    if (is_new)
        faces->texture = texture_create(UNIT_FACES, GL_NEAREST, GL_NEAREST);
    texture_bind(UNIT_FACES, faces->texture);
    if (is_new || faces->stale)
        glTexImage2D(GL_TEXTURE_2D, 0, GL_RG32UI, FACES_A_ROW, (GLsizei)((faces->list.count - 1) / FACES_A_ROW + 1), 0,
                     GL_RG_INTEGER, GL_UNSIGNED_INT, faces->list.items);
    faces->stale = false;
}

void faces_free(Faces *faces) {
    if (era_is_present(faces->era))
        glDeleteTextures(1, &faces->texture);
    free(faces->list.items);
    *faces = (Faces){0};
}

void attributes_set_from(GLuint first, const Attribute *attributes, int count, size_t stride, bool per_instance) {
    for (GLuint i = 0; i < (GLuint)count; i++) {
        glEnableVertexAttribArray(first + i);
        glVertexAttribPointer(first + i, attributes[i].size, attributes[i].type, attributes[i].normalised,
                              (GLsizei)stride, (const void *)attributes[i].offset);
        glVertexAttribDivisor(first + i, per_instance);
    }
}

bool geometry_bind(Era *era, GLuint *array, GLuint buffers[2], const void *vertices, size_t vertex_bytes,
                   const void *indices, size_t index_bytes) {
    bool is_new = era_renew(era);
    if (is_new)
        glGenVertexArrays(1, array);
    glBindVertexArray(*array);
    if (!is_new)
        return false;
    glGenBuffers(2, buffers);
    glBindBuffer(GL_ARRAY_BUFFER, buffers[0]);
    glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)vertex_bytes, vertices, GL_STATIC_DRAW);
    glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, buffers[1]);
    glBufferData(GL_ELEMENT_ARRAY_BUFFER, (GLsizeiptr)index_bytes, indices, GL_STATIC_DRAW);
    return true;
}

void geometry_free(Era era, GLuint array, const GLuint buffers[2]) {
    if (era_is_present(era)) {
        glDeleteVertexArrays(1, &array);
        glDeleteBuffers(2, buffers);
    }
}

void mesh_bind(Mesh *mesh) {
    static const Attribute attributes[] = {
        {3, GL_FLOAT, false, offsetof(Vertex, point)},
        {3, GL_FLOAT, false, offsetof(Vertex, normal)},
        {2, GL_FLOAT, false, offsetof(Vertex, u)},
        {4, GL_UNSIGNED_BYTE, true, offsetof(Vertex, red)},
        {2, GL_UNSIGNED_BYTE, false, offsetof(Vertex, bone)},
    };
    if (geometry_bind(&mesh->era, &mesh->array, mesh->buffers, mesh->vertices.items,
                      mesh->vertices.count * sizeof(Vertex), mesh->indices.items,
                      mesh->indices.count * sizeof(uint16_t)))
        attributes_set(attributes, COUNT_OF(attributes), sizeof(Vertex), false);
}

void mesh_free(Mesh *mesh) {
    geometry_free(mesh->era, mesh->array, mesh->buffers);
    free(mesh->vertices.items);
    free(mesh->indices.items);
    *mesh = (Mesh){0};
}
