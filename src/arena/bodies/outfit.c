#include "arena/bodies/outfit.h"

#include "arena/modes/mode.h"

/// Of the team's own. Any more would leave no room for pale or dark trim.
#define MEAN_SATURATION 0.86f
#define MEAN_BRIGHTNESS 0.95f

static const struct {
    float hue_deg, saturation;
    float most_deg; ///< Past it, blueberry would be pink.
} team_hues[TEAMS] = {{35.6f, 0.965f, HUE_RANGE_DEG}, {262.1f, 0.788f, 14}};

const Outfit plain_outfit = {0, {{3, 100, 100}, {-2, 100, 78}, {8, 14, 100}, {-32, 90, 97}}};
const float yarn_shares[YARNS] = {0.55f, 0.2f, 0.15f, 0.1f};

Outfit outfit_at_random(FrayRandom *random) {
    Outfit outfit = plain_outfit;
    outfit.pattern = fray_random_int(random, 0, PATTERNS - 1);
    outfit.yarns[1].hue_deg = fray_random_int(random, -20, 4);
    outfit.yarns[2].hue_deg = fray_random_int(random, -HUE_RANGE_DEG, HUE_RANGE_DEG);
    outfit.yarns[2].saturation = fray_random_int(random, 5, 35);
    outfit.yarns[3].hue_deg = fray_random_int(random, -HUE_RANGE_DEG, HUE_RANGE_DEG);
    return outfit;
}

/// Moves all the values alike, each within its range, until their weighted mean is the one wanted.
static void force_mean(float *values, const float *weights, float low, float high, float mean) {
    float least = 2 * (low - high), most = 2 * (high - low);
    for (int halvings = 0; halvings < 16; halvings++) {
        float shift = (least + most) / 2, excess = 0;
        for (int i = 0; i < YARNS; i++)
            excess += weights[i] * (clamp(values[i] + shift, low, high) - mean);
        *(excess > 0 ? &most : &least) = shift;
    }
    for (int i = 0; i < YARNS; i++)
        values[i] = clamp(values[i] + least, low, high);
}

static uint32_t mix(int team, float hue_deg, float saturation, float brightness) {
    uint32_t colour = 0;
    for (int channel = 5; channel > 0; channel -= 2) {
        float sector = fmodf((float)channel + (team_hues[team].hue_deg + hue_deg + 360) / 60, 6);
        float level =
            brightness * (1 - saturation * team_hues[team].saturation * saturate(min_float(sector, 4 - sector)));
        colour = colour << 8 | (uint32_t)round_int(255 * level);
    }
    return colour;
}

uint32_t yarn_colour(Yarn yarn, int team) {
    return mix(team, min_float((float)yarn.hue_deg, team_hues[team].most_deg), (float)yarn.saturation / 100,
               (float)yarn.brightness / 100);
}

Dyes outfit_balance(const Outfit *outfit, int team) {
    float hues[YARNS], saturations[YARNS], brightnesses[YARNS], vividness[YARNS];
    for (int i = 0; i < YARNS; i++) {
        hues[i] = min_float((float)outfit->yarns[i].hue_deg, team_hues[team].most_deg);
        saturations[i] = (float)outfit->yarns[i].saturation / 100;
        brightnesses[i] = (float)outfit->yarns[i].brightness / 100;
    }
    force_mean(saturations, yarn_shares, 0, 1, MEAN_SATURATION);
    force_mean(brightnesses, yarn_shares, 0, 1, MEAN_BRIGHTNESS);
    for (int i = 0; i < YARNS; i++) // The hue of a pale yarn hardly shows, and so cannot pay for another's.
        vividness[i] = yarn_shares[i] * saturations[i];
    force_mean(hues, vividness, -HUE_RANGE_DEG, team_hues[team].most_deg, 0);
    Dyes dyes = {.pattern = outfit->pattern};
    for (int i = 0; i < YARNS; i++)
        dyes.colours[i] = (int)mix(team, hues[i], saturations[i], brightnesses[i]);
    return dyes;
}
