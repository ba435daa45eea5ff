// The console in Sandbox. See docs/commands.md.
#include "server/host.h"

#include "sandbox/craft/craft.h"

#include <inttypes.h>
#include <stdio.h>

Sandbox *call_sandbox(void *host, Call *call) {
    Sandbox *sandbox = ((Host *)host)->sandbox;
    if (!sandbox)
        fray_fail(call->error, "that needs Sandbox; start it with `sandbox MAP`");
    return sandbox;
}

Pilot *host_pilot(Host *host, const char *name, FrayError *error) {
    if (fray_text_equal(name, PILOT_NAME) && sandbox_has_pilot(host->sandbox))
        return &host->sandbox->pilot;
    fray_fail(error, "there is no pilot named \"%s\"", name);
    return NULL;
}

static bool run_sandbox(void *context, Call *call) {
    static const char *const keys[] = {"seed"};
    const char *text = NULL;
    return (call->count == 1 || call_option(call, 1, keys, COUNT_OF(keys), &(int){0}, &text)) &&
           host_start_sandbox_on(context, call->words[0], text ? seed_of_text(text) : ((Host *)context)->rules.seed,
                                 call->error);
}

static bool read_box(Call *call, int first, FrayShape *shape) {
    Vec3 a, b;
    if (!call_point(call, first, &a) || !call_point(call, first + 3, &b))
        return false;
    *shape = fray_shape_box(a, b);
    return true;
}

static bool run_solid(void *context, Call *call) {
    static const char *const shapes[] = {"box"};
    static const char *const materials[] = {
        [FRAY_STONE] = "stone", "wood", "metal", "glass", [FRAY_BUILT_IN_MATERIALS] = "air"};
    Sandbox *sandbox = call_sandbox(context, call);
    FraySolidDef def = {0};
    int shape;
    if (!sandbox ||
        !fray_parse_choice(call->words[0], "the shape", shapes, COUNT_OF(shapes), sizeof *shapes, &shape,
                           call->error) ||
        !fray_parse_choice(call->words[1], "MATERIAL", materials, COUNT_OF(materials), sizeof *materials, &def.material,
                           call->error) ||
        !read_box(call, 2, &def.shape))
        return false;
    return (def.material == FRAY_BUILT_IN_MATERIALS ? fray_scene_carve(sandbox->world.scene, &def.shape, call->error)
                                                    : fray_scene_add_solid(sandbox->world.scene, &def, call->error)) &&
           host_flush(context, call->error);
}

static bool run_export(void *context, Call *call) {
    Sandbox *sandbox = call_sandbox(context, call);
    if (!sandbox)
        return false;
    if (!fray_text_equal(call->words[0], "solids"))
        return call_export_critter(sandbox, call);
    if (!fray_text_ends_with(call->words[1], ".obj"))
        return fray_fail(call->error, "%s: the name must end in .obj", call->words[1]);
    return host_flush(context, call->error) && fray_scene_save_obj(sandbox->world.scene, call->words[1], call->error);
}

static bool run_spawn(void *context, Call *call) {
    int frame;
    bool is_target =
        fray_text_equal(call->words[0], "target") ||
        (fray_parse_choice(call->words[0], "", NAMES_OF(form_defs), &frame, NULL) && frame != FORM_FRAME) ||
        fray_parse_choice(call->words[0], "", NAMES_OF(frame_defs), &frame, NULL);
    bool is_monster =
        fray_parse_choice(call->words[0], "", &hostile_defs->name, SUMMONABLE, sizeof *hostile_defs, &frame, NULL);
    return (is_monster  ? call_spawn_hostile
            : is_target ? call_spawn_target
                        : call_spawn_critter)(((Host *)context)->sandbox, call) &&
           host_flush(context, call->error);
}

static bool run_sever(void *context, Call *call) {
    Sandbox *sandbox = call_sandbox(context, call);
    Critter *critter = sandbox ? critter_named(sandbox, call->words[0], call->error) : NULL;
    return critter && critter_sever(sandbox, critter, call->words[1], call->words[2], call->error) &&
           host_flush(context, call->error);
}

static bool run_tap(void *context, Call *call) {
    Sandbox *sandbox = call_sandbox(context, call);
    Vec3 from, to;
    if (!sandbox || !call_point(call, 0, &from) || !call_point(call, 3, &to))
        return false;
    if (v3_distance(from, to) < 1e-3f || from.y < 0)
        return fray_fail(call->error, "a tap must start above the ground, and go towards another point");
    sandbox_tap(sandbox, from, v3_toward(from, to));
    return host_flush(context, call->error);
}

static bool ask_solids(void *context, Call *call) {
    const Sandbox *sandbox = call_sandbox(context, call);
    if (!sandbox)
        return false;
    FrayTally tally = fray_scene_tally(sandbox->world.scene);
    const struct {
        const char *name;
        double value;
    } fields[] = {{"built_m3", tally.built_m3},     {"standing_m3", tally.standing_m3},
                  {"falling_m3", tally.falling_m3}, {"shards_m3", tally.shards_m3},
                  {"dust_m3", tally.dust_m3},       {"cells", tally.cells},
                  {"falling", tally.falling},       {"shards", tally.shards}};
    for (int i = 0; i < COUNT_OF(fields); i++)
        cJSON_AddNumberToObject(call->answer, fields[i].name, round(fields[i].value * 1e6) / 1e6);
    const FrayPiece *largest = NULL;
    for (const FrayPiece *piece = NULL; (piece = fray_scene_next_piece(sandbox->world.scene, piece));)
        if (piece->kind == FRAY_PIECE_FALLING && (!largest || piece->volume_m3 > largest->volume_m3))
            largest = piece;
    if (largest)
        answer_point(call->answer, "fallen_centre", largest->motion.pose.position);
    else
        cJSON_AddNullToObject(call->answer, "fallen_centre");
    return true;
}

static bool run_blast(void *context, Call *call) {
    Vec3 centre;
    float radius_m;
    if (!call_blast(call, &centre, &radius_m))
        return false;
    sandbox_explode(((Host *)context)->sandbox, centre, radius_m, v3(0, 0, 0));
    return host_flush(context, call->error);
}

static bool run_input(void *context, Call *call) {
    Mech *mech = host_mech(context, call->words[0], NULL);
    if (mech)
        return call_input(call, &mech->command);
    Pilot *pilot = host_pilot(context, call->words[0], call->error);
    return pilot && call_input(call, &pilot->command);
}

static bool run_aim(void *context, Call *call) {
    Mech *mech = host_mech(context, call->words[0], NULL);
    if (mech)
        return call_aim_mech(mech, call);
    Pilot *pilot = host_pilot(context, call->words[0], call->error);
    return pilot && call_aim(call, pilot_eye(pilot), &pilot->command);
}

static bool run_hold(void *context, Call *call) {
    Mech *mech = host_mech(context, call->words[0], NULL);
    if (mech)
        return call_hold_arm(mech, call);
    Pilot *pilot = host_pilot(context, call->words[0], call->error);
    int gun;
    if (!pilot || !fray_parse_choice(call->words[1], "WEAPON", NAMES_OF(gun_defs), &gun, call->error))
        return false;
    pilot->gun = (GunId)(pilot->command.slot = gun);
    pilot->busy_ticks = 0;
    return true;
}

static bool run_place(void *context, Call *call) {
    Sandbox *sandbox = call_sandbox(context, call);
    Mech *mech = sandbox ? host_mech(context, call->words[0], NULL) : NULL;
    Pilot *pilot = sandbox && !mech ? host_pilot(context, call->words[0], call->error) : NULL;
    Vec3 feet;
    if ((!pilot && !mech) || !call_point(call, 1, &feet))
        return false;
    float roam_m = mech ? FRAY_SCENE_MAX_M - 60 : sandbox_map_defs[sandbox->map].roam_m;
    if (!is_within(feet.y, 0, 1000) || max_float(fabsf(feet.x), fabsf(feet.z)) > roam_m)
        return fray_fail(call->error, "that is outside the map: X and Z must be from %g to %g, and Y from 0 to 1000",
                         -roam_m, roam_m);
    FrayWalker *walker = mech ? &mech->walker : &pilot->walker;
    *(mech ? &mech->previous_feet : &pilot->previous_feet) = walker->feet = feet;
    walker->velocity = v3(0, 0, 0);
    walker->grounded = feet.y == 0;
    return true;
}

static bool ask_stats(void *context, Call *call) {
    const Host *host = context;
    const Sandbox *sandbox = host->sandbox;
    char hash[17];
    snprintf(hash, sizeof hash, "%016" PRIx64, sandbox_hash(sandbox));
    answer_number(call->answer, "tick", sandbox->world.tick);
    cJSON_AddStringToObject(call->answer, "hash", hash);
    int bodies = fray_scene_tally(sandbox->world.scene).moving, creatures = 0, gibs = 0;
    FOR_EACH_CRITTER (const Critter, critter, &sandbox->critters) {
        bodies += critter->state == CRITTER_GIB && critter->is_airborne;
        creatures += critter->figure->is_alive;
        gibs += critter->state == CRITTER_GIB;
    }
    for (const FrayStructurePart *part = NULL;
         (part = fray_structures_next_part(fray_scene_structures(sandbox->world.scene), part));)
        bodies += !part->motion.resting;
    answer_number(call->answer, "bodies", bodies);
    answer_number(call->answer, "hostiles", fight_hostiles(&sandbox->fight));
    answer_number(call->answer, "charges", sandbox->charge_count);
    answer_number(call->answer, "creatures", creatures);
    answer_number(call->answer, "gibs", gibs);
    answer_number(call->answer, "people", town_people(sandbox->town));
    answer_number(call->answer, "cars_driving", town_drivers(sandbox->town));
    answer_number(call->answer, "trains", town_trains(sandbox->town));
    answer_number(call->answer, "allies", fight_allies(&sandbox->fight));
    answer_number(call->answer, "shots", sandbox->rocket_count + sandbox->fight.shot_count);
    if (host->draw_calls) {
        answer_number(call->answer, "draw_calls", host->draw_calls);
        answer_number(call->answer, "triangles", host->triangles);
    }
    return true;
}

static bool ask_get(void *context, Call *call) {
    const Sandbox *sandbox = ((Host *)context)->sandbox;
    const FrayStructure *structure = sandbox_landmark(sandbox, call->words[0]);
    int target = sandbox_target_named(sandbox, call->words[0]);
    if (structure)
        call_get_structure(structure, call);
    else if (target >= FIRST_HOSTILE)
        call_get_hostile(sandbox, target - FIRST_HOSTILE, call);
    else if (target != NOBODY)
        call_get_target(sandbox, target, call);
    if (structure || target != NOBODY)
        return true;
    if (!fray_text_equal(call->words[0], PILOT_NAME))
        return call_get_critter(((Host *)context)->sandbox, call);
    const Pilot *pilot = host_pilot(context, call->words[0], call->error);
    if (!pilot)
        return false;
    cJSON_AddBoolToObject(call->answer, "alive", pilot->hp > 0);
    answer_point(call->answer, "pos", pilot->walker.feet);
    answer_point(call->answer, "vel", pilot->walker.velocity);
    answer_number(call->answer, "hp", pilot->hp);
    cJSON_AddStringToObject(call->answer, "weapon", gun_defs[pilot->gun].name);
    answer_point(call->answer, "aim", command_aim(&pilot->command));
    cJSON_AddBoolToObject(call->answer, "grounded", pilot->walker.grounded);
    return true;
}

bool host_is_in_sandbox(void *host) {
    return ((Host *)host)->sandbox;
}

void host_add_sandbox_commands(Host *host) {
    static const ConsoleCommand own[] = {
        {"sandbox", "MAP [seed=N]", "starts Sandbox on city, street, field, flat or a .vox file", 1, 2, run_sandbox},
        {"solid", "box stone|wood|metal|glass|air X0 Y0 Z0 X1 Y1 Z1",
         "builds a breakable solid, or with air carves one", 8, 8, run_solid},
        {"export", "solids FILE.obj | NAME FILE.vox", "writes every solid, or a creature's rest model", 2, 2,
         run_export},
        {"sever", "NAME BONE PIECE", "cuts a creature, and names the gib", 3, 3, run_sever},
        {"tap", "X Y Z TX TY TZ", "hits the first thing from one point towards another", 6, 6, run_tap},
        {"solids", "", "the volumes and numbers of what stands, fell and broke", 0, 0, ask_solids},
        {"place", "NAME X Y Z", "puts the pilot or a frame somewhere, standing still", 4, 4, run_place},
    };
    static const ConsoleCommand shared[] = {
        {"blast", "X Y Z RADIUS", "an explosion that destroys the stone in its radius", 4, 4, run_blast},
        {"spawn", "KIND NAME X Y Z [model=FILE] [rig=biped|quadruped|FILE]",
         "adds a rat, plant-monster, creature, vanguard, obsidian, pontifex, ride, target or monster, facing -z", 5, 8,
         run_spawn},
        {"input", "NAME KEY=VALUE...", "holds the pilot's or a frame's controls until changed", 2, CONSOLE_MAX_WORDS,
         run_input},
        {"aim", "NAME X Y Z", "makes the pilot or a frame look at a point", 4, 4, run_aim},
        {"hold", "NAME WEAPON", "puts a weapon in the pilot's or a frame's hand at once", 2, 2, run_hold},
        {"stats", "", "the sandbox's figures, and the hash of its state", 0, 0, ask_stats},
        {"get", "NAME", "the state of the pilot, a frame, a structure, a monster or a creature", 1, 1, ask_get},
    };
    console_add_commands(&host->console, own, COUNT_OF(own), host);
    console_add_table(&host->console, (ConsoleTable){shared, COUNT_OF(shared), host, host_is_in_sandbox});
    host_add_mech_commands(host);
    host_add_monster_commands(host);
    host_add_structure_commands(host);
}
