#include "render/passes.h"

enum { MESH_ATTRIBUTES = 7 };

void draw_moulds(Renderer *renderer, const Frame *frame, Pass pass, const Projection *clip) {
    static const Attribute attributes[] = {{4, GL_FLOAT, false, offsetof(Casting, place)},
                                           {4, GL_FLOAT, false, offsetof(Casting, place) + 4 * sizeof(float)},
                                           {4, GL_FLOAT, false, offsetof(Casting, place) + 8 * sizeof(float)},
                                           {4, GL_UNSIGNED_BYTE, true, offsetof(Casting, metal)},
                                           {4, GL_UNSIGNED_BYTE, true, offsetof(Casting, accent)},
                                           {4, GL_UNSIGNED_BYTE, true, offsetof(Casting, glow)},
                                           {4, GL_FLOAT, false, offsetof(Casting, plane)},
                                           {4, GL_FLOAT, false, offsetof(Casting, poses)}};
    bool is_shadow = pass == PASS_NEAR_SHADOW;
    const Program *program = frame->moulds.count ? use_with(renderer, is_shadow ? MOULD_SHADOW : MOULD, clip) : NULL;
    for (size_t i = 0; program && i < frame->moulds.count; i++) {
        Mould *mould = frame->moulds.items[i];
        size_t count = mould->castings[is_shadow].count, indices = mould->mesh.model->indices.count;
        if (count == 0)
            continue;
        gear_mesh_bind(&mould->mesh);
        gear_texture_bind(mould->texture ? mould->texture : &renderer->white);
        if (mould->bone_count)
            palette_bind(&mould->poses);
        if (era_renew(&mould->era))
            glGenBuffers(1, &mould->buffer);
        glBindBuffer(GL_ARRAY_BUFFER, mould->buffer);
        glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)(count * sizeof(Casting)), mould->castings[is_shadow].items,
                     GL_STREAM_DRAW);
        attributes_set_from(MESH_ATTRIBUTES, attributes, COUNT_OF(attributes), sizeof(Casting), true);
        glUniform1i(program->uniforms[U_BONES], mould->bone_count);
        glUniform1i(program->uniforms[U_STEP], mould->is_matt);
        glDrawElementsInstanced(GL_TRIANGLES, (GLsizei)indices, GL_UNSIGNED_INT, NULL, (GLsizei)count);
        count_draw(renderer, count * indices / 3);
    }
}

void frame_cast(Frame *frame, Mould *mould, const Casting *casting, unsigned passes) {
    if (!passes || (mould->frame_number != frame->number && !fray_list_push(&frame->moulds, mould)))
        return;
    for (int is_shadow = 0; is_shadow < 2; is_shadow++) {
        mould->castings[is_shadow].count *= mould->frame_number == frame->number;
        if (passes & (is_shadow ? PASS_NEAR_SHADOW : PASS_WORLD))
            (void)fray_list_push(&mould->castings[is_shadow], *casting);
    }
    mould->frame_number = frame->number;
}

void casting_pose(Casting *casting, int first, int count, float phase, bool loops) {
    float at = loops ? (phase - floorf(phase)) * (float)count : clamp(phase * (float)count, 0, (float)count - 1);
    int pose = min_int((int)at, count - 1);
    casting->poses[0] = (float)(first + pose);
    casting->poses[1] = (float)(first + (pose + 1) % count);
    casting->blend = at - (float)pose;
}

void mould_free(Mould *mould) {
    if (era_is_present(mould->era))
        glDeleteBuffers(1, &mould->buffer);
    gear_mesh_free(&mould->mesh);
    palette_free(&mould->poses);
    free(mould->castings[0].items);
    free(mould->castings[1].items);
    *mould = (Mould){0};
}
