#include "view/gear/kit.h"

#include "base/box.h"

#define LIES_S 14.0f
#define FADE_S 1.0f

bool gear_suits(const Gear *gear, FraySlot slot) {
    return gear->item.slot == (slot == FRAY_SLOT_RING2 ? FRAY_SLOT_RING1 : slot);
}

bool kit_wear(Kit *kit, Gear *gear, FraySlot slot, FrayError *error) {
    if (slot == FRAY_SLOTS)
        slot = gear->item.slot +
               (gear->item.slot == FRAY_SLOT_RING1 && kit->worn[FRAY_SLOT_RING1] && !kit->worn[FRAY_SLOT_RING2]);
    if (!gear_suits(gear, slot))
        return fray_fail(error, "%s is for the slot %s, not %s", gear->item.name, fray_slot_name(gear->item.slot),
                         fray_slot_name(slot));
    kit->worn[slot] = gear;
    return true;
}

static Fitting *fitting_in(const Kit *kit, Armoury *armoury, const Wearer *wearer, FraySlot slot) {
    return kit->worn[slot] ? armoury_fitting(armoury, kit->worn[slot], wearer, slot) : NULL;
}

PartMask kit_hides(const Kit *kit, Armoury *armoury, const Wearer *wearer) {
    PartMask all = {0};
    for (FraySlot slot = 0; slot < FRAY_SLOTS; slot++) {
        const Fitting *fitting = fitting_in(kit, armoury, wearer, slot);
        for (int i = 0; fitting && i < COUNT_OF(all.bits); i++)
            all.bits[i] |= fitting->hides.bits[i];
    }
    return all;
}

static void add(Frame *frame, GearDraw draw, const Gear *gear, GearMesh *mesh, GearTexture *textures) {
    draw.mesh = mesh;
    draw.textures = textures;
    draw.alpha_test = gear->item.alpha_test;
    draw.two_sided = gear->item.two_sided;
    draw.hidden = (PartMask){0};
    if (draw.passes)
        (void)fray_list_push(&frame->gear, draw);
}

static FrayMatrix socket_now(const Worn *worn, FraySlot slot) {
    const FraySocket *socket = &worn->wearer->wearer->slots[slot];
    return affine_mul(worn->bones[socket->joint], socket->to_bind);
}

/// GEAR-12: the fit and the socket are one matrix, so the palette changes only when the pose does.
static void draw_wings(const Fitting *fitting, const Worn *worn, Frame *frame) {
    Source *source = fitting->gear->source;
    FrayMatrix pose[FRAY_WING_MAX_BONES];
    GearDraw draw = worn->common;
    fray_wings_pose(source->model, &worn->wings->state, pose);
    draw.palette = &worn->wings->palette;
    draw.place = affine_mul(draw.place, affine_mul(socket_now(worn, fitting->slot), fitting->fit));
    if (palette_set(draw.palette, pose, source->model->joints.count))
        add(frame, draw, fitting->gear, &source->plain, source->textures);
}

void kit_draw(const Kit *kit, const Worn *worn, Frame *frame) {
    for (FraySlot slot = 0; worn->common.passes && slot < FRAY_SLOTS; slot++) {
        Fitting *fitting = fitting_in(kit, worn->armoury, worn->wearer, slot);
        if (fitting && fitting->gear->item.kind != FRAY_GEAR_WING)
            add(frame, worn->common, fitting->gear, &fitting->mesh, fitting->gear->source->textures);
        else if (fitting && worn->wings)
            draw_wings(fitting, worn, frame);
    }
}

void fitting_draw_at(Fitting *fitting, GearDraw common, Frame *frame) {
    common.place = affine_mul(common.place, affine_inverse(fitting->wearer->wearer->slots[fitting->slot].to_bind));
    common.palette = NULL;
    common.first_bone = -1;
    add(frame, common, fitting->gear, &fitting->mesh, fitting->gear->source->textures);
}

void litter_drop(Litter *litter, const Kit *kit, const Worn *worn, FrayRandom *random) {
    for (FraySlot slot = 0; slot < FRAY_SLOTS; slot++) {
        const Fitting *fitting = fitting_in(kit, worn->armoury, worn->wearer, slot);
        if (!fitting || fitting->gear->item.kind == FRAY_GEAR_WING)
            continue;
        const Gear *gear = fitting->gear;
        FrayMatrix socket = socket_now(worn, slot), axes = affine_axes(socket.x, socket.y);
        float stated_m = 2 * fabsf(v3_part(gear->item.drop_half_m, v3_longest_axis(gear->item.drop_half_m)));
        litter->items[litter->count++ % MAX_DROPPED] =
            (Dropped){gear,
                      {affine_point(&worn->common.place, socket.origin), quat_from_axes(axes.x, axes.y, axes.z)},
                      v3_above(v3_scale(v3_level(fray_random_direction(random)), 2), 3),
                      v3_scale(fray_random_direction(random), 9),
                      stated_m > 0                    ? stated_m / box_longest(gear->dropped->box)
                      : gear->dropped == gear->source ? v3_length(fitting->fit.x)
                                                      : 1,
                      .tint = worn->common.tint};
    }
}

static bool is_solid_at(const FrayGrid *terrain, Vec3 point) {
    Vec3 cell = v3_scale(point, 1 / FRAY_BLOCK_M);
    return cell.y < 1 ||
           fray_grid_is_solid(terrain, (FrayCell){floor_int(cell.x), floor_int(cell.y), floor_int(cell.z)});
}

/// On the ground it keels over on to its thinnest way.
static void fall(Dropped *item, const FrayGrid *terrain, float seconds) {
    Vec3 half = v3_scale(box_size(item->gear->dropped->box), item->scale / 2);
    int thin = v3_longest_axis(v3(1 / (half.x + 1e-6f), 1 / (half.y + 1e-6f), 1 / (half.z + 1e-6f)));
    float lift_m = min_float(v3_part(half, thin), FRAY_BLOCK_M / 2);
    item->velocity.y = max_float(item->velocity.y - 10 * seconds, -15);
    if (is_solid_at(terrain, v3_along(item->pose.position, v3_level(item->velocity), seconds)))
        item->velocity = v3(0, item->velocity.y, 0);
    item->pose.position = v3_along(item->pose.position, item->velocity, seconds);
    float base_m = item->pose.position.y - lift_m;
    if (item->velocity.y < 0 && is_solid_at(terrain, v3_above(item->pose.position, -lift_m))) {
        Vec3 up = quat_rotate(item->pose.rotation, v3_axis(thin));
        item->pose.position.y = ceilf(base_m / FRAY_BLOCK_M) * FRAY_BLOCK_M + lift_m;
        item->velocity =
            v3_scale(v3(item->velocity.x, item->velocity.y < -2 ? -item->velocity.y / 2 : 0, item->velocity.z), 0.55f);
        item->spin = v3_scale(v3_cross(up, v3(0, copysignf(1, up.y), 0)), 10);
    }
    item->pose.rotation = quat_unit(quat_mul(quat_about(v3_scale(item->spin, seconds)), item->pose.rotation));
}

void litter_advance(Litter *litter, const FrayGrid *terrain, float seconds) {
    int steps = 1 + (int)(seconds * 40);
    for (Dropped *item = litter->items; item < litter->items + MAX_DROPPED; item++) {
        item->age_s += seconds;
        item->gear = item->age_s < LIES_S ? item->gear : NULL;
        for (int step = 0; item->gear && step < steps; step++)
            fall(item, terrain, seconds / (float)steps);
    }
}

void litter_draw(const Litter *litter, Frame *frame) {
    for (const Dropped *item = litter->items; item < litter->items + MAX_DROPPED; item++) {
        if (!item->gear)
            continue;
        Source *source = item->gear->dropped;
        FrayMatrix place =
            affine_mul(affine_of(item->pose.position, item->pose.rotation, v3(item->scale, item->scale, item->scale)),
                       affine_move(v3_scale(box_middle(source->box), -1)));
        GearDraw draw = {.first_bone = -1,
                         place,
                         item->tint,
                         .fade = saturate(1 - (LIES_S - item->age_s) / FADE_S),
                         .passes = frame_passes(frame, item->pose.position, item->scale * box_longest(source->box))};
        add(frame, draw, item->gear, &source->plain, source->textures);
    }
}
