// What flies from a hit on a creature.
#include "view/figures.h"

enum { DROPS_A_HIT = 16, DROPS_A_LIMB = 30, SAP = 0xb8c830, BLOOD = 0x8c0a12, FLUFF = 0xfff8f0, YARN = 0xf07898 };

static const Spray mist = {SPRITE_PUFF,        4,           0.5f,      .life_s = 0.45f,
                           .radius_m = 0.025f, .growth = 3, .drag = 4, .opacity = 0.55f};
static const Stuff liquid = {SPRITE_CRUMB, SPRITE_SPLATTER, .weight = 0.9f};
static const Stuff fluff = {SPRITE_PUFF, SPRITE_PUFF, .weight = 0.4f};
static const Stuff yarn = {SPRITE_YARN, SPRITE_YARN, .weight = 0.4f};

void wound_spill(const FigureView *view, const FrayHurt *hurt, Particles *particles, Spatter *spatter) {
    const FrayFigure *figure = fray_scene_figure(view->scene, hurt->figure, NULL);
    if (!figure || view->gore == FRAY_GORE_OFF)
        return;
    const FrayCreatureInfo *info = fray_creature_info(figure->creature);
    FrayRandom *random = &particles->random;
    bool is_wet = info->is_plant || view->gore == FRAY_GORE_BLOOD;
    Colour colour = info->is_plant ? SAP : is_wet ? BLOOD : FLUFF;
    float scale = sqrtf(info->voxel_m / 0.012f);
    particles_spray(particles, &mist, hurt->point, v3(0, 0, 0), colour, scale);
    for (int i = 0; i < (hurt->gib ? DROPS_A_LIMB : DROPS_A_HIT); i++) {
        const Stuff *stuff = is_wet ? &liquid : i % 3 == 0 ? &yarn : &fluff;
        Vec3 way = v3_above(v3_along(fray_random_direction(random), v3_level(hurt->direction), 0.5f), 1);
        float speed_mps = fray_random_float(random, 0.3f, 1) * sqrtf(hurt->force * scale);
        float radius_m = scale * (stuff == &yarn ? 0.02f : fray_random_float(random, 0.005f, 0.012f));
        spatter_throw(spatter,
                      (Droplet){hurt->point, v3_scale(way, speed_mps), radius_m, radius_m * (is_wet ? 3 : 1.2f),
                                0xff000000 | (stuff == &yarn ? YARN : colour), stuff});
    }
}
