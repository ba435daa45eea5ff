#include "sandbox/city/architect.h"

#include "base/text.h"

static FrayFabric fabric_of(uint32_t paint) {
    Cladding cladding = cladding_of(paint);
    return cladding <= CLAD_DIAGRID                                                        ? FRAY_FABRIC_GLASS
           : cladding <= CLAD_ARCHED                                                       ? FRAY_FABRIC_STONE
           : cladding <= CLAD_TENEMENT                                                     ? FRAY_FABRIC_BRICK
           : cladding <= CLAD_CONCRETE || cladding == CLAD_GARDEN || cladding == CLAD_ROAD ? FRAY_FABRIC_CONCRETE
           : cladding == CLAD_STAVES || cladding == CLAD_LEAVES                            ? FRAY_FABRIC_WOOD
                                                                                           : FRAY_FABRIC_STEEL;
}

FrayVolume *add_block(Architect *architect, Lot lot, float height_m, uint32_t paint) {
    FrayVolume *volume = &architect->volumes[min_int(architect->count++, FRAY_MAX_VOLUMES - 1)];
    *volume = (FrayVolume){lot.middle, {lot.width, height_m, lot.depth}, fabric_of(paint), .paint = paint};
    return volume;
}

FrayVolume *add_rooms(Architect *architect, Lot lot, int storeys, uint32_t paint) {
    FrayVolume *volume = add_block(architect, lot, (float)storeys * CITY_STOREY_M, paint);
    volume->interior = FRAY_ROOMS;
    return volume;
}

FrayVolume *add_drum(Architect *architect, Vec3 base, float width_m, float height_m, float taper, int sides,
                     uint32_t paint) {
    FrayVolume *volume = add_block(architect, square_lot(base, width_m), height_m, paint);
    volume->sides = sides;
    volume->taper_x = volume->taper_z = taper;
    return volume;
}

FrayVolume *add_strut(Architect *architect, Vec3 from, Vec3 to, float thickness_m, uint32_t paint) {
    Vec3 line = from.y < to.y ? v3_sub(to, from) : v3_sub(from, to);
    FrayVolume *volume = add_block(architect,
                                   (Lot){from.y < to.y ? from : to, thickness_m * hypotf(line.x, line.y) / line.y,
                                         thickness_m * hypotf(line.z, line.y) / line.y},
                                   line.y, paint);
    volume->lean_x_m = line.x;
    volume->lean_z_m = line.z;
    return volume;
}

void architect_finish(Architect *architect, FrayStanding standing, uint32_t tag, const char *name) {
    FrayStructureDef def = {architect->volumes, architect->count, CITY_STOREY_M, standing, .tag = tag};
    const FrayStructure *structure =
        architect->has_failed ? NULL
                              : fray_structures_add(fray_scene_structures(architect->scene), &def, architect->error);
    Landmark landmark = {.structure = structure ? structure->number : 0};
    fray_text_copy(landmark.name, sizeof landmark.name, name ? name : "");
    architect->has_failed =
        !structure || (name && !(fray_list_push(architect->landmarks, landmark) || fray_fail_memory(architect->error)));
    architect->count = 0;
}
