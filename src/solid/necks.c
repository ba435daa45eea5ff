// Whether what a blast left beside its hole can still carry what is above it. Without this, a chimney would stand on a
// sliver. A search stops once it has found a broad enough section, so a large building costs no more than a small one.
#include "solid/batch.h"

/// A section crushes under the weight of a column of its own material this tall.
#define CRUSHING_HEIGHT_M 55.0

/// A section this large is taken to hold.
#define BROAD_M2 2.2

enum { MOST_NECKS = 48 };

typedef struct Section {
    Point centre;
    double area_m2, radius_m;
} Section;

/// The area is 0 if the lump does not cross that height.
static Section section_of(const Lump *lump, double y) {
    Polytope below;
    Section section = {0};
    fray_lump_thaw(lump, &below);
    if (fray_polytope_clip(&below, (Face){{{0, 1, 0}, y}, false}, NULL) != SIDE_BOTH)
        return section;
    int at = below.corner_count - 1; // The last corners are those of the new face.
    Aabb box = EMPTY_AABB;
    do {
        int next = corner_after(&below.corners[at], lump->face_count);
        section.area_m2 += point_cross(below.corners[at].point, below.corners[next].point).y / 2;
        box = aabb_with(box, below.corners[at].point);
        at = next;
    } while (at != below.corner_count - 1);
    return (Section){aabb_middle(box), section.area_m2, point_length(aabb_size(box)) / 2};
}

typedef struct Load {
    Section necks[MOST_NECKS];
    int neck_count;
    double area_m2, mass_kg, capacity_kg;
} Load;

/// Follows all that is joined to `start` above a height. False if that is plainly safe.
static bool weigh(Solids *solids, Lump *start, double y, uint64_t safe, Lumps *found, Load *load) {
    uint64_t mark = start->mark = ++solids->mark;
    found->count = 0;
    if (!solids_got(solids, fray_list_push(found, start)))
        return false;
    for (size_t next = 0; next < found->count; next++) {
        const Lump *lump = found->items[next];
        double density = solids_material(solids, lump->solid)->density_kg_m3;
        Section section = lump->box.low.y < y ? section_of(lump, y) : (Section){0};
        load->mass_kg += lump->centre.y > y ? lump->volume_m3 * density : 0;
        load->capacity_kg += section.area_m2 * CRUSHING_HEIGHT_M * density;
        load->area_m2 += section.area_m2;
        if (load->area_m2 > BROAD_M2)
            return false;
        if (section.area_m2 > 0 && load->neck_count < MOST_NECKS)
            load->necks[load->neck_count++] = section;
        for (size_t i = 0; i < lump->joints.count; i++) {
            Lump *other = lump->joints.items[i].other;
            if (other->mark == mark || other->box.high.y <= y || solids_is_pane(solids, other))
                continue;
            if (other->mark == safe || !solids_got(solids, fray_list_push(found, other)))
                return false;
            other->mark = mark;
        }
    }
    return true;
}

static void crush(Solids *solids, const Load *load) {
    size_t first = solids->cuts.count;
    for (const Section *neck = load->necks; neck < load->necks + load->neck_count; neck++) {
        Vec3 centre = point_to_v3(neck->centre);
        bool is_taken = false;
        for (size_t i = first; i < solids->cuts.count; i++)
            is_taken |= v3_distance(solids->cuts.items[i].from, centre) + neck->radius_m <
                        0.55f * solids->cuts.items[i].radius_m;
        if (!is_taken)
            solids_got(solids, fray_list_push(&solids->cuts, (Cut){CUT_BLAST, centre, centre,
                                                                   0.4f + (float)neck->radius_m, .speed_mps = 3}));
    }
}

/// True if anything gave way.
static bool check_level(Solids *solids, const Lumps *seeds, double y, Lumps *found) {
    uint64_t done = ++solids->mark;
    size_t cut_count = solids->cuts.count;
    for (size_t i = 0; i < seeds->count; i++) {
        Lump *seed = seeds->items[i];
        Load load = {0};
        if (!seed->piece || solids->pieces.items[seed->piece].info.kind != FRAY_PIECE_STANDING || seed->mark == done ||
            seed->box.low.y >= y || seed->box.high.y <= y || solids_is_pane(solids, seed))
            continue;
        if (weigh(solids, seed, y, done, found, &load) && load.mass_kg > load.capacity_kg)
            crush(solids, &load);
        for (size_t j = 0; j < found->count; j++)
            found->items[j]->mark = done;
    }
    return solids->cuts.count > cut_count;
}

void fray_solids_crush_necks(Solids *solids, const Cut *cut, const Lumps *seeds) {
    static const float levels[] = {0, -0.35f, 0.35f};
    Lumps found = {0};
    for (int i = 0; cut->crushes && i < COUNT_OF(levels); i++)
        if (check_level(solids, seeds, cut->from.y + levels[i] * cut->radius_m, &found))
            break;
    free(found.items);
}
