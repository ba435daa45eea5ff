#include "net/udp.h"

Link *link_listen(const ListenDef *def, FrayError *error) {
    return udp_listen(def->bind_address, def->port, error);
}
