#include "sandbox/save.h"

#include "base/error.h"
#include "base/file.h"
#include "formats/codecs.h"
#include "sandbox/craft/craft.h"
#include "scene/keep.h"

#include <string.h>
#include <xxhash.h>

#define MOST_M 2000.0f
#define MOST_MPS 1000.0f
#define MOST_S 1e9f

enum { VERSION = 2, MOST_BYTES = 1 << 30, MOST_COUNT = 1 << 30 };

static const char magic[8] = "FRAYSAV\n";

/// Keys are not kept: nobody is holding them after a load.
static void keep_mover(Archive *archive, FrayWalker *walker, Vec3 *previous_feet, Command *command) {
    fray_keep_vector(archive, &walker->feet, FRAY_SCENE_MAX_M);
    fray_keep_vector(archive, &walker->velocity, MOST_MPS);
    KEEP_BOOL(archive, walker->grounded);
    KEEP_REAL(archive, command->yaw, -1000, 1000);
    KEEP_REAL(archive, command->pitch, -PI / 2, PI / 2);
    *previous_feet = archive->out ? *previous_feet : walker->feet;
}

static void keep_pilot(Archive *archive, Sandbox *sandbox) {
    Pilot *pilot = &sandbox->pilot;
    keep_mover(archive, &pilot->walker, &pilot->previous_feet, &pilot->command);
    KEEP_INT(archive, pilot->gun, 0, GUNS - 1);
    KEEP_INT(archive, pilot->command.slot, 0, GUNS - 1);
    KEEP_INT(archive, pilot->busy_ticks, 0, MOST_COUNT);
    KEEP_REAL(archive, pilot->hp, 0, KEEP_LIMIT);
    KEEP_REAL(archive, pilot->heat, 0, 1);
    KEEP_INT(archive, sandbox->rocket_count, 0, MAX_ROCKETS);
    for (Rocket *rocket = sandbox->rockets; rocket < sandbox->rockets + sandbox->rocket_count; rocket++) {
        fray_keep_vector(archive, &rocket->position, MOST_M);
        fray_keep_vector(archive, &rocket->velocity, MOST_MPS);
        KEEP_INT(archive, rocket->age_ticks, 0, MOST_COUNT);
    }
}

static void keep_mech(Archive *archive, Mech *mech) {
    fray_keep_text(archive, mech->name, sizeof mech->name);
    keep_mover(archive, &mech->walker, &mech->previous_feet, &mech->command);
    KEEP_INT(archive, mech->build.frame, 0, FRAME_KINDS - 1);
    KEEP_INT(archive, mech->build.paint, 0, PAINTS - 1);
    for (Hardpoint hardpoint = 0; hardpoint < HARDPOINTS; hardpoint++) {
        Mount *mount = &mech->mounts[hardpoint];
        KEEP_INT(archive, mech->build.arms[hardpoint], 0, ARMS - 1);
        KEEP_INT(archive, mech->build.colourways[hardpoint], 0, COLOURWAYS - 1);
        KEEP_INT(archive, mount->rounds, 0, arm_defs[mech->build.arms[hardpoint]].load);
        KEEP_INT(archive, mount->owed, 0, mount->rounds);
        KEEP_FLOATS(archive, 100, &mount->wait_s, &mount->reload_s);
    }
    KEEP_REAL(archive, mech->ap, 0, frame_defs[mech->build.frame].ap);
    KEEP_REAL(archive, mech->boost, 0, FULL_BOOST);
    KEEP_FLOATS(archive, MOST_S, &mech->unhit_s, &mech->airborne_s, &mech->sunk_s);
    KEEP_BOOL(archive, mech->is_overheated);
    fray_keep_vector(archive, &mech->aim_point, KEEP_LIMIT);
    KEEP_INT(archive, mech->lock, NOBODY, MAX_TARGETS - 1);
    KEEP_INT(archive, mech->missiles_fired, 0, MOST_COUNT);
    KEEP_INT(archive, mech->kills, 0, MOST_COUNT);
}

static void keep_fight(Archive *archive, Sandbox *sandbox) {
    Fight *fight = &sandbox->fight;
    KEEP_INT(archive, fight->mech_count, sandbox->map == SANDBOX_CITY, MAX_MECHS);
    for (Mech *mech = fight->mechs; mech < fight->mechs + fight->mech_count; mech++) {
        mech->walker = archive->out ? mech->walker : mech_walker(FORM_FRAME, v3(0, 0, 0));
        keep_mech(archive, mech);
    }
    for (Drone *drone = fight->drones; drone < fight->drones + MAX_DRONES; drone++) {
        fray_keep_text(archive, drone->name, sizeof drone->name);
        fray_keep_vector(archive, &drone->position, MOST_M);
        fray_keep_vector(archive, &drone->velocity, MOST_MPS);
        fray_keep_vector(archive, &drone->home, MOST_M);
        KEEP_FLOATS(archive, MOST_S, &drone->ap, &drone->phase, &drone->shot_due_s);
        KEEP_BOOL(archive, drone->spars);
    }
    KEEP_INT(archive, fight->shot_count, 0, MAX_MECH_SHOTS);
    for (MechShot *shot = fight->shots; shot < fight->shots + fight->shot_count; shot++) {
        fray_keep_vector(archive, &shot->position, MOST_M);
        fray_keep_vector(archive, &shot->velocity, MOST_MPS);
        fray_keep_vector(archive, &shot->goal, KEEP_LIMIT);
        KEEP_INT(archive, shot->arm, 0, ARMS - 1);
        KEEP_INT(archive, shot->owner, NOBODY, MAX_TARGETS - 1);
        KEEP_INT(archive, shot->target, NOBODY, MAX_TARGETS - 1);
        KEEP_REAL(archive, shot->age_s, 0, 100);
    }
}

static void keep_city(Archive *archive, Sandbox *sandbox) {
    const FrayStructures *structures = fray_scene_structures(sandbox->world.scene);
    for (int i = 0; sandbox->map == SANDBOX_CITY && i < (CITY_BLOCKS + 1) * (CITY_BLOCKS + 1); i++) {
        CityBlock *block = &sandbox->city.blocks[i / (CITY_BLOCKS + 1)][i % (CITY_BLOCKS + 1)];
        KEEP_INT(archive, block->kind, 0, BLOCK_HOUSES);
        KEEP_INT(archive, block->paving, 0, PAVINGS - 1);
        KEEP_INT(archive, block->wear, 0, WEAR_BROKEN);
        KEEP_INT(archive, block->kit, 0, GROUND_KITS - 1);
    }
    size_t count = fray_keep_count(archive, sandbox->landmarks.count, FRAY_MAX_STRUCTURES, 8);
    for (size_t i = 0;
         i < count && fray_archive_got(archive, archive->out || fray_list_push(&sandbox->landmarks, (Landmark){0}));
         i++) {
        Landmark *landmark = &sandbox->landmarks.items[i];
        fray_keep_text(archive, landmark->name, sizeof landmark->name);
        KEEP_BITS(archive, landmark->structure);
        fray_archive_require(archive, fray_structures_at(structures, landmark->structure), "a landmark");
    }
}

static void keep_charge(Archive *archive, FrayScene *scene, Charge *charge) {
    fray_keep_vector(archive, &charge->position, MOST_M);
    fray_keep_vector(archive, &charge->built, MOST_M);
    KEEP_REAL(archive, charge->fuse_s, -1, 100);
    fray_piece_id_keep(archive, scene, &charge->piece);
    KEEP_BITS(archive, charge->structure);
    KEEP_BITS(archive, charge->cell);
    const FrayStructure *carrier = fray_structures_at(fray_scene_structures(scene), charge->structure - 1);
    fray_archive_require(archive,
                         !charge->structure ||
                             (carrier && charge->cell < (int64_t)carrier->size.x * carrier->size.y * carrier->size.z),
                         "a charge's cell");
}

static void keep_critter(Archive *archive, Critter *critter) {
    const FrayRig *rig = fray_creature_info(critter->figure->creature)->rig;
    fray_keep_text(archive, critter->name, sizeof critter->name);
    KEEP_INT(archive, critter->state, 0, CRITTER_STATES - 1);
    KEEP_INT(archive, critter->state_ticks, -MOST_COUNT, MOST_COUNT);
    for (int i = 0; critter->state != CRITTER_GIB && i < CRITTER_GIB; i++)
        KEEP_INT(archive, critter->clips[i], -1, rig->clip_count - 1);
    if (critter->state != CRITTER_GIB)
        KEEP_INT(archive, critter->limp_clip, -1, rig->clip_count - 1);
    KEEP_BITS(archive, critter->legs);
    KEEP_INT(archive, critter->legs_lost, 0, FRAY_CREATURE_MAX_BONES);
    fray_keep_vector(archive, &critter->home, MOST_M);
    fray_keep_vector(archive, &critter->goal, MOST_M);
    fray_keep_vector(archive, &critter->velocity, MOST_MPS);
    fray_keep_vector(archive, &critter->spin, MOST_MPS);
    KEEP_REAL(archive, critter->yaw, -KEEP_LIMIT, KEEP_LIMIT);
    KEEP_BOOL(archive, critter->is_airborne);
}

static void keep_critters(Archive *archive, Sandbox *sandbox) {
    Critters *critters = &sandbox->critters;
    size_t count = 0;
    FOR_EACH_CRITTER (const Critter, critter, critters)
        count++;
    count = fray_keep_count(archive, count, FRAY_MAX_FIGURES, 40);
    for (Critter *critter = critters->items; count > 0 && !archive->has_failed; critter++) {
        if ((archive->out && !critter->figure) ||
            !(critter->figure = fray_figure_keep(archive, sandbox->world.scene, critter->figure)))
            continue;
        keep_critter(archive, critter);
        critter->previous_pose = archive->out ? critter->previous_pose : critter->figure->pose;
        critters->end += !archive->out;
        count--;
    }
    KEEP_INT(archive, critters->serial, 0, MOST_COUNT);
    for (int species = 0; species < SPECIES; species++)
        KEEP_INT(archive, sandbox->spawned[species], 0, MOST_COUNT);
}

/// All that version 2 adds.
static void keep_life(Archive *archive, Sandbox *sandbox) {
    crafts_keep(archive, sandbox);
    swarm_keep(archive, &sandbox->fight.swarm);
    if (sandbox->town)
        town_keep(archive, sandbox->town);
}

static void keep_heading(Archive *archive, SandboxMapId *map, int *seed) {
    KEEP_INT(archive, *map, 0, SANDBOX_MAPS - 1);
    KEEP_INT(archive, *seed, INT32_MIN, INT32_MAX);
}

static bool keep_game(Archive *archive, Sandbox *sandbox) {
    KEEP_INT(archive, sandbox->world.tick, 0, MOST_COUNT);
    KEEP_BITS(archive, sandbox->world.random.state);
    fray_scene_keep(archive, sandbox->world.scene);
    keep_city(archive, sandbox);
    keep_pilot(archive, sandbox);
    keep_fight(archive, sandbox);
    KEEP_INT(archive, sandbox->charge_count, 0, MAX_CHARGES);
    for (int i = 0; i < sandbox->charge_count; i++)
        keep_charge(archive, sandbox->world.scene, &sandbox->charges[i]);
    keep_critters(archive, sandbox);
    if (archive->out || fray_reader_left(&archive->in) > 0) // Version 1 ends here.
        keep_life(archive, sandbox);
    return fray_archive_require(archive, fray_reader_left(&archive->in) == 0, "more follows its end");
}

Sandbox *sandbox_decode(const uint8_t *data, size_t size, FrayJobs *jobs, FrayError *error) {
    Archive archive = {.in = fray_reader(data, size), data, .error = error};
    SandboxMapId map = 0;
    int seed = 0;
    keep_heading(&archive, &map, &seed);
    Sandbox *sandbox = archive.has_failed ? NULL : sandbox_create_empty(map, seed, jobs, error);
    if (sandbox && keep_game(&archive, sandbox) && sandbox_set_moving(sandbox, error))
        return sandbox;
    sandbox_destroy(sandbox);
    return NULL;
}

bool sandbox_save(Sandbox *sandbox, const char *path, FrayError *error) {
    FrayBytes game = {0}, file = {0};
    Archive archive = {&game, .error = error};
    keep_heading(&archive, &sandbox->map, &sandbox->seed);
    bool saved = fray_scene_flush(sandbox->world.scene, error) && keep_game(&archive, sandbox) &&
                 (game.count <= MOST_BYTES || fray_fail(error, "a saved game is at most %d MiB", MOST_BYTES >> 20)) &&
                 ((fray_bytes_append(&file, magic, sizeof magic) && fray_bytes_append_le(&file, VERSION, 4)) ||
                  fray_fail_memory(error)) &&
                 fray_pack(game.items, game.count, FRAY_PACKING_ZLIB, &file, error) &&
                 (fray_bytes_append_le(&file, XXH3_64bits(file.items, file.count), 8) || fray_fail_memory(error)) &&
                 fray_file_write(path, file.items, file.count, error);
    fray_bytes_free(&game);
    fray_bytes_free(&file);
    return saved;
}

static bool unwrap(const FrayBytes *file, FrayBytes *game, FrayError *error) {
    FrayReader reader = fray_reader(file->items, file->count);
    const uint8_t *start = fray_read_bytes(&reader, sizeof magic);
    unsigned version = (unsigned)fray_read_le(&reader, 4);
    if (fray_reader_left(&reader) < 8 || reader.overran || memcmp(start, magic, sizeof magic) != 0)
        return fray_fail(error, "this is not a saved game");
    if (version < 1 || version > VERSION)
        return fray_fail(error, "this game has format version %u; this Fray reads up to %d", version, VERSION);
    size_t size = fray_reader_left(&reader) - 8;
    const uint8_t *packed = fray_read_bytes(&reader, size);
    if (fray_read_le(&reader, 8) != XXH3_64bits(file->items, file->count - 8))
        return fray_fail(error, "the file is damaged or cut off: its checksum does not match");
    return fray_unpack(packed, size, MOST_BYTES, game, error);
}

Sandbox *sandbox_load(const char *path, FrayJobs *jobs, FrayError *error) {
    FrayBytes file, game = {0};
    if (!fray_file_read(path, MOST_BYTES, &file, error))
        return NULL;
    Sandbox *sandbox = unwrap(&file, &game, error) ? sandbox_decode(game.items, game.count, jobs, error) : NULL;
    if (!sandbox)
        fray_fail_at(error, "%s", path);
    fray_bytes_free(&file);
    fray_bytes_free(&game);
    return sandbox;
}
