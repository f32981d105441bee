package atomicfile

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// contents returns the text of each file in a folder.
func contents(t *testing.T, folder string) map[string]string {
	t.Helper()
	entries, err := os.ReadDir(folder)
	require.NoError(t, err)
	files := map[string]string{}
	for _, entry := range entries {
		data, err := os.ReadFile(filepath.Join(folder, entry.Name()))
		require.NoError(t, err)
		files[entry.Name()] = string(data)
	}
	return files
}

func TestWriteCreatesAndReplaces(t *testing.T) {
	t.Chdir(t.TempDir())
	name := strings.Repeat("n", 250)
	for _, text := range []string{"the first, which is longer", "second", ""} {
		require.NoError(t, Write(name, []byte(text)))
		assert.Equal(t, map[string]string{name: text}, contents(t, "."))
	}
}

// watched calls step before each operation, and fails if step does.
type watched struct {
	file
	step func(name string) error
}

func (w watched) Write(data []byte) (int, error) {
	if err := w.step("writing"); err != nil {
		n, _ := w.file.Write(data[:len(data)/2])
		return n, err
	}
	return w.file.Write(data)
}
func (w watched) Sync() error  { return errors.Join(w.step("syncing"), w.file.Sync()) }
func (w watched) Close() error { return errors.Join(w.step("closing"), w.file.Close()) }

func TestEveryFaultKeepsTheOldFile(t *testing.T) {
	errFault := errors.New("disk on fire")
	for _, fault := range []string{"creating", "writing", "syncing", "closing", "renaming", "none"} {
		t.Run(fault, func(t *testing.T) {
			folder := t.TempDir()
			path := filepath.Join(folder, "a")
			require.NoError(t, os.WriteFile(path, []byte("old"), 0o600))
			var steps []string
			step := func(name string) error {
				assert.Equal(t, "old", contents(t, folder)["a"], "a kill before %s would lose it", name)
				if steps = append(steps, name); name == fault {
					return &fs.PathError{Op: name, Path: "hidden.tmp", Err: errFault}
				}
				return nil
			}
			err := disk{
				create: func(path string, mode fs.FileMode) (file, error) {
					if err := step("creating"); err != nil {
						return nil, err
					}
					f, err := create(path, mode)
					return watched{f, step}, err
				},
				rename: func(from, to string) error {
					if err := step("renaming"); err != nil {
						return err
					}
					return os.Rename(from, to)
				},
			}.write(path, []byte("new"))

			if fault == "none" {
				require.NoError(t, err)
				assert.Equal(t, []string{"creating", "writing", "syncing", "closing", "renaming"}, steps)
				assert.Equal(t, map[string]string{"a": "new"}, contents(t, folder))
				return
			}
			require.ErrorIs(t, err, errFault)
			require.ErrorContains(t, err, fault)
			assert.NotContains(t, err.Error(), ".tmp")
			assert.Equal(t, map[string]string{"a": "old"}, contents(t, folder))
		})
	}
}

func TestRefusals(t *testing.T) {
	folder := t.TempDir()
	locked := filepath.Join(folder, "locked")
	require.NoError(t, os.WriteFile(locked, []byte("old"), 0o400))
	require.ErrorIs(t, Write(locked, nil), fs.ErrPermission)
	require.ErrorIs(t, Write(filepath.Join(folder, "no", "a"), nil), fs.ErrNotExist)
	require.ErrorContains(t, Write(folder, nil), "is a folder")
	assert.Equal(t, map[string]string{"locked": "old"}, contents(t, folder))
}

func TestLinksAndModesAreKept(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("needs symbolic links and Unix modes")
	}
	folder := t.TempDir()
	link, target := filepath.Join(folder, "link"), filepath.Join(folder, "target")
	require.NoError(t, os.Symlink("target", link))
	require.NoError(t, Write(link, []byte("first")))
	for _, mode := range []fs.FileMode{0o600, 0o666} {
		require.NoError(t, os.Chmod(target, mode))
		require.NoError(t, Write(link, []byte("second")))
		info, err := os.Stat(target)
		require.NoError(t, err)
		assert.Equal(t, mode, info.Mode())
	}
	assert.Equal(t, map[string]string{"link": "second", "target": "second"}, contents(t, folder))
}

// Only on Windows does the write have to wait for the reader.
func TestAFileThatIsBeingReadIsReplaced(t *testing.T) {
	t.Chdir(t.TempDir())
	require.NoError(t, Write("a", []byte("old")))
	reader, err := os.Open("a")
	require.NoError(t, err)
	closed := make(chan error)
	time.AfterFunc(50*time.Millisecond, func() { closed <- reader.Close() })
	require.NoError(t, Write("a", []byte("new")))
	require.NoError(t, <-closed)
	assert.Equal(t, map[string]string{"a": "new"}, contents(t, "."))
}
