// Many materials as one. Colours are already in the vertices, and several textures become tiles of one.
#include "gear/gear.h"

#include <string.h>

enum { MOST_TILES = 64, SMALLEST_SIDE = 4 };

typedef struct Tiles {
    int images[MOST_TILES]; ///< -1 is plain white.
    int count, across;
} Tiles;

static int tile_of(Tiles *tiles, int image) {
    int tile = 0;
    while (tile < tiles->count && tiles->images[tile] != image)
        tile++;
    if (tile == tiles->count && tile < MOST_TILES)
        tiles->images[tiles->count++] = image;
    return tile;
}

static bool open_image(const FrayModel *model, int image, int side, bool is_square, FrayPicture *picture,
                       FrayError *error) {
    if (image < 0) {
        side = is_square ? side : SMALLEST_SIDE;
        if (fray_picture_create(side, side, picture, error))
            memset(picture->pixels, 255, (size_t)side * (size_t)side * 4);
        return picture->pixels;
    }
    if (!fray_picture_decode(&model->images.items[image], picture, error))
        return fray_fail_at(error, "texture %d", image);
    int longest = max_int(max_int(picture->width, picture->height), side);
    return fray_picture_resize(picture, is_square ? side : max_int(picture->width * side / longest, 1),
                               is_square ? side : max_int(picture->height * side / longest, 1), error);
}

static bool paint_tiles(const FrayModel *model, const Tiles *tiles, int tile_side, FrayPicture *sheet,
                        FrayError *error) {
    bool is_painted = fray_picture_create(tile_side * tiles->across, tile_side * tiles->across, sheet, error);
    for (int i = 0; is_painted && i < tiles->across * tiles->across; i++) {
        FrayPicture tile;
        is_painted = open_image(model, i < tiles->count ? tiles->images[i] : -1, tile_side, true, &tile, error);
        for (size_t row = 0, width = 4 * (size_t)tile_side; is_painted && row < (size_t)tile_side; row++)
            memcpy(sheet->pixels + (((size_t)(i / tiles->across) * (size_t)tile_side + row) * (size_t)tiles->across +
                                    (size_t)(i % tiles->across)) *
                                       width,
                   tile.pixels + row * width, width);
        fray_picture_free(&tile);
    }
    return is_painted;
}

/// A part's vertices are its own, and lie together.
static void move_to_tile(FrayModel *model, const FrayModelPart *part, int tile, int across, int tile_side,
                         const FrayNotes *notes) {
    uint32_t first = UINT32_MAX, last = 0;
    FrayBox box = EMPTY_BOX;
    for (const uint32_t *index = model->indices.items + part->first_index;
         index < model->indices.items + part->first_index + part->index_count; index++) {
        first = *index < first ? *index : first;
        last = *index > last ? *index : last;
        box_add(&box, v3(model->vertices.items[*index].u, model->vertices.items[*index].v, 0));
    }
    Vec3 corner = v3(floorf(box.low.x + 0.01f), floorf(box.low.y + 0.01f), 0);
    float margin = 1.0f / (float)tile_side;
    int column = tile % across, row = tile / across;
    if (part->surface.images[FRAY_TEXTURE_COLOUR] >= 0 &&
        max_float(box.high.x - corner.x, box.high.y - corner.y) > 1.02f)
        fray_note(notes,
                  "the texture of \"%s\" repeats, which it cannot among others: give the model one texture, or accept "
                  "the smear",
                  part->name);
    for (uint32_t i = first; i <= last; i++) {
        FrayModelVertex *vertex = &model->vertices.items[i];
        vertex->u = ((float)column + clamp(vertex->u - corner.x, margin, 1 - margin)) / (float)across;
        vertex->v = ((float)row + clamp(vertex->v - corner.y, margin, 1 - margin)) / (float)across;
    }
}

static bool make_images(FrayModel *model, Tiles *tiles, const FraySurface *main, int side, FrayBytes *files,
                        const FrayNotes *notes, FrayError *error) {
    bool is_made = true;
    int tile_side = max_int(side / tiles->across, SMALLEST_SIDE);
    for (FrayTextureKind kind = 0; is_made && kind < (tiles->count > 1 ? 1 : FRAY_TEXTURE_KINDS); kind++) {
        FrayPicture picture = {0};
        if (kind == FRAY_TEXTURE_COLOUR || main->images[kind] >= 0)
            is_made = (tiles->count > 1 ? paint_tiles(model, tiles, tile_side, &picture, error)
                                        : open_image(model, main->images[kind], side, false, &picture, error)) &&
                      fray_picture_encode(&picture, &files[kind], error);
        fray_picture_free(&picture);
    }
    for (size_t i = 0; is_made && tiles->count > 1 && i < model->parts.count; i++)
        if (model->parts.items[i].index_count > 0)
            move_to_tile(model, &model->parts.items[i],
                         tile_of(tiles, model->parts.items[i].surface.images[FRAY_TEXTURE_COLOUR]), tiles->across,
                         tile_side, notes);
    return is_made;
}

bool fray_model_merge_parts(FrayModel *model, int side, const FrayNotes *notes, FrayError *error) {
    Tiles tiles = {.across = 1};
    FrayBytes files[FRAY_TEXTURE_KINDS] = {0};
    if (model->indices.count == 0)
        return fray_fail(error, "it has no triangles");
    FrayModelPart whole = model->parts.items[0];
    bool has_alpha = false, two_sided = false;
    FOR_EACH (const FrayModelPart, part, model->parts) {
        whole = part->index_count > whole.index_count ? *part : whole;
        has_alpha |= part->surface.has_alpha;
        two_sided |= part->surface.two_sided;
        if (tile_of(&tiles, part->surface.images[FRAY_TEXTURE_COLOUR]) == MOST_TILES)
            return fray_fail(error, "it has over %d textures", MOST_TILES);
    }
    while (tiles.across * tiles.across < tiles.count)
        tiles.across++;
    bool is_made =
        (fray_list_reserve(&model->images, FRAY_TEXTURE_KINDS) || fray_fail_memory(error)) &&
        make_images(model, &tiles, &whole.surface, side > 0 ? side : FRAY_USUAL_TEXTURE_SIDE, files, notes, error);
    FOR_EACH (FrayBytes, image, model->images)
        fray_bytes_free(image);
    model->images.count = 0;
    for (FrayTextureKind kind = 0; kind < FRAY_TEXTURE_KINDS; kind++) {
        whole.surface.images[kind] = files[kind].count ? (int)model->images.count : -1;
        if (files[kind].count)
            model->images.items[model->images.count++] = files[kind];
    }
    whole.surface.has_alpha = has_alpha;
    whole.surface.two_sided = two_sided;
    model->parts.count = 1;
    model->parts.items[0] = (FrayModelPart){.index_count = model->indices.count, .surface = whole.surface};
    return is_made;
}
