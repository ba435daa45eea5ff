// The console's commands for gear (GEAR-31).
#include "client/client.h"

#include <stdio.h>
#include <string.h>

static Stage *stage_of(Client *client, FrayError *error) {
    return host_arena(client->host, error) && client_open_stage(client, error) ? client->stage : NULL;
}

static bool take_body(Stage *stage, Dress *dress, const char *path, FrayError *error) {
    const Wearer *body = fray_text_equal(path, "own") ? NULL : armoury_body(stage->armoury, path, error);
    if (!body && !fray_text_equal(path, "own"))
        return false;
    dress->stand_in = body;
    dress->animation = -1;
    dress->hidden = (PartMask){0};
    return true;
}

static bool take_setting(Stage *stage, Dress *dress, Call *call, int word) {
    enum { BODY, CLIP, HIDE };
    static const char *const keys[] = {"body", "clip", "hide"};
    FrayItem hiding = {0};
    const char *value;
    int key;
    if (!call_option(call, word, keys, COUNT_OF(keys), &key, &value))
        return false;
    if (key == BODY)
        return take_body(stage, dress, value, call->error);
    if (!dress->stand_in)
        return fray_fail(call->error, "%s= is for a body from a file: give body=FILE first", keys[key]);
    const FrayModel *model = dress->stand_in->wearer->model;
    fray_text_copy(hiding.hides, sizeof hiding.hides, value);
    for (int i = 0; key == HIDE && i < min_int((int)model->parts.count, FRAY_DOLL_MAX_PARTS); i++)
        if (fray_item_hides(&hiding, model->parts.items[i].name))
            part_mask_add(&dress->hidden, i);
    dress->time_s = stage->view->time_s;
    return key == HIDE || (dress->animation = fray_model_find_animation(model, value, call->error)) >= 0;
}

/// An item's name, perhaps with @ and a slot; the path of its file; or - and a name to take it off.
static bool take_item(Armoury *armoury, Kit *kit, char *word, FrayError *error) {
    FraySlot slot = FRAY_SLOTS;
    char *at = strrchr(word, '@');
    if (fray_text_equal(word, "none")) {
        *kit = (Kit){0};
        return true;
    }
    if (at && !fray_slot_parse(at + 1, &slot, error))
        return false;
    if (at)
        *at = '\0';
    Gear *gear = fray_text_ends_with(word, ".item") ? armoury_load(armoury, word, error)
                                                    : armoury_find(armoury, word + (*word == '-'), error);
    for (FraySlot each = 0; gear && *word == '-' && each < FRAY_SLOTS; each++)
        kit->worn[each] = kit->worn[each] == gear ? NULL : kit->worn[each];
    return gear && (*word == '-' || kit_wear(kit, gear, slot, error));
}

static bool run_wear(void *context, Call *call) {
    Client *client = context;
    Stage *stage = stage_of(client, call->error);
    const Player *player = stage ? host_player(client->host, call->words[0], call->error) : NULL;
    if (!player)
        return false;
    Dress *dress = &stage->dresses[player->id], changed = *dress;
    for (int word = 1; word < call->count; word++)
        if (!(strchr(call->words[word], '=')
                  ? take_setting(stage, &changed, call, word)
                  : take_item(stage->armoury, &changed.chosen, call->words[word], call->error)))
            return false;
    *dress = changed;
    if (player == client_human(client))
        client_choose_kit(client, &dress->chosen);
    return true;
}

static bool run_fit(void *context, Call *call) {
    Stage *stage = stage_of(context, call->error);
    Gear *gear = stage ? armoury_find(stage->armoury, call->words[0], call->error) : NULL;
    char texts[2][FRAY_ITEM_TEXT_SIZE] = {""}; // The row's key, and its channels.
    if (!gear)
        return false;
    if (call->count == 2 && fray_text_equal(call->words[1], "save"))
        return (*gear->path.text ||
                fray_fail(call->error,
                          "%s is built in: write it to the mods folder with `fray gear set`, and change that",
                          gear->item.name)) &&
               fray_item_save(gear->path.text, &gear->item, call->error);
    for (int word = 1; word < call->count; word++) {
        char *text = texts[*texts[1] || strchr(call->words[word], '=') || fray_text_equal(call->words[word], "mirror")];
        snprintf(text + strlen(text), FRAY_ITEM_TEXT_SIZE - strlen(text), " %s", call->words[word]);
    }
    FrayItem changed = gear->item;
    if (!fray_item_set_row(&changed, *texts[0] ? texts[0] : "*", texts[1], call->error))
        return false;
    if (changed.kind != FRAY_GEAR_WEIGHTED && changed.row_count > gear->item.row_count &&
        changed.rows[changed.row_count - 1].scope != FRAY_FIT_BASE)
        return fray_fail(call->error, "%s is not weighted, so it would ignore that row", changed.name);
    gear->item = changed;
    armoury_refit(stage->armoury, gear);
    return true;
}

static bool describe_item(const Gear *gear, Call *call) {
    const FrayModel *model = gear->source->model;
    float *shares = fray_model_shares(model, model->joints.count, call->error);
    cJSON_AddStringToObject(call->answer, "slot", fray_slot_name(gear->item.slot));
    cJSON_AddStringToObject(call->answer, "kind", fray_gear_kind_name(gear->item.kind));
    answer_number(call->answer, "triangles", (double)model->indices.count / 3);
    answer_number(call->answer, "rows", gear->item.row_count);
    cJSON *joints = cJSON_AddObjectToObject(call->answer, "joints");
    for (int i = 0; shares && i < (int)model->joints.count; i++)
        answer_number(joints, fray_joint_name(model, i), shares[i]);
    bool is_told = shares;
    free(shares);
    return is_told;
}

static void describe_player(const Stage *stage, const Player *player, cJSON *answer) {
    const Wings *wings = &stage->dresses[player->id].wings;
    Kit kit = dress_kit(stage, player);
    cJSON *worn = cJSON_AddObjectToObject(answer, "worn"), *state = cJSON_AddObjectToObject(answer, "wings");
    for (FraySlot slot = 0; slot < FRAY_SLOTS; slot++)
        cJSON_AddItemToObject(worn, fray_slot_name(slot),
                              kit.worn[slot] ? cJSON_CreateString(kit.worn[slot]->item.name) : cJSON_CreateNull());
    float folded = 1;
    for (FrayWingClip clip = FRAY_WING_CLIP_FLAP; clip < FRAY_WING_CLIPS; clip++) {
        answer_number(state, fray_wing_clip_name(clip), wings->state.shares[clip]);
        folded -= wings->state.shares[clip];
    }
    answer_number(state, fray_wing_clip_name(FRAY_WING_CLIP_FOLDED), folded);
    answer_number(state, "uploads", wings->palette.changes);
}

static void describe_all(const Stage *stage, cJSON *answer) {
    const Armoury *armoury = stage->armoury;
    int baked = 0, dropped = 0;
    cJSON *items = cJSON_AddArrayToObject(answer, "items"), *failures = cJSON_AddArrayToObject(answer, "failures");
    FOR_EACH (Gear *, gear, armoury->gears)
        cJSON_AddItemToArray(items, cJSON_CreateString((*gear)->item.name));
    FOR_EACH (const FrayError, failure, armoury->failures)
        cJSON_AddItemToArray(failures, cJSON_CreateString(failure->message));
    FOR_EACH (Fitting *, fitting, armoury->fittings)
        baked += (*fitting)->mesh.model != NULL;
    for (int i = 0; i < MAX_DROPPED; i++)
        dropped += stage->litter.items[i].gear != NULL;
    answer_number(answer, "files", (double)armoury->sources.count);
    answer_number(answer, "baked", baked);
    answer_number(answer, "dropped", dropped);
}

static bool ask_gear(void *context, Call *call) {
    Client *client = context;
    const Stage *stage = stage_of(client, call->error);
    if (!stage)
        return false;
    if (call->count == 0) {
        describe_all(stage, call->answer);
        return true;
    }
    const Player *player = host_player(client->host, call->words[0], NULL);
    const Gear *gear = player ? NULL : armoury_find(stage->armoury, call->words[0], call->error);
    if (player)
        describe_player(stage, player, call->answer);
    return player || (gear && describe_item(gear, call));
}

void client_add_gear_commands(Client *client) {
    static const ConsoleCommand commands[] = {
        {"wear", "NAME ITEM[@SLOT]|-ITEM|none|body=FILE|clip=CLIP|hide=PARTS...",
         "dresses a player, on this screen alone", 2, CONSOLE_MAX_WORDS, run_wear},
        {"fit", "ITEM [BODY [piece|sides SIDE|bones BONE]] CHANNEL=VALUE... | ITEM save",
         "changes an item's fit row, or saves its rows", 2, CONSOLE_MAX_WORDS, run_fit},
        {"gear", "[ITEM|NAME]", "the items, caches and failures; an item's joints; or what a player wears", 0, 1,
         ask_gear},
    };
    console_add_commands(&client->host->console, commands, COUNT_OF(commands), client);
}
