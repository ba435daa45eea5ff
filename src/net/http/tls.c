// Certificates. The library says only that it failed, so each file is tried by itself first.
#include "net/http/server.h"

enum { LARGEST_PEM = 1 << 20 };

static bool is_certificate(const FrayBytes *pem) {
    struct lws_x509_cert *certificate = NULL;
    bool is_well = lws_x509_create(&certificate) == 0 && pem->count > 0 &&
                   lws_x509_parse_from_pem(certificate, pem->items, pem->count) == 0;
    lws_x509_destroy(&certificate);
    return is_well;
}

static bool check_files(const ListenDef *def, FrayError *error) {
    if (!def->tls_certificate || !def->tls_key)
        return fray_fail(error, "tls_certificate and tls_key must be set together");
    FrayBytes certificate = {0}, key = {0};
    bool is_well =
        (fray_file_read(def->tls_certificate, LARGEST_PEM, &certificate, error) ||
         fray_fail_at(error, "tls_certificate")) &&
        (is_certificate(&certificate) ||
         fray_fail(error, "tls_certificate: %s: this is not a certificate in PEM form", def->tls_certificate)) &&
        (fray_file_read(def->tls_key, LARGEST_PEM, &key, error) || fray_fail_at(error, "tls_key"));
    fray_bytes_free(&certificate);
    fray_bytes_free(&key);
    return is_well;
}

bool tls_create_vhost(WebServer *server, const ListenDef *def, struct lws_context_creation_info *info,
                      FrayError *error) {
    bool has_tls = def->tls_certificate || def->tls_key;
    if (has_tls) {
        if (!check_files(def, error))
            return false;
        info->ssl_cert_filepath = def->tls_certificate;
        info->ssl_private_key_filepath = def->tls_key;
        info->ssl_private_key_password = ""; // Or OpenSSL would ask for one at the terminal.
        info->alpn = "http/1.1";
        // A browser tries http:// when given an address with a port and no scheme.
        info->options |= LWS_SERVER_OPTION_ALLOW_NON_SSL_ON_SSL_PORT;
        info->options |= LWS_SERVER_OPTION_REDIRECT_HTTP_TO_HTTPS;
    }
    server->vhost = lws_create_vhost(server->context, info);
    if (server->vhost)
        return true;
    return has_tls ? fray_fail(error, "tls_key: %s: this is not the private key of %s, in PEM form with no passphrase",
                               def->tls_key, def->tls_certificate)
                   : fray_fail(error, "libwebsockets could not start");
}
