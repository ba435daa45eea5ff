#include "client/sandbox/stage.h"

#include "base/affine.h"

Troupe *troupe_of(SandboxStage *stage) {
    if (stage->troupe)
        return stage->troupe;
    Troupe *troupe = FRAY_NEW(Troupe, NULL);
    bool is_built = troupe && machine_paint_textures(troupe->textures, NULL) && drone_model_build(&troupe->drone);
    for (FrameId frame = 0; is_built && frame < FRAME_KINDS; frame++)
        is_built = frame_model_build(&troupe->frames[frame], frame, NULL);
    for (ArmId arm = 0; is_built && arm < ARMS; arm++)
        is_built = arm_model_build(&troupe->arms[arm], arm);
    if (!is_built)
        troupe_destroy(troupe);
    return stage->troupe = is_built ? troupe : NULL;
}

void troupe_destroy(Troupe *troupe) {
    if (!troupe)
        return;
    for (int i = 0; i < MACHINE_TEXTURES; i++)
        gear_texture_free(&troupe->textures[i]);
    for (int i = 0; i < FRAME_KINDS; i++)
        machine_free(&troupe->frames[i].machine);
    for (int i = 0; i < ARMS; i++)
        machine_free(&troupe->arms[i]);
    for (MechView *view = troupe->mechs; view < troupe->mechs + MAX_MECHS; view++) {
        palette_free(&view->palette);
        for (int i = 0; i < HARDPOINTS; i++)
            palette_free(&view->mounts[i].palette);
    }
    machine_free(&troupe->drone);
    free(troupe);
}

Vec3 troupe_feet(const SandboxStage *stage, const Mech *mech) {
    return v3_above(v3_lerp(mech->previous_feet, mech->walker.feet, stage->blend), -11 * mech->sunk_s);
}

/// A shoulder's weapon tilts with the aim.
static FrayMatrix socket_now(const Troupe *troupe, const MechView *view, const Mech *mech, Hardpoint hardpoint) {
    const FrameModel *model = &troupe->frames[mech->build.frame];
    const FraySocket *socket = &model->hardpoints[hardpoint];
    FrayMatrix place =
        affine_mul(affine_mul(view->pose.bones[socket->joint], affine_move(v3_scale(model->joints[socket->joint], -1))),
                   socket->to_bind);
    if (socket->joint != MECH_CHEST || mech->ap == 0)
        return place;
    return affine_mul(
        place, affine_of(v3(0, 0, 0), quat_about(v3(v3_pitch(place.z) - clamp(mech->command.pitch, -0.6f, 1.1f), 0, 0)),
                         v3(1, 1, 1)));
}

static void advance_mount(const Troupe *troupe, MechView *view, const Mech *mech, Hardpoint hardpoint, float seconds) {
    MountView *mount = &view->mounts[hardpoint];
    const ArmLook *look = &arm_looks[mech->build.arms[hardpoint]];
    FrayMatrix place = socket_now(troupe, view, mech, hardpoint);
    mount->muzzle = affine_point(&place, v3(0, 0.15f, look->muzzle_m));
    mount->direction = v3_unit(place.z);
    mount->flash_s = max_float(mount->flash_s - seconds, 0);
    mount->works = look->works == WORKS_OPEN
                       ? ease(mount->works, mount->drive > 0.15f, mount->drive > 0.15f ? 30 : 5, seconds)
                       : fmodf(mount->works + seconds * mount->drive * (look->works == WORKS_SPIN ? 26 : TAU), TAU);
    mount->drive = ease(mount->drive, 0, look->works == WORKS_TURN_A_NOTCH ? 6 : 2.5f, seconds);
}

void troupe_advance(SandboxStage *stage, float seconds) {
    const Fight *fight = &stage->sandbox->fight;
    Troupe *troupe = fight->mech_count || fight_hostiles(fight) ? troupe_of(stage) : stage->troupe;
    if (!troupe)
        return;
    for (int i = 0; i < fight->mech_count; i++) {
        const Mech *mech = &fight->mechs[i];
        MechView *view = &troupe->mechs[i];
        view->flash = ease(view->flash, 0, 14, seconds);
        for (Hardpoint hardpoint = 0; mech->form != FORM_FRAME && hardpoint < HARDPOINTS; hardpoint++)
            view->mounts[hardpoint] = (MountView){
                view->mounts[hardpoint].palette, .flash_s = max_float(view->mounts[hardpoint].flash_s - seconds, 0),
                v3_add(mech_muzzle(mech, hardpoint), v3_sub(troupe_feet(stage, mech), mech->walker.feet)),
                command_aim(&mech->command)};
        if (mech->form != FORM_FRAME)
            continue;
        mech_pose_advance(&view->pose, &troupe->frames[mech->build.frame], stage->sandbox, mech,
                          troupe_feet(stage, mech), seconds);
        for (int side = 0; side < 2; side++)
            if (view->pose.footfalls >> side & 1)
                troupe_stamp(stage, view->pose.feet[side].position, 0.35f + 0.65f * view->pose.pace);
        for (Hardpoint hardpoint = 0; hardpoint < HARDPOINTS; hardpoint++)
            advance_mount(troupe, view, mech, hardpoint, seconds);
    }
    for (int i = 0; i < MAX_DRONES; i++)
        troupe->drone_flashes[i] = ease(troupe->drone_flashes[i], 0, 14, seconds);
    for (int i = 0; i < MAX_HARMS; i++)
        troupe->alarms[i].left = max_float(troupe->alarms[i].left - seconds / 1.3f, 0);
    troupe->hit_mark = max_float(troupe->hit_mark - 5 * seconds, 0);
    troupe->kill_mark = max_float(troupe->kill_mark - 2 * seconds, 0);
    troupe->hurt = ease(troupe->hurt, 0, 3, seconds);
}

static void draw_mech(Troupe *troupe, MechView *view, const Mech *mech, Frame *frame, bool has_outlines) {
    FrameModel *model = &troupe->frames[mech->build.frame];
    FrayMatrix skin[MECH_BONES];
    GearDraw draw = {.textures = troupe->textures,
                     &view->palette,
                     .place = NO_CHANGE,
                     paints[mech->build.paint].colour,
                     0.5f * view->flash,
                     .passes = frame_passes(frame, view->pose.bones[MECH_HIPS].origin, MECH_HEIGHT_M)};
    mech_pose_skin(&view->pose, model, skin);
    if (!palette_set(&view->palette, skin, MECH_BONES))
        return;
    machine_draw(&model->machine, draw, has_outlines, frame);
    frame_add_blot(frame, v3_level(view->pose.bones[MECH_HIPS].origin), 0.45f * MECH_HEIGHT_M);
    for (Hardpoint hardpoint = 0; hardpoint < HARDPOINTS; hardpoint++) {
        MountView *mount = &view->mounts[hardpoint];
        const ArmLook *look = &arm_looks[mech->build.arms[hardpoint]];
        FrayQuat turn = quat_about(look->works == WORKS_OPEN ? v3(-1.9f * mount->works, 0, 0) : v3(0, 0, mount->works));
        draw.palette = &mount->palette;
        draw.place = socket_now(troupe, view, mech, hardpoint);
        draw.tint = colourways[mech->build.colourways[hardpoint]].colour;
        if (palette_set(
                draw.palette,
                (const FrayMatrix[]){NO_CHANGE, affine_about(affine_of(v3(0, 0, 0), turn, v3(1, 1, 1)), look->hinge)},
                2))
            machine_draw(&troupe->arms[mech->build.arms[hardpoint]], draw, has_outlines, frame);
    }
    troupe_draw_plumes(view, frame);
}

void troupe_draw(SandboxStage *stage, Frame *frame, bool has_outlines) {
    const Fight *fight = &stage->sandbox->fight;
    troupe_advance(stage, 0);
    Troupe *troupe = stage->troupe;
    if (!troupe)
        return;
    for (int i = 0; i < fight->mech_count; i++)
        if (fight->mechs[i].form == FORM_FRAME)
            draw_mech(troupe, &troupe->mechs[i], &fight->mechs[i], frame, has_outlines);
    for (const Drone *drone = fight->drones; drone < fight->drones + MAX_DRONES; drone++) {
        Vec3 at = v3_along(drone->position, drone->velocity, (stage->blend - 1) * TICK_S),
             toward = v3_sub(at, v3_above(fight->mechs->walker.feet, 6));
        if (drone->ap > 0)
            machine_draw(
                &troupe->drone,
                (GearDraw){.textures = troupe->textures,
                           .place = affine_facing(at, v3_yaw(toward), v3_pitch(toward),
                                                  0.03f * v3_dot(drone->velocity, v3_right_of(v3_yaw(toward)))),
                           .flash = troupe->drone_flashes[drone - fight->drones],
                           .passes = frame_passes(frame, at, 4)},
                has_outlines, frame);
    }
    troupe_draw_fire(stage, frame);
    frame->edge_tint = sandbox_mech(stage->sandbox) && stage->followed_mech == fight->player
                           ? with_alpha(0xe01810, 0.75f * troupe->hurt)
                           : 0;
}
