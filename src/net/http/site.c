#include "net/http/site.h"

#include "base/text.h"

#include <string.h>

static const char *type_of(const char *path) {
    static const struct {
        const char *ending, *type;
    } types[] = {
        {".html", "text/html; charset=utf-8"},
        {".js", "text/javascript; charset=utf-8"},
        {".mjs", "text/javascript; charset=utf-8"},
        {".css", "text/css; charset=utf-8"},
        {".txt", "text/plain; charset=utf-8"},
        {".wasm", "application/wasm"},
        {".json", "application/json"},
        {".webmanifest", "application/manifest+json"},
        {".png", "image/png"},
        {".svg", "image/svg+xml"},
    };
    for (int i = 0; i < COUNT_OF(types); i++)
        if (fray_text_ends_with(path, types[i].ending))
            return types[i].type;
    return "application/octet-stream";
}

bool site_accepts_gzip(const char *encodings) {
    for (char choice[64]; fray_text_next(&encodings, ",", choice, sizeof choice);) {
        char name[16] = "", weight[16] = "";
        const char *rest = choice;
        if (fray_text_next(&rest, ";", name, sizeof name) && fray_text_equal(name, "gzip"))
            return !fray_text_next(&rest, ";", weight, sizeof weight) || strpbrk(weight, "123456789");
    }
    return false;
}

SiteFile site_open(const char *folder, const char *path, const char *encodings) {
    FrayPath name, packed_name;
    if (*path != '/' || strstr(path, "/.") ||
        !fray_path_format(&name, "%s%s", path, fray_text_ends_with(path, "/") ? "index.html" : ""))
        return (SiteFile){0};
    SiteFile plain = {fray_file_open_within(folder, name.text), type_of(name.text), false};
    if (!plain.file.stream || !site_accepts_gzip(encodings) || !fray_path_format(&packed_name, "%s.gz", name.text))
        return plain;
    SiteFile packed = {fray_file_open_within(folder, packed_name.text), plain.type, true};
    if (!packed.file.stream)
        return plain;
    bool is_stale = packed.file.changed_s < plain.file.changed_s;
    fclose((is_stale ? packed : plain).file.stream);
    return is_stale ? plain : packed;
}
