#include "sheets.h"

#include "render/passes.h"

FrayPicture tile_of(Renderer *renderer, int sheet, int layer, int side) {
    static const Sheet sheets[] = {SHEET_SURFACES, SHEET_PATTERNS, SHEET_CLADDING};
    static uint8_t pixels[4 * 256 * 256];
    int level = __builtin_ctz((sheet == OF_BLOCKS ? 256u : 512u) / (unsigned)side);
    GLuint framebuffer;
    sheet_paint(renderer, sheets[sheet]);
    glGenFramebuffers(1, &framebuffer);
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    glFramebufferTextureLayer(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, renderer->sheets[sheets[sheet]], level, layer);
    bool is_there = glCheckFramebufferStatus(GL_FRAMEBUFFER) == GL_FRAMEBUFFER_COMPLETE;
    if (is_there)
        glReadPixels(0, 0, side, side, GL_RGBA, GL_UNSIGNED_BYTE, pixels);
    glDeleteFramebuffers(1, &framebuffer);
    return (FrayPicture){is_there ? pixels : NULL, side, side};
}
