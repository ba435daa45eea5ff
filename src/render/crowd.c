#include "render/gpu.h"

static void upload_faces(Crowd *crowd) {
    size_t rows = (crowd->faces.count + SKIN_FACES_A_ROW - 1) / SKIN_FACES_A_ROW;
    if (rows > crowd->face_rows) {
        crowd->face_rows = rows + rows / 2;
        crowd->uploaded_faces = 0;
        glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA32UI, SKIN_FACES_A_ROW, (GLsizei)crowd->face_rows, 0, GL_RGBA_INTEGER,
                     GL_UNSIGNED_INT, NULL);
    }
    size_t first = crowd->uploaded_faces / SKIN_FACES_A_ROW;
    if (crowd->uploaded_faces < crowd->faces.count)
        glTexSubImage2D(GL_TEXTURE_2D, 0, 0, (GLint)first, SKIN_FACES_A_ROW, (GLsizei)(rows - first), GL_RGBA_INTEGER,
                        GL_UNSIGNED_INT, crowd->faces.items + first * SKIN_FACES_A_ROW);
    crowd->uploaded_faces = crowd->faces.count;
}

void crowd_upload(Crowd *crowd, GLuint indices) {
    static const Attribute attributes[] = {{3, GL_UNSIGNED_INT, false, offsetof(FaceRun, first_face)},
                                           {1, GL_FLOAT, false, offsetof(FaceRun, voxel_m)}};
    if (era_renew(&crowd->era)) {
        crowd->face_rows = 0;
        crowd->face_texture = texture_create(UNIT_SKINS, GL_NEAREST, GL_NEAREST);
        crowd->bone_texture = texture_create(UNIT_BONES, GL_NEAREST, GL_NEAREST);
        glGenVertexArrays(1, &crowd->array);
        glGenBuffers(1, &crowd->buffer);
    }
    texture_bind(UNIT_SKINS, crowd->face_texture);
    upload_faces(crowd);
    texture_bind(UNIT_BONES, crowd->bone_texture);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA32F, 3 * BONES_A_ROW,
                 (GLsizei)((crowd->bones.count + BONES_A_ROW - 1) / BONES_A_ROW), 0, GL_RGBA, GL_FLOAT,
                 crowd->bones.items);
    glBindVertexArray(crowd->array);
    glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, indices);
    glBindBuffer(GL_ARRAY_BUFFER, crowd->buffer);
    glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)(crowd->runs.count * sizeof(FaceRun)), crowd->runs.items, GL_STREAM_DRAW);
    attributes_set(attributes, COUNT_OF(attributes), sizeof(FaceRun), true);
}

void crowd_free(Crowd *crowd) {
    if (era_is_present(crowd->era)) {
        glDeleteTextures(2, (GLuint[]){crowd->face_texture, crowd->bone_texture});
        glDeleteVertexArrays(1, &crowd->array);
        glDeleteBuffers(1, &crowd->buffer);
    }
    free(crowd->faces.items);
    free(crowd->bones.items);
    free(crowd->runs.items);
    *crowd = (Crowd){0};
}
