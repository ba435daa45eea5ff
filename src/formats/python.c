// Reads the literals out of a pyspades map script, which is Python. Nothing in it is ever run.
#include "formats/codecs.h"

#include "base/text.h"

#include <ctype.h>
#include <string.h>

enum { MAX_NESTING = 32, MAX_NAME = 64 };

typedef struct Parser {
    const char *text, *at;
    int nesting;
    bool failed;
    FrayError *error;
} Parser;

static void fail(Parser *parser, const char *where, const char *cause) {
    int line = 1;
    for (const char *at = parser->text; at < where; at++)
        line += *at == '\n';
    if (!parser->failed)
        fray_fail(parser->error, "line %d: %s", line, cause);
    parser->failed = true;
}

static bool is_name_character(char character) {
    return isalnum((unsigned char)character) || character == '_';
}

/// Inside brackets a line end is a space like any other.
static void skip_space(Parser *parser) {
    for (;;) {
        const char *at = parser->at;
        if (*at == ' ' || *at == '\t' || (*at == '\n' && parser->nesting > 0))
            parser->at++;
        else if (*at == '\\' && at[1] == '\n')
            parser->at += 2;
        else if (*at == '#')
            parser->at += strcspn(at, "\n");
        else
            return;
    }
}

static bool accept(Parser *parser, const char *word) {
    skip_space(parser);
    size_t length = strlen(word);
    if (strncmp(parser->at, word, length) != 0 || (is_name_character(*word) && is_name_character(parser->at[length])))
        return false;
    parser->at += length;
    return true;
}

/// Decodes what follows a backslash. An escape that Python does not know keeps the backslash.
static int unescape(Parser *parser, char out[4]) {
    static const char letters[] = "nrt\\'\"", meanings[] = "\n\r\t\\'\"";
    char letter = *parser->at;
    const char *known = letter ? strchr(letters, letter) : NULL;
    if (known || letter == '\n') {
        parser->at++;
        out[0] = known ? meanings[known - letters] : '\0';
        return known != NULL;
    }
    size_t digits = letter == 'x' ? 2 : letter == 'u' ? 4 : 0;
    char hex[5] = "";
    for (size_t i = 0; i < digits && isxdigit((unsigned char)parser->at[1 + i]); i++)
        hex[i] = parser->at[1 + i];
    if (digits == 0 || strlen(hex) < digits) {
        out[0] = '\\';
        return 1;
    }
    parser->at += 1 + digits;
    return fray_utf8_encode((uint32_t)strtoul(hex, NULL, 16), out);
}

/// Reads the string that starts here, if one does, onto `out`, which may be NULL.
static bool read_string(Parser *parser, FrayBytes *out) {
    const char *start = parser->at;
    size_t prefix = 0;
    while (prefix < 2 && start[prefix] && strchr("uUbBrR", start[prefix]))
        prefix++;
    char quote = start[prefix];
    if (quote != '\'' && quote != '"')
        return false;
    bool raw = memchr(start, 'r', prefix) || memchr(start, 'R', prefix);
    size_t quotes = start[prefix + 1] == quote && start[prefix + 2] == quote ? 3 : 1;
    parser->at += prefix + quotes;
    while (strncmp(parser->at, start + prefix, quotes) != 0) {
        char piece[4] = {*parser->at};
        int length = 1;
        if (piece[0] == '\0' || (piece[0] == '\n' && quotes == 1)) {
            fail(parser, start, "a string has no closing quote");
            return false;
        }
        parser->at++;
        if (piece[0] == '\\' && !raw)
            length = unescape(parser, piece);
        else if (piece[0] == '\\' && *parser->at)
            piece[length++] = *parser->at++;
        if (out && !fray_bytes_append(out, piece, (size_t)length))
            fail(parser, start, "out of memory");
    }
    parser->at += quotes;
    return true;
}

/// Strings side by side are one.
static cJSON *parse_strings(Parser *parser) {
    FrayBytes text = {0};
    bool any = false;
    for (; read_string(parser, &text); skip_space(parser))
        any = true;
    cJSON *string = any && fray_bytes_append(&text, "", 1) ? cJSON_CreateString((const char *)text.items) : NULL;
    fray_bytes_free(&text);
    return string;
}

/// Passes over code, up to the end of the statement or, inside brackets, of the item.
static void skip_code(Parser *parser) {
    int outer = parser->nesting;
    for (skip_space(parser); *parser->at && !parser->failed; skip_space(parser)) {
        char next = *parser->at;
        if (parser->nesting == outer && strchr(outer ? ",)]}" : "\n", next))
            break;
        if (read_string(parser, NULL) || parser->failed)
            continue;
        parser->nesting += strchr("([{", next) ? 1 : strchr(")]}", next) && parser->nesting > 0 ? -1 : 0;
        parser->at++;
    }
    parser->nesting = outer;
}

static cJSON *parse_value(Parser *parser);

/// A value that ends where an item or statement does; NULL for anything else, which is passed over.
static cJSON *parse_whole_value(Parser *parser) { // NOLINT(misc-no-recursion): MAX_NESTING bounds it
    cJSON *value = parse_value(parser);
    skip_space(parser);
    if (value && strchr(parser->nesting ? ",:)]}" : "\n;", *parser->at))
        return value;
    cJSON_Delete(value);
    skip_code(parser);
    return NULL;
}

/// A dictionary keeps its literal entries. A list or tuple is a literal only if all its items are.
static cJSON *parse_brackets(Parser *parser, const char *close) { // NOLINT(misc-no-recursion)
    const char *start = parser->at;
    bool keyed = *close == '}', literal = true, comma = false;
    cJSON *group = keyed ? cJSON_CreateObject() : cJSON_CreateArray();
    if (++parser->nesting > MAX_NESTING)
        fail(parser, start, "brackets are nested more than 32 deep");
    while (!parser->failed && !accept(parser, close)) {
        const char *item_start = parser->at;
        cJSON *key = keyed ? parse_whole_value(parser) : NULL;
        cJSON *item = !keyed || accept(parser, ":") ? parse_whole_value(parser) : NULL;
        bool kept = keyed ? cJSON_IsString(key) && cJSON_AddItemToObject(group, key->valuestring, item)
                          : cJSON_AddItemToArray(group, item);
        literal = literal && (kept || keyed);
        cJSON_Delete(key);
        cJSON_Delete(kept ? NULL : item);
        skip_code(parser);
        comma = accept(parser, ",");
        if (parser->at == item_start)
            fail(parser, start, "a bracket is never closed");
    }
    parser->nesting--;
    bool only_grouping = *close == ')' && !comma && cJSON_GetArraySize(group) == 1;
    if (literal && !only_grouping)
        return group;
    cJSON *inner = literal ? cJSON_DetachItemFromArray(group, 0) : NULL;
    cJSON_Delete(group);
    return inner;
}

static cJSON *parse_value(Parser *parser) { // NOLINT(misc-no-recursion)
    if (accept(parser, "("))
        return parse_brackets(parser, ")");
    if (accept(parser, "["))
        return parse_brackets(parser, "]");
    if (accept(parser, "{"))
        return parse_brackets(parser, "}");
    if (accept(parser, "True"))
        return cJSON_CreateTrue();
    if (accept(parser, "False"))
        return cJSON_CreateFalse();
    if (!*parser->at || !strchr("+-.0123456789", *parser->at))
        return parse_strings(parser);
    char *end;
    double number = strtod(parser->at, &end);
    bool is_number = end > parser->at;
    parser->at = end;
    return is_number ? cJSON_CreateNumber(number) : NULL;
}

static void parse_statement(Parser *parser, cJSON *found) {
    char name[MAX_NAME] = "";
    for (size_t i = 0; i + 1 < sizeof name && is_name_character(*parser->at); i++)
        name[i] = *parser->at++;
    if (*name && accept(parser, "=") && *parser->at != '=') {
        cJSON *value = parse_whole_value(parser);
        if (!cJSON_AddItemToObject(found, name, value))
            cJSON_Delete(value);
    }
    skip_code(parser);
}

cJSON *fray_python_literals(const char *text, FrayError *error) {
    Parser parser = {.text = text, .at = text, .error = error};
    cJSON *found = cJSON_CreateObject();
    if (!found)
        fail(&parser, text, "out of memory");
    while (*parser.at && !parser.failed) {
        parse_statement(&parser, found);
        parser.at += *parser.at == '\n';
    }
    if (!parser.failed)
        return found;
    cJSON_Delete(found);
    return NULL;
}
