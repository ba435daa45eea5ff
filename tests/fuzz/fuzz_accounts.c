// Any bytes as a form, an address, an answer of the account service or the sidecar, and a paper with a good proof.
#include "net/form.h"
#include "server/public/agones.h"
#include "server/public/office.h"

#include <string.h>

static void read_text(const char *text) {
    Applicant applicant;
    Login login = {0};
    FrayBytes page = {0};
    form_get(text, "name", applicant.name, sizeof applicant.name);
    form_get(text, "address", applicant.address, sizeof applicant.address);
    form_get(text, "password", applicant.password, sizeof applicant.password);
    applicant_is_fit(&applicant, text, NULL);
    if (mail_is_address(text) && strpbrk(mailbox_of(text).text, "\r\n<> ,"))
        abort();
    plain_address(text);
    agones_read_address(text, &(SettingText){""});
    login_read_servers(&login, (Fetched){200, text}, NULL);
    login_read_ticket(&login, (Fetched){200, text}, (char[TICKET_SIZE]){""}, NULL);
    login_free(&login);
    page_write(&page, PAGE_SIGN_UP, (Fillings){text, text, text, text, text});
    fray_bytes_free(&page);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    static uint8_t paper[MOST_REQUEST_BODY + crypto_sign_BYTES], public_key[crypto_sign_PUBLICKEYBYTES],
        secret_key[crypto_sign_SECRETKEYBYTES];
    static char text[SEALED_SIZE];
    if (size > MOST_REQUEST_BODY || sodium_init() < 0)
        return 0;
    FleetKey key = fleet_key("");
    memcpy(text, data, size);
    text[size] = '\0';
    read_text(text);
    report_open(text, &key, 0, &(Report){0}, NULL);

    memcpy(paper, data, size);
    crypto_auth(paper + size, data, size, key.bytes);
    sodium_bin2base64(text, sizeof text, paper, size + crypto_auth_BYTES, sodium_base64_VARIANT_URLSAFE_NO_PADDING);
    report_open(text, &key, 0, &(Report){0}, NULL);
    ruling_open(text, &key, &(Report){0}, &(Ruling){0}, NULL);

    crypto_sign_seed_keypair(public_key, secret_key, key.bytes);
    crypto_sign_detached(paper + size, NULL, data, size, secret_key);
    sodium_bin2base64(text, sizeof text, paper, size + crypto_sign_BYTES, sodium_base64_VARIANT_URLSAFE_NO_PADDING);
    ticket_open(text, public_key, "", 0, &(Ticket){0}, NULL);
    return 0;
}
