package watch

import (
	"context"
	"io/fs"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// desk is a folder in which a test edits files.
type desk struct {
	*testing.T
	dir   string
	roots []string
	// changes has what the watcher saw at each of its calls.
	changes chan listing
	// reported is the last of them that the test has accepted.
	reported listing
	quiet    time.Duration
	// during runs in each call.
	during func()
}

func newDesk(t *testing.T, files ...string) *desk {
	t.Parallel()
	d := &desk{T: t, dir: t.TempDir(), changes: make(chan listing, 100), quiet: 20 * time.Millisecond, during: func() {}}
	for _, name := range files {
		d.write(name)
	}
	return d
}

func (d *desk) path(name string) string { return filepath.Join(d.dir, name) }

func (d *desk) write(name string) {
	require.NoError(d, os.MkdirAll(filepath.Dir(d.path(name)), 0o755))
	old, _ := os.ReadFile(d.path(name))
	require.NoError(d, os.WriteFile(d.path(name), append(old, 'x'), 0o644))
}

func (d *desk) rename(from, to string) { require.NoError(d, os.Rename(d.path(from), d.path(to))) }
func (d *desk) remove(name string)     { require.NoError(d, os.RemoveAll(d.path(name))) }

func (d *desk) link(name, target string) {
	if err := os.Symlink(d.path(target), d.path(name)); err != nil {
		d.Skip("no symbolic links here:", err)
	}
}

func (d *desk) watch(roots ...string) {
	for _, root := range roots {
		d.roots = append(d.roots, d.path(root))
	}
	w, err := start(d.roots)
	require.NoError(d, err)
	w.quiet, w.longestWait, d.reported = d.quiet, 100*time.Millisecond, w.seen
	done := make(chan error)
	go func() {
		done <- w.run(d.Context(), func() {
			d.changes <- w.seen
			d.during()
		})
	}()
	d.Cleanup(func() { assert.NoError(d, <-done) })
}

func (d *desk) list() listing {
	l, err := list(d.roots, func(string) error { return nil })
	require.NoError(d, err)
	return l
}

// expectChange waits for a call that comes after every edit so far.
func (d *desk) expectChange() {
	d.Helper()
	now := d.list()
	require.False(d, now.same(d.reported), "the edit does not count as a change")
	for !now.same(d.reported) {
		select {
		case seen := <-d.changes:
			require.False(d, seen.same(d.reported), "a call for no change")
			d.reported = seen
		case <-time.After(10 * time.Second):
			d.Fatal("no change was reported")
		}
	}
}

func (d *desk) expectNone() {
	d.Helper()
	assert.True(d, d.list().same(d.reported), "the edit counts as a change")
	assert.Never(d, func() bool { return len(d.changes) > 0 }, 4*d.quiet, d.quiet)
}

func TestEditsAreSeenAndWatchingGoesOn(t *testing.T) {
	for name, tc := range map[string]struct {
		edit func(*desk)
		then string
	}{
		"write":    {func(d *desk) { d.write("mod/a.toml") }, "mod/a.toml"},
		"geometry": {func(d *desk) { d.write("mod/map.geometry") }, "mod/map.geometry"},
		"remove":   {func(d *desk) { d.remove("mod/a.toml") }, "mod/a.toml"},
		"rename over, same size": {func(d *desk) {
			d.write("mod/a.toml.tmp")
			d.rename("mod/a.toml.tmp", "mod/a.toml")
		}, "mod/a.toml"},
		"rename away and write": {func(d *desk) {
			d.rename("mod/a.toml", "mod/a.toml~")
			d.write("mod/a.toml")
		}, "mod/a.toml"},
		"new subfolders":             {func(d *desk) { d.write("mod/x/y/z.toml") }, "mod/x/y/z.toml"},
		"subfolder renamed":          {func(d *desk) { d.rename("mod/sub", "mod/moved") }, "mod/moved/b.toml"},
		"subfolder's parent renamed": {func(d *desk) { d.rename("mod/sub", "mod/moved") }, "mod/moved/deep/c.toml"},
		"subfolder removed":          {func(d *desk) { d.remove("mod/sub") }, "mod/sub/deep/c.toml"},
		"subfolder moved in": {func(d *desk) {
			d.write("new/deep/d.toml")
			d.rename("new", "mod/new")
		}, "mod/new/deep/d.toml"},
		"subfolder named like a backup": {func(d *desk) { d.write("mod/x.bak/a.toml") }, "mod/x.bak/a.toml"},
		"saved as text":                 {func(d *desk) { d.write("mod/B.TOML.txt") }, "mod/B.TOML"},
		"remove and write": {func(d *desk) {
			d.remove("mod/a.toml")
			d.write("mod/a.toml")
			d.write("mod/a.toml")
		}, "mod/a.toml"},
		"root removed": {func(d *desk) { d.remove("mod") }, "mod/sub/b.toml"},
		"root swapped": {func(d *desk) {
			d.write("new/sub/b.toml")
			d.rename("mod", "old")
			d.rename("new", "mod")
		}, "mod/sub/b.toml"},
	} {
		t.Run(name, func(t *testing.T) {
			d := newDesk(t, "mod/a.toml", "mod/sub/b.toml", "mod/sub/deep/c.toml")
			d.watch("mod")
			tc.edit(d)
			d.expectChange()
			d.write(tc.then)
			d.expectChange()
		})
	}
}

func TestAZipIsReplaced(t *testing.T) {
	d := newDesk(t, "dist/mod.zip")
	d.watch("dist/mod.zip")
	for range 2 {
		d.write("dist/next.zip")
		d.expectNone()
		d.rename("dist/next.zip", "dist/mod.zip")
		d.expectChange()
	}
	d.remove("dist")
	d.expectChange()
	d.write("dist/mod.zip")
	d.expectChange()
}

func TestAFolderMadeEmptyAndFilledLater(t *testing.T) {
	d := newDesk(t, "mod/a.toml")
	d.watch("mod")
	require.NoError(t, os.Mkdir(d.path("mod/events"), 0o755))
	d.expectNone()
	d.write("mod/events/e.toml")
	d.expectChange()
}

func TestLitterIsIgnored(t *testing.T) {
	d := newDesk(t, "mod/a.toml", "mod/.git/index")
	d.watch("mod")
	for _, name := range []string{
		".a.toml.swp", "a.toml~", "#a.toml#", ".#a.toml", ".git/index", "Thumbs.db", "a.toml___jb_tmp___",
		"../beside.toml", "serve.log", "saves/a.save", "4913",
	} {
		d.write("mod/" + name)
	}
	d.expectNone()
	d.write("mod/a.toml")
	d.expectChange()
}

func TestLinksAreFollowedOnce(t *testing.T) {
	d := newDesk(t, "mods/a/mod.toml", "elsewhere/b/mod.toml")
	d.link("mods/b", "elsewhere/b")
	d.link("elsewhere/b/loop", "mods")
	d.link("root", "mods")
	d.watch("root")
	d.write("elsewhere/b/mod.toml")
	d.expectChange()
}

func TestALinkToAFile(t *testing.T) {
	d := newDesk(t, "mod/mod.toml", "elsewhere/rules")
	d.link("mod/rules.toml", "elsewhere/rules")
	d.watch("mod")
	d.write("elsewhere/rules")
	d.expectChange()
	d.remove("elsewhere/rules")
	d.expectChange()
	d.write("elsewhere/rules")
	d.expectChange()
}

func TestEveryRootIsWatched(t *testing.T) {
	d := newDesk(t, "a/mod.toml", "b/mod.toml")
	d.watch("a", "b")
	for _, name := range []string{"a/mod.toml", "b/mod.toml"} {
		d.write(name)
		d.expectChange()
	}
}

func TestFilesThatNeverRestAreStillReported(t *testing.T) {
	d := newDesk(t, "mod/a.toml")
	d.quiet = time.Hour
	d.watch("mod")
	d.write("mod/a.toml")
	d.expectChange()
}

func TestAnEditDuringACallLeadsToAnother(t *testing.T) {
	d := newDesk(t, "mod/a.toml")
	release, cancel := context.WithCancel(t.Context())
	d.during = func() { <-release.Done() }
	d.watch("mod")
	d.write("mod/a.toml")
	d.expectChange()
	d.write("mod/new/b.toml")
	cancel()
	d.expectChange()
}

func TestRun(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	require.NoError(t, Run(ctx, []string{t.TempDir()}, nil))
	require.ErrorIs(t, Run(ctx, []string{filepath.Join(t.TempDir(), "missing")}, nil), fs.ErrNotExist)
}
