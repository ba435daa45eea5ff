// Making craft, and getting in and out of them (PILOT-1 and RIDE-1).
#include "sandbox/craft/craft.h"

#include "base/text.h"

#define BOARDING_M 8.0f
#define STILL_MPS 1.0f

Mech *craft_spawn(Sandbox *sandbox, FormId form, const char *name, Vec3 feet, FrayError *error) {
    Build build = {0};
    for (Hardpoint hardpoint = 0; hardpoint < HARDPOINTS; hardpoint++)
        build.arms[hardpoint] = (int)form_defs[form].arms[hardpoint];
    return mech_enlist(sandbox, name, form, build, feet, error);
}

Mech *craft_of(const Sandbox *sandbox, FormId form) {
    for (const Mech *mech = sandbox->fight.mechs; mech < sandbox->fight.mechs + sandbox->fight.mech_count; mech++)
        if (mech->form == form && *mech->name && !mech->orders.is_ally)
            return (Mech *)mech;
    return NULL;
}

bool rides_park(Sandbox *sandbox, FrayError *error) {
    static const Vec3 places[FORMS] = {
        [FORM_KESTREL] = {-27, 0, 4}, [FORM_HORNET] = {27, 0, 2}, [FORM_BASTION] = {-17, 0, -17}};
    for (FormId form = FORM_PILOT; form < FORM_CAR; form++) {
        Mech *craft = craft_spawn(sandbox, form, form_defs[form].name, places[form], error);
        if (!craft)
            return false;
        craft->is_stowed = form == FORM_PILOT;
    }
    return true;
}

static void take_over(Sandbox *sandbox, Mech *next) {
    Fight *fight = &sandbox->fight;
    Mech *last = &fight->mechs[fight->player];
    next->command = (Command){.yaw = last->command.yaw, last->command.pitch, last->command.buttons & BUTTON_BOARD};
    next->last_buttons = ~0u;
    last->command = next == last ? next->command : (Command){.yaw = last->command.yaw};
    last->lock = NOBODY;
    int kills = last->kills;
    last->kills = 0;
    next->kills += kills;
    fight->player = (int)(next - fight->mechs);
}

void sandbox_deploy(Sandbox *sandbox, FormId form) {
    Mech *craft = craft_of(sandbox, form);
    if (form == FORM_FRAME || !craft) {
        insertion_begin(sandbox);
        return;
    }
    take_over(sandbox, craft);
    craft->previous_feet = craft->walker.feet = form == FORM_BASTION ? v3(984, 0, 39) : v3(63, 45, CITY_LAND.high.z);
    craft->walker.grounded = form == FORM_BASTION;
    craft->command.yaw = craft->heading = craft->command.pitch = 0;
}

typedef struct Kerbside {
    Vec3 feet;
    float least_m;
    Car *car;
} Kerbside;

static void offer_car(Sandbox *sandbox, int thing, void *context) {
    Kerbside *kerbside = context;
    Car *car = thing < FIRST_PERSON ? &sandbox->town->cars[thing] : NULL;
    if (car && (car->state == CAR_PARKED || car->state == CAR_DRIVING) &&
        v3_distance(car->body.position, kerbside->feet) < kerbside->least_m) {
        kerbside->least_m = v3_distance(car->body.position, kerbside->feet);
        kerbside->car = car;
    }
}

Berth boarding_berth(Sandbox *sandbox) {
    Fight *fight = &sandbox->fight;
    const Mech *own = &fight->mechs[fight->player], *pilot = craft_of(sandbox, FORM_PILOT);
    if (!pilot || own->ap == 0 || own->sunk_s > 0 || insertion_holds_frame(&sandbox->insertion))
        return (Berth){0};
    if (own != pilot)
        return (Berth){.is_open = own->form != FORM_FRAME ||
                                  (own->walker.grounded && v3_length(own->walker.velocity) < STILL_MPS)};
    Kerbside nearest = {own->walker.feet, .least_m = BOARDING_M};
    Mech *best = NULL;
    for (Mech *other = fight->mechs; other < fight->mechs + fight->mech_count; other++) {
        Target hull;
        if (other != own && !other->orders.is_ally && target_get(fight, (int)(other - fight->mechs), &hull) &&
            target_distance(&hull, own->walker.feet) < nearest.least_m) {
            nearest.least_m = target_distance(&hull, own->walker.feet);
            best = other;
        }
    }
    town_visit(sandbox, own->walker.feet, BOARDING_M, offer_car, &nearest);
    return (Berth){best || nearest.car, nearest.car ? NULL : best, nearest.car};
}

/// There is one stolen car at a time. The last is left to the town.
static Mech *steal(Sandbox *sandbox, Car *car) {
    Mech *last = craft_of(sandbox, FORM_CAR);
    Car taken = *car;
    car->state = CAR_GONE;
    if (last) {
        *car = (Car){.state = last->ap > 0 ? CAR_PARKED : CAR_BURNT, last->skin, .hp = CAR_HP};
        loose_place(&car->body, last->walker.feet, last->heading);
        mech_discharge(last);
    }
    Mech *ride = craft_spawn(sandbox, FORM_CAR, form_defs[FORM_CAR].name, taken.body.position, NULL);
    if (!ride) {
        *car = taken;
        return NULL;
    }
    ride->skin = taken.skin;
    ride->heading = v3_yaw(quat_rotate(taken.body.rotation, v3(0, 0, -1)));
    ride->walker.velocity = taken.body.velocity;
    return ride;
}

/// On whichever side has room, or failing that on top.
static Vec3 doorstep(const Sandbox *sandbox, const Mech *craft) {
    Vec3 sill = v3_above(craft->walker.feet, 1.2f);
    for (int side = 0; side < 4; side++) {
        Vec3 out = v3_right_of(craft->command.yaw + PI / 2 * (float)side);
        if (sandbox_is_clear(sandbox, sill, v3_along(sill, out, mech_form(craft)->radius_m + 3)))
            return v3_along(craft->walker.feet, out, mech_form(craft)->radius_m + 2.2f);
    }
    return v3_above(craft->walker.feet, mech_form(craft)->height_m);
}

/// The pilot's jetpack draws on the frame's gauge.
static void climb_out(Sandbox *sandbox, Mech *craft, Mech *pilot) {
    pilot->previous_feet = pilot->walker.feet = doorstep(sandbox, craft);
    pilot->walker.velocity = v3_scale(craft->walker.velocity, 0.5f);
    pilot->walker.grounded = pilot->is_stowed = false;
    pilot->hook = HOOK_STOWED;
    pilot->build.frame = sandbox->fight.mechs->build.frame;
    pilot->boost = craft->form == FORM_FRAME ? craft->boost : pilot->boost;
    take_over(sandbox, pilot);
}

void boarding_tick(Sandbox *sandbox) {
    Fight *fight = &sandbox->fight;
    Mech *own = &fight->mechs[fight->player];
    bool is_held = fight->mech_count > 0 && own->command.buttons & BUTTON_BOARD;
    Berth berth = is_held && fight->boarding_s >= 0 ? boarding_berth(sandbox) : (Berth){0};
    fight->boarding_s = berth.is_open ? fight->boarding_s + TICK_S : is_held ? min_float(fight->boarding_s, 0) : 0;
    if (fight->boarding_s < BOARDING_S - TICK_S / 2)
        return;
    fight->boarding_s = -1; // Until the key is let go.
    mech_emit(sandbox, own, (Event){.kind = SANDBOX_BOARDED});
    if (own->form != FORM_PILOT) {
        climb_out(sandbox, own, craft_of(sandbox, FORM_PILOT));
        return;
    }
    Mech *craft = berth.car ? steal(sandbox, berth.car) : berth.craft;
    if (!craft)
        return;
    craft->boost = craft->form == FORM_FRAME ? own->boost : craft->boost;
    own->is_stowed = true;
    take_over(sandbox, craft);
    craft->command.yaw = craft->form == FORM_CAR ? craft->heading : craft->command.yaw;
}
