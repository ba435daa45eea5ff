// The pass that draws buildings, asleep and awake, and their rubble.
#include "render/passes.h"

enum { CUBE_STRIP = 14 };

static void draw_quads(Renderer *renderer, size_t vertices) {
    if (vertices == 0 || !index_faces(renderer, vertices / 4))
        return;
    glDrawElements(GL_TRIANGLES, (GLsizei)(vertices / 4 * 6), GL_UNSIGNED_INT, NULL);
    count_draw(renderer, vertices / 2);
}

static const Program *use_for(Renderer *renderer, ProgramId id, Pass pass, const Projection *clip) {
    const Program *program = use_with(renderer, id, clip);
    glUniform1i(program->uniforms[U_STEP], pass != PASS_WORLD);
    return program;
}

static void draw_skins(Renderer *renderer, const Frame *frame, Pass pass, bool is_cut_out) {
    FOR_EACH (const SkinDraw, draw, frame->skins)
        if (draw->passes & pass && draw->is_cut_out == is_cut_out) {
            skin_bind(draw->skin, renderer->faces.buffer);
            draw_quads(renderer, pass == PASS_FAR_SHADOW ? draw->shadow_count : draw->count);
        }
}

static void draw_wrecks(Renderer *renderer, const Frame *frame, Pass pass, const Program *program, bool is_skin) {
    FOR_EACH (const WreckDraw, draw, frame->wrecks) {
        if (!(draw->passes & pass))
            continue;
        wreck_bind(draw->wreck, program);
        if (is_skin)
            skin_bind(&draw->wreck->skin, renderer->faces.buffer);
        else
            wreck_bind_cells(draw->wreck, renderer->faces.buffer);
        draw_quads(renderer, is_skin ? draw->wreck->skin.vertices.count : draw->wreck->cells.count);
    }
}

void draw_buildings(Renderer *renderer, const Frame *frame, Pass pass, const Projection *clip) {
    if (frame->skins.count + frame->wrecks.count + frame->rocks.count == 0)
        return;
    use_for(renderer, pass == PASS_WORLD ? FACADE : FACADE_SHADOW, pass, clip);
    draw_skins(renderer, frame, pass, false);
    draw_wrecks(renderer, frame, pass, use_for(renderer, FACADE_AWAKE, pass, clip), true);
    draw_wrecks(renderer, frame, pass, use_for(renderer, pass == PASS_WORLD ? CELLS : CELLS_SHADOW, pass, clip), false);
    use_for(renderer, FACADE_CUT_OUT, pass, clip);
    glDisable(GL_CULL_FACE);
    draw_skins(renderer, frame, pass, true);
    if (pass == PASS_WORLD) {
        use_with(renderer, RUBBLE, clip);
        draw_instances(renderer, renderer->rocks, frame->rocks.items, frame->rocks.count, sizeof(Rock), CUBE_STRIP);
    }
    glEnable(GL_CULL_FACE);
}
