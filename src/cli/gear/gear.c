// The table of `fray gear`, and what its subcommands share.
#include "cli/gear/gear.h"

#include "arena/bodies/bodies.h"
#include "client/mech/models.h"
#include "client/town/models.h"
#include "workshop/measures.h"

#include <stdio.h>

#define BODY_HELP                                                                                                      \
    "BODY is hellion, mender, wrecker, gardener or kunoichi, a mech's frame, a .body file, or a skinned glTF file.\n " \
    " --sockets FILE "                                                                                                 \
    " overrides the bones that were guessed for it\n"
#define TEX_HELP "  --tex N  the texture's longest side; 512 unless given\n"

// clang-format off
static const Subcommand subcommands[] = {
    {"fit", "FILE (--socket BONE | --on BODY --limb BONES --at BONE) [OPTION...] -o OUT.glb", "make a piece from any glTF file",
     "The steps go in this order. Lengths are metres. In a socket, +Y runs along the bone, and a held blade along +X.\n"
     "  --crop 'y>-0.2,z<0.3'  keeps the faces whose middles are inside\n"
     "  --half x+              keeps one half of what is left\n"
     "  --srcflip x            reflects it\n"
     "  --euler X,Y,Z          turns it, in degrees: about Z, then Y, then X\n"
     "  --pca AXIS             or lays its length along an axis; with --flip end for end, and --roll D round it\n"
     "  --size M               along --axis A, or else its longest; or --size3 X,Y,Z\n"
     "  --offset X,Y,Z         where the middle of its box goes\n"
     "  --mirror AXIS --sep M  makes a pair, that far apart\n" TEX_HELP
     "\nA weighted piece is placed from the head of the bone --at, on a body that faces +Z.\n"
     "  --limb 'LeftLeg,LeftFoot*2'     the bones that it follows, with gains\n"
     "  --pin 'LeftFoot@y<-0.1:0.05!'   gives a half-space to a bone, over a ramp; ! keeps that bone from the rest\n"
     "  --mirrorx                       adds a twin on the other side\n"
     "  --wpow N                        how sharply weight falls with distance; 4 unless given\n" BODY_HELP,
     1, 1, {"--socket=", "--at=", "--crop=", "--limb=", "--pin=", "--half=", "--srcflip=", "--pca=", "--axis=", "--mirror=", "--flip", "--mirrorx",
            "--euler=", "--offset=", "--size3=", "--roll=", "--size=", "--sep=", "--wpow=", "--tex=", "--on=", "--sockets=", "-o="}, gear_fit},
    {"autofit", "FILE --on BODY --slot SLOT -o OUT.glb", "fit a piece with no numbers given", BODY_HELP TEX_HELP,
     1, 1, {"--on=", "--sockets=", "--slot=", "--tex=", "-o="}, gear_autofit},
    {"preview", "FILE... -o OUT.png [--on BODY] [--shading clay|texture] [--focus BONE --span M] [--pose CLIP [--time S]]", "draw six views on one sheet",
     "FILE is a glTF or .item file.\n" BODY_HELP "  --hide 'A,B*'   leaves out those parts of the body\n",
     1, 16, {"--on=", "--sockets=", "--shading=", "--focus=", "--span=", "--pose=", "--time=", "--hide=", "-o="}, gear_preview},
    {"probe", "BODY [--girth] [--extent 'A+B;C'] [--frames SLOTS|all]", "describe a body's bones and sockets, as JSON", BODY_HELP,
     1, 1, {"--girth", "--extent=", "--frames=", "--sockets="}, gear_probe},
    {"measure", "FILE [--slices N]", "give a piece's box and cross-sections, as JSON", "There are 8 slices unless given.\n",
     1, 1, {"--slices="}, gear_measure},
    {"build", "RECIPES [NAME|--all|--list] [--preview] [--out DIR]", "run the fits that a file keeps",
     "RECIPES has a [NAME] for each, with source = FILE and the options of `fit`, less their dashes.\n",
     1, 2, {"--all", "--list", "--preview", "--out="}, gear_build},
    {"normalize", "FILE -o OUT.glb", "rewrite any glTF file in the shipping form", TEX_HELP, 1, 1, {"--tex=", "-o="}, gear_normalise},
    {"rebase", "FILE -o OUT.glb [--socket BONE]", "take a rigid piece off its skeleton", TEX_HELP, 1, 1, {"--socket=", "--tex=", "-o="}, gear_rebase},
    {"wings", "[--design D|--all] -o DIR", "build the wing designs", "D is feathered, angel, void, dragon, dragonfly or crystal. --all is the first four.\n",
     0, 0, {"--design=", "--all", "-o="}, gear_wings},
    {"set", "-o DIR", "write the game's own gear, with its items", "In the mods folder, each takes the place of the game's.\n", 0, 0, {"-o="}, gear_set},
    {"verify", "PATH...", "check that pieces and items can be shipped", "PATH is a .glb, an .item or a folder of them.\n", 1, MAX_WORDS, {NULL}, gear_verify},
    {"generate", "PROMPT --name N [--polys 4000] [--refine] [--from ID] [--no-pbr]", "ask the Meshy service for a model",
     "It writes N.glb and N.json, and costs credits. The key comes from MESHY_API_KEY, or else from ./.env.\n"
     "  --refine     has it textured too; with --no-pbr, in colour alone\n"
     "  --from ID    goes on from a task that was begun before; PROMPT may then be left out\n"
     "  --timeout S  gives up after that long; 1200 unless given\n"
     "  --poll S     asks this often; 3 unless given\n",
     0, 1, {"--name=", "--polys=", "--refine", "--from=", "--no-pbr", "--timeout=", "--poll="}, gear_generate},
    {"check-key", "", "find out whether Meshy takes your key", "", 0, 0, {NULL}, gear_check_key},
};
// clang-format on

Status cli_gear(char **words, FrayError *error) {
    int index;
    if (*words && asks_for_help(*words)) {
        puts("usage: fray gear COMMAND ...\n");
        for (int i = 0; i < COUNT_OF(subcommands); i++)
            printf("  %-10s %s\n", subcommands[i].name, subcommands[i].summary);
        puts("\nEach has its own --help.");
        return STATUS_DONE;
    }
    if (!fray_parse_choice(*words ? *words : "", "the gear command", NAMES_OF(subcommands), &index, error))
        return STATUS_BAD_USAGE;
    return subcommand_run(&subcommands[index], "fray gear ", words + 1, error);
}

FrayWearer *gear_open_body(const char *name, const char *sockets, FrayError *error) {
    int class, frame;
    if (fray_parse_choice(name, "", NAMES_OF(frame_defs), &frame, NULL))
        return frame_wearer((FrameId)frame, error);
    if (fray_text_equal(name, form_defs[FORM_PILOT].name))
        return pilot_wearer(error);
    bool is_class = fray_parse_choice(name, "a body that is not a file", NAMES_OF(class_defs), &class, error);
    if (!is_class && !fray_file_exists(name))
        return NULL;
    if (!is_class && !fray_text_ends_with(name, ".body"))
        return fray_wearer_load(name, sockets, &cli_warnings, error);
    FrayPath folder;
    Bodies *bodies =
        is_class ? bodies_load(fray_path_of_user(FRAY_FOLDER_DATA, "bodies", &folder, NULL) ? folder.text : NULL, error)
                 : NULL;
    FrayDoll *own = is_class ? NULL : fray_doll_load(name, body_base(), error);
    FrayWearer *wearer = bodies || own
                             ? fray_wearer_from_doll(bodies ? bodies->of[class].doll : own,
                                                     bodies ? class_defs[class].name : fray_path_stem(name).text, error)
                             : NULL;
    bodies_destroy(bodies);
    fray_doll_destroy(own);
    return wearer;
}

const char *gear_output(const Arguments *arguments, const char *ending, FrayError *error) {
    const char *path = arguments_flag(arguments, "-o");
    if (path && *path && fray_text_ends_with(path, ending))
        return path;
    fray_fail(error, "give -o and %s%s", *ending ? "a name that ends in " : "a folder", ending);
    return NULL;
}

bool gear_save(const char *path, const FrayModel *model, FrayError *error) {
    cJSON *report = cJSON_CreateObject();
    cJSON_AddStringToObject(report, "file", path);
    if (!measure_piece(report, model, 0, error) || !fray_glb_save(path, model, error)) {
        cJSON_Delete(report);
        return false;
    }
    cli_print_json(report);
    return true;
}
