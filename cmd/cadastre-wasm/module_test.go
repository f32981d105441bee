//go:build unix

package main

import (
	"archive/zip"
	"bytes"
	"context"
	"encoding/base64"
	"encoding/json"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/cdproto/runtime"
	"github.com/chromedp/chromedp"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/cadastre-sim/cadastre/internal/front/cli"
)

const (
	root   = "../.."
	plague = root + "/mods/examples/plague"
	// patience is only ever spent by a test that fails.
	patience = 3 * time.Minute
)

// inNode must also exit by itself, which it cannot if a closed game leaves a timer.
const inNode = `
import { readFile, writeFile } from "node:fs/promises";
import { start } from "./cadastre.mjs";
import { churn, misuse, play } from "./checks.mjs";
const cadastre = await start(readFile("cadastre.wasm"));
const plague = await readFile("plague.zip");
console.log(JSON.stringify(await churn(cadastre, 16)));
await misuse(cadastre, plague);
await writeFile("node.save", await play(cadastre, plague));
`

const inWorker = `
import { start } from "./cadastre.mjs";
import { misuse, play } from "./checks.mjs";
async function check() {
  const cadastre = await start(WebAssembly.compileStreaming(fetch("cadastre.wasm")));
  const plague = new Uint8Array(await (await fetch("plague.zip")).arrayBuffer());
  await misuse(cadastre, plague);
  return btoa(Array.from(await play(cadastre, plague), (byte) => String.fromCharCode(byte)).join(""));
}
check().then((save) => postMessage({ save }), (error) => postMessage({ error: error.stack }));
`

const startWorker = `new Promise((done, fail) => {
  const worker = new Worker("worker.mjs", { type: "module" });
  worker.onmessage = ({ data }) => (data.error ? fail(new Error(data.error)) : done(data.save));
  worker.onerror = (event) => fail(new Error(event.message));
})`

const readOutput = `(async () => {
  const output = document.querySelector("output");
  while (output.textContent.endsWith("…")) await new Promise((done) => setTimeout(done, 20));
  return output.textContent;
})()`

func TestModule(t *testing.T) {
	node, chromium := need(t, "node"), need(t, "chromium")
	web := build(t)
	played := checksum(t, "--seed", "18446744073709551557", "--days", "20", "--mod", plague)

	t.Run("Node", func(t *testing.T) {
		ctx, cancel := context.WithTimeout(t.Context(), patience)
		defer cancel()
		var sizes []int
		require.NoError(t, json.Unmarshal(output(t, exec.CommandContext(ctx, node, "node.mjs"), web), &sizes))
		t.Log("bytes after each game:", sizes)
		// Were closed games kept, the memory would more than double.
		assert.Less(t, sizes[15], sizes[3]*3/2)
		assert.Equal(t, played, checksum(t, "--load", filepath.Join(web, "node.save"), "--days", "0", "--mod", plague))
	})

	t.Run("Chromium", func(t *testing.T) {
		server := httptest.NewServer(http.FileServer(http.Dir(web)))
		defer server.Close()
		tab := browse(t, chromium)
		require.NoError(t, chromedp.Do(tab, chromedp.Navigate(server.URL)))
		assert.Equal(t, checksum(t, "--seed", "7", "--days", "90", "--mod", plague), evaluate[string](tab, t, readOutput))

		save, err := base64.StdEncoding.DecodeString(evaluate[string](tab, t, startWorker))
		require.NoError(t, err)
		assert.Equal(t, played, checksum(t, "--load", write(t, web, "worker.save", save), "--days", "0", "--mod", plague))
	})
}

// need finds a program. Without it the test is skipped, except in CI.
func need(t *testing.T, program string) string {
	t.Helper()
	path, err := exec.LookPath(program)
	if err != nil && os.Getenv("CI") == "" {
		t.Skip(err)
	}
	require.NoError(t, err)
	return path
}

// build follows docs/embedding.md, in a folder of its own, and adds the checks.
func build(t *testing.T) (web string) {
	t.Helper()
	web = t.TempDir()
	commands := strings.ReplaceAll(block(t, "sh", "GOARCH=wasm"), "web/", `"$0"/`)
	output(t, exec.CommandContext(t.Context(), "sh", "-ec", commands, web), root)

	var archive bytes.Buffer
	zipper := zip.NewWriter(&archive)
	require.NoError(t, zipper.AddFS(os.DirFS(plague)))
	require.NoError(t, zipper.Close())
	write(t, web, "plague.zip", archive.Bytes())
	write(t, web, "index.html", []byte(block(t, "html", "cadastre.mjs")))
	write(t, web, "node.mjs", []byte(inNode))
	write(t, web, "worker.mjs", []byte(inWorker))
	require.NoError(t, os.CopyFS(web, os.DirFS("testdata")))
	return web
}

// block is the doc's first fenced text of a language that has the words.
func block(t *testing.T, language, words string) string {
	t.Helper()
	doc, err := os.ReadFile(root + "/docs/embedding.md")
	require.NoError(t, err)
	for _, match := range regexp.MustCompile("(?s)```"+language+"\n(.*?)```").FindAllStringSubmatch(string(doc), -1) {
		if strings.Contains(match[1], words) {
			return match[1]
		}
	}
	t.Fatalf("docs/embedding.md has no %s block with %q", language, words)
	return ""
}

func write(t *testing.T, dir, name string, data []byte) (path string) {
	t.Helper()
	path = filepath.Join(dir, name)
	require.NoError(t, os.WriteFile(path, data, 0o600))
	return path
}

func output(t *testing.T, command *exec.Cmd, dir string) []byte {
	t.Helper()
	var stderr strings.Builder
	command.Dir, command.Stderr = dir, &stderr
	stdout, err := command.Output()
	require.NoError(t, err, stderr.String())
	return stdout
}

// checksum is that of "cadastre run".
func checksum(t *testing.T, flags ...string) string {
	t.Helper()
	var stdout, stderr bytes.Buffer
	require.Zero(t, cli.Main(append([]string{"run", "--json"}, flags...), &stdout, &stderr), &stderr)
	var world struct{ Checksum string }
	require.NoError(t, json.Unmarshal(stdout.Bytes(), &world))
	require.NotEmpty(t, world.Checksum)
	return world.Checksum
}

// browse opens a tab, which is closed as soon as its page throws.
func browse(t *testing.T, chromium string) context.Context {
	t.Helper()
	ctx, cancel := context.WithTimeout(context.WithoutCancel(t.Context()), patience)
	t.Cleanup(cancel)
	options := append(chromedp.DefaultExecAllocatorOptions[:], chromedp.ExecPath(chromium), chromedp.DisableGPU,
		chromedp.Flag("disable-quic", true), chromedp.Flag("disable-component-update", true), chromedp.WSURLReadTimeout(patience))
	allocator, release := chromedp.NewExecAllocator(ctx, options...)
	t.Cleanup(release)
	tab, quit := chromedp.NewContext(allocator, chromedp.WithListener(func(event any) {
		if thrown, ok := event.(*runtime.EventExceptionThrown); ok {
			t.Error(thrown.ExceptionDetails)
			cancel()
		}
	}))
	t.Cleanup(quit)
	return tab
}

func evaluate[T any](tab context.Context, t *testing.T, script string) T {
	t.Helper()
	value, err := chromedp.Run(tab, chromedp.Evaluate[T](script, chromedp.EvalAwaitPromise))
	require.NoError(t, err)
	return value
}
