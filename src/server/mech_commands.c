// The console's commands for frames and practice targets. See docs/commands.md.
#include "server/host.h"

#include "sandbox/craft/craft.h"

Mech *host_mech(Host *host, const char *name, FrayError *error) {
    int id = sandbox_target_named(host->sandbox, name);
    if (id != NOBODY && id < MAX_MECHS)
        return &host->sandbox->fight.mechs[id];
    fray_fail(error, "there is no frame named \"%s\"", name);
    return NULL;
}

static Mech *mech_of(void *context, Call *call) {
    return call_sandbox(context, call) ? host_mech(context, call->words[0], call->error) : NULL;
}

bool call_spawn_target(Sandbox *sandbox, Call *call) {
    static const char *const keys[] = {"team"};
    const char *value;
    int frame, key;
    Vec3 place;
    for (int word = 5; word < call->count; word++)
        if (!call_option(call, word, keys, COUNT_OF(keys), &key, &value))
            return false;
    if (!call_point(call, 2, &place))
        return false;
    if (fray_parse_choice(call->words[0], "", NAMES_OF(form_defs), &frame, NULL) && frame != FORM_FRAME)
        return craft_spawn(sandbox, (FormId)frame, call->words[1], place, call->error);
    if (!fray_parse_choice(call->words[0], "", NAMES_OF(frame_defs), &frame, NULL))
        return drone_spawn(sandbox, call->words[1], place, false, call->error);
    return mech_spawn(sandbox, call->words[1], build_of((FrameId)frame, 0), place, call->error);
}

static cJSON *name_of(const Fight *fight, int id) {
    return id == NOBODY ? cJSON_CreateNull() : cJSON_CreateString(target_name(fight, id));
}

void call_get_target(const Sandbox *sandbox, int id, Call *call) {
    bool is_mech = id < MAX_MECHS;
    const Mech *mech = &sandbox->fight.mechs[is_mech ? id : 0];
    Target target = {0};
    cJSON *answer = call->answer;
    cJSON_AddBoolToObject(answer, "alive", target_get(&sandbox->fight, id, &target));
    answer_point(answer, "pos", is_mech ? mech->walker.feet : target.middle);
    answer_point(answer, "vel", target.velocity);
    answer_number(answer, "hp", is_mech ? mech->ap : sandbox->fight.drones[id - MAX_MECHS].ap);
    if (!is_mech)
        return;
    answer_number(answer, "boost", mech->boost);
    cJSON_AddBoolToObject(answer, "overheated", mech->is_overheated);
    cJSON_AddBoolToObject(answer, "grounded", mech->walker.grounded);
    cJSON_AddStringToObject(answer, "form", mech_form(mech)->name);
    cJSON_AddStringToObject(answer, "hook", (const char *const[]){"stowed", "reeling", "hanging"}[mech->hook]);
    answer_point(answer, "heading", v3_from_angles(mech->heading, 0));
    cJSON_AddStringToObject(answer, "frame", frame_defs[mech->build.frame].name);
    cJSON_AddStringToObject(answer, "weapon", arm_defs[mech->build.arms[HAND_RIGHT]].name);
    answer_point(answer, "aim", command_aim(&mech->command));
    answer_point(answer, "aim_point", mech->aim_point);
    cJSON_AddItemToObject(answer, "lock", name_of(&sandbox->fight, mech->lock));
    answer_number(answer, "missile_locks", mech->missile_lock_count);
    answer_number(answer, "venom_s", mech->ailing.venom_s);
    answer_number(answer, "slowed_s", mech->ailing.slow_s);
    answer_number(answer, "stalled_s", mech->ailing.stall_s);
    answer_number(answer, "pinned_s", mech->ailing.pin_s);
    answer_number(answer, "kills", mech->kills);
    cJSON *rounds = cJSON_AddObjectToObject(answer, "rounds");
    for (Hardpoint hardpoint = 0; hardpoint < HARDPOINTS; hardpoint++)
        answer_number(rounds, hardpoint_defs[hardpoint].name, mech->mounts[hardpoint].rounds);
}

static void mount(Mech *mech, Hardpoint hardpoint, int arm) {
    mech->build.arms[hardpoint] = arm;
    mech->mounts[hardpoint] = (Mount){.rounds = arm_defs[arm].load};
}

bool call_hold_arm(Mech *mech, Call *call) {
    int arm;
    if (!fray_parse_choice(call->words[1], "WEAPON", NAMES_OF(arm_defs), &arm, call->error))
        return false;
    mount(mech, arm == ARM_SHIELD ? HAND_LEFT : HAND_RIGHT, arm);
    return true;
}

/// The crosshair's line starts beside the head, and so moves as the frame turns.
bool call_aim_mech(Mech *mech, Call *call) {
    for (int round = 0; round < 12; round++)
        if (!call_aim(call,
                      round ? mech_sight(mech, mech->walker.feet, mech->command.yaw, mech->command.pitch)
                            : mech->walker.feet,
                      &mech->command))
            return false;
    return true;
}

static bool run_mount(void *context, Call *call) {
    Mech *mech = mech_of(context, call);
    int hardpoint, arm;
    if (!mech || !fray_parse_choice(call->words[1], "HARDPOINT", NAMES_OF(hardpoint_defs), &hardpoint, call->error) ||
        !fray_parse_choice(call->words[2], "WEAPON", NAMES_OF(arm_defs), &arm, call->error))
        return false;
    if (!(arm_defs[arm].hardpoints >> hardpoint & 1))
        return fray_fail(call->error, "%s does not go on %s", arm_defs[arm].name, hardpoint_defs[hardpoint].name);
    mount(mech, (Hardpoint)hardpoint, arm);
    return true;
}

static bool run_frame(void *context, Call *call) {
    Mech *mech = mech_of(context, call);
    if (!mech)
        return false;
    Build build = mech->build;
    if (!fray_parse_choice(call->words[1], "FRAME", NAMES_OF(frame_defs), &build.frame, call->error) ||
        (call->count == 3 && !fray_parse_int(call->words[2], "PAINT", 0, PAINTS - 1, &build.paint, call->error)))
        return false;
    mech_rebuild(mech, build);
    return true;
}

static bool run_practice(void *context, Call *call) {
    const Mech *mech = mech_of(context, call);
    return mech && drones_call(((Host *)context)->sandbox, mech, call->error);
}

static Sandbox *city_of(void *context, Call *call) {
    Sandbox *sandbox = ((Host *)context)->sandbox;
    return (sandbox && sandbox->town) || fray_fail(call->error, "that needs the city; start it with `sandbox city`")
               ? sandbox
               : NULL;
}

static bool run_deploy(void *context, Call *call) {
    Sandbox *sandbox = city_of(context, call);
    int form;
    if (!sandbox ||
        !fray_parse_choice(call->words[0], "IN", &form_defs->name, FORM_CAR, sizeof *form_defs, &form, call->error))
        return false;
    if (form == FORM_PILOT)
        return fray_fail(call->error, "the pilot cannot start alone: deploy in the frame, kestrel, hornet or bastion");
    sandbox_redeploy(sandbox);
    sandbox_deploy(sandbox, (FormId)form);
    return true;
}

static bool run_allies(void *context, Call *call) {
    Sandbox *sandbox = city_of(context, call);
    int count;
    if (!sandbox || !fray_parse_int(call->words[0], "N", 0, 12, &count, call->error))
        return false;
    allies_send_pack(sandbox, count);
    sandbox->fight.allies_due_s = count > 0 ? 60 : 1e9f;
    return true;
}

static bool run_hurt(void *context, Call *call) {
    Sandbox *sandbox = ((Host *)context)->sandbox;
    int id = sandbox_target_named(sandbox, call->words[0]);
    float damage;
    Vec3 from = {0, 1e6f, 0};
    if (id == NOBODY || (call->count != 2 && call->count != 5))
        return fray_fail(
            call->error,
            "give a frame's, target's or monster's name and the damage, and perhaps the point that it comes from");
    if (!fray_parse_float(call->words[1], "DAMAGE", 0, 10000, &damage, call->error) ||
        (call->count == 5 && !call_point(call, 2, &from)))
        return false;
    target_hurt(sandbox, id, damage, from, NOBODY);
    return host_flush(context, call->error);
}

void host_add_mech_commands(Host *host) {
    static const ConsoleCommand own[] = {
        {"mount", "NAME HARDPOINT WEAPON", "puts a weapon on a frame", 3, 3, run_mount},
        {"frame", "NAME FRAME [PAINT]", "swaps a mech's frame", 2, 3, run_frame},
        {"practice", "NAME", "calls practice targets that shoot back, ahead of a frame", 1, 1, run_practice},
        {"deploy", "frame|kestrel|hornet|bastion", "starts the fight afresh: flown in, or in a ride", 1, 1, run_deploy},
        {"allies", "N", "sends a pack of N lifters now; with 0, no more come", 1, 1, run_allies},
    };
    static const ConsoleCommand shared[] = {
        {"hurt", "NAME DAMAGE [X Y Z]", "damages a frame, a target or a monster, from a point", 2, 5, run_hurt}};
    console_add_commands(&host->console, own, COUNT_OF(own), host);
    console_add_table(&host->console, (ConsoleTable){shared, COUNT_OF(shared), host, host_is_in_sandbox});
}
