// The cache of baked poses, and crowds.
#include "creature/creature.h"

#include <string.h>
#include <xxhash.h>

enum { BUCKETS = 4096 };

typedef struct Key {
    uint64_t variant, id;
    uint32_t damage_count;
    int32_t clip, frame, heading;
} Key;

typedef struct Entry {
    Key key;
    FrayBake bake;
    struct Entry *next;          ///< In its bucket.
    struct Entry *older, *newer; ///< A ring.
    FrayBakedVoxel voxels[];
} Entry;

struct FrayPoseCache {
    size_t most_bytes;
    FrayGore gore;
    FrayCacheStats stats;
    FrayBake scratch;
    Entry *buckets[BUCKETS], *newest;
};

FrayPoseCache *fray_pose_cache_create(size_t most_bytes, FrayGore gore, FrayError *error) {
    FrayPoseCache *cache = FRAY_NEW(FrayPoseCache, error);
    if (cache) {
        cache->most_bytes = most_bytes;
        cache->gore = gore;
    }
    return cache;
}

static Key key_of(const FrayCreature *creature, FrayMoment moment) {
    const FrayCreatureInfo *info = &creature->info;
    bool has_clip = moment.clip >= 0 && moment.clip < info->rig->clip_count;
    float turns = is_within(moment.yaw, -1e6f, 1e6f) ? moment.yaw / TAU : 0;
    return (Key){info->variant,
                 info->damage_count ? info->id : 0,
                 info->damage_count,
                 has_clip ? moment.clip : -1,
                 has_clip ? fray_clip_frame_at(&info->rig->clips[moment.clip], moment.time_s) : 0,
                 round_int(turns * FRAY_HEADINGS) & (FRAY_HEADINGS - 1)};
}

uint64_t fray_pose_key(const FrayCreature *creature, FrayMoment moment) {
    Key key = key_of(creature, moment);
    return XXH3_64bits(&key, sizeof key);
}

static Entry **link_to(FrayPoseCache *cache, const Key *key) {
    Entry **link = &cache->buckets[XXH3_64bits(key, sizeof *key) % BUCKETS];
    while (*link && memcmp(&(*link)->key, key, sizeof *key) != 0)
        link = &(*link)->next;
    return link;
}

static size_t bytes_of(size_t voxel_count) {
    return sizeof(Entry) + voxel_count * sizeof(FrayBakedVoxel);
}

static void leave_ring(FrayPoseCache *cache, Entry *entry) {
    if (cache->newest == entry)
        cache->newest = entry->older == entry ? NULL : entry->older;
    entry->older->newer = entry->newer;
    entry->newer->older = entry->older;
}

static void join_ring(FrayPoseCache *cache, Entry *entry) {
    entry->older = cache->newest ? cache->newest : entry;
    entry->newer = cache->newest ? cache->newest->newer : entry;
    entry->older->newer = entry->newer->older = cache->newest = entry;
}

static void evict_oldest(FrayPoseCache *cache) {
    Entry *oldest = cache->newest->newer;         // NOLINT(clang-analyzer-unix.Malloc): what is freed has left the ring
    *link_to(cache, &oldest->key) = oldest->next; // NOLINT(clang-analyzer-unix.Malloc)
    leave_ring(cache, oldest);
    cache->stats.bytes -= bytes_of(oldest->bake.count);
    cache->stats.poses--;
    free(oldest);
}

void fray_pose_cache_destroy(FrayPoseCache *cache) {
    if (!cache)
        return;
    for (int i = 0; i < BUCKETS; i++)
        for (Entry *entry = cache->buckets[i], *next; entry; entry = next) {
            next = entry->next;
            free(entry);
        }
    fray_bake_free(&cache->scratch);
    free(cache);
}

static Entry *bake_entry(FrayPoseCache *cache, const FrayCreature *creature, const Key *key, FrayError *error) {
    const FrayRig *rig = creature->info.rig;
    FrayPosture posture;
    FrayMatrix matrices[FRAY_CREATURE_MAX_BONES];
    if (key->clip < 0)
        fray_posture_rest(&posture, rig->skeleton.count);
    else
        fray_clip_sample(&rig->clips[key->clip], fray_clip_time_of(&rig->clips[key->clip], key->frame), &posture);
    FrayPose place = {.rotation = quat_about(v3(0, TAU * (float)key->heading / FRAY_HEADINGS, 0))};
    fray_skeleton_matrices(&rig->skeleton, &posture, place, matrices);
    if (!fray_creature_bake(creature, matrices, cache->gore, &cache->scratch, error))
        return NULL;
    size_t count = cache->scratch.count;
    while (cache->newest && cache->stats.bytes + bytes_of(count) > cache->most_bytes)
        evict_oldest(cache);
    Entry *entry = fray_allocate(1, bytes_of(count), error);
    if (!entry)
        return NULL;
    entry->key = *key;
    entry->bake = (FrayBake){entry->voxels, count, .capacity = count};
    if (count)
        memcpy(entry->voxels, cache->scratch.items, count * sizeof(FrayBakedVoxel));
    cache->stats.bytes += bytes_of(count);
    cache->stats.poses++;
    cache->stats.bakes++;
    return *link_to(cache, key) = entry;
}

const FrayBake *fray_pose_cache_get(FrayPoseCache *cache, const FrayCreature *creature, FrayMoment moment,
                                    FrayError *error) {
    Key key = key_of(creature, moment);
    Entry *entry = *link_to(cache, &key);
    if (entry) {
        cache->stats.hits++;
        leave_ring(cache, entry);
    } else if (!(entry = bake_entry(cache, creature, &key, error))) {
        return NULL;
    }
    join_ring(cache, entry);
    return &entry->bake;
}

FrayCacheStats fray_pose_cache_stats(const FrayPoseCache *cache) {
    return cache->stats;
}

bool fray_crowd_stamp(FrayPoseCache *cache, FrayStamper *stamper, FrayCrowdMember *members, size_t count,
                      FrayError *error) {
    for (size_t i = 0; i < count; i++) {
        FrayCrowdMember *member = &members[i];
        uint64_t pose = fray_pose_key(member->creature, member->moment);
        if (member->stamp && pose == member->stamped_pose && cell_equal(member->at, member->stamped_at))
            continue;
        const FrayBake *bake = fray_pose_cache_get(cache, member->creature, member->moment, error);
        if (!bake || !fray_stamper_move(stamper, &member->stamp, bake->items, bake->count, member->at, error))
            return false;
        member->stamped_pose = pose;
        member->stamped_at = member->at;
    }
    return true;
}
