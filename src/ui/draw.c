// Shapes and text.
#include "ui/ui.h"

#include "base/text.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#define CAP_HEIGHT 0.727f ///< Of Inter's em.
#define LINE_HEIGHT 1.35f

enum { ELLIPSIS = 0x2026 };

void ui_quad(Ui *ui, Quad quad) {
    float *lengths[] = {&quad.x,      &quad.y,      &quad.half_width, &quad.half_height,
                        &quad.corner, &quad.stroke, &quad.softness};
    for (int i = 0; i < COUNT_OF(lengths); i++)
        *lengths[i] *= ui->scale;
    quad.bottom = quad.bottom ? quad.bottom : quad.top;
    if (quad.half_width > 0 && quad.half_height > 0)
        (void)fray_list_push(&ui->frame->quads, quad);
}

void ui_outline(Ui *ui, Rect rect, float corner, float stroke, Colour colour) {
    ui_quad(ui, (Quad){rect_middle_x(rect), rect_middle_y(rect), rect.width / 2, rect.height / 2, .corner = corner,
                       .stroke = stroke, .top = colour});
}

void ui_box(Ui *ui, Rect rect, float corner, Colour colour) {
    ui_outline(ui, rect, corner, 0, colour);
}

void ui_disc(Ui *ui, float x, float y, float radius, Colour colour) {
    ui_quad(ui, (Quad){x, y, radius, radius, .corner = radius, .top = colour});
}

void ui_line(Ui *ui, float x0, float y0, float x1, float y1, float thickness, Colour colour) {
    ui_quad(ui, (Quad){(x0 + x1) / 2, (y0 + y1) / 2, (hypotf(x1 - x0, y1 - y0) + thickness) / 2, thickness / 2,
                       .turn = atan2f(y1 - y0, x1 - x0), .corner = thickness, .top = colour});
}

void ui_arc(Ui *ui, float x, float y, float radius, float stroke, float start, float sweep, Colour colour) {
    if (sweep > 0)
        ui_quad(ui, (Quad){x, y, radius, radius, .turn = start + sweep / 2, .corner = radius, .stroke = stroke,
                           .source = {sweep >= TAU ? TAU : sweep / 2}, .top = colour, .kind = QUAD_ARC});
}

void ui_panel(Ui *ui, Rect rect) {
    ui_quad(ui, (Quad){rect_middle_x(rect), rect_middle_y(rect) + 6, rect.width / 2, rect.height / 2, .corner = 24,
                       .softness = 22, .top = 0x50140a18});
    ui_box(ui, rect, 20, PANEL);
}

void ui_stitches(Ui *ui, Rect rect, Colour colour) {
    const float pitch = 15, dash = 6, margin = 9;
    for (int upright = 0; upright < 2; upright++) {
        float length = (upright ? rect.height : rect.width) - 2 * margin - dash;
        int gaps = max_int(round_int(length / pitch), 1);
        for (int i = 0; i < 2 * (gaps + 1); i++) {
            int stitch = i / 2;
            float along = margin + length * (float)stitch / (float)gaps;
            float x = rect.x + (upright ? (float)(i % 2) * rect.width : along);
            float y = rect.y + (upright ? along : (float)(i % 2) * rect.height);
            ui_line(ui, x, y, x + (upright ? 0 : dash), y + (upright ? dash : 0), 2, colour);
        }
    }
}

static Glyph glyph_of(Ui *ui, uint32_t character, TextStyle style) {
    return font_glyph(ui->font, character, round_int(style.size * ui->scale), style.bold);
}

/// Where a text stops fitting in `width` units, and how wide it is up to there.
static const char *fit(Ui *ui, TextStyle style, const char *text, float width, float *used) {
    *used = 0;
    while (*text) {
        const char *next = text;
        float advance = glyph_of(ui, fray_utf8_next(&next), style).advance / ui->scale;
        if (*used + advance > width)
            break;
        *used += advance;
        text = next;
    }
    return text;
}

float ui_text_width(Ui *ui, TextStyle style, const char *text) {
    float width;
    fit(ui, style, text, style.max_width > 0 ? style.max_width : INFINITY, &width);
    return width;
}

const char *ui_text_tail(Ui *ui, TextStyle style, const char *text) {
    for (float width; *fit(ui, style, text, style.max_width, &width);)
        fray_utf8_next(&text);
    return text;
}

/// The pen is in pixels. Glyphs land on whole ones, to stay sharp.
static float put_glyph(Ui *ui, Glyph glyph, float pen, float baseline, Colour colour) {
    float side = (float)font_image(ui->font)->side, width = glyph.width, height = glyph.height, x = glyph.x,
          y = glyph.y;
    Quad quad = {roundf(pen) + (float)glyph.left + width / 2,
                 baseline + (float)glyph.top + height / 2,
                 width / 2,
                 height / 2,
                 .source = {x / side, y / side, (x + width) / side, (y + height) / side},
                 .top = colour,
                 .bottom = colour,
                 .kind = QUAD_GLYPH};
    if (glyph.width > 0)
        (void)fray_list_push(&ui->frame->quads, quad);
    return pen + glyph.advance;
}

static void put_run(Ui *ui, float x, float y, TextStyle style, const char *text, const char *end, bool is_cut) {
    float pen = x * ui->scale, baseline = roundf((y + style.size * CAP_HEIGHT / 2) * ui->scale);
    while (text < end)
        pen = put_glyph(ui, glyph_of(ui, fray_utf8_next(&text), style), pen, baseline, style.colour);
    if (is_cut)
        put_glyph(ui, glyph_of(ui, ELLIPSIS, style), pen, baseline, style.colour);
}

float ui_text(Ui *ui, float x, float y, TextStyle style, const char *text) {
    float width;
    const char *end = fit(ui, style, text, style.max_width > 0 ? style.max_width : INFINITY, &width);
    bool is_cut = *end;
    if (is_cut) {
        end = fit(ui, style, text, style.max_width - style.size, &width);
        width += style.size;
    }
    x -= width * (float)style.align / 2;
    style.colour = style.colour ? style.colour : PAPER;
    if (style.shadow) {
        TextStyle shadow = style;
        shadow.colour = with_alpha(INK, (float)(style.colour >> 24) / 300);
        put_run(ui, x + 0.6f, y + 1 + style.size / 24, shadow, text, end, is_cut);
    }
    put_run(ui, x, y, style, text, end, is_cut);
    return width;
}

float ui_print(Ui *ui, float x, float y, TextStyle style, const char *format, ...) {
    char text[512];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    return ui_text(ui, x, y, style, text);
}

int ui_paragraph(Ui *ui, float x, float y, TextStyle style, const char *text, bool draws) {
    int lines = 0;
    for (float width; *text; lines++) {
        const char *end = fit(ui, style, text, style.max_width, &width), *space = end;
        while (*end && space > text && *space != ' ')
            space--;
        end = space > text ? space : end > text ? end : text + strlen(text);
        if (draws)
            ui_print(ui, x, y + (float)lines * style.size * LINE_HEIGHT, style, "%.*s", (int)(end - text), text);
        text = end + (*end == ' ');
    }
    return lines;
}

float ui_keycap(Ui *ui, float x, float y, const char *label) {
    TextStyle style = {.size = 12, .colour = INK, .align = ALIGN_CENTRE, .bold = true};
    float width = max_float(ui_text_width(ui, style, label) + 12, 20);
    ui_box(ui, (Rect){x, y - 9, width, 21}, 6, 0xffb9a598);
    ui_box(ui, (Rect){x, y - 10, width, 19}, 6, PAPER);
    ui_text(ui, x + width / 2, y - 0.5f, style, label);
    return width;
}

bool ui_locate(const Ui *ui, Vec3 point, float *x, float *y) {
    bool is_ahead = frame_project(ui->frame, point, x, y);
    *x /= ui->scale;
    *y /= ui->scale;
    return is_ahead;
}
