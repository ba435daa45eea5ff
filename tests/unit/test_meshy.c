// `fray gear generate` and `check-key`, against a mock of the service on the loopback address.
#include "support.h"

#include "base/system.h"

#include <arpa/inet.h>
#include <pthread.h>
#include <sys/wait.h>
#include <unistd.h>

#define KEY "msy_a-key-that-must-stay-secret"
#define BEGUN "202 {\"result\": \"task-1\"}"
#define WORKING "200 {\"status\": \"IN_PROGRESS\", \"progress\": 40}"
#define DONE "200 {\"status\": \"SUCCEEDED\", \"model_urls\": {\"glb\": \"http://127.0.0.1:%d/model.glb\"}}"

enum { MOST = 16 };

static struct {
    int socket, port, count;
    const char *const *replies; ///< A status and a body each; the last is repeated.
    char requests[MOST][1024];
    double times_s[MOST];
    char *said;
} mock;

static void read_request(int peer, char *request, size_t size) {
    const char *body = NULL, *length = NULL;
    memset(request, 0, size);
    while (!body || (length && strlen(body + 4) < strtoul(length + 15, NULL, 10))) {
        if (read(peer, request + strlen(request), size - 1 - strlen(request)) <= 0)
            return;
        body = strstr(request, "\r\n\r\n");
        length = strstr(request, "Content-Length:");
    }
}

static void *serve(void *unused) {
    for (int peer; (peer = accept(mock.socket, NULL, NULL)) >= 0; close(peer)) {
        int at = min_int(mock.count++, MOST - 1);
        const char *reply = *mock.replies, *port = strstr(reply, "%d");
        FrayBytes body = {0}, whole = {0};
        mock.replies += mock.replies[1] != NULL;
        read_request(peer, mock.requests[at], sizeof *mock.requests);
        mock.times_s[at] = fray_clock_s();
        if (!reply[3])
            fray_file_read("tests/samples/piece-v1.glb", 1 << 20, &body, NULL);
        else if (port)
            fray_bytes_print(&body, "%.*s%d%s", (int)(port - reply) - 4, reply + 4, mock.port, port + 2);
        else
            fray_bytes_print(&body, "%s", reply + 4);
        fray_bytes_print(&whole, "HTTP/1.1 %.3s X\r\nConnection: close\r\nContent-Length: %zu\r\n\r\n", reply,
                         body.count);
        fray_bytes_append(&whole, body.items, body.count);
        send(peer, whole.items, whole.count, MSG_NOSIGNAL);
        fray_bytes_free(&body);
        fray_bytes_free(&whole);
    }
    return unused;
}

/// With no replies, the port is ours but nothing listens on it. Returns the exit status.
static int run(const char *arguments, const char *const *replies) {
    struct sockaddr_in address = {.sin_family = AF_INET, .sin_addr = {htonl(INADDR_LOOPBACK)}};
    pthread_t thread = {0};
    FrayPath command;
    mock.socket = socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0);
    assert_true(bind(mock.socket, (struct sockaddr *)&address, sizeof address) == 0 &&
                getsockname(mock.socket, (struct sockaddr *)&address, &(socklen_t){sizeof address}) == 0);
    mock.port = ntohs(address.sin_port);
    mock.count = 0;
    mock.replies = replies;
    assert_true(!replies || (listen(mock.socket, 4) == 0 && pthread_create(&thread, NULL, serve, NULL) == 0));
    fray_path_format(&command,
                     "cd '%s' && no_proxy=127.0.0.1 MESHY_API_URL=http://127.0.0.1:%d '" FRAY_PROGRAM
                     "' gear %s >said 2>&1",
                     scratch("").text, mock.port, arguments);
    int status = system(command.text); // NOLINT(cert-env33-c): the command is our own
    shutdown(mock.socket, SHUT_RDWR);
    if (replies)
        pthread_join(thread, NULL);
    close(mock.socket);
    free(mock.said);
    assert_ok(mock.said = fray_text_load(scratch("said").text, 1 << 16, &error));
    assert_null(strstr(mock.said, &KEY[4]));
    return WEXITSTATUS(status);
}

#define REPLIES(...) ((const char *const[]){__VA_ARGS__, NULL})

static void check_has(const char *text, const char *words) {
    if (!strstr(text, words))
        fail_msg("no \"%s\" in: %s", words, text);
}

// GEAR-19
TEST(no_key_a_wrong_key_and_no_service_are_told_apart) {
    unsetenv("MESHY_API_KEY");
    assert_int_equal(run("check-key", REPLIES("500 ")), 1);
    check_has(mock.said, "there is no key");
    assert_int_equal(mock.count, 0);
    scratch_file(".env", "OTHER=1\r\nexport MESHY_API_KEY=\"" KEY "\"\r\n");
    assert_int_equal(run("check-key", REPLIES("401 {\"message\": \"" KEY " is unknown\"}")), 1);
    check_has(mock.said, "31 characters that begins \"msy_\": the key is wrong");
    check_has(mock.requests[0], "Authorization: Bearer " KEY "\r\n");
    assert_int_equal(run("check-key", NULL), 1);
    check_has(mock.said, "cannot be reached");
    setenv("MESHY_API_KEY", "msy_from-the-environment", 1);
    assert_int_equal(run("check-key", REPLIES("200 {\"balance\": 70}")), 0);
    check_has(mock.said, "70 credits");
    check_has(mock.requests[0], "Bearer msy_from-the-environment");
    unsetenv("MESHY_API_KEY");
}

// GEAR-18
TEST(a_model_is_ordered_awaited_refined_and_saved) {
    assert_int_equal(run("generate 'an \"axe\"' --name axe --polys 900 --refine --poll 0.01",
                         REPLIES(BEGUN, WORKING, DONE, "202 {\"result\": \"task-2\"}", DONE, "200")),
                     0);
    assert_int_equal(mock.count, 6);
    check_has(mock.requests[0], "POST /openapi/v2/text-to-3d ");
    check_has(
        mock.requests[0],
        "\"topology\":\"triangle\",\"should_remesh\":true,\"prompt\":\"an \\\"axe\\\"\",\"target_polycount\":900");
    check_has(mock.requests[3], "{\"mode\":\"refine\",\"preview_task_id\":\"task-1\",\"enable_pbr\":true}");
    check_has(mock.requests[4], "GET /openapi/v2/text-to-3d/task-2 ");
    assert_null(strstr(mock.requests[5], KEY));
    check_has(mock.said, "40%");
    check_has(mock.said, "\"triangles\":4");
    assert_true(fray_file_exists(scratch("axe.glb").text) && fray_file_exists(scratch("axe.json").text));
    assert_int_equal(run("generate --from task-1 --name axe --refine --no-pbr", REPLIES(DONE, BEGUN, DONE, "200")), 0);
    check_has(mock.requests[1], "\"enable_pbr\":false");
}

TEST(a_busy_service_is_asked_again_after_longer_and_longer) {
    assert_int_equal(run("generate axe --name slow --poll 0.02",
                         REPLIES("429 {}", "503 <html>", "500 {}", BEGUN, "502 ", DONE, "200")),
                     0);
    for (int i = 0; i < 3; i++)
        assert_true(mock.times_s[i + 1] - mock.times_s[i] >= 0.02 * (1 << i));
}

TEST(each_bad_ending_is_explained_and_leaves_no_file) {
    static const char *const endings[][2] = {
        {"200 {\"status\": \"FAILED\", \"task_error\": {\"message\": \"too sharp for " KEY "\"}}", "failed: too sharp"},
        {"200 {\"status\": \"CANCELED\"}", "was cancelled"},
        {"402 {\"message\": \"Insufficient funds\"}", "wants more credits"},
        {"429 {}", "is too busy"},
        {"200 <html>", "does not speak JSON"},
        {"200 {\"status\": \"SUCCEEDED\"}", "names no GLB"},
    };
    for (int i = 0; i < COUNT_OF(endings); i++) {
        assert_int_equal(run("generate axe --name none --poll 0.01", REPLIES(BEGUN, endings[i][0])), 1);
        check_has(mock.said, endings[i][1]);
    }
    assert_int_equal(run("generate --from task-1 --name none --poll 0.05 --timeout 0.3", REPLIES(WORKING)), 1);
    check_has(mock.said, "not done in time: wait for it again with --from task-1");
    assert_false(fray_file_exists(scratch("none.glb").text) || fray_file_exists(scratch("none.json").text));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(no_key_a_wrong_key_and_no_service_are_told_apart),
        cmocka_unit_test(a_model_is_ordered_awaited_refined_and_saved),
        cmocka_unit_test(a_busy_service_is_asked_again_after_longer_and_longer),
        cmocka_unit_test(each_bad_ending_is_explained_and_leaves_no_file),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
