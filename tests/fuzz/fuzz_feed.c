// Any bytes as a server's messages, to a client that then shows and predicts what it was sent.
#include "server/replica/replica.h"
#include "voxel/chunk.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    static Host host;
    static Replica *replica;
    static int runs;
    FrayError error;
    if (runs++ % 300 == 0 || !replica->is_live) {
        FrayBytes bytes = {0};
        replica_destroy(replica);
        host_free(&host);
        host_init(&host);
        replica = replica_create(&host, &error);
        Codec message = wire_begin(&bytes, MESSAGE_MATCH);
        wire_match(&message, &(MatchCard){0});
        replica_receive(replica, bytes.items, bytes.count, &error);
        replica_receive(replica, (uint8_t[]){MESSAGE_GO}, 1, &error);
        fray_bytes_free(&bytes);
    }
    // A chunk's own bytes lie behind zlib, where random ones would never reach.
    FrayBytes chunk = {0};
    if (fray_chunk_write(replica->confirmed, 0, &chunk) && size > 0 && data[0] == 255) {
        for (size_t i = 1; i < size && i < chunk.count; i++)
            chunk.items[i * 131 % chunk.count] = data[i];
        fray_chunk_read(replica->confirmed, 0, chunk.items, chunk.count, &error);
    }
    fray_bytes_free(&chunk);
    if (replica_receive(replica, data, size, &error) && replica->is_live) {
        replica_reconcile(replica);
        replica_show(replica, replica_next_tick(replica));
        replica_predict(replica);
    }
    return 0;
}
