#include "client/opening/loading.h"

enum { STITCHES = 15, STITCH = 24 };

static void draw_ball(Ui *ui, float x, float y, float radius, float opacity) {
    ui_disc(ui, x, y, radius, with_alpha(0xc22b62, opacity));
    for (int i = -2; i <= 2; i++) {
        float off = (float)i * 0.36f * radius, half = sqrtf(radius * radius - off * off) - 3;
        ui_line(ui, x + 0.8f * off - 0.6f * half, y + 0.6f * off + 0.8f * half, x + 0.8f * off + 0.6f * half,
                y + 0.6f * off - 0.8f * half, 0.26f * radius, with_alpha(ACCENT, opacity));
    }
}

void loading_draw(Ui *ui, const char *caption, float opacity, float progress) {
    if (opacity <= 0)
        return;
    float x = ui->width / 2, y = ui->height / 2, left = x - STITCH * (STITCHES + 2) / 2.0f;
    ui_quad(ui, (Quad){x, y, x + 2, y + 2, .top = with_alpha(0x170c2e, opacity), with_alpha(0x40183f, opacity)});
    if (!caption)
        return;
    TextStyle name = {.size = 110, .colour = with_alpha(0xc22b62, opacity), .align = ALIGN_CENTRE, .bold = true};
    ui_text(ui, x + 2, y - 64, name, "Fray");
    name.colour = with_alpha(PAPER, opacity);
    ui_text(ui, x, y - 70, name, "Fray");
    for (int i = 0; i < STITCHES; i++) {
        Colour yarn = (float)i < progress * STITCHES ? with_alpha(ACCENT, opacity) : with_alpha(PAPER, 0.18f * opacity);
        float at = left + (float)(i * STITCH);
        ui_line(ui, at, y + 26, at + 15, y + 36, 8, yarn);
        ui_line(ui, at, y + 50, at + 15, y + 40, 8, yarn);
    }
    draw_ball(ui, left + STITCH * (STITCHES + 1), y + 38, 24, opacity);
    ui_print(ui, x, y + 102,
             (TextStyle){.size = 26, .colour = with_alpha(PAPER, 0.8f * opacity), .align = ALIGN_CENTRE}, "%s…",
             caption);
}
