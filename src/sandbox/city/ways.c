// The El, the highway and the bridges (CITY-WAY). Each span of the first two is a structure on bents of its own.
#include "sandbox/city/architect.h"

#define HIGHWAY_Z_M (4.5f * PITCH_Z_M)
#define HIGHWAY_DECK_M 14.0f
#define EL_GREEN 0x3c6458
#define ROAD CLAD(CLAD_ROAD, 0xffffff)

static void build_el_span(Architect *architect, Vec3 middle, float length_m, const char *name) {
    add_block(architect, (Lot){v3_above(middle, EL_DECK_M - 0.8f), 9, length_m}, 0.8f, CLAD(CLAD_TRACK, 0xffffff));
    for (int side = -1; side <= 1; side += 2) {
        Vec3 edge = v3_add(middle, v3(4.3f * (float)side, 0, 0));
        add_block(architect, (Lot){v3_above(edge, EL_DECK_M - 2.6f), 0.3f, length_m}, 1.9f, CLAD(CLAD_TRUSS, EL_GREEN));
        add_block(architect, (Lot){v3_above(edge, EL_DECK_M - 0.05f), 0.06f, length_m}, 1.15f,
                  CLAD(CLAD_RAILING, EL_GREEN));
        Vec3 bent = v3_add(middle, v3(0, 0, (length_m / 2 - 0.8f) * (float)side));
        add_block(architect, (Lot){v3_above(bent, EL_DECK_M - 2.2f), 15, 0.8f}, 1.5f, CLAD(CLAD_METAL, EL_GREEN));
        for (int leg = -1; leg <= 1; leg += 2) {
            Vec3 foot = v3_add(bent, v3(7 * (float)leg, 0, 0));
            add_block(architect, square_lot(foot, 0.75f), EL_DECK_M - 2, CLAD(CLAD_METAL, EL_GREEN));
            add_block(architect, square_lot(foot, 1.5f), 0.8f, GREY);
        }
    }
    architect_finish(architect, FRAY_BREAKABLE, 0, name);
}

/// It runs along x, with barriers at its edges.
static void add_road_deck(Architect *architect, Vec3 middle, float length_m) {
    add_block(architect, (Lot){v3_above(middle, HIGHWAY_DECK_M - 1), length_m, 17}, 1, ROAD);
    for (int side = -1; side <= 1; side += 2) {
        add_block(architect, (Lot){v3_add(middle, v3(0, HIGHWAY_DECK_M - 0.05f, 8.25f * (float)side)), length_m, 0.55f},
                  1.05f, GREY)
            ->taper_z = 0.5f;
        add_block(architect, (Lot){v3_add(middle, v3(0, HIGHWAY_DECK_M - 2.6f, 4 * (float)side)), length_m, 0.8f}, 1.7f,
                  CLAD(CLAD_METAL, 0x6c8494));
    }
}

static void add_pier(Architect *architect, Vec3 foot) {
    add_block(architect, (Lot){foot, 2.6f, 4.6f}, 0.9f, GREY);
    add_block(architect, (Lot){foot, 1.5f, 3}, HIGHWAY_DECK_M - 4.4f, GREY);
    add_block(architect, (Lot){v3_above(foot, HIGHWAY_DECK_M - 4.5f), 1.5f, 3}, 2, GREY)->taper_z = -3.2f;
}

static void add_ramp(Architect *architect, Vec3 top, float run_m) {
    FrayVolume *wedge =
        add_block(architect, (Lot){v3_add(top, v3(run_m / 2, 0, 0)), fabsf(run_m), 17}, HIGHWAY_DECK_M, ROAD);
    wedge->taper_x = 0.995f;
    wedge->lean_x_m = -run_m / 2;
}

static void build_highway(Architect *architect) {
    const float span_m = PITCH_X_M / 4, west = PITCH_X_M + 1.5f * span_m;
    add_ramp(architect, v3(west, 0, HIGHWAY_Z_M), -90);
    architect_finish(architect, FRAY_BREAKABLE, 0, NULL);
    for (int i = 0; i < 26; i++) {
        Vec3 middle = {west + span_m * ((float)i + 0.5f), 0, HIGHWAY_Z_M};
        add_road_deck(architect, middle, span_m);
        add_pier(architect, v3_add(middle, v3(span_m / 2 - 1.4f, 0, 0)));
        add_pier(architect, v3_add(middle, v3(1.4f - span_m / 2, 0, 0)));
        add_drum(architect, v3_add(middle, v3(0, HIGHWAY_DECK_M + 0.8f, 8.25f)), 0.26f, 7, 0.4f, 0, PALE_STEEL);
        add_block(architect, (Lot){v3_add(middle, v3(0, HIGHWAY_DECK_M + 7.7f, 7.2f)), 0.3f, 2.3f}, 0.16f,
                  CLAD(CLAD_GLOW, 0xd8c8a0));
        architect_finish(architect, FRAY_BREAKABLE, 0, i == 6 ? "highway" : NULL);
    }
}

/// Two legs, which the deck passes between, and beams across them above it.
static void add_pylon(Architect *architect, Vec3 foot, float height_m, uint32_t paint) {
    add_block(architect, (Lot){foot, 12, 32}, 4, GREY);
    for (int side = -1; side <= 1; side += 2)
        add_block(architect, (Lot){v3_add(foot, v3(0, 0, 11 * (float)side)), 6, 4}, height_m, paint)->taper_x = 0.4f;
    for (int beam = 0; beam < 3; beam++)
        add_block(architect, (Lot){v3_above(foot, lerp(HIGHWAY_DECK_M + 17, height_m - 6, (float)beam / 2)), 3, 20}, 4,
                  paint);
}

static void add_suspension(Architect *architect, Vec3 middle, float length_m, Vec3 aside) {
    enum { STEPS = 24 };
    const float top_m = 80;
    Vec3 before = {0, 0, 0};
    for (int i = 0; i <= STEPS; i++) {
        float along = 2 * (float)i / STEPS - 1, from_middle = fabsf(along) * 1.5f;
        float height = HIGHWAY_DECK_M + 1 +
                       (top_m - HIGHWAY_DECK_M) * (from_middle <= 1 ? 0.08f + 0.92f * from_middle * from_middle
                                                                    : powf(3 - 2 * from_middle, 1.3f));
        Vec3 point =
            v3_add(v3_add(middle, aside), v3(along * length_m / 2, isfinite(height) ? height : HIGHWAY_DECK_M + 1, 0));
        if (i > 0)
            add_strut(architect, before, point, 0.9f, CLAD(CLAD_METAL, 0xb8402c));
        if (point.y > HIGHWAY_DECK_M + 2)
            add_block(architect, square_lot(v3(point.x, HIGHWAY_DECK_M, point.z), 0.3f), point.y - HIGHWAY_DECK_M,
                      CLAD(CLAD_METAL, 0xb8402c));
        before = point;
    }
}

typedef enum BridgeKind { SUSPENDED, STAYED, TRUSSED } BridgeKind;

static void build_bridge(Architect *architect, Vec3 middle, float length_m, BridgeKind kind) {
    add_road_deck(architect, middle, length_m);
    for (int side = -1; side <= 1; side += 2) {
        Vec3 aside = {0, 0, 9.2f * (float)side};
        add_block(architect, (Lot){v3_above(v3_add(middle, aside), HIGHWAY_DECK_M - 3), length_m, 0.4f},
                  kind == TRUSSED ? 19 : 4.2f, CLAD(CLAD_TRUSS, kind == SUSPENDED ? 0xb8402c : 0x7c94a4));
        if (kind != SUSPENDED || side > 0)
            add_ramp(architect, v3_add(middle, v3(length_m / 2 * (float)side, 0, 0)), 40 * (float)side);
        if (kind == SUSPENDED) {
            add_pylon(architect, v3_add(middle, v3(length_m / 3 * (float)side, 0, 0)), 84, CLAD(CLAD_METAL, 0xb8402c));
            add_suspension(architect, middle, length_m, v3_scale(aside, 1.1f));
        }
        for (int stay = -7; kind == STAYED && stay <= 7; stay++)
            add_strut(architect, v3_add(v3_add(middle, aside), v3(length_m * (float)stay / 16, HIGHWAY_DECK_M, 0)),
                      v3_add(middle, v3(0, 60 + 5 * fabsf((float)stay), 11 * (float)side)), 0.45f, PALE_STEEL);
    }
    if (kind == STAYED)
        add_pylon(architect, middle, 104, CLAD(CLAD_CONCRETE, 0xe4e0d8));
    for (int pier = -2; kind == TRUSSED && pier <= 2; pier++)
        add_pier(architect, v3_add(middle, v3(length_m * (float)pier / 4.1f, 0, 0)));
    architect_finish(architect, FRAY_UNBREAKABLE, 0, NULL);
}

void build_ways(Architect *architect) {
    const float span_m = PITCH_Z_M / 3, north_m = -(CITY_HALF + 0.5f) * PITCH_Z_M - 16;
    for (int i = -30; i < 23; i++)
        build_el_span(architect, v3(EL_X_M, 0, span_m * ((float)i + 0.5f)), span_m, i == 0 ? "el" : NULL);
    build_highway(architect);
    build_bridge(architect, v3(1182.25f, 0, HIGHWAY_Z_M), 380, SUSPENDED);
    build_bridge(architect, v3(1180, 0, -2.5f * PITCH_Z_M), 356, STAYED);
    build_bridge(architect, v3(-1285, 0, -0.5f * PITCH_Z_M), 350, TRUSSED);
    for (int i = -CITY_HALF - 1; i <= CITY_HALF; i++) { // The barricade, across each avenue.
        add_block(architect, (Lot){{((float)i + 0.5f) * PITCH_X_M, 0, north_m}, 30, 1.6f}, 2.2f, GREY)->taper_z = 0.6f;
        architect_finish(architect, FRAY_BREAKABLE, 0, NULL);
    }
}
