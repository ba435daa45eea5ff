// The accounts' SQLite file; see docs/formats.md. One thread at a time may use it.
#pragma once

#include "base/file.h"
#include "net/mail.h"

enum { STORE_VERSION = 2, MOST_COLUMNS = 8 };

typedef struct Store {
    struct sqlite3 *database;
    FrayPath path;
    bool has_failed; ///< Since the transaction began. Later statements then do nothing.
    FrayError failure;
} Store;

/// Each column, as both.
typedef struct Row {
    int64_t numbers[MOST_COLUMNS];
    char texts[MOST_COLUMNS][MAIL_ADDRESS_SIZE];
} Row;

/// Makes the file if there is none. Close it even if this fails.
bool store_open(Store *store, const char *path, FrayError *error);
void store_close(Store *store);

/// All that lies between these is stored, or none of it. Once `store_commit` is true it is on the disk.
void store_begin(Store *store);
bool store_commit(Store *store, FrayError *error);

/// Runs a statement, and returns whether it gave a row. `kinds` has a letter for each value: t for text, and n for an
/// int64_t. Values are only ever bound, so no text can become SQL. `row` may be NULL.
bool store_ask(Store *store, Row *row, const char *sql, const char *kinds, ...);
