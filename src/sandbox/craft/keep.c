// What a saved game holds of each craft, beside what a frame has. A frame that is being flown in is saved as let go.
#include "sandbox/craft/craft.h"

#define MOST_M 4000.0f

static void keep_orders(Archive *archive, Orders *orders, int mech_count) {
    if (!KEEP_BOOL(archive, orders->is_ally))
        return;
    KEEP_INT(archive, orders->stage, 0, ALLY_DRIVING);
    KEEP_REAL(archive, orders->stage_s, 0, 1e9f);
    KEEP_REAL(archive, orders->cruise_m, 0, 1100);
    fray_keep_vector(archive, &orders->spot, MOST_M);
    KEEP_INT(archive, orders->mate, NOBODY, mech_count - 1);
    KEEP_INT(archive, orders->junction, 0, JUNCTIONS - 1);
    KEEP_INT(archive, orders->way, 0, COMPASS_POINTS - 1);
}

static void keep_craft(Archive *archive, Mech *mech, int mech_count) {
    KEEP_INT(archive, mech->form, 0, FORMS - 1);
    KEEP_BOOL(archive, mech->is_stowed);
    KEEP_REAL(archive, mech->heading, -TAU, TAU);
    KEEP_INT(archive, mech->skin, 0, CAR_SKINS - 1);
    KEEP_INT(archive, mech->hook, 0, HOOK_HANGING);
    fray_keep_vector(archive, &mech->hook_point, MOST_M);
    fray_keep_vector(archive, &mech->hook_normal, 1.01f);
    KEEP_FLOATS(archive, 100, &mech->ailing.venom_s, &mech->ailing.slow_s, &mech->ailing.stall_s, &mech->ailing.pin_s);
    keep_orders(archive, &mech->orders, mech_count);
    FrayWalker shape = mech_walker(mech->form, mech->walker.feet);
    shape.velocity = mech->walker.velocity;
    shape.grounded = mech->walker.grounded;
    mech->walker = archive->out ? mech->walker : shape;
}

void crafts_keep(Archive *archive, Sandbox *sandbox) {
    Fight *fight = &sandbox->fight;
    for (Mech *mech = fight->mechs; mech < fight->mechs + fight->mech_count; mech++)
        keep_craft(archive, mech, fight->mech_count);
    KEEP_INT(archive, fight->player, 0, max_int(fight->mech_count - 1, 0));
    KEEP_REAL(archive, fight->allies_due_s, -1, 1e9f);
    KEEP_INT(archive, fight->allies_sent, 0, 1 << 30);
    fray_keep_bytes(archive, fight->shut_roads, sizeof fight->shut_roads);
    for (Charge *charge = sandbox->charges; charge < sandbox->charges + sandbox->charge_count; charge++) {
        KEEP_BOOL(archive, charge->is_grenade);
        KEEP_INT(archive, charge->thrower, 0, MAX_MECHS - 1);
        KEEP_INT(archive, charge->rider, 0, MAX_TARGETS);
        fray_keep_vector(archive, &charge->normal, 1.01f);
    }
}
