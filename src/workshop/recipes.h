// A file of fits, a section for each (GEAR-25).
#pragma once

#include "base/lines.h"
#include "fray/gear/fit.h"

enum { MAX_RECIPES = 256 };

typedef struct FitRecipe {
    char name[FRAY_NAME_SIZE];
    char source[FRAY_LINE_SIZE], on[FRAY_LINE_SIZE], deferred[FRAY_LINE_SIZE];
    FrayFitDef def;
} FitRecipe;

typedef FRAY_LIST(FitRecipe) FitRecipes;

/// Free the list even if this fails.
bool recipes_parse(const char *text, FitRecipes *recipes, FrayError *error);
