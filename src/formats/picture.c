#include "fray/formats/model.h"

#include "base/memory.h"

#include <stb_image.h>
#include <stb_image_resize.h>
#include <stb_image_write.h>
#include <string.h>
#include <webp/decode.h>

bool fray_picture_create(int width, int height, FrayPicture *picture, FrayError *error) {
    *picture = (FrayPicture){0};
    if (width < 1 || height < 1 || width > FRAY_PICTURE_MAX_SIDE || height > FRAY_PICTURE_MAX_SIDE)
        return fray_fail(error, "it is %d by %d, and a picture may be at most %d a side", width, height,
                         FRAY_PICTURE_MAX_SIDE);
    *picture = (FrayPicture){fray_allocate((size_t)width * (size_t)height, 4, error), width, height};
    return picture->pixels;
}

static bool decode_with_stb(const FrayBytes *file, FrayPicture *picture) {
    int width, height;
    uint8_t *pixels = stbi_load_from_memory(file->items, (int)file->count, &width, &height, NULL, 4);
    bool is_whole = pixels && width == picture->width && height == picture->height;
    if (is_whole)
        memcpy(picture->pixels, pixels, (size_t)width * (size_t)height * 4);
    stbi_image_free(pixels);
    return is_whole;
}

bool fray_picture_decode(const FrayBytes *file, FrayPicture *picture, FrayError *error) {
    int width, height;
    *picture = (FrayPicture){0};
    bool is_webp = file->count > 12 && memcmp(file->items, "RIFF", 4) == 0;
    bool is_other =
        file->count > 12 && (memcmp(file->items, "\x89PNG", 4) == 0 || memcmp(file->items, "\xff\xd8", 2) == 0);
    if (is_webp ? !WebPGetInfo(file->items, file->count, &width, &height)
                : !is_other || !stbi_info_from_memory(file->items, (int)file->count, &width, &height, NULL))
        return fray_fail(error, "it is not a PNG, JPEG or WebP picture");
    if (!fray_picture_create(width, height, picture, error))
        return false;
    if (is_webp ? WebPDecodeRGBAInto(file->items, file->count, picture->pixels, (size_t)width * (size_t)height * 4,
                                     width * 4) != NULL
                : decode_with_stb(file, picture))
        return true;
    fray_picture_free(picture);
    return fray_fail(error, "the picture is damaged or cut off");
}

static void keep_png(void *context, void *data, int size) {
    (void)fray_bytes_append(context, data, (size_t)size);
}

bool fray_picture_encode(const FrayPicture *picture, FrayBytes *png, FrayError *error) {
    *png = (FrayBytes){0};
    stbi_write_png_to_func(keep_png, png, picture->width, picture->height, 4, picture->pixels, 0);
    return png->count > 0 || fray_fail_memory(error);
}

bool fray_picture_resize(FrayPicture *picture, int width, int height, FrayError *error) {
    FrayPicture resized;
    if (width == picture->width && height == picture->height)
        return true;
    if (!fray_picture_create(width, height, &resized, error))
        return false;
    bool is_done =
        stbir_resize_uint8(picture->pixels, picture->width, picture->height, 0, resized.pixels, width, height, 0, 4);
    fray_picture_free(is_done ? picture : &resized);
    if (is_done)
        *picture = resized;
    return is_done || fray_fail_memory(error);
}

void fray_picture_free(FrayPicture *picture) {
    free(picture->pixels);
    *picture = (FrayPicture){0};
}
