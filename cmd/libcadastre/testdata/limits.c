// Tries the library with bad input, several threads and a thousand games.
// Usage: limits OPTIONS, where the options open a small game. It needs Linux's /proc.
#define _POSIX_C_SOURCE 200809L

#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "cadastre.h"

#define REQUIRE(condition) ((condition) ? (void)0 : fail(__LINE__, #condition))
#define EXPECT(...) expect(__LINE__, __VA_ARGS__)

enum { THREADS = 8, TURNS = 50 };

static const char *options;

static void fail(int line, const char *what) {
	fprintf(stderr, "limits.c:%d: %s\n", line, what);
	exit(1);
}

// Makes a call, whose reply must have this status and hold this text.
static void expect(int line, uint64_t game, const char *method, const char *path, const char *body, int want, const char *text) {
	int status = 0;
	char *reply = cadastre_call(game, method, path, body, &status);
	if (!reply) fail(line, "the reply is NULL");
	if (status != want || !strstr(reply, text)) {
		fprintf(stderr, "wanted %d and %s, but got %d\n", want, text, status);
		fail(line, reply);
	}
	cadastre_free(reply);
}

static int status_of(uint64_t game, const char *method, const char *path, const char *body) {
	int status = 0;
	cadastre_free(cadastre_call(game, method, path, body, &status));
	return status;
}

static uint64_t open_game(void) {
	char stale[] = "the error was left as it was", *error = stale;
	uint64_t game = cadastre_open(options, &error);
	if (error) fail(__LINE__, error);
	REQUIRE(game != 0);
	return game;
}

static void bad_options(void) {
	const char *bad[] = {NULL, "{", "[]", "{} {}", "{\"sede\": 1}", "{\"base\": \"\xff\"}", "{\"base\": \"a\\u0000b\"}"};
	for (size_t i = 0; i < sizeof bad / sizeof *bad; i++) {
		char *error = NULL;
		if (cadastre_open(bad[i], &error)) fail(__LINE__, bad[i] ? bad[i] : "NULL");
		REQUIRE(error && *error);
		cadastre_free(error);
		REQUIRE(cadastre_open(bad[i], NULL) == 0);
	}
}

static void bad_calls(void) {
	uint64_t game = cadastre_open(options, NULL);
	EXPECT(game, NULL, "/v1/status", NULL, 400, "method");
	EXPECT(game, "GET", NULL, NULL, 400, "path");
	EXPECT(game, "POST", "/v1/advance", NULL, 400, "detail");
	EXPECT(game, "POST", "/v1/advance", "{\"days\": ", 400, "detail");
	EXPECT(game, "G\xffT", "/v1/status", NULL, 400, "detail");
	EXPECT(game, "GET", "/v1/provinces/\xff", NULL, 400, "UTF-8");
	EXPECT(game, "POST", "/v1/eval", "{\"expression\": \"\xff\"}", 400, "UTF-8");
	EXPECT(game, "GET", "", NULL, 400, "detail");
	EXPECT(game, "GET", "/v1/%zz", NULL, 400, "detail");
	EXPECT(game, "GET", "/v1/nothing", NULL, 404, "detail");
	REQUIRE(status_of(game, "GET", "/v1/stream", NULL) >= 400); // It would never return.
	cadastre_free(NULL);

	char *reply = cadastre_call(game, "GET", "/v1/status", NULL, NULL);
	cadastre_close(game);
	REQUIRE(strstr(reply, "\"tick\":0"));
	cadastre_free(reply);

	uint64_t next = open_game(), gone[] = {game, 0, next + 1, UINT64_MAX};
	for (size_t i = 0; i < sizeof gone / sizeof *gone; i++) {
		cadastre_close(gone[i]);
		EXPECT(gone[i], "GET", "/v1/status", NULL, 410, "detail");
	}
	EXPECT(next, "GET", "/v1/status", NULL, 200, "tick");
	cadastre_close(next);
}

static void on_threads(void *(*work)(void *), uint64_t game) {
	pthread_t threads[THREADS];
	for (int i = 0; i < THREADS; i++) REQUIRE(pthread_create(&threads[i], NULL, work, &game) == 0);
	for (int i = 0; i < THREADS; i++) REQUIRE(pthread_join(threads[i], NULL) == 0);
}

static void *play(void *shared) {
	uint64_t game = *(uint64_t *)shared, own = open_game();
	for (int i = 0; i < TURNS; i++) {
		EXPECT(game, "POST", "/v1/advance", "{\"days\": 1}", 200, "tick");
		EXPECT(game, "GET", "/v1/countries", NULL, 200, "id");
		EXPECT(own, "GET", "/v1/status", NULL, 200, "\"tick\":0");
	}
	cadastre_close(own);
	return NULL;
}

// The first thread to finish its turns closes the game under the others.
static void *play_and_close(void *shared) {
	uint64_t game = *(uint64_t *)shared;
	for (int i = 0; i < 5; i++) {
		int status = status_of(game, "POST", "/v1/advance", "{\"days\": 30}");
		REQUIRE(status == 200 || status == 410);
	}
	cadastre_close(game);
	EXPECT(game, "GET", "/v1/status", NULL, 410, "detail");
	return NULL;
}

static void several_threads(void) {
	uint64_t together = open_game(), alone = open_game();
	on_threads(play, together);
	for (int i = 0; i < THREADS * TURNS; i++) EXPECT(alone, "POST", "/v1/advance", "{\"days\": 1}", 200, "tick");

	char *world = cadastre_call(alone, "GET", "/v1/world", NULL, NULL), *checksum = strstr(world, "\"checksum\":");
	REQUIRE(checksum);
	checksum[strcspn(checksum, ",}")] = 0;
	EXPECT(together, "GET", "/v1/world", NULL, 200, checksum);
	cadastre_free(world);
	cadastre_close(together);
	cadastre_close(alone);

	for (int i = 0; i < 20; i++) on_threads(play_and_close, open_game());
}

// Reads a number of /proc/self/status.
static long usage(const char *field) {
	FILE *file = fopen("/proc/self/status", "r");
	REQUIRE(file);
	char line[256];
	long value = 0;
	while (fgets(line, sizeof line, file))
		if (strncmp(line, field, strlen(field)) == 0) value = atol(line + strlen(field));
	fclose(file);
	REQUIRE(value > 0);
	return value;
}

static void open_and_close(int games) {
	static uint64_t last;
	for (int i = 0; i < games; i++) {
		uint64_t game = open_game();
		REQUIRE(game > last);
		last = game;
		EXPECT(game, "POST", "/v1/advance", "{\"days\": 31}", 200, "tick");
		cadastre_close(game);
	}
}

// Go's heap and its pool of threads both take a while to settle, and then waver.
static void a_thousand_games(void) {
	open_and_close(100);
	long kib = usage("VmRSS:"), threads = usage("Threads:");
	open_and_close(1000);
	long kib_after = usage("VmRSS:"), threads_after = usage("Threads:");
	printf("1000 games: %ld KiB resident, then %ld; %ld threads, then %ld\n", kib, kib_after, threads, threads_after);
	REQUIRE(kib_after - kib < 16 * 1024);
	REQUIRE(threads_after - threads <= 8);
}

int main(int argc, char **argv) {
	REQUIRE(argc == 2);
	options = argv[1];
	a_thousand_games(); // First, so that no leak hides in memory that the others have left free.
	bad_options();
	bad_calls();
	several_threads();
	return 0;
}
