// Any path and Accept-Encoding, with a line end between, asked of a folder in the checkout.
#include "net/http/site.h"

#include <string.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    char *path = calloc(size + 2, 1);
    if (!path)
        return 0;
    path[0] = '/';
    memcpy(path + 1, data, size);
    char *encodings = path + strcspn(path, "\n");
    if (*encodings)
        *encodings++ = '\0';
    site_accepts_gzip(encodings);
    FILE *stream = site_open("deploy", path, encodings).file.stream;
    if (stream)
        fclose(stream);
    free(path);
    return 0;
}
