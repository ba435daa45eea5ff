// From the scene to the finished picture: what each quality adds, and then the flat layer.
#include "render/passes.h"

typedef enum PostStep { GATHER, BLUR, OCCLUDE, FINISH } PostStep;

static GLuint resolve_scene(Renderer *renderer) {
    const Target *scene = &renderer->scene;
    if (!scene->samples)
        return scene->texture;
    target_resize(&renderer->resolved, TARGET_COLOUR, scene->width, scene->height, 0);
    glBindFramebuffer(GL_READ_FRAMEBUFFER, scene->framebuffer);
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, renderer->resolved.framebuffer);
    glBlitFramebuffer(0, 0, scene->width, scene->height, 0, 0, scene->width, scene->height, GL_COLOR_BUFFER_BIT,
                      GL_NEAREST);
    return renderer->resolved.texture;
}

static void filter(Renderer *renderer, PostStep step, GLuint source, const Target *target) {
    target_bind(target);
    texture_bind(UNIT_PICTURE, source);
    glUniform1i(use(renderer, POST)->uniforms[U_STEP], (GLint)step);
    cover_target(renderer);
}

/// Blurs down a chain of ever smaller pictures, and adds them up again.
static void spread_glow(Renderer *renderer, GLuint picture) {
    Target *chain = renderer->bloom;
    texture_bind(UNIT_BLOOM, 0);
    texture_bind(UNIT_HEAT, 0);
    for (int i = 0; i < BLOOM_LEVELS; i++) {
        target_resize(&chain[i], TARGET_COLOUR, renderer->scene.width >> (i + 1), renderer->scene.height >> (i + 1), 0);
        filter(renderer, i ? BLUR : GATHER, i ? chain[i - 1].texture : picture, &chain[i]);
    }
    glEnable(GL_BLEND);
    glBlendColor(0, 0, 0, 0.58f);
    glBlendFunc(GL_CONSTANT_ALPHA, GL_ONE_MINUS_CONSTANT_ALPHA);
    for (int i = BLOOM_LEVELS - 1; i > 0; i--)
        filter(renderer, BLUR, chain[i].texture, &chain[i - 1]);
    glDisable(GL_BLEND);
    texture_bind(UNIT_BLOOM, chain[0].texture);
    texture_bind(UNIT_HEAT, chain[BLOOM_LEVELS - 2].texture);
}

static void find_depths(Renderer *renderer) {
    const Target *scene = &renderer->scene;
    target_resize(&renderer->depths, TARGET_DEPTH, scene->width, scene->height, 0);
    glBindFramebuffer(GL_READ_FRAMEBUFFER, scene->framebuffer);
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, renderer->depths.framebuffer);
    glBlitFramebuffer(0, 0, scene->width, scene->height, 0, 0, scene->width, scene->height, GL_DEPTH_BUFFER_BIT,
                      GL_NEAREST);
    texture_bind(UNIT_DEPTHS, renderer->depths.texture);
}

static void find_occlusion(Renderer *renderer) {
    texture_bind(UNIT_OCCLUSION, 0);
    target_resize(&renderer->occlusion, TARGET_COLOUR, renderer->scene.width / 2, renderer->scene.height / 2, 0);
    filter(renderer, OCCLUDE, 0, &renderer->occlusion);
    texture_bind(UNIT_OCCLUSION, renderer->occlusion.texture);
}

static void set_tints(const Program *program, const Frame *frame) {
    Colour tint = frame->edge_tint;
    glUniform4f(program->uniforms[U_EDGE_TINT], (float)(tint >> 16 & 255) / 255, (float)(tint >> 8 & 255) / 255,
                (float)(tint & 255) / 255, (float)(tint >> 24) / 255);
    glUniform2f(program->uniforms[U_BLOOM_PALLOR], 1.4f, frame->pallor);
}

/// Potato's whole finish. Tints tell a player that they are hurt or unseen, so those are washed over it.
static void copy_scene(Renderer *renderer, const Frame *frame, const Target *output) {
    const Target *scene = &renderer->scene;
    target_bind(output);
    glBindFramebuffer(GL_READ_FRAMEBUFFER, scene->framebuffer);
    glBlitFramebuffer(0, 0, scene->width, scene->height, 0, 0, output->width, output->height, GL_COLOR_BUFFER_BIT,
                      scene->width == output->width ? GL_NEAREST : GL_LINEAR);
    target_bind(output);
    if (frame->edge_tint >> 24 == 0 && frame->pallor == 0)
        return;
    set_tints(use(renderer, POST), frame);
    glEnable(GL_BLEND);
    glBlendFunc(GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
    cover_target(renderer);
}

static void post_process(Renderer *renderer, const Frame *frame, const Target *output) {
    GLuint picture = resolve_scene(renderer);
    const Program *program = use(renderer, POST);
    glUniform1i(program->uniforms[U_LAYER], (GLint)frame->quality);
    glUniform2f(program->uniforms[U_SIZE], frame->near_m, frame->far_m);
    if (frame->quality >= QUALITY_HIGH) {
        find_depths(renderer);
        spread_glow(renderer, picture);
    }
    if (frame->quality >= QUALITY_ULTRA)
        find_occlusion(renderer);
    set_tints(program, frame);
    filter(renderer, FINISH, picture, output);
}

void finish_picture(Renderer *renderer, const Frame *frame, const Target *output) {
    (frame->quality == QUALITY_POTATO ? copy_scene : post_process)(renderer, frame, output);
    draw_flat_layer(renderer, frame);
}

void draw_flat_layer(Renderer *renderer, const Frame *frame) {
    glUniform2f(use(renderer, CANVAS)->uniforms[U_SIZE], (float)frame->width, (float)frame->height);
    image_bind(frame->glyphs, UNIT_PICTURE);
    glEnable(GL_BLEND);
    glBlendFunc(GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
    draw_instances(renderer, renderer->quads, frame->quads.items, frame->quads.count, sizeof(Quad), 4);
    glDisable(GL_BLEND);
}
