// Every shader program. Each is built when first used or when there is time, since all of them take seconds.
#include "render/passes.h"

#include "embedded/shaders.h"

static const ProgramSource sources[PROGRAMS] = {
    [SURFACES] = {.name = "surfaces", surfaces_glsl, painter_glsl},
    [BLOCKS] = {.name = "blocks", blocks_glsl},
    [BLOCKS_SHADOW] = {"blocks", blocks_glsl, .shadow = true},
    [LIQUID] = {"blocks", blocks_glsl, .defines = "#define LIQUID\n"},
    [MODEL] = {.name = "model", model_glsl, finish_glsl},
    [GEAR] = {.name = "gear", gear_glsl, finish_glsl},
    [MODEL_SHADOW] = {"model", model_glsl, finish_glsl, .shadow = true},
    [ISLAND] = {.name = "island", island_glsl, backdrop_glsl},
    [SPRITE] = {.name = "sprite", sprite_glsl},
    [POST] = {.name = "post", post_glsl},
    [CANVAS] = {.name = "canvas", canvas_glsl},
    [PATTERNS] = {.name = "patterns", patterns_glsl, painter_glsl},
    [MATTER] = {.name = "matter", matter_glsl, solid_glsl},
    [MATTER_SHADOW] = {"solid", solid_glsl, .shadow = true},
    [GLASS] = {.name = "glass", glass_glsl, solid_glsl},
    [GROUND] = {.name = "ground", ground_glsl, backdrop_glsl},
    [CROWD] = {.name = "crowd", crowd_glsl},
    [CROWD_SHADOW] = {"crowd", crowd_glsl, .shadow = true},
    [KNIT] = {.name = "knit", knit_glsl},
    [KNIT_SHADOW] = {"knit", knit_glsl, .shadow = true},
    [KNIT_BAKED] = {"knit", knit_glsl, .defines = "#define BAKED\n"},
    [CLADDING] = {.name = "cladding", cladding_glsl, painter_glsl},
    [STREETS] = {.name = "streets", streets_glsl, backdrop_glsl},
    [FACADE] = {.name = "facade", facade_glsl, built_glsl},
    [FACADE_SHADOW] = {"facade", facade_glsl, built_glsl, .shadow = true},
    [FACADE_CUT_OUT] = {"facade", facade_glsl, built_glsl, .defines = "#define CUT_OUT\n"},
    [FACADE_AWAKE] = {"facade", facade_glsl, built_glsl, .defines = "#define CUT_OUT\n#define AWAKE\n"},
    [CELLS] = {"cells", cells_glsl, built_glsl, .defines = "#define AWAKE\n"},
    [CELLS_SHADOW] = {"cells", cells_glsl, built_glsl, true, "#define AWAKE\n"},
    [RUBBLE] = {.name = "rubble", rubble_glsl},
    [MOULD] = {.name = "mould", mould_glsl, finish_glsl},
    [MOULD_SHADOW] = {"mould", mould_glsl, finish_glsl, .shadow = true},
};

static Program *program_of(Renderer *renderer, ProgramId id) {
    return &renderer->programs[min_int(renderer->quality - QUALITY_POTATO, GRADES - 1)][id];
}

/// In play, Potato draws no shadows, and no other tier draws baked frames.
static bool is_needed(ProgramId id, Quality quality) {
    return quality == QUALITY_POTATO ? !sources[id].shadow : id != KNIT_BAKED;
}

const Program *use(Renderer *renderer, ProgramId id) {
    Program *program = program_of(renderer, id);
    if (!program->id && !renderer->has_failed)
        renderer->has_failed = !program_build(program, &sources[id], renderer->quality, &renderer->failure);
    glUseProgram(program->id);
    return program;
}

bool renderer_prepare(Renderer *renderer, Quality quality) {
    renderer->quality = quality;
    for (ProgramId id = PAINTERS; id < PROGRAMS && !renderer->has_failed; id++)
        if (is_needed(id, quality) && !program_of(renderer, id)->id) {
            use(renderer, id);
            return false;
        }
    return true;
}

bool renderer_is_sound(const Renderer *renderer, FrayError *error) {
    return !renderer->has_failed || fray_fail(error, "%s", renderer->failure.message);
}
