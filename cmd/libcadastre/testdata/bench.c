// Times one request through the library, and over a bare socket that is kept alive.
// Usage: bench OPTIONS PORT COUNT METHOD PATH BODY. It prints the nanoseconds that all took, each way.
#define _POSIX_C_SOURCE 200809L

#include <arpa/inet.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <time.h>
#include <unistd.h>

#include "cadastre.h"

static const char *method, *path, *body;
static uint64_t game;
static int server;
static char request[4096], reply[1 << 16];

static void fail(const char *what) {
	fprintf(stderr, "bench: %s\n", what);
	exit(1);
}

static void through_library(void) {
	int status;
	char *text = cadastre_call(game, method, path, body, &status);
	if (status != 200) fail(text);
	cadastre_free(text);
}

static int is_whole(size_t size) {
	const char *end = strstr(reply, "\r\n\r\n"), *length = strstr(reply, "Content-Length:");
	if (!end) return 0;
	if (!length) return strstr(end, "\r\n0\r\n\r\n") != NULL;
	return reply + size >= end + 4 + atol(length + strlen("Content-Length:"));
}

static void over_socket(void) {
	if (write(server, request, strlen(request)) != (ssize_t)strlen(request)) fail("the request was not sent");
	size_t size = 0;
	do {
		ssize_t got = read(server, reply + size, sizeof reply - 1 - size);
		if (got <= 0) fail("the reply was cut short");
		reply[size += got] = 0;
	} while (!is_whole(size));
	if (strncmp(reply, "HTTP/1.1 200", 12) != 0) fail(reply);
}

static long long timed(void (*call)(void), long count) {
	struct timespec start, end;
	for (int i = 0; i < 100; i++) call();
	clock_gettime(CLOCK_MONOTONIC, &start);
	for (long i = 0; i < count; i++) call();
	clock_gettime(CLOCK_MONOTONIC, &end);
	return (end.tv_sec - start.tv_sec) * 1000000000LL + end.tv_nsec - start.tv_nsec;
}

int main(int argc, char **argv) {
	if (argc != 7) fail("it takes six arguments");
	method = argv[4], path = argv[5], body = argv[6];
	snprintf(request, sizeof request, "%s %s HTTP/1.1\r\nHost: localhost\r\nContent-Length: %zu\r\n\r\n%s", method, path, strlen(body), body);

	char *error;
	if (!(game = cadastre_open(argv[1], &error))) fail(error);
	struct sockaddr_in address = {.sin_family = AF_INET, .sin_port = htons(atoi(argv[2])), .sin_addr.s_addr = htonl(INADDR_LOOPBACK)};
	server = socket(AF_INET, SOCK_STREAM, 0);
	if (connect(server, (struct sockaddr *)&address, sizeof address) != 0) fail("the server does not answer");

	printf("%lld\n", timed(through_library, atol(argv[3])));
	printf("%lld\n", timed(over_socket, atol(argv[3])));
	cadastre_close(game);
	return 0;
}
