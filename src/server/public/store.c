#include "server/public/store.h"

#include "base/text.h"

#include <sqlite3.h>
#include <stdarg.h>

enum { APPLICATION_ID = 0x46524159, BUSY_MS = 2000 };

/// Each takes a file from the version of its index to the next. A new file is of version 0.
static const char *const upgrades[STORE_VERSION] = {
    "CREATE TABLE keys (seed TEXT NOT NULL);"
    "CREATE TABLE sign_ups (id INTEGER PRIMARY KEY AUTOINCREMENT, name TEXT NOT NULL, address TEXT NOT NULL,"
    " mailbox TEXT NOT NULL, password_hash TEXT NOT NULL, token_hash TEXT UNIQUE, expires INTEGER NOT NULL,"
    " mail_due INTEGER);"
    "CREATE TABLE accounts (name TEXT PRIMARY KEY COLLATE NOCASE, address TEXT NOT NULL, mailbox TEXT NOT NULL UNIQUE,"
    " password_hash TEXT NOT NULL, confirmed INTEGER NOT NULL, played INTEGER NOT NULL DEFAULT 0,"
    " voted_out INTEGER NOT NULL DEFAULT 0, banned_until INTEGER NOT NULL DEFAULT 0,"
    " ban_reason TEXT NOT NULL DEFAULT '');"
    "CREATE INDEX unplayed ON accounts (confirmed) WHERE played = 0;"
    "CREATE TABLE sessions (token_hash TEXT PRIMARY KEY, name TEXT NOT NULL REFERENCES accounts ON DELETE CASCADE,"
    " expires INTEGER NOT NULL);"
    "CREATE TABLE deeds (id TEXT PRIMARY KEY, kind INTEGER NOT NULL, name TEXT NOT NULL, reason TEXT NOT NULL,"
    " at INTEGER NOT NULL, until INTEGER NOT NULL, server TEXT NOT NULL);"
    "PRAGMA application_id = 0x46524159; PRAGMA user_version = 1;",

    "CREATE TABLE resets (id INTEGER PRIMARY KEY AUTOINCREMENT, mailbox TEXT NOT NULL, token_hash TEXT UNIQUE,"
    " expires INTEGER NOT NULL, mail_due INTEGER);"
    "PRAGMA user_version = 2;",
};

static void note_fault(Store *store) {
    if (!store->has_failed)
        fray_fail(&store->failure, "%s: %s", store->path.text, sqlite3_errmsg(store->database));
    store->has_failed = true;
}

static void run(Store *store, const char *sql) {
    if (!store->has_failed && sqlite3_exec(store->database, sql, NULL, NULL, NULL) != SQLITE_OK)
        note_fault(store);
}

void store_begin(Store *store) {
    store->has_failed = false;
    run(store, "BEGIN");
}

bool store_commit(Store *store, FrayError *error) {
    run(store, "COMMIT");
    if (!store->has_failed)
        return true;
    sqlite3_exec(store->database, "ROLLBACK", NULL, NULL, NULL);
    return fray_fail(error, "%s", store->failure.message);
}

bool store_ask(Store *store, Row *row, const char *sql, const char *kinds, ...) {
    if (row)
        *row = (Row){0};
    if (store->has_failed)
        return false;
    sqlite3_stmt *statement;
    int status = sqlite3_prepare_v2(store->database, sql, -1, &statement, NULL);
    va_list values;
    va_start(values, kinds);
    for (int i = 0; status == SQLITE_OK && kinds[i]; i++)
        status = kinds[i] == 't' ? sqlite3_bind_text(statement, i + 1, va_arg(values, const char *), -1, SQLITE_STATIC)
                                 : sqlite3_bind_int64(statement, i + 1, va_arg(values, int64_t));
    va_end(values);
    status = status == SQLITE_OK ? sqlite3_step(statement) : status;
    for (int i = 0; row && status == SQLITE_ROW && i < sqlite3_column_count(statement) && i < MOST_COLUMNS; i++) {
        row->numbers[i] = sqlite3_column_int64(statement, i);
        const char *text = (const char *)sqlite3_column_text(statement, i);
        fray_text_copy(row->texts[i], sizeof row->texts[i], text ? text : "");
    }
    if (status != SQLITE_ROW && status != SQLITE_DONE)
        note_fault(store);
    sqlite3_finalize(statement);
    return status == SQLITE_ROW;
}

bool store_open(Store *store, const char *path, FrayError *error) {
    *store = (Store){0};
    // With no folder, SQLite would take some names for a URI or for a database in memory.
    fray_path_format(&store->path, "%s%s", fray_path_name(path) == path ? "./" : "", path);
    if (!fray_file_make_private(path, error)) // Its journal is given the same permissions.
        return false;
    if (sqlite3_open_v2(store->path.text, &store->database, SQLITE_OPEN_READWRITE, NULL) != SQLITE_OK)
        return fray_fail(error, "%s: %s", path, sqlite3_errmsg(store->database));
    sqlite3_busy_timeout(store->database, BUSY_MS);
    run(store, "PRAGMA foreign_keys = ON; PRAGMA synchronous = EXTRA; PRAGMA secure_delete = ON; BEGIN");
    Row row;
    store_ask(store, &row,
              "SELECT application_id, user_version, (SELECT count(*) FROM sqlite_master)"
              " FROM pragma_application_id, pragma_user_version",
              "");
    bool is_new = row.numbers[0] == 0 && row.numbers[2] == 0;
    bool is_ours = is_new || row.numbers[0] == APPLICATION_ID;
    bool is_known = is_new || (row.numbers[1] >= 1 && row.numbers[1] <= STORE_VERSION);
    for (int64_t version = is_new ? 0 : row.numbers[1]; is_ours && is_known && version < STORE_VERSION; version++)
        run(store, upgrades[version]);
    if (!store_commit(store, error))
        return false;
    if (!is_ours)
        return fray_fail(error, "%s: this database is another program's", path);
    return is_known || fray_fail(error, "%s: it has format version %s; this Fray reads up to %d", path, row.texts[1],
                                 STORE_VERSION);
}

void store_close(Store *store) {
    sqlite3_close(store->database);
    store->database = NULL;
}
