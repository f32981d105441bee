//go:build cgo && linux

package main

import (
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
)

// BenchmarkCall makes one request in three ways: from a C program through the library,
// from that program over a bare socket to "cadastre serve", and from Go's HTTP client to
// the same server. Both connections are kept alive. The time per operation is the client's.
func BenchmarkCall(b *testing.B) {
	dir := b.TempDir()
	command, program := filepath.Join(dir, "cadastre"), filepath.Join(dir, "bench")
	run(b, "go", "build", "-o", command, "../cadastre")
	run(b, "go", "build", "-buildmode=c-shared", "-o", filepath.Join(dir, "libcadastre.so"), ".")
	run(b, "gcc", "-O2", "-I.", "-o", program, "testdata/bench.c", "-L"+dir, "-lcadastre", "-Wl,-rpath,"+dir)

	for _, c := range []struct{ name, method, path, body string }{
		{"status", "GET", "/v1/status", ""},
		{"province", "GET", "/v1/provinces/p4", ""},
		{"command", "POST", "/v1/commands", `{"type": "control", "country": "red", "ai": false}`},
	} {
		b.Run(c.name, func(b *testing.B) {
			server := serve(b, command)
			for b.Loop() {
				request(b, c.method, server.JoinPath(c.path).String(), c.body)
			}
			var library, socket float64
			_, err := fmt.Sscan(run(b, program, ironOptions(b), server.Port(), strconv.Itoa(b.N), c.method, c.path, c.body), &library, &socket)
			require.NoError(b, err)
			b.ReportMetric(library/float64(b.N), "C-ns/op")
			b.ReportMetric(library/float64(b.Elapsed()), "C/client")
			b.ReportMetric(library/socket, "C/socket")
		})
	}
}

func run(b *testing.B, name string, args ...string) string {
	b.Helper()
	output, err := exec.CommandContext(b.Context(), name, args...).CombinedOutput()
	require.NoError(b, err, string(output))
	return string(output)
}

// serve starts a server that lasts as long as b.
func serve(b *testing.B, command string) *url.URL {
	b.Helper()
	server := exec.CommandContext(b.Context(), command, "serve", "--base", iron, "--saves", b.TempDir(), "--listen", "127.0.0.1:0", "--json")
	output, err := server.StdoutPipe()
	require.NoError(b, err)
	require.NoError(b, server.Start())
	b.Cleanup(func() { _ = server.Wait() }) // Its context has killed it by then.
	var started struct{ URL string }
	require.NoError(b, json.NewDecoder(output).Decode(&started))
	address, err := url.Parse(started.URL)
	require.NoError(b, err)
	return address
}

func request(b *testing.B, method, address, body string) {
	r, err := http.NewRequest(method, address, strings.NewReader(body))
	require.NoError(b, err)
	reply, err := http.DefaultClient.Do(r)
	require.NoError(b, err)
	_, err = io.Copy(io.Discard, reply.Body)
	require.NoError(b, err)
	require.NoError(b, reply.Body.Close())
	if reply.StatusCode != http.StatusOK {
		b.Fatal(reply.Status)
	}
}
