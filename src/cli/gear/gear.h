// The subcommands of `fray gear`. See docs/gear.md.
#pragma once

#include "base/file.h"
#include "cli/cli.h"
#include "fray/gear/fit.h"

/// A class's name, a .body file, or a skinned glTF file. `sockets` may be NULL.
FrayWearer *gear_open_body(const char *name, const char *sockets, FrayError *error);

/// What -o gives; or NULL, with the error worded, if it is absent or does not end so.
const char *gear_output(const Arguments *arguments, const char *ending, FrayError *error);

/// Writes a piece, and prints a line of JSON about it.
bool gear_save(const char *path, const FrayModel *model, FrayError *error);

/// `files` are glTF or .item files. The options come from `arguments`, which may have none.
bool gear_draw_sheet(const char *const *files, int count, const FrayWearer *wearer, const Arguments *arguments,
                     const char *path, FrayError *error);

Status gear_fit(const Arguments *arguments, FrayError *error);
Status gear_autofit(const Arguments *arguments, FrayError *error);
Status gear_normalise(const Arguments *arguments, FrayError *error);
Status gear_rebase(const Arguments *arguments, FrayError *error);
Status gear_build(const Arguments *arguments, FrayError *error);
Status gear_wings(const Arguments *arguments, FrayError *error);
Status gear_set(const Arguments *arguments, FrayError *error);
Status gear_preview(const Arguments *arguments, FrayError *error);
Status gear_probe(const Arguments *arguments, FrayError *error);
Status gear_measure(const Arguments *arguments, FrayError *error);
Status gear_verify(const Arguments *arguments, FrayError *error);
Status gear_generate(const Arguments *arguments, FrayError *error);
Status gear_check_key(const Arguments *arguments, FrayError *error);
