// Each paper is its kind, its packed fields and then its proof, in URL-safe Base64.
#include "server/public/papers.h"

#include "net/link.h"

#include <ctype.h>
#include <stdio.h>
#include <string.h>

#define BASE64 sodium_base64_VARIANT_URLSAFE_NO_PADDING

/// A change to a paper's fields takes a new number.
typedef enum Paper { PAPER_TICKET = 1, PAPER_REPORT, PAPER_RULING } Paper;

void random_hex(char *out, size_t size) {
    for (size_t i = 0; i + 1 < size; i++)
        out[i] = "0123456789abcdef"[randombytes_uniform(16)];
    out[size - 1] = '\0';
}

SettingText plain_address(const char *address) {
    SettingText plain;
    char usual_port[8];
    const char *start =
        strstr(address, "://") ? strstr(address, "://") + strlen("://") : address + strspn(address, " ");
    snprintf(plain.text, sizeof plain.text, "%.*s", (int)strcspn(start, "/?# "), start);
    snprintf(usual_port, sizeof usual_port, ":%d", DEFAULT_PORT);
    if (fray_text_ends_with(plain.text, usual_port))
        plain.text[strlen(plain.text) - strlen(usual_port)] = '\0';
    for (char *at = plain.text; *at; at++)
        *at = (char)tolower((unsigned char)*at);
    return plain;
}

static void pack_kind(Codec *codec, Paper paper) {
    uint32_t kind = paper;
    codec_bits(codec, &kind, 8);
    codec->failed |= kind != paper;
}

static void pack_time(Codec *codec, int64_t *time_s) {
    uint32_t high = (uint32_t)(*time_s >> 32), low = (uint32_t)*time_s;
    codec_bits(codec, &high, 4);
    codec_bits(codec, &low, 32);
    *time_s = (int64_t)high << 32 | low;
}

#define PACK_TEXT(codec, field) codec_text(codec, field, sizeof(field))

static void pack_ticket(Codec *codec, Ticket *ticket) {
    pack_kind(codec, PAPER_TICKET);
    PACK_TEXT(codec, ticket->pass.name);
    pack_time(codec, &ticket->pass.plays_from_s);
    pack_time(codec, &ticket->pass.voted_out_s);
    codec_bool(codec, &ticket->pass.has_played);
    PACK_TEXT(codec, ticket->server);
    PACK_TEXT(codec, ticket->nonce);
    pack_time(codec, &ticket->expires_s);
}

static void pack_report(Codec *codec, Report *report) {
    pack_kind(codec, PAPER_REPORT);
    PACK_TEXT(codec, report->id);
    PACK_TEXT(codec, report->server_id);
    pack_time(codec, &report->sent_s);
    codec_bool(codec, &report->is_stopping);
    PACK_TEXT(codec, report->server.name);
    PACK_TEXT(codec, report->server.address);
    PACK_TEXT(codec, report->server.map);
    PACK_TEXT(codec, report->server.mode);
    codec_int(codec, &report->server.players, 0, UINT8_MAX);
    codec_int(codec, &report->server.max_players, 0, UINT8_MAX);
    codec_int(codec, &report->present_count, 0, MOST_PRESENT);
    for (int i = 0; i < report->present_count; i++)
        PACK_TEXT(codec, report->present[i]);
    codec_int(codec, &report->deed_count, 0, DEEDS_A_REPORT);
    for (Deed *deed = report->deeds; deed < report->deeds + report->deed_count; deed++) {
        codec_enum(codec, &deed->kind, 0, DEED_KINDS - 1);
        PACK_TEXT(codec, deed->id);
        PACK_TEXT(codec, deed->name);
        PACK_TEXT(codec, deed->reason);
        pack_time(codec, &deed->at_s);
        pack_time(codec, &deed->until_s);
    }
}

static void pack_ruling(Codec *codec, Ruling *ruling) {
    pack_kind(codec, PAPER_RULING);
    PACK_TEXT(codec, ruling->report_id);
    for (int i = 0; i < DEEDS_A_REPORT; i++)
        codec_bool(codec, &ruling->is_unknown[i]);
    codec_int(codec, &ruling->outcast_count, 0, MOST_PRESENT);
    for (int i = 0; i < ruling->outcast_count; i++) {
        PACK_TEXT(codec, ruling->outcasts[i].name);
        PACK_TEXT(codec, ruling->outcasts[i].why.text);
    }
}

/// It frees what was packed. On failure `out` is empty.
static bool spell(Codec *codec, const uint8_t *proof, size_t proof_size, char *out, size_t size) {
    FrayBytes *bytes = codec->out;
    bool fits = codec_is_whole(codec) && fray_bytes_append(bytes, proof, proof_size) &&
                sodium_base64_encoded_len(bytes->count, BASE64) <= size;
    *out = '\0';
    if (fits)
        sodium_bin2base64(out, size, bytes->items, bytes->count, BASE64);
    fray_bytes_free(bytes);
    return fits;
}

typedef struct Unspelt {
    uint8_t bytes[SEALED_SIZE];
    size_t size; ///< Of the fields, which the proof follows.
} Unspelt;

static bool unspell(const char *text, size_t proof_size, Unspelt *paper) {
    size_t size = 0;
    bool is_read =
        sodium_base642bin(paper->bytes, sizeof paper->bytes, text, strlen(text), NULL, &size, NULL, BASE64) == 0;
    paper->size = size - proof_size;
    return is_read && size > proof_size;
}

bool ticket_sign(Ticket ticket, const uint8_t secret_key[crypto_sign_SECRETKEYBYTES], char out[TICKET_SIZE]) {
    FrayBytes bytes = {0};
    Codec codec = codec_writer(&bytes);
    uint8_t signature[crypto_sign_BYTES];
    pack_ticket(&codec, &ticket);
    crypto_sign_detached(signature, NULL, bytes.items, bytes.count, secret_key);
    return spell(&codec, signature, sizeof signature, out, TICKET_SIZE);
}

bool ticket_open(const char *text, const uint8_t public_key[crypto_sign_PUBLICKEYBYTES], const char *nonce,
                 int64_t now_s, Ticket *ticket, FrayError *error) {
    Unspelt paper;
    if (!unspell(text, crypto_sign_BYTES, &paper) ||
        crypto_sign_verify_detached(paper.bytes + paper.size, paper.bytes, paper.size, public_key) != 0)
        return fray_fail(error, "the ticket is not from this server's account service");
    Codec codec = codec_reader(paper.bytes, paper.size);
    *ticket = (Ticket){0};
    pack_ticket(&codec, ticket);
    if (!codec_is_whole(&codec))
        return fray_fail(error, "the ticket is from another version of Fray");
    if (strcmp(ticket->nonce, nonce) != 0)
        return fray_fail(error, "the ticket is for another connection");
    return now_s <= ticket->expires_s || fray_fail(error, "the ticket has expired, or the server's clock is wrong");
}

FleetKey fleet_key(const char *secret) {
    FleetKey key;
    crypto_generichash(key.bytes, sizeof key.bytes, (const uint8_t *)secret, strlen(secret), NULL, 0);
    return key;
}

static Sealed seal(Codec *codec, const FleetKey *key) {
    Sealed sealed;
    uint8_t proof[crypto_auth_BYTES];
    crypto_auth(proof, codec->out->items, codec->out->count, key->bytes);
    spell(codec, proof, sizeof proof, sealed.text, sizeof sealed.text);
    return sealed;
}

static bool unseal(const char *text, const FleetKey *key, Unspelt *paper, FrayError *error) {
    return (unspell(text, crypto_auth_BYTES, paper) &&
            crypto_auth_verify(paper->bytes + paper->size, paper->bytes, paper->size, key->bytes) == 0) ||
           fray_fail(error, "it was not sealed with the same fleet_secret");
}

Sealed report_seal(Report *report, const FleetKey *key) {
    Codec codec = codec_writer(&(FrayBytes){0});
    pack_report(&codec, report);
    return seal(&codec, key);
}

Sealed ruling_seal(Ruling *ruling, const FleetKey *key) {
    Codec codec = codec_writer(&(FrayBytes){0});
    pack_ruling(&codec, ruling);
    return seal(&codec, key);
}

bool report_open(const char *text, const FleetKey *key, int64_t now_s, Report *report, FrayError *error) {
    Unspelt paper;
    if (!unseal(text, key, &paper, error))
        return false;
    Codec codec = codec_reader(paper.bytes, paper.size);
    *report = (Report){0};
    pack_report(&codec, report);
    if (!codec_is_whole(&codec))
        return fray_fail(error, "the report is from another version of Fray");
    return llabs(now_s - report->sent_s) <= CLOCK_SLACK_S || fray_fail(error, "the report is old, or a clock is wrong");
}

bool ruling_open(const char *text, const FleetKey *key, const Report *report, Ruling *ruling, FrayError *error) {
    Unspelt paper;
    if (!unseal(text, key, &paper, error))
        return false;
    Codec codec = codec_reader(paper.bytes, paper.size);
    *ruling = (Ruling){0};
    pack_ruling(&codec, ruling);
    return (codec_is_whole(&codec) && strcmp(ruling->report_id, report->id) == 0) ||
           fray_fail(error, "the answer is to another report");
}
