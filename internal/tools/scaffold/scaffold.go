// Package scaffold writes a new mod: a manifest, the files under starter, and the
// schemas that their first lines name.
package scaffold

import (
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/cadastre-sim/cadastre/internal/text/ident"
	"github.com/cadastre-sim/cadastre/mods"
)

//go:embed starter
var starter embed.FS

const manifest = `#:schema ./schema/mod.json

id = %q
name = %q
version = "0.1.0"
`

// Mod is a mod that was written.
type Mod struct {
	ID   string `json:"id"`
	Path string `json:"path"`
	// Files are slash paths within it, sorted.
	Files []string `json:"files"`
}

// Write makes a mod in dir, which is new or holds only hidden entries such as .git.
// It overwrites nothing, and after a failure removes the files that it wrote.
func Write(dir string) (Mod, error) {
	if dir == "" {
		return Mod{}, errors.New("the folder's name is empty")
	}
	if err := checkVacant(dir); err != nil {
		return Mod{}, err
	}
	absolute, err := filepath.Abs(dir)
	if err != nil {
		return Mod{}, err
	}
	name := filepath.Base(absolute)
	id, err := idFor(name)
	if err != nil {
		return Mod{}, err
	}
	files, err := contents(id, name)
	if err != nil {
		return Mod{}, err
	}
	mod := Mod{ID: id, Path: dir, Files: slices.Sorted(maps.Keys(files))}
	for i, file := range mod.Files {
		if err := create(filepath.Join(dir, file), files[file]); err != nil {
			for _, written := range mod.Files[:i] {
				err = errors.Join(err, os.Remove(filepath.Join(dir, written)))
			}
			return Mod{}, err
		}
	}
	return mod, nil
}

func checkVacant(dir string) error {
	if info, err := os.Stat(dir); errors.Is(err, fs.ErrNotExist) {
		return nil
	} else if err == nil && !info.IsDir() {
		return errors.New("a file of that name already exists")
	}
	entries, err := os.ReadDir(dir)
	for _, entry := range entries {
		if !strings.HasPrefix(entry.Name(), ".") {
			return fmt.Errorf("the folder already holds %s; name a new or empty one", entry.Name())
		}
	}
	return err
}

func idFor(folder string) (string, error) {
	id := ident.Fold(strings.NewReplacer(" ", "_", "-", "_", ".", "_").Replace(folder))
	if !ident.Valid(id) {
		return "", fmt.Errorf("the name %q gives no ID; use ASCII letters, digits, spaces, - and _, with no digit first", folder)
	}
	if id == "base" {
		return "", errors.New(`"base" is the ID of the base game; give the folder another name`)
	}
	return id, nil
}

func contents(id, name string) (map[string][]byte, error) {
	files := map[string][]byte{"mod.toml": fmt.Appendf(nil, manifest, id, name)}
	for file, schema := range mods.Schemas() {
		files["schema/"+file] = schema
	}
	err := fs.WalkDir(starter, "starter", func(path string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			files[strings.TrimPrefix(path, "starter/")], err = starter.ReadFile(path)
		}
		return err
	})
	return files, err
}

func create(path string, data []byte) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil { //nolint:gosec // the umask decides, as for any source file
		return err
	}
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666) //nolint:gosec // as above
	if err != nil {
		return err
	}
	_, err = file.Write(data)
	if err = errors.Join(err, file.Close()); err != nil {
		return errors.Join(err, os.Remove(path))
	}
	return nil
}
