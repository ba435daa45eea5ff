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
        !fray_list_reserve(&dolls->texels,
                           3 * (bones + 1) + doll->flesh_count + 3 * doll->cloth_count + DOLL_TEXELS_A_ROW))
        return NULL;
    DollDraw *draw = &dolls->draws.items[dolls->draws.count++];
    *draw = (DollDraw){mesh, pose->place, look, (int)dolls->texels.count, .passes = passes};
    memcpy(dolls->texels.items + dolls->texels.count, pose->bones, (size_t)bones * sizeof *pose->bones);
    dolls->texels.count += 3 * (size_t)bones;
    draw->first_flesh = pose->flesh ? add_flesh(dolls, pose->flesh, doll->flesh_count) : -1;
    draw->first_cloth = pose->cloth ? add_cloth(dolls, pose->cloth, doll->cloth_count) : -1;
    draw->first_baked = pose->baked ? (int)dolls->texels.count : -1;
    if (pose->baked) {
        draw->baked = *pose->baked;
        memcpy(dolls->texels.items + dolls->texels.count, &pose->baked->stand, sizeof(FrayMatrix));
        dolls->texels.count += 3;
    }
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

bool doll_mesh_bake(DollMesh *mesh) {
    if (!mesh->has_tried_baking)
        mesh->frames = fray_frames_bake(mesh->doll, NULL);
    mesh->has_tried_baking = true;
    return mesh->frames;
}

/// Adds the columns to the mesh's vertex array, which must be bound.
static void bind_frames(DollMesh *mesh) {
    enum { COLUMN_ATTRIBUTE = 7 };
    const FrayBakedFrames *frames = mesh->frames;
    if (!era_renew(&mesh->frames_era)) {
        texture_bind(UNIT_BAKED, mesh->frames_texture);
        return;
    }
    mesh->frames_texture = texture_create(UNIT_BAKED, GL_NEAREST, GL_NEAREST);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA16I, FRAY_BAKED_ROW, frames->row_count, 0, GL_RGBA_INTEGER, GL_SHORT,
                 frames->vertices);
    glGenBuffers(1, &mesh->columns_buffer);
    glBindBuffer(GL_ARRAY_BUFFER, mesh->columns_buffer);
    glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)((size_t)mesh->doll->vertex_count * sizeof *frames->columns),
                 frames->columns, GL_STATIC_DRAW);
    attributes_set_from(COLUMN_ATTRIBUTE, &(Attribute){1, GL_UNSIGNED_SHORT, false, 0}, 1, sizeof *frames->columns,
                        false);
}

int doll_draw(const DollDraw *draw, const Program *program, bool is_shadow) {
    const FrayDoll *doll = draw->mesh->doll;
    const DollLook *look = &draw->look;
    Vec3 yarns[FRAY_DOLL_YARNS];
    for (int i = 0; i < FRAY_DOLL_YARNS; i++)
        yarns[i] = colour_to_light(look->yarns[i]);
    bind(draw->mesh);
    uniform_places(program, U_MODEL, &draw->place, 1);
    glUniform3fv(program->uniforms[U_TINT], FRAY_DOLL_YARNS, &yarns[0].x);
    glUniform3i(program->uniforms[U_BONES], draw->first_bone, draw->first_flesh, draw->first_cloth);
    glUniform3i(program->uniforms[U_LAYER], look->band, look->pattern, look->tears);
    glUniform4f(program->uniforms[U_STATE], look->unravelled_s, look->flash, look->shimmer, look->floor_m);
    glUniform3f(program->uniforms[U_SIZE], doll->rig.skeleton.bones[0].from.y, doll->height_m, look->fade);
    glUniform4uiv(program->uniforms[U_HIDDEN], 1, look->hidden.bits);
    if (draw->first_baked >= 0 && !is_shadow) {
        const FrayBakedBlend *blend = &draw->baked.blend;
        bind_frames(draw->mesh);
        glUniform4ui(program->uniforms[U_KEYFRAMES], (GLuint)blend->firsts[0], (GLuint)blend->firsts[1],
                     (GLuint)draw->first_baked, draw->baked.live_bones);
        glUniform1f(program->uniforms[U_SHARE], blend->share);
    }
    int fine = doll->index_count, whole = fine + doll->coil_index_count;
    bool is_coarse = look->unravelled_s <= 0 && (is_shadow || look->is_coarse);
    int count = is_coarse ? doll->coarse_index_count : look->unravelled_s > 0 ? whole : fine;
    glDrawElements(GL_TRIANGLES, count, GL_UNSIGNED_SHORT,
                   (const void *)((size_t)(is_coarse ? whole : 0) * sizeof(uint16_t)));
    return count / 3;
}

void doll_mesh_free(DollMesh *mesh) {
    geometry_free(mesh->era, mesh->array, mesh->buffers);
    if (era_is_present(mesh->frames_era)) {
        glDeleteTextures(1, &mesh->frames_texture);
        glDeleteBuffers(1, &mesh->columns_buffer);
    }
    fray_frames_destroy(mesh->frames);
    *mesh = (DollMesh){0};
}
