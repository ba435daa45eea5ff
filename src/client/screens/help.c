// How to play: the controls, and what a newcomer would not guess.
#include "client/screens/screens.h"

typedef enum Page { PAGE_CONTROLS, PAGE_ARENA, PAGE_MODES, PAGE_SANDBOX, PAGES } Page;

enum { TOPICS = 8, KEY_COLUMNS = 3 };

typedef struct Topic {
    const char *title, *text;
} Topic;

static const Topic topics[PAGES][TOPICS] = {
    [PAGE_CONTROLS] = {{"Move", "Put a thumb down anywhere on the left, and push. Push past the rim to sprint."},
                       {"Aim", "Drag on the right. Dragging from FIRE or JUMP aims while you hold it."},
                       {"Weapons and blocks", "Tap a slot at the bottom. A prefab brings TURN, TIP and ROLL."},
                       {"The three bars", "Red is health, blue is mana, and green is blocks."},
                       {"Crouch", "DUCK holds until you tap it again, jump or sprint."},
                       {"Map and scores", "Hold the small map, or Scores."},
                       {"In a mech",
                        "L works the left hand, CNN the shoulder guns, and MSL one missile. Pinch to zoom."},
                       {"Tools", "In Sandbox, they are charges, slow motion and a free camera."}},
    [PAGE_ARENA] = {{"Mana", "All your weapons share it, and it refills slowly. Blades and blocks cost none."},
                    {"Build", "Click for one block, or hold and look along a line. A prefab is a whole wall or stair."},
                    {"Dig", "Your melee weapon cuts through cake. Go under what you cannot go over."},
                    {"Knock it down", "Whatever loses its last path to the ground falls. Cut the legs from a tower."},
                    {"Climb",
                     "Jump at a wall up to four blocks tall. To go higher, look down, jump and place a block."},
                    {"Keep your feet", "Long drops tumble you, or burst you. Jump on the way down to brace."},
                    {"Kick", "One staggers them. A second, or a ledge, sends them tumbling."},
                    {"Classes", "There are five, and each plays its own game. Change while shielded, or as a ghost."}},
    [PAGE_MODES] = {[MODE_CTF] = {.text = "Bring their flag home to yours. Yours must be home."},
                    [MODE_TDM] = {.text = "The first team to reach the limit of frags wins."},
                    [MODE_KOTH] = {.text = "Hold the ring of light. It is as tall as you can build, and it moves."},
                    [MODE_DEMO] = {.text = "Crater their spawn zone. Blocks put back in yours count again."},
                    [MODE_AD] = {.text = "Drag bombs into their zone. A dragger crawls, so dig them a safe way."},
                    [MODE_ZOMBIE] = {.text = "Outlast the plants. Whoever falls comes back as one."},
                    [MODE_TD] = {.text = "Clear the waves, and build between them. Never all be down at once."},
                    [MODE_FORT] = {.text = "Break or drown their heart. Dig through a roof, and the sea comes in."}},
    [PAGE_SANDBOX] = {{"Fell a tower", "Cut into one side of its foot until it groans. It falls towards the cut."},
                      {"Or drop it", "Take out a whole floor, and it comes straight down. The beam cannon slices."},
                      {"Charges", "Stick as many as you like, and fire them together or one by one."},
                      {"See the strain", "The stress view shows where a building is about to give."},
                      {"Monsters", "Nothing attacks until you summon it. Every attack shows itself first: dash."},
                      {"Climb out", "Go on foot, steal any car, or take one of the rides on the plaza."},
                      {"The street", "Nothing is pre-broken. Two rockets in the chimney's foot will do."},
                      {"Bare ground", "Put up your own towers and houses from the Build menu."}},
};

static void draw_topics(Ui *ui, Rect area, Page page) {
    _Static_assert((int)MODE_COUNT == TOPICS, "each mode has a topic");
    float pitch = area.height / (TOPICS / 2.0f), size = ui_either(ui, 16, 14);
    for (int i = 0; i < TOPICS; i++) {
        int row = i / 2;
        Rect cell = rect_column((Rect){area.x, area.y + (float)row * pitch, area.width, pitch - 6}, i % 2, 2, 8);
        ui_box(ui, cell, 12, 0x14ffffff);
        ui_text(ui, cell.x + 14, cell.y + ui_either(ui, 22, 15), (TextStyle){size + 1, 0xffff9cbb, .bold = true},
                page == PAGE_MODES ? mode_defs[i].title : topics[page][i].title);
        ui_paragraph(ui, cell.x + 14, cell.y + ui_either(ui, 48, 35),
                     (TextStyle){.size = size, .max_width = cell.width - 28}, topics[page][i].text, true);
    }
}

/// Those of the game that is running. A gamepad is shown only what it has a button for.
static void draw_keys(const Client *client, Ui *ui, Rect area) {
    const Options *options = &client->options;
    bool uses_pad = ui->input->uses_pad, is_sandbox = client->host->sandbox;
    Action shown[ACTIONS];
    int count = 0;
    for (Action action = 0; action < ACTIONS; action++)
        if ((action < ACTION_SLOT_1 || (action >= ACTION_LOCK) == is_sandbox) &&
            (uses_pad ? options->pad_keys : options->keys)[action])
            shown[count++] = action;
    int rows = (count + KEY_COLUMNS - 1) / KEY_COLUMNS;
    for (int i = 0; i < count; i++) {
        float pitch = area.height / (float)rows;
        Rect cell = rect_column(area, i / rows, KEY_COLUMNS, 8);
        cell = (Rect){cell.x, cell.y + (float)(i % rows) * pitch, cell.width, pitch - 3};
        ui_box(ui, cell, 8, 0x14ffffff);
        ui_text(ui, cell.x + 12, rect_middle_y(cell), (TextStyle){.size = 15}, action_titles[shown[i]]);
        ui_keycap(ui, cell.x + cell.width - 104, rect_middle_y(cell), action_label(options, ui->input, shown[i]));
    }
}

void help_screen_draw(Client *client) {
    static const char *const tabs[PAGES] = {"Controls", "Arena", "Modes", "Sandbox"};
    Ui *ui = &client->ui;
    Rect card = ui->is_compact ? ui_centred(ui, COMPACT_CARD_WIDTH, COMPACT_CARD_HEIGHT) : ui_centred(ui, 940, 540),
         area = rect_inset(card, ui_either(ui, 26, 12));
    ui_panel(ui, card);
    Rect top = rect_take(&area, 46, ui_either(ui, 18, 12));
    for (int page = 0; page < PAGES; page++)
        if (ui_button(ui, rect_column(top, page, PAGES + 1, 10), tabs[page],
                      ui->page == page ? EMPHASIS_CHOSEN : EMPHASIS_NONE))
            ui->page = page;
    if (ui->page == PAGE_CONTROLS && !ui->uses_touch)
        draw_keys(client, ui, area);
    else
        draw_topics(ui, area, (Page)ui->page);
    if (ui_button(ui, rect_column(top, PAGES, PAGES + 1, 10), "Done", EMPHASIS_MAIN) || ui->backed)
        screens_show(client, client->menus.behind);
}
