#include "workshop/recipes.h"

#include <string.h>

static FitRecipe *recipe_for(FitRecipes *recipes, const char *name, FrayError *error) {
    FitRecipe recipe = {0};
    FOR_EACH (FitRecipe, known, *recipes)
        if (fray_text_equal(known->name, name))
            return known;
    fray_text_copy(recipe.name, sizeof recipe.name, name);
    if (!*name)
        fray_fail(error, "each recipe must begin with its name in brackets, such as [axe]");
    else if (strlen(name) >= FRAY_NAME_SIZE || strpbrk(name, "/\\:") || *name == '.')
        fray_fail(error, "\"%s\" will name a file, so it must be plain and under %d bytes", name, FRAY_NAME_SIZE);
    else if (recipes->count == MAX_RECIPES)
        fray_fail(error, "a file has at most %d recipes", MAX_RECIPES);
    else if (fray_list_push(recipes, recipe) || fray_fail_memory(error))
        return &recipes->items[recipes->count - 1];
    return NULL;
}

static bool read_entry(void *context, const FrayEntry *entry, FrayError *error) {
    FitRecipe *recipe = recipe_for(context, entry->section, error);
    if (!recipe)
        return false;
    char *text = fray_text_equal(entry->name, "source")     ? recipe->source
                 : fray_text_equal(entry->name, "on")       ? recipe->on
                 : fray_text_equal(entry->name, "deferred") ? recipe->deferred
                                                            : NULL;
    if (text)
        fray_text_copy(text, FRAY_LINE_SIZE, entry->value);
    return text || fray_fit_option(&recipe->def, entry->name, entry->value, error);
}

bool recipes_parse(const char *text, FitRecipes *recipes, FrayError *error) {
    *recipes = (FitRecipes){0};
    if (!fray_entries_parse(text, read_entry, recipes, error))
        return false;
    FOR_EACH (const FitRecipe, recipe, *recipes)
        if (!*recipe->deferred && !((*recipe->source || fray_fail(error, "it needs a line source = FILE")) &&
                                    fray_fit_check(&recipe->def, *recipe->on, error)))
            return fray_fail_at(error, "[%s]", recipe->name);
    return recipes->count > 0 || fray_fail(error, "it has no recipes");
}
