// Trains on the El (CITY-TRAIN). A coach that is lost becomes a loose part of a structure of its own.
#include "sandbox/town/life.h"

#include "scene/cladding.h"

#define LINE_MPS 18.0f
#define BRAKE_MPS2 2.5f
#define EVERY_S 60.0f
#define DWELL_S 8.0f
#define TRACK_M 2.15f
#define ENTRY_Z (EL_NORTH_M + TRAIN_M + 4)
#define BUFFERS_Z (EL_SOUTH_M - 6)
#define CROSSOVER_Z (BUFFERS_Z - TRAIN_M - 45) ///< Its north end.
#define CROSSOVER_M 36.0f
#define PITCH_M (COACH_M + COACH_GAP_M)
#define TRAIN_M (COACHES * PITCH_M)
#define FLOOR_M 0.1f

static float sense_of(const Train *train) {
    return train->is_leaving ? -1.0f : 1.0f;
}

/// Trains keep right. One that leaves crosses over, north of the platform.
static Vec3 rail_at(const Train *train, float z) {
    float across = train->is_leaving ? 1 - 2 * smoothstep(CROSSOVER_Z, CROSSOVER_Z + CROSSOVER_M, z) : -1;
    return v3(EL_X_M + TRACK_M * across, EL_DECK_M + FLOOR_M, z);
}

FrayPose coach_pose(const Train *train, int coach, float ahead_s) {
    float z = train->z + sense_of(train) * (train->speed_mps * ahead_s - PITCH_M * ((float)coach + 0.5f));
    Vec3 front = rail_at(train, z + sense_of(train) * 6), back = rail_at(train, z - sense_of(train) * 6);
    return (FrayPose){v3_lerp(front, back, 0.5f), quat_about(v3(0, v3_yaw(v3_sub(front, back)), 0))};
}

/// It is built on the ground, far out at sea where nothing is, and then thrown from where the coach was.
static void lose_coach(Sandbox *sandbox, Train *train, int coach) {
    const Vec3 yard = {0, 0, 1800};
    const uint32_t steel = CLAD(CLAD_METAL, 0xb8bcc4);
    const FrayVolume volumes[] = {
        {v3_above(yard, 0.5f), {3, 3, COACH_M}, FRAY_FABRIC_STEEL, steel, .interior = FRAY_SOLID_THROUGH},
        {v3_above(yard, 2), {3.06f, 1, COACH_M - 2}, FRAY_FABRIC_STEEL, .paint = CLAD(CLAD_SOLAR, 0x8098b0)},
        {v3_above(yard, 1.2f), {3.06f, 0.4f, COACH_M}, FRAY_FABRIC_STEEL, .paint = CLAD(CLAD_METAL, 0xc83028)},
        {v3_above(yard, 3.5f), {3, 0.45f, COACH_M}, FRAY_FABRIC_STEEL, CLAD(CLAD_LOUVRES, 0xa8acb4), .taper_x = 0.4f},
        {v3_add(yard, v3(0, 0, 6)), {2.5f, 0.6f, 3}, FRAY_FABRIC_STEEL, .paint = CLAD(CLAD_METAL, 0x242428)},
        {v3_add(yard, v3(0, 0, -6)), {2.5f, 0.6f, 3}, FRAY_FABRIC_STEEL, .paint = CLAD(CLAD_METAL, 0x242428)},
    };
    FrayStructures *structures = fray_scene_structures(sandbox->world.scene);
    FrayMotion motion = {coach_pose(train, coach, 0), .velocity = {0, 0, sense_of(train) * train->speed_mps}};
    motion.spin = v3(0.02f * sense_of(train), town_random(sandbox->town, -0.015f, 0.015f),
                     town_random(sandbox->town, -0.03f, 0.03f));
    motion.spin = v3_scale(motion.spin, train->speed_mps);
    if (footing_find(sandbox, v3_above(motion.pose.position, 1.8f), v3_unit(motion.velocity), COACH_M / 2 + 1,
                     &(Foothold){0}))
        motion.velocity = v3_add(motion.velocity, v3_scale(v3(town_random(sandbox->town, -0.45f, 0.45f), 0.25f, 0),
                                                           train->speed_mps)); // It rides up.
    const FrayStructure *wreck =
        fray_structures_add(structures, &(FrayStructureDef){volumes, COUNT_OF(volumes), .tag = COACH_TAG}, NULL);
    if (wreck && fray_structures_throw(structures, wreck->number, yard, &motion, NULL))
        sandbox->town->wrecks++;
    train->lost |= 1u << coach;
    train->state = TRAIN_DERAILED;
    town_stir(sandbox, STIR_DERAILED, motion.pose.position, motion.velocity, train->speed_mps);
}

/// Whether a coach's front bogie has no deck under it, or its end has met a wreck.
static bool is_in_trouble(const Sandbox *sandbox, const Train *train, int coach) {
    Vec3 middle = coach_pose(train, coach, 0).position, ahead = {0, 0, sense_of(train)};
    Foothold deck;
    for (int rail = -1; rail <= 1; rail += 2)
        if (!footing_find(sandbox, v3_add(middle, v3(0.75f * (float)rail, 0.3f, 6 * ahead.z)), v3(0, -1, 0), 1.2f,
                          &deck))
            return true;
    bool leads = (train->lost & ((1u << coach) - 1)) == (1u << coach) - 1;
    return leads && footing_find(sandbox, v3_above(middle, 1.8f), ahead, COACH_M / 2 + 0.3f, &deck) &&
           (coach == 0 || deck.owner == FRAY_CELL_STANDING || train->speed_mps < 6);
}

static float room_for(const Sandbox *sandbox, const Train *train) {
    const Fight *fight = &sandbox->fight;
    float sense = sense_of(train), room_m = train->is_leaving ? INFINITY : BUFFERS_Z - train->z;
    for (const Mech *mech = fight->mechs; mech < fight->mechs + fight->mech_count; mech++) {
        Vec3 off = v3_sub(mech->walker.feet, rail_at(train, mech->walker.feet.z));
        float ahead_m = sense * (mech->walker.feet.z - train->z);
        if (!mech->is_stowed && fabsf(off.x) < 1.6f + mech_form(mech)->radius_m && is_within(off.y, -1, 4) &&
            ahead_m > 0)
            room_m = min_float(room_m, ahead_m - 8);
    }
    for (const Train *other = sandbox->town->trains; other < sandbox->town->trains + MAX_TRAINS; other++) {
        bool has_the_platform = other->is_leaving ? other->z + TRAIN_M > CROSSOVER_Z : other->z > CROSSOVER_Z;
        if (other == train || other->state == TRAIN_GONE)
            continue;
        if (other->is_leaving == train->is_leaving && sense * (other->z - train->z) > 0)
            room_m = min_float(room_m, sense * (other->z - train->z) - TRAIN_M - 12);
        if (has_the_platform && !train->is_leaving && train->z < CROSSOVER_Z)
            room_m = min_float(room_m, CROSSOVER_Z - 10 - train->z);
    }
    return max_float(room_m, 0);
}

static void run(Sandbox *sandbox, Train *train) {
    float wanted_mps = train->state == TRAIN_RUNNING
                           ? min_float(sqrtf(2 * 0.8f * BRAKE_MPS2 * room_for(sandbox, train)), LINE_MPS)
                           : 0;
    if (train->speed_mps == LINE_MPS && wanted_mps < LINE_MPS)
        town_stir(sandbox, STIR_TRAIN_HORN, rail_at(train, train->z), v3(0, 0, 0), 1);
    train->speed_mps = clamp(wanted_mps, train->speed_mps - BRAKE_MPS2 * TICK_S, train->speed_mps + 1.5f * TICK_S);
    train->z += sense_of(train) * train->speed_mps * TICK_S;
    for (int coach = 0; coach < COACHES; coach++)
        if (!(train->lost >> coach & 1) &&
            ((train->state == TRAIN_DERAILED && train->speed_mps == 0) || is_in_trouble(sandbox, train, coach)))
            lose_coach(sandbox, train, coach);
    if (train->state == TRAIN_RUNNING && !train->is_leaving && train->z > BUFFERS_Z - 0.5f && train->speed_mps < 1.5f)
        *train = (Train){TRAIN_WAITING, .z = train->z};
    if (train->state == TRAIN_WAITING && (train->waited_s += TICK_S) > DWELL_S)
        *train = (Train){TRAIN_RUNNING, true, .z = train->z - TRAIN_M};
    if (train->lost == (1u << COACHES) - 1 || (train->is_leaving && train->z < EL_NORTH_M + 8))
        train->state = TRAIN_GONE;
}

void trains_tick(Sandbox *sandbox) {
    Town *town = sandbox->town;
    Train *spare = NULL;
    bool is_entry_clear = true;
    for (Train *train = town->trains; train < town->trains + MAX_TRAINS; train++) {
        if (train->state != TRAIN_GONE)
            run(sandbox, train);
        spare = train->state == TRAIN_GONE ? train : spare;
        is_entry_clear &= train->state == TRAIN_GONE || train->is_leaving || train->z > ENTRY_Z + TRAIN_M + 80;
    }
    town->train_due_s = max_float(town->train_due_s - TICK_S, 0);
    if (town->train_due_s > 0 || !spare || !is_entry_clear)
        return;
    *spare =
        (Train){TRAIN_RUNNING, .z = town->trains_sent++ ? ENTRY_Z : -250, LINE_MPS}; // The first is well on its way.
    town->train_due_s = EVERY_S;
}

void trains_take_blast(Sandbox *sandbox, Vec3 point, float radius_m) {
    for (Train *train = sandbox->town->trains; train < sandbox->town->trains + MAX_TRAINS; train++)
        for (int coach = 0; train->state != TRAIN_GONE && coach < COACHES; coach++) {
            Target body = {
                v3_above(coach_pose(train, coach, 0).position, 2), .radius_m = 1.8f, {0, 0, COACH_M / 2 - 2}};
            if (!(train->lost >> coach & 1) && target_distance(&body, point) < radius_m)
                lose_coach(sandbox, train, coach);
        }
}

int town_trains(const Town *town) {
    int count = 0;
    for (int i = 0; town && i < MAX_TRAINS; i++)
        count += town->trains[i].state != TRAIN_GONE;
    return count;
}
