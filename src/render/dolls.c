#include "render/gpu.h"

#include <string.h>

_Static_assert(sizeof(FrayMatrix) == 3 * sizeof(Texel), "a bone is sent as it lies");

static int add_flesh(Dolls *dolls, const FrayVec3 *offsets, int count) {
    int first = (int)dolls->texels.count;
    for (int i = 0; i < count; i++)
        dolls->texels.items[dolls->texels.count++] = (Texel){offsets[i], 0};
    return first;
}

static int add_cloth(Dolls *dolls, const FrayClothVertex *vertices, int count) {
    int first = (int)dolls->texels.count;
    for (const FrayClothVertex *vertex = vertices; vertex < vertices + count; vertex++) {
        dolls->texels.items[dolls->texels.count++] = (Texel){vertex->point, vertex->shift[0]};
        dolls->texels.items[dolls->texels.count++] = (Texel){vertex->normal, vertex->shift[1]};
        dolls->texels.items[dolls->texels.count++] = (Texel){{vertex->stretch[0], vertex->stretch[1], 0}, 0};
    }
    return first;
}

const DollDraw *dolls_add(Dolls *dolls, DollMesh *mesh, const DollPose *pose, DollLook look, unsigned passes) {
    const FrayDoll *doll = mesh->doll;
    int bones = doll->rig.skeleton.count;
    if (!passes || !fray_list_reserve(&dolls->draws, 1) ||
        !fray_list_reserve(&dolls->texels, 3 * bones + doll->flesh_count + 3 * doll->cloth_count + DOLL_TEXELS_A_ROW))
        return NULL;
    DollDraw *draw = &dolls->draws.items[dolls->draws.count++];
    *draw = (DollDraw){mesh, pose->place, look, (int)dolls->texels.count, .passes = passes};
    memcpy(dolls->texels.items + dolls->texels.count, pose->bones, (size_t)bones * sizeof *pose->bones);
    dolls->texels.count += 3 * (size_t)bones;
    draw->first_flesh = pose->flesh ? add_flesh(dolls, pose->flesh, doll->flesh_count) : -1;
    draw->first_cloth = pose->cloth ? add_cloth(dolls, pose->cloth, doll->cloth_count) : -1;
    return draw;
}

void dolls_upload(const Dolls *dolls, GLuint *texture) {
    if (!*texture)
        *texture = texture_create(UNIT_DOLLS, GL_NEAREST, GL_NEAREST);
    texture_bind(UNIT_DOLLS, *texture);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA32F, DOLL_TEXELS_A_ROW,
                 (GLsizei)((dolls->texels.count + DOLL_TEXELS_A_ROW - 1) / DOLL_TEXELS_A_ROW), 0, GL_RGBA, GL_FLOAT,
                 dolls->texels.items);
}

static void bind(DollMesh *mesh) {
    static const Attribute attributes[] = {
        {3, GL_FLOAT, false, offsetof(FrayDollVertex, point)},
        {3, GL_FLOAT, false, offsetof(FrayDollVertex, normal)},
        {3, GL_FLOAT, false, offsetof(FrayDollVertex, u)},
        {4, GL_UNSIGNED_BYTE, false, offsetof(FrayDollVertex, red)},
        {4, GL_UNSIGNED_BYTE, false, offsetof(FrayDollVertex, bones)},
        {3, GL_UNSIGNED_BYTE, false, offsetof(FrayDollVertex, flags)},
        {1, GL_UNSIGNED_SHORT, false, offsetof(FrayDollVertex, slot)},
    };
    const FrayDoll *doll = mesh->doll;
    int indices = doll->index_count + doll->coil_index_count + doll->coarse_index_count;
    if (geometry_bind(&mesh->era, &mesh->array, mesh->buffers, doll->vertices,
                      (size_t)doll->vertex_count * sizeof *doll->vertices, doll->indices,
                      (size_t)indices * sizeof *doll->indices))
        attributes_set(attributes, COUNT_OF(attributes), sizeof(FrayDollVertex), false);
}

void doll_draw(const DollDraw *draw, const Program *program, bool is_shadow) {
    const FrayDoll *doll = draw->mesh->doll;
    const DollLook *look = &draw->look;
    Vec3 yarns[FRAY_DOLL_YARNS];
    for (int i = 0; i < FRAY_DOLL_YARNS; i++)
        yarns[i] = colour_to_light(look->yarns[i]);
    bind(draw->mesh);
    glUniformMatrix4fv(program->uniforms[U_MODEL], 1, GL_FALSE, draw->place.raw[0]);
    glUniform3fv(program->uniforms[U_TINT], FRAY_DOLL_YARNS, &yarns[0].x);
    glUniform3i(program->uniforms[U_BONES], draw->first_bone, draw->first_flesh, draw->first_cloth);
    glUniform3i(program->uniforms[U_LAYER], look->band, look->pattern, look->tears);
    glUniform4f(program->uniforms[U_STATE], look->unravelled_s, look->flash, look->shimmer, look->floor_m);
    glUniform3f(program->uniforms[U_SIZE], doll->rig.skeleton.bones[0].from.y, doll->height_m, look->fade);
    glUniform4uiv(program->uniforms[U_HIDDEN], 1, look->hidden.bits);
    int fine = doll->index_count, whole = fine + doll->coil_index_count;
    if (look->unravelled_s > 0 || !(is_shadow || look->is_coarse))
        glDrawElements(GL_TRIANGLES, look->unravelled_s > 0 ? whole : fine, GL_UNSIGNED_SHORT, NULL);
    else
        glDrawElements(GL_TRIANGLES, doll->coarse_index_count, GL_UNSIGNED_SHORT,
                       (const void *)((size_t)whole * sizeof(uint16_t)));
}

void doll_mesh_free(DollMesh *mesh) {
    geometry_free(mesh->era, mesh->array, mesh->buffers);
    *mesh = (DollMesh){0};
}
