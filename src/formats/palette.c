// Choosing 255 colours for a model: its own if they are few enough, and otherwise by cutting colour space into boxes.
#include "formats/codecs.h"

#include "base/memory.h"

enum { BINS = 1 << 18 };

typedef struct Shade {
    uint32_t bin, uses;
} Shade;

/// A run of shades.
typedef struct Group {
    size_t first, count;
    double mean[3];
    double spread; ///< Along the channel in which it is greatest.
    int channel;
} Group;

static uint32_t bin_of(uint32_t colour) {
    return (colour >> 18 & 63) << 12 | (colour >> 10 & 63) << 6 | (colour >> 2 & 63);
}

static double level_of(Shade shade, int channel) {
    return (shade.bin >> 6 * channel & 63) * 255.0 / 63;
}

uint8_t fray_palette_find(const FrayPalette *palette, uint32_t colour) {
    if (palette->nearest)
        return palette->nearest[bin_of(colour)];
    for (int place = 1; place < palette->count; place++)
        if (palette->colours[place] == (colour & 0xffffff))
            return (uint8_t)place;
    return 0;
}

static Group group_of(const Shade *shades, size_t first, size_t count) {
    Group group = {.first = first, .count = count};
    for (int channel = 0; channel < 3; channel++) {
        double uses = 0, sum = 0, squares = 0;
        for (const Shade *shade = shades + first; shade < shades + first + count; shade++) {
            uses += shade->uses;
            sum += shade->uses * level_of(*shade, channel);
            squares += shade->uses * level_of(*shade, channel) * level_of(*shade, channel);
        }
        group.mean[channel] = sum / uses;
        if (count > 1 && squares - sum * sum / uses > group.spread) {
            group.spread = squares - sum * sum / uses;
            group.channel = channel;
        }
    }
    return group;
}

static void halve(Shade *shades, Group *group, Group *other) {
    size_t end = group->first + group->count, middle = group->first;
    for (size_t i = group->first; i < end; i++)
        if (level_of(shades[i], group->channel) < group->mean[group->channel]) {
            Shade shade = shades[i];
            shades[i] = shades[middle];
            shades[middle++] = shade;
        }
    *other = group_of(shades, middle, end - middle);
    *group = group_of(shades, group->first, middle - group->first);
}

static void merge(const FrayVox *vox, Shade *shades, FrayPalette *palette) {
    size_t count = 0;
    for (size_t i = 0; i < vox->voxels.count; i++)
        shades[bin_of(vox->voxels.items[i].colour)].uses++;
    for (uint32_t bin = 0; bin < BINS; bin++)
        if (shades[bin].uses)
            shades[count++] = (Shade){bin, shades[bin].uses};
    Group groups[256] = {[1] = group_of(shades, 0, count)};
    for (palette->count = 2; palette->count < 256; palette->count++) {
        Group *widest = groups + 1;
        for (Group *group = widest; group < groups + palette->count; group++)
            widest = group->spread > widest->spread ? group : widest;
        if (widest->spread < 1)
            break;
        halve(shades, widest, &groups[palette->count]);
    }
    for (int place = 1; place < palette->count; place++) {
        const Group *group = &groups[place];
        palette->colours[place] = (uint32_t)(group->mean[2] + 0.5) << 16 | (uint32_t)(group->mean[1] + 0.5) << 8 |
                                  (uint32_t)(group->mean[0] + 0.5);
        for (size_t i = group->first; i < group->first + group->count; i++)
            palette->nearest[shades[i].bin] = (uint8_t)place;
    }
}

bool fray_palette_choose(const FrayVox *vox, FrayPalette *palette) {
    *palette = (FrayPalette){.count = 1};
    size_t done = 0;
    for (; done < vox->voxels.count; done++) {
        uint32_t colour = vox->voxels.items[done].colour;
        if (fray_palette_find(palette, colour))
            continue;
        if (palette->count == 256)
            break;
        palette->colours[palette->count++] = colour & 0xffffff;
    }
    if (done == vox->voxels.count)
        return true;
    Shade *shades = calloc(BINS, sizeof *shades);
    palette->nearest = shades ? calloc(BINS, 1) : NULL;
    if (palette->nearest)
        merge(vox, shades, palette);
    free(shades);
    return palette->nearest;
}
