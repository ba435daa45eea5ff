#include "render/passes.h"

enum { MESH_ATTRIBUTES = 7 };

void draw_moulds(Renderer *renderer, const Frame *frame, Pass pass, const Matrix *clip) {
    static const Attribute attributes[] = {{4, GL_FLOAT, false, offsetof(Casting, place)},
                                           {4, GL_FLOAT, false, offsetof(Casting, place) + 4 * sizeof(float)},
                                           {4, GL_FLOAT, false, offsetof(Casting, place) + 8 * sizeof(float)},
                                           {4, GL_UNSIGNED_BYTE, true, offsetof(Casting, metal)},
                                           {4, GL_UNSIGNED_BYTE, true, offsetof(Casting, accent)},
                                           {4, GL_UNSIGNED_BYTE, true, offsetof(Casting, glow)},
                                           {4, GL_FLOAT, false, offsetof(Casting, plane)},
                                           {4, GL_FLOAT, false, offsetof(Casting, poses)}};
    bool is_shadow = pass == PASS_NEAR_SHADOW;
    const Program *program = frame->mould_count ? use_with(renderer, is_shadow ? MOULD_SHADOW : MOULD, clip) : NULL;
    for (Mould *mould = frame->moulds; program && mould < frame->moulds + frame->mould_count; mould++) {
        size_t count = mould->castings[is_shadow].count, indices = mould->mesh.model->indices.count;
        if (count == 0)
            continue;
        gear_mesh_bind(&mould->mesh);
        gear_texture_bind(mould->texture ? mould->texture : &renderer->white);
        if (mould->bone_count)
            palette_bind(&mould->poses);
        if (!mould->buffer)
            glGenBuffers(1, &mould->buffer);
        glBindBuffer(GL_ARRAY_BUFFER, mould->buffer);
        glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)(count * sizeof(Casting)), mould->castings[is_shadow].items,
                     GL_STREAM_DRAW);
        attributes_set_from(MESH_ATTRIBUTES, attributes, COUNT_OF(attributes), sizeof(Casting), true);
        glUniform1i(program->uniforms[U_BONES], mould->bone_count);
        glDrawElementsInstanced(GL_TRIANGLES, (GLsizei)indices, GL_UNSIGNED_INT, NULL, (GLsizei)count);
        count_draw(renderer, count * indices / 3);
    }
}

void mould_free(Mould *mould) {
    if (mould->buffer)
        glDeleteBuffers(1, &mould->buffer);
    gear_mesh_free(&mould->mesh);
    palette_free(&mould->poses);
    free(mould->castings[0].items);
    free(mould->castings[1].items);
    *mould = (Mould){0};
}
