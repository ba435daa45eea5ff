// Any bytes as text, and that text as both kinds of sidecar.
#include "base/text.h"
#include "formats/codecs.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    char *text = fray_text_decode(data, size, NULL);
    FrayMapInfo info = {0};
    FrayError error;
    if (text) {
        fray_sidecar_read_python(text, &info, &error);
        fray_sidecar_read_json(text, &info, &error);
        cJSON_free(fray_sidecar_write_json(&info));
    }
    free(text);
    return 0;
}
