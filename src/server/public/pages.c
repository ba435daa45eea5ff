// The account service's pages. They have no script and fetch nothing, and their links are relative, for proxies.
#include "server/public/office.h"

#include "embedded/pages.h"

#include <string.h>

#define PASSWORD_FIELD                                                                                                 \
    "<label>Password<input name=password type=password required minlength=8 maxlength=127 "                            \
    "autocomplete=new-password><small>At least 8 characters, and used nowhere else.</small></label>"

/// A $ and a letter is a gap: the server, a complaint, the name, the address or the token.
static const struct {
    const char *title, *body;
} pages[] = {
    [PAGE_SIGN_UP] =
        {"Make an account",
         "<p role=alert>$c</p><form method=post action=register>"
         "<label>Name<input name=name value=\"$n\" required minlength=3 maxlength=20 autocomplete=username "
         "autocapitalize=none spellcheck=false><small>Letters, digits, - and _. Everyone sees it.</small></label>"
         "<label>E-mail<input name=address type=email value=\"$a\" required autocomplete=email>"
         "<small>Used only to confirm or recover the account.</small></label>" PASSWORD_FIELD
         "<button>Sign up</button></form><p><a href=reset>Forgotten your password?</a></p>"},
    [PAGE_MAILED] = {"Check your mail", "<p>We are writing to <b>$a</b>. Open the link in that mail within a day.</p>"
                                        "<p>If nothing comes, look among your spam, or sign up again.</p>"},
    [PAGE_LOGGED] = {"Ask the host",
                     "<p>This server sends no mail. Its host has the link for <b>$a</b> in the server's "
                     "log, and it works for a day.</p>"},
    [PAGE_CONFIRM] = {"One more stitch",
                      "<p>A new account watches for its first 20 minutes, and must then join a team before its first "
                      "hour is up. The clock starts when you confirm.</p><form method=post action=confirm>"
                      "<input type=hidden name=token value=\"$t\"><button>Confirm my account</button></form>"},
    [PAGE_WELCOME] = {"You are in",
                      "<p>Welcome, <b>$n</b>. Log in from the game's Join screen.</p><p>You may watch now "
                      "and play in 20 minutes. Join a team within the hour to keep your account.</p>"
                      "<a class=button href=./>Open the game</a>"},
    [PAGE_SORRY] = {"A dropped stitch", "<p role=alert>$c</p><a class=button href=register>Sign up</a>"},
    [PAGE_RESET] = {"Lost the thread?",
                    "<p role=alert>$c</p><form method=post action=reset>"
                    "<label>E-mail<input name=address type=email value=\"$a\" required autocomplete=email>"
                    "<small>The one that your account was made with.</small></label>"
                    "<button>Reset my password</button></form>"},
    [PAGE_RESET_MAILED] = {"Check your mail", "<p>If <b>$a</b> has an account here, we are writing to it with the "
                                              "account's name and a link. Open that within an hour.</p>"},
    [PAGE_RESET_LOGGED] = {"Ask the host", "<p>This server sends no mail. If <b>$a</b> has an account here, the host "
                                           "has a link for it in the server's log, and it works for an hour.</p>"},
    [PAGE_PASSWORD] = {"A new password", "<p role=alert>$c</p><form method=post action=password>"
                                         "<input type=hidden name=token value=\"$t\">" PASSWORD_FIELD
                                         "<button>Use this password</button></form>"},
    [PAGE_PASSWORD_SET] = {"All mended", "<p><b>$n</b> has a new password, and is logged out everywhere.</p>"
                                         "<a class=button href=./>Open the game</a>"},
};

static bool write_text(FrayBytes *out, const char *text) {
    for (; text && *text; text++)
        if (!(strchr("&<>\"'", *text) ? fray_bytes_print(out, "&#%d;", *text) : fray_bytes_append(out, text, 1)))
            return false;
    return true;
}

static bool fill(FrayBytes *out, const char *html, const Fillings *fillings) {
    static const char gaps[] = "scnat";
    const char *texts[] = {fillings->server, fillings->complaint, fillings->name, fillings->address, fillings->token};
    for (const char *gap; (gap = strchr(html, '$')); html = gap + 2)
        if (!fray_bytes_append(out, html, (size_t)(gap - html)) || !write_text(out, texts[strchr(gaps, gap[1]) - gaps]))
            return false;
    return fray_bytes_append(out, html, strlen(html));
}

static bool write_whole(FrayBytes *out, const unsigned char *text) {
    return fray_bytes_append(out, text, strlen((const char *)text));
}

bool page_write(FrayBytes *out, Page page, Fillings fillings) {
    return fray_bytes_print(out,
                            "<!doctype html><html lang=en><meta charset=utf-8><link rel=icon href=data:,>"
                            "<meta name=viewport content=\"width=device-width,initial-scale=1\">"
                            "<title>%s · Fray</title><style>",
                            pages[page].title) &&
           write_whole(out, pages_css) && fill(out, "</style><main><header>", &fillings) &&
           write_whole(out, fray_svg) && fray_bytes_print(out, "<div><h1>%s</h1>", pages[page].title) &&
           fill(out, "<p>$s</p></div></header>", &fillings) && fill(out, pages[page].body, &fillings) &&
           fray_bytes_append(out, "</main>\n", sizeof "</main>\n");
}
