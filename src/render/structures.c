#include "render/gpu.h"

static void quads_bind(QuadBuffer *gpu, GLuint indices, const void *vertices, size_t bytes, const Attribute *attributes,
                       int count, size_t stride) {
    bool is_new = era_renew(&gpu->era);
    if (is_new) {
        glGenVertexArrays(1, &gpu->array);
        glGenBuffers(1, &gpu->buffer);
    }
    glBindVertexArray(gpu->array);
    glBindBuffer(GL_ARRAY_BUFFER, gpu->buffer);
    if (is_new) {
        glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, indices);
        attributes_set(attributes, count, stride, false);
    }
    if (is_new || gpu->is_stale)
        glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)bytes, vertices, GL_DYNAMIC_DRAW);
    gpu->is_stale = false;
}

void skin_bind(Facades *skin, GLuint indices) {
    static const Attribute attributes[] = {{3, GL_FLOAT, false, offsetof(SkinVertex, point)},
                                           {2, GL_FLOAT, false, offsetof(SkinVertex, u)},
                                           {4, GL_BYTE, true, offsetof(SkinVertex, normal)},
                                           {3, GL_UNSIGNED_BYTE, true, offsetof(SkinVertex, colour)},
                                           {4, GL_UNSIGNED_BYTE, false, offsetof(SkinVertex, layer)}};
    quads_bind(&skin->gpu, indices, skin->vertices.items, skin->vertices.count * sizeof(SkinVertex), attributes,
               COUNT_OF(attributes), sizeof(SkinVertex));
}

void wreck_bind_cells(Wreck *wreck, GLuint indices) {
    static const Attribute attributes[] = {{3, GL_UNSIGNED_SHORT, false, offsetof(CellVertex, corner)},
                                           {3, GL_UNSIGNED_SHORT, false, offsetof(CellVertex, cell)},
                                           {4, GL_UNSIGNED_BYTE, false, offsetof(CellVertex, side)},
                                           {3, GL_UNSIGNED_BYTE, true, offsetof(CellVertex, colour)}};
    quads_bind(&wreck->gpu, indices, wreck->cells.items, wreck->cells.count * sizeof(CellVertex), attributes,
               COUNT_OF(attributes), sizeof(CellVertex));
}

static void bind_owners(Wreck *wreck, bool is_new) {
    FrayCell size = wreck->structure->size;
    if (is_new)
        glGenTextures(1, &wreck->owners_texture);
    glActiveTexture(GL_TEXTURE0 + UNIT_OWNERS);
    glBindTexture(GL_TEXTURE_3D, wreck->owners_texture);
    if (is_new) {
        glTexStorage3D(GL_TEXTURE_3D, 1, GL_R8UI, size.x, size.z, size.y);
        glTexParameteri(GL_TEXTURE_3D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
        glTexParameteri(GL_TEXTURE_3D, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
        wreck->stale_low = 0;
        wreck->stale_end = size.y;
    }
    if (wreck->stale_end == 0)
        return;
    glPixelStorei(GL_UNPACK_ALIGNMENT, 1);
    glTexSubImage3D(GL_TEXTURE_3D, 0, 0, 0, wreck->stale_low, size.x, size.z, wreck->stale_end - wreck->stale_low,
                    GL_RED_INTEGER, GL_UNSIGNED_BYTE,
                    wreck->structure->owners + (size_t)wreck->stale_low * (size_t)size.x * (size_t)size.z);
    glPixelStorei(GL_UNPACK_ALIGNMENT, 4);
    wreck->stale_end = 0;
}

void wreck_bind(Wreck *wreck, const Program *program) {
    const FrayStructure *structure = wreck->structure;
    bool is_new = era_renew(&wreck->era);
    bind_owners(wreck, is_new);
    wreck->is_table_stale |= is_new;
    if (is_new)
        wreck->table_texture = texture_create(UNIT_TABLE, GL_NEAREST, GL_NEAREST);
    texture_bind(UNIT_TABLE, wreck->table_texture);
    if (wreck->is_table_stale)
        glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA32F, TABLE_WIDTH, wreck->table_rows, 0, GL_RGBA, GL_FLOAT, wreck->table);
    wreck->is_table_stale = false;
    glUniform3f(program->uniforms[U_CORNER], structure->corner.x, structure->corner.y, structure->corner.z);
    glUniform3f(program->uniforms[U_CELL], structure->cell_m.x, structure->cell_m.y, structure->cell_m.z);
    glUniform4f(program->uniforms[U_STATE], (float)structure->storey_layers, (float)wreck->theme, 0, 0);
}

static void quads_free(const QuadBuffer *gpu) {
    if (era_is_present(gpu->era)) {
        glDeleteVertexArrays(1, &gpu->array);
        glDeleteBuffers(1, &gpu->buffer);
    }
}

void skin_free(Facades *skin) {
    quads_free(&skin->gpu);
    free(skin->vertices.items);
    *skin = (Facades){0};
}

void wreck_free(Wreck *wreck) {
    skin_free(&wreck->skin);
    quads_free(&wreck->gpu);
    if (era_is_present(wreck->era))
        glDeleteTextures(2, (GLuint[]){wreck->owners_texture, wreck->table_texture});
    free(wreck->cells.items);
    free(wreck->table);
    *wreck = (Wreck){0};
}
