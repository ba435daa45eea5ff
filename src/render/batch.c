// Uploading batches, their poses and their soot.
#include "render/gpu.h"

void batch_bind(SolidBatch *batch) {
    static const Attribute attributes[] = {
        {3, GL_FLOAT, false, offsetof(SolidVertex, point)},
        {3, GL_SHORT, true, offsetof(SolidVertex, normal)},
        {3, GL_SHORT, true, offsetof(SolidVertex, across)},
        {3, GL_UNSIGNED_BYTE, true, offsetof(SolidVertex, colour)},
        {3, GL_UNSIGNED_BYTE, false, offsetof(SolidVertex, layer)},
        {2, GL_UNSIGNED_SHORT, true, offsetof(SolidVertex, crack)},
        {1, GL_UNSIGNED_INT, false, offsetof(SolidVertex, pose)},
    };
    bool is_new = era_renew(&batch->era);
    if (is_new) {
        batch->buffer_capacity = 0;
        glGenVertexArrays(1, &batch->array);
        glGenBuffers(1, &batch->buffer);
    }
    glBindVertexArray(batch->array);
    glBindBuffer(GL_ARRAY_BUFFER, batch->buffer);
    if (is_new)
        attributes_set(attributes, COUNT_OF(attributes), sizeof(SolidVertex), false);
    if (batch->buffer_capacity < batch->vertices.count) {
        batch->buffer_capacity = batch->vertices.capacity;
        glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)(batch->buffer_capacity * sizeof(SolidVertex)), NULL,
                     GL_DYNAMIC_DRAW);
        batch_touch(batch, 0, batch->vertices.count);
    }
    size_t end = batch->stale_end < batch->vertices.count ? batch->stale_end : batch->vertices.count;
    if (batch->stale_first < end)
        glBufferSubData(GL_ARRAY_BUFFER, (GLintptr)(batch->stale_first * sizeof(SolidVertex)),
                        (GLsizeiptr)((end - batch->stale_first) * sizeof(SolidVertex)),
                        batch->vertices.items + batch->stale_first);
    batch->stale_first = batch->stale_end = 0;
}

void batch_free(SolidBatch *batch) {
    if (era_is_present(batch->era)) {
        glDeleteVertexArrays(1, &batch->array);
        glDeleteBuffers(1, &batch->buffer);
    }
    free(batch->vertices.items);
    *batch = (SolidBatch){0};
}

void poses_bind(Poses *poses) {
    if (era_renew(&poses->era)) {
        poses->texture = texture_create(UNIT_POSES, GL_NEAREST, GL_NEAREST);
        poses->texture_count = 0;
    }
    texture_bind(UNIT_POSES, poses->texture);
    GLsizei first_row = (GLsizei)(poses->stale_first / POSES_A_ROW);
    if (poses->texture_count < poses->list.count)
        glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA32F, 2 * POSES_A_ROW, (GLsizei)(poses->list.count / POSES_A_ROW), 0,
                     GL_RGBA, GL_FLOAT, poses->list.items);
    else if (poses->stale_end)
        glTexSubImage2D(GL_TEXTURE_2D, 0, 0, first_row, 2 * POSES_A_ROW,
                        (GLsizei)((poses->stale_end - 1) / POSES_A_ROW) + 1 - first_row, GL_RGBA, GL_FLOAT,
                        poses->list.items + (size_t)first_row * POSES_A_ROW);
    poses->texture_count = poses->list.count;
    poses->stale_first = poses->stale_end = 0;
}

void poses_free(Poses *poses) {
    if (era_is_present(poses->era))
        glDeleteTextures(1, &poses->texture);
    free(poses->list.items);
    *poses = (Poses){0};
}

void soot_bind(Soot *soot) {
    bool is_new = era_renew(&soot->era);
    if (is_new)
        glGenTextures(1, &soot->texture);
    glActiveTexture(GL_TEXTURE0 + UNIT_SOOT);
    glBindTexture(GL_TEXTURE_3D, soot->texture);
    if (is_new) {
        glTexStorage3D(GL_TEXTURE_3D, 1, GL_R8, SOOT_SIDE, SOOT_HEIGHT, SOOT_SIDE);
        glTexParameteri(GL_TEXTURE_3D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
        glTexParameteri(GL_TEXTURE_3D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
        glTexParameteri(GL_TEXTURE_3D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
        glTexParameteri(GL_TEXTURE_3D, GL_TEXTURE_WRAP_R, GL_CLAMP_TO_EDGE);
    }
    for (int z = 0; z < SOOT_SIDE; z++) {
        if (is_new || soot->is_stale[z])
            glTexSubImage3D(GL_TEXTURE_3D, 0, 0, 0, z, SOOT_SIDE, SOOT_HEIGHT, 1, GL_RED, GL_UNSIGNED_BYTE,
                            soot->cells[z]);
        soot->is_stale[z] = false;
    }
}

void soot_free(Soot *soot) {
    if (era_is_present(soot->era))
        glDeleteTextures(1, &soot->texture);
    free(soot->cells);
    *soot = (Soot){0};
}
