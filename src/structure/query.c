// Rays and balls against structures. A ray crosses the grid of buckets square by square (CITY-7), and then the volumes
// of what sleeps or the cells of what is awake.
#include "structure/structures.h"

typedef struct Ray {
    Vec3 origin, direction;
    FrayStructureHit hit; ///< Its distance is the nearest so far.
    bool minds_flimsy;
} Ray;

/// Narrows a stretch of a ray to what lies in a box, and gives the axis that it enters by; or -1 if it starts inside.
static int clip(FrayBox box, Vec3 origin, Vec3 direction, float *enters, float *leaves) {
    int entered = -1;
    for (int axis = 0; axis < 3; axis++) {
        float rate = v3_part(direction, axis), low = v3_part(box.low, axis) - v3_part(origin, axis),
              high = v3_part(box.high, axis) - v3_part(origin, axis);
        if (fabsf(rate) < 1e-12f) {
            *leaves = low > 0 || high < 0 ? -1 : *leaves;
            continue;
        }
        entered = (rate > 0 ? low : high) / rate > *enters ? axis : entered;
        *enters = max_float(*enters, (rate > 0 ? low : high) / rate);
        *leaves = min_float(*leaves, (rate > 0 ? high : low) / rate);
    }
    return entered;
}

/// Steps from cell to cell of a grid of unit squares.
typedef struct Walk {
    int cell[3], step[3], axis;
    float next[3], stride[3], distance;
} Walk;

static Walk walk_from(Vec3 origin, Vec3 direction, float distance, int axis) {
    Walk walk = {.axis = axis, .distance = distance};
    for (int i = 0; i < 3; i++) {
        float rate = v3_part(direction, i), at = v3_part(origin, i) + rate * distance;
        walk.step[i] = rate > 0 ? 1 : -1;
        walk.cell[i] = floor_int(at + (i == axis ? 0.01f * (float)walk.step[i] : 0));
        walk.stride[i] = fabsf(rate) < 1e-12f ? 1e30f : 1 / fabsf(rate);
        walk.next[i] = fabsf(rate) < 1e-12f ? 1e30f : distance + ((float)(walk.cell[i] + (rate > 0)) - at) / rate;
    }
    return walk;
}

static void walk_on(Walk *walk) {
    int axis = walk->axis = walk->next[0] < min_float(walk->next[1], walk->next[2]) ? 0
                            : walk->next[1] < walk->next[2]                         ? 1
                                                                                    : 2;
    walk->distance = walk->next[axis];
    walk->next[axis] += walk->stride[axis];
    walk->cell[axis] += walk->step[axis];
}

static void trace_cells(Ray *ray, const Structure *structure, const Part *part) {
    Vec3 origin = built_to_grid(structure, part_to_built(part, ray->origin)),
         direction = v3_over(part_unturn(part, ray->direction), structure->info.cell_m);
    CellBox box = part_box(structure, part);
    float enters = 0, leaves = ray->hit.distance_m;
    int axis = clip((FrayBox){cell_as_vector(box.low), v3_add(cell_as_vector(box.high), v3(1, 1, 1))}, origin,
                    direction, &enters, &leaves);
    if (enters >= leaves)
        return;
    for (Walk walk = walk_from(origin, direction, enters, axis); walk.distance < leaves; walk_on(&walk))
        if (owner_at(structure, (FrayCell){walk.cell[0], walk.cell[1], walk.cell[2]}) == part_owner(part)) {
            Vec3 normal = walk.axis < 0 ? v3_scale(ray->direction, -1)
                                        : part_turn(part, v3_scale(v3_axis(walk.axis), (float)-walk.step[walk.axis]));
            ray->hit =
                (FrayStructureHit){&structure->info, (uint8_t)part_owner(part), max_float(walk.distance, 0), normal};
            return;
        }
}

static bool is_crossed(const Ray *ray, FrayBox box) {
    float enters = 0, leaves = ray->hit.distance_m;
    clip(box, ray->origin, ray->direction, &enters, &leaves);
    return enters <= leaves;
}

static void trace_standing(Ray *ray, const Structure *structure) {
    if (structure->info.standing == FRAY_FLIMSY && !ray->minds_flimsy)
        return;
    if (structure->phase == AWAKE)
        trace_cells(ray, structure, NULL);
    if (structure->phase >= AWAKE || !is_crossed(ray, structure->info.box))
        return;
    for (int i = 0; i < structure->info.volume_count; i++)
        if (is_crossed(ray, structure->boxes[i]) &&
            fray_volume_trace(&structure->info.volumes[i], ray->origin, ray->direction, &ray->hit.distance_m,
                              &ray->hit.normal)) {
            ray->hit.structure = &structure->info;
            ray->hit.owner = FRAY_CELL_STANDING;
        }
}

bool fray_structures_trace_some(const FrayStructures *all, Vec3 origin, Vec3 direction, float reach_m,
                                bool minds_flimsy, FrayStructureHit *hit) {
    Ray ray = {origin, direction, {.distance_m = reach_m}, minds_flimsy};
    float enters = 0, leaves = reach_m;
    if (all->all.count == 0 || !(reach_m > 0) || !(v3_length(origin) < 1e6f) ||
        !(fabsf(v3_length(direction) - 1) < 0.01f))
        return false;
    clip(box_round(v3(0, 0, 0), STRUCTURES_M + 8), origin, direction, &enters, &leaves);
    Vec3 from =
        v3_add(v3_scale(v3_level(origin), 1.0f / BUCKET_M), v3(BUCKETS_ACROSS / 2.0f, 0.5f, BUCKETS_ACROSS / 2.0f));
    for (Walk walk = walk_from(from, v3_scale(v3_level(direction), 1.0f / BUCKET_M), enters < leaves ? enters : 0, -1);
         enters < leaves && walk.distance < min_float(leaves, ray.hit.distance_m); walk_on(&walk)) {
        int bucket = clamp_int(walk.cell[2], 0, BUCKETS_ACROSS - 1) * BUCKETS_ACROSS +
                     clamp_int(walk.cell[0], 0, BUCKETS_ACROSS - 1);
        for (uint32_t at = all->buckets[bucket]; at; at = all->placings.items[at - 1].next)
            trace_standing(&ray, all->all.items[all->placings.items[at - 1].structure]);
    }
    Vec3 end = v3_along(origin, direction, min_float(ray.hit.distance_m, 1e7f));
    FrayBox way = {origin, origin};
    box_add(&way, end);
    Nearby nearby = fray_parts_near(all, way);
    for (const Part *part; (part = fray_nearby_next(&nearby));) {
        Vec3 to = v3_sub(part->info.motion.pose.position, origin);
        Vec3 off = v3_along(to, direction, -clamp(v3_dot(to, direction), 0, ray.hit.distance_m));
        if (v3_dot(off, off) < part->info.radius_m * part->info.radius_m &&
            (minds_flimsy || part->info.structure->standing != FRAY_FLIMSY))
            trace_cells(&ray, part->structure, part);
    }
    *hit = ray.hit;
    return hit->structure;
}

bool fray_structures_trace(const FrayStructures *all, FrayVec3 origin, FrayVec3 direction, float reach_m,
                           FrayStructureHit *hit) {
    return fray_structures_trace_some(all, origin, direction, reach_m, true, hit);
}

typedef struct Ball {
    const FrayStructures *all;
    Vec3 centre;
    float radius_m;
    bool minds_flimsy;
    Vec3 way_out;
} Ball;

static void offer(Ball *ball, Vec3 normal, float depth_m) {
    if (depth_m > v3_length(ball->way_out))
        ball->way_out = v3_scale(normal, depth_m);
}

static void leave_cells(Ball *ball, const Structure *structure, const Part *part) {
    Vec3 centre = part_to_built(part, ball->centre), nearest = {0, 0, 0};
    FrayBox reach = box_round(centre, ball->radius_m);
    CellBox box = cell_box_meet(
        (CellBox){cell_under(built_to_grid(structure, reach.low)), cell_under(built_to_grid(structure, reach.high))},
        part_box(structure, part));
    float least = ball->radius_m * ball->radius_m;
    bool is_touching = false;
    FOR_EACH_CELL (cell, box) {
        if (structure->owners[cell_index(structure, cell.x, cell.y, cell.z)] != part_owner(part))
            continue;
        Vec3 off = v3_sub(centre, cell_middle(structure, cell)), half = v3_scale(structure->info.cell_m, 0.5f);
        off = v3_sub(off,
                     v3(clamp(off.x, -half.x, half.x), clamp(off.y, -half.y, half.y), clamp(off.z, -half.z, half.z)));
        is_touching |= v3_dot(off, off) < least;
        nearest = v3_dot(off, off) < least ? off : nearest;
        least = min_float(least, v3_dot(off, off));
    }
    if (is_touching)
        offer(ball, least > 1e-10f ? part_turn(part, v3_unit(nearest)) : V3_UP, ball->radius_m - sqrtf(least));
}

static void leave_standing(void *context, const FrayStructure *info) {
    Ball *ball = context;
    const Structure *structure = ball->all->all.items[info->number];
    if (info->standing == FRAY_FLIMSY && !ball->minds_flimsy)
        return;
    if (structure->phase == AWAKE)
        leave_cells(ball, structure, NULL);
    for (int i = 0; structure->phase < AWAKE && i < info->volume_count; i++) {
        Vec3 normal = {0, 0, 0};
        float distance_m = boxes_meet(structure->boxes[i], box_round(ball->centre, ball->radius_m))
                               ? fray_volume_distance(&info->volumes[i], ball->centre, &normal)
                               : INFINITY;
        offer(ball, normal, ball->radius_m - distance_m);
    }
}

FrayVec3 fray_structures_way_out(const FrayStructures *all, FrayVec3 centre, float radius_m, bool minds_flimsy) {
    Ball ball = {all, centre, radius_m, .minds_flimsy = minds_flimsy};
    if (all->all.count == 0 || !is_within(radius_m, 0, 100) || !(v3_length(centre) < 1e6f))
        return ball.way_out;
    fray_structures_visit(all, box_round(centre, radius_m), leave_standing, &ball);
    Nearby nearby = fray_parts_near(all, box_round(centre, radius_m));
    for (const Part *part; (part = fray_nearby_next(&nearby));)
        if (v3_distance(part->info.motion.pose.position, centre) < radius_m + part->info.radius_m &&
            (minds_flimsy || part->info.structure->standing != FRAY_FLIMSY))
            leave_cells(&ball, part->structure, part);
    return ball.way_out;
}
