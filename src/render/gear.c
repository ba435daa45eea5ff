#include "render/gpu.h"

#include <string.h>

bool palette_set(Palette *palette, const FrayMatrix *matrices, size_t count) {
    if (count == palette->matrices.count && count > 0 &&
        memcmp(palette->matrices.items, matrices, count * sizeof *matrices) == 0) // NOLINT: the same bits
        return true;
    palette->matrices.count = 0;
    if (!fray_list_reserve(&palette->matrices, count + (3 * count > DOLL_TEXELS_A_ROW ? DOLL_TEXELS_A_ROW : 1)))
        return false;
    memcpy(palette->matrices.items, matrices, count * sizeof *matrices);
    palette->matrices.count = count;
    palette->is_stale = true;
    palette->changes++;
    return true;
}

void palette_bind(Palette *palette) {
    int texels = 3 * (int)palette->matrices.count;
    bool is_new = era_renew(&palette->era);
    if (is_new)
        palette->texture = texture_create(UNIT_DOLLS, GL_NEAREST, GL_NEAREST);
    texture_bind(UNIT_DOLLS, palette->texture);
    if (is_new || palette->is_stale)
        glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA32F, min_int(texels, DOLL_TEXELS_A_ROW),
                     (texels - 1) / DOLL_TEXELS_A_ROW + 1, 0, GL_RGBA, GL_FLOAT, palette->matrices.items);
    palette->is_stale = false;
}

void gear_texture_bind(GearTexture *texture) {
    static const uint8_t white[4] = {255, 255, 255, 255};
    const FrayPicture *picture = &texture->picture;
    if (!era_renew(&texture->era)) {
        texture_bind(UNIT_PICTURE, texture->texture);
        return;
    }
    texture->texture = texture_create(UNIT_PICTURE, GL_LINEAR_MIPMAP_LINEAR, GL_LINEAR);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_REPEAT);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_REPEAT);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, max_int(picture->width, 1), max_int(picture->height, 1), 0, GL_RGBA,
                 GL_UNSIGNED_BYTE, picture->pixels ? picture->pixels : white);
    glGenerateMipmap(GL_TEXTURE_2D);
}

void gear_mesh_bind(GearMesh *mesh) {
    static const Attribute attributes[] = {
        {3, GL_FLOAT, false, offsetof(FrayModelVertex, point)},
        {3, GL_FLOAT, false, offsetof(FrayModelVertex, normal)},
        {2, GL_FLOAT, false, offsetof(FrayModelVertex, u)},
        {4, GL_FLOAT, false, offsetof(FrayModelVertex, weights)},
        {4, GL_UNSIGNED_SHORT, false, offsetof(FrayModelVertex, joints)},
        {4, GL_UNSIGNED_BYTE, true, offsetof(FrayModelVertex, colour)},
        {2, GL_UNSIGNED_BYTE, false, offsetof(FrayModelVertex, tags)},
    };
    const FrayModel *model = mesh->model;
    if (geometry_bind(&mesh->era, &mesh->array, mesh->buffers, model->vertices.items,
                      model->vertices.count * sizeof(FrayModelVertex), model->indices.items,
                      model->indices.count * sizeof(uint32_t)))
        attributes_set(attributes, COUNT_OF(attributes), sizeof(FrayModelVertex), false);
}

DrawTally gear_draw(const GearDraw *draw, const Program *program, GLuint dolls, GearTexture *white) {
    const FrayModel *model = draw->mesh->model;
    Vec3 tint = colour_to_light(draw->tint);
    DrawTally tally = {0};
    if (draw->palette)
        palette_bind(draw->palette);
    else
        texture_bind(UNIT_DOLLS, dolls);
    gear_mesh_bind(draw->mesh);
    uniform_places(program, U_MODEL, &draw->place, 1);
    glUniform1i(program->uniforms[U_BONES], draw->palette ? 0 : draw->first_bone);
    glUniform3f(program->uniforms[U_TINT], tint.x, tint.y, tint.z);
    glUniform4f(program->uniforms[U_STATE], draw->flash, draw->shimmer, 1 - draw->fade, draw->alpha_test);
    if (draw->two_sided)
        glDisable(GL_CULL_FACE);
    FOR_EACH (const FrayModelPart, part, model->parts) {
        int image = part->surface.images[FRAY_TEXTURE_COLOUR];
        if (part_mask_has(&draw->hidden, (int)(part - model->parts.items)))
            continue;
        gear_texture_bind(image < 0 ? white : &draw->textures[image]);
        glUniform2f(program->uniforms[U_SIZE], 1 - part->surface.roughness, part->surface.metal);
        glDrawElements(GL_TRIANGLES, (GLsizei)part->index_count, GL_UNSIGNED_INT,
                       (const void *)(part->first_index * sizeof(uint32_t)));
        tally.draw_calls++;
        tally.triangles += (int)part->index_count / 3;
    }
    glEnable(GL_CULL_FACE);
    return tally;
}

void palette_free(Palette *palette) {
    if (era_is_present(palette->era))
        glDeleteTextures(1, &palette->texture);
    free(palette->matrices.items);
    *palette = (Palette){0};
}

void gear_mesh_free(GearMesh *mesh) {
    geometry_free(mesh->era, mesh->array, mesh->buffers);
    fray_model_destroy(mesh->model);
    *mesh = (GearMesh){0};
}

void gear_texture_free(GearTexture *texture) {
    if (era_is_present(texture->era))
        glDeleteTextures(1, &texture->texture);
    fray_picture_free(&texture->picture);
    *texture = (GearTexture){0};
}
