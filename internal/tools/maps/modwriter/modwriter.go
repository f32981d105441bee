// Package modwriter turns an atlas into an ordinary mod: a manifest, plain tables,
// locale files and a geometry file. The same atlas and options always give the same
// bytes.
package modwriter

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/rogpeppe/go-internal/robustio"

	"github.com/cadastre-sim/cadastre/internal/text/ident"
	"github.com/cadastre-sim/cadastre/internal/tools/maps/atlas"
	"github.com/cadastre-sim/cadastre/internal/tools/maps/geometry"
)

// Options are the choices in making a mod.
type Options struct {
	// Countries is how many realms to grow, in place of a settled atlas's owners too.
	// With 0, an atlas that is not settled and names no owner gets one for every 50 provinces.
	Countries int
	// Wrap lets an island join a realm across the left or right edge, as the
	// atlas's own Wrap does.
	Wrap bool
}

// Mod is a mod that was written.
type Mod struct {
	ID        string `json:"id"`
	Path      string `json:"path"`
	Provinces int    `json:"provinces"`
	// Sea is how many of the provinces are sea or lake.
	Sea int `json:"sea"`
	// Links counts each pair of neighbours once.
	Links     int `json:"links"`
	Countries int `json:"countries"`
	// Impassable is how many of the provinces nobody crosses, and Unowned how many
	// of the others are land with no owner.
	Impassable int `json:"impassable"`
	Unowned    int `json:"unowned"`
	Notes
}

// Notes are what an import has to tell: the atlas's, then the writer's own. No list is nil.
type Notes struct {
	// Read says what was taken from the source, and PassedOver what was left.
	Read       []string `json:"read"`
	PassedOver []string `json:"passed_over"`
	Warnings   []string `json:"warnings"`
}

// warn sums up the things that share an oddity, if there are any.
func (n *Notes) warn(what string, ids []string) {
	if len(ids) > 0 {
		n.Warnings = append(n.Warnings, tally(what, ids))
	}
}

// passOver sums up the things that were left for one reason, if there are any.
func (n *Notes) passOver(what string, ids []string) {
	if len(ids) > 0 {
		n.PassedOver = append(n.PassedOver, tally(what, ids))
	}
}

func tally(what string, ids []string) string {
	return fmt.Sprintf("%s: %d, the first being %.256q", what, len(ids), ids[0])
}

type file struct {
	path string
	data []byte
}

// CheckVacant returns the error that Write would for a dir that is taken, so that a
// caller can learn of it before reading a large map.
func CheckVacant(dir string) error {
	if dir == "" {
		return errors.New("the folder's name is empty")
	}
	_, err := os.Lstat(filepath.Clean(dir))
	switch {
	case err == nil:
		return errors.New("it already exists, and is never overwritten; name a new folder")
	case errors.Is(err, fs.ErrNotExist):
		return nil
	}
	return err
}

// Write makes the mod in dir, which must not exist. It appears whole or not at all.
func Write(dir string, a *atlas.Atlas, opts Options, progress atlas.Progress) (Mod, error) {
	if err := CheckVacant(dir); err != nil {
		return Mod{}, err
	}
	absolute, err := filepath.Abs(dir)
	if err != nil {
		return Mod{}, err
	}
	progress("making countries", 0, 1)
	d, err := makeDraft(a, opts)
	if err != nil {
		return Mod{}, err
	}
	name := strings.ToValidUTF8(filepath.Base(absolute), "\ufffd")
	mod := Mod{ID: idFor(name), Path: dir, Provinces: len(a.Provinces), Countries: len(d.politics.countries)}
	shapes := geometry.Map{Width: a.Width, Height: a.Height}
	for i, province := range d.atlas.Provinces {
		mod.Links += len(province.Neighbors)
		if province.Sea {
			mod.Sea++
		}
		if province.Impassable || province.Lake {
			mod.Impassable++
		}
		if habitable(&province) && d.politics.owners[i] == nobody {
			mod.Unowned++
		}
		shapes.IDs, shapes.Shapes = append(shapes.IDs, province.ID), append(shapes.Shapes, province.Shape)
	}
	mod.Links /= 2
	files, err := d.files(mod, name, progress)
	if err != nil {
		return Mod{}, err
	}
	progress("packing outlines", 0, 1)
	packed, err := shapes.Encode()
	if err != nil {
		return Mod{}, err
	}
	if err := publish(absolute, append(files, file{geometry.FileName, packed})); err != nil {
		return Mod{}, err
	}
	mod.Notes = d.notes
	return mod, nil
}

// idFor returns a mod's ID for any name of a folder.
func idFor(folder string) string {
	words := strings.FieldsFunc(ident.Fold(folder), func(r rune) bool { return !ident.Valid("_" + string(r)) })
	switch id := strings.Join(words, "_"); {
	case id == "":
		return "map"
	case id == "base" || !ident.Valid(id):
		return "map_" + id
	default:
		return id
	}
}

// publish writes files in a hidden folder on the same disk as dir, and then renames
// it, which fails if dir has appeared meanwhile.
func publish(dir string, files []file) (err error) {
	const folderMode, fileMode = 0o777, 0o666 // the umask decides, as for any source file
	ancestor := filepath.Dir(dir)
	for CheckVacant(ancestor) == nil && ancestor != filepath.Dir(ancestor) {
		ancestor = filepath.Dir(ancestor)
	}
	scratch, err := os.MkdirTemp(ancestor, ".cadastre-import-")
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, os.RemoveAll(scratch)) }()
	// Only its owner may read scratch, so the mod is a folder within it.
	staged := filepath.Join(scratch, "mod")
	for _, f := range files {
		path := filepath.Join(staged, f.path)
		if err := os.MkdirAll(filepath.Dir(path), folderMode); err != nil {
			return err
		}
		if err := os.WriteFile(path, f.data, fileMode); err != nil {
			return err
		}
	}
	if err := os.MkdirAll(filepath.Dir(dir), folderMode); err != nil {
		return err
	}
	return robustio.Rename(staged, dir)
}
