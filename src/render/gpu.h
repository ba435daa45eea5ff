// GL objects, for the renderer's own use: programs, targets, and the uploading of a frame's data.
#pragma once

#include "platform/gl.h"
#include "render/renderer.h"

/// Each sampler has the same texture unit in every program.
typedef enum Unit {
    UNIT_SURFACES,
    UNIT_OVERVIEW,
    UNIT_NEAR_DEPTHS,
    UNIT_FAR_DEPTHS,
    UNIT_FACES,
    UNIT_PICTURE,
    UNIT_BLOOM,
    UNIT_PATTERNS,
    UNIT_POSES,
    UNIT_SOOT,
    UNIT_SKINS,
    UNIT_BONES,
    UNIT_DOLLS,
    UNIT_CLADDING,
    UNIT_OWNERS,
    UNIT_TABLE,
    UNIT_DEPTHS,
    UNIT_OCCLUSION,
    UNIT_HEAT,
    UNIT_BAKED,
    UNITS
} Unit;

typedef enum Uniform {
    U_CLIP,
    U_MODEL,
    U_CORNER,
    U_BONES,
    U_TINT,
    U_STATE,
    U_LAYER,
    U_STEP,
    U_EDGE_TINT,
    U_BLOOM_PALLOR,
    U_SIZE,
    U_HIDDEN,
    U_CELL,
    U_KEYFRAMES,
    U_SHARE,
    UNIFORMS
} Uniform;

typedef struct Program {
    GLuint id;
    GLint uniforms[UNIFORMS];
} Program;

/// Sets a `mat4x3`, or an array of them.
static inline void uniform_places(const Program *program, Uniform uniform, const FrayMatrix *places, int count) {
    glUniformMatrix4x3fv(program->uniforms[uniform], count, GL_FALSE, (const GLfloat *)places);
}

/// Files of shaders/, which hold both stages. A shadow program has its vertex stage alone.
typedef struct ProgramSource {
    const char *name;
    const unsigned char *source;
    const unsigned char *prelude; ///< Put between common.glsl and the source; may be NULL.
    bool shadow;
    const char *defines; ///< May be NULL.
} ProgramSource;

bool program_build(Program *program, const ProgramSource *source, Quality quality, FrayError *error);

typedef enum TargetKind { TARGET_COLOUR, TARGET_SCENE, TARGET_SHADOW, TARGET_DEPTH } TargetKind;

/// Something to draw into. A scene has depth, and with samples it has no texture.
typedef struct Target {
    GLuint framebuffer, texture, renderbuffers[2];
    int width, height, samples;
} Target;

/// Remakes a target if its size has changed, and returns whether it did.
bool target_resize(Target *target, TargetKind kind, int width, int height, int samples);
void target_bind(const Target *target);
void target_free(Target *target);

/// Clamped, and left bound.
GLuint texture_create(Unit unit, GLint shrinking, GLint growing);
void texture_bind(Unit unit, GLuint texture);

/// These upload what is new, and bind.
void image_bind(Image *image, Unit unit);
void faces_bind(Faces *faces);
void mesh_bind(Mesh *mesh);
void batch_bind(SolidBatch *batch);
void poses_bind(Poses *poses);
void soot_bind(Soot *soot);
void palette_bind(Palette *palette);
void gear_texture_bind(GearTexture *texture);
void gear_mesh_bind(GearMesh *mesh);

/// Quads are drawn through the buffer `indices`. The last binds what a wreck's two meshes share.
void skin_bind(Facades *skin, GLuint indices);
void wreck_bind_cells(Wreck *wreck, GLuint indices);
void wreck_bind(Wreck *wreck, const Program *program);

/// Once a frame. It is drawn through the buffer `indices`.
void crowd_upload(Crowd *crowd, GLuint indices);

/// Once a frame, into a texture that is made if it is 0.
void dolls_upload(const Dolls *dolls, GLuint *texture);

/// Returns the number of triangles.
int doll_draw(const DollDraw *draw, const Program *program, bool is_shadow);

/// `dolls` is that texture.
DrawTally gear_draw(const GearDraw *draw, const Program *program, GLuint dolls, GearTexture *white);

/// Binds a vertex array. If there is none yet, it makes and fills one, and returns true.
bool geometry_bind(Era *era, GLuint *array, GLuint buffers[2], const void *vertices, size_t vertex_bytes,
                   const void *indices, size_t index_bytes);
void geometry_free(Era era, GLuint array, const GLuint buffers[2]);

typedef struct Attribute {
    int size;
    GLenum type;
    bool normalised;
    size_t offset;
} Attribute;

/// Describes the bound buffer to the bound vertex array.
void attributes_set_from(GLuint first, const Attribute *attributes, int count, size_t stride, bool per_instance);

static inline void attributes_set(const Attribute *attributes, int count, size_t stride, bool per_instance) {
    attributes_set_from(0, attributes, count, stride, per_instance);
}
