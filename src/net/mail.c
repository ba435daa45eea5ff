#include "net/mail.h"

#include "base/system.h"

#include <curl/curl.h>
#include <stdio.h>
#include <string.h>

#define LETTERS_AND_DIGITS "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789"

enum { TIMEOUT_S = 30, LONGEST_LOCAL_PART = 64, NO_SUCH_MAILBOX = 550, BAD_MAILBOX_NAME = 553 };

bool mail_is_address(const char *text) {
    size_t local = strspn(text, LETTERS_AND_DIGITS ".+-_'"), length = strlen(text);
    if (local == 0 || local > LONGEST_LOCAL_PART || text[local] != '@' || length >= MAIL_ADDRESS_SIZE)
        return false;
    const char *domain = text + local + 1;
    return domain[strspn(domain, LETTERS_AND_DIGITS ".-")] == '\0' && strchr(domain, '.') && !strstr(text, "..") &&
           !strchr(".+", *text) && text[local - 1] != '.' && *domain != '.' && text[length - 1] != '.';
}

static size_t give(char *out, size_t size, size_t count, void *context) {
    const char **left = context;
    size_t length = strnlen(*left, size * count);
    memcpy(out, *left, length);
    *left += length;
    return length;
}

static int check(void *is_cancelled, curl_off_t to_get, curl_off_t got, curl_off_t to_send, curl_off_t sent) {
    (void)to_get, (void)got, (void)to_send, (void)sent;
    return atomic_load((atomic_bool *)is_cancelled);
}

static bool compose(FrayBytes *out, const Postbox *postbox, const Letter *letter) {
    bool is_whole = fray_bytes_print(out,
                                     "Date: %s\r\nFrom: Fray <%s>\r\nTo: <%s>\r\nSubject: %s\r\n"
                                     "Message-ID: <%lld.%.0f%s>\r\nAuto-Submitted: auto-generated\r\n\r\n",
                                     fray_mail_date().text, postbox->from, letter->to, letter->subject,
                                     (long long)fray_calendar_s(), fray_clock_s() * 1e6, strchr(postbox->from, '@'));
    for (const char *at = letter->text; is_whole && *at; at++)
        is_whole = *at == '\n' ? fray_bytes_append(out, "\r\n", 2) : fray_bytes_append(out, at, 1);
    return is_whole && fray_bytes_append(out, "", 1);
}

Mailing mail_send(const Postbox *postbox, const Letter *letter, atomic_bool *is_cancelled, FrayError *error) {
    if (!mail_is_address(letter->to) || !mail_is_address(postbox->from)) {
        fray_fail(error, "that is not a mail address");
        return MAILING_REFUSED;
    }
    FrayBytes message = {0};
    CURL *curl = curl_easy_init();
    struct curl_slist *recipients = curl_slist_append(NULL, letter->to);
    CURLcode code = CURLE_OUT_OF_MEMORY;
    long reply = 0;
    if (curl && recipients && compose(&message, postbox, letter)) {
        const char *left = (const char *)message.items;
        curl_easy_setopt(curl, CURLOPT_URL, postbox->url);
        curl_easy_setopt(curl, CURLOPT_PROTOCOLS_STR, "smtp,smtps");
        curl_easy_setopt(curl, CURLOPT_PROXY, "");
        if (*postbox->user) {
            curl_easy_setopt(curl, CURLOPT_USE_SSL, (long)CURLUSESSL_ALL);
            curl_easy_setopt(curl, CURLOPT_USERNAME, postbox->user);
            curl_easy_setopt(curl, CURLOPT_PASSWORD, postbox->password);
        }
        curl_easy_setopt(curl, CURLOPT_MAIL_FROM, postbox->from);
        curl_easy_setopt(curl, CURLOPT_MAIL_RCPT, recipients);
        curl_easy_setopt(curl, CURLOPT_UPLOAD, 1L);
        curl_easy_setopt(curl, CURLOPT_READFUNCTION, give);
        curl_easy_setopt(curl, CURLOPT_READDATA, &left);
        curl_easy_setopt(curl, CURLOPT_NOSIGNAL, 1L);
        curl_easy_setopt(curl, CURLOPT_TIMEOUT, (long)TIMEOUT_S);
        curl_easy_setopt(curl, CURLOPT_NOPROGRESS, 0L);
        curl_easy_setopt(curl, CURLOPT_XFERINFOFUNCTION, check);
        curl_easy_setopt(curl, CURLOPT_XFERINFODATA, is_cancelled);
        code = curl_easy_perform(curl);
        curl_easy_getinfo(curl, CURLINFO_RESPONSE_CODE, &reply);
    }
    curl_easy_cleanup(curl);
    curl_slist_free_all(recipients);
    fray_bytes_free(&message);
    if (code == CURLE_OK)
        return MAILING_DONE;
    fray_fail(error, "%s: %s (last reply %ld)", postbox->url, curl_easy_strerror(code), reply);
    return reply == NO_SUCH_MAILBOX || reply == BAD_MAILBOX_NAME ? MAILING_REFUSED : MAILING_DELAYED;
}
