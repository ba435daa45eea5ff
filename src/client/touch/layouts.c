#include "client/touch/layouts.h"

#include "client/arena/hud.h"
#include "client/screens/screens.h"
#include "sandbox/craft/craft.h"

#define TAB_HEIGHT 40.0f

// Places round the right thumb, which rests on the first.
#define UNDER_THUMB 106, 136, .radius = 44
#define IN_CORNER 50, 52, .radius = 34
#define BELOW 130, 44, .radius = 30
#define BESIDE 193, 102, .radius = 30
#define ASLANT 187, 181, .radius = 28
#define ABOVE 124, 224, .radius = 28
#define AT_EDGE 50, 212, .radius = 28
#define HIGH_AT_EDGE 44, 282, .radius = 27
#define HIGH 112, 292, .radius = 27
// These count leftwards from the top right corner, and rightwards from above the stick.
#define TAB(column, row) NULL, 48 + 78 * (column), 30 + 46 * (row), 36, .corner = TOP_RIGHT
#define OVER_STICK(column) 44 + 62 * (column), 250, 27, .corner = BOTTOM_LEFT

#define SIGHT "4042 4648 0424 6484 44"
#define UP "144174 174477"
#define DOWN "114471 144774"
#define ONWARD "114417 417447"
#define BACKWARD "714477 411447"
#define SHIELD "40717548151140"
#define SPARK "405384554835043340"
#define STREAKS "0262 2484 0666"
#define MISSILE "1771 417174 143547"
#define MISSILES "0541 2772 4885"
#define BRACKETS "020020 608082 868868 280806 44"
#define CIRCLING "76583816133151 5173 707343"
#define DOOR "40101848 3484 628466"
#define HOOK "4048 1517487775"
#define BOOT "2126777553 5351"
#define LYING "0787 2474 0303"

static const TouchButton menu[] = {{"Menu", 0, TAB(0, 0), .key = KEY_ESCAPE}, {0}};
static const TouchButton hangar[] = {{"Hangar", ACTION_HANGAR, TAB(0, 0)}, {0}};
static const TouchButton summoning[] = {{"Summon", ACTION_SUMMON, TAB(2, 0)}, {0}};
static const TouchButton drawer[] = {{"Tools", 0, TAB(1, 0), .knacks = KNACK_OPENS}, {0}};
static const TouchButton scores[] = {{"Scores", ACTION_SCORES, TAB(1, 0)}, {0}};
static const TouchButton briefing[] = {
    {"Loadout", ACTION_LOADOUT, TAB(2, 0)}, {"Map", ACTION_MAP, .place = hud_minimap_place}, {0}};

static const TouchButton building[] = {{"Build", ACTION_HANGAR, TAB(2, 0)}, {0}};
static const TouchButton chat[] = {{"Chat", ACTION_CHAT, NULL, 46, 30, 32, .corner = BESIDE_MAP}, {0}};
static const TouchButton typing[] = {{"Send", 0, TAB(2, 0), .key = KEY_ENTER},
                                     {"All/team", 0, TAB(1, 0), .key = KEY_TAB},
                                     {"Cancel", 0, TAB(0, 0), .key = KEY_ESCAPE},
                                     {0}};
static const TouchButton answers[] = {
    {"Yes", .key = VOTE_YES_KEY, .place = voting_yes_place}, {"No", .key = VOTE_NO_KEY, .place = voting_no_place}, {0}};

static const TouchButton tools[] = {{"Charge", ACTION_STICK_CHARGE, TAB(6, 1)},
                                    {"Detonate", ACTION_DETONATE, TAB(5, 1)},
                                    {"In turn", ACTION_DETONATE_IN_ORDER, TAB(4, 1)},
                                    {"Slow", ACTION_SLOW_MOTION, TAB(3, 1)},
                                    {"Freeze", ACTION_FREEZE, TAB(2, 1)},
                                    {"Stress", ACTION_STRESS, TAB(1, 1)},
                                    {"Camera", ACTION_FREE_CAMERA, TAB(0, 1)},
                                    {0}};
static const TouchButton practice[] = {{"Targets", ACTION_PRACTICE, TAB(3, 2)}, {0}};

static const TouchButton frame[] = {{"FIRE", ACTION_FIRE, SIGHT, UNDER_THUMB, KNACK_AIMS},
                                    {"L", ACTION_ALT, SHIELD, BESIDE, KNACK_AIMS},
                                    {"CNN", ACTION_CANNON, STREAKS, ASLANT, KNACK_AIMS},
                                    {"MSL", ACTION_MISSILE, MISSILE, ABOVE},
                                    {"SALVO", ACTION_SALVO, MISSILES, AT_EDGE},
                                    {"JUMP", ACTION_JUMP, UP, IN_CORNER, KNACK_AIMS},
                                    {"DASH", ACTION_SPRINT, ONWARD, BELOW, KNACK_AIMS},
                                    {"LOCK", ACTION_LOCK, BRACKETS, HIGH_AT_EDGE},
                                    {"Reload", ACTION_RELOAD, CIRCLING, HIGH},
                                    {"EXIT", ACTION_BOARD, DOOR, OVER_STICK(0)},
                                    {0}};
static const TouchButton pilot[] = {{"FIRE", ACTION_FIRE, SIGHT, UNDER_THUMB, KNACK_AIMS},
                                    {"HOOK", ACTION_ALT, HOOK, BESIDE, KNACK_AIMS},
                                    {"BOMB", ACTION_SALVO, SPARK, ASLANT},
                                    {"JUMP", ACTION_JUMP, UP, IN_CORNER, KNACK_AIMS},
                                    {"DASH", ACTION_SPRINT, ONWARD, BELOW, KNACK_AIMS},
                                    {"Reload", ACTION_RELOAD, CIRCLING, AT_EDGE},
                                    {"BOARD", ACTION_BOARD, DOOR, OVER_STICK(0)},
                                    {0}};
static const TouchButton flyer[] = {{"FIRE", ACTION_FIRE, SIGHT, UNDER_THUMB, KNACK_AIMS},
                                    {"L", ACTION_ALT, STREAKS, BESIDE, KNACK_AIMS},
                                    {"BOOST", ACTION_SPRINT, ONWARD, ASLANT, KNACK_AIMS},
                                    {"MSL", ACTION_MISSILE, MISSILE, ABOVE},
                                    {"SALVO", ACTION_SALVO, MISSILES, AT_EDGE},
                                    {"UP", ACTION_JUMP, UP, IN_CORNER, KNACK_AIMS},
                                    {"DOWN", ACTION_CROUCH, DOWN, BELOW, KNACK_AIMS},
                                    {"LOCK", ACTION_LOCK, BRACKETS, HIGH_AT_EDGE},
                                    {"Reload", ACTION_RELOAD, CIRCLING, HIGH},
                                    {"EXIT", ACTION_BOARD, DOOR, OVER_STICK(0)},
                                    {0}};
static const TouchButton pods[] = {{"Pod 1", ACTION_SLOT_1, TAB(6, 3)},
                                   {"Pod 2", ACTION_SLOT_1 + 1, TAB(5, 3)},
                                   {"Pod 3", ACTION_SLOT_1 + 2, TAB(4, 3)},
                                   {"Pod 4", ACTION_SLOT_1 + 3, TAB(3, 3)},
                                   {0}};
static const TouchButton tank[] = {{"FIRE", ACTION_FIRE, SIGHT, UNDER_THUMB, KNACK_AIMS},
                                   {"LOCK", ACTION_LOCK, BRACKETS, BESIDE},
                                   {"Reload", ACTION_RELOAD, CIRCLING, AT_EDGE},
                                   {"EXIT", ACTION_BOARD, DOOR, OVER_STICK(0)},
                                   {0}};
static const TouchButton car[] = {
    {"BOOST", ACTION_SPRINT, ONWARD, UNDER_THUMB, KNACK_AIMS}, {"EXIT", ACTION_BOARD, DOOR, OVER_STICK(0)}, {0}};
static const TouchButton flight_in[] = {{"DROP", ACTION_JUMP, DOWN, UNDER_THUMB}, {0}};
static const TouchButton arrival[] = {{"Okay", ACTION_JUMP, .place = flight_okay_place}, {0}};
static const TouchButton free_camera[] = {
    {"UP", ACTION_JUMP, UP, IN_CORNER, KNACK_AIMS}, {"DOWN", ACTION_CROUCH, DOWN, BELOW, KNACK_AIMS}, {0}};
static const TouchButton street[] = {{"FIRE", ACTION_FIRE, SIGHT, UNDER_THUMB, KNACK_AIMS},
                                     {"JUMP", ACTION_JUMP, UP, IN_CORNER, KNACK_AIMS},
                                     {"SWAP", ACTION_SWAP, CIRCLING, BESIDE},
                                     {0}};
static const TouchButton field[] = {{"Rats", ACTION_SLOT_1, TAB(2, 0)}, {"Plant", ACTION_SLOT_1 + 1, TAB(1, 0)}, {0}};

static const TouchButton mitten[] = {{"FIRE", ACTION_FIRE, SIGHT, UNDER_THUMB, KNACK_AIMS},
                                     {"ALT", ACTION_ALT, SPARK, BESIDE, KNACK_AIMS},
                                     {"JUMP", ACTION_JUMP, UP, IN_CORNER, KNACK_AIMS},
                                     {"DUCK", ACTION_CROUCH, DOWN, BELOW, KNACK_LATCHES},
                                     {"KICK", ACTION_KICK, BOOT, AT_EDGE},
                                     {"LIE", ACTION_PRONE, LYING, HIGH_AT_EDGE},
                                     {0}};
static const TouchButton slots[] = {{"Primary", ACTION_SLOT_1 + SLOT_PRIMARY, .place = hud_slot_place},
                                    {"Secondary", ACTION_SLOT_1 + SLOT_SECONDARY, .place = hud_slot_place},
                                    {"Melee", ACTION_SLOT_1 + SLOT_MELEE, .place = hud_slot_place},
                                    {"Blocks", ACTION_SLOT_1 + SLOT_BLOCKS, .place = hud_slot_place},
                                    {"Prefab 1", ACTION_SLOT_1 + SLOT_PREFAB_A, .place = hud_slot_place},
                                    {"Prefab 2", ACTION_SLOT_1 + SLOT_PREFAB_B, .place = hud_slot_place},
                                    {0}};
static const TouchButton turning[] = {{"TURN", ACTION_YAW_PREFAB, "0484 220426 628466", ASLANT},
                                      {"TIP", ACTION_PITCH_PREFAB, "4048 224062 264866", ABOVE},
                                      {"ROLL", ACTION_ROLL_PREFAB, CIRCLING, HIGH},
                                      {0}};
static const TouchButton ghost[] = {{"SPAWN", ACTION_FIRE, DOOR, UNDER_THUMB},
                                    {"LAST", ACTION_PREVIOUS_SLOT, BACKWARD, BELOW},
                                    {"NEXT", ACTION_NEXT_SLOT, ONWARD, IN_CORNER},
                                    {0}};
static const TouchButton watcher[] = {{"NEXT", ACTION_FIRE, ONWARD, UNDER_THUMB}, {0}};
static const TouchButton replay[] = {
    {"PAUSE", ACTION_JUMP, "2127 6167", IN_CORNER}, {"−10 s", 0, TAB(1, 3), .key = KEY_LEFT},
    {"+10 s", 0, TAB(0, 3), .key = KEY_RIGHT},      {"Slower", 0, TAB(1, 4), .key = KEY_DOWN},
    {"Faster", 0, TAB(0, 4), .key = KEY_UP},        {0}};

static void add(TouchLayout *layout, bool applies, const TouchButton *table) {
    for (; applies && table->label && layout->count < MAX_TOUCH_BUTTONS; table++)
        layout->buttons[layout->count++] = table;
}

static TouchLayout in_sandbox(const Client *client) {
    static const TouchButton *const forms[FORMS] = {
        [FORM_FRAME] = frame,  [FORM_PILOT] = pilot,  [FORM_KESTREL] = flyer,
        [FORM_HORNET] = flyer, [FORM_BASTION] = tank, [FORM_CAR] = car};
    const SandboxStage *stage = client->sandbox_stage;
    const Sandbox *sandbox = stage->sandbox;
    const Mech *mech =
        stage->is_flying || stage->followed_mech == NOBODY ? NULL : &sandbox->fight.mechs[stage->followed_mech];
    TouchLayout layout = {0};
    add(&layout, true, sandbox_mech(sandbox) ? hangar : menu);
    if (insertion_holds_frame(&sandbox->insertion)) {
        add(&layout, true, sandbox->insertion.stage == INSERTION_HOLDING ? arrival : flight_in);
    } else if (stage->is_orbiting) {
        layout.gestures = GESTURE_STEER | GESTURE_PINCH | GESTURE_POINT;
        add(&layout, true, field);
    } else {
        layout.gestures = GESTURE_STEER | (mech ? GESTURE_PINCH : GESTURE_SPRINT);
        add(&layout, true, mech ? forms[mech->form] : stage->is_flying ? free_camera : street);
        add(&layout, sandbox_mech(sandbox), summoning);
        add(&layout, sandbox_is_for_building(sandbox), building);
        add(&layout, true, drawer);
        add(&layout, client->touch.shows_tools, tools);
        add(&layout, client->touch.shows_tools && sandbox_mech(sandbox), practice);
        add(&layout, client->touch.shows_tools && mech && mech->form == FORM_HORNET, pods);
    }
    return layout;
}

static TouchLayout in_arena(const Client *client) {
    const Host *host = client->host;
    const Player *player = client_human(client);
    bool has_ended = screens_show_results(client);
    TouchLayout layout = {.gestures = has_ended ? GESTURE_POINT : GESTURE_STEER | GESTURE_SPRINT};
    add(&layout, !has_ended || host->service || host->remote, menu); // Alone, the results have their own.
    add(&layout, true, scores);
    add(&layout, host->service || host->remote, chat);
    add(&layout, !has_ended && !player, watcher);
    add(&layout, host->playback, replay);
    add(&layout, !has_ended && host->motion.may_vote, answers);
    if (!player || host->arena->match.is_over)
        return layout;
    bool is_ghost = player->life == LIFE_GHOST;
    add(&layout, true, briefing);
    add(&layout, true, is_ghost ? ghost : mitten);
    add(&layout, !is_ghost && !player->strain, slots);
    add(&layout, !is_ghost && weapon_defs[player->hands.weapon].prefab.box_count > 0, turning);
    return layout;
}

TouchLayout layout_of(const Client *client) {
    if (client->menus.screen != SCREEN_PLAY || !client->show || client->terminal.is_open)
        return (TouchLayout){0};
    if (client->talk.is_open) {
        TouchLayout layout = {0};
        add(&layout, true, typing);
        return layout;
    }
    return client->sandbox_stage ? in_sandbox(client) : in_arena(client);
}

Rect layout_place(const Ui *ui, const TouchButton *button) {
    if (button->place)
        return button->place(ui, button->action);
    Rect map = hud_minimap_place(ui, ACTION_MAP);
    bool is_tab = button->corner >= TOP_RIGHT;
    float x = button->corner == BOTTOM_LEFT  ? button->x
              : button->corner == BESIDE_MAP ? map.x + map.width + button->x
                                             : ui->width - button->x,
          y = is_tab ? button->y : ui->height - button->y, height = is_tab ? TAB_HEIGHT : 2 * button->radius;
    return (Rect){x - button->radius, y - height / 2, 2 * button->radius, height};
}
