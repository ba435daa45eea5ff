// The built-in species, each sculpted from a table of rounded shapes on a table of bones.
#include "creature/creature.h"

#include "base/random.h"

#include <stdio.h>
#include <string.h>

enum { TONES = 8 };

typedef enum Paint { COAT, BELLY, MARKING, SKIN, RINGED, EYE, IVORY, WHISKER, PAINTS } Paint;

/// The tables give the left side. "left" and "Left" in a name become "right" and "Right" for its mirror image.
typedef struct BoneRow {
    const char *name, *parent;
    Vec3 from, to;
    float radius;
    bool is_limb;
} BoneRow;

typedef enum Form {
    FORM_ROD,    ///< From `at` to `to`, with round ends of two radii.
    FORM_BALL,   ///< At `at`, with radii `to`.
    FORM_DAUB,   ///< A ball that only paints what is there.
    FORM_THREAD, ///< One voxel thick.
} Form;

/// Where shapes overlap, the earlier has the voxel.
typedef struct ShapeRow {
    const char *bone;
    Form form;
    Paint paint;
    Vec3 at, to;
    float radius, end_radius;
} ShapeRow;

typedef struct Species {
    FrayGait gait;
    float units; ///< The size, in the tables' lengths.
    float size_m;
    int resolution;
    Vec3 low, high;
    const BoneRow *bones;
    int bone_count;
    const ShapeRow *shapes;
    int shape_count;
    uint32_t coats[FRAY_COATS][PAINTS];
} Species;

#define SHAPE(form, name, paint, ...)                                                                                  \
    { name, FORM_##form, paint, .at = __VA_ARGS__ }
#define BONE(name, parent, ...)                                                                                        \
    { name, parent, .from = __VA_ARGS__ }

// clang-format off
static const BoneRow rat_bones[] = {
    BONE("hips", NULL, {0, 7.4f, 5}, {0, 7, 11}, 5.8f),
    BONE("chest", "hips", {0, 7.2f, 0}, {0, 7, -7}, 4.6f),
    BONE("head", "chest", {0, 7.6f, -8}, {0, 7.8f, -13}, 6, true),
    BONE("nose", "head", {0, 7, -15}, {0, 6.4f, -19}, 1.8f),
    BONE("front_left", "chest", {-3.3f, 4.6f, -5}, {-3.5f, 1.4f, -5}, 1.5f, true),
    BONE("front_left_foot", "front_left", {-3.5f, 1.4f, -5}, {-3.5f, 0.6f, -7}, 1),
    BONE("hind_left", "hips", {-4.8f, 5.6f, 7}, {-5, 1.4f, 8.6f}, 3, true),
    BONE("hind_left_foot", "hind_left", {-5, 1.4f, 8.6f}, {-5.2f, 0.6f, 4}, 1),
    BONE("tail", "hips", {0, 5.6f, 13}, {0, 3.6f, 20}, 1.7f, true),
    BONE("tail_2", "tail", {0, 3.6f, 20}, {0, 2, 27}, 1.3f),
    BONE("tail_3", "tail_2", {0, 2, 27}, {0, 1.5f, 34}, 1),
    BONE("tail_4", "tail_3", {0, 1.5f, 34}, {0, 2.2f, 41}, 0.8f),
};

static const ShapeRow rat_shapes[] = {
    SHAPE(BALL, "hips", COAT, {0, 7.8f, 5.8f}, {5.7f, 5.9f, 8.2f}),
    SHAPE(BALL, "chest", COAT, {0, 7, -2.6f}, {4.6f, 4.7f, 7}),
    SHAPE(ROD, "head", COAT, {0, 8, -10.4f}, {0, 7.2f, -14.6f}, 3.8f, 2.5f),
    SHAPE(ROD, "nose", COAT, {0, 7.1f, -15}, {0, 6.4f, -18.8f}, 2.3f, 1.2f),
    SHAPE(BALL, "head", COAT, {-3.5f, 12.3f, -9.2f}, {2.3f, 2.5f, 1.1f}),
    SHAPE(ROD, "front_left", COAT, {-3.2f, 5, -4.8f}, {-3.5f, 2.6f, -5}, 1.8f, 1.2f),
    SHAPE(ROD, "front_left_foot", SKIN, {-3.5f, 1.6f, -5}, {-3.5f, 0.5f, -6.9f}, 0.95f, 1.05f),
    SHAPE(BALL, "hind_left", COAT, {-4.7f, 5, 7.4f}, {2.4f, 3.7f, 3.9f}),
    SHAPE(ROD, "hind_left_foot", SKIN, {-5, 1.2f, 8.6f}, {-5.3f, 0.4f, 3.8f}, 1.1f, 1.15f),
    SHAPE(ROD, "tail", RINGED, {0, 5.6f, 13}, {0, 3.6f, 20}, 1.9f, 1.4f),
    SHAPE(ROD, "tail_2", RINGED, {0, 3.6f, 20}, {0, 2, 27}, 1.4f, 1.1f),
    SHAPE(ROD, "tail_3", RINGED, {0, 2, 27}, {0, 1.5f, 34}, 1.1f, 0.85f),
    SHAPE(THREAD, "tail_4", RINGED, {0, 1.5f, 34}, {0, 2.2f, 41}),
    SHAPE(THREAD, "nose", WHISKER, {-1, 6.8f, -17.4f}, {-5.4f, 6.8f, -17.4f}),
    SHAPE(THREAD, "nose", WHISKER, {-1, 5.9f, -15.6f}, {-5.2f, 5.2f, -15.6f}),
    SHAPE(THREAD, "nose", IVORY, {-0.3f, 5.8f, -18}, {-0.3f, 4.4f, -18}),
    SHAPE(DAUB, "head", SKIN, {-3.8f, 12.6f, -10.1f}, {1.6f, 1.8f, 0.95f}),
    SHAPE(DAUB, "head", EYE, {-2.7f, 9.2f, -13.4f}, {1.25f, 1.05f, 1.1f}),
    SHAPE(DAUB, "nose", SKIN, {0, 6.6f, -19.9f}, {1.6f, 1.4f, 1.3f}),
};

static const BoneRow plant_bones[] = {
    BONE("Hips", NULL, {0, 14, 0}, {0, 17, 0}, 5),
    BONE("Spine1", "Hips", {0, 17.5f, 0}, {0, 21, 0}, 4.5f),
    BONE("Spine2", "Spine1", {0, 21.5f, 0}, {0, 25, -0.5f}, 4.5f),
    BONE("Neck", "Spine2", {0, 26, -0.5f}, {0, 29, -1}, 2),
    BONE("Head", "Neck", {0, 29, 0}, {0, 35, -3}, 6, true),
    BONE("Jaw", "Head", {0, 31, 0.5f}, {0, 29, -7}, 3),
    BONE("LeftArm", "Spine2", {-5.5f, 23.5f, 0}, {-9.5f, 17.5f, 1}, 1.9f, true),
    BONE("LeftForeArm", "LeftArm", {-9.5f, 17.5f, 1}, {-11, 11, -1.5f}, 1.9f),
    BONE("LeftHand", "LeftForeArm", {-11, 11, -1.5f}, {-11, 6, -3}, 2),
    BONE("LeftUpLeg", "Hips", {-3, 12.5f, 0}, {-4.4f, 7, -1}, 2.4f, true),
    BONE("LeftLeg", "LeftUpLeg", {-4.4f, 7, -1}, {-4.6f, 2, 0.5f}, 2),
    BONE("LeftFoot", "LeftLeg", {-4.6f, 2, 0.5f}, {-4.8f, 0.7f, -4}, 1.6f),
};

static const ShapeRow plant_shapes[] = {
    SHAPE(BALL, "Hips", COAT, {0, 14.6f, 0}, {4.8f, 3.8f, 4.2f}),
    SHAPE(BALL, "Spine1", COAT, {0, 18.6f, 0}, {4, 4, 3.6f}),
    SHAPE(BALL, "Spine2", COAT, {0, 23, -0.3f}, {5.4f, 3.6f, 3.9f}),
    SHAPE(ROD, "Neck", COAT, {0, 25, 0}, {0, 28, 0.5f}, 2.2f, 1.9f),
    SHAPE(ROD, "Neck", MARKING, {-1.5f, 26.5f, 1}, {-7.5f, 28.5f, 3}, 1.8f, 0.8f),
    SHAPE(ROD, "Neck", MARKING, {-1, 26.5f, 2}, {-3.5f, 28, 7.5f}, 1.7f, 0.8f),
    SHAPE(ROD, "Head", COAT, {0, 29.5f, 1.4f}, {0, 33, 1.6f}, 2.6f, 3.6f),
    SHAPE(BALL, "Head", COAT, {0, 36, -2.6f}, {6, 2.9f, 7}),
    SHAPE(BALL, "Jaw", COAT, {0, 29, -4.4f}, {5, 1.7f, 5.2f}),
    SHAPE(ROD, "Head", MARKING, {-1.5f, 38, 0}, {-3.5f, 41, 3.5f}, 1.5f, 0.8f),
    SHAPE(THREAD, "Head", IVORY, {-1.5f, 35.5f, -8.5f}, {-1.5f, 32.5f, -8.5f}),
    SHAPE(THREAD, "Head", IVORY, {-3.5f, 35.5f, -6.5f}, {-3.5f, 32.5f, -6.5f}),
    SHAPE(THREAD, "Head", IVORY, {-4.5f, 35.5f, -3.5f}, {-4.5f, 32.5f, -3.5f}),
    SHAPE(THREAD, "Jaw", IVORY, {-2.5f, 29.5f, -7.5f}, {-2.5f, 31.5f, -7.5f}),
    SHAPE(THREAD, "Jaw", IVORY, {-3.5f, 29.5f, -4.5f}, {-3.5f, 31.5f, -4.5f}),
    SHAPE(ROD, "LeftArm", RINGED, {-5.5f, 23.5f, 0}, {-9.5f, 17.5f, 1}, 2.1f, 1.4f),
    SHAPE(ROD, "LeftForeArm", COAT, {-9.5f, 17.5f, 1}, {-11, 11.5f, -1.3f}, 1.4f, 2.1f),
    SHAPE(ROD, "LeftHand", MARKING, {-11.6f, 10, -1.5f}, {-13.4f, 5.5f, -2.5f}, 1.4f, 0.8f),
    SHAPE(ROD, "LeftHand", MARKING, {-11, 10, -2.2f}, {-10.5f, 5.5f, -5.2f}, 1.4f, 0.8f),
    SHAPE(ROD, "LeftHand", MARKING, {-10.4f, 10, -1}, {-9, 6.2f, 0.5f}, 1.3f, 0.8f),
    SHAPE(THREAD, "LeftForeArm", IVORY, {-10.5f, 14.5f, 0.5f}, {-13.5f, 14.5f, 0.5f}),
    SHAPE(THREAD, "Spine2", IVORY, {-2.5f, 23.5f, 2}, {-2.5f, 23.5f, 5.5f}),
    SHAPE(ROD, "LeftUpLeg", RINGED, {-3, 12.5f, 0}, {-4.4f, 7, -1}, 2.5f, 1.8f),
    SHAPE(ROD, "LeftLeg", WHISKER, {-4.4f, 7, -1}, {-4.6f, 2.2f, 0.5f}, 1.8f, 2),
    SHAPE(ROD, "LeftFoot", WHISKER, {-4.6f, 1.2f, 0}, {-4.2f, 0.4f, -5}, 1.7f, 0.9f),
    SHAPE(ROD, "LeftFoot", WHISKER, {-4.8f, 1.2f, 0}, {-8.4f, 0.4f, -2.4f}, 1.6f, 0.9f),
    SHAPE(ROD, "LeftFoot", WHISKER, {-4.6f, 1.2f, 1}, {-5.4f, 0.4f, 4.2f}, 1.5f, 0.9f),
    SHAPE(DAUB, "Head", SKIN, {0, 32.6f, -3}, {4.2f, 1.9f, 5.2f}),
    SHAPE(DAUB, "Jaw", SKIN, {0, 30.6f, -4}, {3, 1, 3.6f}),
    SHAPE(DAUB, "Head", EYE, {-3.1f, 37.6f, -6.6f}, {1.5f, 1.2f, 1.5f}),
};

#define ROWS(table) table, COUNT_OF(table)
#define PLANT_COAT(leaves) {0x82974e, 0xb4c070, leaves, 0xc03048, 0x6c8440, 0xffe030, 0xf4ecd0, 0x6c5434}

static const Species species[] = {
    [FRAY_SPECIES_RAT] = {FRAY_GAIT_QUADRUPED, 33, 0.4f, 38, {-8, 0, -21}, {8, 16, 42}, ROWS(rat_bones), ROWS(rat_shapes), {
        {0x7c5a3a, 0xc4ac88, 0x5c402a, 0xe89c94, 0xc89484, 0x0c0808, 0xf8e0a0, 0xd8d0c4},
        {0x787a80, 0xc8c8c4, 0x54565e, 0xe8a0a0, 0xc09c98, 0x0c0808, 0xf8e0a0, 0xd8d8d8},
        {0xece6dc, 0xf8f4ec, 0xe4dcd0, 0xf4a4a4, 0xecb0a8, 0xc81830, 0xf8e0a0, 0xf8f8f8},
        {0x38343a, 0xe4e0d8, 0x26242a, 0xdc9894, 0xac8480, 0x584840, 0xf8e0a0, 0xc8c8c8}}},
    [FRAY_SPECIES_PLANT_MONSTER] = {FRAY_GAIT_BIPED, 40, 1.5f, 40, {-16, 0, -11}, {16, 43, 10}, ROWS(plant_bones), ROWS(plant_shapes),
        {PLANT_COAT(0x3c7030), PLANT_COAT(0xa83868), PLANT_COAT(0xd88828), PLANT_COAT(0x6848a8)}},
};
// clang-format on

typedef struct Sculptor {
    FrayCreature *creature;
    bool is_plant;
    float scale; ///< Voxels to a length of the tables.
    float girth;
    uint32_t seed;
} Sculptor;

typedef struct Name {
    char text[FRAY_NAME_SIZE];
} Name;

static Name name_on(const char *name, bool is_right) {
    Name own;
    const char *side = is_right ? strstr(name, "eft") : NULL;
    if (side)
        snprintf(own.text, sizeof own.text, "%.*s%s%s", (int)(side - name - 1), name,
                 side[-1] == 'L' ? "Right" : "right", side + 3);
    else
        snprintf(own.text, sizeof own.text, "%s", name);
    return own;
}

static Vec3 in_voxels(const Sculptor *sculptor, Vec3 point, bool is_right) {
    return v3_scale(v3(point.x * sculptor->girth * (is_right ? -1.0f : 1.0f), point.y, point.z), sculptor->scale);
}

/// Fur is pale beneath and dark along the spine, in streaks; a tail or a vine has rings.
static uint8_t shade_at(const Sculptor *sculptor, Paint paint, FrayCell cell) {
    Vec3 at = v3_scale(cell_middle(cell), 1 / sculptor->scale);
    FrayCell streak = {cell.x, sculptor->is_plant ? cell.y >> 2 : cell.y,
                       sculptor->is_plant ? cell.z : (cell.z + cell.x * 5 + cell.y * 3) >> 1};
    uint64_t chance = fray_scramble((uint64_t)sculptor->seed << 32 ^
                                    (uint32_t)(streak.x * 73856093u ^ streak.y * 19349663u ^ streak.z * 83492791u));
    float edge = (float)(chance >> 8 & 255) / 255 + fray_noise(sculptor->seed, at.z * 0.25f, at.x * 0.25f);
    if (paint == COAT && sculptor->is_plant)
        paint = at.z < -2 && at.y < 26 && fabsf(at.x) < 2 + edge ? BELLY : COAT;
    else if (paint == COAT)
        paint = at.y < 4.2f + edge + (at.z < -9 ? 1.2f : 0)                    ? BELLY
                : at.y > 9.5f + edge && fabsf(at.x) < 2.6f + edge && at.z > -7 ? MARKING
                                                                               : COAT;
    int tone = paint == RINGED    ? 1 + (int)(chance % 3) + 3 * ((sculptor->is_plant ? cell.y : cell.z) & 1)
               : paint <= MARKING ? (int)(chance % TONES)
                                  : 3 + (int)(chance % 2);
    return (uint8_t)(1 + (int)paint * TONES + tone);
}

static void dab(const Sculptor *sculptor, FrayCell cell, const ShapeRow *shape, int bone) {
    Flesh *flesh = sculptor->creature->flesh;
    FrayCell own = cell_sub(cell, flesh->corner);
    if (!cell_equal(cell_min(cell_max(own, (FrayCell){1, 1, 1}), cell_add(flesh->size, (FrayCell){-2, -2, -2})), own))
        return;
    FrayTissue *tissue = &flesh->cells[flesh_index(flesh, own)];
    if (shape->form == FORM_DAUB ? tissue->shade && tissue->bone == bone && (tissue->shade - 1) / TONES != IVORY
                                 : !tissue->shade)
        *tissue = (FrayTissue){shade_at(sculptor, shape->paint, cell), .bone = (uint8_t)bone};
}

/// It steps along one axis at a time, so its voxels share faces.
static void draw_thread(const Sculptor *sculptor, FrayCell from, FrayCell to, const ShapeRow *shape, int bone) {
    FrayCell at = from;
    for (int step = 0, steps = abs(to.x - from.x) + abs(to.y - from.y) + abs(to.z - from.z) + 1; step <= steps;
         step++) {
        Vec3 wanted = v3_lerp(cell_middle(from), cell_middle(to), (float)step / (float)steps);
        dab(sculptor, at, shape, bone);
        at.x = floor_int(wanted.x);
        dab(sculptor, at, shape, bone);
        at.y = floor_int(wanted.y);
        dab(sculptor, at, shape, bone);
        at.z = floor_int(wanted.z);
        dab(sculptor, at, shape, bone);
    }
}

static bool holds(const Sculptor *sculptor, const ShapeRow *shape, Vec3 at, Vec3 to, Vec3 point) {
    if (shape->form != FORM_ROD) {
        Vec3 offset = v3_sub(point, at);
        return v3_length(v3(offset.x / to.x, offset.y / to.y, offset.z / to.z)) <= 1;
    }
    Vec3 nearest = nearest_on_line(at, to, point);
    return v3_distance(nearest, point) <=
           sculptor->scale * lerp(shape->radius, shape->end_radius, v3_distance(at, nearest) / v3_distance(at, to));
}

static void sculpt(const Sculptor *sculptor, const ShapeRow *shape, bool is_right) {
    int bone = fray_skeleton_find(&sculptor->creature->breed->rig.skeleton, name_on(shape->bone, is_right).text);
    Vec3 at = in_voxels(sculptor, shape->at, is_right), to = in_voxels(sculptor, shape->to, is_right);
    bool is_line = shape->form == FORM_ROD || shape->form == FORM_THREAD;
    CellBox box = cells_with(cells_with(NO_CELLS, cell_under(is_line ? at : v3_sub(at, to))),
                             cell_under(is_line ? to : v3_add(at, to)));
    int margin = 1 + (int)(max_float(shape->radius, shape->end_radius) * sculptor->scale);
    if (is_line) // However thin a rod is, it stays in one piece.
        draw_thread(sculptor, cell_under(at), cell_under(to), shape, bone);
    box = (CellBox){cell_sub(box.low, (FrayCell){margin, margin, margin}),
                    cell_add(box.high, (FrayCell){margin, margin, margin})};
    FOR_EACH_CELL (cell, box)
        if (shape->form != FORM_THREAD && holds(sculptor, shape, at, to, cell_middle(cell)))
            dab(sculptor, cell, shape, bone);
}

static void add_bones(const Sculptor *sculptor, const Species *own) {
    FraySkeleton *skeleton = &sculptor->creature->breed->rig.skeleton;
    float voxel_m = sculptor->creature->info.voxel_m;
    for (const BoneRow *row = own->bones; row < own->bones + own->bone_count; row++)
        for (int is_right = 0; is_right <= (row->from.x != 0); is_right++)
            fray_skeleton_add(skeleton, name_on(row->name, is_right).text,
                              row->parent ? name_on(row->parent, is_right).text : NULL,
                              v3_scale(in_voxels(sculptor, row->from, is_right), voxel_m),
                              v3_scale(in_voxels(sculptor, row->to, is_right), voxel_m),
                              row->radius * sculptor->scale * voxel_m, row->is_limb);
}

static void mix_palette(uint32_t *palette, const uint32_t *paints) {
    for (int i = 0; i < PAINTS * TONES; i++)
        for (int shift = 0; shift < 24; shift += 8)
            palette[1 + i] |= (uint32_t)min_float(
                                  (float)(paints[i / TONES] >> shift & 255) * (0.88f + 0.03f * (float)(i % TONES)), 255)
                              << shift;
}

static bool check(const FrayCreatureDef *def, FrayError *error) {
    if ((unsigned)def->species >= COUNT_OF(species) || (unsigned)def->coat >= FRAY_COATS)
        return fray_fail(error, "there is no species %d with coat %d", (int)def->species, def->coat);
    if (def->size_m != 0 && !is_within(def->size_m, 0.01f, 100))
        return fray_fail(error, "a creature's size is %g m: it must be from 0.01 to 100", def->size_m);
    return def->resolution == 0 || (def->resolution >= 24 && def->resolution <= 64) ||
           fray_fail(error, "a creature's resolution is %d: it must be from 24 to 64", def->resolution);
}

FrayCreature *fray_creature_generate(const FrayCreatureDef *def, FrayError *error) {
    static const FrayCreatureDef defaults;
    def = def ? def : &defaults;
    if (!check(def, error))
        return NULL;
    const Species *own = &species[def->species];
    float resolution = (float)(def->resolution ? def->resolution : own->resolution);
    Sculptor sculptor = {NULL, def->species == FRAY_SPECIES_PLANT_MONSTER, resolution / own->units,
                         fray_random_float(&(FrayRandom){def->seed}, 0.95f, 1.06f), def->seed};
    CellBox box = {cell_under(in_voxels(&sculptor, own->low, false)),
                   cell_under(in_voxels(&sculptor, own->high, false))};
    FrayCreature *creature = sculptor.creature =
        fray_creature_create(box, (def->size_m > 0 ? def->size_m : own->size_m) / resolution, error);
    if (!creature)
        return NULL;
    creature->info.is_plant = sculptor.is_plant;
    mix_palette(creature->breed->palette, own->coats[def->coat]);
    add_bones(&sculptor, own);
    for (int i = 0; i < 2 * own->shape_count; i++)
        sculpt(&sculptor, &own->shapes[i / 2], i % 2);
    if (fray_breed_animate(creature->breed, own->gait, box, creature->info.voxel_m, error) &&
        fray_creature_drop_crumbs(creature, error) && fray_creature_finish(creature, error))
        return creature;
    fray_creature_destroy(creature);
    return NULL;
}
