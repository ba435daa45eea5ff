// What the passes of the renderer share.
#pragma once

#include "render/gpu.h"
#include "render/renderer.h"

enum { BLOOM_LEVELS = 6 };

typedef enum ProgramId {
    SURFACES,
    PATTERNS,
    CLADDING,
    PAINTERS, ///< Those before it are used once.
    BLOCKS = PAINTERS,
    BLOCKS_SHADOW,
    LIQUID,
    MODEL,
    MODEL_SHADOW,
    ISLAND,
    SPRITE,
    POST,
    CANVAS,
    MATTER,
    MATTER_SHADOW,
    GLASS,
    GROUND,
    CROWD,
    CROWD_SHADOW,
    KNIT,
    KNIT_SHADOW,
    KNIT_BAKED,
    GEAR,
    STREETS,
    FACADE,
    FACADE_SHADOW,
    FACADE_CUT_OUT,
    FACADE_AWAKE,
    CELLS,
    CELLS_SHADOW,
    RUBBLE,
    MOULD,
    MOULD_SHADOW,
    PROGRAMS
} ProgramId;

/// Each program is built once for Potato, once for Low, and once for the tiers above.
enum { GRADES = 3 };

/// Arrays of tiles.
typedef enum Sheet { SHEET_SURFACES, SHEET_PATTERNS, SHEET_CLADDING, SHEETS } Sheet;

/// A vertex array with one buffer.
typedef struct Stream {
    GLuint array, buffer;
} Stream;

struct Renderer {
    Program programs[GRADES][PROGRAMS];
    Quality quality; ///< Of the frame being drawn.
    bool has_failed;
    FrayError failure;
    GLuint sheets[SHEETS];
    uint64_t replaced[SHEETS]; ///< A bit for each layer that holds a player's picture.
    GLuint constants, dolls;
    GearTexture white;
    Stream faces, sprites, quads, rocks; ///< The first holds only indices, and serves draws with no vertices too.
    size_t indexed_faces;
    Target near_shadow, far_shadow, scene, resolved, depths, occlusion, bloom[BLOOM_LEVELS];
    DrawTally tally;
};

const Program *use(Renderer *renderer, ProgramId id);

static inline const Program *use_with(Renderer *renderer, ProgramId id, const Projection *clip) {
    const Program *program = use(renderer, id);
    glUniformMatrix4fv(program->uniforms[U_CLIP], 1, GL_FALSE, clip->raw[0]);
    return program;
}

static inline void count_draw(Renderer *renderer, size_t triangles) {
    renderer->tally.draw_calls++;
    renderer->tally.triangles += (int)triangles;
}

static inline void cover_target(Renderer *renderer) {
    glBindVertexArray(renderer->faces.array);
    glDrawArrays(GL_TRIANGLES, 0, 3);
    count_draw(renderer, 1);
}

/// Does nothing the second time.
void sheet_paint(Renderer *renderer, Sheet sheet);

/// Makes the shared index buffer, which must be bound, long enough for `count` faces.
bool index_faces(Renderer *renderer, size_t count);

/// Each is a strip of triangles.
void draw_instances(Renderer *renderer, Stream stream, const void *items, size_t count, size_t size, int corners);
void draw_buildings(Renderer *renderer, const Frame *frame, Pass pass, const Projection *clip);
void draw_moulds(Renderer *renderer, const Frame *frame, Pass pass, const Projection *clip);
void draw_flat_layer(Renderer *renderer, const Frame *frame);
void finish_picture(Renderer *renderer, const Frame *frame, const Target *output);
