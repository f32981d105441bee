/*
 * Cadastre as a library, for C and C++. docs/embedding.md is its manual, and
 * docs/api.md has the routes.
 *
 *     go build -buildmode=c-shared -o libcadastre.so ./cmd/libcadastre
 *
 * All text is UTF-8 and ends with a zero byte. The library keeps no pointer that
 * it is given. Any thread may call any function at any time, but not from a
 * signal handler. Once loaded, the library must not be unloaded.
 */
#ifndef CADASTRE_H
#define CADASTRE_H

#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

/*
 * Starts a game and returns its handle, or 0 on failure. No handle is given twice.
 *
 * options is a JSON object with any of "base", "mods", "with", "seed", "load",
 * "players", "saves", "language" and "workers". "{}" is the base game, and NULL
 * is an error.
 *
 * Unless error is NULL, *error becomes NULL on success, and otherwise a message
 * in plain text, to be given to cadastre_free.
 */
uint64_t cadastre_open(const char *options, char **error);

/*
 * Makes one request, such as "POST", "/v1/advance", "{\"days\": 30}", and waits
 * for its reply. The path may have a query, and body is NULL if there is none.
 *
 * The reply is never NULL, and is to be given to cadastre_free. Unless status is
 * NULL, *status becomes the HTTP status. From 400 up, the reply is a JSON object
 * whose "detail" says what is wrong. A NULL method or path is 400, and a game
 * that is closed or was never opened is 410.
 */
char *cadastre_call(uint64_t game, const char *method, const char *path, const char *body, int *status);

/* Releases a reply or an error message, once. It may outlive its game. NULL is ignored. */
void cadastre_free(char *text);

/*
 * Ends a game without saving it, and cuts short an advance on another thread.
 * A game that is closed or was never opened is ignored.
 */
void cadastre_close(uint64_t game);

#ifdef __cplusplus
}
#endif

#endif
