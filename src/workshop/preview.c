#include "workshop/preview.h"

#include "base/box.h"
#include "base/file.h"
#include "base/text.h"
#include "ui/font.h"

#include <stdio.h>

enum { VIEW_SIDE = 440, FINE = 2, SIDE = VIEW_SIDE * FINE, COLUMNS = 3, ROWS = 2, TEXT_SIZE = 15 * FINE };

static const struct {
    const char *label;
    Vec3 right, up;
} views[COLUMNS * ROWS] = {
    {"Front, from +z", {1, 0, 0}, {0, 1, 0}}, {"Left, from +x", {0, 0, -1}, {0, 1, 0}},
    {"Top, from +y", {1, 0, 0}, {0, 0, -1}},  {"Back, from −z", {-1, 0, 0}, {0, 1, 0}},
    {"Right, from −x", {0, 0, 1}, {0, 1, 0}}, {"Bottom, from −y", {1, 0, 0}, {0, 0, 1}},
};

typedef struct Canvas {
    FrayPicture sheet;
    float *depths; ///< Of the view in hand.
    int left, top;
    FrayMatrix axes, to_pixels; ///< From the models' space to the view's.
} Canvas;

typedef struct Paint {
    const FrayPicture *texture; ///< May be NULL.
    Vec3 clay;                  ///< Or zero.
    bool alpha_test;
} Paint;

static void put(Canvas *canvas, int x, int y, Vec3 colour, float cover) {
    if (x < 0 || y < 0 || x >= SIDE || y >= SIDE)
        return;
    uint8_t *pixel = canvas->sheet.pixels +
                     4 * ((size_t)(canvas->top + y) * (size_t)canvas->sheet.width + (size_t)(canvas->left + x));
    for (int part = 0; part < 3; part++)
        pixel[part] = (uint8_t)lerp(pixel[part], 255 * saturate(v3_part(colour, part)), cover);
    pixel[3] = 255;
}

static void shade(Canvas *canvas, int x, int y, float depth, const FrayModelVertex *const *corners, const float *shares,
                  const Paint *paint) {
    Vec3 normal = {0, 0, 0};
    float u = 0, v = 0, levels[4] = {0};
    for (int i = 0; i < 3; i++) {
        normal = v3_along(normal, corners[i]->normal, shares[i]);
        u += corners[i]->u * shares[i];
        v += corners[i]->v * shares[i];
        for (int part = 0; part < 4; part++)
            levels[part] += (float)corners[i]->colour[part] / 255 * shares[i];
    }
    const FrayPicture *texture = paint->texture;
    if (texture) {
        int column = min_int((int)((u - floorf(u)) * (float)texture->width), texture->width - 1);
        int row = min_int((int)((v - floorf(v)) * (float)texture->height), texture->height - 1);
        for (int part = 0; part < 4; part++)
            levels[part] *= (float)texture->pixels[4 * (row * texture->width + column) + part] / 255;
    }
    if (paint->alpha_test && levels[3] < 0.5f)
        return;
    normal = v3_unit(affine_seen(&canvas->axes, normal));
    float light =
        0.52f + 0.55f * max_float(v3_dot(v3_scale(normal, normal.z < 0 ? -1 : 1), v3(-0.35f, 0.55f, 0.76f)), 0);
    canvas->depths[y * SIDE + x] = depth;
    put(canvas, x, y, v3_scale(paint->clay.x > 0 ? paint->clay : v3(levels[0], levels[1], levels[2]), light), 1);
}

static void fill(Canvas *canvas, const FrayModelVertex *const *corners, const Paint *paint) {
    Vec3 p[3];
    FrayBox box = EMPTY_BOX;
    for (int i = 0; i < 3; i++)
        box_add(&box, p[i] = affine_point(&canvas->to_pixels, corners[i]->point));
    float area = (p[1].x - p[0].x) * (p[2].y - p[0].y) - (p[2].x - p[0].x) * (p[1].y - p[0].y);
    if (!(fabsf(area) > 1e-9f))
        return;
    for (int y = (int)clamp(box.low.y, 0, SIDE); y < (int)clamp(box.high.y + 1, 0, SIDE); y++)
        for (int x = (int)clamp(box.low.x, 0, SIDE); x < (int)clamp(box.high.x + 1, 0, SIDE); x++) {
            float shares[3], depth = 0;
            for (int i = 0; i < 3; i++) {
                Vec3 a = p[(i + 1) % 3], b = p[(i + 2) % 3];
                shares[i] = ((a.x - (float)x) * (b.y - (float)y) - (b.x - (float)x) * (a.y - (float)y)) / area;
                depth += shares[i] * p[i].z;
            }
            if (shares[0] >= 0 && shares[1] >= 0 && shares[2] >= 0 && depth > canvas->depths[y * SIDE + x])
                shade(canvas, x, y, depth, corners, shares, paint);
        }
}

static void draw_exhibit(Canvas *canvas, const Exhibit *exhibit, const FrayPicture *textures, bool is_clay) {
    const FrayModel *model = exhibit->posed;
    FOR_EACH (const FrayModelPart, part, model->parts) {
        int image = part->surface.images[FRAY_TEXTURE_COLOUR];
        Paint paint = {image < 0 ? NULL : &textures[image],
                       !is_clay           ? v3(0, 0, 0)
                       : exhibit->is_body ? v3(0.66f, 0.7f, 0.76f)
                                          : v3(0.93f, 0.6f, 0.42f),
                       exhibit->alpha_test};
        for (const uint32_t *at = model->indices.items + part->first_index;
             at < model->indices.items + part->first_index + part->index_count; at += 3)
            fill(canvas,
                 (const FrayModelVertex *const[]){&model->vertices.items[at[0]], &model->vertices.items[at[1]],
                                                  &model->vertices.items[at[2]]},
                 &paint);
    }
}

static void write_text(Canvas *canvas, Font *font, int x, int y, const char *text) {
    for (float pen = (float)x; *text;) {
        Glyph glyph = font_glyph(font, fray_utf8_next(&text), TEXT_SIZE, true);
        const Image *image = font_image(font);
        for (int i = 0; i < glyph.width * glyph.height; i++)
            put(canvas, (int)pen + glyph.left + i % glyph.width, y + glyph.top + i / glyph.width,
                v3(0.17f, 0.09f, 0.13f),
                (float)image->pixels[(glyph.y + div(i, glyph.width).quot) * image->side + glyph.x + i % glyph.width] /
                    255);
        pen += glyph.advance;
    }
}

/// Squared paper, on which the axes are darker. Returns the side of a square.
static float rule(Canvas *canvas, float span_m) {
    float square_m = powf(10, floorf(log10f(span_m / 3))), pixels = square_m / span_m * SIDE;
    Vec3 origin = canvas->to_pixels.origin;
    for (int i = 0; i < SIDE * SIDE; i++) {
        int x = i % SIDE, y = i / SIDE;
        float across = (float)x - origin.x, down = (float)y - origin.y;
        bool is_line = fabsf(remainderf(across, pixels)) < 1 || fabsf(remainderf(down, pixels)) < 1;
        float level = x < FINE || y < FINE || min_float(fabsf(across), fabsf(down)) < 1 ? 0.66f
                      : is_line                                                         ? 0.84f
                                                                                        : 0.9f;
        put(canvas, x, y, v3(level, level * 1.01f, level * 1.04f), 1);
        canvas->depths[i] = -INFINITY;
    }
    return square_m;
}

static void draw_views(Canvas *canvas, const Preview *preview, FrayPicture *const *textures, Font *font) {
    FrayBox box = EMPTY_BOX;
    FOR_EACH (const Exhibit, exhibit, preview->exhibits) {
        FrayBox own = fray_model_box(exhibit->posed, NULL);
        box_add(&box, own.low);
        box_add(&box, own.high);
    }
    float span_m = preview->span_m > 0 ? preview->span_m : 1.18f * max_float(box_longest(box), 1e-6f),
          scale = SIDE / span_m;
    for (int view = 0; view < COLUMNS * ROWS; view++) {
        char caption[48];
        canvas->left = view % COLUMNS * SIDE;
        canvas->top = view / COLUMNS * SIDE;
        canvas->axes = (FrayMatrix){views[view].right, views[view].up, v3_cross(views[view].right, views[view].up),
                                    preview->span_m > 0 ? preview->focus : box_middle(box)};
        canvas->to_pixels = affine_mul(affine_of(v3(SIDE / 2.0f, SIDE / 2.0f, 0), NO_ROTATION, v3(scale, -scale, 1)),
                                       affine_rigid_inverse(&canvas->axes));
        snprintf(caption, sizeof caption, "A square is %g m", rule(canvas, span_m));
        for (size_t i = 0; i < preview->exhibits.count; i++)
            draw_exhibit(canvas, &preview->exhibits.items[i], textures[i], preview->is_clay);
        write_text(canvas, font, TEXT_SIZE, 3 * TEXT_SIZE / 2, views[view].label);
        write_text(canvas, font, TEXT_SIZE, SIDE - 2 * TEXT_SIZE / 3, view == 0 ? caption : "");
    }
}

static bool decode_textures(const Exhibit *exhibit, FrayPicture **textures, FrayError *error) {
    *textures = fray_allocate(exhibit->painted->images.count + 1, sizeof **textures, error);
    FOR_EACH (const FrayModelPart, part, exhibit->posed->parts) {
        int image = part->surface.images[FRAY_TEXTURE_COLOUR];
        if (*textures && image >= 0 && !(*textures)[image].pixels &&
            !fray_picture_decode(&exhibit->painted->images.items[image], &(*textures)[image], error))
            return fray_fail_at(error, "texture %d", image);
    }
    return *textures;
}

bool preview_save(const Preview *preview, const char *path, FrayError *error) {
    Canvas canvas = {.depths = fray_allocate((size_t)SIDE * SIDE, sizeof(float), error)};
    FrayPicture **textures = fray_allocate(preview->exhibits.count + 1, sizeof(FrayPicture *), error);
    Font *font = font_create(error);
    FrayBytes png = {0};
    bool is_well =
        canvas.depths && textures && font && fray_picture_create(COLUMNS * SIDE, ROWS * SIDE, &canvas.sheet, error);
    for (size_t i = 0; is_well && i < preview->exhibits.count; i++)
        is_well = decode_textures(&preview->exhibits.items[i], &textures[i], error);
    if (is_well)
        draw_views(&canvas, preview, textures, font);
    is_well = is_well && fray_picture_resize(&canvas.sheet, COLUMNS * VIEW_SIDE, ROWS * VIEW_SIDE, error) &&
              fray_picture_encode(&canvas.sheet, &png, error) && fray_file_write(path, png.items, png.count, error);
    for (size_t i = 0; textures && i < preview->exhibits.count; i++) {
        for (size_t image = 0; textures[i] && image < preview->exhibits.items[i].painted->images.count; image++)
            fray_picture_free(&textures[i][image]);
        free(textures[i]);
    }
    free(textures);
    free(canvas.depths);
    font_destroy(font);
    fray_picture_free(&canvas.sheet);
    fray_bytes_free(&png);
    return is_well;
}

void preview_free(Preview *preview) {
    FOR_EACH (Exhibit, exhibit, preview->exhibits)
        fray_model_destroy(exhibit->posed);
    fray_list_free(&preview->exhibits);
}
