// Any bytes as a replay file.
#include "server/host.h"

#include <stdio.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    static Host host;
    static FILE *file;
    static FrayPath path;
    FrayError error;
    if (file)
        fclose(file);
    file = tmpfile();
    if (!file || fwrite(data, 1, size, file) != size || fflush(file) != 0)
        abort();
    fray_path_format(&path, "/dev/fd/%d", fileno(file));
    host_init(&host);
    if (host_play_back(&host, path.text, &error))
        host_tick(&host, &error);
    host_free(&host);
    return 0;
}
