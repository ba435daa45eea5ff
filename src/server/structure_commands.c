// The console's commands for demolition: structures, charges and saving. See docs/commands.md.
#include "server/host.h"

#include "base/box.h"

#include <stdio.h>

static bool read_options(Call *call, Erection *erection) {
    enum { SOLID, MODEL, MATERIAL };
    static const char *const keys[] = {"solid", "model", "material"};
    static const char *const fabrics[FRAY_FABRICS] = {"concrete", "steel", "stone", "brick", "wood", "glass"};
    int key, fabric = FRAY_FABRIC_CONCRETE;
    const char *value;
    for (int word = 6; word < call->count; word++) {
        if (!call_option(call, word, keys, COUNT_OF(keys), &key, &value) ||
            (key == SOLID && !fray_parse_bool(value, "solid", &erection->is_solid, call->error)) ||
            (key == MATERIAL &&
             !fray_parse_choice(value, "material", fabrics, FRAY_FABRICS, sizeof *fabrics, &fabric, call->error)))
            return false;
        erection->model = key == MODEL ? value : erection->model;
    }
    erection->fabric = (FrayFabric)fabric;
    return true;
}

static bool run_structure(void *context, Call *call) {
    static const char *const names[] = {"X", "Z", "WIDTH", "DEPTH", "HEIGHT"};
    Sandbox *sandbox = call_sandbox(context, call);
    Erection erection = {0};
    float *numbers[] = {&erection.base.x, &erection.base.z, &erection.size.x, &erection.size.z, &erection.size.y};
    if (!sandbox || !read_options(call, &erection))
        return false;
    for (int i = 0; i < COUNT_OF(numbers); i++)
        if (!fray_parse_float(call->words[i + 1], names[i],
                              i < 2                     ? -FRAY_SCENE_MAX_M
                              : i < 4 && erection.model ? 0
                                                        : 0.5f,
                              i < 2 ? FRAY_SCENE_MAX_M : 1000, numbers[i], call->error))
            return false;
    const FrayStructure *structure = sandbox_erect(sandbox, call->words[0], erection, call->error);
    if (structure && structure->loose_cells > 0)
        fprintf(stderr, "%s: %zu cells had no path to the ground, and were left out\n", erection.model,
                structure->loose_cells);
    return structure && host_flush(context, call->error);
}

static bool run_cut(void *context, Call *call) {
    Sandbox *sandbox = call_sandbox(context, call);
    FrayBox box = EMPTY_BOX;
    Vec3 a, b;
    if (!sandbox || !call_point(call, 0, &a) || !call_point(call, 3, &b))
        return false;
    box_add(&box, a);
    box_add(&box, b);
    return fray_structures_cut(fray_scene_structures(sandbox->world.scene), box, call->error) &&
           host_flush(context, call->error);
}

static bool run_charge(void *context, Call *call) {
    Sandbox *sandbox = call_sandbox(context, call);
    Vec3 from, to;
    return sandbox && call_point(call, 0, &from) && call_point(call, 3, &to) &&
           (v3_distance(from, to) > 1e-3f || fray_fail(call->error, "a charge must be thrown towards another point")) &&
           charge_stick(sandbox, from, v3_toward(from, to), call->error) && host_flush(context, call->error);
}

static bool run_detonate(void *context, Call *call) {
    static const char *const ways[] = {"together", "in-order"};
    Sandbox *sandbox = call_sandbox(context, call);
    int is_in_order = false;
    if (!sandbox || (call->count && !fray_parse_choice(call->words[0], "the way", ways, COUNT_OF(ways), sizeof *ways,
                                                       &is_in_order, call->error)))
        return false;
    charges_fire(sandbox, is_in_order);
    return true;
}

void call_get_structure(const FrayStructure *structure, Call *call) {
    cJSON_AddBoolToObject(call->answer, "alive", structure->standing_share > 0);
    answer_point(call->answer, "pos", structure->volumes->base);
    answer_point(call->answer, "vel", v3(0, 0, 0));
    answer_number(call->answer, "hp", 100 * structure->standing_share);
    answer_number(call->answer, "height", structure->height_m);
    cJSON_AddNumberToObject(call->answer, "utilisation", round(structure->utilisation * 1e4) / 1e4);
    cJSON_AddBoolToObject(call->answer, "awake", structure->owners != NULL);
    if (structure->has_fallen)
        answer_point(call->answer, "fallen_centre", structure->fallen_centre);
    else
        cJSON_AddNullToObject(call->answer, "fallen_centre");
}

static bool ask_structures(void *context, Call *call) {
    const Sandbox *sandbox = call_sandbox(context, call);
    if (!sandbox)
        return false;
    const FrayStructures *structures = fray_scene_structures(sandbox->world.scene);
    int count = 0, awake = 0, gone = 0, parts = 0, moving = 0;
    float highest_m = 0;
    for (const FrayStructure *structure; (structure = fray_structures_at(structures, (uint32_t)count)); count++) {
        awake += structure->owners != NULL;
        gone += structure->is_gone;
    }
    for (const FrayStructurePart *part = NULL; (part = fray_structures_next_part(structures, part)); parts++) {
        moving += !part->motion.resting;
        highest_m = max_float(highest_m, part->motion.pose.position.y);
    }
    answer_number(call->answer, "count", count);
    answer_number(call->answer, "awake", awake);
    answer_number(call->answer, "gone", gone);
    answer_number(call->answer, "parts", parts);
    answer_number(call->answer, "moving", moving);
    answer_number(call->answer, "highest_part", highest_m);
    return true;
}

static bool run_quicksave(void *context, Call *call) {
    return host_quicksave(context, call->words[0], call->error);
}

static bool run_quickload(void *context, Call *call) {
    return host_quickload(context, call->words[0], call->error);
}

void host_add_structure_commands(Host *host) {
    static const ConsoleCommand commands[] = {
        {"structure", "NAME X Z WIDTH DEPTH HEIGHT [solid=1] [model=FILE] [material=M]",
         "builds something that carries its own load", 6, 9, run_structure},
        {"cut", "X0 Y0 Z0 X1 Y1 Z1", "removes the cells of structures whose centres lie in a box", 6, 6, run_cut},
        {"charge", "X Y Z TX TY TZ", "sticks a charge on the first thing from one point towards another", 6, 6,
         run_charge},
        {"detonate", "[together|in-order]", "fires the charges", 0, 1, run_detonate},
        {"structures", "", "the numbers of structures, and of their loose parts", 0, 0, ask_structures},
        {"quicksave", "FILE", "saves the whole of a Sandbox game", 1, 1, run_quicksave},
        {"quickload", "FILE", "goes back to a saved game", 1, 1, run_quickload},
    };
    console_add_commands(&host->console, commands, COUNT_OF(commands), host);
}
