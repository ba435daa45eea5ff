// The town, the pilot, the rides and the flight in, as they are seen and heard. All that is kept here is for show.
#pragma once

#include "client/town/models.h"
#include "sandbox/sandbox.h"
#include "ui/ui.h"

enum { DEATH_SOUNDS = 24, DEATHS_HEARD = 16 };

typedef struct SandboxStage SandboxStage;

/// The sounds of deaths.
typedef struct Gore {
    float heard_s[DEATHS_HEARD]; ///< A ring of when each may be heard again.
    int heard_count, last_sound;
} Gore;

typedef struct Townscape {
    Mould moulds[TOWN_MOULDS];
    GearTexture knit;
    PersonLook looks[PERSON_LOOKS];
    Gore gore;
    float strides[MAX_MECHS]; ///< Of a pilot's run, or a rotor.
    Vec3 leans[MAX_MECHS];    ///< Pitch and roll, eased.
} Townscape;

/// Made when there is first something of it to show; NULL if there is no memory.
Townscape *townscape_of(SandboxStage *stage);
void townscape_destroy(Townscape *townscape);
void townscape_advance(SandboxStage *stage, float seconds);
void townscape_draw(SandboxStage *stage, Frame *frame);

/// For something that faces -z, from a model that faces +z.
FrayMatrix facing(Vec3 position, FrayQuat rotation);
void townscape_draw_car(Townscape *townscape, Frame *frame, FrayMatrix place, int skin, CarState state);

// crafts.c

void crafts_advance(SandboxStage *stage, float seconds);
void crafts_draw(SandboxStage *stage, Frame *frame);

// stirs.c

void townscape_on_stir(SandboxStage *stage, const Event *event);

/// Fires, engines and wheels, once a tick.
void townscape_observe(SandboxStage *stage);

// gore.c

void gore_on_death(SandboxStage *stage, const Event *event);

// flight.c

/// Of the flight in, eased into `play`.
Camera flight_camera(const SandboxStage *stage, Camera play);
void flight_hud_draw(Ui *ui, const SandboxStage *stage, const Options *options);
