// What flies from a hit on a creature, and the stains that it leaves.
#include "view/figures.h"

#define GRAVITY_MPS2 9.0f

enum { DROPS_A_HIT = 16, DROPS_A_LIMB = 30, SAP = 0xb8c830, BLOOD = 0x8c0a12, FLUFF = 0xfff8f0, YARN = 0xf07898 };

static const Spray mist = {SPRITE_PUFF,        4,           0.5f,      .life_s = 0.45f,
                           .radius_m = 0.025f, .growth = 3, .drag = 4, .opacity = 0.55f};

void drops_spill(FigureView *view, Particles *particles, const FrayHurt *hurt) {
    const FrayFigure *figure = fray_scene_figure(view->scene, hurt->figure, NULL);
    if (!figure || view->gore == FRAY_GORE_OFF)
        return;
    const FrayCreatureInfo *info = fray_creature_info(figure->creature);
    FrayRandom *random = &particles->random;
    FrayHit floor = {0};
    bool is_wet = info->is_plant || view->gore == FRAY_GORE_BLOOD;
    Colour colour = info->is_plant ? SAP : is_wet ? BLOOD : FLUFF;
    float scale = sqrtf(info->voxel_m / 0.012f);
    fray_scene_trace_cover(view->scene, hurt->point, v3(0, -1, 0), hurt->point.y, &floor);
    particles_spray(particles, &mist, hurt->point, v3(0, 0, 0), colour, scale);
    for (int i = 0; i < (hurt->gib ? DROPS_A_LIMB : DROPS_A_HIT) && view->drop_count < MAX_DROPS; i++) {
        bool is_yarn = !is_wet && i % 3 == 0;
        Vec3 way = v3_above(v3_along(fray_random_direction(random), v3_level(hurt->direction), 0.5f), 1);
        view->drops[view->drop_count++] =
            (Droplet){hurt->point,
                      v3_scale(way, fray_random_float(random, 0.3f, 1) * sqrtf(hurt->force * scale)),
                      scale * (is_yarn ? 0.02f : fray_random_float(random, 0.005f, 0.012f)),
                      floor.point.y,
                      0xff000000 | (is_yarn ? YARN : colour),
                      is_yarn  ? SPRITE_YARN
                      : is_wet ? SPRITE_CRUMB
                               : SPRITE_PUFF};
    }
}

void drops_advance(FigureView *view, float seconds) {
    for (int i = view->drop_count; i-- > 0;) {
        Droplet *drop = &view->drops[i];
        drop->velocity.y -= GRAVITY_MPS2 * seconds * (drop->shape == SPRITE_CRUMB ? 1 : 0.45f);
        drop->position = v3_along(drop->position, drop->velocity, seconds);
        if (drop->position.y > drop->floor_m)
            continue;
        drop->position.y = drop->floor_m + 0.002f;
        view->stains[view->next_stain] = *drop;
        view->next_stain = (view->next_stain + 1) % MAX_STAINS;
        *drop = view->drops[--view->drop_count];
    }
}

/// A drop spreads where it lands. Fluff and yarn lie as they are.
void drops_draw(const FigureView *view, Frame *frame) {
    for (int i = 0; i < MAX_STAINS && view->stains[i].radius_m > 0; i++) {
        const Droplet *stain = &view->stains[i];
        bool is_wet = stain->shape == SPRITE_CRUMB;
        frame_add_sprite(frame, (Sprite){stain->position, stain->radius_m * (is_wet ? 2.6f : 1.2f), .turn = (float)i,
                                         with_alpha(colour_mix(stain->colour, 0, is_wet ? 0.25f : 0.1f), 0.9f),
                                         is_wet ? SPRITE_PUFF : stain->shape, true});
    }
    for (int i = 0; i < view->drop_count; i++) {
        const Droplet *drop = &view->drops[i];
        frame_add_sprite(frame,
                         (Sprite){drop->position, drop->radius_m, .turn = drop->radius_m * 4000 + drop->position.y * 20,
                                  drop->colour, drop->shape});
    }
}
