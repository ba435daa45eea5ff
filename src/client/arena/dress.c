// Who wears what, and drawing it. Gear is for show: it is this client's own, and the rules never hear of it.
#include "client/arena/stage.h"

#include "base/affine.h"

#include <stdio.h>
#include <string.h>
#include <xxhash.h>

/// A weapon's model has its shaft along y and its edge to -z.
static const FrayMatrix model_to_socket = {{0, 0, -HELD_SIZE}, {HELD_SIZE, 0, 0}, {0, -HELD_SIZE, 0}, {0, 0, 0}};

static bool add_weapon(Armoury *armoury, WeaponId weapon, FrayError *error) {
    char name[FRAY_NAME_SIZE], text[128];
    Mesh mesh = {0};
    snprintf(name, sizeof name, "plain-%s", weapon_defs[weapon].name);
    snprintf(text, sizeof text, "slot = mainhand\nkind = rigid\nmesh = %s.glb\nweapon = %s", name,
             weapon_defs[weapon].name);
    WeaponLook look = weapon_look(weapon);
    FrayMatrix place = model_to_socket;
    if (look.miniature > 0)
        place = affine_mul(place, affine_of(v3(0, 0.04f, 0), NO_ROTATION, v3_scale(v3(1, 1, 1), look.miniature)));
    bool is_shaped = shapes_add(&mesh, look.parts, look.part_count) || fray_fail_memory(error);
    Gear *gear = is_shaped ? armoury_add_made(armoury, name, text,
                                              model_of_mesh(&mesh, place, FRAY_ROLE_RIGHT_HAND, error), error)
                           : NULL;
    mesh_free(&mesh);
    if (gear)
        gear->is_hidden = true;
    return gear;
}

Armoury *dress_open_armoury(const Bodies *bodies, const char *mods, FrayNotes notes, FrayError *error) {
    Armoury *armoury = armoury_create(notes, error);
    const Wearer *dummy =
        armoury ? armoury_doll(armoury, bodies->of[CLASS_HELLION].doll, class_defs[CLASS_HELLION].name, error) : NULL;
    bool is_stocked = dummy && armoury_add_set(armoury, dummy->wearer, error);
    for (WeaponId weapon = 0; is_stocked && weapon < WEAPON_COUNT; weapon++)
        is_stocked =
            weapon_defs[weapon].perk || weapon_defs[weapon].prefab.box_count || add_weapon(armoury, weapon, error);
    if (!is_stocked) {
        armoury_destroy(armoury);
        return NULL;
    }
    armoury_load_folder(armoury, mods);
    FOR_EACH (Gear *, gear, armoury->gears) {
        FrayError wrong;
        int weapon;
        if (*(*gear)->item.weapon &&
            !fray_parse_choice((*gear)->item.weapon, "weapon", NAMES_OF(weapon_defs), &weapon, &wrong))
            armoury_complain(armoury, (*gear)->path.text, &wrong);
    }
    return armoury;
}

/// GEAR-6. Nothing here covers the head, by which a class is known.
static Kit usual_kit(const Armoury *armoury, ClassId class, const char *bot_name) {
    static const char *const favourites[CLASS_COUNT][2] = {
        {"shield", "boots"}, {"ring", "boots"}, {"shield", "ring"}, {"cloak", "ring"}, {"ring", "ring"}};
    Kit kit = {0};
    uint32_t identity = bot_name ? XXH32(bot_name, strlen(bot_name), 0) : 0;
    for (int i = 0; i < 2; i++)
        if (identity >> i & 1)
            kit_wear(&kit, armoury_find(armoury, favourites[class][i], NULL), FRAY_SLOTS, NULL);
    if (class == CLASS_MENDER)
        kit_wear(&kit, armoury_find(armoury, "dragonfly-wings", NULL), FRAY_SLOTS, NULL);
    return kit;
}

/// The last item of a weapon's class stands for it, so a mod's replaces the game's.
static Gear *held_for(const Armoury *armoury, Gear *chosen, WeaponId weapon) {
    const char *name = weapon_defs[weapon].name;
    if (chosen && (*chosen->item.weapon ? fray_text_equal(chosen->item.weapon, name)
                                        : weapon_defs[weapon].attacks[ATTACK_FIRE].effect == EFFECT_STRIKE))
        return chosen;
    for (size_t i = armoury->gears.count; i-- > 0;)
        if (*armoury->gears.items[i]->item.weapon && fray_text_equal(armoury->gears.items[i]->item.weapon, name))
            return armoury->gears.items[i];
    return NULL;
}

/// Prefabs are held as the block tool is, unless a mod has a model for one.
void dress_arm(const Armoury *armoury, Kit *kit, WeaponId weapon) {
    Gear *held = held_for(armoury, kit->worn[FRAY_SLOT_MAINHAND], weapon);
    kit->worn[FRAY_SLOT_MAINHAND] =
        held || weapon_defs[weapon].perk ? held : held_for(armoury, NULL, WEAPON_BLOCK_TOOL);
}

Kit dress_up(const Armoury *armoury, ClassId class, const char *bot_name, const Kit *chosen) {
    Kit kit = usual_kit(armoury, class, bot_name);
    for (FraySlot slot = 0; slot < FRAY_SLOTS; slot++)
        kit.worn[slot] = chosen->worn[slot] ? chosen->worn[slot] : kit.worn[slot];
    return kit;
}

Kit dress_kit(const Stage *stage, const Player *player) {
    Kit kit = dress_up(stage->armoury, player->class, player->control == CONTROL_BOT ? player->name : NULL,
                       &stage->dresses[player->id].chosen);
    dress_arm(stage->armoury, &kit, player->hands.weapon);
    if ((player->perks & PERK_CRYSTAL) || player->airlift_ticks > 0)
        kit_wear(&kit,
                 armoury_find(stage->armoury, player->perks & PERK_CRYSTAL ? "crystal-wings" : "angel-wings", NULL),
                 FRAY_SLOTS, NULL);
    return kit;
}

Worn dress_worn(Stage *stage, ClassId class, const FrayMatrix *bones, Wings *wings) {
    return (Worn){stage->armoury,
                  armoury_doll(stage->armoury, stage->dolls[class].doll, class_defs[class].name, NULL),
                  bones,
                  wings,
                  {.place = NO_CHANGE}};
}

void dress_draw(Stage *stage, Frame *frame, const Puppet *puppet, ClassId class, const Kit *kit, Worn worn,
                DollLook look) {
    if (worn.wearer)
        look.hidden = kit_hides(kit, worn.armoury, worn.wearer);
    const DollDraw *body = puppet_draw(puppet, frame, &stage->dolls[class], worn.common.place, look);
    if (!body || !worn.wearer)
        return;
    worn.common = (GearDraw){.first_bone = body->first_bone,
                             body->place,
                             team_colour(look.band),
                             look.flash,
                             look.shimmer,
                             look.fade,
                             .passes = body->passes};
    kit_draw(kit, &worn, frame);
}

void dress_draw_stand_in(Stage *stage, Frame *frame, const Player *player) {
    Dress *dress = &stage->dresses[player->id];
    const FrayWearer *wearer = dress->stand_in->wearer;
    const FrayModel *model = wearer->model;
    float length_s = dress->animation < 0 ? 1 : max_float(model->animations.items[dress->animation].length_s, 1e-3f);
    FrayMatrix *bones =
        fray_model_pose(model, dress->animation, fmodf(stage_since(stage, dress->time_s), length_s), NULL);
    Kit kit = dress->chosen;
    Vec3 feet = stage_feet(stage, player);
    FrayMatrix own = {v3_cross(wearer->up, wearer->front), wearer->up, .z = wearer->front};
    FrayMatrix place = affine_mul(affine_of(feet, quat_about(v3(0, stage_actor(stage, player)->yaw + PI, 0)),
                                            v3_scale(v3(1, 1, 1), wearer->unit_m)),
                                  affine_rigid_inverse(&own));
    Source *source = dress->stand_in->source;
    GearDraw body = {&source->plain,
                     source->textures,
                     &dress->palette,
                     .place = place,
                     team_colour(player->team),
                     .two_sided = true,
                     kit_hides(&kit, stage->armoury, dress->stand_in),
                     frame_passes(frame, feet, 2 * wearer->height_m)};
    for (int i = 0; i < COUNT_OF(body.hidden.bits); i++)
        body.hidden.bits[i] |= dress->hidden.bits[i];
    if (bones && palette_set(&dress->palette, bones, model->joints.count) && fray_list_push(&frame->gear, body))
        kit_draw(&kit, &(Worn){stage->armoury, dress->stand_in, bones, &dress->wings, body}, frame);
    free(bones);
}
